"""A hand that is being built. Its text is all the state there is, so a link or a file holds it."""

import re
from collections.abc import Sequence
from functools import cached_property

from holdem_audit._typed.asking import Span, as_remark
from holdem_audit._typed.builder.offers import (
    Answers,
    HandSoFar,
    Offer,
    Refused,
    checked,
    play_offers,
    sentence_of,
)
from holdem_audit._typed.builder.setup import Setup, house_line
from holdem_audit._typed.builder.slips import slip_offers
from holdem_audit._typed.reader import read_so_far
from holdem_audit._values.cards import Cards
from holdem_audit._values.events import Action, Board, Event, Incident, Post
from holdem_audit._values.house import House, built_in_house
from holdem_audit._values.wording import listed

_HOUSE_LINE = re.compile(r"(?im)^house rules:? +\S+ *$")
_SEAT_LIST = re.compile(r"(?im)^\W*(?:seats?|players)\b")
_RULING = re.compile(r"(?m)^# (Ruling: .*)\n?")
_MARKED_REMARK = re.compile(r"(?s)/\* (.*?) \*/")
_REMARK_AFTER = re.compile(rf"(?s)\)? {_MARKED_REMARK.pattern[4:]}")
_LEFT_OF_A_SENTENCE = re.compile(r"[)\].,; ]*")
_REST_OF_A_LINE = re.compile(r".*\n?")


