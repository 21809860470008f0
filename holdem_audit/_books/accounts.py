"""The books as they are reported: an account for each person, in a book for each unit of money."""

import os
from collections import Counter
from collections.abc import Iterable
from operator import add
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._books.figures import AccountName, Unit
from holdem_audit._books.people import Aliases, Join, Suggestion
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import Mutable, field

Asked: TypeAlias = Literal["game", "ledger unit", "ledger's game", "sheet unit", "price", "payouts"]
DoubtKind: TypeAlias = Literal[
    "left out", "missing hand", "stacks", "payouts", "ledger", "copies", "sheet"
]


class BuyIns(NamedTuple):
    """What a player bought, what they took away, and what they had at the end."""

    bought: Chips = 0
    cashed_out: Chips = 0
    stack: Chips = 0

    @property
    def net(self) -> Chips:
        return self.cashed_out + self.stack - self.bought

    def plus(self, other: "BuyIns | None") -> "BuyIns":
        return BuyIns(*map(add, self, other)) if other else self


class Account(Mutable):
    hands: int = 0
    put_in: Chips = 0
    paid_out: Chips = 0
    net: Chips = 0
    fair_net: Chips = 0
    buy_ins: BuyIns | None = None  # None where the record does not state them

    @property
    def difference(self) -> Chips:
        """Negative for a player who was paid too little."""
        return self.net - self.fair_net

    def add(self, other: "Account") -> None:
        self.hands += other.hands
        self.put_in += other.put_in
        self.paid_out += other.paid_out
        self.net += other.net
        self.fair_net += other.fair_net
        if other.buy_ins:
            self.buy_ins = other.buy_ins.plus(self.buy_ins)


class BigPot(NamedTuple):
    amount: Chips
    hand: str | None
    winners: tuple[AccountName, ...]
    audited: bool
    file: str
    line: int
    shares: tuple[tuple[AccountName, Chips, Chips], ...]  # what each put in, and was paid


class HandRange(NamedTuple):
    """Some hands in a row, and what they did to each player."""

    hands: int
    nets: dict[AccountName, Chips]


class Standing(NamedTuple):
    """How one player's tournament went."""

    place: int | None
    player: str
    paid: Chips
    prize: Chips


class Evening(Mutable):
    """One game's log, one table of a sheet, or else the hands of one night."""

    unit: Unit
    date: str
    label: str
    files: list[str]
    line: int
    hands: int
    is_a_sheet: bool
    accounts: dict[AccountName, Account] = field(default_factory=dict)
    history: list[HandRange] = field(default_factory=list)
    biggest_pots: list[BigPot] = field(default_factory=list)
    rake: Chips = 0
    fees: Chips = 0
    has_buy_ins: bool = False
    has_bets: bool = True  # its nets are what was paid out in hands, less what was put in
    hides_names: bool = False  # some players are anonymous, so nobody can be told to pay them
    rate: str = ""  # at which it was turned into money
    payouts: str = ""  # by which its places were paid
    standings: list[Standing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def names(self) -> list[str]:
        """What the user may call it when stating its terms, the most exact name first."""
        return [self.key, *self.files, *map(os.path.basename, self.files), self.date or self.key]

    @property
    def key(self) -> str:
        return f"{self.files[0]} {self.date}".strip()

    def nets(self) -> dict[AccountName, Chips]:
        return {player: own.fair_net for player, own in self.accounts.items()}


class Book:
    """Everything that is played for one unit."""

    def __init__(self, evenings: list[Evening]) -> None:
        self.evenings = evenings
        self.hands = sum(evening.hands for evening in evenings)
        self.rake = sum(evening.rake for evening in evenings)
        self.fees = sum(evening.fees for evening in evenings)
        self.has_buy_ins = all(evening.has_buy_ins for evening in evenings)
        self.has_bets = all(evening.has_bets for evening in evenings)
        self.hides_names = any(evening.hides_names for evening in evenings)
        self.accounts: dict[AccountName, Account] = {}
        for evening in evenings:
            for player, account in evening.accounts.items():
                self.accounts.setdefault(player, Account()).add(account)

    def ranked(self) -> list[tuple[AccountName, Account]]:
        """The biggest winner first, and the anonymous seats last."""
        return sorted(self.accounts.items(), key=lambda a: (a[0] is None, -a[1].net, a[0] or ""))


class NetDoubt(NamedTuple):
    """A reason why the nets may be wrong."""

    kind: DoubtKind
    file: str
    line: int
    text: str
    unit: Unit | None = None
    amount: Chips | None = None  # None: not known


class NetDoubts:
    """Counts them all, and keeps the first few hundred."""

    MOST_KEPT = 500

    def __init__(self) -> None:
        self.count = 0
        self.unpriced = 0
        self.amounts: Counter[Unit] = Counter()
        self.kept: list[NetDoubt] = []

    def add(self, doubt: NetDoubt) -> None:
        self.count += 1
        if doubt.amount is None or doubt.unit is None:
            self.unpriced += 1
        else:
            self.amounts[doubt.unit] += doubt.amount
        if len(self.kept) < self.MOST_KEPT:
            self.kept.append(doubt)

    def extend(self, doubts: Iterable[NetDoubt]) -> None:
        for doubt in doubts:
            self.add(doubt)


class LedgerUse(NamedTuple):
    """What became of one of a room's own ledgers."""

    file: str
    log: str | None  # the file that it was held against; None if it is counted in place of one
    agrees: bool
    compared_whole: bool = True
    in_cents: bool = False


class MissingTerm(NamedTuple):
    """What must be stated before a file's figures can be settled."""

    about: Asked
    file: str
    why: str = ""


class FaultyHand(NamedTuple):
    file: str
    line: int
    hand: str | None
    error: str  # the message of its first error


class Books(Mutable):
    by_unit: dict[Unit, Book] = field(default_factory=dict)
    evenings: list[Evening] = field(default_factory=list)  # with those that count in no book
    left_out: Counter[str] = field(default_factory=Counter)  # records in no book, by why
    unsure_sheets: list[str] = field(default_factory=list)  # files that may be a host's sheet
    doubts: NetDoubts = field(default_factory=NetDoubts)
    questions: list[MissingTerm] = field(default_factory=list)
    # Among the hands that are counted:
    flagged: int = 0
    faulty: list[FaultyHand] = field(default_factory=list)  # the first of those
    in_doubt: int = 0  # wrongly paid, with cards hidden
    computed: int = 0  # with no amount won on record
    unverified: int = 0
    not_audited: Counter[str] = field(default_factory=Counter)  # by why
    ledgers: list[LedgerUse] = field(default_factory=list)
    ids: dict[str, list[str]] = field(default_factory=dict)
    other_names: dict[str, list[str]] = field(default_factory=dict)
    joins: list[Join] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    aliases: Aliases = field(default_factory=dict)  # as configured

    @property
    def hands(self) -> int:
        return sum(book.hands for book in self.by_unit.values())

    @property
    def sheets(self) -> int:
        return sum(one.is_a_sheet for book in self.by_unit.values() for one in book.evenings)

    @property
    def is_sound(self) -> bool:
        return not (self.doubts.count or self.flagged)
