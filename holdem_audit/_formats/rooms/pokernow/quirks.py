"""Where PokerNow's figures do not mean what they seem to."""

import re
from dataclasses import replace

from holdem_audit._formats.rooms.pokernow import entries as en
from holdem_audit._formats.rooms.pokernow.whole_log import Line
from holdem_audit._values import events as ev
from holdem_audit._values.chips import CENT, ONE, Chips

_ENDS_IN_CENTS = re.compile(r"\.[0-9]+\.$")


def with_missed_blinds_made_up(events: list[ev.Event]) -> list[ev.Event]:
    """A missed big blind is a total for the street, and so takes in a blind already posted."""
    posted: dict[str, Chips] = {}
    made_up = []
    for event in events:
        if type(event) is ev.Post and event.amount is not None:
            if event.kind in ("small blind", "big blind"):
                posted[event.player] = event.amount
            elif event.kind == "live blind" and 0 < posted.get(event.player, 0) <= event.amount:
                event = replace(event, amount=event.amount - posted[event.player])
        made_up.append(event)
    return made_up


def in_one_unit(lines: list[Line]) -> list[Line]:
    """Turning cents mode on has no line in older logs, and makes what was 500 read 5.00.

    So in a log that has any hand in cents, whole numbers outside such hands count cents too.
    """
    modes = [line.entry.in_cents for line in lines if type(line.entry) is en.SeatList]
    if not any(modes):
        return lines
    kept, whole_numbers = [], False
    for line in lines:
        entry = line.entry
        if type(entry) is en.SeatList:
            whole_numbers = not entry.in_cents
        scaled = whole_numbers
        if type(entry) in (ev.Presence, en.Entrant, en.StakeChange):
            scaled = not _ENDS_IN_CENTS.search(line.row.entry or "")
        kept.append(line._replace(entry=_as_cents(entry)) if scaled else line)
    return kept


def _cents(amount: Chips) -> Chips:
    return amount * CENT // ONE


def _as_cents(entry: en.Entry) -> en.Entry:
    match entry:
        case en.SeatList(seats):
            return en.SeatList([(n, who, _cents(stack)) for n, who, stack in seats], True)
        case ev.Action() if entry.to:
            return replace(entry, to=_cents(entry.to))
        case en.StakeChange(stake, amount):
            return en.StakeChange(stake, _cents(amount))
        case ev.Post() | ev.Return() | ev.Payout() | ev.Transfer() | ev.Presence():
            return replace(entry, amount=_cents(entry.amount)) if entry.amount else entry
        case en.DescribedPayout(payout):
            return entry._replace(payout=replace(payout, amount=_cents(payout.amount or 0)))
        case en.BombPotBet(post):
            return en.BombPotBet(replace(post, amount=_cents(post.amount or 0)))
        case en.Entrant(presence):
            return en.Entrant(replace(presence, amount=_cents(presence.amount or 0)))
    return entry
