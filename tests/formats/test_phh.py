import pytest

from holdem_audit._formats.phh.sections import find_sections
from holdem_audit._values.hand import Skipped, Unreadable
from tests.support import SAMPLES, audit_all, audit_one, changed, net_of, pots_of, rules_of

SAMPLE = (SAMPLES / "clean/phh.phhs").read_text()
FIRST, SECOND = SAMPLE.split("\n\n", 1)
FIRST_NET = {"Ann": "7", "Bo": "-1", "Cy": "-6"}
SECOND_NET = {"Ann": "214", "Bo": "-57", "Cy": "-157"}
BOARD = "d db 9d7s4h, d db 2c, d db Tc"


def phh(actions, stacks=(100, 100, 100), blinds=(1, 2), antes=(), variant="NT", **fields):
    def padded(amounts):
        return [*amounts, *[0] * (len(stacks) - len(amounts))]

    fields = {
        "variant": variant,
        "antes": padded(antes),
        "blinds_or_straddles": padded(blinds),
        "min_bet": 2,
        "starting_stacks": list(stacks),
        "actions": actions.split(", "),
    } | fields
    return "".join(f"{key} = {value!r}\n" for key, value in fields.items()).replace("True", "true")


def clean_net(text):
    hand = audit_one(text)
    assert rules_of(hand) == []
    return net_of(hand)


def test_the_sample_is_clean():
    first, second = audit_all(SAMPLE)
    assert (rules_of(first), net_of(first), first.unverified) == ([], FIRST_NET, ())
    assert (rules_of(second), net_of(second), second.record.line) == ([], SECOND_NET, 14)
    assert pots_of(second) == [("321", ["Ann", "Bo", "Cy"]), ("100", ["Bo", "Cy"])]
    assert (first.record.id, first.record.table, first.record.button) == ("1", "Kitchen", 1)


@pytest.mark.parametrize(
    ("old", "new", "rule", "quoted"),
    [
        ("'p1 cbr 50',\n  'p3 cc'", "'p3 cbr 50',\n  'p1 cc'", "out-of-turn", "'p3 cbr 50',"),
        ("'p3 cbr 6'", "'p3 cbr 3'", "raise-too-small", "'p3 cbr 3',"),
        ("'d db Tc'", "'d db Jc'", "duplicate-card", "'d db Jc',"),
        ("[137, 321, 242]", "[137, 331, 232]", "ineligible-winner", "finishing_stacks"),
        ("[137, 321, 242]", "[137, 311, 252]", "wrong-side-pot", "finishing_stacks"),
        ("[137, 321, 242]", "[237, 321, 142]", "wrong-winner", "finishing_stacks"),
        ("[137, 321, 242]", "[137, 321, 243]", "payout-mismatch", "finishing_stacks"),
        ("[137, 321, 242]", "[136, 321, 242]", "payout-mismatch", "finishing_stacks"),
        ("[1, 2, 0]", "[1, 0, 2]", "wrong-blind-position", "blinds_or_straddles"),
    ],
)
def test_a_fault_is_found_at_its_line(old, new, rule, quoted):
    text = FIRST + "\n\n" + changed(SECOND, old, new)
    found = audit_all(text)[1].findings[0]
    assert found.rule == rule
    assert text.split("\n")[found.line - 1].strip().startswith(quoted)


def test_heads_up_the_forced_bets_are_reversed():
    assert clean_net(phh("p2 f", (100, 100))) == {"p1": "1", "p2": "-1"}
    assert clean_net(phh("p2 cbr 6, p1 f", (100, 100), antes=(0, 3))) == {"p1": "-5", "p2": "5"}
    assert rules_of(audit_one(phh("p1 f", (100, 100), blinds=(2, 1)))) == ["heads-up-blinds"]


@pytest.mark.parametrize(
    ("blinds", "antes", "actions", "net"),
    [
        ((1, 2, 4), (), "p4 f, p1 f, p2 f", {"p1": "-1", "p2": "-2", "p3": "3"}),
        ((1, 2, 0, 4), (), "p1 f, p2 f, p3 f", {"p1": "-1", "p2": "-2", "p4": "3"}),
        (
            (1, 2, 0, -2),
            (),
            "p3 cbr 6, p4 f, p1 f, p2 f",
            {"p1": "-1", "p2": "-2", "p3": "5", "p4": "-2"},
        ),
        ((2,), (), "p2 cbr 6, p3 f, p4 f, p1 f", {"p1": "-2", "p2": "2"}),
        ((1, 2), (0, 2), "p3 cbr 6, p4 f, p1 f, p2 f", {"p1": "-1", "p2": "-4", "p3": "5"}),
        ((1, 2, -2), (0, 0, 1), "p3 f, p4 f, p1 f", {"p1": "-1", "p2": "4", "p3": "-3"}),
    ],
    ids=["straddle", "button straddle", "post", "dead small", "big-blind ante", "dead blind"],
)
def test_forced_bets_come_from_the_arrays(blinds, antes, actions, net):
    assert clean_net(phh(actions, (100,) * 4, blinds, antes)) == net


