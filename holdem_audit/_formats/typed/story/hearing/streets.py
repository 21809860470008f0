"""The phrases that name a street or a board, and the cards that are dealt to it."""

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing.card_spelling import TEXTURE
from holdem_audit._formats.typed.story.hearing.listener import Listener
from holdem_audit._formats.typed.story.plot import Act, Passing, Street, Together
from holdem_audit._values.cards import Cards
from holdem_audit._values.events import BOARD_SIZES, FLOP, RIVER, TURN

_STREETS = {"flop": FLOP, "turn": TURN, "river": RIVER}
_RUNS = {"first": 0, "1st": 0, "1": 0, "second": 1, "2nd": 1, "2": 1}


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


def deal(ear: Listener, named: Street, found: Cards, taken: int) -> None:
    if ear.near(0).text == "A" and len(found) == 2 and named.number in (TURN, RIVER):
        found = found[1:]
    ear.index += taken - 1
    named.cards, named.end = named.cards + found, ear.near(0).end
    if mark := len(named.cards) == BOARD_SIZES[FLOP] and TEXTURE.search(ear.near(0).text):
        named.most_of_a_suit = 1 if mark[0][0] in "rR" else 2
