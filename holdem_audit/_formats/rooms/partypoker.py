"""partypoker in its classic and summary layouts, and the trackers that export in the first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from holdem_audit._formats.descriptions import low_of
from holdem_audit._formats.grammar.lines import LineReader
from holdem_audit._formats.grammar.matcher import NoMatchError
from holdem_audit._formats.quirks import skipped_if_undealt
from holdem_audit._formats.text.facts import (
    Fact,
    Header,
    Item,
    LineMeaning,
    Unverifiable,
    cut_short,
    lacks_game_or_table,
    lacks_line,
    last_fact,
)
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    Handlers,
    collect,
    marking,
    no_event,
    show,
    table,
    unless_other_game,
)
from holdem_audit._formats.vocabulary import (
    MONTHS,
    currency_of,
    iso_time,
    optional_chips,
    stakes_of,
)
from holdem_audit._values import events as ev
from holdem_audit._values.chips import CENT, Chips, parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Identity, Record, Stakes, Structure

_STRUCTURES: dict[str | None, Structure] = {"NL": "no limit", "PL": "pot limit"}
_FROM_TRACKER, _TOURNAMENT = Fact(), Fact()
CLASSIC = Conventions(
    uncalled_bet="in payout",
    rake_is_implied=True,
    all_in_marks="true",
    players_may_be_unlisted=True,
)
_WITHOUT_BLINDS = replace(CLASSIC, blinds_may_be_omitted=True)
_SUMMARY = replace(CLASSIC, rake_is_implied=False, players_may_be_unlisted=False)
_EXPORTED = replace(CLASSIC, players_may_be_unlisted=False)
_ALL_IN_MARK, _NO_SMALL_BLIND = Fact(), Fact()
_LINE_ENDS = (".", "]", " is sitting out", " folds", " checks", " USD", " EUR", " chips")
_MOST_CUTS_TRIED = 20
_FOLDS_MOVED = "the order of the first folds, which the room writes out of turn for absent players"


@dataclass(slots=True, eq=False)
class _BuyIn(Fact):
    amount: Chips


@dataclass(slots=True, eq=False)
class _Level(Fact):
    """The blinds of a tournament. The line below the seats overrules the header."""

    are_bets: bool
    small: Chips
    big: Chips
    ante: Chips | None

    def apply(self, hand: Hand, line: int) -> None:
        stakes = replace(hand.stakes, ante=self.ante)
        if self.are_bets:
            hand.stakes = replace(stakes, small_bet=self.small, big_bet=self.big)
        else:
            hand.stakes = replace(stakes, small_blind=self.small, big_blind=self.big)


def header(hand_id: str, source: str | None) -> LineMeaning:
    return [Header(hand_id), _FROM_TRACKER] if source else Header(hand_id)


def _time(year: str, month: str, day: str, clock: str) -> str | None:
    number = MONTHS.get(month[:3])
    return iso_time(f"{year}-{number:02}-{day:0>2}", clock) if number else None


def _stakes(structure: str | None, small: str | None, big: str | None) -> Stakes:
    """A game that is not named NL or PL is fixed limit. A single figure is a buy-in, not stakes."""
    kind = _STRUCTURES.get(structure, "fixed limit")
    return stakes_of(kind, small, big) if small and big and parse_chips(big) else Stakes(kind)


def _game(
    structure: str | None,
    small: str | None,
    big: str,
    fast_fold: str | None,
    year: str,
    month: str,
    day: str,
    clock: str,
    zone: str | None,
    game: str | None,
    tourney: str | None = None,
    tournament: str | None = None,
) -> LineMeaning:
    stakes, time = _stakes(structure, small, big), _time(year, month, day, clock)
    facts: list[Item] = [
        Header(None, tournament, stakes, None, time, bool(fast_fold), zone=zone, game=game)
    ]
    if tourney or tournament:
        facts.append(_TOURNAMENT)
    return facts if small else [*facts, _BuyIn(parse_chips(big))]


def tournament_game(
    structure: str | None,
    tournament: str | None,
    bets: str | None,
    small: str | None,
    big: str | None,
    ante: str | None,
    year: str,
    month: str,
    day: str,
    clock: str,
    zone: str | None,
    game: str | None,
) -> LineMeaning:
    stakes, time = _stakes(structure, None, None), _time(year, month, day, clock)
    facts: list[Item] = [
        Header(None, tournament, stakes, None, time, zone=zone, game=game),
        _TOURNAMENT,
    ]
    return [*facts, level(bets, small, big, ante)] if small and big else facts


def level(bets: str | None, small: str, big: str, ante: str | None) -> _Level:
    return _Level(bool(bets), parse_chips(small), parse_chips(big), optional_chips(ante))


def _name_the_game(hand: Hand, facts: list[Fact]) -> None:
    """Settle what takes several lines to tell: the tournament, the currency and the stakes."""
    if _TOURNAMENT in facts:
        hand.tournament = hand.tournament or hand.table or "unnamed"
        hand.play_money, hand.currency = False, None
    else:
        hand.currency = None if hand.play_money else hand.currency or "USD"
    buy_in = last_fact(facts, _BuyIn)
    if buy_in and buy_in.amount and hand.stakes.structure != "fixed limit":
        _read_buy_in(hand, buy_in.amount)
    if hand.stakes.big_blind is None and hand.stakes.small_bet is None:
        hand.cannot_verify("the size of the blinds, which the header does not state")


def _read_buy_in(hand: Hand, buy_in: Chips) -> None:
    """A buy-in is 100 big blinds, or 40 at a `20BB` table. Some tables keep to neither, so the
    figure counts only where the small blind bears it out."""
    big = buy_in // (40 if (hand.table or "").startswith("20BB") else 100)
    small = 10 * CENT if big == 25 * CENT else big // 2
    posts = (e for e in hand.events if type(e) is ev.Post and e.kind == "small blind")
    if any(post.amount == small for post in posts):
        hand.stakes = replace(hand.stakes, small_blind=small, big_blind=big)


_GAME = unless_other_game(_game)
_HEADER_HANDLERS: Handlers = {
    "header": header,
    "cash_game": _GAME,
    "summary_game": _GAME,
    "tournament_game": unless_other_game(tournament_game),
    "tournament_level": lambda tournament: Header(tournament=tournament),
    "level": level,
    "table": lambda name, play_money, button: table(name, None, button, play_money),
    "seat_count": lambda size: Header(table_size=int(size)) if size else None,
}


def seat(line: int, player: str, number: str, stack: str) -> LineMeaning:
    """Being listed is no promise of being dealt in. One who is still buying in is shown with 0."""
    listed = ev.Seat(line, player, int(number), parse_chips(stack) or None, None)
    currency = currency_of(stack)
    return listed if currency in (None, "USD") else [listed, Header(currency=currency)]


def post_small_blind(player: str, amount: str | None) -> ev.Post:
    return ev.Post(0, player, "small blind", optional_chips(amount), live=True)


def all_in_mark(player: str) -> LineMeaning:
    return [ev.Action(0, player, "wager", all_in=True), _ALL_IN_MARK]


def wins(
    player: str, amount: str, main_pot: str | None, side_pot: str | None, description: str | None
) -> LineMeaning:
    payout = collect(player, amount, main_pot, side_pot)
    return [show(player, None, description, None), payout] if description else payout


def _show_low(player: str, low: str) -> ev.Show:
    return ev.Show(0, player, (), low=low_of(low.split(",")))


def _wins_low(
    player: str, amount: str, main_pot: str | None, side_pot: str | None, low: str
) -> LineMeaning:
    return [_show_low(player, low), collect(player, amount, main_pot, side_pot, half="low")]


def pot_total(rake: str | None, pots: Sequence[str] = ()) -> ev.PotTotal:
    amounts = tuple(map(parse_chips, pots))
    return ev.PotTotal(
        0, sum(amounts), optional_chips(rake) or 0, 0, amounts if pots[1:] else (), net_of_rake=True
    )


def balance(
    player: str,
    stack: str,
    put_in: str | None,
    won: str | None,
    lost: str | None,
    net: str | None,
    cards: str | None,
    description: str | None,
    best_five: str | None,
) -> LineMeaning:
    change = parse_chips(net) if net else -abs(optional_chips(lost) or 0)
    summary = ev.SeatSummary(
        0,
        player,
        won=optional_chips(won) or 0,
        put_in=optional_chips(put_in),
        final_stack=parse_chips(stack),
        net=change,
    )
    return [show(player, cards, description, best_five), summary] if cards else summary


def finish(hand: Hand, facts: list[Fact]) -> Record:
    if refusal := lacks_game_or_table(hand, facts):
        return refusal
    if cancelled := skipped_if_undealt(hand):
        return cancelled
    _name_the_game(hand, facts)
    _drop_repeated_words(hand)
    if _ALL_IN_MARK in facts:
        _attach_all_in_marks(hand)
    if ev.PotTotal in map(type, hand.events):
        hand.conventions = _SUMMARY
        return _pay_from_balances(hand)
    if ev.SeatSummary in map(type, hand.events):
        return lacks_line(hand, "its pot")
    if _FROM_TRACKER in facts:
        # The hand was played elsewhere, under rules that the export does not tell.
        hand.conventions, hand.house = _EXPORTED, "online"
        hand.identity = Identity(numbers_are_placeholders=True)
    elif hand.tournament and not any(type(e) is ev.Post and e.kind != "ante" for e in hand.events):
        hand.conventions = _WITHOUT_BLINDS
        if _NO_SMALL_BLIND in facts:
            hand.stakes = replace(hand.stakes, small_blind=0)
    return hand


def _drop_repeated_words(hand: Hand) -> None:
    """A payout line describes the winning hand again. Drop that where a show has said the same.

    That includes an unpaid player's show: the fault is then the payout, not the description.
    """
    if shows := [event for event in hand.events if type(event) is ev.Show]:
        paid = {event.player for event in hand.events if type(event) is ev.Payout}
        shown = {
            (show.player if show.player in paid else "", show.claim) for show in shows if show.cards
        }
        hand.events = [
            e
            for e in hand.events
            if type(e) is not ev.Show
            or e.cards
            or e.low
            or not {(e.player, e.claim), ("", e.claim)} & shown
        ]


def _attach_all_in_marks(hand: Hand) -> None:
    """`is all-In.` with no amount describes the player's last wager."""
    events: list[ev.Event] = []
    last: dict[str | None, tuple[int, ev.Action | ev.Post]] = {}
    for event in hand.events:
        if type(event) is ev.Action and event.all_in and event.added is None:
            if event.player in last:
                index, wager = last[event.player]
                events[index] = replace(wager, all_in=True)
                continue
            event = replace(event, added=0)
        elif type(event) is ev.Post or (type(event) is ev.Action and event.added):
            last[event.player] = len(events), event
        events.append(event)
    hand.events = events


