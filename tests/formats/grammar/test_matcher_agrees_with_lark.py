"""The matcher reads the lines that a grammar allows, as Lark does, and no others."""

import random
from functools import cache

import pytest

from holdem_audit._formats.grammar.matcher import PLACEHOLDERS, Matcher
from holdem_audit._formats.grammar.patterns import grammar_names, line_patterns
from tests.formats.grammar.drawn_lines import drawn_lines
from tests.formats.grammar.lark_readings import readings

pytestmark = pytest.mark.slow

# The rules of rooms.lark and typed.lark match only part of a line.
GRAMMARS = sorted(set(grammar_names()) - {"rooms", "signs", "typed"})


@cache
def matcher_of(grammar, masked):
    patterns = line_patterns(grammar)
    return Matcher(patterns.values(), dict.fromkeys(patterns, lambda: None), masked)


@pytest.mark.parametrize("masked", [True, False], ids=["seated", "strangers"])
@pytest.mark.parametrize("grammar", GRAMMARS)
def test_every_line_that_the_grammar_allows_is_read(grammar, masked):
    matcher, asked = matcher_of(grammar, masked), set()
    lines = drawn_lines(grammar, masked)
    assert {drawn.rule for drawn in lines} == set(line_patterns(grammar))
    for rule, line, fields in lines:
        if not masked and PLACEHOLDERS[0] in line:
            continue
        match = matcher.match(line)
        assert match, f"{rule} allows {line!r}"
        read = matcher.fields(match)
        # A line can have two readings. Lark is slow, so it is asked once for each kind of them.
        kind = (
            rule,
            read[0],
            frozenset(f for f in fields | read[1] if fields.get(f) != read[1].get(f)),
        )
        if read != (rule, fields) and kind not in asked:
            asked.add(kind)
            assert read in readings(grammar, line), line


@pytest.mark.parametrize("grammar", GRAMMARS)
def test_a_damaged_line_is_read_only_if_lark_reads_it(grammar):
    matcher, chance, asked = matcher_of(grammar, True), random.Random(grammar), set()
    for rule, line, _ in sorted(drawn_lines(grammar, True), key=lambda drawn: len(drawn.line)):
        cut = chance.randrange(len(line) + 1)
        damaged = line[:cut] + "~" + line[cut:]
        if rule not in asked and (match := matcher.match(damaged)):
            asked.add(rule)
            assert matcher.fields(match) in readings(grammar, damaged), damaged
