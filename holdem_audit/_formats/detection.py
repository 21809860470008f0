"""Is this a hand, and in which format? Every such question is answered here.

A room is known by its header (rooms.lark), any other format by its sign (signs.lark), a host's
sheet by its headings, and a typed hand by its words (typed_words.toml). What has none of these is
either a damaged history or an ordinary document.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.registry import DOCUMENTS, SHEET, TYPED
from holdem_audit._formats.vocabulary import typed_words
from holdem_audit._sources.decoding import plain_punctuation, plain_quotes
from holdem_audit._values import limits

HEAD_LENGTH = 2**14  # as much of a text as is looked at


def _sign(rule: str) -> str:
    return line_patterns("signs")[rule.replace("-", "_")].pattern


@cache
def _finder(rule: str) -> re.Pattern[str]:
    return re.compile(_sign(rule), re.MULTILINE)


def _has(rule: str, text: str) -> bool:
    return bool(_finder(rule).search(text))


# ---- The rooms' headers


def _header_rules(supported: bool) -> list[str]:
    rules = list(line_patterns("rooms"))
    first_other = rules.index("summary")
    return rules[:first_other] if supported else rules[first_other:]


def _any_of(rules: Iterable[str], named: bool = False) -> str:
    """With `named`, a match's `lastgroup` is the rule that it fits."""
    patterns = line_patterns("rooms")
    return "|".join(patterns[rule].pattern + f"(?P<{rule}>)" * named for rule in rules)


def _header(named: bool) -> str:
    """Any supported room's. Most lines are turned away by their first letters, which is quick."""
    rules = _header_rules(supported=True)
    starts = [start for rule in rules for start in line_patterns("rooms")[rule].starts]
    columns = ("".join(sorted(set(column))) for column in zip(*starts, strict=False))
    first_letters = "".join(f"[{re.escape(column)}]" for column in columns)
    return f"(?={first_letters})(?:{_any_of(rules, named)})"


@cache
def openings() -> re.Pattern[str]:
    """Finds the line break before each supported room's header; `lastgroup` names its rule."""
    return re.compile(f"\n *+{_header(named=True)}")


@cache
def other_openings() -> re.Pattern[str]:
    """The same for summaries, and for hands from rooms and languages that are not supported."""
    return re.compile(f"\n *+(?:{_any_of(_header_rules(supported=False), named=True)})")


@cache
def byte_openings() -> re.Pattern[bytes]:
    """Supported headers in undecoded text, for cutting a large file between hands."""
    headers = _any_of(_header_rules(supported=True))
    return re.compile(rf"(?<=[\r\n])[ \t\x00]*+(?=\S)(?:{headers})".encode())


@cache
def _headers() -> re.Pattern[str]:
    return re.compile(_any_of(_header_rules(supported=True)))


def find_header(line: str, start: int) -> int | None:
    """Where a supported room's header begins within a line."""
    own = _headers().match(line) if start else None
    match = _headers().search(line, own.end() if own else start)
    return match.start() if match else None


def _has_a_header(text: str) -> bool:
    return bool(openings().search("\n" + text))


def _has_another_header(text: str) -> bool:
    return bool(other_openings().search("\n" + text))


# ---- Single lines


def is_between_hands(line: str) -> bool:
    return bool(_finder("between").fullmatch(line))


def looks_like_play(line: str) -> bool:
    return _has("play", line)


def other_opening(line: str) -> bool:
    """Whether a room's hand ends here, because something that is no such hand begins."""
    starts = (_finder(f"{name}_start") for name in (*_WITH_A_SIGN, "unknown"))
    return bool(other_openings().match("\n" + line)) or any(one.match(line) for one in starts)


# ---- The format of a text

_WITH_A_SIGN = [name for name in DOCUMENTS if name not in (SHEET, TYPED)]


def detect_document(text: str, likely: str | None = None) -> str | None:
    """The format that the text starts in, or None for the rooms' text.

    The likely one is tried first, which spares the search for the others.
    """
    head = "\n" + plain_quotes(text[:HEAD_LENGTH])
    opening = openings().search(head)
    above = head[: opening.start()] if opening else head
    if all(is_between_hands(line) for line in map(str.strip, above.split("\n")) if line):
        return None
    head = plain_punctuation(re.sub(rf"\n[ \t]*{_sign('phh_quotation')}", "", head))
    if opening := openings().search(head):
        head = head[: opening.start()]
    head = head[1:]
    names = sorted(DOCUMENTS, key=lambda name: name != likely)
    return next((name for name in names if _is_in(name, head, stands_alone=not opening)), None)


