"""A document as a list of blocks, as terminal text or Markdown. html/templates draws them too.

Blocks hold raw text. Each form escapes it, so a name stays text.

`explain` lays out eight grids and twenty paragraphs for each hand. Through tabulate and textwrap
that took longer than all the rest, so both jobs are done here.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import add
from typing import NamedTuple, TypeAlias

from holdem_audit._values.frozen import Frozen
from holdem_audit._values.wording import UNEVEN, printable, text_width

_WIDTH = 96
_MARGIN = 2  # by which a column is at least wider than its header
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]")
_MARKDOWN_GAP = " | "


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

    def filled(self) -> "Grid":
        """With only the columns that are kept."""
        kept = [at for at, cells in enumerate(zip(*self.rows, strict=True)) if any(cells)]
        return Grid(
            [self.headers[at] for at in kept],
            "".join(self.sides[at] for at in kept),
            [[row[at] for at in kept] for row in self.rows],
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


def table_text(grid: Grid, start: str = "", gap: str = "  ") -> str:
    """Each line has `start` before its first cell, and `gap` after every cell."""
    headers, sides, rows = grid
    if is_plain := _is_plain("|".join([*headers, *map("|".join, rows), ""])):
        widths = tuple([max(map(len, cells)) for cells in zip(*rows, strict=True)])
    else:
        headers, sides, rows = grid.filled()
        headers = list(map(printable, headers))
        rows = [[printable(cell).strip() for cell in row] for row in rows]
        widths = tuple([max(1, *map(text_width, cells)) for cells in zip(*rows, strict=True)])
    layout = _layout(tuple(headers), sides, widths, start, gap)
    lines = map(layout.template.__mod__, map(tuple, rows)) if is_plain else map(layout.line, rows)
    return "\n".join([layout.top, *map(str.rstrip, lines)]) if any(widths) else ""


def _is_plain(cells: str) -> bool:
    """Whether these cells, each ending in `|`, need no escaping, trimming or measuring."""
    is_even = cells.isprintable() if cells.isascii() else not UNEVEN.search(cells)
    return is_even and not ("::" in cells or "##" in cells or " |" in cells or "| " in cells)


class _Layout:
    """The top two lines of a table whose cells are so wide, and a `%` template for its rows."""

    def __init__(
        self, headers: tuple[str, ...], sides: str, widths: tuple[int, ...], start: str, gap: str
    ) -> None:
        self._sides, self._start, self._gap = sides, start, gap
        self._sizes, titles = [], []
        for header, width in zip(headers, widths, strict=False):
            self._sizes.append(max(width, text_width(header) + _MARGIN) if width else 0)
            titles.append(header if width else "")
        self.template = self._template(self._sizes)
        self.top = f"{self.line(titles).rstrip()}\n{self._rule().rstrip()}"

    def line(self, cells: Sequence[str]) -> str:
        """For any cells. `%` counts characters, of which some are not one column wide."""
        if not UNEVEN.search("".join(cells)):
            return self.template % tuple(cells)
        extra = [len(cell) - text_width(cell) for cell in cells]
        return self._template(map(add, self._sizes, extra)) % tuple(cells)

    def _template(self, sizes: Iterable[int]) -> str:
        template = self._start
        for side, size in zip(self._sides, sizes, strict=False):
            template += f"%{'-' * (side == 'l')}{size}s{self._gap}" if size else "%s"
        return template

    def _rule(self) -> str:
        rules = ["-" * size for size in self._sizes]
        if self._gap != _MARKDOWN_GAP:
            return self.template % tuple(rules)
        kept = [(side, rule) for side, rule in zip(self._sides, rules, strict=False) if rule]
        return "|" + "".join(f":-{rule}|" if side == "l" else f"{rule}-:|" for side, rule in kept)


_layout = lru_cache(maxsize=4096)(_Layout)  # most tables have a shape that came before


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


def _escape_markup(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _escape_markdown(text: str) -> str:
    text = re.sub(r"^([-+=])", r"\\\1", _escape_markup(text).strip())
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", text)


def _markdown_table(grid: Grid) -> str:
    if _MARKUP.search("".join(map("".join, grid.rows))):
        grid = grid._replace(rows=[list(map(_escape_markup, row)) for row in grid.rows])
    return table_text(grid, "| ", _MARKDOWN_GAP)
