"""What a reader cannot decide without a replay. `_pipeline/retries.py` decides it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from holdem_audit._values.events import Event, Payout, Post, Return, SeatSummary
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, Undecided


@dataclass
class StreetTotals(Undecided):
    """The amounts of some actions may be totals for the street, and not the chips added."""

    readings: Mapping[str, list[Event]]  # by the actions that are read so


@dataclass
class WrongScore(Undecided):
    """A match's score is not the sum of its results. It may be right, and a result wrong."""

    finding: Finding
    hands: Iterable[Hand]
    fits: Callable[[Counter[str]], bool]  # whether the score is these nets


@dataclass
class CalledOff(Undecided):
    """The hand is skipped, unless somebody gets more from it than they put in."""

    hand: Hand  # as far as it was read
    line: int
    posted: Counter[str]
    received: Counter[str]


def called_off(hand: Hand, line: int) -> CalledOff | None:
    """None if nobody gets more than they posted, which leaves nothing to decide."""
    posted: Counter[str] = Counter()
    received: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for event in hand.events:
        if type(event) is Post:
            posted[event.player] += event.amount or 0
        elif isinstance(event, (Payout, Return)):
            received[event.player] += event.amount or 0
        elif type(event) is SeatSummary:
            won[event.player] += event.won or 0
    received |= won  # a summary repeats the lines above it
    if not received - posted:
        return None
    as_read = replace(hand, seats=list(hand.seats), events=list(hand.events))
    return CalledOff(as_read, line, posted, received)
