"""Halves, quarters, odd chips and hidden cards in Omaha eight or better, and the pot limit."""

import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.events import (
    FLOP,
    Action,
    Around,
    Board,
    Muck,
    NoLow,
    Payout,
    Post,
    Promotion,
    Show,
)
from holdem_audit._values.frozen import replace
from holdem_audit._values.ranking import LowValue
from holdem_audit._values.variants import OMAHA, OMAHA_HI_LO
from tests.proof.records import audited, name, stakes
from tests.support import house, rules_of

BOARD = "Qc 9d 7s 4h 2c"
SET, PAIR = "Qs Qd Jh Th", "Ks Kd Js Ts"
BEST_LOW, SAME_LOW, WORSE_LOW = "Ah 3d Kh Jd", "As 3c Kc Jc", "Ad 5d Td 9c"


def showdown(hands, paid, ante=25, board=BOARD, more=(), room="pokerstars"):
    """Everyone antes, and checks it down. A hand of None is mucked, and one of "" is not seen."""
    events = [Post(0, name(i), "ante", ante * ONE) for i in range(len(hands))]
    cards = tuple(board.split())
    for street in (cards[:3], cards[3:4], cards[4:]):
        events += [Board(0, None, street), Around(0, "check")]
    for index, hand in enumerate(hands):
        if hand is None:
            events.append(Muck(0, name(index)))
        elif hand:
            events.append(Show(0, name(index), tuple(hand.split())))
    for index, *halves in paid:
        events.append(Payout(0, name(index), halves[0] * ONE, half=(*halves, None)[1]))
    terms = replace(stakes("pot limit", 0, 0), small_bet=2 * ONE, blinds_as_posted=True)
    stacks = [1000] * len(hands)
    return audited(terms, stacks, [*events, *more], house(room), variant=OMAHA_HI_LO)


@pytest.mark.parametrize(
    ("hands", "paid", "rules"),
    [
        ([SET, BEST_LOW, WORSE_LOW, PAIR], [(0, 50), (1, 50)], []),
        ([SET, BEST_LOW, WORSE_LOW, PAIR], [(0, 50), (2, 50)], ["wrong-winner"]),
        ([SET, BEST_LOW, WORSE_LOW, PAIR], [(0, 100)], ["wrong-winner"]),
        ([SET, BEST_LOW, WORSE_LOW, PAIR], [(0, 51), (1, 49)], ["wrong-split"]),
        ([SET, BEST_LOW, WORSE_LOW, PAIR], [(0, 50, "low"), (1, 50, "high")], ["wrong-winner"]),
        ([SET, BEST_LOW, SAME_LOW, PAIR], [(0, 50), (1, 25), (2, 25)], []),
        ([SET, BEST_LOW, SAME_LOW, PAIR], [(0, 34), (1, 33), (2, 33)], ["wrong-split"]),
        ([SET, BEST_LOW, SAME_LOW, PAIR], [(0, 50), (1, 50)], ["wrong-winner"]),
        ([SET, PAIR], [(0, 50)], []),
        ([SET, PAIR], [(0, 50, "low")], ["wrong-winner"]),
        ([SET, None], [(0, 50)], []),
        ([SET, BEST_LOW, PAIR], [(0, 38), (1, 37)], []),
        ([SET, BEST_LOW, PAIR], [(0, 37), (1, 38)], ["odd-chip"]),
    ],
)
def test_each_half_goes_to_its_winners(hands, paid, rules):
    assert rules_of(showdown(hands, paid)) == rules


def test_the_high_has_the_odd_chip_in_a_house_with_no_rule_for_ties():
    hand = showdown([SET, BEST_LOW, PAIR], [(0, 37), (1, 38)], room="online")
    assert rules_of(hand) == ["odd-chip"]


def test_a_chip_that_is_odd_in_a_tied_half_may_go_to_the_other_half():
    hands = [SET, BEST_LOW, SAME_LOW]
    assert rules_of(showdown(hands, [(0, 39), (1, 18), (2, 18)], room="online")) == []
    assert rules_of(showdown(hands, [(0, 39), (1, 18), (2, 18)])) == ["odd-chip"]
    assert rules_of(showdown(hands, [(0, 41), (1, 17), (2, 17)], room="online")) == ["wrong-split"]


def test_a_hidden_hand_may_have_a_half_but_not_that_of_a_hand_that_nothing_beats():
    shared = showdown([SET, ""], [(0, 25), (1, 25)])
    assert (rules_of(shared), shared.settlement.winners_known) == ([], False)
    assert rules_of(showdown([SET, ""], [(1, 50)])) == ["wrong-winner"]
    assert rules_of(showdown([BEST_LOW, ""], [(1, 50)])) == ["wrong-winner"]
    assert rules_of(showdown([WORSE_LOW, ""], [(1, 50)])) == []


def test_no_hidden_hand_makes_a_low_on_a_high_board():
    hand = showdown(["As Ks 3d 2d", ""], [(0, 25), (1, 25)], board="Qs Js Ts 9d 2c")
    assert rules_of(hand) == ["wrong-winner"]


def test_two_cards_of_four_are_no_shown_hand():
    hand = showdown([PAIR, "Qs Qd"], [(1, 50)])
    assert (rules_of(hand), len(hand.unverified)) == ([], 1)


def test_a_mucked_low_is_noted():
    muck = Muck(0, name(1), tuple(BEST_LOW.split()))
    hand = showdown([SET, ""], [(0, 50)], more=[muck])
    assert rules_of(hand) == []
    assert "meant to give up" in hand.unverified[0]


def test_a_line_that_no_low_qualifies_is_held_to_the_cards():
    assert rules_of(showdown([SET, PAIR], [(0, 50)], more=[NoLow(0)])) == []
    hand = showdown([SET, BEST_LOW], [(0, 25), (1, 25)], more=[NoLow(0)])
    assert rules_of(hand) == ["wrong-hand-description"]


@pytest.mark.parametrize(("counts_from", "most"), [(0, 16), (FLOP, 6)])
def test_house_money_counts_in_the_pot_limit_from_its_street(counts_from, most):
    def rules(to):
        events = [
            Promotion(0, 10 * ONE, counts_from=counts_from),
            Post(0, name(1), "small blind", ONE),
            Post(0, name(0), "big blind", 2 * ONE),
            Action(0, name(1), "raise", to=to * ONE),
        ]
        terms = stakes("pot limit", 1, 2)
        return rules_of(audited(terms, [100, 100], events, house(), variant=OMAHA))

    assert rules(most) == ["truncated-hand"]
    assert rules(most + 1) == ["bet-too-large", "truncated-hand"]


@pytest.mark.parametrize(("ranks", "rules"), [("7432A", []), ("7532A", ["wrong-hand-description"])])
def test_the_words_for_a_low_are_held_to_its_cards(ranks, rules):
    said = Show(0, name(1), tuple(BEST_LOW.split()), low=LowValue(tuple(ranks)))
    assert rules_of(showdown([SET, ""], [(0, 25), (1, 25)], more=[said])) == rules