def _is_in(format: str, head: str, stands_alone: bool) -> bool:
    if format == SHEET:
        return stands_alone and _is_a_sheet(head)
    if format == TYPED:
        return _is_typed(head, stands_alone)
    return _has(format, head)


def _is_a_sheet(head: str) -> bool:
    from holdem_audit._formats.sheet_tables import separator_of  # most runs never need it

    separator = separator_of(head)
    if separator is None or _is_markdown(head) or _has_a_rooms_layout(head):
        return False
    # With only spaces between them, words such as "Who wins?" would pass for headings.
    return separator != " " or not _is_typed(head, stands_alone=True)


def _has_a_rooms_layout(text: str) -> bool:
    """A room's hand that has lost its header is damaged, and neither a sheet nor a write-up."""
    return _has("layout", text) or (_has("seat", text) and not _has("converted_seat", text))


# ---- Typed hands, by the kinds of word that typed_words.toml lists

_GAMES = {"No_limit", "Pot_limit", "Fixed_limit", "Spread_limit", "Limit", "Omaha", "Blinds"}
_SEAT_LISTS = {"Seats", "Players", "Stacks"}
_PLAIN_ACTIONS = {"Fold", "Check", "Call", "Limp", "Bet", "Raise", "Open", "Shove"}
_ACTIONS = {*_PLAIN_ACTIONS, "F", "R", "Lead", "Make", "Nth", "Pots", "Check_raise", "Allin"}
_PLAY = {*_SEAT_LISTS, "Seat", "Fold", "Call", "Raise", "Make", "Allin"}
_POSITIONS = {"Position", "Button"}
_PLAYERS = {*_POSITIONS, "Hero", "Villain", "He", "Who"}
_BEFORE_A_SIZE = {*_ACTIONS, "To", "It", "Has"}
_LONGEST_WRITE_UP = 8000
_WORDS_TO_AN_ACTION = 60  # at most, in a write-up
_LINES_IN_REACH = 30


class _Word(NamedTuple):
    kind: str
    text: str


@cache
def _kind_of_word() -> dict[str, str]:
    tables = typed_words()
    kinds = {word: kind for kind, words in tables["kinds"].items() for word in words}
    for position, words in tables["positions"].items():
        kinds |= dict.fromkeys(words, "Button" if position == "BTN" else "Position")
    return kinds


@cache
def _pieces() -> re.Pattern[str]:
    rules = ("stakes", "cards", "amount", "word", "mark")
    return re.compile("|".join(f"(?P<{rule.title()}>{_sign(rule)})" for rule in rules))


def _words(line: str) -> list[_Word]:
    """Far rougher than the reader of typed hands, which must also be sure of what it finds."""
    known = _kind_of_word()
    words: list[_Word] = []
    for piece in _pieces().finditer(line):
        kind, text = piece.lastgroup or "", piece[0].lower()
        if words and (pair := f"{words[-1].text} {text}") in known:
            words[-1] = _Word(known[pair], pair)
            continue
        if kind == "Word":
            kind = known.get(text, "Name" if piece[0].istitle() else kind)
        words.append(_Word(text if kind == "Mark" else kind, text))
    return [word for word in words if word.kind != "Filler"]


def _is_typed(text: str, stands_alone: bool = False) -> bool:
    """Beside another format's hands, loose words of play are more likely the remains of one."""
    if is_a_manual(text) or _has("code", text):
        return False
    if other := other_openings().search("\n" + text):  # rooms that we do not read use these words
        return _is_a_full_record(text[: other.start()])
    return _is_a_full_record(text) or (stands_alone and _is_a_write_up(text))


