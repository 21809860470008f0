"""The old client leaves out the name of a player who sat down too late for the seat list."""

from dataclasses import replace

from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.text.facts import Reading
from holdem_audit._formats.text.shared_handlers import Handlers
from holdem_audit._replay.rules.seats import UNKNOWN_PLAYER
from holdem_audit._values.hand import Hand

_NAMELESS = "(no name)"


def naming_the_nameless(grammar: str, handlers: Handlers) -> Handlers:
    """The grammar's handlers, with a name put in wherever the player's is missing."""
    rules = (line_patterns(grammar).keys() & handlers.keys()) - {"seat"}
    return {"seat": handlers["seat"]} | {rule: _named(handlers[rule]) for rule in rules}


def _named(handler: Handler[Reading]) -> Handler[Reading]:
    if handler.names[:1] != ["player"]:
        return handler
    return Handler(lambda player, *rest: handler.read(player or _NAMELESS, *rest), handler.fields)


def report_the_nameless(hand: Hand) -> None:
    """Say once that the record has lost a player. Their chips are then followed like anyone's."""
    for event in hand.events:
        if getattr(event, "player", None) == _NAMELESS:
            message = "a player with no name and no seat takes part"
            hand.findings = [UNKNOWN_PLAYER.at(event.line, message)]
            hand.conventions = replace(hand.conventions, players_may_be_unlisted=True)
            return
