"""What cards are worth. Which of a player's cards may play is for the variant to say.

Sets of ranks are bit masks, with the deuce as the lowest bit, or in a low the ace.
"""

# Compiled by mypyc.

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import Final, NamedTuple, TypeAlias

from holdem_audit._values.cards import DECK, NO_SUIT, RANKS, SUITS, Card, Cards, rank_name


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class HandValue(NamedTuple):
    """A hand's class and the ranks that name it: two pair is (higher, lower), a straight (top,)."""

    category: Category
    ranks: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self == (Category.STRAIGHT_FLUSH, ("A",)):
            return "a royal flush"
        bare, full = _WORDING[self.category]
        if len(self.ranks) < full.count("{}"):
            return bare
        plural = self.category not in _NAMED_BY_TOP_CARD
        return full.format(*(rank_name(rank, plural) for rank in self.ranks))


class LowValue(NamedTuple):
    """The ranks of a low, highest first, or as many as some words give. None at all: no low."""

    ranks: tuple[str, ...] = ()

    def __str__(self) -> str:
        if len(self.ranks) == 1:
            return f"a low, {rank_name(self.ranks[0])} high"
        return f"a low of {'-'.join(self.ranks)}" if self.ranks else "no low"


Claim: TypeAlias = HandValue | LowValue  # what some words say that a hand is
NOT_UNDERSTOOD = HandValue(Category.HIGH_CARD, ("?",))  # words that name no hand we know
_NAMED_BY_TOP_CARD = (
    Category.HIGH_CARD,
    Category.STRAIGHT,
    Category.FLUSH,
    Category.STRAIGHT_FLUSH,
)
_WORDING = {
    Category.HIGH_CARD: ("high card", "high card {}"),
    Category.PAIR: ("a pair", "a pair of {}"),
    Category.TWO_PAIR: ("two pair", "two pair, {} and {}"),
    Category.THREE_OF_A_KIND: ("three of a kind", "three of a kind, {}"),
    Category.STRAIGHT: ("a straight", "a straight, {} high"),
    Category.FLUSH: ("a flush", "a flush, {} high"),
    Category.FULL_HOUSE: ("a full house", "a full house, {} full of {}"),
    Category.FOUR_OF_A_KIND: ("four of a kind", "four of a kind, {}"),
    Category.STRAIGHT_FLUSH: ("a straight flush", "a straight flush, {} high"),
}
_WIDTH: Final = len(RANKS)
_ALL_RANKS: Final = (1 << _WIDTH) - 1
_BITS: Final = {card: 1 << (SUITS.index(card[1]) * _WIDTH + RANKS.index(card[0])) for card in DECK}


def strength(cards: Sequence[Card]) -> int:
    """The worth of the best five of up to seven distinct cards. Higher wins; equal ties.

    Cards without suits count for their ranks alone.
    """
    held = 0
    for card in cards:
        if (bit := _BITS.get(card)) is None:
            return _without_suits(cards)
        held |= bit
    clubs, diamonds = held & _ALL_RANKS, held >> _WIDTH & _ALL_RANKS
    hearts, spades = held >> 2 * _WIDTH & _ALL_RANKS, held >> 3 * _WIDTH
    # Seven cards cannot hold both a flush and a full house or four of a kind.
    for suit in (clubs, diamonds, hearts, spades):
        if suit.bit_count() >= 5:
            return _flush(suit)
    ranks = clubs | diamonds | hearts | spades
    pairs = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    threes = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if four := clubs & diamonds & hearts & spades:
        return _worth(Category.FOUR_OF_A_KIND, four, _highest(ranks ^ four, 1))
    three = _highest(threes, 1)
    if three and pairs != three:
        return _worth(Category.FULL_HOUSE, three, _highest(pairs ^ three, 1))
    if top := _top_of_straight(ranks):
        return _worth(Category.STRAIGHT, top, 0)
    if three:
        return _worth(Category.THREE_OF_A_KIND, three, _highest(ranks ^ three, 2))
    if pairs.bit_count() > 1:
        two = _highest(pairs, 2)
        return _worth(Category.TWO_PAIR, two, _highest(ranks ^ two, 1))
    if pairs:
        return _worth(Category.PAIR, pairs, _highest(ranks ^ pairs, 3))
    return _worth(Category.HIGH_CARD, _highest(ranks, 5), 0)


def _without_suits(cards: Sequence[Card]) -> int:
    flushes = [flush_strength([card for card in cards if card[1] == suit]) for suit in SUITS]
    return max(strength(_spread(cards)), *flushes)


def _spread(cards: Sequence[Card]) -> list[Card]:
    """The same ranks, given the suits in turn, which makes no flush."""
    return [card[0] + SUITS[place % len(SUITS)] for place, card in enumerate(sorted(cards))]


def flush_strength(cards: Sequence[Card]) -> int:
    """What these cards are worth as a flush if they are all of one suit: 0 if they are too few."""
    ranks = sum({1 << RANKS.index(card[0]) for card in cards})
    return _flush(ranks) if ranks.bit_count() >= 5 else 0


