"""Settle a dispute, and Pots, in Chromium."""

import pytest

from holdem_audit._site.dispute_view import DISPUTES
from tests.reports.cases import PHONE
from tests.site.visitor import printed
from tests.support import run
from tests.teaching.hands import SIDE_POT

pytestmark = pytest.mark.slow


def test_the_answer_follows_the_typing(visitor):
    visitor.go("settle")
    visitor.type(
        "The hand", "No-limit hold'em, blinds 10/20\nSeats: Ann 100 (button), Bo 300, Cy 300\n"
    )
    visitor.page.keyboard.type("Ann raises to 60")
    visitor.wait()
    assert visitor.texts(".headline")[0].startswith("It is Bo's turn.")
    visitor.page.keyboard.type("\nBo folds\nCy folds")
    visitor.wait()
    assert visitor.texts(".headline") == ["Ann wins the pot, 50"]


@pytest.mark.parametrize("title", DISPUTES)
def test_the_short_answer_says_only_what_explain_says(visitor, title):
    visitor.go("settle")
    visitor.click(title)
    explained = printed("explain", "-", input=DISPUTES[title]).casefold()
    sentences = visitor.texts(".in-short :is(.headline, .why)")
    assert len(sentences) > 3
    assert [text for text in sentences if text.casefold() not in explained] == []


def test_a_link_holds_the_hand_and_the_house(visitor):
    visitor.go("settle")
    visitor.type("The hand", SIDE_POT)
    visitor.click("Tournament: TDA", "button")
    visitor.click("Copy link", "button")
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    visitor.go("settle")
    assert visitor.texts(".headline") == []
    visitor.follow(link[link.index("#") :])
    assert visitor.view.locator("textarea").input_value() == f"House rules: tda\n{SIDE_POT}"
    assert "House rules: tda" in visitor.texts(".written")[0]


def test_the_menu_leads_back_to_what_was_typed(visitor):
    visitor.go("settle")
    visitor.type("The hand", SIDE_POT)
    for part in ("Settle", "Pots", "Settle"):
        visitor.click(part)
    assert visitor.view.locator("textarea").input_value() == SIDE_POT


def test_the_calculator_gives_the_command_lines_pots_and_draws_them(visitor):
    visitor.go("pots")
    for row, (name, amount) in enumerate({"Ann": 100, "Bo": 300, "Cy": 300, "Dee": 20}.items(), 1):
        visitor.type(f"Player {row}: name", name)
        visitor.type(f"Player {row}: put in", str(amount))
    visitor.view.get_by_label("Player 4: folded").check()
    visitor.view.get_by_label("Rake", exact=True).fill("5%")
    visitor.type("Best hand first", "Ann, Bo=Cy")

    arguments = "Ann=100 Bo=300 Cy=300 --folded Dee=20 --rake 5% --ranking Ann,Bo=Cy"
    lines = run("pots", *arguments.split()).stdout.split("\n\n")
    assert visitor.texts(".why") == lines[0].splitlines()
    assert visitor.texts(".headline") == lines[2].splitlines()
    assert visitor.texts(".layer .heading") == ["Side pot: 400", "Main pot: 320"]
    assert visitor.texts(".brick.spent small") == ["Dee"]


def test_a_bad_amount_gets_the_command_lines_message(visitor):
    visitor.go("pots", amount1="100", amount2="lots")
    (message,) = visitor.texts(".refusal")
    assert message in printed("pots", "P1=100", "P2=lots")
    assert visitor.page.locator("#announcer").text_content() == message


def test_a_phone_shows_the_whole_of_an_omaha_hand_and_of_its_amount(visitor):
    visitor.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go("pots", name1="Ann", amount1="1250.50", cards1="AhKhQdQc9d8d", cards2="Qh Qd 9d 8d")
    cut = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.name)"
    assert visitor.view.locator(".stakes input").evaluate_all(cut) == []
