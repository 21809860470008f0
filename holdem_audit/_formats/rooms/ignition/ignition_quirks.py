"""The bugs of Ignition's client."""

from dataclasses import replace

from holdem_audit._values import events as ev
from holdem_audit._values.hand import Hand


def seat_in_listed_order(hand: Hand) -> None:
    """The numbers are entrants' numbers. The list is in order of play, and names the button."""
    hand.seats = [
        ev.Seat(listed.line, listed.player, number, listed.stack, None)
        for number, listed in enumerate(hand.seats, 1)
    ]
    hand.button = next((s.number for s in hand.seats if s.player == "Dealer"), None)
    for index, event in enumerate(hand.events):
        if type(event) is ev.SeatSummary:
            # These summaries also say "on the FLOP" of a fold before it.
            street = None if event.folded_on == ev.FLOP else event.folded_on
            hand.events[index] = replace(event, number=None, folded_on=street)


def forget_fold_streets(hand: Hand) -> None:
    """A fast-fold summary words every fold by the river, since the players have long left."""
    for index, event in enumerate(hand.events):
        if type(event) is ev.SeatSummary:
            hand.events[index] = replace(event, folded_on=None)
