"""The rake, against what is possible and what the house allows itself."""

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP

PLAUSIBLE_PERCENT = 10 * ONE


def check(ledger: Ledger) -> None:
    table, rake = ledger.table, ledger.rake
    if not rake and ledger.fees >= 0:
        return
    house, stated = table.house, table.total
    implied = stated is None or stated.rake is None
    line = stated.line if stated else ledger.payouts[-1].line
    what = f"the {'implied ' if implied else ''}rake of {fmt(rake)}"

    def flag(problem: str, most: Chips) -> None:
        table.flag("wrong-rake", line, f"{what} {problem}", expected=most, recorded=rake)

    if rake < 0:
        flag("is negative", 0)
    elif ledger.fees < 0:
        table.flag("wrong-rake", line, "a fee is negative", expected=0, recorded=ledger.fees)
    elif house.no_flop_no_drop and table.street == PREFLOP:
        flag("is taken with no flop, against the house's 'no flop, no drop'", 0)
    elif house.rake_cap is not None and rake > house.rake_cap:
        flag(f"is over the house's cap of {fmt(house.rake_cap)}", house.rake_cap)
    elif house.rake_percent is not None:
        if rake > (most := _percent_of_pot(ledger, house.rake_percent)):
            flag(f"is over {fmt(house.rake_percent)}% of the pot of {fmt(ledger.total)}", most)
    elif implied and house.rake_cap is None and not (table.hand.play_money or table.doubts):
        _check_plausible(ledger, line)


def _check_plausible(ledger: Ledger, line: int) -> None:
    if ledger.rake > (most := _percent_of_pot(ledger, PLAUSIBLE_PERCENT)):
        ledger.table.flag(
            "wrong-rake",
            line,
            f"the implied rake of {fmt(ledger.rake)} is over 10% of the pot of {fmt(ledger.total)}",
            "a payout may be missing or too small",
            expected=most,
            recorded=ledger.rake,
            severity="warning",
        )


def _percent_of_pot(ledger: Ledger, percent: Chips) -> Chips:
    """Rounded to the nearest chip, halves upwards, as a house may."""
    step = 100 * ONE * ledger.chip
    return (2 * ledger.total * percent + step) // (2 * step) * ledger.chip
