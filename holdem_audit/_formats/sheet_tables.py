"""Find the tables in a host's sheet, and what their headings mean.

Any sign may separate the cells, and the players may run down the side or across the top.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from holdem_audit._formats.document_values import DamageError
from holdem_audit._values.home_game import TERMS
from holdem_audit._values.written_amounts import CURRENCY

_BUY_IN = r"(?:initial |first |starting )?buy ?ins?|einkauf|einsatz|cave|entrada|inleg"
_REBUY = (
    r"re ?buys?|re ?buy ?ins?|re ?entry|re ?entries|top ?ups?|reloads?|recaves?|nachkauf|recompras?"
)
_ROLES = {
    "name": r"(?:player|nick|first|full)? ?names?|players?|who|person|spieler|nom|joueur|nombre"
    r"|jugador|naam|speler",
    "total in": rf"total (?:{_BUY_IN}|in|bought|bought in|paid|invested|spent|cost)"
    r"|buy ?ins? total",
    "buy_in": rf"{_BUY_IN}|(?:money |cash |chips |bought |paid |put )?in|bought|entry|entries"
    r"|entry fee|invested|start(?:ing)?(?: stack| chips)?",
    "rebuy": _REBUY,
    "add_on": r"add ?ons?",
    "cash-out": r"(?:total |final )?(?:cash(?:ed)? ?outs?|buy ?out|out)|(?:money|chips|paid) out"
    r"|(?:final |end |ending )?(?:stack|chips|chip count)|end|final|left with|pay ?outs?|prizes?"
    r"|prize money|auszahlung|salida|sortie",
    "net": r"(?:total )?(?:net|profit)|net (?:result|profit|win|winnings|total)|result|balance|pnl"
    r"|p ?l|profit (?:or |and )?loss|(?:win|won|gain) (?:or )?(?:loss|lost)|up down|w l|\+ ?/? ?-"
    r"|gewinn|ergebnis|saldo|bilanz|netto|r[eé]sultat|resultado",
    "won": r"won|wins?|winnings",
    "total": r"(?:grand |sub ?)?totals?|sum|summe|gesamt|totaal",
    "check": r"difference|diff|check|discrepancy|average|(?:prize )?pool|pot",
    "place": r"(?:final |finishing )?(?:place|position)|pos|finish|finished|placing|rank|platz",
    "date": r"(?:game |session )?date|day|night|evening|session|game|week|datum|fecha",
    "rate": r"(?:chip )?rate|chip value",
    "payouts": r"(?:pay ?out |prize )?split|pay ?out structure",
    "kind": r"type|kind|action|transaction|event|what",
    "amount": r"amount|value|betrag",
    "remark": r"(?:notes?|comments?|remarks?)\b.*|#|no|nr|id|seat|table|time|hours|phone|mobile"
    r"|e ?mail|venmo|paypal|iban|points|roi|location|host|settled",
}
_ROLE = re.compile("|".join(f"({words})" for words in _ROLES.values()))
_COUNT = re.compile(r"(?i)#(?! ?[0-9])|\b(?:number|no|num|count|qty|times|how many)\b\.?(?: of)?")
_MONEY = re.compile(r"(?i)[0-9]|amount|total|cost")
_ORDINAL = re.compile(r"#? ?[0-9]+(?:st|nd|rd|th)?|\b(?:second|third|amount|amt)\b")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    r"(?i)(?<![0-9./])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:20)?[0-9]{2}"
    rf"|[0-9]{{1,2}}(?:st|nd|rd|th)?[ -]{_MONTH}(?:[ ,-]+(?:20)?[0-9]{{2}})?"
    rf"|\b{_MONTH} [0-9]{{1,2}}(?:st|nd|rd|th)?(?:,? [0-9]{{4}})?)(?![0-9/])"
)
_SERIAL = re.compile(r"[45][0-9]{4}(?:[.,][0-9]+)?")
_FIRST_SERIAL_DAY = date(1899, 12, 30)
_DAY_FIRST, _MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
_PLAIN_ORDERS = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y")
_LONGEST_HEADING = 60


@lru_cache(maxsize=2**10)
def role_of(heading: str) -> str:
    """A key of _ROLES, "evening" for a date or a numbered game, or empty."""
    if len(heading) > _LONGEST_HEADING or "=" in heading:
        return ""
    if _DATE.search(heading) or re.fullmatch(r"(?i)(?:game|week|night|session) ?#?[0-9]+", heading):
        return "evening"
    text = re.sub(r"\(.*\)|\[.*\]", "", CURRENCY.sub("", heading.casefold())).strip()
    words = " ".join(re.sub(r"[\W_]", " ", _ORDINAL.sub("", text)).split())
    for spelling in (text, words, _COUNT.sub("", words).strip()):
        if found := _ROLE.fullmatch(spelling):
            return list(_ROLES)[(found.lastindex or 1) - 1]
    return ""


def sum_named(label: str) -> str:
    """The role of a label that stands in place of a name, as `Total` does; else empty."""
    role = "check" if label.casefold().strip(":") == "players" else role_of(label)
    return role if role in ("total", "check", "net", "total in", "cash-out") else ""


def says_count(heading: str) -> bool:
    return bool(_COUNT.search(heading))


def says_money(heading: str) -> bool:
    return bool(CURRENCY.search(heading) or _MONEY.search(heading))


def date_in(title: str) -> str:
    found = _DATE.search(title)
    return found[0] if found else ""


def read_dates(texts: Iterable[str]) -> dict[str, str]:
    """Each as an ISO date. One that may be read two ways stays as written: it is only a label."""
    texts = list(dict.fromkeys(texts))
    readings = [
        [_iso(text, (*_PLAIN_ORDERS, *order)) for text in texts]
        for order in (_DAY_FIRST, _MONTH_FIRST)
    ]
    most = max(sum(map(bool, reading)) for reading in readings)
    possible = zip(*(one for one in readings if sum(map(bool, one)) == most), strict=True)
    return {
        text: (days[0] if len(set(days)) == 1 else "") or date_in(text) or text
        for text, days in zip(texts, possible, strict=True)
    }


def _iso(text: str, orders: Iterable[str]) -> str:
    if _SERIAL.fullmatch(text):
        return (_FIRST_SERIAL_DAY + timedelta(int(text[:5]))).isoformat()
    written = date_in(text)
    parts = [part[:3] if part.isalpha() else part for part in re.findall(r"[^\W_]+", written)]
    plain = re.sub("(?<=[0-9])(?:st|nd|rd|th)", "", " ".join(parts))
    is_dotted = written.count(".") == 2  # nobody who writes dots puts the month first
    for order in (*_PLAIN_ORDERS, *_DAY_FIRST) if is_dotted else orders:
        with suppress(ValueError):
            return datetime.strptime(plain, order).date().isoformat()
    return ""


PURCHASES = ("buy_in", "rebuy", "add_on")
_FIGURES = {*PURCHASES, "total in", "cash-out", "net", "won", "place", "evening", "amount"}
_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_LINES_ABOVE = 25  # the most that a title may take
MOST_LINES = 20_000
MOST_COLUMNS = 500
# The books as holdem-audit writes them, which must not count again from the same folder.
_OWN_REPORT = re.compile(r"(?m)\A\W*unit\W+(?:kind|player)\b|^player  .*\n-+  -")
_NO_NAME = re.compile(r"\A\W+\Z|[:!?]|(?: \S+){3}")
_PRICE_IN_A_TITLE = re.compile(r"(?i)(?<!\S)([$€£][0-9.]+|[0-9.,]+ ?[$€£]) buy.?in\b")
_DATE_CUT_AT_ITS_COMMA = re.compile("20[0-9]{2}")


class Cell(NamedTuple):
    line: int
    text: str


Row = list[Cell]


class SheetTable(NamedTuple):
    notes: list[Row]  # the title, and the terms that stand above or below
    headings: Row
    roles: list[str]
    rows: list[Row]


def separator_of(text: str) -> str | None:
    top = "\n".join(islice(filter(str.strip, text[: 2**14].split("\n")), 2 * _LINES_ABOVE))
    if _OWN_REPORT.search(top):
        return None
    for separator in _SEPARATORS:
        try:
            rows = list(_rows(top, 1, separator))
        except DamageError:
            continue
        found = filter(None, map(_roles, rows[:_LINES_ABOVE]))
        if any(separator != " " or all(roles) for roles in found) or (
            " " not in separator and _turned(rows)
        ):
            return separator
    return None


def tables_in(text: str, first_line: int, separator: str) -> list[SheetTable]:
    rows = list(_rows(text, first_line, separator))
    if not any(map(_roles, rows[:_LINES_ABOVE])):
        rows = _turned(rows)
    tables: list[SheetTable] = []
    notes: list[Row] = []
    for row in rows:
        if roles := _roles(row):
            tables.append(SheetTable(notes, row, roles, []))
            notes = []
        elif not tables or _is_a_note(row, tables[-1].roles):
            notes.append(row)
        else:
            _refuse_a_stray_name(row, tables[-1])
            tables[-1].notes.extend(notes)
            tables[-1].rows.append(row)
            notes = []
    if tables:
        tables[-1].notes.extend(notes)
    return tables


def terms_in(row: Row) -> dict[str, str]:
    """`Buy-in: 20`, in one cell or two, and any that follow; or `$20 buy-in` in a title."""
    values: dict[str, list[str]] = {}
    term = ""
    for cell in (cell for cell in row if cell.text):
        label, *value = re.split(r"[:=]| (?=[$€£]?[0-9])", cell.text, maxsplit=1)
        role = role_of(label)
        role = "payouts" if role == "cash-out" and re.match("(?i)pay|prize", label) else role
        if role in TERMS and role not in values:
            term, values[role] = role, value
        elif term:
            values[term].append(cell.text)
        else:
            found = _PRICE_IN_A_TITLE.search(cell.text[:200])
            return {"buy_in": found[1]} if found else {}
    texts = {
        term: ("/" if term == "payouts" else ",").join(filter(None, map(str.strip, parts)))
        for term, parts in values.items()
    }
    price, *chips = re.split(" for | = ", texts.get("buy_in", ""), maxsplit=1)
    if chips:
        texts |= {"buy_in": price, "rate": f"{price}/{chips[0]}"}
    return {term: text for term, text in texts.items() if text}


def _is_a_note(row: Row, roles: Sequence[str]) -> bool:
    """A name alone is a player, where a tournament's losers are given no place."""
    filled = [at for at, cell in enumerate(row) if cell.text]
    first = row[filled[0]].text
    if terms_in(row) and "kind" not in roles[filled[0] : filled[0] + 1]:
        return True
    if (
        filled[0] == roles.index("name")
        and date_in(first)
        and _DATE_CUT_AT_ITS_COMMA.fullmatch("".join(c.text for c in row[1:]))
    ):
        return True
    is_a_name = "place" in roles and filled[0] == roles.index("name") and not sum_named(first)
    is_a_name = is_a_name and not _NO_NAME.search(first)
    has_figures = bool(re.search(r"[ ,;|][-+$€£]*[0-9.]+[,;|\t][-+$€£]*[0-9]", first))
    is_a_figure = re.fullmatch(r"\W*[0-9][\W0-9]*", first) and not date_in(first)
    return len(filled) == 1 and not (is_a_name or has_figures or is_a_figure)


