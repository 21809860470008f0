"""Audit records: replay each, settle it, and put its findings in order."""

# Compiled by mypyc.

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Final

from holdem_audit._across.fingerprints import HandKey, key_of
from holdem_audit._across.summary import Summary, stack_changes, states_every_chip, summarise
from holdem_audit._ledger.settle import settle, settle_together
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.file_habits import decided, signs_of, without_warnings_of
from holdem_audit._pipeline.reading import read_chunk, text_chunk
from holdem_audit._pipeline.retries import as_it_adds_up, with_allowances
from holdem_audit._replay.dealer import replay, replay_together
from holdem_audit._replay.playback import Playback
from holdem_audit._sources.byte_blocks import SourceError
from holdem_audit._sources.chunks import Chunk, chunk_text
from holdem_audit._values import events as ev
from holdem_audit._values.batches import batches
from holdem_audit._values.finding import LEDGER, Finding, Sign
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.hand import Hand, Record, Unreadable
from holdem_audit._values.house import House, built_in_house
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE

INTERNAL_ERROR = "holdem-audit failed here; please report it, with this text"
_MAY_BE_CUT = "the file ends with no line break: if it is still being written, a figure is cut"
_ABOUT_CARDS = (ev.Dealt, ev.Show, ev.Muck, ev.PlaysBoard)


class Lines:
    """The text that some records were read from, by line number."""

    def __init__(self, text: str, first: int = 1) -> None:
        self.text = text
        self.first = first
        self._split: list[str] | None = None

    def line(self, number: int) -> str | None:
        if self._split is None:
            self._split = self.text.split("\n")
        index = number - self.first
        return self._split[index].strip() if 0 <= index < len(self._split) else None


_NO_LINES: Final = Lines("")


class Audited(Frozen):
    """A record with all that the audit made of it. Only a Hand has a playback."""

    file: str
    lines: Lines
    record: Record
    findings: Sequence[Finding] = ()  # in order of play
    unverified: tuple[str, ...] = ()
    playback: Playback | None = None
    settlement: Settlement | None = None  # None too when there are not two players to settle with

    @property
    def site(self) -> str | None:
        return self.record.site

    @property
    def finished(self) -> Settlement | None:
        """The settlement, if the hand was played to its end."""
        settlement = self.settlement
        return None if settlement is None or settlement.playback.pending else settlement

    @property
    def signs(self) -> tuple[Sign, ...]:
        return signs_of(self.settlement) if self.settlement else ()

    @property
    def faults(self) -> list[Finding]:
        """The findings, but for the hand being unfinished."""
        return [found for found in self.findings if found.rule != TRUNCATED_HAND.name]


def audit_record(
    file: str,
    record: Record,
    house: House | None,
    keep_steps: bool = False,
    lines: Lines = _NO_LINES,
) -> Audited:
    return _audit_batch(file, lines, [record], house, keep_steps)[0]


def _audit_batch(
    file: str, lines: Lines, records: list[Record], house: House | None, keep_steps: bool
) -> list[Audited]:
    hands = [record for record in records if isinstance(record, Hand)]
    played = iter(audit_playbacks(file, lines, replay_together(hands, house, keep_steps)))
    return [next(played) if isinstance(r, Hand) else _not_played(file, lines, r) for r in records]


def _not_played(file: str, lines: Lines, record: Record) -> Audited:
    return Audited(file, lines, record, record.findings if isinstance(record, Unreadable) else ())


def audit_playbacks(file: str, lines: Lines, playbacks: list[Playback]) -> list[Audited]:
    settled = iter(settle_together([each for each in playbacks if len(each.players) > 1]))
    return [
        _settled(file, lines, next(settled))
        if len(each.players) > 1
        else _no_game(file, lines, each)
        for each in playbacks
    ]


def _no_game(file: str, lines: Lines, playback: Playback) -> Audited:
    findings = _in_order(playback.hand, playback.findings)
    return Audited(file, lines, playback.hand, findings, playback.unverified, playback)


