"""Direct answers to small questions."""

from itertools import product
from random import Random

import pytest

from holdem_audit._ledger.showdown import upsets
from holdem_audit._teaching.answers import NoAnswer, who_wins
from holdem_audit._teaching.explain import tell_text
from holdem_audit._values.cards import DECK, SUITS
from holdem_audit._values.ranking import strength
from tests.support import run


def cards(text):
    return tuple(card if card[1:] else f"{card}?" for card in text.split())


def answer(board, *hands):
    return who_wins(cards(board), dict(zip(("Ann", "Bo", "Cy"), map(cards, hands), strict=False)))


@pytest.mark.parametrize(
    ("board", "hands", "text", "line"),
    [
        ("As Kc Qd 9h 9c", ("Ah 6c", "Ad 2s"), "Ann and Bo split the pot.", "Bo plays A♠ A♦ 9♥"),
        ("7c 8d 9h Ts Jc", ("K 4", "Q 9"), "Bo wins.", "No suits could change that."),
        ("As Ks Qs Js Ts", ("2c 2d", "Ah Ad"), "Ann and Bo split the pot.", "The board plays"),
        ("Kd 9c 4h", ("Ah Kh", "Qs Qc"), "Ann is ahead.", "nobody has won yet"),
        ("Kd 9c 4h 2s 2d", ("Ah Kh", "Ks Qc", "3c 2c"), "Cy wins.", "Bo plays K♠ K♦ 2♠ 2♦ Q♣"),
        (
            "K K 9 9 4",
            ("A 2", "Q Q"),
            "Bo wins, unless suits that are not given make a flush.",
            "K 9 4 and Ann's A 2 are all of one suit, and nobody has a better flush, then Ann wins",
        ),
    ],
)
def test_who_wins(board, hands, text, line):
    found = answer(board, *hands)
    assert found.text == text
    assert any(line in said for said in found.lines()), found.lines()


@pytest.mark.parametrize(
    ("board", "hands", "problem"),
    [
        ("Kd 9c", ("A K", "Q Q"), "give the board"),
        ("Kd 9c 4h 2s 2d 3d", ("A K", "Q Q"), "give the board"),
        ("Kd 9c 4h", ("A K",), "at least two players"),
        ("Kd 9c 4h", ("A K", "Q"), "two cards for Bo"),
        ("Kd 9c 4h", ("A K Q J", "Q Q"), "two cards for Ann"),
        ("Kd 9c 4h", ("A Kd", "Q Q"), "K♦ is given twice"),
        ("K K 4", ("A K", "K K"), "5 Kings"),
    ],
)
def test_cards_that_settle_nothing_are_refused(board, hands, problem):
    with pytest.raises(NoAnswer, match=problem):
        answer(board, *hands)


