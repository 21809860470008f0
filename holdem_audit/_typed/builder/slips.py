"""The offers under "Something went wrong". Each asks what its ruling turns on."""

from collections.abc import Callable, Iterator

from holdem_audit._replay.playback import Deal, Options
from holdem_audit._typed.builder.offers import (
    Answers,
    HandSoFar,
    Offer,
    Prompt,
    Refused,
    amount_of,
    plain_offer,
    street_offer,
)
from holdem_audit._values.chips import figure
from holdem_audit._values.events import BOARD_SIZES, FLOP, RIVER
from holdem_audit._values.frozen import replace

_SAID = {"yes": " (spoken)", "no": " (silent)", "unsure": ""}


class _Barred(Exception):
    """The slip cannot happen at this point."""


def slip_offers(point: HandSoFar) -> Iterator[Offer]:
    """All of them at every point, so that a person can see why one is not open."""
    for key, (label, make) in _SLIPS.items():
        try:
            offer = make(point)
        except _Barred as barred:
            offer = _asking(lambda _: "")._replace(barred=str(barred))
        yield offer._replace(key=key, label=label)


def _asking(write: Callable[[Answers], str], *questions: Prompt) -> Offer:
    return Offer("", "", write, questions)


def _turn(point: HandSoFar) -> Options:
    if not isinstance(point.due, Options):
        raise _Barred("It is nobody's turn.")
    return point.due


def _facing_a_bet(point: HandSoFar) -> Options:
    turn = _turn(point)
    if not turn.to_call:
        raise _Barred(f"{turn.player} has nothing to call.")
    return turn


def _total(turn: Options, name: str = "amount", when: str = "") -> Prompt:
    what = "raise to" if turn.standing else "bet"
    return Prompt(name, "amount", when or f"What did {turn.player} {what}?")


def _said(turn: Options, what: str) -> Prompt:
    choices = {"yes": "Yes", "no": "No", "unsure": "Not sure"}
    return Prompt("said", "choice", f"Did {turn.player} {what} before the chips moved?", choices)


def _out_of_turn(point: HandSoFar) -> Offer:
    turn = _turn(point)
    others = [p for p in point.playback.after(turn.player)[:-1] if p.folded_on is None]
    names = {player.name: player.name for player in others if not player.all_in}
    if not names:
        raise _Barred(f"Only {turn.player} can act.")
    passive, active = ("call", "raise") if turn.standing else ("check", "bet")

    def write(answers: Answers) -> str:
        name, verb = point.name(answers["player"]), answers["action"]
        if verb != active:
            return f"{name} {verb}s out of turn"
        bet = point.playback.steps[-1].bets[answers["player"]] if point.playback.steps else 0
        early = replace(turn, player=answers["player"], bet=bet)
        to = amount_of(answers["amount"], f"the size of the {active}")
        return point.wager(early, to, " out of turn")

    verbs = {verb: verb.capitalize() for verb in ("fold", passive, active)}
    size = "If a raise, to how much?" if turn.standing else "If a bet, how much?"
    return _asking(
        write,
        Prompt("player", "choice", f"Who acted before {turn.player}?", names),
        Prompt("action", "choice", "What did they do?", verbs),
        Prompt("amount", "amount", size, is_optional=True),
    )


def _small_raise(point: HandSoFar) -> Offer:
    turn = _turn(point)
    if turn.barred:
        raise _Barred(f"{turn.player} may not raise at all.")

    def write(answers: Answers) -> str:
        to = amount_of(answers["amount"], "the amount")
        if to >= turn.least:
            raise Refused(f"{figure(to)} is not too small: the least is {figure(turn.least)}.")
        return point.wager(turn, to) + _SAID[answers.get("said", "unsure")]

    said = [_said(turn, 'say "raise"')] if turn.standing else []
    return _asking(write, _total(turn), *said)


def _small_call(point: HandSoFar) -> Offer:
    turn = _facing_a_bet(point)

    def write(answers: Answers) -> str:
        added = amount_of(answers["amount"], "the amount")
        if added >= turn.to_call:
            raise Refused(f"{figure(added)} is not too small: a call is {figure(turn.to_call)}.")
        return f"{point.name(turn.player)} calls {figure(added)} more{_SAID[answers['said']]}"

    added = f"How much did {turn.player} add, with {figure(turn.to_call)} to call?"
    return _asking(write, _total(turn, when=added), _said(turn, 'say "call"'))


