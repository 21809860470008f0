"""Find the hands in a PHH or PHHS file, and open each by itself, so that damage loses no other."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import count
from typing import Any

import tomli  # the same parser as tomllib, but compiled, and twice as quick

from holdem_audit._formats.detection import looks_like_play
from holdem_audit._formats.document_values import (
    TOO_DEEP,
    TOO_LONG,
    Amounts,
    DamageError,
    described,
    is_too_deep,
)
from holdem_audit._values import limits
from holdem_audit._values.chips import Chips
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE

_NAME = r"""[ \t]*+(?:[\w-][\w -]*+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_OWN = r"""(?![ \t]*["']?_)"""  # a table whose name starts so holds a hand's user fields
_HEADER = re.compile(rf"\[\[?{_OWN}{_NAME}(?:\.{_OWN}{_NAME})*+\]\]?[ \t]*(?:#.*)?$", re.M)
_LANDMARK = re.compile(rf"""\n[ \t]*(?:({_HEADER.pattern})|["']?variant["']?[ \t]*=)""", re.M)
_HAND_KEY = re.compile(r"""^[ \t]*["']?(?:variant|antes|starting_stacks|actions)\b""", re.M)
_KEY = re.compile(r"""[ \t]*["']?(\w++)["']?[ \t]*=""")
_KEY_OF_EACH_LINE = re.compile(rf"\n(?:{_KEY.pattern})?")
_ITEM = re.compile(
    r"""#.*|\n|\]|(?P<item>"{3}[^"]*"{3}|'{3}[^']*'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w.+-]+)"""
)
_ONE_TO_A_LINE = re.compile(r'(?: *"[^"\\\n]*",\n)*+\]')
_ERROR_PLACE = re.compile(r"(.*) \(at line ([0-9]+), column [0-9]+\)", re.DOTALL)
_TIMES = {date, datetime, time}
_MOST_FALSE_STARTS = 50


class Section:
    """One table's values, with floats and times as text, and the line of each."""

    def __init__(self, text: str, first_line: int) -> None:
        header = _HEADER.match(text.lstrip(" \t"))
        comments = None if header else re.match(r"(?:[ \t]*(?:#.*)?\n)*+", text)
        self.name = header[0].strip("[] ") if header else None
        self._text = (text[len(text.partition("\n")[0]) :] if header else text).rstrip()
        self._lines = self._text.split("\n")
        self._first_line = first_line
        self._key_lines: dict[str, int] = {}
        self.line = first_line + (comments[0].count("\n") if comments else 0)
        self.last_line = first_line + len(self._lines) - 1
        self.values: dict[str, Any] = {}
        self.damage: DamageError | None = None
        try:
            self._check_length()
            self.values = self._read_toml()
        except DamageError as damage:
            self.damage = damage

    def goes_on_with(self, following: str) -> bool:
        """Whether it was cut too soon, so that the text after it is more of the same table."""
        if self.damage:
            return self.damage.finding.rule == TRUNCATED_HAND.name
        return "variant" not in self.values and bool(_KEY.match(following))

    @property
    def may_hold_a_hand(self) -> bool:
        """It may instead be a title, or a sound table of something else."""
        if self.damage and (self.name or any(map(looks_like_play, self._lines))):
            return True
        if self.values and not (self.name or "").isdigit():
            return not self.values.keys().isdisjoint(
                ("variant", "antes", "starting_stacks", "actions")
            )
        return bool(_HAND_KEY.search(self._text)) or (self.name or "").isdigit()

    def line_of(self, key: str) -> int:
        return self._key_lines.get(key, self.line)

    def item_lines(self, key: str) -> list[int]:
        """The line of each item of an array."""
        line, size = self.line_of(key), len(self.values[key])
        rest, found = self._lines[line - self._first_line :], []
        if rest[0].endswith("= [") and _ONE_TO_A_LINE.fullmatch("\n".join(rest[1 : size + 2])):
            return list(range(line + 1, line + 1 + size))
        if not rest[0].endswith("]"):
            for token in _ITEM.finditer("\n".join(rest).partition("[")[2]):
                if token[0] == "]":
                    break
                found += [line] if token["item"] else []
                line += token[0].count("\n")
        return found if len(found) == size else [self.line_of(key)] * size

    def _read_toml(self) -> dict[str, Any]:
        if is_too_deep(self._text):
            raise DamageError(self.line, TOO_DEEP, UNREADABLE_FILE)
        try:
            values = tomli.loads(
                self._text, parse_float=lambda text: text.replace("_", "").lstrip("+")
            )
        except tomli.TOMLDecodeError as error:
            if not (place := _ERROR_PLACE.fullmatch(str(error))):
                message = "the record ends before the hand does"
                raise DamageError(self.last_line, message, TRUNCATED_HAND) from None
            line = min(self._first_line + int(place[2]) - 1, self.last_line)
            raise DamageError(line, f"this is not TOML: {place[1].lower()}") from None
        except ValueError:
            raise DamageError(self.line, "a number has too many digits") from None
        except RecursionError:
            raise DamageError(self.line, TOO_DEEP, UNREADABLE_FILE) from None
        keys = _KEY_OF_EACH_LINE.findall("\n" + self._text)
        # From the last line up, so that a repeated key keeps its first.
        self._key_lines = dict(zip(reversed(keys), count(self.last_line, -1), strict=False))
        return {k: v.isoformat() if type(v) in _TIMES else v for k, v in values.items()}

    def _check_length(self) -> None:
        if len(self._lines) > limits.MAX_HAND_LINES:
            raise DamageError(self.line, TOO_LONG, UNREADABLE_FILE)
        if len(self._text) > limits.MAX_LINE_LENGTH:
            for number, line in enumerate(self._lines, self._first_line):
                # Programs put all the actions on one line, so it may be as long as several.
                most = limits.MAX_LINE_LENGTH * (8 if line.startswith("actions") else 1)
                if len(line) > most:
                    raise DamageError(number, f"the line is longer than {most:,} characters")


def find_sections(text: str, line: int) -> Iterator[Section]:
    cuts = [0, *_likely_starts(text), len(text)]
    index = 0
    while index + 1 < len(cuts):
        start, index = cuts[index], index + 1
        section = Section(text[start : cuts[index]], line)
        # What looked like a start may lie within a string or an array. The TOML parser knows.
        longer, end = section, index
        last = min(len(cuts), index + _MOST_FALSE_STARTS) - 1
        while end < last and longer.goes_on_with(text[cuts[end] : cuts[end + 1]]):
            end += 1
            longer = Section(text[start : cuts[end]], line)
        if longer.damage is None:
            section, index = longer, end
        if section.may_hold_a_hand:
            yield section
        line += text.count("\n", start, cuts[index])


def _likely_starts(text: str) -> Iterator[int]:
    """A hand starts at a table's header, or, where files were joined, at a second `variant`."""
    has_variant = False
    for mark in _LANDMARK.finditer("\n" + text):
        start = mark.start()
        if mark[1]:
            yield start
        elif has_variant:
            above = text.rfind("\n", 0, start - 1) + 1  # which may be a broken header
            yield above if re.fullmatch(r"\[\w*|\w*\]", text[above : start - 1]) else start
        has_variant = not mark[1]


class Arrays:
    """The fields of a hand that hold one value for each player."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.values = section.values
        self.amounts = Amounts()
        self.count = len(self.array("starting_stacks"))

    def array(self, key: str) -> list[Any]:
        items = self.values.get(key)
        if not isinstance(items, list):
            message = f"'{key}' should be an array, but is {described(items)}"
            raise DamageError(self.section.line_of(key), message)
        if len(items) > limits.MAX_HAND_LINES:
            raise DamageError(self.section.line_of(key), TOO_LONG, UNREADABLE_FILE)
        return items

    def by_player(self, key: str) -> list[Any]:
        items = self.array(key)
        if len(items) != self.count:
            message = f"'{key}' has {len(items)} entries, for {self.count} starting stacks"
            raise DamageError(self.section.line_of(key), message)
        return items

    def amount(self, key: str) -> Chips:
        return self.amounts.read(self.values.get(key), self.section.line_of(key), f"'{key}'")

    def stacks(self, key: str) -> list[Chips | None]:
        read, line, field = self.amounts.read, self.section.line_of(key), f"an entry of '{key}'"
        return [None if v == "inf" else read(v, line, field) for v in self.by_player(key)]

    def forced(self, key: str, signed: bool = False) -> dict[int, Chips]:
        """Each position with what it owes, if anything. Heads-up the array is applied reversed."""
        read = self.amounts.signed if signed else self.amounts.read
        line, field = self.section.line_of(key), f"an entry of '{key}'"
        return {
            1 - index if self.count == 2 else index: amount
            for index, value in enumerate(self.by_player(key))
            if value != 0 and (amount := read(value, line, field))
        }
