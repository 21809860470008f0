"""`holdem-audit explain`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TextIO, TypeAlias, TypeVar

import click

from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result, Settings, result_of, status_of
from holdem_audit._reports.blocks import Block, Heading, as_markdown, as_text
from holdem_audit._reports.explanation import explanation, title_of, verdict
from holdem_audit._teaching.explain import NothingToExplain, Told, chosen_hands, told_of
from holdem_audit._values.house import House

_Render: TypeAlias = Callable[[Iterable[Block]], str]


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, type=click.Path(allow_dash=True, readable=False)
)
@click.option("--hand", "hand_id", metavar="ID", help="Explain only the hand with this number.")
@options.format_option("text", "markdown", "html", note="The HTML page steps through each hand.")
@click.option(
    "--html",
    "page",
    is_flag=False,
    flag_value="-",
    metavar="[PAGE.html]",
    help="Short for --format html --output PAGE.html.",
)
@click.option("--output", "-o", metavar="FILE", help="Write to this file, not standard output.")
@over_hands
def explain(
    hands: Hands, hand_id: str | None, form: str, page: str | None, output: str | None
) -> None:
    """Go through hands step by step: who may do what and why, the pots, and who wins them."""
    if page is not None:
        form = "html"
        if page.lower().endswith((".html", ".htm")):
            output = page
        elif page != "-" or not hands.paths:
            # `--html hands.txt` names an input, never a file to replace.
            hands.paths = (page, *hands.paths)
    if not hands.paths:
        raise click.UsageError("Missing argument 'PATH...'.")
    if form != "html":
        hands.progress.give_way_to(output)
    with atomic_output(output, hands.paths) as stream:
        if form == "html":
            is_faulty = _write_page(hands, hand_id, stream)
        else:
            colour = form == "text" and not output and options.wants_colour()
            render = as_text if form == "text" else as_markdown
            is_faulty = _write_document(hands, hand_id, stream, render, colour)
    sys.exit(1 if is_faulty else 0)


class _Written(NamedTuple):
    """A hand as a worker writes it, which is all but its verdict."""

    result: Result
    text: str
    is_played: bool
    is_pending: bool


def _written(
    render: _Render, house: House | None, hand_id: str | None, audited: Audited
) -> _Written | None:
    if not (told := told_of(house, hand_id, audited)):
        return None
    is_pending = bool(told.story and told.story.pending)
    blocks = [Heading(1, title_of(told.result)), *explanation(told)]
    return _Written(told.result, render(blocks), bool(told.story), is_pending)


_T = TypeVar("_T", Told, _Written)


def _explained(
    hands: Hands, hand_id: str | None, function: Callable[[Audited], _T | None]
) -> Iterator[_T]:
    """A hand that was read whole gets the verdict of `check`; one that stops midway, its own."""
    try:
        for result, told in chosen_hands(hands.each(function, Settings(with_steps=True)), hand_id):
            yield told if result.status == "unreadable" else told._replace(result=result)
    except NothingToExplain as error:
        hands.require_player()
        raise options.CannotRun(str(error)) from None
    hands.require_player()


def _config_note() -> str:
    return found.sentence() if (found := options.found_config()) else ""


def _write_document(
    hands: Hands, hand_id: str | None, stream: TextIO, render: _Render, colour: bool
) -> bool:
    """Whether any hand has an error."""
    is_faulty = False
    each = _explained(hands, hand_id, partial(_written, render, hands.house, hand_id))
    for number, (result, text, is_played, is_pending) in enumerate(each):
        is_faulty |= status_of(result.findings) == "flagged"
        ending = render(verdict(result, is_played, is_pending, colour))
        print("\n" * bool(number) + "\n\n".join(filter(None, [text, ending])), file=stream)
    stream.write(f"\n{note}\n" if (note := _config_note()) else "")
    return is_faulty


class _PageTeller:
    """Once the page is full, workers are spared the stories of sound hands.

    They learn of it because this object is pickled afresh for each task.
    """

    def __init__(self, house: House | None, hand_id: str | None) -> None:
        self.house, self.hand_id = house, hand_id
        self.is_full = False

    def __call__(self, audited: Audited) -> Told | None:
        if self.is_full and self.hand_id is None and not audited.findings:
            return Told(result_of(audited, Settings()), None)
        return told_of(self.house, self.hand_id, audited)


def _write_page(hands: Hands, hand_id: str | None, stream: TextIO) -> bool:
    """Whether any hand has an error."""
    from holdem_audit._reports.html.hand_rows import MOST_HANDS, explain_page

    shown: list[Told] = []
    left_out, is_faulty = 0, False
    teller = _PageTeller(hands.house, hand_id)
    for told in _explained(hands, hand_id, teller):
        is_faulty |= status_of(told.result.findings) == "flagged"
        if len(shown) < MOST_HANDS:
            shown.append(told)
        else:
            left_out += 1
            teller.is_full = True
    stream.write(explain_page(shown, left_out, _config_note()))
    if left_out:
        message = f"The page holds the first {MOST_HANDS} hands; pick another with --hand."
        click.echo(message, err=True)
    return is_faulty
