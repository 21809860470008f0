"""Cut a text into hands, which may come from several rooms, and read each by its own grammar."""

# Compiled by mypyc.

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeAlias

from holdem_audit._formats import detection
from holdem_audit._formats.grammar.matcher import expression
from holdem_audit._formats.registry import (
    TEXT_FORMATS,
    TYPED,
    UNSUPPORTED_ROOMS,
    Reader,
    document_reader,
    text_format,
)
from holdem_audit._formats.text.hand_reader import HandReader, read_hand, read_together
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._values import limits
from holdem_audit._values.batches import batches
from holdem_audit._values.hand import Hand, Record, Unreadable
from holdem_audit._values.reading_rules import UNREADABLE_FILE, UNREADABLE_LINE

_Section: TypeAlias = tuple[str | None, str, int]
# A section, its record if it is a room's hand, and the text and line of whatever follows that hand.
_Read: TypeAlias = tuple[_Section, Record | None, tuple[str, int] | None]
_MOST_READINGS = 8
_CARDS = r"\[[^\]]*\]"
_CARDS_OR_ASIDE = rf"{_CARDS}|\([^)]*\)|^\s*Seat [0-9]+:.*"
_RULES = {name: place.rpartition(".")[2].lower() for name, place in TEXT_FORMATS.items()}
_FORMAT_OF_RULE = {rule: name for name, rule in _RULES.items()}


def read_text(
    text: str, first_line: int = 1, forced: str | None = None, read_typed: Reader | None = None
) -> Iterator[Record]:
    text = text.replace("\t", " ")
    if _may_be_quoted(text):
        text = _unquoted(text)
    openings = _forced_openings(forced) if forced else detection.openings()
    refused: set[str] = set()
    pending = [_read_ahead(_sections(text, first_line, openings))]
    while pending:
        for (rule, section, line), record, rest in pending[-1]:
            if rule is None or record is None:
                yield from _outside_hands(section, line, refused, read_typed)
                continue
            if not isinstance(record, Hand):
                again = partial(_read_for_money, _room(rule), section, line)
                record = record._replace(recorded=again)
            yield record
            if rest:
                pending.append(_read_ahead(_sections(*rest, openings)))
                break
        else:
            pending.pop()


def _read_ahead(sections: Iterator[_Section]) -> Iterator[_Read]:
    return chain.from_iterable(map(_read_or_retry_singly, batches(sections)))


def _read_or_retry_singly(batch: list[_Section]) -> Iterable[_Read]:
    try:
        return _read_batch(batch)
    except Exception:  # a defect of ours must not cost the hands before the one that meets it
        return map(lambda section: _read_batch([section])[0], batch)


def _read_batch(batch: list[_Section]) -> list[_Read]:
    readers = [HandReader(_room(rule), text, line) for rule, text, line in batch if rule]
    outcomes = iter([(record, reader.rest) for record, reader in read_together(readers)])
    return [(each, *next(outcomes)) if each[0] else (each, None, None) for each in batch]


def _room(rule: str) -> TextFormat:
    return text_format(_FORMAT_OF_RULE[rule])


def _may_be_quoted(text: str) -> bool:
    """Each test is slower than the one before. Chat has a `>` in most long files."""
    return ">" in text and bool(
        re.search(">(?<![^\n ]>)", text) and re.search("\n *>", f"\n{text}")
    )


def _unquoted(text: str) -> str:
    """Hands in a reply to an e-mail have `>` before every line, their headers included."""
    bare = re.sub(r"(?m)^ *>[> ]*", "", text)
    headers = detection.openings().findall
    return bare if len(headers("\n" + bare)) > len(headers("\n" + text)) else text


def _sections(text: str, line: int, openings: re.Pattern[str]) -> Iterator[_Section]:
    """Each opening's rule, text and line; first, with no rule, whatever comes before them."""
    rule, start = None, 0
    for match in openings.finditer("\n" + text):
        end = match.start()
        if end > start:
            yield rule, text[start:end], line
        line += text.count("\n", start, end)
        rule, start = match.lastgroup, end
    yield rule, text[start:], line


