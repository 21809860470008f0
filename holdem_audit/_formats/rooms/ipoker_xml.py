"""iPoker's XML: a `<session>` for each table, with a `<game>` for each hand.

Real files are often not well-formed as a whole, so each session's head and each game goes to a
parser of its own, and damage to one costs no other. No parser sees the prolog: a DTD is never
read, and an entity that it declares stays plain text.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple
from xml.parsers import expat

from holdem_audit._formats.document_values import DamageError
from holdem_audit._formats.quirks import mark_seats, rename_larger_big_blinds, skipped_if_undealt
from holdem_audit._formats.rooms import ipoker_spellings as spellings
from holdem_audit._formats.text.currencies import mixed_currencies
from holdem_audit._formats.text.facts import Fact, Header, Hero
from holdem_audit._formats.text.splitting import read_text
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.cards import HIDDEN, CardError
from holdem_audit._values.chips import AmountError, Chips
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.hand import (
    OTHER_GAME,
    Conventions,
    Hand,
    Record,
    Skipped,
    Stakes,
    Unreadable,
)
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE
from holdem_audit._values.variants import HOLDEM, Variant
from holdem_audit._values.wording import printable

_OPENING = re.compile(r"<(session|root|game)(?=[\s>]|\Z)")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
_FRAME = re.compile(r"<\?xml[^<>]*>|</session>|</root>")


class Element(Frozen):
    tag: str
    attributes: dict[str, str]
    line: int
    depth: int  # 0 for the session or the game itself
    text: str  # from its start tag to the next one


class Piece(NamedTuple):
    kind: Literal["session", "game", "between"]
    text: str
    line: int

    @property
    def last_line(self) -> int:
        return self.line + self.text.rstrip().count("\n")


class ParsedXml(NamedTuple):
    elements: list[Element]  # in document order, as far as any damage
    unclosed: int  # how many elements are open where the text ends, a tag cut short included
    damage: DamageError | None


def pieces(text: str, line: int) -> Iterator[Piece]:
    kind, start = "", 0
    for opening in _OPENING.finditer(text):
        yield from _with_remainder(kind, text[start : opening.start()], line)
        line += text.count("\n", start, opening.start())
        kind, start = opening[1], opening.start()
    yield from _with_remainder(kind, text[start:], line)


def _with_remainder(kind: str, text: str, line: int) -> Iterator[Piece]:
    end = _end_of(kind, text) if kind else 0
    if kind:
        yield Piece("game" if kind == "game" else "session", text[:end], line)
    remainder = _FRAME.sub(lambda frame: "\n" * frame[0].count("\n"), text[end:])
    if remainder.strip():
        yield Piece("between", remainder, line + text.count("\n", 0, end))


def _end_of(kind: str, text: str) -> int:
    closing = "</game>" if kind == "game" else "</general>"
    if (end := text.find(closing)) >= 0:
        return end + len(closing)
    # Exports often stop after the last round.
    last_round = text.rfind("</round>")
    if last_round > text.rfind("<round"):
        return last_round + len("</round>")
    frame = _FRAME.search(text)
    return frame.start() if frame else len(text)


def parse(piece: Piece) -> ParsedXml:
    parser = expat.ParserCreate()
    starts: list[tuple[str, dict[str, str], int, int, int]] = []
    ends: list[str] = []
    texts: list[str] = []
    rule = UNREADABLE_LINE if piece.kind == "game" else UNREADABLE_FILE

    def past_limit(cause: str) -> DamageError:
        return DamageError(piece.line + starts[-1][2] - 1, cause, rule)

    def start(tag: str, attributes: dict[str, str]) -> None:
        depth = len(starts) - len(ends)
        if depth >= limits.MAX_NESTING:
            raise past_limit(f"elements are nested more than {limits.MAX_NESTING} deep")
        if len(starts) >= limits.MAX_HAND_LINES:
            raise past_limit(f"there are more than {limits.MAX_HAND_LINES:,} elements")
        starts.append((tag, attributes, parser.CurrentLineNumber, depth, len(texts)))

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = ends.append
    parser.CharacterDataHandler = texts.append
    # Clients write "Sit & Go" as it is.
    text = _BARE_AMPERSAND.sub("&amp;", piece.text) if "&" in piece.text else piece.text
    damage = None
    try:
        parser.Parse(text.rstrip(), False)
    except DamageError as error:
        damage = error.with_traceback(None)
    except expat.ExpatError as error:
        cause = f"the XML is damaged: {expat.ErrorString(error.code)}"
        damage = DamageError(piece.line + error.lineno - 1, cause, rule)
    # Break the cycle between handler and parser: garbage collection is off during an audit.
    parser.StartElementHandler = None

    above = piece.line - 1
    stops = [*(entry[4] for entry in starts[1:]), len(texts)]
    elements = [
        Element(tag, attributes, above + line, depth, "".join(texts[first:stop]).strip())
        for (tag, attributes, line, depth, first), stop in zip(starts, stops, strict=False)
    ]
    if "&#" in text:
        elements = list(map(_without_controls, elements))
    cut_in_tag = not text.rstrip().endswith(">")
    return ParsedXml(elements, len(starts) - len(ends) + cut_in_tag, damage)


def _without_controls(element: Element) -> Element:
    """`&#27;` and the like would bring back the control characters that decoding removed."""
    attributes = {key: printable(value) for key, value in element.attributes.items()}
    return replace(element, attributes=attributes, text=printable(element.text))


SITE = "ipoker"
CONVENTIONS = Conventions(
    uncalled_bet="in payout",
    rake_is_implied=True,
    all_in_marks="unreliable",
    known_cards_are_shown=True,
    lines_follow_play=False,
)
_RETURNS_UNCALLED_BETS_FROM = 20  # the client's version
_LONGEST_DETAIL = 200
_PART_OF_A_GAME = re.compile(r"</?(?:players?|round|action|cards|game)\b")
_GAME_CODE = re.compile(r'gamecode="([^"<>]{1,40})"')
_POSTS: dict[str, ev.PostKind] = {"1": "small blind", "2": "big blind", "15": "ante"}
_ADDING: dict[str, ev.Verb] = {"3": "call", "5": "bet", "6": "raise"}
_FOLD, _CHECK, _ALL_IN, _RAISE_TO = "0", "4", "7", "23"
_NOT_PLAYING = ("8", "9")
_STREETS = {"Flop": ev.FLOP, "Turn": ev.TURN, "River": ev.RIVER}


class _Session(NamedTuple):
    """What a session's head says of all its hands, or why they cannot be audited."""

    facts: tuple[Fact, ...] = ()
    other_game: str | None = None
    fault: str | None = None
    variant: Variant = HOLDEM


