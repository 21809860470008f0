"""Findings grouped by cause, as they stream past: the first few in full, the rest counted."""

from dataclasses import dataclass
from typing import NamedTuple

from holdem_audit._pipeline.results import Result
from holdem_audit._values.finding import Finding, Severity
from holdem_audit._values.wording import counted

IN_FULL = 3  # hands of each cause
_MOST_CAUSES = 500  # after these, a new cause is grouped under its rule alone


class Cause(NamedTuple):
    rule: str
    severity: Severity
    likely: str | None


@dataclass
class Group:
    """The hands that have one cause. A file that cannot be read counts as one of them."""

    cause: Cause
    number: int  # from 1, in order of first appearance
    first_place: int  # the places of its first and last hand, among all that were not skipped
    last_place: int = 0
    findings: int = 0
    hands: int = 0
    more: int = 0  # hands after those shown in full
    more_from: str = ""  # the first of those
    last: str = ""
    noun: str = "hand"

    def rest_in_words(self) -> str:
        """`the same in 211 more hands, every one from hand 1004 to hand 1214`, or nothing."""
        if not self.more:
            return ""
        same = f"the same in {counted(self.more, f'more {self.noun}')}"
        if self.more == 1:
            return f"{same}: {self.more_from}"
        if self.last_place - self.first_place + 1 == self.hands:
            return f"{same}, every one from {self.more_from} to {self.last}"
        return f"{same}, from {self.more_from} on"


class Causes:
    """Give it every result, clean ones too: they tell whether a cause is in every hand."""

    def __init__(self, in_full: int = IN_FULL) -> None:
        self._in_full = in_full
        self._groups: dict[Cause, Group] = {}
        self._place = 0

    def add(self, result: Result) -> list[Finding]:
        """The findings of this result that are among the first of their cause."""
        self._place += result.status != "skipped"
        if not result.findings:
            return []
        return [found for found in result.findings if not self._count(result, found).more]

    def group_of(self, found: Finding) -> Group:
        cause = Cause(found.rule, found.severity, found.cause)
        if cause not in self._groups and len(self._groups) >= _MOST_CAUSES:
            cause = cause._replace(likely=None)
        if cause not in self._groups:
            self._groups[cause] = Group(cause, len(self._groups) + 1, self._place)
        return self._groups[cause]

    def groups(self) -> list[Group]:
        """Errors before warnings, and then the commonest first."""
        groups = self._groups.values()
        return sorted(groups, key=lambda group: (group.cause.severity != "error", -group.hands))

    def _count(self, result: Result, found: Finding) -> Group:
        group = self.group_of(found)
        group.findings += 1
        if group.hands and group.last_place == self._place:
            return group
        if not (group.hands or result.is_hand):
            group.noun = "file"
        group.hands += 1
        group.last_place = self._place
        group.last = f"hand {result.id}" if result.id else f"{result.file}:{result.line}"
        if group.hands > self._in_full:
            group.more += 1
            group.more_from = group.more_from or group.last
        return group
