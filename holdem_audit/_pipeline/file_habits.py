"""Let each file decide its own habits, whichever workers audited its hands."""

# Compiled by mypyc.

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, Protocol, TypeVar

from holdem_audit._ledger.rules import totals
from holdem_audit._ledger.rules.totals import is_kept_out_of_pot
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._values.finding import Finding, Sign
from holdem_audit._values.reading_rules import NONSTANDARD_AMOUNTS

# So many hands with no sign against a habit settle it, which bounds the memory and the wait.
_LONGEST_WAIT = 5_000
_GROSS_TOTAL: Final = (Sign("totals net of rake"),)
_UNCALLED_BET_LEFT_OUT: Final = (Sign("uncalled bets in the pot"),)
_OTHER_HANDS: Final = "other hands in this file are not written so"


class _Hand(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def site(self) -> str | None: ...
    @property
    def signs(self) -> tuple[Sign, ...]: ...


_H = TypeVar("_H", bound=_Hand)
_T = TypeVar("_T")


def signs_of(settlement: Settlement) -> tuple[Sign, ...]:
    signs = settlement.playback.signs + settlement.signs
    if settlement.rake and totals.is_before_rake(settlement):
        signs += _GROSS_TOTAL
    if settlement.cut.uncalled and is_kept_out_of_pot(settlement):
        signs += _UNCALLED_BET_LEFT_OUT
    return signs


def decided(
    hands: Iterable[tuple[_H, _T]], charge: Callable[[_H, list[Finding]], _H]
) -> Iterator[tuple[_H, _T]]:
    """The hands in order, each with its value. One that depends on a habit waits for its file."""
    file, lacking = None, set[tuple[str | None, str]]()
    held: list[tuple[_H, _T]] = []
    awaited: set[tuple[str | None, str]] = set()

    def release() -> Iterator[tuple[_H, _T]]:
        for hand, value in held:
            faults = [s.fault for s in hand.signs if s.fault and (hand.site, s.habit) in lacking]
            noted = [fault._replace(notes=(*fault.notes, _OTHER_HANDS)) for fault in faults]
            yield charge(hand, noted) if noted else hand, value
        held.clear()
        awaited.clear()

    for hand, value in hands:
        if hand.file != file:
            yield from release()
            file, lacking = hand.file, set()
        for sign in hand.signs:
            (awaited if sign.fault else lacking).add((hand.site, sign.habit))
        if not awaited:
            yield hand, value
            continue
        held.append((hand, value))
        if awaited <= lacking or len(held) >= _LONGEST_WAIT:
            yield from release()
    yield from release()


def without_warnings_of(faults: Sequence[Finding], findings: Sequence[Finding]) -> list[Finding]:
    """A habit's warning gives way to the error on its line."""
    lines = {fault.line for fault in faults}
    return [f for f in findings if f.rule != NONSTANDARD_AMOUNTS.name or f.line not in lines]
