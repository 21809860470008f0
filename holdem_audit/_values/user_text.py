"""From bytes to text, in whichever encoding a user's program saved them."""

import codecs
import re
from contextlib import suppress

WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1251")
_WORD = rb"[A-Za-z\xa8\xb8\xc0-\xff]{2,}"
_EUROS_OR_POUNDS = rb"[\x80\xa3] ?[0-9]|[0-9] ?\x80"  # as Windows-1252 has them


def encoding_of(data: bytes, among: tuple[str, ...] = ("utf-8", *WIDE_ENCODINGS)) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=among,
        no_match_encoding=among[0],
        compat_names=False,
    )
    return found["encoding"] or among[0]  # it names none for bytes that are not text


def text_of(data: bytes) -> str:
    """Lines in UTF-8 stay so, because people join files that were saved in different ways."""
    with suppress(UnicodeDecodeError):
        return codecs.getincrementaldecoder("utf-8-sig")().decode(data)
    lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n")
    others = {line for line in lines if line.decode(errors="ignore").encode() != line}
    code_page = _code_page(b"\n".join(sorted(others)))
    return "\n".join(x.decode(code_page if x in others else "utf-8", "replace") for x in lines)


def _code_page(data: bytes) -> str:
    """A history is mostly English whatever its names are, which would mislead chardet."""
    words = sorted(word for word in set(re.findall(_WORD, data)) if not word.isascii())
    accented = [word for word in words if re.search(rb"[A-Za-z]", word)]  # such as José
    if 2 * len(accented) >= len(words) or re.search(_EUROS_OR_POUNDS, data):
        return "cp1252"
    return encoding_of(b" ".join(words), _CODE_PAGES)


def read_user_text(path: str) -> str:
    """A house profile, a configuration or a baseline. Raises OSError."""
    with open(path, "rb") as file:
        data = file.read()
    text = data.decode(encoding_of(data), "replace") if b"\0" in data else text_of(data)
    return text.replace("\r\n", "\n").replace("\r", "\n")
