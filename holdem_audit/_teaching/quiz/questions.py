"""A question, the parts that it is asked in, and the marking of a typed reply."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from holdem_audit._teaching.moments import Moment
from holdem_audit._values.chips import ONE, AmountError, Chips, exact_chips, parse_chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.wording import listed, nearest, printable

LEVELS = ("easy", "medium", "hard")
EASY, MEDIUM, HARD = range(3)
PASS = "?"
_NOTHING = ("none", "nothing", "nobody", "no")
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FIGURE = re.compile(r"[$€£]? ?[0-9][0-9,.]*k?( ?[a-z$€£]+)?")
_BETWEEN_NAMES = re.compile(r"(?:[\s,;&+]|and\b)*")
_ALL = re.compile(
    r"(?:(?P<both>both)|all|every(?:one|body))(?: (?P<count>[0-9]+|{}))?(?: of them| players)?"
    r"(?: (?:but|except) (?P<but>.+?))?\.?".format("|".join(_COUNTS)),
    re.IGNORECASE,
)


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


class NotUnderstood(ValueError):
    """The reply is no answer at all, so it is asked for again rather than marked wrong."""


class Mark(NamedTuple):
    right: bool
    text: str  # what to tell whoever answered


def mark(question: Question, part: int, reply: str) -> Mark:
    """Mark the reply to one part, counted from 0. Raises `NotUnderstood` if it is no answer."""
    asked, passed = question.parts[part], reply.strip() == PASS
    if not passed and accepts(asked, reply, question.players, _still_in(question)):
        return Mark(True, "Right.")
    opening = "The answer is" if passed else "No, it is"
    return Mark(False, f"{opening} {asked.written()}.")


def score(results: Iterable[tuple[str, bool]]) -> list[str]:
    """The closing lines, from each question's topic and whether all its parts were right."""
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for topic, is_right in results:
        asked[topic] += 1
        right[topic] += is_right
    weak = [f"{t} ({right[t]} of {asked[t]})" for t in asked if right[t] < asked[t]]
    total = f"Score: {right.total()} of {asked.total()}"
    return [total, f"To practise: {', '.join(weak)}"] if weak else [total]


def _still_in(question: Question) -> list[str]:
    seats = question.scene.moment.seats
    return [name for name, seat in seats.items() if seat.status not in ("folded", "mucked")]


def accepts(
    part: QuestionPart, reply: str, players: Sequence[str], still_in: Sequence[str] = ()
) -> bool:
    if isinstance(part.answer, tuple):
        return _players(reply.strip(), players, still_in) == set(part.answer)
    if part.unit == "%":
        return 2 * abs(_percent(reply) - part.answer) <= ONE
    return _figure(reply) == part.answer


def _percent(reply: str) -> Chips:
    try:
        return exact_chips(re.sub(r"(?i)(%|per ?cent)\W*$", "", reply).replace(",", "."))
    except AmountError:
        raise NotUnderstood("give a percentage, such as 25") from None


def _figure(reply: str) -> Chips:
    text = reply.strip().casefold().removeprefix("to ").removeprefix("line ")
    if text in _NOTHING:
        return 0
    text = re.sub(r"^([$€£]?)\.", r"\g<1>0.", text).removesuffix(".")
    try:
        if _FIGURE.fullmatch(text):
            return parse_chips(text)
    except AmountError:
        pass
    raise NotUnderstood("give one number, such as 300")


def _players(reply: str, players: Sequence[str], still_in: Sequence[str]) -> set[str]:
    """By name, or as "all", "both" or "all but Ann" of those who are still in the hand."""
    if _name_at_start(reply, players):
        return _names(reply, players)
    if not (every := _ALL.fullmatch(reply)):
        return _names(re.sub(r"(?i)^both ", "", reply), players)
    count, said = len(still_in), "2" if every["both"] else (every["count"] or "").lower()
    if said and said not in (str(count), *_COUNTS[count - 2 : count - 1]):
        raise NotUnderstood(f"{count} players are still in the hand, so name those you mean")
    return set(still_in) - _names(every["but"] or "", players)


def _names(reply: str, players: Sequence[str]) -> set[str]:
    """Known names are matched longest first, since a name may hold spaces and commas."""
    named: set[str] = set()
    rest = reply.strip()
    while rest:
        found = _name_at_start(rest, players)
        if found is not None:
            named.add(found)
            rest = rest[len(found) :].lstrip()
        elif (gap := _BETWEEN_NAMES.match(rest)) and gap.end():
            rest = rest[gap.end() :]
        elif not named and rest.casefold() in _NOTHING:
            break
        else:
            word = re.split(r"[\s,;]", rest)[0]
            hint = nearest(word, players) or f"; the players are {listed(players)}"
            raise NotUnderstood(f"no player '{word}'{hint}")
    return named


def _name_at_start(text: str, players: Sequence[str]) -> str | None:
    def starts(name: str) -> bool:
        head, after = text[: len(name)], text[len(name) : len(name) + 1]
        return head.casefold() == printable(name).casefold() and not after.isalnum()

    fitting = [name for name in players if name and starts(name)]
    return max(fitting, key=lambda name: (len(name), text.startswith(name)), default=None)
