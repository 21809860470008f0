"""Most lines of a long file differ only in a name, amounts and cards, so each form is parsed once.

A line's form has a stand-in of the same length for each amount and card. The caller puts `ANYONE`
for the name.
"""

import re
from functools import lru_cache
from typing import Final, TypeAlias

from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.sentences import TAKE_A_PLAYER, statements_of
from holdem_audit._typed.statements import Statement
from holdem_audit._typed.words import Word
from holdem_audit._values.cards import DECK
from holdem_audit._values.frozen import Mutable, replace

ANYONE: Final = '"_"'
# Whatever its digits or suit, each of these is the same kind of word as its stand-in.
_VARYING: Final = re.compile(
    r" (?:(?P<digits>[2-9]{3,5})"
    r"|(?P<amount>[0-9]+\.[0-9]{2}|(?!10\b|[2-9]{2}\b)[1-9][0-9]+)"
    r"|(?P<cents>[2-9]c)|(?P<card>[2-9TJQKA][cdhs])|(?P<time>20[0-9-]{8} [0-9:]{8})"
    r'|(?<=^Table )(?P<label>"[\w #.-]+")$)(?![^ ,])'
)
_STAND_INS: Final = {"cents": "2c", "card": "Kh", "time": "2000-01-01 00:00:00"}
_Values: TypeAlias = dict[tuple[int, int], str]  # the amounts and cards, by their place in the line


class ParsedLine(Mutable, gc=False):
    """It is shared, so its statements are copied before they are placed in a hand."""

    statements: list[Statement]
    pieces: frozenset[str]  # if one of these is a player's name, the line reads otherwise
    places: frozenset[tuple[int, int]]  # of its words


@lru_cache(maxsize=2**14)
def parsed(line: str) -> ParsedLine | None:
    """None if the line speaks of a player in a way that may depend on the name."""
    form, values = line, {}
    for match in _VARYING.finditer(line):
        kind = match.lastgroup or ""
        start, end = place = match.span(kind)
        form = form[:start] + _stand_in(kind, end - start) + form[end:]
        values[place] = match[kind]
    if form != line:
        if (known := parsed(form)) is None:
            return None
        if known.places.issuperset(values):  # or one is part of a longer word, as in "20 BB"
            statements = [_filled_in(statement, values) for statement in known.statements]
            return ParsedLine(statements, known.pieces, known.places)
    return _parse(line)


def _stand_in(kind: str, length: int) -> str:
    if kind == "label":
        return f'"{"x" * (length - 2)}"'
    return _STAND_INS.get(kind) or ("2" if kind == "digits" else "1") * length


def _parse(line: str) -> ParsedLine | None:
    statements, pieces = statements_of(line, {})
    mentions = [mention for each in statements for mention in (*each.who, *each.others)]
    if (mentions or ANYONE in line) and not (len(mentions) == 1 and _is_of_anyone(statements)):
        return None
    phrases = [statement.phrase for statement in statements]
    phrases += filter(None, [part for each in mentions for part in (each.stack, each.held)])
    places = [(word.start, word.end) for phrase in phrases for word in phrase.words]
    if mentions:
        statements = statements[-1:]
        if mentions[0].is_bare:
            statements[0].who = ()  # `said_of` needs nothing of it
    if "kh" in pieces:  # it stands in for any card, and a player may be called Ad or Ks
        pieces += map(str.lower, DECK)
    return ParsedLine(statements, frozenset(pieces), frozenset(places))


def _is_of_anyone(statements: list[Statement]) -> bool:
    """Whether this is one statement about `ANYONE`: an action, their cards, or their seat."""
    *before, last = statements
    mentions = (*last.who, *last.others)
    if not (mentions and mentions[0].head and mentions[0].head.text == ANYONE):
        return False
    if before or last.others:
        return [each.rule for each in statements] in (["seats", "entry"], ["uncalled"])
    has_cards = last.rule == "player" and mentions[0].held is not None
    return has_cards or (last.rule in TAKE_A_PLAYER and last.rule != "figure")


def _filled_in(form: Statement, values: _Values) -> Statement:
    statement = form.placed(0, 0)
    statement.phrase = _with_values(form.phrase, values)
    if form.who:
        mention = replace(form.who[0])
        mention.stack = mention.stack and _with_values(mention.stack, values)
        mention.held = mention.held and _with_values(mention.held, values)
        statement.who = (mention,)
    return statement


def _with_values(phrase: Phrase, values: _Values) -> Phrase:
    words = []
    for word in phrase.words:
        if text := values.get((word.start, word.end)):
            value = text[1:-1] if word.kind == "Quoted" else text.lower()
            word = Word(word.kind, text, value, word.start, word.end, word.set_off)
        words.append(word)
    return Phrase(phrase.rule, words, phrase.fields, phrase.kinds)
