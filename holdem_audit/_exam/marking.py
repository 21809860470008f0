"""Play one script in the engine and at the dealer's table at once, and note where they differ."""

from typing import NamedTuple

from holdem_audit._exam.causes import RANKING_CAUSES, cause_of_payout
from holdem_audit._exam.protocol import (
    AdapterError,
    Declined,
    Engine,
    HandOver,
    Reply,
    ToAct,
)
from holdem_audit._exam.script import NAMES, RANDOM, Move, Script, seated, typed
from holdem_audit._ledger.settle import settle
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.dealer import Dealer, replay
from holdem_audit._replay.playback import Deal, Options
from holdem_audit._values import events as ev
from holdem_audit._values.chips import ONE, Shares, format_chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace

# The other groups take an engine's word for what may be raised, so that one wrong size does not
# fail them all.
_MARK_RAISES = frozenset(("short-blinds", "least-raise", "reopening", "limits", RANDOM))


class Fault(NamedTuple):
    cause: str
    played: Script  # with the moves that were made before it
    street: int
    expected: str
    got: str
    notes: tuple[str, ...] = ()
    at_showdown: bool = False

    @property
    def hand(self) -> str:
        return typed(self.played, self.street, self.at_showdown)


def mark(engine: Engine, script: Script) -> tuple[Fault, ...] | Declined:
    """The first fault of each cause, unless the engine skips the hand.

    An illegal move that is taken spoils the hand, which is then played again without it.
    """
    faults: dict[str, Fault] = {}
    for offers_illegal_moves in (True, False):
        play = _Play(engine, script, offers_illegal_moves)
        try:
            if skipped := play.run():
                return skipped
        except AdapterError as error:
            engine.adapter.reset()
            play.note_breakdown(error)
        for fault in play.faults:
            faults.setdefault(fault.cause, fault)
        if not play.took_illegal_move:
            break
    return tuple(faults.values())


