"""Checks, calls, bets and raises: the right to make them, their sizes, and the stack behind."""

from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, STREET_NAMES, Action, Post, Verb
from holdem_audit._values.finding import BETTING, Finding, Rule
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Stakes
from holdem_audit._values.house import House
from holdem_audit._values.wording import counted

CHECK_FACING_BET = Rule(
    "check-facing-bet",
    BETTING,
    "A player checks while owing chips.",
    "Against a bet the choices are to fold, call or raise.",
    "At 10/20 the small blind checks without adding 10.",
    options=("short-big-blind",),
    place=200,
)


def judge_check(betting: BettingRound, player: Player, action: Action) -> None:
    owed, table = betting.to_call(player), betting.table
    if not owed:
        return
    found = CHECK_FACING_BET.at(
        action,
        f"{player.name} checks with {fmt(owed)} to call",
        _owed_working(betting, player),
        expected=owed,
        recorded=0,
        street=table.street,
    )
    recovery = table.recovery
    if not (owed == -player.shortfall or recovery.is_echo(owed, player.name)):
        recovery.report_wager(found, player.name, -betting.standing)
    # If the bet is the wrong line, those who had already acted have no more to do.
    done = [other.name for other in betting.waiting if other.faced is not None]
    recovery.doubt_round(displaced=[player.name, *done], bet_off_by=betting.standing)


WRONG_ACTION_KIND = Rule(
    "wrong-action-kind",
    BETTING,
    "The verb does not fit the state of the round.",
    "The first wager of a round is a bet, and only then can anyone call or raise. Before the "
    "flop the big blind is the bet.",
    "Ann bets 40, and Bo 'bets' 120.",
    place=210,
)


def judge_kind(
    betting: BettingRound, player: Player, action: Action, kind: Verb, to: Chips
) -> Verb:
    """The verb is not the one that the amount implies; return the one to follow."""
    verb = action.verb
    if _may_stand_for(betting, player, action, kind, to):
        return kind
    calls = verb in ("call", "check or call")
    if calls and betting.standing:
        return "call"
    if calls:
        problem = "calls, but there is no bet to call"
    elif kind == "call" and verb != "bet":
        problem = f"raises to {fmt(to)}, which is not above the standing bet"
    elif betting.standing:
        problem = f"bets, but a bet of {fmt(betting.standing)} already stands"
    else:
        problem = "raises, but there is no bet to raise"
    recovery = betting.table.recovery
    found = WRONG_ACTION_KIND.at(action, f"{player.name} {problem}", street=betting.table.street)
    recovery.report_wager(found, player.name, 0 if betting.standing else to)
    # The line may be spurious, or its figure may be the street's total.
    recovery.doubt_amount(player.name, player.bet - to, found.rule)
    recovery.doubt_amount(player.name, -player.bet, found.rule)
    lost = calls or kind == "call"  # then it is not even known who must act again
    recovery.doubt_round(displaced=[player.name], bet_off_by=player.bet, lost=lost)
    return kind


def _may_stand_for(
    betting: BettingRound, player: Player, action: Action, kind: Verb, to: Chips
) -> bool:
    verb = action.verb
    if verb == "wager" or (verb, kind) in (("check or call", "call"), ("raise or call", "raise")):
        return True
    if kind != "call":
        return verb == "bet or raise"
    if verb == "raise or call" and (
        action.all_in
        or to - player.bet >= betting.table.available(player)
        or any(rival.all_in and rival.bet for rival in betting.rivals(player))
    ):
        return True
    # An all-in over a short big blind, but under the full one.
    return verb in ("raise", "raise or call") and to > betting.highest_bet()


WRONG_CALL_AMOUNT = Rule(
    "wrong-call-amount",
    BETTING,
    "A call is not the amount owed.",
    "A call levels the player with the standing bet, or takes their whole stack. Antes and "
    "dead blinds do not count towards it. A short big blind is owed in full, except by the "
    "last player able to act.",
    "With 20 in against a raise to 60, Cy calls 60 rather than 40.",
    options=("short-big-blind",),
    place=220,
)


