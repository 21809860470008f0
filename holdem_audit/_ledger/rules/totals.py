"""What is in the pot: the uncalled bet that stays out of it, and the totals that are stated."""

from holdem_audit._ledger.corrections import recut_gains
from holdem_audit._ledger.pots import Cut, uncalled_figures
from holdem_audit._ledger.receipts import Receipts
from holdem_audit._ledger.rules.remarks import likely_cause, too, unrecorded_ante
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Post, PotTotal
from holdem_audit._values.finding import LEDGER, Finding, Rule
from holdem_audit._values.frozen import replace
from holdem_audit._values.house import built_in_house
from holdem_audit._values.rake_terms import divided
from holdem_audit._values.reading_rules import NONSTANDARD_AMOUNTS

WRONG_UNCALLED_BET = Rule(
    "wrong-uncalled-bet",
    LEDGER,
    "The unmatched part of a bet does not go back to its owner.",
    "Chips that nobody matched are in no pot.",
    "Ann bets 80, everyone folds, and 79 is returned.",
    place=390,
    phase="Uncalled bet",
)


def check_uncalled_bet(receipts: Receipts) -> None:
    claims = receipts.playback.claims
    if claims.returns:
        _check_returns(receipts)
        return
    owner, due = receipts.cut.uncalled_player, receipts.cut.uncalled
    if owner is None:
        return
    receipts.returned[owner] = due
    convention = receipts.playback.hand.conventions.uncalled_bet
    if not claims.payouts and (convention != "printed" or claims.final_stacks):
        return
    if convention == "printed":
        _report_missing(receipts, owner, due)
    elif convention == "in payout" or (
        convention == "maybe in payout" and _payouts_hold_it(receipts, owner, due)
    ):
        _take_from_payout(receipts, owner, due)
    elif convention == "optional" and _is_counted_in_pot(receipts, owner, due):
        message = f"{owner}'s uncalled {fmt(due)} is counted in the pot and paid as winnings"
        receipts.recovery.report(NONSTANDARD_AMOUNTS.at(claims.payouts[0], message, player=owner))
        fault = WRONG_UNCALLED_BET.at(claims.payouts[0], message, player=owner)
        receipts.recovery.leave_to_file("uncalled bets in the pot", fault)
        _take_from_payout(receipts, owner, due)


def is_kept_out_of_pot(settlement: Settlement) -> bool:
    """Whether the total shows that this file leaves uncalled bets out of the pot."""
    playback, stated = settlement.playback, settlement.playback.claims.total
    if playback.hand.conventions.uncalled_bet != "optional" or stated is None or stated.from_memory:
        return False
    return stated.total == settlement.total and settlement.cut.uncalled > playback.sizes.big_blind


def _check_returns(receipts: Receipts) -> None:
    cut, returned, recovery = receipts.cut, receipts.returned, receipts.recovery
    owner, due, returns = cut.uncalled_player, cut.uncalled, receipts.playback.claims.returns
    for event in returns:
        amount = due if event.amount is None else event.amount
        returned[event.player] = returned.get(event.player, 0) + amount
    for event in returns:
        recorded, expected = returned[event.player], due if event.player == owner else 0
        if recorded == expected:
            continue
        stays_in_pot = due - sum(returned.values()) or recorded - expected
        if recovery.is_echo(expected - recorded, either_way=True):
            recovery.doubt_amount(None, stays_in_pot, WRONG_UNCALLED_BET.name)
            return
        if owner is None:
            message = f"{fmt(recorded)} goes back to {event.player}, but every bet was matched"
        elif event.player != owner:
            message = f"the uncalled bet is {owner}'s, not {event.player}'s"
        else:
            message = f"{fmt(due)} of {owner}'s bet was not called, but {fmt(recorded)} goes back"
        found = WRONG_UNCALLED_BET.at(
            event, message, _uncalled_working(cut), expected=expected, recorded=recorded
        )
        recovery.report_amount(found, None, stays_in_pot)
        return
    if owner and owner not in returned and not any(returned.values()):
        _report_missing(receipts, owner, due)


def _uncalled_working(cut: Cut) -> str:
    if cut.uncalled_player is None:
        return ""
    wagered, matched, uncalled = uncalled_figures(cut)
    return (
        f"{cut.uncalled_player} wagered {wagered} and nobody else more than "
        f"{matched}: {wagered} - {matched} = {uncalled}"
    )


