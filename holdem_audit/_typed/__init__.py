"""Hands that a person types, and the hand builder. Both drive the dealer.

A hand is *listed*, or a full record, if it lists every seat: it is then read to the letter. Any
other is a *write-up*, in which what is left out is filled in or asked about.
"""

from holdem_audit._values.hand import Conventions

CONVENTIONS = Conventions(
    uncalled_bet="optional",
    all_in_marks="true",
    blinds_may_be_omitted=True,
    known_cards_are_shown=True,
    result_is_optional=True,
)
