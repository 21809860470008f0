"""What a text is cut into: statements, the players whom they mention, and doubts about them."""

from typing import Final

from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.words import POSITIONS, Word, set_of
from holdem_audit._values.finding import Rule
from holdem_audit._values.frozen import Mutable, replace
from holdem_audit._values.reading_rules import UNREADABLE_LINE
from holdem_audit._values.variants import HOLDEM

UNREAD: Final = set_of("unread remark question")
DEALING: Final = set_of("street board cards")
BETTING: Final = set_of(
    "fold check call bet raise all_in check_call one_chip puts_in protection figure "
    "around several check_down"
)
# A bare figure may be a stack, so it does not show that the play has begun.
BETTING_VERBS: Final = BETTING - {"figure"}
GROUPS: Final = set_of("Everyone Others Both")  # kinds of word
BLINDS: Final = set_of("Blinds Both_blinds")


class Mention(Mutable, gc=False):
    """A player as one clause speaks of them. It is not changed once its sentence is read."""

    head: Word | None = None  # a name, a pronoun or a group; None if only a position is given
    is_hero: bool = False
    position: Word | None = None
    stack: Phrase | None = None
    held: Phrase | None = None  # their cards
    covers: bool = False
    sits_out: bool = False
    number: Word | None = None  # of the seat, in a list
    ordinal: Word | None = None  # as in "the second limper"
    is_stated: bool = False  # it has a verb of its own: "Ann is on the button"
    is_described: bool = False  # as in "a loose reg"
    note: Word | None = None  # an unknown word in brackets
    end: int = 0  # of the words about them, in the line

    @property
    def kind(self) -> str:
        return self.head.kind if self.head else "Hero" if self.is_hero else "Position"

    @property
    def is_several(self) -> bool:
        return self.kind in GROUPS or self.kind in BLINDS

    @property
    def is_bare(self) -> bool:
        """Whether nothing is said of them but one label: a name, "Hero" or a position."""
        if self.stack or self.held or self.covers or self.sits_out:
            return False
        labels = (self.head is not None) + self.is_hero + (self.position is not None)
        return labels < 2 and not (self.is_stated or self.is_described)

    def add_label(self, word: Word) -> bool:
        """A name, "Hero" and a position may stand together. False if this word cannot join them."""
        if word.kind in POSITIONS:
            if self.position or self.is_several:
                return False
            self.position = word
        elif word.kind == "Hero":
            if self.is_hero or self.kind not in ("Player", "Position"):
                return False
            self.is_hero = True
        elif word.kind == "Person" and (self.head or self.position):
            self.is_described = True
        elif word.kind in ("Player", "Villain", "Person"):
            is_other = self.head is not None and self.head.kind != "Person"
            if is_other or (self.is_hero and word.kind != "Player"):
                return False
            self.head = word
        else:
            return False
        return True


def mention_of(word: Word) -> Mention:
    mention = Mention()
    if not mention.add_label(word):
        mention.head = word
    return mention


def as_cards(stack: Phrase) -> Phrase | None:
    """The other meaning of "has 44", if it has one."""
    word = stack.word("amount")
    is_a_hand = word and word.kind == "Digits" and len(word.text) == HOLDEM.hole_cards
    may_be_held = is_a_hand and "Stack" not in stack.kinds
    return stack.read_as("held", "amount", "cards") if may_be_held else None


class Statement(Mutable, gc=False):
    """A phrase and its players.

    Its rule is one of the grammar's, or "player" (who is only described), "entry" (of a seat
    list), "cards" (that are nobody's), or for a sentence that is not read, one of `UNREAD`.
    """

    rule: str
    phrase: Phrase
    who: tuple[Mention, ...]
    others: tuple[Mention, ...]  # those that the phrase itself names
    gap: str  # the kind of word before it: "Begin", ",", "/", "And"; empty if there is none
    start: int  # in the line
    end: int
    line: int = 0
    offset: int = 0  # of the line in the text

    def placed(self, line: int, offset: int) -> "Statement":
        start, end = self.start, self.end
        return Statement(
            self.rule, self.phrase, self.who, self.others, self.gap, start, end, line, offset
        )

    def said_of(self, who: tuple[Mention], line: int, offset: int, shift: int) -> "Statement":
        """The same of another player, whose name is longer by `shift` characters.

        The words after the name keep their places, so the line's offset moves instead.
        """
        own: tuple[Mention, ...] = who
        others, start, offset = self.others, self.start - shift, offset + shift
        if others:
            own, others = (), who
        elif self.who:
            own = (replace(self.who[0], head=who[0].head),)
        return Statement(
            self.rule, self.phrase, own, others, self.gap, start, self.end, line, offset
        )


class DoubtError(ValueError):
    """It stops the reading of a hand: something cannot be read, or could mean two things."""

    def __init__(
        self,
        why: str,
        word: Word | None = None,
        advice: str = "",
        at: Statement | None = None,  # None: the one that is being read
        rule: Rule = UNREADABLE_LINE,
        is_omission: bool = False,  # the statement is sound, but something is missing before it
    ) -> None:
        super().__init__(why)
        self.word = word
        self.advice = advice
        self.at = at
        self.rule = rule
        self.is_omission = is_omission
