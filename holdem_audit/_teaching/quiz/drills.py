"""Make up a quiz: from hands dealt for the purpose, or from the user's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from holdem_audit._pipeline.hands import Audited
from holdem_audit._teaching.quiz import topics
from holdem_audit._teaching.quiz.questions import EASY, HARD, LEVELS, Question
from holdem_audit._teaching.quiz.random_hands import HandKind, Tendencies, deal
from holdem_audit._teaching.story import story_of
from holdem_audit._values.house import House, built_in_house, with_options
from holdem_audit._values.variants import OMAHA, OMAHA5, OMAHA_HI_LO
from holdem_audit._values.wording import listed

DEFAULT_COUNT = 10
MOST_QUESTIONS = 200
MOST_HANDS_READ = 2000
_MOST_DEALS = 2000  # for one question; a few dozen is usual
_LONGEST_PLAY = (14, 18, 24)  # lines of a dealt hand, at each level


class NoQuestion(ValueError):
    """There is no such quiz, or the house rules leave no room for a topic at a level."""


class _Topic(NamedTuple):
    questions: Callable[[topics.SoundHand], Iterator[Question]]
    kinds: tuple[HandKind, HandKind, HandKind]  # for each level


_PLAIN = HandKind(blinds=((5, 10), (10, 20), (50, 100)))
_FULLER = HandKind((4, 5), ((10, 20), (25, 50), (100, 200)))
_FULL = HandKind(
    (6, 9, 9),
    ((15, 30), (25, 50), (75, 150)),
    (60, 99),
    Tendencies(6, 4, 3),
    antes=("each", "big blind", "big blind"),
)
_SHORT = _FULL._replace(stacks=(3, 25), style=Tendencies(7, 4, 3, 2))
_POT_LIMIT = _FULLER._replace(structure="pot limit", style=Tendencies(1, 4, 4))
_FULL_POT_LIMIT = _POT_LIMIT._replace(players=_FULL.players, style=Tendencies(4, 4, 4))
_LIMIT = _PLAIN._replace(structure="fixed limit", style=Tendencies(1, 5, 4))
_SHOWDOWN = HandKind(style=Tendencies(0, 1, 0))
_ALL_INS = _PLAIN._replace(stacks=(3, 20), style=Tendencies(0, 1, 0, 9))
_TIE = HandKind((3, 4), ((5, 10), (25, 50)), style=Tendencies(6, 12, 1), tied=(2,))
_POTTING = _POT_LIMIT._replace(stacks=(200, 200), style=Tendencies(1, 4, 1, 3), variant=OMAHA)
_OMAHA_SHOWDOWN = _SHOWDOWN._replace(players=(2,), variant=OMAHA)
_HI_LO = _TIE._replace(structure="pot limit", tied=(0,), variant=OMAHA_HI_LO)

HOLDEM_TOPICS = {
    "running-pot": _Topic(
        topics.running_pot, (_PLAIN._replace(style=Tendencies(0, 6, 4)), _FULLER, _FULL)
    ),
    "minimum-raise": _Topic(
        topics.minimum_raise, (_PLAIN, _FULLER._replace(style=Tendencies(1, 3, 6)), _SHORT)
    ),
    "pot-limit-maximum": _Topic(
        topics.pot_limit_maximum, (_POT_LIMIT, _POT_LIMIT, _FULL_POT_LIMIT)
    ),
    "side-pots": _Topic(
        topics.side_pots,
        (
            _ALL_INS,
            _FULLER._replace(stacks=(3, 20), style=Tendencies(2, 4, 1, 4)),
            _SHORT._replace(short_blind=True),
        ),
    ),
    "who-acts-next": _Topic(
        topics.who_acts_next,
        (_FULLER, _FULLER, _SHORT._replace(players=(2, 6, 9, 9), straddles=True)),
    ),
    "who-wins": _Topic(
        topics.who_wins,
        (
            _SHOWDOWN._replace(players=(2,)),
            _SHOWDOWN._replace(close=True),
            _SHOWDOWN._replace(players=(4, 5, 6), close=True),
        ),
    ),
    "spot-the-error": _Topic(topics.spot_the_error, (_PLAIN, _FULLER, _SHORT)),
    "pot-odds": _Topic(topics.odds_of_a_call, (_PLAIN, _FULLER, _SHORT)),
    "rake": _Topic(topics.rake, (_PLAIN._replace(players=(2, 3)), _FULLER, _FULL)),
    "split-pots": _Topic(
        topics.split_pots,
        (
            _TIE,
            _TIE._replace(players=(4, 5), style=Tendencies(5, 20, 1), tied=(3,)),
            _TIE._replace(
                players=_FULL.players,
                stacks=(3, 20),
                style=Tendencies(9, 4, 2, 2),
                antes=("big blind",),
                tied=(2, 3),
            ),
        ),
    ),
    "fixed-limit": _Topic(
        topics.fixed_limit,
        (
            _LIMIT,
            _LIMIT,
            _LIMIT._replace(players=_FULL.players, stacks=(3, 30), style=Tendencies(4, 3, 8)),
        ),
    ),
    "rulings": _Topic(topics.give_the_ruling, (_PLAIN, _FULLER, _FULLER._replace(stacks=(4, 60)))),
}
TOPICS = HOLDEM_TOPICS | {
    "omaha-pot-limit": _Topic(
        topics.raising_the_pot,
        (_POTTING, _POTTING, _POTTING._replace(players=(6,), style=Tendencies(3, 4, 1, 3))),
    ),
    "omaha-hand": _Topic(
        topics.reading_a_hand,
        (_OMAHA_SHOWDOWN, _OMAHA_SHOWDOWN, _SHOWDOWN._replace(players=(3, 4), variant=OMAHA5)),
    ),
    "hi-lo-split": _Topic(
        topics.hi_lo_split,
        (
            _HI_LO._replace(players=(2, 3)),
            _HI_LO,
            _HI_LO._replace(stacks=(2, 8), style=Tendencies(1, 6, 0, 5)),
        ),
    ),
}


def quiz_house(rule_book: str = "tda") -> House:
    """A tournament's rules with a straddle allowed, so that every topic can be dealt."""
    options = {"straddles": "under-the-gun", "rule-book": rule_book}
    return with_options(built_in_house("tda"), options)


