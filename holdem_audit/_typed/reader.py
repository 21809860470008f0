"""Read typed hands. A sentence is read whole or not at all, and the first doubt stops the hand."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from holdem_audit._replay.playback import Deal, Options, Playback
from holdem_audit._typed import CONVENTIONS, betting, dealing, results
from holdem_audit._typed.amounts import AmountReader, count_of
from holdem_audit._typed.asking import (
    Span,
    UnclearPart,
    doubt_of,
    finding_of,
    marked_remarks,
    notes_on,
    require_no_typo,
    span_of,
    unread_error,
)
from holdem_audit._typed.game import SETTINGS, GameSetup, settings_in
from holdem_audit._typed.omissions import review
from holdem_audit._typed.phrases import Phrase, question_in
from holdem_audit._typed.play import Play
from holdem_audit._typed.players import VILLAIN, Players
from holdem_audit._typed.posts import read_posts
from holdem_audit._typed.seating import Seating, lists_every_seat, seat_as_listed
from holdem_audit._typed.splitting import LONGEST_WRITE_UP, HandText, hands_in
from holdem_audit._typed.statements import (
    BETTING,
    BETTING_VERBS,
    DEALING,
    UNREAD,
    DoubtError,
    Mention,
    Statement,
    mention_of,
)
from holdem_audit._typed.words import FIGURES, Word, cards_of, set_of
from holdem_audit._values import limits
from holdem_audit._values.events import Board, Dealt, Seat
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, Identity, Record, Skipped, Unreadable
from holdem_audit._values.house import House, built_in_house

_STAKES: Final = set_of("stakes blinds buy_in big_blind")
# A remark above one of these hides no action that is told below it.
_BEGIN_AFRESH: Final = BETTING | DEALING | _STAKES | {"preflop", "entry"}
_BEGIN_THE_PLAY: Final = BETTING_VERBS | {"street"}
_ONLY_CARDS: Final = UNREAD | SETTINGS | {"board", "street", "player", "show"}
_IDENTITY: Final = Identity(numbers_are_local=True)
_SEVERAL_HANDS: Final = "if there are several hands, head them 'Hand 1', 'Hand 2' and so on"
_NO_GAME: Final = 'give the stakes and the betting, as in "Blinds 1/2. BTN raises to 6"'
_MOST_UNREAD: Final = 5  # sentences that are reported in one full record


class TypedHand(NamedTuple):
    """A hand as far as it is understood, with the words that tell each event."""

    hand: Hand | None = None  # None: too little is known to seat the players
    spans: tuple[Span | None, ...] = ()  # for each event; None for one that is assumed
    doubt: UnclearPart | None = None
    remarks: tuple[Span, ...] = ()
    question: Span | None = None  # one that the text ends in
    due: Options | Deal | None = None
    playback: Playback | None = None  # with its steps


def read(text: str, first_line: int = 1, house: House | None = None) -> Iterator[Record]:
    """`house` is the one in force, if it is not left to each hand."""
    for own in hands_in(text, first_line):
        yield _HandReader(text, own, house).record()


def read_so_far(text: str, house: House | None = None) -> TypedHand:
    """The text's first hand, up to its first doubt."""
    own = next(hands_in(text, 1), None)
    return _HandReader(text, own, house).reading() if own else TypedHand()


