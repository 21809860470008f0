"""Put the players in their seats: as listed, or as their positions and the order of play show."""

from collections.abc import Sequence
from typing import Final

from holdem_audit._typed.amounts import count_of, number_in
from holdem_audit._typed.game import GameSetup
from holdem_audit._typed.players import VILLAIN, Players, TypedPlayer
from holdem_audit._typed.statements import BETTING, BLINDS, DEALING, DoubtError, Statement
from holdem_audit._typed.words import order_of_play
from holdem_audit._values.cards import CARD_ORDER
from holdem_audit._values.events import Seat
from holdem_audit._values.hand import Hand

_LATE: Final = ("LJ", "HJ", "CO", "BTN", "SB", "BB")  # no seat lies between two of these
_BUTTON_AND_BLINDS: Final = _LATE[3:]
_MOST_PLAYERS: Final = 12


def lists_every_seat(statements: Sequence[Statement]) -> bool:
    """Whether a list is the whole table, clockwise. One of positions may leave players out."""
    entries = [s.who[0] for s in statements if s.rule == "entry"]
    if entries and any("Bb" in s.phrase.kinds for s in statements if s.rule == "post"):
        return True
    positions = [entry.position.value if entry.position else None for entry in entries]
    sizes = [s.phrase for s in statements if s.rule == "table_size" and "Max" not in s.phrase.kinds]
    counts = [count.value for size in sizes if (count := size.word("count"))]
    if any(count.isdigit() and int(count) > len(entries) for count in counts):
        return False
    if len(entries) == 2:  # heads-up, unless they are plainly two at a larger table
        is_told = any(entry.head and entry.head.value == VILLAIN for entry in entries)
        return not ((is_told and "BB" in positions) or {*positions} - {None, *_BUTTON_AND_BLINDS})
    if "BTN" not in positions:
        return bool(entries) and (
            {"SB", "BB"} <= {*positions} or {*positions} <= {None, "SB", "BB"}
        )
    blinds = (positions * 2)[positions.index("BTN") + 1 :][:2]
    if None not in positions:
        return blinds == ["SB", "BB"] or len(positions) == 1
    return all([position in (None, *_BUTTON_AND_BLINDS) for position in blinds])


def seat_as_listed(hand: Hand, players: Players, statements: Sequence[Statement]) -> None:
    number = 0
    for player in players.all:
        number = number + 1 if player.number is None else player.number
        player.number = number
        dealt_in = player.stack != 0 and not player.sits_out
        hand.seats.append(Seat(player.first.line, player.name, number, player.stack, dealt_in))
    stated = {s.rule: s for s in statements if s.rule in ("button_seat", "dead_button", "draw")}
    if by_number := stated.get("button_seat"):
        hand.button, hand.button_line = count_of(by_number.phrase.words[-1]), by_number.line
    if holder := players.by_position.get("BTN"):
        if hand.button not in (None, holder.number):
            why = f"{holder.name} has the button, but it is also put on seat {hand.button}"
            raise DoubtError(why, at=holder.positions["BTN"])
        hand.button, hand.button_line = holder.number, holder.positions["BTN"].line
    elif hand.button is None and "draw" in stated:
        draws = [s for s in statements if s.rule == "draw"]
        best = max(draws, key=lambda s: CARD_ORDER.get(s.phrase.cards[0], -1))
        holder = players.of(best.who[0])
        hand.button, hand.button_line = holder.number if holder else None, best.line
    elif hand.button is None and "dead_button" in stated:
        why = "number the seats, and say where it is, as in 'Dead button on seat 3'"
        raise DoubtError(why, at=stated["dead_button"])


