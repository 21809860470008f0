import io
import json
import os
import re
from decimal import Decimal
from pathlib import Path

import pytest
from pokerkit import HandHistory

from holdem_audit._pipeline.hands import INTERNAL_ERROR
from tests.cli.hands import (
    CLEAN,
    FAULTY,
    SHORT_DECK,
    SOUND,
    UNREADABLE,
    WRONG_TOTAL,
    numbered,
    write,
)
from tests.formats.ohh_hands import ALL_IN, all_in, pot, written
from tests.support import FIXTURES, SAMPLES, changed, run, run_jsonl

TARGETS = ("pokerstars", "plain", "ohh", "phh")
ACROSS_HANDS = ("--ignore", "duplicate-hand,stack-discontinuity,button-movement")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.usefixtures("empty_folder"),
    pytest.mark.filterwarnings("ignore::UserWarning"),  # PokerKit's, on unknown cards
]


def convert(target, *arguments):
    result = run("convert", "--to", target, *arguments)
    assert INTERNAL_ERROR not in result.stderr
    return result


def verdicts(*paths):
    """What must not change: each hand's errors, pots and nets."""
    return [
        (
            [found["rule"] for found in hand["findings"] if found["severity"] == "error"],
            [(pot["amount"], sorted(pot["eligible"])) for pot in hand["pots"]],
            hand["net"],
        )
        for hand in run_jsonl(*paths, *ACROSS_HANDS)
        if hand["status"] != "skipped"
    ]


def copy_of(path, target, *options):
    result = convert(target, path, *options)
    assert result.exit_code == 0, result.stderr
    return write("copy", result.stdout)


@pytest.mark.parametrize("target", TARGETS)
def test_the_clean_samples_of_every_format_keep_their_pots_and_nets(target):
    result = convert(target, SAMPLES / "clean")
    refused = re.findall(r"(?m)^(.*):([0-9]+): .*refused: ", result.stderr)
    hands = [h for h in run_jsonl(SAMPLES / "clean") if h["status"] != "skipped"]
    kept = [
        verdict
        for hand, verdict in zip(hands, verdicts(SAMPLES / "clean"), strict=True)
        if (hand["file"], str(hand["line"])) not in refused
    ]
    assert verdicts(write("copy", result.stdout)) == kept
    assert len(kept) >= 0.8 * len(hands)


@pytest.mark.parametrize("target", TARGETS)
def test_a_button_that_its_room_shows_a_seat_behind_is_written_where_it_is(target):
    path = FIXTURES / "888" / "newcomer-behind-button.txt"
    assert verdicts(copy_of(path, target)) == verdicts(path)


def test_pokerstars_text_comes_back_as_it_was():
    again = changed(SOUND, "Cy: folds", 'Cy said, "hi"\nCy: folds')
    assert convert("pokerstars", write("a.txt", again)).stdout == SOUND + "\n"


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("name", ["raise-too-small", "wrong-winner", "out-of-turn"])
def test_a_fault_survives(name, target):
    path = FAULTY / f"{name}.txt"
    assert verdicts(copy_of(path, target)) == verdicts(path)
    assert verdicts("copy")[0][0] == [name]


@pytest.mark.parametrize(
    ("old", "new", "rule", "can_state"),
    [
        ("Total pot $22", "Total pot $24", "wrong-total-pot", "pokerstars plain ohh"),
        ("calls $4", "calls $1.25", "wrong-call-amount", "pokerstars plain ohh"),
        ("raises $4 to $10", "raises $9 to $10", "raise-arithmetic", "pokerstars plain"),
        ("bets $10", "raises $10 to $10", "wrong-action-kind", "pokerstars plain ohh"),
        ("bets $10", "bets $10 and is all-in", "wrong-all-in", "pokerstars plain ohh"),
        ("Bo: bets", "Cy: checks\nBo: bets", "inactive-player", "pokerstars plain ohh phh"),
        ("bet ($10)", "bet ($9)", "wrong-uncalled-bet", "pokerstars plain"),
        ("$21.50", "$21", "payout-mismatch", "pokerstars plain ohh"),
        ("[Jd Js]", "[Kc Js]", "duplicate-card", "pokerstars plain ohh phh"),
        ("Board [Kc", "Board [Kd", "card-mismatch", "pokerstars plain"),
        ("folded on the Flop", "folded on the Turn", "summary-mismatch", "pokerstars"),
    ],
)
@pytest.mark.parametrize("target", TARGETS)
def test_a_fault_is_kept_or_refused_and_never_repaired(target, old, new, rule, can_state):
    path = write("a.txt", changed(SOUND, old, new))
    assert verdicts(path)[0][0] == [rule]
    if target in can_state.split():
        assert verdicts(copy_of(path, target)) == verdicts(path)
    else:
        result = convert(target, path)
        assert (result.exit_code, result.stdout) == (1, "")
        assert f"a.txt:1: hand 1001 refused: {target} cannot state its {rule}" in result.stderr


