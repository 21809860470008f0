"""For rooms whose last lines are a list, which only the whole hand shows to be cut off."""

from holdem_audit._values.findings import finding
from holdem_audit._values.hand import Hand, Unreadable


def cut_short(hand: Hand) -> Unreadable:
    fault = finding("truncated-hand", hand.last_line, "the record ends before its summary does")
    return Unreadable(hand.site, hand.line, hand.id, [fault])
