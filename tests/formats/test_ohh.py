import json

import pytest

from holdem_audit._values.hand import Skipped, Unreadable
from tests.formats.ohh_hands import ALL_IN, FLOP_BET, all_in, flop_bet, hand, pot, written
from tests.support import SAMPLES, audit_all, audit_one, changed, net_of, pots_of, rules_of

FLOP_BET_NET = {"Ann": "7", "Bo": "-1", "Cy": "-6"}
ALL_IN_NET = {"Ann": "214", "Bo": "-57", "Cy": "-157"}


def audited(source):
    return audit_one(written(source))


def line_at(text, found):
    return text.split("\n")[found.line - 1].strip()


@pytest.mark.parametrize("stamp", ["2025-03-07T22:00:00+02:00", "2025-03-07T15:00:00.5-0500"])
def test_a_time_with_an_offset_is_turned_into_utc(stamp):
    assert audited(flop_bet(start_date_utc=stamp)).record.time == "2025-03-07T20:00:00"


def test_an_uncalled_all_in_may_be_a_street_total():
    play = "Preflop: Bo Post SB 1; Cy Post BB 2; Ann Fold; Bo Raise 300; Cy Fold"
    assert rules_of(audited(hand(play, pot(4, Bo=4)))) == ["nonstandard-amounts"]
    assert rules_of(audited(hand(changed(play, "300", "299"), pot(4, Bo=4)))) == []


def test_the_sample_is_clean():
    first, second = audit_all((SAMPLES / "clean/ohh.ohh").read_text())
    assert (rules_of(first), net_of(first)) == ([], FLOP_BET_NET)
    assert (rules_of(second), net_of(second)) == ([], ALL_IN_NET)
    assert pots_of(second) == [("321", ["Ann", "Bo", "Cy"]), ("100", ["Bo", "Cy"])]
    record = first.record
    assert (record.id, record.table, record.currency) == ("5001", "Kitchen", "USD")
    assert (record.hero, record.time, record.venue) == (
        "Ann",
        "2025-03-07T20:00:00",
        "Kitchen Poker",
    )


@pytest.mark.parametrize(
    ("source", "rule", "quoted"),
    [
        (
            flop_bet(changed(FLOP_BET, "Cy Check; Ann Bet 8", "Ann Bet 8")),
            "out-of-turn",
            '"amount": 8,',
        ),
        (
            all_in(
                changed(ALL_IN, "Bo Raise 6; Cy Call 5; ", "Bo Raise 3; Cy Call 2;").replace(
                    "101", "104"
                )
            ),
            "raise-too-small",
            '"amount": 3,',
        ),
        (all_in(changed(ALL_IN, "Bo Call 50", "Bo Call 49")), "wrong-call-amount", '"amount": 49,'),
        (all_in(ALL_IN, pot(331, Ann=331), pot(90, 1, Bo=90)), "wrong-side-pot", '"amount": 331,'),
        (
            all_in(ALL_IN, pot(321, Ann=321), pot(100, 1, Cy=100)),
            "wrong-winner",
            '"win_amount": 100',
        ),
        (all_in(ALL_IN, pot(421, Ann=421)), "ineligible-winner", '"win_amount": 421'),
        (hand(FLOP_BET, pot(14, Ann=13)), "wrong-total-pot", '"amount": 14,'),
        (hand(FLOP_BET, pot(13, Ann=12.99)), "payout-mismatch", '"win_amount": 12.99'),
        (flop_bet(changed(FLOP_BET, "Ann Bet 8", "Ann Bet 8!")), "wrong-all-in", '"amount": 8,'),
        (flop_bet(FLOP_BET.rstrip() + "; Dee Fold"), "unknown-player", '"action": "Fold"'),
        (flop_bet(table_size=2), "seat-conflict", '"seat": 3,'),
    ],
)
def test_a_fault_is_found_at_its_line(source, rule, quoted):
    text = written(source)
    faulty = audit_one(text)
    assert rules_of(faulty) == [rule]
    assert line_at(text, faulty.findings[0]) == quoted


@pytest.mark.parametrize(
    "text",
    [
        written(flop_bet(), all_in(), indent=None).replace("\n\n", "\n"),
        written(flop_bet(), all_in(), indent=None).replace("\n", ""),
        written(flop_bet(), all_in(), indent=0),
        "Friday's hands\n\n" + written(flop_bet(), all_in()),
        json.dumps([flop_bet(), all_in()], indent=4),
        json.dumps([{"ohh": flop_bet()}, {"id": 2, "ohh": all_in()}], sort_keys=True),
        json.dumps({"hands": [{"ohh": flop_bet()}, {"ohh": all_in()}], "count": 2}, indent=1),
    ],
    ids=["a line each", "one line", "flat", "title", "array", "sorted keys", "under a key"],
)
def test_layouts_give_the_same_hands(text):
    hands = audit_all(text)
    assert [(rules_of(h), net_of(h)) for h in hands] == [([], FLOP_BET_NET), ([], ALL_IN_NET)]


