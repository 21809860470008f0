"""Audit hold'em and Omaha hand histories. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = [
    "AuditError",
    "ExamCase",
    "Finding",
    "HandResult",
    "IllegalStep",
    "Pot",
    "Referee",
    "Turn",
    "assert_clean",
    "audit_path",
    "audit_text",
    "exam_cases",
]

if TYPE_CHECKING:
    from holdem_audit._api.auditing import assert_clean, audit_path, audit_text
    from holdem_audit._api.exam import ExamCase, exam_cases
    from holdem_audit._api.referee import Referee
    from holdem_audit._api.values import (
        AuditError,
        Finding,
        HandResult,
        IllegalStep,
        Pot,
        Turn,
    )
else:
    # Loaded on first use: the command line imports this package too, and must start quickly.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from holdem_audit._api import auditing, exam, referee, values

        modules = (values, auditing, referee, exam)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__():
        return [*__all__, "__version__"]
