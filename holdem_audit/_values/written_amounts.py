"""Amounts as people type them: `$1,200.50`, `12,50 €`, `(15)`, `20+20`, `2x20`."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from holdem_audit._values.chips import AmountError, Chips, exact_chips

_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "¥", "kr": "kr", "zł": "PLN"}
_SIGNS |= {"us$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "r$": "BRL"}
_CODES = "usd|eur|gbp|cad|aud|nzd|chf|inr|sek|nok|dkk|pln|czk|brl|mxn|zar|jpy|cny"
CURRENCY = re.compile(
    rf"(?:\b(?:us|ca?|au?|r))?\$|[€£₹¥]|(?<![a-z])(?:kr|zł|{_CODES})(?![a-z])", re.I
)
_PLAIN = str.maketrans("−–—’×", "---'x")
_TERM = re.compile(r"([-+]?) ?(?:([0-9]{1,2}) ?[x*] ?)?([0-9.,][0-9.,' ]*?)(k?)(?:[.,]-)?")
_GROUPS = r"[1-9][0-9]{0,2}(?P<gap>[,.' ])(?:[0-9]{2,3}(?P=gap))*[0-9]{3}"
_NUMBER = re.compile(
    rf"(?P<whole>{_GROUPS}|[0-9]*)(?:(?P<point>(?!(?P=gap))[.,])(?P<part>[0-9]+))?"
)
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_BINARY_RESIDUE = re.compile(
    r"-?[0-9]{1,9}[.,][0-9]{10,20}|-?[0-9](?:[.,][0-9]{1,20})?e[-+][0-9]{1,2}"
)
_LONGEST = 200


class WrittenAmount(NamedTuple):
    amount: Chips
    currency: str  # empty if it has no sign
    point: str  # the decimal mark that its spelling proves, if any
    open_mark: str  # the mark in `1,250`, which may be either; it was read as `point` says


def currency_in(text: str) -> str:
    sign = CURRENCY.search(text)
    return _SIGNS.get(sign[0].lower(), sign[0].upper()) if sign else ""


def read_written(text: str, point: str = "") -> WrittenAmount:
    """A lone mark before three digits groups thousands, unless it is the decimal `point`."""
    refusal = AmountError(f"'{text[:40]}' is not an amount")
    if len(text) > _LONGEST:
        raise refusal
    bare = (
        CURRENCY.sub("", unicodedata.normalize("NFKC", text).translate(_PLAIN)).lower().strip(" ='")
    )
    if _BINARY_RESIDUE.fullmatch(bare):  # of a spreadsheet's formula: 12.299999999999997
        bare = f"{Decimal(bare.replace(',', '.')):.6f}"
        return WrittenAmount(exact_chips(bare), currency_in(text), "", "")
    bare = re.sub(r"\A(?:\((.+)\)|(.*[0-9]) ?-)\Z", lambda minus: f"-{minus[1] or minus[2]}", bare)
    total, proven, open_mark = 0, "", ""
    for part in re.split(r"(?<=[0-9k]) *\+", bare):
        term = _TERM.fullmatch(part.strip())
        number = term and _NUMBER.fullmatch(term[3].strip())
        if not (term and number):
            raise refusal
        whole, fraction = number["whole"], number["part"] or ""
        if either := _EITHER.fullmatch(number[0]):
            open_mark = either[1]
            if open_mark == point:
                whole, _, fraction = whole.partition(point)
        else:
            proven = number["point"] or {",": ".", ".": ","}.get(number["gap"], proven)
        amount = exact_chips(f"{re.sub('[^0-9]', '', whole)}.{fraction}")
        total += (
            amount * int(term[2] or 1) * (1000 if term[4] else 1) * (-1 if term[1] == "-" else 1)
        )
    return WrittenAmount(total, currency_in(text), proven, open_mark)


def read_alone(text: str) -> WrittenAmount:
    """With no other figures to show what its mark means, only `$1,250` and `£1,250` are sure."""
    written = read_written(text)
    if written.open_mark and not (written.open_mark == "," and written.currency in ("USD", "GBP")):
        raise AmountError(either_way(text))
    return written


def either_way(text: str) -> str:
    whole, fraction = re.split("[.,]", next(_EITHER.finditer(text))[0])
    small = f"{whole}.{fraction}".rstrip("0").rstrip(".")
    return (
        f"'{text.strip()}' may be {whole}{fraction} or {small}; "
        "write it with no thousands mark, or with two decimals"
    )
