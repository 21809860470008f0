"""Add to each result what only other hands can show: copies, neighbours and prizes."""

# Compiled by mypyc.

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from typing import Final, TypeVar

from holdem_audit._across.duplicates import Counted, Duplicates
from holdem_audit._across.pairs import PairVerdict
from holdem_audit._across.room_ledgers import Ledger, match_ledgers
from holdem_audit._across.rules import AcrossHands
from holdem_audit._across.tournament_hands import TournamentHand
from holdem_audit._across.tournament_index import TournamentIndex
from holdem_audit._across.tournament_rules import Heads, judge
from holdem_audit._pipeline.results import Result
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.tournaments import TournamentSummary

MOST_HANDS_WAITING = 10_000  # held back in case a hand between two neighbours turns up
_STRETCH: Final = 250  # hands with no unique number are compared so many at a time
_T = TypeVar("_T")


def with_repeats(hands: Iterable[tuple[Result, _T]]) -> Iterator[tuple[Result, _T]]:
    duplicates = Duplicates()
    waiting: list[tuple[Result, _T]] = []
    counted: dict[int, Counted] = {}  # by their places among those waiting
    file, seen = "", 0
    for result, value in hands:
        if waiting and (result.file != file or len(waiting) == _STRETCH):
            yield from _decided(duplicates, waiting, counted)
            waiting, counted = [], {}
        if result.file != file:
            file, seen = result.file, 0
        seen += result.site is not None
        key = result.key
        if key is not None and not key[0]:
            count = seen if key[1] < 0 else key[1]
            counted[len(waiting)] = Counted(result.line, result.id, count, key)
        elif key is not None and (repeat := duplicates.by_serial(file, result.line, key)):
            result = replace(result, repeat=repeat)
        if counted:
            waiting.append((result, value))
        else:
            yield result, value
    if waiting:
        yield from _decided(duplicates, waiting, counted)


def _decided(
    duplicates: Duplicates, waiting: list[tuple[Result, _T]], counted: dict[int, Counted]
) -> list[tuple[Result, _T]]:
    repeats = duplicates.by_log(waiting[0][0].file, list(counted.values()))
    for at, repeat in zip(counted, repeats, strict=True):
        if repeat:
            result, value = waiting[at]
            waiting[at] = replace(result, repeat=repeat), value
    return waiting


def compared(hands: Iterable[tuple[Result, _T]]) -> Iterator[tuple[Result, _T]]:
    """A room's ledger comes last, since the log of its game may be read after it."""
    rules, ledgers = AcrossHands(), []
    waiting: deque[tuple[Result, _T, Sequence[PairVerdict]]] = deque()
    for result, value in hands:
        summary, repeat = result.summary, result.repeat
        verdicts: Sequence[PairVerdict] = ()
        if repeat:
            result = with_added(result, [repeat.finding(result.line)])
        if summary is not None:
            # A second download of a log is followed all the same, since it may go on further.
            if not repeat or (summary.log_part and not repeat.in_own_log):
                verdicts = rules.follow(result.file, result.id, summary)
        elif result.ledger:
            ledgers.append((result, value))
            continue
        elif not result.is_summary:
            rules.pass_over(result.file, result.id)
        if not (waiting or verdicts):
            yield result, value
            continue
        waiting.append((result, value, verdicts))
        while waiting and (
            len(waiting) > MOST_HANDS_WAITING or not any(one.is_open for one in waiting[0][2])
        ):
            yield _with_verdicts(*waiting.popleft())
    while waiting:
        yield _with_verdicts(*waiting.popleft())
    placed = match_ledgers([Ledger(one.file, one.ledger) for one, _ in ledgers], rules.logs)
    for (result, value), ((_, findings, unverified), _) in zip(ledgers, placed, strict=True):
        yield with_added(replace(result, unverified=unverified), findings), value


def _with_verdicts(result: Result, value: _T, verdicts: Sequence[PairVerdict]) -> tuple[Result, _T]:
    for verdict in verdicts:
        if verdict.findings:
            result = with_added(result, verdict.findings)
        if verdict.unverified:
            unverified = dict.fromkeys((*result.unverified, *verdict.unverified))
            result = replace(result, unverified=tuple(unverified))
    return result, value


def with_prizes(hands: Iterable[tuple[Result, _T]]) -> Iterator[tuple[Result, _T]]:
    """The summaries come last, since their hands may be read after them."""
    index, heads = TournamentIndex(), Heads()
    waiting: list[tuple[Result, _T, TournamentSummary]] = []
    for result, value in hands:
        told = result.tournament
        if told is None:
            pass
        elif isinstance(told, TournamentHand):
            if not result.is_copy:
                index.add_hand(told)
                if told.heads and (faults := heads.follow(told)):
                    result = result.with_findings([*faults, *result.findings])
        elif told.unread_line is None:
            if index.add_summary(told):
                waiting.append((result, value, told))
                continue
            result = replace(result, status="skipped", reason="copy of a tournament summary")
        yield result, value
    paired = {
        (one.site, one.number, summary.fingerprint): (summary, one)
        for one in (index.played() if waiting else ())
        for summary in one.summaries
    }
    for result, value, read in waiting:
        summary, played = paired[read.site, read.number, read.fingerprint]
        remarks = judge(summary, played, (read.site, read.number) in heads.halving)
        findings = [one for one in remarks if isinstance(one, Finding)]
        result = replace(result, unverified=tuple(one for one in remarks if isinstance(one, str)))
        yield result.with_findings(sorted(findings, key=lambda found: found.line)), value


def with_added(result: Result, added: Sequence[Finding]) -> Result:
    """In order of play, which runs away from the header: upwards in a log that is newest first."""
    if not result.findings and len(added) == 1:
        return result.with_findings(added)

    def distance(found: Finding) -> int:
        return abs(found.line - result.line)

    return result.with_findings(merge(sorted(added, key=distance), result.findings, key=distance))
