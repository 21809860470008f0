"""Tell whether a file that output would replace is an input, or may be somebody's history."""

import os
import re
import sys
from collections.abc import Iterable

from holdem_audit._cli.options import CannotRun
from holdem_audit._pipeline.reading import cut_source, read_chunk
from holdem_audit._sources.chunks import chunk_text
from holdem_audit._sources.kinds import is_own_report
from holdem_audit._sources.paths import STANDARD_INPUT, Source, find_sources
from holdem_audit._values.hand import Hand, Skipped

_BLOCK_BYTES = 2**14
_NEITHER_LETTER_NOR_PUNCTUATION = rb"[^\s!-/:-~]"  # a digit, or anything that is not ASCII text


def may_be_history(path: str, input_paths: Iterable[str]) -> bool:
    """Raises CannotRun for an input. A file in an input folder is a history unless surely not."""
    if not os.path.isfile(path):
        return False
    in_an_input_folder = False
    for given in input_paths:
        if _same_file(given, path):
            raise CannotRun(f"{path}: is an input, and will not be overwritten")
        if os.path.isdir(given):  # walked, because a link in the folder may lead anywhere
            in_an_input_folder |= any(_same_file(one.path, path) for one in find_sources([given]))
    try:
        with open(path, "rb") as file:
            head = file.read(_BLOCK_BYTES)
        is_report = is_own_report(head)
        if _has_records(path, is_report):
            return True
    except Exception:  # what cannot be looked into is kept
        return True
    is_note = len(head) < _BLOCK_BYTES and not re.search(_NEITHER_LETTER_NOR_PUNCTUATION, head)
    return in_an_input_folder and not (is_note or is_report)


def begins_with(path: str, beginning: str) -> bool:
    """Whether the first file begins with the whole of the second."""
    with open(path, "rb") as new, open(beginning, "rb") as old:
        blocks = iter(lambda: old.read(_BLOCK_BYTES), b"")
        return all(new.read(len(block)) == block for block in blocks)


def _same_file(given: str, path: str) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if given == STANDARD_INPUT else os.stat(given)
        return os.path.samestat(status, os.stat(path))
    except (OSError, ValueError):
        return False


def _has_records(path: str, is_report: bool) -> bool:
    """A damaged hand counts, except in one of our reports, whose quotations can look like one."""
    for chunk in cut_source(Source(path, path, False, os.path.getsize(path)), None):
        for record in read_chunk(chunk, chunk_text(chunk)):
            if isinstance(record, Skipped):
                if record.site or record.ledger or record.sheets or record.summary:
                    return True
            elif isinstance(record, Hand) or not is_report:
                return True
    return False
