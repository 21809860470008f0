"""Find the players' names: in a seat list, or by how a write-up uses them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Final

from holdem_audit._typed.words import (
    ACTIONS,
    CARDS,
    FIGURES,
    POSITIONS,
    Lexicon,
    Word,
    lexicon,
    scan,
    set_of,
    vocabulary,
)

_BREAKS: Final = frozenset((",", "/", "And"))
_ENDS_A_LISTED_NAME: Final = _BREAKS | FIGURES | POSITIONS | {"Has", "With", "Is", "On", "In"}
_PREPOSITIONS: Final = frozenset(("In", "On", "From", "At"))
_VERBS: Final = ACTIONS | set_of(
    "Allin Show Muck Win Lose Says Silent Post Straddles Pause Has Starts Covers Split "
    "Least Pays Gets Exposes Draws Ante"
)
# Known words that are also what people are called: Max, AJ, Will, Jack, Big Sal.
_MAY_BE_NAMES: Final = set_of("Max Ranks Rank Rankword Modal Big Chip Bet Call Suited Trait")


def lexicon_of(names: Iterable[str]) -> Lexicon:
    return lexicon([(name, "Player", name) for name in names])


def listed_names(line: str, words: Sequence[Word]) -> list[str]:
    """The names in a line of a seat list. Any word may be one: even `CO`, as in `CO (button)`."""
    names: list[str] = []
    opens, at = True, 0
    while at < len(words):
        word, start = words[at], at
        at += 1
        following = words[at].kind if at < len(words) else ""
        if word.kind in _BREAKS or (word.kind in ("Seats", "Players") and not names):
            opens = True
        elif word.kind == "Seat" and following in FIGURES:
            opens, at = True, at + 1
        elif opens and word.kind in FIGURES and following not in ("", "Each", "Effective", ","):
            pass  # the seat's number
        elif word.text in ("me", "I") and following in POSITIONS:
            opens = False
        elif word.kind == ".":
            break
        elif word.text[0] in '"“' and word.kind == "Player":
            opens = False
            names += [word.value] * may_stand_bare(word.value)
        elif word.kind in POSITIONS and not (opens and _is_marked(line, words, start)):
            opens = opens and _is_bracketed(line, word)
        elif (
            word.kind in FIGURES
            or _is_bracketed(line, word)
            or (word.kind in ("Everyone", "Each", "Stacks") and following in FIGURES | {"Has"})
        ):
            opens = False
        elif opens or word.kind in ("Word", "Code"):
            while at < len(words) and _continues(line, words, at):
                at += 1
            first = word.start - (line[word.start - 1 : word.start] == "<")
            last = words[at - 1].end + (line[words[at - 1].end :][:1] == ">")
            names.append(" ".join(line[first:last].split()))
            opens = False
    return names


@lru_cache(maxsize=2**12)
def may_stand_bare(name: str) -> bool:
    """Whether a quoted name may also be typed without its quotes."""
    words = scan(name, {})[0]
    return bool(words) and words[0].kind in ("Word", "Code") and name == name.strip()


def is_only_a_name(name: str) -> bool:
    """Whether a name of one word can be nothing else in a list of seats."""
    lower = name.lower()
    is_an_amount = lower[:1] == "t" and lower[1:2].isdigit()  # as converters write chips
    return name == "Hero" or (name.isalnum() and not is_an_amount and lower not in vocabulary())


def _is_bracketed(line: str, word: Word) -> bool:
    if not word.set_off:
        return False
    before = line[: word.start]
    return max(before.rfind("("), before.rfind("[")) > max(before.rfind(")"), before.rfind("]"))


def _is_marked(line: str, words: Sequence[Word], at: int) -> bool:
    marks = [word for word in words[at + 1 : at + 3] if word.kind in POSITIONS and word.set_off]
    return bool(marks) and not _is_bracketed(line, words[at])


def _continues(line: str, words: Sequence[Word], at: int) -> bool:
    word, after = words[at], words[at + 1] if at + 1 < len(words) else None
    if word.set_off:
        return False
    if word.kind in (".", "-"):  # "Mr. Pink", "a-1"
        glued = bool(after) and line[word.end] != " " and line[word.start - 1] != " "
        return glued or (word.text == "." and len(words[at - 1].text) < 3 and bool(after))
    if word.kind in FIGURES:  # "Ann 2 100"
        return after is not None and after.kind in FIGURES - {"Aside"}
    return word.kind not in _ENDS_A_LISTED_NAME


def told_names(lines: Iterable[str]) -> Lexicon:
    """A write-up's names: the words that act, or have cards or a stack. In lower case, twice."""
    uses = Counter[str]()
    for line in lines:
        uses.update(_used_as_names(line, [w for w in scan(line, {})[0] if w.kind != "Their"]))
    times = Counter[str]()
    for name, count in uses.items():
        times[name.lower()] += count
    names: dict[str, str] = {}
    for name in uses:
        if name[0].isupper() or times[name.lower()] > 1:
            names.setdefault(name.lower(), name)
    entries = []
    for name in names.values():
        # "Tomas Vereker" is later "Vereker", but "Mike B" is not "Mike".
        fuller = [
            full
            for full in names.values()
            if name in full.split()[1:] or (name == full.split()[0] and len(full.split()[-1]) > 1)
            if full != name
        ]
        entries.append((name, "Player", fuller[0] if len(fuller) == 1 else name))
    return lexicon(entries)


