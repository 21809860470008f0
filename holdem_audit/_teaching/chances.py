"""Each known hand's chances and outs, in words."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from holdem_audit._ledger.showdown import cards_are_in_doubt, is_known
from holdem_audit._replay.playback import Playback
from holdem_audit._teaching.moments import Moment
from holdem_audit._values.cards import Cards, lacks_suits, pretty_cards
from holdem_audit._values.chips import CENT, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.equity import odds, outs
from holdem_audit._values.events import BOARD_SIZES, PREFLOP, RIVER
from holdem_audit._values.variants import VARIANTS, Variant
from holdem_audit._values.wording import counted, listed

_MOST_OUTS_NAMED = 12


def chances_at(playback: Playback, moment: Moment) -> str:
    """Empty unless cards are to come, and the record gives two of the hands then still in."""
    street, board = moment.street, moment.boards[0]
    if street >= RIVER or len(moment.boards) > 1 or len(board) != BOARD_SIZES[street]:
        return ""
    if street == PREFLOP and playback.last_bet_street > PREFLOP:
        return ""  # costly to count, and of little use where the betting goes on
    hands = [
        (name, player.cards)
        for name, player in playback.by_name.items()
        if player.cards and is_known(playback, player) and moment.seats[name].status != "folded"
    ]
    if len(hands) < 2 or cards_are_in_doubt(playback):
        return ""
    cards = sum([held for _, held in hands], board)
    if lacks_suits(cards) or len(set(cards)) < len(cards):
        return ""
    return chances_in_words(tuple(hands), board, playback.hand.variant.name)


@lru_cache(maxsize=1)  # each call of a round asks again
def chances_in_words(holdings: tuple[tuple[str, Cards], ...], board: Cards, game: str) -> str:
    """`Chances among the known hands: Ann 95.5%; Bo 4.5%, with 2 outs (K♠ K♣).`"""
    hands, variant = dict(holdings), VARIANTS[game]
    behind = outs(hands, board, variant) if board else {}
    parts = [
        f"{name} {_percent(equity)}" + (_outs(behind[name], variant) if name in behind else "")
        for name, equity in odds(hands, board, (), variant).equities().items()
    ]
    return f"Chances among the known hands: {'; '.join(parts)}."


def pot_worth(amount: Chips, equities: Mapping[str, Fraction]) -> str:
    """`246.30 to Ann (82.1%) and 53.70 to Bo (17.9%)`."""
    cents = Fraction(amount, CENT)
    return listed(
        f"{fmt(round(equity * cents) * CENT)} to {name} ({_percent(equity)})"
        for name, equity in equities.items()
    )


def _percent(share: Fraction) -> str:
    """Only what is certain is called 0% or 100%."""
    if share.denominator == 1:
        return f"{share.numerator * 100}%"
    return f"{min(max(float(share), 0.001), 0.999):.1%}"


def _outs(cards: Cards, variant: Variant) -> str:
    count = counted(len(cards), "out") if cards else "no outs"
    named = f" ({pretty_cards(cards)})" if 0 < len(cards) <= _MOST_OUTS_NAMED else ""
    return f", with {count}{' for the high' * variant.has_low}{named}"
