"""Write-ups are read to the right pot, or asked about."""

import random
import re
from pathlib import Path

import pytest

from holdem_audit._values.chips import exact_chips, format_chips
from holdem_audit._values.hand import Skipped, Unreadable
from tests.support import (
    ROOT,
    audit_all,
    audit_one,
    changed,
    net_of,
    pots_of,
    rules_of,
    run,
    run_jsonl,
)

# Invented, and model-labelled. Each heading gives the pot and perhaps who wins it, the rule that
# is broken, or "ask".
# After "or ask", the text is free prose, which may be asked about but never answered wrongly.
_TEXT = (Path(__file__).parent / "write_ups.txt").read_text("utf-8")
WRITE_UPS = [tuple(case.split("\n", 1)) for case in re.split("(?m)^=== ", _TEXT)[1:]]
HAND = """\
1/2 NL, $300 eff. UTG limps, Hero opens to 12 with AhKh in CO, BTN calls, blinds fold, UTG calls.
Flop ($39) Kd 7s 2c. UTG x, Hero b25, BTN c, UTG f.
Turn ($89) 4h. x/x
River ($89) 9d. Hero bets 50, BTN calls and mucks.
"""


def errors_of(hand):
    return [found.rule for found in hand.findings if found.severity == "error"]


@pytest.mark.parametrize(("label", "text"), WRITE_UPS, ids=range(len(WRITE_UPS)))
def test_a_write_up(label, text):
    hand = audit_one(text)
    label, may_ask, _ = label.partition(" or ask")
    label, _, winner = label.partition(" ")
    if label == "ask" or (may_ask and errors_of(hand) == ["unreadable-line"]):
        assert errors_of(hand) in (["unreadable-line"], ["truncated-hand"])
    elif label[0].isdigit():
        assert (errors_of(hand), hand.settlement.total) == ([], exact_chips(label))
        ahead = [name for name, net in hand.settlement.net().items() if net > 0]
        assert not (winner and ahead) or ahead == [winner]
    else:
        assert errors_of(hand)[0] == label


def test_every_chip_has_its_owner():
    hand = audit_one(HAND)
    assert hand.findings == []
    assert net_of(hand) == {"UTG": "-12", "Hero": "102", "BTN": "-87", "SB": "-1", "BB": "-2"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("BTN calls and mucks", "BTN raises 120, Hero calls", "a raise to 120, or by 120"),
        ("Hero bets 50", "Hero bets", "say how much"),
        ("BTN calls and mucks", "BTN obliges and Hero wins", "'obliges' does not fit"),
        ("BTN calls and mucks", "Hero shows, BTN mucks", "nothing says what BTN does"),
        ("x/x", "we each add 10 somehow", "does not fit"),
        ("x/x", "the usual dance", "may be the action of Hero"),
        ("x/x", "", "nothing is said of the betting on the turn"),
        ("Turn ($89)", "Turn ($130)", "the pot so far is 89"),
        ("BTN calls and mucks", "BTN calls and mucks. Hero wins 102", "may be a profit"),
        ("1/2 NL,", "1/2 NL with a 1 ante,", "say how many there are"),
        ("1/2 NL,", "NL,", "give the stakes"),
        ("Flop ($39)", "Flop (4 players)", "those still in are UTG, Hero and BTN"),
    ],
)
def test_what_is_open_about_money_is_asked(old, new, words):
    hand = audit_one(changed(HAND, old, new))
    assert isinstance(hand.record, Unreadable)
    assert words in hand.findings[0].message


def test_a_stated_pot_confirms_that_a_bare_raise_is_the_total():
    text = changed(HAND, "BTN calls and mucks", "BTN raises 120, Hero calls. Final pot 329")
    assert pots_of(audit_one(text)) == [("329", ["BTN", "Hero"])]
    assert isinstance(audit_one(text.replace("329", "429")).record, Unreadable)


@pytest.mark.parametrize(
    ("flop", "exact", "near"),
    [
        ("BB bets 4, CO raises 10, BTN folds, BB calls", 906, 905),  # by 10, it is 914
        ("BB bets 4, CO calls, BTN raises to 12, BB calls", 914, 910),  # CO's call makes it 922
    ],
)
def test_a_pot_that_is_only_near_confirms_nothing(flop, exact, near):
    text = f"1/2. CO raises to 295, BTN calls, BB calls. Flop Kd 7s 2c. {flop}. Turn ({{}}) 3h."
    assert rules_of(audit_one(text.format(exact))) == ["truncated-hand"]
    assert rules_of(audit_one(text.format(near))) == ["unreadable-line"]


@pytest.mark.parametrize(
    "opening",
    [
        "1/2. UTG raises to 10, BB calls 22",
        "2/5. UTG limps 44, BB checks",
        "Blinds 100/200. UTG raises to 450, BB calls 45",
    ],
)
def test_a_call_of_the_wrong_amount_is_not_taken_for_cards(opening):
    (found,) = audit_one(f"{opening}. Flop Kd 7s 2c. BB checks, UTG bets 500, BB folds.").findings
    assert "may be an amount or cards" in found.message


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("wins the pot of 200", "unreadable-line"),  # 189, as a person may round it
        ("wins 200", "payout-mismatch"),
        ("wins 95bb", "unreadable-line"),  # 94.5
        ("wins 96bb", "payout-mismatch"),
        ("wins 94.8bb", "payout-mismatch"),
    ],
)
def test_a_payout_that_may_be_rounded_is_asked_about(words, rule):
    assert rules_of(audit_one(f"{HAND}Hero {words}.")) == [rule]


