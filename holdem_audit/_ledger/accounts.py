"""The books of one hand. Every chip moves between a stack, the pot and the house."""

from typing import NamedTuple

from holdem_audit._ledger.awards import (
    Award,
    Winners,
    after_rake,
    award_pots,
    common_unit,
    totals_by_player,
)
from holdem_audit._ledger.pots import Contribution, Cut, cut_pots
from holdem_audit._replay.table import Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import CashOut, Payout
from holdem_audit._values.tuples import build

POT, HOUSE = "(pot)", "(house)"


class Entry(NamedTuple):
    source: str  # a player's name, POT or HOUSE
    target: str
    amount: Chips
    reason: str


class Ledger:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.rake: Chips = 0  # stated, or else implied by the payouts
        self.fees: Chips = 0
        self.balanced = True  # payouts, rake and fees add up to the pot as it was put in
        self.paid_rightly = True
        self.uncalled_in_pot: Chips = 0  # how much of the uncalled bet is paid out as winnings
        self.promotion: Chips = 0
        for gift in table.promotions:
            self.promotion += gift.amount if gift.paid_out else 0
        self.cut = _cut(table, self.promotion)
        self.total: Chips = 0
        for pot in self.cut.pots:
            self.total += pot.amount
        self.returned: dict[str, Chips] = {}  # uncalled chips, as the record has it
        self.payouts: list[Payout] = []  # from the pots alone, each with its amount
        self.forfeited: dict[str, Chips] = {}  # won by a hand that was sold to the house
        self.winners: list[Winners] = []  # for each layer; a run is empty where none is known

    @property
    def paid(self) -> dict[str, Chips]:
        paid: dict[str, Chips] = {}
        for payout in self.payouts:
            if payout.amount:
                paid[payout.player] = paid.get(payout.player, 0) + payout.amount
        return paid

    @property
    def chip(self) -> Chips:
        return self.table.house.smallest_chip or self.table.hand.chip

    def awards(
        self, chip: Chips | None = None, winners: list[Winners] | None = None
    ) -> list[Award]:
        """What should be paid, by the index of the layer in `cut.layers`."""
        layers = self.cut.layers
        taken = self.rake + self.fees
        amounts = after_rake(layers, taken, common_unit(self.chip, [taken]))
        named = [sum(p.amount or 0 for p in self.payouts if p.pot == i) for i in range(len(layers))]
        fits = all(0 < net <= layer.amount for net, layer in zip(named, layers, strict=True))
        if fits and sum(named) == sum(amounts):
            amounts = named  # the record shows which pots bore the rake
        return award_pots(amounts, winners or self.winners, chip or self.chip)

    def net(self) -> dict[str, Chips]:
        """The change in each stack, as the record has it."""
        return self._net(self.paid, self.returned)

    def fair_net(self) -> dict[str, Chips]:
        """The change in each stack had the same betting been settled rightly."""
        owner = self.cut.uncalled_player
        known = self.winners and all(all(runs) for runs in self.winners)
        won = self.paid if self.paid_rightly or not known else totals_by_player(self.awards())
        return self._net(won, {owner: self.cut.uncalled} if owner else {})

    def _net(self, won: dict[str, Chips], returned: dict[str, Chips]) -> dict[str, Chips]:
        net = {player.name: -player.put_in for player in self.table.players}
        net |= {name: -ante for name, ante in self.table.forfeited_antes.items()}
        for credits in (won, returned):
            for name, amount in credits.items():
                if name in net and not (credits is won and name in self.forfeited):
                    net[name] += amount
        for move in self.table.outside:
            if move.player in net:
                net[move.player] += move.amount
        return net

    def outside_pot(self) -> dict[str, Chips]:
        moved: dict[str, Chips] = {}
        for move in self.table.outside:
            moved[move.player] = moved.get(move.player, 0) + move.amount
        return moved

    def entries(self) -> list[Entry]:
        """The record as double entry. The pot's account ends at nothing in a sound hand."""
        table = self.table
        entries = [Entry(player.name, POT, player.put_in, "put in") for player in table.players]
        entries += [
            Entry(name, POT, ante, "put in") for name, ante in table.forfeited_antes.items()
        ]
        entries.append(Entry(HOUSE, POT, self.promotion, "promotion"))
        entries += [Entry(POT, name, back, "uncalled bet") for name, back in self.returned.items()]
        for name, amount in self.paid.items():
            sold = name in self.forfeited
            entries.append(
                Entry(POT, HOUSE if sold else name, amount, "sold hand" if sold else "won")
            )
        entries += [Entry(POT, HOUSE, self.rake, "rake"), Entry(POT, HOUSE, self.fees, "fees")]
        for move in table.outside:
            reason = "cash-out" if isinstance(move, CashOut) else "outside the pot"
            entries.append(Entry(HOUSE, move.player, move.amount, reason))
        return [entry for entry in entries if entry.amount]


def _cut(table: Table, promotion: Chips) -> Cut:
    """Antes are dead money, unless someone is all-in for less: then they are layered too."""
    players = table.players
    layered = (
        table.ante > 0
        and not table.conventions.short_ante_wins_all_antes
        and any([player.all_in and 0 < player.ante < table.ante for player in players])
    )
    dead = table.strangers_chips + promotion
    contributions = []
    for player in players:
        stake = player.stake
        if player.dead or player.slip:
            dead += player.dead - player.slip
        if layered:
            stake += player.ante
        elif player.ante:
            dead += player.ante
        folded = player.folded_on is not None
        if stake or player.all_in or not folded:
            contributions.append(build(Contribution, (player.name, stake, folded, player.all_in)))
    return cut_pots(contributions, dead)