class Builder:
    """It never changes: each step gives a new one."""

    def __init__(self, text: str, house: House | None = None) -> None:
        self.text = text
        self.house = house
        self.reading = read_so_far(text, house)

    @classmethod
    def at(cls, setup: Setup, house: House | None = None) -> "Builder":
        names = [player.name for player in setup.players]
        for quote_all in (False, True):
            builder = cls(setup.text(quote_all), house)
            hand = builder.reading.hand
            if hand and builder.point and [seat.player for seat in hand.seats] == names:
                for found in builder.point.playback.findings:
                    if isinstance(found.event, Post):
                        raise Refused(f"That table cannot be set: {found.message}.")
                return builder
        doubt = builder.reading.doubt
        raise Refused(f"That table cannot be set{f': {doubt.why}' if doubt else ''}.")

    @cached_property
    def point(self) -> HandSoFar | None:
        """Where the hand stands, or the reading stops. None while there is no game."""
        playback = self.reading.playback
        if playback is None or len(playback.players) < 2:
            return None
        is_open = playback.pending or self.reading.doubt
        return HandSoFar(playback, self.reading.due if is_open else None, self.text)

    @property
    def offers(self) -> list[Offer]:
        """What may lawfully happen next."""
        return list(play_offers(self.point)) if self.point else []

    @property
    def slips(self) -> list[Offer]:
        return list(slip_offers(self.point)) if self.point and self.point.due else []

    @property
    def cards_out(self) -> Cards:
        if self.point is None:
            return ()
        playback = self.point.playback
        held = (player.cards for player in playback.players)
        return tuple(card for cards in (*playback.boards, *held) for card in cards)

    @property
    def rulings_in_force(self) -> list[str]:
        """The rulings made on this street, since one may bind a player who is yet to act."""
        streets = [span.end for event, span in self._told() if isinstance(event, Board)]
        return _RULING.findall(self.text, max(streets, default=0))

    def offer(self, key: str) -> Offer:
        offer = next((offer for offer in (*self.offers, *self.slips) if offer.key == key), None)
        if offer is None:
            keys = listed((offer.key for offer in self.offers), "or")
            raise Refused(f"What comes next is {keys}." if self.offers else "Nothing comes next.")
        if offer.barred:
            raise Refused(offer.barred)
        return offer

    def take(self, key: str, answers: Answers, keep_doubt: bool = False) -> "Builder":
        """At a doubt, the step replaces the doubted words, or with `keep_doubt` precedes them."""
        offer, seen = self.offer(key), self.cards_out
        given = {q.name: checked(q, answers.get(q.name, ""), seen) for q in offer.questions}
        return self.with_sentence(offer.write(given), keep_doubt)

    def with_sentence(self, sentence: str, keep_doubt: bool = False) -> "Builder":
        if (doubt := self.reading.doubt) is None:
            at = self.reading.question.start if self.reading.question else len(self.text)
            return self._of(_with_lines(self.text[:at], [sentence]) + self.text[at:])
        text, at = self.text, doubt.span.start
        if keep_doubt or at == doubt.span.end:
            return self._of(f"{text[:at]}{sentence}. {text[at:]}")
        return self._of(f"{text[:at]}{sentence} {as_remark(text, doubt.span)[at:]}")

    def with_remark(self) -> "Builder":
        """Pass over the words that are in doubt."""
        if self.reading.doubt is None:
            raise Refused("No words are in doubt.")
        return self._of(as_remark(self.text, self.reading.doubt.span))

    @property
    def may_need_seats(self) -> bool:
        """A write-up is often in doubt only because it does not say who sits where."""
        return bool(self.reading.doubt) and not _SEAT_LIST.search(self.text)

    def seated(self, setup: Setup) -> "Builder":
        """The same words, to be read at this table."""
        return self._of(Builder.at(setup, self.house).text + self.text)

    def under(self, house: str) -> "Builder":
        """The same hand under another built-in profile."""
        line = house_line(built_in_house(house).name)
        text, found = _HOUSE_LINE.subn(line, self.text)
        return Builder(text if found else f"{line}\n{text}")

    def as_ruled(self, slip: Span, note: str, actions: Sequence[Action]) -> "Builder":
        """The hand up to a slip, and then the play that a ruling puts in its place."""
        assert self.point
        lines = [f"# Ruling: {note}", *(sentence_of(self.point, action) for action in actions)]
        return self._of(_with_lines(self.text[: slip.start].rstrip(" ,;"), lines))

    def words(self, event: Event) -> Span | None:
        """Where the text tells of one of the hand's own events."""
        return next((span for own, span in self._told() if own is event), None)

    def undone(self) -> "Builder | None":
        """Without the last step, or the last mark of a remark. None at the start of play."""
        text, step, doubt = self.text, self._last_step(), self.reading.doubt
        start, end = step or (0, 0)
        if not doubt and (ruling := _RULING.search(text, end)):
            return self._of(text[: ruling.start()] + text[ruling.end() :])
        if step and (words := _REMARK_AFTER.match(text, end)):
            end = words.end()
        marks = list(_MARKED_REMARK.finditer(text, end, doubt.span.start if doubt else len(text)))
        if marks:
            return self._of(text[: marks[-1].start()] + marks[-1][1] + text[marks[-1].end() :])
        if not step:
            return None
        if words:
            return self._of(text[:start] + words[1] + text[end:])
        has_more = doubt or any(span.start >= end for span in self._asides())
        is_whole_line = text[:start].endswith("\n") and not has_more
        left = (_REST_OF_A_LINE if is_whole_line else _LEFT_OF_A_SENTENCE).match(text, end)
        return self._of(text[:start] + text[left.end() if left else end :])

    def _asides(self) -> list[Span]:
        return [*self.reading.remarks, *filter(None, [self.reading.question])]

    def _last_step(self) -> Span | None:
        """An action and what is said of it are one step."""
        told = [(event, span) for event, span in self._told() if not isinstance(event, Post)]
        if not told:
            return None
        told.sort(key=lambda pair: pair[1])
        event, (start, end) = told.pop()
        while isinstance(event, Incident) and told and told[-1][0].line == event.line:
            event, (start, _) = told.pop()
        return Span(start, end)

    def _told(self) -> list[tuple[Event, Span]]:
        events = self.reading.hand.events if self.reading.hand else ()
        pairs = zip(events, self.reading.spans, strict=False)
        return [(event, span) for event, span in pairs if span]

    def _of(self, text: str) -> "Builder":
        return Builder(text, self.house)


def _with_lines(text: str, lines: Sequence[str]) -> str:
    return "\n".join([text.rstrip(), *lines, ""])
