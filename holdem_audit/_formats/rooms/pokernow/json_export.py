"""PokerNow's JSON export, whose hands are read as the entries that its CSV log would have.

It has the hands of a game, but not who bought in or cashed out.
"""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from enum import IntEnum
from functools import partial
from typing import NamedTuple, TypeAlias

from holdem_audit._formats.descriptions import read_description
from holdem_audit._formats.document_values import (
    TOO_LONG,
    DamageError,
    JsonScanner,
    NotJsonError,
    cards_in,
    described,
    json_value,
    label,
    whole_number,
)
from holdem_audit._formats.rooms.pokernow import entries as en
from holdem_audit._formats.rooms.pokernow.reader import IDENTITY, SITE, HandBuilder
from holdem_audit._formats.rooms.pokernow.whole_log import Line, LogRow, Names
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import CENT, ONE, Chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import OTHER_GAME, Hand, Record, Skipped, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE

_LIST = re.compile(r'"hands"\s*:\s*\[')
_BETWEEN = re.compile(r"[\s,]*")
_HAND = re.compile(r'\{(?=[^{}]{0,400}"(?:handVersion|events)"\s*:)')
_NUMBER = re.compile(r'"number"\s*:\s*"?([0-9]{1,9})')
JsonObject: TypeAlias = Mapping[str, object]
_IDENTITY = replace(IDENTITY, states_stack_changes=False)
_SIDE_GAME = "a 7-2 bounty or a nit game, whose payments are not read from this export"


class ExportedHand(NamedTuple):
    fields: object
    line: int
    text: str

    def lines_of(self, key: str) -> Iterator[int]:
        """The line of each use of a key, in order. The json module keeps no positions."""
        line, counted = self.line, 0
        for match in re.finditer(rf'"{key}"\s*:', self.text):
            line += self.text.count("\n", counted, match.start())
            counted = match.start()
            yield line


class Export(NamedTuple):
    owner: str | None  # the id of the player who downloaded it
    game: str | None
    hands: list[ExportedHand | Unreadable]


def find_exports(text: str, first_line: int) -> Iterator[Export]:
    scanner = _ExportScanner(text, first_line)
    while text[scanner.position :].strip():
        yield scanner.export()


class _ExportScanner(JsonScanner):
    def export(self) -> Export:
        text, start = self.text, max(self.position, self.text.find("{", self.position))
        self.go_to(start)
        opening = _LIST.search(text, start)
        if opening is None:
            return Export(None, None, [self._give_up("this is no export: it has no list of hands")])
        self.go_to(opening.end())
        hands = list(self._hands())
        head = text[start : opening.end()]
        try:
            fields, end = json_value(head + text[self.position :], 0)
        except NotJsonError:
            if not (hands and isinstance(hands[-1], Unreadable)):
                hands.append(
                    self._give_up("the export is cut short, or is not JSON around its hands")
                )
            self.go_to(len(text))
            return Export(None, None, hands)
        self.go_to(self.position + max(0, end - len(head)))
        return Export(label(fields.get("playerId")), label(fields.get("gameId")), hands)

    def _hands(self) -> Iterator[ExportedHand | Unreadable]:
        text = self.text
        while not (damage := self.too_damaged()):
            gap = _BETWEEN.match(text, self.position)
            self.go_to(start := gap.end() if gap else self.position)
            if text[start : start + 1] in ("]", ""):
                return
            try:
                fields, end = json_value(text, start)
            except NotJsonError as error:
                following = _HAND.search(text, start + 1)
                end = following.start() if following else len(text)
                yield self._damaged(end, error)
            else:
                yield ExportedHand(fields, self.line, text[start:end])
            self.go_to(end)
        yield self._give_up(damage.finding.message)

    def _damaged(self, end: int, error: NotJsonError) -> Unreadable:
        text, start = self.text, self.position
        line = self.line + text.count("\n", start, error.position or start)
        found = UNREADABLE_LINE.at(line, error.cause)
        if error.position and end == len(text) and not re.search(r"[]}]", text[error.position :]):
            found = TRUNCATED_HAND.at(line, "the record ends before the hand does")
        self.damaged += 1
        number = _NUMBER.search(text, start, end)
        return Unreadable(
            SITE if number else None, self.line, number[1] if number else None, [found]
        )

    def _give_up(self, message: str) -> Unreadable:
        damaged = Unreadable(None, self.line, None, [UNREADABLE_FILE.at(self.line, message)])
        self.go_to(len(self.text))
        return damaged


