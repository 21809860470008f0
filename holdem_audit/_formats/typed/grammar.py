"""`plain.lark`, as Lark loads it, and the words that it knows."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.lexer import Lexer

from holdem_audit._formats.syntax.location import grammar_path


class Vocabulary(NamedTuple):
    keywords: dict[str, str]  # a word, and the name of its terminal
    patterns: dict[str, re.Pattern[str]]
    seat_terminals: frozenset[str]  # those that a seat list can hold


class _Kinds(Lexer):
    """Lark is given only the kind of each word, so one parse serves every line of that shape."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, kinds: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(kind, str(index)) for index, kind in enumerate(kinds) if kind)


@cache
def parser() -> Lark:
    return Lark.open(
        grammar_path("plain"),
        start=["line", "seats"],
        lexer=_Kinds,
        keep_all_tokens=True,
        maybe_placeholders=False,
    )


@cache
def vocabulary() -> Vocabulary:
    keywords, patterns = {}, {}
    for terminal in parser().terminals:
        if terminal.pattern.type == "str" and terminal.pattern.value[-1].isalpha():
            keywords[terminal.pattern.value] = terminal.name
        else:
            # A word must end where its match does: "Ah" is a card, and "Ahmed" is not.
            whole = rf"(?:{terminal.pattern.to_regexp()})(?:(?<!\w)|(?!\w))"
            patterns[terminal.name] = re.compile(whole, re.IGNORECASE)
    return Vocabulary(keywords, patterns, _reachable("seats"))


def _reachable(start: str) -> frozenset[str]:
    found, size = {start}, 0
    while size < len(found):
        size = len(found)
        for rule in parser().rules:
            if rule.origin.name in found:
                found.update(symbol.name for symbol in rule.expansion)
    return frozenset(found)