def _pay_from_balances(hand: Hand) -> Record:
    """What a player who cashed out `collected` is the price, and any uncalled bet on top of it."""
    events = hand.events
    prices = {event.player: event.amount for event in events if type(event) is ev.CashOut}
    balances = [(i, event) for i, event in enumerate(events) if type(event) is ev.SeatSummary]
    if len(balances) < len(hand.seats):
        return cut_short(hand)
    for index, summary in balances:
        line, player, won = summary.line, summary.player, summary.won or 0
        if player in prices:
            events[index] = replace(summary, won=None)
            if won != prices[player]:
                events.append(ev.Return(line, player, won - prices[player]))
        elif won:
            events.append(ev.Payout(line, player, won))
    return hand


def split_line(grammar: LineReader[LineMeaning], line: str, names: list[str]) -> list[str]:
    """The Mac client drops some line breaks: `Ann does not show cards.Ann wins $1,10 USD`."""
    for cut in _possible_cuts(line):
        try:
            grammar.read(line[:cut], names)
        except NoMatchError:
            continue
        return [line[:cut], *split_line(grammar, line[cut:], names)]
    return [line]


def _possible_cuts(line: str) -> list[int]:
    if ": " in line:
        return []  # chat may hold anything
    cuts: list[int] = []
    for ending in _LINE_ENDS:
        cut = 0
        while (start := line.find(ending, cut)) >= 0 and len(cuts) < _MOST_CUTS_TRIED:
            cut = start + len(ending)
            in_number = line[start - 1 : cut + 1].replace(".", "").isdigit()
            after_cards = ending == "]" and " show" in line[:cut]
            if line[cut : cut + 1] not in " .,()[]" and not (in_number or after_cards):
                cuts.append(cut)
    return sorted(cuts)


