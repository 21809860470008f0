from pathlib import Path

from holdem_audit import _exam, audit_path
from holdem_audit._exam.script import GROUPS, named_hands, typed
from tests.exam.conftest import exam_of, small_engine
from tests.support import audit_one, house, rules_of

HANDS = Path(_exam.__file__).with_name("hands")


def test_they_are_clean_typed_hands_with_names_and_rules():
    """Each ranking hand states its winner, so this also holds the ledger to them."""
    results = list(audit_path(HANDS, house="engine"))
    assert [result.id for result in results if result.status != "clean"] == []
    assert sorted(path.stem for path in HANDS.glob("*.txt")) == sorted(GROUPS)
    assert len({script.title for script in named_hands()}) == len(results) >= 150
    assert all(script.rule.endswith(".") for script in named_hands())


def test_what_is_to_be_refused_is_illegal():
    for script in named_hands():
        for index in [n for n, move in enumerate(script.moves) if move.refused]:
            *before, last = script.moves[: index + 1]
            moves = (*(move for move in before if not move.refused), last)
            hand = audit_one(
                typed(script._replace(moves=moves), last.street, False), house("engine")
            )
            assert set(rules_of(hand)) - {"truncated-hand"}, script.title


def test_an_engine_is_offered_the_moves_as_they_are_written():
    answer, offered = small_engine(("wagers < 4", "wagers < 5"), ('cap": 4', 'cap": 5')), []

    def recording(request):
        offered.append([]) if request["op"] == "start" else None
        if request["op"] == "act":
            offered[-1].append((request["seat"], request["move"], request.get("to", 0)))
        return answer(request)

    card = exam_of(recording)
    for result, moves in zip(card.results, offered, strict=True):
        assert moves == [(m.seat, m.verb, m.to) for m in result.script.moves], result.script.title
