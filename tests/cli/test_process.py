"""What only a real process shows: signals, pipes, terminals, completion and start-up."""

import os
import select
import signal
import subprocess
import sys
import termios

import pytest

from tests.cli.hands import CLEAN, SOUND, WRONG_TOTAL, numbered, start, write
from tests.support import ROOT

pytestmark = pytest.mark.slow

pty = pytest.importorskip("pty")
PATIENCE = 120


def many(count, first=0):
    return "".join(numbered(SOUND, number) for number in range(first, first + count))


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Enough for workers to start, and for its report to fill a pipe."""
    return write(tmp_path_factory.mktemp("large") / "large.txt", many(5_000))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(large, jobs):
    with start("check", "--format", "jsonl", "--jobs", jobs, large) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_quietly_and_leaves_no_worker(large, jobs):
    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start(
        "check", "--format", "jsonl", "--jobs", jobs, large, preexec_fn=as_in_a_terminal
    )
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    # A worker that lived on would hold the pipes open.
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_workers_end_with_the_program(large, name):
    process = start("check", "--format", "jsonl", "--jobs", 2, large, preexec_fn=by_default)
    process.stdout.readline()
    process.send_signal(number := getattr(signal, name))
    # A worker that lived on would hold the pipes open.
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", -number)


def by_default():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_terminated_run_leaves_no_part_of_its_output(name):
    arguments = "check", "--jobs", "1", "-", "-o", "out.txt", "--write-baseline", "known.json"
    with start(*arguments, stdin=subprocess.PIPE, preexec_fn=by_default) as process:
        process.stdin.write(many(1_000).encode())  # returns once the audit is under way
        assert len(os.listdir()) == 2
        process.send_signal(number := getattr(signal, name))
        assert (process.wait(PATIENCE), os.listdir()) == (-number, [])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_and_no_traceback():
    with open("/dev/full", "w") as full:
        process = start("check", CLEAN, stdout=full)
    error = process.communicate(timeout=PATIENCE)[1]
    assert (error, process.returncode) == (b"Error: [Errno 28] No space left on device\n", 2)


def drained(terminal, wait=0):
    shown = b""
    try:
        while select.select([terminal], [], [], wait)[0] and (data := os.read(terminal, 4096)):
            shown += data
    except OSError:  # the other end is closed
        pass
    return shown


def test_a_long_run_shows_progress_on_a_terminal_only_and_wipes_it():
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (24, 80))
    arguments = "check", "--jobs", "1", "-"
    watched = start(*arguments, stdin=subprocess.PIPE, stderr=its_end)
    piped = start(*arguments, stdin=subprocess.PIPE)
    os.close(its_end)
    shown = b""
    for batch in range(PATIENCE):  # the run lasts for as long as it is fed
        for process in (piped, watched):
            process.stdin.write(many(500, 500 * batch).encode())
        if b"B/s" in (shown := shown + drained(terminal, 0.4)):
            break
    assert piped.communicate(timeout=PATIENCE) == (watched.communicate(timeout=PATIENCE)[0], b"")
    shown += drained(terminal)
    os.close(terminal)
    assert b" hands: " in shown
    assert shown.endswith(b"  \r")


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_asked_not_to(no_colour, coloured):
    terminal, its_end = pty.openpty()
    process = start(
        "check", write("a.txt", WRONG_TOTAL), stdout=its_end, env={"NO_COLOR": no_colour}
    )
    os.close(its_end)
    process.communicate(timeout=PATIENCE)
    shown = drained(terminal)
    os.close(terminal)
    assert b"wrong-total-pot" in shown
    assert (b"\x1b[1;31m" in shown) == coloured


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("conv", ["convert"]),
        ("check --format js", ["json", "jsonl"]),
        ("check --ignore odd-chip,raise-t", ["odd-chip,raise-too-small"]),
        ("check --house td", ["tda"]),
        ("rules odd", ["odd-chip"]),
    ],
)
def test_shell_completion(typed, offered):
    write("holdem-audit.toml", "not TOML, which must not get in the way")
    words = {"COMP_WORDS": f"holdem-audit {typed}", "COMP_CWORD": str(len(typed.split()))}
    process = start(env={"_HOLDEM_AUDIT_COMPLETE": "bash_complete", **words})
    assert process.communicate(timeout=PATIENCE)[0].decode().split() == [
        f"plain,{w}" for w in offered
    ]


def test_a_plain_check_loads_no_report_or_library_that_it_does_not_use():
    script = (
        "import sys; from holdem_audit._cli.main import cli\n"
        f"try: cli(['check', '-q', {str(CLEAN)!r}])\n"
        "except SystemExit: print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "holdem_audit._reports.text" in loaded
    unwanted = {
        "holdem_audit._api",
        "concurrent.futures",
        "tqdm",
        "wcwidth",
        "holdem_audit._reports.records",
        "holdem_audit._pipeline.baseline",
    }
    assert not loaded & (unwanted | {"tabulate", "concurrent.futures", "csv"})
