"""Tournament summaries: what a room says of the buy-in, the pool and the prizes.

A room's text is read by its grammar, whole or not at all. ACR and the other WPN rooms save JSON
instead, as an Open Tournament Summary.
"""

import re
import zlib
from functools import cache
from typing import Any, NamedTuple

from holdem_audit._formats.detection import is_between_hands
from holdem_audit._formats.grammar.handler import checked_patterns
from holdem_audit._formats.grammar.matcher import Matcher, NoMatchError
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.vocabulary import cash_of, iso_time, stamped_time
from holdem_audit._values import limits
from holdem_audit._values.chips import PLAY_MONEY, AmountError, Chips, exact_chips, format_chips
from holdem_audit._values.hand import Skipped
from holdem_audit._values.tournaments import (
    BuyIn,
    Cash,
    Finish,
    StatedCash,
    TournamentSummary,
)


class ConflictError(ValueError):
    """The lines can each be read, but not as one summary."""


class SummaryDraft:
    """A summary while it is read. Each public method but the last two handles a grammar's rule."""

    def __init__(self, site: str) -> None:
        self.line = 0  # the one that is being read
        self._known = TournamentSummary(site, "")
        self._standings: list[Finish] = []
        self._is_running = False
        self._prices: dict[str, Chips] = {}  # of a rebuy and of an add-on
        self._bought: dict[str, int] = {}

    def header(self, number: str = "", name: str = "") -> None:
        self._known = self._known._replace(number=number, name=name)

    def identity(self, number: str) -> None:
        self._known = self._known._replace(number=number)

    def hero(self, player: str) -> None:
        self._known = self._known._replace(hero=player)

    def buy_in(self, to_pool: str, fee: str | None = None, bounty: str | None = None) -> None:
        parts = [cash_of(part) for part in (to_pool, bounty, fee) if part]
        currencies = {part.currency for part in parts} - {PLAY_MONEY} or {PLAY_MONEY}
        if len(currencies) > 1 or self._known.buy_in:
            raise ConflictError
        total = sum(part.amount for part in parts)
        self._set_buy_in(BuyIn(total, currencies.pop(), _amount(fee), _amount(bounty)))

    def freeroll(self) -> None:
        self._set_buy_in(BuyIn(0, PLAY_MONEY, 0, 0))

    def _set_buy_in(self, buy_in: BuyIn) -> None:
        self._known = self._known._replace(buy_in=buy_in)

    def _set_bounty_part(self, amount: Chips) -> None:
        if self._known.buy_in:
            self._set_buy_in(self._known.buy_in._replace(bounty=amount))

    def entries(self, count: str) -> None:
        self._known = self._known._replace(entries=int(count))

    def pool(self, amount: str | None = None, ticket: str | None = None) -> None:
        """A pool that is a ticket has no amount."""
        if amount:
            self._known = self._known._replace(pool=StatedCash(self.line, cash_of(amount)))

    def started(self, date: str | None = None, clock: str | None = None) -> None:
        if date and clock:
            self._known = self._known._replace(started=iso_time(date, clock))

    def still_playing(self) -> None:
        self._is_running = True

    def standing(
        self, position: str, player: str, prize: str | None = None, ticket: str | None = None
    ) -> None:
        won = cash_of(prize) if prize else None
        self._standings.append(Finish(self.line, player, int(position), won, ticket))

    def own_standing(
        self,
        position: str,
        player: str,
        prize: str | None = None,
        ticket: str | None = None,
        count: str | None = None,
    ) -> None:
        won = cash_of(prize) if prize else None
        finish = Finish(self.line, player, int(position), won, ticket)
        entries = int(count) if count else self._known.entries
        self._known = self._known._replace(hero=player, finish=finish, entries=entries)

    def place(self, position: str | None = None, player: str | None = None) -> None:
        """The hero's place. The list of places, if there is one, gives the prize."""
        place, hero = int(position) if position else None, player or self._known.hero
        rows = [row for row in self._standings if row.place == place and hero in (None, row.player)]
        if len({(row.prize, row.ticket) for row in rows}) > 1 or self._known.finish:
            raise ConflictError
        finish = rows[0] if rows else Finish(self.line, hero or "", place)
        is_inferred = hero is None and len(rows) == 1
        hero = rows[0].player if is_inferred else hero
        self._known = self._known._replace(hero=hero, hero_is_inferred=is_inferred, finish=finish)

    def award(self, position: str, amount: str) -> None:
        finish = Finish(self.line, self._known.hero or "", int(position), cash_of(amount))
        self._known = self._known._replace(finish=finish)

    def re_entries(self, count: str, amount: str) -> None:
        self._add_purchase(cash_of(amount).amount, re_entries=int(count))

    def rebuys(self, count: str, amount: str, more: str | None = None) -> None:
        self._add_purchase(cash_of(amount).amount, rebuys=int(count) + int(more or 0))

    def _add_purchase(self, cost: Chips, re_entries: int = 0, rebuys: int = 0) -> None:
        known = self._known
        self._known = known._replace(
            re_entries=known.re_entries + re_entries,
            rebuys=known.rebuys + rebuys,
            extra_cost=known.extra_cost + cost,
        )

    def rebuy_price(self, amount: str, fee: str | None = None) -> None:
        self._prices["rebuy"] = cash_of(amount).amount + (_amount(fee) or 0)

    def add_on_price(self, amount: str, fee: str | None = None) -> None:
        self._prices["add-on"] = cash_of(amount).amount + (_amount(fee) or 0)

    def rebuys_made(self, count: str) -> None:
        self._bought["rebuy"] = int(count)

    def add_ons_made(self, count: str) -> None:
        self._bought["add-on"] = int(count)

    def bounties(self, amount: str) -> None:
        self._set_bounties(cash_of(amount))

    def _set_bounties(self, cash: Cash) -> None:
        self._known = self._known._replace(
            bounties=StatedCash(self.line, cash), states_bounties=True
        )

    def notice(self) -> None:
        """A line that says nothing of the money."""

    def summary(self) -> TournamentSummary:
        for kind, count in self._bought.items():
            if count and kind not in self._prices:
                raise ConflictError
            self._add_purchase(count * self._prices.get(kind, 0), rebuys=count)
        known, listed = self._known, len(self._standings)
        if not (known.number and (known.buy_in or known.pool)):
            raise ConflictError
        return known._replace(
            entries=max(known.entries or 0, listed) or None,
            paid=tuple(row for row in self._standings if row.prize or row.ticket),
            lists_every_prize=not self._is_running and listed >= (known.entries or listed + 1),
        )

    def unread(self) -> TournamentSummary:
        return TournamentSummary(self._known.site, self._known.number, unread_line=self.line)


