"""The phrases for several turns at once: "folds to me", "both call", "three limpers"."""

from dataclasses import replace
from typing import Literal

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.figures import whole_number
from holdem_audit._formats.typed.story.hearing.acting import DEEDS, act_of, begin_play, perform
from holdem_audit._formats.typed.story.hearing.listener import Listener
from holdem_audit._formats.typed.story.persons import DUE, SOMEONE, Allusion, Who
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Passing, Together


def passes(ear: Listener, phrase: Sentence) -> None:
    if phrase.get("limp"):
        ear.stray(phrase)
    elif phrase.rule != "passes_to" or phrase.get("fold", "check"):
        is_fold = phrase.get("fold") or phrase.rule == "no_callers"
        to_the_end = phrase.rule == "check_down"
        if phrase.rule == "passes_to" and ear.waiting and ear.clause_names_a_player:
            perform(ear, act_of(phrase), phrase)  # "Bo checks to me"
        ear.tell(Passing(phrase.column, phrase.end, "fold" if is_fold else "check", to_the_end))
    playing = ear.playing
    begin_play(ear)
    ear.playing = playing or bool(phrase.get("fold", "check"))
    ear.acts, ear.subject, ear.joinable = [], None, False


def group_acts(ear: Listener, phrase: Sentence) -> None:
    made = act_of(phrase)
    if phrase.get("the_blinds"):
        ear.waiting = [ear.person(seat, "seat", phrase.column) for seat in ("SB", "BB")]
    is_a_list = len(ear.waiting) > 1 and (phrase.get("the_blinds") or ear.near(-1).rule != "comma")
    if is_a_list:  # "Bo and Cy both call"
        for who in ear.waiting:
            ear.tell(replace(made, who=who))
    elif made.deed in ("fold", "check"):
        ear.tell(Passing(made.start, made.end, "fold" if made.deed == "fold" else "check"))
    else:
        ear.tell(Together(made.start, made.end, _group(phrase), made.deed, made.all_in))
    begin_play(ear)
    ear.acts, ear.subject = [], None


def all_get_in(ear: Listener, phrase: Sentence) -> None:
    if ear.waiting and ear.clause_names_a_player:  # "I get it in" may be a call or a shove
        perform(ear, Act(phrase.column, phrase.end, DUE, "wager", all_in=True), phrase)
    else:
        ear.tell(Together(phrase.column, phrase.end, "both", "wager", all_in=True))


def _group(phrase: Sentence) -> Literal["everyone", "both", "limper", "caller"]:
    if phrase.get("the_limpers", "the_callers"):
        return "limper" if phrase.get("the_limpers") else "caller"
    return "both" if "both" in phrase.text.lower() else "everyone"


def counted(ear: Listener, phrase: Sentence) -> None:
    count = phrase.get("count")
    if count and _is_a_card_or_a_size(ear, phrase):
        figure = count._replace(rule="figure", words=[count.words[0]._replace(kinds=("AMOUNT",))])
        verb = phrase.fields[1]
        apart = [
            figure._replace(rule="size", fields=[figure]),
            verb._replace(rule="act", fields=[verb]),
        ]
        ear.phrases[ear.index : ear.index + 1] = apart
        ear.index -= 1
        return
    deed = act_of(phrase).deed if phrase.get(*DEEDS) else "call"
    who: Who = DUE if deed in ("fold", "check") else SOMEONE
    if deed == "call" and "limper" in phrase.text.lower():
        who = Allusion("limper")
    times = whole_number(count.text) if count else 1
    is_tail = ear.word_before(phrase) in ("over", "after", "behind", "iso", "with") and ear.acts
    made = [Act(phrase.column, phrase.end, who, deed) for _ in range(times)]
    if is_tail:  # "I raise to 15 over two limpers"
        _tell_before(ear, made)
        return
    for each in made:
        ear.tell(each)
    begin_play(ear)
    ear.acts, ear.subject = made, None


def _is_a_card_or_a_size(ear: Listener, phrase: Sentence) -> bool:
    """The digit of "Turn 5 check" and of "bet 5 call" counts no players."""
    if (
        len(phrase.words) != 2
        or not phrase.text[0].isdigit()
        or not phrase.get("fold", "check", "call")
    ):
        return False
    is_unsized = ear.acts and ear.acts[-1].deed in WAGERS and ear.acts[-1].size is None
    return bool(is_unsized and ear.near(-1).rule == "act") or ear.wants_cards > 0


def _tell_before(ear: Listener, made: list[Act]) -> None:
    moves = ear.story.moves
    at = next(index for index, move in enumerate(moves) if move is ear.acts[0])
    if not any(isinstance(move, Act) and move.deed == "limp" for move in moves[:at]):
        moves[at:at] = made


def gets_called(ear: Listener, phrase: Sentence) -> None:
    made = Act(phrase.column, phrase.end, SOMEONE, "call")
    names_them = phrase.get("by") and ear.rule_at(1, "unknown") in (
        "hero", "villain", "name", "seat", "someone", "role", "pronoun",
    )  # fmt: skip
    begin_play(ear)
    ear.acts, ear.subject, ear.clause_says_something = [], None, True
    if names_them:
        ear.passive = made
    elif phrase.get("by"):
        ear.stray(phrase)
    else:
        count = phrase.get("count")
        for _ in range(whole_number(count.text) if count else 1):
            ear.tell(replace(made))
