"""Slips, several hands in a file, hands that stop midway, and what is left to the rules."""

import re

import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.hand import Skipped, Unreadable
from tests.support import ROOT, audit_all, audit_one, changed, net_of, rules_of
from tests.typed.test_wording import ALL_INS, GAME, SEATS, STREETS

DEEP = "Seats: Ann 999 (button), Bo 999, Cy 999"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Ann all-in", "^Anne all-in", "no player 'Anne'; did you mean 'Ann'?"),
        ("Ann all-in", "^Annabelle all-in", "did you mean 'Ann'?"),
        ("Cy calls", "Cy ^cals", "did you mean 'calls'?"),
        ("Cy calls", "Cy ^hesitates", "'Cy folds' or 'Cy calls'"),
        ("Cy calls", "Cy calls ^wearily", "between /* and */"),
        ("Board", "^Baord", "did you mean 'board'?"),
        ("raises to 300", "raises ^300", "'raises to 300' for the total, or 'raises by 300'"),
        ("Bo raises to 300", "^Bo raises", "say how much"),
        ("raises to 300", "raises ^to", "does not fit"),
        ("raises to 300", "raises to ^3OO", "does not fit"),
        ("raises to 300", f"raises to ^{'9' * 30}", "digits"),
        ("Ann all-in", "Ann all-in for $100, Bo calls ^€100", "the hand is played in USD"),
        ("Qs Kd", "Qs ^Kz", "'Kz' is not a card"),
        ("7s 4h", "7s ^1h", "'1h' is not a card"),
        ("Cy shows Jc Jh", "^Rake 5%", "does not fit"),
        ("Cy shows Jc Jh", "^Split pot", "say who"),
        ("blinds 10/20", "blinds 10/20, ^cap 4 bets", "limit-cap"),
        ("Cy shows Jc Jh", "Side pot 400", "state every pot or none"),
        ("Cy shows Jc Jh", "Run it twice", "2 boards, not 1"),
        ("(button)", "(^buton)", "did you mean 'button'?"),
        (" (button)", "", "say who has the button"),
        ("Bo 300,", "^Bo 300 (button),", "Ann already has the button"),
        (SEATS, "Seats: Ann (button), Bo, Cy", "give Ann's stack"),
        (f"{SEATS}\n", "", "say where Ann sits"),
        (f"{GAME}\n", "", "give the stakes"),
        ("blinds 10/20", "^blinds 20/10", "smaller amount first"),
        ("blinds 10/20", "^blnds 10/20", "did you mean 'blinds'?"),
        ("blinds 10/20", "blinds 10/20, ^blinds 5/10", "contradicts"),
        ("blinds 10/20", "blinds 10/20, ^big blind 40", "contradicts"),
        ("blinds 10/20", "blinds 10/20, house ^tdaa", "did you mean 'tda'?"),
        (GAME, "^$1-5 hold'em", "'1-5 fixed limit' or '1-5 spread limit'"),
        (GAME, "^$1-5 limit hold'em", "write '1-5 spread limit'"),
        (GAME, "Spread limit, blinds 1/2", "give the spread"),
    ],
)
def test_a_slip_has_a_caret_and_advice(old, new, words):
    marked = changed(ALL_INS, old, new)
    hand = audit_one(marked.replace("^", ""))
    assert isinstance(hand.record, Unreadable)
    (found,) = hand.findings
    assert words in " ".join([found.message, *found.notes])
    if "^" in marked:
        *above, start = marked.partition("^")[0].split("\n")
        assert (found.line, found.column) == (len(above) + 1, len(start))


def test_a_slip_costs_only_its_own_hand():
    broken = changed(STREETS, "Ann 1000 (button)", "Ann 1000 (buton)")
    hands = audit_all(ALL_INS + broken + "Razz, blinds 1/2\n" + DEEP + "\nAnn folds\n" + STREETS)
    assert [rules_of(hand) for hand in hands] == [[], ["unreadable-line"], [], []]
    assert [hand.record.line for hand in hands] == [1, 10, 28, 31]
    assert hands[2].record == Skipped("plain", 28, None, "Razz")


def test_a_slip_in_a_heading_belongs_to_the_hand_below():
    hands = audit_all(f"{ALL_INS}\n{changed(STREETS, 'No-limit', 'No-limt')}")
    assert [(hand.record.line, rules_of(hand)) for hand in hands] == [
        (1, []),
        (11, ["unreadable-line"]),
    ]


def test_the_game_carries_over_until_it_is_named_again():
    walk = f"{DEEP}\nEveryone folds\n"
    hands = audit_all(f"{GAME}, ante 5\n{walk}{walk}Blinds 20/40\n{walk}2/4 limit\n{walk}")
    assert [net_of(hand)["Cy"] for hand in hands] == ["20", "20", "30", "1"]


