"""CoinPoker, in today's layout and the one before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from holdem_audit._formats.quirks import complete_summary_winnings
from holdem_audit._formats.rooms.pokerstars import deal_in_absentees
from holdem_audit._formats.text.facts import Fact, Header, LineMeaning, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    gross_total,
    muck,
    seat_summary,
    table,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import iso_time, stakes_of
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.events import (
    Action,
    Board,
    CashOut,
    Post,
    Promotion,
    Return,
    SeatSummary,
)
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Identity

_ANONYMOUS = Identity(anonymous_seats=True)


@dataclass(slots=True, eq=False)
class _PostAfterDeal(Fact):
    line: int = 0

    def apply(self, hand: Hand, line: int) -> None:
        self.line = line


def _header(
    hand_id: str,
    tournament: str | None,
    short_name: str | None,
    structure: str | None,
    bomb_pot: str | None,
    small: str,
    big: str,
    ante: str | None,
    date: str,
    clock: str,
    game: str | None,
) -> Header:
    stakes = stakes_of(structure or ("pot limit" if game else "no limit"), small, big, None, ante)
    if bomb_pot:  # no blinds are posted, but the big blind is still the least bet
        stakes = replace(stakes, small_blind=0, big_blind=0, small_bet=parse_chips(big))
    identity = _ANONYMOUS if short_name or game else None
    return Header(
        hand_id, tournament, stakes, time=iso_time(date, clock), identity=identity, game=game
    )


def _table(name: str | None, tournament: str | None, size: str, button: str) -> LineMeaning:
    line = table(name, size, button)
    return [line, Header(tournament=tournament)] if tournament else line


def _post_after_deal(player: str, amount: str, all_in: str | None) -> LineMeaning:
    return [Post(0, player, "live blind", parse_chips(amount), bool(all_in)), _PostAfterDeal()]


def _splash(amount: str) -> LineMeaning:
    unpaid = "who gets the splash money, which no line pays out"
    return [Promotion(0, parse_chips(amount), paid_out=False), Unverifiable(unpaid)]


def _seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    mucked: str | None,
    cards: str | None,
    cashed: str | None,
    won: Sequence[str] = (),
    lost: Sequence[str] = (),
    descriptions: Sequence[str] = (),
) -> SeatSummary:
    seat = seat_summary(player, number, positions, folded, mucked, cards, won, lost, descriptions)
    return replace(seat, outside_pot=parse_chips(cashed)) if cashed else seat


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if hand.identity is _ANONYMOUS:
        complete_summary_winnings(hand)
    else:
        _allow_all_in_raise_kept_in_pot(hand)
        _read_raise_by_nothing_as_call(hand)
    if late := {fact.line for fact in facts if type(fact) is _PostAfterDeal}:
        for post in [e for e in hand.events if type(e) is Post and e.line in late]:
            _count_post_in_raises(hand, post)
    if hand.stakes.ante:
        _mend_all_ins_on_the_ante(hand)
    if hand.tournament:
        return deal_in_absentees(hand, facts)
    hand.currency = "USDT"  # the earlier layout prints no symbol
    if CashOut in map(type, hand.events):
        _drop_repeated_cash_outs(hand)
    return hand


def _drop_repeated_cash_outs(hand: Hand) -> None:
    """One cash-out is printed again for each pot that the player is in."""
    sales = [event for event in hand.events if type(event) is CashOut]
    firsts = {(sale.player, sale.amount): sale for sale in reversed(sales)}.values()
    hand.events = [event for event in hand.events if type(event) is not CashOut or event in firsts]


def _count_post_in_raises(hand: Hand, post: Post) -> None:
    """After `AUTOBB`, both figures of that player's raises leave the post out until the flop."""
    poster, posted = post.player, post.amount or 0
    for index, event in enumerate(hand.events):
        if type(event) is Board:
            return
        if type(event) is Action and event.player == poster and event.to and event.by is not None:
            hand.events[index] = replace(event, by=event.by + posted, to=event.to + posted)


def _mend_all_ins_on_the_ante(hand: Hand) -> None:
    """The header repeats the first ante, even a short one. An empty stack still "posts" a blind."""
    antes = [event for event in hand.events if type(event) is Post and event.kind == "ante"]
    emptied = {ante.player for ante in antes if ante.all_in}
    if not emptied:
        return
    if antes[0].all_in and antes[0].amount == hand.stakes.ante:
        hand.stakes = replace(hand.stakes, ante=max(ante.amount or 0 for ante in antes))
    for index, event in enumerate(hand.events):
        if type(event) is Post and event.kind != "ante" and event.player in emptied:
            hand.events[index] = replace(event, amount=0)


def _allow_all_in_raise_kept_in_pot(hand: Hand) -> None:
    """In the earlier layout, the uncalled part of an all-in raise can be paid as winnings."""
    if Return not in map(type, hand.events) and any(
        type(event) is Action and event.verb == "raise" and event.to is None
        for event in hand.events
    ):
        hand.conventions = replace(hand.conventions, uncalled_bet="maybe in payout")


def _read_raise_by_nothing_as_call(hand: Hand) -> None:
    """In the earlier layout, a short all-in call can be `raises 0.00 to` the player's total."""
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.by == 0 and event.all_in:
            hand.events[index] = replace(event, verb="call", by=None)


COINPOKER = TextFormat(
    "coinpoker",
    "coinpoker",
    "coinpoker",
    Conventions(all_in_marks="true"),
    {
        "header": unless_other_game(_header),
        "table": _table,
        "post_after_deal": _post_after_deal,
        "pot_total": gross_total,
        "unseen_hand": muck,
        "splash": _splash,
        "seat_summary": _seat_summary,
    },
    finish=_finish,
)
