"""Books: a sheet that is typed into a form, and the terms that any books may be given."""

import csv
import io
from collections.abc import Sequence

from holdem_audit._books.accounts import Books, Evening
from holdem_audit._books.bookkeeper import add_up
from holdem_audit._books.pricing import GAMES, LEDGER_UNITS, GivenTerms
from holdem_audit._books.statement import LedgerOptions, LedgerStatement, draw_up
from holdem_audit._formats.sheets import read
from holdem_audit._pipeline.config import Config
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.escaping import csv_text
from holdem_audit._reports.html.rendering import main_of
from holdem_audit._reports.ledger import render_books
from holdem_audit._reports.ledger_parts import coverage, question_sentence
from holdem_audit._site.messages import FormFields, Refusal, Response, rendered, saved_file
from holdem_audit._values.chips import Chips
from holdem_audit._values.hand import Skipped, Unreadable
from holdem_audit._values.home_game import TERMS, GameTerms, Sheet

ROWS = range(1, 31)
SETTINGS = ("recorded", "chips", "game", "ledger", *TERMS)  # a term may end in ":" and an evening
_CASH = {"in": "Buy-in", "more": "Rebuy amount", "out": "Cash-out"}
_TOURNAMENT = {"rebuys": "Number of rebuys", "addons": "Number of add-ons", "place": "Place"}
_TOURNAMENT_TERMS = {"buy_in": "Buy-in", "rebuy": "Rebuy", "add_on": "Add-on", "payouts": "Payouts"}
_FILE = "this game"


def terms_given(fields: FormFields) -> list[str]:
    return [name for name in fields.as_dict() if name.partition(":")[0] in SETTINGS]


def stated_in(fields: FormFields, evenings: Sequence[Evening], config: Config) -> GivenTerms:
    if fields["game"] not in ("", *GAMES) or fields["ledger"] not in ("", *LEDGER_UNITS):
        raise Refusal("choose the kind of game, and what a ledger counts, from their lists")

    def terms(suffix: str) -> GameTerms:
        return GameTerms.read({term: fields[term + suffix] for term in TERMS})

    own = tuple((evening.key, terms(f":{evening.key}")) for evening in evenings)
    return GivenTerms(fields["game"], fields["ledger"], terms(""), (), own + config.evenings)


def require_figures(books: Books) -> None:
    if not books.by_unit:
        causes = [*map(question_sentence, books.questions), *(d.text for d in books.doubts.kept)]
        raise Refusal(causes[0] if causes else f"nothing to add up: {coverage(books)[0]}")


def show(fields: FormFields) -> Response:
    sheet = _sheet(fields)
    if sheet and any(entry.cashed_out is not None or entry.place for entry in sheet.entries):
        page = render_books(_statement(sheet), "html")
        return rendered("books.html", books=main_of(page), bought=0)
    bought: Chips = sum(entry.bought(sheet.terms) for entry in sheet.entries) if sheet else 0
    return rendered("books.html", books="", bought=bought)


def file(fields: FormFields) -> Response:
    """The page for the group, or the sheet itself, which can go into a season."""
    sheet = _sheet(fields)
    if sheet is None:
        raise Refusal("there is nothing to save yet")
    if fields["format"] == "csv":
        return saved_file("sheet", "csv", _as_csv(fields))
    return saved_file("books", "html", render_books(_statement(sheet), "html"))


def _statement(sheet: Sheet) -> LedgerStatement:
    books = add_up([(Result(_FILE, 1, None, None, "skipped", sheets=(sheet,)), None)], {}, True)
    require_figures(books)
    return draw_up(books, LedgerOptions(settle=True))


def _sheet(fields: FormFields) -> Sheet | None:
    """The form is read as the file that it would save, so that the two cannot differ."""
    is_tournament = fields["kind"] == "tournament"
    columns = ["name", *_TOURNAMENT] if is_tournament else _CASH
    if not any(fields[f"{column}{row}"].strip() for row in ROWS for column in columns):
        return None
    if is_tournament and not fields["buy_in"].strip():
        raise Refusal("what is the buy-in?")
    for record in read(_as_csv(fields)):
        if isinstance(record, Unreadable):
            row, cause = record.findings[0].line - 2, record.findings[0].message
            raise Refusal(f"{_name(fields, row)}: {cause}" if row in ROWS else cause)
        if isinstance(record, Skipped):
            return record.sheets[0]
    return None


def _name(fields: FormFields, row: int) -> str:
    return " ".join(fields[f"name{row}"].split()) or f"P{row}"


def _as_csv(fields: FormFields) -> str:
    """Row 1 of the form is on line 3, below the title and the headings."""
    is_tournament = fields["kind"] == "tournament"
    columns = _TOURNAMENT if is_tournament else _CASH
    rows = [[f"Poker {fields['date']}".strip()], ["Name", *columns.values()]]
    for row in ROWS:
        cells = [fields[f"{column}{row}"].strip() for column in columns]
        is_filled = any(cells) or fields[f"name{row}"].strip()
        if is_tournament:  # a row with only a name would be read as a remark
            cells[0] = cells[0] or "0"
        rows.append([csv_text(_name(fields, row)), *cells] if is_filled else [])
    terms = _TOURNAMENT_TERMS if is_tournament else {"rate": "Rate"}
    notes = [[f"{label}: {fields[term]}"] for term, label in terms.items() if fields[term].strip()]
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([*rows, *notes])
    return stream.getvalue()
