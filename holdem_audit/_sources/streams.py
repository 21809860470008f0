"""Open a source as one or more streams of bytes, unpacking archives and transcoding UTF-16."""

import codecs
import io
import sys
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, NamedTuple

from holdem_audit._sources.paths import STANDARD_INPUT, Source, is_litter
from holdem_audit._values import limits

BLOCK_BYTES = 2**18
_DEEPEST_ARCHIVE = 3


class SourceError(Exception):
    """The bytes cannot be had; the message says why."""


class Stream(NamedTuple):
    name: str
    named: bool
    blocks: Iterator[bytes]  # in an ASCII-compatible encoding; may raise SourceError
    verbatim: bool  # the blocks are the file's own bytes, so offsets into them are file offsets


def open_streams(source: Source) -> Iterator[Stream]:
    """Each stream must be read before the next is asked for."""
    try:
        if source.path == STANDARD_INPUT:
            yield from _Unpacker(source).streams(sys.stdin.buffer, source.name, True, 0)
            return
        with open(source.path, "rb") as file:
            yield from _Unpacker(source).streams(file, source.name, source.named, 0)
    except OSError as error:
        yield _failed(source.name, f"cannot be opened: {error.strerror or error}")


def _failed(name: str, reason: str) -> Stream:
    def blocks() -> Iterator[bytes]:
        yield b""
        raise SourceError(reason)

    return Stream(name, True, blocks(), False)


class _Unpacker:
    def __init__(self, source: Source) -> None:
        self.is_file = source.size >= 0
        self.packed = max(source.size, 0)
        self.unpacked = 0

    def streams(self, file: IO[bytes], name: str, named: bool, depth: int) -> Iterator[Stream]:
        blocks = self._blocks(file, depth)
        try:
            head = next(blocks, b"")
            is_archive = head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b"))
            if is_archive and depth >= _DEEPEST_ARCHIVE:
                raise SourceError(f"archives are nested more than {_DEEPEST_ARCHIVE} deep")
            if is_archive:
                yield from self._archive(
                    self._rewound(file, head, blocks, depth), head, name, named, depth
                )
            elif encoding := _utf_16(head):
                yield Stream(name, named, _transcoded(chain([head], blocks), encoding), False)
            else:
                yield Stream(name, named, chain([head], blocks), self.is_file and not depth)
        except SourceError as error:
            yield _failed(name, str(error))

    def _rewound(
        self, file: IO[bytes], head: bytes, rest: Iterator[bytes], depth: int
    ) -> IO[bytes]:
        if self.is_file and not depth:
            file.seek(0)
            return file
        held = io.BytesIO()
        for block in chain([head], rest):
            if held.tell() > limits.MAX_DOCUMENT_BYTES:
                raise SourceError("an archive this large must be a file of its own")
            held.write(block)
        self.packed = self.packed or held.tell()
        held.seek(0)
        return held

    def _archive(
        self, file: IO[bytes], head: bytes, name: str, named: bool, depth: int
    ) -> Iterator[Stream]:
        import gzip
        import zipfile

        if not head.startswith(b"PK"):
            with gzip.open(file) as unzipped:
                yield from self.streams(unzipped, name, named, depth + 1)  # type: ignore[arg-type]
            return
        faults = (zipfile.BadZipFile, RuntimeError, OSError, ValueError, EOFError)
        try:
            archive = zipfile.ZipFile(file)
        except faults as error:
            raise SourceError(f"the archive is damaged: {error}") from None
        members = [
            member
            for member in archive.infolist()
            if not member.filename.endswith("/")
            and not any(map(is_litter, member.filename.split("/")))
        ]
        if len(members) > limits.MAX_ARCHIVE_MEMBERS:
            raise SourceError(f"the archive holds more than {limits.MAX_ARCHIVE_MEMBERS:,} files")
        if not members:
            yield Stream(name, named, iter([b""]), False)
        for member in sorted(members, key=lambda member: member.filename):
            inner_name = f"{name}/{member.filename}"
            try:
                inner = archive.open(member)
            except faults as error:
                reason = "it needs a password" if member.flag_bits & 1 else error
                yield _failed(inner_name, f"cannot be unpacked: {reason}")
                continue
            with inner:
                yield from self.streams(inner, inner_name, False, depth + 1)
            if self._is_bomb():
                return

    def _blocks(self, file: IO[bytes], depth: int) -> Iterator[bytes]:
        while True:
            try:
                block = _read_block(file)
            except (OSError, EOFError, zlib.error) as error:
                raise SourceError(f"cannot be read to its end: {error}") from None
            except Exception as error:  # each compression method of zip has its own class
                raise SourceError(f"the archive is damaged: {error}") from None
            if not block:
                return
            self.unpacked += len(block) if depth else 0
            if self._is_bomb():
                ratio = limits.MAX_EXPANSION_RATIO
                raise SourceError(f"the archive expands to more than {ratio} times its size")
            yield block

    def _is_bomb(self) -> bool:
        allowed = self.packed * limits.MAX_EXPANSION_RATIO
        return self.unpacked > max(allowed, limits.EXPANSION_ALLOWANCE_BYTES)


def _read_block(file: IO[bytes]) -> bytes:
    """Read in small steps, so that an archive cut short gives up all that it holds.

    One large `read` of a stalled pipe would also sit on a signal that came between its steps.
    """
    if not isinstance(file, io.BufferedIOBase):
        return file.read(BLOCK_BYTES)
    block = b""
    try:
        while len(block) < BLOCK_BYTES and (piece := file.read1(BLOCK_BYTES - len(block))):
            block += piece
    except EOFError:
        if not block:
            raise  # otherwise the next read meets it again
    return block


def _utf_16(head: bytes) -> str | None:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, mostly-ASCII text still shows as a NUL in every other byte.
    sample = head[:200]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 3 and min(even, odd) <= 2:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    # Never flushed: some clients end a UTF-16 file with one stray byte.
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    for block in blocks:
        yield decoder.decode(block).encode()
