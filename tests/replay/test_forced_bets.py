import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Post
from holdem_audit._values.frozen import replace
from tests.scenarios.playing import FOUR, TWO, next_up, play, staked
from tests.support import house, net_of, pots_of

ANTES = "Ann: posts the ante 5\nBo: posts the ante 5\nCy: posts the ante 5\n"


@pytest.mark.parametrize(
    ("stacks", "words"),
    [
        ("Ann 1000, Bo 1000, Cy 1000, Ann 500", "Ann is listed twice"),
        ("Ann 1000, Bo 1000, Cy 1000, " + "empty, " * 7 + "Dee 1000", "seat 11 does not exist"),
    ],
)
def test_an_impossible_seat_list(stacks, words):
    play("blinds", stacks, above=[f"seat-conflict: {words}"])


def test_two_players_in_one_seat():
    def edit(hand):
        hand.seats[3] = replace(hand.seats[3], number=3)

    play("blinds", FOUR, edit=edit, above=["seat-conflict: seat 3 is given to both Cy and Dee"])


def test_two_to_ten_are_dealt_in():
    alone = play("", "Ann 1000", above=["seat-conflict: deals in 1"])
    assert alone.settlement is None
    ten = FOUR + "".join(f", P{n} 1000" for n in range(6))
    play("blinds", ten)

    def unsized(hand):
        hand.table_size = None

    play("blinds", ten + ", Kay 1000", edit=unsized, above=["seat-conflict: deals in 11"])


def test_a_stranger_is_reported_once():
    play("""blinds
        Zed: calls 20  <- unknown-player: Zed was not dealt in, but acts
        Ann: folds
        Zed: folds""")
    play("blinds\nZed: posts big blind 20  <- unknown-player: but posts")


def test_who_is_dealt_in():
    waiting = "Ann 1000, Dee 1000 is sitting out, Bo 1000, Cy 1000, Eli 1000 out of hand"
    hand = play("blinds", waiting, cash=True)
    assert [player.name for player in hand.playback.players] == ["Bo", "Cy", "Ann"]
    play("blinds\nEli: calls 20  <- unknown-player", waiting, cash=True)


def test_blinds_come_from_the_two_seats_left_of_the_button():
    play(
        """Cy: posts small blind 10  <- wrong-blind-position: Bo sits left of the button
        Dee: posts big blind 20
        Ann: folds""",
        FOUR,
    )
    play(
        """Bo: posts small blind 10
        Dee: posts big blind 20  <- wrong-blind-position: Cy sits left of the small blind""",
        FOUR,
    )
    play("Cy: posts big blind 20  <- wrong-blind-position: no small blind is posted", FOUR)


def test_a_dead_small_blind_and_a_dead_button_are_legal_unless_the_button_moves():
    moving = house(button="moving")
    assert next_up(play("Bo: posts big blind 20")) == ("Cy", 20)
    play("Bo: posts big blind 20  <- wrong-blind-position: moving button", house=moving)
    empty = "empty, Bo 1000, Cy 1000, Ann 1000"
    assert next_up(play("blinds", empty)) == ("Ann", 20)
    play("blinds", empty, house=moving, above=["wrong-blind-position: empty seat"])
    play("blinds", house=moving)


def test_heads_up_the_button_has_the_small_blind():
    assert next_up(play("Ann: posts small blind 10\nBo: posts big blind 20", TWO)) == ("Ann", 10)
    play(
        """Bo: posts small blind 10  <- heads-up-blinds: the button, Ann, posts the small blind
        Ann: posts big blind 20
        Bo: calls 10
        Ann: checks
        flop
        Ann: checks
        Bo: checks""",
        TWO,
    )
    play("Ann: posts big blind 20  <- heads-up-blinds", TWO)


def test_with_no_button_the_blinds_give_the_order():
    def edit(hand):
        hand.button = None

    hand = play("Cy: posts small blind 10\nAnn: posts big blind 20", edit=edit)
    assert [player.name for player in hand.playback.players] == ["Cy", "Ann", "Bo"]
    hand = play("Ann: posts small blind 10\nBo: posts big blind 20", TWO, edit=edit)
    assert [player.name for player in hand.playback.players] == ["Bo", "Ann"]


