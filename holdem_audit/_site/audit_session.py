"""One audit of a visitor's files, kept so that it can be searched, shown, shared and downloaded."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from io import StringIO
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

from holdem_audit._books.accounts import Books, Evening
from holdem_audit._books.bookkeeper import add_up, settings_for_books
from holdem_audit._books.figures import Figures, book_figures
from holdem_audit._books.pricing import GivenTerms
from holdem_audit._convert.converter import Converter
from holdem_audit._pipeline.audit import audit_sources
from holdem_audit._pipeline.config import FoundConfig, discover_config
from holdem_audit._pipeline.hands import Audited, audit_chunk
from holdem_audit._pipeline.reading import cut_source
from holdem_audit._pipeline.results import Result, Settings, own_texts
from holdem_audit._pipeline.workers import Workers
from holdem_audit._reports.html.audit_page import AuditPage, Replayable, replayable
from holdem_audit._reports.html.player_page import PlayerHand, PlayerPage, PlayerView, player_hand
from holdem_audit._reports.player import PlayerAccount
from holdem_audit._reports.records import CleanLine, clean_line
from holdem_audit._reports.report import Style, report_class
from holdem_audit._reports.tally import Tally
from holdem_audit._site.hand_index import IndexEntry
from holdem_audit._sources.chunks import Chunk
from holdem_audit._sources.paths import Exclusions, Source, find_sources
from holdem_audit._teaching.built_hand import told_hands
from holdem_audit._teaching.ending import Outcome, outcome_of
from holdem_audit._teaching.explain import NothingToExplain, Told, told_of
from holdem_audit._values.frozen import replace
from holdem_audit._values.house import House

_SECONDS = 0.25
_MOST_EVENINGS = 60  # each has fields of its own
_T = TypeVar("_T")
_LONGEST_TEXT = 20_000


class SlicedWork:
    """Long work in short slices, between which the page can show progress and cancel."""

    def __init__(self, steps: Iterator[object]) -> None:
        self._steps = steps
        self._failure: Exception | None = None

    def advance(self) -> bool:
        """Work for a moment, and say whether all is done."""
        if self._failure:  # a generator that has failed would seem to have finished
            raise self._failure
        end = monotonic() + _SECONDS
        try:
            return all(monotonic() < end for _ in self._steps)
        except Exception as error:
            self._failure = error
            raise

    def finish(self) -> None:
        while not self.advance():
            pass


class OpenedHand(NamedTuple):
    alone: Told  # with none of the findings that come from other hands
    text: str  # for a link to hold; empty if none can


class UploadedFiles:
    def __init__(self, paths: Sequence[Path], house: House | None) -> None:
        """The paths are in one folder, and files are named as a command run there names them."""
        self.config = config = discover_config([str(path) for path in paths])
        self.house = house or config.house
        self._linked_house = house  # a link can name a profile, but not a configuration file
        self._excluded: set[str] = set()
        own = {path for path in (config.path, config.house_file, config.baseline) if path}
        self.sources = [
            source._replace(name=os.path.relpath(source.path, paths[0].parent))
            for source in find_sources(
                map(str, paths), Exclusions(config.exclude, own, self._excluded)
            )
            if source.path not in own
        ]
        self.size = 0  # in bytes, with archives unpacked
        self._holders: dict[str, Source] = {}  # by the name of a file, or of one in an archive

    def found_config(self) -> FoundConfig | None:
        """A new one each time, since it counts what it hides in one pass over the files."""
        if not self.config.path:
            return None
        found = FoundConfig(self.config, os.path.basename(self.config.path))
        found.excluded = self._excluded
        found.house = found.house if self.house is self.config.house else None
        return found

    def measure(self) -> Iterator[None]:
        """Find `size`, and which source holds each file. Run it to its end before `opened`."""
        for source in self.sources:
            for chunk in cut_source(source, None, by_span=True):
                self._holders[chunk.name] = source
                self.size += chunk.size
                yield

    def opened(self, result: Result) -> OpenedHand:
        """Read one hand again from its file, since the audit keeps neither events nor steps."""
        for chunk in self._chunks_near(result):
            hands = list(audit_chunk(chunk, self.house, keep_steps=True))
            for place, one in enumerate(hands):
                is_it = (one.record.line, one.record.id) == (result.line, result.id)
                if is_it and (told := told_of(self.house, None, one)):
                    lines = own_texts([hand.record for hand in hands], one.lines)[place]
                    return OpenedHand(told, _text_to_share(one, lines, told, self._linked_house))
        return OpenedHand(Told(result, None), "")

    def _chunks_near(self, result: Result) -> Iterator[Chunk]:
        """The last two chunks that start at or before the hand's line, since chunks may overlap."""
        near: deque[Chunk] = deque(maxlen=2)
        for chunk in cut_source(self._holders[result.file], None, by_span=True):
            if chunk.name == result.file and chunk.first_line <= result.line:
                near.append(chunk)
            elif near:
                break
        return reversed(near)


class _Notes(NamedTuple):
    """What is taken from each hand as it is audited."""

    hand: Replayable | None
    json: CleanLine
    figures: Figures | None
    own: PlayerHand | None
    outcome: Outcome


