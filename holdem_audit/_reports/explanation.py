"""The written explanation of one hand: the betting street by street, the pots, and the result."""

from collections.abc import Callable, Iterator, Sequence

from holdem_audit._pipeline.results import Result
from holdem_audit._reports.blocks import Block, Grid, Heading, Items, Paragraph, Verbatim
from holdem_audit._reports.text import render_finding
from holdem_audit._teaching.decisions import raise_range
from holdem_audit._teaching.ending import ComparedAmount, Ending, win_with_reasons
from holdem_audit._teaching.explain import Told
from holdem_audit._teaching.moments import Moment
from holdem_audit._teaching.showdown import two_that_play
from holdem_audit._teaching.story import Story, with_moments
from holdem_audit._values.cards import HIDDEN, pretty_cards
from holdem_audit._values.chips import Chips, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import STREET_NAMES, Action, Chop, Incident, Post
from holdem_audit._values.finding import Finding

_IN_THE_TABLE = {Action, Post, Chop, Incident}
_ACTION_HEADERS = ("Line", "Action", "In", "To call", "Bet or raise to", "Pot", "Finding")


def title_of(result: Result) -> str:
    place = f"{result.file}:{result.line}"
    return f"Hand {result.id} ({place})" if result.id else place


def explanation(told: Told) -> Iterator[Block]:
    """All but the title and the verdict. That comes apart, since other hands may change it."""
    result, story, answers = told
    for answer in answers:
        yield Paragraph(answer.text)
        yield Items(answer.lines())
    if result.reason:
        yield Paragraph(f"Skipped: {result.reason}.")
    if story:
        if story.lesson:
            yield Paragraph(f"Lesson: {story.lesson.title}. {story.lesson.introduction}".strip())
        if story.reading_notes:
            yield Heading(2, "How the hand was read")
            yield Items(story.reading_notes)
        yield Paragraph(f"{story.game}. House rules: {story.house}.")
        yield _seats(story)
        yield from _streets(story, result.findings)
        if story.ending:
            yield from _settlement(story, story.ending)
        for ruling in story.rulings:
            yield Heading(2, f"Ruling: {ruling.title.lower()}")
            yield Items(ruling.lines())
        if story.pending:
            yield Heading(2, "Next")
            yield Paragraph(story.pending.text)
            yield Items(story.pending.reasons)


def verdict(
    result: Result, is_played: bool, is_pending: bool, colour: bool = False
) -> Iterator[Block]:
    if result.findings:
        if is_played:
            yield Heading(2, "Findings")
        yield from (Verbatim(render_finding(result, found, colour)) for found in result.findings)
    elif is_played:
        yield Paragraph("No findings so far." if is_pending else "No findings.")
    if result.unverified:
        yield Heading(2, "Not verified")
        yield Items(result.unverified)


def beside(figure: ComparedAmount, written: Callable[[Chips], str] = fmt) -> str:
    """`300`, or `300 (record: 400)`."""
    computed, recorded = figure
    if computed == recorded:
        return written(computed)
    return f"{written(computed)} (record: {written(recorded)})"


def _seats(story: Story) -> Grid:
    rows = []
    for name, seat in story.moments[0].seats.items():
        stack = "" if seat.stack is None else fmt(seat.stack)
        rows.append(
            (name, stack, story.positions[name], pretty_cards(seat.cards) if seat.cards else "")
        )
    return Grid(("Player", "Stack", "Position", "Cards"), "lrll", rows)


def _streets(story: Story, findings: Sequence[Finding]) -> Iterator[Block]:
    marks: dict[int | None, list[str]] = {}
    for found, at in with_moments(story, findings):
        marks.setdefault(at, []).append(found.rule)
    # With two boards, the moments of a street need not follow each other.
    streets: dict[int, list[int]] = {street: [] for street in story.street_pots}
    for index, moment in enumerate(story.moments):
        streets[moment.street].append(index)
    for street, indices in streets.items():
        rows, reasons = [], []
        for index in indices:
            moment = story.moments[index]
            reasons += story.reasons[index]
            if type(moment.event) in _IN_THE_TABLE:
                rows.append(_action_row(moment, ", ".join(marks[index]) if index in marks else ""))
        seen = [pretty_cards(board) for board in moment.boards if len(board) > board.count(HIDDEN)]
        yield Heading(
            2, f"{STREET_NAMES[street].capitalize()}: {' / '.join(seen)}".removesuffix(": ")
        )
        if rows:
            yield Grid(_ACTION_HEADERS, "rlrrrrl", rows)
        if " " in (pot := story.street_pots[street]):
            reasons.append(f"The pot is {pot}.")
        if reasons:
            yield Items(reasons)


def _action_row(moment: Moment, rules: str) -> tuple[str, ...]:
    line, options = str(moment.recorded[0].line), moment.options
    added = fmt(moment.added) if moment.added else ""
    to_call, sizes = (fmt(options.to_call), raise_range(options)) if options else ("", "")
    return line, moment.text, added, to_call, sizes, fmt(moment.pot), rules


def _settlement(story: Story, ending: Ending) -> Iterator[Block]:
    pots = ending.pots
    if ending.accounts and not ending.total.computed:  # the blinds have chopped
        yield from _result(ending)
        return
    yield Heading(2, "Pots" if ending.accounts else "Pots so far")
    rows = [
        [
            pot.name.capitalize(),
            pot.working.partition(" = ")[0],
            beside(pot.amount),
            ", ".join(pot.eligible),
        ]
        for pot in pots
    ]
    if len(pots) > 1:
        rows.append(["Total", "", beside(ending.total), ""])
    yield Grid(["Pot", "Made of", "Amount", "Who may win it"], "llrl", rows)
    reasons = [ending.uncalled_reason, *(pot.reason for pot in pots), *ending.notes]
    yield Items([*filter(None, reasons), *ending.record_notes])
    if ending.accounts:
        yield from _showdown(story, ending)
        yield from _result(ending)


def _showdown(story: Story, ending: Ending) -> Iterator[Block]:
    holdings = ending.holdings
    yield Heading(2, "Showdown" if holdings else "Award")
    several = any(holding.run for holding in holdings)
    rows = []
    for name, run, cards, high, low in holdings:
        board = story.moments[-1].boards[run] if story.variant.plays_exactly_two else ()
        for best in (high, low) if low else (high,):
            two = two_that_play(best.five, cards, board) if board else ()
            shown = (cards * (best is high), two, best.five)
            rows.append([str(run + 1) * several, name, *map(pretty_cards, shown), str(best.value)])
    if rows:
        yield Grid(["Board", "Player", "Cards", "Plays", "Best five", "Hand"], "rlllll", rows)
    yield Items([win_with_reasons(pot, win) for pot, win in ending.wins()])


def _result(ending: Ending) -> Iterator[Block]:
    yield Heading(2, "Result")
    rows = [
        [
            name,
            fmt(account.put_in),
            beside(account.back) if any(account.back) else "",
            beside(account.won) if any(account.won) else "",
            format_signed(account.outside) if account.outside else "",
            "unknown" if name in ending.undecided else beside(account.net, format_signed),
        ]
        for name, account in (ending.accounts or {}).items()
    ]
    yield Grid(["Player", "Put in", "Back", "Won", "Outside the pot", "Net"], "lrrrrr", rows)
    payments = [f"{payment.text}. {payment.reason}" for payment in ending.side_payments]
    yield Items([*payments, *ending.result_notes])
