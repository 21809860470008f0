"""From observed hands to one result: the player's all-ins and cash-outs, and the deal."""

from collections import Counter
from heapq import heappush, heappushpop
from typing import NamedTuple

from holdem_audit._books.figures import Unit
from holdem_audit._ledger.cash_outs import Price
from holdem_audit._luck.deal import DealTally, DealTest, Verdict, verdict_of
from holdem_audit._luck.observation import Observation, OwnAllIn, OwnCashOut
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import Chips

_MOST_SWINGS = 10
_MOST_POINTS = 400
_MOST_CASH_OUTS = 200  # to list; one that was paid short is listed even beyond these
_MOST_NAMES = 2  # enough to tell one player from several


class Point(NamedTuple):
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

    def plus(self, own: OwnAllIn) -> "Point":
        size = own.big_blind
        return Point(
            self.all_ins + 1,
            self.worth + own.worth / size,
            self.result + own.result / size,
            self.variance + own.variance / size**2,
        )


class Total(NamedTuple):
    """The all-ins of one unit of money. Tournaments are taken together, so in big blinds only."""

    big_blinds: Point = Point()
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


class Luck(NamedTuple):
    player: str | None  # None: no hand names its owner
    hands: int  # distinct, and played out
    left_out: Counter[str]  # "copies", "unreadable" and "skipped"
    totals: dict[Unit | None, Total]  # None: the tournaments
    curve: list[Point]  # from nothing to all the all-ins
    swings: list[Swing]  # the largest first
    hidden_all_ins: int  # the player's, which have no worth that is known
    cash_outs: list[PricedCashOut]
    priced_cash_outs: int
    unpriced_cash_outs: int
    tests: list[DealTest]
    not_two_cards: int
    verdict: Verdict


class LuckCollector:
    """Give it each result with what `observe` made of that hand, in input order."""

    def __init__(self) -> None:
        self._deal = DealTally()
        self._names: set[str] = set()
        self._hands = self._hidden = self._priced = self._unpriced = 0
        self._left_out: Counter[str] = Counter()
        self._totals: dict[Unit | None, Total] = {}
        self._last = Point()
        self._curve, self._stride = [self._last], 1
        self._swings: list[Swing] = []
        self._cash_outs: list[PricedCashOut] = []

    def add(self, result: Result, seen: Observation | None) -> bool:
        """Whether the hand counts."""
        if seen is None:
            is_hand = result.site or not (result.status == "skipped" or result.is_summary)
            if result.status != "clean" and is_hand:
                self._left_out["skipped" if result.status == "skipped" else "unreadable"] += 1
            return False
        if result.is_copy:
            self._left_out["copies"] += 1
            return False
        self._hands += 1
        self._hidden += seen.is_own_hidden
        self._deal.add(result.file, seen)
        if seen.player and len(self._names) < _MOST_NAMES:
            self._names.add(seen.player)
        if seen.own_all_in:
            self._add_all_in(result, seen.own_all_in)
        if seen.cash_out:
            self._add_cash_out(result, seen.cash_out)
        return True

    def finish(self) -> Luck:
        tests = self._deal.finish()
        return Luck(
            "The hero" if len(self._names) > 1 else min(self._names, default=None),
            self._hands,
            self._left_out,
            self._totals,
            self._curve + [self._last] * (self._curve[-1] is not self._last),
            sorted(self._swings, reverse=True),
            self._hidden,
            self._cash_outs,
            self._priced,
            self._unpriced,
            tests,
            self._deal.not_two_cards,
            verdict_of(tests, self._hands),
        )

    def _add_all_in(self, result: Result, own: OwnAllIn) -> None:
        unit = None if own.unit.kind == "tournament" else own.unit
        point, worth, paid = self._totals.get(unit, Total())
        self._totals[unit] = Total(point.plus(own), worth + own.worth, paid + own.result)
        self._last = self._last.plus(own)
        if self._last.all_ins % self._stride == 0:
            self._curve.append(self._last)
        if len(self._curve) > _MOST_POINTS:  # keep every other one
            self._curve, self._stride = self._curve[::2], self._stride * 2
        swing = Swing(abs(Point().plus(own).gap), self._last.all_ins, result, own)
        (heappush if len(self._swings) < _MOST_SWINGS else heappushpop)(self._swings, swing)

    def _add_cash_out(self, result: Result, cash_out: OwnCashOut) -> None:
        if cash_out.price is None:
            self._unpriced += 1
            return
        self._priced += 1
        if cash_out.price.short or len(self._cash_outs) < _MOST_CASH_OUTS:
            self._cash_outs.append(PricedCashOut(result, cash_out.unit, cash_out.price))
