"""Hands that reach the showdown and are not shown, and prices paid for them."""

import pytest

from holdem_audit._values.chips import ONE
from tests.scenarios.endings import ALL_IN, BEST, MIDDLE, STACKS, STOLEN, TIED, WORST, side_pots
from tests.scenarios.playing import play
from tests.support import house, net_of

OTHERS = f"Bo: shows [{MIDDLE}]\nCy: shows [{WORST}]\n"


def dealt(cards):
    return f"Dealt to Ann [{cards}]\n"


@pytest.mark.parametrize("muck", ["", "Ann: mucks hand\n"])
def test_an_all_in_hand_that_is_known_always_plays(muck):
    text = f"{ALL_IN}run out\n{OTHERS}{muck}Bo collected 700 from pot"
    hand = play(dealt(BEST) + text + "  <- wrong-winner: Ann wins the pot", STACKS)
    assert hand.findings[0].severity == "error"
    play(dealt("3d 3h") + text, STACKS, unverified=[])


def test_a_best_hand_with_chips_behind_is_given_up_only_by_a_muck():
    text = f"checked down\n{OTHERS}{{}}Bo collected 60 from pot"
    hand = play(dealt(BEST) + text.format("") + "  <- wrong-winner: Ann has the best hand")
    assert (hand.findings[0].severity, hand.findings[0].player) == ("warning", "Ann")
    play(dealt(BEST) + text.format("Ann: mucks hand\n"))
    play(dealt("3d 3h") + text.format(""))


@pytest.mark.parametrize(
    ("cash", "always_shown", "line", "listed"),
    [
        (False, False, "", True),
        (True, False, "", False),
        (True, False, "Ann: mucks hand\n", False),
        (True, True, "", True),
        (True, False, "Ann: shows [3d]\n", True),
    ],
)
def test_an_all_in_loser_with_unknown_cards_is_listed_where_they_must_be_shown(
    cash, always_shown, line, listed
):
    play(
        f"{ALL_IN}run out\n{OTHERS}{line}Bo collected 700 from pot",
        STACKS,
        cash=cash,
        house=house(all_in_hands_shown=always_shown),
        unverified=["that Ann loses"] * listed,
    )


def test_with_no_result_stated_a_hand_that_is_not_given_has_not_lost():
    text = f"checked down\n{OTHERS}"
    assert not play(text).settlement.winners_known
    assert net_of(play(text + "Ann: mucks hand"))["Bo"] == "40"


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("Ann cashed out the hand for 300", ""),
        ("Ann cashed out the hand for 301", "  <- wrong-cash-out: expected 300, recorded 301"),
        ('CashOut("Ann", -1)', "  <- wrong-cash-out: less than nothing"),
    ],
)
def test_a_cash_out_is_no_more_than_the_hand_could_win(line, mark):
    side_pots(f"Bo collected 400 from pot\n{line}{mark}\nTotal pot 700 | Rake 0", cash=True)


def test_insurance_is_bounded_too_but_other_payments_are_not():
    paid = f"{STOLEN}Ann collected 50 from pot\n"
    play(
        paid + 'Transfer("Bo", 1, for_the_hand=True)  <- wrong-cash-out: no more than 0', cash=True
    )
    play(paid + 'Transfer("Ann", 9, for_the_hand=True)  <- wrong-cash-out: tournament chips')
    play(paid + 'Transfer("Bo", 99)', cash=True)
    for amount, words in ((1, "gets 51"), (-51, "pays 51")):
        play(
            paid + f'Transfer("Ann", {amount}, for_the_hand=True)  <- wrong-cash-out: {words}',
            cash=True,
        )
    won = "Bo collected 400 from pot\nAnn collected 300 from pot\n"
    side_pots(won + 'Transfer("Ann", -300, for_the_hand=True)', cash=True)


COVERED = f"""blinds
    Ann: raises 280 to 300
    Bo: calls 290 and is all-in
    Cy: folds
    run out
    Bo: shows [{WORST}]
    Ann: mucks hand
    Bo collected 620 from pot"""
COVERING = "Ann 1000, Bo 300, Cy 300"


