"""The standard streams as they really are: closed, unbuffered, or a Windows console or device."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import NoReturn, TextIO

_VIRTUAL_TERMINAL = 0x4  # the mode in which a Windows console obeys escape codes


def is_windows() -> bool:
    return sys.platform == "win32"


def prepare_streams() -> None:
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input")), "utf-8")
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Closed("standard output")), "utf-8")
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # With PYTHONUNBUFFERED, what a write has no room for is dropped, and no error raised.
        sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every system; a terminal never fails on a name it cannot show.
            stream.reconfigure(encoding=None if is_terminal(stream) else "utf-8", errors="replace")


class _Closed(io.RawIOBase):
    """Stands in for a stream that was closed before the start, which only matters if it is used."""

    def __init__(self, what: str) -> None:
        self._what = what

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, _: object, /) -> NoReturn:
        raise OSError(f"{self._what} is closed")

    write = readinto


def is_terminal(stream: TextIO) -> bool:
    """On Windows, NUL passes for a terminal until it is asked for its size."""
    try:
        return stream.isatty() and os.get_terminal_size(stream.fileno()) is not None
    except (OSError, ValueError):
        return False


def takes_escapes(stream: TextIO) -> bool:
    """Whether codes for colour and for wiping a line will be obeyed rather than shown."""
    if not is_terminal(stream) or os.environ.get("TERM") == "dumb":
        return False
    return not is_windows() or _switch_on_escapes(stream.fileno())


def _switch_on_escapes(descriptor: int) -> bool:
    """Consoles before Windows 10 refuse."""
    if sys.platform != "win32":
        return False
    import ctypes
    import msvcrt

    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    return bool(
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL)
    )


def is_empty_file(stream: TextIO) -> bool:
    status = _status(stream)
    return status is not None and stat.S_ISREG(status.st_mode) and not status.st_size


def is_closed_pipe(error: OSError) -> bool:
    """Windows says "invalid argument" when the reader of standard output has gone."""
    if isinstance(error, BrokenPipeError):
        return True
    status = _status(sys.stdout)
    is_pipe = status is not None and stat.S_ISFIFO(status.st_mode)
    return is_windows() and is_pipe and error.errno == errno.EINVAL and error.filename is None


def silence_output() -> None:
    """What is still buffered would fail again as Python exits, with a message."""
    if _status(sys.stdout):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        with suppress(OSError):  # newer Pythons would print the error as they drop the stream
            sys.stdout.close()
        sys.stdout = io.StringIO()


def _status(stream: TextIO) -> os.stat_result | None:
    try:
        return os.fstat(stream.fileno())
    except (OSError, ValueError):
        return None
