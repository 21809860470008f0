"""Seeded random hands that lean towards the hard cases, and the shrinking of one that fails."""

from collections.abc import Iterator
from functools import cache
from random import Random

from holdem_audit._exam.marking import Fault, mark
from holdem_audit._exam.protocol import GAMES, STRUCTURES, Declared, Declined, Engine
from holdem_audit._exam.script import RANDOM, Move, Script
from holdem_audit._values.cards import DECK, Cards
from holdem_audit._values.events import STREET_NAMES, WHOLE_BOARD
from holdem_audit._values.variants import VARIANTS

# Cards that come first in the deck, so that ties, straights, wheels and flushes are common.
_NARROW_DECKS = ("A2345", "A23456", "9TJQKA", "56789T", "AKQ", "2379", "h", "hs", "")
_MOST_SHRINKING_PLAYS = 400
_ALL = 10**6  # a raise to this is cut down to the most that is legal


def random_hand(declared: Declared, seed: int, number: int) -> Script:
    random = Random(f"{seed}/{number}")

    def sometimes(feature: str, size: int) -> int:
        return size if random.random() < 0.2 and feature in declared.supports else 0

    game = random.choice([game for game in GAMES if game in declared.supports])
    structure = random.choice([each for each in STRUCTURES if each in declared.supports])
    count = min(random.choice((2, 3, 3, 4, 4, 5, 6, 9)), declared.max_players)
    small = random.choice((1, 5, 5, 25))
    big = 2 * small
    ante = sometimes("antes", random.randint(1, small))
    deck = _deck(random, count * VARIANTS[game].hole_cards + WHOLE_BOARD)
    script = Script(
        group=RANDOM,
        name=str(number),
        rule="",
        game=game,
        structure=structure,
        blinds=(small, big),
        ante=ante,
        big_blind_ante=0 if ante else sometimes("big blind ante", big),
        straddle=sometimes("straddles", 2 * big),
        stacks=tuple(
            random.randint(1, big * random.choice((1, *[4] * 5, *[10] * 6, *[50] * 8))) + ante
            for _ in range(count)
        ),
        button=random.randrange(count),
        cards=tuple(deck[WHOLE_BOARD + seat :: count] for seat in range(count)),
        board=deck[:WHOLE_BOARD],
        moves=tuple(map(_shared, _moves(random, count, big))),
    )
    return script if _is_playable(script) else script._replace(big_blind_ante=0, straddle=0)


@cache
def _shared(move: Move) -> Move:
    """Every script is held to the end, and its hundred or so moves are mostly those of others."""
    return move


def _deck(random: Random, size: int) -> Cards:
    narrow = set(random.choice(_NARROW_DECKS))
    cards = sorted(random.sample(DECK, len(DECK)), key=narrow.isdisjoint)[:size]
    return tuple(random.sample(cards, size))


def _moves(random: Random, count: int, big: int) -> Iterator[Move]:
    raising, folding = random.choice((0.1, 0.3, 0.6)), random.choice((0.05, 0.3))
    for street in range(len(STREET_NAMES)):
        for seat in [*range(count)] * 3:
            to = random.choice((0, 0, _ALL, random.randint(big, 6 * big)))
            if random.random() < 0.1:
                size = random.randint(1, 6 * big)
                yield Move(seat, street, random.choice(("check", "raise")), size, refused=True)
            if random.random() < raising:
                yield Move(seat, street, "raise", to)
            else:
                yield Move(seat, street, "fold" if random.random() < folding else "call")


def _is_playable(script: Script) -> bool:
    """Rule books differ too much on a short straddle or table ante for either to be asked."""
    stacks = script.after_antes()
    if script.straddle and (
        len(stacks) < 4
        or script.structure == "fixed limit"
        or stacks[script.blind_seat(2)] <= script.straddle
    ):
        return False
    if script.big_blind_ante and stacks[script.blind_seat(1)] <= script.blinds[1]:
        return False
    return len(stacks) > 1 and all(stack > script.ante for stack in script.stacks)


def shrink(engine: Engine, script: Script, fault: Fault) -> Fault:
    """The same cause, in the smallest hand that a search step by step finds."""
    plays = 0
    while True:
        for simpler in filter(_is_playable, _simpler(script, fault.played)):
            plays += 1
            if plays > _MOST_SHRINKING_PLAYS:
                return fault
            marks = mark(engine, simpler)
            faults = () if isinstance(marks, Declined) else marks
            same = [each for each in faults if each.cause == fault.cause]
            if same and size_of(same[0]) < size_of(fault):
                script, fault = simpler, same[0]
                break
        else:
            return fault


def size_of(fault: Fault) -> tuple[int, ...]:
    played = fault.played
    wagers = sum(move.is_wager for move in played.moves)
    return len(played.stacks), len(played.needs), wagers, len(played.moves), sum(played.stacks)


def _simpler(script: Script, played: Script) -> Iterator[Script]:
    """`played` has the moves as they were made, without the illegal ones or any after the fault."""
    bases = (script, script._replace(moves=played.moves))
    for seat in range(len(script.stacks)):
        yield from (_without(base, seat) for base in bases)
    if script.ante or script.big_blind_ante:
        yield script._replace(ante=0, big_blind_ante=0)
    if script.straddle:
        yield script._replace(straddle=0)
    yield script._replace(moves=tuple(move for move in script.moves if move.refused))
    yield script._replace(moves=tuple(Move(n, 0, "raise", _ALL) for n in range(len(script.stacks))))
    for base in bases:
        reached = [n for n, move in enumerate(base.moves) if move.is_wager and not move.refused]
        for index in reached[: len(played.moves)]:
            yield _with_move(base, index, base.moves[index]._replace(verb="call"))
    for index, move in enumerate(played.moves):
        if move.verb == "call":
            yield _with_move(bases[1], index, move._replace(verb="fold"))
    big = script.blinds[1]
    for seat, stack in enumerate(script.stacks):
        for less in sorted({2 * big, stack // 2 // big * big, stack // big * big}):
            if less < stack:
                yield script._replace(
                    stacks=(*script.stacks[:seat], less, *script.stacks[seat + 1 :])
                )


def _with_move(script: Script, index: int, move: Move) -> Script:
    return script._replace(moves=(*script.moves[:index], move, *script.moves[index + 1 :]))


def _without(script: Script, seat: int) -> Script:
    return script._replace(
        stacks=script.stacks[:seat] + script.stacks[seat + 1 :],
        cards=script.cards[:seat] + script.cards[seat + 1 :],
        button=(script.button - (script.button >= seat)) % (len(script.stacks) - 1),
        moves=tuple(
            m._replace(seat=m.seat - (m.seat > seat)) for m in script.moves if m.seat != seat
        ),
    )
