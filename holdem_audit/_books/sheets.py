"""An evening counts once, though it is in two sheets, or in a sheet and a log."""

from collections import Counter
from collections.abc import Mapping, Sequence

from holdem_audit._books.accounts import Books, Evening, NetDoubt
from holdem_audit._books.figures import Player
from holdem_audit._values.chips import Chips

_Nets = Mapping[Player, Chips]


def copies_among(
    books: Books, evenings: Sequence[Evening], as_played: Mapping[Evening, _Nets]
) -> set[Evening]:
    """The sheets that repeat another record. Unless both are dated, a doubt says so.

    `as_played` has each evening's nets before they were turned into money.
    """
    sheets = [evening for evening in evenings if evening.is_a_sheet]
    seen: dict[object, list[Evening]] = {}
    for log in evenings if sheets else ():
        if not log.is_a_sheet:  # its nicknames need not be the sheet's names
            for nets in (log.nets(), as_played[log]):
                seen.setdefault(_figures(nets), []).append(log)
    copies = set()
    by_date: dict[object, Evening] = {}
    for sheet in sheets:
        key = frozenset(sheet.nets().items())
        alike = [*seen.get(_figures(sheet.nets()), [])[-50:], *seen.get(key, [])[-50:]]
        first = next((one for one in alike if _may_be_one(one, sheet)), None)
        if first and any(sheet.nets().values()):
            copies.add(sheet)
            if not (first.date and sheet.date):
                text = f"these figures are those of {first.label}, and are left out as a copy"
                _doubt(books, sheet, f"{text}; if it is another evening, write its date above them")
            continue
        seen.setdefault(key, []).append(sheet)
        same = by_date.setdefault(
            (sheet.date, frozenset(sheet.accounts), bool(sheet.standings)), sheet
        )
        if sheet.date and same.files != sheet.files:
            text = "another sheet has this date and these players, with other figures"
            _doubt(books, sheet, f"{text}; both count, so remove one if they are of one game")
    if summary := _sum_of_the_others([sheet for sheet in sheets if sheet not in copies]):
        copies.add(summary)
        _doubt(books, summary, "these figures are the sum of the other sheets, and are left out")
    books.left_out["duplicate_ledgers"] += len(copies)
    return copies


def _figures(nets: _Nets) -> tuple[Chips, ...]:
    return tuple(sorted(filter(None, nets.values())))


def _may_be_one(one: Evening, other: Evening) -> bool:
    is_dated_apart = one.date and other.date and one.date != other.date
    return one.files != other.files and not is_dated_apart


def _sum_of_the_others(sheets: Sequence[Evening]) -> Evening | None:
    """The sheet that is the total of all the others, as a workbook's first tab often is."""
    total: Counter[Player] = Counter()
    for sheet in sheets:
        total.update(sheet.nets())
    whole = {name: net for name, net in total.items() if net}
    for sheet in sheets if len(sheets) > 2 and whole else ():
        if not sheet.date and whole == {name: 2 * net for name, net in sheet.nets().items() if net}:
            return sheet
    return None


def _doubt(books: Books, sheet: Evening, text: str) -> None:
    books.doubts.add(NetDoubt("copies", sheet.files[0], sheet.line, text))
