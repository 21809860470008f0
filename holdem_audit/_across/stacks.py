"""`stack-discontinuity`, in records that need not state their top-ups."""

# Compiled by mypyc.

from collections import Counter
from math import gcd

from holdem_audit._across.pairs import Change, HandAtTable, Pair, PairVerdict
from holdem_audit._values.chips import ONE, Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule

STACK_DISCONTINUITY = Rule(
    "stack-discontinuity",
    ACROSS_HANDS,
    "A stack is not what the hand before left it at.",
    "It is an error where no hand can be missing, and a warning where that is only unlikely. "
    "Tournament chips that a rebuy, a gap or a change of table could explain are unverified.",
    "In a tournament Ann ends a hand with 1,500 and starts the next with 1,499.",
    "warning",
    place=510,
)

_REBUY = "tournament chips that appear between hands, as a rebuy, add-on or re-entry would"
_SHARED_OUT = "tournament chips that appear between hands, as when a leaver's stack is shared out"
_CHIP_RACE = "tournament stacks that are rounded between hands, as in a chip race"
_GAP = "stacks that change between hands, where hands may be missing"
_GAP_AND_TOTAL = (
    "tournament chips that appear or vanish where hands may be missing, "
    "as a rebuy or a change of table could explain"
)
_TABLE_CHANGE = "a tournament stack that changes on the way to another table"
_ANONYMOUS = "an anonymous seat's stack, which changes as if another player had sat down"
_TAKEN_OFF = "a stack that falls between hands, as if the host had taken chips off"

_REBUY_STEP = 10 * ONE
_ROUND_SUM = 50 * ONE
_LEAST_REBUY, _LEAST_REBUY_IN_BLINDS = 500 * ONE, 10  # either will do
_LEAST_CHIP_AFTER_A_RACE = 25 * ONE


def check_stacks(pair: Pair, read_last: HandAtTable, verdict: PairVerdict) -> None:
    if not pair.changes or pair.after.states_changes:
        return
    if pair.after.anonymous:
        if _anonymous_stack_changes(pair):
            verdict.unverified.append(_ANONYMOUS)
        return
    changes = [change for change in pair.changes if not _is_accounted_for(pair, change)]
    if not changes:
        return
    excuses = {change: _excuse(pair, change) for change in changes}
    unexplained = [change for change in changes if not excuses[change]]
    if unexplained and not _no_gap_explains(pair):
        _judge_gap(pair, read_last, verdict)
        return
    if _is_one_game(pair):
        verdict.unverified += filter(None, dict.fromkeys(excuses.values()))
    for change in unexplained:
        # One misprinted stack disagrees with the hands on both sides of it, and is one fault.
        if pair.read_first(read_last).reported.get(change.player) != -change.gain:
            read_last.reported[change.player] = change.gain
            verdict.findings.append(_report(pair, change, read_last))


def check_table_change(pair: Pair) -> PairVerdict:
    """Where each hand has a new table, one stack that carries over is enough: the hero's."""
    settled = pair.earlier.has_previous or pair.later.has_next
    if pair.after.anonymous or (not settled and (pair.moved or pair.unmoved)):
        return PairVerdict()
    changed = any(not _is_accounted_for(pair, change) for change in pair.changes)
    return PairVerdict(unverified=[_TABLE_CHANGE] if changed else [])


def _is_accounted_for(pair: Pair, change: Change) -> bool:
    """Whether a line of the record explains the change, or else a cash game's top-up does."""
    own = pair.presences_of(change.player)
    if any(event.change == "stack set" and event.amount == change.starts_with for event in own):
        return True
    if pair.after.tournament:
        return change.gain > 0 and any(e.change == "adds chips" and e.amount is None for e in own)
    return change.gain > 0 or any(event.change in ("joins", "leaves") for event in own)


def _excuse(pair: Pair, change: Change) -> str | None:
    """What could have changed the stack and left no line."""
    if not pair.after.tournament:
        return _TAKEN_OFF if _could_be_taken_off(pair, change) else None
    if not change.left_with or _could_be_bought(pair, change.gain):
        return _REBUY
    if _is_chip_race(pair, change.gain):
        return _CHIP_RACE
    return _SHARED_OUT if _is_shared_out(pair) else None


def _is_one_game(pair: Pair) -> bool:
    """Hands with local numbers may be unrelated examples, unless they name their tournament."""
    return not pair.later.local or bool(pair.later.summary.place[0]) or pair.moved > 0


def _anonymous_stack_changes(pair: Pair) -> bool:
    """A tournament's seats may be numbered afresh, so there the stacks themselves are matched."""
    if not pair.after.tournament:
        return any(change.gain < 0 for change in pair.changes) and _no_gap_explains(pair)
    ends, starts = Counter(filter(None, pair.before.ends)), Counter(filter(None, pair.after.starts))
    return (
        pair.all_stacks_compared() and _is_one_game(pair) and bool(ends - starts and starts - ends)
    )


