"""One reading of a story while it is played out. Turns, stacks and pots are the dealer's to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from holdem_audit._formats.typed.draft import CONVENTIONS
from holdem_audit._formats.typed.story.persons import Character
from holdem_audit._formats.typed.story.playing.chairs import Chair, lists_everyone
from holdem_audit._formats.typed.story.playing.forks import Choices, DeadEndError, Way
from holdem_audit._formats.typed.story.playing.prices import Prices
from holdem_audit._formats.typed.story.plot import Act, HoleCards, Move, Plot
from holdem_audit._replay.dealer import Dealer, replay
from holdem_audit._replay.playback import Options, Participant, Playback
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import PREFLOP, Action, Board, Event, Payout, Post, PotTotal, Seat
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import Hand, Identity
from holdem_audit._values.house import built_in_house

T = TypeVar("T")


class Rehearsal:
    def __init__(self, story: Plot, prices: Prices, choices: Choices, chairs: list[Chair]) -> None:
        self.story = story
        self.prices = prices
        self.choices = choices
        self.chairs = chairs
        self.is_listed = lists_everyone(story, chairs)
        self.house = built_in_house(story.game.house)
        self.straddles: list[tuple[Chair, Chips]] = []
        self.events: list[Event] = []
        self.index = 0  # of the move being played
        self.street = PREFLOP
        self.board: Cards = ()  # where it is given whole, ahead of its streets
        self.passing: Literal["fold", "check"] | None = None
        self.checks_down = False
        self.unclear: dict[Chair, Move] = {}
        self.unsized: tuple[int, Act] | None = None  # a wager, and the index of its event
        self.shover: Chair | None = None  # all-in for a whole stack, with no figure
        self.headcount: Move | None = None
        self.bets_in_percent: bool | None = None
        self.bare_is_in_big_blinds: bool | None = None
        self.total: PotTotal | None = None
        self.payouts: list[Payout] = []
        self.smallest_chip: Chips | None = None
        self.offsuit: set[str] = set()
        self.most_of_a_suit: int | None = None
        self.assumed: list[str] = list(prices.assumed)
        self.unverified: list[str] = []
        self.passed_over = list(story.passed_over)
        self.findings: list[Finding] = []
        self.doubt: DeadEndError | None = None  # why a fault in this reading may be no fault
        self._dealer: Dealer | None = None
        self._playback: Playback | None = None

    @property
    def move(self) -> Move:
        return self.story.moves[min(self.index, len(self.story.moves) - 1)]

    @property
    def line(self) -> int:
        return self.story.prose.line(self.move.start)

    @property
    def quote(self) -> str:
        return self.story.quote(self.move)

    def dead_end(self, problem: str, move: Move | None = None) -> DeadEndError:
        move = move or self.move
        return DeadEndError(f"'{self.story.quote(move)}': {problem}", move.start)

    def choose(self, ways: Sequence[Way[T]]) -> T:
        return self.choices.among(self.move.start, self.quote, ways)

    def assume(self, what: str) -> None:
        if what not in self.assumed:
            self.assumed.append(what)

    # What the dealer says

    @property
    def dealer(self) -> Dealer:
        if self._dealer is None:
            self._dealer = Dealer.through(self.hand(), self.house)
        return self._dealer

    @property
    def turn(self) -> Options | None:
        options = self.dealer.options()
        return options if isinstance(options, Options) else None

    @property
    def due(self) -> Chair | None:
        turn = self.turn
        return self.chair(turn.player) if turn else None

    def playback(self) -> Playback:
        if self._playback is None:
            self._playback = replay(self.hand(), self.house)
        return self._playback

    def state(self, chair: Chair) -> Participant:
        return self.playback().by_name[chair.name]

    @property
    def live(self) -> list[Chair]:
        return [chair for chair in self.chairs if self.state(chair).folded_on is None]

    @property
    def last_play(self) -> Action | Board | None:
        return next((e for e in reversed(self.events) if isinstance(e, Action | Board)), None)

    @property
    def betting_is_over(self) -> bool:
        """For the whole hand, though cards may be left to deal."""
        with_chips = [chair for chair in self.live if not self.state(chair).all_in]
        return self.turn is None and (len(with_chips) < 2 or self.dealer.options() is None)

    # What it is told

    def add(self, event: Event) -> None:
        self.dealer.apply(event)
        self.events.append(event)
        self._playback = None

    def start_again(self) -> None:
        """After a change to the seats, the stacks or an earlier event."""
        self._dealer = self._playback = None

    def rename(self, chair: Chair, name: str) -> None:
        old, chair.name = chair.name, name
        for at, event in enumerate(self.events):
            if getattr(event, "player", None) == old:
                self.events[at] = replace(event, player=name)  # type: ignore[call-arg]
        self.start_again()

    def learn_stack(self, chair: Chair, left: Chips) -> None:
        chair.stack, chair.stack_is_rough = self.state(chair).put_in + left, False
        self.start_again()

    # Who is who

    def chair(self, name: str) -> Chair:
        return next(chair for chair in self.chairs if chair.name == name)

    def chair_of(self, person: Character) -> Chair | None:
        return next((chair for chair in self.chairs if person.real in chair.people), None)

    def later(self, chair: Chair) -> Iterator[tuple[Act | HoleCards, bool]]:
        """What is yet to be told of a player by name, and whether it is on this street."""
        is_this_street = True
        for move in self.story.moves[self.index + 1 :]:
            if isinstance(move, Act | HoleCards):
                if isinstance(move.who, Character) and move.who.real in chair.people:
                    yield move, is_this_street
            elif getattr(move, "cards", None) is not None:
                is_this_street = False

    def hand(self) -> Hand:
        prices, prose = self.prices, self.story.prose
        line = prose.line(len(prose.text) - len(prose.text.lstrip()))
        hand = Hand("plain", line, CONVENTIONS, self.story.game.house)
        hand.identity = Identity(numbers_are_local=True, anonymous_seats=True)
        hand.last_line = prose.line(len(prose.text.rstrip()) - 1)
        hand.stakes, hand.currency, hand.smallest_chip = prices.stakes, prices.currency, prices.chip
        hand.tournament = "" if prices.is_tournament else None
        straddlers = len([chair for chair, _ in self.straddles if chair.seat != "BTN"])
        others = [Chair(f"Player {number}", None) for number in self._unnamed_seats()]
        everyone = [*self.chairs[:straddlers], *others, *self.chairs[straddlers:]]
        for number, chair in enumerate(everyone, 1):
            hand.seats.append(Seat(line, chair.name, number, chair.stack))
            hand.button = number if chair.seat == "BTN" else hand.button
        payers = [chair for chair in everyone if prices.ante_payer in ("each", chair.seat or "")]
        hand.events += [Post(line, chair.name, "ante", None) for chair in payers]
        hand.events += self._blinds(line)
        hand.events += [Post(line, chair.name, "straddle", size) for chair, size in self.straddles]
        hand.events += [Action(line, chair.name, "fold") for chair in others]
        hand.events += self.events
        if self.story.game.bomb_pot:
            hand.conventions = replace(CONVENTIONS, blinds_may_be_omitted=False)
        return hand

    def _unnamed_seats(self) -> range:
        """Players who only fold matter only where they pay an ante."""
        size = self.story.game.table_size or 0
        pays = self.prices.ante_payer == "each" and not self.is_listed
        return range(1, size - len(self.chairs) + 1 if pays else 0)

    def _blinds(self, line: int) -> list[Post]:
        posts = self.story.game.posts
        if len(posts) < 2:
            return []  # the dealer derives them, and says so
        small, big = self.chairs[-2:]
        return [
            Post(line, small.name, "small blind", self.prices.chips(posts["SB"])),
            Post(line, big.name, "big blind", self.prices.chips(posts["BB"])),
        ]
