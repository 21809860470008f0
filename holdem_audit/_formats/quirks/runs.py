"""A hand that is run twice has a summary for each run in some rooms. The ledger wants one."""

from dataclasses import replace

from holdem_audit._values import events as ev
from holdem_audit._values.hand import Hand


def join_summaries(hand: Hand) -> None:
    """A player's first line takes all the winnings. Later ones stay, for their cards."""
    first: dict[str, tuple[int, ev.SeatSummary]] = {}
    for index, event in enumerate(hand.events):
        if type(event) is not ev.SeatSummary:
            continue
        if event.player in first:
            place, earlier = first[event.player]
            joined = replace(earlier, won=(earlier.won or 0) + (event.won or 0))
            hand.events[place], first[event.player] = joined, (place, joined)
            hand.events[index] = replace(event, won=None)
        else:
            first[event.player] = index, event
