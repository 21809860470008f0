"""From the results of an audit to the books.

Hands are first added up in subtotals, one for each log or night. Closing the books then joins those
into one evening for each game, and one account for each person.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from holdem_audit._across import rules as across
from holdem_audit._across.duplicates import Repeat
from holdem_audit._across.game_log import MISSING_HAND, GameLog
from holdem_audit._across.pairs import PairVerdict
from holdem_audit._across.room_ledgers import Ledger, in_cents, match_ledgers, reconcile
from holdem_audit._across.stacks import STACK_DISCONTINUITY
from holdem_audit._books.accounts import (
    Account,
    Asked,
    Book,
    Books,
    DoubtKind,
    Evening,
    FaultyHand,
    HandRange,
    LedgerUse,
    MissingTerm,
    NetDoubt,
)
from holdem_audit._books.figures import AccountName, Figures, Unit
from holdem_audit._books.people import Aliases, Appearance, People, Person, suggest_aliases
from holdem_audit._books.pricing import GivenTerms, Unpriced, price_evenings
from holdem_audit._books.subtotals import (
    MOST_POTS,
    Subtotal,
    ledger_subtotal,
    night_of,
    sheet_subtotal,
    unknown_unit,
)
from holdem_audit._pipeline.results import Result, Selection, Settings
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import CANCELLED
from holdem_audit._values.home_game import UNSURE_SHEET
from holdem_audit._values.house import House

_LEDGER_UNIT = Unit("chips", "", "pokernow")
_MOST_FAULTY = 50
_NOTHING_STATED = GivenTerms()


def settings_for_books(house: House | None = None, selection: Selection | None = None) -> Settings:
    """The books run the rules across hands themselves, so that no setting can hide a lost chip."""
    selection = selection or Selection()
    selection = selection._replace(ignore=selection.ignore.union(across.NAMES))
    return Settings(house, selection, with_summary=True, with_unjudged=True)


def add_up(
    hands: Iterable[tuple[Result, Figures | None]],
    aliases: Aliases | None = None,
    with_history: bool = False,
    stated: GivenTerms = _NOTHING_STATED,
) -> Books:
    """From `book_figures`, under `settings_for_books`. A chart needs `with_history`."""
    keeper = _Bookkeeper(with_history)
    for result, figures in hands:
        keeper.add(result, figures)
    keeper.close_verdicts()
    keeper.enter_ledgers(stated)
    _close_books(keeper.books, keeper.subtotals, aliases or {}, stated)
    return keeper.books


class _Bookkeeper:
    """Enters each result in the subtotal of its evening."""

    def __init__(self, with_history: bool) -> None:
        self.books = Books()
        self.subtotals: list[Subtotal] = []
        self._with_history = with_history
        self._by_evening: dict[Hashable, Subtotal] = {}
        self._across = across.AcrossHands()
        self._uncounted: set[tuple[str, int]] = set()  # the places of hands with no known winner
        self._spans: dict[str, dict[Subtotal, range]] = {}  # by file, the lines that each covers
        self._stack_faults: set[Hashable] = set()
        self._open: list[tuple[Result, Subtotal, PairVerdict]] = []
        self._ledgers: list[Result] = []

    def add(self, result: Result, figures: Figures | None) -> None:
        if result.is_summary:
            return
        if result.ledger:
            self._ledgers.append(result)
        elif result.sheets:
            self.subtotals += [sheet_subtotal(result.file, sheet) for sheet in result.sheets]
        elif result.reason == UNSURE_SHEET:
            self.books.unsure_sheets.append(result.file)
        elif figures is None:
            self._across.pass_over(result.file, result.id)
            if doubt := self._leave_out(result):
                self.books.doubts.add(doubt)
        else:
            self._add_hand(result, figures)

    def _add_hand(self, result: Result, figures: Figures) -> None:
        verdicts, log = self._follow(result)
        subtotal = self._subtotal_of(result, figures, log)
        subtotal.follow(figures)
        repeat = result.repeat
        if repeat and repeat.kind != "copy":
            text = repeat.finding(result.line, _title(result)).message
            doubt = NetDoubt("copies", result.file, result.line, text, figures.unit, figures.pot)
            self.books.doubts.add(doubt)
        for verdict in verdicts:
            if not verdict.is_open:
                for found in verdict.findings:
                    self._note_finding(result, subtotal, found)
            elif verdict.findings:
                self._open.append((result, subtotal, verdict))
        if not figures.counted:  # noted, so that a whole copy of the hand can count instead
            self._uncounted.add((result.file, result.line))
            left_out = self._leave_out(result, figures)
            if left_out and log:
                subtotal.lacking[range(log.last_number, log.last_number + 1)] = left_out
            elif left_out:
                self.books.doubts.add(left_out)
        elif repeat and repeat.is_same_hand and not self._stands_in_for(repeat):
            self.books.left_out["duplicate"] += bool(figures.shares)
            self._join(subtotal, repeat)
        else:
            self._note_line(subtotal, result)
            if figures.shares:
                subtotal.files[result.file] = None
                subtotal.enter(figures, result)
                if self._with_history:
                    subtotal.extend_history(figures)
                self._count(result, figures)

    def _stands_in_for(self, repeat: Repeat) -> bool:
        """Whether the earlier copy was left out, so that this one is to count."""
        place = repeat.file, repeat.line
        was_left_out = place in self._uncounted
        self._uncounted.discard(place)
        return was_left_out

    def _note_line(self, subtotal: Subtotal, result: Result) -> None:
        spans, line = self._spans.setdefault(result.file, {}), result.line
        span = spans.get(subtotal, range(line, line + 1))
        spans[subtotal] = range(min(span.start, line), max(span.stop, line + 1))

    def _join(self, subtotal: Subtotal, repeat: Repeat) -> None:
        """Two records that share a hand are one game, if either is a log of a whole game."""
        if subtotal.log and subtotal.same_game:
            return
        spans = self._spans.get(repeat.file, {})
        first = next((other for other, span in spans.items() if repeat.line in span), subtotal)
        is_of_one_game = all(one.log or len(one.files) < 2 for one in (subtotal, first))
        if (subtotal.log or first.log) and is_of_one_game and first.game() is not subtotal.game():
            subtotal.game().same_game = first

    def _note_finding(self, result: Result, subtotal: Subtotal, found: Finding) -> None:
        if found.rule == MISSING_HAND.name and (log := subtotal.log):
            text, amount = "; ".join((found.message, *found.notes)), log.moved_in_last_gap
            doubt = NetDoubt("missing hand", result.file, found.line, text, subtotal.unit, amount)
            subtotal.lacking[log.last_missing] = doubt
        elif found.rule == STACK_DISCONTINUITY.name:
            origin = result.repeat or result
            fault = origin.file, origin.line, found.player, found.expected, found.recorded
            if fault not in self._stack_faults:  # each copy of the hand has it
                self._stack_faults.add(fault)
                self.books.doubts.add(_doubt_of("stacks", result, found, subtotal.unit))

    def _follow(self, result: Result) -> tuple[list[PairVerdict], GameLog | None]:
        summary = result.summary
        if summary is None:
            self._across.pass_over(result.file, result.id)
            return [], None
        verdicts = self._across.follow(result.file, result.id, summary)
        return verdicts, self._across.logs[-1] if summary.log_part else None

    def _subtotal_of(self, result: Result, figures: Figures, log: GameLog | None) -> Subtotal:
        key = figures.unit, log or (night_of(figures.time) if figures.time else result.file)
        if key not in self._by_evening:
            self._by_evening[key] = Subtotal(figures.unit, figures.time, log)
            self.subtotals.append(self._by_evening[key])
        return self._by_evening[key]

    def _count(self, result: Result, figures: Figures) -> None:
        books = self.books
        if not figures.audited:
            books.not_audited[result.reason or "not read whole"] += 1
            return
        books.flagged += result.status == "flagged"
        if result.status == "flagged" and len(books.faulty) < _MOST_FAULTY:
            error = next(found for found in result.findings if found.severity == "error")
            books.faulty.append(FaultyHand(result.file, result.line, result.id, error.message))
        books.unverified += bool(result.unverified)
        books.computed += not figures.result_stated
        books.in_doubt += figures.in_doubt
        if figures.in_doubt:
            text = f"{_title(result)} is wrongly paid, and hidden cards leave open who is owed"
            amount = figures.unexplained or figures.pot
            books.doubts.add(
                NetDoubt("payouts", result.file, result.line, text, figures.unit, amount)
            )

    def _leave_out(self, result: Result, figures: Figures | None = None) -> NetDoubt | None:
        """Count the record, and give the doubt that it raises if it may have moved chips."""
        is_hand = result.is_hand
        cause = result.findings[0].message if result.findings else "it cannot be read"
        if result.status == "skipped":
            why, cause = "skipped", f"{result.reason}, whose money cannot be read exactly"
        elif figures and figures.audited:
            why, cause = "no_result", "no winner is stated, and the cards show none"
        else:
            why = "unreadable" if is_hand else "unreadable_files"
        if why == "skipped" and not is_hand:
            return None
        self.books.left_out[why] += 1
        if result.reason == CANCELLED:
            return None
        text = f"{_title(result) if is_hand else 'this part of the file'} is left out: {cause}"
        unit, pot = (figures.unit, figures.pot) if figures else (None, None)
        line = result.line if is_hand or not result.findings else result.findings[0].line
        return NetDoubt("left out", result.file, line, text, unit, pot)

    def close_verdicts(self) -> None:
        """Every hand is read, so none can now turn up between two neighbours."""
        for result, subtotal, verdict in self._open:
            for found in verdict.findings:
                self._note_finding(result, subtotal, found)

    def enter_ledgers(self, stated: GivenTerms) -> None:
        """Hold each ledger to the log of its game. One that has no log is counted instead."""
        ledgers = [Ledger(result.file, result.ledger) for result in self._ledgers]
        has_hands = any(subtotal.hands for subtotal in self.subtotals)
        matched = match_ledgers(ledgers, self._across.logs)
        for result, ((log, found, unverified), later) in zip(self._ledgers, matched, strict=True):
            unit, cents = _LEDGER_UNIT, log.in_cents if log else stated.ledger_unit == "cents"
            if later:
                self.books.left_out["duplicate_ledgers"] += 1
                doubts = (_doubt_of("ledger", result, one, None) for one in found)
                self.books.doubts.extend(doubts)
                continue
            if log is None:
                if not (stated.ledger_unit or (stated.general.rate and not has_hands)):
                    unit = unknown_unit("figures", result.file, unit.site)
                    about: Asked = "ledger's game" if has_hands else "ledger unit"
                    self.books.questions.append(MissingTerm(about, result.file))
                rows = in_cents(result.ledger) if cents else result.ledger
                found = reconcile(rows, ()).findings
                self.subtotals.append(subtotal := ledger_subtotal(unit, result.file, rows))
                subtotal.in_cents = cents
            against = log.file if log else None
            use = LedgerUse(result.file, against, not found, not unverified, cents)
            self.books.ledgers.append(use)
            self.books.doubts.extend(_doubt_of("ledger", result, one, unit) for one in found)


def _title(result: Result) -> str:
    return f"hand {result.id}" if result.id else "a hand"


def _doubt_of(kind: DoubtKind, result: Result, found: Finding, unit: Unit | None) -> NetDoubt:
    amount = None
    if found.recorded is not None and unit is not None:
        amount = abs(found.recorded - (found.expected or 0))
    return NetDoubt(kind, result.file, found.line, found.message, unit, amount)


def _decide_units(games: Sequence[Sequence[Subtotal]], stated: GivenTerms) -> list[MissingTerm]:
    """Give a unit of its own to each game whose chips must not be added to the others'.

    Where the record cannot tell a tournament from a cash game, the user is asked.
    """
    games = [game for game in games if game[0].unit.kind == "chips" and _files(game)]
    signs = [_signs_of_a_tournament(game) for game in games]
    questions = []
    for game, sign in zip(games, signs, strict=True):
        file, site = _files(game)[0], game[0].unit.site
        if stated.game == "tournament" and (sign or not any(signs)):
            _count_in(game, Unit("tournament", file, site))
        elif sign and not stated.game:
            _count_in(game, unknown_unit("chips", file, site))
            questions.append(MissingTerm("game", file, sign))
    in_chips = [game for game in games if game[0].unit.kind == "chips"]
    in_cents = [game for game in in_chips if any(subtotal.in_cents for subtotal in game)]
    if len(in_cents) < len(in_chips):
        for game in in_cents:
            _count_in(game, Unit("currency", f"{game[0].unit.site} games in cents", ""))
    return questions


def _files(game: Sequence[Subtotal]) -> list[str]:
    return [file for subtotal in game for file in subtotal.files]


def _signs_of_a_tournament(game: Sequence[Subtotal]) -> str:
    """By the longest of the game's downloads. No tournament counts in cents."""
    if any(subtotal.in_cents for subtotal in game):
        return ""
    longest = _longest(game)
    starts_late = bool(longest.log and longest.log.first_number > 1)
    return longest.stacks.signs_of_a_tournament(starts_late)


