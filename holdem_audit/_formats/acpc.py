"""Logs in the format of the Annual Computer Poker Competition, which has a line for each hand.

A log is cut into matches. A match's game is stated or else inferred, and its score is checked.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from holdem_audit._formats.document_values import DamageError, cards_in
from holdem_audit._formats.grammar.handler import Handler, checked_patterns
from holdem_audit._formats.grammar.matcher import Matcher, NoMatchError
from holdem_audit._formats.undecided import WrongScore
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.chips import ONE, Chips, exact_chips, format_chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import (
    Conventions,
    Hand,
    Identity,
    Record,
    Skipped,
    Stakes,
    Unreadable,
)
from holdem_audit._values.reading_rules import SUMMARY_MISMATCH, UNREADABLE_FILE
from holdem_audit._values.wording import printable

_COMPETITION_GAME = re.compile(r"(?:.*[/\\])?holdem\.(no)?limit\.(?:2p\.reverse_blinds|3p)\.game")
_COMPETITION_STACK = 20_000 * ONE  # in limit games there is none, and no hand comes near this
_PLURIBUS_STACK = 10_000 * ONE
_NO_LIMIT = Stakes("no limit", 50 * ONE, 100 * ONE)
_HOLDEM = {
    "numrounds": (4,),
    "numsuits": (4,),
    "numranks": (13,),
    "numholecards": (2,),
    "numboardcards": (0, 3, 1, 1),
}
_UNCAPPED = (255,) * 4  # the dealer's own maxRaises, for a round that has none
_LEAST_EXAMPLES = 3  # fewer hands than this could all be at fault


class StateLine(NamedTuple):
    number: str
    rounds: list[str]
    hole_cards: list[str]
    streets: list[str]
    nets: list[Chips]
    players: list[str]


class ScoreLine(NamedTuple):
    nets: list[Chips]
    players: list[str]


class MatchHeader(NamedTuple):
    name: str
    game_file: str


class GameSetting(NamedTuple):
    name: str  # in lower case: "blind", "nolimit", or "gamedef" for the line that opens them
    figures: tuple[int, ...] = ()


LogLine: TypeAlias = StateLine | ScoreLine | MatchHeader | GameSetting | None


def _state(
    number: str, betting: str, hole_cards: str, board: str | None, amounts: str, players: str
) -> StateLine:
    streets = (board or "").rstrip("/").split("/")[1:]
    result = _score(amounts, players)
    return StateLine(number, betting.split("/"), hole_cards.split("|"), streets, *result)


def _score(amounts: str, players: str) -> ScoreLine:
    return ScoreLine(list(map(exact_chips, amounts.split("|"))), printable(players).split("|"))


def _match_header(match_name: str, game_file: str) -> MatchHeader:
    return MatchHeader(printable(match_name), game_file)


def _setting(structure: str | None, name: str | None, figures: str | None) -> GameSetting:
    return GameSetting((structure or name or "").lower(), tuple(map(int, (figures or "").split())))


_HANDLERS: dict[str, Handler[LogLine]] = {
    "state": _state,
    "score": _score,
    "match_header": _match_header,
    "comment": lambda: None,
    "definition_start": lambda: GameSetting("gamedef"),
    "setting": _setting,
    "definition_end": lambda: None,
}


@cache
def log_matcher() -> Matcher[LogLine]:
    return Matcher(checked_patterns("acpc", _HANDLERS), _HANDLERS)


class MatchGame(NamedTuple):
    stakes: Stakes
    stacks: tuple[Chips, ...]  # by position; they are the same at the start of every hand
    unverified: tuple[str, ...] = ()


def blind_positions(players: int) -> tuple[int, int]:
    return (1, 0) if players == 2 else (0, 1)


def match_game(
    settings: Mapping[str, tuple[int, ...]], game_file: str, states: Sequence[StateLine]
) -> MatchGame | str:
    """The game, or else the reason to skip it."""
    players = _commonest([len(state.players) for state in states])
    if settings:
        return _defined(settings, players)
    if named := _COMPETITION_GAME.fullmatch(game_file):
        stakes = _NO_LIMIT if named[1] else _fixed_limit(5 * ONE, 10 * ONE)
        return MatchGame(stakes, (_COMPETITION_STACK,) * players)
    if _commonest([max(map(len, state.hole_cards)) for state in states]) not in (0, 4):
        return "a game without two hole cards"
    return _inferred(states, players)


def _fixed_limit(small: Chips, big: Chips) -> Stakes:
    return Stakes("fixed limit", small, big, small_bet=big, big_bet=2 * big)


def _commonest(values: Sequence[int]) -> int:
    return Counter(values).most_common(1)[0][0]


def _defined(settings: Mapping[str, tuple[int, ...]], players: int) -> MatchGame | str:
    if any(settings.get(name, usual) != usual for name, usual in _HOLDEM.items()):
        return "a game with other cards than hold'em"
    blinds = [ONE * blind for blind in (*settings.get("blind", ()), 0, 0)]
    small, big = (blinds[position] for position in blind_positions(players))
    openers = (2 if players == 2 else 3, 1, 1, 1)
    if not 0 < small <= big or any(blinds[2:]) or settings.get("firstplayer", openers) != openers:
        return "a game with other blinds or another order of play than hold'em"
    stacks = (*(ONE * stack for stack in settings.get("stack", ())), *[2_000 * big] * players)
    most_raises = (*settings.get("maxraises", ()), *_UNCAPPED)[: len(_UNCAPPED)]
    if "nolimit" in settings:
        return MatchGame(Stakes("no limit", small, big, most_raises=most_raises), stacks[:players])
    stakes = replace(_fixed_limit(small, big), most_raises=most_raises)
    if sizes := settings.get("raisesize"):
        if sizes != (sizes[0], sizes[0], sizes[-1], sizes[-1]):
            return "a limit game whose bets do not change at the turn alone"
        stakes = replace(stakes, small_bet=ONE * sizes[0], big_bet=ONE * sizes[-1])
    return MatchGame(stakes, stacks[:players])


def _inferred(states: Sequence[StateLine], players: int) -> MatchGame:
    """The competition's own sizes, unless the hands agree on others."""
    raises = [size for state in states for size in re.findall("r([0-9]*)", "".join(state.rounds))]
    is_limit = 2 * raises.count("") > len(raises) or (
        not raises and all(min(state.nets) > -50 * ONE for state in states)
    )
    small, big = _blinds(states, players) or (
        (5 * ONE, 10 * ONE) if is_limit else (50 * ONE, 100 * ONE)
    )
    taken = (
        f"the game, which the log does not define: it is read as blinds of {fmt(small)}/{fmt(big)}"
    )
    if is_limit:
        return MatchGame(_fixed_limit(small, big), (2_000 * big,) * players, (taken,))
    usual = _PLURIBUS_STACK if players == 6 else _COMPETITION_STACK
    stack = _stack(states, usual, max((ONE * int(size) for size in raises if size), default=0))
    taken += f" and stacks of {fmt(stack)}"
    return MatchGame(Stakes("no limit", small, big), (stack,) * players, (taken,))


