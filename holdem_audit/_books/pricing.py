"""Turn each evening into money by its own terms, so that live and online evenings add up.

Only then can a sheet be seen to repeat another sheet or a log, and be left out.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from holdem_audit._books.accounts import (
    Account,
    Books,
    BuyIns,
    Evening,
    HandRange,
    MissingTerm,
    NetDoubt,
    Standing,
)
from holdem_audit._books.figures import AccountName, Unit
from holdem_audit._books.home_tournament import UnsettledError, prizes
from holdem_audit._books.statement import in_money
from holdem_audit._books.subtotals import MONEY, Subtotal, unknown_unit
from holdem_audit._values.chips import CENT, ONE, Chips, format_chips
from holdem_audit._values.home_game import GameTerms, Rate, Sheet, SheetPlayer
from holdem_audit._values.wording import listed, nearest

GAMES = ("cash", "tournament")
LEDGER_UNITS = ("cents", "chips")
_IN_CHIPS = ("chips", "play money")
_NO_TERMS = GameTerms()


class TermsError(ValueError):
    """What the user has stated does not fit the evenings."""


class GivenTerms(NamedTuple):
    """What the user says of the records that do not say it. Empty where they say nothing."""

    game: str = ""  # one of GAMES
    ledger_unit: str = ""  # one of LEDGER_UNITS
    general: GameTerms = _NO_TERMS
    by_evening: tuple[tuple[str, GameTerms], ...] = ()  # each must name an evening of the input
    configured: tuple[tuple[str, GameTerms], ...] = ()  # these need not

    def terms_of(self, evening: Evening) -> GameTerms:
        """Those stated for this evening. Its file outranks its date, which two games may share."""
        terms = _NO_TERMS
        for stated in (self.by_evening, self.configured):
            for name in evening.names() if stated else ():
                for own in (own for about, own in stated if about == name):
                    terms = terms.over(own)
        return terms


class Unpriced(NamedTuple):
    """An evening before it is priced, with the record that it comes from."""

    evening: Evening
    record: Subtotal  # of several downloads, the longest
    shown: Mapping[str, str]  # for each name in the record, the name that the books show


def price_evenings(books: Books, games: Sequence[Unpriced], stated: GivenTerms) -> list[Evening]:
    """Price the evenings in place, and return those that count.

    If all are in chips and at one rate, they stay in chips, and `draw_up` prices their total.
    """
    _check_names([game.evening for game in games], stated)
    pricer = _Pricer(books, stated, any(_is_in_chips(game) for game in games))
    as_played = {game.evening: game.evening.nets() for game in games}
    for game in games:
        pricer.price(game)
    asked = [stated.general, *(stated.terms_of(game.evening) for game in games)]
    unknown = {name for terms in asked for name in terms.refund} - pricer.refunded
    if unknown and any(game.evening.payouts for game in games):
        raise TermsError(f"no tournament's log has {listed(sorted(unknown), 'or')}, to be refunded")
    if pricer.currencies or any(game.record.sheet for game in games):
        for game in games:
            pricer.price_like_the_others(game)
    named = set(pricer.currencies.values()) - {""}
    only = next(iter(named)) if len(named) == 1 else MONEY.name
    for evening, currency in pricer.currencies.items():
        evening.unit = Unit("currency", currency or only, "")
    evenings = [game.evening for game in games if game.evening.accounts]
    copies = _copies_among(books, evenings, as_played)
    for evening, doubt in pricer.doubts:
        if evening not in copies:
            books.doubts.add(doubt._replace(unit=evening.unit))
    return [evening for evening in evenings if evening not in copies]


def _is_in_chips(game: Unpriced) -> bool:
    return game.evening.unit.kind in _IN_CHIPS and not game.record.in_cents


def _check_names(evenings: Sequence[Evening], stated: GivenTerms) -> None:
    names = {name for evening in evenings for name in evening.names()}
    for name, _ in stated.by_evening:
        if evenings and name not in names:
            hint = nearest(name, names) or "; name one by its date or its file"
            raise TermsError(f"there is no evening '{name}'{hint}")


class _Pricer:
    def __init__(self, books: Books, stated: GivenTerms, has_chip_games: bool) -> None:
        self.books, self.stated, self.has_chip_games = books, stated, has_chip_games
        self.currencies: dict[Evening, str] = {}  # of those that are now in money
        self.refunded: set[str] = set()
        self.doubts: list[tuple[Evening, NetDoubt]] = []

    def price(self, game: Unpriced) -> None:
        evening, record, _ = game
        own = self.stated.terms_of(evening)
        terms = own.over(self.stated.general)
        about = [one for one in self.books.questions if one[:2] == ("game", evening.files[0])]
        may_be_one = evening.unit.kind == "tournament" or about
        try:
            if record.sheet:
                self._price_sheet(game, record.sheet, own.over(record.sheet.terms))
            elif terms.payouts and (own.payouts or (may_be_one and record.has_nicknames)):
                self.books.questions = [one for one in self.books.questions if one not in about]
                evening.unit = Unit("tournament", evening.files[0], evening.unit.site)
                self._price_log(game, terms)
            elif own.rate and (evening.unit.kind in _IN_CHIPS or record.in_cents):
                self._at_rate(evening, own.rate, own.currency)
        except UnsettledError as error:
            self._doubt(evening, evening.line, f"the tournament is not settled: {error}")

    def price_like_the_others(self, game: Unpriced) -> None:
        """Once any evening is in money, so are games in cents, and chips at the general rate."""
        evening, general = game.evening, self.stated.general
        if evening in self.currencies or game.record.sheet:
            return
        if game.record.in_cents and evening.unit.kind in (*_IN_CHIPS, "currency"):
            self.currencies[evening] = ""
        elif general.rate and _is_in_chips(game):
            self._at_rate(evening, general.rate, general.currency)

    def _doubt(self, evening: Evening, line: int, text: str, amount: Chips | None = None) -> None:
        doubt = NetDoubt("sheet", evening.files[0], line, text, None, amount and abs(amount))
        self.doubts.append((evening, doubt))

    def _price_log(self, game: Unpriced, terms: GameTerms) -> None:
        evening, record, shown = game
        log = record.log
        if log and (log.first_number > 1 or log.hands <= log.last_number - log.first_number):
            raise UnsettledError("the log lacks some hands; write the places in a sheet")
        refunded = [name for name in shown if {name, shown[name]} & {*terms.refund}]
        self.refunded.update(*({name, shown[name]} for name in refunded))
        seated = [name for name, own in record.buy_ins.items() if own.stack]
        entries = record.stacks.entries(refunded, seated)
        if not self._has_prices(evening, entries, terms):
            return
        self._pay_places(game, entries, terms)
        evening.notes += [f"{shown[name]} was refunded, and does not count" for name in refunded]
        evening.notes += [
            f"{shown[name]} left with {format_chips(stack)} chips, and counts as out from then on"
            for name, stack in record.stacks.left_with_chips().items()
            if name not in refunded
        ]
        dealt_in = {entry.name for entry in entries}.union(refunded)
        evening.notes += [
            f"{shown[name]} was never dealt in, and does not count"
            for name in record.buy_ins
            if name not in dealt_in
        ]

    def _has_prices(
        self, evening: Evening, entries: Sequence[SheetPlayer], terms: GameTerms
    ) -> bool:
        for entry in entries:
            for what, (count, price) in entry.prices(terms).items():
                if count and price is None:
                    self.books.questions.append(MissingTerm("price", evening.files[0], what))
                    return False
        return True

    def _pay_places(self, game: Unpriced, entries: Sequence[SheetPlayer], terms: GameTerms) -> None:
        assert terms.payouts
        won = prizes(entries, sum(entry.bought(terms) for entry in entries), terms.payouts)
        self._enter(game, [entry._replace(cashed_out=won[entry.name]) for entry in entries], terms)
        game.evening.payouts = terms.payouts.text
        self.currencies[game.evening] = terms.currency

    def _price_sheet(self, game: Unpriced, sheet: Sheet, own: GameTerms) -> None:
        evening, entries, terms = game.evening, sheet.entries, own.over(self.stated.general)
        evening.accounts = {}
        for line, text, amount in sheet.slips:
            self._doubt(evening, line, text, amount)
        if not self._has_prices(evening, entries, terms):
            return
        has_places = any(entry.place for entry in entries)
        if has_places and not any(entry.cashed_out or entry.net for entry in entries):
            if terms.payouts:
                self._pay_places(game, entries, terms)
            else:
                self.books.questions.append(MissingTerm("payouts", evening.files[0]))
            return
        bought = sum(entry.bought(terms) for entry in entries)
        outs = {entry.name: entry.cashed_out or 0 for entry in entries}
        out, rate = sum(outs.values()), terms.rate
        if rate and abs(out * rate.value - bought) < abs(out - bought):  # cash-outs alone are chips
            outs, evening.rate, rate = in_money(outs, rate.value), rate.text, None
            entries = tuple(entry._replace(cashed_out=outs[entry.name]) for entry in entries)
        self._enter(game, entries, terms)
        self.currencies[evening] = own.currency
        has_cents = any(account.net % ONE for account in evening.accounts.values())
        if rate and (own.rate or not has_cents) and not sheet.is_in_money:
            if own.rate or not self.has_chip_games:
                self._at_rate(evening, rate, terms.currency)
            else:
                del self.currencies[evening]
                evening.unit = unknown_unit("figures", evening.files[0], "sheet")
                self.books.questions.append(MissingTerm("sheet unit", evening.files[0]))
        self._check_balance(evening, sheet)
        if has_places and own.payouts and any(outs.values()):
            due = prizes(entries, bought, own.payouts)
            for entry in entries:
                if wrong := outs[entry.name] - due[entry.name]:
                    text = f"{entry.name}'s prize by the payouts is {format_chips(due[entry.name])}"
                    self._doubt(evening, entry.line, text, wrong)

    def _check_balance(self, evening: Evening, sheet: Sheet) -> None:
        accounts = evening.accounts.values()
        over = sum(account.net for account in accounts)
        if not over:
            return
        text = f"the winners won {format_chips(abs(over))} {'more' if over > 0 else 'less'}"
        text += " than the losers lost"
        if evening.has_buy_ins:
            bought = sum(own.buy_ins.bought for own in accounts if own.buy_ins)
            text = f"{format_chips(bought)} came in, and {format_chips(bought + over)} went out"
            blank = [entry.name for entry in sheet.entries if entry.cashed_out is None]
            text += f"; no cash-out is given for {listed(blank)}" if blank and over < 0 else ""
        how = f"{format_chips(abs(over))} {'too much' if over > 0 else 'too little'} is paid out"
        self._doubt(evening, sheet.line, f"the sheet does not balance, {how}: {text}", over)

    def _enter(self, game: Unpriced, entries: Sequence[SheetPlayer], terms: GameTerms) -> None:
        """Replace the evening's accounts, which may be in chips, by these entries in money."""
        evening, _, shown = game
        played, evening.accounts = evening.accounts, {}
        for entry in entries:
            name, bought, out = shown[entry.name], entry.bought(terms), entry.cashed_out or 0
            net = out - bought if entry.net is None else entry.net
            own = evening.accounts.setdefault(name, Account(played.get(name, Account()).hands))
            buy_ins = BuyIns(bought, out) if entry.net is None else None
            own.add(Account(net=net, fair_net=net, buy_ins=buy_ins))
        evening.has_buy_ins = all(entry.net is None for entry in entries)
        is_placed = evening.has_buy_ins and any(entry.place for entry in entries)
        evening.standings = [
            Standing(e.place, shown[e.name], e.bought(terms), e.cashed_out or 0)
            for e in sorted(entries, key=lambda e: (e.place is None, e.place or 0))
            if is_placed
        ]
        evening.has_bets, evening.biggest_pots = False, []
        evening.history = [HandRange(evening.hands, evening.nets())]

    def _at_rate(self, evening: Evening, rate: Rate, currency: str) -> None:
        """The nets are rounded together, so that they add up as they did."""

        def priced(amount: Chips) -> Chips:
            return round(Fraction(amount * rate.value, CENT)) * CENT

        accounts = evening.accounts
        nets = in_money({name or "": own.net for name, own in accounts.items()}, rate.value)
        fair = in_money({name or "": own.fair_net for name, own in accounts.items()}, rate.value)
        for name, own in accounts.items():
            is_balanced = own.buy_ins and own.buy_ins.net == own.net
            own.net, own.fair_net = nets[name or ""], fair[name or ""]
            own.put_in = priced(own.put_in)
            own.paid_out = own.put_in + own.net if own.hands else 0
            if own.buy_ins:
                bought, out, stack = map(priced, own.buy_ins)
                odd = own.net - (out + stack - bought) if is_balanced else 0
                out, stack = (out, stack + odd) if stack else (out + odd, 0)
                own.buy_ins = BuyIns(bought - min(out, 0), max(out, 0), stack)
        evening.rake, evening.fees = priced(evening.rake), priced(evening.fees)
        evening.biggest_pots = [
            pot._replace(
                amount=priced(pot.amount),
                shares=tuple((name, priced(put), priced(won)) for name, put, won in pot.shares),
            )
            for pot in evening.biggest_pots
        ]
        left = {name: own.fair_net for name, own in accounts.items()}
        for part in evening.history[:-1]:
            for name, net in part.nets.items():
                part.nets[name] = priced(net)
                left[name] -= priced(net)
        evening.history[-1:] = [part._replace(nets=left) for part in evening.history[-1:]]
        evening.rate, self.currencies[evening] = rate.text, currency


