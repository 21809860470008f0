"""What the page asks with, as a query string, and what goes back: HTML, or a file to save."""

from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader

from holdem_audit._reports.html.rendering import shared_environment
from holdem_audit._values.house import RULE_BOOKS, House, load_house
from holdem_audit._values.variants import GAME_TITLES

_ENDINGS = {"text": "txt", "table": "txt", "junit": "xml", "player": "html"}
_FOR_SPREADSHEETS = "\ufeff"  # without it, Excel does not take a CSV file for UTF-8


class Refusal(ValueError):
    """The request cannot be answered, for a reason that is worded for the visitor."""


class FormFields:
    def __init__(self, query: str) -> None:
        self._pairs = parse_qsl(query)

    def __getitem__(self, name: str) -> str:
        """The last value given, or the empty string."""
        return "".join(self.all(name)[-1:])

    def all(self, name: str) -> list[str]:
        return [value for key, value in self._pairs if key == name]

    def number(self, name: str, default: int) -> int:
        try:
            return int(self[name] or default)
        except ValueError:
            raise Refusal(f"{name}: '{self[name]}' is not a whole number") from None

    def place(self, name: str, last: int) -> int:
        """A page or a question, counted from 1 and kept within bounds."""
        return max(1, min(self.number(name, 1), last))

    def house(self) -> House | None:
        return load_house(self["house"]) if self["house"] else None

    def only(self, *names: str) -> "FormFields":
        return FormFields(urlencode([pair for pair in self._pairs if pair[0] in names]))

    def as_dict(self) -> dict[str, str]:
        return dict(self._pairs)

    def link(self, **changes: object) -> str:
        """This address with some fields changed. An empty one is dropped."""
        kept = [pair for pair in self._pairs if pair[0] not in changes]
        return "#" + urlencode([*kept, *(pair for pair in changes.items() if pair[1])])


def link_to(view: str, **values: object) -> str:
    return FormFields("").link(view=view, **values)


class Response(NamedTuple):
    text: str
    file_name: str = ""  # if it has one, it is saved rather than shown
    is_progress: bool = False  # the work goes on when the same is asked again


def saved_file(stem: str, form: str, text: str) -> Response:
    return Response(
        _FOR_SPREADSHEETS * (form == "csv") + text, f"{stem}.{_ENDINGS.get(form, form)}"
    )


def rendered(template: str, **values: object) -> Response:
    """Fill in one of the site's templates, which may use all of those of the commands' pages."""
    return Response(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    shared = shared_environment()
    assert shared.loader
    site = shared.overlay(loader=ChoiceLoader([PackageLoader("holdem_audit._site"), shared.loader]))
    site.globals = {**shared.globals, "rule_books": RULE_BOOKS, "games": GAME_TITLES}
    return site
