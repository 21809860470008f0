"""Every format by name, and where its reader is. Readers load on demand."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, TypeAlias

from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._values.hand import Record

# Where each is in `rooms`. The constant is named after the format's rule in rooms.lark.
TEXT_FORMATS = {
    "pokerstars": "pokerstars.POKERSTARS",
    "pokerstars-es": "pokerstars_languages.POKERSTARS_ES",
    "pokerstars-pt": "pokerstars_languages.POKERSTARS_PT",
    "pokerstars-ru": "pokerstars_languages.POKERSTARS_RU",
    "ggpoker": "ggpoker.GGPOKER",
    "coinpoker": "coinpoker.COINPOKER",
    "winamax": "winamax.WINAMAX",
    "partypoker": "partypoker.PARTYPOKER",
    "888": "poker888.POKER888",
    "wpn": "wpn.WPN",
    "wpn-old": "wpn_old.WPN_OLD",
    "ignition": "ignition.IGNITION",
    "fulltilt": "fulltilt.FULLTILT",
    "fulltilt-2016": "pokerstars.FULLTILT_2016",
    "runitonce": "runitonce.RUNITONCE",
    "pokerbros": "club_apps.POKERBROS",
    "pokermaster": "club_apps.POKERMASTER",
    "betclic": "betclic.BETCLIC",
    "unibet": "unibet.UNIBET",
    "ipoker-text": "ipoker_text.IPOKER_TEXT",
    "clubgg": "club_apps.CLUBGG",
    "pppoker": "club_apps.PPPOKER",
    "suprema": "club_apps.SUPREMA",
    "mpl": "club_apps.MPL",
}
# By their rules in rooms.lark.
_OR_ALIKE = ", or a room with its layout,"  # for a header that does not name its room
UNSUPPORTED_ROOMS = {
    "absolute": "Absolute Poker or UltimateBet",
    "betonline": "BetOnline",
    "boss": "Boss Media",
    "cake": "Cake Poker" + _OR_ALIKE,
    "enet": "Enet" + _OR_ALIKE,
    "entraction": "Entraction" + _OR_ALIKE,
    "everest": "Everest Poker",
    "everleaf": "Everleaf",
    "kingsclub": "KingsClub" + _OR_ALIKE,
    "merge": "Merge",
    "microgaming": "Microgaming",
    "ongame": "Ongame",
    "pkr": "PKR" + _OR_ALIKE,
    "seals": "Seals with Clubs" + _OR_ALIKE,
}
Reader: TypeAlias = Callable[[str, int], Iterator[Record]]  # of a text and its first line


class Document(NamedTuple):
    """A format that has a whole file to itself. Its module has a `read(text, first_line)`."""

    module: str
    boundary: bytes | None = None  # where a large one may be cut; None if it is read whole
    heading: bytes | None = None  # what the hands after a cut still depend on


TYPED = "plain"
SHEET = "sheet"  # a host's buy-ins and cash-outs
# In the order in which they are tried. All but the last two have their rules in signs.lark.
DOCUMENTS = {
    "ipoker": Document(
        "rooms.ipoker_xml",
        rb"(?<=</game>)(?=\s*<game[\s>])"
        rb"|(?:(?<=</session>)|(?<=</root>))(?=\s*<(?:\?xml|session|root))",
        heading=rb"(?s)<(?:session|root)[\s>].{0,8000}?(?=<game[\s>])",
    ),
    "pokernow": Document("rooms.pokernow.reader"),
    "pokernow-json": Document("rooms.pokernow.json_export"),
    "pokernow-ledger": Document("rooms.pokernow.ledger_csv"),
    "ohh": Document("ohh.reader", rb'(?<=\n)\{\s*"ohh"\s*:'),
    "phh": Document("phh.reader", rb"(?<=\n)\[[0-9]+\]\r?\n"),
    "acpc": Document("acpc"),
    SHEET: Document("sheets"),
    TYPED: Document(""),  # its reader is in `_typed`, above the replay
}
FORMAT_NAMES = (*TEXT_FORMATS, *DOCUMENTS)


@cache
def text_format(name: str) -> TextFormat:
    module, _, constant = TEXT_FORMATS[name].rpartition(".")
    room: TextFormat = getattr(import_module(f"{__package__}.rooms.{module}"), constant)
    return room


def document_reader(name: str) -> Reader:
    reader: Reader = import_module(f"{__package__}.{DOCUMENTS[name].module}").read
    return reader