def _copies_among(
    books: Books,
    evenings: Sequence[Evening],
    as_played: Mapping[Evening, Mapping[AccountName, Chips]],
) -> set[Evening]:
    """The sheets that repeat another record. Unless both are dated, a doubt says so.

    `as_played` has each evening's nets before they were turned into money.
    """
    sheets = [evening for evening in evenings if evening.is_a_sheet]
    seen: dict[object, list[Evening]] = {}
    for log in evenings if sheets else ():
        if not log.is_a_sheet:  # its nicknames need not be the sheet's names
            for nets in (log.nets(), as_played[log]):
                seen.setdefault(_amounts(nets), []).append(log)
    copies = set()
    by_date: dict[object, Evening] = {}
    for sheet in sheets:
        key = frozenset(sheet.nets().items())
        alike = [*seen.get(_amounts(sheet.nets()), [])[-50:], *seen.get(key, [])[-50:]]
        first = next((one for one in alike if _may_be_one(one, sheet)), None)
        if first and any(sheet.nets().values()):
            copies.add(sheet)
            if not (first.date and sheet.date):
                text = f"these figures are those of {first.label}, and are left out as a copy"
                text += "; if it is another evening, write its date above them"
                _doubt_sheet(books, sheet, text)
            continue
        seen.setdefault(key, []).append(sheet)
        same = by_date.setdefault(
            (sheet.date, frozenset(sheet.accounts), bool(sheet.standings)), sheet
        )
        if sheet.date and same.files != sheet.files:
            text = "another sheet has this date and these players, with other figures"
            _doubt_sheet(books, sheet, f"{text}; both count, so remove one if they are of one game")
    if summary := _sum_of_the_others([sheet for sheet in sheets if sheet not in copies]):
        copies.add(summary)
        text = "these figures are the sum of the other sheets, and are left out"
        _doubt_sheet(books, summary, text)
    books.left_out["duplicate_ledgers"] += len(copies)
    return copies


def _amounts(nets: Mapping[AccountName, Chips]) -> tuple[Chips, ...]:
    return tuple(sorted(filter(None, nets.values())))


def _may_be_one(one: Evening, other: Evening) -> bool:
    is_dated_apart = one.date and other.date and one.date != other.date
    return one.files != other.files and not is_dated_apart


def _sum_of_the_others(sheets: Sequence[Evening]) -> Evening | None:
    """The sheet that is the total of all the others, as a workbook's first tab often is."""
    total: Counter[AccountName] = Counter()
    for sheet in sheets:
        total.update(sheet.nets())
    whole = {name: net for name, net in total.items() if net}
    for sheet in sheets if len(sheets) > 2 and whole else ():
        if not sheet.date and whole == {name: 2 * net for name, net in sheet.nets().items() if net}:
            return sheet
    return None


def _doubt_sheet(books: Books, sheet: Evening, text: str) -> None:
    books.doubts.add(NetDoubt("copies", sheet.files[0], sheet.line, text))
