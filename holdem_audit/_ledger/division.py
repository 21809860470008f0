"""Whether what each player was paid is a lawful division of the pots.

Rooms are free in two things: which pots bear the rake, and who gets the chips that do not divide.
This searches those freedoms exactly, so no margin is needed. All amounts are counts of chips.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import lcm
from typing import NamedTuple, TypeAlias

from holdem_audit._ledger.awards import Winners


class _Group(NamedTuple):
    """Neighbouring pots that the same players win."""

    amount: int
    winners: Winners
    pots: int


_Bounds: TypeAlias = dict[str, tuple[int, int]]


def is_lawful(amounts: Sequence[int], winners: Sequence[Winners], paid: Mapping[str, int]) -> bool:
    everyone = {name for runs in winners for names in runs for name in names}
    total_paid = sum(paid.values())
    if total_paid > sum(amounts) or any(paid[name] for name in paid.keys() - everyone):
        return False
    if total_paid == sum(amounts):
        bounds = dict.fromkeys(everyone, (0, 0))
        for amount, runs in zip(amounts, winners, strict=True):
            bounds = _with_shares(bounds, amount, _Group(amount, runs, 1))
        return _within(bounds, paid, everyone)
    return _is_lawful_with_rake(_groups(amounts, winners), paid, everyone)


def _groups(amounts: Sequence[int], winners: Sequence[Winners]) -> list[_Group]:
    groups: list[_Group] = []
    for amount, runs in zip(amounts, winners, strict=True):
        if groups and groups[-1].winners == runs:
            groups[-1] = _Group(groups[-1].amount + amount, runs, groups[-1].pots + 1)
        else:
            groups.append(_Group(amount, runs, 1))
    return groups


def _is_lawful_with_rake(groups: list[_Group], paid: Mapping[str, int], everyone: set[str]) -> bool:
    """Go from the main pot outwards. A winner who wins nothing later pins what a pot paid."""
    states = {(sum(paid.values()), tuple((name, (0, 0)) for name in sorted(everyone)))}
    for index, group in enumerate(groups):
        later = {name for g in groups[index + 1 :] for names in g.winners for name in names}
        done = {name for names in group.winners for name in names} - later
        following = set()
        for left, frozen in states:
            for net in _candidates(group, dict(frozen), paid, done, left) if later else [left]:
                bounds = _with_shares(dict(frozen), net, group)
                if net <= group.amount and _within(bounds, paid, done):
                    open_bounds = tuple(item for item in bounds.items() if item[0] in later)
                    following.add((left - net, open_bounds))
        states = following
    return bool(states)


def _candidates(
    group: _Group, bounds: _Bounds, paid: Mapping[str, int], done: set[str], left: int
) -> Iterator[int]:
    most = min(group.amount, left)
    if not done:
        yield most
        return
    name = min(done)
    runs = len(group.winners)
    # The player has `part / whole` of the group, give or take the rounding.
    whole = runs * lcm(*map(len, group.winners))
    part = sum(whole // (runs * len(names)) for names in group.winners if name in names)
    rounding = group.pots * sum(len(names) + runs - 2 for names in group.winners)
    low, high = bounds[name]
    first = (paid.get(name, 0) - high - rounding) * whole // part
    last = (paid.get(name, 0) - low + rounding) * whole // part
    yield from range(max(0, first), min(most, last) + 1)


def _with_shares(bounds: _Bounds, net: int, group: _Group) -> _Bounds:
    """Widen each winner's bounds by the least and most that they can have of the group."""
    bounds = dict(bounds)
    least, most = _share_range(net, len(group.winners), group.pots)
    for names in group.winners:
        ranges = [_share_range(part, len(names), group.pots) for part in range(least, most + 1)]
        for name in names:
            low, high = bounds[name]
            bounds[name] = (low + min(r[0] for r in ranges), high + max(r[1] for r in ranges))
    return bounds


def _share_range(amount: int, ways: int, pots: int) -> tuple[int, int]:
    """Each pot leaves at most `ways - 1` odd chips, and one player may get none of them or all."""
    odd = min(amount, pots * (ways - 1))
    least = -((odd - amount) // ways) if ways else 0
    return least, amount - least * (ways - 1)


def _within(bounds: _Bounds, paid: Mapping[str, int], names: set[str]) -> bool:
    return all(bounds[name][0] <= paid.get(name, 0) <= bounds[name][1] for name in names)
