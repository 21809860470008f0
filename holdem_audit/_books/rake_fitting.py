"""Find the rake schedule that one game's hands follow: likely rates, caps, and winners' rates."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias, get_args

from holdem_audit._values.chips import CENT, ONE, UNLIMITED, Chips
from holdem_audit._values.rake_terms import (
    PLAYERS,
    WHOLE,
    BeforeTheFlop,
    ByPlayers,
    RakedPot,
    RakeSchedule,
    Rounding,
    WinnerRate,
    for_players,
)

Pots: TypeAlias = Mapping[RakedPot, int]  # each with the number of hands that had it
FitStatus: TypeAlias = Literal["found", "no rake", "too few hands", "none fits"]
Rates: TypeAlias = Mapping[str, Sequence[RakeSchedule]]  # those that each winner may be paying
FEWEST_HANDS = 20
_WORTH_A_SPLIT = 5  # hands that a second schedule must explain
# Of the hands that are raked or should be, in percent.
_MOST_DEPARTING, _FEWEST_FITTING = 10, 80
_FEWEST_FITTING_A_SKIM, _MOST_PAYING_LESS = 60, 1
_SHOWS_AN_ODD_RATE = 100  # hands that fit, where many others do not
_SHOWS_A_RATE = 3  # hands of one winner

_SAMPLE, _SHORTLIST = 150, 12
_FINEST_PERCENT, _HIGHEST_PERCENT = ONE // 20, 20 * ONE
_STEPS = [cents * CENT for cents in (500, 100, 50, 25, 10, 5, 1)]
# No room is known to round up, and with large steps that would fit almost anything.
_ROUNDINGS: tuple[Rounding, ...] = ("down", "half-even", "half-up")
_POT_STEPS_PER_STEP = range(8, 51)  # as in "1 cent for each 15"

# In halves of a hand: a cap must explain two hands, since any one could be made to fit.
_COST_OF_A_MISS, _COST_OF_A_CAP = 2, 3
_MOST_CAPS_TRIED = 12


class Fit(NamedTuple):
    outcome: FitStatus
    schedule: RakeSchedule | None = None
    departing: frozenset[RakedPot] = frozenset()
    undecided: frozenset[RakedPot] = frozenset()  # another cap or rate would explain it as well
    rates: Rates = MappingProxyType({})

    def schedule_for(self, pot: RakedPot) -> RakeSchedule | None:
        """At the rate that the hand's first winner is seen to pay."""
        own = self.rates.get(pot.winners[0]) if pot.winners else None
        return own[0] if own else self.schedule


def fit_by_players(pots: Pots, usual: Sequence[RakeSchedule] = ()) -> dict[range, Fit]:
    """One fit for every size of table, or two if short tables follow a schedule of their own."""
    whole = fit_schedule(pots, usual)

    def misfits(*fits: Fit) -> int:
        return sum(pots[pot] for fit in fits for pot in fit.departing | fit.undecided)

    to_beat = sum(pots.values()) if whole.outcome == "none fits" else misfits(whole)
    if whole.outcome == "too few hands" or to_beat < _WORTH_A_SPLIT:
        return {PLAYERS: whole}
    splits = [_split_at(cut, pots, usual) for cut in sorted({pot.players for pot in pots})[1:]]
    better = [
        split
        for split in splits
        if split
        and {_terms(fit) for fit in split.values()} != {_terms(whole)}
        and misfits(*split.values()) + _WORTH_A_SPLIT <= to_beat
    ]
    return min(better, key=lambda split: misfits(*split.values()), default={PLAYERS: whole})


def _terms(fit: Fit) -> RakeSchedule | None:
    """The schedule less its caps and winners' rates, which need no second schedule to vary."""
    return fit.schedule and fit.schedule._replace(cap=(), cap_at_least=(), winner_rates=())


def _split_at(cut: int, pots: Pots, usual: Sequence[RakeSchedule]) -> dict[range, Fit]:
    """Empty unless the tables on each side of the cut have a schedule."""
    sides = {
        sizes: {pot: hands for pot, hands in pots.items() if pot.players in sizes}
        for sizes in (range(PLAYERS.start, cut), range(cut, PLAYERS.stop))
    }
    fits = {}
    for sizes in sorted(sides, key=lambda sizes: len(sides[sizes])):  # the quicker to fail first
        fits[sizes] = fit_schedule(sides[sizes], usual)
        if not fits[sizes].schedule:
            return {}
    return {sizes: fits[sizes] for sizes in sides}


