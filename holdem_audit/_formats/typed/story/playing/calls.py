"""Play a call, which may also tell a stack, or the size of the wager before it."""

import re
from dataclasses import replace

from holdem_audit._formats.typed.story.figures import Quantity
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.playing.sizing import all_in_totals
from holdem_audit._formats.typed.story.playing.standing import (
    most_of,
    no_size,
    note_bracket,
    turn_of,
)
from holdem_audit._formats.typed.story.plot import Act
from holdem_audit._replay.playback import Options
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action

_A_PAIR = re.compile(r"([2-9])\1")  # "I call 44" may be of the cards


def call(play: Rehearsal, chair: Chair, act: Act) -> None:
    size = act.size
    if size and size.unit in ("pot", "times"):
        size = None
    if play.unsized:
        _size_from_the_call(play, chair, act, size)
    turn = play.turn if play.due is chair else None
    if size and size.unit == "bare" and play.bare_is_in_big_blinds:
        size = size._replace(unit="big blinds")
    amount = play.prices.chips(size) if size else None
    if turn and chair.stack is None and not chair.covers:
        _require_a_stack(play, chair, act, size, turn)
    elif turn and chair.stack and act.all_in and turn.to_call < play.state(chair).stack:
        _call_for_less(play, chair, act, size, turn)
    if size and not play.street and _A_PAIR.fullmatch(size.text):
        play.doubt = play.doubt or play.dead_end(f"write '${size.text}' or 'with {size.text}'")
    chair.has_entered = True
    is_exact = size and not size.is_rough
    action = Action(play.line, chair.name, "call", amount if is_exact else None)
    play.add(replace(action, sizing="either") if is_exact else action)
    note_bracket(play, chair, act)


def _call_for_less(
    play: Rehearsal, chair: Chair, act: Act, size: Quantity | None, turn: Options
) -> None:
    """By the stacks this call is not all-in. The words may be about the bet that it calls."""
    is_for_less = "less" in play.story.quote(act)
    if not is_for_less and any(play.state(other).all_in for other in play.live) and not size:
        return
    if size is None or not chair.stack_is_rough:
        if size is None or play.prices.chips(size) < turn.to_call:
            raise play.dead_end(f"by the stacks {chair.name} is not all-in; give the exact stack")
    else:
        _require_a_stack(play, chair, act, size, turn)


def _require_a_stack(
    play: Rehearsal, chair: Chair, act: Act, size: Quantity | None, turn: Options
) -> None:
    """A call is for less than the bet if the stack is, and only the words can say."""
    if size and (act.all_in or size.sense == "last"):
        ways = [
            way for way in all_in_totals(play, size, turn) if turn.bet < way.value <= turn.standing
        ]
        if exact := [way for way in ways if way.value == turn.standing]:
            ways = exact
        if ways:
            play.learn_stack(chair, play.choose(ways) - turn.bet)
    elif act.all_in or (play.shover and size is None):
        raise play.dead_end(
            f"the pot depends on {chair.name}'s stack; give it, or write '{chair.name} covers'"
        )


def _size_from_the_call(play: Rehearsal, chair: Chair, act: Act, size: Quantity | None) -> None:
    """ "I shove, he calls his last 200" gives the size of the shove as far as it matters."""
    assert play.unsized is not None
    (at, unsized), turn = play.unsized, turn_of(play, chair)
    is_last = act.all_in or (size and size.sense == "last") or unsized.puts_in
    if size and (not turn.bet or size.sense in ("last", "more")):
        to: Chips | None = turn.bet + play.prices.chips(size)
    else:
        to = most_of(play, chair, turn) if is_last else None
    is_multiway = is_last and len([other for other in play.live if other.people]) > 2
    if to is None or is_multiway:
        raise no_size(play, unsized)
    if is_last and chair.stack is None:
        play.learn_stack(chair, to - turn.bet)
    event = play.events[at]
    assert isinstance(event, Action)
    play.events[at], play.unsized = replace(event, to=max(to, turn.standing)), None
    if unsized.all_in and not is_last:
        bettor = play.chair(event.actor)
        play.start_again()
        play.learn_stack(bettor, 0)
    play.start_again()
