"""Take the text and the attachments out of a mail, or out of each mail in an mbox file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header, make_header
from email.message import Message
from typing import TypeAlias

from holdem_audit._sources.byte_blocks import SourceError, failing, in_blocks
from holdem_audit._sources.documents import plain_text
from holdem_audit._sources.kinds import MBOX_LINE
from holdem_audit._values.wording import printable

_NEXT_MAIL = rb"(?m)^(?=" + MBOX_LINE + rb"[!-9;-~]+:)"
_NARROWEST_MAIL = 60  # columns
_Part: TypeAlias = tuple[str | None, bytes | None]  # a file name, and None for damaged content


def mail_parts(data: bytes) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each part with its file name, or else its number."""
    mails = filter(None, re.split(_NEXT_MAIL, data.removeprefix(b"\xef\xbb\xbf").lstrip()))
    try:
        parts = (part for mail in mails for part in _parts(message_from_bytes(mail)))
        for number, (name, content) in enumerate(parts, 1):
            if content is None:
                yield name or f"part-{number}", failing(SourceError("its base64 is damaged"))
            elif name or content.strip():
                yield name or f"part-{number}", in_blocks(content)
    except RecursionError:
        raise SourceError("the mail's parts are nested too deeply") from None


def _parts(message: Message) -> Iterator[_Part]:
    inner = message.get_payload()
    if not isinstance(inner, list):
        yield _file_name(message), _content(message)
        return
    versions = [list(_parts(part)) for part in inner if isinstance(part, Message)]
    if message.get_content_subtype() == "alternative" and versions:
        versions = [_fullest(versions)]
    for version in versions:
        yield from version
    # Mail programs show nothing that is outside the parts, but a file may have been joined on.
    for outside in (message.preamble, message.epilogue):
        if outside and re.search("[0-9]", outside):
            yield None, outside.encode("ascii", "surrogateescape")


def _fullest(versions: list[list[_Part]]) -> list[_Part]:
    """Of one message as plain text and as HTML, take that with most digits: one may be a stub."""
    digits = [
        sum(len(re.findall(rb"[0-9]", content or b"")) for _, content in version)
        for version in versions
    ]
    return versions[digits.index(max(digits))]


def _content(part: Message) -> bytes | None:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes) or _is_undecoded(part):
        return None
    charset = part.get_content_charset()
    if part.get_content_maintype() == "text" and charset not in (None, "us-ascii", "utf-8"):
        with suppress(LookupError, ValueError):  # then it is decoded like any other file
            content = content.decode(charset or "utf-8").encode()
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(content, str(part.get_param("delsp")).lower() == "yes")
    return plain_text(content, "html") if part.get_content_type() == "text/html" else content


def _unflowed(content: bytes, deletes_space: bool) -> bytes:
    """By RFC 3676, a line that ends in a space runs on in the next that is quoted as deeply.

    Rooms end short lines with a space too, which not every sender removes.
    """
    pieces: list[bytes] = []
    last_quotes, last = None, b""
    for line in content.splitlines():
        bare = line.lstrip(b">")
        quotes, text = line[: len(line) - len(bare)], bare.removeprefix(b" ")
        is_full = len(quotes + last + text.partition(b" ")[0]) >= _NARROWEST_MAIL
        if quotes == last_quotes and last.endswith(b" ") and is_full:
            pieces[-1] = last[:-1] if deletes_space else last
        else:
            pieces.append(b"\n" + (quotes and quotes + b" "))
        pieces.append(text)
        last_quotes, last = quotes, text
    return b"".join(pieces)[1:] + b"\n"


def _is_undecoded(part: Message) -> bool:
    return any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects)


def _file_name(part: Message) -> str | None:
    name = part.get_filename()
    try:
        return name and printable(str(make_header(decode_header(name))))
    except (LookupError, ValueError, HeaderParseError):
        return None
