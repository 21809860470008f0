"""Whether the pots have the right sizes, and went to the right players in the right shares."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor, gcd
from typing import Final

from holdem_audit._ledger.awards import (
    common_unit,
    equal_parts,
    is_lawful,
    names_in,
)
from holdem_audit._ledger.corrections import corrected_figures, corrected_settlements
from holdem_audit._ledger.pots import describe_cut, pot_name
from holdem_audit._ledger.rules.remarks import who_is_owed
from holdem_audit._ledger.rules.winners import (
    beaten,
    check_no_low,
    check_unseen_hands,
    left_out_of_tie,
    misplaced_layer,
    swapped_parts,
    underpaid,
    unpaid_winner,
)
from holdem_audit._ledger.settlement import PaidPot, Settlement, paid_pots
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import CENT, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Payout, PotTotal
from holdem_audit._values.finding import LEDGER, Finding, Rule
from holdem_audit._values.wording import counted, listed

WRONG_SIDE_POT = Rule(
    "wrong-side-pot",
    LEDGER,
    "A main or side pot has the wrong size.",
    "Each all-in closes a pot at its own level. The rake may be taken from any of the pots.",
    "All-ins of 100, 300 and 300 are cut into a main pot of 400 and a side pot of 300.",
    place=410,
    phase="Pots",
)


def check_side_pots(settlement: Settlement, stated: PotTotal, recovery: Recovery) -> None:
    playback = settlement.playback
    if settlement.uncalled_in_pot and (
        stated.has_uncalled_bet or playback.hand.conventions.uncalled_bet != "in payout"
    ):
        return  # the stated pots hold the uncalled bet, so each player's total is judged instead
    figures = list(corrected_figures(stated.pots, recovery.doubts))

    def missized(reading: Settlement) -> Finding | None:
        is_faulty = partial(_missized, reading, stated)
        return None if recovery.is_echo_under(figures, is_faulty) else is_faulty(stated.pots)

    if missized(settlement) and (found := _lasting(missized, settlement, recovery)):
        recovery.report(found)


def _lasting(
    check: Callable[[Settlement], Finding | None], settlement: Settlement, recovery: Recovery
) -> Finding | None:
    faults = map(check, corrected_settlements(settlement, recovery.doubts))
    return recovery.lasting_fault(faults, settlement.paid, settlement.playback.bystanders_chips)


def _missized(settlement: Settlement, stated: PotTotal, figures: Sequence[Chips]) -> Finding | None:
    cut, taken = settlement.cut, settlement.taken
    pots = cut.in_pots(len(figures))
    if pots is None:
        message = f"the contributions make {counted(len(cut.pots), 'pot')}, not {len(figures)}"
        return WRONG_SIDE_POT.at(stated, message, describe_cut(cut))
    gaps = [figure - pot.amount for figure, pot in zip(figures, pots, strict=True)]
    if max(gaps) <= 0 and -sum(gaps) in (0, taken, settlement.rake):
        after_rake = taken and -sum(gaps) == taken and not settlement.surplus
        return _mispaid(settlement, stated, figures) if after_rake else None
    index = gaps.index(max(gaps) if max(gaps) > 0 else min(gaps))
    before_rake = " before rake" if taken else ""
    return WRONG_SIDE_POT.at(
        stated,
        f"the {pot_name(index, len(pots))} is {fmt(pots[index].amount)}{before_rake}",
        describe_cut(cut),
        who_is_owed(settlement),
        pot=index,
        expected=pots[index].amount,
        recorded=figures[index],
    )


def _mispaid(settlement: Settlement, stated: PotTotal, figures: Sequence[Chips]) -> Finding | None:
    if any(payout.pot is None for payout in settlement.payouts):
        return None
    for index, figure in enumerate(figures):
        paid = settlement.paid_from(index)
        if paid != figure:
            name = pot_name(index, len(figures))
            message = f"the {name} is stated as {fmt(figure)}, but pays {fmt(paid)}"
            return WRONG_SIDE_POT.at(stated, message, pot=index, expected=paid, recorded=figure)
    return None


NOT_CUT = "the side pots are not cut at each all-in"
BY_WINNER = "the room rakes some winners at a higher rate than others"


def check_distribution(settlement: Settlement, recovery: Recovery) -> bool:
    """False if anyone is proved to be paid wrongly."""
    payouts, winners = settlement.payouts, settlement.winners
    if len(winners) > 1 or len(settlement.cut.layers[0].eligible) > 1:
        check_unseen_hands(settlement, recovery)
        if settlement.playback.claims.no_lows:
            check_no_low(settlement, recovery)
    is_one_part = len(payouts) == 1 == len(winners) == len(winners[0])
    if is_one_part and winners[0][0].names == (payouts[0].player,) and not payouts[0].half:
        return True  # the usual case, for speed
    return _check_shares(settlement, recovery)


def _check_shares(settlement: Settlement, recovery: Recovery) -> bool:
    sizes_are_wrong = recovery.has_found(WRONG_SIDE_POT)
    # Who is paid does not depend on any amount. How much does, and may follow from another fault.
    found = _first_fault(settlement, exact=False, sizes_are_wrong=sizes_are_wrong)
    if settlement.paid and (settlement.result == "stated" or not settlement.surplus):
        exactly = partial(_first_fault, exact=True, sizes_are_wrong=sizes_are_wrong)
        found = _lasting(exactly, settlement, recovery) or found
    if found:
        debts = () if found.severity == "warning" else (who_is_owed(settlement),)
        recovery.report_unless_echo(
            found._replace(notes=(*found.notes, *filter(None, debts))),
            follows=_is_side_pot if _is_side_pot(found) else None,
        )
        _report_other_pots(settlement, recovery, found)
    elif len(settlement.paid) > 1 and settlement.winners_known and not recovery.findings:
        _note_larger_chips(settlement, recovery)
    return found is None or found.severity == "warning"


def _is_side_pot(found: Finding) -> bool:
    return found.rule == WRONG_SIDE_POT.name


def is_sound(settlement: Settlement) -> bool:
    return _first_fault(settlement, exact=True, sizes_are_wrong=False) is None


def _note_larger_chips(settlement: Settlement, recovery: Recovery) -> None:
    for pot in paid_pots(settlement) if _possible_chips(settlement) else ():
        if not _is_lawful(settlement, pot, _stated_chips(settlement)):
            recovery.cannot_verify("a split that is equal only in larger chips than are stated")


def _report_other_pots(settlement: Settlement, recovery: Recovery, first: Finding) -> None:
    """A wrong player paid from another pot is a second fault, unless two winners are swapped."""
    pots = paid_pots(settlement)
    deprived = [name for pot in pots if pot.number == first.pot for name in _owners(pot)]
    for pot in pots:
        other = _ineligible(settlement, pot) or beaten(settlement, pot)
        if other is None or pot.number == first.pot or other.player == first.player:
            continue
        if not (other.player in deprived and first.player in _owners(pot)):
            recovery.report(other)


def _owners(pot: PaidPot) -> list[str]:
    """The winners on the first board."""
    return [name for won in pot.winners for part in won if not part.run for name in part.names]


def _first_fault(settlement: Settlement, exact: bool, sizes_are_wrong: bool) -> Finding | None:
    """An error if there is one, and otherwise a warning."""
    known, warning = settlement.winners_known, None
    for pot in paid_pots(settlement):
        found = _ineligible(settlement, pot)
        if not found and exact and not sizes_are_wrong:
            found = _beyond_own_pots(settlement, pot)
        found = found or beaten(settlement, pot)
        if not found and exact:
            found = _misdivided(settlement, pot) if known else underpaid(settlement, pot)
        if found and found.severity == "error":
            return found
        warning = warning or found
    if not known:
        return None
    if not exact:
        return swapped_parts(settlement) if settlement.result == "partly stated" else None
    return swapped_parts(settlement) or warning or _misplaced_odd_chip(settlement)


INELIGIBLE_WINNER = Rule(
    "ineligible-winner",
    LEDGER,
    "A pot goes to a player who had no claim on it.",
    "A player who folded wins nothing, and an all-in player wins only the pots they paid into.",
    "Ann, all-in for 100, collects the side pot between Bo and Cy.",
    place=430,
    phase="Award",
)


def _ineligible(settlement: Settlement, pot: PaidPot) -> Finding | None:
    for payout in pot.payouts:
        name = payout.player
        if not any(name in layer.eligible for layer in pot.layers):
            folded = settlement.playback.by_name[name].folded_on is not None
            reason = "has folded" if folded else "did not pay into it"
            return INELIGIBLE_WINNER.at(
                payout,
                f"{name} is paid from the {pot.name}, but {reason}",
                "" if folded else describe_cut(settlement.cut),
                pot=pot.number,
                expected=0,
                recorded=payout.amount,
            )
    return None


def _beyond_own_pots(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """Together, short all-ins can win no more than the pots that they paid into."""
    for payout in pot.payouts:
        own = [layer for layer in pot.layers if payout.player in layer.eligible]
        beyond = {other for layer in pot.layers[len(own) :] for other in layer.eligible}
        short = list(dict.fromkeys(p.player for p in pot.payouts if p.player not in beyond))
        taken, most = sum(map(pot.paid, short)), sum(layer.amount for layer in own)
        if beyond and taken > most:
            message = f"{short[0]} is all-in, and can share in no more than {fmt(most)}"
            if len(short) > 1:
                message = (
                    f"{listed(short)} are all-in and can win {fmt(most)} between them, "
                    f"but are paid {fmt(taken)}"
                )
            working = describe_cut(settlement.cut)
            return INELIGIBLE_WINNER.at(
                payout,
                message,
                working,
                cause=NOT_CUT,
                pot=pot.number,
                expected=most,
                recorded=taken,
            )
    return None


WRONG_SPLIT = Rule(
    "wrong-split",
    LEDGER,
    "Tied hands, or the halves of a pot, get unequal shares.",
    "Shares may differ only by the chips that do not divide. In hi-lo each pot is halved first, "
    "and then each half is shared. Where the room may rake each winner at their own rate, a "
    "difference that this would explain is a warning.",
    "Two tied hands get 101 and 99 of a pot of 200.",
    options=("smallest-chip",),
    place=450,
    phase="Award",
)


def _misdivided(settlement: Settlement, pot: PaidPot) -> Finding | None:
    if _is_lawful(settlement, pot, _stated_chips(settlement)):
        return None
    if _is_lawful(settlement, pot, _possible_chips(settlement)):
        return None
    where = pot.payouts[0] if pot.payouts else settlement.payouts[-1]
    if found := unpaid_winner(settlement, pot, where):
        return found
    cut = describe_cut(settlement.cut)
    is_shared = any(len(won) > 1 or len(won[0].names) > 1 for won in pot.winners)
    if is_shared and _is_raked_by_winner(settlement, pot):
        return _unequal(pot, where, "", BY_WINNER)._replace(severity="warning")
    if len({layer.eligible for layer in pot.layers}) == 1:
        total = sum(layer.amount for layer in pot.layers)
        paid = sum(payout.amount or 0 for payout in pot.payouts)
        if is_shared and 0 <= total - paid <= settlement.taken:
            return _unequal(pot, where, "")
        message = f"the {pot.name} is {fmt(total)}, but pays {fmt(paid)}"
        return WRONG_SIDE_POT.at(where, message, cut, pot=pot.number, expected=total, recorded=paid)
    shares = [pot.paid(payout.player) for payout in pot.payouts]
    as_one_pot = max(shares, default=0) - min(shares, default=0) <= settlement.playback.chip
    if is_shared and not as_one_pot:
        found = misplaced_layer(settlement, pot) or left_out_of_tie(settlement, pot)
        return found or _unequal(pot, where, cut)
    cause = NOT_CUT if as_one_pot else None
    return WRONG_SIDE_POT.at(where, "the payouts do not follow the pots", cut, cause=cause)


def _unequal(pot: PaidPot, where: Payout, working: str, cause: str | None = None) -> Finding:
    shares = listed(f"{name} {fmt(pot.paid(name))}" for name in names_in(pot.winners))
    halves = [part for won in pot.winners for part in won if part.half]
    message = f"the {pot.name} is not shared {'by halves' if halves else 'equally'}: {shares}"
    if halves and not working:
        working = "; ".join(dict.fromkeys(f"{p.half}: {listed(p.names)}" for p in halves))
    return WRONG_SPLIT.at(where, message, working, cause=cause, pot=pot.number)


def _is_lawful(settlement: Settlement, pot: PaidPot, chips: list[Chips]) -> bool:
    paid = {payout.player: pot.paid(payout.player) for payout in pot.payouts}
    amounts = [layer.amount for layer in pot.layers]
    if sum(amounts) - sum(paid.values()) > settlement.taken or min(amounts) < 0:
        return False
    for chip in chips:
        unit = common_unit(chip, (*amounts, *paid.values()))
        counts = {name: amount // unit for name, amount in paid.items()}
        if is_lawful([amount // unit for amount in amounts], pot.winners, counts):
            return True
    return False


_DENOMINATIONS: Final = tuple(
    [face * 10**power * CENT for power in range(9) for face in (5, 10, 25)]
)
# Rates of 4% and 6% have been seen at one table, and caps of three and five big blinds.
_WIDEST_RATIO: Final = 2


def _stated_chips(settlement: Settlement) -> list[Chips]:
    """The units in which the room is known to split a tie."""
    playback = settlement.playback
    return [chip for chip in (playback.chip, playback.hand.coarse_chip) if chip]


def _possible_chips(settlement: Settlement) -> list[Chips]:
    """Larger chips of which every amount in the hand is a whole number."""
    playback = settlement.playback
    hand, house = playback.hand, playback.house
    if house.smallest_chip or hand.smallest_chip or not (house.larger_chips or hand.coarse_chip):
        return []
    sizes = playback.sizes
    unit = gcd(sizes.small_blind, sizes.big_blind, sizes.ante, settlement.rake, settlement.fees)
    unit = gcd(unit, *settlement.paid.values(), *[bet for bet in playback.trail if bet > 0])
    for player in playback.players:
        # A room that is known to use larger chips may still let odd cents be brought to the table.
        unit = gcd(unit, player.put_in, 0 if hand.coarse_chip else player.seat.stack or 0)
    return [chip for chip in _DENOMINATIONS if chip > playback.chip and not unit % chip]


def _is_raked_by_winner(settlement: Settlement, pot: PaidPot) -> bool:
    """Whether each winner has their share less a rake, none at over twice the rate of another."""
    playback = settlement.playback
    house = playback.house
    stated = [bool(schedule.winner_rates) for schedule in house.rake_schedule]
    if not any(stated or [house.rake_by_winner]) or playback.hand.tournament is not None:
        return False
    whole = _exact_shares(pot, len(pot.layers), playback.chip)
    paid = {name: Fraction(pot.paid(name), playback.chip) for name in whole}
    taken = (sum(whole.values(), Fraction()) - sum(paid.values(), Fraction())) * playback.chip
    if not 0 < taken <= settlement.taken or any(p.player not in whole for p in pot.payouts):
        return False
    # The rake comes from all the pots in proportion, or from the main pot alone.
    bases = (whole, _exact_shares(pot, 1, playback.chip))
    return any(_rates_are_near([(whole[n], paid[n], base[n]) for n in whole]) for base in bases)


def _exact_shares(pot: PaidPot, layers: int, chip: Chips) -> dict[str, Fraction]:
    """What each winner has of the first so many layers, in chips and before any rake."""
    shares = dict.fromkeys(names_in(pot.winners), Fraction(0))
    for layer, won in zip(pot.layers[:layers], pot.winners, strict=False):
        parts = equal_parts(won)
        for names in parts:
            for name in names:
                shares[name] += Fraction(layer.amount, chip * len(parts) * len(names))
    return shares


def _rates_are_near(winners: Sequence[tuple[Fraction, Fraction, Fraction]]) -> bool:
    """For each: the share, what was paid, and what was raked. Any may have had an odd chip."""
    least, most = [], []
    for share, paid, raked in winners:
        if paid > ceil(share) or (not raked and paid < floor(share)):
            return False
        if raked:
            least.append((floor(share) - paid) / raked)
            most.append((ceil(share) - paid + 1) / raked)  # a rake may be rounded down
    return bool(least) and max(least) < _WIDEST_RATIO * min(most)


ODD_CHIP = Rule(
    "odd-chip",
    LEDGER,
    "The odd chip goes to the wrong player.",
    "The house gives it to the first winner left of the button, or to the highest card. "
    "Only houses with such a rule check it. Between the halves of a pot it goes to the high, "
    "in every house.",
    "The button gets 51 of a pot of 101, and the small blind 50.",
    "warning",
    options=("odd-chip",),
    place=460,
    phase="Award",
)
_GOES_TO = {
    "high-card": "the highest card",
    "left-of-button": "the first winner left of the button",
}


def _misplaced_odd_chip(settlement: Settlement) -> Finding | None:
    playback, paid = settlement.playback, settlement.paid
    parts = [part for won in settlement.winners for part in won]
    if any([len(part.names) > 1 for part in parts]):
        rule = _GOES_TO.get(playback.house.odd_chip)
        if rule and any([part.half for part in parts]):
            rule = f"the high half, and within a half to {rule}"
    else:
        rule = "the high half" if any([p.half for p in parts]) and not parts[-1].run else None
    if rule is None:
        return None
    named = all(payout.pot is not None for payout in settlement.payouts)
    if settlement.taken and len(settlement.cut.layers) > 1 and not named:
        return None  # which pot has an odd chip depends on how the rake was shared
    finest = common_unit(playback.chip, paid.values())
    chips = [*_stated_chips(settlement), finest, *_possible_chips(settlement)]
    if any(settlement.due(chip) == paid for chip in chips):
        return None
    due = settlement.due()
    over = next(
        (p for p in settlement.payouts if paid.get(p.player, 0) > due.get(p.player, 0)), None
    )
    short = [name for name in due if paid.get(name, 0) < due[name]]
    if over is None:
        return None
    return ODD_CHIP.at(
        over,
        f"the odd chip goes to {over.player}, but belongs to {listed(short)}",
        f"this house gives it to {rule}",
        pot=over.pot,
        expected=due.get(over.player, 0),
        recorded=paid[over.player],
    )
