"""The price of a cash-out."""

import pytest

from holdem_audit._ledger.cash_outs import prices_of
from holdem_audit._values.chips import CENT
from tests.support import audit_one, house, rules_of, run

# Hero's aces beat the kings on 42 of 44 rivers, and on 907 of 990 turns and rivers.
GG = """Poker Hand #HD1: Hold'em No Limit ($0.50/$1) - 2025/05/20 15:44:01
Table 'Elm' 6-max Seat #1 is the button
Seat 1: Bo ($50 in chips)
Seat 2: Hero ($50 in chips)
Bo: posts small blind $0.5
Hero: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Bo: raises $49 to $50 and is all-in
Hero: calls $49 and is all-in
Bo: shows [Kh Kd]
Hero: shows [Ah Ad]
*** FLOP *** [2c 7s 9h]
{flop}*** TURN *** [2c 7s 9h] [4c]
{turn}*** RIVER *** [2c 7s 9h 4c] [{river}]
{payment}*** SHOWDOWN ***
{winner} collected $96 from pot
*** SUMMARY ***
Total pot $100 | Rake $3 | Jackpot $1
"""
CHOOSES = "Hero: Chooses to EV Cashout\n"


def gg(payment, flop="", turn=""):
    river, winner = ("3d", "Hero") if "Risk" in payment else ("Ks", "Bo")
    payment = payment and f"Hero: {payment}\n"
    return GG.format(flop=flop, turn=turn, payment=payment, river=river, winner=winner)


def stars(price, folded=0, fee=""):
    """On the turn, aces against kings are worth 42/44 of 97, which is 92.59."""
    others = ["Cy", "Dee", "Eli", "Fay"][:folded]
    seats = ["Hero", "Bo", *others]
    return "\n".join(
        [
            "PokerStars Hand #1:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/01/01 12:00:00 ET",
            f"Table 'Elm' 6-max Seat #{len(seats) if folded else 1} is the button",
            *(f"Seat {number}: {name} ($50 in chips)" for number, name in enumerate(seats, 1)),
            "Hero: posts small blind $0.50\nBo: posts big blind $1\n*** HOLE CARDS ***",
            *(f"{name}: folds" for name in others),
            "Hero: calls $0.50\nBo: checks\n*** FLOP *** [2c 7s 9h]",
            *(f"{name}: checks" for name in (seats[:2] if folded else seats[::-1])),
            "*** TURN *** [2c 7s 9h] [4c]",
            f"{seats[not folded]}: bets $49 and is all-in",
            f"{seats[bool(folded)]}: calls $49 and is all-in",
            "*** RIVER *** [2c 7s 9h 4c] [Ks]\n*** SHOW DOWN ***",
            "Hero: shows [Ah Ad]\nBo: shows [Kh Kd]\nBo collected $97 from pot",
            f"Hero cashed out the hand for ${price}{fee and f' | Cash Out Fee ${fee}'}",
            "*** SUMMARY ***\nTotal pot $100 | Rake $3\n",
        ]
    )


@pytest.mark.parametrize(
    "text",
    [
        gg("Receives Cashout ($90.72)", turn=CHOOSES),
        gg("Receives Cashout ($90.69)", turn=CHOOSES),
        gg("Pays Cashout Risk ($5.28)", turn=CHOOSES),
        gg("Receives Cashout ($87.07)", flop=CHOOSES),
        gg("Receives Cashout ($87.07)"),
        gg("Receives Cashout ($90.72)"),
        stars("91.66", fee="0.93"),
        stars("90.74"),
    ],
)
def test_a_fair_price_is_verified(text):
    hand = audit_one(text)
    assert (rules_of(hand), hand.unverified) == ([], ())


@pytest.mark.parametrize(
    ("text", "due", "paid"),
    [
        (gg("Pays Cashout Risk ($5.33)", turn=CHOOSES), 9072, 9067),
        (gg("Pays Cashout Risk ($20)", turn=CHOOSES), 9072, 7600),
        (gg("Pays Cashout Risk ($8.93)", turn=CHOOSES), 9072, 8707),
        (gg("", turn=CHOOSES), 9072, 0),
        (stars("90.74", fee="0.93"), 9166, 9074),
        (stars("89", folded=4), 9074, 8900),
    ],
)
def test_a_short_price_is_an_error(text, due, paid):
    (found,) = audit_one(text).findings
    assert (found.rule, found.severity, found.player) == ("wrong-cash-out", "error", "Hero")
    assert (found.expected, found.recorded) == (due * CENT, paid * CENT)


@pytest.mark.parametrize("paid", ["45.36", "90.67"])
def test_a_loser_who_is_paid_less_may_have_covered_only_a_part(paid):
    text = gg(f"Receives Cashout (${paid})", turn=CHOOSES)
    hand = audit_one(text)
    assert not hand.findings
    assert "for a part of the hand" in hand.unverified[0]
    assert "never underpaid" not in run("check", "--hero", "-", input=text).output


def test_folded_cards_may_explain_a_lower_price():
    """With eight blanks folded, the aces win on 34 of 36 rivers."""
    hand = audit_one(stars("89.78", folded=4))
    assert not hand.findings
    assert "folded cards" in hand.unverified[0]


def test_the_fee_is_the_houses_to_set():
    assert not audit_one(stars("88"), house(cash_out_fee=5)).findings
    assert "the fee unknown" in audit_one(stars("8"), house(cash_out_fee="none")).unverified[0]
    (found,) = audit_one(stars("87.59", fee="5")).findings
    assert (found.severity, "more than the house's 2%" in found.message) == ("warning", True)


def test_cover_bought_street_by_street_is_not_priced():
    paid = "Hero: Pays Cashout Risk ($0.01)\n"
    hand = audit_one(gg("Pays Cashout Risk ($0.01)", CHOOSES, paid + CHOOSES))
    assert (prices_of(hand.settlement), hand.findings) == ([], [])
    assert "in parts" in hand.unverified[0]


def test_the_player_is_told_what_is_owed_and_why():
    text = gg("Pays Cashout Risk ($20)", turn=CHOOSES)
    assert "underpaid in 1 of 1 hand, by 14.72" in run("check", "--hero", "-", input=text).output
    told = " ".join(run("explain", "-", input=gg("Receives Cashout ($90.72)")).output.split())
    assert "95.5% of 96 on the turn, the street that best fits the price, is 91.64" in told


def test_two_players_who_cash_out_are_priced_apart():
    """The kings are worth 2/44 of 97."""
    both = stars("90.74").replace("Bo collected $97 from pot", "Bo cashed out the hand for $3")
    prices = prices_of(audit_one(both).settlement)
    assert {price.player: price.fair for price in prices} == {"Hero": 9259 * CENT, "Bo": 441 * CENT}


def test_there_is_no_price_once_the_river_is_dealt():
    river = "*** RIVER *** [2c 7s 9h 4c] [Ks]\n"
    late = stars("50").replace(river, "")
    late = late.replace("Bo: bets", f"Bo: checks\nHero: checks\n{river}Bo: bets")
    assert prices_of(audit_one(late).settlement) == []


def test_a_fair_sale_does_not_excuse_the_next():
    fair = "Hero cashed out the hand for $90.74\n"
    hand = audit_one(stars("90.74").replace(fair, fair + "Bo cashed out the hand for $101\n"))
    assert "Bo gets 101 for a hand that can win no more than 100" in [
        found.message for found in hand.findings
    ]


def test_a_price_of_nothing_is_too_low_but_not_negative():
    (found,) = audit_one(stars("0")).findings
    assert (found.recorded, found.expected > 0) == (0, True)
