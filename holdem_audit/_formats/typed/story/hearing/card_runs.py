"""Streets and cards. What a run of cards is depends on what stands before it."""

import re

from holdem_audit._formats.descriptions import english_rank
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing.listener import VERBS, Listener
from holdem_audit._formats.typed.story.lexicon import Lexicon
from holdem_audit._formats.typed.story.persons import DUE, Allusion, Who
from holdem_audit._formats.typed.story.plot import Act, HoleCards, Passing, Street, Together
from holdem_audit._values.cards import HIDDEN, Cards, parse_card
from holdem_audit._values.events import BOARD_SIZES, FLOP, RIVER, TURN, WHOLE_BOARD

_STREETS = {"flop": FLOP, "turn": TURN, "river": RIVER}
_RUNS = {"first": 0, "1st": 0, "1": 0, "second": 1, "2nd": 1, "2": 1}
_RANK = "10|[2-9tjqka]"
_CARD = re.compile(rf"({_RANK}) ?([cdhs♣♦♥♠♧♢♡♤❤])?|\?\?", re.IGNORECASE)
_ONLY_CARDS = re.compile(rf"(?:(?:{_RANK})[cdhsx]?(?:-| ?/ ?)?){{1,5}}[ro]?", re.IGNORECASE)
_TEXTURE = re.compile(r"(?:rb?|ss|hh|dd|cc)$", re.IGNORECASE)
_ALSO_WORDS = ("a", "as", "ah", "ad")
_GAPS = ("comma", "joint", "opening", "closing", "dealt")
_MOST_BOARD = WHOLE_BOARD


def street(ear: Listener, phrase: Sentence) -> None:
    number, before = _STREETS[phrase.one(*_STREETS).rule], ear.word_before(phrase)
    if before in ("my", "his", "her", "i", "we", "to", "of", "in") and not _cards_follow(ear):
        return  # "my turn", "I flop a set", "out of turn"
    moves, is_trailing = ear.story.moves, bool(phrase.get("on")) or before == "the"
    earlier = moves[-1] if moves else None
    if isinstance(earlier, Street) and earlier.number is None and ear.street is earlier:
        earlier.number, is_trailing = number, True  # "the Q♣ turn"
        moves.pop()
    else:
        run = earlier.run if isinstance(earlier, Street) else 0
        ear.street = Street(phrase.column, phrase.end, number, run=run)
    own = moves[ear.clause_moves :]
    has_actions = any(isinstance(move, Act | Passing | Together) for move in own)
    if is_trailing and has_actions and not any(isinstance(move, Street) for move in own):
        moves.insert(ear.clause_moves, ear.street)  # "bets 40 on the turn"
    else:
        ear.tell(ear.street)
        ear.acts = []
    if ear.playing or ear.story.game.bomb_pot:
        ear.playing = ear.after_flop = True
    if not ear.clause_names_a_player:
        ear.waiting, ear.subject = [], None
    ear.passive = ear.win = None


def _cards_follow(ear: Listener) -> bool:
    return ear.rule_at(1, "colon", "opening", "dealt", "is", "unknown") == "cards" and (
        len(ear.near(1).text) > 1
    )


def board(ear: Listener, phrase: Sentence) -> None:
    if ear.street and not ear.street.cards and ear.street.number:
        return
    named = phrase.get("run_word", "run_number")
    run = _RUNS.get(named.text.lower(), 2) if named else 0
    ear.street = Street(phrase.column, phrase.end, None, run=run, is_board=True)
    ear.tell(ear.street)
    ear.waiting, ear.subject, ear.acts = [], None, []


def texture(ear: Listener, phrase: Sentence) -> None:
    if ear.street and ear.street.number == FLOP and phrase.get("rainbow", "two_tone"):
        ear.street.most_of_a_suit = 1 if phrase.get("rainbow") else 2


def takes_as_cards(ear: Listener) -> bool:
    """`9-9-4` and `44` are cards where cards are wanted, though they look like figures."""
    phrase = ear.near(0)
    if not _ONLY_CARDS.fullmatch(phrase.text):
        return False
    if _precedes_its_street(ear) and len(_spelt(phrase.text)) in (1, 3):
        pass
    elif ear.wants_cards:
        is_a_pot = ear.near(-1).rule == "opening" and ear.near(1).rule == "closing"
        is_a_pot |= len(phrase.text) > 1 and ear.near(1).rule == "cards" and "-" not in phrase.text
        if is_a_pot and phrase.text != "10":
            return False
    elif not (_opens_a_street(ear) and _is_spelt_as_cards(ear)) and not _is_a_holding(ear):
        return False
    cards(ear, phrase)
    return True


def _precedes_its_street(ear: Listener) -> bool:
    """As in "a 3 on the river", but not "bets 3 on the river"."""
    return ear.near(1).rule == "street" and ear.word_before(ear.near(0)) in ("a", "an", "the")


def _is_spelt_as_cards(ear: Listener) -> bool:
    is_a_board = len(_run(ear, _MOST_BOARD)[0]) > 2 and ear.near(1).rule == "size"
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


