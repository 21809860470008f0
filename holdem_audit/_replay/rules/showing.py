"""Cards turned face up: the words for a hand, who shows first, and a draw for the button."""

from collections.abc import Sequence
from typing import NamedTuple

from holdem_audit._replay.recovery import BOARD
from holdem_audit._replay.rules.deck import DUPLICATE_CARD
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.cards import CARD_ORDER, HIDDEN, Card, lacks_suits
from holdem_audit._values.events import (
    WHOLE_BOARD,
    ButtonDraw,
    SeatSummary,
    Show,
)
from holdem_audit._values.finding import CARDS, Rule
from holdem_audit._values.ranking import NOT_UNDERSTOOD, Category, HandValue, hand_value

_FLUSHES = (Category.FLUSH, Category.STRAIGHT_FLUSH)


class Description(NamedTuple):
    event: Show | SeatSummary
    board_size: int  # when the words were said; they may also be of the whole board


WRONG_HAND_DESCRIPTION = Rule(
    "wrong-hand-description",
    CARDS,
    "The words for a hand do not fit its cards.",
    "Pots are judged by the cards, so this alone moves no chips.",
    "K♠ 4♦ on K♥ 9♣ 7♦ 3♠ 2♥ is called two pair.",
    "warning",
)


def check_descriptions(
    table: Table, described: dict[tuple[Player, HandValue], Description]
) -> None:
    recovery = table.recovery
    for (player, claim), (event, board_size) in described.items():
        if claim == NOT_UNDERSTOOD:
            recovery.cannot_verify("the words for a hand, which are not understood")
        elif recovery.doubts.cards and recovery.doubts.cards & {player.name, BOARD}:
            recovery.cannot_verify("the words for a hand whose cards are in doubt")
        elif len(player.cards) == 2 and (value := _true_value(table, player, claim, board_size)):
            message = f"{player.name} has {value}, not {claim}"
            recovery.report(WRONG_HAND_DESCRIPTION.at(event, message))


def _true_value(table: Table, player: Player, claim: HandValue, size: int) -> HandValue | None:
    """None if the words fit the cards on some board, or a board is not known."""
    value = None
    for board in table.boards:
        if HIDDEN in board:
            return None
        for cards in dict.fromkeys((board[:size], board[:WHOLE_BOARD])):
            if claim.category in _FLUSHES and lacks_suits(player.cards + cards):
                return None
            value = hand_value(player.cards + cards)
            if value == claim or (value.category, value.ranks[: len(claim.ranks)]) == claim:
                return None
    return value


SHOWDOWN_ORDER = Rule(
    "showdown-order",
    CARDS,
    "The wrong player shows first.",
    "The river's last bettor or raiser shows first, or else the first player left of the "
    "button. All-in showdowns are exempt. Only houses with this rule check it.",
    "Ann bets the river, Bo calls, and Bo shows first.",
    "warning",
    options=("showdown-order",),
)


def check_showdown_order(table: Table, shows: Sequence[Show]) -> None:
    contenders = [player for player in table.players if player.folded_on is None]
    shows = [show for show in shows if table.by_name[show.player] in contenders]
    if len(contenders) < 2 or not shows or any(player.all_in for player in contenders):
        return
    due = table.river_aggressor or contenders[0]
    if shows[0].player != due.name and not due.mucked:
        reason = "is first left of the button, and nobody bet the river"
        if table.river_aggressor:
            reason = "made the last bet or raise on the river"
        message = f"{shows[0].player} shows first, but {due.name} {reason}"
        table.recovery.report(SHOWDOWN_ORDER.at(shows[0], message))


WRONG_BUTTON_DRAW = Rule(
    "wrong-button-draw",
    CARDS,
    "The button did not go to the highest card of the draw.",
    "Rank decides, then suit: spades, hearts, diamonds, clubs.",
    "Ann draws the K♦ and Bo the K♠, and Ann takes the button.",
)


def check_button_draw(table: Table, draws: Sequence[ButtonDraw]) -> None:
    drawn: dict[Card, ButtonDraw] = {}
    for draw in draws:
        for card in draw.cards:
            if card in drawn:
                message = f"the {card} is drawn by both {drawn[card].player} and {draw.player}"
                table.recovery.report(DUPLICATE_CARD.at(draw, message))
                return
            if card in CARD_ORDER:
                drawn[card] = draw
    if not drawn or table.button is None:
        return
    highest = max(drawn, key=CARD_ORDER.__getitem__)
    winner, button = drawn[highest], table.button.name
    if winner.player != button:
        message = f"{winner.player} draws the highest card, {highest}, but {button} has the button"
        order = "rank decides, then suit: spades, hearts, diamonds, clubs"
        table.recovery.report(WRONG_BUTTON_DRAW.at(winner, message, order))
