"""GGPoker: cash tables, Rush & Cash and tournaments."""

from dataclasses import replace

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.quirks.levels import drop_level_that_leads
from holdem_audit._formats.rooms.ggpoker.ggpoker_quirks import (
    part_winnings_from_cash_out,
    tell_muck_from_fold,
)
from holdem_audit._formats.text.facts import Fact, Header, Reading, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    OTHER_GAME,
    SHARED_HANDLERS,
    SUMMARY_FIELDS,
    adder,
    game_header,
    seat_summary,
)
from holdem_audit._formats.vocabulary import currency_of, iso_time, optional_chips, stakes_of
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.events import Muck, Post, PotTotal, Transfer
from holdem_audit._values.hand import Conventions, Hand

_RUSH_AND_CASH = "RC"  # how its hand numbers begin
_SIDE_DEAL = Unverifiable("the price of a cash-out or insurance, which the room sets")
_TIME_BANK_CARD = Unverifiable("the price and shares of a time bank card")
_BET_AND_MUCK = Fact()


def _header(
    hand_id: str,
    tournament: str | None,
    structure: str | None,
    small: str,
    big: str,
    ante: str | None,
    date: str,
    clock: str,
) -> Header:
    stakes, fast_fold = (
        stakes_of(structure or "no limit", small, big, None, ante),
        hand_id.startswith(_RUSH_AND_CASH),
    )
    return game_header(
        hand_id, tournament, stakes, currency_of(big), iso_time(date, clock), fast_fold
    )


def _pot_total(
    total: str,
    rake: str | None,
    jackpot: str | None,
    bingo: str | None,
    fortune: str | None,
    tax: str | None,
) -> PotTotal:
    fees = sum([parse_chips(fee) for fee in (jackpot, bingo, fortune, tax) if fee])
    return PotTotal(0, parse_chips(total), optional_chips(rake), fees, net_of_rake=False)


def _seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    won: list[str] | None,
    lost: list[str] | None,
    mucked: str | None,
    cards: str | None,
    descriptions: list[str] | None,
    cashed: str | None,
    risk: str | None,
    card_price: str | None,
    card_share: str | None,
) -> Reading:
    seat = seat_summary(player, number, positions, folded, won, lost, mucked, cards, descriptions)
    card = _balance(card_share, card_price)
    if cashed or risk:
        seat = replace(seat, outside_pot=_balance(cashed, risk) + card)
    return [seat, Transfer(0, player, card), _TIME_BANK_CARD] if card else seat


def _balance(received: str | None, paid: str | None) -> int:
    return (optional_chips(received) or 0) - (optional_chips(paid) or 0)


def _house_pays(player: str, amount: str) -> Reading:
    return [Transfer(0, player, parse_chips(amount), for_the_hand=True), _SIDE_DEAL]


def _player_pays(player: str, amount: str) -> Reading:
    return [Transfer(0, player, -parse_chips(amount)), _SIDE_DEAL]


def _tell_straddle_from_ante(hand: Hand) -> None:
    """The last figure of `$1/$2/$4` is a straddle, if one of that size is posted and no ante."""
    posts = {(event.kind, event.amount) for event in hand.events if type(event) is Post}
    if ("straddle", hand.stakes.ante) in posts and "ante" not in dict(posts):
        hand.stakes = replace(hand.stakes, ante=None)


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if _SIDE_DEAL in facts:
        part_winnings_from_cash_out(hand)
    if _BET_AND_MUCK in facts:
        tell_muck_from_fold(hand)
    if hand.tournament:
        drop_level_that_leads(hand)
    elif hand.stakes.ante:
        _tell_straddle_from_ante(hand)
    return hand


FORMAT = TextFormat(
    "ggpoker",
    "ggpoker",
    "ggpoker",
    Conventions(all_in_marks="by file"),
    {
        "header": Handler(
            _header, "hand_id tournament structure small big ante date clock", unless=OTHER_GAME
        ),
        "pot_total": Handler(_pot_total, "total rake jackpot bingo fortune tax"),
        "seat_summary": Handler(
            _seat_summary, f"{SUMMARY_FIELDS} cashed risk card_price card_share"
        ),
        "bet_and_muck": adder("bet"),
        "raise_and_muck": SHARED_HANDLERS["raise_by_to"],
        "muck_after_bet": Handler(lambda player: [Muck(0, player), _BET_AND_MUCK], "player"),
        "house_pays": Handler(_house_pays, "player amount"),
        "player_pays": Handler(_player_pays, "player amount"),
    },
    finish=_finish,
)
