"""The turns that a story leaves out: folds, checks, and a call that later play makes certain."""

from holdem_audit._formats.typed.story.playing.calls import call
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import WAGERS, Act
from holdem_audit._values.events import Action, when

_UNTOLD_CALL = 3  # its strain


def bring_turn_to(play: Rehearsal, chair: Chair, act: Act) -> None:
    """Where that cannot be, the action is left for the dealer to find out of turn."""
    state, told = play.state(chair), len(play.events)
    if state.folded_on is not None or state.all_in:
        is_plain = act.deed in WAGERS or (act.deed == "call" and state.folded_on is not None)
        was_told = state.all_in or not any(chair.name in each for each in play.assumed)
        _out_of_order(play, f"{chair.name} has no turn left in the hand", is_plain and was_told)
        return
    while (due := play.due) is not chair:
        if due is None:
            is_plain = play.is_listed and told == len(play.events)
            _out_of_order(play, "the round is already over; is a street missing?", is_plain)
            return
        acts = (move for move, is_this_street in play.later(due) if is_this_street)
        coming = next((move for move in acts if isinstance(move, Act)), None)
        if coming and due not in play.unclear and not _may_have_checked(play, coming):
            # People tell calls and folds in any order.
            deeds = {act.deed, coming.deed} if play.street else {act.deed}
            is_plain = play.is_listed or not deeds.isdisjoint((*WAGERS, "check"))
            _out_of_order(play, f"it is {due.name}'s turn; tell the actions in order", is_plain)
            return
        if play.is_listed and not play.passing and not play.street:
            play.doubt = play.doubt or play.dead_end(f"nothing says what {due.name} does first")
        skip(play, due)
    play.passing = None


def _may_have_checked(play: Rehearsal, coming: Act) -> bool:
    """A player's next told action, on this street, allows an untold check before it."""
    turn = play.turn
    if turn is None or turn.to_call or coming.deed == "check":
        return False
    act = play.move
    return not (isinstance(act, Act) and act.deed == "check" and _is_next(play, coming))


def _is_next(play: Rehearsal, coming: Act) -> bool:
    acts = (move for move in play.story.moves[play.index + 1 :] if isinstance(move, Act))
    return next(acts, None) is coming


def _out_of_order(play: Rehearsal, problem: str, is_plain: bool) -> None:
    """It is a fault only if every player's seat is told, and the words leave no doubt."""
    if play.choices.forks or not is_plain:
        raise play.dead_end(problem)


def skip(play: Rehearsal, chair: Chair) -> None:
    turn = play.turn
    assert turn is not None
    if move := play.unclear.get(chair):
        raise play.dead_end(f"what {chair.name} does here is not understood", move)
    if not turn.to_call:
        if play.passing != "check" and not play.checks_down and play.street:
            play.choices.strain += 1
            play.assume(f"{chair.name} checks {when(play.street)}")
        play.add(Action(play.line, chair.name, "check"))
    elif any(isinstance(move, Act) or move.is_shown for move, _ in play.later(chair)):
        _untold_call(play, chair)
    else:
        if play.passing != "fold" and chair.people:
            play.choices.strain += int(chair.has_entered)
            play.assume(f"{chair.name} folds {when(play.street)}")
        play.add(Action(play.line, chair.name, "fold"))


def _untold_call(play: Rehearsal, chair: Chair) -> None:
    is_next_street = not isinstance(play.move, Act) or chair.has_entered
    if not is_next_street or play.is_listed or (not play.street and not chair.people):
        raise play.dead_end(f"nothing says what {chair.name} does before this")
    play.choices.strain += _UNTOLD_CALL
    play.doubt = play.doubt or play.dead_end(f"nothing says what {chair.name} does before this")
    play.assume(f"{chair.name} calls {when(play.street)}, since they play on")
    call(play, chair, Act(play.move.start, play.move.end, chair.people[0], "call"))


def close_round(play: Rehearsal, goes_on: bool) -> None:
    """If the hand `goes_on`, two players must be left."""
    while (due := play.due) and (turn := play.turn):
        is_last_rival = len(play.live) == 2 and turn.to_call
        if goes_on and is_last_rival and due not in play.unclear:
            rivals = [c for c in play.chairs if c.has_entered and c is not due]
            if not due.people or (len(rivals) > 1 and not any(play.later(due))):
                raise play.dead_end("nothing says who calls before this")
            _untold_call(play, due)
        else:
            skip(play, due)
    play.passing = None
