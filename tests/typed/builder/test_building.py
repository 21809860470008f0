"""The builder's model: what it offers, what it writes, and that the text gives the same chips."""

import random

import pytest

from holdem_audit._ledger.settle import settle
from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Deal, Options
from holdem_audit._teaching import built_hand
from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.offers import Refused
from holdem_audit._typed.builder.setup import ANTES, LIMITS, NameAndStack, Setup
from holdem_audit._values import events as ev
from holdem_audit._values.cards import DECK
from holdem_audit._values.chips import CENT, ONE, figure
from holdem_audit._values.hand import Conventions, Hand, Stakes
from holdem_audit._values.house import RULE_BOOKS, built_in_house

NAMES = ["Ann", "Max", "AJ", "Mike B", "Call", "Flop", "Zoë", 'O"Neil, Jr. #2', "7", "Button", "I"]


def table(*stacks, **settings):
    players = tuple(map(NameAndStack, ("Ann", "Bo", "Cy", "Dee"), map(str, stacks or [1000] * 3)))
    return Builder.at(Setup(players, "10", "20")._replace(**settings))


def played(builder, *steps):
    """Each step is an offer's key and its answers, apart by commas."""
    for step in steps:
        key, _, answers = step.partition(" ")
        names = [question.name for question in builder.offer(key).questions]
        builder = builder.take(key, dict(zip(names, answers.split(","), strict=False)))
    return builder


def told(builder):
    (hand,) = built_hand.told_hands(builder.text, builder.house)
    return hand


def answer(builder):
    return built_hand.answer_of(builder, told(builder))


def pots(builder):
    return [(pot.name, pot.amount // ONE) for pot in built_hand.pots_now(builder.point.playback)]


def labels(builder):
    return [offer.label for offer in builder.offers]


RUN_OUT = ("flop Qc 9d 7s", "turn 4h", "river 2c")


def test_a_three_way_all_in_is_written_as_a_full_record():
    builder = played(table(100, 300, 300), "all-in", "all-in", "all-in", *RUN_OUT, "show QsKd")
    assert answer(builder)[-1] == "The showdown needs the cards of Cy and Ann."
    builder = played(builder, "show Jc Jh", "show Qh Ad")
    assert answer(builder) == ["Ann wins the main pot, 300", "Bo wins the side pot, 400"]
    assert builder.offers == builder.slips == []
    assert builder.text.splitlines()[2:5] == [
        "Seats: Ann 100 (button), Bo 300, Cy 300",
        "Ann is all-in",
        "Bo is all-in",
    ]


def test_a_later_players_cards_may_be_given_first_and_taken_back():
    before = played(table(house="tda"), "call", "call", "check")
    for street in RUN_OUT:
        before = played(before, street, "check", "check", "check")
    after = played(before, "cards2 Ah Ad")
    assert (told(after).result.findings, after.undone().text) == ((), before.text)
    assert answer(played(after, "muck", "muck")) == ["Cy wins the pot, 60"]


def test_with_no_stacks_an_all_in_asks_for_its_size():
    builder = played(table("", "", ""), "all-in 100", "all-in 300", "call")
    assert pots(builder) == [("main pot", 300), ("side pot", 400)]


def test_only_what_the_dealer_allows_is_offered():
    assert labels(table()) == ["Fold", "Call 20", "Raise", "All-in 1000"]
    assert labels(table(15, 100, 100)) == ["Fold", "All-in 15"]
    assert labels(table(limit="pot-limit")) == ["Fold", "Call 20", "Raise", "Pot 70"]
    assert labels(table(limit="fixed-limit")) == ["Fold", "Call 20", "Raise to 40"]
    assert labels(played(table(1000, 70, 1000), "raise 60", "all-in", "call")) == [
        "Fold",
        "Call 10",
    ]


def test_bets_are_cut_into_pots_only_when_the_round_is_over():
    builder = played(table(100, 900, 900), "all-in", "raise 300")
    assert pots(builder) == [("pot", 420)]
    builder = played(builder, "call", "flop", "bet 50")
    assert pots(builder) == [("main pot", 300), ("side pot", 400), ("this round", 50)]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["raise 30"], "may raise to between 40 and 1000, not 30"),
        (["raise lots"], "'lots' is not an amount"),
        (["raise -60"], "not an amount"),
        (["raise"], "Give the amount"),
        (["check"], "What comes next is fold, call, raise or all-in"),
        (["small-raise 40,no"], "not too small"),
        (["not-reopened 40"], "The betting is open to Ann"),
        (["oversized-chip 5000,no"], "no further than 1000"),
        (["call", "call", "check", "flop Ah Kd"], "Give 3 cards"),
        (["call", "call", "check", "flop Ah Kd Ah"], "A♥ is already out"),
        (["call", "call", "check", "flop Ah Kd Zz"], "'Zz' is not a card"),
    ],
)
def test_a_step_that_cannot_be_is_refused_in_words(steps, message):
    with pytest.raises(Refused, match=message):
        played(table(), *steps)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": (NameAndStack("Ann"), NameAndStack("ann"))}, "Two players are called"),
        ({"players": (NameAndStack("Ann"),)}, "from 2 to 10"),
        ({"players": (NameAndStack("Ann", "0"), NameAndStack("Bo"))}, "the stack of Ann"),
        ({"players": (NameAndStack("Ann\nBo folds"), NameAndStack("Bo"))}, "printable"),
        ({"small_blind": "50"}, "larger than the big blind"),
        ({"straddle": "40", "house": "tda"}, "straddle"),
    ],
)
def test_a_table_that_cannot_be_is_refused_in_words(settings, message):
    with pytest.raises(Refused, match=message):
        table(**settings)


