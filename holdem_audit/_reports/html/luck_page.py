"""The page of `luck`. Its parts, the macros of luck_parts.html, also stand in other pages."""

import os
from typing import NamedTuple

from holdem_audit._luck.collector import Luck, RunningTotals, Swing
from holdem_audit._pipeline.hands import audit_record
from holdem_audit._reports import luck as words
from holdem_audit._reports.blocks import Block
from holdem_audit._reports.html.charts import Chart
from holdem_audit._reports.html.hand_rows import HandRow
from holdem_audit._reports.html.rendering import render
from holdem_audit._teaching.story import story_of
from holdem_audit._values.chips import ONE
from holdem_audit._values.frozen import replace


class LuckView(NamedTuple):
    luck: Luck
    cash_outs: list[Block]
    has_wrong_price: bool
    all_ins: list[Block]
    chart: Chart | None
    swings: list[tuple[str, HandRow]]
    verdict: str
    deal: list[Block]


def luck_view(luck: Luck) -> LuckView:
    return LuckView(
        luck,
        list(words.cash_outs(luck)),
        any(map(words.is_disputed, luck.cash_outs)),
        list(words.all_ins(luck)),
        _chart(luck.curve) if luck.curve[-1].all_ins > 1 else None,
        [(words.swing_in_words(swing), _row(swing)) for swing in luck.swings],
        words.verdict(luck),
        list(words.deal(luck)),
    )


def luck_page(luck: Luck, note: str = "") -> str:
    title = f"{luck.player}'s luck" if luck.player else "The deal"
    coverage = words.coverage(luck)
    return render("luck.html", title=title, view=luck_view(luck), coverage=coverage, note=note)


def _row(swing: Swing) -> HandRow:
    """It names the file without its folder, since the page may be passed on."""
    result = replace(swing.result, file=os.path.basename(swing.result.file))
    assert swing.own.played
    audited = audit_record(result.file, *swing.own.played, keep_steps=True)
    return HandRow(result, story_of(audited), f"swing-{swing.number}", -swing.number)


def _chart(curve: list[RunningTotals]) -> Chart:
    """The worth, the result, and the top and bottom of the band. Big blinds are held as chips."""
    points = [(at.worth, at.result, at.worth + at.band, at.worth - at.band) for at in curve]
    lines = [[int(figure * ONE) for figure in line] for line in zip(*points, strict=True)]
    return Chart([at.all_ins for at in curve], lines)
