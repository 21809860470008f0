"""Cut a stream into chunks of whole hands, so that memory stays flat and workers can share it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from holdem_audit._sources.byte_blocks import NotTextError, SourceError, Stream, too_large_to_hold
from holdem_audit._sources.decoding import count_line_ends, decode
from holdem_audit._sources.paths import Source
from holdem_audit._sources.streams import open_streams
from holdem_audit._values import limits

CHUNK_BYTES = 2**18
_LONGEST_UNCUT_TEXT = 2**24  # past this with no boundary, cut at any line
_LOOKAHEAD = 2**8  # a boundary may straddle two blocks


class Layout(NamedTuple):
    """What the cutter must know of a format."""

    format: str | None
    boundary: Callable[[], re.Pattern[bytes] | None]  # asked for only if the file is large
    heading: bytes | None = (
        None  # a pattern for lines that later hands need; chunks start with them
    )
    any_line_will_do: bool = False  # as a place to cut, if no boundary is found


class Chunk(NamedTuple):
    name: str
    named: bool
    format: str | None  # a document format, a forced text format, or None to detect by hand
    first_line: int
    data: bytes = b""
    span: tuple[str, int, int] | None = None  # path, start and length of what follows `data`
    error: SourceError | None = None  # in place of both, where the bytes cannot be had

    @property
    def size(self) -> int:
        return self.span[2] if self.span else len(self.data)


def cut_into_chunks(
    source: Source, layout_of: Callable[[bytes], Layout], by_span: bool
) -> Iterator[Chunk]:
    """With `by_span`, a chunk of a plain file says where its bytes are instead of holding them."""
    for stream in open_streams(source):
        path = source.path if by_span and stream.verbatim else None
        yield from _Cutter(stream, path).chunks(layout_of)


class _Cutter:
    def __init__(self, stream: Stream, path: str | None) -> None:
        self.stream = stream
        self.path = path
        self.layout = Layout(None, lambda: None)
        self.held = bytearray()
        self.heading = b""
        self.line = 1
        self.offset = 0

    def chunks(self, layout_of: Callable[[bytes], Layout]) -> Iterator[Chunk]:
        try:
            for index, block in enumerate(self.stream.blocks):
                if not index:
                    self.layout = layout_of(block)
                searched = max(CHUNK_BYTES, len(self.held) - _LOOKAHEAD)
                self.held += block
                while (cut := self._next_cut(searched)) is not None:
                    yield self._chunk(cut)
                    self._pass(cut)
                    searched = CHUNK_BYTES
        except SourceError as error:
            if self.held and self.layout.any_line_will_do:
                yield self._chunk(len(self.held))
                self._pass(len(self.held))
            named = self.stream.named or not isinstance(error, NotTextError)
            yield Chunk(self.stream.name, named, self.layout.format, self.line, error=error)
        else:
            yield self._chunk(len(self.held))

    def _next_cut(self, start: int) -> int | None:
        held = self.held
        if len(held) <= CHUNK_BYTES:
            return None
        boundary = self.layout.boundary()
        if boundary and (match := boundary.search(held, start)):
            return match.start()
        if self.layout.any_line_will_do and len(held) > _LONGEST_UNCUT_TEXT:
            return held.rfind(b"\n") + 1 or len(held)
        if len(held) > limits.MAX_DOCUMENT_BYTES:
            raise too_large_to_hold("a file in this format")
        return None

    def _chunk(self, size: int) -> Chunk:
        line = self.line - count_line_ends(self.heading, len(self.heading))
        place = self.stream.name, self.stream.named, self.layout.format, line
        if self.path and size:
            return Chunk(*place, self.heading, (self.path, self.offset, size))
        return Chunk(*place, self.heading + self.held[:size])

    def _pass(self, size: int) -> None:
        heading = self.layout.heading
        if heading and (headings := re.findall(heading, bytes(self.held[:size]))):
            self.heading = headings[-1]
        self.line += count_line_ends(self.held, size)
        self.offset += size
        del self.held[:size]


def chunk_text(chunk: Chunk) -> str:
    if chunk.span is None:
        return decode(chunk.data)
    path, start, length = chunk.span
    try:
        with open(path, "rb") as file:
            file.seek(start)
            data = file.read(length)
    except OSError as error:
        raise SourceError(f"cannot be opened: {error.strerror or error}") from None
    if len(data) < length:
        raise SourceError("the file shrank while it was being read")
    return decode(chunk.data + data)
