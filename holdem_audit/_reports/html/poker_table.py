"""What the scripts in static/ draw: the table at one moment, or a hand as frames to step through.

Every figure is worked out and worded here.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from holdem_audit._ledger.pots import Contribution, Cut, cut_pots, parts_of, pot_name
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._teaching.decisions import choices
from holdem_audit._teaching.ending import ComparedAmount, Ending, PotWin, ToldPot, win_text
from holdem_audit._teaching.moments import Moment, SeatState
from holdem_audit._teaching.story import Lesson, Story, with_moments
from holdem_audit._values.chips import Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import STREET_NAMES, Action, Post
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.variants import HOLDEM
from holdem_audit._values.wording import listed

Json: TypeAlias = dict[str, Any]
_TALLEST_PILE = 7
_LONGEST_LABEL = 11


def still(
    moment: Moment, positions: Mapping[str, str], big_blind: Chips, hero: str | None = None
) -> Json:
    """For the `poker_table` macro: a picture with no controls."""
    return seating(positions, hero) | {"frame": scene(moment, big_blind)}


def seating(positions: Mapping[str, str], hero: str | None) -> Json:
    names = list(positions)
    players = [
        {"name": name, "label": label, "position": positions[name]}
        for name, label in zip(names, labels(names), strict=True)
    ]
    return {"players": players, "nearest": names.index(hero or "") if hero in names else -1}


def scene(moment: Moment, big_blind: Chips) -> Json:
    seats = [_seat(seat, big_blind) for seat in moment.seats.values()]
    hole = {} if moment.hole_cards == HOLDEM.hole_cards else {"hole": moment.hole_cards}
    return {"pot": fmt(moment.pot), "boards": moment.boards, "seats": seats, **hole}


def _seat(seat: SeatState, big_blind: Chips) -> list[object]:
    """Stack, bet, height of its pile, chips put in, status, cards. A list keeps the page small."""
    stack = "" if seat.stack is None else fmt(seat.stack)
    pile = min(_TALLEST_PILE, 1 + (seat.bet // max(1, big_blind)).bit_length())
    return [stack, fmt(seat.bet), pile * (seat.bet > 0), fmt(seat.put_in), seat.status, seat.cards]


def labels(names: Sequence[str]) -> list[str]:
    """Names short enough for a seat, and no two alike."""
    short = [_shortened(name, names) for name in names]
    uses = Counter(short)
    return [
        label if uses[label] == 1 else f"{name[: _LONGEST_LABEL - 4]}… {number}"
        for number, (name, label) in enumerate(zip(names, short, strict=True), 1)
    ]


def _shortened(name: str, names: Sequence[str]) -> str:
    if len(name) <= _LONGEST_LABEL:
        return name
    shared = max((_shared_start(name, other) for other in names if other != name), default=0)
    if shared < _LONGEST_LABEL - 1:
        return f"{name[: _LONGEST_LABEL - 1]}…"
    start = min(shared, len(name) - 5)
    return f"{name[:4]}…{name[start : start + 5]}{'…' * (start + 5 < len(name))}"


def _shared_start(name: str, other: str) -> int:
    """How many characters the two have in common at their start."""
    return next((at for at in range(len(name)) if name[at] != other[at : at + 1]), len(name))


def pot_layer(
    title: str,
    figures: Sequence[str],
    dead: Chips,
    parts: Mapping[str, Chips],
    eligible: Collection[str],
    names: Sequence[str],
) -> Json:
    """`figures` is the amount, then the record's if that differs."""
    return {
        "name": title.capitalize(),
        "amount": list(figures),
        "dead": fmt(dead) if dead else "",
        "cells": [[fmt(parts[name]) if name in parts else "", name in eligible] for name in names],
    }


def returned_layer(owner: str, amount: Chips, names: Sequence[str]) -> Json:
    return pot_layer("goes back", [fmt(amount)], 0, {owner: amount}, (), names) | {"back": True}


def layers_of(cut: Cut, after_name: str = "") -> list[Json]:
    """Pots that have no record to be compared with."""
    names = [entry.player for entry in cut.contributions]
    layers = []
    for index, pot in enumerate(cut.pots):
        title, parts = pot_name(index, len(cut.pots)) + after_name, parts_of(pot, cut)
        layers.append(pot_layer(title, [fmt(pot.amount)], pot.dead, parts, pot.eligible, names))
    if cut.uncalled_player:
        layers.append(returned_layer(cut.uncalled_player, cut.uncalled, names))
    return layers


