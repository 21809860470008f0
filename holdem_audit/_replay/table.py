"""The state of a hand in play. It never leaves the replay, which returns a Playback."""

from collections.abc import Sequence

from holdem_audit._replay.playback import Options, Participant, Sizes, Step
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values import events as ev
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import PREFLOP, Event, Post, Seat
from holdem_audit._values.frozen import Mutable, field
from holdem_audit._values.hand import Conventions, Hand, Structure
from holdem_audit._values.house import House


class Player(Mutable):
    """A player during the hand. It ends as a Participant, which explains the fields."""

    name: str
    seat: Seat
    stack: Chips
    bet: Chips = 0  # this street's level, which a call is measured from
    wagered: Chips = 0
    ante: Chips = 0
    dead: Chips = 0
    shortfall: Chips = 0
    put_in: Chips = 0
    faced: Chips | None = None  # the standing bet on last acting in this round
    acted: bool = False
    folded_on: int | None = None
    all_in: bool = False
    cards: Cards = ()
    shown: bool = False
    mucked: bool = False
    plays_board: bool = False
    blinds: tuple[str, ...] = ()


class Lookahead:
    """What the rest of the record says. Only faults and loose formats call for it."""

    def __init__(self, events: Sequence[ev.Event]) -> None:
        self._last_turn: dict[str | None, int] = {}
        self._last_sign: dict[str | None, int] = {}
        self.leaving: set[str] = set()
        self.summary_board: ev.FinalBoard | None = None  # in a record with no street lines
        has_streets = False
        for index, event in enumerate(events):
            if isinstance(event, ev.Action):
                self._last_turn[event.player] = self._last_sign[event.player] = index
            elif isinstance(event, ev.Show | ev.Muck | ev.Payout):
                self._last_sign[event.player] = index
            elif isinstance(event, ev.Presence) and event.change in ("leaves", "sits out"):
                self.leaving.add(event.player)
            elif isinstance(event, ev.FinalBoard):
                self.summary_board = self.summary_board or event
            elif isinstance(event, ev.Board):
                has_streets = True
        if has_streets:
            self.summary_board = None

    def acts_after(self, name: str, index: int) -> bool:
        return self._last_turn.get(name, -1) > index

    def plays_from(self, name: str, index: int) -> bool:
        """Whether the player acts, shows, mucks or is paid in that event or a later one."""
        return self._last_sign.get(name, -1) >= index


class Table(Mutable):
    hand: Hand
    house: House
    conventions: Conventions  # the hand's
    recovery: Recovery
    steps: list[Step] | None  # None if they are not kept
    boards: list[Cards]
    structure: Structure = "no limit"
    small_blind: Chips = 0
    big_blind: Chips = 0
    ante: Chips = 0
    small_bet: Chips = 0  # the least bet
    big_bet: Chips = 0
    cap: Chips | None = None
    # Clockwise, the button or the seat before it last.
    players: list[Player] = field(default_factory=list)
    by_name: dict[str, Player] = field(default_factory=dict)
    button: Player | None = None  # None when the button is dead
    small_blind_player: Player | None = None
    big_blind_player: Player | None = None
    straddlers: tuple[Player, ...] = ()
    pot: Chips = 0  # all that is put in, bystanders' chips included
    bystanders_posts: tuple[Post, ...] = ()
    bystanders_chips: Chips = 0
    promotions: tuple[ev.Promotion, ...] = ()
    street: int = PREFLOP
    last_bet_street: int = PREFLOP
    still_in: int = 0  # how many players have not folded
    river_aggressor: Player | None = None
    trail: list[Chips] = field(default_factory=list)
    position: int = -1  # in the hand's events, of the one being applied
    _lookahead: Lookahead | None = None

    @staticmethod
    def for_hand(hand: Hand, house: House, keep_steps: bool) -> "Table":
        """Nobody is seated yet. The findings begin with those of the hand's reader."""
        recovery = Recovery(tuple(hand.findings), tuple(hand.unverified), tuple(hand.signs))
        return Table(hand, house, hand.conventions, recovery, [] if keep_steps else None, [()])

    @property
    def lookahead(self) -> Lookahead:
        self._lookahead = self._lookahead or Lookahead(self.hand.events)
        return self._lookahead

    def after(self, player: Player) -> list[Player]:
        """Everyone clockwise from the player's left, ending with the player."""
        cut = self.players.index(player) + 1
        return self.players[cut:] + self.players[:cut]

    def last_blind(self) -> Player | None:
        return self.straddlers[-1] if self.straddlers else self.big_blind_player

    def add_bystanders_chips(self, amount: Chips) -> None:
        self.bystanders_chips += amount
        self.pot += amount

    def available(self, player: Player) -> Chips:
        """What the player can still wager: their stack, or less under a cap."""
        if self.cap is None:
            return player.stack
        return min(player.stack, self.cap - player.wagered)

    def sizes(self) -> Sizes:
        return Sizes(
            self.structure,
            self.small_blind,
            self.big_blind,
            self.ante,
            self.small_bet,
            self.big_bet,
            self.cap,
        )

    def participants(self) -> dict[str, Participant]:
        return {
            player.name: Participant(
                player.name,
                player.seat,
                player.stack,
                player.wagered,
                player.ante,
                player.dead,
                player.shortfall,
                player.put_in,
                player.folded_on,
                player.all_in,
                player.cards,
                player.shown,
                player.mucked,
                player.plays_board,
                player.blinds,
            )
            for player in self.players
        }

    def note_step(
        self,
        event: Event,
        recorded: Event | None,
        added: Chips = 0,
        options: Options | None = None,
        played: bool = True,
        moved: Sequence[Player] = (),
    ) -> None:
        """`moved` are those whose stack or bet has changed since the last step."""
        if self.steps is None:
            return
        if self.steps:
            stacks, bets = self.steps[-1].stacks, self.steps[-1].bets
        else:
            stacks, bets, moved = {}, {}, self.players
        if moved:
            stacks, bets = dict(stacks), dict(bets)
            for player in moved:
                stacks[player.name] = None if player.seat.stack is None else player.stack
                bets[player.name] = player.bet
        self.steps.append(
            Step(event, recorded, played, self.street, added, options, self.pot, stacks, bets)
        )
