"""Every hand of an audit in brief, to search and to sort."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from holdem_audit._books.figures import Unit
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.html.hand_rows import badge_of, name_of
from holdem_audit._reports.records import CleanLine
from holdem_audit._site.messages import Refusal
from holdem_audit._teaching.ending import Outcome
from holdem_audit._values.chips import Chips

# The filters of the list. Each key is looked for within a hand's marks, such as "2 side pots".
MARKS = {
    "all-in": "All-ins",
    "showdown": "Showdowns",
    "split": "Split pots",
    "side pot": "Side pots",
    "boards": "Run twice or more",
    "high and low": "High and low",
    "side payment": "Side payments",
}
_SEVERITY = {"flagged": 3, "unreadable": 2, "warning": 1}
_NUMBER = re.compile(r"(?:\bhand\s*#?|(?<!\S)#)([a-z]*[0-9]\S*)")
_WINNER = re.compile(r"\bwon by\s+(.+)")
_RUN_TWICE = re.compile(r"\brun (?:it )?twice\b")


class IndexEntry(NamedTuple):
    key: str  # in the address: that of its row in the report, or else a tilde and a number
    result: Result
    causes: Sequence[str]
    players: Sequence[str]
    pot: Chips | None  # as the books have it
    unit: Unit | None
    outcome: Outcome
    json: CleanLine

    @property
    def name(self) -> str:
        return name_of(self.result)

    @property
    def number(self) -> str:
        return (self.result.id or "").casefold()

    @property
    def status(self) -> str:
        return badge_of(self.result)

    @property
    def currency(self) -> str:
        return self.unit.name if self.unit and self.unit.kind == "currency" else ""

    def has_all(self, words: Sequence[str]) -> bool:
        rules = [found.rule for found in self.result.findings]
        parts = [self.name, self.status, self.result.file, *self.players, *self.outcome.marks]
        text = " ".join([*parts, *rules]).casefold()
        return all(word in text for word in words)


# Pots in different units cannot be compared, so each currency comes apart, and chips last.
_ORDERS: dict[str, Callable[[IndexEntry], tuple[str | int, ...]]] = {
    "pot": lambda entry: (not entry.currency, entry.currency, -(entry.pot or 0)),
    "findings": lambda entry: (-_SEVERITY.get(entry.status, 0),),
}


def entry_at(entries: Sequence[IndexEntry], key: str) -> IndexEntry:
    for entry in entries:
        if entry.key == key:
            return entry
    raise Refusal(f"no hand {key} is found")


def search(
    entries: Sequence[IndexEntry], text: str, cause: str, mark: str, order: str
) -> list[IndexEntry]:
    found = [entry for entry in entries if not cause or cause in entry.causes]
    if mark:
        found = [one for one in found if any(mark in own for own in one.outcome.marks)]
    text = _RUN_TWICE.sub("boards", text.casefold())
    if winner := _WINNER.search(text):
        text, name = text[: winner.start()], winner[1].strip()
        found = [one for one in found if name in "\n".join(one.outcome.winners).casefold()]
    if number := _NUMBER.search(text):
        text = text.replace(number[0], " ")
        if any(entry.number == number[1] for entry in entries):
            found = [entry for entry in found if entry.number == number[1]]
        else:  # it may be part of one
            found = [entry for entry in found if number[1] in entry.number]
    if words := text.split():
        found = [entry for entry in found if entry.has_all(words)]
    return sorted(found, key=_ORDERS[order]) if order in _ORDERS else found
