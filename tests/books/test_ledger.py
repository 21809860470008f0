import csv
import io
import json
import random
import re
from collections import Counter

import pytest

from holdem_audit._books.statement import settle_up
from tests.across.tables import Table
from tests.across.test_stacks import with_change
from tests.books import raked_hands
from tests.support import changed, run

# Ann is all-in for 1 and wins, but is also paid 0.50 of the side pot that is Bo's.
MISPAID = """\
PokerStars Hand #900: Hold'em No Limit ($0.05/$0.10 USD) - 2025/03/07 21:00:00 ET
Table 'Ash' 6-max Seat #1 is the button
Seat 1: Ann ($1 in chips)
Seat 2: Bo ($3 in chips)
Seat 3: Cy ($9 in chips)
Bo: posts small blind $0.05
Cy: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Bo [Kc Kd]
Ann: raises $0.90 to $1 and is all-in
Bo: raises $2 to $3 and is all-in
Cy: calls $2.90
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [Jd]
*** SHOW DOWN ***
Bo: shows [Kc Kd]
Cy: shows [Qc Qd]
Ann: shows [Ac Ad]
Bo collected $3.50 from side pot
Ann collected $3.50 from main pot
*** SUMMARY ***
Total pot $7 | Rake $0


"""
RAKED = changed(changed(MISPAID, "3.50 from side", "3.60 from side"), "3.50 from m", "2.70 from m")
RAKED = changed(RAKED, "Rake $0", "Rake $0.70")


def ledger(text, *options):
    result = run("ledger", "-", "--format", "json", *options, input=text)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def column(book, field):
    return {row["player"]: row[field] for row in book["players"]}


def test_each_players_figures():
    (book,) = ledger(MISPAID)["books"]
    assert [list(row.values()) for row in book["players"]] == [
        ["Ann", 1, "1", "3.50", "2.50", "2", "0.50"],
        ["Bo", 1, "3", "3.50", "0.50", "1", "-0.50"],
        ["Cy", 1, "3", "0", "-3", "-3", "0"],
    ]


def test_an_uncalled_bet_is_neither_put_in_nor_paid_out():
    (book,) = ledger(Table().deal())["books"]
    assert (column(book, "put_in")["Dee"], column(book, "paid_out")["Dee"]) == ("20", "50")


def test_rake_within_the_house_rules_is_owed_to_nobody(tmp_path):
    (book,) = ledger(RAKED)["books"]
    assert (book["rake"], set(column(book, "difference").values())) == ("0.70", {"0"})
    (tmp_path / "house.toml").write_text("rake-cap = 0.35\n")
    (book,) = ledger(RAKED, "--house", tmp_path / "house.toml")["books"]
    assert column(book, "difference") == {"Ann": "-0.15", "Bo": "-0.20", "Cy": "0"}


def test_units_are_never_added_together():
    euros = changed(changed(MISPAID, "USD", "EUR"), "#900", "#901").replace("$", "€")
    tables = [Table(), Table(tournament="7002", first=6000), Table(tournament=None, first=7000)]
    books = ledger(MISPAID + euros + "".join(table.deal() for table in tables))["books"]
    assert [book["unit"] for book in books] == [
        "USD",
        "EUR",
        "pokerstars tournament 7001 chips",
        "pokerstars tournament 7002 chips",
        "pokerstars play money",
    ]


def test_what_is_not_counted_is_said():
    razz = changed(MISPAID, "Hold'em No", "Razz")
    text = MISPAID + MISPAID + razz + changed(Table().deal(), "Ann: folds", "Ann: pays 5")
    document = ledger(text)
    assert column(document["books"][0], "hands") == {"Ann": 1, "Bo": 1, "Cy": 1}
    said = "1 hand counted; not counted: 1 duplicate hand, 1 unreadable hand, 1 skipped hand"
    assert said in run("ledger", "-", input=text).stdout


@pytest.mark.parametrize(("time", "hands"), [("21:00:00", 1), ("22:30:00", 1), ("22:31:07", 2)])
def test_a_reused_number_is_another_hand_only_at_another_time(time, hands):
    assert ledger(MISPAID + changed(RAKED, "21:00:00", time))["hands"] == hands


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], {"Ann": "2", "Bo": "1"}), (["--as-recorded"], {"Ann": "2.50", "Bo": "0.50"})],
)
def test_who_pays_whom(options, expected):
    payments = ledger(MISPAID, "--settle", *options)["books"][0]["payments"]
    assert payments == [{"from": "Cy", "to": to, "amount": n} for to, n in expected.items()]


def test_the_rake_is_paid_to_the_house_and_tournaments_are_not_settled():
    output = run("ledger", "-", "--settle", input=RAKED + Table().deal()).stdout
    assert "Cy pays (the house) 0.70" in output
    assert "pays Dee" not in output
    assert "Not settled: tournament chips" in output


@pytest.mark.parametrize("seed", range(30))
def test_payments_clear_every_balance(seed):
    rng = random.Random(seed)
    nets = {f"P{n}": rng.randint(-6, 6) for n in range(rng.randint(2, 9))}
    payments, moved = settle_up(nets), Counter()
    for payer, payee, amount in payments:
        assert amount > 0
        moved[payer] -= amount
        moved[payee] += amount
    assert {name: moved[name] for name in nets} == nets
    assert len(payments) <= len(nets)


