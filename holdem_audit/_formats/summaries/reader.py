"""Read a room's tournament summary by its grammar: whole, or not at all."""

import zlib
from functools import cache
from typing import NamedTuple

from holdem_audit._formats.detection import is_between_hands
from holdem_audit._formats.grammar.handler import checked_patterns
from holdem_audit._formats.grammar.matcher import Matcher, NoMatchError
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.summaries.draft import (
    ConflictError,
    Draft,
    FullTiltDraft,
    GGPokerDraft,
    WinamaxDraft,
)
from holdem_audit._values import limits
from holdem_audit._values.chips import AmountError
from holdem_audit._values.hand import Skipped
from holdem_audit._values.tournaments import TournamentSummary

_LONGEST_LINE = 2 * limits.MAX_LINE_LENGTH  # Winamax lists all of its levels on one
_REASON = "tournament summary"
_DRAFTS = {
    "pokerstars": Draft,
    "ggpoker": GGPokerDraft,
    "winamax": WinamaxDraft,
    "888": Draft,
    "fulltilt": FullTiltDraft,
}


class _Room(NamedTuple):
    site: str
    header: Matcher[None]
    body: Matcher[None]


def read_summary(text: str, first_line: int) -> Skipped:
    """The text runs from a summary's opening to the next opening of any kind."""
    header, *lines = [line.strip() for line in text.split("\n")]
    for room in map(_room, _DRAFTS if len(header) <= _LONGEST_LINE else ()):
        if room.header.match(header):
            return as_record(_read(room, header, lines, first_line), first_line)
    unknown = TournamentSummary("", "", unread_line=first_line)  # of a room that has no grammar
    return Skipped(None, first_line, None, _REASON, summary=unknown)


def as_record(summary: TournamentSummary, line: int) -> Skipped:
    """A summary moves no chips, so one that is not understood is skipped, and is no fault."""
    if summary.unread_line is None:
        return Skipped(None, line, None, _REASON, summary=summary)
    reason = f"{_REASON} that cannot be read"
    return Skipped(None, summary.unread_line, None, reason, summary=summary)


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@cache
def _room(site: str) -> _Room:
    grammar, draft = f"summary_{site}", _DRAFTS[site](site)
    handlers = {rule: getattr(draft, rule) for rule in line_patterns(grammar)}
    header, *body = checked_patterns(grammar, handlers)
    return _Room(site, Matcher([header], handlers), Matcher(body, handlers))


def _read(room: _Room, header: str, lines: list[str], first_line: int) -> TournamentSummary:
    draft, said = _DRAFTS[room.site](room.site), [header]
    try:
        draft.line = first_line
        _apply(room.header, header, draft)
        for draft.line, line in enumerate(lines, first_line + 1):
            if len(line) > _LONGEST_LINE:
                raise NoMatchError
            if line and not is_between_hands(line):
                _apply(room.body, line, draft)
                said.append(line)
        draft.line = first_line
        return draft.summary()._replace(fingerprint=fingerprint("\n".join(said)))
    except (NoMatchError, AmountError, ConflictError):
        return draft.unread()


def _apply(matcher: Matcher[None], line: str, draft: Draft) -> None:
    if (match := matcher.match(line)) is None:
        raise NoMatchError
    rule, fields = matcher.fields(match)
    getattr(draft, rule)(**{name: texts[0] for name, texts in fields.items()})