def judge_call(betting: BettingRound, player: Player, action: Action, added: Chips) -> Chips:
    """Judge a call that does not reach the standing bet exactly; return the level it buys."""
    table = betting.table
    owed = max(0, min(betting.standing - player.bet, table.available(player)))
    short_all_in = added < owed and action.all_in  # the stack check judges the mark
    if added in (owed, betting.to_call(player)) or short_all_in:
        return added
    if added < owed and betting.is_trimmed_to_cover(player, player.bet + added):
        return added
    if added > player.stack and player.bet + added < betting.standing:
        return added  # it is more than the stack, which `take` reports
    recovery, gap = table.recovery, owed - added
    if gap == -player.shortfall:  # it makes good an earlier shortfall, so the level is right again
        recovery.doubt_amount(player.name, gap, WRONG_CALL_AMOUNT.name)
    elif not recovery.is_echo(gap, player.name):
        found = WRONG_CALL_AMOUNT.at(
            action,
            f"{player.name} calls {fmt(added)}, but owes {fmt(owed)}",
            _owed_working(betting, player),
            cause=_likely_cause(betting, player, gap),
            expected=owed,
            recorded=added,
            street=table.street,
        )
        reported = recovery.report_wager(found, player.name, -gap)
        if (
            not reported
            and recovery.bet_may_be_missing()
            and 0 < betting.standing - player.bet < added
        ):
            betting.standing = player.bet + added  # the call shows the size of the missing bet
            return added
        recovery.doubt_amount(player.name, gap, found.rule)
    player.shortfall += gap
    return owed


def _owed_working(betting: BettingRound, player: Player) -> str:
    standing, own = fmt(betting.standing), fmt(player.bet)
    working = f"the bet is {standing} and {player.name} has {own} in"
    if betting.standing - player.bet > player.stack:
        return f"{working}, with only {fmt(player.stack)} left"
    return f"{working}: {standing} - {own} = {fmt(betting.standing - player.bet)}"


def _likely_cause(betting: BettingRound, player: Player, gap: Chips) -> str | None:
    return {
        -player.bet: "the figure is the street's total, where the chips added are due",
        player.ante: "the ante was counted towards the call",
        player.dead: "dead money was counted towards the call",
        betting.standing - betting.highest_bet(): "a short big blind is still owed in full",
    }.get(gap)


def judge_raise(betting: BettingRound, player: Player, action: Action, to: Chips) -> None:
    recovery = betting.table.recovery
    if found := _right_to_raise(betting, player, action):
        growth = betting.standing - (player.faced or 0)
        recovery.report_wager(found, player.name, abs(betting.full_raise - growth))
    elif not _judge_arithmetic(betting, player, action, to) and (
        found := _size(betting, player, action, to)
    ):
        recovery.report_wager(found, player.name, to - (found.expected or 0))
        if to < (found.expected or 0):  # the table has taken it for a full raise, which reopens
            recovery.doubt_round(bet_off_by=to - (found.expected or 0))


TOO_MANY_RAISES = Rule(
    "too-many-raises",
    BETTING,
    "A fixed-limit round goes past the house's cap.",
    "The cap is usually four bets. The big blind is the first, and a straddle is none. Most "
    "houses lift it if only two players have chips when it would be reached.",
    "At 5/10 limit the pre-flop betting reaches 25.",
    options=("limit-cap", "limit-cap-heads-up"),
    place=270,
)
BETTING_NOT_REOPENED = Rule(
    "betting-not-reopened",
    BETTING,
    "A player raises again after only a short all-in.",
    "Someone who has acted, if only by checking, may raise once the bet has since grown by a "
    "full raise (half a bet in fixed limit). Several short all-ins can add up to that.",
    "Ann bets 100, Bo calls, Cy is all-in for 150, and Ann raises.",
    options=("reopen", "limit-reopen"),
    place=280,
)


