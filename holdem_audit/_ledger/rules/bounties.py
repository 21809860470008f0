"""Who knocked whom out, and the bounties that a hand's own lines pay for it."""

from collections.abc import Sequence

from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.recovery import Recovery
from holdem_audit._values.chips import CENT, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.finding import LEDGER, Finding, Rule
from holdem_audit._values.tournaments import Knockout, Prizes
from holdem_audit._values.wording import listed

WRONG_BOUNTY = Rule(
    "wrong-bounty",
    LEDGER,
    "A knockout pays the wrong amount, the wrong player, or nothing.",
    "A bounty goes to the best hand in the last pot that the loser could win, and tied hands share "
    "it. It is what the seat list shows, or else the buy-in's bounty part. A progressive bounty is "
    "half cash, with the odd cent, and half added to the winner's own. A mystery bounty is drawn, "
    "so its amount is listed as unverified.",
    "Cy has a bounty of 2.25, and Ann is paid 0.83 for the knockout instead of 1.13.",
    place=495,
    phase="Award",
)
DRAWN = "a bounty's amount, which may be drawn or is not shown"
UNCLEAR = "a bounty, of which the hand says too little"


def eliminations(settlement: Settlement) -> dict[str, tuple[str, ...]]:
    """Each player who is left with no chips, and who took the last of them, if that is known."""
    net, found = settlement.net(), {}
    for player in settlement.playback.players:
        if player.seat.stack and player.seat.stack + net[player.name] == 0:
            layers = zip(settlement.cut.layers, settlement.winners, strict=False)
            contested = [winners[0] for layer, winners in layers if player.name in layer.eligible]
            found[player.name] = contested[-1].names if contested else ()
    return found


def share_bounds(amount: Chips, among: int) -> tuple[Chips, Chips]:
    """The least and the most that one may get, since the odd cents can go to any of them."""
    if among == 1:
        return amount, amount
    return amount // (among * CENT) * CENT, -(-amount // (among * CENT)) * CENT


def cash_half(bounty: Chips) -> Chips:
    return share_bounds(bounty, 2)[1]


def check_bounties(settlement: Settlement, prizes: Prizes, recovery: Recovery) -> None:
    fixed = prizes.buy_in.bounty if prizes.buy_in else None
    has_bounties = fixed or prizes.bounties == "drawn"
    has_all_in = has_bounties and any([player.all_in for player in settlement.playback.players])
    if prizes.knockouts or prizes.finishes or has_all_in:
        _check_knockouts(settlement, prizes, fixed, recovery)


def _check_knockouts(
    settlement: Settlement, prizes: Prizes, fixed: Chips | None, recovery: Recovery
) -> None:
    if recovery.has_error:
        if prizes.knockouts:
            recovery.cannot_verify(UNCLEAR)
        return
    out, heads = eliminations(settlement), _heads(settlement)
    faults: list[Finding | None] = [
        WRONG_BOUNTY.at(
            paid.line,
            f"a bounty is paid for {paid.loser}, who is not knocked out",
            expected=0,
            recorded=paid.cash,
            player=paid.winners,
        )
        for paid in prizes.knockouts
        if paid.loser not in out
    ]
    for loser, winners in out.items():
        lines = [paid for paid in prizes.knockouts if paid.loser == loser]
        due = heads.get(loser) or (fixed if prizes.bounties == "fixed" else None)
        finish = next((one for one in prizes.finishes if one.player == loser), None)
        if not (lines or due or fixed):
            continue
        if not winners:
            recovery.cannot_verify(UNCLEAR)
        elif lines:
            if loser not in heads and lines[0].added is not None:
                due = None  # a progressive bounty, whose size is not shown
            elif due is None and sum(paid.cash for paid in lines) == fixed:
                due = fixed
            if due is None:
                recovery.cannot_verify(DRAWN)
            faults.append(
                _wrong_player(lines, winners) or _wrong_amount(lines, due) or _wrong_split(lines)
            )
        elif due and finish:
            message = f"{listed(winners)} knocked {loser} out, but no bounty is paid"
            working = f"{loser}'s bounty is {fmt(due)}"
            faults.append(
                WRONG_BOUNTY.at(
                    finish.line, message, working, expected=due, recorded=0, player=winners[0]
                )
            )
        else:
            recovery.cannot_verify(DRAWN if finish or prizes.bounties == "drawn" else UNCLEAR)
    for fault in list(filter(None, faults)) or _wrong_heads(prizes.knockouts, heads):
        recovery.report(fault)