class _HandReader:
    def __init__(self, text: str, own: HandText, house: House | None) -> None:
        self.text = text
        self.own = own
        self.house = house
        first, last = own.statements[0], own.statements[-1]
        self.hand = Hand("plain", first.line, CONVENTIONS, "home", last.line, identity=_IDENTITY)
        self.rules = {statement.rule for statement in own.statements}
        self.is_listed = "room" not in self.rules and lists_every_seat(own.statements)
        self.play: Play | None = None
        self.remarks: list[Statement] = []
        self.question: Statement | None = None
        stated = own.inherited + own.statements if "other_game" in self.rules else own.inherited
        self.other_game = next((s for s in stated if s.rule == "other_game"), None)
        self.doubts: list[DoubtError] = []
        self._read()

    def record(self) -> Record:
        hand, play, doubts = self.hand, self.play, self.doubts
        if self.other_game:
            game = self.other_game.phrase.words[0].text.capitalize()
            return Skipped(hand.site, hand.line, hand.id, game)
        is_cards_alone = not doubts and play is not None and not play.has_a_table
        if is_cards_alone:
            doubts = [DoubtError(_NO_GAME, at=self.own.statements[0])]
        if not doubts:
            return hand
        findings = [finding_of(self.text, doubts[0], *notes_on(doubts[0], play))]
        findings += [finding_of(self.text, doubt) for doubt in doubts[1:]]
        return Unreadable(hand.site, hand.line, hand.id, findings, hand if is_cards_alone else None)

    def reading(self) -> TypedHand:
        play, doubts = self.play, self.doubts
        if self.other_game:
            doubts = [DoubtError("only hold'em and Omaha are read", at=self.other_game)]
        due, playback = play.so_far() if play else (None, None)
        doubt = doubt_of(doubts[0], play, due) if doubts else None
        remarks = tuple(sorted([*map(span_of, self.remarks), *marked_remarks(self.text)]))
        question = span_of(self.question) if self.question and not doubt else None
        if play is None:
            return TypedHand(None, (), doubt, remarks, question)
        spans = [
            None if at in play.assumed_events else span_of(statement)
            for at, statement in enumerate(play.sources)
        ]
        return TypedHand(self.hand, tuple(spans), doubt, remarks, question, due, playback)

    def _read(self) -> None:
        statements = self.own.statements
        if too_long := self._too_long():
            self.doubts.append(too_long)
            return
        unread = [s for s in statements if s.rule == "unread"] if "unread" in self.rules else []
        try:
            self._read_up_to(statements.index(unread[0]) if unread else len(statements))
        except DoubtError as doubt:
            at = doubt.at = doubt.at or (self.play.statement if self.play else statements[0])
            # What the table lacks may well be in a sentence that is not read.
            if not unread or (self.play and span_of(at).start < span_of(unread[0]).start):
                self.doubts.append(doubt)
        most = _MOST_UNREAD if self.is_listed else 0 if self.doubts else 1
        self.doubts += [unread_error(statement, self.own.names) for statement in unread[:most]]
        if self.play and self.doubts:
            self.play.take_back_from(self.doubts[0].at)

    def _too_long(self) -> DoubtError | None:
        hand, statements = self.hand, self.own.statements
        if max(hand.last_line - hand.line, len(statements)) >= limits.MAX_HAND_LINES:
            why = f"the hand runs to more than {limits.MAX_HAND_LINES:,} lines or clauses"
            return DoubtError(why, at=statements[0])
        if self.is_listed:
            return None
        length = span_of(statements[-1]).end - span_of(statements[0]).start
        if max(self.own.length, length) > LONGEST_WRITE_UP:
            why = f"a write-up may hold {LONGEST_WRITE_UP:,} characters"
            return DoubtError(why, advice=_SEVERAL_HANDS, at=statements[0])
        return None

    def _read_up_to(self, stop: int) -> None:
        """The game, the players, their seats and their posts, and then the play."""
        hand, is_listed, amounts = self.hand, self.is_listed, AmountReader(self.is_listed)
        statements = list(self.own.statements)
        if is_listed or self.rules.isdisjoint(_STAKES | {"post"}):
            _find_blind_sizes(statements, is_listed)
        begins = next(
            (at for at, s in enumerate(statements) if s.rule in _BEGIN_THE_PLAY), len(statements)
        )
        settings = settings_in(statements[:begins])
        settings += [s for s in settings_in(statements[begins:]) if s.rule != "table_size"]
        game = GameSetup(hand, [*self.own.inherited, *settings], amounts)
        game.read(statements)
        if self.other_game:
            return
        players = Players(amounts, hand.variant)
        players.gather(statements)
        if players.hero and not (is_listed and players.hero.name == "Hero"):
            hand.named_hero = players.hero.name
        play = Play(hand, self.house or built_in_house(hand.house), statements, players, amounts)
        if not is_listed and self._is_cards_alone(statements):
            self._cards_alone(play, stop)
            return
        game.require_stakes(statements)
        play.assumed += game.assumed
        self._seat(play, game)
        read_posts(play, game)
        self.play = play
        try:
            self._play(play, stop, begins)
        except DoubtError as doubt:
            doubt.at = doubt.at or play.statement
            if not is_listed:  # an earlier doubt may show in what was read
                play.take_back_from(doubt.at)
                self._describe(play)
                review(play, game, is_finished=False)
            raise
        self._describe(play)
        if not is_listed:
            review(play, game, is_finished=stop == len(statements))

    def _seat(self, play: Play, game: GameSetup) -> None:
        hand = self.hand
        if self.is_listed:
            seat_as_listed(hand, play.players, play.statements)
            return
        play.seating = Seating(hand, game, play.players, play.statements)
        play.seating.arrange()
        takes_rake = game.is_converted and game.ante_payer is None and hand.tournament is None
        is_cash = bool(play.amounts.currency or game.counts_in_blinds)
        hand.conventions = replace(
            CONVENTIONS, uncalled_bet="maybe in payout", rake_is_implied=takes_rake and is_cash
        )

    def _describe(self, play: Play) -> None:
        """Put on the hand what the reading has shown of it, beside its events."""
        hand, amounts = self.hand, play.amounts
        hand.findings = [found._replace(line=hand.line) for found in amounts.floats.findings]
        hand.smallest_chip = hand.smallest_chip or amounts.chip
        hand.currency = None if hand.play_money or hand.tournament is not None else amounts.currency
        hand.assumed = play.assumed
        if self.remarks:
            hand.passed_over = [f"'{self.text[slice(*span_of(each))]}'" for each in self.remarks]

    def _play(self, play: Play, stop: int, begins: int) -> None:
        boards = dealing.Boards(play)
        ending = results.Results(play, boards)
        posts, has_loose_cards = play.posts, bool(play.players.held)
        play.index, play.statement = 0, play.statements[0]
        straddles = [post for post in play.implied_posts if post.kind == "straddle"]
        straddle_at = max(posts, default=-1) + 1 if straddles else -1  # after every other post
        for post in play.implied_posts:
            if post.kind != "straddle":
                play.add(post, is_assumed=True)
        for index, statement in enumerate(play.statements[:stop]):
            play.index, play.statement, rule = index, statement, statement.rule
            if index == straddle_at:
                play.add(straddles[0], is_assumed=True)
            if rule in BETTING:
                if not play.is_listed and boards.is_a_card(statement):
                    rule = "cards"
                elif boards.streets_are_unnamed:
                    boards.before_an_action(statement)
            for mention in statement.who:
                if mention.held or has_loose_cards:
                    dealing.tell_cards(play, statement, mention)
            if rule in betting.BY_RULE:
                betting.BY_RULE[rule](play, statement)
            elif index in posts:
                for post in posts[index]:
                    play.add(post)
            elif rule in SETTINGS:
                if index > begins:
                    _late_setting(play, statement)
            elif rule in dealing.BY_RULE:
                dealing.BY_RULE[rule](boards, statement)
            elif rule in results.BY_RULE:
                results.BY_RULE[rule](ending, statement)
            elif rule in UNREAD:
                play.remark = statement
                self._pass_over(play, statement)
            elif rule == "chatter":
                require_no_typo(statement, play.is_listed)
            if play.remark and rule in _BEGIN_AFRESH:
                play.remark = None
            if index == boards.last_of_play:
                boards.after_the_play()
        if stop == len(play.statements):
            ending.close()

    def _pass_over(self, play: Play, statement: Statement) -> None:
        """A remark, or a question. Only the questions that end the text are answered."""

        def named(word: Word) -> str | None:
            player = play.players.of(mention_of(word))
            return player.name if player else None

        is_closing = statement.rule == "question" and all(
            later.rule in UNREAD for later in play.following()
        )
        if question := is_closing and question_in(statement.phrase.words, named):
            self.hand.questions = [*self.hand.questions, question]
        if is_closing and not self.question:
            self.question = statement
        elif not question:
            self.remarks.append(statement)

    def _is_cards_alone(self, statements: list[Statement]) -> bool:
        rules = {statement.rule for statement in statements}
        only_asks = {"question", "board"} <= rules <= _ONLY_CARDS
        return rules.isdisjoint(BETTING) and (only_asks or not self.hand.stakes.big_blind)

    def _cards_alone(self, play: Play, stop: int) -> None:
        """Hands and a board, with no betting. There are no stakes, and no button."""
        hand, players = self.hand, play.players
        self.play, play.is_literal = play, True
        unnamed = [m for s in play.statements for m in s.who if m.kind in ("He", "Person")]
        if len(unnamed) == 1 and players.all == [players.hero]:  # "I have AK, he has QQ"
            play.acted.add(players.add(VILLAIN, play.statement).name)
        for number, player in enumerate(players.all, 1):
            hand.seats.append(Seat(hand.line, player.name, number, None))
        for index, statement in enumerate(play.statements[:stop]):
            play.index, play.statement = index, statement
            if statement.rule not in _ONLY_CARDS:
                raise DoubtError(_NO_GAME)
            if statement.rule in UNREAD:
                self._pass_over(play, statement)
            elif statement.rule in ("board", "street"):
                if statement.phrase.fields.keys() & {"run", "run_word"}:
                    raise DoubtError("cards alone are compared on one board; give each by itself")
                play.add(Board(statement.line, None, statement.phrase.cards))
            elif statement.rule in ("player", "show"):
                for mention in statement.who:
                    held = statement.phrase if statement.rule == "show" else mention.held
                    holder = replace(mention, held=held) if held else mention
                    dealing.tell_cards(play, statement, holder)
                    # With no betting, "has 99" is a pair of nines and no stack.
                    if mention.stack and [w.kind for w in mention.stack.words] == ["Has", "Digits"]:
                        cards = cards_of(mention.stack.words[1:])
                        play.add(Dealt(statement.line, play.name(mention), cards))
        self._describe(play)


