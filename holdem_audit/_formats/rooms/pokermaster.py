"""PokerMaster, as its exporters write it."""

from dataclasses import replace

from holdem_audit._formats.rooms.pokerstars import stars_layout
from holdem_audit._formats.rooms.pokerstars.header_and_seats import deal_in_absentees
from holdem_audit._formats.text.facts import Fact
from holdem_audit._values.events import Post
from holdem_audit._values.hand import Hand


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    """A straddle is written as a further, larger big blind."""
    big_blind = hand.stakes.big_blind
    posts = [event for event in hand.events if type(event) is Post and event.kind == "big blind"]
    for post in posts[1:]:
        if big_blind and (post.amount or 0) > big_blind:
            hand.events[hand.events.index(post)] = replace(post, kind="straddle")
    return deal_in_absentees(hand, facts)


FORMAT = stars_layout("pokermaster", "pokermaster", _finish)
