"""PPPoker."""

from dataclasses import replace

from holdem_audit._formats.rooms.club_apps import club_layout
from holdem_audit._formats.rooms.pokerstars.header_and_seats import deal_in_absentees
from holdem_audit._formats.text.facts import Fact
from holdem_audit._values import events as ev
from holdem_audit._values.hand import Hand


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    _tell_show_from_muck(hand)
    if hand.stakes.ante == 0:
        hand.stakes = replace(hand.stakes, ante=None)
    return deal_in_absentees(hand, facts)


def _tell_show_from_muck(hand: Hand) -> None:
    """A showdown can be written as mucks alone. The summary then shows cards, with no result."""
    summaries = [event for event in hand.events if type(event) is ev.SeatSummary]
    shown = {seat.player: seat.cards for seat in summaries if seat.cards and seat.won is None}
    for index, event in enumerate(hand.events):
        if type(event) is ev.Muck and event.player in shown:
            hand.events[index] = ev.Show(event.line, event.player, shown[event.player])


FORMAT = club_layout("pppoker", finish=_finish)