def _settled(file: str, lines: Lines, settlement: Settlement) -> Audited:
    if settlement.findings:
        settlement = as_it_adds_up(settlement)
    hand = settlement.playback.hand
    findings = _in_order(hand, with_allowances(settlement)) if settlement.findings else []
    return Audited(
        file, lines, hand, findings, settlement.unverified, settlement.playback, settlement
    )


def _in_order(hand: Hand, findings: Sequence[Finding]) -> list[Finding]:
    *earlier, last = (
        sorted(findings, key=_place) if hand.conventions.lines_follow_play else findings
    )
    if hand.ends_midline and RULES[last.rule].family == LEDGER:
        last = last._replace(notes=(*last.notes, _MAY_BE_CUT))
    return [*earlier, last]


def _place(found: Finding) -> tuple[int, bool]:
    return found.line, found.rule == TRUNCATED_HAND.name


def audit_chunk(chunk: Chunk, house: House | None, keep_steps: bool = False) -> Iterator[Audited]:
    """A defect here must cost the user as little as possible, and never pass for clean."""
    try:
        text = chunk_text(chunk)
    except SourceError as unreadable:
        text, chunk = "", chunk._replace(error=unreadable)
    audit = partial(_audit_safely, chunk.name, Lines(text, chunk.first_line), house, keep_steps)
    return chain.from_iterable(map(audit, batches(_read_safely(chunk, text, house))))


def _read_safely(chunk: Chunk, text: str, house: House | None) -> Iterator[Record]:
    line = chunk.first_line
    try:
        for record in read_chunk(chunk, text, house):
            line = record.line
            yield record
    except Exception as error:
        yield _failure(None, line, None, error)


def _audit_safely(
    file: str, lines: Lines, house: House | None, keep_steps: bool, batch: list[Record]
) -> list[Audited]:
    try:
        return _audit_batch(file, lines, batch, house, keep_steps)
    except Exception as error:
        if len(batch) > 1:
            return [_audit_safely(file, lines, house, keep_steps, [one])[0] for one in batch]
        return [
            _not_played(file, lines, _failure(batch[0].site, batch[0].line, batch[0].id, error))
        ]


def _failure(site: str | None, line: int, id: str | None, error: Exception) -> Unreadable:
    return Unreadable(site, line, id, [UNREADABLE_FILE.at(line, f"{INTERNAL_ERROR}: {error!r}")])


def audit_text(
    text: str,
    house: House | None = None,
    input_format: str | None = None,
    name: str = "<text>",
    keep_steps: bool = True,
) -> list[Audited]:
    """Every record of a history that is already in memory."""
    hands = audit_chunk(text_chunk(text, input_format, name), house, keep_steps)
    return [audited for audited, _ in decided([(one, None) for one in hands], _charged)]


def _charged(audited: Audited, faults: list[Finding]) -> Audited:
    findings = [*without_warnings_of(faults, audited.findings), *faults]
    assert audited.playback
    return replace(audited, findings=_in_order(audited.playback.hand, findings))


def settle_as_recorded(record: Record) -> Settlement | None:
    """The money of a hand that is not judged, such as another game's. Ignore its findings."""
    hand = None if isinstance(record, Hand) or not record.recorded else record.recorded()
    if hand is None:
        return None
    hand.events = [_face_down(e) for e in hand.events if not isinstance(e, _ABOUT_CARDS)]
    playback = replay(hand, built_in_house(hand.house))
    return settle(playback) if len(playback.players) > 1 else None


def _face_down(event: ev.Event) -> ev.Event:
    return replace(event, cards=(), claims=()) if isinstance(event, ev.SeatSummary) else event


def unjudged_traces(audited: Audited, in_any_log: bool) -> tuple[Summary | None, HandKey | None]:
    """Only a log that is followed from its first hand to its last needs a summary.

    A hand whose money is not all there has no key, so that it never keeps a whole copy out.
    """
    record = audited.record
    is_followed = record.identity.numbers_never_skip
    if not (is_followed or in_any_log):
        return None, None
    settlement = audited.settlement or settle_as_recorded(record)
    if settlement is None:
        return None, None
    stacks = stack_changes(settlement)
    summary = summarise(settlement, stacks, judged=False) if is_followed else None
    return summary, key_of(settlement, stacks, False) if states_every_chip(settlement) else None
