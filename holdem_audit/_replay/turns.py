"""Order of play: whose turn it is, and whether a round was finished."""

from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    PREFLOP,
    STREET_NAMES,
    Action,
    Muck,
    Payout,
    Presence,
    Show,
)
from holdem_audit._values.rules import Severity


def admit(betting: BettingRound, player: Player, action: Action) -> bool:
    """Judge an action by someone who is not next. False if it is to have no effect."""
    table = betting.table
    if player.folded_on is not None or player.all_in:
        return _admit_inactive(betting, player, action)
    if _may_open(betting, player):
        return True
    if player not in betting.waiting:
        return _admit_after_close(betting, player, action)
    due = betting.waiting[0]
    betting.waiting.remove(player)
    if betting.muddled:
        return True
    message = f"{player.name} acts, but it is {due.name}'s turn"
    if action.verb == "fold" and _is_leaving(table, player):
        note = f"{player.name} is leaving the table, and rooms record that fold at once"
        table.flag(
            "out-of-turn", action.line, message, note, street=table.street, severity="warning"
        )
    else:
        reason = "" if betting.started else opening_reason(table, due.name, table.street)
        table.flag("out-of-turn", action.line, message, reason, street=table.street)
        betting.muddled = True
    return True


def opening_reason(table: Table, name: str, street: int) -> str:
    """Why this player is the first to act on the street."""
    heads_up = len(table.players) == 2
    if street != PREFLOP:
        if heads_up:
            return f"heads-up the button acts last after the flop, so {name} is first"
        return f"after the flop, play opens with the first player left of the button: {name}"
    if table.straddlers:
        return f"a straddle acts last before the flop, so {name} is first"
    if heads_up:
        return f"heads-up the button has the small blind and acts first before the flop: {name}"
    return f"before the flop, play opens left of the big blind: {name}"


def _may_open(betting: BettingRound, player: Player) -> bool:
    """Where the order is unsettled, whoever opens the round settles it."""
    table = betting.table
    if betting.started:
        return False
    if table.street == PREFLOP and not (table.big_blind_player or betting.standing):
        order = betting.waiting = [p for p in table.players if not p.all_in]  # an ante-only game
    elif table.positions_in_doubt or _is_heads_up_by_accident(table):
        order = [player, *table.after(player)[:-1]]
    elif table.street == PREFLOP and table.house.button_straddle_opener == "either":
        order = betting.order_around_straddle()
    else:
        return False
    order = [other for other in order if other in betting.waiting]
    if not order or order[0] is not player:
        return False
    betting.waiting = order[1:]
    return True


def _is_heads_up_by_accident(table: Table) -> bool:
    """When the button sits out and leaves two, a room may keep the order of three."""
    seated = any(seat.number == table.hand.button for seat in table.hand.seats)
    return table.street != PREFLOP and len(table.players) == 2 and seated and not table.button


def _admit_inactive(betting: BettingRound, player: Player, action: Action) -> bool:
    table = betting.table
    if player.folded_on is None:
        if action.verb == "fold" and table.house.folds_absent_all_in and not player.acted:
            return True
        if action.verb == "check" and table.conventions.idle_checks:
            return False
        state = "going all-in" if player.stack <= 0 or table.cap is None else "reaching the cap"
    else:
        state = f"folding {_when(player.folded_on)}"
    if not betting.muddled:
        message = f"{player.name} acts after {state}"
        table.flag("inactive-player", action.line, message, street=table.street)
    if action.verb in ("fold", "check", "check or call"):
        return False
    # Chips went in, so the earlier line is the one to doubt.
    table.still_in += player.folded_on is not None
    player.folded_on, player.all_in, player.doubted = None, False, True
    betting.muddled = True
    return True


def _admit_after_close(betting: BettingRound, player: Player, action: Action) -> bool:
    table = betting.table
    if action.verb == "check" and table.conventions.idle_checks and player.faced is None:
        return False
    if not betting.muddled:
        if due := betting.to_act():
            rule, message = "out-of-turn", f"{player.name} acts again, but it is {due.name}'s turn"
        else:
            over = "round" if betting.rivals(player) else "hand"
            rule, message = "action-after-close", f"{player.name} acts when the {over} is over"
        leaving = action.verb == "fold" and rule == "out-of-turn" and _is_leaving(table, player)
        severity: Severity | None = "warning" if leaving else None
        table.flag(rule, action.line, message, street=table.street, severity=severity)
        betting.muddled = not leaving
    return bool(betting.rivals(player))


def close_round(betting: BettingRound, line: int, next_up: str) -> None:
    """The record moves on. Report anyone left waiting, then level the bets as it implies."""
    table = betting.table
    if betting.waiting and (due := betting.to_act()):
        if not betting.muddled:
            owed = betting.to_call(due)
            note = f"{due.name} has {fmt(owed)} to call" if owed else ""
            if not owed and table.street == PREFLOP:
                note = f"{due.name} has posted a blind, and so has the option to raise"
            message = f"{next_up} comes before {due.name} has acted {_when(table.street)}"
            table.flag("round-not-closed", line, message, note, street=table.street)
        betting.muddled = True
    if betting.muddled:
        _level_bets(betting, line)
    betting.waiting = []


def _level_bets(betting: BettingRound, line: int) -> None:
    table = betting.table
    for player in table.players:
        if player.folded_on is not None or player.all_in:
            continue
        short = betting.to_call(player)
        if (short or player.faced is None) and not _plays_on(table, player, line):
            if betting.rivals(player):
                player.folded_on, player.doubted = table.street, True
                table.still_in -= 1
        elif short:
            player.stake += short
            player.slip += short
            player.doubted = True
            table.doubts.append(short)


def _plays_on(table: Table, player: Player, line: int) -> bool:
    events = table.hand.events
    start = next((i for i, event in enumerate(events) if event.line == line), len(events))
    return any(
        isinstance(event, Action | Show | Muck | Payout) and event.player == player.name
        for event in events[start:]
    )


def _is_leaving(table: Table, player: Player) -> bool:
    return any(
        isinstance(event, Presence)
        and event.player == player.name
        and event.change in ("leaves", "sits out")
        for event in table.hand.events
    )


def _when(street: int) -> str:
    return "before the flop" if street == PREFLOP else f"on the {STREET_NAMES[street]}"


def check_showdown_order(table: Table, shows: list[tuple[Player, Show]]) -> None:
    contenders = [player for player in table.players if player.folded_on is None]
    shows = [(player, show) for player, show in shows if player in contenders]
    if len(contenders) < 2 or not shows or any(player.all_in for player in contenders):
        return
    due, (first, show) = table.river_aggressor or contenders[0], shows[0]
    if first is not due and not due.mucked:
        reason = "is first left of the button, and nobody bet the river"
        if table.river_aggressor:
            reason = "made the last bet or raise on the river"
        message = f"{first.name} shows first, but {due.name} {reason}"
        table.flag("showdown-order", show.line, message)
