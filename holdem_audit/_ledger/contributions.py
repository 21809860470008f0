"""Cut the pots of a replayed hand."""

from collections.abc import Sequence

from holdem_audit._ledger.pots import Contribution, Cut, cut_pots
from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._values.chips import Chips


def promotion_in_pot(playback: Playback) -> Chips:
    return sum([gift.amount for gift in playback.claims.promotions if gift.paid_out])


def cut_of(playback: Playback, players: Sequence[Participant]) -> Cut:
    """Antes are dead money, unless someone is all-in for less: then they are layered too."""
    ante = playback.sizes.ante
    layered = (
        ante > 0
        and not playback.hand.stakes.short_ante_wins_all_antes
        and any([player.all_in and 0 < player.ante < ante for player in players])
    )
    dead = playback.bystanders_chips
    if playback.claims.promotions:
        dead += promotion_in_pot(playback)
    contributions = []
    for player in players:
        folded, stake = player.folded_on is not None, player.stake
        if player.put_in != stake or player.slip:
            dead += player.dead - player.slip
            if layered:
                stake += player.ante
            else:
                dead += player.ante
        if stake or not folded or player.all_in:
            contributions.append(Contribution(player.name, stake, folded, player.all_in))
    return cut_pots(contributions, dead)
