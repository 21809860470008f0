"""The handlers for the rule names that grammars share.

A grammar that uses these names for its rules and fields needs no code for those lines. A handler
knows neither its line nor the rest of the hand: the reader caches what it returns. Only a `seat`
handler, whose lines never repeat, is told its line's number, as its first argument.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias, get_args

from holdem_audit._formats.descriptions import read_description
from holdem_audit._values import events as ev
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.tuples import build

# What a line says of the hand as a whole: attributes of Hand, fields of Stakes, "skip" with a
# reason, or anything that the room's own `finish` looks for.
Facts: TypeAlias = dict[str, Any]
Item: TypeAlias = ev.Event | ev.Seat | Facts
Reading: TypeAlias = Item | list[Item] | None
Handler: TypeAlias = Callable[..., Reading]

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₮": "USDT"}
RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "1": 0, "2": 1, "3": 2}
STREETS = {"flop": ev.FLOP, "turn": ev.TURN, "river": ev.RIVER}
_FULL_CLOCK = len("10:17:06")


def currency_of(amount: str) -> str | None:
    return CURRENCIES.get(amount[:1]) or CURRENCIES.get(amount[-1:])


def iso_time(date: str, clock: str) -> str:
    """From a year-first date and a 24-hour clock, padded or not."""
    return f"{_iso_date(date)}T{clock if len(clock) == _FULL_CLOCK else _padded(clock, ':')}"


@lru_cache(maxsize=2**10)
def _iso_date(date: str) -> str:
    return _padded(date.replace("/", "-"), "-")


def _padded(text: str, separator: str) -> str:
    first, second, third, *_ = *text.split(separator), "0"
    return f"{first.zfill(2)}{separator}{second.zfill(2)}{separator}{third.zfill(2)}"


def optional_chips(amount: str | None) -> int | None:
    return None if amount is None else parse_chips(amount)


def table(name: str | None, size: str | None, play_money: str | None, button: str | None) -> Facts:
    facts: Facts = {}
    if name:
        facts["table"] = name
    if size:
        facts["table_size"] = int(size)
    if play_money:
        facts["play_money"] = True
    if button:
        facts["button"] = int(button)
    return facts


def seat(
    line: int,
    player: str,
    number: str,
    stack: str | None,
    sitting_out: str | None,
    not_dealt_in: str | None,
) -> ev.Seat:
    dealt_in = False if not_dealt_in else None if sitting_out else True
    chips = None if stack is None else parse_chips(stack)
    return build(ev.Seat, (line, player, int(number), chips, dealt_in))


def listed_seat(line: int, player: str, number: str, stack: str | None) -> ev.Seat:
    """For rooms where a seat in the list is no promise of being dealt in."""
    return build(ev.Seat, (line, player, int(number), optional_chips(stack), None))


def poster(kind: ev.PostKind) -> Handler:
    def post(player: str, amount: str | None, all_in: str | None) -> ev.Post:
        return ev.Post(0, player, kind, optional_chips(amount), bool(all_in))

    return post


def adder(verb: ev.Verb) -> Handler:
    """For a wager whose `amount` is the chips added."""

    def wager(player: str, amount: str, all_in: str | None, capped: str | None) -> ev.Action:
        return ev.Action(
            0, player, verb, parse_chips(amount), None, None, bool(all_in), bool(capped)
        )

    return wager


def raise_by_to(
    player: str, by: str | None, added: str | None, to: str, all_in: str | None, capped: str | None
) -> ev.Action:
    """The grammar says what the first figure means by calling it `by` or `added`."""
    figures = optional_chips(added), parse_chips(to), optional_chips(by)
    return ev.Action(0, player, "raise", *figures, bool(all_in), bool(capped))


def fold(player: str, cards: str | None) -> Reading:
    action = ev.Action(0, player, "fold")
    return [action, ev.Dealt(0, player, parse_cards(cards))] if cards else action


def street_dealer(street: int) -> Handler:
    def board(cards: str, earlier: str | None, run: str | None) -> ev.Board:
        so_far = parse_cards(earlier) if earlier else ()
        return build(ev.Board, (0, street, parse_cards(cards), so_far, RUNS[run]))

    return board


def show(player: str, cards: str, description: str | None) -> ev.Show:
    return ev.Show(
        0, player, parse_cards(cards), read_description(description) if description else None
    )


def collect(player: str, amount: str, main_pot: str | None, side_pot: str | None) -> ev.Payout:
    pot = 0 if main_pot else None
    if side_pot:
        pot = int("".join(filter(str.isdigit, side_pot)) or 1)
    return ev.Payout(0, player, parse_chips(amount), pot)


def pot_total(
    total: str | None, rake: str | None, fees: list[str] | str | None, pots: list[str] | None
) -> ev.PotTotal:
    drops = sum(map(parse_chips, as_list(fees)))
    stated = tuple(map(parse_chips, as_list(pots)))
    return ev.PotTotal(0, optional_chips(total), optional_chips(rake), drops, stated)


def as_list(field: list[str] | str | None) -> list[str]:
    """A field is a list only in a grammar that can repeat it."""
    return [field] if isinstance(field, str) else field or []


def seat_summary(
    player: str,
    number: str | None,
    positions: str | None,
    folded: str | None,
    won: list[str] | str | None,
    lost: object,
    mucked: str | None,
    cards: str | None,
    descriptions: list[str] | str | None,
) -> ev.SeatSummary:
    return ev.SeatSummary(
        0,
        player,
        int(number) if number else None,
        positions_in(positions) if positions else (),
        street_folded(folded) if folded else None,
        sum(map(parse_chips, as_list(won))) if won or lost or mucked or folded else None,
        parse_cards(cards) if cards else (),
        tuple(map(read_description, as_list(descriptions))),
    )


@lru_cache(maxsize=64)
def positions_in(text: str) -> tuple[ev.Position, ...]:
    return tuple(position for position in get_args(ev.Position) if position in text.lower())


def street_folded(words: str) -> int:
    """`before Flop`, `before the Turn`, `on the River`."""
    return STREETS[words.split()[-1].lower()] - ("before" in words.lower())


def presence(change: Any) -> Handler:
    return lambda player, amount: ev.Presence(0, player, change, optional_chips(amount))


HANDLERS: dict[str, Handler] = {
    "table": table,
    "seat": seat,
    "post_ante": poster("ante"),
    "post_small_blind": poster("small blind"),
    "post_big_blind": poster("big blind"),
    "post_both_blinds": poster("both blinds"),
    "post_live_blind": poster("live blind"),
    "post_dead_blind": poster("dead blind"),
    "post_straddle": poster("straddle"),
    "fold": fold,
    "check": lambda player: ev.Action(0, player, "check"),
    "call": adder("call"),
    "bet": adder("bet"),
    "raise_adding": adder("raise"),
    "raise_by_to": raise_by_to,
    "all_in_wager": lambda player, amount: ev.Action(
        0, player, "wager", parse_chips(amount), all_in=True
    ),
    "dealt": lambda player, cards: build(ev.Dealt, (0, player, parse_cards(cards or ""))),
    "flop": street_dealer(ev.FLOP),
    "turn": street_dealer(ev.TURN),
    "river": street_dealer(ev.RIVER),
    "showdown": lambda run: ev.Showdown(0, RUNS[run]),
    "show": show,
    "muck": lambda player, cards: ev.Muck(0, player, parse_cards(cards or "")),
    "uncalled": lambda player, amount: ev.Return(0, player, parse_chips(amount)),
    "collect": collect,
    "cash_out": lambda player, amount: ev.CashOut(0, player, parse_chips(amount)),
    "promotion": lambda amount: ev.Promotion(0, parse_chips(amount)),
    "pot_total": pot_total,
    "final_board": lambda cards, run: build(
        ev.FinalBoard, (0, parse_cards(cards or ""), RUNS[run])
    ),
    "seat_summary": seat_summary,
    "cancelled": lambda: {"skip": "cancelled hand"},
    "joins": presence("joins"),
    "leaves": presence("leaves"),
    "sits_out": presence("sits out"),
    "returns": presence("returns"),
    "rebuys": presence("adds chips"),
    "notice": lambda: None,
}
