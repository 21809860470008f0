"""Pair tournaments' summaries with their hands, by number and in whatever order they come."""

# Compiled by mypyc.

from collections import defaultdict
from typing import TypeAlias

from holdem_audit._across.summary import HandOrder
from holdem_audit._across.tournament_hands import Bounds, TournamentHand
from holdem_audit._values.frozen import Mutable, field, replace
from holdem_audit._values.tournaments import BuyIn, Finish, TournamentSummary

Key: TypeAlias = tuple[str, str]  # the site and the tournament's number


class Played(Mutable):
    """One player's part in one tournament."""

    site: str
    number: str
    hero: str | None
    hands: list[TournamentHand] = field(default_factory=list)  # in order of play
    summaries: list[TournamentSummary] = field(default_factory=list)  # none is a copy
    last_hand: HandOrder | None = None  # of all that were taken in, whether or not they are kept

    @property
    def entries(self) -> list[TournamentSummary]:
        """A summary for each entry, or else the one that was saved last."""
        by_entry: dict[object, TournamentSummary] = {}
        for summary in sorted(self.summaries, key=_progress):
            place = summary.finish and summary.finish.place
            by_entry[None if summary.entry is None else (summary.entry, place)] = summary
        return list(by_entry.values())

    @property
    def entry_count(self) -> int:
        """As the summaries have it."""
        return sum(1 + summary.re_entries for summary in self.entries)

    @property
    def exits(self) -> list[TournamentHand]:
        """The hands in which the hero lost or won the last chips."""
        return [hand for hand in self.hands if hand.places]

    @property
    def entries_seen(self) -> int:
        """At least so many, to judge by the hands. A player who rebuys has not left."""
        outs = [hand for hand in self.hands if hand.hero_is_out and not hand.rebuys]
        return len(outs) + (not outs or (self.last_hand or outs[-1].order) > outs[-1].order)

    @property
    def has_rebuys(self) -> bool:
        return any(hand.rebuys for hand in self.hands) or any(one.rebuys for one in self.summaries)

    @property
    def finishes(self) -> list[Finish]:
        """The hero's, as the hands state them."""
        stated = [finish for hand in self.hands if hand.prizes for finish in hand.prizes.finishes]
        return [finish for finish in stated if finish.player == self.hero]

    @property
    def buy_in(self) -> BuyIn | None:
        """As the hands state it, which is in more parts than their summary does."""
        return next((h.prizes.buy_in for h in self.hands if h.prizes and h.prizes.buy_in), None)

    @property
    def earned(self) -> Bounds:
        """The bounties that the hands show."""
        known = [hand.earned for hand in self.hands if hand.earned]
        return sum(low for low, _ in known), sum(high for _, high in known)


def _progress(summary: TournamentSummary) -> tuple[int, ...]:
    finish = summary.finish
    return (
        summary.re_entries + summary.rebuys,
        finish is not None,
        bool(finish and finish.place),
        len(summary.paid),
        summary.entries or 0,
        summary.fingerprint,  # so that the order of the files never decides
    )


class TournamentIndex:
    """Keeps a tournament's summaries, and only those of its hands that bear on a prize."""

    def __init__(self) -> None:
        self._hands: dict[Key, dict[str | None, dict[HandOrder, TournamentHand]]] = defaultdict(
            dict
        )
        self._last_hands: dict[tuple[Key, str | None], HandOrder] = {}
        self._summaries: dict[Key, dict[int, TournamentSummary]] = defaultdict(dict)

    def add_hand(self, hand: TournamentHand) -> None:
        key = hand.site, hand.number
        self.note_hand(key, hand.hero, hand.order)
        own = self._hands[key][hand.hero]
        pays = hand.prizes is not None and any(finish.prize for finish in hand.prizes.finishes)
        if pays or hand.places or hand.rebuys or hand.earned != (0, 0) or not own:
            head = {name: head for name, head in hand.heads.items() if name == hand.hero}
            own.setdefault(hand.order, replace(hand, heads=head))

    def note_hand(self, key: Key, hero: str | None, order: HandOrder) -> None:
        self._hands[key].setdefault(hero, {})
        self._last_hands[key, hero] = max(order, self._last_hands.get((key, hero), order))

    def add_summary(self, summary: TournamentSummary) -> bool:
        """False for a copy of one that was added before."""
        known = self._summaries[summary.site, summary.number]
        return known.setdefault(summary.fingerprint, summary) is summary

    def played(self) -> list[Played]:
        return [one for key in {**self._summaries, **self._hands} for one in self._played(key)]

    def _played(self, key: Key) -> list[Played]:
        by_hero = {
            hero: Played(
                *key, hero, [own[order] for order in sorted(own)], [], self._last_hands[key, hero]
            )
            for hero, own in self._hands.get(key, {}).items()
        }
        summaries = self._summaries.get(key, {}).values()
        # A summary that names nobody is the only hero's, if there is only one.
        heroes = {hero for hero in by_hero if hero} or {one.hero for one in summaries if one.hero}
        only = next(iter(heroes)) if len(heroes) == 1 else None
        for summary in summaries:
            hero = summary.hero or only
            if only and summary.hero_is_inferred:
                hero = only
            if own := [row for row in summary.standings if row.player == hero]:
                again = len(own) - 1
                cost = again * summary.buy_in.total if summary.buy_in else 0
                best = min(own, key=lambda row: row.place or 0)
                summary = summary._replace(finish=best, re_entries=again, extra_cost=cost)
            by_hero.setdefault(hero, Played(*key, hero)).summaries.append(summary)
        return list(by_hero.values())
