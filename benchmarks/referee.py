"""Play the same random hands in the `Referee` and in PokerKit, and print the hands per CPU second.

    python -m benchmarks.referee COUNT

Each is told the same cards and actions, says whose turn it is and what is legal, and pays the pots.
"""

import random
import sys
import time
from typing import NamedTuple

from pokerkit import Automation, NoLimitTexasHoldem, State

from holdem_audit import Referee

NAMES = ["Ann", "Bo", "Cy", "Dee", "Eli", "Fay"]  # PokerKit has the button last
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIONS = tuple(each for each in Automation if each not in _BY_HAND)


class Script(NamedTuple):
    stacks: list[int]
    hole_cards: list[str]
    steps: list[tuple[str, str | int | None]]  # a move and its size, or "board" and its cards
    final_stacks: list[int]


def seated(stacks: list[int], hole_cards: list[str]) -> State:
    game = NoLimitTexasHoldem.create_state(AUTOMATIONS, True, 0, (1, 2), 2, stacks, len(stacks))
    for cards in hole_cards:
        game.deal_hole(cards)
    return game


def take_step(game: State, move: str, detail: str | int | None) -> None:
    if move == "board":
        game.burn_card("??")
        game.deal_board(detail)
    elif move == "raise":
        game.complete_bet_or_raise_to(detail)
    elif move == "call":
        game.check_or_call()
    else:
        game.fold()


def random_script(rng: random.Random) -> Script:
    """Stacks are deep and raises small, since the engines differ over short all-ins."""
    deck = rng.sample(DECK, len(DECK))
    stacks = [rng.randrange(200, 400) for _ in NAMES]
    hole_cards = [deck.pop() + deck.pop() for _ in NAMES]
    game, steps = seated(stacks, hole_cards), []
    while game.status:
        roll = rng.random()
        if game.actor_index is None:
            step = "board", "".join(deck.pop() for _ in range(1 if game.board_cards else 3))
        elif roll < 0.2 and max(game.bets) < 20:
            step = "raise", game.min_completion_betting_or_raising_to_amount
        else:
            step = "fold" if roll > 0.4 and game.checking_or_calling_amount else "call", None
        take_step(game, *step)
        steps.append(step)
    return Script(stacks, hole_cards, steps, game.stacks)


def in_pokerkit(script: Script) -> None:
    game = seated(script.stacks, script.hole_cards)
    for step in script.steps:
        take_step(game, *step)
    assert game.stacks == script.final_stacks


def in_referee(script: Script) -> None:
    referee = Referee(dict(zip(NAMES, script.stacks, strict=True)), button="Fay", blinds=(1, 2))
    for name, cards in zip(NAMES, script.hole_cards, strict=True):
        referee.deal(name, cards)
    for move, detail in script.steps:
        if move == "board":
            referee.board(detail)
        else:
            referee.act(referee.turn.player, move, to=detail)
    referee.final_stacks(dict(zip(NAMES, script.final_stacks, strict=True)))
    assert referee.result().status == "clean"


def main() -> None:
    rng = random.Random(1)
    first, *scripts = [random_script(rng) for _ in range(int(sys.argv[1]) + 1)]
    for play in (in_referee, in_pokerkit):
        play(first)  # loads whatever is loaded late
        start = time.process_time()
        for script in scripts:
            play(script)
        print(round(len(scripts) / (time.process_time() - start)), end=" ")
    print()


if __name__ == "__main__":
    main()
