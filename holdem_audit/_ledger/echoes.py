"""Which discrepancies in the money only follow from a fault that is already reported.

A record with one wrong line may agree with that line from there on, or with what it should have
said. A check of the pots reports a second fault only if it fails under every such reading.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Final

from holdem_audit._ledger.awards import names_in, totals_by_player
from holdem_audit._ledger.pots import Cut, cut_of
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import find_winners
from holdem_audit._replay.playback import Participant
from holdem_audit._replay.recovery import Doubt, Doubts, Recovery
from holdem_audit._replay.rules.posts import WRONG_ANTE
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Payout
from holdem_audit._values.finding import Finding

_MOST_DOUBTS_COMBINED: Final = 5
_UNSURE: Final = "how the pots are shared, since an earlier fault leaves their sizes in doubt"


def uncorrectable(
    check: Callable[[Settlement], Finding | None], settlement: Settlement, recovery: Recovery
) -> Finding | None:
    """The check's finding, unless some reading of the faults so far leaves it none."""
    if not (recovery.doubts.amounts or settlement.surplus):
        readings = [settlement]
    else:
        cuts = [_with_cut(settlement, cut) for cut in _cuts(settlement)]
        readings = [each for each in cuts if not each.surplus]
        readings = readings or [balanced for each in cuts for balanced in _balancings(each)]
    first = None
    for reading in readings:
        found = check(reading)
        if found is None:
            return None
        first = first or found
    strangers = bool(recovery.doubts.strangers) and (
        settlement.playback.bystanders_chips != 0
        or not recovery.doubts.strangers.isdisjoint(settlement.paid)
    )
    if not readings or strangers:
        recovery.cannot_verify(_UNSURE)
        return None
    return first


def is_echo(gap: Chips, settlement: Settlement, recovery: Recovery) -> bool:
    """Whether correcting earlier faults would make the whole pot larger by just this gap."""
    if not recovery.doubts.amounts:
        return False
    totals = (cut.total for cut in _cuts(settlement))
    return recovery.doubts.explain(gap) or settlement.total + gap in totals


def corrected_pots(settlement: Settlement, recovery: Recovery) -> Iterator[Settlement]:
    """The hand with each pot that an earlier fault leaves possible. An implied rake moves too."""
    for correction in recovery.doubts.corrections():
        rake = settlement.rake + (0 if settlement.states_rake else correction)
        yield replace(settlement, total=settlement.total + correction, rake=rake)


def corrected_figures(figures: tuple[Chips, ...], doubts: Doubts) -> Iterator[Sequence[Chips]]:
    """A wrong total, or an uncalled bet that stayed in, may lie in any one pot or make its own."""
    yield figures
    for error in {doubt.amount for doubt in doubts.amounts if doubt.player is None}:
        for index, figure in enumerate(figures):
            mended = [figure - error] if figure != error else []
            yield [*figures[:index], *mended, *figures[index + 1 :]]


def is_echo_in_summary(
    gap: Chips, name: str, settlement: Settlement, recovery: Recovery, paid_rightly: bool
) -> bool:
    """A summary may tell the right result, where an amount or a payout's line is at fault."""
    if recovery.doubts.explain_either_way(gap):
        return True
    if paid_rightly and not recovery.doubts.strangers:
        return False
    claims = settlement.playback.claims
    won = [seat.won or 0 for seat in claims.summaries]
    if any(won) and sum(won) + settlement.taken == settlement.total and not settlement.surplus:
        return True
    due = totals_by_player(settlement.awards()).get(name, 0)
    is_a_payout = any(payout.amount == abs(gap) for payout in claims.payouts)
    return is_a_payout or gap == due - settlement.paid.get(name, 0)


def _cuts(settlement: Settlement) -> Iterator[Cut]:
    playback, cut = settlement.playback, settlement.cut
    yield cut
    if shortfall := sum(player.shortfall for player in playback.players):
        level = [replace(p, shortfall=0, put_in=p.put_in + p.shortfall) for p in playback.players]
        whole = cut_of(playback, level)
        for index, layer in enumerate(whole.layers):  # the record may have the shortfall in any pot
            if layer.amount >= shortfall:
                yield _resized(whole, index, -shortfall)
    doubts = [doubt for doubt in playback.doubts.amounts if doubt.player]
    most = len(doubts) if len(doubts) <= _MOST_DOUBTS_COMBINED else 1
    for count in sorted({*range(most + 1), len(doubts)}):
        for chosen in combinations(doubts, count):
            yield cut_of(playback, [_corrected(player, chosen) for player in playback.players])


def _corrected(player: Participant, doubts: tuple[Doubt, ...]) -> Participant:
    """With the chips that the record shows, and these corrections to them."""
    own = [doubt for doubt in doubts if doubt.player == player.name]
    ante = sum(doubt.amount for doubt in own if doubt.cause == WRONG_ANTE.name)
    wagered = player.wagered - player.shortfall + sum(doubt.amount for doubt in own) - ante
    put_in = wagered + player.ante + player.dead + ante
    return replace(player, wagered=wagered, shortfall=0, dead=player.dead + ante, put_in=put_in)


def _resized(cut: Cut, index: int, change: Chips) -> Cut:
    layer = cut.layers[index]
    layers = [replace(each, amount=each.amount + change * (each is layer)) for each in cut.layers]
    pots = [
        replace(pot, amount=pot.amount + change * (pot.eligible == layer.eligible))
        for pot in cut.pots
    ]
    return replace(cut, pots=tuple(pots), layers=tuple(layers))


def _with_cut(settlement: Settlement, cut: Cut) -> Settlement:
    rankings, winners = find_winners(settlement.playback, cut.layers, settlement.payouts)
    return replace(settlement, cut=cut, total=cut.total, rankings=rankings, winners=winners)


def _balancings(settlement: Settlement) -> Iterator[Settlement]:
    """Each single figure that could be the wrong one: the rake, a pot, or a payout."""
    surplus, payouts = settlement.surplus, settlement.payouts
    if settlement.taken >= surplus:
        yield replace(settlement, rake=settlement.rake - surplus)
    for index in range(len(settlement.cut.layers)) if surplus > 0 else ():
        cut = _resized(settlement.cut, index, surplus)
        yield replace(settlement, cut=cut, total=settlement.total + surplus)
    for index, payout in enumerate(payouts):
        if (amount := (payout.amount or 0) - surplus) >= 0:
            mended = replace(payout, amount=amount)
            yield settlement.with_payouts([*payouts[:index], mended, *payouts[index + 1 :]])
    line = settlement.playback.hand.last_line
    for name in names_in(settlement.winners):
        if surplus < 0:
            yield settlement.with_payouts([*payouts, Payout(line, name, -surplus)])
