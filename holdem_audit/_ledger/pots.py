"""Main and side pots, from contributions alone."""

from collections.abc import Iterable, Sequence

from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._replay.rules.turns import ROUND_NOT_CLOSED
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.wording import before_figure


class Contribution(Frozen):
    player: str
    amount: Chips
    folded: bool = False
    all_in: bool = False  # an all-in closes a layer even if its player is later folded
    missing: Chips = 0  # of `amount`, what a fault left out; the player stays in for all of it


class Pot(Frozen):
    amount: Chips
    eligible: tuple[str, ...]
    floor: Chips  # it holds what each player put in above `floor`, up to `ceiling`
    ceiling: Chips
    dead: Chips = 0  # antes, dead blinds and house money: in the main pot only


class Cut(Frozen):
    pots: Sequence[Pot]  # main pot first; neighbours with the same players are one
    layers: Sequence[Pot]  # as a room that cuts at every all-in has them
    uncalled: Chips
    uncalled_player: str | None
    contributions: Sequence[Contribution]

    @property
    def total(self) -> Chips:
        total = 0
        for pot in self.pots:
            total += pot.amount
        return total

    def in_pots(self, count: int) -> Sequence[Pot] | None:
        """Whichever way of cutting gives as many pots as a record names, if either does."""
        return next((pots for pots in (self.layers, self.pots) if len(pots) == count), None)


def cut_pots(contributions: Sequence[Contribution], dead: Chips = 0) -> Cut:
    """Eligible players are listed in the order given, which is the order for odd chips."""
    amounts = sorted([contribution.amount for contribution in contributions]) or [0]
    matched = amounts[-2] if len(amounts) > 1 else 0
    uncalled = amounts[-1] - matched
    owner, live, stops, chips = None, {}, set(), []
    for each in contributions:
        amount = each.amount
        if amount > matched:
            if each.missing > matched:  # the missing chips can only be the uncalled ones
                uncalled = max(0, uncalled - each.missing)
            owner, amount = each.player if uncalled else None, matched
            chips.append(each.amount - each.missing - uncalled)
        else:
            chips.append(amount - each.missing)
        if not each.folded:
            live[each.player] = amount
        if each.all_in or not each.folded:
            stops.add(amount)
    if len(stops) == 1:  # the usual case, for speed
        only = (Pot(sum(chips) + dead, tuple(live), 0, matched, dead),)
        return Cut(only, only, uncalled, owner, contributions)
    top = max(live.values(), default=0)
    levels = [level for level in stops if level < top]

    layers: list[Pot] = []
    floor = taken = 0
    for level in (*sorted(levels), top):
        # Folded chips above every live player's have no layer of their own, and join the last.
        ceiling = matched if level == top else level
        so_far = sum([amount if amount < ceiling else ceiling for amount in chips]) + dead
        eligible = tuple([player for player, amount in live.items() if amount >= level])
        if so_far > taken or (level == top and not layers):
            layers.append(Pot(so_far - taken, eligible, floor, ceiling, 0 if layers else dead))
        floor, taken = ceiling, so_far
    return Cut(tuple(_merged(layers)), tuple(layers), uncalled, owner, contributions)


def _merged(layers: list[Pot]) -> list[Pot]:
    pots: list[Pot] = []
    for layer in layers:
        if pots and pots[-1].eligible == layer.eligible:
            pots[-1] = replace(
                pots[-1], amount=pots[-1].amount + layer.amount, ceiling=layer.ceiling
            )
        else:
            pots.append(layer)
    return pots


def pot_name(index: int, count: int) -> str:
    if count == 1:
        return "pot"
    return "main pot" if not index else "side pot" if count == 2 else f"side pot {index}"


def parts_of(pot: Pot, cut: Cut) -> dict[str, Chips]:
    """What each player has in the pot, dead money aside."""
    parts = {}
    for each in cut.contributions:
        back = cut.uncalled if each.player == cut.uncalled_player else 0
        parts[each.player] = min(each.amount - each.missing - back, pot.ceiling) - pot.floor
    return {player: part for player, part in parts.items() if part > 0}


def pot_arithmetic(pot: Pot, cut: Cut) -> str:
    return sum_of_chips(parts_of(pot, cut).values(), pot.dead, pot.amount)


def sum_of_chips(parts: Iterable[Chips], dead: Chips, total: Chips, before: Chips = 0) -> str:
    """`3 × 100 + 20 + 15 dead = 335`. What was in the pot `before` comes first."""
    terms, sizes = [fmt(before)] if before else [], sorted(filter(None, parts), reverse=True)
    for size in dict.fromkeys(sizes):
        terms.append(f"{sizes.count(size)} × {fmt(size)}" if sizes.count(size) > 1 else fmt(size))
    if dead:
        terms.append(f"{fmt(dead)} dead")
    working = " + ".join(terms)
    return f"{working} = {fmt(total)}" if " " in working else fmt(total)


def describe_cut(cut: Cut) -> str:
    """`main pot 3 × 100 = 300 (Ann, Bo, Cy); side pot 2 × 200 = 400 (Bo, Cy)`."""
    return "; ".join(
        f"{before_figure(pot_name(index, len(cut.pots)))} {pot_arithmetic(pot, cut)} "
        f"({', '.join(pot.eligible)})"
        for index, pot in enumerate(cut.pots)
    )


def uncalled_figures(cut: Cut) -> tuple[str, str, str]:
    """The working of an uncalled bet: what was wagered, less what was matched, and the rest."""
    matched = cut.layers[-1].ceiling
    return fmt(matched + cut.uncalled), fmt(matched), fmt(cut.uncalled)


def promotion_in_pot(playback: Playback) -> Chips:
    return sum([gift.amount for gift in playback.claims.promotions if gift.paid_out])


def cut_as_played(playback: Playback) -> Cut:
    """Whoever plays on without answering a bet has called it, unless that bet goes back."""
    cut = cut_of(playback, playback.players)
    if not playback.doubts.amounts:
        return cut
    behind = {d.player for d in playback.doubts.amounts if d.cause == ROUND_NOT_CLOSED.name}
    players = [
        replace(player, wagered=player.wagered - player.shortfall, shortfall=0)
        if player.name in behind
        else player
        for player in playback.players
    ]
    unanswered = cut_of(playback, players)
    goes_back = unanswered.uncalled > cut.uncalled and _shows_return(playback, unanswered)
    return unanswered if goes_back else cut


def _shows_return(playback: Playback, cut: Cut) -> bool:
    owner, claims = cut.uncalled_player or "", playback.claims
    if playback.stacks_state_result:
        least = playback.by_name[owner].stack + cut.uncalled
        return any(final.player == owner and final.amount >= least for final in claims.final_stacks)
    return any(back.player == owner and back.amount == cut.uncalled for back in claims.returns)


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
        folded, wagered, missing = player.folded_on is not None, player.wagered, 0
        if player.put_in != wagered or player.shortfall:
            if layered:
                wagered += player.ante
            # Chips that a fault adds are dead. Those that it leaves out are the player's own.
            beside = player.put_in - wagered
            if player.shortfall > 0:
                beside += player.shortfall
                missing = player.shortfall
            if beside > 0:
                dead += beside
            else:
                missing -= beside
            missing = wagered if wagered < missing else missing
        if wagered or not folded or player.all_in:
            contributions.append(Contribution(player.name, wagered, folded, player.all_in, missing))
    return cut_pots(contributions, dead)
