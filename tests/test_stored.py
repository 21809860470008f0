"""Typed hands, profiles, PHH files and links that were stored with release 2 keep their meaning."""

import re
from decimal import Decimal
from urllib.parse import parse_qs

import pytest

from holdem_audit import audit_path, audit_text
from holdem_audit._site.messages import FormFields
from holdem_audit._site.router import Router
from tests.support import FIXTURES, SAMPLES, run

STORED = FIXTURES / "stored" / "v2"
LINKS = {
    parse_qs(link[1:])["view"][0]: link[1:]
    for link in (STORED / "links.txt").read_text("utf-8").split()
}


def test_a_built_hand_with_its_ruling_and_an_omaha_hand():
    built, omaha = audit_path(STORED / "typed-hands.txt")
    assert (built.findings, built.net) == ((), {"Ann": -60, "Bo": 80, "Cy": -20})
    assert (omaha.game, omaha.findings, omaha.net) == ("omaha-hi-lo", (), {"Dee": -3, "Eli": 3})


def test_a_converted_hand_keeps_its_live_post_and_currency():
    (hand,) = audit_path(STORED / "converted.phhs")
    assert (hand.findings, hand.currency) == ((), "USDT")
    assert "Dee posts a live blind 2" in run("convert", "--to", "plain", hand.file).stdout


@pytest.mark.parametrize(("rake", "due"), [("2", []), ("1.99", [Decimal(2)])])
def test_a_profile_holds_a_hand_to_its_schedule(rake, due):
    text = (
        "$0.25/$0.50 NLHE\nSeats: Ann 20 (button), Bo 20\nAnn all-in, Bo calls\n"
        f"Board Qc 9d 7s 4h 2c\nAnn shows Ah Ad\nBo shows Kh Kd\nRake {rake}"
    )
    (hand,) = audit_text(text, house=STORED / "house.toml")
    assert [found.expected for found in hand.findings] == due


@pytest.mark.parametrize(
    ("view", "answer"),
    [
        ("settle", "Ann wins the pot, 40"),
        ("wins", "Bo wins"),
        ("raise", "The least raise is to 100"),
        ("reopened", "No: "),
        ("pots", "Side pot 400"),
        ("lesson", "uartered"),
        ("quiz", "Question 1 of 5"),
    ],
)
def test_a_link_opens_at_its_answer(view, answer, tmp_path):
    page = Router(str(SAMPLES), str(tmp_path)).reply(view, FormFields(LINKS[view])).text
    assert answer in " ".join(re.sub("<[^>]*>", " ", page).split())