def cap_in_words(stakes: Stakes, house: House, street: int) -> str:
    if not stakes.most_raises:
        return f"{house.limit_cap} bets"
    return counted(stakes.most_raises[street] + (street == PREFLOP), "bet")


def _right_to_raise(betting: BettingRound, player: Player, action: Action) -> Finding | None:
    if betting.capped:
        table = betting.table
        cap = cap_in_words(table.hand.stakes, table.house, table.street)
        message = f"{player.name} raises, but the round is capped at {cap}"
        return TOO_MANY_RAISES.at(action, message, street=table.street)
    if player.faced is None or betting.is_reopened_since(player.faced):
        return None
    needed = "half of a full raise" if betting.reopening_rule() == "half-bet" else "a full raise"
    return BETTING_NOT_REOPENED.at(
        action,
        f"{player.name} has acted, and may now only call or fold",
        f"since {player.name} acted, the bet has gone from {fmt(player.faced)} to "
        f"{fmt(betting.standing)}; that is less than {needed} of {fmt(betting.full_raise)}",
        street=betting.table.street,
    )


RAISE_ARITHMETIC = Rule(
    "raise-arithmetic",
    BETTING,
    "The two figures of a raise disagree.",
    "In 'raises X to Y', X is the step above the standing bet in some rooms and the chips "
    "added in others. Each format is held to its own meaning.",
    "Over a bet of 20, PokerStars text says 'raises 30 to 60'.",
    place=290,
)


def _judge_arithmetic(betting: BettingRound, player: Player, action: Action, to: Chips) -> bool:
    """True if the two figures disagree."""
    if action.to is None:
        return False
    table, standing, own = betting.table, betting.standing, player.bet
    if action.by is not None:
        if standing + action.by in (to, action.to):  # the record's may count a dead blind
            return False
        if to - action.by in (betting.highest_bet(), _blind_as_posted(betting, action)):
            return False
        stated, base, other_meaning = action.by, standing, {to - own: "the chips added"}
        start = f"the bet stood at {fmt(standing)}"
    elif action.added is not None and action.added != to - own:
        stated, base, other_meaning = action.added, own, {to - standing: "the step above the bet"}
        start = f"{player.name} had {fmt(own)} in"
    else:
        return False
    recovery, gap = table.recovery, to - base - stated
    if recovery.is_echo(gap, either_way=True):
        return False
    meaning = (other_meaning | {to: "the total again"}).get(stated)
    found = RAISE_ARITHMETIC.at(
        action,
        f"a raise to {fmt(to)} is one of {fmt(to - base)}, not {fmt(stated)}",
        f"{start}: {fmt(to)} - {fmt(base)} = {fmt(to - base)}",
        cause=meaning and f"the first figure is written as {meaning}",
        expected=to - base,
        recorded=stated,
        street=table.street,
    )
    if recovery.report_wager(found, player.name, gap) and not meaning:
        # Either figure may be the wrong one.
        recovery.doubt_amount(player.name, -gap, found.rule)
        recovery.doubt_round(bet_off_by=gap)
    return True


def _blind_as_posted(betting: BettingRound, action: Action) -> Chips | None:
    table = betting.table
    first_raise = table.street == PREFLOP and betting.standing == table.big_blind
    if action.sizing == "as posted" and first_raise and table.big_blind_player:
        return table.big_blind_player.bet
    return None


