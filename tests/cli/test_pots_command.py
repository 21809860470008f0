"""The pot calculator."""

import json
import shlex

import pytest

from holdem_audit._teaching.calculator import PotForm, SumError, solve
from tests.support import run

THREE = "Ann=100 Bo=300 Cy=300"
BOARD = "--board 'Qc 9d 7s 4h 2c'"


def answer(arguments):
    return json.loads(run("pots", "--format", "json", *shlex.split(arguments)).stdout)


@pytest.mark.parametrize(
    ("arguments", "pots"),
    [
        (THREE, [("300", "Ann Bo Cy"), ("400", "Bo Cy")]),
        ("100 Bo=300 300 --folded 20", [("320", "P1 Bo P3"), ("400", "Bo P3")]),
        ("100, 300, 300 --folded p2", [("300", "P1 P3"), ("400", "P3")]),
        (f"{THREE} Dee=150 --folded dee", [("400", "Ann Bo Cy"), ("450", "Bo Cy")]),
        (
            f"{THREE} --folded Dee=20,Eli=1,000 Flo=1k",
            [("520", "Ann Bo Cy Flo"), ("800", "Bo Cy Flo"), ("1400", "Flo")],
        ),
        (f"{THREE} --dead 15 --rake 5", [("315", "Ann Bo Cy"), ("400", "Bo Cy")]),
        ("Ann=0 Bo=50 Cy=50 --dead 15", [("15", "Ann Bo Cy"), ("100", "Bo Cy")]),
        (
            "Ann=$.50 Bo=1,25 Cy=2 Dee=2",
            [("2", "Ann Bo Cy Dee"), ("2.25", "Bo Cy Dee"), ("1.50", "Cy Dee")],
        ),
    ],
)
def test_cutting(arguments, pots):
    result = answer(arguments)
    assert [(pot["amount"], " ".join(pot["eligible"])) for pot in result["pots"]] == pots
    assert result["net"] is None


@pytest.mark.parametrize(
    ("arguments", "net"),
    [
        (f"{THREE} --ranking Ann,Bo,Cy", "200 100 -300"),
        (f"{THREE} --ranking 'Ann > Bo = Cy'", "200 -100 -100"),
        (f"{THREE} --ranking ann=cy", "50 -300 250"),
        (f"{THREE} --ranking Ann,Bo --rake 7", "197 96 -300"),
        (f"{THREE} --folded Ann,Cy", "-100 400 -300"),
        ("Ann=100 Bo=300 --ranking Ann", "100 -100"),
        ("Ann=50 Bo=50 --dead 5 --ranking Bo=Ann", "3 2"),
        ("Ann=50 Bo=50 --dead 5 --ranking Bo=Ann --chip 5", "5 0"),
        ("Ann=1 Bo=1 --dead 0.05 --ranking Bo=Ann", "0.03 0.02"),
        (f"{THREE} --cards Ann=Q♥A♦ --cards 'Bo=qs kd' --cards Cy=10c,10h {BOARD}", "200 100 -300"),
        (f"{THREE} --cards Bo=QsKd --cards Cy=TcTh {BOARD} --board Qc9d7s4hTd", "-100 50 50"),
    ],
)
def test_paying_out(arguments, net):
    assert " ".join(answer(arguments)["net"].values()) == net


@pytest.mark.parametrize(
    ("arguments", "rake", "working"),
    [
        ("100 300 300 --rake 5%", "35", "5% of 700 is 35\n"),
        ("100 900 --rake 5%", "10", "5% of 200 is 10\n"),  # the uncalled 800 bears none
        ("100 300 300 --rake 5% --rake-cap 3", "3", "is 35, which is over the cap of 3"),
        ("25 25 25 --rake 4.5% --cap 4", "3", "4.5% of 75 is 3.375, rounded down to 3"),
        ("25 25 25 --rake 4,5% --chip 0.01", "3.37", "rounded down to 3.37"),
        ("5 5 --rake 5%", "0", "5% of 10 is 0.50, rounded down to 0"),
    ],
)
def test_a_rake_that_is_a_percentage(arguments, rake, working):
    assert answer(arguments)["rake"] == rake
    assert working in run("pots", *arguments.split()).stdout


