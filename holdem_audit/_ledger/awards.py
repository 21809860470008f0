"""Who should get what from the pots, and whether what was paid is a lawful division of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from holdem_audit._ledger.pots import Pot
from holdem_audit._values.cards import CARD_ORDER, Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Payout
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.variants import Half


class Part(Frozen):
    """Who wins one board's part of a pot, or in a split game one half of that."""

    names: tuple[str, ...]  # in odd-chip order; none if the cards do not show who
    run: int = 0
    half: Half | None = None  # None: it is not halved, as when no low qualifies


Winners: TypeAlias = tuple[Part, ...]  # of one pot, by board, and the high half before the low


class Award(NamedTuple):
    pot: int
    run: int
    player: str
    amount: Chips
    half: Half | None = None


def whole_to(names: tuple[str, ...], runs: int) -> Winners:
    return (Part(names),) if runs == 1 else tuple([Part(names, run) for run in range(runs)])


def names_in(winners: Iterable[Winners]) -> list[str]:
    """Everyone who wins any part of these pots."""
    return list(dict.fromkeys([name for parts in winners for part in parts for name in part.names]))


def is_halved(winners: Winners) -> bool:
    return any([part.half for part in winners])


def equal_parts(winners: Winners) -> tuple[tuple[str, ...], ...]:
    """The winners of each of some equal parts. Beside halves, a whole board's part is two."""
    whole = 2 if is_halved(winners) else 1
    return tuple([part.names for part in winners for _ in range(1 if part.half else whole)])


def best_hands(eligible: Sequence[str], strengths: Mapping[str, int]) -> tuple[str, ...]:
    """The eligible players who hold the best of the ranked hands."""
    best = max([strengths[name] for name in eligible if name in strengths], default=None)
    return tuple([name for name in eligible if name in strengths and strengths[name] == best])


def by_high_card(winners: Sequence[str], hole_cards: Mapping[str, Cards]) -> tuple[str, ...]:
    def highest(name: str) -> int:
        return max((CARD_ORDER.get(card, -1) for card in hole_cards.get(name, ())), default=-1)

    return tuple(sorted(winners, key=highest, reverse=True))


def common_unit(chip: Chips, amounts: Iterable[Chips]) -> Chips:
    """The chip, or the finer unit that the amounts show to be in use."""
    return gcd(chip, *amounts)


def split(amount: Chips, ways: int, chip: Chips) -> list[Chips]:
    """Equal shares in whole chips; the odd chips go one each to the first."""
    share, left = divmod(amount, ways * chip)
    odd, change = divmod(left, chip)
    shares = [(share + (index < odd)) * chip for index in range(ways)]
    shares[odd] += change  # less than a chip, where the pot is not a whole number of them
    return shares


