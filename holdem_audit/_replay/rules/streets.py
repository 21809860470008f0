"""The order of the streets, and a hand that does not get through them."""

from holdem_audit._replay.playback import Deal, Options
from holdem_audit._replay.recovery import BOARD
from holdem_audit._replay.rules.turns import ROUND_NOT_CLOSED
from holdem_audit._replay.table import Table
from holdem_audit._values.events import BOARD_SIZES, STREET_NAMES, WHOLE_BOARD, Board
from holdem_audit._values.finding import ORDER, Rule
from holdem_audit._values.reading_rules import TRUNCATED_HAND

STREET_ORDER = Rule(
    "street-order",
    ORDER,
    "A street is missing, repeated or out of order.",
    "Flop, turn and river come once each, and a contested pot needs all five board cards.",
    "The river follows the flop.",
)


def report_misordered(table: Table, event: Board, street: int) -> None:
    if street > table.street:
        problem = f"comes with no {STREET_NAMES[street - 1]} before it"
    elif street == table.street:
        problem = "is dealt twice"
    else:
        problem = f"follows the {STREET_NAMES[table.street]}"
    found = STREET_ORDER.at(event, f"the {STREET_NAMES[street]} {problem}")
    if event.cards == table.boards[0][BOARD_SIZES[street - 1] : BOARD_SIZES[street]]:
        table.recovery.report(found)  # a line that is only repeated leaves nothing in doubt
        return
    table.recovery.report_streets(found, [player.name for player in table.players])


def report_misordered_run(table: Table, event: Board, street: int) -> None:
    message = f"the {STREET_NAMES[street]} of run {event.run + 1} is out of order"
    table.recovery.report_repeated_cards(STREET_ORDER.at(event, message), BOARD)
    table.recovery.doubt_board_size()


def report_dealt_too_late(table: Table, event: Board, street: int) -> None:
    recovery = table.recovery
    if not (recovery.doubts.turns or recovery.of(STREET_ORDER)):  # else a fold is only a guess
        message = f"the {STREET_NAMES[street]} is dealt after the hand is won"
        recovery.report(STREET_ORDER.at(event, message))


def board_is_complete(table: Table) -> bool:
    return min(map(len, table.boards)) >= WHOLE_BOARD


def report_short_board(table: Table, line: int) -> None:
    recovery = table.recovery
    left_open = any(found.street == table.street for found in recovery.of(ROUND_NOT_CLOSED))
    if not (recovery.doubts.board_size or left_open):  # then a fold may be all that is missing
        cards = min(map(len, table.boards))
        message = f"the pot is contested, but is settled on {cards} board cards"
        recovery.report(STREET_ORDER.at(line, message))
    recovery.doubt_board_size()


def report_unfinished(table: Table, pending: Options | Deal) -> None:
    if isinstance(pending, Options):
        awaited = f"it is {pending.player}'s turn"
    else:
        awaited = f"the {STREET_NAMES[pending.street]} is to come"
    cause = None
    if table.conventions.actions_may_stop_early:
        cause = "a partial history, which this format allows: only the play so far is audited"
    message = f"the record ends while {awaited}"
    table.recovery.report(TRUNCATED_HAND.at(table.hand.last_line, message, cause=cause))
