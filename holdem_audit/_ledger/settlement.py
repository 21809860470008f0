"""What the ledger returns: what the record paid, beside what is due. It is frozen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from holdem_audit._ledger.awards import (
    Award,
    Winners,
    after_rake,
    award_pots,
    common_unit,
    totals_by_player,
)
from holdem_audit._ledger.pots import Cut, Pot, pot_name
from holdem_audit._ledger.showdown import Ranking, ShownHand, shown_hands
from holdem_audit._replay.playback import Playback
from holdem_audit._replay.recovery import Doubts
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import CashOut, Payout, Transfer
from holdem_audit._values.finding import Finding, Sign
from holdem_audit._values.frozen import Frozen, replace

# "partly stated": the record names winners but no amounts, or leaves some pots to the rules.
ResultKind: TypeAlias = Literal["stated", "partly stated", "computed"]


Reason: TypeAlias = Literal["put in", "uncalled bet", "won", "outside the pot"]
Entry: TypeAlias = tuple[str, Chips, Reason]  # one change to one player's stack


class Settlement(Frozen):
    playback: Playback
    cut: Cut
    total: Chips  # of all the pots, before rake
    rankings: tuple[Ranking, ...]  # of the hands that play; none if the pot is not contested
    winners: tuple[Winners, ...]  # for each layer of the cut
    result: ResultKind
    payouts: tuple[Payout, ...]  # from the pots alone; computed where the record leaves them out
    paid: Mapping[str, Chips]  # the payouts by player
    forfeited: Mapping[str, Chips]  # won by a hand that was sold to the house
    returned: Mapping[str, Chips]  # uncalled chips, as the record has it
    uncalled_in_pot: Chips  # how much of the uncalled bet the record pays out as winnings
    rake: Chips  # stated, or else implied by the payouts
    fees: Chips
    # These three include the replay's.
    findings: tuple[Finding, ...]
    unverified: tuple[str, ...]
    doubts: Doubts
    signs: tuple[Sign, ...]  # those of the ledger; the playback has the replay's
    # What `as_due` corrects. Only errors set these: a warning leaves the payouts as they stand.
    paid_rightly: bool = True
    overcharge: Chips = 0  # what the house takes beyond its own rules
    void_deals: tuple[CashOut | Transfer, ...] = ()  # cash-outs that were not open to the hand
    total_error: Chips = 0  # by how much the stated total is wrong, as an echo or as a fault
    short_prices: tuple[Transfer, ...] = ()  # what the house still owes for cash-outs

    @property
    def taken(self) -> Chips:
        return self.rake + self.fees

    @property
    def surplus(self) -> Chips:
        """By how much the payouts, rake and fees exceed the pot."""
        return sum(self.paid.values()) + self.rake + self.fees - self.total

    @property
    def winners_known(self) -> bool:
        return bool(self.winners) and all([p.names for won in self.winners for p in won])

    @property
    def states_rake(self) -> bool:
        total = self.playback.claims.total
        return total is not None and total.rake is not None

    @property
    def states_amounts(self) -> bool:
        """If not, only the winners can be wrong."""
        claimed = self.playback.claims.payouts
        return self.result == "stated" or any(payout.amount is not None for payout in claimed)

    def hands(self) -> tuple[ShownHand, ...]:
        """Each hand of the showdown on each board, with the cards that play."""
        return shown_hands(self.playback, {payout.player for payout in self.payouts})

    def has_found(self, *rules: str) -> bool:
        return any(found.rule in rules for found in self.findings)

    def with_payouts(self, payouts: Iterable[Payout]) -> "Settlement":
        kept = tuple(payouts)
        return replace(self, payouts=kept, paid=totals_by_player(kept))

    def paid_from(self, pot: int) -> Chips:
        """By the payouts that name this pot."""
        return sum(payout.amount or 0 for payout in self.payouts if payout.pot == pot)

    def awards(self, chip: Chips | None = None) -> list[Award]:
        """What should be paid, by the index of the layer in `cut.layers`."""
        layers, taken, usual_chip = self.cut.layers, self.taken, self.playback.chip
        amounts = after_rake(layers, taken, common_unit(usual_chip, [taken]))
        named = [self.paid_from(pot) for pot in range(len(layers))]
        fits = all(0 < net <= layer.amount for net, layer in zip(named, layers, strict=True))
        if fits and sum(named) == sum(amounts):
            amounts = named  # the record shows which pots bore the rake
        return award_pots(amounts, self.winners, chip or usual_chip)

    def due(self, chip: Chips | None = None) -> dict[str, Chips]:
        """The awards by player."""
        return totals_by_player(self.awards(chip))

    def as_due(self) -> "Settlement":
        """The same betting, settled rightly. Where the winners are unknown, the payouts stand."""
        owner = self.cut.uncalled_player
        returned = {owner: self.cut.uncalled} if owner else {}
        due = self if self.returned == returned else replace(self, returned=returned)
        if self.void_deals or self.short_prices:
            due = due._with_fair_deals()
        if (self.paid_rightly and not self.overcharge) or not self.winners_known:
            return due
        due = replace(due, rake=self.rake - self.overcharge)
        line = self.playback.hand.last_line
        if self.paid_rightly and self.overcharge > 0:
            return due.with_payouts([*self.payouts, *self._refunds(line)])
        return due.with_payouts(
            Payout(line, a.player, a.amount, a.pot, a.run, half=a.half) for a in due.awards()
        )

    def _with_fair_deals(self) -> "Settlement":
        claims, sellers = self.playback.claims, {deal.player for deal in self.void_deals}
        kept = tuple([move for move in claims.outside if move not in self.void_deals])
        return replace(
            self,
            playback=replace(
                self.playback, claims=replace(claims, outside=kept + self.short_prices)
            ),
            forfeited={name: won for name, won in self.forfeited.items() if name not in sellers},
        )

    def _refunds(self, line: int) -> list[Payout]:
        """The overcharge goes back to those who bore the rake, in proportion."""
        unit = common_unit(self.playback.chip, [self.overcharge])
        whole = award_pots([layer.amount for layer in self.cut.layers], self.winners, unit)
        borne = {
            name: won - self.paid.get(name, 0)
            for name, won in totals_by_player(whole).items()
            if won > self.paid.get(name, 0)
        }
        refunds, left, among = [], self.overcharge, sum(borne.values())
        for name, part in borne.items():
            refund = left * part // among // unit * unit
            refunds.append(Payout(line, name, refund))
            left, among = left - refund, among - part
        return refunds

    def entries(self) -> list[Entry]:
        players = self.playback.players
        put_in: list[Entry] = [(p.name, -p.put_in, "put in") for p in players if p.put_in]
        return put_in + self._other_entries()

    def _other_entries(self) -> list[Entry]:
        """All but what those who were dealt in put in."""
        entries: list[Entry] = []
        for post in self.playback.bystanders_posts:
            if post.kind == "forfeited ante":
                entries.append((post.player, -(post.amount or 0), "put in"))
        for name, amount in self.returned.items():
            entries.append((name, amount, "uncalled bet"))
        for name, amount in self.paid.items():
            if name not in self.forfeited:
                entries.append((name, amount, "won"))
        for move in self.playback.claims.outside:
            entries.append((move.player, move.amount, "outside the pot"))
        return entries

    def net(self) -> dict[str, Chips]:
        """The change in each stack, from the button's left. Strangers have no stack."""
        net = {player.name: -player.put_in for player in self.playback.players}
        for name, amount, reason in self._other_entries():
            if name in net:
                net[name] += amount
            elif reason == "put in":
                net[name] = amount
        return net

    def outside_pot(self) -> dict[str, Chips]:
        moved: dict[str, Chips] = {}
        for move in self.playback.claims.outside:
            moved[move.player] = moved.get(move.player, 0) + move.amount
        return moved


