"""PokerNow's JSON export."""

import copy
import json

import pytest

from tests.formats.rooms.pokernow_logs import ALL_IN, FLOP_BET, log
from tests.support import ROOT, SAMPLES, audit_all, changed, net_of, rules_of, run, run_jsonl

SAMPLE = (SAMPLES / "clean" / "pokernow-json.json").read_text(encoding="utf-8")
EXPORT = json.loads(SAMPLE)


def edited(number, *edits):
    """Each edit is what an event has, and what to change in it: None to remove the event."""
    export = copy.deepcopy(EXPORT)
    events = export["hands"][number - 1]["events"]
    for has, change in edits:
        event = next(e for e in events if has.items() <= e["payload"].items())
        events.remove(event) if change is None else event["payload"].update(change)
    return export


def alone(export, number):
    (hand,) = audit_all(json.dumps(export | {"hands": [export["hands"][number - 1]]}))
    return hand


def found_in(text):
    text = text if isinstance(text, str) else json.dumps(text)
    return [(r["id"], f["rule"]) for r in run_jsonl("-", input=text) for f in r["findings"]]


def with_events(*payloads, **fields):
    events = [{"at": 1, "payload": payload} for payload in payloads]
    hand = {k: v for k, v in EXPORT["hands"][0].items() if k != "playerNet"} | fields
    return alone(EXPORT | {"hands": [hand | {"events": events}]}, 1)


def event(type, seat=None, value=None, **more):
    return {"type": type, "seat": seat, "value": value, **more}


@pytest.mark.parametrize("form", [{}, {"indent": 2}, {"indent": "\t", "sort_keys": True}])
def test_it_gives_the_results_of_the_same_games_log(form):
    hands = audit_all(json.dumps(EXPORT, **form))
    assert [rules_of(hand) + list(hand.unverified) for hand in hands] == [[], []]
    assert list(map(net_of, hands)) == list(map(net_of, audit_all(log(FLOP_BET + ALL_IN))))
    assert hands[0].record.hero == "Ann"


def test_cents():
    assert net_of(alone(json.loads(changed(SAMPLE, '"cents": false', '"cents": true')), 1)) == {
        "Ann": "0.07",
        "Bo": "-0.01",
        "Cy": "-0.06",
    }


@pytest.mark.parametrize(
    ("number", "edits", "rule"),
    [
        (1, [({"type": 7}, {"value": 5})], "wrong-call-amount"),
        (1, [({"type": 10}, {"value": 14})], "payout-mismatch"),
        (1, [({"type": 10}, {"pot": 14})], "wrong-total-pot"),
        (1, [({"type": 16}, {"value": 7})], "wrong-uncalled-bet"),
        (1, [({"type": 11, "seat": 2}, None)], "out-of-turn"),
        (1, [({"type": 0}, {"seat": 9})], "unknown-player"),
        (1, [({"type": 9}, {"cards": ["As", "7s", "2d"]})], "duplicate-card"),
        (1, [({"type": 15}, None)], "truncated-hand"),
        (1, [({"type": 15}, {"type": 99})], "unreadable-line"),
        (1, [({"type": 7}, {"value": -6})], "unreadable-line"),
        (1, [({"type": 7}, {"value": 5.5})], "unreadable-line"),
        (1, [({"type": 9}, {"cards": "Kc"})], "unreadable-line"),
        (2, [({"type": 12, "seat": 1}, {"cards": ["Ac", "Ad"]})], "card-mismatch"),
        (2, [({"position": 1}, {"handDescription": "Pair, Q's"})], "wrong-hand-description"),
    ],
)
def test_a_fault_is_found(number, edits, rule):
    assert rules_of(alone(edited(number, *edits), number))[0] == rule


@pytest.mark.parametrize(
    ("edits", "net", "rule"),
    [
        (
            [
                ({"position": 1}, {"value": 331, "pot": 331}),
                ({"position": 2}, {"value": 90, "pot": 90}),
            ],
            224,
            "ineligible-winner",
        ),
        (
            [({"position": 2}, {"seat": 3, "cards": None, "handDescription": None})],
            214,
            "wrong-winner",
        ),
    ],
)
def test_a_wrong_result_with_every_total_to_match(edits, net, rule):
    export = edited(2, *edits)
    export["hands"][1]["playerNet"] = net
    assert found_in(export) == [("2", rule)]


