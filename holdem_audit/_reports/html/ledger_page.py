"""The books as one page to send to the group."""

import os
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from holdem_audit._books.accounts import BigPot, Book, Books
from holdem_audit._books.figures import AccountName, Unit, shown_name
from holdem_audit._books.statement import LedgerStatement, Payment
from holdem_audit._books.subtotals import MOST_POTS
from holdem_audit._reports import ledger_parts as parts
from holdem_audit._reports.blocks import Grid
from holdem_audit._reports.html.charts import Chart
from holdem_audit._reports.html.rendering import render
from holdem_audit._reports.player import PlayerAccount
from holdem_audit._reports.winnings import winnings_view
from holdem_audit._values.chips import Chips, format_chips, format_signed
from holdem_audit._values.wording import counted

_COLOURS = 10
_MOST_PLAYERS = 60
_MOST_EVENINGS_MARKED = 30
_MOST_DOUBTS = 50


class _Curve(NamedTuple):
    player: AccountName
    points: list[str]
    colour: int | None  # None: one of the many who neither won nor lost much
    last: Chips


class _RunningTotals(NamedTuple):
    chart: Chart
    curves: list[_Curve]
    breaks: list[float]  # where each later evening starts, in per cent from the left


class _Section(NamedTuple):
    """The book of one unit."""

    title: str
    book: Book
    payments: list[tuple[str, str, str]] | None
    in_money: bool
    results: Grid | None
    season: Grid | None
    buy_ins: Grid | None
    chart: _RunningTotals | None
    pots: list[tuple[str, BigPot]]  # each with its evening
    tournaments: list[tuple[str, list[str], Grid]]  # each with its title and notes


def ledger_page(
    statement: LedgerStatement,
    player: PlayerAccount | None = None,
    link_to_hand: Callable[[str, int], str] = lambda file, line: "",
) -> str:
    """It is made to be passed on, so it names no folder and no command-line flag."""
    books, winnings = statement.books, statement.winnings
    ledgers = [
        use._replace(file=os.path.basename(use.file), log=use.log and os.path.basename(use.log))
        for use in books.ledgers
    ]
    period = _period(books) if books.by_unit else "from tournament summaries"
    doubts = books.doubts.kept[:_MOST_DOUBTS]
    questions = [one._replace(file=os.path.basename(one.file)) for one in books.questions]
    return render(
        "ledger.html",
        title=f"The books, {period}",
        period=period,
        books=books,
        verdict=_verdict(books),
        amount_in_doubt=parts.amount_in_doubt(books),
        doubts=[(os.path.basename(d.file), d.line, parts.doubt_sentence(d)) for d in doubts],
        questions=list(map(parts.question_sentence, questions)),
        ledgers=[(use.log and use.agrees, parts.ledger_sentence(use)) for use in ledgers],
        link_to_hand=link_to_hand,
        base_name=os.path.basename,
        aliases=parts.about_aliases(books),
        has_home_tournament=parts.has_home_tournament(books),
        found_config=statement.found_config,
        sections=[_section(statement, unit) for unit in statement.units_shown],
        winnings=winnings_view(winnings) if winnings and winnings.keys else None,
        coverage=parts.coverage(books),
        terms=parts.terms_applied(statement),
        people=list(parts.about_people(books)),
        answer=player.verdict().split("\n") if player else [],
        shown_name=shown_name,
    )


def _period(books: Books) -> str:
    evenings = [evening for book in books.by_unit.values() for evening in book.evenings]
    labels = sorted({evening.label for evening in evenings})
    if len(labels) > 1 and not all(evening.date[:4].isdigit() for evening in evenings):
        return counted(len(evenings), "evening")
    return labels[0] + (f" to {labels[-1]}" if len(labels) > 1 else "")


