"""From a source to chunks and from a chunk to records: where bytes meet the formats."""

# Compiled by mypyc.

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from holdem_audit._formats.detection import (
    HEAD_LENGTH,
    Stretch,
    byte_openings,
    detect_document,
    is_no_history,
    mentions_play,
    stretches,
)
from holdem_audit._formats.registry import DOCUMENTS, SHEET, TYPED, document_reader
from holdem_audit._formats.text.splitting import read_text
from holdem_audit._pipeline.retries import chosen
from holdem_audit._sources.byte_blocks import NotTextError
from holdem_audit._sources.chunks import Chunk, Layout, cut_into_chunks
from holdem_audit._sources.decoding import (
    decode,
    plain_punctuation,
    plain_quotes,
    without_forum_tags,
)
from holdem_audit._sources.kinds import wrapping_of
from holdem_audit._sources.paths import Source
from holdem_audit._values.hand import Hand, Record, Skipped, Unreadable
from holdem_audit._values.house import House
from holdem_audit._values.reading_rules import UNREADABLE_FILE

_NO_HISTORY = "not a hand history"


def cut_source(source: Source, forced: str | None, by_span: bool = False) -> Iterator[Chunk]:
    return cut_into_chunks(source, partial(_layout, forced), by_span)


def text_chunk(text: str, forced: str | None, name: str) -> Chunk:
    data = text.encode(errors="replace")
    if wrapping_of(data) == "forum":
        data = b"".join(without_forum_tags(iter([data])))
    return Chunk(name, True, _layout(forced, data).format, 1, data)


def _layout(forced: str | None, head: bytes) -> Layout:
    format = forced or detect_document(decode(head[: 2 * HEAD_LENGTH]))
    if format not in DOCUMENTS:
        return Layout(format, byte_openings, any_line_will_do=True)
    boundary, heading = DOCUMENTS[format].boundary, DOCUMENTS[format].heading
    return Layout(format, lambda: re.compile(boundary) if boundary else None, heading)


def read_chunk(chunk: Chunk, text: str, house: House | None = None) -> Iterator[Record]:
    if isinstance(chunk.error, NotTextError):
        yield _no_history(chunk.named, str(chunk.error))
    elif chunk.error:
        yield unreadable_file(chunk.first_line, str(chunk.error))
    elif chunk.format == SHEET:
        from holdem_audit._formats.sheets import read  # most runs never need it

        sheets = list(read(text, chunk.first_line, chunk.named))
        yield from sheets or [_no_history(chunk.named, _NO_HISTORY)]
    else:
        empty = True
        records: Iterator[Record] = chain.from_iterable(
            map(partial(_read, house), _stretches_of(chunk, text))
        )
        for record in records if chunk.named else _unless_a_document(records, chunk, text):
            empty = False
            yield record if type(record) is Hand and not record.undecided else chosen(record, house)
        if empty and chunk.first_line == 1:
            typed = list(_read_typed(house, text, 1)) if chunk.named and mentions_play(text) else []
            yield from typed or [_no_history(chunk.named, _NO_HISTORY if text.strip() else "empty")]


def _unless_a_document(records: Iterator[Record], chunk: Chunk, text: str) -> Iterator[Record]:
    """Folders hold more than histories. Only a file that starts with no hand is looked into."""
    first = list(islice(records, 1))
    if not first or not isinstance(first[0], Unreadable):
        return chain(first, records)
    found = [*first, *records]
    is_all_stray = chunk.format is None and all(map(_is_stray, found))
    return iter([] if is_no_history(text, has_a_format=not is_all_stray) else found)


def _is_stray(record: Record) -> bool:
    return isinstance(record, Unreadable) and record.site is None


def _stretches_of(chunk: Chunk, text: str) -> Iterator[Stretch]:
    """The rooms' text needs no search: its reader meets whatever stands between its hands."""
    if chunk.format in DOCUMENTS and detect_document(text, chunk.format):
        return stretches(plain_quotes(text), chunk.first_line, chunk.format)
    return iter([Stretch(chunk.format, text, chunk.first_line)])


def _read_typed(house: House | None, text: str, line: int) -> Iterator[Record]:
    from holdem_audit._typed.reader import read  # most runs never need it

    return read(text, line, house)


def _read(house: House | None, stretch: Stretch) -> Iterator[Record]:
    format, text, line = stretch
    if format == TYPED:
        return _read_typed(house, text, line)
    if format in DOCUMENTS:
        return document_reader(format)(text, line)
    return read_text(plain_punctuation(text), line, format, partial(_read_typed, house))


def unreadable_file(line: int, cause: str) -> Unreadable:
    return Unreadable(None, line, None, [UNREADABLE_FILE.at(line, cause)])


def _no_history(named: bool, what: str) -> Record:
    if named:
        return unreadable_file(1, f"no hands can be read: the file is {what}")
    reasons = {"empty": "empty file", "not text": _NO_HISTORY}
    return Skipped(None, 1, None, reasons.get(what) or re.split("[,;(]", what)[0].strip())
