"""Which records are the same hand, for every command, and `duplicate-hand`.

A room's serial number settles it. A count such as "hand 7" does not: two logs have many of those
in common, and two walks look alike. So there it is first decided whether two logs are of one game.
"""

# Compiled by mypyc.

from collections import Counter, defaultdict
from collections.abc import Sequence
from string import digits
from typing import Final, Literal, NamedTuple, TypeAlias

from holdem_audit._across.fingerprints import (
    Fingerprint,
    HandKey,
    may_be_one_moment,
    read_fingerprint,
)
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule
from holdem_audit._values.frozen import Frozen

DUPLICATE_HAND = Rule(
    "duplicate-hand",
    ACROSS_HANDS,
    "A hand, or a hand number, comes twice.",
    "Two copies of one hand are a warning, in whatever formats. Copies that disagree, and "
    "different hands under one number, are an error.",
    "A folder holds the same session's export twice.",
    "warning",
    place=500,
)
_MOST_LOGS_COMPARED: Final = 4  # with one batch of hands
_AGREEING_PER_DIFFERING: Final = 20  # fewer may be an engine dealing the same cards again

_FIRST_BUCKETS = 2**16
_MOST_PER_BUCKET = 64
_GROWTH = 8


class Repeat(NamedTuple):
    """How a record stands to an earlier one, and where that is."""

    kind: Literal["copy", "differing copy", "reused number"]
    file: str
    line: int
    in_own_log: bool = False

    @property
    def is_same_hand(self) -> bool:
        return self.kind != "reused number"

    def finding(self, line: int, title: str = "this hand") -> Finding:
        place = f"{self.file}:{self.line}"
        if self.kind == "copy":
            return DUPLICATE_HAND.at(line, f"{title} is also at {place}")
        what = "a different hand has the same number,"
        if self.is_same_hand:
            what = f"{title} disagrees with its copy"
        note = "the two differ in their stacks, actions, cards or payouts"
        return DUPLICATE_HAND.at(line, f"{what} at {place}", note, severity="error")


class _Entry(Frozen):
    fingerprint: Fingerprint
    file: str
    room: str
    line: int

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.line


class Counted(Frozen):
    """A hand that has no serial number, but at most a count."""

    line: int
    id: str | None
    number: int  # its count or, if it has none, its place in its file
    key: HandKey


_Batch: TypeAlias = dict[int, tuple[int, Fingerprint]]  # each hand's number, by its place


