"""Whether the best hand is the one that is paid."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from holdem_audit._ledger.awards import best_hands, totals_by_player
from holdem_audit._ledger.paid_pots import PaidPot
from holdem_audit._ledger.pots import describe_cut, pot_name
from holdem_audit._ledger.rules.remarks import holding
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import (
    cards_are_in_doubt,
    depends_on_suits,
    rank_hands,
    tabled_hands,
)
from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Payout
from holdem_audit._values.finding import LEDGER, Finding, Rule
from holdem_audit._values.wording import listed

WRONG_WINNER = Rule(
    "wrong-winner",
    LEDGER,
    "A pot goes to a losing hand, or a tied hand is left out.",
    "The best five cards of seven win, among the hands that are shown. To muck is to give up, "
    "but an all-in hand always plays. A best hand that is known, and is neither shown, mucked nor "
    "paid, is a warning.",
    "A pair of Queens with a King is paid over a pair of Queens with an Ace.",
    options=("playing-the-board",),
)


def beaten(settlement: Settlement, claim: PaidPot) -> Finding | None:
    for payout in claim.payouts:
        name = payout.player
        contested = [
            names
            for layer, runs in zip(claim.layers, claim.winners, strict=True)
            if name in layer.eligible
            for names in runs
        ]
        if all(names and name not in names for names in contested):
            return _wrong_winner(settlement, claim, payout, contested[-1])
    return None


def underpaid(settlement: Settlement, claim: PaidPot) -> Finding | None:
    """Even with some cards hidden, known winners must be paid, and known losers must not."""
    due: dict[str, Chips] = {}
    for layer, runs in zip(claim.layers, claim.winners, strict=True):
        if len(set(runs)) == 1 and len(runs[0]) == 1:
            due[runs[0][0]] = due.get(runs[0][0], 0) + layer.amount
    for name, amount in due.items():
        if claim.paid(name) < amount - settlement.taken and claim.payouts:
            message = f"{name} wins at least {fmt(amount)}, but is paid {fmt(claim.paid(name))}"
            working = describe_cut(settlement.cut)
            return WRONG_WINNER.at(claim.payouts[0], message, working, pot=claim.pot)
    playback = settlement.playback
    if len(playback.boards) > 1 or depends_on_suits(playback):
        return None
    shown = rank_hands([p for p in tabled_hands(playback, ()) if p.shown], playback.boards[0])
    for payout in claim.payouts:
        if payout.player in shown:
            last = [layer for layer in claim.layers if payout.player in layer.eligible][-1]
            best = max((name for name in last.eligible if name in shown), key=shown.__getitem__)
            if shown[best] > shown[payout.player]:
                return _wrong_winner(settlement, claim, payout, [best])
    return None


def unpaid_winner(settlement: Settlement, claim: PaidPot, where: Payout) -> Finding | None:
    for runs in claim.winners:
        for run, names in enumerate(runs):
            if unpaid := [name for name in names if not claim.paid(name)]:
                verb = "ties for" if len(names) > 1 else "wins"
                message = f"{unpaid[0]} {verb} the {claim.name}, and is paid nothing from it"
                hands = "; ".join(holding(settlement, name, run) for name in names)
                return WRONG_WINNER.at(where, message, hands, player=unpaid[0], pot=claim.pot)
    return None


def misplaced_layer(settlement: Settlement, claim: PaidPot) -> Finding | None:
    """A winner of one pot who also has a whole share of another, which they lose."""
    due = totals_by_player(settlement.awards())
    for payout in claim.payouts if claim.pot is None else ():
        name = payout.player
        excess = claim.paid(name) - due.get(name, 0)
        for index, (layer, runs) in enumerate(zip(claim.layers, claim.winners, strict=True)):
            loses = name in layer.eligible and len(runs) == 1 and name not in runs[0]
            if (
                loses
                and excess > 0
                and excess * len(layer.eligible) >= layer.amount - settlement.taken
            ):
                lost = replace(claim, name=pot_name(index, len(claim.layers)), pot=index)
                return _wrong_winner(settlement, lost, payout, runs[0])
    return None


def left_out_of_tie(settlement: Settlement, claim: PaidPot) -> Finding | None:
    """A tied hand that is paid its later pots, and nothing of the earlier ones."""
    awards = settlement.awards() if claim.pot is None and len(claim.winners[0]) == 1 else []
    for name, cut in product(claim.winners[0][0] if awards else (), range(1, len(claim.layers))):
        later = sum(award.amount for award in awards if award.player == name and award.pot >= cut)
        if abs(claim.paid(name) - later) <= cut * settlement.playback.chip:
            message = f"{name} has a share in the main pot, and is paid nothing from it"
            hands = "; ".join(holding(settlement, winner) for winner in claim.winners[0][0])
            return WRONG_WINNER.at(claim.payouts[0], message, hands, player=name, pot=0)
    return None


def swapped_runs(settlement: Settlement) -> Finding | None:
    """Totals can be right while two boards' winners are swapped."""
    runs = len(settlement.playback.boards)
    if runs == 1 or {payout.run or 0 for payout in settlement.payouts} != set(range(runs)):
        return None
    for payout in settlement.payouts:
        run = payout.run or 0
        if payout.player in settlement.forfeited or not payout.amount:
            continue
        if not any(payout.player in by_run[run] for by_run in settlement.winners):
            claim = PaidPot(f"pot on board {run + 1}", payout.pot, (), (), ())
            return _wrong_winner(settlement, claim, payout, settlement.winners[0][run], run)
    return None


