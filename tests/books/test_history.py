"""The running nets that a chart is drawn from."""

from holdem_audit._books.bookkeeper import add_up, settings_for_books
from holdem_audit._books.figures import book_figures
from holdem_audit._books.pricing import GivenTerms
from holdem_audit._pipeline.audit import audit_sources
from holdem_audit._pipeline.workers import Workers
from holdem_audit._sources.paths import find_sources
from holdem_audit._values.chips import CENT
from holdem_audit._values.home_game import GameTerms, Rate
from tests.books.games import Game, saved
from tests.books.raked_hands import hand
from tests.support import SAMPLES, house


def book_of(folder, text, rules=None):
    (folder / "hands.txt").write_text(text, encoding="utf-8")
    settings = settings_for_books(rules)
    hands = audit_sources(find_sources([str(folder)]), book_figures, settings, Workers())
    (book,) = add_up(hands, with_history=True).by_unit.values()
    return book


def test_a_long_evening_is_kept_in_ranges_that_add_up_to_it(tmp_path):
    book = book_of(tmp_path, "".join(hand(100 + 2 * n, 0, players=2) for n in range(450)))
    (history,) = [evening.history for evening in book.evenings]
    assert [part.hands for part in history] == [2] * 225
    assert [part.nets["Ann"] for part in history] == [(101 + 4 * n) * CENT for n in range(225)]


def test_anonymous_players_share_one_line(tmp_path):
    book = book_of(tmp_path, (SAMPLES / "clean/ignition.txt").read_text("utf-8"))
    drawn = [part.nets[None] for evening in book.evenings for part in evening.history]
    assert sum(drawn) == book.accounts[None].fair_net != 0


def test_the_books_are_kept_under_the_house_that_is_given(tmp_path):
    book = book_of(tmp_path, hand(400, 20), house("online", rake_cap=0))
    assert (book.accounts["Ann"].net, book.accounts["Ann"].fair_net) == (180 * CENT, 200 * CENT)


def test_every_hand_of_an_evening_is_drawn_at_its_rate(tmp_path):
    in_chips = Game().deal("Ann", "Bo").deal("Ann", "Cy", 30).deal("Bo", "Ann", 10)
    later = Game(day=14).deal("Ann", "Bo")
    sources = find_sources([str(saved(tmp_path, in_chips.log(), later.log()))])
    hands = audit_sources(sources, book_figures, settings_for_books(), Workers())
    stated = GivenTerms(
        general=GameTerms(Rate.read("0.05")),
        by_evening=(("2025-03-14", GameTerms(Rate.read("1"))),),
    )
    (book,) = add_up(hands, with_history=True, stated=stated).by_unit.values()
    drawn = [part.nets["Ann"] for part in book.evenings[0].history]
    assert drawn == [chips * 5 * CENT for chips in (24, 34, -12)]


def test_a_hand_counts_once_for_all_its_anonymous_players(tmp_path):
    text = (SAMPLES / "clean/ignition.txt").read_text("utf-8")
    book = book_of(tmp_path, text)
    assert book.accounts[None].hands == sum(evening.hands for evening in book.evenings) > 1