def hand_data(story: Story, findings: Sequence[Finding]) -> Json:
    frames = [_play_frame(story, index) for index in range(len(story.moments))]
    if story.ending:
        frames += _settlement_frames(story, story.ending)
    if pending := story.pending:
        frames.append(
            _frame_in_play(story, story.moments[-1], "Next", pending.text, pending.reasons)
        )
        frames[-1] |= {"actor": _seat_index(story, pending.player), "cut": bool(story.ending)}
    for found, index in with_moments(story, findings):
        frame = frames[_settlement_frame_of(frames, found) if index is None else index]
        frame.setdefault("findings", []).append(_finding(found))
    for ruling in sorted(story.rulings, key=lambda ruling: ruling.moment)[::-1]:
        moment = story.moments[ruling.moment]
        frame = _frame_in_play(story, moment, "Ruling", ruling.title, ruling.lines())
        frames.insert(ruling.moment + 1, frame | {"actor": frames[ruling.moment]["actor"]})
    return seating(story.positions, story.hero) | {
        "frames": frames,
        "layers": _layers(list(story.positions), story.ending) if story.ending else [],
        "result": _result(story.ending) if story.ending else [],
    }


def _frame(story: Story, moment: Moment, phase: str, text: str, why: Sequence[str]) -> Json:
    words = {"phase": phase, "text": text, "why": list(filter(None, why))}
    return scene(moment, story.big_blind) | words


def _frame_in_play(story: Story, moment: Moment, phase: str, text: str, why: Sequence[str]) -> Json:
    """A frame during play. It shows separate pots only once somebody has outbet an all-in."""
    frame, seats = _frame(story, moment, phase, text, why), moment.seats
    wagered = {name: max(0, seat.put_in - story.dead[name]) for name, seat in seats.items()}
    top = max(wagered.values(), default=0)
    if not any(seats[n].status in ("all-in", "mucked") and wagered[n] < top for n in seats):
        return frame
    contributions = [
        Contribution(name, wagered[name], folded=seat.status == "folded")
        if seat.status
        else Contribution(name, top, missing=top - wagered[name])  # may yet call, and win it all
        for name, seat in seats.items()
    ]
    dead = sum(seat.put_in - wagered[name] for name, seat in seats.items())
    return frame | {"so_far": layers_of(cut_pots(contributions, dead), " so far")}


def _seat_index(story: Story, name: str | None) -> int | None:
    return list(story.positions).index(name) if name in story.positions else None


def _play_frame(story: Story, index: int) -> Json:
    moment = story.moments[index]
    following = story.moments[index + 1 : index + 2]
    why = list(story.reasons[index]) if index else [f"{story.game}.", *story.reading_notes]
    wagers = isinstance(moment.event, (Post, Action))
    if wagers and not any(isinstance(m.event, (Post, Action)) for m in following):
        working = story.street_pots[moment.street]
        why.append(f"The pot is {working}." * (" " in working))
    frame = _frame_in_play(
        story, moment, STREET_NAMES[moment.street].capitalize(), moment.text, why
    )
    frame["actor"] = _seat_index(story, moment.player)
    if story.lesson:
        frame["comment"] = _comment(story, story.lesson, index)
    if moment.options:
        frame["could"] = f"Could {choices(moment.options, story.moments[index - 1])}."
    return frame


def _comment(story: Story, lesson: Lesson, index: int) -> str:
    """The comments from this moment's line up to the next moment's, such as one on `Pot 180`."""
    lines = [
        moment.recorded[0].line for moment in story.moments[index : index + 2] if moment.recorded
    ]
    start = lines.pop(0) if index else 0
    end = lines[0] if lines else start + 1
    return " ".join(text for line, text in lesson.comments.items() if start <= line < end)


def _credited(moment: Moment, amounts: Mapping[str, Chips]) -> Moment:
    """Move chips from the pot to stacks."""
    seats = dict(moment.seats)
    for name in amounts.keys() & seats.keys():
        seat, amount = seats[name], amounts[name]
        stack = None if seat.stack is None else seat.stack + amount
        status = "" if seat.status == "all-in" and amount else seat.status
        seats[name] = replace(seat, stack=stack, status=status)
    return replace(moment, pot=moment.pot - sum(amounts.values()), seats=seats)


def _settlement_frames(story: Story, ending: Ending) -> Iterator[Json]:
    now = story.moments[-1]
    tabled = {holding.player: holding.cards for holding in ending.holdings}
    seats = {n: replace(s, bet=0, cards=tabled.get(n, s.cards)) for n, s in now.seats.items()}
    now = replace(now, seats=seats)
    if ending.uncalled:
        name, amount = ending.uncalled
        now = _credited(now, {name: amount})
        text = f"{fmt(amount)} goes back to {name}"
        frame = _frame(story, now, "Uncalled bet", text, [ending.uncalled_reason])
        yield frame | {"actor": _seat_index(story, name), "cut": True}
    pots = ending.pots
    now = replace(now, pot=ending.total.computed)
    text = f"There are {len(pots)} pots" if len(pots) > 1 else f"The pot is {pots[0].working}"
    why = [*(pot.reason for pot in pots), *ending.notes, *ending.record_notes]
    yield _frame(story, now, "Pots", text, why) | {"cut": True}
    if ending.accounts:
        yield from _payment_frames(story, ending, replace(now, pot=now.pot - ending.taken))


