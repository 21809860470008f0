"""A hand as every writer needs it: the record's claims, with each room's habits taken out."""

from typing import NamedTuple

from holdem_audit._convert.moves import Move, moves_of
from holdem_audit._convert.settlement import Settlement, settlement_of
from holdem_audit._ledger.accounts import Ledger
from holdem_audit._replay.table import Table
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import ONE, Chips, format_chips
from holdem_audit._values.events import ButtonDraw, Dealt, FinalBoard, Post, Seat, SeatSummary
from holdem_audit._values.hand import Stakes

_MISSED = ("dead blind", "both blinds")


class RefusalError(Exception):
    """The hand cannot be written as it stands; the message says why."""


class Labels(NamedTuple):
    """What tells which hand this is, and so all that anonymizing changes beside the names."""

    number: str
    table: str
    tournament: str | None
    time: str | None
    site: str


class Transcript(NamedTuple):
    labels: Labels
    table: Table  # for what holds no name: conventions, boards, the kind of game
    stakes: Stakes  # as played
    seats: list[Seat]  # by number; `dealt_in` is definite
    order: list[str]  # those dealt in, from the button's left
    button: int
    hero: str | None
    draws: list[ButtonDraw]
    posts: list[Post]
    dealt: list[Dealt]  # cards that the record gives without their being shown
    cards: dict[str, Cards]  # all that is known of each hand by the end
    moves: list[Move]
    settlement: Settlement
    # The lines of a summary that contradict the play. A sound summary is written afresh.
    disputed: list[SeatSummary | FinalBoard]

    @property
    def table_size(self) -> int:
        highest = max(self.button, self.seats[-1].number)
        stated = self.table.hand.table_size
        if stated and (stated >= highest or self.table.flagged("seat-conflict")):
            return stated
        return next((size for size in (2, 6, 9) if size >= highest), highest)

    def require_stacks(self, target: str) -> None:
        if any(seat.stack is None for seat in self.seats):
            raise RefusalError(f"{target} needs every stack, and the record does not state them")


def transcript_of(ledger: Ledger, labels: Labels) -> Transcript:
    table = ledger.table
    hand = table.hand
    at_fault = {found.line for found in table.findings}
    posts, moves = moves_of(ledger)
    seats, button = _seating(table)
    return Transcript(
        labels,
        table,
        _stakes(table, posts),
        seats,
        [player.name for player in table.players],
        button,
        hand.hero if hand.hero in table.by_name else None,
        [event for event in hand.events if isinstance(event, ButtonDraw)],
        posts,
        _dealt(table, at_fault),
        {player.name: player.cards for player in table.players},
        moves,
        settlement_of(ledger),
        [e for e in hand.events if isinstance(e, SeatSummary | FinalBoard) and e.line in at_fault],
    )


def _stakes(table: Table, posts: list[Post]) -> Stakes:
    """Every target states a small blind, even where the record neither states nor posts one."""
    big_blind, chip = table.big_blind, table.hand.chip
    dead_parts = [
        (post.amount or 0) % big_blind for post in posts if big_blind and post.kind in _MISSED
    ]
    half = big_blind // (2 * chip) * chip or big_blind // 2
    small_blind = table.small_blind or max(dead_parts, default=0) or half
    sizes = small_blind, table.big_blind, table.ante, table.small_bet, table.big_bet, table.cap
    return Stakes(table.structure, *sizes)


def _seating(table: Table) -> tuple[list[Seat], int]:
    hand, players = table.hand, table.players
    if any(player.seat.number < 1 for player in players):  # counted from 0, or not listed
        stacks = {seat.player: seat.stack for seat in hand.seats}
        seats = [Seat(0, p.name, n, stacks.get(p.name)) for n, p in enumerate(players, 1)]
        return seats, len(seats)
    seats = [
        seat._replace(dealt_in=seat.player in table.by_name)
        for seat in hand.seats
        if seat.player in table.by_name or (seat.stack is not None and seat.number > 0)
    ]
    dead = table.button is None and len(players) > 2
    button = hand.button if hand.button and dead else players[-1].seat.number
    return sorted(seats, key=lambda seat: seat.number), button


def _dealt(table: Table, at_fault: set[int]) -> list[Dealt]:
    """Each player's once, in full. One card that is flashed in folding is not a deal."""
    dealt: dict[str, Dealt] = {}
    for event in table.hand.events:
        if isinstance(event, Dealt) and event.cards:
            player = table.by_name.get(event.player)
            if event.line in at_fault or (
                player and {*event.cards} == {*player.cards} and event.cards[1:]
            ):
                dealt.setdefault(event.player, event)
    return list(dealt.values())


def figure(amount: Chips) -> str:
    """For text formats, where three digits after a point would be read as thousands."""
    text = format_chips(amount)
    return f"{text}0" if amount % ONE and text[-4:-3] == "." else text
