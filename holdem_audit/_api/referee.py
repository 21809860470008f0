"""The step-by-step API: a program tells the one dealer what happens at its table."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, get_args

from holdem_audit._api.values import (
    Amount,
    AuditError,
    Finding,
    HandResult,
    HouseRules,
    IllegalStep,
    Turn,
    cards_of,
    chips_of,
    game_and_money,
    house_of,
    public_result,
    public_turn,
)
from holdem_audit._convert.converter import Converter
from holdem_audit._pipeline.hands import Audited, Lines, audit_playbacks, audit_record
from holdem_audit._pipeline.results import Settings, result_of
from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Deal, Options
from holdem_audit._typed import CONVENTIONS
from holdem_audit._values import events as ev
from holdem_audit._values.chips import CENT, ONE, Chips, Shares, figure
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, Identity, Stakes
from holdem_audit._values.variants import HOLDEM, VARIANTS
from holdem_audit._values.wording import listed

_PLAIN_NAME = re.compile(r"[A-Z][a-z]+|[Pp][0-9]+")
_STAKES_LINE, _SEATS_LINE = 1, 2
StructureName = Literal["no limit", "pot limit", "fixed limit"]
GameName = Literal[
    "holdem", "omaha", "omaha5", "omaha6", "omaha-hi-lo", "omaha5-hi-lo", "omaha6-hi-lo"
]
Forced = Literal["ante", "small blind", "big blind", "straddle"]
MoveName = Literal["fold", "check", "call", "bet", "raise", "all-in"]
Target = Literal["phh", "ohh", "pokerstars", "plain"]
_MOVES = get_args(MoveName)
_FILE = "<referee>"


@lru_cache(maxsize=2**10)
def _named(player: str) -> str:
    """As a typed hand must write it: in quotes, unless it can only be a name."""
    return player if _PLAIN_NAME.fullmatch(player) else json.dumps(player)


class _Transcript:
    """The hand so far, both as events and as the typed text that findings quote."""

    def __init__(self, hand: Hand, stacks: Mapping[str, Chips], button: str) -> None:
        """Everyone is taken to have anted, until the program posts an ante itself."""
        self.hand, seats = hand, []
        for number, (name, stack) in enumerate(stacks.items(), 1):
            hand.seats.append(ev.Seat(_SEATS_LINE, name, number, stack, stack > 0))
            seats.append(f"{_named(name)} {figure(stack)}{' (button)' * (name == button)}")
            if hand.stakes.ante and stack > 0:
                hand.events.append(ev.Post(_STAKES_LINE, name, "ante", None))
        hand.button = list(stacks).index(button) + 1
        hand.button_line = hand.last_line = _SEATS_LINE
        self.lines = [_game(hand), f"Seats: {', '.join(seats)}"]
        self.next_line = _SEATS_LINE + 1

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add(self, event: ev.Event, words: str) -> None:
        self.hand.events.append(event)
        self.lines.append(words)
        self.hand.last_line = self.next_line
        self.next_line += 1

    def drop_implied_antes(self) -> list[ev.Event]:
        implied = [event for event in self.hand.events if event.line == _STAKES_LINE]
        del self.hand.events[: len(implied)]
        return implied

    def take_back(self) -> None:
        self.hand.events.pop()
        self.lines.pop()
        self.hand.last_line -= 1
        self.next_line -= 1


def _game(hand: Hand) -> str:
    stakes = hand.stakes
    limit = (stakes.structure or "").capitalize()
    if stakes.structure == "fixed limit":
        limit = f"{figure(stakes.small_bet or 0)}/{figure(stakes.big_bet or 0)} limit"
    blinds = f"blinds {figure(stakes.small_blind or 0)}/{figure(stakes.big_blind or 0)}"
    ante = f", ante {figure(stakes.ante)}" if stakes.ante else ""
    return f"{limit} {hand.variant.title}, {blinds}{ante}, smallest chip {figure(hand.chip)}"


class Referee:
    """One hand, told step by step. Each step returns the findings that it brings.

    `stacks` lists the players clockwise. With no `structure`, hold'em is no limit and Omaha is
    pot limit. An illegal step is followed as it was told; with `raise_on_illegal` it raises
    IllegalStep instead, and is not taken.
    """

    def __init__(
        self,
        stacks: Mapping[str, Amount],
        *,
        button: str,
        blinds: tuple[Amount, Amount],
        ante: Amount = 0,
        game: GameName = "holdem",
        structure: StructureName | None = None,
        chip: Amount | None = None,
        house: HouseRules = "engine",
        id: str | None = None,
        raise_on_illegal: bool = False,
    ) -> None:
        _require(game, tuple(VARIANTS), "game")
        if structure is None:
            structure = "no limit" if game == HOLDEM.name else "pot limit"
        _require(structure, get_args(StructureName), "structure")
        if button not in stacks or not all(isinstance(name, str) for name in stacks):
            raise AuditError("players are named by strings, and the button must be one of them")
        self._chip = _smallest_chip(chip, [*blinds, ante, *stacks.values()])
        small, big = map(self._chips, blinds)
        stakes = Stakes(structure, small, big, self._chips(ante) or None)
        if structure == "fixed limit":
            stakes = replace(stakes, small_bet=big, big_bet=2 * big)
        self._house = house_of(house)
        self._raise_on_illegal = raise_on_illegal
        hand = Hand("plain", _STAKES_LINE, CONVENTIONS, "engine", id=id, variant=VARIANTS[game])
        hand.stakes, hand.smallest_chip = stakes, self._chip
        hand.identity = Identity(numbers_are_local=True)
        in_chips = {name: self._chips(stack) for name, stack in stacks.items()}
        self._transcript = _Transcript(hand, in_chips, button)
        self._dealer = Dealer.through(hand, self._house)
        self._paid = Shares(self._chip)
        self._returned = 0  # how many of the dealer's findings the steps have returned

    @property
    def turn(self) -> Turn | None:
        """Who is to act, and what they may do. None between rounds and after the last."""
        options = self._dealer.options()
        return public_turn(options) if isinstance(options, Options) else None

    @property
    def cards_due(self) -> int:
        """How many board cards come next: 3 or 1, or 0 during a round and after the river."""
        due = self._dealer.options()
        if not isinstance(due, Deal):
            return 0
        return ev.BOARD_SIZES[due.street] - ev.BOARD_SIZES[due.street - 1]

    def post(self, player: str, kind: Forced, amount: Amount) -> None:
        """State a forced bet. The posts are judged together, with the step after the last."""
        _require(kind, get_args(Forced), "kind")
        chips = self._chips(amount)
        verb = {"ante": "antes", "straddle": "straddles"}.get(kind, f"posts {kind}")
        event = ev.Post(self._transcript.next_line, player, kind, chips)
        for implied in self._transcript.drop_implied_antes() if kind == "ante" else ():
            self._dealer.take_back(implied)
        self._transcript.add(event, f"{_named(player)} {verb} {figure(chips)}")
        self._dealer.apply(event)

    def deal(self, player: str, cards: str | Iterable[str]) -> tuple[Finding, ...]:
        """Give a player their hole cards. They play at the showdown unless they are mucked."""
        event = ev.Dealt(self._transcript.next_line, player, cards_of(cards))
        return self._step(event, f"{_named(player)} has {' '.join(event.cards)}")

    def act(
        self, player: str, move: MoveName, *, to: Amount | None = None, added: Amount | None = None
    ) -> tuple[Finding, ...]:
        """`to` is the player's total for the street afterwards; `added` is what this puts in.

        "bet" and "raise" stand for each other, and a call of nothing is a check.
        """
        _require(move, _MOVES, "move")
        if to is not None and added is not None:
            raise AuditError("give either to= or added=")
        verb, total, words = self._definite(player, move, self._given(to), self._given(added))
        action = ev.Action(
            self._transcript.next_line, player, verb, to=total, all_in=move == "all-in"
        )
        return self._step(action, f"{_named(player)} {words}")

    def board(self, cards: str | Iterable[str]) -> tuple[Finding, ...]:
        """Deal the next street, or all that are left. The board so far may be repeated first."""
        event = ev.Board(self._transcript.next_line, None, cards_of(cards))
        return self._step(event, f"Board {' '.join(event.cards)}")

    def muck(self, player: str) -> tuple[Finding, ...]:
        return self._step(ev.Muck(self._transcript.next_line, player), f"{_named(player)} mucks")

    def pay(self, player: str, amount: Amount) -> tuple[Finding, ...]:
        """State what a player wins from the pots, leaving out any uncalled bet of their own."""
        chips = chips_of(amount, self._chip, self._paid)
        event = ev.Payout(self._transcript.next_line, player, chips)
        return self._step(event, f"{_named(player)} wins {figure(chips)}")

    def final_stacks(self, stacks: Mapping[str, Amount]) -> None:
        """State the result as the stacks after the hand."""
        shares = Shares(self._chip)
        exact = {player: chips_of(stack, self._chip, shares) for player, stack in stacks.items()}
        for player, chips in exact.items():
            event = ev.FinalStack(self._transcript.next_line, player, chips)
            self._step(event, f"{_named(player)} ends with {figure(chips)}")

    def result(self) -> HandResult:
        """The audit of the hand as it stands. The pots and what was paid are judged only here."""
        audited = self._audited(keep_steps=False)
        result = replace(result_of(audited, Settings()), text=audited.lines.text)
        return public_result(result, game_and_money(audited))

    def write(self, to: Target) -> str:
        """The hand as `holdem-audit convert` writes it. Raises AuditError if it cannot be."""
        _require(to, get_args(Target), "format")
        audited = self._audited(keep_steps=True)
        written = Converter(to, self._house).finish(_FILE, audited.findings, audited.settlement)
        if isinstance(written, str):
            raise AuditError(f"the hand is not written: {written}")
        return written.text

    def _audited(self, keep_steps: bool) -> Audited:
        """After a fault the hand is played afresh, since later steps show how it went on."""
        lines = Lines(self._transcript.text)
        if not (keep_steps or self._dealer.findings):
            return audit_playbacks(_FILE, lines, [self._dealer.finish()])[0]
        return audit_record(_FILE, self._transcript.hand, self._house, keep_steps, lines)

    def _step(self, event: ev.Event, words: str) -> tuple[Finding, ...]:
        dealer = self._dealer
        self._transcript.add(event, words)
        dealer.apply(event)
        if len(dealer.findings) == self._returned:
            return ()
        new = {(found.rule, found.line) for found in dealer.findings[self._returned :]}
        findings = tuple(
            found for found in self.result().findings if (found.rule, found.line) in new
        )
        errors = [found for found in findings if found.severity == "error"]
        if errors and self._raise_on_illegal:
            self._transcript.take_back()
            dealer.take_back(event)
            raise IllegalStep(errors[0])
        self._returned = len(dealer.findings)
        return findings

    def _definite(
        self, player: str, move: MoveName, to: Chips | None, added: Chips | None
    ) -> tuple[ev.Verb, Chips | None, str]:
        """The verb that fits the round, the total, and the words that write the action down."""
        standing, own = self._dealer.bets_facing(player)
        to = to if added is None else own + added
        if move in ("fold", "check") and to not in (None, 0, own):
            raise AuditError(f"a {move} puts in no chips")
        if move in ("fold", "check") or (
            move == "call" and standing <= own and to in (None, 0, own)
        ):
            verb: ev.Verb = "fold" if move == "fold" else "check"
            return verb, None, f"{verb}s"
        size = "" if to is None else f" to {figure(to)}"
        if move == "call":
            return "call", to, f"calls{size}"
        if move == "all-in":
            size = size.replace(" to ", " for ")
            return "wager", to, f"is all-in{size}"
        if to is None and self._transcript.hand.stakes.structure != "fixed limit":
            raise AuditError(f"a {move} needs its size, as to= or added=")
        if standing:
            return "raise", to, f"raises{size}"
        return "bet", to, f"bets{size.removeprefix(' to')}"

    def _chips(self, amount: Amount) -> Chips:
        return chips_of(amount, self._chip)

    def _given(self, amount: Amount | None) -> Chips | None:
        return None if amount is None else self._chips(amount)


def _smallest_chip(given: Amount | None, amounts: list[Amount]) -> Chips:
    if given is None:
        return CENT if any(chips_of(amount, CENT) % ONE for amount in amounts) else ONE
    if not (chip := chips_of(str(given), 1)):
        raise AuditError("the smallest chip must be more than nothing")
    return chip


def _require(value: str, valid: tuple[str, ...], what: str) -> None:
    if value not in valid:
        raise AuditError(f"no {what} {value!r}; it is {listed(map(repr, valid), 'or')}")
