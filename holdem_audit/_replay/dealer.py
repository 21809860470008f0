"""The one dealer. `options()` says what may happen next, and `apply(event)` does it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from holdem_audit._replay.actions import act
from holdem_audit._replay.betting_round import BettingRound
from holdem_audit._replay.forced_bets import next_blind, post_forced_bets
from holdem_audit._replay.playback import Claims, Deal, Options, Playback, PotSoFar, Sizes
from holdem_audit._replay.rules import turns
from holdem_audit._replay.rules.cards import (
    Deck,
    Description,
    check_button_draw,
    check_descriptions,
    check_showdown_order,
)
from holdem_audit._replay.rules.seats import report_stranger, seat_players
from holdem_audit._replay.table import Player, Table
from holdem_audit._values import events as ev
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import (
    BOARD_SIZES,
    PREFLOP,
    RIVER,
    STREET_NAMES,
    WHOLE_BOARD,
    Action,
    Post,
    SeatSummary,
)
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand
from holdem_audit._values.house import House, built_in_house
from holdem_audit._values.ranking import Claim


def replay(hand: Hand, house: House, keep_steps: bool = False) -> Playback:
    return replay_together([hand], house, keep_steps)[0]


def replay_together(hands: Sequence[Hand], house: House | None, keep_steps: bool) -> list[Playback]:
    """With no house, each hand is played under its room's own."""
    tables = [Table.for_hand(one, house or built_in_house(one.house), keep_steps) for one in hands]
    for table in tables:
        seat_players(table)
    plays = [_Play(table, table.hand.events) for table in tables]
    for play in plays:
        play.apply_all(play.table.hand.events)
    return [play.finish() for play in plays]


class Dealer:
    """Takes a hand's events one at a time, from the first post.

    What a post means can depend on the next: a lone ante is for the whole table, but not once a
    second follows. So each new post makes the dealer work the forced bets out again.
    With fewer than two players there is no game: nothing may happen, and no event has any effect.
    """

    def __init__(self, hand: Hand, house: House, keep_steps: bool = False) -> None:
        self._hand, self._house, self._keep_steps = hand, house, keep_steps
        self._events: list[ev.Event] = []
        self._worked_out: _Play | None = None

    @classmethod
    def through(cls, hand: Hand, house: House, keep_steps: bool = False) -> "Dealer":
        """A dealer who has applied all the events that the hand has so far."""
        dealer = cls(hand, house, keep_steps)
        dealer._events += hand.events
        dealer._play()
        return dealer

    def options(self) -> Post | Options | Deal | None:
        """A blind to post, a player's turn, or a street to deal.

        None: only showing and paying are left. Antes and straddles are never asked for, since the
        stakes do not say who pays them.
        """
        play = self._play()
        return play.blind_due() or play.options()

    def after_posts(self) -> Options | Deal | None:
        """As `options`, if no more posts are to come."""
        return self._play().options()

    def apply(self, event: ev.Event) -> None:
        """Judge the event and follow it, lawful or not."""
        if type(event) is Post:
            self._worked_out = None
        else:
            self._play().apply_all((event,))
        self._events.append(event)

    def take_back(self, event: ev.Event) -> None:
        """Go on as if this event had never been applied."""
        self._events = [other for other in self._events if other is not event]
        self._worked_out = None

    def finish(self) -> Playback:
        """Judge what only the whole hand shows, and give the result. More events may follow."""
        play, self._worked_out = self._play(), None
        return play.finish()

    @property
    def sizes(self) -> Sizes:
        return self._play().table.sizes()

    @property
    def pot(self) -> Chips:
        return self._play().table.pot

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._play().table.recovery.findings

    def bets_facing(self, name: str) -> tuple[Chips, Chips]:
        """The bet that stands, and what this player has in on the street."""
        play = self._play()
        player = play.table.by_name.get(name)
        return play.betting.standing, player.bet if player else 0

    def stack_of(self, name: str) -> Chips | None:
        """What the player has left. None if it is not stated, or they are not dealt in."""
        player = self._play().table.by_name.get(name)
        return player.stack if player and player.seat.stack is not None else None

    def _play(self) -> "_Play":
        if self._worked_out is None:
            table = Table.for_hand(self._hand, self._house, self._keep_steps)
            seat_players(table)
            self._worked_out = _Play(table, self._events)
            self._worked_out.apply_all(self._events)
        return self._worked_out


