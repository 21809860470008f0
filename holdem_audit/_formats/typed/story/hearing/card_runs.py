"""What a run of cards is, a street or a player's hand, depends on what stands before it."""

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing.card_spelling import (
    GAPS,
    ONLY_CARDS,
    run_of_cards,
    spelt,
)
from holdem_audit._formats.typed.story.hearing.holdings import hold, is_a_holding
from holdem_audit._formats.typed.story.hearing.listener import VERBS, Listener
from holdem_audit._formats.typed.story.hearing.streets import deal
from holdem_audit._formats.typed.story.lexicon import Lexicon
from holdem_audit._formats.typed.story.plot import Street
from holdem_audit._values.cards import Cards
from holdem_audit._values.events import WHOLE_BOARD

_ALSO_WORDS = ("a", "as", "ah", "ad")


def takes_as_cards(ear: Listener) -> bool:
    """`9-9-4` and `44` are cards where cards are wanted, though they look like figures."""
    phrase = ear.near(0)
    if not ONLY_CARDS.fullmatch(phrase.text):
        return False
    if _precedes_its_street(ear) and len(spelt(phrase.text)) in (1, 3):
        pass
    elif ear.wants_cards:
        is_a_pot = ear.near(-1).rule == "opening" and ear.near(1).rule == "closing"
        is_a_pot |= len(phrase.text) > 1 and ear.near(1).rule == "cards" and "-" not in phrase.text
        if is_a_pot and phrase.text != "10":
            return False
    elif not (_opens_a_street(ear) and _is_spelt_as_cards(ear)) and not is_a_holding(ear):
        return False
    cards(ear, phrase)
    return True


def _precedes_its_street(ear: Listener) -> bool:
    """As in "a 3 on the river", but not "bets 3 on the river"."""
    return ear.near(1).rule == "street" and ear.word_before(ear.near(0)) in ("a", "an", "the")


def _is_spelt_as_cards(ear: Listener) -> bool:
    is_a_board = len(run_of_cards(ear, WHOLE_BOARD)[0]) > 2 and ear.near(1).rule == "size"
    return (
        is_a_board
        or not ear.near(0).text.isdigit()
        or ear.near(1).rule
        in (
            "cards",
            "colon",
            "texture",
            "opening",
        )
    )


def _opens_a_street(ear: Listener) -> bool:
    """Shorthand leaves out the street's name."""
    return ear.playing and ear.rule_at(-1, "dealt") == "stop" and not ear.waiting


def cards(ear: Listener, phrase: Sentence) -> None:
    wanted = ear.wants_cards
    if not wanted and _is_a_count(ear, phrase):
        ear.stray(phrase)
        return
    is_owned = ear.near(-1).rule in ("hold", "show") and ear.subject is not None
    if phrase.text == "A" and ear.near(1).rule in ("unknown", "someone", "act"):
        return
    if wanted and ear.street and not is_owned:
        found, taken = run_of_cards(ear, wanted)
        deal(ear, ear.street, found, taken)
        return
    found, taken = run_of_cards(ear, WHOLE_BOARD if _opens_a_street(ear) else 2)
    if ear.rule_at(run_of_cards(ear, 3)[1], "texture") == "street" and not is_owned:
        found, taken = run_of_cards(ear, 3)
    else:
        if phrase.text.lower() in _ALSO_WORDS and len(found) == 1:
            return
        if len(found) > 2 and not is_owned and (ear.playing or ear.rule_at(-1) == "stop"):
            found, taken = run_of_cards(ear, WHOLE_BOARD)
        elif len(found) >= 2:
            hold(ear, found, taken)
            return
        elif not _is_the_next_card(ear, found):
            return
    ear.street = Street(phrase.column, phrase.end, None)
    ear.story.moves.append(ear.street)
    ear.after_flop |= ear.playing
    deal(ear, ear.street, found, taken)


def _is_a_count(ear: Listener, phrase: Sentence) -> bool:
    """A number word that no phrase explains, in a clause of action: "two of those call"."""
    is_a_number = "NUMBER_WORD" in Lexicon(phrase.text).words_at(0)
    return is_a_number and ear.rule_at(1, "unknown", "someone", "seat", "role") in (
        *VERBS,
        "group_acts",
    )


def _is_the_next_card(ear: Listener, found: Cards) -> bool:
    if not (found and ear.after_flop) or ear.near(0).words[0].kinds == ("RANK_NAME",):
        return False
    following = ear.near(1).rule
    if following == "dealt":
        return True
    is_alone = following in ("colon", "opening", "comma", "stop", "size", "passes_round", *VERBS)
    is_placed = _opens_a_street(ear) or (bool(ear.street) and ear.near(-1).rule in GAPS)
    return is_placed and (is_alone or following in ("hero", "villain", "seat", "name"))
