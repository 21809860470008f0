"""One fault, one finding: what follows from a reported fault is not reported again."""

import pytest

from tests.scenarios.endings import BEST, MIDDLE, STEAL, WORST, shown
from tests.scenarios.playing import FOUR, TWO, next_up, play, staked
from tests.support import changed, net_of, pots_of

# Everyone ends all-in, so a wrong figure anywhere also upsets a stack, a side pot and the total.
SOUND = f"""Ann: posts the ante 5
    Bo: posts the ante 5
    Cy: posts the ante 5
    Dee: posts the ante 5
    Bo: posts small blind 10
    Cy: posts big blind 20
    Dee: posts small & big blinds 30
    Dee: checks
    Ann: raises 40 to 60
    Bo: calls 50
    Cy: calls 40
    Dee: calls 40
    flop
    Bo: bets 935 and is all-in
    Cy: calls 935 and is all-in
    Dee: calls 925 and is all-in
    Ann: calls 935 and is all-in
    turn
    river
    showdown
    {shown(BEST, MIDDLE, WORST)}
    Dee: mucks hand
    Dealt to Dee [3d 3h]
    Ann collected 4000 from pot
    Total pot 4000 | Rake 0
    Seat 1: Ann (button) collected (4000)"""

TYPOS = [
    ("Bo: posts the ante 5", "Bo: posts the ante 2  <- wrong-ante: Bo antes 2; the ante is 5"),
    (
        "Cy: posts the ante 5\n    Dee: posts the ante 5",
        "Cy: posts the ante 5  <- wrong-ante: by Dee | expected 5, recorded 0",
    ),
    (
        "Dee: posts the ante 5",
        "Dee: posts the ante 5\nDee: posts the ante 5  <- wrong-ante: Dee antes 5 again ... expected 0",
    ),
    ("small blind 10", "small blind 7  <- wrong-blind-amount"),
    ("big blind 20", "big blind 23  <- wrong-blind-amount"),
    ("big blind 20", "big blind 20\nCy: posts big blind 20  <- wrong-blind-amount"),
    ("blinds 30", "blinds 27  <- wrong-blind-amount: expected 30, recorded 27"),
    ("Bo: calls 50", "Bo: calls 47  <- wrong-call-amount"),
    ("Bo: calls 50", "Bo: checks  <- check-facing-bet"),
    ("Dee: calls 40\n    flop", "flop  <- round-not-closed"),
    ("raises 40 to 60", "raises 40 to 63  <- raise-arithmetic"),
    ("Bo: bets 935 and is all-in", "Bo: calls 935 and is all-in  <- wrong-action-kind"),
    ("Cy: calls 935 and is all-in", "Cy: calls 932 and is all-in  <- wrong-all-in"),
    ("Dee: calls 925 and is all-in", "Dee: calls 928 and is all-in  <- over-stack"),
]


def test_the_sound_hand():
    hand = play(SOUND, FOUR, unverified=[])
    assert net_of(hand) == {"Ann": "3000", "Bo": "-1000", "Cy": "-1000", "Dee": "-1000"}
    assert pots_of(hand) == [("3970", ["Ann", "Bo", "Cy", "Dee"]), ("30", ["Ann", "Bo", "Cy"])]


@pytest.mark.parametrize(("right", "wrong"), TYPOS)
def test_one_wrong_line_is_one_finding(right, wrong):
    play(changed(SOUND, right, wrong), FOUR)


@pytest.mark.parametrize(("right", "wrong"), TYPOS)
def test_one_wrong_line_does_not_hide_a_gap_of_another_size(right, wrong):
    text = changed(SOUND, "4000 | Rake 0", "4101 | Rake 0  <- wrong-total-pot")
    play(changed(text, right, wrong), FOUR)


def test_nets_follow_the_chips_that_the_record_shows():
    hand = play("""Bo: posts small blind 7  <- wrong-blind-amount
        Cy: posts big blind 20
        Ann: calls 20
        Bo: calls 9  <- wrong-call-amount
        Cy: checks
        flop
        Cy: bets 40  <- out-of-turn
        Ann: calls 40
        turn
        Bo: checks""")
    assert net_of(hand) == {"Ann": "-60", "Bo": "-16", "Cy": "-60"}
    assert pots_of(hand) == [("136", ["Ann", "Bo", "Cy"])]


