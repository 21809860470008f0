"""Order of play: whose turn it is, when a round or a street ends, and live irregularities."""

from functools import partial

from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.playback import Deal, Options
from holdem_audit._replay.recovery import BOARD
from holdem_audit._replay.rules.seats import report_stranger
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    BOARD_SIZES,
    PREFLOP,
    STREET_NAMES,
    WHOLE_BOARD,
    Action,
    Board,
    Chop,
    Event,
    Incident,
    Post,
    when,
)
from holdem_audit._values.finding import ORDER, Finding, Rule
from holdem_audit._values.reading_rules import STREET_ORDER, TRUNCATED_HAND, UNKNOWN_PLAYER


def admit(betting: BettingRound, action: Action) -> Player | None:
    """Judge an action that does not name the next player. None if it is to have no effect."""
    table = betting.table
    if action.player is None:
        return _admit_unnamed(betting, action)
    player = table.by_name.get(action.player)
    if player is None:
        _follow_stranger(betting, action, action.player)
        return None
    if player.folded_on is not None or player.all_in:
        admitted = _admit_inactive(betting, player, action)
    elif _may_open(betting, player):
        admitted = True
    elif player in betting.waiting:
        admitted = _admit_early(betting, player, action)
    else:
        admitted = _admit_again(betting, player, action)
    return player if admitted else None


def _admit_unnamed(betting: BettingRound, action: Action) -> Player | None:
    if betting.to_act():
        return betting.waiting.pop(0)
    report_nobody_left(betting, action)
    return None


def _follow_stranger(betting: BettingRound, action: Action, name: str) -> None:
    """The line may be spurious, or may be the next player's under a wrong name."""
    table, recovery = betting.table, betting.table.recovery
    report_stranger(recovery, action, name, "acts")
    amount = action.to or action.added or 0
    table.add_bystanders_chips(amount)
    recovery.doubt_amount(None, -amount, UNKNOWN_PLAYER.name)
    due = [player.name for player in betting.waiting[:1]]
    may_be_a_bet = action.verb not in ("fold", "check", "call")
    recovery.doubt_round(may_have_acted=due, displaced=due if amount else [], lost=may_be_a_bet)


OUT_OF_TURN = Rule(
    "out-of-turn",
    ORDER,
    "A player acts when it is someone else's turn.",
    "Play opens left of the big blind or the last straddle before the flop, and left of the "
    "button after it. An early fold by a player who is shown leaving is only a warning.",
    "Heads-up, the button bets the flop before the big blind has acted.",
    options=("button-straddle-opener",),
    place=140,
)


def _admit_early(betting: BettingRound, player: Player, action: Action) -> bool:
    table, recovery = betting.table, betting.table.recovery
    skipped = [other.name for other in betting.waiting[: betting.waiting.index(player)]]
    betting.waiting.remove(player)
    due = next((name for name in skipped if not recovery.is_displaced(name)), skipped[0])
    message = f"{player.name} acts, but it is {due}'s turn"
    if _is_folded_on_leaving(table, player, action):
        note = f"{player.name} is leaving the table, and rooms record that fold at once"
        if not recovery.is_displaced(due):
            recovery.report(
                OUT_OF_TURN.at(action, message, note, street=table.street, severity="warning")
            )
        return True
    heads_up, straddled = len(table.players) == 2, bool(table.straddlers)
    reason = "" if betting.started else opening_reason(due, table.street, heads_up, straddled)
    found = OUT_OF_TURN.at(action, message, reason, street=table.street)
    is_late = recovery.is_displaced(player.name)  # passed over before, and only now catching up
    recovery.report_turn(found, [player.name] if is_late else skipped, player.name, *skipped)
    recovery.doubt_round(line_may_be_missing=True)
    return True


def opening_reason(name: str, street: int, heads_up: bool, straddled: bool) -> str:
    """Why this player is the first to act on the street."""
    if street != PREFLOP:
        if heads_up:
            return f"heads-up the button acts last after the flop, so {name} is first"
        return f"after the flop, play opens with the first player left of the button: {name}"
    if straddled:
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
    elif _is_heads_up_by_accident(table):
        order = [player, *table.after(player)[:-1]]
    elif table.recovery.is_in_doubt("positions"):
        order = [player, *table.after(player)[:-1]]
        table.recovery.cannot_verify("who opens each round, since the positions are in doubt")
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


def _admit_again(betting: BettingRound, player: Player, action: Action) -> bool:
    table, recovery = betting.table, betting.table.recovery
    if action.verb == "check or wait" and player.faced is None:
        return False
    if due := betting.to_act():
        message = f"{player.name} acts again, but it is {due.name}'s turn"
        found = OUT_OF_TURN.at(action, message, street=table.street)
        if _is_folded_on_leaving(table, player, action):
            recovery.report(found._replace(severity="warning"))
        else:
            # Either this line is spurious, or a bet by one of those still waiting is missing.
            recovery.report_turn(found, [due.name], player.name)
            recovery.doubt_round(line_may_be_missing=True)
    else:
        over = "round" if betting.rivals(player) else "hand"
        _report_after_close(betting, action, f"{player.name} acts when the {over} is over")
    return bool(betting.rivals(player))


