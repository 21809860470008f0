"""All that needs Lark: compiling a grammar, and saying where a line goes wrong.

Line rules are not recursive, so each is a regular language. A rule whose name has no leading
underscore becomes a group, and so a field that a handler can ask for by that name.
"""

import re
from functools import cache
from typing import Any

from lark import Lark, Tree
from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal
from lark.lexer import PatternRE, PatternStr, TerminalDef
from lark.load_grammar import PrepareLiterals

from holdem_audit._formats.grammar.patterns import (
    ANY_PLAYER,
    PLAYER_IN_START,
    SEATED_PLAYER,
    START_LENGTH,
    Capture,
    LinePattern,
    grammar_path,
)

_NAME_SLOTS = {"PLAYER": ANY_PLAYER, "SEATED": SEATED_PLAYER}
_LONGEST_EXPLAINED = 300  # Earley's time grows faster than the line


def compile_grammar(grammar: str) -> list[LinePattern]:
    compiler = _Compiler(grammar)
    return [compiler.line(rule) for rule in compiler.alternatives("start")]


class _Compiler:
    def __init__(self, grammar: str) -> None:
        lark = parser(grammar)
        self.rules = {str(name): tree for name, _, tree, _ in lark.grammar.rule_defs}
        self.terminals = {terminal.name: terminal.pattern for terminal in lark.terminals}

    def alternatives(self, rule: str) -> list[str]:
        """The rules that a choice offers, with `_groups` opened."""
        symbols = self.rules[rule].scan_values(lambda value: isinstance(value, NonTerminal))
        return [
            name
            for symbol in symbols
            for name in (self.alternatives(symbol.name) if symbol.name[0] == "_" else [symbol.name])
        ]

    def line(self, rule: str) -> LinePattern:
        captures: list[Capture] = []
        pattern = self._pattern(self.rules[rule], captures)
        if re.compile(pattern).groups != len(captures):
            raise ValueError(f"rule {rule}: write groups in a terminal as (?:...)")
        starts = sorted({text for text, _ in self._starts(self.rules[rule])})
        return LinePattern(own_name(rule), pattern, tuple(captures), tuple(starts))

    def _starts(self, node: Any) -> set[tuple[str, bool]]:
        """The literal texts that a node can begin with, and whether each is the whole of it."""
        if not isinstance(node, Tree):
            if own_name(node.name) in _NAME_SLOTS:
                return {(PLAYER_IN_START, True)}
            if node.is_term:
                return _literal_start(self.terminals[node.name])
            return self._starts(self.rules[node.name])
        if node.data in ("literal", "range"):
            return _literal_start(PrepareLiterals().transform(node).children[0])
        if node.data == "expansions":
            return {start for child in node.children for start in self._starts(child)}
        if node.data == "maybe" or (node.data == "expr" and node.children[1] == "?"):
            return {("", True), *self._starts(node.children[0])}
        if node.data == "expr":
            return {("", False)}
        starts = {("", True)}
        for child in node.children:
            following = self._starts(child) if any(whole for _, whole in starts) else set()
            starts = {start for start in starts if not start[1]} | {
                ((text + more)[:START_LENGTH], whole and len(text + more) < START_LENGTH)
                for text, is_open in starts
                if is_open
                for more, whole in following
            }
        return starts

    def _pattern(self, node: Tree[Any], captures: list[Capture] | None) -> str:
        """With `captures` as None, the pattern has no groups."""
        children = node.children
        if node.data == "expansions":
            options = [self._pattern(child, captures) for child in children]
            return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"
        if node.data == "expansion":
            return "".join(self._pattern(child, captures) for child in children)
        if node.data == "maybe":
            return _optional(self._pattern(children[0], captures))
        if node.data == "expr":
            return self._repetition(node, captures)
        if node.data != "value":
            raise ValueError(f"line rules cannot use '{node.data}'")
        return self._value(children[0], captures)

    def _repetition(self, node: Tree[Any], captures: list[Capture] | None) -> str:
        body, operator, *bounds = node.children
        if operator == "?":
            return _optional(self._pattern(body, captures))
        times = f"{{{','.join(map(str, bounds))}}}" if bounds else operator
        inner: list[Capture] = []
        once, bare = self._pattern(body, inner), self._pattern(body, None)
        run = _optional(f"(?:{bare})+") if times == "*" else f"(?:{bare}){times}"
        if captures is None or not inner:
            return run
        # A group keeps only its last repeat, so take the whole run and scan it again.
        captures.append(Capture("", LinePattern("", f"{once}(?=(?:{bare})*$)", tuple(inner))))
        return f"({run})"

    def _value(self, value: Any, captures: list[Capture] | None) -> str:
        if isinstance(value, Tree):
            literal = PrepareLiterals().transform(value).children[0]
            return _expression(literal)
        name = own_name(value.name)
        if value.is_term and name not in _NAME_SLOTS:
            return _expression(self.terminals[value.name])
        is_field = captures is not None and not value.name.startswith("_")
        if captures is not None and is_field:
            captures.append(Capture("player" if value.is_term else name))
        body = (
            _NAME_SLOTS[name] if value.is_term else self._pattern(self.rules[value.name], captures)
        )
        return f"({body})" if is_field else body


def _expression(terminal: Any) -> str:
    """Every bracket and escape adds to the time that `re` takes to compile it, at each start."""
    expression = str(terminal.to_regexp())
    if isinstance(terminal, PatternStr):
        return re.sub(r"\\(.)", lambda sign: sign[1] if sign[1] in " #&~" else sign[0], expression)
    return f"(?:{expression})" if "|" in expression and not terminal.flags else expression


def _optional(pattern: str) -> str:
    """The same as `(?:...)?`, which `re` runs as a loop, and much more slowly."""
    return f"(?:{pattern}|)"


def _literal_start(pattern: Any) -> set[tuple[str, bool]]:
    is_text = isinstance(pattern, PatternStr) and not pattern.flags
    return {(pattern.value, True) if is_text else ("", False)}


@cache
def parser(grammar: str) -> Lark:
    return Lark.open(grammar_path(grammar), keep_all_tokens=True, maybe_placeholders=False)


def own_name(symbol: str) -> str:
    """Lark prefixes an imported symbol with its grammar's name."""
    return symbol.rsplit("__", 1)[-1]


def failing_column(grammar: str, masked_line: str) -> int | None:
    """How far a line gets in the grammar, its players' names being one placeholder each."""
    if len(masked_line) > _LONGEST_EXPLAINED:
        return None
    try:
        _strict_parser(grammar).parse(masked_line)
    except UnexpectedInput as error:
        position = error.pos_in_stream
        return len(masked_line) if position is None or position < 0 else position
    return None


@cache
def _strict_parser(grammar: str) -> Lark:
    def names_are_placeholders(terminal: TerminalDef) -> None:
        if own_name(terminal.name) in ("PLAYER", "SEATED"):
            terminal.pattern = PatternRE("[\x0e-\x1b]")

    return Lark.open(grammar_path(grammar), lexer="dynamic", edit_terminals=names_are_placeholders)
