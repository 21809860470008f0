"""The sentences and tables of the books, which the terminal, the files and the page all use."""

import json
from collections.abc import Callable, Iterator, Sequence

from holdem_audit._books.accounts import (
    Account,
    Book,
    Books,
    Evening,
    LedgerUse,
    MissingTerm,
    NetDoubt,
)
from holdem_audit._books.figures import AccountName, Unit, shown_name
from holdem_audit._books.statement import LedgerStatement, Payment
from holdem_audit._reports.blocks import Grid
from holdem_audit._values.chips import Chips, format_chips, format_signed
from holdem_audit._values.home_game import UNSURE_SHEET
from holdem_audit._values.wording import counted, listed, printable

MOST_DOUBTS_SHOWN = 10
_FLAGS = {
    "game": "--game cash or --game tournament",
    "ledger unit": "--ledger-unit cents or --ledger-unit chips",
    "ledger's game": "--ledger-unit cents or --ledger-unit chips",
    "sheet unit": "--rate FILE=1 for money, or its own rate for chips",
    "payouts": "--payouts, such as 50/30/20",
    "a buy-in": "--buy-in",
    "a rebuy": "--rebuy",
    "an add-on": "--add-on",
}
PASTE_ALIASES = (
    "Some players seem to be one person. Paste the lines that are right into holdem-audit.toml, "
    "in place of any aliases there:"
)
LEFT_OUT = {
    "duplicate": ("duplicate hand", ""),
    "unreadable": ("unreadable hand", ""),
    "no_result": ("hand", " with no known winner"),
    "skipped": ("skipped hand", ""),
    "unreadable_files": ("file", " not read whole"),
    "duplicate_ledgers": ("duplicate ledger", ""),
}
MOST_EVENINGS_UNASKED = 12
_HOUSE = "(the house)"


def amount_in_doubt(books: Books) -> str:
    doubts = books.doubts
    parts = [f"{format_chips(amount)} ({unit.label})" for unit, amount in doubts.amounts.items()]
    if doubts.unpriced:
        parts.append("more that is not known" if parts else "an amount that is not known")
    return listed(parts)


def doubt_sentence(doubt: NetDoubt) -> str:
    amount = "an unknown amount" if doubt.amount is None else format_chips(doubt.amount)
    return doubt.text if doubt.amount == 0 else f"{doubt.text} ({amount} in doubt)"


def question_sentence(question: MissingTerm) -> str:
    file = question.file
    if question.about == "game":
        return f"Was {file} a tournament or a cash game? It does not say, but {question.why}."
    if question.about == "price":
        return f"What did {question.why} cost in {file}? It says only how many there were."
    if question.about == "payouts":
        return f"How is the pool of {file} split? It has the places, but no prizes."
    if question.about == "sheet unit":
        return f"Are the figures in {file} money or chips? If money, its own rate is 1."
    if question.about == "ledger unit":
        return f"Are the figures in {file} cents or whole chips? A ledger alone does not say."
    return (
        f"{file} has no log here: it is the ledger of another game, and is kept apart. "
        "If it should count too, are its figures cents or whole chips?"
    )


def warnings(books: Books) -> list[str]:
    return questions(books) + doubt_lines(books)


def questions(books: Books) -> list[str]:
    rows = list(map(question_sentence, books.questions[:MOST_DOUBTS_SHOWN]))
    if unlisted := len(books.questions) - len(rows):
        rows.append(f"The same is asked of {unlisted:,} more.")
    asked = (one.why if one.about == "price" else one.about for one in books.questions)
    answers = dict.fromkeys(_FLAGS[about] for about in asked)
    rows += [f"No payments come out of it until you add {answer}." for answer in answers]
    return rows


def doubt_lines(books: Books) -> list[str]:
    doubts = books.doubts
    if not doubts.count:
        return []
    shown = doubts.kept[:MOST_DOUBTS_SHOWN]
    rows = [f"In doubt: {amount_in_doubt(books)}. Look into this before anyone pays."]
    rows += [f"  {doubt.file}:{doubt.line}: {doubt_sentence(doubt)}" for doubt in shown]
    if unlisted := doubts.count - len(shown):
        rows.append(f"  and {unlisted:,} more")
    return rows


def remarks(statement: LedgerStatement) -> list[str]:
    """What the figures cover and what they leave out, and then who was taken for whom."""
    books = statement.books
    config = [statement.found_config.sentence()] if statement.found_config else []
    faulty = [
        f"  {hand.file}:{hand.line}: hand {hand.hand or 'with no number'}: {hand.error}"
        for hand in books.faulty[:MOST_DOUBTS_SHOWN]
    ]
    if faulty:
        faulty.insert(
            0, f"{counted(books.flagged, 'hand')} with an error, which 'holdem-audit check' shows"
        )
    facts = [
        *coverage(books),
        *faulty,
        *map(ledger_sentence, books.ledgers),
        *terms_applied(statement),
    ]
    if statement.options.settle and has_home_tournament(books):
        facts.append("To settle a home tournament, add --buy-in and --payouts")
    return [*facts, *about_people(books), *config]