def _is_a_full_record(text: str) -> bool:
    """`Seats: Ann 100` is enough. A looser list needs a button below it, and a game needs play."""
    told = (line for line in text.split("\n") if not line.lstrip().startswith(("#", "//")))
    lines = filter(None, ([word.kind for word in _words(line)] for line in told))
    awaited: dict[str, int] = {}  # the kinds of word that would settle it, and up to which line
    is_at_the_top = True
    for at, kinds in enumerate(lines):
        first, *rest = kinds
        if first in _SEAT_LISTS and "|" not in rest and rest[:1] != ["="]:
            has_colon = rest[:1] == [":"]
            if has_colon and rest[1:2] != ["Amount"] and "Amount" in rest:
                return True
            if rest != [":", "Amount"] and (has_colon or rest[1:2] == ["Amount"]):
                awaited["Button"] = at + _LINES_IN_REACH
        if is_at_the_top and _names_the_game(kinds):
            awaited |= dict.fromkeys(_PLAY, at + _LINES_IN_REACH)
        is_at_the_top &= first in ("Hand", "Table")
        if any(awaited.get(kind, 0) > at for kind in kinds):
            return True
    return False


def _names_the_game(kinds: list[str]) -> bool:
    rest = [kind for kind in kinds if kind not in ("Game", ":", "Stakes", "Amount", "Hole_count")]
    return bool(rest) and rest[0] in _GAMES and "=" not in rest


