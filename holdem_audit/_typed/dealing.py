"""The cards: those that players hold, and the board, street by street or on one line."""

import re
from collections.abc import Callable
from typing import Final

from holdem_audit._formats.descriptions import read_description
from holdem_audit._formats.vocabulary import STREETS
from holdem_audit._replay.playback import Deal
from holdem_audit._typed.amounts import count_of
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.play import Play
from holdem_audit._typed.statements import BETTING, DEALING, DoubtError, Mention, Statement
from holdem_audit._typed.words import cards_of
from holdem_audit._values.cards import HIDDEN, NO_SUIT, Cards, lacks_suits
from holdem_audit._values.events import (
    BOARD_SIZES,
    FLOP,
    RIVER,
    WHOLE_BOARD,
    Board,
    Dealt,
    FinalBoard,
    Show,
)
from holdem_audit._values.ranking import NOT_UNDERSTOOD, HandValue
from holdem_audit._values.variants import HOLDEM, OMAHA

_STREETS: Final = {name.capitalize(): n for name, n in STREETS.items()} | {"F": 1, "T": 2, "R": 3}


def run_of(phrase: Phrase) -> int | None:
    """Which board a phrase is about, counted from 0."""
    ordinal = phrase.find("Ordinal") if phrase.rule == "board" else phrase.word("run_word")
    word = phrase.word("run") or ordinal
    if word and not 1 <= count_of(word) <= 9:
        raise DoubtError("runs are numbered from 1 to 9", word)
    return None if word is None else count_of(word) - 1


def hole_cards(play: Play, phrase: Phrase, name: str) -> Cards:
    words = phrase.part("cards")
    cards = cards_of(words)
    if not cards or (play.is_listed and not lacks_suits(cards)):
        return cards
    variant = play.hand.variant
    if len(cards) != variant.hole_cards and not play.is_listed:
        advice = "write ?? for a card that is not known" * (variant != HOLDEM)
        if len(cards) > max(variant.hole_cards, OMAHA.hole_cards - 1):
            named = f"{len(cards)}-card " * (len(cards) > OMAHA.hole_cards)
            advice = f"if the game is another, name it above the play, as in '{named}PLO'"
        why = f"a player holds {variant.hole_cards} cards in {variant.title}"
        raise DoubtError(why, words[0], advice)
    if variant != HOLDEM:
        return cards  # "suited" does not say which of them are
    if words[-1].kind == "Pair" and "Pocket" not in phrase.kinds:
        board = [card[0] for s in play.statements if s.rule in DEALING for card in s.phrase.cards]
        if cards[0][0] in board:
            raise DoubtError(f"'{words[-1].text}' may be a pocket pair, or a pair with the board")
    # "AK of spades" and "AKhh" give the suit of both.
    after = phrase.words[phrase.words.index(words[-1]) + 1 :][:1]
    doubled = re.search("(cc|dd|hh)$", words[-1].value)
    suit = after[0].value[0] if after and after[0].kind == "Suit" else doubled and doubled[0][0]
    if suit and cards[0][0] != cards[-1][0]:
        cards = tuple([card.replace(NO_SUIT, suit) for card in cards])
    if words[-1].value[-1] == "o" or any(word.value.startswith("off") for word in phrase.words):
        play.hand.offsuit |= {name}
    return cards


def claim_of(play: Play, phrase: Phrase) -> HandValue | None:
    """A write-up's words for a hand are too loose to be checked."""
    words = phrase.part("words") if play.is_listed else ()
    text = " ".join(word.text for word in words).replace(" ,", ",")
    while text and (claim := read_description(text)) == NOT_UNDERSTOOD:
        text = text.rpartition(",")[0]
    return claim if text else None


def tell_cards(play: Play, statement: Statement, mention: Mention) -> None:
    """What is said in passing of a player's cards."""
    if phrase := mention.held or play.players.held.get(id(mention)):
        name = play.name(mention)
        cards, claim = hole_cards(play, phrase, name), claim_of(play, phrase)
        if claim:
            play.add(Show(statement.line, name, cards, claim))
        elif cards:
            play.add(Dealt(statement.line, name, cards))


