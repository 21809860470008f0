"""The summary's seat lines and closing stacks, against the action above them."""

from functools import partial

from holdem_audit._ledger.awards import totals_by_player
from holdem_audit._ledger.corrections import is_right_result
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._replay.rules.seats import report_stranger
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import FinalStack, Position, SeatSummary, when
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.reading_rules import SUMMARY_MISMATCH


def check_summary(settlement: Settlement, recovery: Recovery, paid_rightly: bool) -> None:
    playback, claims = settlement.playback, settlement.playback.claims
    figures = _Figures(settlement, recovery, paid_rightly)
    paid = totals_by_player(claims.payouts) if claims.summaries else {}
    paid.update(settlement.forfeited)
    by_name = playback.by_name
    for seat in claims.summaries:
        name, positions, won = seat.player, seat.positions, seat.won
        player = by_name.get(name)
        if player is None:
            _check_absentee(playback, recovery, seat)
            continue
        if seat.number != player.seat.number or (positions and positions != player.blinds):
            _check_place(playback, recovery, player, seat)
        if seat.folded_on != player.folded_on:
            _check_fold(recovery, player, seat)
        if won is not None and won != paid.get(name, 0):
            figures.check_won(seat, won, paid.get(name, 0))
        if seat.put_in is not None:
            figures.check_put_in(player, seat, seat.put_in)
        if seat.final_stack is not None:
            figures.check_final_stack(player, seat, seat.final_stack)
        if seat.outside_pot is not None:
            figures.check_outside_pot(seat, seat.outside_pot)
        if seat.net is not None:
            figures.check_net(seat, seat.net)
    if claims.final_stacks and not playback.stacks_state_result:
        for final in claims.final_stacks:
            if player := by_name.get(final.player):
                figures.check_final_stack(player, final, final.amount)


def _check_absentee(playback: Playback, recovery: Recovery, seat: SeatSummary) -> None:
    listed = any(other.player == seat.player for other in playback.hand.seats)
    if seat.won or seat.put_in or seat.cards or (seat.folded_on is not None and not listed):
        report_stranger(recovery, seat, seat.player, "has a result in the summary")


def _check_place(
    playback: Playback, recovery: Recovery, player: Participant, seat: SeatSummary
) -> None:
    problems = []
    if seat.number is not None and player.seat.number not in (0, seat.number):
        problems.append(f"{player.name} is in seat {player.seat.number}, not {seat.number}")
    for position in seat.positions:
        if position not in player.blinds and not _holds(playback, player, position):
            problems.append(
                f"the summary has {player.name} as the {position}, but the hand does not"
            )
    for problem in problems:
        unverified = "the summary's seats and positions, which are in doubt"
        found = SUMMARY_MISMATCH.at(seat, problem)
        recovery.report_unless_echo(found, rests_on="positions", unverified=unverified)


def _holds(playback: Playback, player: Participant, position: Position) -> bool:
    if position == "button":
        return player is playback.players[-1]
    return player.all_in and not player.wagered  # the ante left nothing for the blind


def _check_fold(recovery: Recovery, player: Participant, seat: SeatSummary) -> None:
    name = player.name
    if seat.folded_on is None:
        return
    actual = "never folds" if player.folded_on is None else f"folds {when(player.folded_on)}"
    message = f"the summary has {name} folding {when(seat.folded_on)}, but {name} {actual}"
    recovery.report_fold(SUMMARY_MISMATCH.at(seat, message), name)


class _Figures(Frozen):
    """Holds amounts to the settlement, and reports no more than one on a line."""

    settlement: Settlement
    recovery: Recovery
    paid_rightly: bool

    def check_won(self, seat: SeatSummary, stated: Chips, paid: Chips) -> None:
        message = f"the summary has {seat.player} winning {fmt(stated)}, but {fmt(paid)} is paid"
        self._compare(seat, stated, paid, message)

    def check_put_in(self, player: Participant, seat: SeatSummary, stated: Chips) -> None:
        kept = player.put_in - self.settlement.returned.get(player.name, 0)
        if stated not in (kept, player.put_in):
            actual = min(kept, player.put_in, key=lambda figure: abs(figure - stated))
            message = f"{player.name} puts in {fmt(actual)}; the summary has {fmt(stated)}"
            self._compare(seat, stated, actual, message)

    def check_outside_pot(self, seat: SeatSummary, stated: Chips) -> None:
        moved = self.settlement.outside_pot().get(seat.player, 0)
        message = f"{seat.player} nets {fmt(moved)} outside the pot; the summary has {fmt(stated)}"
        self._compare(seat, stated, moved, message)

    def check_net(self, seat: SeatSummary, stated: Chips) -> None:
        if stated != (net := self.settlement.net()[seat.player]):
            message = f"{seat.player} nets {fmt(net)}; the summary has {fmt(stated)}"
            self._compare(seat, stated, net, message)

    def check_final_stack(
        self, player: Participant, event: SeatSummary | FinalStack, stated: Chips
    ) -> None:
        start, net = player.seat.stack, self.settlement.net()[player.name]
        if start is not None and stated != (end := start + net):
            working = f"{fmt(start)} {'-' if net < 0 else '+'} {fmt(abs(net))} = {fmt(end)}"
            self._compare(event, stated, end, f"{player.name} should end with {fmt(end)}", working)

    def _compare(
        self,
        event: SeatSummary | FinalStack,
        stated: Chips,
        actual: Chips,
        message: str,
        working: str = "",
    ) -> None:
        recovery, gap = self.recovery, stated - actual
        is_right = partial(is_right_result, self.settlement, event.player, gap)
        if not recovery.is_echo_in_summary(gap, self.paid_rightly, is_right):
            recovery.report_unless_echo(
                SUMMARY_MISMATCH.at(event, message, working, expected=actual, recorded=stated),
                follows=lambda found: found.line == event.line and found.player == event.player,
            )
