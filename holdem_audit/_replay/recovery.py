"""One fault, one finding; two faults, two. Every finding of the replay and the ledger comes here.

After a fault the audit follows the record, and notes what the fault has put in doubt. A later
discrepancy is an echo, and is dropped, only if correcting a doubted amount would close it exactly.
One that a fault may or may not have caused is listed as unverified instead. A rule only says what
its finding rests on; whether that makes it an echo is decided here.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

from holdem_audit._values.chips import Chips
from holdem_audit._values.finding import Finding, Habit, Rule, Sign
from holdem_audit._values.frozen import Frozen, Mutable, replace

BOARD: Final = "(board)"  # beside the players' names, a place where cards can be in doubt
_MOST_CORRECTIONS: Final = 2**10
_MOST_DOUBTS: Final = 50  # past so many faults, an echo is reported like any other
_POTS_UNSURE: Final = "how the pots are shared, since an earlier fault leaves their sizes in doubt"
_REST_OF_ROUND: Final = "the rest of a betting round, which may only follow from a fault in it"


# "names": whether a player is listed under the name that they play by.
DoubtTopic: TypeAlias = Literal["positions", "turns", "board size", "names"]
_Corrected = TypeVar("_Corrected")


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


NO_DOUBTS: Final = Doubts()


class _RoundDoubts:
    """What faults have left uncertain in the betting round that is being played."""

    def __init__(self) -> None:
        self.displaced: set[str] = set()  # their turns, and so their bets, cannot be trusted
        self.may_have_acted: set[str] = set()  # on a line that has a wrong name
        self.line_may_be_missing = False
        self.bet_may_be_off_by: set[Chips] = set()
        self.lost = False  # the standing bet itself is no longer known


class Recovery(Mutable):
    findings: tuple[Finding, ...]
    unverified: tuple[str, ...]
    signs: tuple[Sign, ...]
    doubts: Doubts = NO_DOUBTS
    _round: _RoundDoubts | None = None

    def report(self, found: Finding) -> None:
        self.findings += (found,)

    def has_found(self, rule: Rule) -> bool:
        return any([found.rule == rule.name for found in self.findings])

    @property
    def has_error(self) -> bool:
        return any([found.severity == "error" for found in self.findings])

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
        """Doubts that last until the round of betting ends. `_RoundDoubts` explains each."""
        in_round = self._round = self._round or _RoundDoubts()
        in_round.displaced.update(displaced)
        in_round.may_have_acted.update(may_have_acted)
        # The least raise is the bet and the step to it, so it is off by twice as much.
        in_round.bet_may_be_off_by.update((abs(bet_off_by), 2 * abs(bet_off_by)))
        in_round.line_may_be_missing |= line_may_be_missing
        in_round.lost |= lost
        self.doubt(turns=displaced)

    def end_round(self) -> bool:
        """True if a fault may have left the round's bets unlevel."""
        if self._round is None:
            return False
        self._round = None
        return True

    def is_displaced(self, name: str) -> bool:
        in_round = self._round
        if in_round is None:
            return False
        return in_round.lost or name in in_round.displaced or name in in_round.may_have_acted

    def bet_may_be_missing(self) -> bool:
        return self._round is not None and self._round.line_may_be_missing

    def is_in_doubt(self, topic: DoubtTopic) -> bool:
        doubts = self.doubts
        if topic == "positions":
            return doubts.positions
        if topic == "board size":
            return doubts.board_size
        return bool(doubts.turns if topic == "turns" else doubts.strangers)

    def cards_are_in_doubt(self, *places: str) -> bool:
        return not self.doubts.cards.isdisjoint(places)

    # Which amounts are echoes

    def is_echo(self, gap: Chips, player: str | None = None, either_way: bool = False) -> bool:
        """Whether the pot, or one player's part of it, would grow by just this on correction.

        `either_way` is for a figure that one player's correction raises and another's lowers.
        """
        if not gap:
            return True
        corrections = self.doubts.corrections(player)
        return gap in corrections or (either_way and -gap in corrections)

    def is_echo_in_pots(self, gap: Chips, recut: Iterable[Chips]) -> bool:
        """`recut` is what the pots would gain each way that they could be cut again."""
        return bool(self.doubts.amounts) and (self.is_echo(gap) or gap in recut)

    def is_echo_in_summary(
        self, gap: Chips, paid_rightly: bool, is_right_result: Callable[[], bool]
    ) -> bool:
        """A summary may tell the right result, where an amount or a payout's line is at fault."""
        payouts_are_sure = paid_rightly and not self.doubts.strangers
        return self.is_echo(gap, either_way=True) or (not payouts_are_sure and is_right_result())

    def is_echo_under(
        self, corrected: Iterable[_Corrected], is_faulty: Callable[[_Corrected], object]
    ) -> bool:
        """Whether the fault is gone from some corrected form of the hand."""
        return not all(map(is_faulty, corrected))

    def lasting_fault(
        self, faults: Iterable[Finding | None], paid: Iterable[str], bystanders_chips: Chips
    ) -> Finding | None:
        """Given a check's result on each corrected settlement: its finding, if all have one."""
        first = None
        for found in faults:
            if found is None:
                return None
            first = first or found
        strangers = self.doubts.strangers
        if first is None or (strangers and (bystanders_chips or not strangers.isdisjoint(paid))):
            self.cannot_verify(_POTS_UNSURE)
            return None
        return first

    # Findings that may be echoes, and that may leave a doubt

    def report_unless_echo(
        self,
        found: Finding,
        rests_on: DoubtTopic | None = None,
        follows: Callable[[Finding], bool] | None = None,
        unverified: str = "",
    ) -> bool:
        """`follows` tells the earlier findings that would bring this one. False for an echo."""
        if (rests_on and self.is_in_doubt(rests_on)) or (
            follows and any(map(follows, self.findings))
        ):
            if unverified:
                self.cannot_verify(unverified)
            return False
        self.report(found)
        return True

    def report_fold(self, found: Finding, name: str) -> None:
        """Of the street on which a player folds."""
        if name in self.doubts.turns:
            self.cannot_verify(
                f"when {name} folds, since a fault has put the order of play in doubt"
            )
        else:
            self.report(found)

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
        in_round = self._round
        if in_round and may_seem_over and in_round.displaced:
            in_round.lost |= not in_round.displaced.issuperset(at_fault)
        if in_round and in_round.lost:
            self.cannot_verify(_REST_OF_ROUND)
        elif not all(map(self.is_displaced, at_fault)):
            self.report(found)
        self.doubt_round(displaced=[*at_fault, *others])

    def report_wager(self, found: Finding, name: str, excess: Chips = 0) -> bool:
        """A fault of size, by which the wager is `excess` above what the round calls for.

        False if it may follow from an earlier fault in the round, and so is not reported.
        """
        in_round = self._round
        if in_round and (
            in_round.lost
            or name in in_round.displaced
            or (in_round.line_may_be_missing and excess > 0)  # it may have been a bet
            or (excess and abs(excess) in in_round.bet_may_be_off_by)
        ):
            in_round.lost = True
            self.cannot_verify(_REST_OF_ROUND)
            return False
        self.report(found)
        return True
