"""`holdem-audit rake`, on logs raked by schedules that are written out here as plain sums."""

import json
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from holdem_audit._books.rake_fitting import fit_by_players, fit_schedule
from holdem_audit._values.chips import CENT
from holdem_audit._values.rake_terms import RakedPot
from tests.books.raked_hands import hand
from tests.books.test_rake_bounds import in_a_tournament
from tests.support import changed, run

pytestmark = pytest.mark.slow

POTS = [2 * half for half in random.Random(1).sample(range(20, 900), 60)] + [90, 110, 130]


def half_even(pot):
    return round(Fraction(pot, 20))


def log(rake_of=half_even, pots=POTS, **table):
    return "".join(hand(pot, rake_of(pot), **table) for pot in pots)


def surveyed(text):
    result = run("rake", "-", "--format", "json", input=text)
    found = json.loads(result.stdout)
    is_judged = any(game["schedule"] for game in found["games"])
    assert result.exit_code == (bool(found["departures"]) if is_judged else 2)
    return found


@pytest.mark.parametrize(
    ("rake_of", "terms"),
    [
        (half_even, {"percent": "5", "rounding": "half-even", "cap": {}}),
        (lambda pot: (pot + 10) // 20, {"percent": "5", "rounding": "half-up"}),
        (lambda pot: pot * 415 // 10000, {"percent": "4.15", "rounding": "down"}),
        (lambda pot: pot // 100 * 5, {"percent": "5", "step": "0.05"}),
        (lambda pot: pot // 15, {"step": "0.01", "for_each": "0.15"}),
        (lambda pot: min(pot // 20, 30), {"percent": "5", "cap": {"2": "0.30"}}),
    ],
)
def test_the_schedule_is_found(rake_of, terms):
    (game,) = surveyed(log(rake_of))["games"]
    assert game["schedule"].items() >= terms.items()
    assert game["fitting"] == game["hands"] == len(POTS)


def test_caps_by_players():
    text = log(lambda pot: min(pot // 20, 25), players=2) + log(lambda pot: min(pot // 20, 60))
    (game,) = surveyed(text)["games"]
    assert (game["schedule"]["cap"], game["fitting"]) == ({"2": "0.25", "3": "0.60"}, game["hands"])


def test_short_tables_may_have_a_rate_of_their_own():
    games = surveyed(log(lambda pot: pot // 40, players=3) + log())["games"]
    assert [(g["schedule"]["percent"], g["fitting"]) for g in games] == [("2.50", 63), ("5", 63)]


def test_a_few_short_handed_hands_at_another_rate_are_not_accused():
    found = surveyed(log() + log(lambda pot: pot // 15, POTS[:3], players=2))
    assert (found["departures"], len(found["undecided"])) == ([], 3)


def test_a_fee_and_the_rule_before_the_flop():
    def raked(pot, **table):
        fee = 15 * (pot >= 300)
        return hand(pot, (pot - fee) // 20, fee, room="GGPoker", **table)

    early = raked(300, raises=2) + hand(20, 0, raises=1, room="GGPoker")
    (game,) = surveyed("".join(map(raked, POTS)) + early)["games"]
    terms = {"fee": "0.15", "fee_from_pot": "3", "rake_after_fee": True}
    assert game["schedule"].items() >= (terms | {"before_the_flop": "after-3-bet"}).items()
    assert game["fitting"] == game["hands"]


@pytest.mark.parametrize("cap", [60, 9999])
@pytest.mark.parametrize("pot", sorted(POTS)[::10] + sorted(POTS)[-2:])
def test_a_cent_more_on_any_hand_is_the_one_departure(pot, cap):
    def seen(amount):
        rake = min(half_even(amount), cap) + (amount == pot)
        return RakedPot(amount * CENT, 6, "flop", CENT, rake * CENT, 0)

    assert fit_schedule(Counter(map(seen, POTS))).departing == {seen(pot)}


def test_a_departure_says_where_it_is():
    sound, faulty = log(), hand(5000, 251)
    (departure,) = surveyed(sound + faulty)["departures"]
    place = {"file": "<stdin>", "line": sound.count("\n") + 1, "id": faulty[17:].split(":")[0]}
    assert departure.items() >= (place | {"expected": "2.50", "recorded": "2.51"}).items()
    text = run("rake", "-", input=sound + faulty).stdout
    assert "departs: 2.51 is taken, where the schedule gives 2.50" in text


def test_one_large_pot_that_pays_less_may_be_the_cap():
    found = surveyed(log() + hand(9000, 100))
    assert (found["departures"], len(found["undecided"])) == ([], 1)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (log(pots=POTS[:18]) + hand(400, 39), "too few hands"),
        (log(lambda pot: 1 + pot * (pot % 7) // 100), "none fits"),
        (log(lambda pot: 0), "no rake"),
    ],
    ids=["few", "none", "free"],
)
def test_nobody_is_accused_without_a_schedule(text, outcome):
    found = surveyed(text)
    assert ([game["outcome"] for game in found["games"]], found["departures"]) == ([outcome], [])


def test_each_stake_has_its_own_schedule():
    games = surveyed(log() + log(lambda pot: pot // 25, blind=4))["games"]
    assert [(g["big_blind"], g["schedule"]["percent"]) for g in games] == [
        ("0.04", "4"),
        ("0.10", "5"),
    ]


def test_what_the_players_paid_adds_up_to_the_rake():
    found = surveyed(log())
    total = Decimal(sum(map(half_even, POTS))) / 100
    paid = {row["player"]: Decimal(row["paid"]) for row in found["players"]}
    assert sum(paid.values()) == total == Decimal(found["games"][0]["rake"])
    assert abs(paid["Ann"] - paid["Bo"]) <= Decimal("0.01")
    assert {r["player"] for r in found["players"] if r["from_winnings"] != "0"} == {"Ann"}


def test_what_is_left_out_is_counted():
    one = hand(400, 20)
    in_doubt = changed(hand(400, 20), "Ann: calls $1.90", "Ann: calls $0.90")
    found = surveyed(one + one + in_doubt + in_a_tournament(hand(20000, 0, blind=2000)))
    left_out = {why: count for why, count in found["left_out"].items() if count}
    assert left_out == {"tournament": 1, "duplicate": 1, "in_doubt": 1}


def test_the_house_file_holds_later_hands_to_the_schedule(tmp_path):
    file = tmp_path / "room.toml"
    assert run("rake", "-", "--format", "house", "-o", file, input=log()).exit_code == 0
    assert run("check", "-", "--strict", "--house", file, input=log()).exit_code == 0
    assert run("check", "-", "--house", file, input=hand(500, 26)).exit_code == 1
    assert run("check", "-", "--house", file, input=hand(9000, 200)).exit_code == 0  # a cap?


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (in_a_tournament(hand(20000, 0, blind=2000)), [], "1 tournament hand"),
        (hand(400, 20), ["--format", "house"], "no schedule was found"),
    ],
    ids=["tournament", "house"],
)
def test_with_nothing_to_say_it_cannot_run(text, options, words):
    result = run("rake", "-", *options, input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_limit_game_in_which_most_hands_reach_the_cap():
    def seen(dollars, players):
        rake = min(dollars // 20, 3 if players > 5 else 2)
        return RakedPot(dollars * 100 * CENT, players, "flop", CENT, rake * 100 * CENT, 0)

    fit = fit_schedule(Counter(seen(pot, n) for pot in range(16, 200, 4) for n in (4, 5, 6)))
    assert (fit.schedule.rate_in_words(), fit.departing) == (
        "5% in steps of 1, rounded down",
        set(),
    )


def test_a_second_schedule_is_preferred_to_many_departures():
    short = log(lambda pot: min(pot // 25, 20), POTS[:30], players=3)
    found = surveyed(log(lambda pot: pot // 20) + log(lambda pot: pot // 20) + short)
    assert (len(found["games"]), found["departures"]) == (2, [])


@pytest.mark.parametrize("report", ["text", "json"])
def test_a_name_is_no_command_to_a_build_server(report):
    text = changed(hand(400, 20), "Ann", "##[error]x")
    output = run("rake", "-", "--format", report, input=text).stdout
    assert "[error]x" in output
    assert "##[" not in output


def test_departures_at_every_size_of_table_do_not_split_the_schedule():
    def seen(pot, players):
        rake = pot // 20 + (17 if pot in POTS[:3] else 0)
        return RakedPot(pot * CENT, players, "flop", CENT, rake * CENT, 0)

    (fit,) = fit_by_players(Counter(seen(pot, n) for pot in POTS for n in (3, 6))).values()
    assert len(fit.departing) == 6


def test_each_hand_that_is_left_out_adds_to_its_count():
    left_out = [in_a_tournament(hand(20000, 0, blind=2000)) for _ in range(3)]
    assert surveyed(hand(400, 20) + "".join(left_out))["left_out"]["tournament"] == 3
