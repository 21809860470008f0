"""Follow one log whose numbers never skip: `missing-hand`, and every chip from hand to hand."""

# Compiled by mypyc.

from collections import defaultdict
from collections.abc import Mapping

from holdem_audit._across.pairs import HandAtTable
from holdem_audit._across.stacks import STACK_DISCONTINUITY
from holdem_audit._across.summary import LogPart
from holdem_audit._values.chips import Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Presence
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule
from holdem_audit._values.wording import listed

MISSING_HAND = Rule(
    "missing-hand",
    ACROSS_HANDS,
    "A number is skipped in a log whose numbers never skip.",
    "PokerNow numbers the hands of a game 1, 2, 3 and so on, whatever is played. A log may "
    "start late or stop early, but nothing is left out of its middle.",
    "Hand 41 is followed by hand 43.",
    "warning",
    place=520,
)


class ChipBalance:
    """One player's chips in one log, whether they are seated, away or gone."""

    __slots__ = ("_origin", "_top_ups", "bought", "cashed_out", "net", "stack")

    def __init__(self) -> None:
        self.bought: Chips = 0
        self.cashed_out: Chips = 0
        self.stack: Chips | None = None  # None: not at the table
        self.net: Chips = 0  # from the hands alone
        # The last stated stack, and its line or the hand that it started. Worded only on demand.
        self._origin: tuple[Chips, int | str] = (0, 0)
        self._top_ups: tuple[tuple[Chips, int], ...] = ()

    @property
    def net_by_buy_ins(self) -> Chips:
        return self.cashed_out + (self.stack or 0) - self.bought

    def restate(self, stack: Chips, where: int | str) -> None:
        self.stack, self._origin, self._top_ups = stack, (stack, where), ()

    def buy_in(self, stack: Chips, where: int | str) -> None:
        self.bought += stack - (self.stack or 0)
        self.restate(stack, where)

    def play(self, start: Chips, end: Chips, title: str) -> None:
        self.net += end - start
        self.stack, self._origin, self._top_ups = end, (start, title), ()

    def top_up(self, amount: Chips, line: int) -> None:
        """Before a player first sits down, a change is part of the stack that they then bring."""
        if self.stack is not None:
            self.stack += amount
            self._top_ups += ((amount, line),)
            self.bought += max(amount, 0)
            self.cashed_out += max(-amount, 0)

    def cash_out(self) -> None:
        self.cashed_out += self.stack or 0
        self.stack = None

    def working(self) -> str:
        """How the stack came about."""
        start, where = self._origin
        parts = [f"{fmt(start)} on line {where}"]
        if isinstance(where, str):
            result = (self.stack or 0) - start - sum(amount for amount, _ in self._top_ups)
            parts = [f"{fmt(start)} before {where}", f"{format_signed(result)} in it"]
        parts += [f"{format_signed(amount)} on line {line}" for amount, line in self._top_ups]
        return ", ".join(parts)


