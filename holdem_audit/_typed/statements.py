"""From a line to its statements: each phrase, joined to the players that it is about."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from holdem_audit._typed.amounts import number_in
from holdem_audit._typed.phrases import Phrase, parse, small_question, with_sizes
from holdem_audit._typed.words import (
    CARDS,
    FIGURES,
    POSITIONS,
    Lexicon,
    Word,
    cards_of,
    scan,
    set_of,
)
from holdem_audit._values.frozen import Mutable, replace
from holdem_audit._values.variants import HOLDEM, OMAHA

_MOST_WORDS: Final = 200  # in a sentence
UNREAD: Final = frozenset(("unread", "remark", "question"))
DEALING: Final = frozenset(("street", "board", "cards"))
GROUPS: Final = frozenset(("Everyone", "Others", "Both"))
BETTING: Final = set_of(
    "fold check call bet raise all_in check_call one_chip puts_in protection figure "
    "around several check_down"
)
_TAKE_SEVERAL: Final = set_of(
    "fold check call all_in around check_down ante post muck show plays_board win split "
    "side_payment runs"
)
_NEED_A_PLAYER: Final = set_of(
    "post buys_button show muck plays_board lose final_stack cash_out transfer "
    "side_payment presence draw protection pause"
)
# A bare figure may be a stack, so it does not show that the play has begun.
BETTING_VERBS: Final = BETTING - {"figure"}
TAKE_A_PLAYER: Final = (
    (BETTING - {"several"}) | _TAKE_SEVERAL | _NEED_A_PLAYER | {"straddle", "uncalled", "exposed"}
)
_NAME_THE_GAME: Final = frozenset(("stakes", "blinds", "buy_in", "big_blind", "room"))
_BESIDE_CHATTER: Final = _NAME_THE_GAME | set_of(
    "gap chatter structure holdem other_game level table_size effective tournament ante "
    "no_ante straddle description time hand_number omaha hole_count hi_lo"
)
# A sentence with only these has no player, pronoun, figure, card or poker word in it.
_IDLE: Final = set_of(
    "Word Note Filler Hedge Modal Trait Asking Game Room Heading Is Owns Has Goes With "
    "And In On At From To It Who About By No Table Played Comes Into Around Live Big "
    "Small More Back Gets Hand Early Way Among , - / ?"
)
_BY_ONE_PLAYER: Final = BETTING - {"around", "several"} | {"straddle"}
_ONE_PLAYER: Final = POSITIONS | set_of("Player Hero Villain He Role")
_OPENS_A_QUESTION: Final = frozenset(("Asking", "Who", "Is", "Modal"))
_CLAIMS: Final = FIGURES | CARDS | {"Percent", "Times", "Number", "Rankword", "Pair", "Code"}
_SLIPS: Final = set_of(
    "Says Silent String Oversized Chip Early Misdeal Out_of_turn Exposes Burn Puts Hedge Dealt Card"
)


class Mention(Mutable):
    """A player as one clause speaks of them. It is not changed once its sentence is read."""

    head: Word | None = None  # a name, a pronoun or a group; None if only a position is given
    is_hero: bool = False
    position: Word | None = None
    stack: Phrase | None = None
    held: Phrase | None = None
    covers: bool = False
    sits_out: bool = False
    number: Word | None = None  # of the seat, in a list
    ordinal: Word | None = None  # as in "the second limper"
    is_stated: bool = False  # it has a verb of its own: "Ann is on the button"
    is_described: bool = False
    note: Word | None = None
    end: int = 0  # of the words about them, in the line

    @property
    def kind(self) -> str:
        return self.head.kind if self.head else "Hero" if self.is_hero else "Position"

    @property
    def is_bare(self) -> bool:
        """Whether nothing is said of them but one label: a name, "Hero" or a position."""
        if self.stack or self.held or self.covers or self.sits_out:
            return False
        labels = (self.head is not None) + self.is_hero + (self.position is not None)
        return labels < 2 and not (self.is_stated or self.is_described)


class Statement(Mutable):
    """Beside the grammar's rules: "player", "entry", "cards", "remark", "question" and "unread"."""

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
        """About another player, whose name is longer by `shift`.

        The words after the name keep their places, so it is the line that is taken to move.
        """
        return Statement(
            self.rule,
            self.phrase,
            () if self.others else (replace(self.who[0], head=who[0].head),) if self.who else who,
            who if self.others else (),
            self.gap,
            self.start - shift,
            self.end,
            line,
            offset + shift,
        )


