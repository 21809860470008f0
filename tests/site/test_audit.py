"""Audit, in Chromium."""

import json
import shutil
from contextlib import contextmanager

import pytest

from benchmarks.hands import write_hands
from holdem_audit._values.chips import parse_chips
from tests.books import raked_hands
from tests.reports.cases import PHONE
from tests.reports.test_player_page import owned
from tests.site.visitor import PATIENCE_MS, printed
from tests.sources.test_wrapped_text import FORMS
from tests.support import SAMPLES, changed, run

pytestmark = pytest.mark.slow

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
# A stand-in for a dropped folder, whose one file the browser refuses to open.
DROP_UNREADABLE = """() => {
  const file = { isFile: true, fullPath: "/night/locked.txt", file: (_, refuse) => refuse() };
  const batches = [[file], []];
  const createReader = () => ({ readEntries: (give) => give(batches.shift()) });
  const folder = { isDirectory: true, fullPath: "/night", createReader };
  const items = [{ kind: "file", webkitGetAsEntry: () => folder, getAsFile: () => null }];
  dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { types: ["Files"], items } }));
}"""
# Holds back the worker's next word of progress once a bar has been drawn, however fast it is.
PAUSE = """() => {
  const post = self.postMessage, held = [];
  let drawn = false;
  self.postMessage = (message) => {
    if (drawn && message.value?.is_progress) held.push(message);
    else post(message);
    drawn ||= Boolean(message.value?.text?.includes("<progress value"));
  };
  self.resume = () => {
    self.postMessage = post;
    held.forEach((message) => post(message));
  };
}"""


