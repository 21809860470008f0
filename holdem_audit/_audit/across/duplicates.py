"""`duplicate-hand`."""

from holdem_audit._audit.across.numbers import NumberIndex
from holdem_audit._values.findings import Finding, finding


class Duplicates:
    def __init__(self) -> None:
        self._index = NumberIndex()
        self._files: list[str] = []
        self._sites: dict[str | None, int] = {}

    def check(
        self, file: str, line: int, site: str | None, id: str, scope: object, mark: int
    ) -> Finding | None:
        """`scope` is the table within the file where numbers are local to a log, or else None."""
        files = self._files
        if not files or files[-1] != file:
            files.append(file)
        key = f"{self._sites.setdefault(site, len(self._sites))}{id!r}"
        if scope is not None:
            key += f"{len(files)}{scope!r}"
        entry = f"{mark:x} {len(files):x} {line:x}"
        first = self._index.claim(key, entry)
        if first is None:
            return None
        same = first.startswith(f"{mark:x} ")
        if not same and (copied := self._index.claim(f"{key} {mark:x}", entry)):
            first, same = copied, True  # a copy of another hand that reused the number
        _, file_number, first_line = (int(part, 16) for part in first.split())
        place = f"{files[file_number - 1]}:{first_line}"
        if same:
            return finding("duplicate-hand", line, f"this hand is also at {place}")
        return finding(
            "duplicate-hand",
            line,
            f"a different hand has the same number, at {place}",
            "the two differ in their stacks, actions, board or payouts",
            severity="error",
        )