def test_an_ante_that_differs_is_a_fault():
    assert rules_of(audit_one(phh("p3 f, p1 f", antes=(1, 1, 2)))) == ["wrong-ante"]


@pytest.mark.parametrize(("trimming", "won"), [({"ante_trimming_status": True}, "2"), ({}, "10")])
def test_ante_trimming_decides_what_a_short_ante_wins(trimming, won):
    actions = f"d dh p2 KhKs, d dh p3 AhAd, p1 f, {BOARD}"
    assert clean_net(phh(actions, (100, 100, 1), antes=(5, 5, 5), **trimming))["p3"] == won


def test_unknown_stacks_are_unverified_but_winnings_are_checked():
    text = phh("p3 cbr 6, p1 f, p2 f", (float("inf"),) * 3, winnings=[0, 0, 5])
    assert clean_net(text)["p3"] == "3"
    assert audit_one(text).unverified == ("stacks, which are not stated",)
    assert rules_of(audit_one(changed(text, "0, 5]", "0, 6]"))) == ["payout-mismatch"]


@pytest.mark.parametrize("result", [{}, {"winnings": [0, 0, 0]}, {"winnings": []}])
def test_with_no_result_the_computed_awards_stand_in(result):
    hand = audit_one(phh("p3 cbr 6, p1 f, p2 f", **result))
    assert (rules_of(hand), net_of(hand)["p3"]) == ([], "3")
    assert "the result" in hand.unverified[0]


def test_winnings_imply_the_rake_and_must_agree_with_the_stacks():
    text = phh("p3 cbr 6, p1 f, p2 f", winnings=[0, 0, 4.75], finishing_stacks=[99, 98, 102.75])
    assert clean_net(text)["p3"] == "2.75"
    assert len(rules_of(audit_one(changed(text, "102.75", "103")))) == 1
    assert clean_net(phh("p3 f, p1 f", winnings=[0, 3, 0])) == {"p1": "-1", "p2": "1"}


def test_the_habits_of_hands_converted_from_rooms():
    with_uncalled = phh("p3 cbr 6, p1 f, p2 f", winnings=[0, 0, 9], venue="PartyPoker")
    assert clean_net(with_uncalled) == {"p1": "-1", "p2": "-2", "p3": "3"}
    actions = "p3 cc, p1 f, p2 cbr 6, p3 f"
    assert clean_net(phh(actions, blinds=(1, 2, -1)))["p3"] == "-2"
    assert clean_net(phh(actions, blinds=(1, 2, -1), venue="Ongame Network"))["p3"] == "-3"


def test_a_tie_in_half_chips_with_hidden_shows_and_commentary():
    actions = (
        "d dh p2 Ah, d dh p3 ????, d dh p2 Kd, # a cooler, p3  cbr  100 # shove, p1 f, p2 cc, "
        "p3 sm ????, p2 sm -, d db 9d, d db 7s4h, , p3 sm AsKc, d db 2cTc"
    )
    net = clean_net(phh(actions, finishing_stacks=[99, 100.5, 100.5]))
    assert net == {"p1": "-1", "p2": "0.50", "p3": "0.50"}


def test_a_muck_gives_up_the_pot():
    actions = f"d dh p2 AhAd, d dh p3 KhKs, p3 cbr 100, p1 f, p2 cc, {BOARD}, p3 sm KhKs, p2 sm"
    assert clean_net(phh(actions, (100, 150, 100), finishing_stacks=[99, 50, 201]))["p3"] == "101"
    assert rules_of(audit_one(phh(actions, finishing_stacks=[99, 0, 201]))) == ["wrong-winner"]


def test_fixed_limit():
    text = phh("p3 cbr 4, p1 f, p2 f", variant="FT", small_bet=2, big_bet=4)
    assert clean_net(text)["p3"] == "3"
    assert rules_of(audit_one(changed(text, "cbr 4", "cbr 5"))) == ["wrong-limit-size"]