class Kind(IntEnum):
    """The `type` of an event."""

    CHECK = 0
    BET = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSED_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    RAISE = 8
    BOARD = 9
    PAYOUT = 10
    FOLD = 11
    SHOW = 12
    ANTE = 13
    RUN_IT_TWICE_VOTE = 14
    FINISHED = 15
    UNCALLED_BET = 16
    STARTED = 17
    BOUNTY = 18
    RAKE = 19
    NIT_CLEARED = 20
    NIT_PENALTY = 21
    NIT_STARTED = 22


_POSTS: dict[Kind, ev.PostKind] = {
    Kind.BIG_BLIND: "big blind",
    Kind.SMALL_BLIND: "small blind",
    Kind.MISSED_BIG_BLIND: "live blind",
    Kind.MISSED_SMALL_BLIND: "dead blind",
    Kind.STRADDLE: "straddle",
    Kind.ANTE: "ante",
}
_SIDE_GAMES = (Kind.BOUNTY, Kind.NIT_CLEARED, Kind.NIT_PENALTY, Kind.NIT_STARTED)
_OTHER_GAMES = {
    "omaha": "Pot Limit Omaha Hi",
    "plo8": "Pot Limit Omaha Hi/Lo",
    "plo5": "Pot Limit Omaha 5 Hi",
    "plo5hl": "Pot Limit Omaha 5 Hi/Lo",
}
_VERSION = 2


