"""The ways that a hand would be settled if the faults found so far were corrected.

A record with one wrong line may agree with that line from there on, or with what it should have
said. The replay's `Recovery` holds each check of the pots to all of these.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from holdem_audit._ledger.awards import names_in
from holdem_audit._ledger.pots import Cut, cut_of
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import find_winners
from holdem_audit._replay.playback import Participant
from holdem_audit._replay.recovery import Doubt, Doubts
from holdem_audit._replay.rules.posts import WRONG_ANTE
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Payout
from holdem_audit._values.frozen import replace

_MOST_DOUBTS_COMBINED: Final = 5


def corrected_settlements(settlement: Settlement, doubts: Doubts) -> list[Settlement]:
    """Those in which the payouts add up."""
    if not (doubts.amounts or settlement.surplus):
        return [settlement]
    recut = [_with_cut(settlement, cut) for cut in _cuts(settlement)]
    adding_up = [each for each in recut if not each.surplus]
    return adding_up or [balanced for each in recut for balanced in _balancings(each)]


def recut_gains(settlement: Settlement) -> Iterator[Chips]:
    """By how much the whole pot would be larger."""
    for cut in _cuts(settlement):
        yield cut.total - settlement.total


def corrected_pots(settlement: Settlement, doubts: Doubts) -> Iterator[Settlement]:
    """The hand with each pot that an earlier fault leaves possible. An implied rake moves too."""
    for correction in doubts.corrections():
        rake = settlement.rake + (0 if settlement.states_rake else correction)
        yield replace(settlement, total=settlement.total + correction, rake=rake)


def corrected_figures(figures: tuple[Chips, ...], doubts: Doubts) -> Iterator[Sequence[Chips]]:
    """A wrong total, or an uncalled bet that stayed in, may lie in any one pot or make its own."""
    yield figures
    for error in {doubt.amount for doubt in doubts.amounts if doubt.player is None}:
        for index, figure in enumerate(figures):
            mended = [figure - error] if figure != error else []
            yield [*figures[:index], *mended, *figures[index + 1 :]]


def with_corrected_payout(settlement: Settlement, index: int) -> Settlement:
    """With this one payout changed so that they all add up."""
    payouts = list(settlement.payouts)
    amount = (payouts[index].amount or 0) - settlement.surplus
    payouts[index] = replace(payouts[index], amount=amount)
    return settlement.with_payouts(payouts)


def is_right_result(settlement: Settlement, name: str, gap: Chips) -> bool:
    """Whether a summary that is this far from the payouts has what should have been paid."""
    claims = settlement.playback.claims
    won = [seat.won or 0 for seat in claims.summaries]
    if any(won) and sum(won) + settlement.taken == settlement.total and not settlement.surplus:
        return True
    due = settlement.due().get(name, 0)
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
        if (payout.amount or 0) >= surplus:
            yield with_corrected_payout(settlement, index)
    line = settlement.playback.hand.last_line
    for name in names_in(settlement.winners):
        if surplus < 0:
            yield settlement.with_payouts([*payouts, Payout(line, name, -surplus)])