def _used_as_names(line: str, words: list[Word]) -> Iterator[str]:
    at = 0
    while at < len(words):
        word, start = words[at], at
        before = words[at - 1] if at else None
        at += 1
        is_known = word.kind not in ("Word", "Code", "Note")
        if word.kind == "Player":
            yield from [word.value] if word.text[0] not in '"“' else []
        elif word.text[0].isupper() and (not is_known or word.kind in _MAY_BE_NAMES):
            while at < min(len(words), start + 3) and _is_surname(words, at):
                at += 1
            rest = [other for other in words[at : at + 6] if other.kind != "Filler"]
            has_seat = before is not None and before.kind in POSITIONS and word.set_off
            if is_known and words[at - 1].kind != "Word":
                begins = before is None or before.kind in (",", ".", "And") or word.set_off
                is_name = (
                    begins
                    and not (before and before.kind in CARDS)
                    and not (word.kind in CARDS and len(word.text) > 2)
                    and _has_a_subject(rest)
                    and (len(word.text) < 2 or word.kind not in ACTIONS)
                )
            else:
                is_name = (has_seat and word.kind != "Note") or _describes_a_player(rest)
            if is_name:
                yield line[word.start : words[at - 1].end]
        elif (
            word.kind == "Word"
            and (before is None or before.kind in (",", ".", "And"))
            and word.text.isalpha()
            and _describes_a_player(words[at : at + 4])
        ):
            yield word.text


def _is_surname(words: list[Word], at: int) -> bool:
    word = words[at]
    if word.set_off or not word.text[0].isupper():
        return False
    if len(word.text) == 1 and word.text != "I":
        rest = [other for other in words[at + 1 : at + 5] if other.kind != "Filler"]
        return _has_a_subject(rest) or (bool(rest) and rest[0].set_off) or _is_placed(rest)
    return word.kind == "Word"


def _has_a_subject(rest: list[Word]) -> bool:
    """Whether these words start with a verb such as "calls", which must have a subject."""
    if not rest or rest[0].set_off:
        return False
    verb = rest[0].text.lower().split()[0]
    if rest[0].kind == "Is":
        return _is_placed(rest[1:])
    if rest[0].kind == "Has":
        return verb in ("has", "had") and len(rest) > 1 and rest[1].kind in CARDS | FIGURES
    return rest[0].kind in ACTIONS and len(verb) > 3 and verb.endswith(("s", "ed"))


def _is_placed(rest: Sequence[Word]) -> bool:
    kinds = [word.kind for word in rest[:2]] + ["", ""]
    return kinds[0] in POSITIONS or (kinds[0] in _PREPOSITIONS and kinds[1] in POSITIONS)


def _describes_a_player(rest: Sequence[Word]) -> bool:
    first, second = ([word.kind for word in rest[:2]] + ["", ""])[:2]
    if first == "Is":
        return _is_placed(rest[1:]) or second in ("Allin", "Dealt", "Starts")
    if first in FIGURES:  # but not "Sunday 1/2"
        return second not in ("/", "-", "No_limit", "Handed", "Max", "Players", "Word", "Effective")
    if first in POSITIONS and not rest[0].set_off:  # but not "Meanwhile BTN calls"
        return second not in _VERBS
    return first in _VERBS or first in CARDS or _is_placed(rest)
