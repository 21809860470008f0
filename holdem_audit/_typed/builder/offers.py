"""What the builder offers, as values that a page or a terminal can show without knowing poker."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._replay.playback import Deal, Options, Participant, Playback
from holdem_audit._values.cards import HIDDEN, CardError, Cards, parse_typed_cards, pretty_cards
from holdem_audit._values.chips import UNLIMITED, AmountError, Chips, figure, parse_chips
from holdem_audit._values.events import BOARD_SIZES, RIVER, STREET_NAMES, Action
from holdem_audit._values.wording import counted, listed

Answers: TypeAlias = Mapping[str, str]  # by the name of the question
_ONE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]+")
_WAGERS = ("bet", "raise")
_AMOUNT = re.compile(r"[$€£]? ?(?:[0-9]+(?:[.,][0-9]+)*|[.,][0-9]+)[kKmM]? ?[$€£]?")


class Refused(ValueError):
    """What was asked for cannot be done, for a reason that is worded for the person."""


class Prompt(NamedTuple):
    name: str
    kind: Literal["amount", "cards", "choice"]
    label: str
    choices: Mapping[str, str] = {}  # answers and their labels; for an amount, the usual sizes
    cards: int = 0  # how many
    is_optional: bool = False


class Offer(NamedTuple):
    key: str  # one word, by which it is taken
    label: str
    write: Callable[[Answers], str]  # the sentence; it may raise `Refused`
    questions: tuple[Prompt, ...] = ()
    barred: str = ""  # why it cannot be taken at this point

    @property
    def wants_cards(self) -> bool:
        return any(question.kind == "cards" for question in self.questions)


def plain_offer(key: str, label: str, sentence: str) -> Offer:
    return Offer(key, label, lambda _: sentence)


def amount_of(text: str, what: str) -> Chips:
    """`what` names the field, as in `the big blind`."""
    text = text.strip()
    if not text:
        raise Refused(f"Give {what}.")
    try:
        if _AMOUNT.fullmatch(text) and (amount := parse_chips(re.sub(r"^\W?[.,]", "0.", text))):
            return amount
    except AmountError as error:
        raise Refused(f"For {what}, {error}.") from None
    raise Refused(f"For {what}, '{text[:20]}' is not an amount above nothing.")


def checked(question: Prompt, answer: str, seen: Cards) -> str:
    """The answer as a sentence can hold it. `seen`: the cards that are out of the deck."""
    answer = answer.strip()
    if not answer and question.is_optional:
        return ""
    if question.kind == "cards":
        return " ".join(_cards_of(answer, question.cards, seen))
    if question.kind == "amount":
        amount_of(answer, "the amount")
        return answer
    alike = [choice for choice in question.choices if choice.casefold() == answer.casefold()]
    if not alike:
        raise Refused(f"{question.label} Choose {listed(question.choices, 'or')}.")
    return alike[0]


def _cards_of(text: str, count: int, seen: Cards) -> Cards:
    try:
        cards = parse_typed_cards(text)
    except CardError as error:
        raise Refused(f"{error}; write one as Ah or 10d.") from None
    if len(cards) != count or not all(card.isalnum() for card in cards):
        raise Refused(f"Give {counted(count, 'card')}.")
    for place, card in enumerate(cards):
        if card in (*seen, *cards[:place]):
            raise Refused(f"The {pretty_cards([card])} is already out.")
    return cards


def written_name(name: str) -> str:
    """A name as a full record writes it."""
    return name if _ONE_WORD.fullmatch(name) else quoted(name)


def quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


# ---- The offers of lawful play: a turn, a street, or a hand at the showdown


class HandSoFar(NamedTuple):
    """A point in a hand, from which offers are made."""

    playback: Playback  # so far, with its steps
    due: Options | Deal | None
    text: str

    @property
    def to_act(self) -> str | None:
        return self.due.player if isinstance(self.due, Options) else None

    def name(self, player: str) -> str:
        """As the text writes it."""
        return quoted(player) if quoted(player) in self.text else written_name(player)

    def all_in_total(self, turn: Options) -> Chips | None:
        """The street's total if the player goes all-in. None: the stack is not given."""
        player = self.playback.by_name[turn.player]
        return None if player.seat.stack is None else turn.bet + player.stack

    def wager(self, turn: Options, to: Chips, manner: str = "") -> str:
        """The sentence for a bet or a raise, lawful or not, that the stack allows."""
        all_in_total = self.all_in_total(turn)
        if all_in_total is not None and to > all_in_total:
            raise Refused(f"{turn.player} can go no further than {figure(all_in_total)}.")
        if to <= turn.standing:
            raise Refused(f"{figure(to)} is not above the bet of {figure(turn.standing)}.")
        verb = "raises to" if turn.standing else "bets"
        all_in = ", all-in" * (to == all_in_total and not manner)
        return f"{self.name(turn.player)} {verb} {figure(to)}{manner}{all_in}"

    def yet_to_show(self) -> list[Participant]:
        """In the order of showing."""
        playback = self.playback
        live = [player for player in playback.contenders if not player.mucked]
        if self.due or len(live) < 2:
            return []
        order = playback.players
        for step in playback.steps:
            event = step.event
            if step.street == RIVER and isinstance(event, Action) and event.verb in _WAGERS:
                *others, first = playback.after(event.actor)
                order = (first, *others)
        count = playback.hand.variant.hole_cards
        known = [p for p in live if len(p.cards) == count and HIDDEN not in p.cards]
        return [p for p in order if p in live and p not in known and not p.plays_board]


