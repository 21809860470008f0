"""Apps for private clubs. Their exporters borrow the layout of PokerStars or of GGPoker."""

from collections.abc import Callable

from holdem_audit._formats.games import count_hole_cards
from holdem_audit._formats.quirks import (
    allow_blind_kept_in_walk,
    complete_summary_winnings,
    rename_larger_big_blinds,
)
from holdem_audit._formats.rooms.ggpoker import GGPOKER
from holdem_audit._formats.rooms.pokerstars import deal_in_absentees, stars_layout
from holdem_audit._formats.text.facts import Fact
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import Handlers, raise_by_to
from holdem_audit._values import events as ev
from holdem_audit._values.chips import parse_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, Record, Skipped

POKERBROS = stars_layout("pokerbros", "pokerbros")


def _club_layout(
    site: str,
    handlers: Handlers | None = None,
    finish: Callable[[Hand, list[Fact]], Hand] = deal_in_absentees,
) -> TextFormat:
    """Each app has several exporters, so the loose reading is the only one."""
    loose = stars_layout(site, site, finish).fallback
    assert loose
    return replace(loose, grammar="club_apps", handlers=loose.handlers | (handlers or {}))


def _short_wager(player: str, to: str, all_in: str | None) -> ev.Action:
    return ev.Action(0, player, "bet or raise", to=parse_chips(to), all_in=bool(all_in))


def _finish_clubgg(hand: Hand, facts: list[Fact]) -> Record:
    if _repeats_betting_for_each_board(hand):
        return Skipped(hand.site, hand.line, hand.id, "ClubGG hand with two boards")
    if not hand.tournament:
        hand.conventions = replace(hand.conventions, rake_is_implied=True)
    allow_blind_kept_in_walk(hand)
    complete_summary_winnings(hand)
    return GGPOKER.finish(hand, facts) if GGPOKER.finish else hand


def _repeats_betting_for_each_board(hand: Hand) -> bool:
    boards = {e.cards for e in hand.events if type(e) is ev.FinalBoard and e.run == 0}
    return len(boards) > 1


CLUBGG = replace(
    GGPOKER,
    site="clubgg",
    grammar="clubgg",
    house="clubgg",
    handlers=GGPOKER.handlers | {"short_wager": _short_wager},
    finish=_finish_clubgg,
)


def _mpl_raise(player: str, by: str, to: str, all_in: str | None, capped: str | None) -> ev.Action:
    """The first figure is not the size of the raise: it is the chips added, or the total again."""
    return raise_by_to(player, to, added=None if by == to else by, all_in=all_in, capped=capped)


MPL = _club_layout("mpl", {"raise_by_to": _mpl_raise})


def _finish_pppoker(hand: Hand, facts: list[Fact]) -> Hand:
    _tell_show_from_muck(hand)
    if hand.stakes.ante == 0:
        hand.stakes = replace(hand.stakes, ante=None)
    return deal_in_absentees(hand, facts)


def _tell_show_from_muck(hand: Hand) -> None:
    """A showdown can be written as mucks alone. The summary then shows cards, with no result."""
    summaries = [event for event in hand.events if type(event) is ev.SeatSummary]
    shown = {seat.player: seat.cards for seat in summaries if seat.cards and seat.won is None}
    for index, event in enumerate(hand.events):
        if type(event) is ev.Muck and event.player in shown:
            hand.events[index] = ev.Show(event.line, event.player, shown[event.player])


PPPOKER = _club_layout("pppoker", finish=_finish_pppoker)


def _finish_pokermaster(hand: Hand, facts: list[Fact]) -> Hand:
    count_hole_cards(hand)
    rename_larger_big_blinds(hand, "straddle")
    return deal_in_absentees(hand, facts)


POKERMASTER = stars_layout("pokermaster", "pokermaster", _finish_pokermaster)
SUPREMA = _club_layout("suprema")
