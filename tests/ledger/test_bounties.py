"""Each bounty's amount, and who gets it."""

import pytest

from tests.scenarios.tournaments import edited, faults, sample, unverified

FIRST = "Ann wins $1.13 for eliminating Cy and their own bounty increases by $1.12 to $3.37"


def first_hand(*changes):
    return edited("pokerstars-hands", *changes).split("\n\n")[0] + "\n"


def without_heads(line, year):
    return first_hand(FIRST, line, ", $2.25 bounty", "", "2026/", f"{year}/")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("$1.13 for eliminating Cy", "$0.11 for eliminating Cy", ("error", "1.13", "0.11")),
        ("$1.13 for eliminating Cy", "$1.14 for eliminating Cy", ("error", "1.13", "1.14")),
        ("by $1.12 to $3.37", "by $1.02 to $3.27", ("error", "1.12", "1.02")),
        ("to $3.37", "to $3.07", ("error", "3.37", "3.07")),
        (FIRST, FIRST.replace("Ann", "Bo"), ("error", None, None)),
        (FIRST + "\n", "", ("error", "2.25", "0")),
        (FIRST, f"{FIRST}\nAnn wins the $1 bounty for eliminating Bo", ("error", "0", "1")),
        (FIRST, FIRST.replace("1.13", "1").replace("1.12", "1.25"), ("warning", "1.13", "1")),
    ],
)
def test_a_progressive_bounty_at_pokerstars(tmp_path, old, new, fault):
    assert faults(tmp_path, first_hand(old, new)) == [("wrong-bounty", *fault)]


def test_a_fixed_bounty_is_the_buy_ins_second_part(tmp_path):
    line = "Ann wins the $2.25 bounty for eliminating Cy"
    assert faults(tmp_path, without_heads(line, 2012)) == []
    short = without_heads(line.replace("2.25", "2.05"), 2012)
    assert faults(tmp_path, short) == [("wrong-bounty", "error", "2.25", "2.05")]


@pytest.mark.parametrize(
    "line", ["Ann wins the $0.70 bounty for eliminating Cy", "Bo is connected"]
)
def test_a_mystery_bounty_is_listed(tmp_path, line):
    hand = without_heads(line, 2026)
    assert faults(tmp_path, hand) == []
    assert "may be drawn" in unverified(tmp_path, hand)


def test_a_mystery_bounty_still_goes_to_the_winner(tmp_path):
    hand = without_heads("Bo wins the $0.70 bounty for eliminating Cy", 2026)
    assert faults(tmp_path, hand) == [("wrong-bounty", "error", None, None)]


TIE = """\
PokerStars Hand #270000005001: Tournament #5200000712, $2.25+$2.25+$0.50 USD Hold'em No Limit \
- Level I (25/50) - 2026/05/08 20:01:10 ET
Table '5200000712 1' 6-max Seat #1 is the button
Seat 1: Ann, A (900 in chips, $2.25 bounty)
Seat 2: Bo (900 in chips, $2.25 bounty)
Seat 3: Cy (50 in chips, $2.25 bounty)
Bo: posts small blind 25
Cy: posts big blind 50 and is all-in
*** HOLE CARDS ***
Ann, A: raises 850 to 900 and is all-in
Bo: calls 875 and is all-in
*** FLOP *** [9c 5d 2h]
*** TURN *** [9c 5d 2h] [7s]
*** RIVER *** [9c 5d 2h 7s] [3c]
*** SHOW DOWN ***
Bo: shows [Qd Qc]
Ann, A: shows [Qs Qh]
Cy: shows [Ad Kd]
Bo collected 850 from side pot
Ann, A collected 850 from side pot
Bo collected 75 from main pot
Ann, A collected 75 from main pot
{}
*** SUMMARY ***
Total pot 1850 Main pot 150. Side pot 1700. | Rake 0
"""
SHARE = (
    "{} wins ${} for splitting the elimination of Cy and their own bounty increases by ${} to ${}"
)
BO = SHARE.format("Bo", "0.57", "0.56", "2.81")


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ([BO, SHARE.format("Ann, A", "0.56", "0.56", "2.81")], 0),
        ([BO, SHARE.format("Ann, A", "0.46", "0.46", "2.71")], 1),
        ([BO], 1),
        (["Bo, Ann, A split the $2.25 bounty for eliminating Cy"], 0),
        (["Bo wins the $2.25 bounty for eliminating Cy"], 1),
    ],
)
def test_tied_winners_share_a_bounty(tmp_path, lines, count):
    found = faults(tmp_path, TIE.format("\n".join(lines)))
    assert [fault[:2] for fault in found] == [("wrong-bounty", "error")] * count


def test_a_short_bounty_in_winamaxs_summary(tmp_path):
    short = edited("winamax-summary", "0.68€", "0.58€")
    assert faults(tmp_path, short, sample("winamax-hands")) == [
        ("bounty-mismatch", "error", "0.68", "0.58")
    ]


def test_a_bounty_that_winamaxs_summary_leaves_out(tmp_path):
    short = edited("winamax-summary", "You won Bounty 0.68€\n", "")
    assert faults(tmp_path, sample("winamax-hands"), short) == [
        ("bounty-mismatch", "error", "0.68", "0")
    ]


def test_a_head_that_grows_too_little(tmp_path):
    hands = edited("winamax-hands", "(32100, 1.35€", "(32100, 1.05€")
    assert faults(tmp_path, hands) == [("bounty-mismatch", "error", "1.35", "1.05")]


def test_it_is_a_warning_until_a_head_was_seen_to_grow_by_half(tmp_path):
    hands = edited("winamax-hands", "1.57€", "0.90€")
    assert faults(tmp_path, hands) == [("bounty-mismatch", "warning", "1.57", "0.90")]


def test_a_missing_hand_is_no_short_bounty(tmp_path):
    hands = sample("winamax-hands").split("\n\n", 1)[1]
    assert faults(tmp_path, hands, sample("winamax-summary")) == []
    assert "pays more than these hands show" in unverified(
        tmp_path, hands, sample("winamax-summary")
    )


def test_winamax_draws_some_bounties(tmp_path):
    hands = edited("winamax-hands", "Lantern", "Mystery KO", "1.57€", "0.90€")
    summary = edited("winamax-summary", "0.68€", "0.10€")
    assert faults(tmp_path, hands, summary) == []
    assert "may be drawn" in unverified(tmp_path, hands, summary)


def test_a_summary_of_pokerstars_that_states_its_bounties(tmp_path):
    def with_total(total):
        line = f"You collected 2 bounties for a total of USD {total}.\n"
        return faults(tmp_path, sample("pokerstars-hands"), sample("pokerstars-summary") + line)

    assert with_total("2.26") == with_total("6.75") == []
    assert with_total("1.13") == [("bounty-mismatch", "error", "2.26", "1.13")]