_NO_SESSION = _Session(fault="no <gametype> before this game says what is played")


def read(text: str, first_line: int) -> Iterator[Record]:
    session, unplayed = _NO_SESSION, None
    for piece in pieces(text, first_line):
        if piece.kind == "game":
            unplayed = None
            yield _game(piece, session)
        elif piece.kind == "between":
            yield from _between(piece)
        else:
            parsed = parse(piece)
            session = _session(parsed.elements)
            unplayed = _without_games(piece, parsed)
            if parsed.damage:
                yield parsed.damage.record(SITE, piece.line, None)
    if unplayed:
        yield unplayed


def _without_games(piece: Piece, parsed: ParsedXml) -> Record | None:
    if parsed.damage:
        return None
    if piece.text.endswith("</general>"):
        return Skipped(SITE, piece.line, None, "session with no hands")
    return _truncated(piece, None, "the session's first hand")


def _between(piece: Piece) -> Iterator[Record]:
    """What is outside every game: a title, another room's hands, or a game that lost its start."""
    text, line = piece.text, piece.line
    if parts := list(_PART_OF_A_GAME.finditer(text)):
        start, end = parts[0].start(), parts[-1].end()
        yield from read_text(text[:start], line)
        line += text.count("\n", 0, start)
        message = "this is part of a game, but follows no <game> tag"
        yield Unreadable(SITE, line, None, [UNREADABLE_FILE.at(line, message)])
        text, line = text[end:], line + text.count("\n", start, end)
    yield from read_text(text, line)


