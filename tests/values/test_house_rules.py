"""Every house option both ways, through typed hands."""

import pytest

from holdem_audit._cli.house import MEANINGS
from holdem_audit._values.house import OPTIONS, option_values
from tests.support import ROOT, audit_one, house, net_of, rules_of

SEATS = "Seats: Ann 999 (button), Bo 999, Cy 999, Dee 999, Eli 999"
NO_LIMIT = f"No limit, blinds 10/20\n{SEATS}\n"
POT_LIMIT = f"Pot limit, blinds 10/20\n{SEATS}\n"
LIMIT = f"20/40 limit\n{SEATS}\n"
FOLD = "\nEveryone folds"
TIE = """No limit, blinds 5/10
Seats: Ann 100 (button), Bo 100, Cy 100
Ann all-in, Bo folds, Cy calls
Board Ac Jd 8s 4h 2c
Ann shows As Kd, Cy shows Ah Kc
"""
STRAIGHT_ON_BOARD = """No limit, blinds 10/20
Seats: Ann 500 (button), Bo 500
Ann calls, Bo checks
Flop 5c 6d 7s, checked
Turn 8h, checked
River 9c, Bo checks, Ann bets 20, Bo calls
"""
SHORT_BIG_BLIND = """No limit 10/20, big blind ante 20
Seats: Ann 999 (button), Bo 999, Cy 25, Dee 999
Bo posts small blind
"""
DECLARED = "Ann shows Ah Ad, Bo plays the board, Bo mucks"
RUN_OUT = "\nBoard Ac Jd 8s 4h 2c\nCy shows As Ad"
RAKED = f"{NO_LIMIT}Folds to Bo, Bo raises to 100, Cy calls\nFlop, Bo bets 50, Cy folds\n"


def with_short_ann(game, stack):
    """Ann has `stack` left on the flop, and acts after Bo and Cy."""
    return f"{game}\nSeats: Ann {20 + stack} (button), Bo 999, Cy 999\nEveryone calls\nFlop\n"


def limit_over_all_in(to):
    seats = "Seats: Ann 999 (button), Bo 35, Cy 999"
    play = f"Everyone calls\nFlop, Bo all-in, Cy raises to {to}, Ann folds\nTurn, river"
    return f"20/40 limit\n{seats}\n{play}"


def small_blind(amount):
    return f"3/6 limit\n{SEATS}\nBo posts small blind {amount}\nCy posts big blind 3{FOLD}"


