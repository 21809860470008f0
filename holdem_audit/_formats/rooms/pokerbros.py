"""PokerBros, as its exporters write it."""

from holdem_audit._formats.rooms.pokerstars import stars_layout

FORMAT = stars_layout("pokerbros", "pokerbros")
