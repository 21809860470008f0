"""PokerStars, and what it shares with the rooms and converters that borrow its layout."""

from collections.abc import Callable
from dataclasses import replace

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.rooms.pokerstars.header_and_seats import (
    CONVENTIONS,
    HEADER,
    deal_in_absentees,
    finish,
)
from holdem_audit._formats.text.facts import Fact, Header, Reading, TableLine, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    OTHER_GAME,
    SHARED_HANDLERS,
    Handlers,
    board,
    game_header,
    table,
)
from holdem_audit._formats.vocabulary import currency_of, iso_time, stakes_of, structure_of
from holdem_audit._values.events import BOARD_SIZES, RIVER, TURN
from holdem_audit._values.hand import Hand, Stakes

_CONVERTED = replace(CONVENTIONS, all_in_marks="by file")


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
) -> Reading:
    time = (
        iso_time(date.replace(".", "-"), _on_24_hours(clock, half_day)) if date and clock else None
    )
    if small and big:
        stakes, money = stakes_of(structure, small, big, cap, ante), currency or currency_of(big)
        return game_header(hand_id, tournament, stakes, money, time, bool(fast_fold))
    header = Header(
        hand_id, tournament, Stakes(structure_of(structure)), None, time, bool(fast_fold)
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
    return table(name or bare_name, size, play_money, button)


def _loose_street(street: int) -> Handler[Reading]:
    def read(cards: str, earlier: str | None, earlier_turn: str | None, run: str | None) -> Reading:
        listed = cards.split()
        if not earlier and len(listed) == BOARD_SIZES[street]:  # the whole board in one bracket
            return board(street, listed[-1], " ".join(listed[:-1]), run)
        return board(street, cards, f"{earlier} {earlier_turn}" if earlier_turn else earlier, run)

    return Handler(read, "cards earlier earlier_turn? run")


_LOOSE_HANDLERS: Handlers = {
    "header": Handler(
        _loose_header,
        "hand_id tournament structure small big ante cap currency date clock half_day fast_fold",
        unless=OTHER_GAME,
    ),
    "table": Handler(_loose_table, "name bare_name size play_money button"),
    "raise_to": SHARED_HANDLERS["raise_by_to"],
    "turn": _loose_street(TURN),
    "river": _loose_street(RIVER),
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


FORMAT = stars_layout("pokerstars", "pokerstars", finish)
