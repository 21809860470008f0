"""What the floor decides when something goes wrong at a live table, and what happens next."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from holdem_audit._replay.playback import Options, Playback
from holdem_audit._replay.rules.cards import WRONG_CARD_COUNT
from holdem_audit._replay.rules.turns import OUT_OF_TURN, ROUND_NOT_CLOSED
from holdem_audit._replay.rules.wagers import (
    BET_TOO_LARGE,
    BET_TOO_SMALL,
    BETTING_NOT_REOPENED,
    RAISE_TOO_SMALL,
    TOO_MANY_RAISES,
    WRONG_ACTION_KIND,
    WRONG_CALL_AMOUNT,
    WRONG_LIMIT_SIZE,
)
from holdem_audit._teaching.decisions import Decision, Pending
from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.retake import Retake, Ruling, RulingOutcome
from holdem_audit._teaching.rule_books import BOOKS, Matter, RuleBook
from holdem_audit._teaching.story import Story, with_moments
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    FLOP,
    RIVER,
    STREET_NAMES,
    TURN,
    Action,
    Board,
    Incident,
    Show,
)
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace

_TYPED = "plain"
_UNDERSIZED = (BET_TOO_SMALL.name, RAISE_TOO_SMALL.name, WRONG_LIMIT_SIZE.name)
_STANDS = (
    "That holds only until the next card or the end of the hand. "
    "Here play has moved on, so the chips stand as they went in."
)


_MOVED_ON = "Here play has moved on, and the hand is followed as it is recorded."
_PLAYED_ON = "Here the hand was played on instead, so it stands."
_PLAYED_OUT = "That is too much action for a new deal, so the hand is played out."


class _Case(NamedTuple):
    """A moment that may call for a ruling, with the play before and after it."""

    playback: Playback
    moments: Sequence[Moment]
    at: int  # the index of the action or the card in question, or else of the incident

    @property
    def moment(self) -> Moment:
        return self.moments[self.at]

    @property
    def book(self) -> RuleBook:
        return BOOKS[self.playback.house.rule_book]

    def incident(self, *kinds: str) -> Incident | None:
        """A remark of one of these kinds that the record makes on this moment."""
        events = (moment.event for moment in self.moments[self.at + 1 :])
        added = takewhile(lambda event: isinstance(event, Incident), events)
        return next((e for e in added if isinstance(e, Incident) and e.kind in kinds), None)

    def later_actions(self) -> list[Moment]:
        """Those that follow in the same round."""
        after = self.moments[self.at + 1 :]
        return [m for m in takewhile(lambda m: not isinstance(m.event, Board), after) if m.options]

    def is_heads_up(self) -> bool:
        return _still_in(self.moments[self.at - 1]) == 2

    def is_too_late(self) -> bool:
        """A slip can be put right until another card is dealt or the hand is decided."""
        moved_on = any(isinstance(m.event, Board | Show) for m in self.moments[self.at + 1 :])
        return moved_on or bool(self.playback.claims.payouts) or _still_in(self.moments[-1]) < 2

    def retake(self) -> Retake:
        return Retake(self.playback, self.moments[: self.at])

    def struck_out(self, condition: str, text: str) -> RulingOutcome:
        """The outcome in which the round goes on as if this moment had not been."""
        retake = self.retake()
        retake.carry_on(self.later_actions())
        return retake.outcome(condition, text)

    def ruling(
        self, matter: Matter, what: str, outcomes: Sequence[RulingOutcome], too_late: str
    ) -> Ruling:
        if len(outcomes) == 1:
            outcomes = [outcomes[0]._replace(condition="")]
        ruling = Ruling(matter, self.at, what, self.book.source(matter), tuple(outcomes))
        if not self.is_too_late():
            return ruling
        past = tuple(outcome._replace(next=None, play=None) for outcome in outcomes)
        return ruling._replace(outcomes=past, too_late=too_late)


def _still_in(moment: Moment) -> int:
    """The replay's contenders will not do, since it takes a skipped player to have folded."""
    return sum(seat.status != "folded" for seat in moment.seats.values())


