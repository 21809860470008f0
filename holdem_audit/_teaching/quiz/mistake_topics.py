"""Questions that put one mistake into a sound hand: spot the error, and give the ruling."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdem_audit._pipeline.hands import audit_record
from holdem_audit._teaching.decisions import Decision, may_raise
from holdem_audit._teaching.quiz.questions import (
    EASY,
    HARD,
    MEDIUM,
    Question,
    QuestionPart,
    SoundHand,
    is_play,
    question_about,
)
from holdem_audit._teaching.quiz.random_hands import Style, append, play_on
from holdem_audit._teaching.retake import rewound
from holdem_audit._teaching.rule_books import BOOKS
from holdem_audit._teaching.rulings import with_rulings
from holdem_audit._teaching.story import Story, story_of, with_moments
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Incident
from holdem_audit._values.finding import Finding

# The faults that show in the betting alone, as a question prints it.
_LEVELS = {
    "check-facing-bet": EASY,
    "out-of-turn": EASY,
    "bet-too-small": EASY,
    "inactive-player": EASY,
    "wrong-call-amount": MEDIUM,
    "raise-too-small": MEDIUM,
    "wrong-limit-size": MEDIUM,
    "over-stack": MEDIUM,
    "bet-too-large": HARD,
    "betting-not-reopened": HARD,
    "too-many-raises": HARD,
}
_DENOMINATIONS = tuple(ONE * chip for chip in (5, 25, 100, 500, 1000, 5000, 25000))


def spot_the_error(hand: SoundHand) -> Iterator[Question]:
    """One question for each level at which the hand has room for a slip."""
    slips = [
        (at, *slip) for at, turn in hand.turns() for slip in _unlawful_actions(hand.story, at, turn)
    ]
    hand.random.shuffle(slips)
    for level in (EASY, MEDIUM, HARD):
        for index, rule, action in slips:
            if _LEVELS[rule] == level:
                yield from _with_slip(hand, index, action)
                break


def recorded_error(faults: Sequence[Finding], story: Story) -> Iterator[Question]:
    """A hand's own fault, if it is a single one and in the betting."""
    if len(faults) == 1 and faults[0].rule in _LEVELS:
        yield from _which_line(story, faults[0])


def _unlawful_actions(story: Story, index: int, turn: Decision) -> Iterator[tuple[str, Action]]:
    options, name, playback = turn.options, turn.name, turn.playback
    step = playback.sizes.small_blind or playback.sizes.small_bet
    if options.to_call:
        yield "check-facing-bet", Action(0, name, "check")
        if turn.seat.bet and options.standing < (turn.seat.stack or 0):
            yield "wrong-call-amount", Action(0, name, "call", added=options.standing)
    for following in story.moments[index + 1 : index + 2]:
        event = following.event
        if isinstance(event, Action) and event.verb in ("fold", "check"):
            yield "out-of-turn", Action(0, event.player, event.verb)
    if options.barred in ("not reopened", "capped"):
        rule = "too-many-raises" if options.barred == "capped" else "betting-not-reopened"
        yield rule, Action(0, name, "raise", to=options.least)
    elif may_raise(options):
        if options.standing < options.least - step and options.least < turn.all_in_total:
            rule = "raise-too-small" if options.standing else "bet-too-small"
            yield rule, Action(0, name, "bet or raise", to=options.least - step)
        if options.standing and options.most + step < turn.all_in_total:
            yield "bet-too-large", Action(0, name, "raise", to=options.most + step)


def _with_slip(source: SoundHand, index: int, slip: Action) -> Iterator[Question]:
    playback, story, random = source
    hand = rewound(playback.hand, story.moments[:index])
    line = append(hand, slip)
    play_on(hand, playback.house, Style(), playback.boards[0], random, random.randint(1, 5))
    audited = audit_record("quiz", hand, playback.house, keep_steps=True)
    changed = story_of(audited)
    if changed and all(found.line == line for found in audited.faults):
        yield from recorded_error(audited.faults, changed)


def _which_line(story: Story, fault: Finding) -> Iterator[Question]:
    ((_, index),) = with_moments(story, [fault])
    if index is None or not is_play(story.moments[index]):
        return
    number = sum(map(is_play, story.moments[: index + 1]))
    part = QuestionPart("Which is the first line to break a rule?", ONE * number)
    working = [f"Line {number}: {fault.message}.", *(f"Why: {n}." for n in fault.notes[:1])]
    question = question_about(story, len(story.moments), _LEVELS[fault.rule], [part], working)
    yield question._replace(numbered=True)


class _Slip(NamedTuple):
    """A mistake to rule on, as a question words it and as the dealer is given it."""

    level: int
    words: tuple[str, ...]
    events: tuple[Action | Incident, ...]

    @property
    def kind(self) -> tuple[str, ...]:
        return tuple(e.verb if isinstance(e, Action) else e.kind for e in self.events)


