"""The hand builder at an Omaha table."""

import pytest

from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.offers import Refused
from holdem_audit._typed.builder.setup import NameAndStack, Setup
from holdem_audit._values.variants import VARIANTS
from tests.support import audit_one, net_of, run


def keys(builder):
    return [offer.key for offer in builder.offers]


@pytest.mark.parametrize("limit", ["", "fixed-limit"])
@pytest.mark.parametrize("game", VARIANTS)
def test_the_table_is_read_back_as_it_was_set(game, limit):
    setup = Setup(game=game, limit=limit)
    assert Setup.of(Builder.at(setup).point.playback) == setup


def test_pot_is_offered_until_the_stack_is_less():
    builder = Builder.at(Setup((NameAndStack("Ann", "30"), NameAndStack("Bo", "30")), game="omaha"))
    builder = builder.take("pot", {}).take("pot", {})
    assert builder.text.endswith("Ann raises to 6\nBo raises to 18\n")
    assert keys(builder) == ["fold", "call", "all-in"]
    assert "pot" not in keys(Builder.at(Setup()))


def test_a_deck_must_have_cards_for_everyone():
    assert Builder.at(Setup(game="omaha6").seating(7)).point
    with pytest.raises(Refused, match="cards for 7 players"):
        Builder.at(Setup(game="omaha6").seating(8))


def test_a_hand_of_big_o_in_the_terminal():
    table = "Ann 18, Bo 18\n1/2\nomaha5-hi-lo\n\n\n\n"
    cards = "Kh 7d 4c\n3s\nJs\nAs 2c Ks Kd\nAs 2c Ks Kd Qc\nAh 2d 9c 9s 9d\n"
    result = run("record", input=table + "pot\nall-in\nall-in\n" + cards)
    assert "Give 5 cards." in result.stderr
    assert "Bo wins the high half of the pot, 18\nBo and Ann split the low half" in result.stderr
    assert net_of(audit_one(result.stdout)) == {"Ann": "-9", "Bo": "9"}