def _flush(ranks: int) -> int:
    if top := _top_of_straight(ranks):
        return _worth(Category.STRAIGHT_FLUSH, top, 0)
    return _worth(Category.FLUSH, _highest(ranks, 5), 0)


def _worth(category: int, deciding: int, kickers: int) -> int:
    return (category << _WIDTH | deciding) << _WIDTH | kickers


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _top_of_straight(ranks: int) -> int:
    ladder = ranks << 1 | ranks >> _WIDTH - 1  # the ace also lies below the deuce
    lowest = ladder & ladder >> 1 & ladder >> 2 & ladder >> 3 & ladder >> 4
    return _highest(lowest, 1) << 3


def two_and_three(hole: Cards, board: Cards) -> list[Cards]:
    """Each way to take two hole cards and three of the board, or all that there are."""
    threes = list(combinations(board, min(3, len(board))))
    return [two + three for two in combinations(hole, min(2, len(hole))) for three in threes]


# Five ranks, repeats included, are known by the sum of these. There are 6,175 such sums.
_WEIGHTS: Final = {rank: 5**place for place, rank in enumerate(RANKS)}
_UNSUITED: Final[dict[int, int]] = {}


def best_of_two_and_three(hole: Cards, board: Cards) -> int:
    """The best strength among `two_and_three`, found by ranks first and then by the one suit."""
    if len(hole) < 2 or len(board) < 3:
        return max([strength(cards) for cards in two_and_three(hole, board)])
    twos = {a + b for a, b in combinations([_WEIGHTS[card[0]] for card in hole], 2)}
    threes = {a + b + c for a, b, c in combinations([_WEIGHTS[card[0]] for card in board], 3)}
    best = max(
        [_UNSUITED.get(two + three) or _unsuited(two + three) for two in twos for three in threes]
    )
    suits = "".join(board)[1::2]
    for suit in SUITS:
        if suits.count(suit) >= 3:
            own = tuple([card for card in hole if card[1] == suit])
            if len(own) >= 2:
                for five in two_and_three(own, tuple([card for card in board if card[1] == suit])):
                    best = max(best, strength(five))
    return best


def _unsuited(key: int) -> int:
    cards = [rank + NO_SUIT for rank, weight in _WEIGHTS.items() for _ in range(key // weight % 5)]
    worth = _UNSUITED[key] = strength(_spread(cards))
    return worth


LOW_RANKS: Final = "A2345678"
_LOW_BITS: Final = {rank: 1 << place for place, rank in enumerate(LOW_RANKS)}
_NO_LOW: Final = 1 << len(LOW_RANKS)


def low_of_two_and_three(hole: Cards, board: Cards) -> int:
    """The worth of the best five different ranks of eight or less. Higher wins; 0 is no low."""
    on_board = {_LOW_BITS[card[0]] for card in board if card[0] in _LOW_BITS}
    if len(on_board) < 3:
        return 0
    own = {_LOW_BITS[card[0]] for card in hole if card[0] in _LOW_BITS}
    threes = [a | b | c for a, b, c in combinations(on_board, 3)]
    lows = [
        a | b | three for a, b in combinations(own, 2) for three in threes if not (a | b) & three
    ]
    return _NO_LOW - min(lows, default=_NO_LOW)


def low_value_of(worth: int) -> LowValue:
    held = _NO_LOW - worth
    return LowValue(tuple([rank for rank in LOW_RANKS[::-1] if held & _LOW_BITS[rank]]))


def best_five(cards: Sequence[Card]) -> Cards:
    """The five cards that play, in the order in which they decide: sets, then kickers."""
    worth = strength(cards)
    five = next(f for f in combinations(cards, min(5, len(cards))) if strength(f) == worth)
    ranks = "".join(five)[::2]
    ordered = sorted(
        five, key=lambda card: (ranks.count(card[0]), RANKS.index(card[0]), card), reverse=True
    )
    if "".join(ordered)[::2] == "A5432":
        ordered.append(ordered.pop(0))
    return tuple(ordered)


class RankedHand(NamedTuple):
    five: Cards
    value: HandValue
    strength: int


def ranked(cards: Sequence[Card]) -> RankedHand:
    worth = strength(cards)
    return RankedHand(best_five(cards), value_of(worth), worth)


def hand_value(cards: Sequence[Card]) -> HandValue:
    """Name the best hand in two to seven distinct cards."""
    return value_of(strength(cards))


@cache
def value_of(worth: int) -> HandValue:
    category = Category(worth >> 2 * _WIDTH)
    named = _ranks_in(worth >> _WIDTH & _ALL_RANKS)
    if category == Category.FULL_HOUSE:
        named += _ranks_in(worth & _ALL_RANKS)
    return HandValue(category, named[:1] if category in _NAMED_BY_TOP_CARD else named)


def _ranks_in(ranks: int) -> tuple[str, ...]:
    return tuple([RANKS[place] for place in reversed(range(_WIDTH)) if ranks >> place & 1])
