"""The books on the site: the form for a live game, and the tab of an audit."""

import html
import re
import shutil
from urllib.parse import parse_qsl

import pytest

from tests.books.games import books_of, figures, friday
from tests.books.test_home_tournament import with_a_rebuy
from tests.site.test_router import ask  # noqa: F401
from tests.support import ROOT, SAMPLES

pytestmark = pytest.mark.slow
GAME = {"name1": "Ann", "in1": "20", "out1": "47,50", "name2": "Bo", "in2": "20", "more2": "20"}
PHONE = {"width": 360, "height": 740}
_CUT_OFF = """() => [...document.querySelectorAll(".books .n")].filter((cell) => {
  const edge = (cell.closest(".scroll") ?? document.body).getBoundingClientRect().right;
  return cell.getBoundingClientRect().right > Math.min(edge, innerWidth) + 1;
}).length + document.documentElement.scrollWidth - innerWidth"""


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


@pytest.fixture
def told(ask):  # noqa: F811
    def told(action, **fields):
        text = words(ask(action, **fields))
        assert not re.search("--[a-z]", text)
        return text

    return told


def test_the_form_says_by_how_much_it_is_out_and_then_who_pays(told):
    assert "40 is in so far" in told("books", in1="20", in2="20")
    text = told("books", **GAME)
    assert text.index("12.50 too little is paid out") < text.index("Who pays whom")
    assert "balances. Who pays whom in money Bo pays Ann 27.50" in told(
        "books", **GAME, out2="12.5"
    )
    assert told("books", **GAME, out2="a lot").startswith("Bo: 'a lot' is not an amount")


def test_the_stored_links_of_version_2_open(told):
    links = (ROOT / "tests/fixtures/stored/v2/books-links.txt").read_text().split()
    tournament, cash = (told("books", **dict(parse_qsl(link[1:]))) for link in links)
    assert "Cy pays Bo 18 Cy pays Ann 2" in tournament
    assert "Bo pays Ann 15" in cash


def test_the_saved_sheet_is_one_that_ledger_reads(ask, tmp_path):  # noqa: F811
    (tmp_path / "a.csv").write_text(ask("books-file", format="csv", **GAME, out2="12.5"), "utf-8")
    assert figures(books_of(tmp_path, "--strict")) == {"Ann": "27.50", "Bo": "-27.50"}


def test_a_sheet_alone_opens_at_its_books(told):
    shutil.copy(SAMPLES / "host/kitchen-table.csv", ".")
    text = told("audit")
    assert "Cy pays Dee 40" in text
    assert "no hand was audited" not in text


@pytest.mark.parametrize(("rate", "paid"), [("0,5", "23"), ("$20/1000", "0.92")])
def test_a_rate_is_read_as_people_type_it(told, tmp_path, rate, paid):
    (tmp_path / "a.csv").write_text(friday().log(), "utf-8")
    assert f"Bo pays Ann {paid}" in told("audit", tab="books", rate=rate)


def test_a_season_takes_terms_for_each_evening(told, tmp_path):
    (tmp_path / "a.csv").write_text(friday(day=1).log(), "utf-8")
    (tmp_path / "b.csv").write_text(with_a_rebuy().knock_out("Ann", "Bo").log(), "utf-8")
    (tmp_path / "c.csv").write_text("Name,Buy-in,Place\nAnn,5,1\nBo,5,2\n")
    assert "How is the pool of c.csv split?" in told("audit", tab="books")
    terms = {
        "rate:a.csv 2025-03-01": "0.5",
        "buy_in": "20",
        "payouts": "100",
        "payouts:c.csv": "6/4",
    }
    assert "Ann +23 +80 +1 +104" in told("audit", tab="books", **terms)


def test_the_form_is_kept_across_a_reload_on_a_phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    visitor.go("books")
    for label, text in (("1: buy-in", "20"), ("1: cash-out", "40"), ("2: buy-in", "20")):
        visitor.type(f"Player {label}", text)
    visitor.page.reload()
    visitor.page.wait_for_selector("body:not([data-python=loading])", timeout=180_000)
    visitor.wait()
    assert visitor.view.get_by_label("Player 1: cash-out").input_value() == "40"
    assert visitor.texts("ul.payments li") == ["P2 pays P1 20"]
    assert visitor.page.evaluate(_CUT_OFF) == 0


def test_the_rate_outlasts_a_change_of_tab_and_a_pot_opens_its_hand(visitor):
    visitor.page.set_viewport_size(PHONE)
    visitor.go("audit", example="evenings", tab="books")
    visitor.type("What chips are worth", "1234,56")
    payments = visitor.texts("ul.payments li")
    visitor.click("Hands")
    visitor.view.get_by_role("link", name="Books").click()
    visitor.wait()
    assert visitor.texts("ul.payments li") == payments
    assert visitor.page.evaluate(_CUT_OFF) == 0
    visitor.view.locator(".books .pots summary").first.click()
    visitor.view.locator(".books .pots a").first.click()
    visitor.wait()
    assert visitor.view.locator("hand-stepper").count() == 1


def test_on_a_phone_the_payments_come_first_and_then_the_rate(visitor):
    visitor.page.set_viewport_size(PHONE)
    visitor.go("audit", example="evenings", tab="books")
    parts = (visitor.view.locator(part) for part in (".payments", "[name=rate]", ".chart"))
    payments, rate, chart = (part.bounding_box()["y"] for part in parts)
    assert payments < rate < chart


def test_on_a_phone_a_question_comes_before_its_fields_and_wide_sums_are_whole(visitor, tmp_path):
    heading = (SAMPLES / "evenings" / "friday-ledger.csv").read_text("utf-8").splitlines()[0]
    rows = [
        "Annabelle,a,2025-03-07T20:00:00.000Z,2025-03-07T21:00:00.000Z,20000,45321,0,25321",
        "Bo,b,2025-03-07T20:00:00.000Z,,43577,,18256,-25321",
    ]
    (tmp_path / "ledger.csv").write_text("\n".join([heading, *rows]))
    visitor.page.set_viewport_size(PHONE)
    visitor.go("audit")
    visitor.choose("Choose files", tmp_path / "ledger.csv")
    visitor.go("audit", files="chosen", tab="books")
    question, fields = (visitor.view.locator(part).first for part in (".doubts", ".is-needed"))
    assert question.bounding_box()["y"] < fields.bounding_box()["y"]
    visitor.type("What chips are worth", "0.05")
    assert "+25321" in visitor.texts(".sums .n")
    assert visitor.page.evaluate(_CUT_OFF) == 0
