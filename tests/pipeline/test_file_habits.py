"""Where a room's files differ in a habit, each file decides for itself."""

import pytest

from holdem_audit._pipeline import file_habits
from holdem_audit._pipeline.file_habits import decided
from holdem_audit._values.frozen import replace
from tests.scenarios.endings import STEAL
from tests.scenarios.playing import expand, opening, play
from tests.support import audit_all, rules_of, run_jsonl

SHOVE = "blinds\nAnn: raises 980 to 1000{}\nBo: folds\nCy: folds"


def hand_text(number, total, rake=2, year=2026):
    lines = [*opening("Ann 1000, Bo 1000, Cy 1000", "No Limit (10/20)", 1, cash=True)]
    play = "limped\nflop\nBo: bets 40\nCy: folds\nAnn: folds\n"
    won = 60 - rake
    if year > 2008:
        play += "Uncalled bet (40) returned to Bo\n"
    elif total == 100:
        won += 40
    lines += expand(f"{play}Bo collected {won} from pot\nTotal pot {total} | Rake {rake}")
    return "\n".join(lines).replace("#1:", f"#{number}:").replace("2026", str(year)) + "\n\n\n"


def verdicts(tmp_path, *texts, jobs=1):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    hands = run_jsonl("--ignore", "button-movement,stack-discontinuity", "-j", jobs, tmp_path)
    return [[(found["rule"], found["severity"]) for found in hand["findings"]] for hand in hands]


WARNED, WRONG = [("nonstandard-amounts", "warning")], [("wrong-total-pot", "error")]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [((58, 58), [WARNED, WARNED]), ((58, 60), [WRONG, []]), ((60, 58), [[], WRONG])],
)
def test_a_total_net_of_rake_is_an_error_among_others_that_are_not(tmp_path, totals, expected):
    text = "".join(hand_text(number, total) for number, total in enumerate(totals, 1))
    assert verdicts(tmp_path, text) == expected
    assert list(map(rules_of, audit_all(text))) == [[rule for rule, _ in each] for each in expected]


def test_another_file_or_an_unraked_hand_decides_nothing(tmp_path):
    files = hand_text(1, 58) + hand_text(2, 60, rake=0), hand_text(3, 60)
    assert verdicts(tmp_path, *files) == [WARNED, [], []]


def test_the_deciding_hand_may_be_in_another_workers_chunk(tmp_path):
    between = "".join(hand_text(number, 60, rake=0) for number in range(2, 700))
    text = hand_text(1, 58) + between + hand_text(700, 60)
    assert len(text) > 2**18
    assert verdicts(tmp_path, text, jobs=2)[0] == WRONG


def test_the_wait_for_a_deciding_hand_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(file_habits, "_LONGEST_WAIT", 2)
    text = hand_text(1, 58) + hand_text(2, 60, rake=0) + hand_text(3, 60) + hand_text(4, 58)
    assert verdicts(tmp_path, text) == [WARNED, [], [], WRONG]


def test_an_uncalled_bet_in_the_pot_is_an_error_among_others_that_leave_it_out(tmp_path):
    kept, left_out = hand_text(1, 100, year=2007), hand_text(2, 60, year=2007)
    assert verdicts(tmp_path, kept) == [WARNED]
    assert verdicts(tmp_path, kept + left_out) == [[("wrong-uncalled-bet", "error")], []]


def test_a_file_marks_all_its_all_ins_or_none():
    def faults(*texts):
        hands = [play(text, all_in_marks="by file") for text in texts]
        charged = decided([(one, None) for one in hands], lambda one, f: replace(one, findings=f))
        return [rules_of(hand) for hand, _ in charged]

    marked, unmarked = SHOVE.format(" and is all-in"), SHOVE.format("")
    assert faults(unmarked, STEAL.format(""), unmarked) == [[], [], []]
    assert faults(unmarked, marked, unmarked) == [["wrong-all-in"], [], ["wrong-all-in"]]
    play(STEAL.format(" and is all-in  <- wrong-all-in"), all_in_marks="by file")
