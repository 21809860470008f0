"""The play of a hand, moment by moment: what each step says, and how the table then looks."""

from typing import Literal, TypeAlias

from holdem_audit._replay.playback import Options, Playback, Step
from holdem_audit._values.cards import HIDDEN, Cards, pretty_cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    BOARD_SIZES,
    PREFLOP,
    STREET_NAMES,
    Action,
    Board,
    Chop,
    Dealt,
    Event,
    Incident,
    Muck,
    PlaysBoard,
    Post,
    Show,
)
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.variants import HOLDEM
from holdem_audit._values.wording import listed

_Status: TypeAlias = Literal["", "folded", "all-in", "mucked"]

_PLAY = {Post, Action, Board, Show, Muck, PlaysBoard}
_POSTS = {
    "ante": "antes %s",
    "small blind": "posts the small blind, %s",
    "big blind": "posts the big blind, %s",
    "straddle": "straddles for %s",
    "live blind": "posts %s to come in",
    "dead blind": "posts a dead blind of %s",
    "both blinds": "posts both blinds, %s",
}
_WITH_CHIPS = {"call": "calls", "bet": "bets", "raise": "raises to"}
_WITHOUT_CHIPS: dict[str, tuple[str, _Status]] = {
    "fold": ("folds", "folded"),
    "check": ("checks", ""),
    "protection": ("is disconnected, and stays in for what is already bet", "all-in"),
}
_REFUSED_VERBS = {"fold": "folds", "check": "checks", "check or wait": "checks"}
_INCIDENTS = {
    "string bet": "The chips go out in more than one motion",
    "oversized chip": "It is a single chip",
    "early card": "A card is dealt too early",
    "exposed card": "A hole card is exposed",
    "misdeal": "A misdeal is noticed",
    "spoken": "It is announced first",
    "silent": "Nothing is said",
}


class SeatState(Frozen):
    stack: Chips | None
    bet: Chips = 0  # on this street
    put_in: Chips = 0  # in the whole hand
    status: _Status = ""
    cards: Cards = ()


class Moment(Frozen):
    """The table just after something happened."""

    text: str
    street: int
    pot: Chips
    seats: dict[str, SeatState]  # clockwise, the button last
    boards: tuple[Cards, ...]
    event: Event | None = None  # None at the start
    recorded: tuple[Event, ...] = ()  # as the record has it; equal antes are told as one moment
    player: str | None = None
    added: Chips = 0
    options: Options | None = None  # what the player could do, just before
    hole_cards: int = HOLDEM.hole_cards  # how many each player is dealt

    def able(self) -> list[str]:
        """Who is still in the hand with chips to bet."""
        return [name for name, seat in self.seats.items() if not seat.status]


def moments_of(playback: Playback) -> list[Moment]:
    """From a playback that kept its steps."""
    hand = playback.hand
    dealt = {event.player for event in hand.events if type(event) is Dealt and event.cards}
    seats = {
        name: SeatState(player.seat.stack, cards=player.cards * (name in dealt))
        for name, player in playback.by_name.items()
    }
    count = hand.variant.hole_cards
    moments = [Moment("The players take their seats", PREFLOP, 0, seats, ((),), hole_cards=count)]
    stacks = None  # of the last moment; steps share them until some chips move
    for step in playback.steps:
        last, event = moments[-1], step.event
        if type(event) in _PLAY and step.played:
            moment = _after(playback, last, step, step.stacks is not stacks)
            stacks = step.stacks
            if type(event) is Post and event.kind == "ante" and _is_same_ante(last, moment):
                moments[-1] = _antes_together(last, moment)
            else:
                moments.append(moment)
        elif type(event) is Incident:
            if event.kind == "oversized chip" and isinstance(last.event, Action):
                # Whether the chip raises is for the ruling to say.
                chip = fmt(last.pot - moments[-2].pot)
                moments[-1] = replace(last, text=f"{event.player} puts out {chip}")
            moments.append(_unchanged(last, step, _INCIDENTS[event.kind]))
        elif type(event) is Chop and step.played:
            moments.append(_chopped(playback, last, step))
            stacks = None
        elif type(event) is Action and event.player:  # which the dealer refused
            text = f"{event.player} {_REFUSED_VERBS.get(event.verb, 'acts')}"
            moments.append(replace(_unchanged(last, step, text), player=event.player))
    return moments


def is_for_the_table(playback: Playback, ante: Post) -> bool:
    """One player's ante for everyone, which the replay counts as dead money."""
    player = playback.by_name.get(ante.player) if ante.kind == "ante" else None
    return player is not None and not player.ante and player.dead > 0


def is_bomb_pot(playback: Playback) -> bool:
    """Everyone antes, and the flop comes with no blinds and no betting."""
    if not playback.sizes.ante or playback.big_blind_player is not None:
        return False
    return not any(step.street == PREFLOP and step.options for step in playback.steps)


