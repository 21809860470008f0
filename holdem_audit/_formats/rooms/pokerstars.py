"""PokerStars, and the rooms and converters that borrow its layout."""

from functools import lru_cache

from holdem_audit._formats.text_format import TextFormat
from holdem_audit._formats.vocabulary import Facts, currency_of, iso_time, optional_chips
from holdem_audit._values.chips import CENT, parse_chips
from holdem_audit._values.hand import Conventions, Hand, Stakes, Structure

CONVENTIONS = Conventions()
# Until some time in 2008, uncalled bets went back with no line, and ties were cut in nickels.
_EARLY = CONVENTIONS._replace(uncalled_bet="optional", coarse_chip=5 * CENT)
_FIRST_MODERN_YEAR = "2009"
STRUCTURES: dict[str, Structure] = {
    "no limit": "no limit",
    "pot limit": "pot limit",
    "limit": "fixed limit",
    "fixed limit": "fixed limit",
    "pot limit pre-flop, no limit post-flop": "pot limit pre-flop",
}


@lru_cache(maxsize=2**10)
def stakes_of(structure: str, small: str, big: str, cap: str | None = None) -> Stakes:
    """In limit games the two figures are the bets; in the others, the blinds."""
    kind, low, high = STRUCTURES[structure.lower()], parse_chips(small), parse_chips(big)
    if kind == "fixed limit":
        return Stakes(kind, small_bet=low, big_bet=high)
    return Stakes(kind, low, high, cap=optional_chips(cap))


def header(
    hand_id: str,
    other_game: str | None,
    tournament: str | None,
    structure: str,
    small: str,
    big: str,
    cap: str | None,
    currency: str | None,
    date: str,
    clock: str,
    fast_fold: str | None,
) -> Facts:
    if other_game:
        return {"id": hand_id, "skip": other_game}
    money = None if tournament else currency or currency_of(big)
    return {
        "id": hand_id,
        "tournament": tournament,
        "stakes": stakes_of(structure, small, big, cap),
        "currency": money,
        "play_money": not (money or tournament),
        "fast_fold": bool(fast_fold),
        "time": iso_time(date, clock),
        "conventions": _EARLY if date < _FIRST_MODERN_YEAR else CONVENTIONS,
    }


def finish(hand: Hand, _: Facts) -> Hand:
    if hand.tournament:  # there, a player who sits out is still dealt in
        hand.seats = [s._replace(dealt_in=True) if s.dealt_in is None else s for s in hand.seats]
    return hand


FORMAT = TextFormat(
    "pokerstars", "pokerstars", "pokerstars", CONVENTIONS, {"header": header}, finish=finish
)
