"""How a value is written in each format for machines. Text from a history stays text."""

import json
import re

from holdem_audit import __version__
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.wording import printable

TOOL = {"name": "holdem-audit", "version": __version__}
# In many countries a spreadsheet starts a new cell at each semicolon.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+@＝＋－＠-])""")


def csv_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula. Not for amounts, which may start with `-`."""
    return _BEFORE_FORMULA.sub("'", printable(text))


def xml_text(text: str) -> str:
    """Safe between tags and inside double quotes. `printable` leaves nothing that XML forbids."""
    text = printable(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def workflow_message(*lines: str) -> str:
    """One line of a GitHub Actions log."""
    return "%0A".join(printable(line).replace("%", "%25") for line in lines)


def workflow_property(text: str) -> str:
    return workflow_message(text).replace(":", "%3A").replace(",", "%2C")


def json_amount(amount: Chips | None) -> str | None:
    return None if amount is None else format_chips(amount)


def json_text(value: object, indent: int | None = None) -> str:
    """JSON in which no build server finds a command."""
    return json.dumps(value, indent=indent).replace("##", "#\\u0023")


def sarif_message(text: str) -> str:
    """SARIF reads `{0}` as a placeholder and `[words](address)` as a link."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return text
