"""The handlers for the rule names that grammars share.

A grammar that uses these names for its rules and fields needs no code for those lines. A handler
knows neither its line nor the rest of the hand: the reader caches what it returns. Only a `seat`
handler, whose lines never repeat, takes its line's number before its fields.
"""

# Compiled by mypyc.

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, TypeAlias

from holdem_audit._formats.descriptions import read_claims
from holdem_audit._formats.grammar.handler import Handler, Unless
from holdem_audit._formats.text.facts import (
    BountyPaid,
    ButtonLine,
    Finished,
    Header,
    Item,
    LineMeaning,
    Skip,
    TableLine,
)
from holdem_audit._formats.vocabulary import RUNS, STREETS, cash_of, optional_chips
from holdem_audit._values import events as ev
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED, Stakes
from holdem_audit._values.ranking import LowValue
from holdem_audit._values.tournaments import Finish, Knockout
from holdem_audit._values.variants import Half

Handlers: TypeAlias = dict[str, Handler[LineMeaning]]

_POSITIONS: tuple[ev.Position, ...] = ("button", "small blind", "big blind")


def no_event() -> None:
    return None


def marking(fact: Item) -> Handler[LineMeaning]:
    """For a rule whose lines all say the same."""
    return partial(_same, fact)


def _same(fact: Item) -> Item:
    return fact


def unless_other_game(header: Handler[LineMeaning]) -> Handler[LineMeaning]:
    """So that the handler sees only games that are bet as hold'em is."""
    return Unless(header, _other_game)


def _other_game(other_game: str, hand_id: str | None = None) -> Skip:
    return Skip(other_game, hand_id)


def button_seat(button: str) -> ButtonLine:
    return ButtonLine(int(button))


def game_header(
    hand_id: str,
    tournament: str | None,
    stakes: Stakes,
    currency: str | None,
    time: str | None,
    fast_fold: bool = False,
    zone: str | None = None,
    game: str | None = None,
) -> Header:
    """A cash game in no currency is for play money."""
    money = None if tournament else currency
    play_money = not (money or tournament)
    return Header(
        hand_id, tournament, stakes, money, time, fast_fold, play_money, zone=zone, game=game
    )


def table(
    name: str | None, size: str | None, button: str | None, play_money: str | None = None
) -> TableLine:
    return TableLine(
        name, int(size) if size else None, bool(play_money), int(button) if button else None
    )


def seat(
    line: int,
    player: str,
    number: str,
    stack: str | None,
    sitting_out: str | None = None,
    not_dealt_in: str | None = None,
    bounty: str | None = None,
) -> ev.Seat:
    dealt_in = False if not_dealt_in else None if sitting_out else True
    chips = None if stack is None else parse_chips(stack)
    return ev.Seat(
        line, player, int(number), chips, dealt_in, parse_chips(bounty) if bounty else None
    )


def listed_seat(line: int, player: str, number: str, stack: str | None) -> ev.Seat:
    """For rooms where a seat in the list is no promise of being dealt in."""
    return ev.Seat(line, player, int(number), optional_chips(stack), None)


def post(kind: ev.PostKind, player: str, amount: str | None, all_in: str | None = None) -> ev.Post:
    return ev.Post(0, player, kind, optional_chips(amount), bool(all_in))


def wager(
    verb: ev.Verb, player: str, amount: str, all_in: str | None = None, capped: str | None = None
) -> ev.Action:
    """Its `amount` is the chips added."""
    return ev.Action(0, player, verb, parse_chips(amount), None, None, bool(all_in), bool(capped))


def _all_in_wager(player: str, amount: str) -> ev.Action:
    return ev.Action(0, player, "wager", parse_chips(amount), all_in=True)


def _check(player: str) -> ev.Action:
    return ev.Action(0, player, "check")


def raise_by_to(
    player: str,
    to: str,
    by: str | None = None,
    added: str | None = None,
    all_in: str | None = None,
    capped: str | None = None,
) -> ev.Action:
    """The grammar says what the first figure means by calling it `by` or `added`."""
    chips, total, step = optional_chips(added), parse_chips(to), optional_chips(by)
    return ev.Action(0, player, "raise", chips, total, step, bool(all_in), bool(capped))


def fold(player: str, cards: str | None = None) -> LineMeaning:
    action = ev.Action(0, player, "fold")
    return [action, ev.Dealt(0, player, parse_cards(cards))] if cards else action


def board(street: int, cards: str, earlier: str | None = None, run: str | None = None) -> ev.Board:
    so_far = parse_cards(earlier) if earlier else ()
    return ev.Board(0, street, parse_cards(cards), so_far, RUNS[run])


def _dealt(player: str, cards: str | None) -> ev.Dealt:
    return ev.Dealt(0, player, parse_cards(cards or ""))


def _showdown(run: str | None = None) -> ev.Showdown:
    return ev.Showdown(0, RUNS[run])


def _tournament_result(
    player: str,
    finished: str | None = None,
    place: str | None = None,
    champion: str | None = None,
    prize: str | None = None,
    ticket: str | None = None,
    entry: str | None = None,
    sharers: str | None = None,
    cash: str | None = None,
    loser: str | None = None,
    added: str | None = None,
    head: str | None = None,
) -> LineMeaning:
    """Nothing in a language whose lines of this kind have no fields."""
    if cash and loser:
        amounts = parse_chips(cash), optional_chips(added), optional_chips(head)
        return BountyPaid(Knockout(0, player, loser, *amounts), sharers or "")
    if finished or champion or ticket or entry:
        position = 1 if champion else int(place) if place else None
        won = cash_of(prize.replace(" .", ".")) if prize else None
        return Finished(Finish(0, player, position, won, ticket or entry))
    return None


