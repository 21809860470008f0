from pathlib import Path

import pytest

from holdem_audit._exam.protocol import Function, hello
from holdem_audit._exam.scorecard import examine, scripts_for

SMALL_ENGINE = Path(__file__).with_name("small_engine.py")


def source_with(*changes):
    source = SMALL_ENGINE.read_text()
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def small_engine(*changes):
    """Its adapter, after each (old, new) is replaced in its source."""
    variables = {"__name__": "small_engine"}
    exec(source_with(*changes), variables)
    return variables["answer"]


def exam_of(adapter, random=0, only=(), known=(), seed=1):
    engine = hello(Function(adapter))
    return examine(engine, scripts_for(engine.declared, seed, random, only), seed, known)


def causes_of(card):
    return {failure.cause for failure in card.failures}


@pytest.fixture
def program(tmp_path):
    """Writes the small engine with some changes, and gives the command that runs it."""
    import sys

    def write(*changes):
        path = tmp_path / "engine.py"
        path.write_text(source_with(*changes))
        return [sys.executable, "-S", str(path)]

    return write