# An option, a hand, the rule that it can break, the values that allow it, and those that do not.
CASES = [
    (
        "straddles",
        f"{NO_LIMIT}Dee straddles{FOLD}",
        "illegal-straddle",
        ["under-the-gun", "button", "any"],
        ["none"],
    ),
    (
        "straddles",
        f"{NO_LIMIT}Ann straddles{FOLD}",
        "illegal-straddle",
        ["button", "any"],
        ["none", "under-the-gun"],
    ),
    ("straddles", f"{NO_LIMIT}Eli straddles{FOLD}", "illegal-straddle", ["any"], ["button"]),
    ("straddle-size", f"{NO_LIMIT}Dee straddles 50{FOLD}", "illegal-straddle", ["any"], ["double"]),
    (
        "raise-over-straddle",
        f"{NO_LIMIT}Dee straddles 40, Eli raises to 60{FOLD}",
        "raise-too-small",
        ["big-blind"],
        ["straddle"],
    ),
    (
        "button-straddle-opener",
        f"{NO_LIMIT}Ann straddles, Bo folds{FOLD}",
        "out-of-turn",
        ["small-blind", "either"],
        ["under-the-gun"],
    ),
    (
        "button-straddle-opener",
        f"{NO_LIMIT}Ann straddles, Dee folds{FOLD}",
        "out-of-turn",
        ["under-the-gun", "either"],
        ["small-blind"],
    ),
    (
        "pot-limit-full-blinds",
        f"Pot limit, blinds 10/20, no small blind\n{SEATS}\nCy raises to 70{FOLD}",
        "bet-too-large",
        [True],
        [False],
    ),
    (
        "pot-limit-full-blinds",
        f"{POT_LIMIT.replace('Cy 999', 'Cy 5')}Dee raises to 70{FOLD}{RUN_OUT}",
        "bet-too-large",
        [True],
        [False],
    ),
    (
        "pot-limit-round-small-blind",
        f"{POT_LIMIT}Dee raises to 80{FOLD}",
        "bet-too-large",
        [True],
        [False],
    ),
    (
        "limit-cap",
        f"{LIMIT}Dee raises, Eli raises, Ann raises, Bo raises{FOLD}",
        "too-many-raises",
        [5, "none"],
        [4],
    ),
    (
        "limit-cap",
        f"{LIMIT}Dee raises, Eli raises, Ann raises, Bo raises, Cy raises{FOLD}",
        "too-many-raises",
        ["none"],
        [5],
    ),
    (
        "limit-cap-heads-up",
        f"{LIMIT}Folds to Bo, Bo raises, Cy raises, Bo raises, Cy raises, Bo folds",
        "too-many-raises",
        ["lifted"],
        ["kept", "kept-until-last-two"],
    ),
    (
        "limit-cap-heads-up",
        "100/200 limit hold'em\nSeats: Ann 9000 (button), Bo 9000\n"
        "Ann raises, Bo raises, Ann raises, Bo raises, Ann folds",
        "too-many-raises",
        ["lifted", "kept-until-last-two"],
        ["kept"],
    ),
    (
        "limit-raise-over-all-in",
        limit_over_all_in(35),
        "wrong-limit-size",
        ["all-in", "either"],
        ["full-bet"],
    ),
    (
        "limit-raise-over-all-in",
        limit_over_all_in(40),
        "wrong-limit-size",
        ["full-bet", "either"],
        ["all-in"],
    ),
    (
        "limit-small-blind",
        small_blind(1),
        "wrong-blind-amount",
        ["about-half", "round-down"],
        ["round-up"],
    ),
    (
        "limit-small-blind",
        small_blind(2),
        "wrong-blind-amount",
        ["about-half", "round-up"],
        ["round-down"],
    ),
    (
        "reopen",
        with_short_ann("No limit 10/20", 160)
        + "Bo bets 100, Cy calls, Ann all-in, Bo raises to 400, Cy folds, turn, river",
        "betting-not-reopened",
        ["half-bet", "any"],
        ["full-bet"],
    ),
    (
        "raise-over-all-in",
        with_short_ann("No limit 10/20", 130)
        + "Bo checks, Cy bets 100, Ann all-in, Bo raises to 200, Cy folds, turn, river",
        "raise-too-small",
        ["as-before"],
        ["full-raise"],
    ),
    (
        "limit-reopen",
        with_short_ann("20/40 limit", 30)
        + "Bo bets, Cy calls, Ann all-in, Bo raises to 50, Cy folds, turn, river",
        "betting-not-reopened",
        ["half-bet", "any"],
        ["full-bet"],
    ),
    (
        "covering-bet-may-be-short",
        with_short_ann("No limit 10/20", 5) + "Bo folds, Cy bets 5, Ann folds",
        "bet-too-small",
        [True],
        [False],
    ),
    (
        "odd-chip",
        f"{TIE}Cy wins 103, Ann wins 102",
        "odd-chip",
        ["left-of-button", "unchecked"],
        ["high-card"],
    ),
    (
        "odd-chip",
        f"{TIE}Cy wins 102, Ann wins 103",
        "odd-chip",
        ["high-card", "unchecked"],
        ["left-of-button"],
    ),
    ("smallest-chip", f"{TIE}Cy wins 105, Ann wins 100", "wrong-split", [5], [1, "none"]),
    (
        "showdown-order",
        f"{STRAIGHT_ON_BOARD}Bo shows Ah Ad, Ann shows 2h 2d",
        "showdown-order",
        [False],
        [True],
    ),
    (
        "playing-the-board",
        f"{STRAIGHT_ON_BOARD}{DECLARED}\nAnn and Bo split the pot",
        "wrong-winner",
        ["declare"],
        ["show"],
    ),
    (
        "playing-the-board",
        f"{STRAIGHT_ON_BOARD}{DECLARED}\nAnn wins 80",
        "wrong-winner",
        ["show"],
        ["declare"],
    ),
    ("button", f"{NO_LIMIT}No small blind{FOLD}", "wrong-blind-position", ["dead"], ["moving"]),
    (
        "button",
        f"No limit 10/20\nSeats: 1 Ann 99, 3 Bo 99, 4 Cy 99\nDead button on seat 2{FOLD}",
        "wrong-blind-position",
        ["dead"],
        ["moving"],
    ),
    (
        "short-big-blind-ante",
        f"{SHORT_BIG_BLIND}Cy antes 20, Cy posts big blind 5\nDee calls{FOLD}{RUN_OUT}",
        "wrong-ante",
        ["ante-first", "either"],
        ["blind-first"],
    ),
    (
        "short-big-blind-ante",
        f"{SHORT_BIG_BLIND}Cy posts big blind 20, Cy antes 5\nDee calls{FOLD}{RUN_OUT}",
        "wrong-ante",
        ["blind-first", "either"],
        ["ante-first"],
    ),
    (
        "short-big-blind",
        f"{NO_LIMIT.replace('Cy 999', 'Cy 15')}Dee calls 15, Eli calls 15{FOLD}\n"
        "Flop Ac Jd 8s, Dee bets 20, Eli folds\nTurn 4h, river 2c",
        "wrong-call-amount",
        ["as-posted", "either"],
        ["owed-in-full"],
    ),
    (
        "folds-absent-all-in",
        f"{NO_LIMIT.replace('Bo 999', 'Bo 5')}Dee, Eli and Ann fold\nBo folds",
        "inactive-player",
        [True],
        [False],
    ),
    ("rake-percent", f"{RAKED}Rake 10", "wrong-rake", [5, "none"], ["4.5"]),
    ("rake-cap", f"{RAKED}Rake 10", "wrong-rake", [10, "none"], [9]),
    ("no-flop-no-drop", f"{NO_LIMIT}Dee raises to 60{FOLD}\nRake 1", "wrong-rake", [False], [True]),
    ("no-tournament-rake", f"Tournament 7\n{RAKED}Rake 10", "wrong-rake", [False], [True]),
]


