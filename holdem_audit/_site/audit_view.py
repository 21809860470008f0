"""Audit: the progress, and then the findings, the hands, the books and the reports."""

import re
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from holdem_audit._books.pricing import TermsError
from holdem_audit._books.statement import LedgerOptions, LedgerStatement, draw_up
from holdem_audit._reports.html.hand_rows import HandRow, explain_page
from holdem_audit._reports.html.ledger_page import ledger_page
from holdem_audit._reports.html.rendering import main_of
from holdem_audit._reports.ledger import render_books
from holdem_audit._reports.ledger_parts import has_home_tournament
from holdem_audit._site.audit_session import AuditSession, UploadedFiles
from holdem_audit._site.books_view import require_figures, stated_in, terms_given
from holdem_audit._site.hand_index import MARKS, IndexEntry, entry_at, search
from holdem_audit._site.messages import FormFields, Refusal, Response, link_to, rendered, saved_file
from holdem_audit._values.chips import AmountError
from holdem_audit._values.frozen import replace

_ROWS_ON_A_PAGE = 50
_INPUT = ("view", "files", "example", "house")  # the fields that say which audit it is


class SampleAudit(NamedTuple):
    title: str
    paths: tuple[str, ...]  # within samples/


AUDITS = {
    "faults": SampleAudit("Five faulty hands", ("faulty",)),
    "evenings": SampleAudit("Two PokerNow evenings", ("evenings",)),
    "tournaments": SampleAudit("Tournaments and their prizes", ("tournaments",)),
    "rooms": SampleAudit("Hands from every room", ("clean",)),
}


class AuditView:
    def __init__(self, samples: Path, uploads: Path) -> None:
        self._samples = samples
        self._uploads = uploads
        self._latest: dict[str, AuditSession] = {}  # one at most, by its address

    def forget(self, _: FormFields) -> Response:
        self._latest = {}
        return Response("")

    def show(self, fields: FormFields) -> Response:
        audit = self._session(fields)
        if not audit.auditing.advance():
            return _progress(audit, "Auditing")
        if not audit.index:
            raise Refusal(audit.tally.why_nothing_was_audited())
        if fields["hand"]:
            return _one_hand(audit, fields)
        if fields["tab"] == "books" or (audit.has_only_sheets and not fields["tab"]):
            return _books(audit, fields)
        if fields["tab"] == "hands" or fields["cause"]:
            return _hands(audit, fields)
        # An example is nobody's own hands, so it opens at its findings.
        if audit.player_view and (fields["tab"] or fields["example"] or "player") == "player":
            return _tab("player", audit, fields)
        return _tab("reports" if fields["tab"] == "reports" else "findings", audit, fields)

    def report(self, fields: FormFields) -> Response:
        form = fields["format"]
        stem = "my-hands" if form == "player" else "audit"
        return saved_file(stem, form, self._session(fields).report(form))

    def hand_page(self, fields: FormFields) -> Response:
        """It names the file without its folders, since it is made to be passed on."""
        audit = self._session(fields)
        audit.auditing.finish()
        result = entry_at(audit.index, fields["hand"]).result
        told = audit.files.opened(result).alone
        page = explain_page([told._replace(result=replace(result, file=Path(result.file).name))])
        return saved_file("-".join(["hand", *re.findall(r"\w+", result.id or "")]), "html", page)

    def books_file(self, fields: FormFields) -> Response:
        audit, form = self._session(fields), fields["format"]
        # A CSV file holds one table, and that is to be the players' rather than the payments.
        statement = _statement(audit, fields, settle=form != "csv")
        return saved_file("books", form, render_books(statement, form))

    def _session(self, fields: FormFields) -> AuditSession:
        address = fields.only(*_INPUT).link()
        if address not in self._latest:
            self._latest = {
                address: AuditSession(UploadedFiles(self._paths(fields), fields.house()))
            }
        return self._latest[address]

    def _paths(self, fields: FormFields) -> list[Path]:
        if example := AUDITS.get(fields["example"]):
            return [self._samples / path for path in example.paths]
        if paths := sorted(self._uploads.glob("*")):
            return paths
        raise Refusal(
            "The hands of this audit are not in this browser: its address holds none of them. "
            "Choose yours again, or ask the sender to open a hand and share it from there."
        )


