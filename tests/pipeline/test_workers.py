"""Workers, here or on a Dask cluster, change nothing in the output, even when one dies."""

import gzip
import os
from functools import partial

import pytest

from benchmarks.hands import FIRST_HAND, hands
from holdem_audit._pipeline import workers
from holdem_audit._pipeline.audit import audit_sources, nothing
from holdem_audit._pipeline.results import Settings
from holdem_audit._pipeline.workers import Workers, plan
from holdem_audit._sources.paths import Source, find_sources
from tests.support import SAMPLES, run

pytestmark = pytest.mark.slow

COUNT = 2400
FATAL_HAND = str(FIRST_HAND + COUNT // 2)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One large file with a fault in every hundredth hand, a gzip, and small files."""
    folder = tmp_path_factory.mktemp("histories")
    texts = [
        text.replace("Rake $", "Rake $1") if n % 100 == 99 else text
        for n, text in enumerate(hands(COUNT))
    ]
    (folder / "large.txt").write_text("".join(texts[:2000]), newline="\r\n")
    (folder / "packed.gz").write_bytes(gzip.compress("".join(texts[2000:2390]).encode()))
    for number, text in enumerate(texts[2390:]):
        (folder / f"small-{number}.txt").write_text(text)
    return folder


def die(marker, times, audited):
    if audited.record.id == FATAL_HAND and len(os.listdir(marker)) < times:
        open(os.path.join(marker, str(os.getpid())), "w").close()
        os._exit(1)


def audit(folder, workers, function=nothing):
    hands = audit_sources(find_sources([str(folder)]), function, Settings(), workers)
    return [result for result, _ in hands]


def test_every_hand_is_reported_once_with_workers(folder):
    lines = run("check", "--format", "jsonl", "--jobs", 2, folder).stdout
    assert (lines.count("\n"), lines.count('"status": "flagged"')) == (COUNT, COUNT // 100)


@pytest.mark.parametrize(
    "command",
    [
        "check --format jsonl",
        "check --hero",
        "explain",
        "convert --to phh",
        "convert --to ohh --anonymize",
        "ledger --format json",
        "rake --format json",
    ],
)
def test_the_output_is_the_same_for_any_number_of_jobs(command, monkeypatch):
    pools, start = [], workers._process_pool
    monkeypatch.setattr(workers, "_process_pool", lambda jobs: pools.append(jobs) or start(jobs))
    monkeypatch.setattr(workers, "_WORTH_WORKERS_BYTES", 0)
    monkeypatch.setattr(workers, "_MOST_FILES", 5)
    one, two = (run(*command.split(), "--jobs", jobs, SAMPLES) for jobs in (1, 2))
    assert pools == [2]
    assert one.stdout
    assert (one.stdout, one.stderr, one.exit_code) == (two.stdout, two.stderr, two.exit_code)


def test_lines_are_counted_across_chunks(folder):
    lines = (folder / "large.txt").read_text().split("\n")
    results = audit(folder / "large.txt", Workers(2))
    assert [r.line for r in results] == [
        n for n, line in enumerate(lines, 1) if line.startswith("PokerStars")
    ]


def test_workers_open_plain_files_themselves(folder):
    tasks = list(plan(find_sources([str(folder / "large.txt")]), None, for_workers=True))
    assert len(tasks) > 5
    assert all(part.span and not part.data for task in tasks for part in task.parts)


@pytest.mark.parametrize(("for_workers", "largest"), [(True, 8), (False, 2)])
def test_only_the_tasks_of_workers_grow_in_a_long_run(for_workers, largest):
    sources = [Source(str(number), str(number), False, 2**17) for number in range(400)]
    tasks = list(plan(sources, None, for_workers))
    assert [part for task in tasks for part in task.parts] == sources
    assert (len(tasks[0].parts), max(len(task.parts) for task in tasks)) == (2, largest)


def test_a_small_input_starts_no_workers(monkeypatch):
    monkeypatch.setattr(workers, "_process_pool", lambda jobs: pytest.fail("a pool was started"))
    assert run("check", "--jobs", 8, SAMPLES / "clean").exit_code == 0


def test_a_worker_that_dies_is_reported_and_its_share_is_done_again(folder, tmp_path):
    notices = []
    results = audit(folder, Workers(2, on_notice=notices.append), partial(die, str(tmp_path), 1))
    assert repr(results) == repr(audit(folder, Workers(1)))
    assert len(notices) == 1
    assert "a worker died" in notices[0]


def test_hands_that_kill_every_worker_do_not_go_missing_in_silence(folder, tmp_path):
    results = audit(folder, Workers(2), partial(die, str(tmp_path), 99))
    (lost,) = [result for result in results if result.status == "unreadable"]
    assert "were not audited" in lost.findings[0].message
    assert COUNT - 300 < len(results) < COUNT


def test_a_dask_cluster_with_a_worker_killed_midway_gives_a_local_runs_output(folder, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster:
        address = cluster.scheduler_address
        results = audit(folder, Workers(scheduler=address), partial(die, str(tmp_path), 1))
        assert len(os.listdir(tmp_path)) == 1
        assert repr(results) == repr(audit(folder, Workers(1)))
        assert run("check", "--scheduler", address, folder).stdout == run("check", folder).stdout
