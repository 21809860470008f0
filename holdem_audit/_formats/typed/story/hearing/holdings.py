"""Hole cards, and whose they are."""

from holdem_audit._formats.descriptions import english_rank
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing.card_spelling import run_of_cards, spelt
from holdem_audit._formats.typed.story.hearing.listener import VERBS, Listener
from holdem_audit._formats.typed.story.persons import DUE, Allusion, Who
from holdem_audit._formats.typed.story.plot import HoleCards
from holdem_audit._values.cards import Cards


def is_a_holding(ear: Listener) -> bool:
    """Two digits after a player: "with 44" is a pair, but "Tom had 57" a stack."""
    text, before = ear.near(0).text, ear.near(-1).rule
    run, game = run_of_cards(ear, 2)[0], ear.story.game
    if ear.near(0).rule == "stakes" and not (ear.subject and (game.stakes or game.blinds)):
        return False
    if len(run) != 2 or ear.near(0).rule not in ("size", "stakes") or "k" in text.lower():
        return False
    if before == "act":
        return _is_played_hand(ear, text)
    if before not in ("hold", "show", "seat") and not (before == "stop" and not ear.playing):
        return False
    if ear.after_flop or before == "show":
        return before != "seat"
    if before == "stop":
        return ear.near(1).rule == "seat"
    if len(text) == 1 or "-" in text:
        return True
    others = [person for person in ear.story.cast if person is not ear.spoken_of()]
    listed = any(person.stack for person in others) or _more_stacks_follow(ear)
    person = ear.spoken_of()
    has_a_stack = bool(person and person.stack) or bool(ear.story.game.effective)
    if before == "seat":
        return text[0] == text[1] and not listed and ear.near(1).rule == "stop"
    return text[0] >= text[1] and (has_a_stack or bool(ear.acts) or not listed)


def _is_played_hand(ear: Listener, text: str) -> bool:
    """As in "I open 87 to 10", "I limp 22" and "I shove 99"."""
    if ear.after_flop or not ear.acts or len(text) != 2 or text[0] < text[1]:
        return False
    act = ear.acts[-1]
    if ear.rule_at(1, "seat") == "size" and act.deed != "raise":
        return True
    is_hero = ear.subject is ear.labels.get("hero hero")
    has_cards = any(isinstance(move, HoleCards) for move in ear.story.moves)
    is_sizeless = act.deed == "limp" or act.all_in or "open" in ear.near(-1).text.lower()
    return text[0] == text[1] and is_hero and is_sizeless and not has_cards


def _more_stacks_follow(ear: Listener) -> bool:
    for at in range(1, 12):
        if ear.near(at).rule in ("stop", *VERBS):
            return False
        if ear.near(at).rule == "size":
            return True
    return False


def hold(ear: Listener, found: Cards, taken: int) -> None:
    phrase, before = ear.near(0), ear.rule_at(-1, "opening", "colon")
    is_written = phrase.words[0].kinds == ("CARDS",)
    is_introduced = before in ("hold", "show", "lose", "seat", "hero", "villain", "name", "pronoun")
    is_placed = is_introduced or before in ("act", "size", "stop", "closing", "preflop")
    is_placed |= (
        not ear.after_flop
        and is_written
        and before in ("comma", "is", "someone", "effective", "stakes", "structure")
    )
    if before == "joint" and not ear.playing:  # "with 22k and 9c9d"
        is_placed = is_written and ear.near(-2).rule == "size"
    if (owner := ear.word_before(phrase)) in ("my", "our", "his", "her", "'s"):
        is_placed, before = is_written, owner
    ear.index += taken - 1
    last = ear.near(0)
    if is_placed and (is_introduced or is_written or phrase.rule == "size"):
        is_offsuit = last.text.endswith("o") or bool(last.get("offsuit"))
        if len(found) == 2 and last.get("suit"):
            found = (found[0][0] + found[1][1], found[1]) if found[0][1] == "?" else found
        _tell_holding(ear, HoleCards(phrase.column, last.end, DUE, found), is_offsuit, before)
    elif is_written:
        ear.story.passed_over.append((phrase.column, last.end))


def _tell_holding(ear: Listener, holding: HoleCards, is_offsuit: bool, before: str) -> None:
    owner = _owner(ear, before)
    if owner is None:
        ear.story.passed_over.append((holding.start, holding.end))
        return
    holding.who, holding.is_offsuit, holding.is_shown = owner, is_offsuit, before == "show"
    ear.tell(holding)
    ear.joinable = False


def _owner(ear: Listener, before: str) -> Who | None:
    if before == "lose":  # "loses to AK"
        return _rival(ear)
    if before in ("my", "our"):
        return ear.hero(ear.near(0).column)
    if before in ("his", "her"):
        has_hero = any(person.called_by == "hero" for person in ear.story.people)
        return Allusion("pronoun") if has_hero else None
    if ear.subject:
        return ear.subject
    if ear.after_flop:
        shown = [p for p in ear.phrases[max(0, ear.index - 8) : ear.index] if p.rule == "show"]
        return ear.last_subject if shown else None
    if ear.acts or any(isinstance(move, HoleCards) for move in ear.story.moves):
        return None
    ear.subject = hero = ear.hero(ear.near(0).column)
    ear.waiting, ear.clause_names_a_player = [hero], True
    return hero


def _rival(ear: Listener) -> Who | None:
    person = ear.spoken_of()
    return Allusion("pronoun") if person and person.called_by == "hero" else None


def pair(ear: Listener, phrase: Sentence) -> None:
    before, last = ear.rule_at(-1, "opening", "colon"), phrase.words[-1]
    if before not in ("hold", "show") and "pocket" not in phrase.text.lower():
        return
    if last.kinds == ("RANK_NAMES",):
        rank = english_rank(last.text)
    elif found := spelt(last.text):
        rank = found[0][0]
    else:
        return
    colour = phrase.get("colour")
    suits = {"red": "hd", "black": "sc"}[colour.text.lower()] if colour else "??"
    holding = HoleCards(phrase.column, phrase.end, DUE, (rank + suits[0], rank + suits[1]))
    if not ear.after_flop or before in ("hold", "show"):
        _tell_holding(ear, holding, False, before)
