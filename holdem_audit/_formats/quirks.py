"""Habits and bugs of clients that several rooms share. Each is undone here, before the replay."""

# Compiled by mypyc.

from collections.abc import Container

from holdem_audit._values import events as ev
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import CANCELLED, Hand, Skipped, Stakes, is_about_half


def drop_level_that_leads(hand: Hand) -> None:
    """As a tournament's level changes, some clients print the next one above a hand of the last.

    Where the blinds bear out a lower level, leave the stakes to the posts.
    """
    posts = [event for event in hand.events if type(event) is ev.Post]
    if _is_lower_level(hand, posts):
        stakes = hand.stakes
        anted = any(post.kind == "ante" and post.amount == stakes.ante for post in posts)
        hand.stakes = Stakes(stakes.structure, ante=stakes.ante if anted else None, cap=stakes.cap)
        hand.cannot_verify("the blinds, which are below the level in the header")


def _is_lower_level(hand: Hand, posts: list[ev.Post]) -> bool:
    """One odd blind is a fault, and not another level."""
    stakes = hand.stakes
    stated = stakes.big_blind or stakes.small_bet or 0
    small, big = _blind(posts, "small blind"), _blind(posts, "big blind")
    if big is None and posts and posts[-1].kind == "forced all-in":
        big = posts[-1]
    if big is None or big.amount is None or big.amount >= stated:
        return False
    big_is_short = _takes_whole_stack(hand, big, posts)
    if small and small.amount and not _takes_whole_stack(hand, small, posts):
        if small.amount >= (stakes.small_blind or stated // 2):
            return False
        return big_is_short or is_about_half(small.amount, big.amount)
    return not big_is_short and big.amount * 10 <= stated * 9


def _blind(posts: list[ev.Post], kind: str) -> ev.Post | None:
    return next((post for post in posts if post.kind == kind), None)


def _takes_whole_stack(hand: Hand, blind: ev.Post, posts: list[ev.Post]) -> bool:
    stack = next((seat.stack for seat in hand.seats if seat.player == blind.player), None)
    posted = sum(post.amount or 0 for post in posts if post.player == blind.player)
    return blind.all_in or (stack is not None and posted >= stack)


def join_summaries(hand: Hand) -> None:
    """A hand that is run twice has a summary for each run in some rooms. The ledger wants one.

    A player's first line takes all the winnings. Later ones stay, for their cards.
    """
    first: dict[str, tuple[int, ev.SeatSummary]] = {}
    for index, event in enumerate(hand.events):
        if type(event) is not ev.SeatSummary:
            continue
        if event.player in first:
            place, earlier = first[event.player]
            joined = replace(earlier, won=(earlier.won or 0) + (event.won or 0))
            hand.events[place], first[event.player] = joined, (place, joined)
            hand.events[index] = replace(event, won=None)
        else:
            first[event.player] = index, event


def name_unnamed_shows(hand: Hand) -> None:
    """A line that gives only a high or a low hand is about whoever showed last."""
    player = ""
    for index, event in enumerate(hand.events):
        if type(event) is ev.Show:
            player = event.player or player
            hand.events[index] = event.for_player(event.line, player)


def skipped_if_undealt(hand: Hand) -> Skipped | None:
    """A hand that is called off before the deal has no word of that in some rooms."""
    return Skipped(hand.site, hand.line, hand.id, CANCELLED) if _was_never_dealt(hand) else None


def _was_never_dealt(hand: Hand) -> bool:
    """No card is dealt, no bet is made, and everyone gets back exactly what they posted."""
    owed: dict[str, int] = {}
    has_big_blind = False
    for event in hand.events:
        if type(event) is ev.Post:
            owed[event.player] = owed.get(event.player, 0) + (event.amount or 0)
            has_big_blind = has_big_blind or event.kind == "big blind"
        elif isinstance(event, (ev.Return, ev.Payout)):
            owed[event.player] = owed.get(event.player, 0) - (event.amount or 0)
        elif _shows_play(event, has_big_blind):
            return False
    return bool(owed) and not any(owed.values())


def _shows_play(event: ev.Event, has_big_blind: bool) -> bool:
    if type(event) is ev.Action:
        return has_big_blind or event.verb != "fold"  # until then, a fold declines a blind
    return isinstance(event, (ev.Dealt, ev.Board, ev.Show))


def allow_blind_kept_in_walk(hand: Hand) -> None:
    """When everyone folds to the big blind, some rooms leave the whole blind in the pot."""
    for event in hand.events:
        if type(event) is ev.Board or (type(event) is ev.Action and event.verb != "fold"):
            return
    if hand.conventions.uncalled_bet != "in payout":
        hand.conventions = replace(hand.conventions, uncalled_bet="maybe in payout")


def complete_summary_winnings(hand: Hand) -> None:
    """For a summary that gives only a player's first payout on each board: add the later ones."""
    firsts: dict[str, dict[int, Chips]] = {}
    totals: dict[str, Chips] = {}
    run = 0
    for event in hand.events:
        if type(event) is ev.Showdown:
            run = event.run
        elif type(event) is ev.Payout:
            name, amount = event.player, event.amount or 0
            firsts.setdefault(name, {}).setdefault(run if event.run is None else event.run, amount)
            totals[name] = totals.get(name, 0) + amount
    for index, event in enumerate(hand.events):
        if type(event) is not ev.SeatSummary or event.player not in firsts:
            continue
        if event.won == sum(firsts[event.player].values()):
            hand.events[index] = replace(event, won=totals[event.player])


def rename_larger_big_blinds(hand: Hand, kind: ev.PostKind) -> None:
    """Some rooms write a straddle, or both blinds posted to come in, as a second big blind."""
    posts = [e for e in hand.events if type(e) is ev.Post and e.kind == "big blind"]
    for post in posts[1:]:
        full = hand.stakes.big_blind or hand.stakes.small_bet or posts[0].amount or 0
        if (post.amount or 0) > full:
            hand.events[hand.events.index(post)] = replace(post, kind=kind)


def read_all_ins_as_posts(hand: Hand, deal: int) -> None:
    """Among the first `deal` events, a bare all-in is an ante or a blind."""
    for index, event in enumerate(hand.events[:deal]):
        if type(event) is ev.Action and event.all_in:
            hand.events[index] = ev.Post(
                event.line, event.actor, "forced all-in", event.added, True
            )


def mark_seats(hand: Hand, players: Container[str], dealt_in: bool | None) -> None:
    """For a seat list that does not say rightly who is dealt in. None leaves it to the play."""
    hand.seats = [replace(s, dealt_in=dealt_in) if s.player in players else s for s in hand.seats]
