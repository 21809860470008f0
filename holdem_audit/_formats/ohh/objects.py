"""Find the hands in an Open Hand History file, which is a run of JSON values rather than one.

The json module keeps no positions. So before it reads the text, each key that a finding may point
at is given a neighbour that holds its line: `"seat": 3` becomes `"@seat":12,"seat": 3`.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from holdem_audit._formats.detection import is_between_hands, looks_like_play
from holdem_audit._formats.document_values import (
    TOO_DEEP,
    DamageError,
    JsonScanner,
    NotJsonError,
    is_too_deep,
    json_value,
    label,
)
from holdem_audit._formats.summaries import is_summary, read_ots
from holdem_audit._values.finding import Rule
from holdem_audit._values.hand import Skipped, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE

Object: TypeAlias = dict[str, Any]

SITE = "ohh"
# After the first three, the rest of the object's line is passed over, since they stand for it.
_LOCATED = re.compile(
    r'"((?:action|seat|street)"(?=\s*:)[^\n{}]*|(?:amount|cards|starting_stack|win_amount'
    r'|dealer_seat|game_type|final_stack|ending_stack|finishing_stack)"(?=\s*:))'
)
_HAND_KEY = re.compile(r'"(?:ohh|spec_version|game_number|game_type|ante_amount|rounds)"\s*:')
_ANY_KEY = re.compile(r'"\w+"\s*:')
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]{1,40}")')
_OPENING = re.compile(r'\{(?=\s*(?:"|\Z))')
_GAME_NUMBER = re.compile(r'"game_number"\s*:\s*"?([\w-]{1,60})["\s,]')
_WORDS = re.compile(r"[^\s,\[\]].{0,200}")
_HEAD_LENGTH = 1_000


class Found(NamedTuple):
    hand: Object
    line: int
    last_line: int


def line_of(item: Object, key: str, default: int) -> int:
    line = item.get("@" + key)
    return line if type(line) is int else default


def find_hands(text: str, first_line: int) -> Iterator[Found | Skipped | Unreadable]:
    return _HandScanner(_with_lines(text, first_line), first_line).scan()


def _with_lines(text: str, line: int) -> str:
    parts = _LOCATED.split(text)
    for index in range(1, len(parts), 2):
        line += parts[index - 1].count("\n")
        key, _, rest = parts[index].partition('"')
        parts[index] = f'"@{key}":{line},"{key}"{rest}'
    return "".join(parts)


class _HandScanner(JsonScanner):
    def scan(self) -> Iterator[Found | Skipped | Unreadable]:
        text, position = self.text, 0
        while not self.too_damaged():
            opening = _OPENING.search(text, position)
            start = opening.start() if opening else len(text)
            # Titles, commas and an array's brackets may lie between hands, but no fields.
            if stray := _ANY_KEY.search(text, position, start):
                position = self._next_hand(stray.start(), stray.start())
                message = "these fields belong to no hand: a brace is missing or out of place"
                yield self._damaged(stray.start(), position, stray.start(), message)
                continue
            if (foreign := self._foreign_text(position, start)) is not None:
                message = "this text is no part of an Open Hand History"
                yield self._damaged(foreign, start, foreign, message, UNREADABLE_FILE)
            if not opening:
                return
            position, found = self._read(start)
            yield from found
        self.go_to(position)
        if damage := self.too_damaged():
            yield damage.record(SITE, self.line, None)

    def _foreign_text(self, start: int, end: int) -> int | None:
        """Where there is more than a title above the first hand, or a divider after it."""
        for line in _WORDS.finditer(self.text, start, end):
            words = line[0].strip()
            if looks_like_play(words) or (start and not is_between_hands(words)):
                return line.start()
        return None

    def _read(self, start: int) -> tuple[int, list[Found | Skipped | Unreadable]]:
        """Where the value that starts here ends, and what it holds."""
        try:
            value, end = json_value(self.text, start)
        except NotJsonError as error:
            if error.cause == TOO_DEEP:
                end = self.text.find("\n{", start) + 1 or len(self.text)
                return end, [self._damaged(start, end, start, TOO_DEEP, UNREADABLE_FILE)]
            end = self._next_hand(start, start + 1)
            return end, [self._not_json(start, end, error)]
        if is_too_deep(self.text[start:end]):
            return end, [self._damaged(start, end, start, TOO_DEEP, UNREADABLE_FILE)]
        hands = list(_hands_in(value))
        if not hands and is_summary(value):
            return end, [read_ots(value, self.go_to(start))]
        if not hands:
            following = self._next_hand(start, end)
            message = "this object is not a hand: it has no 'ohh' object and no 'rounds'"
            return following, [self._damaged(start, following, start, message)]
        first, last = self.go_to(start), self.go_to(end)
        if len(hands) == 1:
            return end, [Found(hands[0], first, last)]
        return end, [Found(hand, line_of(hand, "game_type", first), last) for hand in hands]

    def _next_hand(self, start: int, position: int) -> int:
        """After damage at `start`, the next object that opens as that one did, or with `ohh`."""
        text = self.text
        before = text[max(0, start - 80) : start].rpartition("\n")[2]
        openings = [r'\{\s*"ohh"\s*:', r"^\{"]
        if before and not before.strip() and text[start] == "{":
            openings.append(rf"(?<=\n{before})\{{")
        if key := _FIRST_KEY.match(text, start):
            openings.append(rf"\{{\s*{re.escape(key[1])}")
        for match in re.compile("|".join(openings), re.MULTILINE).finditer(text, position):
            # A player or a round can open like a hand, but closes before any key of one.
            head = text[match.start() : match.start() + _HEAD_LENGTH]
            if _HAND_KEY.search(head.partition("}")[0]) or text.endswith("\n\n", 0, match.start()):
                return match.start()
        return len(text)

    def _not_json(self, start: int, end: int, error: NotJsonError) -> Unreadable:
        if error.position is None:
            return self._damaged(start, end, start, error.cause)
        last = start + len(self.text[start:end].rstrip())
        rest = self.text[error.position : last]
        if "unterminated" in error.cause or re.fullmatch(r"[\w.-]*", rest):
            message = "the record ends before the hand does"
            return self._damaged(start, end, last, message, TRUNCATED_HAND)
        return self._damaged(start, end, error.position, error.cause)

    def _damaged(
        self, start: int, end: int, place: int, message: str, rule: Rule = UNREADABLE_LINE
    ) -> Unreadable:
        self.damaged += 1
        number = _GAME_NUMBER.search(self.text, start, end)
        line = self.go_to(start)
        damage = DamageError(line + self.text.count("\n", start, place), message, rule)
        return damage.record(SITE, line, label(number[1]) if number else None)


def _hands_in(value: object) -> Iterator[Object]:
    """A hand may be bare, wrapped in `ohh`, or one of a list under some other key."""
    if isinstance(value, dict):
        if "rounds" in value or ("spec_version" in value and "game_type" in value):
            yield value
        elif isinstance(wrapped := value.get("ohh"), dict):
            yield wrapped  # however little of a hand it holds
        else:
            yield from _hands_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _hands_in(item)