BET_TOO_SMALL = Rule(
    "bet-too-small",
    BETTING,
    "An opening bet is under the minimum.",
    "The least bet is the big blind, or the bottom of the spread, unless it is all-in.",
    "At 10/20 Ann bets 15 with chips behind.",
    options=("covering-bet-may-be-short",),
    place=230,
)
RAISE_TOO_SMALL = Rule(
    "raise-too-small",
    BETTING,
    "A raise adds less than the last full bet or raise.",
    "It must also add at least the big blind. Only an all-in may be smaller.",
    "At 10/20, after a raise to 60, the smallest re-raise is to 100.",
    options=(
        "covering-bet-may-be-short",
        "raise-over-all-in",
        "raise-over-straddle",
        "short-big-blind",
    ),
    place=240,
)
BET_TOO_LARGE = Rule(
    "bet-too-large",
    BETTING,
    "A bet or raise is past the maximum.",
    "The maximum is the pot after calling in pot limit, the top of the spread in spread "
    "limit, and the cap at a cap table.",
    "At 5/10 pot limit the first player may raise to 35, and raises to 40.",
    options=("pot-limit-full-blinds", "pot-limit-round-small-blind"),
    place=250,
)
WRONG_LIMIT_SIZE = Rule(
    "wrong-limit-size",
    BETTING,
    "A fixed-limit wager has the wrong size.",
    "It is the small bet before and on the flop, and the big bet afterwards. An all-in of at "
    "least half a bet counts as a full one; a smaller one may be completed.",
    "At 5/10 limit Ann bets 5 on the turn.",
    options=("limit-raise-over-all-in", "covering-bet-may-be-short", "short-big-blind"),
    place=260,
)


def _size(betting: BettingRound, player: Player, action: Action, to: Chips) -> Finding | None:
    table = betting.table
    least, most = betting.raise_range(player)
    limit = betting.structure == "fixed limit"
    if table.cap is not None and player.wagered - player.bet + to > table.cap:
        most = player.bet + table.cap - player.wagered
        working = (
            f"the cap is {fmt(table.cap)} a hand, and {player.name} had {fmt(player.wagered)} in"
        )
        return _too_large(betting, action, to, most, working)
    if to in (least, most) or (least < to < most and not limit):
        return None
    if to < most and _may_be_short(betting, player, action, to):
        return None
    what = "raise is to" if betting.standing else "bet is"
    if limit:
        street = STREET_NAMES[table.street]
        return WRONG_LIMIT_SIZE.at(
            action,
            f"the only legal {what} {fmt(least)}",
            f"at {fmt(table.small_bet)}/{fmt(table.big_bet)} limit, each {street} bet or raise "
            f"is {fmt(betting.full_raise)}",
            expected=least,
            recorded=to,
            street=table.street,
        )
    if to > most:
        return _too_large(betting, action, to, most, _maximum_working(betting, player))
    standing, step = fmt(betting.standing), fmt(betting.full_raise)
    legal, earlier = min(least, player.bet + table.available(player)), player.wagered - player.bet
    is_cumulative = action.sizing == "whole hand" and earlier > 0
    return (RAISE_TOO_SMALL if betting.standing else BET_TOO_SMALL).at(
        action,
        f"the smallest legal {what} {fmt(legal)}{', all-in' * (legal < least)}",
        f"the last full bet or raise was {step}, so the next raise must add {step}: "
        f"{standing} + {step} = {fmt(least)}"
        if betting.standing
        else f"only an all-in may be less than the minimum bet of {step}",
        f"the record counts the earlier rounds too: {fmt(legal + earlier)}" * is_cumulative,
        expected=legal,
        recorded=to,
        street=table.street,
    )


def _may_be_short(betting: BettingRound, player: Player, action: Action, to: Chips) -> bool:
    table = betting.table
    believed = action.all_in and table.conventions.all_in_marks != "unreliable"
    all_in = believed or to - player.bet >= table.available(player)
    return all_in or betting.is_trimmed_to_cover(player, to)


def _too_large(
    betting: BettingRound, action: Action, to: Chips, most: Chips, working: str
) -> Finding:
    what = "raise is to" if betting.standing else "bet is"
    message = f"the largest legal {what} {fmt(most)}"
    return BET_TOO_LARGE.at(
        action, message, working, expected=most, recorded=to, street=betting.table.street
    )


