"""PokerStars in another language: a grammar of its phrases, and the English for a few words.

The grammar `pokerstars_<language>.lark` overrides the phrases of `pokerstars.lark`, and
`descriptions_<language>.lark` names the hands. The few words whose meaning matters once a line is
matched (ranks, positions, streets, runs) are looked up in a dictionary.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from holdem_audit._formats.descriptions import description_reader
from holdem_audit._formats.rooms.pokerstars import CONVENTIONS, HEADER, finish
from holdem_audit._formats.text.facts import LineMeaning
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    Handlers,
    board,
    final_board,
    seat_summary,
)
from holdem_audit._formats.vocabulary import RUNS, STREETS
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.events import SeatSummary, Show, Showdown
from holdem_audit._values.frozen import replace

_SPANISH = {
    "2": "dos, doses",
    "3": "tres, treses",
    "4": "cuatro, cuatros",
    "5": "cinco, cincos",
    "6": "seis, seises",
    "7": "siete, sietes",
    "8": "ocho, ochos",
    "9": "nueve, nueves",
    "T": "diez, dieces",
    "J": "jota, jotas",
    "Q": "dama, damas, reina, reinas",
    "K": "rey, reyes",
    "A": "as, ases",
    "button": "botón",
    "small blind": "ciega pequeña",
    "big blind": "ciega grande",
    "before Flop": "antes del flop",
    "on the Flop": "en el flop",
    "on the Turn": "en el turn",
    "on the River": "en el river",
    "FIRST": "primer, primera, primeras, primero",
    "SECOND": "segunda, segundas, segundo",
}
_PORTUGUESE = {
    "2": "dois",
    "3": "três",
    "4": "quatro",
    "5": "cinco",
    "6": "seis",
    "7": "sete",
    "8": "oito",
    "9": "nove",
    "T": "dez",
    "J": "valete",
    "Q": "dama",
    "K": "rei",
    "A": "ás",
    "button": "Botão",
    "small blind": "small blind",
    "big blind": "big blind",
    "before Flop": "antes flop, antes do flop",
    "on the Flop": "no flop",
    "on the Turn": "no turn",
    "on the River": "no river",
    "FIRST": "primeiro, primeira",
    "SECOND": "segundo, segunda",
}
_RUSSIAN = {
    "2": "двойка, двойки",
    "3": "тройка, тройки",
    "4": "четверка, четверки",
    "5": "пятерка, пятерки",
    "6": "шестерка, шестерки",
    "7": "семерка, семерки",
    "8": "восьмерка, восьмерки",
    "9": "девятка, девятки",
    "T": "десятка, десятки",
    "J": "валет, валеты",
    "Q": "дама, дамы",
    "K": "король, короли",
    "A": "туз, тузы",
    "button": "баттон",
    "small blind": "малый блайнд",
    "big blind": "большой блайнд",
    "before Flop": "до флоп",
    "on the Flop": "на флоп",
    "on the Turn": "на терн",
    "on the River": "на ривер",
    "FIRST": "первый, первое",
    "SECOND": "второй, второе",
}


class _Translator:
    def __init__(self, language: str, words: Mapping[str, str]) -> None:
        self.words = {word: english for english in words for word in words[english].split(", ")}
        self.claim = description_reader(
            f"descriptions_{language}", lambda word: self.words[word.lower()]
        )

    def english(self, phrase: str | None) -> str | None:
        return phrase and self.words[phrase.lower()]

    def street(
        self, street: int, cards: str, run: str | None, earlier: str | None = None
    ) -> LineMeaning:
        return board(street, cards, earlier, self.english(run))

    def show(self, player: str, cards: str, description: str | None) -> Show:
        return Show(0, player, parse_cards(cards), self.claim(description) if description else None)

    def summary(
        self,
        player: str,
        number: str,
        positions: str | None,
        folded: str | None,
        mucked: str | None,
        cards: str | None,
        won: Sequence[str] = (),
        lost: Sequence[str] = (),
        descriptions: Sequence[str] = (),
    ) -> SeatSummary:
        if positions:
            positions = " ".join(self.words[p] for p in positions.strip(" ()").split(") ("))
        folded = self.english(folded)
        seat = seat_summary(player, number, positions, folded, mucked, cards, won, lost)
        return replace(seat, claims=tuple(map(self.claim, descriptions))) if descriptions else seat

    def handlers(self) -> Handlers:
        return {
            **{rule: partial(self.street, street) for rule, street in STREETS.items()},
            "header": HEADER,
            "showdown": lambda run: Showdown(0, RUNS[self.english(run)]),
            "final_board": lambda cards, run: final_board(cards, self.english(run)),
            "show": self.show,
            "seat_summary": self.summary,
        }


def _translated_format(language: str, words: Mapping[str, str]) -> TextFormat:
    """`words` gives, for each English word, its lower-case forms with commas between them.

    The site is `pokerstars` in any language, since the hands and their numbers are the same.
    """
    return TextFormat(
        "pokerstars",
        f"pokerstars_{language}",
        "pokerstars",
        CONVENTIONS,
        _Translator(language, words).handlers(),
        finish=finish,
        translated=True,
    )


POKERSTARS_ES = _translated_format("es", _SPANISH)


POKERSTARS_PT = _translated_format("pt", _PORTUGUESE)


POKERSTARS_RU = _translated_format("ru", _RUSSIAN)