def _report_missing(receipts: Receipts, owner: str, due: Chips) -> None:
    hand = receipts.playback.hand
    if receipts.recovery.is_echo(due, either_way=True):
        receipts.recovery.doubt_amount(None, due, WRONG_UNCALLED_BET.name)
        return
    wagers = [
        event
        for event in hand.events
        if isinstance(event, Post | Action)
        and event.player == owner
        and not (isinstance(event, Action) and event.verb in ("fold", "check", "check or wait"))
    ]
    found = WRONG_UNCALLED_BET.at(
        wagers[-1] if wagers else hand.line,
        f"{fmt(due)} of {owner}'s bet is not called, and is never returned",
        _uncalled_working(receipts.cut),
        player=owner,
        expected=due,
        recorded=0,
    )
    receipts.recovery.report_amount(found, None, due)
    receipts.returned.pop(owner, None)


def _is_counted_in_pot(receipts: Receipts, owner: str, due: Chips) -> bool:
    return receipts.surplus == due and receipts.paid.get(owner, 0) >= due


def _payouts_hold_it(receipts: Receipts, owner: str, due: Chips) -> bool:
    """The uncalled bet is in the payouts if they exceed the pot, or if one is just that sum."""
    own = [payout.amount for payout in receipts.payouts if payout.player == owner]
    playback, surplus = receipts.playback, receipts.surplus
    stated, overpaid = playback.claims.total, surplus > 0
    if stated and stated.total is not None:
        return overpaid or stated.total > receipts.total
    # What the house would then have kept unstated must be within the room's known rate.
    kept = due - surplus
    bounds = built_in_house(playback.hand.house).rake_bounds
    most = bounds.share(receipts.total, 0, playback.chip, playback.hand.play_money)
    return (overpaid and kept <= most) or (due in own and len(receipts.payouts) > 1)


def _take_from_payout(receipts: Receipts, owner: str, due: Chips) -> None:
    own = [payout for payout in receipts.payouts if payout.player == owner]
    won = sum(payout.amount or 0 for payout in own) - due
    if won < 0:
        _report_missing(receipts, owner, due)
        return
    receipts.uncalled_in_pot = due
    # Pots that hold an uncalled bet are not the true pots, so their names are dropped.
    receipts.payouts = [replace(p, pot=None) for p in receipts.payouts if p.player != owner]
    if won:
        receipts.payouts.append(replace(own[-1], amount=won, pot=None, run=None, half=None))


WRONG_TOTAL_POT = Rule(
    "wrong-total-pot",
    LEDGER,
    "The stated pot is not what was put in.",
    "The finding names the cause when the gap equals the antes, a blind, the uncalled bet or "
    "the rake.",
    "Three players put in 60 each, and the total is given as 200.",
    place=400,
    phase="Pots",
)


def check_running_pots(playback: Playback, recovery: Recovery) -> None:
    for stated, whole, in_front, unmatched in playback.claims.running_pots:
        expected = whole - unmatched
        counts = (whole, whole - in_front, expected)
        if any(recovery.is_echo(stated.amount - pot) for pot in counts):
            continue
        message = f"the pot so far is {fmt(expected)}"
        found = WRONG_TOTAL_POT.at(stated, message, expected=expected, recorded=stated.amount)
        if stated.from_memory and (cause := _loosely_told(playback, stated.amount, expected)):
            recovery.report(_as_warning(found, cause))
        else:
            recovery.report_amount(found, None, stated.amount - expected)


def _loosely_told(playback: Playback, told: Chips, pot: Chips) -> str | None:
    """How a person's figure for a pot may differ from it with no chip out of place."""
    if _is_rounded(told, pot, playback.chip):
        return "the figure is rounded"
    if 0 < pot - told <= _most_taken(playback, pot):
        return "the figure is net of a rake"
    return None


