"""Betclic's own client: cash tables, Spin & Rush and tournaments."""

from dataclasses import dataclass

from holdem_audit._formats.text.facts import (
    ButtonLine,
    Fact,
    Header,
    Hero,
    Item,
    lacks_line,
    last_fact,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import board, no_event
from holdem_audit._formats.vocabulary import currency_of, iso_time, structure_of
from holdem_audit._values import events as ev
from holdem_audit._values.chips import Chips, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes, Structure

# An uncalled bet is paid as winnings. At a showdown it may instead have gone back with no line.
_UNCONTESTED = Conventions(uncalled_bet="in payout")
_CONTESTED = Conventions(uncalled_bet="maybe in payout")
_POSITIONS: dict[str, ev.Position] = {"BTN": "button", "SB": "small blind", "BB": "big blind"}
_TO_COME_IN: dict[str, ev.PostKind] = {"small blind": "dead blind", "big blind": "live blind"}
_CASH_GAME, _TOURNAMENT = Fact(), Fact()


@dataclass(slots=True, eq=False)
class _GameType(Fact):
    structure: Structure | None


@dataclass(slots=True, eq=False)
class _HeaderAnte(Fact):
    amount: Chips


def _game_type(structure: str | None, game_name: str | None) -> list[Item]:
    return [_GameType(structure_of(structure) if structure else None), Header(game=game_name)]


def _blinds(small: str, big: str) -> Header:
    stakes = Stakes(None, parse_chips(small), parse_chips(big))
    return Header(stakes=stakes, currency=currency_of(big))


def _seat(line: int, player: str, number: str, stack: str, tags: str | None) -> list[Item]:
    """The tags (BTN, SB, BB) become a seat summary, so that they are checked against the posts."""
    marks = (tags or "").split()
    items: list[Item] = [ev.Seat(line, player, int(number), parse_chips(stack))]
    if positions := tuple(_POSITIONS[mark] for mark in marks if mark in _POSITIONS):
        items.append(ev.SeatSummary(line, player, int(number), positions))
    if "BTN" in marks:
        items.append(ButtonLine(int(number)))
    return [*items, Hero(player)] if "Hero" in marks else items


def _finish(hand: Hand, facts: list[Fact]) -> Record:
    game, ante = last_fact(facts, _GameType), last_fact(facts, _HeaderAnte)
    is_cash = _CASH_GAME in facts
    if not (game and (is_cash or _TOURNAMENT in facts)):
        return lacks_line(hand, "its game")
    if not hand.id or not (is_cash or hand.tournament):
        return lacks_line(hand, "its number")
    if hand.stakes.big_blind is None:
        return lacks_line(hand, "its blinds")
    if not _close_with_total(hand):
        return lacks_line(hand, "its total pot and rake, once each")
    hand.stakes = replace(hand.stakes, structure=game.structure, ante=ante.amount if ante else None)
    if is_cash:
        hand.tournament = None  # a cash game has a game's id too
    else:
        hand.currency = None
    hand.play_money = not (hand.tournament or hand.currency)
    _name_posts_to_come_in(hand)
    # The seats' tags are judged once the hand is played.
    hand.events.sort(key=lambda event: type(event) is ev.SeatSummary)
    return hand


def _close_with_total(hand: Hand) -> bool:
    """The header's two lines become one total. False if they are not both there."""
    parts = [event for event in hand.events if type(event) is ev.PotTotal]
    if [part.rake is None for part in parts] != [True, False]:
        return False
    contested = any(type(event) is ev.Showdown for event in hand.events)
    total = replace(parts[0], rake=parts[1].rake, net_of_rake=False, has_uncalled_bet=not contested)
    hand.events = [*(event for event in hand.events if type(event) is not ev.PotTotal), total]
    hand.conventions = _CONTESTED if contested else _UNCONTESTED
    return True


def _name_posts_to_come_in(hand: Hand) -> None:
    """They are written as plain blinds, so only the seats' tags tell them apart."""
    tagged = {
        (event.player, position)
        for event in hand.events
        if type(event) is ev.SeatSummary
        for position in event.positions
    }
    posts = [event for event in hand.events if type(event) is ev.Post]
    payers = {post.player for post in posts if post.kind == "big blind"}
    if not any((payer, "big blind") in tagged for payer in payers):
        return
    for post in posts:
        comes_in = post.player in payers and (post.player, post.kind) not in tagged
        if comes_in and post.kind in _TO_COME_IN:
            hand.events[hand.events.index(post)] = replace(post, kind=_TO_COME_IN[post.kind])


BETCLIC = TextFormat(
    "betclic",
    "betclic",
    "betclic",
    _UNCONTESTED,
    {
        "header": no_event,
        "mode": lambda cash: _CASH_GAME if cash else _TOURNAMENT,
        "game": _game_type,
        "game_id": lambda code: Header(tournament=code),
        "hand_number": lambda code: Header(code),
        "when": lambda date, clock: Header(time=iso_time(date, clock), zone="UTC"),
        "table_id": lambda code: Header(table=code),
        "ante": lambda amount: _HeaderAnte(parse_chips(amount)),
        "blinds": _blinds,
        "total_pot": lambda amount: ev.PotTotal(0, parse_chips(amount)),
        "total_rake": lambda amount: ev.PotTotal(0, None, parse_chips(amount)),
        "detail": no_event,
        "seat": _seat,
        "turn": lambda card, earlier: board(ev.TURN, card, earlier),
        "river": lambda card, earlier: board(ev.RIVER, card, earlier),
    },
    ending=frozenset({ev.Payout}),
    finish=_finish,
)
