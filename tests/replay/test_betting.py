import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Action
from holdem_audit._values.frozen import replace
from tests.scenarios.playing import FOUR, LIMIT, play, raise_range, staked
from tests.support import house


def test_order_of_play():
    play("blinds\nBo: calls 10  <- out-of-turn: it is Ann's turn ... left of the big blind")
    play("limped\nflop\nCy: checks  <- out-of-turn: left of the button\nBo: checks\nAnn: checks")
    play("limped\nflop\nBo: checks\nBo: checks  <- out-of-turn: acts again")
    play("blinds\nDee: posts straddle 40\nDee: checks  <- out-of-turn: a straddle acts last", FOUR)


def test_heads_up_the_button_is_first_before_the_flop_and_last_after():
    blinds, two = "Ann: posts small blind 10\nBo: posts big blind 20\n", "Ann 1000, Bo 1000"
    play(blinds + "Bo: checks  <- out-of-turn: acts first before the flop", two)
    play(blinds + "Ann: calls 10\nBo: checks\nflop\nAnn: checks  <- out-of-turn: acts last", two)


@pytest.mark.parametrize(
    ("opener", "blind_mark", "gun_mark"),
    [
        ("small-blind", "", "  <- out-of-turn"),
        ("under-the-gun", "  <- out-of-turn", ""),
        ("either", "", ""),
    ],
)
def test_who_opens_over_a_button_straddle(opener, blind_mark, gun_mark):
    rules = house(straddles="button", button_straddle_opener=opener)
    play(f"blinds\nAnn: posts straddle 40\nBo: folds{blind_mark}", FOUR, house=rules)
    play(f"blinds\nAnn: posts straddle 40\nDee: folds{gun_mark}", FOUR, house=rules)


@pytest.mark.parametrize(("first", "second"), [("Bo", "Cy"), ("Cy", "Bo")])
def test_two_players_left_by_an_absent_button_may_act_in_either_order(first, second):
    text = f"blinds\nBo: calls 10\nCy: checks\nflop\n{first}: checks\n{second}: checks\nturn"
    play(text, "Ann 1000 out of hand, Bo 1000, Cy 1000")


def test_a_blind_is_posted_before_anyone_acts():
    play("Bo: posts small blind 10\nAnn: calls 20\nCy: posts big blind 20  <- out-of-turn: after")


def test_an_early_fold_is_a_warning_only_from_a_player_who_leaves():
    text = "blinds\nBo: folds  <- out-of-turn\n{}Ann: calls 20\nCy: checks\nflop"
    assert play(text.format("Bo leaves the table\n")).findings[0].severity == "warning"
    assert play(text.format("Ann leaves the table\n")).findings[0].severity == "error"


def test_a_player_who_is_out_of_the_betting_cannot_act():
    play(
        "blinds\nAnn: folds\nBo: calls 10\nCy: checks\nflop\nAnn: checks  <- inactive-player: folding before the flop"
    )
    all_in = "blinds\nAnn: calls 20 and is all-in\nBo: calls 10\nCy: checks\nflop\nAnn: checks"
    play(all_in + "  <- inactive-player: going all-in", "Ann 20, Bo 1000, Cy 1000")
    play(all_in, "Ann 20, Bo 1000, Cy 1000", idle_checks=True)


def test_an_absent_player_all_in_on_a_blind_is_folded_by_some_houses():
    text = "Bo: posts small blind 10\nCy: posts big blind 20 and is all-in\nAnn: calls 20\nBo: calls 10\nCy: folds"
    stacks = "Ann 1000, Bo 1000, Cy 20"
    play(text, stacks)
    play(text + "  <- inactive-player", stacks, house=house(folds_absent_all_in=False))
    play(
        "blinds\nAnn: calls 20 and is all-in\nBo: calls 10\nAnn: folds  <- inactive-player",
        "Ann 20, Bo 99, Cy 99",
    )


