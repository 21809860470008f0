"""A tournament's money: each summary against itself and against its hands."""

# Compiled by mypyc.

from collections.abc import Iterator
from typing import TypeAlias

from holdem_audit._across.tournament_hands import Bounds, TournamentHand
from holdem_audit._across.tournament_index import Key, Played
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.finding import ACROSS_HANDS, Finding, Rule, Severity
from holdem_audit._values.tournaments import BuyIn, Finish, TournamentSummary, ordinal
from holdem_audit._values.wording import listed

SHORT_PRIZE_POOL = Rule(
    "short-prize-pool",
    ACROSS_HANDS,
    "A tournament's pool is less than its entries put in.",
    "Each entry adds the buy-in, less the fee and any bounty. A larger pool is no fault: it may be "
    "guaranteed, or hold re-entries that the summary does not count. A spin's pool is drawn, and "
    "need only be a whole number of buy-ins.",
    "Six players pay 3.10 each towards the prizes, and the pool is 15.50.",
    "warning",
    place=550,
)
WRONG_PRIZE = Rule(
    "wrong-prize",
    ACROSS_HANDS,
    "A tournament's prizes do not match its pool, or its hands.",
    "Once everyone has finished, the prizes add up to the pool. A prize is the same in the summary "
    "as in the hand that paid it, and the winner of a small spin takes the whole pool.",
    "The pool is 18.60, and the two prizes are 12.09 and 5.58.",
    place=560,
)
WRONG_PLACE = Rule(
    "wrong-place",
    ACROSS_HANDS,
    "A summary gives the player another place than the last hand does.",
    "The hand may state the place. At a single table it also follows from who is left; players who "
    "go out together rank by the chips that they began the hand with, and equals in any order.",
    "Ann wins every chip at the only table, and the summary says that she came second.",
    place=570,
)
BOUNTY_MISMATCH = Rule(
    "bounty-mismatch",
    ACROSS_HANDS,
    "A knockout is not worth as much in the next hand, or in the summary, as it should be.",
    "Where a room writes no line for a bounty, half of it must appear on the winner's head in the "
    "next hand, and the other half in the summary. It is a warning until the tournament's hands "
    "have shown that it halves its bounties.",
    "Ann knocks out a player with a bounty of 0.67, and her summary pays 0.14 instead of 0.34.",
    place=580,
)
NAMES = tuple(r.name for r in (SHORT_PRIZE_POOL, WRONG_PRIZE, WRONG_PLACE, BOUNTY_MISMATCH))

Remark: TypeAlias = Finding | str  # a string names what could not be verified
_MOST_IN_A_SPIN = 8
_THREE_HANDED = 3
_LARGEST_UNSHARED_SPIN = 5  # buy-ins; in a larger one the losers may be paid too


class Heads:
    """Follows the bounties on the players' heads from one hand to the next."""

    def __init__(self) -> None:
        self.halving: set[Key] = set()  # tournaments in which a head was seen to grow by half
        self._latest: dict[Key, TournamentHand] = {}

    def follow(self, hand: TournamentHand) -> list[Finding]:
        key = hand.site, hand.number
        last, self._latest[key] = self._latest.get(key), hand
        if last is None or last.table != hand.table or last.order[1] + 1 != hand.order[1]:
            return []
        faults, grew = [], False
        for name, head in hand.heads.items():
            if (earlier := last.heads.get(name)) is None or (due := earlier.after) is None:
                continue
            if due[0] <= head.before <= due[1]:
                grew = grew or head.before > earlier.before
                continue
            cause = f"{name} knocked nobody out"
            if due[1] > earlier.before:
                cause = "a knockout adds half of the loser's"
            faults.append(
                BOUNTY_MISMATCH.at(
                    head.line,
                    f"{name}'s bounty should be {_span(due)}, not {fmt(head.before)}",
                    f"it was {fmt(earlier.before)} in the hand before, where {cause}",
                    expected=due[0],
                    recorded=head.before,
                    player=name,
                    severity="error" if key in self.halving else "warning",
                )
            )
        if grew:
            self.halving.add(key)
        return faults[:1]


def _span(bounds: Bounds) -> str:
    return " to ".join(map(fmt, sorted(set(bounds))))


