"""`duplicate-hand`."""

from holdem_audit._across.numbers import NumberIndex
from holdem_audit._across.summary import Summary
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule

DUPLICATE_HAND = Rule(
    "duplicate-hand",
    ACROSS_HANDS,
    "A hand number comes twice.",
    "Two copies of one hand are a warning. Different hands under one number are an error.",
    "A folder holds the same session's export twice.",
    "warning",
)


class Duplicates:
    def __init__(self) -> None:
        self._index = NumberIndex()
        self._files: list[str] = []
        self._sites: dict[str, int] = {}
        self._file_number = ""
        self._file: str | None = None
        self._site: str | None = None
        self._prefix = ""  # stands for the site in a key

    def check(self, file: str, line: int, id: str, summary: Summary) -> Finding | None:
        if file != self._file or summary.site != self._site:
            self._turn_to(file, summary.site)
        key, mark = self._prefix + repr(id), summary.mark
        if summary.local:
            key += f"{self._file_number}{summary.place!r}"
        entry = f"{mark} {self._file_number} {line}"
        first = self._index.claim(key, entry)
        if first is None:
            return None
        same = first.startswith(f"{mark} ")
        if not same and (copied := self._index.claim(f"{key} {mark}", entry)):
            first, same = copied, True  # a copy of another hand that reused the number
        _, file_number, first_line = first.split()
        place = f"{self._files[int(file_number) - 1]}:{first_line}"
        if same:
            return DUPLICATE_HAND.at(line, f"this hand is also at {place}")
        return DUPLICATE_HAND.at(
            line,
            f"a different hand has the same number, at {place}",
            "the two differ in their stacks, actions, board or payouts",
            severity="error",
        )

    def _turn_to(self, file: str, site: str) -> None:
        if file != self._file:
            self._files.append(file)
            self._file_number = str(len(self._files))
        self._file, self._site = file, site
        self._prefix = str(self._sites.setdefault(site, len(self._sites)))
