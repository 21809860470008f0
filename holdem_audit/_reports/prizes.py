"""A player's tournaments: were the prizes right, and what did they come to?"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from holdem_audit._across import tournament_rules
from holdem_audit._across.tournament_index import Key
from holdem_audit._books.figures import Figures
from holdem_audit._books.winnings import Sums, TournamentMoney, Winnings, WinningsKeeper
from holdem_audit._ledger.rules import bounties
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.blocks import Block, Grid, Items, Paragraph
from holdem_audit._reports.html.charts import Chart
from holdem_audit._values.chips import ONE, Chips, format_chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.tournaments import ordinal
from holdem_audit._values.wording import counted, listed

RULES = frozenset({*tournament_rules.NAMES, bounties.WRONG_BOUNTY.name})
PARTS = ("buy-ins", "fees", "re-entries", "prizes", "bounties")  # of Sums, in order
_MOST_NAMED = 3


class PrizeFault(NamedTuple):
    tournament: Key
    file: str
    found: Finding


class CheckedPrizes(NamedTuple):
    tournaments: int
    faults: list[PrizeFault]  # that touch the player, or the whole pool
    unverified: Counter[str]  # how many tournaments have each


class PrizeAccount:
    """Takes every result. With no names, the player is each history's own hero."""

    def __init__(self, name: str | None) -> None:
        self.names: set[str | None] = {name} if name else set()
        self._keeper = WinningsKeeper()
        self._faults: list[PrizeFault] = []
        self._unverified: dict[Key, dict[str, None]] = defaultdict(dict)

    def add(self, result: Result, figures: Figures | None) -> None:
        self._keeper.add(result, figures)
        tournament = result.tournament
        if tournament is None or result.is_copy:
            return
        key, own = (tournament.site, tournament.number), self.names or {tournament.hero}
        for found in result.findings:
            if found.rule in RULES and (found.player is None or found.player in own):
                self._faults.append(PrizeFault(key, result.file, found))
        for what in result.unverified:
            if result.is_summary or what in (bounties.DRAWN, bounties.UNCLEAR):
                self._unverified[key][what] = None

    def winnings(self) -> Winnings:
        return self._keeper.winnings(self.names)

    def checked(self) -> CheckedPrizes:
        played = self._keeper.played(self.names)
        keys = {(one.site, one.number) for one in played}
        unverified = Counter(what for key in keys for what in self._unverified.get(key, ()))
        if bare := sum(not one.summaries for one in played):
            unverified["the pool, the place and the prize, for want of a summary"] = bare
        faults = [fault for fault in self._faults if fault.tournament in keys]
        return CheckedPrizes(len(keys), faults, Counter(dict(sorted(unverified.items()))))

    @property
    def has_error(self) -> bool:
        return any(fault.found.severity == "error" for fault in self.checked().faults)


def headline(checked: CheckedPrizes) -> str:
    tournaments = counted(checked.tournaments, "tournament")
    if faulty := len({fault.tournament for fault in checked.faults}):
        is_sure = any(fault.found.severity == "error" for fault in checked.faults)
        verb = "is wrong" if is_sure else "looks wrong"
        return f"A prize, bounty, place or pool {verb} in {faulty:,} of {tournaments}."
    if checked.unverified:
        return f"No prize or bounty is known to be wrong in {tournaments}."
    return f"Every prize and bounty is right in {tournaments}."


def fault_sentence(fault: PrizeFault) -> str:
    return f"tournament {fault.tournament[1]}: {fault.found.message}"


def money(amount: Chips, signed: bool = False) -> str:
    """With its cents, so that a column lines up."""
    text = format_chips(amount) + ".00" * (amount % ONE == 0)
    return f"+{text}" if signed and amount > 0 else text


def title_of(tournament: TournamentMoney) -> str:
    """PokerStars gives a tournament no name but its game's."""
    name = "" if tournament.site == "pokerstars" else tournament.name
    return " ".join(filter(None, [name or tournament.site, f"#{tournament.number}"]))


def remarks(winnings: Winnings) -> Iterator[str]:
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
            f"{currency}, {counted(len(own), 'tournament')}: paid {money(total.paid)}, "
            f"won {money(total.won)}, net {money(total.net, True)}"
        )
        rows = [
            [
                one.started[:10],
                title_of(one),
                ordinal(one.place) if one.place else "",
                *_cells(one.money[currency]),
            ]
            for one in own
        ]
        rows.append(["", "in all", "", *_cells(total)])
        yield Grid(["date", "tournament", "place", *PARTS, "net"], "llrrrrrrr", rows)
    yield Items(list(remarks(winnings)))


def _cells(sums: Sums) -> list[str]:
    return [*(money(part) if part else "" for part in sums), money(sums.net, True)]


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
            CurrencyView(currency, _parts(total), money(total.net, True), chart, rows)
        )
    return WinningsView(currencies, list(remarks(winnings)))


def _parts(sums: Sums) -> list[tuple[str, str]]:
    return [(name, money(amount)) for name, amount in zip(PARTS, sums, strict=True) if amount]


def _row(tournament: TournamentMoney, sums: Sums) -> TournamentRow:
    place = ordinal(tournament.place) if tournament.place else ""
    parts = [f"{name}\u00a0{amount}" for name, amount in _parts(sums)]
    about = filter(None, [tournament.started[:10], place, *parts, *tournament.tickets])
    return TournamentRow(title_of(tournament), " · ".join(about), money(sums.net, True))
