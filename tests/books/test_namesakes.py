import pytest

from tests.books.games import Game, books_of

TYPED = """\
No-limit hold'em, blinds 1/2
Seats: Dee 100 (button), Cy 100
Dee folds
Cy wins 2
"""


def test_a_namesake_with_no_id_is_suggested_beside_each_of_two_who_have_one(tmp_path):
    game = Game(Ann=200, Cy=200, Zed=200).deal("Ann", "Cy")
    (tmp_path / "a.csv").write_text(game.log().replace("Zed @", "Cy @"))
    (tmp_path / "b.txt").write_text(TYPED)
    hints = [hint["alias"] for hint in books_of(tmp_path)["suggested_aliases"]]
    assert sorted(hints) == ['"Cy" = ["id-cy"]', '"Cy" = ["id-zed"]']


@pytest.mark.parametrize(("other", "count"), [("Cy2", 1), ("Cyd", 0)])
def test_a_short_name_is_suggested_only_beside_itself_with_a_number(tmp_path, other, count):
    (tmp_path / "a.txt").write_text(TYPED)
    (tmp_path / "b.txt").write_text(TYPED.replace("Cy", other).replace("100", "90"))
    assert len(books_of(tmp_path)["suggested_aliases"]) == count