def _notes_on(audited: Audited) -> _Notes:
    return _Notes(
        replayable(audited),
        clean_line(audited),
        book_figures(audited),
        player_hand(None, audited),
        outcome_of(audited.settlement) if audited.settlement else Outcome(),
    )


class AuditSession:
    """The books have settings of their own, so they are a second pass, made only if wanted."""

    def __init__(self, files: UploadedFiles) -> None:
        self.files = files
        self.tally = Tally(files.found_config())
        self.page = AuditPage()
        self.index: list[IndexEntry] = []
        self.player = PlayerPage(PlayerAccount(None, files.house))
        self.player_view: PlayerView | None = None  # once audited, if the files have an owner
        # Of the owner's hands alone:
        self._own_tally, self._own_page = Tally(self.tally.found_config), AuditPage()
        self.books_config = files.found_config()
        self._for_books: list[tuple[Result, Figures | None]] = []
        self._books: dict[GivenTerms, Books] = {}  # the latest alone
        self.auditing = SlicedWork(self._audit())
        self.bookkeeping = SlicedWork(self._keep_books())
        # Of the pass that is under way:
        self.bytes_read = 0
        self.hands_read = 0

    def report(self, form: str) -> str:
        """What `check --format` writes; "player" is its page with --hero."""
        self.auditing.finish()
        if form == "player":
            return self._own_page.html(self._own_tally, self.player_view)
        if form == "html":
            return self.page.html(self.tally)
        stream = StringIO()
        report = report_class(form)(stream, Style())
        report.start()
        for entry in self.index:
            report.add(entry.result, entry.json)
        report.end_findings()
        report.finish(self.tally)
        return stream.getvalue()

    def books(self, stated: GivenTerms) -> Books:
        self.bookkeeping.finish()
        if stated not in self._books:
            aliases = self.files.config.aliases
            self._books = {stated: add_up(self._for_books, aliases, True, stated)}
        return self._books[stated]

    @cached_property
    def evenings(self) -> list[Evening]:
        """Those that terms may be stated for: a home game's, and not a room's."""
        evenings = self.books(GivenTerms()).evenings
        return [
            one for one in evenings if one.unit.kind != "tournament" or one.unit.site == "pokernow"
        ][:_MOST_EVENINGS]

    @property
    def has_only_sheets(self) -> bool:
        has_others = self.tally.hands or self.tally.unreadable_files
        return not has_others and any(entry.result.sheets for entry in self.index)

    def _audit(self) -> Iterator[None]:
        yield from self.files.measure()
        settings = Settings(self.files.house, self.files.config.selection)
        for result, notes in self._each(_notes_on, settings, self.tally.found_config):
            hand, json, figures, own, outcome = notes
            self.tally.add(result)
            row = self.page.add(result, hand)
            entry = IndexEntry(
                row.key if row else f"~{len(self.index) + 1}",
                replace(result, summary=None, signs=()),
                row.causes if row else (),
                hand.players if hand else (),
                figures.pot if figures else None,
                figures.unit if figures else None,
                outcome,
                json,
            )
            self.index.append(entry)
            judged = figures if figures and figures.audited else None
            if self.player.account.add(result, judged) or result.status == "skipped":
                self.player.add(result, own)
                self._own_tally.add(result)
                self._own_page.add(result, hand)
            yield
        if self.player.account.hands:
            self.player_view = self.player.view()

    def _keep_books(self) -> Iterator[None]:
        settings = settings_for_books(self.files.house, self.files.config.selection)
        for hand in self._each(book_figures, settings, self.books_config):
            self._for_books.append(hand)
            yield

    def _each(
        self, function: Callable[[Audited], _T], settings: Settings, found: FoundConfig | None
    ) -> Iterator[tuple[Result, _T]]:
        self.bytes_read = self.hands_read = 0
        workers = Workers(on_progress=self._count_bytes)
        for result, value in audit_sources(self.files.sources, function, settings, workers, found):
            self.hands_read += result.site is not None
            yield result, value

    def _count_bytes(self, size: int) -> None:
        self.bytes_read += size


def _text_to_share(audited: Audited, own_lines: str, told: Told, house: House | None) -> str:
    """The hand as a text that stands alone. Empty if none gives the same verdict and figures."""
    for text in _texts(audited, own_lines, house):
        with suppress(NothingToExplain):
            copies = told_hands(text, house) if 0 < len(text) <= _LONGEST_TEXT else []
            if [_gist(copy) for copy in copies] == [_gist(told)]:
                return text
    return ""


def _texts(audited: Audited, own_lines: str, house: House | None) -> Iterator[str]:
    """First the record's own lines. Some cannot be read outside their file, so then conversions."""
    yield own_lines
    if audited.site == "pokernow":  # whose rows need the log's headings
        yield f"{audited.lines.line(audited.lines.first)}\n{own_lines}"
    if audited.finished is None:
        return
    for target in ("pokerstars", "ohh"):
        written = Converter(target, house).finish(audited.file, (), audited.finished)
        if not isinstance(written, str):
            yield written.text


def _gist(told: Told) -> object:
    ending = told.story and told.story.ending
    faults = sorted(found.rule for found in told.result.findings)
    return told.result.status, faults, ending and (ending.total.computed, ending.accounts)
