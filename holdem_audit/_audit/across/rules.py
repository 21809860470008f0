"""Run the three rules on the summaries of hands, in the order that they are read."""

import os
from collections.abc import Hashable
from typing import Any

from holdem_audit._audit.across.book import StackBook
from holdem_audit._audit.across.button import check_button
from holdem_audit._audit.across.duplicates import Duplicates
from holdem_audit._audit.across.pairs import Seen
from holdem_audit._audit.across.stacks import check_stacks
from holdem_audit._audit.across.summary import Sitting, Summary
from holdem_audit._audit.across.tables import Tables
from holdem_audit._values.findings import Finding

NAMES = ("duplicate-hand", "stack-discontinuity", "button-movement")
_new: Any = tuple.__new__  # skips a named tuple's own constructor, which is slower by half


class AcrossHands:
    def __init__(self) -> None:
        self._duplicates = Duplicates()
        self._tables = Tables()
        self._book = StackBook()
        self._breaks = 0

    def pass_over(self) -> None:
        """Note a record that was not replayed, which may be a hand at any table."""
        self._breaks += 1

    def check(
        self, file: str, line: int, id: str | None, site: str | None, summary: Summary
    ) -> list[Finding]:
        mark, local, place, packed = summary
        found = []
        if id:
            repeat = self._duplicates.check(file, line, site, id, place if local else None, mark)
            if repeat:
                return [repeat]
        if packed is None:
            return []
        sitting = _new(Sitting, packed)
        one_table = sitting.states_changes or not any(place)
        hand = _new(Seen, (sitting, file, id, local, local and one_table, self._breaks, {}))
        table: Hashable = (site, place)
        if one_table:
            table = (site, place, file)
        elif local:
            table = (site, place, os.path.dirname(file))
        if sitting.states_changes:
            found += self._book.enter(hand)
        for pair in self._tables.place(table, hand):
            found += check_button(pair, hand) + check_stacks(pair, hand)
        return found
