"""Read one hand's text into events, line by line. No line is passed over."""

# Compiled by mypyc.

import re
from typing import Final

from holdem_audit._formats import detection
from holdem_audit._formats.games import variant_named
from holdem_audit._formats.grammar.lines import longest_first, mask
from holdem_audit._formats.grammar.matcher import PLACEHOLDERS, NoMatchError
from holdem_audit._formats.text.currencies import foreign_amount, may_mix_currencies
from holdem_audit._formats.text.facts import (
    Fact,
    Header,
    LineMeaning,
    Skip,
    TableLine,
    states_game,
)
from holdem_audit._formats.text.room_format import KnownLine, TextFormat
from holdem_audit._formats.undecided import called_off
from holdem_audit._values import limits
from holdem_audit._values.cards import CardError
from holdem_audit._values.chips import AmountError
from holdem_audit._values.events import Event, Presence, Seat
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED, OTHER_GAME, Hand, Record, Skipped, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE

_MOST_KNOWN_LINES: Final = 50_000
_LONGEST_KNOWN_LINE: Final = 200
_MOST_FAULTS: Final = 3
_USUAL_TOP: Final = 13  # a header, a table, ten seats and the line after them
_SLOTS: Final = {placeholder: slot for slot, placeholder in enumerate(PLACEHOLDERS)}
_NO_EVENT: Final[KnownLine] = (None, None)
_NOT_PLAIN: Final = -1  # in place of a slot
_NEEDS_CARE: Final[KnownLine] = (None, _NOT_PLAIN)


class HandBounds:
    """The lines from one header to the next, and where among them the hand ends."""

    def __init__(self, text: str, first_line: int) -> None:
        self.text = text.rstrip()
        self.first_line = first_line
        self.ends_midline = text[-1:] != "\n" and not text.rstrip(" ").endswith("\n")
        self.end: int | None = None  # the index of the first line that is not the hand's
        self.rest: tuple[str, int] | None = None  # the text from there on, and its line number
        self._lines: list[str] = []

    @property
    def lines(self) -> list[str]:
        """Without the spaces around them. Most hands are read with no need of this."""
        if not self._lines:
            self._lines = list(map(str.strip, self.text.split("\n")))
        return self._lines

    def _split_at_header(self, index: int, start: int) -> bool:
        """A client that crashes can start its next hand in the middle of a line."""
        line = self.lines[index][: limits.MAX_LINE_LENGTH]
        column = detection.find_header(line, start)
        if column is None:
            return False
        self.end = index + 1
        following = [self.lines[index][column:], *self.lines[index + 1 :]]
        self.rest = ("\n".join(following), self.first_line + index)
        return True

    def _find_other_opening(self) -> None:
        """The rest of a skipped hand is not read, but what follows it must not be lost with it."""
        for index, line in enumerate(self.lines[1 : self.end], 1):
            if detection.other_opening(line):
                self._end_before(index)
                return

    def _end_before(self, index: int) -> bool:
        self.end = index
        self.rest = ("\n".join(self.lines[index:]), self.first_line + index)
        return False

    def _is_set_apart(self, index: int) -> bool:
        return not self.lines[index - 1]

    def _is_last(self, index: int) -> bool:
        following = self.lines[index + 1 :]
        return all(not line or detection.is_between_hands(line) for line in following)


