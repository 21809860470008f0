import pytest

from holdem_audit._values.chips import CENT, ONE, format_chips
from holdem_audit._values.events import (
    FinalStack,
    Payout,
    PlaysBoard,
    PotTotal,
    Promotion,
    SeatSummary,
    Transfer,
)
from tests.engine.scenario import added, play, rewritten
from tests.support import house, net_of, pots_of

# Ann's raise takes the blinds: a pot of 50, and 40 to go back.
STEAL = "blinds\nAnn: raises 40 to 60{}\nBo: folds\nCy: folds\n"
STOLEN = STEAL.format("") + "Uncalled bet (40) returned to Ann\n"
# On Qc 9d 7s 4h 2c: a main pot of 300 and a side pot of 400.
STACKS = "Ann 100, Bo 300, Cy 300"
ALL_IN = """blinds
    Ann: raises 80 to 100 and is all-in
    Bo: raises 200 to 300 and is all-in
    Cy: calls 280 and is all-in
"""
BEST, MIDDLE, WORST, TIED = "Ah Ad", "Kh Kd", "Jh Jd", "As Ac"
NO_RAKE_LINE = rewritten(PotTotal, rake=None)


def shown(ann, bo, cy):
    hands = {"Ann": ann, "Bo": bo, "Cy": cy}
    return "".join(
        f"{name}: shows [{cards}]\n" if cards else f"{name}: mucks hand\n"
        for name, cards in hands.items()
    )


def side_pots(rest, hands=(BEST, MIDDLE, WORST), **table):
    return play(f"{ALL_IN}run out\n{shown(*hands)}{rest}", STACKS, **table)


def one_pot(rest, hands=(BEST, MIDDLE, WORST), **table):
    return play(f"checked down\n{shown(*hands)}{rest}", **table)


def test_the_uncalled_bet_goes_back_whole_to_its_owner():
    end = "Ann collected 50 from pot\nTotal pot 50 | Rake 0"
    assert net_of(play(STOLEN + end)) == {"Ann": "30", "Bo": "-10", "Cy": "-20"}
    play(
        STEAL.format("")
        + "Uncalled bet (39) returned to Ann  <- wrong-uncalled-bet: 60 - 20 = 40 ... expected 40, recorded 39\n"
        + end
    )
    play(
        STEAL.format("")
        + "Uncalled bet (40) returned to Bo  <- wrong-uncalled-bet: Ann's, not Bo's\n"
        + end
    )
    missing = play(STEAL.format("  <- wrong-uncalled-bet: never returned") + end)
    assert (net_of(missing)["Ann"], missing.ledger.fair_net()["Ann"]) == ("-10", 30 * ONE)
    one_pot(
        "Uncalled bet (5) returned to Bo  <- wrong-uncalled-bet: every bet was matched\nAnn collected 60 from pot"
    )


@pytest.mark.parametrize(
    ("habits", "paid", "total", "marks"),
    [
        ({"uncalled_bet": "optional"}, 50, 50, ("", "")),
        ({"uncalled_bet": "optional"}, 90, 90, ("", "  <- nonstandard-amounts")),
        ({"uncalled_bet": "in payout"}, 90, 50, ("", "")),
        ({"uncalled_bet": "in payout", "total_has_uncalled_bet": True}, 90, 90, ("", "")),
        ({"uncalled_bet": "in payout"}, 50, 50, ("", "  <- payout-mismatch: the uncalled bet")),
        ({"uncalled_bet": "maybe in payout"}, 90, 90, ("", "")),
        ({"uncalled_bet": "maybe in payout"}, 50, 50, ("", "")),
        ({"walk_keeps_blind": True}, 90, 90, ("  <- wrong-uncalled-bet", "")),
    ],
)
def test_rooms_that_print_no_uncalled_line(habits, paid, total, marks):
    hand = play(
        f"{STEAL.format(marks[0])}Ann collected {paid} from pot{marks[1]}\nTotal pot {total} | Rake 0",
        **habits,
    )
    assert hand.ledger.fair_net()["Ann"] == 30 * ONE


def test_a_walk_may_keep_the_blind_in_the_pot():
    walk = "blinds{}\nAnn: folds\nBo: folds\nCy collected 30 from pot\nTotal pot 30 | Rake 0"
    assert net_of(play(walk.format(""), walk_keeps_blind=True)) == {"Bo": "-10", "Cy": "10"}
    play(walk.format("  <- wrong-uncalled-bet"))


