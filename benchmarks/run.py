"""Time whole processes. Each part prints a table for docs/performance.md.

Needs the `test` extra, for PokerKit, and a system with `os.wait4`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click
from tabulate import tabulate

from benchmarks.hands import GAMES, write_folder, write_hands, write_repeated
from benchmarks.rooms import SAMPLES, copy_real_files, copy_sample

HERE = Path(__file__).parent
PEER = """
import sys, warnings
from pokerkit import HandHistory
warnings.simplefilter("ignore")
with open(sys.argv[1], encoding="utf-8") as file:
    print(sum(1 for _ in HandHistory.from_pokerstars(file.read())), "hands")
"""
MAIN_PROCESS = """
import atexit, time
from holdem_audit._cli.main import main
atexit.register(lambda: print(time.process_time()))
main()
"""
API = "import sys, holdem_audit; print(sum(1 for _ in holdem_audit.audit_path(sys.argv[1])))"
OVER_HANDS = (
    "check",
    *(f"check --format {report}" for report in ("jsonl", "html")),
    *("ledger", "rake", "luck", "explain", "compare"),
    *(f"convert --to {target}" for target in ("pokerstars", "phh", "ohh", "plain")),
)
WITHOUT_HANDS = ("pots 100 300 300", "quiz --worksheet", "rules", "house")
ONE_HAND = b"Ann 100, Bo 100\n\n\n\n\nraise 6\nfold\ndone\n"  # the answers that `record` asks for
# Copies of one file would set these off.
COPIES = ("--ignore", "duplicate-hand,stack-discontinuity,button-movement,missing-hand")


class Timing(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of the largest process
    last_line: str
    checksum: bytes  # of standard output

    @property
    def hands(self) -> int:
        return int(self.last_line.split()[0].replace(",", ""))

    @property
    def speed(self) -> float:
        return self.hands / self.cpu


def timed(*command: str | Path, worst_code: int = 0, answers: bytes = b"") -> Timing:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=errors)
        with process.stdin as typed:
            typed.write(answers)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read().decode()
        output.seek(0)
        checksum = hashlib.file_digest(output, "sha256").digest()
        output.seek(max(0, output.tell() - 1000))
        last_line = output.read().decode(errors="replace").rstrip().rpartition("\n")[2]
    if not 0 <= process.returncode <= worst_code or "Traceback" in complaint:
        sys.exit(f"{command} failed:\n{last_line}\n{complaint[-2000:]}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Timing(wall, usage.ru_utime + usage.ru_stime, kilobytes / 1024, last_line, checksum)


def quickest(*command: str | Path) -> str:
    # `rake` can judge nothing from one hand, and its exit code says so.
    code = 2 if "rake" in command else 0
    return f"{min(timed(*command, worst_code=code).wall for _ in range(3)):.2f}"


def show(rows: Sequence[Sequence[object]], *headers: str) -> None:
    print(tabulate(rows, headers, tablefmt="github", disable_numparse=True), end="\n\n", flush=True)


@dataclass
class Setup:
    program: Path
    compiled: Path | None
    real: tuple[Path, ...]
    inputs: Path
    hands: int
    rounds: int

    @property
    def python(self) -> tuple[Path, str]:
        """The program's own Python, kept from importing the current folder."""
        return self.program.with_name("python"), "-P"

    def made(self, name: str, write: Callable[[Path], object]) -> Path:
        """An input, written only if no earlier run has left it."""
        path = self.inputs / name
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.inputs) as scratch:
                write(Path(scratch, name))
                Path(scratch, name).rename(path)
        return path

    def dealt(self, count: int, game: str = "holdem") -> Path:
        return self.made(f"{game}-{count}.txt", lambda path: write_hands(path, count, game))

    def in_format(self, name: str) -> Path:
        """Dealt hands if `convert` writes the format, or else copies of its sample."""
        if name == "pokerstars":
            return self.dealt(self.hands)

        def write(path: Path) -> None:
            if name in ("ohh", "phh", "plain"):
                timed(self.program, "convert", "--to", name, "-o", path, self.dealt(self.hands))
            else:
                copy_sample(name, self.hands, path)

        return self.made(f"{name}-{self.hands}", write)

    def check(self, path: Path, *options: str) -> Timing:
        return timed(self.program, "check", "--jobs=1", *options, path)

    def by_turns(
        self, *commands: Sequence[str | Path], worst_code: int = 0
    ) -> list[tuple[Timing, ...]]:
        """Each round runs every command once, so that a busy machine slows them alike."""
        return [
            tuple(timed(*command, worst_code=worst_code) for command in commands)
            for _ in range(self.rounds)
        ]


