"""The small, picklable outcome of one hand, which is all that a worker sends back."""

# Compiled by mypyc.

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._across.duplicates import Repeat
from holdem_audit._across.fingerprints import HandKey, key_of
from holdem_audit._across.summary import Summary, stack_changes, summarise
from holdem_audit._across.tournament_hands import TournamentHand, tournament_hand
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.file_habits import signs_of
from holdem_audit._pipeline.hands import Audited, Lines, unjudged_traces
from holdem_audit._values.chips import Chips
from holdem_audit._values.finding import READING, Finding, Severity, Sign
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.hand import Hand, LedgerRow, Record, Skipped
from holdem_audit._values.home_game import Sheet
from holdem_audit._values.house import House
from holdem_audit._values.tournaments import TournamentSummary

Status: TypeAlias = Literal["clean", "flagged", "unreadable", "skipped"]
_LONGEST_QUOTE = 240


class Selection(NamedTuple):
    """Which findings are reported. It never changes the replay."""

    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    severities: Mapping[str, Severity] = {}

    def wants(self, rule: str) -> bool:
        """A hand that was not read is never passed over unless its rule is ignored by name."""
        chosen = self.select is None or rule in self.select
        unread = RULES[rule].family == READING and RULES[rule].severity == "error"
        return (chosen or unread) and rule not in self.ignore

    def apply(self, findings: Sequence[Finding]) -> tuple[Finding, ...]:
        return tuple(
            found._replace(severity=self.severities.get(found.rule, found.severity))
            for found in findings
            if self.wants(found.rule)
        )


class Settings(NamedTuple):
    house: House | None = None  # None: each room's own
    selection: Selection = Selection()
    input_format: str | None = None
    with_steps: bool = False  # keep a step for every event in the playback
    across_hands: bool = True  # run the rules that compare hands
    with_summary: bool = False  # give each result what those rules read, even if they are not run
    with_unjudged: bool = False  # tell the repeats among hands that are only counted, too
    with_text: bool = False  # give each result its own lines of the history


class HandMoney(NamedTuple):
    pots: tuple[tuple[Chips, tuple[str, ...]], ...]  # amount and eligible players
    net: dict[str, Chips]
    outside_pot: dict[str, Chips]
    rake: Chips  # with fees
    currency: str | None


class Result(Frozen):
    file: str
    line: int
    id: str | None
    site: str | None
    status: Status
    findings: tuple[Finding, ...] = ()
    unverified: tuple[str, ...] = ()
    reason: str | None = None  # why it is skipped
    quotes: Mapping[int, str] | None = None  # the lines at and just before each finding
    summary: Summary | None = None  # for the rules across hands
    signs: tuple[Sign, ...] = ()  # of the file's habits
    text: str = ""
    ledger: tuple[LedgerRow, ...] = ()  # of a file that is a room's ledger, and holds no hands
    key: HandKey | None = None  # by which a copy of the hand is known
    repeat: Repeat | None = None  # if it repeats an earlier hand
    sheets: tuple[Sheet, ...] = ()  # of a host's sheet: one for each evening
    # What bears on a tournament's money: the record itself, if it is a summary and so no hand.
    tournament: TournamentHand | TournamentSummary | None = None

    @property
    def is_hand(self) -> bool:
        """If not, it stands for a whole file, a room's ledger or a tournament's summary."""
        return self.id is not None or self.site is not None

    @property
    def is_copy(self) -> bool:
        """Whether the same hand came earlier, so that this one must not be added up."""
        return self.repeat is not None and self.repeat.is_same_hand

    @property
    def is_summary(self) -> bool:
        return isinstance(self.tournament, TournamentSummary)

    def with_findings(self, findings: Iterable[Finding]) -> "Result":
        """With these in place of its own, and the status that follows from them."""
        kept, is_judged = tuple(findings), self.status in ("clean", "flagged")
        return replace(self, findings=kept, status=status_of(kept) if is_judged else self.status)


def status_of(findings: Sequence[Finding]) -> Status:
    """For a hand that was read whole."""
    return "flagged" if any(found.severity == "error" for found in findings) else "clean"


