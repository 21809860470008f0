"""Cut a line into words, and give each its kind: by `typed_words.toml`, or by its spelling.

A line is first cut into *pieces*. A word is one piece, or several, as in "under the gun".
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Final, TypeAlias

from holdem_audit._formats.descriptions import english_rank
from holdem_audit._formats.vocabulary import typed_words
from holdem_audit._values.cards import HIDDEN, NO_SUIT, Cards
from holdem_audit._values.frozen import Frozen, replace


class Word(Frozen):
    kind: str
    text: str
    value: str  # a player's name, a position, a number's digits; otherwise the text in lower case
    start: int
    end: int
    set_off: bool = False  # it stands in brackets, or after a colon


def set_of(names: str) -> frozenset[str]:
    return frozenset(names.split())


_Entry: TypeAlias = tuple[
    list[str], str, str
]  # a word's pieces after the first, its kind, its value
Lexicon: TypeAlias = dict[str, list[_Entry]]  # by the first piece, with the longest word first

RANK: Final = "(?:10|[2-9tjqka])"
SUIT_NAME: Final = "(?:club|diamond|heart|spade)"
_SUIT_SIGN = "[♣♦♥♠♧♢♡♤❤][\ufe0e\ufe0f]?"
CARD: Final = (
    rf"{RANK}(?: ?{SUIT_NAME} suit|[cdhsx?]| ?{_SUIT_SIGN}| ?:{SUIT_NAME}s?:)"
    rf"|\?\?|{_SUIT_SIGN}{RANK}"
    rf"|:{RANK}[cdhs]:|\{{{RANK}-?(?:{SUIT_NAME}s?|[cdhs])\}}|(?-i:Club|Diamond|Heart|Spade) {RANK}"
)
_SUITS: Final = {
    sign: suit
    for suit, signs in zip("cdhs", ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True)
    for sign in signs
}
_MONEY = "[$€£₹¥₮]"
# "plain" and "other" both take ordinary words. "plain" comes first, since most pieces are that.
_PIECE: Final = re.compile(
    rf"""[\s*`•>]*+(?:
      (?P<plain>(?![jqkta][2-9jqktacdhsx]|club|diam|hear|spad)[a-z]{{3,}}+(?![\w.'’]))
    | (?P<skip>/\*.*?(?:\*/|$)|//.*|\#(?![0-9]).*|\#|\x1b\[[0-9;]*m|(?<=\w)-(?=[^\W\d])|$
        |\[/?(?:[biu]|color|colour|size|url|quote|spoiler|font|code)(?:=[^]]{{0,200}})?\]
        |\(vpip[^()]{{0,200}}\)|\(pre[ ][0-9]+%[^()]{{0,40}}\)|\(shown\))
    | (?P<Quoted>"(?:[^"\\]|\\.)*"|“[^“”]*”)
    | (?P<Time>[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:[t ][0-9]{{2}}:[0-9]{{2}}(?::[0-9]{{2}})?)?)
    | (?P<Times>[0-9]+(?:\.[0-9]+)?x(?:bb)?\b)
    | (?P<Suited>(?<!\w)(?:{CARD.replace(" ", "[ ]")})+(?:(?<!\w)|r?(?!\w)))
    | (?P<Buy_in>nl[0-9]+\b|[0-9]+nl\b|plo[0-9]{{2,}}\b|[0-9]{{2,}}plo\b)
    | (?P<word>(?:[bro]|[xc]r|[345]b|ai)(?=\$?[0-9]+(?:[.,][0-9]+)?(?:k|bb)?\b)
        |\w{{1,40}}\.(?:com|net|org)\b)
    | (?P<Ranks>{RANK}(?:,{RANK}){{1,4}}(?!\w|[,.][0-9]))
    | (?P<Percent>[0-9]+(?:\.[0-9]+)?[ ]?%)
    | (?P<Amount>(?:(?<![^\s(\[])[-−+])?(?:{_MONEY}[ ]?|(?-i:t)(?=[0-9][0-9,]))?
        (?>[0-9]+(?:[,.][0-9]+)*|(?<!\w)\.[0-9]+)
        (?:k|mm?|[c¢]|[ ]?(?:million|mil|thousand|cents?)\b)?(?:bbs?|[ ](?:big[ ]blinds|bigs|bbs))?
        (?:{_MONEY}(?![0-9])|[ ][€£](?![ ]?[0-9.])|(?=(?:e|eff)\b)|(?!\w)))
    | (?P<other>\w+(?:['’](?!(?:s|m|re)\b)\w+)*|['’](?:s|m|re)\b|\.+|->|\S))""",
    re.IGNORECASE | re.VERBOSE,
)
_RANKS: Final = re.compile(
    rf"{RANK}{{2,5}}(?:[sor]|ss|hh|dd|cc|rb|fd|tt)?|{RANK}[or]"
    rf"|{RANK}{{4,6}}(?:ds|ss|r|rb)?|(?=.{{4,6}}$){RANK}+x+"  # Omaha's AAKKds and AAxx
)
_DIGITS: Final = re.compile("[2-9]{2,5}")
_NUMBERED: Final = re.compile("(?:v|villain)([1-9])")
_BULLET: Final = re.compile(r"\s*(?:[-–•*>]+|[0-9]{1,3}[.)])(?:\s+|$)|\s*[-=_*]{3,}")
_SIGNS: Final = {
    **dict.fromkeys((",", ";", "→", "->"), ","),
    **dict.fromkeys("-–—", "-"),
    **dict.fromkeys(".!|·…", "."),
    **{"/": "/", "?": "?", "@": "At"},
}
_SEATS: Final = {"BTN": "Button", "SB": "Sb", "BB": "Bb"}
POSITIONS: Final = frozenset(("Position", *_SEATS.values()))
FIGURES: Final = frozenset(("Amount", "Digit", "Digits", "Aside", "Cents", "Size"))
CARDS: Final = frozenset(("Suited", "Cents", "Ranks", "Rank"))
ACTIONS: Final = set_of(
    "Fold F Check Call Limp Bet Lead Raise R Make Open Nth Min_raise Check_raise "
    "Check_call Check_fold Shove Cover Puts"
)
DEALING_WORDS: Final = frozenset(("flop", "turn", "river", "board", "burn"))
# After "10 BB", these show that BB is the seat.
_AFTER_THE_SEAT: Final = ACTIONS | {"Ante", "Is", "Has", "Allin", "Amount", "Digit", "Digits"}


def _pieces(text: str) -> list[str]:
    return [_key(m[m.lastgroup or 0]) for m in _PIECE.finditer(text) if m.lastgroup != "skip"]


def _key(piece: str) -> str:
    return piece.lower().replace("’", "'")


def lexicon(entries: Iterable[tuple[str, str, str]]) -> Lexicon:
    """From each entry's text, kind and value."""
    known: Lexicon = {}
    for text, kind, value in entries:
        is_one_piece = text.isascii() and text.isalnum() and text[:3].isalpha()
        if parts := [text.lower()] if is_one_piece else _pieces(text):
            known.setdefault(parts[0], []).append((parts[1:], kind, value))
    for choices in known.values():
        if len(choices) > 1:
            choices.sort(key=lambda choice: -len(choice[0]))
    return known


@cache
def order_of_play() -> dict[str, int]:
    return {position: place for place, position in enumerate(typed_words()["positions"])}


@cache
def vocabulary() -> Lexicon:
    lists = typed_words()
    groups = [
        (_SEATS.get(key, "Position"), key, texts) for key, texts in lists["positions"].items()
    ]
    groups += [("Number", digits, texts) for digits, texts in lists["numbers"].items()]
    groups += [(kind, "", texts) for kind, texts in lists["kinds"].items()]
    return lexicon((text, kind, value or text) for kind, value, texts in groups for text in texts)


def _unquoted(text: str) -> str:
    if text[0] not in '"“':
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]


def scan(line: str, names: Lexicon, only_first: bool = False) -> tuple[list[Word], list[str]]:
    """The words, and the pieces that they were made of.

    With `only_first`, a name that is also a known word is a name only where a clause begins.
    """
    bullet = _BULLET.match(line)
    found = [
        (group, *match.span(group))
        for match in _PIECE.finditer(line, bullet.end() if bullet else 0)
        if (group := match.lastgroup or "skip") != "skip"
    ]
    lower = _key(line)
    if len(lower) == len(line):
        keys = [lower[start:end] for _, start, end in found]
    else:
        keys = [_key(line[start:end]) for _, start, end in found]
    known = vocabulary()
    words: list[Word] = []
    depth, colon, at = 0, False, 0
    while at < len(found):
        group, start, end = found[at]
        key = keys[at]
        at += 1
        entry = _entry(known[key], keys, at) if key in known else None
        if key in names and (name := _name(names[key], keys, at, line[start:])):
            begins = not words or words[-1].kind in (",", ".", "And")
            is_plain = entry is None and group in ("plain", "other") and not _RANKS.fullmatch(key)
            deals = key in DEALING_WORDS and any(
                later[0] == "Suited" for later in found[at : at + 1 + (keys[at : at + 1] == [":"])]
            )
            as_typed = line[start:end] in name[2] and (begins or not only_first) and not deals
            if (
                is_plain
                or name[0]
                or (as_typed and not (entry and entry[0] and entry[1] != "Wager"))
            ):
                entry = name
        if key in "([" and not entry:
            depth += 1
        elif key in ")]" and not entry:
            depth = max(0, depth - 1)
        elif key in ":=" and not entry:
            colon = True
        else:
            if entry:
                at += len(entry[0])
                kind, value, end = entry[1], entry[2], found[at - 1][2]
            else:
                kind, value = _spelt(group, key, line[start:end])
            if depth:
                kind = _in_brackets(kind)
            words.append(Word(kind, line[start:end], value, start, end, colon or depth > 0))
            colon = False
    return _in_context(words, line), keys


def _entry(choices: list[_Entry], keys: list[str], at: int) -> _Entry | None:
    for choice in choices:
        if not choice[0] or keys[at : at + len(choice[0])] == choice[0]:
            return choice
    return None


def _name(choices: list[_Entry], keys: list[str], at: int, rest: str) -> _Entry | None:
    """Of names that differ only in case, the one that is typed."""
    fitting = [c for c in choices if keys[at : at + len(c[0])] == c[0]]
    # In "Mike b 10", b is a bet, even if there is a Mike B.
    fitting = [c for c in fitting if not c[0] or len(c[0][-1]) > 1 or rest.startswith(c[2])]
    alike = [c for c in fitting if c[0] == fitting[0][0]]
    return next((c for c in alike if rest.startswith(c[2])), alike[0] if alike else None)


def _spelt(group: str, key: str, text: str) -> tuple[str, str]:
    """The kind and the value of a piece that is in no lexicon."""
    if group == "plain":
        return "Word", key
    if group == "Amount":
        return _figure_kind(key), key
    if group == "Suited":
        return "Cents" if key[-1] == "c" and key[:-1].isdigit() else group, key
    if group == "Quoted":
        return group, _unquoted(text)
    if group == "word":
        return "Room", key  # a web address
    if group == "other":
        if key[0] in _SIGNS or key in _SIGNS:
            return _SIGNS.get(key) or _SIGNS[key[0]], key
        if key in "jqk":
            return "Rank", key
        if _RANKS.fullmatch(key):
            return "Ranks", key
        if numbered := _NUMBERED.fullmatch(key):
            return "Player", f"V{numbered[1]}"
        if re.fullmatch("l(?:vl?)?[0-9]{1,2}", key):
            return "Level_number", key
        return "Code" if re.search("[0-9]", key) else "Word", key
    return group, key


def _figure_kind(figure: str) -> str:
    """Some figures may also be the ranks of cards."""
    if figure.isdigit() and (figure == "10" or (len(figure) == 1 and figure > "1")):
        return "Digit"
    return "Digits" if _DIGITS.fullmatch(figure) else "Amount"


def _in_brackets(kind: str) -> str:
    """Nobody acts in brackets: "(he calls)" may be a hope or a habit."""
    if kind in ("Amount", "Digit", "Digits"):
        return "Aside"
    return (
        "Poker"
        if kind in ACTIONS
        else {"Word": "Note", ",": "Filler", "Win": "Net"}.get(kind, kind)
    )


_DEPENDS_ON_NEIGHBOURS: Final = set_of(
    "Bb Sb Filler At Side Person Villain Note Quoted Their Table Allin Has Omaha Pot Win Split Word"
)


def _in_context(words: list[Word], line: str) -> list[Word]:
    """Settle the few words whose kind depends on their neighbours."""
    if _DEPENDS_ON_NEIGHBOURS.isdisjoint([word.kind for word in words]):
        return words
    settled: list[Word] = []
    edge = Word("", "", "", 0, 0)
    for word, after in zip(words, [*words[1:], edge], strict=True):
        before = settled[-1] if settled else edge
        adjoins = not line[before.end : word.start].strip()
        if word.kind == "Bb" and before.kind == "Times" and after.kind not in _AFTER_THE_SEAT:
            word = _joined(settled.pop(), word, line, "Times", before.value + "bb")
        elif word.kind in ("Bb", "Sb") and before.kind in FIGURES and adjoins:
            posted = len(settled) > 1 and settled[-2].kind == "Post"
            is_seat = after.kind in _AFTER_THE_SEAT and not line[word.end : after.start].strip()
            if before.text[0] in _MONEY[1:-1] and word.kind == "Bb" and not (is_seat or posted):
                word = replace(word, kind="Priced_bb")
            elif (
                len(word.text) == 2
                and not (is_seat or posted)
                and (word.kind == "Bb" or word.set_off)
            ):
                kind = "Aside" if before.kind == "Aside" else "Amount"
                word = _joined(settled.pop(), word, line, kind, before.value + word.value.lower())
        elif before.kind in ("Person", "Villain") and adjoins and _numbers(before, word):
            name = f"V{word.text}" if before.kind == "Villain" else f"Player {word.text}"
            word = _joined(settled.pop(), word, line, "Player", name)
        elif after.kind in FIGURES and (
            word.kind == "Their" or (word.value == "the" and before.kind == "Raise")
        ):
            word = replace(word, kind="Poker")  # "I raise his 20" gives another player's bet
        elif word.value in ("a", "the", "for") and after.value in ("fold", "check", "call"):
            word = replace(word, kind="Poker")  # "bets 20 for a fold" tells no fold
        elif word.text == "A" and word.kind == "Filler":
            if (
                after.kind not in ("Word", "Trait", "Person", "Made", "Amount")
                or before.kind in CARDS
            ):
                word = replace(word, kind="Rank")
        elif word.value == "ai" and before.kind in (",", "/"):
            word = replace(word, kind="Shove")  # the next player's
        elif word.value in ("hold", "holds") and after.kind in ("", "."):
            word = replace(word, kind="Win")
        elif word.text == "AT" and after.kind not in FIGURES:
            word = replace(word, kind="Ranks")
        elif word.text == "D" and word.kind == "Note":
            word = replace(word, kind="Button", value="BTN")
        elif before.kind == "Side" and adjoins and len(word.text) == 1 and word.text.isdigit():
            word = replace(word, kind="Pot_number")
        elif before.kind == "Table" and word.text.istitle() and after.kind in ("", ",", "."):
            word = word if word.kind in ACTIONS | {"Quoted"} else replace(word, kind="Code")
        elif word.kind == "Quoted" and before.kind not in _BEFORE_A_LABEL:
            word = replace(word, kind="Player")
        elif before.kind == "Omaha" and word.value in _HALVES:
            word = replace(word, kind="Filler" if word.value[0] == "h" else "Poker")
        elif word.text in ("4", "5", "6", "8") and after.kind in _ENDS and _is_omaha(settled):
            game = settled.pop()  # "PLO 5", "PLO-5", "Omaha/8"
            game = game if game.kind == "Omaha" else settled.pop()
            word = _joined(game, word, line, "Omaha", game.value + word.text)
        elif word.value in _HALVES and word.kind != "Player" and _is_won(settled):
            word = replace(word, kind="Half")
        elif word.text in ("ds", "ss") and word.kind != "Player" and before.kind in CARDS:
            word = replace(word, kind="Texture")
        elif word.value == "pot" and adjoins and not word.set_off and _pots(before, after):
            word = replace(word, kind="Pots")
        settled.append(word)
    return settled


_HALVES: Final = set_of("high hi low lo")
_ENDS: Final = frozenset(("", ",", ".", "Hi_lo"))


def _is_omaha(earlier: list[Word]) -> bool:
    return [word.kind for word in earlier[-2:] if word.kind not in ("-", "/")][-1:] == ["Omaha"]


def _is_won(earlier: list[Word]) -> bool:
    """Whether a "high" or "low" after these words is half of a pot, as in "wins 50 for the low"."""
    kinds = [word.kind for word in earlier[-8:] if word.kind not in ("Filler", "From", "In")]
    if kinds[-2:] == ["Half", "And"]:
        return True
    if kinds and kinds[-1] in FIGURES:
        kinds.pop()
    return bool(kinds) and kinds[-1] in ("Win", "Split")


def _pots(before: Word, after: Word) -> bool:
    """Whether "pot" is a verb: "I pot", "BTN pot, BB call"."""
    if before.kind == "Hero" and before.value in ("i", "we"):
        return True
    is_a_player = before.kind in ("Hero", "Villain", "Player") or before.kind in POSITIONS
    return is_a_player and after.kind in ("", ",", ".", "It", "To")


_BEFORE_A_LABEL: Final = frozenset(("Hand", "Table", "Tournament", "House", "Rules", "Currency"))


def _numbers(noun: Word, word: Word) -> bool:
    """As in "Player A" and "Villain 2"."""
    is_mark = len(word.text) == 1 and (word.text.isupper() or word.text.isdigit())
    return is_mark and (noun.value == "player" or (noun.value == "villain" and word.text in "123"))


def _joined(first: Word, last: Word, line: str, kind: str, value: str) -> Word:
    return Word(kind, line[first.start : last.end], value, first.start, last.end, first.set_off)


def cards_of(words: Sequence[Word]) -> Cards:
    cards: list[str] = []
    is_pair = False
    for word in words:
        kind = word.kind
        if kind == "Pocket":
            is_pair = True
        elif kind == "Pair" or (is_pair and kind == "Suited" and word.value[1:] in ("s", "0s")):
            cards += [english_rank(word.value) + NO_SUIT] * 2
        elif kind in ("Suited", "Cents", "Times"):
            cards += _suited(word.value)
        elif kind in ("Rankword", "Number"):
            cards.append(HIDDEN if word.value == "1" else english_rank(word.value) + NO_SUIT)
        elif kind in ("Ranks", "Rank", "T", "Digit", "Digits"):
            ranks = re.findall(RANK, re.sub("(?<=...)tt$", "", word.value))
            cards += [english_rank(rank) + NO_SUIT for rank in ranks]
            cards += [HIDDEN] * word.value.count("x")
        elif kind == "Suit" and cards:
            cards[-1] = cards[-1][0] + word.value[0]
        elif kind in ("Blank", "Xx"):
            cards += [HIDDEN] * (1 if kind == "Blank" else len(word.value))
    return tuple(cards)


@lru_cache(maxsize=2**12)
def _suited(text: str) -> Cards:
    """In any forum's spelling."""
    cards = []
    for spelt in re.findall(CARD.replace("(?-i:", "(?:"), text, re.IGNORECASE):
        named = re.search(SUIT_NAME, spelt)
        rest = re.sub(f"{SUIT_NAME}s?( suit)?", "", spelt)
        if rank := re.search(RANK, rest):
            sign = next((sign for sign in rest if sign in _SUITS or sign in "cdhs"), NO_SUIT)
            cards.append(english_rank(rank[0]) + (named[0][0] if named else _SUITS.get(sign, sign)))
        else:
            cards.append(HIDDEN)
    return tuple(cards)
