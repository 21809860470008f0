"""Results as text, JSON and the other report formats. Only these modules print."""