class HandEntries:
    """Raises DamageError for a hand that cannot be read whole."""

    def __init__(self, source: ExportedHand, owner: str | None) -> None:
        self.line = line = source.line
        fields = self._fields = _object(source.fields, line, "a hand")
        if whole_number(fields.get("handVersion", _VERSION), line, "'handVersion'") != _VERSION:
            version = described(fields["handVersion"])
            raise DamageError(line, f"'handVersion' is {version}; only version {_VERSION} is read")
        self._unit = CENT if fields.get("cents") is True else ONE
        self._players: dict[int, str] = {}
        self._is_opened = True  # a bet stands on this street
        self.owner: str | None = None
        # The owner's cards are known from the deal, and the others' only from later on.
        self.dealt: list[tuple[int, en.LogEntry]] = []
        self.revealed: list[tuple[int, en.LogEntry]] = []
        self.pots: dict[tuple[int, int], Chips] = {}  # as stated, by pot and run
        self.rake: Chips = 0
        self.has_side_game = False
        self.seats = self._seat_list(source, owner)
        self.header = self._header()
        self.button = whole_number(fields.get("dealerSeat") or 0, line, "'dealerSeat'") or None
        self.time = _time(fields.get("startedAt"))
        keys = {"small blind": "smallBlind", "big blind": "bigBlind", "ante": "ante"}
        self.stakes = {
            name: self._amount(fields, key, line) for name, key in keys.items() if fields.get(key)
        }
        self.owners_net = self._owners_net()
        self.play = list(self._events(source))

    def _amount(self, fields: JsonObject, key: str, line: int) -> Chips:
        return whole_number(fields.get(key), line, f"'{key}'") * self._unit

    def _owners_net(self) -> Chips | None:
        net = self._fields.get("playerNet")
        if net is None:
            return None
        is_loss = type(net) is int and net < 0
        size = whole_number(abs(net) if type(net) is int else net, self.line, "'playerNet'")
        return (-size if is_loss else size) * self._unit

    def _seat_list(self, source: ExportedHand, owner: str | None) -> en.SeatList:
        seats, lines = [], source.lines_of("stack")
        for item in _list(self._fields, "players", self.line):
            line = next(lines, self.line)
            player = _object(item, line, "a player")
            number, id = whole_number(player.get("seat"), line, "'seat'"), label(player.get("id"))
            if id is None:
                raise DamageError(line, f"this player's 'id' is {described(player.get('id'))}")
            who = self._players[number] = f"{label(player.get('name')) or ''} @ {id}"
            seats.append((str(number), who, self._amount(player, "stack", line)))
            self.owner = who if id == owner else self.owner
            if cards := _cards(player, "hand", line):
                known = self.dealt if id == owner else self.revealed
                known.append((line, ev.Dealt(0, who, cards)))
        return en.SeatList(seats, self._unit == CENT)

    def _header(self) -> en.HandStart:
        fields, line = self._fields, self.line
        game = label(fields.get("gameType"))
        if game != "th" and game not in _OTHER_GAMES:
            raise DamageError(
                line, f"'gameType' is {described(game)}, which is no game that we know"
            )
        number = str(whole_number(fields.get("number"), line, "'number'"))
        return en.HandStart(number, "no limit", _OTHER_GAMES.get(game or ""), None)

    def _events(self, source: ExportedHand) -> Iterator[tuple[int, en.LogEntry]]:
        lines = source.lines_of("type")
        for item in _list(self._fields, "events", self.line):
            line = next(lines, self.line)
            event = _object(_object(item, line, "an event").get("payload"), line, "'payload'")
            try:
                kind = Kind(whole_number(event.get("type"), line, "'type'"))
            except ValueError:
                raise DamageError(
                    line, f"{event['type']} is no type of event that we know"
                ) from None
            yield line, self._entry(kind, event, line)

    def _entry(self, kind: Kind, event: JsonObject, line: int) -> en.LogEntry:
        if kind in _POSTS or kind in (Kind.BET, Kind.CALL, Kind.RAISE):
            return self._wager(kind, event, line)
        match kind:
            case Kind.CHECK | Kind.FOLD:
                return ev.Action(
                    0, self._who(event, line), "fold" if kind is Kind.FOLD else "check"
                )
            case Kind.BOARD:
                return self._board(event, line)
            case Kind.SHOW:
                cards = _cards(event, "cards", line)
                return ev.Show(0, self._who(event, line), cards) if cards else None
            case Kind.UNCALLED_BET:
                return ev.Return(0, self._who(event, line), self._amount(event, "value", line))
            case Kind.PAYOUT:
                return self._payout(event, line)
            case Kind.FINISHED:
                return en.HandEnd(self.header.number)
            case Kind.RAKE:
                self.rake += self._amount(event, "value", line)
        self.has_side_game |= kind in _SIDE_GAMES
        return None

    def _who(self, event: JsonObject, line: int) -> str:
        seat = whole_number(event.get("seat"), line, "'seat'")
        return self._players.get(seat, f"seat {seat} @ empty-seat-{seat}")

    def _wager(self, kind: Kind, event: JsonObject, line: int) -> en.LogEntry:
        who, amount = self._who(event, line), self._amount(event, "value", line)
        all_in = event.get("allIn") is True
        if event.get("bombPot") is True:
            return en.BombPotBet(ev.Post(0, who, "ante", amount, all_in))
        if kind in _POSTS:
            return ev.Post(0, who, _POSTS[kind], amount, all_in)
        # An opening bet is mostly typed as a raise, and one of the least size as a call.
        verb: ev.Verb = "call" if kind is Kind.CALL else "raise or call"
        if not self._is_opened and (verb != "call" or amount <= self.stakes.get("big blind", 0)):
            verb = "bet"
        self._is_opened = True
        return ev.Action(0, who, verb, None, amount, None, all_in)

    def _board(self, event: JsonObject, line: int) -> ev.Board:
        street = whole_number(event.get("turn"), line, "'turn'")
        if not ev.FLOP <= street <= ev.RIVER:
            raise DamageError(line, f"'turn' is {street}; the streets are 1, 2 and 3")
        self._is_opened = False
        return ev.Board(0, street, _cards(event, "cards", line), (), _index(event, "run", line, 2))

    def _payout(self, event: JsonObject, line: int) -> en.LogEntry:
        who, run = self._who(event, line), _index(event, "runNumber", line, 2)
        payout = ev.Payout(0, who, self._amount(event, "value", line), None, run)
        if "pot" in event:
            pot = _index(event, "position", line, len(self._players))
            stated = self._amount(event, "pot", line)
            if self.pots.setdefault((pot, run), stated) != stated and not self.header.game:
                raise DamageError(line, "two payouts from one pot give it different sizes")
        if cards := _cards(event, "cards", line):
            self.revealed.append((line, ev.Dealt(0, who, cards)))
        words = label(event.get("handDescription"))
        if words is None:
            return payout
        return en.DescribedPayout(
            payout, read_description(words), _cards(event, "combination", line)
        )