@pytest.mark.parametrize("result", [{}, {"finishing_stacks": [99, 94, 94]}])
@pytest.mark.parametrize("actions", ["p3 cbr 6, p1 f", "p3 cbr 6, p1 f, p2 cc"])
def test_actions_that_stop_early_are_truncated(actions, result):
    assert rules_of(audit_one(phh(actions, **result))) == ["truncated-hand"]


def test_names_may_be_empty_repeated_or_unprintable():
    text = phh("p3 cbr 6, p4 f, p1 f, p2 f", (100,) * 4, players=["Bot", "", "ESC", "Bot"])
    net = clean_net(changed(text, "'ESC'", '"\\u001b[2J"'))
    assert net == {"Bot (p1)": "-1", "p2": "-2", "␛[2J": "3"}


def test_the_place_and_time():
    place = {"venue": "Club", "currency_symbol": "€", "seats": [4.0, 6.0, 2.0]}
    text = phh("p3 f, p1 f", year=2025, month=3, day=7, **place) + "time = 20:01:10\n"
    for form in (text, "# a comment\n" + text):
        hand = audit_one(form).record
        assert (hand.venue, hand.currency, hand.button) == ("Club", "EUR", 2)
        assert hand.time == "2025-03-07T20:01:10"


@pytest.mark.parametrize(("variant", "reason"), [("FR", "razz"), ("NS", "short deck")])
def test_other_variants_are_skipped(variant, reason):
    record = audit_one(phh("p1 sd", variant=variant)).record
    assert record._replace(recorded=None) == Skipped("phh", 1, None, reason, game="other")


