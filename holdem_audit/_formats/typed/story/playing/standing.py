"""What a player faces and has left, as far as the story has told."""

from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import Act
from holdem_audit._replay.playback import Options
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action


def turn_of(play: Rehearsal, chair: Chair) -> Options:
    """Out of turn, only what stands in the round is known."""
    turn = play.turn
    if turn is None or (turn.player != chair.name and turn.standing):
        own = [e.to for e in play.events if isinstance(e, Action) and e.player == chair.name]
        if turn is None or any(own):
            raise play.dead_end(f"it is not {chair.name}'s turn; tell the actions in order")
    return turn


def no_size(play: Rehearsal, act: Act) -> Exception:
    if act.all_in or act.puts_in:
        return play.dead_end("give the stacks, or write 'all-in for 100'", act)
    return play.dead_end("say how much, as in 'bets 40' or 'raises to 60'", act)


def most_of(play: Rehearsal, chair: Chair, turn: Options) -> Chips | None:
    """The street's total if the player were all-in."""
    if chair.stack is None:
        return None
    state, mover = play.state(chair), play.state(play.chair(turn.player))
    return state.stack + state.stake - (mover.stake - turn.bet)


def note_bracket(play: Rehearsal, chair: Chair, act: Act) -> None:
    """A figure in brackets after an action is the player's stack, unless it is the action's."""
    if act.bracketed is None or play.street or any(person.stack for person in chair.people):
        return
    amount = play.prices.chips(act.bracketed)
    if amount > play.state(chair).put_in and amount != play.dealer.pot:
        chair.stack, chair.stack_is_rough = amount, act.bracketed.is_rough
        play.start_again()
