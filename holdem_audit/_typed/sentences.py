"""From a line to its statements: each phrase of a sentence is joined to the players it is about.

In `Hero (CO, 300) opens to 6, BTN and BB call`, the phrases `Hero`, `CO` and `300` make one
mention. It waits until `opens to 6` takes it as its subject. `BTN` and `BB` then wait for `call`.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Final, NamedTuple

from holdem_audit._typed.amounts import number_in
from holdem_audit._typed.phrases import Phrase, parse, small_question, with_sizes
from holdem_audit._typed.statements import BETTING, Mention, Statement, as_cards, mention_of
from holdem_audit._typed.words import CARDS, FIGURES, POSITIONS, Lexicon, Word, scan, set_of
from holdem_audit._values.frozen import replace
from holdem_audit._values.variants import HOLDEM, OMAHA

_MOST_WORDS: Final = 200  # in a sentence

# Rules of the grammar
_TAKE_SEVERAL: Final = set_of(
    "fold check call all_in around check_down ante post muck show plays_board win split "
    "side_payment runs"
)
_NEED_A_PLAYER: Final = set_of(
    "post buys_button show muck plays_board lose final_stack cash_out transfer "
    "side_payment presence draw protection pause"
)
TAKE_A_PLAYER: Final = (
    (BETTING - {"several"}) | _TAKE_SEVERAL | _NEED_A_PLAYER | {"straddle", "uncalled", "exposed"}
)
_BY_ONE_PLAYER: Final = BETTING - {"around", "several"} | {"straddle"}
_NAME_THE_GAME: Final = set_of("stakes blinds buy_in big_blind room")
_IN_A_HEADING: Final = _NAME_THE_GAME | set_of(
    "gap chatter structure holdem other_game level table_size effective tournament ante "
    "no_ante straddle description time hand_number omaha hole_count hi_lo"
)

# Kinds of word
_DROPPED: Final = set_of("Filler Their")
_ONE_PLAYER: Final = POSITIONS | set_of("Player Hero Villain He Role")
# A sentence with only these has no player, pronoun, figure, card or poker word in it.
_IDLE: Final = set_of(
    "Word Note Filler Hedge Modal Trait Asking Game Room Heading Is Owns Has Goes With "
    "And In On At From To It Who About By No Table Played Comes Into Around Live Big "
    "Small More Back Gets Hand Early Way Among , - / ?"
)
_OPENS_A_QUESTION: Final = set_of("Asking Who Is Modal")
# A question with one of these tells of an amount, a card or a slip, so cannot be passed over.
_CLAIMS: Final = (FIGURES | CARDS) | set_of(
    "Percent Times Number Rankword Pair Code Says Silent String Oversized Chip Early Misdeal "
    "Out_of_turn Exposes Burn Puts Hedge Dealt Card"
)


def statements_of(
    line: str, names: Lexicon, is_list: bool = False
) -> tuple[list[Statement], list[str]]:
    """The statements, and the line's pieces. A name that is also a known word is tried as each."""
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
        if word.kind in (".", "?"):
            if at > start:
                mark = word if word.kind == "?" else None
                yield from _sentence(words[start:at], mark, is_list)
            start = at + 1
    if start < len(words):
        yield from _sentence(words[start:], None, is_list)


def _sentence(words: list[Word], question_mark: Word | None, is_list: bool) -> list[Statement]:
    """One that is not read whole becomes a single "question", "remark" or "unread"."""
    meant = [word for word in words if word.kind not in _DROPPED]
    may_parse, stuck = 0 < len(meant) <= _MOST_WORDS, None
    if may_parse and not question_mark:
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
    is_small = may_parse and small_question(words, bool(question_mark))
    if is_small or (question_mark and _only_asks(meant, kinds)):
        rule = "question"
    else:
        rule = "remark" if kinds <= _IDLE else "unread"
    fields = {"stuck": (at := words.index(stuck), at + 1)} if stuck in words else {}
    start, end = words[0].start, (question_mark or words[-1]).end
    return [Statement(rule, Phrase.of(rule, words, **fields), (), (), "Begin", start, end)]


def _only_asks(words: list[Word], kinds: set[str]) -> bool:
    """Whether a question claims nothing: no figure, card, slip or winner."""
    if not words or not kinds.isdisjoint(_CLAIMS):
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


