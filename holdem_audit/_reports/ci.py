"""Reports for build servers: GitHub Actions annotations, JUnit XML and SARIF 2.1.0."""

import json
from collections import Counter
from hashlib import sha256
from pathlib import PurePath
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, TextIO
from urllib.parse import quote

from holdem_audit._across.duplicates import DUPLICATE_HAND
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.escaping import (
    TOOL,
    json_amount,
    json_text,
    sarif_message,
    workflow_message,
    workflow_property,
    xml_text,
)
from holdem_audit._reports.records import summary_object
from holdem_audit._reports.report import FindingsReport, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._reports.text import LineReport, finding_sentence, render_finding
from holdem_audit._values.finding import Finding, Rule
from holdem_audit._values.wording import printable

_SPOOL_BYTES = 2**20
_MOST_NAMES_KEPT = 5_000
_COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MOST_RESULTS = 25_000  # GitHub refuses a run with more
_RULE_INDEX = {name: index for index, name in enumerate(RULES)}


class GithubReport(LineReport):
    def render(self, result: Result, found: Finding) -> str:
        place = f"file={workflow_property(result.file)},line={found.line}"
        # The log lists every message, though only ten of a step become annotations.
        sentence = f"{result.file}:{found.line}: {finding_sentence(result, found)}"
        message = workflow_message(sentence, *found.notes)
        return f"::{found.severity} {place},title=holdem-audit ({found.rule})::{message}\n"

    def remark(self, text: str) -> None:
        for line in text.split("\n"):
            self.write(workflow_message(line) + "\n")


