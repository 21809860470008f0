"""The cards: where each one is, the record's repeats of them, and how they are shown."""

from collections.abc import Callable, Sequence
from typing import Final

from holdem_audit._replay.recovery import BOARD
from holdem_audit._replay.rules.turns import report_misordered_run
from holdem_audit._replay.table import Player, Table
from holdem_audit._values import events as ev
from holdem_audit._values.cards import (
    CARD_ORDER,
    HIDDEN,
    NO_SUIT,
    SUITS,
    Card,
    Cards,
    lacks_suits,
    may_be,
    rank_name,
)
from holdem_audit._values.events import BOARD_SIZES, FLOP, STREET_NAMES, WHOLE_BOARD
from holdem_audit._values.finding import CARDS, Rule
from holdem_audit._values.frozen import Frozen, Mutable, field
from holdem_audit._values.ranking import NOT_UNDERSTOOD, Category, Claim, LowValue

MOST_RUNS: Final = 10
_BURNED: Final = "(burned)"

DUPLICATE_CARD = Rule(
    "duplicate-card",
    CARDS,
    "One card is in two places.",
    "Hole cards, burn cards and every board come from one deck.",
    "The river is the 7♥, which Ann was dealt.",
    place=320,
)
WRONG_CARD_COUNT = Rule(
    "wrong-card-count",
    CARDS,
    "The wrong number of cards is dealt.",
    "Each player gets two in hold'em, and in Omaha four, five or six, as the game is named. "
    "The flop is three, and the turn and river are one each.",
    "The flop is K♦ 8♣.",
    place=330,
)
CARD_MISMATCH = Rule(
    "card-mismatch",
    CARDS,
    "The record gives different cards in two places.",
    "Hole cards and the board must agree wherever they are repeated, in any order.",
    "Ann is dealt A♠ K♠ and shows A♠ A♥.",
    place=340,
)
MISSING_BURN = Rule(
    "missing-burn",
    CARDS,
    "A street does not have exactly one burn card before it.",
    "This is checked only in a hand that records burn cards.",
    "A card is burned before the flop and the river, but not the turn.",
    place=360,
)


class Deck(Mutable):
    table: Table
    places: dict[Card, str] = field(default_factory=dict)  # a player's name, BOARD or _BURNED
    burns: int | None = None  # since the last street; None until one is recorded
    flop: ev.Board | None = None
    has_suitless_cards: bool = False

    def hole_cards(self, player: Player, cards: Cards, event: ev.Event, whole: bool) -> None:
        """Learn a player's cards, or hold them to what is known. Players may show just one."""
        if cards == player.cards or not cards:
            return
        name, recovery = player.name, self.table.recovery
        variant = self.table.hand.variant
        dealt = variant.hole_cards
        if len(cards) > dealt or (whole and len(cards) < dealt):
            message = f"{name} has {_count(cards)}; {variant.title} deals {dealt}"
            recovery.report_cards(WRONG_CARD_COUNT.at(event, message), name)
            return
        seen = tuple([card for card in cards if card != HIDDEN]) if HIDDEN in cards else cards
        known = _joined(player.cards, seen) if player.cards else seen
        if len(known) > dealt:
            message = f"{name} has {' '.join(cards)} here, but {' '.join(player.cards)} earlier"
            recovery.report_cards(CARD_MISMATCH.at(event, message), name, is_repeat=True)
            return
        earlier, player.cards = player.cards, known
        self._place(_unmatched(known, earlier, str.__eq__) if earlier else known, name, event)

    def burn(self, event: ev.Burn) -> None:
        if self.burns is None and self.flop:
            message = "no card is burned before the flop"
            self.table.recovery.report(MISSING_BURN.at(self.flop, message))
        self.burns = (self.burns or 0) + max(1, len(event.cards))
        self._place(event.cards, _BURNED, event)

    def deal_street(self, event: ev.Board, street: int) -> None:
        table, boards = self.table, self.table.boards
        run, so_far = event.run and min(event.run, MOST_RUNS), BOARD_SIZES[street - 1]
        if street == FLOP and not run:
            self.flop = event
        while len(boards) <= run:
            boards.append(boards[0][:so_far])
        if run and len(boards[run]) != so_far:
            report_misordered_run(table, event, street)
        if len(event.cards) != (size := BOARD_SIZES[street] - so_far):
            message = f"the {STREET_NAMES[street]} has {_count(event.cards)}; it takes {size}"
            table.recovery.report_cards(WRONG_CARD_COUNT.at(event, message), BOARD)
            table.recovery.doubt(board_size=True)
        if event.earlier and event.earlier != boards[run]:
            self._compare(event.earlier, boards[run], event)
        if self.burns is not None:
            if self.burns != 1 and not run:
                name = STREET_NAMES[street]
                message = f"{self.burns} cards are burned before the {name}; it takes exactly 1"
                table.recovery.report(MISSING_BURN.at(event, message))
            self.burns = 0
        boards[run] += event.cards
        self._place(event.cards, BOARD, event)

    def final_board(self, event: ev.FinalBoard) -> None:
        boards = self.table.boards
        board = boards[event.run] if event.run < len(boards) else ()
        if event.cards != board:
            only_its_own = event.run and event.cards
            self._compare(event.cards, board[-len(event.cards) :] if only_its_own else board, event)

    def check_best_five(self, player: Player, show: ev.Show) -> None:
        held = {*player.cards, *(card for board in self.table.boards for card in board)}
        stray = [card for card in show.best_five if card not in held]
        recovery = self.table.recovery
        variant = self.table.hand.variant
        if len(player.cards) != variant.hole_cards or recovery.cards_are_in_doubt(BOARD):
            return
        own = [card for card in show.best_five if card in player.cards]
        if stray:
            message = f"{player.name} plays the {stray[0]}, which is in neither hand nor board"
            recovery.report_cards(
                CARD_MISMATCH.at(show, message), player.name, BOARD, is_repeat=True
            )
        elif variant.plays_exactly_two and len(show.best_five) == WHOLE_BOARD and len(own) != 2:
            message = f"{player.name} plays {len(own)} of the hole cards; exactly 2 must play"
            recovery.report(WRONG_HAND_DESCRIPTION.at(show, message))

    def _place(self, cards: Cards, place: str, event: ev.Event) -> None:
        places = self.places
        for card in cards:
            if card in places:
                first, second = _in_words(places[card]), _in_words(place)
                where = f"{first} twice" if first == second else f"both {first} and {second}"
                found = DUPLICATE_CARD.at(event, f"the {card} is {where}")
                self.table.recovery.report_cards(found, place, places[card])
            elif card[1] != NO_SUIT:
                places[card] = place
            else:
                self.has_suitless_cards = True
        if self.has_suitless_cards:
            self._count_ranks(place, event)

    def _count_ranks(self, place: str, event: ev.Event) -> None:
        held = [card for player in self.table.players for card in player.cards]
        ranks = [card[0] for card in (*held, *self.table.boards[0]) if card != HIDDEN]
        for rank in dict.fromkeys(ranks):
            if ranks.count(rank) > len(SUITS):
                message = f"there are {ranks.count(rank)} {rank_name(rank, plural=True)}"
                self.table.recovery.report_cards(DUPLICATE_CARD.at(event, message), BOARD, place)

    def _compare(self, repeated: Cards, board: Cards, event: ev.Event) -> None:
        if len(repeated) != len(board) or _unmatched(repeated, board, may_be):
            here, dealt = " ".join(repeated) or "empty", " ".join(board) or "nothing"
            message = f"the board is {here} here, but {dealt} was dealt"
            self.table.recovery.report_cards(
                CARD_MISMATCH.at(event, message), BOARD, is_repeat=True
            )