@pytest.mark.parametrize(
    ("option", "text", "rule", "allowing", "forbidding"), CASES, ids=[case[0] for case in CASES]
)
def test_an_option_both_ways(option, text, rule, allowing, forbidding):
    for value in allowing:
        assert audit_one(text, house("home", **{option: value})).findings == [], value
    for value in forbidding:
        assert rules_of(audit_one(text, house("home", **{option: value})))[:1] == [rule], value


# These need more than one hand, add no finding, or are tables. Each has tests of its own.
TRIED_ELSEWHERE = {
    "usual-rake",
    "big-blind-may-be-skipped",
    "big-blind-twice-going-heads-up",
    "irregular-blinds",
    "rule-book",
    "all-in-hands-shown",
    "larger-chips",
    "rake-by-winner",
    "cash-out-fee",
    "rake-bounds",
    "rake-schedule",
}


@pytest.mark.parametrize("option", sorted(OPTIONS.keys() - TRIED_ELSEWHERE))
def test_every_value_of_an_option_is_tried(option):
    tried = [value for case in CASES if case[0] == option for value in (*case[3], *case[4])]
    assert tried
    assert set(option_values(option)) <= set(tried)


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_is_explained(option):
    assert option in MEANINGS
    assert f"| `{option}` |" in (ROOT / "docs" / "house.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "net"),
    [
        ({"odd-chip": "left-of-button"}, {"Ann": "2", "Bo": "-5", "Cy": "3"}),
        ({"odd-chip": "high-card"}, {"Ann": "3", "Bo": "-5", "Cy": "2"}),
        ({"smallest-chip": 5}, {"Bo": "-5", "Cy": "5"}),
    ],
)
def test_awards_that_are_left_out_follow_the_house(options, net):
    assert net_of(audit_one(TIE, house("home", **options))) == net


@pytest.mark.parametrize(("first", "won"), [("ante-first", "10"), ("blind-first", "30")])
def test_a_big_blind_ante_that_is_left_out_follows_the_house(first, won):
    text = "No limit 10/20, big blind ante 20\nSeats: Ann 999 (button), Bo 999, Cy 25\n"
    hand = audit_one(
        f"{text}Ann calls, Bo folds{RUN_OUT}, Ann mucks", house("home", short_big_blind_ante=first)
    )
    assert (hand.findings, net_of(hand)["Cy"]) == ([], won)


@pytest.mark.parametrize(("rule", "blind"), [("round-down", "-1"), ("round-up", "-2")])
def test_a_small_blind_that_is_left_out_follows_the_house(rule, blind):
    hand = audit_one(f"$3-6 limit\n{SEATS}{FOLD}", house("home", limit_small_blind=rule))
    assert net_of(hand)["Bo"] == blind


@pytest.mark.parametrize("lines", ["Bo mucks", "Bo mucks, Bo plays the board"])
def test_the_board_must_be_declared_before_mucking(lines):
    text = f"{STRAIGHT_ON_BOARD}Ann shows Ah Ad, {lines}"
    hand = audit_one(text, house("home", playing_the_board="declare"))
    assert net_of(hand) == {"Ann": "40", "Bo": "-40"}


@pytest.mark.parametrize(
    ("profile", "rules"),
    [("home", []), ("cardroom", ["raise-too-small"]), ("tda", ["illegal-straddle"])],
)
def test_a_hand_names_its_house_and_the_flag_overrides_it(profile, rules):
    text = f"House rules: {profile}\n{NO_LIMIT}Dee straddles, Eli raises to 60{FOLD}"
    assert rules_of(audit_one(text)) == rules
    assert rules_of(audit_one(text, house("home"))) == []
