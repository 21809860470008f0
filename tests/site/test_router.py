"""The site's Python side, with no browser."""

import html
import json
import re
import shutil
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from benchmarks.hands import FIRST_HAND, write_hands
from holdem_audit._pipeline.hands import INTERNAL_ERROR
from holdem_audit._reports.html.rendering import shared_environment
from holdem_audit._site.audit_session import SlicedWork
from holdem_audit._site.audit_view import AUDITS
from holdem_audit._site.dispute_view import DISPUTES
from holdem_audit._site.learn_view import lesson_files
from holdem_audit._site.messages import FormFields
from holdem_audit._site.questions_view import POTS
from holdem_audit._site.router import Router
from holdem_audit._site.shell import shell_files
from holdem_audit._teaching.quiz.drills import TOPICS, dealt_quiz
from holdem_audit._values.finding import Finding
from tests.books import raked_hands
from tests.support import ROOT, SAMPLES, changed, run
from tests.teaching.hands import SIDE_POT

pytestmark = pytest.mark.slow


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """The finished reply's text. The current folder holds the visitor's files."""
    monkeypatch.chdir(tmp_path)
    router = Router(str(SAMPLES), str(tmp_path))

    def ask(action, **values):
        fields = FormFields(urlencode(values, doseq=True))
        while (reply := router.reply(action, fields)).is_progress:
            pass
        assert INTERNAL_ERROR not in reply.text
        return reply.text

    return ask


def hand_keys(listing):
    links = re.findall(r'<li><a href="#([^"]+)"', listing)
    return [FormFields(html.unescape(link))["hand"] for link in links]


@pytest.mark.parametrize("form", ["html", "text", "csv", "json", "junit", "sarif"])
def test_a_report_is_what_check_writes(ask, form):
    shutil.copytree(SAMPLES / "faulty", "faulty")
    shutil.copy(SAMPLES / "clean" / "pokernow.csv", ".")
    written = run("check", "--format", form, "faulty", "pokernow.csv").stdout
    assert ask("audit-report", format=form).removeprefix("\ufeff") == written


def test_the_players_page_comes_first_and_is_what_check_writes(ask):
    shutil.copytree(SAMPLES / "faulty", "faulty")
    assert 'tab=player" aria-current' in ask("audit")
    written = run("check", "--hero", "--format", "html", "faulty").stdout
    assert ask("audit-report", format="player") == written


def test_files_with_no_owner_have_no_players_tab(ask):
    shutil.copy(SAMPLES / "rake" / "club.txt", ".")
    assert "tab=player" not in ask("audit")


@pytest.mark.parametrize("form", ["html", "csv"])
def test_the_books_are_what_ledger_writes(ask, form):
    shutil.copytree(SAMPLES / "evenings", "evenings")
    written = run("ledger", "--format", form, "evenings").stdout
    assert ask("audit-books", format=form).removeprefix("\ufeff") == written


def test_a_configuration_among_the_files_is_followed_and_not_audited(ask, tmp_path):
    shutil.copytree(SAMPLES / "evenings", "evenings")
    shutil.copy(SAMPLES / "faulty" / "out-of-turn.txt", ".")
    settings = 'ignore = ["out-of-turn"]\n[aliases]\nDoris = ["Dee", "deedee"]\n'
    (tmp_path / "holdem-audit.toml").write_text(settings)
    assert "No error found" in ask("audit")
    assert "Doris" in ask("audit", tab="books")
    written = run("check", "evenings", "out-of-turn.txt").stdout
    assert ask("audit-report", format="text") == written


@pytest.mark.parametrize("example", AUDITS)
def test_every_tab_of_an_example_is_shown(ask, example):
    for tab in ("findings", "hands", "books", "reports"):
        assert re.search(f'tab={tab}" aria-current', ask("audit", example=example, tab=tab))


def test_a_clean_hand_of_any_room_can_be_stepped_through(ask):
    pages = [ask("audit", example="rooms", tab="hands", page=page) for page in range(1, 6)]
    keys = set(hand_keys("".join(pages)))
    assert f"{len(keys)} clean" in pages[0]
    assert all("<hand-stepper>" in ask("audit", example="rooms", hand=key) for key in keys)


