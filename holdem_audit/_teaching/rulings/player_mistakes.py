"""Rulings on a player's mistakes: a wager of the wrong size or manner, and action out of turn."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from holdem_audit._replay.playback import Options
from holdem_audit._teaching.decisions import Decision, Pending
from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.rulings.case import Case, Ruling, RulingOutcome
from holdem_audit._teaching.rulings.rule_books import Matter
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action

_STANDS = (
    "That holds only until the next card or the end of the hand. "
    "Here play has moved on, so the chips stand as they went in."
)


class Wager:
    """The action in question, and the ways in which the floor may take it."""

    def __init__(self, case: Case, options: Options) -> None:
        self.case = case
        self.options = options
        self.name = options.player
        self.total = options.bet + case.moment.added  # for the street, with all that went out
        said = case.incident("spoken", "silent")
        self.may_be_spoken = said is None or said.kind == "spoken"
        self.may_be_silent = said is None or said.kind == "silent"
        self.turn = Decision(case.playback, case.moments[: case.at], options)
        self.goes_by_intent = case.book.goes_by_intent and self.turn.structure != "fixed limit"

    def reaches_half_a_raise(self, total: Chips) -> bool:
        return 2 * (total - self.options.standing) >= self.options.full_raise

    def taken_as(self, total: Chips, condition: str = "", why: str = "") -> RulingOutcome:
        """A call if `total` is no more than the bet, and otherwise the nearest legal raise."""
        retake, later = self.case.retake(), self.case.later_actions()
        played = retake.wager(total)
        carried = len(later) - len(retake.carry_on(later))
        matched = "Later calls and raises are corrected to match."
        follows = played != self.total and any(moment.added for moment in later[:carried])
        sentences = (why, self._described(played), matched * follows)
        return retake.outcome(condition, " ".join(filter(None, sentences)))

    def raise_binds(self) -> RulingOutcome:
        why = f"{self.name} may not raise." if self.options.barred else "The word binds."
        return self.taken_as(self.options.least, f'If {self.name} said "raise" first', why)

    def _described(self, total: Chips) -> str:
        options = self.options
        if total > options.standing:
            action = f"a raise to {fmt(total)}" if options.standing else f"a bet of {fmt(total)}"
        else:
            action = f"a call of {fmt(options.to_call)}" if options.to_call else "a check"
        if total == self.total:
            return f"It stands as {action}."
        change = "adds" if total > self.total else "takes back"
        return f"It is {action}, and {self.name} {change} {fmt(abs(total - self.total))}."


def under_raise(wager: Wager) -> Ruling:
    options, name, total = wager.options, wager.name, wager.total
    if not options.standing:
        what = f"{name} bets {fmt(total)}, and the smallest bet is {fmt(options.least)}."
        return wager.case.ruling("Under-bet", what, [wager.taken_as(options.least)], _STANDS)
    is_half = wager.reaches_half_a_raise(total)
    share = "at least half of" if is_half else "less than half of"
    what = (
        f"{name}'s raise to {fmt(total)} adds {fmt(total - options.standing)}, which is "
        f"{'short of' if wager.goes_by_intent else share} a full raise of "
        f"{fmt(options.full_raise)}."
    )
    if wager.goes_by_intent and wager.may_be_silent:
        why = "Any attempt at a raise must be made up."
        outcomes = [wager.taken_as(options.least, f"If {name} meant to raise", why)]
        if not is_half:
            outcomes.append(wager.taken_as(0, f"If {name} only put in too much for a call"))
    elif is_half and not wager.goes_by_intent:
        outcomes = [wager.taken_as(options.least, why="Half or more must be made up.")]
    else:
        outcomes = [wager.raise_binds()] if wager.may_be_spoken else []
        if wager.may_be_silent:
            outcomes.append(wager.taken_as(0, f"If {name} only put out chips or named the amount"))
    return wager.case.ruling("Under-raise", what, outcomes, _STANDS)


def raise_below_the_bet(wager: Wager) -> Ruling:
    """If the word was said it binds. The chips alone are a call, or short of one."""
    case, options, name = wager.case, wager.options, wager.name
    what = f"{name}'s raise to {fmt(wager.total)} is not above the bet of {fmt(options.standing)}."
    is_short, unsaid = wager.total < options.standing, f'If {name} did not say "raise"'
    outcomes = [wager.raise_binds()] if wager.may_be_spoken else []
    if wager.may_be_silent:
        for outcome in _short_call(wager, False) if is_short else [wager.taken_as(0)]:
            conditions = [unsaid * wager.may_be_spoken, outcome.condition]
            condition = ", and ".join(filter(None, conditions)).replace("and If ", "and ")
            outcomes.append(outcome._replace(condition=condition))
    elif is_short and wager.goes_by_intent and not case.later_actions():
        outcomes = [outcomes[0]._replace(condition=f"If the floor holds {name} to it")]
        outcomes.append(_misunderstood(wager))
    matter: Matter = "Under-raise" if wager.may_be_spoken or not is_short else "Under-call"
    return case.ruling(matter, what, outcomes, _STANDS)


def barred_raise(wager: Wager) -> Ruling:
    what = f"{wager.name} raises to {fmt(wager.total)}. {wager.turn.right_to_raise()}"
    capped = wager.options.barred == "capped"
    matter: Matter = "Raise past the cap" if capped else "Raise not reopened"
    return wager.case.ruling(matter, what, [wager.taken_as(0)], _STANDS)


def over_bet(wager: Wager) -> Ruling:
    most = wager.options.most
    what = f"{wager.name} goes to {fmt(wager.total)}, and the pot allows {fmt(most)}."
    return wager.case.ruling("Over-bet", what, [wager.taken_as(most)], _STANDS)


def under_call(wager: Wager) -> Ruling:
    case, options, name = wager.case, wager.options, wager.name
    what = f"{name} puts in {fmt(case.moment.added)}, and a call is {fmt(options.to_call)}."
    if wager.may_be_silent or wager.goes_by_intent:
        outcomes = _short_call(wager, wager.may_be_spoken)
    else:
        outcomes = [wager.taken_as(0, why='The word "call" binds.')]
    too_late = f"Here play has moved on with {name} still in, so the rest of the call is owed."
    return case.ruling("Under-call", what, outcomes, too_late)


def _short_call(wager: Wager, may_be_spoken: bool) -> list[RulingOutcome]:
    case, name = wager.case, wager.name
    faces_a_raise = any(made.over for made in wager.turn.raises)
    if case.book.short_call_may_be_forfeited:
        if not faces_a_raise:
            return [wager.taken_as(0, why="A short call of the opening bet must be made up.")]
        if case.is_heads_up():
            return [wager.taken_as(0, why="Heads-up, a short call must be made up.")]
        said = f'{name} said "call" first, or ' * may_be_spoken
        held = wager.taken_as(0, f"If {said}the floor holds {name} to the call")
        return [held, _forfeited(wager)]
    if case.later_actions():
        return [wager.taken_as(0, why="Someone has acted since, so the call must be made up.")]
    if wager.goes_by_intent:
        held = wager.taken_as(0, f"If it is a miscount, or the floor holds {name} to the call")
        return [held, _misunderstood(wager)]
    if faces_a_raise:
        held = wager.taken_as(0, f"If {name} knew of the raise")
        return [held, _taken_back(wager, f"If {name} had not seen the raise")]
    return [wager.taken_as(0, why="Chips that are released bind the player to the call.")]


def _misunderstood(wager: Wager) -> RulingOutcome:
    return _taken_back(wager, f"If the floor finds that {wager.name} grossly mistook the amount")


def _taken_back(wager: Wager, condition: str) -> RulingOutcome:
    text = f"Nobody has acted since, so {wager.name} may take the chips back and think again."
    return wager.case.retake().outcome(condition, text)


def _forfeited(wager: Wager) -> RulingOutcome:
    case, name = wager.case, wager.name
    retake = case.retake()
    retake.fold()
    retake.forfeit(name, case.moment.added)
    retake.carry_on(case.later_actions())
    condition = f"If {name} said nothing, and the floor allows a fold"
    return retake.outcome(condition, f"The {fmt(case.moment.added)} stays in the pot.")


def oversized_chip(wager: Wager) -> Ruling:
    options, name = wager.options, wager.name
    what = f"{name} puts out a single chip of {fmt(wager.case.moment.added)}"
    what += f" with {fmt(options.to_call)} to call." if options.to_call else "."
    outcomes = []
    if not options.to_call:
        why = "With nothing to call, the whole chip plays, as far as the limits allow."
        outcomes.append(wager.taken_as(wager.total, why=why))
    if options.to_call and wager.may_be_spoken and not options.barred:
        condition = f'If {name} said "raise" before the chip landed'
        outcomes.append(wager.taken_as(wager.total, condition, "The word binds."))
    if options.to_call and (wager.may_be_silent or options.barred):
        why = f"{name} may not raise." if options.barred else "One chip alone is never a raise."
        outcomes.append(wager.taken_as(0, f"If {name} said nothing", why))
    return wager.case.ruling("Oversized chip", what, outcomes, _STANDS)


def string_bet(wager: Wager, first: Chips | None) -> Ruling:
    """`first` is the street's total after the first motion, if the record gives it."""
    case, name = wager.case, wager.name
    what = f"{name} goes to {fmt(wager.total)} in more than one motion"
    what += "." if first is None else f", the first of them to {fmt(first)}."
    outcomes = []
    if wager.may_be_spoken:
        verb = "raise" if wager.options.standing else "bet"
        said = (
            "announced the whole amount" if case.book.amount_must_be_announced else f'said "{verb}"'
        )
        why = "What was announced may go out in several motions."
        outcomes.append(wager.taken_as(wager.total, f"If {name} {said} first", why))
    if wager.may_be_silent:
        outcomes += _first_motion(wager, first)
    return case.ruling("String bet", what, outcomes, _STANDS)