def _verdict(books: Books) -> str:
    if books.sheets and not (books.hands or books.ledgers):
        return "" if books.doubts.count or books.questions else "The money in and out balances."
    if not books.by_unit:
        return "No hand was audited: these figures are the rooms' own."
    if not books.hands:
        return "No hand was audited: these figures are the room's own ledger."
    unaudited = books.not_audited.total()
    audited = books.hands - unaudited
    if books.flagged:
        verdict = f"Of {counted(audited, 'hand')} audited, {books.flagged:,} had an error."
    elif not audited:
        verdict = "No hand could be audited."
    elif (
        unaudited or books.doubts.count or books.sheets or any(not use.log for use in books.ledgers)
    ):
        verdict = f"No error was found in the {counted(audited, 'hand')} audited."
    else:
        verdict = f"Every hand was sound: {audited:,} audited, and no error found."
    if unaudited:
        verdict += f" {counted(unaudited, 'hand')} could only be counted as recorded."
    if books.unverified:
        verdict += f" In {counted(books.unverified, 'hand')}, part of the play was out of sight."
    return verdict


def _section(statement: LedgerStatement, unit: Unit) -> _Section:
    book, payments = statement.books.by_unit[unit], statement.payments.get(unit)
    pots = [(evening.label, pot) for evening in book.evenings for pot in evening.biggest_pots]
    has_season = len(book.evenings) > 1 and parts.shows_season(statement, unit)
    is_tournament = parts.is_one_tournament(book)
    is_in_buy_ins = book.has_buy_ins and not book.hands and unit not in statement.money
    return _Section(
        unit.label,
        book,
        None if payments is None else _payments(payments),
        unit in statement.money,
        None if is_tournament or is_in_buy_ins else _lined_up(_results(statement, unit)),
        _lined_up(parts.season_table(statement, unit)) if has_season else None,
        _lined_up(parts.buy_ins_table(book)) if book.has_buy_ins and not is_tournament else None,
        _running_totals(book),
        sorted(pots, key=lambda entry: -entry[1].amount)[:MOST_POTS],
        [
            (parts.standings_title(one), one.notes, _lined_up(parts.standings_table(one)))
            for one in book.evenings
            if one.standings
        ],
    )


def _payments(payments: list[Payment]) -> list[tuple[str, str, str]]:
    amounts = _with_cents([format_chips(payment.amount) for payment in payments])
    return [(*parts.parties(one), amount) for one, amount in zip(payments, amounts, strict=True)]


def _with_cents(column: Sequence[str]) -> list[str]:
    """If any amount has cents then all show them, so that they line up."""
    has_cents = any("." in cell for cell in column)
    return [f"{cell}.00" if has_cents and cell and "." not in cell else cell for cell in column]


def _lined_up(table: Grid) -> Grid:
    headers, sides, rows = table.filled()
    columns = list(zip(*rows, strict=True))
    return Grid(
        headers, sides, list(zip(*columns[:1], *map(_with_cents, columns[1:]), strict=True))
    )


def _results(statement: LedgerStatement, unit: Unit) -> Grid:
    """Fewer columns than the terminal has, so that it fits a phone."""
    book, money = statement.books.by_unit[unit], statement.money.get(unit)
    rows = [
        [
            shown_name(player),
            f"{own.hands:,}" if book.hands else "",
            format_signed(own.net),
            format_signed(own.fair_net) if own.difference else "",
            format_signed(money[player or ""]) if money else "",
        ]
        for player, own in book.ranked()
    ]
    return parts.player_table(["player", "hands", "net", "should be", "money"], rows)


def _running_totals(book: Book) -> _RunningTotals | None:
    history = [part for evening in book.evenings for part in evening.history]
    if len(history) < 2:
        return None
    # An evening that has only a ledger has no hands, and is drawn as wide as the others are.
    usual = max(1, book.hands // max(1, sum(evening.hands > 0 for evening in book.evenings)))
    places = [0, *accumulate(part.hands or usual for part in history)]
    players = sorted(book.accounts, key=lambda one: -abs(book.accounts[one].fair_net))
    totals = [
        [0, *accumulate(part.nets.get(player, 0) for part in history)]
        for player in players[:_MOST_PLAYERS]
    ]
    chart = Chart(places, totals)
    curves = [
        _Curve(players[rank], points, rank if rank < _COLOURS else None, totals[rank][-1])
        for rank, points in enumerate(chart.lines)
    ]
    starts = list(accumulate(evening.hands or usual for evening in book.evenings))[:-1]
    return _RunningTotals(
        chart,
        sorted(curves, key=lambda curve: -curve.last),
        [round(at * 100 / places[-1], 2) for at in starts if len(starts) < _MOST_EVENINGS_MARKED],
    )
