"""Cards whose suits are not given."""

from itertools import product
from random import Random

import pytest

from holdem_audit._values.cards import DECK, SUITS
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Around, Board, Dealt, Post, Show
from holdem_audit._values.ranking import Category, HandValue, best_five, hand_value, strength
from tests.proof.records import audited, stakes
from tests.support import house, rules_of

BLINDS = [Post(0, "P1", "small blind", ONE), Post(0, "P0", "big blind", 2 * ONE)]


def cards(text):
    return tuple(card if card[1:] else f"{card}?" for card in text.split())


def showdown(first, second, board, *before, **hints):
    events = [*BLINDS, *before, Around(0, "check or call"), Board(0, None, board)]
    events += [Show(0, "P0", first), Show(0, "P1", second)]
    return audited(stakes("no limit", 1, 2), [2, 2], events, house("home"), **hints)


@pytest.mark.parametrize(
    ("first", "second", "board", "hints", "winners"),
    [
        ("A K", "Q J", "K 9 4 2 7", {}, ()),
        ("K K", "Q J", "K 9 4 4 7", {}, ("P0",)),
        ("Ah Kh", "Qs Js", "Kd 9c 4h 2d 7", {}, ("P0",)),
        ("Ah Kh", "Qs Js", "Kd 9s 4s 2d 7", {}, ()),
        ("A K", "Q Q", "K 9 4 2 7", {"most_of_a_suit": 1}, ("P0",)),
        ("A K", "Q J", "K 9 4 2 7", {"most_of_a_suit": 1}, ()),
        ("A K", "Q J", "K 9 4 2 7", {"most_of_a_suit": 1, "offsuit": frozenset({"P1"})}, ("P0",)),
        ("A K", "A K", "Kd 9c 4h 2d 7s", {}, ("P0", "P1")),
        ("A Q", "A Q", "Kd 9d 4h 2d 7s", {}, ()),
    ],
)
def test_a_winner_is_named_only_if_no_suits_could_change_it(first, second, board, hints, winners):
    hand = showdown(cards(first), cards(second), cards(board), **hints)
    assert (rules_of(hand), hand.settlement.winners[0][0].names) == ([], winners)
    assert any("suits" in what for what in hand.unverified) == (not winners)


def test_a_winner_that_is_named_wins_under_every_choice_of_suits():
    random, named = Random(3), 0
    for _ in range(150):
        deal = random.sample(random.choice([DECK, DECK[:28]]), 9)
        places = random.sample(range(9), 3)
        told = tuple(card[0] + "?" if at in places else card for at, card in enumerate(deal))
        winners = showdown(told[:2], told[2:4], told[4:]).settlement.winners[0][0].names
        named += bool(winners)
        for suits in product(SUITS, repeat=3) if winners else ():
            for place, suit in zip(places, suits, strict=True):
                deal[place] = deal[place][0] + suit
            if len(set(deal)) == 9:
                worths = {"P0": strength(deal[:2] + deal[4:]), "P1": strength(deal[2:])}
                assert winners == tuple(n for n in worths if worths[n] == max(worths.values()))
    assert named > 50


def test_a_hand_without_suits_is_named_by_its_ranks():
    assert str(hand_value(cards("A K Q 9 7 4 2"))) == "high card Ace"
    assert best_five(cards("A 2 3 4 5 5 K")) == cards("5 4 3 2 A")


def test_suits_may_be_given_later_but_ranks_must_agree():
    board, dealt = cards("Kd 9c 4h 2d 7s"), Dealt(0, "P0", cards("A K"))
    hand = showdown(cards("Kh Ah"), cards("Q Q"), board, dealt)
    assert (rules_of(hand), hand.playback.players[0].cards) == ([], cards("Kh Ah"))
    assert rules_of(showdown(cards("Qh Ah"), cards("Q Q"), board, dealt)) == ["card-mismatch"]
    assert rules_of(showdown(cards("Kd Ah"), cards("Q Q"), board, dealt)) == ["duplicate-card"]


def test_there_are_only_four_of_a_rank():
    assert rules_of(showdown(cards("K K"), cards("K Q"), cards("K 9 4 2 7"))) == []
    assert rules_of(showdown(cards("K K"), cards("K Q"), cards("K K 4 2 7"))) == ["duplicate-card"]


@pytest.mark.parametrize(
    ("category", "rules"), [(Category.FLUSH, []), (Category.STRAIGHT, ["wrong-hand-description"])]
)
def test_only_a_flush_is_taken_on_trust(category, rules):
    show = Show(0, "P0", cards("A Q"), claim=HandValue(category, ()))
    events = [*BLINDS, Around(0, "check or call"), Board(0, None, cards("K 9 4 2 7")), show]
    assert rules_of(audited(stakes("no limit", 1, 2), [2, 2], events, house("home"))) == rules
