import random
import re
from pathlib import Path

import pytest

from holdem_audit._across.pairs import HandAtTable, Pair, PairVerdict
from holdem_audit._across.stacks import check_stacks
from holdem_audit._across.summary import stack_changes, summarise
from holdem_audit._values.frozen import replace
from tests.across.tables import Table, audit, faults, found_in
from tests.support import audit_one, changed, run, run_jsonl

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


def with_chips_moved(table):
    hands = table.deal_many(2)
    table.stacks["Ann"] += 5
    table.stacks["Bo"] -= 5
    return hands + table.deal_many(2)


@pytest.mark.parametrize(("players", "step"), [(6, 37), (3, 1), (2, 1)])
def test_chips_that_move_between_two_stacks(players, step):
    assert faults(with_chips_moved(Table(players, step=step))) == [(2, RULE), (2, RULE)]


def test_chips_that_move_between_stacks_may_be_of_a_hand_that_is_missing():
    assert faults(with_chips_moved(Table(players=4))) == []


@pytest.mark.parametrize(("amount", "expected"), [(1, []), (700, []), (-1, [(3, RULE)])])
def test_a_cash_stack_may_only_grow(amount, expected):
    assert faults(with_change(Table(tournament=None), amount)) == expected


def test_a_cash_player_may_leave_and_come_back_with_less():
    assert not faults(with_change(Table(tournament=None), -500, "Bo leaves the table"))


@pytest.mark.parametrize(("amount", "expected"), [(1500, []), (260, []), (1501, [(3, RULE)])])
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


def unverified(hands):
    return [(i, what) for i, result in enumerate(audit(hands)) for what in result["unverified"]]


def severities(hands):
    return [found["severity"] for result in audit(hands) for found in result["findings"]]


@pytest.mark.parametrize("tournament", [None, "7001"])
@pytest.mark.parametrize(("step", "severity"), [(1, "error"), (37, "warning")])
def test_lost_chips_are_an_error_where_no_hand_can_be_missing(tournament, step, severity):
    assert severities(with_change(Table(tournament=tournament, step=step), -400)) == [severity]


@pytest.mark.parametrize(("changed_stacks", "expected"), [(1, ["warning"]), (4, [])])
def test_a_cash_player_may_have_left_and_come_back_during_a_pause(changed_stacks, expected):
    table = Table(tournament=None, step=1)
    hands = table.deal_many(2)
    table.time = table.time.replace(hour=23)
    for player in list(table.stacks)[:changed_stacks]:
        table.stacks[player] = 1000
    assert severities(hands + table.deal_many(2)) == expected


@pytest.mark.parametrize("step", [1, 37])
def test_a_rebuy_with_no_line_is_unverified(step):
    ((index, what),) = unverified(with_change(Table(step=step), 1000))
    assert index == 3
    assert "rebuy" in what
    printed = with_change(Table(step=step), 1000, "Bo re-buys and receives 1000 chips for $1.00")
    assert not unverified(printed)


def across_a_gap(players, **changes):
    table = Table(players)
    hands = table.deal_many(3)[:2]
    for player, change in changes.items():
        table.stacks[player] += change
    return hands + table.deal_many(2)


def test_chips_that_vanish_across_a_gap_at_a_full_table():
    (found,) = audit(across_a_gap(6, Bo=-200))[2]["findings"]
    assert (found["rule"], found["severity"]) == (RULE, "warning")
    assert int(found["expected"]) - int(found["recorded"]) == 200


@pytest.mark.parametrize(
    ("players", "changes", "words"),
    [
        (4, {"Bo": -200}, "appear or vanish"),  # a visitor may have won them
        (6, {"Bo": 1000}, "appear or vanish"),
        (6, {"Bo": -200, "Cy": 200}, "hands may be missing"),
    ],
)
def test_what_a_gap_could_explain_is_unverified(players, changes, words):
    hands = across_a_gap(players, **changes)
    ((index, what),) = unverified(hands)
    assert (index, faults(hands)) == (2, [])
    assert words in what


@pytest.mark.parametrize(("change", "expected"), [(0, []), (-70, [2])])
def test_a_stack_is_followed_to_another_table(change, expected):
    oak, elm = Table(), Table(name="Elm", first=6000)
    hands = oak.deal_many(2)
    elm.seats, elm.time = {1: "Ann", 2: "Gus", 3: "Hal"}, oak.time
    elm.stacks = {"Ann": oak.stacks["Ann"] + change, "Gus": 900, "Hal": 800}
    hands += elm.deal_many(2)
    assert ([index for index, _ in unverified(hands)], faults(hands)) == (expected, [])


def test_a_leavers_chips_may_be_shared_out():
    table = Table(step=1)
    hands = table.deal_many(1)
    del table.seats[1]
    table.stacks = {player: stack + 77 for player, stack in table.stacks.items()}
    hands += table.deal_many(2)
    assert ([index for index, _ in unverified(hands)], faults(hands)) == ([1], [])


def in_three_files(folder, hands, first, last):
    for name, part in zip("acb", (hands[:first], hands[first:last], hands[last:]), strict=True):
        (folder / f"{name}.txt").write_text("".join(part))
    return run_jsonl(folder)