def test_a_round_must_close():
    play(
        "blinds\nAnn: calls 20\nBo: calls 10\nflop  <- round-not-closed: Cy ... the option to raise\nchecked"
    )
    play(
        "limped\nflop\nBo: bets 40\nCy: calls 40\nturn  <- round-not-closed: Ann has 40 to call\nchecked"
    )
    play("limped\nflop\nchecked\nBo: bets 20  <- action-after-close: the round is over")
    play("blinds\nAnn: folds\nBo: folds\nCy: checks  <- action-after-close: the hand is over")


def test_a_lost_line_is_one_finding():
    play("""limped
        flop
        Bo: bets 40
        Ann: calls 40  <- out-of-turn
        turn
        Bo: bets 40
        Ann: folds
        Uncalled bet (40) returned to Bo
        Bo collected 140 from pot
        Total pot 140 | Rake 0
        Seat 3: Cy (big blind) folded on the Flop""")
    play("""limped
        flop
        Bo: bets 40
        Ann: calls 40  <- out-of-turn
        turn
        Bo: bets 40
        Cy: folds
        Ann: folds
        Uncalled bet (40) returned to Bo
        Bo collected 180 from pot
        Total pot 180 | Rake 0""")


def test_independent_faults_are_all_reported():
    play("""blinds
        Ann: raises 10 to 30  <- raise-too-small
        Bo: calls 20
        Cy: calls 10
        flop
        Cy: checks  <- out-of-turn
        Bo: checks
        Ann: bets 40
        Bo: folds
        Cy: folds
        Uncalled bet (40) returned to Ann
        Ann collected 90 from pot
        Total pot 97 | Rake 0  <- wrong-total-pot""")


def test_the_verb_must_fit():
    play("blinds\nAnn: checks  <- check-facing-bet: expected 20, recorded 0")
    play("blinds\nAnn: bets 60  <- wrong-action-kind: a bet of 20 already stands\nBo: calls 50")
    play("limped\nflop\nBo: calls 20  <- wrong-action-kind: no bet to call")
    play("limped\nflop\nBo: raises 20 to 20  <- wrong-action-kind: no bet to raise")
    play("blinds\nAnn: raises 0 to 20  <- wrong-action-kind: not above")
    play("blinds\nAnn: raises 0 to 20  <- wrong-action-kind", call_may_read_raise=True)
    shove = "blinds\nAnn: raises 80 to 100 and is all-in\nBo: raises 0 to 100"
    play(shove, "Ann 100, Bo 999, Cy 999", call_may_read_raise=True)


def test_a_wrong_call_names_its_likely_cause():
    play(
        "blinds\nAnn: calls 20\nBo: calls 20  <- wrong-call-amount: 20 - 10 = 10 ... the street's total"
    )
    play(
        "Ann: posts the ante 3\nBo: posts the ante 3\nCy: posts the ante 3\nblinds\nAnn: calls 17  <- wrong-call-amount: the ante was counted"
    )
    play("blinds\nDee: posts small blind 10\nDee: calls 10  <- wrong-call-amount: dead money", FOUR)
    play(
        "blinds\nAnn: calls 14  <- wrong-call-amount: only 15 left ... expected 15",
        "Ann 15, Bo 99, Cy 99",
    )


@pytest.mark.parametrize("pot", [59, 60])
def test_a_wrong_call_does_not_echo_in_the_totals(pot):
    play(f"""blinds
        Ann: calls 19  <- wrong-call-amount: expected 20, recorded 19
        Bo: calls 10
        Cy: checks
        flop
        Bo: bets 50
        Cy: folds
        Ann: folds
        Uncalled bet (50) returned to Bo
        Bo collected {pot} from pot
        Total pot {pot} | Rake 0""")


