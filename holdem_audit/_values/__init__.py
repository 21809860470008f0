"""The values that every stage shares: chips, cards, events, findings and house rules."""