def _no_low() -> ev.NoLow:
    return ev.NoLow(0)


def muck(player: str, cards: str | None = None) -> ev.Muck:
    return ev.Muck(0, player, parse_cards(cards or ""))


def _uncalled(player: str, amount: str) -> ev.Return:
    return ev.Return(0, player, parse_chips(amount))


def _cash_out(player: str, amount: str, cash_out_fee: str | None = None) -> ev.CashOut:
    return ev.CashOut(0, player, parse_chips(amount), parse_chips(cash_out_fee or "0"))


def _promotion(amount: str) -> ev.Promotion:
    return ev.Promotion(0, parse_chips(amount))


def show(
    player: str, cards: str | None, description: str | None, best_five: str | None = None
) -> ev.Show:
    high = low = None
    for claim in read_claims(description) if description else ():
        if isinstance(claim, LowValue):
            low = claim
        else:
            high = claim
    five = parse_cards(best_five) if best_five else ()
    return ev.Show(0, player, parse_cards(cards or ""), high, five, None, low)


def collect(
    player: str,
    amount: str,
    main_pot: str | None = None,
    side_pot: str | None = None,
    run: str | None = None,
    half: str | None = None,
) -> ev.Payout:
    pot = 0 if main_pot else None
    if side_pot:
        pot = int("".join(filter(str.isdigit, side_pot)) or 1)
    board = RUNS[run] if run else None
    return ev.Payout(0, player, parse_chips(amount), pot, board, False, half_named(half))


def half_named(word: str | None) -> Half | None:
    """`HI`, `Lo`, `low` and the like."""
    return None if not word else "low" if word[0] in "Ll" else "high"


def pot_total(
    total: str, rake: str | None, fees: str | None = None, pots: Sequence[str] = ()
) -> ev.PotTotal:
    stated = tuple(map(parse_chips, pots))
    return ev.PotTotal(
        0, parse_chips(total), optional_chips(rake), optional_chips(fees) or 0, stated
    )


def gross_total(
    total: str, rake: str | None, fees: str | None = None, pots: Sequence[str] = ()
) -> ev.PotTotal:
    """For a room that never takes the rake off its total, and whose layout no converter borrows."""
    return replace(pot_total(total, rake, fees, pots), net_of_rake=False)


def final_board(cards: str | None, run: str | None = None) -> ev.FinalBoard:
    return ev.FinalBoard(0, parse_cards(cards or ""), RUNS[run])


def seat_summary(
    player: str,
    number: str | None,
    positions: str | None,
    folded: str | None,
    mucked: str | None,
    cards: str | None,
    won: Sequence[str] = (),
    lost: Sequence[str] = (),
    descriptions: Sequence[str] = (),
) -> ev.SeatSummary:
    return ev.SeatSummary(
        0,
        player,
        int(number) if number else None,
        positions_in(positions) if positions else (),
        street_folded(folded) if folded else None,
        sum(map(parse_chips, won)) if won or lost or mucked or folded else None,
        parse_cards(cards) if cards else (),
        tuple([claim for words in descriptions for claim in read_claims(words)]),
    )


@lru_cache(maxsize=64)
def positions_in(text: str) -> tuple[ev.Position, ...]:
    return tuple(position for position in _POSITIONS if position in text.lower())


def street_folded(words: str) -> int:
    """`before Flop`, `before the Turn`, `on the River`."""
    return STREETS[words.split()[-1].lower()] - ("before" in words.lower())


def _presence(change: Any, player: str, amount: str | None = None) -> ev.Presence:
    return ev.Presence(0, player, change, optional_chips(amount))


# No lambdas: mypyc keeps the names of parameters only for a module's own functions.
SHARED_HANDLERS: Handlers = {
    "table": table,
    "button_seat": button_seat,
    "seat": seat,
    "post_ante": partial(post, "ante"),
    "post_small_blind": partial(post, "small blind"),
    "post_big_blind": partial(post, "big blind"),
    "post_both_blinds": partial(post, "both blinds"),
    "post_live_blind": partial(post, "live blind"),
    "post_dead_blind": partial(post, "dead blind"),
    "post_straddle": partial(post, "straddle"),
    "fold": fold,
    "check": _check,
    "call": partial(wager, "call"),
    "bet": partial(wager, "bet"),
    "raise_adding": partial(wager, "raise"),
    "raise_by_to": raise_by_to,
    "all_in_wager": _all_in_wager,
    "dealt": _dealt,
    "flop": partial(board, ev.FLOP),
    "turn": partial(board, ev.TURN),
    "river": partial(board, ev.RIVER),
    "showdown": _showdown,
    "show": show,
    "tournament_result": _tournament_result,
    "no_low": _no_low,
    "muck": muck,
    "uncalled": _uncalled,
    "collect": collect,
    "cash_out": _cash_out,
    "promotion": _promotion,
    "pot_total": pot_total,
    "final_board": final_board,
    "seat_summary": seat_summary,
    "cancelled": marking(Skip(CANCELLED)),
    "joins": partial(_presence, "joins"),
    "leaves": partial(_presence, "leaves"),
    "sits_out": partial(_presence, "sits out"),
    "returns": partial(_presence, "returns"),
    "rebuys": partial(_presence, "adds chips"),
    "notice": no_event,
}
