"""888poker: locales, the uncalled bet that is paid or not, declined blinds, and faults."""

import pytest

from holdem_audit._values.events import Board, Show
from tests.formats.room_cases import (
    AWKWARD_NAMES,
    cut_before,
    edited,
    fixture,
    sample_hands,
    sound,
    swap,
    without_line,
)
from tests.support import audit_one, net_of, pots_of, rules_of, run_jsonl

SIDE_POT, FOLDED_FLOP, WALK = sample_hands("888")
ENGLISH_CARDS = ["Kh", "Kd", "2c", "7d", "9s", "4h", "Jc", "As", "Ad", "Qs", "Qd"]
RUSSIAN_CARDS = "\u041ah \u041ad 2c 7d 9s 4h \u0412c \u0422s \u0422d \u0414s \u0414d"


def cards_seen(hand):
    return [card for e in hand.record.events if isinstance(e, Board | Show) for card in e.cards]


def translated(cards):
    text = SIDE_POT
    for english, foreign in zip(ENGLISH_CARDS, cards.split(), strict=True):
        text = text.replace(f" {english},", f" \0{foreign},")
        text = text.replace(f" {english} ]", f" \0{foreign} ]")
    return text.replace("\0", "")


def test_side_pots_with_an_implied_rake():
    hand = sound(SIDE_POT)
    assert pots_of(hand) == [("60", ["Ann", "Bo", "Cy"]), ("30", ["Bo", "Cy"])]
    assert net_of(hand) == {"Ann": "37", "Bo": "-6", "Cy": "-35"}
    record = hand.record
    assert (record.site, record.id, record.table) == ("888", "710000001", "Harbour")
    assert (record.currency, record.time, record.hero) == ("USD", "2024-06-04T20:15:02", "Bo")


@pytest.mark.parametrize("collected", ["$1.50", "$1"])
def test_a_walk_is_paid_with_or_without_the_uncalled_blind(collected):
    hand = sound(WALK, ("[ $1.50 ]", f"[ {collected} ]"))
    assert net_of(hand) == {"Ann": "-0.50", "Bo": "0.50"}


def test_an_uncalled_bet_goes_back_with_no_line():
    assert net_of(sound(FOLDED_FLOP)) == {"Ann": "-3", "Bo": "3.18", "Cy": "-0.50"}


def test_an_overpayment_does_not_pass_for_the_uncalled_bet_and_a_rake():
    assert rules_of(edited(FOLDED_FLOP, ("$6.18", "$6.60"))) == ["payout-mismatch"]


def test_no_rake_is_taken_without_a_flop():
    assert rules_of(edited(WALK, ("[ $1.50 ]", "[ $0.99 ]"))) == ["wrong-rake"]


@pytest.mark.parametrize(
    ("written", "currency"),
    [("$1,097.18", "USD"), ("1.097,18 €", "EUR"), ("1 097,18$", "USD"), ("€ 1.097,18", "EUR")],
)
def test_numbers_follow_the_locale(written, currency):
    sign = "€" if currency == "EUR" else "$"
    text = WALK.replace("$97.18", "STACK").replace("$", sign)
    stakes = (f"{sign}0.50/{sign}1", f"0,50 {sign}/1{sign}")
    hand = sound(text, ("STACK", written), stakes, (f"[{sign}0.50]", f"[0,50 {sign}]"))
    assert hand.record.seats[1].stack == 1097_18_000_000
    assert hand.record.currency == currency


@pytest.mark.parametrize(
    "cards",
    [
        "KHerz KKaro 2Kreuz 7Karo 9Pik 4Herz JKreuz APik AKaro QPik QKaro",
        "Kc Kd 2t 7d 9p 4c Jt Ap Ad Qp Qd",
        "Kc Ko 2p 7o 9e 4c Jp Ae Ao Qe Qo",
        "Hh Hd 2c 7d 9s 4h Bc As Ad Vs Vd",
        "Kh Kd 2c 7d 9s 4h Knc Es Ed Ds Dd",
        RUSSIAN_CARDS,
    ],
    ids=["German", "Spanish", "Portuguese", "Dutch", "Swedish", "Russian"],
)
def test_cards_follow_the_language(cards):
    assert cards_seen(sound(translated(cards))) == cards_seen(sound(SIDE_POT))


