"""The Winning Poker Network (Americas Cardroom and its skins), from 2019."""

from holdem_audit._formats.descriptions import low_of, read_description
from holdem_audit._formats.quirks import (
    allow_blind_kept_in_walk,
    join_summaries,
    mark_seats,
    skipped_if_undealt,
)
from holdem_audit._formats.text.facts import Fact, Header, cut_short, lacks_line
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    game_header,
    listed_seat,
    marking,
    positions_in,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import (
    STREETS,
    currency_of,
    iso_time,
    optional_chips,
    stakes_of,
)
from holdem_audit._values import events as ev
from holdem_audit._values.cards import HIDDEN, Cards, parse_cards
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes
from holdem_audit._values.ranking import HandValue, LowValue

CONVENTIONS = Conventions(all_in_marks="true")
_BOMB_POT = Fact()
_LOWS_LEFT_OUT = "the summary's winnings, which leave out the lows of a hand that is run twice"
_SHARED_POTS = "the running pots of a hand that is run twice"


def header(
    hand_id: str,
    tournament: str | None,
    structure: str,
    small: str,
    big: str,
    ante: str | None,
    date: str,
    clock: str,
    zone: str | None,
    game: str | None,
) -> Header:
    stakes = stakes_of(structure.replace("All-in or Fold", "No"), small, big, None, ante)
    time = iso_time(date, clock)
    return game_header(hand_id, tournament, stakes, currency_of(big), time, zone=zone, game=game)


def cap(player: str, amount: str, all_in: str | None = None) -> ev.Action:
    return ev.Action(0, player, "wager", parse_chips(amount), all_in=bool(all_in), capped=True)


def _shown(cards: str | None) -> Cards:
    return parse_cards(cards.replace("-", HIDDEN)) if cards else ()


def _claim(shown: str | None, description: str | None) -> HandValue | None:
    return read_description(description) if shown and description else None


def _low(ranks: str | None) -> LowValue | None:
    return low_of(filter(str.isdigit, ranks)) if ranks else None


def show(
    player: str, shown: str, description: str | None, best_five: str | None, low: str | None
) -> ev.Show:
    claim = _claim(shown, description)
    return ev.Show(0, player, _shown(shown), claim, _shown(best_five), low=_low(low))


def running_pot(amount: str, rake: str | None) -> ev.RunningPot:
    return ev.RunningPot(0, parse_chips(amount) + (optional_chips(rake) or 0))


def pot_total(total: str, rake: str | None, fees: str | None) -> ev.PotTotal:
    return ev.PotTotal(
        0,
        parse_chips(total),
        optional_chips(rake) or 0,
        optional_chips(fees) or 0,
        net_of_rake=True,
    )


def seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    won: str | None,
    shown: str | None,
    description: str | None,
    low: str | None,
) -> ev.SeatSummary:
    claims = _claim(shown, description), _low(low)
    return ev.SeatSummary(
        0,
        player,
        int(number),
        positions_in(positions) if positions else (),
        STREETS.get(folded.lower(), ev.PREFLOP) if folded else None,
        optional_chips(won) or 0,
        _shown(shown),
        tuple([claim for claim in claims if claim]),
    )


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if hand.table is None:
        return lacks_line(hand, "its table")
    if ev.PotTotal not in map(type, reversed(hand.events)):
        return lacks_line(hand, "its pot")
    summaries = [event for event in hand.events if type(event) is ev.SeatSummary]
    summarised = {summary.player for summary in summaries}
    if _lacks_last_seats(hand, summaries):
        return cut_short(hand)
    mark_seats(hand, summarised, True)
    if hand.tournament:
        hand.table = f"{hand.tournament} {hand.table}"
    hand.fast_fold = "Blitz" in (hand.table or "")
    if ev.Payout not in map(type, hand.events):
        hand.events += _payouts_in_summary(hand.events)
    if cancelled := skipped_if_undealt(hand):
        return cancelled
    if len(summarised) < len(summaries):
        join_summaries(hand)
    if hand.variant.has_low:
        _forget_winnings_without_lows(hand)
    if hand.tournament:
        _tell_draw_from_deal(hand)
    _sum_running_pots(hand)
    _read_posts(hand, _BOMB_POT in facts)
    allow_blind_kept_in_walk(hand)
    return hand


def _lacks_last_seats(hand: Hand, summaries: list[ev.SeatSummary]) -> bool:
    """The summary goes in seat order, so it is cut off if a later seat played."""
    later = {seat.player for seat in hand.seats if seat.number > (summaries[-1].number or 0)}
    return bool(later) and any(
        isinstance(event, (ev.Post, ev.Action)) and event.player in later for event in hand.events
    )


def _payouts_in_summary(events: list[ev.Event]) -> list[ev.Payout]:
    """With no showdown, no other line pays the winner."""
    payouts, run = [], 0
    for event in events:
        if type(event) is ev.FinalBoard:
            run = event.run
        elif type(event) is ev.SeatSummary and event.won:
            payouts.append(ev.Payout(event.line, event.player, event.won, run=run))
    return payouts


def _forget_winnings_without_lows(hand: Hand) -> None:
    """The summaries of a hand that is run twice leave out what is won with a low."""
    if any(type(event) is ev.Board and event.run for event in hand.events):
        lows = {e.player for e in hand.events if type(e) is ev.Show and e.low and e.low.ranks}
        for index, event in enumerate(hand.events):
            if type(event) is ev.SeatSummary and event.player in lows:
                hand.events[index] = replace(event, won=None)
        if lows:
            hand.cannot_verify(_LOWS_LEFT_OUT)


def _tell_draw_from_deal(hand: Hand) -> None:
    """A tournament's first hand may open with one card each, for the button."""
    for index, event in enumerate(hand.events):
        if type(event) is not ev.Dealt or len(event.cards) != 1:
            return
        hand.events[index] = ev.ButtonDraw(event.line, event.player, event.cards)


def _sum_running_pots(hand: Hand) -> None:
    """Main and side pots have a line each. Once a hand is run twice they give one run's share."""
    events: list[ev.Event] = []
    shared = any(type(event) is ev.Board and event.run for event in hand.events)
    for event in hand.events:
        if type(event) is not ev.RunningPot:
            events.append(event)
        elif events and type(last := events[-1]) is ev.RunningPot:
            events[-1] = replace(last, amount=last.amount + event.amount)
        elif not shared:
            events.append(event)
        else:
            hand.cannot_verify(_SHARED_POTS)
    hand.events = events


def _read_posts(hand: Hand, bomb_pot: bool) -> None:
    """`posts dead` is both blinds together, unless it is too small to hold the big one."""
    big_blind = hand.stakes.big_blind or hand.stakes.small_bet or 0
    posts = [(index, event) for index, event in enumerate(hand.events) if type(event) is ev.Post]
    for index, post in posts:
        if post.kind == "both blinds" and (post.amount or 0) < big_blind and not post.all_in:
            hand.events[index] = replace(post, kind="dead blind")
    if bomb_pot and all(post.kind == "ante" for _, post in posts):
        hand.stakes = Stakes(hand.stakes.structure)


WPN = TextFormat(
    "wpn",
    "wpn",
    "wpn",
    CONVENTIONS,
    {
        "header": unless_other_game(header),
        "seat": listed_seat,
        "cap": cap,
        "bomb_pot": marking(_BOMB_POT),
        "show": show,
        "running_pot": running_pot,
        "pot_total": pot_total,
        "seat_summary": seat_summary,
    },
    ending=frozenset({ev.SeatSummary}),
    finish=finish,
)
