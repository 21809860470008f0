"""A player's turn in a teacher's words: what they may do, and why. The figures are the replay's."""

from collections.abc import Sequence
from typing import NamedTuple

from holdem_audit._replay.playback import Deal, Options, Playback
from holdem_audit._replay.rules.turns import opening_reason
from holdem_audit._replay.rules.wagers import cap_in_words
from holdem_audit._teaching.chances import chances_at
from holdem_audit._teaching.moments import Moment, SeatState
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, STREET_NAMES, TURN, Action
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.wording import listed

_UNSTATED = UNLIMITED // 2  # so large a raise comes only from a stack that the record leaves out


class PotOdds(Frozen):
    player: str
    call: Chips
    prize: Chips  # what the caller stands to win, the call itself aside
    out_of_reach: Chips  # the rest of the pot, which a short stack cannot win

    @property
    def percent(self) -> int:
        """How often the call must win to break even, to the nearest whole percent."""
        return _nearest(100 * self.call, self.prize + self.call)

    def working(self) -> str:
        whole, tenths = divmod(_nearest(10 * self.prize, self.call), 10)
        ratio = f"{whole}.{tenths}" if tenths else str(whole)
        call, prize = fmt(self.call), fmt(self.prize)
        odds = (
            f"Pot odds: {self.player} pays {call} to win {prize} ({ratio} to 1), and breaks even "
            f"at {call} ÷ {fmt(self.prize + self.call)} = {self.percent}%."
        )
        beyond = f" The other {fmt(self.out_of_reach)} is more than {self.player} can match."
        return odds + beyond * bool(self.out_of_reach)


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


class Raise(Frozen):
    player: str
    over: Chips
    by: Chips
    all_in: bool


