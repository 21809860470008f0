"""Edits that make a PokerStars scenario say what another room's reader would."""

from holdem_audit._formats.quirks import allow_blind_kept_in_walk, drop_level_that_leads
from holdem_audit._formats.rooms.poker888 import advance_lagging_button
from holdem_audit._values import events as ev
from holdem_audit._values.frozen import replace


def saying(kind, only=lambda hand, event: True, /, **changes):
    def edit(hand, _):
        hand.events = [
            replace(e, **changes) if isinstance(e, kind) and only(hand, e) else e
            for e in hand.events
        ]

    return edit


def verb_is(verb):
    return lambda hand, action: action.verb == verb


def is_absentees_ante(hand, post):
    return post.kind == "ante" and any(
        seat.player == post.player and not seat.dealt_in for seat in hand.seats
    )


def short_ante_wins_all(hand, _):
    hand.stakes = replace(hand.stakes, short_ante_wins_all_antes=True)


HABITS = {
    "total_is_net_of_rake": saying(ev.PotTotal, net_of_rake=True),
    "total_has_uncalled_bet": saying(ev.PotTotal, has_uncalled_bet=True),
    "payouts_round_up": saying(ev.Payout, rounded_up=True),
    "idle_checks": saying(ev.Action, verb_is("check"), verb="check or wait"),
    "call_may_read_raise": saying(ev.Action, verb_is("raise"), verb="raise or call"),
    "raises_count_as_posted": saying(ev.Action, verb_is("raise"), sizing="as posted"),
    "second_small_blind_is_live": saying(
        ev.Post, lambda hand, post: post.kind == "small blind", live=True
    ),
    "absent_players_may_ante": saying(ev.Post, is_absentees_ante, kind="forfeited ante"),
    "short_ante_wins_all_antes": short_ante_wins_all,
    "coarse_chip": lambda hand, chip: setattr(hand, "coarse_chip", chip),
    "walk_keeps_blind": lambda hand, _: allow_blind_kept_in_walk(hand),
    "header_level_may_lead": lambda hand, _: drop_level_that_leads(hand),
    "button_may_lag": lambda hand, _: advance_lagging_button(hand),
}
