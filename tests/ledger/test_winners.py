"""Who may be paid, and whose hand wins."""

import pytest

from holdem_audit._values.events import PlaysBoard
from holdem_audit._values.frozen import replace
from tests.scenarios.endings import (
    ALL_IN,
    BEST,
    MIDDLE,
    STACKS,
    STOLEN,
    TIED,
    WORST,
    one_pot,
    side_pots,
)
from tests.scenarios.playing import added, play
from tests.support import house, net_of, pots_of


def test_who_may_win():
    play(
        STOLEN
        + "Bo collected 50 from pot  <- ineligible-winner: has folded ... Bo was paid 50 too much, Ann 50 too little"
    )
    play(STOLEN + "Zed collected 50 from pot  <- unknown-player: is paid")
    side_pots(
        "Ann collected 400 from side pot  <- ineligible-winner: did not pay into it\nAnn collected 300 from main pot"
    )
    side_pots("Ann collected 700 from pot  <- ineligible-winner: expected 300, recorded 700")


def test_a_wrong_total_does_not_hide_a_wrong_payout():
    side_pots(
        "Ann collected 700 from pot  <- ineligible-winner\nTotal pot 720 | Rake 0  <- wrong-total-pot"
    )


def test_the_best_shown_hand_wins():
    one_pot(
        "Bo collected 60 from pot  <- wrong-winner: Ann wins the pot ... Ann has a pair of Aces (Ah Ad Qc 9d 7s)"
    )
    side_pots(
        "Cy collected 400 from side pot  <- wrong-winner: Bo wins the side pot\nAnn collected 300 from main pot"
    )
    side_pots("Bo collected 700 from pot  <- wrong-winner: Ann wins the pot, and is paid nothing")
    one_pot("Ann collected 60 from pot  <- wrong-winner: Bo ties for", (BEST, TIED, WORST))


def test_mucking_gives_up_the_pot():
    hands, seen = (None, MIDDLE, WORST), f"\nSeat 1: Ann (button) mucked [{BEST}]"
    assert pots_of(one_pot("Bo collected 60 from pot" + seen, hands)) == [
        ("60", ["Ann", "Bo", "Cy"])
    ]
    one_pot("Ann collected 60 from pot  <- wrong-winner: Ann mucked", hands)
    assert not play(
        "checked down\nBo: mucks hand\nCy: mucks hand\nAnn collected 60 from pot"
    ).unverified


def test_hidden_cards_leave_the_winner_unverified_but_known_losers_lose():
    assert (
        "who wins"
        in play(f"checked down\nBo: shows [{MIDDLE}]\nAnn collected 60 from pot").unverified[0]
    )
    known = f"checked down\nBo: shows [{MIDDLE}]\nCy: shows [{WORST}]\nAnn collected 30 from pot\n"
    play(known + "Bo collected 30 from pot")
    play(known + "Cy collected 30 from pot  <- wrong-winner: Bo wins")
    all_in = f"{ALL_IN}run out\nBo: shows [{MIDDLE}]\nCy: mucks hand\n"
    play(all_in + "Ann collected 300 from pot\nBo collected 400 from pot", STACKS)


def test_dealt_cards_play_unshown_only_where_the_format_has_no_show_line():
    text = f"Dealt to Ann [{BEST}]\nchecked down\nBo: shows [{MIDDLE}]\nBo collected 60 from pot"
    text += "  <- wrong-winner"
    assert play(text).findings[0].severity == "warning"
    assert play(text, known_cards_are_shown=True).findings[0].severity == "error"


@pytest.mark.parametrize(("rule", "mark"), [("declare", ""), ("show", "  <- wrong-winner")])
def test_declaring_that_one_plays_the_board(rule, mark):
    text = "checked down\nBo: shows [3h 2d]\nCy: mucks hand\nAnn: mucks hand\nBo collected 30 from pot\nAnn collected 30 from pot"

    def edit(hand):
        straight = {1: ("Ac", "Kd", "Qs"), 2: ("Jh",), 3: ("Tc",)}
        hand.events = [
            replace(e, cards=straight[e.street], earlier=()) if hasattr(e, "street") else e
            for e in hand.events
        ]
        added(PlaysBoard(24, "Ann"))(hand)

    play(text + mark, house=house(playing_the_board=rule), edit=edit)


def test_a_payout_to_the_wrong_player_gives_the_amounts_and_the_reason():
    play(
        STOLEN
        + "Bo collected 50 from pot  <- ineligible-winner: Bo is paid from the pot, but has folded | Bo was paid ... expected 0, recorded 50"
    )
    side_pots(
        "Ann collected 400 from side pot  <- ineligible-winner: did not pay into it | main pot 3 × 100\nAnn collected 300 from main pot"
    )
    side_pots(
        "Ann collected 700 from pot  <- ineligible-winner: Ann is all-in, and can share in no more than 300 | main pot 3 × 100"
    )
    one_pot(
        "Cy collected 60 from pot  <- wrong-winner: Bo and Ann share the pot ... expected 0, recorded 60",
        (BEST, TIED, WORST),
    )
    one_pot(
        "Ann collected 60 from pot  <- wrong-winner: Bo has a pair of Aces (As Ac Qc 9d 7s); Ann has a pair of Aces",
        (BEST, TIED, WORST),
    )


def test_a_payout_of_nothing_is_no_claim():
    play(STOLEN + "Bo collected 0 from pot\nAnn collected 50 from pot")