class Decision:
    """A player's decision, with the play that led up to it."""

    def __init__(self, playback: Playback, past: Sequence[Moment], options: Options) -> None:
        self.playback = playback
        self.street = past[-1].street
        self.actions: list[Moment] = []  # on this street
        self.raises: list[Raise] = []
        self._last_raise_by: dict[Chips, Raise] = {}
        self.move_on(past, options)

    def move_on(self, since: Sequence[Moment], options: Options) -> None:
        """Become a later decision of the hand, without going over the earlier play again."""
        self.options, self.name = options, options.player
        self.before = before = since[-1]
        if self.street != before.street:
            self.street = before.street
            self.actions, self.raises, self._last_raise_by = [], [], {}
        for moment in since:
            event, faced = moment.event, moment.options
            if faced and moment.street == self.street:
                self.actions.append(moment)
                if isinstance(event, Action) and event.verb in ("bet", "raise"):
                    seat = moment.seats[faced.player]
                    by, is_all_in = seat.bet - faced.standing, seat.status == "all-in"
                    made = Raise(faced.player, faced.standing, by, is_all_in)
                    self.raises.append(made)
                    self._last_raise_by[by] = made

    @property
    def seat(self) -> SeatState:
        return self.before.seats[self.name]

    @property
    def all_in_total(self) -> Chips:
        """The total for the street at which the player would be all-in."""
        return UNLIMITED if self.seat.stack is None else self.seat.bet + self.seat.stack

    def passed_over(self) -> dict[str, str]:
        """The status of each player who sits between the last to act and this one."""
        last = (self.actions and self.actions[-1].player) or self.options.opens_after
        seats = self.before.seats
        names = [*seats, *seats]
        start = names.index(last) + 1
        return {name: seats[name].status for name in names[start : names.index(self.name, start)]}

    def reasons_for(self, verb: str) -> list[str]:
        """What is worth saying when the player takes this action. Some may be empty."""
        options = self.options
        reasons = [] if self.actions else [self.order()]
        if verb != "fold":
            reasons.append(self.price())
        if verb == "call":
            reasons += self.odds(), chances_at(self.playback, self.before)
        if options.barred:
            reasons.append(self.right_to_raise())
        elif options.answerable and verb in ("bet", "raise"):
            reasons += self.right_to_raise(), self.minimum(), self.maximum()
        elif options.answerable and self.raises:
            reasons += self.right_to_raise(), self.minimum()
        return reasons

    def order(self) -> str:
        """Why it is this player's turn; empty where the seats alone do not say."""
        playback, passed = self.playback, self.passed_over()
        if playback.doubts.positions or not all(passed.values()):
            return ""
        if self.actions:
            opening = f"Play goes clockwise from {self.actions[-1].player} to {self.name}"
        elif self.street == PREFLOP and playback.big_blind_player is None:
            opening = f"With no blinds, play opens left of the button: {self.name}"
        else:
            opening = opening_reason(
                self.name, self.street, len(playback.players) == 2, bool(playback.straddlers)
            )
        aside = f" ({_why_passed_over(passed)})" if passed else ""
        return f"{opening[0].upper()}{opening[1:]}{aside}."

    def price(self) -> str:
        """Why the call costs what it does, where that is not simply the bet."""
        name, standing, own = self.name, self.options.standing, self.seat.bet
        owed = self.options.to_call
        if not owed:
            if standing and self.options.faced is None and self.options.barred is None:
                return (
                    f"Nobody has raised, but a blind is a live bet: {name} has the option "
                    "to check or to raise."
                )
            return ""
        if owed == standing - own:
            working = f"{fmt(standing)} - {fmt(own)} = {fmt(owed)}"
            return f"{name} already has {fmt(own)} in, so a call costs {working}." if own else ""
        if owed == self.seat.stack:
            return (
                f"{name} has only {fmt(owed)} left, and may call all-in for that: "
                "a short stack is never bet out of a hand."
            )
        if self.before.able() == [name]:
            return f"{name} alone has chips left, and need only match the largest all-in."
        return ""

    def pot_odds(self) -> PotOdds | None:
        """None with nothing to call. Only the chips already in count, and no rake is taken off."""
        options, before = self.options, self.before
        if not options.to_call:
            return None
        reach = options.bet + options.to_call
        beyond = sum([seat.bet - reach for seat in before.seats.values() if seat.bet > reach])
        return PotOdds(self.name, options.to_call, before.pot - beyond, beyond)

    def odds(self) -> str:
        odds = self.pot_odds()
        return odds.working() if odds else ""

    def right_to_raise(self) -> str:
        """Why the player may not raise, or may although the last raise was short."""
        options, name, house = self.options, self.name, self.playback.house
        if options.barred == "capped":
            count = ", the big blind being the first" * (self.street == PREFLOP)
            count += " and a straddle none" * bool(count and self.playback.straddlers)
            cap = cap_in_words(self.playback.hand.stakes, house, self.street)
            return f"The round is capped at {cap}{count}, so {name} may not raise."
        if options.faced is None or options.barred == "no chips" or not self.raises:
            return ""
        rule = house.limit_reopen if self.options.structure == "fixed limit" else house.reopen
        if rule == "any" and not options.barred:
            return f"Here any all-in reopens the betting, so {name} may raise."
        needed = "half of a full raise" if rule == "half-bet" else "a full raise"
        growth = (
            f"since {name} acted, the bet has grown by {fmt(options.standing - options.faced)} "
            f"({fmt(options.faced)} to {fmt(options.standing)})"
        )
        full = fmt(options.full_raise)
        if options.barred == "not reopened":
            return (
                f"The betting is not reopened: {growth}, which is less than {needed} of {full}. "
                f"So {name} may only call or fold."
            )
        if self.short_all_in():
            return f"The betting is reopened for {name}: {growth}, at least {needed} of {full}."
        return ""

    def short_all_in(self) -> Raise | None:
        last = self.raises[-1] if self.raises else None
        short = last and last.all_in and last.by < self.options.full_raise
        return last if short else None

    def minimum(self) -> str:
        """How the smallest bet or raise comes about."""
        playback, standing, step = self.playback, self.options.standing, self.options.full_raise
        if self.options.structure == "fixed limit":
            return self._limit_size()
        if not standing:
            source = "the big blind" if step == playback.sizes.big_blind else "the table's minimum"
            return f"The smallest bet is {source}, {fmt(step)}."
        must_add = (
            f"a raise must add at least {fmt(step)}: "
            f"{fmt(standing)} + {fmt(step)} = {fmt(standing + step)}."
        )
        if short := self.short_all_in():
            added = fmt(short.by)
            return (
                f"{short.player}'s all-in adds only {added}, short of a full raise, so {must_add}"
            )
        if full := self._last_raise_by.get(step):
            made = f"raised by {fmt(step)} ({fmt(full.over)} to {fmt(full.over + step)})"
            return f"{full.player} {made if full.over else f'bet {fmt(step)}'}, so {must_add}"
        if playback.straddlers and not self.raises:
            counts = "as the big blind" if step == standing else "as a raise of one big blind"
            return f"In this house a straddle counts {counts}, so {must_add}"
        if step == standing and not self.raises:
            return f"The big blind counts as the opening bet, so {must_add}"
        return f"A full bet is {fmt(step)}, so {must_add}"

    def _limit_size(self) -> str:
        options, step = self.options, fmt(self.options.full_raise)
        if short := self.short_all_in():
            if options.least < options.standing + options.full_raise:
                return (
                    f"{short.player}'s all-in is short of a full bet of {step}, "
                    f"so {self.name} may make it {fmt(options.least)}."
                )
            if 2 * short.by >= options.full_raise:
                return f"{short.player}'s all-in is at least half a bet, and counts as a full one."
        if self.street >= TURN:
            return (
                f"In fixed limit, each bet and raise on the turn and river is the big bet, {step}."
            )
        return f"In fixed limit, each bet and raise before the turn is the small bet, {step}."

    def maximum(self) -> str:
        """How the largest bet or raise comes about, where the structure sets one."""
        standing, pot = self.options.standing, self.options.pot_after_call
        if self.options.structure == "spread limit":
            most = fmt(self.playback.sizes.big_bet)
            return f"In spread limit, no bet or raise may add more than {most}."
        if self.options.structure != "pot limit":
            return ""
        if not standing:
            return f"In pot limit, {self.name} may bet as much as the pot, {fmt(pot)}."
        call = standing - self.seat.bet
        terms = [fmt(self.before.pot), *[fmt(call)] * bool(call)]
        if unposted := pot - self.before.pot - call:
            terms.append(f"{fmt(unposted)} (this house counts the blinds in full)")
        working = f"{' + '.join(terms)} = {fmt(pot)}" if len(terms) > 1 else fmt(pot)
        opening = f"first calls {fmt(call)}, which makes" if call else "owes nothing, which leaves"
        return (
            f"In pot limit, {self.name} {opening} the pot {working}, and may raise by that much: "
            f"{fmt(standing)} + {fmt(pot)} = {fmt(standing + pot)}."
        )


