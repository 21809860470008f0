"""The one pipeline: every hand of every source, in input order, with its final verdict."""

# Compiled by mypyc.

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from holdem_audit._across import rules as across
from holdem_audit._pipeline.across_hands import compared, with_added, with_prizes, with_repeats
from holdem_audit._pipeline.config import FoundConfig
from holdem_audit._pipeline.file_habits import decided, without_warnings_of
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result, Selection, Settings
from holdem_audit._pipeline.workers import Workers, run_tasks
from holdem_audit._sources.paths import Source
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace

_T = TypeVar("_T")
_U = TypeVar("_U")


def audit_sources(
    sources: Iterable[Source],
    function: Callable[[Audited], _T],
    settings: Settings,
    workers: Workers,
    found_config: FoundConfig | None = None,
) -> Iterator[tuple[Result, _T]]:
    """Each record's result, and what the function made of it.

    Workers run the function, so it must be a module's own or a `partial` of one, and give a value
    that can be pickled. It sees the hand alone: only the result has the findings across hands.
    """
    selection = settings.selection
    wanted = bool(found_config) or any(map(selection.wants, across.NAMES))
    compares = settings.across_hands and wanted
    settings = settings._replace(with_summary=compares or settings.with_summary)
    hands = with_repeats(decided(run_tasks(sources, function, settings, workers), _charged))
    hands = compared(hands) if compares else hands
    hands = with_prizes(hands) if settings.across_hands else hands
    return hands if selection == Selection() else _selected(hands, selection, found_config)


def both(
    first: Callable[[Audited], _T], second: Callable[[Audited], _U]
) -> Callable[[Audited], tuple[_T, _U]]:
    """One function for `audit_sources` out of two."""
    return partial(_both, first, second)


def _both(
    first: Callable[[Audited], _T], second: Callable[[Audited], _U], audited: Audited
) -> tuple[_T, _U]:
    return first(audited), second(audited)


def nothing(audited: Audited) -> None:
    """The function for a command that needs the results alone."""


def _charged(result: Result, faults: list[Finding]) -> Result:
    left = replace(result, findings=tuple(without_warnings_of(faults, result.findings)))
    return with_added(left, faults)


def _selected(
    hands: Iterable[tuple[Result, _T]], selection: Selection, found_config: FoundConfig | None
) -> Iterator[tuple[Result, _T]]:
    for result, value in hands:
        if result.findings:
            shown = selection.apply(result.findings)
            if found_config:
                found_config.count(result.findings, shown)
            result = result.with_findings(shown)
        yield result, value
