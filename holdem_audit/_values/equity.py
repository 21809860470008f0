"""Each known hand's exact chances, over every board that can still come.

Only a flush depends on suits. So boards are counted by their ranks, 6,175 patterns before the
flop, and the count is then corrected for each suit that can make a flush.

A loop in Python over so many boards is slow. So the strengths of a hand are compared all at once,
packed in one long integer, and the results are counted as the letters of a string.
"""

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, compress, count, cycle, repeat
from math import comb, lcm
from operator import add, eq, itemgetter, mul
from typing import Final, NamedTuple, TypeAlias

from holdem_audit._values.cards import CARD_ORDER, DECK, RANKS, SUITS, Cards
from holdem_audit._values.events import WHOLE_BOARD
from holdem_audit._values.ranking import flush_strength, strength
from holdem_audit._values.variants import HOLDEM, VARIANTS, Half, Variant

Pattern: TypeAlias = int  # how many cards there are of each rank, as one digit a rank
# A place for each hand: the highest wins, and equals tie. In hi-lo the lows follow; 0 is none.
Placings: TypeAlias = tuple[int, ...]

_BASE: Final = 7  # odd, because dictionaries are slow with keys that share their low bits
_ONE_OF: Final = {rank: _BASE**place for place, rank in enumerate(RANKS)}
_WHOLE_POT: Final = 2 * lcm(*range(1, len(DECK) // 2))  # so that any share of a half is whole
_LEAST_SUITED: Final = 3  # cards on the board, for any flush
_FULL_HOUSE: Final = strength(("2c", "2d", "2h", "3c", "3d"))  # the weakest of each
_STRAIGHT_FLUSH: Final = strength(("Ac", "2c", "3c", "4c", "5c"))
# Places come in four tiers: up to a straight, flushes, full houses and fours, straight flushes.
_TIER: Final = 32
_WORD: Final = 4  # bytes for one packed strength, which leaves the top bit free
_LOW_BYTE: Final = 0 if sys.byteorder == "little" else _WORD - 1
_CHOOSE: Final = [[comb(cards, taken) for taken in range(5)] for cards in range(5)]


class Chances(NamedTuple):
    """One hand's, in one pot."""

    wins: Fraction  # the whole pot
    ties: Fraction  # a part of it
    equity: Fraction  # its share, on average


class Odds(NamedTuple):
    players: tuple[str, ...]
    boards: Mapping[Placings, int]  # how many put the hands in each order

    def chances(self, eligible: Collection[str] | None = None) -> dict[str, Chances]:
        """In a pot that these players, or else all, may win."""
        total, chances = sum(self.boards.values()), {}
        for name, parts in self._parts(eligible).items():
            wins = ties = 0
            for part, ways in zip(parts, self.boards.values(), strict=True):
                if part == _WHOLE_POT:
                    wins += ways
                elif part:
                    ties += ways
            chances[name] = Chances(
                Fraction(wins, total), Fraction(ties, total), self._average(parts)
            )
        return chances

    def equities(self, eligible: Collection[str] | None = None) -> dict[str, Fraction]:
        return {name: self._average(parts) for name, parts in self._parts(eligible).items()}

    def variance(self, player: str, pots: Sequence[tuple[int, Collection[str]]]) -> float:
        """Of what the player gets from these pots, each an amount and who may win it."""
        from_each_pot = [
            [amount * (part / _WHOLE_POT) for part in self._parts(names)[player]]
            for amount, names in pots
            if player in names
        ]
        takings = list(map(sum, zip(*from_each_pot, strict=True)))
        ways = self.boards.values()
        mean = sum(map(mul, takings, ways)) / sum(ways)
        return float(sum(map(mul, [(taken - mean) ** 2 for taken in takings], ways)) / sum(ways))

    def _parts(self, eligible: Collection[str] | None) -> dict[str, tuple[int, ...]]:
        """Each player's part of the pot, in each of the orders."""
        names = [name for name in self.players if eligible is None or name in eligible]
        seats, players = tuple(map(self.players.index, names)), len(self.players)
        splits = [_split(order, seats, players) for order in self.boards]
        return dict(zip(names, zip(*splits, strict=True), strict=True))

    def _average(self, parts: Sequence[int]) -> Fraction:
        ways = self.boards.values()
        return Fraction(sum(map(mul, parts, ways)), sum(ways) * _WHOLE_POT)


@lru_cache(maxsize=4096)
def _split(order: Placings, seats: tuple[int, ...], players: int) -> tuple[int, ...]:
    """What each of these seats gets of `_WHOLE_POT`."""
    halves = []
    for start in range(0, len(order), players):
        best = max([order[start + seat] for seat in seats], default=0)
        if best or not start:
            halves.append([seat for seat in seats if order[start + seat] == best])
    half = _WHOLE_POT // len(halves)
    return tuple([sum([half // len(by) for by in halves if seat in by]) for seat in seats])


def odds(
    hands: Mapping[str, Cards], board: Cards = (), dead: Cards = (), variant: Variant = HOLDEM
) -> Odds:
    """All the cards must be known and distinct. The dead ones cannot come."""
    # Deals that differ only by the names of the suits share one count.
    suits = zip(*map(_by_suit, (*hands.values(), board, dead)), strict=True)
    return Odds(tuple(hands), _count(variant.name, tuple(sorted(suits))))


def outs(hands: Mapping[str, Cards], board: Cards, variant: Variant = HOLDEM) -> dict[str, Cards]:
    """For each hand that is behind for the high, the next cards that put it ahead or level."""
    now = {name: variant.strength(hand, board) for name, hand in hands.items()}
    lead = max(now.values())  # it must be matched too, since it may be a flush in another suit

    def winning_ranks(worths: Mapping[str, Sequence[int]]) -> dict[str, list[str]]:
        best = list(map(max, repeat(lead), *worths.values()))
        behind = [name for name in hands if now[name] < lead]
        return {name: list(compress(RANKS, map(eq, worths[name], best))) for name in behind}

    game, shown = variant.name, _pattern(board)
    plain = {name: _column(game, "high", hand, shown, 1) for name, hand in hands.items()}
    without_flush = winning_ranks(plain)
    found: dict[str, list[str]] = {name: [] for name in without_flush}
    for at, on_board in enumerate(_by_suit(board)):
        flushes = {}
        for name, hand in hands.items() if len(on_board) + 1 >= _LEAST_SUITED else ():
            if _makes_flush(variant, held := _by_suit(hand)[at], len(on_board) + 1):
                suited = list(map(add, _patterns(1), repeat(_pattern(on_board))))
                flushes[name] = _best([plain[name], _flush_column(variant, held, suited)])
        for name, ranks in (winning_ranks(plain | flushes) if flushes else without_flush).items():
            found[name] += map(add, ranks, repeat(SUITS[at]))
    seen = set(board).union(*hands.values())
    return {
        name: tuple(sorted(set(cards) - seen, key=CARD_ORDER.__getitem__, reverse=True))
        for name, cards in found.items()
    }


def unseen(*groups: Cards) -> Cards:
    seen = {card for cards in groups for card in cards}
    return tuple([card for card in DECK if card not in seen])


@lru_cache(maxsize=4096)
def _count(game: str, suits: tuple[tuple[str, ...], ...]) -> dict[Placings, int]:
    """Each suit is given as its ranks in each hand, on the board and among the dead cards."""
    *hands, board, dead = map("".join, zip(*suits, strict=True))
    to_come, gone = WHOLE_BOARD - len(board), "".join([*hands, board, dead])
    # A letter for each pattern, which stands for the order that it puts the hands in.
    letter_of: dict[Placings, str] = defaultdict(map(chr, count()).__next__)
    letters = list(map(letter_of.__getitem__, _by_ranks(game, hands, board)))
    order_of = {letter: order for order, letter in letter_of.items()}
    plain = dict.fromkeys(order_of, 0)
    for letter, ways in zip(letters, _ways(gone, len(SUITS), to_come), strict=True):
        plain[letter] += ways
    boards: dict[Placings, int] = defaultdict(int)
    for flushes, found in _with_flushes(game, suits, gone, letters, order_of):
        for letter, ways in found.items():
            plain[letter] -= ways
            order = order_of[letter]
            boards[(*map(max, order, flushes), *order[len(hands) :])] += ways
    for letter, ways in plain.items():
        boards[order_of[letter]] += ways
    merged: dict[Placings, int] = {}
    for order, ways in boards.items():
        if ways:
            order = _without_gaps(order)
            merged[order] = merged.get(order, 0) + ways
    return merged


@lru_cache(maxsize=4096)
def _without_gaps(order: Placings) -> Placings:
    """Many orders differ only in their tiers."""
    return tuple(map(sorted({0, *order}).index, order))


def _by_ranks(game: str, hands: Sequence[str], board: str) -> Iterator[Placings]:
    """The order of the hands, flushes aside, with each pattern that can come."""
    shown, to_come, places = _pattern(board), WHOLE_BOARD - len(board), []
    for half in VARIANTS[game].halves:
        columns = [_column(game, half, hand, shown, to_come) for hand in hands]
        places += _places(columns, _FULL_HOUSE if half == "high" else 1)
    return zip(*places, strict=True)


def _with_flushes(
    game: str,
    suits: Sequence[Sequence[str]],
    gone: str,
    letters: Sequence[str],
    alphabet: Collection[str],
) -> Iterator[tuple[Placings, dict[str, int]]]:
    """Each order of the flushes, with how many of its boards have each letter.

    Such a board is a draw of some cards of one suit, and a rest of other suits.
    """
    to_come = WHOLE_BOARD - sum([len(suit[-2]) for suit in suits])
    tables: dict[int, str] = {}
    for suit in suits:
        *held, shown, _ = suit
        holdings, taken = tuple(sorted(set(held))), "".join(suit)
        for drawn in range(max(0, _LEAST_SUITED - len(shown)), to_come + 1):
            groups = _flushes(game, holdings, shown, frozenset(taken), drawn, to_come)
            if not groups:
                continue
            if drawn not in tables:
                tables[drawn] = "".join(_draws_by_rests(drawn, to_come)(letters))
            others = "".join([rank * (gone.count(rank) - (rank in taken)) for rank in set(gone)])
            rests = _ways(others, len(SUITS) - 1, to_come - drawn)
            for places, rows in groups:
                table = "".join(map(tables[drawn].__getitem__, rows))
                yield tuple(map(places.__getitem__, held)), _tally(table, alphabet, rests)


def _tally(table: str, alphabet: Iterable[str], weights: Sequence[int]) -> dict[str, int]:
    """Count the letters of a table that is written row by row, with a weight for each column."""
    width, columns = len(weights), defaultdict[int, str](str)
    for at, weight in enumerate(weights):
        columns[weight] += table[at::width]
    return {
        letter: sum([weight * column.count(letter) for weight, column in columns.items()])
        for letter in alphabet
        if letter in table
    }


@cache
def _draws_by_rests(drawn: int, to_come: int) -> Callable[[Sequence[str]], Sequence[str]]:
    """From a letter for each pattern, picks a table with a row a draw and a column a rest."""
    place = dict(zip(_patterns(to_come), count()))
    rests = _patterns(to_come - drawn)
    return itemgetter(*[place[draw + rest] for draw in _rows(drawn, to_come) for rest in rests])


@cache
def _rows(drawn: int, to_come: int) -> dict[Pattern, slice]:
    """Where each draw has its row in that table."""
    width, draws = len(_patterns(to_come - drawn)), combinations(_ONE_OF.values(), drawn)
    return {sum(draw): slice(at * width, (at + 1) * width) for at, draw in enumerate(draws)}


@lru_cache(maxsize=2048)
def _flushes(
    game: str,
    holdings: tuple[str, ...],
    shown: str,
    taken: frozenset[str],
    drawn: int,
    to_come: int,
) -> list[tuple[dict[str, int], list[slice]]]:
    """The draws of one suit, as rows, grouped by the place that they give each holding."""
    variant = VARIANTS[game]
    makers = [held for held in holdings if _makes_flush(variant, held, len(shown) + drawn)]
    left = [one for rank, one in _ONE_OF.items() if rank not in taken]
    if not makers or drawn > len(left):
        return []
    draws = list(map(sum, combinations(left, drawn)))
    boards = list(map(add, draws, repeat(_pattern(shown))))
    columns = [_flush_column(variant, held, boards) for held in makers]
    orders = zip(*_places(columns, _STRAIGHT_FLUSH), strict=True)
    groups = defaultdict(list)
    for order, row in zip(orders, map(_rows(drawn, to_come).__getitem__, draws), strict=True):
        groups[order].append(row)
    none = dict.fromkeys(holdings, 0)
    return [
        (none | {held: place + _TIER for held, place in zip(makers, order, strict=True)}, rows)
        for order, rows in groups.items()
    ]


def _makes_flush(variant: Variant, held: str, on_board: int) -> bool:
    return len(held) >= (2 if variant.plays_exactly_two else WHOLE_BOARD - on_board)


def _places(columns: Sequence[Sequence[int]], high: int) -> list[bytes]:
    """For each hand and board, how many others it beats; two tiers more if it is `high` or better.

    A column is packed into one integer, with a spare bit set above each strength. When another
    column is subtracted, that bit is borrowed exactly where the other's strength is greater.
    """
    size, top = _WORD * len(columns[0]), 8 * _WORD - 1
    packed = [int.from_bytes(array("I", column), sys.byteorder) for column in columns]
    ones = _ones(len(columns[0]))
    places = []
    for seat, own in enumerate(packed):
        raised = own | ones << top
        place = ((raised - ones * high) >> top & ones) * (2 * _TIER)
        for other in packed[:seat] + packed[seat + 1 :]:
            place += (raised - ones - other) >> top & ones
        places.append(place.to_bytes(size, sys.byteorder)[_LOW_BYTE::_WORD])
    return places


@cache
def _ones(words: int) -> int:
    return int.from_bytes(array("I", [1]) * words, sys.byteorder)


@lru_cache(maxsize=4096)
def _by_suit(cards: Cards) -> tuple[str, ...]:
    """The ranks of each suit."""
    ranks = dict.fromkeys(SUITS, "")
    for card in sorted(cards):
        ranks[card[1]] += card[0]
    return tuple(ranks.values())


def _pattern(cards: Sequence[str]) -> Pattern:
    return sum([_ONE_OF[card[0]] for card in cards])


@cache
def _patterns(size: int) -> list[Pattern]:
    return _over_patterns(size, add, [[one * n for n in range(5)] for one in _ONE_OF.values()])


def _ways(gone: str, suits: int, size: int) -> list[int]:
    """In how many ways a deck of so many suits, less these ranks, gives each of `_patterns`."""
    left = [suits - gone.count(rank) for rank in RANKS]
    if size < 2:
        return left if size else [1]
    return _over_patterns(size, mul, [_CHOOSE[cards] for cards in left])


def _over_patterns(
    size: int, join: Callable[[int, int], int], terms: Sequence[Sequence[int]]
) -> list[int]:
    """For each way to take so many cards by rank, the joined `terms[rank][how many of it]`."""
    by_size = [list(terms[0][total : total + 1]) for total in range(size + 1)]
    for term in terms[1:]:
        for total in range(size, 0, -1):
            for taken in range(1, min(total, len(SUITS)) + 1):
                by_size[total] += map(join, by_size[total - taken], repeat(term[taken]))
    return by_size[size]


def _column(game: str, half: Half, hand: Sequence[str], board: Pattern, size: int) -> Sequence[int]:
    """What a hand makes, flushes aside, with the board and each of `_patterns(size)`."""
    twos = {_ONE_OF[one[0]] + _ONE_OF[other[0]] for one, other in combinations(hand, 2)}
    return _best([_column_of_two(game, half, two, board, size) for two in twos])


@lru_cache(maxsize=1024)
def _column_of_two(game: str, half: Half, two: Pattern, board: Pattern, size: int) -> Sequence[int]:
    variant, boards = VARIANTS[game], _patterns(size)
    if board:
        boards = list(map(add, boards, repeat(board)))
    if half == "low":
        return [variant.strength(_unsuited(two), _unsuited(five), half) for five in boards]
    if size == WHOLE_BOARD and not variant.plays_exactly_two:
        _learn_all_sevens()
    return array("I", _made(variant, _PLAIN.__getitem__, two, boards))


def _flush_column(variant: Variant, held: str, boards: Sequence[Pattern]) -> Sequence[int]:
    """What these ranks of a suit make with each board's ranks of it."""
    parts = combinations(held, 2) if variant.plays_exactly_two else [held]
    return _best([_made(variant, _flush, _pattern(part), boards) for part in parts])


def _best(columns: Sequence[Sequence[int]]) -> Sequence[int]:
    return list(map(max, *columns)) if columns[1:] else columns[0]


def _made(
    variant: Variant, worth: Callable[[Pattern], int], own: Pattern, boards: Sequence[Pattern]
) -> list[int]:
    """What these hole cards, all of which may play, make with each board."""
    if variant.plays_exactly_two:
        made = {three: worth(own + three) for three in set().union(*map(_threes, boards))}
        return [max(map(made.__getitem__, _threes(five))) for five in boards]
    return list(map(worth, map(add, boards, repeat(own))))


@cache
def _threes(board: Pattern) -> set[Pattern]:
    return set(map(_pattern, combinations(_unsuited(board), 3)))


class _Strengths(dict[Pattern, int]):
    """What some cards are worth, flushes aside."""

    def __missing__(self, pattern: Pattern) -> int:
        low = pattern % _ONE_OF["9"]  # in two parts, of which there are far fewer to remember
        worth = self[pattern] = strength(_unsuited(low) + _unsuited(pattern - low))
        return worth


_PLAIN: Final = _Strengths()


@cache
def _learn_all_sevens() -> None:
    """Quicker than ranking each: cards are worth the best of what they are worth less one card."""
    known = {five: _PLAIN[five] for five in _patterns(WHOLE_BOARD)}
    ones = list(_ONE_OF.values())
    for _ in range(HOLDEM.hole_cards):
        weakest_first = sorted(known.items(), key=itemgetter(1))  # so the best is written last
        known = {fewer + one: worth for fewer, worth in weakest_first for one in ones}
    _PLAIN.update(known)


@cache
def _flush(pattern: Pattern) -> int:
    low = pattern % _ONE_OF["9"]
    return flush_strength(_unsuited(low) + _unsuited(pattern - low))


@cache
def _unsuited(pattern: Pattern) -> Cards:
    """The cards are given the suits in turn, so that even two such sets make no flush."""
    ranks = "".join([rank * (pattern // one % _BASE) for rank, one in _ONE_OF.items()])
    return tuple(map(add, ranks, cycle(SUITS)))
