"""A line that is read by its form gives what the grammar gives for the line itself."""

import pytest

from benchmarks.hands import hands
from holdem_audit._typed import splitting
from holdem_audit._typed.reader import read
from tests.support import FIXTURES, run


def readings(text):
    return [
        (hand.id, hand.table, hand.time, hand.stakes, hand.seats, hand.events)
        for hand in read(text)
    ]


@pytest.fixture
def records(tmp_path):
    (tmp_path / "room.txt").write_text("".join(hands(40)), "utf-8")
    run("convert", "--to", "plain", "-o", tmp_path / "typed.txt", tmp_path / "room.txt")
    stored = FIXTURES / "stored" / "v1" / "typed-hands.txt"
    return (tmp_path / "typed.txt").read_text("utf-8") + stored.read_text("utf-8")


def without_the_cache(monkeypatch):
    monkeypatch.setattr(splitting, "parsed", lambda line: None)


def test_a_file_reads_the_same_without_it(records, monkeypatch):
    quick = readings(records)
    without_the_cache(monkeypatch)
    assert len(quick) == 45
    assert readings(records) == quick


@pytest.mark.parametrize(
    "name",
    [
        "Hero",
        "Al",
        "kxyz12",
        "AKs",
        "Ah",
        "b33",
        "nl50",
        "v1",
        '"Mr Pink"',
        '"12"',
        '"a, seat 3 b"',
    ],
)
def test_numbered_seats_read_the_same_whatever_the_name(name, monkeypatch):
    text = (
        f'No-limit hold\'em, blinds 1/2\nTable "Kh 10"\n'
        f"Seats: seat 2 {name} 25 (button), seat 10 Dieter 10.50\n"
        f"{name} raises to 6\nDieter folds\nUncalled 4 returned to {name}\n{name} wins 4\n"
    )
    quick = readings(text)
    without_the_cache(monkeypatch)
    assert [seat.player for seat in quick[0][-2]] == [name.strip('"'), "Dieter"]
    assert readings(text) == quick


def test_a_space_may_follow_the_name_to_which_a_bet_is_returned():
    text = "Blinds 1/2\nSeats: Ann 50 (button), Bo 50\nAnn raises to 6\nBo folds\n"
    returned = "Uncalled 4 returned to Ann"
    assert readings(text + returned + " \n") == readings(text + returned + "\n")