def _judge_gap(pair: Pair, read_last: HandAtTable, verdict: PairVerdict) -> None:
    """Missing hands may move a tournament's chips, but cannot make or lose any."""
    before, after = pair.before, pair.after
    if not after.tournament:
        if pair.is_numbered_next() and not (pair.is_reset() or pair.may_have_broken_up()):
            verdict.unverified.append(_GAP)
        return
    # One player alone in both has been to other tables, and is followed through those.
    if not _is_one_game(pair) or len(set(before.names).intersection(after.names)) < 2:
        return
    total = sum(change.gain for change in pair.changes)
    closed = pair.accounts_for_all_chips()
    no_visitor = closed and pair.same_players and after.is_full and pair.seats_are_kept()
    if no_visitor and total and 0 not in before.ends and not _could_be_bought(pair, total):
        verdict.findings.append(_report_total(pair, total, read_last))
    else:
        verdict.unverified.append(_GAP_AND_TOTAL if total and closed else _GAP)


def _could_be_taken_off(pair: Pair, change: Change) -> bool:
    """The host of a private game may lower a stack, and does it by a round sum or to one."""
    step = pair.after.big_blind or pair.before.big_blind
    sums = change.gain, change.starts_with
    return pair.later.in_a_log and (not step or any(amount % step == 0 for amount in sums))


def _could_be_bought(pair: Pair, gain: Chips) -> bool:
    """Few rooms print a rebuy or an add-on, but all sell chips in large, round numbers."""
    least = min(_LEAST_REBUY, _LEAST_REBUY_IN_BLINDS * pair.after.big_blind or _LEAST_REBUY)
    return gain >= least and not gain % _REBUY_STEP


def _is_chip_race(pair: Pair, gain: Chips) -> bool:
    """As the blinds go up, a live tournament takes its smallest chips out of play."""
    chip = gcd(*filter(None, pair.after.starts))
    rose = pair.after.big_blind > pair.before.big_blind
    return rose and chip >= _LEAST_CHIP_AFTER_A_RACE and abs(gain) < chip and pair.later.local


def _is_shared_out(pair: Pair) -> bool:
    """In some satellites a winner leaves, and the others get equal parts of the spare chips."""
    before, gains = pair.before, [change.gain for change in pair.changes]
    stacks = zip(before.names, before.ends, strict=True)
    left = any(end and name not in pair.after.names for name, end in stacks)
    to_all = not (pair.moved or pair.unmoved)
    return left and to_all and len(gains) > 1 and min(gains) > 0 and max(gains) - min(gains) <= ONE


def _no_gap_explains(pair: Pair) -> bool:
    changes, tournament = pair.changes, pair.after.tournament
    if pair.is_reset():
        return tournament and pair.is_numbered_next()
    if pair.is_numbered_next():
        if pair.may_have_broken_up() and not (pair.moved or pair.unmoved):
            return False
        # A converter may have numbered the hands afresh, and so hidden a gap.
        return len(changes) == 1 or pair.blinds_move_on() or pair.most_stacks_carry_over()
    if not pair.may_be_next():
        return False
    closed = pair.accounts_for_all_chips()
    if len(changes) == 1 and closed:
        return True  # chips lost in a missing hand would be in another stack
    if not pair.blinds_move_on():
        return False
    if pair.most_stacks_carry_over():
        return True
    gains = [change.gain for change in changes]
    if tournament:
        return closed and pair.is_close() and sum(gains) % _ROUND_SUM != 0
    return closed and pair.is_close() and max(gains) < 0


def _report(pair: Pair, change: Change, read_last: HandAtTable) -> Finding:
    name, left_with, starts_with = change.player, change.left_with, change.starts_with
    before, state = pair.before, read_last.state
    start = before.starts[before.names.index(name)] or 0
    gap = change.gain
    cause = "appeared, which is no rebuy or add-on" if gap > 0 else "vanished"
    return STACK_DISCONTINUITY.at(
        state.lines[state.names.index(name)],
        f"{name} ends {pair.earlier.title} with {fmt(left_with)}, "
        f"but starts {pair.later.title} with {fmt(starts_with)}",
        f"{fmt(start)} and a result of {format_signed(left_with - start)} make {fmt(left_with)}; "
        f"{fmt(abs(gap))} {cause}",
        pair.other_hand(read_last),
        player=name,
        expected=left_with,
        recorded=starts_with,
        severity="error" if _is_proved(pair) else "warning",
    )


def _is_proved(pair: Pair) -> bool:
    """A host may take any chips off, and a cash player may leave and come back during a pause."""
    return pair.is_numbered_next() and not (pair.later.in_a_log or pair.may_have_broken_up())


def _report_total(pair: Pair, total: Chips, read_last: HandAtTable) -> Finding:
    stated = sum(stack or 0 for stack in pair.after.starts)
    return STACK_DISCONTINUITY.at(
        min(read_last.state.lines),
        f"the same players end {pair.earlier.title} with {fmt(stated - total)} in all, "
        f"but start {pair.later.title} with {fmt(stated)}",
        "missing hands only move chips, and the table has no seat for anyone else",
        pair.other_hand(read_last),
        expected=stated - total,
        recorded=stated,
    )
