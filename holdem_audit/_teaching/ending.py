"""How a hand is settled, in words: each pot, who wins it and why, and each player's result."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from holdem_audit._ledger.all_in import all_in_of
from holdem_audit._ledger.awards import Award, Part, totals_by_player, whole_to
from holdem_audit._ledger.cash_outs import Price, prices_of
from holdem_audit._ledger.pots import Pot, parts_of, pot_arithmetic, pot_name, uncalled_figures
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import ShownHand, cards_are_in_doubt
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.chances import pot_worth
from holdem_audit._teaching.showdown import (
    ShowdownReason,
    compare_hands,
    low_reason,
    misreadings,
    why_no_low,
)
from holdem_audit._values.cards import HIDDEN
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import WHOLE_BOARD, CashOut, Transfer, when
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.variants import Half
from holdem_audit._values.wording import counted, listed


class Outcome(Frozen):
    winners: tuple[str, ...] = ()  # who should be paid; where cards are hidden, who was
    marks: tuple[str, ...] = ()


def outcome_of(settlement: Settlement) -> Outcome:
    """A hand at a glance, for a list. It needs no steps."""
    if settlement.playback.pending:
        return Outcome((), tuple(_marks(settlement)))
    won = {name for pot in settlement.winners for part in pot for name in part.names}
    won.update(name for name, amount in settlement.as_due().paid.items() if amount)
    winners = tuple(name for name in settlement.playback.by_name if name in won)
    return Outcome(winners, tuple(_marks(settlement)))


def _marks(settlement: Settlement) -> Iterator[str]:
    playback, pots = settlement.playback, settlement.cut.pots
    if any(player.all_in for player in playback.contenders):
        yield "all-in"
    if len(playback.boards) > 1:
        yield counted(len(playback.boards), "board")
    if len(pots) > 1 and not isinstance(playback.pending, Options):
        yield counted(len(pots) - 1, "side pot")
    if playback.pending:
        return
    parts = [part for pot in settlement.winners for part in pot]
    if any(ranking.strengths for ranking in settlement.rankings):
        yield "showdown"
    if any(len(part.names) > 1 for part in parts):
        yield "split"
    if any(part.half for part in parts):
        yield "high and low"
    if playback.claims.outside:
        yield "side payment"


class PotWin(Frozen):
    """One pot on one board, or half of that. With no shares, the record does not show who wins."""

    run: int
    amount: Chips  # this part of the pot after the rake; 0 if its winner is unknown
    shares: dict[str, Chips]
    comparison: ShowdownReason | None  # of the high hands, if they are shown
    reasons: tuple[str, ...]
    house_chose: bool  # the record gives the odd chip in another lawful way, which stands
    half: Half | None


def _wins_of(
    settlement: Settlement, pot: Pot, awards: list[Award], holdings: tuple[ShownHand, ...]
) -> Iterator[PotWin]:
    """`awards` are those of this pot."""
    layers = zip(settlement.cut.layers, settlement.winners, strict=False)
    own = [won for layer, won in layers if layer.eligible == pot.eligible]
    for part in own[0] if own else whole_to((), len(settlement.playback.boards)):
        on_board = [award for award in awards if award.run == part.run]
        shown = [h for h in holdings if h.run == part.run and h.player in pot.eligible]
        yield _win(settlement, pot, part, on_board, shown)


def _win(
    settlement: Settlement, pot: Pot, part: Part, awards: list[Award], shown: list[ShownHand]
) -> PotWin:
    playback = settlement.playback
    variant, board = playback.hand.variant, playback.boards[part.run]
    shares = totals_by_player(award for award in awards if award.half == part.half)
    winners, hands = list(shares), {held.player: held.best for held in shown}
    if part.half == "low":
        found, reasons = None, [low_reason(winners, {h.player: h.low for h in shown if h.low})]
    elif shown:
        found = compare_hands(winners, hands, board, variant)
        reasons = [found.reason] if found else []
        reasons += misreadings(winners, shown, board, variant)
    else:
        found, reasons = None, []
    unseen = [name for name in pot.eligible if name not in hands and name not in shares]
    if not shares:
        reasons.append(_why_unknown(playback, unseen))
    elif unseen:
        verb = "does" if len(unseen) == 1 else "do"
        reasons.append(f"{listed(unseen)} {verb} not show, and a hand must be shown to win.")
    elif len(pot.eligible) == 1:
        alone = len(settlement.cut.pots) == 1
        others = "Everyone else" if alone else "Everyone else who paid into it"
        reasons.append(f"{others} has folded, so no cards need be shown for it.")
    if part.half and len(shares) > 1:
        reasons.append(_shared_half(shares))
    house_chose = _is_another_lawful_split(settlement, shares)
    if house_chose:
        shares = {name: settlement.paid[name] for name in shares}
        reasons.append("It does not divide evenly, and this house may round the shares as it did.")
    elif len(set(shares.values())) > 1:
        by_card = playback.house.odd_chip == "high-card"
        first = "winner with the highest card" if by_card else "first winner left of the button"
        reasons.append(f"It does not divide evenly, and odd chips start with the {first}.")
    if part.half == "high":
        reasons.insert(0, _halving(awards))
    elif variant.has_low and not part.half and found:
        reasons.insert(0, f"{why_no_low(board)}, and the high hand takes it all.")
    if (runs := len(playback.boards)) > 1 and shares and part.half != "low":
        reasons.insert(0, f"With {runs} boards, each plays for an equal part of the pot.")
    told = tuple(filter(None, reasons))
    return PotWin(part.run, sum(shares.values()), shares, found, told, house_chose, part.half)


def _halving(awards: list[Award]) -> str:
    high, low = (sum(a.amount for a in awards if a.half == half) for half in ("high", "low"))
    if not (high and low):
        return ""
    odd = ", which has the odd chip," * (high > low)
    return (
        f"A low qualifies, so the {fmt(high + low)} is halved: "
        f"{fmt(high)} for the high{odd} and {fmt(low)} for the low."
    )


def _shared_half(shares: Mapping[str, Chips]) -> str:
    ways = len(shares)
    each = {2: "a quarter", 3: "a sixth", 4: "an eighth"}.get(ways, f"1/{2 * ways}")
    half = fmt(sum(shares.values()))
    return f"This half, {half}, is cut in {ways}, so each has {each} of the whole."


def _is_another_lawful_split(settlement: Settlement, shares: dict[str, Chips]) -> bool:
    """With one pot on one board, what each winner is paid is their share of it."""
    paid = settlement.paid
    if len(shares) < 2 or paid == shares or settlement.findings:
        return False
    is_simple = len(settlement.cut.pots) == len(settlement.playback.boards) == 1
    return is_simple and paid.keys() == shares.keys() and sum(paid.values()) == sum(shares.values())


def _why_unknown(playback: Playback, unseen: list[str]) -> str:
    if cards_are_in_doubt(playback):
        return "A finding leaves the cards in doubt."
    if any(HIDDEN in board or len(board) < WHOLE_BOARD for board in playback.boards):
        return "The whole board is not given."
    if unseen:
        return f"The record shows no hand for {listed(unseen, 'or')}."
    return "It depends on suits that are not given."


class ComparedAmount(NamedTuple):
    computed: Chips
    recorded: Chips


class ToldPot(Frozen):
    name: str
    amount: ComparedAmount
    working: str
    eligible: tuple[str, ...]
    parts: dict[str, Chips]
    dead: Chips
    reason: str  # why it is cut where it is
    wins: tuple[PotWin, ...]

    def title_of(self, win: PotWin) -> str:
        """`Main pot`, or `Pot, board 2, low half`."""
        board = f", board {win.run + 1}" * (self.wins[-1].run > 0)
        return self.name.capitalize() + board + f", {win.half} half" * bool(win.half)


class HandAccount(Frozen):
    put_in: Chips
    back: ComparedAmount
    won: ComparedAmount
    outside: Chips  # of the pot
    net: ComparedAmount


class SidePayment(NamedTuple):
    text: str
    reason: str
    changes: dict[str, Chips]  # to each stack


class Ending(Frozen):
    pots: tuple[ToldPot, ...]
    total: ComparedAmount
    taken: Chips  # rake and fees
    uncalled: tuple[str, Chips] | None
    uncalled_reason: str
    notes: tuple[str, ...]  # on the pots as a whole
    record_notes: tuple[str, ...]  # on how the record writes them
    outcome: Outcome
    holdings: tuple[ShownHand, ...]
    accounts: dict[str, HandAccount] | None  # None until the hand is over
    result_notes: tuple[str, ...]
    side_payments: tuple[SidePayment, ...]  # made after the awards
    undecided: tuple[str, ...]  # those who may win a pot whose winner is unknown and unpaid

    def wins(self) -> list[tuple[ToldPot, PotWin]]:
        return [(pot, win) for pot in self.pots for win in pot.wins]

    def won_by(self, name: str) -> Chips:
        return sum([win.shares.get(name, 0) for _, win in self.wins()])


def ending_of(settlement: Settlement) -> Ending:
    playback, cut = settlement.playback, settlement.cut
    is_over = not playback.pending
    holdings = settlement.hands() if is_over else ()
    due = settlement.as_due() if is_over else settlement
    awards = due.awards() if is_over else []
    stated = playback.claims.total.total if playback.claims.total else None
    pots = tuple([_pot(settlement, index, awards, holdings) for index in range(len(cut.pots))])
    return Ending(
        pots,
        ComparedAmount(settlement.total, settlement.total if stated is None else stated),
        due.taken,
        (cut.uncalled_player, cut.uncalled) if cut.uncalled_player else None,
        _uncalled_reason(settlement),
        (*_pot_notes(due), *_worth_notes(settlement)),
        tuple(_record_notes(settlement)),
        outcome_of(settlement),
        holdings,
        _accounts(settlement, due) if is_over else None,
        tuple(_result_notes(settlement, pots)) if is_over else (),
        tuple(_side_payments(settlement)) if is_over and playback.claims.outside else (),
        _undecided(settlement, pots) if is_over else (),
    )


def with_article(name: str) -> str:
    """`the main pot`, but `side pot 2`."""
    return name if name[-1].isdigit() else f"the {name}"


def win_text(pot: ToldPot, win: PotWin) -> str:
    """`Ann wins the main pot, 300`."""
    name = with_article(pot.name)
    if pot.wins[-1].run:
        name = f"board {win.run + 1}'s part of {name}"
    if win.half:
        name = f"the {win.half} half of {name}"
    if not win.shares:
        return f"The winner of {name} is unknown"
    if len(win.shares) == 1:
        ((player, amount),) = win.shares.items()
        return f"{player} wins {name}, {fmt(amount)}"
    shares = ", ".join(f"{player} {fmt(amount)}" for player, amount in win.shares.items())
    return f"{listed(win.shares)} split {name}: {shares}"


def win_with_reasons(pot: ToldPot, win: PotWin) -> str:
    return " ".join([f"{win_text(pot, win)}.", *win.reasons])


def _pot(
    settlement: Settlement, index: int, awards: list[Award], holdings: tuple[ShownHand, ...]
) -> ToldPot:
    cut, stated = settlement.cut, settlement.playback.claims.total
    pot = cut.pots[index]
    figures = stated.pots if stated else ()
    if stated and len(cut.pots) == 1:  # a lone pot is held to the total
        figures = () if stated.total is None else (stated.total,)
    recorded = figures[index] if len(figures) == len(cut.pots) else pot.amount
    own = [award for award in awards if cut.layers[award.pot].eligible == pot.eligible]
    return ToldPot(
        pot_name(index, len(cut.pots)),
        ComparedAmount(pot.amount, recorded),
        pot_arithmetic(pot, cut),
        pot.eligible,
        parts_of(pot, cut),
        pot.dead,
        _cut_reason(settlement, index),
        () if settlement.playback.pending else tuple(_wins_of(settlement, pot, own, holdings)),
    )


def _cut_reason(settlement: Settlement, index: int) -> str:
    pots = settlement.cut.pots
    pot, name = pots[index], with_article(pot_name(index, len(pots)))
    if index + 1 == len(pots):
        return f"What was matched above {fmt(pot.floor)} makes {name}." if index else ""
    short = [player for player in pot.eligible if player not in pots[index + 1].eligible]
    verb, level = "is" if len(short) == 1 else "are", fmt(pot.ceiling)
    players = [settlement.playback.by_name[player] for player in short]
    ante = " after the ante" * any(p.ante and p.wagered == pot.ceiling for p in players)
    return (
        f"{listed(short)} {verb} all-in for {level}{ante}, and can win no more than {level} "
        f"from each player: that closes {name}."
    )


def _uncalled_reason(settlement: Settlement) -> str:
    cut = settlement.cut
    if cut.uncalled_player is None:
        return ""
    wagered, matched, uncalled = uncalled_figures(cut)
    return (
        f"{cut.uncalled_player} put in {wagered}, and nobody else more than {matched}. "
        f"The uncalled {wagered} - {matched} = {uncalled} goes back, "
        "and is in no pot."
    )


def _pot_notes(settlement: Settlement) -> Iterator[str]:
    cut = settlement.cut
    if len(cut.pots) > 1 and any(entry.folded and entry.amount for entry in cut.contributions):
        yield "Folded chips stay in the pots that they reached, but win nothing."
    if cut.pots[0].dead > 0:
        yield "Dead money (antes, dead blinds, house money) all goes in the first pot."
    if settlement.rake or settlement.fees:
        what = "rake and fees" if settlement.fees else "rake"
        taken = settlement.taken
        left = f"{fmt(settlement.total)} - {fmt(taken)} = {fmt(settlement.total - taken)}"
        verb = "may take only" if settlement.overcharge else "takes"
        yield f"The house {verb} {fmt(taken)} in {what}, which leaves {left} to pay out."


def _worth_notes(settlement: Settlement) -> Iterator[str]:
    all_in, pots = all_in_of(settlement.playback), settlement.cut.pots
    if all_in is None or all_in.hidden or isinstance(settlement.playback.pending, Options):
        return
    for index, pot in enumerate(pots):
        if len(pot.eligible) > 1:
            worth = pot_worth(pot.amount, all_in.odds().equities(pot.eligible))
            name = with_article(pot_name(index, len(pots)))
            yield f"When the betting ended {when(all_in.street)}, {name} was worth {worth}."


def _record_notes(settlement: Settlement) -> Iterator[str]:
    cut, stated = settlement.cut, settlement.playback.claims.total
    if stated is None:
        return
    if stated.pots and len(stated.pots) != len(cut.pots):
        lawful = settlement.cut.in_pots(len(stated.pots))
        yield f"The record cuts the pots as {listed(map(fmt, stated.pots))}" + (
            ", with a cut at the all-in of a player who later folds." if lawful else "."
        )
    elif stated.pots and sum(stated.pots) != settlement.total and not settlement.findings:
        yield "The record gives each pot after the rake."
    if stated.total is not None and stated.total != settlement.total and not settlement.findings:
        habits = {
            cut.uncalled: "counts the uncalled bet in",
            -settlement.taken: "takes the rake off",
        }
        habit = habits.get(stated.total - settlement.total, "has its own way of counting")
        yield f"This room {habit} its total, which is no fault."


def _undecided(settlement: Settlement, pots: tuple[ToldPot, ...]) -> tuple[str, ...]:
    if settlement.surplus >= 0 or settlement.playback.claims.payouts:
        return ()
    unwon = [pot for pot in pots if not all(win.shares for win in pot.wins)]
    return tuple(dict.fromkeys(name for pot in unwon for name in pot.eligible))


def _accounts(settlement: Settlement, due: Settlement) -> dict[str, HandAccount]:
    recorded = _figures(settlement)
    computed = recorded if due is settlement else _figures(due)
    accounts = {}
    for name, (put_in, back, won, outside, net) in recorded.items():
        _, back_due, won_due, _, net_due = computed[name]
        backs = ComparedAmount(back_due, back)
        wins, nets = ComparedAmount(won_due, won), ComparedAmount(net_due, net)
        accounts[name] = HandAccount(put_in, backs, wins, outside, nets)
    return accounts


def _figures(settlement: Settlement) -> dict[str, tuple[Chips, Chips, Chips, Chips, Chips]]:
    """In the order of a `HandAccount`. What is won follows from the net, so each row adds up."""
    nets, moved, figures = settlement.net(), settlement.outside_pot(), {}
    for name, player in settlement.playback.by_name.items():
        put_in, back, outside = player.put_in, settlement.returned.get(name, 0), moved.get(name, 0)
        figures[name] = put_in, back, nets[name] + put_in - back - outside, outside, nets[name]
    return figures


def _result_notes(settlement: Settlement, pots: tuple[ToldPot, ...]) -> Iterator[str]:
    won: dict[str, Chips] = {}
    for name, share in [each for pot in pots for win in pot.wins for each in win.shares.items()]:
        won[name] = won.get(name, 0) + share
    for post in settlement.playback.bystanders_posts:
        if post.kind == "forfeited ante":
            yield f"{post.player} antes {fmt(post.amount or 0)} and then sits out, so loses it."
    for name, amount in settlement.forfeited.items():
        yield f"{name} sold the hand to the house, which keeps the {fmt(amount)} that it wins."
    if not settlement.total:
        yield "There is no pot, so nobody wins or loses."
    elif not settlement.winners_known:
        unpaid = -settlement.surplus
        if unpaid > 0 and not settlement.playback.claims.payouts:
            yield f"{fmt(unpaid)} is still in the pot: its winner is unknown."
        else:
            yield "Where the winner cannot be worked out, the record's payouts stand."
    elif not settlement.findings and won != settlement.paid:
        yield "The record shares the rake or odd chips in another lawful way, which stands."


def _side_payments(settlement: Settlement) -> Iterator[SidePayment]:
    """Payments between players are told as one, since they must balance."""
    among_players: dict[str, Chips] = {}
    prices = {price.event: price for price in prices_of(settlement)}
    for move in settlement.playback.claims.outside:
        if price := prices.get(move):
            yield _priced(price)
        elif isinstance(move, CashOut):
            text = f"{move.player} cashes out for {fmt(move.amount)}"
            reason = "The house buys the hand, and keeps whatever it wins."
            yield SidePayment(text, reason, {move.player: move.amount})
        elif move.between_players:
            among_players[move.player] = among_players.get(move.player, 0) + move.amount
        else:
            yield _with_the_house(move)
    if any(among_players.values()):
        text = "; ".join([*_grouped(among_players, -1, "pay"), *_grouped(among_players, 1, "get")])
        reason = "A side payment, such as a 7-2 bounty, goes from stack to stack and is in no pot."
        yield SidePayment(text, reason, among_players)


def _priced(price: Price) -> SidePayment:
    move = price.event
    text = f"{move.player} cashes out for {fmt(price.paid)}"
    if move.amount != price.paid:
        text += f", and so {'gets' if move.amount > 0 else 'pays'} {fmt(abs(move.amount))}"
        text += " outside the pot"
    return SidePayment(text, f"Its fair value: {price.working()}.", {move.player: move.amount})


def _with_the_house(move: Transfer) -> SidePayment:
    verb = "gets" if move.amount > 0 else "pays"
    text = f"{move.player} {verb} {fmt(abs(move.amount))} outside the pot"
    return SidePayment(text, "It changes the stack, and no pot.", {move.player: move.amount})


def _grouped(changes: dict[str, Chips], sign: int, verb: str) -> Iterator[str]:
    """`Bo and Cy pay 10 each`."""
    for amount in dict.fromkeys(change for change in changes.values() if change * sign > 0):
        names = [name for name, change in changes.items() if change == amount]
        size = fmt(abs(amount))
        yield f"{listed(names)} {verb} {size} each" if names[1:] else f"{names[0]} {verb}s {size}"
