"""`holdem-audit quiz`."""

import sys
from collections.abc import Sequence
from random import Random, SystemRandom

import click

from holdem_audit._cli import options
from holdem_audit._cli.output import atomic_output
from holdem_audit._pipeline.audit import audit_sources
from holdem_audit._pipeline.results import Settings
from holdem_audit._pipeline.workers import Workers
from holdem_audit._reports.blocks import Items, as_markdown, as_text
from holdem_audit._reports.worksheet import situation, worksheet, worksheet_page
from holdem_audit._teaching.quiz import drills
from holdem_audit._teaching.quiz.questions import EASY, LEVELS, NotUnderstood, Question, mark, score
from holdem_audit._values.frozen import replace
from holdem_audit._values.house import House
from holdem_audit._values.wording import counted, printable


@click.command()
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True, readable=False)
)
@click.option(
    "--topic",
    "topics",
    multiple=True,
    type=click.Choice(list(drills.TOPICS)),
    metavar="TOPIC",
    help=f"Ask only about this; may be repeated: {', '.join(drills.TOPICS)}.",
)
@click.option(
    "--level", type=click.Choice(LEVELS), help="By default easy, or any in your own hands."
)
@click.option(
    "--count",
    "-n",
    type=click.IntRange(1, drills.MOST_QUESTIONS),
    default=drills.DEFAULT_COUNT,
    show_default=True,
    help="How many questions.",
)
@click.option("--seed", type=int, help="The same seed and options give the same questions.")
@click.option(
    "--worksheet",
    "on_paper",
    is_flag=True,
    help="Print the questions and an answer key; ask nothing.",
)
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "html"]), help="Of the worksheet."
)
@click.option("--output", "-o", metavar="FILE", help="Write the worksheet to this file.")
@options.house_option
@options.input_format_option
def quiz(
    paths: tuple[str, ...],
    topics: tuple[str, ...],
    level: str | None,
    count: int,
    seed: int | None,
    on_paper: bool,
    form: str | None,
    output: str | None,
    house: House | None,
    input_format: str | None,
) -> None:
    """Practise pots, raises, odds and showdowns, on hands dealt for you or on your own in PATH."""
    on_paper = on_paper or bool(form or output)
    if "-" in paths and not on_paper:
        raise options.CannotRun("standard input is needed for the answers; give hands as a file")
    if sys.stdin is None and not on_paper:
        raise options.CannotRun("standard input is closed, and is needed for the answers")
    seed = SystemRandom().randrange(100_000) if seed is None else seed
    if paths:
        names = list(dict.fromkeys(topics or drills.TOPICS))
        grade = None if level is None else LEVELS.index(level)
        settings = Settings(house, input_format=input_format, with_steps=True, across_hands=False)
        each = audit_sources(options.sources_of(paths), lambda hand: hand, settings, Workers())
        hands = (replace(audited, findings=result.findings) for result, audited in each)
        questions = drills.from_hands(hands, names, grade, count, Random(seed))
        _say_if_few(questions, count, topics)
    else:
        try:
            questions = drills.dealt_quiz(seed, level or LEVELS[EASY], topics, count, house)
        except drills.NoQuestion as error:
            raise options.CannotRun(str(error)) from None
    if on_paper:
        with atomic_output(output, paths) as stream:
            print(_written(questions, seed, form), file=stream)
    else:
        _ask_all(questions, seed)


def _say_if_few(questions: Sequence[Question], count: int, topics: Sequence[str]) -> None:
    if not questions:
        about = f" on {', '.join(topics)}" if topics else ""
        raise options.CannotRun(
            f"these files give no question{about}; 'holdem-audit check' shows what is in them"
        )
    if len(questions) < count:
        click.echo(f"These hands give only {counted(len(questions), 'question')}.", err=True)


def _written(questions: Sequence[Question], seed: int, form: str | None) -> str:
    if form == "html":
        return worksheet_page(questions, seed)
    blocks = worksheet(questions, seed)
    return as_markdown(blocks) if form == "markdown" else as_text(blocks)


def _ask_all(questions: Sequence[Question], seed: int) -> None:
    print(f"{counted(len(questions), 'question')}, seed {seed}. Type ? to pass and q to stop.")
    results = []
    try:
        for number, question in enumerate(questions, 1):
            print(f"\n{as_text(situation(question, f'Question {number} of {len(questions)}'))}\n")
            marks = [_ask(question, part) for part in range(len(question.parts))]
            results.append((question.topic, all(marks)))
            if not all(marks):
                print(as_text([Items(question.working)]))
    except (EOFError, KeyboardInterrupt):
        print()
    print("", *score(results), sep="\n")


def _ask(question: Question, part: int) -> bool:
    while True:
        reply = input(f"{printable(question.parts[part].prompt)} ").strip()
        if not sys.stdin.isatty():
            print(printable(reply))  # a terminal would have shown it
        if reply.casefold() in ("q", "quit") and reply not in question.players:
            raise EOFError
        if not reply:
            continue
        try:
            marked = mark(question, part, reply)
        except NotUnderstood as error:
            print(f"Try again: {printable(str(error))}")
            continue
        print(printable(marked.text))
        return marked.right