def result_of(audited: Audited, settings: Settings) -> Result:
    file, record, lines = audited.file, audited.record, audited.lines
    playback, settlement = audited.playback, audited.settlement
    if isinstance(record, Skipped):
        if record.ledger:
            return _ledger_result(file, record, lines)
        if record.summary:
            return _summary_result(file, record, record.summary, lines)
        summary, key = unjudged_traces(audited, settings.with_unjudged)
        return Result(
            file,
            record.line,
            record.id,
            record.site,
            "skipped",
            reason=record.reason,
            summary=summary,
            key=key,
            sheets=record.sheets,
        )
    status: Status = "clean"
    kept: tuple[Finding, ...] = ()
    signs: tuple[Sign, ...] = ()
    quotes = summary = key = tournament = None
    if audited.findings:
        kept = tuple(audited.findings)
        status = status_of(kept)
        quotes = _quotes(kept, record.line, lines)
    if playback is None or playback.pending:
        status = "unreadable"
        summary, key = unjudged_traces(audited, settings.with_unjudged)
    elif settlement:
        signs = signs_of(settlement)
        if signs and (faults := [sign.fault for sign in signs if sign.fault]):
            quotes = _quotes([*kept, *faults], record.line, lines)
        stacks = stack_changes(settlement)
        key = key_of(settlement, stacks)
        if settings.with_summary:
            summary = summarise(settlement, stacks)
        if playback.hand.tournament and (tournament := tournament_hand(settlement, stacks)):
            heads = {head.line: lines.line(head.line) or "" for head in tournament.heads.values()}
            quotes = heads | (quotes or {}) or None
    return Result(
        file,
        record.line,
        record.id,
        record.site,
        status,
        kept,
        audited.unverified,
        None,
        quotes,
        summary,
        signs,
        key=key,
        tournament=tournament,
    )


def variant_name(audited: Audited) -> str | None:
    record = audited.record
    return record.variant.name if isinstance(record, Hand) else record.game


def money_of(audited: Audited) -> HandMoney | None:
    if (settlement := audited.finished) is None:
        return None
    pots = tuple([(pot.amount, pot.eligible) for pot in settlement.cut.pots])
    currency = settlement.playback.hand.currency
    return HandMoney(pots, settlement.net(), settlement.outside_pot(), settlement.taken, currency)


def _ledger_result(file: str, record: Skipped, lines: Lines) -> Result:
    """It is judged once every log has been read, when any row may need quoting."""
    quotes = {row.line: (lines.line(row.line) or "")[:_LONGEST_QUOTE] for row in record.ledger}
    return Result(file, record.line, None, None, "clean", quotes=quotes, ledger=record.ledger)


def _summary_result(file: str, record: Skipped, summary: TournamentSummary, lines: Lines) -> Result:
    """It is judged once every hand has been read."""
    if summary.unread_line is not None:
        return Result(
            file, record.line, None, None, "skipped", (), (), record.reason, tournament=summary
        )
    stated = filter(None, (summary.pool, summary.finish, summary.bounties, *summary.paid))
    quotes = {one.line: (lines.line(one.line) or "")[:_LONGEST_QUOTE] for one in stated}
    return Result(file, record.line, None, None, "clean", quotes=quotes, tournament=summary)


def _quotes(findings: Sequence[Finding], first_line: int, lines: Lines) -> dict[int, str]:
    numbers = {number for found in findings for number in (found.line - 1, found.line)}
    quoted = {n: lines.line(n) for n in numbers if n >= first_line or n + 1 not in numbers}
    return {n: text[:_LONGEST_QUOTE] for n, text in quoted.items() if text}


def own_texts(records: Sequence[Record], source: Lines) -> list[str]:
    """A record runs from its topmost line to the next one's, even in a log that is newest first."""
    lines, first_line = source.text.split("\n"), source.first
    spans = list(map(_span, records))
    tops = [*sorted(top for top, _ in spans), first_line + len(lines)]
    texts = []
    for top, bottom in spans:
        end = max(tops[min(bisect_right(tops, top), len(spans))], bottom + 1)
        own = "\n".join(lines[max(0, top - first_line) : end - first_line]).rstrip()
        texts.append(own and f"{own}\n")
    return texts


def _span(record: Record) -> tuple[int, int]:
    numbers = [record.line]
    if isinstance(record, Hand):
        numbers += [record.last_line, *(event.line for event in record.events)]
    return min(numbers), max(numbers)