class _Play:
    """The hand in play. It begins with the posts among these events taken, wherever they stand."""

    def __init__(self, table: Table, events: Sequence[ev.Event]) -> None:
        self.table = table
        self._is_game = len(table.players) > 1
        if self._is_game:
            post_forced_bets(table, [event for event in events if type(event) is Post])
        self.betting = BettingRound(table)
        self._deck = Deck(table)
        self._streets_are_marked = not table.conventions.streets_may_be_unmarked
        self._settled_at: int | None = None  # the line where the record turns to showing and paying
        self._run = 0
        self._shows: tuple[ev.Show, ...] = ()
        self._described: dict[tuple[Player, Claim], Description] = {}
        self._total: ev.PotTotal | None = None
        self._running_pots: tuple[PotSoFar, ...] = ()
        self._payouts: tuple[ev.Payout, ...] = ()
        self._returns: tuple[ev.Return, ...] = ()
        self._summaries: list[SeatSummary] = []
        self._outside: tuple[ev.CashOut | ev.Transfer, ...] = ()
        self._final_stacks: tuple[ev.FinalStack, ...] = ()
        self._presences: tuple[ev.Presence, ...] = ()
        self._draws: tuple[ev.ButtonDraw, ...] = ()
        self._no_lows: tuple[ev.NoLow, ...] = ()

    def blind_due(self) -> Post | None:
        has_begun = self.betting.started or self.table.street != PREFLOP
        return None if has_begun or not self._is_game else next_blind(self.table)

    def options(self) -> Options | Deal | None:
        table = self.table
        if due := self.betting.to_act():
            return self.betting.options(due)
        if table.still_in < 2 or turns.board_is_complete(table):
            return None
        return Deal(min(table.street + 1, RIVER))

    def apply_all(self, events: Sequence[ev.Event]) -> None:
        """The three commonest kinds of event are told apart here, which saves a call for each."""
        table, summaries = self.table, self._summaries
        keeps_steps, marked = table.steps is not None, self._streets_are_marked
        for event in events if self._is_game else ():
            table.position += 1
            if type(event) is Action:
                if not marked:
                    self._deal_unmarked_street(event.line)
                act(self.betting, event, event)
                continue
            if type(event) is SeatSummary:
                summaries.append(event)
                if event.cards:
                    self._summary_cards(event)
            elif type(event) is not Post:
                _HANDLERS[type(event)](self, event)
            elif self.betting.started or table.street:
                turns.report_late_post(table, event)
            if keeps_steps and type(event) not in _NOTE_THEIR_OWN_STEPS:
                name = getattr(event, "player", None)
                table.note_step(event, event, played=name is None or name in table.by_name)

    def finish(self) -> Playback:
        table, recovery = self.table, self.table.recovery
        pending = self._close() if self._is_game else None
        players = table.participants()
        button, small, big = table.button, table.small_blind_player, table.big_blind_player
        claims = Claims(
            self._total,
            self._running_pots,
            self._returns,
            self._payouts,
            self._outside,
            table.promotions,
            tuple(self._summaries),
            self._final_stacks,
            self._no_lows,
        )
        # Keywords are slower, so they are kept for the fields whose types do not tell them apart.
        return Playback(
            table.hand,
            table.house,
            table.sizes(),
            tuple(players.values()),
            players,
            table.bystanders_posts,
            tuple(table.boards),
            claims,
            self._presences,
            pending,
            tuple(table.trail),
            tuple(table.steps or ()),
            recovery.findings,
            recovery.unverified,
            recovery.doubts,
            recovery.signs,
            button=button.name if button else None,
            small_blind_player=small.name if small else None,
            big_blind_player=big.name if big else None,
            straddlers=tuple([p.name for p in table.straddlers]) if table.straddlers else (),
            street=table.street,
            last_bet_street=table.last_bet_street,
            bystanders_chips=table.bystanders_chips,
        )

    # Turns and streets

    def _around(self, event: ev.Around) -> None:
        if not self._streets_are_marked:
            self._deal_unmarked_street(event.line)
        if not self.betting.to_act():
            turns.report_nobody_left(self.betting, event)
        while (due := self.betting.to_act()) and due.name != event.until:
            act(self.betting, Action(event.line, due.name, event.verb), event)

    def _chop(self, event: ev.Chop) -> None:
        played = turns.chop_blinds(self.betting, event)
        self.table.note_step(event, event, played=played, moved=self.table.players)

    def _incident(self, event: ev.Incident) -> None:
        turns.report_incident(self.table, event)

    def _board(self, event: ev.Board) -> None:
        if event.street is not None:
            self._street(event, event.street, event)
            return
        for index, (street, cards) in enumerate(_streets_in(event, self.table.boards)):
            if index and self._deck.burns is not None:
                self._deck.burns = 1  # a run-out on one line leaves no room to record them
            self._street(replace(event, street=street, cards=cards), street, event)

    def _street(self, event: ev.Board, street: int, recorded: ev.Board | None) -> None:
        table = self.table
        if not event.run:
            if street != table.street + 1:
                turns.report_misordered(table, event, street)
                if street <= table.street:
                    table.note_step(event, recorded, played=False)
                    return
            turns.close_round(self.betting, event, STREET_NAMES[street])
            table.street = street
            self.betting = BettingRound(table)
            if table.still_in < 2:
                turns.report_dealt_too_late(table, event, street)
        self._deck.deal_street(event, street)
        if table.steps is not None:
            table.note_step(event, recorded, moved=table.players)

    def _deal_unmarked_street(self, line: int) -> bool:
        """Once a round is over in a record with no street lines, deal from the summary's board."""
        table = self.table
        final, dealt = table.lookahead.summary_board, BOARD_SIZES[table.street]
        if final is None or len(final.cards) <= dealt or self.betting.to_act():
            return False
        if table.street == RIVER or table.still_in < 2:
            return False
        street = table.street + 1
        table.recovery.cannot_verify("where each street begins, which is not marked")
        self._street(ev.Board(line, street, final.cards[dealt : BOARD_SIZES[street]]), street, None)
        return True

    def _end_betting(self, where: ev.Event | int, what: str) -> None:
        """The record has come to the showdown or the payout, so the betting should be over."""
        if self._settled_at is None:
            line = self._settled_at = where if isinstance(where, int) else where.line
            while not self._streets_are_marked and self._deal_unmarked_street(line):
                pass
            turns.close_round(self.betting, where, what)

    # Cards

    def _holder(
        self, event: ev.Dealt | ev.Show | ev.Muck | ev.PlaysBoard, doing: str
    ) -> Player | None:
        player = self.table.by_name.get(event.player)
        if player is None:
            report_stranger(self.table.recovery, event, event.player, doing)
        return player

    def _dealt(self, event: ev.Dealt) -> None:
        if player := self._holder(event, "has cards"):
            self._deck.hole_cards(player, event.cards, event, not self.betting.started)

    def _burn(self, event: ev.Burn) -> None:
        self._deck.burn(event)

    def _draw(self, event: ev.ButtonDraw) -> None:
        self._draws += (event,)

    def _showdown(self, event: ev.Showdown) -> None:
        self._run = event.run
        self._end_betting(event, "showdown")

    def _show(self, event: ev.Show) -> None:
        if player := self._holder(event, "shows"):
            self._deck.hole_cards(player, event.cards, event, False)
            player.shown = True
            self._shows += (event,)
            if event.claim:
                self._describe(player, event.claim, event, len(self.table.boards[0]))
            if event.low:
                self._describe(player, event.low, event, len(self.table.boards[0]))

    def _no_low(self, event: ev.NoLow) -> None:
        self._no_lows += (event,)

    def _muck(self, event: ev.Muck) -> None:
        if player := self._holder(event, "mucks"):
            self._deck.hole_cards(player, event.cards, event, False)
            player.mucked = True

    def _plays_board(self, event: ev.PlaysBoard) -> None:
        if player := self._holder(event, "plays the board"):
            may_declare = self.table.house.playing_the_board == "declare"
            is_possible = not self.table.hand.variant.plays_exactly_two
            player.plays_board = may_declare and is_possible and not player.mucked

    def _final_board(self, event: ev.FinalBoard) -> None:
        self._end_betting(event, "summary")
        self._deck.final_board(event)

    def _summary_cards(self, event: SeatSummary) -> None:
        if player := self.table.by_name.get(event.player):
            self._deck.hole_cards(player, event.cards, event, False)
            for claim in event.claims:
                self._describe(player, claim, event, WHOLE_BOARD)

    def _describe(
        self, player: Player, claim: Claim, event: ev.Show | SeatSummary, size: int
    ) -> None:
        """The words are judged once all is dealt, and once only, though summaries repeat them."""
        if (player, claim) not in self._described:
            self._described[player, claim] = Description(event, size)

    # Money, which is kept for the ledger

    def _payout(self, event: ev.Payout) -> None:
        if not self.table.conventions.actions_may_stop_early:
            self._end_betting(event, "payout")
        if event.run is None and self._run:
            event = replace(event, run=self._run)
        self._payouts += (event,)

    def _running_pot(self, event: ev.RunningPot) -> None:
        players = self.table.players
        *_, second, first = sorted([player.wagered for player in players])
        in_front = sum([player.bet for player in players])
        self._running_pots += (PotSoFar(event, self.table.pot, in_front, first - second),)

    def _pot_total(self, event: ev.PotTotal) -> None:
        self._total = event

    def _return(self, event: ev.Return) -> None:
        self._returns += (event,)

    def _outside_pot(self, event: ev.CashOut | ev.Transfer) -> None:
        self._outside += (event,)

    def _promotion(self, event: ev.Promotion) -> None:
        self.table.promotions += (event,)

    def _final_stack(self, event: ev.FinalStack) -> None:
        self._final_stacks += (event,)

    def _presence(self, event: ev.Presence) -> None:
        self._presences += (event,)

    # The end

    def _close(self) -> Options | Deal | None:
        """Returns what is still to come, if the record stops before the hand does."""
        table, last_line = self.table, self.table.hand.last_line
        if self._settled_at is None:
            if (pending := self.options()) and not self._claims_an_ending(pending):
                turns.report_unfinished(table, pending)
                return pending
            self._end_betting(last_line, "end of the hand")
        if table.still_in > 1 and not turns.board_is_complete(table):
            turns.report_short_board(table, self._settled_at or last_line)
        if self._described:
            check_descriptions(table, self._described)
        for show in self._shows:
            if show.best_five:
                self._deck.check_best_five(table.by_name[show.player], show)
        if self._shows and table.house.showdown_order:
            check_showdown_order(table, self._shows)
        if self._draws:
            check_button_draw(table, self._draws)
        return None

    def _claims_an_ending(self, pending: Options | Deal) -> bool:
        table, conventions = self.table, self.table.conventions
        has_result = self._final_stacks or (self._total and not conventions.result_is_optional)
        if has_result and not conventions.actions_may_stop_early:
            return True
        shown_on_river = bool(self._shows) and table.street == RIVER
        return isinstance(pending, Options) and shown_on_river and turns.board_is_complete(table)