def has_home_tournament(books: Books) -> bool:
    """Whether there is one whose buy-in and payouts have yet to be stated."""
    failed = {doubt.file for doubt in books.doubts.kept if doubt.kind == "sheet"}
    return any(
        unit.kind == "tournament" and unit.site == "pokernow" and unit.name not in failed
        for unit in books.by_unit
    )


def coverage(books: Books) -> list[str]:
    left_out = [
        counted(books.left_out[why], noun) + words
        for why, (noun, words) in LEFT_OUT.items()
        if books.left_out[why]
    ]
    rows = [f"{counted(books.hands, 'hand')} counted"]
    if sheets := books.sheets:
        written = f"{counted(sheets, 'evening')} counted from a sheet, with no hands to audit"
        rows = [f"{rows[0]}; {written}" if books.hands else written]
    if left_out:
        rows[0] += f"; not counted: {', '.join(left_out)}"
    games = ", ".join(why for why, _ in books.not_audited.most_common(3))
    cautions = (
        (books.not_audited.total(), f"counted as recorded, and not audited ({games})"),
        (books.in_doubt, "wrongly paid, and left as recorded because cards are hidden"),
        (books.computed, "with no amount won on record, so paid as computed and with no rake"),
    )
    rows += [f"{counted(count, 'hand')} {what}" for count, what in cautions if count]
    rows += [
        f"{printable(file)} is not counted: it is {UNSURE_SHEET}. If it is a game's, "
        "put 'Poker' in its title"
        for file in books.unsure_sheets
    ]
    return rows


def ledger_sentence(use: LedgerUse) -> str:
    if use.log is None:
        units = "as cents" if use.in_cents else "as written"
        return f"{use.file} has no log here, so its figures are not audited, and count {units}"
    if not use.agrees:
        return f"{use.file} does not agree with {use.log}; the figures here are the log's"
    whom = "player by player" if use.compared_whole else "for the players whom the log covers whole"
    return f"{use.file} agrees with {use.log}, {whom}"


def terms_applied(statement: LedgerStatement) -> list[str]:
    options, rows = statement.options, []
    books = statement.books.by_unit
    rates: dict[str, list[str]] = {}
    for evening in (one for book in books.values() for one in book.evenings if one.rate):
        rates.setdefault(evening.rate, []).append(evening.label)
    for rate, labels in rates.items():
        rows.append(f"Chips are turned into money at {rate} for {listed(labels)}")
    if (rates or statement.books.sheets) and any(unit.kind == "chips" for unit in books):
        rows.append("The evenings in chips are kept apart from the money until they have a rate")
    if any(_house_bears_a_difference(books[unit]) for unit in statement.payments):
        rows.append("In the payments, (the house) bears what a sheet is out by")
    if options.rate and statement.money:
        rows.append(f"Chips are turned into money at {options.rate.text}, and rounded to the cent")
    elif options.rate and options.rate.text not in rates:
        rows.append("The rate is not used: it applies only to the chips of a cash game")
    if options.settle:
        unsettled = [unit for unit in statement.books.by_unit if unit not in statement.payments]
        rows += dict.fromkeys(map(_why_unsettled, unsettled))
    return rows


def _house_bears_a_difference(book: Book) -> bool:
    return any(one.is_a_sheet and sum(one.nets().values()) for one in book.evenings)


def _why_unsettled(unit: Unit) -> str:
    if unit.kind == "tournament":
        return "Not settled: tournament chips, which are not money"
    if unit.kind == "unknown":
        return f"Not settled: {unit.label}, until the question above is answered"
    return f"Not settled: {unit.label}, because some seats are anonymous"


def about_people(books: Books) -> Iterator[str]:
    for name, others in books.other_names.items():
        yield f"{name} also played as {listed(others)}"
    for join in books.joins:
        ids = listed(join.ids)
        yield f"The ids {ids} count as one player, because they share the nickname {join.nickname}"


def about_aliases(books: Books) -> list[str]:
    return [PASTE_ALIASES, "", *alias_block(books)] if books.suggestions else []


def alias_block(books: Books) -> list[str]:
    """The suggested aliases and the configured ones, since a file can have only one such table."""
    aliases = {name: list(others) for name, others in books.aliases.items()}
    for hint in books.suggestions:
        if not hint.is_one_of_several:
            aliases.setdefault(hint.name, []).extend(hint.others)
    lines = [alias_line(name, others) for name, others in aliases.items()]
    if choices := [hint for hint in books.suggestions if hint.is_one_of_several]:
        lines.append("# These names each fit players who met, so choose at most one for each:")
        lines += [f"# {alias_line(hint.name, hint.others)}" for hint in choices]
    return ["[aliases]", *lines] if books.suggestions else []


