"""A rule, and a finding of it. Both are data: no code reads a message."""

# Compiled by mypyc.

from typing import Final, Literal, NamedTuple, TypeAlias

from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Event, Seat
from holdem_audit._values.frozen import Frozen

Severity: TypeAlias = Literal["error", "warning"]

READING: Final = "Reading"
TABLE: Final = "Table and forced bets"
ORDER: Final = "Order of play"
BETTING: Final = "Betting"
CARDS: Final = "Cards"
LEDGER: Final = "Ledger"
ACROSS_HANDS: Final = "Across hands"


class Finding(NamedTuple):
    rule: str
    severity: Severity
    line: int
    message: str
    expected: Chips | None = None
    recorded: Chips | None = None
    notes: tuple[str, ...] = ()  # the arithmetic, the likely cause, who is owed what
    street: int | None = None
    column: int | None = None  # from 0, in the line without its indentation
    event: Event | Seat | None = None  # the claim at fault; None where one is missing
    player: str | None = None  # who is at fault, or is wrongly paid
    pot: int | None = None  # 0 is the main pot
    cause: str | None = None  # free of names and figures, so the same in every hand that has it


class Rule(NamedTuple):
    """Each is defined beside its check. `holdem-audit rules` prints its text."""

    name: str
    family: str
    summary: str
    explanation: str
    example: str
    severity: Severity = "error"
    options: tuple[str, ...] = ()  # of the house, on which its findings can depend
    place: int = 0  # in the manual, which lists the rules by this number
    phase: Literal["Uncalled bet", "Pots", "Award"] | None = None  # of settling, for the pages

    def at(
        self,
        where: Event | Seat | int,
        message: str,
        working: str = "",
        *remarks: str,
        cause: str | None = None,
        player: str | None = None,
        pot: int | None = None,
        expected: Chips | None = None,
        recorded: Chips | None = None,
        street: int | None = None,
        column: int | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        """A finding at an event, whose player it names unless told another, or at a bare line."""
        event, line = (None, where) if isinstance(where, int) else (where, where.line)
        notes = (working, f"likely cause: {cause}" if cause else "", *remarks)
        return Finding(
            self.name,
            severity or self.severity,
            line,
            message,
            expected,
            recorded,
            tuple(filter(None, notes)),
            street,
            column,
            event,
            player or getattr(event, "player", None),
            pot,
            cause,
        )


Habit: TypeAlias = Literal[
    "unmarked all-ins", "totals net of rake", "uncalled bets in the pot", "street totals"
]


class Sign(Frozen):
    """What one hand tells of a habit: a way of writing that only some of a room's files have.

    A hand that fits a habit is let pass, or gets a warning, until another hand of its file shows
    that the file has no such habit. It is then an error. No habit excuses a chip.
    """

    habit: Habit
    # The error that the hand has if its file lacks the habit. None: the hand shows that it does.
    fault: Finding | None = None
