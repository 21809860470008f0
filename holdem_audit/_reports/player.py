"""The answer to one player's question: was I ever underpaid?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from holdem_audit._books.figures import Figures, Share, Unit
from holdem_audit._books.people import Aliases
from holdem_audit._books.winnings import CheckedPrizes, PrizeAccount, PrizeFault
from holdem_audit._pipeline.results import Result
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED
from holdem_audit._values.house import House
from holdem_audit._values.wording import counted, listed, nearest, printable

_MOST_HANDS_LISTED, _MOST_HANDS_KEPT = 50, 500
_MOST_NAMES_KEPT = 20_000
_NOT_AUDITED = "a hand that is only counted as recorded"
_EXACT_RAKE = "the exact rake ('holdem-audit rake' checks it)"


class PlayerAnswer(NamedTuple):
    """The answer to one of the questions on the player's page."""

    state: Literal["right", "wrong", "doubtful", "open"]  # only an error makes it wrong
    headline: str
    details: Sequence[str] = ()


class WrongPayout(NamedTuple):
    result: Result
    unit: Unit
    share: Share

    @property
    def amount(self) -> Chips:
        return abs(self.share.net - self.share.fair_net)

    def place(self) -> str:
        hand = f"hand {self.result.id}, " if self.result.id else ""
        return f"{self.result.file}:{self.result.line}: {hand}{format_chips(self.amount)}"


class _WrongPayouts:
    """The hands that paid the player too little, or those that paid too much."""

    def __init__(self) -> None:
        self.count = 0
        self.totals: Counter[Unit] = Counter()
        self.listed: list[WrongPayout] = []

    def add(self, wrong: WrongPayout) -> None:
        self.count += 1
        self.totals[wrong.unit] += wrong.amount
        if len(self.listed) < _MOST_HANDS_KEPT:
            self.listed.append(wrong)

    def total(self) -> str:
        return listed(f"{format_chips(n)} ({unit.label})" for unit, n in self.totals.items())

    def rows(self, how: str) -> list[str]:
        rows = [f"  {wrong.place()} {how}" for wrong in self.listed[:_MOST_HANDS_LISTED]]
        if unlisted := self.count - len(rows):
            rows.append(f"  and {unlisted:,} more")
        return rows