def _is_a_holding(ear: Listener) -> bool:
    """Two digits after a player: "with 44" is a pair, but "Tom had 57" a stack."""
    text, before = ear.near(0).text, ear.near(-1).rule
    run, game = _run(ear, 2)[0], ear.story.game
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


def _opens_a_street(ear: Listener) -> bool:
    """Shorthand leaves out the street's name."""
    return ear.playing and ear.rule_at(-1, "dealt") == "stop" and not ear.waiting


def _run(ear: Listener, most: int) -> tuple[Cards, int]:
    """The cards from here on, and how many phrases they take. Plain digits stop at `most`."""
    found: Cards = ()
    taken = at = 0
    while len(found) < _MOST_BOARD:
        phrase = ear.near(at)
        more = _cards_in(phrase)
        is_suited = bool(more) and all(card[1] != "?" for card in (*found, *more))
        if more and (not found or is_suited or len(found) + len(more) <= most):
            is_a_pot = ear.near(at - 1).rule == "opening" and phrase.rule != "cards"
            if found and is_a_pot:
                break
            found, taken = found + more, at + 1
        elif phrase.rule not in _GAPS or at > taken + 1:
            break
        at += 1
    return found, taken


def _cards_in(phrase: Sentence) -> Cards:
    if phrase.rule != "cards":
        is_cards = phrase.rule in ("size", "stakes") and _ONLY_CARDS.fullmatch(phrase.text)
        return _spelt(phrase.text) if is_cards else ()
    word, suit = phrase.words[0], phrase.get("suit")
    if word.kinds == ("A_BLANK",):
        return (HIDDEN,)
    found = (english_rank(word.text) + "?",) if word.kinds == ("RANK_NAME",) else _spelt(word.text)
    return tuple(card[0] + suit.text[0].lower() for card in found) if suit else found


def _spelt(text: str) -> Cards:
    """The last letters of `A5s` and `T73ss` are no card's suit."""
    text = _TEXTURE.sub("", re.sub(r"(?<=\w):([cdhs])[a-z]{3,}:", r"\1", text))
    matches = list(_CARD.finditer(text))
    if len(matches) > 1 and not any(match[2] for match in matches[:-1]):
        return tuple(
            _card(match[1], None if match[2] in ("s", "S") else match[2]) for match in matches
        )
    return tuple(_card(match[1], match[2]) for match in matches)


def _card(rank: str | None, suit: str | None) -> str:
    if rank is None:
        return HIDDEN
    return parse_card(rank + suit.replace("❤", "h")) if suit else english_rank(rank) + "?"


def cards(ear: Listener, phrase: Sentence) -> None:
    wanted = ear.wants_cards
    if not wanted and _is_a_count(ear, phrase):
        ear.stray(phrase)
        return
    is_owned = ear.near(-1).rule in ("hold", "show") and ear.subject is not None
    if phrase.text == "A" and ear.near(1).rule in ("unknown", "someone", "act"):
        return
    if wanted and ear.street and not is_owned:
        found, taken = _run(ear, wanted)
        _deal(ear, ear.street, found, taken)
        return
    found, taken = _run(ear, _MOST_BOARD if _opens_a_street(ear) else 2)
    if ear.rule_at(_run(ear, 3)[1], "texture") == "street" and not is_owned:
        found, taken = _run(ear, 3)
    else:
        if phrase.text.lower() in _ALSO_WORDS and len(found) == 1:
            return
        if len(found) > 2 and not is_owned and (ear.playing or ear.rule_at(-1) == "stop"):
            found, taken = _run(ear, _MOST_BOARD)
        elif len(found) >= 2:
            _hold(ear, found, taken)
            return
        elif not _is_the_next_card(ear, found):
            return
    ear.street = Street(phrase.column, phrase.end, None)
    ear.story.moves.append(ear.street)
    ear.after_flop |= ear.playing
    _deal(ear, ear.street, found, taken)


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
    is_placed = _opens_a_street(ear) or (bool(ear.street) and ear.near(-1).rule in _GAPS)
    return is_placed and (is_alone or following in ("hero", "villain", "seat", "name"))


def _deal(ear: Listener, named: Street, found: Cards, taken: int) -> None:
    if ear.near(0).text == "A" and len(found) == 2 and named.number in (TURN, RIVER):
        found = found[1:]
    ear.index += taken - 1
    named.cards, named.end = named.cards + found, ear.near(0).end
    if mark := len(named.cards) == BOARD_SIZES[FLOP] and _TEXTURE.search(ear.near(0).text):
        named.most_of_a_suit = 1 if mark[0][0] in "rR" else 2


def _hold(ear: Listener, found: Cards, taken: int) -> None:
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
    elif found := _spelt(last.text):
        rank = found[0][0]
    else:
        return
    colour = phrase.get("colour")
    suits = {"red": "hd", "black": "sc"}[colour.text.lower()] if colour else "??"
    holding = HoleCards(phrase.column, phrase.end, DUE, (rank + suits[0], rank + suits[1]))
    if not ear.after_flop or before in ("hold", "show"):
        _tell_holding(ear, holding, False, before)
