"""The tables of one book, as rows of text, for the terminal, a spreadsheet and the page."""

from collections.abc import Callable
from typing import NamedTuple

from holdem_audit._books.accounts import Account, Book, Evening
from holdem_audit._books.figures import Player, Unit
from holdem_audit._books.statement import Payment, Statement
from holdem_audit._values.chips import Chips, format_chips, format_signed

MOST_EVENINGS_UNASKED = 12
_HOUSE = "(the house)"


class Sums(NamedTuple):
    """A table whose first column is the player, and whose others are figures."""

    headings: list[str]
    rows: list[list[str]]

    def without(self, *headings: str) -> "Sums":
        kept = [at for at, heading in enumerate(self.headings) if heading not in headings]
        first, *rows = ([row[at] for at in kept] for row in (self.headings, *self.rows))
        return Sums(first, rows)


def name_of(player: Player) -> str:
    return "(anonymous seats)" if player is None else player


def parties(payment: Payment) -> tuple[str, str]:
    return payment.payer or _HOUSE, payment.payee or _HOUSE


def play_sums(book: Book) -> Sums:
    """What a net should be is shown only where it differs."""
    ranked = book.ranked()
    columns = {"player": [name_of(player) for player, _ in ranked]}
    if book.hands:
        columns["hands"] = [str(own.hands) for _, own in ranked]
    if book.has_bets:
        columns["put in"] = [format_chips(own.put_in) for _, own in ranked]
        columns["paid out"] = [format_chips(own.paid_out) for _, own in ranked]
    columns["net"] = [format_signed(own.net) for _, own in ranked]
    if any(own.difference for _, own in ranked):
        columns["should be"] = [format_signed(a.fair_net) * bool(a.difference) for _, a in ranked]
        columns["difference"] = [
            format_signed(a.difference) * bool(a.difference) for _, a in ranked
        ]
    return Sums(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def standings(evening: Evening) -> Sums:
    rows = [
        [name, str(place or ""), *map(format_chips, (paid, prize)), format_signed(prize - paid)]
        for place, name, paid, prize in evening.standings
    ]
    return Sums(["player", "place", "paid", "prize", "net"], rows)


def standings_title(evening: Evening) -> str:
    pool = format_chips(sum(one.paid for one in evening.standings))
    split = f", paid {evening.payouts}" if evening.payouts else ""
    return f"Tournament of {evening.label}: a pool of {pool}{split}"


def is_one_tournament(book: Book) -> bool:
    """Then its standings say all."""
    return len(book.evenings) == 1 and bool(book.evenings[0].standings)


def buy_in_sums(book: Book) -> Sums:
    """The net here is by the stacks. It differs from the hands' only by what is in doubt."""
    rows = [
        [
            name_of(player),
            *map(format_chips, buy_ins),
            format_signed(buy_ins.net),
        ]
        for player, own in book.ranked()
        if (buy_ins := own.buy_ins)
    ]
    sums = Sums(["player", "bought in", "cashed out", "final stack", "net"], rows)
    return sums.without("final stack") if all(one.is_a_sheet for one in book.evenings) else sums


def shows_season(statement: Statement, unit: Unit) -> bool:
    several = 1 < len(statement.books.by_unit[unit].evenings) <= MOST_EVENINGS_UNASKED
    return statement.options.season or several or unit in statement.money


def season_to_read(statement: Statement, unit: Unit) -> Sums:
    """A long season of ever new players would be nearly all empty cells, so it is listed."""
    book = statement.books.by_unit[unit]
    filled = sum(len(evening.accounts) for evening in book.evenings)
    cells = len(book.evenings) * len(book.accounts)
    if not statement.options.season or cells <= MOST_EVENINGS_UNASKED * filled:
        return season_sums(statement, unit)
    nights: dict[Player, list[tuple[str, Account]]] = {player: [] for player, _ in book.ranked()}
    for evening in book.evenings:
        for player, own in evening.accounts.items():
            nights[player].append((evening.label, own))
    money, rows = statement.money.get(unit), []
    for player, played in nights.items():
        for label, own in (*played, ("total", book.accounts[player])):
            rows.append([f"{name_of(player)}, {label}", format_signed(settled_net(statement, own))])
        if money:
            rows.append([f"{name_of(player)}, money", format_signed(money[player or ""])])
    return Sums(["player and evening", "net"], rows)


def season_sums(
    statement: Statement, unit: Unit, written: Callable[[Chips], str] = format_signed
) -> Sums:
    """By the nets that are settled. A player who missed an evening has an empty cell."""
    book, money = statement.books.by_unit[unit], statement.money.get(unit)
    evenings = book.evenings
    if len(evenings) > MOST_EVENINGS_UNASKED and not statement.options.season:
        evenings = []

    def cell(own: Account | None) -> str:
        return written(settled_net(statement, own)) if own else ""

    rows = [
        [
            name_of(player),
            *(cell(evening.accounts.get(player)) for evening in evenings),
            cell(own),
            *([written(money[player or ""])] if money else []),
        ]
        for player, own in book.ranked()
    ]
    labels = [evening.label for evening in evenings]
    return Sums(["player", *labels, "total", *(["money"] if money else [])], rows)


def settled_net(statement: Statement, account: Account) -> Chips:
    return account.net if statement.options.as_recorded else account.fair_net
