"""The part of the last bet that nobody matched, and how the record gives it back."""

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, Action, Post


def check(ledger: Ledger) -> None:
    table, owner, due = ledger.table, ledger.cut.uncalled_player, ledger.cut.uncalled
    if table.returns:
        _check_returns(ledger)
        return
    if owner is None:
        return
    ledger.returned[owner] = due
    habit = table.conventions.uncalled_bet
    if not table.payouts and (habit != "printed" or table.final_stacks):
        return
    if habit == "in payout":
        _take_from_payout(ledger, owner, due)
    elif habit == "maybe in payout" or (table.conventions.walk_keeps_blind and _is_walk(ledger)):
        if _payouts_hold_it(ledger, owner, due):
            _take_from_payout(ledger, owner, due)
    elif habit == "printed":
        _report_missing(ledger, owner, due)
    elif _is_counted_in_pot(ledger, owner, due):
        table.flag(
            "nonstandard-amounts",
            table.payouts[0].line,
            f"{owner}'s uncalled {fmt(due)} is counted in the pot and paid as winnings",
        )
        _take_from_payout(ledger, owner, due)


def _check_returns(ledger: Ledger) -> None:
    table, owner, due = ledger.table, ledger.cut.uncalled_player, ledger.cut.uncalled
    returned = ledger.returned
    for event in table.returns:
        amount = due if event.amount is None else event.amount
        returned[event.player] = returned.get(event.player, 0) + amount
    for event in table.returns:
        recorded, expected = returned[event.player], due if event.player == owner else 0
        if recorded == expected or (table.doubts and table.explains(expected - recorded)):
            continue
        if owner is None:
            message = f"{fmt(recorded)} goes back to {event.player}, but every bet was matched"
        elif event.player != owner:
            message = f"the uncalled bet is {owner}'s, not {event.player}'s"
        else:
            message = f"{fmt(due)} of {owner}'s bet was not called, but {fmt(recorded)} goes back"
        if not table.flagged("wrong-uncalled-bet"):
            table.flag(
                "wrong-uncalled-bet",
                event.line,
                message,
                _working(ledger),
                expected=expected,
                recorded=recorded,
            )
            table.doubts += [due - sum(returned.values()), recorded - expected]
    if owner and owner not in returned and not table.findings:
        _report_missing(ledger, owner, due)


def _working(ledger: Ledger) -> str:
    cut = ledger.cut
    if cut.uncalled_player is None:
        return ""
    matched = cut.layers[-1].ceiling
    return (
        f"{cut.uncalled_player} wagered {fmt(matched + cut.uncalled)} and nobody else more than "
        f"{fmt(matched)}: {fmt(matched + cut.uncalled)} - {fmt(matched)} = {fmt(cut.uncalled)}"
    )


def _report_missing(ledger: Ledger, owner: str, due: Chips) -> None:
    table = ledger.table
    if table.doubts and table.explains(due):
        return
    wagers = [
        event.line
        for event in table.hand.events
        if isinstance(event, Post | Action)
        and event.player == owner
        and not (isinstance(event, Action) and event.verb in ("fold", "check"))
    ]
    table.flag(
        "wrong-uncalled-bet",
        wagers[-1] if wagers else table.hand.line,
        f"{fmt(due)} of {owner}'s bet is not called, and is never returned",
        _working(ledger),
        expected=due,
        recorded=0,
    )
    ledger.returned.pop(owner, None)
    table.doubts.append(due)


def _is_walk(ledger: Ledger) -> bool:
    table = ledger.table
    return table.street == PREFLOP and not any(player.acted for player in table.players)


def _is_counted_in_pot(ledger: Ledger, owner: str, due: Chips) -> bool:
    paid = ledger.paid
    everything = sum(paid.values()) + ledger.rake + ledger.fees
    return paid.get(owner, 0) >= due and everything == ledger.total + due


def _payouts_hold_it(ledger: Ledger, owner: str, due: Chips) -> bool:
    """It is there if the pot alone could not pay so much, or if it has a line of its own."""
    own = [payout.amount for payout in ledger.payouts if payout.player == owner]
    overpaid = sum(ledger.paid.values()) + ledger.rake + ledger.fees > ledger.total
    total = ledger.table.total
    if total and total.total is not None:
        return overpaid or total.total > ledger.total
    # Without it, what is left must still be the pot less a believable rake.
    believable = 10 * (sum(ledger.paid.values()) - due) >= 9 * ledger.total - 10 * ledger.chip
    return (overpaid and believable) or (due in own and len(ledger.payouts) > 1)


def _take_from_payout(ledger: Ledger, owner: str, due: Chips) -> None:
    own = [payout for payout in ledger.payouts if payout.player == owner]
    if sum(payout.amount or 0 for payout in own) < due:
        _report_missing(ledger, owner, due)
        return
    ledger.uncalled_in_pot = due
    # Pots that hold an uncalled bet are not the true pots, so their names are dropped.
    ledger.payouts = [p._replace(pot=None) for p in ledger.payouts if p.player != owner]
    if won := sum(payout.amount or 0 for payout in own) - due:
        ledger.payouts.append(own[-1]._replace(amount=won, pot=None, run=None))
