"""The Referee at an Omaha table."""

from typing import get_args

import pytest

from holdem_audit import AuditError, Referee
from holdem_audit._api.referee import GameName
from holdem_audit._values.variants import VARIANTS
from tests.support import audit_one


def table(game, **options):
    return Referee({"Ann": 100, "Bo": 100}, button="Ann", blinds=(1, 2), game=game, **options)


def checked_down(game):
    referee = table(game)
    referee.deal("Ann", "Ah 2d 9c 9s")
    referee.deal("Bo", "As 2c Ks Kd")
    referee.act("Ann", "raise", to=6)
    referee.act("Bo", "call")
    for cards in ("Kh 7h 4h", "3h", "Js"):
        referee.board(cards)
        referee.act("Bo", "check")
        referee.act("Ann", "check")
    return referee


def test_every_variant_is_offered():
    assert get_args(GameName) == tuple(VARIANTS)
    with pytest.raises(AuditError, match="no game 'stud'"):
        table("stud")


def test_omaha_is_pot_limit_unless_it_is_said_not_to_be():
    assert [f.rule for f in table("omaha").act("Ann", "raise", to=7)] == ["bet-too-large"]
    assert table("omaha", structure="no limit").act("Ann", "raise", to=7) == ()


def test_the_cards_are_counted():
    assert [f.rule for f in table("omaha5").deal("Ann", "Ah 2d 9c 9s")] == ["wrong-card-count"]


@pytest.mark.parametrize(
    ("game", "paid", "rules"),
    [
        ("omaha", {"Bo": 12}, []),
        ("omaha", {"Ann": 12}, ["wrong-winner"]),
        ("omaha-hi-lo", {"Bo": 9, "Ann": 3}, []),
        ("omaha-hi-lo", {"Bo": 6, "Ann": 6}, ["wrong-split"]),
    ],
)
def test_what_is_paid_is_judged(game, paid, rules):
    referee = checked_down(game)
    for name, amount in paid.items():
        referee.pay(name, amount)
    assert [found.rule for found in referee.result().findings] == rules


@pytest.mark.parametrize("structure", ["no limit", "pot limit", "fixed limit"])
@pytest.mark.parametrize("game", VARIANTS)
def test_its_text_is_read_back_as_the_same_game(game, structure):
    referee = table(game, structure=structure)
    referee.act("Ann", "fold")
    hand = audit_one(referee.result().text).record
    assert (hand.variant.name, hand.stakes.structure) == (game, structure)
