"""Run It Once."""

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.quirks.walks import allow_blind_kept_in_walk
from holdem_audit._formats.rooms.pokerstars.header_and_seats import HEADER, deal_in_absentees
from holdem_audit._formats.text.facts import Fact, Hero, Reading, TableLine
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import seat, seat_summary, show, table
from holdem_audit._formats.vocabulary import optional_chips
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.events import PotTotal, SeatSummary
from holdem_audit._values.hand import Conventions, Hand


def _table(name: str, size: str | None, button: str | None) -> TableLine:
    """A 3-max table uses every other seat of a 6-max one, so its size bounds no seat number."""
    return table(name, None if size == "3" else size, None, button)


def _seat(
    line: int, player: str, number: str, stack: str, sitting_out: str | None, hero: str | None
) -> Reading:
    listed = seat(line, player, number, stack, sitting_out, None)
    return [listed, Hero(player)] if hero else listed


def _pot_total(total: str, pots: list[str] | None, splash: str | None, rake: str) -> PotTotal:
    """The splash is stated apart from the main pot that it lies in."""
    stated = [parse_chips(pot) for pot in pots or ()]
    if stated:
        stated[0] += optional_chips(splash) or 0
    return PotTotal(0, parse_chips(total), parse_chips(rake), 0, tuple(stated), net_of_rake=False)


def _seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    won: list[str] | None,
    lost: list[str] | None,
    cards: str | None,
    descriptions: list[str] | None,
) -> SeatSummary:
    folded = "on the River" if folded == "before Showdown" else folded
    return seat_summary(player, number, positions, folded, won, lost, None, cards, descriptions)


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    allow_blind_kept_in_walk(hand)
    return deal_in_absentees(hand, facts)


FORMAT = TextFormat(
    "runitonce",
    "runitonce",
    "runitonce",
    Conventions(),
    {
        "header": HEADER,
        "table": Handler(_table, "name size button"),
        "seat": Handler(_seat, "player number stack sitting_out hero"),
        "show": Handler(show, "player cards descriptions best_five"),
        "pot_total": Handler(_pot_total, "total pots* splash rake"),
        "seat_summary": Handler(
            _seat_summary, "player number positions folded won* lost* cards descriptions*"
        ),
    },
    finish=_finish,
)
