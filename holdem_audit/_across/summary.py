"""What the rules across hands need of one hand. Workers make it, so it is small and quick."""

# Compiled by mypyc.

from collections.abc import Mapping, Sequence
from typing import Final, TypeAlias

from holdem_audit._ledger.rules.rake import WRONG_RAKE
from holdem_audit._ledger.rules.totals import WRONG_TOTAL_POT
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.rules.seats import SEAT_CONFLICT
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.events import Presence
from holdem_audit._values.frozen import Frozen, Mutable
from holdem_audit._values.hand import Hand
from holdem_audit._values.reading_rules import UNKNOWN_PLAYER

Stacks: TypeAlias = tuple[Chips | None, ...]
HandOrder: TypeAlias = tuple[str, int]  # the time and the number; "" and -1 where there is none
_LETTERS: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_DIGITS: Final = 30  # a longer id is not read as a number
# After one of these findings, it is not known what stacks the next hand should start with.
_MONEY_IN_DOUBT = (UNKNOWN_PLAYER.name, SEAT_CONFLICT.name, WRONG_RAKE.name)


class StackChanges(Frozen):
    """From the button's left. A stack that is not stated ends as if it had begun at 0."""

    starts: Stacks
    ends: Stacks


def stack_changes(settlement: Settlement) -> StackChanges:
    net, starts, ends = settlement.net(), [], []
    for player in settlement.playback.players:
        start = player.seat.stack
        starts.append(start)
        ends.append((start or 0) + net[player.name])
    return StackChanges(tuple(starts), tuple(ends))


class TableState(Frozen):
    """One hand at its table. The players go clockwise from the button's left."""

    order: HandOrder
    names: tuple[str, ...]
    starts: Stacks
    ends: Stacks  # None where the record does not settle it
    lines: tuple[int, ...]
    button: str | None
    small: str | None
    big: str | None
    plain: bool  # the button and both blinds are live, and in their usual seats
    button_line: int
    big_blind: Chips
    has_ante: bool
    is_full: bool  # every seat of the table is dealt in
    tournament: bool
    anonymous: bool  # the names are then seat numbers
    states_changes: bool
    presences: tuple[Presence, ...]
    big_blind_may_be_skipped: bool  # these two are the house's options
    big_blind_twice_going_heads_up: bool


class LogPart(Frozen):
    """What more is needed of a hand in a log whose numbers never skip."""

    player_ids: Mapping[str, tuple[str, ...]]
    in_cents: bool
    gap_follows: bool
    arrivals: Sequence[Presence]
    judged: bool  # False: another game, or a hand that could not be read whole


TableKey: TypeAlias = tuple[str | None, str | None]  # tournament and table


class Summary(Mutable):
    site: str  # with the room, where the format is not a room's own
    place: TableKey
    local: bool  # the hand's number means something only in its own log
    log_part: LogPart | None
    state: TableState | None  # None in a fast-fold pool, and in the middle of a sequence
    # Set by `link_sequences`, from the hands before and after it at its table in its own file.
    has_previous: bool = False  # which it plainly follows
    has_next: bool = False
    next_order: HandOrder | None = None  # of a next hand that does not plainly follow


def summarise(settlement: Settlement, stacks: StackChanges, judged: bool = True) -> Summary | None:
    hand = settlement.playback.hand
    identity = hand.identity
    if identity.numbers_are_placeholders:
        return None
    log_part = None
    if identity.numbers_never_skip:
        log_part = LogPart(
            hand.player_ids, hand.chip < ONE, hand.gap_follows, hand.arrivals, judged
        )
    return Summary(
        f"{hand.site} {hand.venue}" if hand.venue else hand.site,
        (hand.tournament, hand.table),
        identity.numbers_are_local,
        log_part,
        None if hand.fast_fold else _table_state(settlement, stacks, judged),
    )


