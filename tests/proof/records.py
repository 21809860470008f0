"""Build a Hand from events, with no text in between, for tests that make very many."""

from holdem_audit._pipeline.hands import audit_record
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Seat
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Stakes

CONVENTIONS = Conventions(
    uncalled_bet="optional",
    all_in_marks="true",
    known_cards_are_shown=True,
    result_is_optional=True,
)


def name(index):
    return f"P{index}"


def stakes(structure, small_blind, big_blind):
    blinds = Stakes(structure, small_blind * ONE, big_blind * ONE)
    if structure == "fixed limit":
        return replace(blinds, small_bet=big_blind * ONE, big_bet=2 * big_blind * ONE)
    return blinds


def audited(stakes, stacks, events, house, **attributes):
    """Player 0 is left of the button, and the last player has it. Events are numbered from 1."""
    hand = Hand("test", 0, CONVENTIONS, "online")
    hand.stakes, hand.button, hand.last_line = stakes, len(stacks), len(events)
    hand.seats = [Seat(0, name(i), i + 1, stack * ONE) for i, stack in enumerate(stacks)]
    hand.events = [replace(event, line=line) for line, event in enumerate(events, 1)]
    for attribute, value in attributes.items():
        setattr(hand, attribute, value)
    return audit_record("test", hand, house)
