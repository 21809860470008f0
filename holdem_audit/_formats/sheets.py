"""A host's sheet of buy-ins and cash-outs, from its tables to its evenings.

Where a figure may mean two things, it asks.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from holdem_audit._formats.document_values import DamageError
from holdem_audit._formats.sheet_tables import (
    PURCHASES,
    Cell,
    Row,
    SheetTable,
    date_in,
    read_dates,
    role_of,
    says_count,
    says_money,
    separator_of,
    sum_named,
    tables_in,
    terms_in,
)
from holdem_audit._values.chips import ONE, AmountError, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.hand import Record, Skipped, Unreadable
from holdem_audit._values.home_game import UNSURE_SHEET, GameTerms, Sheet, SheetPlayer
from holdem_audit._values.wording import listed, printable
from holdem_audit._values.written_amounts import (
    WrittenAmount,
    currency_in,
    either_way,
    read_written,
)

_BLANK = re.compile(r"(?i)[-–—/$€£ ]*|n/?a|no?|none|false|bust(?:ed)?")
_NOT_MONEY = ("name", "date", "place", "rate", "remark")


def is_blank(cell: Cell) -> bool:
    return bool(_BLANK.fullmatch(cell.text))


class FigureReader:
    def __init__(self, tables: Sequence[SheetTable], separator: str) -> None:
        self._written: dict[Cell, WrittenAmount] = {}
        for table in tables:
            for row in table.rows:
                for cell, role in zip(row, table.roles, strict=False):
                    with suppress(AmountError):
                        if role not in _NOT_MONEY and cell.text:
                            self._written[cell] = read_written(cell.text)
        points = {written.point for written in self._written.values()} - {""}
        marks = {written.open_mark for written in self._written.values()} - {""}
        has_dollars = any(one.currency in ("USD", "GBP") for one in self._written.values())
        if not points and marks == {","} and (separator == "," or has_dollars):
            points = {"."}  # nobody with decimal commas uses dollars or commas between cells
        self._point = points.pop() if len(points) == 1 else ""

    def is_figure(self, cell: Cell) -> bool:
        with suppress(AmountError):
            return bool(read_written(cell.text))
        return False

    def amount(self, cell: Cell) -> Chips:
        try:
            return 0 if is_blank(cell) else read_written(cell.text, self._point).amount
        except AmountError as error:
            raise DamageError(cell.line, f"{error}; write one such as 20 or 12.50") from None

    def require_sure(self, balances: bool) -> None:
        """`1.250` could be 1250 or 1.25. Ask, unless as 1250 it balances the other figures."""
        figures = {cell: written for cell, written in self._written.items() if written.amount}
        unsure = [cell for cell, written in figures.items() if written.open_mark]
        if unsure and not self._point and not (balances and len(unsure) < len(figures)):
            raise DamageError(unsure[0].line, either_way(unsure[0].text))

    def currency(self, cells: Iterable[Cell], stated: str) -> str:
        for cell in cells:
            own = currency_in(cell.text)
            if own and stated and own != stated:
                cause = f"'{cell.text}' is in {own}, but the evening is in {stated}"
                raise DamageError(cell.line, f"{cause}; write all in one currency")
            stated = stated or own
        return stated


SHEET = "a host's sheet, which has no hands"
_AMOUNTS = (*PURCHASES, "total in", "cash-out", "net", "total")
_MOST_COUNTED = 9
_TICK = re.compile("(?i)x|y|yes|true|✓|✔")
_PLACE = re.compile(r"(?i)[t=#]? ?([1-9][0-9]{0,3})(?:st|nd|rd|th|\.|[.,]0+)?=?")
_REBUY_MARK = re.compile(r"(?i) ?[-(]? ?\b(?:re-?buy|add-?on|top-? ?up)\b ?[0-9]?\)?\Z")
_POKER = re.compile(
    r"(?i)poker|hold.?em|\bnlhe?\b|\bplo\b|buy.?in|re.?buy|cash.?(?:ed )?out|home game"
)
_LOSS = re.compile(r"[-−–(].{0,4}[1-9]|[0-9.,]+ ?-\Z")
_NOT_THE_GAMES_DATE = re.compile(
    r"(?i)\W*(?:export|generat|print|creat|updat|saved|download|next game)"
)
_NEARLY = 5  # a sheet that is out by under a fifth of its money is a game's, with a slip in it
_Slip = tuple[int, str, Chips]


def read(text: str, first_line: int = 1, named: bool = True) -> Iterator[Record]:
    """A spreadsheet may be about something else. One that was not `named` must show more."""
    separator = separator_of(text)
    if separator is None:
        return
    says_poker = bool(_POKER.search(text[: 2**12]))
    unsure = Skipped(None, first_line, None, UNSURE_SHEET)
    try:
        tables = tables_in(text, first_line, separator)
        if not (says_poker or any(map(_may_be_a_game, tables))):
            yield from [] if named else [unsure]
            return
        sheets = _sheets(tables, FigureReader(tables, separator))
    except DamageError as damage:
        is_meant = named or says_poker or re.search(r"(?im)^\W*players?\b", text[: 2**12])
        yield Unreadable(None, first_line, None, [damage.finding]) if is_meant else unsure
        return
    if named or says_poker or 2 * sum(map(_nearly_balances, sheets)) >= len(sheets):
        yield Skipped(None, first_line, None, SHEET, sheets=tuple(sheets))
    else:
        yield unsure


def _may_be_a_game(table: SheetTable) -> bool:
    """Money goes both in and out, or somebody lost, or there are places."""
    roles = set(table.roles)
    has_loss = any(_LOSS.match(cell.text.lstrip("$€£ ")) for row in table.rows for cell in row)
    return has_loss or "place" in roles or {"buy_in", "cash-out"} <= roles


def _balances(sheet: Sheet) -> bool:
    """Exactly, either as written or with the cash-outs in chips."""
    entries, rate = sheet.entries, sheet.terms.rate
    bought = sum(entry.bought(sheet.terms) for entry in entries)
    out = [entry.cashed_out or entry.net or 0 for entry in entries]
    return any(out) and bought in (sum(out), rate and sum(out) * rate.value)


def _nearly_balances(sheet: Sheet) -> bool:
    nets = [(e.cashed_out or e.net or 0) - e.bought(sheet.terms) for e in sheet.entries]
    moved = sum(max(abs(net), e.paid) for net, e in zip(nets, sheet.entries, strict=True))
    return _balances(sheet) or _NEARLY * abs(sum(nets)) < moved


def _sheets(tables: Sequence[SheetTable], figures: FigureReader) -> list[Sheet]:
    sheets, terms = [], GameTerms()
    for table in tables:
        terms = _stated_terms(table.notes).over(terms)
        for plain in _plain_tables(table, figures):
            sheets += _TableReader(plain, terms, figures).sheets()
    if not sheets:
        raise DamageError(tables[0].headings[0].line, "the sheet has headings, but no figures")
    figures.require_sure(all(map(_balances, sheets)))
    dates = read_dates(sheet.date for sheet in sheets)
    return [sheet._replace(date=printable(dates[sheet.date])) for sheet in sheets]


def _stated_terms(notes: Sequence[Row]) -> GameTerms:
    terms = GameTerms()
    for row in notes:
        if texts := terms_in(row):
            try:
                terms = GameTerms.read(texts).over(terms)
            except AmountError as error:
                raise DamageError(row[0].line, str(error)) from None
    return terms


def _plain_tables(table: SheetTable, figures: FigureReader) -> Iterator[SheetTable]:
    """Turn a grid of evenings, or a list of transactions, into tables of one usual shape."""
    width, blank = len(table.roles), Cell(0, "")
    for row in table.rows:
        if stray := next((cell for cell in row[width:] if figures.is_figure(cell)), None):
            cause = f"'{stray.text}' stands under no heading; give it one"
            raise DamageError(stray.line, f"{cause}, or put quotes round a figure with a comma")
    rows = [[*row, *[blank._replace(line=row[0].line)] * width][:width] for row in table.rows]
    notes, headings, roles = table.notes, table.headings, table.roles
    if "evening" in roles:
        name = roles.index("name")
        if other := next((role for role in (*PURCHASES, "cash-out") if role in roles), None):
            cause = f"'{headings[roles.index(other)].text}' stands beside a column for each evening"
            raise DamageError(headings[0].line, f"{cause}; give each evening a table of its own")
        for at in (at for at, role in enumerate(roles) if role == "evening"):
            pairs = [[row[name], row[at]] for row in rows if not sum_named(row[name].text)]
            yield SheetTable(
                [[headings[at]]], [headings[name], headings[at]], ["name", "net"], pairs
            )
    elif "amount" in roles:
        kind, amount, kinds = roles.index("kind"), roles.index("amount"), ["buy_in", "cash-out"]
        spread = []
        for row in rows:
            role = role_of(row[kind].text)
            if role not in (*PURCHASES, "cash-out") and not is_blank(row[amount]):
                cause = f"'{row[kind].text}' is not a buy-in, rebuy, add-on or cash-out"
                raise DamageError(row[kind].line, f"{cause}; write one of these")
            own = [row[amount], blank] if role in PURCHASES else [blank, row[amount]]
            spread.append([*row, *own])
        money = headings[amount]._replace(text=f"{headings[amount].text} amount")
        others = ["remark" if at in (kind, amount) else role for at, role in enumerate(roles)]
        yield SheetTable(notes, [*headings, money, money], others + kinds, spread)
    else:
        yield table._replace(rows=rows)


class _TableReader:
    def __init__(self, table: SheetTable, terms: GameTerms, figures: FigureReader) -> None:
        self.headings, self.roles, self.figures = table.headings, list(table.roles), figures
        self.name = self.roles.index("name")
        self.rows = [row for row in table.rows if not self._is_a_sum(row)]
        self.all_rows, self.terms = table.rows, terms
        titles = [" ".join(cell.text for cell in row) for row in table.notes]
        titles = [title for title in titles if not _NOT_THE_GAMES_DATE.match(title)]
        numbered = (title for title in titles if role_of(title) == "evening")
        self.date = next(filter(None, map(date_in, titles)), "") or next(numbered, "")
        self._decide_roles()

    def sheets(self) -> list[Sheet]:
        """A column that may hold counts or amounts is read in the one way that adds up."""
        counts = {at for at in self._columns(*PURCHASES) if self._is_surely_counts(at)}
        either = [at for at in self._columns(*PURCHASES) if self._may_be_counts(at, counts)][:4]
        readings = [
            self._read(counts.union(at for at, on in zip(either, choice, strict=True) if on))
            for choice in product((False, True), repeat=len(either))
        ]
        sound = [one for one in readings if any(map(_balances, one))] if either else readings
        if len(sound) != 1:
            heading = self.headings[either[-1]]
            raise DamageError(
                heading.line,
                f"'{heading.text}' may say how many or how much; head it "
                f"'number of {heading.text}' or '{heading.text} amount'",
            )
        return sound[0]

    def _columns(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def _cells(self, at: int) -> list[Cell]:
        return [row[at] for row in self.rows if not is_blank(row[at])]

    def _is_a_sum(self, row: Row) -> bool:
        label = row[self.name].text or next((cell.text for cell in row if cell.text), "")
        return not row[self.name].text or bool(sum_named(label))

    def _decide_roles(self) -> None:
        roles, line = self.roles, self.headings[0].line
        for at, heading in enumerate(self.headings):
            cells = [cell for cell in self._cells(at) if self.figures.is_figure(cell)]
            is_an_index = [cell.text for cell in cells] == [str(n + 1) for n in range(len(cells))]
            if roles[at] in ("", "payouts") and cells and not (is_an_index and at < self.name):
                what = f"the column '{heading.text}'" if heading.text else f"column {at + 1}"
                fix = "head it buy-in, rebuy, cash-out or net, or 'note' if it is not to count"
                raise DamageError(line, f"{what} has figures that may be money; {fix}")
            if roles[at] == "won":
                has_loss = any(self.figures.amount(cell) < 0 for cell in cells)
                if not (has_loss or "place" in roles or {"net", "cash-out"} & {*roles}):
                    cause = f"'{heading.text}' may be before or after the buy-in"
                    raise DamageError(line, f"{cause}; head it 'cash-out' or 'net'")
                roles[at] = "net" if has_loss or "cash-out" in roles else "cash-out"
        if "buy_in" not in roles and "total in" in roles:
            for at in self._columns(*PURCHASES):
                roles[at] = "remark"
            roles[roles.index("total in")] = "buy_in"
        outs = [self.headings[at].text for at in self._columns("cash-out") if self._cells(at)]
        if len({re.sub("[^a-z]", "", heading.lower()) for heading in outs}) > 1:
            cause = f"{listed(map(repr, outs))} may each be the cash-out"
            raise DamageError(line, f"{cause}; head the one that is not to count 'note'")
        if not {"cash-out", "net", "place"} & {*roles}:
            raise DamageError(line, "no column says how anyone ended; add 'cash-out' or 'place'")

    def _is_surely_counts(self, at: int) -> bool:
        """Where there is nothing to add up yet, by being far less than the buy-in."""
        cells = self._cells(at)
        if says_count(self.headings[at].text) or any(_TICK.fullmatch(c.text) for c in cells):
            return True
        has_price = self.terms.buy_in is not None or "buy_in" in self.roles
        if (has_price and {"cash-out", "net"} & {*self.roles}) or not self._may_be_counts(
            at, set()
        ):
            return False
        others = (c for on in self._columns("buy_in") if on != at for c in self._cells(on))
        price = self.terms.buy_in or max(map(self.figures.amount, others), default=0)
        least = min(map(self.figures.amount, cells))
        return least == ONE or 4 * least < price or (not price and self.roles[at] != "buy_in")

    def _may_be_counts(self, at: int, counts: set[int]) -> bool:
        cells, heading = self._cells(at), self.headings[at].text
        if at in counts or says_money(heading) or any(currency_in(cell.text) for cell in cells):
            return False
        if self.roles[at] == "buy_in" and not heading.lower().endswith("s"):
            return False
        amounts = set(map(self.figures.amount, cells)) - {0}
        return bool(amounts) and amounts <= {n * ONE for n in range(1, _MOST_COUNTED + 1)}

    def _read(self, counts: set[int]) -> list[Sheet]:
        """A row with no date is of the evening above it."""
        evenings: dict[str, list[Row]] = {}
        slips: dict[str, list[_Slip]] = {}
        date, dates = self.date, self._columns("date")
        since_a_sum: list[Row] = []
        above: list[Row] = []
        for row in self.all_rows:
            if self._is_a_sum(row):
                slips.setdefault(date, []).extend(self._check_sum(row, since_a_sum, above))
                since_a_sum = []
            else:
                above.append(row)
                since_a_sum.append(row)
            if dates and row[dates[0]].text and not sum_named(row[dates[0]].text):
                date = row[dates[0]].text
            if since_a_sum:
                evenings.setdefault(date, []).append(row)
        sheets = [self._sheet(d, rows, counts, slips.get(d, [])) for d, rows in evenings.items()]
        return [sheet for sheet in sheets if sheet.entries]

    def _check_sum(self, row: Row, *parts: Sequence[Row]) -> Iterator[_Slip]:
        """A totals row sums the rows since the last one, or all of them."""
        label = row[self.name].text or next((cell.text for cell in row if cell.text), "")
        if sum_named(label) not in ("", "total"):
            return
        for at in self._columns(*_AMOUNTS):
            if not self.figures.is_figure(row[at]):
                continue
            stated, sums = self.figures.amount(row[at]), []
            for part in parts:
                sums.append(sum(self._amount(one[at]) for one in part))
                if stated == sums[-1]:
                    break
            else:
                if role_of(label) != "total":
                    raise DamageError(row[at].line, f"{row[at].text} is beside no name; add one")
                words = f"'{self.headings[at].text}' adds up to {fmt(sums[0])}"
                yield row[at].line, f"{words}, but its total is {fmt(stated)}", stated - sums[0]

    def _amount(self, cell: Cell) -> Chips:
        return ONE if _TICK.fullmatch(cell.text) else self.figures.amount(cell)

    def _sheet(self, date: str, rows: list[Row], counts: set[int], slips: list[_Slip]) -> Sheet:
        money = [at for at in self._columns(*_AMOUNTS) if at not in counts]
        cells = [row[at] for row in (self.headings, *rows) for at in money]
        terms = self._rate(rows).over(self.terms)
        terms = terms._replace(currency=self.figures.currency(cells, terms.currency))
        players: dict[str, list[Row]] = {}
        is_listed = "place" in self.roles and not self._columns("buy_in")
        for row in rows:
            if is_listed or not all(is_blank(row[at]) for at in self._columns(*_AMOUNTS, "place")):
                players.setdefault(self._name(row).casefold(), []).append(row)
        entries = [self._entry(own, counts, terms, slips) for own in players.values()]
        is_in_money = bool(self.figures.currency(cells, ""))
        line = self.headings[0].line if rows[0] is self.rows[0] else rows[0][self.name].line
        return Sheet(line, date, terms, tuple(entries), is_in_money, tuple(slips))

    def _name(self, row: Row) -> str:
        return printable(_REBUY_MARK.sub("", row[self.name].text) or row[self.name].text)

    def _rate(self, rows: Sequence[Row]) -> GameTerms:
        cells = [row[at] for at in self._columns("rate") for row in rows if row[at].text]
        if other := next((cell for cell in cells if cell.text != cells[0].text), None):
            cause = f"the rate is {other.text} here and {cells[0].text} above"
            raise DamageError(other.line, f"{cause}; an evening has one rate")
        return _stated_terms([[cell._replace(text="rate"), cell] for cell in cells[:1]])

    def _entry(
        self, rows: list[Row], counts: set[int], terms: GameTerms, slips: list[_Slip]
    ) -> SheetPlayer:
        def cells(*roles: str, counted: bool = False) -> list[Cell]:
            columns = [at for at in self._columns(*roles) if (at in counts) == counted]
            return [row[at] for row in rows for at in columns if not is_blank(row[at])]

        def total(*roles: str) -> Chips | None:
            return sum(map(self.figures.amount, cells(*roles))) if cells(*roles) else None

        for cell in cells(*PURCHASES, "cash-out"):
            if self.figures.amount(cell) < 0:
                fix = "write what was paid in or taken out with no sign"
                raise DamageError(cell.line, f"'{cell.text}' is below nothing; {fix}")
        how_many = [sum(map(self._count, cells(role, counted=True))) for role in PURCHASES]
        if not {"buy_in", "net"} & {*self.roles}:
            how_many[0] = 1
        entry = SheetPlayer(
            rows[0][self.name].line,
            self._name(rows[0]),
            total(*PURCHASES) or 0,
            how_many[0],
            how_many[1],
            how_many[2],
            next(map(self.figures.amount, cells("buy_in")), None),
            total("cash-out"),
            place=max(map(_place, cells("place")[-1:]), default=None),
        )
        return self._checked(entry, terms, total("net"), total("total in"), total("total"), slips)

    def _checked(
        self,
        entry: SheetPlayer,
        terms: GameTerms,
        net: Chips | None,
        total_in: Chips | None,
        total: Chips | None,
        slips: list[_Slip],
    ) -> SheetPlayer:
        """The sums that the host has worked out are held against the figures that they sum."""
        bought, name = entry.bought(terms), entry.name
        if "buy_in" not in self.roles and not entry.buy_ins:
            return SheetPlayer(entry.line, name, net=net or 0, place=entry.place)
        if entry.cashed_out is None and net is not None:
            entry = entry._replace(cashed_out=bought + net)
        out = entry.cashed_out or 0
        nets = [out - bought]
        if rate := terms.rate:  # the net may be in money, and so may the buy-ins
            nets += [round(nets[0] * rate.value), round(out * rate.value) - bought]
        for what, stated, right in (
            ("net", net, nets),
            ("total in", total_in, [bought]),
            ("total", total, [bought, *nets]),
        ):
            if stated is not None and stated not in right:
                words = f"{name}'s {what} is {fmt(stated)}, but the figures make {fmt(right[0])}"
                slips.append((entry.line, words, stated - right[0]))
        return entry

    def _count(self, cell: Cell) -> int:
        count, fraction = divmod(self._amount(cell), ONE)
        if fraction or count < 0:
            raise DamageError(cell.line, f"'{cell.text}' is not a count; write a whole number")
        return count


def _place(cell: Cell) -> int:
    if place := _PLACE.fullmatch(cell.text):
        return int(place[1])
    raise DamageError(cell.line, f"'{cell.text}' is not a place; write 1, 2, 3 and so on")
