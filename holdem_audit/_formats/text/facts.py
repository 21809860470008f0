"""What a line can say (events, a seat, or facts about the hand), and which line is missing."""

# Compiled by mypyc.

from typing import TypeAlias, TypeVar

from holdem_audit._values.events import Event, Seat
from holdem_audit._values.frozen import Mutable
from holdem_audit._values.hand import Conventions, Hand, Identity, Stakes, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE
from holdem_audit._values.tournaments import Finish, Knockout, Prizes

_NO_BUY_IN = Prizes("maybe drawn")


class Fact:
    """A bare `Fact()` is a mark, which sets nothing and is there for a room's `finish` to find."""

    __slots__ = ()

    def apply(self, hand: Hand, line: int) -> None:
        """Put into the hand what the line says."""

    def for_player(self, name: str) -> "Fact":
        """With the seated player's name in place of the placeholder that it was read with."""
        return self


class Header(Fact, Mutable):
    """Some rooms take several lines over this. Each leaves alone what it does not state."""

    id: str | None = None
    tournament: str | None = None
    stakes: Stakes | None = None
    currency: str | None = None
    time: str | None = None
    fast_fold: bool = False
    play_money: bool = False
    table: str | None = None
    table_size: int | None = None
    identity: Identity | None = None
    conventions: Conventions | None = None
    zone: str | None = None
    game: str | None = None  # as the room names it, if it is not hold'em
    prizes: Prizes | None = None

    def apply(self, hand: Hand, line: int) -> None:
        hand.id = self.id or hand.id
        hand.tournament = self.tournament or hand.tournament
        hand.prizes = self.prizes or hand.prizes
        hand.stakes = self.stakes or hand.stakes
        hand.currency = self.currency or hand.currency
        hand.time = self.time or hand.time
        hand.zone = self.zone or hand.zone
        hand.fast_fold = self.fast_fold or hand.fast_fold
        hand.play_money = self.play_money or hand.play_money
        hand.table = self.table or hand.table
        hand.table_size = hand.table_size if self.table_size is None else self.table_size
        hand.identity = self.identity or hand.identity
        hand.conventions = self.conventions or hand.conventions


class TableLine(Fact, Mutable):
    name: str | None = None
    size: int | None = None
    play_money: bool = False
    button: int | None = None

    def apply(self, hand: Hand, line: int) -> None:
        hand.table = self.name or hand.table
        hand.table_size = hand.table_size if self.size is None else self.size
        hand.play_money = self.play_money or hand.play_money
        if self.button is not None:
            hand.button, hand.button_line = self.button, line


class ButtonLine(Fact, Mutable):
    seat: int

    def apply(self, hand: Hand, line: int) -> None:
        hand.button, hand.button_line = self.seat, line


class Hero(Fact, Mutable):
    player: str

    def apply(self, hand: Hand, line: int) -> None:
        hand.named_hero = self.player

    def for_player(self, name: str) -> "Hero":
        return Hero(name)


class BountyPaid(Fact, Mutable):
    knockout: Knockout
    others: str = ""  # who share it, after the first

    def apply(self, hand: Hand, line: int) -> None:
        prizes, knockout = hand.prizes or _NO_BUY_IN, self.knockout
        paid = knockout._replace(line=line, winners=knockout.winners + self.others)
        hand.prizes = prizes._replace(knockouts=(*prizes.knockouts, paid))

    def for_player(self, name: str) -> "BountyPaid":
        return BountyPaid(self.knockout._replace(winners=name), self.others)


class Finished(Fact, Mutable):
    finish: Finish

    def apply(self, hand: Hand, line: int) -> None:
        """A ticket has a line of its own, beside the one that gives the place."""
        prizes, finish = hand.prizes or _NO_BUY_IN, self.finish._replace(line=line)
        others = [one for one in prizes.finishes if one.player != finish.player]
        for one in prizes.finishes:
            if one.player == finish.player:
                place, prize = one.place or finish.place, one.prize or finish.prize
                finish = Finish(one.line, one.player, place, prize, one.ticket or finish.ticket)
        hand.prizes = prizes._replace(finishes=(*others, finish))

    def for_player(self, name: str) -> "Finished":
        return Finished(self.finish._replace(player=name))


class Unverifiable(Fact, Mutable):
    what: str

    def apply(self, hand: Hand, line: int) -> None:
        hand.cannot_verify(self.what)


class Skip(Fact, Mutable):
    """The hand is not one to audit, and the rest of it is not read."""

    reason: str
    id: str | None = None

    def apply(self, hand: Hand, line: int) -> None:
        hand.id = self.id or hand.id


Item: TypeAlias = Event | Seat | Fact
LineMeaning: TypeAlias = Item | list[Item] | None
_Kind = TypeVar("_Kind", bound=Fact)


def last_fact(facts: list[Fact], kind: type[_Kind]) -> _Kind | None:
    return next((fact for fact in reversed(facts) if isinstance(fact, kind)), None)


def cut_short(hand: Hand, before: str = "its summary does") -> Unreadable:
    fault = TRUNCATED_HAND.at(hand.last_line, f"the record ends before {before}")
    return Unreadable(hand.site, hand.line, hand.id, [fault])


def states_game(facts: list[Fact]) -> bool:
    return any(type(fact) is Header and fact.stakes for fact in facts)


def lacks_game_or_table(hand: Hand, facts: list[Fact]) -> Unreadable | None:
    if not states_game(facts):
        return lacks_line(hand, "its game")
    return None if TableLine in map(type, facts) else lacks_line(hand, "its table")


def lacks_line(hand: Hand, what: str) -> Unreadable:
    fault = UNREADABLE_FILE.at(hand.line, f"this hand has no line that states {what}")
    return Unreadable(hand.site, hand.line, hand.id, [fault])
