"""Why one hand beats another, in words: by class, rank or kicker, for the low, and in Omaha."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from holdem_audit._ledger.showdown import ShownHand
from holdem_audit._values.cards import Cards, pretty_cards, rank_name
from holdem_audit._values.events import WHOLE_BOARD
from holdem_audit._values.ranking import (
    LOW_RANKS,
    Category,
    HandValue,
    RankedHand,
    strength,
    value_of,
)
from holdem_audit._values.variants import RankedLow, Variant
from holdem_audit._values.wording import listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_CATEGORIES = {category: category.name.lower().replace("_", " ") for category in Category}
_MADE_CARDS = {  # how many of the five make the hand; the rest are kickers
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
}


class ShowdownReason(NamedTuple):
    decided_by: Literal["class", "rank", "kicker", "tie"]
    reason: str


def compare_hands(
    winners: Sequence[str], hands: Mapping[str, RankedHand], board: Cards, variant: Variant
) -> ShowdownReason | None:
    """The winners against each other, or the winner against the next best. None if unshown."""
    if not winners or any(name not in hands for name in winners):
        return None
    best = hands[winners[0]]
    five = best.five
    if len(winners) > 1:
        if not variant.plays_exactly_two and best.strength == variant.strength((), board):
            return ShowdownReason("tie", f"The board plays: nobody can better {best.value}.")
        ranks = "-".join(card[0] for card in five)
        return ShowdownReason(
            "tie",
            f"{listed(winners)} each have {best.value} ({ranks}). "
            "Only five cards play, and suits never break a tie.",
        )
    losers = [name for name in hands if name not in winners]
    if not losers:
        return None
    rival = max(losers, key=lambda name: hands[name].strength)
    found = _beats(winners[0], best, rival, hands[rival])
    if _is_wheel(five) or _is_wheel(hands[rival].five):
        wheel = " In 5-4-3-2-A, the wheel, the Ace is low: it is the lowest straight."
        return found._replace(reason=found.reason + wheel)
    return found


def _beats(winner: str, winning: RankedHand, loser: str, losing: RankedHand) -> ShowdownReason:
    (five, best, _), (other, beaten, _) = winning, losing
    if best != beaten:
        opening = f"{winner} has {best}; {loser} has {beaten}."
        if best.category == beaten.category:
            kind = _CATEGORIES[best.category].removeprefix("high ")
            return ShowdownReason("rank", f"{opening} The higher {kind} wins.")
        above, below = HandValue(best.category), HandValue(beaten.category)
        return ShowdownReason("class", f"{opening} {str(above).capitalize()} ranks above {below}.")
    at = next(index for index in range(5) if five[index][0] != other[index][0])
    if best.category == Category.FLUSH:
        card = f"the {_ORDINALS[at]} card"
    else:
        kicker = at - _MADE_CARDS[best.category]
        card = f"the {_ORDINALS[kicker]} kicker" if kicker else "the kicker"
    return ShowdownReason(
        "kicker",
        f"{winner} and {loser} both have {best}, so {card} decides: "
        f"{winner}'s {rank_name(five[at][0])} beats {loser}'s {rank_name(other[at][0])}.",
    )


def _is_wheel(five: Cards) -> bool:
    return "".join(card[0] for card in five) == "5432A"


def two_that_play(five: Cards, hole: Cards, board: Cards) -> Cards:
    """In their order among the five. A card with no suit may be both held and on the board."""
    for two in combinations(five, 2):
        if Counter(two) <= Counter(hole) and Counter(five) - Counter(two) <= Counter(board):
            return two
    return ()


def from_the_hand(five: Cards, hole: Cards, board: Cards, variant: Variant) -> str:
    """`, with A♥ 2♦ from the hand`, where the game makes that worth saying."""
    two = two_that_play(five, hole, board) if variant.plays_exactly_two else ()
    return f", with {pretty_cards(two)} from the hand" if two else ""


class BestHand(NamedTuple):
    player: str
    five: str  # the cards that play, as they are printed
    value: str
    own: str = ""  # in Omaha, the words for which two are the player's

    def sentence(self) -> str:
        return f"{self.player} plays {self.five}{self.own}: {self.value}."


def best_hand(
    name: str, best: RankedHand | RankedLow, hole: Cards, board: Cards, variant: Variant
) -> BestHand:
    own = from_the_hand(best.five, hole, board, variant)
    return BestHand(name, pretty_cards(best.five), str(best.value), own)


def misreadings(
    winners: Sequence[str], shown: Sequence[ShownHand], board: Cards, variant: Variant
) -> Iterator[str]:
    """For each loser who would win if any five cards could play."""
    winning = [held.best.strength for held in shown if held.player in winners]
    if not (variant.plays_exactly_two and winning):
        return
    for name, _, cards, best, _ in shown:
        if name in winners:
            continue
        worth = max(map(strength, combinations(cards + board, WHOLE_BOARD)))
        seeming = value_of(worth)
        if seeming.category > best.value.category and worth > winning[0]:
            yield (
                f"{name} does not have {seeming}: exactly two hole cards play, "
                "with exactly three of the board."
            )


def low_reason(winners: Sequence[str], lows: Mapping[str, RankedLow]) -> str:
    """`lows` has the hands that make one."""
    if not winners or winners[0] not in lows:
        return ""
    best = lows[winners[0]].value
    if len(winners) > 1:
        return f"{listed(winners)} each have {best}."
    rivals = [name for name in lows if name not in winners]
    if not rivals:
        return f"{winners[0]} has {best}, and no other hand that is shown makes a low."
    rival = max(rivals, key=lambda name: lows[name].strength)
    return (
        f"{winners[0]} has {best}; {rival} has {lows[rival].value}. "
        "Lows are compared from the top card down, and the lower wins."
    )


def why_no_low(board: Cards) -> str:
    if len({card[0] for card in board} & {*LOW_RANKS}) < 3:
        return "The board lacks three different ranks of eight or lower, so there is no low"
    return "No hand that is shown makes five different ranks of eight or lower, so there is no low"
