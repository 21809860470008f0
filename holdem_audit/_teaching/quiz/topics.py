"""The questions that each topic draws from a hand."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from holdem_audit._pipeline.hands import audit_record
from holdem_audit._replay.playback import Playback
from holdem_audit._teaching.calculator import Percentage
from holdem_audit._teaching.decisions import Decision, may_raise
from holdem_audit._teaching.ending import Ending, win_with_reasons, with_article
from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.quiz.questions import (
    EASY,
    HARD,
    MEDIUM,
    Question,
    QuestionPart,
    Scene,
)
from holdem_audit._teaching.quiz.random_hands import Tendencies, append, play_on
from holdem_audit._teaching.retake import rewound
from holdem_audit._teaching.rule_books import BOOKS
from holdem_audit._teaching.rulings import with_rulings
from holdem_audit._teaching.showdown import best_hand, misreadings
from holdem_audit._teaching.story import Story, story_of, with_moments
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    FLOP,
    PREFLOP,
    STREET_NAMES,
    TURN,
    Action,
    Board,
    Incident,
    Post,
)
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.rake_terms import percentage
from holdem_audit._values.variants import GAME_TITLES
from holdem_audit._values.wording import listed

_CAP_LIFTED = {
    "kept": "",
    "kept-until-last-two": ", unless only two players are dealt in",
    "lifted": ", unless only two players have chips to bet",
}
_CROWDED_SHOWDOWN = 4  # hands
_RAKE_PERCENTS = (4, 5, 5, 10)
_CAPS_IN_BIG_BLINDS = (2, 3, 5)
# The faults that show in the betting alone, as a question prints it.
_FAULT_LEVELS = {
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


class SoundHand(NamedTuple):
    """A hand with no fault, to draw questions from."""

    playback: Playback
    story: Story
    random: Random

    def turns(self) -> Iterator[tuple[int, Decision]]:
        moments = self.story.moments
        for index, moment in enumerate(moments):
            if moment.options:
                yield index, Decision(self.playback, moments[:index], moment.options)


def _question_about(
    story: Story,
    upto: int,
    level: int,
    parts: Sequence[QuestionPart],
    working: Sequence[str],
    *terms: str,
) -> Question:
    """A question on the table as it stands before the moment at index `upto`."""
    seats = []
    for name in story.seating:
        seat = story.moments[0].seats[name]
        stack = "" if seat.stack is None else f" {fmt(seat.stack)}"
        seats.append(f"{name}{stack}{' (button)' * ('button' in story.positions[name])}")
    return Question(
        level,
        (f"{story.game}.", f"Stacks, clockwise: {', '.join(seats)}.", *terms),
        tuple(moment.text for moment in story.moments[:upto] if _is_play(moment)),
        parts[0].prompt,
        tuple(parts),
        tuple(filter(None, working)),
        Scene(story.moments[upto - 1], story.positions, story.big_blind),
    )


def _is_play(moment: Moment) -> bool:
    return isinstance(moment.event, Post | Action | Board)


# The betting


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
        yield _question_about(story, index, level, [part], working).with_pot_hidden()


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
        yield _question_about(hand.story, index, level, [part], [turn.minimum()])


def pot_limit_maximum(hand: SoundHand) -> Iterator[Question]:
    for index, turn in hand.turns():
        options = turn.options
        by_the_pot = options.most == options.standing + options.pot_after_call
        if options.structure != "pot limit" or not (options.standing and by_the_pot):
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
        yield _question_about(hand.story, index, level, [part], [turn.maximum()])


def fixed_limit(hand: SoundHand) -> Iterator[Question]:
    house = hand.playback.house
    cap = f"A round is capped at {house.limit_cap} bets{_CAP_LIFTED[house.limit_cap_heads_up]}."
    terms = "No round is capped." if house.limit_cap == "none" else cap
    for index, turn in hand.turns():
        options = turn.options
        if options.structure != "fixed limit" or not options.answerable or not options.standing:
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
        yield _question_about(hand.story, index, level, [part], [working], terms)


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
        yield _question_about(hand.story, index, level, [part], [reason])


def raising_the_pot(hand: SoundHand) -> Iterator[Question]:
    if hand.story.variant.plays_exactly_two:
        yield from pot_limit_maximum(hand)


def odds_of_a_call(hand: SoundHand) -> Iterator[Question]:
    for index, turn in hand.turns():
        odds, event = turn.pot_odds(), hand.story.moments[index].event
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
        question = _question_about(hand.story, index, level, parts, working)
        yield question._replace(asks=asks).with_pot_hidden()


# The end of a hand


def side_pots(hand: SoundHand) -> Iterator[Question]:
    story, playback = hand.story, hand.playback
    ending, seats = story.ending, story.moments[-1].seats
    if ending is None or playback.claims.promotions or len(ending.pots) < 2:
        return
    pots = ending.pots
    folded_chips = any(p.folded_on is not None and p.wagered for p in playback.players)
    level = MEDIUM if folded_chips or playback.sizes.ante or len(pots) > 2 else EASY
    if folded_chips and playback.sizes.ante and len(pots) > 2:
        level = HARD
    parts = [QuestionPart("How many pots are there?", ONE * len(pots))]
    working = [ending.uncalled_reason, *ending.notes]
    rake = " before the rake" * bool(ending.taken)
    for pot in pots:
        name = with_article(pot.name)
        parts.append(QuestionPart(f"How much is in {name}{rake}?", pot.amount.computed))
        parts.append(QuestionPart(f"Who may win {name}?", pot.eligible))
        working += [
            pot.reason,
            f"{pot.name.capitalize()}: {pot.working}, for {listed(pot.eligible)}.",
        ]
    owner, back = ending.uncalled or ("", 0)
    parts.append(QuestionPart("How much goes back uncalled?", back))
    if owner in seats:
        parts.append(QuestionPart("To whom does it go back?", (owner,)))
    asks = f"How many pots are there, how large is each{rake}, who may win it, and what goes back?"
    end = max(index for index, m in enumerate(story.moments, 1) if m.added or m.options)
    question = _question_about(story, end, level, parts, working)
    yield question._replace(asks=asks).with_pot_hidden()


def who_wins(hand: SoundHand) -> Iterator[Question]:
    ending = hand.story.ending
    if ending is None or len(hand.playback.boards) > 1 or hand.story.variant.plays_exactly_two:
        return
    win = next(iter(ending.pots[0].wins), None)
    if win is None or win.comparison is None or any(len(h.cards) < 2 for h in ending.holdings):
        return
    by_rank = MEDIUM if len(ending.holdings) < _CROWDED_SHOWDOWN else HARD
    level = {"class": EASY, "rank": by_rank}.get(win.comparison.decided_by, HARD)
    part = QuestionPart("Who has the best hand? Name everyone who ties.", tuple(win.shares))
    yield _at_showdown(hand, ending, level, [part], [win.comparison.reason])


def rake(hand: SoundHand) -> Iterator[Question]:
    """On a made-up schedule, so that any finished hand will do."""
    playback, story, ending = hand.playback, hand.story, hand.story.ending
    if not (ending and ending.accounts and len(ending.pots) == 1 and story.big_blind):
        return
    if playback.street == PREFLOP:
        return  # many houses take nothing without a flop
    cap = story.big_blind * hand.random.choice(_CAPS_IN_BIG_BLINDS)
    schedule = Percentage(ONE * hand.random.choice(_RAKE_PERCENTS), cap)
    pot, chip = ending.total.computed, playback.chip
    taken = schedule.of(pot, chip)
    is_exact = taken * 100 * ONE == pot * schedule.percent
    level = HARD if ending.uncalled else EASY if is_exact else MEDIUM
    if level == HARD and taken == cap:
        return  # the cap would hide a mistake about the uncalled bet
    parts = [
        QuestionPart("Nobody bets again. How much is the rake?", taken),
        QuestionPart("How much is left to win?", pot - taken),
    ]
    working = [
        ending.uncalled_reason,
        f"The pot is {ending.pots[0].working}.",
        f"{schedule.working(pot, chip)}.",
        f"That leaves {fmt(pot)} - {fmt(taken)} = {fmt(pot - taken)}.",
    ]
    terms = (
        f"Suppose that the house takes {percentage(schedule.percent)} of the pot, rounded down "
        f"to a multiple of {fmt(chip)}, and at most {fmt(cap)}."
    )
    question = _question_about(story, _after_last_wager(story), level, parts, working, terms)
    asks = "Nobody bets again. How much is the rake, and how much is left to win?"
    yield question._replace(asks=asks).with_pot_hidden()


def split_pots(hand: SoundHand) -> Iterator[Question]:
    """Only a split that leaves an odd chip is asked about."""
    playback, story, ending = hand.playback, hand.story, hand.story.ending
    if not (ending and ending.holdings and len(playback.boards) == 1) or ending.taken:
        return
    if story.variant.has_low:
        return  # the halves are a topic of their own
    wins = ending.wins()
    uneven = [win for _, win in wins if len(set(win.shares.values())) > 1]
    if not uneven or not all(win.shares and not win.house_chose for _, win in wins):
        return
    level = HARD if len(wins) > 1 else MEDIUM if len(uneven[0].shares) > 2 else EASY
    pots = "the pots" if len(wins) > 1 else "the pot"
    parts = [
        QuestionPart(f"How much does {name} win from {pots}?", ending.won_by(name))
        for name in story.seating
        if any(holding.player == name for holding in ending.holdings)
    ]
    working = [ending.uncalled_reason]
    for pot, win in wins:
        working += f"{pot.name.capitalize()}: {pot.working}.", win_with_reasons(pot, win)
    terms = f"The smallest chip is {fmt(playback.chip)}."
    question = _question_about(story, _after_last_wager(story), level, parts, working, terms)
    board = f"Nobody bets again, and the board is {pretty_cards(playback.boards[0])}"
    yield question._replace(
        play=(*question.play, board, *_shows(ending)),
        asks=f"How much does each player win from {pots}?",
        scene=_showdown_scene(story, ending),
    )


def _after_last_wager(story: Story) -> int:
    """Checks after it change nothing, and only make a question long."""
    return max(
        index
        for index, moment in enumerate(story.moments, 1)
        if moment.added or (isinstance(moment.event, Action) and moment.event.verb == "fold")
    )


def reading_a_hand(hand: SoundHand) -> Iterator[Question]:
    """Above the easy level, some loser would win if any five cards could play."""
    ending, variant = _omaha_showdown(hand), hand.story.variant
    if ending is None:
        return
    win, board = ending.pots[0].wins[0], hand.playback.boards[0]
    if win.comparison is None:
        return
    misread = list(misreadings(list(win.shares), ending.holdings, board, variant))
    if not misread and win.comparison.decided_by != "class":
        return
    best = "best high hand" if variant.has_low else "best hand"
    part = QuestionPart(f"Who has the {best}? Name everyone who ties.", tuple(win.shares))
    level = EASY if not misread else MEDIUM if len(ending.holdings) == 2 else HARD
    yield _at_showdown(hand, ending, level, [part], [win.comparison.reason, *misread])


def hi_lo_split(hand: SoundHand) -> Iterator[Question]:
    """Easy: nobody ties. Medium: a half is shared. Hard: there is a side pot too."""
    ending = _omaha_showdown(hand)
    if ending is None or ending.taken or not hand.story.variant.has_low:
        return
    wins = ending.wins()
    if not any(win.half for _, win in wins) or any(win.house_chose for _, win in wins):
        return
    is_shared = any(len(win.shares) > 1 for _, win in wins)
    names = [name for name in hand.story.seating if name in ending.pots[0].eligible]
    parts = [QuestionPart(f"How much does {name} win?", ending.won_by(name)) for name in names]
    pots = [
        f"{with_article(pot.name).capitalize()} is {fmt(pot.amount.computed)}, "
        f"for {listed(pot.eligible)}."
        for pot in ending.pots
    ]
    order = f"From the button's left: {', '.join(ending.pots[0].eligible)}."
    terms = [*pots, f"{order} The smallest chip is {fmt(hand.playback.chip)}."]
    working = [win_with_reasons(pot, win) for pot, win in wins]
    level = HARD if len(ending.pots) > 1 else MEDIUM if is_shared else EASY
    question = _at_showdown(hand, ending, level, parts, working, *terms, with_lows=True)
    yield question._replace(asks="How much does each player win?")


def _omaha_showdown(hand: SoundHand) -> Ending | None:
    """The ending, if there is one board, every hand is shown and every winner is known."""
    ending = hand.story.ending
    if not (ending and hand.story.variant.plays_exactly_two and len(hand.playback.boards) == 1):
        return None
    is_whole = len(ending.holdings) == len(ending.pots[0].eligible) > 1
    is_known = all(win.shares for _, win in ending.wins())
    return ending if is_whole and is_known else None


def _shows(ending: Ending) -> tuple[str, ...]:
    return tuple(f"{held.player} shows {pretty_cards(held.cards)}" for held in ending.holdings)


def _showdown_scene(story: Story, ending: Ending) -> Scene:
    last, tabled = story.moments[-1], {held.player: held.cards for held in ending.holdings}
    seats = {n: replace(seat, bet=0, cards=tabled.get(n, ())) for n, seat in last.seats.items()}
    return Scene(replace(last, seats=seats), story.positions, story.big_blind, shows_pot=False)


def _at_showdown(
    hand: SoundHand,
    ending: Ending,
    level: int,
    parts: list[QuestionPart],
    working: list[str],
    *terms: str,
    with_lows: bool = False,
) -> Question:
    """A question that gives the cards and leaves out the betting."""
    variant, board = hand.story.variant, hand.playback.boards[0]
    game = f"{GAME_TITLES[variant.name]}{', eight or better' * variant.has_low}. "
    setting = f"{game * variant.plays_exactly_two}The board is {pretty_cards(board)}."
    hands = [
        best_hand(held.player, best, held.cards, board, variant).sentence()
        for held in ending.holdings
        for best in ((held.best, held.low) if with_lows and held.low else (held.best,))
    ]
    scene = _showdown_scene(hand.story, ending)
    asks, play = parts[0].prompt, _shows(ending)
    return Question(level, (setting, *terms), play, asks, tuple(parts), (*hands, *working), scene)


# One mistake, put into a sound hand


def spot_the_error(hand: SoundHand) -> Iterator[Question]:
    """One question for each level at which the hand has room for a slip."""
    slips = [
        (at, *slip) for at, turn in hand.turns() for slip in _unlawful_actions(hand.story, at, turn)
    ]
    hand.random.shuffle(slips)
    for level in (EASY, MEDIUM, HARD):
        for index, rule, action in slips:
            if _FAULT_LEVELS[rule] == level:
                yield from _with_slip(hand, index, action)
                break


def recorded_error(faults: Sequence[Finding], story: Story) -> Iterator[Question]:
    """A hand's own fault, if it is a single one and in the betting."""
    if len(faults) == 1 and faults[0].rule in _FAULT_LEVELS:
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
    play_on(hand, playback.house, Tendencies(), playback.boards[0], random, random.randint(1, 5))
    audited = audit_record("quiz", hand, playback.house, keep_steps=True)
    changed = story_of(audited)
    if changed and all(found.line == line for found in audited.faults):
        yield from recorded_error(audited.faults, changed)


def _which_line(story: Story, fault: Finding) -> Iterator[Question]:
    ((_, index),) = with_moments(story, [fault])
    if index is None or not _is_play(story.moments[index]):
        return
    number = sum(map(_is_play, story.moments[: index + 1]))
    part = QuestionPart("Which is the first line to break a rule?", ONE * number)
    working = [f"Line {number}: {fault.message}.", *(f"Why: {n}." for n in fault.notes[:1])]
    question = _question_about(
        story, len(story.moments), _FAULT_LEVELS[fault.rule], [part], working
    )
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
        if turn.options.structure == "no limit"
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
    question = _question_about(story, index, slip.level, [part], working, book)
    return question._replace(play=(*question.play, *slip.words))