def test_a_form_gets_the_command_lines_message():
    with pytest.raises(SumError) as refusal:
        solve(PotForm(["100", "300"], cards=["P1=QxKd"]))
    assert str(refusal.value) in run("pots", "100", "300", "--cards", "P1=QxKd").stderr


def test_the_house_may_give_the_odd_chip_to_the_highest_card(tmp_path):
    (tmp_path / "club.toml").write_text('odd-chip = "high-card"\nsmallest-chip = 5\n')
    tie = f"Ann=50 Bo=50 --dead 5 --cards Ann=AhKd --cards Bo=AsKc {BOARD}"
    assert answer(f"{tie} --house '{tmp_path}/club.toml'")["net"] == {"Ann": "0", "Bo": "5"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("Ann=100", "two players or more"),
        ("100 Bo", "'Bo' is neither an amount"),
        ("=100 Bo=300", "as in Ann=100"),
        ("100 300 --rake 101%", "not a percentage"),
        ("100 300 --rake five%", "not a percentage"),
        ("100 300 --rake 5 --rake-cap 3", "a cap needs a rake that is a percentage"),
        pytest.param("5 " * 1000, "1,000 players are too many", id="a thousand players"),
        pytest.param("5 5 " + "--folded 5 " * 200, "too many", id="two hundred who fold"),
        ("Ann=100 Bo=lots", "'lots' is not an amount"),
        ("Ann=100 Bo=-5", "'-5' is not an amount"),
        ("Ann=100 Bo=3OO", "'3OO' is not an amount"),
        ("Ann=100 Ann=200", "Ann is listed twice"),
        (f"{THREE} --folded Anne", "no player 'Anne'; did you mean 'Ann'?"),
        (f"{THREE} --ranking Anne,Bo", "no player 'Anne'; did you mean 'Ann'?"),
        (f"{THREE} --folded Ann,Bo,Cy", "everyone has folded"),
        (f"{THREE} --folded Ann --ranking Ann,Bo", "Ann has folded"),
        (f"{THREE} --ranking Ann,Bo,Ann", "ranked twice"),
        (f"{THREE} --ranking Ann", "the side pot needs a hand for Bo or Cy"),
        (f"{THREE} --rake 701", "more than the pot of 700"),
        (f"{THREE} --chip 0", "more than 0"),
        (f"{THREE} --cards Bo=QsKd", "need a hand for Ann and Cy"),
        (f"{THREE} --cards Bo=QsKd {BOARD} --ranking Bo", "not both"),
        (f"{THREE} --cards Bo=QcKd {BOARD}", "the Qc is in two places"),
        (f"{THREE} --cards Bo=Qs {BOARD}", "needs 2 cards"),
        (f"{THREE} --cards Bo=QxKd {BOARD}", "'Qx' is not a card"),
        (f"{THREE} --cards Bo=QsKd --board Qc9d", "5 cards, not 2"),
    ],
)
def test_refusals(arguments, words):
    result = run("pots", *shlex.split(arguments))
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_names_stay_text():
    players = ["<script>=100", "a|b=300", "x=y\x1b[2J=300", "--ranking", "<script>>a|b"]
    text = run("pots", *players).stdout
    assert "Main pot: 300 to <script>\nSide pot: 400 to a|b" in text
    assert "x=y␛[2J" in text


def test_a_name_in_json_is_no_command_to_a_build_server():
    text = run("pots", "--json", "##[error]x=5", "Bo=5").stdout
    assert ("##[" in text, json.loads(text)["pots"][0]["eligible"]) == (False, ["##[error]x", "Bo"])
