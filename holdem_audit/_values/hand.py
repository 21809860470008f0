"""One hand as its record tells it, and the conventions of the format that tells it."""

# Compiled by mypyc.

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._values.chips import CENT, ONE, Chips
from holdem_audit._values.events import (
    Action,
    Dealt,
    Event,
    Muck,
    Payout,
    Post,
    Presence,
    Seat,
    Show,
)
from holdem_audit._values.finding import Finding, Sign
from holdem_audit._values.frozen import Frozen, Mutable, field
from holdem_audit._values.home_game import Sheet
from holdem_audit._values.tournaments import Prizes, TournamentSummary
from holdem_audit._values.variants import HOLDEM, Variant


class LedgerRow(NamedTuple):
    """One player's stay, in a room's own ledger. Amounts are as written, and may count cents."""

    line: int
    nickname: str
    player_id: str
    start: str | None  # "2024-06-04T10:17:06"; None too for a player who was never dealt in
    end: str | None
    buy_in: Chips
    buy_out: Chips | None  # None: still seated
    stack: Chips  # with any chips that the room holds back for a side game
    net: Chips


Structure: TypeAlias = Literal[
    "no limit", "pot limit", "fixed limit", "spread limit", "pot limit pre-flop"
]
CANCELLED = "cancelled hand"  # the reason to skip one that moved no chips
OTHER_GAME = "other"  # in place of a variant's name, for a game that is not audited


class Conventions(Frozen):
    """What a format may leave out. The defaults are the strictest reading."""

    # "printed": a line returns it. "optional": it goes back with or without a line.
    # "in payout": it is paid as winnings. "maybe in payout": sometimes so, sometimes silently.
    uncalled_bet: Literal["printed", "optional", "in payout", "maybe in payout"] = "printed"
    rake_is_implied: bool = False  # where none is stated, it is what the payouts leave
    # "always": an unmarked all-in is a fault. "true": a mark may be missing, but is never false.
    # "by file": a file marks all its all-in actions or none of them, and need mark no post.
    all_in_marks: Literal["always", "by file", "true", "unreliable"] = "always"
    blinds_may_be_omitted: bool = False
    players_may_be_unlisted: bool = False
    streets_may_be_unmarked: bool = False  # the board is then only in the summary
    known_cards_are_shown: bool = False  # there is no show line: unmucked cards play
    result_is_optional: bool = False  # with no payout, the computed awards stand in
    actions_may_stop_early: bool = False  # a stated result does not show that the hand is over
    lines_follow_play: bool = True


class Identity(Frozen):
    """Who is who and how hands are numbered, for whatever follows them from hand to hand."""

    numbers_are_local: bool = False  # hand numbers start again in every log
    numbers_are_placeholders: bool = False  # every hand may have the same one
    numbers_never_skip: bool = False  # within one log
    anonymous_seats: bool = False  # names do not carry from one hand to the next
    states_stack_changes: bool = False  # every top-up has a line


class Stakes(Frozen):
    """The game as the record states it. What is `None` is taken from the posts."""

    structure: Structure | None = "no limit"  # None: not stated; read as no limit, and said so
    small_blind: Chips | None = None
    big_blind: Chips | None = None
    ante: Chips | None = None
    small_bet: Chips | None = None  # fixed limit; the least bet in the other structures
    big_bet: Chips | None = None  # fixed limit; the largest bet in spread limit
    cap: Chips | None = None
    most_raises: tuple[int, ...] = ()  # on each street, bets included, in place of the house's cap
    short_ante_wins_all_antes: bool = False
    blinds_as_posted: bool = False  # the posts define the game: 2/3/5, one blind, or none


_PLAIN_IDENTITY = Identity()
_UNSTATED = Stakes()
_SIGNS_OF_PLAY = (Action, Post, Dealt)


def is_about_half(small_blind: Chips, big_blind: Chips) -> bool:
    return big_blind <= 3 * small_blind <= 2 * big_blind


QuestionTopic: TypeAlias = Literal["who wins", "least raise", "may raise"]


class TypedQuestion(NamedTuple):
    topic: QuestionTopic
    player: str | None = None  # whom it is about, if it says


class Undecided:
    """A choice that a reader cannot make without a replay, and leaves to the pipeline."""