@pytest.mark.parametrize("calls_too", [True, False])
def test_street_totals_are_audited_as_such_with_a_warning(calls_too):
    play = changed(ALL_IN, "Raise 105", "Raise 107")
    if calls_too:
        play = changed(play, "Call 5;", "Call 6;").replace("Call 101", "Call 107")
    totals = audited(all_in(play))
    assert (rules_of(totals), net_of(totals)) == (["nonstandard-amounts"], ALL_IN_NET)


def test_one_short_call_is_not_taken_for_street_totals():
    play = """
        Preflop: Bo Post SB 1; Cy Post BB 2; Ann Raise 6; Bo Raise 9; Cy Fold; Ann Call 3
        Flop Kc 7s 2d: Bo Bet 4; Ann Fold
    """
    assert rules_of(audited(hand(play, pot(22, Bo=22)))) == ["wrong-call-amount"]


def test_an_uncalled_bet_in_the_pot_and_raise_for_an_opening_all_in():
    play = changed(FLOP_BET, "Ann Bet 8", "Ann Raise 94!")
    loose = audited(hand(play, pot(107, rake=1, Ann=106), site_name="Ten-Four"))
    assert (rules_of(loose), net_of(loose)["Ann"]) == (["nonstandard-amounts"], "6")
    assert rules_of(audited(flop_bet(play))) == ["wrong-action-kind"]


def test_the_first_samples_habits():
    source = flop_bet(FLOP_BET + "Showdown: Ann Payout 3", table_size="6", site_name="iPoker")
    source["rounds"][0]["cards"] = ""
    source["players"][2]["seat"] = 10
    source["pots"][0]["players_wins"] = source["pots"][0].pop("player_wins")
    assert (rules_of(audited(source)), net_of(audited(source))) == ([], FLOP_BET_NET)


def test_run_twice_with_the_showdown_first_and_a_call_written_as_a_raise():
    play = """
        Preflop: Ann Post SB 1; Bo Post BB 2; Ann Raise 99!; Bo Raise 98
        Showdown: Ann Shows Cards Ah,Ad; Bo Shows Cards Kh,Ks
        Flop 9d 7s 4h:
        Turn 2c:
        River Tc:
        Turn Kd:
        River 3c:
    """
    twice = {"stacks": (100, 300), "flags": ["Run_It_Twice"]}
    assert rules_of(audited(hand(play, pot(200, Ann=100, Bo=100), **twice))) == []
    assert rules_of(audited(hand(play, pot(200, Ann=200), **twice))) == ["wrong-winner"]
    assert rules_of(audited(hand(play, pot(200, Ann=200), stacks=(100, 300)))) == ["street-order"]


def test_antes_posts_straddles_and_house_money():
    play = """
        Preflop: Ann Post Ante 1; Bo Post Ante 1; Cy Post Ante 1; Dee Post Ante 1; Bo Post SB 1;\
            Cy Post BB 2; Dee Straddle 4; Ann Post Dead 1; Ann Post Extra Blind 2;\
            House Added To Pot 5; Bo Added Chips 50; Ann Call 2; Bo Fold; Cy Fold; Dee Check
        Flop Kc 7s 2d: Dee Bet 2; Ann Fold; Cy Player Adjustment -3; Cy Stands Up
    """
    paid = pot(21, rake=1, Dee=19.5) | {"jackpot": 0.5}
    result = audited(hand(play, paid, stacks=(100,) * 4, ante_amount=1))
    assert rules_of(result) == []
    assert net_of(result) == {"Ann": "-6", "Bo": "-2", "Cy": "-6", "Dee": "14.50"}


def test_a_bomb_pot_has_no_blinds():
    play = """
        Preflop: Ann Post Ante 5; Bo Post Ante 5; Cy Post Ante 5
        Flop Kc 7s 2d: Bo Bet 2; Cy Fold; Ann Fold
    """
    result = audited(hand(play, pot(15, Bo=15)))
    assert (rules_of(result), net_of(result)["Bo"]) == ([], "10")


def test_a_cash_out_is_paid_by_the_house():
    sold = pot(321, Ann=0)
    sold["player_wins"][0] |= {"cashout_amount": 250, "cashout_fee": 2.5}
    result = audited(all_in(ALL_IN, sold, pot(100, 1, Bo=100)))
    assert (rules_of(result), net_of(result)["Ann"]) == ([], "143")


