"""What one hand did to each player, for `ledger` and for `check --player`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._across.numbers import NumberIndex
from holdem_audit._across.summary import final_stacks, fingerprint, states_every_chip
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._run.hands import Audited
from holdem_audit._run.unjudged import settle_as_recorded
from holdem_audit._values.chips import Chips
from holdem_audit._values.hand import Hand

ANONYMOUS_HERO = "Hero"
UnitKind: TypeAlias = Literal["currency", "play money", "chips", "tournament"]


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


class Share(NamedTuple):
    player: str | None  # None: an anonymous seat
    put_in: Chips  # less any uncalled bet that came back
    net: Chips  # as recorded
    fair_net: Chips  # had the same betting been settled rightly


class Figures(NamedTuple):
    unit: Unit
    hero: str | None
    shares: list[Share]
    rake: Chips
    fees: Chips
    counted: bool  # False: the record does not say who won, and the cards do not show it
    result_stated: bool  # False: the computed awards stand in
    in_doubt: bool  # the payouts are wrong, and hidden cards leave open what is right
    identity: tuple[str, str, int] | None  # number, time and fingerprint
    audited: bool  # False: another game, or a hand that was not read whole
    pot: Chips
    winners: tuple[str | None, ...]
    unexplained: Chips  # by how much the payouts miss the pot
    time: str
    at_home: bool  # players choose their names anew for each game
    player_ids: Mapping[str, tuple[str, ...]]


def player_figures(audited: Audited) -> Figures | None:
    """For `Settings.extras`. None for whatever was not replayed to its end."""
    settlement = audited.settlement
    if settlement is None or settlement.playback.pending:
        return None
    return _figures(settlement, audited.file, True)


def book_figures(audited: Audited) -> Figures | None:
    """As `player_figures`, and also for a hand whose money can be read though it is not judged."""
    if figures := player_figures(audited):
        return figures
    settlement = audited.settlement or settle_as_recorded(audited.record)
    return _figures(settlement, audited.file, False) if settlement else None


def _figures(settlement: Settlement, file: str, judged: bool) -> Figures:
    hand, net = settlement.playback.hand, settlement.net()
    fair_net = settlement.as_due().net() if judged else net
    hero = hand.hero
    names: dict[str, str | None] = {name: name for name in net}
    if hand.identity.anonymous_seats:
        names = {name: ANONYMOUS_HERO if name == hero else None for name in net}
    put_in = {name: max(0, -moved) for name, moved in settlement.outside_pot().items()}
    for name, amount, reason in settlement.entries():
        if reason in ("put in", "uncalled bet"):
            put_in[name] = put_in.get(name, 0) - amount
    stated = settlement.result == "stated"
    wrongly_paid = settlement.overcharge or not settlement.paid_rightly
    return Figures(
        _unit(hand, file),
        names.get(hero) if hero else None,
        [Share(names[name], put_in.get(name, 0), net[name], fair_net[name]) for name in net],
        settlement.rake,
        settlement.fees,
        (stated or not settlement.surplus) if judged else states_every_chip(settlement),
        stated,
        judged and bool(wrongly_paid) and not settlement.winners_known,
        _identity(settlement, file),
        judged,
        settlement.total,
        tuple([names.get(name, name) for name in settlement.paid]),
        abs(settlement.surplus),
        hand.time or "",
        hand.identity.numbers_are_local,
        hand.player_ids or {},
    )


def _unit(hand: Hand, file: str) -> Unit:
    if hand.tournament is not None:
        # A log that is a whole game has a tournament of its own, whatever it calls it.
        whole = hand.identity.numbers_never_skip
        return Unit(
            "tournament", hand.tournament if hand.tournament and not whole else file, hand.site
        )
    if hand.play_money:
        return Unit("play money", "", hand.site)
    return Unit("currency", hand.currency, "") if hand.currency else Unit("chips", "", hand.site)


def _identity(settlement: Settlement, file: str) -> tuple[str, str, int] | None:
    hand = settlement.playback.hand
    if not hand.id or (hand.identity.numbers_are_placeholders and not hand.time):
        return None
    mark = fingerprint(settlement.playback, final_stacks(settlement))
    number: tuple[object, ...] = (hand.site, hand.venue, hand.id)
    if hand.identity.numbers_are_local or hand.identity.numbers_are_placeholders:
        # Two downloads of one log are the same hands, if the times or the stacks prove it.
        proven = hand.identity.states_stack_changes or hand.time
        table = None if hand.identity.numbers_never_skip else hand.table
        number += (table, *((hand.time, mark) if proven else (file,)))
    return " ".join(repr(part) for part in number if part is not None), repr(hand.time or ""), mark


class Repeats:
    """Tells a hand that was already counted from another that only shares its number."""

    def __init__(self) -> None:
        self._index = NumberIndex()

    def is_repeat(self, figures: Figures) -> bool:
        return self.first_place(figures, 0) is not None

    def first_place(self, figures: Figures, place: int) -> int | None:
        """The place that was given with the hand's first copy, or None if this is the first."""
        if figures.identity is None:
            return None
        number, time, mark = figures.identity
        first = self._index.claim(number, f"{place:x} {mark:x} {time}")
        if first is None:
            return None
        first_place, first_mark, first_time = first.split(" ", 2)
        if int(first_mark, 16) == mark or first_time == time:
            return int(first_place, 16)
        other = self._index.claim(f"{number} {mark:x}", f"{place:x}")
        return None if other is None else int(other, 16)
