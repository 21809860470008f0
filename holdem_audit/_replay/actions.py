"""Apply one action to a round. After a fault the round follows the record."""

from typing import Final

from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.rules import turns
from holdem_audit._replay.rules.wagers import judge_call, judge_check, judge_kind, judge_raise, take
from holdem_audit._replay.table import Player
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import PREFLOP, RIVER, Action, Event, Verb
from holdem_audit._values.frozen import replace

_CHECKS: Final = frozenset(("check", "check or wait", "check or call"))


def act(betting: BettingRound, action: Action, recorded: Event) -> None:
    table, waiting = betting.table, betting.waiting
    if waiting and waiting[0].name == action.player:
        player = waiting.pop(0)
    elif admitted := turns.admit(betting, action):
        player = admitted
    else:
        table.note_step(action, recorded, played=False)
        return
    betting.started = True
    before = None if table.steps is None else (betting.options(player), player.put_in)
    verb = action.verb
    if verb == "fold":
        player.folded_on = table.last_bet_street = table.street
        table.still_in -= 1
        table.trail.append(-1)
        if table.still_in == 1:
            betting.waiting = []
    else:
        if verb in _CHECKS and (verb != "check or call" or not betting.to_call(player)):
            verb = "check"
            if betting.standing > player.bet:
                judge_check(betting, player, action)
        elif verb == "protection":
            player.all_in = True
            table.last_bet_street = table.street
        else:
            verb = _wager(betting, player, action)
            table.last_bet_street = table.street
        table.trail.append(player.bet)
        player.faced = betting.standing
        player.acted = True
    if before:
        is_definite = verb == action.verb and player.name == action.player
        definite = action if is_definite else replace(action, player=player.name, verb=verb)
        moved = () if verb in ("fold", "check") else (player,)
        table.note_step(definite, recorded, player.put_in - before[1], before[0], True, moved)


def _wager(betting: BettingRound, player: Player, action: Action) -> Verb:
    table, to, added = betting.table, action.to, action.added
    if to is None:
        if added is None or action.sizing:
            added = _unstated_amount(betting, player, action)
        to = player.bet + added
    else:
        if player.dead and action.sizing == "as posted" and table.street == PREFLOP:
            to -= player.dead
        added = to - player.bet
    if action.capped and table.cap is None:
        table.cap = player.wagered + added
        table.recovery.cannot_verify("the table's cap, which is not stated")
    kind: Verb = "call" if to <= betting.standing else "raise" if betting.standing else "bet"
    if action.verb != kind:
        kind = judge_kind(betting, player, action, kind, to)
    live = added
    if kind != "call":
        judge_raise(betting, player, action, to)
    elif to != betting.standing:
        live = judge_call(betting, player, action, added)
    take(table, player, added, live, action)
    if table.cap is not None and player.wagered >= table.cap:
        player.all_in = True
    if kind != "call":
        betting.note_raise(player, to)
        betting.reopen(player)
        if table.street == RIVER:
            table.river_aggressor = player
    return kind


def _unstated_amount(betting: BettingRound, player: Player, action: Action) -> Chips:
    available = betting.table.available(player)
    if action.added is not None:  # the chips added, or the street's total: whichever fits
        due = available if action.all_in else betting.to_call(player)
        is_total = action.added == player.bet + due or (action.all_in and player.seat.stack is None)
        return action.added - player.bet if is_total else action.added
    if action.sizing == "pot":
        return min(betting.standing + betting.pot_after_call(player) - player.bet, available)
    if action.by is not None:
        return betting.standing + action.by - player.bet
    if action.all_in and player.seat.stack is not None:
        return available
    if action.verb in ("call", "check or call"):
        return betting.to_call(player)
    return betting.options(player).least - player.bet
