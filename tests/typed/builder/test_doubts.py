"""Pasted text fills the builder as far as it is understood, and the person settles each doubt."""

from holdem_audit._teaching import built_hand
from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.setup import Setup
from tests.support import run
from tests.typed.builder.test_building import answer, labels, played, pots

START = "1/2, 300 effective. CO opens to 6, BB calls.\nFlop Kd 7s 2c. BB checks, CO bets 8. "
PASTED = f"{START}BB gets sticky. Turn 4h. CO is a 40 year old nit. BB bets 20, CO folds.\n"


def in_doubt(builder):
    return builder.text[slice(*builder.reading.doubt.span)]


def test_the_reading_stops_with_each_step_beside_its_words_and_pays_nobody():
    builder = Builder(PASTED)
    steps = [(step.text, step.words) for step in built_hand.steps_of(builder)]
    assert steps[0] == ("SB posts the small blind, 1", None)
    assert steps[-1] == ("CO bets 8", "CO bets 8")
    assert in_doubt(builder) == "BB gets sticky"
    assert (labels(builder)[:2], answer(builder)) == (["Fold", "Call 8"], [])


def test_an_action_or_a_remark_lets_the_reading_go_on_and_each_can_be_undone():
    called = played(Builder(PASTED), "call")
    assert in_doubt(called) == "CO is a 40 year old nit"
    done = called.with_remark()
    assert answer(done) == ["BB wins the pot, 29"]
    assert "gets sticky" in done.text


def test_a_choice_at_a_doubt_is_undone_to_the_words():
    pasted = f"{START}BB gets sticky. CO is a 40 year old nit."
    called = played(Builder(pasted), "call")
    assert called.with_remark().undone().text == called.text
    assert called.undone().text == pasted


def test_words_that_hold_two_actions_are_kept_in_doubt_for_the_second():
    raised = Builder(f"{START}BB and CO go to war.").take(
        "raise", {"amount": "30"}, keep_doubt=True
    )
    assert in_doubt(raised) == "BB and CO go to war"
    assert pots(played(raised, "call")) == [("pot", 73)]


def test_a_terminal_asks_at_each_doubt():
    said = run("record", input=PASTED.replace("\n", " ") + "\ncall\nremark\n").stderr
    assert '"BB gets sticky"' in said
    assert "BB wins the pot, 29" in said


def test_a_step_goes_before_the_question_that_a_text_ends_in():
    builder = played(Builder(f"{START}Who is right?"), "call")
    assert (builder.text, pots(builder)) == (
        f"{START.strip()}\nBB calls\nWho is right?",
        [("pot", 29)],
    )


def test_a_text_that_seats_nobody_is_read_on_at_a_table_that_is_set_for_it():
    pasted = "Sunday 1/2 at the boat with Ann and Bo. Ann raises to 6, Bo folds, Cy folds."
    assert Builder(pasted).may_need_seats
    assert answer(Builder(pasted).seated(Setup()).with_remark()) == ["Ann wins the pot, 5"]
    said = run("record", input=pasted + "\ntable\nAnn, Bo, Cy\n\n\n\n\nremark\n").stderr
    assert "Ann wins the pot, 5" in said
