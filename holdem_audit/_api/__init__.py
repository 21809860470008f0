"""The Python API. `holdem_audit` exports it; nothing else in the package is public."""
