"""Rulings at 10/20. Bo and Cy have the blinds, and Dee is first to act."""

import pytest

from holdem_audit._teaching.explain import tell_text
from holdem_audit._values.chips import ONE
from holdem_audit._values.house import built_in_house
from tests.support import SAMPLES, run

TABLE = "No-limit hold'em, blinds 10/20\nSeats: Ann 1000 (button), Bo 1000, Cy 1000, Dee 1000\n"
FLOP = "Dee calls; Ann calls; Bo calls; Cy checks; Flop Kd 8c 3s; "


def story(play, book="tda", table=TABLE):
    house = built_in_house("home")._replace(rule_book=book)
    (told,) = tell_text(table + play.replace("; ", "\n") + "\n", house)
    return told.story


def ruled(play, book="tda", table=TABLE):
    """For each outcome of the one ruling: its words, and what comes next."""
    (ruling,) = story(play, book, table).rulings
    return [f"{way.sentence()} -> {way.next and way.next.text}" for way in ruling.outcomes]


def assert_outcomes(outcomes, expected):
    assert len(outcomes) == len(expected), outcomes
    for outcome, phrases in zip(outcomes, expected, strict=True):
        assert all(phrase in outcome for phrase in phrases), outcome


AS_A_CALL = ("It is a call of 60", "Bo may fold, call 50, or raise to between 100 and")
AS_THE_LEAST = ("It is a raise to 100", "Bo may fold, call 90, or raise to between 140 and")


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("raises to 80", [(*AS_THE_LEAST, "Ann adds 20")]),
        ("raises to 79", [(*AS_THE_LEAST, '"raise"'), (*AS_A_CALL, "Ann takes back 19")]),
        ("raises to 70 (spoken)", [AS_THE_LEAST]),
        ("raises to 70 (silent)", [AS_A_CALL]),
        ("throws in a single 500 chip", [("raise to 500", "call 490"), AS_A_CALL]),
        ("throws in a single 500 chip (silent)", [(*AS_A_CALL, "takes back 440")]),
        ("raises to 70 (oversized chip) (spoken)", [AS_THE_LEAST]),
        ("raises to 200 (string bet, first 60)", [("stands as a raise to 200",), AS_A_CALL]),
        ("raises to 200 (string bet, first 80) (silent)", [AS_THE_LEAST]),
        ("raises to 200 (string bet, first 150) (silent)", [("raise to 150", "call 140")]),
        ("raises to 200 (string bet) (silent)", [(*AS_A_CALL, "short of 80"), AS_THE_LEAST]),
    ],
)
def test_an_answer_to_a_raise_to_60(action, expected):
    assert_outcomes(ruled(f"Dee raises to 60; Ann {action}"), expected)


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("Bo bets 15", [("It is a bet of 20, and Bo adds 5", "Cy may fold, call 20")]),
        ("Bo throws in a single 100 chip", [("stands as a bet of 100", "call 100")]),
        (
            "Bo bets 60; Cy raises to 100; Dee calls; Ann folds",
            [("raise to 120", "corrected to match", "Bo may fold, call 60")],
        ),
        ("Bo bets 100; Cy calls 60", [("It is a call of 100, and Cy adds 40", "Dee may")]),
    ],
)
def test_wagers_on_the_flop(play, expected):
    assert_outcomes(ruled(FLOP + play), expected)


def test_the_pot_follows_the_ruling():
    pending = story(FLOP + "Bo bets 60; Cy raises to 100; Dee calls").pending
    assert pending.reasons[0] == "After the ruling, the pot is 380."  # 80 + 60 + 2 × 120


def test_a_short_stack_is_held_only_to_what_it_has():
    table = TABLE.replace("Ann 1000", "Ann 90")
    (outcome,) = ruled("Dee raises to 60; Ann raises to 80", table=table)
    assert "It is a raise to 90, and Ann adds 10" in outcome


UNDER_CALL = FLOP + "Bo bets 60; Cy raises to 200; Dee calls 60"


@pytest.mark.parametrize(
    ("play", "book", "expected"),
    [
        (UNDER_CALL, "tda", [("Dee adds 140",), ("The 60 stays in the pot", "Ann's turn")]),
        (UNDER_CALL + " (spoken)", "tda", [("Dee adds 140",)]),
        (UNDER_CALL, "roberts", [("Dee adds 140",), ("take the chips back", "Dee's turn")]),
        (UNDER_CALL + "; Ann folds", "roberts", [("Dee adds 140", "Bo's turn")]),
        (
            "Dee folds; Ann folds; Bo raises to 100; Cy calls 20",
            "tda",
            [("Heads-up", "Cy adds 60", "The flop is to come")],
        ),
    ],
)
def test_a_short_call_of_a_raise(play, book, expected):
    assert_outcomes(ruled(play, book), expected)