def _progress(audit: AuditSession, doing: str, finished: str = "") -> Response:
    reply = rendered("progress.html", audit=audit, doing=doing, finished=finished)
    return reply._replace(is_progress=True)


def _tab(name: str, audit: AuditSession, fields: FormFields, **values: object) -> Response:
    start = fields.only(*_INPUT, *terms_given(fields))
    return rendered(f"audit_{name}.html", audit=audit, fields=fields, start=start, **values)


def _listed(audit: AuditSession, fields: FormFields) -> list[IndexEntry]:
    return search(audit.index, fields["find"], fields["cause"], fields["mark"], fields["sort"])


def _hands(audit: AuditSession, fields: FormFields) -> Response:
    entries = _listed(audit, fields)
    starts = range(0, len(entries) or 1, _ROWS_ON_A_PAGE)
    page = fields.place("page", len(starts))
    rows = entries[starts[page - 1] :][:_ROWS_ON_A_PAGE]
    values = {"rows": rows, "found": entries, "page": page, "pages": len(starts), "marks": MARKS}
    return _tab("hands", audit, fields, **values)


def _one_hand(audit: AuditSession, fields: FormFields) -> Response:
    entry = entry_at(audit.index, fields["hand"])
    is_hand = entry.result.is_hand
    keys = [one.key for one in _listed(audit, fields) if one.result.is_hand == is_hand]
    keys = keys if entry.key in keys else [entry.key]
    alone, text = audit.files.opened(entry.result)
    group = audit.page.by_cause().groups.get(fields["cause"])
    own_rules = {found.rule for found in alone.result.findings}
    return _tab(
        "hand",
        audit,
        fields,
        row=HandRow(entry.result, alone.story),
        is_hand=is_hand,
        keys=keys,
        number=keys.index(entry.key) + 1,
        cause=group.cause if group else None,
        link=text and link_to("settle", text=text, house=fields["house"]),
        link_differs=own_rules != {found.rule for found in entry.result.findings},
    )


def _books(audit: AuditSession, fields: FormFields) -> Response:
    if not audit.bookkeeping.advance():
        return _progress(audit, "Adding up the books", fields.only(*_INPUT).link())
    keys = {(entry.result.file, entry.result.line): entry.key for entry in audit.index}
    start = fields.only(*_INPUT, *terms_given(fields))

    def link_to_hand(file: str, line: int) -> str:
        return start.link(tab="hands", hand=keys[file, line]) if (file, line) in keys else ""

    page, message, needs_terms = Markup(), "", True
    try:
        statement = _statement(audit, fields, settle=True)
        page = main_of(ledger_page(statement, None, link_to_hand))
        needs_terms = bool(statement.books.questions) or has_home_tournament(statement.books)
    except Refusal as refusal:
        message = str(refusal)
    values = {"books": page, "message": message, "needs_terms": needs_terms}
    return _tab("books", audit, fields, evenings=audit.evenings, **values)


def _statement(audit: AuditSession, fields: FormFields, settle: bool) -> LedgerStatement:
    try:
        stated = stated_in(fields, audit.evenings, audit.files.config)
        books = audit.books(stated)
    except (AmountError, TermsError) as error:
        raise Refusal(str(error)) from None
    audit.auditing.finish()
    winnings = audit.player.account.prizes.winnings()
    if not winnings.keys:
        require_figures(books)
    terms = LedgerOptions(
        settle, bool(fields["recorded"]), stated.general.rate, chips=bool(fields["chips"])
    )
    return draw_up(books, terms, audit.books_config, winnings if winnings.keys else None)
