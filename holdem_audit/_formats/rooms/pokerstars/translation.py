"""PokerStars in another language: a grammar of its phrases, and the English for a few words.

The grammar `pokerstars_<language>.lark` overrides the phrases of `pokerstars.lark`, and
`descriptions_<language>.lark` names the hands. The few words whose meaning matters once a line is
matched (ranks, positions, streets, runs) are looked up in a dictionary.
"""

from collections.abc import Mapping
from dataclasses import replace

from holdem_audit._formats.descriptions import description_reader
from holdem_audit._formats.grammar.handler import Handler
from holdem_audit._formats.rooms.pokerstars.header_and_seats import CONVENTIONS, HEADER, finish
from holdem_audit._formats.text.facts import Reading
from holdem_audit._formats.text.room_format import TextFormat
from holdem_audit._formats.text.shared_handlers import (
    SUMMARY_FIELDS,
    Handlers,
    board,
    final_board,
    seat_summary,
)
from holdem_audit._formats.vocabulary import RUNS, STREETS
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.events import SeatSummary, Show, Showdown


class _Translator:
    def __init__(self, language: str, words: Mapping[str, str]) -> None:
        self.words = {word: english for english in words for word in words[english].split(", ")}
        self.claim = description_reader(
            f"descriptions_{language}", lambda word: self.words[word.lower()]
        )

    def english(self, phrase: str | None) -> str | None:
        return phrase and self.words[phrase.lower()]

    def street(self, street: int) -> Handler[Reading]:
        return Handler(
            lambda cards, earlier, run: board(street, cards, earlier, self.english(run)),
            "cards earlier? run",
        )

    def handlers(self) -> Handlers:
        def show(player: str, cards: str, description: str | None) -> Show:
            claim = self.claim(description) if description else None
            return Show(0, player, parse_cards(cards), claim)

        def summary(
            player: str,
            number: str,
            positions: str | None,
            folded: str | None,
            won: list[str] | None,
            lost: list[str] | None,
            mucked: str | None,
            cards: str | None,
            descriptions: list[str] | None,
        ) -> SeatSummary:
            if positions:
                positions = " ".join(self.words[p] for p in positions.strip(" ()").split(") ("))
            folded = self.english(folded)
            seat = seat_summary(player, number, positions, folded, won, lost, mucked, cards, None)
            if descriptions:
                return replace(seat, claims=tuple(map(self.claim, descriptions)))
            return seat

        return {rule: self.street(street) for rule, street in STREETS.items()} | {
            "header": HEADER,
            "showdown": Handler(lambda run: Showdown(0, RUNS[self.english(run)]), "run"),
            "final_board": Handler(
                lambda cards, run: final_board(cards, self.english(run)), "cards run"
            ),
            "show": Handler(show, "player cards description"),
            "seat_summary": Handler(summary, SUMMARY_FIELDS),
        }


def translated_format(language: str, words: Mapping[str, str]) -> TextFormat:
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
    )
