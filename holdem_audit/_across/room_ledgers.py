"""`ledger-mismatch`: find the game of a room's own ledger, and hold the two against each other."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypeAlias

from holdem_audit._across.fingerprints import WIDEST_ZONE, ZONE_STEP, may_be_one_moment, seconds_of
from holdem_audit._across.game_log import ChipBalance, GameLog
from holdem_audit._values.chips import CENT, ONE, Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule
from holdem_audit._values.hand import LedgerRow

LEDGER_MISMATCH = Rule(
    "ledger-mismatch",
    ACROSS_HANDS,
    "PokerNow's ledger does not add up, or disagrees with the log of its game.",
    "In each row the net is what was cashed out or is left, less what was bought. Over all "
    "their rows, each player has the net that the hands give them.",
    "By the log Ann won 12.50; by the ledger she won 13.50.",
    place=540,
)

NO_LOG = "a ledger, against its hands: no log of its game was given"
_NOT_COVERED = "a ledger's figures for players some of whose hands the log lacks"

Rows: TypeAlias = Sequence[LedgerRow]
_HOUR = 3600
_DAY = 24 * _HOUR
_LONGEST_GAME = 30 * _DAY
_MOST_WITH_ONE_CLUE = 8  # a clue that more games share tells nothing


class Reconciled(NamedTuple):
    log: GameLog | None  # of the same game, if one was read
    findings: tuple[Finding, ...]
    unverified: tuple[str, ...]


def reconcile(rows: Rows, logs: Iterable[GameLog]) -> Reconciled:
    comparisons = [c for log in logs if _share_a_player(rows, log) for c in _comparisons(rows, log)]
    best = max(comparisons, key=_Comparison.fit, default=None)
    if best is None:
        found = [_report_row(row) for row in rows if _true_net(row) != row.net]
        return Reconciled(None, tuple(found or _check_total(rows)), (NO_LOG,))
    found = [_report_row(row) for row in best.rows if _true_net(row) != row.net] + best.findings()
    unverified = (_NOT_COVERED,) if best.uncovered else ()
    return Reconciled(best.log, tuple(sorted(found, key=lambda one: one.line)), unverified)


def _comparisons(rows: Rows, log: GameLog) -> Iterable["_Comparison"]:
    """The ways, in this time zone or another, in which the two can be of one game."""
    as_written = _Comparison(rows, log)
    if as_written.is_one_game():
        yield as_written
    if shift := _zone_shift(rows, log):
        moved = [r._replace(start=_moved(r.start, shift), end=_moved(r.end, shift)) for r in rows]
        shifted = _Comparison(moved, log)
        if shifted.fit()[0] > len(shifted.differing):
            yield shifted


def _zone_shift(rows: Rows, log: GameLog) -> int:
    """The seconds that would make the two start together or, if the log starts late, end so."""
    times = [t for row in rows for t in (seconds_of(row.start), seconds_of(row.end)) if t]
    if not (times and log.first_time):
        return 0
    apart = seconds_of(log.first_time) - min(times)
    if log.first_number > 1:
        apart = seconds_of(log.last_time) - max(times)
    shift = (apart + ZONE_STEP // 2) // ZONE_STEP * ZONE_STEP
    return shift if abs(shift) <= WIDEST_ZONE else 0


def _moved(time: str | None, shift: int) -> str | None:
    seconds = seconds_of(time)
    try:
        return (datetime.min + timedelta(seconds=seconds + shift)).isoformat() if seconds else None
    except OverflowError:
        return None


def in_cents(rows: Iterable[LedgerRow]) -> list[LedgerRow]:
    """The rows of a game that is played in cents, in the units of its log."""

    def scaled(amount: Chips) -> Chips:
        return amount * CENT // ONE

    return [
        row._replace(
            buy_in=scaled(row.buy_in),
            buy_out=row.buy_out and scaled(row.buy_out),
            stack=scaled(row.stack),
            net=scaled(row.net),
        )
        for row in rows
    ]


def _true_net(row: LedgerRow) -> Chips:
    return (row.buy_out or 0) + row.stack - row.buy_in


def _report_row(row: LedgerRow) -> Finding:
    due = _true_net(row)
    return LEDGER_MISMATCH.at(
        row.line,
        f"{row.nickname}'s net is {format_signed(row.net)}, but the row makes {format_signed(due)}",
        f"cashed out {fmt(row.buy_out or 0)} + stack {fmt(row.stack)} - bought {fmt(row.buy_in)} "
        f"= {fmt(due)}",
        player=row.nickname,
        expected=due,
        recorded=row.net,
    )


def _check_total(rows: Rows) -> list[Finding]:
    total = sum(row.net for row in rows)
    found = LEDGER_MISMATCH.at(
        rows[0].line,
        f"the ledger's nets come to {format_signed(total)}, not to nothing",
        cause="it was downloaded during a hand, or a row is missing" if total < 0 else None,
        expected=0,
        recorded=total,
        severity="warning",
    )
    return [found] if total else []


def _share_a_player(rows: Rows, log: GameLog) -> bool:
    ids = {one for own in log.player_ids.values() for one in own}
    return any(row.player_id in ids for row in rows)


class _Comparison:
    def __init__(self, rows: Rows, log: GameLog) -> None:
        self.log = log
        self.rows = in_cents(rows) if log.in_cents else rows
        self.by_player = _by_player(self.rows, log)
        self.balances = {name: log.balances.get(name) or ChipBalance() for name in self.by_player}
        self.balances |= log.balances
        last = log.last_time[:16]
        self.later_rows = [r for r in self.rows if last and r.net and (r.start or "")[:16] > last]
        self.uncovered = log.unsure | {name for name in self.balances if self._outlasts_log(name)}
        self.differing = [
            name for name in self.balances if name not in self.uncovered and not self._agrees(name)
        ]

    def fit(self) -> tuple[int, int, int]:
        """How well the ledger fits: it picks among two downloads of a log, or two tables."""
        agreeing = self.balances.keys() - self.uncovered - set(self.differing)
        telling = sum(1 for name in agreeing if self.balances[name].net)
        return telling, self._times_inside(), self.log.hands

    def is_one_game(self) -> bool:
        """The same people play every week, so it takes the times or else the figures to tell."""
        telling, inside, _ = self.fit()
        dated = self.log.first_time and any(row.start for row in self.rows)
        return inside > 0 or telling > (len(self.differing) if dated else 1)

    def _times_inside(self) -> int:
        """Times are compared to the minute, since a stay starts just after its first hand."""
        first, last = self.log.first_time[:16], self.log.last_time[:16]
        times = (time for row in self.rows for time in (row.start, row.end) if time)
        return sum(first <= time[:16] <= last for time in times)

    def _outlasts_log(self, name: str) -> bool:
        """A long game's log keeps only its last hands, and an early download only its first."""
        rows, first = self.by_player[name], self.log.first_time[:16]
        if self.later_rows and (self._is_left_seated(name) or set(rows) & set(self.later_rows)):
            return True
        starts = [row.start or "" for row in rows if row.start or row.net]
        return self.log.first_number > 1 and any(not first or at[:16] <= first for at in starts)

    def _is_left_seated(self, name: str) -> bool:
        return self.balances[name].stack is not None

    def _agrees(self, name: str) -> bool:
        """A fault in a row, or among the log's stacks, has its own finding and is not repeated."""
        rows, balance = self.by_player[name], self.balances[name]
        nets = {sum(row.net for row in rows), sum(map(_true_net, rows))}
        by_log = {balance.net, balance.net_by_buy_ins} if self.log.states_changes else {balance.net}
        return not nets.isdisjoint(by_log)

    def findings(self) -> list[Finding]:
        seated = all(map(self._is_left_seated, self.differing))
        unequal = sum(row.net for row in self.rows) != 0
        apart = len(self.differing) > 1 and seated and not unequal
        cause = "the log and the ledger were downloaded at different moments" if apart else None
        found = [self._report(name, cause) for name in self.differing]
        return [self._report_early_end(), *found] if self.later_rows else found

    def _report_early_end(self) -> Finding:
        row = min(self.later_rows, key=lambda row: row.start or "")
        return LEDGER_MISMATCH.at(
            row.line,
            f"{row.nickname} sits down after hand {self.log.last_number}, "
            f"the last in {self.log.file}, and has a net of {format_signed(row.net)}",
            cause="the log was downloaded before the game ended",
            player=row.nickname,
            severity="warning",
        )

    def _report(self, name: str, cause: str | None) -> Finding:
        rows, balance = self.by_player[name], self.balances[name]
        stated, due = sum(row.net for row in rows), balance.net
        out, bought = sum(row.buy_out or 0 for row in rows), sum(row.buy_in for row in rows)
        by_ledger = _worded(bought, out, sum(row.stack for row in rows)) if rows else "no row"
        by_log = _worded(balance.bought, balance.cashed_out, balance.stack or 0)
        return LEDGER_MISMATCH.at(
            (rows or self.rows)[0].line,
            f"{name}'s net is {format_signed(stated)} by the ledger, "
            f"but {format_signed(due)} by the hands of {self.log.file}",
            f"the ledger has {by_ledger}",
            f"the log has {by_log}" if self.log.states_changes else "",
            cause=cause,
            player=name,
            expected=due,
            recorded=stated,
        )


