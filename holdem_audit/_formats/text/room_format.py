"""What a room with a text format must declare."""

# Compiled by mypyc.

from collections.abc import Callable
from typing import TypeAlias

from holdem_audit._formats.grammar.handler import SeamError
from holdem_audit._formats.grammar.lines import LineReader
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.text.facts import Fact, LineMeaning
from holdem_audit._formats.text.shared_handlers import SHARED_HANDLERS, Handlers
from holdem_audit._values.events import Event, PotTotal
from holdem_audit._values.frozen import Mutable, field
from holdem_audit._values.hand import Conventions, Hand, Record

# The event that a line gives, if any, and the place in the seat list of the player in it.
KnownLine: TypeAlias = tuple[Event | None, int | None]


class TextFormat(Mutable):
    """A grammar, handlers for the rules that the shared ones do not read, and its habits.

    `ending` holds the kinds of event of which a whole hand has at least one. `finish` sees the
    hand once its lines are read, for what no single line can say. `split_line` offers a line that
    fits no rule as several, for clients that drop line breaks. `fallback` is a looser reading,
    tried only on a hand that this one cannot read. With `single_spaces`, a run of them is one.
    """

    site: str
    grammar: str
    house: str
    conventions: Conventions
    handlers: Handlers
    ending: frozenset[type] = frozenset({PotTotal})
    finish: Callable[[Hand, list[Fact]], Record] | None = None
    split_line: Callable[[LineReader[LineMeaning], str, list[str]], list[str]] | None = None
    fallback: "TextFormat | None" = None
    single_spaces: bool = False
    translated: bool = False  # the names of its games are not those of its site
    currency_codes: bool = False  # an amount may end in `USD` or the like
    known_lines: dict[str, KnownLine] = field(default_factory=dict)  # by masked line
    _lines: LineReader[LineMeaning] | None = None

    def __post_init__(self) -> None:
        self.known_lines, self._lines = {}, None  # a changed copy must not share them

    @property
    def lines(self) -> LineReader[LineMeaning]:
        """The grammar is loaded, and held to its handlers, when it is first needed."""
        if self._lines is None:
            if unknown := self.handlers.keys() - line_patterns(self.grammar).keys():
                raise SeamError(f"{self.grammar}.lark has no rule {min(unknown)}")
            self._lines = LineReader(self.grammar, SHARED_HANDLERS | self.handlers)
        return self._lines
