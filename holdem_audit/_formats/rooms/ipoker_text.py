"""iPoker's text. Its hands and their numbers are those of the XML, so the site is the same."""

from dataclasses import dataclass

from holdem_audit._formats.descriptions import read_description
from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.quirks import read_all_ins_as_posts, rename_larger_big_blinds
from holdem_audit._formats.rooms import ipoker_spellings as spellings
from holdem_audit._formats.text.facts import (
    ButtonLine,
    Fact,
    Header,
    Item,
    LineMeaning,
    cut_short,
    lacks_line,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import listed_seat, marking, unless_other_game
from holdem_audit._formats.vocabulary import (
    STREETS,
    currency_of,
    iso_time,
    optional_chips,
    stakes_of,
    structure_of,
)
from holdem_audit._values import events as ev
from holdem_audit._values.chips import CENT, ONE, Chips, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record, Stakes
from holdem_audit._values.reading_rules import WRONG_BLIND_AMOUNT

_UNSTATED = Conventions(uncalled_bet="maybe in payout", all_in_marks="true")
_BY_UNCALLED_FLAG = {
    "Y": replace(_UNSTATED, uncalled_bet="optional"),
    "N": replace(_UNSTATED, uncalled_bet="in payout"),
    None: _UNSTATED,
}
_IS_TOURNAMENT = Fact()


@dataclass(slots=True, eq=False)
class _TableInfo(Fact):
    """It states a tournament's level, and repeats the blinds of a cash game."""

    small: Chips | None
    big: Chips | None
    ante: Chips | None

    def apply(self, hand: Hand, line: int) -> None:
        hand.stakes = replace(hand.stakes, ante=self.ante)
        if self.big is None or hand.stakes.structure == "fixed limit":
            return  # the figures of a limit game could be its bets or its blinds
        if hand.stakes.big_blind is None:
            hand.stakes = replace(hand.stakes, small_blind=self.small, big_blind=self.big)
        elif (self.small, self.big) != (hand.stakes.small_blind, hand.stakes.big_blind):
            fault = WRONG_BLIND_AMOUNT.at(line, "these blinds are not the ones in the header")
            hand.report(fault)


class _DealLine(Fact):
    def apply(self, hand: Hand, line: int) -> None:
        read_all_ins_as_posts(hand, len(hand.events))


def _header(
    hand_id: str,
    uncalled_is_returned: str | None,
    structure: str,
    small: str | None,
    big: str | None,
    date: str,
    clock: str,
    game: str | None,
) -> LineMeaning:
    conventions = _BY_UNCALLED_FLAG[uncalled_is_returned]
    header = Header(hand_id, time=iso_time(date, clock), conventions=conventions, game=game)
    if not (small and big):
        header.stakes = Stakes(structure_of(structure))
        return [header, _IS_TOURNAMENT]
    header.stakes, header.currency = stakes_of(structure, small, big), currency_of(big)
    header.play_money = not header.currency
    return header


def _table(name: str, tournament: str | None) -> Header:
    return Header(tournament=tournament, table=name, fast_fold="speed" in name.lower())


def _seat(line: int, player: str, number: str, stack: str, dealer: str | None) -> LineMeaning:
    seat = listed_seat(line, player, number, stack)
    return [seat, ButtonLine(seat.number)] if dealer else seat


def _small_blind(player: str, amount: str, all_in: str | None) -> ev.Post:
    return ev.Post(0, player, "small blind", parse_chips(amount), bool(all_in), live=True)


def _street(street: int) -> Handler[LineMeaning]:
    return lambda cards: ev.Board(0, street, spellings.cards(cards))


def _show(player: str, cards: str, description: str | None) -> ev.Show:
    claim = read_description(description) if description else None
    return ev.Show(0, player, spellings.cards(cards), claim)


def _muck(player: str, cards: str, description: str | None) -> list[Item]:
    muck = ev.Muck(0, player, spellings.cards(cards))
    if not description:
        return [muck]
    claims = (read_description(description),)
    return [muck, ev.SeatSummary(0, player, cards=muck.cards, claims=claims)]


def _pot_total(total: str, rake: str) -> ev.PotTotal:
    return ev.PotTotal(0, parse_chips(total), parse_chips(rake), net_of_rake=True)


def _finish(hand: Hand, facts: list[Fact]) -> Record:
    totals = [event for event in hand.events if type(event) is ev.PotTotal]
    if not totals:
        return cut_short(hand)
    if _IS_TOURNAMENT in facts and not hand.tournament:
        return lacks_line(hand, "its tournament")
    if hand.tournament:
        hand.currency, hand.fast_fold = None, False
        _allow_parts_of_a_chip(hand)
    if hand.conventions.uncalled_bet == "in payout":
        hand.events[hand.events.index(totals[0])] = replace(totals[0], has_uncalled_bet=True)
    rename_larger_big_blinds(hand, "both blinds")
    # The total is printed above the showdown that it follows.
    hand.events.sort(key=lambda event: isinstance(event, (ev.PotTotal, ev.SeatSummary)))
    return hand


def _allow_parts_of_a_chip(hand: Hand) -> None:
    """Older tournaments split a tie to the hundredth."""
    amounts = [seat.stack for seat in hand.seats]
    amounts += [event.amount for event in hand.events if type(event) is ev.Payout]
    if any(amount and amount % ONE for amount in amounts):
        hand.smallest_chip = CENT


IPOKER_TEXT = TextFormat(
    "ipoker",
    "ipoker_text",
    "ipoker",
    _UNSTATED,
    {
        **{rule: _street(street) for rule, street in STREETS.items()},
        "header": unless_other_game(_header),
        "table_info": lambda small, big, ante: _TableInfo(*map(optional_chips, (small, big, ante))),
        "table": _table,
        "seat": _seat,
        "post_small_blind": _small_blind,
        "deal": marking(_DealLine()),
        "dealt": lambda player, cards: ev.Dealt(0, player, spellings.cards(cards)),
        "show": _show,
        "muck": _muck,
        "pot_total": _pot_total,
    },
    ending=frozenset({ev.Payout}),
    finish=_finish,
)
