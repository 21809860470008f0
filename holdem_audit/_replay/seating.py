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
    _, names, numbers, stacks, marks = zip(*seats, strict=True) if seats else [()] * 5
    if len(set(numbers)) < len(seats) or len(set(names)) < len(seats):
        seats = _without_repeats(table)
    if hand.table_size and seats and max(numbers) > hand.table_size:
        seat = max(seats, key=_seat_number)
        message = f"seat {seat.number} does not exist at a table of {hand.table_size}"
        table.flag("seat-conflict", seat.line, message)

    if not all(marks):
        active = _active_names(hand)
        seats = [s for s in seats if s.dealt_in or (s.dealt_in is None and s.player in active)]
    dealt = sorted(seats, key=_seat_number)
    if hand.button is not None:
        cut = bisect_right(dealt, hand.button, key=_seat_number)
        dealt = dealt[cut:] + dealt[:cut]
    table.players = players = list(map(Player, dealt))
    if players and dealt[-1].number == hand.button:
        table.button = players[-1]
    table.by_name = {player.name: player for player in players}
    if None in stacks and any(seat.stack is None for seat in dealt):
        table.cannot_verify("stacks, which are not stated")
    if table.conventions.players_may_be_unlisted:
        _seat_unlisted(table)

    if not 2 <= len(players) <= MOST_PLAYERS:
        line = hand.seats[-1].line if hand.seats else hand.line
        message = (
            f"hold'em takes 2 to {MOST_PLAYERS} players, and this hand deals in {len(players)}"
        )
        table.flag("seat-conflict", line, message)
    return len(players) >= 2


def _active_names(hand: Hand) -> set[str]:
    # With no blind lines, the big blind in a walk is seen only when it is paid.
    omitted = hand.conventions.blinds_may_be_omitted
    signs = (*_SIGNS_OF_PLAY, Show, Muck, Payout) if omitted else _SIGNS_OF_PLAY
    return {event.player for event in hand.events if isinstance(event, signs)}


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
