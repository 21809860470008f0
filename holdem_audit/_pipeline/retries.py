"""Every place where a hand is played more than once. An ordinary hand comes to none of them.

Some records can mean two things, and only their own totals say which. A reader may leave such a
choice `Undecided`; otherwise it is tried on a hand with a finding. Such a hand is also played
under other house options, to name the one that would allow it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import gcd

from holdem_audit._formats.undecided import CalledOff, StreetTotals, WrongScore
from holdem_audit._ledger.rules.totals import WRONG_TOTAL_POT
from holdem_audit._ledger.settle import settle
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._replay.dealer import replay
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.rules.wagers import OVER_STACK, WRONG_ALL_IN, WRONG_CALL_AMOUNT
from holdem_audit._values.chips import format_chips
from holdem_audit._values.events import Action
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED, Hand, Record, Skipped, Unreadable
from holdem_audit._values.house import (
    House,
    built_in_house,
    option_values,
    toml_value,
    with_options,
)
from holdem_audit._values.reading_rules import CANCELLED_BUT_PAID, NONSTANDARD_AMOUNTS

_MISFITS = {rule.name for rule in (WRONG_CALL_AMOUNT, OVER_STACK, WRONG_ALL_IN, WRONG_TOTAL_POT)}


def chosen(record: Record, house: House | None) -> Record:
    if isinstance(record, Hand):
        return _choose(record, house)
    if isinstance(record, Unreadable) and isinstance(record.undecided, CalledOff):
        if not (paid := _payment(record.undecided, house)):
            return Skipped(record.site, record.line, record.id, CANCELLED)
        if record.partial:
            record.partial.report(paid)
        record = record._replace(undecided=None)
    if record.recorded:
        return record._replace(recorded=partial(_chosen_money, record.recorded, house))
    return record


def _chosen_money(recorded: Callable[[], Hand | None], house: House | None) -> Hand | None:
    hand = recorded()
    return hand if hand and _choose(hand, house) is hand else None


def _choose(hand: Hand, house: House | None) -> Record:
    undecided, hand.undecided, found = hand.undecided, None, None
    if isinstance(undecided, StreetTotals):
        found = _take_totals(hand, undecided, house)
    elif isinstance(undecided, WrongScore):
        found = None if undecided.fits(_nets_due(undecided, house)) else undecided.finding
    elif isinstance(undecided, CalledOff) and not (found := _payment(undecided, house)):
        return Skipped(hand.site, hand.line, hand.id, CANCELLED)
    if found:
        hand.report(found)
    return hand


def _replayed(hand: Hand, house: House | None, keep_steps: bool = False) -> Playback:
    return replay(hand, house or built_in_house(hand.house), keep_steps)


def _take_totals(hand: Hand, undecided: StreetTotals, house: House | None) -> Finding | None:
    """Where totals fit better than the standard's increments, rewrite the actions, and say so."""
    if not (misfits := _misfits(hand, house)):
        return None
    scores = {
        name: _misfits(replace(hand, events=events), house)
        for name, events in undecided.readings.items()
    }
    best = min(scores, key=scores.__getitem__)
    # One figure can fit by chance, so a reading that has a misfit of its own must win by more.
    if scores[best] and scores[best] + 2 > misfits:
        return None
    hand.events = undecided.readings[best]
    changed = (
        step.event.line
        for step in _replayed(hand, house, keep_steps=True).steps
        if type(step.event) is Action and step.event.to not in (None, step.added)
    )
    return NONSTANDARD_AMOUNTS.at(
        next(changed, hand.line),
        f"{best} are given as the street's total, and are audited so",
        "Open Hand History wants the chips that each action adds",
    )


def _misfits(hand: Hand, house: House | None) -> int:
    """How many calls, all-ins and stated pots fail to add up."""
    playback = _replayed(hand, house)
    findings = settle(playback).findings if len(playback.players) > 1 else ()
    return sum(found.rule in _MISFITS for found in findings)


def _nets_due(undecided: WrongScore, house: House | None) -> Counter[str]:
    nets: Counter[str] = Counter()
    for hand in undecided.hands:
        playback = _replayed(hand, house)
        if len(playback.players) > 1:
            nets.update(settle(playback).as_due().net())
    return nets


def _payment(undecided: CalledOff, house: House | None) -> Finding | None:
    """Chips that only go back to their owner are no payment, whatever the room calls them."""
    players = _replayed(undecided.hand, house).by_name
    for name, amount in undecided.received.items():
        put_in = max(undecided.posted[name], players[name].put_in if name in players else 0)
        if amount > put_in:
            message = f"the hand is called off, but {name} gets {format_chips(amount)} from it"
            working = f"{name} had put in {format_chips(put_in)}"
            return CANCELLED_BUT_PAID.at(
                undecided.line, message, working, player=name, expected=put_in, recorded=amount
            )
    return None


def with_allowances(settlement: Settlement) -> Sequence[Finding]:
    """The findings. The first that an option would remove, and replace by none, names it."""
    findings = list(settlement.findings)
    hand, house = settlement.playback.hand, settlement.playback.house
    for index, found in enumerate(findings):
        for key, value in _candidates(settlement, found):
            other = with_options(house, {key: value})
            if other == house:
                continue
            the_rest = _faults(settlement) - {(found.rule, found.line)}
            if _faults(settle(replay(hand, other))) <= the_rest:
                shown = value if key == "smallest-chip" else toml_value(value)
                note = f"the house option {key} = {shown} would allow this"
                findings[index] = found._replace(notes=(*found.notes, note))
                return findings
    return findings


def _candidates(settlement: Settlement, found: Finding) -> Iterator[tuple[str, object]]:
    for key in RULES[found.rule].options:
        if key == "smallest-chip":
            stakes = [player.put_in for player in settlement.playback.players]
            chip = gcd(*stakes, *settlement.paid.values())
            if 0 < chip <= settlement.playback.sizes.big_blind:
                yield key, format_chips(chip)
        else:
            yield from ((key, value) for value in option_values(key))


def as_it_adds_up(settlement: Settlement) -> Settlement:
    """Where the record can mean two things, its own totals say which."""
    from holdem_audit._formats.other_readings import other_readings

    playback = settlement.playback
    house, keep_steps = playback.house, bool(playback.steps)
    entrants = {player.name: player.dead for player in playback.players if len(player.blinds) > 1}
    for hand in other_readings(playback.hand, entrants):
        other = settle(replay(hand, house, keep_steps))
        if _faults(other) < _faults(settlement):
            settlement = other
            break
    if settlement.findings and _short_blind_is_open(settlement.playback):
        house = house._replace(short_big_blind="as-posted")
        other = settle(replay(settlement.playback.hand, house, keep_steps))
        return settlement if other.findings else other
    return settlement


def _short_blind_is_open(playback: Playback) -> bool:
    """A call with no amount may have matched a short big blind, or the whole one."""
    big = playback.by_name.get(playback.big_blind_player or "")
    is_short = big is not None and big.wagered < playback.sizes.big_blind
    return is_short and playback.house.short_big_blind == "either"


def _faults(settlement: Settlement) -> set[tuple[str, int]]:
    return {(found.rule, found.line) for found in settlement.findings}