def test_first_and_last_files_may_be_read_before_those_between(tmp_path):
    table = Table(6, tournament=None)
    hands = table.deal_many(3)
    table.stacks["Bo"] += 500
    hands += table.deal_many(3)
    hands.append(table.deal("Bo leaves the table"))
    table.stacks["Bo"] -= 900
    hands += table.deal_many(5)
    assert faults(hands[:3] + hands[9:]) == [(3, RULE)]  # as if they were neighbours
    results = in_three_files(tmp_path, hands, 3, 9)
    assert not found_in(results)
    assert [Path(result["file"]).stem for result in results] == list("aaabbbcccccc")
    assert run("ledger", tmp_path, "--strict").exit_code == 0


def test_a_fault_at_the_end_of_a_file_that_is_read_late(tmp_path):
    table = Table(6)
    hands = table.deal_many(9)
    table.stacks["Bo"] -= 1
    results = in_three_files(tmp_path, hands + table.deal_many(3), 3, 9)
    assert found_in(results) == [(11, RULE)]
    assert not any(result["unverified"] for result in results)


@pytest.mark.parametrize(
    ("amount", "expected"), [(333 + 444, []), (444, []), (333, []), (111, [(3, RULE)])]
)
def test_two_printed_rebuys_may_count_together_or_one_may_be_in_the_stack_already(amount, expected):
    lines = [f"Bo re-buys and receives {chips} chips for $1.00" for chips in (333, 444)]
    assert faults(with_change(Table(), amount, *lines)) == expected


@pytest.mark.parametrize(("players", "expected"), [(6, [(2, RULE)] * 2), (5, [])])
def test_where_the_blinds_skip_twice_as_many_stacks_must_carry_over_as_change(players, expected):
    table = Table(players, step=1)
    hands = table.deal_many(2)
    table.move_button()
    table.stacks["Ann"] += 5
    table.stacks["Bo"] -= 5
    assert faults(hands + table.deal_many(1), "--select", RULE) == expected


def at_a_new_level(stacks, big_blind):
    """The first hand leaves Ann 1,475, Bo 1,492 and Cy 1,533."""
    table = Table(3, step=1)
    table.stacks = {"Ann": 1445, "Bo": 1502, "Cy": 1553}
    first = table.deal()
    table.stacks = dict(zip(table.stacks, stacks, strict=True))
    second = table.deal()
    if big_blind == 40:
        doubled = r"(?<=blind )\d+|(?<=raises )\d+|(?<=to )\d+|(?<=bet \()\d+|\d+(?= from| \| R)"
        second = re.sub(doubled, lambda amount: str(2 * int(amount[0])), second)
    return [first, changed(second, "(10/20)", f"({big_blind // 2}/{big_blind})")]


@pytest.mark.parametrize(
    ("stacks", "big_blind", "is_live", "wrong"),
    [
        ((1475, 1500, 1525), 40, True, 0),
        ((1475, 1500, 1525), 40, False, 2),
        ((1475, 1500, 1525), 20, True, 2),
        ((1475, 1490, 1535), 40, True, 2),
        ((1475, 1525, 1525), 40, True, 1),
    ],
    ids=["a race", "online", "the same blinds", "chips of 5", "over a chip"],
)
def test_only_a_live_chip_race_rounds_stacks(stacks, big_blind, is_live, wrong):
    hands = at_a_new_level(stacks, big_blind)
    if is_live:
        as_phh = run("convert", "--to", "phh", "-", input="".join(hands)).stdout
        hands = re.split(r"(?=\[2\]\n)", as_phh)
    assert faults(hands) == [(1, RULE)] * wrong


@pytest.mark.parametrize(("stacks_known", "expected"), [(1, False), (2, True)])
def test_one_stack_alone_never_shows_that_no_orbit_is_missing(stacks_known, expected):
    def at_table(text):
        settlement = audit_one(text).settlement
        summary = summarise(settlement, stack_changes(settlement))
        ends = summary.state.ends[:stacks_known] + (None,) * (3 - stacks_known)
        return HandAtTable("a.txt", None, replace(summary.state, ends=ends), summary, 0)

    assert Pair(*map(at_table, Table(3).deal_many(2))).most_stacks_carry_over() is expected


def test_a_number_after_letters_is_still_a_number():
    hands = [
        changed(hand, "PokerStars Hand #", "Poker Hand #HD")
        for hand in with_change(Table(tournament=None, step=1), -400)
    ]
    assert severities(hands) == ["error"]


@pytest.mark.parametrize(
    ("tournament", "buyers", "is_one_game"),
    [(None, ["Bo"], True), ("7001", ["Ann", "Bo"], True), (None, ["Ann", "Bo"], False)],
)
def test_a_name_or_a_stack_shows_local_numbers_to_be_of_one_game(tournament, buyers, is_one_game):
    def at_table(text):
        settlement = audit_one(text).settlement
        summary = replace(
            summarise(settlement, stack_changes(settlement)), local=True, place=(tournament, None)
        )
        return HandAtTable("a.txt", None, summary.state, summary, 0)

    table = Table(2)
    earlier = at_table(table.deal())
    table.stacks |= {name: table.stacks[name] + 1000 for name in buyers}
    later = at_table(table.deal())
    check_stacks(Pair(earlier, later), later, verdict := PairVerdict())
    assert ["rebuy" in what for what in verdict.unverified] == [True] * is_one_game
