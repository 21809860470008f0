"""From bytes to text with plain line ends and no character that could act on a terminal."""

import codecs
import re
from collections.abc import Iterator

from holdem_audit._values.user_text import text_of
from holdem_audit._values.wording import STAND_INS

_PLAIN_BYTES = b"\t\n" + bytes(range(32, 127))
# UTF-8 that was read as Windows-1252, the byte-order marks of joined files, characters of no
# width, and no-break spaces.
_REPLACEMENTS = (
    ("â‚¬", "€"),
    ("Â£", "£"),
    ("Â\xa0", " "),
    ("ï»¿", ""),
    ("\ufeff", ""),
    ("\u200b", ""),
    ("\u2060", ""),
    ("\xa0", " "),
    ("\u202f", " "),
)
_UNSAFE = "[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
_NEEDS_CLEANING = f"{_UNSAFE}|[âÂï\ufeff\xa0\u200b\u200e\u200f\u202f\u2060\ufffd]"
# DOS ends a file with Ctrl-Z, and so does `copy a+b`. Chat programs add marks of direction.
_AT_A_LINES_EDGE = "(?m)^[\x1a\u200e\u200f]+|\x1a$"
_LOOSE_ACCENT = "[\u0300-\u036f]"
_FORUM_TAG = rb"\[/?(?:code|quote|spoiler)(?:=[^]\n]{0,200})?\]"
_FORUM_TAGS = rb"(?i)(?<![^\r\n])(?:[ \t]*%b){1,4}|(?:%b){1,4}(?=[ \t]*(?:[\r\n]|\Z))" % (
    _FORUM_TAG,
    _FORUM_TAG,
)
_EN_DASH, _EM_DASH, _APOSTROPHE = "\u2013", "\u2014", "\u2019"
_CURLED = "Hold\u2019[eE]m|(?:Table|Mesa|Стол):? [\u2018\u2019]"
# After a PokerNow player's id, or a key of JSON.
_CURLED_SYNTAX = r"@ [\w-]{6,}\u201d|[{,]\s*[\u201c\u201d]\w+\u201d\s*:"
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def count_line_ends(data: bytes | bytearray, end: int) -> int:
    feeds = data.count(b"\n", 0, end)
    if data.find(b"\r", 0, end) < 0:
        return feeds
    return feeds + data.count(b"\r", 0, end) - data.count(b"\r\n", 0, end)


def decode(data: bytes) -> str:
    """A file that starts in UTF-16 must go through `transcoded` first."""
    if b"\0" in data:  # some rooms scatter NULs, and a file in UTF-16 may have been joined on
        data = data.replace(codecs.BOM_UTF16_LE, b"").replace(b"\0", b"")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = text_of(data)
    # Few bytes are not plain ASCII, so it is quicker to search those than the whole text.
    unusual = data.translate(None, _PLAIN_BYTES).decode(errors="replace")
    if re.search(_NEEDS_CLEANING, unusual):
        for wrong, right in _REPLACEMENTS:
            text = text.replace(wrong, right)
        text = re.sub(_AT_A_LINES_EDGE, "", text)
        text = re.sub(_UNSAFE, lambda match: match[0].translate(STAND_INS), text)
    if not unusual.isascii() and re.search(_LOOSE_ACCENT, unusual):
        from unicodedata import normalize

        text = normalize("NFC", text)  # macOS may save a letter and its accent apart
    return text


def transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """From UTF-16 or UTF-32 to UTF-8, so that the text can be cut and searched as bytes.

    A file of one byte a letter that is joined on passes as it is. Read as UTF-16 it would be one
    line of Chinese, and its hands would be lost without a word.
    """
    # Never flushed: some clients end a UTF-16 file with one stray byte.
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    for block in blocks:
        state = decoder.getstate()
        text = decoder.decode(block)
        if b"\0" not in block[-100:] and (narrow := re.search(rb"[\t\n\r -~]{60}", block)):
            start = block.rfind(b"\0", 0, narrow.start()) + 1
            decoder.setstate(state)
            yield decoder.decode(block[:start]).encode() + block[start:]
            yield from blocks
            return
        yield text.encode()


def without_forum_tags(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Only those that begin or end a line: elsewhere they may be part of a name."""
    rest = b""
    for block in blocks:
        block = rest + block.removeprefix(codecs.BOM_UTF8)
        end = block.rfind(b"\n") + 1 or len(block)
        yield re.sub(_FORUM_TAGS, b"", block[:end])
        rest = block[end:]
    yield re.sub(_FORUM_TAGS, b"", rest)


def plain_punctuation(text: str) -> str:
    """Undo what a word processor or a blog does to a room's dashes and quotes.

    Names may have these signs in their own right, so only the tell-tale ones are changed.
    """
    for dash in (_EN_DASH, _EM_DASH):
        if dash in text:
            text = text.replace(f" {dash} ", " - ") if "-" in text else text.replace(dash, "-")
    if _APOSTROPHE in text and re.search(_CURLED, text):
        text = text.translate(_STRAIGHT)
    return text


def plain_quotes(text: str) -> str:
    """For CSV and JSON, which need straight quotes. Curly ones in a name alone are the name's."""
    if "\u201d" in text and re.search(_CURLED_SYNTAX, text):
        return text.translate(_STRAIGHT)
    return text
