"""The books as a table for a terminal, JSON for a script, CSV for a spreadsheet, or a page."""

import csv
import io
from collections.abc import Iterator

from holdem_audit._books.accounts import Books, Evening
from holdem_audit._books.figures import AccountName, Unit
from holdem_audit._books.statement import LedgerStatement
from holdem_audit._reports.blocks import as_text, table_text
from holdem_audit._reports.escaping import csv_text, json_amount, json_text
from holdem_audit._reports.ledger_parts import (
    LEFT_OUT,
    about_aliases,
    alias_block,
    alias_line,
    buy_ins_table,
    is_one_tournament,
    parties,
    question_sentence,
    remarks,
    results_table,
    season_by_evening,
    season_table,
    shows_season,
    standings_table,
    standings_title,
    warnings,
)
from holdem_audit._reports.player import PlayerAccount
from holdem_audit._reports.winnings import winnings_blocks, winnings_json
from holdem_audit._values.chips import format_chips
from holdem_audit._values.wording import counted, printable

FORMATS = ("table", "csv", "json", "html")
FORMAT_VERSION = 1
AMOUNTS = ("put_in", "paid_out", "net", "fair_net", "difference")
BUY_IN_FIELDS = ("buy_in", "cash_out", "final_stack")


def render_books(statement: LedgerStatement, form: str, player: PlayerAccount | None = None) -> str:
    if form == "html":
        from holdem_audit._reports.html.ledger_page import ledger_page

        return ledger_page(statement, player)
    if form == "csv":
        return _as_csv(statement)
    return (_as_json if form == "json" else _as_text)(statement, player)


def _as_text(statement: LedgerStatement, player: PlayerAccount | None) -> str:
    paragraphs = [_lines(warnings(statement.books))]
    paragraphs += [_payments_as_text(statement, unit) for unit in statement.payments]
    paragraphs += [as_text(winnings_blocks(statement.winnings))] if statement.winnings else []
    for unit in (shown := statement.units_shown):
        paragraphs += _book_as_text(statement, unit, player is not None)
    if hidden := len(statement.books.by_unit) - len(shown):
        paragraphs.append(f"--chips also shows the chips of {counted(hidden, 'tournament')}")
    paragraphs += [_lines(remarks(statement)), _lines(about_aliases(statement.books))]
    paragraphs += [player.verdict() if player else ""]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _lines(rows: list[str]) -> str:
    return "\n".join(map(printable, rows))


def _payments_as_text(statement: LedgerStatement, unit: Unit) -> str:
    title = [f"In {'money' if unit in statement.money else unit.label}:"]
    sentences = [
        f"{' pays '.join(parties(payment))} {format_chips(payment.amount)}"
        for payment in statement.payments[unit]
    ]
    has_others = len(statement.books.by_unit) > 1
    return _lines(title * has_others + (sentences or ["Nobody owes anything."]))


def _book_as_text(statement: LedgerStatement, unit: Unit, for_one_player: bool) -> Iterator[str]:
    book = statement.books.by_unit[unit]
    evenings = counted(len(book.evenings), "evening")
    extent = counted(book.hands, "hand") if book.has_bets else evenings
    yield printable(f"{unit.label}, {extent}")
    if (book.hands or not book.has_buy_ins) and not is_one_tournament(book):
        yield table_text(results_table(book))
    if book.has_bets or book.rake or book.fees:
        whose = " in these hands, from all players" if for_one_player else ""
        yield f"rake {format_chips(book.rake)}, fees {format_chips(book.fees)}{whose}"
    if book.has_buy_ins and not is_one_tournament(book):
        yield table_text(buy_ins_table(book))
    if shows_season(statement, unit):
        yield table_text(season_table(statement, unit))
    for evening in book.evenings:
        if evening.standings:
            yield _lines([standings_title(evening), *evening.notes])
            yield table_text(standings_table(evening))


def _as_json(statement: LedgerStatement, player: PlayerAccount | None) -> str:
    books, rate = statement.books, statement.options.rate
    document: dict[str, object] = {
        "version": FORMAT_VERSION,
        "hands": books.hands,
        "sound": statement.is_sound,
        "questions": [
            {"about": one.about, "file": one.file, "text": question_sentence(one)}
            for one in books.questions
        ],
        "doubts": _doubts(books),
        "flagged": books.flagged,
        "faulty_hands": [hand._asdict() for hand in books.faulty],
        "in_doubt": books.in_doubt,
        "computed": books.computed,
        "not_audited": dict(books.not_audited),
        "not_counted": {why: books.left_out[why] for why in LEFT_OUT},
        "sheets_not_counted": books.unsure_sheets,
        "rate": rate and rate.text,
        "found_configuration": statement.found_config and statement.found_config.as_json(),
        "books": [_book_as_json(statement, unit) for unit in books.by_unit],
        "ledgers": [use._asdict() for use in books.ledgers],
        "joined_by_nickname": [join._asdict() for join in books.joins],
        "suggested_aliases": [
            {"players": hint.players, "alias": alias_line(hint.name, hint.others)}
            for hint in books.suggestions
        ],
        "aliases_to_paste": "\n".join(alias_block(books)) or None,
    }
    if statement.winnings:
        document["tournaments"] = winnings_json(statement.winnings)
    if player:
        document["player"] = {
            "name": player.name,
            "underpaid_hands": player.underpaid.count,
            "overpaid_hands": player.overpaid.count,
            "verdict": player.verdict(),
        }
    return json_text(document, indent=2) + "\n"


