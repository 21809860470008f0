"""PokerNow's JSON export. It has the hands of a game, but not who bought in or cashed out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from holdem_audit._formats.document_values import DamageError, label
from holdem_audit._formats.rooms.pokernow import entries as en
from holdem_audit._formats.rooms.pokernow.csv_rows import Row
from holdem_audit._formats.rooms.pokernow.json_entries import HandEntries
from holdem_audit._formats.rooms.pokernow.json_objects import Damaged, ExportedHand, find_exports
from holdem_audit._formats.rooms.pokernow.logged_hand import IDENTITY, SITE, HandBuilder
from holdem_audit._formats.rooms.pokernow.whole_log import Line, Names
from holdem_audit._values import events as ev
from holdem_audit._values.hand import Hand, Record, Skipped, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND

_IDENTITY = replace(IDENTITY, states_stack_changes=False)
_SIDE_GAME = "a 7-2 bounty or a nit game, whose payments are not read from this export"


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    for export in find_exports(text, first_line):
        hands = [_entries(hand, export.owner) for hand in export.hands]
        names = Names(hand.seats for hand in hands if isinstance(hand, HandEntries))
        for hand in hands:
            if isinstance(hand, HandEntries):
                yield _record(hand, names, export.game, hand is hands[-1])
            else:
                yield hand


def _entries(source: ExportedHand | Damaged, owner: str | None) -> HandEntries | Unreadable:
    if isinstance(source, Damaged):
        return Unreadable(source.number and SITE, source.line, source.number, [source.finding])
    try:
        return HandEntries(source, owner)
    except DamageError as damage:
        number = source.fields.get("number") if isinstance(source.fields, dict) else None
        return damage.record(SITE, source.line, label(number))


def _record(source: HandEntries, names: Names, game: str | None, is_last: bool) -> Record:
    line, number = source.line, source.header.number
    hand = partial(_hand, source, names, game)
    kinds = {type(entry) for _, entry in source.play}
    if is_last and kinds.isdisjoint((en.HandEnd, en.DescribedPayout, ev.Payout, ev.Return)):
        return Skipped(SITE, line, number, "hand still in play when exported", hand, _IDENTITY)
    if source.header.other_game:
        return Skipped(SITE, line, number, source.header.other_game, hand, _IDENTITY)
    if en.HandEnd not in kinds:
        faults = [TRUNCATED_HAND.at(line, "no event finishes this hand")]
        return Unreadable(SITE, line, number, faults, None, hand, _IDENTITY)
    return hand()


def _hand(source: HandEntries, names: Names, game: str | None) -> Hand:
    row = Row(source.line, None, source.time, "")
    builder = HandBuilder(Line(source.line, source.header, row), source.header, names)
    hand = builder.hand
    hand.identity, hand.table = _IDENTITY, game
    hand.button, hand.button_line = source.button, source.line
    entries = [(source.line, source.seats), *source.dealt, *source.play, *source.revealed]
    builder.read([Line(number, entry, row) for number, entry in entries])
    hand.last_line = max(number for number, _ in entries)
    builder.finish(source.stakes, [])
    hand.named_hero = source.owner and names[source.owner]
    hand.events += _totals(source, hand)
    if source.has_side_game:
        hand.unverified = [*hand.unverified, _SIDE_GAME]
    return hand


def _totals(source: HandEntries, hand: Hand) -> Iterator[ev.Event]:
    """A pot's stated size is held to only where it is known what it means: one run, no rake."""
    runs = {run for _, run in source.pots}
    if source.rake:
        yield ev.PotTotal(hand.last_line, None, source.rake)
    elif runs == {0}:
        yield ev.PotTotal(hand.last_line, sum(source.pots.values()), 0)
    if hand.named_hero and source.owners_net is not None and not source.has_side_game:
        yield ev.SeatSummary(hand.line, hand.named_hero, net=source.owners_net)