def dealt_quiz(
    seed: int,
    level: str = LEVELS[EASY],
    names: Sequence[str] = (),
    count: int = DEFAULT_COUNT,
    house: House | None = None,
) -> list[Question]:
    """The same arguments give the same questions. With no topics named, it is all of hold'em."""
    for word, valid in ((level, LEVELS), *((name, TOPICS) for name in names)):
        if word not in valid:
            raise NoQuestion(f"'{word}' is not one of {listed(valid, 'or')}")
    if not 1 <= count <= MOST_QUESTIONS:
        raise NoQuestion(f"a quiz has from 1 to {MOST_QUESTIONS} questions")
    names = list(dict.fromkeys(names or HOLDEM_TOPICS))
    return list(generated(names, LEVELS.index(level), count, house, Random(seed)))


def generated(
    names: Sequence[str], level: int, count: int, house: House | None, random: Random
) -> Iterator[Question]:
    """The topics in turn. Hands are dealt until one gives a new question at the level."""
    house = house or quiz_house()
    seen: set[tuple[object, ...]] = set()
    for name in islice(cycle(names), count):
        for _ in range(_MOST_DEALS):
            kind = TOPICS[name].kinds[level]
            if name == "spot-the-error" and level == HARD and random.random() < 0.15:
                kind = _FULL_POT_LIMIT  # seldom, since nearly every such hand gives a hard slip
            audited = deal(kind, house, random)
            offered = () if audited.findings else _questions(audited, [name], random)
            fitting = [
                q for q in offered if q.level == level and len(q.play) <= _LONGEST_PLAY[level]
            ]
            if fitting := [question for question in fitting if _wording(question) not in seen]:
                question = random.choice(fitting)
                seen.add(_wording(question))
                yield question
                break
        else:
            raise NoQuestion(f"no further {name} question can be dealt at this level")


def _wording(question: Question) -> tuple[object, ...]:
    return question.setting, question.play, question.asks


class _Candidate(NamedTuple):
    distance: int  # from the level that is wanted
    draw: float
    question: Question


def from_hands(
    hands: Iterable[Audited], names: Sequence[str], level: int | None, count: int, random: Random
) -> list[Question]:
    """The topics in turn, at the nearest level; a hand gives each at most one question."""
    pools: dict[str, list[_Candidate]] = {name: [] for name in names}
    for audited in islice((hand for hand in hands if hand.settlement), MOST_HANDS_READ):
        best: dict[str, _Candidate] = {}
        for question in _questions(audited, names, random):
            distance = 0 if level is None else abs(question.level - level)
            new = _Candidate(distance, random.random(), question)
            best[question.topic] = min(new, best.get(question.topic, new))
        for name, (distance, _, question) in best.items():
            # A fresh draw, so that long hands are not favoured for having more to pick from.
            question = question._replace(source=_source(audited, name))
            pool = [*pools[name], _Candidate(distance, random.random(), question)]
            pools[name] = sorted(pool)[:count]
    rounds = zip_longest(*pools.values())
    return [each.question for one_of_each in rounds for each in one_of_each if each][:count]


def _source(audited: Audited, topic: str) -> str:
    change = ", with a slip put in" * (topic == "rulings")
    if topic == "spot-the-error" and not _is_faulty(audited):
        change = ", with a slip put in and the play after it made up"
    return f"From {audited.file}:{audited.record.line}{change}."


def _is_faulty(audited: Audited) -> bool:
    return any(found.severity == "error" for found in audited.faults)


def _questions(audited: Audited, names: Sequence[str], random: Random) -> Iterator[Question]:
    playback, story = audited.playback, story_of(audited)
    if playback is None or story is None:
        return
    for name in names:
        if not _is_faulty(audited):
            questions = TOPICS[name].questions(topics.SoundHand(playback, story, random))
        elif name == "spot-the-error":
            questions = topics.recorded_error(audited.faults, story)
        else:
            continue  # after a fault, the figures are the record's and not the rules'
        yield from (question._replace(topic=name) for question in questions)
