"""The sentences about the showdown and the money."""

from dataclasses import replace
from typing import Literal

from holdem_audit._formats.descriptions import read_description
from holdem_audit._formats.typed.draft import Draft, cards_of, count_of, run_of
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._values import events as ev
from holdem_audit._values.chips import Chips

_CHANGES: dict[str, Literal["joins", "leaves", "sits out", "returns", "adds chips"]] = {
    "joins": "joins",
    "leaves": "leaves",
    "sits_out": "sits out",
    "comes_back": "returns",
    "adds_chips": "adds chips",
}
_PLAY = (ev.Action, ev.Around, ev.Board)
_ENDING = (ev.Show, ev.Muck, ev.Payout, ev.Return, ev.Showdown, ev.PotTotal)


def hole_cards(draft: Draft, sentence: Sentence) -> None:
    if sentence.get("description"):
        show(draft, sentence)
    else:
        draft.add(ev.Dealt(draft.line, draft.player(sentence), cards_of(sentence)))


def show(draft: Draft, sentence: Sentence) -> None:
    words = sentence.get("description")
    claim = read_description(words.text) if words else None
    for name in draft.players(sentence):
        draft.add(ev.Show(draft.line, name, cards_of(sentence), claim))


def muck(draft: Draft, sentence: Sentence) -> None:
    draft.add(*(ev.Muck(draft.line, name, cards_of(sentence)) for name in draft.players(sentence)))


def plays_board(draft: Draft, sentence: Sentence) -> None:
    draft.add(*(ev.PlaysBoard(draft.line, name) for name in draft.players(sentence)))


def uncalled(draft: Draft, sentence: Sentence) -> None:
    draft.add(ev.Return(draft.line, draft.player(sentence), draft.amount(sentence)))


def win(draft: Draft, sentence: Sentence) -> None:
    if sentence.get("cards", "description"):
        show(draft, sentence)
    if not (names := draft.players(sentence)):
        raise SlipError("say who, as in 'Ann and Bo split the pot'", sentence.column)
    pots: list[int | None] = [_pot_index(field) for field in sentence.each("main_pot", "side_pot")]
    if sentence.get("both_pots"):
        pots = [0, 1]
    amount = draft.amount(sentence)
    if (whole := draft.amount(sentence, "whole")) is not None:
        if len(names) == 1:
            amount = whole
        elif pots and pots[0] is not None:
            _state_pot(draft, sentence, pots[0], whole)
        else:
            _total(draft, sentence, total=whole)
    for pot in pots or [None]:
        draft.add(*(ev.Payout(draft.line, name, amount, pot, run_of(sentence)) for name in names))


def _pot_index(field: Sentence) -> int:
    number = field.get("pot_number", "run_word")
    return 0 if field.rule == "main_pot" else count_of(number) if number else 1


def stated_pot(draft: Draft, sentence: Sentence) -> None:
    field = sentence.one("main_pot", "side_pot")
    index = _pot_index(field)
    while index and not field.fields and index in draft.stated_pots:
        index += 1  # side pots with no number are taken in order
    _state_pot(draft, sentence, index, draft.chips(sentence.one("amount")))


def _state_pot(draft: Draft, sentence: Sentence, index: int, amount: Chips) -> None:
    if draft.stated_pots.setdefault(index, amount) != amount:
        raise SlipError("this pot is already stated, with another amount", sentence.column)
    _total(draft, sentence)


def total_pot(draft: Draft, sentence: Sentence) -> None:
    _total(draft, sentence, total=draft.amount(sentence))


def rake(draft: Draft, sentence: Sentence) -> None:
    if percent := sentence.get("percent"):
        message = "give the rake that was taken, as in 'Rake 3'; a percentage is a house rule"
        raise SlipError(message, percent.column)
    _total(draft, sentence, rake=draft.amount(sentence))


def fees(draft: Draft, sentence: Sentence) -> None:
    so_far = draft.total.fees if draft.total else 0
    _total(draft, sentence, fees=so_far + draft.chips(sentence.one("amount")))


def _total(draft: Draft, sentence: Sentence, **figures: Chips | None) -> None:
    """Gather the hand's sums in one event, at the line of the total or the pots if there is one."""
    total = draft.total or ev.PotTotal(draft.line, None)
    for field in ("total", "rake"):
        if field in figures and getattr(total, field) not in (None, figures[field]):
            raise SlipError(f"the {field} is already stated, as another amount", sentence.column)
    if "total" in figures or (not figures and total.total is None and len(draft.stated_pots) < 2):
        total = replace(total, line=draft.line)
    draft.total = replace(total, **figures)  # type: ignore[arg-type]


def transfer(draft: Draft, sentence: Sentence) -> None:
    amount = draft.chips(sentence.one("amount")) * (-1 if sentence.get("gives") else 1)
    between = bool(sentence.get("between_players"))
    draft.add(ev.Transfer(draft.line, draft.player(sentence), amount, between))


def side_payment(draft: Draft, sentence: Sentence) -> None:
    payee, amount = draft.player(sentence.one("payee")), draft.chips(sentence.one("amount"))
    for payer in draft.players(sentence):
        draft.add(
            ev.Transfer(draft.line, payer, -amount, between_players=True),
            ev.Transfer(draft.line, payee, amount, between_players=True),
        )


def comes_or_goes(draft: Draft, sentence: Sentence) -> None:
    change = _CHANGES[sentence.one(*_CHANGES).rule]
    draft.add(ev.Presence(draft.line, draft.player(sentence), change, draft.amount(sentence)))


def add_totals(draft: Draft) -> None:
    """A `Pot` at the end of a finished hand is its total; any other is the pot so far."""
    events, total = draft.hand.events, draft.total
    play = max((i for i, event in enumerate(events) if isinstance(event, _PLAY)), default=-1)
    closing = [event for event in events[play + 1 :] if isinstance(event, ev.RunningPot)]
    ended = total or any(isinstance(event, _ENDING) for event in events[play + 1 :])
    if closing and ended and (total is None or total.total is None):
        last = closing[-1]
        events.remove(last)
        total = replace((total or ev.PotTotal(0, None)), line=last.line, total=last.amount)
    if total is None:
        return
    pots = draft.stated_pots
    if sorted(pots) != list(range(len(pots))):
        message = "state every pot or none, as in 'Main pot 300, side pot 400'"
        draft.slip(SlipError(message), total.line)
    events.append(replace(total, pots=tuple(pots[index] for index in sorted(pots))))