def test_a_rake_that_is_left_out_is_implied():
    source = hand(FLOP_BET, pot(13, Ann=12.5))
    del source["pots"][0]["rake"]
    result = audited(source)
    assert rules_of(result) == []
    assert "the rake" in result.unverified[0]


def test_cards_on_players_decide_a_showdown_that_has_no_shows():
    source = all_in(ALL_IN.partition("Showdown")[0], pot(321, Ann=321), pot(100, 1, Cy=100))
    source["players"][1]["cards"], source["players"][2]["cards"] = ["Kh", "Ks"], ["Jc", "Jd"]
    assert rules_of(audited(source)) == ["wrong-winner"]


@pytest.mark.parametrize("blurred", [12.299999, 12.300000000000002, 12.300000190734863])
def test_a_floats_rounding_is_read_as_the_cent_with_a_warning(blurred):
    result = audited(hand(FLOP_BET, pot(13, rake=0.7, Ann=blurred)))
    assert (rules_of(result), net_of(result)["Ann"]) == (["nonstandard-amounts"], "6.30")


def test_a_player_who_sits_out_is_not_dealt_in():
    source = flop_bet(stacks=(100, 300, 300, 50))
    assert rules_of(audited(source)) == ["out-of-turn"]
    source["players"][3]["is_sitting_out"] = True
    assert rules_of(audited(source)) == []


def test_tournaments_play_money_and_flags():
    record = audited(flop_bet(tournament=True, tournament_info={"tournament_number": 77})).record
    assert (record.tournament, record.currency) == ("77", None)
    record = audited(flop_bet(currency="XPM", flags=["Fast", "Anonymous"])).record
    assert (record.play_money, record.currency, record.fast_fold) == (True, None, True)
    assert record.identity.anonymous_seats


def test_names_stay_text():
    source = flop_bet()
    source["players"][0]["name"] = '\x1b[2J"seat": {[\ud800'
    assert net_of(audited(source))['␛[2J"seat": {[\ufffd'] == "7"


def test_other_games_are_skipped():
    record = audited(flop_bet(game_type="Courchevel")).record
    assert record._replace(recorded=None) == Skipped("ohh", 1, "5001", "Courchevel", game="other")


@pytest.mark.parametrize("indent", [2, None])
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ('"amount": 8,', '"amount": 8', "unreadable-line"),
        ('"amount": 8,', '"amount": NaN,', "unreadable-line"),
        ('"amount": 8,', '"amount": -8,', "unreadable-line"),
        ('"amount": 8,', '"amount": true,', "unreadable-line"),
        ('"amount": 8,', f'"amount": {"9" * 5000},', "unreadable-line"),
        ('"Check"', '"Dance"', "unreadable-line"),
        ('"Kc"', '"Kx"', "unreadable-line"),
        ('"pots"', '"pans"', "unreadable-line"),
        ('"Kitchen"', "[" * 70 + "]" * 70, "unreadable-file"),
        ('"Kitchen"', "[" * 100_000, "unreadable-file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_hand_loses_no_other(old, new, rule, indent):
    sound = written(all_in(), indent=indent)
    before, damaged, after = audit_all(
        sound + changed(written(flop_bet(), indent=indent), old, new) + sound
    )
    assert (damaged.record.id, rules_of(damaged)) == ("5001", [rule])
    assert isinstance(damaged.record, Unreadable)
    assert net_of(before) == net_of(after) == ALL_IN_NET


@pytest.mark.parametrize("indent", [None, 2])
def test_a_damaged_hand_in_an_array_loses_no_other(indent):
    text = changed(json.dumps([flop_bet(), all_in()], indent=indent), '"amount": 8,', '"amount": 8')
    damaged, sound = audit_all(text)
    assert '"is_allin"' in line_at(text, damaged.findings[0])
    assert net_of(sound) == ALL_IN_NET


@pytest.mark.slow
def test_a_hand_cut_off_anywhere_is_truncated():
    first, second = written(flop_bet()), written(all_in())
    for length in range(60, len(first) - 2, 37):
        cut, sound = audit_all(first[:length] + "\n\n" + second)
        assert (rules_of(cut), net_of(sound)) == (["truncated-hand"], ALL_IN_NET), length
        assert rules_of(audit_all(second + first[:length])[-1]) == ["truncated-hand"], length


def cashed_out(*pots):
    pots[0]["player_wins"][0] |= {"cashout_amount": 250, "cashout_fee": 2.5}
    return audited(all_in(ALL_IN, *pots))


def test_what_a_sold_hand_wins_is_checked():
    sound = cashed_out(pot(321, Ann=321), pot(100, 1, Bo=100))
    assert (rules_of(sound), net_of(sound)["Ann"]) == ([], "143")
    assert rules_of(cashed_out(pot(321, Ann=9999), pot(100, 1, Bo=100))) == ["payout-mismatch"]


def test_a_bonus_and_a_missing_button_are_unverified():
    source = flop_bet(dealer_seat=None)
    source["pots"][0]["player_wins"][0]["bonus_amount"] = 900
    button, bonus = audited(source).unverified
    assert ("dealer_seat" in button, "bonus" in bonus) == (True, True)


@pytest.mark.parametrize("action", ["Bo Fold", "Cy Check"])
def test_an_action_that_moves_no_chips_has_no_amount(action):
    assert rules_of(audited(flop_bet(changed(FLOP_BET, action, f"{action} 0.0")))) == []
    assert rules_of(audited(flop_bet(changed(FLOP_BET, action, f"{action} 50")))) == [
        "unreadable-line"
    ]


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("Turn 2c", "Turn 9d 7s 4h 2c", []),
        ("Turn 2c", "Turn 9d 7s 5h 2c", ["card-mismatch"]),
        ("Showdown", "Showdown 9d 7s 4h 2c Tc", []),
        ("Showdown", "Showdown 9d 7s 4h 2c Kc", ["card-mismatch"]),
    ],
)
def test_a_board_that_is_repeated_must_be_the_same(old, new, rules):
    assert rules_of(audited(all_in(changed(ALL_IN, old, new)))) == rules


