"""A schedule in a house file is held to the cent."""

import pytest

from holdem_audit._values.chips import CENT, ONE
from holdem_audit._values.house import load_house
from tests.books.raked_hands import hand, verdict
from tests.books.test_rake_bounds import PHH
from tests.support import audit_one, changed, house, run

FIVE = {"percent": 5}
CAPS = FIVE | {"cap": {"2": "0.50", "3": 1, "5": 2}}
JACKPOT = FIVE | {"fee": "0.15", "fee-from-pot": 3}
WHOLE_FILE = """\
extends = "pokerstars"
[[rake-schedule]]
room = 'a "room"'
currency = "EUR"
structure = "fixed limit"
big-blind = [0.02, 0.25]
fast-fold = true
players = [2, 3]
step = 0.01
for-each = 0.15
rounding = "half-up"
cap = { 2 = 0.50, 3 = "none" }
cap-at-least = 0.25
before-the-flop = "after-3-bet"
fee = 0.10
fee-from-pot = 3
rake-after-fee = true
[[rake-schedule]]
big-blind = 1
percent = 4.15
"""


def scheduled(*schedules):
    return house("online", rake_schedule=list(schedules))


@pytest.mark.parametrize(
    ("schedule", "pot", "due", "table"),
    [
        (FIVE, 118, 5, {}),
        (FIVE | {"rounding": "half-even"}, 90, 4, {}),
        (FIVE | {"rounding": "half-even"}, 110, 6, {}),
        (FIVE | {"rounding": "half-up"}, 90, 5, {}),
        (FIVE | {"rounding": "up"}, 82, 5, {}),
        (FIVE | {"step": "0.05"}, 198, 5, {}),
        ({"step": "0.01", "for-each": "0.15"}, 300, 20, {}),
        ({"step": "0.01", "for-each": "0.15"}, 298, 19, {}),
        ({"percent": 25}, 400, 100, {}),  # the schedule replaces the bounds
        (CAPS, 9000, 50, {"players": 2}),
        (CAPS, 9000, 100, {"players": 4}),
        (CAPS, 9000, 200, {"players": 5}),
        (FIVE, 100, 0, {"raises": 2}),
        (FIVE | {"before-the-flop": "after-3-bet"}, 100, 5, {"raises": 2}),
        (FIVE | {"before-the-flop": "after-3-bet"}, 20, 0, {"raises": 1}),
        (FIVE | {"before-the-flop": "always"}, 20, 1, {"raises": 1}),
        (JACKPOT, 298, 14, {}),
        (JACKPOT, 300, 15, {"fee": 15, "room": "GGPoker"}),
        (JACKPOT | {"rake-after-fee": True}, 300, 14, {"fee": 15, "room": "GGPoker"}),
        (FIVE, 300, 11, {"fee": 4, "room": "GGPoker"}),
        (FIVE | {"fee": "as-stated"}, 300, 15, {"fee": 4, "room": "GGPoker"}),
    ],
)
def test_a_cent_either_way_is_an_error(schedule, pot, due, table):
    assert audit_one(hand(pot, due, **table), scheduled(schedule)).findings == []
    for rake in {due + 1, abs(due - 1)}:
        audited = audit_one(hand(pot, rake, **table), scheduled(schedule))
        (found,) = audited.findings
        assert (found.rule, found.severity) == ("wrong-rake", "error")
        assert found.expected == (due + table.get("fee", 0)) * CENT
        assert audited.settlement.overcharge == (rake > due) * CENT


def test_the_working_shows_the_rate_and_the_cap():
    (found,) = audit_one(hand(9000, 101, players=3), scheduled(CAPS)).findings
    assert found.notes[0] == (
        "the pot of 90 at 5%, rounded down, gives 4.50; the cap with 3 players is 1"
    )


