"""Charts of running totals, for the macros of charts.html."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from holdem_audit._values.chips import CENT, Chips

_SIDE = 1000  # of the square that the points lie in; the page stretches it
_MOST_TICKS = 7
_MOST_POINTS = 500


class Chart:
    """Each line has a total for each of the places, which count hands or games from 0."""

    view_box = f"0 0 {_SIDE} {_SIDE}"

    def __init__(self, places: Sequence[int], lines: Sequence[Sequence[Chips]]) -> None:
        amounts = _round_amounts(min(map(min, lines)), max(map(max, lines)))
        top, height, last = amounts[-1], amounts[-1] - amounts[0], len(places) - 1
        kept = [*range(0, last, last // _MOST_POINTS + 1), last]

        def points(totals: Sequence[Chips]) -> Iterable[str]:
            for at in kept:
                yield f"{places[at] * _SIDE // places[-1]},{(top - totals[at]) * _SIDE // height}"

        self.lines = [list(points(totals)) for totals in lines]
        # An amount on the axis, and how far down it is in per cent.
        self.ticks = [(amount, round((top - amount) * 100 / height, 2)) for amount in amounts]


def _round_amounts(low: Chips, high: Chips) -> range:
    """In steps of 1, 2 or 5 times a power of ten, from `low` or below to `high` or above."""
    step, growth = CENT, cycle((4, 5, 4))
    while -(-high // step) - low // step > _MOST_TICKS:
        step = step * next(growth) // 2
    return range(low // step * step, max(high, 1) + step, step)
