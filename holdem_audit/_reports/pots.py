"""The answer of `pots`, as working for a person and as JSON."""

from collections.abc import Iterator, Mapping, Sequence

from tabulate import tabulate

from holdem_audit._ledger.pots import parts_of, pot_arithmetic, uncalled_figures
from holdem_audit._teaching.calculator import PotSolution
from holdem_audit._teaching.chances import chances_in_words, pot_worth
from holdem_audit._teaching.showdown import from_the_hand, why_no_low
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.equity import Chances
from holdem_audit._values.variants import GAME_TITLES
from holdem_audit._values.wording import before_figure, listed, printable

JSON_VERSION = 1


def as_text(solution: PotSolution) -> str:
    sections = [list(working(solution)), _diagram(solution), list(hands_shown(solution))]
    if solution.winners:
        sections += [list(payouts(solution)), _accounts(solution)]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines)


def working(solution: PotSolution) -> Iterator[str]:
    cut = solution.cut
    for index, pot in enumerate(cut.pots):
        arithmetic = pot_arithmetic(pot, cut).partition(" = ")[0]
        yield (
            f"{before_figure(solution.name(index)).capitalize()} {fmt(pot.amount)} = {arithmetic}, "
            f"for {listed(pot.eligible, 'or')}"
        )
    if cut.uncalled_player:
        wagered, matched, uncalled = uncalled_figures(cut)
        yield f"Back to {cut.uncalled_player}, uncalled: {uncalled} = {wagered} - {matched}"
    if solution.rake_working:
        yield solution.rake_working
    if rake := solution.rake:
        left = [
            f"{before_figure(solution.name(i))} {fmt(amount)}"
            for i, amount in enumerate(solution.payable)
        ]
        shared = ", taken in proportion," if len(left) > 1 else ""
        yield f"Rake {fmt(rake)}{shared} leaves {listed(left)}"


def _diagram(solution: PotSolution) -> list[str]:
    """Each player's chips stand in a column, cut into layers; folded chips are lighter."""
    cut, entries = solution.cut, solution.problem.contributions
    width = max(len(fmt(amount)) for amount in (cut.pots[0].dead, *(e.amount for e in entries)))

    def block(amount: Chips, fill: str) -> str:
        return f"{fill} {fmt(amount):>{width}} {fill}" if amount else ""

    rows = []
    for index, pot in enumerate(cut.pots):
        parts = parts_of(pot, cut)
        blocks = [block(parts.get(e.player, 0), "░" if e.folded else "█") for e in entries]
        dead = [block(pot.dead, "░")] if solution.problem.dead else []
        rows.append([solution.name(index), *blocks, *dead, f"= {fmt(pot.amount)}"])
    if cut.uncalled:
        rows.append(["uncalled", *(block(solution.returned(e.player), "┊") for e in entries)])
    names = [entry.player + " (folded)" * entry.folded for entry in entries]
    return _table([*rows[::-1], ["", *names, *["dead"] * bool(solution.problem.dead)]])


def hands_shown(solution: PotSolution) -> Iterator[str]:
    problem, variant = solution.problem, solution.problem.variant
    if variant.plays_exactly_two and problem.cards:
        yield f"{GAME_TITLES[variant.name]}: exactly two hole cards play, with three of the board"
    if solution.chances:
        if problem.board:
            yield f"Board: {pretty_cards(problem.board)}"
        yield chances_in_words(tuple(problem.cards.items()), problem.board, variant.name)
        for pot, (amount, own) in enumerate(zip(solution.payable, solution.chances, strict=True)):
            worth = pot_worth(amount, {name: chances.equity for name, chances in own.items()})
            yield f"{solution.name(pot).capitalize()}: worth {worth}"
        return
    for run, board in enumerate(problem.boards):
        yield f"Board{f' {run + 1}' if len(problem.boards) > 1 else ''}: {pretty_cards(board)}"
        for name, (five, value, _) in (*solution.hands[run].items(), *solution.lows[run].items()):
            two = from_the_hand(five, problem.cards[name], board, variant)
            yield f"  {name} has {value}: {pretty_cards(five)}{two}"
        if variant.has_low and not solution.lows[run]:
            yield f"  {why_no_low(board)}"
    unseen = [name for name in solution.cut.pots[0].eligible if name not in problem.cards]
    if problem.boards and unseen:
        yield f"No cards are given for {listed(unseen)}: taken as mucked"


def payouts(solution: PotSolution) -> Iterator[str]:
    for pot, parts in enumerate(solution.winners):
        for part in parts:
            awards = [
                a for a in solution.awards if (a.pot, a.run, a.half) == (pot, part.run, part.half)
            ]
            board = f", board {part.run + 1}" * (parts[-1].run > 0)
            board += f", {part.half} half" * bool(part.half)
            shares = listed(f"{fmt(award.amount)} to {award.player}" for award in awards)
            odd = ""
            if awards[0].amount != awards[-1].amount:
                by_card = solution.problem.odd_chip_by_card and solution.problem.cards
                odd = f" (odd chips go {'by highest card' if by_card else 'in the order listed'})"
            yield f"{solution.name(pot).capitalize()}{board}: {shares}{odd}"


def _accounts(solution: PotSolution) -> list[str]:
    rows = [
        [
            entry.player,
            fmt(entry.amount),
            fmt(solution.returned(entry.player)),
            fmt(solution.won(entry.player)),
            format_signed(solution.net(entry)),
        ]
        for entry in solution.problem.contributions
    ]
    return _table([["", "put in", "back", "won", "net"], *rows], ("left", *["right"] * 4))


def _table(rows: Sequence[Sequence[str]], alignment: Sequence[str] | None = None) -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    table = tabulate(cells, tablefmt="plain", disable_numparse=True, colalign=alignment)
    return [line.rstrip() for line in table.split("\n")]


def as_object(solution: PotSolution) -> dict[str, object]:
    cut, problem = solution.cut, solution.problem
    uncalled = {"player": cut.uncalled_player, "amount": fmt(cut.uncalled)}
    net = {entry.player: fmt(solution.net(entry)) for entry in problem.contributions}
    return {
        "version": JSON_VERSION,
        **({"game": problem.variant.name} if problem.variant.plays_exactly_two else {}),
        "total": fmt(sum(pot.amount for pot in cut.pots)),
        "rake": fmt(solution.rake),
        "pots": [_pot_object(solution, index) for index in range(len(cut.pots))],
        "uncalled": uncalled if cut.uncalled else None,
        "net": net if solution.winners else None,
    }


def _pot_object(solution: PotSolution, index: int) -> dict[str, object]:
    pot = solution.cut.pots[index]
    return {
        "name": solution.name(index),
        "amount": fmt(pot.amount),
        "eligible": list(pot.eligible),
        "contributions": {name: fmt(part) for name, part in parts_of(pot, solution.cut).items()},
        "dead": fmt(pot.dead),
        "after_rake": fmt(solution.payable[index]),
        "awards": [
            {"player": award.player, "amount": fmt(award.amount), "board": award.run + 1}
            | ({"half": award.half} if award.half else {})
            for award in solution.awards
            if award.pot == index
        ],
    } | ({"chances": _chances(solution.chances[index])} if solution.chances else {})


def _chances(chances: Mapping[str, Chances]) -> dict[str, dict[str, float]]:
    return {
        name: {what: float(share) for what, share in own._asdict().items()}
        for name, own in chances.items()
    }
