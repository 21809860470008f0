"""PHH and PHHS: TOML, with every array by position, from the button's left to the button."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from holdem_audit._formats.rooms.document_values import (
    TOO_LONG,
    Amounts,
    DamageError,
    label,
    shown,
    whole_number,
)
from holdem_audit._formats.rooms.phh_actions import Actions
from holdem_audit._formats.rooms.phh_tables import Fields, Section, find_sections
from holdem_audit._formats.vocabulary import CURRENCIES
from holdem_audit._values import limits
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.events import FinalStack, Payout, Post, PostKind, Seat
from holdem_audit._values.hand import Conventions, Hand, Record, Skipped, Stakes

SITE = "phh"
CONVENTIONS = Conventions(
    uncalled_bet="optional",
    walk_keeps_blind=True,
    rake_is_implied=True,
    all_in_marks="true",
    short_ante_wins_all_antes=True,
    known_cards_are_shown=True,
    result_is_optional=True,
    actions_may_stop_early=True,
    lines_follow_play=False,  # fields may come in any order
    numbers_are_local=True,
)
_TRIMMED = CONVENTIONS._replace(short_ante_wins_all_antes=False)
_OTHER_GAMES = {
    "NS": "short deck",
    "PO": "Omaha",
    "FO/8": "Omaha",
    "F7S": "stud",
    "F7S/8": "stud",
    "FR": "razz",
    "N2L1D": "draw",
    "F2L3D": "draw",
    "FB": "badugi",
}
_UNKNOWN = ("inf", "+inf")


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    for section in find_sections(text, first_line):
        hand_id = None
        try:
            fields = Fields(section)
            hand_id = label(fields.values.get("hand"))
            yield _record(fields, section, hand_id)
        except DamageError as damage:
            yield damage.record(SITE, section.line, hand_id)


def _record(fields: Fields, section: Section, hand_id: str | None) -> Record:
    variant = label(fields.values.get("variant"))
    if variant is not None and variant not in ("NT", "FT"):
        reason = _OTHER_GAMES.get(variant) or f"variant {variant[:20]}"
        return Skipped(SITE, section.line, hand_id, reason)
    if "actions" not in fields.values:
        message = "the record ends before it lists any actions"
        raise DamageError(section.last_line, message, "truncated-hand")
    if variant is None:
        raise DamageError(section.line, f"'variant' is {shown(fields.values.get('variant'))}")
    trimmed = fields.values.get("ante_trimming_status") is True
    hand = Hand(SITE, section.line, _TRIMMED if trimmed else CONVENTIONS, "phh")
    hand.id = hand_id
    _describe(hand, fields.values)
    return _HandReader(hand, fields).read(variant)


def _describe(hand: Hand, values: dict[str, Any]) -> None:
    hand.table, hand.venue = label(values.get("table")), label(values.get("venue"))
    if "level" in values:  # only a tournament has levels
        hand.tournament = label(values.get("event")) or "tournament"
    else:
        symbol = label(values.get("currency_symbol")) or ""
        hand.currency = label(values.get("currency")) or CURRENCIES.get(symbol)
    year, month, day = date = values.get("year"), values.get("month"), values.get("day")
    clock = label(values.get("time")) or ""
    if clock[2:6:3] == "::" and all(type(part) is int and 0 < part < 10_000 for part in date):
        hand.time = f"{year:04}-{month:02}-{day:02}T{clock[:8]}"


class _HandReader:
    def __init__(self, hand: Hand, fields: Fields) -> None:
        self.hand = hand
        self.fields = fields
        self.values = fields.values
        self.amounts = Amounts()
        self.count = len(self._array("starting_stacks"))
        self.stacks = self._stacks("starting_stacks")
        self.names = self._names()
        self.left = [UNLIMITED if stack is None else stack for stack in self.stacks]

    def read(self, variant: str) -> Hand:
        hand = self.hand
        self._seat_players()
        if self.names[:1] == ["p1"]:  # positions, not people
            hand.conventions = hand.conventions._replace(anonymous_seats=True)
        ante = self._post_antes()
        hand.stakes = self._post_blinds(variant)._replace(ante=ante)
        actions = self._array("actions")
        lines = self.fields.item_lines("actions")
        read_action = Actions(hand.events, self.names, self.amounts).read
        for action, line in zip(actions, lines, strict=True):
            read_action(action, line)
        # What the replay finds at a hand's end belongs with its last action.
        hand.last_line = lines[-1] if lines else self.fields.line("actions")
        self._add_results()
        hand.findings = self.amounts.findings
        return hand

    def _array(self, key: str) -> list[Any]:
        items = self.values.get(key)
        if not isinstance(items, list):
            message = f"'{key}' should be an array, but is {shown(items)}"
            raise DamageError(self.fields.line(key), message)
        if len(items) > limits.MAX_HAND_LINES:
            raise DamageError(self.fields.line(key), TOO_LONG, "unreadable-file")
        return items

    def _by_player(self, key: str) -> list[Any]:
        items = self._array(key)
        if len(items) != self.count:
            message = f"'{key}' has {len(items)} entries, for {self.count} starting stacks"
            raise DamageError(self.fields.line(key), message)
        return items

    def _amount(self, key: str) -> Chips:
        return self.amounts.read(self.values.get(key), self.fields.line(key), f"'{key}'")

    def _stacks(self, key: str) -> list[Chips | None]:
        read, line, field = self.amounts.read, self.fields.line(key), f"an entry of '{key}'"
        return [None if v in _UNKNOWN else read(v, line, field) for v in self._by_player(key)]

    def _forced(self, key: str, signed: bool = False) -> list[tuple[int, Chips]]:
        """Each position with what it owes, if anything. Heads-up the array is applied reversed."""
        read = self.amounts.signed if signed else self.amounts.read
        line, field = self.fields.line(key), f"an entry of '{key}'"
        return [
            (1 - index if self.count == 2 else index, amount)
            for index, value in enumerate(self._by_player(key))
            if value != 0 and (amount := read(value, line, field))
        ]

    def _names(self) -> list[str]:
        """Players are told apart by position, so a name may be empty or repeated."""
        given = self._by_player("players") if self.values.get("players") else [""] * self.count
        names = [label(name) or f"p{index}" for index, name in enumerate(given, 1)]
        if len(set(names)) < len(names):
            times = Counter(names)
            return [f"{n} (p{i})" if times[n] > 1 else n for i, n in enumerate(names, 1)]
        return names

    def _seat_players(self) -> None:
        hand, line = self.hand, self.fields.line("starting_stacks")
        numbers = list(range(1, self.count + 1))
        if self.values.get("seats"):
            line = self.fields.line("seats")
            stated = [whole_number(seat, line, "a seat") for seat in self._by_player("seats")]
            # Position decides the order of play, so numbers that run another way are not used.
            if sum([stated[i - 1] > number for i, number in enumerate(stated)]) <= 1:
                numbers = stated
        hand.seats = list(map(Seat, [line] * self.count, self.names, numbers, self.stacks))
        hand.button = numbers[-1] if numbers else None
        if "seat_count" in self.values:
            size_line = self.fields.line("seat_count")
            size = whole_number(self.values["seat_count"], size_line, "'seat_count'")
            # Some rooms number a small table's seats as if it had ten.
            hand.table_size = None if self.count <= size < max(numbers, default=0) <= 10 else size

    def _post(self, key: str, position: int, kind: PostKind, owed: Chips) -> None:
        """The arrays say what is owed; a shorter stack posts what it has."""
        if amount := min(owed, self.left[position]):
            self.left[position] -= amount
            line, all_in = self.fields.line(key), not self.left[position]
            self.hand.events.append(Post(line, self.names[position], kind, amount, all_in))

    def _post_antes(self) -> Chips | None:
        antes = self._forced("antes")
        if not antes:
            return None
        if self._are_dead_blinds(antes):
            for position, amount in antes:
                self._post("antes", position, "dead blind", amount)
            return None
        for position, amount in antes:
            self._post("antes", position, "ante", amount)
        times = Counter(amount for position, amount in antes if self.left[position])
        return max(times, key=times.__getitem__) if times else max(a for _, a in antes)

    def _are_dead_blinds(self, antes: list[tuple[int, Chips]]) -> bool:
        """PHH has nowhere else to put a missed small blind than in that one player's ante."""
        if 2 * len(antes) >= self.count > 2 or (self.count == 2 and len(antes) == 2):
            return False
        owed = [entry for entry in self._forced("blinds_or_straddles", True) if entry[1] > 0]
        if len(antes) == 1 and antes[0][0] == self.count - 1:
            return False  # the button's ante for the table
        if len(owed) < 2:  # with the small blind dead, its size is not stated
            return len(owed) == 1 and all(p != owed[0][0] and a < owed[0][1] for p, a in antes)
        return all(amount == owed[0][1] for _, amount in antes)

    def _post_blinds(self, variant: str) -> Stakes:
        key = "blinds_or_straddles"
        owed = self._forced(key, signed=True)
        positive = [entry for entry in owed if entry[1] > 0]
        blinds = sorted(positive[:2], key=self._blind_rank)
        kinds: tuple[PostKind, ...] = ("small blind", "big blind")
        for kind, (position, amount) in zip(kinds[2 - len(blinds) :], blinds, strict=True):
            self._post(key, position, kind, amount)
        small, big = [0, 0, *(amount for _, amount in blinds)][-2:]
        for position, amount in positive[2:]:
            self._post(key, position, "straddle", amount)
        for position, amount in owed:
            if amount < 0:  # posted to come in
                self._post(key, position, "both blinds" if -amount > big else "live blind", -amount)
        if variant == "FT":
            bets = self._amount("small_bet"), self._amount("big_bet")
            return Stakes("fixed limit", None, None if big else 0, None, *bets)
        least = self._amount("min_bet")
        if blinds and not self.left[blinds[-1][0]]:
            big = max(big, least)  # converters list a short blind as it was posted
        return Stakes("no limit", small or None, big, small_bet=least)

    def _blind_rank(self, entry: tuple[int, Chips]) -> Chips:
        """The smaller blind is the small blind, unless it is smaller for want of chips."""
        position, amount = entry
        is_due_big = position == (0 if self.count == 2 else 1)
        return UNLIMITED if is_due_big and amount >= self.left[position] else amount

    def _add_results(self) -> None:
        events, paid = self.hand.events, False
        if self.values.get("winnings"):
            values = self._by_player("winnings")
            lines = self.fields.item_lines("winnings")
            for name, value, line in zip(self.names, values, lines, strict=True):
                if amount := self.amounts.read(value, line, "an entry of 'winnings'"):
                    events.append(Payout(line, name, amount))
                    paid = True
        if self.values.get("finishing_stacks"):
            finals = self._stacks("finishing_stacks")
            lines = self.fields.item_lines("finishing_stacks")
            # With a stack unknown, the others cannot show what was won.
            if paid or not (None in finals or None in self.stacks):
                for name, start, final, line in zip(
                    self.names, self.stacks, finals, lines, strict=True
                ):
                    if start is not None and final is not None:
                        events.append(FinalStack(line, name, final))
