"""`holdem-audit convert`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import click

from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._convert.converter import TARGETS, Converter, Draft, Drafter
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result, Settings, status_of
from holdem_audit._pipeline.workers import Batched
from holdem_audit._values.wording import counted, listed


@click.command()
@options.paths_argument
@click.option(
    "--to", "target", type=click.Choice(list(TARGETS)), required=True, help="The format to write."
)
@click.option(
    "--hand", "ids", metavar="ID", multiple=True, help="Only the hand with this number. Repeatable."
)
@click.option(
    "--nth",
    "positions",
    metavar="N",
    type=click.IntRange(min=1),
    multiple=True,
    help="Only the Nth audited hand of the input. Repeatable.",
)
@click.option("--flagged", is_flag=True, help="Only hands that have an error.")
@click.option("--anonymize", is_flag=True, help="Replace names, numbers and times by neutral ones.")
@options.output_option
@over_hands
def convert(
    hands: Hands,
    target: str,
    ids: tuple[str, ...],
    positions: tuple[int, ...],
    flagged: bool,
    anonymize: bool,
    output: str | None,
) -> None:
    """Write hands in another format. A fault survives, or the hand is refused.

    Exits with 0 if every audited hand is written, 1 if any is refused, and 2 if there is none.
    """
    hands.own_files.append(output)
    hands.progress.give_way_to(output)
    numbers = {number.lstrip("#") for number in ids}
    converter = Converter(target, hands.house, anonymize)
    # Only this process knows which hand is the Nth, so it writes those itself.
    function = (
        _unwritten if positions else Batched(partial(_drafts, converter.drafter, numbers, flagged))
    )
    drafts = hands.each(function, Settings(with_steps=True, across_hands=False))
    if ids or positions:
        drafts = _picked(drafts, numbers, set(positions))
    if flagged:
        drafts = (pair for pair in drafts if status_of(pair[0].findings) == "flagged")
    counts: Counter[str] = Counter()
    texts = _converted(drafts, converter, counts, hands)
    with atomic_output(output, hands.paths, of_hands=True) as stream:
        stream.writelines(_as_phh(texts, output) if target == "phh" else texts)
        hands.progress.close()
        hands.require_player()
        if not (counts["written"] or counts["refused"]):
            wanted = f"{'flagged ' * flagged}hold'em or Omaha hand"
            raise options.CannotRun(f"there is no {wanted} to convert")
        if not counts["written"]:
            _end(counts)  # inside the block, so that no empty file is left
    _end(counts)


def _unwritten(audited: Audited) -> Draft:
    return audited.settlement


def _drafts(
    drafter: Drafter, ids: set[str], flagged: bool, batch: Sequence[Audited]
) -> list[Draft]:
    """Spares the work on hands that are sure not to be picked."""

    def may_be_picked(audited: Audited) -> bool:
        if ids and audited.record.id not in ids:
            return False
        # A habit becomes a fault if other hands of the file turn out to lack it.
        return not flagged or bool(audited.findings) or any(sign.fault for sign in audited.signs)

    return drafter.drafts([one.settlement if may_be_picked(one) else None for one in batch])


def _picked(
    drafts: Iterable[tuple[Result, Draft]], ids: set[str], positions: set[int]
) -> Iterator[tuple[Result, Draft]]:
    unseen, count = set(ids), 0
    for result, draft in drafts:
        count += not _is_skipped(result)
        if result.id in ids or (count in positions and not _is_skipped(result)):
            unseen -= {result.id}
            yield result, draft
        if not ids and count == max(positions):
            return
    if unseen:
        raise options.CannotRun(f"there is no hand {listed(sorted(unseen), 'or')}")
    if count < max(positions, default=0):
        raise options.CannotRun(f"--nth {max(positions)}: the input has {counted(count, 'hand')}")


def _is_skipped(result: Result) -> bool:
    return result.status == "skipped" or bool(result.ledger) or result.is_summary


def _converted(
    drafts: Iterable[tuple[Result, Draft]], converter: Converter, counts: Counter[str], hands: Hands
) -> Iterator[str]:
    notes: Counter[str] = Counter()
    for result, draft in drafts:
        if _is_skipped(result):
            counts["skipped"] += 1
            continue
        written = converter.finish(result.file, result.findings, draft)
        if isinstance(written, str):
            counts["refused"] += 1
            hands.tell(f"{_place(result)}refused: {written}")
            continue
        counts["written"] += 1
        for caveat in written.caveats:
            hands.tell(f"{_place(result)}written, but {caveat}")
        for note in written.notes:
            notes[note] += 1
        yield written.text
    sys.stdout.flush()
    for note, count in notes.items():
        hands.tell(f"in {counted(count, 'hand')}, {note}")


def _place(result: Result) -> str:
    return f"{result.file}:{result.line}: " + (f"hand {result.id} " if result.id else "")


def _as_phh(texts: Iterable[str], output: str | None) -> Iterator[str]:
    """A .phh file is one bare hand; anything else is PHHS, with a numbered table for each."""
    bare = output is not None and output.lower().endswith(".phh")
    for number, text in enumerate(texts, 1):
        if bare and number > 1:
            raise options.CannotRun(f"{output}: a .phh file holds one hand; name it {output}s")
        yield text if bare else f"[{number}]\n{text}"


def _end(counts: Counter[str]) -> None:
    sys.stdout.flush()
    options.tell_of_found_config()
    written, refused, skipped = counts["written"], counts["refused"], counts["skipped"]
    click.echo(
        f"{counted(written, 'hand')} written, {refused:,} refused, {skipped:,} skipped", err=True
    )
    sys.exit(1 if refused else 0)
