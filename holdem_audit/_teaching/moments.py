"""The play of a hand, moment by moment: what each step says, and how the table then looks."""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from holdem_audit._replay.table import Options, Step, Table
from holdem_audit._values.cards import HIDDEN, Cards, pretty_cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    BOARD_SIZES,
    PREFLOP,
    STREET_NAMES,
    Action,
    Board,
    Dealt,
    Event,
    Muck,
    PlaysBoard,
    Post,
    Show,
)

_POSTS = {
    "ante": "antes {}",
    "small blind": "posts the small blind, {}",
    "big blind": "posts the big blind, {}",
    "straddle": "straddles for {}",
    "live blind": "posts {} to come in",
    "dead blind": "posts a dead blind of {}",
    "both blinds": "posts both blinds, {}",
}
_VERBS = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {added}",
    "bet": "bets {total}",
    "raise": "raises to {total}",
    "protection": "is disconnected, and stays in for what is already bet",
}


class SeatState(NamedTuple):
    stack: Chips | None
    bet: Chips = 0  # on this street
    put_in: Chips = 0  # in the whole hand
    status: Literal["", "folded", "all-in", "mucked"] = ""
    cards: Cards = ()


class Moment(NamedTuple):
    """The table just after something happened."""

    text: str
    street: int
    pot: Chips
    seats: dict[str, SeatState]  # clockwise, the button last
    boards: tuple[Cards, ...]
    event: Event | None = None  # None at the start
    lines: tuple[int, ...] = ()  # of the record; equal antes are told as one moment
    player: str | None = None
    added: Chips = 0
    options: Options | None = None  # what the player could do, just before

    def able(self) -> list[str]:
        """Who is still in the hand with chips to bet."""
        return [name for name, seat in self.seats.items() if not seat.status]


def moments_of(table: Table) -> list[Moment]:
    dealt = {e.player for e in table.hand.events if isinstance(e, Dealt) and e.cards}
    seats = {
        player.name: SeatState(player.seat.stack, cards=player.cards * (player.name in dealt))
        for player in table.players
    }
    moments = [Moment("The players take their seats", PREFLOP, 0, seats, ((),))]
    for step in _with_void_actions(table):
        last = moments[-1]
        moment = _void(last, step) if isinstance(step, Action) else _after(table, last, step)
        if _is_plain_ante(moment) and _is_plain_ante(last) and last.added == _all(last, moment):
            lines = last.lines + moment.lines
            text = f"{len(lines)} players ante {fmt(moment.added)} each"
            added = last.added + moment.added
            moments[-1] = moment._replace(text=text, lines=lines, player=None, added=added)
        else:
            moments.append(moment)
    return moments


def _is_plain_ante(moment: Moment) -> bool:
    event = moment.event
    return (
        isinstance(event, Post) and event.kind == "ante" and not moment.seats[event.player].status
    )


def _all(antes: Moment, another: Moment) -> Chips:
    """What the antes so far come to, if each is the size of this other one."""
    return another.added * len(antes.lines)


def _with_void_actions(table: Table) -> Iterator[Step | Action]:
    """The steps, and among them the recorded actions that the replay gave no effect."""
    waiting = deque(event for event in table.hand.events if isinstance(event, Action))
    for step in table.steps or ():
        event = step.event
        turns = (at for at, action in enumerate(waiting) if action[:2] == event[:2])
        own = next(turns, None) if isinstance(event, Action) else None
        if own is not None:
            yield from [waiting.popleft() for _ in range(own + 1)][:-1]
        elif not isinstance(event, Post) and table.conventions.lines_follow_play:
            while waiting and waiting[0].line < event.line:
                yield waiting.popleft()
        yield step
    yield from waiting


def _void(last: Moment, action: Action) -> Moment:
    verb = "folds" if action.verb == "fold" else "checks" if action.verb == "check" else "acts"
    text = f"{action.player} {verb}"
    return Moment(
        text, last.street, last.pot, last.seats, last.boards, action, (action.line,), action.player
    )


def _after(table: Table, last: Moment, step: Step) -> Moment:
    event = step.event
    seats = {
        name: seat._replace(stack=step.stacks[name], bet=step.bets[name])
        for name, seat in last.seats.items()
    }
    moment = Moment("", step.street, step.pot, seats, last.boards, event, (event.line,))
    if isinstance(event, Board):
        return _dealt(table, moment, event)
    if not isinstance(event, Post | Action | Show | Muck | PlaysBoard):
        return moment._replace(text="Play goes on")
    seat = seats[event.player]
    if isinstance(event, Post | Action):
        seats[event.player], words = _wagered(table, seat, event, step.added)
    elif isinstance(event, Show):
        cards = table.by_name[event.player].cards
        seats[event.player] = seat._replace(cards=cards)
        words = f"shows {pretty_cards(event.cards or cards)}".rstrip()
    elif isinstance(event, Muck):
        contested = sum(other.status != "folded" for other in seats.values()) > 1
        if contested and seat.status != "folded" and not table.by_name[event.player].shown:
            seats[event.player] = seat._replace(status="mucked")
        words = "mucks" if contested else "does not show"
    else:
        words = "plays the board"
    text = f"{event.player} {words}"
    return moment._replace(text=text, player=event.player, added=step.added, options=step.options)


def _wagered(
    table: Table, seat: SeatState, event: Post | Action, added: Chips
) -> tuple[SeatState, str]:
    seat = seat._replace(put_in=seat.put_in + added, status="")
    if isinstance(event, Post):
        words = _POSTS.get(event.kind, "posts {}")
        words = words.format(fmt(seat.bet if event.kind == "straddle" else added))
    else:
        words = _VERBS.get(event.verb, "puts in {added}")
        words = words.format(added=fmt(added), total=fmt(seat.bet))
        if event.verb in ("fold", "protection"):
            return seat._replace(status="folded" if event.verb == "fold" else "all-in"), words
    player = table.by_name[event.player]
    if added and player.all_in and seat.put_in >= player.put_in:
        capped = table.cap is not None and player.stack > 0
        return seat._replace(status="all-in"), f"{words}, {'at the cap' if capped else 'all-in'}"
    return seat, words


def _dealt(table: Table, moment: Moment, event: Board) -> Moment:
    street = moment.street if event.street is None else event.street
    run = min(event.run, len(table.boards) - 1)
    boards = [*moment.boards, *[()] * (run + 1 - len(moment.boards))]
    boards[run] = tuple(table.boards[run][: BOARD_SIZES[street]])
    which = f" of board {run + 1}" if len(table.boards) > 1 else ""
    cards = pretty_cards(event.cards) if set(event.cards) - {HIDDEN} else "dealt"
    text = f"The {STREET_NAMES[street]}{which} is {cards}"
    return moment._replace(text=text, boards=tuple(boards))
