"""What a record claims happened, one event per claim, each with its line.

An amount or an actor of `None` is one that the record leaves out, and that the replay works out.
Kinds are plain strings because the replay compares them in its innermost loop.
"""

# Compiled by mypyc.

from typing import Final, Literal, Self, TypeAlias

from msgspec import structs

from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.ranking import Claim, HandValue, LowValue
from holdem_audit._values.variants import Half

PREFLOP: Final = 0
FLOP: Final = 1
TURN: Final = 2
RIVER: Final = 3
STREET_NAMES: Final = ("pre-flop", "flop", "turn", "river")
BOARD_SIZES: Final = (0, 3, 4, 5)
WHOLE_BOARD: Final = 5

PostKind: TypeAlias = Literal[
    "ante",  # a bomb pot's equal bets too
    "forfeited ante",  # from a player who then sits the hand out
    "small blind",
    "big blind",
    "straddle",
    "live blind",  # posted to come in; counts towards a call
    "dead blind",
    "both blinds",  # one big blind live, the rest dead
    "forced all-in",  # the record does not say whether for the ante or a blind
]
Verb: TypeAlias = Literal[
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "check or call",
    "check or wait",  # the room also prints it for a player who has no decision left
    "bet or raise",
    "raise or call",  # the room also writes the call of an all-in as a raise to it
    "wager",  # a call, bet or raise, told apart only by its size
    "protection",  # disconnected, and all-in for what is already in
]
Position: TypeAlias = Literal["button", "small blind", "big blind"]


class Seat(Frozen):
    line: int
    player: str
    number: int
    stack: Chips | None
    dealt_in: bool | None = True  # None: only if the player posts, gets cards or acts
    bounty: Chips | None = None  # on the player's head, in money


class Event(Frozen):
    """A reader copies one event to every line that says the same.

    `setup.py` writes these two methods out for each kind, in the compiled build.
    """

    line: int

    def on_line(self, line: int) -> Self:
        return structs.replace(self, line=line)

    def for_player(self, line: int, player: str) -> Self:
        """Only for a kind that has a player."""
        return structs.replace(self, line=line, player=player)


class Post(Event):
    player: str
    kind: PostKind
    amount: Chips | None
    all_in: bool = False
    live: bool = False  # a small blind that counts towards a call even if posted to come in


class Action(Event):
    """A turn to act. Every figure that the record gives is kept, so that each can be checked."""

    player: str | None  # None: whoever is due
    verb: Verb
    added: Chips | None = None  # chips that this action puts in
    to: Chips | None = None  # the player's total for the street after it
    by: Chips | None = None  # how far above the standing bet
    all_in: bool = False
    capped: bool = False  # reaches the table's cap
    # "pot": as large as the pot. "either": `added` may instead be the total for the street.
    # "as posted": `to` includes the raiser's dead blind, and `by` may count from a short big blind.
    # "whole hand": the record's own figure is `to` with the earlier streets added.
    sizing: Literal["pot", "either", "as posted", "whole hand"] | None = None

    @property
    def actor(self) -> str:
        """For an action that is known to name its player, as every replayed one does."""
        assert self.player is not None
        return self.player


class Around(Event):
    """Each player who is due does the same, until the round closes or the turn reaches `until`."""

    verb: Verb
    until: str | None = None


class Chop(Event):
    """Everyone else has folded, and the blinds agree to take their posts back."""

    players: tuple[str, ...] = ()  # where the record names them


class Incident(Event):
    """Something at a live table that calls for a ruling. It follows the event that it is about.

    After a string bet or an oversized chip, that action has all the chips that were put out.
    "spoken" and "silent" say whether the action was announced before any chips moved.
    An exposed card has the player who exposed it, or none if the dealer did.
    """

    player: str | None
    kind: Literal[
        "string bet", "oversized chip", "early card", "exposed card", "misdeal", "spoken", "silent"
    ]
    amount: Chips | None = None  # of a string bet: the street's total after the first motion


