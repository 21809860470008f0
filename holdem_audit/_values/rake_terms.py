"""What a house takes from a pot: the most that it ever does, or a schedule to the chip."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.hand import Structure

Rounding: TypeAlias = Literal["half-even", "down", "half-up", "up", "up-from-0.91"]
RakeVerdict: TypeAlias = Literal["fits", "open", "departs"]
BeforeTheFlop: TypeAlias = Literal["never", "after-3-bet", "always"]
FlopStatus: TypeAlias = Literal["no flop", "3-bet and no flop", "flop"]
# The fewest players dealt in, and the amount that holds from there up. In rising order.
ByPlayers: TypeAlias = tuple[tuple[int, Chips | None], ...]

PLAYERS: Final = range(2, 11)
WHOLE: Final = 100 * ONE  # percentages and counts of big blinds are held like amounts
_PLAY_MONEY_PERCENT: Final = 10 * ONE
_NEAR_THE_DOLLAR: Final = frozenset(("USD", "EUR", "GBP", "CAD", "USDT"))
_ROUNDED: Final = {
    "half-even": "halves to even",
    "half-up": "halves up",
    "down": "rounded down",
    "up": "rounded up",
    "up-from-0.91": "rounded down, but up from 0.91 of a {step}",
}
_LIFT: Final = 9  # hundredths of a step, which "up-from-0.91" adds before it rounds down


class RakedGame(NamedTuple):
    """Hands that one schedule governs."""

    room: str
    currency: str  # an ISO code, PLAY_MONEY, or "chips" where the record does not say
    structure: Structure
    big_blind: Chips
    fast_fold: bool
    variant: str


class RakedPot(NamedTuple):
    """All that a schedule needs to know of one hand."""

    amount: Chips
    players: int  # dealt in
    ending: FlopStatus
    chip: Chips
    taken: Chips  # rake and fees
    fees: Chips
    winners: tuple[str, ...] = ()  # one for each payout
    shares: tuple[int, ...] = ()  # the payouts' exact proportions, if there are several


def divided(amount: int, by: int, rounding: Rounding) -> int:
    whole, rest = divmod(amount, by)
    if not rest or rounding in ("down", "up-from-0.91"):  # the caller has added the lift
        return whole
    if rounding == "up" or 2 * rest > by:
        return whole + 1
    return whole + (2 * rest == by and (rounding == "half-up" or whole % 2 == 1))


def percent_of(pot: Chips, percent: Chips, step: Chips, rounding: Rounding = "down") -> Chips:
    """In whole steps."""
    return divided(pot * percent, WHOLE * step, rounding) * step


def for_players(amounts: ByPlayers, players: int) -> Chips | None:
    found = None
    for fewest, amount in amounts:
        if fewest <= players:
            found = amount
    return found


class RakeBounds(NamedTuple):
    """More than a room has been known to take, at any stake and in any year."""

    percent: Chips = WHOLE
    any_pot_big_blinds: Chips = 0  # may be taken however small the pot is
    cap: Chips | None = None  # in a currency near the dollar
    cap_big_blinds: Chips = 0  # the cap at stakes where this is more
    fee_big_blinds: Chips | None = None  # beside the rake
    before_the_flop: bool = True
    omaha_percent: Chips | None = None  # where that game has been raked at more

    def share(self, pot: Chips, big_blind: Chips, chip: Chips, play_money: bool) -> Chips:
        """The most rake from this pot, were there no cap."""
        percent = max(self.percent, _PLAY_MONEY_PERCENT) if play_money else self.percent
        most = max(pot * percent, 100 * big_blind * self.any_pot_big_blinds)
        return divided(most, WHOLE * chip, "up") * chip

    def cap_at(self, big_blind: Chips, currency: str | None) -> Chips | None:
        if self.cap is None or currency not in _NEAR_THE_DOLLAR:
            return None
        return max(self.cap, big_blind * self.cap_big_blinds // ONE)

    def fees_at(self, big_blind: Chips) -> Chips | None:
        return None if self.fee_big_blinds is None else big_blind * self.fee_big_blinds // ONE


class WinnerRate(NamedTuple):
    """What some winners pay in place of the schedule's own percentage and cap."""

    percent: Chips
    cap: ByPlayers = ()
    cap_at_least: ByPlayers = ()


