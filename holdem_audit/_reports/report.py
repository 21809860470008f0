"""What every report format has in common, and the formats by name. Each loads on demand."""

from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, TextIO, TypeVar

from holdem_audit._pipeline.audit import nothing
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.tally import Tally

_T = TypeVar("_T")
REPORTS = {
    "text": ("text", "TextReport"),
    "concise": ("text", "LineReport"),
    "json": ("records", "JsonReport"),
    "jsonl": ("records", "JsonLinesReport"),
    "csv": ("records", "CsvReport"),
    "junit": ("ci", "JunitReport"),
    "sarif": ("ci", "SarifReport"),
    "github": ("ci", "GithubReport"),
    "html": ("html.audit_page", "HtmlReport"),
}


class Style(NamedTuple):
    colour: bool = False
    quiet: bool = False
    statistics: bool = False
    strict: bool = False
    show_all: bool = False


class Report(Generic[_T]):
    """Writes each result as it arrives, so that memory does not grow with the input."""

    # Whether it is lines for a person, among which remarks and the summary may stand.
    is_prose: ClassVar[bool] = False

    def __init__(self, stream: TextIO, style: Style) -> None:
        self.write = stream.write
        self.style = style

    @staticmethod
    def prepare(audited: Audited) -> _T:
        """What `add` needs beside the result. Workers run this."""
        raise NotImplementedError

    def start(self) -> None:
        pass

    def add(self, result: Result, prepared: _T, /) -> None:
        raise NotImplementedError

    def end_findings(self) -> None:
        """Called after the last result, and before any remark."""

    def remark(self, text: str) -> None:
        self.write(f"{text}\n")

    def finish(self, tally: Tally) -> None:
        pass


class FindingsReport(Report[None]):
    """A report that needs nothing beside the results."""

    prepare = staticmethod(nothing)


def report_class(name: str) -> type[Report[Any]]:
    module, attribute = REPORTS[name]
    kind: type[Report[Any]] = getattr(import_module(f"{__package__}.{module}"), attribute)
    return kind
