"""888poker and its skins."""

from functools import lru_cache

from holdem_audit._formats.descriptions import low_of
from holdem_audit._formats.quirks import mark_seats, name_unnamed_shows, skipped_if_undealt
from holdem_audit._formats.text.facts import (
    Fact,
    Header,
    LineMeaning,
    TableLine,
    lacks_game_or_table,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import marking, unless_other_game
from holdem_audit._formats.vocabulary import STREETS, currency_of, iso_time
from holdem_audit._values import events as ev
from holdem_audit._values.cards import CARD_ORDER, HIDDEN, Cards
from holdem_audit._values.chips import CENT, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes, Structure, shows_play
from holdem_audit._values.ranking import LowValue, hand_value

CONVENTIONS = Conventions(uncalled_bet="maybe in payout", rake_is_implied=True, all_in_marks="true")
_STRUCTURES: dict[str, Structure] = {"No Limit": "no limit", "Pot Limit": "pot limit"}
_HALVED_IN_HEADER = (12 * CENT, 25 * CENT)  # these tables post a small blind of 0.10
_FOREIGN_CARDS, _BEST_FIVE = Fact(), Fact()
_RANKS = (
    {"10": "T"}
    | {"B": "J", "V": "Q", "H": "K"}  # Dutch
    | {"Kn": "J", "E": "A"}  # Swedish
    | dict(zip("\u0412\u0414\u041a\u0422", "JQKA", strict=True))  # Russian
    | dict(zip("ÂÄÊÒ", "JQKA", strict=True))  # the same, from a Windows-1251 file
)
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = {"t": "c", "c": "h", "p": "s"}
_PORTUGUESE_SUITS = {"p": "c", "o": "d", "c": "h", "e": "s"}
_WITH_CARDS = (ev.Dealt, ev.Board, ev.Show)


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
    game_name: str | None,
) -> Header:
    time = iso_time(f"{year}-{month}-{day}", clock) if clock else None
    return Header(
        stakes=_stakes(structure, small, big), currency=currency_of(big), time=time, game=game_name
    )


def table(name: str | None, tournament: str | None, play_money: str | None) -> LineMeaning:
    """The table's size is left out, since seat numbers go to 10 whatever it is."""
    if tournament:
        return [TableLine(f"{tournament} {name or 1}"), Header(tournament=tournament)]
    return TableLine(name, play_money=bool(play_money))


def post_to_come_in(player: str, dead: str, live: str) -> LineMeaning:
    posts = (
        ev.Post(0, player, "dead blind", parse_chips(dead)),
        ev.Post(0, player, "live blind", parse_chips(live)),
    )
    return [post for post in posts if post.amount]


def _written(cards: str) -> Cards:
    return tuple(cards.split(", "))


def _noting_language(event: ev.Dealt | ev.Board | ev.Show) -> LineMeaning:
    english = all(map(CARD_ORDER.__contains__, event.cards))
    return event if english else [event, _FOREIGN_CARDS]


def _best_five(half: str, cards: str) -> LineMeaning:
    """The line names no player. `_read_best_fives` completes it once its cards are translated."""
    five = ev.Show(0, "", _written(cards), low=LowValue() if half == "Lo" else None)
    return [five, _BEST_FIVE, _FOREIGN_CARDS]


def _read_best_fives(hand: Hand) -> None:
    for index, event in enumerate(hand.events):
        if type(event) is ev.Show and not event.player:
            five = event.cards if HIDDEN not in event.cards else ()
            low = low_of(five) if five and event.low else None
            claim = hand_value(five) if five and not low else None
            hand.events[index] = ev.Show(event.line, "", (), claim, five, low=low)
    name_unnamed_shows(hand)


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
        _read_early_folds(hand, deals[0])
    for index in reversed(deals):
        del events[index]
    if hand.tournament:
        advance_lagging_button(hand)
    if _FOREIGN_CARDS in facts:
        _translate_cards(hand)
    if _BEST_FIVE in facts:
        _read_best_fives(hand)
    return hand


