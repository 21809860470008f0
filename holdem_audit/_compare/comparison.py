"""Pair each hand with its counterpart, and tell what differs between the two, by cause.

A converter may have rewritten the numbers and the names, so hands are paired by how they went.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias, TypeVar

from holdem_audit._across.fingerprints import HandKey, read_fingerprint
from holdem_audit._compare.outline import Outline, TurnTaken
from holdem_audit._pipeline.results import Result
from holdem_audit._values.cards import Cards, may_be
from holdem_audit._values.chips import Chips, format_chips, format_signed
from holdem_audit._values.events import when

CAUSES = {
    "unreadable": "A hand, or a stretch of a file, cannot be read",
    "lost": "A hand of A is not in B",
    "added": "A hand of B is not in A",
    "repeated": "B has a hand more often than A",
    "game": "The game differs",
    "players": "The players differ, or their order does",
    "button": "Another player has the button",
    "stacks": "A stack differs",
    "forced-bets": "A blind or an ante differs",
    "actions": "An action differs",
    "board": "The board differs",
    "cards": "A player's cards differ",
    "outside-the-pot": "A payment outside the pot, such as a bounty, differs",
    "rake": "The rake, with any fees, differs",
    "winnings": "A pot goes to other players, or in other shares",
    "verdict": "The play and the chips are the same, and yet only one side has an error",
}
# These leave the hands and the chips the same, so far as they can be compared.
NOTES = {
    "skipped": "Something that is not audited, such as another game, is not compared",
    "renumbered": "The hand has another number",
    "renamed": "The players have other names",
    "cards-unknown": "Only one side has a player's cards",
    "stacks-unknown": "Only one side has a stack",
}
# What two hands must share to be a pair, the surest first.
_SAME_PLAY = (
    ("play", "names", "cards", "number"),
    ("play", "names", "cards"),
    ("play", "cards"),
    ("play", "number"),
    ("play", "time"),
    ("play",),
)
# For hands that were changed. Each of these pairs only if it fits a single hand on each side.
_CHANGED = (
    ("serial",),
    ("board", "cards"),
    ("board", "stacks"),
    ("board", "turns"),
    ("cards", "stacks"),
    ("cards", "turns"),
    ("time", "stacks"),
    ("time", "names"),
    ("number", "stacks"),
    ("number", "names"),
    ("number", "board"),
    ("stacks", "turns"),
    ("board", "names"),
    ("names", "turns"),
    ("names", "stacks"),
    ("board",),
)
_UNKNOWN = "not known"
_T = TypeVar("_T")
_Change: TypeAlias = tuple[str, str, str, str]  # the cause, what it is in, and that in A and in B


class Location(NamedTuple):
    file: str
    line: int
    id: str | None


class Difference(NamedTuple):
    cause: str
    first: Location | None
    second: Location | None
    what: str = ""
    in_first: str | None = None
    in_second: str | None = None


class ListedHand(NamedTuple):
    """A hand on one side."""

    place: Location
    key: HandKey
    is_repeat: bool
    outline: Outline


class Side(NamedTuple):
    entries: list[ListedHand]
    others: list[tuple[str, Location, str]]  # what cannot be compared, with its cause and why


class Comparison(NamedTuple):
    hands: tuple[int, int]
    same: int
    changed: int
    differences: dict[str, list[Difference]]  # by cause; one for each hand that has it
    notes: dict[str, list[Difference]]


def side_of(hands: Iterable[tuple[Result, Outline | None]]) -> Side:
    side, shared = Side([], []), dict[Any, Any]()
    for result, outline in hands:
        place = Location(result.file, result.line, result.id)
        if outline and result.key:
            kept = _sharing(outline, shared)
            side.entries.append(ListedHand(place, result.key, bool(result.repeat), kept))
        elif result.status == "skipped" or result.ledger:
            side.others.append(("skipped", place, result.reason or "a ledger"))
        else:
            why = next((found.message for found in result.findings), result.status)
            side.others.append(("unreadable", place, why))
    return side


def _sharing(outline: Outline, shared: dict[Any, Any]) -> Outline:
    """Every outline is held to the end, and most of their names, amounts and turns are alike."""
    return Outline._make(
        tuple(map(shared.setdefault, part, part)) if type(part) is tuple else part
        for part in outline
    )


def compare(first: Side, second: Side) -> Comparison:
    places = _pair(first.entries, second.entries)
    pairs = [(first.entries[one], second.entries[other]) for one, other in places.items()]
    found = [Difference(cause, place, None, why) for cause, place, why in first.others]
    found += [Difference(cause, None, place, why) for cause, place, why in second.others]
    for entry in _unpaired(first, set(places)):
        if not entry.is_repeat:
            found.append(Difference("lost", entry.place, None))
    for entry in _unpaired(second, set(places.values())):
        found.append(Difference("repeated" if entry.is_repeat else "added", None, entry.place))
    changed, aliases = 0, _aliases(pairs)
    for one, other in pairs:
        every = list(_changes(one.outline, other.outline, aliases))
        changes = {change[0]: change for change in reversed(every)}  # the first of each cause
        if one.place.id and other.place.id and one.place.id != other.place.id:
            changes["renumbered"] = "renumbered", "the number", one.place.id, other.place.id
        errors = one.outline.error, other.outline.error
        if CAUSES.keys().isdisjoint(changes) and any(errors) and not all(errors):
            changes["verdict"] = "verdict", "the audit", errors[0] or "clean", errors[1] or "clean"
        changed += not CAUSES.keys().isdisjoint(changes)
        found += [
            Difference(cause, one.place, other.place, *words) for cause, *words in changes.values()
        ]
    counts = len(first.entries), len(second.entries)
    return Comparison(counts, len(pairs) - changed, changed, _by(CAUSES, found), _by(NOTES, found))


def _traits(entry: ListedHand) -> dict[str, Hashable]:
    """What hands are paired by. A trait that is empty or 0 is not known."""
    (serial, count, *_), outline = entry.key, entry.outline
    fingerprint = read_fingerprint(entry.key[-1])
    return {
        "play": (fingerprint.play,),
        "serial": serial,
        "number": serial or count + 1,
        "time": fingerprint.time,
        "names": fingerprint.names,
        "stacks": tuple(sorted(stack for stack in outline.stacks if stack)),
        "turns": outline.turns,
        "board": outline.boards[0],
        "cards": tuple(sorted(filter(None, outline.cards))),
    }


def _pair(first: Sequence[ListedHand], second: Sequence[ListedHand]) -> dict[int, int]:
    """From indexes of the first to indexes of the second. Hands that are alike pair in order."""
    left, right = (dict(enumerate(map(_traits, side))) for side in (first, second))
    pairs: dict[int, int] = {}
    for shared in (*_SAME_PLAY, *_CHANGED):
        counterparts = _by_traits(right, shared)
        for traits, ours in _by_traits(left, shared).items():
            theirs = counterparts.get(traits, ())
            if shared in _SAME_PLAY or len(ours) == len(theirs) == 1:
                for one, other in zip(ours, theirs, strict=False):
                    pairs[one] = other
                    del left[one], right[other]
    return dict(sorted(pairs.items()))


def _by_traits(
    hands: dict[int, dict[str, Hashable]], names: tuple[str, ...]
) -> dict[Hashable, list[int]]:
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, traits in hands.items():
        if all(values := tuple(traits[name] for name in names)):
            places[values].append(place)
    return places


def _unpaired(side: Side, paired: set[int]) -> list[ListedHand]:
    return [entry for place, entry in enumerate(side.entries) if place not in paired]


def _by(causes: Iterable[str], found: list[Difference]) -> dict[str, list[Difference]]:
    groups = {cause: [each for each in found if each.cause == cause] for cause in causes}
    return {cause: group for cause, group in groups.items() if group}


def _aliases(pairs: Sequence[tuple[ListedHand, ListedHand]]) -> dict[str, str] | None:
    """Each name of A with the one that it usually has in B. None if names go by the seat."""
    seen: Counter[tuple[str, str]] = Counter()
    for one, other in pairs:
        if one.outline.is_anonymous or other.outline.is_anonymous:
            return None
        if len(one.outline.names) == len(other.outline.names):
            seen.update(zip(one.outline.names, other.outline.names, strict=True))
    in_both = {name for name, _ in seen} & {alias for _, alias in seen}
    kept = sum(seen[name, name] for name in in_both)
    is_rewritten = 2 * kept <= seen.total() and any(name not in in_both for name, _ in seen)
    aliases: dict[str, str] = {} if is_rewritten else {name: name for name in in_both}
    taken = set(aliases.values())
    for (name, alias), _ in seen.most_common():
        if name not in aliases and alias not in taken:
            aliases[name] = alias
            taken.add(alias)
    usual = sum(seen[each] for each in aliases.items())
    return None if is_rewritten and 3 * usual < 2 * seen.total() else aliases


def _changes(one: Outline, other: Outline, aliases: dict[str, str] | None) -> Iterator[_Change]:
    """A change that follows from another, as the winnings do from an action, is left out."""

    def by_player(
        cause: str, what: str, show: Callable[[_T], str], *sides: Sequence[_T]
    ) -> list[_Change]:
        return [
            (cause, what.format(name), show(ours), show(theirs))
            for name, ours, theirs in zip(one.names, *sides, strict=True)
            if ours != theirs
        ]

    if one.game != other.game:
        yield "game", "the game", one.game, other.game
    expected = other.names if aliases is None else tuple(map(aliases.get, one.names))
    if len(one.names) != len(other.names) or expected != other.names:
        yield "players", "clockwise to the big blind", ", ".join(one.names), ", ".join(other.names)
        return
    yield from by_player("renamed", "the name", str, one.names, other.names)
    if one.button is not None and other.button is not None and one.button != other.button:
        yield "button", "the button", one.names[one.button], one.names[other.button]
    stacks = by_player("stacks", "{}'s stack", _stack, one.stacks, other.stacks)
    yield from (("stacks-unknown", *c[1:]) if _UNKNOWN in c[2:] else c for c in stacks)
    play = by_player("forced-bets", "what {} posts", _post, one.posts, other.posts)
    play = play or _first_other_turn(one, other)
    yield from play
    yield from _cards(one, other)
    yield from by_player("outside-the-pot", "{}", format_signed, one.outside, other.outside)
    if not play and one.rake != other.rake:
        yield "rake", "the rake", format_chips(one.rake), format_chips(other.rake)
    elif not play:
        yield from by_player("winnings", "{}'s net", format_signed, one.from_pots, other.from_pots)


def _stack(stack: Chips | None) -> str:
    return _UNKNOWN if stack is None else format_chips(stack)


def _post(post: tuple[Chips, Chips]) -> str:
    live, dead = map(format_chips, post)
    return f"{live} and {dead} dead" if post[1] else live


def _first_other_turn(one: Outline, other: Outline) -> list[_Change]:
    def told(turn: TurnTaken | None) -> str:
        if turn is None:
            return "nothing more"
        size = {"bet": " {}", "raise": " to {}", "call": " to {}"}.get(turn.verb, "")
        action = f"{turn.verb}s{size.format(format_chips(turn.to))}"
        return f"{one.names[turn.position]} {action} {when(turn.street)}"

    for number, (ours, theirs) in enumerate(zip_longest(one.turns, other.turns), 1):
        if ours != theirs:
            return [("actions", f"action {number}", told(ours), told(theirs))]
    return []


def _cards(one: Outline, other: Outline) -> Iterator[_Change]:
    if one.boards != other.boards:
        ours, theirs = (" / ".join(map(" ".join, side.boards)) or "none" for side in (one, other))
        yield "board", "the board", ours, theirs
    for name, held, also in zip(one.names, one.cards, other.cards, strict=True):
        if held != also:
            cause = "cards-unknown" if _is_part(*sorted((held, also), key=len)) else "cards"
            yield cause, f"{name}'s cards", " ".join(held) or _UNKNOWN, " ".join(also) or _UNKNOWN


def _is_part(fewer: Cards, more: Cards) -> bool:
    return all(any(may_be(card, other) for other in more) for card in fewer)