class RakeSchedule(NamedTuple):
    """Exactly what is taken in some games. A house file's keys are these names with hyphens."""

    # Which games; None is all.
    room: str | None = None
    currency: str | None = None
    variant: str | None = None
    structure: Structure | None = None
    big_blind: tuple[Chips, Chips] | None = None  # from and to
    fast_fold: bool | None = None
    players: range | None = None  # dealt in
    # The rate: a percentage, or one step for each so much in the pot.
    percent: Chips | None = None
    step: Chips | None = None  # the rake is a multiple of this; by default, the smallest chip
    for_each: Chips | None = None
    rounding: Rounding = "down"
    each_payout: bool = False  # each bears its exact share of the rake, rounded by itself
    cap: ByPlayers = ()
    cap_at_least: ByPlayers = ()  # where the cap is not known, what it is not below
    before_the_flop: BeforeTheFlop = "never"
    # "included": whatever is called a fee is part of the rake. "as-stated": it is not checked.
    fee: Chips | Literal["included", "as-stated"] = "included"
    fee_from_pot: Chips = 0  # the least pot that pays it
    rake_after_fee: bool = False
    fee_before_the_flop: bool = False  # a hand that is not raked pays it too
    winner_rates: tuple[WinnerRate, ...] = ()

    def governs(self, game: RakedGame, players: int) -> bool:
        return (
            self.room in (None, game.room)
            and self.currency in (None, game.currency)
            and self.variant in (None, game.variant)
            and self.structure in (None, game.structure)
            and self.fast_fold in (None, game.fast_fold)
            and (self.players is None or players in self.players)
            and (self.big_blind is None or self.big_blind[0] <= game.big_blind <= self.big_blind[1])
        )

    def rakes(self, ending: FlopStatus) -> bool:
        if ending == "flop" or self.before_the_flop == "always":
            return True
        return ending == "3-bet and no flop" and self.before_the_flop == "after-3-bet"

    def fee_due(self, pot: RakedPot) -> Chips:
        if isinstance(self.fee, str):
            return pot.fees if self.fee == "as-stated" else 0
        is_due = self.fee_before_the_flop or self.rakes(pot.ending)
        return self.fee if is_due and pot.amount >= self.fee_from_pot else 0

    def under(self, pot: RakedPot, cap: Chips | None) -> list[Chips]:
        """The rake under this cap: in one amount, or in one for each payout."""
        return self._borne(pot, cap, pot.shares if self.each_payout else ())

    def _borne(self, pot: RakedPot, cap: Chips | None, shares: Sequence[int]) -> list[Chips]:
        if not self.rakes(pot.ending):
            return [0] * (len(shares) or 1)
        raked = max(0, pot.amount - self.fee_due(pot)) if self.rake_after_fee else pot.amount
        step = self.step or pot.chip
        # The exact rake is steps / by.
        steps, by = (raked, self.for_each) if self.for_each else self._in_steps(raked, step)
        if self.rounding == "up-from-0.91":
            steps, by = 100 * steps + _LIFT * by, 100 * by
        if not shares:
            rake = divided(steps, by, self.rounding) * step
            return [rake if cap is None else min(rake, cap)]
        if cap is not None and cap * by < steps * step:
            steps, by = cap, step
        whole = sum(shares)
        return [divided(steps * share, by * whole, self.rounding) * step for share in shares]

    def _in_steps(self, raked: Chips, step: Chips) -> tuple[int, int]:
        return raked * (self.percent or 0), WHOLE * step

    def uncapped(self, pot: RakedPot) -> Chips:
        return sum(self.under(pot, None))

    def due(self, pot: RakedPot) -> Chips:
        """The rake and the fee together, which is what the players lose."""
        return sum(self.under(pot, for_players(self.cap, pot.players))) + self.fee_due(pot)

    def at(self, rate: WinnerRate) -> "RakeSchedule":
        """As it holds for a winner who pays this rate."""
        return self._replace(
            percent=rate.percent, cap=rate.cap, cap_at_least=rate.cap_at_least, winner_rates=()
        )

    def every_rate(self) -> "list[RakeSchedule]":
        return [self, *[self.at(rate) for rate in self.winner_rates]]

    def judge(self, pot: RakedPot) -> RakeVerdict:
        """At this rate alone. It is open where a cap that is not known would explain it."""
        if pot.taken == self.due(pot):
            return "fits"
        least = for_players(self.cap_at_least, pot.players)
        if least is None:
            return "departs"
        lowest = sum(self.under(pot, least)) + self.fee_due(pot)
        return "open" if lowest <= pot.taken < self.due(pot) else "departs"

    def judge_by_winner(
        self, pot: RakedPot, rates: "Mapping[str, Sequence[RakeSchedule]]"
    ) -> RakeVerdict:
        """`rates` has those that a winner is known to pay. Any other winner may pay any."""
        choices = {name: rates.get(name) or self.every_rate() for name in pot.winners}
        own = list(choices.values()) or [self.every_rate()]
        verdicts = [rate.judge(pot) for rate in own[0] if all([rate in each for each in own])]
        if "fits" in verdicts:
            return "fits"
        if len(choices) > 1 and self.winner_rates and pot.shares:
            verdicts.append(self._judge_mixed(pot, choices))
        return "fits" if "fits" in verdicts else "open" if "open" in verdicts else "departs"

    def _judge_mixed(
        self, pot: RakedPot, choices: "Mapping[str, Sequence[RakeSchedule]]"
    ) -> RakeVerdict:
        """Each winner's payouts bear that winner's rate."""
        spans = {(self.fee_due(pot), self.fee_due(pot))}
        for name, rates in choices.items():
            own = {rate._span_for(name, pot) for rate in rates}
            spans = {(low + less, high + more) for low, high in spans for less, more in own}
        if self.each_payout and any([pot.taken == high for _, high in spans]):
            return "fits"
        if not self.each_payout:  # nothing says how such shares are rounded
            spans = {(min([low for low, _ in spans]), max([high for _, high in spans]))}
        return "open" if any([low <= pot.taken <= high for low, high in spans]) else "departs"

    def _span_for(self, name: str, pot: RakedPot) -> tuple[Chips, Chips]:
        """What one winner bears under the lowest cap that is possible, and under the highest."""
        cap, least = for_players(self.cap, pot.players), for_players(self.cap_at_least, pot.players)
        own = [at for at, winner in enumerate(pot.winners) if winner == name]
        low = self._borne(pot, cap if least is None else least, pot.shares)
        high = self._borne(pot, cap, pot.shares)
        return sum([low[at] for at in own]), sum([high[at] for at in own])

    def rate_in_words(self) -> str:
        rounded = _ROUNDED[self.rounding].format(step="step" if self.step else "cent")
        if self.for_each:
            return f"{fmt(self.step or 0)} for each {fmt(self.for_each)}, {rounded}"
        steps = f" in steps of {fmt(self.step)}" if self.step else ""
        return f"{percentage(self.percent or 0)}{steps}, {rounded}"

    def working(self, pot: RakedPot) -> str:
        """How `due` comes about."""
        fee, cap = self.fee_due(pot), for_players(self.cap, pot.players)
        if self.rakes(pot.ending):
            (rake,) = self._borne(pot, None, ())
            less = " less the fee" if fee and self.rake_after_fee else ""
            rate = self.rate_in_words()
            parts = [f"the pot of {fmt(pot.amount)}{less} at {rate}, gives {fmt(rake)}"]
            if cap is not None and cap < rake:
                parts.append(f"the cap with {pot.players} players is {fmt(cap)}")
            if len(borne := self.under(pot, cap)) > 1:
                parts.append(f"rounded for each payout, it is {' + '.join(map(fmt, borne))}")
        else:
            unless = " and no 3-bet" if self.before_the_flop == "after-3-bet" else ""
            parts = [f"no rake is due from a hand with no flop{unless}"]
        if fee:
            parts.append(f"a fee of {fmt(fee)} makes {fmt(self.due(pot))}")
        return "; ".join(parts)


def percentage(percent: Chips) -> str:
    """`5%`, `4.5%`."""
    return f"{fmt(percent).rstrip('0') if percent % ONE else fmt(percent)}%"
