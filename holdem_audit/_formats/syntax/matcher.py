"""Match a line against many rules at once, and hand its fields to the rule's handler."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeAlias, TypeVar

from holdem_audit._formats.syntax.patterns import ANY_PLAYER, SEATED_PLAYER, LinePattern

Value = TypeVar("Value")
Fields: TypeAlias = dict[str, list[str]]

PLACEHOLDERS = "".join(map(chr, range(0x0E, 0x1C)))  # decoding leaves none of these in a text
_PLACEHOLDER = "[\x0e-\x1b]"
_ANY_NAME = ".+?"
_NOBODY = "(?!)"


class NoMatchError(Exception):
    """No rule fits the line."""


def expression(pattern: LinePattern, masked: bool = False, listing: bool = False) -> str:
    """In a masked line, each seated player's name is one placeholder character."""
    if masked:
        return pattern.pattern.replace(ANY_PLAYER, _PLACEHOLDER).replace(
            SEATED_PLAYER, _PLACEHOLDER
        )
    anyone = ".+" if listing else _ANY_NAME
    return pattern.pattern.replace(ANY_PLAYER, anyone).replace(SEATED_PLAYER, _NOBODY)


class Matcher(Generic[Value]):
    """A handler's parameters name the fields that it wants. One that the line lacks is None.

    A field that can come more than once in a line is a list.
    """

    def __init__(
        self,
        patterns: Iterable[LinePattern],
        handlers: Mapping[str, Callable[..., Value]],
        masked: bool = False,
        listing: bool = False,
    ) -> None:
        self._rules: dict[int | None, tuple[LinePattern, int]] = {}
        self._handlers = handlers
        self._calls: dict[int | None, Callable[[re.Match[str]], Value]] = {}
        self._masked = masked
        options, groups = [], 0
        for pattern in patterns:
            # The empty group comes last, so that `lastindex` tells which rule matched.
            options.append(f"{expression(pattern, masked, listing)}$()")
            self._rules[groups + len(pattern.captures) + 1] = (pattern, groups)
            groups += len(pattern.captures) + 1
        self._absent = groups + 1
        self.match = re.compile("|".join([*options, f"{_NOBODY}()"])).match

    def read(self, line: str) -> Value:
        match = self.match(line)
        if match is None:
            raise NoMatchError
        return self.value(match)

    def value(self, match: re.Match[str]) -> Value:
        call = self._calls.get(match.lastindex)
        if call is None:
            call = self._calls[match.lastindex] = self._make_call(*self._rules[match.lastindex])
        return call(match)

    def fields(self, match: re.Match[str]) -> tuple[str, Fields]:
        """The rule that matched, and every field in the line."""
        pattern, offset = self._rules[match.lastindex]
        found: Fields = {}
        self._gather(pattern, match, offset, found)
        return pattern.rule, found

    def _gather(
        self, pattern: LinePattern, match: re.Match[str], offset: int, found: Fields
    ) -> None:
        for group, capture in enumerate(pattern.captures, offset + 1):
            text = match[group]
            if text is None:
                continue
            if capture.repeated is None:
                found.setdefault(capture.field, []).append(text)
            elif text:
                for repeat in re.finditer(expression(capture.repeated, self._masked), text):
                    self._gather(capture.repeated, repeat, 0, found)

    def _make_call(self, pattern: LinePattern, offset: int) -> Callable[[re.Match[str]], Value]:
        handler = self._handlers[pattern.rule]
        wanted = handler.__code__.co_varnames[: handler.__code__.co_argcount]
        names = [capture.field for capture in pattern.captures]
        lists = _repeated_fields(pattern)
        if not wanted:
            return lambda _: handler()
        if not any(name in lists or names.count(name) > 1 for name in wanted):
            groups = [offset + 1 + names.index(n) if n in names else self._absent for n in wanted]
            if len(groups) == 1:
                return lambda match: handler(match[groups[0]])
            return lambda match: handler(*match.group(*groups))

        def call(match: re.Match[str]) -> Value:
            found: Fields = {}
            self._gather(pattern, match, offset, found)
            return handler(
                *[
                    found.get(n) if n in lists else found[n][0] if n in found else None
                    for n in wanted
                ]
            )

        return call


def _repeated_fields(pattern: LinePattern) -> set[str]:
    fields: set[str] = set()
    for capture in pattern.captures:
        if capture.repeated:
            fields |= {inner.field for inner in capture.repeated.captures}
            fields |= _repeated_fields(capture.repeated)
    return fields
