"""What one hand did to each player, for `ledger`, `rake` and `check --player`."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._across.summary import states_every_chip
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._pipeline.hands import Audited, settle_as_recorded
from holdem_audit._replay.playback import Playback
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.hand import Hand

ANONYMOUS_HERO = "Hero"
AccountName: TypeAlias = str | None  # None: the anonymous seats, all together
UnitKind: TypeAlias = Literal["currency", "play money", "chips", "tournament", "unknown"]
_MADE_UP_NAME = re.compile("(?=.*[0-9])(?=.*[a-f])[0-9a-f]{6,8}")
_HEXADECIMAL = re.compile("[0-9a-f]{4,8}")
_POSITION = re.compile(r"(?:Small Blind|Big Blind|Dealer|UTG(?:\+[0-9])?)(?: +\[ME\])?")


class Unit(NamedTuple):
    """What a hand's amounts count. Amounts in different units are never added."""

    kind: UnitKind
    name: str  # the currency's code, or the tournament's name
    site: str  # empty for a currency, which is the same everywhere

    @property
    def label(self) -> str:
        if self.kind == "tournament":
            return " ".join(filter(None, (self.site, "tournament", self.name, "chips")))
        return self.name or f"{self.site} {self.kind}"


class Share(Frozen):
    player: AccountName
    put_in: Chips  # less any uncalled bet that came back
    net: Chips  # as recorded
    fair_net: Chips  # had the same betting been settled rightly


class Figures(Frozen):
    unit: Unit
    hero: AccountName
    shares: list[Share]
    rake: Chips
    fees: Chips
    counted: bool  # False: the record does not say who won, and the cards do not show it
    result_stated: bool  # False: the computed awards stand in
    in_doubt: bool  # the payouts are wrong, and hidden cards leave open what is right
    audited: bool  # False: another game, or a hand that was not read whole
    pot: Chips
    winners: tuple[AccountName, ...]
    unexplained: Chips  # by how much the payouts miss the pot
    time: str
    has_nicknames: bool  # players choose their names anew for each game
    player_ids: Mapping[str, tuple[str, ...]]
    hides_names: bool  # the room has put names of its own in place of the players'
    in_cents: bool
    big_blind: Chips
    stacks: Mapping[str, tuple[Chips, Chips]]  # before and after; only in a home game


def player_figures(audited: Audited) -> Figures | None:
    """None for whatever was not replayed to its end."""
    if (settlement := audited.finished) is None:
        return None
    return _figures(settlement, audited.file, True)


def book_figures(audited: Audited) -> Figures | None:
    """As `player_figures`, and also for a hand whose money can be read though it is not judged."""
    if figures := player_figures(audited):
        return figures
    settlement = audited.settlement or settle_as_recorded(audited.record)
    return _figures(settlement, audited.file, False) if settlement else None


def hero_of(playback: Playback) -> AccountName:
    hero = playback.hand.hero
    return _player(playback.hand, hero) if hero and hero in playback.by_name else None


def _player(hand: Hand, name: str) -> AccountName:
    if hand.identity.anonymous_seats:
        return ANONYMOUS_HERO if name == hand.hero else None
    return name


def shares_of(settlement: Settlement, audited: bool = True) -> list[Share]:
    hand, net = settlement.playback.hand, settlement.net()
    due = settlement.as_due() if audited else settlement
    fair_net = net if due is settlement else due.net()
    put_in = {name: max(0, -moved) for name, moved in settlement.outside_pot().items()}
    for name, amount, reason in settlement.entries():
        if reason in ("put in", "uncalled bet"):
            put_in[name] = put_in.get(name, 0) - amount
    return [
        Share(_player(hand, name), put_in.get(name, 0), net[name], fair_net[name]) for name in net
    ]


def _figures(settlement: Settlement, file: str, audited: bool) -> Figures:
    playback, hand = settlement.playback, settlement.playback.hand
    stated = settlement.result == "stated"
    wrongly_paid = settlement.overcharge or not settlement.paid_rightly
    unit, stacks = unit_of(hand, file), {}
    if unit.kind == "chips" or hand.player_ids:
        net, starts = settlement.net(), {one.name: one.seat.stack for one in playback.players}
        stacks = {name: (start, start + net[name]) for name, start in starts.items() if start}
    return Figures(
        unit=unit,
        hero=hero_of(playback),
        shares=shares_of(settlement, audited),
        rake=settlement.rake,
        fees=settlement.fees,
        counted=(stated or not settlement.surplus) if audited else states_every_chip(settlement),
        result_stated=stated,
        in_doubt=audited and bool(wrongly_paid) and not settlement.winners_known,
        audited=audited,
        pot=settlement.total,
        winners=tuple([_player(hand, name) for name in settlement.paid]),
        unexplained=abs(settlement.surplus),
        time=hand.time or "",
        has_nicknames=hand.identity.numbers_are_local,
        player_ids=hand.player_ids or {},
        hides_names=_hides_names(hand),
        in_cents=bool(hand.player_ids) and hand.chip < ONE,
        big_blind=playback.sizes.big_blind,
        stacks=stacks,
    )


def unit_of(hand: Hand, file: str) -> Unit:
    if hand.tournament is not None:
        # A log that is a whole game has a tournament of its own, whatever it calls it.
        whole = hand.identity.numbers_never_skip
        return Unit(
            "tournament", hand.tournament if hand.tournament and not whole else file, hand.site
        )
    if hand.play_money:
        return Unit("play money", "", hand.site)
    return Unit("currency", hand.currency, "") if hand.currency else Unit("chips", "", hand.site)


def _hides_names(hand: Hand) -> bool:
    """Told from the names, since a converted hand no longer says which room it is from."""
    others = [seat.player for seat in hand.seats if seat.player != ANONYMOUS_HERO]
    if hand.player_ids or not others:
        return False
    if all(map(_HEXADECIMAL.fullmatch, others)):
        return hand.site == "ggpoker" or any(map(_MADE_UP_NAME.fullmatch, others))
    return all(map(_POSITION.fullmatch, others))


def shown_name(player: AccountName) -> str:
    return "(anonymous seats)" if player is None else player