def test_a_short_big_blind_is_owed_in_full_except_by_the_last_player():
    blinds, stacks = (
        "Bo: posts small blind 10\nCy: posts big blind 15 and is all-in\n",
        "Ann 99, Bo 99, Cy 15",
    )
    play(blinds + "Ann: calls 15  <- wrong-call-amount: still owed in full", stacks)
    play(blinds + "Ann: folds\nBo: calls 5", stacks)
    play(blinds + "Ann: folds\nBo: calls 10", stacks)
    play(blinds + "Ann: raises 25 to 40", stacks)
    play(blinds + "Ann: raises 15 to 30  <- raise-too-small: expected 40", stacks)


def test_minimum_bets_and_raises():
    raised = "blinds\nAnn: raises 40 to 60\n"
    play(raised + "Bo: raises 40 to 100")
    play(
        raised
        + "Bo: raises 39 to 99  <- raise-too-small: 60 + 40 = 100 ... expected 100, recorded 99"
    )
    play(raised + "Bo: raises 39 to 99 and is all-in", "Ann 1000, Bo 99, Cy 1000")
    play("limped\nflop\nBo: bets 19  <- bet-too-small: the smallest legal bet is 20")
    assert raise_range(
        play(raised + "Bo: raises 20 to 80 and is all-in", "Ann 999, Bo 80, Cy 999")
    ) == (120, 999)


def test_some_houses_let_a_short_bet_that_covers_everyone_stand():
    text, stacks = "limped\nflop\nBo: bets 15", "Ann 35, Bo 1000, Cy 30"
    play(text + "  <- bet-too-small", stacks)
    lenient = house(covering_bet_may_be_short=True)
    play(text, stacks, house=lenient)
    play(text + "  <- bet-too-small", "Ann 36, Bo 1000, Cy 30", house=lenient)


@pytest.mark.parametrize(("rule", "least"), [("straddle", 80), ("big-blind", 60)])
def test_the_least_raise_over_a_straddle(rule, least):
    hand = play("blinds\nDee: posts straddle 40", FOUR, house=house(raise_over_straddle=rule))
    assert raise_range(hand) == (least, 1000)


@pytest.mark.parametrize(
    ("all_in", "rule", "expected"),
    [
        (199, "full-bet", "not reopened"),
        (200, "full-bet", (300, 980)),
        (149, "half-bet", "not reopened"),
        (150, "half-bet", (250, 980)),
    ],
)
def test_when_a_short_all_in_reopens_the_betting(all_in, rule, expected):
    text = f"limped\nflop\nBo: bets 100\nCy: calls 100\nAnn: raises {all_in - 100} to {all_in} and is all-in\n"
    table = {"stacks": f"Ann {all_in + 20}, Bo 1000, Cy 1000", "house": house(reopen=rule)}
    assert raise_range(play(text, **table)) == expected
    mark = "  <- betting-not-reopened: gone from 100" if expected == "not reopened" else ""
    play(f"{text}Bo: raises 400 to {all_in + 400}{mark}", **table)


def test_short_all_ins_add_up_for_each_player_on_their_own():
    text = """blinds
        Dee: raises 80 to 100
        Eli: raises 40 to 140 and is all-in
        Ann: calls 140
        Bo: raises 40 to 180 and is all-in
        Cy: folds
    """
    stacks = "Ann 1000, Bo 180, Cy 1000, Dee 1000, Eli 140"
    assert raise_range(play(text, stacks)) == (260, 1000)
    assert raise_range(play(text + "Dee: calls 80", stacks)) == "not reopened"


def test_raise_arithmetic():
    play(
        "blinds\nAnn: raises 41 to 60  <- raise-arithmetic: 60 - 20 = 40 ... expected 40, recorded 41"
    )
    play("blinds\nAnn: raises 40 to 61  <- raise-arithmetic\nBo: calls 50\nCy: calls 40")
    play("blinds\nAnn: folds\nBo: raises 50 to 60  <- raise-arithmetic: the chips added")
    play("blinds\nAnn: folds\nBo: raises 60 to 60  <- raise-arithmetic: the total again")

    def as_chips_added(hand):
        hand.events = [
            replace(e, added=e.by, by=None) if isinstance(e, Action) else e for e in hand.events
        ]

    play("blinds\nAnn: folds\nBo: raises 50 to 60", edit=as_chips_added)
    play(
        "blinds\nAnn: folds\nBo: raises 40 to 60  <- raise-arithmetic: Bo had 10 in ... step above",
        edit=as_chips_added,
    )