class _Log:
    """The hands of one file within which a count comes only once."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.same_game: dict[int, bool] = {}  # for each earlier log that it was compared with


class Duplicates:
    def __init__(self) -> None:
        self._index = NumberIndex()
        self._origins: list[tuple[str, str]] = [("", "")]  # files, each with a room
        self._logs = 0
        self._file: str | None = None
        self._logs_of_file: dict[tuple[str, str | None, str], _Log] = {}

    def by_serial(self, file: str, line: int, key: HandKey) -> Repeat | None:
        serial, _, room, table, text = key
        entry = self._entry(file, line, key)
        earlier = self._index.add_or_get(serial, entry)
        if earlier is None:
            return None
        first, own = self._read(earlier), read_fingerprint(text)
        is_one_series = table is None and first.room == room
        if not (is_one_series or _seems_one_hand(own, file, first)):
            scope = room if table is None else (file, table)
            serial += f" {scope!r}"
            earlier = self._index.add_or_get(serial, entry)
            if earlier is None:
                return None
            first = self._read(earlier)
        return self._repeat(serial, entry, own, first, in_own_log=False)

    def by_log(self, file: str, batch: Sequence[Counted]) -> list[Repeat | None]:
        """For some hands of one file, in order."""
        if file != self._file:
            self._file, self._logs_of_file = file, {}
        repeats: dict[int, Repeat] = {}
        fresh: defaultdict[_Log, _Batch] = defaultdict(dict)
        for at, hand in enumerate(batch):
            log, own = self._log_of(hand), read_fingerprint(hand.key[4])
            index_key, entry = f"{log.number}:{hand.number}", self._entry(file, hand.line, hand.key)
            if earlier := self._index.add_or_get(index_key, entry):
                repeats[at] = self._repeat(index_key, entry, own, self._read(earlier), True)
                continue
            fresh[log][at] = hand.number, own
            if hand.key[1] < 0 and (repeat := self._by_content(entry, own)):
                repeats[at] = repeat
        for log, hands in fresh.items():
            repeats = self._against_other_logs(log, hands) | repeats
        return [repeats.get(at) for at in range(len(batch))]

    def _by_content(self, entry: str, own: Fingerprint) -> Repeat | None:
        """A hand with no number may stand anywhere in its copy, so only what it holds can tell."""
        if own.by_engine or not (own.board or own.is_timed):
            return None
        earlier = self._index.add_or_get(
            f"={own.play:x} {own.suits:x} {own.names:x} {own.time:x}", entry
        )
        return Repeat("copy", *self._read(earlier).place) if earlier else None

    def _log_of(self, hand: Counted) -> _Log:
        _, count, room, table, _ = hand.key
        id = hand.id or ""
        series = "no number" if count < 0 else id[:-6] if id.isdecimal() else id.rstrip(digits)
        if (room, table, series) not in self._logs_of_file:
            self._logs += 1
            self._logs_of_file[room, table, series] = _Log(self._logs)
        return self._logs_of_file[room, table, series]

    def _entry(self, file: str, line: int, key: HandKey) -> str:
        last_file, last_room = self._origins[-1]
        if file != last_file or key[2] != last_room:
            self._origins.append((file, key[2]))
        return f"{key[4]} {len(self._origins) - 1} {line}"

    def _read(self, entry: str) -> _Entry:
        fingerprint, origin, line = entry.split()
        file, room = self._origins[int(origin)]
        return _Entry(read_fingerprint(fingerprint), file, room, int(line))

    def _repeat(
        self, index_key: str, entry: str, own: Fingerprint, first: _Entry, in_own_log: bool
    ) -> Repeat:
        if own.agrees_with(first.fingerprint):
            return Repeat("copy", *first.place, in_own_log)
        if copied := self._index.add_or_get(
            f"{index_key} {own.play:x} {own.suits:x} {own.cards:x}", entry
        ):
            first = self._read(copied)  # which was itself reported
            return Repeat("copy", *first.place, in_own_log)
        if _at_one_moment(own, first.fingerprint):
            return Repeat("differing copy", *first.place, in_own_log)
        return Repeat("reused number", *first.place, in_own_log)

    def _against_other_logs(self, own_log: _Log, hands: _Batch) -> dict[int, Repeat]:
        originals = [log for log, same in own_log.same_game.items() if same]
        differing: dict[int, Repeat] = {}
        copies: dict[int, Repeat] = {}
        for log in sorted(originals + self._logs_alike(own_log, hands)):
            others = self._in_log(log, hands)
            if log not in originals and (verdict := _is_one_game(hands, others)) is not None:
                own_log.same_game[log] = verdict
            if not own_log.same_game.get(log):
                continue
            for at, first in others.items():
                if hands[at][1].agrees_with(first.fingerprint):
                    copies.setdefault(at, Repeat("copy", *first.place))
                else:
                    differing.setdefault(at, Repeat("differing copy", *first.place))
        return differing | copies

    def _in_log(self, log: int, hands: _Batch) -> dict[int, _Entry]:
        """That log's hands of the same numbers as these, where it has them."""
        entries = {at: self._index.get(f"{log}:{count}") for at, (count, _) in hands.items()}
        return {at: self._read(entry) for at, entry in entries.items() if entry}

    def _logs_alike(self, own_log: _Log, hands: _Batch) -> list[int]:
        """The earlier logs that have the most of these plays, deals or moments."""
        votes: Counter[int] = Counter()
        for count, own in hands.values():
            clues = [hash((count, own.play))]
            if own.cards:
                clues.append(hash((count, own.play, own.cards)))
            if own.board and not own.by_engine:
                clues.append(hash((count, own.board, own.names)))
            if own.time:
                clues.append(hash((count, own.time, own.names)))
            for clue in clues:
                if log := self._index.add_or_get(f"#{clue & 0xFFFFFFFFFF:x}", str(own_log.number)):
                    votes[int(log)] += 1
        new = [log for log, _ in votes.most_common() if log not in own_log.same_game]
        return [log for log in new if log != own_log.number][:_MOST_LOGS_COMPARED]


