import pytest

from tests.across.tables import Table, audit, faults
from tests.support import changed

RULE = "button-movement"


@pytest.mark.parametrize("step", [1, 37])
@pytest.mark.parametrize("tournament", [None, "7001"])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_stuck_button(players, tournament, step):
    table = Table(players, tournament, step=step)
    hands = [table.deal(), table.deal(move=False), *table.deal_many(3)]
    assert faults(hands) == [(2, RULE)]
    assert faults(hands[::-1]) == [(3, RULE)]


def test_the_finding_is_at_the_button_and_says_who_was_due():
    table = Table()
    result = audit([table.deal(move=False), table.deal()])[1]
    (found,) = result["findings"]
    assert found["line"] == result["line"] + 1
    assert found["message"] == "Ann has the button in both hand 5000 and hand 5037"
    assert "after Cy the big blind is Dee's" in found["notes"][0]


@pytest.mark.parametrize("step", [1, 37])
def test_a_button_that_skips_a_seat(step):
    table = Table(step=step)
    hands = table.deal_many(2)
    table.move_button()
    assert faults(hands + table.deal_many(2)) == [(2, RULE)]


def test_a_button_that_stays_while_the_blinds_move():
    hands = Table().deal_many(3)
    hands[1] = changed(hands[1], "Seat #2 is", "Seat #1 is")
    assert faults(hands) == [(1, RULE), (1, "wrong-blind-position")]


def test_a_stuck_button_is_seen_past_a_top_up():
    table = Table(6, tournament=None)
    hands = [table.deal(move=False)]
    table.stacks["Bo"] += 480
    assert faults([*hands, table.deal()]) == [(1, RULE)]


def test_a_cancelled_hand_moves_the_button():
    table = Table()
    first, stacks = table.deal(), dict(table.stacks)
    cancelled = table.deal().partition("*** HOLE")[0] + "Hand cancelled\n*** SUMMARY ***\n\n\n"
    table.stacks = stacks
    assert not faults([first, cancelled, table.deal()])


@pytest.mark.parametrize("players", [3, 5])
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_any_player_may_leave(players, seat):
    table = Table(players, step=1)
    hands = [table.deal(move=False)]
    del table.seats[seat]
    table.move_button()
    assert not faults(hands + table.deal_many(3))


def test_a_dead_small_blind_and_then_a_button_that_waits():
    table = Table(5, step=1)
    hands = table.deal_many(1)
    del table.seats[3]  # Cy, the big blind
    seats = "".join(f"Seat {s}: {p} ({table.stacks[p]} in chips)\n" for s, p in table.seats.items())
    hands.append(
        table.deal(move=False).partition("Seat 1:")[0]
        + f"{seats}Dee: posts big blind 20\n*** HOLE CARDS ***\n"
        "Eli: calls 20\nAnn: folds\nBo: folds\nDee: folds\nEli collected 40 from pot\n"
        "*** SUMMARY ***\nTotal pot 40 | Rake 0\n\n\n"
    )
    table.stacks = {"Ann": 1513, "Bo": 1516, "Dee": 1562, "Eli": 1585}
    assert not faults(hands + table.deal_many(2))


@pytest.mark.parametrize(("minutes", "expected"), [(2, [(1, RULE)]), (30, [])])
def test_a_cash_game_draws_again_after_a_long_pause(minutes, expected):
    table = Table(tournament=None)
    first = table.deal(move=False)
    table.time = table.time.replace(minute=minutes)
    assert faults([first, table.deal()]) == expected
