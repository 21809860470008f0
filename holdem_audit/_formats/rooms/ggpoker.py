"""GGPoker: cash tables, Rush & Cash and tournaments."""

# Compiled by mypyc.

from collections.abc import Sequence
from functools import partial

from holdem_audit._formats.quirks import drop_level_that_leads
from holdem_audit._formats.text.facts import Fact, Header, LineMeaning, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    game_header,
    raise_by_to,
    seat_summary,
    unless_other_game,
    wager,
)
from holdem_audit._formats.vocabulary import currency_of, iso_time, optional_chips, stakes_of
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.events import (
    PREFLOP,
    Action,
    Board,
    Event,
    Muck,
    Payout,
    Post,
    PotTotal,
    SeatSummary,
    Transfer,
)
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand

_RUSH_AND_CASH = "RC"  # how its hand numbers begin
_INSURANCE = Unverifiable("the price of insurance, which the room sets")
_CASH_OUT = Fact()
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
    game: str | None,
) -> Header:
    limit = structure or ("pot limit" if game and not game.startswith("NL") else "no limit")
    stakes, time = stakes_of(limit, small, big, None, ante), iso_time(date, clock)
    fast_fold = hand_id.startswith(_RUSH_AND_CASH)
    return game_header(hand_id, tournament, stakes, currency_of(big), time, fast_fold, game=game)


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
    mucked: str | None,
    cards: str | None,
    cashed: str | None,
    risk: str | None,
    card_price: str | None,
    card_share: str | None,
    won: Sequence[str] = (),
    lost: Sequence[str] = (),
    descriptions: Sequence[str] = (),
) -> LineMeaning:
    seat = seat_summary(player, number, positions, folded, mucked, cards, won, lost, descriptions)
    card = _balance(card_share, card_price)
    if cashed or risk:
        seat = replace(seat, outside_pot=_balance(cashed, risk) + card)
    return [seat, Transfer(0, player, card), _TIME_BANK_CARD] if card else seat


def _balance(received: str | None, paid: str | None) -> int:
    return (optional_chips(received) or 0) - (optional_chips(paid) or 0)


def _house_pays(player: str, amount: str) -> LineMeaning:
    return [Transfer(0, player, parse_chips(amount), for_the_hand=True), _INSURANCE]


def _player_pays(player: str, amount: str) -> LineMeaning:
    return [Transfer(0, player, -parse_chips(amount)), _INSURANCE]


def _cash_out(sign: int, player: str, amount: str) -> LineMeaning:
    change = sign * parse_chips(amount)
    return [Transfer(0, player, change, for_the_hand=True, cash_out=True), _CASH_OUT]


def _cash_out_chosen(player: str) -> LineMeaning:
    return _cash_out(0, player, "0")


def _muck_after_bet(player: str) -> LineMeaning:
    return [Muck(0, player), _BET_AND_MUCK]


def _join_choices_to_payments(hand: Hand) -> None:
    """Give a cash-out the street of its `Chooses` line. A choice never paid is a cash-out of 0."""
    street, events = PREFLOP, list[Event]()
    chosen: dict[str, Transfer] = {}
    for event in hand.events:
        if type(event) is Board and not event.run:
            street = event.street or street
        elif type(event) is Transfer and event.cash_out and not event.amount:
            event = chosen[event.player] = replace(event, street=street)
        elif type(event) is Transfer and event.cash_out and event.player in chosen:
            choice = chosen.pop(event.player)
            events.remove(choice)
            event = replace(event, street=choice.street)
        events.append(event)
    hand.events = events


def _tell_straddle_from_ante(hand: Hand) -> None:
    """The last figure of `$1/$2/$4` is a straddle, if one of that size is posted and no ante."""
    posts = {(event.kind, event.amount) for event in hand.events if type(event) is Post}
    if ("straddle", hand.stakes.ante) in posts and "ante" not in dict(posts):
        hand.stakes = replace(hand.stakes, ante=None)


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if _CASH_OUT in facts:
        _join_choices_to_payments(hand)
    if _CASH_OUT in facts or _INSURANCE in facts:
        _split_winnings_from_cash_out(hand)
    if _BET_AND_MUCK in facts:
        _tell_muck_from_fold(hand)
    if hand.tournament:
        drop_level_that_leads(hand)
    elif hand.stakes.ante:
        _tell_straddle_from_ante(hand)
    return hand


def _split_winnings_from_cash_out(hand: Hand) -> None:
    """When a player cashes out and then ties, the summary adds their share to the cash-out."""
    for index, event in enumerate(hand.events):
        if type(event) is SeatSummary and event.won == 0 and (event.outside_pot or 0) > 0:
            payouts = [e for e in hand.events if type(e) is Payout and e.player == event.player]
            share = sum(payout.amount or 0 for payout in payouts)
            price = (event.outside_pot or 0) - share
            hand.events[index] = replace(event, won=share, outside_pot=price)


def _tell_muck_from_fold(hand: Hand) -> None:
    """`Bet & Muck folds` is a fold only if the bet was raised. The summary always calls it one."""
    last_bettor, mucked = None, set()
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.verb in ("bet", "raise"):
            last_bettor = event.player
        elif type(event) is Muck and event.player != last_bettor:
            hand.events[index] = Action(event.line, event.player, "fold")
        elif type(event) is Muck:
            mucked.add(event.player)
        elif type(event) is SeatSummary and event.player in mucked:
            hand.events[index] = replace(event, folded_on=None)


GGPOKER = TextFormat(
    "ggpoker",
    "ggpoker",
    "ggpoker",
    Conventions(all_in_marks="by file"),
    {
        "header": unless_other_game(_header),
        "pot_total": _pot_total,
        "seat_summary": _seat_summary,
        "bet_and_muck": partial(wager, "bet"),
        "raise_and_muck": raise_by_to,
        "muck_after_bet": _muck_after_bet,
        "cash_out_chosen": _cash_out_chosen,
        "cash_out_paid": partial(_cash_out, 1),
        "cash_out_risk": partial(_cash_out, -1),
        "house_pays": _house_pays,
        "player_pays": _player_pays,
    },
    finish=_finish,
)