def _is_folded_on_leaving(table: Table, player: Player, action: Action) -> bool:
    return action.verb == "fold" and player.name in table.lookahead.leaving


def report_late_post(table: Table, post: Post) -> None:
    message = f"{post.player} posts the {post.kind} after the betting has begun"
    table.recovery.report_unless_echo(
        OUT_OF_TURN.at(post, message, street=table.street),
        follows=lambda found: found.rule == OUT_OF_TURN.name and type(found.event) is Post,
    )


INACTIVE_PLAYER = Rule(
    "inactive-player",
    ORDER,
    "A player acts after folding or going all-in.",
    "Reaching the table's cap counts as all-in. Some houses fold an absent player who is "
    "all-in on a forced bet, and there that fold is legal.",
    "Bo folds before the flop and checks on it.",
    options=("folds-absent-all-in",),
    place=150,
)


def _admit_inactive(betting: BettingRound, player: Player, action: Action) -> bool:
    table, recovery = betting.table, betting.table.recovery
    if player.folded_on is None:
        if action.verb == "fold" and table.house.folds_absent_all_in and not player.acted:
            return True
        if action.verb == "check or wait":
            return False
        state = "going all-in" if player.stack <= 0 or table.cap is None else "reaching the cap"
    else:
        state = f"folding {when(player.folded_on)}"
    found = INACTIVE_PLAYER.at(action, f"{player.name} acts after {state}", street=table.street)
    recovery.report_turn(found, [player.name])
    if action.verb in ("fold", "check", "check or call", "check or wait"):
        recovery.doubt_round(may_have_acted=[due.name for due in betting.waiting[:1]])
        return False
    # Chips went in, so the earlier line is the one to doubt.
    table.still_in += player.folded_on is not None
    player.folded_on, player.all_in = None, False
    return True


ACTION_AFTER_CLOSE = Rule(
    "action-after-close",
    ORDER,
    "Someone acts when the round or the hand is over.",
    "A round ends when everyone has acted and the bets are level. Nobody may raise their own bet.",
    "Ann raises, Bo calls, and Ann raises again.",
    place=170,
)


def report_nobody_left(betting: BettingRound, event: Event) -> None:
    _report_after_close(betting, event, "nobody is left to act: the round is over")


def _report_after_close(betting: BettingRound, event: Event, message: str) -> None:
    """Whatever else comes in this round is the same fault."""
    table = betting.table
    found = ACTION_AFTER_CLOSE.at(event, message, street=table.street)
    everyone = [player.name for player in table.players]
    table.recovery.report_turn(found, [found.player] if found.player else everyone, *everyone)


ROUND_NOT_CLOSED = Rule(
    "round-not-closed",
    ORDER,
    "The hand moves on while someone has yet to act.",
    "The big blind keeps the option to raise a limped pot. The one player left with chips "
    "need not act once every all-in is matched.",
    "Two players call the big blind, and the flop comes before the big blind has checked.",
    place=160,
)


def close_round(betting: BettingRound, where: Event | int, next_up: str) -> None:
    """The record moves on. Report anyone left waiting, then level the bets as it implies."""
    table, recovery = betting.table, betting.table.recovery
    if betting.waiting and betting.to_act():
        unexcused = [player for player in betting.waiting if not recovery.is_displaced(player.name)]
        due = (unexcused or betting.waiting)[0]
        owed = betting.to_call(due)
        note = f"{due.name} has {fmt(owed)} to call" if owed else ""
        if not owed and table.street == PREFLOP:
            note = f"{due.name} has posted a blind, and so has the option to raise"
        lacking = "acted" if due.faced is None else "answered the last bet or raise"
        message = f"the {next_up} comes before {due.name} has {lacking} {when(table.street)}"
        found = ROUND_NOT_CLOSED.at(where, message, note, player=due.name, street=table.street)
        waiting = [player.name for player in betting.waiting]
        may_have_won = all(recovery.is_displaced(rival.name) for rival in betting.rivals(due))
        recovery.report_turn(found, waiting, may_seem_over=due.faced is not None or may_have_won)
    if recovery.end_round():
        _level_bets(betting)
    betting.waiting = []


def _level_bets(betting: BettingRound) -> None:
    """Whoever is behind has folded if the record is done with them, and otherwise has called."""
    table, recovery = betting.table, betting.table.recovery
    for player in table.players:
        if player.folded_on is not None or player.all_in:
            continue
        short = betting.to_call(player)
        plays_on = table.lookahead.plays_from(player.name, table.position)
        if (short or player.faced is None) and not plays_on:
            if betting.rivals(player):
                player.folded_on = table.street
                table.still_in -= 1
        elif short:
            player.wagered += short
            player.shortfall += short
            if not recovery.is_echo(short, player.name):
                recovery.doubt_amount(player.name, short, ROUND_NOT_CLOSED.name)