def _first_motion(wager: Wager, first: Chips | None) -> Iterator[RulingOutcome]:
    options, why = wager.options, "Only the first motion counts."
    silent = "If that was not announced"
    if first is not None:
        is_raise = not options.standing or wager.reaches_half_a_raise(first)
        if 0 < options.standing < first < options.least and wager.goes_by_intent:
            is_raise, why = True, f"{why} Any attempt at a raise must be made up."
        elif 0 < options.standing < first < options.least:
            why += f" It adds {'at least' if is_raise else 'less than'} half of a full raise."
        yield wager.taken_as(max(first, options.least) if is_raise else 0, silent, why)
        return
    reached = "up to"
    if options.standing:
        half = fmt(options.standing + options.full_raise // 2)
        short, reached = f"short of {half}", f"from {half} to"
        if wager.goes_by_intent:
            short, reached = "no more than a call", "more than a call, up to"
        yield wager.taken_as(0, f"{silent}, and the first motion was {short}", why)
    condition = f"{silent}, and the first motion was {reached} {fmt(options.least)}"
    yield wager.taken_as(options.least, condition, f"{why} A larger one would stand as it is.")


def out_of_turn(case: Case, action: Action, due: Options) -> Ruling:
    skipped = due.player
    what = f"{case.moment.text} when it is {skipped}'s turn."
    later = case.later_actions()
    behind = [case.moment, *takewhile(lambda moment: moment.player != skipped, later)]
    outcomes = [_backed_up(case, action, due)]
    if case.book.outweighs_a_skipped_turn(behind):
        outcomes[0] = outcomes[0]._replace(condition=f"If {skipped} had no fair chance to object")
        outcomes += _turn_lost(case, skipped, behind)
    too_late = "That holds only during the round. Here play has moved on, so the action stands."
    return case.ruling("Action out of turn", what, outcomes, too_late)


def _backed_up(case: Case, action: Action, due: Options) -> RulingOutcome:
    name, retake = action.actor, case.retake()
    rest = retake.carry_on(case.later_actions(), until=name)
    opening, now = f"Play goes back to {due.player}.", retake.due
    if now is None or now.player != name:
        return retake.outcome("", f"{opening} {_terms(case, action)}")
    if action.verb == "fold" or now.standing == due.standing:
        why = "A fold always binds" if action.verb == "fold" else "The bet has not changed since"
        retake.repeat(case.moment)
        retake.carry_on(rest[1:] if rest and rest[0].player == name else rest)
        text = f"{opening} {why}, so {name}'s {action.verb} stands."
        return retake.outcome("", text)
    text = f"{opening} The bet has changed since, so {_release(case, action)}."
    if _loses_the_raise(case, action) and not (rest and _is_passive(rest[0])):
        return retake.outcome("", text, may_raise=False)
    retake.carry_on(rest)
    return retake.outcome("", text)


def _terms(case: Case, action: Action) -> str:
    """What will become of the early action when its turn comes."""
    if action.verb == "fold":
        return f"{action.actor}'s fold binds, whatever the others do."
    return (
        f"{action.actor}'s {action.verb} stands unless someone bets or raises first. "
        f"If someone does, {_release(case, action)}."
    )


def _release(case: Case, action: Action) -> str:
    back = "takes the chips back and " * bool(case.moment.added)
    choice = "only call or fold" if _loses_the_raise(case, action) else "call, raise or fold"
    return f"{action.actor} {back}may {choice}"


def _loses_the_raise(case: Case, action: Action) -> bool:
    book = case.book
    verbs = book.forfeits_the_raise_heads_up if case.is_heads_up() else book.forfeits_the_raise
    return action.verb in verbs


def _is_passive(moment: Moment) -> bool:
    return isinstance(moment.event, Action) and moment.event.verb in ("fold", "call")


def _turn_lost(case: Case, skipped: str, behind: Sequence[Moment]) -> Iterator[RulingOutcome]:
    silent = f"If {skipped} let {len(behind)} players act without a word"
    passive = Pending(skipped, f"It is {skipped}'s turn. {skipped} may not bet or raise.")
    yield RulingOutcome(
        f"{silent}, and the floor keeps the hand alive", "Their actions stand.", passive
    )
    retake = case.retake()
    while (due := retake.due) and due.player != case.moment.player:
        retake.fold()
    retake.carry_on(behind)
    text = "Their actions stand, and whoever was skipped has folded."
    yield retake.outcome(f"{silent}, and the floor kills the hand", text)