def _by_player(rows: Rows, log: GameLog) -> defaultdict[str, list[LedgerRow]]:
    """By id; or by nickname, for an id that a player took after the log was downloaded."""
    names = {one: name for name, own in log.player_ids.items() for one in own}
    unlisted = log.player_ids.keys() - {names.get(row.player_id) for row in rows}
    by_player = defaultdict(list)
    for row in rows:
        name = row.nickname if row.nickname in unlisted else f"{row.nickname} @ {row.player_id}"
        by_player[names.get(row.player_id, name)].append(row)
    return by_player


def _worded(bought: Chips, cashed_out: Chips, stack: Chips) -> str:
    return f"{fmt(bought)} bought, {fmt(cashed_out)} cashed out and a stack of {fmt(stack)}"


class Ledger(NamedTuple):
    file: str
    rows: Rows


class Matched(NamedTuple):
    reconciled: Reconciled
    copy_of: Ledger | None = None  # with no log: the download of the same game that counts


def match_ledgers(ledgers: Sequence[Ledger], logs: Sequence[GameLog]) -> list[Matched]:
    """In the ledgers' order. Each is compared only with the few games that it may be of."""
    if not ledgers:
        return []
    by_clue: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number, log in enumerate(logs):
        for clue in _clues_of_log(log):
            by_clue[clue].append(number)
    matched, counted = {}, _LedgersWithoutLog()
    for at, ledger in sorted(enumerate(ledgers), key=lambda one: _latest_first(one[1].rows)):
        alike = {n for clue in _clues(ledger.rows) for n in by_clue[clue][:_MOST_WITH_ONE_CLUE]}
        reconciled = reconcile(ledger.rows, [logs[number] for number in sorted(alike)])
        later = None if reconciled.log else counted.add_or_get(ledger)
        if later and (found := _disagreements(ledger.rows, later)):
            reconciled = reconciled._replace(findings=(*reconciled.findings, *found))
        matched[at] = Matched(reconciled, later)
    return [matched[at] for at in range(len(ledgers))]


