"""Text that begins like markup stays text."""

import pytest

from holdem_audit._reports.blocks import (
    Grid,
    Items,
    Paragraph,
    Verbatim,
    as_markdown,
    as_text,
)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("- folds", r"\- folds"),
        ("1. folds", r"1\. folds"),
        ("# folds", r"\# folds"),
        ("[x](y) &amp;", r"\[x\](y) \&amp;"),
        ("1.50 is dead", "1.50 is dead"),
    ],
)
def test_markdown_escapes(text, written):
    assert as_markdown([Paragraph(text), Items([text])]) == f"{written}\n\n- {written}"


def test_a_fence_is_longer_than_any_inside_it():
    assert as_markdown([Verbatim("a ```` b")]) == "`````text\na ```` b\n`````"


def test_a_name_that_looks_like_a_number_is_not_reformatted():
    assert as_text([Grid(["Player", "Net"], "lr", [["007", "0.50"]])]).split()[-2:] == [
        "007",
        "0.50",
    ]


def test_an_empty_column_is_left_out():
    assert "Back" not in as_text([Grid(["Player", "Back"], "lr", [["Ann", ""]])])


@pytest.mark.parametrize("block", [Paragraph, lambda text: Items([text])])
def test_wrapping_starts_no_line_with_a_build_servers_command(block):
    _, second = as_text([block(f"{'x' * 90} ::error::x folds")]).splitlines()
    assert second.strip() == ": :error::x folds"


@pytest.mark.parametrize("name", ["Bo%s", " Bo%s", "Bo%s ", "日本"])
def test_a_table_is_laid_out_alike_whether_or_not_its_cells_are_plain(name):
    grid = Grid(["Who", "Back", "Net"], "lrr", [[name, "", "-1200.50"], ["Annabel", "", ""]])
    assert as_text([grid]).splitlines() == [
        "  Who           Net",
        "  -------  --------",
        f"  {name.strip()}     -1200.50",
        "  Annabel",
    ]
