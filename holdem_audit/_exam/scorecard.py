"""Give an engine the exam, and gather its faults by group and by cause, known ones apart."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._exam.causes import CAUSES
from holdem_audit._exam.marking import Fault, mark
from holdem_audit._exam.protocol import GIVEN_CARDS, STRUCTURES, Declared, Declined, Engine
from holdem_audit._exam.random_hands import random_hand, shrink, size_of
from holdem_audit._exam.script import GROUPS, RANDOM, Script, named_hands
from holdem_audit._values.user_text import read_user_text
from holdem_audit._values.wording import listed, nearest

_HEADING = "# Known failures of holdem-audit exam: a cause, and the hand that shows it.\n"
RANDOM_HANDS = 1000
Grade: TypeAlias = Literal["passed", "failed", "known", "skipped"]
STATUSES: tuple[Grade, ...] = ("passed", "failed", "known", "skipped")
_ABOUT_CARDS = ("ties", "ranking", "omaha")
# A hang costs a wait, and a crash a new start, so a group is given up after so many.
_MOST_BREAKDOWNS = {"hang": 2, "crash": 20, "junk": 20}
_TIMES_MORE_IN_RANDOM = 5


class Known(NamedTuple):
    """A line in a maker's list of known failures."""

    cause: str
    hand: str = ""  # none: every hand

    def covers(self, cause: str, script: Script) -> bool:
        """Random hands change with the seed, so any line with their cause covers them."""
        return cause == self.cause and (self.hand in ("", script.title) or script.group == RANDOM)

    def __str__(self) -> str:
        return f"{self.cause} {self.hand}".strip()


def read_known(path: str) -> list[Known]:
    """Raises ValueError or OSError."""
    known = []
    for number, line in enumerate(read_user_text(path).splitlines(), 1):
        words = line.partition("#")[0].split()
        if len(words) > 2:
            raise ValueError(f"line {number} has more than a cause and a hand")
        if words and words[0] not in CAUSES:
            raise ValueError(f"line {number}: no cause '{words[0]}'{nearest(words[0], CAUSES)}")
        known += [Known(*words)] if words else []
    return known


def known_as_text(known: Iterable[Known]) -> str:
    return _HEADING + "".join(f"{each}\n" for each in sorted(set(known)))


class MarkedHand(NamedTuple):
    script: Script
    status: Grade
    faults: tuple[Fault, ...]
    skipped: str | None = None  # why


class Failure(NamedTuple):
    """One cause, with the smallest hand that shows it."""

    cause: str
    hands: list[Script]
    is_known: bool
    script: Script
    fault: Fault


class Scorecard(NamedTuple):
    declared: Declared
    seed: int
    results: list[MarkedHand]
    failures: list[Failure]  # new ones first
    mended: list[Known]  # listed as known, but no longer failing

    def by_group(self) -> dict[str, Counter[Grade]]:
        groups: dict[str, Counter[Grade]] = {}
        for result in self.results:
            groups.setdefault(result.script.group, Counter())[result.status] += 1
        return groups

    def totals(self) -> Counter[Grade]:
        return Counter(result.status for result in self.results)

    def as_known(self) -> Iterator[Known]:
        """An engine that deals its own cards fails in other hands each time."""
        by_hand = GIVEN_CARDS in self.declared.supports
        for failure in self.failures:
            for script in failure.hands:
                hand = RANDOM if script.group == RANDOM else script.title
                yield Known(failure.cause, hand if by_hand else "")


def scripts_for(
    declared: Declared, seed: int, count: int, only: Sequence[str] = ()
) -> list[Script]:
    """`only` has groups and hands. Raises ValueError for one that does not exist."""
    titles = [*GROUPS, RANDOM, *(script.title for script in named_hands())]
    numbers = set(range(1, count + 1) if RANDOM in only or not only else ())
    for title in only:
        group, _, number = title.partition("/")
        if group == RANDOM and number.isdecimal():
            numbers.add(int(number))
        elif title not in titles:
            raise ValueError(f"no group or hand '{title}'{nearest(title, titles)}")
    named = [s for s in named_hands() if not only or s.group in only or s.title in only]
    return [
        *(_in_supported_structure(script, declared) for script in named),
        *(random_hand(declared, seed, number) for number in sorted(numbers)),
    ]


def _in_supported_structure(script: Script, declared: Declared) -> Script:
    """A hand in which nobody bets can be played in any betting structure."""
    if script.structure in declared.supports or any(move.is_wager for move in script.moves):
        return script
    return script._replace(structure=next(s for s in STRUCTURES if s in declared.supports))


def _unsupported(declared: Declared, script: Script) -> str | None:
    needs = [*script.needs, *[GIVEN_CARDS] * (script.group in _ABOUT_CARDS)]
    if missing := [word for word in needs if word not in declared.supports]:
        return f"needs {listed(missing)}"
    if len(script.stacks) > declared.max_players:
        return f"needs more than {declared.max_players} players"
    return None


def examine(
    engine: Engine, scripts: Iterable[Script], seed: int, known: Sequence[Known] = ()
) -> Scorecard:
    results = list(_results(engine, scripts, known))
    causes = dict.fromkeys(fault.cause for result in results for fault in result.faults)
    failures = [_failure(engine, cause, results, known) for cause in causes]
    ran = {r.script.title: {fault.cause for fault in r.faults} for r in results if not r.skipped}
    mended = [each for each in known if each.cause not in ran.get(each.hand, [each.cause])]
    return Scorecard(
        engine.declared, seed, results, sorted(failures, key=lambda f: f.is_known), mended
    )


def _results(
    engine: Engine, scripts: Iterable[Script], known: Sequence[Known]
) -> Iterator[MarkedHand]:
    seen: Counter[tuple[str, str]] = Counter()
    for script in scripts:
        times = _TIMES_MORE_IN_RANDOM if script.group == RANDOM else 1
        given_up = (
            f"not run, after '{cause}' in {most * times} hands of the group"
            for cause, most in _MOST_BREAKDOWNS.items()
            if seen[script.group, cause] >= most * times
        )
        why = _unsupported(engine.declared, script) or next(given_up, None)
        faults = Declined(why) if why else mark(engine, script)
        if isinstance(faults, Declined):
            yield MarkedHand(script, "skipped", (), faults.why)
            continue
        seen.update((script.group, fault.cause) for fault in faults)
        is_known = all(_is_known(fault.cause, script, known) for fault in faults)
        yield MarkedHand(
            script, ("known" if is_known else "failed") if faults else "passed", faults
        )


def _is_known(cause: str, script: Script, known: Sequence[Known]) -> bool:
    return any(each.covers(cause, script) for each in known)


def _failure(
    engine: Engine, cause: str, results: list[MarkedHand], known: Sequence[Known]
) -> Failure:
    """The example is a hand not listed as known, and if possible a named one, which has a rule."""
    shown = [(r.script, fault) for r in results for fault in r.faults if fault.cause == cause]
    new = [pair for pair in shown if not _is_known(cause, pair[0], known)]
    if groups := Counter(script.group for script, _ in new or shown if script.group != RANDOM):
        [(commonest, _)] = groups.most_common(1)
        script, fault = next(pair for pair in new or shown if pair[0].group == commonest)
    else:
        script, fault = min(new or shown, key=lambda pair: size_of(pair[1]))
        if new and cause != "hang":
            fault = shrink(engine, script, fault)
    return Failure(cause, [script for script, _ in shown], not new, script, fault)
