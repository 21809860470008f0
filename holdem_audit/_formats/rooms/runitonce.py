"""Run It Once."""

from collections.abc import Sequence

from holdem_audit._formats.quirks import allow_blind_kept_in_walk
from holdem_audit._formats.rooms.pokerstars import HEADER, deal_in_absentees
from holdem_audit._formats.text.facts import Fact, Hero, LineMeaning, TableLine
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import seat, seat_summary, show, table
from holdem_audit._formats.vocabulary import optional_chips
from holdem_audit._values.chips import Chips, parse_chips
from holdem_audit._values.events import Action, Board, Post, PotTotal, SeatSummary
from holdem_audit._values.hand import Conventions, Hand

_ALL_INS_MENDED = "2019-05"


def _table(name: str, size: str | None, button: str | None) -> TableLine:
    """A 3-max table uses every other seat of a 6-max one, so its size bounds no seat number."""
    return table(name, None if size == "3" else size, button)


def _seat(
    line: int, player: str, number: str, stack: str, sitting_out: str | None, hero: str | None
) -> LineMeaning:
    listed = seat(line, player, number, stack, sitting_out)
    return [listed, Hero(player)] if hero else listed


def _show(player: str, cards: str, descriptions: str | None, best_five: str | None) -> LineMeaning:
    return show(player, cards, descriptions, best_five)


def _pot_total(total: str, splash: str | None, rake: str, pots: Sequence[str] = ()) -> PotTotal:
    """The splash is stated apart from the main pot that it lies in."""
    stated = [parse_chips(pot) for pot in pots]
    if stated:
        stated[0] += optional_chips(splash) or 0
    return PotTotal(0, parse_chips(total), parse_chips(rake), 0, tuple(stated), net_of_rake=False)


def _seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    cards: str | None,
    won: Sequence[str] = (),
    lost: Sequence[str] = (),
    descriptions: Sequence[str] = (),
) -> SeatSummary:
    folded = "on the River" if folded == "before Showdown" else folded
    return seat_summary(player, number, positions, folded, None, cards, won, lost, descriptions)


def _mend_all_ins(hand: Hand) -> None:
    """Early hands write an all-in raise as "to" the chips added, which equal the stack left.

    They also show a player who is all-in checking on each later street.
    """
    left = {seat.player: seat.stack or 0 for seat in hand.seats}
    bets: dict[str, Chips] = {}
    for index, event in enumerate(hand.events):
        if type(event) is Board:
            bets = {}
        elif (type(event) is Post or type(event) is Action) and event.player in left:
            name, bet = event.player, bets.get(event.player, 0)
            if type(event) is Action and bet and event.to == left[name]:
                event = hand.events[index] = Action(event.line, name, "raise", event.to)
            elif type(event) is Action and event.verb == "check" and not left[name]:
                hand.events[index] = Action(event.line, name, "check or wait")
            added = event.amount if isinstance(event, Post) else event.added
            if isinstance(event, Action) and event.to:
                added = event.to - bet
            left[name], bets[name] = left[name] - (added or 0), bet + (added or 0)


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if (hand.time or "") < _ALL_INS_MENDED:
        _mend_all_ins(hand)
    allow_blind_kept_in_walk(hand)
    return deal_in_absentees(hand, facts)


RUNITONCE = TextFormat(
    "runitonce",
    "runitonce",
    "runitonce",
    Conventions(all_in_marks="by file"),  # its first months have none
    {
        "header": HEADER,
        "table": _table,
        "seat": _seat,
        "show": _show,
        "pot_total": _pot_total,
        "seat_summary": _seat_summary,
    },
    finish=_finish,
)
