"""The sums of `rake`: each game's hands held to the schedule that they follow, and who paid."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from holdem_audit._books.figures import AccountName, Share, hero_of, shares_of
from holdem_audit._books.rake_fitting import Fit, fit_by_players
from holdem_audit._ledger.rules.rake import WRONG_RAKE, pot_of, raked_game, shows_rake
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.house import built_in_house
from holdem_audit._values.rake_terms import PLAYERS, RakedGame, RakedPot, RakeSchedule


class Payer(NamedTuple):
    player: AccountName
    hands: int
    paid: Chips  # each hand's rake shared by what the players put in, as rooms count it
    from_winnings: Chips  # the same rake, shared by what they won


class Payers:
    def __init__(self) -> None:
        self._hands: Counter[AccountName] = Counter()
        self._paid: Counter[AccountName] = Counter()
        self._from_winnings: Counter[AccountName] = Counter()
        self._chip = UNLIMITED  # the smallest in any hand

    def add(self, taken: Chips, chip: Chips, shares: Sequence[Share]) -> None:
        self._chip = min(self._chip, chip)
        self._hands.update(dict.fromkeys([share.player for share in shares]).keys())
        if taken <= 0:
            return
        put_in: Counter[AccountName] = Counter()
        won: Counter[AccountName] = Counter()
        for share in shares:
            put_in[share.player] += max(0, share.put_in)
            won[share.player] += max(0, share.put_in + share.net)
        self._paid.update(_apportioned(taken, put_in, 1))
        self._from_winnings.update(_apportioned(taken, +won or put_in, 1))

    def ranked(self) -> list[Payer]:
        """In whole chips that add up to the total. Whoever paid most comes first."""
        paid, from_winnings = (
            _apportioned(sums.total(), sums, 1 if sums.total() % self._chip else self._chip)
            for sums in (self._paid, self._from_winnings)
        )
        payers = [
            Payer(name, hands, paid.get(name, 0), from_winnings.get(name, 0))
            for name, hands in self._hands.items()
        ]
        return sorted(payers, key=lambda payer: (-payer.paid, payer.player or ""))


def _apportioned(
    total: Chips, weights: Mapping[AccountName, Chips], unit: Chips
) -> dict[AccountName, Chips]:
    """The units that do not divide go to the largest remainders."""
    whole, units = sum(weights.values()), total // unit
    if not whole:
        return {}
    parts = {name: divmod(units * weight, whole) for name, weight in weights.items()}
    spare = units - sum(part for part, _ in parts.values())
    rounded_up = set(sorted(parts, key=lambda name: -parts[name][1])[:spare])
    return {name: (part + (name in rounded_up)) * unit for name, (part, _) in parts.items()}


class RakedHand(NamedTuple):
    game: RakedGame
    pot: RakedPot
    house: str  # the room's own profile
    shares: list[Share]
    hero: AccountName  # as the shares name them


def raked_hand(audited: Audited) -> RakedHand | str | None:
    """A string says why the hand is left out; None is no hand at all."""
    if (settlement := audited.finished) is None:
        return None
    playback = settlement.playback
    if playback.hand.tournament is not None:
        return "tournament"
    if not shows_rake(settlement):
        return "no_result"
    if _is_in_doubt(settlement):
        return "in_doubt"
    game, shares = raked_game(playback), shares_of(settlement)
    return RakedHand(game, pot_of(settlement), playback.hand.house, shares, hero_of(playback))


def _is_in_doubt(settlement: Settlement) -> bool:
    """A fault leaves open what the pot was, or what was taken from it."""
    playback = settlement.playback
    if playback.doubts.amounts or settlement.total_error or len(playback.players) not in PLAYERS:
        return True
    faults = [f for f in settlement.findings if f.severity == "error" and f.rule != WRONG_RAKE.name]
    return bool(faults) and not settlement.states_rake


class Origin(NamedTuple):
    """Where a hand stands in the input."""

    order: int
    file: str
    line: int
    id: str | None


class Misfit(NamedTuple):
    """A hand whose rake is not what its schedule gives."""

    origin: Origin
    game: RakedGame
    expected: Chips
    recorded: Chips
    working: str


class OwnRate(NamedTuple):
    """A winner who is raked at another rate than the game's."""

    player: str
    percent: Chips
    hands: int  # that they won alone, and that fit the rate
    extra: Chips  # what those paid beyond the game's rate; less than nothing at a lower one