@pytest.mark.parametrize("has_pots", [True, False])
def test_final_stacks_state_the_result(has_pots):
    def ending_with(*stacks):
        source = all_in()
        for player, stack in zip(source["players"], stacks, strict=True):
            player["final_stack"] = stack
        return audited(source if has_pots else source | {"pots": None})

    sound = ending_with(321, 242, 137)
    assert (rules_of(sound), net_of(sound), sound.unverified) == ([], ALL_IN_NET, ())
    assert rules_of(ending_with(321, 142, 237))[0] == (
        "summary-mismatch" if has_pots else "wrong-winner"
    )


@pytest.mark.parametrize(
    ("play", "pots", "rule"),
    [
        (ALL_IN, [pot(321, Bo=321), pot(100, 1, Bo=100)], "wrong-winner"),
        (ALL_IN, [pot(321, Ann=160.5, Bo=160.5), pot(100, 1, Bo=100)], "wrong-winner"),
        (ALL_IN, [pot(311, Ann=311), pot(110, 1, Bo=110)], "wrong-side-pot"),
        (ALL_IN, [pot(321, rake=300, Ann=21), pot(100, 1, Bo=100)], "wrong-rake"),
        (ALL_IN.replace(" 50", " 1"), [pot(321, Ann=321), pot(2, 1, Bo=2)], "bet-too-small"),
    ],
)
def test_a_fault_with_every_total_adjusted_to_it(play, pots, rule):
    assert rules_of(audited(all_in(play, *pots))) == [rule]


@pytest.mark.parametrize(
    ("between", "rules"),
    [("Ann was paid 40 more", ["unreadable-file"]), ("}", ["unreadable-file"]), ("-----", None)],
)
def test_text_after_a_hand_is_not_passed_over(between, rules):
    hands = audit_all(f"{written(flop_bet())}{between}\n{written(all_in())}{between}")
    assert list(map(rules_of, hands)) == ([[], rules, [], rules] if rules else [[], []])


def test_a_list_keeps_count_of_a_hand_that_has_lost_its_fields():
    hands = audit_all(json.dumps({"hands": [{"ohh": flop_bet()}, {"ohh": {"game_number": "7"}}]}))
    assert [(h.record.id, rules_of(h)) for h in hands] == [("5001", []), ("7", ["unreadable-line"])]


def test_rs_poker_lists_a_pot_for_each_winner():
    play = """
        Preflop: Bo Post SB 1; Cy Post BB 2; Dee Raise 200!; Ann Call 100!;\
            Bo Raise 299!; Cy Call 298!
        Flop 9d 7s 4h:
        Turn 2c:
        River Tc: Ann Shows Cards Kh,Ks; Bo Shows Cards Qh,Qs;\
            Cy Shows Cards Jh,Js; Dee Shows Cards Ah,Ad
    """

    def rules(site, dee, bo):
        pots = pot(dee, 1, Dee=dee), pot(bo, 2, Bo=bo)
        return rules_of(audited(hand(play, *pots, stacks=(100, 300, 300, 200), site_name=site)))

    assert rules("rs_poker", 700, 200) == []
    assert rules("rs_poker", 690, 210) == rules("Kitchen Poker", 700, 200) == ["wrong-side-pot"]
