"""The bugs of GGPoker's client."""

from dataclasses import replace

from holdem_audit._values.events import Action, Muck, Payout, SeatSummary
from holdem_audit._values.hand import Hand


def part_winnings_from_cash_out(hand: Hand) -> None:
    """Of a player who cashes out and then ties, the summary counts the share as cashed out."""
    for index, event in enumerate(hand.events):
        if type(event) is SeatSummary and event.won == 0 and (event.outside_pot or 0) > 0:
            payouts = [e for e in hand.events if type(e) is Payout and e.player == event.player]
            share = sum(payout.amount or 0 for payout in payouts)
            price = (event.outside_pot or 0) - share
            hand.events[index] = replace(event, won=share, outside_pot=price)


def tell_muck_from_fold(hand: Hand) -> None:
    """`Bet & Muck folds` is a fold only if the bet was raised. The summary always calls it one."""
    last_bettor, mucked = None, set()
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.verb in ("bet", "raise"):
            last_bettor = event.player
        elif type(event) is Muck and event.player != last_bettor:
            hand.events[index] = Action(event.line, event.player, "fold")
        elif type(event) is Muck:
            mucked.add(event.player)
        elif type(event) is SeatSummary and event.player in mucked:
            hand.events[index] = replace(event, folded_on=None)
