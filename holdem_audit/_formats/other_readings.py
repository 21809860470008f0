"""What else a room's figures may mean, where that is not the same in all its hands or not known.

Only a hand that does not add up is read again, and every chip must be accounted for in the reading
that is taken.
"""

from collections.abc import Iterator, Mapping

from holdem_audit._formats.rooms.partypoker import with_folds_in_turn
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Event, Post, PostKind, SeatSummary
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand

# In these formats a post has only one meaning, so no other reading is tried.
_SETTLED = ("phh", "acpc", "plain", "pokernow")


def other_readings(hand: Hand, entrants: Mapping[str, Chips]) -> Iterator[Hand]:
    """`entrants` has the dead chips of each player who posted more than one blind."""
    is_converted = hand.conventions.all_in_marks == "by file"
    if hand.site in _SETTLED or (hand.site == "pokerstars" and not is_converted):
        return
    if hand.site == "partypoker":
        yield from with_folds_in_turn(hand)
    elif entrants:
        # Winamax's "out of position" is the one wording of a dead blind that does not say so.
        yield from _with_posts_the_other_way(
            hand, "dead blind" if hand.site == "winamax" else "small blind"
        )
    dead = {name: chips for name, chips in entrants.items() if chips}
    yield from _with_dead_chips_counted_otherwise(hand, dead)
    if hand.site in ("pokerstars", "ohh"):
        yield from _with_antes_as_missed_blinds(hand)


def _with_posts_the_other_way(hand: Hand, kind: PostKind) -> Iterator[Hand]:
    """A small blind to come in that was taken for dead is live, or the reverse."""
    if any(type(event) is Post and event.kind == kind for event in hand.events):
        events = [
            replace(event, live=not event.live)
            if type(event) is Post and event.kind == kind
            else event
            for event in hand.events
        ]
        yield replace(hand, events=events)


def _with_dead_chips_counted_otherwise(hand: Hand, dead: Mapping[str, Chips]) -> Iterator[Hand]:
    """A player's stated bet leaves their dead chips out, or else their raise takes them in."""
    if dead:
        yield replace(hand, events=[_bet_without(event, dead) for event in hand.events])
        yield replace(hand, events=[_raise_with(event, dead) for event in hand.events])


def _bet_without(event: Event, dead: Mapping[str, Chips]) -> Event:
    if type(event) is SeatSummary and event.put_in is not None:
        return replace(event, put_in=event.put_in + dead.get(event.player, 0))
    return event


def _raise_with(event: Event, dead: Mapping[str, Chips]) -> Event:
    if type(event) is Action and event.to is not None and event.player in dead:
        return replace(event, sizing="as posted")
    return event


def _with_antes_as_missed_blinds(hand: Hand) -> Iterator[Hand]:
    """A converter writes a missed small blind as that one player's ante."""
    antes = [event for event in hand.events if type(event) is Post and event.kind == "ante"]
    if hand.tournament or hand.stakes.ante or not 0 < 2 * len(antes) < len(hand.seats):
        return
    if all(ante.amount == hand.stakes.small_blind for ante in antes):
        events = [
            replace(event, kind="dead blind") if type(event) is Post and event in antes else event
            for event in hand.events
        ]
        yield replace(hand, events=events)
