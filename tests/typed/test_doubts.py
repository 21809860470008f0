"""The reader stops at its first doubt, and gives the hand up to there."""

import pytest

from holdem_audit._replay.playback import Options
from holdem_audit._typed.asking import as_remark
from holdem_audit._typed.reader import read, read_so_far
from holdem_audit._values.events import Action, Incident
from holdem_audit._values.hand import Hand, Unreadable
from tests.support import audit_one, house, net_of, rules_of

OPENING = "1/2, 200 eff. I raise to 10 on the button, BB calls. Flop Kd 7s 2c. He checks."
ENDING = "I bet 15, he folds."
TABLE = "Blinds 1/2. Al is UTG, Bo is on the button, Cy is small blind, Di is big blind.\n"
LISTED = "No limit, blinds 1/2\nSeats: Ann 99 (button), Bo 99, Cy 99\n"


@pytest.mark.parametrize(
    "aside",
    [
        "Villain c-bets 80%",
        "If he bets 20 I call",
        "He never folds",
        "He obliges",
        "I think he folds",
        "Maybe 20",
        "Perhaps the Kh",
        "A straddle would be nice",
    ],
)
def test_a_sentence_that_might_move_chips_stops_the_hand_until_it_is_marked(aside):
    text = f"{OPENING} {aside}. {ENDING}"
    reading = read_so_far(text)
    assert text[slice(*reading.doubt.span)] == aside
    assert reading.due.player == "Hero"
    assert rules_of(audit_one(text)) == ["unreadable-line"]
    assert net_of(audit_one(as_remark(text, reading.doubt.span)))["Hero"] == "11"


def test_a_sentence_about_nothing_in_the_game_is_passed_over():
    hand = audit_one(f"{OPENING} The coffee arrives. {ENDING}")
    assert (hand.findings, hand.record.passed_over) == ([], ["'The coffee arrives'"])


def test_nobody_is_folded_across_a_sentence_that_was_not_read():
    text = "1/2. UTG raises to 10. Granny tags along. BB calls. Flop K72, BB checks."
    assert text[slice(*read_so_far(text).doubt.span)] == "Granny tags along"


def test_nobody_is_folded_after_the_text_ends():
    hand = audit_one(f"{TABLE}Al raises to 6. Bo raises to 15. Cy calls.")
    assert (rules_of(hand), hand.playback.pending.player) == (["truncated-hand"], "Di")


def test_nobody_is_folded_under_a_seat_list():
    assert rules_of(audit_one(f"{LISTED}Bo bumps it to 6\nCy folds"))[0] == "out-of-turn"


def test_nobody_is_folded_before_an_action_that_is_out_of_turn():
    hand = audit_one(f"{TABLE}Al raises to 6. Cy raises to 20 out of turn.")
    assert (rules_of(hand)[0], hand.record.assumed) == ("out-of-turn", [])


def test_each_event_stands_beside_its_words():
    reading = read_so_far(OPENING)
    told = [
        (event.player, span and OPENING[slice(*span)])
        for event, span in zip(reading.hand.events, reading.spans, strict=True)
        if isinstance(event, Action)
    ]
    assert told == [
        ("Hero", "I raise to 10 on the button"),
        ("SB", None),
        ("BB", "BB calls"),
        ("BB", "He checks"),
    ]


def test_a_refusal_shows_the_hand_so_far():
    (found,) = audit_one(f"{OPENING} I wiggle 20 in.").findings
    assert found.notes[:2] == (
        "so far: Hero raises to 10, SB folds, BB calls, flop K♦ 7♠ 2♣, BB checks (pot 21)",
        "it is Hero's turn",
    )


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("Bo announces a raise to 15", "spoken"),
        ("Bo says 15", "spoken"),
        ("Bo silently puts in 15", "silent"),
        ("Bo throws in a 25 chip", "oversized chip"),
        ("Bo raises to 15 (string bet, first 6)", "string bet"),
        ("Bo exposes Ah", "exposed card"),
    ],
)
def test_the_words_for_a_slip(words, kind):
    last = read_so_far(f"{TABLE}Al raises to 6. {words}.").hand.events[-1]
    assert last == Incident(2, "Bo", kind, last.amount)


def test_the_house_in_force_decides_whose_turn_it_is():
    text = f"{LISTED}Ann straddles 4\nfold\n".replace("Cy 99", "Cy 99, Dee 99")
    rules = house("home")
    openers = {}
    for opener in ("under-the-gun", "small-blind"):
        (hand,) = read(text, 1, rules._replace(button_straddle_opener=opener))
        assert isinstance(hand, Hand)
        openers[opener] = hand.events[-1].player
    assert openers == {"under-the-gun": "Dee", "small-blind": "Bo"}


def test_a_doubt_keeps_what_may_happen_next():
    turn = read_so_far(f"{LISTED}Ann raises to 6\nBo ponders").due
    assert isinstance(turn, Options)
    assert turn.player == "Bo"


def test_a_write_up_past_the_limit_is_refused():
    (record,) = read(f"{OPENING}\n" + "Ho hum.\n" * 1000)
    assert isinstance(record, Unreadable)
    assert "8,000 characters" in record.findings[0].message
