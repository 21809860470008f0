"""How much a bet, a raise or a call puts in. Where the words allow two amounts, each is a way."""

import re
from dataclasses import replace

from holdem_audit._formats.typed.story.figures import Quantity
from holdem_audit._formats.typed.story.playing.chairs import Chair
from holdem_audit._formats.typed.story.playing.forks import Way
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import WAGERS, Act
from holdem_audit._replay.playback import Options
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, RunningPot

_A_PAIR = re.compile(r"([2-9])\1")  # "I call 44" may be of the cards
_PASSIVE = ("fold", "check", "call")
_USUAL_PERCENTS = {share * ONE for share in (25, 33, 50, 66, 67, 75, 100, 125, 150)}


def wager(play: Rehearsal, chair: Chair, act: Act) -> None:
    turn = _turn_of(play, chair)
    if play.unsized:
        raise _no_size(play, play.unsized[1])
    is_unraised = not any(isinstance(e, Action) and e.verb not in _PASSIVE for e in play.events)
    if act.is_a_reraise and is_unraised and not play.straddles:
        raise play.dead_end("nobody has raised yet; tell the first raise, and its size")
    chair.has_entered = True
    if act.all_in or act.puts_in:
        _all_in(play, chair, act, turn)
    elif act.size and not (act.size.is_rough and act.size.unit in ("pot", "times")):
        step = play.prices.chips(act.step) if act.step else None
        to = _total(play, act, act.size, turn)
        is_a_call = act.is_shorthand and to == turn.standing
        play.add(
            Action(play.line, chair.name, "wager" if is_a_call else "bet or raise", None, to, step)
        )
    else:
        if not act.is_least and play.prices.stakes.structure != "fixed limit":
            play.unsized = len(play.events), act
        play.add(Action(play.line, chair.name, "bet or raise"))
    _note_bracket(play, chair, act)


def _turn_of(play: Rehearsal, chair: Chair) -> Options:
    """Out of turn, only what stands in the round is known."""
    turn = play.turn
    if turn is None or (turn.player != chair.name and turn.standing):
        own = [e.to for e in play.events if isinstance(e, Action) and e.player == chair.name]
        if turn is None or any(own):
            raise play.dead_end(f"it is not {chair.name}'s turn; tell the actions in order")
    return turn


def _no_size(play: Rehearsal, act: Act) -> Exception:
    if act.all_in or act.puts_in:
        return play.dead_end("give the stacks, or write 'all-in for 100'", act)
    return play.dead_end("say how much, as in 'bets 40' or 'raises to 60'", act)


def _total(play: Rehearsal, act: Act, size: Quantity, turn: Options) -> Chips:
    if size.unit == "times":
        base = turn.standing or play.dealer.pot
        if not turn.standing:
            raise play.dead_end("say how much, as in 'bets 40' or 'bets 2x pot'")
        return _whole(play, size.value * base, ONE)
    size = _with_its_unit(play, size)
    if size.unit == "pot":
        return turn.standing + _whole(
            play, size.value * _pot_as_told(play, turn), ONE * size.divisor
        )
    amount = play.prices.chips(size)
    if size.sense in ("step", "more"):
        return turn.standing + amount
    if act.deed != "raise" or size.sense == "to" or not turn.standing:
        return amount
    is_an_opening = not play.street and not any(e.to for e in play.events if isinstance(e, Action))
    by = turn.standing + amount
    return play.choose(
        [
            Way(amount, f"a raise to {fmt(amount)}", f"raises to {fmt(amount)}"),
            Way(by, f"a raise to {fmt(by)}", f"raises by {fmt(amount)}", int(is_an_opening)),
        ]
    )


def _with_its_unit(play: Rehearsal, size: Quantity) -> Quantity:
    """`b50` may be chips, big blinds or percent of the pot. One hand has one habit."""
    if size.unit != "bare" or play.prices.bare_is_in_big_blinds:
        return size
    acts = (move for move in play.story.moves if isinstance(move, Act) and move.deed in WAGERS)
    sizes = [move.size for move in acts if move.size]
    glued = [each for each in sizes if _is_glued_to_a_bet(play, each)]
    if size in glued and _USUAL_PERCENTS.issuperset(each.value for each in glued):
        if play.bets_in_percent is None:
            play.bets_in_percent = play.choose(
                [
                    Way(False, f"a bet of {size.text}", f"bets {size.text}"),
                    Way(True, f"{size.text}% of the pot", f"bets {size.text}%"),
                ]
            )
        if play.bets_in_percent:
            return size._replace(unit="pot", divisor=100)
    if play.bare_is_in_big_blinds is None:
        ways = [Way(False, f"{size.text} chips", f"${size.text}")]
        if any(each.unit == "big blinds" for each in sizes) and play.prices.big_blind != ONE:
            ways.append(Way(True, f"{size.text} big blinds", f"{size.text}bb"))
        play.bare_is_in_big_blinds = play.choose(ways)
    return size._replace(unit="big blinds") if play.bare_is_in_big_blinds else size


