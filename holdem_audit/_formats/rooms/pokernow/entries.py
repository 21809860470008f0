"""What each entry of a PokerNow log says, by `pokernow.lark`. Players are still `nickname @ id`."""

# Compiled by mypyc.

import re
from functools import cache, lru_cache, partial
from typing import Any, Final, TypeAlias

from holdem_audit._formats.descriptions import low_of, read_description
from holdem_audit._formats.games import variant_named
from holdem_audit._formats.grammar.handler import Handler, checked_patterns
from holdem_audit._formats.grammar.matcher import Matcher, NoMatchError, expression
from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.text.shared_handlers import half_named, no_event
from holdem_audit._formats.vocabulary import STREETS
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.cards import CardError, Cards, parse_cards
from holdem_audit._values.chips import AmountError, Chips, exact_chips
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.hand import Structure
from holdem_audit._values.ranking import NOT_UNDERSTOOD, Claim, HandValue, LowValue
from holdem_audit._values.variants import HOLDEM, Variant

GRAMMAR = "pokernow"


class HandStart(Frozen):
    number: str
    structure: Structure | None
    game: str | None  # if it is not hold'em
    dealer: str | None

    @property
    def variant(self) -> Variant | None:
        return variant_named("pokernow", self.game) if self.game else HOLDEM

    @property
    def title(self) -> str:
        return f"{(self.structure or '').title()} {self.game}".strip()


class SeatList(Frozen):
    seats: list[tuple[str, str, Chips]]  # number, player and stack
    in_cents: bool
    is_early: bool = False  # in the words of before July 2020


class HandEnd(Frozen):
    number: str


class OwnCards(Frozen):
    cards: Cards


class BombPotBet(Frozen):
    post: ev.Post


class DescribedPayout(Frozen):
    """A payout that also names the hand that won it."""

    payout: ev.Payout
    claim: Claim
    cards: Cards  # the best five, or in an early log the winner's own two


class Entrant(Frozen):
    presence: ev.Presence


class IdChange(Frozen):
    old: str
    new: str


class StakeChange(Frozen):
    stake: str | None  # None: the blinds may have changed, to sizes that are not stated
    amount: Chips = 0


class Unknown(Frozen):
    text: str
    cause: str = ""


LogEntry: TypeAlias = (
    ev.Event
    | HandStart
    | SeatList
    | HandEnd
    | OwnCards
    | BombPotBet
    | DescribedPayout
    | Entrant
    | IdChange
    | StakeChange
    | Unknown
    | None
)

_STRUCTURES: dict[str | None, Structure] = {"No Limit": "no limit", "Pot Limit": "pot limit"}
_POSTS: Final[dict[str, ev.PostKind]] = {
    "ante": "ante",
    "small blind": "small blind",
    "big blind": "big blind",
    "straddle": "straddle",
    "missing small blind": "dead blind",
    "missed small blind": "dead blind",
    "missing big blind": "live blind",
    "missed big blind": "live blind",
}
_CHANGES: Final[dict[str, Any]] = {
    "joined": "joins",
    "re-joined": "joins",
    "created": "joins",
    "quits": "leaves",
    "stand": "sits out",
    "sit": "returns",
    "rebought.": "stack set",
}
_BLIND_OPTIONS = ("blind schedule", "cents mode")
_chips: Final = lru_cache(maxsize=2**14)(exact_chips)
_cards: Final = lru_cache(maxsize=2**12)(parse_cards)


def _pass(verb: ev.Verb, who: str) -> ev.Action:
    return ev.Action(0, who, verb)


def _wager(
    verb: ev.Verb, who: str, amount: str, all_in: str | None = None, early_all_in: str | None = None
) -> ev.Action:
    return ev.Action(0, who, verb, None, _chips(amount), None, bool(all_in or early_all_in))


def _post(who: str, kind: str, amount: str, all_in: str | None) -> ev.Post:
    return ev.Post(0, who, _POSTS[kind], _chips(amount), bool(all_in))


def _bomb_pot_bet(who: str, amount: str, all_in: str | None) -> BombPotBet:
    return BombPotBet(_post(who, "ante", amount, all_in))


def _street(name: str, second: str | None, earlier: str | None, cards: str) -> ev.Board:
    run = 1 if second else 0
    return ev.Board(0, STREETS[name.lower()], _cards(cards), _cards(earlier or ""), run)


def _own_cards(cards: str) -> OwnCards:
    return OwnCards(_cards(cards))


def _show(who: str, cards: str) -> ev.Show:
    return ev.Show(0, who, _cards(cards))


def _uncalled(who: str, amount: str) -> ev.Return:
    return ev.Return(0, who, _chips(amount))


