"""Who is dealt in, and in what order."""

from bisect import bisect_right
from operator import attrgetter

from holdem_audit._replay.table import Player, Table
from holdem_audit._values.events import Action, Dealt, Muck, Payout, Post, Seat, Show
from holdem_audit._values.hand import Hand

MOST_PLAYERS = 10
_SIGNS_OF_PLAY = (Action, Post, Dealt)
_seat_number = attrgetter("number")


def seat_players(table: Table) -> bool:
    """Fill the table clockwise from the button's left. False if there is no game to replay."""
    hand = table.hand
    seats = hand.seats
    if not _is_orderly(seats):
        seats = sorted(_without_repeats(table), key=_seat_number)
    if hand.table_size and seats and seats[-1].number > hand.table_size:
        message = f"seat {seats[-1].number} does not exist at a table of {hand.table_size}"
        table.flag("seat-conflict", seats[-1].line, message)

    if hand.button is not None:
        cut = bisect_right(seats, hand.button, key=_seat_number)
        seats = seats[cut:] + seats[:cut]
    players, by_name = table.players, table.by_name
    for seat in seats:
        if seat.dealt_in or (seat.dealt_in is None and _shows_play(hand, seat.player)):
            player = by_name[seat.player] = Player(seat)
            players.append(player)
            if seat.stack is None:
                table.cannot_verify("stacks, which are not stated")
    if players and players[-1].seat.number == hand.button:
        table.button = players[-1]
    if table.conventions.players_may_be_unlisted:
        _seat_unlisted(table)

    table.still_in = len(players)
    if not 2 <= len(players) <= MOST_PLAYERS:
        line = hand.seats[-1].line if hand.seats else hand.line
        message = (
            f"hold'em takes 2 to {MOST_PLAYERS} players, and this hand deals in {len(players)}"
        )
        table.flag("seat-conflict", line, message)
    return len(players) >= 2


def _is_orderly(seats: list[Seat]) -> bool:
    """Whether the numbers rise and no name repeats, as in nearly every list."""
    last, names = -1, set()
    for seat in seats:
        if seat.number <= last:
            return False
        last = seat.number
        names.add(seat.player)
    return len(names) == len(seats)


def _shows_play(hand: Hand, name: str) -> bool:
    # With no blind lines, the big blind in a walk is seen only when it is paid.
    omitted = hand.conventions.blinds_may_be_omitted
    signs = (*_SIGNS_OF_PLAY, Show, Muck, Payout) if omitted else _SIGNS_OF_PLAY
    for event in hand.events:  # noqa: SIM110  (`any` takes twice as long, for every seat)
        if event[1] == name and isinstance(event, signs):
            return True
    return False


def _without_repeats(table: Table) -> list[Seat]:
    kept: dict[str, Seat] = {}
    for seat in table.hand.seats:
        rival = next((other for other in kept.values() if other.number == seat.number), None)
        if seat.player in kept:
            message = f"{seat.player or 'a player with no name'} is listed twice"
            table.flag("seat-conflict", seat.line, message)
            table.positions_in_doubt = True
            continue
        if rival:
            message = f"seat {seat.number} is given to both {rival.player} and {seat.player}"
            table.flag("seat-conflict", seat.line, message)
            table.positions_in_doubt = True
        kept[seat.player] = seat
    return list(kept.values())


def _seat_unlisted(table: Table) -> None:
    """Place each player whom the seat list leaves out where the first orbit shows them."""
    turns = [
        event
        for event in table.hand.events
        if isinstance(event, Action) or (isinstance(event, Post) and event.kind != "ante")
    ]
    if all(event.player in table.by_name for event in turns):
        return
    # A blind after the first big blind is a post to come in, and says nothing of the order.
    orbit: list[Action | Post] = []
    for event in turns:
        if isinstance(event, Action) or not any(_is_big_blind(earlier) for earlier in orbit):
            orbit.append(event)
    for index, event in enumerate(orbit):
        if event.player in table.by_name:
            continue
        player = table.by_name[event.player] = Player(Seat(event.line, event.player, 0, None))
        before = table.by_name[orbit[index - 1].player] if index else None
        table.players.insert(table.players.index(before) + 1 if before else 0, player)
        table.cannot_verify(f"the seat and stack of {player.name}, who is not in the seat list")
    if table.button:
        table.players[:] = table.after(table.button)


def _is_big_blind(event: Action | Post) -> bool:
    return isinstance(event, Post) and event.kind == "big blind"
