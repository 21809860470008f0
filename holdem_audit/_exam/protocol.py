"""Talking with an engine's adapter: the messages, and the two ways to send them.

A later release must still speak version 1.
"""

import json
import os
import signal
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, NamedTuple, TypeAlias

from holdem_audit._exam.script import NAMES, Move, Script
from holdem_audit._values.cards import CardError, Cards, parse_card
from holdem_audit._values.events import RIVER
from holdem_audit._values.hand import Structure
from holdem_audit._values.house import House, HouseError, house_from_table, with_options
from holdem_audit._values.wording import listed, nearest

VERSION = 1
GAMES = ("holdem", "omaha")
STRUCTURES: tuple[Structure, ...] = ("no limit", "pot limit", "fixed limit")
GIVEN_CARDS = "given cards"
_SUPPORTS = (*GAMES, *STRUCTURES, "antes", "big blind ante", "straddles", GIVEN_CARDS)
# Where rule books differ, an engine that declares nothing may follow any of them.
_OPEN_OPTIONS: dict[str, tuple[object, ...]] = {
    "limit-cap": (5, 4),
    "limit-cap-heads-up": ("lifted", "kept"),
    "raise-over-straddle": ("big-blind", "straddle"),
    "pot-limit-full-blinds": (False, True),
}
_LARGEST_AMOUNT = 10**12  # neither an infinity nor NaN is below it
_MOST_QUOTED = 200

Message: TypeAlias = dict[str, Any]
Adapter: TypeAlias = Callable[[Message], object]
_LONGEST_LINE = 2**16
_LINES_OF_OUTPUT = 12
_SECONDS_TO_START = 60  # a command may compile before it answers
_SECONDS_TO_END = 1


class AdapterError(Exception):
    """No usable reply came. `cause` is "crash", "hang" or "junk"."""

    def __init__(self, cause: str, message: str, *output: str) -> None:
        super().__init__(message)
        self.cause, self.output = cause, output


class Declared(NamedTuple):
    name: str
    supports: frozenset[str]
    max_players: int
    houses: tuple[House, ...]  # all that fit the declaration


class ToAct(NamedTuple):
    seat: int
    street: int
    call: float
    sizes: tuple[float, float] | None  # the least and the most that a bet or raise may be to


class HandOver(NamedTuple):
    stacks: tuple[float, ...]
    cards: tuple[Cards, ...]  # with the board, only from an engine that deals its own
    board: Cards


class Declined(NamedTuple):
    """A move that is refused, or a hand that is skipped."""

    why: str


Reply: TypeAlias = ToAct | HandOver | Declined


def _quoted(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, default=repr, skipkeys=True)
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}..."


class Engine(NamedTuple):
    adapter: "Function | Program"
    declared: Declared

    def start(self, script: Script) -> Reply:
        request: Message = {
            "op": "start",
            "game": script.game,
            "structure": script.structure,
            "blinds": list(script.blinds),
            "ante": script.ante,
            "big_blind_ante": script.big_blind_ante,
            "straddle": script.straddle,
            "stacks": list(script.stacks),
            "button": script.button,
        }
        if GIVEN_CARDS in self.declared.supports:
            request["cards"] = [list(cards) for cards in script.cards]
            request["board"] = list(script.board)
        return _reply(self.adapter(request), "skip", self.declared, script)

    def act(self, script: Script, move: Move) -> Reply:
        request: Message = {"op": "act", "seat": move.seat, "move": move.verb}
        if move.is_wager:
            request["to"] = move.to
        return _reply(self.adapter(request), "refused", self.declared, script)


def hello(adapter: "Function | Program") -> Engine:
    reply = _object(adapter({"op": "hello", "protocol": VERSION}))
    if reply.get("protocol") != VERSION:
        raise _junk(reply, f'needs "protocol": {VERSION}')
    supports, most = reply.get("supports"), reply.get("max_players", len(NAMES))
    if not isinstance(supports, list):
        raise _junk(reply, 'needs "supports", a list')
    for word in supports:
        if word not in _SUPPORTS:
            hint = f"{nearest(str(word), _SUPPORTS)} (valid: {', '.join(_SUPPORTS)})"
            raise AdapterError("junk", f"it supports '{_quoted(word)}', which is not known{hint}")
    for words in (GAMES, STRUCTURES):
        if not any(word in supports for word in words):
            raise _junk(reply, f'needs {listed(map(json.dumps, words), "or")} in "supports"')
    if type(most) is not int or most < 2:
        raise _junk(reply, 'needs 2 or more as "max_players"')
    name = _quoted(reply.get("name") or "The engine")
    declared = Declared(name, frozenset(supports), min(most, len(NAMES)), _houses(reply))
    return Engine(adapter, declared)


def _houses(reply: Message) -> tuple[House, ...]:
    table = reply.get("house") or {}
    if not isinstance(table, Mapping):
        raise _junk(reply, 'needs an object as "house"')
    try:
        house = house_from_table({"extends": "engine", **table}, "declared")
    except HouseError as error:
        raise AdapterError("junk", f"its house rules cannot be read: {error}") from None
    if not house.takes_no_rake:  # no rake is ever asked for, whatever profile is extended
        house = with_options(house, {"rake-percent": 0, "rake-schedule": []})
    left_open = [key for key in _OPEN_OPTIONS if key not in table and "extends" not in table]
    return tuple(
        with_options(house, dict(zip(left_open, values, strict=True)))
        for values in product(*(_OPEN_OPTIONS[key] for key in left_open))
    )


