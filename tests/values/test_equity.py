"""Equity, against dealing every board."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from holdem_audit._values.cards import DECK, parse_typed_cards
from holdem_audit._values.equity import odds, outs, unseen
from holdem_audit._values.variants import VARIANTS


def hands_of(text):
    return {name: parse_typed_cards(name) for name in text.split()}


def by_brute_force(hands, board, dead, pots):
    """Ranked by another evaluator, in which the lowest wins."""
    endings = Counter()
    for rest in combinations(unseen(board, dead, *hands.values()), 5 - len(board)):
        ranks = {name: evaluate_cards(*cards, *board, *rest) for name, cards in hands.items()}
        for pot in pots:
            best = min(ranks[name] for name in pot)
            endings[pot, tuple(name for name in pot if ranks[name] == best)] += 1
    found = {pot: {name: [0, 0, 0] for name in pot} for pot in pots}
    for (pot, winners), count in endings.items():
        chance = Fraction(count * len(pots), endings.total())
        for name in winners:
            found[pot][name][len(winners) > 1] += chance
            found[pot][name][2] += chance / len(winners)
    return found


def assert_exact(hands, board=(), dead=()):
    pots = [tuple(hands)[start:] for start in range(len(hands) - 1)]
    counted = odds(hands, board, dead)
    found = {pot: {name: list(own) for name, own in counted.chances(pot).items()} for pot in pots}
    assert found == by_brute_force(hands, board, dead, pots)


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("size", [3, 4, 5])
def test_equity_after_the_flop_is_that_of_every_board(players, size):
    rng = random.Random(players * size)
    two_suits = [card for card in DECK if card[1] in "hs"]
    high = [card for card in DECK if card[0] in "89TJQKA"]
    for deck in (DECK, two_suits, high):
        cards = rng.sample(deck, 2 * players + size)
        hands = {str(n): tuple(cards[2 * n : 2 * n + 2]) for n in range(players)}
        assert_exact(hands, tuple(cards[-size:]))


@pytest.mark.parametrize(
    "text",
    [
        "AhKh QsQd",
        "5h4h 9h8h",
        "AsAd AhAc 6s5s",
        "2c2d 3c3h Ac4c KdKh",
        "AhKd QsQc JhTh 9c9d 8s7s 6d6h 5c4c 3s2s AsKs QdJd",
    ],
)
def test_equity_before_the_flop_is_that_of_every_board(text):
    """Dead cards leave 18, so that there are few enough boards to deal."""
    hands = hands_of(text)
    deck = unseen(*hands.values())
    rng = random.Random(text)
    by_suit = sorted(deck, key=lambda card: (card[1] != text[1], rng.random()))
    assert_exact(hands, (), tuple(by_suit[18:]))


def test_equity_before_the_flop_with_a_whole_deck():
    """Counted over all 1,712,304 boards by poker-equity."""
    wins, ties, _ = odds(hands_of("AhKh QsQd")).chances()["AhKh"]
    assert (wins * 1_712_304, ties * 1_712_304) == (787_966, 6_732)
    wins, ties, _ = odds(hands_of("AhKh 9s8s")).chances()["9s8s"]
    assert (wins * 1_712_304, ties * 1_712_304) == (644_790, 7_790)


def omaha_by_brute_force(hands, board, dead, has_low):
    def low(five):
        ranks = sorted({"A2345678".find(card[0]) for card in five}, reverse=True)
        return ranks if len(ranks) == 5 and ranks[-1] >= 0 else [99]

    boards = list(combinations(unseen(board, dead, *hands.values()), 5 - len(board)))
    shares = dict.fromkeys(hands, Fraction())
    for rest in boards:
        threes = list(combinations(board + rest, 3))
        fives = {n: [a + b for a in combinations(hands[n], 2) for b in threes] for n in hands}
        halves = [{n: min(evaluate_cards(*five) for five in fives[n]) for n in hands}]
        lows = {n: min(map(low, fives[n])) for n in hands} if has_low else {}
        halves += [lows] if min(lows.values(), default=[99]) != [99] else []
        for half in halves:
            winners = [name for name in hands if half[name] == min(half.values())]
            for name in winners:
                shares[name] += Fraction(1, len(winners) * len(halves) * len(boards))
    return shares


@pytest.mark.parametrize("game", ["omaha", "omaha-hi-lo", "omaha5", "omaha6-hi-lo"])
@pytest.mark.parametrize(("size", "left"), [(0, 9), (3, 14), (4, 25)])
def test_omaha_equity_is_that_of_every_board(game, size, left):
    variant, rng = VARIANTS[game], random.Random(f"{game}{size}")
    held = variant.hole_cards
    cards = sorted(DECK, key=lambda card: rng.random() + (card[1] == "c") + (card[0] in "9TJ"))
    hands = {str(n): tuple(cards[held * n : held * n + held]) for n in range(3)}
    board, dead = tuple(cards[3 * held :][:size]), tuple(cards[3 * held + size + left :])
    found = {name: own.equity for name, own in odds(hands, board, dead, variant).chances().items()}
    assert found == omaha_by_brute_force(hands, board, dead, variant.has_low)


def test_outs_put_a_hand_ahead_or_level():
    found = outs(hands_of("JhAc KcKs"), parse_typed_cards("QhJsAd"))
    assert found == {"KcKs": parse_typed_cards("Kh Kd Ts Th Td Tc")}
    assert outs(hands_of("AhAd 7c2d"), parse_typed_cards("AsAcKd9h")) == {"7c2d": ()}
    level = outs(hands_of("Ah3d Ac2d"), parse_typed_cards("AsKc9h2s"))
    assert {card[0] for card in level["Ah3d"]} == set("3K9")


@pytest.mark.parametrize("game", ["holdem", "omaha", "omaha5-hi-lo"])
@pytest.mark.parametrize("size", [3, 4])
def test_outs_are_those_of_dealing_each_card(game, size):
    variant, rng = VARIANTS[game], random.Random(f"{game}{size}")
    held, full_of_flushes = variant.hole_cards, [c for c in DECK if c[1] in "hs" or c[0] in "A23"]
    for deck in [DECK, full_of_flushes] * 20:
        cards = rng.sample(deck, 3 * held + size)
        hands = {str(n): tuple(cards[held * n : held * n + held]) for n in range(3)}
        board = tuple(cards[3 * held :])

        def leaders(cards, hands=hands):
            worths = {name: variant.strength(hand, cards) for name, hand in hands.items()}
            return {name for name in hands if worths[name] == max(worths.values())}

        after = {card: leaders((*board, card)) for card in unseen(cards)[::-1]}
        assert outs(hands, board, variant) == {
            name: tuple(card for card in after if name in after[card])
            for name in hands.keys() - leaders(board)
        }
