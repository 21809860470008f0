"""What a reader of a write-up holds in mind from one phrase to the next."""

import re

from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.story.persons import Allusion, Calling, Character, Who
from holdem_audit._formats.typed.story.phrases import Phrasing
from holdem_audit._formats.typed.story.plot import Act, Move, Plot, Stray, Street, Winning
from holdem_audit._values.events import BOARD_SIZES, WHOLE_BOARD

SENTENCE_ENDS = ("stop", "question")
CLAUSE_ENDS = (*SENTENCE_ENDS, "comma", "joint", "new_clause")
VERBS = ("act", "answer", "all_in", "puts_all_in", "blind_post")
_WORD_BEFORE = re.compile(r"('s|\w+) +$")


class Listener:
    def __init__(self, story: Plot, cut: Phrasing) -> None:
        self.story = story
        self.phrases = cut.phrases
        self.names = cut.names
        self.index = 0
        self.playing = False  # an action has been told, or a heading says that play begins
        self.after_flop = False
        self.labels: dict[str, Character] = {}
        self.antecedent: Character | None = None  # whom "he" would mean
        self.subject: Who | None = None  # the player last spoken of in this sentence
        self.last_subject: Who | None = None  # the same, of the sentence before
        self.waiting: list[Who] = []  # spoken of, with no verb yet
        self.joinable = False  # "Bo and ..." may go on to another player
        self.passive: Act | None = None  # "called by ...": each player named next does this
        self.acts: list[Act] = []  # of this clause; a size that follows is theirs
        self.street: Street | None = None  # just named; cards or a pot that follow are its
        self.win: Winning | None = None
        self.clause = 0  # the index of its first phrase
        self.clause_moves = 0  # how many moves were told before it
        self.earlier_clause_moves = 0
        self.clause_names_a_player = False
        self.clause_says_something = False

    def near(self, step: int) -> Sentence:
        at = self.index + step
        return self.phrases[at] if 0 <= at < len(self.phrases) else Sentence("stop", [], [], "\n")

    def rule_at(self, step: int, *passing: str) -> str:
        """The rule of the next phrase in that direction, but for those of some rules."""
        at = step
        while self.near(at).rule in passing:
            at += 1 if step > 0 else -1
        return self.near(at).rule

    @property
    def in_brackets(self) -> bool:
        marks = (phrase.rule for phrase in reversed(self.phrases[: self.index]))
        return next((r for r in marks if r in ("opening", "closing", "stop")), None) == "opening"

    @property
    def wants_cards(self) -> int:
        """How many the street just named still lacks."""
        named = self.street
        if named and named.is_board:
            return 0 if named.cards else WHOLE_BOARD
        if named is None or named.number is None:
            return 0
        return max(0, BOARD_SIZES[named.number] - BOARD_SIZES[named.number - 1] - len(named.cards))

    def word_before(self, phrase: Sentence) -> str:
        match = _WORD_BEFORE.search(self.story.prose.text[: phrase.column][-20:])
        return match[1].lower() if match else ""

    def tell(self, move: Move) -> None:
        self.story.moves.append(move)
        self.clause_says_something = True

    def stray(self, phrase: Sentence, is_aside: bool = False) -> None:
        ends = (p for p in self.phrases[self.index :] if p.rule in CLAUSE_ENDS)
        end = next((p.column for p in ends), len(self.story.prose.text))
        start = min(self.phrases[min(self.clause, self.index)].column, phrase.column)
        self.story.moves.append(Stray(start, end, is_aside))

    def person(self, label: str, called_by: Calling, at: int) -> Character:
        key = f"{called_by} {label.lower()}"
        if key not in self.labels:
            self.labels[key] = Character(label, called_by, at)
            self.story.people.append(self.labels[key])
        return self.labels[key].real

    def hero(self, at: int) -> Character:
        return self.person("Hero", "hero", at)

    def spoken_of(self) -> Character | None:
        """The person whom a seat, a stack or cards would be said of now."""
        who = self.subject
        if isinstance(who, Allusion):
            who = who.antecedent
        return who.real if who else None