def peer(setup: Setup) -> None:
    rounds = setup.by_turns(
        (setup.program, "check", "--jobs=1", setup.dealt(setup.hands)),
        (sys.executable, "-c", PEER, setup.dealt(setup.hands // 25)),
    )
    speeds = [f"{median(run.speed for run in runs):,.0f}" for runs in zip(*rounds, strict=True)]
    ratio = median(ours.speed / theirs.speed for ours, theirs in rounds)
    show([[*speeds, f"{ratio:.1f}"]], "Hands per CPU second", "PokerKit's", "Ratio")


def commands(setup: Setup) -> None:
    many, one = setup.dealt(setup.hands), setup.dealt(1)
    lines = {line: (setup.program, *line.split(), "--jobs=1") for line in OVER_HANDS}
    rows = []
    for name, command in (lines | {"audit_path": (*setup.python, "-c", API)}).items():
        sides = 2 if name == "compare" else 1
        run = timed(*command, *[many] * sides, worst_code=1)  # `luck` may doubt a fair deal
        alone = quickest(*command, *[one] * sides)
        rows.append([f"`{name}`", alone, f"{run.cpu:.1f}", f"{run.megabytes:.0f}"])
    rows += [[f"`{line}`", quickest(setup.program, *line.split())] for line in WITHOUT_HANDS]
    show(rows, "Command", "Seconds, one hand", f"CPU seconds, {setup.hands:,} hands", "Peak MB")


def dialogues(setup: Setup) -> None:
    """The two commands that wait for another: `record` for a person, and `exam` for an engine."""
    with tempfile.TemporaryDirectory() as scratch:
        file, adapter = Path(scratch, "typed.txt"), Path(scratch, "adapter.py")
        alone = timed(setup.program, "record", file, answers=ONE_HAND)
        shutil.copyfile(setup.in_format("plain"), file)
        after = timed(setup.program, "record", file, answers=ONE_HAND)
        rows = [
            [
                "`record`",
                f"{alone.cpu:.2f}",
                setup.hands,
                f"{after.cpu:.1f}",
                f"{after.megabytes:.0f}",
            ]
        ]
        adapter.write_bytes(subprocess.check_output([setup.program, "exam", "--example=pokerkit"]))
        exam = (*setup.python, "-c", MAIN_PROCESS, "exam")
        dealt = setup.hands // 10  # PokerKit takes a hundredth of a second for each
        alone, after = (
            timed(*exam, *asked, "--", sys.executable, adapter, worst_code=1)
            for asked in (["--only=ties/odd-chip"], ["--only=random", f"--random={dealt}"])
        )
        own = float(alone.last_line), float(after.last_line)
        rows.append(["`exam`", f"{own[0]:.2f}", dealt, f"{own[1]:.1f}", f"{after.megabytes:.0f}"])
    show(rows, "Command", "CPU seconds, one hand", "Hands", "CPU seconds", "Peak MB")


def formats(setup: Setup) -> None:
    rows = []
    for sample in sorted(SAMPLES.iterdir()):
        run = setup.check(setup.in_format(sample.stem), *COPIES)
        alone = quickest(setup.program, "check", sample)
        rows.append([f"`{sample.stem}`", alone, f"{run.speed:,.0f}"])
    show(rows, "Format", "Seconds, its sample", f"Hands per CPU second, over {setup.hands:,}")


def games(setup: Setup) -> None:
    """The hands are played alike, and only their cards differ. Hold'em is the first game."""
    checks = [
        (setup.program, "check", "--jobs=1", setup.dealt(setup.hands, game)) for game in GAMES
    ]
    rounds = setup.by_turns(*checks)
    rows = [
        [f"`{game}`", f"{median(runs[at].cpu / runs[0].cpu for runs in rounds):.2f}"]
        for at, game in enumerate(GAMES)
    ]
    show(rows, "Game", "Time, as a multiple of hold'em's")


def jobs(setup: Setup) -> None:
    file = setup.dealt(setup.hands)
    folder = setup.made(f"files-{setup.hands}", lambda path: write_folder(path, setup.hands))
    cases = [("`check`, in files of 100 hands", "check", folder)]
    cases += [
        (f"`{line}`", line, file) for line in ("check", "convert --to ohh", "explain", "luck")
    ]
    rows = []
    for name, line, path in cases:
        command = (setup.program, *line.split(), path)
        rounds = setup.by_turns((*command, "--jobs=1"), (*command, "--jobs=2"), worst_code=1)
        if any(one.checksum != two.checksum for one, two in rounds):
            sys.exit(f"the output of {name} depends on --jobs")
        seconds = [f"{median(run.wall for run in runs):.1f}" for runs in zip(*rounds, strict=True)]
        rows.append([name, *seconds, f"{median(one.wall / two.wall for one, two in rounds):.2f}"])
    show(rows, f"{setup.hands:,} hands", "Seconds, 1 job", "Seconds, 2 jobs", "Gain")


def compiling(setup: Setup) -> None:
    if not setup.compiled:
        raise click.UsageError("this part needs --compiled")
    rows = []
    for room in ("ggpoker", "winamax", "pokernow"):
        if setup.real:
            write = partial(copy_real_files, setup.real, room, setup.hands)
            path = setup.made(f"{room}-real-{setup.hands}", write)
        else:
            path = setup.in_format(room)
        line = ("check", "--jobs=1", *COPIES, path)
        # Real files may have faults.
        rounds = setup.by_turns((setup.program, *line), (setup.compiled, *line), worst_code=1)
        if any(pure.checksum != compiled.checksum for pure, compiled in rounds):
            sys.exit(f"the builds differ on {path}")
        speeds = [f"{median(run.speed for run in runs):,.0f}" for runs in zip(*rounds, strict=True)]
        gain = median(pure.cpu / compiled.cpu for pure, compiled in rounds)
        rows.append([f"`{room}`", *speeds, f"{gain:.2f}"])
    show(rows, "Format", "Hands per CPU second, pure", "Compiled", "Gain")


def referee(setup: Setup) -> None:
    command = (*setup.python, HERE / "referee.py", str(max(setup.hands // 100, 50)))
    rounds = [[*map(float, run.last_line.split())] for (run,) in setup.by_turns(command)]
    speeds = [f"{median(each):,.0f}" for each in zip(*rounds, strict=True)]
    ratio = median(ours / theirs for ours, theirs in rounds)
    show([[*speeds, f"{ratio:.1f}"]], "`Referee`, hands per CPU second", "PokerKit's", "Ratio")


def main(setup: Setup) -> None:
    """The main process's own CPU time. A short run is taken from a long one, to drop start-up."""
    counts = (setup.hands // 5, setup.hands)
    command = (*setup.python, "-c", MAIN_PROCESS, "check", "--jobs=2")
    rounds = setup.by_turns(*((*command, setup.dealt(count)) for count in counts))
    seconds = median(float(long.last_line) - float(short.last_line) for short, long in rounds)
    print(f"{seconds / (counts[1] - counts[0]) * 1e6:.0f} µs of the main process for each hand\n")


def scale(setup: Setup) -> None:
    rows = []
    for count in (setup.hands, 10 * setup.hands):
        run = setup.check(setup.made(f"repeated-{count}.txt", partial(write_repeated, total=count)))
        rows.append([f"{run.hands:,}", f"{run.cpu:.1f}", f"{run.megabytes:.0f}"])
    show(rows, "Hands in one file", "CPU seconds", "Peak MB")


PARTS = {
    part.__name__: part
    for part in (peer, commands, dialogues, formats, games, jobs, compiling, referee, main, scale)
}
EXISTING = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, required=True, type=click.Choice(list(PARTS)))
@click.option(
    "--program",
    type=EXISTING,
    default=shutil.which("holdem-audit", path=os.path.dirname(sys.executable)),
    help="The installed command to time. By default, this Python's.",
)
@click.option("--compiled", type=EXISTING, help="For `compiling`: the compiled build's command.")
@click.option("--real", type=EXISTING, multiple=True, help="For `compiling`: real histories.")
@click.option(
    "--inputs",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/benchmarks",
    show_default=True,
    help="Where generated hands are kept for the next run.",
)
@click.option("--hands", type=click.IntRange(100), default=100_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def run_parts(parts: tuple[str, ...], **options: Any) -> None:
    setup = Setup(**options)
    setup.inputs.mkdir(parents=True, exist_ok=True)
    for name in parts:
        PARTS[name](setup)


if __name__ == "__main__":
    run_parts()
