"""Gather what the record says was paid, and work out what it leaves unsaid."""

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._ledger.awards import common_unit, totals_by_player
from holdem_audit._values.chips import ONE
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import CashOut, Payout


def collect(ledger: Ledger) -> bool:
    """Enter the payouts, rake and fees. False if the record states no amount won."""
    table = ledger.table
    if table.total:
        ledger.rake, ledger.fees = table.total.rake or 0, table.total.fees
    ledger.payouts = list(table.payouts)
    for payout in table.payouts:
        if payout.player not in table.by_name:
            table.find(payout.player, payout.line, "is paid")
    if table.conventions.payouts_round_up:
        _undo_rounding(ledger)
    if table.outside:
        _enter_cash_outs(ledger)
    if table.final_stacks and not table.payouts:
        _payouts_from_final_stacks(ledger)
        return True
    if not table.conventions.result_is_optional:
        return True
    named = {payout.pot for payout in table.payouts}
    if table.total is None and None not in named and len(named) < len(ledger.cut.pots):
        return False  # some pots are left to the rules
    return bool(table.payouts) and all(payout.amount is not None for payout in table.payouts)


def _undo_rounding(ledger: Ledger) -> None:
    cut, payouts = ledger.cut, ledger.payouts
    for owner, amount in ((cut.uncalled_player, cut.uncalled), (None, ledger.total)):
        over = sum(payout.amount or 0 for payout in payouts) - ledger.total - cut.uncalled
        own = [index for index, payout in enumerate(payouts) if owner in (None, payout.player)]
        if own and 0 < (extra := -amount % ONE) <= over:
            last = payouts[own[-1]]
            payouts[own[-1]] = last._replace(amount=(last.amount or 0) - extra)


def _payouts_from_final_stacks(ledger: Ledger) -> None:
    table, cut = ledger.table, ledger.cut
    for final in table.final_stacks:
        player = table.find(final.player, final.line, "has a final stack")
        if player is None or player.seat.stack is None:
            continue
        back = cut.uncalled if player.name == cut.uncalled_player else 0
        left = player.stack + back + ledger.outside_pot().get(player.name, 0)
        if final.amount > left:
            ledger.payouts.append(Payout(final.line, player.name, final.amount - left))
        elif final.amount < left and not table.explains(left - final.amount):
            table.flag(
                "payout-mismatch",
                final.line,
                f"{player.name} ends with {fmt(final.amount)}, but had {fmt(left)} left unwagered",
                expected=left,
                recorded=final.amount,
            )
            table.doubts.append(left - final.amount)


def _enter_cash_outs(ledger: Ledger) -> None:
    table = ledger.table
    for move in table.outside:
        if not isinstance(move, CashOut) or not table.find(move.player, move.line, "cashes out"):
            continue
        if collected := ledger.paid.get(move.player):
            message = (
                f"{move.player} cashes out the hand, and also collects {fmt(collected)} with it"
            )
            table.flag("payout-mismatch", move.line, message, expected=0, recorded=collected)
            continue
        ledger.forfeited[move.player] = 0
        table.cannot_verify("the price of a cash-out, which the room sets")
        for seat in table.summaries:
            if seat.player == move.player and seat.won:
                ledger.forfeited[move.player] = seat.won
                ledger.payouts.append(Payout(seat.line, seat.player, seat.won))


def complete(ledger: Ledger, stated: bool) -> None:
    """Once the winners are known, fill in the amounts that the record leaves to the rules."""
    table = ledger.table
    if ledger.forfeited:
        _complete_forfeits(ledger)
    if stated:
        return
    if not table.payouts:
        table.cannot_verify("the result, which is not stated: the computed awards stand in")
    awards = ledger.awards()
    due = totals_by_player(awards)
    if not table.payouts:
        ledger.payouts = [Payout(table.hand.last_line, name, won) for name, won in due.items()]
        return
    _complete_claims(ledger)


def _claimants(ledger: Ledger, pot: int, run: int) -> tuple[str, ...]:
    """Where the cards do not show who wins, those who are said to."""
    layers = ledger.cut.layers
    claims = [c for c in ledger.payouts if c.pot in (None, pot) and c.run in (None, run)]
    names = [name for name in layers[pot].eligible if any(c.player == name for c in claims)]
    if all(claim.pot is None for claim in claims) and pot + 1 < len(layers):
        # A winner who is in no later pot must have won this one.
        names = [name for name in names if name not in layers[pot + 1].eligible] or names
    return tuple(names)


def _complete_claims(ledger: Ledger) -> None:
    """`Ann wins` claims who, not how much. Pots that no line mentions go to their winners."""
    claims = ledger.payouts
    shares = [0] * len(claims)
    unclaimed = []
    by_pot = [
        tuple(names or _claimants(ledger, pot, run) for run, names in enumerate(runs))
        for pot, runs in enumerate(ledger.winners)
    ]
    for award in ledger.awards(winners=by_pot):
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
    ledger.payouts = [
        claim._replace(amount=share or None) if claim.amount is None else claim
        for claim, share in zip(claims, shares, strict=True)
    ] + unclaimed


def _complete_forfeits(ledger: Ledger) -> None:
    """A sold hand's winnings have no line; with no summary either, they are what is left over."""
    winners = {name for runs in ledger.winners for names in runs for name in names}
    unstated = [name for name, won in ledger.forfeited.items() if not won and name in winners]
    left = ledger.total - ledger.rake - ledger.fees - sum(ledger.paid.values())
    due = totals_by_player(ledger.awards(common_unit(ledger.chip, [left])))
    for name in unstated:
        won = left if name == unstated[-1] else min(left, due.get(name, 0))
        ledger.forfeited[name] = won
        ledger.payouts.append(Payout(ledger.table.hand.last_line, name, won))
        left -= won