def with_folds_in_turn(hand: Hand) -> Iterator[Hand]:
    """In a tournament, absent players' folds are written early, the first time round."""
    firsts: dict[str, tuple[int, ev.Action]] = {}
    for index, event in enumerate(hand.events):
        if type(event) is ev.Board:
            break
        if type(event) is ev.Action:
            firsts.setdefault(event.actor, (index, event))
    seats = {seat.player: seat.number for seat in hand.seats}
    big_blind = _big_blinds_seat(hand, seats) if hand.tournament else None
    if big_blind is None or not firsts.keys() <= seats.keys():
        return
    written = [action for _, action in firsts.values()]
    due = sorted(written, key=lambda a: (seats[a.actor] <= big_blind, seats[a.actor]))
    place = {action.actor: index for index, action in enumerate(written)}
    latest = accumulate((place[action.actor] for action in due), max)
    # Only a fold comes early: anything else is written after all who were due before it.
    if all(a.verb == "fold" or place[a.actor] == last for a, last in zip(due, latest, strict=True)):
        events = list(hand.events)
        for (index, _), action in zip(firsts.values(), due, strict=True):
            events[index] = action
        conventions = replace(hand.conventions, lines_follow_play=False)
        unverified = [*hand.unverified, _FOLDS_MOVED]
        yield replace(hand, events=events, conventions=conventions, unverified=unverified)


