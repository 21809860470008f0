"""Questions on the end of a hand: side pots, the rake, who wins, and how a pot is split."""

from collections.abc import Iterator

from holdem_audit._teaching.calculator import Percentage
from holdem_audit._teaching.ending import Ending, win_text, with_article
from holdem_audit._teaching.quiz.questions import (
    EASY,
    HARD,
    MEDIUM,
    Material,
    Question,
    QuestionPart,
    question_about,
)
from holdem_audit._teaching.showdown import from_the_hand, misreadings
from holdem_audit._teaching.story import Story
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import ONE
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, Action
from holdem_audit._values.rake_terms import percentage
from holdem_audit._values.variants import GAME_TITLES
from holdem_audit._values.wording import listed

_CROWDED_SHOWDOWN = 4  # hands
_RAKE_PERCENTS = (4, 5, 5, 10)
_CAPS_IN_BIG_BLINDS = (2, 3, 5)


def side_pots(hand: Material) -> Iterator[Question]:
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
    question = question_about(story, hand.end_of_betting(), level, parts, working)
    yield question._replace(asks=asks).with_pot_hidden()


def who_wins(hand: Material) -> Iterator[Question]:
    ending = hand.story.ending
    if ending is None or len(hand.playback.boards) > 1 or hand.story.variant.plays_exactly_two:
        return
    win = next(iter(ending.pots[0].wins), None)
    if win is None or win.verdict is None or any(len(h.cards) < 2 for h in ending.holdings):
        return
    working = [
        f"{holding.player} plays {pretty_cards(holding.best.five)}: {holding.best.value}."
        for holding in ending.holdings
    ]
    part = QuestionPart("Who has the best hand? Name everyone who ties.", tuple(win.shares))
    by_rank = MEDIUM if len(ending.holdings) < _CROWDED_SHOWDOWN else HARD
    yield Question(
        {"class": EASY, "rank": by_rank, "kicker": HARD, "tie": HARD}[win.verdict.decided_by],
        (f"The board is {pretty_cards(hand.playback.boards[0])}.",),
        tuple(f"{h.player} shows {pretty_cards(h.cards)}" for h in ending.holdings),
        part.prompt,
        (part,),
        (*working, win.verdict.reason),
        hand.showdown_scene(),
    )


def rake(hand: Material) -> Iterator[Question]:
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


def split_pots(hand: Material) -> Iterator[Question]:
    """Only a split that leaves an odd chip is asked about."""
    playback, story, ending = hand.playback, hand.story, hand.story.ending
    if not (ending and ending.holdings and len(playback.boards) == 1) or ending.taken:
        return
    if story.variant.has_low:
        return  # the halves are a topic of their own
    wins = [(pot, pot.wins[0]) for pot in ending.pots]
    uneven = [win for _, win in wins if len(set(win.shares.values())) > 1]
    if not uneven or not all(win.shares and not win.house_chose for _, win in wins):
        return
    level = HARD if len(wins) > 1 else MEDIUM if len(uneven[0].shares) > 2 else EASY
    totals = {name: sum(win.shares.get(name, 0) for _, win in wins) for name in story.seating}
    pots = "the pots" if len(wins) > 1 else "the pot"
    parts = [
        QuestionPart(f"How much does {name} win from {pots}?", totals[name])
        for name in story.seating
        if any(holding.player == name for holding in ending.holdings)
    ]
    working = [ending.uncalled_reason]
    for pot, win in wins:
        working.append(f"{pot.name.capitalize()}: {pot.working}.")
        working.append(" ".join([f"{win_text(pot, win)}.", *win.reasons]))
    terms = f"The smallest chip is {fmt(playback.chip)}."
    question = question_about(story, _after_last_wager(story), level, parts, working, terms)
    board = f"Nobody bets again, and the board is {pretty_cards(playback.boards[0])}"
    shows = (f"{held.player} shows {pretty_cards(held.cards)}" for held in ending.holdings)
    yield question._replace(
        play=(*question.play, board, *shows),
        asks=f"How much does each player win from {pots}?",
        scene=hand.showdown_scene(),
    )


