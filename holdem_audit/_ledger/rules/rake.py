"""The rake and the fees, against what is possible and what the house allows itself."""

from functools import partial
from math import gcd
from typing import Final, NamedTuple

from holdem_audit._ledger.awards import award_pots
from holdem_audit._ledger.corrections import corrected_pots
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import ONE, PLAY_MONEY, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, Event, Post
from holdem_audit._values.finding import LEDGER, Rule
from holdem_audit._values.house import House, built_in_house
from holdem_audit._values.rake_terms import (
    FlopStatus,
    RakeBounds,
    RakedGame,
    RakedPot,
    RakeSchedule,
    percent_of,
    percentage,
)

_PLAUSIBLE_PERCENT: Final = 10 * ONE
_ANY_ROOM: Final = "online"
_NO_BOUNDS: Final = RakeBounds()
_NOT_STATED: Final = "the rake, which is not stated: it is what the payouts leave"
_NO_FLOP: Final = "is taken with no flop, against the house's 'no flop, no drop'"
_NO_FLOP_HERE: Final = "is taken with no flop, where this room takes none"
_RAISES_TO_A_3_BET: Final = 2
_DIVISIBLE: Final = 2 * 60 * 2520  # by the halves of a pot, its boards and any number who tie
_SHORT_PAYOUT: Final = "a payout may be missing or too small"
_OTHER_TERMS: Final = (
    "other rooms take as much: if this hand is converted from one, or the room has changed "
    "its rake, state the terms in a house file"
)

WRONG_RAKE = Rule(
    "wrong-rake",
    LEDGER,
    "The rake or a fee is impossible, or is not what the house takes.",
    "It may not be negative, come from tournament chips, be off the house's schedule, be above "
    "its percentage or cap, or be taken before the flop under 'no flop, no drop'. More than the "
    "room is known to take is a warning. It is an error from twice the room's cap, or if no room "
    "would take it. A rake that is only implied by the payouts gives a warning above 10% of the "
    "pot, play money aside.",
    "A house with a cap of 3 takes 4.",
    options=("no-flop-no-drop",),
    place=470,
    phase="Pots",
)


class Limit(NamedTuple):
    most: Chips
    problem: str  # of an amount that is over it
    with_fees: bool = False  # it limits the rake and the fees together
    is_bound: bool = False  # the most that the room has been seen to take; no stated rule
    is_cap: bool = False

    def counted(self, settlement: Settlement) -> Chips:
        return settlement.taken if self.with_fees else settlement.rake


def check_rake(settlement: Settlement, recovery: Recovery) -> Chips:
    """Returns how much the house is proved to take beyond its rules, rake and fees together."""
    rake, fees, house = settlement.rake, settlement.fees, settlement.playback.house
    if rake < 0 or fees < 0:
        return _report_negative(settlement, recovery)
    if house.rake_schedule and (schedule := _schedule_for(settlement, recovery)):
        return _check_schedule(settlement, recovery, schedule)
    if not rake and not fees:
        return 0
    if not settlement.states_rake and rake:
        recovery.cannot_verify(_NOT_STATED)
    limit = _broken_limit(settlement, house)
    if limit is None:
        _check_plausible(settlement, recovery)
        return 0
    corrected = corrected_pots(settlement, recovery.doubts)
    if recovery.is_echo_under(corrected, partial(_broken_limit, house=house)):
        return 0
    return _report_excess(settlement, recovery, limit)


def _where(settlement: Settlement) -> Event:
    return settlement.playback.claims.total or settlement.payouts[-1]


def _subject(settlement: Settlement, with_fees: bool) -> str:
    rake, fees = settlement.rake, settlement.fees
    if with_fees and fees:
        return f"the {fmt(rake + fees)} of rake ({fmt(rake)}) and fees ({fmt(fees)})"
    return f"the {'' if settlement.states_rake else 'implied '}rake of {fmt(rake)}"


def _report_negative(settlement: Settlement, recovery: Recovery) -> Chips:
    rake, fees = settlement.rake, settlement.fees
    message = f"the rake of {fmt(rake)} is negative" if rake < 0 else "a fee is negative"
    recorded = rake if rake < 0 else fees
    recovery.report(WRONG_RAKE.at(_where(settlement), message, expected=0, recorded=recorded))
    return min(rake, 0)


def _report_excess(settlement: Settlement, recovery: Recovery, limit: Limit) -> Chips:
    counted, implied = limit.counted(settlement), not settlement.states_rake
    is_far_past = limit.is_cap and counted >= 2 * limit.most
    is_doubtful = limit.is_bound and not is_far_past and _some_room_takes(settlement)
    found = WRONG_RAKE.at(
        _where(settlement),
        f"{_subject(settlement, limit.with_fees)} {limit.problem}",
        _SHORT_PAYOUT if implied and limit.is_bound else "",
        _OTHER_TERMS if is_doubtful else "",
        expected=limit.most,
        recorded=counted,
        severity="warning" if is_doubtful else "error",
    )
    recovery.report(found)
    return 0 if is_doubtful else counted - limit.most


