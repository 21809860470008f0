"""The running sums of one log or one night, under the names that its own record uses."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from holdem_audit._across.game_log import GameLog
from holdem_audit._books.accounts import Account, BigPot, BuyIns, HandRange, NetDoubt
from holdem_audit._books.figures import AccountName, Figures, Unit
from holdem_audit._books.home_tournament import StackHistory
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import Chips
from holdem_audit._values.hand import LedgerRow
from holdem_audit._values.home_game import Sheet

MONEY = Unit("currency", "money", "")  # in a currency that nothing names
MOST_POTS = 5
_MOST_RANGES = 400
_NIGHT_ENDS = timedelta(hours=6)


def unknown_unit(what: str, file: str, site: str) -> Unit:
    return Unit("unknown", f"{what} of {os.path.basename(file)}", f"{site} {file}")


def night_of(time: str) -> str:
    """The date on which the evening began: play until six in the morning belongs to it."""
    try:
        return (datetime.fromisoformat(time) - _NIGHT_ENDS).date().isoformat()
    except (ValueError, OverflowError):
        return time[:10]


class Subtotal:
    def __init__(self, unit: Unit, time: str, log: GameLog | None = None) -> None:
        self.unit = unit
        self.time = time  # of its first hand; "" if there is none
        self.log = log
        self.files: dict[str, None] = {}
        self.hands = 0
        self.rake: Chips = 0
        self.fees: Chips = 0
        self.accounts: defaultdict[AccountName, Account] = defaultdict(Account)
        self.player_ids: Mapping[str, tuple[str, ...]] = log.player_ids if log else {}
        self.buy_ins: dict[str, BuyIns] = {}  # empty where the record does not state them
        self.biggest_pots: list[BigPot] = []
        self.history: list[HandRange] = []
        self.same_game: Subtotal | None = None  # an earlier download that has some of its hands
        self.lacking: dict[range, NetDoubt] = {}  # hands of its log that it cannot count
        self.has_nicknames = log is not None  # chosen for each game, and not accounts' names
        self.hides_names = False
        self.in_cents = False
        self.stacks = StackHistory()
        self.sheet: Sheet | None = None
        self.tables: set[frozenset[AccountName]] = set()  # the players of each hand
        self._range_length = 1

    def follow(self, figures: Figures) -> None:
        """Take note of any hand of the record, even one that `enter` is not given."""
        self.in_cents |= figures.in_cents
        if figures.stacks:
            self.stacks.add_hand(figures.stacks, figures.big_blind)

    def enter(self, figures: Figures, result: Result) -> None:
        self.hands += 1
        self.hides_names |= figures.hides_names
        self.rake += figures.rake
        self.fees += figures.fees
        for share in figures.shares:
            account = self.accounts[share.player]
            account.hands += 1
            account.put_in += share.put_in
            account.paid_out += share.put_in + share.net
            account.net += share.net
            account.fair_net += share.fair_net
        if anonymous := sum([share.player is None for share in figures.shares]):
            self.accounts[None].hands -= anonymous - 1
        if figures.has_nicknames:
            self.has_nicknames = True
            self.tables.add(frozenset([share.player for share in figures.shares]))
        pots = self.biggest_pots
        if len(pots) < MOST_POTS or figures.pot > pots[-1].amount:
            shares = tuple(
                (s.player, s.put_in, s.put_in + s.net) for s in figures.shares if s.put_in or s.net
            )
            place = result.file, result.line
            pots.append(
                BigPot(figures.pot, result.id, figures.winners, figures.audited, *place, shares)
            )
            pots.sort(key=lambda pot: -pot.amount)
            del pots[MOST_POTS:]

    def extend_history(self, figures: Figures) -> None:
        """Hands are added up in ever longer ranges, so that a chart needs little memory."""
        history = self.history
        if len(history) == _MOST_RANGES and history[-1].hands == self._range_length:
            history[:] = map(_joined, history[::2], history[1::2])
            self._range_length *= 2
        latest = HandRange(1, Counter())
        for share in figures.shares:
            latest.nets[share.player] += share.fair_net
        if history and history[-1].hands < self._range_length:
            latest = _joined(history.pop(), latest)
        history.append(latest)

    def game(self) -> "Subtotal":
        """The first of the subtotals that are downloads of one game."""
        return self.same_game.game() if self.same_game else self

    def covers(self, numbers: range) -> bool:
        """Whether its log has all the hands with these numbers."""
        if self.log is None or numbers[0] < self.log.first_number:
            return False
        holed = any(own[0] <= numbers[-1] and numbers[0] <= own[-1] for own in self.lacking)
        return numbers[-1] <= self.log.last_number and not holed

    def close(self) -> None:
        if self.log and self.log.states_changes:
            self.buy_ins = {
                name: BuyIns(balance.bought, balance.cashed_out, balance.stack or 0)
                for name, balance in self.log.balances.items()
            }


def _joined(first: HandRange, second: HandRange) -> HandRange:
    nets = Counter(first.nets)
    nets.update(second.nets)
    return HandRange(first.hands + second.hands, nets)


def sheet_subtotal(file: str, sheet: Sheet) -> Subtotal:
    """Holds only the players, since their figures wait for the evening's prices.

    A sheet with no date takes one from its file's name.
    """
    in_name = re.search("[0-9]{4}-[0-9]{2}-[0-9]{2}", os.path.basename(file))
    sheet = sheet._replace(date=sheet.date or (in_name[0] if in_name else ""))
    has_year = re.fullmatch("[0-9]{4}-.*", sheet.date)
    subtotal = Subtotal(MONEY, f"{sheet.date}T12:00:00" if has_year else "")
    subtotal.files[file], subtotal.has_nicknames, subtotal.sheet = None, True, sheet
    subtotal.accounts.update({entry.name: Account() for entry in sheet.entries})
    subtotal.tables.add(frozenset(subtotal.accounts))
    return subtotal


def ledger_subtotal(unit: Unit, file: str, rows: Sequence[LedgerRow]) -> Subtotal:
    """An evening of which there is only the room's ledger. An id keeps its first nickname."""
    rows = sorted(rows, key=lambda row: row.start or row.end or "")
    subtotal = Subtotal(unit, next((row.start for row in rows if row.start), ""))
    nicknames = {row.player_id: row.nickname for row in reversed(rows)}
    times = Counter(nicknames.values())
    names = {id: nick if times[nick] == 1 else f"{nick} @ {id}" for id, nick in nicknames.items()}
    subtotal.files[file], subtotal.has_nicknames = None, True
    subtotal.player_ids = {name: (id,) for id, name in names.items()}
    for row in rows:
        name, buy_ins = names[row.player_id], BuyIns(row.buy_in, row.buy_out or 0, row.stack)
        subtotal.accounts[name].add(Account(net=row.net, fair_net=row.net))
        if name:
            subtotal.buy_ins[name] = buy_ins.plus(subtotal.buy_ins.get(name))
    stacks = {n: (own.bought, own.cashed_out + own.stack) for n, own in subtotal.buy_ins.items()}
    subtotal.stacks.add_stacks(stacks)
    subtotal.history = [HandRange(0, {name: own.net for name, own in subtotal.accounts.items()})]
    return subtotal