def test_a_suspect_implied_rake_is_still_suspect_in_the_copy():
    phh = convert("phh", write("a.txt", SOUND)).stdout
    path = write("b.phhs", re.sub("finishing_stacks.*", "", changed(phh, "[21.50,", "[15,")))
    for target in ("pokerstars", "ohh"):
        assert [f["rule"] for f in run_jsonl(copy_of(path, target))[0]["findings"]] == [
            "wrong-rake"
        ]


def test_a_lost_warning_is_told():
    path = write("a.txt", changed(CLEAN.read_text(), "(a pair of Kings)", "(a pair of Aces)"))
    assert "will not warn of wrong-hand-description" in convert("phh", path).stderr
    assert "will not warn" not in convert("pokerstars", path).stderr


def test_refusals_cost_no_other_hand():
    pot_limit = changed(SOUND, "No Limit", "Pot Limit")
    hands = (UNREADABLE, pot_limit, SHORT_DECK, SOUND)
    result = convert("phh", write("a.txt", "".join(numbered(h, n) for n, h in enumerate(hands, 1))))
    assert [hand["id"] for hand in run_jsonl(write("copy", result.stdout))] == ["4"]
    assert "hand 1 refused: it cannot be replayed" in result.stderr
    assert "hand 2 refused: phh has no way to write pot limit" in result.stderr
    assert result.stderr.endswith("1 hand written, 2 refused, 1 skipped\n")
    assert result.exit_code == 1


BOARD = "Board Qc 9d 7s 4h 2c\n"
TYPED = {
    "heads-up": "blinds 1/2\nSeats: Ann 50 (button), Bo 80\nAnn raises to 6\nBo folds\n",
    "a short ante and a raise that nobody can call": "blinds 10/20, ante 5\n"
    "Seats: Ann 3 (button), Bo 300, Cy 500\nBo all-in\nCy all-in\n"
    + BOARD
    + "Ann shows As Ad\nBo shows Ks Kd\nCy shows Js Jd\n",
    "a muck after an all-in": "blinds 1/2\nSeats: Ann 50 (button), Bo 80\nAnn all-in\nBo calls\n"
    + BOARD
    + "Ann shows As Ad\nBo mucks\n",
    "a straddle and a big-blind ante": "blinds 1/2, big blind ante 2, straddle 4\n"
    "Seats: Ann 90 (button), Bo 90, Cy 90, Dee 90\n"
    "Ann raises to 12\nBo folds\nCy folds\nDee folds\n",
}


@pytest.mark.parametrize("play", TYPED.values(), ids=TYPED)
def test_a_typed_hand_reaches_every_target_and_pokerkit_agrees(play):
    path = write("a.txt", f"No-limit hold'em, {play}")
    ((errors, _, net),) = expected = verdicts(path)
    assert not errors
    for target in TARGETS:
        assert verdicts(copy_of(path, target)) == expected
    (history,) = HandHistory.load_all(io.BytesIO(Path("copy").read_bytes()))
    *_, end = history
    assert dict(zip(history.players, map(str, end.payoffs), strict=True)) == net


def test_pokerkit_replays_the_phh_to_the_recorded_stacks():
    text = convert("phh", CLEAN).stdout.encode()
    first, second, raked = HandHistory.load_all(io.BytesIO(text))
    for history in (first, second):
        assert list(history)[-1].stacks == history.finishing_stacks
    assert sum(list(raked)[-1].stacks) - sum(raked.finishing_stacks) == Decimal("0.29")