def _read_early_folds(hand: Hand, deal: int) -> None:
    """A fold before the deal declines a blind: the player sits this hand out."""
    posters = {event.player for event in hand.events if type(event) is ev.Post}
    for index, event in enumerate(hand.events[:deal]):
        if type(event) is ev.Action and event.verb == "fold" and event.player not in posters:
            hand.events[index] = ev.Presence(event.line, event.actor, "sits out")
            mark_seats(hand, {event.actor}, None)


def _translate_cards(hand: Hand) -> None:
    """Cards are written in the player's language. One letter can mean different things in two
    languages, so a hand's cards are read together."""
    written = [_parts(card) for e in hand.events if isinstance(e, _WITH_CARDS) for card in e.cards]
    seen_ranks, seen_suits = map(set, zip(*written, strict=True))
    suits = _suits(seen_suits)
    ranks = _RANKS | {"D": _meaning_of_d(seen_ranks, seen_suits)}

    def english(cards: Cards) -> Cards:
        pairs = [
            (ranks.get(rank, rank), suits.get(suit, suit)) for rank, suit in map(_parts, cards)
        ]
        return tuple(rank + suit if rank else HIDDEN for rank, suit in pairs)

    if "D" in seen_ranks and not ranks["D"]:
        hand.cannot_verify("the cards of rank D, which is a ten in some languages, else a queen")
    hand.events = [
        replace(event, cards=english(event.cards)) if isinstance(event, _WITH_CARDS) else event
        for event in hand.events
    ]


def _parts(card: str) -> tuple[str, str]:
    length = 2 if card.startswith(("10", "Kn")) else 1
    return card[:length], card[length:]


def _suits(seen: set[str]) -> dict[str, str]:
    if seen & {"e", "o"}:
        return _PORTUGUESE_SUITS
    return _SPANISH_SUITS if seen & {"t", "p"} else _GERMAN_SUITS


def _meaning_of_d(ranks: set[str], suits: set[str]) -> str:
    """Diez and dez are ten; dam and Dame, the queen. Empty if the hand does not tell."""
    if "Q" in ranks or suits & {"t", "p", "e", "o"}:
        return "T"
    return "Q" if ranks & {"T", "10", "Kn", "E"} or suits - {"c", "d"} else ""


def advance_lagging_button(hand: Hand) -> None:
    """In a tournament the button can be shown one seat short of the player who acts last."""
    posts = [event for event in hand.events if type(event) is ev.Post]
    blinds = [post for kind in ("small blind", "big blind") for post in posts if post.kind == kind]
    button = hand.button or 0
    seats = [seat for seat in hand.seats if seat.dealt_in or shows_play(hand, seat.player)]
    seats.sort(key=lambda seat: (seat.number <= button, seat.number))
    if not blinds or len(seats) < 3 or blinds[0].player != seats[1].player:
        return
    # One who never acts may instead be a small blind whom the ante put all-in.
    acts = any(type(e) is ev.Action and e.player == seats[0].player for e in hand.events)
    if blinds[0].kind == "small blind" or acts:
        hand.button = seats[0].number
        lag = "the button, which is shown a seat behind the player who acts last"
        hand.cannot_verify(lag)


POKER888 = TextFormat(
    "888",
    "poker888",
    "888",
    CONVENTIONS,
    {
        "header": lambda hand_id, fast_fold: Header(hand_id, fast_fold=bool(fast_fold)),
        "game": unless_other_game(game),
        "table": table,
        "post_to_come_in": post_to_come_in,
        "deal": marking(ev.Board(0, ev.PREFLOP, ())),  # which `finish` takes out again
        "dealt": lambda player, cards: _noting_language(ev.Dealt(0, player, _written(cards))),
        "street": lambda street_name, cards: _noting_language(
            ev.Board(0, STREETS[street_name.lower()], _written(cards))
        ),
        "show": lambda player, cards: _noting_language(ev.Show(0, player, _written(cards))),
        "best_five": _best_five,
    },
    ending=frozenset({ev.Payout}),
    finish=finish,
)
