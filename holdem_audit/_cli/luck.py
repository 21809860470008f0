"""`holdem-audit luck`."""

from functools import partial

import click

from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._luck.collector import LuckCollector
from holdem_audit._luck.observation import observe
from holdem_audit._pipeline.results import Settings
from holdem_audit._reports.blocks import Paragraph, as_text
from holdem_audit._reports.luck import JsonWriter, coverage, document


@click.command()
@options.paths_argument
@options.format_option("text", "json", "html", note="The HTML page has a chart, too.")
@options.output_option
@over_hands
def luck(hands: Hands, form: str, output: str | None) -> None:
    """Set what the all-ins paid beside what they were worth, and test the deal.

    Exits with 1 if the deal looks suspicious, with 2 if there is no hand to count, and otherwise
    with 0.
    """
    hands.own_files.append(output)
    if form == "json":
        hands.progress.give_way_to(output)
    function = partial(observe, hands.player, keeps_hand=form == "html")
    observed = hands.each(function, Settings(across_hands=False))
    collector = LuckCollector()
    with atomic_output(output, hands.paths) as stream:
        writer = JsonWriter(stream)
        for result, seen in observed:
            if collector.add(result, seen) and seen and form == "json":
                writer.add(result, seen)
        hands.require_player()
        found, config = collector.finish(), options.found_config()
        if not found.hands:
            raise options.CannotRun(f"no hand was played out: {coverage(found)}")
        note = config.sentence() if config else ""
        if form == "json":
            writer.finish(found)
            options.tell_of_found_config()
        elif form == "html":
            from holdem_audit._reports.html.luck_page import luck_page

            stream.write(luck_page(found, note))
        else:
            print(as_text([*document(found), Paragraph(note)]), file=stream)
    click.get_current_context().exit(1 if found.verdict == "suspicious" else 0)
