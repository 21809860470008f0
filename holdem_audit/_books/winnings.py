"""A player's tournaments: what they cost and paid in money, and whether the prizes were right."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple

from holdem_audit._across import tournament_rules
from holdem_audit._across.tournament_hands import TournamentHand
from holdem_audit._across.tournament_index import Key, Played, TournamentIndex
from holdem_audit._books.figures import Figures
from holdem_audit._ledger.rules import bounties
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import Mutable, field
from holdem_audit._values.tournaments import BuyIn, Cash, Finish, TournamentSummary

_PRIZE_RULES = frozenset({*tournament_rules.NAMES, bounties.WRONG_BOUNTY.name})
_THREE_HANDED = 3  # a spin, whose pool is drawn


class Sums(NamedTuple):
    """What some tournaments cost and paid, in one currency."""

    buy_ins: Chips = 0  # of first entries, less their fees
    fees: Chips = 0
    re_entries: Chips = 0  # with rebuys and add-ons, and the fees of all three
    prizes: Chips = 0
    bounties: Chips = 0

    @property
    def paid(self) -> Chips:
        return self.buy_ins + self.fees + self.re_entries

    @property
    def won(self) -> Chips:
        return self.prizes + self.bounties

    @property
    def net(self) -> Chips:
        return self.won - self.paid

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))


class TournamentMoney(NamedTuple):
    """What one tournament cost the player, and what it paid."""

    site: str
    number: str
    name: str
    started: str
    entries: int  # the player's own
    place: int | None  # the best of them
    money: dict[str, Sums]  # by currency
    tickets: list[str]
    notes: list[str]  # what the sums may lack


class Winnings(Mutable):
    tournaments: list[TournamentMoney] = field(default_factory=list)  # the earliest first
    left_out: dict[Key, str] = field(default_factory=dict)  # and why

    @property
    def keys(self) -> set[Key]:
        """Of every tournament, whether or not it is counted."""
        return {(one.site, one.number) for one in self.tournaments} | self.left_out.keys()

    @property
    def money(self) -> dict[str, Sums]:
        return _by_currency(item for one in self.tournaments for item in one.money.items())

    @property
    def tickets(self) -> Counter[str]:
        return Counter(ticket for one in self.tournaments for ticket in one.tickets)


def _by_currency(amounts: Iterable[tuple[str, Sums]]) -> dict[str, Sums]:
    totals: dict[str, Sums] = {}
    for currency, sums in amounts:
        totals[currency] = totals.get(currency, Sums()).plus(sums)
    return totals


class PrizeFault(NamedTuple):
    tournament: Key
    file: str
    found: Finding


class CheckedPrizes(NamedTuple):
    tournaments: int
    faults: list[PrizeFault]  # that touch the player, or the whole pool
    unverified: Counter[str]  # how many tournaments have each

    @property
    def has_error(self) -> bool:
        return any(fault.found.severity == "error" for fault in self.faults)


class PrizeAccount:
    """Takes every result, and its figures if any. With no names, the player is each file's hero."""

    def __init__(self, name: str | None) -> None:
        self.names: set[str | None] = {name} if name else set()
        self._index = TournamentIndex()
        self._faults: list[PrizeFault] = []
        self._unverified: dict[Key, dict[str, None]] = defaultdict(dict)
        self._started: dict[Key, str] = {}  # the time of the first hand
        self._unread: dict[Key, str] = {}

    def add(self, result: Result, figures: Figures | None) -> None:
        if result.is_copy:
            return
        if tournament := result.tournament:
            self._note_findings(result, (tournament.site, tournament.number), tournament.hero)
        if isinstance(tournament, TournamentHand):
            self._index.add_hand(tournament)
        elif tournament and tournament.unread_line is None:
            self._index.add_summary(tournament)
        elif tournament:
            key = tournament.site, tournament.number or f"at {result.file}:{result.line}"
            self._unread[key] = "whose summary cannot be read"
        # A log that is a whole game is a host's, and no room paid its prizes.
        if figures and figures.unit.kind == "tournament" and figures.unit.name != result.file:
            key = figures.unit.site, figures.unit.name
            self._index.note_hand(key, figures.hero, (figures.time, -1))
            self._started[key] = min(figures.time, self._started.get(key, figures.time))

    def _note_findings(self, result: Result, key: Key, hero: str | None) -> None:
        own = self.names or {hero}
        for found in result.findings:
            if found.rule in _PRIZE_RULES and (found.player is None or found.player in own):
                self._faults.append(PrizeFault(key, result.file, found))
        for what in result.unverified:
            if result.is_summary or what in (bounties.DRAWN, bounties.UNCLEAR):
                self._unverified[key][what] = None

    def _played(self) -> list[Played]:
        played = [one for one in self._index.played() if one.summaries or one.hero]
        return [one for one in played if not self.names or one.hero in self.names]

    def checked(self) -> CheckedPrizes:
        played = self._played()
        keys = {(one.site, one.number) for one in played}
        unverified = Counter(what for key in keys for what in self._unverified.get(key, ()))
        if bare := sum(not one.summaries for one in played):
            unverified["the pool, the place and the prize, for want of a summary"] = bare
        faults = [fault for fault in self._faults if fault.tournament in keys]
        return CheckedPrizes(len(keys), faults, Counter(dict(sorted(unverified.items()))))

    def winnings(self) -> Winnings:
        winnings = Winnings()
        for played in self._played():
            key = played.site, played.number
            one = _money_of(played, self._started.get(key, ""))
            if isinstance(one, TournamentMoney):
                winnings.tournaments.append(one)
            else:
                winnings.left_out[key] = one
        counted = {(one.site, one.number) for one in winnings.tournaments}
        winnings.left_out |= {key: why for key, why in self._unread.items() if key not in counted}
        winnings.tournaments.sort(key=lambda one: (one.started, one.site, one.number.zfill(20)))
        return winnings