def _streets_in(event: ev.Board, boards: list[Cards]) -> Iterator[tuple[int, Cards]]:
    """Cut cards that name no street into the streets that they must be."""
    dealt = boards[event.run] if event.run < len(boards) else ()
    cards = event.cards
    if len(cards) > len(dealt) > 0 and sorted(cards[: len(dealt)]) == sorted(dealt):
        cards = cards[len(dealt) :]  # the whole board again, with more on it
    elif event.run and not dealt:
        dealt = boards[0][: max(0, WHOLE_BOARD - len(cards))]
    street = next((s for s, size in enumerate(BOARD_SIZES) if size > len(dealt)), RIVER)
    while cards:
        size = len(cards) if street == RIVER else BOARD_SIZES[street] - BOARD_SIZES[street - 1]
        yield street, cards[:size]
        cards, street = cards[size:], street + 1


_NOTE_THEIR_OWN_STEPS: Final = (Post, ev.Around, ev.Chop, ev.Board)
_HANDLERS: Final[dict[type, Callable[[_Play, Any], None]]] = {
    ev.Around: _Play._around,
    ev.Chop: _Play._chop,
    ev.Incident: _Play._incident,
    ev.Board: _Play._board,
    ev.Dealt: _Play._dealt,
    ev.Burn: _Play._burn,
    ev.ButtonDraw: _Play._draw,
    ev.Showdown: _Play._showdown,
    ev.Show: _Play._show,
    ev.NoLow: _Play._no_low,
    ev.Muck: _Play._muck,
    ev.PlaysBoard: _Play._plays_board,
    ev.FinalBoard: _Play._final_board,
    ev.Payout: _Play._payout,
    ev.RunningPot: _Play._running_pot,
    ev.PotTotal: _Play._pot_total,
    ev.Return: _Play._return,
    ev.CashOut: _Play._outside_pot,
    ev.Transfer: _Play._outside_pot,
    ev.Promotion: _Play._promotion,
    ev.FinalStack: _Play._final_stack,
    ev.Presence: _Play._presence,
}