def test_a_winner_is_described_by_what_the_record_shows():
    play(
        "checked down\nBo: mucks hand\nCy: mucks hand\nBo collected 60 from pot  <- wrong-winner: Ann is still in; Bo mucked"
    )
    one_pot("Bo: mucks hand\nBo collected 60 from pot  <- wrong-winner: Bo has a pair of Kings")


def test_a_side_pot_with_one_hand_left_is_due_though_the_main_pot_is_unknown():
    text = """blinds
        Dee: raises 80 to 100 and is all-in
        Ann: calls 100 and is all-in
        Bo: raises 200 to 300 and is all-in
        Cy: calls 280 and is all-in
        run out
        Cy: mucks hand
        Bo collected {} from pot{}
        Ann collected {} from pot
        PotTotal(800, rake=7, fees=3)"""
    table = {"stacks": STACKS + ", Dee 100", "unverified": ["who wins"]}
    play(text.format(390, "", 400), **table)
    named = text.replace("from pot{}", "from side pot{}").replace("from pot", "from main pot")
    mark = "  <- wrong-winner: Bo wins at least 400, but is paid 389 | main pot 4 × 100"
    play(named.format(389, mark, 401), **table)


def test_a_hand_that_is_not_shown_is_taken_as_mucked_only_when_no_result_says_so():
    text = f"checked down\nBo: shows [{MIDDLE}]\n"
    play(text + "Bo collected 60 from pot", unverified=[])
    turns = 'Show("Cy", "?? ??")\nShow("Ann", "?? ??")'
    hand = play(text + turns, unverified=["the result", "the hands that are not shown"])
    assert net_of(hand)["Bo"] == "40"


def test_with_a_hand_unknown_only_cards_that_are_shown_can_beat_a_winner():
    text = f"Dealt to Bo [{MIDDLE}]\nchecked down\nCy: shows [{WORST}]\nAnn collected 30 from pot\nCy collected 30 from pot"
    play(text, unverified=["who wins"])


def test_a_player_who_declares_the_board_plays_it_and_not_the_cards_dealt():
    text = f'Dealt to Ann [{BEST}]\nchecked down\nBo: shows [{WORST}]\nCy: mucks hand\nPlaysBoard("Ann")\n'
    declare = house(playing_the_board="declare")
    play(
        text
        + "Ann collected 60 from pot  <- wrong-winner: Ann has high card Queen (Qc 9d 7s 4h 2c)",
        house=declare,
    )
    play(text + f"Ann: shows [{BEST}]\nAnn collected 60 from pot", house=declare)


def test_the_main_pot_is_judged_when_the_side_pot_is_right():
    side_pots(
        "Bo collected 400 from side pot\nCy collected 300 from main pot  <- wrong-winner: Ann wins the main pot"
    )


def test_the_one_hand_that_is_not_mucked_wins_every_pot():
    hand = side_pots("", (None, WORST, None))
    assert net_of(hand) == {"Ann": "-100", "Bo": "400", "Cy": "-300"}


def test_a_loser_on_the_first_board_may_be_paid_for_the_second():
    text = f"""{ALL_IN}flop
        turn
        river
        *** SECOND RIVER *** [Qc 9d 7s 4h] [Jc]
        Bo: shows [{MIDDLE}]
        Cy: shows [{WORST}]
        Ann collected 150 from pot
        Bo collected 200 from pot
        Cy collected 350 from pot"""
    play(text, STACKS, unverified=["who wins"])


def test_the_fair_result_is_the_recorded_one_unless_that_is_known_to_be_wrong():
    raked = side_pots(
        "Bo collected 400 from pot\nAnn collected 290 from pot\nTotal pot 700 | Rake 10"
    )
    unseen = play("checked down\nAnn collected 61 from pot  <- payout-mismatch")
    for hand in (raked, unseen):
        assert hand.settlement.as_due().net() == hand.settlement.net()


CHECKED_DOWN = "Ann: folds\nBo: calls 10\nCy: checks\n" + "".join(
    f"{street}\nBo: checks\nCy: checks\n" for street in ("flop", "turn", "{river}")
)


@pytest.mark.parametrize(
    ("river", "cards"),
    [
        ("*** RIVER *** [Qc 9d 7s 4h] [Qc]  <- duplicate-card", "[Kh Kd]"),
        ("river", "[Kh Ad]  <- duplicate-card"),
    ],
)
def test_a_duplicate_on_the_board_or_in_a_hand_leaves_the_winner_open(river, cards):
    text = f"blinds\n{CHECKED_DOWN.format(river=river)}Bo: shows [Ah Ad]\nCy: shows {cards}\n"
    play(text + "Cy collected 40 from pot", unverified=["a fault has put the cards in doubt"])


def test_a_known_hand_that_is_paid_is_among_the_ranked_hands():
    text = f"blinds\nDealt to Bo [Ah Ad]\n{CHECKED_DOWN.format(river='river')}Cy: shows [Kh Kd]\n"
    hand = play(text + "Bo collected 40 from pot")
    assert [shown.player for shown in hand.settlement.hands()] == ["Bo", "Cy"]


def test_a_side_pots_winner_who_also_takes_a_share_of_the_main_pot():
    side_pots(
        """Ann collected 200 from pot
        Bo collected 300 from pot  <- wrong-winner: Ann wins the main pot
        Cy collected 200 from pot""",
        (BEST, MIDDLE, "Ks Kc"),
    )


def test_a_wrong_winner_names_the_pot():
    hand = side_pots(
        """Cy collected 400 from side pot  <- wrong-winner
        Ann collected 300 from main pot
        Total pot 700 | Rake 0"""
    )
    assert [found.pot for found in hand.faults] == [1]
