"""The bugs of CoinPoker's client."""

from dataclasses import replace

from holdem_audit._values.events import Action, Board, CashOut, Payout, Post, Return, SeatSummary
from holdem_audit._values.hand import Hand


def allow_summary_of_first_payout(hand: Hand) -> None:
    """In today's layout, a seat's summary leaves out what it won from later side pots."""
    if sum(type(event) is Payout for event in hand.events) > 1:
        hand.events = [
            replace(event, won_is_first_payout=True) if type(event) is SeatSummary else event
            for event in hand.events
        ]


def drop_repeated_cash_outs(hand: Hand) -> None:
    """One cash-out is printed again for each pot that the player is in."""
    sales = [event for event in hand.events if type(event) is CashOut]
    firsts = {(sale.player, sale.amount): sale for sale in reversed(sales)}.values()
    hand.events = [event for event in hand.events if type(event) is not CashOut or event in firsts]


def count_post_in_raises(hand: Hand, post: Post) -> None:
    """After `AUTOBB`, both figures of that player's raises leave the post out until the flop."""
    poster, posted = post.player, post.amount or 0
    for index, event in enumerate(hand.events):
        if type(event) is Board:
            return
        if type(event) is Action and event.player == poster and event.to and event.by is not None:
            hand.events[index] = replace(event, by=event.by + posted, to=event.to + posted)


def mend_all_ins_on_the_ante(hand: Hand) -> None:
    """The header repeats the first ante, even a short one. An empty stack still "posts" a blind."""
    antes = [event for event in hand.events if type(event) is Post and event.kind == "ante"]
    emptied = {ante.player for ante in antes if ante.all_in}
    if not emptied:
        return
    if antes[0].all_in and antes[0].amount == hand.stakes.ante:
        hand.stakes = replace(hand.stakes, ante=max(ante.amount or 0 for ante in antes))
    for index, event in enumerate(hand.events):
        if type(event) is Post and event.kind != "ante" and event.player in emptied:
            hand.events[index] = replace(event, amount=0)


def allow_all_in_raise_kept_in_pot(hand: Hand) -> None:
    """In the earlier layout, the uncalled part of an all-in raise can be paid as winnings."""
    if Return not in map(type, hand.events) and any(
        type(event) is Action and event.verb == "raise" and event.to is None
        for event in hand.events
    ):
        hand.conventions = replace(hand.conventions, uncalled_bet="maybe in payout")


def read_raise_by_nothing_as_call(hand: Hand) -> None:
    """In the earlier layout, a short all-in call can be `raises 0.00 to` the player's total."""
    for index, event in enumerate(hand.events):
        if type(event) is Action and event.by == 0 and event.all_in:
            hand.events[index] = replace(event, verb="call", by=None)
