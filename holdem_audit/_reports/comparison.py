"""What `compare` prints, as text or JSON."""

from holdem_audit._compare.comparison import CAUSES, NOTES, Comparison, Difference, Location
from holdem_audit._reports.escaping import TOOL, json_text
from holdem_audit._values.wording import counted, printable

_MOST_SHOWN = 3


def as_text(comparison: Comparison) -> str:
    parts = []
    for cause, found in comparison.differences.items():
        lines = [f"differs[{cause}] {_times(cause, found)}: {CAUSES[cause]}"]
        lines += [line for each in found[:_MOST_SHOWN] for line in _example(each)]
        lines += [f"  and {len(found) - _MOST_SHOWN:,} more"] * (len(found) > _MOST_SHOWN)
        parts.append(lines)
    for cause, found in comparison.notes.items():
        parts.append([f"note[{cause}] {_times(cause, found)}: {NOTES[cause]}", *_example(found[0])])
    parts.append([_verdict(comparison)])
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts) + "\n"


def _times(cause: str, found: list[Difference]) -> str:
    return f"in {counted(len(found), 'place' if cause in ('unreadable', 'skipped') else 'hand')}"


def _example(each: Difference) -> list[str]:
    sides = (("A", each.first), ("B", each.second))
    places = "; ".join(f"{side} {_place(place)}" for side, place in sides if place)
    if each.in_first is None:
        return [f"  {places}{f': {each.what}' * bool(each.what)}"]
    return [f"  {places}", f"    {each.what}: {each.in_first} in A; {each.in_second} in B"]


def _place(place: Location) -> str:
    return f"{place.file}:{place.line}" + (f", hand {place.id}" if place.id else "")


def _verdict(comparison: Comparison) -> str:
    if not comparison.differences:
        return f"A and B hold the same {counted(comparison.same, 'hand')}, with the same chips"
    counts = [f"{comparison.same:,} the same", f"{comparison.changed:,} changed"]
    counts += [
        f"{len(comparison.differences[cause]):,} {cause}"
        for cause in ("lost", "added", "repeated", "unreadable")
        if cause in comparison.differences
    ]
    first, second = comparison.hands
    return f"A and B differ. A has {counted(first, 'hand')} and B {second:,}: {', '.join(counts)}"


def as_json(comparison: Comparison) -> str:
    def listed(groups: dict[str, list[Difference]]) -> list[dict[str, object]]:
        return [
            {
                "cause": each.cause,
                "what": each.what,
                "a": each.first and {**each.first._asdict(), "value": each.in_first},
                "b": each.second and {**each.second._asdict(), "value": each.in_second},
            }
            for found in groups.values()
            for each in found
        ]

    first, second = comparison.hands
    document = {
        "schema_version": 1,
        "tool": TOOL,
        "summary": {
            "a": first,
            "b": second,
            "same": comparison.same,
            "changed": comparison.changed,
        },
        "differences": listed(comparison.differences),
        "notes": listed(comparison.notes),
    }
    return json_text(document) + "\n"


FORMATS = {"text": as_text, "json": as_json}