def _find_blind_sizes(statements: list[Statement], is_listed: bool) -> None:
    """`Small blind 10, big blind 20` gives the stakes, unless those are two players' stacks.

    `Big blind: Cy 20` is a post, if Cy's stack is listed. Such statements are replaced.
    """
    for at, statement in enumerate(statements):
        if statement.rule in BETTING_VERBS:
            break
        if statement.rule not in ("figure", "player") or not statement.who:
            continue
        mention = statement.who[0]
        blind, head = mention.position, mention.head
        phrase = statement.phrase if statement.rule == "figure" else mention.stack
        if not (blind and blind.value in ("SB", "BB") and phrase and phrase.kinds <= FIGURES):
            continue
        entries = [each.who[0] for each in statements if each.rule == "entry"]
        unnamed = [entry.position for entry in entries if entry.kind == "Position"]
        with_stacks = {entry.head.value for entry in entries if entry.head and entry.stack}
        if any(position and position.value == blind.value for position in unnamed):
            continue
        if mention.kind == "Position" and (is_listed or "aside" not in phrase.fields):
            rule = "small_blind" if blind.value == "SB" else "big_blind"
            statements[at] = replace(statement, rule=rule, phrase=phrase, who=())
        elif is_listed and head and head.set_off and head.value in with_stacks:
            post = Phrase.of("post", [blind, phrase.words[0]], amount=(1, 2))
            statements[at] = replace(statement, rule="post", phrase=post, who=(Mention(head),))


def _late_setting(play: Play, statement: Statement) -> None:
    """Once play has begun, `3 players` counts those who are still in."""
    if statement.rule in ("room", "holdem", "smallest_chip"):
        return
    if statement.rule != "table_size":
        raise DoubtError("give the game above the play", advice=_SEVERAL_HANDS)
    if play.round:
        play.close_round()
    count = statement.phrase.word("count")
    play.require_count(count_of(count) if count else 2)