def _string_bet(point: HandSoFar) -> Offer:
    turn = _turn(point)

    def write(answers: Answers) -> str:
        to, motion = amount_of(answers["amount"], "the amount"), ""
        if answers["first"]:
            first = amount_of(answers["first"], "the first motion")
            if first >= to:
                raise Refused(f"The first motion must come to less than the whole {figure(to)}.")
            motion = f", first {figure(first)}"
        return f"{point.wager(turn, to)} (string bet{motion}){_SAID[answers['said']]}"

    verb = "raise" if turn.standing else "bet"
    by_word = point.playback.house.rule_book == "roberts"
    first = f"What had {turn.player} in front after the first motion, if known?"
    return _asking(
        write,
        _total(turn, when=f"What had {turn.player} in front in the end?"),
        _total(turn, "first", first)._replace(is_optional=True),
        _said(turn, f'say "{verb}"' if by_word else "announce the whole amount"),
    )


def _oversized_chip(point: HandSoFar) -> Offer:
    turn = _turn(point)

    def write(answers: Answers) -> str:
        chip = amount_of(answers["amount"], "the chip")
        if chip <= turn.to_call:
            raise Refused(f"That chip is not larger than the call of {figure(turn.to_call)}.")
        point.wager(turn, turn.bet + chip)  # refuses one that the stack does not hold
        said = _SAID[answers.get("said", "unsure")]
        return f"{point.name(turn.player)} throws in a single {figure(chip)} chip{said}"

    said = [_said(turn, 'say "raise"')] if turn.to_call else []
    return _asking(write, _total(turn, when="What was the chip worth?"), *said)


def _not_reopened(point: HandSoFar) -> Offer:
    turn = _facing_a_bet(point)
    if turn.barred == "no chips":
        raise _Barred(f"{turn.player} has no chips to raise with.")
    if not turn.barred:
        raise _Barred(f"The betting is open to {turn.player}, who may raise.")
    return _asking(
        lambda answers: point.wager(turn, amount_of(answers["amount"], "the amount")), _total(turn)
    )


def _early_card(point: HandSoFar) -> Offer:
    _turn(point)
    if point.playback.street == RIVER:
        raise _Barred("No card is left to come.")
    return street_offer(point.playback.street + 1, "dealt too early")


def _exposed_card(point: HandSoFar) -> Offer:
    names = {player.name: player.name for player in point.playback.contenders}
    dealer = "dealer" if "dealer" not in map(str.casefold, names) else "house dealer"

    def write(answers: Answers) -> str:
        if answers["player"] == dealer:
            return f"{answers['cards']} is exposed"
        return f"{point.name(answers['player'])} exposes {answers['cards']}"

    who = Prompt("player", "choice", "Who exposed it?", {dealer: "The dealer"} | names)
    return _asking(write, who, Prompt("cards", "cards", "The card", cards=1))


def _four_card_flop(point: HandSoFar) -> Offer:
    if point.due != Deal(FLOP):
        raise _Barred("The flop is not the next thing to come.")
    cards = Prompt("cards", "cards", "The four cards", cards=BOARD_SIZES[FLOP] + 1)
    return _asking(lambda answers: f"Flop {answers['cards']}", cards)


def _misdeal(_: HandSoFar) -> Offer:
    return plain_offer("", "", "Misdeal")


_SLIPS: dict[str, tuple[str, Callable[[HandSoFar], Offer]]] = {
    "out-of-turn": ("Out of turn", _out_of_turn),
    "small-raise": ("Too small a bet or raise", _small_raise),
    "small-call": ("Too small a call", _small_call),
    "string-bet": ("String bet", _string_bet),
    "oversized-chip": ("One oversized chip", _oversized_chip),
    "not-reopened": ("A raise that was not reopened", _not_reopened),
    "early-card": ("A card dealt too early", _early_card),
    "exposed-card": ("An exposed card", _exposed_card),
    "four-card-flop": ("Four-card flop", _four_card_flop),
    "misdeal": ("Misdeal", _misdeal),
}