def test_forfeited_chips_are_in_the_pot():
    _, forfeit = story(UNDER_CALL).rulings[0].outcomes
    assert forfeit.next.reasons[0] == "After the ruling, the pot is 400."  # 80 + 60 + 200 + 60


@pytest.mark.parametrize(
    ("play", "book", "expected"),
    [
        ("Cy bets 40", "tda", [("Cy's bet stands unless", "Bo may check, or bet")]),
        ("Cy bets 40; Bo checks", "tda", [("so Cy's bet stands", "Dee may fold, call 40")]),
        ("Cy bets 40; Bo bets 100", "tda", [("takes the chips back", "Cy may fold, call 100, or")]),
        ("Cy folds; Bo bets 100", "tda", [("Cy's fold stands", "Dee's turn")]),
        ("Cy checks; Bo bets 100", "tda", [("Cy may fold, call 100, or raise",)]),
        ("Cy checks; Bo bets 100", "roberts", [("Cy may fold or call 100.",)]),
        ("Cy bets 40; Dee calls", "roberts", [("Bo's turn",)]),
        (
            "Cy bets 40; Dee calls",
            "tda",
            [("no fair chance",), ("Bo may not bet or raise",), ("kills the hand", "Ann's turn")],
        ),
    ],
)
def test_action_out_of_turn(play, book, expected):
    assert_outcomes(ruled(FLOP + play, book), expected)


@pytest.mark.parametrize(
    ("book", "redeal"), [("tda", "shuffled back into"), ("roberts", "would have been the river")]
)
@pytest.mark.parametrize("turn", ["Turn 4h dealt too early", "Turn 4h"])
def test_a_turn_dealt_too_early(book, redeal, turn):
    outcomes = ruled(f"{FLOP}Bo bets 40; Cy folds; Dee folds; {turn}", book)
    assert_outcomes(outcomes, [(redeal, "Ann may fold, call 40")])


@pytest.mark.parametrize(
    ("play", "book", "again"),
    [
        ("Dee raises to 60", "tda", True),
        ("Dee folds; Ann folds", "tda", True),
        ("Dee folds; Ann folds", "roberts", False),
        ("Dee folds; Ann calls", "tda", False),
    ],
)
def test_a_misdeal_is_dealt_again_until_there_is_enough_action(play, book, again):
    expected = (
        ("All bets go back", "Dee may fold, call 20") if again else ("played out", "Bo's turn")
    )
    assert_outcomes(ruled(f"{play}; Misdeal", book), [expected])


LIMIT = TABLE.replace("No-limit hold'em, blinds 10/20", "20/40 limit hold'em")
POT_LIMIT = TABLE.replace("No-limit", "Pot-limit")
HEADS_UP = "Dee folds; Ann calls; Bo folds; Cy checks; Flop Kd 8c 3s; "


@pytest.mark.parametrize(
    ("book", "choices"),
    [("tda", "fold or call 40."), ("wsop", "fold, call 40, or"), ("roberts", "fold or call 40.")],
)
def test_a_check_out_of_turn_with_two_players_left(book, choices):
    assert_outcomes(ruled(HEADS_UP + "Ann checks; Cy bets 40", book), [(f"Ann may {choices}",)])


def test_a_bet_out_of_turn_keeps_every_option_with_two_players_left():
    assert_outcomes(ruled(HEADS_UP + "Ann bets 20; Cy bets 40"), [("call 40, or raise",)])


def test_a_fold_out_of_turn_does_not_end_the_round():
    told = story(FLOP + "Bo bets 40; Ann folds")
    assert (told.pending.player, told.ending) == ("Cy", None)
    assert "Ann's fold binds" in told.rulings[0].outcomes[0].text


RAISED = "Dee raises to 60; Ann raises to "


@pytest.mark.parametrize(
    ("play", "table", "expected"),
    [
        (RAISED + "70 (silent)", TABLE, [AS_THE_LEAST, AS_A_CALL]),
        (RAISED + "70 (spoken)", TABLE, [AS_THE_LEAST]),
        (RAISED + "80 (silent)", TABLE, [AS_THE_LEAST]),
        (RAISED + "200 (string bet, first 70) (silent)", TABLE, [AS_THE_LEAST]),
        ("Dee raises to 25 (silent)", LIMIT, [("a call of 20",)]),
        ("Dee raises to 30 (silent)", LIMIT, [("a raise to 40",)]),
        (FLOP + "Bo bets 600; Cy calls 100", TABLE, [("miscount", "adds 500"), ("Cy's turn",)]),
        (FLOP + "Bo bets 600; Cy calls 100; Dee folds", TABLE, [("Cy adds 500",)]),
        (FLOP + "Bo bets 20; Cy calls 10", LIMIT, [("Cy adds 10",)]),
        ("Dee raises; Ann calls 20", LIMIT, [("knew of the raise",), ("take the chips back",)]),
    ],
)
def test_roberts_rules_have_their_own_tests(play, table, expected):
    assert_outcomes(ruled(play, "roberts", table), expected)


