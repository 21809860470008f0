"""Rulings on the deal: a card that comes early, is exposed or is one too many, and a misdeal."""

from itertools import takewhile

from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.rulings.case import Case, Retake, Ruling, RulingOutcome
from holdem_audit._values.events import RIVER, STREET_NAMES, TURN, Board

_MOVED_ON = "Here play has moved on, and the hand is followed as it is recorded."
_PLAYED_ON = "Here the hand was played on instead, so it stands."
_PLAYED_OUT = "That is too much action for a new deal, so the hand is played out."


def early_card(case: Case) -> Ruling:
    street = min(case.moments[case.at - 1].street + 1, RIVER)
    name = STREET_NAMES[street]
    if due := case.retake().due:
        what = f"The {name} is dealt before {due.player} has acted."
        text = f"It does not play, and the betting is finished first. {_redeal(case, street)}"
    else:
        what = f"The {name} is said to be early, but the record leaves nobody to act."
        text = f"If someone had yet to act, it does not play. {_redeal(case, street)}"
    return case.ruling("Card dealt too early", what, [case.struck_out("", text)], _MOVED_ON)


def _redeal(case: Case, street: int) -> str:
    if street == TURN and case.book.river_replaces_early_turn:
        return (
            "Then the dealer burns, and the card that would have been the river is the turn. "
            "For the river, the early card is shuffled back in, and none is burned."
        )
    return (
        f"Then it is shuffled back into the deck, and a new {STREET_NAMES[street]} is dealt. "
        "The burn card stays where it is, and no other is burned."
    )


def four_card_flop(case: Case) -> Ruling:
    text = (
        "All four are shuffled back into the deck, and a new flop is dealt with no other burn."
        if case.book.redeals_four_card_flop
        else "The four are mixed face down, and the floor draws one as the next burn card. "
        "The other three are the flop."
    )
    if case.later_actions():
        outcome = RulingOutcome("", f"{text} The floor decides whether the betting since stands.")
    else:
        outcome = case.retake().outcome("", text)
    return case.ruling("Four-card flop", "The flop has four cards.", [outcome], _MOVED_ON)


def exposed_card(case: Case, player: str | None) -> Ruling:
    if player:
        text = "The hand stays live and the card plays. Any penalty comes after the hand."
        what = f"{player} exposes a card."
        return case.ruling("Card exposed by a player", what, [RulingOutcome("", text)], "")
    what = f"The dealer exposes a hole card, which is noticed {_when(case)}."
    if case.book.bars_a_misdeal(_actions_so_far(case)):
        return case.ruling("Card exposed by the dealer", what, [RulingOutcome("", _PLAYED_OUT)], "")
    outcomes = [
        _new_deal(case, "If it is one of the first two cards dealt, or another is exposed too"),
        case.struck_out(
            "If it is any other single card",
            "It is replaced once the deal is finished, and becomes the first burn card.",
        ),
    ]
    return case.ruling("Card exposed by the dealer", what, outcomes, _PLAYED_ON)


def misdeal(case: Case) -> Ruling:
    what = f"A misdeal is noticed {_when(case)}."
    if not case.book.bars_a_misdeal(_actions_so_far(case)):
        return case.ruling("Misdeal", what, [_new_deal(case, "")], _PLAYED_ON)
    return case.ruling("Misdeal", what, [case.struck_out("", _PLAYED_OUT)], "")


def _actions_so_far(case: Case) -> list[Moment]:
    return [moment for moment in case.moments[: case.at] if moment.options]


def _when(case: Case) -> str:
    count = len(_actions_so_far(case))
    return {0: "before any action", 1: "after one action"}.get(count, f"after {count} actions")


def _new_deal(case: Case, condition: str) -> RulingOutcome:
    past = case.moments[: case.at]
    posts = list(takewhile(lambda m: not (m.options or isinstance(m.event, Board)), past))
    first = Retake(case.playback, posts).next()
    text = "All bets go back, and the hand is dealt again with the same button and blinds."
    again = first._replace(text=f"The cards are dealt again. {first.text}")
    return RulingOutcome(condition, text, again)
