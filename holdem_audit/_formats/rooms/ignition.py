"""Ignition, Bovada and Bodog."""

from dataclasses import dataclass

from holdem_audit._formats.descriptions import low_of, read_description
from holdem_audit._formats.grammar.handler import Unless
from holdem_audit._formats.quirks import (
    allow_blind_kept_in_walk,
    drop_level_that_leads,
    mark_seats,
    read_all_ins_as_posts,
)
from holdem_audit._formats.text.facts import (
    ButtonLine,
    Fact,
    Header,
    Hero,
    LineMeaning,
    Skip,
    cut_short,
    last_fact,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    Handlers,
    gross_total,
    marking,
    show,
    street_folded,
)
from holdem_audit._formats.vocabulary import STRUCTURES, iso_time, optional_chips
from holdem_audit._values import events as ev
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import Chips, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import (
    CANCELLED,
    Conventions,
    Hand,
    Identity,
    Record,
    Skipped,
    Stakes,
)
from holdem_audit._values.ranking import Claim

CONVENTIONS = Conventions(rake_is_implied=True)
_ANONYMOUS = Identity(anonymous_seats=True)
_STREETS_MARKED_FROM = "2013"
_ENTRANT_NUMBERS_FROM = "2015-12"
_OTHER_GAMES = {"OMAHA": "Omaha", "7CARD": "Stud"}
# A marker for the HOLE CARDS line. `finish` takes what is above it for posts, and removes it.
_THE_DEAL = ev.Dealt(0, "", ())
# A marker for the SUMMARY line. Many fast-fold hands end there, with no total.
_NO_TOTAL = ev.PotTotal(0, None)
_PLAY_CHIPS = Fact()


@dataclass(slots=True, eq=False)
class _TableBlinds(Fact):
    small: Chips
    big: Chips


def header(
    hand_id: str,
    name: str | None,
    fast_fold: str | None,
    tournament: str | None,
    structure: str | None,
    small: str | None,
    big: str | None,
    date: str,
    clock: str,
    game: str | None,
) -> Header:
    stakes = Stakes(STRUCTURES[structure.lower()] if structure else None)
    if stakes.structure != "fixed limit":  # there a level may mean the bets, so the posts decide
        stakes = Stakes(stakes.structure, optional_chips(small), optional_chips(big))
    conventions = CONVENTIONS
    if date < _STREETS_MARKED_FROM:
        conventions = replace(conventions, streets_may_be_unmarked=True)
    return Header(
        hand_id,
        tournament,
        stakes,
        time=iso_time(date, clock),
        fast_fold=bool(fast_fold),
        table=name,
        identity=_ANONYMOUS,
        conventions=conventions,
        game=game,
    )


def _skip(other_game: str, hand_id: str) -> LineMeaning:
    return Skip(_OTHER_GAMES[other_game], hand_id)


def seat(line: int, number: str, position: str, hero: str | None, stack: str) -> LineMeaning:
    listed = ev.Seat(line, position, int(number), parse_chips(stack), None)
    if not hero:
        return listed
    return [listed, Hero(position)] if stack[0] == "$" else [listed, Hero(position), _PLAY_CHIPS]


def all_in_raise(player: str, added: str | None, to: str) -> ev.Action:
    """The room also says this of an opening bet."""
    return ev.Action(0, player, "bet or raise", optional_chips(added), parse_chips(to), all_in=True)


def seat_summary(
    player: str,
    number: str,
    folded: str | None,
    won: str | None,
    cards: str | None,
    description: str | None,
    won_low: str | None,
    low: str | None,
) -> ev.SeatSummary:
    street = folded and (ev.PREFLOP if "POCKET" in folded else street_folded(folded))
    high: tuple[Claim, ...] = (read_description(description),) if description else ()
    return ev.SeatSummary(
        0,
        player,
        int(number),
        folded_on=street if isinstance(street, int) else None,
        won=(optional_chips(won) or 0) + (optional_chips(won_low) or 0),
        cards=parse_cards(cards or ""),
        claims=(*high, low_of(low.split())) if low else high,
    )