def statements_of(
    line: str, names: Lexicon, is_list: bool = False
) -> tuple[list[Statement], list[str]]:
    """And the line's pieces. A name that is also a known word is tried as each."""
    words, pieces = scan(line, names)
    statements = list(_read(words, is_list))
    if any(s.rule == "unread" for s in statements) and not names.keys().isdisjoint(pieces):
        again = list(_read(scan(line, names, only_first=True)[0], is_list))
        if not any(statement.rule == "unread" for statement in again):
            return again, pieces
    return statements, pieces


def _read(words: list[Word], is_list: bool) -> Iterator[Statement]:
    start = 0
    for at, word in enumerate(words):
        if word.kind == "." or word.kind == "?":
            if at > start:
                yield from _sentence(words[start:at], word, is_list)
            start = at + 1
    if start < len(words):
        yield from _sentence(words[start:], None, is_list)


def _sentence(words: list[Word], stop: Word | None, is_list: bool) -> list[Statement]:
    meant = [word for word in words if word.kind != "Filler" and word.kind != "Their"]
    is_question = stop is not None and stop.kind == "?"
    stuck = None
    if meant and not is_question and len(meant) <= _MOST_WORDS:
        begin = Word("Begin", "", "", meant[0].start, meant[0].start)
        phrases = parse([begin, *with_sizes(meant)])
        if isinstance(phrases, int):
            stuck = meant[min(max(phrases - 1, 0), len(meant) - 1)]
        else:
            try:
                return _Sentence(phrases, is_list).statements()
            except _MisfitError as misfit:
                stuck = misfit.word
    kinds = {word.kind for word in words}
    is_small = 0 < len(meant) <= _MOST_WORDS and small_question(words, is_question)
    if is_small or (is_question and _only_asks(meant, kinds)):
        rule = "question"
    else:
        rule = "remark" if kinds <= _IDLE else "unread"
    fields = {"stuck": (at := words.index(stuck), at + 1)} if stuck in words else {}
    end = stop.end if stop and is_question else words[-1].end
    return [Statement(rule, Phrase.of(rule, words, **fields), (), (), "Begin", words[0].start, end)]


def _only_asks(words: list[Word], kinds: set[str]) -> bool:
    """Whether a question claims nothing: no figure, card, slip or winner."""
    if not words or not kinds.isdisjoint(_CLAIMS | _SLIPS):
        return False
    if len(words) == 1:
        return True
    names_a_winner = not kinds.isdisjoint(("Win", "Gets", "Pays", "Split", "Lose"))
    asks_who = words[0].kind == "Who" or words[0].value in ("how", "what")
    return words[0].kind in _OPENS_A_QUESTION and (asks_who or not names_a_winner)


class _MisfitError(Exception):
    """Every phrase is sound, but this word cannot stand where it does."""

    def __init__(self, word: Word) -> None:
        self.word = word


