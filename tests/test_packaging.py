import runpy
from types import SimpleNamespace

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow

BUILD = SimpleNamespace(**runpy.run_path(str(ROOT / "setup.py")))
CLASSES = '''"""A module."""

from typing import Self

from msgspec import structs

from holdem_audit._values.frozen import Frozen, Mutable, field, replace

mypyc_attr = lambda **_: lambda kind: kind


class Event(Frozen):
    line: int

    def on_line(self, line: int) -> Self:
        return structs.replace(self, line=line)

    def for_player(self, line: int, player: str) -> Self:
        return structs.replace(self, line=line, player=player)


class Bet(Event):
    player: str = "Ann"
    amount: int = 20


class Round(Mutable):
    first: int
    last: int = 0
    bets: list[Bet] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.last = self.last or self.first
'''


@pytest.mark.parametrize("expand", [str, BUILD.with_native_classes])
def test_a_class_that_is_written_out_for_mypyc_behaves_as_msgspec_s_does(expand):
    names = {"__name__": __name__}
    exec(expand(CLASSES), names)
    bet, round_ = names["Bet"], names["Round"]
    assert bet(3) == bet(amount=20, line=3) != bet(3, "Ann", 40)
    assert len({bet(3), bet(3), bet(4)}) == 2
    assert repr(bet(3)) == "Bet(line=3, player='Ann', amount=20)"
    assert bet(3, "Bo", 40).on_line(5) == bet(5, "Bo", 40) == bet(3, "Cy", 40).for_player(5, "Bo")
    assert names["replace"](bet(3), amount=40) == bet(3, "Ann", 40)
    assert round_(7) != round_(7)
    one, other = round_(7), round_(7, 9, [bet(8)])
    assert (one.last, one.bets, other.last, other.bets) == (7, [], 9, [bet(8)])
    assert one.bets is not round_(7).bets


def test_the_copies_for_mypyc_compile_and_lose_no_comment_that_mypy_needs(monkeypatch):
    monkeypatch.chdir(ROOT)
    paths = BUILD.hot_modules()
    assert "dealer.py" in [path.name for path in paths]
    for path in paths:
        source = path.read_text("utf-8")
        expanded = BUILD.with_native_classes(source)
        compile(expanded, path, "exec")
        assert expanded.count("type: ignore") == source.count("type: ignore"), path
