"""Exact tails, against a sum over every outcome."""

from itertools import product
from math import comb, prod

import pytest

from holdem_audit._luck.deal import Trials

CHANCES = [0.1, 0.1, 0.25, 0.5, 0.5, 0.5, 0.82, 0.82, 0.95]


def trials_of(chances, hits):
    trials = Trials()
    for number, chance in enumerate(chances):
        trials.add(chance, number < hits)
    return trials


@pytest.mark.parametrize("hits", range(len(CHANCES) + 1))
def test_p_is_twice_the_nearer_tail(hits):
    by_count = [0] * (len(CHANCES) + 1)
    for outcome in product((0, 1), repeat=len(CHANCES)):
        by_count[sum(outcome)] += prod(
            chance if hit else 1 - chance for chance, hit in zip(CHANCES, outcome, strict=True)
        )
    tail = min(sum(by_count[: hits + 1]), sum(by_count[hits:]))
    assert trials_of(CHANCES, hits).p() == pytest.approx(min(1, 2 * tail))


def test_a_far_tail_of_many_trials():
    tail = sum(comb(2000, hits) for hits in range(871)) / 2**2000
    assert trials_of([0.5] * 2000, 870).p() == pytest.approx(2 * tail)


def test_the_margin_lets_the_odds_be_a_little_off():
    trials = trials_of([0.5] * 100_000, 51_000)
    assert (trials.p() < 1e-9, trials.p(1.05)) == (True, 1)


@pytest.mark.parametrize(
    ("hits", "hidden", "excused"),
    [(20, True, True), (20, None, True), (20, False, False), (80, False, True), (80, True, False)],
)
def test_hidden_trials_count_in_the_kinder_way(hits, hidden, excused):
    trials = trials_of([0.5] * 100, hits)
    for _ in range(30):
        trials.add_hidden(hidden)
    assert (trials.p() > 0.5) == excused


def test_a_rate_that_is_said_to_show_does_fail():
    low, high = trials_of([0.25] * 4000, 1000).visible(1.05, 1 / 6000)
    for rate in (low, high):
        assert trials_of([0.25] * 4000, round(rate * 4000)).p(1.05) < 1 / 6000
    assert 0.19 < low < 0.21 < 0.29 < high < 0.31
    assert trials_of([0.5] * 5, 2).visible(1.05, 1 / 6000) == (None, None)