def with_rulings(story: Story, playback: Playback) -> Story:
    """An online hand that was played out gets none, since no floor could have been called."""
    if not playback.findings or not (playback.pending or playback.hand.site == _TYPED):
        return story
    rulings = []
    for ruling in _rulings(story, playback):
        rulings.append(ruling)
        # What follows a ruling that is still open is played again, so is not ruled on itself.
        if pending := _next_after(ruling):
            return replace(story, rulings=tuple(rulings), pending=pending, ending=None)
    return replace(story, rulings=tuple(rulings))


def _next_after(ruling: Ruling) -> Pending | None:
    ways = [(outcome.condition, outcome.next) for outcome in ruling.outcomes if outcome.next]
    if len(ways) < 2:
        return ways[0][1] if ways else None
    either = tuple(
        f"{condition}: {way.text} {' '.join(way.reasons[:1])}".strip() for condition, way in ways
    )
    return Pending(None, "That depends on what the record does not say.", either)


def _rulings(story: Story, playback: Playback) -> Iterator[Ruling]:
    found_at: dict[int | None, list[Finding]] = {}
    for found, at in with_moments(story, playback.findings):
        found_at.setdefault(at, []).append(found)
    for index in range(1, len(story.moments)):
        case, findings = _Case(playback, story.moments, index), found_at.get(index, [])
        event = case.moment.event
        if isinstance(event, Action):
            ruling = _on_action(case, event, findings)
        elif isinstance(event, Board):
            ruling = _on_card(case, event, findings)
        else:
            ruling = _on_incident(case, event) if isinstance(event, Incident) else None
        if ruling:
            yield ruling


def _on_action(case: _Case, action: Action, findings: list[Finding]) -> Ruling | None:
    if case.moment.options is None:
        return None
    if any(found.rule == OUT_OF_TURN.name and found.severity == "error" for found in findings):
        due = case.retake().due
        return _out_of_turn(case, action, due) if due else None
    wager = _Wager(case, case.moment.options)
    broken = {found.rule for found in findings}
    if case.moment.added and case.incident("oversized chip"):
        return _oversized_chip(wager)
    if broken & {BETTING_NOT_REOPENED.name, TOO_MANY_RAISES.name}:
        return _barred_raise(wager)
    if case.moment.added and (incident := case.incident("string bet")):
        return _string_bet(wager, incident.amount)
    if WRONG_ACTION_KIND.name in broken and action.verb == "call" and _is_told_as_a_raise(case):
        return _raise_below_the_bet(wager)
    if BET_TOO_LARGE.name in broken and wager.options.structure == "pot limit":
        return _over_bet(wager)
    short = {found.rule for found in findings if (found.recorded or 0) < (found.expected or 0)}
    if WRONG_CALL_AMOUNT.name in short:
        return _under_call(wager)
    return _under_raise(wager) if short.intersection(_UNDERSIZED) else None


def _is_told_as_a_raise(case: _Case) -> bool:
    recorded = case.moment.recorded[0]
    return isinstance(recorded, Action) and "raise" in recorded.verb and case.moment.added > 0


def _on_card(case: _Case, board: Board, findings: list[Finding]) -> Ruling | None:
    """Where play goes on from an unfinished round, a line left out is the likelier cause."""
    unfinished = any(found.rule == ROUND_NOT_CLOSED.name for found in findings)
    stops_here = case.at + 1 == len(case.moments) and not case.is_too_late()
    if case.incident("early card") or (unfinished and stops_here):
        return _early_card(case)
    miscounted = any(found.rule == WRONG_CARD_COUNT.name for found in findings)
    has_four = miscounted and case.moment.street == FLOP and len(board.cards) == 4
    return _four_card_flop(case) if has_four else None


def _on_incident(case: _Case, incident: Incident) -> Ruling | None:
    if incident.kind == "misdeal":
        return _misdeal(case)
    if incident.kind == "exposed card":
        return _exposed_card(case, incident.player)
    names_no_card = not isinstance(case.moments[case.at - 1].event, Board)
    return _early_card(case) if incident.kind == "early card" and names_no_card else None


