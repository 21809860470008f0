"""Full Tilt Poker in its own layout, which it kept until 2016."""

import re
from collections.abc import Sequence
from functools import partial

from holdem_audit._formats.descriptions import low_of
from holdem_audit._formats.quirks import join_summaries, mark_seats, name_unnamed_shows
from holdem_audit._formats.text.facts import Fact, LineMeaning
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    Handlers,
    board,
    button_seat,
    game_header,
    gross_total,
    marking,
    seat_summary,
    show,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import MONTHS, STREETS, currency_of, iso_time, stakes_of
from holdem_audit._values import events as ev
from holdem_audit._values.chips import CENT, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED, Conventions, Hand, Record, Skipped, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND

CONVENTIONS = Conventions()
_STRUCTURES = {"NL": "no limit", "PL": "pot limit", "FL": "limit"}
_PARTIAL, _RUN_TWICE, _ANTE_RETURNED, _LOW_SHOWN = Fact(), Fact(), Fact(), Fact()
# Nothing but its name marks a cash table as a Rush Poker pool.
_RUSH_POOLS = frozenset(
    {
        "Adrenaline",
        "Afterburner",
        "Apollo",
        "Flash",
        "Lightning",
        "Mach 10",
        "Mercury",
        "Speeding Bullet",
        "Supercharger",
        "Velociraptor",
        "Warp Speed",
    }
)


def header(
    hand_id: str,
    title: str | None,
    tournament: str | None,
    name: str,
    structure: str,
    small: str,
    big: str,
    ante: str | None,
    cap: str | None,
    clock: str,
    date: str | None,
    month: str | None,
    day: str | None,
    year: str | None,
    partial: str | None,
    zone: str,
    game: str | None,
) -> LineMeaning:
    stakes = stakes_of(_STRUCTURES.get(structure, structure), small, big, cap)
    if ante:
        stakes = replace(stakes, ante=parse_chips(ante))
    table, _, traits = name.partition(" (")
    time = iso_time(f"{year}/{MONTHS[month[:3]]}/{day}" if month else date or "", clock)
    fast_fold = "Rush" in title if title else table in _RUSH_POOLS
    stated = game_header(hand_id, tournament, stakes, currency_of(big), time, fast_fold, zone, game)
    stated.table, stated.table_size = table, _table_size(traits) if traits else None
    return [stated, _PARTIAL] if partial else stated


def _table_size(traits: str) -> int | None:
    if size := re.search(r"\b([0-9]{1,2}) max", traits):
        return int(size[1])
    return 2 if "heads up" in traits else None


def _street(
    street: int, cards: str, run: str | None, pot: str | None, earlier: str | None = None
) -> LineMeaning:
    dealt = board(street, cards, earlier, run)
    return [dealt, ev.RunningPot(0, parse_chips(pot))] if pot else dealt


def _show(player: str, cards: str | None, description: str | None, low: str | None) -> ev.Show:
    shown = show(player, cards, description)
    return replace(shown, low=low_of(low.split(","))) if low else shown


def summary_line(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    never_bet: str | None,
    mucked: str | None,
    cards: str | None,
    won: Sequence[str] = (),
    lost: Sequence[str] = (),
    descriptions: Sequence[str] = (),
) -> ev.SeatSummary:
    folded = "before the Flop" if never_bet else folded
    return seat_summary(player, number, positions, folded, mucked, cards, won, lost, descriptions)


HANDLERS: Handlers = {
    "pot_total": gross_total,
    "header": unless_other_game(header),
    "table": button_seat,
    "protection": lambda player: ev.Action(0, player, "protection"),
    **{name: partial(_street, street) for name, street in STREETS.items()},
    "ante_returned": lambda player, amount: [
        ev.Post(0, player, "ante", -parse_chips(amount)),
        _ANTE_RETURNED,
    ],
    "show": _show,
    "show_low": lambda low: [_show("", None, None, low), _LOW_SHOWN],
    "seat_summary": summary_line,
    "run_pot": marking(_RUN_TWICE),
}


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if _PARTIAL in facts:
        fault = TRUNCATED_HAND.at(hand.line, "the room marks this hand as partial")
        return Unreadable(hand.site, hand.line, hand.id, [fault])
    if _was_never_dealt(hand):
        return Skipped(hand.site, hand.line, hand.id, CANCELLED)
    _seat_by_summary(hand)
    if hand.currency and not hand.tournament:
        stakes = hand.stakes
        if (stakes.big_blind or stakes.small_bet or 0) >= 50 * CENT:
            hand.coarse_chip = 5 * CENT  # from these stakes up, ties are cut in nickels
    if _RUN_TWICE in facts:
        _join_runs(hand)
    if _ANTE_RETURNED in facts:
        _drop_returned_antes(hand)
    if _LOW_SHOWN in facts:
        name_unnamed_shows(hand)
    _allow_idle_checks(hand)
    _unfold_lone_blind(hand)
    return hand


def _was_never_dealt(hand: Hand) -> bool:
    played = any(type(e) in (ev.Action, ev.Dealt, ev.Payout) for e in hand.events)
    return not played and not any(type(e) is ev.PotTotal and e.total for e in hand.events)


def _join_runs(hand: Hand) -> None:
    boards = [(i, event) for i, event in enumerate(hand.events) if type(event) is ev.FinalBoard]
    for run, (index, final) in enumerate(boards):
        hand.events[index] = replace(final, run=run)
    join_summaries(hand)
    hand.cannot_verify("the pot that the summary states for each run")


def _drop_returned_antes(hand: Hand) -> None:
    """An ante that goes back whole, to a player who sits out before the deal, was never in play."""
    antes = [e for e in hand.events if type(e) is ev.Post and e.kind == "ante"]
    for back in [post for post in antes if (post.amount or 0) < 0]:
        paid = [p for p in antes if p.player == back.player and p.amount == -(back.amount or 0)]
        if paid and paid[0] in hand.events:
            hand.events.remove(paid[0])
            hand.events.remove(back)


def _allow_idle_checks(hand: Hand) -> None:
    """A blind who has nothing left to post is shown checking."""
    if hand.stakes.ante and any(type(e) is ev.Post and e.all_in for e in hand.events):
        hand.events = [
            replace(e, verb="check or wait") if type(e) is ev.Action and e.verb == "check" else e
            for e in hand.events
        ]


def _seat_by_summary(hand: Hand) -> None:
    """The seat list's sitting-out marks are unreliable, and an observer's copy may have no list."""
    summaries = [event for event in hand.events if type(event) is ev.SeatSummary]
    if not hand.seats:
        by_name = {s.player: ev.Seat(s.line, s.player, s.number or 0, None) for s in summaries}
        hand.seats = list(by_name.values())
    if absent := {s.player for s in summaries if s.won is None and not s.cards}:
        mark_seats(hand, absent, None)


def _unfold_lone_blind(hand: Hand) -> None:
    """When a lone big blind is returned, the summary wrongly says that its owner folded."""
    if any(type(e) is ev.PotTotal and e.total for e in hand.events):
        return
    returned = {e.player for e in hand.events if type(e) is ev.Return}
    hand.events = [
        replace(e, folded_on=None) if type(e) is ev.SeatSummary and e.player in returned else e
        for e in hand.events
    ]


FULLTILT = TextFormat("fulltilt", "fulltilt", "fulltilt", CONVENTIONS, HANDLERS, finish=finish)
