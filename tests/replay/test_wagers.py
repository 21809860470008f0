"""The size of a wager: as other formats give it, at its limits, and as a finding works it out."""

import pytest

from holdem_audit._values.chips import ONE
from tests.scenarios.playing import (
    FOUR,
    LIMIT,
    next_up,
    no_stacks,
    play,
    raise_range,
    stacks_of,
    staked,
)
from tests.support import house, pots_of

RAISED = "blinds\nAnn: raises 40 to 60\n"
CAP = {"game": "No Limit (10/20 - 400 Cap - USD)", "cash": True}


def last_turn(hand):
    step = hand.playback.steps[-1]
    return step.event.verb, step.added / ONE


@pytest.mark.parametrize(
    ("action", "turn"),
    [
        ('"call"', ("call", 50)),
        ('"raise", by=45', ("raise", 95)),
        ('"raise", to=100, added=90', ("raise", 90)),
        ('"raise", sizing="pot"', ("raise", 190)),  # 60, and the 140 in the pot after calling
        ('"call", 50, sizing="either"', ("call", 50)),
        ('"call", 60, sizing="either"', ("call", 50)),
        ('"raise", 990, all_in=True, sizing="either"', ("raise", 990)),
        ('"raise", 1000, all_in=True, sizing="either"', ("raise", 990)),
    ],
)
def test_the_small_blind_answers_a_raise_however_it_is_written(action, turn):
    assert last_turn(play(f'{RAISED}Action("Bo", {action})')) == turn


def test_a_pot_sized_raise_stops_at_the_stack():
    text = RAISED + 'Action("Bo", "raise", sizing="pot", all_in=True)'
    assert last_turn(play(text, "Ann 1000, Bo 150, Cy 1000")) == ("raise", 140)


def test_with_no_stack_to_go_by_an_all_in_is_read_as_the_total_for_the_street():
    text = RAISED + 'Action("Bo", "raise", 300, all_in={}, sizing="either")'
    assert last_turn(play(text.format(True), edit=no_stacks)) == ("raise", 290)
    hand = play(text.format(False), edit=no_stacks)
    assert last_turn(hand) == ("raise", 300)
    assert stacks_of(hand) == {"Ann": None, "Bo": None, "Cy": None}


def test_check_or_call_is_a_check_with_nothing_owed():
    assert last_turn(play('limped\nflop\nAction("Bo", "check or call")')) == ("check", 0)


def test_all_in_protection_holds_a_player_to_the_pot_so_far():
    hand = play('limped\nflop\nBo: bets 40\nCy: calls 40\nAction("Ann", "protection")\nturn')
    assert pots_of(hand) == [("60", ["Ann", "Bo", "Cy"]), ("80", ["Bo", "Cy"])]
    play('limped\nflop\nAction("Bo", "protection")\nCy: bets 40\nAnn: calls 40\nturn\nCy: checks')


def test_a_room_may_count_a_dead_blind_in_a_raise_before_the_flop():
    posted = "blinds\nDee: posts small & big blinds 30\n"
    table = {"stacks": FOUR, "raises_count_as_posted": True}
    assert next_up(play(posted + "Dee: raises 40 to 70", **table)) == ("Ann", 60)
    flop = "Dee: checks\nAnn: folds\nBo: folds\nCy: checks\nflop\nCy: bets 20\nDee: raises 40 to 60"
    assert next_up(play(posted + flop, **table)) == ("Cy", 40)


def test_a_call_may_read_raise_only_when_somebody_is_all_in():
    table = {"call_may_read_raise": True, "all_in_marks": "true"}
    play(RAISED + "Bo: raises 0 to 60", "Ann 1000, Bo 60, Cy 1000", **table)
    play(RAISED + "Bo: raises 0 to 60  <- wrong-action-kind", "Ann 1000, Bo 61, Cy 1000", **table)
    play(RAISED + "Bo: raises 0 to 60 and is all-in", edit=no_stacks, **table)
    play("blinds\nAnn: bets 20  <- wrong-action-kind: Ann bets, but a bet of 20 already stands")


def test_a_call_is_short_only_when_it_is_all_in():
    play(RAISED + "Bo: calls 30 and is all-in  <- wrong-all-in: 960 behind")
    play(
        RAISED + "Bo: calls 49 and is all-in  <- over-stack: has only 30",
        "Ann 1000, Bo 40, Cy 1000",
    )
    play(
        RAISED
        + "Bo: calls 51  <- wrong-call-amount: Bo calls 51, but owes 50 | the bet is 60 and Bo has 10 in: 60 - 10 = 50 | expected 50"
    )
    play(RAISED + "Bo: calls 49  <- wrong-call-amount: 60 - 10 = 50", "Ann 1000, Bo 60, Cy 1000")
    play(
        RAISED
        + "Bo: checks  <- check-facing-bet: Bo checks with 50 to call | the bet is 60 and Bo has 10 in: 60 - 10 = 50 | expected 50, recorded 0"
    )


