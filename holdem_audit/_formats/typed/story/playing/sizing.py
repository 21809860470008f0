"""What a wager's figure comes to in chips. Where the words allow two amounts, each is a way."""

from holdem_audit._formats.typed.story.figures import Quantity
from holdem_audit._formats.typed.story.playing.forks import Way
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import WAGERS, Act
from holdem_audit._replay.playback import Options
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, RunningPot

_USUAL_PERCENTS = {share * ONE for share in (25, 33, 50, 66, 67, 75, 100, 125, 150)}


def street_total(play: Rehearsal, act: Act, size: Quantity, turn: Options) -> Chips:
    if size.unit == "times":
        base = turn.standing or play.dealer.pot
        if not turn.standing:
            raise play.dead_end("say how much, as in 'bets 40' or 'bets 2x pot'")
        return _whole(play, size.value * base, ONE)
    size = with_its_unit(play, size)
    if size.unit == "pot":
        return turn.standing + _whole(
            play, size.value * _pot_as_told(play, turn), ONE * size.divisor
        )
    amount = play.prices.chips(size)
    if size.sense in ("step", "more"):
        return turn.standing + amount
    if act.deed != "raise" or size.sense == "to" or not turn.standing:
        return amount
    is_an_opening = not play.street and not any(e.to for e in play.events if isinstance(e, Action))
    by = turn.standing + amount
    return play.choose(
        [
            Way(amount, f"a raise to {fmt(amount)}", f"raises to {fmt(amount)}"),
            Way(by, f"a raise to {fmt(by)}", f"raises by {fmt(amount)}", int(is_an_opening)),
        ]
    )


def with_its_unit(play: Rehearsal, size: Quantity) -> Quantity:
    """`b50` may be chips, big blinds or percent of the pot. One hand has one habit."""
    if size.unit != "bare" or play.prices.bare_is_in_big_blinds:
        return size
    acts = (move for move in play.story.moves if isinstance(move, Act) and move.deed in WAGERS)
    sizes = [move.size for move in acts if move.size]
    glued = [each for each in sizes if _is_glued_to_a_bet(play, each)]
    if size in glued and _USUAL_PERCENTS.issuperset(each.value for each in glued):
        if play.bets_in_percent is None:
            play.bets_in_percent = play.choose(
                [
                    Way(False, f"a bet of {size.text}", f"bets {size.text}"),
                    Way(True, f"{size.text}% of the pot", f"bets {size.text}%"),
                ]
            )
        if play.bets_in_percent:
            return size._replace(unit="pot", divisor=100)
    if play.bare_is_in_big_blinds is None:
        ways = [Way(False, f"{size.text} chips", f"${size.text}")]
        if any(each.unit == "big blinds" for each in sizes) and play.prices.big_blind != ONE:
            ways.append(Way(True, f"{size.text} big blinds", f"{size.text}bb"))
        play.bare_is_in_big_blinds = play.choose(ways)
    return size._replace(unit="big blinds") if play.bare_is_in_big_blinds else size


def _is_glued_to_a_bet(play: Rehearsal, size: Quantity) -> bool:
    return size.unit == "bare" and play.story.prose.text[size.at - 1] in "bB"


def _pot_as_told(play: Rehearsal, turn: Options) -> Chips:
    """A share is of the pot that the teller has in mind, which may be less than the true one."""
    true, last = turn.pot_after_call, play.events[::-1]
    told = next(
        (e.amount for e in last if not isinstance(e, Action) and isinstance(e, RunningPot)), true
    )
    if turn.standing or told == true or abs(told - true) * 5 > true:
        return true
    return play.choose([Way(pot, f"a share of {fmt(pot)}", "bets 40") for pot in (true, told)])


def _whole(play: Rehearsal, numerator: int, denominator: int) -> Chips:
    """A size that falls between two chips was rounded, one way or the other."""
    chip = play.prices.chip
    below = numerator // (denominator * chip) * chip
    if below * denominator == numerator:
        return below
    return play.choose(
        [Way(size, fmt(size), f"bets {fmt(size)}") for size in (below, below + chip)]
    )


def all_in_totals(play: Rehearsal, size: Quantity, turn: Options) -> list[Way[Chips]]:
    """What an all-in's figure makes the street's total."""
    amount = play.prices.chips(size)
    totals = {
        "to": (amount, f"all-in to {fmt(amount)}"),
        "last": (turn.bet + amount, f"all-in for the last {fmt(amount)}"),
        "more": (turn.standing + amount, f"all-in for {fmt(amount)} more"),
    }
    senses = {"to": ["to"], "last": ["last"], "behind": ["last"], "more": ["more", "last"]}
    ways: dict[Chips, Way[Chips]] = {}
    for rank, sense in enumerate(senses.get(size.sense or "", ["to", "last"])):
        to, wording = totals[sense]
        is_strained = rank and (size.sense == "more" or turn.faced is None)
        ways.setdefault(to, Way(to, f"{fmt(to)} in all", wording, int(is_strained)))
    return list(ways.values())
