"""Go through a write-up's phrases in order, and make a story of them."""

from collections.abc import Callable

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing import (
    card_runs,
    deeds,
    group_deeds,
    holdings,
    mentions,
    outcomes,
    setting,
    sizes,
    streets,
)
from holdem_audit._formats.typed.story.hearing.asides import ACTIONS, remarks_in
from holdem_audit._formats.typed.story.hearing.listener import SENTENCE_ENDS, Listener
from holdem_audit._formats.typed.story.persons import SOMEONE
from holdem_audit._formats.typed.story.phrases import cut
from holdem_audit._formats.typed.story.plot import WAGERS, Act, Plot, Together, Unclear
from holdem_audit._formats.typed.story.prose import Prose

_SEVERAL = ("everyone", "everybody", "both", "they", "others", "blinds")
_PEOPLE = ("hero", "villain", "name", "pronoun", "seat", "someone", "role")


def hear(prose: Prose) -> Plot:
    ear = Listener(Plot(prose), cut(prose.text, [prose.narrator] if prose.narrator else []))
    remarks = {ear.phrases[at].column: sure for at, sure in remarks_in(ear.phrases).items()}
    while ear.index < len(ear.phrases):
        phrase = ear.phrases[ear.index]
        if phrase.column in remarks and phrase.rule not in ("opening", "closing"):
            _remark(ear, phrase, is_sure=remarks[phrase.column])
        else:
            MEANINGS[phrase.rule](ear, phrase)
        ear.index += 1
    _end_clause(ear)
    setting.seat_the_listed(ear)
    return ear.story


def _pass_over(ear: Listener, phrase: Sentence) -> None:
    """Words that stand together are one remark."""
    spans, text = ear.story.passed_over, ear.story.prose.text
    between = text[spans[-1][1] : phrase.column] if spans else ""
    if spans and ear.near(-1).words and ear.near(-1).end == spans[-1][1] and "\n" not in between:
        spans[-1] = spans[-1][0], phrase.end
    else:
        spans.append((phrase.column, phrase.end))


def _remark(ear: Listener, phrase: Sentence, is_sure: bool) -> None:
    _pass_over(ear, phrase)
    ear.street = None
    if is_sure or phrase.rule not in ACTIONS:
        return
    if any(ear.near(step).rule in ("size", "share") for step in (1, 2)) and phrase.rule == "act":
        ear.stray(phrase, is_aside=True)
    elif ear.playing and ear.subject:
        ear.story.moves.append(Unclear(ear.phrases[ear.clause].column, phrase.end, ear.subject))


def _unknown(ear: Listener, phrase: Sentence) -> None:
    if ear.playing and any(map(str.isdigit, phrase.text)):
        ear.stray(phrase)
    elif ear.playing and phrase.text.lower() in _SEVERAL and ear.near(1).rule == "unknown":
        ear.story.moves.append(Unclear(phrase.column, ear.near(1).end, SOMEONE))
    elif phrase.text.isalnum():
        if phrase.text.lower().startswith("short") and (person := ear.spoken_of()):
            person.stack_in_doubt = True
        _pass_over(ear, phrase)


def _chip_word(ear: Listener, phrase: Sentence) -> None:
    is_everyday = phrase.text.lower() in ("few", "couple", "several", "bunch", "dead", "grand")
    is_of_players = ear.rule_at(1, "unknown") in (*ACTIONS, "someone", "chip_word")
    if is_of_players or not is_everyday:
        ear.stray(phrase)


def _end_clause(ear: Listener) -> None:
    """A player who is named with nothing that is understood may have done anything."""
    clause = ear.phrases[ear.clause : ear.index]
    rules = {phrase.rule for phrase in clause}
    is_described = bool(rules & {"is", "hold", "show", "lose", "colon", "holding"})
    is_listed = ear.near(0).rule not in SENTENCE_ENDS and "unknown" not in rules
    is_idle = not (ear.clause_says_something or is_described or is_listed)
    if (
        ear.waiting
        and ear.clause_names_a_player
        and is_idle
        and (ear.playing or "unknown" in rules)
    ):
        for who in ear.waiting:
            ear.story.moves.append(Unclear(clause[0].column, clause[-1].end, who))
    _put_in_order(ear)
    ear.joinable &= not rules & {"unknown", "is", "hold", "musing", "supposing"}
    ear.earlier_clause_moves = ear.clause_moves
    ear.clause, ear.clause_moves = ear.index + 1, len(ear.story.moves)
    ear.clause_names_a_player = ear.clause_says_something = False


def _put_in_order(ear: Listener) -> None:
    """In "I call after he shoves", the second clause comes first."""
    moves, first, second = ear.story.moves, ear.earlier_clause_moves, ear.clause_moves
    is_after = ear.clause and ear.phrases[ear.clause - 1].text.lower() == "after"
    parts = moves[first:second], moves[second:]
    if is_after and all(any(isinstance(move, Act | Together) for move in part) for part in parts):
        moves[first:] = [*parts[1], *parts[0]]