def test_a_call_past_the_bet_is_no_raise():
    hand = play(RAISED + "Bo: calls 55  <- wrong-call-amount")
    assert next_up(hand) == ("Cy", 40)


def test_an_all_in_may_be_short_whether_or_not_it_is_marked():
    short = RAISED + "Bo: raises 10 to 70"
    play(short, "Ann 1000, Bo 70, Cy 1000", all_in_marks="true")
    play(short + "  <- raise-too-small", "Ann 1000, Bo 71, Cy 1000", all_in_marks="true")
    play(short + " and is all-in  <- raise-too-small", all_in_marks="unreliable")


def test_a_player_with_one_chip_left_is_not_all_in():
    text = "blinds\nAnn: raises 979 to 999\nBo: calls 989\nCy: folds\nflop"
    assert next_up(play(text)) == ("Bo", 0)


def test_a_false_all_in_mark_is_followed_unless_the_player_acts_again():
    text = "blinds\nAnn: calls 20 and is all-in  <- wrong-all-in\nBo: calls 10\nCy: checks\nflop\nBo: checks\nCy: checks\nturn"
    play(text)


def test_a_player_who_overspends_and_acts_no_more_is_all_in():
    text = "blinds\nAnn: calls 20  <- over-stack\nBo: calls 10\nCy: checks\nflop\nBo: checks\nCy: checks\nturn"
    play(text, "Ann 19, Bo 1000, Cy 1000")


def test_a_wrong_size_is_told_with_the_legal_one():
    play(
        "limped\nflop\nBo: bets 19  <- bet-too-small: only an all-in may be less than the minimum bet of 20 | expected 20, recorded 19"
    )
    play(RAISED + "Bo: raises 20 to 80  <- raise-too-small: the smallest legal raise is to 100")
    play(
        "blinds\nAnn: raises 10 to 30  <- wrong-limit-size: the only legal raise is to 40 ... recorded 30",
        game=LIMIT,
    )
    pot_limit = {"game": "Pot Limit (10/20)"}
    play(
        RAISED
        + "Bo: raises 141 to 201  <- bet-too-large: the largest legal raise is to 200 | calling 50 makes the pot 140 ... expected 200, recorded 201",
        **pot_limit,
    )
    play("limped\nflop\nBo: bets 61  <- bet-too-large: the largest legal bet is 60", **pot_limit)


def test_a_cap_counts_each_chip_of_the_hand_once():
    play(RAISED + "Bo: raises 340 to 400", **CAP)
    play(RAISED + "Bo: raises 341 to 401  <- bet-too-large: expected 400, recorded 401", **CAP)
    all_in = "blinds\nAnn: calls 20 and is all-in\nBo: calls 10\nAnn: checks  <- inactive-player: going all-in"
    play(all_in, "Ann 20, Bo 1000, Cy 1000", **CAP)


def test_the_figures_of_a_raise_must_agree():
    play(
        RAISED
        + "Bo: raises 41 to 100  <- raise-arithmetic: a raise to 100 is one of 40, not 41 | the bet stood at 60: 100 - 60 = 40 | expected 40"
    )
    play(
        RAISED
        + 'Action("Bo", "raise", to=100, added=110)  <- raise-arithmetic: expected 90, recorded 110'
    )
    play("blinds\nAnn: raises 80 to 60  <- raise-arithmetic: expected 40, recorded 80")
    play(RAISED + 'Action("Bo", "raise", to=100, added=90)', game="Pot Limit (10/20)")
    play(RAISED + 'Action("Bo", "raise", to=100)', game="Pot Limit (10/20)")


def test_a_room_may_count_the_first_raise_from_a_big_blind_under_the_small_one():
    blinds = "Bo: posts small blind 10\nCy: posts big blind 4 and is all-in\n"
    table = {"stacks": "Ann 1000, Bo 1000, Cy 4", "raises_count_as_posted": True}
    play(blinds + "Ann: raises 56 to 60\nBo: raises 116 to 120  <- raise-arithmetic", **table)
    play(blinds + "Ann: raises 56 to 60  <- raise-arithmetic", table["stacks"])


@pytest.mark.parametrize(
    ("game", "needed"),
    [("No Limit (10/20)", "than a full raise"), (LIMIT, "than half of a full raise")],
)
def test_a_short_all_in_is_measured_by_the_rule_of_the_game(game, needed):
    text = f"""limped
        flop
        Bo: bets 20
        Cy: calls 20
        Ann: raises 5 to 25 and is all-in
        Bo: raises 20 to 45  <- betting-not-reopened: Bo has acted, and may now only call or fold ... from 20 to 25 ... {needed} of 20"""
    play(text, "Ann 45, Bo 1000, Cy 1000", game)


