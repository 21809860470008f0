"""Cards, written rank then suit (`Ah`, `Td`)."""

# Compiled by mypyc.

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"  # lowest first, as in a draw for the button
HIDDEN: Final[Card] = "??"
NO_SUIT: Final = "?"  # `K?` is a king whose suit is not given
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_ORDER = {card: index for index, card in enumerate(DECK)}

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
_IN_DECK: Final = {card: card for card in DECK}  # so that all hands share these 52 strings


class CardError(ValueError):
    """The text is not a card."""


@lru_cache(maxsize=2**8)
def parse_card(text: str) -> Card:
    """Read `Ah`, `10♦` or `aH`; `XX` and `??` are a card that was not seen."""
    if text.upper() in ("X", "XX", HIDDEN):
        return HIDDEN
    spelt = text.replace("10", "T")
    card = spelt[:1].upper() + spelt[1:].translate(_SUIT_LETTERS)
    if card not in CARD_ORDER:
        raise CardError(f"'{text[:20]}' is not a card")
    return card


def parse_cards(text: str) -> Cards:
    """Read cards that stand apart by spaces or commas."""
    return tuple([_IN_DECK.get(w) or parse_card(w) for w in text.replace(",", " ").split()])


@lru_cache(maxsize=2**12)  # enough for every pair of hole cards
def parse_typed_cards(text: str) -> Cards:
    """Read cards as a person gives them, which may stand together: `AhKh`."""
    bare = text.replace("\ufe0e", "").replace("\ufe0f", "")
    return tuple(map(parse_card, re.findall(r"(?:10|[^\s,])[^\s,]?", bare)))


def pretty_cards(cards: Sequence[Card]) -> str:
    return " ".join(
        card if card == HIDDEN else card[0] + SUIT_SYMBOLS.get(card[1], "") for card in cards
    )


def lacks_suits(cards: Sequence[Card]) -> bool:
    return NO_SUIT in "".join(cards)


def may_be(one: Card, other: Card) -> bool:
    """Whether two mentions can be of the same card."""
    return one == other or (one[0] == other[0] and NO_SUIT in (one[1], other[1]))


def rank_name(rank: str, plural: bool = False) -> str:
    name = _RANK_NAMES[rank]
    return name + ("es" if name == "Six" else "s") if plural else name
