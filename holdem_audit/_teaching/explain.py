"""From histories to the hands that `explain` tells, each with its verdict and its story."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from holdem_audit._pipeline.hands import Audited, audit_chunk, audit_record
from holdem_audit._pipeline.reading import text_chunk
from holdem_audit._pipeline.results import Result, Settings, result_of, status_of
from holdem_audit._teaching.answers import (
    Answer,
    NoAnswer,
    answers_to,
    from_cards_alone,
    is_cards_alone,
)
from holdem_audit._teaching.rulings import with_rulings
from holdem_audit._teaching.story import Story, lesson_around, story_of
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, Unreadable
from holdem_audit._values.house import House
from holdem_audit._values.reading_rules import TRUNCATED_HAND

_T = TypeVar("_T")
_IDS_SUGGESTED = 5
_CARDS_ALONE = "write cards alone as in 'Board K K 9 9 4. Ann has A2, Bo has QQ'"


class NothingToExplain(ValueError):
    """The input has no hand of a game that is audited, or not the one that was asked for."""


class Told(NamedTuple):
    result: Result
    story: Story | None  # None where the record could not be played
    answers: tuple[Answer, ...] = ()  # to the questions that a typed hand asks


def tell_text(
    text: str,
    house: House | None = None,
    input_format: str | None = None,
    hand_id: str | None = None,
    name: str = "<text>",
) -> list[Told]:
    """In this process, for a page that shows a hand or two."""
    hands = audit_chunk(text_chunk(text, input_format, name), house, keep_steps=True)
    each = ((result_of(one, Settings()), told_of(house, hand_id, one)) for one in hands)
    return [told for _, told in chosen_hands(each, hand_id)]


def told_of(house: House | None, hand_id: str | None, audited: Audited) -> Told | None:
    """For a hand with its steps. None if another number is asked for."""
    if hand_id is not None and hand_id not in (audited.record.id, f"#{audited.record.id}"):
        return None
    return _told(as_far_as_it_goes(audited, house))


def chosen_hands(
    hands: Iterable[tuple[Result, _T | None]], hand_id: str | None
) -> Iterator[tuple[Result, _T]]:
    """The hands that were told. Raises `NothingToExplain` if there are none but skipped ones."""
    ids: list[str] = []
    skipped: list[tuple[Result, _T]] = []  # held back until there is something to say
    any_told = False
    for result, told in hands:
        if result.id and len(ids) <= _IDS_SUGGESTED:
            ids.append(result.id)
        if told and result.status == "skipped" and not any_told:
            skipped.append((result, told))
        elif told:
            if not any_told:
                yield from skipped
            yield result, told
            any_told = True
    if not any_told:
        raise NothingToExplain(_why_nothing(hand_id, ids, [result for result, _ in skipped]))


def _why_nothing(hand_id: str | None, ids: list[str], skipped: list[Result]) -> str:
    if hand_id is not None and not skipped:
        known = ", ".join(ids[:_IDS_SUGGESTED]) + ", ..." * (len(ids) > _IDS_SUGGESTED)
        return f"no hand {hand_id} is found" + (f" (there are: {known})" if ids else "")
    reasons = ", ".join(dict.fromkeys(result.reason or "" for result in skipped))
    return "no hold'em or Omaha hand to explain" + (f" (skipped: {reasons})" if reasons else "")


def as_far_as_it_goes(audited: Audited, house: House | None) -> Audited:
    """Replay a room's hand that is cut off in mid-play, if all that there is of it is sound."""
    record = audited.record
    if isinstance(record, Unreadable) and record.partial and not is_cards_alone(record.partial):
        part = audit_record(
            audited.file, record.partial, house, keep_steps=True, lines=audited.lines
        )
        if part.findings and not part.faults:
            return part
    return audited


def _told(audited: Audited) -> Told:
    result, story = _result(audited), story_of(audited)
    if story is None or audited.playback is None:
        record = audited.record
        if isinstance(record, Unreadable) and record.partial and is_cards_alone(record.partial):
            return _from_cards(result, record.partial)
        return Told(result, None)
    hand = audited.playback.hand
    story = with_rulings(story, audited.playback)
    if lesson := lesson_around(hand.line, hand.last_line, audited.lines.line):
        story = replace(story, lesson=lesson)
    answers: tuple[Answer, ...] = ()
    for question in dict.fromkeys(hand.questions):
        answers += answers_to(question, audited.playback, story)
    if story.pending is None:
        return Told(result, story, answers)
    # To stop midway is to ask what comes next, which is no fault here.
    findings = tuple(found for found in result.findings if found.rule != TRUNCATED_HAND.name)
    return Told(replace(result, findings=findings, status=status_of(findings)), story, answers)


def _result(audited: Audited) -> Result:
    if audited.findings or not audited.finished:
        return result_of(audited, Settings())
    # A sound hand is spared the figures by which other hands are compared with it.
    record = audited.record
    return Result(
        audited.file, record.line, record.id, record.site, "clean", (), audited.unverified
    )


def _from_cards(result: Result, cards: Hand) -> Told:
    """Cards with no betting are nothing to audit, but they say who wins."""
    try:
        answer = from_cards_alone(cards)
    except NoAnswer as lack:
        findings = tuple(
            found._replace(message=str(lack), notes=(_CARDS_ALONE,)) for found in result.findings
        )
        return Told(replace(result, findings=findings), None)
    return Told(replace(result, findings=(), status=status_of(())), None, (answer,))