def test_at_fixed_limit_short_all_ins_that_make_half_a_bet_reopen_for_whoever_faces_both():
    text = """blinds
        Dee: calls 20
        Eli: raises 6 to 26 and is all-in
        Ann: calls 26
        Bo: raises 5 to 31 and is all-in
        Cy: folds
    """
    stacks = "Ann 1000, Bo 31, Cy 1000, Dee 1000, Eli 26"
    assert raise_range(play(text, stacks, LIMIT)) == (
        51,
        60,
    )  # a bet on the all-in, or the third bet


def test_a_straddle_sets_no_new_size_at_fixed_limit():
    text = "blinds\nDee: posts straddle 40\nAnn: raises 20 to 60\n"
    table = {"stacks": FOUR, "game": LIMIT, "house": house(raise_over_straddle="straddle")}
    assert raise_range(play(text, **table)) == (80, 80)
    assert raise_range(play(text + "Bo: raises 20 to 80", **table)) == (100, 100)


def test_a_straddle_all_in_for_less_than_double_is_no_full_raise():
    rules = house(raise_over_straddle="straddle")
    hand = play(
        "blinds\nDee: posts straddle 30 and is all-in",
        "Ann 999, Bo 999, Cy 999, Dee 30",
        house=rules,
    )
    assert raise_range(hand) == (50, 999)


def test_a_player_who_can_only_just_call_cannot_raise():
    assert raise_range(play(RAISED, "Ann 1000, Bo 60, Cy 1000")) == "no chips"


def test_pot_limit_counts_blinds_in_full_only_before_the_flop():
    table = {"game": "Pot Limit (10/20)", "house": house(pot_limit_full_blinds=True)}
    assert raise_range(play("limped\nflop", **table)) == (20, 60)
    odd = table | {"game": "Pot Limit (15/20)"}
    assert raise_range(play("Bo: posts big blind 20", **odd)) == (40, 75)
    unstated = table | {"edit": staked(small_blind=None)}
    assert raise_range(play("Bo: posts big blind 20", **unstated)) == (40, 70)


def test_each_step_holds_the_choice_that_the_player_had():
    step = play("limped\nflop\nBo: checks\nCy: bets 30\nAnn: folds\nBo: calls 30").playback.steps[
        -1
    ]
    had = step.options
    assert (step.street, had.player, had.barred) == (1, "Bo", None)
    assert (had.standing, had.to_call, had.full_raise, had.faced) == (
        30 * ONE,
        30 * ONE,
        30 * ONE,
        0,
    )
    assert (had.least, had.most, had.pot_after_call) == (60 * ONE, 980 * ONE, 120 * ONE)
    assert step.bets == {"Ann": 0, "Bo": 30 * ONE, "Cy": 30 * ONE}


def test_a_raise_given_only_as_a_total_is_judged_the_same():
    play(RAISED + 'Action("Bo", "raise", to=99)  <- raise-too-small: expected 100')
    posted = 'blinds\nDee: posts small & big blinds 30\nAction("Dee", "raise", to=90)'
    assert next_up(play(posted, FOUR, raises_count_as_posted=True)) == ("Ann", 80)


def test_an_empty_stack_is_all_in_without_a_mark():
    text = "limped\nflop\nBo: checks\nCy: checks\nturn"
    play(text, "Ann 20, Bo 1000, Cy 1000", all_in_marks="true")


def test_at_fixed_limit_a_raise_builds_on_one_that_was_too_large():
    hand = play("blinds\nAnn: raises 40 to 60  <- wrong-limit-size", game=LIMIT)
    assert raise_range(hand) == (80, 80)


def test_two_players_may_go_on_raising_where_the_cap_is_lifted():
    text = "blinds\nAnn: raises 20 to 40\nBo: raises 20 to 60\nCy: folds\nAnn: raises 20 to 80"
    assert raise_range(play(text, game=LIMIT, house=house(limit_cap_heads_up="lifted"))) == (
        100,
        100,
    )


def test_a_raise_may_be_an_all_in_between_a_short_big_blind_and_the_full_one():
    text = """Bo: posts small blind 10
        Cy: posts big blind 12 and is all-in
        Action("Ann", "raise", to={}, all_in=True){}"""
    assert last_turn(play(text.format(15, ""), "Ann 15, Bo 1000, Cy 12")) == ("call", 15)
    play(text.format(12, "  <- wrong-action-kind"), "Ann 12, Bo 1000, Cy 12")
