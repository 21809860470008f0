import copy
import pickle

import pytest

from holdem_audit._values import events as ev
from holdem_audit._values.frozen import replace
from holdem_audit._values.ranking import Category, HandValue, LowValue
from tests.support import SAMPLES, audit_all

CARDS = ("Ah", "Kd")
PAIR = HandValue(Category.PAIR, ("A",))
# No field has its default, so a copy that leaves one out differs.
EVENTS = [
    ev.Post(1, "Ann", "ante", 2, True, True),
    ev.Action(1, "Ann", "raise", 2, 3, 4, True, True, "pot"),
    ev.Dealt(1, "Ann", CARDS),
    ev.Board(1, 2, CARDS, ("2c",), 3),
    ev.Showdown(1, 2),
    ev.Show(1, "Ann", CARDS, PAIR, ("2c",), 2, LowValue(("8",))),
    ev.Muck(1, "Ann", CARDS),
    ev.Return(1, "Ann", 2),
    ev.Payout(1, "Ann", 2, 3, 4, True, "low"),
    ev.CashOut(1, "Ann", 2, 3),
    ev.PotTotal(1, 2, 3, 4, (5,), 6, True, True, True),
    ev.FinalBoard(1, CARDS, 2),
    ev.SeatSummary(1, "Ann", 2, ("button",), 3, 4, CARDS, (PAIR,), 5, 6, 7, 8),
    ev.Presence(1, "Ann", "joins", 2),
]


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: type(event).__name__)
def test_a_copy_keeps_every_field(event):
    assert event.on_line(9) == replace(event, line=9) != event
    if hasattr(event, "player"):
        assert event.for_player(9, "Bo") == replace(event, line=9, player="Bo")


def test_a_value_cannot_be_changed():
    if ev.__file__.endswith(".py"):  # compiled, only mypy refuses
        with pytest.raises(AttributeError):
            EVENTS[0].line = 2
    assert replace(EVENTS[0], line=2).line == 2 != EVENTS[0].line


def test_values_of_two_kinds_differ_though_their_fields_agree():
    values = [ev.Muck(1, "Ann", CARDS), ev.Dealt(1, "Ann", CARDS), ev.Muck(1, "Ann", CARDS)]
    assert values[0] != values[1]
    assert len(set(values)) == 2


@pytest.mark.parametrize("again", [copy.copy, lambda hand: pickle.loads(pickle.dumps(hand))])
def test_a_hand_can_be_copied_and_sent_to_another_process(again):
    hand = audit_all((SAMPLES / "clean/pokerstars.txt").read_text("utf-8"))[0].record
    other = again(hand)
    assert other is not hand
    assert all(getattr(other, name) == getattr(hand, name) for name in type(hand).__annotations__)
