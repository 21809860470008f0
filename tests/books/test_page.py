"""The books as a page."""

import html
import re
import subprocess
import sys

import pytest

from tests.books.games import Game, friday, saved
from tests.support import SAMPLES, changed, run

pytestmark = pytest.mark.slow


def page(folder, *options):
    result = run("ledger", folder, "--format", "html", *options)
    assert result.exit_code == 0, result.output
    return result.stdout


def words(markup):
    body = markup[markup.index("<main") :]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


def test_what_the_group_is_sent(tmp_path):
    markup = page(saved(tmp_path, friday().log(), friday().ledger()))
    text = words(markup)
    assert "Bo pays Ann 46" in text
    assert "Biggest pots Cy hand 2, 2025-03-07 66 " in text
    assert "Cy put in 32, and was paid 66" in text
    assert "Ann hand 3, 2025-03-07, not audited 56" in text
    assert text.index("1.csv agrees with 0.csv") < text.index("Bo pays") < text.index("Results")
    assert tmp_path.name not in markup
    assert not re.search(r'(?:src|href)="(?!data:)', markup)


def test_a_line_follows_each_running_total(tmp_path):
    markup = page(saved(tmp_path, Game().deal("Ann", "Bo", 16).deal("Bo", "Ann", 8).log()))
    # The axis runs from +20 at the top to -20, and Ann goes from 0 to +20 and then +10.
    assert re.findall('points="([^"]+)"', markup)[0] == "0,500 500,0 1000,250"


def test_a_long_evening_is_drawn_with_few_points_and_ends_rightly(tmp_path, monkeypatch):
    monkeypatch.setattr("holdem_audit._books.subtotals._MOST_RANGES", 4)
    game = Game()
    for _ in range(11):
        game.deal("Ann", "Bo", 2)
    markup = page(saved(tmp_path, game.log()))
    assert len(re.findall('points="([^"]+)"', markup)[0].split()) <= 5
    assert "Everyone Ann +66 Cy -22 Bo -44" in words(markup)


def test_every_hand_is_called_sound_only_if_all_were_audited(tmp_path):
    sound = Game().deal("Ann", "Bo").log()
    assert "Every hand was sound" in page(saved(tmp_path, sound))
    assert "Every hand was sound" not in page(saved(tmp_path, friday().log()))
    assert "1 had an error" in page(saved(tmp_path, changed(sound, "A♥, A♦", "Q♥, Q♦")))


def test_doubts_come_above_the_payments(tmp_path):
    text = words(page(saved(tmp_path, friday().log(without=[2]))))
    assert text.index("In doubt: 34") < text.index("Who pays whom")


def test_a_name_stays_text(tmp_path):
    markup = page(saved(tmp_path, changed(friday().log(), "Ann @", "<script>x @")))
    assert "<script>x" not in markup
    assert "Bo pays <script>x 46" in words(markup)


def test_the_books_need_no_command_line():
    script = f"""
import sys
from holdem_audit._books.bookkeeper import add_up, settings_for_books
from holdem_audit._books.statement import LedgerOptions, draw_up
from holdem_audit._reports.ledger import FORMATS, render_books
from holdem_audit._pipeline.audit import audit_sources
from holdem_audit._pipeline.workers import Workers
from holdem_audit._sources.paths import find_sources
sources = find_sources([{str(SAMPLES / "evenings")!r}])
from holdem_audit._books.figures import book_figures
hands = audit_sources(sources, book_figures, settings_for_books(), Workers())
books = add_up(hands, with_history=True)
statement = draw_up(books, LedgerOptions(settle=True))
assert all("Ann" in render_books(statement, form) for form in FORMATS)
assert "click" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
