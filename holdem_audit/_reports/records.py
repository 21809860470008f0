"""Reports for scripts: each hand as the JSON of output.schema.json, or each finding as CSV."""

import csv
import json
import os
from typing import Any, NamedTuple, TextIO

from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result, money_of, variant_name
from holdem_audit._reports.escaping import TOOL, csv_text, json_amount, json_text
from holdem_audit._reports.report import FindingsReport, Report, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import Skipped

SCHEMA_VERSION = 1  # goes up only if a field is removed or changes its meaning
SCHEMA_PATH = os.path.join(os.path.dirname(__file__), "output.schema.json")
_CSV_HEADINGS = "file,line,hand,site,severity,rule,message,expected,recorded,notes"


class CleanLine(NamedTuple):
    """A hand's JSON as if it had no finding, which for most hands is final."""

    text: str
    unverified: tuple[str, ...]


def clean_line(audited: Audited) -> CleanLine:
    record, money = audited.record, money_of(audited)
    fields: dict[str, Any] = {
        "file": audited.file,
        "line": record.line,
        "id": record.id,
        "site": record.site,
        "game": variant_name(audited),
        "status": "clean",
        "findings": [],
        "unverified": audited.unverified,
        "pots": [
            {"amount": format_chips(amount), "eligible": eligible}
            for amount, eligible in (money.pots if money else ())
        ],
        "net": _amounts(money.net) if money else {},
    }
    if money:
        fields |= {"rake": format_chips(money.rake), "currency": money.currency}
        if money.outside_pot:
            fields["outside_pot"] = _amounts(money.outside_pot)
    if isinstance(record, Skipped) and record.summary:
        fields["tournament"] = record.summary.number or None
    elif isinstance(record, Skipped) and record.reason and not record.ledger:
        fields["reason"] = record.reason
    return CleanLine(json_text(fields), audited.unverified)


class JsonLinesReport(Report[CleanLine]):
    prepare = staticmethod(clean_line)

    def add(self, result: Result, line: CleanLine) -> None:
        self.write(_hand_json(result, line) + "\n")


class JsonReport(JsonLinesReport):
    _separator = ""

    def start(self) -> None:
        self.write(f'{{"schema_version": {SCHEMA_VERSION}, "tool": {json_text(TOOL)}, "hands": [')

    def add(self, result: Result, line: CleanLine) -> None:
        self.write(f"{self._separator}\n{_hand_json(result, line)}")
        self._separator = ","

    def finish(self, tally: Tally) -> None:
        self.write(f'\n], "summary": {json_text(summary_object(tally))}}}\n')


def summary_object(tally: Tally) -> dict[str, Any]:
    return {
        "files": tally.files,
        "hands": tally.hands.total(),
        **{status: tally.hands[status] for status in ("clean", "flagged", "unreadable", "skipped")},
        "unreadable_files": tally.unreadable_files,
        "skipped_files": tally.skipped_files,
        "tournament_summaries": tally.summaries,
        "partly_verified": tally.partly_verified,
        "errors": tally.count("error"),
        "warnings": tally.count("warning"),
        "accepted": tally.accepted,
        "found_configuration": tally.found_config and tally.found_config.as_json(),
        "rules": [
            {"rule": rule, "severity": severity, "count": count}
            for rule, severity, count in tally.by_rule()
        ],
    }


def _hand_json(result: Result, line: CleanLine) -> str:
    if result.status == "clean" and not result.findings and result.unverified == line.unverified:
        return line.text
    verdict = {
        "status": result.status,
        "findings": [finding_object(found) for found in result.findings],
        "unverified": result.unverified,
    }
    reason = {"reason": result.reason} if result.reason else {}
    return json_text(json.loads(line.text) | verdict | reason)


def finding_object(found: Finding) -> dict[str, Any]:
    return {
        "rule": found.rule,
        "severity": found.severity,
        "line": found.line,
        "message": found.message,
        "expected": json_amount(found.expected),
        "recorded": json_amount(found.recorded),
        "notes": list(found.notes),
        "player": found.player,
        "pot": found.pot,
        "cause": found.cause,
    }


def _amounts(by_player: dict[str, Chips]) -> dict[str, str]:
    return {name: format_chips(amount) for name, amount in by_player.items()}


class CsvReport(FindingsReport):
    def __init__(self, stream: TextIO, style: Style) -> None:
        super().__init__(stream, style)
        self._rows = csv.writer(stream, lineterminator="\n")

    def start(self) -> None:
        self.write(f"{_CSV_HEADINGS}\n")

    def add(self, result: Result, _: None) -> None:
        for found in result.findings:
            self._rows.writerow(
                [
                    csv_text(result.file),
                    found.line,
                    csv_text(result.id or ""),
                    result.site,
                    found.severity,
                    found.rule,
                    csv_text(found.message),
                    json_amount(found.expected),
                    json_amount(found.recorded),
                    csv_text(" | ".join(found.notes)),
                ]
            )