def test_a_missing_big_blind():
    play("Bo: posts small blind 10  <- missing-blind: Cy owes it\nAnn: calls 20")
    play("Ann: folds", above=["missing-blind: Cy owes it"])


def test_heads_up_the_small_blind_is_never_dead():
    play("Bo: posts big blind 20  <- missing-blind: Ann, owes it\nAnn: calls 10", TWO)


def test_a_blind_posted_twice():
    play("blinds\nCy: posts big blind 20  <- wrong-blind-amount: again\nAnn: calls 20")


def test_a_big_blind_emptied_by_the_ante_posts_nothing_and_is_still_owed():
    text = ANTES.replace("Cy: posts the ante 5", "Cy: posts the ante 5 and is all-in")
    hand = play(text + "Bo: posts small blind 10", "Ann 1000, Bo 1000, Cy 5")
    assert next_up(hand) == ("Ann", 20)
    text = ANTES.replace("Bo: posts the ante 5", "Bo: posts the ante 5 and is all-in")
    assert next_up(play(text + "Cy: posts big blind 20", "Ann 1000, Bo 5, Cy 1000")) == ("Ann", 20)


def test_a_bomb_pot_has_antes_and_no_first_round():
    hand = play(ANTES + "flop", edit=staked(big_blind=0, small_bet=20 * ONE))
    assert next_up(hand) == ("Bo", 0)
    ante_only = staked(big_blind=0, small_bet=20 * ONE)
    assert next_up(play(ANTES + "Bo: bets 20", edit=ante_only)) == ("Cy", 20)
    play(ANTES + "Cy: bets 20  <- out-of-turn", edit=ante_only)


def test_blind_amounts():
    play("""Bo: posts small blind 10
        Cy: posts big blind 19  <- wrong-blind-amount: expected 20, recorded 19
        Ann: calls 20
        Bo: folds
        Cy: checks""")
    play(
        "Bo: posts small blind 11  <- wrong-blind-amount: the small blind is 10\nCy: posts big blind 20"
    )
    short = "Bo: posts small blind 10\nCy: posts big blind 15 and is all-in"
    play(short, "Ann 1000, Bo 1000, Cy 15")
    play(short + "  <- wrong-all-in: 1 behind", "Ann 1000, Bo 1000, Cy 16")
    play("blinds  <- over-stack: has only 15", "Ann 1000, Bo 1000, Cy 15")


@pytest.mark.parametrize(
    ("small", "rule", "mark"),
    [
        (1, "about-half", ""),
        (2, "about-half", ""),
        (3, "about-half", "  <- wrong-blind-amount"),
        (1, "round-down", ""),
        (2, "round-down", "  <- wrong-blind-amount: expected 1"),
        (2, "round-up", ""),
        (1, "round-up", "  <- wrong-blind-amount: expected 2"),
    ],
)
def test_a_limit_small_blind_is_about_half_the_small_bet(small, rule, mark):
    text = f"Bo: posts small blind {small}{mark}\nCy: posts big blind 3"
    play(text, game="Limit (3/6)", house=house(limit_small_blind=rule))


def test_posting_to_come_in():
    assert next_up(play("blinds\nDee: posts big blind 20", FOUR)) == ("Dee", 0)
    assert next_up(play("blinds\nDee: posts small & big blinds 30", FOUR)) == ("Dee", 0)
    dead = "blinds\nDee: posts small blind 10"
    assert next_up(play(dead, FOUR)) == ("Dee", 20)
    assert next_up(play(dead, FOUR, second_small_blind_is_live=True)) == ("Dee", 10)
    play("blinds\nDee: posts small & big blinds 31  <- wrong-blind-amount: expected 30", FOUR)
    play("blinds\nDee: posts small blind 9  <- wrong-blind-amount: expected 10", FOUR)
    play("blinds\nDee: posts big blind 21  <- wrong-blind-amount: expected 20", FOUR)


