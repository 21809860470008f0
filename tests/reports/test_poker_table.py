"""The steps of a hand, as the page is given them. No browser is needed."""

from decimal import Decimal

import pytest

from holdem_audit._reports.html.poker_table import hand_data, labels
from holdem_audit._teaching.ending import SidePayment
from holdem_audit._teaching.explain import tell_text
from holdem_audit._teaching.story import story_of
from holdem_audit._values.chips import ONE
from holdem_audit._values.frozen import replace
from tests.support import SAMPLES, audit_all, audit_one, changed
from tests.teaching.hands import SIDE_POT, SMALL_RAISE

ONE_LINE = changed(
    SMALL_RAISE, "60\nBo raises to 80\nCy folds\n", "60, Bo raises to 80, Cy folds, "
)
WRONG_RUNNING_POT = changed(SMALL_RAISE, "Bo raises to 80", "Pot 95\nBo folds").replace(
    "Ann folds\n", ""
)


@pytest.mark.parametrize(
    ("hand", "rule", "step"),
    [
        (SMALL_RAISE, "raise-too-small", "Bo raises to 80"),
        (ONE_LINE, "raise-too-small", "Bo raises to 80"),
        (WRONG_RUNNING_POT, "wrong-total-pot", "Ann raises to 60"),
        (changed(SIDE_POT, "Jc Jh", "Jc Qh"), "duplicate-card", "Cy shows J♣ Q♥"),
        (SIDE_POT + "Total pot 720", "wrong-total-pot", "There are 2 pots"),
        (
            SIDE_POT + "Bo wins 400 from the side pot\nBo wins 300 from the main pot",
            "wrong-winner",
            "Ann wins the main pot, 300",
        ),
    ],
)
def test_a_finding_is_at_the_step_where_it_happens(hand, rule, step):
    audited = audit_one(hand)
    frames = hand_data(story_of(audited), audited.findings)["frames"]
    placed = [(f["rule"], frame["text"]) for frame in frames for f in frame.get("findings", ())]
    assert placed == [(rule, step)]


def stacks(frame):
    return [Decimal(seat[0]) if seat[0] else None for seat in frame["seats"]]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("[cf]*/*.*")), ids=lambda path: path.name)
def test_the_payments_shown_lead_to_the_final_stacks(path):
    for audited in audit_all(path.read_text(encoding="utf-8-sig")):
        data = hand_data(story_of(audited), audited.findings)
        first, *_, before, last = map(stacks, data["frames"])
        assert before == last
        for start, end, (net, *_) in zip(first, last, data["result"], strict=False):
            assert start is None or end - start == Decimal(net)


def pots_so_far(hand):
    frames = hand_data(story_of(audit_one(hand)), [])["frames"]
    return {
        frame["text"]: [(layer["amount"], layer["cells"]) for layer in frame.get("so_far", ())]
        for frame in frames
    }


def test_an_all_in_is_drawn_only_in_what_it_can_win_from_the_moment_it_is_outbet():
    pots = pots_so_far((SAMPLES / "course" / "05-side-pots.txt").read_text("utf-8"))
    assert pots["Ann raises to 100, all-in"] == []
    assert pots["Bo raises to 300, all-in"] == [  # the seats are Bo, Cy and Ann
        (["220"], [["100", True], ["20", True], ["100", True]]),
        (["200"], [["200", True], ["", True], ["", False]]),
    ]
    assert [amount for amount, _ in pots["Cy shows J♣ J♥"]] == [["300"], ["400"]]


def test_an_ante_for_the_table_is_in_the_main_pot_so_far():
    pots = pots_so_far(
        "No-limit hold'em, blinds 10/20, big blind ante 20\n"
        "Seats: Ann 100 (button), Bo 500, Cy 500\nAnn all-in\nBo raises to 300\nCy calls"
    )
    assert [amount for amount, _ in pots["Cy calls 280"]] == [["320"], ["400"]]


def test_a_winner_with_hidden_cards_is_paid_in_a_step_of_its_own():
    hand = SIDE_POT.partition("Ann shows")[0] + "Bo wins 700\n"
    *_, awarded, paid, _ = hand_data(story_of(audit_one(hand)), [])["frames"]
    assert paid["text"] == "Bo gets 700"
    assert (stacks(awarded), stacks(paid)) == ([0, 0, 0], [700, 0, 0])


def test_nobody_has_lost_a_pot_that_is_still_to_be_shown_down():
    data = hand_data(story_of(audit_one(SIDE_POT.partition("Ann shows")[0])), [])
    assert data["result"] == [["unknown"]] * 3
    assert (data["frames"][-1]["pot"], data["frames"][-1]["could"]) == ("700", "")


def test_a_ruling_is_the_step_after_its_finding():
    ((result, story, _),) = tell_text(SMALL_RAISE.partition("Cy folds")[0])
    *_, fault, ruling, following = hand_data(story, result.findings)["frames"]
    assert [found["rule"] for found in fault["findings"]] == ["raise-too-small"]
    assert (ruling["phase"], following["phase"]) == ("Ruling", "Next")
    assert ruling["why"] == story.rulings[0].lines()


def test_a_side_payment_moves_the_stacks_in_a_step_of_its_own():
    story = story_of(audit_one(SIDE_POT))
    accounts = dict(story.ending.accounts)
    bounty = SidePayment("Cy gets a bounty", "", {"Ann": -5 * ONE, "Cy": 5 * ONE})
    for name, amount in bounty.changes.items():
        accounts[name] = replace(accounts[name], outside=amount)
    ending = replace(story.ending, side_payments=(bounty,), accounts=accounts)
    *_, awarded, paid, _ = hand_data(replace(story, ending=ending), [])["frames"]
    assert paid["text"] == bounty.text
    assert (stacks(awarded), stacks(paid)) == ([400, 0, 300], [400, 5, 295])


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ann", "Bartholomew_Jones"], ["Ann", "Bartholome…"]),
        (["PokerPlayer2001", "PokerPlayer2002"], ["Poke…r2001", "Poke…r2002"]),
        (["The_one_and_only_Ann", "The_one_and_not_Ann"], ["The_…only_…", "The_…not_A…"]),
        (
            [f"Same_opening_{a}_and_more_{b}" for a in "xy" for b in "12"],
            ["Same_op… 1", "Same_op… 2", "Same_op… 3", "Same_op… 4"],
        ),
    ],
)
def test_long_names_that_start_alike_are_told_apart(names, short):
    assert labels(names) == short