def _is_a_write_up(text: str) -> bool:
    """It is short, has most signs of a hand, and its actions lie close together."""
    if len(text) > _LONGEST_WRITE_UP or _has_a_rooms_layout(text):
        return False
    words = _words(text)
    may_be_shorthand = any(word.kind == "Cards" for word in words)
    actions = sum(
        _is_told(word, words[max(at - 3, 0) : at])
        for at, word in enumerate(words)
        if may_be_shorthand or len(word.text) > 1
    )
    return _signs_in(words) >= 3 and actions >= max(2, len(text.split()) // _WORDS_TO_AN_ACTION)


def _is_told(word: _Word, before: list[_Word]) -> bool:
    """Advice says "open to 10". A write-up says who does, or lets one action follow another."""
    if word.kind not in _ACTIONS or not before or before[-1].kind in ("To", "("):
        return False
    is_inflected = word.kind in _PLAIN_ACTIONS and word.text.endswith(("s", "ed"))
    has_a_player = before[-1].kind == "Name" or any(one.kind in _PLAYERS for one in before)
    return is_inflected or has_a_player or before[-1].kind in (",", "/")


def _signs_in(words: list[_Word], *more: set[str]) -> int:
    """How many of these there are: a bet with its size, stakes, cards, and players."""
    has_a_size = any(
        word.kind == "Pots" or (before.kind in _BEFORE_A_SIZE and word.kind in ("Amount", "Stakes"))
        for before, word in pairwise(words)
    )
    kinds = {word.kind for word in words if len(word.text) > 1}  # any text has stray letters
    signs = (
        {"Stakes", "Blinds", "Effective", "Allin"},
        {"Cards", "Preflop", "Flop"},
        {*_POSITIONS, "Villain", "Blinds", "Side"},
    )
    return has_a_size + sum(not sign.isdisjoint(kinds) for sign in (*signs, *more))


def mentions_play(text: str) -> bool:
    """Enough for a file that the user names: they are told what is not understood in it."""
    if len(text) > _LONGEST_WRITE_UP:
        return False
    words = _words(text)
    kinds = {word.kind for word in words}
    compares_cards = "Cards" in kinds and bool(kinds & {"Board", "Flop", "Versus"})
    return compares_cards or _signs_in(words, _ACTIONS) >= 2


# ---- Ordinary documents

_LEAST_MARKUP = 10
_NEAR = 4  # lines, not counting empty ones


def is_no_history(text: str, has_a_format: bool) -> bool:
    """Whether a text in which no hand could be read is an ordinary document, and not damaged."""
    return _is_markdown(text) or not (has_a_format or _holds_remains(text))


def _holds_remains(text: str) -> bool:
    """One word of play proves nothing, however often it comes: a changelog has many "checks"."""
    if _has_a_header(text) or _has_another_header(text):
        return True
    last_index, last_word = -_NEAR - 1, ""
    for index, line in enumerate(filter(None, map(str.strip, text.split("\n")))):
        head = line[: limits.MAX_LINE_LENGTH]
        if play := _finder("play").search(head):
            word = re.sub(r"[\W\d]", "", play[0]).lower()
            if (index - last_index <= _NEAR and word != last_word) or _has("sure_play", head):
                return True
            last_index, last_word = index, word
    return False


def _is_markdown(text: str) -> bool:
    """A page about a format, whose examples are no record of play."""
    is_marked_up = "\n```" in text or len(_finder("markup").findall(text)) >= _LEAST_MARKUP
    return is_marked_up and _has("heading", text) and not _has_a_header(text)


def is_a_manual(text: str) -> bool:
    """It may hold a hand, but only as an example."""
    if "`" not in text:
        return False
    is_fenced = "```" in text and _has("code", text)
    return is_fenced or len(_finder("code_span").findall(text)) >= _LEAST_MARKUP


# ---- Files that were joined

_LONGEST_PREAMBLE = 200
# A typed hand's title may happen to read like a room's header, but has no numbered seats below it.
_ABOVE_NUMBERED_SEATS = r"(?=(?:.*\n){1,16}?[ \t]*\w+ [0-9]+ ?:)"
# Most lines of JSON, XML and CSV are turned away here, which is much quicker than by each format.
_NOT_INSIDE_DATA = r'(?!   *+["{}\]<]|""")'


class Stretch(NamedTuple):
    format: str | None  # None for the rooms' text, which is told hand by hand
    text: str
    line: int


def stretches(text: str, line: int, format: str | None) -> Iterator[Stretch]:
    """Cut a text that starts in this format wherever another begins."""
    text = "\n" + text  # so that every line has a break before it, and is known by that position
    start = position = 0
    while change := _next_change(text, position, format):
        end, following = max(change[0], start), change[1]
        if end > start:
            yield Stretch(format, text[start + 1 : end + 1], line)
        line += text.count("\n", start, end)
        start, position, format = end, max(position, end) + 1, following
    yield Stretch(format, text[start + 1 :], line)


def _next_change(text: str, position: int, format: str | None) -> tuple[int, str | None] | None:
    while mark := _landmarks(format).search(text, position):
        position = mark.end()
        if mark.lastgroup == "room":
            return _with_its_preamble(text, mark.start()), None
        if mark.lastgroup == "foreign":
            # A title is no change of format, but lines that could be a hand are.
            following = _landmarks(format, own_lines=True).search(text, position)
            position = following.start() if following else len(text)
            lines = text[mark.start() + 1 : position]
            if _is_typed(lines[:HEAD_LENGTH]):
                return mark.start(), TYPED
            if _holds_play(lines):
                return mark.start(), None
        elif mark.lastgroup:
            return mark.start(), _WITH_A_SIGN[int(mark.lastgroup[1:])]
    return None


def _with_its_preamble(text: str, header: int) -> int:
    """Some rooms write a line or two above a header, such as `Game #1 starts.`"""
    start = position = header
    while (previous := text.rfind("\n", max(0, header - _LONGEST_PREAMBLE), position)) >= 0:
        line, position = text[previous:position].strip(), previous
        if is_between_hands(line):
            start = previous
        elif line:
            break
    return start


def _holds_play(text: str) -> bool:
    lines = (line.strip()[:200] for line in text.split("\n"))
    return _has_another_header(text) or any(map(looks_like_play, lines))


@cache
def _landmarks(format: str | None, own_lines: bool = False) -> re.Pattern[str]:
    """Finds where another format opens; and the format's own lines, or else all others."""
    choices = [
        f"(?P<_{index}>{_sign(f'{name}_start')})"
        for index, name in enumerate(_WITH_A_SIGN)
        if name != format
    ]
    if format:
        guard = _ABOVE_NUMBERED_SEATS if format == TYPED else ""
        choices.append(f"(?={_header(named=False)}){guard}(?P<room>)")
    if format == "phh":
        choices.append(_sign("phh_quotation"))
    if format in _WITH_A_SIGN:
        own = _sign(f"{format}_line")
        choices.append(f"(?:{own})" if own_lines else rf"(?!{own})(?P<foreign>\S)")
    skipped = "" if own_lines else _NOT_INSIDE_DATA
    return re.compile(rf"\n{skipped}[ \t]*+(?:{'|'.join(choices)})")