def _clues_of_log(log: GameLog) -> Iterator[Hashable]:
    first = seconds_of(log.first_time)
    last = min(seconds_of(log.last_time), first + _LONGEST_GAME)
    for name, ids in log.player_ids.items():
        net = log.balances[name].net if name in log.balances else 0
        net = net * ONE // CENT if log.in_cents else net
        for id in ids:
            yield from (("hour", id, hour) for hour in range(first // _HOUR, last // _HOUR + 1))
            if net:
                yield "net", id, net
                yield from (("net", id, net, first // _DAY + days) for days in (-1, 0, 1))


def _clues(rows: Rows) -> Iterator[Hashable]:
    nets = _nets(rows)
    for row in rows:
        id = row.player_id
        yield "net", id, nets[id]
        for time in map(seconds_of, filter(None, (row.start, row.end))):
            yield "hour", id, time // _HOUR
            yield "net", id, nets[id], time // _DAY


def _nets(rows: Rows) -> defaultdict[str, Chips]:
    nets: defaultdict[str, Chips] = defaultdict(int)
    for row in rows:
        nets[row.player_id] += row.net
    return nets


def _latest_first(rows: Rows) -> tuple[int, int, Chips]:
    """Of two downloads of a ledger, the later has more rows, more closed, or more bought."""
    closed = sum(row.buy_out is not None for row in rows)
    return -len(rows), -closed, -sum(row.buy_in for row in rows)


class _LedgersWithoutLog:
    def __init__(self) -> None:
        self._by_clue: defaultdict[Hashable, list[Ledger]] = defaultdict(list)

    def add_or_get(self, ledger: Ledger) -> Ledger | None:
        """Keep the ledger, unless one of its game is kept already: then return that."""
        stays = [(row.player_id, seconds_of(row.start) // _DAY) for row in ledger.rows]
        sought = [(id, day + days) for id, day in stays for days in (0, -1, 1)]
        anywhen: list[Hashable] = [_figures(ledger.rows), *(id for id, _ in stays)]
        for clue in (*sought, *anywhen):
            for other in self._by_clue[clue][-_MOST_WITH_ONE_CLUE:]:
                if _is_one_game(ledger.rows, other.rows):
                    return other
        for clue in {*anywhen, *stays}:
            self._by_clue[clue].append(ledger)
        return None


def _figures(rows: Rows) -> frozenset[tuple[str, Chips, Chips]]:
    return frozenset((row.player_id, row.buy_in, row.net) for row in rows)


def _is_one_game(rows: Rows, others: Rows) -> bool:
    """A game is known by when its players sat down or, with no times, by their figures."""
    starts, other_starts = _first_starts(rows), _first_starts(others)
    if not (starts and other_starts):
        shared = [net for _, _, net in _figures(rows) & _figures(others) if net]
        return _figures(rows) == _figures(others) or 2 * len(shared) >= max(len(rows), 4)
    pairs = [(start, other_starts[id]) for id, start in starts.items() if id in other_starts]
    if any(one == other for one, other in pairs):
        return True
    shifts = {one // 60 - other // 60 for one, other in pairs}
    return len(pairs) > 1 and len(shifts) == 1 and all(may_be_one_moment(*pair) for pair in pairs)


def _first_starts(rows: Rows) -> dict[str, int]:
    dated = sorted(((seconds_of(row.start), row.player_id) for row in rows), reverse=True)
    return {id: start for start, id in dated if start}


def _disagreements(rows: Rows, later: Ledger) -> list[Finding]:
    """One finding at most. Open stacks may differ only if the other is plainly the later."""
    nets, later_nets = _nets(rows), _nets(later.rows)
    if _latest_first(rows) == _latest_first(later.rows):
        wrong = [row for row in rows if nets[row.player_id] != later_nets[row.player_id]]
        cause = "one was edited, or both were downloaded while the game went on"
    else:
        closed = {(row.player_id, row.net) for row in later.rows if row.buy_out is not None}
        closed |= {(row.nickname, row.net) for row in later.rows if row.buy_out is not None}
        wrong = [
            row
            for row in rows
            if row.buy_out is not None
            and closed.isdisjoint([(row.player_id, row.net), (row.nickname, row.net)])
        ]
        cause = None
    return [
        LEDGER_MISMATCH.at(
            row.line,
            f"{row.nickname}'s net is {format_signed(nets[row.player_id])} here, but "
            f"{format_signed(later_nets[row.player_id])} in {later.file}, of the same game",
            cause=cause,
            player=row.nickname,
            expected=later_nets[row.player_id],
            recorded=nets[row.player_id],
        )
        for row in wrong[:1]
    ]
