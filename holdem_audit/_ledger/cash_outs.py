"""What each cash-out paid, beside what the hand was worth."""

from fractions import Fraction
from math import ceil
from typing import Final, NamedTuple

from holdem_audit._ledger.all_in import AllIn, all_in_of, shares
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.equity import unseen
from holdem_audit._values.events import RIVER, WHOLE_BOARD, CashOut, Transfer, when
from holdem_audit._values.rake_terms import WHOLE, percentage

# GGPoker's prices are up to three cents under its own formula, and partypoker rounds the equity.
_ROUNDED_CHIPS: Final = 3  # for each pot
_ROUNDED_EQUITY: Final = Fraction(1, 10_000)


class Price(NamedTuple):
    """One player's cash-out. Amounts that are worked out are rounded to the nearest chip."""

    event: CashOut | Transfer
    paid: Chips
    all_in: AllIn  # as things stood when it was taken
    street_is_stated: bool  # if not, it is the street that best fits the price
    equity: Fraction  # of the pots that the player may win
    pots: Chips  # those pots, after rake and fees
    fair: Chips
    fee_percent: Chips | None  # the most that the house keeps, if its profile says
    stated_fee: Chips  # where the record has one
    due: Chips  # the fair value less the fee
    rounding: Chips  # by how much less the price may be without remark

    @property
    def player(self) -> str:
        return self.event.player

    @property
    def short(self) -> Chips:
        """Nothing, if rounding explains it."""
        gap = self.due - self.paid
        return gap if gap > self.rounding else 0

    def working(self) -> str:
        """`77.3% of 2.65 on the flop is 2.05; less a fee of 1%, 2.03`."""
        street = when(self.all_in.street)
        if not self.street_is_stated:
            street += ", the street that best fits the price,"
        worth = f"{float(self.equity):.1%} of {fmt(self.pots)} {street} is {fmt(self.fair)}"
        if self.stated_fee:
            return f"{worth}; less the stated fee of {fmt(self.stated_fee)}, {fmt(self.due)}"
        if self.fee_percent:
            return f"{worth}; less a fee of up to {percentage(self.fee_percent)}, {fmt(self.due)}"
        return worth


def sellers(playback: Playback) -> dict[str, list[CashOut | Transfer]]:
    """Those who cash out, each with the lines that settle it."""
    deals: dict[str, list[CashOut | Transfer]] = {}
    for move in playback.claims.outside:
        if isinstance(move, CashOut) or move.cash_out:
            deals.setdefault(move.player, []).append(move)
    return deals


def prices_of(settlement: Settlement) -> list[Price]:
    """Of the cash-outs that can be priced: every hand is known, and each is taken once, whole."""
    deals = sellers(settlement.playback)
    prices = [_price(settlement, own[0]) for own in deals.values() if len(own) == 1]
    return [price for price in prices if price]


def _price(settlement: Settlement, move: CashOut | Transfer) -> Price | None:
    playback, paid = settlement.playback, move.amount
    streets = [playback.last_bet_street]
    if isinstance(move, Transfer):
        paid += settlement.paid.get(move.player, 0)
        streets = list(range(streets[0], RIVER)) if move.street is None else [move.street]
    prices = [
        _on_street(settlement, move, paid, all_in, len(streets) == 1)
        for all_in in [all_in_of(playback, street) for street in streets]
        if all_in and not all_in.hidden and move.player in all_in.hands
    ]
    return min(prices, key=lambda price: (price.short > 0, abs(price.due - paid)), default=None)


def _on_street(
    settlement: Settlement, move: CashOut | Transfer, paid: Chips, all_in: AllIn, is_stated: bool
) -> Price:
    chip, percent = settlement.playback.chip, settlement.playback.house.cash_out_fee
    own = [pot for pot in settlement.cut.pots if move.player in pot.eligible]
    size = sum([pot.amount for pot in own])
    kept = Fraction(settlement.total - settlement.taken, settlement.total or 1)
    worth = shares(settlement.cut.pots, all_in.odds())[move.player]
    stated = move.fee if isinstance(move, CashOut) else 0
    fee = Fraction(stated) or worth * kept * Fraction(percent or 0, WHOLE)
    rounding = _ROUNDED_CHIPS * chip * len(own) + _ROUNDED_EQUITY * size
    if len(settlement.cut.pots) > 1:
        # The rake may all come from the pot in which the player's chances are best.
        best = max([all_in.odds().chances(pot.eligible)[move.player].equity for pot in own])
        rounding += max(Fraction(), best * settlement.taken - worth * (1 - kept))
    return Price(
        move,
        paid,
        all_in,
        is_stated,
        worth / (size or 1),
        round(size * kept / chip) * chip,
        round(worth * kept / chip) * chip,
        percent,
        stated,
        round((worth * kept - fee) / chip) * chip,
        int(rounding),
    )


def least_after_folds(settlement: Settlement, price: Price) -> Chips:
    """What would be due if the folded cards were those that, one by one, cost the hand most."""
    all_in, pots = price.all_in, settlement.cut.pots

    def worth(*dead: str) -> Fraction:
        return shares(pots, all_in.odds(dead))[price.player]

    folded = len(settlement.playback.players) - len(all_in.hands)
    count = folded * len(all_in.hands[price.player])
    if not count or not worth():
        return price.due
    deck = sorted(unseen(all_in.board, *all_in.hands.values()), key=worth)
    enough = len(deck) - (WHOLE_BOARD - len(all_in.board))
    return min(price.due, ceil(price.due * worth(*deck[: min(count, enough)]) / worth()))
