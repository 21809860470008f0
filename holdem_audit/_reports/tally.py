"""The counts that end a report, and the exit code that follows from them."""

# Compiled by mypyc.

from collections import Counter

from holdem_audit._across.room_ledgers import NO_LOG
from holdem_audit._pipeline.config import FoundConfig
from holdem_audit._pipeline.results import Result
from holdem_audit._values.home_game import UNSURE_SHEET
from holdem_audit._values.tournaments import TournamentSummary
from holdem_audit._values.wording import counted, printable

_MOST_WORDINGS = 500  # that are counted apart; one may hold a name, so they have no natural end
_OTHER = "other things"
_UNVERIFIED_SHOWN = 5


class Tally:
    def __init__(self, found_config: FoundConfig | None = None) -> None:
        self.found_config = found_config
        self.hands: Counter[str] = Counter()  # by status
        self.skip_reasons: Counter[str] = Counter()
        self.unverified: Counter[str] = Counter()
        self.rules: Counter[tuple[str, str]] = Counter()  # by rule and severity
        self.files = 0
        self.unreadable_files = 0
        self.skipped_files = 0
        self.not_read: list[str] = []  # skipped files that may state money, and why
        self.ledgers = 0
        self.faulty_ledgers = 0
        self.ledgers_alone = 0  # with no log of their game
        self.summaries = 0  # of tournaments
        self.faulty_summaries = 0
        self.unverified_in_summaries: Counter[str] = Counter()
        self.partly_verified = 0
        self.accepted = 0  # findings that the baseline holds
        self._file: str | None = None

    def add(self, result: Result) -> None:
        if result.file != self._file:
            self._file = result.file
            self.files += 1
        if result.is_hand:
            self.hands[result.status] += 1
        elif result.ledger:
            self.ledgers += 1
            self.ledgers_alone += NO_LOG in result.unverified
            self.faulty_ledgers += result.status == "flagged"
        elif result.status == "skipped":
            self.skipped_files += 1
            if _may_state_money(result) and len(self.not_read) <= _UNVERIFIED_SHOWN:
                self.not_read.append(f"{result.file}:{result.line}: {result.reason}")
        elif result.is_summary:
            self.summaries += 1
            self.faulty_summaries += result.status == "flagged"
        else:
            self.unreadable_files += 1
        if result.reason:
            _count_wording(self.skip_reasons, result.reason)
        if result.unverified:
            self.partly_verified += 1
            counts = self.unverified_in_summaries if result.is_summary else self.unverified
            for what in result.unverified:
                _count_wording(counts, what)
        for found in result.findings:
            self.rules[found.rule, found.severity] += 1

    def count(self, severity: str) -> int:
        return sum(count for (_, level), count in self.rules.items() if level == severity)

    def exit_code(self, strict: bool) -> int:
        if self.count("error") or (strict and self.rules):
            return 1
        if not self.hands["clean"]:
            return 2
        return 1 if strict and self.strict_objections() else 0

    def strict_objections(self) -> list[str]:
        """What fails under --strict, and only there."""
        counts = {
            "warning": self.count("warning"),
            "unreadable hand": self.hands["unreadable"],
            "unreadable file": self.unreadable_files,
            "skipped hand": self.hands["skipped"],
            "skipped file": self.skipped_files,
            "partly verified hand": self.partly_verified,
        }
        return [counted(count, noun) for noun, count in counts.items() if count]

    def why_nothing_was_audited(self) -> str:
        if not self.files:
            return "no hand was audited: there is no file to read, or all are excluded"
        if self.hands["unreadable"] or self.unreadable_files:
            return "no hand was audited: none could be read"
        if self.ledgers:
            return "no hand was audited: a ledger adds up, but has no hands; give its log too"
        if self.summaries:
            return "no hand was audited: a tournament's summary has no hands; give those too"
        lack = "there is no hold'em or Omaha hand in the input"
        return f"no hand was audited: {lack} ({self._reasons()})"

    def by_rule(self) -> list[tuple[str, str, int]]:
        """Rule, severity and count, the commonest first."""
        rows = [(rule, severity, count) for (rule, severity), count in self.rules.items()]
        return sorted(rows, key=lambda row: (-row[2], row))

    def statistics_lines(self) -> list[str]:
        rows = self.by_rule()
        width = len(f"{rows[0][2]:,}") if rows else 0
        return [f"{count:>{width},}  {severity:7}  {rule}" for rule, severity, count in rows]

    def unverified_lines(self) -> list[str]:
        lines = [
            f"Not verified in {counted(count, 'hand')}: {printable(what)}"
            for what, count in self.unverified.most_common(_UNVERIFIED_SHOWN)
        ]
        if len(self.unverified) > _UNVERIFIED_SHOWN:
            lines.append("More was not verified; --format jsonl lists it all, hand by hand")
        for what, count in self.unverified_in_summaries.most_common():
            lines.append(f"Not verified in {counted(count, 'tournament')}: {what}")
        lines += [f"Not checked: {printable(one)}" for one in self.not_read[:_UNVERIFIED_SHOWN]]
        if len(self.not_read) > _UNVERIFIED_SHOWN:
            lines.append("More was not checked; --format jsonl lists it all")
        return lines

    def _reasons(self) -> str:
        reasons = [printable(reason) for reason, _ in self.skip_reasons.most_common(4)]
        return ", ".join(reasons[:3]) + (", ..." if len(reasons) > 3 else "")

    def summary(self) -> str:
        hands = self.hands
        parts = [f"{hands[status]:,} {status}" for status in ("clean", "flagged", "unreadable")]
        skipped = f"{hands['skipped']:,} skipped"
        if self.skipped_files:
            skipped += f" and {counted(self.skipped_files, 'file')} skipped"
        if self.skip_reasons:
            skipped += f" ({self._reasons()})"
        line = f"{counted(hands.total(), 'hand')} in {counted(self.files, 'file')}: "
        line += ", ".join([*parts, skipped])
        if self.unreadable_files:
            line += f"; {counted(self.unreadable_files, 'file')} not read whole"
        if self.ledgers:
            line += f"; {counted(self.ledgers, 'ledger')} checked"
        if self.ledgers_alone:
            line += f", {self.ledgers_alone:,} with no log here"
        if self.faulty_ledgers:
            line += f", {self.faulty_ledgers:,} with an error"
        if self.summaries:
            plural = "summary" if self.summaries == 1 else "summaries"
            line += f"; {self.summaries:,} tournament {plural} checked"
        if self.faulty_summaries:
            line += f", {self.faulty_summaries:,} with an error"
        if warnings := self.count("warning"):
            line += f"; {counted(warnings, 'warning')}"
        if self.partly_verified:
            line += f"; {self.partly_verified:,} not fully verified"
        if self.accepted:
            line += f"; {counted(self.accepted, 'finding')} accepted by the baseline"
        return line


def _may_state_money(result: Result) -> bool:
    if isinstance(result.tournament, TournamentSummary):
        return result.tournament.unread_line is not None
    return result.reason == UNSURE_SHEET


def _count_wording(counts: Counter[str], wording: str) -> None:
    counts[wording if wording in counts or len(counts) < _MOST_WORDINGS else _OTHER] += 1