def test_a_player_who_posts_in_may_sit_between_the_button_and_the_blinds():
    hand = play("blinds\nDee: posts big blind 20", "Ann 1000, Dee 1000, Bo 1000, Cy 1000")
    assert (hand.playback.big_blind_player, next_up(hand)) == ("Cy", ("Ann", 20))


def test_antes_are_equal_and_from_everyone():
    assert next_up(play(ANTES + "blinds")) == ("Ann", 20)
    play("""Ann: posts the ante 4  <- wrong-ante: expected 5, recorded 4
        Bo: posts the ante 5
        Cy: posts the ante 5
        blinds""")
    play("Ann: posts the ante 5\nBo: posts the ante 5  <- wrong-ante: by Cy\nblinds")
    play(ANTES + "Bo: posts the ante 5  <- wrong-ante: again\nblinds")
    play("Bo: posts the ante 5  <- wrong-ante: by Cy and Ann\nblinds")
    play("blinds", edit=staked(ante=5 * ONE), above=["wrong-ante: no ante of 5"])


@pytest.mark.parametrize("payer", ["Cy", "Ann"])
def test_the_big_blind_or_the_button_may_ante_for_the_table(payer):
    hand = play(f"""{payer}: posts the ante 20
        blinds
        Ann: folds
        Bo: folds
        Uncalled bet (10) returned to Cy
        Cy collected 40 from pot
        Total pot 40 | Rake 0""")
    assert pots_of(hand) == [("40", ["Cy"])]
    play(f"{payer}: posts the ante 15\nblinds", edit=staked(ante=5 * ONE))
    play(f"{payer}: posts the ante 16  <- wrong-ante\nblinds", edit=staked(ante=5 * ONE))


@pytest.mark.parametrize(
    ("first", "ante_mark", "blind_mark"),
    [
        ("ante-first", "", "  <- wrong-ante: expected 20"),
        ("blind-first", "  <- wrong-ante: expected 10", ""),
        ("either", "", ""),
    ],
)
def test_a_big_blind_short_of_both_pays_first_what_the_house_says(first, ante_mark, blind_mark):
    table = {
        "stacks": "Ann 1000, Bo 1000, Cy 30",
        "house": house(short_big_blind_ante=first),
        "edit": staked(ante=20 * ONE),
    }
    play(
        f"Cy: posts the ante 20{ante_mark}\nBo: posts small blind 10\nCy: posts big blind 10 and is all-in",
        **table,
    )
    play(f"blinds\nCy: posts the ante 10 and is all-in{blind_mark}", **table)


def test_an_all_in_for_less_than_the_ante_wins_that_much_of_each():
    text = """Ann: posts the ante 3 and is all-in
        Bo: posts the ante 5
        Cy: posts the ante 5
        blinds
        Bo: calls 10
        Cy: checks"""
    stacks = "Ann 3, Bo 1000, Cy 1000"
    assert pots_of(play(text, stacks)) == [("9", ["Ann", "Bo", "Cy"]), ("44", ["Bo", "Cy"])]
    assert pots_of(play(text, stacks, short_ante_wins_all_antes=True))[0][0] == "13"


@pytest.mark.parametrize(
    ("straddles", "player", "amount", "mark"),
    [
        ("under-the-gun", "Dee", 40, ""),
        ("under-the-gun", "Ann", 40, "  <- illegal-straddle: only under the gun"),
        ("under-the-gun", "Dee", 39, "  <- illegal-straddle: expected 40, recorded 39"),
        ("under-the-gun", "Dee", 41, "  <- illegal-straddle: expected 40"),
        ("none", "Dee", 40, "  <- illegal-straddle: no straddles"),
        ("button", "Ann", 40, ""),
        ("button", "Eli", 40, "  <- illegal-straddle: on the button"),
        ("any", "Eli", 40, ""),
    ],
)
def test_straddles(straddles, player, amount, mark):
    text = f"blinds\n{player}: posts straddle {amount}{mark}"
    play(text, FOUR + ", Eli 1000", house=house(straddles=straddles))


def test_a_second_straddle_doubles_the_first_and_acts_last():
    assert next_up(play("blinds\nDee: posts straddle 40\nAnn: posts straddle 80", FOUR)) == (
        "Bo",
        70,
    )
    play("blinds\nDee: posts straddle 40\nAnn: posts straddle 40  <- illegal-straddle", FOUR)