def test_a_hand_deep_in_a_large_archived_file_is_found_and_stepped_through(ask, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    write_hands(str(folder / "long.txt"), 700)
    shutil.make_archive("long", "zip", folder)
    last = re.findall(r"Hand #(\d+)", (folder / "long.txt").read_text("utf-8"))[-1]
    assert int(last) > FIRST_HAND
    (key,) = hand_keys(ask("audit", tab="hands", find=last))
    shown = ask("audit", hand=key)
    assert "<hand-stepper>" in shown
    assert f"Hand {last}" in shown


def test_hands_are_filtered_by_cause_and_sorted_by_pot(ask):
    assert hand_keys(ask("audit", example="faults", cause="wrong-side-pot")) == ["262000001002"]
    listing = ask("audit", example="faults", tab="hands", sort="pot")
    pots = [float(pot) for pot in re.findall(r"Pot <b>([\d.]+)", listing)]
    assert len(pots) == 5
    assert "Pot <b>5.75</b> USD" in listing
    assert pots == [5.75, *sorted(pots[1:], reverse=True)]  # money comes before chips


def link_in(page):
    return FormFields(html.unescape(re.search('data-link="#([^"]+)"', page)[1]))


def steps_in(page):
    return json.loads(re.search("<hand-stepper><script[^>]*>(.*?)</script>", page, re.DOTALL)[1])


@pytest.mark.parametrize("example", ["rooms", "faults"])
def test_any_hand_goes_into_a_link_and_a_page_that_hold_it(ask, example):
    pages = [ask("audit", example=example, tab="hands", page=page) for page in range(1, 4)]
    for key in set(hand_keys("".join(pages))):
        shown = ask("audit", example=example, hand=key)
        link, last = link_in(shown), steps_in(shown)["frames"][-1]
        assert "files" not in link.as_dict()
        opened = steps_in(ask(link["view"], **link.as_dict()))
        assert (opened["frames"][-1]["pot"], len(opened["frames"]) > 2) == (last["pot"], True)
        assert steps_in(ask("audit-hand", example=example, hand=key)) == steps_in(shown)


def test_a_link_says_if_it_lacks_a_finding_that_comes_from_other_hands(ask):
    for name in ("one.txt", "two.txt"):
        shutil.copy(SAMPLES / "faulty" / "wrong-winner.txt", name)
    first, second = hand_keys(ask("audit", tab="hands"))
    assert "The link lacks" not in ask("audit", hand=first)
    assert "The link lacks" in ask("audit", hand=second)
    assert "duplicate-hand" in ask("audit-hand", hand=second)


def names_in(listing):
    return re.findall('<span class="name">Hand (.*?)<', listing)


def test_hands_are_found_by_number_mark_and_winner(ask, tmp_path):
    split = SIDE_POT.replace("Cy shows Jc Jh", "Cy shows Qd Kh")
    folded = "Blinds 10/20\nSeats: Ann 400 (button), Bo 400\nAnn folds\n"
    hands = {4: folded, 40: SIDE_POT, 140: split, 400: folded}
    (tmp_path / "40.txt").write_text("\n".join(f"Hand {n}\n{text}" for n, text in hands.items()))

    def found(**fields):
        return names_in(ask("audit", tab="hands", **fields))

    assert found(find="hand 40") == found(find="#40") == found(find="Hand #40 ann") == ["40"]
    assert found(find="hand 14") == ["140"]
    assert found(find="all-in") == found(mark="side pot") == ["40", "140"]
    assert found(mark="split") == found(find="won by Cy") == ["140"]
    assert found(find="run twice") == []


def test_a_ledger_is_not_counted_as_a_hand(ask):
    hands = json.loads(run("check", "--format", "json", SAMPLES / "evenings").stdout)["hands"]
    count = sum(bool(hand["id"]) for hand in hands)
    listing = ask("audit", example="evenings", tab="hands")
    assert f"Found {count} of {count} hands, and 1 other record." in listing
    assert f"Hand 1 of {count}<" in ask("audit", example="evenings", hand=hand_keys(listing)[0])


def test_a_pot_that_is_only_counted_is_sorted_as_the_books_have_it(ask, tmp_path):
    other_game = changed(raked_hands.hand(9000, 100), "Hold'em", "6+ Hold'em")
    other_game = re.sub(r"#\d+", "#77", other_game, count=1)
    (tmp_path / "mixed.txt").write_text(f"{raked_hands.hand(400, 20)}\n\n{other_game}")
    listing = ask("audit", tab="hands", sort="pot")
    biggest = re.search(r'(?s)Biggest pots.*?<b class="n">([\d.]+)', ask("audit", tab="books"))[1]
    assert (names_in(listing)[0], re.search(r"Pot <b>([\d.]+)", listing)[1]) == ("77", biggest)
    assert "skipped</span>" in listing


def test_a_row_shows_each_cause_however_many_findings_come_before_it():
    findings = [Finding(rule, "error", 1, "so") for rule in ["one"] * 4 + ["two", "three", "four"]]
    gists = shared_environment().get_template("hand.html").module.gists(findings)
    assert re.findall(r">(\w+)</code>", gists) == ["one", "two", "three", "four"]
    assert "and 3 more" in gists


def flags_in(page):
    text = re.sub(r"(?s)<style.*?</style>|<script>.*?</script>|<[^>]*>", " ", page)
    return re.findall(r".{0,40}(?<![\w-])--[a-z]{2}.{0,20}", text)


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_no_view_of_an_audit_names_a_flag(ask, path):
    if path.is_dir():
        shutil.copytree(path, path.name)
    shutil.copy(SAMPLES / "evenings" / "friday-ledger.csv", ".")
    for tab in ("player", "findings", "hands", "books", "reports"):
        assert flags_in(ask("audit", tab=tab)) == []
    assert flags_in(ask("audit-report", format="html") + ask("audit-books", format="html")) == []


def test_no_template_or_refusal_names_a_flag(ask):
    pages = [file.read_text("utf-8") for file in (ROOT / "holdem_audit").rglob("templates/*.html")]
    pages += [
        ask("settle", text=f"House rules: zzzz\n{SIDE_POT}"),
        ask("pots", amount1=100, amount2=100, board="Qc 9d 7s 4h 2c"),
        ask("pots", amount1=100, amount2=100, cards1="Qh Ad"),
        ask("pots", amount1=100, amount2=100, rake=3, cap=1),
        ask("books", kind="tournament", buy_in=20, name1="Ann", place1=1, name2="Bo", place2=2),
    ]
    assert [flag for page in pages for flag in flags_in(page)] == []
    assert flags_in("<p>Add <code>--rate</code></p>")


def test_another_house_means_another_audit(ask):
    shutil.copy(SAMPLES / "rake" / "club.txt", ".")
    verdicts = [
        run("check", "--house", house, "club.txt").stdout.splitlines()[-1]
        for house in ("pokerstars", "engine")
    ]
    assert verdicts[0] != verdicts[1]
    assert verdicts[0] in ask("audit", house="pokerstars")
    assert verdicts[1] in ask("audit", house="engine")


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("audit", {"files": "chosen"}, "not in this browser"),
        ("audit", {"example": "faults", "hand": "9"}, "no hand 9 is found"),
        ("audit", {"example": "faults", "tab": "hands", "page": "x"}, "not a whole number"),
        ("audit", {"example": "evenings", "tab": "books", "rate": "0"}, "above nothing"),
        ("settle", {"text": SIDE_POT, "house": "tdaa"}, "no house profile"),
        ("lesson", {"name": "../README"}, "no lesson"),
        ("quiz", {"level": "silly"}, "is not one of easy"),
        ("quiz", {"count": "0"}, "a quiz has from 1"),
    ],
)
def test_bad_input_is_refused_in_words(ask, action, fields, message):
    assert re.search(f'class="refusal".*{message}', ask(action, **fields))


