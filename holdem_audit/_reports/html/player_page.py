"""One page for the player: payouts, prizes, rake, cash-outs, luck, the deal, and the rest."""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from holdem_audit._books.rake_fitting import FEWEST_HANDS
from holdem_audit._books.rake_survey import (
    GameRake,
    Misfit,
    RakedHand,
    Survey,
    Surveyor,
    raked_hand,
)
from holdem_audit._ledger.rules.cash_outs import WRONG_CASH_OUT
from holdem_audit._ledger.rules.rake import WRONG_RAKE
from holdem_audit._luck.collector import LuckCollector
from holdem_audit._luck.observation import Observation, observe
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.disputes import Dispute, high_rake, recorded_text, short_payout
from holdem_audit._reports.html.audit_page import AuditPage, Replayable
from holdem_audit._reports.html.luck_page import LuckView, luck_view
from holdem_audit._reports.player import PlayerAccount, PlayerAnswer, WrongPayout
from holdem_audit._reports.rake import by_players, extra_in_words, game_title
from holdem_audit._reports.report import Report, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._reports.winnings import WinningsView, winnings_view
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.frozen import replace
from holdem_audit._values.rake_terms import RakeSchedule, percentage
from holdem_audit._values.wording import counted, listed

_MOST_DISPUTES = 500  # of the rake; the account has its own limit
_MOST_UNVERIFIED = 8
_YOU = "you"  # stands for the player in every room, so that their shares add up
_OWN_HANDS = (
    "These terms are worked out from your own hands. They show whether the room kept to one rule, "
    "but not whether it is the rule that the room publishes: compare the two."
)


class PlayerHand(NamedTuple):
    """What the page needs of one hand."""

    name: str  # the player's, as the record has it
    raked: RakedHand | str | None
    seen: Observation | None
    text: bytes  # compressed; only of a hand that may come to be disputed


def player_hand(player: str | None, audited: Audited) -> PlayerHand | None:
    """For this player, or else the hand's own hero. Workers run this."""
    playback = audited.playback
    name = player or (playback and playback.hand.hero) or ""
    if not (playback and audited.settlement and name in playback.by_name) or playback.pending:
        return None
    raked, text = raked_hand(audited), b""
    is_raked = isinstance(raked, RakedHand) and raked.pot.taken and name in raked.pot.winners
    if is_raked or audited.findings:
        text = zlib.compress(recorded_text(audited, playback.hand).encode(errors="replace"))
    return PlayerHand(name, raked, observe(player, audited), text)


class PlayerView(NamedTuple):
    """For the macros of player_parts.html."""

    account: PlayerAccount
    payouts: PlayerAnswer
    short_payouts: list[Dispute]
    prizes: PlayerAnswer | None
    winnings: WinningsView
    rake: PlayerAnswer
    high_rakes: list[Dispute]
    short_cash_outs: list[Dispute]
    luck: LuckView
    not_checked: list[str]


class PlayerPage:
    """Takes the results for which `account.add` is true, and gives the answers."""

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


