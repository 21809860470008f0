import os
import re
import stat
from pathlib import Path

import pytest

from holdem_audit._cli.output import atomic_output
from tests.cli.hands import (
    CLEAN,
    FAULTY,
    NET_TOTAL,
    OUT_OF_TURN,
    SHORT_DECK,
    SOUND,
    UNREADABLE,
    UNVERIFIED,
    WRONG_TOTAL,
    numbered,
    write,
)
from tests.support import ROOT, SAMPLES, run, run_jsonl


@pytest.mark.parametrize(
    ("text", "usual", "strict"),
    [
        (SOUND, 0, 0),
        (WRONG_TOTAL, 1, 1),
        (NET_TOTAL, 0, 1),
        (UNVERIFIED, 0, 1),
        (SOUND + numbered(SHORT_DECK, 2), 0, 1),
        (SOUND + numbered(UNREADABLE, 2), 1, 1),
        (SHORT_DECK, 2, 2),
        ("a shopping list\n", 1, 1),
    ],
    ids=[
        "clean",
        "error",
        "warning",
        "unverified",
        "skipped",
        "unreadable",
        "other game",
        "foreign",
    ],
)
def test_exit_codes(text, usual, strict):
    path = write("hands.txt", text)
    assert (run("check", path).exit_code, run("check", "--strict", path).exit_code) == (
        usual,
        strict,
    )


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["missing.txt"], "missing.txt: no such file or folder"),
        (["empty"], "there is no file to read"),
        (["other.txt"], "there is no hold'em or Omaha hand in the input (6+ Hold'em)"),
        (["bad.txt", "--ignore", "unreadable-line"], "none could be read"),
        (["a.txt", "--select", "wrong-total"], "did you mean 'wrong-total-pot'?"),
        (["a.txt", "--house", "tdaa"], "did you mean 'tda'?"),
        (["a.txt", "--format", "yaml"], "'yaml' is not one of"),
        (["a.txt", "--jobs", "0"], "--jobs"),
        (["a.txt", "--player", "Anne"], "No hand has a player 'Anne'; did you mean 'Ann'?"),
        (["a.txt", "--player", "Ann", "--hero"], "cannot be used together"),
        (["a.txt", "--output", "no/such/folder.txt"], "cannot be written"),
        (["a.txt", "--scheduler", "nonsense://"], "Dask"),
    ],
)
def test_exit_code_2_says_why(arguments, why):
    os.mkdir("empty")
    write("a.txt", SOUND), write("other.txt", SHORT_DECK), write("bad.txt", UNREADABLE)
    result = run("check", *arguments)
    assert result.exit_code == 2
    assert why in result.stderr


def test_text_marks_the_figure_and_ends_in_one_summary_line():
    assert run("check", write("a.txt", WRONG_TOTAL)).stdout.splitlines()[:3] == [
        "a.txt:20: error[wrong-total-pot] hand 1001",
        "   20 | Total pot $24 | Rake $0.50",
        "      |            ^^ the pot is 22; the stated total is 2 too much",
    ]
    last = run("check", "a.txt").stdout.splitlines()[-1]
    assert last == "1 hand in 1 file: 0 clean, 1 flagged, 0 unreadable, 0 skipped"


def test_the_mark_allows_for_wide_characters():
    text = SOUND.replace("calls $4", "calls $3").replace("Ann", "小安")
    rows = run("check", write("a.txt", text)).stdout.splitlines()
    assert rows[3].index("^") == rows[2].index("3", 8) + len("小安")


def test_the_mark_allows_for_a_name_that_is_escaped():
    text = SOUND.replace("calls $4", "calls $3").replace("Ann", "##[Ann]")
    rows = run("check", write("a.txt", text)).stdout.splitlines()
    assert rows[3].index("^") == rows[2].index("3", 8)


def test_text_says_what_was_not_verified_and_why_strict_fails():
    assert run("check", "--strict", write("a.txt", UNVERIFIED)).stdout.splitlines() == [
        "Failed by --strict: 1 partly verified hand",
        "Not verified in 1 hand: the result, which is not stated: the computed awards stand in",
        "1 hand in 1 file: 1 clean, 0 flagged, 0 unreadable, 0 skipped; 1 not fully verified",
    ]


def test_quiet_prints_findings_and_nothing_else():
    assert run("check", "-q", CLEAN).output == ""
    assert run("check", "-q", "--format", "concise", write("a.txt", WRONG_TOTAL)).output == (
        "a.txt:20: error[wrong-total-pot] hand 1001: the pot is 22; "
        "the stated total is 2 too much\n"
    )


def test_statistics_count_by_rule_in_place_of_the_findings():
    write("a.txt", OUT_OF_TURN + numbered(WRONG_TOTAL, 2) + numbered(WRONG_TOTAL, 3))
    table = "2  error    wrong-total-pot\n1  error    out-of-turn\n"
    result = run("check", "--statistics", "-q", "a.txt")
    assert (result.stdout, result.exit_code) == (table, 1)
    assert run("check", "--statistics", "--format", "jsonl", "a.txt").stderr == table


