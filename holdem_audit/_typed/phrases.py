"""Parse a sentence into the phrases of `typed.lark`, from end to end or not at all."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Final, TypeAlias

from holdem_audit._formats.grammar.patterns import START_LENGTH, LinePattern, line_patterns
from holdem_audit._typed.words import CARDS, POSITIONS, Word, cards_of, set_of
from holdem_audit._values.cards import Cards
from holdem_audit._values.frozen import Mutable, replace
from holdem_audit._values.hand import QuestionTopic, TypedQuestion

_LONGEST_PHRASE: Final = 32  # words
FieldSpans: TypeAlias = dict[str, list[tuple[int, int]]]  # the words of each, counted in the phrase
_Parse: TypeAlias = tuple[tuple[str, int, int, FieldSpans, frozenset[str]], ...]


class Phrase(Mutable, gc=False):
    """The words that one rule of the grammar takes, and which of them make each of its fields."""

    rule: str
    words: Sequence[Word]
    fields: FieldSpans
    kinds: frozenset[str]  # of its words

    @classmethod
    def of(cls, rule: str, words: Sequence[Word], **fields: tuple[int, int]) -> "Phrase":
        """One that the grammar did not make."""
        spans = {field: [span] for field, span in fields.items()}
        return cls(rule, words, spans, frozenset([word.kind for word in words]))

    def part(self, field: str) -> Sequence[Word]:
        spans = self.fields.get(field)
        return self.words[spans[0][0] : spans[0][1]] if spans else ()

    def word(self, field: str) -> Word | None:
        spans = self.fields.get(field)
        return self.words[spans[0][0]] if spans else None

    def each(self, field: str) -> list[Sequence[Word]]:
        return [self.words[start:stop] for start, stop in self.fields.get(field, ())]

    @property
    def cards(self) -> Cards:
        return cards_of(self.part("cards"))

    def read_as(self, rule: str, field: str, meaning: str) -> "Phrase":
        """The same words, where what stands around them gives their one field another meaning."""
        return Phrase(rule, self.words, {meaning: self.fields[field]}, self.kinds)

    def find(self, *kinds: str) -> Word | None:
        for word in self.words:
            if word.kind in kinds:
                return word
        return None


def parse(words: Sequence[Word]) -> list[Phrase] | int:
    """The phrases, or else how many words the furthest reading takes."""
    found = _parse(tuple([word.kind for word in words]))
    if isinstance(found, int):
        return found
    return [Phrase(rule, words[i:j], fields, kinds) for rule, i, j, fields, kinds in found]


@lru_cache(maxsize=2**12)
def _parse(kinds: tuple[str, ...]) -> _Parse | int:
    text = "".join(kinds)
    offsets = [0, *accumulate(map(len, kinds))]
    places = {offset: place for place, offset in enumerate(offsets)}
    dead_ends: set[int] = set()

    def rest_from(start: int) -> _Parse | None:
        if start == len(kinds):
            return ()
        at = offsets[start]
        rules = [
            rule for rule in _rules_for(text[at : at + START_LENGTH]) if rule[1].match(text, at)
        ]
        for stop in range(min(len(kinds), start + _LONGEST_PHRASE), start, -1):
            for pattern, expression in rules if stop not in dead_ends else ():
                if match := expression.fullmatch(text, at, offsets[stop]):
                    if (rest := rest_from(stop)) is None:
                        break
                    fields: FieldSpans = {}
                    for group, capture in enumerate(pattern.captures, 1):
                        if match[group]:
                            first, last = (places[end] - start for end in match.span(group))
                            fields.setdefault(capture.field, []).append((first, last))
                    return (
                        (pattern.rule, start, stop, fields, frozenset(kinds[start:stop])),
                        *rest,
                    )
        dead_ends.add(start)
        return None

    return rest_from(0) or max(dead_ends)


@lru_cache(maxsize=2**12)
def _rules_for(opening: str) -> list[tuple[LinePattern, re.Pattern[str]]]:
    """Only the rules that a text needs are compiled."""
    patterns = line_patterns("typed").values()
    return [(p, _compiled(p.pattern)) for p in patterns if opening.startswith(p.starts)]


_compiled = cache(re.compile)


# ---- Shorthand runs cards and wagers together. Counting the cards tells them apart.

_DEALT: Final = {"Flop": 3, "F": 3, "Turn": 1, "T": 1, "River": 1, "R": 1}
_BARE: Final = set_of("Digit Digits Amount")
_PLAYERS: Final = POSITIONS | {"Hero", "Villain", "Player", "He"}
_ANSWERS: Final = set_of("Call Fold F Raise R")
_SYMBOLS: Final = CARDS | {"Digit", "Digits", "T", "Blank"}
_TEXTURES: Final = set_of("r tt ss cc dd hh")


def with_sizes(words: list[Word]) -> list[Word]:
    """One sentence's words. A figure that can be neither a card nor a pot becomes a `Size`."""
    words = words.copy()
    kinds = [word.kind for word in words] + ["", ""]
    for at, word in enumerate(words):
        opens = at == 0 and word.kind in _DEALT and kinds[1] in _SYMBOLS | {"Aside", "-"}
        if word.kind in ("Flop", "Turn", "River") or opens:
            _after_a_street(words, at + 1 + (kinds[at + 1] == "Aside"), (_DEALT[word.kind],))
        elif at == (kinds[0] == "Aside") and word.kind in _SYMBOLS:
            _after_a_street(words, at, (3, 1))
        elif word.kind in _BARE and _is_beside_a_player(words, at):
            words[at] = replace(word, kind="Size")
    return words


