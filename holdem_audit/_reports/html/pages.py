"""The pages of `explain` and of a worksheet, as functions from values to text."""

from collections.abc import Sequence

from holdem_audit._reports import worksheet
from holdem_audit._reports.html.hand_rows import AddressKeys, HandRow, is_hand
from holdem_audit._reports.html.poker_table import still
from holdem_audit._reports.html.rendering import render
from holdem_audit._teaching.explain import Told
from holdem_audit._teaching.quiz.questions import Question, Scene
from holdem_audit._values.wording import counted

MOST_HANDS = 300  # that one page can step through


def explain_page(hands: Sequence[Told], left_out: int = 0, note: str = "") -> str:
    keys = AddressKeys()
    rows = [
        HandRow(result, story, keys.of_hand(result), order, answers=answers)
        for order, (result, story, answers) in enumerate(hands, 1)
    ]
    is_course = all(row.story and row.story.lesson for row in rows)
    count = sum(is_hand(row.result) for row in rows)
    title = rows[0].name if len(rows) == 1 else counted(count, "lesson" if is_course else "hand")
    return render("explain.html", title=title, rows=rows, left_out=left_out, note=note)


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