def _collect(
    who: str,
    amount: str,
    description: str | None,
    cards: str | None,
    second: str | None = None,
    half: str | None = None,
) -> LogEntry:
    payout = ev.Payout(0, who, _chips(amount), None, 1 if second else 0, half=half_named(half))
    if description is None or cards is None:
        return payout
    claim: Claim = _described(description)
    if half == "low" and claim != NOT_UNDERSTOOD:  # "eight high", which the five cards may bear out
        low = low_of(_cards(cards))
        claim = low if low.ranks[:1] == claim.ranks else LowValue(claim.ranks[:1])
    return DescribedPayout(payout, claim, _cards(cards))


@lru_cache(maxsize=2**10)
def _described(description: str) -> HandValue:
    """A flush is named by its top card, suit and all: "Flush, Kh High"."""
    words = re.sub("(?<=[0-9AKQJT])[cdhs] High", " High", description)
    return read_description(words.replace("’", "'"))


def _bounty(sign: int, who: str, amount: str) -> ev.Transfer:
    return ev.Transfer(0, who, sign * _chips(amount), True)


def _header(number: str, structure: str | None, game: str | None, who: str | None) -> HandStart:
    return HandStart(number, _STRUCTURES.get(structure), game and game.strip(), who)


def _seat_list(seats: str) -> SeatList:
    found = _seat_pattern().findall(seats)
    return SeatList([(n, who, _chips(stack)) for n, who, stack in found], "." in found[0][2])


def _early_seat_list(early_seats: str) -> SeatList:
    """They are listed in their order round the table."""
    found = enumerate(_seat_list(early_seats).seats, 1)
    return SeatList([(str(n), who, stack) for n, (_, who, stack) in found], False, True)


def _ending(number: str) -> HandEnd:
    return HandEnd(number)


def _presence(who: str, change: str, amount: str) -> ev.Presence:
    return ev.Presence(0, who, _CHANGES[change.split()[0]], _chips(amount))


def _moved(who: str) -> ev.Presence:
    return ev.Presence(0, who, "leaves")


def _enters_tournament(who: str, amount: str) -> Entrant:
    return Entrant(_presence(who, "joined", amount))


def _stack_updated(who: str, before: str, amount: str) -> ev.Presence:
    return ev.Presence(0, who, "adds chips", _chips(amount) - _chips(before))


def _id_changed(old: str, new: str) -> IdChange:
    return IdChange(old, new)


def _stake_changed(stake: str, amount: str) -> StakeChange:
    return StakeChange(stake, _chips(amount))


def _option_changed(option: str) -> StakeChange | None:
    return StakeChange(None) if option.lower() in _BLIND_OPTIONS else None


HANDLERS: dict[str, Handler[LogEntry]] = {
    "fold": partial(_pass, "fold"),
    "check": partial(_pass, "check"),
    "call": partial(_wager, "call"),
    "bet": partial(_wager, "bet"),
    "raise_to": partial(_wager, "raise or call"),
    "early_call": partial(_wager, "call"),
    "early_raise": partial(_wager, "wager"),
    "early_win": _collect,
    "early_seat_list": _early_seat_list,
    "post": _post,
    "bomb_pot_bet": _bomb_pot_bet,
    "street": _street,
    "own_cards": _own_cards,
    "show": _show,
    "uncalled": _uncalled,
    "collect": _collect,
    "bounty_paid": partial(_bounty, -1),
    "bounty_collected": partial(_bounty, 1),
    "header": _header,
    "seat_list": _seat_list,
    "ending": _ending,
    "presence": _presence,
    "enters_tournament": _enters_tournament,
    "moved": _moved,
    "stack_updated": _stack_updated,
    "id_changed": _id_changed,
    "stake_changed": _stake_changed,
    "option_changed": _option_changed,
    "notice": no_event,
    "seat": no_event,  # only ever part of a seat list
}


@cache
def matcher() -> Matcher[LogEntry]:
    return Matcher([p for p in checked_patterns(GRAMMAR, HANDLERS) if p.rule != "seat"], HANDLERS)


@cache
def _seat_pattern() -> re.Pattern[str]:
    return re.compile(expression(line_patterns(GRAMMAR)["seat"]))


def read_entry(text: str) -> LogEntry:
    if len(text) > limits.MAX_LINE_LENGTH:
        return Unknown(text[:80], f"the entry is longer than {limits.MAX_LINE_LENGTH:,} characters")
    try:
        return matcher().read(text)
    except NoMatchError:
        lost_suits = re.search(r"[ \[](?:10|[2-9JQKA])[?\ufffd]", text)
        advice = "the cards have lost their suits: download the log again, or save it as UTF-8"
        return Unknown(text, advice if lost_suits else "")
    except (AmountError, CardError) as error:
        return Unknown(text, str(error))
