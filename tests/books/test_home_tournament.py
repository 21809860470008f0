"""A home tournament, from a sheet or from PokerNow's log."""

import random

import pytest

from holdem_audit._books.home_tournament import StackHistory, prizes
from holdem_audit._values.chips import CENT
from holdem_audit._values.home_game import Payouts, SheetPlayer
from tests.books.games import Game, books_of, figures, saved
from tests.support import run

LIVE = "Name,Rebuys,Place\nAnn,0,2\nBo,1,1st\nCy,2,3\nDee,,\n"
TERMS = ("--buy-in", "20", "--payouts", "50/30/20")


def places(document):
    (evening,) = document["books"][0]["evenings"]
    return [tuple(row.values()) for row in evening["places"]]


def test_a_live_one_from_its_terms(tmp_path):
    document = books_of(saved(tmp_path, LIVE), *TERMS, "--rebuy", "10", "--strict", "--settle")
    assert places(document) == [
        (1, "Bo", "30", "55"),
        (2, "Ann", "20", "33"),
        (3, "Cy", "40", "22"),
        (None, "Dee", "20", "0"),
    ]
    assert {"from": "Dee", "to": "Bo", "amount": "20"} in document["books"][0]["payments"]


@pytest.mark.parametrize(
    "split", ["50/30/20", "50%, 30%, 20%", "50,30,20", "70 / 42 / 28", "50-30-20"]
)
def test_the_terms_may_stand_in_the_sheet(tmp_path, split):
    document = books_of(saved(tmp_path, f"Buy-in: $20\nPayouts: {split}\n{LIVE}"), "--strict")
    assert figures(document) == {"Bo": "30", "Ann": "22", "Dee": "-20", "Cy": "-32"}
    assert document["books"][0]["unit"] == "USD"


def test_a_remark_below_the_places_is_no_entrant(tmp_path):
    assert len(figures(books_of(saved(tmp_path, f"```\n{LIVE}Well played!\n```\n"), *TERMS))) == 4
    result = run("ledger", saved(tmp_path, f"{LIVE}\nGood game\n"), *TERMS)
    assert "0.csv:7: " in result.stderr
    assert "may be a player or a remark" in result.stderr


def test_players_may_go_by_numbers(tmp_path):
    text = "Poker\nName,Place\nPlayer 1,1\nPlayer 2,2\nPlayer 3\n"
    assert figures(books_of(saved(tmp_path, text), *TERMS[:3], "100"))["Player 1"] == "40"


def test_a_tie_shares_its_places_and_the_odd_cent_goes_to_the_first(tmp_path):
    text = "Name,Buy-in,Place\nAnn,3.35,1\nBo,3.35,T2\nCy,3.35,T2\n"
    document = books_of(saved(tmp_path, text), "--payouts", "50/30/20")
    assert [row[3] for row in places(document)] == ["5.03", "2.51", "2.51"]