def give_the_ruling(hand: SoundHand) -> Iterator[Question]:
    """One question for each level at which the hand has room for a slip with one ruling."""
    slips = [
        (index, turn, slip)
        for index, turn in hand.turns()
        if turn.structure == "no limit"
        for slip in (*_wagers(turn, hand), *_out_of_turn(turn))
    ]
    hand.random.shuffle(slips)
    # Each kind is as likely as another, however many turns have room for it.
    draws = {slip.kind: hand.random.random() for _, _, slip in slips}
    slips.sort(key=lambda placed: draws[placed[2].kind])
    for level in (EASY, MEDIUM, HARD):
        asked = (_ruling_question(hand, *placed) for placed in slips if placed[2].level == level)
        if question := next(filter(None, asked), None):
            yield question


def _wagers(turn: Decision, hand: SoundHand) -> Iterator[_Slip]:
    options, name = turn.options, turn.name
    step = turn.playback.sizes.small_blind or turn.playback.sizes.small_bet
    silent, spoken = Incident(0, name, "silent"), Incident(0, name, "spoken")

    def wager(to: Chips) -> Action:
        return Action(0, name, "raise" if options.standing else "bet", to=to)

    if options.barred == "not reopened" and options.least < turn.all_in_total:
        yield _Slip(HARD, (f"{name} raises to {fmt(options.least)}",), (wager(options.least),))
    if not may_raise(options) or turn.all_in_total <= 2 * options.least:
        return
    chip = next((chip for chip in _DENOMINATIONS if chip >= options.least), turn.all_in_total)
    if not options.bet and chip < turn.all_in_total:
        single = (wager(chip), Incident(0, name, "oversized chip"))
        words = f"throws in a single {fmt(chip)} chip"
        yield _Slip(EASY, (f"{name} says nothing, and {words}",), (*single, silent))
        if options.standing:
            yield _Slip(EASY, (f'{name} says "raise", and {words}',), (*single, spoken))
    if options.to_call > step and not options.bet:
        short = options.to_call - step
        words = f"{name} says nothing, and puts in {fmt(short)}"
        yield _Slip(MEDIUM, (words,), (Action(0, name, "call", added=short), silent))
    if not (too_small := range(options.standing + step, options.least, step)):
        return
    to = hand.random.choice(too_small)
    if not options.standing:
        yield _Slip(EASY, (f"{name} bets {fmt(to)}",), (wager(to),))
        return
    yield _Slip(MEDIUM, (f'{name} says "raise to {fmt(to)}"',), (wager(to), spoken))
    yield _Slip(MEDIUM, (f'{name} says "{fmt(to)}", and nothing else',), (wager(to), silent))
    total = 2 * options.least
    words = f"{name} says nothing, goes to {fmt(to)}, and reaches back to make it {fmt(total)}"
    yield _Slip(HARD, (words,), (wager(total), Incident(0, name, "string bet", to), silent))


def _out_of_turn(turn: Decision) -> Iterator[_Slip]:
    """The next player checks or bets early, and then the skipped one acts."""
    options, name, able = turn.options, turn.name, turn.before.able()
    if options.standing or not may_raise(options) or name == able[-1]:
        return
    early, size = able[able.index(name) + 1], options.least
    if min(turn.all_in_total, turn.before.seats[early].stack or 0) <= 6 * size:
        return
    checks = {who: (f"{who} checks", Action(0, who, "check")) for who in (name, early)}
    bets = {
        who: (f"{who} bets {fmt(to)}", Action(0, who, "bet", to=to))
        for who, to in ((early, 2 * size), (name, 3 * size))
    }
    for level, first, then in ((MEDIUM, bets, checks), (MEDIUM, bets, bets), (HARD, checks, bets)):
        words = (f"{first[early][0]} out of turn", then[name][0])
        yield _Slip(level, words, (first[early][1], then[name][1]))


def _ruling_question(source: SoundHand, index: int, turn: Decision, slip: _Slip) -> Question | None:
    playback, story, _ = source
    hand = rewound(playback.hand, story.moments[:index])
    for event in slip.events:
        append(hand, event)
    audited = audit_record("quiz", hand, playback.house, keep_steps=True)
    changed = story_of(audited)
    if changed is None or audited.playback is None:
        return None
    ruling = next(iter(with_rulings(changed, audited.playback).rulings), None)
    if ruling is None or len(ruling.outcomes) > 1 or (after := ruling.outcomes[0].next) is None:
        return None
    play, name = ruling.outcomes[0].play, slip.events[0].player
    if name == turn.name and play and isinstance(action := play[0], Action):
        total = action.to or turn.options.bet + turn.options.to_call
        part = QuestionPart(f"After the ruling, what is {name}'s total on this street?", total)
    elif after.options and after.player == name:
        prompt = f"What is the smallest total that {name} may raise to? Give 0 if there is none."
        part = QuestionPart(prompt, after.options.least * may_raise(after.options))
    elif after.player:
        part = QuestionPart("Who acts next, after the ruling?", (after.player,))
    else:
        return None
    book = f"Rule book: {BOOKS[playback.house.rule_book].title}."
    working = [*ruling.lines(), after.text]
    question = question_about(story, index, slip.level, [part], working, book)
    return question._replace(play=(*question.play, *slip.words))
