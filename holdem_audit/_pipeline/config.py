"""Find and read `holdem-audit.toml`, or `[tool.holdem-audit]` in pyproject.toml."""

import glob
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from holdem_audit._pipeline.catalogue import check_rule_names
from holdem_audit._pipeline.results import Selection
from holdem_audit._sources.paths import STANDARD_INPUT
from holdem_audit._values.finding import Finding, Severity
from holdem_audit._values.home_game import TERMS, GameTerms
from holdem_audit._values.house import OPTIONS, House, built_in_names, house_from_table, load_house
from holdem_audit._values.user_text import read_user_text
from holdem_audit._values.wording import counted, listed, nearest, printable

FORMAT_VERSION = 1
_OWN_FILES = (".holdem-audit.toml", "holdem-audit.toml")
_SHARED_FILE = "pyproject.toml"
_TABLE = "holdem-audit"
_KEYS = (
    "version",
    "house",
    "select",
    "ignore",
    "severity",
    "exclude",
    "strict",
    "baseline",
    "aliases",
    "evenings",
)


class ConfigError(ValueError):
    """The message names the file and what is wrong in it."""


class Config(NamedTuple):
    path: str | None = None
    house: House | None = None
    house_file: str | None = None
    selection: Selection = Selection()
    exclude: tuple[str, ...] = ()  # as `find_sources` takes them
    strict: bool = False
    baseline: str | None = None
    aliases: Mapping[str, tuple[str, ...]] = {}  # for each person, their other nicknames and ids
    evenings: tuple[tuple[str, GameTerms], ...] = ()  # each by its date or its file


def discover_config(paths: Sequence[str]) -> Config:
    """The nearest one above the folder that holds all the paths, or else above the current one."""
    for folder in _folders_to_search(paths):
        for name in (*_OWN_FILES, _SHARED_FILE):
            path = os.path.join(folder, name)
            if os.path.isfile(path) and (table := _table_in(path, only_if_ours=True)) is not None:
                return _config_from(table, path)
    return Config()


def load_config(path: str) -> Config:
    table = _table_in(path, only_if_ours=False)
    if table is None:
        raise ConfigError(f"{path}: there is no [tool.{_TABLE}] table")
    return _config_from(table, path)


def _folders_to_search(paths: Sequence[str]) -> Iterator[str]:
    try:
        starts = [os.getcwd()]
    except OSError:  # the current folder has been removed
        return
    with suppress(ValueError):  # no paths, or several drives
        named = [os.path.abspath(path) for path in paths if path != STANDARD_INPUT]
        starts.insert(0, os.path.commonpath(named))
    seen: set[str] = set()
    for folder in starts:
        while folder not in seen:
            seen.add(folder)
            yield folder
            folder = os.path.dirname(folder)


def _table_in(path: str, only_if_ours: bool) -> Any:
    shared = os.path.basename(path) == _SHARED_FILE
    try:
        if shared and only_if_ours and not _may_have_our_table(path):
            return None  # another tool's file is not ours to find fault with
        import tomllib

        document = tomllib.loads(read_user_text(path), parse_float=str)
    except OSError as error:
        raise ConfigError(f"{path}: cannot be opened: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: not valid TOML: {error}") from None
    tools = document.get("tool")
    if isinstance(tools, dict) and _TABLE in tools:
        return tools[_TABLE]
    if isinstance(tools, dict) and "holdem_audit" in tools:
        raise ConfigError(f"{path}: no table [tool.holdem_audit]; did you mean [tool.{_TABLE}]?")
    return None if shared else document


def _may_have_our_table(path: str) -> bool:
    with open(path, "rb") as file:
        bare = file.read().translate(None, b"\"' \t\0").replace(b"_", b"-")
    return b"tool.holdem-audit" in bare or (b"[tool]" in bare and b"holdem-audit" in bare)


def _config_from(table: object, path: str) -> Config:
    folder = os.path.dirname(path)
    try:
        if not isinstance(table, dict):
            raise ValueError(f"tool.{_TABLE} must be a table")
        _check_keys(table)
        select = check_rule_names(_strings(table, "select")) if "select" in table else None
        ignore = check_rule_names(_strings(table, "ignore"))
        baseline = _typed(table, "baseline", str, "a file's name")
        return Config(
            path,
            _house(table.get("house"), folder),
            _house_file(table.get("house"), folder),
            Selection(select, ignore, _severities(table)),
            exclusions(_strings(table, "exclude"), folder),
            bool(_typed(table, "strict", bool, "true or false")),
            os.path.join(folder, baseline) if baseline else None,
            _aliases(table),
            _evenings(table),
        )
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from None


def _check_keys(table: Mapping[str, object]) -> None:
    if table.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise ValueError(f"this release reads configuration of version {FORMAT_VERSION} only")
    for key in table:
        if key in OPTIONS or key == "extends":
            raise ValueError(f"'{key}' is a house rule, and belongs in the [house] table")
        if key not in _KEYS:
            raise ValueError(f"no key '{key}'{nearest(key, _KEYS)} (valid: {', '.join(_KEYS)})")
    if table.get("select") == []:
        raise ValueError(
            "select is empty, so nothing would be reported; leave it out for all rules"
        )