def test_pot_limit():
    game = "Pot Limit (10/20)"
    assert raise_range(play("blinds", game=game)) == (40, 70)
    play("blinds\nAnn: raises 51 to 71  <- bet-too-large: 20 + 50 = 70", game=game)
    play("limped\nflop\nBo: bets 61  <- bet-too-large: the pot, which is 60", game=game)
    assert raise_range(play("limped\nflop\nBo: bets 60", game=game)) == (120, 240)
    mixed = "Pot Limit Pre-Flop, No Limit Post-Flop (10/20)"
    assert raise_range(play("blinds", game=mixed)) == (40, 70)
    assert raise_range(play("limped\nflop", game=mixed)) == (20, 980)


@pytest.mark.parametrize(
    ("options", "whole", "short", "dead"),
    [
        ({}, 70, 65, 60),
        ({"pot_limit_full_blinds": True}, 70, 70, 70),
        ({"pot_limit_round_small_blind": True}, 80, 75, 60),
    ],
)
def test_how_pot_limit_counts_the_blinds(options, whole, short, dead):
    table = {"game": "Pot Limit (10/20)", "house": house(**options)}
    assert raise_range(play("blinds", **table))[1] == whole
    all_in = "Bo: posts small blind 10\nCy: posts big blind 15 and is all-in"
    assert raise_range(play(all_in, "Ann 999, Bo 999, Cy 15", **table))[1] == short
    assert raise_range(play("Bo: posts big blind 20", **table))[1] == dead


def test_spread_limit():
    spread = staked(structure="spread limit", small_bet=20 * ONE, big_bet=100 * ONE)
    assert raise_range(play("limped\nflop\nBo: bets 30", edit=spread)) == (60, 130)
    play("limped\nflop\nBo: bets 101  <- bet-too-large: more than 100", edit=spread)


def test_fixed_limit_sizes():
    play("blinds\nAnn: raises 40 to 60  <- wrong-limit-size: expected 40", game=LIMIT)
    assert raise_range(play("limped\nflop", game=LIMIT)) == (20, 20)
    play(
        "limped\nflop\nchecked\nturn\nBo: bets 20  <- wrong-limit-size: each turn bet or raise is 40",
        game=LIMIT,
    )


@pytest.mark.parametrize(
    ("all_in", "rule", "sizes"),
    [
        (9, "all-in", (20, 20)),
        (10, "all-in", (30, 30)),
        (10, "full-bet", (40, 40)),
        (10, "either", (30, 40)),
    ],
)
def test_a_limit_all_in_of_half_a_bet_counts_and_a_smaller_one_is_completed(all_in, rule, sizes):
    text, stacks = (
        f"limped\nflop\nBo: bets {all_in} and is all-in",
        f"Ann 999, Bo {all_in + 20}, Cy 999",
    )
    assert (
        raise_range(play(text, stacks, LIMIT, house=house(limit_raise_over_all_in=rule))) == sizes
    )


@pytest.mark.parametrize(
    ("all_in", "rule", "is_open"),
    [
        (29, "half-bet", False),
        (30, "half-bet", True),
        (39, "full-bet", False),
        (40, "full-bet", True),
    ],
)
def test_reopening_at_fixed_limit(all_in, rule, is_open):
    text = f"limped\nflop\nBo: bets 20\nCy: calls 20\nAnn: raises {all_in - 20} to {all_in} and is all-in"
    hand = play(text, f"Ann {all_in + 20}, Bo 999, Cy 999", LIMIT, house=house(limit_reopen=rule))
    assert (raise_range(hand) != "not reopened") == is_open


