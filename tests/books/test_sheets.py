"""A host's own sheet, as people keep one."""

import datetime
import shutil

import pytest
from openpyxl import Workbook

from holdem_audit._formats.sheet_tables import separator_of
from tests.books.games import books_of, figures, friday
from tests.support import ROOT, SAMPLES, run

NETS = {"Ann": "27.50", "Bo": "-35", "Cy": "7.50"}
PLAIN = "Name,Buy-in,Cash-out\nAnn,20,47.50\nBo,40,5\nCy,20,27.50\n"
KEPT_AS = {
    "plain": PLAIN,
    "semicolons": "Spieler;Buy-in;Cash-out\nAnn;20 €;47,50 €\nBo;40 €;5 €\nCy;20 €;27,50 €\n",
    "tabs": PLAIN.replace(",", "\t"),
    "aligned": "Player  Bought in  Cashed out\nAnn    20   47.50\nBo   40   5\nCy   20   27.50\n",
    "spaces": "name in out\nAnn 20 47.50\nBo 40 5\nCy 20 27.50\n",
    "bars": "| Name | In | Out |\n|---|---|---|\n|Ann|20|47.50|\n|Bo|40|5|\n|Cy|20|27.50|\n",
    "title": "1/2 NL hold'em at Ann's,,\n,,\n" + PLAIN + ",,\nThanks for coming!\n",
    "totals": PLAIN + "TOTAL,80,80\nDifference,,0\n",
    "bare totals": PLAIN + ",80,80\n",
    "no heading for names": PLAIN.replace("Name", ""),
    "rebuy rows": "Name,Buy-in,Cash-out\nAnn,20,47.50\nBo,20,\nCy,20,27.50\nbo (rebuy),20,5\n",
    "rebuy columns": "Name,In,Rebuy 1,Rebuy 2,Out\nAnn,20,,,47.5\nBo,20,10,10,5\nCy,20,-,-,27.5\n",
    "rebuy counts": "Name,Buy-in,Rebuys,Cash-out\nAnn,20,0,47.50\nBo,20,1,5\nCy,20,,27.50\n",
    "small rebuys": "Name,Buy-in,Rebuys,Cash-out\nAnn,20,0,47.50\nBo,35,5,5\nCy,20,,27.50\n",
    "buy-in counts": "Buy-in: $20\nName,Buy-ins,Cash-out\nAnn,1,47.50\nBo,2,5\nCy,1,27.50\n",
    "sums": PLAIN.replace("40", "20+2x10"),
    "all columns": "#,Name,Buy-in,Rebuy,Total in,Cash-out,Net,Notes\n1,Ann,20,,20,47.50,27.50,\n"
    "2,Bo,20,20,40,5,(35.00),owes 5\n3,Cy,20,,20,27.50,+7.50,\n",
    "net": "Player,+/-\nAnn,+$27.50\nBo,−$35\nCy,$7.50\n",
    "deals": "Name,Type,Amount\nAnn,buy-in,20\nBo,Buy in,20\nCy,buy-in,20\nBo,rebuy,20\n"
    "Ann,cash out,47.50\nBo,cash out,5\nCy,cash out,27.50\n",
    "players across": ",Ann,Bo,Cy\nBuy-in,20,20,20\nRebuy,,20,\nCash-out,47.50,5,27.50\n",
    "chips": 'Rate: $20/1000\nName,In,Out\nAnn,"1,000","2,375"\nBo,"2,000",250\n'
    'Cy,"1,000","1,375"\n',
    "chips out": "Rate,20/1000\nName,Buy-in,Chips\nAnn,20,2375\nBo,40,250\nCy,20,1375\n",
    "thousands": "Name;Buy-in;Cash-out\nAnn;1.000;1.027,50\nBo;40;5\nCy;20;27,50\n",
    "odd figures": "Player,Net\nAnn,2.75E+01\nBo,35-\nCy,７.５０\n",
    "another word for name": PLAIN.replace("Name", "Friend"),
    "a summary below": PLAIN + "\nTotal in,80\nTotal out,80\nPlayers,3\n",
    "a price in the title": "A $20 buy-in\nName,Rebuys,Out\nAnn,,47.5\nBo,1,5\nCy,,27.5\n",
    "terms in a row": "Buy-in,20,Rebuy,10\nName,Rebuys,Out\nAnn,,47.5\nBo,2,5\nCy,,27.5\n",
    "chips for a price": "Buy-in: 20 for 1000 chips\nName,Buy-ins,Chips\nAnn,1,2375\nBo,2,250\n"
    "Cy,1,1375\n",
    "an absent player": PLAIN + "Dee,,\n",
}