def _payment_frames(story: Story, ending: Ending, now: Moment) -> Iterator[Json]:
    """Side pots first, as a dealer pays them. No stack changes without a step that says why."""
    for index, pot in reversed(list(enumerate(ending.pots))):
        for win in pot.wins:
            now = _credited(now, win.shares)
            yield _award_frame(story, ending, now, pot, win) | {"layer": index}
    for payment in ending.side_payments:
        now = replace(_credited(now, payment.changes), pot=now.pot)
        frame = _frame(story, now, "Outside the pot", payment.text, [payment.reason])
        yield frame | {"cut": True}
    if rest := _still_to_move(ending):
        now = _credited(now, rest)
        text = listed(
            f"{name} {'gets' if amount > 0 else 'gives up'} {fmt(abs(amount))}"
            for name, amount in rest.items()
        )
        frame = _frame(story, replace(now, pot=0), "Adjustment", text, ending.result_notes)
        yield frame | {"cut": True}
    yield _result_frame(story, ending, now)


def _award_frame(story: Story, ending: Ending, now: Moment, pot: ToldPot, win: PotWin) -> Json:
    best = [held for held in ending.holdings if held.run == win.run and held.player in win.shares]
    fives = [(held.low if win.half == "low" and held.low else held.best).five for held in best]
    amount = win.amount or (pot.amount.computed if len(pot.wins) == 1 else None)
    return _frame(story, now, "Award", win_text(pot, win), win.reasons) | {
        "cut": True,
        "run": win.run,
        "paying": [pot.title_of(win), "" if amount is None else fmt(amount)],
        "winners": [_seat_index(story, name) for name in win.shares],
        "lit": sorted({card for five in fives for card in five}),
    }


def _still_to_move(ending: Ending) -> dict[str, Chips]:
    """What the result holds beyond the steps so far: hidden winners, a hand sold, an odd cent."""
    rest = {}
    for name, account in (ending.accounts or {}).items():
        moved = ending.won_by(name)
        moved += sum(payment.changes.get(name, 0) for payment in ending.side_payments)
        if gap := account.won.computed + account.outside - moved:
            rest[name] = gap
    return rest


def _result_frame(story: Story, ending: Ending, now: Moment) -> Json:
    accounts = ending.accounts or {}
    seats = {n: replace(s, status="") if s.status == "all-in" else s for n, s in now.seats.items()}
    owed = [
        f"{name} is paid {fmt(abs(gap))} too {'much' if gap > 0 else 'little'} in the record."
        for name, account in accounts.items()
        if (gap := account.net.recorded - account.net.computed)
    ]
    nets = {n: account.net.computed for n, account in accounts.items() if n not in ending.undecided}
    gains = [f"{name} {format_signed(net)}" for name, net in nets.items() if net]
    why = [*owed, *ending.result_notes]
    now = replace(now, pot=now.pot if ending.undecided else 0, seats=seats)
    frame = _frame(story, now, "Result", "The hand is over", why)
    unpaid = bool(ending.undecided)
    return frame | {"cut": True, "settled": True, "unpaid": unpaid, "could": ", ".join(gains)}


def _layers(names: list[str], ending: Ending) -> list[Json]:
    layers = [
        pot_layer(pot.name, _figure(pot.amount), pot.dead, pot.parts, pot.eligible, names)
        for pot in ending.pots
    ]
    return [*layers, returned_layer(*ending.uncalled, names)] if ending.uncalled else layers


def _figure(figure: ComparedAmount, signed: bool = False) -> list[str]:
    """The computed amount, then the record's if it differs."""
    return [format_signed(amount) if signed else fmt(amount) for amount in dict.fromkeys(figure)]


def _result(ending: Ending) -> list[list[str]]:
    return [
        ["unknown"] if name in ending.undecided else _figure(account.net, signed=True)
        for name, account in (ending.accounts or {}).items()
    ]


def _settlement_frame_of(frames: list[Json], found: Finding) -> int:
    phase = RULES[found.rule].phase
    fitting = [index for index, frame in enumerate(frames) if frame["phase"] == phase]
    named = [i for i in fitting if phase == "Award" and frames[i]["layer"] == found.pot]
    return (named or fitting or [len(frames) - 1])[0]


def _finding(found: Finding) -> Json:
    return {
        "rule": found.rule,
        "severity": found.severity,
        "cause": found.cause,
        "line": found.line,
        "message": found.message,
        "notes": found.notes,
    }
