"""The dealer takes every event one at a time, the posts included."""

from holdem_audit._replay.dealer import Dealer, replay
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import Action, Post, Seat
from holdem_audit._values.hand import Conventions, Hand, Stakes
from holdem_audit._values.house import House

SMALL, BIG = Post(2, "Bo", "small blind", 10 * ONE), Post(3, "Cy", "big blind", 20 * ONE)
STRADDLE = Post(4, "Dee", "straddle", 40 * ONE)


def seated(*events):
    hand = Hand("test", 1, Conventions(), "home", button=1, events=list(events))
    hand.stakes = Stakes("no limit", 10 * ONE, 20 * ONE)
    hand.seats = [
        Seat(1, name, n, 500 * ONE) for n, name in enumerate(["Ann", "Bo", "Cy", "Dee"], 1)
    ]
    return hand


def state(dealer):
    turn = dealer.after_posts()
    return turn.player, turn.to_call // ONE, dealer.pot // ONE, [f.rule for f in dealer.findings]


def test_each_post_changes_what_may_happen_next():
    dealer, states = Dealer(seated(), House()), []
    for post in (SMALL, BIG, STRADDLE):
        dealer.apply(post)
        states.append(state(dealer))
    assert states == [("Dee", 20, 10, ["missing-blind"]), ("Dee", 20, 30, []), ("Ann", 40, 70, [])]


def blinds_asked_for(hand):
    dealer, asked = Dealer.through(hand, House()), []
    while isinstance(due := dealer.options(), Post):
        asked.append(f"{due.player} {due.kind}")
        dealer.apply(due)
    return asked, due.player, [found.rule for found in dealer.findings]


def test_the_dealer_asks_for_each_blind_and_then_for_the_first_turn():
    assert blinds_asked_for(seated()) == (["Bo small blind", "Cy big blind"], "Dee", [])
    assert blinds_asked_for(seated(SMALL)) == (["Cy big blind"], "Dee", [])


def test_heads_up_the_button_is_asked_for_the_small_blind():
    hand = seated()
    del hand.seats[2:]
    assert blinds_asked_for(hand) == (["Ann small blind", "Bo big blind"], "Ann", [])


def test_a_small_blind_that_the_big_one_has_passed_over_is_not_asked_for():
    assert blinds_asked_for(seated(Post(2, "Bo", "big blind", None))) == ([], "Cy", [])


def test_a_player_who_is_all_in_for_the_ante_is_asked_for_no_blind():
    names = "Ann", "Bo", "Cy", "Dee"
    hand = seated(*[Post(1, name, "ante", 5 * ONE, all_in=name == "Bo") for name in names])
    hand.seats[1] = Seat(1, "Bo", 2, 5 * ONE)
    assert blinds_asked_for(hand) == (["Cy big blind"], "Dee", [])


def test_an_event_can_be_taken_back():
    dealer = Dealer.through(seated(SMALL, BIG), House())
    dealer.apply(too_small := Action(4, "Dee", "raise", to=30 * ONE))
    assert state(dealer) == ("Ann", 30, 60, ["raise-too-small"])
    dealer.take_back(too_small)
    assert state(dealer) == ("Dee", 20, 30, [])


def test_step_by_step_is_the_same_as_all_at_once_even_with_a_late_post():
    hand = seated(SMALL, BIG, Action(4, "Dee", "call"), Post(5, "Ann", "dead blind", 10 * ONE))
    dealer = Dealer(hand, House(), keep_steps=True)
    for event in hand.events:
        dealer.apply(event)
        dealer.options()
    assert state(dealer) == ("Ann", 20, 60, ["out-of-turn"])
    assert dealer.finish() == replay(hand, House(), keep_steps=True)