class GameRake(NamedTuple):
    game: RakedGame
    players: range
    fit: Fit
    hands: int
    raked: int
    taken: Chips
    fees: Chips  # a part of what is taken
    departures: list[Misfit]
    undecided: list[Misfit]
    own_rates: list[OwnRate]  # whoever paid most beyond the game's rate comes first

    @property
    def fitting(self) -> int:
        return self.hands - len(self.departures) - len(self.undecided) if self.fit.schedule else 0

    @property
    def schedule(self) -> RakeSchedule | None:
        """As a house file would have it: for this game alone."""
        room, currency, structure, blind, fast_fold, variant = self.game
        return self.fit.schedule and self.fit.schedule._replace(
            room=room,
            currency=currency,
            variant=variant,
            structure=structure,
            big_blind=(blind, blind),
            fast_fold=fast_fold,
            players=None if self.players == PLAYERS else self.players,
        )


class Survey(NamedTuple):
    games: list[GameRake]
    payers: dict[tuple[str, str], list[Payer]]  # by room and currency
    left_out: Counter[str]  # by why
    houses: set[str]

    @property
    def hands(self) -> int:
        return sum(game.hands for game in self.games)

    @property
    def judged(self) -> int:
        return sum(game.fitting + len(game.departures) for game in self.games)

    @property
    def departures(self) -> list[Misfit]:
        return sorted(misfit for game in self.games for misfit in game.departures)

    @property
    def undecided(self) -> list[Misfit]:
        return sorted(misfit for game in self.games for misfit in game.undecided)


class Surveyor:
    """Takes the hands one by one, and then gives the survey."""

    def __init__(self) -> None:
        self.count = 0  # the order of the next hand
        self._games: dict[RakedGame, dict[RakedPot, list[Origin]]] = defaultdict(dict)
        self._houses: dict[RakedGame, str] = {}
        self._payers: dict[tuple[str, str], Payers] = defaultdict(Payers)
        self._left_out: Counter[str] = Counter()

    def add(self, result: Result, hand: RakedHand | str | None) -> None:
        if result.is_summary:
            return
        if not isinstance(hand, RakedHand):
            unplayed = "skipped" if result.status == "skipped" else "unreadable"
            self._left_out[hand if isinstance(hand, str) else unplayed] += 1
        elif result.is_copy:
            self._left_out["duplicate"] += 1
        else:
            game, pot = hand.game, hand.pot
            origin = Origin(self.count, result.file, result.line, result.id)
            self._games[game].setdefault(pot, []).append(origin)
            self._payers[game.room, game.currency].add(pot.taken, pot.chip, hand.shares)
            self._houses[game] = hand.house
        self.count += 1

    def survey(self) -> Survey:
        return Survey(
            [part for game in sorted(self._games) for part in self._judged(game)],
            {key: self._payers[key].ranked() for key in sorted(self._payers)},
            self._left_out,
            set(self._houses.values()),
        )

    def _judged(self, game: RakedGame) -> list[GameRake]:
        origins, usual = self._games[game], built_in_house(self._houses[game]).usual_rake
        fits = fit_by_players({pot: len(hands) for pot, hands in origins.items()}, usual)
        return [_summed(game, players, fit, origins) for players, fit in fits.items()]


def _summed(
    game: RakedGame, players: range, fit: Fit, origins: dict[RakedPot, list[Origin]]
) -> GameRake:
    pots = {pot: len(hands) for pot, hands in origins.items() if pot.players in players}

    def misfits(some: Iterable[RakedPot]) -> list[Misfit]:
        return sorted(
            Misfit(origin, game, schedule.due(pot), pot.taken, schedule.working(pot))
            for pot in some
            if (schedule := fit.schedule_for(pot))
            for origin in origins[pot]
        )

    return GameRake(
        game,
        players,
        fit,
        sum(pots.values()),
        sum(hands for pot, hands in pots.items() if pot.taken),
        sum(pot.taken * hands for pot, hands in pots.items()),
        sum(pot.fees * hands for pot, hands in pots.items()),
        misfits(fit.departing),
        misfits(fit.undecided),
        _own_rates(fit, pots),
    )


def _own_rates(fit: Fit, pots: Mapping[RakedPot, int]) -> list[OwnRate]:
    hands: Counter[tuple[str, Chips]] = Counter()
    extra: Counter[tuple[str, Chips]] = Counter()
    for pot, count in pots.items():
        rate = fit.schedule_for(pot)
        if not (fit.schedule and rate and rate != fit.schedule and len(set(pot.winners)) == 1):
            continue
        if pot.taken and rate.judge(pot) == "fits":
            hands[pot.winners[0], rate.percent or 0] += count
            extra[pot.winners[0], rate.percent or 0] += count * (pot.taken - fit.schedule.due(pot))
    rates = [OwnRate(*key, hands[key], extra[key]) for key in hands if extra[key]]
    return sorted(rates, key=lambda rate: (-rate.extra, rate))
