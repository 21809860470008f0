"""PokerStars, and what it shares with the rooms and converters that borrow its layout."""

# Compiled by mypyc.

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final

from holdem_audit._formats.text.facts import Fact, Header, LineMeaning, TableLine, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    Handlers,
    board,
    game_header,
    raise_by_to,
    table,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import cash_of, currency_of, iso_time, stakes_of, structure_of
from holdem_audit._values.chips import CENT, PLAY_MONEY, AmountError
from holdem_audit._values.events import BOARD_SIZES, RIVER, TURN, Seat
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Stakes
from holdem_audit._values.tournaments import BuyIn, Prizes

CONVENTIONS: Final = Conventions()
# Until some time in 2008, uncalled bets went back with no line, and ties were cut in nickels.
_FIRST_MODERN_YEAR: Final = "2009"
_FIRST_MYSTERY_YEAR: Final = "2022"  # before which no bounty was drawn
_EARLY: Final = Conventions(uncalled_bet="optional")
_CONVERTED = replace(CONVENTIONS, all_in_marks="by file")


def _header(
    hand_id: str,
    tournament: str | None,
    structure: str,
    small: str,
    big: str,
    cap: str | None,
    currency: str | None,
    date: str,
    clock: str,
    fast_fold: str | None,
    zone: str | None = None,
    game: str | None = None,
    buy_in: str | None = None,
) -> Header:
    date = date.replace(".", "-")
    if not date[:4].isdigit():  # in some languages the day comes first
        date = "-".join(reversed(date.replace("/", "-").split("-")))
    stakes, money = stakes_of(structure, small, big, cap), currency or currency_of(big)
    time = iso_time(date, clock)
    header = game_header(hand_id, tournament, stakes, money, time, bool(fast_fold), zone, game)
    if buy_in:
        header.prizes = _prizes(buy_in, time < _FIRST_MYSTERY_YEAR)
    return header


@lru_cache(maxsize=2**10)
def _prizes(buy_in: str, is_fixed: bool) -> Prizes:
    return Prizes("fixed" if is_fixed else "maybe drawn", _buy_in(buy_in))


def _buy_in(text: str) -> BuyIn | None:
    """`$1.01+$1.00+$0.19 USD` is for the pool, the bounty and the fee."""
    try:
        parts = [cash_of(part) for part in text.removesuffix(" -").split("+")]
    except AmountError:
        return BuyIn(0, PLAY_MONEY, 0, 0) if text.startswith("Freeroll") else None
    _, *extras = amounts = [part.amount for part in parts]
    fee, bounty = extras[-1] if extras else 0, sum(extras[:-1])
    return BuyIn(sum(amounts), parts[-1].currency, fee, bounty)


HEADER = unless_other_game(_header)


def deal_in_absentees(hand: Hand, _: list[Fact]) -> Hand:
    """In a tournament, a player who sits out is still dealt in."""
    if hand.tournament:
        for index, seat in enumerate(hand.seats):
            if seat.dealt_in is None:
                hand.seats[index] = Seat(
                    seat.line, seat.player, seat.number, seat.stack, True, seat.bounty
                )
    return hand


def finish(hand: Hand, facts: list[Fact]) -> Hand:
    if hand.time and hand.time < _FIRST_MODERN_YEAR:
        hand.conventions = _early(hand.conventions)
        hand.coarse_chip = 5 * CENT
    return deal_in_absentees(hand, facts) if hand.tournament else hand


def _early(conventions: Conventions) -> Conventions:
    return _EARLY if conventions is CONVENTIONS else replace(conventions, uncalled_bet="optional")


def _loose_header(
    hand_id: str,
    tournament: str | None,
    structure: str,
    small: str | None,
    big: str | None,
    ante: str | None,
    cap: str | None,
    currency: str | None,
    date: str | None,
    clock: str | None,
    half_day: str | None,
    fast_fold: str | None,
    game: str | None,
) -> LineMeaning:
    time = (
        iso_time(date.replace(".", "-"), _on_24_hours(clock, half_day)) if date and clock else None
    )
    if small and big:
        stakes, money = stakes_of(structure, small, big, cap, ante), currency or currency_of(big)
        return game_header(hand_id, tournament, stakes, money, time, bool(fast_fold), game=game)
    header = Header(
        hand_id, tournament, Stakes(structure_of(structure)), None, time, bool(fast_fold), game=game
    )
    return [header, Unverifiable("the stakes, which the header does not state")]


def _on_24_hours(clock: str, half_day: str | None) -> str:
    hour, _, rest = clock.partition(":")
    return f"{int(hour) % 12 + 12 * (half_day == 'PM')}:{rest}" if half_day else clock


def _loose_table(
    name: str | None,
    bare_name: str | None,
    size: str | None,
    play_money: str | None,
    button: str | None,
) -> TableLine:
    return table(name or bare_name, size, button, play_money)


def _loose_street(
    street: int, cards: str, earlier: str | None, run: str | None, earlier_turn: str | None = None
) -> LineMeaning:
    listed = cards.split()
    if not earlier and len(listed) == BOARD_SIZES[street]:  # the whole board in one bracket
        return board(street, listed[-1], " ".join(listed[:-1]), run)
    return board(street, cards, f"{earlier} {earlier_turn}" if earlier_turn else earlier, run)


_LOOSE_HANDLERS: Handlers = {
    "header": unless_other_game(_loose_header),
    "table": _loose_table,
    "raise_to": raise_by_to,
    "turn": partial(_loose_street, TURN),
    "river": partial(_loose_street, RIVER),
}


def stars_layout(
    site: str, house: str, finish: Callable[[Hand, list[Fact]], Hand] = deal_in_absentees
) -> TextFormat:
    """A room that writes PokerStars' own lines. What they cannot read is read loosely."""
    loose = TextFormat(
        site,
        "pokerstars_loose",
        house,
        _CONVERTED,
        _LOOSE_HANDLERS,
        finish=finish,
        single_spaces=True,
    )
    return TextFormat(
        site, "pokerstars", house, CONVENTIONS, {"header": HEADER}, finish=finish, fallback=loose
    )


POKERSTARS = stars_layout("pokerstars", "pokerstars", finish)
# In May 2016 Full Tilt moved onto PokerStars' software and rules.
FULLTILT_2016 = stars_layout("fulltilt-2016", "pokerstars")