class GGPokerDraft(SummaryDraft):
    def buy_in(self, to_pool: str, fee: str | None = None, bounty: str | None = None) -> None:
        super().buy_in(to_pool, fee, bounty)
        if fee and not bounty:
            self._set_bounty_part(0)
        self._known = self._known._replace(prize_has_bounties=True)

    def place(self, position: str | None = None, player: str | None = None) -> None:
        """It repeats the standing above it."""
        finish = self._known.finish
        if finish is None or str(finish.place) != position:
            raise ConflictError

    def received(
        self, count: str | None = None, prize: str | None = None, ticket: str | None = None
    ) -> None:
        """The total is the hero's prize. The standing above it is kept, to be compared."""
        self.advanced(count)
        if (listed := self._known.finish) is None:
            raise ConflictError
        self._standings = [listed]
        total = listed._replace(line=self.line, prize=cash_of(prize) if prize else None)
        self._known = self._known._replace(finish=total._replace(ticket=ticket))

    def advanced(self, count: str | None = None) -> None:
        if (buy_in := self._known.buy_in) is None or (finish := self._known.finish) is None:
            raise ConflictError
        self._add_purchase(int(count or 0) * buy_in.total, re_entries=int(count or 0))
        if finish.ticket and (bounties := re.fullmatch(r".0 Entry(.[0-9.,]+)", finish.ticket)):
            # The seat on the next day is worth nothing, and the first day's bounties follow it.
            finish = finish._replace(prize=cash_of(bounties[1]), ticket=None)
            self._known = self._known._replace(finish=finish)