class PaidPot(Frozen):
    """Some layers, and the payouts that the record makes from them."""

    name: str
    number: int | None  # 0 is the main pot; None for all the pots together
    layers: Sequence[Pot]
    winners: Sequence[Winners]
    payouts: Sequence[Payout]

    def paid(self, player: str) -> Chips:
        return totals_by_player(self.payouts).get(player, 0)


def paid_pots(settlement: Settlement) -> list[PaidPot]:
    """Pot by pot where the record names its pots; otherwise all at once."""
    layers, by_name = settlement.cut.layers, settlement.playback.by_name
    payouts = [p for p in settlement.payouts if p.player in by_name and p.amount != 0]
    labels = {payout.pot for payout in payouts}
    numbered = [label for label in labels if label is not None]
    pots = settlement.cut.in_pots(max(numbered) + 1) if numbered and None not in labels else None
    if pots is None or (pots is not layers and len(pots) == 1):
        return [PaidPot("pot", None, layers, settlement.winners, payouts)]
    paid = []
    for index, pot in enumerate(pots):
        own = [
            i
            for i, layer in enumerate(layers)
            if (i == index if pots is layers else layer.eligible == pot.eligible)
        ]
        paid.append(
            PaidPot(
                pot_name(index, len(pots)),
                index,
                [layers[i] for i in own],
                [settlement.winners[i] for i in own],
                [payout for payout in payouts if payout.pot == index],
            )
        )
    return paid[::-1]  # side pots are paid first