def report_misordered(table: Table, event: Board, street: int) -> None:
    if street > table.street:
        problem = f"comes with no {STREET_NAMES[street - 1]} before it"
    elif street == table.street:
        problem = "is dealt twice"
    else:
        problem = f"follows the {STREET_NAMES[table.street]}"
    found = STREET_ORDER.at(event, f"the {STREET_NAMES[street]} {problem}")
    if event.cards == table.boards[0][BOARD_SIZES[street - 1] : BOARD_SIZES[street]]:
        table.recovery.report(found)  # a line that is only repeated leaves nothing in doubt
        return
    table.recovery.report_unless_echo(found, follows=_is_street_order)
    # With a street out of place, it is not known on which one anybody folded.
    table.recovery.doubt(board_size=True, turns=table.by_name)


def report_misordered_run(table: Table, event: Board, street: int) -> None:
    message = f"the {STREET_NAMES[street]} of run {event.run + 1} is out of order"
    table.recovery.report_cards(STREET_ORDER.at(event, message), BOARD, is_repeat=True)
    table.recovery.doubt(board_size=True)


def report_dealt_too_late(table: Table, event: Board, street: int) -> None:
    """That the hand is won rests on the folds."""
    found = STREET_ORDER.at(event, f"the {STREET_NAMES[street]} is dealt after the hand is won")
    table.recovery.report_unless_echo(found, rests_on="turns", follows=_is_street_order)


def _is_street_order(found: Finding) -> bool:
    return found.rule == STREET_ORDER.name


def _leaves_open(street: int, found: Finding) -> bool:
    return found.rule == ROUND_NOT_CLOSED.name and found.street == street


def board_is_complete(table: Table) -> bool:
    return min(map(len, table.boards)) >= WHOLE_BOARD


def report_short_board(table: Table, line: int) -> None:
    """If the last round was left open, a fold may be all that is missing."""
    message = f"the pot is contested, but is settled on {min(map(len, table.boards))} board cards"
    table.recovery.report_unless_echo(
        STREET_ORDER.at(line, message), "board size", follows=partial(_leaves_open, table.street)
    )
    table.recovery.doubt(board_size=True)


def report_unfinished(table: Table, pending: Options | Deal) -> None:
    if isinstance(pending, Options):
        awaited = f"it is {pending.player}'s turn"
    else:
        awaited = f"the {STREET_NAMES[pending.street]} is to come"
    cause = None
    if table.conventions.actions_may_stop_early:
        cause = "a partial history, which this format allows: only the play so far is audited"
    message = f"the record ends while {awaited}"
    table.recovery.report(TRUNCATED_HAND.at(table.hand.last_line, message, cause=cause))


IRREGULARITY = Rule(
    "irregularity",
    ORDER,
    "Something at a live table calls for the floor's ruling.",
    "It is a string bet, a single oversized chip, a card dealt too early or a misdeal. The audit "
    "follows the chips as they were put in, and `explain` gives the ruling.",
    "Ann puts out 20, goes back to her stack, and adds 40 more.",
    "warning",
    place=190,
)
_INCIDENTS = {
    "string bet": "{} bets in more than one motion",
    "oversized chip": "{} puts out a single chip that is larger than the call",
    "early card": "a card is dealt before the betting is over",
    "exposed card": "a hole card is exposed",
    "misdeal": "the cards are misdealt",
}


def report_incident(table: Table, event: Incident) -> None:
    if event.kind in _INCIDENTS:
        message = _INCIDENTS[event.kind].format(event.player or "a player")
        advice = "'holdem-audit explain' gives the ruling"
        table.recovery.report_unless_echo(
            IRREGULARITY.at(event, message, advice, street=table.street),
            follows=partial(_leaves_open, table.street - 1) if event.kind == "early card" else None,
        )


def chop_blinds(betting: BettingRound, event: Chop) -> bool:
    """Give the blinds back and end the hand. False if anyone else has a claim on the pot."""
    table = betting.table
    small, big = table.small_blind_player, table.big_blind_player
    reason = _bar_to_chopping(table, event)
    if reason or not (small and big):
        message = f"the blinds chop, but {reason or 'only one of them is posted'}"
        table.recovery.report(ROUND_NOT_CLOSED.at(event, message, street=table.street))
        return False
    for player in (small, big):
        player.stack += player.put_in
        table.pot -= player.put_in
        player.bet = player.wagered = player.put_in = 0
        player.ante = player.dead = player.shortfall = 0
        player.all_in = False
    small.folded_on = PREFLOP  # which leaves an empty pot, and no showdown
    table.still_in, betting.waiting = 1, []
    return True


def _bar_to_chopping(table: Table, event: Chop) -> str | None:
    for player in table.players:
        if player in (table.small_blind_player, table.big_blind_player):
            if player.folded_on is not None:
                return f"{player.name} has folded"
        elif player.folded_on is None or player.put_in:
            return f"{player.name} has a stake in the hand"
        elif player.name in event.players:
            return f"{player.name} is not one of them"
    return None if table.street == PREFLOP else "the flop is out"
