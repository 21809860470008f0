"""From the results of an audit to the books."""

from collections.abc import Hashable, Iterable, Sequence

from holdem_audit._across import rules as across
from holdem_audit._across.game_log import MISSING_HAND, GameLog
from holdem_audit._across.reconcile import in_cents, reconcile
from holdem_audit._across.stacks import STACK_DISCONTINUITY
from holdem_audit._books.accounts import Books, DoubtKind, LedgerUse, NetDoubt
from holdem_audit._books.closing import close_books
from holdem_audit._books.members import Aliases
from holdem_audit._books.players import Figures, Repeats, Unit, book_figures
from holdem_audit._books.sheets import Sheet, ledger_sheet, night_of
from holdem_audit._run.results import Result, Selection, Settings
from holdem_audit._values.finding import Finding
from holdem_audit._values.hand import CANCELLED
from holdem_audit._values.house import House
from holdem_audit._values.room_ledger import LedgerRow

_LEDGER_UNIT = Unit("chips", "", "pokernow")


def settings_for_books(
    house: House | None = None, selection: Selection | None = None, input_format: str | None = None
) -> Settings:
    """The books run the rules across hands themselves, so that no setting can hide a lost chip."""
    selection = selection or Selection()
    selection = selection._replace(ignore=selection.ignore.union(across.NAMES))
    return Settings(
        house, selection, input_format, with_money=False, extras=(book_figures,), with_summary=True
    )


def add_up(
    results: Iterable[Result], aliases: Aliases | None = None, with_history: bool = False
) -> Books:
    """The results must be made with `settings_for_books`. A chart needs `with_history`."""
    keeper = _Bookkeeper(with_history)
    for result in results:
        keeper.add(result)
    keeper.enter_ledgers()
    close_books(keeper.books, keeper.sheets, aliases or {})
    return keeper.books


def figures_in(result: Result) -> Figures | None:
    return next((extra for extra in result.extras if isinstance(extra, Figures)), None)


class _Bookkeeper:
    def __init__(self, with_history: bool) -> None:
        self.books = Books()
        self.sheets: list[Sheet] = []
        self._with_history = with_history
        self._sheet_numbers: dict[Hashable, int] = {}
        self._across = across.AcrossHands()
        self._repeats = Repeats()
        self._stack_faults: set[Hashable] = set()
        self._ledgers: list[Result] = []

    def add(self, result: Result) -> None:
        figures = figures_in(result)
        if result.ledger:
            self._ledgers.append(result)
        elif figures is None:
            self._across.pass_over(result.file, result.id)
            if doubt := self._leave_out(result):
                self.books.doubts.add(doubt)
        else:
            self._add_hand(result, figures)

    def _add_hand(self, result: Result, figures: Figures) -> None:
        found, log = self._follow(result)
        number = self._sheet_number(result, figures, log)
        sheet = self.sheets[number]
        for one in found:
            self._note_finding(result, figures, sheet, one)
        if not figures.counted:  # and so a damaged copy of a hand never keeps a whole one out
            doubt = self._leave_out(result, figures)
            if doubt and log:
                sheet.lacking[range(log.last_number, log.last_number + 1)] = doubt
            elif doubt:
                self.books.doubts.add(doubt)
        elif (first := self._repeats.first_place(figures, number)) is not None:
            self.books.left_out["duplicate"] += bool(figures.shares)
            if log and first < number and self.sheets[first].log:
                sheet.same_game = sheet.same_game or self.sheets[first]
        elif figures.shares:
            sheet.files[result.file] = None
            sheet.enter(figures, result.id)
            if self._with_history:
                sheet.extend_history(figures)
            self._count(result, figures)

    def _note_finding(self, result: Result, figures: Figures, sheet: Sheet, found: Finding) -> None:
        if found.rule == MISSING_HAND.name and (log := sheet.log):
            text, amount = "; ".join((found.message, *found.notes)), log.moved_in_last_gap
            doubt = NetDoubt("missing hand", result.file, found.line, text, sheet.unit, amount)
            sheet.lacking[log.last_missing] = doubt
        elif found.rule == STACK_DISCONTINUITY.name:
            fault = figures.identity, found.player, found.expected, found.recorded
            if fault not in self._stack_faults:  # each copy of the hand has it
                self._stack_faults.add(fault)
                self.books.doubts.add(_doubt_of("stacks", result, found, sheet.unit))

    def _follow(self, result: Result) -> tuple[list[Finding], GameLog | None]:
        summary = result.summary
        if summary is None:
            self._across.pass_over(result.file, result.id)
            return [], None
        found = self._across.follow(result.file, result.id, summary)
        return found, self._across.logs[-1] if summary.log_part else None

    def _sheet_number(self, result: Result, figures: Figures, log: GameLog | None) -> int:
        key = figures.unit, log or (night_of(figures.time) if figures.time else result.file)
        if key not in self._sheet_numbers:
            self._sheet_numbers[key] = len(self.sheets)
            self.sheets.append(Sheet(figures.unit, figures.time, log))
        return self._sheet_numbers[key]

    def _count(self, result: Result, figures: Figures) -> None:
        books = self.books
        if not figures.audited:
            books.not_audited[result.reason or "not read whole"] += 1
            return
        books.flagged += result.status == "flagged"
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
        is_hand = result.id is not None or result.site is not None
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
        return NetDoubt("left out", result.file, result.line, text, unit, pot)

    def enter_ledgers(self) -> None:
        """A ledger checks the log of its game or, if there is none, stands in for it."""
        logs = self._across.logs
        alone: list[Sequence[LedgerRow]] = []
        for result in sorted(self._ledgers, key=_latest_first):
            rows: Sequence[LedgerRow] = result.ledger
            log, found, unverified = reconcile(rows, logs)
            cents = log.in_cents if log else bool(logs) and all(one.in_cents for one in logs)
            if log is None:
                if any(_stays(rows) & _stays(other) for other in alone):
                    self.books.left_out["duplicate_ledgers"] += 1
                    continue
                alone.append(rows)
                rows = in_cents(rows) if cents else rows
                found = reconcile(rows, ()).findings
                self.sheets.append(ledger_sheet(_LEDGER_UNIT, result.file, rows))
            against = log.file if log else None
            use = LedgerUse(result.file, against, not found, not unverified, cents)
            self.books.ledgers.append(use)
            self.books.doubts.extend(_doubt_of("ledger", result, f, _LEDGER_UNIT) for f in found)


def _title(result: Result) -> str:
    return f"hand {result.id}" if result.id else "a hand"


def _stays(rows: Sequence[LedgerRow]) -> set[tuple[str, str]]:
    return {(row.player_id, row.start) for row in rows if row.start}


def _latest_first(result: Result) -> tuple[int, int]:
    """Of two downloads of a ledger, the later has more rows, or more that are closed."""
    return -len(result.ledger), -sum(row.end is not None for row in result.ledger)


def _doubt_of(kind: DoubtKind, result: Result, found: Finding, unit: Unit) -> NetDoubt:
    amount = None if found.recorded is None else abs(found.recorded - (found.expected or 0))
    return NetDoubt(kind, result.file, found.line, found.message, unit, amount)
