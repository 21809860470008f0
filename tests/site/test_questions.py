"""The small questions: their answers with no browser, and then their forms on a phone."""

import html
import re
from urllib.parse import urlencode

import pytest

from holdem_audit._site.messages import FormFields
from holdem_audit._site.router import Router
from tests.reports.cases import PHONE
from tests.support import SAMPLES

pytestmark = pytest.mark.slow


def said(view, **values):
    reply = Router(str(SAMPLES), ".").reply(view, FormFields(urlencode(values)))
    return " ".join(html.unescape(re.sub("<.*?>", " ", reply.text)).split())


def wagers(text):
    """`60 85!` is a raise to 60, and then an all-in for 85."""
    fields = {}
    for row, total in enumerate(text.split(), 1):
        fields |= {f"to{row}": total.rstrip("!"), f"all{row}": "on" * total.endswith("!")}
    return fields


@pytest.mark.parametrize(
    ("board", "first", "second", "expected"),
    [
        ("7c8d9h10sJc", "k4", "Q, 9", "Player 2 wins. Player 2 has a straight, Queen high"),
        ("K-K-9-9-4", "A2", "QQ", "Player 2 wins, unless"),
        ("K K 9 9 4", "A2o", "QQ", "Player 2 wins. "),
        ("9♠ 5♠ 3♠ 2♠ J♦", "AKs", "JhJc", "Player 2 wins, unless"),
        ("9♠ 5♠ 3♠ 2♠ J♦", "A Ks", "JhJc", "Player 1 wins. "),
        ("K K 9 9 4", "A2", "", "For an answer, give"),
        ("K K 9 9 1", "A2", "QQ", "'1' is not a card"),
        ("Kh K 9 9 4", "A Kh", "QQ", "K♥ is given twice"),
    ],
)
def test_who_wins(board, first, second, expected):
    assert said("wins", board=board, cards1=first, cards2=second).startswith(expected)


@pytest.mark.parametrize(
    ("bets", "more", "expected"),
    [
        ("", {}, "The least raise is to 40."),
        ("", {"round": "flop"}, "The least bet is 20."),
        ("60", {}, "The least raise is to 100."),
        ("60", {"round": "turn"}, "The least raise is to 120."),
        ("60 85!", {}, "The least raise is to 125."),
        ("60 200 250! 300!", {}, "The least raise is to 440."),
        ("5!", {"round": "flop"}, "The least raise is to 25."),
        ("0.50", {"blind": "0.25"}, "The least raise is to 0.75."),
        ("40", {"game": "limit", "round": "turn"}, "The least raise is to 80."),
        ("40 60 80", {"game": "limit"}, "There is no raise: the player may only fold"),
        ("40 60 80", {"game": "limit", "house": "tda"}, "The least raise is to 100."),
        ("60 85", {}, "Player 2's bet is not allowed: the smallest legal raise is to 100"),
        ("60 40", {}, "give each bet as a total: 40 is not above 60"),
        ("sixty", {}, "'sixty' is not an amount"),
        ("60", {"blind": "0"}, "the big blind must be more than 0"),
    ],
)
def test_the_least_raise(bets, more, expected):
    assert said("raise", **{"blind": 20, **wagers(bets), **more}).startswith(expected)


@pytest.mark.parametrize(
    ("bets", "acted", "more", "expected"),
    [
        ("60 85!", 60, {}, "No: the player may only"),
        ("60 85!", 20, {}, "Yes: the player may raise to 125 or more."),
        ("60 100!", 60, {}, "Yes: the player may raise to 140 or more."),
        ("500 1000 1300! 1700!", 1000, {"round": "flop"}, "Yes: the player may raise to 2200"),
        ("500 1000 1300! 1700!", 1300, {"round": "flop"}, "No: the player may only"),
        ("15!", 0, {"round": "flop"}, "No: the player may only"),
        ("20 30!", 20, {"round": "flop", "game": "limit"}, "Yes"),
        ("20 29!", 20, {"round": "flop", "game": "limit"}, "No: the player may only"),
        ("60 85!", 50, {}, "the player's last total must be one of 20, 60, 85"),
        ("60 85!", 85, {}, "nobody has gone above 85"),
    ],
)
def test_whether_the_betting_is_reopened(bets, acted, more, expected):
    assert said("reopened", blind=20, acted=acted, **wagers(bets), **more).startswith(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Board K K 9 9 4. Ann has A2o, Bo has QQ. Who wins?", "Bo wins. Bo has two pair"),
        ("1/2. UTG makes it 8. What is the min raise?", "The least raise is to 14."),
    ],
)
def test_a_question_that_is_pasted_into_settle_is_answered(text, expected):
    assert expected in said("settle", text=text)


@pytest.mark.parametrize(
    ("view", "typed", "headline"),
    [
        (
            "wins",
            {"Board": "As Kc Qd 9h 9c", "Player 1: cards": "Ah6c", "Player 2: cards": "Ad2s"},
            "Player 1 and Player 2 split the pot.",
        ),
        ("raise", {"Big blind": "20", "Player 1: total": "60"}, "The least raise is to 100."),
        (
            "reopened",
            {"Big blind": "20", "Player 1: total": "60", "last bet or called": "20"},
            "Yes: the player may raise to 100 or more.",
        ),
    ],
)
def test_a_form_answers_as_it_is_typed_in_and_its_link_holds_it(visitor, view, typed, headline):
    visitor.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go(view)
    for label, text in typed.items():
        visitor.type(label, text)
    assert visitor.texts(".headline") == [headline]
    link = visitor.page.evaluate("location.hash")
    visitor.click("Example")
    assert visitor.texts(".headline") not in ([], [headline])
    visitor.follow(link)
    assert visitor.texts(".headline") == [headline]