def _refuse_a_stray_name(row: Row, table: SheetTable) -> None:
    """An entrant pays a buy-in, so a remark below the table must not pass for one."""
    cell, *others = (cell for cell in row if cell.text)
    if (
        not others
        and table.rows
        and cell.line > table.rows[-1][0].line + 1
        and "place" in table.roles
    ):
        cause = f"'{cell.text}' may be a player or a remark"
        raise DamageError(cell.line, f"{cause}; give it a place, or start it with 'Note:'")


def _roles(row: Row) -> list[str]:
    """The role of each cell, if the row is a table's headings; else an empty list."""
    if len(row) < 2:
        return []
    roles = [role_of(cell.text) if cell.text else "" for cell in row]
    first = next((at for at, role in enumerate(roles) if role in _FIGURES), None)
    if first is None or any(re.fullmatch(r"\W*[0-9][0-9.,]{0,6}\W*", cell.text) for cell in row):
        return []
    if "amount" in roles and "kind" not in roles:
        roles[roles.index("amount")] = "won"
    if "name" not in roles and first and sum(role in _FIGURES for role in roles) > 1:
        is_a_grid = roles[first - 1] == "date" and roles[first] == "evening"
        has_both_ways = {"buy_in", "cash-out"} <= {*roles} and not roles[first - 1]
        if is_a_grid or has_both_ways or not row[first - 1].text:
            roles[first - 1] = "name"
    is_known = 2 * sum(map(bool, roles)) >= sum(bool(cell.text) for cell in row)
    return roles if "name" in roles and is_known else []


