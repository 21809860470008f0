"""`holdem-audit check`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NoReturn, TextIO, TypeVar

import click

from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._pipeline.audit import both
from holdem_audit._pipeline.results import Result, Selection, Settings
from holdem_audit._reports.report import REPORTS, Report, Style, report_class
from holdem_audit._reports.tally import Tally
from holdem_audit._values.wording import counted, listed

if TYPE_CHECKING:
    from holdem_audit._pipeline.baseline import Baseline
    from holdem_audit._pipeline.hands import Audited

_T = TypeVar("_T")
_FILE = click.Path(dir_okay=False, readable=False)
_RULES: dict[str, Any] = {
    "multiple": True,
    "metavar": "RULES",
    "shell_complete": options.complete_rules,
}


def _print_schema(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from holdem_audit._reports.records import SCHEMA_PATH

        with open(SCHEMA_PATH, encoding="utf-8") as file:
            click.echo(file.read(), nl=False)
        ctx.exit()


@click.command()
@options.paths_argument
@options.format_option(*REPORTS)
@options.output_option
@click.option("--statistics", is_flag=True, help="Count the findings of each rule.")
@click.option("--show-all", is_flag=True, help="Print every finding, not the first few of a cause.")
@click.option("--quiet", "-q", is_flag=True, help="Print findings only: no summary or progress.")
@click.option("--select", help="Report only these rules.", **_RULES)
@click.option("--ignore", help="Do not report these rules.", **_RULES)
@click.option(
    "--strict/--no-strict",
    default=None,
    help="Also fail on warnings, skipped hands and anything unverified.",
)
@click.option("--allow-no-hands", is_flag=True, help="Pass if there is no hand to audit.")
@click.option("--baseline", metavar="FILE", type=_FILE, help="Accept the findings in this file.")
@click.option("--no-baseline", is_flag=True, help="Do not use the configured baseline.")
@click.option(
    "--write-baseline", metavar="FILE", type=_FILE, help="Accept today's findings, into this file."
)
@over_hands
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option(
    "--json-schema",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_schema,
    help="Print the JSON Schema of the json and jsonl reports, and exit.",
)
def check(
    hands: Hands,
    scheduler: str | None,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    strict: bool | None,
    baseline: str | None,
    no_baseline: bool,
    **as_given: Any,
) -> None:
    """Audit the hands in files, folders and archives.

    A PATH of - is standard input.

    Exits with 0 if the hands are clean, 1 if there is an error in any, and 2 if the audit could
    not run or found no hold'em or Omaha hand.
    """
    if baseline and no_baseline:
        raise options.CannotRun("--baseline and --no-baseline cannot be used together")
    config = options.configuration()
    hands.workers = hands.workers._replace(scheduler=scheduler)
    run = _Check(
        hands,
        selection=_selection(config.selection, select, ignore),
        strict=config.strict if strict is None else strict,
        baseline_file=None if no_baseline else baseline or config.baseline,
        **as_given,
    )
    sys.exit(run.exit_code())


def _selection(
    configured: Selection, select: tuple[str, ...], ignore: tuple[str, ...]
) -> Selection:
    """--select replaces the configured choice; --ignore adds to it."""
    chosen = options.rule_names(select)
    ignored = (configured.ignore - chosen) | options.rule_names(ignore)
    return Selection(chosen or configured.select, ignored, configured.severities)


@dataclass
class _Check:
    """One run of the command: results go past the baseline into a report."""

    hands: Hands
    selection: Selection
    form: str
    output: str | None
    statistics: bool
    show_all: bool
    quiet: bool
    allow_no_hands: bool
    strict: bool
    baseline_file: str | None
    write_baseline: str | None

    def __post_init__(self) -> None:
        hands = self.hands
        self.kind = report_class(self.form)
        self.is_players_page = hands.of_one_player and self.form == "html"
        self.to_file = self.output not in (None, "-")
        self.tally = Tally(options.found_config())
        self.baseline = _baseline(self.baseline_file, self.write_baseline)
        hands.own_files += self.output, self.baseline_file, self.write_baseline
        if self.quiet:
            hands.progress.is_wanted = False
        if not self.kind.is_prose:
            hands.progress.give_way_to(self.output)

    def exit_code(self) -> int:
        results = self._results()
        with ExitStack() as outputs:
            stream, baseline_stream = self._open_outputs(outputs)
            colour = not self.to_file and options.wants_colour()
            style = Style(colour, self.quiet, self.statistics, self.strict, self.show_all)
            report = self._report(stream, style)
            self._feed(report, results)
            code = self.tally.exit_code(self.strict)
            unread = self.tally.hands["unreadable"] or self.tally.unreadable_files
            if code == 2 and self.allow_no_hands and not unread:
                code = int(self.strict and bool(self.tally.strict_objections()))
            if self._is_underpaid:
                code = 1
            self._finish(report, code)
            if self.baseline and baseline_stream:
                if code == 2:
                    self._refuse()  # inside the block, so the old baseline stays
                self.baseline.write(baseline_stream)
        if code == 2:
            self._refuse()
        return code

    @property
    def _is_underpaid(self) -> bool:
        """This fails the run even if the error behind it is ignored, or is in the baseline."""
        return bool(self.hands.account and self.hands.account.underpaid.count)

    def _open_outputs(self, outputs: ExitStack) -> tuple[TextIO, TextIO | None]:
        """Opened before the audit, so that a long one does not end in a refusal."""
        kept = self.write_baseline
        if kept and os.path.realpath(kept) == os.path.realpath(self.output or "-"):
            raise options.CannotRun("the report and the baseline cannot go to the same file")
        inputs = list(self.hands.paths)
        baseline_stream = outputs.enter_context(atomic_output(kept, inputs)) if kept else None
        inputs += filter(None, [self.baseline_file])
        report = atomic_output(self.output, inputs, spreadsheet=self.form == "csv")
        return outputs.enter_context(report), baseline_stream

    def _report(self, stream: TextIO, style: Style) -> Report[Any]:
        if not (self.is_players_page and self.hands.account):
            return self.kind(stream, style)
        from holdem_audit._reports.html.player_page import PlayerReport

        return PlayerReport(stream, style, self.hands.account)

    def _preparation(self) -> "Callable[[Audited], object]":
        if not self.is_players_page:
            return self.kind.prepare
        from holdem_audit._reports.html.player_page import player_hand

        return both(self.kind.prepare, partial(player_hand, self.hands.player))

    def _feed(self, report: Report[_T], results: Iterator[tuple[Result, _T]]) -> None:
        # Nothing is written until the audit has started, which a cluster may refuse to.
        first = list(islice(results, 1))
        report.start()
        for result, prepared in chain(first, results):
            if result.findings:
                self.hands.progress.clear()
            self.tally.add(result)
            report.add(result, prepared)
        report.end_findings()

    def _results(self) -> Iterator[tuple[Result, object]]:
        settings = Settings(selection=self.selection)
        if not self.baseline:
            return self.hands.each(self._preparation(), settings)
        from holdem_audit._pipeline.baseline import deal_mark

        marked = self.hands.each(both(self._preparation(), deal_mark), settings)
        return self._without_known(self.baseline, marked)

    def _without_known(
        self, baseline: "Baseline", marked: Iterable[tuple[Result, tuple[_T, str | None]]]
    ) -> Iterator[tuple[Result, _T]]:
        """A baseline that is being written takes in every finding."""
        for result, (prepared, mark) in marked:
            if count := len(result.findings):
                if self.write_baseline:
                    baseline.record(result, mark)
                result = baseline.without_known(result, mark)
                self.tally.accepted += count - len(result.findings)
            yield result, prepared

    def _finish(self, report: Report[_T], code: int) -> None:
        """What is meant for a person goes to standard error if the report is for a machine."""
        tally = self.tally
        remarks = tally.statistics_lines() if self.statistics else []
        if self.hands.account and code != 2 and not self.is_players_page:
            remarks += self.hands.account.verdict().split("\n")
        if code == 1 and not (tally.count("error") or self._is_underpaid or self.quiet):
            remarks.append(f"Failed by --strict: {listed(tally.strict_objections())}")
        if self.baseline and (count := self.baseline.accepted_by_rule):
            self.hands.tell(
                f"The baseline holds no amounts, so it accepted {counted(count, 'finding')} by "
                "hand and rule alone; look at them with --no-baseline, and write it again"
            )
        for remark in remarks:
            (report.remark if report.is_prose else self.hands.tell)(remark)
        report.finish(tally)
        if self.to_file or self.quiet or not report.is_prose:
            options.tell_of_found_config()
        if self.to_file and not self.quiet:
            self.hands.tell(tally.summary())

    def _refuse(self) -> NoReturn:
        self.hands.require_player()
        raise options.CannotRun(self.tally.why_nothing_was_audited())


def _baseline(to_read: str | None, to_write: str | None) -> "Baseline | None":
    if not (to_read or to_write):
        return None
    from holdem_audit._pipeline.baseline import Baseline, BaselineError

    try:
        return Baseline(to_write) if to_write else Baseline.load(to_read or "")
    except BaselineError as error:
        raise options.CannotRun(str(error)) from None