def _longest(game: Sequence[Subtotal]) -> Subtotal:
    return max(game, key=lambda subtotal: subtotal.log.hands if subtotal.log else 0)


def _count_in(game: Sequence[Subtotal], unit: Unit) -> None:
    for subtotal in game:
        subtotal.unit = unit


def _close_books(
    books: Books, subtotals: Sequence[Subtotal], aliases: Aliases, stated: GivenTerms
) -> None:
    games = _games(subtotals)
    books.questions += _decide_units(games, stated)
    appearances = {
        subtotal: _appearances(evening, subtotal)
        for evening, game in enumerate(games)
        for subtotal in game
    }
    people = People((one for own in appearances.values() for one in own), aliases)
    persons = {key: {one.name: people[one] for one in own} for key, own in appearances.items()}
    unpriced = []
    for game in games:
        books.doubts.extend([*_late_start(game), *_lacking(game)])
        if any(subtotal.accounts for subtotal in game):
            shown = {name: one.name for own in game for name, one in persons[own].items()}
            unpriced.append(Unpriced(_evening(game, persons), _longest(game), shown))
    books.evenings = [one.evening for one in unpriced]
    evenings = price_evenings(books, unpriced, stated)
    by_unit: dict[Unit, list[Evening]] = {one.unit: [] for one in subtotals if one.accounts}
    for evening in evenings:
        by_unit.setdefault(evening.unit, []).append(evening)
    for own_evenings in by_unit.values():
        _tell_labels_apart(own_evenings)
    books.by_unit = {unit: Book(own) for unit, own in by_unit.items() if own}
    books.aliases = aliases
    _note_identities(books, people, persons)


