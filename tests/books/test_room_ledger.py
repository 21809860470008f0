"""PokerNow's own ledger, alone and beside its log."""

from pathlib import Path

import pytest

from tests.books.games import Game, books_of, figures, findings_in, friday, saved
from tests.books.test_evening import NETS
from tests.support import changed, run, run_jsonl


def mismatches(folder):
    found = findings_in(folder)
    assert {one["rule"] for one in found} <= {"ledger-mismatch"}
    return [(one["line"], one["expected"], one["recorded"]) for one in found]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("cents", "net"), [(False, "46"), (True, "0.46")])
def test_a_ledger_that_agrees_counts_once(tmp_path, order, cents, net):
    game = friday(cents=cents)
    document = books_of(saved(tmp_path, *[game.log(), game.ledger()][::order]), "--strict")
    assert figures(document)["Ann"] == net
    assert [(use["agrees"], bool(use["log"])) for use in document["ledgers"]] == [(True, True)]
    assert mismatches(tmp_path) == []


def test_a_ledger_is_no_hand_and_does_not_fail_strict(tmp_path):
    game = Game().deal("Ann", "Bo")
    result = run("check", "--strict", saved(tmp_path, game.ledger(), game.log()))
    assert result.exit_code == 0
    assert result.stdout.startswith("1 hand in 2 files: 1 clean")


def test_a_ledger_alone(tmp_path):
    document = books_of(saved(tmp_path, friday().ledger()), "--settle", "--ledger-unit", "chips")
    assert (figures(document), figures(document, "cash_out")["Cy"]) == (NETS, "196")
    assert len(document["books"][0]["payments"]) == 3
    assert "no log of its game" in run_jsonl(tmp_path)[0]["unverified"][0]


def test_two_downloads_of_a_ledger_count_once_by_the_later(tmp_path):
    game = Game().deal("Ann", "Bo")
    early = game.ledger()
    late = game.deal("Ann", "Bo").quit("Bo").ledger()
    assert figures(books_of(saved(tmp_path, early, late)))["Bo"] == "-44"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (",196,0,-4", ",196,0,-5", [(3, "-4", "-5")]),
        (",196,0,-4", ",197,0,-4", [(3, "-3", "-4")]),
        (",196,0,-4", ",197,0,-3", [(3, "-4", "-3")]),
        (",300,,248,-52", ",200,,248,48", [(4, "-52", "48")]),
        ('"Dee",id-dee', '"Eve",id-eve', [(2, "0", "10"), (2, "10", "0")]),
    ],
)
def test_a_wrong_row_is_one_finding(tmp_path, old, new, expected):
    game = friday()
    assert mismatches(saved(tmp_path, game.log(), changed(game.ledger(), old, new))) == expected
    assert figures(books_of(tmp_path)) == NETS
    assert run("ledger", tmp_path, "--strict").exit_code == 1
    assert "1 ledger checked, 1 with an error" in run("check", tmp_path).stdout


def test_chips_moved_from_one_row_to_another_are_found_only_by_the_log(tmp_path):
    game = friday()
    moved = changed(changed(game.ledger(), "196,0,-4", "186,0,-14"), ",246,46", ",256,56")
    assert mismatches(saved(tmp_path, moved)) == []
    assert mismatches(saved(tmp_path, moved, game.log())) == [(3, "-4", "-14"), (5, "46", "56")]


def test_a_ledger_alone_must_come_to_nothing(tmp_path):
    ledger = changed(friday().ledger(), "196,0,-4", "186,0,-14")
    assert mismatches(saved(tmp_path, ledger)) == [(2, "0", "-10")]


def test_a_change_of_id_is_followed(tmp_path):
    game = (
        Game().deal("Ann", "Bo").quit("Bo").join("Bo", 50).log_in("Bo", "id-new").deal("Bo", "Cy")
    )
    assert mismatches(saved(tmp_path, game.log(), game.ledger())) == []
    assert figures(books_of(tmp_path), "ids")["Bo"] == ["id-bo", "id-new"]


def test_an_id_that_is_newer_than_the_log_is_known_by_its_nickname(tmp_path):
    game = friday()
    assert mismatches(saved(tmp_path, game.log(), game.log_in("Dee", "id-new").ledger())) == []


def test_each_ledger_finds_its_own_evening(tmp_path):
    first, second, third = friday(), Game(day=14).deal("Bo", "Ann"), Game(day=21).deal("Cy", "Bo")
    saved(tmp_path, second.ledger(), first.log(), third.ledger(), second.log(), first.ledger())
    assert mismatches(tmp_path) == []
    document = books_of(tmp_path, "--ledger-unit", "chips")
    assert figures(document) == {"Ann": "22", "Cy": "18", "Dee": "10", "Bo": "-50"}


