"""What the API takes and returns, and how that is turned into our own values and back.

The classes are public, so they hold no private type.
"""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Literal, TypeAlias

from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import HandMoney, Result, money_of, variant_name
from holdem_audit._replay.playback import Options
from holdem_audit._reports.text import render_finding
from holdem_audit._values.cards import CardError, Cards, parse_card, parse_typed_cards
from holdem_audit._values.chips import ONE, AmountError, Chips, Shares, exact_chips, format_chips
from holdem_audit._values.house import House, house_from_table, load_house
from holdem_audit._values.limits import MAX_AMOUNT_DIGITS

Amount: TypeAlias = int | Decimal | str | float
HouseRules: TypeAlias = str | os.PathLike[str] | Mapping[str, object]
_TOO_LARGE = 10**MAX_AMOUNT_DIGITS


class AuditError(Exception):
    """The audit cannot run: a missing path, an unknown rule, house or format, or a bad argument."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One discrepancy. `str()` gives it as `holdem-audit check` prints it."""

    rule: str
    severity: Literal["error", "warning"]
    line: int
    message: str
    expected: Decimal | None = None
    recorded: Decimal | None = None
    notes: tuple[str, ...] = ()
    player: str | None = None
    cause: str | None = None
    _text: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return self._text or f"{self.severity}[{self.rule}] {self.message}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Pot:
    """A main or side pot, recomputed from what the players put in, before rake."""

    amount: Decimal
    eligible: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class HandResult:
    """One hand or, with no `site`, a file that held none. The fields are those of the JSON."""

    file: str
    line: int
    id: str | None
    site: str | None
    status: Literal["clean", "flagged", "unreadable", "skipped"]
    findings: tuple[Finding, ...] = ()
    pots: tuple[Pot, ...] = ()
    net: Mapping[str, Decimal] = field(default_factory=dict, hash=False)
    outside_pot: Mapping[str, Decimal] = field(default_factory=dict, hash=False)
    rake: Decimal | None = None
    currency: str | None = None
    unverified: tuple[str, ...] = ()
    reason: str | None = None
    game: str | None = None
    text: str = field(default="", repr=False, compare=False)  # the hand's own lines of the history


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """Who is to act, and what they may do. They may always fold."""

    player: str
    to_call: Decimal  # the chips that a call adds; 0 if they may check
    # The least and most that a bet or raise may bring their total for the street to, all-in
    # included. Both are None if they may not bet or raise.
    min_to: Decimal | None
    max_to: Decimal | None


class IllegalStep(Exception):
    """A step that a Referee was asked to refuse. `finding` says what is wrong with it."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def chips_of(amount: Amount, chip: Chips, shares: Shares | None = None) -> Chips:
    """A float must be a whole number of chips, but for its rounding error.

    With `shares`, which the amounts of a result have, it may also be part of a chip.
    """
    if type(amount) is int and 0 <= amount < _TOO_LARGE:
        return amount * ONE
    if isinstance(amount, int | float) and abs(amount) >= _TOO_LARGE:
        raise AuditError(f"an amount has more than {MAX_AMOUNT_DIGITS} digits")
    if isinstance(amount, float) and math.isfinite(amount):
        count = amount * ONE / chip
        if math.isclose(count, round(count), rel_tol=1e-12, abs_tol=1e-6):
            chips = round(count) * chip
        elif shares:
            chips = shares.of(amount)
        else:
            raise AuditError(
                f"{amount!r} is not a whole number of chips of {format_chips(chip)}; "
                "give a smaller chip=, or a Decimal"
            )
    else:
        try:
            chips = exact_chips(amount)
        except AmountError as error:
            raise AuditError(str(error)) from None
    if chips < 0:
        raise AuditError(f"an amount cannot be negative, but is {format_chips(chips)}")
    return chips


def cards_of(cards: str | Iterable[str]) -> Cards:
    """`"AhKd"`, `"Ah Kd"` or `["Ah", "Kd"]`."""
    try:
        if isinstance(cards, str):
            return parse_typed_cards(cards)
        return tuple(parse_card(str(card)) for card in cards)
    except CardError as error:
        raise AuditError(str(error)) from None


def house_of(house: HouseRules) -> House:
    try:
        if isinstance(house, Mapping):
            return house_from_table(house, "given")
        return load_house(os.fspath(house))
    except ValueError as error:
        raise AuditError(str(error)) from None


@lru_cache(maxsize=2**10)
def _decimal(amount: Chips) -> Decimal:
    return Decimal(format_chips(amount))


def _decimals(by_player: Mapping[str, Chips]) -> dict[str, Decimal]:
    return {name: _decimal(amount) for name, amount in by_player.items()}


def _findings(result: Result) -> Iterator[Finding]:
    for found in result.findings:
        yield Finding(
            rule=found.rule,
            severity=found.severity,
            line=found.line,
            message=found.message,
            expected=None if found.expected is None else _decimal(found.expected),
            recorded=None if found.recorded is None else _decimal(found.recorded),
            notes=found.notes,
            player=found.player,
            cause=found.cause,
            _text=render_finding(result, found),
        )


def game_and_money(audited: Audited) -> tuple[str | None, HandMoney | None]:
    return variant_name(audited), money_of(audited)


def public_result(result: Result, figures: tuple[str | None, HandMoney | None]) -> HandResult:
    game, money = figures
    pots = money.pots if money else ()
    return HandResult(
        file=result.file,
        line=result.line,
        id=result.id,
        site=result.site,
        game=game,
        status=result.status,
        findings=tuple(_findings(result)),
        pots=tuple(Pot(amount=_decimal(amount), eligible=names) for amount, names in pots),
        net=_decimals(money.net if money else {}),
        outside_pot=_decimals(money.outside_pot if money else {}),
        rake=_decimal(money.rake) if money else None,
        currency=money.currency if money else None,
        unverified=result.unverified,
        reason=result.reason,
        text=result.text,
    )


def public_turn(options: Options) -> Turn:
    return Turn(
        player=options.player,
        to_call=_decimal(options.to_call),
        min_to=None if options.barred else _decimal(options.least),
        max_to=None if options.barred else _decimal(options.most),
    )
