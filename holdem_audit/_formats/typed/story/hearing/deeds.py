"""The phrases in which one player acts, and the words that only look like them."""

import re

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.figures import figure_of
from holdem_audit._formats.typed.story.hearing.acting import act_of, begin_play, perform
from holdem_audit._formats.typed.story.hearing.group_deeds import passes
from holdem_audit._formats.typed.story.hearing.listener import VERBS, Listener
from holdem_audit._formats.typed.story.hearing.mentions import mention, person_called
from holdem_audit._formats.typed.story.lexicon import Lexicon
from holdem_audit._formats.typed.story.persons import DUE, SOMEONE, Allusion
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Unclear

_PUTS_CHIPS_IN = re.compile(r"\b(?:toss|flick|thr[oe]w|slid|drop|splash)")  # "... a chip to call"
_GERUND_FOLLOWS = ("before", "after", "up", "by", "keep", "keeps", "kept")


def act(ear: Listener, phrase: Sentence) -> None:
    if _is_a_rainbow(ear, phrase) and ear.street:
        ear.street.most_of_a_suit = 1
    elif phrase.get("straddles"):
        _straddles(ear, phrase)
    elif phrase.get("check") and _is_said_of_both(ear):
        passes(ear, phrase)
    elif _is_passive(ear, phrase):
        _suffer(ear, act_of(phrase))
    elif _is_no_verb(ear, phrase):
        _noun(ear, phrase)
    elif ear.acts and _repeats(ear, phrase):
        ear.acts[-1].all_in |= bool(phrase.get("shove"))
    else:
        perform(ear, act_of(phrase), phrase)


def _is_a_rainbow(ear: Listener, phrase: Sentence) -> bool:
    follows_cards = ear.near(-1).rule in ("cards", "size")
    return phrase.text.lower() == "r" and follows_cards and ear.near(1).rule != "size"


def _is_passive(ear: Listener, phrase: Sentence) -> bool:
    """As in "I get check-raised"."""
    helper = ear.near(-1)
    is_helped = helper.text.lower().startswith(("get", "got")) or helper.rule == "is"
    made = act_of(phrase)
    is_a_participle = phrase.text.lower().endswith(("ed", "bet"))
    is_a_raise = made.deed == "raise" or made.is_a_reraise or made.checks_first or made.all_in
    return is_helped and is_a_participle and is_a_raise and made.deed in WAGERS


def _suffer(ear: Listener, made: Act) -> None:
    made.who = SOMEONE
    ear.tell(made)
    begin_play(ear)
    ear.acts = [made]


def _noun(ear: Listener, phrase: Sentence) -> None:
    if ear.near(1).rule in ("size", "share"):
        ear.stray(phrase, is_aside=not ear.playing)
        ear.index += 1
    elif ear.waiting and ear.playing and ear.clause_names_a_player:
        ear.tell(Unclear(phrase.column, phrase.end, ear.waiting[-1]))


def _is_said_of_both(ear: Listener) -> bool:
    """ "We" is the teller alone, unless the teller is also "I"."""
    return ear.near(-1).text.lower() == "we" and any(p.text in ("I", "i") for p in ear.phrases)


def _is_no_verb(ear: Listener, phrase: Sentence) -> bool:
    """As in "his raise" and "a calling range"."""
    before, first = ear.word_before(phrase), phrase.words[0].text.lower().split()[0]
    if phrase.get("only_caller"):
        return False
    if first != "bring" and (first.endswith("ing") or phrase.text.lower().endswith("ing")):
        leads_in = before in _GERUND_FOLLOWS or first in ("making", "coming", "come", "came")
        return not (leads_in or (ear.near(1).rule == "size" and ear.clause == ear.index))
    if ear.near(-1).rule == "act" and before.endswith("ing"):
        return True  # "calling raises"
    if phrase.get("muck") or first.endswith(("s", "ed")) or len(first) < 3:
        return False
    if before in ("a", "an") and ear.waiting and ear.near(1).rule == "size":
        return False  # "responds with a raise to 60"
    if before == "to" and ear.near(-1).text.lower() == "to":
        clause = " ".join(other.text for other in ear.phrases[ear.clause : ear.index])
        return not (phrase.get("call") and _PUTS_CHIPS_IN.search(clause))
    return "DETERMINER" in Lexicon(before).words_at(0)


def _repeats(ear: Listener, phrase: Sentence) -> bool:
    """Two verbs for one wager, as in "3-bet shoves" and "raises, making it 60"."""
    earlier, made = ear.acts[-1], act_of(phrase)
    is_open = earlier.deed in WAGERS and earlier.size is None and not earlier.is_shorthand
    return is_open and made.deed in WAGERS and ear.near(-1).rule in ("act", "comma", "joint")


def all_in(ear: Listener, phrase: Sentence) -> None:
    if ear.acts and ear.acts[-1].deed in (*WAGERS, "call", "continue"):
        for each in ear.acts:
            each.all_in, each.end = True, phrase.end
    elif phrase.text.lower().startswith("for"):
        ear.stray(phrase)
    elif not _is_no_verb(ear, phrase):
        ear.waiting = ear.waiting or ([ear.subject] if ear.subject and _joins(phrase) else [])
        perform(ear, Act(phrase.column, phrase.end, DUE, "wager", all_in=True), phrase)


def _joins(phrase: Sentence) -> bool:
    return "and" in phrase.text.lower().replace(",", " ").split()


def answer(ear: Listener, phrase: Sentence) -> None:
    """A turn that also tells of the wager before it: "calls a bet of 40"."""
    made, faced = act_of(phrase), phrase.each("figure")
    if made.deed in WAGERS and phrase.words[-len(faced[-1].words) - 1 if faced else 0].text == "to":
        made.size = figure_of(faced.pop())._replace(sense="to")
    made.checks_first = True
    made.faces = figure_of(faced[0]) if faced else None
    perform(ear, made, phrase)


def act_from(ear: Listener, phrase: Sentence) -> None:
    made, size = act_of(phrase), phrase.get("figure")
    made.size = figure_of(size)._replace(sense="to") if size else None
    begin_play(ear)
    ear.passive, ear.subject = made, None


def likewise(ear: Listener, phrase: Sentence) -> None:
    """ "As does the big blind" and "the big blind does the same" repeat a call, check or fold."""
    last = next((move for move in ear.story.moves[::-1] if isinstance(move, Act)), None)
    if last is None or last.deed in WAGERS:
        ear.stray(phrase, is_aside=not ear.playing)
    elif phrase.text.lower().startswith(("as", "so")):
        begin_play(ear)
        ear.passive = Act(phrase.column, phrase.end, DUE, last.deed)
    else:
        perform(ear, Act(phrase.column, phrase.end, DUE, last.deed), phrase)


def puts_all_in(ear: Listener, phrase: Sentence) -> None:
    word = phrase.words[1]
    rival = person_called(ear, word.text, word.kinds[0], word.column)
    perform(ear, Act(phrase.column, phrase.end, DUE, "wager", puts_in=rival), phrase)


def _straddles(ear: Listener, phrase: Sentence) -> None:
    if ear.near(1).rule in VERBS:  # "the straddle calls"
        mention(ear, Allusion("straddler"))
        return
    size = None
    if ear.near(1).rule == "size":
        ear.index += 1
        size = figure_of(ear.near(0).one("figure"))
    ear.story.game.straddles.append((ear.spoken_of() if ear.waiting else None, size))
    ear.waiting, ear.clause_says_something = [], True