class HandReader(HandBounds):
    """Reads from a header to the hand's end. `rest` is then whatever follows it in the text.

    With `any_game`, a game that is not audited is read too, if it is bet as hold'em is.
    """

    def __init__(
        self, room: TextFormat, text: str, first_line: int, any_game: bool = False
    ) -> None:
        super().__init__(re.sub("  +", " ", text) if room.single_spaces else text, first_line)
        self.source = text
        self.room = room
        self.any_game = any_game
        self.grammar = room.lines
        self.hand = Hand(room.site, first_line, room.conventions, room.house)
        self.facts: list[Fact] = []
        self.skip: Skip | None = None
        self.cancelled_at: int | None = None  # reading goes on, to see whether anyone is paid
        self.faults: list[Finding] = []
        self._refusal: Unreadable | None = None  # of the header
        self._start = 0  # the index of the first line of play
        self._play = ""  # the text from there on, which is not split until it is masked
        self._length: int | None = None  # in lines, once the play is read
        self.may_mix_currencies = may_mix_currencies(text, room.currency_codes)

    @property
    def names(self) -> list[str]:
        return longest_first([seat.player for seat in self.hand.seats])

    @property
    def _is_passed_over(self) -> bool:
        """A hand that is skipped is read as far as its number."""
        return self.skip is not None and self.hand.id is not None

    def read_header(self) -> None:
        self._refusal = self._read_header(self.text.partition("\n")[0].strip())

    def read_seats(self) -> None:
        if self._refusal:
            return
        top = self.text.split("\n", _USUAL_TOP)
        start = self._read_seat_list(top[:_USUAL_TOP], 1)
        if start == _USUAL_TOP:
            start = self._read_seat_list(self.lines[: limits.MAX_HAND_LINES], _USUAL_TOP)
            top = self.text.split("\n", start)
        self._start, self._play = start, "\n".join(top[start:])

    def read_play(self) -> None:
        """The hand may be only the first few of these lines."""
        if self._refusal or self.skip or self.end is not None or len(self.faults) >= _MOST_FAULTS:
            return
        known, events = self.room.known_lines, self.hand.events
        names = [seat.player for seat in self.hand.seats]
        play = mask(self._play, names).split("\n") if self._play else []
        self._length, self._play = self._start + len(play), ""
        del play[limits.MAX_HAND_LINES + 1 - self._start :]
        for number, line in enumerate(play, self.first_line + self._start):
            event, slot = known.get(line) or self._learn(line)
            if event is None:
                if slot == _NOT_PLAIN and not self._read_with_care(number - self.first_line):
                    break
            elif slot is None:
                events.append(event.on_line(number))
            else:
                events.append(event.for_player(number, names[slot]))

    def _read_header(self, line: str) -> Unreadable | None:
        try:
            if len(line) > limits.MAX_LINE_LENGTH:
                raise NoMatchError
            self._add(self.grammar.header.read(line), self.first_line)
        except (NoMatchError, AmountError) as error:
            if self._split_at_header(0, 1):
                fault = TRUNCATED_HAND.at(self.first_line, "the next hand cuts into this header")
            else:
                cause = str(error) or f"it is not one that {self.room.site} writes"
                message = f"this hand's header cannot be read: {cause}"
                column = self._failing_column(line)
                fault = UNREADABLE_FILE.at(self.first_line, message, column=column)
            return Unreadable(self.room.site, self.first_line, None, [fault])
        return None

    def _read_seat_list(self, lines: list[str], start: int) -> int:
        """Returns the index of the line after the seats. No name is known, or masked, till then."""
        seats, first_line, grammar = self.hand.seats, self.first_line, self.grammar
        fits, fields, read = grammar.seat_fits, grammar.seat_fields, grammar.read_seat
        for index in range(start, len(lines)):
            line = lines[index].strip()
            match = fits(line) if len(line) <= _LONGEST_KNOWN_LINE else None
            if match is None:
                if line and (
                    seats or self._is_passed_over or not self._read_above_seats(line, index)
                ):
                    return index
                continue
            try:
                seat = read(first_line + index, *fields(match))
            except AmountError:
                if not self._read_with_care(index):
                    return index
                continue
            if type(seat) is Seat:
                seats.append(seat)
            else:
                self._add(seat, first_line + index)
        return len(lines)

    def _read_above_seats(self, line: str, index: int) -> bool:
        """A line such as the table's. False if the hand has ended before it."""
        if len(line) > _LONGEST_KNOWN_LINE:
            return self._read_with_care(index)
        try:
            self._add(self.grammar.masked.read(line), self.first_line + index)
        except (NoMatchError, AmountError, CardError):
            return self._read_with_care(index)
        return True

    def _learn(self, masked: str) -> KnownLine:
        """Match a masked line, and remember it if it is one plain event or none."""
        if len(masked) > _LONGEST_KNOWN_LINE:
            return _NEEDS_CARE
        line = masked.strip()
        try:
            event = self.grammar.masked.read(line) if line else None
        except NoMatchError:
            return self._learn_bystander(masked)
        except (AmountError, CardError):
            return _NEEDS_CARE
        if event is None:
            return self._remember(masked, _NO_EVENT)
        if not isinstance(event, Event):
            return _NEEDS_CARE
        player: str = getattr(event, "player", None) or ""
        slot = _SLOTS.get(player)
        if not (line if slot is None else line.replace(player, "", 1)).isprintable():
            return _NEEDS_CARE  # a name has strayed into some other field
        return self._remember(masked, (event, slot))

    def _learn_bystander(self, masked: str) -> KnownLine:
        """Someone who is not seated may still chat, come and go."""
        if self.room.split_line or not masked.isprintable():
            return _NEEDS_CARE
        try:
            event = self.grammar.strangers.read(masked.strip())
        except (NoMatchError, AmountError, CardError):
            return _NEEDS_CARE
        if type(event) is Presence:
            return self._remember(masked, (event, None))
        return self._remember(masked, _NO_EVENT) if event is None else _NEEDS_CARE

    def _remember(self, masked: str, entry: KnownLine) -> KnownLine:
        known = self.room.known_lines
        if len(known) >= _MOST_KNOWN_LINES:
            known.clear()
        known[masked] = entry
        return entry

    def _read_with_care(self, index: int) -> bool:
        """Read one line from its own text. False if the hand has ended before it."""
        line, number = self.lines[index], self.first_line + index
        if len(line) > limits.MAX_LINE_LENGTH:
            return self._refuse(
                index, f"the line is longer than {limits.MAX_LINE_LENGTH:,} characters"
            )
        try:
            readings = self._readings(line)
        except NoMatchError:
            return self._refuse(index, "")
        except (AmountError, CardError) as error:
            return self._refuse(index, str(error))
        for reading, name in readings:
            if name is None and self._is_garbled_name(reading):
                return self._refuse(index, "")
            if (
                _opens_hand(reading)
                and self.hand.events
                and self._is_whole()
                and self._is_set_apart(index)
            ):
                return self._end_before(index)  # the next hand has lost its header
            self._add(reading, number, name)
        return not self.skip

    def _readings(self, line: str) -> list[tuple[LineMeaning, str | None]]:
        names, split = self.names, self.room.split_line
        parts = split(self.grammar, line, names) if split else None
        return [self.grammar.read(part, names) for part in parts or [line]]

    def _is_garbled_name(self, reading: LineMeaning) -> bool:
        """A stranger called `Cy foldd` is a seated player and a line that fits no rule.

        So is one whose name runs into the next hand's header.
        """
        if not isinstance(reading, Event) or isinstance(reading, Presence):
            return False
        stranger = getattr(reading, "player", "")
        starts = tuple(name + separator for name in self.names for separator in " :")
        return stranger.startswith(starts) or detection.find_header(stranger, 0) is not None

    def _add(self, reading: LineMeaning, number: int, name: str | None = None) -> None:
        if isinstance(reading, Fact):
            if type(reading) is Skip and reading.reason == CANCELLED:
                self.cancelled_at = number
            elif type(reading) is Skip:
                self.skip = reading
            elif type(reading) is Header and reading.game:
                self._enter_game(reading.game)
            elif name is not None:
                reading = reading.for_player(name)
            reading.apply(self.hand, number)
            self.facts.append(reading)
        elif isinstance(reading, Event):
            if name is not None and getattr(reading, "player", None) == PLACEHOLDERS[0]:
                self.hand.events.append(reading.for_player(number, name))
            else:
                self.hand.events.append(reading.on_line(number))
        elif isinstance(reading, Seat):
            player = name if name and reading.player == PLACEHOLDERS[0] else reading.player
            self.hand.seats.append(replace(reading, line=number, player=player))
        elif reading:
            for item in reading:
                self._add(item, number, name)

    def _enter_game(self, name: str) -> None:
        if not self.room.translated and (variant := variant_named(self.room.site, name)):
            self.hand.variant = variant
        elif not self.any_game:
            self.skip = Skip(name)

    def _refuse(self, index: int, cause: str) -> bool:
        """A line fits no rule. It may be the next hand, or no part of any, or else a fault."""
        line, number = self.lines[index], self.first_line + index
        if self._split_at_header(index, 0):
            return False
        if detection.other_opening(line):
            return self._end_before(index)
        if detection.is_between_hands(line) and (self._is_whole() or self._is_last(index)):
            return self._end_before(index)
        if self._is_whole() and self._is_set_apart(index) and not detection.looks_like_play(line):
            return self._end_before(index)
        if self._is_last(index) and not self.faults:
            if not self._is_whole():
                return False  # cut off in mid-line, which is reported as a truncated hand
            if self.ends_midline and index == len(self.lines) - 1:
                cause = (
                    cause or "this line cannot be read, and the file may end in the middle of it"
                )
        column = None if cause or self.faults else self._failing_column(line)
        message = cause or f"this is not a line that {self.room.site} writes"
        self.faults.append(UNREADABLE_LINE.at(number, message, column=column))
        return len(self.faults) < _MOST_FAULTS

    def _failing_column(self, line: str) -> int | None:
        """Asking Lark is slow, and wasted on a hand that is read again loosely, or is cancelled."""
        is_wasted = self.room.fallback or self.cancelled_at
        return None if is_wasted else self.grammar.failing_column(line, self.names)

    def _is_whole(self) -> bool:
        return not self.room.ending.isdisjoint(map(type, reversed(self.hand.events)))

    def record(self) -> Record:
        if self._refusal:
            return self._refusal
        hand = self.hand
        length = self._length or len(self.lines)
        undecided = called_off(hand, self.cancelled_at) if self.cancelled_at else None
        if self.skip or (self.cancelled_at and not undecided):
            self._find_other_opening()
            return Skipped(
                hand.site, hand.line, hand.id, self.skip.reason if self.skip else CANCELLED
            )
        record = self._as_played(length)
        if isinstance(record, Skipped) and record.reason == CANCELLED:
            undecided = undecided or called_off(hand, hand.line)
            record = hand if undecided else record
        if undecided and isinstance(record, Unreadable):
            if self.faults:
                self._find_other_opening()
            return record._replace(undecided=undecided)
        if isinstance(record, Hand):
            record.undecided = undecided
        return record

    def _as_played(self, length: int) -> Record:
        hand, room = self.hand, self.room
        if self.end:
            length = self.end
            while not self.lines[length - 1]:
                length -= 1
        hand.last_line = hand.line + length - 1
        if length > limits.MAX_HAND_LINES:
            message = f"the hand runs to more than {limits.MAX_HAND_LINES:,} lines"
            self.faults = [UNREADABLE_FILE.at(hand.line, message)]
        elif self.may_mix_currencies and (foreign := foreign_amount(hand, self.lines)):
            self.faults.append(foreign)
        if self.faults:
            return Unreadable(room.site, hand.line, hand.id, self.faults)
        hand.ends_midline = self.ends_midline and self.end is None
        if self._is_whole():
            return room.finish(hand, self.facts) if room.finish else hand
        cut_short = TRUNCATED_HAND.at(hand.last_line, "the record ends before the hand does")
        return Unreadable(room.site, hand.line, hand.id, [cut_short], hand if hand.seats else None)