def _maximum_working(betting: BettingRound, player: Player) -> str:
    standing = betting.standing
    if betting.structure == "spread limit":
        return f"no bet or raise may add more than {fmt(betting.table.big_bet)}"
    pot = betting.pot_after_call(player)
    if not standing:
        return f"a bet may be as large as the pot, which is {fmt(pot)}"
    return (
        f"calling {fmt(standing - player.bet)} makes the pot {fmt(pot)}, and a raise may add that "
        f"much: {fmt(standing)} + {fmt(pot)} = {fmt(standing + pot)}"
    )


OVER_STACK = Rule(
    "over-stack",
    BETTING,
    "A player puts in more than they have.",
    "Play is for table stakes: the stack at the deal, less antes and earlier bets.",
    "Ann starts with 1,500 and raises to 1,510.",
    place=300,
)
WRONG_ALL_IN = Rule(
    "wrong-all-in",
    BETTING,
    "The all-in mark does not match the stack.",
    "A marked action must empty the stack. In a room that always marks it, or a file that "
    "marks its others, an action that "
    "empties the stack must be marked.",
    "Bo 'bets 200 and is all-in' from a stack of 260.",
    place=310,
)


def take(table: Table, player: Player, amount: Chips, live: Chips, event: Action | Post) -> None:
    """Move chips from the stack to the pot. `live` is what they count for towards the bet."""
    player.stack -= amount
    player.put_in += amount
    player.bet += live
    player.wagered += live
    table.pot += amount
    if player.stack <= 0 or event.all_in:
        _judge_all_in(table, player, amount, event)


def _judge_all_in(table: Table, player: Player, amount: Chips, event: Action | Post) -> None:
    recovery, marks, start = table.recovery, table.conventions.all_in_marks, player.seat.stack
    marked = event.all_in and marks != "unreliable"
    player.all_in = player.stack <= 0 or marked
    if start is None:
        return
    if _fits(table, event, player.stack):
        if marks == "by file" and type(event) is Action and not player.stack:
            fault = None if marked else _finding(table, player, start, amount, event)
            recovery.leave_to_file("unmarked all-ins", fault)
        return
    stacks = [player.stack - each for each in recovery.doubts.corrections(player.name)]
    if not recovery.is_echo_under(stacks, lambda left: not _fits(table, event, left)):
        found = _finding(table, player, start, amount, event)
        recovery.report_amount(found, player.name, player.stack)
        recovery.doubt_round(bet_off_by=player.stack)
    if player.stack and table.lookahead.acts_after(player.name, table.position):
        player.all_in = False
        if player.stack < 0:  # play went on, so nothing more is held to the listed stack
            player.seat, player.stack = replace(player.seat, stack=None), UNLIMITED
            recovery.cannot_verify(f"the stack of {player.name}, who plays on past it")


def _fits(table: Table, event: Action | Post, left: Chips) -> bool:
    marks = table.conventions.all_in_marks
    if left:
        return left > 0 and (marks == "unreliable" or not event.all_in)
    return event.all_in or marks != "always" or table.cap is not None


def _finding(
    table: Table, player: Player, start: Chips, amount: Chips, event: Action | Post
) -> Finding:
    name, left = player.name, player.stack
    had = left + amount
    if left < 0:
        rule, message = OVER_STACK, f"{name} puts in {fmt(amount)} but has only {fmt(had)}"
    elif left:
        rule, message = WRONG_ALL_IN, f"{name} is marked all-in with {fmt(left)} behind"
    else:
        rule, message = WRONG_ALL_IN, f"{name} has no chips left, but is not marked all-in"
    working = (
        f"{name} started with {fmt(start)} and had put in {fmt(start - had)}, "
        f"which leaves {fmt(had)}"
    )
    return rule.at(event, message, working, expected=had, recorded=amount, street=table.street)
