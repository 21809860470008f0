"""The seat list: who is dealt in, in what order, and names that are not on it."""

from bisect import bisect_right
from operator import attrgetter
from typing import Final

from holdem_audit._replay.recovery import Recovery
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import UNLIMITED
from holdem_audit._values.events import Action, Event, Post, Seat
from holdem_audit._values.finding import TABLE, Rule
from holdem_audit._values.hand import shows_play
from holdem_audit._values.reading_rules import UNKNOWN_PLAYER

_NUMBER: Final = attrgetter("number")


def seat_players(table: Table) -> None:
    """Fill the table clockwise from the button's left."""
    hand = table.hand
    seats = _checked_seats(table)
    if hand.button is not None:
        cut = bisect_right(seats, hand.button, key=_NUMBER)
        seats = seats[cut:] + seats[:cut]
    players, by_name = table.players, table.by_name
    for seat in seats:
        if seat.dealt_in or (seat.dealt_in is None and shows_play(hand, seat.player)):
            name, stack = seat.player, seat.stack
            if stack is None:
                stack = UNLIMITED
                table.recovery.cannot_verify("stacks, which are not stated")
            player = by_name[name] = Player(name, seat, stack)
            players.append(player)
    if players and players[-1].seat.number == hand.button:
        table.button = players[-1]
    if table.conventions.players_may_be_unlisted:
        _seat_unlisted(table)
    table.still_in = len(players)
    _check_number_dealt_in(table)


def _seat_unlisted(table: Table) -> None:
    """Place each player whom the seat list leaves out where the first orbit shows them."""
    before, blinds_are_in = None, False
    for event in table.hand.events:
        if isinstance(event, Post):
            # A blind after the first big blind is a post to come in, and says nothing of the order.
            if event.kind == "ante" or blinds_are_in:
                continue
            blinds_are_in = event.kind == "big blind"
        elif not isinstance(event, Action):
            continue
        name = event.player or ""
        if name not in table.by_name:
            player = table.by_name[name] = Player(name, Seat(event.line, name, 0, None), UNLIMITED)
            table.players.insert(table.players.index(before) + 1 if before else 0, player)
            unknown = f"the seat and stack of {name}, who is not in the seat list"
            table.recovery.cannot_verify(unknown)
        before = table.by_name[name]
    if table.button:
        table.players[:] = table.after(table.button)


MOST_PLAYERS: Final = 10

SEAT_CONFLICT = Rule(
    "seat-conflict",
    TABLE,
    "The seat list is impossible.",
    "A seat or a name stands twice, a seat is beyond the table's size, or the number dealt in "
    "is not between 2 and 10.",
    "Seat 7 is taken at a 6-max table.",
    place=60,
)


def _checked_seats(table: Table) -> list[Seat]:
    """The seats by number, with each name once."""
    seats, size = table.hand.seats, table.hand.table_size
    if not _is_orderly(seats):
        seats = sorted(_without_repeats(table), key=_NUMBER)
    if size and seats and seats[-1].number > size:
        message = f"seat {seats[-1].number} does not exist at a table of {size}"
        table.recovery.report(SEAT_CONFLICT.at(seats[-1], message))
    return seats


def _is_orderly(seats: list[Seat]) -> bool:
    """Whether the numbers rise and no name repeats, as in nearly every list."""
    last = -1
    for seat in seats:
        if seat.number <= last:
            return False
        last = seat.number
    return len({seat.player for seat in seats}) == len(seats)


def _without_repeats(table: Table) -> list[Seat]:
    kept: dict[str, Seat] = {}
    for seat in table.hand.seats:
        rival = next((other for other in kept.values() if other.number == seat.number), None)
        message = ""
        if seat.player in kept:
            message = f"{seat.player or 'a player with no name'} is listed twice"
        elif rival:
            message = f"seat {seat.number} is given to both {rival.player} and {seat.player}"
        if message:
            table.recovery.report(SEAT_CONFLICT.at(seat, message))
            table.recovery.doubt(positions=True)
        kept.setdefault(seat.player, seat)
    return list(kept.values())


def _check_number_dealt_in(table: Table) -> None:
    hand, count = table.hand, len(table.players)
    if not 2 <= count <= MOST_PLAYERS:
        line = hand.seats[-1].line if hand.seats else hand.line
        message = f"hold'em takes 2 to {MOST_PLAYERS} players, and this hand deals in {count}"
        table.recovery.report(SEAT_CONFLICT.at(line, message))


def report_stranger(recovery: Recovery, event: Event, name: str, doing: str) -> None:
    message = f"{name or 'a player with no name'} was not dealt in, but {doing}"
    recovery.report_stranger(UNKNOWN_PLAYER.at(event, message), name)