def _blinds(states: Sequence[StateLine], players: int) -> tuple[Chips, Chips] | None:
    """Where nobody calls or re-raises, a blind who loses has lost just the blind."""
    steals = [
        state.nets
        for state in states
        if len(state.nets) == players and re.fullmatch("f*(?:r[0-9]*)?f+", "/".join(state.rounds))
    ]
    small, big = ([-nets[at] for nets in steals if nets[at] < 0] for at in blind_positions(players))
    if len(small) < _LEAST_EXAMPLES:
        return None
    usual = _commonest(small)
    return usual, _commonest(big) if len(big) >= _LEAST_EXAMPLES else 2 * usual


def _stack(states: Sequence[StateLine], usual: Chips, largest_raise: Chips) -> Chips:
    """A river with no betting follows an all-in."""
    all_ins = [
        ONE * int(sizes[-1])
        for state in states
        if len(state.streets) == 3 and not "".join(state.rounds[3:])
        if (sizes := re.findall("[0-9]+", "/".join(state.rounds)))
    ]
    level = _commonest(all_ins) if all_ins else 0
    if level and (level == largest_raise or all_ins.count(level) >= _LEAST_EXAMPLES):
        return level
    return max(usual, largest_raise)


_HAND_NUMBER = re.compile("STATE:([0-9]{1,30}):")
_FORMS = {
    "STATE": "STATE:number:betting:cards:results:players",
    "SCORE": "SCORE:results:players, with one result for each player",
}
SITE = "acpc"
CONVENTIONS = Conventions(uncalled_bet="optional", all_in_marks="true", known_cards_are_shown=True)
PRINTED_UNIT: Chips = ONE // 10**6  # the dealer splits a pot exactly, and prints six places
_IDENTITY = Identity(numbers_are_local=True)
_TURN = re.compile("([fcr])([0-9]*)")


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    match = _LoggedMatch(first_line)
    for line, written in enumerate(map(str.strip, text.split("\n")), first_line):
        try:
            said = _read_line(written)
        except NoMatchError:
            match.add_unreadable(written, line)
            continue
        if match.is_ended_by(said):
            yield from match.records()
            match = _LoggedMatch(line)
        match.add(said, line)
    yield from match.records()


