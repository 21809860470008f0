"""The posts and the play of a hand, with every verb and amount made definite.

They come from the replay's steps. Where the replay has corrected or passed over a line at fault,
the record's own version is put back, so that the fault can be written down again.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import is_known, is_tabled
from holdem_audit._replay.playback import Playback, Step
from holdem_audit._replay.rules.cards import WRONG_HAND_DESCRIPTION
from holdem_audit._replay.rules.wagers import RAISE_ARITHMETIC, WRONG_ACTION_KIND, WRONG_ALL_IN
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import (
    Action,
    Board,
    Burn,
    Chop,
    Muck,
    PlaysBoard,
    Post,
    PostKind,
    Show,
    Verb,
)
from holdem_audit._values.finding import Rule
from holdem_audit._values.frozen import replace

PlayEvent: TypeAlias = Action | Board | Burn | Chop | Show | Muck | PlaysBoard
_KEPT_AS_THEY_ARE = (Board, Burn, Chop, Muck, PlaysBoard)
_AS_WRITTEN: dict[Verb, Verb] = {
    **{verb: verb for verb in ("fold", "check", "call", "bet", "raise")},
    "check or wait": "check",
    "raise or call": "raise",
}


def moves_of(settlement: Settlement) -> tuple[list[Post], list[PlayEvent]]:
    playback = settlement.playback
    at_fault = {found.line for found in settlement.findings}
    posts: list[Post] = []
    moves: list[PlayEvent] = []
    bets: Mapping[str, Chips] = {}
    for step in playback.steps:
        event = step.event
        if not (step.played or event.line in at_fault):
            continue
        if type(event) is Action:
            moves.append(_action(playback, step, event) if step.played else _passed_over(event))
        elif type(event) is Post:
            posts.append(_post(playback, step, event, bets) if step.played else event)
        elif type(event) is Show:
            moves.append(_show(playback, step, event))
        elif isinstance(event, _KEPT_AS_THEY_ARE):
            moves.append(event)
        bets = step.bets
    return _paired(posts), [*moves, *_implied_showdown(settlement)]


def _breaks(playback: Playback, step: Step, rule: Rule) -> bool:
    return bool(playback.findings) and any(
        found.event is step.recorded and found.rule == rule.name for found in playback.findings
    )


def _all_in(playback: Playback, step: Step, event: Action | Post) -> bool:
    stack = step.stacks[event.player or ""]
    if stack is None or _breaks(playback, step, WRONG_ALL_IN):
        return event.all_in
    if playback.findings and playback.hand.conventions.all_in_marks == "always":
        return event.all_in  # after a fault, the replay's stack may not be the record's
    return step.added > 0 >= stack


def _post(playback: Playback, step: Step, post: Post, bets_before: Mapping[str, Chips]) -> Post:
    level = step.bets[post.player]
    amount = level if post.kind == "straddle" else step.added
    kind = _post_kind(playback, post, step.added, level - bets_before.get(post.player, 0))
    return Post(post.line, post.player, kind, amount, _all_in(playback, step, post))


def _post_kind(playback: Playback, post: Post, added: Chips, live: Chips) -> PostKind:
    """Rooms have their own words for a post to come in, so it is named by what it does."""
    if post.kind in ("ante", "straddle"):
        return post.kind
    regular = {"small blind": playback.small_blind_player, "big blind": playback.big_blind_player}
    if live and regular.get(post.kind) == post.player:
        return post.kind
    return "live blind" if live >= added else "both blinds" if live else "dead blind"


def _paired(posts: list[Post]) -> list[Post]:
    """A dead and a live blind from one player are one post, as most rooms write them."""
    paired: list[Post] = []
    for post in posts:
        last = paired[-1] if paired and paired[-1].player == post.player else None
        if last and {last.kind, post.kind} == {"dead blind", "live blind"} and not post.all_in:
            amount = (last.amount or 0) + (post.amount or 0)
            paired[-1] = replace(last, kind="both blinds", amount=amount)
        else:
            paired.append(post)
    return paired


def _action(playback: Playback, step: Step, event: Action) -> Action:
    line, player, verb = event.line, event.player, event.verb
    if verb in ("fold", "check", "protection"):
        return Action(line, player, verb)
    to, stated = step.bets[event.actor], step.recorded
    by = to - (step.options.standing if step.options else 0)
    if playback.findings and type(stated) is Action:
        if stated.verb in _AS_WRITTEN and _breaks(playback, step, WRONG_ACTION_KIND):
            verb = _AS_WRITTEN[stated.verb]
        if _breaks(playback, step, RAISE_ARITHMETIC):
            by = by + (stated.added or 0) - step.added if stated.by is None else stated.by
    return Action(
        line, player, verb, step.added, to, by, _all_in(playback, step, event), event.capped
    )


def _show(playback: Playback, step: Step, show: Show) -> Show:
    """With its cards spelt out, and the record's words for them only if they are wrong."""
    player = playback.by_name.get(show.player)
    cards = show.cards or (player.cards if player else ())
    if _breaks(playback, step, WRONG_HAND_DESCRIPTION):
        return replace(show, cards=cards)
    return Show(show.line, show.player, cards, run=show.run)


def _passed_over(action: Action) -> Action:
    """An action at fault that the replay did not follow, so only the record's figures are known."""
    amount = action.added or action.to or 0
    verb = _AS_WRITTEN.get(action.verb, "call" if amount else "check")
    return replace(action, verb=verb, added=amount, to=action.to or amount, by=action.by or amount)


def _implied_showdown(settlement: Settlement) -> Iterator[PlayEvent]:
    """Formats differ on whether cards that are known but not shown play, so say which it is."""
    playback = settlement.playback
    contenders = playback.contenders
    claimants = {payout.player for payout in settlement.payouts}
    for player in contenders if len(contenders) > 1 else ():
        is_told = player.shown or player.mucked or player.plays_board
        if not is_told and is_known(playback, player):
            kind = Show if is_tabled(playback, player, claimants) else Muck
            yield kind(playback.hand.last_line, player.name, player.cards)