def _is_beside_a_player(words: list[Word], at: int) -> bool:
    """As in `CO 45 JJ`, `CO JJ 45` and `CO (900) 45`, but not `CO ($90) 45bb`."""
    before = words[at - 1]
    if at and before.kind in _PLAYERS:
        return any(map(_is_a_hand, words[at + 1 : at + 2]))
    is_a_stack = before.kind == "Aside" and "bb" not in before.value + words[at].value
    return at > 1 and words[at - 2].kind in _PLAYERS and (is_a_stack or _is_a_hand(before))


def _is_a_hand(word: Word) -> bool:
    return word.kind in ("Ranks", "Suited") and len(cards_of([word])) == 2


def _after_a_street(words: list[Word], start: int, counts: tuple[int, ...]) -> None:
    for at in range(start + 1, min(start + 6, len(words))):
        if words[at - 1].kind not in _SYMBOLS | {"-"}:
            return
        count = len(cards_of(words[start:at]))
        if count not in counts:
            continue
        has_a_size = any(word.kind in _BARE for word in words[at + 1 : at + 2])
        if count == 3 and words[at].text in _TEXTURES and not has_a_size:
            words[at] = replace(words[at], kind="Texture")
        size = at + (words[at].kind in ("Texture", "-"))
        if _is_answered(words[size:]):
            words[size] = replace(words[size], kind="Size")
            if words[start].kind in ("Digit", "Digits"):
                words[start] = replace(words[start], kind="Ranks")
            return


def _is_answered(words: list[Word]) -> bool:
    """`15, BB calls` is a bet, since there must be one to call."""
    rest = [word.kind for word in words[1:4] if word.kind not in _PLAYERS | {",", "/"}]
    return bool(rest) and words[0].kind in _BARE and rest[0] in _ANSWERS


# ---- A question that a hand ends in. One that is not parsed whole gets no answer.

_TOPICS: Final[dict[str, QuestionTopic]] = {
    "who_wins": "who wins",
    "least_raise": "least raise",
    "may_raise": "may raise",
}
# These words have a kind of their own only in a question. Elsewhere most are free to be names.
_KINDS_WHEN_ASKED: Final = {
    **dict.fromkeys(("can", "could", "may"), "May"),
    **dict.fromkeys(("allowed", "permitted", "entitled", "able"), "Allowed"),
    **dict.fromkeys(("reopen", "reopens", "reopened"), "Reopen"),
    **dict.fromkeys(("best", "better", "ahead"), "Best"),
    **dict.fromkeys(("least", "smallest"), "Least"),
    **dict.fromkeys(("here", "still", "legal", "legally", "much", "re"), "Filler"),
    **dict.fromkeys(("this", "that"), "It"),
}


def small_question(words: Sequence[Word], has_mark: bool = True) -> Phrase | None:
    """With no question mark, only "who" or "what" shows that a sentence asks."""
    if not has_mark and words[0].kind not in ("Who", "Asking"):
        return None
    meant = [word for word in map(_as_asked, words) if word.kind not in ("Filler", "Their")]
    phrases = parse([Word("Ask", "", "", 0, 0), *meant])
    return None if isinstance(phrases, int) or len(phrases) > 1 else phrases[0]


def question_in(words: Sequence[Word], named: Callable[[Word], str | None]) -> TypedQuestion | None:
    """`named` gives the player for whom a word stands, if that is plain."""
    if (phrase := small_question(words)) is None:
        return None
    topic, word = _TOPICS[phrase.rule], phrase.word("other")
    if topic != "who wins" and (owner := next((w for w in words if w.kind == "Their"), None)):
        word = word or replace(owner, kind="Hero" if owner.value == "my" else "He")
    if word is None:
        return TypedQuestion(topic)
    player = named(word)
    return TypedQuestion(topic, player) if player else None


def _as_asked(word: Word) -> Word:
    return (
        word
        if word.kind == "Player"
        else replace(word, kind=_KINDS_WHEN_ASKED.get(word.value, word.kind))
    )