class _Element:
    """An element's counts stand in its opening tag, so its content waits on disk."""

    def __init__(self, tag: str, name: str) -> None:
        self.tag = tag
        self.name = name
        self.outcomes: Counter[str | None] = Counter()
        self._content = SpooledTemporaryFile(_SPOOL_BYTES, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self.write = self._content.write

    def close_into(self, parent: "_Element | FindingsReport") -> None:
        counts = " ".join(f'{key}="{self.outcomes[tag]}"' for key, tag in _COUNTED.items())
        name, tests = xml_text(self.name), self.outcomes.total()
        parent.write(f'<{self.tag} name="{name}" tests="{tests}" {counts}>\n')
        with self._content as content:
            content.seek(0)
            copyfileobj(content, parent)
        parent.write(f"</{self.tag}>\n")


class JunitReport(FindingsReport):
    def __init__(self, stream: TextIO, style: Style) -> None:
        super().__init__(stream, style)
        self._root = _Element("testsuites", "holdem-audit")
        self._suite: _Element | None = None
        self._names: Counter[str] = Counter()  # of this suite's latest cases

    def add(self, result: Result, _: None) -> None:
        if self._suite is None or self._suite.name != result.file:
            self._end_suite()
            self._suite = _Element("testsuite", result.file)
            self._names.clear()
        outcome, message = _outcome(result, self.style.strict)
        self._suite.outcomes[outcome] += 1
        self._root.outcomes[outcome] += 1
        self._suite.write(_test_case(result, self._name(result), outcome, message))

    def _name(self, result: Result) -> str:
        """GitLab keeps only the first of the cases that share a name."""
        name = f"hand {result.id}" if result.id else f"line {result.line}"
        if len(self._names) >= _MOST_NAMES_KEPT:
            self._names.clear()
        self._names[name] += 1
        if self._names[name] > 1 or any(f.rule == DUPLICATE_HAND.name for f in result.findings):
            return f"{name} (copy {self._names[name]}, at line {result.line})"
        return name

    def _end_suite(self) -> None:
        if self._suite:
            self._suite.close_into(self._root)

    def finish(self, tally: Tally) -> None:
        self._end_suite()
        self.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        if tally.found_config:
            note = f'name="configuration" value="{xml_text(tally.found_config.sentence())}"'
            self._root.write(
                '<testsuite name="configuration" tests="0" failures="0" errors="0" skipped="0">'
                f"<properties><property {note}/></properties></testsuite>\n"
            )
        self._root.close_into(self)


def _outcome(result: Result, strict: bool) -> tuple[str | None, str]:
    """A case fails exactly when its hand makes the command fail."""
    failing = [found for found in result.findings if found.severity == "error"]
    if failing := failing or (list(result.findings) if strict else []):
        tag = "error" if result.status == "unreadable" else "failure"
        return tag, f"{failing[0].rule}: {failing[0].message}"
    if result.status != "clean":
        return "failure" if strict else "skipped", result.reason or result.status
    if strict and result.unverified:
        return "failure", f"not verified: {result.unverified[0]}"
    return None, ""


def _test_case(result: Result, name: str, outcome: str | None, message: str) -> str:
    file, name = xml_text(result.file), xml_text(name)
    opening = f'  <testcase classname="{file}" name="{name}" file="{file}" line="{result.line}"'
    lines = [row for found in result.findings for row in render_finding(result, found).split("\n")]
    lines += [f"Not verified: {what}" for what in result.unverified]
    detail = "\n".join(map(xml_text, lines))
    if outcome:
        content = f'<{outcome} message="{xml_text(message)}">{detail}</{outcome}>'
    else:
        content = detail and f"<system-out>{detail}</system-out>"
    return f"{opening}>{content}</testcase>\n" if content else f"{opening}/>\n"


class SarifReport(FindingsReport):
    def __init__(self, stream: TextIO, style: Style) -> None:
        super().__init__(stream, style)
        self._fingerprints: Counter[str] = Counter()
        self._findings = 0
        # Results wait on disk, since warnings get only the room that the errors leave.
        self._waiting = SpooledTemporaryFile(_SPOOL_BYTES // 2, "w+", encoding="ascii")  # noqa: SIM115
        self._kept: Counter[str] = Counter()  # by severity

    def start(self) -> None:
        rules = [_rule_object(rule) for rule in RULES.values()]
        tool = {"driver": {**TOOL, "rules": rules}}
        self.write(f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{\n')
        self.write(f'"tool": {json.dumps(tool)},\n"results": [')

    def add(self, result: Result, _: None) -> None:
        for found in result.findings:
            self._findings += 1
            if self._kept[found.severity] < _MOST_RESULTS:
                entry = _result_object(result, found)
                entry["partialFingerprints"] = self._fingerprint(result, found)
                self._kept[found.severity] += 1
                self._waiting.write(f"{found.severity} {json_text(entry)}\n")

    def _fingerprint(self, result: Result, found: Finding) -> dict[str, str]:
        """The same wherever the hand moves, so that an alert keeps its history.

        GitHub's upload adds a `primaryLocationLineHash` of its own, and warns of any other.
        """
        quote = (result.quotes or {}).get(found.line)
        digest = sha256(
            json.dumps([result.site, result.id, found.rule, quote]).encode()
        ).hexdigest()[:16]
        self._fingerprints[digest] += 1
        return {"holdemAuditFinding/v1": f"{digest}:{self._fingerprints[digest]}"}

    def finish(self, tally: Tally) -> None:
        room, separator = _MOST_RESULTS - self._kept["error"], ""
        with self._waiting as waiting:
            waiting.seek(0)
            for severity, entry in (line.rstrip().split(" ", 1) for line in waiting):
                room -= severity == "warning"
                if severity == "error" or room >= 0:
                    self.write(f"{separator}\n{entry}")
                    separator = ","
        failed = tally.exit_code(strict=False) == 2
        remarks = [("error", tally.why_nothing_was_audited())] if failed else []
        if self._findings > _MOST_RESULTS:
            left_out = f"{self._findings - _MOST_RESULTS:,} more findings are left out"
            remarks.append(("warning", f"GitHub takes {_MOST_RESULTS:,} results, so {left_out}"))
        if tally.found_config:
            remarks.append(("note", tally.found_config.sentence()))
        invocation = {
            "executionSuccessful": not failed,
            "toolExecutionNotifications": [
                {"level": level, "message": {"text": sarif_message(text)}}
                for level, text in remarks
            ],
        }
        self.write(f'\n],\n"invocations": {json_text([invocation])},\n')
        self.write(f'"properties": {json_text({"summary": summary_object(tally)})}}}]}}\n')


def _rule_object(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": f"{rule.summary} {rule.explanation}"},
        "help": {"text": f"{rule.explanation} Example: {rule.example}"},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.family]},
    }


def _result_object(result: Result, found: Finding) -> dict[str, Any]:
    region: dict[str, Any] = {"startLine": found.line}
    if result.quotes and found.line in result.quotes:
        region["snippet"] = {"text": printable(result.quotes[found.line])}
    place = {"artifactLocation": {"uri": _uri(result.file)}, "region": region}
    lines = (finding_sentence(result, found), *found.notes)
    return {
        "ruleId": found.rule,
        "ruleIndex": _RULE_INDEX[found.rule],
        "level": found.severity,
        "message": {"text": "\n".join(map(sarif_message, lines))},
        "locations": [{"physicalLocation": place}],
        "properties": {
            "hand": result.id,
            "site": result.site,
            "expected": json_amount(found.expected),
            "recorded": json_amount(found.recorded),
        },
    }


def _uri(file: str) -> str:
    path = PurePath(file)
    address = quote(path.as_posix(), safe="/:" if path.drive else "/", errors="surrogateescape")
    return f"file:///{address.lstrip('/')}" if path.is_absolute() else address