def _session(elements: list[Element]) -> _Session:
    details = {element.tag: element.text[:_LONGEST_DETAIL] for element in elements}
    game_type = details.get("gametype")
    if not game_type:
        return _NO_SESSION
    try:
        known = spellings.variant_and_stakes(game_type)
    except AmountError as error:
        return _Session(fault=f"the session's stakes cannot be read: {error}")
    game, (variant, stakes) = None, known or (HOLDEM, Stakes())
    if known is None:
        game = re.split(r" (?:[A-Z]{1,2}\b|\S*/)", game_type)[0]
        if not re.search("Omaha|Six Plus", game):  # these are bet as hold'em is
            return _Session(other_game=game)
    table, hero = details.get("tablename"), details.get("nickname")
    tournament = _tournament(details, has_stakes="/" in game_type)
    play_money = not tournament and details.get("mode", "real") != "real"
    # <currency> is that of the player's account, which need not be the table's.
    money = (
        details.get("tablecurrency") or spellings.currency_in(game_type) or details.get("currency")
    )
    header = Header(
        tournament=tournament,
        stakes=stakes,
        currency=None if tournament or play_money else money,
        fast_fold="speed" in (table or "").lower(),
        play_money=play_money,
        table=table,
        conventions=_conventions(details),
    )
    facts = (header, Hero(hero)) if hero and hero != "N/A" else (header,)
    return _Session(facts, game, None, variant)


def _tournament(details: dict[str, str], has_stakes: bool) -> str | None:
    """Older clients give its number only as part of the table's name."""
    if code := details.get("tournamentcode"):
        return code
    name, table = details.get("tournamentname"), details.get("tablename", "")
    if has_stakes and not name:
        return None
    number = re.search(r"(?:, |#)([0-9]{5,})", table)
    return number[1] if number else name or table or "tournament"


def _conventions(details: dict[str, str]) -> Conventions:
    stated = details.get("uncalled_bet_enabled")
    if stated == "true":
        return replace(CONVENTIONS, uncalled_bet="optional")
    version = details.get("client_version", "").partition(".")[0]
    if stated is None and version.isdecimal() and int(version) >= _RETURNS_UNCALLED_BETS_FROM:
        return replace(CONVENTIONS, uncalled_bet="maybe in payout")
    return CONVENTIONS


def _game(piece: Piece, session: _Session) -> Record:
    code = _GAME_CODE.search(piece.text)
    id = code[1] if code else None
    if session.other_game:
        money = partial(_money, piece, session)
        return Skipped(SITE, piece.line, id, session.other_game, money, game=OTHER_GAME)
    if session.fault:
        return DamageError(piece.line, session.fault, UNREADABLE_FILE).record(SITE, piece.line, id)
    elements, unclosed, damage = parse(piece)
    if damage:
        return damage.record(SITE, piece.line, id)
    if unclosed > 1 or not elements:
        return _truncated(piece, id)
    if reason := _unsupported(piece.text):
        return Skipped(SITE, piece.line, id, reason, game=session.variant.name)
    hand = Hand(
        SITE, piece.line, CONVENTIONS, SITE, piece.last_line, id=id, variant=session.variant
    )
    for fact in session.facts:
        fact.apply(hand, piece.line)
    try:
        GameReader(hand).read(elements)
    except DamageError as error:
        return error.record(SITE, piece.line, id)
    if unclosed and not _reaches_an_end(hand):
        return _truncated(piece, id)
    return skipped_if_undealt(hand) or hand


def _money(piece: Piece, session: _Session) -> Hand | None:
    record = _game(piece, _Session(session.facts)) if session.facts else None
    return record if isinstance(record, Hand) else None


