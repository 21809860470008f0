"""`pots`: read what each player put in, then cut and pay the pots as the ledger does for a hand."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from holdem_audit._ledger.awards import (
    Award,
    Part,
    Winners,
    after_rake,
    award_pots,
    best_hands,
    by_high_card,
    common_unit,
    totals_by_player,
)
from holdem_audit._ledger.pots import Contribution, Cut, cut_pots, pot_name
from holdem_audit._values.cards import DECK, CardError, Cards, parse_typed_cards
from holdem_audit._values.chips import CENT, ONE, AmountError, Chips, exact_chips, parse_chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.equity import Chances, odds
from holdem_audit._values.events import BOARD_SIZES, RIVER, WHOLE_BOARD
from holdem_audit._values.house import House
from holdem_audit._values.rake_terms import percent_of, percentage
from holdem_audit._values.ranking import RankedHand
from holdem_audit._values.variants import HOLDEM, VARIANTS, RankedLow, Variant, omaha_with
from holdem_audit._values.wording import listed, nearest

_MOST_PLAYERS = 100  # far more than a deck can deal to
_MOST_HANDS = 10
_AMOUNT = re.compile(r"[$€£₹¥₮]?[0-9]*(?:[.,][0-9]+)*(?<=[0-9])[kKmM]?[$€£]?")


class SumError(ValueError):
    """The figures or cards cannot belong to one hand."""


class Percentage(NamedTuple):
    """A rake that is a share of the pot."""

    percent: Chips  # held like an amount, so that 4.5 stays exact
    cap: Chips | None = None

    def of(self, pot: Chips, chip: Chips) -> Chips:
        uncapped = percent_of(pot, self.percent, chip)
        return uncapped if self.cap is None else min(uncapped, self.cap)

    def working(self, pot: Chips, chip: Chips) -> str:
        """`5% of 335 is 16.75, rounded down to 16`."""
        exact, rake = percent_of(pot, self.percent, 1), self.of(pot, chip)
        opening = f"{percentage(self.percent)} of {fmt(pot)} is {fmt(exact)}"
        if rake < percent_of(pot, self.percent, chip):
            return f"{opening}, which is over the cap of {fmt(rake)}"
        return opening if rake == exact else f"{opening}, rounded down to {fmt(rake)}"


class PotProblem(NamedTuple):
    contributions: Sequence[Contribution]  # clockwise from the button's left
    dead: Chips = 0
    rake: Chips | Percentage = 0
    ranking: Sequence[Sequence[str]] = ()  # best first; players in one group tie
    cards: Mapping[str, Cards] = {}
    boards: Sequence[Cards] = ()
    chip: Chips | None = None
    odd_chip_by_card: bool = False
    variant: Variant = HOLDEM

    @property
    def board(self) -> Cards:
        return self.boards[0] if self.boards else ()

    @property
    def cards_are_to_come(self) -> bool:
        is_one_street = len(self.boards) < 2 and len(self.board) in BOARD_SIZES[:RIVER]
        return bool(self.cards) and is_one_street


class PotSolution(NamedTuple):
    problem: PotProblem
    cut: Cut
    rake: Chips
    rake_working: str  # empty where the rake was given as an amount
    payable: list[Chips]  # each pot after rake
    hands: list[dict[str, RankedHand]]  # on each board
    winners: list[Winners]  # empty if they were not asked for
    awards: list[Award]
    chances: Sequence[Mapping[str, Chances]] = ()  # in each pot, where cards are to come
    lows: Sequence[Mapping[str, RankedLow]] = ()  # on each board, of the hands that make one

    def name(self, pot: int) -> str:
        return pot_name(pot, len(self.cut.pots))

    def returned(self, player: str) -> Chips:
        return self.cut.uncalled if player == self.cut.uncalled_player else 0

    def won(self, player: str) -> Chips:
        return totals_by_player(self.awards).get(player, 0)

    def net(self, entry: Contribution) -> Chips:
        return self.won(entry.player) + self.returned(entry.player) - entry.amount


def _calculate(problem: PotProblem) -> PotSolution:
    _check_players(problem)
    _check_cards(problem)
    cut = cut_pots(problem.contributions, problem.dead)
    total = sum(pot.amount for pot in cut.pots)
    chip = problem.chip or _chip_in_use(problem)
    rake, working = problem.rake, ""
    if isinstance(rake, Percentage):
        working = rake.working(total, chip)
        rake = rake.of(total, chip)
    if rake > total:
        raise SumError(f"the rake of {fmt(rake)} is more than the pot of {fmt(total)}")
    payable = after_rake(cut.pots, rake, common_unit(chip, [rake]))
    if problem.cards_are_to_come:
        known = odds(problem.cards, problem.board, (), problem.variant)
        chances = [known.chances(pot.eligible) for pot in cut.pots]
        return PotSolution(problem, cut, rake, working, payable, [], [], [], chances)
    variant, held = problem.variant, problem.cards.items()
    hands = [{name: variant.best(cards, board) for name, cards in held} for board in problem.boards]
    lows = [
        {name: low for name, cards in held if (low := variant.best_low(cards, board))}
        for board in problem.boards
    ]
    winners = _winners(problem, cut, hands, lows)
    awards = award_pots(payable, winners, chip) if winners else []
    return PotSolution(problem, cut, rake, working, payable, hands, winners, awards, lows=lows)


def _calculate_by_the_cards(problem: PotProblem) -> PotSolution:
    """With no game named, four to six cards are Omaha, unless a low would change the answer."""
    count, *others = {len(cards) for cards in problem.cards.values()} or {0}
    high, split = omaha_with(count, False), omaha_with(count, True)
    if others or high is None or split is None:
        return _calculate(problem)
    solution, halved = (_calculate(problem._replace(variant=game)) for game in (high, split))
    same_pay = totals_by_player(solution.awards) == totals_by_player(halved.awards)
    if not same_pay or _equities(solution) != _equities(halved):
        raise SumError(f"a low would change this, so name the game: {high.name} or {split.name}")
    return solution


def _equities(solution: PotSolution) -> list[object]:
    return [own.equity for pot in solution.chances for own in pot.values()]


def _chip_in_use(problem: PotProblem) -> Chips:
    rake = (problem.rake.cap or 0) if isinstance(problem.rake, Percentage) else problem.rake
    amounts = [problem.dead, rake, *(entry.amount for entry in problem.contributions)]
    return common_unit(CENT, amounts) if any(amount % ONE for amount in amounts) else ONE


def _check_count(players: int) -> None:
    if players > _MOST_PLAYERS:
        raise SumError(
            f"{players:,} players are too many for one hand; the most is {_MOST_PLAYERS}"
        )


def _check_players(problem: PotProblem) -> None:
    entries = problem.contributions
    if len(entries) < 2:
        raise SumError("a pot takes two players or more, as in '100 300' or 'Ann=100 Bo=300'")
    folded = {entry.player for entry in entries if entry.folded}
    if len(folded) == len(entries):
        raise SumError("everyone has folded, so nobody can win the pot")
    placed = [name for group in problem.ranking for name in group]
    for name in (*placed, *problem.cards):
        if name in folded:
            raise SumError(f"{name} has folded, and has no hand to show")
        if placed.count(name) > 1:
            raise SumError(f"{name} is ranked twice")


def _check_cards(problem: PotProblem) -> None:
    if problem.ranking and (problem.cards or problem.boards):
        raise SumError("give either a ranking or cards and a board, not both")
    if problem.boards and not problem.cards:
        raise SumError("to compare hands, give the players' cards as well as the board")
    for name, cards in problem.cards.items():
        if len(cards) != problem.variant.hole_cards:
            raise SumError(f"{name} needs {problem.variant.hole_cards} cards, not {len(cards)}")
    if problem.ranking and problem.variant.has_low:
        raise SumError("a ranking does not say who has the low; give cards and a board")
    held = [card for cards in problem.cards.values() for card in cards]
    if problem.cards_are_to_come:
        live = [entry.player for entry in problem.contributions if not entry.folded]
        if unknown := [name for name in live if name not in problem.cards]:
            raise SumError(f"with cards to come, the chances need a hand for {listed(unknown)}")
        if len(live) > _MOST_HANDS:
            raise SumError(f"chances are counted for {_MOST_HANDS} hands at most")
        if len(held) + WHOLE_BOARD > len(problem.variant.deck):
            raise SumError("these hands leave too few cards for a board")
    for board in problem.boards or [()] * bool(held):
        if len(board) != WHOLE_BOARD and not problem.cards_are_to_come:
            raise SumError(f"a board has 5 cards, not {len(board)}")
        card, count = Counter((*held, *board)).most_common(1)[0]
        if count > 1:
            raise SumError(f"the {card} is in two places")


def _winners(
    problem: PotProblem,
    cut: Cut,
    hands: list[dict[str, RankedHand]],
    lows: list[dict[str, RankedLow]],
) -> list[Winners]:
    given = {name: -place for place, group in enumerate(problem.ranking) for name in group}
    rankings = [{name: best.strength for name, best in run.items()} for run in hands] or [given]
    if not rankings[0] and len(cut.pots[0].eligible) > 1:
        return []
    winners: list[Winners] = []
    for index, pot in enumerate(cut.pots):
        alone = len(pot.eligible) == 1
        runs = [pot.eligible if alone else best_hands(pot.eligible, ranks) for ranks in rankings]
        if not runs[0]:
            players = listed(pot.eligible, "or")
            raise SumError(f"the {pot_name(index, len(cut.pots))} needs a hand for {players}")
        parts = []
        for run, high in enumerate(runs):
            worths = {} if alone or not lows else {n: low.strength for n, low in lows[run].items()}
            low = best_hands(pot.eligible, worths)
            if problem.odd_chip_by_card:
                high, low = by_high_card(high, problem.cards), by_high_card(low, problem.cards)
            parts += [Part(high, run, "high"), Part(low, run, "low")] if low else [Part(high, run)]
        winners.append(tuple(parts))
    return winners


class PotForm(NamedTuple):
    """One field for each argument of `holdem-audit pots`. Empty is not given."""

    players: Sequence[str]  # `Ann=100`, or a bare `100`
    folded: Sequence[str] = ()
    dead: str = ""
    rake: str = ""  # `6` or `5%`
    rake_cap: str = ""
    ranking: str = ""
    cards: Sequence[str] = ()
    boards: Sequence[str] = ()
    chip: str = ""
    game: str | None = None


def solve(form: PotForm, house: House | None = None) -> PotSolution:
    """Whatever is wrong with the form is raised as a `SumError`, worded for its user."""
    if form.game and form.game not in VARIANTS:
        raise SumError(f"no game '{form.game[:20]}'; it is {listed(VARIANTS, 'or')}")
    try:
        problem = _problem(form, house or House())
        if form.game:
            return _calculate(problem._replace(variant=VARIANTS[form.game]))
        return _calculate_by_the_cards(problem)
    except (AmountError, CardError) as error:
        raise SumError(str(error)) from None


def _problem(form: PotForm, house: House) -> PotProblem:
    contributions = _contributions(form.players, form.folded)
    names = [entry.player for entry in contributions]
    return PotProblem(
        contributions,
        typed_amount(form.dead or "0"),
        _rake(form.rake.strip(), form.rake_cap),
        _ranking(form.ranking, names),
        _hole_cards(form.cards, names),
        [_cards(text) for text in form.boards],
        _chip(form.chip) if form.chip else house.smallest_chip,
        house.odd_chip == "high-card",
    )


def _rake(text: str, cap: str) -> Chips | Percentage:
    if not text.endswith("%"):
        if cap:
            raise SumError("a cap needs a rake that is a percentage, such as 5%")
        return typed_amount(text or "0")
    try:
        percent = exact_chips(text[:-1].replace(",", "."))
    except AmountError:
        percent = -1
    if not 0 <= percent <= 100 * ONE:
        raise SumError(f"'{text}' is not a percentage from 0% to 100%")
    return Percentage(percent, typed_amount(cap) if cap else None)


def typed_amount(text: str) -> Chips:
    text = text.strip()
    if not _AMOUNT.fullmatch(text):
        raise SumError(f"'{text}' is not an amount such as 100 or 0.25")
    return parse_chips(re.sub(r"(?<![0-9])(?=[.,])", "0", text))


def _chip(text: str) -> Chips:
    if chip := typed_amount(text):
        return chip
    raise SumError("the smallest chip must be more than 0")


def _pair(text: str, example: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip():
        raise SumError(f"write '{text}' with a name, as in {example}")
    return name.strip(), value.strip().rstrip(",")


def _contributions(players: Sequence[str], folded: Sequence[str]) -> list[Contribution]:
    _check_count(len(players))
    amounts: dict[str, Chips] = {}
    for text in players:
        name, amount = _entry(text, len(amounts) + 1)
        if name in amounts:
            raise SumError(f"{name} is listed twice")
        amounts[name] = amount
    out = set()
    for text in folded:
        for item in [text] if text in amounts else map(str.strip, re.split(r",(?![0-9])", text)):
            if item not in amounts and ("=" in item or _AMOUNT.fullmatch(item)):
                item, amount = _entry(item, len(amounts) + 1)
                if amounts.setdefault(item, amount) != amount:
                    raise SumError(f"{item} is listed twice")
                _check_count(len(amounts))
            out.add(_known(item, amounts))
    return [Contribution(name, amount, name in out) for name, amount in amounts.items()]


def _entry(text: str, place: int) -> tuple[str, Chips]:
    """A player with no name is called after their place in the list: P1, P2 and so on."""
    bare = text.strip().rstrip(",")
    if _AMOUNT.fullmatch(bare):
        return f"P{place}", typed_amount(bare)
    if "=" not in text:
        raise SumError(f"'{text}' is neither an amount such as 100, nor a player such as Ann=100")
    name, amount = _pair(text, "Ann=100")
    return name, typed_amount(amount)


def _known(name: str, names: Collection[str]) -> str:
    alike = [other for other in names if other.casefold() == name.casefold()]
    if name not in names and len(alike) != 1:
        raise SumError(f"no player '{name}'{nearest(name, names)}")
    return name if name in names else alike[0]


def _ranking(text: str, names: Sequence[str]) -> list[list[str]]:
    """Names are matched first, since one may hold a comma, `>` or `=`."""
    choice = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    groups: list[list[str]] = []
    tied = False
    for name, mark in re.findall(rf"(?i)((?:{choice})(?![^\s,>=])|[^\s,>=]+)\s*(=?)", text):
        if not tied:
            groups.append([])
        groups[-1].append(_known(name, names))
        tied = bool(mark)
    return groups


def _hole_cards(texts: Iterable[str], names: Sequence[str]) -> dict[str, Cards]:
    hands: dict[str, Cards] = {}
    for text in texts:
        name, cards = _pair(text, "Ann=QhAd")
        if (name := _known(name, names)) in hands:
            raise SumError(f"{name}'s cards are given twice")
        hands[name] = _cards(cards)
    return hands


def _cards(text: str) -> Cards:
    cards = parse_typed_cards(text)
    if not set(cards) <= set(DECK):
        raise SumError(f"'{text}' has a card that is not known")
    return cards
