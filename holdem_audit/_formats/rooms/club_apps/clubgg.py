"""ClubGG."""

from dataclasses import replace

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.quirks.walks import allow_blind_kept_in_walk
from holdem_audit._formats.rooms.ggpoker import FORMAT as GGPOKER
from holdem_audit._formats.text.facts import Fact
from holdem_audit._values import events as ev
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.hand import Hand, Record, Skipped


def _short_wager(player: str, to: str, all_in: str | None) -> ev.Action:
    return ev.Action(0, player, "bet or raise", to=parse_chips(to), all_in=bool(all_in))


def _finish(hand: Hand, facts: list[Fact]) -> Record:
    if _repeats_betting_for_each_board(hand):
        return Skipped(hand.site, hand.line, hand.id, "ClubGG hand with two boards")
    if not hand.tournament:
        hand.conventions = replace(hand.conventions, rake_is_implied=True)
    allow_blind_kept_in_walk(hand)
    _allow_first_pot_as_winnings(hand)
    return GGPOKER.finish(hand, facts) if GGPOKER.finish else hand


def _repeats_betting_for_each_board(hand: Hand) -> bool:
    boards = {e.cards for e in hand.events if type(e) is ev.FinalBoard and e.run == 0}
    return len(boards) > 1


def _allow_first_pot_as_winnings(hand: Hand) -> None:
    """Of a player who wins several pots, the summary may give only the first."""
    payouts: dict[str, list[int | None]] = {}
    for event in hand.events:
        if type(event) is ev.Payout:
            payouts.setdefault(event.player, []).append(event.amount)
    firsts = {(player, won[0]) for player, won in payouts.items() if len(won) > 1}
    if any(type(e) is ev.SeatSummary and (e.player, e.won) in firsts for e in hand.events):
        hand.events = [
            replace(e, won_is_first_payout=True) if type(e) is ev.SeatSummary else e
            for e in hand.events
        ]


FORMAT = replace(
    GGPOKER,
    site="clubgg",
    grammar="clubgg",
    house="clubgg",
    handlers=GGPOKER.handlers | {"short_wager": Handler(_short_wager, "player to all_in")},
    finish=_finish,
)
