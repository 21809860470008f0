import random

import pytest

from tests.across.tables import Table, audit, faults, found_in
from tests.support import changed, run_jsonl

RULE = "stack-discontinuity"


def with_change(table, amount, *notices, player="Bo"):
    hands = [*table.deal_many(2), table.deal(*notices)]
    table.stacks[player] += amount
    return hands + table.deal_many(3)


@pytest.mark.parametrize("step", [1, 37])
@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("amount", [1, -1])
def test_one_chip_in_a_tournament(players, amount, step):
    assert faults(with_change(Table(players, step=step), amount)) == [(3, RULE)]


def test_the_finding_is_at_the_seat_with_both_figures():
    hands = with_change(Table(), -1)
    result = audit(hands)[3]
    (found,) = result["findings"]
    assert "".join(hands).split("\n")[found["line"] - 1] == "Seat 2: Bo (1545 in chips)"
    assert (found["expected"], found["recorded"]) == ("1546", "1545")
    assert (found["severity"], result["status"]) == ("warning", "clean")


@pytest.mark.parametrize("newest_first", [False, True])
def test_one_misprinted_stack_is_one_finding(newest_first):
    hands = Table().deal_many(7)
    hands[3] = changed(hands[3], "Bo (1546 in", "Bo (1547 in")
    assert faults(hands[::-1] if newest_first else hands) == [(3, RULE)]


@pytest.mark.parametrize(("players", "step"), [(6, 37), (3, 1), (2, 1)])
def test_chips_that_move_between_two_stacks(players, step):
    table = Table(players, step=step)
    hands = table.deal_many(2)
    table.stacks["Ann"] += 5
    table.stacks["Bo"] -= 5
    assert faults(hands + table.deal_many(2)) == [(2, RULE), (2, RULE)]


@pytest.mark.parametrize(("amount", "expected"), [(1, []), (700, []), (-1, [(3, RULE)])])
def test_a_cash_stack_may_only_grow(amount, expected):
    assert faults(with_change(Table(tournament=None), amount)) == expected


def test_a_cash_player_may_leave_and_come_back_with_less():
    assert not faults(with_change(Table(tournament=None), -500, "Bo leaves the table"))


@pytest.mark.parametrize(("amount", "expected"), [(1500, []), (300, []), (1501, [(3, RULE)])])
def test_an_unprinted_rebuy_is_a_round_number(amount, expected):
    assert faults(with_change(Table(), amount)) == expected


@pytest.mark.parametrize(("amount", "expected"), [(333, []), (334, [(3, RULE)])])
def test_a_printed_rebuy_is_exact(amount, expected):
    hands = with_change(Table(), amount, "Bo re-buys and receives 333 chips for $1.00")
    assert faults(hands) == expected


def test_everyone_takes_the_add_on():
    table = Table()
    hands = table.deal_many(2)
    table.stacks = {player: stack + 2000 for player, stack in table.stacks.items()}
    assert not faults(hands + table.deal_many(2))


def test_a_player_moved_away_and_back_has_another_stack():
    table = Table(6)
    hands = table.deal_many(1)
    del table.seats[6]
    hands += table.deal_many(1)
    table.seats[6], table.stacks["Flo"] = "Flo", 77
    assert not faults(hands + table.deal_many(2))


def test_a_fast_fold_pool_is_not_a_table():
    assert not faults(with_change(Table(tournament=None, zoom=True), -1))


@pytest.mark.parametrize(("tournament", "expected"), [(None, set()), ("7001", {RULE})])
def test_stacks_that_are_reset_for_every_hand(tournament, expected):
    table, hands = Table(tournament=tournament, step=1), []
    for _ in range(4):
        table.stacks = dict.fromkeys(table.stacks, 2000)
        hands.append(table.deal())
    assert {rule for _, rule in faults(hands)} == expected


def test_a_wrong_payout_is_not_reported_again_in_the_next_hand():
    hands = Table().deal_many(3)
    hands[1] = changed(hands[1], "collected 50", "collected 49")
    assert faults(hands) == [(1, "payout-mismatch")]


@pytest.mark.parametrize("step", [1, 37])
@pytest.mark.parametrize("tournament", [None, "7001"])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_gaps_raise_no_alarm(players, tournament, step):
    hands = Table(players, tournament, step=step).deal_many(80)
    rng = random.Random(players)
    assert not faults([hand for hand in hands if rng.random() < 0.5])


def test_a_gap_hidden_by_fresh_numbers_raises_no_alarm():
    table = Table(step=1)
    hands = table.deal_many(2)
    table.deal()
    table.number -= 1
    assert not faults(hands + table.deal_many(2))


def test_interleaved_tables():
    sound = Table(name="Elm", first=5001).deal_many(6)
    mixed = [hand for two in zip(sound, with_change(Table(), 1), strict=True) for hand in two]
    assert faults(mixed) == [(7, RULE)]


def test_newest_first_puts_the_finding_on_the_hand_read_later():
    assert faults(with_change(Table(), 1)[::-1]) == [(3, RULE)]


@pytest.mark.parametrize("seed", range(8))
def test_a_tournament_in_files_of_any_order(tmp_path, seed):
    hands = with_change(Table(6), 1)
    order = random.Random(seed).sample(range(6), 6)
    for position, index in enumerate(order):
        (tmp_path / f"{position}.txt").write_text(hands[index])
    assert found_in(run_jsonl(tmp_path)) == [(max(order.index(2), order.index(3)), RULE)]
