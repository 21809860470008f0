"""The files that the site shows before Python has loaded. web/build runs this module."""

import sys
from pathlib import Path

from holdem_audit._reports.html.poker_table import Json, still
from holdem_audit._reports.html.rendering import static
from holdem_audit._site import books_view
from holdem_audit._site.audit_view import AUDITS
from holdem_audit._site.dispute_view import DISPUTES
from holdem_audit._site.learn_view import CHAPTERS, lesson_files, lesson_rows
from holdem_audit._site.messages import link_to, rendered
from holdem_audit._site.questions_view import HAND_ROWS, POT_ROWS, POTS, WAGER_ROWS
from holdem_audit._teaching.explain import tell_text
from holdem_audit._teaching.quiz.drills import DEFAULT_COUNT, MOST_QUESTIONS, TOPICS
from holdem_audit._teaching.quiz.questions import LEVELS
from holdem_audit._values.house import built_in_names

_SHARED_STYLES = (
    "page",
    "table",
    "panels",
    "hand_list",
    "audit",
    "chart",
    "luck",
    "prizes",
    "player",
    "ledger",
    "print",
)


def shell_files(samples: Path) -> dict[str, str]:
    """By name: the page, and the styles and scripts that it shares with the commands' pages."""
    page = rendered(
        "index.html",
        link_to=link_to,
        examples={"AUDITS": AUDITS, "DISPUTES": DISPUTES, "POTS": POTS},
        picture=_picture(),
        houses=built_in_names(),
        pot_rows=POT_ROWS,
        sheet_rows=books_view.ROWS,
        hand_rows=HAND_ROWS,
        wager_rows=WAGER_ROWS,
        chapters=CHAPTERS,
        lessons=[(file, lesson_rows(file)[0]) for file in lesson_files(samples).values()],
        quiz={"levels": LEVELS, "topics": TOPICS, "count": DEFAULT_COUNT, "most": MOST_QUESTIONS},
    )
    return {
        "index.html": page.text,
        "views.css": static(*(f"{name}.css" for name in _SHARED_STYLES)),
        "views.js": static("table.js", "panels.js", "stepper.js"),
    }


def _picture() -> Json:
    """The first of the disputes, at its showdown."""
    story = tell_text(next(iter(DISPUTES.values())))[0].story
    assert story
    return still(story.moments[-1], story.positions, story.big_blind)


if __name__ == "__main__":
    samples_folder, site_folder = map(Path, sys.argv[1:])
    for file_name, text in shell_files(samples_folder).items():
        (site_folder / file_name).write_text(text, "utf-8")