# A player's mistakes


class _Wager:
    """The action in question, and the ways in which the floor may take it."""

    def __init__(self, case: _Case, options: Options) -> None:
        self.case = case
        self.options = options
        self.name = options.player
        self.total = options.bet + case.moment.added  # for the street, with all that went out
        said = case.incident("spoken", "silent")
        self.may_be_spoken = said is None or said.kind == "spoken"
        self.may_be_silent = said is None or said.kind == "silent"
        self.turn = Decision(case.playback, case.moments[: case.at], options)
        self.goes_by_intent = case.book.goes_by_intent and self.options.structure != "fixed limit"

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


def _under_raise(wager: _Wager) -> Ruling:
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


def _raise_below_the_bet(wager: _Wager) -> Ruling:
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


def _barred_raise(wager: _Wager) -> Ruling:
    what = f"{wager.name} raises to {fmt(wager.total)}. {wager.turn.right_to_raise()}"
    capped = wager.options.barred == "capped"
    matter: Matter = "Raise past the cap" if capped else "Raise not reopened"
    return wager.case.ruling(matter, what, [wager.taken_as(0)], _STANDS)


def _over_bet(wager: _Wager) -> Ruling:
    most = wager.options.most
    what = f"{wager.name} goes to {fmt(wager.total)}, and the pot allows {fmt(most)}."
    return wager.case.ruling("Over-bet", what, [wager.taken_as(most)], _STANDS)


def _under_call(wager: _Wager) -> Ruling:
    case, options, name = wager.case, wager.options, wager.name
    what = f"{name} puts in {fmt(case.moment.added)}, and a call is {fmt(options.to_call)}."
    if wager.may_be_silent or wager.goes_by_intent:
        outcomes = _short_call(wager, wager.may_be_spoken)
    else:
        outcomes = [wager.taken_as(0, why='The word "call" binds.')]
    too_late = f"Here play has moved on with {name} still in, so the rest of the call is owed."
    return case.ruling("Under-call", what, outcomes, too_late)


def _short_call(wager: _Wager, may_be_spoken: bool) -> list[RulingOutcome]:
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


def _misunderstood(wager: _Wager) -> RulingOutcome:
    return _taken_back(wager, f"If the floor finds that {wager.name} grossly mistook the amount")


def _taken_back(wager: _Wager, condition: str) -> RulingOutcome:
    text = f"Nobody has acted since, so {wager.name} may take the chips back and think again."
    return wager.case.retake().outcome(condition, text)


def _forfeited(wager: _Wager) -> RulingOutcome:
    case, name = wager.case, wager.name
    retake = case.retake()
    retake.fold()
    retake.forfeit(name, case.moment.added)
    retake.carry_on(case.later_actions())
    condition = f"If {name} said nothing, and the floor allows a fold"
    return retake.outcome(condition, f"The {fmt(case.moment.added)} stays in the pot.")


def _oversized_chip(wager: _Wager) -> Ruling:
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


def _string_bet(wager: _Wager, first: Chips | None) -> Ruling:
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


def _first_motion(wager: _Wager, first: Chips | None) -> Iterator[RulingOutcome]:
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


def _out_of_turn(case: _Case, action: Action, due: Options) -> Ruling:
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


def _backed_up(case: _Case, action: Action, due: Options) -> RulingOutcome:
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


def _terms(case: _Case, action: Action) -> str:
    """What will become of the early action when its turn comes."""
    if action.verb == "fold":
        return f"{action.actor}'s fold binds, whatever the others do."
    return (
        f"{action.actor}'s {action.verb} stands unless someone bets or raises first. "
        f"If someone does, {_release(case, action)}."
    )


def _release(case: _Case, action: Action) -> str:
    back = "takes the chips back and " * bool(case.moment.added)
    choice = "only call or fold" if _loses_the_raise(case, action) else "call, raise or fold"
    return f"{action.actor} {back}may {choice}"


