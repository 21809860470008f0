"""What the HTML report keeps. No browser is needed."""

import json
import pickle
import re

import pytest

from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.html import audit_page
from holdem_audit._reports.html.audit_page import AuditPage, replayable
from holdem_audit._reports.html.hand_rows import MOST_HANDS
from holdem_audit._reports.tally import Tally
from tests.reports.cases import TWO_FAULTS, numbered
from tests.support import SAMPLES, audit_all, run
from tests.teaching.hands import SIDE_POT, SMALL_RAISE


def rendered(rules):
    page, tally = AuditPage(), Tally()
    for number, rule in enumerate(rules):
        result = Result("a.txt", 1, f"n{number}", "plain", "flagged", (RULES[rule].at(2, "wrong"),))
        page.add(result, None)
        tally.add(result)
    return page.html(tally)


def brief_rows(page):
    return json.loads(re.search('class="brief">(.*)</script>', page)[1])


def text_of(*arguments, input=None):
    page = run(*arguments, "--format", "html", input=input).stdout
    return " ".join(re.sub("(?s)<(script|style).*?</\\1>|<[^>]*>", "", page).split())


@pytest.mark.parametrize("path", sorted((SAMPLES / "clean").iterdir()), ids=lambda path: path.name)
def test_what_a_worker_sends_for_the_page_pickles(path):
    hand = replayable(audit_all(path.read_text(encoding="utf-8-sig"))[0])
    assert pickle.loads(pickle.dumps(hand)).record.events == hand.record.events


def test_a_repeated_cause_is_shown_three_times_and_every_hand_is_listed():
    page = rendered(["wrong-winner"] * 1000)
    assert page.count('class="example"') == 3
    assert "the same in 997 more hands, every one from hand n3 to hand n999" in page
    assert page.count("<details") == MOST_HANDS
    assert len(brief_rows(page)) == 1000 - MOST_HANDS


def test_the_list_is_bounded_and_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(audit_page, "MOST_LISTED", 10)
    page = rendered(["wrong-winner"] * 25 + ["odd-chip"])
    assert page.count("<details") == 11
    assert "Not listed: 15 more" in page


def test_warnings_do_not_crowd_out_errors_or_a_rare_rule():
    page = rendered(["odd-chip"] * 400 + ["wrong-winner"] * 100 + ["button-movement"])
    assert page.count("<details") == MOST_HANDS + 4
    assert [row[2] for row in brief_rows(page)] == [["odd-chip"]] * 197


def test_a_hand_that_only_a_rule_across_hands_flags_can_be_stepped_through():
    hand = (SAMPLES / "clean" / "pokerstars.txt").read_text(encoding="utf-8-sig")
    page = run("check", "-", "--format", "html", input=f"{hand}\n\n{hand}").stdout
    assert "duplicate-hand" in page
    assert page.count("<hand-stepper><script") == page.count("<details") > 0


def test_the_page_says_whose_hands_and_what_is_owed():
    hands = numbered(SIDE_POT + "Bo wins 700\n")
    said = text_of("check", "-", "--player", "Ann", input=hands)
    assert "Ann&#39;s 1 hand" in said
    assert "You were paid too little in 1 of 1 hand, by 300" in said


def test_a_file_that_cannot_be_read_is_not_counted_as_a_hand(tmp_path):
    (tmp_path / "a.txt").write_text(SMALL_RAISE)
    (tmp_path / "b.txt").write_text("a shopping list")
    said = text_of("check", tmp_path / "a.txt", tmp_path / "b.txt")
    assert "1 hand and 1 file with findings" in said
    assert "1 file not read" in said


def test_an_ignored_finding_is_nowhere_on_the_page():
    page = run(
        "check", "-", "--format", "html", "--ignore", "raise-too-small", input=TWO_FAULTS
    ).stdout
    assert "wrong-total-pot" in page
    assert "raise-too-small" not in page
