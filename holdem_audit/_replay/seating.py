"""Who is dealt in, and in what order."""

from bisect import bisect_right
from operator import attrgetter

from holdem_audit._replay.rules import seats as seat_rules
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.events import Action, Dealt, Muck, Payout, Post, Seat, Show
from holdem_audit._values.hand import Hand

_SIGNS_OF_PLAY = (Action, Post, Dealt)
_seat_number = attrgetter("number")


def seat_players(table: Table) -> None:
    """Fill the table clockwise from the button's left."""
    hand = table.hand
    seats = seat_rules.checked_seats(table)
    if hand.button is not None:
        cut = bisect_right(seats, hand.button, key=_seat_number)
        seats = seats[cut:] + seats[:cut]
    players, by_name = table.players, table.by_name
    for seat in seats:
        if seat.dealt_in or (seat.dealt_in is None and shows_play(hand, seat.player)):
            player = by_name[seat.player] = Player(seat)
            players.append(player)
            if seat.stack is None:
                table.recovery.cannot_verify("stacks, which are not stated")
    if players and players[-1].seat.number == hand.button:
        table.button = players[-1]
    if table.conventions.players_may_be_unlisted:
        _seat_unlisted(table)
    table.still_in = len(players)
    seat_rules.check_number_dealt_in(table)


def shows_play(hand: Hand, name: str) -> bool:
    # With no blind lines, the big blind in a walk is seen only when it is paid.
    omitted = hand.conventions.blinds_may_be_omitted
    signs = (*_SIGNS_OF_PLAY, Show, Muck, Payout) if omitted else _SIGNS_OF_PLAY
    for event in hand.events:
        if type(event) in signs and getattr(event, "player", None) == name:
            return True
    return False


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
            player = table.by_name[name] = Player(Seat(event.line, name, 0, None))
            table.players.insert(table.players.index(before) + 1 if before else 0, player)
            unknown = f"the seat and stack of {name}, who is not in the seat list"
            table.recovery.cannot_verify(unknown)
        before = table.by_name[name]
    if table.button:
        table.players[:] = table.after(table.button)
