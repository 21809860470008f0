"""Direct answers to small questions: who wins, the least raise, and who may raise."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from holdem_audit._ledger.awards import best_hands
from holdem_audit._ledger.showdown import ShownHand, Upset, playing_cards, upsets
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.decisions import Decision, choices
from holdem_audit._teaching.ending import win_text
from holdem_audit._teaching.retake import Retake
from holdem_audit._teaching.showdown import (
    BestHand,
    best_hand,
    compare_hands,
    low_reason,
    misreadings,
    why_no_low,
)
from holdem_audit._teaching.story import Story, reading_notes
from holdem_audit._values.cards import (
    HIDDEN,
    NO_SUIT,
    SUITS,
    Cards,
    lacks_suits,
    pretty_cards,
    rank_name,
)
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import BOARD_SIZES, FLOP, WHOLE_BOARD, Action, Board, Dealt, Show
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, TypedQuestion
from holdem_audit._values.ranking import RankedHand
from holdem_audit._values.variants import HOLDEM, OMAHA, RankedLow, Variant
from holdem_audit._values.wording import listed

IN_WORDS = {2: "two", 4: "four", 5: "five", 6: "six"}


class NoAnswer(ValueError):
    """What is given does not settle the question. The message says what is needed."""


class Answer(NamedTuple):
    text: str
    reasons: tuple[str, ...]
    hands: tuple[BestHand, ...] = ()  # the best first

    def lines(self) -> list[str]:
        return [*(hand.sentence() for hand in self.hands), *self.reasons]


def who_wins(
    board: Cards,
    holdings: Mapping[str, Cards],
    most_on_flop: int | None = None,
    offsuit: Collection[str] = (),
    variant: Variant = HOLDEM,
) -> Answer:
    """For cards alone, which no ledger has ranked."""
    _check_cards(board, holdings, variant)
    shown = [
        ShownHand(name, 0, cards, variant.best(cards, board), variant.best_low(cards, board))
        for name, cards in holdings.items()
    ]
    return _at_showdown(board, shown, most_on_flop, offsuit, variant)


def _at_showdown(
    board: Cards,
    shown: Sequence[ShownHand],
    most_on_flop: int | None,
    offsuit: Collection[str],
    variant: Variant,
) -> Answer:
    holdings = {held.player: held.cards for held in shown}
    best = {held.player: held.best for held in shown}
    lows = {held.player: held.low for held in shown if held.low}
    winners, half = _winners(best), "high" * bool(lows)
    is_over = len(board) == WHOLE_BOARD
    text = _result(winners, is_over, half)
    reasons = [found.reason] if (found := compare_hands(winners, best, board, variant)) else []
    reasons += misreadings(winners, shown, board, variant)
    if others := list(upsets(board, holdings, most_on_flop, offsuit, variant)):
        text += ", unless suits that are not given make a flush"
        reasons += _what_suits_would_change(others, is_over, half)
    elif any(map(lacks_suits, (board, *holdings.values()))):
        reasons.append("No suits could change that.")
    if lows:
        text += f"; {_result(_winners(lows), is_over, 'low')}"
        reasons.append(low_reason(_winners(lows), lows))
    elif variant.has_low:
        reasons.append(why_no_low(board) + ("." if is_over else " so far."))
    if not is_over:
        reasons.append("The board is not complete, so nobody has won yet.")
    return Answer(f"{text}.", tuple(reasons), tuple(_best_hands(shown, board, variant)))


def _best_hands(shown: Sequence[ShownHand], board: Cards, variant: Variant) -> Iterator[BestHand]:
    """The highs from the best down, and then the lows."""
    for name, _, cards, best, _ in sorted(shown, key=lambda held: -held.best.strength):
        if not variant.plays_exactly_two:  # the board's card is shown where two would do
            best = best._replace(five=variant.best(board, cards).five)
        yield best_hand(name, best, cards, board, variant)
    lows = [(held, held.low) for held in shown if held.low]
    for held, low in sorted(lows, key=lambda pair: -pair[1].strength):
        yield best_hand(held.player, low, held.cards, board, variant)


def _winners(hands: Mapping[str, RankedHand | RankedLow]) -> tuple[str, ...]:
    return best_hands(list(hands), {name: hand.strength for name, hand in hands.items()})


def _check_cards(board: Cards, holdings: Mapping[str, Cards], variant: Variant) -> None:
    if not BOARD_SIZES[FLOP] <= len(board) <= WHOLE_BOARD or HIDDEN in board:
        raise NoAnswer("give the board: all five cards, or three or four to see who is ahead")
    if len(holdings) < 2:
        raise NoAnswer("give the cards of at least two players")
    for name, cards in holdings.items():
        if len(cards) != variant.hole_cards or HIDDEN in cards:
            is_omaha = len(cards) >= OMAHA.hole_cards and len(cards) != variant.hole_cards
            due = IN_WORDS[variant.hole_cards]
            raise NoAnswer(f"give exactly {due} cards for {name}{', or name the game' * is_omaha}")
    dealt = [*board, *(card for cards in holdings.values() for card in cards)]
    for card, count in Counter(dealt).items():
        if count > 1 and card[1] != NO_SUIT:
            raise NoAnswer(f"{pretty_cards([card])} is given twice")
    for rank, count in Counter(card[0] for card in dealt).items():
        if count > len(SUITS):
            raise NoAnswer(f"{count} {rank_name(rank, True)} are given, and a deck has four")


def _result(winners: tuple[str, ...], is_over: bool, half: str) -> str:
    if not is_over:
        stands = "are level" if len(winners) > 1 else "is ahead"
        return f"{listed(winners)} {stands}" + f" for the {half}" * bool(half)
    if len(winners) > 1:
        return f"{listed(winners)} split the {f'{half} half' if half else 'pot'}"
    return f"{winners[0]} wins" + f" the {half} half" * bool(half)


def _what_suits_would_change(others: list[Upset], is_over: bool, half: str) -> Iterator[str]:
    """Each other result once, with the fewest cards that would bring it about."""
    for winners in dict.fromkeys(upset.winners for upset in others):
        ways = [upset for upset in others if upset.winners == winners]
        way = min(
            ways, key=lambda upset: (len(upset.on_board + upset.in_hand), len(upset.on_board))
        )
        cards = f"the board's {pretty_cards(way.on_board)}"
        if way.in_hand:
            cards += f" and {way.player}'s {pretty_cards(way.in_hand)}"
        example = ", for example" * (len({upset.on_board + upset.in_hand for upset in ways}) > 1)
        yield (
            f"If {cards} are all of one suit{example}, and nobody has a better flush, "
            f"then {_result(winners, is_over, half)}."
        )


def least_raise(turn: Decision) -> Answer:
    options, name = turn.options, turn.name
    if refused := _no_raise(turn, "There is no raise"):
        return refused
    what = "raise is to" if options.standing else "bet is"
    reasons = [turn.minimum(), turn.maximum()]
    if options.least == turn.all_in_total:
        reasons.append(f"That puts {name} all-in, and an all-in may be less than a full raise.")
    return Answer(f"The least {what} {fmt(options.least)}.", tuple(filter(None, reasons)))


def right_to_raise(turn: Decision) -> Answer:
    options, name = turn.options, turn.name
    if refused := _no_raise(turn, "No"):
        return refused
    why = turn.right_to_raise()
    if options.faced is None:
        why = f"In this round {name} has yet to act, and so has every option."
    elif not why:
        why = f"There has been a full bet or raise since {name} acted, which reopens the betting."
    size = f"raise to {fmt(options.least)}" if options.standing else f"bet {fmt(options.least)}"
    more = " or more" * (options.most > options.least)
    return Answer(f"Yes: {name} may {size}{more}.", (why, turn.minimum()))


def _no_raise(turn: Decision, opening: str) -> Answer | None:
    options, name = turn.options, turn.name
    if options.barred == "no chips":
        why = f"A call takes all the chips that {name} has."
    elif options.barred:
        why = turn.right_to_raise()
    elif not options.answerable:
        why = "Everyone else is all-in, so nobody could answer a raise."
    else:
        return None
    return Answer(f"{opening}: {name} may only {choices(options, turn.before)}.", (why,))


def is_cards_alone(hand: Hand) -> bool:
    """Whether a typed hand is only a board and some holdings, with no betting."""
    is_dealt = all(isinstance(event, Board | Dealt | Show) for event in hand.events)
    return hand.site == "plain" and bool(hand.events) and is_dealt


def from_cards_alone(hand: Hand) -> Answer:
    """Raises `NoAnswer` if they are too few, or cannot be from one deck."""
    board = tuple(card for e in hand.events if isinstance(e, Board) for card in e.cards)
    holdings: dict[str, Cards] = {seat.player: () for seat in hand.seats}
    for event in hand.events:
        if isinstance(event, Dealt | Show):
            if holdings[event.player] not in ((), event.cards):
                raise NoAnswer(f"{event.player} is given two different hands")
            holdings[event.player] = event.cards
    answer = who_wins(board, holdings, hand.most_of_a_suit, hand.offsuit, hand.variant)
    return answer._replace(reasons=(*answer.reasons, *reading_notes(hand)))


def answers_to(question: TypedQuestion, playback: Playback, story: Story) -> tuple[Answer, ...]:
    """Empty where the hand does not settle which turn is meant, or how it ends."""
    if question.topic == "who wins":
        return tuple(_who_wins_each_pot(playback, story))
    answer = least_raise if question.topic == "least raise" else right_to_raise
    found = [(when, answer(turn)) for when, turn in _turns_meant(question, playback, story)]
    return tuple(said._replace(text=f"{said.text[:-1]}{when}.") for when, said in found)


def _who_wins_each_pot(playback: Playback, story: Story) -> Iterator[Answer]:
    ending, hand = story.ending, playback.hand
    if ending is None or story.pending or not ending.total.computed:
        return
    for pot, win in ending.wins():
        shown = [
            held._replace(cards=playing_cards(playback.by_name[held.player]))
            for held in ending.holdings
            if held.run == win.run and held.cards and held.player in pot.eligible
        ]
        if win.shares or len(shown) < max(2, len(pot.eligible)):
            yield Answer(f"{win_text(pot, win)}.", win.reasons)
            continue
        board = playback.boards[win.run]  # only suits are lacking
        answer = _at_showdown(board, shown, hand.most_of_a_suit, hand.offsuit, hand.variant)
        if len(ending.pots) > 1 or len(playback.boards) > 1:
            which = pot.title_of(replace(win, half=None))
            answer = answer._replace(text=f"{which}: {answer.text}")
        yield answer


def _turns_meant(
    question: TypedQuestion, playback: Playback, story: Story
) -> Iterator[tuple[str, Decision]]:
    """The last action if it is the raise in question, and otherwise a turn that is to come."""
    moments, name = story.moments, question.player
    acted = [at for at, moment in enumerate(moments) if moment.options]
    ruled = {ruling.moment for ruling in story.rulings}
    if acted and (options := moments[acted[-1]].options):
        last = moments[acted[-1]]
        raises = isinstance(last.event, Action) and last.event.verb in ("bet", "raise")
        in_question = name == last.player or (not name and acted[-1] in ruled)
        if raises and in_question:
            yield (
                f', at the point where "{last.text}"',
                Decision(playback, moments[: acted[-1]], options),
            )
            return
    if story.rulings or not isinstance(playback.pending, Options):
        return
    waiting = list(_turns_to_come(playback, story))
    if name:
        yield from (each for each in waiting if each[1].name == name)
    elif question.topic == "may raise":  # it is in doubt only for those who have acted
        yield from [each for each in waiting if each[1].options.faced is not None] or waiting[:1]
    else:
        yield waiting[0]


def _turns_to_come(playback: Playback, story: Story) -> Iterator[tuple[str, Decision]]:
    """The turns that are left in this round, if nobody raises."""
    retake = Retake(playback, story.moments)
    before: list[str] = []
    while turn := retake.decision():
        verb = "does" if len(before) == 1 else "do"
        yield f", if {listed(before)} {verb} not raise first" if before else "", turn
        before.append(turn.name)
        retake.wager(0)
