"""A doubt stops the reading of a hand: something cannot be read, or could mean two things."""

from typing import TYPE_CHECKING

from holdem_audit._values.finding import Rule
from holdem_audit._values.reading_rules import UNREADABLE_LINE

if TYPE_CHECKING:
    from holdem_audit._typed.statements import Statement
    from holdem_audit._typed.words import Word


class DoubtError(ValueError):
    def __init__(
        self,
        why: str,
        word: "Word | None" = None,
        advice: str = "",
        at: "Statement | None" = None,  # None: the one that is being read
        rule: Rule = UNREADABLE_LINE,
        is_omission: bool = False,  # the statement is sound, but something is missing before it
    ) -> None:
        super().__init__(why)
        self.word = word
        self.advice = advice
        self.at = at
        self.rule = rule
        self.is_omission = is_omission
