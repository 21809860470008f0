"""Audit Texas hold'em hand histories. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

__version__ = "1.0.0"
__all__ = [
    "AuditError",
    "Finding",
    "HandResult",
    "Pot",
    "assert_clean",
    "audit_path",
    "audit_text",
]

if TYPE_CHECKING:
    from holdem_audit._api.auditing import assert_clean, audit_path, audit_text
    from holdem_audit._api.results import AuditError, Finding, HandResult, Pot
else:
    # Loaded on first use: the command line imports this package too, and must start quickly.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from holdem_audit._api import auditing

        return getattr(auditing, name)

    def __dir__():
        return [*__all__, "__version__"]