def after_rake(pots: Sequence[Pot], rake: Chips, chip: Chips) -> list[Chips]:
    """Each pot less its proportion of the rake; what does not divide comes off the earliest."""
    total = sum(pot.amount for pot in pots)
    rake = max(0, min(rake, total))
    if not rake:
        return [pot.amount for pot in pots]
    amounts = [pot.amount - rake * pot.amount // total // chip * chip for pot in pots]
    for index, amount in enumerate(amounts):
        amounts[index] -= min(amount, sum(amounts) - (total - rake))
    return amounts


def part_amounts(amount: Chips, winners: Winners, chip: Chips) -> list[Chips]:
    """The first board has the odd chip, and then the high half."""
    boards = split(amount, winners[-1].run + 1, chip)
    return [
        split(boards[part.run], 2, chip)[part.half == "low"] if part.half else boards[part.run]
        for part in winners
    ]


def award_pots(amounts: Sequence[Chips], winners: Sequence[Winners], chip: Chips) -> list[Award]:
    return [
        Award(pot, part.run, player, share, part.half)
        for pot, (amount, parts) in enumerate(zip(amounts, winners, strict=True))
        for part, size in zip(parts, part_amounts(amount, parts, chip), strict=True)
        if part.names
        for player, share in zip(part.names, split(size, len(part.names), chip), strict=True)
    ]


def totals_by_player(awards: Iterable[Award | Payout]) -> dict[str, Chips]:
    totals: dict[str, Chips] = {}
    for award in awards:
        if award.amount:
            totals[award.player] = totals.get(award.player, 0) + award.amount
    return totals


class _Group(Frozen):
    """Neighbouring pots that the same players win."""

    amount: int
    parts: tuple[tuple[str, ...], ...]  # as `equal_parts` has them
    pots: int
    is_halved: bool  # a chip that is odd in a tied half may then go to the other half

    @property
    def players(self) -> set[str]:
        return {name for names in self.parts for name in names}

    def odd_chips(self, ways: int) -> int:
        """The most that can be left over in cutting each pot so many ways."""
        return self.pots * (ways - 1)

    def least_share(self, amount: int, ways: int) -> int:
        return max(0, -((self.odd_chips(ways) - amount) // ways))

    def least_shares(self, per_part: int) -> dict[str, int]:
        shares = dict.fromkeys(self.players, 0)
        for names in self.parts:
            for name in names:
                shares[name] += self.least_share(per_part, len(names))
        return shares

    def odd_chips_for(self, name: str) -> int:
        """The most that the player can have above their least share."""
        if name not in self.players:
            return 0
        ties = [self.odd_chips(len(t)) for t in self.parts if name in t or self.is_halved]
        return sum(ties) + self.odd_chips(len(self.parts))


def is_lawful(amounts: Sequence[int], winners: Sequence[Winners], paid: Mapping[str, int]) -> bool:
    """Whether what each player was paid divides the pots lawfully. All amounts count whole chips.

    A room may take its rake from any of the pots, and give the chips that do not divide to any of
    the winners. Both freedoms are modelled exactly, so no margin is needed.
    """
    pots = [
        _Group(size, equal_parts(won), 1, is_halved(won))
        for size, won in zip(amounts, winners, strict=True)
    ]
    everyone = {name for pot in pots for name in pot.players}
    rake = sum(amounts) - sum(paid.values())
    if rake < 0 or any(paid[name] for name in paid.keys() - everyone):
        return False
    owed = {name: paid.get(name, 0) for name in sorted(everyone)}
    if rake:
        return _Search(_grouped(pots)).can_pay(0, owed, 0)
    return all(_is_within_shares(pots, name, amount) for name, amount in owed.items())


def _is_within_shares(pots: list[_Group], name: str, paid: int) -> bool:
    least = most = 0
    for pot in pots:
        smaller = pot.least_share(pot.amount, len(pot.parts))
        if pot.is_halved and name in pot.players:
            shares = pot.least_shares(smaller)
            least += shares[name]
            most += shares[name] + pot.amount - sum(shares.values())
            continue
        sizes = range(smaller, pot.amount - smaller * (len(pot.parts) - 1) + 1)
        for ways in [len(names) for names in pot.parts if name in names]:
            least += pot.least_share(smaller, ways)
            most += max(size - pot.least_share(size, ways) * (ways - 1) for size in sizes)
    return least <= paid <= most


def _grouped(pots: list[_Group]) -> list[_Group]:
    groups: list[_Group] = []
    for pot in pots:
        if groups and groups[-1].parts == pot.parts:
            groups[-1] = replace(
                pot, amount=groups[-1].amount + pot.amount, pots=groups[-1].pots + 1
            )
        else:
            groups.append(pot)
    return groups


class _Search:
    """Go from the main pot outwards, choosing what each group pays after its rake.

    A winner who wins nothing later pins that choice to within the odd chips. Tied players all get
    the same least share, so the ways to reach a group are no more than the odd chips either, and
    each is tried once: the time grows as a polynomial in the number of players.
    """

    def __init__(self, groups: list[_Group]) -> None:
        self.groups = groups
        self.dead_ends: dict[tuple[int, ...], int] = {}  # with the most spare chips that failed

    def can_pay(self, index: int, owed: dict[str, int], spare: int) -> bool:
        """`owed` is what earlier least shares leave unpaid, and `spare` their odd chips."""
        if index == len(self.groups):
            return True
        key = (index, *owed.values())
        if self.dead_ends.get(key, -1) >= spare:
            return False
        self.dead_ends[key] = spare
        group, so_far = self.groups[index], self.groups[: index + 1]
        later = {name for other in self.groups[index + 1 :] for name in other.players}
        most_odd = {
            name: sum(each.odd_chips_for(name) for each in so_far) for name in group.players - later
        }
        goes_on = any(each.players & later for each in so_far)
        count = len(group.parts)
        for per_part in _likely_parts(group, owed, most_odd):
            shares = group.least_shares(per_part)
            left = {name: amount - shares.get(name, 0) for name, amount in owed.items()}
            if min(left.values()) < 0 or any(left[name] > most for name, most in most_odd.items()):
                continue
            pays = min(group.amount, per_part * count + group.odd_chips(count))
            odd = spare + pays - sum(shares.values()) - sum(left.pop(name) for name in most_odd)
            if odd >= 0 and self.can_pay(index + 1, left, odd if goes_on else 0):
                return True
        return False


def _likely_parts(group: _Group, owed: dict[str, int], most_odd: dict[str, int]) -> Iterator[int]:
    """What each part could pay, largest first. Of those with equal shares, only the largest."""
    count = len(group.parts)
    first, last = 0, group.amount // count
    whole = lcm(*map(len, group.parts))
    for name in group.players:
        weight = sum(whole // len(names) for names in group.parts if name in names)
        last = min(last, (owed[name] + group.pots * count) * whole // weight)
        if name in most_odd:
            first = max(first, (owed[name] - most_odd[name] - count) * whole // weight)
    for part in range(last, (first if most_odd else max(0, last - whole * group.pots)) - 1, -1):
        sizes = map(len, group.parts)
        if part == last or any((part - group.odd_chips(ways)) % ways == 0 for ways in sizes):
            yield part
