"""A hand whose betting ended with cards to come, and what each player's hand was then worth."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from holdem_audit._ledger.pots import Pot
from holdem_audit._ledger.showdown import cards_are_in_doubt, is_known
from holdem_audit._replay.playback import Playback
from holdem_audit._values.cards import Cards, lacks_suits
from holdem_audit._values.equity import Odds, odds
from holdem_audit._values.events import BOARD_SIZES, RIVER
from holdem_audit._values.variants import Variant


class AllIn(NamedTuple):
    street: int
    board: Cards  # as it then stood
    hands: dict[str, Cards]  # of those still in, where they are known
    hidden: tuple[str, ...]  # the others who are still in
    variant: Variant

    def odds(self, dead: Cards = ()) -> Odds:
        """Only where no hand is hidden. The cards of those who folded stay in the deck."""
        return odds(self.hands, self.board, dead, self.variant)


def all_in_of(playback: Playback, street: int | None = None) -> AllIn | None:
    """As things stood when the betting ended, or on a later street. None without one board."""
    contenders = playback.contenders
    street = playback.last_bet_street if street is None else street
    if street >= RIVER or len(contenders) < 2 or sum([not p.all_in for p in contenders]) > 1:
        return None
    size = BOARD_SIZES[street]
    board = playback.boards[0][:size]
    if len(board) < size or lacks_suits(board) or cards_are_in_doubt(playback):
        return None
    if any([other[:size] != board for other in playback.boards]):
        return None
    hands: dict[str, Cards] = {
        player.name: player.cards
        for player in contenders
        if is_known(playback, player) and not lacks_suits(player.cards)
    }
    hidden = tuple([player.name for player in contenders if player.name not in hands])
    return AllIn(street, board, hands, hidden, playback.hand.variant)


def shares(pots: Sequence[Pot], known: Odds) -> dict[str, Fraction]:
    """What each player would get from the pots on average, in chips and before rake."""
    worths = dict.fromkeys(known.players, Fraction())
    for pot in pots:
        for name, equity in known.equities(pot.eligible).items():
            worths[name] += equity * pot.amount
    return worths
