"""Who wins one pot on one board, with what, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from holdem_audit._ledger.awards import Award, totals_by_player
from holdem_audit._ledger.pots import Pot
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import cards_are_in_doubt, playing_cards, tabled_hands
from holdem_audit._replay.playback import Playback
from holdem_audit._teaching.verdicts import Verdict, verdict
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import WHOLE_BOARD
from holdem_audit._values.ranking import best_five
from holdem_audit._values.wording import listed


class ShownHand(NamedTuple):
    player: str
    run: int
    cards: Cards
    five: Cards


class PotWin(NamedTuple):
    """One pot on one board. With no shares, the record does not show who wins it."""

    run: int
    amount: Chips  # this board's part of the pot after the rake; 0 if its winner is unknown
    shares: dict[str, Chips]
    verdict: Verdict | None
    reasons: tuple[str, ...]
    house_chose: bool = False  # the record has the odd chip another lawful way, which is followed


def holdings_of(settlement: Settlement) -> Iterator[ShownHand]:
    playback = settlement.playback
    tabled = tabled_hands(playback, {payout.player for payout in settlement.payouts})
    for run, board in enumerate(playback.boards) if len(playback.contenders) > 1 else ():
        for player in tabled:
            yield ShownHand(player.name, run, player.cards, best_five(playing_cards(player, board)))


def win_of(
    settlement: Settlement, pot: Pot, run: int, awards: list[Award], holdings: tuple[ShownHand, ...]
) -> PotWin:
    shares = totals_by_player(award for award in awards if award.run == run)
    fives = {h.player: h.five for h in holdings if h.run == run and h.player in pot.eligible}
    found = verdict(list(shares), fives, settlement.playback.boards[run])
    reasons = [found.reason] if found else []
    unseen = [name for name in pot.eligible if name not in fives and name not in shares]
    if not shares:
        reasons.append(_why_unknown(settlement.playback, unseen))
    elif unseen:
        verb = "does" if len(unseen) == 1 else "do"
        reasons.append(f"{listed(unseen)} {verb} not show, and a hand must be shown to win.")
    elif len(pot.eligible) == 1:
        alone = len(settlement.cut.pots) == 1
        others = "Everyone else" if alone else "Everyone else who paid into it"
        reasons.append(f"{others} has folded, so no cards need be shown for it.")
    house_chose = _is_another_lawful_split(settlement, shares)
    if house_chose:
        shares = {name: settlement.paid[name] for name in shares}
        reasons.append("It does not divide evenly, and this house may round the shares as it did.")
    elif len(set(shares.values())) > 1:
        by_card = settlement.playback.house.odd_chip == "high-card"
        first = "winner with the highest card" if by_card else "first winner left of the button"
        reasons.append(f"It does not divide evenly, and odd chips start with the {first}.")
    if (runs := len(settlement.playback.boards)) > 1 and shares:
        reasons.insert(0, f"With {runs} boards, each plays for an equal part of the pot.")
    return PotWin(run, sum(shares.values()), shares, found, tuple(reasons), house_chose)


def _is_another_lawful_split(settlement: Settlement, shares: dict[str, Chips]) -> bool:
    """With one pot on one board, what each winner is paid is their share of it."""
    paid = settlement.paid
    is_simple = len(settlement.cut.pots) == len(settlement.playback.boards) == 1
    same_whole = paid.keys() == shares.keys() and sum(paid.values()) == sum(shares.values())
    return is_simple and same_whole and paid != shares and not settlement.findings


def _why_unknown(playback: Playback, unseen: list[str]) -> str:
    if cards_are_in_doubt(playback):
        return "A finding leaves the cards in doubt."
    if any(HIDDEN in board or len(board) < WHOLE_BOARD for board in playback.boards):
        return "The whole board is not given."
    if unseen:
        return f"The record shows no hand for {listed(unseen, 'or')}."
    return "It depends on suits that are not given."
