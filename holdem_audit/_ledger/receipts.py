"""What the record says was paid, from the pots alone and after rake, and what it leaves out."""

from holdem_audit._ledger.awards import Part, common_unit, names_in, totals_by_player
from holdem_audit._ledger.pots import Cut
from holdem_audit._ledger.rules import payouts as payout_rules
from holdem_audit._ledger.settlement import ResultKind, Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._replay.rules.seats import report_stranger
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.events import CashOut, Payout
from holdem_audit._values.frozen import Mutable, field, replace


class Receipts(Mutable):
    """Collects the record's figures for a Settlement, which explains the fields."""

    playback: Playback
    cut: Cut
    recovery: Recovery
    total: Chips
    rake: Chips = 0
    fees: Chips = 0
    payouts: list[Payout] = field(default_factory=list)
    returned: dict[str, Chips] = field(default_factory=dict)
    forfeited: dict[str, Chips] = field(default_factory=dict)
    uncalled_in_pot: Chips = 0

    @property
    def paid(self) -> dict[str, Chips]:
        return totals_by_player(self.payouts)

    @property
    def surplus(self) -> Chips:
        return sum(self.paid.values()) + self.rake + self.fees - self.total

    def collect(self) -> ResultKind:
        """Enter the payouts, rake and fees, and say how much of the result they state."""
        playback, claims = self.playback, self.playback.claims
        if total := claims.total:
            self.rake, self.fees = total.rake or 0, total.fees
        payouts = self.payouts = list(claims.payouts)
        for payout in payouts:
            if payout.player not in playback.by_name:
                report_stranger(self.recovery, payout, payout.player, "is paid")
        if payouts and payouts[0].rounded_up:
            self._undo_rounding()
        for move in claims.outside:
            if isinstance(move, CashOut):
                self._enter_cash_out(move)
        if claims.final_stacks and playback.stacks_state_result:
            self._pay_from_final_stacks()
            return "stated"
        if not playback.hand.conventions.result_is_optional:
            return "stated"
        if not claims.payouts:
            return "computed"
        named = {payout.pot for payout in claims.payouts}
        some_pots = claims.total is None and None not in named and len(named) < len(self.cut.pots)
        no_amount = any(payout.amount is None for payout in claims.payouts)
        return "partly stated" if some_pots or no_amount else "stated"

    def _undo_rounding(self) -> None:
        cut, payouts = self.cut, self.payouts
        for owner, amount in ((cut.uncalled_player, cut.uncalled), (None, self.total)):
            over = sum(self.paid.values()) - self.total - cut.uncalled
            own = [index for index, payout in enumerate(payouts) if owner in (None, payout.player)]
            if own and 0 < (extra := -amount % ONE) <= over:
                last = payouts[own[-1]]
                payouts[own[-1]] = replace(last, amount=(last.amount or 0) - extra)

    def _pay_from_final_stacks(self) -> None:
        claims, cut = self.playback.claims, self.cut
        for final in claims.final_stacks:
            player = self.playback.by_name.get(final.player)
            if player is None:
                report_stranger(self.recovery, final, final.player, "has a final stack")
            elif player.seat.stack is not None:
                left = player.stack + (cut.uncalled if player.name == cut.uncalled_player else 0)
                left += sum(move.amount for move in claims.outside if move.player == player.name)
                if final.amount > left:
                    self.payouts.append(Payout(final.line, player.name, final.amount - left))
                elif final.amount < left:
                    payout_rules.report_lost_chips(self.recovery, final, left)

    def _enter_cash_out(self, sale: CashOut) -> None:
        if sale.player not in self.playback.by_name:
            report_stranger(self.recovery, sale, sale.player, "cashes out")
        elif collected := self.paid.get(sale.player):
            payout_rules.report_sold_and_paid(self.recovery, sale, collected)
        else:
            self.forfeited[sale.player] = 0
            for seat in self.playback.claims.summaries:
                if seat.player == sale.player and seat.won:
                    self.forfeited[sale.player] = seat.won
                    self.payouts.append(Payout(seat.line, seat.player, seat.won))


def completed(settlement: Settlement, recovery: Recovery) -> Settlement:
    if settlement.forfeited:
        settlement = _with_forfeits(settlement)
    if settlement.result == "computed":
        if settlement.total:
            recovery.cannot_verify("the result, which is not stated: the computed awards stand in")
        line, due = settlement.playback.hand.last_line, settlement.due()
        settlement = settlement.with_payouts(Payout(line, name, won) for name, won in due.items())
    elif settlement.result == "partly stated":
        settlement = _with_claims_filled(settlement)
    hand = settlement.playback.hand
    if (
        hand.conventions.rake_is_implied
        and not settlement.states_rake
        and hand.tournament is None
        and not settlement.playback.house.takes_no_rake
        and settlement.states_amounts
        and settlement.paid
        and settlement.surplus < 0
    ):
        return replace(settlement, rake=-settlement.surplus)
    return settlement


def _is_of(claim: Payout, pot: int, part: Part) -> bool:
    is_of_half = claim.half in (None, part.half or "high")
    return claim.pot in (None, pot) and claim.run in (None, part.run) and is_of_half


def _claimants(settlement: Settlement, pot: int, part: Part) -> tuple[str, ...]:
    """Where the cards do not show who wins, those who are said to."""
    layers = settlement.cut.layers
    claims = [claim for claim in settlement.payouts if _is_of(claim, pot, part)]
    names = [name for name in layers[pot].eligible if any(c.player == name for c in claims)]
    if all(claim.pot is None for claim in claims) and pot + 1 < len(layers):
        # A winner who is in no later pot must have won this one.
        names = [name for name in names if name not in layers[pot + 1].eligible] or names
    return tuple(names)


def _with_claims_filled(settlement: Settlement) -> Settlement:
    """`Ann wins` claims who, not how much. Pots that no line mentions go to their winners."""
    claims = settlement.payouts
    shares = [0] * len(claims)
    unclaimed = []
    by_pot = tuple(
        tuple(replace(part, names=part.names or _claimants(settlement, pot, part)) for part in won)
        for pot, won in enumerate(settlement.winners)
    )
    for award in replace(settlement, winners=by_pot).awards():
        part = next(p for p in by_pot[award.pot] if (p.run, p.half) == (award.run, award.half))
        fitting = [
            index
            for index, claim in enumerate(claims)
            if _is_of(claim, award.pot, part) and claim.player in part.names
        ]
        own = [index for index in fitting if claims[index].player == award.player]
        if fitting:
            shares[(own or fitting)[0]] += award.amount  # a tie that is left out loses its share
        else:
            pot = None if claims[-1].pot is None else award.pot
            unclaimed.append(Payout(claims[-1].line, award.player, award.amount, pot, award.run))
    filled = [
        replace(claim, amount=share or None) if claim.amount is None else claim
        for claim, share in zip(claims, shares, strict=True)
    ]
    return settlement.with_payouts(filled + unclaimed)


def _with_forfeits(settlement: Settlement) -> Settlement:
    """A sold hand's winnings have no line; with no summary either, they are what is left over."""
    playback, forfeited, payouts = settlement.playback, dict(settlement.forfeited), []
    winners = names_in(settlement.winners)
    unstated = [name for name, won in forfeited.items() if not won and name in winners]
    left = -settlement.surplus
    due = settlement.due(common_unit(playback.chip, [left]))
    for name in unstated:
        won = forfeited[name] = left if name == unstated[-1] else min(left, due.get(name, 0))
        payouts.append(Payout(playback.hand.last_line, name, won))
        left -= won
    return replace(settlement, forfeited=forfeited).with_payouts([*settlement.payouts, *payouts])
