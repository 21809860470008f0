"""One audited hand, told from start to finish as plain values that any renderer can take."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.hands import Audited
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.chances import chances_at
from holdem_audit._teaching.decisions import (
    Decision,
    Pending,
    may_raise,
    pending_of,
    post_reason,
    running_pot,
)
from holdem_audit._teaching.ending import Ending, ending_of
from holdem_audit._teaching.moments import Moment, is_bomb_pot, is_for_the_table, moments_of
from holdem_audit._teaching.rulings.case import Ruling
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Board, Chop, Post, RunningPot
from holdem_audit._values.finding import ACROSS_HANDS, LEDGER, TABLE, Finding
from holdem_audit._values.reading_rules import TRUNCATED_HAND
from holdem_audit._values.variants import GAME_TITLES, Variant

_TITLE = re.compile(r"#\s*Lesson:\s*(.+)", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#\s+(.+)")
_LONGEST_INTRODUCTION = 40  # lines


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


class Story(NamedTuple):
    game: str
    variant: Variant
    house: str
    big_blind: Chips
    positions: dict[str, str]  # for each player, clockwise; empty for most
    seating: tuple[str, ...]  # clockwise from the first seat
    hero: str | None
    moments: tuple[Moment, ...]
    places: dict[int, list[int]]  # the moments that each line is part of
    reasons: tuple[tuple[str, ...], ...]  # for each moment; nothing is said twice
    street_pots: dict[int, str]  # how the pot stands after each street, with the working
    ending: Ending | None  # None while a round is still open
    pending: Pending | None
    lines_follow_play: bool
    assumed: tuple[str, ...]  # in reading a write-up
    passed_over: tuple[str, ...]
    dead: dict[str, Chips]  # what each player posts that is no stake of their own
    lesson: Lesson | None = None
    rulings: tuple[Ruling, ...] = ()  # if the last is still open, `pending` follows from it


def story_of(audited: Audited) -> Story | None:
    """From an audit that kept its steps. None if there was no game to replay."""
    playback, settlement = audited.playback, audited.settlement
    if playback is None or settlement is None:
        return None
    moments = moments_of(playback)
    ends = {moment.street: index for index, moment in enumerate(moments, 1)}
    stakes = {each.player: each.amount - each.missing for each in settlement.cut.contributions}
    last_seat = max(playback.players, key=lambda player: player.seat.number)
    return Story(
        game_of(playback),
        playback.hand.variant,
        playback.house.name,
        playback.sizes.big_blind or playback.sizes.small_bet,
        positions_of(playback),
        tuple(player.name for player in playback.after(last_seat.name)),
        playback.hand.hero,
        tuple(moments),
        _places(moments),
        tuple(_each_once(playback, moments)),
        {street: running_pot(moments[:end]) for street, end in ends.items()},
        None if isinstance(playback.pending, Options) else ending_of(settlement),
        playback.pending and pending_of(playback, moments, playback.pending),
        playback.hand.conventions.lines_follow_play,
        tuple(playback.hand.assumed),
        tuple(playback.hand.passed_over),
        {p.name: max(0, p.put_in - stakes.get(p.name, 0)) for p in playback.players},
    )


def game_of(playback: Playback) -> str:
    """`No-limit hold'em, blinds 10/20, ante 5`."""
    variant = playback.hand.variant
    game = f"{playback.sizes.structure.replace(' ', '-').capitalize()} {variant.title}"
    if playback.sizes.structure == "pot limit pre-flop":
        game = f"{GAME_TITLES[variant.name]}, pot limit pre-flop and no limit after"
    if playback.sizes.structure in ("fixed limit", "spread limit"):
        joint = "/" if playback.sizes.structure == "fixed limit" else "-"
        game += f" {fmt(playback.sizes.small_bet)}{joint}{fmt(playback.sizes.big_bet)}"
    if playback.sizes.small_blind:
        game += f", blinds {fmt(playback.sizes.small_blind)}/{fmt(playback.sizes.big_blind)}"
    elif playback.sizes.big_blind:
        game += f", big blind {fmt(playback.sizes.big_blind)}"
    if playback.sizes.ante:
        game += f", {_ante_kind(playback)} {fmt(playback.sizes.ante)}"
    if playback.sizes.cap is not None:
        game += f", cap {fmt(playback.sizes.cap)}"
    return f"{game} ({playback.hand.currency})" if playback.hand.currency else game


def _ante_kind(playback: Playback) -> str:
    if is_bomb_pot(playback):
        return "bomb pot of"
    antes = [e for e in playback.hand.events if isinstance(e, Post) and e.kind == "ante"]
    if not (antes and is_for_the_table(playback, antes[0])):
        return "ante"
    return "big-blind ante" if antes[0].player == playback.big_blind_player else "button ante"


def positions_of(playback: Playback) -> dict[str, str]:
    button = playback.button or (
        playback.players[-1].name if playback.hand.button is None else None
    )
    holders = {
        "button": button,
        "small blind": playback.small_blind_player,
        "big blind": playback.big_blind_player,
    }
    return {
        player.name: ", ".join(title for title, holder in holders.items() if holder == player.name)
        for player in playback.players
    }


def _places(moments: Sequence[Moment]) -> dict[int, list[int]]:
    places: dict[int, list[int]] = {}
    for index, moment in enumerate(moments):
        for event in (moment.event, *moment.recorded) if moment.event else ():
            places.setdefault(event.line, []).append(index)
    return places


def _each_once(playback: Playback, moments: Sequence[Moment]) -> Iterator[tuple[str, ...]]:
    said = {""}
    turn, known = None, 0
    for index, moment in enumerate(moments):
        reasons = _reasons(playback, moment)
        if isinstance(moment.event, Action) and moment.options:
            if turn:
                turn.move_on(moments[known:index], moment.options)
            turn, known = turn or Decision(playback, moments[:index], moment.options), index
            reasons = _action_reasons(turn, moment.event)
        new = tuple([text for text in reasons if text not in said])
        said.update(new)
        yield new


def _reasons(playback: Playback, moment: Moment) -> Iterator[str]:
    event = moment.event
    if isinstance(event, Post):
        yield post_reason(playback, moment, event)
    elif isinstance(event, Board) and len(moment.able()) < 2 and len(moment.seats) > 1:
        if any(seat.status == "all-in" for seat in moment.seats.values()):
            yield "No two players have chips left to bet, so the board is dealt out."
            yield chances_at(playback, moment)
    elif isinstance(event, Chop):
        yield "When everyone else has folded, the blinds may agree to take their posts back."


def _action_reasons(turn: Decision, action: Action) -> Iterator[str]:
    if not turn.actions:
        yield turn.order()
    if action.verb != "fold":
        yield turn.price()
    if action.verb == "call":
        yield turn.odds()
        yield chances_at(turn.playback, turn.before)
    if turn.options.barred or may_raise(turn.options):
        yield turn.right_to_raise()
    if may_raise(turn.options):
        raising = action.verb in ("bet", "raise")
        if raising or turn.raises:
            yield turn.minimum()
        if raising:
            yield turn.maximum()


def moment_of(story: Story, found: Finding) -> int | None:
    """An index into the story's moments; None for a finding about the settlement."""
    family = RULES[found.rule].family
    if family == ACROSS_HANDS:
        return 0
    in_play = family != LEDGER or isinstance(found.event, RunningPot)
    if not in_play or found.rule == TRUNCATED_HAND.name:
        return None
    # A hand on one line may have equal events, which only the street then tells apart.
    for index in story.places.get(found.event.line, ()) if found.event else ():
        moment = story.moments[index]
        if _fits(found, moment.street) and found.event in (moment.event, *moment.recorded):
            return index
    earlier = 0
    for index, moment in enumerate(story.moments):
        if moment.recorded and moment.recorded[0].line <= found.line:
            earlier = index
    last = story.moments[-1].recorded
    if family != TABLE and (not story.lines_follow_play or (last and found.line > last[0].line)):
        return None
    return earlier if story.lines_follow_play else 0


def _fits(found: Finding, street: int) -> bool:
    """A round that was left open is reported as the next street is dealt."""
    return found.street in (None, street) or isinstance(found.event, Board)