@pytest.mark.parametrize(
    ("old", "new", "rule", "line"),
    [
        ("min_bet = 2", "min_bet = = 2", "unreadable-line", 5),
        ("min_bet = 2", "min_bet = nan", "unreadable-line", 5),
        ("min_bet = 2", "min_bet = 2\nmin_bet = 2", "unreadable-line", 6),
        ("min_bet = 2\n", "", "unreadable-line", 1),
        ("[1, 2, 0]", "[1, 2]", "unreadable-line", 4),
        ("'p1 f'", "'p1 pb'", "unreadable-line", 7),
        ("'p1 f'", "5", "unreadable-line", 7),
        ("Kc8s4d", "Kc8s4", "unreadable-line", 7),
        ("[299, 294, 107]", "[299, 29", "truncated-hand", 12),
        ("'Kitchen'", "[" * 70 + "]" * 70, "unreadable-file", 1),
        ("[1]", "[1", "unreadable-line", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_table_loses_no_other(old, new, rule, line):
    before, damaged, after = audit_all(SECOND + changed(FIRST, old, new) + "\n\n" + SECOND)
    assert isinstance(damaged.record, Unreadable)
    assert [(f.rule, f.line - SECOND.count("\n")) for f in damaged.findings] == [(rule, line)]
    assert net_of(before) == net_of(after) == SECOND_NET


def test_single_hands_that_were_joined_and_tables_that_hold_no_hand():
    single = changed(FIRST, "[1]\n", "") + "\n"
    hands = audit_all(single + single + "[notes]\nby = 'Dee'\n")
    assert [(h.record.line, net_of(h)) for h in hands] == [(1, FIRST_NET), (12, FIRST_NET)]


ITEM_BY_ITEM = (
    'variant = "NT"\nactions = [\n  "p1 f",\n  \'p2 f\',\n]\nantes = [\n  0,\n  false,\n]\n'
)


def test_an_array_that_is_never_closed_is_a_truncated_hand():
    assert rules_of(audit_one(ITEM_BY_ITEM.partition("]")[0])) == ["truncated-hand"]


@pytest.mark.parametrize(
    "field",
    [
        '_note = """\n[Flop]\nsee the tape\n[2]\n"""',
        "_copy = '''\nvariant = 'FT'\n'''",
        "_grid = [\n  [1],\n  [2]\n]",
    ],
)
@pytest.mark.parametrize("before", ["variant", "actions"])
def test_what_looks_like_a_start_within_a_value_is_none(field, before):
    text = changed(FIRST, f"\n{before} =", f"\n{field}\n{before} =") + "\n\n" + SECOND
    assert [net_of(hand) for hand in audit_all(text)] == [FIRST_NET, SECOND_NET]


@pytest.mark.parametrize(
    "name", ['["2024-01-01 20:1{}"]', "[friday.{}]", "[[hands]] # {}", "['a]{}']"]
)
def test_tables_may_have_any_name(name):
    text = changed(changed(SAMPLE, "[1]\n", name.format(1) + "\n"), "[2]\n", name.format(2) + "\n")
    assert [net_of(hand) for hand in audit_all(text)] == [FIRST_NET, SECOND_NET]


def test_toml_spells_numbers_in_many_ways():
    text = changed(phh("p3 f, p1 f"), "[100, 100, 100]", "[+100.0, 1E+2, 0x64]")
    assert clean_net(text + "finishing_stacks = [9_9, +1_01, 10_0.0]") == {"p1": "-1", "p2": "1"}


@pytest.mark.parametrize(
    ("blinds", "fields", "actions", "net"),
    [
        ((2, 3, 5), {"min_bet": 5}, "p4 f, p1 f, p2 f", {"p1": "-2", "p2": "-3", "p3": "5"}),
        ((0, 2), {}, "p3 f, p4 cbr 4, p1 f, p2 f", {"p2": "-2", "p4": "2"}),
        ((0, 0, 0, 2), {}, "p1 cbr 4, p2 f, p3 f, p4 f", {"p1": "2", "p4": "-2"}),
        (
            (2, 2),
            {"variant": "FT", "small_bet": 2, "big_bet": 4},
            "p3 cbr 4, p4 f, p1 f, p2 f",
            {"p1": "-2", "p2": "-2", "p3": "4"},
        ),
    ],
    ids=["three blinds", "no small blind", "a button blind", "equal blinds at fixed limit"],
)
def test_the_arrays_may_define_an_unusual_game(blinds, fields, actions, net):
    assert clean_net(phh(actions, (100,) * 4, blinds, **fields)) == net


ALL_IN = "d dh p2 AhAd, d dh p3 KhKs, p3 cbr 100, p1 f, p2 cc"


@pytest.mark.parametrize("second", ["d db Kd3c5s, d db 6h, d db Jd", "d db Kd3c5s6hJd"])
def test_pokerkits_second_run_is_audited_as_one_and_named(second):
    def audited(*stacks):
        return audit_one(phh(f"{ALL_IN}, {BOARD}, {second}", finishing_stacks=[99, *stacks]))

    (found,) = audited(100.5, 100.5).findings
    assert (found.severity, "run twice" in found.notes[0]) == ("warning", True)
    assert "wrong-winner" in rules_of(audited(201, 0))


def test_a_sixth_card_that_makes_no_run_is_a_fault():
    (found,) = audit_one(phh(f"{ALL_IN}, {BOARD}, d db Kd")).findings
    assert (found.rule, found.severity) == ("street-order", "error")


def test_a_partial_history_is_called_one():
    assert "partial history" in audit_one(phh("p3 cbr 6")).findings[0].cause


def test_a_card_with_no_suit_still_has_its_rank():
    actions = f"{changed(ALL_IN, 'AhAd', 'A?A?')}, {BOARD}"
    assert clean_net(phh(actions, finishing_stacks=[99, 201, 0]))["p2"] == "101"
    assert rules_of(audit_one(phh(actions, finishing_stacks=[99, 0, 201]))) == ["wrong-winner"]


@pytest.mark.parametrize(
    ("won", "rule"),
    [
        ([0, 0, 120], "wrong-winner"),
        ([120, 0, 0], "ineligible-winner"),
        ([50, 70, 0], "wrong-side-pot"),
    ],
)
def test_a_wrong_result_with_every_total_adjusted_to_it(won, rule):
    def with_result(winnings):
        deal = "d dh p1 AhAd, d dh p2 KhKs, d dh p3 QhQs, p3 cbr 50, p1 cc, p2 cc"
        finals = [left + each for left, each in zip((0, 0, 30), winnings, strict=True)]
        text = phh(f"{deal}, {BOARD}", (20, 50, 80), winnings=winnings, finishing_stacks=finals)
        return rules_of(audit_one(text))

    assert (with_result([60, 60, 0]), with_result(won)) == ([], [rule])


@pytest.mark.parametrize("tail", ["[notes]\nAnn wins 40", "[3]\n", "[3]\nwinnings = [0, 5, 0]"])
def test_what_follows_the_last_hand_is_not_passed_over(tail):
    *hands, rest = audit_all(f"{SAMPLE}\n{tail}\n")
    assert (len(hands), type(rest.record)) == (2, Unreadable)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("NT", "NT"),
        ("'p2 f',", "'p2 f'"),
        ('"p1 f",', '"p1 f",  # early'),
        ('"p1 f"', '"p1 \\u0066"'),
    ],
)
def test_each_item_of_an_array_has_its_own_line(old, new):
    (section,) = find_sections(changed(ITEM_BY_ITEM, old, new), 1)
    assert (section.item_lines("actions"), section.item_lines("antes")) == ([3, 4], [7, 8])
