"""What only a live table has: chopped blinds, bought buttons, incidents and remembered pots."""

import pytest

from holdem_audit._values.chips import ONE
from holdem_audit._values.events import PotTotal, RunningPot
from tests.scenarios.playing import FOUR, next_up, play, rewritten
from tests.support import net_of


def test_the_blinds_may_chop_once_the_others_have_folded():
    hand = play("blinds\nAnn: folds\nChop()", unverified=[])
    assert (net_of(hand), hand.playback.pending) == ({}, None)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Chop()", "Ann has a stake"),
        ("Ann: calls 20\nBo: raises 40 to 60\nCy: calls 40\nAnn: folds\nChop()", "Ann has a stake"),
        ('Ann: folds\nChop(("Ann", "Cy"))', "Ann is not one of them"),
        ("Ann: folds\nBo: folds\nChop()", "Bo has folded"),
        ("Ann: folds\nBo: calls 10\nCy: checks\nflop\nChop()", "the flop is out"),
    ],
)
def test_a_chop_that_takes_a_pot_from_someone_is_refused(text, reason):
    play(f"blinds\n{text}  <- round-not-closed: {reason}")


def test_only_the_player_left_of_the_button_can_buy_it():
    hand = play("Bo: posts small & big blinds 30", FOUR)
    assert next_up(hand) == ("Cy", 20)
    assert hand.settlement.cut.pots[0].dead == 10 * ONE
    play("Dee: posts small & big blinds 30  <- missing-blind", FOUR)


def test_an_incident_is_a_warning_and_play_goes_on():
    raised = "blinds\nAnn: raises 40 to 60\n"
    hand = play(raised + 'Incident("Ann", "string bet", 20)  <- irregularity: more than one motion')
    assert (hand.findings[0].severity, next_up(hand)) == ("warning", ("Bo", 50))
    play(raised + 'Incident("Ann", "spoken")')


@pytest.mark.parametrize(
    ("told", "cash", "severity", "cause"),
    [
        (430, False, "warning", "rounded"),
        (400, False, "warning", "rounded"),
        (440, False, "warning", "rounded"),
        (450, False, "error", ""),
        (391, True, "warning", "net of a rake"),
        (391, False, "error", ""),
        (348, True, "warning", "net of a rake"),  # a tenth, and a drop of two big blinds
        (347, True, "error", ""),
        (441, True, "error", ""),
        (300, True, "error", ""),
        (500, True, "error", ""),
    ],
)
def test_a_pot_told_from_memory(told, cash, severity, cause):
    text = "blinds\nAnn: raises 124 to 144\nBo: calls 134\nCy: calls 124\nflop\n"
    text += f"RunningPot({told})  <- wrong-total-pot: the pot so far is 432"
    hand = play(text, cash=cash, edit=rewritten(RunningPot, from_memory=True))
    assert hand.faults[0].severity == severity
    assert cause in (hand.faults[0].cause or "")
    assert play(text, cash=cash).faults[0].severity == "error"


def test_a_total_told_from_memory_names_the_rounding():
    text = (
        "blinds\nAnn: raises 124 to 144\nBo: calls 134\nCy: calls 124\nflop\nBo: folds\nCy: folds\n"
    )
    text += "PotTotal(430)  <- wrong-total-pot: the figure is rounded\nAnn collected 432 from pot"
    hand = play(text, edit=rewritten(PotTotal, from_memory=True))
    assert hand.faults[0].severity == "warning"


@pytest.mark.parametrize(("rake", "severity"), [(9, "warning"), (8, "error"), (0, "error")])
def test_a_pot_from_memory_is_short_by_no_more_than_the_stated_rake(rake, severity):
    text = "blinds\nAnn: raises 124 to 144\nBo: calls 134\nCy: calls 124\nflop\n"
    text += "RunningPot(423)  <- wrong-total-pot\nBo: folds\nCy: folds\n"
    text += f"Ann collected {432 - rake} from pot\nPotTotal(432, {rake})"
    hand = play(text, cash=True, edit=rewritten(RunningPot, from_memory=True))
    assert hand.faults[0].severity == severity
