"""The Winning Poker Network until 2019."""

from functools import wraps

from holdem_audit._formats.descriptions import description_reader, english_rank, low_of
from holdem_audit._formats.grammar.handler import Handler, fields_of
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.quirks import skipped_if_undealt
from holdem_audit._formats.rooms.wpn import cap
from holdem_audit._formats.text.facts import (
    Fact,
    Header,
    LineMeaning,
    cut_short,
    lacks_line,
    states_game,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    SHARED_HANDLERS,
    Handlers,
    listed_seat,
    no_event,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import iso_time, optional_chips
from holdem_audit._values import events as ev
from holdem_audit._values.cards import HIDDEN, parse_cards
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes
from holdem_audit._values.reading_rules import SUMMARY_MISMATCH, UNKNOWN_PLAYER
from holdem_audit._values.wording import listed

CONVENTIONS = Conventions(all_in_marks="true")


_claim = description_reader("wpn_old_descriptions", english_rank)
_NAMELESS = "(no name)"


def game(
    hand_id: str, small: str, big: str, name: str | None, size: str | None, game_name: str | None
) -> Header:
    stakes = Stakes(None, parse_chips(small), parse_chips(big))
    return Header(
        hand_id, stakes=stakes, table=name, table_size=int(size) if size else None, game=game_name
    )


def result(
    player: str,
    description: str | None,
    cards: str | None,
    mucked: str | None,
    put_in: str,
    won: str,
    gain: str | None,
    loss: str | None,
    low: str | None,
) -> LineMeaning:
    summary = ev.SeatSummary(
        0,
        player,
        won=parse_chips(won),
        cards=parse_cards(mucked) if mucked else (),
        put_in=parse_chips(put_in),
        net=parse_chips(gain) if gain else -(optional_chips(loss) or 0),
    )
    if not cards:
        return summary
    claim = _claim(description) if description else None
    lowest = low_of(set(low.split())) if low else None  # the client writes an ace twice
    return [ev.Show(0, player, parse_cards(cards), claim, low=lowest), summary]


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if not states_game(facts):
        return lacks_line(hand, "its game")
    if ev.PotTotal not in map(type, reversed(hand.events)):
        return lacks_line(hand, "its pot")
    _report_the_nameless(hand)
    hand.events = _whole_deals(hand.events, hand.variant.hole_cards)
    summaries = [event for event in hand.events if type(event) is ev.SeatSummary]
    summarised = {summary.player for summary in summaries}
    dealt = [event.player for event in hand.events if type(event) is ev.Dealt]
    if missing := [name for name in dealt if name not in summarised]:
        if summaries[-1].line == hand.last_line:
            return cut_short(hand)
        if any(summary.won for summary in summaries):  # else the unpaid pot is the finding
            message = f"the summary has no line for {listed(missing)}"
            hand.report(SUMMARY_MISMATCH.at(hand.last_line, message))
    hand.events += [ev.Payout(s.line, s.player, s.won) for s in summaries if s.won]
    if cancelled := skipped_if_undealt(hand):
        return cancelled
    _name_the_game(hand)
    if _has_limit_blinds(hand):
        low, high = hand.stakes.small_blind, hand.stakes.big_blind
        hand.stakes = Stakes("fixed limit", small_bet=low, big_bet=high)
    return hand


def _whole_deals(events: list[ev.Event], hole_cards: int) -> list[ev.Event]:
    """Join the lines that deal a player one card each."""
    face_down = (HIDDEN,) * hole_cards
    joined: list[ev.Event] = []
    deals: dict[str, tuple[int, ev.Dealt]] = {}
    for event in events:
        if type(event) is not ev.Dealt:
            joined.append(event)
        elif event.player in deals:
            index, first = deals[event.player]
            cards = first.cards + event.cards
            deals[event.player] = index, ev.Dealt(first.line, first.player, cards)
            joined[index] = ev.Dealt(first.line, first.player, () if cards == face_down else cards)
        else:
            deals[event.player] = len(joined), event
            joined.append(event)
    return joined


def _name_the_game(hand: Hand) -> None:
    """Only cash games have a rake, be it 0. A tournament's number is in the file's name alone."""
    name = hand.table or ""
    index, total = next((i, e) for i, e in enumerate(hand.events) if type(e) is ev.PotTotal)
    hand.events[index] = replace(total, rake=total.rake or 0, net_of_rake=True)
    if total.rake is None:
        hand.tournament = name.rpartition(", Table ")[0] or name or "unnamed"
    elif name.startswith("PM "):
        hand.play_money = True
    else:
        hand.currency = "USD"


def _has_limit_blinds(hand: Hand) -> bool:
    """Nothing names a limit game, but there the header's lower figure is the big blind."""
    posted = {e.kind: e for e in reversed(hand.events) if type(e) is ev.Post}
    low, small, big = hand.stakes.small_blind, posted.get("small blind"), posted.get("big blind")
    if big is None or big.amount != low:
        return False
    if small:
        return small.amount != low
    return not any(seat.player == big.player and seat.stack == low for seat in hand.seats)


def _naming_the_nameless(grammar: str, handlers: Handlers) -> Handlers:
    """The client leaves out the name of a player who sat down too late for the seat list."""
    rules = (line_patterns(grammar).keys() & handlers.keys()) - {"seat"}
    return {"seat": handlers["seat"]} | {rule: _named(handlers[rule]) for rule in rules}


def _named(handler: Handler[LineMeaning]) -> Handler[LineMeaning]:
    if fields_of(handler).names[:1] != ["player"]:
        return handler
    return wraps(handler)(lambda player, *rest: handler(player or _NAMELESS, *rest))


def _report_the_nameless(hand: Hand) -> None:
    """Say once that the record has lost a player. Their chips are then followed like anyone's."""
    for event in hand.events:
        if getattr(event, "player", None) == _NAMELESS:
            message = "a player with no name and no seat takes part"
            hand.report(UNKNOWN_PLAYER.at(event.line, message))
            hand.conventions = replace(hand.conventions, players_may_be_unlisted=True)
            return


_HANDLERS: Handlers = {
    "header": lambda date, clock: Header(time=iso_time(date, clock)),
    "game": unless_other_game(game),
    "seat": listed_seat,
    "cap": cap,
    "protection": lambda player: ev.Action(0, player, "protection"),
    "receives": lambda player, cards: ev.Dealt(0, player, parse_cards(cards or HIDDEN)),
    "result": result,
    "game_ended": no_event,
}


WPN_OLD = TextFormat(
    "wpn",
    "wpn_old",
    "wpn",
    CONVENTIONS,
    _naming_the_nameless("wpn_old", SHARED_HANDLERS | _HANDLERS),
    ending=frozenset({ev.SeatSummary}),
    finish=finish,
)
