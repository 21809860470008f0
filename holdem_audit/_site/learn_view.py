"""Learn: the course of typed hands in samples/, and the quiz, whose form holds every reply."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from holdem_audit._reports import worksheet
from holdem_audit._reports.html.hand_rows import HandRow
from holdem_audit._site.messages import FormFields, Refusal, Response, link_to, rendered
from holdem_audit._teaching.explain import tell_text
from holdem_audit._teaching.quiz.drills import DEFAULT_COUNT, dealt_quiz, quiz_house
from holdem_audit._teaching.quiz.questions import (
    EASY,
    LEVELS,
    PASS,
    Mark,
    NotUnderstood,
    Question,
    mark,
    score,
)
from holdem_audit._values.wording import nearest

CHAPTERS = {"course": "The rules, hand by hand", "rulings": "The floor's rulings"}  # by folder
_dealt_once = lru_cache(maxsize=1)(dealt_quiz)


def lesson_files(samples: Path) -> dict[str, Path]:
    """In order, by the name that each has in the address."""
    files = (file for folder in CHAPTERS for file in sorted((samples / folder).glob("*.txt")))
    return {file.stem: file for file in files}


def lesson_rows(file: Path) -> list[HandRow]:
    hands = tell_text(file.read_text("utf-8"), name=file.name)
    return [HandRow(told.result, told.story) for told in hands]


def lesson(samples: Path, fields: FormFields) -> Response:
    files, name = lesson_files(samples), fields["name"]
    if name not in files:
        raise Refusal(f"no lesson '{name}'{nearest(name, files)}")
    names = list(files)
    return rendered(
        "lesson.html",
        rows=lesson_rows(files[name]),
        number=names.index(name) + 1,
        links=[link_to("lesson", name=other) for other in names],
        to_change=link_to("settle", text=files[name].read_text("utf-8")),
    )


class Attempt(NamedTuple):
    """A question, with the replies to as many of its parts as have been answered."""

    question: Question
    replies: Sequence[str]

    @property
    def marks(self) -> list[Mark]:
        return [mark(self.question, part, reply) for part, reply in enumerate(self.replies)]

    @property
    def parts_left(self) -> int:
        return len(self.question.parts) - len(self.replies)

    @property
    def is_right(self) -> bool:
        return not self.parts_left and all(marked.right for marked in self.marks)


def quiz(fields: FormFields) -> Response:
    questions, given = _questions(fields), fields.all("given")
    attempts = list(_attempts(questions, given))
    number = fields.place("number", len(questions) + 1)
    if number > len(questions):
        lines = score((attempt.question.topic, attempt.is_right) for attempt in attempts)
        return rendered(
            "score.html", fields=fields, attempts=attempts, lines=lines, sheet=worksheet
        )
    attempt, hint = attempts[number - 1], ""
    try:
        added = _new_replies(attempt, fields)
    except NotUnderstood as error:
        added, hint = [], str(error)
    attempts[number - 1] = attempt._replace(replies=[*attempt.replies, *added])
    return rendered(
        "question.html",
        fields=fields,
        attempts=attempts,
        number=number,
        given=[*given, *added],
        hint=hint,
        passed=PASS,
        seconds=max(0, fields.number("seconds", 0)),
        table=worksheet.picture(attempt.question.scene),
        sheet=worksheet,
    )


def worksheet_file(fields: FormFields) -> Response:
    seed = fields.number("seed", 0)
    return Response(worksheet.worksheet_page(_questions(fields), seed), f"worksheet-{seed}.html")


def _questions(fields: FormFields) -> list[Question]:
    return _dealt_once(
        fields.number("seed", 0),
        fields["level"] or LEVELS[EASY],
        tuple(fields.all("topic")),
        fields.number("count", DEFAULT_COUNT),
        quiz_house(fields["book"] or "tda"),
    )


def _attempts(questions: Sequence[Question], given: Sequence[str]) -> Iterator[Attempt]:
    start = 0
    for question in questions:
        yield Attempt(question, given[start : start + len(question.parts)])
        start += len(question.parts)


def _new_replies(attempt: Attempt, fields: FormFields) -> list[str]:
    """Raises `NotUnderstood` for a reply that is no answer, which is then asked for again."""
    if fields["move"] == "time":
        return [PASS] * attempt.parts_left
    reply = PASS if fields["move"] == "pass" else fields["reply"].strip()
    if not (reply and attempt.parts_left):
        return []
    mark(attempt.question, len(attempt.replies), reply)
    return [reply]