class PlayerRake:
    """What rake one player paid, and whether it was right."""

    def __init__(self, player: str | None, is_stated: bool) -> None:
        self._player = player
        self._is_stated = is_stated  # a house file has the schedule, and the audit holds to it
        self._surveyor = Surveyor()
        self._names: dict[int, str] = {}  # the player's, by the order of each hand that they won
        self._findings: Counter[str] = Counter()  # hands with one about the rake, by severity

    def add(self, result: Result, hand: RakedHand | str | None, name: str) -> None:
        if isinstance(hand, RakedHand):
            if name in hand.pot.winners:
                self._names[self._surveyor.count] = name
            own = self._player or hand.hero
            shares = [
                replace(share, player=_YOU if share.player == own else None)
                for share in hand.shares
            ]
            hand = hand._replace(shares=shares)
        self._surveyor.add(result, hand)
        self._findings.update({f.severity for f in result.findings if f.rule == WRONG_RAKE.name})

    def survey(self) -> Survey:
        return self._surveyor.survey()

    def overcharges(self, survey: Survey) -> list[tuple[Misfit, GameRake]]:
        """The pots that the player won, and that paid more than their schedule."""
        return sorted(
            (misfit, game)
            for game in ([] if self._is_stated else survey.games)
            for misfit in game.departures
            if misfit.recorded > misfit.expected and misfit.origin.order in self._names
        )

    def answer(self, survey: Survey) -> PlayerAnswer:
        if not survey.games:
            if set(survey.left_out) == {"tournament"} and not self._findings:
                return PlayerAnswer(
                    "open", "None from these pots: a tournament's fee is in its buy-in."
                )
            return PlayerAnswer(
                "open", "It cannot be told: none of your cash hands shows its rake."
            )
        verdict, details = self._verdict(survey), list(_paid(survey))
        if not self._is_stated:
            details += self._schedules(survey)
        if warned := self._findings["warning"]:
            details.append(f"{counted(warned, 'hand')} paid more than this room is known to take.")
        return PlayerAnswer(verdict.state, f"{_total(survey)} {verdict.headline}", details)

    def not_checked(self, survey: Survey) -> Iterator[str]:
        if not self._is_stated and survey.hands > survey.judged:
            yield f"The exact rake of {counted(survey.hands - survey.judged, 'hand')}."
        if hidden := survey.left_out["no_result"] + survey.left_out["in_doubt"]:
            yield f"The rake of {counted(hidden, 'hand')} whose record leaves it open."

    def _verdict(self, survey: Survey) -> PlayerAnswer:
        hands, others = survey.hands, len(survey.departures)
        if errors := self._findings["error"]:
            return PlayerAnswer("wrong", f"The rake is wrong in {counted(errors, 'hand')}.")
        if self._is_stated:
            return PlayerAnswer(
                "open", "No hand is known to break the schedule in your house file."
            )
        if own := len(self.overcharges(survey)):
            more = f"{counted(own, 'pot')} that you won paid more"
            return PlayerAnswer(
                "doubtful", f"{more} than the rule that your other hands follow. Ask the room why."
            )
        if others:
            off = f"{counted(others, 'hand')} did not follow the schedule of the others"
            return PlayerAnswer("open", f"{off}, though no pot that you won paid too much.")
        if not survey.judged:
            return PlayerAnswer("open", "Whether that is right cannot be told from these hands.")
        is_sound = not self._findings and 2 * survey.judged > hands
        fit = f"{survey.judged:,} of {counted(hands, 'cash hand')} follow their game's schedule"
        rest = "; the rest cannot be judged" * (survey.judged < hands)
        return PlayerAnswer("right" if is_sound else "open", f"{fit} exactly{rest}.")

    def _schedules(self, survey: Survey) -> Iterator[str]:
        for game in survey.games:
            if game.fit.schedule and game.raked:
                yield f"{game_title(game)}: {_in_short(game.fit.schedule)}."
                yield from self._own_rate(game)
            elif game.fit.outcome == "none fits":
                yield f"{game_title(game)}: no one schedule fits {counted(game.hands, 'hand')}."
        if few := sum(game.fit.outcome == "too few hands" for game in survey.games):
            yield (
                f"In {counted(few, 'game')} you have too few hands to find the schedule. It takes "
                f"{FEWEST_HANDS} raked hands at one stake."
            )
        if any(game.fit.schedule and game.raked for game in survey.games):
            yield _OWN_HANDS

    def _own_rate(self, game: GameRake) -> Iterator[str]:
        if not game.own_rates or not game.fit.schedule:
            return
        names, usual = set(self._names.values()), percentage(game.fit.schedule.percent or 0)
        rates = listed(map(percentage, sorted({own.percent for own in game.own_rates})), "or")
        opening = f"There the rate follows the winner: most pay {usual}, and some {rates}."
        if own := next((own for own in game.own_rates if own.player in names), None):
            yield f"{opening} You pay {percentage(own.percent)}: {extra_in_words(own)}."
        else:
            yield f"{opening} Nothing shows that you are one of those."


def _in_short(schedule: RakeSchedule) -> str:
    """The rate, cap and fee, without the rounding and other terms that `rake` prints."""
    rate = percentage(schedule.percent) if schedule.percent else schedule.rate_in_words()
    words = f"the rake is {rate}"
    if schedule.cap:
        words += f", with a cap of {by_players(schedule.cap)}"
    if not isinstance(schedule.fee, str):
        pots = (
            f"Pots of {fmt(schedule.fee_from_pot)} or more" if schedule.fee_from_pot else "All pots"
        )
        words += f". {pots} also pay a fee of {fmt(schedule.fee)}"
    return words


def _total(survey: Survey) -> str:
    sums: Counter[str] = Counter()
    for (_, currency), payers in survey.payers.items():
        sums[currency] += sum(payer.from_winnings for payer in payers if payer.player)
    if not +sums:
        return "Nothing was taken from your winnings."
    amounts = listed(f"{fmt(amount)} {currency}" for currency, amount in (+sums).items())
    return f"Rake and fees took {amounts} from your winnings."


def _paid(survey: Survey) -> Iterator[str]:
    shares = [
        f"{fmt(payer.paid)} {currency} at {room}"
        for (room, currency), payers in survey.payers.items()
        for payer in payers
        if payer.player and payer.paid
    ]
    if shares:
        yield f"Shared by what each player put in, as for rakeback, your part is {listed(shares)}."