class Boards:
    """A `Board` line may deal cards, or only sum up streets that are told before or after it."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.dealt: dict[int, Cards] = {0: ()}  # by run
        self.whole: Cards = ()  # the longest `Board` line
        self.summaries: list[Statement] = []  # put off until the play is over
        self.streets_are_unnamed = False
        self.taken: Statement | None = None  # bare cards that belong to the statement before
        self.last_of_play = -1  # the index of the statement after which the summaries are due
        lines = [s for s in play.statements if s.rule == "board" and not run_of(s.phrase)]
        if lines:
            self._plan(lines)

    def _plan(self, lines: list[Statement]) -> None:
        """Decide which `Board` lines only sum up, and whether the streets go unnamed."""
        statements = self.play.statements
        self.whole = max((line.phrase.cards for line in lines), key=len)
        playing = [
            at
            for at, s in enumerate(statements)
            if s.rule in BETTING or s.rule in ("street", "board")
        ]
        self.last_of_play = playing[-1]
        named = [s for s in statements if s.rule == "street" and not run_of(s.phrase)]
        for line in lines:
            at = statements.index(line)
            later = [
                _street_of(s.phrase) for s in named if (s.line, s.start) > (line.line, line.start)
            ]
            before, after = (
                [s for s in part if s.rule in BETTING]
                for part in (statements[:at], statements[at:])
            )
            if later and BOARD_SIZES[later[0]] <= len(line.phrase.cards):
                self.summaries.append(line)
            elif not named and len(lines) == 1 and len(self.whole) >= BOARD_SIZES[FLOP]:
                checks = sum(1 + (s.rule == "around") for s in before if "Check" in s.phrase.kinds)
                bet_later = any(s.rule == "bet" for s in before[1:])
                is_flop = len(self.whole) == BOARD_SIZES[FLOP]
                if checks > 1 or bet_later or (after and not (is_flop and before)):
                    self.streets_are_unnamed = True
                    self.summaries.append(line)

    def before_an_action(self, statement: Statement) -> None:
        """Where no street is named, each begins when the betting before it closes."""
        turn = self.play.dealer.options()
        if isinstance(turn, Deal) and BOARD_SIZES[turn.street] <= len(self.whole):
            self._deal(statement, turn.street, ())

    def after_the_play(self) -> None:
        """A summary deals the cards that are still to come, or is a claim about those dealt."""
        play = self.play
        for line in self.summaries:
            rest = self.whole[len(self.dealt[0]) :]
            if (
                rest
                and isinstance(play.dealer.options(), Deal)
                and (self.streets_are_unnamed or not play.is_listed)
            ):
                self._run_out(play.statement, rest)
            elif not self.streets_are_unnamed and (play.is_listed or play.dealer.options() is None):
                play.add(FinalBoard(line.line, line.phrase.cards))

    def street(self, statement: Statement) -> None:
        play, phrase = self.play, statement.phrase
        street, cards, run = _street_of(phrase), statement.phrase.cards, run_of(phrase) or 0
        later = play.statements[play.index + 1 : play.index + 2]
        if not cards and later and later[0].rule == "cards":
            self.taken, cards = later[0], later[0].phrase.cards
        if not (play.is_listed or run):
            after = [_street_of(s.phrase) for s in later if s.rule == "street"]
            if not cards and (after == [street] or (street == play.street and not play.round)):
                return  # "Flop action", beside "The flop comes ..."
            if street != play.street + 1:
                raise DoubtError("this is not the street that comes next")
            if later and later[0].rule == "incident" and "Early" in later[0].phrase.kinds:
                play.is_literal = True
        if not run:
            play.close_round()
        for word in (*phrase.part("stated")[:1], *phrase.part("amount")):
            play.state_pot(word)
        self._deal(statement, street, cards, run)
        if count := phrase.word("count") or phrase.word("count_aside"):
            play.require_count(count_of(count))

    def _deal(self, statement: Statement, street: int, cards: Cards, run: int = 0) -> None:
        play = self.play
        start, stop = BOARD_SIZES[street - 1], BOARD_SIZES[street]
        repeated = start if len(cards) == stop else 0
        earlier, cards = cards[:repeated], cards[repeated:]
        if not cards:
            known = self.whole if not run and len(self.whole) > 2 else ()
            cards = (*known, *[HIDDEN] * WHOLE_BOARD)[start:stop]
        elif len(cards) != stop - start and lacks_suits(cards) and not play.is_listed:
            raise DoubtError(f"this is read as {len(cards)} cards, where {stop - start} are dealt")
        self.dealt[run] = (self.dealt.get(run) or self.dealt[0][:start]) + cards
        play.add(Board(statement.line, street, cards, earlier, run))
        if not run:
            play.street, play.round = street, []
        if street == FLOP and lacks_suits(cards):
            texts = [word.value for word in statement.phrase.words]
            is_rainbow = any(
                re.fullmatch(r"rainbow|rb|\w?\w?[2-9tjqka]{3}rb?", text) for text in texts
            )
            play.hand.most_of_a_suit = 1 if is_rainbow else None

    def _run_out(self, statement: Statement, cards: Cards) -> None:
        play = self.play
        if play.is_listed:
            play.add(Board(statement.line, None, cards))
            self.dealt[0] += cards
            return
        while cards:
            street = play.street + 1
            size = BOARD_SIZES[min(street, RIVER)] - BOARD_SIZES[play.street]
            if not 0 < size <= len(cards):
                raise DoubtError("these cards make no whole street")
            play.close_round()
            self._deal(statement, street, cards[:size])
            cards = cards[size:]

    def unseen(self, statement: Statement) -> None:
        """A write-up need not give the cards that follow the last of the betting."""
        play = self.play
        nobody_bets = len(set(play.live()) - play.all_in) < 2 or play.checks_down
        if not play.is_literal and nobody_bets and isinstance(play.dealer.options(), Deal):
            first = len(play.sources)
            self._run_out(statement, (HIDDEN,) * (WHOLE_BOARD - BOARD_SIZES[play.street]))
            play.close_round()
            play.assumed_events |= set(range(first, len(play.sources)))

    def bare_cards(self, statement: Statement) -> None:
        """In shorthand a street needs no name: `K72r x/b20/c`, then `5: x/x`."""
        if statement is self.taken:
            return
        play, cards = self.play, cards_of(statement.phrase.part("cards") or statement.phrase.words)
        may_be_held = len(cards) in (HOLDEM.hole_cards, play.hand.variant.hole_cards)
        if may_be_held or not (play.acted or play.is_listed):
            raise DoubtError("say whose cards these are, or name the street")
        pot = statement.phrase.word("aside_pot")
        play.close_round()
        if pot:
            play.state_pot(pot)
        if len(cards) == BOARD_SIZES[min(play.street + 1, RIVER)] - BOARD_SIZES[play.street]:
            self._deal(statement, play.street + 1, cards)
        else:
            self._run_out(statement, cards)

    def is_a_card(self, statement: Statement) -> bool:
        """Whether a clause's first `5`, `955` or `5x` is the next street, and no wager."""
        words = statement.phrase.words
        is_alone = statement.rule in ("figure", "raise") and not statement.who and len(words) == 1
        if not is_alone or words[0].kind not in ("Digit", "Digits", "Times"):
            return False
        turn = self.play.dealer.options()
        size = (
            BOARD_SIZES[turn.street] - BOARD_SIZES[turn.street - 1] if isinstance(turn, Deal) else 0
        )
        is_played = any(s.rule in BETTING and not s.gap for s in self.play.following()[:1])
        return (statement.gap == "Begin" or is_played) and len(cards_of(words)) == size

    def board(self, statement: Statement) -> None:
        """It may give only the new cards, or repeat those that are dealt."""
        if statement in self.summaries:
            return
        play, line, cards = self.play, statement.line, statement.phrase.cards
        run = run_of(statement.phrase) or 0
        first, so_far = self.dealt[0], self.dealt.get(run, ())
        if run and not so_far:
            sizes = [n for n in BOARD_SIZES[:RIVER] if sorted(cards[:n]) == sorted(first[:n])]
            self.dealt[run] = first[: max(0, WHOLE_BOARD - len(cards))] + cards
            play.add(
                Board(line, None, cards[max(sizes) if len(cards) == WHOLE_BOARD else 0 :], (), run)
            )
            return
        repeats = bool(so_far) and sorted(cards[: len(so_far)]) == sorted(so_far)
        if (len(so_far) + len(cards) <= WHOLE_BOARD or not so_far) and not (
            repeats and not play.is_listed
        ):
            new = cards
        elif len(cards) <= len(so_far) or len(so_far) not in BOARD_SIZES[:RIVER]:
            if not play.is_listed:
                play.close_round()
            play.add(FinalBoard(line, cards, run))
            return
        else:
            new = cards[len(so_far) :]
            if not repeats:  # the replay reports the card that differs
                self._deal(
                    statement, BOARD_SIZES.index(len(so_far)) + 1, cards[: len(so_far) + 1], run
                )
                new = new[1:]
        if run:
            self.dealt[run] += new
            play.add(Board(line, None, new, (), run))
        else:
            self._run_out(statement, new)


def _street_of(phrase: Phrase) -> int:
    word = phrase.find("Flop", "Turn", "River") or phrase.words[1]
    return _STREETS[word.kind]


BY_RULE: Final[dict[str, Callable[[Boards, Statement], None]]] = {
    "street": Boards.street,
    "board": Boards.board,
    "cards": Boards.bare_cards,
}
