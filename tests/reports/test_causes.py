"""Findings grouped by cause."""

import pytest

from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.causes import Causes

TOTAL = RULES["wrong-total-pot"].at(2, "30 too much")
ANTES = RULES["wrong-total-pot"].at(2, "30 too much", cause="antes are not recorded")
ODD_CHIP = RULES["odd-chip"].at(2, "to the wrong player", severity="warning")


def grouped(*hands):
    """Each hand is its findings, or None if it was skipped."""
    causes, in_full = Causes(in_full=2), []
    for number, findings in enumerate(hands, 1):
        status = "skipped" if findings is None else "flagged" if findings else "clean"
        in_full.append(
            causes.add(Result("a", 1, str(number), "plain", status, tuple(findings or ())))
        )
    return causes.groups(), in_full


def test_each_cause_of_a_rule_has_its_own_first_few():
    groups, in_full = grouped([ANTES], [ANTES, ANTES], [ANTES, TOTAL])
    assert in_full == [[ANTES], [ANTES, ANTES], [TOTAL]]
    assert [(group.hands, group.findings, group.more) for group in groups] == [(3, 4, 1), (1, 1, 0)]


@pytest.mark.parametrize(
    ("later", "sequel"),
    [
        ([], ""),
        ([[TOTAL]], "the same in 1 more hand: hand 3"),
        ([[TOTAL], None, [TOTAL], []], "the same in 2 more hands, every one from hand 3 to hand 5"),
        ([[TOTAL], [], [TOTAL]], "the same in 2 more hands, from hand 3 on"),
    ],
)
def test_the_rest_are_counted(later, sequel):
    (group,), _ = grouped([TOTAL], [TOTAL], *later)
    assert group.rest_in_words() == sequel


def test_errors_come_first_and_then_the_commonest():
    groups, _ = grouped([ODD_CHIP, TOTAL], [ODD_CHIP, ANTES], [ODD_CHIP, ANTES])
    assert [group.number for group in groups] == [3, 2, 1]


def test_endless_causes_make_a_bounded_number_of_groups_and_lose_no_count():
    groups, _ = grouped(*([TOTAL._replace(cause=str(number))] for number in range(2000)))
    assert len(groups) == 501
    assert sum(group.findings for group in groups) == 2000
