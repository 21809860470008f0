"""What identifies a written hand: its number, table, time and names, real or anonymous.

Some of these depend on the hands before it, which a worker cannot know. So a worker writes
stand-ins, and the main process, which sees the hands in order, puts the real labels in their place.
"""

import os
import re
from collections.abc import Sequence
from datetime import datetime

from holdem_audit._across.fingerprints import NUMBERS_PER_LOG
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.hand import Hand
from holdem_audit._values.wording import printable

NEUTRAL_TIME = "2020-01-01T00:00:00"
NO_TIME = "the time is not known, and the start of 2020 is assumed"
ANONYMOUS_SITE = "anonymous"
_STAND_IN_TIME = "2847-11-23T17:46:58"
_ZONE = re.compile("[A-Z]{1,5}")


class Labels(Frozen):
    number: str  # this and the table are empty where the record has none, until they are supplied
    table: str
    tournament: str | None
    time: str | None
    site: str
    zone: str | None = None
    is_local: bool = False  # the number is missing, or counts from 1 in each log

    @property
    def may_be_renumbered(self) -> bool:
        number = self.number or "1"
        return self.is_local and number.isascii() and number.isdigit() and len(number) < 7


def own_labels(hand: Hand) -> Labels:
    number = "" if hand.identity.numbers_are_placeholders else hand.id or ""
    return Labels(
        printable(number),
        printable(hand.table or ""),
        None if hand.tournament is None else printable(hand.tournament or "1"),
        hand.time,
        printable(hand.venue or hand.site),
        hand.zone if hand.time and _ZONE.fullmatch(hand.zone or "") else None,
        hand.identity.numbers_are_local or not number,
    )


class Labeller:
    """Takes the hands in order. It keeps their own labels, and supplies what they lack."""

    def __init__(self) -> None:
        self._file: str | None = None
        self._files = 0
        self._local_logs = 0
        self._in_local_log = False
        self._hands_in_file = 0

    def labels(self, file: str, own: Labels) -> Labels:
        if file != self._file:
            self._file, self._in_local_log, self._hands_in_file = file, False, 0
            self._files += 1
        self._hands_in_file += 1
        if own.table and not own.is_local:
            return own
        self._local_logs += own.is_local and not self._in_local_log
        self._in_local_log |= own.is_local
        number = own.number or str(self._hands_in_file)
        # Logs that each count from 1 end up in one file, so each takes a range of its own.
        if self._local_logs > 1 and own.may_be_renumbered:
            number = str((self._local_logs - 1) * NUMBERS_PER_LOG + int(number))
        return replace(own, number=number, table=own.table or f"Table {self._files}")

    def names(self, players: Sequence[str]) -> list[str]:
        return list(map(printable, players))


class Anonymizer(Labeller):
    """Counts each kind of label from 1 in order of appearance, so one run is consistent."""

    def __init__(self) -> None:
        super().__init__()
        self._hands: dict[object, str] = {}
        self._tables: dict[object, str] = {}
        self._tournaments: dict[object, str] = {}
        self._players: dict[object, str] = {}
        self._first_time: datetime | None = None

    def labels(self, file: str, own: Labels) -> Labels:
        real, moment = super().labels(file, own), _moment(own.time)
        return Labels(
            _ordinal(self._hands, (own.site, real.number)),
            _ordinal(self._tables, (own.site, own.tournament, real.table), "Table "),
            own.tournament and _ordinal(self._tournaments, (own.site, own.tournament)),
            self._shifted(moment) if moment else None,
            ANONYMOUS_SITE,
        )

    def names(self, players: Sequence[str]) -> list[str]:
        return [_ordinal(self._players, player, "Player") for player in players]

    def _shifted(self, moment: datetime) -> str:
        """A hand could be looked up by its time, but not by the gaps between hands."""
        self._first_time = self._first_time or moment
        try:
            return (datetime.fromisoformat(NEUTRAL_TIME) + (moment - self._first_time)).isoformat()
        except OverflowError:
            return NEUTRAL_TIME


def _ordinal(seen: dict[object, str], label: object, prefix: str = "") -> str:
    return seen.get(label) or seen.setdefault(label, f"{prefix}{len(seen) + 1}")


def _moment(time: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(time or "")
    except ValueError:
        return None


class StandIns:
    """Each holds a long random number, so that no history has the same text by chance."""

    def __init__(self, anonymous: bool) -> None:
        self.anonymous = anonymous
        self._mark = str(10**11 + int.from_bytes(os.urandom(4)) * 199)

    def labels(self, own: Labels) -> Labels:
        number, table = f"1{self._mark}1", f"Table 2{self._mark}"
        if self.anonymous:
            time = _STAND_IN_TIME if _moment(own.time) else None
            return Labels(number, table, own.tournament and f"3{self._mark}3", time, ANONYMOUS_SITE)
        if own.may_be_renumbered:
            own = replace(own, number=number)
        return own if own.table else replace(own, table=table)

    def names(self, players: Sequence[str]) -> list[str]:
        if self.anonymous:
            return [f"Player{self._mark}{index:04}" for index in range(len(players))]
        return list(map(printable, players))
