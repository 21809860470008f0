"""A hand by position, with nothing in it that depends on the format that told it."""

from collections.abc import Iterator
from typing import NamedTuple

from holdem_audit._pipeline.hands import Audited
from holdem_audit._replay.playback import Playback
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Post


class TurnTaken(NamedTuple):
    street: int
    position: int
    verb: str
    to: Chips  # the player's total for the street


class Outline(NamedTuple):
    """Each tuple that is by player runs clockwise, and ends with the big blind.

    The button would not do, since formats put a dead one in different seats.
    """

    game: str
    names: tuple[str, ...]
    is_anonymous: bool
    button: int | None  # None: dead
    stacks: tuple[Chips | None, ...]
    posts: tuple[tuple[Chips, Chips], ...]  # what is live, and what is dead
    turns: tuple[TurnTaken, ...]
    boards: tuple[Cards, ...]
    cards: tuple[Cards, ...]
    from_pots: tuple[Chips, ...]  # the net, but for what is outside the pot
    outside: tuple[Chips, ...]
    rake: Chips  # with fees
    error: str | None  # the rule of the first


def outline_of(audited: Audited) -> Outline | None:
    """For a hand with its steps. None if it was not played to its end."""
    if (settlement := audited.finished) is None:
        return None
    playback, net, outside = settlement.playback, settlement.net(), settlement.outside_pot()
    big_blind = playback.big_blind_player
    players = playback.after(big_blind) if big_blind else playback.players
    names = tuple(player.name for player in players)
    return Outline(
        game=f"{playback.sizes.structure} {playback.hand.variant.title}",
        names=names,
        button=names.index(playback.button) if playback.button else None,
        is_anonymous=playback.hand.identity.anonymous_seats,
        stacks=tuple(player.seat.stack for player in players),
        posts=_posts(playback, names),
        turns=tuple(_turns(playback, names)),
        boards=tuple((*sorted(board[:3]), *board[3:]) for board in playback.boards),
        cards=tuple(tuple(sorted({*player.cards} - {HIDDEN})) for player in players),
        from_pots=tuple(net[name] - outside.get(name, 0) for name in names),
        outside=tuple(outside.get(name, 0) for name in names),
        rake=settlement.taken,
        error=next((found.rule for found in audited.findings if found.severity == "error"), None),
    )


def _posts(playback: Playback, names: tuple[str, ...]) -> tuple[tuple[Chips, Chips], ...]:
    live, put_in = dict.fromkeys(names, 0), dict.fromkeys(names, 0)
    for step in playback.steps:
        if isinstance(step.event, Post) and step.played:
            live[step.event.player] = step.bets[step.event.player]
            put_in[step.event.player] += step.added
    return tuple((live[name], put_in[name] - live[name]) for name in live)


def _turns(playback: Playback, names: tuple[str, ...]) -> Iterator[TurnTaken]:
    """Formats differ over chips that nobody can match, and checks with nobody to bet against."""
    still_in = set(names)
    for step in playback.steps:
        action, options = step.event, step.options
        if not (isinstance(action, Action) and step.played):
            continue
        verb, to = str(action.verb), step.bets[action.actor]
        rivals = {name: step.stacks[name] for name in still_in - {action.actor}}
        if verb == "fold":
            still_in.discard(action.actor)
        elif rivals and None not in rivals.values():
            cover = max(step.bets[name] + (stack or 0) for name, stack in rivals.items())
            if not any(rivals.values()) and to - step.added >= cover:
                continue
            to = min(to, cover)
            verb = "call" if verb == "raise" and options and to <= options.standing else verb
        yield TurnTaken(step.street, names.index(action.actor), verb, to)