@pytest.fixture(autouse=True)
def among_copies_of_the_samples(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def verdict_of(*arguments):
    return run("check", *arguments).stdout.splitlines()[-1]


def open_the_books(visitor):
    """The site's menu has a link of the same name."""
    visitor.view.get_by_role("link", name="Books", exact=True).click()
    visitor.wait()


@contextmanager
def cancelled_midway(visitor):
    (worker,) = visitor.page.workers
    worker.evaluate(PAUSE)
    try:
        yield
        visitor.page.wait_for_selector("progress[value]")
        visitor.view.get_by_role("button", name="Cancel").click()
    finally:
        worker.evaluate("resume()")
    visitor.wait()


def test_every_rooms_hands_get_the_command_lines_report(visitor):
    visitor.go("audit")
    visitor.choose("Choose a folder", "clean")
    assert visitor.texts(".verdict") == [verdict_of("clean")]
    visitor.click("Reports")
    assert visitor.download("Download JSON") == run("check", "--format", "json", "clean").stdout


@pytest.mark.parametrize("kind", ["zip", "xztar", "bztar"])
def test_an_archive_leads_from_its_findings_to_the_faulty_step(visitor, kind):
    archive = shutil.make_archive("night", kind, "faulty").rpartition("/")[2]
    visitor.go("audit")
    visitor.choose("Choose files", archive)
    assert visitor.texts(".verdict") == [verdict_of(archive)]
    visitor.click("Findings")
    assert sorted(visitor.texts(".cause h3 code")) == sorted(
        file.stem for file in (SAMPLES / "faulty").iterdir()
    )
    visitor.click("Hand 262000001002")
    assert visitor.texts(".stepper .finding strong") == ["the main pot is 900"]


def test_office_files_and_other_encodings_are_read(visitor, tmp_path):
    text = (SAMPLES / "clean" / "pokerstars.txt").read_text("utf-8").replace("Ann", "Иван")
    saved = {form: FORMS[form](text) for form in ("RTF", "docx", "xlsx")}
    saved |= {encoding: text.encode(encoding) for encoding in ("cp1251", "utf-16")}
    (tmp_path / "saved").mkdir()
    for name, data in saved.items():
        (tmp_path / "saved" / name).write_bytes(data)
    visitor.go("audit")
    visitor.choose("Choose a folder", "saved")
    visitor.click("Reports")
    report = visitor.download("Download JSON")
    assert report == run("check", "--format", "json", "saved").stdout
    assert ["Иван" in hand["net"] for hand in json.loads(report)["hands"]] == [True] * 15


def test_files_may_be_dropped_on_any_view(visitor):
    visitor.go("audit")
    visitor.go("pots")
    text = (SAMPLES / "faulty" / "wrong-winner.txt").read_text("utf-8")
    visitor.page.evaluate(DROP, ["dropped.txt", text])
    visitor.wait()
    visitor.click("Findings")
    assert visitor.texts(".cause h3 code") == ["wrong-winner"]


def test_an_owners_files_open_at_the_players_questions(visitor, tmp_path):
    short = owned(changed(raked_hands.hand(400, 20), "collected $3.80", "collected $3.30"))
    (tmp_path / "mine.txt").write_text(short)
    visitor.go("audit")
    visitor.choose("Choose files", "mine.txt")
    assert "paid too little in 1 of 1 hand" in visitor.texts(".finding-line")[0]
    with visitor.page.expect_download() as saved:
        visitor.view.get_by_text("Save for support").click()
    assert saved.value.path().read_text("utf-8").endswith(f"{short.strip()}\n")


def test_a_file_that_the_browser_cannot_read_is_reported(visitor):
    visitor.go("audit")
    visitor.page.evaluate(DROP_UNREADABLE)
    visitor.wait()
    assert visitor.texts(".cause h3 code") == ["unreadable-file"]
    assert "cannot be opened" in visitor.texts(".example strong")[0]


def test_a_pasted_name_stays_text(visitor):
    name = "<img src=x onerror=alert(1)>"
    text = changed((SAMPLES / "faulty" / "out-of-turn.txt").read_text("utf-8"), "Ann", name)
    visitor.go("audit")
    visitor.type("Or paste hands", text)
    visitor.click("Audit the pasted text", "button")
    visitor.click("Findings")
    assert name in visitor.texts(".example strong")[0]
    open_the_books(visitor)
    assert name in visitor.texts("#statement")[0]
    visitor.click("Hands")
    visitor.view.locator(".hand-index a").click()
    visitor.wait()
    assert name in visitor.texts(".ledger .player")
    assert visitor.view.locator("img").count() == 0


def test_a_file_that_is_no_history_gets_the_command_lines_message(visitor, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    visitor.go("audit")
    visitor.choose("Choose files", "photo.png")
    (message,) = visitor.texts(".example strong")
    assert message in printed("check", "photo.png")
    assert visitor.texts(".outcome-line.faulty")


def test_the_books_are_those_of_the_ledger_command(visitor):
    visitor.go("audit", example="evenings")
    open_the_books(visitor)
    visitor.type("What chips are worth", "20/1000")
    assert visitor.page.evaluate("document.activeElement.name") == "rate"
    arguments = ("ledger", "evenings", "--settle", "--rate", "20/1000")
    payments = visitor.texts("ul.payments li")
    assert payments
    assert all(payment in printed(*arguments) for payment in payments)
    assert visitor.download("JSON") == run(*arguments, "--format", "json").stdout


def test_the_final_stacks_are_the_first_ones_plus_the_nets_of_the_audit(visitor):
    hands = json.loads(run("check", "--format", "json", "clean/pokerstars.txt").stdout)["hands"]
    assert len(hands) > 1
    visitor.go("audit")
    visitor.choose("Choose files", "clean/pokerstars.txt")
    for hand in hands:
        visitor.click("Hands")
        visitor.view.get_by_role("link", name=hand["id"]).click()
        visitor.wait()
        names, first = (visitor.texts(f".ledger td:nth-child({column})") for column in (1, 3))
        visitor.click("Last step", "button")
        last = visitor.texts(".ledger td:nth-child(3)")
        for name, before, after in zip(names, first, last, strict=True):
            net = hand["net"].get(name, "0")
            gain = -parse_chips(net[1:]) if net.startswith("-") else parse_chips(net)
            assert parse_chips(after) == parse_chips(before) + gain


def test_a_long_audit_shows_progress_lets_other_parts_work_and_can_be_cancelled(visitor):
    write_hands("long.txt", 4000)
    page = visitor.page
    visitor.go("audit")
    with cancelled_midway(visitor):
        page.get_by_label("Choose files").set_input_files("long.txt")
        page.wait_for_selector("progress[value]")
        page.evaluate("location.hash = 'view=pots&amount1=123&amount2=300'")
        page.get_by_text("Pot 246 = 2 × 123").first.wait_for()
        page.go_back()
    assert page.get_by_text("Drop files").is_visible()
    assert visitor.texts(".verdict") == []

    visitor.choose("Choose files", "faulty/wrong-winner.txt")
    assert visitor.texts(".verdict") == [verdict_of("faulty/wrong-winner.txt")]


def test_cancelling_the_books_keeps_the_audit(visitor):
    write_hands("long.txt", 4000)
    visitor.go("audit")
    visitor.choose("Choose files", "long.txt")
    verdict = visitor.texts(".verdict")
    with cancelled_midway(visitor):
        visitor.view.get_by_role("link", name="Books").click()
    assert visitor.texts(".verdict") == verdict != []


def test_cancel_gets_out_of_a_step_that_does_not_end(visitor):
    visitor.go("audit")
    (stuck,) = visitor.page.workers
    stuck.evaluate("() => { self.postMessage = () => {}; }")  # as if it were still at work
    visitor.view.get_by_role("link", name="Five faulty hands").click()
    visitor.click("Cancel", "button")
    visitor.choose("Choose files", "faulty/wrong-winner.txt")
    assert visitor.texts(".verdict") == [verdict_of("faulty/wrong-winner.txt")]


def test_the_site_asks_what_a_ledger_counts_and_takes_the_answer(visitor):
    visitor.go("audit")
    visitor.choose("Choose files", "evenings/friday-ledger.csv")
    open_the_books(visitor)
    assert "cents or whole chips" in visitor.texts(".doubts")[0]
    assert not visitor.texts("ul.payments li")
    visitor.view.get_by_label("A ledger with no log counts").select_option("cents")
    visitor.wait()
    assert "Bo pays Ann 0.30" in visitor.texts("ul.payments li")


def drop(visitor, path):
    visitor.page.evaluate(DROP, [path.name, path.read_text("utf-8")])
    visitor.wait()


def reload(visitor):
    visitor.page.reload()
    visitor.page.wait_for_selector("body:not([data-python=loading])", timeout=PATIENCE_MS)
    visitor.wait()


def test_a_ledger_joins_its_log_and_both_are_kept_until_they_are_removed(visitor, tmp_path):
    log, ledger = "evenings/friday.csv", "evenings/friday-ledger.csv"
    visitor.go("audit")
    visitor.choose("Choose files", log)
    open_the_books(visitor)
    visitor.type("What chips are worth", "0,5")
    drop(visitor, tmp_path / ledger)
    visitor.choose("Add files", log)
    assert visitor.texts(".verdict") == [verdict_of(log, ledger)]
    assert visitor.view.get_by_label("What chips are worth").input_value() == "0,5"
    payments = visitor.texts("ul.payments li")

    (tmp_path / log).rename("moved.csv")
    reload(visitor)
    (tmp_path / "moved.csv").rename(log)
    assert visitor.texts(".verdict") == [verdict_of(log, ledger)]
    assert visitor.texts("ul.payments li") == payments != []
    visitor.click("Remove friday-ledger.csv", "button")
    assert visitor.texts(".verdict") == [verdict_of(log)]

    visitor.click("Remove all", "button")
    visitor.go("audit", files="chosen")
    assert "not in this browser" in visitor.texts(".refusal")[0]
    reload(visitor)
    assert "not in this browser" in visitor.texts(".refusal")[0]


def test_other_files_begin_a_new_audit(visitor):
    visitor.go("audit")
    visitor.choose("Choose files", "evenings/friday.csv")
    visitor.click("Audit other files")
    visitor.choose("Choose files", "faulty/wrong-winner.txt")
    assert visitor.texts(".your-files li span") == ["wrong-winner.txt"]


def test_a_pasted_hand_is_shared_by_a_link_that_holds_it(visitor):
    visitor.go("audit")
    visitor.type("Or paste hands", (SAMPLES / "faulty" / "wrong-winner.txt").read_text("utf-8"))
    visitor.click("Audit the pasted text", "button")
    visitor.click("Hands")
    visitor.view.locator(".hand-index a").click()
    visitor.wait()
    finding = visitor.texts(".stepper .finding strong")[0]
    visitor.view.get_by_text("Share this hand").click()
    visitor.click("Copy a link to it", "button")
    link = visitor.page.evaluate("navigator.clipboard.readText()")

    visitor.go("audit")
    visitor.type("Or paste hands", "")
    visitor.choose("Choose files", "evenings/friday.csv")
    visitor.go("audit", files="pasted")
    assert "not in this browser" in visitor.texts(".refusal")[0]
    visitor.follow(link[link.index("#") :])
    assert finding in visitor.texts(".reply")[0]


@pytest.mark.parametrize("way", ["browser", "link"])
def test_back_from_a_hand_is_the_same_place_in_the_list(visitor, way):
    page = visitor.page
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go("audit", example="rooms", tab="hands", sort="pot")
    row = visitor.view.locator(".hand-index a").nth(20 if way == "link" else 25)
    row.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    row.click()
    visitor.wait()
    if way == "link":
        visitor.view.get_by_text("Back to the list").click()
    else:
        page.go_back()
    visitor.wait()
    assert page.evaluate("scrollY") == top > PHONE[1]
    assert row.evaluate("(row) => row === document.activeElement")


def test_a_double_click_saves_one_file(visitor):
    visitor.go("audit", example="faults", tab="reports")
    saved = []

    def note(download):
        saved.append(download.suggested_filename)

    visitor.page.on("download", note)
    visitor.view.get_by_role("button", name="Download Text").dblclick(delay=150)
    visitor.wait()
    visitor.download("Download CSV")
    visitor.page.remove_listener("download", note)
    assert saved == ["audit.txt", "audit.csv"]
