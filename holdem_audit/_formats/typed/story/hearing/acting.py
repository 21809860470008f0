"""Turn a verb into an act, and give it to whoever the clause is about."""

import re
from dataclasses import replace

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.figures import Quantity
from holdem_audit._formats.typed.story.hearing.listener import Listener
from holdem_audit._formats.typed.story.persons import DUE, Character, Who
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Deed, Passing, Unclear
from holdem_audit._values.chips import ONE

DEEDS: dict[str, Deed] = {
    "fold": "fold",
    "check_fold": "fold",
    "muck": "muck",
    "check": "check",
    "call": "call",
    "check_call": "call",
    "callers": "call",
    "only_caller": "call",
    "limp": "limp",
    "limpers": "limp",
    "carry_on": "continue",
    "raise": "raise",
    "bet": "wager",
    "raise_to": "wager",
    "least_raise": "wager",
    "put_out": "wager",
    "pot_it": "wager",
    "shove": "wager",
    "check_raise": "wager",
    "check_shove": "wager",
    "all_in": "wager",
}
_RERAISE = re.compile(r"[3-6]|three|four|five|squeez", re.IGNORECASE)


def act_of(phrase: Sentence) -> Act:
    verb = phrase.each(*DEEDS)[0]
    made = Act(phrase.column, phrase.end, DUE, DEEDS[verb.rule])
    made.all_in = verb.rule in ("shove", "check_shove", "all_in")
    made.is_least = verb.rule == "least_raise"
    made.is_a_reraise = bool(_RERAISE.match(verb.text))
    made.is_shorthand = len(verb.text) <= 2
    made.checks_first = verb.rule.startswith("check_")
    if verb.rule == "pot_it":
        made.size = Quantity(ONE, "pot", verb.text, verb.column)
    return made


def perform(ear: Listener, made: Act, phrase: Sentence) -> None:
    is_singular = phrase.words[0].text.lower().split()[0].endswith("s")
    is_shared = not is_singular and (made.deed not in WAGERS or made.all_in)
    actors = ear.waiting if is_shared else ear.waiting[-1:]
    for idle in ear.waiting[: -len(actors)] if ear.playing else ():
        ear.tell(Unclear(ear.phrases[ear.clause].column, phrase.end, idle))
    actors = actors or [_unspoken_actor(ear, made)]
    ear.acts = [replace(made, who=who) for who in actors]
    if ear.clause_names_a_player:
        ear.acts[-1].start = ear.phrases[ear.clause].column
    for each in ear.acts:
        ear.tell(each)
    begin_play(ear)
    ear.subject = actors[-1] if actors[-1] != DUE else None


def begin_play(ear: Listener) -> None:
    ear.waiting, ear.passive, ear.street, ear.win, ear.playing = [], None, None, None, True


def _unspoken_actor(ear: Listener, made: Act) -> Who:
    """After "and" it is the same player; after a comma, whoever is next."""
    opener = ear.phrases[ear.clause - 1] if ear.clause else None
    goes_on = opener and (opener.rule in ("joint", "new_clause") or "then" in opener.text)
    if ear.subject and (goes_on or ear.near(-1).rule == "relative") and not made.is_shorthand:
        return ear.subject
    is_first = not any(isinstance(move, Act | Passing) for move in ear.story.moves)
    if is_first and made.deed in WAGERS and not made.is_shorthand:
        return ear.hero(made.start)  # "Open to 12 with AK"
    return DUE


def is_wagering(who: Who, ear: Listener) -> bool:
    """Whether this player has been said to act."""
    person = who.real if isinstance(who, Character) else None
    actors = (move.who for move in ear.story.moves if isinstance(move, Act))
    return any(isinstance(actor, Character) and actor.real is person for actor in actors)


def bare_wager(ear: Listener, size: Quantity, phrase: Sentence) -> None:
    """A figure with no verb, as in "H 45, c"."""
    perform(ear, Act(phrase.column, phrase.end, DUE, "wager", size, is_shorthand=True), phrase)
