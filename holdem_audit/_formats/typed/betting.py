"""The sentences in which players act."""

from dataclasses import replace

from holdem_audit._formats.typed.draft import Draft, cards_of
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._replay.playback import Options
from holdem_audit._values.events import (
    Action,
    Around,
    Board,
    Chop,
    Dealt,
    Event,
    Payout,
    RunningPot,
    Verb,
)


def fold(draft: Draft, sentence: Sentence) -> None:
    for name in draft.players(sentence):
        draft.add(Action(draft.line, name, "fold"))
    if cards := cards_of(sentence):
        draft.add(Dealt(draft.line, draft.players(sentence)[-1], cards))


def check(draft: Draft, sentence: Sentence) -> None:
    draft.add(*(Action(draft.line, name, "check") for name in draft.players(sentence)))


def protection(draft: Draft, sentence: Sentence) -> None:
    draft.add(Action(draft.line, draft.player(sentence), "protection"))


def call(draft: Draft, sentence: Sentence) -> None:
    for name in draft.players(sentence):
        action = _wager(draft, sentence, name, "call")
        # "Bo calls all-in" may be said of Bo's last chip, or of the all-in that Bo calls.
        draft.add(replace(action, all_in=False) if _has_no_figure(action) else action)


def all_in(draft: Draft, sentence: Sentence) -> None:
    stacks = {seat.player: seat.stack for seat in draft.hand.seats}
    for name in draft.players(sentence):
        action = replace(_wager(draft, sentence, name, "wager"), all_in=True)
        if _has_no_figure(action) and stacks.get(name, 0) is None:
            message = f"give {name}'s stack in the seats, or write 'all-in for 100'"
            raise SlipError(message, sentence.words[-1].end)
        draft.add(action)


def bet_or_raise(draft: Draft, sentence: Sentence) -> None:
    verb: Verb = "bet" if sentence.rule == "bet" else "raise"
    if sentence.get("pot_verb", "opens"):
        verb = "bet or raise"
    if into := sentence.get("into"):
        draft.add(RunningPot(draft.line, draft.chips(into.one("amount"))))
    action = _wager(draft, sentence, draft.player(sentence), verb)
    if bare := sentence.get("bare"):
        if not action.all_in:
            size = bare.text
            message = f"write 'raises to {size}' for the total, or 'raises by {size}' for the step"
            raise SlipError(message, bare.column)
        action = replace(action, added=draft.wager(sentence, "bare"), sizing="either")
    if action.to is not None and (standing := draft.wager(sentence, "standing")) is not None:
        action = replace(action, by=action.to - standing)
    if _has_no_figure(action):
        if sentence.get("pot_sized", "pot_verb"):
            action = replace(action, sizing="pot")
        elif action.all_in:
            all_in(draft, sentence)
            return
        elif not sentence.get("least"):
            draft.unsized.append((draft.line, sentence))
    draft.add(action)


def _wager(draft: Draft, sentence: Sentence, name: str, verb: Verb) -> Action:
    either = draft.wager(sentence, "either")
    added = draft.wager(sentence, "amount" if sentence.get("amount") else "added")
    return Action(
        draft.line,
        name,
        verb,
        added if either is None else either,
        draft.wager(sentence, "to"),
        draft.wager(sentence, "by"),
        bool(sentence.get("all_in_mark")),
        bool(sentence.get("capped")),
        None if either is None else "either",
    )


def _has_no_figure(action: Action) -> bool:
    return action.added is None and action.to is None and action.by is None


def around(draft: Draft, sentence: Sentence) -> None:
    verb: Verb = "check"
    if unnamed := sentence.get("unnamed"):
        verbs: dict[str, Verb] = {"check": "check", "call": "call", "fold": "fold"}
        draft.add(Action(draft.line, None, verbs[unnamed.text.lower()]))
        return
    if sentence.get("fold_verb"):
        verb = "fold"
    elif sentence.get("call_verb"):
        verb = "check or call"
    until = draft.seated_player(sentence) if sentence.get("player") else None
    draft.add(Around(draft.line, verb, until))


def settle_wording(draft: Draft) -> None:
    """Two phrases mean what the state of play makes of them, so the dealer is asked."""
    events = draft.hand.events
    if not any(isinstance(event, Payout) or _is_all_in_for_more(event) for event in events):
        return
    dealer, stacks = draft.dealer(), {seat.player: seat.stack for seat in draft.hand.seats}
    for index, event in enumerate(events):
        turn = dealer.options()
        if isinstance(turn, Options) and isinstance(event, Action) and _is_all_in_for_more(event):
            adds_the_stack = stacks.get(turn.player) and turn.most - turn.bet == event.added
            if turn.player == event.player and not adds_the_stack:
                events[index] = replace(event, added=None, by=event.added)  # on top of the bet
        elif isinstance(turn, Options) and (names := _choppers(draft, events[index:])):
            events[index : index + 2] = [Chop(event.line, names)]
            return
        dealer.apply(events[index])


def _is_all_in_for_more(event: Event) -> bool:
    if not isinstance(event, Action) or event.verb != "wager":
        return False
    return event.all_in and event.added is not None and event.sizing is None


def _choppers(draft: Draft, rest: list[Event]) -> tuple[str, ...]:
    """Two players who split the pot, when nobody has done anything but fold."""
    names = tuple(e.player for e in rest[:2] if isinstance(e, Payout) and e.amount is None)
    play = [event for event in draft.hand.events if isinstance(event, Action | Around | Board)]
    only_folds = all(getattr(event, "verb", None) == "fold" for event in play)
    return names if only_folds and len(names) == 2 else ()


def require_sizes(draft: Draft) -> None:
    """Only in fixed limit does the size of a bet follow from the rules."""
    if draft.hand.stakes.structure != "fixed limit":
        for line, sentence in draft.unsized:
            example = "bets 40" if sentence.rule == "bet" else "raises to 60"
            draft.slip(SlipError(f"say how much, as in '{example}'", sentence.words[-1].end), line)
