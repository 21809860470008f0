"""The six tests of the deal: events counted against their chances, and how unusual each count is.

docs/luck.md gives the reasons for each choice made here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import exp, lgamma, log, sqrt
from operator import add
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from holdem_audit._luck.observation import CardTrial, Observation
from holdem_audit._values.cards import DECK

_Kinds: TypeAlias = tuple[str, ...] | None  # the `_STARTING_HANDS` that a hand is; None in Omaha

LEVEL = 1 / 6000  # for each of six tests, so that a fair deal fails once in 1,000 runs at most
ENOUGH_HANDS = 500
_MARGIN = 1.05  # on the odds, for the cards that players hold and fold unseen
_NEARLY_ALL = 0.98
_ALL_IN_TESTS = ("own all-ins", "favourites", "big stacks")
_BOARD_TESTS = ("flush cards", "paired boards")
_STARTING_HANDS: dict[str, Callable[[str, str], bool]] = {
    "a pair of jacks or better": lambda one, other: one[0] == other[0] and one[0] in "JQKA",
    "any pair": lambda one, other: one[0] == other[0],
    "two of one suit": lambda one, other: one[1] == other[1],
    "an ace": lambda one, other: "A" in one + other,
    "both ten or higher": lambda one, other: one[0] in "TJQKA" and other[0] in "TJQKA",
}
_GROUPS = 100
_NEGLIGIBLE = 1e-20
_LEAST_P = 1e-15  # all that is dropped as negligible adds up to less than this
_POWER = 0.99


class Count(NamedTuple):
    name: str
    trials: int
    expected: float
    happened: int
    p: float
    # The true rates under and over which this many trials would almost surely have failed.
    visible: tuple[float | None, float | None]


class DealTest(NamedTuple):
    name: str
    hands: int
    p: float
    counts: tuple[Count, ...]  # the test of hole cards has five, and the others one
    hidden: int = 0  # all-ins with an unseen hand, counted in the way kinder to the room


@dataclass(slots=True)
class Trials:
    """Events that each had a chance of happening, and how many did.

    To save memory, chances within 1% of each other are held as their mean. That can only make a
    count look less unusual.
    """

    groups: dict[int, tuple[int, float]] = field(default_factory=dict)  # count, sum of chances
    hits: int = 0
    # Trials whose chance is not known, by what they may have been:
    hidden_hits: int = 0
    hidden_misses: int = 0

    def add(self, chance: float, hit: bool, times: int = 1) -> None:
        key = int(chance * _GROUPS)
        count, total = self.groups.get(key, (0, 0.0))
        self.groups[key] = count + times, total + chance * times
        self.hits += hit * times

    def add_hidden(self, hit: bool | None) -> None:
        """None: the result is not known either."""
        self.hidden_hits += hit is not False
        self.hidden_misses += hit is not True

    @property
    def count(self) -> int:
        return sum(count for count, _ in self.groups.values())

    def expected(self, factor: float = 1) -> float:
        return sum(count * chance for count, chance in self._chances(factor))

    def p(self, margin: float = 1) -> float:
        """How often chance alone strays so far, either way.

        The odds may be off by the factor `margin`, and hidden trials count as whichever result
        is nearer to what was expected.
        """
        if (most := self.hits + self.hidden_hits) < self.expected(1 / margin):
            return _doubled(_at_most(self._chances(1 / margin), most))
        if (least := self.hits - self.hidden_misses) > self.expected(margin):
            misses = [(count, 1 - chance) for count, chance in self._chances(margin)]
            return _doubled(_at_most(misses, self.count - least))
        return 1.0

    def visible(self, margin: float, level: float) -> tuple[float | None, float | None]:
        """The rates under and over which `p` would be below the level 99 times in 100.

        By the normal approximation, so only roughly. None: no rate on that side would do.
        """
        if not (count := self.count):
            return None, None
        spread = sqrt(sum(n * chance * (1 - chance) for n, chance in self._chances(1)))
        gap = spread * (NormalDist().inv_cdf(1 - level / 2) + NormalDist().inv_cdf(_POWER))
        low = (self.expected(1 / margin) - gap - self.hidden_hits) / count
        high = (self.expected(margin) + gap + self.hidden_misses) / count
        return low if low > 0 else None, high if high < 1 else None

    def _chances(self, factor: float) -> list[tuple[int, float]]:
        """With the odds of each multiplied by the factor."""
        means = [(count, total / count) for _, (count, total) in sorted(self.groups.items())]
        return [(n, mean * factor / (mean * factor + 1 - mean)) for n, mean in means]


def _doubled(tail: float) -> float:
    return min(1.0, max(_LEAST_P, 2 * tail))


def _at_most(groups: list[tuple[int, float]], most: int) -> float:
    """The chance of no more hits than this, by convolving the groups' binomial distributions."""
    first, chances = 0, [1.0]
    for count, chance in groups:
        start, own = _trimmed([_binomial(count, chance, hits) for hits in range(count + 1)])
        width = len(chances)
        joined = [0.0] * (width + len(own) - 1)
        for at, weight in enumerate(own):
            joined[at : at + width] = map(add, joined[at:], map(weight.__mul__, chances))
        dropped, chances = _trimmed(joined)
        first += start + dropped
    return sum(chances[: max(0, most - first + 1)])