def _games(subtotals: Sequence[Subtotal]) -> list[list[Subtotal]]:
    """Two downloads of one log are one game. The earliest game comes first."""
    games: dict[Subtotal, list[Subtotal]] = {}
    for subtotal in subtotals:
        subtotal.close()
        games.setdefault(subtotal.game(), []).append(subtotal)
    in_order = [sorted(game, key=lambda subtotal: subtotal.time) for game in games.values()]
    for game in in_order:  # a conversion of a log counts in the log's chips, whatever it calls them
        _count_in(game, next((subtotal for subtotal in game if subtotal.log), game[0]).unit)
    return sorted(in_order, key=lambda game: (not game[0].time, game[0].time))


def _appearances(evening: int, subtotal: Subtotal) -> list[Appearance]:
    names, ids = dict.fromkeys([*subtotal.accounts, *subtotal.buy_ins]), subtotal.player_ids
    return [Appearance(evening, name, ids.get(name, ())) for name in names if name is not None]


def _late_start(game: list[Subtotal]) -> Iterator[NetDoubt]:
    logs = [subtotal.log for subtotal in game if subtotal.log]
    log = min(logs, key=lambda log: log.first_number, default=None)
    if log and log.first_number > 1:
        text = (
            f"the log starts at hand {log.first_number}, and the hands before it are left out; "
            "the game's ledger, given alone, covers them all"
        )
        yield NetDoubt("left out", log.file, 1, text)