def test_a_windows_1251_file(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_bytes(translated(RUSSIAN_CARDS).encode("cp1251"))
    (hand,) = run_jsonl(path)
    assert (hand["status"], hand["net"]["Ann"]) == ("clean", "37")


def test_d_is_a_ten_in_spanish():
    hand = sound(translated("Kc Kd 2t 7d 9p 4c Dt Ap Ad Qp Qd"))
    assert cards_seen(hand)[4] == "Tc"


def test_a_d_that_could_be_either_is_left_unknown():
    hand = sound(WALK, ("8h, 3c", "Dd, 3c"))
    assert "rank D" in hand.record.unverified[0]


def test_a_fold_before_the_deal_declines_the_blind():
    hand = sound(fixture("888/declined-blind"))
    assert pots_of(hand) == [("5", ["Cy"])]
    assert net_of(hand) == {"Ann": "-0.50", "Cy": "2.75", "Dee": "-2.50"}
    assert (hand.record.play_money, hand.record.currency) == (True, None)


def test_the_same_fold_after_the_deal_leaves_the_wrong_player_in_the_blind():
    moved = ("Bo folds\n", ""), ("Dee raises", "Bo folds\nDee raises")
    assert rules_of(edited(fixture("888/declined-blind"), *moved))[0] == "wrong-blind-position"


def test_a_limit_header_states_the_blinds():
    hand = edited(fixture("888/declined-blind"), ("Cy bets [2]", "Cy bets [1]"))
    assert rules_of(hand) == ["wrong-limit-size"]


def test_a_hand_that_is_never_dealt_is_skipped_only_if_the_blind_goes_back():
    text = WALK[: WALK.index("Bo posts")] + "Bo folds\n** Summary **\nAnn collected [ $0.50 ]"
    assert audit_one(text).record.reason == "cancelled hand"
    assert rules_of(edited(text, ("Ann collected", "Bo collected")))


def test_a_blast_ends_with_every_stack_anted():
    hand = sound(fixture("888/blast-ending"))
    assert pots_of(hand) == [("3000", ["Ann", "Bo", "Cy"]), ("2000", ["Ann", "Cy"])]
    assert net_of(hand) == {"Ann": "-2000", "Bo": "2000"}
    assert (hand.record.tournament, hand.record.currency) == ("130000001", None)


def test_a_newcomer_behind_the_button_acts_last_in_a_tournament_only():
    text = fixture("888/newcomer-behind-button")
    assert net_of(sound(text)) == {"Bo": "75000", "Cy": "-25000", "Dee": "-50000"}
    cash = edited(text, (text.splitlines()[2], "Table Harbour (Real Money)"))
    assert rules_of(cash)[0] == "wrong-blind-position"


def test_two_things_that_are_not_known_are_both_listed():
    text = fixture("888/newcomer-behind-button")
    hand = sound(text, ("Тh, Дd", "Dd, 3c"), ("8c, Вs, 3h", "8c, 4d, 5c"))
    button, cards = hand.record.unverified
    assert "a seat behind" in button
    assert "rank D" in cards


def test_a_quarter_table_posts_ten_cents_under_a_header_of_twelve():
    smaller = ("$0.50/$1", "$0.12/$0.25"), ("[$0.50]", "[$0.10]"), ("[$1]", "[$0.25]")
    assert net_of(sound(WALK, *smaller, ("$1.50", "$0.35"))) == {"Ann": "-0.10", "Bo": "0.10"}


def test_a_mucked_hand_still_wins_its_side_pot():
    assert net_of(sound(SIDE_POT, ("Bo shows", "Bo mucks")))["Bo"] == "-6"


@pytest.mark.parametrize(
    ("brand", "fast_fold"),
    [("Cassava", False), ("888poker.ca-on", False), ("888.de Snap Poker", True)],
)
def test_brands(brand, fast_fold):
    assert sound(WALK, ("888poker", brand)).record.fast_fold == fast_fold


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names(name):
    assert net_of(sound(SIDE_POT, ("Cy", name)))[name] == "-35"


@pytest.mark.parametrize("game", ["5 Card Omaha", "Seven Card Stud"])
def test_other_games_are_skipped(game):
    assert edited(WALK, ("Holdem", game)).record.reason == game


@pytest.mark.parametrize("line", ["Bo bets", "** Summary **", "llected [ $57"])
def test_a_hand_that_is_cut_off(line):
    assert rules_of(audit_one(cut_before(SIDE_POT, line))) == ["truncated-hand"]


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        ([("Bo checks\nCy checks\n** Summary", "Cy checks\nBo checks\n** Summary")], "out-of-turn"),
        ([("Ann raises [$3]", "Ann raises [$1.50]"), ("[$17]", "[$18.50]")], "raise-too-small"),
        ([("[ $57 ]", "[ $67 ]"), ("[ $29 ]", "[ $19 ]")], "ineligible-winner"),
        (swap("Qs, Qd", "As, Ad"), "wrong-winner"),
        ([("Cy calls [$15]", "Cy dances")], "unreadable-line"),
    ],
)
def test_faults(fault, rule):
    assert rules_of(edited(SIDE_POT, *fault)) == [rule]


@pytest.mark.parametrize("start", ["$0.50/$1", "Table"])
def test_a_hand_that_has_lost_a_line_of_its_header_or_its_pot(start):
    assert rules_of(audit_one(without_line(WALK, start))) == ["unreadable-file"]
