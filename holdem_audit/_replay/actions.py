"""Apply one action to a round. After a fault the round follows the record."""

from holdem_audit._replay import turns
from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.raises import judge_raise
from holdem_audit._replay.stacks import room, take
from holdem_audit._replay.table import Player
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import RIVER, Action, Verb


def act(betting: BettingRound, action: Action) -> None:
    table = betting.table
    player = table.by_name.get(action.player)
    if player is None:
        _follow_stranger(betting, action)
        return
    waiting = betting.waiting
    if waiting and waiting[0] is player:
        del waiting[0]
    elif not turns.admit(betting, player, action):
        return
    betting.started = True
    before = None if table.steps is None else (betting.options(player), player.put_in)
    verb = action.verb
    if verb == "fold":
        player.folded_on = table.street
        table.still_in -= 1
        table.trail.append(-1)
        if table.still_in == 1:
            betting.waiting = []
    else:
        if verb == "check or call":
            verb = "call" if betting.to_call(player) else "check"
        if verb == "check":
            if betting.standing > player.bet:
                _judge_check(betting, player, action)
        elif verb == "protection":
            player.all_in = True
        else:
            verb = _wager(betting, player, action, verb)
        table.trail.append(player.bet)
        player.faced = betting.standing
        player.acted = True
    if before:
        table.note_step(action._replace(verb=verb), player.put_in - before[1], before[0])


def _judge_check(betting: BettingRound, player: Player, action: Action) -> None:
    owed, table = betting.to_call(player), betting.table
    if not owed:
        return
    if not (betting.muddled or (player.doubted and table.explains(owed))):
        message = f"{player.name} checks with {fmt(owed)} to call"
        working = _owed_working(betting, player)
        table.flag(
            "check-facing-bet",
            action.line,
            message,
            working,
            expected=owed,
            recorded=0,
            street=table.street,
        )
    betting.muddled = True


def _wager(betting: BettingRound, player: Player, action: Action, verb: Verb) -> Verb:
    table = betting.table
    if player.dead and action.to and table.conventions.raise_total_has_dead_blind:
        action = action._replace(to=action.to - (0 if table.street else player.dead))
    to = action.to
    if to is None:
        added = action.added
        if added is None or action.sizing:
            added = _unstated_amount(betting, player, action, verb)
        to = player.bet + added
    else:
        added = to - player.bet
    if action.capped and table.cap is None:
        table.cap = player.stake + added
        table.cannot_verify("the table's cap, which is not stated")
    kind: Verb = "call" if to <= betting.standing else "raise" if betting.standing else "bet"
    if verb != kind:
        kind = _judge_kind(betting, player, action, verb, kind, to)
    if kind == "call":
        level = added if to == betting.standing else _judge_call(betting, player, action, added)
    else:
        level = added
        judge_raise(betting, player, action, to)
    take(table, player, added, action.all_in, action.line)
    player.bet += level
    player.stake += level
    if table.cap is not None and player.stake >= table.cap:
        player.all_in = True
    if kind != "call" and to > betting.standing:
        betting.note_raise(to)
        betting.reopen(player)
        if table.street == RIVER:
            table.river_aggressor = player
    return kind


def _unstated_amount(betting: BettingRound, player: Player, action: Action, verb: Verb) -> Chips:
    if action.added is not None:  # the chips added, or the street's total: whichever fits
        due = room(betting.table, player) if action.all_in else betting.to_call(player)
        is_total = action.added == player.bet + due or (action.all_in and player.seat.stack is None)
        return action.added - player.bet if is_total else action.added
    if action.sizing == "pot":
        to = betting.standing + betting.pot_after_call(player)
        return min(to - player.bet, room(betting.table, player))
    if action.by is not None:
        return betting.standing + action.by - player.bet
    if action.all_in and player.seat.stack is not None:
        return room(betting.table, player)
    if verb == "call":
        return betting.to_call(player)
    return betting.options(player).least - player.bet


def _judge_kind(
    betting: BettingRound, player: Player, action: Action, verb: Verb, kind: Verb, to: Chips
) -> Verb:
    """The verb and the amount tell different stories; return the one to follow."""
    table = betting.table
    if verb == "wager" or (verb == "bet or raise" and kind != "call"):
        return kind
    if verb == "call" and betting.standing:
        return "call"
    if verb == "raise" and kind == "call":
        all_in = action.all_in or to - player.bet >= room(table, player)
        all_in = all_in or any(rival.all_in and rival.bet for rival in betting.rivals(player))
        if all_in and table.conventions.call_may_read_raise:
            return kind
        if to > betting.highest_bet():
            return kind  # an all-in over a short big blind, but under the full one
    if verb == "call":
        problem = "calls, but there is no bet to call"
    elif kind == "call" and verb != "bet":
        problem = f"raises to {fmt(to)}, which is not above the standing bet"
    elif betting.standing:
        problem = f"bets, but a bet of {fmt(betting.standing)} already stands"
    else:
        problem = "raises, but there is no bet to raise"
    if not betting.muddled:
        message = f"{player.name} {problem}"
        table.flag("wrong-action-kind", action.line, message, street=table.street)
    betting.muddled = True
    table.doubts += [to - player.bet, player.bet]
    return kind


def _judge_call(betting: BettingRound, player: Player, action: Action, added: Chips) -> Chips:
    """Judge a call that does not reach the standing bet exactly; return the level it buys."""
    table = betting.table
    owed = max(0, min(betting.standing - player.bet, room(table, player)))
    short_all_in = added < owed and action.all_in  # the stack check judges the mark
    if added in (owed, betting.to_call(player)) or short_all_in:
        return added
    if added > player.stack and player.bet + added < betting.standing:
        return added  # past the stack, which is the finding
    gap = owed - added
    if not (betting.muddled or (player.doubted and table.explains(gap))):
        table.flag(
            "wrong-call-amount",
            action.line,
            f"{player.name} calls {fmt(added)}, but owes {fmt(owed)}",
            _owed_working(betting, player),
            _likely_cause(betting, player, gap),
            expected=owed,
            recorded=added,
            street=table.street,
        )
    player.slip += gap
    player.doubted = True
    table.doubts.append(gap)
    return owed


def _owed_working(betting: BettingRound, player: Player) -> str:
    standing, own = fmt(betting.standing), fmt(player.bet)
    working = f"the bet is {standing} and {player.name} has {own} in"
    if betting.standing - player.bet > player.stack:
        return f"{working}, with only {fmt(player.stack)} left"
    return f"{working}: {standing} - {own} = {fmt(betting.standing - player.bet)}"


def _likely_cause(betting: BettingRound, player: Player, gap: Chips) -> str:
    causes = {
        -player.bet: "the figure is the street's total, where the chips added are due",
        player.ante: "the ante was counted towards the call",
        player.dead: "dead money was counted towards the call",
        betting.standing - betting.highest_bet(): "a short big blind is still owed in full",
    }
    return f"likely cause: {causes[gap]}" if gap in causes else ""


def _follow_stranger(betting: BettingRound, action: Action) -> None:
    table = betting.table
    table.find(action.player, action.line, "acts")
    amount = action.to or action.added or 0
    table.strangers_chips += amount
    table.doubts.append(amount)
    betting.muddled = True