def _loses_the_raise(case: _Case, action: Action) -> bool:
    book = case.book
    verbs = book.forfeits_the_raise_heads_up if case.is_heads_up() else book.forfeits_the_raise
    return action.verb in verbs


def _is_passive(moment: Moment) -> bool:
    return isinstance(moment.event, Action) and moment.event.verb in ("fold", "call")


def _turn_lost(case: _Case, skipped: str, behind: Sequence[Moment]) -> Iterator[RulingOutcome]:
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


# The dealer's mistakes


def _early_card(case: _Case) -> Ruling:
    street = min(case.moments[case.at - 1].street + 1, RIVER)
    name = STREET_NAMES[street]
    if due := case.retake().due:
        what = f"The {name} is dealt before {due.player} has acted."
        text = f"It does not play, and the betting is finished first. {_redeal(case, street)}"
    else:
        what = f"The {name} is said to be early, but the record leaves nobody to act."
        text = f"If someone had yet to act, it does not play. {_redeal(case, street)}"
    return case.ruling("Card dealt too early", what, [case.struck_out("", text)], _MOVED_ON)


def _redeal(case: _Case, street: int) -> str:
    if street == TURN and case.book.river_replaces_early_turn:
        return (
            "Then the dealer burns, and the card that would have been the river is the turn. "
            "For the river, the early card is shuffled back in, and none is burned."
        )
    return (
        f"Then it is shuffled back into the deck, and a new {STREET_NAMES[street]} is dealt. "
        "The burn card stays where it is, and no other is burned."
    )


def _four_card_flop(case: _Case) -> Ruling:
    text = (
        "All four are shuffled back into the deck, and a new flop is dealt with no other burn."
        if case.book.redeals_four_card_flop
        else "The four are mixed face down, and the floor draws one as the next burn card. "
        "The other three are the flop."
    )
    if case.later_actions():
        outcome = RulingOutcome("", f"{text} The floor decides whether the betting since stands.")
    else:
        outcome = case.retake().outcome("", text)
    return case.ruling("Four-card flop", "The flop has four cards.", [outcome], _MOVED_ON)


def _exposed_card(case: _Case, player: str | None) -> Ruling:
    if player:
        text = "The hand stays live and the card plays. Any penalty comes after the hand."
        what = f"{player} exposes a card."
        return case.ruling("Card exposed by a player", what, [RulingOutcome("", text)], "")
    what = f"The dealer exposes a hole card, which is noticed {_when(case)}."
    if case.book.bars_a_misdeal(_actions_so_far(case)):
        return case.ruling("Card exposed by the dealer", what, [RulingOutcome("", _PLAYED_OUT)], "")
    outcomes = [
        _new_deal(case, "If it is one of the first two cards dealt, or another is exposed too"),
        case.struck_out(
            "If it is any other single card",
            "It is replaced once the deal is finished, and becomes the first burn card.",
        ),
    ]
    return case.ruling("Card exposed by the dealer", what, outcomes, _PLAYED_ON)


def _misdeal(case: _Case) -> Ruling:
    what = f"A misdeal is noticed {_when(case)}."
    if not case.book.bars_a_misdeal(_actions_so_far(case)):
        return case.ruling("Misdeal", what, [_new_deal(case, "")], _PLAYED_ON)
    return case.ruling("Misdeal", what, [case.struck_out("", _PLAYED_OUT)], "")


def _actions_so_far(case: _Case) -> list[Moment]:
    return [moment for moment in case.moments[: case.at] if moment.options]


def _when(case: _Case) -> str:
    count = len(_actions_so_far(case))
    return {0: "before any action", 1: "after one action"}.get(count, f"after {count} actions")


def _new_deal(case: _Case, condition: str) -> RulingOutcome:
    past = case.moments[: case.at]
    posts = list(takewhile(lambda m: not (m.options or isinstance(m.event, Board)), past))
    first = Retake(case.playback, posts).next()
    text = "All bets go back, and the hand is dealt again with the same button and blinds."
    again = first._replace(text=f"The cards are dealt again. {first.text}")
    return RulingOutcome(condition, text, again)