@pytest.mark.parametrize(
    ("total", "mark"),
    [
        (57, ""),
        (60, ""),
        (66, "  <- wrong-total-pot"),
        (54, "  <- wrong-total-pot"),
        (58, "  <- wrong-total-pot"),
    ],
)
def test_a_wrong_amount_excuses_only_the_gap_that_correcting_it_closes(total, mark):
    play(f"""blinds
        Ann: calls 17  <- wrong-call-amount
        Bo: calls 10
        Cy: folds
        flop
        Bo: folds
        Total pot {total} | Rake 0{mark}
        Ann collected 57 from pot""")


def test_a_wrong_amount_excuses_only_the_player_who_made_it():
    short = "blinds\nAnn: calls 10  <- wrong-call-amount\n"
    play(short + "Bo: checks  <- check-facing-bet")
    play(short + "Bo: calls 20  <- wrong-call-amount")


def test_a_blind_that_may_be_the_true_one_excuses_the_call_that_follows_from_it():
    blinds = "Bo: posts small blind {}  <- wrong-blind-amount\nCy: posts big blind 20\nAnn: folds\n"
    play(blinds.format(7) + "Bo: calls 13")
    play(blinds.format(7) + "Bo: calls 14  <- wrong-call-amount")
    play(blinds.format(20) + "Bo: checks")
    play(blinds.format(7) + "Bo: checks  <- check-facing-bet")


def test_a_raise_that_comes_one_turn_early_is_one_finding():
    play("blinds\nAnn: raises 40 to 60  <- out-of-turn\nDee: folds\nBo: calls 50\nCy: folds", FOUR)


def test_a_raise_that_is_too_small_still_reopens_the_betting():
    text = "blinds\nAnn: raises 40 to 60\nBo: raises 30 to 90  <- raise-too-small\nCy: calls 70\n"
    play(text + "Ann: raises 210 to 300")


def test_a_call_shows_the_size_of_a_raise_whose_line_is_lost():
    text = "blinds\nBo: calls 50  <- out-of-turn\nCy: folds\nflop\nBo: checks\nAnn: bets 20\nBo: folds\n"
    text += "Uncalled bet (20) returned to Ann\nAnn collected 140 from pot\nTotal pot {} | Rake 0"
    play(text.format(140), unverified=["the rest of a betting round"])
    play(text.format(147) + "  <- wrong-total-pot")


def test_a_raise_may_count_from_a_wrong_blind():
    blinds = "Bo: posts small blind 10\nCy: posts big blind 17  <- wrong-blind-amount\n"
    play(blinds + "Ann: raises 43 to 60")
    play(blinds + "Ann: raises 44 to 60  <- raise-arithmetic")


def test_a_missing_big_blind_is_one_finding_though_its_owner_plays_as_if_it_were_in():
    play("""Bo: posts small blind 10  <- missing-blind: Cy owes it
        Ann: raises 40 to 60
        Bo: folds
        Cy: calls 40
        flop
        Cy: folds
        Ann collected 130 from pot
        Total pot 130 | Rake 0""")


def test_a_missing_small_blind_is_one_finding_heads_up():
    text = "Bo: posts big blind 20  <- missing-blind\nAnn: calls 10"
    play(text, TWO, edit=staked(small_blind=None))
    play(text.replace("10", "5"), TWO, "No Limit (15/20)")


def test_a_blind_from_a_stranger_is_not_also_missing():
    play(
        "Bo: posts small blind 10\nZed: posts big blind 20  <- unknown-player: Zed was not dealt in\nAnn: calls 20"
    )
    play("Zed: posts small blind 10  <- unknown-player\nCy: posts big blind 20\nAnn: calls 20")


