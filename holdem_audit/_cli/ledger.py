"""`holdem-audit ledger`."""

import sys
from collections.abc import Callable, Mapping, Sequence

import click

from holdem_audit._books.bookkeeper import add_up, settings_for_books
from holdem_audit._books.figures import book_figures
from holdem_audit._books.pricing import GAMES, LEDGER_UNITS, GivenTerms, TermsError
from holdem_audit._books.statement import LedgerOptions, draw_up
from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._reports.ledger import FORMATS, render_books
from holdem_audit._reports.ledger_parts import (
    about_aliases,
    coverage,
    doubt_lines,
    questions,
    remarks,
    warnings,
)
from holdem_audit._reports.player import PlayerAccount, only_for
from holdem_audit._values.chips import AmountError
from holdem_audit._values.home_game import GameTerms

_TERMS = {
    "rate": ("MONEY[/CHIPS]", "What chips are worth: 0.05 each, or 20/1000."),
    "buy_in": ("MONEY", "What it cost to enter a home tournament."),
    "rebuy": ("MONEY", "What a rebuy cost. By default, the buy-in."),
    "add_on": ("MONEY", "What an add-on cost."),
    "payouts": ("SPLIT", "What each place gets: 50/30/20 per cent, or amounts."),
    "refund": ("NAME", "A player in a tournament's log who got the buy-in back."),
}


def _flag(term: str) -> str:
    return f"--{term.replace('_', '-')}"


def _term_options(command: Callable[..., None]) -> Callable[..., None]:
    for term, (metavar, text) in reversed(_TERMS.items()):
        command = click.option(_flag(term), metavar=metavar, multiple=True, help=text)(command)
    return command


def _terms_by_evening(given: Mapping[str, Sequence[str]]) -> dict[str, GameTerms]:
    """The terms for every evening are under the empty name."""
    terms = {"": GameTerms()}
    for term, values in given.items():
        for value in values:
            evening, _, text = value.rpartition("=")
            earlier = terms.get(evening, GameTerms())
            try:
                if not text.strip():
                    raise AmountError("it is empty")
                new = GameTerms.read({term: text})
            except AmountError as error:
                raise options.CannotRun(f"{_flag(term)}: {error}") from None
            terms[evening] = new._replace(refund=earlier.refund + new.refund).over(earlier)
    return terms


@click.command()
@options.paths_argument
@options.format_option(*FORMATS)
@options.output_option
@click.option("--settle", is_flag=True, help="List who pays whom, by the nets as they should be.")
@click.option("--as-recorded", is_flag=True, help="With --settle: go by the nets as recorded.")
@_term_options
@click.option(
    "--game", type=click.Choice(GAMES), help="What a game was, where its record does not say."
)
@click.option(
    "--ledger-unit",
    type=click.Choice(LEDGER_UNITS),
    help="What a PokerNow ledger counts, where it has no log.",
)
@click.option("--season", is_flag=True, help="A column for each evening, however many, in CSV too.")
@click.option(
    "--chips", is_flag=True, help="With --hero: each tournament's chips, beside its money."
)
@click.option(
    "--strict", is_flag=True, help="Fail if any amount is in doubt or any hand is faulty."
)
@over_hands
def ledger(
    hands: Hands,
    form: str,
    output: str | None,
    settle: bool,
    as_recorded: bool,
    game: str | None,
    ledger_unit: str | None,
    season: bool,
    chips: bool,
    strict: bool,
    **given: tuple[str, ...],
) -> None:
    """Add up what each player put in and was paid, and what they should have been.

    It takes hands, PokerNow's ledger, and a sheet of names, buy-ins and cash-outs. To state a
    rate or a tournament's terms for one evening, put its date or file first: 2025-03-07=20/200.

    Exits with 1 if --strict fails or the player was underpaid, with 2 if there is nothing to
    count, and otherwise with 0.
    """
    by_evening = _terms_by_evening(given)
    general = by_evening.pop("")
    rate = general.rate
    account = PlayerAccount(hands.player, hands.house) if hands.of_one_player else None
    if settle and account:
        raise options.CannotRun("--settle needs every player, so not --player or --hero")
    if form == "csv" and settle and season:
        raise options.CannotRun("a CSV file holds one table: give --settle or --season")
    settle = settle or (form == "html" and not account)
    if as_recorded and not (settle or season or given["rate"]):
        raise options.CannotRun("--as-recorded goes with --settle, --season or --rate")
    hands.own_files.append(output)
    config = options.configuration()
    results = hands.every(book_figures, settings_for_books(selection=config.selection))
    found_config, own = options.found_config(), tuple(by_evening.items())
    stated = GivenTerms(game or "", ledger_unit or "", general, own, config.evenings)
    with atomic_output(output, hands.paths, spreadsheet=form == "csv") as stream:
        if account:
            results = only_for(account, (r for r in results if not r[0].sheets), config.aliases)
        try:
            books = add_up(results, config.aliases, form == "html", stated)
        except TermsError as error:
            raise options.CannotRun(str(error)) from None
        winnings = account.prizes.winnings() if account else None
        is_empty = not (books.by_unit or (winnings and winnings.keys))
        if account and is_empty:
            raise options.CannotRun(account.verdict().replace("\n", " "))
        if is_empty:
            cause = [f"{one.file}:{one.line}: {one.text}" for one in books.doubts.kept[:1]]
            cause += [" ".join(questions(books))] if books.questions else []
            raise options.CannotRun(f"nothing to add up: {'; '.join(cause or coverage(books))}")
        asked = LedgerOptions(settle, as_recorded, rate, season, chips)
        statement = draw_up(books, asked, found_config, winnings)
        stream.write(render_books(statement, form, account))
    if form == "csv":
        hands.tell(*warnings(books), *remarks(statement), *about_aliases(books))
        hands.tell(*(["", *account.verdict().split("\n")] if account else []))
    elif form != "table" or output not in (None, "-"):
        hands.tell(*questions(books), *doubt_lines(books)[:1])
    if strict and not statement.is_sound:
        why = "a hand has an error" if books.flagged else "a question is open"
        why = "an amount is in doubt" if books.doubts.count else why
        hands.tell(f"Failed by --strict: {why}")
        sys.exit(1)
    if account and (account.underpaid.count or account.prizes.checked().has_error):
        sys.exit(1)
