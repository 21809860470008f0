"""Who is who from one evening to the next: by alias, then by id, and last by nickname."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple, TypeAlias

Aliases: TypeAlias = Mapping[str, Sequence[str]]  # for each person, other nicknames and ids
_MOST_COMPARED = 200
_LEAST_SHARED_START = 3
_LEAST_LIKENESS = 0.8


class Appearance(NamedTuple):
    """A player as one evening's record names them."""

    evening: int
    name: str
    ids: tuple[str, ...]

    @property
    def nickname(self) -> str:
        """Without the id, which a record adds to a nickname that two of its players have."""
        if not self.ids:
            return self.name
        nickname, _, last = self.name.rpartition(" @ ")
        return nickname if nickname and last in self.ids else self.name


class Person:
    def __init__(self, appearances: list[Appearance], alias: str | None = None) -> None:
        self.appearances = appearances
        self.alias = alias
        self.name = ""  # given once everyone is known

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(one for appearance in self.appearances for one in appearance.ids))

    @property
    def nicknames(self) -> list[str]:
        return list(dict.fromkeys(appearance.nickname for appearance in self.appearances))

    @property
    def evenings(self) -> set[int]:
        return {appearance.evening for appearance in self.appearances}


class Join(NamedTuple):
    """Ids that are taken for one person's only because they share a nickname."""

    nickname: str
    ids: tuple[str, ...]


class People:
    def __init__(self, appearances: Iterable[Appearance], aliases: Aliases) -> None:
        self.joins: list[Join] = []
        self._of = {appearance: Person([appearance]) for appearance in appearances}
        if aliases:
            self._apply(aliases)
        for sharing in self._sharing(lambda appearance: appearance.ids).values():
            self._merge(sharing)
        for nickname, sharing in self._sharing(lambda appearance: [appearance.nickname]).items():
            self._join_by_nickname(nickname, sharing)
        self.everyone = list(dict.fromkeys(self._of.values()))
        self._give_names()

    def __getitem__(self, appearance: Appearance) -> Person:
        return self._of[appearance]

    def _apply(self, aliases: Aliases) -> None:
        owner = {other: name for name, others in aliases.items() for other in (name, *others)}
        known: dict[str, Person] = {}
        for appearance in self._of:
            labels = (*appearance.ids, appearance.name, appearance.nickname)
            if name := next((owner[label] for label in labels if label in owner), None):
                self._of[appearance] = known.setdefault(name, Person([], name))
                known[name].appearances.append(appearance)

    def _sharing(
        self, labels: Callable[[Appearance], Iterable[str]]
    ) -> dict[str, list[Appearance]]:
        sharing = defaultdict(list)
        for appearance in self._of:
            for label in labels(appearance):
                sharing[label].append(appearance)
        return {label: group for label, group in sharing.items() if len(group) > 1}

    def _persons(self, appearances: Iterable[Appearance]) -> list[Person]:
        return list(dict.fromkeys(self._of[appearance] for appearance in appearances))

    def _merge(self, appearances: Iterable[Appearance]) -> bool:
        """Make these one person, unless the aliases keep them apart. Says whether it did."""
        first, *others = persons = self._persons(appearances)
        named = {person.alias for person in persons} - {None}
        if len(named) > 1:
            return False
        for other in others:
            first.appearances += other.appearances
            first.alias = first.alias or other.alias
            self._of.update(dict.fromkeys(other.appearances, first))
        return True

    def _join_by_nickname(self, nickname: str, group: list[Appearance]) -> None:
        """If two ids had the nickname on one evening, it is shared, and no id is joined by it."""
        group = [one for one in group if self._of[one].alias in (None, nickname)]
        with_ids = [person for person in self._persons(group) if person.ids]
        met = Counter(evening for person in with_ids for evening in person.evenings)
        if max(met.values(), default=0) > 1:
            group, with_ids = [one for one in group if not one.ids], []
        ids = tuple(person.ids[0] for person in with_ids)
        if group and self._merge(group) and len(ids) > 1:
            self.joins.append(Join(nickname, ids))

    def _give_names(self) -> None:
        for person in self.everyone:
            person.appearances.sort()
            person.name = person.alias or person.appearances[0].nickname
        times = Counter(person.name for person in self.everyone)
        for person in self.everyone:
            if times[person.name] > 1 and person.ids and not person.alias:
                person.name += f" @ {person.ids[0]}"


def _near_matches(
    persons: Sequence[Person], met: Callable[[Person, Person], bool]
) -> list[tuple[Person, Person]]:
    """Those whose nicknames are alike, and who were never dealt into the same hand."""
    if len(persons) > _MOST_COMPARED:
        return []
    return [
        (one, other)
        for one, other in combinations(persons, 2)
        if not (one.alias and other.alias)
        and any(_alike(a, b) for a in one.nicknames for b in other.nicknames)
        and not met(one, other)
    ]


def _alike(one: str, other: str) -> bool:
    numbers = [re.findall(r"\d+", name) for name in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    short, long = sorted((re.sub(r"[\W_]", "", name.casefold()) for name in (one, other)), key=len)
    if len(short) < _LEAST_SHARED_START:
        return one == other or (bool(short) and short == long.rstrip("0123456789"))
    return long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= _LEAST_LIKENESS


class Suggestion(NamedTuple):
    """Players who may be one, and the alias that would say so."""

    players: tuple[str, ...]
    name: str
    others: tuple[str, ...]
    is_one_of_several: bool = False  # the name fits two who played together


def suggest_aliases(
    candidates: Sequence[Person],
    everyone: Sequence[Person],
    met: Callable[[Person, Person], bool],
    configured: Aliases,
) -> list[Suggestion]:
    """The aliases that would join players with like names.

    None joins two who met in a hand or who both have an alias, and no name is in two of them.
    """
    pairs = _near_matches(candidates, met)
    if not pairs:
        return []
    groups = {person: [person] for person in candidates}
    alike = {
        person: [b if a is person else a for a, b in pairs if person in (a, b)] for person in groups
    }
    ambiguous = [one for one in alike if any(met(a, b) for a, b in combinations(alike[one], 2))]
    for one, other in (pair for pair in pairs if not {*pair} & {*ambiguous}):
        joined = groups[one] + groups[other]
        is_free = groups[one] is not groups[other] and sum(bool(p.alias) for p in joined) < 2
        if is_free and not any(met(a, b) for a in groups[one] for b in groups[other]):
            groups.update(dict.fromkeys(joined, joined))
    users = Counter(nickname for person in everyone for nickname in person.nicknames)
    taken = {label for name, others in configured.items() for label in (name, *others)}

    def label(person: Person) -> str:
        """An id, where the nickname would bring in somebody else."""
        own = (one for one in person.nicknames if users[one] == 1 and one not in taken)
        return next(own, None) or next(iter(person.ids), person.name)

    suggestions = []
    for person, group in groups.items():
        if len(group) > 1 and person is group[0]:
            first = min(group, key=lambda one: one.alias is None)
            name = first.alias or first.name
            labels = dict.fromkeys(label(one) for one in group if not one.alias)
            others = tuple(one for one in labels if one != name and one not in taken)
            if others and (first.alias or name not in taken):
                suggestions.append(Suggestion(tuple(one.name for one in group), name, others))
                taken.update((name, *others))
    return suggestions + [
        Suggestion((one.name, other.name), one.name, (label(other),), True)
        for at, one in enumerate(ambiguous)
        for other in alike[one]
        if other not in ambiguous[:at]
    ]
