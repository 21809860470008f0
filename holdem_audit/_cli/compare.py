"""`holdem-audit compare`."""

import sys
from copy import copy

import click

from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._compare import comparison
from holdem_audit._compare.outline import outline_of
from holdem_audit._pipeline.results import Settings
from holdem_audit._reports.comparison import FORMATS

_NOT_COMPARED = ("skipped", "cards-unknown", "stacks-unknown")


@click.command()
@click.argument("paths", metavar="A B", nargs=2, type=click.Path(allow_dash=True, readable=False))
@click.option("--strict", is_flag=True, help="Fail too where something could not be compared.")
@options.format_option(*FORMATS)
@options.output_option
@over_hands
def compare(hands: Hands, strict: bool, form: str, output: str | None) -> None:
    """Hold a converter's output B to its input A. Each is a file, a folder or an archive.

    Exits with 0 if the two hold the same hands with the same chips, 1 if not, and 2 if neither
    has a hand to compare.
    """
    hands.own_files.append(output)
    sides = []
    for path in hands.paths:
        one_side = copy(hands)  # a run of its own, or every hand of B would be a repeat
        one_side.paths = (path,)
        sides.append(one_side.each(outline_of, Settings(with_steps=True, across_hands=False)))
    found = comparison.compare(*map(comparison.side_of, sides))
    options.tell_of_found_config()
    if not any(found.hands):
        raise options.CannotRun("there is no hand to compare in either")
    with atomic_output(output, hands.paths) as stream:
        stream.write(FORMATS[form](found))
    has_gaps = any(note in found.notes for note in _NOT_COMPARED)
    sys.exit(1 if found.differences or (strict and has_gaps) else 0)