def _unsupported(text: str) -> str | None:
    if 'board="board2"' in text:
        return "iPoker hand that is run twice"
    return "iPoker hand with a cash-out" if 'cashout="1"' in text else None


def _reaches_an_end(hand: Hand) -> bool:
    """Whether a game with no closing tag has all its rounds: the river, or one player left."""
    if any(type(event) is ev.Board and event.street == ev.RIVER for event in hand.events):
        return True
    playing = {e.player for e in hand.events if isinstance(e, (ev.Action, ev.Dealt))}
    folded = {e.player for e in hand.events if type(e) is ev.Action and e.verb == "fold"}
    return bool(folded) and len(playing - folded) < 2


def _truncated(piece: Piece, id: str | None, before: str = "the hand does") -> Unreadable:
    fault = TRUNCATED_HAND.at(piece.last_line, f"the record ends before {before}")
    return Unreadable(SITE, piece.line, id, [fault])


class GameReader:
    in_posts = False  # round 0
    currency_mark = ""  # of the first amount that has one

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.players: list[Element] = []
        self.turns: list[tuple[int, ev.Event]] = []  # of the round being read
        self.sums: dict[str, Chips] = {}  # each player's `sum` attributes, added up
        self.blinds: dict[str, Chips] = {}
        self.rakes: list[tuple[int, Chips]] = []  # by line: recent clients give each winner's part

    def read(self, elements: list[Element]) -> None:
        element, section = elements[0], ""
        try:
            for element in elements:
                if element.depth == 1:
                    section = element.tag
                self._read(element, section)
            self._close_round()
            for element in self.players:
                self._read_result(element)
        except KeyError as error:
            raise DamageError(element.line, f"<{element.tag}> has no {error.args[0]}") from None
        except (AmountError, CardError) as error:
            raise DamageError(element.line, str(error)) from None
        self._finish()

    def _read(self, element: Element, section: str) -> None:
        tag, depth = element.tag, element.depth
        if tag == "cards" and section == "round":
            self._read_cards(element)
        elif section == "general" and depth == 2 and tag not in ("players", "player", "action"):
            self._read_detail(element)
        elif element.text:
            raise DamageError(element.line, f"stray text follows <{tag}>: '{element.text[:40]}'")
        elif tag == "action" and section == "round":
            self.turns.append((_number(element, "no"), self._action(element)))
        elif tag == "player":
            self._read_player(element)
        elif tag == "round" and depth == 1:
            self._close_round()
            self.in_posts = element.attributes["no"] == "0"
        elif tag not in ("game", "general", "players"):
            raise DamageError(element.line, f"iPoker writes no <{tag[:40]}> here")

    def _amount(self, text: str) -> Chips:
        amount, mark = spellings.amount(text), spellings.currency_mark(text)
        if amount and mark and mark != self.currency_mark:
            if self.currency_mark:
                raise AmountError(mixed_currencies(mark, self.currency_mark))
            self.currency_mark = mark
        return amount

    def _read_detail(self, element: Element) -> None:
        if element.tag == "startdate":
            self.hand.time = spellings.time(element.text)
        elif element.tag in ("smallblind", "bigblind") and element.text:
            self.blinds[element.tag] = spellings.amount(element.text)

    def _read_player(self, element: Element) -> None:
        attributes, hand = element.attributes, self.hand
        name, stack = attributes["name"], self._amount(attributes["chips"])
        if len(name) > limits.MAX_LINE_LENGTH:
            raise DamageError(element.line, f"a name is over {limits.MAX_LINE_LENGTH:,} characters")
        number = _number(element, "seat")
        if attributes.get("dealer") == "1":
            if hand.button is not None:
                raise DamageError(element.line, "two seats are marked as the dealer's")
            hand.button, hand.button_line = number, element.line
        if name or stack:  # else an empty seat
            hand.seats.append(ev.Seat(element.line, name, number, stack, None))
            self.players.append(element)

    def _read_cards(self, element: Element) -> None:
        kind, cards = element.attributes["type"], spellings.cards(element.text)
        if kind == "Pocket":
            seen = () if cards == (HIDDEN,) * self.hand.variant.hole_cards else cards
            self.hand.events.append(ev.Dealt(element.line, element.attributes["player"], seen))
        elif kind in _STREETS:
            self.hand.events.append(ev.Board(element.line, _STREETS[kind], cards))
        else:
            raise DamageError(element.line, f"iPoker deals no cards of type '{kind[:40]}'")

    def _action(self, element: Element) -> ev.Event:
        attributes, line = element.attributes, element.line
        player, code = attributes["player"], attributes["type"]
        if code == _ALL_IN and attributes["sum"] == "DP":
            return ev.Action(line, player, "protection")
        amount = self._amount(attributes["sum"])
        if code in (_FOLD, _CHECK, *_NOT_PLAYING):
            if amount:
                raise DamageError(element.line, f"an action of type {code} moves no chips")
            if code in _NOT_PLAYING:
                return ev.Presence(line, player, "sits out")
            return ev.Action(line, player, "fold" if code == _FOLD else "check")
        self.sums[player] = self.sums.get(player, 0) + amount
        if code in _POSTS:
            return ev.Post(line, player, _POSTS[code], amount, live=code == "1")
        if code in _ADDING:
            return ev.Action(line, player, _ADDING[code], amount)
        if code == _RAISE_TO:
            return ev.Action(line, player, "raise", to=amount)
        if code != _ALL_IN:
            raise DamageError(element.line, f"iPoker has no action of type '{code[:40]}'")
        if self.in_posts:
            return ev.Post(line, player, "forced all-in", amount, True)
        return ev.Action(line, player, "wager", amount, all_in=True)

    def _close_round(self) -> None:
        """Within a round, actions are grouped by player; their numbers give the order of play."""
        self.turns.sort(key=lambda turn: turn[0])
        self.hand.events += [event for _, event in self.turns]
        self.turns = []

    def _read_result(self, element: Element) -> None:
        attributes, line, events = element.attributes, element.line, self.hand.events
        name = attributes["name"]
        if won := self._amount(attributes["win"]):
            events.append(ev.Payout(line, name, won))
        elif attributes.get("muck") == "1" and name in self.sums:
            events.append(ev.Muck(line, name))
        if rake := spellings.amount(attributes.get("rakeamount", "0")):
            self.rakes.append((line, rake))
        # `bet` is what the player put in. Some clients add up the sums instead, which counts a
        # blind again in a raise; a figure that is just those sums claims nothing new.
        if "bet" in attributes:
            put_in = self._amount(attributes["bet"])
            if put_in != self.sums.get(name, 0):
                events.append(ev.SeatSummary(line, name, put_in=put_in))

    def _finish(self) -> None:
        hand = self.hand
        if len(self.blinds) == 2 and hand.stakes.structure in ("no limit", "pot limit"):
            small, big = self.blinds["smallblind"], self.blinds["bigblind"]
            hand.stakes = replace(hand.stakes, small_blind=small or None, big_blind=big or None)
        rename_larger_big_blinds(hand, "both blinds")
        self._unseat_absentees()
        if self.rakes:
            hand.events.append(ev.PotTotal(self.rakes[-1][0], None, sum(r for _, r in self.rakes)))

    def _unseat_absentees(self) -> None:
        """Someone who antes and then declines a blind is not dealt in."""
        hand = self.hand
        if absent := {event.player for event in hand.events if type(event) is ev.Presence}:
            absent -= {e.player for e in hand.events if isinstance(e, (ev.Action, ev.Dealt))}
            mark_seats(hand, absent, False)
            hand.events = [
                replace(e, kind="forfeited ante")
                if type(e) is ev.Post and e.kind == "ante" and e.player in absent
                else e
                for e in hand.events
            ]


def _number(element: Element, attribute: str) -> int:
    text = element.attributes[attribute]
    if not (text.isdecimal() and len(text) < 10):
        raise DamageError(element.line, f"{attribute}='{text[:40]}' is not a number")
    return int(text)
