"""Drills whose answers come from the replay and the ledger."""
