"""The cards that words spell: `AhKh`, `T73ss`, `9-9-4`, "the queen of clubs"."""

import re

from holdem_audit._formats.descriptions import english_rank
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.hearing.listener import Listener
from holdem_audit._values.cards import HIDDEN, Cards, parse_card
from holdem_audit._values.events import WHOLE_BOARD

_RANK = "10|[2-9tjqka]"
_CARD = re.compile(rf"({_RANK}) ?([cdhs♣♦♥♠♧♢♡♤❤])?|\?\?", re.IGNORECASE)
ONLY_CARDS = re.compile(rf"(?:(?:{_RANK})[cdhsx]?(?:-| ?/ ?)?){{1,5}}[ro]?", re.IGNORECASE)
TEXTURE = re.compile(r"(?:rb?|ss|hh|dd|cc)$", re.IGNORECASE)
GAPS = ("comma", "joint", "opening", "closing", "dealt")


def run_of_cards(ear: Listener, most: int) -> tuple[Cards, int]:
    """The cards from here on, and how many phrases they take. Plain digits stop at `most`."""
    found: Cards = ()
    taken = at = 0
    while len(found) < WHOLE_BOARD:
        phrase = ear.near(at)
        more = _cards_in(phrase)
        is_suited = bool(more) and all(card[1] != "?" for card in (*found, *more))
        if more and (not found or is_suited or len(found) + len(more) <= most):
            is_a_pot = ear.near(at - 1).rule == "opening" and phrase.rule != "cards"
            if found and is_a_pot:
                break
            found, taken = found + more, at + 1
        elif phrase.rule not in GAPS or at > taken + 1:
            break
        at += 1
    return found, taken


def _cards_in(phrase: Sentence) -> Cards:
    if phrase.rule != "cards":
        is_cards = phrase.rule in ("size", "stakes") and ONLY_CARDS.fullmatch(phrase.text)
        return spelt(phrase.text) if is_cards else ()
    word, suit = phrase.words[0], phrase.get("suit")
    if word.kinds == ("A_BLANK",):
        return (HIDDEN,)
    found = (english_rank(word.text) + "?",) if word.kinds == ("RANK_NAME",) else spelt(word.text)
    return tuple(card[0] + suit.text[0].lower() for card in found) if suit else found


def spelt(text: str) -> Cards:
    """The last letters of `A5s` and `T73ss` are no card's suit."""
    text = TEXTURE.sub("", re.sub(r"(?<=\w):([cdhs])[a-z]{3,}:", r"\1", text))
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