@pytest.mark.parametrize("total", [50, 130])
def test_the_chips_of_strangers_may_be_in_the_pot_or_not(total):
    hand = play(f"""blinds
        Zed: calls 20  <- unknown-player
        Yan: raises 40 to 60  <- unknown-player
        Ann: raises 80 to 100
        Bo: folds
        Cy: folds
        Uncalled bet (80) returned to Ann
        Ann collected {total} from pot
        Total pot {total} | Rake 0""")
    assert pots_of(hand) == [("130", ["Ann"])]


def test_a_round_with_a_stranger_or_a_wrong_verb_is_not_judged_again():
    play("blinds\nZed: raises 40 to 60  <- unknown-player\nAnn: calls 60")
    play("limped\nflop\nBo: calls 20  <- wrong-action-kind\nCy: bets 50")
    play("limped\nflop\nBo: bets 20\nCy: checks  <- check-facing-bet\nAnn: checks")


def test_a_wrong_running_pot_does_not_echo_in_the_total():
    play("""limped
        RunningPot(67)  <- wrong-total-pot: expected 60, recorded 67
        flop
        Bo: folds
        Cy: folds
        Ann collected 67 from pot
        Total pot 67 | Rake 0""")


def test_a_wrong_uncalled_bet_does_not_echo_in_the_pot():
    short = "Uncalled bet (33) returned to Ann  <- wrong-uncalled-bet\n"
    play(STEAL.format("") + short + "Ann collected 57 from pot\nTotal pot 57 | Rake 0")
    play(
        STEAL.format("")
        + short
        + "Ann collected 50 from pot\nTotal pot 123 | Rake 0  <- wrong-total-pot"
    )


def test_an_uncalled_bet_may_follow_from_a_wrong_blind():
    text = "Bo: posts small blind 7  <- wrong-blind-amount\nCy: posts big blind 20{}\nAnn: folds\nBo: folds\n{}Cy collected 14 from pot"
    play(text.format("", "Uncalled bet (13) returned to Cy\n"))
    play(text.format("", "Uncalled bet (14) returned to Cy  <- wrong-uncalled-bet\n"))
    play(text.format("  <- wrong-uncalled-bet", ""))


def test_a_wrong_amount_does_not_excuse_an_all_in_that_is_off_by_another_amount():
    play(
        "blinds\nAnn: calls 17  <- wrong-call-amount\nBo: folds\nCy: checks\nflop\nCy: checks\nAnn: bets 900 and is all-in  <- wrong-all-in"
    )


def test_a_blind_posted_twice_may_have_left_the_stack_twice():
    play(
        "blinds\nCy: posts big blind 20  <- wrong-blind-amount\nAnn: folds\nBo: folds\nUncalled bet (10) returned to Cy\nCy collected 40 from pot"
    )
    play(
        "blinds\nCy: posts big blind 20  <- wrong-blind-amount\nAnn: calls 20\nBo: folds\nCy: raises 960 to 980 and is all-in"
    )


def test_with_the_big_blind_missing_anyone_may_open():
    assert next_up(play("Bo: posts small blind 10  <- missing-blind\nCy: calls 20")) == ("Ann", 20)


def test_the_summary_may_give_the_pot_as_it_should_have_been():
    play("""blinds
        Ann: calls 17  <- wrong-call-amount
        Bo: folds
        Cy: folds
        Ann collected 47 from pot
        Seat 1: Ann (button) collected (50)""")


@pytest.mark.parametrize(
    ("reraise", "unverified"),
    [
        ("raises 40 to 100", ["the rest of a betting round"]),
        ("raises 25 to 95  <- raise-too-small", []),
    ],
)
def test_a_bet_in_doubt_puts_the_least_raise_in_doubt_by_twice_as_much(reraise, unverified):
    """Had Ann raised to 60, the least re-raise would be to 100, and not to 120."""
    text = f"blinds\nAnn: raises 40 to 70  <- raise-arithmetic\nBo: {reraise}"
    play(text, unverified=unverified)


def test_after_a_raise_to_less_than_the_bet_the_rest_of_the_round_is_not_judged():
    text = """blinds
        Ann: raises 80 to 100
        Bo: raises 40 to 60  <- wrong-action-kind
        Cy: calls 33"""
    play(text, unverified=["the rest of a betting round"])
