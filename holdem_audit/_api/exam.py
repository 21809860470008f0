"""The engine exam in process, as cases for a test runner."""

import os
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from holdem_audit._api.values import AuditError
from holdem_audit._exam.protocol import AdapterError, Engine, Function, hello
from holdem_audit._exam.scorecard import RANDOM_HANDS, Known, examine, read_known, scripts_for
from holdem_audit._exam.script import RANDOM, Script
from holdem_audit._reports.scorecard import fault_text


class ExamCase:
    """One named hand, or all the random ones. `str` gives its name."""

    def __init__(
        self, name: str, engine: Engine, scripts: list[Script], seed: int, known: Sequence[Known]
    ) -> None:
        self.name = name
        self._exam = engine, scripts, seed, known

    def __str__(self) -> str:
        return self.name

    def run(self) -> None:
        """Raises AssertionError for a new failure; SkipTest for a known one or a skipped hand."""
        from unittest import SkipTest

        __tracebackhide__ = True  # pytest then points at the caller
        card = examine(*self._exam)
        if new := [failure for failure in card.failures if not failure.is_known]:
            texts = (f"{each.cause}: {fault_text(each.fault)}" for each in new)
            raise AssertionError("\n\n".join(texts))
        if card.failures:
            raise SkipTest(f"known to fail: {', '.join(each.cause for each in card.failures)}")
        if not card.totals()["passed"]:
            raise SkipTest(card.results[0].skipped or "")


def exam_cases(
    adapter: Callable[[dict[str, Any]], object],
    *,
    random: int = RANDOM_HANDS,
    seed: int = 1,
    known: str | os.PathLike[str] | None = None,
) -> list[ExamCase]:
    """`adapter` takes a request of the protocol, and returns its reply. `known` is a file."""
    try:
        engine = hello(Function(adapter))
        listed = read_known(os.fspath(known)) if known else []
    except AdapterError as error:
        raise AuditError(f"the adapter did not answer hello: {error}") from error
    except (OSError, ValueError) as error:
        raise AuditError(f"{known}: {error}") from None
    scripts = scripts_for(engine.declared, seed, random)
    cases = groupby(scripts, lambda script: RANDOM if script.group == RANDOM else script.title)
    return [ExamCase(name, engine, list(own), seed, listed) for name, own in cases]