def _why_passed_over(statuses: dict[str, str]) -> str:
    folded = [name for name, status in statuses.items() if status != "all-in"]
    all_in = [name for name, status in statuses.items() if status == "all-in"]
    reasons = [f"{listed(folded)} {'have' if folded[1:] else 'has'} folded"] if folded else []
    reasons += [f"{listed(all_in)} {'are' if all_in[1:] else 'is'} all-in"] if all_in else []
    return "; ".join(reasons)


class Pending(NamedTuple):
    """What is to happen next in a hand that stops midway."""

    player: str | None
    text: str
    reasons: tuple[str, ...] = ()
    options: Options | None = None
    chances: str = ""  # one of the reasons, where two hands are known


def pending_of(
    playback: Playback, moments: Sequence[Moment], due: Options | Deal | None
) -> Pending:
    if isinstance(due, Options):
        return _turn(Decision(playback, moments, due))
    if isinstance(due, Deal):
        street, able = STREET_NAMES[due.street], moments[-1].able()
        then = f"{able[0]} will act first" if len(able) > 1 else "there will be no more betting"
        text = f"The round is over. The {street} is to come, and {then}."
        chances = chances_at(playback, moments[-1])
        return Pending(None, text, (chances,) if chances else (), None, chances)
    first, *others = playback.contenders
    then = "the hands are shown" if others else f"{first.name} takes the pot"
    return Pending(None, f"The betting is over, and {then}.")


def _turn(turn: Decision) -> Pending:
    options, name = turn.options, turn.name
    chances = chances_at(turn.playback, turn.before)
    reasons = [turn.order(), turn.price(), turn.odds(), chances]
    if options.barred or may_raise(options):
        reasons.append(turn.right_to_raise())
    if may_raise(options):
        reasons += [turn.minimum(), turn.maximum()]
    text = f"It is {name}'s turn. {name} may {choices(options, turn.before)}."
    return Pending(name, text, tuple(filter(None, reasons)), options, chances)


def may_raise(options: Options) -> bool:
    """A raise that nobody has the chips to call would only be returned, so it is not offered."""
    return options.barred is None and options.answerable


def raise_range(options: Options) -> str:
    """For a table's cell: `40 - 300`, or why there is no raise."""
    if not may_raise(options):
        return options.barred if options.barred in ("not reopened", "capped") else "-"
    least, most = options.least, options.most
    if most >= _UNSTATED:
        return f"{fmt(least)} or more"
    return fmt(least) if least == most else f"{fmt(least)} - {fmt(most)}"


def choices(options: Options, before: Moment) -> str:
    """`fold, call 20, or raise to between 40 and 300 (all-in)`."""
    seat = before.seats[options.player]
    passive = "check"
    if options.to_call:
        all_in = " (all-in)" * (options.to_call == seat.stack)
        passive = f"call {fmt(options.to_call)}{all_in}"
    if not may_raise(options):
        return f"fold or {passive}" if options.to_call else passive
    size = fmt(options.least)
    if options.most >= _UNSTATED:
        size += " or more"
    elif options.least < options.most:
        size = f"between {size} and {fmt(options.most)}"
    if options.most - seat.bet == seat.stack:
        size += " (all-in)"
    active = f"raise to {size}" if options.standing else f"bet {size}"
    return f"fold, {passive}, or {active}" if options.to_call else f"{passive}, or {active}"
