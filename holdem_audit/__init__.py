"""Audit Texas hold'em hand histories."""

__version__ = "1.0.0"
