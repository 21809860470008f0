"""Tell rooms apart, and hands from what lies between them, by the rules in `rooms.lark`."""

import re
from collections.abc import Iterable
from functools import cache

from holdem_audit._formats.syntax.patterns import line_patterns

_NOT_OPENINGS = ("between", "play")
UNSUPPORTED_ROOMS = {
    "absolute": "Absolute Poker or UltimateBet",
    "betonline": "BetOnline",
    "boss": "Boss Media",
    "cake": "Cake Poker",
    "enet": "Enet",
    "entraction": "Entraction",
    "everest": "Everest Poker",
    "everleaf": "Everleaf",
    "kingsclub": "KingsClub",
    "merge": "Merge",
    "microgaming": "Microgaming",
    "ongame": "Ongame",
    "pkr": "PKR",
    "seals": "Seals with Clubs",
    "tracker": "PokerTracker's text export of iPoker",
    "unibet": "Unibet",
}


def _pattern(rule: str) -> str:
    return line_patterns("rooms")[rule].pattern


def _opening_rules() -> list[str]:
    return [rule for rule in line_patterns("rooms") if rule not in _NOT_OPENINGS]


def _choice(rules: Iterable[str]) -> str:
    return "|".join(f"{_pattern(rule)}(?P<{rule}>)" for rule in rules)


@cache
def openings() -> re.Pattern[str]:
    """Finds the line break before each hand or summary; `lastgroup` names its rule."""
    return re.compile(f"\n(?:{_choice(_opening_rules())})")


@cache
def byte_openings() -> re.Pattern[bytes]:
    """The same on undecoded text, for cutting a large file between hands."""
    choice = "|".join(_pattern(rule) for rule in _opening_rules() if rule != "language")
    return re.compile(rf"(?<=[\r\n])[ \t\x00]*(?:{choice})".encode())


@cache
def _headers() -> re.Pattern[str]:
    rules = _opening_rules()
    return re.compile(_choice(rules[: rules.index("summary")]))


def find_header(line: str, start: int) -> int | None:
    """Where a supported room's header begins within a line."""
    own = _headers().match(line) if start else None
    match = _headers().search(line, own.end() if own else start)
    return match.start() if match else None


def is_between_hands(line: str) -> bool:
    return bool(re.fullmatch(_pattern("between"), line))


def looks_like_play(line: str) -> bool:
    return bool(re.search(_pattern("play"), line))
