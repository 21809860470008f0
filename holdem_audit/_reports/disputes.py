"""A hand to send to a room's support: a short message, the arithmetic and the room's own text.

Nothing here names a file, since the message leaves the player's machine.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from holdem_audit._books.rake_survey import GameRake, Misfit
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.hands import Audited
from holdem_audit._reports.player import WrongPayout
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.chips import format_signed
from holdem_audit._values.finding import ACROSS_HANDS, Finding
from holdem_audit._values.hand import Hand
from holdem_audit._values.wording import counted, printable

_LONGEST_TEXT = 30_000  # a record that shares one line with the rest of its file is not quoted
_ASK = "Please check it, and either credit the difference or tell me why it is right."


class Dispute(NamedTuple):
    id: str | None
    claim: str
    working: list[str]
    text: str  # the room's own; empty if it cannot be quoted

    @property
    def name(self) -> str:
        return f"Hand {self.id}" if self.id else "A hand with no number"

    @property
    def file_name(self) -> str:
        return "-".join(["hand", *re.findall("[0-9A-Za-z]+", self.id or "")])[:60] + ".txt"

    @property
    def address(self) -> str:
        """Holds the message itself, so that a page can save it with no script."""
        return f"data:text/plain;charset=utf-8,{quote(self.message(), errors='replace')}"

    def message(self) -> str:
        hand = f"hand {self.id}" if self.id else "this hand"
        lines = [
            f"Subject: Please review {hand}",
            "",
            "Hello,",
            "",
            f"I have a question about {hand}. By my arithmetic, {self.claim}.",
            _ASK,
            "",
            "The arithmetic:",
            *(f"- {line}" for line in self.working),
            "",
            "Thank you.",
            "",
            "The hand history:" if self.text else "I attach the hand history.",
        ]
        return "\n".join(map(printable, lines)) + f"\n\n{self.text}"


def recorded_text(audited: Audited, hand: Hand) -> str:
    numbers = [hand.line, hand.last_line, *(event.line for event in hand.events)]
    lines = [audited.lines.line(n) or "" for n in range(min(numbers), max(numbers) + 1)]
    return "" if sum(map(len, lines)) > _LONGEST_TEXT else "\n".join(lines).strip() + "\n"


def short_payout(wrong: WrongPayout, text: str) -> Dispute:
    result, unit, share = wrong
    due, recorded = format_signed(share.fair_net), format_signed(share.net)
    amount = fmt(wrong.amount)
    money = unit.name if unit.kind == "currency" else "chips"
    working = [
        *_errors(result.findings),
        f"My result should be {due}, and it is {recorded}: a difference of {amount}.",
    ]
    return Dispute(result.id, f"I was paid {amount} {money} too little", working, text)


def high_rake(misfit: Misfit, game: GameRake, text: str) -> Dispute:
    extra, taken = fmt(misfit.recorded - misfit.expected), fmt(misfit.recorded)
    working = [
        f"{game.fitting:,} of my {counted(game.hands, 'hand')} in this game follow one schedule.",
        f"By that schedule, {misfit.working}.",
        f"This hand paid {taken}: {taken} - {fmt(misfit.expected)} = {extra}.",
    ]
    claim = f"{extra} {game.game.currency} too much rake was taken from a pot that I won"
    return Dispute(misfit.origin.id, claim, working, text)


def _errors(findings: Iterable[Finding]) -> list[str]:
    """Findings across hands are left out: they name other files, and change no payout."""
    return [
        f"{line}."
        for found in findings
        if found.severity == "error" and RULES[found.rule].family != ACROSS_HANDS
        for line in (found.message, *found.notes)
    ]
