"""Why one hand beats another."""

import pytest

from holdem_audit._teaching.showdown import compare_hands
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.ranking import ranked
from holdem_audit._values.variants import HOLDEM


@pytest.mark.parametrize(
    ("board", "ann", "bo", "decided_by", "reason"),
    [
        (
            "Qc 9d 7s 4h 2c",
            "Qh Ad",
            "Qs Kd",
            "kicker",
            "the kicker decides: Ann's Ace beats Bo's King",
        ),
        ("Ac Kd 7s 4h 2c", "Ah Qd", "As Jd", "kicker", "second kicker decides: Ann's Queen"),
        ("Kc Kd 9s 9h 2c", "Ah 3d", "Qs Jd", "kicker", "Nines, so the kicker decides: Ann's Ace"),
        ("Ah Jh 9h 7h 2c", "4h 3d", "3h 8d", "kicker", "the fifth card decides: Ann's Four"),
        ("Qc 9d 7s 4h 2c", "Qh 3d", "Js Jd", "rank", "The higher pair wins."),
        ("Qc 9c 7s 8h 2c", "Ac 3c", "Js Td", "class", "A flush ranks above a straight."),
        ("3c 4d 5s Kh Kc", "6h 7d", "As 2d", "rank", "the wheel, the Ace is low"),
        ("9c Td Js Qh Kc", "2h 3d", "4s 4d", "tie", "The board plays"),
        ("Ac Kd Qs 9h 2c", "Ah 4d", "As 3d", "tie", "(A-A-K-Q-9). Only five cards play"),
    ],
)
def test_what_decides_a_showdown(board, ann, bo, decided_by, reason):
    fives = {
        "Ann": ranked(parse_cards(f"{board} {ann}")),
        "Bo": ranked(parse_cards(f"{board} {bo}")),
    }
    best = max(five.strength for five in fives.values())
    winners = [name for name, five in fives.items() if five.strength == best]
    found = compare_hands(winners, fives, parse_cards(board), HOLDEM)
    assert found.decided_by == decided_by
    assert reason in found.reason
