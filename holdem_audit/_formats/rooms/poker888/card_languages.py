"""888poker writes cards in the player's language. One letter can mean different things in two
languages, so a hand's cards are read together."""

from dataclasses import replace

from holdem_audit._values import events as ev
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.hand import Hand

_RANKS = (
    {"10": "T"}
    | {"B": "J", "V": "Q", "H": "K"}  # Dutch
    | {"Kn": "J", "E": "A"}  # Swedish
    | dict(zip("\u0412\u0414\u041a\u0422", "JQKA", strict=True))  # Russian
    | dict(zip("ÂÄÊÒ", "JQKA", strict=True))  # the same, from a Windows-1251 file
)
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = {"t": "c", "c": "h", "p": "s"}
_PORTUGUESE_SUITS = {"p": "c", "o": "d", "c": "h", "e": "s"}
_WITH_CARDS = (ev.Dealt, ev.Board, ev.Show)


def translate_cards(hand: Hand) -> None:
    """Replace the hand's cards, held so far as written, by their English names."""
    written = [_parts(card) for e in hand.events if isinstance(e, _WITH_CARDS) for card in e.cards]
    seen_ranks, seen_suits = map(set, zip(*written, strict=True))
    suits = _suits(seen_suits)
    ranks = _RANKS | {"D": _meaning_of_d(seen_ranks, seen_suits)}

    def english(cards: Cards) -> Cards:
        pairs = [
            (ranks.get(rank, rank), suits.get(suit, suit)) for rank, suit in map(_parts, cards)
        ]
        return tuple(rank + suit if rank else HIDDEN for rank, suit in pairs)

    if "D" in seen_ranks and not ranks["D"]:
        hand.unverified = ["the cards of rank D, which is a ten in some languages, else a queen"]
    hand.events = [
        replace(event, cards=english(event.cards)) if isinstance(event, _WITH_CARDS) else event
        for event in hand.events
    ]


def _parts(card: str) -> tuple[str, str]:
    length = 2 if card.startswith(("10", "Kn")) else 1
    return card[:length], card[length:]


def _suits(seen: set[str]) -> dict[str, str]:
    if seen & {"e", "o"}:
        return _PORTUGUESE_SUITS
    return _SPANISH_SUITS if seen & {"t", "p"} else _GERMAN_SUITS


def _meaning_of_d(ranks: set[str], suits: set[str]) -> str:
    """Diez and dez are ten; dam and Dame, the queen. Empty if the hand does not tell."""
    if "Q" in ranks or suits & {"t", "p", "e", "o"}:
        return "T"
    return "Q" if ranks & {"T", "10", "Kn", "E"} or suits - {"c", "d"} else ""
