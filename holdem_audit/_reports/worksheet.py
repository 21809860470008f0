"""Quiz questions: one at a time for the terminal, or a worksheet with its answer key."""

from collections.abc import Iterator, Sequence

from tabulate import tabulate

from holdem_audit._reports.blocks import Block, Heading, Items, PageBreak, Paragraph, Verbatim
from holdem_audit._teaching.moments import SeatState
from holdem_audit._teaching.quiz.questions import Question, Scene
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.variants import HOLDEM
from holdem_audit._values.wording import printable

_RULED_LINE = "_" * 72
_BADGES = {"button": "BTN", "small blind": "SB", "big blind": "BB"}
_NARROWEST = 34


def heading_of(question: Question, label: str) -> str:
    return f"{label}: {question.topic.replace('-', ' ')}"


def told_play(question: Question) -> Iterator[Block]:
    yield Paragraph(" ".join(filter(None, (question.source, *question.setting))))
    yield Items(question.play, question.numbered)


def situation(question: Question, label: str) -> Iterator[Block]:
    yield Heading(2, heading_of(question, label))
    yield from told_play(question)
    yield Verbatim(_drawn_table(question.scene))


def _title(questions: Sequence[Question], seed: int) -> str:
    is_holdem = all(question.scene.moment.hole_cards == HOLDEM.hole_cards for question in questions)
    return ("Hold'em" if is_holdem else "Poker") + f" worksheet (seed {seed})"


def _lines_to_answer(question: Question) -> int:
    """Never so exact as to tell how many pots there are."""
    return 4 if len(question.parts) > 1 else 2


def worksheet(questions: Sequence[Question], seed: int) -> Iterator[Block]:
    yield Heading(1, _title(questions, seed))
    for number, question in enumerate(questions, 1):
        yield from situation(question, f"Question {number}")
        yield Paragraph(question.asks)
        yield Verbatim("\n\n".join([_RULED_LINE] * _lines_to_answer(question)))
    yield PageBreak()
    yield Heading(1, "Answer key")
    for number, question in enumerate(questions, 1):
        yield from answer(question, number)


def answer(question: Question, number: int) -> Iterator[Block]:
    parts = question.parts
    if len(parts) == 1:
        yield Heading(2, f"Answer {number}: {'line ' * question.numbered}{parts[0].written()}")
    else:
        yield Heading(2, f"Answer {number}")
        yield Items([f"{part.prompt} {part.written()}" for part in parts])
        yield Paragraph("Working:")
    yield Items(question.working)


def _drawn_table(scene: Scene) -> str:
    """Seats go clockwise from the top left, with their bets on the side nearest the felt."""
    moment = scene.moment
    seats = [_seat(name, seat, scene.positions[name]) for name, seat in moment.seats.items()]
    half = (len(seats) + 1) // 2
    above = _row(seats[:half])
    below = _row([seat[::-1] for seat in reversed(seats[half:])])
    felt = [pretty_cards(board) for board in moment.boards if board]
    felt.append(f"Pot {fmt(moment.pot)}" if scene.shows_pot else "Pot ?")
    width = max(_NARROWEST, *map(len, (*above, *below)))
    rim = "─" * (width + 2)
    lines = [
        *_centred(above, width),
        f"╭{rim}╮",
        *(f"│ {line.center(width)} │" for line in felt),
        f"╰{rim}╯",
        *_centred(below, width),
    ]
    return "\n".join(f"  {line}".rstrip() for line in lines)


def _seat(name: str, seat: SeatState, position: str) -> list[str]:
    badges = "/".join(badge for title, badge in _BADGES.items() if title in position)
    stack = "" if seat.stack is None or seat.status == "all-in" else f"has {fmt(seat.stack)}"
    return [
        f"{printable(name)} ({badges})" if badges else printable(name),
        seat.status or stack,
        pretty_cards(seat.cards),
        f"bet {fmt(seat.bet)}" if seat.bet else "",
    ]


def _row(seats: list[list[str]]) -> list[str]:
    lines = [cells for cells in zip(*seats, strict=True) if any(cells)]
    spaced = [[part for cell in cells for part in (cell, "")][:-1] for cells in lines]
    return tabulate(spaced, tablefmt="plain", stralign="center", disable_numparse=True).split("\n")


def _centred(lines: list[str], width: int) -> list[str]:
    margin = " " * (2 + (width - max(map(len, lines))) // 2)
    return [margin + line for line in lines]


def worksheet_page(questions: Sequence[Question], seed: int) -> str:
    from holdem_audit._reports.html.rendering import render

    numbered = list(enumerate(questions, 1))
    return render(
        "worksheet.html",
        title=_title(questions, seed),
        questions=[_asked(question, number) for number, question in numbered],
        answers=[answer(question, number) for number, question in numbered],
    )


def picture(scene: Scene) -> dict[str, object]:
    """For the `poker_table` macro, with nothing in it that gives the answer away."""
    from holdem_audit._reports.html.poker_table import still

    table = still(scene.moment, scene.positions, scene.big_blind)
    if not scene.shows_pot:
        table["frame"]["pot"] = "?"
    return table


def _asked(question: Question, number: int) -> dict[str, object]:
    return {
        "heading": heading_of(question, f"Question {number}"),
        "play": told_play(question),
        "table": picture(question.scene),
        "asks": question.asks,
        "lines": _lines_to_answer(question),
    }