def alias_line(name: str, others: Sequence[str]) -> str:
    """A string in JSON is one in TOML too. Its escapes keep a name whole on any terminal."""

    def quoted(text: str) -> str:
        plain = json.dumps(text, ensure_ascii=False).replace("##", "#\\u0023")
        return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in plain)

    return f"{quoted(name)} = [{', '.join(map(quoted, others))}]"


def parties(payment: Payment) -> tuple[str, str]:
    return payment.payer or _HOUSE, payment.payee or _HOUSE


def player_table(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> Grid:
    """The first column is the player, and the others are figures."""
    return Grid(headers, "l".ljust(len(headers), "r"), rows)


def results_table(book: Book) -> Grid:
    """What a net should be is shown only where it differs."""
    rows = [
        [
            shown_name(player),
            str(own.hands) if book.hands else "",
            *(map(format_chips, (own.put_in, own.paid_out)) if book.has_bets else ("", "")),
            format_signed(own.net),
            *(map(format_signed, (own.fair_net, own.difference)) if own.difference else ("", "")),
        ]
        for player, own in book.ranked()
    ]
    headers = ["player", "hands", "put in", "paid out", "net", "should be", "difference"]
    return player_table(headers, rows)


def buy_ins_table(book: Book) -> Grid:
    """The net here is by the stacks. It differs from the hands' only by what is in doubt."""
    has_stacks = not all(evening.is_a_sheet for evening in book.evenings)
    rows = [
        [
            shown_name(player),
            format_chips(buy_ins.bought),
            format_chips(buy_ins.cashed_out),
            format_chips(buy_ins.stack) if has_stacks else "",
            format_signed(buy_ins.net),
        ]
        for player, own in book.ranked()
        if (buy_ins := own.buy_ins)
    ]
    return player_table(["player", "bought in", "cashed out", "final stack", "net"], rows)


def standings_table(evening: Evening) -> Grid:
    rows = [
        [name, str(place or ""), *map(format_chips, (paid, prize)), format_signed(prize - paid)]
        for place, name, paid, prize in evening.standings
    ]
    return player_table(["player", "place", "paid", "prize", "net"], rows)


def standings_title(evening: Evening) -> str:
    pool = format_chips(sum(one.paid for one in evening.standings))
    split = f", paid {evening.payouts}" if evening.payouts else ""
    return f"Tournament of {evening.label}: a pool of {pool}{split}"


def is_one_tournament(book: Book) -> bool:
    """If so, its standings are the only table that it needs."""
    return len(book.evenings) == 1 and bool(book.evenings[0].standings)


def shows_season(statement: LedgerStatement, unit: Unit) -> bool:
    several = 1 < len(statement.books.by_unit[unit].evenings) <= MOST_EVENINGS_UNASKED
    return statement.options.season or several or unit in statement.money


def season_table(statement: LedgerStatement, unit: Unit) -> Grid:
    """A long season of ever new players would be nearly all empty cells, so it is listed."""
    book = statement.books.by_unit[unit]
    filled = sum(len(evening.accounts) for evening in book.evenings)
    cells = len(book.evenings) * len(book.accounts)
    if not statement.options.season or cells <= MOST_EVENINGS_UNASKED * filled:
        return season_by_evening(statement, unit)
    nights: dict[AccountName, list[tuple[str, Account]]] = {
        player: [] for player, _ in book.ranked()
    }
    for evening in book.evenings:
        for player, own in evening.accounts.items():
            nights[player].append((evening.label, own))
    money, rows = statement.money.get(unit), []
    for player, played in nights.items():
        for label, own in (*played, ("total", book.accounts[player])):
            rows.append(
                [f"{shown_name(player)}, {label}", format_signed(statement.options.net_of(own))]
            )
        if money:
            rows.append([f"{shown_name(player)}, money", format_signed(money[player or ""])])
    return player_table(["player and evening", "net"], rows)


def season_by_evening(
    statement: LedgerStatement, unit: Unit, written: Callable[[Chips], str] = format_signed
) -> Grid:
    """By the nets that are settled. A player who missed an evening has an empty cell."""
    book, money = statement.books.by_unit[unit], statement.money.get(unit)
    evenings = book.evenings
    if len(evenings) > MOST_EVENINGS_UNASKED and not statement.options.season:
        evenings = []

    def cell(own: Account | None) -> str:
        return written(statement.options.net_of(own)) if own else ""

    rows = [
        [
            shown_name(player),
            *(cell(evening.accounts.get(player)) for evening in evenings),
            cell(own),
            *([written(money[player or ""])] if money else []),
        ]
        for player, own in book.ranked()
    ]
    labels = [evening.label for evening in evenings]
    return player_table(["player", *labels, "total", *(["money"] if money else [])], rows)
