"""`stack-discontinuity`, in records that need not state their top-ups."""

from math import gcd

from holdem_audit._audit.across.pairs import Change, Pair, Seen
from holdem_audit._values.chips import ONE, Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.findings import Finding, finding

_REBUY_STEP, _LEAST_REBUY = 100 * ONE, 500 * ONE
_LEAST_CHIP_AFTER_A_RACE = 25 * ONE


def check_stacks(pair: Pair, read_last: Seen) -> list[Finding]:
    if not pair.changes or pair.after.anonymous or pair.after.states_changes:
        return []
    unexplained = [change for change in pair.changes if not _is_explained(pair, change)]
    if not unexplained or not _no_gap_explains(pair):
        return []
    return [_report(pair, change, read_last) for change in unexplained]


def _is_explained(pair: Pair, change: Change) -> bool:
    before, after = pair.before, pair.after
    gain = change.starts_with - change.left_with
    if not change.left_with or (gain > 0 and not after.tournament):
        return True
    own = [event for event in before.presences + after.presences if event.player == change.player]
    if not after.tournament:
        return any(event.change in ("joins", "leaves", "stack set") for event in own)
    if any(event.change == "stack set" and event.amount == change.starts_with for event in own):
        return True
    bought = [event.amount for event in own if event.change == "adds chips"]
    if gain > 0 and (None in bought or gain in bought or gain == sum(filter(None, bought))):
        return True
    # Few rooms print a rebuy or an add-on, but all sell chips in round numbers.
    return (gain >= _LEAST_REBUY and not gain % _REBUY_STEP) or _is_chip_race(pair, gain)


def _is_chip_race(pair: Pair, gain: Chips) -> bool:
    """As the blinds go up, a live tournament takes its smallest chips out of play."""
    chip = gcd(*filter(None, pair.after.starts))
    rose = pair.after.big_blind > pair.before.big_blind
    return rose and chip >= _LEAST_CHIP_AFTER_A_RACE and abs(gain) < chip and pair.later.local


def _no_gap_explains(pair: Pair) -> bool:
    changes, tournament = pair.changes, pair.after.tournament
    if pair.is_reset():
        return tournament and pair.is_numbered_next()
    if pair.is_numbered_next():
        # A converter may have numbered the hands afresh, and so hidden a gap.
        return len(changes) == 1 or pair.blinds_move_on() or pair.most_stacks_carry_over()
    if not pair.may_be_next():
        return False
    closed = pair.nobody_came_or_went() and pair.all_stacks_compared()
    if len(changes) == 1 and closed:
        return True  # chips lost in a missing hand would be in another stack
    if not pair.blinds_move_on():
        return False
    return pair.most_stacks_carry_over()


def _report(pair: Pair, change: Change, read_last: Seen) -> Finding:
    name, left_with, starts_with = change
    before, sitting = pair.before, read_last.sitting
    start = before.starts[before.names.index(name)] or 0
    gap = starts_with - left_with
    cause = "no rebuy or add-on is of that size" if gap > 0 else "a top-up cannot lower a stack"
    return finding(
        "stack-discontinuity",
        sitting.lines[sitting.names.index(name)],
        f"{name} ends {pair.earlier.title} with {fmt(left_with)}, "
        f"but starts {pair.later.title} with {fmt(starts_with)}",
        f"{fmt(start)} and a result of {format_signed(left_with - start)} make {fmt(left_with)}; "
        f"{fmt(abs(gap))} {'appeared' if gap > 0 else 'vanished'}, and {cause}",
        pair.other_hand(read_last),
        expected=left_with,
        recorded=starts_with,
    )
