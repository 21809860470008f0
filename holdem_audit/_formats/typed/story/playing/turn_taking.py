"""Play the moves in which players act."""

from holdem_audit._formats.typed.story.persons import DUE, SOMEONE, Character
from holdem_audit._formats.typed.story.playing import calls, casting, wagers
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.forks import Way
from holdem_audit._formats.typed.story.playing.omissions import bring_turn_to, close_round, skip
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Behind, Passing, Together, Unclear
from holdem_audit._values.events import RIVER, Action, Muck, Show


def act(play: Rehearsal, move: Act) -> None:
    if play.betting_is_over and _is_an_afterword(play, move):
        return
    if move.all_in and _is_all_in_on_a_post(play, move):
        return
    if move.who == DUE and move.deed == "fold" and _is_of_an_unlisted_seat(play):
        return
    if move.deed == "muck" and (turn := play.turn) and not turn.to_call and play.street == RIVER:
        close_round(play, goes_on=False)
        _is_an_afterword(play, move)
        return
    chair = _first_in_turn(play, move) or casting.actor(play, move.who, move.deed)
    unclear = play.unclear.pop(chair, None)
    if (
        move.deed == "muck"
        and (turn := play.turn)
        and turn.to_call
        and (unclear or _is_shown(play))
    ):
        raise play.dead_end(
            f"nothing says whether {chair.name} calls first; write 'calls' or 'folds'"
        )
    bring_turn_to(play, chair, move)
    turn = play.turn
    is_unopened = play.street and turn and not turn.standing
    if is_unopened and (move.checks_first or (move.deed == "call" and move.size)):
        _untold_bet(play, chair, move)
    _take_turn(play, chair, move)


def _is_shown(play: Rehearsal) -> bool:
    """Whether cards are told since the last action, as they would be at a showdown."""
    acts = (move for move in play.story.moves[: play.index][::-1] if isinstance(move, Act))
    since = next((move.end for move in acts), 0)
    return any(since < at < play.move.start for at in play.story.shows)


def _is_all_in_on_a_post(play: Rehearsal, move: Act) -> bool:
    person = move.who if isinstance(move.who, Character) else move.who.antecedent
    chair = play.chair_of(person) if person and not play.street else None
    if chair is None or chair.has_entered or not play.state(chair).all_in:
        return False
    state = play.state(chair)
    return move.size is None or play.prices.chips(move.size) in (state.stake, state.put_in)


def _first_in_turn(play: Rehearsal, move: Act) -> Chair | None:
    """ "The big blind and the button call" is told in any order, so they swap their turns."""
    moves = play.story.moves
    together = [m for m in moves[play.index :] if isinstance(m, Act) and m.end == move.end]
    chairs = [play.chair_of(m.who) if isinstance(m.who, Character) else None for m in together]
    if len(chairs) < 2 or None in chairs or not (due := play.due):
        return None
    order = [due.name, *(player.name for player in play.playback().after(due.name))]
    first = min(range(len(chairs)), key=lambda at: order.index(chairs[at].name))  # type: ignore[union-attr]
    together[0].who, together[first].who = together[first].who, together[0].who
    return chairs[first]


def _is_an_afterword(play: Rehearsal, move: Act) -> bool:
    """Once the betting is over a muck is still a move, and other talk of play is only talk."""
    if move.deed == "muck" or (move.deed == "fold" and len(play.live) > 1 and play.street == RIVER):
        if len(play.live) > 1 and move.who != DUE:
            chair = casting.holder(play, move.who)
            if chair in play.live and move.deed == "muck":
                play.add(Muck(play.line, chair.name))
            return move.deed == "muck" or chair not in play.live
        return True
    has_shown = any(isinstance(event, Show) for event in play.events)
    is_talk = move.size is None and not move.is_shorthand and not play.is_listed
    is_idle = move.deed in ("check", "fold") and len(play.live) < 2
    if (is_talk and (has_shown or is_idle)) or (move.deed == "check" and move.who == DUE):
        play.passed_over.append((move.start, move.end))
        return True
    return False


def _is_of_an_unlisted_seat(play: Rehearsal) -> bool:
    """A fold with no name, before the flop, may be that of a player who has no chair."""
    if play.street or play.is_listed:
        return False
    due = play.due
    is_hero = due and any(person.called_by == "hero" for person in due.people)
    is_wanted = due and (any(play.later(due)) or (is_hero and not due.has_entered))
    has_more_to_tell = any(isinstance(move, Act) for move in play.story.moves[play.index + 1 :])
    if due is None or is_wanted or (has_more_to_tell and not due.has_entered):
        play.passing = "fold"
        return True
    return False


