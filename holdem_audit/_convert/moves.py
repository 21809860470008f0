"""The posts and the play of a hand, with every verb and amount made definite.

They come from the replay's steps. Where the replay has corrected or passed over a line at fault,
the record's own version is put back, so that the fault can be written down again.
"""

from collections.abc import Iterator
from typing import TypeAlias

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._ledger.showdown import is_tabled
from holdem_audit._replay.table import Step, Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import (
    Action,
    Board,
    Burn,
    Event,
    Muck,
    PlaysBoard,
    Post,
    PostKind,
    Show,
)

Move: TypeAlias = Action | Board | Burn | Show | Muck | PlaysBoard
_DEFINITE = ("fold", "check", "call", "bet", "raise")


def moves_of(ledger: Ledger) -> tuple[list[Post], list[Move]]:
    table = ledger.table
    posts: list[Post] = []
    moves: list[Move] = []
    bets: dict[str, Chips] = {}
    for step, stated in _aligned(table):
        event = step.event if step else stated
        if isinstance(event, Post):
            posts.append(_post(table, step, event, bets) if step else event)
        elif isinstance(event, Action):
            moves.append(_action(table, step, event, stated) if step else _passed_over(event))
        elif isinstance(event, Show):
            moves.append(_show(table, event))
        elif isinstance(event, Move):
            moves.append(event)
        bets = step.bets if step else bets
    return _paired(posts), [*moves, *_implied_showdown(ledger)]


def _aligned(table: Table) -> Iterator[tuple[Step | None, Event | None]]:
    """Each step with the event that it came from, if any; and each fault that made no step."""
    events = table.hand.events
    at_fault = {found.line for found in table.findings}
    places: dict[object, list[int]] = {}
    for index, event in reversed(list(enumerate(events))):
        places.setdefault(_identity(event), []).append(index)
    steps = [
        (step, own.pop() if (own := places.get(_identity(step.event))) else None)
        for step in table.steps or ()
    ]
    left = sorted(
        index
        for own in places.values()
        for index in own
        if isinstance(event := events[index], Burn)
        or (isinstance(event, Move | Post) and event.line in at_fault)
    )
    for step, place in steps:
        while left and place is not None and left[0] < place:
            yield None, events[left.pop(0)]
        yield step, None if place is None else events[place]
    yield from ((None, events[index]) for index in left)


def _identity(event: Event) -> object:
    is_ante = isinstance(event, Post) and event.kind == "ante"
    return type(event), event.line, getattr(event, "player", None), is_ante


def _is_flagged(table: Table, line: int, rule: str) -> bool:
    return any(found.line == line and found.rule == rule for found in table.findings)


def _all_in(table: Table, step: Step, event: Action | Post) -> bool:
    stack = step.stacks[event.player]
    if stack is None or _is_flagged(table, event.line, "wrong-all-in"):
        return event.all_in
    if table.findings and table.conventions.all_in_marks == "always":
        return event.all_in  # after a fault, the replay's stack may not be the record's
    return step.added > 0 >= stack


def _post(table: Table, step: Step, post: Post, bets_before: dict[str, Chips]) -> Post:
    level = step.bets[post.player]
    amount = level if post.kind == "straddle" else step.added
    kind = _post_kind(table, post, step.added, level - bets_before.get(post.player, 0))
    return Post(post.line, post.player, kind, amount, _all_in(table, step, post))


def _post_kind(table: Table, post: Post, added: Chips, live: Chips) -> PostKind:
    """Rooms have their own words for a post to come in, so it is named by what it does."""
    regular = {"small blind": table.small_blind_player, "big blind": table.big_blind_player}
    if post.kind in ("ante", "straddle"):
        return post.kind
    if live and regular.get(post.kind) is table.by_name[post.player]:
        return post.kind
    return "live blind" if live >= added else "both blinds" if live else "dead blind"


def _paired(posts: list[Post]) -> list[Post]:
    """A dead and a live blind from one player are one post, as most rooms write them."""
    paired: list[Post] = []
    for post in posts:
        last = paired[-1] if paired and paired[-1].player == post.player else None
        if last and {last.kind, post.kind} == {"dead blind", "live blind"} and not post.all_in:
            amount = (last.amount or 0) + (post.amount or 0)
            paired[-1] = last._replace(kind="both blinds", amount=amount)
        else:
            paired.append(post)
    return paired


def _action(table: Table, step: Step, event: Action, stated: Event | None) -> Action:
    line, player, verb = event.line, event.player, event.verb
    if verb in ("fold", "check", "protection"):
        return Action(line, player, verb)
    to = step.bets[player]
    by = to - (step.options.standing if step.options else 0)
    if isinstance(stated, Action):
        if stated.verb in _DEFINITE and _is_flagged(table, line, "wrong-action-kind"):
            verb = stated.verb
        if _is_flagged(table, line, "raise-arithmetic"):
            by = by + (stated.added or 0) - step.added if stated.by is None else stated.by
    return Action(line, player, verb, step.added, to, by, _all_in(table, step, event), event.capped)


def _show(table: Table, show: Show) -> Show:
    """With its cards spelt out, and the record's words for them only if they are wrong."""
    player = table.by_name.get(show.player)
    cards = show.cards or (player.cards if player else ())
    wrong = _is_flagged(table, show.line, "wrong-hand-description")
    return show._replace(cards=cards, claim=show.claim if wrong else None)


def _passed_over(action: Action) -> Action:
    amount = action.added or action.to or 0
    verb = action.verb if action.verb in _DEFINITE else "call" if amount else "check"
    return action._replace(verb=verb, added=amount, to=action.to or amount, by=action.by or amount)


def _implied_showdown(ledger: Ledger) -> Iterator[Move]:
    """Formats differ on whether cards that are known but not shown play, so say which it is."""
    table = ledger.table
    contenders = [player for player in table.players if player.folded_on is None]
    claimants = {payout.player for payout in ledger.payouts}
    for player in contenders if len(contenders) > 1 else ():
        if len(player.cards) == 2 and not (player.shown or player.mucked or player.plays_board):
            kind = Show if is_tabled(table, player, claimants) else Muck
            yield kind(table.hand.last_line, player.name, player.cards)