def _amounts_of(statement: LedgerStatement, unit: Unit, player: AccountName) -> dict[str, str]:
    book = statement.books.by_unit[unit]
    own = book.accounts[player]
    figures = (own.put_in, own.paid_out, own.net, own.fair_net, own.difference)
    amounts = dict(zip(AMOUNTS, figures, strict=True))
    if book.has_buy_ins and own.buy_ins:
        amounts.update(zip(BUY_IN_FIELDS, own.buy_ins, strict=True))
    if unit in statement.money:
        amounts["money"] = statement.money[unit][player or ""]
    return {field: format_chips(amount) for field, amount in amounts.items()}


def _doubts(books: Books) -> dict[str, object]:
    doubts = books.doubts
    return {
        "count": doubts.count,
        "amounts": {unit.label: format_chips(amount) for unit, amount in doubts.amounts.items()},
        "amount_not_known": doubts.unpriced,
        "first": [
            one._asdict() | {"unit": one.unit and one.unit.label, "amount": json_amount(one.amount)}
            for one in doubts.kept
        ],
    }


def _book_as_json(statement: LedgerStatement, unit: Unit) -> dict[str, object]:
    book = statement.books.by_unit[unit]
    fields: dict[str, object] = {
        "unit": unit.label,
        "kind": unit.kind,
        "hands": book.hands,
        "players": [
            {
                "player": player,
                "hands": account.hands,
                **_amounts_of(statement, unit, player),
                **_identity(statement.books, player or ""),
            }
            for player, account in book.ranked()
        ],
        "rake": format_chips(book.rake),
        "fees": format_chips(book.fees),
        "evenings": list(map(_evening, book.evenings)),
    }
    if unit in statement.payments:
        fields["payments"] = [
            {"from": payer, "to": payee, "amount": format_chips(amount)}
            for payer, payee, amount in statement.payments[unit]
        ]
    return fields


def _identity(books: Books, name: str) -> dict[str, list[str]]:
    known = {"ids": books.ids.get(name), "other_names": books.other_names.get(name)}
    return {field: values for field, values in known.items() if values}


def _evening(evening: Evening) -> dict[str, object]:
    return {
        "label": evening.label,
        "files": evening.files,
        "hands": evening.hands,
        "rate": evening.rate or None,
        "places": [
            {"place": place, "player": name, "paid": format_chips(paid), "prize": format_chips(won)}
            for place, name, paid, won in evening.standings
        ],
        "notes": evening.notes,
        "players": [
            {"player": name, "net": format_chips(own.net), "fair_net": format_chips(own.fair_net)}
            for name, own in evening.accounts.items()
        ],
    }


def _as_csv(statement: LedgerStatement) -> str:
    options, stream = statement.options, io.StringIO()
    rows = _payments if options.settle else _season if options.season else _accounts
    csv.writer(stream, lineterminator="\n").writerows(rows(statement))
    return stream.getvalue()


def _accounts(statement: LedgerStatement) -> Iterator[list[object]]:
    """The columns for buy-ins and for money are there only if some row has them."""
    books = statement.books.by_unit
    more = list(BUY_IN_FIELDS) if any(book.has_buy_ins for book in books.values()) else []
    columns = [*AMOUNTS, *more, *(["money"] if statement.money else [])]
    yield ["unit", "kind", "player", "hands", *columns]
    for unit, book in books.items():
        label = csv_text(unit.label)
        for player, account in book.ranked():
            kind = "anonymous" if player is None else "player"
            amounts = _amounts_of(statement, unit, player)
            cells = (amounts.get(column, "") for column in columns)
            yield [label, kind, csv_text(player or ""), account.hands, *cells]
        for kind, taken in (("rake", book.rake), ("fees", book.fees)):
            cells = (format_chips(taken) if column == "paid_out" else "" for column in columns)
            yield [label, kind, "", book.hands, *cells]


def _payments(statement: LedgerStatement) -> Iterator[list[object]]:
    yield ["unit", "from", "to", "amount"]
    for unit, payments in statement.payments.items():
        label = "money" if unit in statement.money else csv_text(unit.label)
        for payment in payments:
            yield [label, *map(csv_text, parties(payment)), format_chips(payment.amount)]


def _season(statement: LedgerStatement) -> Iterator[list[object]]:
    tables = {u: season_by_evening(statement, u, format_chips) for u in statement.books.by_unit}
    last = ["total", *(["money"] if statement.money else [])]
    labels = {label: None for table in tables.values() for label in table.headers[1:]}
    columns = [*(label for label in labels if label not in last), *last]
    yield ["unit", "player", *map(csv_text, columns)]
    for unit, table in tables.items():
        for name, *figures in table.rows:
            cells = dict(zip(table.headers[1:], figures, strict=True))
            yield [csv_text(unit.label), csv_text(name), *(cells.get(one, "") for one in columns)]
