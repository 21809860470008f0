"""Handlers fit their rules: in the fields that they name, and in the types that they promise."""

import contextlib
import inspect
from types import UnionType
from typing import get_origin

import pytest

from holdem_audit._formats.grammar.handler import SeamError, Unless
from holdem_audit._formats.grammar.matcher import Matcher
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.registry import TEXT_FORMATS, text_format
from holdem_audit._formats.rooms.pokernow import entries
from holdem_audit._values.cards import CardError
from holdem_audit._values.chips import AmountError
from holdem_audit._values.frozen import replace
from tests.formats.grammar.drawn_lines import drawn_lines

ROOMS = [*map(text_format, TEXT_FORMATS)]
ROOMS += [room.fallback for room in ROOMS if room.fallback]
GRAMMARS = {room.grammar: room for room in ROOMS}


@pytest.mark.parametrize(
    ("rule", "handler", "complaint"),
    [
        ("pot_total", lambda total, jakpot: None, "pot_total has no field jakpot"),
        (
            "pot_total",
            lambda total, rake, bingo, fortune, jakpot=None: None,
            "jackpot is not taken",
        ),
        ("seat_summary", lambda player, won: None, "repeats won"),
        ("pot_totl", lambda total: None, "has no rule pot_totl"),
    ],
)
def test_a_handler_that_does_not_fit_fails_as_the_grammar_loads(rule, handler, complaint):
    room = text_format("ggpoker")
    handlers = room.handlers | {rule: handler}
    with pytest.raises(SeamError, match=complaint):
        _ = replace(room, handlers=handlers).lines


def test_a_rule_with_no_handler_fails_as_the_grammar_loads():
    with pytest.raises(SeamError, match="the rule header has no handler"):
        _ = replace(text_format("ggpoker"), handlers={}).lines


def checking(handler):
    """The same handler, which first holds its arguments to its parameters."""
    if isinstance(handler, Unless):
        return Unless(checking(handler.usual), checking(handler.instead))
    if hasattr(handler, "__wrapped__"):
        return handler  # it mends the fields before they reach the function that states their types
    signature = inspect.signature(handler)

    def read(*fields):
        for name, value in signature.bind(*fields).arguments.items():
            stated = signature.parameters[name].annotation
            if get_origin(stated):  # a union or a sequence
                stated = stated if isinstance(stated, UnionType) else list | tuple
            assert stated is signature.empty or isinstance(value, stated), (handler, name)
        return handler(*fields)

    read.__signature__ = signature
    return read


@pytest.mark.parametrize("grammar", [*GRAMMARS, entries.GRAMMAR])
def test_handlers_take_every_line_and_get_the_types_that_they_state(grammar):
    handlers = GRAMMARS[grammar].lines.handlers if grammar in GRAMMARS else entries.HANDLERS
    checked = {rule: checking(handler) for rule, handler in handlers.items()}
    matcher = Matcher(line_patterns(grammar).values(), checked, masked=True)
    for drawn in drawn_lines(grammar, True):
        with contextlib.suppress(AmountError, CardError):  # reported as an unreadable line
            matcher.read(drawn.line)