def fit_schedule(pots: Pots, usual: Sequence[RakeSchedule] = ()) -> Fit:
    """`usual` has the rates that the room is known for."""

    def hands(some: Iterable[RakedPot]) -> int:
        return sum(pots[pot] for pot in some)

    if not any(pot.taken for pot in pots):
        if hands(pot for pot in pots if pot.ending == "flop") < FEWEST_HANDS:
            return Fit("too few hands")
        return Fit("no rake", RakeSchedule(percent=0))
    if hands(pot for pot in pots if pot.taken > 0 and pot.amount) < FEWEST_HANDS:
        return Fit("too few hands")
    best, *rivals = _best_schedules(_without_winners(pots), usual)
    best, rates = _with_winner_rates(best, pots, usual)
    verdicts = {pot: best.judge_by_winner(pot, rates) for pot in pots}
    off = frozenset(pot for pot in pots if verdicts[pot] != "fits")
    unexplained = {
        pot for pot in off if verdicts[pot] == "departs" and not _is_excused(pot, best, rivals)
    }
    departing = frozenset(_surely_departing(unexplained, best, pots, off))
    telling = hands(pot for pot in pots if pot.taken or pot in off)
    fit = Fit("found", best, departing, off - departing, rates)
    is_close = 100 * hands(departing) <= _MOST_DEPARTING * telling
    is_close &= 100 * (telling - hands(off)) >= _FEWEST_FITTING * telling
    return fit if is_close or _is_skimmed(best, fit, pots) else Fit("none fits")


def _surely_departing(
    unexplained: Iterable[RakedPot], schedule: RakeSchedule, pots: Pots, off: frozenset[RakedPot]
) -> Iterator[RakedPot]:
    """Leave out the pots at a size of table that may have a rate of its own."""
    fitting = [pot for pot in pots if pot.taken and pot not in off]
    shown = {pot.players for pot in fitting}
    # A lower rate reaches the same cap, so only a hand under the cap rules it out.
    uncapped = {p.players for p in fitting if schedule.uncapped(p) + schedule.fee_due(p) <= p.taken}
    alone = {n for n in PLAYERS if sum(pots[pot] for pot in off if pot.players == n) < 2}
    for pot in unexplained:
        if pot.players in alone | (uncapped if pot.taken < schedule.due(pot) else shown):
            yield pot


