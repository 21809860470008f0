"""The money of a hand that cannot be audited: another game's, or one with a line unread."""

from dataclasses import replace

from holdem_audit._across.summary import Summary, summarise
from holdem_audit._ledger.settle import settle
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.dealer import replay
from holdem_audit._run.hands import Audited
from holdem_audit._values import events as ev
from holdem_audit._values.hand import Hand, Record
from holdem_audit._values.house import built_in_house

_ABOUT_CARDS = (ev.Dealt, ev.Show, ev.Muck, ev.PlaysBoard)


def settle_as_recorded(record: Record) -> Settlement | None:
    """The dealer follows the chips with the players' cards face down. Its findings mean nothing."""
    hand = None if isinstance(record, Hand) or not record.recorded else record.recorded()
    if hand is None:
        return None
    hand.events = [_face_down(e) for e in hand.events if not isinstance(e, _ABOUT_CARDS)]
    playback = replay(hand, built_in_house(hand.house))
    return settle(playback) if len(playback.players) > 1 else None


def _face_down(event: ev.Event) -> ev.Event:
    return replace(event, cards=(), claims=()) if isinstance(event, ev.SeatSummary) else event


def unjudged_summary(audited: Audited) -> Summary | None:
    """Only a log that is followed from its first hand to its last needs one."""
    record = audited.record
    if not record.identity.numbers_never_skip:
        return None
    settlement = audited.settlement or settle_as_recorded(record)
    return summarise(settlement, judged=False) if settlement else None