def _stop(ear: Listener, phrase: Sentence) -> None:
    _end_clause(ear)
    ear.last_subject = ear.subject or ear.last_subject
    ear.subject = ear.passive = ear.win = None
    ear.waiting, ear.acts = [], []
    # The cards may stand on the line below their heading, and the pot below the cards.
    if ear.near(1).rule not in ("cards", "opening") or (ear.street and ear.street.cards):
        ear.street = None


def _comma(ear: Listener, phrase: Sentence) -> None:
    if ear.in_brackets and not ear.acts and ear.near(1).rule not in ACTIONS:
        return
    _end_clause(ear)
    if not _goes_on_with_the_act(ear):
        ear.acts = []
    if ear.rule_at(1, "unknown") not in _PEOPLE or _acts_next(ear):
        ear.passive = None
    if ear.near(1).rule != "named_pot":
        ear.win = None
    if phrase.rule == "new_clause" and ear.near(1).rule in _PEOPLE:
        ear.waiting = []


def _goes_on_with_the_act(ear: Listener) -> bool:
    """As in "bets again, 50 this time" and "raises to 300, all-in"."""
    if not ear.acts or ear.acts[-1].is_shorthand:
        return False
    act, following = ear.acts[-1], ear.near(1)
    if following.rule == "all_in":
        return act.deed in WAGERS and ear.near(0).rule != "new_clause" and len(following.text) > 3
    is_open = act.deed in WAGERS and (act.size is None or act.size.unit in ("pot", "times"))
    repeats = following.text.lower().startswith(("mak", "made")) and act.size is None
    return is_open and (following.rule in ("size", "share") or repeats)


def _acts_next(ear: Listener) -> bool:
    """After "called by the button and", the next player may begin a clause of their own."""
    return ear.rule_at(1, "unknown", *_PEOPLE) in (*ACTIONS, "is")


def _preflop(ear: Listener, phrase: Sentence) -> None:
    """Whatever was told as play before this heading was about other hands."""
    moves = ear.story.moves
    is_heading = ear.near(-1).rule == "stop" and ear.near(1).rule in ("colon", "stop", "opening")
    if is_heading and not ear.after_flop:
        if not any(isinstance(move, Act) and move.size for move in moves):
            ear.story.passed_over += [(m.start, m.end) for m in moves if isinstance(m, Act)]
            moves[:] = [move for move in moves if not isinstance(move, Act | Unclear)]
        ear.playing, ear.clause_moves = True, len(moves)


def _nothing(ear: Listener, phrase: Sentence) -> None:
    """The phrase matters only to those around it."""


def _closes_the_street(ear: Listener, phrase: Sentence) -> None:
    ear.street = None


MEANINGS: dict[str, Callable[[Listener, Sentence], None]] = {
    **dict.fromkeys(SENTENCE_ENDS, _stop),
    **dict.fromkeys(("comma", "joint", "new_clause"), _comma),
    **dict.fromkeys(("opening", "closing", "colon", "relative", "is", "dealt", "hold"), _nothing),
    **dict.fromkeys(("lose", "seat_number", "runs", "aside"), _nothing),
    **dict.fromkeys(("holding", "habit", "supposing", "musing"), _pass_over),
    **dict.fromkeys(("hero", "villain", "name", "pronoun"), mentions.labelled),
    **dict.fromkeys(("covers", "covered"), mentions.covers),
    **dict.fromkeys(("passes_to", "passes_round", "check_down", "no_callers"), group_deeds.passes),
    **dict.fromkeys(("table_size", "heads_up", "headcount"), setting.count_of_players),
    **dict.fromkeys(("size", "share"), sizes.size),
    **dict.fromkeys(("win", "award"), outcomes.win),
    "show": lambda ear, phrase: ear.story.shows.append(phrase.column),
    "unknown": _unknown,
    "chip_word": _chip_word,
    "preflop": _preflop,
    "showdown": _closes_the_street,
    "someone": mentions.someone,
    "role": mentions.role,
    "seat": mentions.seat,
    "act": deeds.act,
    "all_in": deeds.all_in,
    "all_get_in": group_deeds.all_get_in,
    "likewise": deeds.likewise,
    "answer": deeds.answer,
    "act_from": deeds.act_from,
    "puts_all_in": deeds.puts_all_in,
    "group_acts": group_deeds.group_acts,
    "counted": group_deeds.counted,
    "gets_called": group_deeds.gets_called,
    "street": streets.street,
    "board": streets.board,
    "cards": card_runs.cards,
    "pair": holdings.pair,
    "texture": streets.texture,
    "pot": outcomes.pot,
    "named_pot": outcomes.named_pot,
    "split": outcomes.split,
    "stakes": setting.stakes,
    "buy_in_stakes": setting.buy_in_stakes,
    "one_stake": setting.one_stake,
    "structure": setting.structure,
    "other_game": setting.other_game,
    "tournament": setting.tournament,
    "no_ante": setting.no_ante,
    "ante": setting.ante,
    "bomb_pot": setting.bomb_pot,
    "straddle": setting.straddle,
    "effective": setting.effective,
    "in_big_blinds": setting.in_big_blinds,
    "blind_post": setting.blind_post,
    "hand_number": setting.hand_number,
    "seat_list": setting.seat_list,
    "stated": setting.stated,
}
