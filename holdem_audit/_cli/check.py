"""`holdem-audit check`."""

import json
import sys

import click

from holdem_audit._audit.results import Selection, Settings
from holdem_audit._audit.run import audit_sources
from holdem_audit._audit.workers import Workers
from holdem_audit._cli import options
from holdem_audit._reports.records import result_object
from holdem_audit._reports.tally import Tally
from holdem_audit._reports.text import render_finding
from holdem_audit._values.house import House


@click.command()
@options.paths_argument
@click.option("--format", "report", type=click.Choice(["text", "jsonl"]), default="text")
@options.house_option
@options.input_format_option
@click.option("--select", multiple=True, metavar="RULES", help="Report only these rules.")
@click.option("--ignore", multiple=True, metavar="RULES", help="Do not report these rules.")
@click.option(
    "--strict", is_flag=True, help="Also fail on warnings, skipped hands and anything unverified."
)
@click.option(
    "--jobs", "-j", type=click.IntRange(1), help="Worker processes. By default, one for each core."
)
def check(
    paths: tuple[str, ...],
    report: str,
    house: House | None,
    input_format: str | None,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    strict: bool,
    jobs: int | None,
) -> None:
    """Audit the hands in files, folders, archives or standard input (-)."""
    selection = Selection(options.rule_names(select) or None, options.rule_names(ignore))
    settings = Settings(house, selection, input_format, with_money=report == "jsonl")
    tally, colour = Tally(), options.wants_colour()
    for result in audit_sources(options.sources_of(paths), settings, Workers(jobs)):
        tally.add(result)
        if report == "jsonl":
            print(json.dumps(result_object(result)))
        else:
            for found in result.findings:
                print(render_finding(result, found, colour), end="\n\n")
    if report == "text":
        print(tally.summary())
    sys.exit(tally.exit_code(strict))