class _Sentence:
    def __init__(self, phrases: list[Phrase], is_list: bool) -> None:
        self.phrases = phrases
        self.is_list = is_list
        self.gives_stacks = False
        self.at = 0
        self.done: list[Statement] = []
        self.waiting: list[tuple[Mention, Phrase, str]] = []  # mentioned, with no verb yet
        self.subject: tuple[Mention, ...] = ()  # of the last statement
        self.gap = ""

    def statements(self) -> list[Statement]:
        for self.at, told in enumerate(self.phrases):  # noqa: B020
            phrase = self._under_its_label(told)
            rule = phrase.rule
            if rule == "gap":
                kind = phrase.words[-1].kind
                if kind == "Plus" and not self.waiting:  # it joins players, and no amounts
                    raise _MisfitError(phrase.words[0])
                kind = "And" if kind == "Plus" else kind
                self.gap = self.gap if self.gap in ("Begin", "And", "Who") else kind
                continue
            if rule == "player":
                self._player(phrase)
            elif rule == "chatter" or (rule == "description" and self._is_heading()):
                if not self._is_heading():
                    raise _MisfitError(phrase.words[0])
                self._add("chatter", phrase, ())
            elif rule in ("place", "stack", "covers", "sitting_out", "description", "texture"):
                self._detail(phrase)
            elif rule == "held":
                self._held(phrase)
            elif rule == "matchup":
                self._matchup(phrase)
            elif rule == "called_by":
                self._called_by(phrase)
            elif rule == "seat":
                self._introduce()
                self.is_list = True
                self._mention(Mention(number=phrase.word("count")), phrase)
            elif rule in TAKE_A_PLAYER:
                self._predicate(phrase)
            else:
                self._alone(phrase)
            self.gap = ""
            if not self.waiting and self.done and phrase.words[-1].end > self.done[-1].end:
                self.done[-1].end = phrase.words[-1].end
            elif self.waiting:
                self.waiting[-1][0].end = phrase.words[-1].end
        self._introduce()
        return self.done

    def _under_its_label(self, phrase: Phrase) -> Phrase:
        """`Blinds: Bo 10, Cy 20` tells posts, and `Draw for the button: Ann Kh, Bo 4c` draws."""
        label = self.done[0].phrase.words[0].kind if self.done else ""
        if label == "Blinds" and self.done[0].rule == "heading" and phrase.rule == "figure":
            return phrase.read_as("post", "to", "amount")
        if label == "Draw" and phrase.kinds <= CARDS:
            return Phrase.of("draw", phrase.words, cards=(0, len(phrase.words)))
        return phrase

    def _matchup(self, phrase: Phrase) -> None:
        """In `AK vs QQ on K7329`, each player is called by their cards."""
        holdings = {"".join(w.text for w in words): words for words in phrase.each("holding")}
        if len(holdings) < len(phrase.each("holding")):
            raise _MisfitError(phrase.words[-1])
        for name, words in holdings.items():
            head = replace(words[0], kind="Player", value=name)
            held = Phrase.of("held", words, cards=(0, len(words)))
            self._add("player", held, (Mention(head, held=held),))
        if "cards" in phrase.fields:
            self._add("board", phrase, ())

    def _called_by(self, phrase: Phrase) -> None:
        self._introduce()
        callers = [word for word in phrase.words if word.kind in _ONE_PLAYER]
        several, following = phrase.find("Callers"), self._following()
        runs_on = following is not None and following.rule in TAKE_A_PLAYER  # "by CO and BB folds"
        if runs_on or (several and number_in(several) != len(callers)):
            raise _MisfitError(callers[-1])
        words = [replace(phrase.words[0], kind="Call"), *callers]
        self._add("call", Phrase.of("call", words), tuple(map(mention_of, callers)))

    def _is_heading(self) -> bool:
        rules = {phrase.rule for phrase in self.phrases}
        return rules <= _BESIDE_CHATTER and not rules.isdisjoint(_NAME_THE_GAME)

    def _following(self) -> Phrase | None:
        return self.phrases[self.at + 1] if self.at + 1 < len(self.phrases) else None

    def _mention(self, mention: Mention, phrase: Phrase) -> Mention:
        self.waiting.append((mention, phrase, self.gap))
        return mention

    def _player(self, phrase: Phrase) -> None:
        word = phrase.words[-1]
        following = self._following()
        if word.kind in POSITIONS and self._trails(word):
            return
        names_its_holder = (
            following is not None
            and following.words[0].kind == "Player"
            and following.words[0].set_off
        )
        if word.kind == "Blinds" and names_its_holder and not self.done:
            self._add("heading", phrase, ())
            return
        last = self.waiting[-1][0] if self.waiting else None
        adjoins = last is not None and not self.gap
        if last and word.kind in ("Both", "Everyone") and adjoins:
            return  # "Ann and Bo both call"
        is_another = not adjoins or (names_its_holder and last and last.head)
        if last is None or is_another or not _add_label(last, word):
            last = self._mention(mention_of(word), phrase)
        last.is_stated |= self.gap == "Versus"
        last.ordinal = last.ordinal or phrase.find("Ordinal")

    def _described(self, phrase: Phrase) -> Mention:
        """Whom a detail is about: the last player named, or with none, the writer."""
        if self.waiting:
            return self.waiting[-1][0]
        if len(self.subject) == 1:
            return self.subject[0]
        if self.done and self.done[-1].rule in _BY_ONE_PLAYER and not self.subject:
            self.subject = (Mention(),)  # "Open 20 in the HJ"
            self.done[-1].who = self.subject
            return self.subject[0]
        if self.subject or phrase.rule in ("description", "covers", "sitting_out", "texture"):
            raise _MisfitError(phrase.words[0])
        return self._mention(Mention(is_hero=True), phrase)

    def _trails(self, word: Word) -> bool:
        """In "Hero opens 10 CO", a position with no verb is the seat of the one who has acted."""
        last = self.done[-1] if self.done else None
        if self.gap or self.waiting or last is None or last.rule not in _BY_ONE_PLAYER:
            return False
        rest = takewhile(lambda phrase: phrase.rule != "gap", self.phrases[self.at + 1 :])
        if not word.set_off and any(p.rule in TAKE_A_PLAYER or p.rule == "player" for p in rest):
            return False
        return len(self.subject) < 2 and _add_label(self._described(last.phrase), word)

    def _detail(self, phrase: Phrase) -> None:
        rule, first = phrase.rule, phrase.words[0]
        if rule == "texture":
            if not any("cards" in done.fields for done in self.phrases[: self.at]):
                raise _MisfitError(phrase.words[-1])
            return
        if (
            rule == "stack"
            and first.kind in ("Aside", "About")
            and not self.waiting
            and "aside" in phrase.fields
            and not (self.subject and self.done[-1].rule in BETTING)
        ):
            raise _MisfitError(first)
        mention = self._described(phrase)
        mention.is_stated |= first.kind in ("Is", "Owns", "Has", "Starts", "Covers", "Deals")
        if rule == "place":
            word = phrase.words[-1]
            if word.kind in ("Small", "Big") and not (word.set_off or self.is_list):
                raise _MisfitError(word)
            seat = {"Deals": "BTN", "Small": "SB", "Big": "BB"}.get(word.kind, word.value)
            if mention.position and mention.position.value != seat:
                raise _MisfitError(word)
            mention.position = replace(word, value=seat)
        elif rule == "stack":
            if mention.stack and "aside" not in phrase.fields:
                if _as_cards(phrase) is None:
                    raise _MisfitError(first)
                mention.held = _as_cards(phrase)
            mention.stack = mention.stack or phrase
        elif rule == "description":
            if not self.waiting:
                raise _MisfitError(first)
            mention.is_described, mention.note = True, phrase.find("Note")
        else:
            mention.covers |= rule == "covers"
            mention.sits_out |= rule == "sitting_out"

    def _held(self, phrase: Phrase) -> None:
        first, cards = phrase.words[0], phrase.part("cards")
        if self.gap == "Versus":  # "Hero wins vs TT"
            if [mention.is_hero for mention in self.subject] != [True] or self.waiting:
                raise _MisfitError(first)
            self._mention(Mention(replace(first, kind="He"), held=phrase), phrase)
            return
        has_verb = first.kind in ("Is", "Owns", "With", "Dealt", "Has", "Gets")
        if not (has_verb or self._is_a_hand(len(cards_of(cards)))):
            self._introduce()
            self._add("cards", phrase, ())
            return
        if self.subject and self.gap and not self.waiting and not has_verb:
            self.subject = ()
        mention = self._described(phrase)
        if mention.held and cards:
            raise _MisfitError(first)
        mention.held = mention.held or phrase
        mention.is_hero |= mention.head is None and mention.position is None
        mention.is_stated |= first.kind in ("Is", "Has")
        if not self.waiting and self.subject == (mention,) and self.done[-1].gap == "Begin":
            is_nameless = self.done[-1].start == self.done[-1].phrase.words[0].start
            mention.is_hero |= mention.head is None and is_nameless

    def _is_a_hand(self, count: int) -> bool:
        """Of cards with no verb. Four or more may be a board, so must stand closer to a player."""
        following = self._following()
        is_placed = following is not None and following.rule == "place"
        if count >= OMAHA.hole_cards:
            return bool(self.waiting and not self.gap) or (is_placed and not self.done)
        is_placed |= following is not None and following.words[0].kind in POSITIONS
        beside_a_player = bool(self.waiting or (self.subject and not self.gap))
        return count == HOLDEM.hole_cards and (beside_a_player or is_placed)

    def _predicate(self, phrase: Phrase) -> None:
        rule = phrase.rule
        if rule == "figure" and self._figure_describes(phrase):
            return
        who: tuple[Mention, ...] = ()
        start, gap = phrase.words[0].start, self.gap
        stands_alone = rule in ("ante", "straddle", "around") and (
            gap or phrase.words[0].kind == "With"
        )
        if (
            self.waiting
            and not stands_alone
            and (not gap or not self.waiting[-1][0].is_bare or gap in ("Who", "-"))
        ):
            group = self._group(phrase)
            who = tuple(mention for mention, _, _ in group)
            start, gap = group[0][1].words[0].start, group[0][2]
        elif (gap in ("And", "Who") and not stands_alone) or self._goes_on(phrase):
            who = self.subject
        self._introduce()
        following = self._following()
        if rule == "pause" and following and following.rule != "gap":
            raise _MisfitError(phrase.words[0])  # "I think he folds" tells no fold
        if gap == "Versus":  # "3-bets vs CO open 15" goes back in time
            raise _MisfitError(phrase.words[0])
        if not who:
            self._check_nameless(phrase)
            rule = "around" if phrase.words[0].value == "checked" and rule == "check" else rule
        if "cards" in phrase.fields and rule == "raise":  # "I open AK to 15"
            who = who or (Mention(is_hero=True),)
            who[0].held = phrase
        self._add(rule, phrase, who, start, gap)

    def _goes_on(self, phrase: Phrase) -> bool:
        """`Bo shows AK, wins` is all said of Bo. In `Bo bets, mucks`, another may muck."""
        if phrase.rule not in ("win", "lose", "show", "muck") or not self.done:
            return False
        verb, last = phrase.words[0].value.split(" ")[0], self.done[-1].rule
        is_next = (last, phrase.rule) in (("show", "win"), ("show", "lose"), ("call", "show"))
        return not self.gap or (self.gap == "," and is_next and verb.endswith("s"))

    def _figure_describes(self, phrase: Phrase) -> bool:
        """Whether a bare figure is a stack in a list, or the writer's pair."""
        last = self.waiting[-1][0] if self.waiting else None
        word, following = phrase.words[0], self._following()
        is_pair = word.kind == "Digits" and word.text == word.text[0] * 2
        if self.is_list and (self.gap or not last) and following and following.rule == "player":
            self._introduce()
            self._mention(Mention(number=word), phrase)
        elif (
            last
            and self.gap in ("", "-")
            and (self.gives_stacks or self.is_list or word.set_off)
            and not last.stack
        ):
            last.stack = phrase.read_as("stack", "to", "amount")
        elif last and not self.gap and last.stack and word.value.endswith("bb"):
            pass  # the same stack, in big blinds
        elif is_pair and last and last.is_hero and last.position and not (last.held or self.gap):
            last.held = phrase.read_as("held", "to", "cards")
        elif is_pair and not (last or self.subject) and following and _is_a_position(following):
            self._mention(Mention(is_hero=True, held=phrase.read_as("held", "to", "cards")), phrase)
        else:
            return False
        return True

    def _group(self, phrase: Phrase) -> list[tuple[Mention, Phrase, str]]:
        """Take the players that this verb is said of."""
        group = [self.waiting.pop()]
        verb = phrase.words[0].value.split(" ")[0]
        is_joined = group[0][2] == "And"
        while self.waiting and phrase.rule in _TAKE_SEVERAL and not self.waiting[-1][0].is_stated:
            earlier = self.waiting[-1][0]
            if not earlier.is_bare:
                if not is_joined or (verb.endswith("s") and verb != "is"):
                    break
                if earlier.held or (earlier.is_hero and verb.endswith("ed")):
                    raise _MisfitError(phrase.words[0])  # it may be said of one or of both
            group.insert(0, self.waiting.pop())
        return group

    def _check_nameless(self, phrase: Phrase) -> None:
        rule, first = phrase.rule, phrase.words[0]
        before = self.done[-1] if self.done else None
        has_winner = "other" in phrase.fields or "Hero_wins" in phrase.kinds
        if rule in _NEED_A_PLAYER or (rule in ("win", "uncalled") and not has_winner):
            raise _MisfitError(first)
        if before is None or rule not in BETTING:
            return
        # "Bets 1 500" and "folds for 20" hold no second wager.
        last = before.phrase.words[-1]
        is_short = last.kind == "Check" or (len(last.text) < 3 and last.kind not in FIGURES)
        if rule == "figure" and not self.gap and before.rule in BETTING and not is_short:
            raise _MisfitError(first)
        if "Pots" in phrase.kinds and not self.gap and before.rule in BETTING:
            raise _MisfitError(first)  # "limp-pots" is one player's
        # "Hero b35/c" is a bet and a call of a raise, or else the other player's call.
        if self.gap == "/" and before.who and before.rule in ("bet", "raise", "figure"):
            raise _MisfitError(first)

    def _alone(self, phrase: Phrase) -> None:
        self._introduce()
        if self.gap == "Versus":
            raise _MisfitError(phrase.words[0])
        after_a_verb = not self.gap and bool(self.done) and self.done[-1].rule in BETTING
        is_when = phrase.words[0].kind == "On" or "cards" not in phrase.fields
        if phrase.rule in ("street", "preflop") and after_a_verb and is_when:
            raise _MisfitError(phrase.words[0])  # "checks the river" tells no new street
        subject = self.subject
        self._add(phrase.rule, phrase, ())
        self.is_list |= phrase.rule == "seats"
        self.gives_stacks |= phrase.rule == "stacks"
        if phrase.rule == "incident":
            if "Out_of_turn" in phrase.kinds and len(self.done) > 1:
                self.done[-2].end = phrase.words[-1].end
            self.subject = subject

    def _introduce(self) -> None:
        """Those who are only described."""
        waiting, self.waiting = self.waiting, []
        for mention, phrase, gap in waiting:
            is_called = not gap and bool(self.done) and self.done[-1].rule == "call"
            is_group = mention.kind in (*GROUPS, "Blinds", "Both_blinds")
            if is_called and mention.is_bare and mention.kind in ("Player", "He", "Villain"):
                continue  # "Cy calls Bo"
            if mention.is_bare and mention.kind == "Person" and mention is not waiting[0][0]:
                continue  # "Villain is in the BB, a loose reg"
            if is_group or (mention.is_bare and not self.is_list):
                raise _MisfitError(phrase.words[0])
            self._add("entry" if self.is_list else "player", phrase, (mention,), gap=gap)

    def _add(
        self,
        rule: str,
        phrase: Phrase,
        who: tuple[Mention, ...],
        start: int | None = None,
        gap: str | None = None,
    ) -> None:
        others: tuple[Mention, ...] = ()
        if "other" in phrase.fields and rule != "call":
            others = tuple(mention_of(words[0]) for words in phrase.each("other"))
        if (where := phrase.word("where")) and not (len(who) == 1 and _add_label(who[0], where)):
            if who:
                raise _MisfitError(where)
            who = (Mention(position=where),)
        start = phrase.words[0].start if start is None else start
        gap = self.gap if gap is None else gap
        end = max([phrase.words[-1].end, *[mention.end for mention in who]])
        self.done.append(Statement(rule, phrase, who, others, gap, start, end))
        self.subject = who
        if rule == "around" and others:  # "folds to Hero, who raises"
            others[0].is_stated = True
            self.waiting.append((others[0], phrase, ","))