def _heads(settlement: Settlement) -> dict[str, Chips]:
    return {seat.player: seat.bounty for seat in settlement.playback.hand.seats if seat.bounty}


def paid_players(knockout: Knockout, winners: Sequence[str]) -> list[str]:
    """A name may hold a comma itself, so the known ones are taken out first."""
    named, rest = [], f", {knockout.winners}, "
    for name in sorted(winners, key=len, reverse=True):
        if f", {name}, " in rest:
            named.append(name)
            rest = rest.replace(f", {name}, ", ", ", 1)
    return named + [name for name in rest.split(", ") if name]


def _wrong_player(lines: list[Knockout], winners: tuple[str, ...]) -> Finding | None:
    paid, loser = [name for line in lines for name in paid_players(line, winners)], lines[0].loser
    if sorted(paid) == sorted(winners):
        return None
    return WRONG_BOUNTY.at(
        lines[0].line,
        f"the bounty for {loser} goes to {listed(paid)}, but belongs to {listed(winners)}",
        f"{listed(winners)} had the best hand in the last pot that {loser} could win",
        player=next((name for name in winners if name not in paid), paid[0]),
    )


def _wrong_amount(lines: list[Knockout], due: Chips | None) -> Finding | None:
    if due is None:
        return None
    first, (least, most) = lines[0], share_bounds(due, len(lines))
    values = [paid.cash + (paid.added or 0) for paid in lines]
    if sum(values) == due and all(least <= value <= most for value in values):
        return None
    if len(lines) > 1:
        message = f"the shares of {first.loser}'s bounty of {fmt(due)} are "
        message += listed(map(fmt, values))
        short = lines[values.index(min(values))]
        return WRONG_BOUNTY.at(
            short.line, message, expected=due, recorded=sum(values), player=short.winners
        )
    cash, working = due, f"{first.loser}'s bounty is {fmt(due)}"
    if first.added is not None:
        cash = cash_half(due)
        working += f": {fmt(cash)} in cash, and {fmt(due - cash)} on the winner's head"
    right, wrong = (cash, first.cash) if cash != first.cash else (due - cash, first.added or 0)
    what = "pays" if cash != first.cash else "adds to the winner's head"
    message = f"the knockout {what} {fmt(right)}, not {fmt(wrong)}"
    return WRONG_BOUNTY.at(
        first.line, message, working, expected=right, recorded=wrong, player=first.winners
    )


def _wrong_split(lines: list[Knockout]) -> Finding | None:
    """Only a warning: nothing is lost, and a tournament could choose another ratio."""
    for paid in lines:
        if paid.added is not None and paid.cash != (cash := cash_half(paid.cash + paid.added)):
            return WRONG_BOUNTY.at(
                paid.line,
                f"half of this bounty is {fmt(cash)}, but {fmt(paid.cash)} is paid in cash",
                expected=cash,
                recorded=paid.cash,
                player=paid.winners,
                severity="warning",
            )
    return None


def _wrong_heads(knockouts: Sequence[Knockout], heads: dict[str, Chips]) -> list[Finding]:
    faults = []
    for paid in knockouts:
        before = heads.get(paid.winners)
        if before is None or paid.added is None or paid.head is None:
            continue
        heads[paid.winners], due = paid.head, before + paid.added
        if paid.head != due:
            faults.append(
                WRONG_BOUNTY.at(
                    paid.line,
                    f"{paid.winners}'s own bounty grows to {fmt(due)}, not {fmt(paid.head)}",
                    f"{fmt(before)} + {fmt(paid.added)} = {fmt(due)}",
                    expected=due,
                    recorded=paid.head,
                    player=paid.winners,
                )
            )
    return faults
