"""The hand played on in another way from one of its moments, and the rulings that ask for it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.decisions import Decision, Pending, pending_of
from holdem_audit._teaching.moments import Moment, moments_of
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Board, Dealt, Event, Post
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand


class RulingOutcome(NamedTuple):
    condition: str  # `If Bo said "raise" first`; empty where there is no doubt
    text: str
    next: Pending | None = None  # None where play goes on as it is recorded
    # What replaces the record from the ruling's moment on. None if events alone cannot say it.
    play: tuple[Event, ...] | None = None

    def sentence(self) -> str:
        return f"{self.condition}: {self.text}" if self.condition else self.text


def rewound(hand: Hand, past: Sequence[Moment]) -> Hand:
    """A copy that has only this much play, and that is free to stop anywhere."""
    earlier = copy(hand)
    earlier.conventions = replace(
        hand.conventions, uncalled_bet="optional", result_is_optional=True, all_in_marks="true"
    )
    earlier.events = [event for event in hand.events if isinstance(event, Post | Dealt)]
    earlier.events += [moment.event for moment in past if isinstance(moment.event, Action | Board)]
    return earlier


class Retake:
    """The hand played again from an earlier moment, in the way that a ruling says."""

    def __init__(self, playback: Playback, past: Sequence[Moment]) -> None:
        self._hand = rewound(playback.hand, past)
        self._start = len(self._hand.events)
        self._dealer = Dealer.through(self._hand, playback.house, keep_steps=True)

    @property
    def due(self) -> Options | None:
        options = self._dealer.after_posts()
        return options if isinstance(options, Options) else None

    def decision(self) -> Decision | None:
        if due := self.due:
            playback = self._dealer.finish()
            return Decision(playback, moments_of(playback), due)
        return None

    def fold(self) -> None:
        if due := self.due:
            self._play(Action(self._hand.last_line, due.player, "fold"))

    def wager(self, to: Chips) -> Chips:
        """Call, or make the legal raise nearest to a higher total. Returns the total played."""
        due, line = self.due, self._hand.last_line
        if due is None:
            return to
        if due.barred or to <= due.standing:
            self._play(Action(line, due.player, "call" if due.to_call else "check"))
            return due.bet + due.to_call
        to = min(max(to, due.least), due.most)
        self._play(Action(line, due.player, "raise" if due.standing else "bet", to=to))
        return to

    def forfeit(self, player: str, amount: Chips) -> None:
        """Chips that stay in the pot and buy nothing are dead money, as a dead blind is."""
        self._play(Post(self._hand.last_line, player, "dead blind", amount))

    def repeat(self, moment: Moment) -> None:
        """The player who is due does the same again: a call stays a call, whatever it now costs."""
        verb = moment.event.verb if isinstance(moment.event, Action) else None
        if verb == "fold":
            self.fold()
        else:
            self.wager(moment.seats[moment.player or ""].bet if verb in ("bet", "raise") else 0)

    def carry_on(self, actions: Sequence[Moment], until: str | None = None) -> Sequence[Moment]:
        """Repeat these for as long as each is in turn and still possible. Returns the rest."""
        for index, moment in enumerate(actions):
            due, event = self.due, moment.event
            checks = isinstance(event, Action) and event.verb == "check"
            if not due or due.player != moment.player or due.player == until:
                return actions[index:]
            if checks and due.to_call:
                return actions[index:]
            self.repeat(moment)
        return ()

    def outcome(self, condition: str, text: str, may_raise: bool = True) -> RulingOutcome:
        play = tuple(self._hand.events[self._start :]) if may_raise else None
        return RulingOutcome(condition, text, self.next(may_raise), play)

    def next(self, may_raise: bool = True) -> Pending:
        due = self._dealer.after_posts()
        if isinstance(due, Options) and not may_raise:
            due = replace(due, answerable=False)
        pot = f"After the ruling, the pot is {fmt(self._dealer.pot)}."
        playback = self._dealer.finish()
        pending = pending_of(playback, moments_of(playback), due)
        return pending._replace(reasons=(pot, *pending.reasons))

    def _play(self, event: Action | Post) -> None:
        self._hand.events.append(event)
        self._dealer.apply(event)


class Ruling(NamedTuple):
    title: str
    moment: int  # an index into the story's moments
    what: str  # went wrong
    source: str  # the rule that it rests on
    outcomes: tuple[RulingOutcome, ...]  # several if it turns on what the record does not say
    too_late: str = ""  # what holds instead, where play has moved on

    def lines(self) -> list[str]:
        """The whole ruling but for what comes next."""
        outcomes = [outcome.sentence() for outcome in self.outcomes]
        return [*filter(None, (self.what, *outcomes, self.too_late)), f"Rule: {self.source}."]
