"""Small PokerStars hands with their expected findings written beside the lines at fault.

    Bo: raises 20 to 80  <- raise-too-small: the smallest legal raise is to 100

Every finding must be marked. The words after the colon must be in its message, its notes, or
"expected X, recorded Y". The first player named has the button. A hand may stop anywhere.
"""

import re

from holdem_audit._audit.hands import audit_record
from holdem_audit._formats.text import read_text
from holdem_audit._values.chips import format_chips
from holdem_audit._values.hand import Unreadable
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
    **habits,
):
    """Audit the hand and hold its findings to the marks. `above` are those on the opening lines."""
    head = list(opening(stacks, game, button, cash))
    lines = [*head, *expand(text)]
    marks = [(None, mark) for mark in above]
    marks += [(n, mark) for n, line in enumerate(lines, 1) for mark in line.split("  <- ")[1:]]
    (record,) = read_text("".join(line.split("  <- ")[0] + "\n" for line in lines))
    hand = record.partial if isinstance(record, Unreadable) else record
    assert hand, record.findings
    if not re.search("collected|Total pot", text):  # the scenario is not about the result
        habits = {"result_is_optional": True, "uncalled_bet": "optional"} | habits
    hand.conventions = hand.conventions._replace(**habits)
    if edit:
        edit(hand)
    audited = audit_record("test", hand, house or house_with(), keep_steps=True)
    findings = [found for found in audited.findings if found.rule != "truncated-hand"]
    assert [(f.line if f.line > len(head) else None, f.rule) for f in findings] == [
        (line, mark.split(":")[0]) for line, mark in marks
    ], [told(found) for found in findings]
    for found, (_, mark) in zip(findings, marks, strict=True):
        for words in filter(None, mark.partition(": ")[2].split(" ... ")):
            assert words in told(found)
    return audited


def staked(**changes):
    """An `edit` that states the stakes otherwise than a PokerStars header can."""

    def edit(hand):
        hand.stakes = hand.stakes._replace(**changes)

    return edit


def rewritten(kind, **changes):
    """An `edit` that changes every event of a kind, or with no changes drops them."""

    def edit(hand):
        events = [e for e in hand.events if changes or not isinstance(e, kind)]
        hand.events = [e._replace(**changes) if isinstance(e, kind) else e for e in events]

    return edit


def added(*events):
    """An `edit` that puts events in among the others, by their lines."""

    def edit(hand):
        hand.events = sorted([*hand.events, *events], key=lambda event: event.line)

    return edit