SLIPS = {
    "Action out of turn": ["out-of-turn Bo,raise,60"],
    "Under-raise": ["raise 60", "small-raise 70,no"],
    "Under-call": ["raise 60", "small-call 20,yes"],
    "String bet": ["string-bet 200,60,no"],
    "Oversized chip": ["oversized-chip 100,no"],
    "Card dealt too early": ["call", "early-card Ah Kd 2c"],
    "Card exposed by the dealer": ["exposed-card dealer,Ah"],
    "Four-card flop": ["call", "call", "check", "four-card-flop Ah Kd 2c 3s"],
    "Misdeal": ["misdeal"],
}


@pytest.mark.parametrize("title", SLIPS)
def test_each_slip_gets_its_ruling_and_is_undone_in_one_step(title):
    before = played(table(), *SLIPS[title][:-1])
    after = played(before, SLIPS[title][-1])
    assert answer(after)[0] == f"{title}."
    assert after.undone().text == before.text


def test_the_ruling_turns_on_whether_the_raise_was_spoken():
    def ruled(said):
        return " ".join(answer(played(table(house="tda"), "raise 60", f"small-raise 70,{said}")))

    raised, called = "It is a raise to 100", "It is a call of 50"
    assert [(raised in ruled(said), called in ruled(said)) for said in ("yes", "no", "unsure")] == [
        (True, False),
        (False, True),
        (True, True),
    ]


def test_play_goes_on_as_ruled_and_a_comment_keeps_the_ruling():
    slipped = played(table(house="tda"), "raise 60", "small-raise 70,unsure", "call")
    raised, called = (built_hand.played_on(slipped, number) for number in "12")
    assert (pots(raised), pots(called)) == ([("pot", 260)], [("pot", 180)])
    assert told(raised).result.findings == told(called).result.findings == ()
    assert "# Ruling: Bo's raise to 70" in raised.text


def test_after_an_action_out_of_turn_the_ruling_stays_in_view_for_the_round():
    back = built_hand.played_on(played(table(), "out-of-turn Bo,raise,60"), "1")
    assert (back.point.to_act, back.undone().text) == ("Ann", table().text)
    assert "Bo's raise stands unless" in answer(played(back, "call"))[0]
    assert len(answer(played(back, "call", "raise 60", "call", "call", "flop"))) == 1


def test_the_rule_book_is_changed_in_the_text():
    builder = played(table(), "call").under("tda")
    assert builder.text.count("House rules") == 1
    assert told(builder).story.house == "tda"


def test_the_set_up_is_read_back_from_the_hand():
    for ante_from in ANTES:
        setup = Setup(
            (NameAndStack("A B", "50"), NameAndStack("Bo"), NameAndStack("Cy"), NameAndStack("Dee"))
        )
        setup = setup._replace(ante="2", ante_from=ante_from, straddle="4", limit="pot-limit")
        assert Setup.of(Builder.at(setup).point.playback) == setup