def test_the_prizes_are_whole_cents_that_add_up_to_the_pool():
    chance = random.Random(1)
    for _ in range(200):
        cuts = [0, *sorted(chance.sample(range(1, 100), 3)), 100]
        parts = [cuts[at + 1] - cuts[at] for at in range(4)]
        pool = chance.randrange(1, 10**5) * CENT
        entries = [SheetPlayer(1, str(place), place=place) for place in range(1, 7)]
        paid = list(prizes(entries, pool, Payouts.read("/".join(map(str, parts)))).values())
        assert sum(paid) == pool
        for prize, part in zip(paid, [*parts, 0, 0], strict=True):
            assert prize % CENT == 0
            assert abs(prize * 100 - pool * part) < 100 * CENT


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (LIVE, TERMS[:2], "How is the pool"),
        (LIVE, TERMS[2:], "What did a buy-in cost"),
        (LIVE, (*TERMS[:3], "50/30/10"), "neither 100 per cent nor the pool of 140"),
        (LIVE.replace("Cy,2,3", "Cy,2,"), TERMS, "nobody has place 3"),
        (
            LIVE.replace("1st", "2").replace("Cy,2,3", "Cy,2,1").replace("Dee,,", "Dee,,3"),
            TERMS,
            "tie",
        ),
    ],
)
def test_nothing_is_paid_on_terms_that_do_not_settle_it(tmp_path, text, options, words):
    result = run("ledger", saved(tmp_path, text), "--settle", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_written_prizes_are_held_to_the_split(tmp_path):
    text = "Payouts: 70/30\nName,Buy-in,Place,Prize\nAnn,50,1,75\nBo,50,2,25\n"
    doubts = books_of(saved(tmp_path, text))["doubts"]["first"]
    assert (doubts[0]["line"], doubts[0]["text"]) == (3, "Ann's prize by the payouts is 70")


class Tournament(Game):
    is_all_in = False

    def join(self, name, amount):
        if not self.number:
            self.say(f"The player {self.who(name)} is in the tournament with a stack of {amount}.")
        return super().join(name, amount)

    def say(self, *entries):
        """The one who calls all-in has no more turns."""
        has_showdown = any(" shows " in entry for entry in entries)
        cut = next((at for at, entry in enumerate(entries) if entry.startswith("Turn")), 0)
        if has_showdown and self.is_all_in:
            entries = [*entries[:cut], *(one for one in entries[cut:] if "checks" not in one)]
        return super().say(*entries)

    def knock_out(self, winner, loser):
        self.is_all_in = True
        return self.deal(winner, loser, self.stacks[loser] - 2).quit(loser)


def with_a_rebuy():
    game = Tournament(Ann=100, Bo=100, Cy=100, Dee=100).knock_out("Ann", "Bo").join("Bo", 100)
    return game.knock_out("Ann", "Dee").knock_out("Ann", "Cy")


def test_a_log_gives_the_places_and_the_rebuys(tmp_path):
    game = with_a_rebuy().knock_out("Ann", "Bo")
    document = books_of(saved(tmp_path, game.log()), *TERMS)
    assert places(document) == [
        (1, "Ann", "20", "50"),
        (2, "Bo", "40", "30"),
        (3, "Cy", "20", "20"),
        (4, "Dee", "20", "0"),
    ]
    assert document["doubts"]["count"] == 0


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (with_a_rebuy().log(), "it ends with Bo and Ann still in"),
        (with_a_rebuy().knock_out("Ann", "Bo").log(without={2}), "the log lacks some hands"),
    ],
    ids=["unfinished", "holed"],
)
def test_a_log_that_does_not_give_the_places_is_not_settled(tmp_path, log, words):
    text = run("ledger", saved(tmp_path, log), "--settle", *TERMS).stdout
    assert words in text
    assert " pays " not in text


def test_one_who_leaves_with_chips_has_paid_unless_refunded(tmp_path):
    game = Tournament(Ann=100, Bo=100, Cy=100).deal("Ann", "Bo").quit("Cy").knock_out("Ann", "Bo")
    folder, terms = saved(tmp_path, game.log()), ("--buy-in", "20", "--payouts", "100")
    assert figures(books_of(folder, *terms)) == {"Ann": "40", "Bo": "-20", "Cy": "-20"}
    assert "Cy left with 98 chips" in run("ledger", folder, *terms).stdout
    assert figures(books_of(folder, *terms, "--refund", "Cy")) == {"Ann": "20", "Bo": "-20"}
    assert run("ledger", folder, *terms, "--refund", "Si").exit_code == 2


def test_of_two_who_go_out_together_the_larger_stack_finishes_higher():
    game = StackHistory()
    game.add_hand({"Ann": (100, 150), "Bo": (100, 70), "Cy": (100, 90), "Dee": (100, 90)})
    game.add_hand({"Ann": (150, 400), "Bo": (70, 0), "Cy": (90, 0), "Dee": (90, 0)})
    assert {e.name: e.place for e in game.entries((), ())} == {"Ann": 1, "Cy": 2, "Dee": 2, "Bo": 4}