@pytest.mark.parametrize(
    ("paid", "mark", "net"), [(88, "", "28"), (48, "", "28"), (55, "  <- payout-mismatch", "35")]
)
def test_an_uncalled_bet_that_may_be_in_a_payout_with_no_total(paid, mark, net):
    hand = play(
        f"{STEAL.format('')}Ann collected {paid} from pot{mark}",
        cash=True,
        uncalled_bet="maybe in payout",
        rake_is_implied=True,
    )
    assert net_of(hand)["Ann"] == net


@pytest.mark.parametrize(
    ("total", "cause"),
    [
        (90, "the uncalled bet is left in"),
        (70, "the big blind is counted twice"),
        (40, "the small blind is left out"),
        (80, "the blinds are counted twice"),
        (53, "the rake is not taken off, or added on"),
        (51, "Bo 10 + Cy 20 + Ann 60 - Ann's uncalled 40 = 50"),
    ],
)
def test_a_wrong_total_names_its_likely_cause(total, cause):
    play(
        f"{STOLEN}Ann collected 47 from pot\nTotal pot {total} | Rake 3  <- wrong-total-pot: {cause} ... expected 50, recorded {total}"
    )


@pytest.mark.parametrize(
    ("total", "cause"), [(50, "the antes are left out"), (62, "one ante is counted twice")]
)
def test_a_total_that_is_off_by_the_antes(total, cause):
    antes = "".join(f"{name}: posts the ante 3\n" for name in ("Ann", "Bo", "Cy"))
    play(
        f"{antes}{STOLEN}Ann collected {total} from pot\nTotal pot {total} | Rake 0  <- wrong-total-pot: {cause}"
    )


def test_a_total_net_of_rake():
    text = STOLEN + "Ann collected 47 from pot\nTotal pot 47 | Rake 3"
    play(text + "  <- nonstandard-amounts: net of the rake")
    play(text, total_is_net_of_rake=True)
    play(
        text.replace("pot 47", "pot 50") + "  <- wrong-total-pot: - rake and fees 3 = 47",
        total_is_net_of_rake=True,
    )


def test_a_total_that_is_printed_rounded():
    text = STOLEN + "Ann collected 50 from pot\nTotal pot {} | Rake 0"
    rounded = rewritten(PotTotal, rounded_to=10 * ONE)
    assert "rounded" in play(text.format(55), edit=rounded).table.unverified[0]
    play(text.format(56) + "  <- wrong-total-pot", edit=rounded)


def test_payouts_and_rake_make_up_the_pot():
    play(
        STOLEN
        + "Ann collected 46 from pot  <- payout-mismatch: 1 too little ... expected 47, recorded 46\nTotal pot 50 | Rake 3"
    )
    play(
        STOLEN
        + "Ann collected 50 from pot  <- payout-mismatch: the rake is not taken off ... Ann was paid 3 too much\nTotal pot 50 | Rake 3"
    )
    play(STOLEN + "Total pot 50 | Rake 0  <- payout-mismatch: paid to nobody")
    play(
        STOLEN + "Ann collected 45 from pot\nTotal pot 50 | Rake 3",
        edit=rewritten(PotTotal, fees=2 * ONE),
    )


def test_promotional_money():
    text = STOLEN + "Ann collected {} from pot\nTotal pot 55 | Rake 0"
    assert net_of(play(text.format(55), edit=added(Promotion(6, 5 * ONE))))["Ann"] == "35"
    play(text.format(50), edit=added(Promotion(6, 5 * ONE, paid_out=False)))


@pytest.mark.parametrize(
    ("rake", "options", "mark"),
    [
        (-1, {}, "is negative"),
        (3, {"rake_percent": 5}, ""),
        (4, {"rake_percent": 5}, "over 5% of the pot of 50 ... expected 3, recorded 4"),
        (2, {"rake_cap": 2}, ""),
        (3, {"rake_cap": 2}, "cap of 2"),
        (1, {"no_flop_no_drop": True}, "no flop"),
        (0, {"no_flop_no_drop": True}, ""),
        (30, {}, ""),
    ],
)
def test_the_rake_schedule(rake, options, mark):
    text = f"{STOLEN}Ann collected {50 - rake} from pot\nTotal pot 50 | Rake {rake}"
    play(text + (mark and f"  <- wrong-rake: {mark}"), house=house(**options))