def judge(summary: TournamentSummary, played: Played, is_halving: bool) -> list[Remark]:
    """One wrong place explains a wrong prize, so that is then not reported too."""
    buy_in = _buy_in(summary, played)
    remarks = [*_pool(summary, buy_in), *_prizes(summary, buy_in)]
    entries = played.entries
    if summary.entry is None or summary is entries[-1]:
        about_place = list(_place(summary, played))
        remarks += about_place
        if not any(isinstance(one, Finding) for one in about_place):
            remarks += _prizes_in_hands(summary, played)
    if summary is next((one for one in entries if one.bounties), entries[-1]):
        remarks += _bounties(summary, played, buy_in, is_halving)
    lines: dict[object, Remark] = {}
    for remark in remarks:
        lines.setdefault(
            (remark.rule, remark.line) if isinstance(remark, Finding) else remark, remark
        )
    return list(lines.values())


def _buy_in(summary: TournamentSummary, played: Played) -> BuyIn | None:
    own, in_hands = summary.buy_in, played.buy_in
    return in_hands if own and in_hands and in_hands.total == own.total else own


def _multiple(summary: TournamentSummary, buy_in: BuyIn | None) -> int | None:
    """How many times the buy-in the pool is, if a spin could have drawn that."""
    if not (summary.pool and buy_in and buy_in.total and summary.entries):
        return None
    times, rest = divmod(summary.pool.cash.amount, buy_in.total)
    return times if summary.entries <= _MOST_IN_A_SPIN and times > 1 and not rest else None


def _pool(summary: TournamentSummary, buy_in: BuyIn | None) -> Iterator[Remark]:
    pool, entries = summary.pool, summary.entries
    if not (pool and entries and buy_in) or (
        buy_in.total and buy_in.currency != pool.cash.currency
    ):
        yield "the pool against the entries, which the summary does not price"
        return
    each = buy_in.total - (buy_in.fee or 0) if buy_in.to_pool is None else buy_in.to_pool
    amount = pool.cash.amount
    if amount >= entries * each:
        return
    if _multiple(summary, buy_in):
        yield "a spin's pool, which is drawn"
    elif buy_in.to_pool is None:
        yield "the pool against the entries, since the buy-in's parts are not stated"
    else:
        yield SHORT_PRIZE_POOL.at(
            pool.line,
            f"the pool should be at least {fmt(entries * each)}, not {fmt(amount)}",
            f"{entries:,} entries x {fmt(each)} = {fmt(entries * each)}",
            expected=entries * each,
            recorded=amount,
        )


def _prizes(summary: TournamentSummary, buy_in: BuyIn | None) -> Iterator[Remark]:
    pool, finish = summary.pool, summary.finish
    for row in summary.paid:  # a room that states the hero's prize twice
        is_own = finish and (row.player, row.place) == (finish.player, finish.place)
        if finish and is_own and row.prize and finish.prize and row.prize != finish.prize:
            yield _differs(finish, row.prize.amount, "the list of places", "warning")
            return
    rows = summary.paid or ((finish,) if finish else ())
    cash = [row.prize for row in rows if row.prize]
    is_money = not any(row.ticket for row in rows)
    if not (pool and is_money) or any(prize.currency != pool.cash.currency for prize in cash):
        yield "the prizes against the pool, which is not stated or is not paid in money"
        return
    total, amount = sum(prize.amount for prize in cash), pool.cash.amount
    may_exceed = summary.prize_has_bounties and not (buy_in and buy_in.bounty == 0)
    times = _multiple(summary, buy_in)
    is_small_spin = times is not None and times <= _LARGEST_UNSHARED_SPIN
    if summary.lists_every_prize and cash:
        if total < amount or (total > amount and not may_exceed):
            yield WRONG_PRIZE.at(
                pool.line,
                f"the prizes add up to {fmt(total)}, but the pool is {fmt(amount)}",
                " + ".join(fmt(prize.amount) for prize in cash) if 1 < len(cash) < 10 else "",
                expected=amount,
                recorded=total,
                severity="warning" if total > amount or summary.prize_has_bounties else None,
            )
    elif finish and finish.place and is_small_spin and summary.entries == _THREE_HANDED:
        if finish.place == 1 and _cash(finish) != amount:
            yield _differs(finish, amount, "the pool, all of which a spin's winner takes,")
    elif total > amount and not may_exceed:
        message = f"the prizes come to {fmt(total)}, which is more than the pool of {fmt(amount)}"
        yield WRONG_PRIZE.at(
            pool.line, message, expected=amount, recorded=total, severity="warning"
        )
    elif amount:
        yield "the prizes against the pool, since the summary does not list them all"


