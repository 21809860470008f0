"""Play the moves about money: the pots that a story states, and who is said to win them."""

from dataclasses import replace

from holdem_audit._formats.typed.draft import Draft
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.meanings import MEANINGS
from holdem_audit._formats.typed.story.playing import casting
from holdem_audit._formats.typed.story.playing.chairs import BLINDS, Chair
from holdem_audit._formats.typed.story.playing.omissions import close_round, skip
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import HoleCards, PotSize, Stated, Street, Winning
from holdem_audit._ledger.rules.totals import WRONG_TOTAL_POT
from holdem_audit._ledger.settle import settle
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import RIVER, Action, Chop, Payout, PotTotal, RunningPot


def pot_size(play: Rehearsal, move: PotSize) -> None:
    amount = play.prices.pot_chips(move.size)
    following = play.story.moves[play.index + 1 : play.index + 2]
    if (
        following
        and isinstance(following[0], Street)
        and isinstance(play.last_play, Action)
        and following[0].cards
    ):
        close_round(play, goes_on=True)  # "with 45 in the pot, the flop comes"
    if move.index is not None:
        _state_one_pot(play, move.index, amount)
        return
    pot = play.dealer.pot
    if cause := _known_slip(play, amount, pot, move.size.is_rough):
        message = f"the pot so far is {fmt(pot)}"
        found = WRONG_TOTAL_POT.at(
            play.line, message, cause=cause, expected=pot, recorded=amount, severity="warning"
        )
        play.findings.append(found)
    elif play.events or amount < 4 * pot:
        is_exact = play.is_listed and not play.betting_is_over
        play.add(RunningPot(play.line, amount, from_memory=not is_exact))
    else:
        play.passed_over.append((move.start, move.end))  # a summary ahead of the story


def _known_slip(play: Rehearsal, told: Chips, pot: Chips, is_rough: bool) -> str | None:
    """The ways to misremember a pot that only a story shows. The ledger knows the others."""
    if told == pot or play.is_listed:
        return None
    players = play.playback().players
    idle = [play.state(chair) for chair in play.chairs if not chair.has_entered]
    blinds, antes = (
        sum(p.stake for p in idle if p.folded_on is not None),
        sum(p.ante + p.dead for p in players),
    )
    if pot - told in (blinds, antes, blinds + antes):
        return "the figure leaves out the blinds or the antes"
    return "the figure is a rough one" if is_rough and 4 * abs(pot - told) <= pot else None


def _state_one_pot(play: Rehearsal, index: int, amount: Chips) -> None:
    """Pots that are not spoken of are taken as they should be."""
    pots = [pot.amount for pot in settle(play.playback()).cut.pots]
    if not play.betting_is_over:
        if amount not in pots[index : index + 1]:
            raise play.dead_end("state the side pots once the betting is over")
        return
    total = play.total or PotTotal(play.line, None)
    stated = list(total.pots or pots)
    stated[index : index + 1] = [amount]
    play.total = replace(total, pots=tuple(stated))


def win(play: Rehearsal, move: Winning) -> None:
    if move.is_split and _blinds_may_chop(play):
        play.passing = "fold"
        while (due := play.due) and due.seat not in BLINDS:
            skip(play, due)
        play.add(Chop(play.line))
        return
    _finish_the_betting(play, move)
    winners = [casting.holder(play, who) for who in move.who] or play.live
    if move.is_split and (len(winners) != 2 or len(play.playback().boards) > 1) and not move.who:
        play.passed_over.append((move.start, move.end))
        return
    for chair in winners:
        amount = None if len(winners) > 1 else _prize(play, move, chair)
        _pay(play, Payout(play.line, chair.name, amount, move.index))


def _blinds_may_chop(play: Rehearsal) -> bool:
    return not play.street and not any(chair.has_entered for chair in play.chairs)


def _finish_the_betting(play: Rehearsal, move: Winning) -> None:
    turn = play.turn
    if turn and turn.to_call and play.passing != "fold":
        shown = [m for m in play.story.moves[play.index - 2 :] if isinstance(m, HoleCards)]
        if (
            shown
            or play.story.shows
            or play.shover
            or turn.player in [getattr(who, "label", "") for who in move.who]
        ):
            raise play.dead_end(f"nothing says whether {turn.player} calls or folds")
    elif turn and not ((play.street == RIVER and play.passing) or play.checks_down or turn.to_call):
        raise play.dead_end(f"the hand is not over: it is {turn.player}'s turn")
    if not play.checks_down:
        close_round(play, goes_on=False)
    if not play.betting_is_over and not play.checks_down:
        raise play.dead_end("the hand is not over: tell the rest of the betting first")


def _pay(play: Rehearsal, payout: Payout) -> None:
    """Payouts wait for the last card, and one that is told twice is paid once."""
    for at, earlier in enumerate(play.payouts):
        is_same = earlier.player == payout.player and earlier.pot in (None, payout.pot)
        if is_same and (None in (earlier.amount, payout.amount) or earlier.amount == payout.amount):
            play.payouts[at] = payout if payout.amount or not earlier.amount else earlier
            return
    play.payouts.append(payout)


def _prize(play: Rehearsal, move: Winning, chair: Chair) -> Chips | None:
    """ "Wins 48" may be the pot, the pot with an uncalled bet, or the profit."""
    if move.size is None:
        return None
    amount, cut = play.prices.pot_chips(move.size), settle(play.playback()).cut
    whole = sum(pot.amount for pot in cut.pots if chair.name in pot.eligible)
    own = play.state(chair).put_in - (cut.uncalled if cut.uncalled_player == chair.name else 0)
    if move.index is None and amount != whole and amount in (whole - own, whole + cut.uncalled):
        what = "the profit" if amount < whole else "the pot with the uncalled bet"
        play.assume(f"{fmt(amount)} in '{play.quote}' is {what}")
        return None
    if move.size.is_rough and 4 * abs(amount - whole) <= whole:
        return None
    return amount


def stated(play: Rehearsal, move: Stated) -> None:
    names = {text: casting.holder(play, who).name for text, who in move.players.items()}
    draft = _StoryDraft(play, names)
    if move.sentence.rule == "smallest":
        play.smallest_chip = draft.amount(move.sentence)
        return
    MEANINGS[move.sentence.rule](draft, move.sentence)
    for event in draft.hand.events[draft.told :]:
        play.add(event)
    if draft.total:
        pots = play.total.pots if play.total else ()
        play.total = replace(draft.total, pots=pots)


class _StoryDraft(Draft):
    """Lets a sentence of `plain.lark` mean in a story what it means anywhere."""

    def __init__(self, play: Rehearsal, names: dict[str, str]) -> None:
        super().__init__(play.line)
        self.line, self.total, self.told = play.line, play.total, len(play.events)
        self.hand.events = list(play.events)
        self._names = names

    def players(self, sentence: Sentence) -> list[str]:
        return [self._names.get(field.text, field.text) for field in sentence.each("player")]
