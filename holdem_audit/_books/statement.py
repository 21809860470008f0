"""The books with what was asked of them: who pays whom, and the nets in money."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from holdem_audit._books.accounts import Account, Books
from holdem_audit._books.figures import Unit
from holdem_audit._books.winnings import Winnings
from holdem_audit._pipeline.config import FoundConfig
from holdem_audit._values.chips import CENT, Chips
from holdem_audit._values.home_game import Rate

MOST_PARTIES_SEARCHED = 17  # the search doubles with each one more
_Party: TypeAlias = tuple[str | None, Chips]


class Payment(NamedTuple):
    payer: str | None  # None: the house
    payee: str | None
    amount: Chips


def settle_up(nets: Mapping[str, Chips]) -> list[Payment]:
    """The fewest payments that bring everyone to nothing, if the parties are few enough to search.

    A group whose balances cancel needs one payment fewer than it has members, so the fewest
    payments come from the most such groups. What the players have lost between them, the rake
    above all, is paid to the house.
    """
    everyone: list[_Party] = [*sorted(nets.items()), (None, -sum(nets.values()))]
    groups, rest = _equal_and_opposite([party for party in everyone if party[1]])
    groups += _most_groups(rest) if len(rest) <= MOST_PARTIES_SEARCHED else [rest]
    payments = [payment for group in groups for payment in _clear(group)]
    return sorted(payments, key=lambda payment: (payment.payer or "", -payment.amount))


def _equal_and_opposite(parties: list[_Party]) -> tuple[list[list[_Party]], list[_Party]]:
    """Pairing these off never costs a payment. Gives the pairs, and everyone else."""
    pairs = []
    waiting: dict[Chips, list[_Party]] = {}
    for party in parties:
        if opposites := waiting.get(-party[1]):
            pairs.append([opposites.pop(0), party])
        else:
            waiting.setdefault(party[1], []).append(party)
    return pairs, [party for own in waiting.values() for party in own]


def _most_groups(parties: list[_Party]) -> list[list[_Party]]:
    """A set of parties is a bit mask, and `most[mask]` the most cancelling groups within it."""
    sums = [0]
    for _, balance in parties:
        sums += [total + balance for total in sums]
    if sums.count(0) <= 2:
        return [parties]
    bits = [1 << index for index in range(len(parties))]
    most = [0]
    for mask in range(1, len(sums)):
        most.append(max([most[mask ^ bit] for bit in bits if mask & bit]) + (not sums[mask]))
    groups: list[list[_Party]] = []
    mask = len(sums) - 1
    while mask:
        if not sums[mask]:
            groups.append([])
        _, index = max((most[mask ^ bit], i) for i, bit in enumerate(bits) if mask & bit)
        groups[-1].append(parties[index])
        mask ^= bits[index]
    return groups


def _clear(group: list[_Party]) -> Iterator[Payment]:
    """The largest debt goes to the largest credit."""
    owing = [(balance, index) for index, (_, balance) in enumerate(group) if balance < 0]
    due = [(-balance, index) for index, (_, balance) in enumerate(group) if balance > 0]
    heapify(owing)
    heapify(due)
    while owing:
        (debt, payer), (credit, payee) = heappop(owing), heappop(due)
        yield Payment(group[payer][0], group[payee][0], min(-debt, -credit))
        if debt < credit:
            heappush(owing, (debt - credit, payer))
        elif credit < debt:
            heappush(due, (credit - debt, payee))


def in_money(nets: Mapping[str, Chips], rate: Fraction) -> dict[str, Chips]:
    """Each net in whole cents, so that no cent is made or lost."""
    exact = {name: nets[name] * rate for name in sorted(nets)}
    return rounded_together(exact, round(Fraction(sum(exact.values()), CENT)) * CENT)


def rounded_together(exact: Mapping[str, Fraction], total: Chips) -> dict[str, Chips]:
    """In cents that add up to the total. The largest fractions round up, or of equals the first."""
    amounts = {name: amount // CENT * CENT for name, amount in exact.items()}
    spare = total - sum(amounts.values())
    for name in sorted(exact, key=lambda name: amounts[name] - exact[name]):
        amounts[name] += min(CENT, spare)
        spare -= min(CENT, spare)
    return amounts


class LedgerOptions(NamedTuple):
    """What the user asks of the books."""

    settle: bool = False
    as_recorded: bool = False  # rather than by the nets as they should be
    rate: Rate | None = None
    season: bool = False  # show the evenings side by side, however many they are
    chips: bool = False  # show the chips of tournaments whose money is reported, too

    def net_of(self, account: Account) -> Chips:
        """The net that is to be settled."""
        return account.net if self.as_recorded else account.fair_net


class LedgerStatement(NamedTuple):
    books: Books
    options: LedgerOptions
    payments: Mapping[Unit, list[Payment]]  # a unit that is not settled is absent
    money: Mapping[Unit, Mapping[str, Chips]]  # the nets at the rate, in the units that take one
    found_config: FoundConfig | None = None
    winnings: Winnings | None = None  # of one player's tournaments

    @property
    def units_shown(self) -> list[Unit]:
        """In text and on the page, a tournament whose money is known does not show its chips."""
        hidden = self.winnings.keys if self.winnings and not self.options.chips else set()
        return [
            unit
            for unit in self.books.by_unit
            if unit.kind != "tournament" or (unit.site, unit.name) not in hidden
        ]

    @property
    def is_sound(self) -> bool:
        """An open question matters only to the payments."""
        return self.books.is_sound and not (self.options.settle and self.books.questions)


def draw_up(
    books: Books,
    options: LedgerOptions,
    found_config: FoundConfig | None = None,
    winnings: Winnings | None = None,
) -> LedgerStatement:
    payments, money = {}, {}
    for unit, book in books.by_unit.items():
        if unit.kind in ("tournament", "unknown") or book.hides_names:
            continue
        nets = {player or "": options.net_of(own) for player, own in book.accounts.items()}
        if options.rate and unit.kind != "currency":
            nets = money[unit] = in_money(nets, options.rate.value)
        if options.settle:
            payments[unit] = settle_up(nets)
    return LedgerStatement(books, options, payments, money, found_config, winnings)