def _binomial(count: int, chance: float, hits: int) -> float:
    ways = lgamma(count + 1) - lgamma(hits + 1) - lgamma(count - hits + 1)
    return exp(ways + hits * log(chance) + (count - hits) * log(1 - chance))


def _trimmed(chances: list[float]) -> tuple[int, list[float]]:
    kept = [at for at, chance in enumerate(chances) if chance > _NEGLIGIBLE]
    return kept[0], chances[kept[0] : kept[-1] + 1]


@dataclass(slots=True)
class _KnownCards:
    """The hands in which one player's cards are on record."""

    folds: int = 0
    starting: Counter[_Kinds] = field(default_factory=Counter)
    board_alone: Counter[CardTrial] = field(default_factory=Counter)
    board_given_cards: Counter[CardTrial] = field(default_factory=Counter)

    def absorb(self, other: "_KnownCards") -> None:
        self.folds += other.folds
        self.starting.update(other.starting)
        self.board_alone.update(other.board_alone)
        self.board_given_cards.update(other.board_given_cards)


class DealTally:
    """Takes each hand once, file by file.

    Cards that are seen only at showdowns are strong ones. So a player's cards count only where a
    file has them for nearly all of that player's hands, and only if some fold shows them too.
    """

    def __init__(self) -> None:
        self.not_two_cards = 0  # hands left out of the test of hole cards
        self._trials: defaultdict[str, Trials] = defaultdict(Trials)
        self._board: Counter[CardTrial] = Counter()
        self._hidden: Counter[str] = Counter()
        self._turns = 0
        self._known: defaultdict[str, _KnownCards] = defaultdict(_KnownCards)
        self._file = ""
        self._seated_in_file: Counter[str] = Counter()
        self._known_in_file: defaultdict[str, _KnownCards] = defaultdict(_KnownCards)

    def add(self, file: str, seen: Observation) -> None:
        if file != self._file:
            self._end_file()
            self._file = file
        self._seated_in_file.update(seen.seated)
        for role, chance, won in seen.main_pot:
            if chance is None:
                self._trials[role].add_hidden(won)
                self._hidden[role] += 1
            else:
                self._trials[role].add(chance, bool(won))
        self._turns += seen.saw_turn
        board_alone = self._board
        if seen.player and seen.cards:
            own = self._known_in_file[seen.player]
            own.folds += seen.folded
            own.starting[_kinds(*seen.cards) if len(seen.cards) == 2 else None] += 1
            board_alone = own.board_alone
            for trial in seen.board_given_cards:
                own.board_given_cards[trial] += 1
        for trial in seen.board_alone:
            board_alone[trial] += 1

    def finish(self) -> list[DealTest]:
        self._end_file()
        starting: Counter[_Kinds] = Counter()
        for own in self._known.values():
            self._board.update(own.board_given_cards if own.folds else own.board_alone)
            starting.update(own.starting if own.folds else {})
        for (name, fitting, left, hit), times in self._board.items():
            self._trials[name].add(fitting / left, hit, times)
        self._known.clear()
        self._board.clear()
        self.not_two_cards = starting.pop(None, 0)
        tests = [_hole_cards(starting)]
        for name in (*_ALL_IN_TESTS, *_BOARD_TESTS):
            count = _count(name, self._trials[name], _MARGIN, LEVEL)
            hands = self._turns if name in _BOARD_TESTS else count.trials
            tests.append(DealTest(name, hands, count.p, (count,), self._hidden[name]))
        return tests

    def _end_file(self) -> None:
        for name, own in self._known_in_file.items():
            if own.starting.total() >= _NEARLY_ALL * self._seated_in_file[name]:
                self._known[name].absorb(own)
            else:
                self._board.update(own.board_alone)
        self._known_in_file.clear()
        self._seated_in_file.clear()


def _count(name: str, trials: Trials, margin: float, level: float) -> Count:
    visible = trials.visible(margin, level)
    return Count(name, trials.count, trials.expected(), trials.hits, trials.p(margin), visible)


@cache
def _kinds(one: str, other: str) -> tuple[str, ...]:
    return tuple(name for name, fits in _STARTING_HANDS.items() if fits(one, other))


def _hole_cards(starting: Counter[_Kinds]) -> DealTest:
    hands, counts = starting.total(), []
    deals = [_kinds(*cards) for cards in combinations(DECK, 2)]
    for name in _STARTING_HANDS:
        chance = sum(name in kinds for kinds in deals) / len(deals)
        hits = sum(times for kinds, times in starting.items() if kinds and name in kinds)
        trials = Trials({0: (hands, hands * chance)} if hands else {}, hits)
        count = _count(name, trials, 1, LEVEL / len(_STARTING_HANDS))
        counts.append(count._replace(p=min(1.0, count.p * len(_STARTING_HANDS))))
    return DealTest("hole cards", hands, min(count.p for count in counts), tuple(counts))
