"""The page of `luck`. Its parts, the macros of luck_parts.html, also stand in other pages."""

import os
from typing import NamedTuple

from holdem_audit._luck.collector import Luck, Point, Swing
from holdem_audit._pipeline.hands import audit_record
from holdem_audit._reports import luck as words
from holdem_audit._reports.blocks import Block
from holdem_audit._reports.html.charts import SIDE, round_ticks
from holdem_audit._reports.html.hand_rows import HandRow
from holdem_audit._reports.html.rendering import render
from holdem_audit._teaching.story import story_of
from holdem_audit._values.chips import ONE


class LuckChart(NamedTuple):
    """Each line is the points of an SVG shape, in a square that the page stretches."""

    worth: str
    result: str
    band: str
    ticks: list[tuple[int, float]]  # big blinds, held as chips, and how far down in per cent
    last: Point
    side: int = SIDE


class LuckView(NamedTuple):
    luck: Luck
    cash_outs: list[Block]
    has_wrong_price: bool
    all_ins: list[Block]
    chart: LuckChart | None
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
    result = swing.result._replace(file=os.path.basename(swing.result.file))
    assert swing.own.played
    audited = audit_record(result.file, *swing.own.played, keep_steps=True)
    return HandRow(result, story_of(audited), f"swing-{swing.number}", -swing.number)


def _chart(curve: list[Point]) -> LuckChart:
    lows, highs = [[at.worth + side * at.band for at in curve] for side in (-1, 1)]
    results = [at.result for at in curve]
    ticks = round_ticks(int(min(lows + results) * ONE), int(max(highs + results) * ONE))
    top, height = ticks[-1], ticks[-1] - ticks[0]

    def points(figures: list[float]) -> list[str]:
        return [
            f"{at.all_ins * SIDE // curve[-1].all_ins},{(top - figure * ONE) * SIDE / height:.0f}"
            for at, figure in zip(curve, figures, strict=True)
        ]

    return LuckChart(
        " ".join(points([at.worth for at in curve])),
        " ".join(points(results)),
        " ".join(points(highs) + points(lows)[::-1]),
        [(tick, round((top - tick) * 100 / height, 2)) for tick in ticks],
        curve[-1],
    )
