"""What `explain` says of hands as they are played and told at a live table."""

import pytest

from holdem_audit._pipeline.hands import audit_record
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.blocks import as_text
from holdem_audit._reports.explanation import explanation
from holdem_audit._teaching.explain import NothingToExplain, Told, tell_text
from holdem_audit._teaching.story import story_of
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Board, Show, Transfer
from tests.support import SAMPLES, audit_one
from tests.teaching.hands import SIDE_POT, explained, words_of

TABLE = "No-limit hold'em, blinds 1/2\nSeats: Ann 100 (button), Bo 100, Cy 40\n"
ALL_IN = TABLE + "Ann all-in\nBo calls\nCy folds\n"


def with_events(text, *events, **fields):
    """The story and the words of a typed hand, with more added to its record."""
    hand = audit_one(text).record
    hand.events += events
    for name, value in fields.items():
        setattr(hand, name, value)
    story = story_of(audit_record("hand", hand, None, keep_steps=True))
    blocks = explanation(Told(Result("hand", 1, None, None, "clean"), story))
    return story, " ".join(as_text(blocks).split())


def test_each_call_has_its_pot_odds():
    words = words_of(TABLE + "Ann raises to 10\nBo calls\n")
    assert "Bo pays 9 to win 13 (1.4 to 1), and breaks even at 9 ÷ 22 = 41%." in words
    assert "Cy pays 8 to win 22 (2.8 to 1)" in words.partition("Next")[2]


def test_a_short_stack_has_odds_only_on_what_it_can_win():
    words = words_of(TABLE + "Ann all-in\nBo calls\nCy calls\n")
    assert "Cy pays 38 to win 82 (2.2 to 1)" in words
    assert "The other 120 is more than Cy can match." in words


def test_it_begins_with_how_the_hand_was_read():
    _, words = with_events(SIDE_POT, assumed=["a table of nine"], passed_over=["he tanks"])
    assert words.startswith("How the hand was read - Assumed: a table of nine - Passed over: he")


def test_chopped_blinds_leave_no_pot():
    words = words_of(TABLE + "Ann folds\nBo and Cy chop\n")
    assert "Bo and Cy chop the blinds" in words
    assert ("There is no pot" in words, " wins the pot" in words) == (True, False)


def test_a_bomb_pot_is_named():
    words = words_of("Bomb pot 5\nSeats: Ann 100 (button), Bo 100\nFlop Kd 7s 2c\n")
    assert "bomb pot of 5" in words
    assert "there is no betting before the flop" in words


def test_a_hand_that_is_not_given_has_not_lost():
    words = words_of(ALL_IN + "Board Kd 7s 2c 4h 9h\nAnn shows Ah Kh\n")
    assert "The winner of the pot is unknown. The record shows no hand for Bo." in words
    assert "Bo 100 unknown Cy 2 -2 Ann 100 unknown" in words


@pytest.mark.parametrize(
    ("board", "verdict"),
    [
        (
            "Kd 7s 2c 4h 9d",
            "Ann wins the pot, 202. Ann has a pair of Kings; Bo has a pair of Queens",
        ),
        ("K? 7? 2? 4? 9?", "The winner of the pot is unknown. It depends on suits"),
    ],
)
def test_cards_without_suits(board, verdict):
    shows = Show(7, "Ann", ("A?", "K?")), Show(8, "Bo", ("Q?", "Q?"))
    _, words = with_events(ALL_IN, Board(6, None, tuple(board.split())), *shows)
    assert verdict in words
    assert "Bo Q Q " in words


def test_a_bounty_is_told_as_one_side_payment():
    moves = [Transfer(9, name, ONE * n, True) for name, n in (("Bo", -5), ("Cy", -5), ("Ann", 10))]
    story, words = with_events(SIDE_POT, *moves)
    (payment,) = story.ending.side_payments
    assert payment.changes == {"Bo": -5 * ONE, "Cy": -5 * ONE, "Ann": 10 * ONE}
    assert "Bo and Cy pay 5 each; Ann gets 10." in words


def test_each_board_has_its_share_of_the_pot():
    first, second = (tuple(text.split()) for text in ("Kd 7s 2c 4h 9h", "Qd 7c 2d 4s 9c"))
    shows = Show(8, "Ann", ("Ah", "Kh")), Show(9, "Bo", ("Qs", "Qc"))
    story, _ = with_events(ALL_IN, Board(6, None, first), Board(7, None, second, run=1), *shows)
    wins = story.ending.pots[0].wins
    assert [(win.amount, *win.shares) for win in wins] == [(101 * ONE, "Ann"), (101 * ONE, "Bo")]


def test_a_lesson_has_its_title_and_comments():
    (told,) = tell_text((SAMPLES / "course/02-minimum-raise.txt").read_text("utf-8"))
    title, introduction, comments = told.story.lesson
    assert (title, comments[6]) == ("The minimum raise", "from 20 to 60 adds 40")
    assert introduction.endswith("bet or raise did. Try changing 100 to 90.")


def test_other_comments_make_no_lesson():
    assert tell_text("# Friday\n" + SIDE_POT)[0].story.lesson is None


def test_text_with_no_such_hand_gets_the_command_lines_message():
    with pytest.raises(NothingToExplain) as refusal:
        tell_text(SIDE_POT, hand_id="7")
    assert str(refusal.value) in explained(SIDE_POT, "--hand", "7").stderr
