"""Open Hand History: JSON, one object for each hand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from holdem_audit._formats.document_values import (
    Amounts,
    DamageError,
    described,
    label,
    whole_number,
)
from holdem_audit._formats.games import count_hole_cards, variant_named
from holdem_audit._formats.ohh.objects import SITE, Found, Object, find_hands, line_of
from holdem_audit._formats.ohh.rounds import (
    LIVE_POSTS,
    Rounds,
    cards_of,
    objects,
    read_final_stacks,
    read_pots,
)
from holdem_audit._formats.undecided import StreetTotals
from holdem_audit._formats.vocabulary import stamped_time
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import (
    Action,
    Board,
    Dealt,
    Event,
    Post,
    PotTotal,
    Promotion,
    Seat,
    Transfer,
)
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import (
    OTHER_GAME,
    Conventions,
    Hand,
    Identity,
    Record,
    Skipped,
    Stakes,
    Structure,
)
from holdem_audit._values.variants import HOLDEM, Variant

CONVENTIONS = Conventions(
    uncalled_bet="optional",
    rake_is_implied=True,
    all_in_marks="true",
    known_cards_are_shown=True,
    lines_follow_play=False,  # an object's keys may come in any order
)
_ANONYMOUS = Identity(anonymous_seats=True)
_STRUCTURES: dict[str | None, Structure | None] = {
    "NL": "no limit",
    "PL": "pot limit",
    "FL": "fixed limit",
    None: None,
}
_HOLDEM = re.compile(r"(?:texas[ _]?)?hold[ '’]?em", re.IGNORECASE)
_OFFSET = re.compile("[-+][0-9]{2}:?[0-9]{2}$")
_PLAY_MONEY = ("XPM", "PPC")
# These number the seats of any table as if it had ten.
_TEN_SEAT_NETWORKS = re.compile("ipoker|888|pacific", re.IGNORECASE)
# The verbs whose amounts are street totals, in the readings that writers are known to use.
_RAISES = ("raise or call", "wager")
_READINGS = {"calls and raises": ("call", *_RAISES), "raises": _RAISES}


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    for found in find_hands(text, first_line):
        if not isinstance(found, Found):
            yield found
            continue
        try:
            yield _record(*found)
        except DamageError as damage:
            yield damage.record(SITE, found.line, label(found.hand.get("game_number")))


def _record(source: Object, line: int, last_line: int) -> Record:
    game, hand_id = label(source.get("game_type")), label(source.get("game_number"))
    if game is None:
        raise DamageError(line, f"'game_type' is {described(source.get('game_type'))}")
    variant = HOLDEM if _HOLDEM.fullmatch(game) else variant_named(SITE, game)
    if variant is None:
        money = partial(_money, source, line, last_line)
        return Skipped(SITE, line, hand_id, game[:40], money, game=OTHER_GAME)
    return _hand(source, line, last_line, variant)


def _hand(source: Object, line: int, last_line: int, variant: Variant = HOLDEM) -> Hand:
    flags, hand_id = _flags(source), label(source.get("game_number"))
    hand = Hand(SITE, line, CONVENTIONS, "ohh", variant=variant)
    if "anonymous" in flags:
        hand.identity = _ANONYMOUS
    hand.id, hand.last_line, hand.fast_fold = hand_id, last_line, "fast" in flags
    amounts = Amounts()
    players = objects(source, "players", line)
    names = _seat_players(hand, players, amounts)
    hand.named_hero = names.get(label(source.get("hero_player_id")))
    _describe_table(hand, source)
    _describe_game(hand, source)
    rounds = Rounds(hand, names, amounts)
    rounds.read(objects(source, "rounds", line), "runittwice" in flags)
    final_stacks = read_final_stacks(hand, players, amounts)
    read_pots(rounds, objects(source, "pots", line, required=not final_stacks))
    hand.events += final_stacks
    for what in _beyond_checking(hand):
        hand.cannot_verify(what)
    if variant is not HOLDEM:
        count_hole_cards(hand)
    hand.stakes = _stakes(hand, source, amounts)
    ten_four = source.get("site_name") == "Ten-Four"
    if ten_four:  # it writes Raise for any all-in wager, and street totals
        hand.events = [
            replace(event, verb="wager") if type(event) is Action and event.all_in else event
            for event in hand.events
        ]
    if ten_four or not _adds_up_as_increments(hand):
        readings = {name: _as_totals(hand.events, verbs) for name, verbs in _READINGS.items()}
        hand.undecided = StreetTotals(readings)
    hand.findings = amounts.findings
    return hand


def _money(source: Object, line: int, last_line: int) -> Hand | None:
    """Another game's chips, if it is bet on hold'em's streets."""
    try:
        return _hand(source, line, last_line)
    except DamageError:
        return None


def _beyond_checking(hand: Hand) -> Iterator[str]:
    if hand.button is None:
        yield "who owes the blinds, since 'dealer_seat' names no seat"
    if sum([e.amount for e in hand.events if type(e) is Transfer or type(e) is Promotion]):
        yield "a bonus, an adjustment or house money, which no player pays for"


def _flags(source: Object) -> list[str]:
    flags = source.get("flags")
    words = flags if isinstance(flags, list) else [flags]
    return [
        word.replace(" ", "").replace("_", "").lower() for word in words if isinstance(word, str)
    ]


