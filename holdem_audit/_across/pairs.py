"""Two hands that may follow each other at a table, and the evidence that they do.

Most rooms number hands across all their tables, so a record does not show where one is missing.
The table itself does: a missing hand moves the blinds on again, and changes at least two stacks.
"""

# Compiled by mypyc.

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate

from holdem_audit._across.summary import Summary, TableState
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Presence
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import Frozen

_LONGEST_PAUSE_SECONDS = 600
_BUY_IN_STEP = 10  # big blinds; automatic top-ups restore a multiple of this


class PairVerdict:
    """What the rules make of a hand and one of its neighbours."""

    def __init__(self, findings: Sequence[Finding] = (), unverified: Sequence[str] = ()) -> None:
        self.findings = list(findings)
        self.unverified = list(unverified)
        self.is_open = False  # a hand that is read later may turn out to lie between the two

    def is_empty(self) -> bool:
        return not (self.findings or self.unverified)

    def withdraw(self) -> None:
        self.findings, self.unverified, self.is_open = [], [], False


class HandAtTable:
    """A hand, where it was read, and what has been made of its neighbours."""

    def __init__(
        self, file: str, id: str | None, state: TableState, summary: Summary, breaks: int
    ) -> None:
        self.file = file
        self.id = id
        self.state = state
        self.summary = summary
        self.breaks = breaks  # how many records before it could not be replayed
        self.has_previous = summary.has_previous
        self.has_next = summary.has_next
        self.reported: dict[str, Chips] = {}  # changes already reported against a neighbour
        self.open_verdict: PairVerdict | None = None  # on it and the nearest later hand yet read

    @property
    def local(self) -> bool:
        """Its number means something only in its own log."""
        return self.summary.local

    @property
    def in_a_log(self) -> bool:
        """In a log whose numbers never skip."""
        return self.summary.log_part is not None

    @property
    def counts_its_table(self) -> bool:
        """Its number goes up by one from each hand at its table to the next."""
        return self.local and (self.in_a_log or not any(self.summary.place))

    @property
    def title(self) -> str:
        return f"hand {self.id}" if self.id else "the hand"


class Change(Frozen):
    player: str
    left_with: Chips
    starts_with: Chips

    @property
    def gain(self) -> Chips:
        return self.starts_with - self.left_with


class Pair:
    def __init__(self, earlier: HandAtTable, later: HandAtTable) -> None:
        self.earlier, self.later = earlier, later
        self.before = before = earlier.state
        self.after = after = later.state
        # A room may print what happens between two hands in either of them.
        self.presences = before.presences + after.presences
        self.changes: list[Change] = []
        # The stacks that carry over. One that the earlier hand moved is the better evidence.
        self.moved = 0
        self.unmoved: list[Chips] = []
        starts = _stacks(after)
        for name, start, end in zip(before.names, before.starts, before.ends, strict=True):
            following = starts.get(name)
            if end is None or following is None:
                continue
            if following != end and not self._has_bought(name, following - end):
                self.changes.append(Change(name, end, following))
            elif start != end:
                self.moved += 1
            else:
                self.unmoved.append(end)
        self.same_players = starts.keys() == set(before.names)

    def presences_of(self, player: str) -> list[Presence]:
        return [event for event in self.presences if event.player == player]

    def _has_bought(self, player: str, gain: Chips) -> bool:
        bought = [e.amount or 0 for e in self.presences_of(player) if e.change == "adds chips"]
        return gain in bought or gain in accumulate(bought)

    def is_numbered_next(self) -> bool:
        """Local numbers may only count a file's unrelated hands, so a stack must bear them out."""
        number = self.before.order[1]
        if number < 0 or self.after.order[1] != number + 1:
            return False
        if self.later.local and not self.later.in_a_log:
            return self.moved > 0 if self.earlier.file == self.later.file else self.is_close()
        return True

    def is_close(self) -> bool:
        """At least as many moved stacks carry over as there are stacks that do not."""
        return self.moved >= max(1, len(self.changes))

    def may_be_next(self) -> bool:
        """Whether the hands may be neighbours although their numbers do not follow."""
        if self.later.local and self.earlier.file != self.later.file:
            return False
        if self.later.counts_its_table and min(self.before.order[1], self.after.order[1]) >= 0:
            return False  # the numbers would have said so
        return self.moved > 0 and not self.may_have_broken_up()

    def is_reset(self) -> bool:
        """Everyone starts with the same stack again, as in a match between programs."""
        before, after = self.before, self.after
        return self.same_players and not self.moved and _stacks(before) == _stacks(after)

    def most_stacks_carry_over(self) -> bool:
        """So no whole orbit is missing. A round stack is not counted: it may be a top-up."""
        step = 0 if self.after.tournament else _BUY_IN_STEP * self.after.big_blind
        telling = self.moved + sum([not step or stack % step > 0 for stack in self.unmoved])
        return telling >= max(2, 2 * len(self.changes))

    def nobody_came_or_went(self) -> bool:
        """Players who lost everything aside, since they cannot have played a missing hand."""
        before = self.before
        staying = {name for name, end in zip(before.names, before.ends, strict=True) if end != 0}
        return self.same_players or staying == set(self.after.names)

    def interrupted(self) -> set[str]:
        """Those who lost everything, or are said to come or go, and so may have sat down afresh."""
        before = self.before
        busted = {name for name, end in zip(before.names, before.ends, strict=True) if end == 0}
        return busted | {event.player for event in self.presences if event.change != "adds chips"}

    def seats_are_kept(self) -> bool:
        """Those who play both hands sit in the same order round the table."""
        then = [name for name in self.before.names if name in self.after.names]
        now = [name for name in self.after.names if name in then]
        cut = then.index(now[0]) if now else 0
        return now == then[cut:] + then[:cut]

    def all_stacks_compared(self) -> bool:
        return None not in self.before.ends and None not in self.after.starts

    def accounts_for_all_chips(self) -> bool:
        """Every chip of the one hand can be looked for in the other."""
        return self.nobody_came_or_went() and self.all_stacks_compared()

    def next_after(self, name: str | None) -> str | None:
        """The first player clockwise from this one of the earlier hand who is in the later too."""
        if name is None:
            return None
        names = self.before.names
        cut = names.index(name) + 1
        return next((n for n in names[cut:] + names[:cut] if n in self.after.names), None)

    def blinds_move_on(self) -> bool:
        """The big blind has become the small blind, or has gone and the next player has it."""
        before, after = self.before, self.after
        if before.big is None or after.big is None:
            return False
        if before.big in after.names:
            return after.small == before.big
        return after.big == self.next_after(before.big)

    def may_have_broken_up(self) -> bool:
        """After a long pause a cash game may start again, with new stacks and a new button."""
        return not self.after.tournament and (self.seconds_apart() or 0) > _LONGEST_PAUSE_SECONDS

    def seconds_apart(self) -> float | None:
        try:
            start, end = (datetime.fromisoformat(s.order[0]) for s in (self.before, self.after))
            return (end - start).total_seconds()
        except (ValueError, TypeError):  # a time is missing, or only one has a zone
            return None

    def read_first(self, read_last: HandAtTable) -> HandAtTable:
        return self.earlier if read_last is self.later else self.later

    def other_hand(self, read_last: HandAtTable) -> str:
        """Where to find the hand that a finding is not attached to."""
        other = self.read_first(read_last)
        return f"{other.title} has its seats at {other.file}:{min(other.state.lines)}"


def _stacks(state: TableState) -> dict[str, Chips | None]:
    return dict(zip(state.names, state.starts, strict=True))