def test_ohh_is_json_with_increments_and_side_pots():
    texts = convert("ohh", CLEAN).stdout.strip().split("\n\n")
    _, side_pots, cash = (json.loads(text, parse_float=Decimal)["ohh"] for text in texts)
    raises = [a["amount"] for a in side_pots["rounds"][0]["actions"] if a["action"] == "Raise"]
    assert raises == [60, 280]
    assert [pot["amount"] for pot in side_pots["pots"]] == [900, 400]
    assert (cash["pots"][0]["amount"], cash["pots"][0]["rake"]) == (
        Decimal("5.75"),
        Decimal("0.29"),
    )


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "name", ["Pot", "everyone", "Ah", 'a"b\\c', "x: folds", "Ann, 100 #1", "小安"]
)
def test_awkward_names(name, target):
    path = write(
        "a.txt",
        SOUND.replace("Bo:", f"{name}:").replace("Bo ", f"{name} ").replace("Bo\n", f"{name}\n"),
    )
    assert verdicts(copy_of(path, target)) == verdicts(path)
    assert name in verdicts("copy")[0][2]


@pytest.mark.parametrize("target", TARGETS)
def test_thousandths_are_not_read_back_as_thousands(target):
    path = write("a.txt", changed(changed(SOUND, "$21.50", "$21.1250"), "$0.50", "$0.875"))
    assert verdicts(copy_of(path, target))[0][2]["Bo"] == "11.125"


@pytest.mark.parametrize("target", TARGETS)
def test_anonymize_leaves_nothing_to_trace_and_keeps_hands_consistent(target):
    text = Path(copy_of(CLEAN, target, "--anonymize")).read_text()
    assert not re.search(r"\b(Ann|Bo|Cy|Dee|Eli)\b|Larch|26000000|41000000|2026|big bet", text)
    first, second, cash = run_jsonl("copy")
    assert [hand["id"] for hand in (first, second, cash)] == ["1", "2", "3"]
    assert (first["net"]["Player2"], second["net"]["Player2"]) == ("1220", "-100")
    assert sorted(cash["net"]) == ["Player1", "Player2", "Player4", "Player5"]
    assert run("check", "copy").stdout.count("warning") == 0


def test_logs_that_each_count_from_1_do_not_become_duplicates():
    for name, stack in (("a", 50), ("b", 60)):
        write(
            f"logs/{name}.txt",
            f"Hand 1\nNo-limit, blinds 1/2\nSeats: Ann {stack} (button), Bo 80\nAnn folds\n",
        )
    hands = run_jsonl(copy_of("logs", "pokerstars"))
    assert [(hand["id"], hand["findings"]) for hand in hands] == [("1", []), ("1000001", [])]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--hand 4", ["4"]),
        ("--nth 2", ["3"]),
        ("--nth 3 --hand #1", ["1", "4"]),
        ("--flagged", ["3"]),
        ("--flagged --nth 1 --nth 2", ["3"]),
    ],
)
def test_picking_hands(options, ids):
    hands = (SOUND, SHORT_DECK, WRONG_TOTAL, SOUND)
    path = write("a.txt", "".join(numbered(hand, n) for n, hand in enumerate(hands, 1)))
    assert [hand["id"] for hand in run_jsonl(copy_of(path, "ohh", *options.split()))] == ids


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hand 7", "no hand 7"),
        ("--nth 2", "has 1 hand"),
        ("--flagged", "no flagged hold'em or Omaha hand"),
    ],
)
def test_picking_a_hand_that_is_not_there(options, message):
    result = convert("ohh", write("a.txt", SOUND), *options.split(), "-o", "none.ohh")
    assert (result.exit_code, message in result.stderr, os.listdir()) == (2, True, ["a.txt"])


def test_ohh_has_every_field_that_strict_readers_require():
    hand = json.loads(convert("ohh", CLEAN, "--nth", 1).stdout)["ohh"]
    actions = [action for street in hand["rounds"] for action in street["actions"]]
    assert {"Fold", "Dealt Cards"} <= {action["action"] for action in actions}
    assert all({"player_id", "amount", "is_allin"} <= action.keys() for action in actions)
    assert hand["tournament_info"]["currency"] == ""
    assert " ".join(hand["tournament_info"]) == (
        "tournament_number name start_date_utc currency buyin_amount fee_amount "
        "bounty_fee_amount initial_stack type flags speed"
    )


