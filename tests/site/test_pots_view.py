"""What the site says of pots, with no browser."""

import re
from urllib.parse import urlencode

import pytest

from holdem_audit._site.messages import FormFields
from holdem_audit._site.questions_view import POTS
from holdem_audit._site.router import Router
from tests.reports.cases import TEN_ALL_IN
from tests.support import SAMPLES


@pytest.fixture
def ask(tmp_path):
    router = Router(str(SAMPLES), str(tmp_path))
    return lambda action, **values: router.reply(action, FormFields(urlencode(values))).text


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"board": "Qc 9d 7s 4h 2c"}, "cards as well as the board"),
        ({"cards1": "Qh"}, "P1 needs 2 cards"),
        ({"cards1": "QhAd"}, "need a hand for P2 and P3"),
        ({"ranking": "P1"}, "side pot needs a hand for P2 or P3"),
        ({"ranking": "P"}, "no player"),
        (
            {"cards1": "Ah2d9c9s", "cards2": "KsKdTcTd", "cards3": "QhQdJhTh"}
            | {"board": "Kh7d4c3sJs"},
            "name the game: omaha or",
        ),
        ({"cap": "3"}, "Before any rake.*a cap needs"),
        ({"rake": "x", "ranking": "P1,P2"}, "Before any rake.*not an amount"),
    ],
)
def test_a_half_filled_form_has_the_pots_so_far_and_says_what_it_lacks(ask, fields, why):
    shown = ask("pots", amount1="100", amount2="300", amount3="300.", **fields)
    assert re.findall(r'"amount": ?\["(\d+)"', shown) == ["300", "400"]
    assert re.search(f'class="left-out".*{why}', shown)
    assert "Who wins" not in shown
    assert "--" not in shown


def test_one_player_is_not_yet_a_mistake(ask):
    assert "what a second player put in" in ask("pots", amount1="100")


def test_a_numbered_pot_is_set_apart_from_its_amount(ask):
    shown = ask("settle", text=TEN_ALL_IN)
    assert "Side pot 1: <b>" in shown
    shown += ask("pots", **POTS, rake=10)
    assert not re.search(r"pot \d (<b>)?\d", shown)