def _after_last_wager(story: Story) -> int:
    """Checks after it change nothing, and only make a question long."""
    return max(
        index
        for index, moment in enumerate(story.moments, 1)
        if moment.added or (isinstance(moment.event, Action) and moment.event.verb == "fold")
    )


def reading_a_hand(hand: Material) -> Iterator[Question]:
    """Above the easy level, some loser would win if any five cards could play."""
    ending, variant = _showdown(hand), hand.story.variant
    if ending is None:
        return
    win, board = ending.pots[0].wins[0], hand.playback.boards[0]
    if win.verdict is None:
        return
    holdings = {held.player: held.cards for held in ending.holdings}
    hands = {held.player: held.best for held in ending.holdings}
    misread = list(misreadings(list(win.shares), holdings, hands, board, variant))
    if not misread and win.verdict.decided_by != "class":
        return
    best = "best high hand" if variant.has_low else "best hand"
    part = QuestionPart(f"Who has the {best}? Name everyone who ties.", tuple(win.shares))
    yield Question(
        EASY if not misread else MEDIUM if len(holdings) == 2 else HARD,
        (_setting(hand),),
        _shows(ending),
        part.prompt,
        (part,),
        (*_best_hands(hand, ending, with_lows=False), win.verdict.reason, *misread),
        hand.showdown_scene(),
    )


def hi_lo_split(hand: Material) -> Iterator[Question]:
    """Easy: nobody ties. Medium: a half is shared. Hard: there is a side pot too."""
    ending = _showdown(hand)
    if ending is None or ending.taken or not hand.story.variant.has_low:
        return
    wins = [(pot, win) for pot in ending.pots for win in pot.wins]
    if not any(win.half for _, win in wins) or any(win.house_chose for _, win in wins):
        return
    is_shared = any(len(win.shares) > 1 for _, win in wins)
    names = [name for name in hand.story.seating if name in ending.pots[0].eligible]
    parts = [
        QuestionPart(f"How much does {name} win?", sum(w.shares.get(name, 0) for _, w in wins))
        for name in names
    ]
    pots = [
        f"{with_article(pot.name).capitalize()} is {fmt(pot.amount.computed)}, "
        f"for {listed(pot.eligible)}."
        for pot in ending.pots
    ]
    order = f"From the button's left: {', '.join(ending.pots[0].eligible)}."
    working = [" ".join([f"{win_text(pot, win)}.", *win.reasons]) for pot, win in wins]
    yield Question(
        HARD if len(ending.pots) > 1 else MEDIUM if is_shared else EASY,
        (_setting(hand), *pots, f"{order} The smallest chip is {fmt(hand.playback.chip)}."),
        _shows(ending),
        "How much does each player win?",
        tuple(parts),
        (*_best_hands(hand, ending, with_lows=True), *working),
        hand.showdown_scene(),
    )


def _showdown(hand: Material) -> Ending | None:
    """Of Omaha on one board, with every hand shown and every winner known."""
    ending = hand.story.ending
    if not (ending and hand.story.variant.plays_exactly_two and len(hand.playback.boards) == 1):
        return None
    is_whole = len(ending.holdings) == len(ending.pots[0].eligible) > 1
    is_known = all(win.shares for pot in ending.pots for win in pot.wins)
    return ending if is_whole and is_known else None


def _setting(hand: Material) -> str:
    game = GAME_TITLES[hand.story.variant.name] + ", eight or better" * hand.story.variant.has_low
    return f"{game}. The board is {pretty_cards(hand.playback.boards[0])}."


def _shows(ending: Ending) -> tuple[str, ...]:
    return tuple(f"{held.player} shows {pretty_cards(held.cards)}" for held in ending.holdings)


def _best_hands(hand: Material, ending: Ending, with_lows: bool) -> Iterator[str]:
    for held in ending.holdings:
        for best in (held.best, held.low) if with_lows and held.low else (held.best,):
            own = from_the_hand(best.five, held.cards, hand.playback.boards[0], hand.story.variant)
            yield f"{held.player} plays {pretty_cards(best.five)}{own}: {best.value}."
