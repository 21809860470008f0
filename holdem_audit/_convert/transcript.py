"""A hand as every writer needs it: the record's claims, with each room's habits taken out."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from holdem_audit._convert.definite_play import PlayEvent, moves_of
from holdem_audit._convert.labels import Labels
from holdem_audit._ledger.awards import Award, totals_by_player
from holdem_audit._ledger.pots import promotion_in_pot
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.playback import Playback
from holdem_audit._values import events as ev
from holdem_audit._values.cards import HIDDEN, NO_SUIT, Cards
from holdem_audit._values.chips import Chips, figure, format_chips
from holdem_audit._values.events import Payout, Post, Seat
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.hand import Stakes
from holdem_audit._values.variants import Variant

_MISSED = ("dead blind", "both blinds")


class WrittenHand(Frozen):
    text: str
    notes: Sequence[str] = ()  # what had to be assumed or left out; told once for all hands
    caveats: Sequence[str] = ()  # about this hand alone


class RefusalError(Exception):
    """The hand cannot be written as it stands; the message says why."""


@lru_cache(maxsize=2**14)
def number(amount: Chips | None) -> str:
    """An amount in JSON or TOML."""
    return format_chips(amount or 0)


@lru_cache(maxsize=2**14)
def in_text(amount: Chips | None) -> str:
    return figure(amount or 0)


class StatedMoney(Frozen):
    total: Chips
    pots: list[Chips]  # main pot first; one for all of them where the payouts name none
    rake: Chips
    fees: Chips
    promotion: Chips
    returns: list[ev.Return]
    payouts: list[Payout]  # each with an amount, and the index of one of `pots`
    paid: dict[str, Chips]  # the payouts by player
    forfeits: list[Payout]  # won by hands that were cashed out, and kept by the house
    outside: list[ev.CashOut | ev.Transfer]
    is_stated: bool  # False: the record names no amount won, so these are the computed awards
    rake_is_stated: bool
    pots_are_disputed: bool  # then `pots` are the record's own figures, before or after rake

    def paid_from(self, pot: int) -> Chips:
        return sum(p.amount or 0 for p in (*self.payouts, *self.forfeits) if p.pot == pot)


def _stated_money(settlement: Settlement) -> StatedMoney:
    playback, stated = settlement.playback, settlement.playback.claims.total
    pots, payouts = _pots_and_payouts(settlement)
    disputed = bool(stated and stated.pots and settlement.has_found("wrong-side-pot"))
    kept = [payout for payout in payouts if payout.player not in settlement.forfeited]
    return StatedMoney(
        settlement.total + settlement.total_error,
        list(stated.pots) if stated and disputed else pots,
        settlement.rake,
        settlement.fees,
        promotion_in_pot(playback),
        [ev.Return(0, name, amount) for name, amount in settlement.returned.items() if amount],
        kept,
        totals_by_player(kept),
        [payout for payout in payouts if payout.player in settlement.forfeited],
        list(playback.claims.outside),
        settlement.result != "computed",
        stated is not None and stated.rake is not None,
        disputed,
    )


def _pots_and_payouts(settlement: Settlement) -> tuple[list[Chips], list[Payout]]:
    payouts = [payout for payout in settlement.payouts if payout.amount]
    named_pots = {payout.pot for payout in payouts}
    if payouts and None not in named_pots:
        count = max([pot or 0 for pot in named_pots]) + 1
        if count > 1 and (pots := settlement.cut.in_pots(count)):
            return [pot.amount for pot in pots], payouts
    # Most rooms do not say which pot or board a payout is from; the awards do, if they agree.
    if awards := _awards_as_paid(settlement):
        paid = sorted(reversed(awards), key=lambda a: (-a.pot, -a.run, a.half == "low"))
        named = [Payout(0, a.player, a.amount, a.pot, a.run, half=a.half) for a in paid if a.amount]
        return [layer.amount for layer in settlement.cut.layers], named
    return [settlement.total], [replace(payout, pot=0) for payout in payouts]


def _awards_as_paid(settlement: Settlement) -> list[Award]:
    """The awards, where they come to what was paid, or do once the rake is shared another way."""
    awards = settlement.awards() if settlement.winners and not settlement.findings else []
    paid, layers = dict(settlement.paid), settlement.cut.layers
    if totals_by_player(awards) == paid:
        return awards
    if [award.pot for award in awards] != list(range(len(layers))):
        return []  # there are ties or several boards, and so more than one way
    for index, award in reversed(list(enumerate(awards))):
        amount = min(layers[index].amount, paid.get(award.player, 0))
        paid[award.player] = paid.get(award.player, 0) - amount
        awards[index] = award._replace(amount=amount)
    return awards if all(award.amount for award in awards) and not any(paid.values()) else []


class Transcript(Frozen):
    labels: Labels
    new_names: dict[str, str]  # by the record's own. Every field from `seats` on has the new ones
    settlement: Settlement
    playback: Playback
    variant: Variant
    faults: set[str]  # the rules that the hand breaks
    stakes: Stakes  # as played
    button: int
    table_size: int
    seats: list[Seat]  # by number; `dealt_in` is definite
    order: list[str]  # those dealt in, from the button's left
    hero: str | None
    draws: list[ev.ButtonDraw]
    posts: list[Post]
    dealt: list[ev.Dealt]  # cards that the record gives without their being shown
    cards: dict[str, Cards]  # all that is known of each hand by the end
    moves: list[PlayEvent]
    money: StatedMoney
    # The lines of a summary that contradict the play. A sound summary is written afresh.
    disputed: list[ev.SeatSummary | ev.FinalBoard]

    @property
    def lacks_stacks(self) -> bool:
        return None in [seat.stack for seat in self.seats]

    @property
    def has_suitless_cards(self) -> bool:
        known = "".join(map("".join, [*self.cards.values(), *self.playback.boards]))
        return NO_SUIT in known.replace(HIDDEN, "")

    def after_last(self, *kinds: type) -> int:
        """The index just after the last move of these kinds."""
        index = len(self.moves)
        while index and type(self.moves[index - 1]) not in kinds:
            index -= 1
        return index

    def refuse_any(self, target: str, features: dict[str, object]) -> None:
        """Each key is what the target cannot write, and its value whether the hand has that.

        Only typed hands have words for a chop or for protection, so those are refused too.
        """
        features["chopped blinds"] = ev.Chop in map(type, self.moves)
        verbs = [move.verb for move in self.moves if type(move) is ev.Action]
        features["disconnect protection"] = "protection" in verbs
        for what, is_present in features.items():
            if is_present:
                raise RefusalError(f"{target} has no way to write {what}")


def transcript_of(
    settlement: Settlement, labels: Labels, rename: Callable[[Sequence[str]], list[str]]
) -> Transcript:
    playback = settlement.playback
    hand, faults = playback.hand, {found.rule for found in settlement.findings}
    at_fault = {found.line for found in settlement.findings}
    posts, moves = moves_of(settlement)
    seats, button = _seating(playback)
    hero = hand.hero
    summary = [event for event in hand.events if event.line in at_fault] if at_fault else []
    transcript = Transcript(
        labels,
        {},
        settlement,
        playback,
        hand.variant,
        faults,
        _stakes(playback, posts),
        button,
        _table_size(hand.table_size, max(button, seats[-1].number), faults),
        seats,
        list(playback.by_name),
        hero if hero in playback.by_name else None,
        [event for event in hand.events if type(event) is ev.ButtonDraw],
        posts,
        _dealt(playback, at_fault),
        {player.name: player.cards for player in playback.players},
        moves,
        _stated_money(settlement),
        [event for event in summary if isinstance(event, (ev.SeatSummary, ev.FinalBoard))],
    )
    return _renamed(transcript, rename)


def _renamed(hand: Transcript, rename: Callable[[Sequence[str]], list[str]]) -> Transcript:
    money = hand.money
    play = hand.seats, hand.draws, hand.posts, hand.dealt, hand.moves, hand.disputed
    sums = money.returns, money.payouts, money.forfeits, money.outside
    named = {getattr(event, "player", ""): 0 for events in (*play, *sums) for event in events}
    players = [*filter(None, named)]
    names = rename(players)
    new = hand.new_names
    new.update(zip(players, names, strict=True))
    if names == players:
        return hand

    def each(events: list[Any]) -> list[Any]:
        return [e.for_player(e.line, new[e.player]) if hasattr(e, "player") else e for e in events]

    return replace(
        hand,
        seats=[Seat(s.line, new[s.player], s.number, s.stack, s.dealt_in) for s in hand.seats],
        order=[new[name] for name in hand.order],
        hero=hand.hero and new[hand.hero],
        draws=each(hand.draws),
        posts=each(hand.posts),
        dealt=each(hand.dealt),
        cards={new[name]: cards for name, cards in hand.cards.items()},
        moves=each(hand.moves),
        disputed=each(hand.disputed),
        money=replace(
            money,
            returns=each(money.returns),
            payouts=each(money.payouts),
            paid={new[name]: amount for name, amount in money.paid.items()},
            forfeits=each(money.forfeits),
            outside=each(money.outside),
        ),
    )


def _table_size(stated: int | None, highest_seat: int, faults: set[str]) -> int:
    if stated and (stated >= highest_seat or "seat-conflict" in faults):
        return stated
    return next((size for size in (2, 6, 9) if size >= highest_seat), highest_seat)


def _stakes(playback: Playback, posts: list[Post]) -> Stakes:
    """Every target states a small blind, even where the record neither states nor posts one."""
    big_blind, chip = playback.sizes.big_blind, playback.hand.chip
    dead_parts = [
        (post.amount or 0) % big_blind for post in posts if big_blind and post.kind in _MISSED
    ]
    half = big_blind // (2 * chip) * chip or big_blind // 2
    sizes = playback.sizes
    small_blind = sizes.small_blind or max(dead_parts, default=0) or half
    bets = sizes.small_bet, sizes.big_bet
    return Stakes(sizes.structure, small_blind, big_blind, sizes.ante, *bets, sizes.cap)


def _seating(playback: Playback) -> tuple[list[Seat], int]:
    hand, players = playback.hand, playback.players
    if min([player.seat.number for player in players]) < 1:  # counted from 0, or not listed
        stacks = {seat.player: seat.stack for seat in hand.seats}
        seats = [Seat(0, p.name, n, stacks.get(p.name)) for n, p in enumerate(players, 1)]
        return seats, len(seats)
    seats = [
        Seat(seat.line, seat.player, seat.number, seat.stack, seat.player in playback.by_name)
        for seat in hand.seats
        if seat.player in playback.by_name or (seat.stack is not None and seat.number > 0)
    ]
    dead = playback.button is None and len(players) > 2
    button = hand.button if hand.button and dead else players[-1].seat.number
    return sorted(seats, key=lambda seat: seat.number), button


def _dealt(playback: Playback, at_fault: set[int]) -> list[ev.Dealt]:
    """Each player's whole deal, once. A card that is flashed in folding is no deal."""
    dealt: dict[str, ev.Dealt] = {}
    for event in playback.hand.events:
        if type(event) is ev.Dealt and event.cards:
            player = playback.by_name.get(event.player)
            if event.line in at_fault or (
                player and {*event.cards} == {*player.cards} and event.cards[1:]
            ):
                dealt.setdefault(event.player, event)
    return list(dealt.values())
