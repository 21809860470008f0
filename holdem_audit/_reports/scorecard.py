"""An engine's scorecard: as text, JSON, JUnit XML and a page."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from holdem_audit._exam.causes import CAUSES
from holdem_audit._exam.marking import Fault
from holdem_audit._exam.protocol import VERSION
from holdem_audit._exam.scorecard import STATUSES, Failure, Grade, MarkedHand, Scorecard
from holdem_audit._exam.script import RANDOM, Script
from holdem_audit._reports import blocks
from holdem_audit._reports.escaping import TOOL, json_text, xml_text
from holdem_audit._values.wording import counted, printable

_WIDTH = 96


def verdict(card: Scorecard) -> str:
    totals, new = card.totals(), sum(not failure.is_known for failure in card.failures)
    parts = [
        f"{totals['failed']:,} failed, from {counted(new, 'cause')}" if new else "",
        f"{totals['known']:,} known to fail" if totals["known"] else "",
        f"{totals['skipped']:,} skipped" if totals["skipped"] else "",
    ]
    played = counted(totals.total() - totals["skipped"], "hand")
    passed = f"{printable(card.declared.name)} passed {totals['passed']:,} of {played}"
    return "; ".join([passed, *filter(None, parts)])


def fault_text(fault: Fault) -> str:
    """The rule, the hand as far as the fault, what was expected and what came."""
    script = fault.played
    about = f"{script.title}: {script.rule}" if script.rule else script.title
    lines = [*textwrap.wrap(CAUSES[fault.cause], _WIDTH), "", *textwrap.wrap(about, _WIDTH)]
    lines += [f"  | {line}" for line in fault.hand.split("\n")]
    lines += [f"  expected  {fault.expected}", f"  got       {fault.got}"]
    return "\n".join(map(printable, [*lines, *(f"  = {note}" for note in fault.notes)]))


def _repeat(card: Scorecard, script: Script, command: Sequence[str]) -> str:
    seed = ["--seed", str(card.seed)] * (script.group == RANDOM)
    return shlex.join(["holdem-audit", "exam", *seed, "--only", script.title, "--", *command])


def _spread(failure: Failure) -> str:
    groups = Counter(script.group for script in failure.hands)
    each = ", ".join(f"{group} {count:,}" for group, count in groups.items())
    return f"{counted(len(failure.hands), 'hand')} ({each})"


def _causes_by_group(card: Scorecard) -> dict[str, list[str]]:
    return {
        group: [f.cause for f in card.failures if any(script.group == group for script in f.hands)]
        for group in card.by_group()
    }


def _remarks(card: Scorecard) -> Iterator[str]:
    for why, count in Counter(r.skipped for r in card.results if r.skipped is not None).items():
        yield f"Skipped {counted(count, 'hand')}: {why}"
    for known in card.mended:
        yield f"Listed as known, and no longer fails: {known}"


def as_text(card: Scorecard, command: Sequence[str]) -> str:
    parts = []
    for failure in card.failures:
        parts.append(f"{'known' if failure.is_known else 'failed'}[{failure.cause}]")
        parts[-1] += f" in {_spread(failure)}"
        if not failure.is_known:
            again = f"  again: {printable(_repeat(card, failure.script, command))}"
            body = f"{fault_text(failure.fault)}\n{again}"
            parts[-1] += "\n" + textwrap.indent(body, "  ")
    causes = _causes_by_group(card)
    rows = [
        [group, *(f"{counts[status] or ''}" for status in STATUSES), _few(causes[group])]
        for group, counts in card.by_group().items()
    ]
    parts.append(blocks.as_text([blocks.Grid(["group", *STATUSES, "causes"], "lrrrrl", rows)]))
    parts.append("\n".join([*map(printable, _remarks(card)), verdict(card)]))
    return "\n\n".join(parts) + "\n"


def _few(causes: list[str]) -> str:
    return ", ".join(causes) if len(causes) < 4 else f"{causes[0]} and {len(causes) - 1} more"


def as_json(card: Scorecard, command: Sequence[str]) -> str:
    def counts(each: Counter[Grade]) -> dict[str, int]:
        return {status: each[status] for status in STATUSES}

    document = {
        "schema_version": 1,
        "tool": TOOL,
        "protocol": VERSION,
        "engine": card.declared.name,
        "seed": card.seed,
        "summary": counts(card.totals()),
        "groups": [{"group": name, **counts(each)} for name, each in card.by_group().items()],
        "failures": [
            {
                "cause": failure.cause,
                "known": failure.is_known,
                "rule": CAUSES[failure.cause],
                "hands": len(failure.hands),
                "example": failure.script.title,
                "text": failure.fault.hand,
                "expected": failure.fault.expected,
                "got": failure.fault.got,
                "notes": failure.fault.notes,
                "repeat": _repeat(card, failure.script, command),
            }
            for failure in card.failures
        ],
        "no_longer_failing": list(map(str, card.mended)),
        "hands": [
            {
                "hand": result.script.title,
                "status": result.status,
                "causes": [fault.cause for fault in result.faults],
                "reason": result.skipped,
            }
            for result in card.results
        ],
    }
    return json_text(document) + "\n"


def as_junit(card: Scorecard, command: Sequence[str]) -> str:
    def opening(tag: str, name: str, counts: Counter[Grade]) -> str:
        skipped = counts["skipped"] + counts["known"]
        sums = f'tests="{counts.total()}" failures="{counts["failed"]}" errors="0"'
        return f'<{tag} name="{xml_text(name)}" {sums} skipped="{skipped}">'

    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    lines.append(opening("testsuites", "holdem-audit", card.totals()))
    counts = card.by_group()
    for group, results in groupby(card.results, lambda result: result.script.group):
        lines.append(opening("testsuite", group, counts[group]))
        lines += [_test_case(card, result, command) for result in results]
        lines.append("</testsuite>")
    return "\n".join([*lines, "</testsuites>", ""])


def _test_case(card: Scorecard, result: MarkedHand, command: Sequence[str]) -> str:
    script, causes = result.script, ", ".join(fault.cause for fault in result.faults)
    opening = f'  <testcase classname="{script.group}" name="{script.name}"'
    if result.status == "passed":
        return f"{opening}/>"
    if result.status != "failed":
        why = f"known to fail: {causes}" if causes else result.skipped or ""
        return f'{opening}><skipped message="{xml_text(why)}"/></testcase>'
    texts = [*map(fault_text, result.faults), _repeat(card, script, command)]
    detail = "\n".join(map(xml_text, "\n\n".join(texts).split("\n")))
    return f'{opening}><failure message="{causes}">{detail}</failure></testcase>'


def as_html(card: Scorecard, command: Sequence[str]) -> str:
    from holdem_audit._reports.html.rendering import render

    return render(
        "scorecard.html",
        title=f"Exam of {card.declared.name}",
        card=card,
        verdict=verdict(card),
        rules=CAUSES,
        causes=_causes_by_group(card),
        failures=[(f, _spread(f), _repeat(card, f.script, command)) for f in card.failures],
        remarks=list(_remarks(card)),
    )


FORMATS: dict[str, Callable[[Scorecard, Sequence[str]], str]] = {
    "text": as_text,
    "json": as_json,
    "junit": as_junit,
    "html": as_html,
}
