"""One adapter for each room or open format."""