def test_what_is_assumed_and_passed_over_is_listed():
    text = changed(HAND, "UTG x, Hero b25, BTN c, UTG f.", "Hero b25 /* a thin bet */, BTN c.")
    record = audit_one(f"What a lovely evening.\n{text}").record
    assert record.assumed == ["UTG checks on the flop", "UTG folds on the flop"]
    assert record.passed_over == ["'What a lovely evening'"]


@pytest.mark.parametrize(("pot", "severities"), [(89, []), (90, ["warning"]), (84, ["warning"])])
def test_a_pot_from_memory_may_be_a_little_off(pot, severities):
    hand = audit_one(changed(HAND, "Turn ($89)", f"Turn (${pot})"))
    assert [found.severity for found in hand.findings] == severities
    assert all(format_chips(found.expected) == "89" for found in hand.findings)


@pytest.mark.parametrize(
    ("cards", "is_known"), [("I have AA, he has KK. Board 9 9 3 3 2", True), ("I have AA", False)]
)
def test_a_winner_is_named_only_where_the_cards_given_settle_it(cards, is_known):
    hand = audit_one(f"1/2, 100 eff. I shove on the button, the big blind calls. {cards}.")
    assert (rules_of(hand), hand.settlement.winners_known) == ([], is_known)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        ("1/2. Folds to the blinds, and they chop.", {}),
        (
            "1/2. I raise to 10 on the button with 7h2c, SB folds, BB folds. BB pays me 5.",
            {"Hero": "8", "SB": "-1", "BB": "-7"},
        ),
        (
            "No limit, blinds 1/2\nSeats: Ann 99 (button), Bo 99, Cy 99\n"
            "Ann 3x, Bo f, Cy c\nFlop K72r x/b5/f",
            {"Ann": "7", "Bo": "-1", "Cy": "-6"},
        ),
    ],
)
def test_one_notation_serves_stories_and_seat_lists(text, net):
    hand = audit_one(text, input_format="plain")
    assert (hand.findings, net_of(hand)) == ([], net)


def test_several_write_ups_may_share_a_file():
    hands = audit_all(f"Hand 1\n{HAND}\nHand 2\n{changed(HAND, 'bets 50', 'bets 1')}")
    assert [(hand.record.id, hand.record.line, rules_of(hand)) for hand in hands] == [
        ("1", 1, []),
        ("2", 7, ["bet-too-small"]),
    ]


def test_another_game_is_skipped():
    assert isinstance(audit_one(changed(HAND, "NL", "short deck")).record, Skipped)


def test_prose_that_cannot_be_read_gets_its_first_words_and_an_example(tmp_path):
    story = tmp_path / "story.txt"
    story.write_text("Somehow the whole lot went in on the flop against the big blind.\n")
    (hand,) = run_jsonl(story)
    (found,) = hand["findings"]
    assert "'Somehow" in found["message"]
    assert "write a hand as in '1/2" in str(found)


@pytest.mark.parametrize(
    "note",
    [
        "Hands from Friday's 1/2 game. Ask Ann before you delete any.",
        "TODO\n- study when to call from the big blind\n- stop limping\n- bet bigger on the flop\n",
        "# Strategy\nAt 1/2, open to 10 from the button with AK or QQ, and c-bet half pot on most "
        "flops. Fold to raises on the turn.\n",
        (ROOT / "README.md").read_text("utf-8"),
    ],
    ids=["label", "to-do", "advice", "readme"],
)
def test_a_note_that_only_mentions_poker_is_skipped(tmp_path, note):
    (tmp_path / "hand.txt").write_text(HAND, "utf-8")
    (tmp_path / "notes.txt").write_text(note, "utf-8")
    assert [hand["status"] for hand in run_jsonl(tmp_path)] == ["clean", "skipped"]


@pytest.mark.parametrize("seed", range(60))
def test_no_jumble_of_words_breaks_the_reader(seed):
    dice = random.Random(seed)
    words = re.findall(r"\S+\s*", dice.choice(WRITE_UPS)[1])
    for _ in range(4):
        at = dice.randrange(len(words))
        words[at : at + dice.randint(0, 2)] = dice.sample(words, dice.randint(0, 2))
    assert audit_all("".join(words), input_format="plain")


def test_a_flop_that_is_a_card_short_ends_the_hand_with_a_finding():
    text = "1/2, 50 eff. BTN shoves, BB calls. Flop Kd 7s. Turn 4h. River 9d."
    assert errors_of(audit_one(text))[0] == "wrong-card-count"


JAM = """\
Blinds 500/1000. I'm in the SB {}. CO (45k) minraises, I jam, BB folds, CO snaps with AhJh.
Board runs out Kd 8s 3c Jc 2d.
"""


@pytest.mark.parametrize("words", ["with 22k and 9c9d", "with 9c9d and 22k"])
def test_cards_may_stand_before_or_after_the_stack(words):
    assert net_of(audit_one(JAM.format(words)))["CO"] == "23000"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("AK vs QQ on K 7 3 2 9. Who wins?", "AK wins"),
        ("AhKh vs QsQd vs 9c9d on Kc 7h 3h 2s Qh", "AhKh wins"),
        ("Board 5 6 7 8 9. I have AA, he has T2. Who wins?", "Villain wins"),
        ("The board is A A A K 4. I have 22 and my friend has K3.", "Villain wins"),
        ("AK vs AK on K 7 3 2 9", "does not fit"),
    ],
)
def test_cards_alone_need_no_names(tmp_path, text, answer):
    (path := tmp_path / "cards.txt").write_text(text)
    assert answer in run("explain", path).output