def _cash(finish: Finish) -> Chips:
    return finish.prize.amount if finish.prize else 0


def _differs(
    finish: Finish, other: Chips, source: str, severity: Severity | None = None
) -> Finding:
    return WRONG_PRIZE.at(
        finish.line,
        f"{finish.player or 'the player'} wins {fmt(_cash(finish))} here, "
        f"but {source} has {fmt(other)}",
        expected=other,
        recorded=_cash(finish),
        player=finish.player or None,
        severity=severity,
    )


def _is_whole(summary: TournamentSummary, played: Played) -> bool:
    """Whether the hands have the end of every entry that the summary knows, and of no other."""
    entries = played.entry_count if summary.entry is not None else 1 + summary.re_entries
    return len(played.exits) == entries == played.entries_seen and not played.has_rebuys


def _place(summary: TournamentSummary, played: Played) -> Iterator[Remark]:
    finish = summary.finish
    if finish is None or finish.place is None:
        return
    stated = [one.place for one in played.finishes if one.place]
    if finish.place in stated:
        return
    if not _is_whole(summary, played) or (summary.entry is not None and played.entry_count > 1):
        yield "the place, since the player's last hand is not here or is one of several"
        return
    last = played.exits[-1]
    best, worst = last.places or (1, 1)
    finishes = last.prizes.finishes if last.prizes else ()
    in_last = [one.place for one in finishes if one.player == played.hero]
    if in_last and in_last[0]:
        best = worst = in_last[0]
    elif not summary.entries or summary.entries > last.seats:
        yield "the place, which one table of several cannot show"
        return
    elif finish.ticket and not best <= finish.place <= worst:
        yield "the place, since a satellite can rank its winners in another way"
        return
    if not best <= finish.place <= worst:
        places = " to ".join(map(ordinal, sorted({best, worst})))
        yield WRONG_PLACE.at(
            finish.line,
            f"the summary says {ordinal(finish.place)}, "
            f"but the last hand leaves {played.hero} {places}",
            player=played.hero,
        )


def _prizes_in_hands(summary: TournamentSummary, played: Played) -> Iterator[Remark]:
    rows = [*summary.paid, *filter(None, [summary.finish])]
    listed_as = {(row.player, row.place): row for row in rows}
    for hand in played.hands:
        for stated in hand.prizes.finishes if hand.prizes else ():
            row = listed_as.get((stated.player, stated.place))
            # A satellite's summary may leave out the seats that it pays.
            is_money = row and summary.paid and not (row.ticket or stated.ticket)
            if row and is_money and _cash(row) != _cash(stated):
                yield _differs(row, _cash(stated), f"hand {hand.order[1]}")


def _bounties(
    summary: TournamentSummary, played: Played, buy_in: BuyIn | None, is_halving: bool
) -> Iterator[Remark]:
    stated = [one.bounties for one in played.entries if one.bounties]
    total, (least, most) = sum(one.cash.amount for one in stated), played.earned
    kinds = {hand.prizes.bounties for hand in played.hands if hand.prizes}
    if not (stated or least or (buy_in and buy_in.bounty)):
        return
    if not kinds or "drawn" in kinds:
        yield "the bounties, which the hands do not show"
    elif not summary.states_bounties:
        # Every other bounty was checked in its hand.
        if any(finish.place == 1 for finish in played.finishes):
            yield "the winner's own bounty, which no line pays"
    elif played.entries_seen > played.entry_count:
        yield "the bounties, since an entry has no summary"
    elif total < least:
        line = stated[0].line if stated else summary.finish.line if summary.finish else 1
        halves = [_span(hand.earned) for hand in played.hands if hand.earned and hand.earned[1]]
        yield BOUNTY_MISMATCH.at(
            line,
            f"the bounties should come to {_span((least, most))}, not {fmt(total)}",
            f"the knockouts in the hands pay {listed(halves)}",
            expected=least,
            recorded=total,
            player=played.hero,
            severity="error" if is_halving or "halved" not in kinds else "warning",
        )
    elif total > most:
        yield "the bounties, of which the summary pays more than these hands show"
