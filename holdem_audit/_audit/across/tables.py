"""Find each hand's neighbours in time at its table, in whatever order the hands are read."""

from bisect import bisect_right
from collections.abc import Hashable

from holdem_audit._audit.across.pairs import Pair, Seen, follows_plainly

MOST_HANDS_KEPT = 2**13  # in each of two generations
MOST_HANDS_KEPT_PER_TABLE = 2**8


class _End:
    """A hand that still lacks the one before it, or the one after it."""

    __slots__ = ("hand", "has_next", "has_previous")

    def __init__(self, hand: Seen) -> None:
        self.hand = hand
        self.has_previous = self.has_next = False


def _order(end: _End) -> tuple[str, int]:
    return end.hand.sitting.order


class Tables:
    """Keeps only the two ends of each run of hands, and forgets the tables longest unseen."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, list[_End]] = {}
        self._older: dict[Hashable, list[_End]] = {}
        self._kept = 0

    def place(self, table: Hashable, hand: Seen) -> list[Pair]:
        """Take in a hand. Return its pairs with its neighbours, bar those that plainly hold."""
        if self._kept >= MOST_HANDS_KEPT:
            self._older, self._recent, self._kept = self._recent, {}, 0
        ends = self._recent.get(table)
        if ends is None:
            ends = self._recent[table] = self._older.pop(table, [])
            self._kept += len(ends)
        new, pairs, count = _End(hand), [], len(ends)
        if not count:
            ends.append(new)
            self._kept += 1
            return []
        at = bisect_right(ends, hand.sitting.order, key=_order)
        previous = ends[at - 1] if at and not ends[at - 1].has_next else None
        following = ends[at] if at < count and not ends[at].has_previous else None
        for earlier, later in ((previous, new), (new, following)):
            if earlier and later and (pair := _link(earlier, later)):
                pairs.append(pair)
        ends.insert(at, new)
        for index in range(min(at + 1, count), max(at - 2, -1), -1):
            if ends[index].has_previous and ends[index].has_next:
                del ends[index]
        if len(ends) > MOST_HANDS_KEPT_PER_TABLE:
            del ends[0 if at > len(ends) // 2 else -1]
        self._kept += len(ends) - count
        return pairs


def _link(earlier: _End, later: _End) -> Pair | None:
    pair = None
    if not follows_plainly(earlier.hand.sitting, later.hand.sitting):
        pair = Pair(earlier.hand, later.hand)
    if pair is None or pair.is_close():
        earlier.has_next = later.has_previous = True
    return pair