def _lacking(game: list[Subtotal]) -> list[NetDoubt]:
    """What one download of a log lacks, another may have."""
    lacking = {numbers: doubt for subtotal in game for numbers, doubt in subtotal.lacking.items()}
    return [
        doubt
        for numbers, doubt in lacking.items()
        if not any(subtotal.covers(numbers) for subtotal in game)
    ]


def _evening(game: list[Subtotal], persons: dict[Subtotal, dict[str, Person]]) -> Evening:
    first, hands = game[0], sum(subtotal.hands for subtotal in game)
    files, sheet = list(dict.fromkeys(_files(game))), first.sheet
    date = sheet.date if sheet else first.time[:10] if first.player_ids else night_of(first.time)
    name = re.sub(r"(?s).*[/\\](?!sheet[0-9]+\Z)", "", files[0])  # no folder, but a workbook's tab
    line = sheet.line if sheet else 1
    evening = Evening(first.unit, date, date or name, files, line, hands, bool(sheet))
    evening.has_bets = bool(hands)
    for subtotal in game:
        _add_to_evening(subtotal, evening, persons[subtotal])
        evening.rake += subtotal.rake
        evening.fees += subtotal.fees
        evening.hides_names |= subtotal.hides_names or None in subtotal.accounts
    evening.biggest_pots = sorted(evening.biggest_pots, key=lambda pot: -pot.amount)[:MOST_POTS]
    whole = next((s for s in game if s.buy_ins and (not s.log or s.log.hands >= hands)), None)
    if whole:
        for name, buy_ins in whole.buy_ins.items():
            if account := evening.accounts.get(persons[whole][name].name):
                account.add(Account(buy_ins=buy_ins))
    evening.has_buy_ins = whole is not None
    return evening


