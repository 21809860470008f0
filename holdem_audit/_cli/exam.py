"""`holdem-audit exam`."""

import signal
import sys
from collections.abc import Iterable
from functools import partial
from importlib.resources import files

import click

from holdem_audit._cli import console, options
from holdem_audit._cli.output import atomic_output
from holdem_audit._exam.protocol import AdapterError, Engine, Program, hello
from holdem_audit._exam.scorecard import (
    RANDOM_HANDS,
    Known,
    Scorecard,
    examine,
    known_as_text,
    read_known,
    scripts_for,
)
from holdem_audit._exam.script import Script
from holdem_audit._reports.scorecard import FORMATS, verdict
from holdem_audit._values.wording import printable

_EXAMPLES = {"pokerkit": "pokerkit_adapter.py", "poker-ts": "poker_ts_adapter.cjs"}


def _print_example(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    if name and not ctx.resilient_parsing:
        adapter = files("holdem_audit._exam") / "adapters" / _EXAMPLES[name]
        click.echo(adapter.read_text("utf-8"), nl=False)
        ctx.exit()


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--only", metavar="NAME", multiple=True, help="Only this group, or this hand. Repeatable."
)
@click.option(
    "--random",
    "count",
    metavar="N",
    type=click.IntRange(0, 100_000),
    default=RANDOM_HANDS,
    show_default=True,
    help="How many random hands follow the named ones.",
)
@click.option("--seed", metavar="N", default=1, show_default=True, help="Of the random hands.")
@click.option("--known", metavar="FILE", help="Let the failures that this file lists pass.")
@click.option("--write-known", metavar="FILE", help="List this run's failures, for --known.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=5,
    show_default=True,
    help="How long to wait for a reply.",
)
@options.format_option(*FORMATS)
@options.output_option
@click.option(
    "--example",
    type=click.Choice(list(_EXAMPLES)),
    is_eager=True,
    expose_value=False,
    callback=_print_example,
    help="Print an adapter to start from, and exit.",
)
def exam(
    command: tuple[str, ...],
    only: tuple[str, ...],
    count: int,
    seed: int,
    known: str | None,
    write_known: str | None,
    timeout: float,
    form: str,
    output: str | None,
) -> None:
    """Examine a poker engine. COMMAND starts its adapter, which talks in JSON lines.

    Exits with 0 if no hand fails but those that are known to, 1 if one does, and 2 if the exam
    cannot be given.
    """
    listed = _known(known) if known else []
    program = Program(command, timeout)
    _unwind_when_terminated()
    try:
        engine = _greeted(program)
        try:
            scripts = scripts_for(engine.declared, seed, count, only)
        except ValueError as error:
            raise options.CannotRun(str(error)) from None
        card = examine(engine, _with_progress(scripts), seed, listed)
        program.reset(gently=True)
    finally:
        program.reset()
    with atomic_output(output, [*command, *filter(None, [known])]) as stream:
        stream.write(FORMATS[form](card, command))
    if output not in (None, "-"):
        click.echo(verdict(card), err=True)
    if write_known:
        _write_known(write_known, card, listed, command)
    totals = card.totals()
    if totals.total() == totals["skipped"]:
        raise options.CannotRun("no hand was played")
    sys.exit(1 if totals["failed"] and not write_known else 0)


def _known(path: str) -> list[Known]:
    try:
        return read_known(path)
    except (OSError, ValueError) as error:
        raise options.CannotRun(f"{path}: {getattr(error, 'strerror', error)}") from None


def _write_known(path: str, card: Scorecard, listed: list[Known], command: Iterable[str]) -> None:
    kept = [each for each in listed if each not in card.mended]
    with atomic_output(path, command) as stream:
        stream.write(known_as_text([*kept, *card.as_known()]))
    click.echo(f"The failures are listed in {printable(path)}; pass it with --known", err=True)


def _unwind_when_terminated() -> None:
    """The adapter has a session of its own, so a signal to ours would leave it running."""
    for each in signal.Signals:
        if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, lambda number, _: sys.exit(128 + number))
            click.get_current_context().call_on_close(partial(signal.signal, each, signal.SIG_DFL))


def _greeted(program: Program) -> Engine:
    try:
        return hello(program)
    except AdapterError as error:
        for line in error.output:
            click.echo(f"  | {printable(line)}", err=True)
        raise options.CannotRun(f"the adapter did not answer hello: {error}") from None


def _with_progress(scripts: list[Script]) -> Iterable[Script]:
    if not console.takes_escapes(sys.stderr):
        return scripts
    from tqdm import tqdm

    return tqdm(scripts, unit=" hands", leave=False, delay=1)