class WinamaxDraft(SummaryDraft):
    def header(self, number: str = "", name: str = "") -> None:
        name = re.sub(r"\\u(00[a-f][0-9a-f])", lambda code: chr(int(code[1], 16)), name)
        self._known = self._known._replace(number=number, name=name, entry="", states_bounties=True)

    def kind(self, plain: str | None = None) -> None:
        if plain and self._known.buy_in and self._known.buy_in.bounty is None:
            self._set_bounty_part(0)

    def played(self, duration: str) -> None:
        self._known = self._known._replace(entry=duration)

    def won(
        self, prize: str | None = None, ticket: str | None = None, bounty: str | None = None
    ) -> None:
        if (finish := self._known.finish) is None or finish.prize or self._known.bounties:
            raise ConflictError
        if prize or ticket:
            won = cash_of(prize) if prize else None
            self._known = self._known._replace(
                finish=finish._replace(line=self.line, prize=won, ticket=ticket)
            )
        if bounty:
            self._set_bounties(cash_of(bounty))


class FullTiltDraft(SummaryDraft):
    def buy_in(self, to_pool: str, fee: str | None = None, bounty: str | None = None) -> None:
        super().buy_in(to_pool, fee)
        if "Cashout" not in self._known.name:  # there, half of the buy-in is not for the pool
            self._set_bounty_part(0)

    def bounty_part(self, amount: str) -> None:
        self._set_bounty_part(cash_of(amount).amount)

    def knockouts(self, count: str) -> None:
        if (buy_in := self._known.buy_in) is None or not buy_in.bounty:
            raise ConflictError
        self._set_bounties(Cash(int(count) * buy_in.bounty, buy_in.currency))

    def summary(self) -> TournamentSummary:
        if "Matrix" in self._known.name:  # five summaries share one buy-in and one pool
            raise ConflictError
        return super().summary()._replace(states_bounties=True)


def _amount(text: str | None) -> Chips | None:
    return cash_of(text).amount if text else None


_LONGEST_LINE = 2 * limits.MAX_LINE_LENGTH  # Winamax lists all of its levels on one
_REASON = "tournament summary"
_DRAFTS = {
    "pokerstars": SummaryDraft,
    "ggpoker": GGPokerDraft,
    "winamax": WinamaxDraft,
    "888": SummaryDraft,
    "fulltilt": FullTiltDraft,
}


class _Room(NamedTuple):
    site: str
    header: Matcher[None]
    body: Matcher[None]


def read_summary(text: str, first_line: int) -> Skipped:
    """The text runs from a summary's opening to the next opening of any kind."""
    header, *lines = [line.strip() for line in text.split("\n")]
    for room in map(_room, _DRAFTS if len(header) <= _LONGEST_LINE else ()):
        if room.header.match(header):
            return as_record(_read(room, header, lines, first_line), first_line)
    unknown = TournamentSummary("", "", unread_line=first_line)  # of a room that has no grammar
    return Skipped(None, first_line, None, _REASON, summary=unknown)


def as_record(summary: TournamentSummary, line: int) -> Skipped:
    """A summary moves no chips, so one that is not understood is skipped, and is no fault."""
    if summary.unread_line is None:
        return Skipped(None, line, None, _REASON, summary=summary)
    reason = f"{_REASON} that cannot be read"
    return Skipped(None, summary.unread_line, None, reason, summary=summary)


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@cache
def _room(site: str) -> _Room:
    grammar, draft = f"summary_{site}", _DRAFTS[site](site)
    handlers = {rule: getattr(draft, rule) for rule in line_patterns(grammar)}
    header, *body = checked_patterns(grammar, handlers)
    return _Room(site, Matcher([header], handlers), Matcher(body, handlers))