class Dealt(Event):
    """A player's hole cards, known to the record but not tabled. Empty: dealt in, face down."""

    player: str
    cards: Cards


class Board(Event):
    street: int | None  # None: the next street; five cards at once stand for all that are left
    cards: Cards  # the new ones
    earlier: Cards = ()  # where the line repeats the board so far
    run: int = 0  # counts from 0 in a hand run twice or with two boards


class Burn(Event):
    cards: Cards


class ButtonDraw(Event):
    player: str
    cards: Cards


class Showdown(Event):
    run: int = 0


class Show(Event):
    player: str
    cards: Cards  # empty: the cards that were dealt
    claim: HandValue | None = None
    best_five: Cards = ()  # where the record lists the five that play
    run: int | None = None  # None: that of the last showdown
    low: LowValue | None = None


class NoLow(Event):
    """No hand qualifies for the low half of some pot."""


class Muck(Event):
    player: str
    cards: Cards = ()


class PlaysBoard(Event):
    player: str


class Return(Event):
    """An uncalled bet goes back."""

    player: str
    amount: Chips | None


class Payout(Event):
    player: str
    amount: Chips | None
    pot: int | None = None  # 0 the main pot, 1 the first side pot; None where it is not named
    run: int | None = None  # None: that of the last showdown
    rounded_up: bool = False  # part of a chip may be paid as a whole one
    half: Half | None = None  # where the record names it


class CashOut(Event):
    """The house pays a player for their hand, and keeps whatever that hand wins."""

    player: str
    amount: Chips
    fee: Chips = 0  # what the house has already kept back from the amount


class Transfer(Event):
    """Chips to (or, if negative, from) a stack that never pass through the pot."""

    player: str
    amount: Chips
    between_players: bool = False  # if so, the hand's transfers must sum to nothing
    for_the_hand: bool = False  # a cash-out or insurance that leaves the hand to its owner
    cash_out: bool = False  # it makes what the hand wins up, or down, to an agreed price
    street: int | None = None  # on which that price was agreed, if the record says


class Promotion(Event):
    """The house adds money to the pot."""

    amount: Chips
    paid_out: bool = True  # False: counted in the total, though no line pays it to anyone
    counts_from: int = PREFLOP  # the street from which it raises the pot limit


class PotTotal(Event):
    total: Chips | None
    rake: Chips | None = None  # None: not stated, so implied by the payouts
    fees: Chips = 0  # jackpot and other drops beside the rake
    pots: tuple[Chips, ...] = ()  # main pot first
    rounded_to: Chips = 0  # where the total is printed only to the nearest multiple of this
    net_of_rake: bool | None = None  # None: it should not be, but some writers' files are
    has_uncalled_bet: bool = False
    from_memory: bool = False  # a person's figure, which may be rounded or net of a likely rake


class RunningPot(Event):
    """The pot so far, rake included, with or without the bets still in front of the players."""

    amount: Chips
    from_memory: bool = False  # as for a PotTotal


class FinalBoard(Event):
    """The board as a summary repeats it. A later run may list only its own cards."""

    cards: Cards
    run: int = 0


class SeatSummary(Event):
    """What a summary says of one player. `None` and empty mean that it does not say."""

    player: str
    number: int | None = None
    positions: tuple[Position, ...] = ()
    folded_on: int | None = None
    won: Chips | None = None  # 0: lost, mucked or folded
    cards: Cards = ()
    claims: tuple[Claim, ...] = ()  # for each run and half
    put_in: Chips | None = None  # with or without an uncalled bet
    final_stack: Chips | None = None
    outside_pot: Chips | None = None
    net: Chips | None = None


class FinalStack(Event):
    """A stack after the hand. In a record with no payouts, these imply them."""

    player: str
    amount: Chips


class Presence(Event):
    """A player comes, goes or changes their stack. It moves no chips in this hand."""

    player: str
    change: Literal["joins", "leaves", "sits out", "returns", "adds chips", "stack set"]
    amount: Chips | None = None


def when(street: int) -> str:
    return f"on the {STREET_NAMES[street]}" if street else "before the flop"
