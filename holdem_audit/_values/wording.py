"""Text for people: the English that messages share, and making a history's text safe to show."""

# Compiled by mypyc.

import re
from collections.abc import Iterable
from functools import lru_cache


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`Ann`, `Ann and Bo`, `Ann, Bo and Cy`."""
    *others, last = list(words) or ["nobody"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def nearest(word: str, choices: Iterable[str]) -> str:
    """A suggestion to append to a refusal: `; did you mean 'x'?`, or nothing."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f"; did you mean '{by_folded[close[0]]}'?" if close else ""


_COMMAND = re.compile(r"^\s*:(?=:)|##(?=[\w.-]*\[)")
_CONTROLS = {code: 0x2400 + code for code in range(0x20)} | {0x7F: 0x2421}  # ESC becomes ␛
_INVISIBLE = (*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF)
STAND_INS = _CONTROLS | dict.fromkeys((*_INVISIBLE, *range(0xD800, 0xE000)), 0xFFFD)


def printable(text: str) -> str:
    """Replace control, direction-changing and invalid characters by visible ones.

    Build servers obey `::name::` at the start of a line of their log and `##[name]` or
    `##teamcity[name]` anywhere in one, so those get a space.
    """
    if "::" in text or "##" in text:
        text = _COMMAND.sub(r"\g<0> ", text)
    return text if text.isprintable() else text.translate(STAND_INS)


UNEVEN = re.compile(r"[^ -~♣♦♥♠×÷]")  # may be wider or narrower than a letter


@lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    """On a terminal, where a Chinese name takes two columns for each character."""
    if not UNEVEN.search(text):
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def before_figure(name: str) -> str:
    """`side pot 1 225` would read as one number."""
    return f"{name}:" if name[-1:].isdigit() else name
