"""iPoker's XML: a `<session>` for each table, with a `<game>` for each hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from holdem_audit._formats.quirks.undealt import skipped_if_undealt
from holdem_audit._formats.rooms.ipoker import spellings as values
from holdem_audit._formats.rooms.ipoker.game_elements import ElementError, GameReader
from holdem_audit._formats.rooms.ipoker.xml_pieces import Element, Parsed, Piece, parse, pieces
from holdem_audit._formats.text.facts import Fact, Header, Hero
from holdem_audit._formats.text.splitting import read_text
from holdem_audit._values import events as ev
from holdem_audit._values.chips import AmountError
from holdem_audit._values.finding import Rule
from holdem_audit._values.hand import Conventions, Hand, Record, Skipped, Stakes, Unreadable
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE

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


class _Session(NamedTuple):
    """What a session's head says of all its hands, or why they cannot be audited."""

    facts: tuple[Fact, ...] = ()
    other_game: str | None = None
    fault: str | None = None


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
                yield _unreadable(piece, None, UNREADABLE_FILE, *parsed.damage)
    if unplayed:
        yield unplayed


def _without_games(piece: Piece, parsed: Parsed) -> Record | None:
    if parsed.damage:
        return None
    if piece.text.endswith("</general>"):
        return Skipped(SITE, piece.line, None, "session with no hands")
    message = "the record ends before the session's first hand"
    return _unreadable(piece, None, TRUNCATED_HAND, piece.last_line, message)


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
        stakes = values.holdem_stakes(game_type)
    except AmountError as error:
        return _Session(fault=f"the session's stakes cannot be read: {error}")
    game = None
    if stakes is None:
        game = re.split(r" (?:[A-Z]{1,2}\b|\S*/)", game_type)[0]
        if not re.search("Omaha|Six Plus", game):  # these are bet as hold'em is
            return _Session(other_game=game)
        stakes = Stakes()
    table, hero = details.get("tablename"), details.get("nickname")
    tournament = _tournament(details, has_stakes="/" in game_type)
    play_money = not tournament and details.get("mode", "real") != "real"
    # <currency> is that of the player's account, which need not be the table's.
    money = details.get("tablecurrency") or values.currency_in(game_type) or details.get("currency")
    header = Header(
        tournament=tournament,
        stakes=stakes,
        currency=None if tournament or play_money else money,
        fast_fold="speed" in (table or "").lower(),
        play_money=play_money,
        table=table,
        conventions=_conventions(details),
    )
    return _Session((header, Hero(hero)) if hero and hero != "N/A" else (header,), game)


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
        return Skipped(SITE, piece.line, id, session.other_game, partial(_money, piece, session))
    if session.fault:
        return _unreadable(piece, id, UNREADABLE_FILE, piece.line, session.fault)
    elements, unclosed, damage = parse(piece)
    if damage:
        return _unreadable(piece, id, UNREADABLE_LINE, *damage)
    if unclosed > 1 or not elements:
        return _truncated(piece, id)
    if reason := _unsupported(piece.text):
        return Skipped(SITE, piece.line, id, reason)
    hand = Hand(SITE, piece.line, CONVENTIONS, SITE, piece.last_line, id=id)
    for fact in session.facts:
        fact.apply(hand, piece.line)
    try:
        GameReader(hand).read(elements)
    except ElementError as error:
        return _unreadable(piece, id, UNREADABLE_LINE, error.line, str(error))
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
    playing = {e.player for e in hand.events if isinstance(e, ev.Action | ev.Dealt)}
    folded = {e.player for e in hand.events if type(e) is ev.Action and e.verb == "fold"}
    return bool(folded) and len(playing - folded) < 2


def _truncated(piece: Piece, id: str | None) -> Unreadable:
    message = "the record ends before the hand does"
    return _unreadable(piece, id, TRUNCATED_HAND, piece.last_line, message)


def _unreadable(piece: Piece, id: str | None, rule: Rule, line: int, message: str) -> Unreadable:
    return Unreadable(SITE, piece.line, id, [rule.at(line, message)])
