"""What the replay returns. It is frozen, and every later stage reads the hand from it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._replay.recovery import Doubts
from holdem_audit._values import events as ev
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.finding import Finding, Sign
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.hand import Hand, Structure
from holdem_audit._values.house import House

RaiseBar: TypeAlias = Literal["no chips", "not reopened", "capped"]


class Options(Frozen):
    """What the player to act may do. Raise sizes are street totals, cut to the stack."""

    player: str
    standing: Chips
    to_call: Chips
    least: Chips
    most: Chips
    barred: RaiseBar | None  # why no bet or raise is open, if none is
    full_raise: Chips  # what a full bet or raise adds now
    faced: Chips | None  # the standing bet when this player last acted in the round
    pot_after_call: Chips  # as pot limit counts it
    bet: Chips  # what the player has in on this street
    answerable: bool  # some other player has chips with which to answer a raise
    structure: Structure  # of this round
    opens_after: str  # the round's first turn goes to the left of this player


class Deal(NamedTuple):
    """The round is over, and this street is to come."""

    street: int


class Step(Frozen):
    """The table just after one event."""

    event: ev.Event  # as replayed: actors and verbs are definite, and a board is one street
    recorded: ev.Event | None  # the record's own event; None for what the dealer derived
    played: bool  # False: the event was at fault or idle, and had no effect
    street: int
    added: Chips
    options: Options | None  # before an action
    pot: Chips
    stacks: Mapping[str, Chips | None]
    bets: Mapping[str, Chips]


class Sizes(Frozen):
    """The stakes as played: those that the record states, completed from its posts."""

    structure: Structure
    small_blind: Chips
    big_blind: Chips
    ante: Chips
    small_bet: Chips  # the least bet
    big_bet: Chips
    cap: Chips | None


class Participant(Frozen):
    """A player as the betting left them, before anything is paid."""

    name: str
    seat: ev.Seat
    stack: Chips
    wagered: Chips  # the level reached over all streets, which pots are cut from
    ante: Chips
    dead: Chips  # dead blinds, and an ante paid for the whole table
    shortfall: Chips  # how far the record's chips fall short of `wagered`, after a fault
    put_in: Chips  # every chip that left the stack, an uncalled bet included
    folded_on: int | None
    all_in: bool
    cards: Cards
    shown: bool
    mucked: bool
    plays_board: bool
    blinds: tuple[str, ...]


class PotSoFar(NamedTuple):
    """A pot that the record states in mid-hand, beside what had been put in by then."""

    stated: ev.RunningPot
    whole: Chips
    in_front: Chips  # this street's bets
    unmatched: Chips


class Claims(Frozen):
    """What the record says of the money. The ledger judges it."""

    total: ev.PotTotal | None
    running_pots: tuple[PotSoFar, ...]
    returns: tuple[ev.Return, ...]
    payouts: tuple[ev.Payout, ...]
    outside: tuple[ev.CashOut | ev.Transfer, ...]
    promotions: tuple[ev.Promotion, ...]
    summaries: tuple[ev.SeatSummary, ...]
    final_stacks: tuple[ev.FinalStack, ...]
    no_lows: tuple[ev.NoLow, ...]


class Playback(Frozen):
    hand: Hand
    house: House
    sizes: Sizes
    players: tuple[Participant, ...]  # clockwise, the button or the seat before it last
    by_name: Mapping[str, Participant]
    bystanders_posts: tuple[ev.Post, ...]  # from those who were not dealt in
    boards: tuple[Cards, ...]
    claims: Claims
    presences: tuple[ev.Presence, ...]
    pending: Options | Deal | None  # what was to come, if the record stops before the hand does
    trail: tuple[Chips, ...]  # the player's bet after each action; -1 for a fold
    steps: tuple[Step, ...]  # one for every event, if they were asked for
    findings: tuple[Finding, ...]
    unverified: tuple[str, ...]
    doubts: Doubts
    signs: tuple[Sign, ...]
    button: str | None  # None when the button is dead
    small_blind_player: str | None
    big_blind_player: str | None
    straddlers: tuple[str, ...]
    street: int
    last_bet_street: int  # of the last action other than a check
    bystanders_chips: Chips  # all that bystanders put in

    @property
    def contenders(self) -> list[Participant]:
        return [player for player in self.players if player.folded_on is None]

    @property
    def chip(self) -> Chips:
        return self.house.smallest_chip or self.hand.chip

    @property
    def stacks_state_result(self) -> bool:
        """Whether final stacks, and not payouts, say who won. They must cover all who could."""
        if self.claims.payouts or not self.claims.final_stacks:
            return False
        named = {final.player for final in self.claims.final_stacks}
        return all(p.name in named and p.seat.stack is not None for p in self.contenders)

    def after(self, name: str) -> tuple[Participant, ...]:
        """Everyone clockwise from the player's left, ending with the player."""
        cut = list(self.by_name).index(name) + 1
        return self.players[cut:] + self.players[:cut]
