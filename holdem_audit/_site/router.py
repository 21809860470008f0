"""Every request of the page comes here: web/static/worker.js calls `Router.answer`."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from holdem_audit._pipeline.config import ConfigError
from holdem_audit._pipeline.hands import INTERNAL_ERROR
from holdem_audit._site import books_view, dispute_view, learn_view, questions_view
from holdem_audit._site.audit_view import AuditView
from holdem_audit._site.messages import FormFields, Refusal, Response, rendered
from holdem_audit._teaching.answers import NoAnswer
from holdem_audit._teaching.calculator import SumError
from holdem_audit._teaching.explain import NothingToExplain
from holdem_audit._teaching.quiz.drills import NoQuestion
from holdem_audit._values.cards import CardError
from holdem_audit._values.chips import AmountError
from holdem_audit._values.house import HouseError

_BAD_INPUT = (
    Refusal,
    ConfigError,
    HouseError,
    NoQuestion,
    NothingToExplain,
    SumError,
    NoAnswer,
    AmountError,
    CardError,
)


class Router:
    def __init__(self, samples: str, uploads: str) -> None:
        """Two folders: the project's samples, and where the worker puts the visitor's files."""
        audit = AuditView(Path(samples), Path(uploads))
        self._actions: dict[str, Callable[[FormFields], Response]] = {
            "audit": audit.show,
            "audit-report": audit.report,
            "audit-hand": audit.hand_page,
            "audit-books": audit.books_file,
            "audit-forget": audit.forget,
            "books": books_view.show,
            "books-file": books_view.file,
            "settle": dispute_view.show,
            "settle-page": dispute_view.page,
            "wins": questions_view.who_wins,
            "raise": questions_view.least_raise,
            "reopened": questions_view.reopened,
            "pots": questions_view.pots,
            "lesson": partial(learn_view.lesson, Path(samples)),
            "quiz": learn_view.quiz,
            "quiz-worksheet": learn_view.worksheet_file,
        }

    def answer(self, action: str, query: str) -> str:
        """A `Response` as JSON."""
        return json.dumps(self.reply(action, FormFields(query))._asdict())

    def reply(self, action: str, fields: FormFields) -> Response:
        try:
            return self._actions[action](fields)
        except _BAD_INPUT as error:
            return rendered("refusal.html", message=str(error))
        except Exception as error:  # a defect of ours must not leave the page waiting
            return rendered("refusal.html", message=f"{INTERNAL_ERROR}: {error!r}")
