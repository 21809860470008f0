"""Take a hand back to one of its moments, so that it can go on differently."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from holdem_audit._teaching.moments import Moment
from holdem_audit._values.events import Action, Board, Dealt, Post
from holdem_audit._values.hand import Hand


def rewound(hand: Hand, past: Sequence[Moment]) -> Hand:
    """A copy that has only this much play, and that is free to stop anywhere."""
    earlier = copy(hand)
    earlier.conventions = replace(
        hand.conventions, uncalled_bet="optional", result_is_optional=True, all_in_marks="true"
    )
    earlier.events = [event for event in hand.events if isinstance(event, Post | Dealt)]
    earlier.events += [moment.event for moment in past if isinstance(moment.event, Action | Board)]
    return earlier
