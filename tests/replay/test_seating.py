"""Who is in the hand and in what order, where the seat list does not simply say."""

import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.frozen import replace
from tests.scenarios.endings import STOLEN, one_pot
from tests.scenarios.playing import FOUR, TWO, no_button, play
from tests.support import net_of

LAGS = "the button, which is shown a seat behind"


def order_of(hand):
    return " ".join(player.name for player in hand.playback.players)


def test_play_goes_by_seat_number_whatever_the_order_of_the_list():
    def numbered(*numbers):
        def edit(hand):
            hand.seats = [replace(s, number=n) for s, n in zip(hand.seats, numbers, strict=True)]

        return {"stacks": "Ann 99, Cy 99, Bo 99", "edit": edit}

    assert order_of(play("blinds", **numbered(1, 3, 2))) == "Bo Cy Ann"
    play("blinds", above=["seat-conflict: seat 11"], **numbered(1, 11, 2))


def test_a_hand_with_too_few_seats_is_faulted_at_the_last_one():
    assert play("", "Ann 1000", above=["seat-conflict"]).findings[0].line == 3
    empty = play("", edit=lambda hand: hand.seats.clear(), above=["seat-conflict: deals in 0"])
    assert empty.findings[0].line == 1


def test_after_a_seat_conflict_the_blinds_are_not_judged_by_seat():
    blinds = "Cy: posts small blind 10\nDee: posts big blind 20"
    hand = play(blinds, "Ann 99, Bo 99, Ann 50, Cy 99, Dee 99", above=["seat-conflict"])
    assert order_of(hand) == "Bo Cy Dee Ann"

    def shared(hand):
        hand.seats[2] = replace(hand.seats[2], number=2)

    play(blinds, FOUR, edit=shared, above=["seat-conflict"])


def test_the_stack_of_a_player_who_is_not_dealt_in_is_not_needed():
    def edit(hand):
        hand.seats[3] = replace(hand.seats[3], stack=None)

    play("blinds", FOUR + " out of hand", edit=edit, unverified=[])


def test_being_paid_shows_a_player_to_be_in_only_where_blinds_are_omitted():
    def unsure(hand):
        hand.seats = [replace(seat, dealt_in=None) for seat in hand.seats]

    walk = "Ann: folds\nBo: folds\nUncalled bet (10) returned to Cy\nCy collected 20 from pot"
    assert net_of(play(walk, edit=unsure, blinds_may_be_omitted=True)) == {"Bo": "-10", "Cy": "10"}
    play(
        STOLEN + "Dee collected 50 from pot  <- unknown-player: Dee was not dealt in, but is paid",
        FOUR,
        edit=unsure,
    )


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Cy: posts small blind 10\nDee: posts big blind 20", "Cy Dee Ann Bo"),
        ("Cy: posts big blind 20\nDee: folds\nAnn: folds\nBo: calls 20", "Cy Dee Ann Bo"),
        ("blinds", "Bo Cy Dee Ann"),
    ],
)
def test_a_button_may_be_shown_one_seat_behind(text, order):
    lags = [LAGS] if order.endswith("Bo") else []
    hand = play(text, FOUR, button_may_lag=True, unverified=lags)
    assert (order_of(hand), hand.playback.button) == (order, order.split()[-1])


def test_a_button_does_not_lag_by_two_seats_or_heads_up_or_past_an_all_in():
    table = {"button_may_lag": True, "unverified": []}
    play(
        "Dee: posts small blind 10  <- wrong-blind-position\nAnn: posts big blind 20", FOUR, **table
    )
    play("Ann: posts small blind 10\nBo: posts big blind 20", TWO, **table)
    antes = "Ann: posts the ante 5\nBo: posts the ante 5 and is all-in\nCy: posts the ante 5\n"
    play(antes + "Cy: posts big blind 20\nAnn: calls 20", "Ann 99, Bo 5, Cy 99", **table)


def test_with_no_button_a_lone_big_blind_gives_the_order():
    assert order_of(play("Cy: posts big blind 20", edit=no_button)) == "Cy Ann Bo"
    assert order_of(play("", edit=no_button, blinds_may_be_omitted=True)) == "Ann Bo Cy"


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Zed: posts small blind 10\nBo: posts big blind 20\nCy: folds", "Zed Bo Cy Ann"),
        ("blinds\nZed: posts big blind 20\nDee: folds\nZed: checks", "Bo Cy Dee Zed Ann"),
        (
            "Zed: posts the ante 5\nAnn: posts the ante 5\nBo: posts the ante 5\nCy: posts the ante 5\nblinds\nZed: folds",
            "Bo Cy Zed Ann",
        ),
    ],
)
def test_an_unlisted_player_is_placed_by_a_turn_and_not_by_an_ante_or_a_post_to_come_in(
    text, order
):
    stacks = "Ann 99, Bo 99, Cy 99" + ", Dee 99" * ("Dee" in order)
    hand = play(
        text, stacks, players_may_be_unlisted=True, unverified=["the seat and stack of Zed"]
    )
    assert order_of(hand) == order


def test_the_summary_may_give_an_unlisted_player_any_seat():
    play(
        f"blinds\nZed: folds\n{STOLEN.removeprefix('blinds')}Ann collected 50 from pot\nSeat 7: Zed folded before Flop",
        players_may_be_unlisted=True,
    )


def test_only_a_listed_player_can_forfeit_an_ante():
    antes = "Ann: posts the ante 5\nBo: posts the ante 5\nCy: posts the ante 5\n"
    text = antes + "Dee: posts the ante 5\nZed: posts the ante 5  <- unknown-player\nblinds"
    hand = play(text, FOUR + " out of hand", absent_players_may_ante=True)
    assert hand.playback.steps[-1].pot == 55 * ONE


@pytest.mark.parametrize(
    ("line", "doing"),
    [
        ("Dealt to Zed [3h 3d]", "has cards"),
        ("Zed: shows [3h 3d]", "shows"),
        ("Zed: mucks hand", "mucks"),
        ('PlaysBoard("Zed")', "plays the board"),
        ("Zed cashed out the hand for 5", "cashes out"),
        ('SeatSummary("Zed", won=5)', "has a result in the summary"),
        ('SeatSummary("Zed", put_in=5)', "has a result in the summary"),
        ('SeatSummary("Zed", cards="3h 3d")', "has a result in the summary"),
    ],
)
def test_a_stranger_has_no_part_in_the_showdown(line, doing):
    one_pot(
        f"Ann collected 60 from pot\n{line}  <- unknown-player: Zed was not dealt in, but {doing}"
    )


def test_a_seat_that_does_not_exist_is_faulted_at_its_own_line():
    def three_max(hand):
        hand.table_size = 3

    assert (
        play("blinds", FOUR, edit=three_max, above=["seat-conflict: seat 4"]).findings[0].line == 6
    )