def _read(room: _Room, header: str, lines: list[str], first_line: int) -> TournamentSummary:
    draft, said = _DRAFTS[room.site](room.site), [header]
    try:
        draft.line = first_line
        _apply(room.header, header, draft)
        for draft.line, line in enumerate(lines, first_line + 1):
            if len(line) > _LONGEST_LINE:
                raise NoMatchError
            if line and not is_between_hands(line):
                _apply(room.body, line, draft)
                said.append(line)
        draft.line = first_line
        return draft.summary()._replace(fingerprint=fingerprint("\n".join(said)))
    except (NoMatchError, AmountError, ConflictError):
        return draft.unread()


def _apply(matcher: Matcher[None], line: str, draft: SummaryDraft) -> None:
    if (match := matcher.match(line)) is None:
        raise NoMatchError
    rule, fields = matcher.fields(match)
    getattr(draft, rule)(**{name: texts[0] for name, texts in fields.items()})


_FINISHES = "tournament_finishes_and_winnings"


def is_summary(value: object) -> bool:
    """It is bare, or wrapped in `ots`."""
    return isinstance(value, dict) and (_FINISHES in value or isinstance(value.get("ots"), dict))


def read_ots(value: dict[str, Any], line: int) -> Skipped:
    fields = value if _FINISHES in value else value["ots"]
    site = "wpn" if fields.get("network_name") == "WinningPokerNetwork" else "ohh"
    number = str(fields.get("tournament_number", "")).removeprefix("T#")
    try:
        return as_record(_summary(fields, site, number, line), line)
    except (KeyError, TypeError, ValueError, AttributeError):  # a field is missing or is no figure
        return as_record(TournamentSummary(site, number, unread_line=line), line)


def _summary(fields: dict[str, Any], site: str, number: str, line: int) -> TournamentSummary:
    currency = str(fields["currency"])
    rows = [_finish(row, currency, line) for row in fields[_FINISHES]]
    pool, entries = _json_amount(fields["prize_pool"]), int(fields["player_count"])
    paid = tuple(row for row in rows if row.prize or row.ticket)
    return TournamentSummary(
        site,
        number,
        str(fields.get("tournament_name", "")),
        stamped_time(str(fields.get("start_date_utc"))) or "",
        _buy_in(fields, currency),
        entries,
        StatedCash(line, Cash(pool, currency)),
        paid,
        # The file is saved when the hero busts, so players still in have no prize yet.
        lists_every_prize=any(row.place == 1 for row in paid),
        standings=tuple(rows),
        prize_has_bounties=True,
        fingerprint=fingerprint(repr((pool, [row[1:] for row in rows]))),
    )


def _buy_in(fields: dict[str, Any], currency: str) -> BuyIn | None:
    """The standard has these fields, but ACR leaves them out."""
    if "buyin_amount" not in fields:
        return None
    fee, bounty = (
        _json_amount(fields.get(name, 0)) for name in ("fee_amount", "bounty_fee_amount")
    )
    return BuyIn(_json_amount(fields["buyin_amount"]) + fee + bounty, currency, fee, bounty)


def _finish(row: dict[str, Any], currency: str, line: int) -> Finish:
    prize, ticket = _json_amount(row["prize"]), _json_amount(row.get("ticket_value", 0))
    return Finish(
        line,
        str(row["player_name"]),
        int(row["finish_position"]),
        Cash(prize, currency) if prize else None,
        f"ticket worth {format_chips(ticket)} {currency}" if ticket else None,
    )


def _json_amount(value: object) -> Chips:
    if (amount := exact_chips(value)) < 0:
        raise ValueError(value)
    return amount
