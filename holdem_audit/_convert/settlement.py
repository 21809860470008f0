"""What the record says became of the money, in one convention: pots before rake, payouts after
it, and the uncalled bet in neither."""

from typing import NamedTuple

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._ledger.awards import Award, totals_by_player
from holdem_audit._ledger.totals import pots_as_recorded
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import CashOut, Payout, Return, Transfer


class Settlement(NamedTuple):
    total: Chips
    pots: list[Chips]  # main pot first; one for all of them where the payouts name none
    rake: Chips
    fees: Chips
    promotion: Chips
    returns: list[Return]
    payouts: list[Payout]  # each with an amount, a run, and the index of one of `pots`
    forfeits: list[Payout]  # won by hands that were cashed out, and kept by the house
    outside: list[CashOut | Transfer]
    is_stated: bool  # False: the record names no amount won, so these are the computed awards
    rake_is_stated: bool
    pots_are_disputed: bool  # then `pots` are the record's own figures, before or after rake

    def paid_to(self, player: str) -> Chips:
        return sum(payout.amount or 0 for payout in self.payouts if payout.player == player)

    def paid_from(self, pot: int) -> Chips:
        return sum(p.amount or 0 for p in (*self.payouts, *self.forfeits) if p.pot == pot)


def settlement_of(ledger: Ledger) -> Settlement:
    table, stated = ledger.table, ledger.table.total
    pots, payouts = _pots_and_payouts(ledger)
    disputed = bool(stated and stated.pots and table.flagged("wrong-side-pot"))
    return Settlement(
        _total(ledger),
        list(stated.pots) if stated and disputed else pots,
        ledger.rake,
        ledger.fees,
        ledger.promotion,
        [Return(0, name, amount) for name, amount in ledger.returned.items() if amount],
        [payout for payout in payouts if payout.player not in ledger.forfeited],
        [payout for payout in payouts if payout.player in ledger.forfeited],
        list(table.outside),
        bool(table.payouts or table.final_stacks or not table.conventions.result_is_optional),
        stated is not None and stated.rake is not None,
        disputed,
    )


def _total(ledger: Ledger) -> Chips:
    table, stated, habits = ledger.table, ledger.table.total, ledger.table.conventions
    if stated is None or stated.total is None:
        return ledger.total
    for found in table.findings:
        if found.rule == "wrong-total-pot" and found.line == stated.line:
            return ledger.total + (found.recorded or 0) - (found.expected or 0)
    in_other_terms = habits.total_has_uncalled_bet or habits.total_is_net_of_rake
    if table.doubts and not (in_other_terms or ledger.uncalled_in_pot or table.promotions):
        return stated.total  # it may differ by a fault that is reported at another line
    return ledger.total


def _pots_and_payouts(ledger: Ledger) -> tuple[list[Chips], list[Payout]]:
    payouts = [p._replace(run=p.run or 0) for p in ledger.payouts if p.amount]
    labels = {payout.pot for payout in payouts}
    if payouts and None not in labels:
        count = max(payout.pot or 0 for payout in payouts) + 1
        if count > 1 and (pots := pots_as_recorded(ledger, count)):
            return [pot.amount for pot in pots], payouts
    # Most rooms do not say which pot or board a payout is from; the awards do, if they agree.
    if awards := _awards_as_paid(ledger):
        named = [Payout(0, a.player, a.amount, a.pot, a.run) for a in reversed(awards) if a.amount]
        return [layer.amount for layer in ledger.cut.layers], named
    return [ledger.total], [payout._replace(pot=0) for payout in payouts]


def _awards_as_paid(ledger: Ledger) -> list[Award]:
    """The awards, where they come to what was paid, or do once the rake is shared another way."""
    awards = ledger.awards() if ledger.winners and not ledger.table.findings else []
    paid, layers = ledger.paid, ledger.cut.layers
    if totals_by_player(awards) == paid:
        return awards
    if [award.pot for award in awards] != list(range(len(layers))):
        return []  # there are ties or several boards, and so more than one way
    for index, award in reversed(list(enumerate(awards))):
        amount = min(layers[index].amount, paid.get(award.player, 0))
        paid[award.player] = paid.get(award.player, 0) - amount
        awards[index] = award._replace(amount=amount)
    return awards if all(award.amount for award in awards) and not any(paid.values()) else []
