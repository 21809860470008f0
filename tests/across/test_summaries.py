"""Summaries against themselves and against their hands."""

import pytest

from tests.scenarios.tournaments import FOLDER, edited, faults, records, sample, saved, unverified
from tests.support import run, run_jsonl

STARS, GG = sample("pokerstars-hands"), sample("ggpoker-hands")
EXPRESSO = """\
Winamax Poker - Tournament summary : Expresso(920000900)
Player : Ann
Buy-In : 1.86€ + 0.14€
Registered players : 3
Mode : sngType : sitngo
Prizepool : 4€
Tournament started 2026/05/10 18:00:00 UTC
You played 1h 3min 20s
You finished in 1st place
You won 4€
"""
ACR_HAND = """\
Game Hand #910000001 - Tournament #31000366 - Holdem(No Limit) - Level 1 (10.00/20.00)- \
2026/05/14 19:05:00 UTC
Table '1' 3-max Seat #1 is the button
Seat 1: Ann (500.00)
Seat 2: Bo (1000.00)
Ann posts the small blind 10.00
Bo posts the big blind 20.00
*** HOLE CARDS ***
Dealt to Ann [Ac Qc]
Ann raises 490.00 to 500.00 and is all-in
Bo calls 480.00
*** FLOP *** [9d 7c 2s]
*** TURN *** [9d 7c 2s] [4h]
*** RIVER *** [9d 7c 2s 4h] [Jd]
*** SHOW DOWN ***
Ann shows [Ac Qc]
Bo shows [8s 8h]
Bo collected 1000.00 from main pot
*** SUMMARY ***
Total pot 1000.00
Board [9d 7c 2s 4h Jd]
Seat 1: Ann (button) showed [Ac Qc] and lost
Seat 2: Bo (big blind) showed [8s 8h] and won 1000.00
"""


def test_the_samples_are_sound():
    checked = run_jsonl(FOLDER)
    assert {(record["status"], len(record["findings"])) for record in checked} == {("clean", 0)}
    assert sum("tournament" in record for record in checked) == 6
    assert "6 tournament summaries checked" in run("check", FOLDER).output


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        ([edited("pokerstars-summary", "$2.36", "$2.06")], ("error", "6.75", "6.45")),
        (
            [STARS.replace("receives $4.39", "receives $4.09"), sample("pokerstars-summary")],
            ("error", "4.09", "4.39"),
        ),
        ([GG, edited("ggpoker-summary", "Hero, $2", "Hero, $1.5")], ("error", "2", "1.50")),
        ([sample("ggpoker-summary") + "You received a total of $1."], ("warning", "2", "1")),
        ([EXPRESSO.replace("won 4€", "won 3.60€")], ("error", "4", "3.60")),
        ([EXPRESSO.replace("You won 4€\n", "")], ("error", "4", "0")),
        ([edited("fulltilt-summary", "Ann, $7", "Ann, $6")], ("error", "20", "19")),
        ([edited("wpn-summary", "3.15", "3.05")], ("warning", "9", "8.90")),
    ],
    ids=["stars", "stars' hand", "gg", "gg's total", "winamax", "no prize", "full tilt", "acr"],
)
def test_a_short_prize(tmp_path, texts, fault):
    assert faults(tmp_path, *texts) == [("wrong-prize", *fault)]


@pytest.mark.parametrize(
    ("texts", "expected", "recorded"),
    [
        ([edited("winamax-summary", "39.60€", "35.10€")], "36", "35.10"),
        ([edited("fulltilt-summary", "$20", "$19", "$13", "$12")], "20", "19"),
        ([STARS, edited("pokerstars-summary", "3 players", "4 players")], "9", "6.75"),
        ([edited("ggpoker-summary", "$1\n3", "$0.92+$0.08\n30")], "27.60", "2"),
    ],
)
def test_a_short_pool(tmp_path, texts, expected, recorded):
    assert faults(tmp_path, *texts) == [("short-prize-pool", "warning", expected, recorded)]


def test_a_pool_is_not_judged_where_the_bounty_part_is_unknown(tmp_path):
    summary = edited("winamax-summary", "0.90€ + 0.90€", "1.80€")
    assert faults(tmp_path, summary) == []
    assert "parts are not stated" in unverified(tmp_path, summary)


@pytest.mark.parametrize(
    "texts",
    [
        [edited("ggpoker-summary", "1st", "2nd", "Hero, $2", "Hero, $0"), GG],
        [STARS, edited("pokerstars-summary", "in 1st", "in 2nd")],
        [ACR_HAND, edited("wpn-summary", '"Ann"', '"x"', '"Cy"', '"Ann"')],
    ],
    ids=["ggpoker", "pokerstars", "acr"],
)
def test_a_wrong_place(tmp_path, texts):
    assert faults(tmp_path, *texts) == [("wrong-place", "error", None, None)]


