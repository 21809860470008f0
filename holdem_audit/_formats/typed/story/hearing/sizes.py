"""Give each figure its place: a wager's size, a stack, a pot or a prize."""

import re

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.figures import Quantity, size_of
from holdem_audit._formats.typed.story.hearing import acting, card_runs
from holdem_audit._formats.typed.story.hearing.listener import VERBS, Listener
from holdem_audit._formats.typed.story.persons import Character
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Behind, Headcount, PotSize, Winning
from holdem_audit._values.chips import CENT, ONE, Chips

_LARGEST_OPENING = 12  # big blinds; a larger bare figure before the play is a stack


def size(ear: Listener, phrase: Sentence) -> None:
    if card_runs.takes_as_cards(ear):
        return
    figure = size_of(phrase)
    in_brackets = ear.near(-1).rule == "opening" or (ear.in_brackets and not ear.acts)
    last_move = ear.story.moves[-1] if ear.story.moves else None
    if figure.unit == "pot" and "%" in figure.text and not ear.acts:
        return  # odds, or how often a player does something
    is_a_buy_in = re.search(r"\b(?:a|an|the) +$", ear.story.prose.text[: figure.at][-6:])
    if is_a_buy_in and not ear.playing and figure.sense is None and ear.near(1).rule != "hold":
        return  # "a $250 tournament"
    if ear.win and ear.win.size is None and figure.unit != "pot":
        ear.win.size = figure
    elif _is_said_to_be_a_stack(ear, figure):
        _stack(ear, figure, phrase)
    elif ear.acts and _sizes_the_act(ear, figure, in_brackets, phrase):
        return
    elif in_brackets and isinstance(last_move, PotSize) and re.fullmatch("[2-9]", phrase.text):
        ear.tell(Headcount(phrase.column, phrase.end, int(phrase.text)))  # "($45, 2)"
    elif _is_a_pot(ear, figure, in_brackets):
        ear.tell(PotSize(phrase.column, phrase.end, figure))
    elif isinstance(last_move, Winning) and in_brackets:
        return  # a profit, which follows from the rest
    elif ear.subject and (in_brackets or ear.waiting) and not _is_a_wager(ear, figure):
        _stack(ear, figure, phrase)
    elif _is_a_wager(ear, figure):
        acting.bare_wager(ear, figure, phrase)
    elif ear.playing:
        ear.stray(phrase)
    elif person := ear.spoken_of():
        person.stack_in_doubt = True


def _is_said_to_be_a_stack(ear: Listener, figure: Quantity) -> bool:
    if figure.sense in ("behind", "stack") and not (ear.acts and ear.acts[-1].all_in):
        return True
    if ear.near(-1).rule != "hold" or not ear.subject:
        return False
    is_open = ear.acts and ear.acts[-1].deed in WAGERS and ear.acts[-1].size is None
    return not (is_open and ear.after_flop)  # "leads with 40"


def _sizes_the_act(ear: Listener, figure: Quantity, in_brackets: bool, phrase: Sentence) -> bool:
    act = ear.acts[-1]
    if act.deed in ("fold", "muck", "check"):
        return False
    if in_brackets and (act.deed not in WAGERS or act.size):
        if act.size and act.size.unit in ("pot", "times") and figure.unit != "pot":
            act.size = figure  # "half pot (45)"
        elif figure.unit not in ("pot", "times"):
            act.bracketed = figure
        return True
    if act.size is None:
        for each in ear.acts:
            each.size, each.end = figure, phrase.end
            each.deed = "wager" if each.deed == "continue" else each.deed
    elif figure.sense == "to" and act.deed in WAGERS and act.step is None:
        is_exact = act.size.unit not in ("pot", "times")
        act.step, act.size, act.end = act.size if is_exact else None, figure, phrase.end
    elif act.size.unit in ("pot", "times") and not act.is_shorthand:
        act.size, act.end = figure, phrase.end  # "half pot, 45"
    else:
        return figure.unit == "pot" or (act.all_in and figure.value == act.size.value)
    return True


def _is_a_pot(ear: Listener, figure: Quantity, in_brackets: bool) -> bool:
    if figure.unit in ("pot", "times") or figure.sense:
        return False
    heading = ear.rule_at(-1, "opening", "colon") in ("preflop", "showdown")
    if ear.rule_at(-1, "comma") == "headcount" and ear.playing and ear.near(1).rule == "stop":
        return True  # "3 ways, $39."
    if in_brackets:
        return heading or bool(ear.street)
    is_before_cards = ear.rule_at(1, "colon", "comma") == "cards"
    return bool(ear.street and not ear.street.cards and is_before_cards)


