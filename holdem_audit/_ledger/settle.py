"""Settle a replayed hand: the one way into the ledger for `check`, `explain` and the rest."""

from holdem_audit._ledger import distribution, payouts, rake, showdown, summary, totals, uncalled
from holdem_audit._ledger.accounts import Ledger
from holdem_audit._replay.table import Table


def settle(table: Table) -> Ledger:
    """Keep the books, adding each discrepancy to the table's findings."""
    ledger = Ledger(table)
    if table.truncated:
        return ledger
    stated = payouts.collect(ledger)
    uncalled.check(ledger)
    sure = showdown.find_winners(ledger, stated)
    payouts.complete(ledger, stated)
    earlier_doubts = list(table.doubts)
    totals.check_total(ledger)
    totals.check_payouts(ledger, stated)
    totals.check_side_pots(ledger)
    if ledger.balanced:  # the payouts match the true pot, whatever total is stated
        table.doubts = earlier_doubts
    rake.check(ledger)
    distribution.check(ledger, sure)
    summary.check(ledger)
    return ledger
