"""What the rules across hands need of one hand. Workers make it, so it is small and quick."""

from operator import add
from typing import NamedTuple, TypeAlias
from zlib import crc32

from holdem_audit._ledger.accounts import Ledger
from holdem_audit._replay.table import Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Presence

Stacks: TypeAlias = tuple[Chips | None, ...]
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_LONGEST_NUMBER = 30
# After one of these, neither the record's result nor the right one need be what the stacks follow.
_MONEY_IN_DOUBT = ("unknown-player", "seat-conflict", "wrong-rake")


class Sitting(NamedTuple):
    """One hand at its table. The players run clockwise from the button's left."""

    order: tuple[str, int]  # the time and the number; "" and -1 where there is none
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
    tournament: bool
    anonymous: bool  # the names are then seat numbers
    states_changes: bool
    presences: list[Presence]


# A named tuple is several times slower to make and to pickle, so a Sitting travels as a plain one.
Packed: TypeAlias = tuple[object, ...]
Place: TypeAlias = tuple[str | None, str | None]  # tournament and table
# The fingerprint, whether the hand's number is local to its log, and where it was dealt.
Summary: TypeAlias = tuple[int, bool, Place, Packed | None]


def summarise(table: Table, ledger: Ledger) -> Summary:
    hand = table.hand
    changes = list(ledger.net().values())
    sitting = None if hand.fast_fold else _sitting(table, ledger, changes)
    place = hand.tournament, hand.table
    return fingerprint(table, changes), hand.conventions.numbers_are_local, place, sitting


def fingerprint(table: Table, changes: list[Chips]) -> int:
    """The same for two players' copies of a hand: it holds no name and no hole card.

    Only numbers are hashed, because the hash of a string or of None differs between processes.
    """
    actions = [
        event.added or event.to or len(event.verb)
        for event in table.hand.events
        if type(event) is Action
    ]
    stacks = [player.stack for player in table.players]
    board = crc32("".join(table.boards[0]).encode())
    return hash((*actions, *stacks, *changes, board)) & 0xFFFFFFFF


def _sitting(table: Table, ledger: Ledger, changes: list[Chips]) -> Packed:
    hand, players, conventions = table.hand, table.players, table.conventions
    seats = [player.seat for player in players]
    lines, names, numbers, starts, *_ = zip(*seats, strict=False)
    button, small, big = table.button, table.small_blind_player, table.big_blind_player
    if hand.button is None and not table.positions_in_doubt:
        button = players[-1]
    usual = (players[0], players[1]) if len(players) > 2 else (button, players[0])
    positions = [button and button.name, small and small.name, big and big.name]
    if conventions.anonymous_seats:
        labels = {name: f"seat {number}" for name, number in zip(names, numbers, strict=True)}
        names = tuple(labels.values())
        positions = [name and labels[name] for name in positions]
    number = (hand.id or "").lstrip(_LETTERS)
    return (
        (hand.time or "", int(number) if _is_number(number) else -1),
        names,
        starts,
        _ends(table, ledger, starts, changes),
        lines,
        *positions,
        button is not None and (small, big) == usual,
        hand.button_line or hand.line,
        table.big_blind,
        hand.tournament is not None,
        conventions.anonymous_seats,
        conventions.states_stack_changes,
        [event for event in hand.events if type(event) is Presence],
    )


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= _LONGEST_NUMBER


def _ends(table: Table, ledger: Ledger, starts: Stacks, changes: list[Chips]) -> Stacks:
    settled = ledger.balanced and ledger.paid_rightly and not table.doubts
    if not settled or (table.findings and table.flagged(*_MONEY_IN_DOUBT)):
        return (None,) * len(starts)
    if None not in starts and table.payouts and table.payouts[0].amount is not None:
        return tuple(map(add, starts, changes))
    # With no amounts won on record, an unstated rake may have come out of any winner's share.
    unsure = () if table.hand.tournament is not None or states_result(table) else ledger.paid
    return tuple(
        None if start is None or player.name in unsure else start + change
        for player, start, change in zip(table.players, starts, changes, strict=True)
    )


def states_result(table: Table) -> bool:
    """Whether the record says how much was won, rather than leaving it to the rules."""
    if table.final_stacks or not table.conventions.result_is_optional:
        return True
    return bool(table.payouts) and all(payout.amount is not None for payout in table.payouts)
