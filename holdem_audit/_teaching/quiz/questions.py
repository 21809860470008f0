"""A question, the parts that it is asked in, and the hand that it is drawn from."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from holdem_audit._replay.playback import Playback
from holdem_audit._teaching.decisions import Decision
from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.story import Story
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Board, Post
from holdem_audit._values.wording import listed

LEVELS = ("easy", "medium", "hard")
EASY, MEDIUM, HARD = range(3)


class QuestionPart(NamedTuple):
    prompt: str
    answer: Chips | tuple[str, ...]  # a figure (counts are whole chips too), or players
    unit: Literal["", "%"] = ""

    def written(self) -> str:
        if isinstance(self.answer, tuple):
            return listed(self.answer)
        return fmt(self.answer) + self.unit


class Scene(NamedTuple):
    """The table to draw beside a question."""

    moment: Moment  # seats, stacks, bets, cards and pot
    positions: dict[str, str]
    big_blind: Chips
    shows_pot: bool = True  # False where the pot's size would give the answer away


class Question(NamedTuple):
    level: int
    setting: tuple[str, ...]  # the game and the seats
    play: tuple[str, ...]
    asks: str  # the whole question, giving nothing away
    parts: tuple[QuestionPart, ...]
    working: tuple[str, ...]
    scene: Scene
    numbered: bool = False  # the answer is one of the lines of play
    topic: str = ""
    source: str = ""  # where a user's own hand is from

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.scene.positions)

    def with_pot_hidden(self) -> "Question":
        return self._replace(scene=self.scene._replace(shows_pot=False))


class SoundHand(NamedTuple):
    """A hand with no fault, to draw questions from."""

    playback: Playback
    story: Story
    random: Random

    def turns(self) -> Iterator[tuple[int, Decision]]:
        moments = self.story.moments
        for index, moment in enumerate(moments):
            if moment.options:
                yield index, Decision(self.playback, moments[:index], moment.options)


def question_about(
    story: Story,
    upto: int,
    level: int,
    parts: Sequence[QuestionPart],
    working: Sequence[str],
    *terms: str,
) -> Question:
    """A question on the table as it stands before the moment at index `upto`."""
    seats = []
    for name in story.seating:
        seat = story.moments[0].seats[name]
        stack = "" if seat.stack is None else f" {fmt(seat.stack)}"
        seats.append(f"{name}{stack}{' (button)' * ('button' in story.positions[name])}")
    return Question(
        level,
        (f"{story.game}.", f"Stacks, clockwise: {', '.join(seats)}.", *terms),
        tuple(moment.text for moment in story.moments[:upto] if is_play(moment)),
        parts[0].prompt,
        tuple(parts),
        tuple(filter(None, working)),
        Scene(story.moments[upto - 1], story.positions, story.big_blind),
    )


def is_play(moment: Moment) -> bool:
    return isinstance(moment.event, Post | Action | Board)