def _untold_bet(play: Rehearsal, chair: Chair, move: Act) -> None:
    """ "Check-calls 40" tells of three turns, and only the last in full."""
    if play.due is not chair:
        raise play.dead_end("there is no bet to answer; say who bets, and how much")
    play.add(Action(play.line, chair.name, "check"))
    size = move.faces or (move.size if move.deed == "call" else None)
    bet = Act(move.start, move.end, SOMEONE, "wager", size)
    rivals = [other for other in play.live if other is not chair]
    bettor = play.choose(
        [Way(other, f"a bet by {other.name}", f"{other.name} bets") for other in rivals]
    )
    play.passing = "check"
    bring_turn_to(play, bettor, bet)
    if move.deed in WAGERS and size is None:
        # The raise is a total, so the bet's size moves no chips if the bettor goes on.
        bet.is_least = len(rivals) == 1 and _is_answered(play) and bool(move.size or move.all_in)
        bet.is_least &= not move.size or move.size.unit not in ("times", "pot")
        play.unverified.append("the size of a bet that is raised, which is not given")
        play.doubt = play.doubt or play.dead_end("say how much the bet was")
    wagers.wager(play, bettor, bet)
    bring_turn_to(play, chair, move)


def _is_answered(play: Rehearsal) -> bool:
    coming = (move for move in play.story.moves[play.index + 1 :] if isinstance(move, Act))
    return next((move.deed for move in coming), "fold") not in ("fold", "muck")


def _take_turn(play: Rehearsal, chair: Chair, move: Act) -> None:
    turn, deed = play.turn, move.deed
    owes = bool(turn and turn.to_call) or play.due is not chair
    if deed in ("fold", "muck"):
        play.add(Action(play.line, chair.name, "fold"))
    elif deed == "check" or (deed == "limp" and not owes):
        play.add(Action(play.line, chair.name, "check"))
    elif deed in WAGERS:
        wagers.wager(play, chair, move)
    elif owes or play.is_listed:
        if deed == "limp" and (play.street or casting.names_in_role(play, "raiser")):
            raise play.dead_end("the pot is already raised; tell the actions in order")
        calls.call(play, chair, move)
    elif deed == "call" and not play.street:
        play.add(Action(play.line, chair.name, "check"))  # the big blind "calls" a limp
    else:
        raise play.dead_end("there is no bet to call; say who bets, and how much")


def passing(play: Rehearsal, move: Passing) -> None:
    turn = play.turn
    if move.deed == "check" and turn and turn.to_call and play.street:
        raise play.dead_end(f"{turn.player} has a bet to answer first")
    if move.to_the_end:
        close_round(play, goes_on=True)
    play.passing, play.checks_down = move.deed, move.to_the_end


def together(play: Rehearsal, move: Together) -> None:
    each = Act(move.start, move.end, DUE, move.deed, all_in=move.all_in)
    if move.all_in and play.betting_is_over:
        return  # it sums up what is already told
    group = _members(play, move)
    acted = 0
    while (due := play.due) and group:
        if due in group:
            group.remove(due)
            if not due.people:
                due.seat_person(Character(due.name, "seat", move.start), play.story, play.prices)
                play.start_again()
            _take_turn(play, due, each)
            acted += 1
        else:
            skip(play, due)
    if not acted or (
        move.group == "both" and acted != 2 and not (move.all_in and len(play.live) == 2)
    ):
        raise play.dead_end("it is not clear which players these are; name them")


def _members(play: Rehearsal, move: Together) -> list[Chair]:
    live = play.live
    if move.group in ("limper", "caller"):
        names = casting.names_in_role(play, move.group)
        return [chair for chair in live if chair.name in names]
    size = play.story.game.table_size
    if play.street or play.is_listed or size == len(play.chairs):
        return live
    spoken_of = [chair for chair in live if chair.has_entered or chair.people]
    if move.group == "both" and len(spoken_of) != 2:
        return spoken_of if len(spoken_of) > 2 else live
    if len(spoken_of) == len(live) or move.all_in:
        return spoken_of
    if len(spoken_of) < 3:
        raise play.dead_end("say how many players these are, and whether the blinds are among them")
    return play.choose(
        [
            Way(spoken_of, "those who are already in", "the blinds fold, everyone calls"),
            Way(live, "the blinds too", "the blinds call, everyone calls"),
        ]
    )


def unclear(play: Rehearsal, move: Unclear) -> None:
    if play.betting_is_over:
        return
    if not isinstance(move.who, Character):
        known = move.who.antecedent and play.chair_of(move.who.antecedent)
        rivals = [c for c in play.live if all(p.called_by != "hero" for p in c.people)]
        chairs = (
            [known]
            if known and known in rivals
            else [chair for chair in rivals if chair.has_entered]
        )
        chairs = rivals if move.who == SOMEONE else chairs
        play.unclear |= dict.fromkeys(chairs, move)
    elif chair := play.chair_of(move.who):
        play.unclear[chair] = move
    elif play.events and not play.street and not _acts_later(play, move.who):
        raise play.dead_end("what this player does is not understood")


def _acts_later(play: Rehearsal, person: Character) -> bool:
    coming = (move.who for move in play.story.moves[play.index :] if isinstance(move, Act))
    return any(getattr(who, "antecedent", who) is person for who in coming)


def behind(play: Rehearsal, move: Behind) -> None:
    chair, left = casting.holder(play, move.who), play.prices.chips(move.size)
    if chair.stack is None or (chair.stack_is_rough and not move.size.is_rough):
        play.learn_stack(chair, left)
        chair.stack_is_rough = move.size.is_rough
    elif play.state(chair).stack != left:
        chair.stack_is_rough = True
        play.passed_over.append((move.start, move.end))
