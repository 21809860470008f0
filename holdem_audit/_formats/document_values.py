"""What the JSON and TOML formats share: values of unknown type, read exactly or refused."""

import json
import re
from functools import lru_cache
from itertools import accumulate
from typing import Any

from holdem_audit._values import limits
from holdem_audit._values.cards import HIDDEN, NO_SUIT, RANKS, Card, CardError, Cards, parse_card
from holdem_audit._values.chips import (
    CENT,
    ONE,
    AmountError,
    Chips,
    Shares,
    exact_chips,
    format_chips,
)
from holdem_audit._values.finding import Finding, Rule
from holdem_audit._values.hand import Unreadable
from holdem_audit._values.reading_rules import (
    NONSTANDARD_AMOUNTS,
    UNREADABLE_FILE,
    UNREADABLE_LINE,
)
from holdem_audit._values.wording import printable

TOO_DEEP = f"values are nested more than {limits.MAX_NESTING} deep"
TOO_LONG = f"the hand has more than {limits.MAX_HAND_LINES:,} entries"

_MOST_DAMAGED = 1_000
_TOO_LARGE = 10**limits.MAX_AMOUNT_DIGITS
_TOO_LONG_TO_SHOW = 10**100
_decode = json.JSONDecoder(parse_float=str, parse_constant=str).raw_decode
_LONG_FRACTION = re.compile(r"(-?[0-9]{1,12})\.([0-9]{5,40})")
_SINGLE_PRECISION = 2**21  # a 32-bit float is right to about one part in this many
_STRING_OR_COMMENT = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#.*"""
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


class DamageError(Exception):
    """Part of a hand cannot be read, and so the hand cannot be."""

    def __init__(self, line: int, message: str, rule: Rule = UNREADABLE_LINE) -> None:
        self.finding = rule.at(line, printable(message))

    def record(self, site: str, line: int, hand_id: str | None) -> Unreadable:
        return Unreadable(site, line, hand_id, [self.finding])


class NotJsonError(Exception):
    def __init__(self, cause: str, position: int | None = None) -> None:
        self.cause = cause
        self.position = position  # None if the syntax is sound, but past a limit


class JsonScanner:
    """Reads a text one value at a time, so that damage costs only the hand that it is in."""

    def __init__(self, text: str, first_line: int) -> None:
        self.text = text
        self.position = 0
        self.line = first_line  # of that position
        self.damaged = 0

    def go_to(self, position: int) -> int:
        """Returns the line there."""
        self.line += self.text.count("\n", self.position, position)
        self.position = position
        return self.line

    def too_damaged(self) -> DamageError | None:
        if self.damaged < _MOST_DAMAGED:
            return None
        message = f"after {_MOST_DAMAGED:,} damaged hands, the text from here on is not read"
        return DamageError(self.line, message, UNREADABLE_FILE)


def json_value(text: str, start: int) -> tuple[Any, int]:
    """The value that starts here, with floats as text, and where it ends."""
    try:
        return _decode(text, start)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.removesuffix(' at').lower()}"
        raise NotJsonError(cause, error.pos) from None
    except ValueError:
        raise NotJsonError("a number has too many digits") from None
    except RecursionError:
        raise NotJsonError(TOO_DEEP) from None


class Amounts:
    """Reads one hand's amounts. `findings` tells of any that a float had blurred."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self._shares: Shares | None = None

    def signed(self, value: object, line: int, field: str) -> Chips:
        if type(value) is int and abs(value) < ONE:
            return value * ONE
        if type(value) not in (int, str):
            raise DamageError(line, f"{field} should be an amount, but is {described(value)}")
        try:
            amount, blurred = _amount(str(value))
        except ValueError as error:
            raise DamageError(line, f"{field} cannot be read: {error}") from None
        if amount is None:
            self._shares = self._shares or Shares(CENT)
            amount = self._shares.of(float(str(value)))
        if blurred and not self.findings:
            message = f"{value} is a binary float's rounding; it is read as {format_chips(amount)}"
            self.findings.append(NONSTANDARD_AMOUNTS.at(line, message))
        return amount

    def read(self, value: object, line: int, field: str) -> Chips:
        amount = self.signed(value, line, field)
        if amount < 0:
            raise DamageError(line, f"{field} cannot be negative")
        return amount


@lru_cache(maxsize=2**14)
def _amount(text: str) -> tuple[Chips | None, bool]:
    """The amount, and whether the text is a float's rounding of it, as 0.30000000000000004 is.

    The amount is None if no exact one is near, as for a third of a pot.
    """
    if match := _LONG_FRACTION.fullmatch(text):
        scale = 10 ** len(match[2])
        exact = abs(int(match[1] + match[2])) * ONE
        sign = -1 if text[0] == "-" else 1
        cents = (exact + scale * CENT // 2) // (scale * CENT) * CENT
        if 0 < abs(exact - cents * scale) * _SINGLE_PRECISION <= exact:
            return sign * cents, True
        if exact % scale:
            return None, True
    if len(text) > limits.MAX_LINE_LENGTH:
        raise AmountError(f"an amount has more than {limits.MAX_AMOUNT_DIGITS} digits")
    return exact_chips(text), False


def whole_number(value: object, line: int, field: str) -> int:
    """Writers also give `"6"` and `6.0`."""
    if type(value) is int and 0 <= value < _TOO_LARGE:
        return value
    if match := isinstance(value, str) and re.fullmatch(r"([0-9]{1,24})(?:\.0*)?", value):
        return int(match[1])
    raise DamageError(line, f"{field} should be a whole number, but is {described(value)}")


def label(value: object) -> str | None:
    """A name or a number that is only ever displayed."""
    if type(value) is int and abs(value) < _TOO_LONG_TO_SHOW:
        return str(value)
    return printable(value.strip()) or None if isinstance(value, str) else None


def described(value: Any) -> str:
    kinds = {type(None): "missing", list: "a list", dict: "a table of values"}
    if isinstance(value, bool):
        return str(value).lower()
    return kinds.get(type(value)) or f"'{(label(value) or '')[:40]}'"


def cards_in(text: str, line: int) -> Cards:
    """Cards with or without anything between them. `K?` is a king; `?s` is unknown."""
    try:
        return _cards(text) if len(text) <= limits.MAX_LINE_LENGTH else (parse_card(text),)
    except CardError as error:
        raise DamageError(line, str(error)) from None


@lru_cache(maxsize=2**12)
def _cards(text: str) -> Cards:
    words = re.findall(r"(?:10|[^\s,])[^\s,]?", text)
    return tuple(map(_card, words))


def _card(word: str) -> Card:
    if word[0] in RANKS and word[1:] == NO_SUIT:
        return word
    return HIDDEN if "?" in word else parse_card(word)


def is_too_deep(text: str) -> bool:
    """Strings and comments are slow to take out, so that is done only if it could matter."""
    most = limits.MAX_NESTING
    if text.count("[") + text.count("{") <= most:
        return False
    return _depth(text) > most and _depth(re.sub(_STRING_OR_COMMENT, "", text)) > most


def _depth(text: str) -> int:
    """The highest running total, when an opening bracket counts 1 and a closing one -1."""
    steps = text.encode(errors="replace").translate(_STEPS, _NOT_BRACKETS)
    return max(accumulate(memoryview(steps).cast("b")), default=0)