class Seating:
    """Seats the players of a write-up: those who matter, the button and the blinds."""

    def __init__(
        self, hand: Hand, game: GameSetup, players: Players, statements: Sequence[Statement]
    ) -> None:
        self.hand = hand
        self.game = game
        self.players = players
        self.statements = statements
        self.is_whole = False  # nobody else was dealt in
        self.unnamed: dict[int, list[TypedPlayer]] = {}  # by the id of a "two limpers"
        self.silent: set[str] = set()  # seated only for their antes, or to hold the button
        self.villain: TypedPlayer | None = None  # with no position: the word means whoever is left

    def arrange(self) -> None:
        players, size = self.players, self.game.players
        entering = self._in_order_of_entering()
        villain = players.by_name.get(VILLAIN)
        if villain and not villain.positions and villain not in entering and size != 2:
            self._set_aside(villain, entering)
        players.all = [p for p in players.all if p.positions or p in entering or self._matters(p)]
        self._place_by_elimination(entering)
        everyone = list(players.all)
        if size == 2:
            order = self._heads_up()
        else:
            order = self._with_blinds(entering)
            placed = {position for player in everyone for position in player.positions}
            is_introduced = all(player.is_introduced for player in everyone)
            self.is_whole = len(order) == size or (
                size is None and is_introduced and placed >= {*_BUTTON_AND_BLINDS}
            )
            order = self._with_everyone(order)
        for number, player in enumerate(order, 1):
            if player.stack is None and not (player.covers or player.is_short):
                player.stack = players.usual_stack
            players.by_name[player.name] = player
            self.hand.seats.append(Seat(self.hand.line, player.name, number, player.stack))
        self.hand.button = order.index(players.by_position["BTN"]) + 1

    def _matters(self, player: TypedPlayer) -> bool:
        about = [statement for statement in self.statements if self._is_in(statement, player)]
        return player.stack != self.players.usual_stack or any(
            s.rule != "player" or s.who[0].held for s in about
        )

    def _in_order_of_entering(self) -> list[TypedPlayer]:
        """Those who act before the flop, by their first action."""
        players = self.players
        entering: list[TypedPlayer] = []
        has_opponent = False
        for statement in self.statements:
            if statement.rule in DEALING and entering:
                break
            if statement.rule not in BETTING:
                continue
            acting: list[TypedPlayer] = []
            kinds = statement.phrase.kinds
            is_a_limp = "Limp" in kinds and not (statement.who or entering[len(self.unnamed) :])
            if is_a_limp or not kinds.isdisjoint(("Limpers", "Callers")):
                noun = "Caller" if "Callers" in kinds else "Limper"
                for _ in range(1 if is_a_limp else number_of(statement)):
                    count = sum(map(len, self.unnamed.values())) + 1
                    acting.append(players.add(f"{noun} {count}", statement))
                    acting[-1].mentions = 2
                    self.unnamed.setdefault(id(statement), []).append(acting[-1])
            for mention in statement.who:
                if mention.kind in BLINDS:
                    acting += [self._at_position(position, statement) for position in ("SB", "BB")]
                elif player := players.of(mention):
                    is_anyone = player.name == VILLAIN and not player.positions and has_opponent
                    acting += [] if is_anyone else [player]
            entering += [player for player in acting if player not in entering]
            has_opponent |= statement.rule != "fold" and any(p is not players.hero for p in acting)
        return entering

    def _set_aside(self, villain: TypedPlayer, entering: list[TypedPlayer]) -> None:
        """An unplaced "Villain" is another's label. Their stack goes to the only opponent."""
        players = self.players
        players.all.remove(villain)
        self.villain = villain
        active = {
            players.of(mention)
            for s in self.statements
            if s.rule in BETTING and s.rule != "fold"
            for mention in s.who
        }
        opponents = [p for p in entering if p in active and p is not players.hero]
        if villain.stack != players.usual_stack or villain.covers:
            if len(opponents) != 1 or opponents[0].stack != players.usual_stack:
                raise _unplaced(villain)
            opponents[0].stack, opponents[0].covers = villain.stack, villain.covers
            opponents[0].stack_is_exact = villain.stack_is_exact

    def _at_position(self, position: str, statement: Statement) -> TypedPlayer:
        players = self.players
        if position not in players.by_position:
            players.place(players.add(position, statement, is_named=False), position, statement)
        return players.by_position[position]

    def _place_by_elimination(self, entering: list[TypedPlayer]) -> None:
        players, size = self.players, self.game.players
        unplaced = [player for player in players.all if not player.positions]
        free = [position for position in _BUTTON_AND_BLINDS if position not in players.by_position]
        is_everyone = len(players.all) == size or (self.game.is_converted and size is None)
        if is_everyone and len(players.all) > 2 and len(unplaced) == len(free) == 1:
            players.place(unplaced[0], free[0], unplaced[0].first)
        elif free == ["SB", "BB"] and len(unplaced) == len(players.all) - 1 > 1:
            # "Ann 100 (button), Bo 300, Cy 300" goes clockwise.
            is_one_list = len({player.first.line for player in players.all}) == 1
            if (
                is_one_list
                and size in (None, len(players.all))
                and all(p.stack_is_exact for p in players.all)
            ):
                after = (players.all * 2)[players.all.index(players.by_position["BTN"]) + 1 :]
                for player, position in zip(after, free, strict=False):
                    players.place(player, position, player.first)
        elif "BB" in free and len(entering) > 2 and "SB" in entering[-2].positions:
            # Only the big blind first acts after the small blind, unless both are told at once.
            last = entering[-1]
            acts = [s for s in self.statements if s.rule in BETTING and self._is_in(s, last)]
            has_a_straddle = self.game.straddle or any(
                s.rule == "straddle" for s in self.statements
            )
            if acts and not (
                last.positions or has_a_straddle or self._is_in(acts[0], entering[-2])
            ):
                players.place(last, "BB", last.first)

    def _is_in(self, statement: Statement, player: TypedPlayer) -> bool:
        return any(self.players.of(mention) is player for mention in statement.who)

    def _heads_up(self) -> list[TypedPlayer]:
        players, first = self.players, self.statements[0]
        buttons = [p for p in players.all if p.positions.keys() & {"BTN", "SB"}]
        bigs = [p for p in players.all if "BB" in p.positions]
        unplaced = [p for p in players.all if not p.positions]
        if len(buttons + bigs) == 1 and len(unplaced) == 1:
            (bigs if buttons else buttons).append(unplaced.pop())
        if len(buttons) > 1 or len(players.all) != len(buttons + bigs) or not buttons + bigs:
            why = "say which of the two has the button"
            raise DoubtError(why, at=self.game.stated["table_size"])
        button = buttons[0] if buttons else self._at_position("BTN", first)
        big = bigs[0] if bigs else self._at_position("BB", first)
        players.by_position |= {"BTN": button, "SB": button, "BB": big}
        self.is_whole = True
        return [button, big]

    def _with_blinds(self, entering: list[TypedPlayer]) -> list[TypedPlayer]:
        """Everyone in order of play. One with no position must be plainly outside the blinds."""
        players, first, ranks = self.players, self.statements[0], order_of_play()
        if straddle := self.game.straddle:
            self._at_position(straddle[1], straddle[0])
        straddlers = [
            players.of(s.who[0]) for s in self.statements if s.rule == "straddle" and s.who
        ]
        straddlers.append(players.by_position[straddle[1]] if straddle else None)
        blinds = [self._at_position(position, first) for position in ("SB", "BB")]
        if len(blinds[0].positions) > 1:
            why = "write 'heads-up' if the button has the small blind"
            raise DoubtError(why, at=blinds[0].first)
        order = sorted(
            (p for p in players.all if p.positions), key=lambda p: ranks[next(iter(p.positions))]
        )
        entering = [player for player in entering if player not in straddlers]
        for player in [p for p in players.all if not p.positions]:
            if player not in entering or (
                player.mentions < 2 and not player.stack_is_exact and player is not players.hero
            ):
                raise _unplaced(player)
        for at, player in enumerate(entering):
            if player.positions:
                continue
            later = [p for p in entering[at:] if p.positions and p is not blinds[1]][:1]
            if not later and not all(blind.is_named for blind in blinds):
                raise _unplaced(player)
            following = later[0] if later else blinds[0]
            button = players.by_position.get("BTN")
            place = order.index(button if button and following is blinds[0] else following)
            earlier = [order.index(other) for other in entering[:at]]
            if max(earlier, default=-1) >= place:
                raise _unplaced(player)
            order.insert(place, player)
        if "BTN" not in players.by_position:
            if len(order) > 2 and not order[-3].positions:
                players.by_position["BTN"] = order[-3]
            else:
                order.insert(-2, self._at_position("BTN", first))
                self.silent.add("BTN")
        _require_room(order)
        return order

    def _with_everyone(self, order: list[TypedPlayer]) -> list[TypedPlayer]:
        """If each player antes, seat those too whom the text never mentions."""
        game, size = self.game, self.game.players
        if size is not None and (size < len(order) or size > _MOST_PLAYERS):
            why = f"the hand needs {len(order)} seats, with the button and the blinds"
            raise DoubtError(why, at=game.stated.get("table_size") or game.stated["ante"])
        if game.ante_payer != "" or not self.hand.stakes.ante:
            return order
        ante = game.stated.get("ante") or game.stated.get("bomb_pot") or game.settings[0]
        if not self.is_whole and size is None:
            raise DoubtError("everyone antes, so say how many there are, as in '9-handed'", at=ante)
        others = [
            TypedPlayer(f"Other {n + 1}", ante) for n in range((size or len(order)) - len(order))
        ]
        self.silent |= {other.name for other in others}
        at = int("UTG" in order[0].positions)
        return [*order[:at], *others, *order[at:]]


def number_of(several: Statement) -> int:
    """In `3 folds` or `gets two callers`."""
    return number_in(several.phrase.words[1 if "Gets" in several.phrase.kinds else 0])


def _require_room(order: list[TypedPlayer]) -> None:
    """No more players may sit between two late positions than there are seats."""
    last: tuple[int, str] | None = None
    for at, player in enumerate(order):
        position = next(iter(player.positions), None)
        if position == "UTG" and at:
            raise _unplaced(order[0])
        if position in _LATE:
            if last and at - last[0] > _LATE.index(position) - _LATE.index(last[1]):
                raise _unplaced(next(other for other in order[last[0] :] if not other.positions))
            last = at, position


def _unplaced(player: TypedPlayer) -> DoubtError:
    name = player.name
    return DoubtError(f"say where {name} sits, as in '{name} is on the button'", at=player.first)
