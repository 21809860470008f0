"""Find what calls for a ruling in a hand, and let the ruling say what comes next."""

from collections.abc import Iterator

from holdem_audit._replay.playback import Playback
from holdem_audit._replay.rules.cards import WRONG_CARD_COUNT
from holdem_audit._replay.rules.turns import OUT_OF_TURN, ROUND_NOT_CLOSED
from holdem_audit._replay.rules.wagers import (
    BET_TOO_LARGE,
    BET_TOO_SMALL,
    BETTING_NOT_REOPENED,
    RAISE_TOO_SMALL,
    TOO_MANY_RAISES,
    WRONG_ACTION_KIND,
    WRONG_CALL_AMOUNT,
    WRONG_LIMIT_SIZE,
)
from holdem_audit._teaching.decisions import Pending
from holdem_audit._teaching.rulings import dealer_mistakes, player_mistakes
from holdem_audit._teaching.rulings.case import Case, Ruling
from holdem_audit._teaching.story import Story, with_moments
from holdem_audit._values.events import FLOP, Action, Board, Incident
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace

_TYPED = "plain"
_UNDERSIZED = (BET_TOO_SMALL.name, RAISE_TOO_SMALL.name, WRONG_LIMIT_SIZE.name)


def with_rulings(story: Story, playback: Playback) -> Story:
    """An online hand that was played out gets none, since no floor could have been called."""
    if not playback.findings or not (playback.pending or playback.hand.site == _TYPED):
        return story
    rulings = []
    for ruling in _rulings(story, playback):
        rulings.append(ruling)
        # What follows a ruling that is still open is played again, so is not ruled on itself.
        if pending := _next_after(ruling):
            return replace(story, rulings=tuple(rulings), pending=pending, ending=None)
    return replace(story, rulings=tuple(rulings))


def _next_after(ruling: Ruling) -> Pending | None:
    ways = [(outcome.condition, outcome.next) for outcome in ruling.outcomes if outcome.next]
    if len(ways) < 2:
        return ways[0][1] if ways else None
    either = tuple(
        f"{condition}: {way.text} {' '.join(way.reasons[:1])}".strip() for condition, way in ways
    )
    return Pending(None, "That depends on what the record does not say.", either)


def _rulings(story: Story, playback: Playback) -> Iterator[Ruling]:
    found_at: dict[int | None, list[Finding]] = {}
    for found, at in with_moments(story, playback.findings):
        found_at.setdefault(at, []).append(found)
    for index in range(1, len(story.moments)):
        case, findings = Case(playback, story.moments, index), found_at.get(index, [])
        event = case.moment.event
        if isinstance(event, Action):
            ruling = _on_action(case, event, findings)
        elif isinstance(event, Board):
            ruling = _on_card(case, event, findings)
        else:
            ruling = _on_incident(case, event) if isinstance(event, Incident) else None
        if ruling:
            yield ruling


def _on_action(case: Case, action: Action, findings: list[Finding]) -> Ruling | None:
    if case.moment.options is None:
        return None
    if any(found.rule == OUT_OF_TURN.name and found.severity == "error" for found in findings):
        due = case.retake().due
        return player_mistakes.out_of_turn(case, action, due) if due else None
    wager = player_mistakes.Wager(case, case.moment.options)
    broken = {found.rule for found in findings}
    if case.moment.added and case.incident("oversized chip"):
        return player_mistakes.oversized_chip(wager)
    if broken & {BETTING_NOT_REOPENED.name, TOO_MANY_RAISES.name}:
        return player_mistakes.barred_raise(wager)
    if case.moment.added and (incident := case.incident("string bet")):
        return player_mistakes.string_bet(wager, incident.amount)
    if WRONG_ACTION_KIND.name in broken and action.verb == "call" and _is_told_as_a_raise(case):
        return player_mistakes.raise_below_the_bet(wager)
    if BET_TOO_LARGE.name in broken and wager.turn.structure == "pot limit":
        return player_mistakes.over_bet(wager)
    short = {found.rule for found in findings if (found.recorded or 0) < (found.expected or 0)}
    if WRONG_CALL_AMOUNT.name in short:
        return player_mistakes.under_call(wager)
    return player_mistakes.under_raise(wager) if short.intersection(_UNDERSIZED) else None


def _is_told_as_a_raise(case: Case) -> bool:
    recorded = case.moment.recorded[0]
    return isinstance(recorded, Action) and "raise" in recorded.verb and case.moment.added > 0


def _on_card(case: Case, board: Board, findings: list[Finding]) -> Ruling | None:
    """Where play goes on from an unfinished round, a line left out is the likelier cause."""
    unfinished = any(found.rule == ROUND_NOT_CLOSED.name for found in findings)
    stops_here = case.at + 1 == len(case.moments) and not case.is_too_late()
    if case.incident("early card") or (unfinished and stops_here):
        return dealer_mistakes.early_card(case)
    miscounted = any(found.rule == WRONG_CARD_COUNT.name for found in findings)
    has_four = miscounted and case.moment.street == FLOP and len(board.cards) == 4
    return dealer_mistakes.four_card_flop(case) if has_four else None


def _on_incident(case: Case, incident: Incident) -> Ruling | None:
    if incident.kind == "misdeal":
        return dealer_mistakes.misdeal(case)
    if incident.kind == "exposed card":
        return dealer_mistakes.exposed_card(case, incident.player)
    names_no_card = not isinstance(case.moments[case.at - 1].event, Board)
    return (
        dealer_mistakes.early_card(case)
        if incident.kind == "early card" and names_no_card
        else None
    )
