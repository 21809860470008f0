"""The rules across hands, applied to each hand and its neighbours in whatever order they come."""

# Compiled by mypyc.

import os
from bisect import bisect_right
from collections.abc import Hashable
from operator import attrgetter

from holdem_audit._across.button import BUTTON_MOVEMENT, check_button
from holdem_audit._across.duplicates import DUPLICATE_HAND
from holdem_audit._across.game_log import MISSING_HAND, GameLog
from holdem_audit._across.pairs import HandAtTable, Pair, PairVerdict
from holdem_audit._across.room_ledgers import LEDGER_MISMATCH
from holdem_audit._across.stacks import STACK_DISCONTINUITY, check_stacks, check_table_change
from holdem_audit._across.summary import LogPart, Summary, follows_plainly
from holdem_audit._values.finding import Finding

_RULES = (DUPLICATE_HAND, STACK_DISCONTINUITY, MISSING_HAND, BUTTON_MOVEMENT, LEDGER_MISMATCH)
NAMES = tuple(rule.name for rule in _RULES)

MOST_HANDS_KEPT = 2**12  # in each of two generations
MOST_HANDS_KEPT_PER_TABLE = 2**8
_order = attrgetter("state.order")


class AcrossHands:
    def __init__(self) -> None:
        self.logs: list[GameLog] = []  # those whose numbers never skip, as far as they are read
        self._tables = Tables()
        self._breaks = 0

    def pass_over(self, file: str, id: str | None) -> None:
        """Note a record that was not replayed, which may be a hand at any table."""
        self._breaks += 1
        if self.logs and self.logs[-1].file == file and id and id.isdecimal() and len(id) < 10:
            self.logs[-1].pass_over(int(id))

    def follow(self, file: str, id: str | None, summary: Summary) -> list[PairVerdict]:
        """Every rule but `duplicate-hand`."""
        if summary.state is None:
            return []
        hand = HandAtTable(file, id, summary.state, summary, self._breaks)
        verdicts: list[PairVerdict] = []
        within = None  # a named table is the same one in every file
        if log_part := summary.log_part:
            within = file
            if found := self._enter_in_log(hand, log_part):
                verdicts.append(PairVerdict(found))
            if not log_part.judged:
                self._breaks += 1
                return verdicts
        elif summary.place == (None, None):
            within = file
        elif summary.local:
            within = os.path.dirname(file)
        return verdicts + self._tables.place((summary.site, summary.place, within), hand)

    def _enter_in_log(self, hand: HandAtTable, part: LogPart) -> list[Finding]:
        log = self.logs[-1] if self.logs else None
        if log is None or log.file != hand.file or hand.state.order[1] <= log.last_number:
            self.logs.append(log := GameLog(hand, part))
        return log.enter(hand, part)


class Tables:
    """Keeps only the two ends of each sequence of hands, and forgets the tables longest unseen."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, list[HandAtTable]] = {}
        self._older: dict[Hashable, list[HandAtTable]] = {}
        self._kept = 0
        self._last: HandAtTable | None = None

    def place(self, table: Hashable, hand: HandAtTable) -> list[PairVerdict]:
        """Take in a hand. Return whatever there is to say of it and its neighbours."""
        if self._kept >= MOST_HANDS_KEPT:
            self._older, self._recent, self._kept = self._recent, {}, 0
        ends = self._recent.get(table)
        if ends is None:
            ends = self._recent[table] = self._older.pop(table, [])
            self._kept += len(ends)
        count = len(ends)
        verdicts = _insert(ends, hand)
        self._kept += len(ends) - count
        last, self._last = self._last, hand
        if last is not None and _changes_table(last, hand):
            in_order = last.state.order <= hand.state.order
            verdict = check_table_change(Pair(last, hand) if in_order else Pair(hand, last))
            if not verdict.is_empty():
                verdicts.append(verdict)
        return verdicts


def _changes_table(last: HandAtTable, hand: HandAtTable) -> bool:
    """A player's own file follows them from one table of a tournament to the next."""
    tournament, table = hand.summary.place
    return (
        bool(tournament)
        and tournament == last.summary.place[0]
        and table != last.summary.place[1]
        and hand.file == last.file
    )


def _insert(ends: list[HandAtTable], hand: HandAtTable) -> list[PairVerdict]:
    """Put the hand among those that still lack a neighbour, and drop any that now has both."""
    at = bisect_right(ends, hand.state.order, key=_order)
    verdicts: list[PairVerdict] = []
    if at and (mistaken := ends[at - 1].open_verdict):
        mistaken.withdraw()
    if at < len(ends) and _may_come_next(hand, following := ends[at]):
        _link(hand, following, hand, verdicts)
        if following.has_previous and following.has_next:
            del ends[at]
    if at and not hand.has_previous and not (previous := ends[at - 1]).has_next:
        _link(previous, hand, hand, verdicts)
        if previous.has_previous and previous.has_next:
            at -= 1
            del ends[at]
    if not (hand.has_previous and hand.has_next):
        ends.insert(at, hand)
        if len(ends) > MOST_HANDS_KEPT_PER_TABLE:
            del ends[0 if at > len(ends) // 2 else -1]
    return verdicts


def _may_come_next(hand: HandAtTable, other: HandAtTable) -> bool:
    """Not if the hand's own file, which is still being read, has a nearer one."""
    if hand.has_next or other.has_previous:
        return False
    nearest = hand.summary.next_order
    return nearest is None or other.state.order <= nearest


def _link(
    earlier: HandAtTable, later: HandAtTable, read_last: HandAtTable, verdicts: list[PairVerdict]
) -> None:
    """Judge two hands as neighbours. Unless that is sure, a later hand may come between them."""
    sure = earlier.file == later.file
    if not follows_plainly(earlier.state, later.state):
        pair, verdict = Pair(earlier, later), PairVerdict()
        check_button(pair, read_last, verdict)
        check_stacks(pair, read_last, verdict)
        sure = pair.is_numbered_next() or (sure and verdict.is_empty() and pair.is_close())
        if not verdict.is_empty():
            verdicts.append(verdict)
            verdict.is_open = not sure
            earlier.open_verdict = None if sure else verdict
    if sure:
        earlier.has_next = later.has_previous = True
