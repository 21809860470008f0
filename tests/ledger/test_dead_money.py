"""Chips that a fault leaves out come off their owner's stake, and never off the other players'."""

import random
import re

import pytest

from holdem_audit._ledger.corrections import _cuts, corrected_settlements
from holdem_audit._ledger.pots import parts_of
from holdem_audit._replay.recovery import NO_DOUBTS
from holdem_audit._values.chips import ONE
from tests.scenarios.endings import ALL_IN, BEST, MIDDLE, STACKS, WORST, shown
from tests.scenarios.playing import expand, opening, play
from tests.support import audit_all, audit_one, house, net_of, pots_of, rules_of

UNANSWERED = """blinds
    Ann: raises 80 to 100 and is all-in
    Bo: raises 100 to 200
    Cy: raises 100 to 300 and is all-in
    {}
    flop  <- round-not-closed: before Bo has answered the last bet or raise
    turn
    river
    showdown
"""


@pytest.mark.parametrize(("line", "side"), [("", 300), ("Uncalled bet (100) returned to Cy", 200)])
def test_an_unanswered_raise_leaves_the_main_pot_whole(line, side):
    paid = f"Cy collected {side} from side pot\nAnn collected 300 from main pot"
    text = UNANSWERED.format(line) + shown(BEST, WORST, MIDDLE) + paid
    hand = play(text, "Ann 100, Bo 500, Cy 300")
    assert [amount for amount, _ in pots_of(hand)] == ["300", str(side)]
    assert net_of(hand) == {"Ann": "200", "Bo": "-200"}


def test_final_stacks_may_show_that_the_unanswered_raise_went_back():
    text = """variant = 'NT'
        antes = [0, 0, 0]
        blinds_or_straddles = [10, 20, 0]
        min_bet = 20
        starting_stacks = [500, 300, 100]
        actions = ['d dh p1 KhKd', 'd dh p2 JhJd', 'd dh p3 AhAd', 'p3 cbr 100', 'p1 cbr 200',
          'p2 cbr 300', 'd db Qc9d7s', 'd db 4h', 'd db 2c', 'p1 sm -', 'p2 sm -', 'p3 sm -']
        finishing_stacks = [500, 100, 300]
        """
    assert rules_of(audit_one(text, house("engine"))) == ["round-not-closed"]


def damaged(lines, chance):
    lines = list(lines)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(lines))
        if chance.random() < 0.3:
            del lines[at]
        else:
            lines[at] = re.sub(r"\d+", lambda _: str(chance.randint(1, 320)), lines[at])
    return lines


@pytest.mark.parametrize("ante", [0, 5, 101])
def test_no_faults_make_any_part_of_a_pot_negative(ante):
    chance, short = random.Random(ante), 0
    antes = [f"{name}: posts the ante {ante}" for name in ("Ann", "Bo", "Cy") if ante]
    ending = list(expand(f"run out\n{shown(BEST, MIDDLE, WORST)}Total pot 700 | Rake 0"))
    for _ in range(200):
        betting = damaged([*antes, *expand(chance.choice([ALL_IN, "limped"]))], chance)
        text = "\n".join([*opening(STACKS, "No Limit (10/20)", 1, False), *betting, *ending])
        for settlement in filter(None, (hand.settlement for hand in audit_all(text + "\n"))):
            cut, players = settlement.cut, settlement.playback.players
            short += any(player.shortfall > 0 for player in players)
            assert settlement.total + cut.uncalled == sum(player.put_in for player in players)
            for pot in cut.pots:
                assert pot.amount == sum(parts_of(pot, cut).values()) + pot.dead, text
            for reading in _cuts(settlement):
                assert min(min(pot.dead, pot.amount) for pot in reading.layers) >= 0, text
    assert short > 20


def test_antes_stay_dead_money_when_every_all_in_has_paid_one_in_full():
    antes = "".join(f"{name}: posts the ante 5\n" for name in ("Ann", "Bo", "Cy"))
    hand = play(f"{antes}{ALL_IN}run out", "Ann 105, Bo 305, Cy 305")
    assert [pot.dead for pot in hand.settlement.cut.pots] == [15 * ONE, 0]


def test_each_way_to_explain_an_overpayment_adds_up():
    hand = play(
        f"""{ALL_IN}run out\n{shown(BEST, MIDDLE, WORST)}Ann collected 300 from pot
        Bo collected 430 from pot  <- payout-mismatch
        Total pot 700 | Rake 0""",
        STACKS,
    )
    mended = corrected_settlements(hand.settlement, NO_DOUBTS)
    assert {each.total for each in mended} == {700 * ONE, 730 * ONE}
    assert {(each.surplus, each.total - each.cut.total) for each in mended} == {(0, 0)}