@pytest.mark.parametrize(
    ("game", "play", "expected"),
    [
        (GAME, "", ("Ann", 20, 40, 999)),
        (GAME, "Ann raises to 60", ("Bo", 50, 100, 999)),
        (GAME, "Ann min-raises, Bo min-raises", ("Cy", 40, 80, 999)),
        (GAME, "Everyone calls\nFlop\nPot 60\nRake 2", ("Bo", 0, 20, 979)),
        (GAME, "Everyone calls\nBoard Ah Kd 2c\nBo bets the pot", ("Cy", 60, 120, 979)),
        (f"{GAME}, straddle 40", "", ("Bo", 30, 60, 999)),
        ("Pot limit 10/20", "Ann raises the pot, Bo pots it", ("Cy", 210, 390, 760)),
        ("Pot limit 10/20, button ante 30", "", ("Ann", 20, 40, 100)),
        ("$5-10 limit", "Ann raises", ("Bo", 8, 15, 15)),
        ("Limit hold'em, blinds 5/10", "Everyone calls, flop, checked, turn", ("Bo", 0, 20, 20)),
        ("$1-5 spread limit", "", ("Ann", 1, 2, 6)),
        ("$1-5 spread limit, blind $1", "", ("Cy", 1, 2, 6)),
        ("$1-5 spread limit, no blinds, ante 1", "Bo bets 2", ("Cy", 2, 4, 7)),
        ("Spread limit $2-$10, blinds 1/2", "Ann raises by 5", ("Bo", 6, 12, 17)),
    ],
)
def test_a_hand_that_stops_midway_knows_whose_turn_it_is(game, play, expected):
    hand = audit_one(f"{game}\n{DEEP}\n{play}")
    assert rules_of(hand) == ["truncated-hand"]
    due = hand.playback.pending
    assert (due.player, due.to_call / ONE, due.least / ONE, due.most / ONE) == expected


def test_a_button_ante_finds_its_payer_from_the_blinds():
    text = f"{GAME}, button ante 30\nSeats: Ann 99, Bo 99 (SB), Cy 99 (BB)\nEveryone folds"
    assert net_of(audit_one(text)) == {"Ann": "-30", "Bo": "-10", "Cy": "40"}


@pytest.mark.parametrize(
    ("lines", "net"),
    [
        ("Bo wins", {"Ann": "-100", "Bo": "400", "Cy": "-300"}),
        ("Ann wins, Bo wins", {"Ann": "200", "Bo": "100", "Cy": "-300"}),
        ("Bo and Cy split the pot", {"Ann": "-100", "Bo": "50", "Cy": "50"}),
    ],
)
def test_with_no_cards_the_pot_goes_to_whoever_is_said_to_win(lines, net):
    hand = audit_one(ALL_INS[: ALL_INS.index("Ann shows")] + lines)
    assert (hand.findings, net_of(hand)) == ([], net)


def test_the_highest_card_has_the_button_if_nobody_is_given_it():
    text = f"{GAME}\nSeats: Ann 99, Bo 99, Cy 99\nAnn draws Kh, Bo draws Ks, Cy draws 2c\n"
    assert audit_one(text).playback.pending.player == "Bo"


@pytest.mark.parametrize(
    ("lines", "net"),
    [
        ("House adds 10", {"Ann": "210", "Bo": "100", "Cy": "-300"}),
        ("Rake 5, jackpot 2", {"Ann": "197", "Bo": "96", "Cy": "-300"}),
        ("Cy cashes out 25", {"Ann": "200", "Bo": "100", "Cy": "-275"}),
        (
            "Bo pays 5 to other players\nCy receives 5 from other players",
            {"Ann": "200", "Bo": "95", "Cy": "-295"},
        ),
    ],
)
def test_money_beside_the_betting(lines, net):
    hand = audit_one(ALL_INS + lines)
    assert (hand.findings, net_of(hand)) == ([], net)


@pytest.mark.parametrize(
    "line",
    [
        "Ann and Bo chop",
        "Ann and Bo split 600",
        "Ann and Bo each win 300",
        "Ann splits the pot with Bo",
        "The pot of 600 is split between Ann and Bo, 300 each",
    ],
)
def test_a_split_is_checked(line):
    text = f"{GAME}\nSeats: Ann 300 (button), Bo 300\nAnn and Bo are all-in\n"
    text += "Board Qc 9d 7s 4h 2c\n"
    assert audit_one(f"{text}Ann has Ah Kd, Bo has Ad Kh\n{line}").findings == []
    assert rules_of(audit_one(f"{text}Ann has Ah Kd, Bo has Ad Jh\n{line}")) == ["wrong-winner"]


def test_every_sentence_in_the_manual_is_read():
    manual = (ROOT / "docs" / "notation.md").read_text("utf-8").partition("## Full records")[2]
    rows = re.findall(r"(?m)^\| (`.*?) \|", manual)
    examples = [example for row in rows for example in re.findall("`(.*?)`", row)]
    assert len(examples) > 80
    for example in examples:
        seats = "" if example.startswith("Seat") else f"{DEEP}, Dee 999"
        messages = [
            f.message for hand in audit_all(f"{GAME}\n{seats}\n{example}") for f in hand.findings
        ]
        assert not re.search("does not fit|stops short|known word", str(messages)), example


@pytest.mark.parametrize("question", ["Who wins?", "Who won?"])
def test_a_question_on_its_own_line_is_not_the_heading_of_a_sheet(question):
    hand = audit_one(f"{GAME}\n{DEEP}\nAnn folds\nBo folds\n{question}\n")
    assert (hand.record.site, rules_of(hand)) == ("plain", [])