def test_select_and_ignore():
    write("a.txt", OUT_OF_TURN + numbered(WRONG_TOTAL, 2))

    def statuses(*options):
        return [hand["status"] for hand in run_jsonl("a.txt", *options)]

    assert statuses("--select", "out-of-turn") == ["flagged", "clean"]
    assert statuses("--ignore", "out-of-turn") == ["clean", "flagged"]
    assert statuses("--ignore", "out-of-turn,wrong-total-pot") == ["clean", "clean"]


def test_standard_input():
    (hand,) = run_jsonl("-", input=WRONG_TOTAL)
    assert (hand["file"], hand["status"]) == ("<stdin>", "flagged")


def test_player_keeps_their_hands_and_answers_the_question():
    write("others.txt", WRONG_TOTAL.replace("Cy", "Dee"))
    result = run("check", "--player", "Cy", FAULTY / "wrong-winner.txt", "others.txt")
    assert "Cy was overpaid in 1 hand, by 400" in result.stdout
    assert "wrong-total-pot" not in result.stdout
    assert result.stdout.splitlines()[-1].startswith("1 hand in 1 file")
    assert "Ann was never underpaid" in run("check", "--hero", write("a.txt", SOUND)).stdout


def test_output_takes_the_report_and_leaves_the_summary_on_standard_error():
    result = run("check", write("a.txt", WRONG_TOTAL), "--format", "csv", "-o", "out.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("1 hand in 1 file")
    assert Path("out.csv").read_text() == run("check", "a.txt", "--format", "csv").stdout
    assert sorted(os.listdir()) == ["a.txt", "out.csv"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["logs/a.txt", "-o", "logs/a.txt"],
        ["logs/a.txt", "-o", "link.txt"],
        ["logs", "-o", "logs/../logs/a.txt"],
        ["logs", "--write-baseline", "logs/a.txt"],
        ["logs", "-o", "holdem-audit.toml"],
        ["logs", "--house", "club.toml", "-o", "club.toml"],
    ],
)
def test_output_never_overwrites_an_input(arguments):
    files = {
        "logs/a.txt": SOUND,
        "holdem-audit.toml": "strict = true",
        "club.toml": "limit-cap = 5",
    }
    for name, text in files.items():
        write(name, text)
    os.symlink("logs/a.txt", "link.txt")
    result = run("check", *arguments)
    assert result.exit_code == 2
    assert "will not be overwritten" in result.stderr
    assert {name: Path(name).read_text() for name in files} == files


def test_a_report_may_be_written_into_the_folder_again_and_again():
    write("logs/a.txt", SOUND)
    for _ in range(2):
        assert (
            run("check", "--strict", "logs", "--format", "json", "-o", "logs/z.json").exit_code == 0
        )


def test_an_interrupted_output_leaves_the_old_file_and_no_other():
    def interrupted():
        with atomic_output("out.txt", []) as stream:
            stream.write("half")
            raise KeyboardInterrupt

    write("out.txt", "old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (os.listdir(), Path("out.txt").read_text()) == (["out.txt"], "old")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_output_keeps_a_files_mode_and_writes_through_a_link():
    os.chmod(write("real.txt", "old"), 0o600)
    os.symlink("real.txt", "link.txt")
    run("check", CLEAN, "-o", "link.txt")
    assert os.path.islink("link.txt")
    assert stat.S_IMODE(os.stat("real.txt").st_mode) == 0o600
    assert Path("real.txt").read_text().startswith("3 hands")


def test_a_mistyped_command_gets_a_hint():
    assert "did you mean 'check'?" in run("chek").stderr
    assert "put 'check' before it" in run(write("a.txt", SOUND)).stderr


def test_rules_are_listed_explained_and_refused():
    assert "raise-too-small" in run("rules").stdout
    assert run("rules", "odd-chip").stdout.startswith("odd-chip (warning)")
    assert run("rules", "odd-chips").exit_code == 2


def test_the_rules_page_is_the_commands_output():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == run("rules", "--markdown").stdout, (
        "holdem-audit rules --markdown > docs/rules.md"
    )


def test_help_lists_every_command_once_under_its_readers():
    listed = re.findall(r"(?m)^  ([a-z]+)  ", run("--help").stdout)
    modules = (ROOT / "holdem_audit/_cli").glob("*.py")
    commands = [path.stem for path in modules if "@click.command" in path.read_text("utf-8")]
    assert sorted(listed) == sorted(commands)
    assert "Commands for a host:\n  ledger " in run("--help").stdout


def test_the_clean_samples_have_no_finding_even_side_by_side():
    results = run_jsonl(SAMPLES / "clean")
    assert {result["status"] for result in results} == {"clean"}
    assert [found for result in results for found in result["findings"]] == []
