"""Lines drawn at random from the rules as Lark has them, with no help from our own compiler."""

import random
import re
from collections import defaultdict
from functools import cache
from re import _parser as regex
from typing import NamedTuple

from holdem_audit._formats.grammar.compiler import own_name, parser
from holdem_audit._formats.grammar.matcher import PLACEHOLDERS

_ANY_CHARACTER = "abxyzQW0159 .,-(é"
_LINES_PER_RULE = 25


class Drawn(NamedTuple):
    rule: str
    line: str
    fields: dict[str, list[str]]


class LineDrawer:
    """With `masked`, a player is a placeholder. Without, it is a stranger's name."""

    def __init__(self, grammar, masked):
        lark = parser(grammar)
        self.random = random.Random(grammar)
        self.names = {"PLAYER": PLACEHOLDERS[0] if masked else "Zed", "SEATED": PLACEHOLDERS[0]}
        self.terminals = {term.name: term.pattern.to_regexp() for term in lark.terminals}
        self.expansions = defaultdict(list)
        for rule in lark.rules:
            self.expansions[rule.origin.name].append(rule.expansion)

    def rules(self, group="start"):
        for (symbol,) in self.expansions[group]:
            yield from self.rules(symbol.name) if symbol.name[0] == "_" else [symbol.name]

    def draw(self, rule):
        """None if a look-ahead forbids what came out, since drawing takes no notice of them."""
        fields, tokens = {}, []
        line = self._expand(rule, fields, tokens)
        start = 0
        for terminal, text in tokens:
            end = start + len(text)
            if re.search(r"\(\?[=!<]|[$^]|\\b", terminal) and not _fits_in_place(
                terminal, line, start, end
            ):
                return None
            start = end
        return Drawn(own_name(rule), line, fields)

    def _expand(self, rule, fields, tokens):
        line = ""
        for symbol in self.random.choice(self.expansions[rule]):
            name = own_name(symbol.name)
            if symbol.is_term:
                terminal = self.terminals[symbol.name]
                text = self.names.get(name) or self._text(_parsed(terminal))
                tokens.append((terminal, text))
                field = "player" if name in self.names else None
            else:
                text = self._expand(symbol.name, fields, tokens)
                field = None if symbol.name[0] == "_" else name
            if field:
                fields.setdefault(field, []).append(text)
            line += text
        return line

    def _text(self, items):
        return "".join(self._item(kind, value) for kind, value in items)

    def _item(self, kind, value):
        match kind:
            case regex.LITERAL:
                return chr(value)
            case regex.RANGE:
                return chr(self.random.randint(*value))
            case regex.IN if value[0][0] != regex.NEGATE:
                return self._item(*self.random.choice(value))
            case regex.IN | regex.NOT_LITERAL | regex.ANY | regex.CATEGORY:
                return self.random.choice(_characters_in(kind, value))
            case regex.BRANCH:
                return self._text(self.random.choice(value[1]))
            case regex.SUBPATTERN:
                return self._text(value[3])
            case regex.MAX_REPEAT | regex.MIN_REPEAT | regex.POSSESSIVE_REPEAT:
                least, most, body = value
                times = self.random.randint(least, min(most, least + 2))
                return "".join(self._text(body) for _ in range(times))
            case regex.ASSERT | regex.ASSERT_NOT | regex.AT:
                return ""
        raise NotImplementedError(kind)


_parsed = cache(regex.parse)


def _characters_in(kind, value):
    item = (regex.IN, [(kind, value)]) if kind == regex.CATEGORY else (kind, value)
    fits = re._compiler.compile(regex.SubPattern(regex.State(), [item])).match
    return list(filter(fits, _ANY_CHARACTER))


def _fits_in_place(terminal, line, start, end):
    """Whether the terminal, with its look-aheads, can match just this part of the line."""
    return re.compile(f"(?:{terminal})(?=.{{{len(line) - end}}}$)").match(line, start)


@cache
def drawn_lines(grammar, masked):
    drawer = LineDrawer(grammar, masked)
    lines = [drawer.draw(rule) for rule in drawer.rules() for _ in range(_LINES_PER_RULE)]
    return [drawn for drawn in lines if drawn]
