"""What each room calls the games beside hold'em that are audited.

A name is here only if real hands bear it. Any other game is skipped.
"""

from collections import Counter
from typing import Final

from holdem_audit._values.events import Dealt, Muck, SeatSummary, Show
from holdem_audit._values.hand import Hand
from holdem_audit._values.variants import (
    OMAHA,
    OMAHA5,
    OMAHA5_HI_LO,
    OMAHA6,
    OMAHA6_HI_LO,
    OMAHA_HI_LO,
    Variant,
    omaha_with,
)

_AS_POKERSTARS: Final = {
    "omaha": OMAHA,
    "5 card omaha": OMAHA5,
    "6 card omaha": OMAHA6,
    "omaha hi/lo": OMAHA_HI_LO,
    "5 card omaha hi/lo": OMAHA5_HI_LO,
    "6 card omaha hi/lo": OMAHA6_HI_LO,
}
GAMES: Final[dict[str, dict[str, Variant]]] = {
    "pokerstars": _AS_POKERSTARS,
    "pokermaster": _AS_POKERSTARS,
    "pppoker": _AS_POKERSTARS,
    "mpl": {"omaha 5 cards": OMAHA5},
    "runitonce": {"omaha": OMAHA},
    "888": {"omaha": OMAHA, "omahahl": OMAHA_HI_LO},
    "coinpoker": {"plo 4": OMAHA},
    "fulltilt": {
        "omaha": OMAHA,
        "omaha hi": OMAHA,
        "5 card omaha hi": OMAHA5,
        "6 card omaha hi": OMAHA6,
        "omaha h/l": OMAHA_HI_LO,
        "omaha hi/lo": OMAHA_HI_LO,
    },
    "ggpoker": {"omaha": OMAHA, "plo": OMAHA, "plo-5": OMAHA5},
    "ignition": {"omaha": OMAHA, "omaha hilo": OMAHA_HI_LO},
    "ipoker": {"omaha": OMAHA, "omaha hilow": OMAHA_HI_LO},
    "partypoker": {
        "omaha": OMAHA,
        "omaha hi": OMAHA,
        "omaha hi-lo": OMAHA_HI_LO,
        "omaha hi/lo": OMAHA_HI_LO,
    },
    "pokernow": {"omaha hi": OMAHA, "omaha hi/lo 8 or better": OMAHA_HI_LO},
    "unibet": {"omaha": OMAHA},
    "winamax": {
        "omaha": OMAHA,
        "omaha5": OMAHA5,
        "5 card omaha": OMAHA5,
        "omaha8": OMAHA_HI_LO,
        "omaha hi/lo": OMAHA_HI_LO,
        "5 card omaha hi/lo": OMAHA5_HI_LO,
    },
    "wpn": {
        "omaha": OMAHA,
        "5card omaha": OMAHA5,
        "omaha h/l": OMAHA_HI_LO,
        "omaha hilow": OMAHA_HI_LO,
        "5card omaha h/l": OMAHA5_HI_LO,
    },
    "ohh": {"omaha": OMAHA, "omahahilo": OMAHA_HI_LO},
    "phh": {"po": OMAHA, "fo/8": OMAHA_HI_LO},
}


def variant_named(site: str, name: str) -> Variant | None:
    return GAMES.get(site, {}).get(name.lower())


def count_hole_cards(hand: Hand) -> None:
    """Where one name serves for Omaha with four, five or six cards, the hands tell which."""
    if hand.variant not in (OMAHA, OMAHA_HI_LO):
        return
    held = [e.cards for e in hand.events if isinstance(e, (Dealt, Show, Muck, SeatSummary))]
    counts = Counter(sorted(len(cards) for cards in held if len(cards) >= OMAHA.hole_cards))
    dealt = omaha_with(counts.most_common(1)[0][0], hand.variant.has_low) if counts else None
    if dealt and dealt != hand.variant:
        hand.variant = dealt
        hand.cannot_verify("the number of hole cards, which is not stated")
