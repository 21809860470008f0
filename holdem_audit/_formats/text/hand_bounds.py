"""The lines from one header to the next, and where among them the hand ends."""

from holdem_audit._formats import signatures
from holdem_audit._values import limits


class HandBounds:
    def __init__(self, text: str, first_line: int) -> None:
        self.text = text.rstrip()
        self.first_line = first_line
        self.ends_midline = text[-1:] != "\n" and not text.rstrip(" ").endswith("\n")
        self.end: int | None = None  # the index of the first line that is not the hand's
        self.rest: tuple[str, int] | None = None  # the text from there on, and its line number
        self._lines: list[str] = []

    @property
    def lines(self) -> list[str]:
        """Without the spaces around them. Most hands are read with no need of this."""
        if not self._lines:
            self._lines = list(map(str.strip, self.text.split("\n")))
        return self._lines

    def _split_at_header(self, index: int, start: int) -> bool:
        """A client that crashes can start its next hand in the middle of a line."""
        line = self.lines[index][: limits.MAX_LINE_LENGTH]
        column = signatures.find_header(line, start)
        if column is None:
            return False
        self.end = index + 1
        following = [self.lines[index][column:], *self.lines[index + 1 :]]
        self.rest = ("\n".join(following), self.first_line + index)
        return True

    def _find_other_opening(self) -> None:
        """The rest of a skipped hand is not read, but what follows it must not be lost with it."""
        for index, line in enumerate(self.lines[1 : self.end], 1):
            if signatures.other_opening(line):
                self._end_before(index)
                return

    def _end_before(self, index: int) -> bool:
        self.end = index
        self.rest = ("\n".join(self.lines[index:]), self.first_line + index)
        return False

    def _is_set_apart(self, index: int) -> bool:
        return not self.lines[index - 1]

    def _is_last(self, index: int) -> bool:
        following = self.lines[index + 1 :]
        return all(not line or signatures.is_between_hands(line) for line in following)
