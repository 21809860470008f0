"""The bugs of Winamax's client."""

from dataclasses import replace

from holdem_audit._values.events import Action, Payout, Post
from holdem_audit._values.hand import Hand


def join_split_posts(hand: Hand) -> None:
    """Both blinds can be printed as a small blind of their sum and a big blind of nothing."""
    posts = [event for event in hand.events if type(event) is Post]
    for empty in [post for post in posts if post.kind == "live blind" and not post.amount]:
        for post in posts:
            if post.player == empty.player and post.kind == "dead blind" and empty in hand.events:
                hand.events[hand.events.index(post)] = replace(post, kind="both blinds")
                hand.events.remove(empty)


def allow_raise_written_as_bet(hand: Hand) -> None:
    """A big blind who raised a limped pot was said to bet the chips added."""
    posters = {e.player for e in hand.events if type(e) is Post and e.kind.endswith("blind")}
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.player in posters:
            posters.remove(event.player)  # only a first action can be the option
            if event.verb == "bet":
                hand.events[index] = replace(event, verb="bet or raise")


def unname_merged_pots(hand: Hand) -> None:
    """All that a player wins can be on one line, which is named after the last of their pots."""
    winners = [event.player for event in hand.events if type(event) is Payout]
    if 1 < len(winners) == len(set(winners)):
        hand.events = [replace(e, pot=None) if type(e) is Payout else e for e in hand.events]