def test_ohh_keeps_what_a_sold_hand_wins_and_its_fee():
    sold = pot(321, Ann=321)
    sold["player_wins"][0] |= {"cashout_amount": 250, "cashout_fee": 2.5}
    path = write("a.ohh", written(all_in(ALL_IN, sold, pot(100, 1, Bo=100))))
    assert json.loads(convert("ohh", path).stdout)["ohh"]["pots"][0] == sold


@pytest.mark.parametrize(
    ("sample", "symbol", "note"),
    [
        ("coinpoker.txt", "", "PokerStars has no sign for USDT"),
        ("pokernow.csv", "", "no currency is known"),
        ("winamax.txt", "€", None),
    ],
)
def test_pokerstars_text_has_only_a_known_symbol_and_numbers_that_trackers_take(
    sample, symbol, note
):
    result = convert("pokerstars", SAMPLES / "clean" / sample)
    numbers = re.findall(r"(?m)^PokerStars.* Hand #([0-9]+):", result.stdout)
    assert max(map(int, numbers)) < 2**63
    assert set(re.findall("[$€]", result.stdout)) == set(symbol)
    assert result.stderr.count(note or "bare amounts") == bool(note)


def test_dollars_are_assumed_only_to_keep_a_verdict_and_then_told():
    seats = "Seats: Ann 50 (button), Bo 50, Cy 50\nAnn calls, Bo folds, Cy checks\n"
    streets = ("Flop As Kd Qh", "Turn Jc", "River Ts")
    play = "".join(f"{cards}\nCy checks, Ann checks\n" for cards in streets)
    ending = "Ann shows 2c 3d\nCy shows 2d 3c\nAnn wins 2\nCy wins 3\n"
    for chip, is_assumed in (("1", False), ("0.01", True)):
        text = f"No-limit hold'em, blinds 1/2, smallest chip {chip}\n{seats}{play}{ending}"
        result = convert("pokerstars", write("a.txt", text))
        assert result.exit_code == 0
        assert ("$" in result.stdout) == ("dollars are assumed" in result.stderr) == is_assumed


LIVE_TABLE = "No-limit hold'em, blinds 1/2\nSeats: Ann 50 (button), Bo 80, Cy 90\n"


def test_only_plain_can_write_a_chop():
    path = write("a.txt", f"{LIVE_TABLE}Ann folds\nBlinds chop\n")
    assert verdicts(copy_of(path, "plain")) == verdicts(path)
    for target in ("pokerstars", "ohh", "phh"):
        assert f"{target} has no way to write chopped blinds" in convert(target, path).stderr


def test_a_string_bet_is_written_as_played_with_a_note():
    path = write("a.txt", f"{LIVE_TABLE}Ann raises to 10, string bet\nBo folds\nCy folds\n")
    assert "written, but the copy will not warn of irregularity" in convert("ohh", path).stderr


def test_a_card_with_no_suit_is_kept_or_refused():
    path = write("a.phhs", changed(convert("phh", write("a.txt", SOUND)).stdout, "db Kc", "db K?"))
    assert "db K?" in convert("phh", path).stdout
    for target in ("pokerstars", "ohh"):
        assert f"{target} has no way to write a card with no suit" in convert(target, path).stderr


def test_output():
    write("a.txt", SOUND), write("bad.txt", WRONG_TOTAL), write("other.txt", SHORT_DECK)
    assert convert("phh", "a.txt", "-o", "one.phh").exit_code == 0
    assert HandHistory.loads(Path("one.phh").read_text()).hand == 1001
    assert convert("phh", CLEAN, "-o", "three.phh").exit_code == 2
    assert convert("phh", "bad.txt", "-o", "none.phhs").exit_code == 1
    assert convert("phh", "other.txt", "-o", "none.phhs").exit_code == 2
    assert convert("pokerstars", "a.txt", "-o", "a.txt").exit_code == 2
    assert sorted(os.listdir()) == ["a.txt", "bad.txt", "one.phh", "other.txt"]


@pytest.mark.parametrize(
    ("written", "in_utc"),
    [
        ("2026/03/06 20:00:11 ET", "2026-03-07T01:00:11Z"),
        ("2026/07/06 20:00:11 CET", "2026-07-06T18:00:11Z"),
        ("2026/03/06 20:00:11 UTC", "2026-03-06T20:00:11Z"),
    ],
)
def test_a_time_keeps_its_zone(tmp_path, written, in_utc):
    text = (SAMPLES / "clean" / "pokerstars.txt").read_text(encoding="utf-8")
    path = tmp_path / "hands.txt"
    path.write_text(changed(text, "2026/03/06 20:00:11 ET", written), encoding="utf-8")
    assert in_utc in convert("ohh", "--nth", 1, path).stdout
    assert written in convert("pokerstars", "--nth", 1, path).stdout


