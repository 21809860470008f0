"""Events counted against their chances, and how unusual the count is."""

from dataclasses import dataclass, field
from math import exp, lgamma, log, sqrt
from operator import add
from statistics import NormalDist

_GROUPS = 100
_NEGLIGIBLE = 1e-20
_LEAST_P = 1e-15  # all that is dropped as negligible adds up to less than this
_POWER = 0.99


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
