"""A baseline: the findings that are known and accepted, by hand and fault rather than by line."""

import json
import os
from collections import Counter
from hashlib import sha256
from typing import NamedTuple, TextIO

from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import format_chips
from holdem_audit._values.events import Action, Board, Dealt, Show
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import Hand
from holdem_audit._values.user_text import read_user_text

FORMAT_VERSION = 2
_BY_NUMBER = ""


class BaselineError(ValueError):
    """The file is missing or is no baseline; the message says which."""


class _Key(NamedTuple):
    """A room's hand has a site and a number. Where those are not unique, `deal` or `file` is.

    The fields after `rule` tell one fault from another. Version 1 of the format has none of them.
    """

    site: str
    hand: str
    deal: str
    file: str
    rule: str
    severity: str = ""
    player: str = ""
    expected: str = ""
    recorded: str = ""
    words: str = ""  # a digest of the line at fault, for a finding that has no figures


def deal_mark(audited: Audited) -> str | None:
    """What tells this hand from hand 1 of every other log.

    Stored baselines hold the digest, so what goes into it must never change.
    """
    hand = audited.record
    if not isinstance(hand, Hand):
        return None
    if hand.id is not None and not hand.identity.numbers_are_local:
        return _BY_NUMBER
    seats = sorted((seat.player, format_chips(seat.stack or 0)) for seat in hand.seats)
    turns = [event.player for event in hand.events if isinstance(event, Action)]
    cards = {
        c for event in hand.events if isinstance(event, (Dealt, Board, Show)) for c in event.cards
    }
    return _digest([seats, turns, sorted(cards)])


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


class Baseline:
    def __init__(self, path: str) -> None:
        self._folder = os.path.dirname(os.path.abspath(path))
        self._counts: Counter[_Key] = Counter()
        self._used: Counter[_Key] = Counter()
        self.accepted_by_rule = 0  # findings accepted by entries of version 1

    @classmethod
    def load(cls, path: str) -> "Baseline":
        baseline = cls(path)
        try:
            document = json.loads(read_user_text(path))
            if document["version"] not in range(1, FORMAT_VERSION + 1):
                raise BaselineError(f"this release reads baselines up to version {FORMAT_VERSION}")
            for entry in document["findings"]:
                key = _Key._make(str(entry.get(field, "")) for field in _Key._fields)
                baseline._counts[key._replace(rule=entry["rule"])] += int(entry.get("count", 1))
        except OSError as error:
            cause = f"the baseline cannot be opened: {error.strerror} (--write-baseline makes one)"
            raise BaselineError(f"{path}: {cause}") from None
        except BaselineError as error:
            raise BaselineError(f"{path}: {error}") from None
        except json.JSONDecodeError as error:
            raise BaselineError(f"{path}:{error.lineno}: not a baseline: {error.msg}") from None
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            raise BaselineError(f"{path}: not a baseline that --write-baseline made") from None
        return baseline

    def record(self, result: Result, mark: str | None) -> None:
        self._counts.update(self._key(result, mark, found) for found in result.findings)

    def without_known(self, result: Result, mark: str | None) -> Result:
        new = [f for f in result.findings if not self._accepts(self._key(result, mark, f))]
        return result.with_findings(new)

    def _accepts(self, key: _Key) -> bool:
        """An entry accepts as many findings as it counts, so one more of the same is new."""
        by_rule = _Key(key.site, key.hand, key.deal, key.file, key.rule)
        for entry in (key, key._replace(severity="error"), by_rule):
            if self._used[entry] < self._counts[entry]:
                self._used[entry] += 1
                self.accepted_by_rule += entry is by_rule
                return True
        return False

    def _key(self, result: Result, mark: str | None, found: Finding) -> _Key:
        site, number = result.site or "", result.id or ""
        if mark is None:  # it could not be read, so only its place tells it from others
            hand = site, number, "", self._relative(result.file)
        else:
            hand = site, "" if mark else number, mark, ""
        expected, recorded = (
            "" if figure is None else format_chips(figure)
            for figure in (found.expected, found.recorded)
        )
        line = "" if expected and recorded else (result.quotes or {}).get(found.line, "")
        words = _digest(line.split()) if line else ""
        player = found.player or ""
        return _Key(*hand, found.rule, found.severity, player, expected, recorded, words)

    def _relative(self, file: str) -> str:
        try:
            return os.path.relpath(file, self._folder).replace(os.sep, "/")
        except ValueError:  # on another drive
            return file

    def write(self, stream: TextIO) -> None:
        """Sorted, an entry to a line, so that a change reads well in a diff."""
        entries = [
            json.dumps({**{k: v for k, v in key._asdict().items() if v}, "count": count})
            for key, count in sorted(self._counts.items())
        ]
        rows = ",".join(f"\n  {entry}" for entry in entries)
        stream.write(f'{{"version": {FORMAT_VERSION}, "findings": [{rows}\n]}}\n')
