"""Small PokerStars hands with their expected findings written beside the lines at fault.

    Bo: raises 20 to 80  <- raise-too-small: the smallest legal raise is to 100

Every finding must be marked. The words after the colon must be in its message, its notes, or
"expected X, recorded Y", which are joined by " | "; " ... " skips some. The first player named has
the button. A hand may stop anywhere.

What PokerStars has no words for is written as the event itself, without its line, in whole chips:

    Action("Ann", "raise", sizing="pot")
"""

import ast
import re

from holdem_audit._formats.text.splitting import read_text
from holdem_audit._pipeline.hands import audit_record
from holdem_audit._values import events as ev
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import ONE, format_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Unreadable
from holdem_audit._values.rake_terms import RakeBounds
from tests.scenarios.habits import HABITS
from tests.support import house as house_with

SHORTHAND = {
    "blinds": "Bo: posts small blind 10\nCy: posts big blind 20",
    "limped": "blinds\nAnn: calls 20\nBo: calls 10\nCy: checks",
    "checked": "Bo: checks\nCy: checks\nAnn: checks",
    "flop": "*** FLOP *** [Qc 9d 7s]",
    "turn": "*** TURN *** [Qc 9d 7s] [4h]",
    "river": "*** RIVER *** [Qc 9d 7s 4h] [2c]",
    "showdown": "*** SHOW DOWN ***",
    "run out": "flop\nturn\nriver\nshowdown",
    "checked down": "limped\nflop\nchecked\nturn\nchecked\nriver\nchecked\nshowdown",
}
THREE = "Ann 1000, Bo 1000, Cy 1000"
FOUR = THREE + ", Dee 1000"
TWO = "Ann 1000, Bo 1000"
LIMIT = "Limit (20/40)"

EVENT = re.compile(r"[A-Z]\w+\(")
FILLER = "*** HOLE CARDS ***"  # holds an event's line, and means nothing to the replay
AMOUNTS = {"amount", "added", "to", "by", "total", "rake", "fees", "rounded_to"}
AMOUNTS |= {"won", "put_in", "final_stack", "outside_pot", "net"}
RESULT = re.compile(r"collected|Total pot|Payout|PotTotal|FinalStack")
ON_A_STREET = {
    *("out-of-turn", "inactive-player", "round-not-closed", "action-after-close"),
    *("check-facing-bet", "wrong-action-kind", "wrong-call-amount", "bet-too-small"),
    *("raise-too-small", "bet-too-large", "wrong-limit-size", "too-many-raises"),
    *("betting-not-reopened", "raise-arithmetic", "over-stack", "wrong-all-in"),
}


def expand(play):
    for line in filter(None, map(str.strip, play.split("\n"))):
        text, arrow, mark = line.partition("  <- ")
        if text in SHORTHAND:
            *lines, last = expand(SHORTHAND[text])
            yield from [*lines, last + arrow + mark]
        else:
            yield line


def opening(stacks, game, button, cash):
    kind = "" if cash else "Tournament #1, $1+$0.10 USD "
    yield f"PokerStars Hand #1: {kind}Hold'em {game} - 2026/01/01 12:00:00 ET"
    yield f"Table 'T' 10-max Seat #{button} is the button"
    for number, seat in enumerate(stacks.split(", "), 1):
        if seat != "empty":
            name, stack, *mark = seat.split()
            yield f"Seat {number}: {name} ({stack} in chips) {' '.join(mark)}"


def event_at(line, text):
    call = ast.parse(text, mode="eval").body
    kind = getattr(ev, call.func.id)
    nodes = dict(zip(kind.__match_args__[1:], call.args, strict=False))
    nodes |= {keyword.arg: keyword.value for keyword in call.keywords}
    fields = {name: ast.literal_eval(node) for name, node in nodes.items()}
    for name, value in fields.items():
        if name in AMOUNTS and value:
            fields[name] = round(value * ONE)
        elif name in ("cards", "earlier", "best_five"):
            fields[name] = parse_cards(value)
    return kind(line, **fields)


def read(lines):
    lines = [line.split("  <- ")[0] for line in lines]
    (record,) = read_text("".join(f"{FILLER if EVENT.match(line) else line}\n" for line in lines))
    hand = record.partial if isinstance(record, Unreadable) else record
    assert hand, record.findings
    added(*(event_at(n, line) for n, line in enumerate(lines, 1) if EVENT.match(line)))(hand)
    return hand


