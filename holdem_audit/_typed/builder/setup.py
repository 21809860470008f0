"""The table before the cards are dealt, and the lines of a full record that state it."""

from collections.abc import Iterator
from typing import NamedTuple

from holdem_audit._replay.playback import Playback
from holdem_audit._typed.builder.offers import Refused, amount_of, quoted, written_name
from holdem_audit._values.chips import Chips, figure
from holdem_audit._values.events import WHOLE_BOARD, Post
from holdem_audit._values.variants import HOLDEM, VARIANTS
from holdem_audit._values.wording import listed

LIMITS = {"no-limit": "No limit", "pot-limit": "Pot limit", "fixed-limit": "Fixed limit"}
ANTES = {"each": "Each player", "big-blind": "The big blind", "button": "The button"}
USUAL_NAMES = ("Ann", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo")
FEWEST_PLAYERS, MOST_PLAYERS = 2, len(USUAL_NAMES)
_LONGEST_NAME = 40
_ANTE_WORDS = {"each": "ante", "big-blind": "big blind ante", "button": "button ante"}


class NameAndStack(NamedTuple):
    name: str
    stack: str = ""


class Setup(NamedTuple):
    """As the person typed it. An amount that is left out is empty."""

    players: tuple[NameAndStack, ...] = tuple(
        map(NameAndStack, USUAL_NAMES[:3])
    )  # clockwise, button first
    small_blind: str = "1"
    big_blind: str = "2"
    ante: str = ""
    ante_from: str = "each"
    straddle: str = ""
    limit: str = ""  # the game's usual one
    house: str = "roberts"
    game: str = HOLDEM.name

    @classmethod
    def of(cls, playback: Playback) -> "Setup":
        """The table at which a hand began."""
        sizes, (*others, button) = playback.sizes, playback.players
        posts = [step for step in playback.steps if isinstance(step.event, Post)]
        by_kind = {s.event.kind: s.added for s in posts if isinstance(s.event, Post)}
        payers = [player for player in playback.players if player.ante or player.dead]
        alone = "button" if payers == [button] else "big-blind"
        limit = sizes.structure.replace(" ", "-")
        setup = cls(
            tuple(
                NameAndStack(player.name, _typed(player.seat.stack)) for player in (button, *others)
            ),
            _typed(sizes.small_blind),
            _typed(sizes.big_blind),
            _typed(sizes.ante),
            alone if len(payers) == 1 else "each",
            _typed(by_kind.get("straddle")),
            house=playback.house.name,
            game=playback.hand.variant.name,
        )
        is_unusual = limit in LIMITS and limit != setup.usual_limit
        return setup._replace(limit=limit) if is_unusual else setup

    @property
    def usual_limit(self) -> str:
        return "no-limit" if self.game == HOLDEM.name else "pot-limit"

    @property
    def places(self) -> list[str]:
        """For each player, the button or blind that they will have."""
        heads_up = len(self.players) == FEWEST_PLAYERS
        first = ["Button, small blind"] if heads_up else ["Button", "Small blind"]
        return [*first, "Big blind", *[""] * len(self.players)][: len(self.players)]

    def seating(self, count: int) -> "Setup":
        """With players added or taken away at the end."""
        count = max(FEWEST_PLAYERS, min(count, MOST_PLAYERS))
        taken = {name.casefold() for name, _ in self.players}
        spare = [NameAndStack(name) for name in USUAL_NAMES if name.casefold() not in taken]
        return self._replace(players=(*self.players, *spare)[:count])

    def text(self, quote_all: bool = False) -> str:
        """`quote_all` is for a table at which a name is also a word of the notation."""
        seats = [
            (quoted if quote_all else written_name)(name)
            + (f" {figure(amount_of(stack, f'the stack of {name}'))}" if stack.strip() else "")
            for name, stack in self._checked_players()
        ]
        seats[0] += " (button)"
        game = ", ".join(self._game())
        return f"{game}\n{house_line(self.house)}\nSeats: {', '.join(seats)}\n"

    def _checked_players(self) -> tuple[NameAndStack, ...]:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            raise Refused(f"A table has from {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
        names = [name.casefold() for name, _ in self.players]
        for name, _ in self.players:
            if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
                raise Refused(f"A name has from 1 to {_LONGEST_NAME} printable characters.")
            if names.count(name.casefold()) > 1:
                raise Refused(f"Two players are called {name}.")
        return self.players

    def _game(self) -> Iterator[str]:
        limit = self.limit or self.usual_limit
        for choice, choices in ((self.game, VARIANTS), (limit, LIMITS), (self.ante_from, ANTES)):
            if choice not in choices:
                raise Refused(f"'{choice[:20]}' is not {listed(choices, 'or')}.")
        small = amount_of(self.small_blind, "the small blind")
        big = amount_of(self.big_blind, "the big blind")
        if small > big:
            raise Refused("The small blind is larger than the big blind.")
        variant = VARIANTS[self.game]
        if len(self.players) > (most := (len(variant.deck) - WHOLE_BOARD) // variant.hole_cards):
            raise Refused(f"In {variant.title} a deck has cards for {most} players.")
        yield f"{limit.capitalize()} {variant.title}"
        if limit == "fixed-limit":
            yield f"bets {figure(big)}/{figure(2 * big)}"
        yield f"blinds {figure(small)}/{figure(big)}"
        if self.ante.strip("0 "):
            yield f"{_ANTE_WORDS[self.ante_from]} {figure(amount_of(self.ante, 'the ante'))}"
        if self.straddle.strip("0 "):
            yield f"straddle {figure(amount_of(self.straddle, 'the straddle'))}"


def _typed(amount: Chips | None) -> str:
    return figure(amount) if amount else ""


def house_line(house: str) -> str:
    return f"House rules: {written_name(house)}"
