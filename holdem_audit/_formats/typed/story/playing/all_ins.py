"""Play an all-in, whose size may come from a figure, from the stack or from the rivals."""

from holdem_audit._formats.typed.story.figures import Quantity
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.playing.sizing import all_in_totals, with_its_unit
from holdem_audit._formats.typed.story.playing.standing import most_of, no_size, turn_of
from holdem_audit._formats.typed.story.plot import Act
from holdem_audit._replay.playback import Options
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action


def go_all_in(play: Rehearsal, chair: Chair, act: Act, turn: Options) -> None:
    everything = None if chair.stack is None else turn.bet + play.state(chair).stack
    if act.size and act.size.unit not in ("pot", "times"):
        _all_in_for(play, chair, act, act.size, turn)
    elif act.puts_in or (everything is None and chair.covers):
        _cover_the_rest(play, chair, act, everything)
    elif everything is None:
        if not turn.answerable:
            raise no_size(play, act)
        play.unsized = len(play.events), act
        play.add(Action(play.line, chair.name, "bet or raise"))
    else:
        play.shover = chair if everything > turn.standing else play.shover
        play.add(Action(play.line, chair.name, "wager", all_in=True))


def _cover_the_rest(play: Rehearsal, chair: Chair, act: Act, everything: Chips | None) -> None:
    turn = turn_of(play, chair)
    rivals = [other for other in play.live if other is not chair and other.people]
    sizes = [most_of(play, rival, turn) for rival in rivals]
    if None in sizes or not sizes or (act.puts_in and len(set(sizes)) > 1):
        play.unsized = len(play.events), act
        play.add(Action(play.line, chair.name, "bet or raise"))
        return
    to = max(size or 0 for size in sizes)
    if everything is not None and everything <= to:
        play.add(Action(play.line, chair.name, "wager", all_in=True))
    elif to <= turn.standing:
        play.add(Action(play.line, chair.name, "call"))
    else:
        play.add(Action(play.line, chair.name, "wager", to=max(to, turn.least)))


def _all_in_for(play: Rehearsal, chair: Chair, act: Act, size: Quantity, turn: Options) -> None:
    size = with_its_unit(play, size)
    ways, everything = all_in_totals(play, size, turn), most_of(play, chair, turn)
    totals = [way.value for way in ways]
    rivals = [other for other in play.live if other is not chair and other.people]
    is_whole_stack = not play.street and play.prices.chips(size) == chair.stack
    if everything in totals or is_whole_stack:
        play.add(Action(play.line, chair.name, "wager", to=everything, all_in=True))
        return
    callable_totals = [most_of(play, rival, turn) for rival in rivals]
    if to := next((t for t in totals if t in callable_totals and t < (everything or 0)), 0):
        play.add(Action(play.line, chair.name, "wager", to=to))  # all that can be called
        return
    is_short = everything and chair.stack_is_rough and 5 * max(totals) < 4 * everything
    has_no_own = not any(person.stack or person.called_by == "hero" for person in chair.people)
    if everything is None or (is_short and has_no_own and len(rivals) > 1):
        to = play.choose(ways)
        if to <= turn.bet:
            raise play.dead_end(f"{chair.name} already has {fmt(turn.bet)} in")
        play.learn_stack(chair, to - turn.bet)
    elif size.is_rough or chair.stack_is_rough:
        raise play.dead_end(
            f"by the stacks {chair.name} is all-in to {fmt(everything)}; correct one or the other"
        )
    else:
        to = totals[0]
    play.add(Action(play.line, chair.name, "wager", to=to, all_in=True))
