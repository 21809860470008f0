"""What a hand is known by, whatever format, spreadsheet or time zone it has been through."""

# Compiled by mypyc.

import re
from datetime import datetime, timedelta
from typing import Final, TypeAlias
from zlib import crc32

from holdem_audit._across.summary import StackChanges
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.hand import Hand

NUMBERS_PER_LOG: Final = 1_000_000  # `convert` gives each log that counts from 1 such a range
_MOST_LOGS: Final = 100
_LONGEST_LOG: Final = 10_000
_LONG: Final = 7  # digits; a number of fewer is a count that any log may have reached
_LONGEST_COUNT: Final = len(str(_MOST_LOGS * NUMBERS_PER_LOG))
_MOST_DIGITS: Final = 18  # trackers keep a number in 64 bits
_LETTERS_FIRST: Final = re.compile("[A-Za-z]*")
_LETTER_INSIDE: Final = re.compile("[^0-9]*+[0-9].*[A-Za-z]")
_NOT_DIGITS: Final = re.compile("[^0-9]")
_32_BITS: Final = 2**32 - 1
_EARLIEST: Final = datetime.min
_DAY: Final = 24 * 3600
ZONE_STEP: Final = 15 * 60
WIDEST_ZONE: Final = 14 * 3600

# A hand's serial ("" if it has none), its count in its log (-1 if it has none), its room, the
# table within which alone its number holds (None if there is none), and its `Fingerprint` as text.
# It is a plain tuple, because a worker sends one for every hand.
HandKey: TypeAlias = tuple[str, int, str, str | None, str]


class Fingerprint(Frozen):
    """Checksums of a hand. One that is 0 is not known, and so contradicts nothing."""

    play: int  # stacks, actions, payouts and the board's ranks
    suits: int  # of the board, which a spreadsheet may lose
    names: int
    time: int  # in seconds
    # Only for a hand with no serial:
    cards: int = 0  # everyone's, if all are known
    stacks: int = 0
    board: int = 0
    has_ids: int = 0  # and so its players' names may change
    by_engine: int = 0  # which may deal the same cards to the same players again

    @property
    def is_timed(self) -> bool:
        """To the second. Many hands may share a date, or a minute."""
        return self.time % 60 != 0

    def agrees_with(self, other: "Fingerprint") -> bool:
        return (
            self.play == other.play
            and _may_be_equal(self.suits, other.suits)
            and _may_be_equal(self.cards, other.cards)
        )


def read_fingerprint(text: str) -> Fingerprint:
    return Fingerprint(*map(int, text.split(",")))


def _may_be_equal(one: int, other: int) -> bool:
    return one == other or not (one and other)


def seconds_of(time: str | None) -> int:
    try:
        since = datetime.fromisoformat(time) - _EARLIEST if time else timedelta()
    except (ValueError, TypeError):
        return 0
    return since.days * _DAY + since.seconds


def may_be_one_moment(one: int, other: int) -> bool:
    """In two time zones, or with the seconds dropped from one. A time of 0 may be any."""
    if not (one and other):
        return True
    if one % 60 == 0 or other % 60 == 0:
        one, other = one - one % 60, other - other % 60
    return abs(one - other) <= WIDEST_ZONE and (one - other) % ZONE_STEP == 0


def key_of(settlement: Settlement, stacks: StackChanges, judged: bool = True) -> HandKey:
    """Only numbers go to `hash`, because that of a string or None differs between processes."""
    playback = settlement.playback
    hand, board, trail = playback.hand, "".join(playback.boards[0]), playback.trail
    starts = tuple([at or 0 for at in stacks.starts]) if None in stacks.starts else stacks.starts
    for player in playback.players:
        if player.all_in:  # formats differ over a raise that nobody can match, and idle checks
            trail = tuple([at for at, bet in enumerate(trail) if bet < 0])
            break
    play = hash((trail, starts, stacks.ends, crc32(board[::2].encode()))) & _32_BITS
    suits = _checksum(board, 0xFFF) if judged else 0
    names = _checksum("\n".join(sorted(playback.by_name)), 0xFFFF)
    fingerprint = f"{play},{suits},{names},{seconds_of(hand.time)}"
    serial, count = _numbers(hand)
    if not serial:
        held = [f"{p.name} {sorted(p.cards)}" for p in playback.players if len(p.cards) > 1]
        is_open = len(held) == len(playback.players)
        cards = _checksum("".join(held), _32_BITS) if is_open else 0
        by_engine = (is_open and not hand.player_ids) or hand.identity.anonymous_seats
        start = hash(starts) & 0xFFFF
        dealt = _checksum(board, _32_BITS) if board else 0
        fingerprint += f",{cards},{start},{dealt},{bool(hand.player_ids):d},{by_engine:d}"
    room = f"{hand.site} {hand.venue}" if hand.venue else hand.site
    if serial and hand.id and hand.id[0] > "9" and (kind := _LETTERS_FIRST.match(hand.id)):
        room += f" {kind[0]}"  # each kind of game may have a series of its own
    table = repr((hand.tournament, hand.table)) if hand.identity.numbers_are_local else None
    return serial, count, room, table, fingerprint


def _checksum(text: str, most: int) -> int:
    return crc32(text.encode("utf-8", "replace")) % most + 1


def digits_of(label: str) -> str:
    """A label as a format that has only numbers writes it."""
    digits = _NOT_DIGITS.sub("", label)[-_MOST_DIGITS:]
    is_number = digits and not _LETTER_INSIDE.match(label)
    return digits if is_number else str(int.from_bytes(label.encode(errors="replace")) % 10**12)


def _numbers(hand: Hand) -> tuple[str, int]:
    """The serial and the count. A serial is its digits alone, which every format keeps."""
    label = hand.id
    if not label or hand.identity.numbers_are_placeholders:
        return "", -1
    is_plain = label.isascii() and label.isdecimal()
    if is_plain and _LONGEST_COUNT < len(label) <= _MOST_DIGITS and label[0] != "0":
        return label, -1
    number = int(label[-_MOST_DIGITS:] if is_plain else digits_of(label))
    log, count = divmod(number, NUMBERS_PER_LOG)
    if len(label) < _LONG or not log or (log < _MOST_LOGS and count < _LONGEST_LOG):
        return "", number if len(label) < _LONG else count
    return str(number), -1
