"""Files that were joined into one give the hands that they gave apart."""

import json
from functools import cache

import pytest

from holdem_audit._formats.grammar.patterns import line_patterns
from holdem_audit._formats.registry import DOCUMENTS
from holdem_audit._pipeline.reading import read_chunk, text_chunk
from holdem_audit._sources.chunks import chunk_text
from holdem_audit._values.hand import Hand, Skipped, Unreadable
from tests.support import SAMPLES, changed, run_jsonl

pytestmark = pytest.mark.slow

TEXTS = {path.name: path.read_text("utf-8") for path in sorted((SAMPLES / "clean").iterdir())}
STARS = TEXTS["pokerstars.txt"]


@cache
def records(text, line=1):
    """What each record is, and where, if the text starts on this line."""
    chunk = text_chunk(text, None, "joined")._replace(first_line=line)
    return [(type(r), r.site, r.id, r.line) for r in read_chunk(chunk, chunk_text(chunk))]


def apart(*texts):
    found, line = [], 1
    for text in texts:
        found += records(text, line)
        line += text.count("\n")
    return found


def format_of(text):
    return text_chunk(text, None, "").format


IN_DOCUMENTS = [name for name, text in TEXTS.items() if format_of(text)]


@pytest.mark.parametrize("gap", ["", "\n\n"])
@pytest.mark.parametrize("name", TEXTS)
def test_any_format_may_follow(name, gap):
    first = TEXTS[name].rstrip() + "\n" + gap
    for other, second in TEXTS.items():
        if other != name:
            assert records(first + second) == apart(first, second), other


@pytest.mark.parametrize("name", IN_DOCUMENTS)
def test_a_format_may_come_back_after_another(name):
    outer = TEXTS[name] + "\n"
    for other in {*IN_DOCUMENTS, "pokerstars.txt"} - {name}:
        texts = outer, TEXTS[other] + "\n", outer
        assert records("".join(texts)) == apart(*texts), other


@pytest.mark.parametrize("name", IN_DOCUMENTS)
def test_a_skipped_hand_does_not_swallow_what_follows(name):
    other = changed(STARS, "Hold'em No Limit", "Razz Limit") + "\n"
    kinds = [kind for kind, *_ in records(other + TEXTS[name])]
    assert kinds == [Skipped] * 3 + [kind for kind, *_ in records(TEXTS[name])]


@pytest.mark.parametrize("name", IN_DOCUMENTS)
@pytest.mark.parametrize(
    "strange",
    [
        "Stage #1: Holdem No Limit $0.02\n",
        "Acme Poker Round 1\nSeat 1: Ann (20 in chips)\nAnn: folds\n",
    ],
)
def test_a_room_that_is_not_read_is_a_finding_after_any_format(name, strange):
    assert Unreadable in [kind for kind, *_ in records(f"{TEXTS[name]}\n{strange}")]


def test_every_format_says_where_it_opens():
    rules = line_patterns("signs")
    unmarked = [name for name in DOCUMENTS if f"{name.replace('-', '_')}_start" not in rules]
    assert unmarked == ["sheet", "plain"]


@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize("place", ["variant", "finishing_stacks"])
def test_a_header_that_a_phh_field_quotes_is_no_hand(quotes, place):
    hand = TEXTS["phh.phhs"].split("\n\n")[0].removeprefix("[1]\n")
    note = f"_raw = {quotes}\n{STARS.splitlines()[0]}\n{quotes}\n"
    assert records(changed(hand, place, note + place)) == [(Hand, "phh", "1", 1)]


@pytest.mark.parametrize(("one", "other"), [("utf-16", "utf-8"), ("utf-8", "utf-16")])
def test_files_of_different_widths(one, other, tmp_path):
    second = TEXTS["ggpoker.txt"]
    (tmp_path / "a.txt").write_bytes(STARS.encode(one) + second.encode(other))
    found = [(hand["id"], hand["status"]) for hand in run_jsonl(tmp_path)]
    assert found == [(number, "clean") for _, _, number, _ in apart(STARS, second)]


def test_json_on_one_line_is_never_taken_for_chat():
    first = json.JSONDecoder().raw_decode(TEXTS["ohh.ohh"])[0]
    line = json.dumps(first) + "\n"
    for name, text in TEXTS.items():
        assert records(text + line) == apart(text, line), name