def test_the_owners_stated_net_is_checked():
    assert found_in(changed(SAMPLE, '"playerNet": 7', '"playerNet": -7')) == [
        ("1", "summary-mismatch")
    ]


def test_a_finding_points_at_its_events_line():
    (found,) = audit_all(changed(SAMPLE, '"seat": 3, "value": 6', '"seat": 3, "value": 5'))[
        0
    ].findings
    assert '"seat": 3, "value": 6' in SAMPLE.split("\n")[found.line - 1]


def test_a_bomb_pot_with_a_least_bet_typed_as_a_call_and_a_rake():
    hand = with_events(
        *(event(kind, seat, 10, bombPot=True) for kind, seat in ((1, 2), (7, 3), (7, 1))),
        event(9, turn=1, run=1, cards=["Kc", "7s", "2d"]),
        *(event(7, 2, 2), event(11, 3), event(11, 1), event(16, 2, 2)),
        *(event(15), event(10, 2, 29, pot=29, position=1), event(19, value=1)),
    )
    assert (rules_of(hand), net_of(hand)) == ([], {"Ann": "-10", "Bo": "19", "Cy": "-10"})


def test_antes_a_straddle_and_missed_blinds():
    hand = with_events(
        *(event(13, seat, 1) for seat in (1, 2, 3)),
        *(event(3, 2, 1), event(2, 3, 2), event(5, 2, 1), event(4, 2, 2), event(6, 1, 4)),
        *(event(11, 2), event(11, 3), event(16, 1, 2), event(15), event(10, 1, 10, pot=10)),
        ante=1,
    )
    assert (rules_of(hand), net_of(hand)) == ([], {"Ann": "7", "Bo": "-4", "Cy": "-3"})


def test_a_side_game_is_listed_as_not_read():
    hand = with_events(*(e["payload"] for e in EXPORT["hands"][0]["events"]), event(18))
    assert "7-2 bounty" in hand.unverified[0]


def test_omaha_is_skipped_and_counted_in_the_books():
    text = SAMPLE.replace('"th"', '"omaha"', 1)
    assert [result["status"] for result in run_jsonl("-", input=text)] == ["skipped", "clean"]
    document = json.loads(run("ledger", "-", "--format", "json", "--strict", input=text).stdout)
    assert document["books"][0]["players"][0]["net"] == "221"


def test_only_the_last_hand_may_still_be_in_play():
    export = copy.deepcopy(EXPORT)
    for hand in export["hands"]:
        del hand["events"][2:]
    statuses = [result["status"] for result in run_jsonl("-", input=json.dumps(export))]
    assert statuses == ["unreadable", "skipped"]


def test_a_missing_hand():
    assert found_in(changed(SAMPLE, '"number": "2"', '"number": "3"')) == [("3", "missing-hand")]


@pytest.mark.parametrize(("stack", "rules"), [(393, []), (194, []), (293, ["stack-discontinuity"])])
def test_the_host_changes_stacks_by_round_sums_and_with_no_event(stack, rules):
    found = found_in(changed(SAMPLE, '"stack": 294', f'"stack": {stack}'))
    assert [rule for _, rule in found] == rules


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SAMPLE[: SAMPLE.rindex('"type": 9')], [("2", "truncated-hand")]),
        (SAMPLE.replace('"type": 11,', '"type": 11', 1), [("1", "unreadable-line")]),
        (SAMPLE.rstrip()[:-1], [(None, "unreadable-file")]),
        (SAMPLE + "{}", [(None, "unreadable-file")]),
        (SAMPLE.replace('"handVersion": 2', '"handVersion": 3', 1), [("1", "unreadable-line")]),
    ],
    ids=["cut", "comma", "brace", "more", "version"],
)
def test_damage_costs_only_its_own_hand(text, expected):
    assert found_in(text) == expected
    assert "clean" in [result["status"] for result in run_jsonl("-", input=text)]


def test_an_export_and_a_log_of_one_game_count_once(tmp_path):
    (tmp_path / "a").write_bytes((ROOT / "tests/fixtures/pokernow-export-of-log.json").read_bytes())
    (tmp_path / "b").write_text(log(FLOP_BET + ALL_IN), encoding="utf-8")
    document = json.loads(run("ledger", tmp_path, "--format", "json").stdout)
    assert (document["hands"], document["books"][0]["players"][0]["buy_in"]) == (2, "100")