def _turned(rows: list[Row]) -> list[Row]:
    """Where the players run across the top: the same rows with the players down the side."""
    for at, row in enumerate(rows[:_LINES_ABOVE]):
        if sum(bool(cell.text) for cell in row[1:]) > 1 and not terms_in(row):
            block = rows[at:]
            columns = zip_longest(*block)
            turned = [
                [cell or Cell(own[0].line, "") for cell, own in zip(column, block, strict=True)]
                for column in columns
            ]
            return [*rows[:at], *filter(_has_text, turned)] if _roles(turned[0]) else []
    return []


def _has_text(row: Row) -> bool:
    return any(cell.text.strip("-:= ") for cell in row)


def _rows(text: str, first_line: int, separator: str) -> Iterator[Row]:
    if separator == "  ":
        text, separator = re.sub(" {2,}", "\t", text), "\t"
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            row = [Cell(line, " ".join(cell.split())) for cell in cells]
            while row and not row[-1].text:
                row.pop()
            if row and (reader.line_num > MOST_LINES or len(row) > MOST_COLUMNS):
                limit = f"{MOST_LINES:,} lines and {MOST_COLUMNS} columns"
                raise DamageError(line, f"a sheet may have {limit}; cut it in two")
            if _has_text(row):
                yield row
            line = first_line + reader.line_num
    except csv.Error:
        raise DamageError(line, "a quotation mark is never closed; remove it") from None
