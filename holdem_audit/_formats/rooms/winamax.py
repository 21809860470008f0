"""Winamax: cash tables, their fast-fold kinds, and tournaments."""

# Compiled by mypyc.

import re

from holdem_audit._formats.descriptions import read_description
from holdem_audit._formats.quirks import join_summaries, skipped_if_undealt
from holdem_audit._formats.text.facts import Fact, Header
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import positions_in, unless_other_game
from holdem_audit._formats.vocabulary import currency_of, iso_time, optional_chips, stakes_of
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import ONE, parse_chips
from holdem_audit._values.events import (
    FLOP,
    STREET_NAMES,
    Action,
    Payout,
    Post,
    PotTotal,
    Promotion,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Record
from holdem_audit._values.ranking import (
    LOW_RANKS,
    NOT_UNDERSTOOD,
    Category,
    Claim,
    HandValue,
    LowValue,
)
from holdem_audit._values.tournaments import Prizes

CONVENTIONS = Conventions(uncalled_bet="in payout")
# In its first year the room dealt in half chips, and did not mark every all-in.
_EARLY = replace(CONVENTIONS, all_in_marks="true")
_FIRST_MODERN_YEAR = "2011"
_HALVED, _DRAWN = Prizes("halved"), Prizes("drawn")
_DRAWS_BOUNTIES = re.compile("myst[eè]r|space", re.IGNORECASE)  # by the tournament's name
_ROUNDING = {"k": 10 * ONE, "M": 10_000 * ONE}  # an abbreviated total keeps two decimals
_LOW_TOPS = [(rank,) for rank in LOW_RANKS[4:]]
_STREET_FOLDED = {f"folded on the {name}": street for street, name in enumerate(STREET_NAMES)}


def _header(
    hand_id: str,
    tournament_name: str | None,
    fast_fold: str | None,
    structure: str,
    ante: str | None,
    small: str,
    big: str,
    date: str,
    clock: str,
    zone: str | None,
    game: str | None,
) -> Header:
    return Header(
        hand_id,
        tournament_name,
        stakes_of(structure, small, big, None, ante),
        None if tournament_name else currency_of(big),
        iso_time(date, clock),
        bool(fast_fold),
        conventions=_EARLY if date < _FIRST_MODERN_YEAR else CONVENTIONS,
        zone=zone,
        game=game,
    )


def _seat(line: int, player: str, number: str, stack: str, bounty: str | None) -> Seat:
    """A seat in the list is no promise of being dealt in."""
    head = parse_chips(bounty) if bounty else None
    return Seat(line, player, int(number), parse_chips(stack), None, head)


def _pot_total(total: str, rake: str | None) -> PotTotal:
    rounded_to = _ROUNDING.get(total[-1], 0)
    return PotTotal(
        0,
        parse_chips(total),
        optional_chips(rake) or 0,
        rounded_to=rounded_to,
        net_of_rake=True,
        has_uncalled_bet=True,
    )


def _raise(player: str, by: str | None, to: str, all_in: str | None) -> Action:
    total, above = parse_chips(to), optional_chips(by)
    return Action(0, player, "raise", None, total, above, bool(all_in), sizing="as posted")


def _promotion(amount: str) -> Promotion:
    return Promotion(0, parse_chips(amount), counts_from=FLOP)


def _claim(words: str) -> Claim:
    """A low is named by its highest card alone: `LO : High card : 8`."""
    value = read_description(words.removeprefix("HI : ").removeprefix("LO : "))
    return (_as_low(value) or NOT_UNDERSTOOD) if words.startswith("LO : ") else value


def _as_low(value: HandValue | None) -> LowValue | None:
    is_low = value and value.category == Category.HIGH_CARD and value.ranks[:1] in _LOW_TOPS
    return LowValue(value.ranks) if value and is_low else None


def _show(player: str, cards: str, description: str | None) -> Show:
    claim = _claim(description) if description else None
    if isinstance(claim, LowValue):
        return Show(0, player, parse_cards(cards), low=claim)
    return Show(0, player, parse_cards(cards), claim)


def _tell_lows_from_highs(hand: Hand) -> None:
    """A shown low may have no label. In Omaha no high hand is as poor as eight high."""
    for index, event in enumerate(hand.events):
        if type(event) is Show and (low := _as_low(event.claim)):
            hand.events[index] = replace(event, claim=None, low=low)


def _seat_summary(
    player: str,
    number: str,
    positions: str | None,
    folded: str | None,
    won: str | None,
    cards: str | None,
    description: str | None,
) -> SeatSummary:
    return SeatSummary(
        0,
        player,
        int(number),
        positions_in(positions) if positions else (),
        _STREET_FOLDED.get(folded or ""),
        parse_chips(won) if won else 0,
        parse_cards(cards) if cards else (),
        (_claim(description),) if description else (),
    )


def _finish(hand: Hand, _: list[Fact]) -> Record:
    if cancelled := skipped_if_undealt(hand):
        return cancelled
    if not hand.tournament:
        _join_split_posts(hand)
    elif hand.table and ")#" in hand.table:
        if hand.seats and hand.seats[0].bounty:
            hand.prizes = _DRAWN if _DRAWS_BOUNTIES.search(hand.tournament) else _HALVED
        hand.tournament = hand.table.rpartition(")#")[0].rpartition("(")[2]
    if hand.variant.has_low:
        _tell_lows_from_highs(hand)
        join_summaries(hand)
    _unname_merged_pots(hand)
    if hand.conventions is _EARLY:
        _allow_raise_written_as_bet(hand)
        hand.events = [replace(e, rounded_up=True) if type(e) is Payout else e for e in hand.events]
    return hand


def _join_split_posts(hand: Hand) -> None:
    """Both blinds can be printed as a small blind of their sum and a big blind of nothing."""
    posts = [event for event in hand.events if type(event) is Post]
    for empty in [post for post in posts if post.kind == "live blind" and not post.amount]:
        for post in posts:
            if post.player == empty.player and post.kind == "dead blind" and empty in hand.events:
                hand.events[hand.events.index(post)] = replace(post, kind="both blinds")
                hand.events.remove(empty)


def _allow_raise_written_as_bet(hand: Hand) -> None:
    """In 2010 a blind's raise of a limped pot was written as a bet of the chips added."""
    posters = {e.player for e in hand.events if type(e) is Post and e.kind.endswith("blind")}
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.player in posters:
            posters.remove(event.player)  # only a first action can be the option
            if event.verb == "bet":
                hand.events[index] = replace(event, verb="bet or raise")


def _unname_merged_pots(hand: Hand) -> None:
    """All that a player wins can be on one line, which is named after the last of their pots."""
    winners = [event.player for event in hand.events if type(event) is Payout]
    if 1 < len(winners) == len(set(winners)):
        hand.events = [replace(e, pot=None) if type(e) is Payout else e for e in hand.events]


WINAMAX = TextFormat(
    "winamax",
    "winamax",
    "winamax",
    CONVENTIONS,
    {
        "header": unless_other_game(_header),
        "seat": _seat,
        "raise_by_to": _raise,
        "show": _show,
        "promotion": _promotion,
        "pot_total": _pot_total,
        "seat_summary": _seat_summary,
    },
    finish=_finish,
)
