"""The teacher's reasons, each beside a hand that can be checked by eye."""

import pytest

from tests.teaching.hands import words_of

NO_LIMIT = "No-limit hold'em, blinds 10/20\n"
DEEP = "Seats: Ann 1000 (button), Bo 1000, Cy 1000\n"
HEADS_UP = NO_LIMIT + "Seats: Ann 500 (button), Bo 500\n"
POT_LIMIT = "Pot-limit hold'em, blinds 10/20\n" + DEEP
LIMIT = "$5-10 limit hold'em\n" + DEEP


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        (NO_LIMIT + DEEP + "Ann calls", "play opens left of the big blind: Ann."),
        (
            NO_LIMIT + DEEP + "Ann calls\nBo folds\nCy checks\nFlop",
            "first player left of the button: Cy (Bo has folded).",
        ),
        (HEADS_UP + "Ann calls", "Heads-up the button has the small blind and acts first"),
        (HEADS_UP + "Ann calls\nBo checks\nFlop", "last after the flop, so Bo is first."),
        (NO_LIMIT + DEEP + "Ann calls\nBo calls", "Cy has the option to check or to raise."),
        (
            NO_LIMIT + DEEP + "Ann raises to 60",
            "Ann raised by 40 (20 to 60), so a raise must add at least 40: 60 + 40 = 100.",
        ),
        (
            NO_LIMIT + DEEP + "Ann raises to 60",
            "Bo already has 10 in, so a call costs 60 - 10 = 50",
        ),
        (
            POT_LIMIT + "Ann raises to 70",
            "Bo first calls 60, which makes the pot 100 + 60 = 160, and may raise by that much: "
            "70 + 160 = 230.",
        ),
        (POT_LIMIT + "Ann calls\nBo calls\nCy checks\nFlop", "Bo may bet as much as the pot, 60."),
        (LIMIT + "Ann raises", "before the turn is the small bet, 5."),
        (LIMIT + "Ann calls\nBo calls\nCy checks\nFlop checked\nTurn", "is the big bet, 10."),
        (
            "House rules: pokerstars\n" + LIMIT + "Ann raises\nBo raises\nCy raises",
            "The round is capped at 4 bets, the big blind being the first, so Ann may not raise.",
        ),
        ("$1-5 spread limit\n" + DEEP + "Ann calls", "no bet or raise may add more than 5."),
        (
            "No-limit hold'em, blinds 10/20, ante 5\n" + DEEP + "Ann calls\nBo calls\nCy checks",
            "The pot is 3 × 20 + 15 dead = 75.",
        ),
        (
            NO_LIMIT + "Seats: Ann 500 (button), Bo 500, Cy 15\nAnn calls",
            "Cy cannot cover the big blind, but a call is still 20.",
        ),
        (
            NO_LIMIT + DEEP + "Ann raises to 60\nBo folds\nCy folds",
            "The uncalled 60 - 20 = 40 goes back",
        ),
    ],
)
def test_reason(hand, reason):
    assert reason in words_of(hand)


@pytest.mark.parametrize(("stack", "reopened"), [(99, False), (100, True)])
def test_an_all_in_reopens_the_betting_only_if_it_is_a_full_raise(stack, reopened):
    seats = f"Seats: Ann 1000 (button), Bo {stack}, Cy 1000\n"
    words = words_of(NO_LIMIT + seats + "Ann raises to 60\nBo all-in\nCy calls")
    closed = "the bet has grown by 39 (60 to 99), which is less than a full raise of 40"
    assert (closed in words, "Ann may fold or call 39." in words) == (not reopened, not reopened)
    assert ("raise to between 140 and 1000" in words) == reopened


def test_short_all_ins_can_reopen_it_together():
    seats = "Seats: Ann 80 (button), Bo 100, Cy 1000, Dee 1000\n"
    words = words_of(NO_LIMIT + seats + "Dee raises to 60\nAnn all-in\nBo all-in\nCy calls")
    assert "reopened for Dee: since Dee acted, the bet has grown by 40 (60 to 100)" in words
    assert "Bo's all-in adds only 20, short of a full raise" in words


def test_a_player_out_of_turn_is_not_said_to_open():
    assert "opens left of the big blind: Bo" not in words_of(
        NO_LIMIT + DEEP + "Bo folds\nAnn folds"
    )