class _Play:
    def __init__(self, engine: Engine, script: Script, offers_illegal_moves: bool) -> None:
        self.engine, self.script = engine, script
        self.offers_illegal_moves = offers_illegal_moves
        self.hand = seated(script)
        self.house = engine.declared.houses[0]
        self.dealer = Dealer.through(self.hand, self.house)
        self.to_make, self.made = list(script.moves), list[Move]()
        self.last_offered: Move | None = None
        self.street = 0
        # The most that each player who is still in can bet on this street.
        self.most_bet = dict(enumerate(script.after_antes()))
        self.short_wager = False  # whether this street has had a bet or raise below the full size
        self.faults: list[Fault] = []
        self.took_illegal_move = False
        self.wrong_call = False  # after one, the engine's stacks may differ from ours

    def run(self) -> Declined | None:
        reply: Reply | None = self.engine.start(self.script)
        if isinstance(reply, Declined):
            return reply
        while reply and (options := self._deal()):
            if not isinstance(reply, ToAct) or reply[:2] != (_seat(options), self.street):
                self._note_turn(options, reply)
                return None
            reply = self._take_turn(options, reply)
        for _ in ev.STREET_NAMES:  # some engines ask the last player with chips; it moves none
            if (
                isinstance(reply, ToAct)
                and len(self.most_bet) > 1
                and self._with_chips() == [reply.seat]
            ):
                reply = self._send(
                    Move(reply.seat, reply.street, "call" if reply.call else "check")
                )
        if isinstance(reply, HandOver):
            self._mark_ending(reply)
        elif reply:
            self._note_turn(None, reply)
        return None

    def note_breakdown(self, error: AdapterError) -> None:
        asked = f"'{self.last_offered}'" if self.last_offered else "the start of the hand"
        self.wrong_call = False
        self._note(error.cause, f"a reply to {asked}", str(error), *error.output)

    def _note(self, cause: str, expected: str, got: str, *notes: str) -> None:
        if not self.wrong_call:
            played = self.script._replace(moves=tuple(self.made))
            self.faults.append(Fault(cause, played, self.street, expected, got, notes))

    # The dealer's table

    def _deal(self) -> Options | None:
        while isinstance(due := self.dealer.after_posts(), Deal):
            self.most_bet = {seat: chips - self._bet(seat) for seat, chips in self.most_bet.items()}
            self.street, self.short_wager = due.street, False
            self._apply(ev.Board(1, due.street, self.script.street_cards(due.street)))
        return due

    def _apply(self, event: ev.Event) -> None:
        self.hand.events.append(event)
        self.dealer.apply(event)

    def _bet(self, seat: int) -> int:
        return self.dealer.bets_facing(NAMES[seat])[1] // ONE

    def _with_chips(self) -> list[int]:
        return [seat for seat, chips in self.most_bet.items() if chips > self._bet(seat)]

    def _cover(self, options: Options) -> int:
        """The most that any opponent can put in on this street."""
        return max(chips for seat, chips in self.most_bet.items() if seat != _seat(options))

    def _objections(self, move: Move) -> tuple[Finding, ...]:
        trial = Dealer.through(self.hand, self.house)
        trial.apply(_action(move))
        return trial.findings

    def _blind_or(self, cause: str) -> str:
        """In an unraised pot with a short blind, that blind is the likelier cause."""
        is_unraised = not self.street and not any(move.is_wager for move in self.made)
        return "short-blind" if self.script.has_short_blind and is_unraised else cause

    # One turn

    def _note_turn(self, options: Options | None, reply: Reply) -> None:
        expected, got = "the hand is over", "the hand is over"
        if options:
            expected = f"{options.player} is to act {ev.when(self.street)}"
        if isinstance(reply, ToAct):
            got = f"{NAMES[reply.seat]} is to act {ev.when(reply.street)}"
        elif isinstance(reply, Declined):
            got = f"the last player with chips may not check or call: {reply.why}"
        self._note(self._turn_cause(options, reply), expected, got)

    def _turn_cause(self, options: Options | None, reply: Reply) -> str:
        if isinstance(reply, ToAct) and reply.seat not in self._with_chips():
            return "inactive-player"
        if not options or (isinstance(reply, ToAct) and reply.street < self.street):
            return "round-goes-on"
        if not isinstance(reply, ToAct) or reply.street > self.street:
            has_option = options.bet and not options.to_call
            return self._blind_or("big-blind-option" if has_option else "round-ends-early")
        return "heads-up" if len(self.script.stacks) == 2 else self._blind_or("turn-order")

    def _take_turn(self, options: Options, turn: ToAct) -> Reply | None:
        """The engine's next reply, or None if the hand can go no further."""
        if not self._mark_call(options, turn):
            return None
        options = self._under_fitting_house(options, turn)
        sizes_fit = self._sizes_fit(options, turn)
        if not sizes_fit and self.script.group in _MARK_RAISES:
            self._note_sizes(options, turn)
        while (meant := self._next_move(options)).refused or (meant.is_wager and options.barred):
            if not self._is_refused(meant, options, turn):
                return None
            if not meant.refused:
                break
        move = self._as_both_allow(meant, options, turn)
        if not sizes_fit and meant.is_wager and move != meant:
            self._note_sizes(options, turn)
        reply = self._send(move)
        if isinstance(reply, Declined):
            self._note("legal-move-refused", f"'{move}' is taken", f"refused: {reply.why}")
            return None
        self._make(move, options)
        return reply

    def _next_move(self, options: Options) -> Move:
        for move in self.to_make:
            if move[:2] == (_seat(options), self.street):
                self.to_make.remove(move)
                verb = "raise" if options.standing else "bet"
                return move._replace(verb=verb) if move.is_wager else move  # type: ignore[arg-type]
        return Move(_seat(options), self.street, "call")

    def _as_both_allow(self, meant: Move, options: Options, turn: ToAct) -> Move:
        if meant.is_wager and turn.sizes and not options.barred:
            least = max(options.least // ONE, int(turn.sizes[0]))
            most = min(options.most // ONE, int(turn.sizes[1]))
            if least <= most:
                to = least if options.structure == "fixed limit" else meant.to
                return meant._replace(to=max(least, min(to, most)))
        if not options.to_call:  # many engines allow no fold where a check is free
            return Move(meant.seat, meant.street, "check")
        return Move(meant.seat, meant.street, "fold" if meant.verb == "fold" else "call")

    def _send(self, move: Move) -> Reply:
        self.last_offered = move
        return self.engine.act(self.script, move)

    def _make(self, move: Move, options: Options) -> None:
        self.made.append(move)
        self._apply(_action(move))
        if move.verb == "fold":
            del self.most_bet[move.seat]
        elif move.is_wager and move.to * ONE < options.standing + options.full_raise:
            self.short_wager = True

    def _is_refused(self, move: Move, options: Options, turn: ToAct) -> bool:
        """Offer the move if it is illegal, and say False if the engine takes it.

        A size that the engine itself offers is not tried: `_note_sizes` has marked it.
        """
        is_named = move.is_wager and turn.sizes and turn.sizes[0] <= move.to <= turn.sizes[1]
        is_a_call = move.is_wager and move.to * ONE <= options.standing  # as some engines read it
        if not self.offers_illegal_moves or is_named or is_a_call or self.wrong_call:
            return True
        objections = self._objections(move)
        if not objections or isinstance(self._send(move), Declined):
            return True
        cause = "check-facing-bet"
        if move.is_wager:
            cause = self._size_cause(options, too_high=move.to * ONE > options.most)
        self._note(cause, f"'{move}' is refused", "it is taken", *_worded(objections))
        self.took_illegal_move = True
        return False

    # What is legal

    def _mark_call(self, options: Options, turn: ToAct) -> bool:
        """Whether the hand can go on."""
        owed = options.to_call // ONE
        in_full = min(options.standing // ONE, self.most_bet[turn.seat]) - options.bet // ONE
        if turn.call not in (owed, in_full):  # the excess over a short blind may go in and back
            is_first_heads_up = len(self.script.stacks) == 2 and not self.made
            cause = self._blind_or("heads-up" if is_first_heads_up else "call-amount")
            self._note(cause, f"{options.player} owes {owed}", f"{options.player} owes {turn.call}")
            self.wrong_call = True
            return cause == "call-amount" and bool(owed and turn.call)
        return True

    def _under_fitting_house(self, options: Options, turn: ToAct) -> Options:
        """Go on under other house rules, if the engine left them open and only they fit."""
        houses_differ = self.script.structure != "no limit" or self.script.straddle
        if not houses_differ or self._sizes_fit(options, turn):
            return options
        for house in self.engine.declared.houses:
            if house is self.house:
                continue
            dealer = Dealer.through(self.hand, house)
            due = dealer.options()
            if isinstance(due, Options) and not dealer.findings and self._sizes_fit(due, turn):
                self.house, self.dealer = house, dealer
                return due
        return options

    def _sizes_fit(self, options: Options, turn: ToAct) -> bool:
        """An engine need not offer more than any opponent can call, since that moves no chips."""
        least, most, cover = options.least // ONE, options.most // ONE, self._cover(options)
        if options.barred or not turn.sizes:
            return not turn.sizes and bool(options.barred or cover * ONE <= options.standing)
        lows, highs = {least}, {most, max(least, min(cover, most))}
        if options.structure == "fixed limit":  # after a short all-in, houses have either size
            lows = highs = {least, most}
        if cover < most and self.house.covering_bet_may_be_short:
            lows, highs = lows | {min(cover, least)}, highs | {cover}
        return turn.sizes[0] in lows and turn.sizes[1] in highs and turn.sizes[0] <= turn.sizes[1]

    def _note_sizes(self, options: Options, turn: ToAct) -> None:
        if self.script.group == RANDOM and any(f.street == self.street for f in self.faults):
            return  # probably follows from the earlier fault; the named hands test each alone
        least, most = options.least // ONE, options.most // ONE
        is_all_in = least == self.most_bet[turn.seat]
        is_short = is_all_in and options.least < options.standing + options.full_raise
        if is_short and not options.barred and turn.sizes and turn.sizes[0] > least:
            cause = "all-in-for-less"
        elif options.barred or turn.sizes:
            cause = self._size_cause(options, too_high=bool(turn.sizes and turn.sizes[0] == least))
        elif is_short and not self.short_wager:
            cause = "all-in-for-less"
        elif options.structure == "fixed limit":
            cause = "fixed-limit-all-in" if self.short_wager else "fixed-limit-cap"
        else:
            cause = "reopening" if self.short_wager else self._blind_or("raise-barred")
        ours = None if options.barred else (least, most)
        self._note(cause, _offer(options, ours), _offer(options, turn.sizes))

    def _size_cause(self, options: Options, too_high: bool) -> str:
        is_all_in = options.most == self.most_bet[_seat(options)] * ONE
        if options.barred == "no chips" or (too_high and is_all_in and not options.barred):
            return "stack-limit"
        if options.structure == "fixed limit":
            usual = "fixed-limit-cap" if options.barred else self._blind_or("fixed-limit-size")
            return "fixed-limit-all-in" if self.short_wager else usual
        if options.barred:
            return "reopening"
        if too_high:
            return self._blind_or("pot-limit")
        return self._blind_or("least-raise" if options.standing else "least-bet")

    # The end

    def _mark_ending(self, ending: HandOver) -> None:
        played = self.script._replace(
            moves=tuple(self.made), cards=ending.cards, board=ending.board
        )
        shares = Shares(ONE)
        stacks = {NAMES[seat]: shares.of(stack) for seat, stack in enumerate(ending.stacks)}
        findings = self._settled(
            played, [ev.FinalStack(1, *each) for each in stacks.items()]
        ).findings
        has_cards = len(self.most_bet) == 1 or all(ending.cards[seat] for seat in self.most_bet)
        if has_cards and not findings:
            return
        due = self._settled(played, [])
        if due.findings or not has_cards:
            cause, expected = "cards", "a lawful deal"
            got = (
                "; ".join(f.message for f in due.findings) or "a hand at the showdown is not given"
            )
            notes: tuple[str, ...] = ()
        else:
            is_odd_chip = all(found.severity == "warning" for found in findings)
            cause = "odd-chip" if is_odd_chip else cause_of_payout(due, stacks)
            net, before = due.net(), zip(stacks, played.stacks, strict=True)
            expected = _stacks({name: stack * ONE + net[name] for name, stack in before})
            got, notes = _stacks(stacks), _worded(findings)
        if cause in RANKING_CAUSES or not self.wrong_call:
            at_showdown = len(self.most_bet) > 1
            self.faults.append(Fault(cause, played, self.street, expected, got, notes, at_showdown))

    def _settled(self, played: Script, result: list[ev.FinalStack]) -> Settlement:
        """The hand with the cards that were dealt in the end."""
        if len(self.most_bet) == 1:
            played = self.script  # no card counts
        posts = [event for event in self.hand.events if isinstance(event, ev.Post)]
        dealt = [
            ev.Dealt(1, NAMES[seat], cards) for seat, cards in enumerate(played.cards) if cards
        ]
        play = [
            replace(e, cards=played.street_cards(e.street or 0)) if isinstance(e, ev.Board) else e
            for e in self.hand.events[len(posts) :]
        ]
        return settle(
            replay(replace(self.hand, events=[*posts, *dealt, *play, *result]), self.house)
        )


def _seat(options: Options) -> int:
    return NAMES.index(options.player)


def _action(move: Move) -> ev.Action:
    return ev.Action(1, NAMES[move.seat], move.verb, to=move.to * ONE if move.is_wager else None)


def _offer(options: Options, sizes: tuple[float, float] | None) -> str:
    if not sizes:
        return f"{options.player} may not {'raise' if options.standing else 'bet'}"
    span = f"{sizes[0]}" if sizes[0] == sizes[1] else f"{sizes[0]} at least, {sizes[1]} at most"
    return f"{options.player} may {'raise to' if options.standing else 'bet'} {span}"


def _stacks(stacks: dict[str, int]) -> str:
    return "stacks " + ", ".join(f"{name} {format_chips(chips)}" for name, chips in stacks.items())


def _worded(findings: tuple[Finding, ...]) -> tuple[str, ...]:
    return tuple(words for found in findings for words in (found.message, *found.notes[:1]))