def _show(player: str, five: str | None, description: str | None) -> LineMeaning:
    """In hi-lo, the five cards of a low follow those of the high."""
    shown = show(player, None, description, five)
    high, low = shown.best_five[: ev.WHOLE_BOARD], shown.best_five[ev.WHOLE_BOARD :]
    if len(low) != ev.WHOLE_BOARD:
        return shown
    return [replace(shown, best_five=high), ev.Show(0, player, (), None, low, low=low_of(low))]


HANDLERS: Handlers = {
    "header": Unless(header, _skip),
    "seat": seat,
    "set_dealer": lambda button: ButtonLine(int(button)) if button else None,
    "table_info": lambda small, big: _TableBlinds(parse_chips(small), parse_chips(big)),
    "all_in_raise": all_in_raise,
    "hole_cards": marking(_THE_DEAL),
    "next_street": lambda cards: ev.Board(0, None, parse_cards(cards)),
    "show": _show,
    "button_draw": lambda player, cards: ev.ButtonDraw(0, player, parse_cards(cards)),
    "collect": lambda player, amount, side_pot: ev.Payout(
        0, player, parse_chips(amount), 1 if side_pot else 0
    ),
    "summary": marking(_NO_TOTAL),
    "pot_total": gross_total,
    "seat_summary": seat_summary,
}


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if not _mark_posts(hand) and not any(type(e) in (ev.Dealt, ev.Payout) for e in hand.events):
        return Skipped(hand.site, hand.line, hand.id, CANCELLED)
    if not _drop_summary_mark(hand) and not hand.fast_fold:
        return cut_short(hand, "the total pot")
    if hand.tournament is None:
        _fill_in_cash_game(hand, facts)
    elif (hand.time or "") >= _ENTRANT_NUMBERS_FROM:
        _seat_in_listed_order(hand)
    if _TableBlinds in map(type, facts):
        _deal_in_by_summary(hand)
    if hand.fast_fold:
        _forget_fold_streets(hand)
    if hand.tournament:
        drop_level_that_leads(hand)
    allow_blind_kept_in_walk(hand)
    return hand


def _mark_posts(hand: Hand) -> bool:
    """An `All-in` before the deal is an ante or a blind. False if there is no deal."""
    events = hand.events
    deal = next((i for i, e in enumerate(events) if type(e) is ev.Dealt and not e.player), None)
    if deal is None:
        return False
    read_all_ins_as_posts(hand, deal)
    hand.events = [e for e in events if type(e) is not ev.Dealt or e.player]
    return True


def _drop_summary_mark(hand: Hand) -> bool:
    """Drop what stood for the SUMMARY line. False if no total follows it."""
    hand.events = [e for e in hand.events if type(e) is not ev.PotTotal or e.total is not None]
    return ev.PotTotal in map(type, reversed(hand.events))


def _fill_in_cash_game(hand: Hand, facts: list[Fact]) -> None:
    hand.play_money = _PLAY_CHIPS in facts
    hand.currency = None if hand.play_money else "USD"
    blinds = last_fact(facts, _TableBlinds)
    if blinds and hand.stakes.structure != "fixed limit":
        hand.stakes = Stakes(hand.stakes.structure, blinds.small, blinds.big)


def _deal_in_by_summary(hand: Hand) -> None:
    """A hand with `Table Info` lists only the cards that were seen. Its summary says who played."""
    played = {event.player for event in hand.events if type(event) is ev.SeatSummary}
    mark_seats(hand, played, True)


def _seat_in_listed_order(hand: Hand) -> None:
    """The seat numbers are really entry numbers. The order of the list gives the true seats."""
    hand.seats = [
        ev.Seat(listed.line, listed.player, number, listed.stack, None)
        for number, listed in enumerate(hand.seats, 1)
    ]
    hand.button = next((s.number for s in hand.seats if s.player == "Dealer"), None)
    for index, event in enumerate(hand.events):
        if type(event) is ev.SeatSummary:
            # These summaries also say "on the FLOP" of a fold before it.
            street = None if event.folded_on == ev.FLOP else event.folded_on
            hand.events[index] = replace(event, number=None, folded_on=street)


def _forget_fold_streets(hand: Hand) -> None:
    """A fast-fold summary puts every fold on the river, whenever it was made."""
    for index, event in enumerate(hand.events):
        if type(event) is ev.SeatSummary:
            hand.events[index] = replace(event, folded_on=None)


IGNITION = TextFormat("ignition", "ignition", "ignition", CONVENTIONS, HANDLERS, finish=finish)
