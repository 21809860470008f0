"""The games that are audited: what each deals, and how a player's best hand is found."""

# Compiled by mypyc.

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final, Literal, NamedTuple, TypeAlias

from holdem_audit._values import ranking
from holdem_audit._values.cards import DECK, Card, Cards
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.ranking import HandValue, LowValue, RankedHand

Half: TypeAlias = Literal["high", "low"]


class RankedLow(NamedTuple):
    five: Cards  # highest first
    value: LowValue
    strength: int


class Variant(Frozen):
    """A board of fewer than five cards may be given. Cards without suits make no flush."""

    name: str  # as JSON has it
    title: str  # as a sentence has it
    hole_cards: int
    plays_exactly_two: bool  # of the hole cards, with three of the board; if not, any five
    has_low: bool = False  # half of each pot goes to the best low of eight or better
    deck: Cards = DECK

    @property
    def halves(self) -> tuple[Half, ...]:
        return ("high", "low") if self.has_low else ("high",)

    def strength(self, hole: Cards, board: Cards, half: Half = "high") -> int:
        """Higher wins and equal ties, in either half. A hand that makes no low has 0."""
        if half == "low":
            return ranking.low_of_two_and_three(hole, board) if self.has_low else 0
        return _high_strength(hole, board, self.plays_exactly_two)

    def flush_strength(self, hole: Cards, board: Cards) -> int:
        """What these cards are worth as a flush if they are all of one suit; 0 if too few."""
        return max([ranking.flush_strength(cards) for cards in self._choices(hole, board)])

    def value(self, hole: Cards, board: Cards) -> HandValue:
        return ranking.value_of(self.strength(hole, board))

    def low_value(self, hole: Cards, board: Cards) -> LowValue:
        return ranking.low_value_of(self.strength(hole, board, "low"))

    def best(self, hole: Cards, board: Cards) -> RankedHand:
        return ranking.ranked(max(self._choices(hole, board), key=ranking.strength))

    def best_low(self, hole: Cards, board: Cards) -> RankedLow | None:
        worth = self.strength(hole, board, "low")
        value = ranking.low_value_of(worth)
        for cards in self._choices(hole, board) if worth else ():
            by_rank = {card[0]: card for card in cards}
            if set(by_rank) == set(value.ranks):
                return RankedLow(tuple([by_rank[rank] for rank in value.ranks]), value, worth)
        return None

    def holdings(self, known: Cards, unseen: Sequence[Card]) -> Iterator[Cards]:
        """Every two cards that a player could play, of whose hand only these are known."""
        hidden = self.hole_cards - len(known)
        for count in range(min(2, hidden) + 1):
            for own in combinations(known, 2 - count):
                for others in combinations(unseen, count):
                    yield own + others

    def _choices(self, hole: Cards, board: Cards) -> list[Cards]:
        """The sets of cards, of one of which the hand must be made."""
        if not self.plays_exactly_two:
            return [hole + board]
        return ranking.two_and_three(hole, board)


@lru_cache(maxsize=2**8)  # a shown hand is held to its words, and then to its rivals
def _high_strength(hole: Cards, board: Cards, plays_exactly_two: bool) -> int:
    if plays_exactly_two:
        return ranking.best_of_two_and_three(hole, board)
    return ranking.strength(hole + board)


HOLDEM: Final = Variant("holdem", "hold'em", 2, False)
OMAHA: Final = Variant("omaha", "Omaha", 4, True)
OMAHA5: Final = Variant("omaha5", "five-card Omaha", 5, True)
OMAHA6: Final = Variant("omaha6", "six-card Omaha", 6, True)
OMAHA_HI_LO: Final = Variant("omaha-hi-lo", "Omaha hi-lo", 4, True, True)
OMAHA5_HI_LO: Final = Variant("omaha5-hi-lo", "five-card Omaha hi-lo", 5, True, True)
OMAHA6_HI_LO: Final = Variant("omaha6-hi-lo", "six-card Omaha hi-lo", 6, True, True)
VARIANTS: Final = {
    variant.name: variant
    for variant in (HOLDEM, OMAHA, OMAHA5, OMAHA6, OMAHA_HI_LO, OMAHA5_HI_LO, OMAHA6_HI_LO)
}
GAME_TITLES: Final = {name: v.title[0].upper() + v.title[1:] for name, v in VARIANTS.items()}


def omaha_with(hole_cards: int, has_low: bool) -> Variant | None:
    """None if no such game is audited."""
    for variant in VARIANTS.values():
        if variant is not HOLDEM and (variant.hole_cards, variant.has_low) == (hole_cards, has_low):
            return variant
    return None