def _unmatched(cards: Cards, others: Cards, same: Callable[[Card, Card], bool]) -> Cards:
    """The cards that are left when each of the others has accounted for one."""
    left = list(cards)
    for other in sorted(others, key=lambda card: card[1] == NO_SUIT):
        fitting = [card for card in left if same(card, other)]
        if fitting:
            left.remove(other if other in fitting else fitting[0])
    return tuple(left)


def _joined(known: Cards, seen: Cards) -> Cards:
    """A player's cards from two mentions of them, each with its suit if either gives it."""
    exact = tuple([card for card in known if card[1] != NO_SUIT])
    joined = exact + _unmatched(seen, exact, may_be)
    return joined + _unmatched(known, joined, may_be)


def _in_words(place: str) -> str:
    return {BOARD: "on the board", _BURNED: "burned"}.get(place) or f"in {place}'s hand"


def _count(cards: Cards) -> str:
    return "1 card" if len(cards) == 1 else f"{len(cards)} cards"


_FLUSHES = (Category.FLUSH, Category.STRAIGHT_FLUSH)


class Description(Frozen):
    event: ev.Show | ev.SeatSummary
    board_size: int  # when the words were said; they may also be of the whole board


WRONG_HAND_DESCRIPTION = Rule(
    "wrong-hand-description",
    CARDS,
    "The words for a hand do not fit its cards.",
    "Pots are judged by the cards, so this alone moves no chips.",
    "K♠ 4♦ on K♥ 9♣ 7♦ 3♠ 2♥ is called two pair.",
    "warning",
    place=370,
)


def check_descriptions(table: Table, described: dict[tuple[Player, Claim], Description]) -> None:
    recovery = table.recovery
    for (player, claim), said in described.items():
        if claim == NOT_UNDERSTOOD:
            recovery.cannot_verify("the words for a hand, which are not understood")
        elif recovery.cards_are_in_doubt(player.name, BOARD):
            recovery.cannot_verify("the words for a hand whose cards are in doubt")
        elif len(player.cards) < table.hand.variant.hole_cards:
            if len(player.cards) > 1:  # with fewer, the words are for what is shown
                recovery.cannot_verify("the words for a hand that is shown only in part")
        elif value := _true_value(table, player, claim, said.board_size):
            message = f"{player.name} has {value}, not {claim}"
            recovery.report(WRONG_HAND_DESCRIPTION.at(said.event, message))


def _true_value(table: Table, player: Player, claim: Claim, size: int) -> Claim | None:
    """None if the words fit the cards on some board, or a board is not known."""
    variant = table.hand.variant
    value: Claim | None = None
    for board in table.boards:
        if HIDDEN in board:
            return None
        for cards in dict.fromkeys((board[:size], board[:WHOLE_BOARD])):
            if isinstance(claim, LowValue):
                value = low = variant.low_value(player.cards, cards)
                if low.ranks[: len(claim.ranks) or None] == claim.ranks:
                    return None
                continue
            if claim.category in _FLUSHES and lacks_suits(player.cards + cards):
                return None
            value = high = variant.value(player.cards, cards)
            if high == claim or (high.category, high.ranks[: len(claim.ranks)]) == claim:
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
    place=380,
)


def check_showdown_order(table: Table, shows: Sequence[ev.Show]) -> None:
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
    place=350,
)


def check_button_draw(table: Table, draws: Sequence[ev.ButtonDraw]) -> None:
    drawn: dict[Card, ev.ButtonDraw] = {}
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
