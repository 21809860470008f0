"""A quiz as a page to print, with its answer key."""

from collections.abc import Sequence

from holdem_audit._reports import worksheet
from holdem_audit._reports.html.poker_table import still
from holdem_audit._reports.html.rendering import render
from holdem_audit._teaching.quiz.questions import Question, Scene


def worksheet_page(questions: Sequence[Question], seed: int) -> str:
    numbered = list(enumerate(questions, 1))
    return render(
        "worksheet.html",
        title=worksheet.worksheet_title(questions, seed),
        questions=[_asked(question, number) for number, question in numbered],
        answers=[worksheet.answer(question, number) for number, question in numbered],
    )


def picture(scene: Scene) -> dict[str, object]:
    """For the `poker_table` macro, with nothing in it that gives the answer away."""
    table = still(scene.moment, scene.positions, scene.big_blind)
    if not scene.shows_pot:
        table["frame"]["pot"] = "?"
    return table


def _asked(question: Question, number: int) -> dict[str, object]:
    return {
        "heading": worksheet.heading_of(question, f"Question {number}"),
        "play": worksheet.told_play(question),
        "table": picture(question.scene),
        "asks": question.asks,
        "lines": worksheet.lines_to_answer(question),
    }