def _big_blinds_seat(hand: Hand, seats: dict[str, int]) -> int | None:
    """Older hands print no blinds, which then follow from the button."""
    for event in hand.events:
        if type(event) is ev.Post and event.kind == "big blind":
            return seats.get(event.player)
    playing = {getattr(e, "player", "") for e in hand.events if type(e) is not ev.Presence}
    button = hand.button or 0
    order = sorted((seats[name] for name in playing & seats.keys()), key=lambda n: (n <= button, n))
    if len(order) < 2:
        return None
    return order[0 if len(order) == 2 or hand.stakes.small_blind == 0 else 1]


PARTYPOKER = TextFormat(
    "partypoker",
    "partypoker",
    "partypoker",
    CLASSIC,
    _HEADER_HANDLERS
    | {
        "seat": seat,
        "post_small_blind": post_small_blind,
        "all_in_mark": all_in_mark,
        "no_small_blind": marking(_NO_SMALL_BLIND),
        "show_low": _show_low,
        "collect": wins,
        "collect_low": _wins_low,
        "pot_created": marking(Unverifiable("the size that a pot is said to be created with")),
        "pot_total": pot_total,
        "balance": balance,
        "chat": no_event,
    },
    ending=frozenset({ev.Payout, ev.SeatSummary}),
    finish=finish,
    split_line=split_line,
    currency_codes=True,
)
