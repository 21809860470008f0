"""Luck, cash-outs and the deal in a player's words, as text, and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TextIO

from holdem_audit._ledger.rules.cash_outs import WRONG_CASH_OUT
from holdem_audit._luck.collector import Luck, PricedCashOut, RunningTotals, Swing, Total
from holdem_audit._luck.deal import ENOUGH_HANDS, LEVEL, Count, DealTest
from holdem_audit._luck.observation import Observation
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.blocks import Block, Grid, Heading, Items, Paragraph
from holdem_audit._reports.escaping import json_text
from holdem_audit._values.cards import pretty_cards
from holdem_audit._values.chips import CENT, format_signed
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import when
from holdem_audit._values.rake_terms import percentage
from holdem_audit._values.wording import counted, listed

JSON_VERSION = 1
_JSON_OPENING = f'{{"version": {JSON_VERSION}, "all_ins": ['
_ORDINARY = 0.05
_MOST_SWINGS_IN_TEXT = 5
_COUNTED = {
    "own all-ins": "Own all-ins won",
    "favourites": "All-ins won by the favourite",
    "big stacks": "All-ins won by the big stack",
    "flush cards": "Flush cards on the turn or river",
    "paired boards": "Turns and rivers that pair the board",
}
_COULD_HAVE_SHOWN = (
    "Could have shown: had the deal's true rate been this far off, these hands would almost "
    "surely have made it look suspicious."
)
_LEFT_OUT = {
    "copies": "that came before",
    "unreadable": "that could not be read",
    "skipped": "that the audit skips",
}


def document(luck: Luck) -> Iterator[Block]:
    if luck.player:
        yield Heading(1, "All-ins")
        yield from all_ins(luck)
        swings = luck.swings[:_MOST_SWINGS_IN_TEXT]
        yield Items([f"{swing_in_words(s)} ({s.result.file}:{s.result.line})" for s in swings])
    if luck.priced_cash_outs or luck.unpriced_cash_outs:
        yield Heading(1, "Cash-outs")
        yield from cash_outs(luck)
    yield Heading(1, "The deal")
    yield Paragraph(verdict(luck))
    yield from deal(luck)
    yield Paragraph(coverage(luck))


def all_ins(luck: Luck) -> Iterator[Block]:
    """The first block is the answer."""
    last = luck.curve[-1]
    if luck.player is None:
        yield Paragraph("No hand says whose history it is; name a player with --player.")
    elif not last.all_ins:
        yield Paragraph(f"{luck.player} had no all-in with cards to come and every hand shown.")
    else:
        side = "more" if last.gap >= 0 else "less"
        luck_is = "ordinary" if abs(last.gap) <= last.band else "unusual"
        yield Paragraph(
            f"{luck.player} got {abs(last.gap):,.1f} big blinds {side} than "
            f"{counted(last.all_ins, 'all-in')} {'were' if last.all_ins > 1 else 'was'} worth. "
            f"That is {luck_is}: luck stays within {last.band:,.1f} either way about 19 times "
            "in 20. A few large pots sway this figure, so it is no test of the deal."
        )
        rows = [
            row
            for unit, total in luck.totals.items()
            for row in _total_rows(unit.label if unit else None, total)
        ]
        yield Grid(["In", "All-ins", "Worth, net", "Paid, net", "Luck"], "lrrrr", rows)
    if luck.hidden_all_ins:
        yield Paragraph(f"Left out: {counted(luck.hidden_all_ins, 'all-in')} with a hidden hand.")


def _total_rows(unit: str | None, total: Total) -> Iterator[list[str]]:
    point = total.big_blinds
    count = f"{point.all_ins:,}"
    if unit:
        worth = round(Fraction(total.worth, CENT)) * CENT
        yield [unit, count, *map(format_signed, (worth, total.result, total.result - worth))]
    figures = (f"{figure:+,.1f}" for figure in (point.worth, point.result, point.gap))
    yield [f"{unit or 'Tournaments'}, big blinds", count, *figures]


def swing_in_words(swing: Swing) -> str:
    """`-81.3 big blinds: A♥ A♦ against K♣ K♠, 82% before the flop`."""
    own = swing.own
    hands = own.all_in.hands
    others = listed(pretty_cards(hands[name]) for name in hands if name != own.player)
    return (
        f"{RunningTotals().plus(own).gap:+,.1f} big blinds: {pretty_cards(hands[own.player])} "
        f"against {others}, {own.equity:.0%} {when(own.all_in.street)}"
    )


def is_disputed(cash_out: PricedCashOut) -> bool:
    return any(
        (found.rule, found.severity, found.player)
        == (WRONG_CASH_OUT.name, "error", cash_out.price.player)
        for found in cash_out.result.findings
    )


def cash_outs(luck: Luck) -> Iterator[Block]:
    """The first block is the answer."""
    wrong = sum(map(is_disputed, luck.cash_outs))
    low = sum(bool(one.price.short) and not is_disputed(one) for one in luck.cash_outs)
    priced, unpriced = luck.priced_cash_outs, luck.unpriced_cash_outs
    fair, of_all = priced - wrong - low, f"of {counted(priced, 'cash-out')}"
    excuses = "folded cards, an unknown fee or cover for only a part"
    answers = (
        (wrong, f"{wrong:,} {of_all} had a wrong price."),
        (fair, f"{fair:,} {of_all} paid the fair value, less the fee."),
        (low, f"{low:,} paid less, which {excuses} could explain."),
        (unpriced, f"{counted(unpriced, 'cash-out')} could not be priced."),
    )
    yield Paragraph(" ".join(text for count, text in answers if count) or "There was no cash-out.")
    headers = ["Hand", "Equity", "Fair value", "Room's fee", "Due", "Paid", "Short by"]
    yield Grid(headers, "lrrrrrr", [_cash_out_row(one) for one in luck.cash_outs])
    if unlisted := priced - len(luck.cash_outs):
        yield Paragraph(f"Not listed: {unlisted:,} more, none of them short.")


def _cash_out_row(cash_out: PricedCashOut) -> list[str]:
    price = cash_out.price
    fee = "unknown" if price.fee_percent is None else f"up to {percentage(price.fee_percent)}"
    return [
        cash_out.result.id or f"line {cash_out.result.line}",
        f"{float(price.equity):.1%}",
        f"{fmt(price.fair)} {cash_out.unit.name}".strip(),
        fmt(price.stated_fee) if price.stated_fee else fee,
        fmt(price.due),
        fmt(price.paid),
        fmt(price.short) if price.short else "",
    ]


def verdict(luck: Luck) -> str:
    hands = counted(luck.hands, "hand")
    if luck.verdict == "too few":
        return (
            f"Too few hands to tell. Nothing stands out in {hands}, but it takes {ENOUGH_HANDS} "
            "before even a gross bias would show."
        )
    if luck.verdict == "consistent":
        return (
            f"The deal is consistent with chance in {hands}. That does not rule out a bias "
            "smaller than those that these hands could show, or one of another kind."
        )
    failed = [count for test in luck.tests for count in test.counts if count.p < LEVEL]
    return " ".join(
        [
            f"The deal looks suspicious in {hands}.",
            *(
                f"{_title(count)}: {count.happened:,} of {count.trials:,}, where "
                f"{count.expected:,.0f} were expected. A fair deal strays so far "
                f"{_how_often(count.p)}."
                for count in failed
            ),
            "This is a reason to look further, and no proof: hands that were picked out or left "
            "out by their results would do the same.",
        ]
    )


def _title(count: Count) -> str:
    return _COUNTED.get(count.name, f"Dealt {count.name}")


def _how_often(p: float) -> str:
    if p < 1e-6:
        return "less than once in a million"
    return f"about once in {float(f'{1 / p:.2g}'):,.0f}"


def deal(luck: Luck) -> Iterator[Block]:
    rows = [_count_row(count) for test in luck.tests for count in test.counts if count.trials]
    headers = ["Counted", "Out of", "Expected", "Happened", "How unusual", "Could have shown"]
    yield Grid(headers, "lrrrll", rows)
    notes = list(_deal_notes(luck))
    if rows:
        notes.insert(0, _COULD_HAVE_SHOWN)
    yield Items(notes)


def _count_row(count: Count) -> list[str]:
    rates = [
        f"{side} {rate:.1%}"
        for side, rate in zip(("under", "over"), count.visible, strict=True)
        if rate is not None
    ]
    return [
        _title(count),
        f"{count.trials:,}",
        f"{count.expected:,.0f} ({count.expected / count.trials:.1%})",
        f"{count.happened:,} ({count.happened / count.trials:.1%})",
        "ordinary" if count.p >= _ORDINARY else _how_often(count.p).removeprefix("about "),
        ", ".join(rates) or "nothing yet",
    ]


def _deal_notes(luck: Luck) -> Iterator[str]:
    hole_cards, _, favourites, *_ = luck.tests
    if luck.not_two_cards:
        omaha = counted(luck.not_two_cards, "Omaha hand")
        yield f"Hole cards are tested only in hold'em, so not in {omaha}."
    if luck.player is None:
        yield "No hand says whose history it is; --player adds the tests of one player's cards."
    elif unseen := luck.hands - hole_cards.hands - luck.not_two_cards:
        yield (
            f"Hole cards are not tested in {counted(unseen, 'hand')}: they count only where a "
            "file has them for nearly all of the player's hands, folds included."
        )
    if favourites.hidden:
        yield (
            f"In {counted(favourites.hidden, 'all-in')} a hand stayed hidden. Those are in no "
            "row, and are counted in the way kinder to the room."
        )


def coverage(luck: Luck) -> str:
    left = [f"{n:,} {_LEFT_OUT[why]}" for why, n in sorted(luck.left_out.items())]
    return f"{counted(luck.hands, 'hand')} counted" + f"; left out: {listed(left)}" * bool(left)


class JsonWriter:
    """One object. The all-ins are written as they come, so that they take no memory."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._has_begun = False  # a run that is refused must have written nothing

    def add(self, result: Result, seen: Observation) -> None:
        if seen.expected:
            expected = {name: fmt(share) for name, share in seen.expected.items()}
            entry = json_text(_located(result) | {"expected": expected})
            self._stream.write(f"{',' if self._has_begun else _JSON_OPENING}\n{entry}")
            self._has_begun = True

    def finish(self, luck: Luck) -> None:
        rest = {
            "player": luck.player,
            "hands": luck.hands,
            "left_out": {why: luck.left_out[why] for why in _LEFT_OUT},
            "totals": [_total(unit and unit.label, total) for unit, total in luck.totals.items()],
            "cash_outs": list(map(_cash_out, luck.cash_outs)),
            "tests": list(map(_test, luck.tests)),
            "verdict": luck.verdict,
        }
        opening = "" if self._has_begun else _JSON_OPENING
        self._stream.write(f"{opening}\n],{json_text(rest, indent=1)[1:]}\n")


def _located(result: Result) -> dict[str, object]:
    return {"file": result.file, "line": result.line, "id": result.id}


def _total(unit: str | None, total: Total) -> dict[str, object]:
    point = total.big_blinds
    in_big_blinds = {"worth": point.worth, "paid": point.result, "band": point.band}
    return {
        "unit": unit,
        "all_ins": point.all_ins,
        "worth": unit and fmt(total.worth),
        "paid": unit and fmt(total.result),
        "big_blinds": {name: round(figure, 2) for name, figure in in_big_blinds.items()},
    }


def _cash_out(cash_out: PricedCashOut) -> dict[str, object]:
    price = cash_out.price
    amounts = {"fair": price.fair, "due": price.due, "paid": price.paid, "short": price.short}
    return _located(cash_out.result) | {name: fmt(amount) for name, amount in amounts.items()}


def _test(test: DealTest) -> dict[str, object]:
    return test._asdict() | {"counts": [count._asdict() for count in test.counts]}
