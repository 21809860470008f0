"""A PokerNow log as a whole: its rows, which way it runs, who is who, and the stakes.

The file is CSV, which a spreadsheet may have sorted and saved again.
"""

# Compiled by mypyc.

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from holdem_audit._formats.rooms.pokernow import entries as en
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Post, Show
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.wording import printable

_HEADER = re.compile(r'^(?:"?[\w: ]*"?([,;\t|]))?"? *entry *"?(?:([,;\t|]).*)?$', re.M | re.I)
_HAND_ROW = re.compile(r'^(?:[^"\n]*([,;\t|]))?"?\'?-- \w+ hand #.* --"?(?:([,;\t|]).*)?$', re.M)
_QUOTED_NAME = re.compile(r'@ [\w-]+""')
_WHOLE_ROW = re.compile(r",[0-9T:.-]+Z,[0-9]+;*\Z")
_NO_CELLS: Final = ["", "", "", ""]
_ONE_COLUMN = "\x1f"  # a delimiter that no decoded text holds
# UTF-8 that a spreadsheet read as Windows-1252. The spade's last byte has become a space.
_MISREAD = (("â™£", "♣"), ("â™¦", "♦"), ("â™¥", "♥"), ("â™ ", "♠"), ("Â»", "»"))


class LogRow(Frozen):
    line: int
    entry: str | None  # None: the row is not CSV
    at: str
    order: str


class _Columns(NamedTuple):
    entry: int
    at: int
    order: int


def read_logs(text: str, first_line: int) -> Iterator[list[LogRow]]:
    """The rows as they stand in the file. Each header row starts another log."""
    if "â" in text and "â™" in (text := text.replace("â\x99", "â™")):  # if read as Latin-1
        for wrong, right in _MISREAD:
            text = text.replace(wrong, right)
    rows: list[LogRow] = []
    columns = _Columns(0, 1, 2)
    last = max(columns)
    for line, cells in _cells(text, first_line):
        if cells is None:
            rows.append(LogRow(line, None, "", ""))
            continue
        if len(cells) == 1 and _WHOLE_ROW.search(cells[0][-60:]):  # saved as one cell
            cells = next(csv.reader([cells[0].replace("\n", " ")]))
        cells += _NO_CELLS  # a row may lack its last columns
        if len(cells[0]) + len(cells[1]) < 20 and (named := _columns(cells)):
            yield rows
            rows, columns, last = [], named, max(named)
        elif len(cells) > last and (entry := cells[columns.entry].strip()):
            rows.append(LogRow(line, entry, cells[columns.at], cells[columns.order]))
    yield rows


def _columns(cells: list[str]) -> _Columns | None:
    names = [cell.strip(" ;").lower() for cell in cells]
    if names[0] == "entry,at,order":
        return _Columns(0, 1, 2)
    if "entry" not in names:
        return None
    return _Columns(*(names.index(name) if name in names else -1 for name in _Columns._fields))


def _cells(text: str, first_line: int) -> Iterator[tuple[int, list[str] | None]]:
    head = text[: 2**14]
    sample = _HEADER.search(head) or _HAND_ROW.search(head)
    delimiter = (sample[1] or sample[2] or _ONE_COLUMN) if sample else ","
    # Rows that were pasted rather than saved have their quotes single.
    pasted = delimiter != "," and not _QUOTED_NAME.search(text)
    reader = csv.reader(
        text.splitlines(keepends=True),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if pasted else csv.QUOTE_MINIMAL,
    )
    line = first_line
    while True:
        try:
            for cells in reader:
                yield line, cells
                line = first_line + reader.line_num
            return
        except csv.Error:
            yield line, None
            line = first_line + reader.line_num


_FRAME: Final = (en.HandStart, en.SeatList, en.HandEnd)
_IN_ORDER = set(pairwise((*_FRAME, en.HandStart)))


class Line(Frozen):
    number: int
    entry: en.LogEntry
    row: LogRow


def lines_in_order(rows: list[LogRow]) -> list[Line]:
    known: dict[str, en.LogEntry] = {}
    lines = []
    for row in rows:
        if row.entry is None:
            lines.append(Line(row.line, en.Unknown('"', "this row is not CSV"), row))
        elif "\n" in row.entry:
            parts = enumerate(map(str.strip, row.entry.split("\n")), row.line)
            lines += [Line(number, en.read_entry(part), row) for number, part in parts if part]
        else:
            if row.entry not in known:
                known[row.entry] = en.read_entry(row.entry)
            lines.append(Line(row.line, known[row.entry], row))
    return _oldest_first(lines, rows)


def _oldest_first(lines: list[Line], rows: list[LogRow]) -> list[Line]:
    """Keep the file's order or its reverse, unless the `order` column gives a better one.

    It does if a spreadsheet has scrambled the rows, or has sorted rows of the same time wrongly.
    """
    best = lines[::-1]
    if disorder := _disorder(best):
        best = lines if _disorder(lines) < disorder else best
    orders, times = [row.order for row in rows], [row.at for row in rows]
    if _is_sorted(orders) or not all(len(order) < 30 and order.isdecimal() for order in orders):
        return best
    if _disorder(best) or _is_sorted(times):
        return min(sorted(best, key=lambda line: int(line.row.order)), best, key=_disorder)
    return best