def test_an_unknown_zone_is_left_out_or_else_told_once():
    hand = changed(SOUND, " ET\n", "\n")
    path = write("a.txt", numbered(hand, 1) + numbered(hand, 2))
    stars = convert("pokerstars", path)
    assert re.search(r":[0-9]{2}$", stars.stdout.splitlines()[0])
    assert stars.stderr == "2 hands written, 0 refused, 0 skipped\n"
    assert len(list(HandHistory.from_pokerstars(stars.stdout, error_status=True))) == 2
    assert convert("ohh", path).stderr.splitlines() == [
        "in 2 hands, the time zone is not known, and UTC is assumed",
        "2 hands written, 0 refused, 0 skipped",
    ]


@pytest.mark.parametrize("target", TARGETS)
def test_a_missing_time_is_assumed_only_where_the_format_needs_one(target):
    result = convert(target, write("a.txt", f"{LIVE_TABLE}Ann folds\nBo folds\n"))
    needs_one = target in ("pokerstars", "ohh")
    assert ("2020" in result.stdout, "2020 is assumed" in result.stderr) == (needs_one, needs_one)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("options", [[], ["--anonymize"]])
def test_stand_ins_are_replaced_by_what_would_have_been_written(target, options):
    """With --nth, each hand is written with its final labels."""
    for name, number in (("a", "007"), ("b", "0"), ("c", "12")):
        write(f"logs/{name}.txt", f"Hand {number}\n{LIVE_TABLE}Ann folds\nBo folds\n")
    write("logs/d.txt", CLEAN.read_text())
    every = [f"--nth={place}" for place in range(1, 7)]
    filled_in = convert(target, "logs", *options)
    assert filled_in.stderr.endswith("6 hands written, 0 refused, 0 skipped\n")
    assert filled_in.stdout == convert(target, "logs", *options, *every).stdout


def test_a_currency_that_pokerstars_lacks_is_not_passed_off_as_dollars(tmp_path):
    text = (SAMPLES / "clean" / "pokerstars.txt").read_text(encoding="utf-8")
    path = tmp_path / "hands.txt"
    path.write_text(changed(text, " USD)", " SEK)"), encoding="utf-8")
    assert "(0.25/0.50 SEK) - " in convert("pokerstars", path).stdout


COMING_IN = """No-limit hold'em, blinds 1/2
Currency USDT
Seats: Ann 100 (button), Bo 100, Cy 100, Dee 100, Eve 100
Bo posts small blind 1, Cy posts big blind 2, Eve posts live blind 2
Dee raises to 6, Eve {}, Ann folds, Bo folds, Cy folds
"""


@pytest.mark.parametrize(
    ("play", "nets"), [("folds", [-1, -2, 5, -2, 0]), ("raises to 20", [-1, -2, -6, 9, 0])]
)
def test_phh_keeps_to_its_specification_and_still_holds_a_post_and_a_long_code(play, nets):
    source = write("a.txt", COMING_IN.format(play) + "Dee folds\n" * (play != "folds"))
    text = convert("phh", source).stdout
    (history,) = HandHistory.load_all(io.BytesIO(text.encode()))
    assert (min(history.blinds_or_straddles), history.currency) == (0, None)
    assert list(list(history)[-1].payoffs) == nets
    back = convert("plain", write("a.phhs", text)).stdout
    assert "Eve posts a live blind 2" in back
    assert "USDT" in back


@pytest.mark.parametrize(("play", "is_told"), [("calls", True), ("folds", False)])
def test_phh_that_pokerkit_will_not_replay_is_written_and_named(play, is_told):
    hand = f"No-limit hold'em, blinds 3/6\nSeats: Ann 6 (button), Bo 90, Cy 4\nAnn {play}, Bo folds"
    result = convert("phh", write("a.txt", f"{hand}\n" + "Board 8h 5c 3d 7d 2s\n" * is_told))
    assert (result.exit_code, "PokerKit will not" in result.stderr) == (0, is_told)
