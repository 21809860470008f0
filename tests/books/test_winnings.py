"""What `ledger --hero` and the player's page say of tournaments' money."""

import json

import pytest

from tests.scenarios.tournaments import FOLDER, edited, sample, saved
from tests.support import run

STARS = sample("pokerstars-hands")
LOST = STARS.split("\n\n")[0].replace("Dealt to Ann [Qs Qh]", "Dealt to Cy [Ad Kd]") + "\n\n"


def tournaments(folder, *options):
    output = run("ledger", *(options or ["--hero"]), "--format", "json", folder).stdout
    return json.loads(output)["tournaments"]


def paid_and_won(folder, *texts):
    money = tournaments(saved(folder, *texts))["money"]
    return {currency: (sums["paid"], sums["won"]) for currency, sums in money.items()}


def test_the_sums_of_the_samples():
    got = tournaments(FOLDER)
    assert got["count"] == 5
    assert got["money"]["USD"] == {
        "paid": "20.30",
        "won": "27.05",
        "net": "6.75",
        "buy_ins": "13.50",
        "fees": "1.30",
        "re_entries": "5.50",
        "prizes": "22.79",
        "bounties": "4.26",
    }
    assert got["money"]["EUR"]["net"] == "-1.32"
    assert got["not_counted"] == [
        {"site": "wpn", "number": "31000366", "reason": "whose summary states no buy-in"}
    ]


def test_copies_count_once():
    assert tournaments(FOLDER, "--hero", FOLDER) == tournaments(FOLDER)


def test_a_named_player_has_only_their_own_tournaments():
    assert [one["site"] for one in tournaments(FOLDER, "--player", "Hero")["each"]] == ["ggpoker"]
    assert tournaments(FOLDER, "--player", "Bo")["count"] == 0


@pytest.mark.parametrize("order", [1, -1])
def test_the_latest_of_two_summaries_counts(tmp_path, order):
    early = edited("pokerstars-summary", "in 1st place", "the tournament")
    late = sample("pokerstars-summary") + "You made 2 re-entries for a total of $10.00.\n"
    assert paid_and_won(tmp_path, *[early, late][::order]) == {"USD": ("15", "4.39")}


def test_each_of_winamaxs_blocks_is_an_entry_unless_it_is_repeated(tmp_path):
    first = sample("winamax-summary")
    again = edited("winamax-summary", "31st", "4th", "You won ", "You won 3.10€ + Ticket 5€ + ")
    blocks = "\n".join([first, first.replace(": 40", ": 41"), again])
    assert paid_and_won(tmp_path, blocks) == {"EUR": ("4", "4.46")}
    assert tournaments(tmp_path)["tickets"] == {"Ticket 5€": 1}


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("$3\nYou made 2 re-entries and received a total of $3.", {"USD": ("9", "3")}),
        ("$10 Entry\nYou received a total of $10 Entry.", {"USD": ("3", "0")}),
        ("T$5\nYou received a total of T$5.", {"USD": ("3", "0")}),
        ("0 chips\nYou made 1 re-entries and received a total of 0 chips.", {"USD": ("6", "0")}),
        ("¥70\nYou received a total of ¥70.", {"USD": ("3", "0"), "CNY": ("0", "70")}),
        (
            "$0 Entry$1.75\n"
            "You have re-entered 1 times, and have advanced to Day2 with 9,000 chips.",
            {"USD": ("6", "1.75")},
        ),
    ],
)
def test_ggpokers_results(tmp_path, ending, expected):
    summary = (
        "Tournament #440000940, Night Owl, $3 [Bounty], Hold'em No Limit\nBuy-in: $1.3+$0.2+$1.5\n"
        f"500 Players\nTotal Prize Pool: $1,400\n90th : Hero, {ending}\n"
    )
    assert paid_and_won(tmp_path, summary) == expected


def test_the_e_mail_that_tells_of_a_prize(tmp_path):
    top = sample("pokerstars-summary").split("  1:")[0]
    letter = (
        "Dear Bo,\n\nYou finished the tournament in 2nd place. "
        "A USD 2.36 award has been credited to your Real Money account.\n\nCongratulations!\n"
    )
    assert paid_and_won(tmp_path, top + letter) == {"USD": ("5", "2.36")}


def test_pokerstars_hands_are_enough(tmp_path):
    assert paid_and_won(tmp_path, STARS) == {"USD": ("5", "6.65")}
    notes = tournaments(tmp_path)["each"][0]["notes"]
    assert notes == ["no line pays the winner's own bounty of 4.49"]


def test_a_re_entry_shows_in_the_hands(tmp_path):
    again = LOST.replace("4101", "4901").replace("20:01", "20:31")
    assert paid_and_won(tmp_path, LOST + again) == {"USD": ("10", "0")}


@pytest.mark.parametrize("hands", [STARS.split("\n\n")[0], sample("winamax-hands")])
def test_a_tournament_whose_result_is_unknown_is_not_counted_as_lost(tmp_path, hands):
    got = tournaments(saved(tmp_path, hands + "\n"))
    assert (got["money"], got["not_counted"][0]["reason"]) == ({}, "with no summary")


def test_nor_is_one_whose_summary_was_saved_in_mid_play(tmp_path):
    got = tournaments(
        saved(tmp_path, edited("pokerstars-summary", "You finished in 1st place.", ""))
    )
    assert (got["count"], len(got["not_counted"])) == (0, 1)


@pytest.mark.parametrize("form", ["table", "html"])
def test_the_chips_are_shown_on_request(form):
    command = ["ledger", "--hero", "--format", form, FOLDER]
    plain, title = run(*command).stdout, "pokerstars tournament 5200000711 chips"
    assert "+6.75" in plain
    assert title not in plain
    assert title in run(*command, "--chips").stdout


def test_json_keeps_the_chips():
    books = json.loads(run("ledger", "--hero", "--format", "json", FOLDER).stdout)["books"]
    assert [book["kind"] for book in books] == ["tournament"] * 3


def test_summaries_alone_make_a_page(tmp_path):
    saved(tmp_path, sample("888-summary"), sample("ggpoker-summary").replace("Spin", "<i>"))
    page = run("ledger", "--hero", "--format", "html", tmp_path).stdout
    assert "<polyline" in page
    assert "&lt;i&gt;&amp;Gold" in page


def test_the_player_is_told_of_a_short_prize(tmp_path):
    saved(tmp_path, sample("winamax-hands"), edited("winamax-summary", "0.68€", "0.58€"))
    for command in (["check"], ["check", "--format", "html"], ["ledger"]):
        done = run(*command, "--hero", tmp_path)
        assert done.exit_code == 1
        assert "tournament 920000822: the bounties should come to 0.68, not 0.58" in done.output
        assert "never underpaid" not in done.output


def test_the_players_page_asks_of_prizes_only_if_there_is_a_tournament(tmp_path):
    saved(tmp_path, LOST, edited("pokerstars-summary", "in 1st", "in 3rd"))
    page = run("check", "--hero", "--format", "html", tmp_path).stdout
    assert "Were my prizes right?" in page
    assert "Yes. Every prize and bounty is right in 1 tournament." in page
    cash = run("check", "--hero", "--format", "html", FOLDER.parent / "clean" / "ggpoker.txt")
    assert "Were my prizes right?" not in cash.stdout


def test_a_freeroll_that_pays_nothing_still_names_its_currency(tmp_path):
    free = edited("ggpoker-summary", "Buy-in: $1", "Buy-in: $0", "1st", "2nd", "$2", "$0")
    assert paid_and_won(tmp_path, free) == {"USD": ("0", "0")}