def _is_sorted(column: list[str]) -> bool:
    return sorted(column) in (column, column[::-1])


def _disorder(lines: list[Line]) -> int:
    """How often a hand's header, seat list and ending fail to follow one another."""
    frame = [line.entry for line in lines if type(line.entry) in _FRAME]
    return sum(
        (type(first), type(second)) not in _IN_ORDER
        or (
            type(first) is en.HandEnd and type(second) is en.HandStart and _goes_back(first, second)
        )
        for first, second in pairwise(frame)
    )


def _goes_back(ending: en.HandEnd, header: en.HandStart) -> bool:
    return int(header.number) <= int(ending.number)


class Names(dict[str, str]):
    """From `nickname @ id` to one name for each person, whatever they change in the log.

    It is the nickname that they are first seated under, with their id if another has it too.
    """

    def __init__(self, entries: Iterable[en.LogEntry]) -> None:
        self.ids: dict[str, tuple[str, ...]] = {}  # by name, for everyone who has been asked for
        self._earlier_id: dict[str, str] = {}
        seated: dict[str, None] = {}
        for entry in entries:
            if type(entry) is en.SeatList:
                seated.update({who: None for _, who, _ in entry.seats})
            elif type(entry) is en.IdChange:
                old, new = self._person(entry.old), self._person(entry.new)
                if old != new:
                    self._earlier_id[new] = old
        self._later_ids: defaultdict[str, list[str]] = defaultdict(list)
        for later in list(self._earlier_id):
            self._later_ids[self._person(later)].append(later)
        first: dict[str, str] = {}
        for who in seated:
            first.setdefault(self._person(_split(who)[1]), who)
        times = Counter(_split(who)[0] for who in first.values())
        self._by_person = {
            person: nickname if nickname and times[nickname] == 1 else printable(who)
            for person, who in first.items()
            for nickname in [_split(who)[0]]
        }
        self._taken = set(times)
        for who in seated:
            self.__missing__(who)

    def _person(self, player_id: str) -> str:
        passed = []
        while player_id in self._earlier_id:
            passed.append(player_id)
            player_id = self._earlier_id[player_id]
        self._earlier_id.update(dict.fromkeys(passed, player_id))
        return player_id

    def __missing__(self, who: str) -> str:
        nickname, player_id = _split(who)
        unseated = nickname if nickname and nickname not in self._taken else printable(who)
        person = self._person(player_id)
        name = self[who] = self._by_person.setdefault(person, unseated)
        self.ids[name] = (person, *self._later_ids.get(person, ()))
        self._taken.add(name)
        return name


def _split(who: str) -> tuple[str, str]:
    nickname, _, player_id = who.rpartition("@ ")
    return printable(nickname.strip()), player_id


def owners(lines: list[Line], names: Names) -> list[str]:
    """Who has shown the very cards that the log calls "your hand", the likeliest first."""
    own: Cards = ()
    matches: Counter[str] = Counter()
    for line in lines:
        entry = line.entry
        if type(entry) is en.HandStart:
            own = ()
        elif type(entry) is en.OwnCards:
            own = entry.cards
        elif type(entry) is Show and entry.cards and set(entry.cards).issubset(own):
            matches[names[entry.player]] += 1
    return [name for name, _ in matches.most_common()]


def stakes_by_line(lines: list[Line]) -> dict[int, dict[str, Chips]]:
    """The blinds and ante in force at each seat list.

    In 2020 the notice of a change called the small blind big, and the big one small.
    """
    stakes, misfits = _stakes(lines, {})
    if misfits and _may_be_from_2020(lines[0].row):
        swapped, left = _stakes(lines, {"small blind": "big blind", "big blind": "small blind"})
        return swapped if left < misfits else stakes
    return stakes


def _may_be_from_2020(row: LogRow) -> bool:
    """By the date, or else by the `order` column: a Unix time, which starts 157 to 160 in 2020."""
    return "2020" in row.at or not (row.at or row.order) or "157" <= row.order < "161"


def _stakes(lines: list[Line], meant: dict[str, str]) -> tuple[dict[int, dict[str, Chips]], int]:
    """The stakes at each seat list, and how many posts disagree with them.

    `meant` renames the blinds in notices. Until a notice states a blind, it is the size most often
    posted.
    """
    stakes: dict[int, dict[str, Chips]] = {}
    stated: dict[str, Chips] = {}
    stretches: list[tuple[dict[str, Chips], Counter[tuple[str, Chips]]]] = []
    changed = True
    for line in lines:
        entry = line.entry
        if type(entry) is en.StakeChange:
            stake = entry.stake and meant.get(entry.stake, entry.stake)
            stated = {**stated, stake: entry.amount} if stake else {}
            changed = True
        elif type(entry) is en.SeatList:
            if changed:
                stretches.append((dict(stated), Counter()))
            stakes[line.number], changed = stretches[-1][0], False
        elif type(entry) is Post and stretches and entry.amount and not entry.all_in:
            stretches[-1][1][entry.kind, entry.amount] += 1
    misfits = 0
    for sizes, posts in stretches:
        for (kind, amount), times in posts.most_common():
            if sizes.setdefault(kind, amount) != amount:
                misfits += times
    return stakes, misfits
