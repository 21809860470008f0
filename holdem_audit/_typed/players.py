"""Who is in a hand: every way in which the text speaks of one player is tied to that player."""

from collections.abc import Sequence
from typing import Final

from holdem_audit._typed.amounts import AmountReader, count_of, figure_of
from holdem_audit._typed.game import DEEPEST_OPEN, SETTINGS
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.statements import (
    BETTING,
    BETTING_VERBS,
    DEALING,
    DoubtError,
    Mention,
    Statement,
    as_cards,
)
from holdem_audit._typed.words import FIGURES, Word
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import Mutable, field, replace
from holdem_audit._values.reading_rules import UNKNOWN_PLAYER
from holdem_audit._values.variants import HOLDEM, Variant
from holdem_audit._values.wording import nearest

HERO: Final = "Hero"
VILLAIN: Final = "Villain"
_POSITION_NAMES: Final = {"BTN": "button", "SB": "small blind", "BB": "big blind"}
_BLINDS: Final = {"Sb": "SB", "Bb": "BB"}


class TypedPlayer(Mutable):
    name: str
    first: Statement  # the first that speaks of them
    is_named: bool = True  # otherwise called by their position
    positions: dict[str, Statement] = field(default_factory=dict)  # heads-up, one has two
    stack: Chips | None = None
    stack_is_exact: bool = False  # it is their own, and not "about" so much
    covers: bool = False
    is_short: bool = False  # they have less than the effective stack
    number: int | None = None
    sits_out: bool = False
    is_introduced: bool = False  # before the first action
    mentions: int = 0


