"""Taking chips from a stack, and holding the record's all-in marks to it."""

from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.chips import format_chips as fmt


def room(table: Table, player: Player) -> Chips:
    """What the player can still wager: their stack, or less under a cap."""
    if table.cap is None:
        return player.stack
    return min(player.stack, table.cap - player.stake)


def take(table: Table, player: Player, amount: Chips, marked_all_in: bool, line: int) -> None:
    """Move chips out of the stack. The caller says which account they go to."""
    player.stack -= amount
    if player.stack > 0 and not marked_all_in:
        return
    marks = table.conventions.all_in_marks
    believed = marked_all_in and marks != "unreliable"
    player.all_in = player.stack <= 0 or believed
    if player.seat.stack is None or (player.doubted and table.explains(player.stack)):
        return
    had = player.stack + amount
    if player.stack < 0:
        rule, message = "over-stack", f"{player.name} puts in {fmt(amount)} but has only {fmt(had)}"
    elif player.stack and believed:
        rule = "wrong-all-in"
        message = f"{player.name} is marked all-in with {fmt(player.stack)} behind"
        player.all_in = not table.acts_after(player, line)
    elif not marked_all_in and marks == "always" and table.cap is None:
        rule, message = "wrong-all-in", f"{player.name} has no chips left, but is not marked all-in"
    else:
        return
    working = (
        f"{player.name} started with {fmt(player.seat.stack)} and had put in "
        f"{fmt(player.seat.stack - had)}, which leaves {fmt(had)}"
    )
    table.flag(rule, line, message, working, expected=had, recorded=amount, street=table.street)
    table.doubts.append(player.stack)
    player.doubted = True
    if player.stack < 0 and table.acts_after(player, line):
        # Play went on, so it is the listed stack that is wrong, and nothing more is held to it.
        player.seat, player.stack = player.seat._replace(stack=None), UNLIMITED
        player.all_in = False
