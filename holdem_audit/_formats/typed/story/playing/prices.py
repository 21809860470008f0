"""The stakes of a story, and what its figures come to in chips."""

import re
from dataclasses import replace
from typing import NamedTuple

from holdem_audit._formats.typed.story.figures import Quantity, Unit
from holdem_audit._formats.typed.story.playing.forks import Choices, Way
from holdem_audit._formats.typed.story.plot import Act, Plot, Setup
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._formats.vocabulary import CURRENCIES
from holdem_audit._values.chips import CENT, ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.hand import Stakes

_ODD_SMALL_BLINDS = {5 * CENT: 2 * CENT, 25 * CENT: 10 * CENT}
_PAYERS = {"BB": "the big blind, for the table", "each": "every player"}
_LEAST_TOURNAMENT_BLIND = 20 * ONE


class Prices(NamedTuple):
    stakes: Stakes
    big_blind: Chips
    chip: Chips = ONE
    currency: str | None = None
    ante: Chips = 0
    ante_payer: str | None = None
    straddles: tuple[Chips, ...] = ()  # those that the stakes imply: 2/5/10
    is_tournament: bool = False
    bare_is_in_big_blinds: bool = False
    blinds_are_made_up: bool = False  # none are given, so the reading must not depend on them
    assumed: tuple[str, ...] = ()

    def chips(self, figure: Quantity) -> Chips:
        is_bare = figure.unit == "bare" and self.bare_is_in_big_blinds
        if figure.unit in ("big blinds", "small bets") or is_bare:
            return figure.value * self.big_blind // ONE
        return figure.value

    def pot_chips(self, figure: Quantity) -> Chips:
        """Limit converters count a pot in small or big bets."""
        if self.stakes.structure == "fixed limit" and figure.unit == "big blinds":
            return 2 * self.chips(figure)
        return self.chips(figure)


def prices_of(story: Plot, choices: Choices) -> Prices:
    game = story.game
    sizes = [move.size for move in story.moves if isinstance(move, Act) and move.size]
    stacks = [each for each in (game.effective, *(p.stack for p in story.cast)) if each]
    figures = [*sizes, *stacks, *game.blinds, *game.stakes, *filter(None, [game.big_blind])]
    stakes, extras = _stated_stakes(game)
    prices = _with_blinds(stakes, game, {figure.unit for figure in (*sizes, *stacks)}, choices)
    prices = _with_forced_bets(prices, game, extras)
    currency = _currency(figures)
    is_tournament = game.is_tournament or bool(prices.ante and not game.bomb_pot and not currency)
    prices = prices._replace(
        currency=None if is_tournament else currency,
        is_tournament=is_tournament,
        bare_is_in_big_blinds=_counts_in_big_blinds(story, sizes, prices.big_blind, choices),
    )
    amounts = [prices.chips(figure) for figure in figures if figure.unit not in ("pot", "times")]
    amounts += [prices.stakes.small_blind or 0, prices.ante]
    return prices._replace(chip=CENT if any(amount % ONE for amount in amounts) else ONE)