def test_no_flop_no_drop_allows_rake_after_a_flop():
    one_pot("Ann collected 57 from pot\nTotal pot 60 | Rake 3", house=house(no_flop_no_drop=True))


def test_an_implied_rake_is_unverified_and_must_be_plausible():
    text = STOLEN + "Ann collected {} from pot{}\nTotal pot 50 | Rake 0{}"
    real = {
        "game": "No Limit (10/20 USD)",
        "cash": True,
        "edit": NO_RAKE_LINE,
        "rake_is_implied": True,
    }
    hand = play(text.format(45, "", ""), **real)
    assert (hand.ledger.rake, len(hand.table.unverified)) == (5 * ONE, 1)
    assert (
        play(text.format(44, "", "  <- wrong-rake: over 10%"), **real).findings[0].severity
        == "warning"
    )
    play(text.format(44, "", ""), **real | {"game": "No Limit (10/20)"})
    play(text.format(51, "  <- payout-mismatch", ""), **real)
    play(text.format(45, "  <- payout-mismatch", ""), **real | {"cash": False})
    play(text.format(45, "  <- payout-mismatch", ""), **real | {"rake_is_implied": False})


def test_side_pots():
    hand = side_pots(
        "Bo collected 400 from side pot\nAnn collected 300 from main pot\nTotal pot 700 Main pot 300. Side pot 400. | Rake 0"
    )
    assert pots_of(hand) == [("300", ["Ann", "Bo", "Cy"]), ("400", ["Bo", "Cy"])]
    assert net_of(hand) == {"Ann": "200", "Bo": "100", "Cy": "-300"}


def test_wrong_side_pots_say_who_is_owed():
    hand = side_pots("""Bo collected 300 from side pot
        Ann collected 400 from main pot
        Total pot 700 Main pot 400. Side pot 300. | Rake 0  <- wrong-side-pot: the main pot is 300 ... 3 × 100 = 300 ... Ann was paid 100 too much, Bo 100 too little""")
    assert hand.ledger.fair_net()["Ann"] == 200 * ONE
    side_pots(
        "Bo collected 399 from side pot  <- wrong-side-pot: is 400, but pays 399\nAnn collected 301 from main pot"
    )
    side_pots(
        "Bo collected 401 from pot  <- wrong-side-pot: do not follow\nAnn collected 299 from pot"
    )
    one_pot(
        "Ann collected 60 from pot\nTotal pot 60 Main pot 40. Side pot 20. | Rake 0  <- wrong-side-pot: make 1 pot, not 2"
    )


@pytest.mark.parametrize(("main", "side"), [(290, 400), (300, 390), (296, 394)])
def test_any_pot_may_bear_the_rake(main, side):
    side_pots(
        f"Bo collected {side} from pot\nAnn collected {main} from pot\nTotal pot 700 | Rake 10"
    )
    named = f"Bo collected {side} from side pot\nAnn collected {main} from main pot\nTotal pot 700 "
    side_pots(named + f"Main pot {main}. Side pot {side}. | Rake 10")
    side_pots(named + "Main pot 300. Side pot 400. | Rake 10")
    side_pots(named + "Main pot 295. Side pot 395. | Rake 10  <- wrong-side-pot: stated as 295")


def test_no_pot_may_grow_under_rake():
    side_pots(
        "Bo collected 401 from pot  <- wrong-side-pot\nAnn collected 289 from pot\nTotal pot 700 | Rake 10"
    )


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
    ).table.unverified


def test_hidden_cards_leave_the_winner_unverified_but_known_losers_lose():
    assert (
        "who wins"
        in play(f"checked down\nBo: shows [{MIDDLE}]\nAnn collected 60 from pot").table.unverified[
            0
        ]
    )
    known = f"checked down\nBo: shows [{MIDDLE}]\nCy: shows [{WORST}]\nAnn collected 30 from pot\n"
    play(known + "Bo collected 30 from pot")
    play(known + "Cy collected 30 from pot  <- wrong-winner: Bo wins")
    all_in = f"{ALL_IN}run out\nBo: shows [{MIDDLE}]\nCy: mucks hand\n"
    play(all_in + "Ann collected 300 from pot\nBo collected 400 from pot", STACKS)