def sheet(folder, text, name="sheet.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("way", KEPT_AS)
def test_however_it_is_kept_the_nets_are_the_same(tmp_path, way):
    sheet(tmp_path, KEPT_AS[way])
    document = books_of(tmp_path, "--strict")
    assert figures(document) == NETS


def test_a_workbook_with_a_tab_for_each_evening_and_one_for_their_sum(tmp_path):
    book = Workbook()
    for row in [("Player", "Net"), ("Ann", 24.6), ("Bo", -24.6)]:
        book.active.append(row)
    for day in (7, 14):
        tab = book.create_sheet()
        tab.append(["Poker", datetime.date(2025, 3, day)])
        tab.append(["Name", "Buy-in", "Cash-out", "Net"])
        tab.append(["Ann", 20, 32.3, 32.3 - 20])
        tab.append(["Bo", 20, 7.7, 7.7 - 20])
    book.create_sheet()
    book.save(tmp_path / "season.xlsx")
    document = books_of(tmp_path / "season.xlsx")
    assert figures(document) == {"Ann": "24.60", "Bo": "-24.60"}
    assert [one["label"] for one in document["books"][0]["evenings"]] == [
        "2025-03-07",
        "2025-03-14",
    ]
    assert [doubt["text"] for doubt in document["doubts"]["first"]] == [
        "these figures are the sum of the other sheets, and are left out"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,In,Out\n7/3/2025,Ann,20,30\n,Bo,20,10\n14/3/2025,Ann,20,15\n,Bo,20,25\n",
        "Player,7 Mar 2025,14 Mar 2025,Total\nAnn,10,-5,5\nBo,-10,5,-5\n",
        "Date,Ann,Bo\n07.03.2025,10,-10\n14.03.2025,-5,5\nTotal,5,-5\n",
        "March 7, 2025\nName,Net\nAnn,10\nBo,-10\n\nMarch 14, 2025\nName,Net\nAnn,-5\nBo,5\n",
    ],
)
def test_one_sheet_can_hold_a_season(tmp_path, text):
    (book,) = books_of(sheet(tmp_path, text), "--strict")["books"]
    nets = {one["label"]: [row["net"] for row in one["players"]] for one in book["evenings"]}
    assert nets == {"2025-03-07": ["10", "-10"], "2025-03-14": ["-5", "5"]}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (
            "Name;Buy-in;Cash-out\nAnn;1.000;1.250\nBo;1.000;0\n",
            2,
            "'1.000' may be 1000 or 1; write",
        ),
        (PLAIN.replace("47.50", "47,50"), 2, "'50' stands under no heading"),
        (PLAIN.replace("40", "forty"), 3, "'forty' is not an amount; write"),
        (PLAIN.replace("40", "-40"), 3, "'-40' is below nothing"),
        (PLAIN.replace("Cash-out", "Won"), 1, "may be before or after the buy-in; head it"),
        (PLAIN.replace("Bo,", ","), 3, "40 is beside no name"),
        (PLAIN.replace(",20,", ",$20,").replace("40", "€40"), 3, "is in EUR, but"),
        ("Name,Buy-in,Pizza,Cash-out\nAnn,20,4,30\nBo,20,4,10\n", 1, "'Pizza' has figures"),
        ("Name,Buy-in,Rebuys,Out\nAnn,20,2,30\nBo,20,0,15\n", 1, "how many or how much; head it"),
        (
            "Name,Buy-in,Chips,Cash-out\nAnn,20,300,30\nBo,20,100,10\n",
            1,
            "may each be the cash-out",
        ),
        ("Name,Buy-in\nAnn,30\nBo,10\n", 1, "no column says how anyone ended"),
        (PLAIN + "Ann,1,1\n" * 20_000, 20_001, "a sheet may have 20,000 lines"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_may_mean_two_things_stops_at_its_line(tmp_path, text, line, words):
    result = run("ledger", sheet(tmp_path, text), "--settle")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"sheet.csv:{line}: " in result.stderr
    assert words in result.stderr


def test_it_says_by_how_much_it_is_out_before_any_payment(tmp_path):
    path = sheet(tmp_path, PLAIN.replace("Bo,40,5", "Bo,40,"))
    result = run("ledger", path, "--settle", "--strict")
    first, second, *_ = result.stdout.split("\n")
    assert (result.exit_code, first[:20]) == (1, "In doubt: 5 (money).")
    assert (
        "5 too little is paid out: 80 came in, and 75 went out; no cash-out is given for Bo"
        in second
    )
    page = run("ledger", path, "--format", "html").stdout
    assert page.index("does not balance") < page.index("Who pays whom")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (PLAIN + "Total,100,80\n", "'Buy-in' adds up to 80, but its total is 100"),
        (
            "Name,Buy-in,Out,Net\nAnn,20,30,11\nBo,20,10,-10\n",
            "Ann's net is 11, but the figures make 10",
        ),
    ],
)
def test_the_hosts_own_sums_are_checked(tmp_path, text, doubt):
    assert [one["text"] for one in books_of(sheet(tmp_path, text))["doubts"]["first"]] == [doubt]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Net\nAnn,2100\nBo,1900\n",
        "Name,Profit\nShoes,120\nHats,-30\n",
        "Name,In,Out\nAnn,09:00,17:00\nBo,08:30,16:00\n",
        "Name,In,Out\nBolts,500,320\nNuts,200,10\n",
        "Name,Place\nAnn,1\nBo,2\n",
        "Date,Oslo,Rome\n2025-03-07,-4,12\n2025-03-08,-2,14\n",
    ],
)
def test_an_unrelated_spreadsheet_in_a_folder_is_skipped(tmp_path, text):
    sheet(tmp_path, friday().log(), "log.csv")
    alone = books_of(tmp_path)
    sheet(tmp_path, text)
    assert books_of(tmp_path) | {"sheets_not_counted": []} == alone
    assert "1 file skipped (" in run("check", tmp_path).stdout