@pytest.mark.parametrize("cut", [{"first": 3}, {"without": [2]}])
def test_hands_that_the_log_lacks_are_not_held_against_the_ledger(tmp_path, cut):
    game = friday()
    found = findings_in(saved(tmp_path, game.log(**cut), game.ledger()))
    assert "ledger-mismatch" not in [one["rule"] for one in found]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t").replace("\n", "\r\n"),
        lambda text: "Friday\n\n" + text + ",,,,,,,\n",
        lambda text: (
            text.replace("stack,net", "stack,nit_escrow,net")
            .replace(",0,-4", ",0,0,-4")
            .replace(",160,10", ",150,10,10")
            .replace(",248,", ",248,0,")
            .replace(",246,", ",246,,")
        ),
    ],
)
def test_other_forms_of_a_ledger(tmp_path, resave):
    assert figures(books_of(saved(tmp_path, resave(friday().ledger())), "--strict")) == NETS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",196,", ",lots,", "buy_out cannot be read"),
        (",196,", ",1.96,", "whole chips or cents"),
        (",196,0", ",196", "does not have the ledger's columns"),
        ("buy_in", "bought", "no column 'buy_in'"),
    ],
)
def test_a_damaged_ledger_is_refused_and_the_log_still_counts(tmp_path, old, new, message):
    game = friday()
    saved(tmp_path, changed(game.ledger(), old, new), game.log())
    assert message in findings_in(tmp_path)[0]["message"]
    document = books_of(tmp_path)
    assert (figures(document), document["sound"]) == (NETS, False)


def test_a_log_that_was_downloaded_early_is_one_warning(tmp_path):
    game = Game().deal("Ann", "Bo")
    early = game.log()
    game.deal("Bo", "Cy").deal("Bo", "Cy").deal("Bo", "Cy").join("Dee", 90).deal("Dee", "Ann")
    (found,) = findings_in(saved(tmp_path, early, game.ledger()))
    assert (found["severity"], "before the game ended" in found["notes"][0]) == ("warning", True)
    assert not books_of(tmp_path)["sound"]


def logs_of(folder):
    return [use["log"] and Path(use["log"]).stem for use in books_of(folder)["ledgers"]]


def test_a_ledger_in_local_time_finds_its_log_among_evenings_with_the_same_nets(tmp_path):
    games = [Game(day=1 + 3 * n, cents=True).deal("Ann", "Bo") for n in range(10)]
    ledger = changed(games[-1].ledger(), "T20:", "T15:")
    assert logs_of(saved(tmp_path, *(game.log() for game in games), ledger)) == ["9"]


def test_another_weeks_ledger_is_not_this_logs_though_half_of_the_nets_agree(tmp_path):
    players = dict.fromkeys(("Ann", "Bo", "Cy", "Dee"), 200)
    log = Game(**players).deal("Ann", "Bo").log()
    ledger = Game(day=14, **players).deal("Bo", "Ann").ledger()
    assert (logs_of(saved(tmp_path, log, ledger)), mismatches(tmp_path)) == ([None], [])


def test_a_net_of_nothing_is_not_held_against_a_log_that_starts_late(tmp_path):
    game = Game().deal("Ann", "Bo").deal("Bo", "Ann", 22)
    assert logs_of(saved(tmp_path, game.log(first=2), game.ledger())) == ["0"]
    assert mismatches(tmp_path) == []


def test_two_downloads_of_a_ledger_are_one_game_though_everyone_sat_down_again(tmp_path):
    game = Game(Ann=200, Bo=200).deal("Ann", "Bo").quit("Ann").quit("Bo")
    early = game.ledger()
    late = game.join("Ann", 100).join("Bo", 100).deal("Ann", "Bo").ledger()
    assert figures(books_of(saved(tmp_path, early, late))) == {"Ann": "44", "Bo": "-44"}


def test_two_ledgers_that_disagree_give_both_figures(tmp_path):
    ledgers = [Game().deal("Ann", "Bo", bet).ledger() for bet in (20, 30)]
    assert mismatches(saved(tmp_path, *ledgers)) == [(3, "-22", "-32")]


def test_a_wrong_row_puts_its_own_amount_in_doubt(tmp_path):
    game = friday()
    ledger = changed(game.ledger(), "196,0,-4", "186,0,-14")
    (doubt,) = books_of(saved(tmp_path, game.log(), ledger))["doubts"]["first"]
    assert (doubt["kind"], doubt["amount"]) == ("ledger", "10")


def test_different_moments_are_blamed_only_for_balanced_rows_of_seated_players(tmp_path):
    def is_blamed(log, ledger):
        found = findings_in(saved(tmp_path, log, ledger))
        assert len(found) > 1
        return "different moments" in " ".join(found[0]["notes"])

    game = Game().deal("Ann", "Bo")
    early = game.log()
    assert is_blamed(early, game.deal("Ann", "Bo").ledger())
    game = friday()
    moved = changed(changed(game.ledger(), "196,0,-4", "186,0,-14"), ",246,46", ",256,56")
    assert not is_blamed(game.log(), moved)