def _some_room_takes(settlement: Settlement) -> bool:
    """Converters write other rooms' hands in a room's format, and rooms change their rake."""
    house = settlement.playback.house
    if house.takes_no_rake or 2 * settlement.taken > settlement.total:
        return False
    lenient = house._replace(rake_bounds=built_in_house(_ANY_ROOM).rake_bounds)
    return _broken_limit(settlement, lenient) is None


def _check_plausible(settlement: Settlement, recovery: Recovery) -> None:
    """A rake that no line states may as well be a short payout."""
    playback = settlement.playback
    if settlement.states_rake or playback.house.limits_rake or playback.hand.play_money:
        return
    most = percent_of(settlement.total, _PLAUSIBLE_PERCENT, playback.chip, "half-up")
    corrected = [case.rake for case in corrected_pots(settlement, recovery.doubts)]
    if settlement.rake > most and not recovery.is_echo_under(corrected, lambda rake: rake > most):
        found = WRONG_RAKE.at(
            _where(settlement),
            f"{_subject(settlement, False)} is over 10% of the pot of {fmt(settlement.total)}",
            _SHORT_PAYOUT,
            expected=most,
            recorded=settlement.rake,
            severity="warning",
        )
        recovery.report(found)


def _schedule_for(settlement: Settlement, recovery: Recovery) -> RakeSchedule | None:
    playback = settlement.playback
    if playback.hand.tournament is not None:
        return None
    game, players = raked_game(playback), len(playback.players)
    schedule = next((s for s in playback.house.rake_schedule if s.governs(game, players)), None)
    if schedule is None:
        recovery.cannot_verify("the exact rake: the house's schedule leaves out this game")
    elif not shows_rake(settlement):
        recovery.cannot_verify("the rake, since neither it nor an amount won is stated")
        return None
    return schedule


def _check_schedule(settlement: Settlement, recovery: Recovery, schedule: RakeSchedule) -> Chips:
    pot = pot_of(settlement)
    due = schedule.due(pot)
    if schedule.fee == "as-stated" and pot.fees:
        recovery.cannot_verify("a fee, which the house's schedule takes as stated")
    if pot.taken == due:
        return 0
    verdict = schedule.judge_by_winner(pot, {})
    if verdict == "fits":
        recovery.cannot_verify("that the winner is one of those who pay another rate of rake")
        return 0
    if verdict == "open":
        recovery.cannot_verify("the rake of a large pot: the house's schedule leaves the cap open")
        return 0
    others = map(pot_of, corrected_pots(settlement, recovery.doubts))
    if recovery.is_echo_under(others, lambda other: schedule.judge_by_winner(other, {}) != "fits"):
        return 0
    found = WRONG_RAKE.at(
        _where(settlement),
        f"{_subject(settlement, True)} is {fmt(abs(pot.taken - due))} "
        f"{'more' if pot.taken > due else 'less'} than the house's schedule takes",
        schedule.working(pot),
        expected=due,
        recorded=pot.taken,
    )
    recovery.report(found)
    return max(0, pot.taken - due)


def _broken_limit(settlement: Settlement, house: House) -> Limit | None:
    """The one that is broken by most. Of two alike, a rule comes before a bound."""
    limits = _broken_rules(settlement, house) + _broken_bounds(settlement, house)
    if not limits:
        return None
    return max(limits, key=lambda limit: limit.counted(settlement) - limit.most)


def _broken_rules(settlement: Settlement, house: House) -> list[Limit]:
    playback, rake, pot = settlement.playback, settlement.rake, settlement.total
    hand, broken = playback.hand, []
    # Whichever house judges it, a room's own record of a tournament has no rake.
    if (
        hand.tournament is not None
        and settlement.taken > 0
        and (house.no_tournament_rake or built_in_house(hand.house).no_tournament_rake)
    ):
        broken.append(
            Limit(0, "is taken from tournament chips, which are never raked", with_fees=True)
        )
    if rake > 0 and house.takes_no_rake:
        broken.append(Limit(0, "is taken, though this house takes no rake"))
    if rake > 0 and house.no_flop_no_drop and _has_no_flop(playback):
        broken.append(Limit(0, _NO_FLOP))
    if house.rake_cap is not None and rake > house.rake_cap:
        broken.append(Limit(house.rake_cap, f"is over the house's cap of {fmt(house.rake_cap)}"))
    if (percent := house.rake_percent) is not None:
        most = percent_of(pot, percent, playback.chip, "half-up")
        if rake > most:
            broken.append(Limit(most, f"is over {percentage(percent)} of the pot of {fmt(pot)}"))
    return broken


