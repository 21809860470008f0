"""Hands as the rows of a list, each of which opens into a view to step through."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holdem_audit._pipeline.results import Result
from holdem_audit._reports.blocks import Block
from holdem_audit._reports.explanation import explanation, verdict
from holdem_audit._reports.html.poker_table import Json, hand_data
from holdem_audit._reports.html.rendering import render
from holdem_audit._teaching.answers import Answer
from holdem_audit._teaching.ending import Outcome
from holdem_audit._teaching.explain import Told
from holdem_audit._teaching.story import Story
from holdem_audit._values.chips import Chips
from holdem_audit._values.wording import counted

MOST_HANDS = 300  # that one page can step through


class HandRow(NamedTuple):
    """For the `hand` macro."""

    result: Result
    story: Story | None
    key: str = ""  # how the address names it
    order: int = 0
    causes: Sequence[str] = ()  # the keys of those that it is listed under
    answers: tuple[Answer, ...] = ()

    @property
    def name(self) -> str:
        lesson = self.story and self.story.lesson
        return lesson.title if lesson else name_of(self.result)

    @property
    def status(self) -> str:
        badge = badge_of(self.result)
        return "unfinished" if badge == "clean" and self.story and self.story.pending else badge

    @property
    def pot(self) -> Chips:
        if self.story is None:
            return 0
        return self.story.ending.total.computed if self.story.ending else self.story.moments[-1].pot

    @property
    def outcome(self) -> Outcome:
        return self.story.ending.outcome if self.story and self.story.ending else Outcome()

    def steps(self) -> Json | None:
        return hand_data(self.story, self.result.findings) if self.story else None

    def blocks(self) -> Iterator[Block]:
        yield from explanation(Told(self.result, self.story, self.answers))
        yield from verdict(self.result, bool(self.story), bool(self.story and self.story.pending))


def name_of(result: Result) -> str:
    if result.id:
        return f"Hand {result.id}"
    return os.path.basename(result.file) + f", line {result.line}" * result.is_hand


def badge_of(result: Result) -> str:
    return "warning" if result.status == "clean" and result.findings else result.status


class AddressKeys:
    """Names for the address bar: plain ASCII, and `name~2` for the second of one name."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def new(self, name: str) -> str:
        name = re.sub("[^!-}]", "_", name)
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}~{self._uses[name]}"

    def of_hand(self, result: Result) -> str:
        return self.new(result.id or f"{os.path.basename(result.file)}:{result.line}")


def explain_page(hands: Sequence[Told], left_out: int = 0, note: str = "") -> str:
    keys = AddressKeys()
    rows = [
        HandRow(result, story, keys.of_hand(result), order, answers=answers)
        for order, (result, story, answers) in enumerate(hands, 1)
    ]
    is_course = all(row.story and row.story.lesson for row in rows)
    count = sum(row.result.is_hand for row in rows)
    title = rows[0].name if len(rows) == 1 else counted(count, "lesson" if is_course else "hand")
    return render("explain.html", title=title, rows=rows, left_out=left_out, note=note)