class Players:
    def __init__(self, amounts: AmountReader, variant: Variant) -> None:
        self.amounts = amounts
        self.variant = variant
        self.is_listed = amounts.is_listed
        self.all: list[TypedPlayer] = []
        self.by_name: dict[str, TypedPlayer] = {}
        self.by_position: dict[str, TypedPlayer] = {}
        self.hero: TypedPlayer | None = None
        self.usual_stack: Chips | None = None  # the effective stack
        self.held: dict[int, Phrase] = {}  # by a mention's id, if its "44" proves to be cards
        self.no_wagers: set[int] = set()  # ids of calls whose figure is a stack
        self._tied: dict[int, TypedPlayer] = {}  # by a pronoun's id
        self._last_opponent: TypedPlayer | None = None

    def of(self, mention: Mention) -> TypedPlayer | None:
        """None if only the play can tell who is meant."""
        head = mention.head
        if head is not None and head.kind == "Player":
            return self.by_name.get(head.value)
        if mention.is_hero and (hero := self.hero or self.by_name.get(HERO)):
            return hero
        if mention.position is not None:
            return self.by_position.get(mention.position.value)
        if head is not None and head.kind == "Villain":
            return self.by_name.get(VILLAIN)
        return self._tied.get(id(mention))

    def stranger(self, mention: Mention) -> str:
        """For one who is not listed. The replay reports a stranger, unless it is a typo."""
        word = mention.head or mention.position
        if word is None or word.kind != "Player":
            raise DoubtError("name the player as the seat list does", word)
        name, folded = word.value, word.value.casefold()
        similar = [
            n
            for n in self.by_name
            if n.casefold().startswith(folded) or folded.startswith(n.casefold())
        ]
        hint = nearest(name, self.by_name) or (f"; did you mean '{similar[0]}'?" if similar else "")
        if hint and word.text[0] not in '"“':
            raise DoubtError(f"no player '{name}'{hint}", word, rule=UNKNOWN_PLAYER)
        return name

    def add(self, name: str, statement: Statement, is_named: bool = True) -> TypedPlayer:
        player = TypedPlayer(name, statement, is_named)
        self.all.append(player)
        if is_named:
            self.by_name.setdefault(name, player)
        return player

    def place(self, player: TypedPlayer, position: str, statement: Statement) -> None:
        holder = self.by_position.setdefault(position, player)
        if holder is not player:
            why = f"{holder.name} already has the {_POSITION_NAMES.get(position, position)}"
            raise DoubtError(why)
        player.positions.setdefault(position, statement)
        if len(player.positions) > 1 and not (
            self.is_listed or {*player.positions} == {"BTN", "SB"}
        ):
            raise DoubtError(f"{player.name} is put in two seats, {' and '.join(player.positions)}")

    def gather(self, statements: list[Statement]) -> None:
        """Some statements turn out to be of another kind, and are replaced."""
        if not self.is_listed:
            self._tell_stacks_from_wagers(statements)
        betting = (at for at, statement in enumerate(statements) if statement.rule in BETTING)
        begins, is_preflop = next(betting, len(statements)), True
        for index in self._seat_entries(statements) if self.is_listed else range(len(statements)):
            statement, is_early = statements[index], index < begins
            if statement.rule == "cards" and is_early and self._is_a_hand(statement):
                mention = Mention(is_hero=True, held=statement.phrase)
                statements[index] = replace(statement, rule="player", who=(mention,))
            elif statement.rule in DEALING and not is_early:
                is_preflop = False
            try:
                self._gather_from(statements, index, is_early, is_preflop)
            except DoubtError as doubt:
                doubt.at = statements[index]
                raise
        if not self.is_listed:
            self._give_hero_a_turn(statements)
        short = [] if self.is_listed else self._all_in_for_less(statements)
        for player in self.all:
            if player in short:
                player.is_short = True
            elif player.stack is None and not player.covers:
                player.stack, player.stack_is_exact = self.usual_stack, self.is_listed

    def _seat_entries(self, statements: list[Statement]) -> list[int]:
        """The list is taken first, since the button may be given above it.

        Returns the indexes of the other statements that may say more of a player than the name.
        """
        rest = []
        for index, statement in enumerate(statements):
            who = statement.who
            if statement.rule == "entry":
                try:
                    self._entry(statements, index)
                except DoubtError as doubt:
                    doubt.at = statement
                    raise
            elif not (len(who) == 1 and who[0].is_bare if who else statement.rule in SETTINGS):
                rest.append(index)
        return rest

    def _entry(self, statements: list[Statement], index: int) -> None:
        statement = statements[index]
        mention = statement.who[0]
        if mention.note:
            raise _misplaced(mention.note)
        player, stack = self.of(mention), mention.stack
        # A later line may give a listed player's stack, or the button.
        says_more = (
            player is not None
            and not mention.number
            and not (stack and player.stack is not None)
            and (player.first.line != statement.line or (mention.position and not stack))
        )
        if player is None or not says_more:
            player = self.add(_listed_name(mention), statement)
            player.number = count_of(mention.number) if mention.number else None
        self._note(player, mention, statement)
        if stack and len(stack.words) == 1:
            player.stack = self.amounts.chips(stack.words[0])
        elif stack:
            self._stack(player, mention, statements, index, True, True)

    def _gather_from(
        self, statements: list[Statement], index: int, is_early: bool, is_preflop: bool
    ) -> None:
        """`is_early`: before the first action."""
        statement = statements[index]
        if statement.rule in ("effective", "stacks"):
            self._usual_stack(statement, is_preflop)
        for mention in statement.who + statement.others:
            if self.is_listed:
                player = self._listed(mention, statement)
            else:
                player = self._told(mention, statement, is_early)
            if mention.stack:
                self._stack(player, mention, statements, index, is_early, is_preflop)
            elif player and statement.rule == "call" and is_preflop and not self.is_listed:
                self._after_a_call(player, statements, index)

    def _give_hero_a_turn(self, statements: list[Statement]) -> None:
        """In `Hero BB AK. BTN 15, call`, the one action that names nobody is Hero's only one."""
        betting = [at for at, statement in enumerate(statements) if statement.rule in BETTING]
        dealing = [
            at for at, s in enumerate(statements) if s.rule in DEALING and betting[:1] < [at]
        ]
        preflop = [at for at in betting if not dealing or at < dealing[0]]
        acting = [self.of(mention) for at in preflop for mention in statements[at].who]
        nameless = [
            at for at in preflop if not statements[at].who and statements[at].rule != "around"
        ]
        if self.hero and self.hero.positions and self.hero not in acting and len(nameless) == 1:
            turn = statements[nameless[0]]
            if (
                turn.rule in ("figure", "raise", "call", "all_in")
                and "Limp" not in turn.phrase.kinds
            ):
                statements[nameless[0]] = replace(turn, who=(Mention(is_hero=True),))

    def _is_a_hand(self, statement: Statement) -> bool:
        return len(statement.phrase.cards) == self.variant.hole_cards

    def _note(self, player: TypedPlayer, mention: Mention, statement: Statement) -> None:
        if mention.position and not (self.is_listed and statement.rule == "post"):
            self.place(player, mention.position.value, statement)
        if mention.is_hero:
            self.hero = player
        player.covers |= mention.covers
        player.sits_out |= mention.sits_out

    def _listed(self, mention: Mention, statement: Statement) -> TypedPlayer | None:
        if mention.note:
            raise _misplaced(mention.note)
        if player := self.of(mention):
            self._note(player, mention, statement)
        elif not (mention.is_bare or mention.held):
            why = f"no player '{self.stranger(mention)}'"
            raise DoubtError(why, mention.head, rule=UNKNOWN_PLAYER)
        return player

    def _told(self, mention: Mention, statement: Statement, is_early: bool) -> TypedPlayer | None:
        kind, head = mention.kind, mention.head
        name = head.value if head and kind == "Player" else VILLAIN if kind == "Villain" else None
        labelled = [self.by_name.get(name or ""), self.hero if mention.is_hero else None]
        if kind == "He" and is_early:
            labelled.append(self._last_opponent)
        if mention.position:
            labelled.append(self.by_position.get(mention.position.value))
        found = list(dict.fromkeys(filter(None, labelled)))
        name = name or (HERO if mention.is_hero else None)
        if not found:
            if not (name or mention.position):
                return None
            found = [self.add(name or mention.position.value, statement, bool(name))]  # type: ignore[union-attr]
        player = found[0]
        for other in found[1:]:
            self._merge(player, other)
        if name:
            self._give_name(player, name)
        if kind == "He":
            self._tied[id(mention)] = player
        self._note(player, mention, statement)
        if mention.is_hero or player.name == HERO:
            self.hero = player
        elif player is not self.hero:
            self._last_opponent = player
        player.mentions += 1
        player.is_introduced |= is_early
        if mention.sits_out or statement.rule == "presence":
            raise DoubtError("list the seats, to say who is dealt in")
        self._note_blind(player, statement)
        return player

    def _give_name(self, player: TypedPlayer, name: str) -> None:
        """Of a player's labels, a proper name is preferred to "Hero", and that to a position."""
        roles = (HERO, VILLAIN)
        is_other = player.is_named and player.name != name and self.by_name.get(name) is not player
        if is_other and (player.name in roles) == (name in roles):
            raise DoubtError(f"{player.name} and {name} are put in one seat")
        if not player.is_named or (is_other and player.name in roles):
            player.name, player.is_named = name, True
        self.by_name[name] = player

    def _merge(self, player: TypedPlayer, other: TypedPlayer) -> None:
        if other.is_named:
            self._give_name(player, other.name)
        if None not in (player.stack, other.stack) and player.stack != other.stack:
            raise DoubtError(f"{player.name} is given two stacks")
        if player.stack is None:
            player.stack, player.stack_is_exact = other.stack, other.stack_is_exact
        player.covers |= other.covers
        player.is_introduced |= other.is_introduced
        self.all.remove(other)
        self.hero = player if self.hero is other else self.hero
        self._tied = {key: player if tied is other else tied for key, tied in self._tied.items()}
        for position, statement in other.positions.items():
            del self.by_position[position]
            self.place(player, position, statement)

    def _note_blind(self, player: TypedPlayer, statement: Statement) -> None:
        kinds = statement.phrase.kinds
        if statement.rule == "post" and kinds.isdisjoint(("Dead", "Live", "Ante")):
            for kind in kinds & _BLINDS.keys():
                holder = self.by_position.get(_BLINDS[kind])
                if holder and holder is not player and not holder.is_named:
                    self._merge(player, holder)
                self.place(player, _BLINDS[kind], statement)

    # Stacks

    def _usual_stack(self, statement: Statement, is_preflop: bool) -> None:
        phrase = statement.phrase
        words = [w for w in phrase.part("amounts") or phrase.part("amount") if w.kind in FIGURES]
        if words and not is_preflop:
            raise DoubtError("give the stacks as they were before the hand, above the play")
        stacks = [self._size(phrase)] if len(words) == 1 else list(map(self.amounts.chips, words))
        if len(stacks) > 1:
            if len(stacks) != len(self.all) or not self.is_listed:
                why = f"{len(stacks)} stacks are given for {len(self.all)} listed players"
                raise DoubtError(why)
            for player, stack in zip(self.all, stacks, strict=True):
                player.stack = stack
        elif stacks:
            if self.usual_stack not in (None, stacks[0]):
                raise DoubtError("the effective stack is already stated, as another amount")
            self.usual_stack = stacks[0]

    def _all_in_for_less(self, statements: Sequence[Statement]) -> list[TypedPlayer | None]:
        """Those whose first action shows that they have far less than the effective stack."""
        firsts: dict[TypedPlayer | None, Statement] = {}
        for statement in statements:
            if statement.rule in BETTING and len(statement.who) == 1:
                firsts.setdefault(self.of(statement.who[0]), statement)
        return [
            player
            for player, first in firsts.items()
            if first.rule == "all_in" and (size := first.phrase.word("either"))
            if 10 * self.amounts.chips(size) < 9 * (self.usual_stack or 0)
        ]

    def _size(self, stack: Phrase) -> Chips:
        """Of a stack that may be given twice, in chips and in big blinds."""
        first, *again = [word for word in stack.words if word.kind in FIGURES]
        if again and (figure_of(first).unit == "bb") == (figure_of(again[0]).unit == "bb"):
            raise DoubtError("two figures are given for one stack", again[0])
        if again and figure_of(first).unit == "bb":
            first = again[0]
        return (
            figure_of(first).size
            if again and not figure_of(first).unit
            else self.amounts.chips(first)
        )

    def _stack(
        self,
        player: TypedPlayer | None,
        mention: Mention,
        statements: Sequence[Statement],
        index: int,
        is_early: bool,
        is_preflop: bool,
    ) -> None:
        statement, phrase = statements[index], mention.stack
        assert phrase
        self._require_no_omaha_hand(phrase)
        cards = None if mention.held or phrase.words[0].kind == "Starts" else as_cards(phrase)
        if cards and self._means_cards(player, cards, statements, index, is_early):
            self.held[id(mention)] = cards
            return
        size = self._size(phrase)
        follows = (
            statement.rule in (*BETTING, "figure")
            and phrase.words[0].start > statement.phrase.words[0].start
        )
        wagers = [w for w in statement.phrase.words if w.kind in FIGURES] if follows else []
        if size in map(self.amounts.chips, wagers):
            return  # "raises to $12 (6bb)"
        is_small = follows and size < DEEPEST_OPEN * self.amounts.big_blind
        is_late = not is_early and (
            self.is_listed or not is_preflop or (player and player.mentions > 2)
        )
        if player is None or is_small or is_late or (statement.rule == "all_in" and wagers):
            why = "this figure may be a stack, a wager or a pot"
            raise DoubtError(
                why, phrase.words[-1], "give stacks above the play, as they were before the hand"
            )
        if player.stack not in (None, size):
            raise DoubtError(f"{player.name} is given two stacks", phrase.words[-1])
        player.stack = size
        player.stack_is_exact = "About" not in phrase.kinds and not follows

    def _require_no_omaha_hand(self, stack: Phrase) -> None:
        word, count = stack.words[-1], self.variant.hole_cards
        if self.variant == HOLDEM or stack.words[0].kind not in ("Has", "With"):
            return
        if len(word.text) == count and {*word.text} <= {*"23456789"}:
            advice = f"write 'starts with {word.text}', or the cards with their suits"
            raise DoubtError(f"'{word.text}' may be a stack or {count} cards", word, advice)

    def _means_cards(
        self,
        player: TypedPlayer | None,
        cards: Phrase,
        statements: Sequence[Statement],
        index: int,
        is_early: bool,
    ) -> bool:
        """Whether "has 44" gives a hand, and not a stack."""
        statement, word = statements[index], cards.words[-1]
        if self.is_listed:
            return not is_early
        is_pair = len(set(word.text)) == 1
        is_over = not any(later.rule in BETTING for later in statements[index + 1 :])
        stacked = [m for s in statements if s.rule in ("player", "entry") for m in s.who if m.stack]
        beside = [
            s for s in statements if s.line == statement.line and s.who and s.who[0] in stacked
        ]
        if player and player.stack is not None:
            return True
        if is_early and (len(beside) > 1 or (player is not self.hero and self.usual_stack is None)):
            return False  # in a list of stacks
        if (is_pair and (player is self.hero or not is_early)) or (
            is_over and statement.rule != "all_in" and not is_early
        ):
            return True
        advice = f"write '${word.text}', or the cards with their suits"
        raise DoubtError(f"'{word.text}' may be a stack or two cards", word, advice)

    def _after_a_call(
        self, player: TypedPlayer, statements: Sequence[Statement], index: int
    ) -> None:
        """A figure that no call could come to is a stack, `calls (650)`, or may be cards."""
        statement, big_blind = statements[index], self.amounts.big_blind
        word = statement.phrase.word("either")
        if word is None or word.kind not in ("Digits", "Aside"):
            return
        size = figure_of(word).size if word.kind == "Digits" else self.amounts.chips(word)
        before = [s for s in statements[:index] if s.rule in ("bet", "raise", "figure", "all_in")]
        wagers = [[w for w in s.phrase.words if w.kind in FIGURES - {"Aside"}] for s in before]
        most = max([big_blind, *[self.amounts.chips(w) for words in wagers for w in words]])
        is_above = size > most and not any(s.rule == "all_in" for s in before)
        if word.kind == "Aside":
            if is_above and size > DEEPEST_OPEN * big_blind and player.stack is None:
                player.stack = size
                self.no_wagers.add(id(statement))
        elif len(word.text) == self.variant.hole_cards:
            is_far_above = is_above and all(wagers) and size > 2 * most
            is_pair = word.text == word.text[0] * 2 and "Allin" not in statement.phrase.kinds
            if 4 * size < big_blind or (is_pair and is_far_above):
                advice = f"write 'calls ${word.text}', or 'calls with' and the cards"
                raise DoubtError(f"'{word.text}' may be an amount or cards", word, advice)

    def _tell_stacks_from_wagers(self, statements: list[Statement]) -> None:
        """Before any verb, `Hero 300` is a stack and `HJ 20` an open."""
        sentences: list[list[int]] = [[]]
        for index, statement in enumerate(statements):
            if statement.gap == "Begin":
                sentences.append([])
            sentences[-1].append(index)
        figures: list[int] = []
        for sentence in sentences:
            rules = {statements[index].rule for index in sentence}
            if rules & (BETTING_VERBS | {"preflop", "street"}):
                break
            figures += [index for index in sentence if statements[index].rule == "figure"]
        sizes = [
            self.amounts.chips(statements[index].phrase.words[-1], is_signed=True)
            for index in figures
        ]
        first = next((s.phrase.kinds for s in statements if s.rule in BETTING_VERBS), frozenset())
        is_unopened = not first.isdisjoint(("Open", "Limp", "Limpers"))
        deep = [is_unopened or size > DEEPEST_OPEN * self.amounts.big_blind for size in sizes]
        for at, index in enumerate(figures):
            statement = statements[index]
            in_a_list = any(
                d
                for i, d in zip(figures, deep, strict=True)
                if statements[i].line == statement.line or i > index
            )
            stack = statement.phrase.read_as("stack", "to", "amount")
            # Wagers rise, and three figures in a row with no verb are seldom wagers.
            beside = [
                s
                for i, s in zip(figures, sizes, strict=True)
                if statements[i].line == statement.line
            ]
            in_a_list |= len(beside) > 2 or beside != sorted(beside)
            if not statement.who:
                is_beside_stakes = (
                    statement.gap != "Begin" and statements[index - 1].rule in SETTINGS
                )
                is_deep = sizes[at] > DEEPEST_OPEN * self.amounts.big_blind
                if not (is_deep and (is_beside_stakes or figure_of(stack.words[-1]).unit == "bb")):
                    raise DoubtError("say whose this figure is, or what it is", at=statement)
                statements[index] = replace(statement, rule="effective", phrase=stack)
            elif in_a_list:
                mention = statement.who[0]
                again = Mention(
                    mention.head, mention.is_hero, mention.position, stack, mention.held
                )
                statements[index] = replace(statement, rule="player", who=(again,))


def _listed_name(entry: Mention) -> str:
    word = entry.head or entry.position
    if entry.is_hero and not entry.head:
        return HERO
    if name := word and (word.value if word.kind == "Player" else word.text):
        return name
    raise DoubtError("write the seats as in 'Seats: Ann 100 (button), Bo 300'")


def _misplaced(note: Word) -> DoubtError:
    hint = nearest(note.text, _POSITION_NAMES.values())
    return DoubtError(f"'{note.text}' does not fit here{hint}", note)
