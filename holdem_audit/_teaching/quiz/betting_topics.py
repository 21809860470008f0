"""Questions on the betting: the pot so far, whose turn it is, the size of a raise, and pot odds."""

from collections.abc import Iterator

from holdem_audit._teaching.decisions import may_raise, pot_odds
from holdem_audit._teaching.quiz.questions import (
    EASY,
    HARD,
    MEDIUM,
    Question,
    QuestionPart,
    SoundHand,
    question_about,
)
from holdem_audit._values.chips import ONE
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import FLOP, PREFLOP, STREET_NAMES, TURN, Action, Board

_CAP_LIFTED = {
    "kept": "",
    "kept-until-last-two": ", unless only two players are dealt in",
    "lifted": ", unless only two players have chips to bet",
}


def running_pot(hand: SoundHand) -> Iterator[Question]:
    story = hand.story
    for index, moment in enumerate(story.moments):
        before = story.moments[index - 1]
        if not (
            isinstance(moment.event, Board) and before.options and moment.street > before.street
        ):
            continue
        bets = sorted(seat.bet for seat in before.seats.values())
        if bets[-1] != bets[-2] or hand.playback.claims.promotions:
            continue  # part of a bet goes back, which is a matter for the side-pot drills
        level = HARD if hand.playback.sizes.ante else EASY if before.street <= FLOP else MEDIUM
        working = [
            f"{STREET_NAMES[street].capitalize()}: {pot}."
            for street, pot in story.street_pots.items()
            if street <= before.street
        ]
        part = QuestionPart("How much is in the pot now?", before.pot)
        yield question_about(story, index, level, [part], working).with_pot_hidden()


def minimum_raise(hand: SoundHand) -> Iterator[Question]:
    for index, turn in hand.turns():
        options = turn.options
        full = options.least == options.standing + options.full_raise
        if not (turn.raises and full and may_raise(options)):
            continue
        level = HARD if turn.short_all_in() else MEDIUM if len(turn.raises) > 1 else EASY
        part = QuestionPart(
            f"What is the smallest total that {turn.name} may raise to?", options.least
        )
        yield question_about(hand.story, index, level, [part], [turn.minimum()])


def pot_limit_maximum(hand: SoundHand) -> Iterator[Question]:
    for index, turn in hand.turns():
        options = turn.options
        by_the_pot = options.most == options.standing + options.pot_after_call
        if turn.structure != "pot limit" or not (options.standing and by_the_pot):
            continue
        call = options.standing - turn.seat.bet
        if options.pot_after_call != turn.before.pot + call or not may_raise(options):
            continue  # houses differ on short blinds, and a drill should have one answer
        level = HARD if turn.seat.bet and turn.raises else MEDIUM
        if len(turn.actions) == len(turn.raises) == (turn.street != PREFLOP):
            level = EASY
        part = QuestionPart(
            f"What is the largest total that {turn.name} may raise to?", options.most
        )
        yield question_about(hand.story, index, level, [part], [turn.maximum()])


def fixed_limit(hand: SoundHand) -> Iterator[Question]:
    house = hand.playback.house
    cap = f"A round is capped at {house.limit_cap} bets{_CAP_LIFTED[house.limit_cap_heads_up]}."
    terms = "No round is capped." if house.limit_cap == "none" else cap
    for index, turn in hand.turns():
        options = turn.options
        if turn.structure != "fixed limit" or not options.answerable or not options.standing:
            continue
        if options.barred in ("capped", "not reopened"):
            to, working = 0, turn.right_to_raise()
        elif not options.barred and options.least == options.most < turn.all_in_total:
            to = options.least
            working = f"{turn.minimum()} The raise is from {fmt(options.standing)} to {fmt(to)}."
        else:
            continue  # the stack decides, or houses differ
        level = EASY if turn.street < TURN and len(turn.raises) < 2 else MEDIUM
        if options.barred or turn.short_all_in() or len(turn.raises) > 2:
            level = HARD
        part = QuestionPart(
            f"To what total may {turn.name} raise? Give 0 if no raise is allowed.", to
        )
        yield question_about(hand.story, index, level, [part], [working], terms)


def who_acts_next(hand: SoundHand) -> Iterator[Question]:
    playback = hand.playback
    for index, turn in hand.turns():
        reason, statuses = turn.order(), {seat.status for seat in turn.before.seats.values()}
        if not reason or (turn.actions and not turn.passed_over()):
            continue
        unusual = len(playback.players) == 2 or (playback.straddlers and turn.street == PREFLOP)
        level = MEDIUM if turn.passed_over() else EASY
        if unusual or (level == MEDIUM and "all-in" in statuses):
            level = HARD
        part = QuestionPart("Who acts next?", (turn.name,))
        yield question_about(hand.story, index, level, [part], [reason])


def raising_the_pot(hand: SoundHand) -> Iterator[Question]:
    if hand.story.variant.plays_exactly_two:
        yield from pot_limit_maximum(hand)


def odds_of_a_call(hand: SoundHand) -> Iterator[Question]:
    for index, turn in hand.turns():
        odds, event = pot_odds(turn.before, turn.options), hand.story.moments[index].event
        if not (odds and turn.raises and isinstance(event, Action) and event.verb != "raise"):
            continue
        simple = turn.street != PREFLOP and not turn.seat.bet and len(turn.raises) == 1
        level = HARD if odds.out_of_reach else EASY if simple else MEDIUM
        name = turn.name
        parts = [
            QuestionPart(f"How much does a call cost {name}?", odds.call),
            QuestionPart(f"How much can {name} win with it, the call itself aside?", odds.prize),
            QuestionPart(
                "How often must it win to break even, in whole percent?", ONE * odds.percent, "%"
            ),
        ]
        asks = (
            f"What does a call cost {name}, how much can it win, "
            "and how often must it win to break even?"
        )
        working = [turn.price(), odds.working()]
        question = question_about(hand.story, index, level, parts, working)
        yield question._replace(asks=asks).with_pot_hidden()
