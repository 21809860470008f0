"""Teaching on the real replay and ledger: explanations, the pot calculator and drills."""
