"""Omaha explained, asked about and drilled."""

import re
from itertools import combinations

import pytest
from pokerkit import OmahaEightOrBetterLowHand, OmahaHoldemHand

from holdem_audit._reports.html.poker_table import hand_data
from holdem_audit._teaching.explain import tell_text
from holdem_audit._teaching.quiz.drills import HOLDEM_TOPICS, dealt_quiz
from holdem_audit._teaching.quiz.questions import LEVELS
from holdem_audit._teaching.showdown import two_that_play
from holdem_audit._values.chips import ONE
from tests.support import changed, run
from tests.typed.test_omaha import HI_LO, RECORD


def explained(text):
    return " ".join(run("explain", "-", input=text).stdout.split())


def answer_to(text):
    ((_, _, (answer,)),) = tell_text(text + " Who wins?")
    return answer


def test_the_two_cards_that_play_and_the_flush_that_is_none():
    said = explained(RECORD)
    assert "Pot-limit Omaha, blinds 1/2" in said
    assert "makes the pot 3 + 2 = 5, and may raise by that much: 2 + 5 = 7" in said
    assert "Ann A♥ A♦ 7♣ 8♣ A♥ A♦ A♥ A♦ K♥ J♠ 9♥ a pair of Aces" in said
    assert "Ann does not have a flush, Ace high" in said


def test_the_halves_and_the_quarters():
    said = explained(HI_LO)
    assert "the 39 is halved: 20 for the high, which has the odd chip, and 19 for the low" in said
    assert "Cy and Ann split the low half of the pot: Cy 10, Ann 9" in said
    assert "each has a quarter of the whole" in said


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (changed(HI_LO, "Turn 3s", "Turn Td"), "The board lacks three different ranks"),
        (changed(HI_LO, "Turn 3s", "Turn 2s"), "No hand that is shown makes five"),
    ],
)
def test_with_no_low_the_high_takes_it_all(text, why):
    assert f"Cy wins the pot, 39. {why}" in explained(text)


def test_each_board_is_halved_by_itself():
    text = "PLO8 1/2\nSeats: Ann 6 (button), Bo 6\nAnn all-in, Bo calls\nBoard Kh 7d 4c 3s Js\n"
    text += "Second board Qh Qd Tc 5s 6s\nAnn shows Ah 2d 9c 9s\nBo shows Ks Kd Jh Jd\n"
    said = explained(text)
    assert "Ann wins the low half of board 1's part of the pot, 3" in said
    assert "Bo wins board 2's part of the pot, 6" in said


def test_the_page_lights_each_half_with_its_own_cards():
    ((result, story, _),) = tell_text(HI_LO)
    frames = hand_data(story, result.findings)["frames"]
    high, low = (frame for frame in frames if frame["phase"] == "Award")
    assert {frame["hole"] for frame in frames} == {4}
    assert (high["paying"], low["paying"]) == (["Pot, high half", "20"], ["Pot, low half", "19"])
    assert high["lit"] == ["7d", "Js", "Kd", "Kh", "Ks"]
    assert low["lit"] == ["2c", "2d", "3s", "4c", "7d", "Ah", "As"]


def test_a_rank_that_is_both_held_and_on_the_board():
    five, board = ("K?", "K?", "K?", "9?", "9?"), ("K?", "K?", "9?", "4?", "2?")
    assert two_that_play(five, ("K?", "9?", "3?", "3?"), board) == ("K?", "9?")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Omaha. Board Kh 9h 4h 2h Js. Ann has AhAd7c8c, Bo has KsKd5s6d.", "Bo wins."),
        ("PLO5. Board Kh 9h 4h 2h Js. Ann has AhAd7c8c3h, Bo has KsKd5s6d6c.", "Ann wins."),
        ("PLO. Board 5c 6d 7s 8h 9c. Ann has AhAdKsKd, Bo has 2c2d3s3h.", "Ann wins."),
        (
            "Omaha hi-lo. Board Kh 7d 4c 3s Js. Ann has Ah2d9c9s, Bo has As2cKsKd.",
            "Bo wins the high half; Ann and Bo split the low half.",
        ),
        (
            "Big O. Board Kh 7d 4c 8s. Ann has Ah2d9c9s9d, Bo has As3cKsKdQh.",
            "Bo is ahead for the high; Ann is ahead for the low.",
        ),
        (
            "PLO. Board K 9 4 2 J. Ann has AA87, Bo has KK65.",
            "Bo wins, unless suits that are not given make a flush.",
        ),
    ],
)
def test_who_wins_from_cards_alone(text, answer):
    assert answer_to(text).text == answer


def test_four_cards_each_get_no_answer_until_the_game_is_named():
    text = "Board Kh 9h 4h 2h Js. Ann has AhAd7c8c, Bo has KsKd5s6d. Who wins?"
    ((result, _, answers),) = tell_text(text, input_format="plain")
    assert answers == ()
    assert "name it above the play" in " ".join(result.findings[0].notes)


def test_a_quiz_with_no_topic_named_is_of_holdem():
    assert {question.topic for question in dealt_quiz(1, count=13)} == set(HOLDEM_TOPICS)


def pokerkits_winners(kind, question, names):
    moment = question.scene.moment
    hands = {}
    for name in names:
        twos = combinations(moment.seats[name].cards, 2)
        made = [kind.from_game_or_none("".join(two), "".join(moment.boards[0])) for two in twos]
        if made := [hand for hand in made if hand is not None]:
            hands[name] = max(made)
    return [name for name in hands if hands[name] == max(hands.values())]


@pytest.mark.parametrize("level", LEVELS)
def test_pokerkit_reads_the_hands_as_the_quiz_does(level):
    for question in dealt_quiz(3, level, ["omaha-hand"], 5):
        names = [name for name, seat in question.scene.moment.seats.items() if seat.cards]
        assert {*question.parts[0].answer} == {*pokerkits_winners(OmahaHoldemHand, question, names)}
        assert ("does not have" in " ".join(question.working)) == (level != "easy")


@pytest.mark.parametrize("level", LEVELS)
def test_a_split_can_be_worked_out_from_its_question(level):
    for question in dealt_quiz(3, level, ["hi-lo-split"], 5):
        due = dict.fromkeys(question.players, 0)
        pots = re.findall(r"is (\d+), for (.*?)\.", " ".join(question.setting))
        for size, players in pots:
            names = re.split(", | and ", players)
            kinds = (OmahaHoldemHand, OmahaEightOrBetterLowHand)
            high, low = (pokerkits_winners(kind, question, names) for kind in kinds)
            for_low = int(size) // 2 if low else 0
            for winners, half in ((high, int(size) - for_low), (low, for_low)):
                for place, name in enumerate(winners):
                    due[name] += half // len(winners) + (place < half % len(winners))
        asked = {part.prompt.split()[3]: part.answer // ONE for part in question.parts}
        assert asked == {name: due[name] for name in asked}
        assert (len(pots) > 1) == (level == "hard")


@pytest.mark.parametrize("level", LEVELS)
def test_the_pot_raise_is_the_bet_the_call_and_the_pot(level):
    for question in dealt_quiz(3, level, ["omaha-pot-limit"], 5):
        moment, name = question.scene.moment, question.asks.split()[-4]
        standing = max(seat.bet for seat in moment.seats.values())
        assert question.parts[0].answer == 2 * standing - moment.seats[name].bet + moment.pot
        assert question.setting[0].startswith("Pot-limit Omaha")