def test_a_hand_is_answered_however_far_it_has_been_typed(ask):
    for text in DISPUTES.values():
        for end in range(1, len(text), 7):
            assert "data-say" in ask("settle", text=text[:end])


def test_markup_in_any_field_stays_text(ask):
    markup = '"><i>x'
    replies = [
        ask("pots", **POTS | {"name5": markup}),
        ask("pots", amount1=markup, amount2=1),
        ask("settle", text=markup),
        ask("quiz", reply=markup),
        ask("audit", example="faults", tab="hands", find=markup),
    ]
    assert [reply for reply in replies if "<i>x" in reply] == []
    assert "&lt;i&gt;x" in replies[0]


def test_every_lesson_has_a_link_and_a_table(ask):
    page = shell_files(SAMPLES)["index.html"]
    for name in lesson_files(SAMPLES):
        assert f"name={name}" in page
        assert "<hand-stepper>" in ask("lesson", name=name)


def test_right_answers_on_every_topic_make_a_full_score(ask):
    count, given = len(TOPICS), []
    for number, question in enumerate(dealt_quiz(5, count=count), 1):
        for part in question.parts:
            shown = ask(
                "quiz", seed=5, count=count, number=number, given=given, reply=part.written()
            )
            given = [html.unescape(one) for one in re.findall('name="given" value="(.*?)"', shown)]
    assert f"{count} of {count}" in ask("quiz", seed=5, count=count, number=count + 1, given=given)


def test_work_that_has_failed_never_passes_for_finished():
    work = SlicedWork(1 // number for number in (1, 0))
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            work.finish()


def test_the_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    build = subprocess.run(
        [sys.executable, ROOT / "web" / "build", tmp_path], capture_output=True, text=True
    )
    assert build.returncode == 2
    assert "holds something else" in build.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
