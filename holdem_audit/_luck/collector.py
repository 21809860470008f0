"""From observed hands to one result: the player's all-ins and cash-outs, and the deal."""

from collections import Counter
from heapq import heappush, heappushpop
from typing import Literal, NamedTuple

from holdem_audit._books.figures import Unit
from holdem_audit._ledger.cash_outs import Price
from holdem_audit._luck.deal import ENOUGH_HANDS, LEVEL, DealTally, DealTest
from holdem_audit._luck.observation import Observation, OwnAllIn, OwnCashOut
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import Mutable, field

_MOST_SWINGS = 10
_MOST_POINTS = 400
_MOST_CASH_OUTS = 200  # to list; one that was paid short is listed even beyond these
_MOST_NAMES = 2  # enough to tell one player from several


class RunningTotals(NamedTuple):
    """Running totals of some all-ins, in big blinds and less what was put in."""

    all_ins: int = 0
    worth: float = 0
    result: float = 0
    variance: float = 0

    @property
    def gap(self) -> float:
        return self.result - self.worth

    @property
    def band(self) -> float:
        """Luck stays within this of the worth about 95 times in 100."""
        return float(2 * self.variance**0.5)

    def plus(self, own: OwnAllIn) -> "RunningTotals":
        size = own.big_blind
        return RunningTotals(
            self.all_ins + 1,
            self.worth + own.worth / size,
            self.result + own.result / size,
            self.variance + own.variance / size**2,
        )


class Total(NamedTuple):
    """The all-ins of one unit of money. Tournaments are taken together, so in big blinds only."""

    big_blinds: RunningTotals = RunningTotals()
    worth: Chips = 0
    result: Chips = 0


class Swing(NamedTuple):
    size: float  # in big blinds, either way
    number: int  # among the player's all-ins
    result: Result
    own: OwnAllIn


class PricedCashOut(NamedTuple):
    result: Result
    unit: Unit
    price: Price


class Luck(Mutable):
    player: str | None = None  # None: no hand names its owner
    hands: int = 0  # distinct, and played out
    left_out: Counter[str] = field(default_factory=Counter)  # "copies", "unreadable" and "skipped"
    totals: dict[Unit | None, Total] = field(default_factory=dict)  # None: the tournaments
    curve: list[RunningTotals] = field(default_factory=list)  # from nothing to all the all-ins
    swings: list[Swing] = field(default_factory=list)  # the largest first
    hidden_all_ins: int = 0  # the player's, which have no worth that is known
    cash_outs: list[PricedCashOut] = field(default_factory=list)
    priced_cash_outs: int = 0
    unpriced_cash_outs: int = 0
    tests: list[DealTest] = field(default_factory=list)
    not_two_cards: int = 0

    @property
    def verdict(self) -> Literal["consistent", "suspicious", "too few"]:
        if any(test.p < LEVEL for test in self.tests):
            return "suspicious"
        return "too few" if self.hands < ENOUGH_HANDS else "consistent"


class LuckCollector:
    """Give it each result with what `observe` made of that hand, in input order."""

    def __init__(self) -> None:
        self._luck = Luck()
        self._deal = DealTally()
        self._names: set[str] = set()
        self._last = RunningTotals()
        self._curve, self._stride = [self._last], 1
        self._swings: list[Swing] = []  # a heap

    def add(self, result: Result, seen: Observation | None) -> bool:
        """Whether the hand counts."""
        if seen is None:
            is_hand = result.site or not (result.status == "skipped" or result.is_summary)
            if result.status != "clean" and is_hand:
                self._luck.left_out["skipped" if result.status == "skipped" else "unreadable"] += 1
            return False
        if result.is_copy:
            self._luck.left_out["copies"] += 1
            return False
        self._luck.hands += 1
        self._luck.hidden_all_ins += seen.is_own_hidden
        self._deal.add(result.file, seen)
        if seen.player and len(self._names) < _MOST_NAMES:
            self._names.add(seen.player)
        if seen.own_all_in:
            self._add_all_in(result, seen.own_all_in)
        if seen.cash_out:
            self._add_cash_out(result, seen.cash_out)
        return True

    def finish(self) -> Luck:
        luck = self._luck
        luck.player = "The hero" if len(self._names) > 1 else min(self._names, default=None)
        luck.curve = self._curve if self._curve[-1] is self._last else [*self._curve, self._last]
        luck.swings = sorted(self._swings, reverse=True)
        luck.tests = self._deal.finish()
        luck.not_two_cards = self._deal.not_two_cards
        return luck

    def _add_all_in(self, result: Result, own: OwnAllIn) -> None:
        unit = None if own.unit.kind == "tournament" else own.unit
        point, worth, paid = self._luck.totals.get(unit, Total())
        self._luck.totals[unit] = Total(point.plus(own), worth + own.worth, paid + own.result)
        self._last = self._last.plus(own)
        if self._last.all_ins % self._stride == 0:
            self._curve.append(self._last)
        if len(self._curve) > _MOST_POINTS:  # keep every other one
            self._curve, self._stride = self._curve[::2], self._stride * 2
        swing = Swing(abs(RunningTotals().plus(own).gap), self._last.all_ins, result, own)
        (heappush if len(self._swings) < _MOST_SWINGS else heappushpop)(self._swings, swing)

    def _add_cash_out(self, result: Result, cash_out: OwnCashOut) -> None:
        if cash_out.price is None:
            self._luck.unpriced_cash_outs += 1
            return
        self._luck.priced_cash_outs += 1
        if cash_out.price.short or len(self._luck.cash_outs) < _MOST_CASH_OUTS:
            self._luck.cash_outs.append(PricedCashOut(result, cash_out.unit, cash_out.price))