def play_offers(point: HandSoFar) -> Iterator[Offer]:
    if isinstance(point.due, Options):
        yield from _turn(point, point.due)
    elif isinstance(point.due, Deal):
        yield street_offer(point.due.street)
    elif waiting := point.yet_to_show():
        yield from _showdown(point, waiting)


def _turn(point: HandSoFar, turn: Options) -> Iterator[Offer]:
    name, all_in_total = point.name(turn.player), point.all_in_total(turn)
    yield plain_offer("fold", "Fold", f"{name} folds")
    if not turn.to_call:
        yield plain_offer("check", "Check", f"{name} checks")
    elif turn.bet + turn.to_call != all_in_total:
        yield plain_offer("call", f"Call {figure(turn.to_call)}", f"{name} calls")
    may_raise = turn.barred is None and turn.answerable
    if may_raise and turn.least != all_in_total:
        yield _raise(point, turn)
        if turn.structure == "pot limit" and turn.least < turn.most != all_in_total:
            yield plain_offer("pot", f"Pot {figure(turn.most)}", point.wager(turn, turn.most))
    if all_in_total is None:
        yield _all_in_for(point, turn)
    elif all_in_total == turn.bet + turn.to_call or (may_raise and all_in_total == turn.most):
        yield plain_offer("all-in", f"All-in {figure(all_in_total)}", f"{name} is all-in")


def _raise(point: HandSoFar, turn: Options) -> Offer:
    key, label = ("raise", "Raise to") if turn.standing else ("bet", "Bet")
    least, most = figure(turn.least), figure(turn.most)
    if turn.least == turn.most:
        return plain_offer(key, f"{label} {least}", point.wager(turn, turn.least))
    span = f"{least} or more" if turn.most > UNLIMITED // 2 else f"between {least} and {most}"

    def write(answers: Answers) -> str:
        to = amount_of(answers["amount"], "the amount")
        if not turn.least <= to <= turn.most:
            slip = " If it was made all the same, that is a slip." * (to < turn.least)
            raise Refused(f"{turn.player} may {label.lower()} {span}, not {figure(to)}.{slip}")
        return point.wager(turn, to)

    question = Prompt("amount", "amount", f"{label} ({span})", _usual_sizes(point, turn))
    return Offer(key, key.capitalize(), write, (question,))


def _usual_sizes(point: HandSoFar, turn: Options) -> dict[str, str]:
    chip, pot = point.playback.chip, turn.pot_after_call
    sizes = {
        turn.standing + pot // 2 // chip * chip: "Half pot",
        turn.standing + pot: "Pot",
        turn.least: "Least",
    }
    return {figure(to): sizes[to] for to in sorted(sizes) if turn.least <= to <= turn.most}


def _all_in_for(point: HandSoFar, turn: Options) -> Offer:
    most = turn.standing if turn.barred else turn.most

    def write(answers: Answers) -> str:
        to = amount_of(answers["amount"], "the amount")
        if to <= turn.bet:
            raise Refused(f"{turn.player} already has {figure(turn.bet)} in on this round.")
        if to > most:
            raise Refused(f"{turn.player} may go no further than {figure(most)}.")
        return f"{point.name(turn.player)} is all-in for {figure(to)}"

    counting = f", counting the {figure(turn.bet)} already in" * bool(turn.bet)
    return Offer("all-in", "All-in", write, (Prompt("amount", "amount", f"All-in for{counting}"),))


def street_offer(street: int, ending: str = "") -> Offer:
    name, count = STREET_NAMES[street], BOARD_SIZES[street] - BOARD_SIZES[street - 1]
    question = Prompt("cards", "cards", f"The {name}", cards=count, is_optional=True)

    def write(answers: Answers) -> str:
        return " ".join(filter(None, (name.capitalize(), answers["cards"], ending)))

    return Offer(name, name.capitalize(), write, (question,))


def _showdown(point: HandSoFar, waiting: list[Participant]) -> Iterator[Offer]:
    """Only the first "shows". For the others the text says "has", which claims no order."""
    first = waiting[0]
    for place, player in enumerate(waiting):
        yield _cards(point, player, f"cards{place + 1}" if place else "show", not place)
    rivals = [p for p in point.playback.contenders if p is not first and not p.mucked]
    if any(rival.wagered >= first.wagered for rival in rivals):  # or a pot would be left to nobody
        yield plain_offer("muck", f"{first.name} mucks", f"{point.name(first.name)} mucks")


def _cards(point: HandSoFar, player: Participant, key: str, shows: bool) -> Offer:
    label, verb = f"{player.name}'s cards", "shows" if shows else "has"
    return Offer(
        key,
        label,
        lambda answers: f"{point.name(player.name)} {verb} {answers['cards']}",
        (Prompt("cards", "cards", label, cards=point.playback.hand.variant.hole_cards),),
    )


def sentence_of(point: HandSoFar, action: Action) -> str:
    """For an action whose player and verb are definite."""
    name, all_in = point.name(action.actor), ", all-in" * action.all_in
    if action.verb in _WAGERS and action.to:
        return (
            f"{name} {'bets' if action.verb == 'bet' else 'raises to'} {figure(action.to)}{all_in}"
        )
    return f"{name} {action.verb}s"