def _is_a_position(phrase: Phrase) -> bool:
    return phrase.rule in ("player", "place") and phrase.words[-1].kind in POSITIONS


def _as_cards(stack: Phrase) -> Phrase | None:
    """The other meaning of "has 44"."""
    word = stack.word("amount")
    is_a_hand = word and word.kind == "Digits" and len(word.text) == HOLDEM.hole_cards
    may_be_held = is_a_hand and "Stack" not in stack.kinds
    return stack.read_as("held", "amount", "cards") if may_be_held else None


def held_instead(mention: Mention) -> Phrase | None:
    is_had = mention.stack is not None and mention.stack.words[0].kind != "Starts"
    return _as_cards(mention.stack) if mention.stack and is_had and not mention.held else None


def mention_of(word: Word) -> Mention:
    mention = Mention()
    if not _add_label(mention, word):
        mention.head = word
    return mention


def _add_label(mention: Mention, word: Word) -> bool:
    """A name, "Hero" and a position may stand together for one player."""
    if word.kind in POSITIONS:
        if mention.position or mention.kind in (*GROUPS, "Blinds", "Both_blinds"):
            return False
        mention.position = word
    elif word.kind == "Hero":
        if mention.is_hero or mention.kind not in ("Player", "Position"):
            return False
        mention.is_hero = True
    elif word.kind == "Person" and (mention.head or mention.position):
        mention.is_described = True
    elif word.kind in ("Player", "Villain", "Person"):
        is_other = mention.head is not None and mention.head.kind != "Person"
        if is_other or (mention.is_hero and word.kind != "Player"):
            return False
        mention.head = word
    else:
        return False
    return True
