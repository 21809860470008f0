"""Find each hand's neighbours in time at its table, in whatever order the hands are read."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from operator import attrgetter

from holdem_audit._across.pairs import Pair, Seen
from holdem_audit._across.runs import follows_plainly

MOST_HANDS_KEPT = 2**12  # in each of two generations
MOST_HANDS_KEPT_PER_TABLE = 2**8
_order = attrgetter("sitting.order")


class Tables:
    """Keeps only the two ends of each run of hands, and forgets the tables longest unseen."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, list[Seen]] = {}
        self._older: dict[Hashable, list[Seen]] = {}
        self._kept = 0

    def place(self, table: Hashable, hand: Seen) -> Sequence[Pair]:
        """Take in a hand. Return each pair that it makes, bar those that plainly hold."""
        if self._kept >= MOST_HANDS_KEPT:
            self._older, self._recent, self._kept = self._recent, {}, 0
        ends = self._recent.get(table)
        if ends is None:
            ends = self._older.pop(table, None)
            self._kept += len(ends) if ends else 1
            self._recent[table] = ends or [hand]
            if not ends:
                return ()
        count = len(ends)
        pairs = _insert(ends, hand)
        self._kept += len(ends) - count
        return pairs


def _insert(ends: list[Seen], hand: Seen) -> list[Pair]:
    """Put the hand among those that still lack a neighbour, and drop any that now has both."""
    at = bisect_right(ends, hand.sitting.order, key=_order)
    pairs = []
    if at < len(ends) and _may_come_next(hand, following := ends[at]):
        if pair := _link(hand, following):
            pairs.append(pair)
        if following.has_previous and following.has_next:
            del ends[at]
    if at and not hand.has_previous and not (previous := ends[at - 1]).has_next:
        if pair := _link(previous, hand):
            pairs.append(pair)
        if previous.has_previous and previous.has_next:
            at -= 1
            del ends[at]
    if not (hand.has_previous and hand.has_next):
        ends.insert(at, hand)
        if len(ends) > MOST_HANDS_KEPT_PER_TABLE:
            del ends[0 if at > len(ends) // 2 else -1]
    return pairs


def _may_come_next(hand: Seen, other: Seen) -> bool:
    """Not if the hand's own file, which is still being read, has a nearer one."""
    if hand.has_next or other.has_previous:
        return False
    nearest = hand.summary.next_order
    return nearest is None or other.sitting.order <= nearest


def _link(earlier: Seen, later: Seen) -> Pair | None:
    pair = None if follows_plainly(earlier.sitting, later.sitting) else Pair(earlier, later)
    if pair is None or pair.is_close():
        earlier.has_next = later.has_previous = True
    return pair
