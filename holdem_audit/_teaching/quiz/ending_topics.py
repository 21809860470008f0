"""Questions on the end of a hand: side pots, the rake, who wins, and how a pot is split."""

from collections.abc import Iterator

from holdem_audit._teaching.calculator import Percentage
from holdem_audit._teaching.ending import Ending, win_with_reasons, with_article
from holdem_audit._teaching.quiz.questions import (
    EASY,
    HARD,
    MEDIUM,
    Question,
    QuestionPart,
    Scene,
    SoundHand,
    question_about,
)
from holdem_audit._teaching.showdown import best_hand, misreadings
from holdem_audit._teaching.story import Story
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import ONE
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, Action
from holdem_audit._values.frozen import replace
from holdem_audit._values.rake_terms import percentage
from holdem_audit._values.variants import GAME_TITLES
from holdem_audit._values.wording import listed

_CROWDED_SHOWDOWN = 4  # hands
_RAKE_PERCENTS = (4, 5, 5, 10)
_CAPS_IN_BIG_BLINDS = (2, 3, 5)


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
    question = question_about(story, end, level, parts, working)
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
    question = question_about(story, _after_last_wager(story), level, parts, working, terms)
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
    question = question_about(story, _after_last_wager(story), level, parts, working, terms)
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
