"""Match the record's payouts to the pots that they are paid from."""

from collections.abc import Sequence

from holdem_audit._ledger.awards import Winners, totals_by_player
from holdem_audit._ledger.pots import Pot, pot_name
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Payout
from holdem_audit._values.frozen import frozen


@frozen
class PaidPot:
    """Some layers, and the payouts that the record makes from them."""

    name: str
    pot: int | None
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
    claims = []
    for index, pot in enumerate(pots):
        own = [
            i
            for i, layer in enumerate(layers)
            if (i == index if pots is layers else layer.eligible == pot.eligible)
        ]
        claims.append(
            PaidPot(
                pot_name(index, len(pots)),
                index,
                [layers[i] for i in own],
                [settlement.winners[i] for i in own],
                [payout for payout in payouts if payout.pot == index],
            )
        )
    return claims[::-1]  # side pots are paid first
