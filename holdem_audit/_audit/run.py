"""A whole audit: every hand of every source, in input order."""

from collections.abc import Iterable, Iterator

from holdem_audit._audit.results import Result, Settings
from holdem_audit._audit.workers import Workers, run_tasks
from holdem_audit._sources.paths import Source


def audit_sources(
    sources: Iterable[Source], settings: Settings, workers: Workers
) -> Iterator[Result]:
    return run_tasks(sources, settings, workers)