def _add_to_evening(subtotal: Subtotal, evening: Evening, persons: dict[str, Person]) -> None:
    def named(name: AccountName) -> AccountName:
        return persons[name].name if name in persons else name

    for name, account in subtotal.accounts.items():
        if (known := evening.accounts.setdefault(named(name), account)) is not account:
            known.add(account)
    for pot in subtotal.biggest_pots:
        shares = tuple((named(name), put_in, won) for name, put_in, won in pot.shares)
        winners = tuple(map(named, pot.winners))
        evening.biggest_pots.append(pot._replace(winners=winners, shares=shares))
    for part in subtotal.history:
        nets: Counter[AccountName] = Counter()
        for name, net in part.nets.items():
            nets[named(name)] += net
        evening.history.append(HandRange(part.hands, nets))


def _tell_labels_apart(evenings: list[Evening]) -> None:
    seen: Counter[str] = Counter()
    for evening in evenings:
        seen[evening.label] += 1
        if seen[evening.label] > 1:
            evening.label += f" ({seen[evening.label]})"


def _note_identities(
    books: Books, people: People, persons: dict[Subtotal, dict[str, Person]]
) -> None:
    shown = {name for book in books.by_unit.values() for name in book.accounts}
    for person in people.everyone:
        if ids := person.ids:
            books.ids[person.name] = ids
        own_names = person.name, person.name.rpartition(" @ ")[0]
        if others := [one for one in person.nicknames if one not in own_names]:
            books.other_names[person.name] = others
    books.joins = people.joins
    tables: dict[Person, set[tuple[Subtotal, int]]] = {}  # the hands of each who has a nickname
    for subtotal, own in persons.items():
        if subtotal.has_nicknames:
            for person in own.values():
                tables.setdefault(person, set())
            for number, table in enumerate(subtotal.tables):
                for name in filter(None, table):
                    tables[own[name]].add((subtotal, number))
    books.suggestions = suggest_aliases(
        [person for person in tables if person.name in shown],
        people.everyone,
        lambda one, other: not tables[one].isdisjoint(tables[other]),
        books.aliases,
    )
