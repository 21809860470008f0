"""Once the winners are known, fill in the amounts that the record leaves to the rules."""

from dataclasses import replace

from holdem_audit._ledger.awards import common_unit, totals_by_player
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.events import Payout


def completed(settlement: Settlement, recovery: Recovery) -> Settlement:
    if settlement.forfeited:
        settlement = _with_forfeits(settlement)
    if settlement.result == "computed":
        if settlement.total:
            recovery.cannot_verify("the result, which is not stated: the computed awards stand in")
        line, due = settlement.playback.hand.last_line, totals_by_player(settlement.awards())
        settlement = settlement.with_payouts(Payout(line, name, won) for name, won in due.items())
    elif settlement.result == "partly stated":
        settlement = _with_claims_filled(settlement)
    hand, total = settlement.playback.hand, settlement.playback.claims.total
    if (
        hand.conventions.rake_is_implied
        and (total is None or total.rake is None)
        and hand.tournament is None
        and not settlement.playback.house.takes_no_rake
        and states_amounts(settlement)
        and settlement.paid
        and settlement.surplus < 0
    ):
        return replace(settlement, rake=-settlement.surplus)
    return settlement


def states_amounts(settlement: Settlement) -> bool:
    """If not, only the winners can be wrong."""
    claimed = settlement.playback.claims.payouts
    return settlement.result == "stated" or any(payout.amount is not None for payout in claimed)


def _claimants(settlement: Settlement, pot: int, run: int) -> tuple[str, ...]:
    """Where the cards do not show who wins, those who are said to."""
    layers = settlement.cut.layers
    claims = [c for c in settlement.payouts if c.pot in (None, pot) and c.run in (None, run)]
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
        tuple(names or _claimants(settlement, pot, run) for run, names in enumerate(runs))
        for pot, runs in enumerate(settlement.winners)
    )
    for award in replace(settlement, winners=by_pot).awards():
        winners = by_pot[award.pot][award.run]
        fitting = [
            index
            for index, claim in enumerate(claims)
            if claim.pot in (None, award.pot) and claim.run in (None, award.run)
            if claim.player in winners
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
    winners = {name for runs in settlement.winners for names in runs for name in names}
    unstated = [name for name, won in forfeited.items() if not won and name in winners]
    left = -settlement.surplus
    due = totals_by_player(settlement.awards(common_unit(playback.chip, [left])))
    for name in unstated:
        won = forfeited[name] = left if name == unstated[-1] else min(left, due.get(name, 0))
        payouts.append(Payout(playback.hand.last_line, name, won))
        left -= won
    return replace(settlement, forfeited=forfeited).with_payouts([*settlement.payouts, *payouts])
