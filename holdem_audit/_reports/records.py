"""A result as the JSON object that scripts rely on. Amounts are decimal strings."""

from typing import Any

from holdem_audit._audit.results import Result
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.findings import Finding


def result_object(result: Result) -> dict[str, Any]:
    money = result.money
    fields: dict[str, Any] = {
        "file": result.file,
        "line": result.line,
        "id": result.id,
        "site": result.site,
        "status": result.status,
        "findings": [finding_object(found) for found in result.findings],
        "pots": [
            {"amount": format_chips(amount), "eligible": list(eligible)}
            for amount, eligible in (money.pots if money else ())
        ],
        "net": _amounts(money.net) if money else {},
        "unverified": list(result.unverified),
    }
    if money:
        fields |= {"rake": format_chips(money.rake), "currency": money.currency}
        if money.outside_pot:
            fields["outside_pot"] = _amounts(money.outside_pot)
    if result.reason:
        fields["reason"] = result.reason
    return fields


def finding_object(found: Finding) -> dict[str, Any]:
    return {
        "rule": found.rule,
        "severity": found.severity,
        "line": found.line,
        "message": found.message,
        "expected": None if found.expected is None else format_chips(found.expected),
        "recorded": None if found.recorded is None else format_chips(found.recorded),
        "notes": list(found.notes),
    }


def _amounts(by_player: dict[str, Chips]) -> dict[str, str]:
    return {name: format_chips(amount) for name, amount in by_player.items()}
