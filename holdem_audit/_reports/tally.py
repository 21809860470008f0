"""The counts that end a report, and the exit code that follows from them."""

from collections import Counter

from holdem_audit._audit.results import Result


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Tally:
    def __init__(self) -> None:
        self.hands: Counter[str] = Counter()  # by status
        self.skip_reasons: Counter[str] = Counter()
        self.unverified: Counter[str] = Counter()
        self.rules: Counter[tuple[str, str]] = Counter()  # by rule and severity
        self.files = 0
        self.unreadable_files = 0
        self.skipped_files = 0
        self.partly_verified = 0
        self._file: str | None = None

    def add(self, result: Result) -> None:
        if result.file != self._file:
            self._file = result.file
            self.files += 1
        if result.id is not None or result.site is not None:
            self.hands[result.status] += 1
        elif result.status == "skipped":
            self.skipped_files += 1
        else:
            self.unreadable_files += 1
        if result.reason:
            self.skip_reasons[result.reason] += 1
        if result.unverified:
            self.partly_verified += 1
            self.unverified.update(result.unverified)
        for found in result.findings:
            self.rules[found.rule, found.severity] += 1

    def count(self, severity: str) -> int:
        return sum(count for (_, level), count in self.rules.items() if level == severity)

    def exit_code(self, strict: bool) -> int:
        if self.count("error"):
            return 1
        if not self.hands["clean"] and not self.rules:
            return 2
        return 1 if strict and (self.rules or self.skip_reasons or self.partly_verified) else 0

    def summary(self) -> str:
        hands = self.hands
        parts = [f"{hands[status]:,} {status}" for status in ("clean", "flagged", "unreadable")]
        skipped = f"{hands['skipped']:,} skipped"
        if self.skipped_files:
            skipped += f" and {counted(self.skipped_files, 'file')} skipped"
        if reasons := [reason for reason, _ in self.skip_reasons.most_common(4)]:
            skipped += f" ({', '.join(reasons[:3])}{', ...' if len(reasons) > 3 else ''})"
        line = f"{counted(hands.total(), 'hand')} in {counted(self.files, 'file')}: "
        line += ", ".join([*parts, skipped])
        if self.unreadable_files:
            line += f"; {counted(self.unreadable_files, 'file')} not read whole"
        if warnings := self.count("warning"):
            line += f"; {counted(warnings, 'warning')}"
        if self.partly_verified:
            line += f"; {self.partly_verified:,} not fully verified"
        return line