def test_dealt_cards_play_unshown_only_where_the_format_has_no_show_line():
    text = f"Dealt to Ann [{BEST}]\nchecked down\nBo: shows [{MIDDLE}]\nBo collected 60 from pot"
    play(text)
    play(text + "  <- wrong-winner", known_cards_are_shown=True)


@pytest.mark.parametrize(("rule", "mark"), [("declare", ""), ("show", "  <- wrong-winner")])
def test_declaring_that_one_plays_the_board(rule, mark):
    text = "checked down\nBo: shows [3h 2d]\nCy: mucks hand\nAnn: mucks hand\nBo collected 30 from pot\nAnn collected 30 from pot"

    def edit(hand):
        straight = {1: ("Ac", "Kd", "Qs"), 2: ("Jh",), 3: ("Tc",)}
        hand.events = [
            e._replace(cards=straight[e.street], earlier=()) if hasattr(e, "street") else e
            for e in hand.events
        ]
        added(PlaysBoard(24, "Ann"))(hand)

    play(text + mark, house=house(playing_the_board=rule), edit=edit)


@pytest.mark.parametrize(
    ("rule", "ann", "bo", "ann_mark", "bo_mark"),
    [
        ("left-of-button", 29, 30, "", ""),
        ("left-of-button", 30, 29, "  <- odd-chip: belongs to Bo ... expected 29, recorded 30", ""),
        ("high-card", 30, 29, "", ""),
        ("high-card", 29, 30, "", "  <- odd-chip: the highest card"),
        ("unchecked", 30, 29, "", ""),
        ("unchecked", 31, 28, "  <- wrong-split: Bo 28 and Ann 31", ""),
    ],
)
def test_splits_and_odd_chips(rule, ann, bo, ann_mark, bo_mark):
    text = f"Ann collected {ann} from pot{ann_mark}\nBo collected {bo} from pot{bo_mark}\nTotal pot 60 | Rake 1"
    one_pot(text, (TIED, BEST, WORST), house=house(odd_chip=rule))


def test_a_tie_is_split_in_the_smallest_chip():
    text = "Ann collected 25 from pot{}\nBo collected 30 from pot\nTotal pot 60 | Rake 5"
    one_pot(text.format(""), (TIED, BEST, WORST), house=house(smallest_chip=5))
    one_pot(text.format(""), (TIED, BEST, WORST), coarse_chip=5 * ONE)
    one_pot(text.format("  <- wrong-split"), (TIED, BEST, WORST))


@pytest.mark.parametrize(
    ("ann", "bo", "mark"),
    [
        (145, 545, ""),
        (150, 540, ""),
        (147, 543, ""),
        (151, 539, "  <- wrong-split"),
        (144, 546, "  <- wrong-split"),
    ],
)
def test_a_tied_main_pot_under_an_unstated_division_of_rake(ann, bo, mark):
    text = (
        f"Ann collected {ann} from pot{mark}\nBo collected {bo} from pot\nTotal pot 700 | Rake 10"
    )
    side_pots(text, (BEST, TIED, WORST))


def run_twice(first, second, mark=""):
    return play(
        f"""{ALL_IN}flop
        turn
        *** FIRST RIVER *** [Qc 9d 7s 4h] [2c]
        *** SECOND RIVER *** [Qc 9d 7s 4h] [Jc]
        *** FIRST SHOW DOWN ***
        {shown("3h 3d", MIDDLE, WORST)}
        {first}{mark}
        *** SECOND SHOW DOWN ***
        {second}
        SECOND Board [Jc]""",
        STACKS,
    )


def test_each_board_of_a_hand_run_twice_pays_half():
    hand = run_twice("Bo collected 350 from pot", "Cy collected 350 from pot")
    assert net_of(hand) == {"Ann": "-100", "Bo": "50", "Cy": "50"}
    run_twice("Bo collected 351 from pot", "Cy collected 349 from pot", "  <- wrong-split")
    run_twice(
        "Cy collected 350 from pot", "Bo collected 350 from pot", "  <- wrong-winner: on board 1"
    )
    run_twice(
        "Bo collected 350 from pot", "Bo collected 350 from pot", "  <- wrong-winner: Cy wins"
    )


