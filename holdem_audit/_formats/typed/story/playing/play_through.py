"""Play a story through once, by one path of choices, to a hand and the audit of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from holdem_audit._formats.typed.story import plot
from holdem_audit._formats.typed.story.playing import prizes, runout, turn_taking
from holdem_audit._formats.typed.story.playing.casting import names_in_role
from holdem_audit._formats.typed.story.playing.forks import Choices, DeadEndError
from holdem_audit._formats.typed.story.playing.omissions import close_round
from holdem_audit._formats.typed.story.playing.opening import open_table
from holdem_audit._formats.typed.story.playing.prices import prices_of
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._ledger.rules.payouts import PAYOUT_MISMATCH
from holdem_audit._ledger.settle import settle
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.dealer import replay
from holdem_audit._replay.rules.calls import WRONG_CALL_AMOUNT
from holdem_audit._replay.rules.stacks import OVER_STACK, WRONG_ALL_IN
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import RIVER, when
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import Hand
from holdem_audit._values.reading_rules import TRUNCATED_HAND

_OF_A_STACK = (OVER_STACK.name, WRONG_ALL_IN.name, WRONG_CALL_AMOUNT.name)


class Reading(NamedTuple):
    play: Rehearsal
    hand: Hand
    settlement: Settlement

    @property
    def errors(self) -> list[Finding]:
        faults = (found for found in self.settlement.findings if found.severity == "error")
        return [found for found in faults if found.rule != TRUNCATED_HAND.name]

    @property
    def rank(self) -> tuple[int, int]:
        """The lower, the likelier it is what the teller meant."""
        others = len(self.settlement.findings) - len(self.errors)
        return len(self.errors), self.play.choices.strain + min(others, 1)

    @property
    def chips(self) -> object:
        """Two readings agree if the same chips come from those who are known by name."""
        cut, named = self.settlement.cut, {}
        for chair in self.play.chairs:
            uncalled = cut.uncalled if cut.uncalled_player == chair.name else 0
            for person in chair.people:
                if person.called_by in ("hero", "name"):
                    named[person.label] = self.play.state(chair).put_in - uncalled
        return [pot.amount for pot in cut.pots], named

    @property
    def doubt(self) -> DeadEndError | None:
        """Why the faults of this reading may be the reading's own."""
        play = self.play
        rough = {chair.name for chair in play.chairs if chair.stack_is_rough}
        for found in self.errors:
            if found.rule in _OF_A_STACK and found.player in rough:
                return _question(play, found, f"give {found.player}'s exact stack")
            if found.rule == PAYOUT_MISMATCH.name and _may_be_rake(self.settlement):
                return _question(play, found, "if the rest is rake, write 'Rake 3'")
        return play.doubt if self.errors else None


def _question(play: Rehearsal, found: Finding, advice: str) -> DeadEndError:
    lines = (move for move in play.story.moves if play.story.prose.line(move.start) >= found.line)
    return DeadEndError(f"{found.message}; {advice}", next(lines, play.move).start)


def _may_be_rake(settlement: Settlement) -> bool:
    is_cash = settlement.playback.hand.tournament is None
    return is_cash and not settlement.taken and 0 < -8 * settlement.surplus <= settlement.total


def _stray(play: Rehearsal, move: plot.Stray) -> None:
    is_an_afterword = move.is_aside or "?" in play.story.prose.text[move.end :].partition("\n")[0]
    is_a_foreword = move.is_aside and not play.events
    if not (is_a_foreword or (is_an_afterword and play.betting_is_over)):
        raise play.dead_end("these words are not understood, and may move chips")
    play.passed_over.append((move.start, move.end))


_PLAYS: dict[type, Callable[[Rehearsal, Any], None]] = {
    plot.Act: turn_taking.act,
    plot.Passing: turn_taking.passing,
    plot.Together: turn_taking.together,
    plot.Unclear: turn_taking.unclear,
    plot.Behind: turn_taking.behind,
    plot.Street: runout.street,
    plot.HoleCards: runout.holding,
    plot.Headcount: runout.headcount,
    plot.PotSize: prizes.pot_size,
    plot.Winning: prizes.win,
    plot.Stated: prizes.stated,
    plot.Stray: _stray,
}


