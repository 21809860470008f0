"""From bytes to text, in whichever encoding a user's program saved them."""

import codecs
from contextlib import suppress

WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = ("utf-8", "utf-8-sig", *WIDE_ENCODINGS, "cp1252", "cp1251")


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"  # it names none for bytes that are not text


def text_of(data: bytes) -> str:
    # Loading chardet takes as long as auditing a small file, so UTF-8 is not shown to it.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return codecs.getincrementaldecoder("utf-8-sig")().decode(data)
    return data.decode(encoding_of(data), "replace")


def read_user_text(path: str) -> str:
    """A house profile, a configuration or a baseline. Raises OSError."""
    with open(path, "rb") as file:
        return text_of(file.read()).replace("\r\n", "\n").replace("\r", "\n")
