"""`holdem-audit record`, with its answers piped in or typed at a terminal."""

import os
import sys

import pytest

from tests.support import run

TABLE = "Ann 100, Bo 300, Cy 300\n10/20\n\n\n\n"
BETS = "all-in\nall-in\nall-in\n"
CARDS = "Qc 9d 7s\nturn 4h\nriver 2c\nshow Qs Kd\nJcJh\nshow\nQh Ad\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hand.txt"


def test_a_hand_is_answered_and_saved_as_a_record_that_checks_clean(file):
    said = run("record", str(file), input=TABLE + BETS + CARDS).stderr
    assert "Main pot 300 (Bo, Cy, Ann), Side pot 400 (Bo, Cy)" in said
    assert "Ann wins the main pot, 300\nBo wins the side pot, 400" in said
    assert run("check", str(file)).exit_code == 0


def test_with_no_file_only_the_record_goes_to_standard_output():
    assert run("record", input=TABLE + "raise to 60\nBo folds\n").stdout.splitlines()[2:] == [
        "Seats: Ann 100 (button), Bo 300, Cy 300",
        "Ann raises to 60",
        "Bo folds",
    ]


def test_a_mistake_is_explained_and_adds_nothing():
    result = run("record", input=TABLE + "call\nflod\ncheck\nraise 30\nfold\nundo\ncall\n")
    assert result.stdout.splitlines()[3:] == ["Ann calls", "Bo calls"]
    for words in ("did you mean 'fold'?", "What comes next is fold, call", "not 30"):
        assert words in result.stderr


def test_a_slip_asks_what_its_ruling_turns_on():
    said = run("record", input=TABLE + "raise 60\nwrong\nsmall-raise 70\nyes\n").stderr
    assert 'Did Bo say "raise" before the chips moved?' in said
    assert "It is a raise to 100, and Bo adds 30." in said


def test_an_unfinished_hand_is_carried_on_and_a_finished_one_is_followed(file):
    run("record", str(file), input=TABLE + BETS)
    begun = file.read_bytes()
    run("record", str(file), input="undo\nundo\n" + CARDS)
    whole = file.read_bytes()
    assert whole.startswith(begun)
    assert whole.decode() == run("record", input=TABLE + BETS + CARDS).stdout
    run("record", str(file), input=TABLE + "call\nundo\nfold\nfold\n")
    assert file.read_bytes().startswith(whole)
    checked = run("check", str(file))
    assert (checked.exit_code, "2 hands" in checked.output) == (0, True)


@pytest.mark.parametrize(
    "held", [b"PokerStars Hand #1: Hold'em No Limit (10/20)\n", b"\xff\xfe\0", b"Buy milk\n"]
)
def test_any_other_file_is_refused_and_unchanged(file, held):
    file.write_bytes(held)
    result = run("record", str(file), input=TABLE + BETS)
    assert (result.exit_code, file.read_bytes()) == (2, held)
    assert "will not be changed" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("key", "code"), [(b"\x03", 130), (b"\x04", 0)])
def test_at_a_terminal_tab_completes_and_leaving_loses_nothing(key, code):
    import pty
    import select
    import subprocess

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "holdem_audit", "record", "--isolated"]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    streams = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **streams) as process:
        script = [
            *((b"Players:", b"\r"), (b"Blinds", b"\r"), (b"Limit", b"\r"), (b"Ante", b"\r")),
            *((b"Rule book [", b"\r"), (b"Ann>", b"ca\t"), (b"ll", b"\r"), (b"Bo>", key)),
        ]
        try:
            for awaited, keys in script:
                seen = b""
                while awaited not in seen:
                    assert select.select([ours], [], [], 60)[0], seen
                    seen += os.read(ours, 4096)
                os.write(ours, keys)
            printed = process.communicate(timeout=60)[0]
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert (printed.splitlines()[-1], process.returncode) == (b"Ann calls", code)