def states_every_chip(settlement: Settlement) -> bool:
    """Whether the record says exactly where the money went, whoever deserved it."""
    if settlement.playback.pending or settlement.result != "stated" or settlement.surplus:
        return False
    if settlement.total_error or settlement.has_found(UNKNOWN_PLAYER.name, SEAT_CONFLICT.name):
        return False
    # An implied rake is whatever is missing, so it cannot show that nothing else is.
    implied = settlement.rake and not settlement.states_rake
    return not (implied and (settlement.doubts.amounts or settlement.has_found(WRONG_RAKE.name)))


def _table_state(settlement: Settlement, stacks: StackChanges, judged: bool) -> TableState:
    playback = settlement.playback
    hand, identity = playback.hand, playback.hand.identity
    names, starts, ends = tuple(playback.by_name), stacks.starts, stacks.ends
    button, small, big = playback.button, playback.small_blind_player, playback.big_blind_player
    if hand.button is None and not playback.doubts.positions:
        button = names[-1]
    plain = small == names[0] and big == names[1]
    if len(names) == 2:
        plain = small == button and big == names[0]
    if identity.anonymous_seats:
        places: dict[str | None, str] = {p.name: f"seat {p.seat.number}" for p in playback.players}
        names = tuple(places.values())
        button, small, big = places.get(button), places.get(small), places.get(big)
    if not judged:
        ends = ends if states_every_chip(settlement) else (None,) * len(ends)
    elif settlement.findings or settlement.result != "stated" or None in starts:
        ends = _known_ends(settlement, ends)
    tournament, twice = hand.tournament is not None, playback.house.big_blind_twice_going_heads_up
    return TableState(
        order_of(hand),
        names,
        starts,
        ends,
        tuple([player.seat.line for player in playback.players]),
        button,
        small,
        big,
        plain and button is not None,
        hand.button_line or hand.line,
        playback.sizes.big_blind,
        playback.sizes.ante > 0,
        len(names) == hand.table_size,
        tournament,
        identity.anonymous_seats,
        identity.states_stack_changes,
        playback.presences,
        playback.house.big_blind_may_be_skipped,
        not tournament if twice == "in-cash-games" else bool(twice),
    )


def order_of(hand: Hand) -> HandOrder:
    return hand.time or "", _number(hand.id or "")


def _number(id: str) -> int:
    """An id in three parts is a table, the count of its hands, and a time."""
    number = id
    if not id.isdecimal():
        number = id.split("-")[1] if id.count("-") == 2 else id.lstrip(_LETTERS)
    return int(number) if number.isdecimal() and len(number) < _DIGITS else -1


def _known_ends(settlement: Settlement, ends: Stacks) -> Stacks:
    playback = settlement.playback
    doubted = any(doubt.cause != WRONG_TOTAL_POT.name for doubt in settlement.doubts.amounts)
    settled = settlement.paid_rightly and not settlement.surplus
    if doubted or not settled or settlement.has_found(*_MONEY_IN_DOUBT):
        return (None,) * len(ends)
    # With no amounts won on record, an unstated rake may have come out of any winner's share.
    sure = playback.hand.tournament is not None or settlement.result == "stated"
    return tuple(
        None if player.seat.stack is None or (player.name in settlement.paid and not sure) else end
        for player, end in zip(playback.players, ends, strict=True)
    )


def follows_plainly(before: TableState, after: TableState) -> bool:
    """The usual case, in a few comparisons: all moves on by one seat, and every stack with it."""
    ends, names = before.ends, before.names
    return (
        after.starts == ends[1:] + ends[:1]
        and after.names == names[1:] + names[:1]
        and before.plain
        and after.plain
    )


def link_sequences(summaries: list[Summary]) -> None:
    """Mark the hands of one file that plainly follow each other, so the main process need not.

    Only the first and the last of such a sequence keep their `TableState`.
    """
    latest: dict[tuple[str, TableKey], Summary] = {}
    for summary in summaries:
        after = summary.state
        if after is None or summary.log_part:  # a log's balances need every hand
            continue
        table = summary.site, summary.place
        last, latest[table] = latest.get(table), summary
        if last is None or last.state is None or last.state.order > after.order:
            continue
        if follows_plainly(last.state, after):
            last.has_next = summary.has_previous = True
            if last.has_previous:
                last.state = None
        else:
            last.next_order = after.order
