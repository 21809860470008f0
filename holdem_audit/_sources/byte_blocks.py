"""Bytes in blocks, which is how every kind of input is handed on, and the bounds on their size."""

import io
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, NamedTuple

from holdem_audit._values import limits

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BLOCK_BYTES = 2**18
_STEP_BYTES = 2**12
_READ_AHEAD_BYTES = 2**14  # what an unpacker may have taken in and not yet unpacked


class SourceError(Exception):
    """The bytes cannot be had; the message says why."""


class NotTextError(SourceError):
    """A picture, a PDF or the like, which is a fault only if the user named it."""


class Stream(NamedTuple):
    name: str
    named: bool
    blocks: Iterator[bytes]  # may raise SourceError
    verbatim: bool = False  # the blocks are a file's own bytes, so offsets into them are the file's


def failing(error: SourceError) -> Iterator[bytes]:
    yield from ()
    raise error


def blocks_of(file: IO[bytes] | io.BufferedIOBase, step: int = BLOCK_BYTES) -> Iterator[bytes]:
    """Read in steps, so that an archive cut short gives up all that it holds.

    One large `read` of a stalled pipe could also delay Ctrl-C.
    """
    read = file.read1 if isinstance(file, io.BufferedIOBase) else file.read
    block = b""
    try:
        while piece := read(step):
            block += piece
            if len(block) >= BLOCK_BYTES:
                yield block
                block = b""
    except Exception as error:  # each method of compression has a class of its own
        if block:
            yield block
        if isinstance(error, SourceError):
            raise
        raise SourceError(f"cannot be read to its end: {error}") from None
    if block:
        yield block


def whole(blocks: Iterable[bytes], what: str) -> bytes:
    held = io.BytesIO()
    for block in blocks:
        held.write(block)
        if held.tell() > limits.MAX_DOCUMENT_BYTES:
            raise too_large_to_hold(what)
    return held.getvalue()


def too_large_to_hold(what: str) -> SourceError:
    megabytes = limits.MAX_DOCUMENT_BYTES // 2**20
    return SourceError(f"{what} is read whole, and may hold {megabytes} MB")


def in_blocks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))


class BlockFile(io.RawIOBase):
    """Blocks as a file again, for the standard library's unpackers."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._block = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        while not (count := self._block.readinto(buffer)):
            if (block := next(self._blocks, None)) is None:
                break
            self._block = io.BytesIO(block)
        return count


class Expansion:
    """The bytes that have gone into and come out of one file, over all its levels of nesting."""

    def __init__(self) -> None:
        self.packed = 0
        self.unpacked = 0

    @property
    def is_past_limit(self) -> bool:
        return not self.has_room_for(0)

    def has_room_for(self, size: int) -> bool:
        allowed = max(self.packed * limits.MAX_EXPANSION_RATIO, limits.EXPANSION_ALLOWANCE_BYTES)
        return self.unpacked + size <= allowed

    def going_in(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        """Count packed bytes in small steps, so that those only read ahead allow little more."""
        for block in blocks:
            for start in range(0, len(block), _STEP_BYTES):
                piece = block[start : start + _STEP_BYTES]
                self.packed += len(piece)
                yield piece

    def coming_out(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        """Count unpacked bytes, holding them back while they may still go past the limit."""
        held: list[bytes] = []
        try:
            for block in blocks:
                self.unpacked += len(block)
                if self.is_past_limit:
                    raise expands_too_far()
                held.append(block)
                if self.unpacked <= (self.packed - _READ_AHEAD_BYTES) * limits.MAX_EXPANSION_RATIO:
                    yield from held
                    held = []
        except SourceError:
            if not self.is_past_limit:
                yield from held
            raise
        yield from held


def expands_too_far() -> SourceError:
    ratio = limits.MAX_EXPANSION_RATIO
    return SourceError(f"the archive expands to more than {ratio} times its size")