def _typed(table: Mapping[str, object], key: str, kind: type, wanted: str) -> Any:
    if key in table and not isinstance(table[key], kind):
        raise ValueError(f"{key} takes {wanted}")
    return table.get(key)


def _strings(table: Mapping[str, object], key: str) -> list[str]:
    values = table.get(key, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValueError(f'{key} takes a list of strings, such as ["a", "b"]')
    return values


def _severities(table: Mapping[str, object]) -> dict[str, Severity]:
    severities: dict[str, Severity] = _typed(table, "severity", dict, "a table of rules") or {}
    check_rule_names(severities)
    for rule, severity in severities.items():
        if severity not in get_args(Severity):
            hint = nearest(str(severity), get_args(Severity))
            raise ValueError(
                f'the severity of {rule} is "error" or "warning", not {severity!r}{hint}'
            )
    return severities


def _aliases(table: Mapping[str, object]) -> dict[str, tuple[str, ...]]:
    people = _typed(table, "aliases", dict, 'a table, such as Ann = ["annie"]') or {}
    aliases = {person: tuple(_strings(people, person)) for person in people}
    owners: dict[str, str] = {}
    for person, others in aliases.items():
        for name in (person, *others):
            if owners.setdefault(name, person) != person:
                raise ValueError(f"the alias '{name}' is given to both {owners[name]} and {person}")
    return aliases


def _evenings(table: Mapping[str, object]) -> tuple[tuple[str, GameTerms], ...]:
    wanted = 'a table for each, such as 2025-03-07 = { rate = "20/200" }'
    evenings = _typed(table, "evenings", dict, wanted) or {}
    terms = []
    for name, own in evenings.items():
        if not isinstance(own, dict):
            raise ValueError(f"evenings takes {wanted}")
        texts = {}
        for key, value in own.items():
            if key not in TERMS:
                hint = nearest(key, TERMS) or "; a file's name needs quotes"
                raise ValueError(f"the evening {name} has no key '{key}'{hint}")
            mark = "," if key == "refund" else "/"
            texts[key] = mark.join(map(str, value if isinstance(value, list) else [value]))
        try:
            terms.append((name, GameTerms.read(texts)))
        except ValueError as error:
            raise ValueError(f"the evening {name}: {error}") from None
    return tuple(terms)


def _house(value: object, folder: str) -> House | None:
    if isinstance(value, dict):
        return house_from_table(value, "configured", folder)
    if value is not None and not isinstance(value, str):
        raise ValueError("house takes a profile's name, a file's name, or a table of house rules")
    return None if value is None else load_house(value, folder)


def _house_file(value: object, folder: str) -> str | None:
    name = value.get("extends") if isinstance(value, dict) else value
    return (
        os.path.join(folder, name)
        if isinstance(name, str) and name not in built_in_names()
        else None
    )


def exclusions(patterns: Iterable[str], folder: str) -> tuple[str, ...]:
    """A pattern with no slash matches a name anywhere; one with a slash starts at `folder`."""
    anchored: list[str] = []
    for pattern in (pattern.rstrip("/") for pattern in patterns):
        if "/" in pattern and not os.path.isabs(pattern):
            pattern = os.path.normpath(os.path.join(glob.escape(os.path.abspath(folder)), pattern))
        anchored += {pattern, pattern.replace(f"**{os.sep}", "")}  # `**` may be no folder at all
    return tuple(anchored)


class FoundConfig:
    def __init__(self, config: Config, name: str) -> None:
        self.name = name  # as reports show it
        self.selection = config.selection
        self.house = config.house and config.house.name
        self.excluded: set[str] = set()  # files and folders
        self._hidden: Counter[str] = Counter()  # by rule
        self._softened = 0

    def count(self, findings: Iterable[Finding], shown: Iterable[Finding]) -> None:
        """What the command line hid, or brought back, is not the configuration's doing."""
        rules = {found.rule for found in shown}
        for found in findings:
            if found.rule not in rules:
                self._hidden.update([found.rule] * (not self.selection.wants(found.rule)))
            elif found.severity == "error":
                self._softened += self.selection.severities.get(found.rule) == "warning"

    def sentence(self) -> str:
        hidden, excluded = self._hidden.total(), len(self.excluded)
        warnings = "a warning" if self._softened == 1 else "warnings"
        effects = {
            f"hid {counted(hidden, 'finding')} ({', '.join(sorted(self._hidden))})": hidden,
            f"turned {counted(self._softened, 'error')} into {warnings}": self._softened,
            f"excluded {counted(excluded, 'path')}": excluded,
            f"set the house rules ({self.house})": self.house,
        }
        done = [words for words, happened in effects.items() if happened] or ["hid nothing"]
        return printable(f"The configuration {self.name} was found and used: it {listed(done)}.")

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.name,
            "hidden": dict(sorted(self._hidden.items())),
            "errors_as_warnings": self._softened,
            "excluded": len(self.excluded),
            "house": self.house,
        }
