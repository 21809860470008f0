"""What a player's tournaments cost and paid: as text, as JSON, and for a page."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from holdem_audit._books.winnings import Sums, TournamentMoney, Winnings
from holdem_audit._reports.blocks import Block, Grid, Items, Paragraph
from holdem_audit._reports.html.charts import Chart
from holdem_audit._values.chips import ONE, Chips, format_chips
from holdem_audit._values.tournaments import ordinal
from holdem_audit._values.wording import counted, listed

_PARTS = ("buy-ins", "fees", "re-entries", "prizes", "bounties")  # of Sums, in order
_MOST_NAMED = 3


def _with_cents(amount: Chips, signed: bool = False) -> str:
    """With its cents, so that a column lines up."""
    text = format_chips(amount) + ".00" * (amount % ONE == 0)
    return f"+{text}" if signed and amount > 0 else text


def _title(tournament: TournamentMoney) -> str:
    """PokerStars gives a tournament no name but its game's."""
    name = "" if tournament.site == "pokerstars" else tournament.name
    return " ".join(filter(None, [name or tournament.site, f"#{tournament.number}"]))


def _remarks(winnings: Winnings) -> Iterator[str]:
    """What the sums leave out."""
    if tickets := winnings.tickets:
        won = listed(f"{name} ({count:,})" for name, count in tickets.items())
        yield f"Tickets won, which are in no sum: {won}."
    by_note: dict[str, list[str]] = defaultdict(list)
    for tournament in winnings.tournaments:
        for note in tournament.notes:
            by_note[note].append(tournament.number)
    for note, numbers in by_note.items():
        yield f"In {_some(numbers)}, {note}."
    for why in dict.fromkeys(winnings.left_out.values()):
        numbers = [key[1] for key, cause in winnings.left_out.items() if cause == why]
        yield f"Not counted: {_some(numbers)} {why}."


def _some(numbers: list[str]) -> str:
    more = ", ..." * (len(numbers) > _MOST_NAMED)
    return f"{counted(len(numbers), 'tournament')} ({', '.join(numbers[:_MOST_NAMED])}{more})"


def winnings_blocks(winnings: Winnings) -> Iterator[Block]:
    for currency, total in winnings.money.items():
        own = [one for one in winnings.tournaments if currency in one.money]
        yield Paragraph(
            f"{currency}, {counted(len(own), 'tournament')}: paid {_with_cents(total.paid)}, "
            f"won {_with_cents(total.won)}, net {_with_cents(total.net, True)}"
        )
        rows = [
            [
                one.started[:10],
                _title(one),
                ordinal(one.place) if one.place else "",
                *_cells(one.money[currency]),
            ]
            for one in own
        ]
        rows.append(["", "in all", "", *_cells(total)])
        yield Grid(["date", "tournament", "place", *_PARTS, "net"], "llrrrrrrr", rows)
    yield Items(list(_remarks(winnings)))


def _cells(sums: Sums) -> list[str]:
    return [*(_with_cents(part) if part else "" for part in sums), _with_cents(sums.net, True)]


def winnings_json(winnings: Winnings) -> dict[str, object]:
    return {
        "count": len(winnings.tournaments),
        "money": _money_json(winnings.money),
        "tickets": dict(winnings.tickets),
        "each": [
            one._asdict() | {"started": one.started or None, "money": _money_json(one.money)}
            for one in winnings.tournaments
        ],
        "not_counted": [
            {"site": site or None, "number": number, "reason": why}
            for (site, number), why in winnings.left_out.items()
        ],
    }


def _money_json(by_currency: dict[str, Sums]) -> dict[str, dict[str, str]]:
    return {
        currency: {
            name: format_chips(amount)
            for name, amount in (
                {"paid": sums.paid, "won": sums.won, "net": sums.net} | sums._asdict()
            ).items()
        }
        for currency, sums in by_currency.items()
    }


class TournamentRow(NamedTuple):
    title: str
    about: str
    net: str


class CurrencyView(NamedTuple):
    currency: str
    parts: list[tuple[str, str]]
    net: str
    chart: Chart | None
    rows: list[TournamentRow]  # the latest first


class WinningsView(NamedTuple):
    """For the macros of prize_parts.html."""

    currencies: list[CurrencyView]
    remarks: list[str]


def winnings_view(winnings: Winnings) -> WinningsView:
    currencies = []
    for currency, total in winnings.money.items():
        own = [(one, one.money[currency]) for one in winnings.tournaments if currency in one.money]
        totals = [0, *accumulate(sums.net for _, sums in own)]
        chart = Chart(range(len(totals)), [totals]) if len(own) > 1 else None
        rows = [_row(*each) for each in reversed(own)]
        currencies.append(
            CurrencyView(currency, _parts(total), _with_cents(total.net, True), chart, rows)
        )
    return WinningsView(currencies, list(_remarks(winnings)))


def _parts(sums: Sums) -> list[tuple[str, str]]:
    return [(name, _with_cents(part)) for name, part in zip(_PARTS, sums, strict=True) if part]


def _row(tournament: TournamentMoney, sums: Sums) -> TournamentRow:
    place = ordinal(tournament.place) if tournament.place else ""
    parts = [f"{name}\u00a0{amount}" for name, amount in _parts(sums)]
    about = filter(None, [tournament.started[:10], place, *parts, *tournament.tickets])
    return TournamentRow(_title(tournament), " · ".join(about), _with_cents(sums.net, True))
