"""Write distinct, legal hands in PokerStars text: a player's sessions at cash tables.

    python -m benchmarks.hands COUNT FILE [GAME]

Stacks and the button carry from hand to hand, so the rules across hands have real work to do.
"""

import random
import string
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from holdem_audit._ledger.awards import (
    Part,
    Winners,
    after_rake,
    award_pots,
    best_hands,
    totals_by_player,
)
from holdem_audit._ledger.pots import Contribution, cut_pots
from holdem_audit._values.cards import DECK
from holdem_audit._values.variants import HOLDEM, VARIANTS, Variant

FIRST_HAND = 250_000_000_000
HANDS_PER_TABLE = 120
STREETS = (
    ("before Flop", "", 0),
    ("on the Flop", "FLOP", 3),
    ("on the Turn", "TURN", 4),
    ("on the River", "RIVER", 5),
)
GAMES = {
    "holdem": "Hold'em No Limit",
    "omaha": "Omaha Pot Limit",
    "omaha-hi-lo": "Omaha Hi/Lo Pot Limit",
    "omaha6-hi-lo": "6 Card Omaha Hi/Lo Pot Limit",
}
GAP = "\n\n\n\n"


def money(cents: int) -> str:
    return f"${cents // 100}" + (f".{cents % 100:02}" if cents % 100 else "")