def test_a_header_may_lead_the_level_only_in_a_room_known_for_it():
    lower = "Bo: posts small blind 5{0}\nCy: posts big blind 10{0}"
    hand = play(lower.format(""), header_level_may_lead=True)
    assert next_up(hand) == ("Ann", 10)
    assert "below the level" in hand.unverified[0]
    play(lower.format("  <- wrong-blind-amount"))
    one_odd = "Bo: posts small blind 10\nCy: posts big blind 19  <- wrong-blind-amount"
    play(one_odd, header_level_may_lead=True)


def test_unstated_stakes_come_from_the_posts_or_the_first_call():
    unstated = staked(small_blind=None, big_blind=None)
    assert next_up(play("Bo: posts small blind 2\nCy: posts big blind 7", edit=unstated)) == (
        "Ann",
        7,
    )
    short = "Bo: posts small blind 10\nCy: posts big blind 12 and is all-in\nAnn: calls 20"
    hand = play(short, "Ann 1000, Bo 1000, Cy 12", edit=unstated)
    assert next_up(hand) == ("Bo", 10)
    assert "size of the big blind" in hand.unverified[0]


def test_omitted_blinds_are_derived_and_listed_as_unverified():
    hand = play("Ann: calls 20", blinds_may_be_omitted=True)
    assert next_up(hand) == ("Bo", 10)
    assert hand.unverified == ("the blinds, which are not recorded",)
    assert next_up(play("", blinds_may_be_omitted=True, edit=staked(small_blind=0))) == ("Cy", 20)


@pytest.mark.parametrize(
    ("text", "stacks", "kind"),
    [
        (
            "Bo: posts small blind 4 and is all-in\nCy: posts big blind 20",
            "Ann 99, Bo 4, Cy 99",
            "small blind",
        ),
        (
            "Bo: posts small blind 10\nCy: posts big blind 4 and is all-in",
            "Ann 99, Bo 99, Cy 4",
            "big blind",
        ),
        (ANTES.replace("5", "4 and is all-in", 1) + "blinds", "Ann 4, Bo 99, Cy 99", "ante"),
    ],
)
def test_an_unnamed_forced_all_in_is_told_by_its_seat(text, stacks, kind):
    def edit(hand):
        hand.events = [replace(e, kind="forced all-in") if e.all_in else e for e in hand.events]

    steps = play(text, stacks, edit=edit).playback.steps
    assert [s.event.kind for s in steps if isinstance(s.event, Post) and s.event.all_in] == [kind]


def test_an_unlisted_player_is_seated_by_the_first_orbit_where_the_room_omits_them():
    hand = play("blinds\nZed: calls 20\nAnn: folds", players_may_be_unlisted=True)
    assert [player.name for player in hand.playback.players] == ["Bo", "Cy", "Zed", "Ann"]
    assert "Zed" in hand.unverified[0]


def test_an_ante_is_forfeited_by_sitting_out_where_the_room_allows_it():
    text = f"""{ANTES}Dee: posts the ante 5{{}}
        blinds
        Ann: folds
        Bo: folds
        Uncalled bet (10) returned to Cy
        Cy collected 40 from pot
        Total pot 40 | Rake 0"""
    hand = play(text.format(""), FOUR + " out of hand", absent_players_may_ante=True)
    assert net_of(hand) == {"Ann": "-5", "Bo": "-15", "Cy": "25", "Dee": "-5"}
    play(text.format("  <- unknown-player"), FOUR + " out of hand")


def test_a_missing_ante_is_charged_to_the_player_who_owes_it():
    hand = play("Ann: posts the ante 5\nBo: posts the ante 5  <- wrong-ante\nblinds")
    assert hand.findings[0].player == "Cy"


def test_a_small_blind_above_the_big_one_is_reported_at_its_post():
    text = """Bo: posts small blind 30  <- wrong-blind-amount: above the big blind of 20
        Cy: posts big blind 20"""
    play(text, game="No Limit (30/20)")
