"""Hands typed by a person, in the notation of `plain.lark`: a text is cut into hands."""

from collections.abc import Iterator

from holdem_audit._formats.typed.draft import Draft
from holdem_audit._formats.typed.game import LASTING, SETTINGS
from holdem_audit._formats.typed.meanings import MEANINGS, PLAY, finish
from holdem_audit._formats.typed.seats import entries_of
from holdem_audit._formats.typed.sentences import Sentence, parse
from holdem_audit._formats.typed.words import (
    IGNORED,
    SlipError,
    first_column,
    opens_seat_list,
    scan_play,
    scan_seats,
)
from holdem_audit._values import limits
from holdem_audit._values.hand import Record

_MOST_SLIPS = 5


def read(text: str, first_line: int) -> Iterator[Record]:
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), first_line):
        reader.read_line(number, line.strip())
        yield from map(finish, reader.whole)
        reader.whole.clear()
    if reader.draft.hand.line:
        yield finish(reader.draft)


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft(0)  # line 0: nothing is read yet
        self.whole: list[Draft] = []

    def read_line(self, number: int, line: str) -> None:
        try:
            if len(line) > limits.MAX_LINE_LENGTH:
                raise SlipError(f"the line is longer than {limits.MAX_LINE_LENGTH:,} characters")
            column = first_column(line)
            while column < len(line):
                sentences, column = self._sentences(number, line, column)
                for sentence in sentences:
                    self._read(number, sentence)
        except SlipError as error:
            self._reach(number)
            # Without the seats, every later line would fail for the one reason.
            draft = self.draft
            if len(draft.slips) < _MOST_SLIPS and not (draft.slips and draft.seats_in_doubt):
                draft.slip(error, number)
            draft.seats_in_doubt |= not draft.hand.seats and "Seats:" in str(error)

    def _sentences(self, number: int, line: str, column: int) -> tuple[list[Sentence], int]:
        """Those from this column on, up to a change between a seat list and other sentences."""
        draft = self.draft
        words, end = scan_play(line, column, draft.bare_names)
        if all(word.kinds[0] in (IGNORED, "_COMMA") for word in words):
            return [], end
        named = words[0].kinds[0] == "PLAYER"
        listing = opens_seat_list(line, column)
        if not listing or named:
            try:
                parsed = parse(line, words, "line", draft.names)
                sentences = [field.fields[0] for field in parsed.fields]
                if named or not draft.seat_list_open or not sentences[0].get("player"):
                    return sentences, end
            except SlipError:
                if not listing and (named or not draft.seat_list_open):
                    raise
        if draft.playing:
            self._begin(number)
        words, end = scan_seats(line, column)
        return [parse(line, words, "seats", ())], end

    def _read(self, number: int, sentence: Sentence) -> None:
        if self._starts_a_hand(sentence):
            self._begin(number)
        self._reach(number)
        draft = self.draft
        draft.playing |= sentence.rule in PLAY
        was_open, draft.seat_list_open = draft.seat_list_open, False
        if sentence.rule == "seats":
            unfinished = not sentence.fields or sentence.text.endswith(",")
            draft.seat_list_open = unfinished or (was_open and bool(entries_of(sentence)))
        if draft.line - draft.hand.line >= limits.MAX_HAND_LINES:
            raise SlipError(f"the hand runs to more than {limits.MAX_HAND_LINES:,} lines")
        MEANINGS[sentence.rule](draft, sentence)

    def _starts_a_hand(self, sentence: Sentence) -> bool:
        draft = self.draft
        if sentence.rule == "hand_number" and (
            draft.hand.seats and "hand_number" in draft.settings
        ):
            return True
        if sentence.rule == "seats":
            known = {seat.player for seat in draft.hand.seats if seat.stack is not None}
            again = [e for e in entries_of(sentence) if e.fields[0].text in known]
            return len(again) > 1
        return draft.playing and sentence.rule in SETTINGS - {"hero", "smallest_chip"}

    def _begin(self, number: int) -> None:
        earlier, self.draft = self.draft, Draft(number)
        self.whole.append(earlier)
        self.draft.settings = {r: s for r, s in earlier.settings.items() if r in LASTING}

    def _reach(self, number: int) -> None:
        hand = self.draft.hand
        hand.line = hand.line or number
        self.draft.line = hand.last_line = number