def test_acrs_summary_is_the_hero_of_its_hands(tmp_path):
    assert faults(tmp_path, ACR_HAND, sample("wpn-summary")) == []


@pytest.mark.parametrize(("place", "count"), [("1st", 1), ("2nd", 0), ("3rd", 0)])
def test_equal_stacks_that_go_out_together_finish_in_any_order(tmp_path, place, count):
    hands = GG.replace("Hero", "77aa01bc").replace("4fa2c819", "Hero")
    hands = hands.replace("bc [Kc Kd]\nDealt to Hero", "bc\nDealt to Hero [As Qh]")
    summary = edited("ggpoker-summary", "1st", place, "Hero, $2", f"Hero, ${2 * count}")
    assert len(faults(tmp_path, hands, summary)) == count


def test_an_unfinished_summary_need_not_list_every_prize(tmp_path):
    summary = edited("pokerstars-summary", "$4.39 (65.037%)", "still playing", "in 1st", "in 2nd")
    assert faults(tmp_path, summary) == []
    assert "does not list them all" in unverified(tmp_path, summary)


def test_a_copy_is_checked_once(tmp_path):
    short = edited("fulltilt-summary", "Ann, $7", "Ann, $6")
    checked = records(tmp_path, short, short.replace("\n", "\r\n\r\n"))
    assert sorted(record["status"] for record in checked) == ["flagged", "skipped"]


def test_summaries_and_hands_may_share_a_file(tmp_path):
    short = edited("winamax-summary", "0.68€", "0.58€")
    joined = "\n".join([short, sample("winamax-hands"), sample("888-summary"), GG])
    assert [fault[0] for fault in faults(tmp_path, joined)] == ["bounty-mismatch"]


@pytest.mark.parametrize("name", ["pokerstars", "winamax", "ggpoker", "888", "fulltilt"])
def test_a_summary_with_a_strange_line_is_skipped_and_is_no_alarm(tmp_path, name):
    summary = sample(f"{name}-summary")
    _, skipped = records(tmp_path, GG, summary + "Wheel bonus: $3\n")
    assert (skipped["status"], skipped["line"]) == ("skipped", summary.count("\n") + 1)
    assert skipped["reason"] == "tournament summary that cannot be read"
    for options in ([], ["--hero"]):
        result = run("check", *options, tmp_path)
        assert result.exit_code == 0
        assert f"Not checked: {skipped['file']}:{skipped['line']}: tournament" in result.output


def test_a_summary_is_no_unreadable_hand_to_other_commands(tmp_path):
    saved(tmp_path, edited("fulltilt-summary", "Ann, $7", "Ann, $6"), GG)
    for command in ("rake", "luck", "ledger"):
        assert "unreadable" not in run(command, tmp_path).output


def test_prizes_above_the_pool_are_a_warning_unless_they_hold_bounties(tmp_path):
    unfinished = ("$2.36 (34.962%)", "still playing")
    over = edited("pokerstars-summary", "$4.39", "$7", *unfinished)
    assert faults(tmp_path, over) == [("wrong-prize", "warning", "6.75", "7")]
    assert faults(tmp_path, edited("pokerstars-summary", "$4.39", "$6.75", *unfinished)) == []


def test_a_player_who_rebuys_has_not_finished_where_the_hand_leaves_them(tmp_path):
    knockout, _ = STARS.replace("Dealt to Ann [Qs Qh]", "Dealt to Cy [Ad Kd]").split("\n\n")
    summary = edited("pokerstars-summary", "in 1st", "in 2nd")
    assert ("wrong-place", "error", None, None) in faults(tmp_path, knockout, summary)
    rebuy = "Cy re-buys and receives 1500 chips for $4.50"
    goes_on = knockout.replace("Cy finished the tournament in 3rd place", rebuy)
    assert "wrong-place" not in [fault[0] for fault in faults(tmp_path, goes_on, summary)]
    assert "the place, since the player's last hand" in unverified(tmp_path, goes_on, summary)


def test_the_winners_own_bounty_is_not_verified(tmp_path):
    assert "the winner's own bounty" in unverified(tmp_path, STARS, sample("pokerstars-summary"))


def test_bounties_that_come_to_just_what_the_hands_pay_are_verified(tmp_path):
    assert "bounties" not in unverified(
        tmp_path, sample("winamax-hands"), sample("winamax-summary")
    )
