"""One fault, one finding; two faults, two. Every finding of the replay and the ledger comes here.

After a fault the audit follows the record, and notes what the fault has put in doubt. A later
discrepancy is an echo, and is dropped, only if correcting a doubted amount would close it exactly.
One that a fault may or may not have caused is listed as unverified instead.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from holdem_audit._values.chips import Chips
from holdem_audit._values.finding import Finding, Habit, Rule, Sign
from holdem_audit._values.frozen import Frozen, Mutable, replace

BOARD: Final = "(board)"  # beside the players' names, a place where cards can be in doubt
_MOST_CORRECTIONS: Final = 2**10
_MOST_DOUBTS: Final = 50  # past so many faults, an echo is reported like any other
_REST_OF_ROUND: Final = "the rest of a betting round, which may only follow from a fault in it"


class Doubt(NamedTuple):
    player: str | None  # whose stack the correction changes; None if it changes only the pot
    amount: Chips  # what the pot would gain if the fault were corrected
    cause: str  # the rule that was broken


class Doubts(Frozen):
    """All that the findings so far have put in question."""

    amounts: tuple[Doubt, ...] = ()
    positions: bool = False  # who has the button and the blinds
    turns: frozenset[str] = frozenset()  # players whose order of acting and folding is a guess
    cards: frozenset[str] = frozenset()  # players, and BOARD
    board_size: bool = False  # how many streets were dealt
    strangers: frozenset[str] = frozenset()  # names that take part without being dealt in

    def corrections(self, player: str | None = None) -> set[Chips]:
        """What correcting some of the faults would add to the pot, or take from one stack."""
        sums: set[Chips] = set()
        for doubt in self.amounts:
            if player is None or doubt.player == player:
                earlier = sums if len(sums) < _MOST_CORRECTIONS else ()
                sums |= {doubt.amount, *[doubt.amount + other for other in earlier]}
        return sums

    def explain(self, gap: Chips, player: str | None = None) -> bool:
        """Whether the pot, or one player's part of it, would grow by just this on correction."""
        return not gap or (bool(self.amounts) and gap in self.corrections(player))

    def explain_either_way(self, gap: Chips) -> bool:
        """As `explain`, for a figure that one player's correction raises and another's lowers."""
        return self.explain(gap) or self.explain(-gap)


NO_DOUBTS: Final = Doubts()


class _Disorder:
    """What faults have left uncertain in the betting round that is being played."""

    def __init__(self) -> None:
        self.displaced: set[str] = set()  # their turns, and so their bets, cannot be trusted
        self.may_have_acted: set[str] = set()  # under another name
        self.line_may_be_missing = False
        self.bet_may_be_off_by: set[Chips] = set()
        self.lost = False  # the standing bet itself is no longer known


class Recovery(Mutable):
    findings: tuple[Finding, ...]
    unverified: tuple[str, ...]
    doubts: Doubts
    signs: tuple[Sign, ...] = ()
    _disorder: _Disorder | None = None

    def report(self, found: Finding) -> None:
        self.findings += (found,)

    def of(self, rule: Rule) -> list[Finding]:
        return [found for found in self.findings if found.rule == rule.name]

    def cannot_verify(self, what: str) -> None:
        if what not in self.unverified:
            self.unverified += (what,)

    def leave_to_file(self, habit: Habit, fault: Finding | None = None) -> None:
        self.signs += (Sign(habit, fault),)

    # What faults put in doubt

    def doubt(
        self,
        *,
        positions: bool = False,
        board_size: bool = False,
        cards: Iterable[str] = (),
        turns: Iterable[str] = (),
    ) -> None:
        doubts = self.doubts
        self.doubts = replace(
            doubts,
            positions=doubts.positions or positions,
            board_size=doubts.board_size or board_size,
            cards=doubts.cards.union(cards, [BOARD] if board_size else []),
            turns=doubts.turns.union(turns),
        )

    def doubt_amount(self, player: str | None, amount: Chips, cause: str) -> None:
        if amount and len(self.doubts.amounts) < _MOST_DOUBTS:
            amounts = (*self.doubts.amounts, Doubt(player, amount, cause))
            self.doubts = replace(self.doubts, amounts=amounts)

    def doubt_round(
        self,
        *,
        displaced: Sequence[str] = (),
        may_have_acted: Sequence[str] = (),
        bet_off_by: Chips = 0,
        line_may_be_missing: bool = False,
        lost: bool = False,
    ) -> None:
        """Doubts that last until the round of betting ends. `_Disorder` explains each."""
        disorder = self._disorder = self._disorder or _Disorder()
        disorder.displaced.update(displaced)
        disorder.may_have_acted.update(may_have_acted)
        # The least raise is the bet and the step to it, so it is off by twice as much.
        disorder.bet_may_be_off_by.update((abs(bet_off_by), 2 * abs(bet_off_by)))
        disorder.line_may_be_missing |= line_may_be_missing
        disorder.lost |= lost
        self.doubt(turns=displaced)

    def end_round(self) -> bool:
        """True if a fault may have left the round's bets unlevel."""
        if self._disorder is None:
            return False
        self._disorder = None
        return True

    def is_displaced(self, name: str) -> bool:
        disorder = self._disorder
        if disorder is None:
            return False
        return disorder.lost or name in disorder.displaced or name in disorder.may_have_acted

    def bet_may_be_missing(self) -> bool:
        return self._disorder is not None and self._disorder.line_may_be_missing

    # Findings that leave a doubt, and that may themselves be echoes

    def report_amount(self, found: Finding, player: str | None, correction: Chips) -> None:
        self.report(found)
        self.doubt_amount(player, correction, found.rule)

    def report_stranger(self, found: Finding, name: str) -> None:
        if name not in self.doubts.strangers:
            self.report(found)
            self.doubts = replace(self.doubts, strangers=self.doubts.strangers | {name})

    def report_cards(self, found: Finding, *places: str, is_repeat: bool = False) -> None:
        """Cards that cannot be. The first of the places is the one at fault.

        A place in doubt tends to break the same rule again, and to differ when it is repeated.
        """
        is_known = is_repeat or any(other.rule == found.rule for other in self.findings)
        if not (is_known and places[0] in self.doubts.cards):
            self.report(found)
        self.doubt(cards=places)

    def report_turn(
        self, found: Finding, at_fault: Sequence[str], *others: str, may_seem_over: bool = False
    ) -> None:
        """A fault of order. It is an echo if an earlier one displaced everyone at fault.

        `may_seem_over`: after a turn out of order, players may rightly take the round to be over.
        """
        disorder = self._disorder
        if disorder and may_seem_over and disorder.displaced:
            disorder.lost |= not disorder.displaced.issuperset(at_fault)
        if disorder and disorder.lost:
            self.cannot_verify(_REST_OF_ROUND)
        elif not all(map(self.is_displaced, at_fault)):
            self.report(found)
        self.doubt_round(displaced=[*at_fault, *others])

    def report_wager(self, found: Finding, name: str, excess: Chips = 0) -> bool:
        """A fault of size, by which the wager is `excess` above what the round calls for.

        False if it may follow from an earlier fault in the round, and so is not reported.
        """
        disorder = self._disorder
        if disorder and (
            disorder.lost
            or name in disorder.displaced
            or (disorder.line_may_be_missing and excess > 0)  # it may have been a bet
            or (excess and abs(excess) in disorder.bet_may_be_off_by)
        ):
            disorder.lost = True
            self.cannot_verify(_REST_OF_ROUND)
            return False
        self.report(found)
        return True
