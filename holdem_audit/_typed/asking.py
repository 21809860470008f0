"""Put a doubt to the writer: where it is, the hand so far, whose turn it is, and what to write."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from holdem_audit._replay.playback import Deal, Options, Playback
from holdem_audit._typed.play import Play
from holdem_audit._typed.statements import DoubtError, Statement
from holdem_audit._typed.words import CARDS, Word, vocabulary
from holdem_audit._values import limits
from holdem_audit._values.cards import HIDDEN, pretty_cards
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import STREET_NAMES, Action, Board
from holdem_audit._values.finding import Finding
from holdem_audit._values.wording import listed, nearest

_AS_A_REMARK: Final = "if it is only a remark, put it between /* and */"
_STEPS_SHOWN: Final = 12


class Span(NamedTuple):
    """Offsets in the text."""

    start: int
    end: int


class UnclearPart(NamedTuple):
    """A `DoubtError` as the builder shows it."""

    span: Span
    line: int
    why: str
    advice: str  # how to write the action, or mark a remark


def as_remark(text: str, span: Span) -> str:
    """The text, with these words marked to be passed over."""
    return f"{text[: span.start]}/* {text[span.start : span.end]} */{text[span.end :]}"


def marked_remarks(text: str) -> list[Span]:
    return [Span(*remark.span()) for remark in re.finditer(r"(?m)/\*.*?(?:\*/|$)", text)]


def span_of(statement: Statement) -> Span:
    return Span(statement.offset + statement.start, statement.offset + statement.end)


def unread_error(statement: Statement, names: Sequence[str]) -> DoubtError:
    words, stuck = statement.phrase.words, statement.phrase.word("stuck")
    if statement.end - statement.start > limits.MAX_LINE_LENGTH:
        why = f"the line is longer than {limits.MAX_LINE_LENGTH:,} characters"
        return DoubtError(why, at=statement)
    unknown = [word for word in words if word.kind in ("Word", "Code", "Hedge", "Modal", "Poker")]
    word = unknown[0] if unknown else stuck
    if word is None:
        return DoubtError("this sentence is not understood", at=statement)
    if word.kind in ("Word", "Code") and len(word.text) < 4 and _follows_a_card(words, word):
        spelling = "a rank (2 to 10, J, Q, K, A) and a suit (c, d, h, s)"
        return DoubtError(f"'{word.text}' is not a card, which is {spelling}", word, at=statement)
    hint = _hint(word, names) if word.kind == "Word" else ""
    return DoubtError(f"'{word.text[:40]}' does not fit here{hint}", word, at=statement)


def require_no_typo(chatter: Statement, is_listed: bool) -> None:
    """Loose words beside the stakes may be a mistyped game, which would change the chips."""
    for word in chatter.phrase.words:
        hint = _hint(word, ()) if word.kind == "Word" else ""
        if is_listed or any(meant in hint for meant in ("limit", "ante", "straddle", "omaha")):
            raise DoubtError(f"'{word.text[:40]}' does not fit here{hint}", word)


def _follows_a_card(words: Sequence[Word], word: Word) -> bool:
    at = words.index(word)
    return at > 0 and words[at - 1].kind in CARDS and word.text[0].upper() in "0123456789TJQKA"


def _hint(word: Word, names: Sequence[str]) -> str:
    """Suggest only what a typo would explain: it keeps the first letter, and most of the others."""
    typed = word.value
    alike = [
        known
        for known in vocabulary()
        if known[0] == typed[0]
        and known != typed
        and abs(len(known) - len(typed)) < 2
        and len({*known} ^ {*typed}) < 2
    ]
    return nearest(typed, [*alike, *names]) if len(typed) > 3 else ""


def doubt_of(error: DoubtError, play: Play | None, due: Options | Deal | None) -> UnclearPart:
    assert error.at
    span, turn = span_of(error.at), due if play and play.has_a_table else None
    advice = [error.advice or _how_to_write(turn, play), "" if error.is_omission else _AS_A_REMARK]
    return UnclearPart(span, error.at.line, str(error), "; ".join(filter(None, advice)))


def _how_to_write(turn: Options | Deal | None, play: Play | None) -> str:
    if isinstance(turn, Deal):
        example = ("Flop Kd 7s 2c", "Turn 4h", "River 9d")[turn.street - 1]
        return f"write the street as in '{example}'"
    if turn is None:
        example = "1/2. CO raises to 6, BB calls. Flop Kd 7s 2c. BB checks"
        return f"write a hand as in '{example}'" if not (play and play.hand.button) else ""
    verbs = ["folds", "calls"] if turn.to_call else ["checks"]
    if not turn.barred:
        verbs.append(f"{'raises to' if turn.standing else 'bets'} {fmt(turn.least)}")
    return "write an action as in " + listed([f"'{turn.player} {verb}'" for verb in verbs], "or")


def finding_of(text: str, error: DoubtError, *notes: str) -> Finding:
    assert error.at
    start = span_of(error.at).start
    line_start = text.rfind("\n", 0, start) + 1
    at = error.at.offset + error.word.start if error.word else start
    column = len(text[line_start : max(at, line_start)].lstrip())
    return error.rule.at(error.at.line, str(error), "", *notes, column=column)


def notes_on(error: DoubtError, play: Play | None) -> list[str]:
    """For the first doubt of a hand, at which the play has stopped."""
    if play is None or not play.has_a_table:
        return [doubt_of(error, play, None).advice]
    due, playback = play.so_far()
    return [_steps(playback), _whose_turn(due, play), doubt_of(error, play, due).advice]


def _steps(playback: Playback) -> str:
    told = []
    for step in playback.steps:
        event = step.event
        if isinstance(event, Board) and event.street:
            cards = pretty_cards([card for card in event.cards if card != HIDDEN])
            told.append(f"{STREET_NAMES[event.street]} {cards}".strip())
        elif isinstance(event, Action) and step.played and event.player:
            size = {"bet": " ", "raise": " to "}.get(event.verb)
            amount = f"{size}{fmt(step.bets[event.player])}" if size else ""
            told.append(f"{event.player} {event.verb}s{amount}")
    if not told:
        return ""
    shown = ["..."] * (len(told) > _STEPS_SHOWN) + told[-_STEPS_SHOWN:]
    return f"so far: {', '.join(shown)} (pot {fmt(playback.steps[-1].pot)})"


def _whose_turn(turn: Options | Deal | None, play: Play) -> str:
    if isinstance(turn, Deal):
        return f"the {STREET_NAMES[turn.street]} is to come"
    return f"it is {turn.player}'s turn" if turn and (play.is_whole or play.acted) else ""