def test_a_sheet_that_is_skipped_because_it_does_not_balance_is_named(tmp_path):
    sheet(tmp_path, friday().log(), "log.csv")
    unbalanced = "Name,In,Out\nAnn,100,20\nBo,100,30\n"
    path = sheet(tmp_path, unbalanced, "sunday.csv")
    assert books_of(tmp_path)["sheets_not_counted"] == [str(path)]
    assert "sunday.csv is not counted" in run("ledger", tmp_path).stdout
    assert f"Not checked: {path}:1: a spreadsheet" in run("check", tmp_path).stdout
    sheet(tmp_path, "Poker\n" + unbalanced, "sunday.csv")
    assert books_of(tmp_path)["sheets_not_counted"] == []


@pytest.mark.parametrize("options", [["table"], ["csv"], ["csv", "--season"], ["csv", "--settle"]])
def test_the_books_that_were_saved_beside_a_sheet_are_no_sheet(tmp_path, options):
    sheet(tmp_path, run("ledger", sheet(tmp_path, PLAIN), "--format", *options).stdout, "books.txt")
    assert figures(books_of(tmp_path, "--strict")) == NETS


def test_a_copy_counts_once_and_is_in_doubt_unless_both_are_dated(tmp_path):
    for title, doubts in (("", 1), ("2025-03-07\n", 0)):
        sheet(tmp_path, title + PLAIN, "a.csv")
        sheet(tmp_path, title + KEPT_AS["tabs"], "b.csv")
        document = books_of(tmp_path)
        assert (figures(document), document["doubts"]["count"]) == (NETS, doubts)


def test_a_sheet_of_an_online_night_counts_once_beside_its_log(tmp_path):
    sheet(tmp_path, friday().log(), "log.csv")
    sheet(tmp_path, "2025-03-07\nPlayer,Net\nAnnie,46\nBo,-52\nCy,-4\nDee,10\n")
    assert figures(books_of(tmp_path)) == {"Ann": "46", "Dee": "10", "Cy": "-4", "Bo": "-52"}


def test_a_sheet_with_a_slip_and_no_word_of_poker_is_not_skipped(tmp_path):
    sheet(tmp_path, "Name,Net\nAnn,30\nBo,-25\n")
    assert books_of(tmp_path)["doubts"]["amounts"] == {"money": "5"}


def test_the_buy_in_may_be_stated_beside_the_sheet(tmp_path):
    path = sheet(tmp_path, "Name,Rebuys,Cash-out\nAnn,0,47.50\nBo,1,5\nCy,0,27.50\n")
    assert "What did a buy-in cost" in run("ledger", path).stderr
    assert figures(books_of(path, "--buy-in", "20", "--strict")) == NETS


def test_the_attributes_of_xml_are_no_headings():
    assert not separator_of('<game>\n<player seat="1" name="Ann" balance="$20" />\n')


def test_a_sheet_is_never_written_over(tmp_path):
    path = sheet(tmp_path, PLAIN)
    assert run("ledger", SAMPLES / "evenings", "--output", path).exit_code == 2
    assert path.read_text() == PLAIN


def test_the_stored_sheets_and_terms_of_version_2_open(tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/stored/v2/host", tmp_path / "host")
    document = books_of(folder, "--strict", "--config", folder / "holdem-audit.toml")
    assert figures(document) == {"Bo": "13", "Ann": "7", "Cy": "-20"}