def read_together(readers: list[HandReader]) -> list[tuple[Record, HandReader]]:
    """Each record, and the reader that it came from in the end."""
    for reader in readers:
        reader.read_header()
    for reader in readers:
        reader.read_seats()
    for reader in readers:
        reader.read_play()
    return [_outcome(reader) for reader in readers]


def read_hand(
    room: TextFormat, text: str, first_line: int, any_game: bool = False
) -> tuple[Record, HandReader]:
    return read_together([HandReader(room, text, first_line, any_game)])[0]


def _outcome(reader: HandReader) -> tuple[Record, HandReader]:
    record, fallback = reader.record(), reader.room.fallback
    if isinstance(record, Hand):
        return record, reader
    if fallback and isinstance(record, Unreadable):
        return read_hand(fallback, reader.source, reader.first_line, reader.any_game)
    if reader.skip:
        record = record._replace(game=OTHER_GAME)
    elif states_game(reader.facts) and not record.game:
        record = record._replace(game=reader.hand.variant.name)
    return record, reader


def _opens_hand(reading: LineMeaning) -> bool:
    """A line that lists a seat or names the table."""
    if type(reading) is Header:
        return reading.table is not None
    if type(reading) is TableLine:
        return reading.name is not None or reading.button is None
    return type(reading) is Seat
