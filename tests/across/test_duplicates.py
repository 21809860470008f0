import json
import os
import subprocess
import sys

import pytest

from holdem_audit._across.duplicates import Counted, Duplicates, NumberIndex
from holdem_audit._across.fingerprints import key_of, read_fingerprint
from holdem_audit._across.summary import stack_changes
from tests.across.tables import Table, audit, faults, found_in
from tests.books import raked_hands
from tests.support import ROOT, audit_one, changed, run, run_jsonl

RULE = "duplicate-hand"


def test_a_second_copy_is_a_warning_that_names_the_first(tmp_path):
    hands = Table().deal_many(3)
    (tmp_path / "a.txt").write_text("".join(hands[:2]))
    (tmp_path / "b.txt").write_text("".join(hands[1:]))
    results = run_jsonl(tmp_path)
    assert found_in(results) == [(2, RULE)]
    (found,) = results[2]["findings"]
    assert (found["severity"], results[2]["status"]) == ("warning", "clean")
    assert found["message"] == f"this hand is also at {tmp_path / 'a.txt'}:{results[1]['line']}"


def test_two_players_copies_differ_in_cards_names_and_chat():
    hand = Table().deal()
    anns = changed(hand, "CARDS ***\n", "CARDS ***\nDealt to Ann [2c 7d]\n")
    bos = changed(hand, "CARDS ***\n", 'CARDS ***\nDealt to Bo [Ac Ad]\nCy said, "hi"\n')
    (found,) = audit([anns, changed(bos, "Bo", "Hero")])[1]["findings"]
    assert (found["rule"], found["severity"]) == (RULE, "warning")


@pytest.mark.parametrize(
    "edits",
    [
        [("Ann (1513", "Ann (1514")],
        [("raises 40 to 60", "raises 50 to 70"), ("bet (40)", "bet (50)")],
        [("collected 50", "collected 49"), ("Rake 0", "Rake 1")],
    ],
)
def test_another_hand_under_the_same_number_is_an_error(edits):
    hand = other = Table(tournament=None).deal()
    for old, new in edits:
        other = changed(other, old, new)
    results = audit([hand, other, other], "--ignore", "wrong-rake")
    assert [r["status"] for r in results] == ["clean", "flagged", "clean"]
    assert [f["severity"] for r in results for f in r["findings"]] == ["error", "warning"]
    assert run("check", "-", input=hand + other).exit_code == 1


def test_fast_fold_hands_are_numbered_too():
    assert faults([Table(tournament=None, zoom=True).deal()] * 2) == [(1, RULE)]


def test_selection_applies():
    table = Table()
    hands = [table.deal(move=False), table.deal()] * 2
    assert faults(hands, "--ignore", RULE) == [(1, "button-movement")]
    assert faults(hands, "--select", RULE) == [(2, RULE), (3, RULE)]
    assert faults(hands, "--select", "out-of-turn") == []


def test_a_configured_severity_sets_the_status(tmp_path):
    config = tmp_path / "holdem-audit.toml"
    config.write_text(f'[severity]\n{RULE} = "error"\n')
    assert audit([Table().deal()] * 2, "--config", config)[1]["status"] == "flagged"


@pytest.mark.slow
def test_fingerprints_do_not_depend_on_the_process():
    script = (
        "from holdem_audit._across.fingerprints import key_of\n"
        "from holdem_audit._across.summary import stack_changes\n"
        "from tests.across.tables import Table\n"
        "from tests.support import audit_one\n"
        "settlement = audit_one(Table().deal()).settlement\n"
        "print(key_of(settlement, stack_changes(settlement)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_the_index_is_exact_as_it_grows():
    index = NumberIndex(buckets=1)
    assert not any([index.add_or_get(str(n), f"{n} é") for n in range(2000)])
    assert [index.add_or_get(str(n), "") for n in range(2000)] == [f"{n} é" for n in range(2000)]


@pytest.mark.parametrize(("room", "expected"), [("Oak", [(1, RULE)]), ("Elm", [])])
def test_open_format_numbers_belong_to_the_room_that_is_named(room, expected):
    hand = json.loads(run("convert", "--to", "ohh", "-", input=Table().deal()).stdout)["ohh"]
    other = hand | {"site_name": room, "start_date_utc": "2024-02-02T10:00:00Z"}
    copies = [json.dumps({"ohh": one}) + "\n\n" for one in (hand | {"site_name": "Oak"}, other)]
    assert faults(copies) == expected


@pytest.mark.parametrize("board", ["Kc 9d 7s", "Qh 9d 7s"], ids=["a rank", "a suit"])
def test_a_copy_with_another_board_is_an_error(board):
    hand = raked_hands.hand(200, 10)
    (found,) = audit([hand, changed(hand, "Qc 9d 7s", board)])[1]["findings"]
    assert (found["rule"], found["severity"]) == (RULE, "error")


@pytest.mark.parametrize(("board", "agrees"), [("Kc 9d 7s", False), ("Qh 9d 7s", True)])
def test_a_copy_whose_suits_are_not_known_is_held_to_the_ranks(board, agrees):
    def fingerprint(text, judged):
        settlement = audit_one(text).settlement
        return read_fingerprint(key_of(settlement, stack_changes(settlement), judged)[-1])

    hand = raked_hands.hand(200, 10)
    copy = fingerprint(changed(hand, "Qc 9d 7s", board), judged=False)
    assert copy.agrees_with(fingerprint(hand, judged=True)) is agrees


def test_a_differing_copy_in_one_log_is_known_to_be_in_that_log():
    def counted(line, bet):
        text = f"Hand 1\nBlinds 1/2\nSeats: Ann 90 (button), Bo 90\nAnn raises to {bet}\nBo folds"
        settlement = audit_one(text).settlement
        return Counted(line, "1", 1, key_of(settlement, stack_changes(settlement)))

    repeats = Duplicates().by_log("a.txt", [counted(1, 6), counted(9, 8)])
    assert repeats == [None, ("differing copy", "a.txt", 1, True)]


def test_a_room_uses_a_number_once_whoever_is_seated():
    hand = Table(first=250_000_000_000).deal()
    assert faults([hand, changed(changed(hand, "Ann", "Gus"), "20:00:00", "20:41:07")]) == [
        (1, RULE)
    ]
