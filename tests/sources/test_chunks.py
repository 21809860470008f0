"""A large file is cut between hands, and the cuts change nothing."""

import gc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from holdem_audit._pipeline.reading import cut_source, read_chunk
from holdem_audit._sources import chunks
from holdem_audit._sources.paths import find_sources
from tests.support import SAMPLES

SESSION = (SAMPLES / "clean/ipoker.xml").read_text("utf-8")
GAMES = SESSION[SESSION.index(" <game ") : SESSION.index("</session>")]
LONG_SESSION = SESSION.replace(GAMES, GAMES * 4)
TEXTS = {
    "one session": LONG_SESSION,
    "sessions at other stakes": LONG_SESSION + LONG_SESSION.replace("€0.25/€0.50", "€1/€2") * 2,
    "on one line": LONG_SESSION.replace("\n", ""),
    "joined": LONG_SESSION + (SAMPLES / "clean/pokerstars.txt").read_text("utf-8") + LONG_SESSION,
}


def read(path, by_span):
    cut = list(cut_source(next(find_sources([str(path)])), None, by_span))
    hands = [hand for chunk in cut for hand in read_chunk(chunk, chunks.chunk_text(chunk))]
    return len(cut), [(hand.line, hand.id, hand.stakes, hand.events) for hand in hands]


@pytest.mark.parametrize("by_span", [False, True])
@pytest.mark.parametrize("name", TEXTS)
def test_each_chunk_of_an_ipoker_file_knows_its_session(name, by_span, tmp_path, monkeypatch):
    (tmp_path / "a.xml").write_text(TEXTS[name], "utf-8")
    count, expected = read(tmp_path, by_span)
    assert count == 1
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 1000)
    count, found = read(tmp_path, by_span)
    assert count > 3
    assert found == expected


def cycles_left_by_reading(path):
    read(path, False)
    gc.collect()
    gc.disable()
    read(path, False)
    return gc.collect()


@pytest.mark.slow
def test_reading_leaves_no_cycles_for_the_paused_collector(tmp_path):
    (tmp_path / "a.xml").write_text(LONG_SESSION, "utf-8")
    # In a fresh process, since the count would take in the garbage of other tests' threads.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(cycles_left_by_reading, tmp_path).result() == 0
