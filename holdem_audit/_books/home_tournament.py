"""A home tournament: whether a game was one, who finished where, and the prize for each place."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from holdem_audit._books.statement import rounded_together
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.home_game import Payouts, SheetPlayer
from holdem_audit._values.wording import counted, listed

_FEWEST_ENTRANTS = 3  # of two, one often loses everything in a cash game too
_RISES_OF_A_SCHEDULE = 3


class UnsettledError(ValueError):
    """Why the prizes cannot be worked out, and what the user can do about it."""


class StackHistory:
    """What a game's stacks show: who went out when, and who bought more chips."""

    def __init__(self) -> None:
        self._hands = 0
        self._big_blind: Chips = 0
        self._rises = self._falls = 0  # of the big blind
        self._first: dict[str, Chips] = {}
        # Each player's last hand, and their stack before and after it.
        self._last: dict[str, tuple[int, Chips, Chips]] = {}
        self._rebuys: Counter[str] = Counter()
        self._add_ons: Counter[str] = Counter()

    def add_hand(self, stacks: Mapping[str, tuple[Chips, Chips]], big_blind: Chips = 0) -> None:
        self._hands += 1
        self.add_stacks(stacks)
        if big_blind:
            self._rises += 0 < self._big_blind < big_blind
            self._falls += big_blind < self._big_blind
            self._big_blind = big_blind

    def add_stacks(self, stacks: Mapping[str, tuple[Chips, Chips]]) -> None:
        """Each stack before and after a hand, or a whole game of which there is only a ledger."""
        for name, (start, end) in stacks.items():
            self._first.setdefault(name, start)
            if name in self._last and start > (left := self._last[name][2]):
                (self._add_ons if left else self._rebuys)[name] += 1
            self._last[name] = self._hands, start, end

    def signs_of_a_tournament(self, starts_late: bool) -> str:
        """In words; empty if it went as a cash game does."""
        players, holders = len(self._last), sum(end > 0 for _, _, end in self._last.values())
        one_has_all, has_rebuys = holders == 1 < players, bool(self._rebuys or self._add_ons)
        rises = 0 if self._falls else self._rises
        rose = f"the blinds rose {counted(rises, 'time')}"
        if one_has_all and rises:
            return f"{rose}, and one player ended with every chip"
        began_level = starts_late or (len(set(self._first.values())) == 1 and not has_rebuys)
        if one_has_all and began_level and players >= _FEWEST_ENTRANTS:
            return "one player ended with every chip"
        if rises >= _RISES_OF_A_SCHEDULE:
            return rose
        has_knockouts = holders < players and not has_rebuys
        if (rises > 1 or (rises and has_knockouts)) and not self.left_with_chips():
            return f"{rose}, and nobody left with chips"
        return ""

    def left_with_chips(self) -> dict[str, Chips]:
        return {name: end for name, (at, _, end) in self._last.items() if end and at < self._hands}

    def entries(self, without: Sequence[str], seated: Sequence[str]) -> list[SheetPlayer]:
        """Of those who go out in one hand, the larger stack finishes higher; equal ones tie."""
        if not self._hands:
            raise UnsettledError("it has no hands to give the places; write them in a sheet")
        if len(set(self._first.values())) > 1:
            raise UnsettledError(
                "its players start with different stacks, so it may be one table of several; "
                "write the places in a sheet"
            )
        last = {name: own for name, own in self._last.items() if name not in without}
        still_in = [
            n for n, (at, _, end) in last.items() if end and (at == self._hands or n in seated)
        ]
        if len(still_in) > 1:
            raise UnsettledError(
                f"it ends with {listed(still_in)} still in; "
                "write the places, or the deal, in a sheet"
            )
        lasted = {name: (at, bool(end), start) for name, (at, start, end) in last.items()}
        order = sorted(lasted.values(), reverse=True)
        return [
            SheetPlayer(
                1, name, 0, 1, self._rebuys[name], self._add_ons[name], place=order.index(own) + 1
            )
            for name, own in lasted.items()
        ]


def prizes(entries: Sequence[SheetPlayer], pool: Chips, payouts: Payouts) -> dict[str, Chips]:
    """In whole cents that add up to the pool. Those who tie share their places' prizes."""
    parts, whole = payouts.parts, sum(payouts.parts)
    if not (payouts.may_be_shares or (whole == pool and "%" not in payouts.text)):
        raise UnsettledError(
            f"the payouts {payouts.text} add up to {format_chips(whole)}, which is neither "
            f"100 per cent nor the pool of {format_chips(pool)}"
        )
    if len(parts) > len(entries):
        raise UnsettledError(
            f"{len(parts)} places are paid, among {counted(len(entries), 'player')}"
        )
    exact = {entry.name: Fraction(0) for entry in sorted(entries, key=lambda e: e.place or 0)}
    place = 1
    while place <= len(parts):
        tied = [entry.name for entry in entries if entry.place == place]
        if not tied:
            raise UnsettledError(f"nobody has place {place}, which is paid")
        covered = range(place + 1, place + len(tied))
        if other := next((entry for entry in entries if entry.place in covered), None):
            raise UnsettledError(
                f"{listed(tied)} tie for place {place}, so the next is {covered.stop}, "
                f"but {other.name} has {other.place}"
            )
        share = Fraction(sum(parts[place - 1 : covered.stop - 1]) * pool, whole * len(tied))
        exact.update(dict.fromkeys(tied, share))
        place = covered.stop
    return rounded_together(exact, pool)  # an odd cent goes to the higher place
