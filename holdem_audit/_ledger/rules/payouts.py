"""Whether every chip of the pot is paid to someone, and what is paid outside it."""

from typing import Final

from holdem_audit._ledger.corrections import recut_gains, with_corrected_payout
from holdem_audit._ledger.rules.distribution import is_sound
from holdem_audit._ledger.rules.remarks import likely_cause, too, who_is_owed
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import CashOut, FinalStack, Payout, Transfer
from holdem_audit._values.finding import LEDGER, Rule

_MOST_PAYOUTS_TRIED: Final = 100

PAYOUT_MISMATCH = Rule(
    "payout-mismatch",
    LEDGER,
    "Payouts, rake and fees do not add up to the pot.",
    "Every chip in the pot, promotional money included, goes to a player or to the house.",
    "From a pot of 20 with a rake of 1, the winner collects 18.99.",
    place=420,
)


def check_payouts(settlement: Settlement, recovery: Recovery) -> bool:
    """False if the amounts that the record pays do not add up to the pot."""
    playback = settlement.playback
    if playback.claims.outside:
        _check_transfers(settlement, recovery)
    gap, rake = settlement.surplus, settlement.rake
    if not gap or not settlement.states_amounts:
        return True
    is_negative_rake = rake < 0 and gap in (rake, 2 * rake)  # which `check_rake` reports
    if is_negative_rake or recovery.is_echo_in_pots(gap, recut_gains(settlement)):
        return False
    taken, paid = settlement.taken, sum(settlement.paid.values())
    due = settlement.total - taken
    found = PAYOUT_MISMATCH.at(
        _payout_at_fault(settlement)
        if settlement.payouts
        else playback.claims.total or playback.hand.last_line,
        _mismatch(settlement, due, paid),
        f"pot {fmt(settlement.total)} - rake and fees {fmt(taken)} = {fmt(due)}" if taken else "",
        who_is_owed(settlement),
        cause=likely_cause(settlement, gap) or _unprinted_cash_out(settlement, gap),
        expected=due,
        recorded=paid,
    )
    recovery.report_amount(found, None, gap)
    return False


def _payout_at_fault(settlement: Settlement) -> Payout:
    """The payout whose correction would settle the hand best; of equals, the last."""
    payouts, stated = settlement.payouts, settlement.playback.claims.total
    if len(payouts) > _MOST_PAYOUTS_TRIED or not settlement.winners_known:
        return payouts[-1]
    figures, due = stated.pots if stated else (), settlement.due()

    def fit(index: int) -> tuple[bool, bool, bool]:
        mended = with_corrected_payout(settlement, index)
        is_possible = (payouts[index].amount or 0) >= settlement.surplus and is_sound(mended)
        by_pot = [mended.paid_from(pot) for pot in range(len(figures))]
        return is_possible, by_pot == list(figures), mended.paid == due

    return payouts[max(reversed(range(len(payouts))), key=fit)]


def _mismatch(settlement: Settlement, due: Chips, paid: Chips) -> str:
    gap = paid - due
    if settlement.playback.stacks_state_result:
        fate = "come from nowhere" if gap > 0 else "vanish"
        sums = f"{fmt(due)} is to be won, but the final stacks gain {fmt(paid)}"
        return f"chips worth {fmt(abs(gap))} {fate}: {sums}"
    if not paid:
        return f"the pot of {fmt(due)} is paid to nobody"
    return f"{fmt(due)} is to be paid out; the payouts come to {too(gap)}"


def _unprinted_cash_out(settlement: Settlement, gap: Chips) -> str | None:
    playback, hand = settlement.playback, settlement.playback.hand
    all_in = any(player.all_in for player in playback.players)
    if gap < -playback.sizes.big_blind and all_in and hand.tournament is None and hand.currency:
        return "a cash-out of the all-in that the record does not print"
    return None


def _check_transfers(settlement: Settlement, recovery: Recovery) -> None:
    outside = settlement.playback.claims.outside
    moves = [move for move in outside if isinstance(move, Transfer) and move.between_players]
    received = sum(move.amount for move in moves if move.amount > 0)
    given = -sum(move.amount for move in moves if move.amount < 0)
    if received != given:
        message = f"outside the pot, players pay {fmt(given)} but receive {fmt(received)}"
        recovery.report(PAYOUT_MISMATCH.at(moves[-1], message, expected=given, recorded=received))


def report_lost_chips(recovery: Recovery, final: FinalStack, left: Chips) -> None:
    if not recovery.is_echo(left - final.amount, either_way=True):
        message = (
            f"{final.player} ends with {fmt(final.amount)}, but had {fmt(left)} left unwagered"
        )
        found = PAYOUT_MISMATCH.at(final, message, expected=left, recorded=final.amount)
        recovery.report_amount(found, None, left - final.amount)


def report_sold_and_paid(recovery: Recovery, sale: CashOut, collected: Chips) -> None:
    message = f"{sale.player} cashes out the hand, and also collects {fmt(collected)} with it"
    recovery.report(PAYOUT_MISMATCH.at(sale, message, expected=0, recorded=collected))
