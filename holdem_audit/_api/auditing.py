"""The API's functions. They read no configuration file: what a call says is all there is."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import starmap
from textwrap import indent

from holdem_audit._api.values import (
    AuditError,
    Finding,
    HandResult,
    HouseRules,
    game_and_money,
    house_of,
    public_result,
)
from holdem_audit._formats.registry import FORMAT_NAMES
from holdem_audit._ledger.rules.distribution import NOT_CUT, WRONG_SIDE_POT
from holdem_audit._pipeline.audit import audit_sources
from holdem_audit._pipeline.catalogue import check_rule_names
from holdem_audit._pipeline.results import Selection, Settings
from holdem_audit._pipeline.workers import Workers
from holdem_audit._sources.paths import MissingPathError, Source, find_sources
from holdem_audit._values.wording import counted, nearest, printable

_MOST_CAUSES_SHOWN = 10
_MOST_LINES_SHOWN = 80


def audit_path(
    path: str | os.PathLike[str],
    *more_paths: str | os.PathLike[str],
    house: HouseRules | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    input_format: str | None = None,
) -> Iterator[HandResult]:
    """Audit files, folders and archives, yielding each hand as it is read.

    `house` is a built-in profile's name, a TOML file, or a mapping with such a file's keys.
    Raises AuditError at once if the audit cannot run. A bad file or hand is a result instead.
    """
    settings = _settings(house, select, ignore, input_format)
    try:
        sources = find_sources([os.fspath(each) for each in (path, *more_paths)])
    except MissingPathError as error:
        raise AuditError(str(error)) from None
    return starmap(public_result, audit_sources(sources, game_and_money, settings, Workers()))


def audit_text(
    text: str | bytes,
    *,
    name: str = "<text>",
    house: HouseRules | None = None,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    input_format: str | None = None,
) -> list[HandResult]:
    """As `audit_path`, for a history in memory. `name` stands for the file in the results."""
    settings = _settings(house, select, ignore, input_format)
    data = text.encode(errors="replace") if isinstance(text, str) else text
    # By way of a file, so that encodings, archives and limits are exactly those of `check`.
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "history")
        with open(path, "wb") as file:
            file.write(data)
        hands = audit_sources(
            [Source(name, path, True, len(data))], game_and_money, settings, Workers()
        )
        return list(starmap(public_result, hands))


def _settings(
    house: HouseRules | None,
    select: Iterable[str] | None,
    ignore: Iterable[str],
    input_format: str | None,
) -> Settings:
    if input_format is not None and input_format not in FORMAT_NAMES:
        hint = nearest(input_format, FORMAT_NAMES)
        raise AuditError(f"no format '{input_format}'{hint} (valid: {', '.join(FORMAT_NAMES)})")
    selection = Selection(_rule_names(select or ()) or None, _rule_names(ignore))
    rules = None if house is None else house_of(house)
    return Settings(rules, selection, input_format, with_text=True)


def _rule_names(names: Iterable[str]) -> frozenset[str]:
    try:
        return check_rule_names([names] if isinstance(names, str) else names)
    except ValueError as error:
        raise AuditError(str(error)) from None


@dataclass
class _Failures:
    """The hands that go wrong in one way."""

    shortest: HandResult
    objections: list[str]
    hands: int = 0
    likely: Counter[str] = field(default_factory=Counter)


def assert_clean(
    results: Iterable[HandResult], *, strict: bool = False, ignore: Iterable[str] = ()
) -> None:
    """Raise AssertionError wherever `holdem-audit check` would fail, but for rules to `ignore`.

    The message counts the hands that have each kind of fault, and shows the shortest of them.
    Finding no hand to audit is a failure too, so that a test of nothing cannot pass.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    ignored = _rule_names(ignore)
    causes: dict[str, _Failures] = {}
    problems = audited = 0
    for result in results:
        audited += result.status in ("clean", "flagged")
        objections = _objections(result, strict, ignored)
        problems += len(objections)
        for cause in dict.fromkeys(kind for kind, _, _ in objections):
            texts = [text for kind, _, text in objections if kind == cause]
            failures = causes.setdefault(cause, _Failures(result, texts))
            failures.hands += 1
            failures.likely.update({why for kind, why, _ in objections if kind == cause and why})
            if len(result.text) < len(failures.shortest.text):
                failures.shortest, failures.objections = result, texts
    if causes:
        raise AssertionError(_message(problems, causes))
    if not audited:
        raise AssertionError("holdem-audit found no hold'em or Omaha hand to audit")


def _objections(
    result: HandResult, strict: bool, ignored: frozenset[str]
) -> list[tuple[str, str | None, str]]:
    """Each as its kind, its likely cause and its text. Errors come first."""
    kept = [found for found in result.findings if found.rule not in ignored]
    findings = sorted(kept, key=lambda found: found.severity != "error")
    objections = [(_kind(f), f.cause, str(f)) for f in findings if strict or f.severity == "error"]
    if strict:
        gaps = [("not verified", what) for what in result.unverified]
        if result.status not in ("clean", "flagged") and not objections:
            gaps.append((result.status, result.reason or "its finding is ignored"))
        place = f"{result.file}:{result.line}"
        objections += [(kind, None, printable(f"{place}: {kind}: {why}")) for kind, why in gaps]
    return objections


def _kind(found: Finding) -> str:
    """Findings are grouped by rule, but all that come from uncut side pots go together."""
    return WRONG_SIDE_POT.name if found.cause == NOT_CUT else found.rule


def _message(problems: int, causes: dict[str, _Failures]) -> str:
    ranked = sorted(causes.items(), key=lambda item: -item[1].hands)
    heading = (
        f"holdem-audit found {counted(problems, 'problem')}, with {counted(len(ranked), 'cause')}"
    )
    counts = [f"  {cause}: {_count(failures)}" for cause, failures in ranked]
    examples = [_example(cause, failures) for cause, failures in ranked[:_MOST_CAUSES_SHOWN]]
    return "\n\n".join(["\n".join([heading, *counts]), *examples])


def _count(failures: _Failures) -> str:
    hands = counted(failures.hands, "hand")
    for likely, times in failures.likely.most_common(1):
        if 2 * times > failures.hands:
            return f"{hands}; likely cause: {likely}"
    return hands


def _example(cause: str, failures: _Failures) -> str:
    lines = failures.shortest.text.splitlines()
    shown = [
        *map(printable, lines[:_MOST_LINES_SHOWN]),
        *["..."] * (len(lines) > _MOST_LINES_SHOWN),
    ]
    parts = [f"The shortest with {cause}:", indent("\n".join(shown), "    "), *failures.objections]
    return "\n\n".join(filter(None, parts))
