"""Where each book has each ruling, and the points on which the books differ."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._teaching.moments import Moment

Matter: TypeAlias = Literal[
    "Under-bet",
    "Under-raise",
    "Under-call",
    "Over-bet",
    "Raise not reopened",
    "Raise past the cap",
    "String bet",
    "Oversized chip",
    "Action out of turn",
    "Card dealt too early",
    "Four-card flop",
    "Card exposed by the dealer",
    "Card exposed by a player",
    "Misdeal",
]


class RuleBook(NamedTuple):
    title: str
    places: Mapping[Matter, str]
    # Outside fixed limit, whether what the player meant decides a wager of the wrong size.
    goes_by_intent: bool
    short_call_may_be_forfeited: bool
    amount_must_be_announced: bool  # to save a string bet; otherwise the word is enough
    # The actions out of turn that cost the right to raise, with several players and with two.
    forfeits_the_raise: tuple[str, ...]
    forfeits_the_raise_heads_up: tuple[str, ...]
    river_replaces_early_turn: bool
    redeals_four_card_flop: bool
    bars_a_misdeal: Callable[[Sequence[Moment]], bool]
    outweighs_a_skipped_turn: Callable[[Sequence[Moment]], bool]

    def source(self, matter: Matter) -> str:
        if matter in self.places:
            return f"{self.title}, {self.places[matter]}"
        return f"{_TDA.source(matter)}, standing in for this house's book"


def _is_substantial(actions: Sequence[Moment]) -> bool:
    """Any three actions, or two of which one puts chips in."""
    return len(actions) >= 3 or (len(actions) == 2 and any(action.added for action in actions))


_REPLACEMENT = " (the replacement is from Robert's Rules)"
_TDA = RuleBook(
    "Poker TDA Rules 2026",
    {
        "Under-bet": "rule 54-A",
        "Under-raise": "rules 45-A, 53-A and 54-A",
        "Under-call": "rule 53",
        "Over-bet": "rule 54-B",
        "Raise not reopened": "rule 49",
        "Raise past the cap": "rule 50",
        "String bet": "rules 44, 45-A and 58",
        "Oversized chip": "rule 46",
        "Action out of turn": "rule 55",
        "Card dealt too early": "recommended procedure 5",
        "Four-card flop": "rule 41-A",
        "Card exposed by the dealer": f"rule 37{_REPLACEMENT}",
        "Card exposed by a player": "rule 70",
        "Misdeal": "rules 37 and 38",
    },
    goes_by_intent=False,
    short_call_may_be_forfeited=True,
    amount_must_be_announced=True,
    forfeits_the_raise=(),
    forfeits_the_raise_heads_up=("check",),
    river_replaces_early_turn=False,
    redeals_four_card_flop=False,
    bars_a_misdeal=_is_substantial,
    outweighs_a_skipped_turn=_is_substantial,
)
_WSOP = _TDA._replace(
    title="WSOP Official Tournament Rules 2026",
    places={
        "Under-bet": "rule 90-e",
        "Under-raise": "rules 90-e, 93-f and 95",
        "Under-call": "rule 93-f",
        "Over-bet": "rule 90-e",
        "Raise not reopened": "rule 96",
        "Raise past the cap": "rule 100-b",
        "String bet": "rules 94, 95 and 103",
        "Oversized chip": "rule 97",
        "Action out of turn": "rules 84 and 90-d",
        "Card dealt too early": "rule 90-f",
        "Four-card flop": "rule 89",
        "Card exposed by the dealer": f"rule 88{_REPLACEMENT}",
        "Card exposed by a player": "rule 117",
        "Misdeal": "rule 88",
    },
    forfeits_the_raise_heads_up=(),
)
_BETTING, _HOLDEM = '"Betting and Raising"', '"Hold\'em"'
_BOTH = f'{_BETTING} and "No-Limit Rules"'
_ROBERTS = RuleBook(
    "Robert's Rules of Poker, version 11",
    {
        "Under-bet": _BOTH,
        "Under-raise": _BOTH,
        "Under-call": _BOTH,
        "Over-bet": '"No Limit and Pot-Limit"',
        "Raise not reopened": _BOTH,
        "Raise past the cap": _BETTING,
        "String bet": _BOTH,
        "Oversized chip": _BETTING,
        "Action out of turn": _BETTING,
        "Card dealt too early": _HOLDEM,
        "Four-card flop": _HOLDEM,
        "Card exposed by the dealer": f'{_HOLDEM} and "Misdeals"',
        "Misdeal": '"Misdeals"',
    },
    goes_by_intent=True,
    short_call_may_be_forfeited=False,
    amount_must_be_announced=False,
    forfeits_the_raise=("check", "call"),
    forfeits_the_raise_heads_up=("check", "call"),
    river_replaces_early_turn=True,
    redeals_four_card_flop=True,
    bars_a_misdeal=lambda actions: len(actions) >= 2,
    outweighs_a_skipped_turn=lambda actions: len(actions) >= 3,
)
BOOKS = {"tda": _TDA, "wsop": _WSOP, "roberts": _ROBERTS}
