"""One audited hand, told from start to finish as plain values that any renderer can take."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from holdem_audit._ledger.pots import sum_of_chips
from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.hands import Audited
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.chances import chances_at
from holdem_audit._teaching.decisions import (
    Decision,
    Pending,
    pending_of,
)
from holdem_audit._teaching.ending import Ending, ending_of
from holdem_audit._teaching.moments import Moment, is_bomb_pot, is_for_the_table, moments_of
from holdem_audit._teaching.retake import Ruling
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import PREFLOP, Action, Board, Chop, Post, RunningPot
from holdem_audit._values.finding import ACROSS_HANDS, LEDGER, TABLE, Finding
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.hand import Hand
from holdem_audit._values.reading_rules import TRUNCATED_HAND
from holdem_audit._values.variants import GAME_TITLES, Variant

_TITLE = re.compile(r"#\s*Lesson:\s*(.+)", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#\s+(.+)")
_LONGEST_INTRODUCTION = 40  # lines
_DEALT_OUT = "No two players have chips left to bet, so the board is dealt out."
_CHOPPED = "When everyone else has folded, the blinds may agree to take their posts back."


class Lesson(NamedTuple):
    title: str
    introduction: str  # the comments between the title and the hand
    comments: Mapping[int, str]  # on the hand's own lines, by number


def lesson_around(first: int, last: int, line: Callable[[int], str | None]) -> Lesson | None:
    """The lesson of the hand on these lines, if the comments above it have `# Lesson: Title`."""
    above: list[str] = []
    for number in range(first - 1, first - _LONGEST_INTRODUCTION, -1):
        text = line(number)
        if text is None or text[:1] not in ("", "#"):
            break
        if title := _TITLE.fullmatch(text):
            found = {at: _COMMENT.search(line(at) or "") for at in range(first, last + 1)}
            comments = {at: comment[1] for at, comment in found.items() if comment}
            return Lesson(title[1], " ".join(filter(None, reversed(above))), comments)
        above.append(text.lstrip("# "))
    return None


class Story(Frozen):
    game: str
    variant: Variant
    house: str
    big_blind: Chips
    positions: dict[str, str]  # for each player, clockwise; empty for most
    seating: list[str]  # clockwise from the first seat
    hero: str | None
    moments: tuple[Moment, ...]
    reasons: list[list[str]]  # for each moment; nothing is said twice
    street_pots: dict[int, str]  # how the pot stands after each street, with the working
    ending: Ending | None  # None while a round is still open
    pending: Pending | None
    lines_follow_play: bool
    reading_notes: list[str]  # what was assumed or passed over in reading a write-up
    dead: dict[str, Chips]  # what each player puts in that is no wager of their own
    lesson: Lesson | None = None
    rulings: tuple[Ruling, ...] = ()  # if the last is still open, `pending` follows from it


def story_of(audited: Audited) -> Story | None:
    """From an audit that kept its steps. None if there was no game to replay."""
    playback, settlement = audited.playback, audited.settlement
    if playback is None or settlement is None:
        return None
    hand, moments = playback.hand, moments_of(playback)
    dead = {name: player.put_in for name, player in playback.by_name.items()}
    for each in settlement.cut.contributions:
        dead[each.player] = max(0, dead[each.player] - each.amount + each.missing)
    numbers = [player.seat.number for player in playback.players]
    names, first = list(playback.by_name), numbers.index(max(numbers)) + 1
    return Story(
        game_in_words(playback),
        hand.variant,
        playback.house.name,
        playback.sizes.big_blind or playback.sizes.small_bet,
        positions_of(playback),
        names[first:] + names[:first],
        hand.hero,
        tuple(moments),
        _reasons(playback, moments),
        _street_pots(moments),
        None if isinstance(playback.pending, Options) else ending_of(settlement),
        pending_of(playback, moments, playback.pending) if playback.pending else None,
        hand.conventions.lines_follow_play,
        reading_notes(hand),
        dead,
    )


def reading_notes(hand: Hand) -> list[str]:
    assumed = [f"Assumed: {note}" for note in hand.assumed]
    return assumed + [f"Passed over: {words}" for words in hand.passed_over]


def game_in_words(playback: Playback) -> str:
    """`No-limit hold'em, blinds 10/20, ante 5`."""
    variant, sizes = playback.hand.variant, playback.sizes
    game = f"{sizes.structure.replace(' ', '-').capitalize()} {variant.title}"
    if sizes.structure == "pot limit pre-flop":
        game = f"{GAME_TITLES[variant.name]}, pot limit pre-flop and no limit after"
    if sizes.structure in ("fixed limit", "spread limit"):
        joint = "/" if sizes.structure == "fixed limit" else "-"
        game += f" {fmt(sizes.small_bet)}{joint}{fmt(sizes.big_bet)}"
    if sizes.small_blind:
        game += f", blinds {fmt(sizes.small_blind)}/{fmt(sizes.big_blind)}"
    elif sizes.big_blind:
        game += f", big blind {fmt(sizes.big_blind)}"
    if sizes.ante:
        game += f", {_ante_kind(playback)} {fmt(sizes.ante)}"
    if sizes.cap is not None:
        game += f", cap {fmt(sizes.cap)}"
    return f"{game} ({playback.hand.currency})" if playback.hand.currency else game


def _ante_kind(playback: Playback) -> str:
    if is_bomb_pot(playback):
        return "bomb pot of"
    first = next((e for e in playback.hand.events if type(e) is Post and e.kind == "ante"), None)
    if not (first and is_for_the_table(playback, first)):
        return "ante"
    return "big-blind ante" if first.player == playback.big_blind_player else "button ante"


def positions_of(playback: Playback) -> dict[str, str]:
    button = playback.button or (
        playback.players[-1].name if playback.hand.button is None else None
    )
    positions = dict.fromkeys(playback.by_name, "")
    for title, name in (
        ("button", button),
        ("small blind", playback.small_blind_player),
        ("big blind", playback.big_blind_player),
    ):
        if name in positions:
            positions[name] = f"{positions[name]}, {title}".removeprefix(", ")
    return positions


def _reasons(playback: Playback, moments: Sequence[Moment]) -> list[list[str]]:
    """What is worth saying at each moment, and has not been said before."""
    said, reasons = {""}, []
    turn, last_turn = None, 0
    for index, moment in enumerate(moments):
        event, options = moment.event, moment.options
        if options and type(event) is Action:
            if turn:
                turn.move_on(moments[last_turn:index], options)
            turn, last_turn = turn or Decision(playback, moments[:index], options), index
            own = turn.reasons_for(event.verb)
        elif type(event) is Post:
            own = [_post_reason(playback, moment, event)]
        elif type(event) is Board and _is_dealt_out(moment):
            own = [_DEALT_OUT, chances_at(playback, moment)]
        else:
            own = [_CHOPPED] if type(event) is Chop else []
        new = [*filterfalse(said.__contains__, own)]
        said.update(new)
        reasons.append(new)
    return reasons


def _is_dealt_out(moment: Moment) -> bool:
    statuses = [seat.status for seat in moment.seats.values()]
    return "all-in" in statuses and statuses.count("") < 2


def _post_reason(playback: Playback, moment: Moment, post: Post) -> str:
    """Nothing for the ordinary blinds."""
    seat = moment.seats[post.player]
    if post.kind == "ante" and is_bomb_pot(playback):
        return "In a bomb pot everyone puts in the same, and there is no betting before the flop."
    if post.kind == "ante":
        return "An ante is dead money: it goes in the pot, but does not count towards a call."
    if post.kind == "straddle":
        return "A straddle is a blind raise, and its player acts last before the flop."
    if moment.added > seat.bet:
        dead = fmt(moment.added - seat.bet)
        return f"{dead} of {post.player}'s post is dead: it does not count towards a call."
    if post.kind == "big blind" and seat.status and seat.bet < playback.sizes.big_blind:
        full = fmt(playback.sizes.big_blind)
        return f"{post.player} cannot cover the big blind, but a call is still {full}."
    return ""


def _street_pots(moments: Sequence[Moment]) -> dict[int, str]:
    pots = {}
    for street, end in {moment.street: index for index, moment in enumerate(moments)}.items():
        start = end
        while start and moments[start].street >= street:
            start -= 1
        pots[street] = _pot_working(moments[start], moments[end])
    return pots


def _pot_working(start: Moment, end: Moment) -> str:
    """The pot before a street and what the street adds: `180 + 2 × 40 = 260`."""
    if end.street == PREFLOP:  # antes and dead blinds are told apart from the bets
        parts = [min(seat.bet, seat.put_in) for seat in end.seats.values() if seat.bet]
    elif end.pot == start.pot:
        return fmt(end.pot)
    else:
        parts = [seat.put_in - start.seats[name].put_in for name, seat in end.seats.items()]
    if not (start.pot or any(parts)):
        return fmt(end.pot)
    return sum_of_chips(parts, end.pot - start.pot - sum(parts), end.pot, start.pot)


def with_moments(story: Story, findings: Sequence[Finding]) -> list[tuple[Finding, int | None]]:
    """Each finding with an index into the story's moments; None if it is about the settlement."""
    on_line: dict[int, list[int]] = {}
    for index, moment in enumerate(story.moments if findings else ()):
        for event in (moment.event, *moment.recorded) if moment.event else ():
            on_line.setdefault(event.line, []).append(index)
    return [(found, _moment_of(story, found, on_line)) for found in findings]


def _moment_of(story: Story, found: Finding, on_line: dict[int, list[int]]) -> int | None:
    family = RULES[found.rule].family
    if family == ACROSS_HANDS:
        return 0
    in_play = family != LEDGER or isinstance(found.event, RunningPot)
    if not in_play or found.rule == TRUNCATED_HAND.name:
        return None
    for index in on_line.get(found.event.line, ()) if found.event else ():
        moment = story.moments[index]
        # A hand on one line may have equal events, which only the street tells apart. But a
        # finding at a card belongs to the round before, which was left open.
        is_street = found.street in (None, moment.street) or isinstance(found.event, Board)
        if is_street and found.event in (moment.event, *moment.recorded):
            return index
    earlier = 0
    for index, moment in enumerate(story.moments):
        if moment.recorded and moment.recorded[0].line <= found.line:
            earlier = index
    last = story.moments[-1].recorded
    if family != TABLE and (not story.lines_follow_play or (last and found.line > last[0].line)):
        return None
    return earlier if story.lines_follow_play else 0