def _seat_players(hand: Hand, players: list[Object], amounts: Amounts) -> dict[str | None, str]:
    """Fill the seats, and return each player's name by their id."""
    names: dict[str | None, str] = {}
    for player in players:
        line = line_of(player, "seat", hand.line)
        key = label(player.get("id"))
        if key is None or key in names:
            problem = "is also another player's" if key else f"is {described(player.get('id'))}"
            raise DamageError(line, f"this player's 'id' {problem}")
        number = whole_number(player.get("seat"), line, "'seat'")
        name = label(player.get("name")) or label(player.get("display")) or f"Seat {number}"
        if (hand.identity.anonymous_seats or "**" in name) and name in names.values():
            name = f"{name} (seat {number})"
        names[key] = name
        stack_line = line_of(player, "starting_stack", line)
        stack = amounts.read(player.get("starting_stack"), stack_line, "'starting_stack'")
        absent = player.get("is_sitting_out") is True or not stack
        hand.seats.append(Seat(line, name, number, stack, None if absent else True))
        if cards := cards_of(player, line):
            hand.events.append(Dealt(line_of(player, "cards", line), name, cards))
    return names


def _describe_table(hand: Hand, source: Object) -> None:
    hand.table, hand.venue = label(source.get("table_name")), label(source.get("site_name"))
    numbers = [seat.number for seat in hand.seats]
    if source.get("dealer_seat") is not None:
        hand.button_line = line_of(source, "dealer_seat", hand.line)
        button = whole_number(source["dealer_seat"], hand.button_line, "'dealer_seat'")
        hand.button = button if button or button in numbers else None
    if source.get("table_size"):
        size = whole_number(source["table_size"], hand.line, "'table_size'")
        site = f"{label(source.get('network_name'))} {label(source.get('site_name'))}"
        spread = len(numbers) <= size < max(numbers, default=0) <= 10
        hand.table_size = None if spread and _TEN_SEAT_NETWORKS.search(site) else size


def _describe_game(hand: Hand, source: Object) -> None:
    hand.time = _in_utc(label(source.get("start_date_utc")) or "")
    hand.zone = "UTC"
    details = source.get("tournament_info")
    details = details if isinstance(details, dict) else {}
    number = label(details.get("tournament_number"))
    currency = label(source.get("currency")) or ""
    if source.get("tournament", number is not None) is True:
        hand.tournament = number or label(details.get("name")) or "tournament"
    elif currency in _PLAY_MONEY:
        hand.play_money = True
    elif re.fullmatch("[A-Z]{3,4}", currency):
        hand.currency = currency


def _in_utc(stamp: str) -> str | None:
    """Despite the field's name, a writer may give local time with its offset."""
    time = stamped_time(stamp)
    if time and _OFFSET.search(stamp):
        with suppress(ValueError, OverflowError):
            return stamped_time(datetime.fromisoformat(stamp).astimezone(UTC).isoformat())
    return time


def _stakes(hand: Hand, source: Object, amounts: Amounts) -> Stakes:
    def stated(item: Object, key: str) -> Chips | None:
        value = item.get(key)
        return None if value is None else amounts.read(value, hand.line, f"'{key}'") or None

    limit = source.get("bet_limit") or {}
    if not isinstance(limit, dict) or label(limit.get("bet_type")) not in _STRUCTURES:
        raise DamageError(hand.line, "'bet_limit' should have a 'bet_type' of NL, PL or FL")
    structure, cap = _STRUCTURES[label(limit.get("bet_type"))], stated(limit, "bet_cap")
    small, big = stated(source, "small_blind_amount"), stated(source, "big_blind_amount")
    if _is_bomb_pot(hand):
        return Stakes(structure, big_blind=0, small_bet=big, cap=cap)
    return Stakes(structure, small, big, stated(source, "ante_amount"), cap=cap)


def _is_bomb_pot(hand: Hand) -> bool:
    """Antes, and then the flop, with no blinds and no betting between."""
    for event in hand.events:
        if type(event) is Action or (type(event) is Post and event.kind != "ante"):
            return False
        if type(event) is Board:
            return any(type(other) is Post for other in hand.events)
    return False


def _adds_up_as_increments(hand: Hand) -> bool:
    """Whether the amounts cannot be street totals, which spares most hands a second replay.

    So it is if nobody pays twice, or if the amounts make the stated pot.
    """
    posts = [event for event in hand.events if type(event) is Post]
    wagers = [event for event in hand.events if type(event) is Action and event.added]
    if len({wager.player for wager in wagers} - {post.player for post in posts}) == len(wagers):
        return True
    live: defaultdict[str | None, Chips] = defaultdict(int)
    dead = 0
    for post in posts:
        if post.kind in LIVE_POSTS:
            live[post.player] += post.amount or 0
        else:
            dead += post.amount or 0
    for wager in wagers:
        live[wager.player] += wager.added or 0
    total = dead + sum(live.values())
    *_, second, highest = sorted([0, *live.values()])
    # An uncalled raise leaves the same pot under both readings, so only its stack can tell.
    stacks = [seat.stack or 0 for seat in hand.seats if live[seat.player] == highest]
    is_affordable = highest + dead <= min(stacks, default=0)
    pots = (total, total - highest + second) if is_affordable else (total,)
    return any([event.total in pots for event in hand.events if type(event) is PotTotal])


def _as_totals(events: list[Event], verbs: tuple[str, ...]) -> list[Event]:
    return [
        replace(event, added=None, to=event.added)
        if type(event) is Action and event.verb in verbs
        else event
        for event in events
    ]