class _Gap:
    """Play that the log does not show, and what the stacks stated after it say that it did."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.unstated = set(players)  # those whose stack has not been stated since
        self.changes: defaultdict[str, Chips] = defaultdict(int)
        self.sums_to_nothing = True  # False: a buy-in, or a fault already found, may lie in it


class GameLog:
    def __init__(self, hand: HandAtTable, part: LogPart) -> None:
        self.file = hand.file
        self.first_time, self.first_number = hand.state.order
        self.last_time, self.last_number = self.first_time, self.first_number - 1
        self.player_ids: Mapping[str, tuple[str, ...]] = part.player_ids
        self.in_cents = part.in_cents
        self.states_changes = hand.state.states_changes
        self.hands = 0
        self.balances: defaultdict[str, ChipBalance] = defaultdict(ChipBalance)
        self.last_missing = range(0)
        self.moved_in_last_gap: Chips | None = None
        self._gap: _Gap | None = None
        self._unsure: set[str] = set()
        self._stack_unknown: set[str] = set()  # players with no stack stated since a gap
        self._reported: dict[str, Chips] = {}  # if one was a misprint, the next line undoes it

    @property
    def unsure(self) -> set[str]:
        """The players whose net the log does not settle."""
        return self._unsure | (self._gap.unstated if self._gap else set())

    def pass_over(self, number: int) -> None:
        """A hand is there, but not even its seats can be read."""
        if number == self.last_number + 1:
            self.last_number = number
            self._open_gap()

    def _open_gap(self) -> None:
        """Anyone may have played, come or gone."""
        self._gap = _Gap(tuple(self.balances))
        self._gap.sums_to_nothing = False
        self._unsure.update(self.balances)

    def enter(self, hand: HandAtTable, part: LogPart) -> list[Finding]:
        state, due = hand.state, self.last_number + 1
        self.last_time, self.last_number = state.order
        missing = range(due, self.last_number)
        if missing and not self._gap:
            self._open_gap()
        arrivals = () if self.hands else part.arrivals
        found = [one for event in arrivals for one in self._move(event)]
        found += self._seat(hand)
        if self._gap:
            found += self._close_gap(self._gap, missing, hand)
        self.hands += 1
        if part.gap_follows or None in state.ends:
            self._gap = _Gap(state.names)
            self._gap.sums_to_nothing = None not in state.ends and self.states_changes
        if state.presences and self.states_changes:
            for event in state.presences:
                found += self._move(event)
        return found

    def _seat(self, hand: HandAtTable) -> list[Finding]:
        state, title, found = hand.state, hand.title, []
        quiet = not (self._gap or self._reported or self._stack_unknown)
        seats = zip(state.names, state.starts, state.ends, state.lines, strict=True)
        for name, start, end, line in seats:
            balance, start = self.balances[name], start or 0
            if self.states_changes and (balance.stack != start or not quiet):
                found += self._sit_down(name, start, line, hand)
            balance.play(start, start if end is None else end, title)
            if end is None and not self.states_changes:
                self._unsure.add(name)
        return found

    def _sit_down(self, name: str, stack: Chips, line: int, hand: HandAtTable) -> list[Finding]:
        balance = self.balances[name]
        if balance.stack is not None:
            return self._compare(name, f"starts {hand.title}", stack, line)
        # A tournament's entrants are listed before the first hand, or come from another table.
        excused = self._gap or not self.hands or hand.state.tournament
        self._arrive(name, stack, hand.title)
        return [] if excused else [self._report_no_buy_in(name, stack, line, hand)]

    def _arrive(self, name: str, stack: Chips, where: int | str) -> None:
        """The log first speaks of a player who is already at the table."""
        self.balances[name].buy_in(stack, where)
        if self._gap:
            self._gap.sums_to_nothing = False
            self._unsure.add(name)

    def _move(self, event: Presence) -> list[Finding]:
        line, name, change, amount = event.line, event.player, event.change, event.amount
        balance, found = self.balances[name], []
        if change == "adds chips":
            balance.top_up(amount or 0, line)
        elif amount is not None:
            if change == "stack set" or (change == "joins" and not balance.stack):
                self._buy_in(name, amount, line)
            elif balance.stack is None:
                self._arrive(name, amount, line)
            else:
                found = self._compare(name, change, amount, line)
        if change == "leaves":
            balance.cash_out()
        return found

    def _buy_in(self, name: str, stack: Chips, line: int) -> None:
        balance = self.balances[name]
        if self._gap and balance.stack:  # a rebuy, after losing an unknown part of the stack
            self._gap.sums_to_nothing = False
            self._unsure.add(name)
        self._stack_unknown.discard(name)
        balance.buy_in(stack, line)

    def _compare(self, name: str, doing: str, stated: Chips, line: int) -> list[Finding]:
        balance, reported, found = self.balances[name], self._reported.pop(name, 0), []
        due = balance.stack or 0
        difference = stated - due
        if self._gap:
            self._gap.unstated.discard(name)
            self._gap.changes[name] += difference
        elif difference not in (0, -reported) and name not in self._stack_unknown:
            self._reported[name] = difference
            found.append(
                STACK_DISCONTINUITY.at(
                    line,
                    f"{name} {doing} with {fmt(stated)}, but should have {fmt(due)}",
                    f"{balance.working()}; no line says why {_came_or_went(difference)}",
                    player=name,
                    expected=due,
                    recorded=stated,
                    # A rise may be a top-up in words that are not known, and costs nobody else.
                    severity="error" if difference < 0 else "warning",
                )
            )
        self._stack_unknown.discard(name)
        if difference:
            balance.restate(stated, line)
        return found

    def _close_gap(self, gap: _Gap, missing: range, hand: HandAtTable) -> list[Finding]:
        self._gap = None
        changes = {name: change for name, change in gap.changes.items() if change}
        unstated = [name for name in gap.unstated if self.balances[name].stack]
        if not self.states_changes:
            self._unsure.update(self.balances if missing else ())
        elif unstated:
            self._unsure.update(unstated)
            self._stack_unknown.update(unstated)
        if not missing:
            return []
        won = sum(change for change in changes.values() if change > 0)
        total = sum(changes.values())
        is_closed = gap.sums_to_nothing and not unstated
        moved = min(won, won - total) if is_closed else max(won, won - total)
        self.last_missing = missing
        self.moved_in_last_gap = moved if self.states_changes else None
        found = [_report_missing(missing, changes, hand)]
        if total and is_closed:
            found.append(_report_total(total, hand))
        return found

    def _report_no_buy_in(self, name: str, stack: Chips, line: int, hand: HandAtTable) -> Finding:
        absent = (other for other in self.balances if other not in hand.state.names)
        twin = next((other for other in absent if self.balances[other].stack == stack), None)
        return STACK_DISCONTINUITY.at(
            line,
            f"{name} starts {hand.title} with {fmt(stack)}, but no line has them buy in",
            f"{twin} had just that, and has neither left nor been dealt in" if twin else "",
            cause="a player's id changed with no line for it" if twin else None,
            player=name,
            expected=0,
            recorded=stack,
        )


def _came_or_went(amount: Chips) -> str:
    return f"{fmt(abs(amount))} {'appeared' if amount > 0 else 'vanished'}"


def _report_missing(missing: range, changes: Mapping[str, Chips], hand: HandAtTable) -> Finding:
    first, last = missing[0], missing[-1]
    what = f"hand {first} is" if first == last else f"hands {first} to {last} are"
    moves = listed(f"{name} {format_signed(change)}" for name, change in changes.items())
    return MISSING_HAND.at(
        hand.state.button_line,
        f"{what} missing: {hand.title} follows hand {first - 1}",
        f"across the gap the stacks change: {moves}" if changes else "",
    )


def _report_total(total: Chips, hand: HandAtTable) -> Finding:
    stated = sum(stack or 0 for stack in hand.state.starts)
    return STACK_DISCONTINUITY.at(
        hand.state.lines[0],
        f"{_came_or_went(total)} across the gap before {hand.title}",
        f"play only moves chips, so these stacks should come to {fmt(stated - total)}, "
        f"not {fmt(stated)}",
        expected=stated - total,
        recorded=stated,
    )
