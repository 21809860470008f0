"""Settle a replayed hand: the one way into the ledger."""

from collections.abc import Sequence

from holdem_audit._ledger.awards import Winners
from holdem_audit._ledger.pots import cut_as_played
from holdem_audit._ledger.receipts import Receipts, completed
from holdem_audit._ledger.rules.bounties import check_bounties
from holdem_audit._ledger.rules.cash_outs import check_cash_outs
from holdem_audit._ledger.rules.distribution import check_distribution, check_side_pots
from holdem_audit._ledger.rules.payouts import check_payouts
from holdem_audit._ledger.rules.rake import check_rake
from holdem_audit._ledger.rules.summary import check_summary
from holdem_audit._ledger.rules.totals import check_running_pots, check_total, check_uncalled_bet
from holdem_audit._ledger.settlement import ResultKind, Settlement
from holdem_audit._ledger.showdown import Ranking, find_winners
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.frozen import replace


def settle(playback: Playback) -> Settlement:
    """For a game of two or more. One that stops early has pots, but no winners or payouts."""
    return settle_together([playback])[0]


def settle_together(playbacks: Sequence[Playback]) -> list[Settlement]:
    receipts = [_with_pots(playback) for playback in playbacks]
    as_recorded = [_as_recorded(each) for each in receipts]
    return [_checked(as_recorded[at], each.recovery) for at, each in enumerate(receipts)]


def _with_pots(playback: Playback) -> Receipts:
    recovery = Recovery(playback.findings, playback.unverified, (), playback.doubts)
    cut = cut_as_played(playback)
    return Receipts(playback, cut, recovery, cut.total)


def _as_recorded(receipts: Receipts) -> Settlement:
    playback, recovery = receipts.playback, receipts.recovery
    if playback.claims.running_pots:
        check_running_pots(playback, recovery)
    if playback.pending:
        return _settlement(receipts, (), (), "computed")
    result = receipts.collect()
    check_uncalled_bet(receipts)
    rankings, winners = find_winners(playback, receipts.cut.layers, receipts.payouts)
    return completed(_settlement(receipts, rankings, winners, result), recovery)


def _checked(settlement: Settlement, recovery: Recovery) -> Settlement:
    playback, claims = settlement.playback, settlement.playback.claims
    if playback.pending:
        return settlement
    total_error = check_total(settlement, recovery)
    balanced = check_payouts(settlement, recovery)
    if claims.total and claims.total.pots:
        check_side_pots(settlement, claims.total, recovery)
    overcharge = check_rake(settlement, recovery)
    paid_rightly = check_distribution(settlement, recovery) and balanced
    void_deals, owed = check_cash_outs(settlement, recovery) if claims.outside else ((), ())
    check_summary(settlement, recovery, paid_rightly)
    if playback.hand.prizes is not None and playback.hand.tournament:
        check_bounties(settlement, playback.hand.prizes, recovery)
    if not recovery.findings and recovery.unverified is settlement.unverified:
        return settlement
    return replace(
        settlement,
        findings=recovery.findings,
        unverified=recovery.unverified,
        doubts=recovery.doubts,
        signs=recovery.signs,
        paid_rightly=paid_rightly,
        overcharge=overcharge,
        total_error=total_error,
        void_deals=void_deals,
        short_prices=owed,
    )


def _settlement(
    receipts: Receipts,
    rankings: tuple[Ranking, ...],
    winners: tuple[Winners, ...],
    result: ResultKind,
) -> Settlement:
    recovery = receipts.recovery
    return Settlement(
        receipts.playback,
        receipts.cut,
        receipts.total,
        rankings,
        winners,
        result,
        tuple(receipts.payouts),
        receipts.paid,
        receipts.forfeited,
        receipts.returned,
        receipts.uncalled_in_pot,
        receipts.rake,
        receipts.fees,
        recovery.findings,
        recovery.unverified,
        recovery.doubts,
        recovery.signs,
    )