def _is_skimmed(schedule: RakeSchedule, fit: Fit, pots: Pots) -> bool:
    """Whether this is the room's schedule though many hands depart, by paying too much.

    A wrong schedule would err both ways, fit pots of one size only, or need an odd percentage.
    """
    off = fit.departing | fit.undecided
    telling = [pot for pot in sorted(pots) if pot.taken or pot in off for _ in range(pots[pot])]
    count = len(telling)
    thirds = [telling[count * n // 3 : count * (n + 1) // 3] for n in range(3)]
    fitting = [sum(pot not in off for pot in third) for third in thirds]
    less = sum(pots[pot] for pot in fit.departing if pot.taken < schedule.due(pot))
    return (
        100 * sum(fitting) >= _FEWEST_FITTING_A_SKIM * count
        and 100 * sum(pots[pot] for pot in fit.undecided) <= (100 - _FEWEST_FITTING) * count
        and 100 * less <= _MOST_PAYING_LESS * count
        and all(2 * fits > len(third) for fits, third in zip(fitting, thirds, strict=True))
        and (_is_plain(schedule) or sum(fitting) >= _SHOWS_AN_ODD_RATE)
    )


def _without_winners(pots: Pots) -> Pots:
    merged: Counter[RakedPot] = Counter()
    for pot, hands in pots.items():
        merged[pot._replace(winners=())] += hands
    return merged


def _best_schedules(pots: Pots, usual: Sequence[RakeSchedule]) -> list[RakeSchedule]:
    """Those that fit equally well, the plainest first."""
    known = {(rate.rounding, rate.each_payout) for rate in usual}
    costed = []
    for rate in _likely_rates(pots, usual):
        cost, schedule = _with_caps(rate, pots)
        is_unusual = rate.each_payout and (rate.rounding, rate.each_payout) not in known
        costed.append((cost + _COST_OF_A_CAP * is_unusual, schedule))
    least = min(cost for cost, _ in costed)
    return [schedule for cost, schedule in costed if cost == least]


def _is_excused(pot: RakedPot, best: RakeSchedule, rivals: Sequence[RakeSchedule]) -> bool:
    """Whether a schedule that fits as well explains the pot, or a lower rate, as in a promotion."""
    feeless = best._replace(fee_from_pot=best.fee_from_pot + pot.chip)
    if pot.amount == best.fee_from_pot and feeless.judge(pot) == "fits":
        return True  # a room may count the pot otherwise when it decides on the fee
    lower = [rate for rate in best.every_rate()[1:] if rate.due(pot) < best.due(pot)]
    return any(rate.judge(pot) == "fits" for rate in lower) or any(
        rival.judge(pot) != "departs" for rival in rivals if rival.judge(pot) != best.judge(pot)
    )


def _likely_rates(pots: Pots, usual: Sequence[RakeSchedule]) -> list[RakeSchedule]:
    """The few that explain most, the plainest first among equals. Some pot must be raked."""
    raked = [pot for pot in pots if pot.taken > 0 and pot.amount]
    sample = [pot for pot in pots if pot.ending == "flop" or pot.taken > pot.fees]
    sample = sorted(sample, key=lambda pot: (-pots[pot], pot))[: 20 * _SAMPLE]
    sample = sample[:: 1 + len(sample) // _SAMPLE]
    fees = list(_fees(pots))
    known = [
        fee._replace(percent=rate.percent, rounding=rate.rounding, each_payout=rate.each_payout)
        for rate in usual
        for fee in fees
        if rate.percent
    ]
    rates, ceilings = [rate for fee in fees for rate in _rates(fee, raked, pots)], _ceilings(pots)
    plain = _fewest_misses(_SHORTLIST // 3, filter(_is_plain, rates), sample, ceilings)
    likely = [*known, *plain, *_fewest_misses(_SHORTLIST, rates, sample, ceilings)]
    return [_before_the_flop(rate, pots) for rate in dict.fromkeys(likely)]


def _is_plain(rate: RakeSchedule) -> bool:
    """In whole or half percent."""
    return not (rate.percent or 0) % (ONE // 2)


def _fewest_misses(
    count: int,
    rates: Iterable[RakeSchedule],
    sample: Sequence[RakedPot],
    ceilings: set[tuple[int, Chips]],
) -> list[RakeSchedule]:
    """The best rates, the earlier first among equals. A pot at a likely cap is no miss.

    Most rates are far off, so each is dropped as soon as it cannot be among the best.
    """
    best: list[tuple[int, RakeSchedule]] = []
    pots = [(pot, (pot.players, pot.taken) in ceilings) for pot in sample]
    pots.sort(key=lambda pair: (pair[1], -pair[0].amount))  # large uncapped pots tell most
    for rate in rates:
        misses, too_many = 0, best[-1][0] if len(best) == count else len(pots) + 1
        for pot, may_be_capped in pots:
            due = rate.due(pot)
            misses += pot.taken > due if may_be_capped else pot.taken != due
            if misses >= too_many:
                break
        else:
            insort(best, (misses, rate), key=lambda pair: pair[0])
            del best[count:]
    return [rate for _, rate in best]


def _ceilings(pots: Pots) -> set[tuple[int, Chips]]:
    """The likely caps, each with its number of players.

    They are the most that was taken more than once and, since some capped hands may pay too much,
    what was most often taken from the largest pots.
    """
    seen: Counter[tuple[int, Chips]] = Counter()
    for pot, hands in pots.items():
        seen[pot.players, pot.taken] += hands
    largest = {(pot.players, pot.taken) for pot in sorted(pots)[-1 - len(pots) // 10 :]}
    repeated = [key for key, hands in sorted(seen.items()) if hands > 1 and key[1]]
    highest = dict(repeated)
    near = [key for key in repeated if key in largest]
    return {*highest.items(), *dict(sorted(near, key=seen.__getitem__)).items()}


def _fees(pots: Pots) -> Iterator[RakeSchedule]:
    """The ways in which a fee may be taken, as schedules that have no rate yet."""
    base = RakeSchedule(before_the_flop="always")
    yield base
    fees: Counter[Chips] = Counter()
    for pot, hands in pots.items():
        if pot.fees > 0:
            fees[pot.fees] += hands
    if fees:
        fee = fees.most_common(1)[0][0]
        least_pot, misses = _least_pot_to_pay(fee, pots)
        least_pot *= least_pot > min(pot.amount for pot in pots)
        fixed = base._replace(fee=fee, fee_from_pot=least_pot)
        terms = fixed if 10 * misses <= fees.total() else base._replace(fee="as-stated")
        yield from (terms, terms._replace(rake_after_fee=True))


def _least_pot_to_pay(fee: Chips, pots: Pots) -> tuple[Chips, int]:
    """The smallest pot that pays the fee, and the number of hands that say otherwise."""
    seen = sorted(pot for pot in pots if pot.taken > 0)
    misses = sum(pots[pot] for pot in seen if pot.fees != fee)
    choices: dict[Chips, int] = {}
    for pot in seen:
        choices.setdefault(pot.amount, misses)
        misses += pots[pot] * ((pot.fees == fee) - (pot.fees == 0))
    return min(choices.items(), key=lambda choice: choice[1])


def _rates(fee: RakeSchedule, raked: list[RakedPot], pots: Pots) -> Iterator[RakeSchedule]:
    """Every rate worth trying with this fee, the plainest first."""
    rakes = {pot: pot.taken - fee.fee_due(pot) for pot in raked}
    shares = sorted(WHOLE * rake // pot.amount for pot, rake in rakes.items())
    # Rounding and caps pull most hands under the rate, and lift only the smallest over it.
    low = max(_FINEST_PERCENT, shares[len(shares) // 2] - 2 * ONE)
    high = min(_HIGHEST_PERCENT, shares[len(shares) * 9 // 10] + 2 * ONE)
    percents = sorted(range(low - low % _FINEST_PERCENT, high, _FINEST_PERCENT), key=_fineness)
    chip, step = raked[0].chip, _usual_step(rakes, pots, 90)
    likely = [step, *(_usual_step(rakes, pots, part) for part in (70, _FEWEST_FITTING_A_SKIM))]
    steps = dict.fromkeys([None, *(each for each in likely if each != chip)])
    for percent in percents:
        for each in steps:
            for rounding in _ROUNDINGS:
                yield fee._replace(percent=percent, step=each, rounding=rounding)
    for percent in percents:
        if not percent % ONE:  # GGPoker's way, whose hands are often converted to other formats
            yield fee._replace(percent=percent, rounding="up-from-0.91", each_payout=True)
    for count in _POT_STEPS_PER_STEP:
        if WHOLE % (count * _FINEST_PERCENT):  # else a percentage says the same
            yield fee._replace(step=step or chip, for_each=(step or chip) * count)


def _fineness(percent: Chips) -> int:
    return sum(percent % unit > 0 for unit in (5 * ONE, ONE, ONE // 2, ONE // 4))


def _usual_step(rakes: Mapping[RakedPot, Chips], pots: Pots, percent: int) -> Chips | None:
    """The largest step that divides the rake in this percentage of the hands."""
    hands = sum(pots[pot] for pot in rakes)
    for step in _STEPS:
        if 100 * sum(pots[pot] for pot in rakes if not rakes[pot] % step) >= percent * hands:
            return step
    return None


def _before_the_flop(rate: RakeSchedule, pots: Pots) -> RakeSchedule:
    early = [pot for pot in pots if pot.ending != "flop"]

    def misses(choice: RakeSchedule) -> int:
        return sum(
            pots[pot] * (bool(pot.taken) != bool(due) or (pot.taken == pot.fees != due))
            for pot, due in zip(early, map(choice.due, early), strict=True)
        )

    choices = [
        rate._replace(before_the_flop=rule, fee_before_the_flop=early_fee)
        for early_fee in ([False] if isinstance(rate.fee, str) else [False, True])
        for rule in get_args(BeforeTheFlop)
    ]
    choices.sort(key=lambda choice: choice.before_the_flop == "always")
    return min(choices, key=misses)


def _with_caps(rate: RakeSchedule, pots: Pots) -> tuple[int, RakeSchedule]:
    """The cost in caps and unexplained hands, and the schedule. More players never lower a cap."""
    # For each number of players: the rake as taken and as uncapped, and the hands that had it.
    rakes: dict[int, list[tuple[Chips, Chips, int]]] = {
        players: [] for players in range(2, max(pot.players for pot in pots) + 1)
    }
    shared: list[RakedPot] = []  # a cap is rounded in each of their payouts
    short: Counter[Chips] = Counter()
    for pot, hands in pots.items():
        taken, uncapped = pot.taken - rate.fee_due(pot), rate.uncapped(pot)
        if is_shared := rate.each_payout and pot.shares:
            shared.append(pot)
        else:
            rakes[pot.players].append((taken, uncapped, hands))
        if 0 < taken < uncapped:
            short[taken] += hands
            short[taken + (rate.step or pot.chip)] += hands * bool(is_shared)
    tried = sorted([UNLIMITED, *(cap for cap, _ in (+short).most_common(_MOST_CAPS_TRIED))])
    misses = {
        players: {
            cap: sum([hands for taken, uncapped, hands in seen if taken != min(uncapped, cap)])
            for cap in tried
        }
        for players, seen in rakes.items()
    }
    for pot in shared:
        for cap in tried:
            due = sum(rate.under(pot, cap)) + rate.fee_due(pot)
            misses[pot.players][cap] += pots[pot] * (pot.taken != due)
    cost, caps = _cheapest_caps(misses.values())
    by_players = {n: None if cap == UNLIMITED else cap for n, cap in zip(rakes, caps, strict=True)}
    capped = rate._replace(cap=_changes(by_players))
    return cost, capped._replace(cap_at_least=_least_caps(capped, pots))


def _cheapest_caps(misses_by_cap: Iterable[Mapping[Chips, int]]) -> tuple[int, tuple[Chips, ...]]:
    """Go up through the numbers of players, keeping the best way to arrive at each cap."""

    def rank(way: tuple[int, tuple[Chips, ...]]) -> tuple[int, int]:
        return way[0], -sum(way[1])  # where the hands allow either, the higher cap claims less

    best: dict[Chips, tuple[int, tuple[Chips, ...]]] = {0: (0, ())}
    for seen in misses_by_cap:
        arrived = {}
        for cap, misses in seen.items():
            own = _COST_OF_A_MISS * misses
            ways = [
                (cost + own + _COST_OF_A_CAP * (cap not in (last, UNLIMITED)), (*caps, cap))
                for last, (cost, caps) in best.items()
                if last <= cap
            ]
            arrived[cap] = min(ways, key=rank)
        best = arrived
    return min(best.values(), key=rank)


def _least_caps(schedule: RakeSchedule, pots: Pots) -> ByPlayers:
    """The most rake that two hands show with so many players or fewer. Empty if caps are known."""
    fitting = [pot for pot in pots if pot.taken == schedule.due(pot)]
    top, least = [min(pot.chip for pot in pots)] * 2, {}
    for players in range(2, max(pot.players for pot in pots) + 1):
        own = [pot for pot in fitting if pot.players == players for _ in range(min(2, pots[pot]))]
        top = sorted([*top, *(pot.taken - schedule.fee_due(pot) for pot in own)])[-2:]
        least[players] = top[0]
    known = all(amount == for_players(schedule.cap, players) for players, amount in least.items())
    return () if known else _changes(least)


def _changes(amounts: Mapping[int, Chips | None]) -> ByPlayers:
    return tuple((n, amount) for n, amount in amounts.items() if amount != amounts.get(n - 1))


def _with_winner_rates(
    schedule: RakeSchedule, pots: Pots, usual: Sequence[RakeSchedule]
) -> tuple[RakeSchedule, Rates]:
    """A winner has one rate, which the hands that they won alone must show."""
    won: dict[str, dict[RakedPot, int]] = defaultdict(dict)
    for pot, hands in pots.items():
        if len(set(pot.winners)) == 1 and (pot.taken or schedule.rakes(pot.ending)):
            won[pot.winners[0]][pot] = hands
    if not schedule.percent:
        return schedule, {}
    known = [rate.percent for each in usual if each.winner_rates for rate in each.every_rate()]
    percents = [*known, *([] if known else _shown_percents(schedule, won.values()))]
    others = [_in_proportion(schedule, p) for p in percents if p and p != schedule.percent]
    if not others:
        return schedule, {}
    rates = _rates_of(schedule._replace(winner_rates=tuple(others)), won)
    for at, other in enumerate(others):
        own = [won[name] for name in won if rates[name][0] == schedule.at(other)]
        theirs = {pot: hands for each in own for pot, hands in each.items()}
        if theirs and other.percent > schedule.percent:
            _, capped = _with_caps(schedule.at(other)._replace(cap_at_least=()), theirs)
            is_known = capped.cap and all(cap for _, cap in capped.cap)
            least = () if is_known else other.cap_at_least
            others[at] = other._replace(cap=capped.cap, cap_at_least=least)
    schedule = schedule._replace(winner_rates=tuple(others))
    return schedule, _rates_of(schedule, won)


def _in_proportion(schedule: RakeSchedule, percent: Chips) -> WinnerRate:
    """Another rate, whose cap is at least in proportion, and no higher if the rate is lower."""
    least = schedule.cap_at_least or schedule.cap
    scaled = [(n, cap and cap * percent // (schedule.percent or 1)) for n, cap in least]
    most = schedule.cap if percent < (schedule.percent or 0) else ()
    return WinnerRate(percent, most, tuple((n, cap and cap - cap % CENT) for n, cap in scaled))


def _rates_of(schedule: RakeSchedule, won: Mapping[str, Pots]) -> Rates:
    """Every rate that explains all of a winner's hands, or else the one that explains most."""
    rates = {}
    for name, pots in won.items():
        misfits = {rate: _misfits(rate, pots) for rate in schedule.every_rate()}
        usual = [pot for pot in pots if schedule.judge(pot) == "fits"]
        # Whoever is once raked at the usual rate alone has no higher one.
        misfits = {
            rate: counts
            for rate, counts in misfits.items()
            if not any(rate.judge(pot) == "departs" and rate.due(pot) > pot.taken for pot in usual)
        }
        best = min(misfits, key=misfits.__getitem__)
        alike = [rate for rate in misfits if misfits[rate] == misfits[best]]
        rates[name] = [best] if misfits[best][0] else alike
    return rates


def _misfits(rate: RakeSchedule, pots: Pots) -> tuple[int, int]:
    """How many hands depart from the rate, and how many it leaves open."""
    verdicts: Counter[str] = Counter()
    for pot, hands in pots.items():
        verdicts[rate.judge(pot)] += hands
    return verdicts["departs"], verdicts["open"]


def _shown_percents(schedule: RakeSchedule, winners: Iterable[Pots]) -> list[Chips]:
    """Rates that some winners always pay and others never do, found from the hands alone."""
    off = [
        (pots, own)
        for pots in winners
        if (own := {pot: n for pot, n in pots.items() if schedule.judge(pot) == "departs"})
    ]
    shown = Counter(
        percent
        for pots, own in off
        if sum(own.values()) >= _SHOWS_A_RATE and (percent := _own_percent(schedule, pots, own))
    )

    def is_by_winner(percent: Chips) -> bool:
        rate = schedule.at(_in_proportion(schedule, percent))
        hands: Counter[bool] = Counter()  # at this rate, by whether their winner always pays it
        for pots, own in off:
            at_it = sum(n for pot, n in own.items() if rate.judge(pot) == "fits")
            hands[not _misfits(rate, pots)[0]] += at_it
        return hands[True] > _SHOWS_A_RATE * hands[False]

    return [percent for percent, _ in shown.most_common(_SHOWS_A_RATE) if is_by_winner(percent)]


def _own_percent(schedule: RakeSchedule, pots: Pots, off: Pots) -> Chips | None:
    """The plainest that fits every hand of one winner, where rounding cannot be the cause."""
    if all(abs(pot.taken - schedule.due(pot)) <= (schedule.step or pot.chip) for pot in off):
        return None
    usual = schedule.percent or 0
    for percent in sorted(range(ONE, 2 * usual, ONE // 4), key=_fineness):
        rate = schedule.at(_in_proportion(schedule, percent))
        if all(rate.judge(pot) != "departs" for pot in pots) and (
            sum(n for pot, n in off.items() if rate.judge(pot) == "fits") >= _SHOWS_A_RATE
        ):
            return percent
    return None