def test_a_cash_out_sells_the_hand_to_the_house():
    sold = "Bo collected 400 from pot\nAnn cashed out the hand for 250\nTotal pot 700 | Rake 0"
    summary = f"\nSeat 1: Ann showed [{BEST}] and won (300) with a pair of Aces (pot not awarded as player cashed out)"
    for text in (sold, sold + summary):
        hand = side_pots(text)
        assert net_of(hand) == {"Ann": "150", "Bo": "100", "Cy": "-300"}
        assert "cash-out" in hand.table.unverified[0]
    side_pots(sold + summary.replace("300", "301") + "  <- payout-mismatch")
    side_pots(
        "Bo collected 400 from pot\nAnn collected 300 from pot\nAnn cashed out the hand for 250  <- payout-mismatch: also collects"
    )


def test_side_payments_between_players_balance():
    text = STOLEN + "Ann collected 50 from pot"
    bounty = [Transfer(12, "Bo", -7 * ONE, True), Transfer(12, "Ann", 7 * ONE, True)]
    assert net_of(play(text, edit=added(*bounty))) == {"Ann": "37", "Bo": "-17", "Cy": "-20"}
    play(text + "  <- payout-mismatch: pay 0 but receive 7", edit=added(bounty[1]))


def test_with_no_result_the_computed_awards_stand_in():
    hand = side_pots("", result_is_optional=True)
    assert net_of(hand) == {"Ann": "200", "Bo": "100", "Cy": "-300"}
    assert "computed awards" in hand.table.unverified[0]
    unpriced = {"edit": rewritten(Payout, amount=None), "result_is_optional": True}
    assert net_of(side_pots("Ann collected 1 from main pot", **unpriced)) == net_of(hand)
    side_pots("Cy collected 1 from pot  <- wrong-winner", **unpriced)


@pytest.mark.parametrize(
    ("stacks", "above"),
    [
        ((1030, 990, 980), []),
        ((1031, 990, 980), ["payout-mismatch"]),
        ((1030, 989, 980), ["payout-mismatch: had 990 left"]),
        ((980, 1040, 980), ["ineligible-winner"]),
    ],
)
def test_final_stacks_imply_the_payouts(stacks, above):
    finals = [
        FinalStack(1, name, stack * ONE)
        for name, stack in zip(("Ann", "Bo", "Cy"), stacks, strict=True)
    ]
    play(STEAL.format(""), edit=added(*finals), above=above, uncalled_bet="optional")


def test_a_half_chip_may_be_paid_as_a_whole_one():
    text = "blinds\nAnn: raises 20.50 to 40.50\nBo: folds\nCy: folds\nAnn collected 71 from pot"
    assert net_of(play(text, uncalled_bet="in payout", payouts_round_up=True))["Ann"] == "30"
    play(text + "  <- payout-mismatch", uncalled_bet="in payout")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Seat 1: Ann (button) collected (50)", ""),
        ("Seat 1: Ann (button) collected (51)", "expected 50, recorded 51"),
        ("Seat 1: Ann (button) folded before Flop", "Ann never folds"),
        ("Seat 1: Ann (small blind) collected (50)", "as the small blind"),
        ("Seat 2: Bo (button) folded before Flop", "as the button"),
        ("Seat 3: Bo (small blind) folded before Flop", "in seat 2, not 3"),
        (
            "Seat 2: Bo (small blind) folded on the Turn",
            "on the turn, but Bo folds before the flop",
        ),
    ],
)
def test_the_summary_agrees_with_the_action(line, words):
    mark = words and f"  <- summary-mismatch: {words}"
    play(f"{STOLEN}Ann collected 50 from pot\nTotal pot 50 | Rake 0\n{line}{mark}")


@pytest.mark.parametrize(
    ("field", "right"),
    [("put_in", 20), ("put_in", 60), ("final_stack", 1030), ("net", 30), ("outside_pot", 0)],
)
def test_the_other_figures_of_a_summary(field, right):
    text = f"{STOLEN}Ann collected 50 from pot\nSeat 1: Ann (button) collected (50)"
    play(text, edit=rewritten(SeatSummary, **{field: right * ONE}))
    wrong = right * ONE + CENT
    play(
        f"{text}  <- summary-mismatch: recorded {format_chips(wrong)}",
        edit=rewritten(SeatSummary, **{field: wrong}),
    )


def test_a_stranger_in_the_summary():
    play(f"{STOLEN}Ann collected 50 from pot\nSeat 5: Zed folded before Flop  <- unknown-player")
