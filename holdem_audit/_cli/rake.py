"""`holdem-audit rake`."""

import click

from holdem_audit._books.rake_survey import Surveyor, raked_hand
from holdem_audit._cli import options
from holdem_audit._cli.hands import Hands, over_hands
from holdem_audit._cli.output import atomic_output
from holdem_audit._pipeline.results import Settings
from holdem_audit._reports.rake import left_out_in_words, write_house, write_json, write_text


@click.command()
@options.paths_argument
@options.format_option("text", "json", "house", note="'house' is a file for --house.")
@options.output_option
@click.option("--all", "show_all", is_flag=True, help="In text, list every player.")
@over_hands
def rake(hands: Hands, form: str, output: str | None, show_all: bool) -> None:
    """Find the rake schedule of each room and stake, the hands that depart from it, and who paid.

    Exits with 1 if a hand departs from its schedule, with 2 if no hand could be
    judged, and otherwise with 0.
    """
    hands.own_files.append(output)
    raked = hands.each(raked_hand, Settings(across_hands=False))
    config = options.found_config()
    with atomic_output(output, hands.paths) as stream:
        surveyor = Surveyor()
        for result, hand in raked:
            surveyor.add(result, hand)
        found = surveyor.survey()
        hands.require_player()
        if not found.games:
            others = left_out_in_words(found) or "no hand was found"
            raise options.CannotRun(f"no cash hand shows its rake: {others}")
        if form == "json":
            write_json(found, stream, config)
        elif form == "text":
            write_text(found, stream, show_all)
            stream.write(f"{config.sentence()}\n" if config else "")
        elif any(game.schedule for game in found.games):
            write_house(found, stream)
            options.tell_of_found_config()
        else:
            raise options.CannotRun("no schedule was found; without --format house it says why")
    if not found.judged:
        raise options.CannotRun("no hand's rake was judged, since no schedule was found")
    click.get_current_context().exit(1 if found.departures else 0)