def _outside_hands(
    text: str, first_line: int, refused: set[str], read_typed: Reader | None
) -> Iterator[Record]:
    """A file in another format may have been joined on."""
    if not text or text.isspace():
        return
    for format, stretch, line in detection.stretches(
        text, first_line, detection.detect_document(text)
    ):
        if reader := read_typed if format == TYPED else format and document_reader(format):
            yield from reader(stretch, line)
        else:
            yield from _other_rooms(stretch, line, refused)


def _other_rooms(text: str, first_line: int, refused: set[str]) -> Iterator[Record]:
    sections = list(_sections(text, first_line, detection.other_openings()))
    for rule, section, line in sections:
        if rule == "summary":
            from holdem_audit._formats.summaries import read_summary  # seldom needed

            yield read_summary(section, line)
        elif rule is None:
            if not any(other in UNSUPPORTED_ROOMS for other, _, _ in sections):
                yield from _stray(section, line)
        elif rule not in refused:
            refused.add(rule)
            yield _refusal(rule, line)


def _forced_openings(name: str) -> re.Pattern[str]:
    """Whatever any room's signature or this room's whole header rule fits is this room's."""
    room = text_format(name)
    header = expression((room.fallback or room).lines.patterns["header"])
    signature = re.sub(r"\(\?P<\w+>\)", "", detection.openings().pattern)
    return re.compile(f"(?:{signature}|\n *(?={header} *$))(?P<{_RULES[name]}>)", re.MULTILINE)


def _stray(text: str, first_line: int) -> Iterator[Unreadable]:
    """Titles and e-mail text are no fault, but lines of play that belong to no hand are."""
    if detection.is_a_manual(text):  # its fenced blocks are examples
        text = re.sub(r"(?s)```.*?```", lambda block: "\n" * block[0].count("\n"), text)
    lines = [line.strip()[: limits.MAX_LINE_LENGTH] for line in text.split("\n")]
    playing = [
        index for index, line in enumerate(lines) if line and detection.looks_like_play(line)
    ]
    if not playing:
        return
    opening = playing[0]
    while opening and lines[opening - 1] and playing[0] - opening < 2:
        opening -= 1
    line = first_line + opening
    message = (
        "these lines look like part of a hand, but follow no header that can be read: "
        "it may be damaged or missing, or from a room or a language that is not supported"
    )
    yield Unreadable(None, line, None, [UNREADABLE_FILE.at(line, message)])


def _refusal(rule: str, line: int) -> Unreadable:
    if rule == "language":
        message = (
            "this history is in a language that is not supported; "
            "set the poker client to save hand histories in English"
        )
    else:
        message = f"hands from {UNSUPPORTED_ROOMS[rule]} are not supported"
    return Unreadable(None, line, None, [UNREADABLE_FILE.at(line, message)])


def _read_for_money(room: TextFormat, text: str, first_line: int) -> Hand | None:
    """Read a hand of another game, or one with an unread line, for its money alone.

    A line is passed over only if it has no figure that could move a chip unnoticed.
    """
    lines = text.split("\n")
    # A pot that must add up shows a payout that is lost in brackets, but an implied rake hides it.
    harmless = _CARDS if room.conventions.rake_is_implied else _CARDS_OR_ASIDE
    for _ in range(_MOST_READINGS):
        record, reader = read_hand(room, "\n".join(lines), first_line, any_game=True)
        if not isinstance(record, Unreadable):
            return record if isinstance(record, Hand) else None
        words = re.compile("|".join([harmless, *map(re.escape, reader.names)]))
        for fault in record.findings:
            index = fault.line - first_line
            if fault.rule != UNREADABLE_LINE.name or re.search(r"\d", words.sub("", lines[index])):
                return None
            lines[index] = ""
    return None
