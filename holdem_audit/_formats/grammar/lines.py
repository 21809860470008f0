"""Read single lines by a grammar, with players' names taken from the seat list."""

# Compiled by mypyc.

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Final, Generic

from holdem_audit._formats.grammar.handler import Handler, checked_patterns
from holdem_audit._formats.grammar.matcher import (
    PLACEHOLDERS,
    Matcher,
    NoMatchError,
    Value,
    first_groups,
)
from holdem_audit._formats.grammar.patterns import line_patterns

_MOST_PLACES_TRIED: Final = 20
_MOST_NAMES: Final = len(PLACEHOLDERS)


def longest_first(names: Iterable[str]) -> list[str]:
    return sorted(filter(None, names), key=len, reverse=True)


def mask(text: str, names: Sequence[str]) -> str:
    """Put the nth placeholder wherever the nth name stands. That is nearly always right.

    A name that is also part of a keyword or an amount leaves a line that fits no rule, and
    `LineReader.read` then takes that line with care.
    """
    for name in sorted(names[:_MOST_NAMES], key=len, reverse=True):
        if name:
            # Splitting takes one pass over the text, where `replace` takes two.
            text = PLACEHOLDERS[names.index(name)].join(text.split(name))
    return text


class LineReader(Generic[Value]):
    """The grammar must have the rules `header` and `seat`.

    The seat's handler takes the line's number before its fields. That is 0, as in any other event,
    except by way of `seat_fits`, `seat_fields` and `read_seat`, which are for a tight loop.
    """

    def __init__(self, grammar: str, handlers: Mapping[str, Handler[Value]]) -> None:
        seat = handlers["seat"]
        self.grammar = grammar
        self.patterns = line_patterns(grammar)
        self.handlers: dict[str, Handler[Value]] = {**handlers, "seat": partial(seat, 0)}
        body = [p for p in checked_patterns(grammar, self.handlers) if p.rule != "header"]
        self.header = Matcher([self.patterns["header"]], self.handlers)
        self.masked = Matcher(body, self.handlers, masked=True)
        self.strangers = Matcher(body, self.handlers)
        self.seat_fits = Matcher([], self.handlers, listing=True).rule(self.patterns["seat"])[0]
        groups = first_groups(self.handlers["seat"], self.patterns["seat"])
        self.seat_fields = itemgetter(*groups)
        self.read_seat = seat

    def locate(self, line: str, names: Sequence[str]) -> tuple[Matcher[Value], str, str | None]:
        """The matcher that fits the line, the text to give it, and the name that was masked."""
        for name in names:
            start = -1
            for _ in range(_MOST_PLACES_TRIED):
                if (start := line.find(name, start + 1)) < 0:
                    break
                text = line[:start] + PLACEHOLDERS[0] + line[start + len(name) :]
                match = self.masked.match(text)
                if match and self.masked.fields(match)[1].get("player") == [PLACEHOLDERS[0]]:
                    return self.masked, text, name
        if self.masked.match(line):
            return self.masked, line, None
        if self.strangers.match(line):
            return self.strangers, line, None
        raise NoMatchError

    def read(self, line: str, names: Sequence[str]) -> tuple[Value, str | None]:
        """The line's value, and the seated player for whom a placeholder stands in it."""
        matcher, text, name = self.locate(line, names)
        return matcher.read(text), name

    def failing_column(self, line: str, names: Sequence[str]) -> int | None:
        from holdem_audit._formats.grammar.compiler import failing_column

        name = next((name for name in names if name in line), "")
        start = line.find(name)
        column = failing_column(
            self.grammar, line.replace(name, PLACEHOLDERS[0], 1) if name else line
        )
        if column is not None and name and column > start:
            return column + len(name) - 1
        return column
