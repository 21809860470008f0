"""Marks the slow tests, so that `pytest -m "not slow"` is a quick run."""

import gc
from pathlib import Path

import pytest

# Folders, files and tests below tests/, by how their pytest ids begin.
SLOW = (
    "across/test_duplicates.py::test_fingerprints_do_not_depend_on_the_process",
    "across/test_runs.py::test_overlapping_exports_give_the_findings_of_the_whole_session",
    "api/test_engine_bugs.py",
    "books/test_page.py",
    "cli/test_convert.py",
    "cli/test_output.py",
    "cli/test_process.py",
    "cli/test_reports.py::test_json_and_jsonl_follow_the_published_schema",
    "cli/test_reports.py::test_memory_does_not_grow_with_the_results",
    "engine/test_ledger_laws.py",
    "engine/test_ranking.py",
    "engine/test_two_faults.py::test_two_faults_are_two_findings",
    "formats/test_ipoker.py::test_a_file_still_being_written_truncates_its_last_game_only",
    "formats/test_ipoker.py::test_random_damage_to_one_game_spares_the_next",
    "formats/test_matcher_agrees_with_lark.py",
    "formats/test_ohh.py::test_a_hand_cut_off_anywhere_is_truncated",
    "formats/test_seam.py::test_handlers_take_every_line_and_get_the_types_that_they_state",
    "formats/test_shipped_patterns.py",
    "pages/test_hand_list.py",
    "pages/test_layout.py",
    "pages/test_stepping.py",
    "proof/",
    "rake/test_rake_command.py",
    "reading/test_archives.py::test_nothing_of_a_bomb_is_audited",
    "reading/test_chunks.py::test_reading_leaves_no_cycles_for_the_paused_collector",
    "reading/test_fuzz.py",
    "reading/test_joined.py",
    "reading/test_saved_forms.py",
    "reading/test_wrapped_text.py::test_every_room_in_every_form",
    "teaching/test_explain.py::test_every_sample_is_explained",
    "teaching/test_quiz.py",
    "test_docs.py",
    "test_packaging.py",
    "test_workers.py",
    "typed/test_any_text.py",
    "typed/test_round_trip.py",
    "typed/test_wording.py",
    "typed/test_write_ups.py",
    "web/",
)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests, for seconds in all


def pytest_ignore_collect(collection_path, config):
    """A quick run does not import a slow file, which may import Dask or PokerKit in its turn."""
    name = collection_path.as_posix().removeprefix(f"{Path(__file__).parent.as_posix()}/")
    return (config.option.markexpr == "not slow" and name.startswith(SLOW)) or None


@pytest.hookimpl(tryfirst=True)  # before -m picks by the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW) or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