def test_a_hand_that_covers_an_all_in_plays_wherever_all_ins_are_turned_up():
    wrong = dealt(BEST) + COVERED + "  <- wrong-winner: Ann wins the pot ... Ann has a pair of Aces"
    assert play(wrong, COVERING).findings[0].severity == "error"
    play(wrong, COVERING, cash=True, house=house(all_in_hands_shown=True))
    play(dealt(BEST) + COVERED, COVERING, cash=True, unverified=["give up the best hand"])
    play(dealt("3d 3h") + COVERED, COVERING, unverified=[])
    play(COVERED, COVERING, unverified=["that Ann loses, who covers an all-in"])


@pytest.mark.parametrize(("cards", "listed"), [(BEST, True), ("Ks Kc", True), ("3d 3h", False)])
def test_a_mucked_hand_that_would_win_or_tie_is_never_verified(cards, listed):
    text = f"{dealt(cards)}checked down\n{OTHERS}Ann: mucks hand\nBo collected 60 from pot"
    play(text, unverified=["that Ann meant to give up the best hand"] * listed)


@pytest.mark.parametrize(("cards", "listed"), [("Qh Qd", True), (BEST, False)])
def test_against_hidden_cards_only_the_nuts_is_known_to_be_best(cards, listed):
    text = f"{dealt(cards)}checked down\nCy: mucks hand\nAnn: mucks hand\nBo collected 60 from pot"
    play(text, unverified=["give up the best hand"] * listed)


def test_hidden_cards_cannot_beat_the_nuts():
    text = "checked down\nAnn: shows [{}]\nCy: mucks hand\nBo collected 60 from pot"
    hand = play(text.format("Qh Qd") + "  <- wrong-winner: Ann wins the pot ... Bo shows no hand")
    assert hand.settlement.as_due().net()["Ann"] > 0
    play(text.format("9h 9c"), unverified=["who wins"])
    # Only a pair of Queens beats three Nines, and too few are left.
    play(
        text.format("9h 9c").replace("Cy: mucks hand", 'Muck("Cy", "Qh Qd")') + "  <- wrong-winner"
    )


def test_a_hand_that_hidden_cards_could_only_tie_has_a_share():
    play_to = "limped\nflop\nchecked\nturn\nchecked\n*** RIVER *** [Qc 9d 7s 4h] [8c]\nchecked\n"
    text = play_to + "showdown\nAnn: shows [Jh Th]\nCy: mucks hand\n"
    play(text + "Bo collected 60 from pot  <- wrong-winner: no cards beat Ann's")
    play(text + "Bo collected 30 from pot\nAnn collected 30 from pot", unverified=["who wins"])


def test_a_cash_out_needs_an_all_in():
    deal = "Ann cashed out the hand for 1"
    text = f"checked down\nAnn: shows [{BEST}]\n{OTHERS}{deal}  <- wrong-cash-out: nobody is all-in"
    hand = play(text + "\nTotal pot 60 | Rake 0", cash=True)
    assert (net_of(hand)["Ann"], hand.settlement.as_due().net()["Ann"]) == ("-19", 40 * ONE)


def test_a_cash_out_needs_cards_to_come():
    text = f"""limped\nflop\nchecked\nturn\nchecked\nriver
        Bo: bets 280 and is all-in\nCy: folds\nAnn: calls 280
        showdown\nBo: shows [{WORST}]\nAnn: shows [{BEST}]
        Ann cashed out the hand for 1  <- wrong-cash-out: no card was to come
        Total pot 620 | Rake 0"""
    play(text, COVERING, cash=True)


def test_a_tied_hand_that_gets_only_its_side_pot_is_owed_half_the_main_pot():
    paid = """Ann collected 300 from pot  <- wrong-winner: Bo has a share in the main pot ... a pair of Aces
        Bo collected 400 from pot
        Total pot 700 | Rake 0"""
    side_pots(paid, hands=(BEST, TIED, WORST))


def test_an_all_in_hand_that_a_tournament_does_not_turn_up_is_not_verified():
    paid = "Bo collected 700 from pot\nTotal pot 700 | Rake 0"
    unseen = ["that Ann loses, who is all-in but shows no hand"]
    play(f"{ALL_IN}run out\n{OTHERS}{paid}", STACKS, unverified=unseen)
