"""Cut a text into hands, each a list of statements."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from holdem_audit._typed.game import SETTINGS, carried_over, settings_in
from holdem_audit._typed.line_cache import ANYONE, parsed
from holdem_audit._typed.names import (
    is_only_a_name,
    lexicon_of,
    listed_names,
    may_stand_bare,
    told_names,
)
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.sentences import statements_of
from holdem_audit._typed.statements import BETTING_VERBS, UNREAD, Mention, Statement
from holdem_audit._typed.words import DEALING_WORDS, Lexicon, Word, scan, set_of
from holdem_audit._values.events import WHOLE_BOARD
from holdem_audit._values.limits import MAX_LINE_LENGTH

LONGEST_WRITE_UP: Final = 8000
_ANYONES_LENGTH: Final = len(ANYONE)
_NUMBERED_HAND: Final = re.compile(r"(?im)^[^\w\n]{0,9}hand *#? *[0-9]+\b")
_SEAT_LIST: Final = re.compile(
    r"(?im)(?:^[^\w\n#/]{0,9}|[.:] +)"
    r"(?P<list>(?:seats|players)\b(?! *:? *[0-9]+\W*$)(?=\W*[:=]|\W*$| +\S+ +\W?[0-9(])"
    r"|seat *#?[0-9]+(?= *:| +[^\s\d]+ +\W?[0-9]))"
)
# What stands before a name, the name, and what follows it, as `convert` and the builder write them.
_SIMPLE_ENTRY: Final = re.compile(
    r'(?:^Seats: |, )((?:seat (?:[1-9]|10) )?)([A-Za-z][A-Za-z0-9]+|"[^"\\]+")'
    r"( [0-9]+(?:\.[0-9]{2})?(?: \((?:button|sitting out)\))?)"
)
_CHAT_STAMP: Final = re.compile(r"(?m)^\[?[0-9]{1,2}:[0-9]{2}(?: ?[AaPp][Mm])?\]? +([^\s:]+):")
_STREET_HEADING: Final = re.compile(r"(?im)^##+(?= *\W*(?:pre-?flop|flop|turn|river))")
_PLAY: Final = BETTING_VERBS | set_of("street showdown show muck win split incident")
_OPEN_A_HAND: Final = SETTINGS - {"smallest_chip", "room"}


class HandText(NamedTuple):
    statements: list[Statement]
    inherited: list[Statement]  # the settings of the listed hand before
    names: list[str]
    length: int = 0  # of a write-up, in characters


def hands_in(text: str, first_line: int) -> Iterator[HandText]:
    listed = _ListedHands()
    headings = [heading.start() for heading in _NUMBERED_HAND.finditer(text)]
    line = first_line
    for start, end in pairwise([0, *headings[1:], len(text)]):
        part = text[start:end]
        if _SEAT_LIST.search(part):
            yield from listed.read(part, line, start)
        elif (hand := _write_up(part, line, start)).statements:
            yield hand
        line += part.count("\n")


def _write_up(text: str, first_line: int, offset: int) -> HandText:
    lines = _without_marks(text[: LONGEST_WRITE_UP + 1]).split("\n")
    names = told_names(line for line in lines if len(line) <= MAX_LINE_LENGTH)
    statements: list[Statement] = []
    for number, line in enumerate(lines, first_line):
        found = statements_of(line, names)[0] if len(line) <= MAX_LINE_LENGTH else [_too_long(line)]
        statements += [statement.placed(number, offset) for statement in found]
        offset += len(line) + 1
    known = [name for choices in names.values() for _, _, name in choices]
    return HandText(statements, [], known, len(text))


def _without_marks(text: str) -> str:
    """Blank out Markdown's street headings, and the time stamps of a chat's first speaker."""
    first = _CHAT_STAMP.search(text)
    if first:
        text = _CHAT_STAMP.sub(
            lambda stamp: " " * len(stamp[0]) if stamp[1] == first[1] else stamp[0], text
        )
    return _STREET_HEADING.sub(lambda marks: " " * len(marks[0]), text)


def _too_long(line: str) -> Statement:
    phrase = Phrase.of("unread", [Word("Word", line[:40], "", 0, len(line))])
    return Statement("unread", phrase, (), (), "Begin", 0, len(line))


class _ListedHands:
    """Hands with a seat list. Once play has begun, a setting or another list starts the next."""

    def __init__(self) -> None:
        self.settings: list[Statement] = []  # of the hand before
        self._begin()

    def _begin(self) -> None:
        self.statements: list[Statement] = []
        self.listed_names: list[str] = []
        self.names: Lexicon = {}
        self.mentions: dict[str, tuple[Mention]] = {}  # by a name as it is typed, bare or quoted
        self.is_playing = False
        self.list_is_open = False  # the next line may hold more of the seat list

    def read(self, text: str, first_line: int, offset: int) -> Iterator[HandText]:
        for number, line in enumerate(text.split("\n"), first_line):
            length = len(line)
            if length > MAX_LINE_LENGTH:
                self._add([_too_long(line)], number, offset)
            elif self.mentions and (statement := self._of_one_player(line, number, offset)):
                self.statements.append(statement)
                self.is_playing = self.is_playing or statement.rule in _PLAY
                self.list_is_open = False
            elif line:
                yield from self._add_line(line, number, offset)
            offset += length + 1
        if self.statements:
            yield self._finish()

    def _add(self, found: list[Statement], number: int, offset: int) -> None:
        for statement in found:
            self.statements.append(statement.placed(number, offset))
            self.is_playing = self.is_playing or statement.rule in _PLAY
        self.list_is_open = False

    def _of_one_player(self, line: str, number: int, offset: int) -> Statement | None:
        """`Ann calls 20` and `Uncalled 20 returned to Ann` read the same whoever is named."""
        name, _, rest = line.partition(" ")
        who = self.mentions.get(name)
        if who is None and name == "Uncalled":
            return self._returned(line, number, offset)
        if who is None and name[:1] == '"':  # it may hold spaces
            name, _, rest = line.partition('" ')
            who = self.mentions.get(name := name + '"')
        known = who and parsed(f"{ANYONE} {rest}")
        if who and known and known.pieces.isdisjoint(self.names):
            return known.statements[0].said_of(who, number, offset, len(name) - _ANYONES_LENGTH)
        return None

    def _returned(self, line: str, number: int, offset: int) -> Statement | None:
        is_quoted = line[-1] == '"'
        name = line[line.rfind(' "' if is_quoted else " ") + 1 :]
        who = self.mentions.get(name) if is_quoted or is_only_a_name(name) else None
        known = who and parsed(line.removesuffix(name) + ANYONE)
        if not (who and known and known.pieces.isdisjoint(self.names)):
            return None
        statement = known.statements[0].said_of(who, number, offset, 0)
        statement.end = len(line)
        return statement

    def _add_line(self, line: str, number: int, offset: int) -> Iterator[HandText]:
        lower = line.lower()
        heading = _SEAT_LIST.search(line) if "eat" in lower or "layers" in lower else None
        if heading is None:
            found = self._statements(line)
            for statement in found:
                if statement.rule in UNREAD and self.list_is_open:
                    yield from self._add_seats(line, number, offset)
                    self.list_is_open = True
                    return
                if statement.rule in UNREAD:
                    found = self._with_strangers(line, found)
                    break
            if found:
                if self.is_playing and found[0].rule in _OPEN_A_HAND and settings_in(found[:1]):
                    yield self._finish(has_next=True)
                self._add(found, number, offset)
        elif line[: (start := heading.start("list"))].strip(" \t-*•"):  # the game, then the seats
            yield from self._add_line(line[:start], number, offset)
            yield from self._add_line(line[start:], number, offset + start)
        elif not self._add_simple_seats(line, number, offset):
            yield from self._add_seats(line, number, offset)

    def _statements(self, line: str) -> list[Statement]:
        known = parsed(line)
        if known and known.pieces.isdisjoint(self.names):
            return known.statements
        return statements_of(line, self.names)[0]

    def _with_strangers(self, line: str, unread: list[Statement]) -> list[Statement]:
        """The line may name someone who has no seat, or who is listed below."""
        again = statements_of(line, told_names([line]) | self.names)[0]
        held = [m.held for s in again for m in s.who if m.held and not m.is_stated]
        # An unknown word before five cards is more likely a mistyped "Board" than a stranger.
        is_a_board = any(len(phrase.cards) == WHOLE_BOARD for phrase in held)
        return unread if is_a_board or any(s.rule == "unread" for s in again) else again

    def _add_seats(self, line: str, number: int, offset: int) -> Iterator[HandText]:
        names = listed_names(line, scan(line, {})[0])
        entries = [statement.who[0] for statement in self.statements if statement.rule == "entry"]
        with_stacks = {entry.head.value for entry in entries if entry.head and entry.stack}
        if self.is_playing or len(with_stacks.intersection(names)) > 1:
            yield self._finish(has_next=True)
        self._learn(names, names)
        found = statements_of(line, self.names, is_list=True)[0]
        self._add(found, number, offset)
        self.list_is_open = line.rstrip()[-1] in ",:" or (len(found) == 1 and not found[0].who)

    def _add_simple_seats(self, line: str, number: int, offset: int) -> bool:
        """A whole list whose names can be nothing else, so that each entry is read by its form."""
        if self.is_playing or self.mentions or not line.startswith("Seats: "):
            return False
        entries = _SIMPLE_ENTRY.findall(line)
        if len(entries) < 2 or "Seats: " + ", ".join(map("".join, entries)) != line:
            return False
        names = [typed.strip('"') for _, typed, _ in entries]
        bare = [typed for _, typed, _ in entries if typed[0] != '"']
        if len({*map(str.lower, names)}) < len(names) or not all(map(is_only_a_name, bare)):
            return False
        known = [parsed(f"Seats: {seat}{ANYONE}{rest}") for seat, _, rest in entries]
        forms = [each.statements[0] for each in known if each]
        if len(forms) < len(entries):
            return False
        self._add(self._statements("Seats"), number, offset)
        if len(bare) < len(names):
            bare = [name for name in names if name in bare or may_stand_bare(name)]
        self._learn(names, bare)
        for (seat, typed, rest), name, form in zip(entries, names, forms, strict=True):
            who, shift = self.mentions[f'"{name}"'], len(typed) - _ANYONES_LENGTH
            self.statements.append(form.said_of(who, number, offset, shift))
            offset += len(f"{seat}{typed}{rest}, ")
        return True

    def _learn(self, names: list[str], bare: list[str]) -> None:
        """`bare`: those of the names that may be typed without quotes."""
        self.listed_names += [name for name in bare if name not in self.listed_names]
        self.names = lexicon_of(self.listed_names)
        for name in names:
            head = Word("Player", name, name, _ANYONES_LENGTH - len(name), _ANYONES_LENGTH)
            who = self.mentions[f'"{name}"'] = (Mention(head),)
            lower = name.lower()
            if name in bare and len(self.names.get(lower, ())) == 1 and lower not in DEALING_WORDS:
                self.mentions[name] = who

    def _finish(self, has_next: bool = False) -> HandText:
        """Unread lines between a blank one and the next hand's heading belong to that hand."""
        statements = self.statements
        of_next: list[Statement] = []
        while has_next and len(statements) > 1 and statements[-1].rule in UNREAD:
            of_next.insert(0, statements.pop())
        while of_next and of_next[0].line <= statements[-1].line + 1:
            statements.append(of_next.pop(0))
        own = settings_in(statements)
        inherited = carried_over(self.settings, own)
        hand = HandText(statements, inherited, self.listed_names)
        self.settings = inherited + own
        self._begin()
        self.statements = of_next
        return hand