def _money_of(played: Played, first_hand: str) -> TournamentMoney | str:
    """A string says why the tournament cannot be counted."""
    entries, notes = played.entries, list[str]()
    buy_in = next((one.buy_in for one in entries if one.buy_in), None) or played.buy_in
    if not entries and not _ends_in_hands(played):
        return "with no summary"
    if buy_in is None:
        return "whose summary states no buy-in"
    finishes = [one.finish for one in entries if one.finish]
    count = played.entry_count
    extra = sum(one.extra_cost for one in entries) + max(0, len(entries) - 1) * buy_in.total
    # Unless the records number the entries, playing on after a knockout may be a cheaper rebuy.
    shows_entries = played.finishes or any(one.entry is not None for one in entries)
    unsummed = played.entries_seen - max(count, 1)
    if shows_entries and unsummed > 0 and not played.has_rebuys:
        count, extra = played.entries_seen, extra + unsummed * buy_in.total
        notes += ["an entry is counted from the hands, and has no summary"] * bool(entries)
        finishes = played.finishes or finishes
    if not any(finish.place for finish in finishes):
        finishes = played.finishes or finishes
    finishes = finishes or [row for one in entries for row in one.paid if row.player == played.hero]
    if not finishes:
        return "whose summary does not say how the player finished"
    fee = buy_in.fee or 0
    amounts = [(buy_in.currency, Sums(buy_in.total - fee, fee, extra))]
    amounts += [(f.prize.currency, Sums(prizes=f.prize.amount)) for f in finishes if f.prize]
    amounts += [(c.currency, Sums(bounties=c.amount)) for c in _bounties(played, buy_in, notes)]
    free = {next((one.pool.cash.currency for one in entries if one.pool), buy_in.currency): Sums()}
    return TournamentMoney(
        played.site,
        played.number,
        entries[0].name if entries else "",
        (entries[0].started if entries else "") or first_hand,
        max(count, 1),
        min((finish.place for finish in finishes if finish.place), default=None),
        _by_currency(item for item in amounts if any(item[1])) or free,
        [_ticket(finish) for finish in finishes if finish.ticket],
        notes,
    )


def _ends_in_hands(played: Played) -> bool:
    """Whether the hands state the buy-in and the result, as PokerStars' do."""
    is_over = bool(played.finishes) and len(played.exits) >= played.entries_seen
    return is_over and played.buy_in is not None and not played.has_rebuys


def _ticket(finish: Finish) -> str:
    return (finish.ticket or "").strip("()").replace("qualified for", "a seat in")


def _bounties(played: Played, buy_in: BuyIn, notes: list[str]) -> Iterator[Cash]:
    """As the summary states them, or else as the hands do."""
    entries = played.entries
    if any(one.states_bounties or one.prize_has_bounties for one in entries):
        yield from (one.bounties.cash for one in entries if one.bounties)
        return
    least, most = played.earned
    yield Cash(least, buy_in.currency)
    if most > least:
        notes.append("a shared bounty is counted without its odd cent")
    if played.buy_in is None and any(map(_may_have_bounties, entries)):
        notes.append("any bounties are only in the hands, which are not here")
    elif played.buy_in and played.buy_in.bounty:
        if any(hand.earned is None for hand in played.hands):
            notes.append("some hands do not say who was paid a bounty")
        if head := _winners_own_bounty(played):
            notes.append(f"no line pays the winner's own bounty of {format_chips(head)}")


def _may_have_bounties(summary: TournamentSummary) -> bool:
    """A pool that falls short of the buy-ins is the only sign that some summaries give."""
    buy_in, pool, entries = summary.buy_in, summary.pool, summary.entries or 0
    if not (buy_in and pool) or entries <= _THREE_HANDED:
        return bool(buy_in and buy_in.bounty)
    return pool.cash.amount < entries * (buy_in.total - (buy_in.fee or 0))


def _winners_own_bounty(played: Played) -> Chips | None:
    if not any(finish.place == 1 for finish in played.finishes):
        return None
    paid = [one for hand in played.hands if hand.prizes for one in hand.prizes.knockouts]
    return next((one.head for one in reversed(paid) if one.winners == played.hero), None)