def read_by(story: plot.Plot, choices: Choices) -> Reading:
    play = open_table(story, prices_of(story, choices), choices)
    for play.index, move in enumerate(story.moves):
        _PLAYS[type(move)](play, move)
    _end(play)
    hand = _whole_hand(play)
    settlement = settle(replay(hand, play.house))
    if (play.is_listed or "rake" in story.prose.text.lower()) and _may_be_rake(settlement):
        hand.conventions = replace(hand.conventions, rake_is_implied=True)
        settlement = settle(replay(hand, play.house))
    return Reading(play, hand, settlement)


def _end(play: Rehearsal) -> None:
    if _the_rest_pass(play):
        close_round(play, goes_on=False)
    if (due := play.due) and (move := play.unclear.get(due)):
        raise play.dead_end(f"what {due.name} does here is not understood", move)
    runout.deal_the_rest(play)
    runout.note_early_holdings(play)
    if play.unsized:
        act = play.unsized[1]
        if len(play.live) > 1:
            raise play.dead_end("say how much, as in 'bets 40' or 'all-in for 100'", act)
        play.unverified.append(
            f"the size of the last wager {when(play.street)}, which is not given"
        )
        play.assume(f"'{play.story.quote(act)}' is the least allowed; nobody calls it")
    if play.prices.blinds_are_made_up:
        _require_no_dead_blind(play)


def _the_rest_pass(play: Rehearsal) -> bool:
    """Those whose last turn is untold are out, if the story has come to its end without them."""
    turn = play.turn
    if turn is None:
        return False
    if play.passing:
        return bool(turn.to_call) == (play.passing == "fold") or not turn.to_call
    due = play.chair(turn.player)
    is_answered = (
        len([c for c in play.live if play.state(c).stake >= play.state(due).stake + turn.to_call])
        > 1
    )
    spoken_of = [chair for chair in play.live if chair.people and chair is not due]
    has_cards = [chair for chair in play.live if play.state(chair).cards]
    if turn.to_call:
        is_bystander = not due.people or (not due.has_entered and not play.state(due).cards)
        return is_bystander and is_answered and len(spoken_of) > 1
    return play.street == RIVER and len(has_cards) > 1 and turn.faced is None and _was_checked(play)


def _was_checked(play: Rehearsal) -> bool:
    """The last action told is a check: "we checked the turn and the river"."""
    told = [move for move in play.story.moves if isinstance(move, plot.Act | plot.Passing)]
    return told[-1].deed == "check"


def _require_no_dead_blind(play: Rehearsal) -> None:
    """An example of side pots needs no blinds, so long as everyone puts in more."""
    least = 2 * play.prices.big_blind
    acts = [move for move in play.story.moves if isinstance(move, plot.Act)]
    opening = next((act for act in acts if act.deed in plot.WAGERS), None)
    is_sized = opening and (
        opening.all_in or (opening.size and opening.size.unit in ("chips", "bare"))
    )
    if (
        not (is_sized and names_in_role(play, "raiser"))
        or any(act.deed == "limp" for act in acts)
        or any(0 < play.state(chair).put_in < least for chair in play.chairs)
    ):
        raise DeadEndError("give the stakes, as in '1/2' or 'blinds 100/200'", 0)
    play.assume(f"the blinds are not given, and change no pot; they are taken as {fmt(least // 2)}")


def _whole_hand(play: Rehearsal) -> Hand:
    hand, story = play.hand(), play.story
    hand.events += [*play.payouts, *filter(None, [play.total])]
    hand.id, hand.findings = story.game.hand_number, play.findings
    hand.offsuit, hand.most_of_a_suit = frozenset(play.offsuit), play.most_of_a_suit
    hand.smallest_chip = play.smallest_chip or hand.smallest_chip
    heroes = (c.name for c in play.chairs if any(p.called_by == "hero" for p in c.people))
    hand.named_hero, hand.unverified = next(heroes, None), play.unverified
    return hand