def _is_a_wager(ear: Listener, figure: Quantity) -> bool:
    """In shorthand, a figure that stands alone or after a player."""
    if (
        figure.sense in ("behind", "stack")
        or ear.near(-1).rule in ("unknown", "is")
        or ear.in_brackets
    ):
        return False
    if ear.near(1).rule == "unknown" or (ear.near(1).rule in VERBS and _is_told_in_full(ear)):
        return False
    if ear.after_flop:
        return True
    if any(isinstance(move, Act) for move in ear.story.moves):
        return ear.near(-1).rule != "colon"
    big_blind = _big_blind(ear, figure)
    is_small = big_blind is not None and figure.value <= _LARGEST_OPENING * big_blind
    is_listed = ear.near(-1).rule in ("closing", "colon") and ear.near(-2).rule != "covers"
    return bool(ear.waiting) and is_small and not is_listed and _is_answered_on_its_line(ear)


def _is_told_in_full(ear: Listener) -> bool:
    """Then the figure is a stack: "UTG 40 raises"."""
    return bool(ear.waiting) and len(ear.near(1).text) > 2


def _big_blind(ear: Listener, figure: Quantity) -> Chips | None:
    game = ear.story.game
    if figure.unit == "big blinds" or game.in_big_blinds:
        return ONE
    pair = game.blinds or game.stakes
    return max(each.value for each in pair) if pair else game.big_blind and game.big_blind.value


def _is_answered_on_its_line(ear: Listener) -> bool:
    """The next verb is a call, a fold or a re-raise, and no other stack is listed before it."""
    has_listed = False
    for phrase in ear.phrases[ear.index + 1 :]:
        if phrase.rule in (*VERBS, "group_acts", "counted", "passes_to"):
            opens = phrase.text.lower().startswith(("open", "limp", "raise", "post", "make"))
            answers = phrase.get("call", "fold") and phrase.rule != "passes_to"
            return bool(answers) or not (opens or has_listed or phrase.rule == "passes_to")
        has_listed |= phrase.rule == "size"
        if "\n" in phrase.text:
            return False
    return False


def _stack(ear: Listener, figure: Quantity, phrase: Sentence) -> None:
    person = ear.spoken_of()
    ear.joinable &= ear.near(-1).rule != "hold"
    ear.clause_says_something = True
    if figure.unit in ("pot", "times") or (figure.sense in ("to", "more", "step") and ear.playing):
        ear.stray(phrase)
    elif ear.subject and figure.sense == "behind" and _has_wagered(ear):
        ear.tell(Behind(phrase.column, phrase.end, ear.subject, figure))
    elif ear.after_flop:
        if ear.near(-1).rule not in ("hold", "opening") or ear.near(-1).text in ("with", "w/"):
            ear.stray(phrase)
    elif person is None:
        if ear.playing:
            ear.stray(phrase)
        elif figure.sense:
            ear.hero(phrase.column).stack = figure  # "31k stack"
    elif person.stack is None:
        is_shared = (
            "each" in (ear.near(-2).text, ear.near(-2).text.split(" ")[0])
            or ear.near(-2).text == "both"
        )
        for each in ear.waiting if is_shared else [person]:
            if isinstance(each, Character):
                each.real.stack = figure
    elif (person.stack.unit, figure.unit) == ("chips", "big blinds"):
        _learn_big_blind(ear, person.stack, figure)
    elif figure.unit == person.stack.unit and figure.value != person.stack.value:
        person.has_two_stacks = True


def _learn_big_blind(ear: Listener, stack: Quantity, in_big_blinds: Quantity) -> None:
    """From `$100 (100bb)`. Most such figures are rounded, so only a round quotient counts."""
    size, rest = divmod(stack.value * ONE, in_big_blinds.value or 1)
    if not rest and not size % CENT and ear.story.game.big_blind is None:
        ear.story.game.big_blind = stack._replace(value=size)


def _has_wagered(ear: Listener) -> bool:
    return ear.after_flop or bool(ear.subject and acting.is_wagering(ear.subject, ear))
