"""Where a command's output goes: standard output, or a file that is written whole or not at all."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from holdem_audit._cli import console
from holdem_audit._cli.options import CannotRun, files_consulted
from holdem_audit._pipeline.reading import cut_source, read_chunk
from holdem_audit._sources.chunks import chunk_text
from holdem_audit._sources.kinds import is_own_report
from holdem_audit._sources.paths import STANDARD_INPUT, Source, find_sources
from holdem_audit._values.hand import Hand, Skipped

_BLOCK_BYTES = 2**14
_NEITHER_LETTER_NOR_PUNCTUATION = rb"[^\s!-/:-~]"  # a digit, or anything that is not ASCII text


@contextmanager
def atomic_output(
    path: str | None, input_paths: Iterable[str], spreadsheet: bool = False, of_hands: bool = False
) -> Iterator[TextIO]:
    """Any exception in the block, `sys.exit` included, leaves the file as it was.

    No history is replaced, unless the output is `of_hands` and begins with all that it held.
    """
    with _destination(path, input_paths, of_hands) as stream:
        # Without the mark, Excel takes UTF-8 for the system's own code page.
        if spreadsheet and console.is_windows() and console.is_empty_file(stream):
            stream.write("\ufeff")
        yield stream


@contextmanager
def _destination(path: str | None, input_paths: Iterable[str], of_hands: bool) -> Iterator[TextIO]:
    if path is None or path == "-":
        yield sys.stdout
        return
    is_history = _may_be_history(path, [*input_paths, *files_consulted()])
    refusal = CannotRun(
        f"{path}: could be a hand history, and will not be overwritten; "
        "delete it first, or write somewhere else"
    )
    if is_history and not of_hands:
        raise refusal

    def approve(draft: str) -> None:
        if is_history and not _begins_with(draft, path):
            raise refusal

    try:
        # A device or a pipe, such as /dev/null, is written to and never replaced.
        special = os.path.exists(path) and not os.path.isfile(path)
        with _open(path, "w") if special else _replacing(os.path.realpath(path), approve) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CannotRun(f"{path}: cannot be written: {error.strerror or error}") from None


def _open(path: str, mode: str) -> TextIO:
    return open(path, mode, encoding="utf-8", errors="replace", newline="")  # type: ignore[return-value]


@contextmanager
def _replacing(path: str, approve: Callable[[str], None]) -> Iterator[TextIO]:
    # A walk of the same folder passes over names with this prefix.
    draft = os.path.join(os.path.dirname(path), f"._holdem-audit-{os.urandom(6).hex()}")
    try:
        with _removed_if_terminated(draft), _open(draft, "x") as stream:
            with suppress(OSError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            yield stream
        approve(draft)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


@contextmanager
def _removed_if_terminated(draft: str) -> Iterator[None]:
    """No `finally` runs when CI cancels a job (SIGTERM) or a terminal closes (SIGHUP)."""
    import signal

    owner = os.getpid()  # workers inherit the handler

    def terminate(number: int, _: object) -> None:
        if os.getpid() == owner:
            with suppress(OSError):
                os.remove(draft)
        # Another draft's handler, if there is one, comes next.
        signal.signal(number, earlier[signal.Signals(number)])
        signal.raise_signal(number)

    fatal = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP")]
    earlier = {one: signal.getsignal(one) for one in fatal}
    for number, handler in earlier.items():
        if handler != signal.SIG_IGN:  # as under nohup
            signal.signal(number, terminate)
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _may_be_history(path: str, input_paths: Iterable[str]) -> bool:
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


def _begins_with(path: str, beginning: str) -> bool:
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
