"""What the ledger's findings say beyond the figures: who is owed what, and the likely cause."""

from holdem_audit._ledger.pots import promotion_in_pot
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.wording import listed


def too(gap: Chips) -> str:
    return f"{fmt(abs(gap))} too {'much' if gap > 0 else 'little'}"


def who_is_owed(settlement: Settlement) -> str:
    """`Ann was paid 100 too much, Bo 100 too little`."""
    if not settlement.winners_known:
        return ""
    gaps = dict(settlement.paid)
    for award in settlement.awards():
        gaps[award.player] = gaps.get(award.player, 0) - award.amount
    wrong = sorted(((gap, name) for name, gap in gaps.items() if gap), reverse=True)
    return ", ".join(
        f"{name} {'' if index else 'was paid '}{too(gap)}"
        for index, (gap, name) in enumerate(wrong)
    )


def likely_cause(settlement: Settlement, gap: Chips) -> str | None:
    """Name the sum that the gap equals, which is how most exporters go wrong."""
    playback, sizes = settlement.playback, settlement.playback.sizes
    over = gap > 0
    twice = "counted twice" if over else "left out"
    off_twice = "taken off twice"
    antes = sum(player.ante for player in playback.players)
    dead = sum(player.dead for player in playback.players)
    blinds = sizes.small_blind + sizes.big_blind
    causes = [
        (settlement.cut.uncalled, f"the uncalled bet is {'left in' if over else off_twice}"),
        (settlement.rake, f"the rake is {'not taken off, or added on' if over else off_twice}"),
        (settlement.fees, f"the fees are {'not taken off' if over else off_twice}"),
        (promotion_in_pot(playback), f"the promotional money is {twice}"),
        (antes, f"the antes are {twice}"),
        (dead, f"the dead money is {twice}"),
        (sizes.big_blind, f"the big blind is {twice}"),
        (sizes.small_blind, f"the small blind is {twice}"),
        (blinds if sizes.small_blind else 0, f"the blinds are {twice}"),
        (sizes.ante if antes else 0, f"one ante is {twice}"),
        (gap if unrecorded_ante(settlement, gap) else 0, "the antes are not recorded"),
    ]
    fitting = [cause for amount, cause in causes if amount == abs(gap)]
    return listed(fitting[:2], "or") if fitting else None


def unrecorded_ante(settlement: Settlement, gap: Chips) -> str:
    """`3 antes of 10 make 30`, where a hand with no antes is short by an ante from each player."""
    playback, big_blind = settlement.playback, settlement.playback.sizes.big_blind
    count = len(playback.players)
    each, left = divmod(gap, count * playback.chip)
    each *= playback.chip
    if left or playback.sizes.ante or not big_blind <= 20 * each <= 10 * big_blind:
        return ""
    return f"{count} antes of {fmt(each)} make {fmt(gap)}"
