"""A hand of the exam: the table, the cards, and what each player means to do.

The named hands are the typed hands of hands/, a file for each group. The remark under a hand's name
is the rule that it rests on. A remark `# Refused: ...` is an illegal action, which the engine is
offered at that point.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias, cast

from holdem_audit._replay.dealer import replay
from holdem_audit._typed import CONVENTIONS
from holdem_audit._typed.reader import read
from holdem_audit._values.cards import DECK, Cards
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import (
    BOARD_SIZES,
    STREET_NAMES,
    WHOLE_BOARD,
    Action,
    Post,
    PostKind,
    Seat,
)
from holdem_audit._values.hand import Hand, Stakes, Structure
from holdem_audit._values.house import built_in_house
from holdem_audit._values.variants import VARIANTS

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy")
RANDOM = "random"  # the group of the hands that have no name
DefiniteVerb: TypeAlias = Literal["fold", "check", "call", "bet", "raise"]
GROUPS = (
    "heads-up",
    "turn-order",
    "blinds-and-antes",
    "short-blinds",
    "least-raise",
    "reopening",
    "limits",
    "side-pots",
    "folded-money",
    "ties",
    "ranking",
    "omaha",
)
_REFUSED = "# Refused: "
_SPARE_CARDS = DECK[::5] + DECK[2::5]  # for a hand that ends before the river


class Move(NamedTuple):
    """A player with no move left on a street checks or calls, so that any script can be played."""

    seat: int
    street: int
    verb: DefiniteVerb
    to: int = 0  # the total for the street of a bet or raise
    refused: bool = False  # it is offered only where it is illegal

    @property
    def is_wager(self) -> bool:
        return self.verb in ("bet", "raise")

    def __str__(self) -> str:
        size = {"bet": f" {self.to}", "raise": f" to {self.to}"}.get(self.verb, "")
        return f"{NAMES[self.seat]} {self.verb}s{size}"


class Script(NamedTuple):
    """Amounts are whole chips, as in the protocol. Seats count clockwise from 0."""

    group: str
    name: str
    rule: str  # what a named hand rests on
    game: str
    structure: Structure
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int
    straddle: int
    stacks: tuple[int, ...]
    button: int
    cards: tuple[Cards, ...]
    board: Cards
    moves: tuple[Move, ...]

    @property
    def title(self) -> str:
        return f"{self.group}/{self.name}"

    @property
    def needs(self) -> list[str]:
        """What an engine must support to play it."""
        extras = {
            "antes": self.ante,
            "big blind ante": self.big_blind_ante,
            "straddles": self.straddle,
        }
        return [self.game, self.structure, *(word for word, size in extras.items() if size)]

    def blind_seat(self, nth: int) -> int:
        """0 is the small blind, 1 the big blind, and 2 the straddler."""
        count = len(self.stacks)
        return (self.button + nth + (count > 2)) % count

    def after_antes(self) -> list[int]:
        stacks = [max(0, stack - self.ante) for stack in self.stacks]
        stacks[self.blind_seat(1)] -= self.big_blind_ante
        return stacks

    @property
    def has_short_blind(self) -> bool:
        stacks = self.after_antes()
        return any(stacks[self.blind_seat(nth)] < self.blinds[nth] for nth in (0, 1))

    def street_cards(self, street: int) -> Cards:
        return self.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]


def seated(script: Script) -> Hand:
    """The hand as far as its forced bets."""
    small, big = (blind * ONE for blind in script.blinds)
    bets = (big, 2 * big) if script.structure == "fixed limit" else (None, None)
    hand = Hand("plain", 1, CONVENTIONS, "engine", smallest_chip=ONE, button=script.button + 1)
    hand.variant = VARIANTS[script.game]
    hand.stakes = Stakes(script.structure, small, big, script.ante * ONE or None, *bets)
    hand.seats = [Seat(1, NAMES[n], n + 1, stack * ONE) for n, stack in enumerate(script.stacks)]
    hand.events = [
        Post(1, NAMES[seat], kind, amount * ONE) for seat, kind, amount in _posts(script) if amount
    ]
    return hand


def _posts(script: Script) -> Iterator[tuple[int, PostKind, int]]:
    for seat, stack in enumerate(script.stacks):
        yield seat, "ante", min(stack, script.ante)
    yield script.blind_seat(1), "ante", script.big_blind_ante
    stacks = script.after_antes()
    kinds: tuple[PostKind, ...] = ("small blind", "big blind", "straddle")
    for nth, (kind, size) in enumerate(zip(kinds, (*script.blinds, script.straddle), strict=True)):
        yield script.blind_seat(nth), kind, min(size, stacks[script.blind_seat(nth)])


def typed(script: Script, street: int, with_cards: bool) -> str:
    """A script as it was played, up to this street, in the notation of typed hands."""
    seats = (
        f"{NAMES[seat]} {stack}{' (button)' * (seat == script.button)}"
        for seat, stack in enumerate(script.stacks)
    )
    lines = [_game(script), f"Seats: {', '.join(seats)}"]
    if with_cards:
        held = (
            f"{NAMES[n]} has {' '.join(cards)}" for n, cards in enumerate(script.cards) if cards
        )
        lines += filter(None, [". ".join(held)])
    moves = {n: ", ".join(map(str, made)) for n, made in groupby(script.moves, lambda m: m.street)}
    lines += filter(None, [moves.get(0)])
    for n in range(1, street + 1):
        heading = " ".join([STREET_NAMES[n].capitalize(), *script.street_cards(n) * with_cards])
        lines.append(f"{heading}: {moves[n]}" if n in moves else heading)
    return "\n".join(lines)


def _game(script: Script) -> str:
    small, big = script.blinds
    game = VARIANTS[script.game].title
    limit = script.structure.capitalize().replace(" ", "-")
    if script.structure == "fixed limit":
        limit = f"{big}/{2 * big} limit"
    extras = {
        "ante": script.ante,
        "big blind ante": script.big_blind_ante,
        "straddle": script.straddle,
    }
    sizes = (f"{word} {size}" for word, size in extras.items() if size)
    return ", ".join([f"{limit} {game}", f"blinds {small}/{big}", *sizes])


@cache
def named_hands() -> tuple[Script, ...]:
    folder = files("holdem_audit._exam") / "hands"
    return tuple(
        _script_of(group, text)
        for group in GROUPS
        for text in re.split(r"\n\n+", (folder / f"{group}.txt").read_text("utf-8").strip())
    )


def _script_of(group: str, text: str) -> Script:
    lines, hand = text.split("\n"), _hand(text)
    playback = replay(hand, built_in_house("engine"), keep_steps=True)
    moves: list[tuple[int, Move]] = []  # each with its line
    posts: dict[str, list[int]] = defaultdict(list)
    for step in playback.steps:
        if isinstance(step.event, Post):
            posts[step.event.kind].append(step.added // ONE)
        elif isinstance(step.event, Action):
            moves.append((step.event.line, _move(step.event, step.street)))
    for index, line in enumerate(lines):
        if line.startswith(_REFUSED):
            action = _hand("\n".join([*lines[:index], line.removeprefix(_REFUSED)])).events[-1]
            street = next(move.street for number, move in moves if number > action.line)
            moves.append((action.line, _move(cast(Action, action), street)._replace(refused=True)))
    sizes, ante = playback.sizes, max(posts["ante"], default=0)
    is_for_table = len(posts["ante"]) == 1
    seen = {card for player in playback.players for card in player.cards} | {*playback.boards[0]}
    undealt = (card for card in _SPARE_CARDS if card not in seen)
    return Script(
        group=group,
        name=hand.id or "",
        rule=lines[1].removeprefix("# "),
        game=hand.variant.name,
        structure=sizes.structure,
        blinds=(sizes.small_blind // ONE, sizes.big_blind // ONE),
        ante=0 if is_for_table else ante,
        big_blind_ante=ante if is_for_table else 0,
        straddle=sum(posts["straddle"]),
        stacks=tuple((seat.stack or 0) // ONE for seat in hand.seats),
        button=NAMES.index(playback.button or ""),
        cards=tuple(playback.by_name[seat.player].cards for seat in hand.seats),
        board=(*playback.boards[0], *undealt)[:WHOLE_BOARD],
        moves=tuple(move for _, move in sorted(moves, key=lambda pair: pair[0])),
    )


def _hand(text: str) -> Hand:
    (hand,) = read(text)
    assert isinstance(hand, Hand), text
    return hand


def _move(action: Action, street: int) -> Move:
    move = Move(NAMES.index(action.actor), street, cast(DefiniteVerb, action.verb))
    return move._replace(to=(action.to or action.added or 0) // ONE) if move.is_wager else move
