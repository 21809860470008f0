"""What a host says of an evening: its terms, and a sheet of who paid in and who took out."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from holdem_audit._values.chips import CENT, ONE, AmountError, Chips
from holdem_audit._values.written_amounts import currency_in, read_alone, read_written

# Why a file in a folder is skipped that may be a host's sheet with a slip in it.
UNSURE_SHEET = "a spreadsheet with no word of poker, which does not balance"
TERMS = ("rate", "buy_in", "rebuy", "add_on", "payouts", "refund")


class Rate(NamedTuple):
    text: str
    value: Fraction  # what one chip is worth

    @classmethod
    def read(cls, text: str) -> "Rate":
        """`0.05` for each chip, or `20/1000` for a buy-in of 20 that gets 1000 chips."""
        bare = re.sub(r"(?i) *(?:(?:per|a|/) *chip|chips|each)\s*\Z", "", text[:200])
        money, *rest = re.split("/|:|=| for ", bare, maxsplit=1)
        worth = (read_written(money, ".") if "," not in money else read_alone(money)).amount
        chips = read_written(rest[0]).amount if rest else ONE
        if min(worth, chips) <= 0:
            raise AmountError("a rate must be above nothing")
        return cls(text.strip(), Fraction(worth, chips))


class Payouts(NamedTuple):
    """What each place gets, from the first down: per cent of the pool, or amounts."""

    text: str
    parts: tuple[Chips, ...]

    @classmethod
    def read(cls, text: str) -> "Payouts":
        bare = re.sub(r"(?i)\b[0-9]+(?:st|nd|rd|th)\b:?", "", text).strip()
        marks = "[/;|]" if re.search("[/;|]", bare) else r"%[ ,-]*|, |(?<=[0-9]) +(?=[0-9$£])"
        pieces = [piece for piece in re.split(marks, bare) if piece.strip()]
        pieces = re.split("[,-]", pieces[0]) if len(pieces) == 1 else pieces
        parts = tuple(read_alone(piece.replace("%", "")).amount for piece in pieces)
        if not parts or min(parts) <= 0:
            raise AmountError("each place that is paid must get more than nothing")
        return cls(text.strip(), parts)

    @property
    def may_be_shares(self) -> bool:
        return not currency_in(self.text) and sum(self.parts) == 100 * ONE


class GameTerms(NamedTuple):
    """None, or empty, for whatever is not stated."""

    rate: Rate | None = None
    buy_in: Chips | None = None
    rebuy: Chips | None = None
    add_on: Chips | None = None
    payouts: Payouts | None = None
    refund: tuple[str, ...] = ()  # those in a log who got their buy-in back
    currency: str = ""

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> "GameTerms":
        """By the names in TERMS. An error names the term in plain words."""
        terms = cls()
        for term, text in texts.items():
            if text.strip():
                terms = _read_term(term, text).over(terms)
        return terms

    def over(self, general: "GameTerms") -> "GameTerms":
        """These, and the general ones where these say nothing."""
        pairs = zip(self, general, strict=True)
        merged: list[Any] = [other if own in (None, "", ()) else own for own, other in pairs]
        return GameTerms(*merged)


def _read_term(term: str, text: str) -> GameTerms:
    if term == "refund":
        return GameTerms(refund=tuple(filter(None, map(str.strip, text.split(",")))))
    terms = GameTerms(currency=currency_in(text))
    try:
        if term == "rate":
            return terms._replace(rate=Rate.read(text))
        if term == "payouts":
            return terms._replace(payouts=Payouts.read(text))
        if "+" in text:
            raise AmountError("give only the part that goes into the prize pool")
        price = read_alone(text).amount
        if price < 0 or price % CENT:
            raise AmountError("it cannot be negative, or have a fraction of a cent")
    except AmountError as error:
        example = {"rate": "0.05 or 20/1000", "payouts": "50/30/20"}.get(term, "20")
        name = {"payouts": "payout split"}.get(term, term.replace("_", "-"))
        raise AmountError(f"the {name} takes a figure such as {example}: {error}") from None
    if term == "buy_in":
        return terms._replace(buy_in=price)
    return terms._replace(rebuy=price) if term == "rebuy" else terms._replace(add_on=price)


class SheetPlayer(NamedTuple):
    """One player's evening. A purchase is an amount in `paid`, or is counted and has a price."""

    line: int
    name: str
    paid: Chips = 0
    buy_ins: int = 0
    rebuys: int = 0
    add_ons: int = 0
    first_paid: Chips | None = None  # their own buy-in, where it is an amount
    cashed_out: Chips | None = None
    net: Chips | None = None  # where nothing else is given
    place: int | None = None

    def prices(self, terms: GameTerms) -> dict[str, tuple[int, Chips | None]]:
        """How many of each, and at what price. A rebuy costs a buy-in, unless that is stated."""
        buy_in = self.first_paid if terms.buy_in is None else terms.buy_in
        return {
            "a buy-in": (self.buy_ins, terms.buy_in),
            "a rebuy": (self.rebuys, buy_in if terms.rebuy is None else terms.rebuy),
            "an add-on": (self.add_ons, terms.add_on),
        }

    def bought(self, terms: GameTerms) -> Chips:
        return self.paid + sum(count * (price or 0) for count, price in self.prices(terms).values())


class Sheet(NamedTuple):
    """One evening of a host's sheet."""

    line: int
    date: str  # "2025-03-07", or as written where that is not sure, or empty
    terms: GameTerms
    entries: tuple[SheetPlayer, ...]
    is_in_money: bool  # its figures have a currency's sign, so they are not chips
    slips: tuple[tuple[int, str, Chips], ...] = ()  # sums that are wrong: line, words, by how much
