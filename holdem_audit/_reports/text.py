"""Findings for people: the place, the line with a mark under it, and the arithmetic."""

import re
from collections.abc import Callable
from typing import TextIO

from holdem_audit._pipeline.results import Result
from holdem_audit._reports.causes import Causes
from holdem_audit._reports.report import FindingsReport, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._values.chips import AmountError, parse_chips
from holdem_audit._values.events import STREET_NAMES, Action, PotTotal
from holdem_audit._values.finding import Finding
from holdem_audit._values.wording import printable, text_width

_COLOURS = {"error": "1;31", "warning": "1;33", "margin": "34", "place": "1"}
_NUMBER = r"[0-9]+(?:[.,][0-9]+)*"


class LineReport(FindingsReport):
    """Every finding in turn, and then the summary."""

    is_prose = True

    def add(self, result: Result, _: None) -> None:
        if result.findings and not self.style.statistics:
            for found in result.findings:
                self.write(self.render(result, found))

    def render(self, result: Result, found: Finding) -> str:
        return f"{_heading(result, found, self.style.colour)} {finding_sentence(result, found)}\n"

    def finish(self, tally: Tally) -> None:
        if not self.style.quiet:
            config = [tally.found_config.sentence()] if tally.found_config else []
            for line in (*tally.unverified_lines(), *config, tally.summary()):
                self.remark(line)


class TextReport(LineReport):
    """The first few findings of each cause in full, and at the end how many more there were."""

    def __init__(self, stream: TextIO, style: Style) -> None:
        super().__init__(stream, style)
        self._causes = Causes()

    def add(self, result: Result, _: None) -> None:
        if not self.style.statistics:
            for found in result.findings if self.style.show_all else self._causes.add(result):
                self.write(f"{render_finding(result, found, self.style.colour)}\n\n")

    def end_findings(self) -> None:
        paint = painter(self.style.colour)
        for group in self._causes.groups():
            if group.more:
                rule, severity, likely = group.cause
                heading = paint(f"{severity}[{rule}]", severity)
                self.remark(f"{heading} {printable(group.rest_in_words())}; --show-all prints them")
                if likely:
                    self.remark(f"{paint('      =', 'margin')} likely cause: {likely}")
                self.write("\n")


def painter(colour: bool) -> Callable[[str, str], str]:
    return lambda text, role: f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if colour else text


def finding_context(result: Result, found: Finding) -> str:
    """`hand 1017, pre-flop`, or as much of that as is known."""
    context = [f"hand {result.id}"] if result.id else []
    if found.street is not None:
        context.append(STREET_NAMES[found.street])
    return printable(", ".join(context))


def finding_sentence(result: Result, found: Finding) -> str:
    return ": ".join(filter(None, [finding_context(result, found), printable(found.message)]))


def _heading(result: Result, found: Finding, colour: bool) -> str:
    paint = painter(colour)
    place = paint(f"{printable(result.file)}:{found.line}:", "place")
    return f"{place} {paint(f'{found.severity}[{found.rule}]', found.severity)}"


def render_finding(result: Result, found: Finding, colour: bool = False) -> str:
    paint = painter(colour)
    rows = [f"{_heading(result, found, colour)} {finding_context(result, found)}".rstrip()]
    quotes = result.quotes or {}
    width = max(5, len(str(found.line)) + 1)
    # The line before is context only in the betting, where it is the action being answered.
    for number in (found.line - 1, found.line) if found.street is not None else (found.line,):
        if number in quotes:
            rows.append(f"{paint(f'{number:>{width}} |', 'margin')} {printable(quotes[number])}")
    margin = " " * width
    message = printable(found.message)
    if found.line in quotes:
        start, length = marked_span(quotes[found.line], found)
        mark = paint(f"{'^' * length} {message}", found.severity)
        indent = " " * text_width(printable(quotes[found.line][:start]))
        rows.append(f"{paint(f'{margin} |', 'margin')} {indent}{mark}")
    else:
        rows.append(f"{paint(f'{margin} =', 'margin')} {paint(message, found.severity)}")
    rows += [f"{paint(f'{margin} =', 'margin')} {printable(note)}" for note in found.notes]
    return "\n".join(rows)


def marked_span(line: str, found: Finding) -> tuple[int, int]:
    """Where the mark starts, and its length: at the finding's column, or the figure in dispute."""
    if found.column is not None:
        return min(found.column, len(line)), 1
    if found.recorded is None:
        return 0, 1
    if name := getattr(found.event, "player", None):
        line = re.sub(rf"(?<![\w.]){re.escape(name)}(?![\w.])", " " * len(name), line, count=1)
    numbers = re.finditer(_NUMBER, line)
    spans = [match.span() for match in numbers if _reads_as(match[0], found.recorded)]
    if not spans:
        return 0, 1
    start, end = spans[min(_place_among_equals(found), len(spans) - 1)]
    return start, end - start


def _place_among_equals(found: Finding) -> int:
    """How many of the event's figures that are written before the disputed one equal it."""
    event, earlier = found.event, []
    if isinstance(event, PotTotal) and found.pot is not None:
        earlier = [event.total, *event.pots[: found.pot]]
    elif isinstance(event, Action) and event.to == found.recorded:
        earlier = [event.by, event.added]
    return earlier.count(found.recorded)


def _reads_as(text: str, amount: int) -> bool:
    try:
        return parse_chips(text) == abs(amount)
    except AmountError:
        return False
