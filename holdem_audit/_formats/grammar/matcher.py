"""Match a line against a grammar's rules, and hand its fields to the rule's handler."""

# Compiled by mypyc.

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Generic, TypeAlias, TypeVar

from holdem_audit._formats.grammar.handler import Handler, Unless, fields_of
from holdem_audit._formats.grammar.patterns import (
    ANY_PLAYER,
    PLAYER_IN_START,
    SEATED_PLAYER,
    START_LENGTH,
    LinePattern,
)

Value = TypeVar("Value")
Fields: TypeAlias = dict[str, list[str]]
_Call: TypeAlias = Callable[[re.Match[str]], Value]
Fits: TypeAlias = Callable[[str], re.Match[str] | None]
CompiledRule: TypeAlias = tuple[Fits, _Call[Value]]
# How a rule's lines can start and, where an unmasked name comes next, what can follow that.
_Opening: TypeAlias = tuple[tuple[str, ...], tuple[str, ...], LinePattern]

PLACEHOLDERS: Final = "".join(map(chr, range(0x0E, 0x1C)))  # decoding leaves none in a text
_PLACEHOLDER = "[\x0e-\x1b]"
_AS_IN_STARTS = str.maketrans(dict.fromkeys(PLACEHOLDERS, PLAYER_IN_START))
_MOST_STARTS = 10_000
_ANY_NAME = ".+?"
_LISTED_NAME = "(?:[^ ]++|.+)"  # most names are one word, which needs no backtracking
_NOBODY = "(?!)"


class NoMatchError(Exception):
    """No rule fits the line."""


def expression(pattern: LinePattern, masked: bool = False, listing: bool = False) -> str:
    """In a masked line, each seated player's name is one placeholder character."""
    if masked:
        return pattern.pattern.replace(ANY_PLAYER, _PLACEHOLDER).replace(
            SEATED_PLAYER, _PLACEHOLDER
        )
    anyone = _LISTED_NAME if listing else _ANY_NAME
    return pattern.pattern.replace(ANY_PLAYER, anyone).replace(SEATED_PLAYER, _NOBODY)


class Matcher(Generic[Value]):
    """With `listing`, a name is expected to be one word, as it mostly is in a seat list."""

    def __init__(
        self,
        patterns: Iterable[LinePattern],
        handlers: Mapping[str, Handler[Value]],
        masked: bool = False,
        listing: bool = False,
    ) -> None:
        self._openings = [_opening(pattern, masked) for pattern in patterns]
        self._start_tells = not any(after_name for _, after_name, _ in self._openings)
        self._handlers = handlers
        self._masked = masked
        self._listing = listing
        self._compiled: dict[str, CompiledRule[Value]] = {}
        self._by_expression: dict[re.Pattern[str], LinePattern] = {}
        self._by_start: dict[str, list[CompiledRule[Value]]] = {}

    def read(self, line: str) -> Value:
        for fits, call in self._by_start.get(line[:START_LENGTH]) or self._rules_for(line):
            if match := fits(line):
                return call(match)
        raise NoMatchError

    def match(self, line: str) -> re.Match[str] | None:
        for fits, _ in self._by_start.get(line[:START_LENGTH]) or self._rules_for(line):
            if match := fits(line):
                return match
        return None

    def fields(self, match: re.Match[str]) -> tuple[str, Fields]:
        """The rule that matched, and every field in the line."""
        pattern = self._by_expression[match.re]
        found: Fields = {}
        self._gather(pattern, match, found)
        return pattern.rule, found

    def _rules_for(self, line: str) -> list[CompiledRule[Value]]:
        """The few rules that can begin as this line does. Only they are ever compiled."""
        start = line[:START_LENGTH]
        text = start.translate(_AS_IN_STARTS)
        rules = [
            self.rule(pattern)
            for starts, after_name, pattern in self._openings
            if text.startswith(starts) and (not after_name or any(map(line.count, after_name)))
        ]
        if self._start_tells:
            if len(self._by_start) > _MOST_STARTS:
                self._by_start.clear()
            self._by_start[start] = rules
        return rules

    def rule(self, pattern: LinePattern) -> CompiledRule[Value]:
        if pattern.rule not in self._compiled:
            # The last group never matches, and stands for each field that the rule lacks.
            source = (
                f"{expression(pattern, self._masked, self._listing)}|{_NOBODY}(?P<{pattern.rule}>)"
            )
            compiled, call = re.compile(source), self._bind(self._handlers[pattern.rule], pattern)
            self._compiled[pattern.rule] = (compiled.fullmatch, call)
            self._by_expression[compiled] = pattern
        return self._compiled[pattern.rule]

    def _gather(self, pattern: LinePattern, match: re.Match[str], found: Fields) -> None:
        for (field, repeated), text in zip(pattern.captures, match.groups(), strict=False):
            if text is None:
                continue
            if repeated is None:
                found.setdefault(field, []).append(text)
            elif text:
                for repeat in re.finditer(expression(repeated, self._masked), text):
                    self._gather(repeated, repeat, found)

    def _bind(self, handler: Handler[Value], pattern: LinePattern) -> _Call[Value]:
        if not isinstance(handler, Unless):
            return self._call_with_fields(handler, pattern)
        usual = self._call_with_fields(handler.usual, pattern)
        instead = self._call_with_fields(handler.instead, pattern)
        signs = _groups_of(fields_of(handler.instead).names[0], pattern)

        def call(match: re.Match[str]) -> Value:
            for sign in signs:
                if match[sign]:
                    return instead(match)
            return usual(match)

        return call

    def _call_with_fields(self, read: Handler[Value], pattern: LinePattern) -> _Call[Value]:
        taken, groups = fields_of(read), tuple(first_groups(read, pattern))
        if not groups:
            return lambda _: read()
        # A field with two places in the rule is in at most one of them, unless it is a list.
        others = [
            (index, group)
            for index, name in enumerate(taken.names)
            for group in _groups_of(name, pattern)[1:]
        ]
        repeats = [group for group, capture in enumerate(pattern.captures, 1) if capture.repeated]
        listed = [(index, name) for index, name in enumerate(taken.names) if name in taken.lists]
        if not others and not listed:
            if len(groups) == 1:
                return lambda match: read(match[groups[0]])
            return lambda match: read(*match.group(*groups))

        def call(match: re.Match[str]) -> Value:
            arguments: list[Any] = list(match.group(0, *groups)[1:])
            several = False
            for group in repeats:
                several = several or bool(match[group])
            for index, group in others:
                if match[group] is not None:
                    several = several or arguments[index] is not None
                    arguments[index] = arguments[index] or match[group]
            found: Fields = {}
            if several:
                self._gather(pattern, match, found)
            for index, name in listed:
                only = arguments[index]
                arguments[index] = found.get(name, ()) if several else (only,) if only else ()
            return read(*arguments)

        return call


def first_groups(handler: Handler[object], pattern: LinePattern) -> list[int]:
    """The first group that holds each of the handler's fields."""
    absent = len(pattern.captures) + 1
    return [min(_groups_of(name, pattern), default=absent) for name in fields_of(handler).names]


def _groups_of(field: str, pattern: LinePattern) -> list[int]:
    return [group for group, capture in enumerate(pattern.captures, 1) if capture.field == field]


def _opening(pattern: LinePattern, masked: bool) -> _Opening:
    if masked:
        return pattern.starts, (), pattern
    pieces = [f"{start}{PLAYER_IN_START}".split(PLAYER_IN_START) for start in pattern.starts]
    after_name = tuple([piece[1] for piece in pieces])
    return tuple([piece[0] for piece in pieces]), after_name if all(after_name) else (), pattern
