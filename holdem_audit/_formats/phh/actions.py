"""The action strings of a PHH hand, as events."""

import re
from functools import lru_cache

from holdem_audit._formats.document_values import Amounts, DamageError, cards_in, described
from holdem_audit._values import events as ev
from holdem_audit._values.cards import Cards
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand
from holdem_audit._values.reading_rules import STREET_ORDER

_PASSES: dict[str, ev.Verb] = {"f": "fold", "cc": "check or call"}
_PLAYER = re.compile("p[0-9]{1,9}")


class ActionStrings:
    def __init__(
        self, events: list[ev.Event], names: list[str], amounts: Amounts, hole_cards: int
    ) -> None:
        self.events = events
        self.names = dict(zip(_codes(len(names)), names, strict=True))
        self.amounts = amounts
        self.street = ev.PREFLOP
        self.hole_cards = hole_cards
        self.half_dealt: dict[str, tuple[int, Cards]] = {}  # with the index of its event

    def read(self, action: object, line: int) -> None:
        if not isinstance(action, str):
            raise DamageError(line, f"an action should be a string, but one is {described(action)}")
        match action.partition("#")[0].split():
            case [code, word] if word in _PASSES:
                self.events.append(ev.Action(line, self._player(code, line), _PASSES[word]))
            case ["d", "dh", code, cards]:
                self._deal(self._player(code, line), cards_in(cards, line), line)
            case [code, "cbr", amount]:
                to = self.amounts.read(amount, line, "the amount of a bet or raise")
                player = self._player(code, line)
                self.events.append(ev.Action(line, player, "bet or raise", None, to))
            case ["d", "db", cards]:
                self._board(cards_in(cards, line), line)
            case [code, "sm"]:
                self.events.append(ev.Muck(line, self._player(code, line)))
            case [code, "sm", cards]:
                tabled = () if cards == "-" else cards_in(cards, line)
                self.events.append(ev.Show(line, self._player(code, line), tabled))
            case []:
                pass
            case _:
                raise DamageError(line, f"{described(action)} is not an action of hold'em in PHH")

    def _player(self, code: str, line: int) -> str:
        if name := self.names.get(code):
            return name
        if not _PLAYER.fullmatch(code):
            raise DamageError(line, f"{described(code)} is not a player; they are p1, p2 and so on")
        return code

    def _deal(self, player: str, cards: Cards, line: int) -> None:
        """Hole cards may be dealt one at a time."""
        index, earlier = self.half_dealt.pop(player, (len(self.events), ()))
        cards = earlier + cards
        self.events[index : index + 1] = [ev.Dealt(line, player, cards)]
        if 0 < len(cards) < self.hole_cards:
            self.half_dealt[player] = index, cards

    def _board(self, cards: Cards, line: int) -> None:
        """The flop may come a card at a time, and the rest of the board at once after an all-in."""
        last = self.events[-1] if self.events else None
        flop = ev.BOARD_SIZES[ev.FLOP]
        if (
            isinstance(last, ev.Board)
            and last.street == ev.FLOP
            and len(last.cards + cards) <= flop
        ):
            self.events[-1] = replace(last, cards=last.cards + cards)
        elif (
            len(cards) > 1 and len(cards) == ev.BOARD_SIZES[ev.RIVER] - ev.BOARD_SIZES[self.street]
        ):
            self.street = ev.RIVER
            self.events.append(ev.Board(line, None, cards))
        else:
            self.street = min(self.street + 1, ev.RIVER)
            self.events.append(ev.Board(line, self.street, cards))


@lru_cache(maxsize=16)
def _codes(count: int) -> list[str]:
    return [f"p{number}" for number in range(1, count + 1)]


def reread_as_runs(hand: Hand) -> Finding | None:
    """PHH has no notation for a second run, and PokerKit writes one by dealing on past the river.

    Where the cards after the betting make up several whole runs, number them, and say so.
    """
    events = hand.events
    if sum([len(event.cards) for event in events if type(event) is ev.Board]) <= ev.WHOLE_BOARD:
        return None
    acted = max((at for at, event in enumerate(events, 1) if type(event) is ev.Action), default=0)
    shared = sum(len(event.cards) for event in events[:acted] if type(event) is ev.Board)
    dealt = [(e.line, card) for e in events[acted:] if type(e) is ev.Board for card in e.cards]
    size = ev.WHOLE_BOARD - shared
    if shared not in ev.BOARD_SIZES[: ev.RIVER] or len(dealt) % size:
        return None
    runs: list[ev.Event] = [
        ev.Board(
            dealt[at][0], None, tuple(card for _, card in dealt[at : at + size]), (), at // size
        )
        for at in range(0, len(dealt), size)
    ]
    events[acted:] = [*(event for event in events[acted:] if type(event) is not ev.Board), *runs]
    return STREET_ORDER.at(
        runs[1].line,
        f"the board is dealt on past the river, and is audited as {len(runs)} runs",
        "PokerKit writes a hand that is run twice so, but PHH has no notation for it",
        severity="warning",
    )