def _is_same_ante(last: Moment, ante: Moment) -> bool:
    """Whether the moment before is of antes of this size, and neither puts a player all-in."""
    before = last.event
    if not (type(before) is Post and before.kind == "ante"):
        return False
    is_all_in = last.seats[before.player].status or ante.seats[ante.player or ""].status
    return not is_all_in and last.added == ante.added * len(last.recorded)


def _antes_together(last: Moment, ante: Moment) -> Moment:
    antes = last.recorded + ante.recorded
    text = f"{len(antes)} players ante {fmt(ante.added)} each"
    return replace(ante, text=text, recorded=antes, player=None, added=last.added + ante.added)


def _unchanged(last: Moment, step: Step, text: str) -> Moment:
    event, recorded = step.event, (step.recorded or step.event,)
    return replace(
        last, text=text, event=event, recorded=recorded, player=None, added=0, options=None
    )


def _chopped(playback: Playback, last: Moment, step: Step) -> Moment:
    blinds = [name for name in (playback.small_blind_player, playback.big_blind_player) if name]
    seats = last.seats | {n: SeatState(step.stacks[n], cards=last.seats[n].cards) for n in blinds}
    moment = _unchanged(last, step, f"{listed(blinds)} chop the blinds")
    return replace(moment, street=step.street, pot=step.pot, seats=seats)


def _after(playback: Playback, last: Moment, step: Step, moved: bool) -> Moment:
    """`moved` is whether any stack or bet may differ from the last moment's."""
    event, street, added, stacks, bets = step.event, step.street, step.added, step.stacks, step.bets
    seats, boards, name = last.seats.copy(), last.boards, None
    for other, seat in last.seats.items() if moved else ():
        if seat.bet != bets[other] or seat.stack != stacks[other]:
            seats[other] = SeatState(
                stacks[other], bets[other], seat.put_in, seat.status, seat.cards
            )
    if type(event) is Action or type(event) is Post:
        name = event.player or ""
        seats[name], text = _wagered(playback, name, seats[name], event, added)
    elif type(event) is Board:
        text, boards = _dealt(playback, boards, street, event)
    else:
        assert isinstance(event, (Show, Muck, PlaysBoard))
        name = event.player
        seats[name], text = _at_showdown(playback, seats, event)
    text = f"{name} {text}" if name is not None else text
    own = (step.recorded or event,)
    return Moment(
        text,
        street,
        step.pot,
        seats,
        boards,
        event,
        own,
        name,
        added,
        step.options,
        last.hole_cards,
    )


def _wagered(
    playback: Playback, name: str, seat: SeatState, event: Action | Post, added: Chips
) -> tuple[SeatState, str]:
    status: _Status = ""
    if not isinstance(event, Action):
        amount = seat.bet if event.kind == "straddle" else added
        words = _POSTS.get(event.kind, "posts %s") % fmt(amount)
        words += " for the table" * is_for_the_table(playback, event)
    elif event.verb in _WITHOUT_CHIPS:
        words, status = _WITHOUT_CHIPS[event.verb]
    else:
        amount = seat.bet if event.verb in ("bet", "raise") else added
        words = f"{_WITH_CHIPS.get(event.verb, 'puts in')} {fmt(amount)}"
    put_in, player = seat.put_in + added, playback.by_name[name]
    if added and player.all_in and put_in >= player.put_in and not status:
        capped = playback.sizes.cap is not None and player.stack > 0
        status, words = "all-in", f"{words}, {'at the cap' if capped else 'all-in'}"
    return SeatState(seat.stack, seat.bet, put_in, status, seat.cards), words


def _at_showdown(
    playback: Playback, seats: dict[str, SeatState], event: Show | Muck | PlaysBoard
) -> tuple[SeatState, str]:
    seat, player = seats[event.player], playback.by_name[event.player]
    if isinstance(event, PlaysBoard):
        return seat, "plays the board"
    if isinstance(event, Show):
        words = f"shows {pretty_cards(event.cards or player.cards)}".rstrip()
        return replace(seat, cards=player.cards), words
    if sum([other.status != "folded" for other in seats.values()]) < 2:
        return seat, "does not show"
    is_given_up = seat.status != "folded" and not player.shown
    return replace(seat, status="mucked") if is_given_up else seat, "mucks"


def _dealt(
    playback: Playback, before: tuple[Cards, ...], street: int, event: Board
) -> tuple[str, tuple[Cards, ...]]:
    street = street if event.street is None else event.street
    run = min(event.run, len(playback.boards) - 1)
    boards = [*before, *[()] * (run + 1 - len(before))]
    boards[run] = playback.boards[run][: BOARD_SIZES[street]]
    which = f" of board {run + 1}" if len(playback.boards) > 1 else ""
    cards = pretty_cards(event.cards) if len(event.cards) > event.cards.count(HIDDEN) else "dealt"
    return f"The {STREET_NAMES[street]}{which} is {cards}", tuple(boards)
