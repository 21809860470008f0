"""CoinPoker, in today's layout and the one before it."""

from dataclasses import dataclass, replace

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.rooms.coinpoker.coinpoker_quirks import (
    allow_all_in_raise_kept_in_pot,
    allow_summary_of_first_payout,
    count_post_in_raises,
    drop_repeated_cash_outs,
    mend_all_ins_on_the_ante,
    read_raise_by_nothing_as_call,
)
from holdem_audit._formats.rooms.pokerstars.header_and_seats import deal_in_absentees
from holdem_audit._formats.text.facts import Fact, Header, Reading, Unverifiable
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    GROSS_TOTAL,
    OTHER_GAME,
    SHARED_HANDLERS,
    SUMMARY_FIELDS,
    seat_summary,
    table,
)
from holdem_audit._formats.vocabulary import iso_time, stakes_of
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.events import CashOut, Post, Promotion, SeatSummary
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
) -> Header:
    stakes = stakes_of(structure or "no limit", small, big, None, ante)
    if bomb_pot:  # no blinds are posted, but the big blind is still the least bet
        stakes = replace(stakes, small_blind=0, big_blind=0, small_bet=parse_chips(big))
    identity = _ANONYMOUS if short_name else None
    return Header(hand_id, tournament, stakes, time=iso_time(date, clock), identity=identity)


def _table(name: str | None, tournament: str | None, size: str, button: str) -> Reading:
    line = table(name, size, None, button)
    return [line, Header(tournament=tournament)] if tournament else line


def _post_after_deal(player: str, amount: str, all_in: str | None) -> Reading:
    return [Post(0, player, "live blind", parse_chips(amount), bool(all_in)), _PostAfterDeal()]


def _splash(amount: str) -> Reading:
    unpaid = "who gets the splash money, which no line pays out"
    return [Promotion(0, parse_chips(amount), paid_out=False), Unverifiable(unpaid)]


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
) -> SeatSummary:
    seat = seat_summary(player, number, positions, folded, won, lost, mucked, cards, descriptions)
    return replace(seat, outside_pot=parse_chips(cashed)) if cashed else seat


def _finish(hand: Hand, facts: list[Fact]) -> Hand:
    if hand.identity is _ANONYMOUS:
        allow_summary_of_first_payout(hand)
    else:
        allow_all_in_raise_kept_in_pot(hand)
        read_raise_by_nothing_as_call(hand)
    if late := {fact.line for fact in facts if type(fact) is _PostAfterDeal}:
        for post in [e for e in hand.events if type(e) is Post and e.line in late]:
            count_post_in_raises(hand, post)
    if hand.stakes.ante:
        mend_all_ins_on_the_ante(hand)
    if hand.tournament:
        return deal_in_absentees(hand, facts)
    hand.currency = "USDT"  # the earlier layout prints no symbol
    if CashOut in map(type, hand.events):
        drop_repeated_cash_outs(hand)
    return hand


FORMAT = TextFormat(
    "coinpoker",
    "coinpoker",
    "coinpoker",
    Conventions(all_in_marks="true"),
    {
        "header": Handler(
            _header,
            "hand_id tournament short_name structure bomb_pot small big ante date clock",
            unless=OTHER_GAME,
        ),
        "table": Handler(_table, "name tournament size button"),
        "post_after_deal": Handler(_post_after_deal, "player amount all_in"),
        "pot_total": GROSS_TOTAL,
        "unseen_hand": SHARED_HANDLERS["muck"],
        "splash": Handler(_splash, "amount"),
        "seat_summary": Handler(_seat_summary, f"{SUMMARY_FIELDS} cashed"),
    },
    finish=_finish,
)