def _is_glued_to_a_bet(play: Rehearsal, size: Quantity) -> bool:
    return size.unit == "bare" and play.story.prose.text[size.at - 1] in "bB"


def _pot_as_told(play: Rehearsal, turn: Options) -> Chips:
    """A share is of the pot that the teller has in mind, which may be less than the true one."""
    true, last = turn.pot_after_call, play.events[::-1]
    told = next(
        (e.amount for e in last if not isinstance(e, Action) and isinstance(e, RunningPot)), true
    )
    if turn.standing or told == true or abs(told - true) * 5 > true:
        return true
    return play.choose([Way(pot, f"a share of {fmt(pot)}", "bets 40") for pot in (true, told)])


def _whole(play: Rehearsal, numerator: int, denominator: int) -> Chips:
    """A size that falls between two chips was rounded, one way or the other."""
    chip = play.prices.chip
    below = numerator // (denominator * chip) * chip
    if below * denominator == numerator:
        return below
    return play.choose(
        [Way(size, fmt(size), f"bets {fmt(size)}") for size in (below, below + chip)]
    )


def _all_in(play: Rehearsal, chair: Chair, act: Act, turn: Options) -> None:
    everything = None if chair.stack is None else turn.bet + play.state(chair).stack
    if act.size and act.size.unit not in ("pot", "times"):
        _all_in_for(play, chair, act, act.size, turn)
    elif act.puts_in or (everything is None and chair.covers):
        _cover_the_rest(play, chair, act, everything)
    elif everything is None:
        if not turn.answerable:
            raise _no_size(play, act)
        play.unsized = len(play.events), act
        play.add(Action(play.line, chair.name, "bet or raise"))
    else:
        play.shover = chair if everything > turn.standing else play.shover
        play.add(Action(play.line, chair.name, "wager", all_in=True))


def _most_of(play: Rehearsal, chair: Chair, turn: Options) -> Chips | None:
    """The street's total if the player were all-in."""
    if chair.stack is None:
        return None
    state, mover = play.state(chair), play.state(play.chair(turn.player))
    return state.stack + state.stake - (mover.stake - turn.bet)


def _cover_the_rest(play: Rehearsal, chair: Chair, act: Act, everything: Chips | None) -> None:
    turn = _turn_of(play, chair)
    rivals = [other for other in play.live if other is not chair and other.people]
    sizes = [_most_of(play, rival, turn) for rival in rivals]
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


def _readings_of(play: Rehearsal, size: Quantity, turn: Options) -> list[Way[Chips]]:
    """What an all-in's figure makes the street's total."""
    amount = play.prices.chips(size)
    totals = {
        "to": (amount, f"all-in to {fmt(amount)}"),
        "last": (turn.bet + amount, f"all-in for the last {fmt(amount)}"),
        "more": (turn.standing + amount, f"all-in for {fmt(amount)} more"),
    }
    senses = {"to": ["to"], "last": ["last"], "behind": ["last"], "more": ["more", "last"]}
    ways: dict[Chips, Way[Chips]] = {}
    for rank, sense in enumerate(senses.get(size.sense or "", ["to", "last"])):
        to, wording = totals[sense]
        is_strained = rank and (size.sense == "more" or turn.faced is None)
        ways.setdefault(to, Way(to, f"{fmt(to)} in all", wording, int(is_strained)))
    return list(ways.values())


def _all_in_for(play: Rehearsal, chair: Chair, act: Act, size: Quantity, turn: Options) -> None:
    size = _with_its_unit(play, size)
    ways, everything = _readings_of(play, size, turn), _most_of(play, chair, turn)
    totals = [way.value for way in ways]
    rivals = [other for other in play.live if other is not chair and other.people]
    is_whole_stack = not play.street and play.prices.chips(size) == chair.stack
    if everything in totals or is_whole_stack:
        play.add(Action(play.line, chair.name, "wager", to=everything, all_in=True))
        return
    callable_totals = [_most_of(play, rival, turn) for rival in rivals]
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
    _note_bracket(play, chair, act)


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
            way for way in _readings_of(play, size, turn) if turn.bet < way.value <= turn.standing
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
    (at, unsized), turn = play.unsized, _turn_of(play, chair)
    is_last = act.all_in or (size and size.sense == "last") or unsized.puts_in
    if size and (not turn.bet or size.sense in ("last", "more")):
        to: Chips | None = turn.bet + play.prices.chips(size)
    else:
        to = _most_of(play, chair, turn) if is_last else None
    is_multiway = is_last and len([other for other in play.live if other.people]) > 2
    if to is None or is_multiway:
        raise _no_size(play, unsized)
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


def _note_bracket(play: Rehearsal, chair: Chair, act: Act) -> None:
    """A figure in brackets after an action is the player's stack, unless it is the action's."""
    if act.bracketed is None or play.street or any(person.stack for person in chair.people):
        return
    amount = play.prices.chips(act.bracketed)
    if amount > play.state(chair).put_in and amount != play.dealer.pot:
        chair.stack, chair.stack_is_rough = amount, act.bracketed.is_rough
        play.start_again()
