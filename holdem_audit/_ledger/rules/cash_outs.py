"""Whether a cash-out or insurance was open to the hand, and whether it paid a fair price."""

from typing import Final, NamedTuple

from holdem_audit._ledger.pots import describe_cut
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import RIVER, Action, Board, CashOut, Transfer
from holdem_audit._values.finding import LEDGER, Rule
from holdem_audit._values.rake_terms import percent_of, percentage

WRONG_CASH_OUT = Rule(
    "wrong-cash-out",
    LEDGER,
    "A cash-out or insurance is not open to the hand, or pays too little or too much.",
    "It needs a cash game, an all-in, and cards to come when the betting is over. A cash-out is "
    "worth the hand's exact share of each pot after the rake, less the room's fee. A price that "
    "is lower than rounding, the folded cards or cover for only a part could explain is an error, "
    "and so is one above all the pots that the player can win. A stated fee above the house's is "
    "a warning.",
    "Cy has 77% of a pot of 2.65, which is 2.05, and cashes out for 0.05.",
    options=("cash-out-fee",),
    place=480,
)
_UNPRICED: Final = "the price of a cash-out that is in parts, or has a hand or the fee unknown"
_FOLDED_CARDS: Final = "the price of a cash-out, which is fair only if folded cards were counted"
_IN_PART: Final = "the price of a cash-out, which is fair only if it was for a part of the hand"


class UnfairDeals(NamedTuple):
    void: tuple[CashOut | Transfer, ...] = ()  # deals that were not open to the hand
    owed: tuple[Transfer, ...] = ()  # what makes short prices up to fair ones


def check_cash_outs(settlement: Settlement, recovery: Recovery) -> UnfairDeals:
    from holdem_audit._ledger.cash_outs import sellers  # late, since few hands need equity

    earlier = len(recovery.findings)
    void = _check_bounds(settlement, recovery)
    count = len(sellers(settlement.playback))
    if not count or len(recovery.findings) > earlier:
        return UnfairDeals(void)
    if recovery.has_error:
        recovery.cannot_verify("the price of a cash-out, after another fault")
        return UnfairDeals(void)
    return UnfairDeals(void, _check_prices(settlement, recovery, count))


def _check_prices(settlement: Settlement, recovery: Recovery, count: int) -> tuple[Transfer, ...]:
    from holdem_audit._ledger.cash_outs import least_after_folds, prices_of

    prices, owed = prices_of(settlement), []
    if len(prices) < count:
        recovery.cannot_verify(_UNPRICED)
    for price in prices:
        move, paid, percent = price.event, price.paid, price.fee_percent
        if percent is not None:
            most = percent_of(paid + price.stated_fee, percent, 1)
            if price.stated_fee > most + settlement.playback.chip:
                fee = f"{move.player} pays a fee of {fmt(price.stated_fee)} to cash out"
                message = f"{fee}, which is more than the house's {percentage(percent)}"
                recovery.report(WRONG_CASH_OUT.at(move, message, severity="warning"))
        if not price.short:
            continue
        if percent is None and not price.stated_fee:
            recovery.cannot_verify(_UNPRICED)
        elif isinstance(move, Transfer) and move.amount > 0:
            # Cover for a part pays a loser less. It costs a winner less too, so theirs is judged.
            recovery.cannot_verify(_IN_PART)
        elif paid + price.rounding >= least_after_folds(settlement, price):
            recovery.cannot_verify(_FOLDED_CARDS)
        else:
            found = WRONG_CASH_OUT.at(
                move,
                f"{move.player} cashes out for {fmt(paid)}, which is {fmt(price.short)} too little",
                price.working(),
                _collected(settlement, move),
                expected=price.due,
                recorded=paid,
            )
            recovery.report(found)
            owed.append(Transfer(move.line, move.player, price.short))
    return tuple(owed)


def _collected(settlement: Settlement, move: CashOut | Transfer) -> str:
    if isinstance(move, CashOut):
        return ""
    won = settlement.paid.get(move.player, 0)
    if not move.amount:
        return "the cash-out is chosen, and no line pays it"
    return f"{fmt(won)} collected - {fmt(-move.amount)} paid back = {fmt(won + move.amount)}"


def _check_bounds(settlement: Settlement, recovery: Recovery) -> tuple[CashOut | Transfer, ...]:
    """Returns the deals that were not open to the hand, and so are void."""
    playback, void = settlement.playback, []
    # An earlier fault in an amount may be why nobody is all-in.
    obstacle = None if playback.doubts.amounts else _obstacle(playback)
    # A hand that is sold wins for the house; one that is only insured still wins for its owner.
    received = {
        name: won for name, won in settlement.paid.items() if name not in settlement.forfeited
    }
    for move in playback.claims.outside:
        name, is_sale = move.player, isinstance(move, CashOut)
        if name not in playback.by_name or not (isinstance(move, CashOut) or move.for_the_hand):
            continue
        price = move.amount if is_sale else received.get(name, 0) + move.amount
        received[name] = price
        most = sum(pot.amount for pot in settlement.cut.pots if name in pot.eligible)
        if playback.hand.tournament is not None:
            message, most = f"{name} cashes out a hand for tournament chips", 0
        elif move.amount < -most and not is_sale:
            price = -move.amount
            message = f"{name} pays {fmt(price)} to insure a hand that can win only {fmt(most)}"
        elif price < 0 and is_sale:
            message, most = f"{name} cashes out for less than nothing", 0
        elif price > most:
            message = f"{name} gets {fmt(price)} for a hand that can win no more than {fmt(most)}"
        elif obstacle:
            message, most = f"{name} cashes out or insures a hand, though {obstacle}", 0
            void.append(move)
        else:
            continue
        working = describe_cut(settlement.cut)
        recovery.report(WRONG_CASH_OUT.at(move, message, working, expected=most, recorded=price))
    return tuple(void)


def _obstacle(playback: Playback) -> str | None:
    if all(not player.all_in and player.seat.stack is not None for player in playback.players):
        return "nobody is all-in"
    on_the_river = False
    for event in playback.hand.events:
        if isinstance(event, Board):
            on_the_river = event.street == RIVER
        elif on_the_river and isinstance(event, Action) and event.verb == "call":
            return "the betting went on until no card was to come"
    return None
