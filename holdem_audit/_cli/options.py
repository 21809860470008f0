"""Options and refusals that several commands share."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from holdem_audit._formats.registry import FORMAT_NAMES
from holdem_audit._sources.paths import MissingPathError, Source, find_sources
from holdem_audit._values.findings import nearest
from holdem_audit._values.house import House, HouseError, load_house
from holdem_audit._values.rules import RULES
from holdem_audit._values.text import printable


class CannotRun(click.ClickException):
    """Ends the command with a message and exit code 2."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def _house(_: click.Context, __: click.Parameter, name: str | None) -> House | None:
    try:
        return None if name is None else load_house(name)
    except HouseError as error:
        raise CannotRun(str(error)) from None


paths_argument = click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(allow_dash=True, readable=False),
)
house_option = click.option(
    "--house",
    metavar="NAME|FILE",
    callback=_house,
    help="House rules: a built-in profile or a TOML file. By default, each room's own.",
)
input_format_option = click.option(
    "--input-format",
    type=click.Choice(FORMAT_NAMES),
    metavar="FORMAT",
    help=f"Read every file as this format, rather than detecting it: {', '.join(FORMAT_NAMES)}.",
)


def sources_of(paths: Iterable[str], exclude: Sequence[str] = ()) -> Iterator[Source]:
    try:
        return find_sources(paths, exclude)
    except MissingPathError as error:
        raise CannotRun(str(error)) from None


def rule_names(values: Iterable[str]) -> frozenset[str]:
    """From repeated or comma-separated names; an unknown one is refused."""
    names = [name for value in values for name in value.replace(",", " ").split()]
    for name in names:
        if name not in RULES:
            raise CannotRun(f"no rule '{name}'{nearest(name, RULES)} (see 'holdem-audit rules')")
    return frozenset(names)


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
