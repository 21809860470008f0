"""Taking chips from a stack, and holding the record's all-in marks to it."""

from dataclasses import replace

from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Post
from holdem_audit._values.finding import BETTING, Finding, Rule

OVER_STACK = Rule(
    "over-stack",
    BETTING,
    "A player puts in more than they have.",
    "Play is for table stakes: the stack at the deal, less antes and earlier bets.",
    "Ann starts with 1,500 and raises to 1,510.",
)
WRONG_ALL_IN = Rule(
    "wrong-all-in",
    BETTING,
    "The all-in mark does not match the stack.",
    "A marked action must empty the stack. In a room that always marks it, or a file that "
    "marks its others, an action that "
    "empties the stack must be marked.",
    "Bo 'bets 200 and is all-in' from a stack of 260.",
)


def take(table: Table, player: Player, amount: Chips, event: Action | Post) -> None:
    """Move chips out of the stack. The caller says which account they go to."""
    player.stack -= amount
    if player.stack > 0 and not event.all_in:
        return
    marked = event.all_in and table.conventions.all_in_marks != "unreliable"
    player.all_in = player.stack <= 0 or marked
    if player.seat.stack is None:
        return
    if _fits(table, event, player.stack):
        if (
            table.conventions.all_in_marks == "by file"
            and type(event) is Action
            and not player.stack
        ):
            fault = None if marked else _finding(table, player, player.seat.stack, amount, event)
            table.recovery.leave_to_file("unmarked all-ins", fault)
        return
    corrections = table.recovery.doubts.corrections(player.name)
    if not any(_fits(table, event, player.stack - correction) for correction in corrections):
        found = _finding(table, player, player.seat.stack, amount, event)
        table.recovery.report_amount(found, player.name, player.stack)
        table.recovery.doubt_bet(player.stack)
    if player.stack and table.lookahead.acts_after(player.name, table.position):
        player.all_in = False
        if player.stack < 0:  # play went on, so nothing more is held to the listed stack
            player.seat, player.stack = replace(player.seat, stack=None), UNLIMITED
            table.recovery.cannot_verify(f"the stack of {player.name}, who plays on past it")


def _fits(table: Table, event: Action | Post, left: Chips) -> bool:
    marks = table.conventions.all_in_marks
    if left:
        return left > 0 and (marks == "unreliable" or not event.all_in)
    return event.all_in or marks != "always" or table.cap is not None


def _finding(
    table: Table, player: Player, start: Chips, amount: Chips, event: Action | Post
) -> Finding:
    name, left = player.name, player.stack
    had = left + amount
    if left < 0:
        rule, message = OVER_STACK, f"{name} puts in {fmt(amount)} but has only {fmt(had)}"
    elif left:
        rule, message = WRONG_ALL_IN, f"{name} is marked all-in with {fmt(left)} behind"
    else:
        rule, message = WRONG_ALL_IN, f"{name} has no chips left, but is not marked all-in"
    working = (
        f"{name} started with {fmt(start)} and had put in {fmt(start - had)}, "
        f"which leaves {fmt(had)}"
    )
    return rule.at(event, message, working, expected=had, recorded=amount, street=table.street)