class PlayerAccount:
    """One player's hands. With no name, the player is each history's own hero."""

    def __init__(self, name: str | None, house: House | None = None) -> None:
        self.name = name
        # The house states a schedule, to which the rake is held.
        self.exact_rake = bool(house and house.rake_schedule)
        self._beyond_the_record: dict[str, None] = {}  # what no hand history can show
        self.hands = 0
        self.underpaid = _WrongPayouts()
        self.overpaid = _WrongPayouts()
        self.prizes = PrizeAccount(name)
        self._open: Counter[str] = Counter()  # hands that the answer cannot cover, by why
        self.unreadable = 0
        self._faulty = False
        self._warned = False
        self._names: set[str] = set()  # the heroes or, if a name is given, others to suggest

    def add(self, result: Result, figures: Figures | None) -> bool:
        """Whether the player was in this hand, or might have been because it is unreadable."""
        if result.tournament or (figures and figures.unit.kind == "tournament"):
            self.prizes.add(result, figures)
        if figures is None:
            if result.tournament and result.is_summary:
                return self.name is None or result.tournament.hero in (None, *self.prizes.names)
            if result.ledger:
                return any(found.player == self.name for found in result.findings)
            if result.status == "skipped" and result.site and result.reason != CANCELLED:
                self._beyond_the_record["hands that were skipped"] = None
            unread = result.status in ("unreadable", "flagged")
            self.unreadable += unread
            return unread
        share = self.share_in(figures)
        if share is None:
            if self.name is not None and not self.hands and len(self._names) < _MOST_NAMES_KEPT:
                self._names.update(other.player for other in figures.shares if other.player)
            return False
        if not result.is_copy:
            self._count(result, figures, share)
        return True

    def share_in(self, figures: Figures) -> Share | None:
        name = figures.hero if self.name is None else self.name
        if name is None:
            return None
        return next((share for share in figures.shares if share.player == name), None)

    def _count(self, result: Result, figures: Figures, share: Share) -> None:
        self.hands += 1
        self._faulty |= result.status == "flagged" or figures.in_doubt
        self._warned |= bool(result.findings)
        if self.name is None and share.player and len(self._names) < _MOST_NAMES_KEPT:
            self._names.add(share.player)
        if figures.unit.kind == "tournament":
            if figures.hero != share.player or figures.unit.name == result.file:
                self._beyond_the_record["tournament prizes and bounties"] = None
        elif (figures.rake or figures.fees) and not self.exact_rake:
            self._beyond_the_record[_EXACT_RAKE] = None
        gap = share.net - share.fair_net
        if result.status == "unreadable":
            self._open["that could not be read whole, so counted as recorded"] += 1
        elif not figures.result_stated and not (gap and figures.counted):
            self._open["with no amount won on record"] += 1
        elif gap:
            (self.overpaid if gap > 0 else self.underpaid).add(
                WrongPayout(result, figures.unit, share)
            )
        elif figures.in_doubt:
            self._open["wrongly paid, where hidden cards leave open who is owed"] += 1
        elif result.status == "flagged":
            self._open["with an error that is not known to change this player's payout"] += 1
        elif result.findings:
            self._open["with a warning"] += 1
        elif result.unverified:
            self._open["not fully verified"] += 1

    @property
    def who(self) -> str:
        return self.name or (min(self._names) if len(self._names) == 1 else "The hero")

    @property
    def title(self) -> str:
        return f"{self.who}'s {counted(self.hands, 'hand')}"

    def verdict(self) -> str:
        rows = self._answer() if self.hands else self._prize_lines() or [self._not_found()]
        if self.unreadable:
            rows.append(f"Not covered: {self.unreadable:,} unreadable (hands or files).")
        return "\n".join(map(printable, rows))

    def _answer(self) -> list[str]:
        who, hands = self.who, counted(self.hands, "hand")
        under, over = self.underpaid, self.overpaid
        if under.count:
            rows = [f"{who} was underpaid in {under.count:,} of {hands}, by {under.total()}:"]
            rows += under.rows("too little")
        elif self._faulty or self._warned:
            faults = ", but some are faulty" if self._faulty else ""
            rows = [f"{who} has no payout that is known to be short in {hands}{faults}."]
        elif self._open or self.unreadable:
            rows = [f"{who} was not underpaid in {hands}, as far as the record shows."]
        elif self.prizes.checked().faults:
            rows = [f"{who} won every chip that was due in {hands}."]
        else:
            rows = [f"{who} was never underpaid in {hands}."]
        if over.count:
            rows.append(f"{who} was overpaid in {counted(over.count, 'hand')}, by {over.total()}:")
            rows += over.rows("too much")
        rows += [f"Among them: {counted(n, 'hand')} {why}." for why, n in self._open.items()]
        rows += self._prize_lines()
        rows.append(f"Not looked at: {'; '.join(self._unseen())}.")
        return rows

    def _prize_lines(self) -> list[str]:
        checked = self.prizes.checked()
        faults = checked.faults[:_MOST_HANDS_LISTED]
        places = [f"  {one.file}:{one.found.line}: {_fault_sentence(one)}" for one in faults]
        return [_prize_verdict(checked), *places] if checked.tournaments else []

    def about_prizes(self) -> PlayerAnswer | None:
        """As the player's page says it. None if there is no tournament."""
        checked = self.prizes.checked()
        if not checked.tournaments:
            return None
        details = [f"In {_fault_sentence(fault)}." for fault in checked.faults[:_MOST_HANDS_KEPT]]
        details += [
            f"Not verified in {counted(count, 'tournament')}: {what}."
            for what, count in checked.unverified.most_common()
        ]
        if checked.faults:
            return PlayerAnswer("wrong", f"No. {_prize_verdict(checked)}", details)
        if checked.unverified:
            return PlayerAnswer("open", _prize_verdict(checked), details)
        return PlayerAnswer("right", f"Yes. {_prize_verdict(checked)}")

    def _unseen(self) -> list[str]:
        return [*self._beyond_the_record, "deposits and bonuses", "hands that are not in the input"]

    def not_looked_at(self) -> list[str]:
        """For the player's page, which checks the exact rake itself."""
        return [what for what in self._unseen() if what != _EXACT_RAKE]

    def payouts(self) -> PlayerAnswer:
        """The verdict, as the player's page says it."""
        hands, under, over = counted(self.hands, "hand"), self.underpaid, self.overpaid
        details = [f"{counted(n, 'hand')} {why}." for why, n in self._open.items()]
        if over.count:
            details.append(f"{counted(over.count, 'hand')} paid you too much, by {over.total()}.")
        if unlisted := under.count - len(under.listed):
            details.append(f"Not listed: {unlisted:,} more that paid too little.")
        if under.count:
            short = f"You were paid too little in {under.count:,} of {hands}, by {under.total()}."
            return PlayerAnswer("wrong", f"No. {short}", details)
        if self.unreadable:
            details.append(f"Hands or files that could not be read: {self.unreadable:,}.")
        if not details:
            return PlayerAnswer("right", f"Yes. Every chip is accounted for in your {hands}.")
        if not (sound := self.hands - self._open.total() - over.count):
            return PlayerAnswer("open", f"No payout is known to be short in your {hands}.", details)
        rest = " No payout is known to be short in the others." * (sound < self.hands)
        state: Literal["open", "right"] = "open" if self._faulty or self.unreadable else "right"
        return PlayerAnswer(state, f"Yes, in {sound:,} of your {hands}.{rest}", details)

    def _not_found(self) -> str:
        if self.name is None:
            return "No hand says whose history it is; name a player with --player."
        names = sorted(self._names)
        # A name that holds the one given, as with a tag or an id added, is likelier than a typo.
        holding = [name for name in names if self.name.casefold() in name.casefold()]
        hint = (
            f"; did you mean '{min(holding, key=len)}'?" if holding else nearest(self.name, names)
        )
        return f"No hand has a player '{self.name}'{hint or '.'}"