class Twin:
    """The same hand, given to a dealer as events with every figure, and never as text."""

    def __init__(self, rng):
        unit = rng.choice([ONE, CENT, 250 * ONE])
        names = rng.sample(NAMES, rng.randint(2, 7))
        big = rng.choice([2, 5, 20]) * unit
        small, self.unit = big // unit // 2 * unit, unit
        self.stacks = {name: rng.choice([3, 9, 30, 150]) * big + unit for name in names}
        ante, ante_from = rng.choice([0, 0, unit]), rng.choice(list(ANTES))
        limit, house = rng.choice([*LIMITS, "no-limit"]), rng.choice(list(RULE_BOOKS))
        self.is_listed = rng.random() < 0.8
        players = [
            NameAndStack(n, figure(stack) * self.is_listed) for n, stack in self.stacks.items()
        ]
        self.setup = Setup(
            tuple(players), figure(small), figure(big), figure(ante), ante_from, "", limit, house
        )
        conventions = Conventions(
            uncalled_bet="optional", all_in_marks="true", result_is_optional=True
        )
        self.hand = Hand("plain", 1, conventions, house, button=1)
        bets = (big, 2 * big) if limit == "fixed-limit" else ()
        self.hand.stakes = Stakes(limit.replace("-", " "), small, big, ante or None, *bets)
        self.hand.smallest_chip = CENT if unit == CENT else ONE
        self.hand.seats = [ev.Seat(1, n, at, self.stacks[n]) for at, n in enumerate(names, 1)]
        blinds = names if len(names) == 2 else names[1:3]
        payers = {"each": names, "button": names[:1], "big-blind": blinds[1:]}[ante_from]
        self.hand.events = [ev.Post(1, name, "ante", ante) for name in payers if ante]
        self.hand.events += [
            ev.Post(1, blinds[0], "small blind", small),
            ev.Post(1, blinds[1], "big blind", big),
        ]
        self.dealer = Dealer.through(self.hand, built_in_house(house))

    def apply(self, event):
        self.hand.events.append(event)
        self.dealer.apply(event)


def lawful_step(rng, twin, turn, left):
    """Chosen from the twin's options, so that a lawful step which is not offered fails."""
    totals = [None, *[turn.bet + turn.to_call] * 4]
    if turn.barred is None:
        sizes = range(turn.least, turn.most + 1, twin.unit)
        everything = [turn.most] * (turn.most == turn.bet + left)
        between = [] if twin.setup.limit == "fixed-limit" else [rng.choice(sizes)]
        totals += [turn.least, *between, *everything] if turn.answerable else []
    to = rng.choice(totals)
    if to is None:
        twin.apply(ev.Action(1, turn.player, "fold"))
        return "fold", {}
    verb = "bet or raise" if to > turn.standing else "check or call"
    twin.apply(ev.Action(1, turn.player, verb, to=to if to > turn.bet else None))
    if to == turn.bet + left:
        return "all-in", {"amount": figure(to)}
    if to > turn.standing:
        return "raise" if turn.standing else "bet", {"amount": figure(to)}
    return "call" if turn.to_call else "check", {}


@pytest.mark.parametrize("seed", range(40))
def test_any_legal_hand_can_be_built_and_its_text_gives_the_same_chips(seed):
    rng = random.Random(seed)
    twin, deck = Twin(rng), rng.sample(DECK, len(DECK))
    builder, stacks = Builder.at(twin.setup), dict(twin.stacks)
    for post in twin.hand.events:
        stacks[post.player] -= post.amount
    while True:
        due, before = twin.dealer.options(), builder
        if isinstance(due, Options):
            pot = twin.dealer.pot
            builder = builder.take(*lawful_step(rng, twin, due, stacks[due.player]))
            stacks[due.player] -= twin.dealer.pot - pot
        elif isinstance(due, Deal):
            cards = tuple(deck.pop() for _ in range(3 if due.street == ev.FLOP else 1))
            twin.apply(ev.Board(1, due.street, cards))
            builder = builder.take(ev.STREET_NAMES[due.street], {"cards": " ".join(cards)})
        elif waiting := builder.point.yet_to_show():
            cards = tuple(deck.pop() for _ in range(2))
            twin.apply(ev.Show(1, waiting[0].name, cards))
            builder = builder.take("show", {"cards": " ".join(cards)})
        else:
            break
        assert builder.undone().text == before.text
    result, story, _ = told(builder)
    expected = settle(twin.dealer.finish())
    assert (result.findings, expected.findings, story.pending) == ((), (), None), builder.text
    nets = {name: account.net.computed for name, account in story.ending.accounts.items()}
    assert nets == expected.net(), builder.text
