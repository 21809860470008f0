"""One hand of a visitor's files as a text that stands alone, for a link to hold."""

from collections.abc import Iterator
from contextlib import suppress

from holdem_audit._convert.converter import Converter, Written
from holdem_audit._pipeline.hands import Audited
from holdem_audit._teaching.built_hand import hands_in
from holdem_audit._teaching.explain import NothingToExplain, Told
from holdem_audit._values.house import House

_LONGEST_TEXT = 20_000


def text_to_share(audited: Audited, own_lines: str, told: Told, house: House | None) -> str:
    """Empty if no text is told as the hand itself is."""
    for text in _texts(audited, own_lines, house):
        with suppress(NothingToExplain):
            copies = hands_in(text, house) if 0 < len(text) <= _LONGEST_TEXT else []
            if [_gist(copy) for copy in copies] == [_gist(told)]:
                return text
    return ""


def _texts(audited: Audited, own_lines: str, house: House | None) -> Iterator[str]:
    """The record's own words are the best evidence, but some mean nothing outside their file."""
    yield own_lines
    if audited.site == "pokernow":  # whose rows need the log's headings
        yield f"{audited.lines.line(audited.lines.first)}\n{own_lines}"
    if audited.settlement is None or audited.settlement.playback.pending:
        return
    for target in ("pokerstars", "ohh"):
        written = Converter(target, house).finish(audited.file, (), audited.settlement)
        if isinstance(written, Written):
            yield written.text


def _gist(told: Told) -> object:
    ending = told.story and told.story.ending
    faults = sorted(found.rule for found in told.result.findings)
    return told.result.status, faults, ending and (ending.total.computed, ending.accounts)
