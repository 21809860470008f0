"""`holdem-audit house`."""

import textwrap

import click

from holdem_audit._cli.options import CannotRun
from holdem_audit._values.house import (
    BOUNDS_KEYS,
    FORMAT_VERSION,
    OPTIONS,
    RULE_BOOKS,
    UNSET,
    House,
    HouseError,
    as_toml,
    built_in_names,
    load_house,
    option_values,
    schedule_as_toml,
    toml_value,
)
from holdem_audit._values.wording import listed, printable

_GENERAL = {
    "home": "a friendly game; the default for typed hands",
    "cardroom": "a cash game in a public card room",
    "engine": "a poker engine under test: standard rules and no rake",
    "online": "what online rooms have in common",
}
MEANINGS = {
    "straddles": 'Who may straddle. "button" allows one under the gun too.',
    "straddle-size": "Whether a straddle must be exactly double the blind, or may be more.",
    "raise-over-straddle": "What the least raise over a straddle must add.",
    "button-straddle-opener": "Who acts first after a straddle on the button.",
    "pot-limit-full-blinds": "Pot limit counts a short or dead blind in full before the flop.",
    "pot-limit-round-small-blind": "Pot limit counts the small blind as a big one before the flop.",
    "limit-cap": "The most bets in a fixed-limit round: 4 is a bet and three raises.",
    "limit-cap-heads-up": (
        "Whether that cap holds when two players are left in the hand. "
        '"kept-until-last-two" lifts it only where two are dealt in.'
    ),
    "limit-raise-over-all-in": (
        "In fixed limit, what a raise builds on after an all-in of half a bet or more: "
        "the all-in, or the full bet that it stood for."
    ),
    "limit-small-blind": (
        "The small blind where the stakes do not state it. Under a big blind of 3, "
        '"round-down" is 1, "round-up" is 2, and "about-half" takes either.'
    ),
    "raise-over-all-in": "The least raise over a short all-in, outside fixed limit.",
    "reopen": "How much short all-ins must add to reopen the betting, outside fixed limit.",
    "limit-reopen": "The same in fixed limit.",
    "covering-bet-may-be-short": "A bet under the minimum stands if it covers every opponent.",
    "odd-chip": (
        "Who gets the chip that does not divide: the first winner left of the button, "
        "or the highest card by rank and then suit (spades, hearts, diamonds, clubs)."
    ),
    "smallest-chip": "The unit in which tied hands split a pot.",
    "showdown-order": (
        "The last to bet or raise on the river shows first; with no bet, "
        "the first player left of the button."
    ),
    "playing-the-board": "Whether a player must show both cards, or may declare it and then muck.",
    "button": "A dead button allows an empty button seat or no small blind; a moving one does not.",
    "big-blind-may-be-skipped": "As players come and go, the big blind may pass over one.",
    "big-blind-twice-going-heads-up": "Going heads-up, a player may have the big blind again.",
    "irregular-blinds": "As players come and go, the room may take the blinds from other seats.",
    "short-big-blind": "What a call must match when the big blind is all-in for less.",
    "rule-book": "Whose rulings `explain` gives: the TDA's, the WSOP's, or Robert's Rules.",
    "short-big-blind-ante": "What a big blind pays first who cannot cover both blind and ante.",
    "folds-absent-all-in": "An absent player who is all-in on a forced bet may be folded.",
    "all-in-hands-shown": "An all-in hand is always turned up at the showdown, in cash games too.",
    "larger-chips": "Ties may be split in any chip that divides all the amounts of a hand.",
    "cash-out-fee": "The most that the room keeps of a cashed-out hand's worth, in percent.",
    "rake-by-winner": "Winners may be raked at different rates, which makes a tie unequal.",
    "rake-percent": "The most rake, as a percentage of the pot.",
    "rake-cap": "The most rake in one hand.",
    "no-flop-no-drop": "No rake is taken from a hand that ends before the flop.",
    "no-tournament-rake": "Nothing is taken from tournament chips.",
    "rake-bounds": (
        "More than the room has been known to take: a percentage of the pot, or some big blinds "
        "from a small one; up to a cap in dollars, euros or pounds, or in big blinds where that "
        "is more; and fees beside it. Omaha may have a percentage of its own. rake-percent or "
        "rake-cap replaces the bounds on the rake."
    ),
    "rake-schedule": (
        "Exactly what is taken, in place of all the above on rake. The first table that fits a "
        "game holds. `holdem-audit rake --format house` writes them from a log."
    ),
    "usual-rake": (
        "The rate and rounding that the room is known for, in tables like rake-schedule's. "
        "`holdem-audit rake` tries them first. No hand is held to them."
    ),
}
_SAMPLE_SCHEDULE = """\
# [[rake-schedule]]
# big-blind = [0.25, 1]
# percent = 5
# rounding = "half-even"
# cap = { 2 = 1, 5 = 2.50 }"""


@click.command()
@click.argument("name", metavar="[NAME|FILE]", required=False)
def house(name: str | None) -> None:
    """List the profiles of house rules, or print one as a file to start from.

    \b
      holdem-audit house cardroom > club.toml
      holdem-audit check --house club.toml hands.txt
    """
    if name is None:
        click.echo(_listing())
        return
    try:
        click.echo(_starting_file(load_house(name), name))
    except HouseError as error:
        raise CannotRun(str(error)) from None


def _listing() -> str:
    rooms = ", ".join(name for name in built_in_names() if name not in RULE_BOOKS | _GENERAL)
    lines = []
    for heading, profiles in (("Rule books:", RULE_BOOKS), ("Kinds of game:", _GENERAL)):
        lines += [heading, *(f"  {name:10}{meaning}" for name, meaning in profiles.items()), ""]
    own = textwrap.fill(f"Each room and format has its own: {rooms}.", 88)
    return "\n".join([*lines, own, "", "To print one: holdem-audit house NAME"])


def _starting_file(rules: House, name: str) -> str:
    opening = [
        f"# House rules, from '{printable(rules.name)}'. Use them with --house FILE.",
        f"version = {FORMAT_VERSION}",
    ]
    if name in built_in_names():
        opening.append(f'extends = "{name}"  # an option that you delete keeps its value there')
    return "\n\n".join(["\n".join(opening), *(_option(rules, key) for key in OPTIONS)])


def _option(rules: House, key: str) -> str:
    comment = textwrap.wrap(MEANINGS[key], 86, break_on_hyphens=False)
    return "\n".join([*(f"# {line}" for line in comment), _setting(rules, key)])


def _setting(rules: House, key: str) -> str:
    if key == "rake-schedule":
        return "\n\n".join(map(schedule_as_toml, rules.rake_schedule)) or _SAMPLE_SCHEDULE
    if key == "usual-rake":
        tables = [schedule_as_toml(usual, key) for usual in rules.usual_rake]
        return "\n\n".join(tables) or f"# [[{key}]]\n# percent = 5"
    value = getattr(rules, OPTIONS[key])
    if key == "rake-bounds":
        parts = zip(BOUNDS_KEYS, value, strict=True)
        return "\n".join(f"{key}.{part} = {as_toml(bound)}" for part, bound in parts)
    if valid := option_values(key):
        return f"# Takes {listed(map(toml_value, valid), 'or')}.\n{key} = {toml_value(value)}"
    return f"# Takes a number or {toml_value(UNSET)}.\n{key} = {as_toml(value)}"
