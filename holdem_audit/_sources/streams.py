"""Open a source as streams of text, taking off one layer of packing or wrapping at a time."""

import io
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain
from typing import IO

from holdem_audit._sources import kinds
from holdem_audit._sources.byte_blocks import (
    BlockFile,
    Expansion,
    NotTextError,
    SourceError,
    Stream,
    blocks_of,
    failing,
    in_blocks,
    whole,
)
from holdem_audit._sources.decoding import transcoded, without_forum_tags
from holdem_audit._sources.paths import STANDARD_INPUT, Source
from holdem_audit._values import limits
from holdem_audit._values.user_text import WIDE_ENCODINGS, encoding_of


def open_streams(source: Source) -> Iterator[Stream]:
    """Each stream, in an ASCII-compatible encoding, must be read before the next is asked for."""
    try:
        if source.path == STANDARD_INPUT:
            yield from _Opener(None).streams(Stream(source.name, True, blocks_of(sys.stdin.buffer)))
            return
        with open(source.path, "rb") as file:
            is_file = source.size >= 0
            stream = Stream(source.name, source.named, blocks_of(file), is_file)
            yield from _Opener(file if is_file else None).streams(stream)
    except OSError as error:
        cause = SourceError(f"cannot be opened: {error.strerror or error}")
        yield Stream(source.name, True, failing(cause))


class _Opener:
    """Opens one file, and all that is nested in it."""

    def __init__(self, file: IO[bytes] | None) -> None:
        self.file = file  # None for a pipe, which cannot seek
        self.expansion = Expansion()

    def streams(self, stream: Stream, depth: int = 0) -> Iterator[Stream]:
        try:
            head = next(stream.blocks, b"")
            stream = stream._replace(blocks=chain([head], stream.blocks))
            if depth > limits.MAX_ARCHIVE_DEPTH:
                raise SourceError(f"archives are nested more than {limits.MAX_ARCHIVE_DEPTH} deep")
            if packing := kinds.packing_of(head):
                yield from self._unpacked(stream, packing, depth)
            else:
                yield from self._unwrapped(stream, head, depth)
        except SourceError as error:
            yield Stream(stream.name, stream.named, failing(error))

    def _unpacked(self, stream: Stream, packing: str, depth: int) -> Iterator[Stream]:
        if packing in kinds.NOT_TEXT:
            raise NotTextError(kinds.NOT_TEXT[packing])
        if packing in kinds.CLOSED_ARCHIVES:
            raise SourceError(f"a .{packing} archive cannot be opened; unpack it first")
        if packing == "zip":
            return self._unzipped(stream, depth)
        blocks = stream.blocks if depth else self.expansion.going_in(stream.blocks)
        if packing in kinds.COMPRESSORS:
            blocks = self.expansion.coming_out(_decompressed(blocks, packing))
            return self.streams(Stream(stream.name, stream.named, blocks), depth + 1)
        from holdem_audit._sources.archives import tar_members

        return self._members(stream, tar_members(blocks), depth)

    def _unzipped(self, stream: Stream, depth: int) -> Iterator[Stream]:
        from holdem_audit._sources import archives

        file = self.file if stream.verbatim else None
        file = file or io.BytesIO(whole(stream.blocks, "a zip that is not a file of its own"))
        if not depth:
            self.expansion.packed = file.seek(0, io.SEEK_END)
        archive = archives.open_zip(file)
        members = archives.zip_members(archive, self.expansion)
        kind = kinds.document_in_zip(archive.namelist())
        if kind is None:
            yield from self._members(stream, members, depth)
            return
        if kind in kinds.NOT_TEXT:
            raise NotTextError(kinds.NOT_TEXT[kind])
        from holdem_audit._sources.documents import office_texts

        parts = ((name, self.expansion.coming_out(blocks)) for name, blocks in members)
        for suffix, text in office_texts(kind, parts).items():
            named = stream.named and not suffix
            yield Stream(stream.name + suffix, named, in_blocks(text.encode(errors="replace")))

    def _members(
        self, stream: Stream, members: Iterable[tuple[str, Iterator[bytes]]], depth: int
    ) -> Iterator[Stream]:
        is_empty = True
        for name, blocks in members:
            is_empty = False
            member = Stream(f"{stream.name}/{name}", False, self.expansion.coming_out(blocks))
            yield from self.streams(member, depth + 1)
            if self.expansion.is_past_limit:
                return
        if is_empty:
            yield Stream(stream.name, stream.named, iter(()))

    def _unwrapped(self, stream: Stream, head: bytes, depth: int) -> Iterator[Stream]:
        name, named, blocks, _ = stream
        if b"\0" in head[:100] and (encoding := encoding_of(head)) in WIDE_ENCODINGS:
            yield from self.streams(Stream(name, named, transcoded(blocks, encoding)), depth + 1)
            return
        if kinds.is_binary(head):
            raise NotTextError(kinds.NOT_TEXT["binary"])
        wrapping = kinds.wrapping_of(head)
        if wrapping is None:
            yield stream
        elif wrapping == "forum":
            yield Stream(name, named, without_forum_tags(blocks))
        elif wrapping == "mail":
            from holdem_audit._sources.mail import mail_parts

            blocks = blocks if depth else self.expansion.going_in(blocks)
            yield from self._members(stream, mail_parts(whole(blocks, "a mail")), depth)
        else:
            from holdem_audit._sources.documents import plain_text

            text = plain_text(whole(blocks, f"{wrapping} text"), wrapping)
            yield Stream(name, named, without_forum_tags(in_blocks(text)))


def _decompressed(blocks: Iterator[bytes], module: str) -> Iterator[bytes]:
    try:
        compressor = import_module(module)
    except ImportError:
        raise SourceError(f"this Python has no {module} module; unpack the file first") from None
    with compressor.open(BlockFile(blocks), "rb") as file:
        yield from blocks_of(file)