def _prize_verdict(checked: CheckedPrizes) -> str:
    tournaments = counted(checked.tournaments, "tournament")
    if faulty := len({fault.tournament for fault in checked.faults}):
        verb = "is wrong" if checked.has_error else "looks wrong"
        return f"A prize, bounty, place or pool {verb} in {faulty:,} of {tournaments}."
    if checked.unverified:
        return f"No prize or bounty is known to be wrong in {tournaments}."
    return f"Every prize and bounty is right in {tournaments}."


def _fault_sentence(fault: PrizeFault) -> str:
    return f"tournament {fault.tournament[1]}: {fault.found.message}"


def only_for(
    account: PlayerAccount, hands: Iterable[tuple[Result, Figures | None]], aliases: Aliases
) -> Iterator[tuple[Result, Figures | None]]:
    """Keep only the player's share of each hand. No hand is dropped, so stacks still follow on."""
    labels = {account.name, *aliases.get(account.name or "", ())}
    account.prizes.names |= labels - {None}
    for result, figures in hands:
        if result.ledger:
            continue
        if figures and account.name is not None:
            figures = _renamed(figures, labels, account.name)
        is_open = figures is not None and not figures.audited
        account.add(replace(result, unverified=(_NOT_AUDITED,)) if is_open else result, figures)
        if figures:
            share = account.share_in(figures)
            figures = replace(figures, shares=[share] if share else [])
        yield result, figures


def _renamed(figures: Figures, labels: set[str | None], name: str) -> Figures:
    shares = [
        replace(share, player=name)
        if not labels.isdisjoint((share.player, *figures.player_ids.get(share.player or "", ())))
        else share
        for share in figures.shares
    ]
    return replace(figures, shares=shares)