def assert_says(text, words):
    """Whole words and figures only, so that "expected 4" does not pass for "expected 40"."""
    for part in filter(None, words.split(" ... ")):
        assert re.search(rf"(?<![\w.-]){re.escape(part)}(?!\w|\.\d)", text), (part, text)


def assert_well_formed(found, hand):
    for text in (found.message, *found.notes):
        assert text
        assert "None" not in text
    if found.rule in ON_A_STREET and not hand.conventions.streets_may_be_unmarked:
        dealt = [e.street for e in hand.events if isinstance(e, ev.Board) and e.line < found.line]
        assert found.street == max(dealt, default=ev.PREFLOP)


def told(found):
    figures = [None if x is None else format_chips(x) for x in (found.expected, found.recorded)]
    return " | ".join([found.message, *found.notes, "expected {}, recorded {}".format(*figures)])


def play(
    text,
    stacks=THREE,
    game="No Limit (10/20)",
    button=1,
    cash=False,
    house=None,
    edit=None,
    above=(),
    unverified=None,
    **habits,
):
    """Audit the hand and hold its findings to the marks. `above` are those on the opening lines.

    `unverified`, if given, has some words from each thing that the audit could not check.
    """
    head = list(opening(stacks, game, button, cash))
    lines = [*head, *expand(text)]
    marks = [(None, mark) for mark in above]
    marks += [(n, mark) for n, line in enumerate(lines, 1) for mark in line.split("  <- ")[1:]]
    hand = read(lines)
    if not RESULT.search(text):  # the scenario is not about the result
        habits = {"result_is_optional": True, "uncalled_bet": "optional"} | habits
    conventions = {name: value for name, value in habits.items() if name not in HABITS}
    hand.conventions = Conventions(**conventions)
    if edit:
        edit(hand)
    for name in habits.keys() - conventions:
        HABITS[name](hand, habits[name])
    # Scenarios rake whatever sum makes their point, from tournament chips too.
    hand.house = "home"
    rules = (house or house_with())._replace(no_tournament_rake=False, rake_bounds=RakeBounds())
    audited = audit_record("test", hand, rules, keep_steps=True)
    findings = audited.faults
    assert [(f.line if f.line > len(head) else None, f.rule) for f in findings] == [
        (line, mark.split(":")[0]) for line, mark in marks
    ], [told(found) for found in findings]
    for found, (_, mark) in zip(findings, marks, strict=True):
        assert_says(told(found), mark.partition(": ")[2])
        assert_well_formed(found, hand)
    if unverified is not None:
        assert len(audited.unverified) == len(unverified), audited.unverified
        for text, words in zip(audited.unverified, unverified, strict=True):
            assert_says(text, words)
    # `check` keeps no steps, and must reach the same verdict as `explain`, which does.
    assert audit_record("test", hand, rules).findings == audited.findings
    return audited


def next_up(hand):
    """Whose turn it is where the record stops, and what they have to call."""
    options = hand.playback.pending
    return options.player, options.to_call / ONE


def raise_range(hand):
    options = hand.playback.pending
    return options.barred or (options.least / ONE, options.most / ONE)


def stacks_of(hand):
    return {name: stack and stack / ONE for name, stack in hand.playback.steps[-1].stacks.items()}


def no_stacks(hand):
    hand.seats = [replace(seat, stack=None) for seat in hand.seats]


def no_button(hand):
    hand.button = None


def staked(**changes):
    """An `edit` that states the stakes otherwise than a PokerStars header can."""

    def edit(hand):
        hand.stakes = replace(hand.stakes, **changes)

    return edit


def rewritten(kind, **changes):
    """An `edit` that changes every event of a kind, or with no changes drops them."""

    def edit(hand):
        events = [e for e in hand.events if changes or not isinstance(e, kind)]
        hand.events = [replace(e, **changes) if isinstance(e, kind) else e for e in events]

    return edit


def added(*events):
    """An `edit` that puts events in among the others, by their lines."""

    def edit(hand):
        hand.events = sorted([*hand.events, *events], key=lambda event: event.line)

    return edit