class _Waiting(NamedTuple):
    """A player who has been mentioned, and has no verb yet."""

    mention: Mention
    phrase: Phrase  # the first that speaks of them
    gap: str  # before that phrase


class _Sentence:
    """Takes the phrases from left to right. `_BY_RULE` has the method for each."""

    def __init__(self, phrases: list[Phrase], is_list: bool) -> None:
        self.phrases = phrases
        self.at = 0  # the phrase that is being taken
        self.gap = ""  # the separator before it
        self.is_list = is_list  # of seats
        self.gives_stacks = False
        self.waiting: list[_Waiting] = []
        self.done: list[Statement] = []
        self.subject: tuple[Mention, ...] = ()  # of the last statement

    def statements(self) -> list[Statement]:
        for at, phrase in enumerate(self.phrases):
            self.at, phrase = at, self._under_its_label(phrase)
            if phrase.rule == "gap":
                self._gap(phrase)
                continue
            _BY_RULE.get(phrase.rule, _Sentence._with_no_subject)(self, phrase)
            self.gap, end = "", phrase.words[-1].end
            if self.waiting:
                self.waiting[-1].mention.end = end
            elif self.done:
                self.done[-1].end = max(self.done[-1].end, end)
        self._end_waiting()
        return self.done

    @property
    def _following(self) -> Phrase | None:
        return self.phrases[self.at + 1] if self.at + 1 < len(self.phrases) else None

    @property
    def _last_waiting(self) -> Mention | None:
        return self.waiting[-1].mention if self.waiting else None

    @property
    def _last_rule(self) -> str:
        return self.done[-1].rule if self.done else ""

    def _under_its_label(self, phrase: Phrase) -> Phrase:
        """`Blinds: Bo 10, Cy 20` tells posts, and `Draw for the button: Ann Kh, Bo 4c` draws."""
        label = self.done[0].phrase.words[0].kind if self.done else ""
        if label == "Blinds" and self.done[0].rule == "heading" and phrase.rule == "figure":
            return phrase.read_as("post", "to", "amount")
        if label == "Draw" and phrase.kinds <= CARDS:
            return Phrase.of("draw", phrase.words, cards=(0, len(phrase.words)))
        return phrase

    def _gap(self, phrase: Phrase) -> None:
        kind = phrase.words[-1].kind
        if kind == "Plus" and not self.waiting:  # "+" may join players, but not amounts
            raise _MisfitError(phrase.words[0])
        if self.gap not in ("Begin", "And", "Who"):
            self.gap = "And" if kind == "Plus" else kind

    # ---- Players

    def _wait(self, mention: Mention, phrase: Phrase) -> Mention:
        self.waiting.append(_Waiting(mention, phrase, self.gap))
        return mention

    def _seat(self, phrase: Phrase) -> None:
        self._end_waiting()
        self.is_list = True
        self._wait(Mention(number=phrase.word("count")), phrase)

    def _player(self, phrase: Phrase) -> None:
        """A name, a pronoun or a position: a new mention, or another label for the last."""
        word, following, last = phrase.words[-1], self._following, self._last_waiting
        if word.kind in POSITIONS and self._places_the_actor(word):
            return
        after = following.words[0] if following else None
        is_a_caption = bool(after and after.kind == "Player" and after.set_off)  # "Button: Ann"
        if word.kind == "Blinds" and is_a_caption and not self.done:
            self._add("heading", phrase)
            return
        if last and word.kind in ("Both", "Everyone") and not self.gap:
            return  # "Ann and Bo both call"
        if last is None or self.gap or (is_a_caption and last.head) or not last.add_label(word):
            last = self._wait(mention_of(word), phrase)
        last.is_stated |= self.gap == "Versus"
        last.ordinal = last.ordinal or phrase.find("Ordinal")

    def _places_the_actor(self, position: Word) -> bool:
        """In `Hero opens 10 CO`, a position with no verb is that of the one who has acted."""
        if self.gap or self.waiting or self._last_rule not in _BY_ONE_PLAYER:
            return False
        rest = takewhile(lambda phrase: phrase.rule != "gap", self.phrases[self.at + 1 :])
        if not position.set_off and any(p.rule in TAKE_A_PLAYER | {"player"} for p in rest):
            return False
        return len(self.subject) < 2 and self._described(self.done[-1].phrase).add_label(position)

    def _end_waiting(self) -> None:
        """No verb comes for those who wait, so each is a statement that only describes them."""
        waiting, self.waiting = self.waiting, []
        for mention, phrase, gap in waiting:
            is_called = not gap and self._last_rule == "call"
            if is_called and mention.is_bare and mention.kind in ("Player", "He", "Villain"):
                continue  # "Cy calls Bo"
            if mention.is_bare and mention.kind == "Person" and mention is not waiting[0].mention:
                continue  # "Villain is in the BB, a loose reg"
            if mention.is_several or (mention.is_bare and not self.is_list):
                raise _MisfitError(phrase.words[0])
            self._add("entry" if self.is_list else "player", phrase, (mention,), gap=gap)

    # ---- What is said of a player in passing

    def _described(self, phrase: Phrase) -> Mention:
        """Whom a detail is about: the last player named, or with none, the writer."""
        if last := self._last_waiting:
            return last
        if len(self.subject) == 1:
            return self.subject[0]
        if self._last_rule in _BY_ONE_PLAYER and not self.subject:  # "Open 20 in the HJ"
            self.subject = self.done[-1].who = (Mention(),)
            return self.subject[0]
        if self.subject or phrase.rule in ("description", "covers", "sitting_out"):
            raise _MisfitError(phrase.words[0])
        return self._wait(Mention(is_hero=True), phrase)

    def _detail(self, phrase: Phrase) -> Mention:
        mention, first = self._described(phrase), phrase.words[0]
        mention.is_stated |= first.kind in ("Is", "Owns", "Has", "Starts", "Covers", "Deals")
        mention.covers |= phrase.rule == "covers"
        mention.sits_out |= phrase.rule == "sitting_out"
        return mention

    def _place(self, phrase: Phrase) -> None:
        mention, word = self._detail(phrase), phrase.words[-1]
        if word.kind in ("Small", "Big") and not (word.set_off or self.is_list):
            raise _MisfitError(word)
        position = {"Deals": "BTN", "Small": "SB", "Big": "BB"}.get(word.kind, word.value)
        if mention.position and mention.position.value != position:
            raise _MisfitError(word)
        mention.position = replace(word, value=position)

    def _stack(self, phrase: Phrase) -> None:
        first, is_bracketed = phrase.words[0], "aside" in phrase.fields
        has_an_owner = self.waiting or (self.subject and self._last_rule in BETTING)
        if is_bracketed and first.kind in ("Aside", "About") and not has_an_owner:
            raise _MisfitError(first)
        mention = self._detail(phrase)
        if mention.stack and not is_bracketed:  # "Ann (300) has 44"
            mention.held = as_cards(phrase)
            if mention.held is None:
                raise _MisfitError(first)
        mention.stack = mention.stack or phrase

    def _description(self, phrase: Phrase) -> None:
        if self._is_heading():
            self._add("chatter", phrase)
            return
        mention = self._detail(phrase)
        if not self.waiting:
            raise _MisfitError(phrase.words[0])
        mention.is_described, mention.note = True, phrase.find("Note")

    def _figure(self, phrase: Phrase) -> None:
        """A bare figure is a wager, unless it is a seat's number, a stack or the writer's pair."""
        last, word, following = self._last_waiting, phrase.words[0], self._following
        is_pair = word.kind == "Digits" and word.text == word.text[0] * 2
        expects_a_stack = self.gives_stacks or self.is_list or word.set_off
        if self.is_list and (self.gap or not last) and following and following.rule == "player":
            self._end_waiting()
            self._wait(Mention(number=word), phrase)
        elif last and self.gap in ("", "-") and expects_a_stack and not last.stack:
            last.stack = phrase.read_as("stack", "to", "amount")
        elif last and not self.gap and last.stack and word.value.endswith("bb"):
            pass  # the same stack, in big blinds
        elif is_pair and last and last.is_hero and last.position and not (last.held or self.gap):
            last.held = phrase.read_as("held", "to", "cards")
        elif is_pair and not (last or self.subject) and following and _is_a_position(following):
            self._wait(Mention(is_hero=True, held=phrase.read_as("held", "to", "cards")), phrase)
        else:
            self._verb(phrase)

    # ---- Cards

    def _held(self, phrase: Phrase) -> None:
        """A player's hand, or else "cards", which the play will show to be a street."""
        first, cards = phrase.words[0], phrase.part("cards")
        if self.gap == "Versus":  # "Hero wins vs TT"
            if [mention.is_hero for mention in self.subject] != [True] or self.waiting:
                raise _MisfitError(first)
            self._wait(Mention(replace(first, kind="He"), held=phrase), phrase)
            return
        has_verb = first.kind in ("Is", "Owns", "With", "Dealt", "Has", "Gets")
        if not (has_verb or self._is_a_hand(len(phrase.cards))):
            self._end_waiting()
            self._add("cards", phrase)
            return
        if self.gap and not self.waiting and not has_verb:
            self.subject = ()
        mention = self._described(phrase)
        if mention.held and cards:
            raise _MisfitError(first)
        mention.held = mention.held or phrase
        mention.is_hero |= mention.head is None and mention.position is None
        mention.is_stated |= first.kind in ("Is", "Has")
        if not self.waiting and self.subject == (mention,) and self.done[-1].gap == "Begin":
            is_nameless = self.done[-1].start == self.done[-1].phrase.words[0].start
            mention.is_hero |= mention.head is None and is_nameless  # "Open 20 in the HJ with AK"

    def _is_a_hand(self, count: int) -> bool:
        """For cards with no verb. Four or more may be a board, so must stand closer to a player."""
        following = self._following
        is_placed = following is not None and following.rule == "place"
        if count >= OMAHA.hole_cards:
            return bool(self.waiting and not self.gap) or (is_placed and not self.done)
        is_placed |= following is not None and following.words[0].kind in POSITIONS
        beside_a_player = bool(self.waiting or (self.subject and not self.gap))
        return count == HOLDEM.hole_cards and (beside_a_player or is_placed)

    def _texture(self, phrase: Phrase) -> None:
        """`Rainbow` or `two clubs` must follow some cards."""
        if not any("cards" in earlier.fields for earlier in self.phrases[: self.at]):
            raise _MisfitError(phrase.words[-1])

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
            self._add("board", phrase)

    # ---- What players do

    def _verb(self, phrase: Phrase) -> None:
        """Its subject is those who wait, or that of the verb before, or nobody."""
        rule, first, last = phrase.rule, phrase.words[0], self._last_waiting
        who: tuple[Mention, ...] = ()
        start, gap = first.start, self.gap
        is_of_the_table = rule in ("ante", "straddle", "around") and (gap or first.kind == "With")
        if last and not is_of_the_table and (gap in ("", "Who", "-") or not last.is_bare):
            subjects = self._take_subjects(phrase)
            who = tuple([each.mention for each in subjects])
            start, gap = subjects[0].phrase.words[0].start, subjects[0].gap
        elif (gap in ("And", "Who") and not is_of_the_table) or self._keeps_the_subject(phrase):
            who = self.subject
        self._end_waiting()
        if rule == "pause" and self._following and self._following.rule != "gap":
            raise _MisfitError(first)  # "I think he folds" tells no fold
        if gap == "Versus":  # "3-bets vs CO open 15" goes back in time
            raise _MisfitError(first)
        if not who:
            if self._needs_a_subject(phrase):
                raise _MisfitError(first)
            rule = "around" if first.value == "checked" and rule == "check" else rule
        if "cards" in phrase.fields and rule == "raise":  # "I open AK to 15"
            who = who or (Mention(is_hero=True),)
            who[0].held = phrase
        self._add(rule, phrase, who, start, gap)

    def _take_subjects(self, phrase: Phrase) -> list[_Waiting]:
        """The last who waits, and those before them if the verb may be said of several."""
        subjects = [self.waiting.pop()]
        verb, is_joined = _verb_of(phrase), subjects[0].gap == "And"
        while phrase.rule in _TAKE_SEVERAL and (earlier := self._last_waiting):
            is_singular = not is_joined or (verb.endswith("s") and verb != "is")
            if earlier.is_stated or (is_singular and not earlier.is_bare):
                break
            if not earlier.is_bare and (earlier.held or (earlier.is_hero and verb.endswith("ed"))):
                raise _MisfitError(phrase.words[0])  # it may be said of one or of both
            subjects.insert(0, self.waiting.pop())
        return subjects

    def _keeps_the_subject(self, phrase: Phrase) -> bool:
        """`Bo shows AK, wins` is all said of Bo. In `Bo bets, mucks`, another may muck."""
        if phrase.rule not in ("win", "lose", "show", "muck") or not self.done:
            return False
        pair = self._last_rule, phrase.rule
        is_next = pair in (("show", "win"), ("show", "lose"), ("call", "show"))
        return not self.gap or (self.gap == "," and is_next and _verb_of(phrase).endswith("s"))

    def _needs_a_subject(self, phrase: Phrase) -> bool:
        """Otherwise a verb with none is said of whoever is next."""
        rule = phrase.rule
        has_winner = "other" in phrase.fields or "Hero_wins" in phrase.kinds
        if rule in _NEED_A_PLAYER or (rule in ("win", "uncalled") and not has_winner):
            return True
        if rule not in BETTING or self._last_rule not in BETTING:
            return False
        before = self.done[-1]
        if self.gap:  # "Hero b35/c" is a bet and a call of a raise, or else the other's call
            return (
                self.gap == "/" and bool(before.who) and before.rule in ("bet", "raise", "figure")
            )
        # "x 15" is two turns, but "bets 1 500", "folds for 20" and "limp-pots" are not.
        last = before.phrase.words[-1]
        is_shorthand = last.kind == "Check" or (len(last.text) < 3 and last.kind not in FIGURES)
        return "Pots" in phrase.kinds or (rule == "figure" and not is_shorthand)

    def _called_by(self, phrase: Phrase) -> None:
        self._end_waiting()
        callers = [word for word in phrase.words if word.kind in _ONE_PLAYER]
        several, following = phrase.find("Callers"), self._following
        runs_on = following is not None and following.rule in TAKE_A_PLAYER  # "by CO and BB folds"
        if runs_on or (several and number_in(several) != len(callers)):
            raise _MisfitError(callers[-1])
        words = [replace(phrase.words[0], kind="Call"), *callers]
        self._add("call", Phrase.of("call", words), tuple(map(mention_of, callers)))

    # ---- The rest

    def _is_heading(self) -> bool:
        """Loose words are allowed in a sentence that only names the game."""
        rules = {phrase.rule for phrase in self.phrases}
        return rules <= _IN_A_HEADING and not rules.isdisjoint(_NAME_THE_GAME)

    def _chatter(self, phrase: Phrase) -> None:
        if not self._is_heading():
            raise _MisfitError(phrase.words[0])
        self._add("chatter", phrase)

    def _with_no_subject(self, phrase: Phrase) -> None:
        self._end_waiting()
        is_when = phrase.words[0].kind == "On" or "cards" not in phrase.fields
        tells_when = phrase.rule in ("street", "preflop") and is_when  # "checks the river"
        if self.gap == "Versus" or (tells_when and not self.gap and self._last_rule in BETTING):
            raise _MisfitError(phrase.words[0])
        subject = self.subject
        self._add(phrase.rule, phrase)
        self.is_list |= phrase.rule == "seats"
        self.gives_stacks |= phrase.rule == "stacks"
        if phrase.rule == "incident":  # it belongs to the action before it
            if "Out_of_turn" in phrase.kinds and len(self.done) > 1:
                self.done[-2].end = phrase.words[-1].end
            self.subject = subject

    def _add(
        self,
        rule: str,
        phrase: Phrase,
        who: tuple[Mention, ...] = (),
        start: int | None = None,
        gap: str | None = None,
    ) -> None:
        others: tuple[Mention, ...] = ()
        if "other" in phrase.fields and rule != "call":
            others = tuple(mention_of(words[0]) for words in phrase.each("other"))
        if (where := phrase.word("where")) and not (len(who) == 1 and who[0].add_label(where)):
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
            self.waiting.append(_Waiting(others[0], phrase, ","))


_BY_RULE: Final[dict[str, Callable[[_Sentence, Phrase], object]]] = {
    **dict.fromkeys(TAKE_A_PLAYER, _Sentence._verb),
    "figure": _Sentence._figure,
    "called_by": _Sentence._called_by,
    "seat": _Sentence._seat,
    "player": _Sentence._player,
    "place": _Sentence._place,
    "stack": _Sentence._stack,
    "covers": _Sentence._detail,
    "sitting_out": _Sentence._detail,
    "description": _Sentence._description,
    "held": _Sentence._held,
    "texture": _Sentence._texture,
    "matchup": _Sentence._matchup,
    "chatter": _Sentence._chatter,
}


def _verb_of(phrase: Phrase) -> str:
    return phrase.words[0].value.split(" ")[0]


def _is_a_position(phrase: Phrase) -> bool:
    return phrase.rule in ("player", "place") and phrase.words[-1].kind in POSITIONS
