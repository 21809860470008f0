"""PHH and PHHS: TOML, with every array by position, from the button's left to the button."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeAlias

from holdem_audit._formats.document_values import DamageError, described, label, whole_number
from holdem_audit._formats.games import variant_named
from holdem_audit._formats.phh.actions import ActionStrings, reread_as_runs
from holdem_audit._formats.phh.sections import Arrays, Section, find_sections
from holdem_audit._formats.quirks import allow_blind_kept_in_walk
from holdem_audit._formats.vocabulary import CURRENCIES
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.events import FinalStack, Payout, Post, PostKind, Seat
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
from holdem_audit._values.reading_rules import TRUNCATED_HAND
from holdem_audit._values.variants import HOLDEM

SITE = "phh"
CONVENTIONS = Conventions(
    uncalled_bet="optional",
    rake_is_implied=True,
    all_in_marks="true",
    known_cards_are_shown=True,
    result_is_optional=True,
    actions_may_stop_early=True,
    lines_follow_play=False,  # fields may come in any order
)
_NAMED = Identity(numbers_are_local=True)
_UNNAMED = Identity(numbers_are_local=True, anonymous_seats=True)
# The variants that are bet as hold'em is.
_STRUCTURES: dict[str, Structure] = {
    "NT": "no limit",
    "NS": "no limit",
    "PO": "pot limit",
    "FT": "fixed limit",
    "FO/8": "fixed limit",
}
_OTHER_GAMES = {
    "NS": "short deck",
    "F7S": "stud",
    "F7S/8": "stud",
    "FR": "razz",
    "N2L1D": "draw",
    "F2L3D": "draw",
    "FB": "badugi",
}
Owed: TypeAlias = dict[int, Chips]  # by position
_BLINDS = "blinds_or_straddles"
# Our own fields, for what PHH cannot state.
LIVE_POSTS, OTHER_CURRENCY = "_live_posts", "_currency_code"


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    for section in find_sections(text, first_line):
        hand_id = label(section.values.get("hand"))
        try:
            yield _record(section, hand_id)
        except DamageError as damage:
            yield damage.record(SITE, section.line, hand_id)


def _record(section: Section, hand_id: str | None) -> Record:
    if section.damage:
        raise section.damage
    variant = label(section.values.get("variant"))
    if variant is not None and (variant in _OTHER_GAMES or variant not in _STRUCTURES):
        reason = _OTHER_GAMES.get(variant) or f"variant {variant[:20]}"
        recorded = partial(_money, section, hand_id, variant) if variant in _STRUCTURES else None
        return Skipped(SITE, section.line, hand_id, reason, recorded, game=OTHER_GAME)
    return _hand(section, hand_id, variant)


def _money(section: Section, hand_id: str | None, variant: str) -> Hand | None:
    try:
        return _hand(section, hand_id, variant)
    except DamageError:
        return None


def _hand(section: Section, hand_id: str | None, variant: str | None) -> Hand:
    if "actions" not in section.values:
        message = "the record ends before it lists any actions"
        raise DamageError(section.last_line, message, TRUNCATED_HAND)
    if variant is None:
        raise DamageError(section.line, f"'variant' is {described(section.values.get('variant'))}")
    hand = Hand(SITE, section.line, CONVENTIONS, "phh")
    hand.id, hand.variant = hand_id, variant_named(SITE, variant) or HOLDEM
    _describe(hand, section.values)
    if hand.venue == "PartyPoker" and "finishing_stacks" not in section.values:
        # The HandHQ collection copies that room's winnings, uncalled bet and all.
        hand.conventions = replace(hand.conventions, uncalled_bet="in payout")
    return _PhhHand(hand, section).read(variant)


def _describe(hand: Hand, values: dict[str, Any]) -> None:
    hand.table, hand.venue = label(values.get("table")), label(values.get("venue"))
    if "level" in values:  # only a tournament has levels
        hand.tournament = label(values.get("event")) or "tournament"
    else:
        symbol = label(values.get("currency_symbol")) or ""
        code = label(values.get("currency", values.get(OTHER_CURRENCY)))
        hand.currency = code or CURRENCIES.get(symbol)
    year, month, day = date = values.get("year"), values.get("month"), values.get("day")
    clock = label(values.get("time")) or ""
    if clock[2:6:3] == "::" and all(type(part) is int and 0 < part < 10_000 for part in date):
        hand.time = f"{year:04}-{month:02}-{day:02}T{clock[:8]}"


class _PhhHand:
    def __init__(self, hand: Hand, section: Section) -> None:
        self.hand = hand
        self.section = section
        self.values = section.values
        self.arrays = Arrays(section)
        self.amounts = self.arrays.amounts
        self.count = self.arrays.count
        self.stacks = self.arrays.stacks("starting_stacks")
        self.names = self._names()

    def read(self, variant: str) -> Hand:
        hand = self.hand
        self._seat_players()
        hand.identity = _UNNAMED if self.names[:1] == ["p1"] else _NAMED
        trimmed = self.values.get("ante_trimming_status") is True
        stakes = _post_forced_bets(hand, self.arrays, variant)
        hand.stakes = replace(stakes, short_ante_wins_all_antes=not trimmed)
        actions = self.arrays.array("actions")
        lines = self.section.item_lines("actions")
        read_action = ActionStrings(
            hand.events, self.names, self.amounts, hand.variant.hole_cards
        ).read
        for action, line in zip(actions, lines, strict=True):
            read_action(action, line)
        # What the replay finds at a hand's end belongs with its last action.
        hand.last_line = lines[-1] if lines else self.section.line_of("actions")
        rerun = reread_as_runs(hand)
        self._add_results()
        allow_blind_kept_in_walk(hand)
        hand.findings = [*self.amounts.findings, rerun] if rerun else self.amounts.findings
        return hand

    def _names(self) -> list[str]:
        """Players are told apart by position, so a name may be empty or repeated."""
        given = (
            self.arrays.by_player("players") if self.values.get("players") else [""] * self.count
        )
        names = [label(name) or f"p{index}" for index, name in enumerate(given, 1)]
        if len(set(names)) < len(names):
            times = Counter(names)
            return [f"{n} (p{i})" if times[n] > 1 else n for i, n in enumerate(names, 1)]
        return names

    def _seat_players(self) -> None:
        hand, line = self.hand, self.section.line_of("starting_stacks")
        numbers = list(range(1, self.count + 1))
        if self.values.get("seats"):
            line = self.section.line_of("seats")
            stated = [whole_number(seat, line, "a seat") for seat in self.arrays.by_player("seats")]
            # Position decides the order of play, so numbers that run another way are not used.
            if sum([stated[i - 1] > number for i, number in enumerate(stated)]) <= 1:
                numbers = stated
        hand.seats = list(map(Seat, [line] * self.count, self.names, numbers, self.stacks))
        hand.button = numbers[-1] if numbers else None
        if "seat_count" in self.values:
            size_line = self.section.line_of("seat_count")
            size = whole_number(self.values["seat_count"], size_line, "'seat_count'")
            # Some rooms number a small table's seats as if it had ten.
            hand.table_size = None if self.count <= size < max(numbers, default=0) <= 10 else size

    def _add_results(self) -> None:
        events, paid = self.hand.events, False
        if self.values.get("winnings"):
            values = self.arrays.by_player("winnings")
            lines = self.section.item_lines("winnings")
            for name, value, line in zip(self.names, values, lines, strict=True):
                if amount := self.amounts.read(value, line, "an entry of 'winnings'"):
                    events.append(Payout(line, name, amount))
                    paid = True
        if self.values.get("finishing_stacks"):
            finals = self.arrays.stacks("finishing_stacks")
            lines = self.section.item_lines("finishing_stacks")
            # With a stack unknown, the others cannot show what was won.
            if paid or not (None in finals or None in self.stacks):
                for name, start, final, line in zip(
                    self.names, self.stacks, finals, lines, strict=True
                ):
                    if start is not None and final is not None:
                        events.append(FinalStack(line, name, final))


def _post_forced_bets(hand: Hand, arrays: Arrays, variant: str) -> Stakes:
    """PHH lists the antes and blinds by position, and not among the actions."""
    antes, owed = arrays.forced("antes"), arrays.forced(_BLINDS, signed=True)
    if LIVE_POSTS in arrays.section.values:
        _restore_live_posts(arrays, antes, owed)
    stacks = [UNLIMITED if seat.stack is None else seat.stack for seat in hand.seats]

    def post(key: str, position: int, kind: PostKind, amount: Chips) -> None:
        if has := stacks[position]:
            line, player = arrays.section.line_of(key), hand.seats[position].player
            hand.events.append(Post(line, player, kind, min(amount, has), amount >= has))

    live = {position: amount for position, amount in owed.items() if amount > 0}
    dead = bool(antes) and _are_dead_blinds(antes, live, arrays.count)
    for position, amount in antes.items():
        post("antes", position, "dead blind" if dead else "ante", amount)
    ante = _usual_ante(antes, stacks) if antes and not dead else None
    stacks = [max(0, stack - antes.get(at, 0)) for at, stack in enumerate(stacks)]

    # The smaller blind is the small blind, unless it is smaller for want of chips.
    due_big = 0 if arrays.count == 2 else 1
    blinds = sorted(
        list(live)[:2], key=lambda at: (at == due_big and live[at] >= stacks[at], live[at])
    )
    small, big = [0, 0, *map(live.__getitem__, blinds)][-2:]
    kinds: tuple[PostKind, ...] = ("small blind", "big blind")
    for position, kind in zip(blinds, kinds[2 - len(blinds) :], strict=True):
        post(_BLINDS, position, kind, live[position])
    for position in list(live)[2:]:
        post(_BLINDS, position, "straddle", live[position])
    for position, amount in owed.items():
        if amount < 0:  # posted to come in
            post(_BLINDS, position, _kind_of_post(-amount, big, hand.venue), -amount)
    is_unusual = _are_unusual(live, arrays.count)
    structure = _STRUCTURES[variant]
    if structure == "fixed limit":
        bets = arrays.amount("small_bet"), arrays.amount("big_bet")
        # The bets say what the usual blinds should be, so those are left to be checked.
        stakes = Stakes(structure, None, None, ante, *bets, blinds_as_posted=is_unusual)
        is_given = is_unusual or small == big
        return replace(stakes, small_blind=small, big_blind=big) if is_given else stakes
    least = arrays.amount("min_bet")
    if blinds and big >= stacks[blinds[-1]]:
        big = max(big, least)  # converters list a short blind as it was posted
    return Stakes(structure, small or None, big, ante, least, blinds_as_posted=is_unusual)


def _restore_live_posts(arrays: Arrays, antes: Owed, owed: Owed) -> None:
    """Undo what `convert` does: it writes a live post as an ante if its owner then folds."""
    turns = [str(action).partition("#")[0].split()[:2] for action in arrays.array("actions")]
    for position, amount in arrays.forced(LIVE_POSTS).items():
        own = (turn[1:] for turn in turns if turn[:1] == [f"p{position + 1}"])
        if next(own, None) not in (["cc"], ["cbr"]):
            antes[position] = antes.get(position, 0) - amount
        if antes.get(position, 0) < 0 or position in owed:
            message = f"'{LIVE_POSTS}' does not agree with the antes and blinds"
            raise DamageError(arrays.section.line_of(LIVE_POSTS), message)
        if antes.get(position) == 0:
            del antes[position]
        owed[position] = -amount


def _are_unusual(blinds: Owed, players: int) -> bool:
    """PHH can define a game of antes alone, of one blind in any seat, or of 2/3/5."""
    if len(blinds) < 2:
        return players == 2 or 0 not in blinds
    return list(blinds)[:3] == [0, 1, 2] and blinds[0] <= blinds[1] <= blinds[2] < 2 * blinds[1]


def _usual_ante(antes: Owed, stacks: list[Chips]) -> Chips:
    paid_in_full = [amount for position, amount in antes.items() if amount < stacks[position]]
    return max(dict.fromkeys(paid_in_full), key=paid_in_full.count, default=max(antes.values()))


def _are_dead_blinds(antes: Owed, blinds: Owed, players: int) -> bool:
    """PHH has nowhere else to put a missed small blind than in that one player's ante."""
    if 2 * len(antes) >= players > 2 or players == len(antes) or list(antes) == [players - 1]:
        return False  # from everyone, or from the button for the table
    first = next(iter(blinds.values()), 0)
    if len(blinds) < 2:  # with the small blind dead, its size is not stated
        return all(position not in blinds and ante < first for position, ante in antes.items())
    return all(ante == first for ante in antes.values())


def _kind_of_post(amount: Chips, big_blind: Chips, venue: str | None) -> PostKind:
    """PokerKit plays any post as live, but in a room a small blind out of place is dead."""
    if amount > big_blind:
        return "both blinds"
    return "dead blind" if amount < big_blind and venue else "live blind"
