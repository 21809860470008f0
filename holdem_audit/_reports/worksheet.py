"""Quiz questions as blocks: one at a time for the terminal, or a worksheet with its answer key."""

from collections.abc import Iterator, Sequence

from holdem_audit._reports.blocks import Block, Heading, Items, PageBreak, Paragraph
from holdem_audit._teaching.quiz.questions import Question


def situation(question: Question, label: str) -> Iterator[Block]:
    yield Heading(2, f"{label}: {question.topic.replace('-', ' ')}")
    yield Paragraph(" ".join(filter(None, (question.source, *question.setting))))
    yield Items(question.play, question.numbered)


def worksheet(questions: Sequence[Question], seed: int) -> Iterator[Block]:
    yield Heading(1, f"Hold'em worksheet (seed {seed})")
    for number, question in enumerate(questions, 1):
        yield from situation(question, f"Question {number}")
        yield Paragraph(question.asks)
    yield PageBreak()
    yield Heading(1, "Answer key")
    for number, question in enumerate(questions, 1):
        parts = question.parts
        if len(parts) == 1:
            yield Heading(2, f"Answer {number}: {'line ' * question.numbered}{parts[0].written()}")
        else:
            yield Heading(2, f"Answer {number}")
            yield Items([f"{part.prompt} {part.written()}" for part in parts])
            yield Paragraph("Working:")
        yield Items(question.working)
