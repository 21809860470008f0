"""How iPoker writes an amount, a card, a date and the kind of game."""

import re
from functools import lru_cache

from holdem_audit._formats.games import variant_named
from holdem_audit._formats.vocabulary import CURRENCIES, MONTHS, iso_time
from holdem_audit._values.cards import CARD_ORDER, HIDDEN, Card, CardError, Cards
from holdem_audit._values.chips import AmountError, Chips, parse_chips
from holdem_audit._values.hand import Stakes, Structure
from holdem_audit._values.variants import HOLDEM, Variant

_CURRENCY = r"[^\w\s\\.,+/-]|[A-Z]{3}|[A-Z]{1,2}\$|kr\.?|zł|lei|Kč|Ft|руб\.?|лв\.?"
_MONEY = rf"(?:{_CURRENCY})? ?(-?[0-9](?:[0-9., ']{{0,40}}[0-9])?) ?(?:{_CURRENCY})?"
_AMOUNT = re.compile(_MONEY)
_GAME = re.compile(
    r"(?i)(?:(?:Texas )?Hold ?'?em|(?P<name>Omaha(?: HiLow)?))\b"
    r" *(?P<limit>[^\W\d]+(?: Limit)?\b)? *(?P<stakes>.*)"
)
_FLAT_LIMIT = re.compile(r"LH (?P<stakes>\S+/\S+)")  # the bets; the blinds follow in money
_STAKES = re.compile(r"([^/]+)/(.+?)(?:,? +\(?Ante\b.*)?", re.IGNORECASE)
_STRUCTURES: dict[str, Structure] = {
    **dict.fromkeys(("NL", "SL", "БЛ", "NO LIMIT"), "no limit"),
    **dict.fromkeys(("PL", "LP", "ПЛ", "POT LIMIT"), "pot limit"),
    **dict.fromkeys(("L", "FL", "LZ", "LIMIT", "FIXED LIMIT"), "fixed limit"),
}
_DATE = re.compile(r"([0-9]{1,4})[-/.](\w{1,3})[-/.]([0-9]{1,4}) +([0-9]{1,2}(?::[0-9]{2}){1,2})")


@lru_cache(maxsize=2**14)
def amount(text: str) -> Chips:
    """Only a currency may stand beside the digits, so that no damaged figure is half read."""
    match = _AMOUNT.fullmatch(text.strip())
    if not match:
        raise AmountError(f"'{text[:40]}' is not an amount")
    return parse_chips(match[1])


@lru_cache(maxsize=2**14)
def currency_mark(amount: str) -> str:
    """Whatever stands beside the digits."""
    return re.sub(r"[-0-9., ']", "", amount)


def currency_in(text: str) -> str | None:
    code = re.search(r"\b[A-Z]{3}(?= ?[0-9])|(?<=[0-9]) ?[A-Z]{3}\b", text)
    symbol = next((iso for sign, iso in CURRENCIES.items() if sign in text), None)
    return symbol or (code[0].strip() if code else None)


@lru_cache(maxsize=2**12)
def cards(text: str) -> Cards:
    return tuple(map(_card, text.split()))


def _card(text: str) -> Card:
    """The suit comes first: `D10`, `SA`."""
    if text in ("X", "x"):
        return HIDDEN
    card = text[1:].upper().replace("10", "T") + text[0].lower()
    if card not in CARD_ORDER:
        raise CardError(f"'{text[:20]}' is not a card")
    return card


def time(text: str) -> str | None:
    """The year comes first, or else the day."""
    match = _DATE.match(text)
    if not match:
        return None
    first, month, last, clock = match.groups()
    year, day = (first, last) if len(first) == 4 else (last, first)
    month = str(MONTHS.get(month, month))
    return iso_time(f"{year}/{month}/{day}", clock) if month.isdecimal() else None


def variant_and_stakes(game_type: str) -> tuple[Variant, Stakes] | None:
    """From the like of `Holdem NL €0.25/€0.50`. None for a game that is not audited."""
    if match := _FLAT_LIMIT.match(game_type):
        return HOLDEM, _stakes("fixed limit", match["stakes"])
    if not (match := _GAME.match(game_type)):
        return None
    structure = _STRUCTURES.get((match["limit"] or "").upper())
    variant = variant_named("ipoker", match["name"]) if match["name"] else HOLDEM
    if variant is None or (match["name"] and not structure):  # more words may name another game
        return None
    return variant, _stakes(structure, match["stakes"])


def _stakes(structure: Structure | None, text: str) -> Stakes:
    figures = _STAKES.fullmatch(text)
    if not figures and text:  # the words might name another game
        raise AmountError(f"'{text[:40]}' is not a pair of amounts")
    if not figures:
        return Stakes(structure)
    low, high = amount(figures[1]), amount(figures[2])
    if structure is None:  # the figures could be the bets or the blinds
        return Stakes(None)
    if structure == "fixed limit":
        return Stakes(structure, small_bet=low, big_bet=high)
    return Stakes(structure, low, high)
