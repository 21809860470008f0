"""Keep text from a history as text in each report format."""

from holdem_audit._values.text import printable

_FORMULA_OPENERS = tuple("=+-@＝＋－＠")


def csv_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula. Not for amounts, which may start with `-`."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_OPENERS) else text