def _reply(value: object, declining: str, declared: Declared, script: Script) -> Reply:
    reply, count = _object(value), len(script.stacks)
    if declining in reply:
        return Declined(_quoted(reply[declining]))
    if "seat" in reply:
        return _turn(reply, count)
    if "stacks" not in reply:
        raise _junk(reply, f'needs "seat", "stacks" or "{declining}"')
    if not _are_amounts(reply["stacks"], count):
        raise _junk(reply, f'needs {count} numbers as "stacks"')
    if GIVEN_CARDS in declared.supports:
        return HandOver(tuple(reply["stacks"]), script.cards, script.board)
    hands = reply.get("cards")
    if not isinstance(hands, list) or len(hands) != count:
        wanted = f'"board", and "cards" for {count} seats, since "{GIVEN_CARDS}" is not supported'
        raise _junk(reply, f"needs {wanted}")
    cards = tuple(_cards(reply, hand) for hand in hands)
    return HandOver(tuple(reply["stacks"]), cards, _cards(reply, reply.get("board")))


def _turn(reply: Message, count: int) -> ToAct:
    for key, most in (("seat", count - 1), ("street", RIVER)):
        if type(reply.get(key)) is not int or not 0 <= reply[key] <= most:
            raise _junk(reply, f'needs 0 to {most} as "{key}"')
    if not _are_amounts([reply.get("call")], 1):
        raise _junk(reply, 'needs a number as "call"')
    sizes = reply.get("raise")
    if sizes is not None and not _are_amounts(sizes, 2):
        raise _junk(reply, 'needs two numbers or null as "raise"')
    return ToAct(reply["seat"], reply["street"], reply["call"], sizes and (sizes[0], sizes[1]))


def _are_amounts(values: object, count: int) -> bool:
    return (
        isinstance(values, list | tuple)
        and len(values) == count
        and all(type(value) in (int, float) and abs(value) < _LARGEST_AMOUNT for value in values)
    )


def _cards(reply: Message, cards: object) -> Cards:
    try:
        if isinstance(cards, list | tuple | None):
            return tuple(parse_card(str(card)) for card in cards or ())
    except CardError:
        pass
    raise _junk(reply, 'needs lists of cards such as ["Ah", "Td"]')


def _object(value: object) -> Message:
    """A key whose value is null counts as absent, since typed languages write every field."""
    if not isinstance(value, dict):
        raise _junk(value, "is not a JSON object")
    return {key: each for key, each in value.items() if each is not None}


def _junk(reply: object, what: str) -> AdapterError:
    return AdapterError("junk", f"the reply {what}", _quoted(reply))


class Function:
    """An adapter in this process."""

    def __init__(self, answer: Adapter) -> None:
        self._answer = answer

    def __call__(self, request: Message) -> object:
        try:
            return self._answer(request)
        except Exception as error:
            lines = "".join(traceback.format_exception(error)).splitlines()[-_LINES_OF_OUTPUT:]
            raise AdapterError("crash", f"it raised {_quoted(repr(error))}", *lines) from error

    def reset(self) -> None:
        """A function needs no fresh start."""


class Program:
    """An adapter that talks in JSON lines. It starts when first needed, and after each `reset`."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._running: _Process | None = None
        self._hello: Message | None = None

    def __call__(self, request: Message) -> object:
        if self._running:
            return self._running.ask(request, self._timeout)
        self._hello = self._hello or request
        self._running = _Process(self._command)
        reply = self._running.ask(self._hello, max(self._timeout, _SECONDS_TO_START))
        return reply if request is self._hello else self(request)

    def reset(self, gently: bool = False) -> None:
        """End the process: after a bad reply, its lines no longer match our requests."""
        if self._running:
            self._running.end(_SECONDS_TO_END * gently)
            self._running = None


class _Process:
    """Threads do the writing and the reading, since either can block for ever."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise AdapterError("crash", f"{command[0]}: {error.strerror}") from None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._errors: deque[str] = deque(maxlen=_LINES_OF_OUTPUT)
        self._listener = Thread(target=self._listen, args=[child.stderr], daemon=True)
        self._listener.start()
        Thread(target=self._exchange, args=[child.stdin, child.stdout], daemon=True).start()

    def ask(self, request: Message, timeout: float) -> object:
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            line = self._replies.get(timeout=timeout)
        except Empty:
            self.end(0)
            advice = "does it end each reply with a line break, and flush it?"
            message = f"no reply came in {timeout:g} s; {advice}"
            raise AdapterError("hang", message, *self._errors) from None
        if not line:
            self.end(_SECONDS_TO_END)
            code = self._child.returncode
            how = f"by signal {-code}" if code < 0 else f"with exit code {code}"
            raise AdapterError("crash", f"it ended {how}, and gave no reply", *self._errors)
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            message = "it printed a line that is not JSON; logs belong on standard error"
            raise AdapterError("junk", message, _text(line)) from None

    def end(self, patience: float) -> None:
        """Close its input, and then end it with all that it has started."""
        if self._child.returncode is not None:
            return
        self._requests.put(b"")
        try:
            self._listener.join(patience)
        finally:
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                subprocess.run(tree, capture_output=True)
            else:
                with suppress(ProcessLookupError, PermissionError):  # none of it is left
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()
        self._listener.join(_SECONDS_TO_END)

    def _exchange(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        with replies, suppress(OSError), requests:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline(_LONGEST_LINE))
        self._replies.put(b"")

    def _listen(self, errors: IO[bytes]) -> None:
        with errors:
            while line := errors.readline(_LONGEST_LINE):
                self._errors.append(_text(line))


def _text(line: bytes) -> str:
    return _quoted(line.decode(errors="replace").rstrip())
