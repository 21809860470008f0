"""Exact money: an integer count of hundred-millionths of the record's own unit."""

# Compiled by mypyc.

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeAlias

from holdem_audit._values.limits import MAX_AMOUNT_DIGITS

Chips: TypeAlias = int

_PLACES = 8
ONE: Final[Chips] = 10**_PLACES
CENT: Final[Chips] = ONE // 100
UNLIMITED: Final[Chips] = 10 ** (MAX_AMOUNT_DIGITS + _PLACES + 6)  # a stack that is not stated
PLAY_MONEY: Final = "play money"  # in place of a currency

_PARTS = 2520  # which any number of players up to ten can share
_MOST_KNOWN_AMOUNTS: Final = 2**15
_MULTIPLIERS = {"k": 10**3, "m": 10**6, "b": 10**9}
_PLAIN = re.compile(r"(-?)([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]{1,2}))?")
_COMMONEST: Final = re.compile(r"[$€£]?([0-9]{1,12})(?:\.([0-9]{2})|)")  # a short cut, and no more
_WRITTEN = re.compile(
    r"(?P<sign>-?)[^0-9-]*(?P<inner_sign>-?)"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[,. '])(?:[0-9]{2,3}(?P=gap))*[0-9]{3}(?![0-9])|[0-9]+)"
    r"(?:[.,](?P<fraction>[0-9]+))?(?P<multiplier>[kKmMB]$)?[^0-9]*"
)


class AmountError(ValueError):
    """The text is not an amount that can be held exactly."""


def _read_chips(text: str) -> Chips:
    """Read an amount as rooms print it: `$1,728.25`, `0,01 €`, `1.183.764`, `6.02k`.

    No room counts in thousandths, so a separator before exactly three digits groups thousands.
    """
    if plain := _COMMONEST.fullmatch(text):
        return int(plain[1]) * ONE + int(plain[2] or 0) * CENT
    match = _WRITTEN.fullmatch(text)
    if not match:
        raise AmountError(f"'{text}' is not an amount")
    sign, inner_sign, whole, gap, fraction, multiplier = match.groups()
    if gap == "." and multiplier and not fraction:
        whole, _, fraction = whole.rpartition(gap)
    amount = _scaled(text, whole.replace(gap, "") if gap else whole, fraction or "")
    if multiplier:
        amount *= _MULTIPLIERS[multiplier.lower()]
    return -amount if sign or inner_sign else amount


class _KnownAmounts(dict[str, Chips]):
    """Quicker than `lru_cache`, which reorders its entries on every hit."""

    def __missing__(self, text: str) -> Chips:
        if len(self) >= _MOST_KNOWN_AMOUNTS:
            self.clear()
        amount = self[text] = _read_chips(text)
        return amount


parse_chips: Final[Callable[[str], Chips]] = _KnownAmounts().__getitem__


def exact_chips(number: object) -> Chips:
    """Read a number from JSON, TOML or a flag, where a dot is always the decimal point."""
    text = str(number).strip()
    match = _PLAIN.fullmatch(text)
    if not match or not (match[2] or match[3]):
        raise AmountError(f"'{text[:40]}' is not an amount")
    sign, whole, fraction, exponent = match.groups()
    amount = _scaled(text, whole, fraction or "", int(exponent or 0))
    return -amount if sign else amount


def _scaled(text: str, whole: str, fraction: str, exponent: int = 0) -> Chips:
    fraction = fraction.rstrip("0")
    if len(whole) + exponent > MAX_AMOUNT_DIGITS:
        raise AmountError(f"an amount has more than {MAX_AMOUNT_DIGITS} digits")
    shift = _PLACES + exponent - len(fraction)
    if shift < 0:
        raise AmountError(f"'{text[:40]}' has more than {_PLACES} decimal places")
    scale: int = 10**shift
    return int(whole + fraction or "0") * scale


class Shares:
    """Reads the floats of one result, from an engine that may split a chip in thirds.

    A share that no unit holds exactly leaves its remainder to the next, so that they still add up.
    """

    def __init__(self, chip: Chips) -> None:
        self._chip = chip
        self._carried = 0  # in parts of a unit

    def of(self, number: float) -> Chips:
        parts = number * ONE * _PARTS / self._chip
        is_share = abs(parts - round(parts)) <= max(1e-6, abs(parts) * 1e-13)
        exact = round(parts) * self._chip if is_share else round(number * ONE) * _PARTS
        amount, self._carried = divmod(exact + self._carried, _PARTS)
        return amount


@lru_cache(maxsize=4096)
def format_chips(amount: Chips) -> str:
    """`700`, `0.50`, `-12.125`: no symbol, no grouping, and cents in full."""
    whole, fraction = divmod(abs(amount), ONE)
    sign = "-" if amount < 0 else ""
    if not fraction:
        return f"{sign}{whole}"
    return f"{sign}{whole}.{str(fraction).zfill(_PLACES).rstrip('0').ljust(2, '0')}"


def figure(amount: Chips) -> str:
    """For text formats, where three digits after a point would be read as thousands."""
    text = format_chips(amount)
    return f"{text}0" if amount % ONE and text[-4:-3] == "." else text


def format_signed(amount: Chips) -> str:
    return f"+{format_chips(amount)}" if amount > 0 else format_chips(amount)