def test_csv_keeps_names_as_text_and_remarks_off_the_output():
    result = run("ledger", "-", "--format", "csv", input=changed(RAKED, "Cy", "=Cy()"))
    rows = [(r["kind"], r["player"], r["net"]) for r in csv.DictReader(io.StringIO(result.stdout))]
    assert rows[2:] == [("player", "'=Cy()", "-3"), ("rake", "", ""), ("fees", "", "")]
    assert result.stderr == "1 hand counted\n"
    payments = run("ledger", "-", "--format=csv", "--settle", input=changed(RAKED, "Cy", "=Cy()"))
    assert payments.stdout.splitlines()[:2] == ["unit,from,to,amount", "USD,'=Cy(),Ann,1.70"]


def test_a_name_cannot_act_on_the_terminal():
    output = run("ledger", "-", "--settle", input=changed(MISPAID, "Cy", "C\u202ey")).stdout
    assert "C\ufffdy pays Ann" in output
    assert "\u202e" not in output


@pytest.mark.parametrize("command", ["ledger", "check"])
@pytest.mark.parametrize("who", [["--player", "Bo"], ["--hero"]])
def test_was_i_ever_underpaid(command, who):
    result = run(command, "-", *who, input=MISPAID + MISPAID + Table().deal())
    output = result.stdout
    assert result.exit_code == 1
    hands = "1 hand" if who == ["--hero"] else "2 hands"
    assert f"Bo was underpaid in 1 of {hands}, by 0.50 (USD):" in output
    assert "<stdin>:1: hand 900, 0.50 too little" in output


def test_never_is_said_only_of_a_record_that_was_read_whole():
    assert "Bo was never underpaid in 1 hand." in run("ledger", "-", "--hero", input=RAKED).stdout
    output = run("ledger", "-", "--hero", input=RAKED + MISPAID[:300]).stdout
    assert "never" not in output
    assert "Not covered: 1 unreadable" in output


def test_an_overpaid_player_is_told_so():
    document = ledger(MISPAID, "--player", "Ann")
    assert column(document["books"][0], "difference") == {"Ann": "0.50"}
    assert (document["player"]["underpaid_hands"], document["player"]["overpaid_hands"]) == (0, 1)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (MISPAID, ["--player", "ann"], "did you mean 'Ann'?"),
        (MISPAID, ["--player", "Anne"], "did you mean 'Ann'?"),
        (changed(MISPAID, "Cy", "Boris @ x7"), ["--player", "Boris"], "mean 'Boris @ x7'?"),
        (Table().deal(), ["--hero"], "No hand says whose history it is"),
        (MISPAID, ["--hero", "--player", "Bo"], "cannot be used together"),
        (MISPAID, ["--hero", "--settle"], "needs every player"),
        (MISPAID, ["--as-recorded"], "goes with --settle"),
        ("a shopping list\n", [], "nothing to add up"),
    ],
)
def test_refusals(text, options, message):
    result = run("ledger", "-", *options, input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_output_file_and_configuration(tmp_path):
    history, output = tmp_path / "a.txt", tmp_path / "books.json"
    history.write_text(RAKED)
    (tmp_path / "old.txt").write_text(Table().deal())
    (tmp_path / "holdem-audit.toml").write_text('exclude = ["old*"]\n[house]\nrake-cap = 0\n')
    assert run("ledger", tmp_path, "--format", "json", "-o", output).exit_code == 0
    (book,) = json.loads(output.read_text())["books"]
    assert column(book, "fair_net") == {"Ann": "2", "Bo": "1", "Cy": "-3"}
    assert run("ledger", tmp_path, "-o", history).exit_code == 2
    assert history.read_text() == RAKED


def test_rake_and_fees_are_added_up_apart():
    hands = [raked_hands.hand(400, 20, fee, room="GGPoker") for fee in (10, 5)]
    (book,) = ledger(hands[0] + changed(hands[1], "03/06", "03/13"))["books"]
    assert (book["rake"], book["fees"]) == ("0.40", "0.15")


@pytest.mark.parametrize(("text", "is_sound"), [(RAKED, True), (MISPAID, False)])
def test_a_flagged_hand_makes_the_books_unsound_though_no_net_is_in_doubt(text, is_sound):
    assert ledger(text)["sound"] is is_sound
    assert run("ledger", "-", "--strict", input=text).exit_code == (0 if is_sound else 1)


def test_a_faulty_hand_is_listed_with_its_place():
    (faulty,) = ledger("\n\n" + MISPAID)["faulty_hands"]
    assert faulty["line"] == 3


@pytest.mark.parametrize(("room", "can_settle"), [("PokerStars", True), ("GGPoker", False)])
def test_a_name_of_hexadecimal_letters_alone_is_made_up_only_at_ggpoker(room, can_settle):
    text = raked_hands.hand(400, 20, players=2, room=room).replace("Ann", "face")
    result = run("ledger", "-", "--settle", input=text.replace("Bo", "beef"))
    assert bool(re.search("beef +(pays +)?face", result.stdout)) is can_settle


@pytest.mark.parametrize("step", [1, 37])  # the verdict on numbers that skip waits for the end
def test_chips_that_vanish_between_hands_make_the_books_unsound(step):
    document = ledger("".join(with_change(Table(tournament=None, step=step), -1)))
    assert document["doubts"]["amounts"] == {"pokerstars play money": "1"}
    assert not document["sound"]
