"""Moving from one street to the next: closing a round, dealing, and opening another."""

from holdem_audit._replay import turns
from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.deck import Deck
from holdem_audit._replay.table import Table
from holdem_audit._values import events as ev
from holdem_audit._values.events import (
    BOARD_SIZES,
    RIVER,
    STREET_NAMES,
)


class Streets:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.deck = Deck(table)
        self.betting = BettingRound(table)
        self.settled_at: int | None = None  # where the record turns to showing and paying

    def board(self, event: ev.Board) -> None:
        if event.street is not None:
            self._street(event, event.street)
            return
        boards = self.table.boards
        dealt = tuple(boards[event.run]) if event.run < len(boards) else ()
        cards = event.cards
        if len(cards) > len(dealt) > 0 and sorted(cards[: len(dealt)]) == sorted(dealt):
            cards = cards[len(dealt) :]  # the whole board again, with more on it
        elif event.run and not dealt:
            dealt = tuple(boards[0][: max(0, BOARD_SIZES[RIVER] - len(cards))])
        street = next((s for s, size in enumerate(BOARD_SIZES) if size > len(dealt)), RIVER)
        while cards:
            size = len(cards) if street == RIVER else BOARD_SIZES[street] - BOARD_SIZES[street - 1]
            self._street(event._replace(street=street, cards=cards[:size]), street)
            cards, street = cards[size:], street + 1
            if cards and self.deck.burns is not None:
                self.deck.burns = 1  # a run-out on one line leaves no room to record them

    def _street(self, event: ev.Board, street: int) -> None:
        table = self.table
        if not event.run:
            if street != table.street + 1:
                self._misordered(event.line, street)
                if street <= table.street:
                    return
            if self.betting.waiting or self.betting.muddled:
                turns.close_round(self.betting, event.line, f"the {STREET_NAMES[street]}")
            table.street = street
            muddled, self.betting = self.betting.muddled, BettingRound(table)
            if not (self.betting.waiting or muddled) and table.still_in < 2:
                self._dealt_too_late(event.line, street)
        self.deck.deal_street(event, street)
        if table.steps is not None:
            table.note_step(event)

    def _dealt_too_late(self, line: int, street: int) -> None:
        if not self.table.flagged("street-order", "round-not-closed"):
            message = f"the {STREET_NAMES[street]} is dealt after the hand is won"
            self.table.flag("street-order", line, message)

    def _misordered(self, line: int, street: int) -> None:
        table = self.table
        name = STREET_NAMES[street]
        if street > table.street:
            problem = f"comes with no {STREET_NAMES[street - 1]} before it"
        else:
            again = street == table.street
            problem = "is dealt twice" if again else f"follows the {STREET_NAMES[table.street]}"
        if not table.flagged("street-order"):
            table.flag("street-order", line, f"the {name} {problem}")
        table.cards_in_doubt = True

    def _deal_unmarked_street(self, line: int) -> bool:
        """In a record with no street lines, take the next street from the summary's board."""
        table = self.table
        events = table.hand.events
        final = next((event for event in events if type(event) is ev.FinalBoard), None)
        dealt = BOARD_SIZES[table.street]
        if final is None or len(final.cards) <= dealt or any(type(e) is ev.Board for e in events):
            return False
        if table.street == RIVER or table.still_in < 2:
            return False
        street = table.street + 1
        table.cannot_verify("where each street begins, which is not marked")
        self._street(ev.Board(line, street, final.cards[dealt : BOARD_SIZES[street]]), street)
        return True

    def _settle(self, line: int, what: str) -> None:
        """The record has come to the showdown or the payout, so the betting should be over."""
        if self.settled_at is None:
            self.settled_at = line
            if self.table.conventions.streets_may_be_unmarked:
                while not self.betting.to_act() and self._deal_unmarked_street(line):
                    pass
            turns.close_round(self.betting, line, what)
