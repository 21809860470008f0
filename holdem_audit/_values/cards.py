"""Cards, written rank then suit (`Ah`, `Td`), and what five of them are worth."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, starmap
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from phevaluator._pheval import evaluate_5cards, evaluate_6cards, evaluate_7cards

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # lowest first, as in a draw for the button
HIDDEN: Card = "??"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_ORDER = {card: index for index, card in enumerate(DECK)}  # also phevaluator's numbering

SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_RANK_NAMES = dict(
    zip(
        RANKS,
        [
            "Two",
            "Three",
            "Four",
            "Five",
            "Six",
            "Seven",
            "Eight",
            "Nine",
            "Ten",
            "Jack",
            "Queen",
            "King",
            "Ace",
        ],
        strict=True,
    )
)
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤CDHS", "cdhs" * 3, "\ufe0f\ufe0e")
_WELL_WRITTEN = frozenset(DECK)
_EVALUATORS = {5: evaluate_5cards, 6: evaluate_6cards, 7: evaluate_7cards}


class CardError(ValueError):
    """The text is not a card."""


def parse_card(text: str) -> Card:
    """Read `Ah`, `10♦` or `aH`; `XX` and `??` are a card that was not seen."""
    if text in CARD_ORDER:
        return text
    if text.upper() in ("X", "XX", HIDDEN):
        return HIDDEN
    spelt = text.replace("10", "T")
    card = spelt[:1].upper() + spelt[1:].translate(_SUIT_LETTERS)
    if card not in CARD_ORDER:
        raise CardError(f"'{text[:20]}' is not a card")
    return card


def parse_cards(text: str) -> Cards:
    """Read cards that stand apart by spaces or commas."""
    cards = tuple(text.split())
    if _WELL_WRITTEN.issuperset(cards):
        return cards
    return tuple(map(parse_card, text.replace(",", " ").split()))


def pretty_cards(cards: Sequence[Card]) -> str:
    return " ".join(card if card == HIDDEN else card[0] + SUIT_SYMBOLS[card[1]] for card in cards)


def rank_name(rank: str, plural: bool = False) -> str:
    name = _RANK_NAMES[rank]
    return name + ("es" if name == "Six" else "s") if plural else name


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
_BY_COUNTS: dict[tuple[int, ...], Category] = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2, 1): Category.PAIR,
}
_values_by_strength: dict[int, HandValue] = {}  # at most 7,462 entries


def strength(cards: Sequence[Card]) -> int:
    """The worth of the best five of five to seven distinct cards. Higher wins; equal ties."""
    rank: int = _EVALUATORS[len(cards)](*itemgetter(*cards)(CARD_ORDER))
    return -rank


def best_five(cards: Sequence[Card]) -> Cards:
    """The five cards that play, in the order in which they decide: sets, then kickers."""
    five = cards
    if len(cards) > 5:
        choices = list(combinations(itemgetter(*cards)(CARD_ORDER), 5))
        places = list(starmap(evaluate_5cards, choices))  # 1 is the best
        five = itemgetter(*choices[places.index(min(places))])(DECK)
    ranks = "".join(five)[::2]
    ordered = sorted(five, key=lambda card: (ranks.count(card[0]), CARD_ORDER[card]), reverse=True)
    if "".join(ordered)[::2] == "A5432":
        ordered.append(ordered.pop(0))
    return tuple(ordered)


def hand_value(cards: Sequence[Card]) -> HandValue:
    """Name the best hand in two to seven distinct cards."""
    if len(cards) < 5:
        return _value_of(best_five(cards))
    worth = strength(cards)
    if worth not in _values_by_strength:
        _values_by_strength[worth] = _value_of(best_five(cards))
    return _values_by_strength[worth]


@lru_cache(maxsize=2**12)
def _value_of(five: Cards) -> HandValue:
    held = "".join(five)[::2]
    ranks = tuple(dict.fromkeys(held))
    counts = tuple(map(held.count, ranks))
    if counts[0] > 1:
        named = tuple(rank for rank, count in zip(ranks, counts, strict=True) if count > 1)
        return HandValue(_BY_COUNTS[(*counts, 1)[:2]], named)
    whole = len(five) == 5
    flush = whole and len({card[1] for card in five}) == 1
    straight = whole and "".join(reversed(ranks)) in "A" + RANKS
    if straight:
        return HandValue(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, ranks[:1])
    return HandValue(Category.FLUSH if flush else Category.HIGH_CARD, ranks[:1])
