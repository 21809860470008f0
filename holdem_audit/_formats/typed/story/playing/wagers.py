"""Play a bet or a raise."""

from holdem_audit._formats.typed.story.playing.all_ins import go_all_in
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.playing.sizing import street_total
from holdem_audit._formats.typed.story.playing.standing import no_size, note_bracket, turn_of
from holdem_audit._formats.typed.story.plot import Act
from holdem_audit._values.events import Action

_PASSIVE = ("fold", "check", "call")


def wager(play: Rehearsal, chair: Chair, act: Act) -> None:
    turn = turn_of(play, chair)
    if play.unsized:
        raise no_size(play, play.unsized[1])
    is_unraised = not any(isinstance(e, Action) and e.verb not in _PASSIVE for e in play.events)
    if act.is_a_reraise and is_unraised and not play.straddles:
        raise play.dead_end("nobody has raised yet; tell the first raise, and its size")
    chair.has_entered = True
    if act.all_in or act.puts_in:
        go_all_in(play, chair, act, turn)
    elif act.size and not (act.size.is_rough and act.size.unit in ("pot", "times")):
        step = play.prices.chips(act.step) if act.step else None
        to = street_total(play, act, act.size, turn)
        is_a_call = act.is_shorthand and to == turn.standing
        play.add(
            Action(play.line, chair.name, "wager" if is_a_call else "bet or raise", None, to, step)
        )
    else:
        if not act.is_least and play.prices.stakes.structure != "fixed limit":
            play.unsized = len(play.events), act
        play.add(Action(play.line, chair.name, "bet or raise"))
    note_bracket(play, chair, act)