@pytest.mark.parametrize(
    ("cap", "heads_up", "third", "mark"),
    [
        (4, "kept", "folds", "  <- too-many-raises: capped at 4"),
        (4, "lifted", "folds", ""),
        (4, "lifted", "calls 60", "  <- too-many-raises"),
        (5, "kept", "calls 60", ""),
        ("none", "kept", "calls 60", ""),
    ],
)
def test_the_limit_cap(cap, heads_up, third, mark):
    play(
        f"""blinds
        Dee: raises 20 to 40
        Ann: raises 20 to 60
        Bo: folds
        Cy: {third.replace("60", "40")}
        Dee: raises 20 to 80
        Ann: raises 20 to 100{mark}""",
        FOUR,
        LIMIT,
        house=house(limit_cap=cap, limit_cap_heads_up=heads_up),
    )


def test_a_cap_table():
    table = {"game": "No Limit (10/20 - 400 Cap - USD)", "cash": True}
    assert raise_range(play("limped\nflop", **table)) == (20, 380)
    play("limped\nflop\nBo: bets 381  <- bet-too-large: the cap is 400 ... expected 380", **table)
    capped = "blinds\nAnn: raises 380 to 400 and has reached the 400 cap\nBo: calls 390\nCy: folds\nflop\n"
    play(capped + "Bo: checks  <- inactive-player: reaching the cap", **table)
    unstated = play(capped + "turn")
    assert unstated.unverified == ("the table's cap, which is not stated",)


def test_stacks_and_all_in_marks():
    play(
        "blinds\nAnn: raises 981 to 1001 and is all-in  <- over-stack: expected 1000, recorded 1001"
    )
    play("limped\nflop\nBo: bets 981  <- over-stack: had put in 20, which leaves 980")
    marked = "blinds\nAnn: raises 979 to 999 and is all-in"
    play(marked + "  <- wrong-all-in: 1 behind")
    play(marked, all_in_marks="unreliable")
    unmarked = "blinds\nAnn: raises 980 to 1000"
    play(unmarked + "  <- wrong-all-in: not marked")
    play(unmarked, all_in_marks="true")
    play(
        "blinds\nAnn: calls 20 and is all-in  <- wrong-all-in\nBo: calls 10\nCy: checks\nflop\nchecked"
    )


def test_a_stack_that_play_shows_to_be_misstated_is_reported_once():
    text = "blinds\nAnn: calls 20  <- over-stack\nBo: calls 10\nCy: checks\nflop\nchecked"
    play(text, "Ann 1, Bo 1000, Cy 1000")


def test_amounts_left_out_are_worked_out():
    def edit(hand):
        hand.events += [
            Action(8, "Ann", "raise", by=30 * ONE),
            Action(9, "Bo", "bet or raise"),
            Action(10, "Cy", "check or call"),
            Action(11, "Ann", "wager", all_in=True),
            Action(12, "Bo", "protection"),
        ]

    steps = play("blinds", edit=edit).playback.steps[2:]
    assert [(step.event.verb, step.added // ONE, step.pot // ONE) for step in steps] == [
        ("raise", 50, 80),
        ("raise", 70, 150),
        ("call", 60, 210),
        ("raise", 950, 1160),
        ("protection", 0, 1160),
    ]
    assert steps[-1].stacks == {"Ann": 0, "Bo": 920 * ONE, "Cy": 920 * ONE}


def test_with_no_stacks_the_marks_are_believed():
    def edit(hand):
        hand.seats = [replace(seat, stack=None) for seat in hand.seats]

    hand = play(
        "blinds\nAnn: raises 5 to 25 and is all-in\nBo: calls 15\nCy: calls 5\nflop\nBo: checks\nCy: checks\nturn",
        edit=edit,
    )
    assert hand.unverified == ("stacks, which are not stated",)
