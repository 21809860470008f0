"""The books as one page to send to the group."""

import os
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from holdem_audit._books.accounts import BigPot, Book, Books
from holdem_audit._books.figures import Player, Unit
from holdem_audit._books.statement import Payment, Statement
from holdem_audit._reports.books import grids
from holdem_audit._reports.books import in_words as sentences
from holdem_audit._reports.html.charts import SIDE, round_ticks
from holdem_audit._reports.html.prizes_view import winnings_view
from holdem_audit._reports.html.rendering import render
from holdem_audit._reports.player import PlayerAccount
from holdem_audit._values.chips import Chips, format_chips, format_signed
from holdem_audit._values.wording import counted

_COLOURS = 10
_MOST_POINTS = 300
_MOST_PLAYERS = 60
_MOST_EVENINGS_MARKED = 30
_MOST_POTS = 5
_MOST_DOUBTS = 50


class Curve(NamedTuple):
    player: Player
    points: str
    colour: int | None  # None: one of the many who neither won nor lost much
    last: Chips


class Chart(NamedTuple):
    curves: list[Curve]
    ticks: list[tuple[Chips, float]]  # an amount, and how far down it is in per cent
    breaks: list[float]  # where each later evening starts, in per cent from the left


def running_totals(book: Book) -> Chart | None:
    stretches = [stretch for evening in book.evenings for stretch in evening.history]
    if len(stretches) < 2:
        return None
    # An evening that has only a ledger has no hands, and is drawn as wide as the others are.
    usual = max(1, book.hands // max(1, sum(evening.hands > 0 for evening in book.evenings)))
    places = [0, *accumulate(stretch.hands or usual for stretch in stretches)]
    players = sorted(book.accounts, key=lambda player: -abs(book.accounts[player].fair_net))
    totals = {
        player: [0, *accumulate(stretch.nets.get(player, 0) for stretch in stretches)]
        for player in players[:_MOST_PLAYERS]
    }
    ticks = round_ticks(min(map(min, totals.values())), max(map(max, totals.values())))
    top, height = ticks[-1], ticks[-1] - ticks[0]
    kept = [*range(0, len(stretches), len(stretches) // _MOST_POINTS + 1), len(stretches)]
    curves = []
    for rank, (player, own) in enumerate(totals.items()):
        points = (
            f"{places[i] * SIDE // places[-1]},{(top - own[i]) * SIDE // height}" for i in kept
        )
        curves.append(Curve(player, " ".join(points), rank if rank < _COLOURS else None, own[-1]))
    starts = list(accumulate(evening.hands or usual for evening in book.evenings))[:-1]
    return Chart(
        sorted(curves, key=lambda curve: -curve.last),
        [(tick, round((top - tick) * 100 / height, 2)) for tick in ticks],
        [round(at * 100 / places[-1], 2) for at in starts if len(starts) < _MOST_EVENINGS_MARKED],
    )


class _Section(NamedTuple):
    title: str
    book: Book
    payments: list[tuple[str, str, str]] | None
    in_money: bool
    results: grids.Sums | None
    season: grids.Sums | None
    buy_ins: grids.Sums | None
    chart: Chart | None
    pots: list[tuple[str, BigPot]]  # each with its evening
    tournaments: list[tuple[str, list[str], grids.Sums]]  # each with its title and notes


def ledger_page(
    statement: Statement,
    player: PlayerAccount | None = None,
    link_to_hand: Callable[[str, int], str] = lambda file, line: "",
) -> str:
    """It names files without their folders, and no flag, since it is made to be passed on."""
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
        amount_in_doubt=sentences.amount_in_doubt(books),
        doubts=[(os.path.basename(d.file), d.line, sentences.doubt_sentence(d)) for d in doubts],
        questions=list(map(sentences.question_sentence, questions)),
        ledgers=[(use.log and use.agrees, sentences.ledger_sentence(use)) for use in ledgers],
        link_to_hand=link_to_hand,
        base_name=os.path.basename,
        aliases=sentences.about_aliases(books),
        has_home_tournament=sentences.has_home_tournament(books),
        found_config=statement.found_config,
        sections=[_section(statement, unit) for unit in statement.units_shown],
        winnings=winnings_view(winnings) if winnings and winnings.keys else None,
        coverage=sentences.coverage(books),
        terms=sentences.terms_applied(statement),
        people=list(sentences.about_people(books)),
        answer=player.verdict().split("\n") if player else [],
        name_of=grids.name_of,
        side=SIDE,
    )


def _period(books: Books) -> str:
    evenings = [evening for book in books.by_unit.values() for evening in book.evenings]
    labels = sorted({evening.label for evening in evenings})
    if len(labels) > 1 and not all(evening.date[:4].isdigit() for evening in evenings):
        return counted(len(evenings), "evening")
    return labels[0] + (f" to {labels[-1]}" if len(labels) > 1 else "")


def _verdict(books: Books) -> str:
    has_sheets = any(one.is_a_sheet for book in books.by_unit.values() for one in book.evenings)
    if has_sheets and not (books.hands or books.ledgers):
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
    elif unaudited or books.doubts.count or has_sheets or any(not use.log for use in books.ledgers):
        verdict = f"No error was found in the {counted(audited, 'hand')} audited."
    else:
        verdict = f"Every hand was sound: {audited:,} audited, and no error found."
    if unaudited:
        verdict += f" {counted(unaudited, 'hand')} could only be counted as recorded."
    if books.unverified:
        verdict += f" In {counted(books.unverified, 'hand')}, part of the play was out of sight."
    return verdict


def _section(statement: Statement, unit: Unit) -> _Section:
    book, payments = statement.books.by_unit[unit], statement.payments.get(unit)
    pots = [(evening.label, pot) for evening in book.evenings for pot in evening.biggest_pots]
    has_season = len(book.evenings) > 1 and grids.shows_season(statement, unit)
    is_told = grids.is_one_tournament(book)
    is_in_buy_ins = book.has_buy_ins and not book.hands and unit not in statement.money
    return _Section(
        unit.label,
        book,
        None if payments is None else _payments(payments),
        unit in statement.money,
        None if is_told or is_in_buy_ins else _evened(_results(statement, unit)),
        _evened(grids.season_to_read(statement, unit)) if has_season else None,
        _evened(grids.buy_in_sums(book)) if book.has_buy_ins and not is_told else None,
        running_totals(book),
        sorted(pots, key=lambda entry: -entry[1].amount)[:_MOST_POTS],
        [
            (grids.standings_title(one), one.notes, _evened(grids.standings(one)))
            for one in book.evenings
            if one.standings
        ],
    )


def _payments(payments: list[Payment]) -> list[tuple[str, str, str]]:
    amounts = _with_cents([format_chips(payment.amount) for payment in payments])
    return [(*grids.parties(one), amount) for one, amount in zip(payments, amounts, strict=True)]


def _with_cents(column: Sequence[str]) -> list[str]:
    """If any amount has cents then all show them, so that they line up."""
    has_cents = any("." in cell for cell in column)
    return [f"{cell}.00" if has_cents and cell and "." not in cell else cell for cell in column]


def _evened(sums: grids.Sums) -> grids.Sums:
    columns = list(zip(*sums.rows, strict=True))
    rows = zip(*columns[:1], *map(_with_cents, columns[1:]), strict=True)
    return grids.Sums(sums.headings, [list(row) for row in rows])


def _results(statement: Statement, unit: Unit) -> grids.Sums:
    """Only the columns that say something, so that it fits a phone."""
    ranked, money = statement.books.by_unit[unit].ranked(), statement.money.get(unit)
    columns = {"player": [grids.name_of(player) for player, _ in ranked]}
    if any(own.hands for _, own in ranked):
        columns["hands"] = [f"{own.hands:,}" for _, own in ranked]
    columns["net"] = [format_signed(own.net) for _, own in ranked]
    if any(own.difference for _, own in ranked):
        columns["should be"] = [format_signed(a.fair_net) * bool(a.difference) for _, a in ranked]
    if money:
        columns["money"] = [format_signed(money[player or ""]) for player, _ in ranked]
    return grids.Sums(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])
