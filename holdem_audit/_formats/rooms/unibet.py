"""Unibet: cash tables, Banzai, Power Spins and tournaments."""

from dataclasses import dataclass

from holdem_audit._formats.descriptions import description_reader, english_rank
from holdem_audit._formats.text.facts import Fact, Header, Hero, Item, TableLine, last_fact
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import board, listed_seat, unless_other_game
from holdem_audit._formats.vocabulary import currency_of, iso_time, optional_chips, stakes_of
from holdem_audit._values import events as ev
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand

_NO_FLOP = Conventions(uncalled_bet="in payout")
_ACCOUNT = "[Unibet_"  # follows the name of the player whose record it is
_read_description = description_reader("unibet_descriptions", english_rank)


@dataclass(slots=True, eq=False)
class _Title(Fact):
    """Of a copied hand. It names a kind of table or a tournament, and no one table."""

    words: str


def _header(
    hand_id: str,
    tournament: str | None,
    title: str | None,
    structure: str,
    small: str,
    big: str,
    date: str,
    clock: str,
    game: str | None,
) -> list[Item]:
    stakes = stakes_of(structure, small, big)
    header = Header(hand_id, tournament, stakes, time=iso_time(date, clock), game=game)
    return [header, _Title(title)] if title else [header]


def _seat(line: int, player: str, number: str, stack: str) -> list[Item]:
    """Whoever is dealt in has a line for that. Only the stacks show the currency."""
    items: list[Item] = [
        listed_seat(line, player, number, stack),
        Header(currency=currency_of(stack)),
    ]
    return [*items, Hero(player)] if _ACCOUNT in player else items


def _river(cards: str, earlier: str, earlier_turn: str) -> ev.Board:
    return board(ev.RIVER, cards, f"{earlier} {earlier_turn}")


def _show(player: str, cards: str, description: str | None) -> ev.Show:
    claim = _read_description(description) if description else None
    return ev.Show(0, player, parse_cards(cards), claim)


def _pot_total(total: str, rake: str | None) -> ev.PotTotal:
    return ev.PotTotal(0, parse_chips(total), optional_chips(rake) or 0, net_of_rake=False)


def _seat_summary(player: str, number: str, put_in: str, won: str, net: str) -> ev.SeatSummary:
    return ev.SeatSummary(
        0,
        player,
        int(number),
        won=parse_chips(won),
        put_in=parse_chips(put_in),
        net=parse_chips(net),
    )


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if hand.tournament:
        hand.currency = None
    elif not hand.currency and (title := last_fact(facts, _Title)):
        hand.tournament = title.words
    hand.play_money = not (hand.tournament or hand.currency)
    _place_button(hand)
    if any(isinstance(event, (ev.Return, ev.Board)) for event in hand.events):
        _take_returns_from_winnings(hand)
    else:
        _leave_uncalled_bet_in_pot(hand)
    return hand


def _place_button(hand: Hand) -> None:
    """Its line names a player, and is the only kind of summary that has a position."""
    for event in hand.events:
        if type(event) is ev.SeatSummary and event.positions:
            hand.button = next(seat.number for seat in hand.seats if seat.player == event.player)
            hand.button_line = event.line
            hand.events.remove(event)
            return


def _take_returns_from_winnings(hand: Hand) -> None:
    """The summary counts a bet that went back as won."""
    returned = {e.player: e.amount or 0 for e in hand.events if type(e) is ev.Return}
    for index, event in enumerate(hand.events):
        if type(event) is ev.SeatSummary and event.won is not None and event.player in returned:
            hand.events[index] = replace(event, won=event.won - returned[event.player])


def _leave_uncalled_bet_in_pot(hand: Hand) -> None:
    """That is how a hand that ends before the flop is paid."""
    hand.conventions = _NO_FLOP
    for index, event in enumerate(hand.events):
        if type(event) is ev.PotTotal:
            hand.events[index] = replace(event, has_uncalled_bet=True)


UNIBET = TextFormat(
    "unibet",
    "unibet",
    "unibet",
    Conventions(),
    {
        "header": unless_other_game(_header),
        # A 3-max table uses every other seat of a larger one, so its size bounds no seat number.
        "table": lambda name: TableLine(name),
        "seat": _seat,
        "has_button": lambda player: ev.SeatSummary(0, player, positions=("button",)),
        "river": _river,
        "show": _show,
        "pot_total": _pot_total,
        "seat_summary": _seat_summary,
    },
    finish=_finish,
)