class Deal:
    """One hand. `order` starts at the small blind, and `stacks` is left as the hand leaves it."""

    def __init__(
        self,
        rng: random.Random,
        order: list[str],
        stacks: dict[str, int],
        blind: int,
        variant: Variant,
    ) -> None:
        self.rng, self.order, self.stacks, self.blind = rng, order, stacks, blind
        self.variant, each = variant, variant.hole_cards
        cards = tuple(rng.sample(DECK, 5 + each * len(order)))
        self.board = cards[:5]
        self.hole = {name: cards[5 + each * i :][:each] for i, name in enumerate(order)}
        self.put_in = dict.fromkeys(order, 0)
        self.bets = dict.fromkeys(order, 0)
        self.outcomes: dict[str, str] = {}
        self.lines: list[str] = []
        self.board_size = 0

    def live(self) -> list[str]:
        return [name for name in self.order if name not in self.outcomes]

    def wager(self, name: str, to: int, words: str) -> None:
        added = to - self.bets[name]
        self.stacks[name] -= added
        self.put_in[name] += added
        self.bets[name] = to
        self.lines.append(f"{name}: {words}{'' if self.stacks[name] else ' and is all-in'}")

    def play(self, hero: str) -> None:
        self.wager(self.order[0], self.blind // 2, f"posts small blind {money(self.blind // 2)}")
        self.wager(self.order[1], self.blind, f"posts big blind {money(self.blind)}")
        self.lines += ["*** HOLE CARDS ***", f"Dealt to {hero} [{' '.join(self.hole[hero])}]"]
        for when, title, size in STREETS:
            if len(self.live()) < 2:
                break
            if title:
                old, new = self.board[: self.board_size], self.board[self.board_size : size]
                parts = " ".join(f"[{' '.join(cards)}]" for cards in (old, new) if cards)
                self.lines.append(f"*** {title} *** {parts}")
                self.board_size, self.bets = size, dict.fromkeys(self.order, 0)
            self.betting_round(when, self.order if title else self.order[2:] + self.order[:2])

    def betting_round(self, when: str, order: list[str]) -> None:
        waiting = [name for name in order if name not in self.outcomes and self.stacks[name]]
        step, may_raise = self.blind, True
        while waiting and len(self.live()) > 1:
            name, top, roll = waiting.pop(0), max(self.bets.values()), self.rng.random()
            owed, everything = top - self.bets[name], self.bets[name] + self.stacks[name]
            rivals = [other for other in self.live() if other != name and self.stacks[other]]
            if not (owed or rivals):
                break
            if roll < (0.17 if owed else 0.33) and everything > top and rivals and may_raise:
                size = max(step, sum(self.put_in.values()) * self.rng.randint(35, 140) // 100)
                if self.variant is not HOLDEM:
                    size = min(size, max(step, sum(self.put_in.values()) + owed))
                to = min(top + size, everything)
                step, may_raise = max(step, to - top), to - top >= step
                self.wager(
                    name,
                    to,
                    f"raises {money(to - top)} to {money(to)}" if top else f"bets {money(to)}",
                )
                at = order.index(name)
                waiting = [other for other in order[at + 1 :] + order[:at] if other in rivals]
            elif not owed:
                self.lines.append(f"{name}: checks")
            elif roll < (0.55 if self.put_in[name] else 0.27):
                self.wager(
                    name, min(top, everything), f"calls {money(min(owed, self.stacks[name]))}"
                )
            else:
                self.lines.append(f"{name}: folds")
                self.outcomes[name] = f"folded {when}" + (
                    "" if self.put_in[name] else " (didn't bet)"
                )
        second, top = sorted(self.bets.values())[-2:]
        if top > second:
            name = max(self.bets, key=self.bets.__getitem__)
            self.lines.append(f"Uncalled bet ({money(top - second)}) returned to {name}")
            self.stacks[name] += top - second
            self.put_in[name] -= top - second

    def winners(self, eligible: tuple[str, ...]) -> Winners:
        strength = self.variant.strength
        high = best_hands(eligible, {n: strength(self.hole[n], self.board) for n in eligible})
        lows = {n: worth for n in eligible if (worth := strength(self.hole[n], self.board, "low"))}
        if not lows:
            return (Part(high),)
        return Part(high, 0, "high"), Part(best_hands(eligible, lows), 0, "low")

    def words(self, name: str) -> str:
        high = self.variant.value(self.hole[name], self.board)
        if not self.variant.has_low:
            return str(high)
        low = self.variant.low_value(self.hole[name], self.board).ranks
        return f"HI: {high}" + (f"; LO: {','.join(low)}" if low else "")

    def settle(self) -> None:
        live = self.live()
        pots = cut_pots([Contribution(n, self.put_in[n], n not in live) for n in self.order]).pots
        total = sum(pot.amount for pot in pots)
        rake = min(300, total // 20) if self.board_size else 0
        winners = [self.winners(pot.eligible) for pot in pots]
        won = totals_by_player(award_pots(after_rake(pots, rake, 1), winners, 1))
        if len(live) > 1:
            self.lines.append("*** SHOW DOWN ***")
        for name in live:
            cards, words = " ".join(self.hole[name]), self.words(name)
            result = f"won ({money(won[name])})" if name in won else "lost"
            self.outcomes[name] = f"showed [{cards}] and {result} with {words}"
            if len(live) > 1:
                self.lines.append(f"{name}: shows [{cards}] ({words})")
            else:
                self.outcomes[name] = f"collected ({money(won[name])})"
        for name, amount in won.items():
            self.lines.append(f"{name} collected {money(amount)} from pot")
            self.stacks[name] += amount
        self.lines += ["*** SUMMARY ***", f"Total pot {money(total)} | Rake {money(rake)}"]
        if self.board_size:
            self.lines.append(f"Board [{' '.join(self.board[: self.board_size])}]")


def session(rng: random.Random, table: int, variant: Variant) -> Iterator[str]:
    size, blind = rng.choice([6, 6, 9]), rng.choice([10, 50, 100, 200])
    size = min(size, (len(DECK) - 5) // variant.hole_cards)
    names = [
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 9))) + str(seat)
        for seat in range(size)
    ]
    stacks = {name: rng.randint(40 * blind, 200 * blind) for name in names}
    for number in range(HANDS_PER_TABLE):
        stacks |= {name: 100 * blind for name in names if stacks[name] < 5 * blind}
        button = number % size
        order = names[button + 1 :] + names[: button + 1]
        lines = [
            f"PokerStars Hand #{FIRST_HAND + table * HANDS_PER_TABLE + number}:  "
            f"{GAMES[variant.name]} "
            f"({money(blind // 2)}/{money(blind)} USD) - 2026/03/{table % 28 + 1:02} "
            f"{20 + number // 60}:{number % 60:02}:{rng.randrange(30):02} ET",
            f"Table 'Bench {table}' {size}-max Seat #{button + 1} is the button",
            *(
                f"Seat {i}: {name} ({money(stacks[name])} in chips)"
                for i, name in enumerate(names, 1)
            ),
        ]
        deal = Deal(rng, order, stacks, blind, variant)
        deal.play(hero=names[0])
        deal.settle()
        places = {order[0]: " (small blind)", order[1]: " (big blind)", order[-1]: " (button)"}
        summary = [
            f"Seat {i}: {n}{places.get(n, '')} {deal.outcomes[n]}" for i, n in enumerate(names, 1)
        ]
        yield "\n".join([*lines, *deal.lines, *summary]) + GAP


def hands(total: int, seed: int = 1, game: str = "holdem") -> Iterator[str]:
    rng = random.Random(seed)
    return islice(
        (hand for table in count() for hand in session(rng, table, VARIANTS[game])), total
    )


def write_hands(path: str | Path, total: int, game: str = "holdem") -> None:
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(hands(total, game=game))


def write_folder(folder: Path, total: int, per_file: int = 100) -> None:
    folder.mkdir()
    texts = hands(total)
    for start in range(0, total, per_file):
        (folder / f"{start:07}.txt").write_text("".join(islice(texts, per_file)), "utf-8")


def write_repeated(path: str | Path, total: int, distinct: int = 10_000) -> None:
    """Much quicker than dealing them all. Each copy has new hand numbers and tables."""
    texts = [text.partition(":")[2] for text in hands(min(total, distinct))]
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        for number in range(total):
            copy, index = divmod(number, distinct)
            text = texts[index].replace("'Bench ", f"'Bench {copy} ", 1)
            file.write(f"PokerStars Hand #{FIRST_HAND + number}:{text}")


if __name__ == "__main__":
    write_hands(sys.argv[2], int(sys.argv[1]), *sys.argv[3:])
