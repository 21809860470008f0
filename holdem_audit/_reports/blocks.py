"""A document as a list of blocks, as terminal text or Markdown. html/templates draws them too.

Blocks hold raw text. Each form escapes it, so a name stays text.

`explain` lays out eight grids and twenty paragraphs for each hand. Through tabulate and textwrap
that took longer than all the rest, so both jobs are done here.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import add
from typing import NamedTuple, TypeAlias

from holdem_audit._values.frozen import Frozen
from holdem_audit._values.wording import printable

_WIDTH = 96
_MARGIN = 2  # by which a column is at least wider than its header
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]")
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 .,+=()♣♦♥♠-]")
_UNEVEN = re.compile(r"[^ -~♣♦♥♠×÷]")  # may be wider or narrower than a letter
Column: TypeAlias = tuple[str, str, Sequence[str]]  # its header, side and cells


class Heading(Frozen):
    level: int
    text: str


class Paragraph(Frozen):
    text: str


class Items(Frozen):
    items: Sequence[str]
    numbered: bool = False


class Grid(NamedTuple):
    """A column in which every cell is empty is left out."""

    headers: Sequence[str]
    sides: str  # "l" or "r" for each column
    rows: Sequence[Sequence[str]]

    def columns(self) -> list[Column]:
        """Those that are kept."""
        each = zip(self.headers, self.sides, zip(*self.rows, strict=True), strict=False)
        return [column for column in each if any(column[2])]

    def filled(self) -> "Grid":
        kept = self.columns()
        return Grid(
            [header for header, _, _ in kept],
            "".join(side for _, side, _ in kept),
            [[cells[index] for _, _, cells in kept] for index in range(len(self.rows))],
        )


class Verbatim(Frozen):
    """Lines that are already laid out, and already `printable`."""

    text: str


class PageBreak(Frozen):
    """Where a printed handout starts a new sheet."""


Block: TypeAlias = Heading | Paragraph | Items | Grid | Verbatim | PageBreak


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_text, blocks)))


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_markdown, blocks)))


def _text(block: Block) -> str:
    if type(block) is Heading:
        title = printable(block.text)
        return f"{title}\n{'=' * len(title)}" if block.level == 1 else title
    if type(block) is Grid:
        return table_text(block, "  ")
    if type(block) is Items:
        items = block.items
        marks: Iterable[str] = repeat("  - ")
        if block.numbered:
            marks = (f"  {n:>{len(str(len(items)))}}. " for n in range(1, len(items) + 1))
        return "\n".join(map(_wrapped, items, marks))
    if type(block) is Paragraph:
        return _wrapped(block.text, "")
    return block.text if type(block) is Verbatim else "-" * _WIDTH


def _aligned(columns: Iterable[Column], indent: str = "") -> str:
    padded = [_padded(printable(head), side, cells, printable) for head, side, cells in columns]
    for cells in padded:
        cells.insert(1, "-" * _width(cells[0]))
    return "\n".join([(indent + "  ".join(row)).rstrip() for row in zip(*padded, strict=True)])


def table_text(grid: Grid, indent: str = "") -> str:
    """A table for a terminal. Most are plain text in a shape that has been laid out before."""
    headers, sides, rows = grid
    if not (rows and _is_plain("|".join([*headers, *map("|".join, rows), ""]))):
        return _aligned(grid.columns(), indent)
    widths = tuple([max(map(len, cells)) for cells in zip(*rows, strict=True)])
    top, template = _layout(tuple(headers), sides, widths, indent)
    lines = map(str.rstrip, map(template.__mod__, map(tuple, rows)))
    return "\n".join([top, *lines]) if any(widths) else ""


def _is_plain(cells: str) -> bool:
    """Whether these cells, each ending in `|`, need no escaping, trimming or measuring."""
    is_even = cells.isprintable() if cells.isascii() else not _UNEVEN.search(cells)
    return is_even and not ("::" in cells or "##" in cells or " |" in cells or "| " in cells)


@lru_cache(maxsize=4096)
def _layout(
    headers: tuple[str, ...], sides: str, widths: tuple[int, ...], indent: str
) -> tuple[str, str]:
    """The top two lines of a table whose cells are so wide, and a `%` template for its rows."""
    template, titles, rules = indent, [], []
    for header, side, width in zip(headers, sides, widths, strict=False):
        size = width and max(width, len(header) + _MARGIN)
        template += f"%{'-' * (side == 'l')}{size}s  " if size else "%s"
        titles.append(header if size else "")
        rules.append("-" * size)
    return "\n".join([(template % tuple(row)).rstrip() for row in (titles, rules)]), template


def _wrapped(text: str, mark: str) -> str:
    if len(mark) + len(text) <= _WIDTH and text[-1:].strip() and "::" not in text:
        return mark + printable(text)
    lines = _line_of(_WIDTH - len(mark)).findall(printable(text))
    if "::" in text:  # wrapping may bring it to a line's start
        indents = [mark, *[" " * len(mark)] * len(lines)]
        return "\n".join(map(printable, map(add, indents, lines)))
    return mark + f"\n{' ' * len(mark)}".join(lines) if lines else ""


@cache
def _line_of(width: int) -> re.Pattern[str]:
    """As many whole words as fit, or else one."""
    return re.compile(rf"(?:^|(?! ))(?:.{{0,{width - 1}}}[^ ](?![^ ])|[^ ]+)")


def _markdown(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_escape_markdown(text)}"
        case Paragraph(text):
            return _escape_markdown(text)
        case Items(items, numbered):
            return "\n".join(
                f"{f'{number}.' if numbered else '-'} {_escape_markdown(item)}"
                for number, item in enumerate(items, 1)
            )
        case Grid():
            return _markdown_table(block)
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}text\n{text}\n{fence}"
    return "---"


def _escape_cell(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text).strip())


def _escape_markdown(text: str) -> str:
    text = re.sub(r"^([-+=])", r"\\\1", _escape_cell(text))
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", text)


def _markdown_table(grid: Grid) -> str:
    columns = []
    for header, side, cells in grid.columns():
        top, *rest = [f" {cell} " for cell in _padded(header, side, cells, _escape_cell)]
        rule = "-" * (_width(top) - 1)
        columns.append([top, f":{rule}" if side == "l" else f"{rule}:", *rest])
    return "\n".join([f"|{'|'.join(row)}|" for row in zip(*columns, strict=True)])


def _padded(
    header: str, side: str, cells: Sequence[str], escape: Callable[[str], str]
) -> list[str]:
    """A column from its header down."""
    is_safe = not _NOT_PLAIN.search("".join(cells))  # as most are, which one look tells
    column = [header, *map(str.strip, cells if is_safe else map(escape, cells))]
    pad = str.ljust if side == "l" else str.rjust
    if not _UNEVEN.search("".join(column)):
        return [*map(pad, column, repeat(max(len(header) + _MARGIN, *map(len, column))))]
    widest = max(_width(header) + _MARGIN, *map(_width, column))
    return [pad(cell, widest + len(cell) - _width(cell)) for cell in column]


def _width(text: str) -> int:
    """On a terminal."""
    if not _UNEVEN.search(text):
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
