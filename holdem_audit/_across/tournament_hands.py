"""What a tournament's summary is held to: the few hands in which something is won or lost."""

# Compiled by mypyc.

from collections.abc import Mapping
from typing import TypeAlias

from holdem_audit._across.summary import HandOrder, StackChanges, order_of
from holdem_audit._ledger.rules.bounties import cash_half, eliminations, paid_players, share_bounds
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.tournaments import Prizes

Bounds: TypeAlias = tuple[int, int]  # the least and the most


class Head(Frozen):
    """The bounty on a player, where the room pays half of each and says nothing of it."""

    line: int
    before: Chips
    after: Bounds | None  # None if the player is out, or the winners are not known


class TournamentHand(Frozen):
    site: str
    number: str
    table: str | None
    order: HandOrder
    hero: str | None
    prizes: Prizes | None
    seats: int  # of the table
    places: Bounds | None  # the hero's at this table, if the hero is out or has every chip
    earned: Bounds | None  # the hero's bounties in cash; None if the hand does not show them
    rebuys: bool  # the hero does
    heads: Mapping[str, Head]

    @property
    def hero_is_out(self) -> bool:
        return self.places is not None and self.places[0] > 1


def tournament_hand(settlement: Settlement, stacks: StackChanges) -> TournamentHand | None:
    """None for a hand that has no bearing on any prize, as most have not."""
    playback = settlement.playback
    hand, prizes = playback.hand, playback.hand.prizes
    is_halved = prizes is not None and prizes.bounties == "halved"
    matters = is_halved or bool(prizes and (prizes.knockouts or prizes.finishes))
    for presence in playback.presences:
        matters = matters or presence.change == "adds chips"
    matters = matters or (0 in stacks.ends and None not in stacks.starts)
    if not (matters and hand.tournament):
        return None
    is_sound = not any(found.severity == "error" for found in settlement.findings)
    out, hero = eliminations(settlement), hand.hero
    earned: Bounds | None = None
    heads: dict[str, Head] = {}
    if is_halved:
        heads, earned = _halves(settlement, out, hero, is_sound and all(out.values()))
    elif prizes and (prizes.knockouts or prizes.finishes or not out):
        earned = _stated(prizes, hero)
    return TournamentHand(
        hand.site,
        hand.tournament,
        hand.table,
        order_of(hand),
        hero,
        prizes,
        hand.table_size or len(hand.seats),
        _places(settlement, out, hero) if hero and settlement.paid_rightly else None,
        earned,
        any(one.player == hero and one.change == "adds chips" for one in playback.presences),
        heads,
    )


def _places(settlement: Settlement, out: Mapping[str, object], hero: str) -> Bounds | None:
    """Of those who go out together, the one who began with more chips finishes higher."""
    stacks = {seat.player: seat.stack or 0 for seat in settlement.playback.hand.seats}
    left = sum(name not in out and stack > 0 for name, stack in stacks.items())
    if hero not in out:
        return (1, 1) if out and left == 1 else None
    above = sum(stacks[name] > stacks[hero] for name in out)
    level = sum(stacks[name] == stacks[hero] for name in out)
    return left + above + 1, left + above + level


def _stated(prizes: Prizes, hero: str | None) -> Bounds:
    least = most = 0
    for knockout in prizes.knockouts:
        players = paid_players(knockout, [hero or ""])
        if hero in players:
            low, high = share_bounds(knockout.cash, len(players))
            least, most = least + low, most + high
    return least, most


def _halves(
    settlement: Settlement, out: Mapping[str, tuple[str, ...]], hero: str | None, is_known: bool
) -> tuple[dict[str, Head], Bounds | None]:
    seats = [seat for seat in settlement.playback.hand.seats if seat.bounty is not None]
    before = {seat.player: seat.bounty or 0 for seat in seats}
    after = {name: (bounty, bounty) for name, bounty in before.items() if name not in out}
    least = most = 0
    for loser, winners in out.items():
        bounty = before.get(loser, 0)
        cash, added = (cash_half(bounty),) * 2, (bounty - cash_half(bounty),) * 2
        if len(winners) > 1:
            cash = added = share_bounds(bounty, 2 * len(winners))
        for name in winners:
            if name in after:
                after[name] = after[name][0] + added[0], after[name][1] + added[1]
        if hero in winners:
            least, most = least + cash[0], most + cash[1]
    heads = {
        seat.player: Head(seat.line, seat.bounty or 0, after.get(seat.player) if is_known else None)
        for seat in seats
    }
    return heads, (least, most) if is_known else None
