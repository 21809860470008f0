"""888poker and its skins."""

from dataclasses import replace
from functools import lru_cache

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.quirks.undealt import skipped_if_undealt
from holdem_audit._formats.rooms.poker888.card_languages import translate_cards
from holdem_audit._formats.rooms.poker888.poker888_quirks import advance_lagging_button
from holdem_audit._formats.text.facts import Fact, Header, Reading, TableLine
from holdem_audit._formats.text.missing_lines import lacks_game_or_table
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import OTHER_GAME, marking
from holdem_audit._formats.vocabulary import STREETS, currency_of, iso_time
from holdem_audit._values import events as ev
from holdem_audit._values.cards import CARD_ORDER, Cards
from holdem_audit._values.chips import CENT, parse_chips
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes, Structure

CONVENTIONS = Conventions(uncalled_bet="maybe in payout", rake_is_implied=True, all_in_marks="true")
_STRUCTURES: dict[str, Structure] = {"No Limit": "no limit", "Pot Limit": "pot limit"}
_HALVED_IN_HEADER = (12 * CENT, 25 * CENT)  # these tables post a small blind of 0.10
_FOREIGN_CARDS = Fact()


@lru_cache(maxsize=2**10)
def _stakes(structure: str, small: str, big: str) -> Stakes:
    """The figures are the blinds, even in a limit game."""
    kind = _STRUCTURES.get(structure, "fixed limit")
    blinds = parse_chips(small), parse_chips(big)
    if not blinds[1]:
        return Stakes(kind)  # a BLAST's last hand: everyone antes their whole stack
    return Stakes(kind, None if blinds == _HALVED_IN_HEADER else blinds[0], blinds[1])


def game(
    structure: str,
    small: str,
    big: str,
    day: str | None,
    month: str | None,
    year: str | None,
    clock: str | None,
) -> Header:
    time = iso_time(f"{year}-{month}-{day}", clock) if clock else None
    return Header(stakes=_stakes(structure, small, big), currency=currency_of(big), time=time)


def table(name: str | None, tournament: str | None, play_money: str | None) -> Reading:
    """The table's size is left out, since seat numbers go to 10 whatever it is."""
    if tournament:
        return [TableLine(f"{tournament} {name or 1}"), Header(tournament=tournament)]
    return TableLine(name, play_money=bool(play_money))


def post_to_come_in(player: str, dead: str, live: str) -> Reading:
    posts = (
        ev.Post(0, player, "dead blind", parse_chips(dead)),
        ev.Post(0, player, "live blind", parse_chips(live)),
    )
    return [post for post in posts if post.amount]


def _written(cards: str) -> Cards:
    return tuple(cards.split(", "))


def _noting_language(event: ev.Dealt | ev.Board | ev.Show) -> Reading:
    english = all(map(CARD_ORDER.__contains__, event.cards))
    return event if english else [event, _FOREIGN_CARDS]


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if refusal := lacks_game_or_table(hand, facts):
        return refusal
    if hand.tournament or hand.play_money:
        hand.currency = None
    events = hand.events
    deals = [i for i, e in enumerate(events) if type(e) is ev.Board and e.street == ev.PREFLOP]
    if cancelled := skipped_if_undealt(hand):
        return cancelled
    if deals and ev.Action in map(type, events[: deals[0]]):
        _stand_aside(hand, deals[0])
    for index in reversed(deals):
        del events[index]
    if hand.tournament:
        advance_lagging_button(hand)
    if _FOREIGN_CARDS in facts:
        translate_cards(hand)
    return hand


def _stand_aside(hand: Hand, deal: int) -> None:
    """A fold before the deal declines a blind: the player sits this hand out."""
    posters = {event.player for event in hand.events if type(event) is ev.Post}
    for index, event in enumerate(hand.events[:deal]):
        if type(event) is ev.Action and event.verb == "fold" and event.player not in posters:
            hand.events[index] = ev.Presence(event.line, event.actor, "sits out")
            hand.seats = [
                replace(seat, dealt_in=None) if seat.player == event.player else seat
                for seat in hand.seats
            ]


FORMAT = TextFormat(
    "888",
    "poker888",
    "888",
    CONVENTIONS,
    {
        "header": Handler(
            lambda hand_id, fast_fold: Header(hand_id, fast_fold=bool(fast_fold)),
            "hand_id fast_fold",
        ),
        "game": Handler(game, "structure small big day month year clock", unless=OTHER_GAME),
        "table": Handler(table, "name tournament play_money"),
        "post_to_come_in": Handler(post_to_come_in, "player dead live"),
        "deal": marking(ev.Board(0, ev.PREFLOP, ())),  # which `finish` takes out again
        "dealt": Handler(
            lambda player, cards: _noting_language(ev.Dealt(0, player, _written(cards))),
            "player cards",
        ),
        "street": Handler(
            lambda street_name, cards: _noting_language(
                ev.Board(0, STREETS[street_name.lower()], _written(cards))
            ),
            "street_name cards",
        ),
        "show": Handler(
            lambda player, cards: _noting_language(ev.Show(0, player, _written(cards))),
            "player cards",
        ),
    },
    ending=frozenset({ev.Payout}),
    finish=finish,
)
