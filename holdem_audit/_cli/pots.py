"""`holdem-audit pots`."""

from typing import Any

import click

from holdem_audit._cli import options
from holdem_audit._reports.escaping import json_text
from holdem_audit._reports.pots import as_object, as_text
from holdem_audit._teaching.calculator import PotForm, SumError, solve
from holdem_audit._values.house import HouseError, load_house
from holdem_audit._values.variants import VARIANTS


@click.command()
@click.argument("players", metavar="[NAME=]AMOUNT...", nargs=-1, required=True)
@click.option(
    "--folded",
    "--fold",
    multiple=True,
    metavar="NAME[=AMOUNT]",
    help="A player who has folded. The chips stay in.",
)
@click.option("--dead", default="0", metavar="AMOUNT", help="Antes and other dead money.")
@click.option("--rake", default="0", metavar="AMOUNT|N%", help="What the house takes: 6, or 5%.")
@click.option("--rake-cap", "--cap", default="", metavar="AMOUNT", help="The most that N% takes.")
@click.option(
    "--ranking",
    "--rank",
    default="",
    metavar="NAMES",
    help="Best hand first, with = for a tie: Ann,Bo=Cy.",
)
@click.option("--cards", multiple=True, metavar="NAME=CARDS", help="Hole cards: Ann=QhAd.")
@click.option(
    "--game",
    type=click.Choice(list(VARIANTS)),
    metavar="GAME",
    help=f"Whose rules rank the cards: {', '.join(VARIANTS)}.",
)
@click.option(
    "--board",
    "boards",
    multiple=True,
    metavar="CARDS",
    help="Five cards; repeat to run it twice. With fewer or none, the chances are given.",
)
@click.option(
    "--chip", default="", metavar="AMOUNT", help="The smallest chip, for splits and rake."
)
@click.option("--house", metavar="NAME|FILE", help="House rules for the odd chip.")
@options.format_option("text", "json")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
def pots(house: str | None, form: str, as_json: bool, **typed: Any) -> None:
    """Cut the main and side pots from what each player put in, and pay them out.

    List the players from the button's left, which is the order for odd chips.

    \b
      holdem-audit pots 100 300 300 --rake 5% --rake-cap 20
      holdem-audit pots Ann=100 Bo=300 Cy=300 --folded Dee=20 --ranking Ann,Bo=Cy
    """
    try:
        answer = solve(PotForm(**typed), load_house(house) if house else None)
    except (SumError, HouseError) as error:
        raise options.CannotRun(str(error)) from None
    wants_json = as_json or form == "json"
    click.echo(json_text(as_object(answer), indent=2) if wants_json else as_text(answer))
