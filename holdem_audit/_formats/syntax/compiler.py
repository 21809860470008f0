"""Turn the rules that Lark has loaded into regular expressions.

Line rules are not recursive, so each is a regular language. A rule whose name has no leading
underscore becomes a group, and so a field that the adapter can ask for by that name.
"""

import re
from typing import Any

from lark import Token, Tree
from lark.grammar import NonTerminal
from lark.load_grammar import PrepareLiterals

from holdem_audit._formats.syntax.patterns import ANY_PLAYER, SEATED_PLAYER, Capture, LinePattern
from holdem_audit._formats.syntax.reference import own_name, parser

_NAME_SLOTS = {"PLAYER": ANY_PLAYER, "SEATED": SEATED_PLAYER}


def compile_grammar(grammar: str) -> list[LinePattern]:
    compiler = _Compiler(grammar)
    return [compiler.line(rule) for rule in compiler.alternatives("start")]


class _Compiler:
    def __init__(self, grammar: str) -> None:
        lark = parser(grammar)
        self.rules = {str(name): tree for name, _, tree, _ in lark.grammar.rule_defs}
        self.terminals = {
            terminal.name: terminal.pattern.to_regexp() for terminal in lark.terminals
        }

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
        return LinePattern(own_name(rule), pattern, tuple(captures))

    def _pattern(self, node: Tree[Any], captures: list[Capture] | None) -> str:
        """With `captures` as None, the pattern has no groups."""
        children = node.children
        if node.data == "expansions":
            options = [self._pattern(child, captures) for child in children]
            return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"
        if node.data == "expansion":
            return "".join(self._pattern(child, captures) for child in children)
        if node.data == "maybe":
            return f"(?:{self._pattern(children[0], captures)})?"
        if node.data == "expr":
            return self._repetition(node, captures)
        if node.data != "value":
            raise ValueError(f"line rules cannot use '{node.data}'")
        return self._value(children[0], captures)

    def _repetition(self, node: Tree[Any], captures: list[Capture] | None) -> str:
        body, operator, *bounds = node.children
        if operator == "?":
            return f"(?:{self._pattern(body, captures)})?"
        times = f"{{{','.join(map(str, bounds))}}}" if bounds else operator
        inner: list[Capture] = []
        once, bare = self._pattern(body, inner), self._pattern(body, None)
        if captures is None or not inner:
            return f"(?:{bare}){times}"
        # A group keeps only its last repeat, so take the whole run and scan it again.
        captures.append(Capture("", LinePattern("", f"{once}(?=(?:{bare})*$)", tuple(inner))))
        return f"((?:{bare}){times})"

    def _value(self, value: Any, captures: list[Capture] | None) -> str:
        if isinstance(value, Tree):
            literal = PrepareLiterals().transform(value).children[0]
            is_text = isinstance(value.children[0], Token) and value.children[0].type == "STRING"
            return str(literal.to_regexp()) if is_text else f"(?:{literal.to_regexp()})"
        name = own_name(value.name)
        if value.is_term and name not in _NAME_SLOTS:
            return f"(?:{self.terminals[value.name]})"
        is_field = captures is not None and not value.name.startswith("_")
        if captures is not None and is_field:
            captures.append(Capture("player" if value.is_term else name))
        body = (
            _NAME_SLOTS[name] if value.is_term else self._pattern(self.rules[value.name], captures)
        )
        return f"({body})" if is_field else body