def _has_no_flop(playback: Playback) -> bool:
    return playback.street == PREFLOP and not playback.doubts.board_size


def _broken_bounds(settlement: Settlement, house: House) -> list[Limit]:
    playback, bounds, rake = settlement.playback, house.rake_bounds, settlement.rake
    hand, taken = playback.hand, rake + settlement.fees
    broken: list[Limit] = []
    if bounds == _NO_BOUNDS:
        return broken
    if taken > 0 and not bounds.before_the_flop and _has_no_flop(playback):
        broken.append(Limit(0, _NO_FLOP_HERE, with_fees=True, is_bound=True))
    blind = playback.sizes.big_blind or playback.sizes.ante  # a bomb pot has only antes
    # Rooms that pay an uncalled bet as winnings have been known to rake it too.
    raked = settlement.total + settlement.uncalled_in_pot
    if bounds.omaha_percent is not None and hand.variant.plays_exactly_two:
        bounds = bounds._replace(percent=bounds.omaha_percent)
    most = bounds.share(raked, blind, playback.chip, hand.play_money and bounds.percent > 0)
    cap, is_cap = bounds.cap_at(blind, hand.currency), False
    if cap is not None and cap < most:
        most, is_cap = cap, True
    if max(rake, taken) <= most:
        return broken
    where = "at these stakes" if is_cap else f"from a pot of {fmt(settlement.total)}"
    problem = f"is over {fmt(most)}, the most that this house takes {where}"
    if house.limits_rake:  # its own percentage or cap takes the place of the bounds on its rake
        most, is_cap = max(most, rake), False
    elif rake > most and settlement.states_rake:  # an implied rake has any fee in it
        broken.append(Limit(most, problem, is_bound=True, is_cap=is_cap))
    if (fees := bounds.fees_at(blind)) is not None and taken > most + fees:
        problem += f", even with {fmt(fees)} for fees" if fees else ""
        broken.append(Limit(most + fees, problem, with_fees=True, is_bound=True, is_cap=is_cap))
    return broken


def raked_game(playback: Playback) -> RakedGame:
    hand, sizes = playback.hand, playback.sizes
    currency = PLAY_MONEY if hand.play_money else hand.currency or "chips"
    room = hand.venue or hand.site
    return RakedGame(
        room, currency, sizes.structure, sizes.big_blind, hand.fast_fold, hand.variant.name
    )


def pot_of(settlement: Settlement) -> RakedPot:
    playback = settlement.playback
    players, ending = len(playback.players), _ending(playback)
    total, taken, fees = settlement.total, settlement.taken, settlement.fees
    return RakedPot(total, players, ending, playback.chip, taken, fees, *_payouts_of(settlement))


def _payouts_of(settlement: Settlement) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The winner of each part of each pot, and the parts' proportions if there are several."""
    layers, payouts = settlement.cut.layers, settlement.payouts
    parts: dict[tuple[str, object], int] = {}
    if len(payouts) == 1 == len(layers) or not settlement.winners_known:
        parts = {(payout.player, at): payout.amount or 0 for at, payout in enumerate(payouts)}
    else:
        amounts = [layer.amount * _DIVISIBLE for layer in layers]
        for award in award_pots(amounts, settlement.winners, 1):
            key = award.player, (layers[award.pot].eligible, award.run, award.half)
            parts[key] = parts.get(key, 0) + award.amount
    parts = {key: part for key, part in parts.items() if part > 0}
    common = gcd(*parts.values())
    shares = [part // common for part in parts.values()] if len(parts) > 1 else []
    return tuple([name for name, _ in parts]), tuple(shares)


def shows_rake(settlement: Settlement) -> bool:
    """Whether the record says what was taken, if only by what it pays."""
    return settlement.states_rake or (bool(settlement.paid) and settlement.states_amounts)


def _ending(playback: Playback) -> FlopStatus:
    if playback.street != PREFLOP:
        return "flop"
    if playback.claims.promotions:  # a room that rakes a 3-bet rakes its own added money too
        return "3-bet and no flop"
    posts = [event for event in playback.hand.events if isinstance(event, Post)]
    straddles = [post.amount or 0 for post in posts if post.kind == "straddle"]
    standing, raises = max([playback.sizes.big_blind, *straddles]), 0
    for bet in playback.trail:
        if bet > standing:
            standing, raises = bet, raises + 1
    return "3-bet and no flop" if raises >= _RAISES_TO_A_3_BET else "no flop"
