"""Apps for private clubs. Their exporters borrow the layout of PokerStars or of GGPoker."""

from collections.abc import Callable
from dataclasses import replace

from holdem_audit._formats.rooms.pokerstars import stars_layout
from holdem_audit._formats.rooms.pokerstars.header_and_seats import deal_in_absentees
from holdem_audit._formats.text.facts import Fact
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import Handlers
from holdem_audit._values.hand import Hand


def club_layout(
    site: str,
    handlers: Handlers | None = None,
    finish: Callable[[Hand, list[Fact]], Hand] = deal_in_absentees,
) -> TextFormat:
    """Each app has several exporters, so the loose reading is the only one."""
    loose = stars_layout(site, site, finish).fallback
    assert loose
    return replace(loose, grammar="club_apps", handlers=loose.handlers | (handlers or {}))
