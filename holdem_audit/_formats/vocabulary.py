"""The words for money, time, streets and stakes that several formats share."""

# Compiled by mypyc.

import os
import re
from functools import cache, lru_cache
from itertools import product
from typing import Final

from holdem_audit._formats.grammar.patterns import GRAMMARS
from holdem_audit._values import events as ev
from holdem_audit._values.chips import PLAY_MONEY, parse_chips
from holdem_audit._values.hand import Stakes, Structure
from holdem_audit._values.tournaments import Cash

CURRENCIES: Final = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₮": "USDT"}
RUNS: Final = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "1": 0, "2": 1, "3": 2}
STREETS: Final = {"flop": ev.FLOP, "turn": ev.TURN, "river": ev.RIVER}
STRUCTURES: dict[str, Structure] = {
    "no limit": "no limit",
    "nl": "no limit",
    "pot limit": "pot limit",
    "pl": "pot limit",
    "limit": "fixed limit",
    "fixed limit": "fixed limit",
    "fl": "fixed limit",
    "безлимитный": "no limit",
    "пот лимитный": "pot limit",
    "пот лимит": "pot limit",
    "лимитный": "fixed limit",
    "лимит": "fixed limit",
    "(nl postflop)": "pot limit pre-flop",
    "pot limit pre flop, no limit post flop": "pot limit pre-flop",
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
MONTHS = {name: number for number, name in enumerate(_MONTHS, 1)}
_TIME_STAMP = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})[T ]([0-9]{2}:[0-9]{2}:[0-9]{2})")
_FULL_CLOCK: Final = len("10:17:06")


def currency_of(amount: str) -> str | None:
    return CURRENCIES.get(amount[:1]) or CURRENCIES.get(amount[-1:])


def cash_of(amount: str) -> Cash:
    """`$2.50`, `0,01 €`, `USD 3,180.00`, `100 FPP`. A bare figure is play money."""
    code = re.search("[A-Z]{2,4}(?![a-z$])", amount)
    return Cash(parse_chips(amount), code[0] if code else currency_of(amount) or PLAY_MONEY)


def iso_time(date: str, clock: str) -> str:
    """From a year-first date and a 24-hour clock, padded or not."""
    return f"{_iso_date(date)}T{clock if len(clock) == _FULL_CLOCK else _padded(clock, ':')}"


def stamped_time(stamp: str) -> str | None:
    """An ISO time stamp to the second, without its zone; None for any other text."""
    time = _TIME_STAMP.match(stamp)
    return f"{time[1]}T{time[2]}" if time else None


@lru_cache(maxsize=2**10)
def _iso_date(date: str) -> str:
    return _padded(date.replace("/", "-"), "-")


def _padded(text: str, separator: str) -> str:
    first, second, third, *_ = *text.split(separator), "0"
    return f"{first.zfill(2)}{separator}{second.zfill(2)}{separator}{third.zfill(2)}"


def optional_chips(amount: str | None) -> int | None:
    return None if amount is None else parse_chips(amount)


def structure_of(words: str) -> Structure:
    return STRUCTURES[words.casefold().replace("-", " ")]


@lru_cache(maxsize=2**10)
def stakes_of(
    structure: str, small: str, big: str, cap: str | None = None, ante: str | None = None
) -> Stakes:
    """In limit games the two figures are the bets; in the others, the blinds."""
    kind, low, high = structure_of(structure), parse_chips(small), parse_chips(big)
    if kind == "fixed limit":
        return Stakes(kind, ante=optional_chips(ante), small_bet=low, big_bet=high)
    return Stakes(kind, low, high, optional_chips(ante), cap=optional_chips(cap))


@cache
def typed_words() -> dict[str, dict[str, list[str]]]:
    """The tables of typed_words.toml, with each "(a|b|)" spelt out."""
    import tomllib

    with open(os.path.join(GRAMMARS, "typed_words.toml"), "rb") as file:
        tables = tomllib.load(file)
    return {
        name: {kind: _spellings(entries) for kind, entries in table.items()}
        for name, table in tables.items()
    }


def _spellings(entries: list[str]) -> list[str]:
    choices = [[part.split("|") for part in re.split("[()]", entry)] for entry in entries]
    return ["".join(choice).strip() for parts in choices for choice in product(*parts)]