def _wrong_winner(
    settlement: Settlement, claim: PaidPot, payout: Payout, winners: Sequence[str], run: int = -1
) -> Finding:
    verb = "wins" if len(winners) == 1 else "share"
    return WRONG_WINNER.at(
        payout,
        f"{payout.player} is paid, but {listed(winners)} {verb} the {claim.name}",
        "; ".join(holding(settlement, name, run) for name in (*winners, payout.player)),
        pot=claim.pot,
        expected=0,
        recorded=payout.amount,
    )


def check_unseen_hands(settlement: Settlement, recovery: Recovery) -> None:
    """Say what hands that reach the showdown, and are not shown there, leave open."""
    playback = settlement.playback
    if not settlement.winners_known:
        recovery.cannot_verify(f"who wins, since {_why_unknown(playback)}")
        return
    for player in playback.contenders:
        if player.shown and len(player.cards) == 2:
            continue
        if len(player.cards) == 2:
            _check_known_hand(settlement, recovery, player)
        elif player.all_in and not player.plays_board and _must_show(playback, player):
            if not cards_are_in_doubt(playback) and player.name not in settlement.paid:
                recovery.cannot_verify(f"that {player.name} loses, who is all-in but shows no hand")
        elif settlement.result != "stated" and not (player.mucked or player.plays_board):
            recovery.cannot_verify("the hands that are not shown, which are taken to be mucked")


def _why_unknown(playback: Playback) -> str:
    if cards_are_in_doubt(playback):
        return "a fault has put the cards in doubt"
    if depends_on_suits(playback) and len(tabled_hands(playback, ())) == len(playback.contenders):
        return "that depends on suits which are not given"
    return "the cards of a contested pot are not shown"


def _must_show(playback: Playback, player: Participant) -> bool:
    always = playback.hand.tournament is not None or playback.house.all_in_hands_shown
    return always or (player.shown and len(player.cards) == 1)


def _check_known_hand(settlement: Settlement, recovery: Recovery, player: Participant) -> None:
    playback, name = settlement.playback, player.name
    tabled = tabled_hands(playback, settlement.paid)
    if player.mucked or player in tabled or not tabled or depends_on_suits(playback):
        return
    last = [layer for layer in settlement.cut.layers if name in layer.eligible][-1:]
    for run, board in enumerate(playback.boards):
        strengths = rank_hands([player, *tabled], board)
        if last and name in best_hands(last[0].eligible, strengths) and settlement.payouts:
            found = WRONG_WINNER.at(
                settlement.payouts[-1],
                f"{name} has the best hand, but is not paid, and no line says that it was mucked",
                "; ".join(
                    holding(settlement, other, run)
                    for other in (name, *settlement.paid)
                    if other in playback.by_name
                ),
                player=name,
                severity="warning",
            )
            recovery.report(found)
            return