def _with_blinds(stakes: Stakes, game: Setup, units: set[Unit], choices: Choices) -> Prices:
    if big_blind := stakes.big_blind or stakes.small_bet:
        if "big blinds" in units and not (game.blinds or game.stakes or game.posts):
            stakes = _small_blind_in_big_blinds(stakes, choices)
        return Prices(stakes, big_blind)
    if ("big blinds" in units and "chips" not in units) or game.in_big_blinds:
        assumed = ("the stakes are not given, so every amount is in big blinds",)
        return Prices(replace(stakes, small_blind=ONE // 2, big_blind=ONE), ONE, assumed=assumed)
    least = replace(stakes, small_blind=ONE, big_blind=ONE)
    return Prices(least, ONE, blinds_are_made_up=not game.bomb_pot)


def _with_forced_bets(prices: Prices, game: Setup, extras: list[Chips]) -> Prices:
    """`extras` are the figures after the blinds, as in 2/5/10 and 1k/2k/2k."""
    stakes, big_blind, assumed = prices.stakes, prices.big_blind, prices.assumed
    straddles = tuple(extra for extra in extras if extra > big_blind)
    if straddles and straddles[0] > 5 * big_blind:
        message = f"{fmt(straddles[0])} is too large for a straddle; set it apart from the stakes"
        raise SlipError(message, (game.blinds or game.stakes)[-1].at)
    ante, payer = (prices.chips(game.ante) if game.ante else 0), game.ante_payer
    if small := [extra for extra in extras if extra <= big_blind]:
        ante = ante or _third_figure_as_ante(game, small[0], big_blind)
    if game.bomb_pot:
        ante, payer = prices.chips(game.bomb_pot), "each"
        stakes = replace(stakes, small_blind=0, big_blind=0, small_bet=big_blind)
    elif payer in ("BB", "BTN"):
        ante = ante or big_blind
    elif ante and not payer:
        payer = "BB" if ante >= big_blind else "each"
        assumed += (f"the ante of {fmt(ante)} is paid by {_PAYERS[payer]}",)
    stakes = replace(stakes, ante=ante or None)
    return prices._replace(
        stakes=stakes, ante=ante, ante_payer=payer, straddles=straddles, assumed=assumed
    )


def _in_chips(figure: Quantity, big_blind: Chips) -> Chips:
    return figure.value * big_blind // ONE if figure.unit == "big blinds" else figure.value


def _stated_stakes(game: Setup) -> tuple[Stakes, list[Chips]]:
    """With any figures after the first two, which are straddles or an ante."""
    stakes = Stakes(structure=game.structure)
    blinds = [figure.value for figure in game.blinds]
    pair = [figure.value for figure in game.stakes]
    if pair and game.structure in ("fixed limit", "spread limit"):
        if game.structure == "fixed limit" and pair[1] != 2 * pair[0]:
            message = "the big bet is not twice the small one; write 'spread limit' if it is that"
            raise SlipError(message, game.stakes[0].at)
        stakes = replace(stakes, small_bet=pair[0], big_bet=pair[1])
    elif pair and blinds and pair[:2] != blinds[:2]:
        raise SlipError(
            "the stakes and the blinds differ; give only those of this hand", game.stakes[0].at
        )
    else:
        blinds = max(blinds, pair, key=len)
    small, big = (game.posts.get(seat) for seat in ("SB", "BB"))
    if blinds:
        return replace(stakes, small_blind=blinds[0], big_blind=blinds[1]), blinds[2:]
    if not (one := big if big and big.unit != "big blinds" else game.big_blind) or stakes.small_bet:
        return stakes, []
    half = (
        _in_chips(small, one.value) if small else _ODD_SMALL_BLINDS.get(one.value, one.value // 2)
    )
    return replace(stakes, small_blind=half, big_blind=one.value), []


def _counts_in_big_blinds(
    story: Plot, sizes: list[Quantity], big_blind: Chips, choices: Choices
) -> bool:
    """Online players often leave the unit off: "NL50, I open to 2.5"."""
    game = story.game
    if game.in_big_blinds or not sizes or big_blind == ONE:
        return game.in_big_blinds
    is_online = not (game.blinds or game.stakes) and game.big_blind
    is_too_small = sizes[0].value < big_blind and "bb" in story.prose.text.lower()
    if any(size.unit != "bare" for size in sizes if size.unit not in ("pot", "times")):
        return False
    if not (is_online or is_too_small) or sizes[0].unit != "bare":
        return False
    ways = [
        Way(False, "amounts in money", f"${sizes[0].text}"),
        Way(True, "amounts in big blinds", "amounts in bb"),
    ]
    return choices.among(sizes[0].at, sizes[0].text, ways)


def _small_blind_in_big_blinds(stakes: Stakes, choices: Choices) -> Stakes:
    """At NL25 the small blind is 0.4 big blinds, but people who count so often call it a half."""
    if stakes.big_blind not in _ODD_SMALL_BLINDS:
        return stakes
    ways = [
        Way(size, f"a small blind of {fmt(size)}", f"{fmt(size)}/{fmt(stakes.big_blind)}")
        for size in (_ODD_SMALL_BLINDS[stakes.big_blind], stakes.big_blind // 2)
    ]
    return replace(stakes, small_blind=choices.among(0, "the stakes", ways))


def _third_figure_as_ante(game: Setup, third: Chips, big_blind: Chips) -> Chips:
    if game.is_tournament or game.ante_payer or big_blind >= _LEAST_TOURNAMENT_BLIND:
        return third
    size = fmt(third)
    message = (
        f"the third figure of the stakes may be an ante or a third blind; write 'ante {size}', "
        f"'big blind ante {size}' or 'straddle {size}'"
    )
    raise SlipError(message, (game.blinds or game.stakes)[-1].at)


def _currency(figures: list[Quantity]) -> str | None:
    signs = (sign for figure in figures for sign in re.findall(r"[^\w\s.,~]", figure.text))
    return next((CURRENCIES[sign] for sign in signs if sign in CURRENCIES), None)