@pytest.mark.parametrize(
    ("fits", "does_not"),
    [
        ({"big-blind": ["0.05", "0.10"]}, {"big-blind": "0.05"}),
        ({"room": "pokerstars"}, {"room": "ggpoker"}),
        ({"currency": "USD"}, {"currency": "play money"}),
        ({"structure": "no limit"}, {"structure": "fixed limit"}),
        ({"fast-fold": False}, {"fast-fold": True}),
        ({"players": [5, 6]}, {"players": 2}),
    ],
)
def test_the_first_schedule_that_fits_the_game_holds(fits, does_not):
    rules = scheduled(does_not | {"percent": 1}, fits | FIVE, {"percent": 2})
    audited = audit_one(hand(400, 20), rules)
    assert (audited.findings, audited.unverified) == ([], ())


def test_a_game_that_the_schedule_leaves_out_is_unverified_and_still_bounded():
    other = [FIVE | {"big-blind": 5}]
    assert "leaves out this game" in audit_one(hand(400, 7), scheduled(*other)).unverified[0]
    assert verdict(hand(400, 300), "online", rake_schedule=other) == ["error"]


@pytest.mark.parametrize(("rake", "faults", "open"), [(99, 1, 0), (100, 0, 1), (450, 0, 0)])
def test_a_cap_that_is_not_known(rake, faults, open):
    audited = audit_one(hand(9000, rake), scheduled(FIVE | {"cap-at-least": 1}))
    assert (len(audited.findings), len(audited.unverified)) == (faults, open)


def test_an_implied_rake_is_held_to_it_and_so_is_verified():
    right = audit_one(PHH.format(190), scheduled(FIVE))
    assert (right.findings, right.unverified) == ([], ())
    for stack in (189, 191, 200):
        (found,) = audit_one(PHH.format(stack), scheduled(FIVE)).findings
        assert (found.expected, found.recorded) == (10 * ONE, (200 - stack) * ONE)


def test_house_prints_a_schedule_back(tmp_path):
    (tmp_path / "a.toml").write_text(WHOLE_FILE)
    (tmp_path / "b.toml").write_text(run("house", tmp_path / "a.toml").stdout)
    first, second = (load_house(str(tmp_path / name)) for name in ("a.toml", "b.toml"))
    assert len(first.rake_schedule) == 2
    assert first == second._replace(name="a")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rake-schedule = 5", "it takes a table of"),
        ("rake-schedule = {}", "needs either percent, or step and for-each"),
        ("rake-schedule = {for-each = 1}", "needs either percent, or step and for-each"),
        ("rake-schedule = {percent = 5, caps = 1}", "did you mean 'cap'?"),
        ("rake-schedule = {percent = 5, cap = {1 = 1}}", "by 2 to 10 players"),
        ("rake-schedule = {percent = 5, step = 0}", "above 0"),
        ("rake-schedule = {percent = 5, big-blind = [2, 1]}", "the least and the most"),
        ("rake-schedule = {percent = 5, players = [2, 'x']}", "from 2 to 10"),
        ("rake-schedule = {percent = 5, fee = 'all'}", '"included" or "as-stated"'),
        ("rake-schedule = {percent = 5, fee-from-pot = 3}", "its fee must be an amount"),
        ("rake-bounds.percent = 101", "from 0 to 100"),
    ],
)
def test_a_wrong_schedule_is_refused(text, words, tmp_path):
    (tmp_path / "club.toml").write_text(text)
    result = run("house", tmp_path / "club.toml")
    assert result.exit_code == 2
    assert words in result.stderr


def test_money_that_the_house_adds_is_raked_as_a_3_bet_is():
    text = changed(hand(20, 3, raises=1, room="GGPoker"), "pot $0.20", "pot $0.70")
    text = changed(text, "Bo: posts", "Cash Drop to Pot : total $0.50\nBo: posts")
    rules = scheduled(FIVE | {"before-the-flop": "after-3-bet"})
    assert audit_one(changed(text, "collected $0.17", "collected $0.67"), rules).findings == []


def test_a_rake_that_fits_another_winners_rate_is_not_verified():
    terms = scheduled(FIVE | {"winner-rates": [{"percent": 2}]})
    at_two, at_three = (audit_one(hand(400, rake), terms) for rake in (8, 12))
    assert (list(at_two.findings), len(at_three.findings)) == ([], 1)
    assert at_two.unverified == ("that the winner is one of those who pay another rate of rake",)
