"""Omaha is written to each format that can state its game, and refused by the others."""

import io
from pathlib import Path

import pytest
from pokerkit import HandHistory

from tests.cli.hands import write
from tests.convert.test_convert import convert, copy_of, pytestmark, verdicts  # noqa: F401
from tests.support import changed, run_jsonl
from tests.typed.test_omaha import HI_LO, RECORD

LIMIT = changed(changed(changed(HI_LO, "PLO8", "2/4 limit O8"), "to 6", "to 4"), "13", "2")
BIG_O = changed(changed(changed(HI_LO, "PLO8", "Big O"), "9s", "9s 9d"), "Kd", "Kd Qc")
SIX = changed(changed(changed(RECORD, "Omaha", "6-card Omaha"), "8c", "8c 3c 3d"), "6d", "6d Tc Td")
SIDE_POT = """\
PLO8, blinds 1/2
Seats: Ann 7 (button), Bo 200, Cy 200
Ann all-in, Bo pots, Cy calls
Flop Kh 7d 4c. Checked around. Turn 3s. Checked around. River Js. Checked around
Bo shows Ah 5d 9c 9s. Cy shows Qs Qc Ks Kd. Ann shows As 2c Td Th
"""


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        (RECORD + "Cy wins 45", "plain pokerstars ohh phh"),
        (RECORD + "Ann wins 45", "plain pokerstars ohh phh"),
        (LIMIT + "Cy wins", "plain"),
        (LIMIT, "plain pokerstars ohh phh"),
        (HI_LO + "Cy wins 20, Ann wins 19", "plain pokerstars ohh"),
        (SIDE_POT, "plain pokerstars ohh"),
        (BIG_O, "plain pokerstars"),
        (SIX, "plain pokerstars"),
    ],
)
def test_the_game_the_chips_and_the_faults_are_kept(text, targets):
    path = write("a.txt", text)
    for target in targets.split():
        copy = copy_of(path, target)
        assert verdicts(copy) == verdicts(path)
        assert run_jsonl(copy)[0]["game"] == run_jsonl(path)[0]["game"]


@pytest.mark.parametrize(
    ("text", "target", "what"),
    [
        (HI_LO, "phh", "pot limit Omaha hi-lo"),
        (SIX, "phh", "pot limit six-card Omaha"),
        (BIG_O, "ohh", "five-card Omaha hi-lo"),
    ],
)
def test_a_game_that_the_format_cannot_name_is_refused(text, target, what):
    result = convert(target, write("a.txt", text))
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{target} has no way to write {what}" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        RECORD,
        changed(LIMIT, "Bo folds", "Bo calls").replace(
            "Cy bets 2, Ann calls", "Bo checks, Cy bets 2, Ann calls, Bo folds"
        ),
    ],
)
def test_pokerkit_replays_the_phh_to_the_same_result(text):
    path = write("a.txt", text)
    (history,) = HandHistory.load_all(io.BytesIO(Path(copy_of(path, "phh")).read_bytes()))
    *_, end = history
    assert dict(zip(history.players, map(str, end.payoffs), strict=True)) == verdicts(path)[0][2]


def test_pokerstars_words_for_the_halves():
    text = convert("pokerstars", write("a.txt", HI_LO)).stdout
    assert "Omaha Hi/Lo Pot Limit (" in text
    assert "Ann: shows [Ah 2d 9c 9s] (HI: a pair of Nines; LO: 7,4,3,2,A)" in text
    assert "No low" not in text
    no_low = convert("pokerstars", write("b.txt", changed(HI_LO, "Turn 3s", "Turn Td"))).stdout
    assert "Cy collected 39 from pot\nNo low hand qualified\n" in no_low
