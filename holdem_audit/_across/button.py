"""`button-movement`: the big blind moves on to the next player."""

# Compiled by mypyc.

from typing import NamedTuple

from holdem_audit._across.pairs import HandAtTable, Pair, PairVerdict
from holdem_audit._values.finding import ACROSS_HANDS, Rule
from holdem_audit._values.wording import listed

BUTTON_MOVEMENT = Rule(
    "button-movement",
    ACROSS_HANDS,
    "The button or the big blind does not move on.",
    "From one hand to the next each moves clockwise, and nobody skips the big blind or pays "
    "it twice. A house may allow either when players come and go.",
    "The same three players post the same blinds in two hands running.",
    "warning",
    place=530,
)

_NO_GAP = "the stacks carry over, so no hand is missing between them"
_MAYBE_A_SPLIT = "the button, which moves as if a split pot were missing between two hands"
_TOO_SOON_FOR_A_SHOWDOWN_SECONDS = 30  # to play one hand, and then another to its end


class _Fault(NamedTuple):
    problem: str
    working: str
    player: str | None = None
    option: str | None = None  # the house option that would allow it


def check_button(pair: Pair, read_last: HandAtTable, verdict: PairVerdict) -> None:
    if _house_starts_afresh(pair):
        return
    stuck = _stuck(pair)
    problem = stuck or _misplaced(pair)
    fault = _Fault(problem, _due(pair)) if problem else _after_a_departure(pair)
    if not fault or not _no_gap_explains(pair, bool(stuck)):
        return
    if _split_pot_may_be_missing(pair):
        verdict.unverified.append(_MAYBE_A_SPLIT)
        return
    found = BUTTON_MOVEMENT.at(
        read_last.state.button_line,
        fault.problem,
        fault.working,
        f"the house option {fault.option} = true would allow this" if fault.option else "",
        "" if pair.is_numbered_next() else _NO_GAP,
        pair.other_hand(read_last),
        player=fault.player,
    )
    verdict.findings.append(found)


def _house_starts_afresh(pair: Pair) -> bool:
    """A house that may skip a big blind also places it as it likes after a break in the game."""
    before, after = pair.before, pair.after
    if not after.big_blind_may_be_skipped:
        return False
    interrupted = pair.interrupted()
    back = interrupted.intersection(before.names, after.names)
    unmoved = (before.button, before.small, before.big) == (after.button, after.small, after.big)
    if len(set(before.names).intersection(after.names) - back) > 2 and unmoved:
        return False
    if back or (pair.same_players and interrupted and len(after.names) == 2):
        return True
    # After a dead button or blind, rooms catch up in different ways.
    return before.big is not None and not before.plain and not (pair.same_players and unmoved)


def _split_pot_may_be_missing(pair: Pair) -> bool:
    """With no ante and no rake, a pot that the blinds share moves the button and no chips."""
    before, after = pair.before, pair.after
    if pair.is_numbered_next() or not after.tournament or before.has_ante or not pair.same_players:
        return False
    due = pair.next_after(before.big)
    if not due or after.big != pair.next_after(due):
        return False
    seconds = pair.seconds_apart()
    return seconds is None or seconds > _TOO_SOON_FOR_A_SHOWDOWN_SECONDS


def _stuck(pair: Pair) -> str | None:
    before, after = pair.before, pair.after
    same_button = before.button is not None and before.button == after.button
    same_big = before.big is not None and before.big == after.big
    if not (same_button or same_big) or (before.big is None) != (after.big is None):
        return None  # a bomb pot may be dealt without moving the button
    both = f"in both {pair.earlier.title} and {pair.later.title}"
    if not pair.same_players:
        # A dead button may stay, and rooms differ over going to or from heads-up.
        full = min(len(before.names), len(after.names)) > 2
        if same_button and same_big and full and before.small == after.small:
            return f"{after.button} has the button, and {after.big} the big blind, {both}"
        return None
    if same_button and (before.plain or same_big or before.big is None):
        return f"{after.button} has the button {both}"
    return f"{after.big} posts the big blind {both}" if same_big else None


def _misplaced(pair: Pair) -> str | None:
    before, after = pair.before, pair.after
    if not pair.same_players or before.big is None or after.big is None:
        return None
    due = pair.next_after(before.big)
    return _passed_over(pair, due) if after.big != due and pair.seats_are_kept() else None


def _after_a_departure(pair: Pair) -> _Fault | None:
    """Whoever leaves, the big blind is the next player's, unless the house says otherwise."""
    before, after = pair.before, pair.after
    if pair.same_players or before.big is None or after.big not in before.names:
        return None
    gone = [name for name in before.names if name not in after.names]
    due = pair.next_after(before.big)
    if not gone or after.big == due or not pair.seats_are_kept():
        return None
    if len(gone) > 1 and not (pair.is_numbered_next() or pair.nobody_came_or_went()):
        return None  # a missing hand may have moved chips among those who left, and no others
    working = f"with {listed(gone)} gone, after {before.big} the big blind is {due}'s"
    if after.big != before.big:
        skip = _Fault(_passed_over(pair, due), working, due, "big-blind-may-be-skipped")
        return None if after.big_blind_may_be_skipped else skip
    if len(gone) + len(after.names) > len(before.names):
        return None  # a newcomer behind the button holds the blinds back
    twice = f"{after.big} posts the big blind in both {pair.earlier.title} and {pair.later.title}"
    if len(after.names) > 2:
        return _Fault(twice, working, after.big)
    again = _Fault(twice, working, after.big, "big-blind-twice-going-heads-up")
    return None if after.big_blind_twice_going_heads_up else again


def _passed_over(pair: Pair, due: str | None) -> str:
    before, after = pair.before, pair.after
    return f"the big blind goes from {before.big} to {after.big} in {pair.later.title}, past {due}"


def _no_gap_explains(pair: Pair, stuck: bool) -> bool:
    if pair.after.anonymous and (pair.changes or not pair.same_players or not pair.moved):
        return False  # only the stacks show that the same people are in the same seats
    if pair.is_numbered_next():
        if pair.after.states_changes:
            return True
        if pair.may_have_broken_up():
            return False
        return stuck if pair.is_reset() else len(pair.changes) <= 1 or pair.most_stacks_carry_over()
    # A cancelled hand moves the button and no chips.
    if not pair.may_be_next() or pair.earlier.breaks != pair.later.breaks:
        return False
    if not pair.changes and pair.all_stacks_compared():
        return stuck or pair.moved > 1
    return stuck and pair.most_stacks_carry_over()


def _due(pair: Pair) -> str:
    big = pair.before.big
    if big is None or not pair.same_players:
        return ""
    due = pair.next_after(big)
    return f"the same players are dealt in, so after {big} the big blind is {due}'s"