def _seems_one_hand(own: Fingerprint, file: str, first: _Entry) -> bool:
    """For one number in two rooms, or at tables that each count their own hands."""
    other = first.fingerprint
    if own.names != other.names or not _at_one_moment(own, other):
        return False
    return bool(own.time and other.time) or own.agrees_with(other) or first.file == file


def _at_one_moment(one: Fingerprint, other: Fingerprint) -> bool:
    return may_be_one_moment(one.time, other.time)


def _is_one_game(hands: _Batch, others: dict[int, _Entry]) -> bool | None:
    """The others are another log's hands of the same numbers. None: these hands cannot tell."""
    agreeing = differing = 0
    boards: set[int] = set()  # one change to a copy may alter every later stack, but no card
    proven = proven_unless_dealt_again = False
    for at, entry in others.items():
        own, other = hands[at][1], entry.fingerprint
        same_names, same_time = own.names == other.names, own.is_timed and own.time == other.time
        same_people = same_names or bool(own.has_ids and other.has_ids)
        if same_people and own.agrees_with(other) and _at_one_moment(own, other):
            agreeing += 1
            tells = same_time or bool(own.board or (own.cards and other.cards))
        else:
            differing += 1
            tells = same_names and same_time and own.stacks == other.stacks
        if own.by_engine or other.by_engine:
            proven_unless_dealt_again |= tells
        else:
            proven |= tells
            if same_names and own.board == other.board != 0 and _at_one_moment(own, other):
                boards.add(own.board)
    if proven or (proven_unless_dealt_again and agreeing >= _AGREEING_PER_DIFFERING * differing):
        return True
    if len(boards) > 1 or agreeing == len(hands) > 1:
        return True
    return False if differing else None


class NumberIndex:
    """An exact map from text to text, and the only thing in an audit that grows with the input.

    A dict takes some 200 bytes for an entry. Here an entry is a line in one of many byte strings,
    `key<tab>value`, so neither may hold a tab or a line end.
    """

    def __init__(self, buckets: int = _FIRST_BUCKETS) -> None:
        self._width = buckets
        self._free = buckets * _MOST_PER_BUCKET
        self._buckets = [b""] * buckets

    def add_or_get(self, key: str, value: str) -> str | None:
        """Store the value, unless the key has one already: then return that."""
        opening = f"\n{key}\t".encode()
        slot = hash(opening) % self._width  # differs between processes, but changes no answer
        bucket = self._buckets[slot]
        at = bucket.find(opening)
        if at >= 0:
            return bucket[at + len(opening) :].partition(b"\n")[0].decode()
        self._buckets[slot] = bucket + (opening + value.encode())
        self._free -= 1
        if not self._free:
            self._grow()
        return None

    def get(self, key: str) -> str | None:
        opening = f"\n{key}\t".encode()
        _, found, rest = self._buckets[hash(opening) % self._width].partition(opening)
        return rest.partition(b"\n")[0].decode() if found else None

    def _grow(self) -> None:
        self._free = self._width * (_GROWTH - 1) * _MOST_PER_BUCKET
        self._width *= _GROWTH
        crowded, self._buckets = self._buckets, [b""] * self._width
        while crowded:
            for entry in crowded.pop().split(b"\n")[1:]:
                opening = b"\n" + entry[: entry.index(b"\t") + 1]
                self._buckets[hash(opening) % self._width] += b"\n" + entry