def _most_taken(playback: Playback, pot: Chips) -> Chips:
    """The rake that is stated. With none, what any room is known to take from such a pot."""
    stated, hand, big_blind = playback.claims.total, playback.hand, playback.sizes.big_blind
    if stated and stated.rake is not None:
        return stated.rake + stated.fees
    if hand.tournament is not None or playback.house.takes_no_rake:
        return 0
    bounds = built_in_house("online").rake_bounds
    rake = bounds.share(pot, big_blind, playback.chip, hand.play_money)
    return min(rake + (bounds.fees_at(big_blind) or 0), pot // 2)


def _is_rounded(told: Chips, pot: Chips, chip: Chips) -> bool:
    """A pot of 347 may be told as 300, its nearest hundred, or as 340, 345 or 350."""
    first = chip * 10 ** (len(str(pot // chip)) - 1)
    if told == divided(pot, first, "half-up") * first:
        return True
    units = [step * 10**power * chip for power in range(9) for step in (1, 5)]
    later = [unit for unit in units if 10 * unit <= first]
    return any(not told % unit and abs(told - pot) < unit for unit in later)


def _as_warning(found: Finding, cause: str) -> Finding:
    return found._replace(severity="warning", cause=cause, notes=(f"likely cause: {cause}",))


def check_total(settlement: Settlement, recovery: Recovery) -> Chips:
    """Returns by how much the stated total is wrong."""
    stated = settlement.playback.claims.total
    if stated is None or stated.total is None:
        return 0
    expected = _total_in_its_terms(settlement, stated)
    gap = stated.total - expected
    if not gap or recovery.is_echo_in_pots(gap, recut_gains(settlement)):
        return gap
    if 2 * abs(gap) <= stated.rounded_to:
        recovery.cannot_verify("the last digits of the total pot, which is printed rounded")
        return 0
    found = WRONG_TOTAL_POT.at(
        stated,
        f"the pot is {fmt(expected)}; the stated total is {too(gap)}",
        _working(settlement, stated, expected),
        unrecorded_ante(settlement, gap),
        cause=likely_cause(settlement, gap),
        expected=expected,
        recorded=stated.total,
    )
    is_net = gap == -(stated.rake or 0) - stated.fees and not settlement.surplus
    if is_net and stated.net_of_rake is None:
        message = f"the total pot is given net of the rake; {fmt(expected)} was put in"
        recovery.report(
            NONSTANDARD_AMOUNTS.at(stated, message, expected=expected, recorded=stated.total)
        )
        recovery.leave_to_file("totals net of rake", found)
        return 0
    if stated.from_memory and (cause := _loosely_told(settlement.playback, stated.total, expected)):
        recovery.report(_as_warning(found, cause))
        return 0
    recovery.report_amount(found, None, gap)
    return gap


def is_before_rake(settlement: Settlement) -> bool:
    """Whether the total shows that this file gives its totals before the rake."""
    stated = settlement.playback.claims.total
    if stated is None or stated.net_of_rake is not None or stated.from_memory:
        return False
    return stated.total == settlement.total and bool(stated.rake)


def _total_in_its_terms(settlement: Settlement, stated: PotTotal) -> Chips:
    playback, total = settlement.playback, settlement.total
    for gift in playback.claims.promotions:
        total += 0 if gift.paid_out else gift.amount
    total += _uncalled_in_total(settlement, stated)
    return total - settlement.taken if stated.net_of_rake else total


def _uncalled_in_total(settlement: Settlement, stated: PotTotal) -> Chips:
    if stated.has_uncalled_bet:
        return settlement.cut.uncalled
    always_paid = settlement.playback.hand.conventions.uncalled_bet == "in payout"
    return 0 if always_paid else settlement.uncalled_in_pot


def _working(settlement: Settlement, stated: PotTotal, expected: Chips) -> str:
    playback, cut = settlement.playback, settlement.cut
    terms = [f"{player.name} {fmt(player.put_in)}" for player in playback.players if player.put_in]
    if playback.bystanders_chips:
        terms.append(f"{fmt(playback.bystanders_chips)} from others")
    working = " + ".join(terms)
    if house_money := sum(gift.amount for gift in playback.claims.promotions):
        working += f" + the house's {fmt(house_money)}"
    if cut.uncalled > _uncalled_in_total(settlement, stated):
        working += f" - {cut.uncalled_player}'s uncalled {fmt(cut.uncalled)}"
    if stated.net_of_rake and settlement.taken:
        working += f" - rake and fees {fmt(settlement.taken)}"
    return f"{working} = {fmt(expected)}"
