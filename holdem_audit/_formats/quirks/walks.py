"""When everyone folds to the big blind, some rooms leave the whole blind in the pot."""

from dataclasses import replace

from holdem_audit._values.events import Action, Board
from holdem_audit._values.hand import Hand


def allow_blind_kept_in_walk(hand: Hand) -> None:
    for event in hand.events:
        if type(event) is Board or (type(event) is Action and event.verb != "fold"):
            return
    if hand.conventions.uncalled_bet != "in payout":
        hand.conventions = replace(hand.conventions, uncalled_bet="maybe in payout")