def _read_line(written: str) -> LogLine:
    if len(written) > limits.MAX_LINE_LENGTH:
        raise NoMatchError
    said = log_matcher().read(written) if written else None
    if isinstance(said, ScoreLine) and len(said.nets) != len(said.players):
        raise NoMatchError
    return said


class _LoggedMatch:
    """One match. No hand is given out until it ends, since any hand may reveal the game."""

    def __init__(self, line: int) -> None:
        self.table = f"match at line {line}"
        self.game_file = ""
        self.settings: dict[str, tuple[int, ...]] = {}
        self.entries: dict[int, StateLine | Unreadable] = {}  # by line
        self.states: list[StateLine] = []
        self.score: tuple[ScoreLine, int] | None = None
        self.in_foreign_text = False

    def is_ended_by(self, said: LogLine) -> bool:
        if isinstance(said, StateLine) and not self.score:  # logs with no header, joined
            return said.number == "0" and bool(self.states) and self.states[-1].number != "0"
        return said is not None and bool(
            self.score or (self.states and type(said) is not ScoreLine)
        )

    def add(self, said: LogLine, line: int) -> None:
        self.in_foreign_text &= said is None
        if isinstance(said, StateLine):
            self.entries[line] = said
            self.states.append(said)
        elif isinstance(said, ScoreLine):
            self.score = said, line
        elif isinstance(said, MatchHeader):
            self.table, self.game_file = said
        elif isinstance(said, GameSetting):
            self.settings[said.name] = said.figures

    def add_unreadable(self, written: str, line: int) -> None:
        form = _FORMS.get(written[:5])
        if form:
            number = _HAND_NUMBER.match(written)
            damage = DamageError(line, f"the line is not of the form {form}")
            self.entries[line] = damage.record(SITE, line, number[1] if number else None)
        elif not self.in_foreign_text:
            damage = DamageError(line, "this text is no part of an ACPC log", UNREADABLE_FILE)
            self.entries[line] = damage.record(SITE, line, None)
        self.in_foreign_text = not form

    def records(self) -> Iterator[Record]:
        game = match_game(self.settings, self.game_file, self.states) if self.states else ""
        last_line = max((n for n, e in self.entries.items() if type(e) is StateLine), default=0)
        is_whole = not any(type(e) is Unreadable and e.id for e in self.entries.values())
        for line, entry in self.entries.items():
            record = self._record(entry, line, game)
            is_whole &= isinstance(record, Hand) or isinstance(entry, Unreadable)
            if line == last_line and isinstance(record, Hand) and isinstance(game, MatchGame):
                self._hold_to_score(record, game, is_whole)
            yield record
        if self.score and not self.entries:
            line = self.score[1]
            yield DamageError(line, "this score follows no hand").record(SITE, line, None)

    def _record(self, entry: StateLine | Unreadable, line: int, game: MatchGame | str) -> Record:
        if isinstance(entry, Unreadable):
            return entry
        if isinstance(game, str):
            return Skipped(SITE, line, entry.number, game)
        try:
            return hand_of(entry, line, game, self.table)
        except DamageError as damage:
            return damage.record(SITE, line, entry.number)

    def _hold_to_score(self, last: Hand, game: MatchGame, is_whole: bool) -> None:
        """The verdict on the score goes with the match's last hand."""
        if self.score and is_whole:
            hands = (hand_of(state, last.line, game, self.table) for state in self.states)
            last.undecided = _wrong_score(*self.score, self.states, hands)
        elif self.score:
            last.cannot_verify("the match's score, since a line is unreadable")
        elif self.game_file:
            last.cannot_verify("the match's score, which the log stops before")


