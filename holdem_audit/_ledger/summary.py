"""The summary's seat lines and closing stacks, against the action above them."""

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import STREET_NAMES, Position, SeatSummary

# After one of these, the replay's own idea of who folded when is a guess.
_ORDER_RULES = (
    "out-of-turn",
    "round-not-closed",
    "inactive-player",
    "action-after-close",
    "street-order",
)


def check(ledger: Ledger) -> None:
    table = ledger.table
    won: dict[str, Chips] = dict(ledger.forfeited)
    payouts = table.payouts
    if table.conventions.summary_has_first_payout_only:
        payouts = list({(p.player, p.run or 0): p for p in reversed(payouts)}.values())
    for payout in payouts:
        won[payout.player] = won.get(payout.player, 0) + (payout.amount or 0)
    nets: dict[str, Chips] = {}  # worked out only for a record that states some
    for seat in table.summaries:
        _, name, number, positions, folded_on, stated, _, _, put_in, final_stack, outside, net = (
            seat
        )
        player = table.by_name.get(name)
        if player is None:
            _check_absentee(table, seat)
            continue
        if number != player.seat.number or (positions and positions != player.blinds):
            _check_place(table, player, seat)
        if folded_on != player.folded_on:
            _check_fold(table, player, seat)
        if stated is not None and stated != won.get(name, 0):
            _check_won(ledger, seat, won.get(name, 0))
        if put_in is not None:
            _check_put_in(ledger, player, seat, put_in)
        if final_stack is not None:
            nets = nets or ledger.net()
            _check_final_stack(ledger, player, seat.line, final_stack, nets[name])
        if outside is not None:
            _check_outside_pot(ledger, seat, outside)
        if net is not None and not table.flagged("summary-mismatch"):
            nets = nets or ledger.net()
            _check_net(ledger, seat, net, nets[name])
    if table.payouts:
        for final in table.final_stacks:
            if player := table.by_name.get(final.player):
                nets = nets or ledger.net()
                _check_final_stack(ledger, player, final.line, final.amount, nets[player.name])


def _check_absentee(table: Table, seat: SeatSummary) -> None:
    listed = any(other.player == seat.player for other in table.hand.seats)
    if seat.won or seat.put_in or seat.cards or (seat.folded_on is not None and not listed):
        table.find(seat.player, seat.line, "has a result in the summary")


def _check_place(table: Table, player: Player, seat: SeatSummary) -> None:
    if table.positions_in_doubt:
        return
    if seat.number is not None and player.seat.number not in (0, seat.number):
        message = f"{player.name} is in seat {player.seat.number}, not {seat.number}"
        table.flag("summary-mismatch", seat.line, message)
    for position in seat.positions:
        if position not in player.blinds and not _holds(table, player, position):
            message = f"the summary has {player.name} as the {position}, but the hand does not"
            table.flag("summary-mismatch", seat.line, message)


def _holds(table: Table, player: Player, position: Position) -> bool:
    if position == "button":
        return player is table.players[-1]
    return player.all_in and not player.stake  # the ante left nothing for the blind


def _check_fold(table: Table, player: Player, seat: SeatSummary) -> None:
    if seat.folded_on is None or table.flagged(*_ORDER_RULES):
        return
    actual = "never folds" if player.folded_on is None else f"folds {_when(player.folded_on)}"
    message = (
        f"the summary has {player.name} folding {_when(seat.folded_on)}, but {player.name} {actual}"
    )
    table.flag("summary-mismatch", seat.line, message)


def _when(street: int) -> str:
    return f"on the {STREET_NAMES[street]}" if street else "before the flop"


def _check_won(ledger: Ledger, seat: SeatSummary, paid: Chips) -> None:
    table, stated = ledger.table, seat.won or 0
    if table.explains(stated - paid) or not ledger.paid_rightly or table.flagged("unknown-player"):
        return
    if any(found.line == seat.line for found in table.findings):
        return
    message = f"the summary has {seat.player} winning {fmt(stated)}, but {fmt(paid)} is paid"
    table.flag("summary-mismatch", seat.line, message, expected=paid, recorded=stated)


def _check_put_in(ledger: Ledger, player: Player, seat: SeatSummary, stated: Chips) -> None:
    kept = player.put_in - ledger.returned.get(player.name, 0)
    actual = min(kept, player.put_in, key=lambda figure: abs(figure - stated))
    if not ledger.table.explains(stated - actual):
        message = f"{player.name} puts in {fmt(actual)}; the summary has {fmt(stated)}"
        ledger.table.flag("summary-mismatch", seat.line, message, expected=actual, recorded=stated)


def _check_outside_pot(ledger: Ledger, seat: SeatSummary, stated: Chips) -> None:
    moved = ledger.outside_pot().get(seat.player, 0)
    if stated != moved:
        message = f"{seat.player} nets {fmt(moved)} outside the pot; the summary has {fmt(stated)}"
        ledger.table.flag("summary-mismatch", seat.line, message, expected=moved, recorded=stated)


def _check_net(ledger: Ledger, seat: SeatSummary, stated: Chips, net: Chips) -> None:
    if not ledger.table.explains(stated - net) and ledger.paid_rightly:
        message = f"{seat.player} nets {fmt(net)}; the summary has {fmt(stated)}"
        ledger.table.flag("summary-mismatch", seat.line, message, expected=net, recorded=stated)


def _check_final_stack(
    ledger: Ledger, player: Player, line: int, stated: Chips, net: Chips
) -> None:
    if player.seat.stack is None:
        return
    expected = player.seat.stack + net
    if not ledger.table.explains(stated - expected) and ledger.paid_rightly:
        ledger.table.flag(
            "summary-mismatch",
            line,
            f"{player.name} should end with {fmt(expected)}",
            f"{fmt(player.seat.stack)} {'-' if net < 0 else '+'} {fmt(abs(net))} = {fmt(expected)}",
            expected=expected,
            recorded=stated,
        )
