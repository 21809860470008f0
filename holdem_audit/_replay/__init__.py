"""Re-run a hand's events against the rules of play. It knows no site."""