def _wrong_score(
    score: ScoreLine, line: int, states: Sequence[StateLine], hands: Iterable[Hand]
) -> WrongScore | None:
    stated = _totals([zip(score.players, score.nets, strict=True)])
    recorded = _totals(zip(state.players, state.nets, strict=True) for state in states)
    # Each printed figure may be off by half of its last place, and so may the score's own.
    rounded = sum(any(net % (10 * PRINTED_UNIT) for net in state.nets) for state in states)
    slack = (rounded + 1) * PRINTED_UNIT if rounded else 0
    wrong = _differing(stated, recorded, slack)
    if not wrong:
        return None
    workings = [
        f"{name}: the hands come to {format_signed(recorded[name])}, "
        f"the score is {format_signed(stated[name])}"
        for name in wrong
    ]
    numbers = [int(state.number) for state in states]
    finding = SUMMARY_MISMATCH.at(
        line,
        "the match's score is not the sum of its hands",
        *workings,
        cause=None if numbers == list(range(len(numbers))) else "a hand is missing or repeated",
        player=wrong[0],
        expected=recorded[wrong[0]],
        recorded=stated[wrong[0]],
    )
    return WrongScore(finding, hands, lambda nets: not _differing(stated, nets, slack))


def _totals(results: Iterable[Iterable[tuple[str, Chips]]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for result in results:
        for name, net in result:
            totals[name] += net
    return totals


def _differing(stated: Mapping[str, Chips], summed: Mapping[str, Chips], slack: Chips) -> list[str]:
    return [name for name in {**stated, **summed} if abs(stated[name] - summed[name]) > slack]


def hand_of(state: StateLine, line: int, game: MatchGame, table: str) -> Hand:
    """A STATE line names no actor, so the dealer says whose each turn is."""
    names, count = state.players, len(game.stacks)
    for what, items in (("players", names), ("hands", state.hole_cards), ("results", state.nets)):
        if len(items) != count:
            raise DamageError(line, f"the line has {len(items)} {what}, in a game of {count}")
    hand = Hand(SITE, line, CONVENTIONS, "acpc")
    hand.id, hand.identity, hand.table = state.number, _IDENTITY, table
    hand.stakes, hand.unverified, hand.button = game.stakes, game.unverified, count
    hand.fast_fold = True  # the seats turn and the stacks are reset after every hand
    hand.seats = [ev.Seat(line, name, at + 1, game.stacks[at]) for at, name in enumerate(names)]
    small, big = blind_positions(count)
    hand.events = [
        ev.Post(line, names[small], "small blind", None),
        ev.Post(line, names[big], "big blind", None),
        *(
            ev.Dealt(line, n, cards_in(c, line))
            for n, c in zip(names, state.hole_cards, strict=True)
        ),
        *_play(state, line, game),
        *(
            ev.FinalStack(line, name, stack + net)
            for name, stack, net in zip(names, game.stacks, _unrounded(state.nets), strict=True)
        ),
    ]
    return hand


def _play(state: StateLine, line: int, game: MatchGame) -> Iterator[ev.Event]:
    figure = game.stakes.big_blind or 0  # the last raise's, which counts the earlier streets too
    for street, (turns, cards) in enumerate(zip_longest(state.rounds, ["", *state.streets])):
        earlier = figure if street else 0
        if street:
            yield ev.Board(line, min(street, ev.RIVER), cards_in(cards or "", line))
        for letter, size in _TURN.findall(turns or ""):
            if letter != "r":
                yield ev.Action(line, None, "fold" if letter == "f" else "check or call")
            elif size:
                figure = ONE * int(size)
                if figure <= earlier:
                    raise DamageError(
                        line,
                        f"r{size} is no more than the {format_chips(earlier)} of earlier rounds; "
                        "a raise's figure is the player's total for the whole hand",
                    )
                yield ev.Action(
                    line, None, "bet or raise", to=figure - earlier, sizing="whole hand"
                )
            elif game.stakes.structure == "fixed limit":
                yield ev.Action(line, None, "bet or raise")
            else:
                raise DamageError(line, "a raise has no size, and the game is no limit")


def _unrounded(nets: list[Chips]) -> list[Chips]:
    """Thirds of a pot, each rounded in its last place, are made to add up again."""
    rounded = [at for at, net in enumerate(nets) if net % (10 * PRINTED_UNIT)]
    units, rest = divmod(sum(nets), PRINTED_UNIT)
    if rest or 2 * abs(units) > len(rounded):
        return nets
    step = PRINTED_UNIT if units > 0 else -PRINTED_UNIT
    return [net - step if at in rounded[: abs(units)] else net for at, net in enumerate(nets)]