CARDS = "Board K K 9 9 4. Ann has A2o, Bo has QQ."
SHORT = "2/5 NL. UTG opens to 25, HJ makes it 60, button goes all in for 85 total."
CALLED = f"{SHORT} Blinds fold, UTG calls."
ALL_IN = "1/2 NL, 100 effective. BTN shoves, SB folds, BB calls."
NO = "No: HJ may only fold or call 25"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CARDS, ["Bo wins."]),
        (f"{CARDS} who wins", ["Bo wins."]),
        (f"1/2 NL. {CARDS} Who has the best hand?", ["Bo wins."]),
        ("Flop Ah Kd 2c, turn 5s, river 9d. Al has AK, Bo has 43. Is it a chop?", ["Bo wins."]),
        (f"{ALL_IN} Board K K 9 9 4. BTN has A2, BB has QQ. Who won?", ["BB wins, unless"]),
        (f"{ALL_IN} Board K K 9 9 4. BTN has A2, BB has K3. Who won?", ["BB wins the pot, 201."]),
        (f"{SHORT} What is the minimum legal raise?", ["The least raise is to 120."]),
        (f"{SHORT} Can HJ still raise?", [f"{NO}, if SB, BB and UTG do not raise first."]),
        (f"{SHORT} Is the betting reopened?", ["Yes: UTG may raise to 120 or more, if", NO]),
        (f"{CALLED} Does that re-open the action for HJ?", [f"{NO}."]),
        (f"{CALLED} HJ raises to 300. Is HJ allowed to raise?", [f"{NO}, at the point where"]),
        (
            "1/2. I open to 6 UTG, BTN makes it 20. What's my min-raise?",
            ["The least raise is to 34"],
        ),
        (
            "1/2. UTG makes it 8, CO raises to 10. What is the min raise?",
            ["The least raise is to 14"],
        ),
        (f"{CALLED} Should HJ raise?", []),
        (f"{CALLED} Can he raise?", []),
        (f"{CALLED} What is his min raise?", []),
        (f"{CALLED} Can SB raise?", []),
        (f"{CALLED} Who wins?", []),
        (f"{CARDS} Bo mucks. Who wins?", []),
        (f"{CARDS} Ann wins.", []),
    ],
)
def test_a_typed_question_is_answered_only_if_it_is_plain(text, expected):
    (told,) = tell_text(text + "\n", input_format="plain")
    texts = [answer.text for answer in told.answers]
    assert len(texts) == len(expected), texts
    assert all(map(str.startswith, texts, expected)), texts


def test_a_player_who_plays_the_board_is_not_said_to_win_with_their_cards():
    text = (
        "House rules: home\nNo-limit hold'em, blinds 10/20\nSeats: Ann 1000 (button), Bo 1000\n"
        "Ann calls, Bo checks\nFlop K 9 7\nBo checks, Ann checks\nTurn 4\nBo checks, Ann checks\n"
        "River 2\nBo checks, Ann checks\nAnn has A A\nBo shows Q Q\nAnn plays the board\n"
        "Who wins?\n"
    )
    ((_, _, (said,)),) = tell_text(text, input_format="plain")
    assert said.text == "Bo wins, unless suits that are not given make a flush."
    assert "Ann plays K 9 7 4 2: high card King." in said.lines()


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_explain_answers_cards_alone_and_check_never_calls_them_clean(form, tmp_path):
    (tmp_path / "cards.txt").write_text(CARDS + "\n", "utf-8")
    result = run("explain", tmp_path / "cards.txt", "--format", form)
    assert (result.exit_code, "Bo plays K K Q Q 9" in result.stdout) == (0, True)
    assert run("check", tmp_path / "cards.txt").exit_code


def test_cards_alone_that_settle_nothing_say_what_is_needed():
    (told,) = tell_text("Board K K 9 9 4. Ann has A2. Who wins?\n", input_format="plain")
    assert [found.message for found in told.result.findings] == [
        "give the cards of at least two players"
    ]


def best_hands(board, holdings):
    worths = {name: strength(cards + board) for name, cards in holdings.items()}
    return tuple(name for name in worths if worths[name] == max(worths.values()))


def test_an_answer_is_unconditional_only_if_every_choice_of_suits_agrees():
    random, certain, changed = Random(5), 0, 0
    for _ in range(150):
        deal = random.sample(random.choice([DECK, [c for c in DECK if c[1] in "cd"]]), 11)
        places = random.sample(range(11), 3)

        def table(dealt):
            return tuple(dealt[6:]), {f"P{at}": tuple(dealt[at : at + 2]) for at in (0, 2, 4)}

        told = table([card[0] + "?" if at in places else card for at, card in enumerate(deal)])
        results = set()
        for suits in product(SUITS, repeat=3):
            for place, suit in zip(places, suits, strict=True):
                deal[place] = deal[place][0] + suit
            if len(set(deal)) == 11:
                results.add(best_hands(*table(deal)))
        others = {upset.winners for upset in upsets(*told)}
        assert others <= results
        assert bool(others) == (results != {best_hands(*told)})
        certain, changed = certain + (not others), changed + bool(others)
    assert min(certain, changed) > 20
