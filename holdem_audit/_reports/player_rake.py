"""What rake one player paid, and whether it was right."""

from collections import Counter
from collections.abc import Iterator

from holdem_audit._books.rake_fitting import FEWEST_HANDS
from holdem_audit._books.rake_survey import GameRake, Misfit, RakedHand, Survey, Surveyor
from holdem_audit._ledger.rules.rake import WRONG_RAKE
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.player import Answer
from holdem_audit._reports.rake_survey import by_players, extra_in_words, title_of
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.rake_terms import RakeSchedule, percentage
from holdem_audit._values.wording import counted, listed

_YOU = "you"  # stands for the player in every room, so that their shares add up
_OWN_HANDS = (
    "These terms are worked out from your own hands. They show whether the room kept to one rule, "
    "but not whether it is the rule that the room publishes: compare the two."
)


class PlayerRake:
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
                share._replace(player=_YOU if share.player == own else None)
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

    def answer(self, survey: Survey) -> Answer:
        if not survey.games:
            if set(survey.left_out) == {"tournament"} and not self._findings:
                return Answer("open", "None from these pots: a tournament's fee is in its buy-in.")
            return Answer("open", "It cannot be told: none of your cash hands shows its rake.")
        verdict, details = self._verdict(survey), list(_paid(survey))
        if not self._is_stated:
            details += self._schedules(survey)
        if warned := self._findings["warning"]:
            details.append(f"{counted(warned, 'hand')} paid more than this room is known to take.")
        return Answer(verdict.state, f"{_total(survey)} {verdict.headline}", details)

    def not_checked(self, survey: Survey) -> Iterator[str]:
        hands = sum(game.hands for game in survey.games)
        if not self._is_stated and hands > survey.judged:
            yield f"The exact rake of {counted(hands - survey.judged, 'hand')}."
        if hidden := survey.left_out["no_result"] + survey.left_out["in_doubt"]:
            yield f"The rake of {counted(hidden, 'hand')} whose record leaves it open."

    def _verdict(self, survey: Survey) -> Answer:
        hands, others = sum(game.hands for game in survey.games), len(survey.departures)
        if errors := self._findings["error"]:
            return Answer("wrong", f"The rake is wrong in {counted(errors, 'hand')}.")
        if self._is_stated:
            return Answer("open", "No hand is known to break the schedule in your house file.")
        if own := len(self.overcharges(survey)):
            more = f"{counted(own, 'pot')} that you won paid more"
            return Answer(
                "doubtful", f"{more} than the rule that your other hands follow. Ask the room why."
            )
        if others:
            off = f"{counted(others, 'hand')} did not follow the schedule of the others"
            return Answer("open", f"{off}, though no pot that you won paid too much.")
        if not survey.judged:
            return Answer("open", "Whether that is right cannot be told from these hands.")
        is_sound = not self._findings and 2 * survey.judged > hands
        fit = f"{survey.judged:,} of {counted(hands, 'cash hand')} follow their game's schedule"
        rest = "; the rest cannot be judged" * (survey.judged < hands)
        return Answer("right" if is_sound else "open", f"{fit} exactly{rest}.")

    def _schedules(self, survey: Survey) -> Iterator[str]:
        for game in survey.games:
            if game.fit.schedule and game.raked:
                yield f"{title_of(game)}: {_in_short(game.fit.schedule)}."
                yield from self._own_rate(game)
            elif game.fit.outcome == "none fits":
                yield f"{title_of(game)}: no one schedule fits {counted(game.hands, 'hand')}."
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
    """`holdem-audit rake` gives the rounding and the other terms."""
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
