import pytest

from tests.across.tables import Table, audit, faults
from tests.support import changed

RULE = "button-movement"


@pytest.mark.parametrize("step", [1, 37])
@pytest.mark.parametrize("tournament", [None, "7001"])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_stuck_button(players, tournament, step):
    table = Table(players, tournament, step=step)
    table.pace = 20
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
    table.pace = 20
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


def after_leaving(players, seats, button, step=1, tournament="7001"):
    """Ann has the button and Cy the big blind. Then some leave, and the button is put on a seat."""
    table = Table(players, tournament, step=step)
    first = table.deal()
    for seat in seats:
        del table.seats[seat]
    table.button = button
    return [first, *table.deal_many(3)]


@pytest.mark.parametrize("house", ["pokerstars", "tda"])
@pytest.mark.parametrize(
    ("players", "seat", "button"), [(3, 1, 3), (3, 2, 3), (3, 3, 2), (5, 1, 2), (5, 4, 2)]
)
def test_any_player_may_leave_if_the_big_blind_moves_on(players, seat, button, house):
    assert not faults(after_leaving(players, [seat], button), "--house", house)


@pytest.mark.parametrize("step", [1, 37])
@pytest.mark.parametrize(
    ("leaving", "option", "allowing", "forbidding", "words"),
    [
        (
            (5, [2], 3),
            "big-blind-may-be-skipped",
            ["pokerstars", "ggpoker", "winamax", "888", "wpn", "ipoker", "engine"],
            ["tda", "cardroom"],
            "past Dee",
        ),
        (
            (3, [1], 2),
            "big-blind-twice-going-heads-up",
            ["pokernow", "ggpoker", "888", "ohh", "engine"],
            ["tda", "cardroom", "pokerstars"],
            "Cy posts the big blind in both",
        ),
    ],
)
def test_the_big_blind_when_a_player_leaves(leaving, option, allowing, forbidding, words, step):
    hands = after_leaving(*leaving, step)
    for house in allowing:
        assert not faults(hands, "--house", house)
    for house in forbidding:
        (found,) = [f for result in audit(hands, "--house", house) for f in result["findings"]]
        assert found["rule"] == RULE
        assert words in found["message"]
        assert f"the house option {option} = true would allow this" in found["notes"]


def test_no_house_allows_the_big_blind_twice_at_a_fuller_table():
    assert faults(after_leaving(5, [1], 5), "--house", "home") == [(1, RULE)]


@pytest.mark.parametrize(("step", "expected"), [(1, [(1, RULE)]), (37, [])])
def test_two_who_left_may_have_played_a_missing_hand(step, expected):
    assert faults(after_leaving(6, [1, 6], 3, step), "--house", "tda") == expected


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


def test_pokerstars_keeps_to_the_book_going_heads_up_only_in_a_tournament():
    assert not faults(after_leaving(3, [1], 2, tournament=None))


@pytest.mark.parametrize("players", [2, 4])
def test_a_missing_split_pot_is_not_taken_for_a_fault(players):
    table = Table(players)
    hands = table.deal_many(2)
    table.move_button()
    hands += table.deal_many(2)
    assert not faults(hands)
    assert "split pot" in audit(hands)[2]["unverified"][0]


@pytest.mark.parametrize(
    ("players", "notice", "house", "expected"),
    [
        (2, "Bo leaves the table", "online", []),
        (2, "Zed joins the table at seat #5", "online", []),
        (3, "Bo leaves the table", "online", []),
        (2, "Bo leaves the table", "cardroom", [(1, RULE)]),
        (3, "Zed joins the table at seat #5", "online", [(1, RULE)]),
        (6, "Bo leaves the table", "online", [(1, RULE)]),
    ],
)
def test_a_room_may_start_a_short_game_afresh(players, notice, house, expected):
    table = Table(players, tournament=None, step=1)
    hands = [table.deal(notice, move=False), *table.deal_many(2)]
    assert faults(hands, "--house", house) == expected


def test_a_newcomer_in_place_of_one_who_left_may_hold_the_big_blind_back():
    table = Table(5, step=1)
    hands = [table.deal(move=False)]
    table.seats[2], table.stacks["Flo"] = "Flo", 1500
    assert not faults([*hands, table.deal()])


def test_a_stuck_button_is_seen_though_the_stacks_are_reset_for_every_hand():
    table = Table(tournament=None, step=1)
    stacks = dict(table.stacks)
    first = table.deal(move=False)
    table.stacks = stacks
    assert faults([first, table.deal()]) == [(1, "button-movement")]


def test_the_finding_names_the_player_whom_the_big_blind_passed():
    table = Table(step=1)
    first = table.deal()
    table.move_button()
    (found,) = audit([first, table.deal()])[1]["findings"]
    assert found["message"] == "the big blind goes from Cy to Ann in hand 5001, past Dee"


def test_no_split_pot_excuses_a_skipped_seat_in_a_cash_game():
    table = Table(tournament=None)
    hands = table.deal_many(2)
    table.move_button()
    hands += table.deal_many(2)
    assert not any("split pot" in what for hand in audit(hands) for what in hand["unverified"])


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("No-limit hold'em, bomb pot 4\n{}Flop Qc 9d 7s\nBo bets 4\nCy folds\nAnn folds", []),
        ("Blinds 1/2\n{}Ann folds\nBo folds", [(1, RULE)]),
    ],
)
def test_only_a_bomb_pot_may_leave_the_button_where_it_was(second, expected):
    seats = "Seats: Ann 100 (button), Bo {}, Cy {}\n"
    first = f"Hand 1\nBlinds 1/2\n{seats.format(100, 100)}Ann folds\nBo folds\n\n"
    assert faults([first, f"Hand 2\n{second.format(seats.format(99, 101))}\n"]) == expected
