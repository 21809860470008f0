"""A player's tournament money, for the macros of prize_parts.html."""

from itertools import accumulate
from typing import NamedTuple

from holdem_audit._books.winnings import Sums, TournamentMoney, Winnings
from holdem_audit._reports.html.charts import SIDE, round_ticks
from holdem_audit._reports.prizes import PARTS, money, remarks, title_of
from holdem_audit._values.chips import Chips
from holdem_audit._values.tournaments import ordinal

_MOST_POINTS = 500


class NetChart(NamedTuple):
    points: str  # of an SVG line, in a square that the page stretches
    ticks: list[tuple[Chips, float]]  # an amount, and how far down it is in per cent
    side: int = SIDE


class Row(NamedTuple):
    title: str
    about: str
    net: str


class CurrencyView(NamedTuple):
    currency: str
    parts: list[tuple[str, str]]
    net: str
    chart: NetChart | None
    rows: list[Row]  # the latest first


class WinningsView(NamedTuple):
    currencies: list[CurrencyView]
    remarks: list[str]


def winnings_view(winnings: Winnings) -> WinningsView:
    currencies = []
    for currency, total in winnings.money.items():
        own = [(one, one.money[currency]) for one in winnings.tournaments if currency in one.money]
        chart = _running_net([sums.net for _, sums in own])
        rows = [_row(*each) for each in reversed(own)]
        currencies.append(
            CurrencyView(currency, _parts(total), money(total.net, True), chart, rows)
        )
    return WinningsView(currencies, list(remarks(winnings)))


def _parts(sums: Sums) -> list[tuple[str, str]]:
    return [(name, money(amount)) for name, amount in zip(PARTS, sums, strict=True) if amount]


def _row(tournament: TournamentMoney, sums: Sums) -> Row:
    place = ordinal(tournament.place) if tournament.place else ""
    parts = [f"{name}\u00a0{amount}" for name, amount in _parts(sums)]
    about = filter(None, [tournament.started[:10], place, *parts, *tournament.tickets])
    return Row(title_of(tournament), " · ".join(about), money(sums.net, True))


def _running_net(nets: list[Chips]) -> NetChart | None:
    if len(nets) < 2:
        return None
    totals = [0, *accumulate(nets)]
    ticks = round_ticks(min(totals), max(totals))
    top, height = ticks[-1], ticks[-1] - ticks[0]
    kept = [*range(0, len(nets), len(nets) // _MOST_POINTS + 1), len(nets)]
    points = (f"{at * SIDE // len(nets)},{(top - totals[at]) * SIDE // height}" for at in kept)
    return NetChart(" ".join(points), [(t, round((top - t) * 100 / height, 2)) for t in ticks])