def _object(value: object, line: int, what: str) -> JsonObject:
    if not isinstance(value, dict):
        raise DamageError(line, f"{what} should be a table of values, but is {described(value)}")
    return value


def _list(fields: JsonObject, key: str, line: int) -> list[object]:
    value = fields.get(key)
    if not isinstance(value, list):
        raise DamageError(line, f"'{key}' should be a list, but is {described(value)}")
    if len(value) > limits.MAX_HAND_LINES:
        raise DamageError(line, TOO_LONG)
    return value


def _cards(fields: JsonObject, key: str, line: int) -> Cards:
    """A card that was not shown is `null`."""
    known = (
        [] if fields.get(key) is None else [c for c in _list(fields, key, line) if c is not None]
    )
    if not all(isinstance(card, str) for card in known):
        raise DamageError(line, f"'{key}' should be a list of cards")
    return cards_in(" ".join(map(str, known)), line)


def _index(fields: JsonObject, key: str, line: int, most: int) -> int:
    """From 0, where the export counts from 1."""
    number = whole_number(fields.get(key, 1), line, f"'{key}'")
    if not 1 <= number <= most:
        raise DamageError(line, f"'{key}' is {number}, and should be from 1 to {most}")
    return number - 1


def _time(milliseconds: object) -> str:
    if type(milliseconds) is not int or not 0 <= milliseconds < 10**13:
        return ""
    return datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    for export in find_exports(text, first_line):
        hands = [_entries(hand, export.owner) for hand in export.hands]
        names = Names(hand.seats for hand in hands if isinstance(hand, HandEntries))
        for hand in hands:
            if isinstance(hand, HandEntries):
                yield _record(hand, names, export.game, hand is hands[-1])
            else:
                yield hand


def _entries(source: ExportedHand | Unreadable, owner: str | None) -> HandEntries | Unreadable:
    if isinstance(source, Unreadable):
        return source
    try:
        return HandEntries(source, owner)
    except DamageError as damage:
        number = source.fields.get("number") if isinstance(source.fields, dict) else None
        return damage.record(SITE, source.line, label(number))


def _record(source: HandEntries, names: Names, game: str | None, is_last: bool) -> Record:
    line, number = source.line, source.header.number
    hand = partial(_hand, source, names, game)
    kinds = {type(entry) for _, entry in source.play}
    if is_last and kinds.isdisjoint((en.HandEnd, en.DescribedPayout, ev.Payout, ev.Return)):
        return Skipped(SITE, line, number, "hand still in play when exported", hand, _IDENTITY)
    if other := source.header.game:
        return Skipped(SITE, line, number, other, hand, _IDENTITY, game=OTHER_GAME)
    if en.HandEnd not in kinds:
        faults = [TRUNCATED_HAND.at(line, "no event finishes this hand")]
        return Unreadable(SITE, line, number, faults, None, hand, _IDENTITY)
    return hand()


def _hand(source: HandEntries, names: Names, game: str | None) -> Hand:
    row = LogRow(source.line, None, source.time, "")
    builder = HandBuilder(Line(source.line, source.header, row), source.header, names)
    hand = builder.hand
    hand.identity, hand.table = _IDENTITY, game
    hand.button, hand.button_line = source.button, source.line
    entries = [(source.line, source.seats), *source.dealt, *source.play, *source.revealed]
    builder.read([Line(number, entry, row) for number, entry in entries])
    hand.last_line = max(number for number, _ in entries)
    builder.finish(source.stakes, [])
    hand.named_hero = source.owner and names[source.owner]
    hand.events += _totals(source, hand)
    if source.has_side_game:
        hand.cannot_verify(_SIDE_GAME)
    return hand


def _totals(source: HandEntries, hand: Hand) -> Iterator[ev.Event]:
    """A pot's stated size is held to only where it is known what it means: one run, no rake."""
    runs = {run for _, run in source.pots}
    if source.rake:
        yield ev.PotTotal(hand.last_line, None, source.rake)
    elif runs == {0}:
        yield ev.PotTotal(hand.last_line, sum(source.pots.values()), 0)
    if hand.named_hero and source.owners_net is not None and not source.has_side_game:
        yield ev.SeatSummary(hand.line, hand.named_hero, net=source.owners_net)
