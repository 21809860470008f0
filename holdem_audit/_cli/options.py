"""Options and refusals that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from holdem_audit._cli import console
from holdem_audit._formats.registry import FORMAT_NAMES
from holdem_audit._pipeline.catalogue import RULES, check_rule_names
from holdem_audit._pipeline.config import (
    Config,
    ConfigError,
    FoundConfig,
    discover_config,
    load_config,
)
from holdem_audit._sources.paths import Exclusions, MissingPathError, Source, find_sources
from holdem_audit._values.house import House, HouseError, built_in_names, load_house
from holdem_audit._values.wording import listed, printable

_Command = TypeVar("_Command", bound=Callable[..., Any])
# Keys in click's `meta`, where `_remember` puts each option under its own name.
_CONFIG = "holdem_audit.loaded"
_CONFIG_PATH = "holdem_audit.config"
_FOUND = "holdem_audit.found"
_ISOLATED = "holdem_audit.isolated"
_HOUSE = "holdem_audit.house"


class CannotRun(click.ClickException):
    """Ends the command with a message and exit code 2."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        ctx = click.get_current_context(silent=True)
        found = ctx.meta.get(_FOUND) if ctx else None
        # What the configuration excludes may be why there is nothing to read.
        note = f"\n{found.sentence()}" if found and found.excluded else ""
        super().__init__(printable(message) + note)


def configuration() -> Config:
    """The running command's configuration, read once."""
    ctx = click.get_current_context()
    if _CONFIG not in ctx.meta:
        path, isolated = ctx.meta.get(_CONFIG_PATH), ctx.meta.get(_ISOLATED)
        if path and isolated:
            raise CannotRun("--config and --isolated cannot be used together")
        try:
            if path or isolated:
                ctx.meta[_CONFIG] = load_config(path) if path else Config()
            else:
                found = ctx.meta[_CONFIG] = discover_config(ctx.params.get("paths") or ())
                if found.path:
                    ctx.meta[_FOUND] = FoundConfig(found, _as_shown(found.path))
        except ConfigError as error:
            raise CannotRun(str(error)) from None
    config: Config = ctx.meta[_CONFIG]
    return config


def found_config() -> FoundConfig | None:
    """The configuration in use, unless the command line named it."""
    configuration()
    ctx = click.get_current_context()
    found: FoundConfig | None = ctx.meta.get(_FOUND)
    if found and ctx.get_parameter_source("house") is ParameterSource.COMMANDLINE:
        found.house = None
    return found


def tell_of_found_config() -> None:
    """Name the configuration on standard error, where the output has no place for it."""
    if found := found_config():
        click.echo(found.sentence(), err=True)


def _as_shown(path: str) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # on another drive
        return path


def files_consulted() -> list[str]:
    """The configuration and the house profile that this run read: inputs too."""
    ctx = click.get_current_context(silent=True)
    meta = ctx.meta if ctx else {}
    config = meta.get(_CONFIG, Config())
    return [path for path in (config.path, config.house_file, meta.get(_HOUSE)) if path]


def _remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    ctx.meta[f"holdem_audit.{parameter.name}"] = value


def _house(ctx: click.Context, _: click.Parameter, name: str | None) -> House | None:
    """The configuration is found by the paths, which click reads before any absent option."""
    if ctx.resilient_parsing:
        return None
    if name and name not in built_in_names():
        ctx.meta[_HOUSE] = name
    try:
        return configuration().house if name is None else load_house(name)
    except HouseError as error:
        raise CannotRun(str(error)) from None


def _complete_house(_: click.Context, __: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    names = [name for name in built_in_names() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def complete_rules(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + name for name in RULES if name.startswith(last)]


def house_option(command: _Command) -> _Command:
    """--house, which falls back on the configuration, and the two options that choose that."""
    early: dict[str, Any] = {"is_eager": True, "expose_value": False, "callback": _remember}
    command = click.option("--isolated", is_flag=True, help="Read no configuration file.", **early)(
        command
    )
    command = click.option(
        "--config",
        metavar="FILE",
        type=click.Path(readable=False),
        help="Read this configuration file, rather than the nearest holdem-audit.toml.",
        **early,
    )(command)
    return click.option(
        "--house",
        metavar="NAME|FILE",
        callback=_house,
        shell_complete=_complete_house,
        help="House rules: a built-in profile or a TOML file. By default, each room's own.",
    )(command)


def _expanded(_: click.Context, __: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells leave `*` and `~` to the program. Only paths get this, never an option."""
    if not console.is_windows():
        return paths
    from glob import glob

    found: list[str] = []
    for path in (os.path.expandvars(os.path.expanduser(path)) for path in paths):
        found += [path] if os.path.exists(path) else sorted(glob(path, recursive=True)) or [path]
    return tuple(found)


def format_option(*forms: str, note: str = "") -> Callable[[_Command], _Command]:
    """--format, which the command gets as `form`. The first is the default."""
    text = f"The output: {listed(forms, 'or')}. By default, {forms[0]}. {note}".rstrip()
    return click.option(
        "--format", "form", type=click.Choice(forms), default=forms[0], metavar="FORMAT", help=text
    )


paths_argument = click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    callback=_expanded,
    type=click.Path(allow_dash=True, readable=False),
)
input_format_option = click.option(
    "--input-format",
    type=click.Choice(FORMAT_NAMES),
    metavar="FORMAT",
    help=f"Read every file as this format, rather than detecting it: {', '.join(FORMAT_NAMES)}.",
)
output_option = click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    help="Write to this file, whole or not at all, rather than to standard output.",
)


def sources_of(
    paths: Iterable[str], exclude: Sequence[str] | None = None, own_files: Iterable[str | None] = ()
) -> Iterator[Source]:
    """`exclude` replaces the configured patterns. The tool's own files are never histories."""
    config = configuration()
    own = {os.path.abspath(one) for one in (*files_consulted(), config.baseline, *own_files) if one}
    found = found_config() if exclude is None else None
    patterns = config.exclude if exclude is None else exclude
    try:
        return find_sources(paths, Exclusions(patterns, own, found.excluded if found else None))
    except MissingPathError as error:
        raise CannotRun(str(error)) from None


def rule_names(values: Iterable[str]) -> frozenset[str]:
    try:
        return check_rule_names(values)
    except ValueError as error:
        raise CannotRun(str(error)) from None


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and console.takes_escapes(sys.stdout)
