"""Moved to detection.py."""

from holdem_audit._formats.detection import is_between_hands, looks_like_play

__all__ = ["is_between_hands", "looks_like_play"]
