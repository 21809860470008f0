"""A hand in play: the events so far, whose turn it is, and what is assumed."""

from itertools import takewhile
from typing import Final, NamedTuple

from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Deal, Options, Playback
from holdem_audit._typed.amounts import AmountReader, count_of
from holdem_audit._typed.players import Players
from holdem_audit._typed.seating import Seating
from holdem_audit._typed.statements import BETTING, DoubtError, Mention, Statement
from holdem_audit._typed.words import Word
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import PREFLOP, Action, Event, Post, RunningPot, Verb, when
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand
from holdem_audit._values.house import House
from holdem_audit._values.wording import listed

_SHOW_A_PLAYER_IS_IN: Final = (BETTING - {"fold"}) | {"show", "win", "split", "lose"}


class Unconfirmed(NamedTuple):
    """The likelier of two meanings. It stands only if a later stated pot shows it to be right."""

    doubt: DoubtError
    bettor: str | None = None  # if all fold to this player, the size does not matter


class Play:
    def __init__(
        self,
        hand: Hand,
        house: House,
        statements: list[Statement],
        players: Players,
        amounts: AmountReader,
    ) -> None:
        self.hand = hand
        self.house = house
        self.statements = statements
        self.players = players
        self.amounts = amounts
        self.is_listed = amounts.is_listed
        self.seating: Seating | None = None  # of a write-up
        self.index = 0  # of the statement that is being played
        self.statement = statements[0]
        self.sources: list[Statement] = []  # of each event
        self.assumed_events: set[int] = set()  # by index
        self.assumed: list[str] = []  # in words, for the report
        self.posts: dict[int, list[Post]] = {}  # by the index of their statement
        self.implied_posts: list[Post] = []  # by the stakes
        self.closing: list[Event] = []  # to be added when all is read
        # Whether actions are taken as they come, and the replay reports any that is out of turn.
        self.is_literal = self.is_listed
        self.remark: Statement | None = None  # since the last action: it may hide another
        self.unconfirmed: list[Unconfirmed] = []
        self.checks_down = False
        self.street = PREFLOP
        # The rest is kept only for a write-up.
        self.round: list[Action] = []  # the actions on this street
        self.folded: dict[str, int] = {}  # and on which street
        self.skipped: set[str] = set()  # those whose fold is only assumed
        self.acted: set[str] = set()
        self.all_in: set[str] = set()
        self.limpers: list[str] = []
        self.raisers: list[str] = []  # before the flop
        self._meant: dict[int, str] = {}  # by a pronoun's id
        self._opponent: str | None = None  # whom the last pronoun meant
        self._dealer: Dealer | None = None
        self._applied = 0  # how many of the events the dealer has had

    def add(self, event: Event, is_assumed: bool = False) -> None:
        if is_assumed:
            self.assumed_events.add(len(self.sources))
        self.hand.events.append(event)
        self.sources.append(self.statement)

    def take_back_from(self, statement: Statement | None) -> None:
        """Drop the events of this statement and of all after it, but for the posts."""
        start = statement.offset + statement.start if statement else 0
        kept = [
            (event, source)
            for event, source in zip(self.hand.events, self.sources, strict=True)
            if source.offset + source.start < start or isinstance(event, Post)
        ]
        self.hand.events = [event for event, _ in kept]
        self.sources = [source for _, source in kept]

    @property
    def every_post(self) -> list[Post]:
        return [*self.implied_posts, *[post for told in self.posts.values() for post in told]]

    def after_the_posts(self) -> Dealer:
        return Dealer.through(replace(self.hand, events=list(self.every_post)), self.house)

    @property
    def dealer(self) -> Dealer:
        """It takes every post first. It is made only if asked for, as few full records do."""
        if self._dealer is None:
            self._dealer = self.after_the_posts()
        for event in self.hand.events[self._applied :]:
            if not isinstance(event, Post):
                self._dealer.apply(event)
        self._applied = len(self.hand.events)
        return self._dealer

    def so_far(self) -> tuple[Options | Deal | None, Playback]:
        """What is due and the steps up to there, once the events after a doubt are taken back."""
        dealer = Dealer.through(self.hand, self.house, keep_steps=True)
        return dealer.after_posts(), dealer.finish()

    def due(self) -> Options | None:
        turn = self.dealer.after_posts()
        return turn if isinstance(turn, Options) else None

    def live(self) -> list[str]:
        return [seat.player for seat in self.hand.seats if seat.player not in self.folded]

    def following(self) -> list[Statement]:
        return self.statements[self.index + 1 :]

    def next_turn(self) -> Statement | None:
        return next((later for later in self.following() if later.rule in BETTING), None)

    def incidents(self) -> list[Statement]:
        """Those that follow this statement, and so are about it."""
        return list(takewhile(lambda later: later.rule == "incident", self.following()))

    @property
    def hero(self) -> str | None:
        return self.players.hero.name if self.players.hero else None

    @property
    def has_a_table(self) -> bool:
        """Cards that are only compared have none."""
        return self.is_listed or self.seating is not None

    @property
    def is_whole(self) -> bool:
        """Whether everyone who was dealt in has a seat."""
        return self.seating is None or self.seating.is_whole

    @property
    def others_may_enter(self) -> bool:
        """Whether an action that names nobody may be by a player who has no seat here."""
        return self.street == PREFLOP and not self.is_whole

    # Who is meant

    def name(self, mention: Mention) -> str:
        if self.is_listed:
            player = self.players.of(mention)
            return player.name if player else self.players.stranger(mention)
        return self.known(mention) or self._by_the_play(mention)

    def known(self, mention: Mention) -> str | None:
        """The name, if the words give it or the play has already shown it."""
        player = self.players.of(mention)
        if player is None or (self.seating and player is self.seating.villain):
            return self._meant.get(id(player or mention))
        return player.name

    def _by_the_play(self, mention: Mention) -> str:
        """A pronoun or a role is read only where it fits one player."""
        kind, word, live = mention.kind, mention.head, self.live()
        fitting: list[str] = []
        if word and kind in ("Role", "Straddle"):
            straddlers = [post.player for post in self.every_post if post.kind == "straddle"]
            role = self.limpers if word.value == "limper" else self.raisers
            role = straddlers if word.value.startswith("str") else role
            if mention.ordinal:
                fitting = role[count_of(mention.ordinal) - 1 :][:1]
            else:
                fitting = [
                    name for name in dict.fromkeys(role) if name in live and name != self.hero
                ]
        elif kind in ("He", "Villain", "Person") and self.hero:
            fitting = [name for name in live if name != self.hero]
            if kind == "He" and self.street == PREFLOP:
                fitting = [name for name in fitting if name in self.acted]
            if not fitting and self._opponent:
                fitting = [self._opponent]
        if len(fitting) != 1:
            whom = f"'{word.text}'" if word else "this"
            raise DoubtError(f"it is not plain who {whom} is", word, "use a name or a position")
        self._meant[id(self.players.of(mention) or mention)] = self._opponent = fitting[0]
        return fitting[0]

    def plays_later(self, name: str) -> bool:
        for statement in self.following():
            tells_cards = statement.rule == "player" and self.acted
            if (statement.rule in _SHOW_A_PLAYER_IS_IN or tells_cards) and name in map(
                self.known, statement.who
            ):
                return True
        return False

    # Turns

    def act(self, action: Action, is_assumed: bool = False) -> None:
        """Add it, and keep what a write-up's later words may refer to."""
        name = action.player
        if self.is_listed or name is None:
            self.add(action)
            return
        standing, turn = self.dealer.bets_facing(name)[0], self.due()
        self.add(action, is_assumed)
        now, bet = self.dealer.bets_facing(name)
        self.round.append(action)
        if action.verb == "fold":
            self.folded[name] = self.street
        else:
            self.acted.add(name)
            self.unconfirmed = [each._replace(bettor=None) for each in self.unconfirmed]
        if now > standing and self.street == PREFLOP:
            self.raisers.append(name)
        elif action.verb == "call" and self.street == PREFLOP and not self.raisers:
            self.limpers.append(name)
        if action.all_in or (turn and turn.player == name and self._is_everything(turn, bet)):
            self.all_in.add(name)

    def _is_everything(self, turn: Options, bet: Chips) -> bool:
        """Whether this bet leaves nothing behind. At pot limit, the most allowed may not."""
        if bet != turn.most or turn.structure == "no limit":
            return bet == turn.most
        return turn.structure == "pot limit" and self.dealer.stack_of(turn.player) == 0

    def reach(self, name: str) -> None:
        """Fill in the folds and checks of those whom a write-up passes over."""
        if self.is_literal:
            if self.remark and (due := self.due()) and due.player != name:
                raise self.unread_remark(due.player)
            return
        if name in self.folded or name in self.all_in:
            folds = "is passed over" if name in self.skipped else "folds"
            how = "is all-in" if name in self.all_in else folds
            raise DoubtError(f"{name} acts here, but {how} earlier")
        if self.remark and self.others_may_enter and name not in self.acted:
            raise self.unread_remark("the players before " + name)
        while (due := self.due()) and due.player != name:
            self._skip(due)
        if due is None:
            raise DoubtError(f"{name} acts here, but the betting {when(self.street)} is over")

    def _skip(self, due: Options) -> None:
        """Assume a fold or a check for a player of whom nothing is said, if that is safe."""
        name = due.player
        is_silent = bool(self.seating and name in self.seating.silent)
        if self.remark:
            raise self.unread_remark(name)
        player, later = self.players.by_name[name], self.following()[:1]
        if player.is_introduced and name != self.hero and later and later[0].rule == "remark":
            self.remark = later[0]  # it may say that they were skipped
            raise self.unread_remark(name)
        everyone_is_listed = self.is_whole and all(p.stack_is_exact for p in self.players.all)
        must_be_told = due.to_call and (
            name == self.hero or len(self.live()) < 3 or self.plays_later(name)
        )
        if not is_silent and (everyone_is_listed or must_be_told):
            raise self.missing(name)
        verb: Verb = "fold" if due.to_call else "check"
        self.act(Action(self.statement.line, name, verb), is_assumed=True)
        if due.to_call:
            self.skipped.add(name)
        if not is_silent:
            self.assumed.append(f"{name} {verb}s {when(self.street)}")

    def close_round(self) -> None:
        """A write-up moves on to the next street, or to the showdown."""
        if self.is_literal:
            if self.remark and (due := self.due()):
                raise self.unread_remark(due.player)
            return
        upcoming = self.next_turn()
        checks_down = self.checks_down or (upcoming and upcoming.rule == "check_down")
        while due := self.due():
            if checks_down and self.street and not due.standing:
                self.act(Action(self.statement.line, due.player, "check"))
                continue
            if not self.round and not self.remark:
                why = f"nothing is said of the betting {when(self.street)}"
                raise DoubtError(why, is_omission=True)
            if due.to_call and due.player in self.acted:
                doubt = self.missing(due.player)
                doubt.at = self.statement
                self.unconfirmed.append(Unconfirmed(doubt))
            self._skip(due)

    def missing(self, name: str) -> DoubtError:
        return DoubtError(f"nothing says what {name} does {when(self.street)}", is_omission=True)

    def unread_remark(self, whose: str) -> DoubtError:
        why = f"this is not understood, and may be the action of {whose}"
        return DoubtError(why, at=self.remark)

    def require_count(self, count: int) -> None:
        if not self.is_listed and count != len(self.live()):
            why = f"{count} players are said to be in, but those still in are {listed(self.live())}"
            raise DoubtError(why)

    def state_pot(self, figure: Word) -> None:
        amount = self.amounts.chips(figure)
        self.confirm(amount)
        self.add(RunningPot(self.statement.line, amount, not self.is_listed))

    def confirm(self, stated: Chips) -> None:
        """Only the exact pot confirms a meaning. One that is near may be the other, rounded."""
        if self.unconfirmed and stated == self.dealer.pot:
            self.unconfirmed = []
