"""One page for the player: payouts, prizes, rake, cash-outs, luck, the deal, and the rest."""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from holdem_audit._books.rake_survey import RakedHand, Survey, raked_hand
from holdem_audit._ledger.rules.cash_outs import WRONG_CASH_OUT
from holdem_audit._luck.collector import LuckCollector
from holdem_audit._luck.observation import Observation, observe
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.disputes import Dispute, high_rake, short_payout, text_of
from holdem_audit._reports.html.audit_page import AuditPage, Replayable, replayable
from holdem_audit._reports.html.luck_page import LuckView, luck_view
from holdem_audit._reports.html.prizes_view import WinningsView, winnings_view
from holdem_audit._reports.player import Answer, PlayerAccount, WrongPayout
from holdem_audit._reports.player_rake import PlayerRake
from holdem_audit._reports.report import Report, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._values.wording import counted

_MOST_DISPUTES = 500  # of the rake; the account has its own limit
_MOST_UNVERIFIED = 8


class PlayerHand(NamedTuple):
    name: str  # the player's, as the record has it
    raked: RakedHand | str | None
    seen: Observation | None
    text: bytes  # compressed; only of a hand that may come to be disputed


def player_hand(player: str | None, audited: Audited) -> PlayerHand | None:
    """For this player, or else the hand's own hero. Workers run this."""
    playback = audited.playback
    name = player or (playback and playback.hand.hero)
    if not playback or not name or playback.pending or not audited.settlement:
        return None
    if name not in playback.by_name:
        return None
    raked, text = raked_hand(audited), b""
    is_raked = isinstance(raked, RakedHand) and raked.pot.taken and name in raked.pot.winners
    if is_raked or audited.findings:
        text = zlib.compress(text_of(audited, playback.hand).encode(errors="replace"))
    return PlayerHand(name, raked, observe(player, audited), text)


class PlayerView(NamedTuple):
    """For the macros of player_parts.html."""

    account: PlayerAccount
    payouts: Answer
    short_payouts: list[Dispute]
    prizes: Answer | None
    winnings: WinningsView
    rake: Answer
    high_rakes: list[Dispute]
    short_cash_outs: list[Dispute]
    luck: LuckView
    not_checked: list[str]


class PlayerPage:
    """Takes each result that the account has taken as the player's, and gives the answers."""

    def __init__(self, account: PlayerAccount) -> None:
        self.account = account
        self._rake = PlayerRake(account.name, account.exact_rake)
        self._luck = LuckCollector()
        self._texts: dict[tuple[str, int, str | None], bytes] = {}
        self._unverified: Counter[str] = Counter()

    def add(self, result: Result, hand: PlayerHand | None) -> None:
        self._luck.add(result, hand.seen if hand else None)
        if hand is None or result.is_copy:
            return
        self._rake.add(result, hand.raked, hand.name)
        self._unverified.update(result.unverified)
        if hand.text:
            self._texts[result.file, result.line, result.id] = hand.text

    def view(self) -> PlayerView:
        survey, short = self._rake.survey(), self.account.underpaid.listed
        rake, over = self._rake.answer(survey), self._rake.overcharges(survey)
        if (rest := len(over) - _MOST_DISPUTES) > 0:
            rake = rake._replace(details=[*rake.details, f"Not listed: {rest:,} more such pots."])
        return PlayerView(
            self.account,
            self.account.payouts(),
            [self._short(wrong) for wrong in short if not _is_cash_out(wrong)],
            self.account.about_prizes(),
            winnings_view(self.account.prizes.winnings()),
            rake,
            [
                high_rake(misfit, game, self._text(*misfit.origin[1:]))
                for misfit, game in over[:_MOST_DISPUTES]
            ],
            [self._short(wrong) for wrong in short if _is_cash_out(wrong)],
            luck_view(self._luck.finish()),
            list(self._not_checked(survey)),
        )

    def _short(self, wrong: WrongPayout) -> Dispute:
        result = wrong.result
        return short_payout(wrong, self._text(result.file, result.line, result.id))

    def _text(self, file: str, line: int, id: str | None) -> str:
        packed = self._texts.get((file, line, id))
        return zlib.decompress(packed).decode() if packed else ""

    def _not_checked(self, survey: Survey) -> Iterator[str]:
        if unreadable := self.account.unreadable:
            yield f"Hands or files that could not be read: {unreadable:,}."
        for what, hands in self._unverified.most_common(_MOST_UNVERIFIED):
            yield f"In {counted(hands, 'hand')}: {what}."
        if (rest := len(self._unverified) - _MOST_UNVERIFIED) > 0:
            yield f"{counted(rest, 'rarer thing')} that the records give no means to check."
        yield from self._rake.not_checked(survey)
        yield from (f"{what[0].upper()}{what[1:]}." for what in self.account.not_looked_at())
        yield "Whether opponents colluded, used bots or saw your cards."


def _is_cash_out(wrong: WrongPayout) -> bool:
    errors = {found.rule for found in wrong.result.findings if found.severity == "error"}
    return errors == {WRONG_CASH_OUT.name}


def for_the_page(
    player: str | None, audited: Audited
) -> tuple[Replayable | None, PlayerHand | None]:
    return replayable(audited), player_hand(player, audited)


class PlayerReport(Report[tuple[Replayable | None, PlayerHand | None]]):
    """`check --hero --format html`: the player's answers, above the audit of the same hands."""

    def __init__(self, stream: TextIO, style: Style, account: PlayerAccount) -> None:
        super().__init__(stream, style)
        self._audit, self._player = AuditPage(), PlayerPage(account)

    def add(self, result: Result, hand: tuple[Replayable | None, PlayerHand | None]) -> None:
        self._audit.add(result, hand[0])
        self._player.add(result, hand[1])

    def finish(self, tally: Tally) -> None:
        has_hands = self._player.account.hands
        self.write(self._audit.html(tally, self._player.view() if has_hands else None))
