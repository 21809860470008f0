"""A defect of ours that one hand meets costs only that hand."""

from holdem_audit._formats import registry
from holdem_audit._pipeline.hands import INTERNAL_ERROR, audit_text
from tests.across.tables import Table


def outcomes(monkeypatch, spoil):
    def finish(hand, _):
        if hand.id == "5002":
            spoil(hand)
        return hand

    monkeypatch.setattr(registry.text_format("pokerstars"), "finish", finish)
    hands = audit_text("".join(Table(step=1).deal_many(4)))
    return [(h.record.id, [INTERNAL_ERROR in found.message for found in h.findings]) for h in hands]


def test_in_the_replay_the_other_hands_of_its_batch_are_audited(monkeypatch):
    found = outcomes(monkeypatch, lambda hand: setattr(hand, "house", "no such house"))
    assert found == [("5000", []), ("5001", []), ("5002", [True]), ("5003", [])]


def test_in_a_reader_the_hands_before_it_are_audited(monkeypatch):
    found = outcomes(monkeypatch, lambda hand: hand.seats[99])
    assert found == [("5000", []), ("5001", []), (None, [True])]


def test_a_named_file_of_nothing_but_comments_on_play_is_not_lost():
    (only,) = audit_text("#view=wins&cards1=Ac+2d\n#view=raise&blind=20&to1=60&board=Kh Kd 9c\n")
    assert [found.message for found in only.findings] == [
        "no hands can be read: the file is not a hand history"
    ]