class Hand(Mutable):
    """A format fills this in; nothing changes it afterwards."""

    site: str
    line: int
    conventions: Conventions
    house: str  # the name of the room's own profile
    last_line: int = 0  # the first, until it is set
    seats: list[Seat] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    id: str | None = None
    identity: Identity = _PLAIN_IDENTITY
    variant: Variant = HOLDEM
    stakes: Stakes = _UNSTATED
    currency: str | None = None  # an ISO code; None for tournament chips and play money
    play_money: bool = False
    smallest_chip: Chips | None = None  # where the record shows it
    coarse_chip: Chips | None = None  # a larger unit in which ties may also be split
    venue: str | None = None  # the room, where the format is not a room's own
    tournament: str | None = None
    prizes: Prizes | None = None  # where a tournament's hand says anything of its money
    table: str | None = None
    table_size: int | None = None
    button: int | None = None  # a seat number; None: worked out from the blinds
    button_line: int | None = None
    fast_fold: bool = False  # a new table for every hand
    time: str | None = None  # "2024-06-04T10:17:06", in the record's own zone
    zone: str | None = None  # as the record abbreviates it, if it does
    named_hero: str | None = None  # where the record says whose it is
    # By name, where the room has ids: all that the player has had in this log.
    player_ids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    gap_follows: bool = False  # in a log whose numbers never skip, the next one is missing
    arrivals: Sequence[Presence] = ()  # in a log's first hand: how its players came by their stacks
    ends_midline: bool = False  # its last line has no line break, so may be cut short
    findings: Sequence[Finding] = ()  # made while reading
    signs: Sequence[Sign] = ()  # of its file's habits
    unverified: Sequence[str] = ()
    undecided: Undecided | None = None  # gone by the time that the hand is audited
    # For a typed hand:
    questions: Sequence[TypedQuestion] = ()  # that the text ends in
    assumed: Sequence[str] = ()  # what the reading had to take for granted
    passed_over: Sequence[str] = ()  # remarks that move no chips
    offsuit: frozenset[str] = frozenset()  # players whose two cards are said to differ in suit
    most_of_a_suit: int | None = None  # on the flop: 1 for a rainbow, 2 if it has two suits

    def __post_init__(self) -> None:
        self.last_line = self.last_line or self.line

    def report(self, found: Finding) -> None:
        self.findings = (*self.findings, found)

    def cannot_verify(self, what: str) -> None:
        if what not in self.unverified:
            self.unverified = (*self.unverified, what)

    @property
    def hero(self) -> str | None:
        """Whose record this is: as named, or the one player whose cards are seen at the deal."""
        if self.named_hero:
            return self.named_hero
        deal = takewhile(lambda event: not isinstance(event, Action), self.events)
        seen = {event.player for event in deal if isinstance(event, Dealt) and event.cards}
        return seen.pop() if len(seen) == 1 else None

    @property
    def chip(self) -> Chips:
        """The smallest unit that the game counts in."""
        return self.smallest_chip or (CENT if self.currency else ONE)


class Unreadable(NamedTuple):
    """A hand, or with no id a file or a stretch of one, that could not be read whole."""

    site: str | None
    line: int
    id: str | None
    findings: Sequence[Finding]
    partial: Hand | None = None  # what there is of a hand that is only cut short, or only cards
    # Reads what it can of the seats and the money, for the books.
    recorded: Callable[[], Hand | None] | None = None
    identity: Identity = _PLAIN_IDENTITY
    undecided: Undecided | None = None
    game: str | None = None  # its variant's name, where that much could be read


class Skipped(NamedTuple):
    site: str | None
    line: int
    id: str | None
    reason: str
    recorded: Callable[[], Hand | None] | None = None  # as for an Unreadable
    identity: Identity = _PLAIN_IDENTITY
    ledger: tuple[LedgerRow, ...] = ()  # of a file that is a room's ledger, and holds no hands
    game: str | None = None  # as for an Unreadable, or OTHER_GAME
    sheets: tuple[Sheet, ...] = ()  # of a host's sheet: one for each evening
    summary: TournamentSummary | None = None  # of a record that is one, and so is no hand


Record: TypeAlias = Hand | Unreadable | Skipped


def shows_play(hand: Hand, name: str) -> bool:
    # With no blind lines, the big blind in a walk is seen only when it is paid.
    omitted = hand.conventions.blinds_may_be_omitted
    signs = (*_SIGNS_OF_PLAY, Show, Muck, Payout) if omitted else _SIGNS_OF_PLAY
    for event in hand.events:
        if type(event) in signs and getattr(event, "player", None) == name:
            return True
    return False