@pytest.mark.parametrize(
    ("size", "book", "expected"),
    [
        ("40 (spoken)", "tda", [(*AS_THE_LEAST, "Ann adds 60")]),
        ("40 (silent)", "tda", [AS_A_CALL, ("The 40 stays in the pot",)]),
        ("40", "tda", [AS_THE_LEAST, ('"raise", and the floor holds',), ("stays in",)]),
        ("60 (silent)", "tda", [("stands as a call of 60",)]),
        ("40 (spoken)", "roberts", [AS_THE_LEAST, ("grossly mistook", "Ann's turn")]),
    ],
)
def test_a_raise_that_is_not_above_the_bet(size, book, expected):
    assert_outcomes(ruled(RAISED + size, book), expected)


@pytest.mark.parametrize(
    ("play", "table", "expected"),
    [
        (
            "Dee raises to 60; Ann all-in; Bo calls; Cy folds; Dee raises to 300",
            TABLE.replace("Ann 1000", "Ann 80"),
            ("a call of 20, and Dee takes back 220", "The flop is to come"),
        ),
        (
            "Dee raises; Ann raises; Bo raises; Cy raises",
            LIMIT,
            ("a call of 60, and Cy takes back 20", "Dee may fold or call 40"),
        ),
        ("Dee raises to 90; Ann calls", POT_LIMIT, ("raise to 70", "Bo may fold, call 60")),
    ],
)
def test_a_raise_that_is_not_allowed_is_taken_back(play, table, expected):
    assert_outcomes(ruled(play, table=table), [expected])


@pytest.mark.parametrize(
    ("book", "remedy"), [("tda", "draws one"), ("wsop", "draws one"), ("roberts", "a new flop")]
)
def test_a_four_card_flop(book, remedy):
    outcomes = ruled(FLOP.replace("3s; ", "3s 2h"), book)
    assert_outcomes(outcomes, [(remedy, "The flop is to come")])


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (
            "Dee folds; Ah is exposed",
            [("bets go back", "Dee's turn"), ("first burn", "Ann's turn")],
        ),
        ("Dee calls; Ann calls; Ah is exposed", [("played out",)]),
        ("Dee folds; Ann exposes Ah", [("The hand stays live",)]),
    ],
)
def test_an_exposed_card(play, expected):
    assert_outcomes(ruled(play), expected)


def test_an_outcome_holds_the_play_that_replaces_the_record():
    (ruling,) = story(RAISED + "80; Bo calls").rulings
    played = [(action.player, action.verb, action.to) for action in ruling.outcomes[0].play]
    assert played == [("Ann", "raise", 100 * ONE), ("Bo", "call", None)]


def test_an_under_raise_stands_once_the_flop_is_out():
    told = story("Dee raises to 60; Ann raises to 80; Bo folds; Cy folds; Dee calls; Flop Kd 8c 3s")
    assert "the chips stand" in told.rulings[0].too_late
    assert (told.moments[-1].pot, told.pending.player) == (190 * ONE, "Dee")


def test_next_gives_each_way_where_the_ruling_is_in_doubt():
    spoken, silent = story("Dee raises to 60; Ann raises to 70").pending.reasons
    assert ("call 90" in spoken, "call 50" in silent) == (True, True)


@pytest.mark.parametrize(
    ("book", "source"),
    [("tda", "TDA Rules 2026, rules 45-A"), ("wsop", "and 95"), ("roberts", "Robert's Rules")],
)
def test_the_house_picks_the_book(book, source):
    assert source in story("Dee raises to 60; Ann raises to 80", book).rulings[0].source


@pytest.mark.parametrize("play", ["Dee raises to 60; Ann raises to 100", "Dee calls 30"])
def test_no_ruling_where_none_of_the_slips_is_made(play):
    assert story(play).rulings == ()


def test_a_rooms_finished_hand_gets_no_ruling():
    assert "Ruling" not in run("explain", SAMPLES / "faulty").stdout


def test_each_lesson_of_the_second_part_has_its_own_ruling():
    told = [tell_text(path.read_text("utf-8"))[0] for path in (SAMPLES / "rulings").iterdir()]
    assert len({hand.story.rulings[0].title for hand in told}) == len(told) == 7
    assert all(hand.story.lesson and hand.story.pending for hand in told)
    for hand in told:
        book = {"tda": "TDA", "roberts": "Robert's Rules"}[hand.story.house]
        assert book in hand.story.lesson.introduction
        assert book in hand.story.rulings[0].source
