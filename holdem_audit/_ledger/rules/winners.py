"""Whether the best hand is the one that is paid."""

from collections.abc import Sequence
from itertools import product

from holdem_audit._ledger.awards import Part, equal_parts
from holdem_audit._ledger.pots import describe_cut, pot_name
from holdem_audit._ledger.settlement import PaidPot, Settlement
from holdem_audit._ledger.showdown import (
    Ranking,
    cannot_be_mucked,
    cards_are_in_doubt,
    could_reach,
    depends_on_suits,
    is_known,
    is_tabled,
    playing_cards,
    tabled_hands,
    turns_up_all_ins,
)
from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._replay.recovery import Recovery
from holdem_audit._replay.rules.cards import WRONG_HAND_DESCRIPTION
from holdem_audit._values.cards import HIDDEN
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import WHOLE_BOARD, Payout
from holdem_audit._values.finding import LEDGER, Finding, Rule
from holdem_audit._values.frozen import replace
from holdem_audit._values.wording import listed

WRONG_WINNER = Rule(
    "wrong-winner",
    LEDGER,
    "A pot goes to a losing hand, or a tied hand is left out.",
    "The best five cards win, among the hands that are shown: any five in hold'em, and in Omaha "
    "exactly two hole cards with three of the board. In hi-lo, half goes to the best five "
    "different ranks of eight or lower, if a hand has them. To muck is to give up, "
    "but an all-in hand always plays, and in a tournament so does one that covers the all-ins. "
    "Hidden cards cannot take the pot from a shown hand that nothing beats. A best hand that is "
    "known and not paid is listed as not verified if it was mucked, and is a warning if not.",
    "A pair of Queens with a King is paid over a pair of Queens with an Ace.",
    options=("playing-the-board",),
    place=440,
    phase="Award",
)


def beaten(settlement: Settlement, pot: PaidPot) -> Finding | None:
    for payout in pot.payouts:
        name = payout.player
        contested = [
            won
            for layer, won in zip(pot.layers, pot.winners, strict=True)
            if name in layer.eligible
        ]
        if all(part.names and name not in part.names for won in contested for part in won):
            last = [part for part in contested[-1] if part.run == contested[-1][-1].run]
            return _wrong_winner(settlement, pot, payout, last)
    return None


def underpaid(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """Even with some cards hidden, known winners must be paid, and known losers must not."""
    playback = settlement.playback
    for name, amount in _known_shares(pot, playback.chip).items():
        if pot.paid(name) < amount - settlement.taken and pot.payouts:
            message = f"{name} wins at least {fmt(amount)}, but is paid {fmt(pot.paid(name))}"
            working = describe_cut(settlement.cut)
            return WRONG_WINNER.at(pot.payouts[0], message, working, pot=pot.number)
    if depends_on_suits(playback):
        return None
    if (found := _unbeatable_and_unpaid(settlement, pot)) or len(playback.boards) > 1:
        return found
    return _beaten_by_shown_hands(settlement, pot)


def _known_shares(pot: PaidPot, chip: Chips) -> dict[str, Chips]:
    due: dict[str, Chips] = {}
    for layer, won in zip(pot.layers, pot.winners, strict=True):
        names, parts = won[0].names, len(equal_parts(won))
        if len(names) == 1 and all(part.names == names for part in won):
            due[names[0]] = due.get(names[0], 0) + layer.amount
            continue
        for half in [part for part in won if part.half]:
            for name in half.names:
                share = layer.amount // (chip * parts * len(half.names)) * chip
                due[name] = due.get(name, 0) + share
    return due


def _beaten_by_shown_hands(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """A hand that a shown one beats wins nothing, whatever is hidden. For a single board."""
    ranked = settlement.rankings[0].strengths if settlement.rankings else {}
    shown = [name for name in ranked if settlement.playback.by_name[name].shown]
    for payout in [payout for payout in pot.payouts if payout.player in shown]:
        last = [layer for layer in pot.layers if payout.player in layer.eligible][-1]
        better, is_beaten = [], True
        for ranking in settlement.rankings:
            worths = ranking.strengths
            rivals = [name for name in last.eligible if name in shown and name in worths]
            if rivals:
                best = max(rivals, key=worths.__getitem__)
                better.append(best)
                is_beaten = is_beaten and worths[best] > worths.get(payout.player, 0)
        if is_beaten:
            return _wrong_winner(settlement, pot, payout, [Part(tuple(dict.fromkeys(better)))])
    return None


def _unbeatable_and_unpaid(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """A hand that no cards can beat has some share, though hidden cards may tie with it."""
    for layer, ranking in product(pot.layers, settlement.rankings):
        tabled = settlement.rankings[0].strengths
        ranked = {
            name: worth for name, worth in ranking.strengths.items() if name in layer.eligible
        }
        hidden = [name for name in layer.eligible if name not in tabled and pot.paid(name)]
        best = max(ranked.values(), default=0)
        for name, worth in ranked.items() if hidden and layer.amount > settlement.taken else ():
            is_unpaid = worth == best and not pot.paid(name) and name not in settlement.forfeited
            if is_unpaid and not could_reach(settlement.playback, hidden, ranking, best + 1):
                own = f"{name}'s low" if ranking.half == "low" else f"{name}'s"
                return WRONG_WINNER.at(
                    next(payout for payout in pot.payouts if payout.player in hidden),
                    f"no cards beat {own}, but {name} is paid nothing from the {pot.name}",
                    _holding(settlement, name, ranking.run),
                    player=name,
                    pot=pot.number,
                )
    return None


def unpaid_winner(settlement: Settlement, pot: PaidPot, where: Payout) -> Finding | None:
    for part in [part for won in pot.winners for part in won]:
        if unpaid := [name for name in part.names if not pot.paid(name)]:
            verb = "ties for" if len(part.names) > 1 else "wins"
            message = f"{unpaid[0]} {verb} {_part_of(pot, part)}, and is paid nothing from it"
            hands = "; ".join(_holding(settlement, name, part.run) for name in part.names)
            return WRONG_WINNER.at(where, message, hands, player=unpaid[0], pot=pot.number)
    return None


def _part_of(pot: PaidPot, part: Part) -> str:
    return f"the {part.half} half of the {pot.name}" if part.half else f"the {pot.name}"


def misplaced_layer(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """A winner of one pot who also has a whole share of another, which they lose."""
    due = settlement.due()
    for payout in pot.payouts if pot.number is None else ():
        name = payout.player
        excess = pot.paid(name) - due.get(name, 0)
        for index, (layer, won) in enumerate(zip(pot.layers, pot.winners, strict=True)):
            loses = name in layer.eligible and len(won) == 1 and name not in won[0].names
            if (
                loses
                and excess > 0
                and excess * len(layer.eligible) >= layer.amount - settlement.taken
            ):
                lost = replace(pot, name=pot_name(index, len(pot.layers)), number=index)
                return _wrong_winner(settlement, lost, payout, won)
    return None


def left_out_of_tie(settlement: Settlement, pot: PaidPot) -> Finding | None:
    """A tied hand that is paid its later pots, and nothing of the earlier ones."""
    awards = settlement.awards() if pot.number is None and len(pot.winners[0]) == 1 else []
    for name, cut in product(pot.winners[0][0].names if awards else (), range(1, len(pot.layers))):
        later = sum(award.amount for award in awards if award.player == name and award.pot >= cut)
        if abs(pot.paid(name) - later) <= cut * settlement.playback.chip:
            message = f"{name} has a share in the main pot, and is paid nothing from it"
            hands = "; ".join(_holding(settlement, winner) for winner in pot.winners[0][0].names)
            return WRONG_WINNER.at(pot.payouts[0], message, hands, player=name, pot=0)
    return None


def swapped_parts(settlement: Settlement) -> Finding | None:
    """Totals can be right while the winners of two boards, or of two halves, are swapped."""
    runs = len(settlement.playback.boards)
    by_run = runs > 1 and {payout.run or 0 for payout in settlement.payouts} == set(range(runs))
    for payout in settlement.payouts:
        name, run, half = payout.player, payout.run or 0, payout.half
        if not (by_run or half) or name in settlement.forfeited or payout.amount == 0:
            continue
        parts = [p for won in settlement.winners for p in won if p.run == run or not by_run]
        named = [part for part in parts if half is None or part.half in (None, half)]
        if half == "low" and _has_no_low(settlement, name):
            message = f"{name} is paid for a low, but has none"
            return WRONG_WINNER.at(payout, message, _holding(settlement, name, run), pot=payout.pot)
        if not any(name in part.names for part in named):
            pot = PaidPot(f"pot on board {run + 1}" if by_run else "pot", payout.pot, (), (), ())
            return _wrong_winner(settlement, pot, payout, named[:1], run)
    return None


def _has_no_low(settlement: Settlement, name: str) -> bool:
    halves = {ranking.half for ranking in settlement.rankings if name in ranking.strengths}
    return halves == {"high"}


def check_no_low(settlement: Settlement, recovery: Recovery) -> None:
    if settlement.winners_known and all(p.half for won in settlement.winners for p in won):
        low = settlement.winners[0][1]
        message = f"no low is said to qualify, but {_holding(settlement, low.names[0], low.run)}"
        recovery.report(WRONG_HAND_DESCRIPTION.at(settlement.playback.claims.no_lows[0], message))


def _wrong_winner(
    settlement: Settlement, pot: PaidPot, payout: Payout, parts: Sequence[Part], run: int = -1
) -> Finding:
    if len(parts) > 1 and parts[0].names == parts[1].names:
        parts = [Part(parts[0].names)]
    wins = [
        f"{listed(p.names)} {'wins' if len(p.names) == 1 else 'share'} {_part_of(pot, p)}"
        for p in parts
    ]
    names = dict.fromkeys([*(name for part in parts for name in part.names), payout.player])
    return WRONG_WINNER.at(
        payout,
        f"{payout.player} is paid, but {listed(wins)}",
        "; ".join(_holding(settlement, name, run) for name in names),
        pot=pot.number,
        expected=0,
        recorded=payout.amount,
    )


def _holding(settlement: Settlement, name: str, run: int = -1) -> str:
    playback = settlement.playback
    player = playback.by_name[name]
    if player.mucked and not (player.shown or player.all_in or is_tabled(playback, player, ())):
        return f"{name} mucked"
    if not is_known(playback, player) and not player.plays_board and name in settlement.paid:
        return f"{name} shows no hand"
    if player not in tabled_hands(playback, [name]):
        return f"{name} is still in"
    variant, cards, board = playback.hand.variant, playing_cards(player), playback.boards[run]
    best = variant.best(cards, board)
    low = f" and {variant.low_value(cards, board)}" if variant.has_low else ""
    return f"{name} has {best.value} ({' '.join(best.five)}){low}"


def check_unseen_hands(settlement: Settlement, recovery: Recovery) -> None:
    """Say what hands that reach the showdown, and are not shown there, leave open."""
    playback = settlement.playback
    if not settlement.winners_known:
        recovery.cannot_verify(f"who wins, since {_why_unknown(playback)}")
        return
    for player in playback.contenders:
        if is_known(playback, player):
            if not player.shown:
                _check_known_hand(settlement, recovery, player)
        elif not player.plays_board and _must_show(playback, player):
            if not cards_are_in_doubt(playback) and player.name not in settlement.paid:
                stands = "is all-in" if player.all_in else "covers an all-in"
                recovery.cannot_verify(f"that {player.name} loses, who {stands} but shows no hand")
        elif settlement.result != "stated" and not (player.mucked or player.plays_board):
            recovery.cannot_verify("the hands that are not shown, which are taken to be mucked")


def _why_unknown(playback: Playback) -> str:
    if cards_are_in_doubt(playback):
        return "a fault has put the cards in doubt"
    if depends_on_suits(playback) and len(tabled_hands(playback, ())) == len(playback.contenders):
        return "that depends on suits which are not given"
    return "the cards of a contested pot are not shown"


def _must_show(playback: Playback, player: Participant) -> bool:
    half_shown = player.shown and bool(player.cards)
    return (half_shown or turns_up_all_ins(playback)) and cannot_be_mucked(playback, player)


def _check_known_hand(settlement: Settlement, recovery: Recovery, player: Participant) -> None:
    name = player.name
    run = _run_given_up(settlement, player)
    if run is None:
        return
    if player.mucked:
        recovery.cannot_verify(f"that {name} meant to give up the best hand, which is mucked")
    elif settlement.payouts:
        paid = [other for other in settlement.paid if other in settlement.playback.by_name]
        found = WRONG_WINNER.at(
            settlement.payouts[-1],
            f"{name} has the best hand, but is not paid, and no line says that it was mucked",
            "; ".join(_holding(settlement, other, run) for other in (name, *paid)),
            player=name,
            severity="warning",
        )
        recovery.report(found)


def _run_given_up(settlement: Settlement, player: Participant) -> int | None:
    """A board on which a hand that is known, and does not play, would have won or tied."""
    playback = settlement.playback
    if cards_are_in_doubt(playback) or is_tabled(playback, player, settlement.paid):
        return None
    for layer, won in zip(settlement.cut.layers, settlement.winners, strict=True):
        for ranking in settlement.rankings if player.name in layer.eligible else ():
            parts = [part for part in won if part.run == ranking.run]
            names = parts[-1 if ranking.half == "low" else 0].names
            if player.name not in names and _would_win(playback, player, ranking, names):
                return None if depends_on_suits(playback) else ranking.run
    return None


def _would_win(
    playback: Playback, player: Participant, ranking: Ranking, winners: Sequence[str]
) -> bool:
    board = playback.boards[ranking.run]
    if HIDDEN in board or len(board) < WHOLE_BOARD:
        return False
    worth = playback.hand.variant.strength(player.cards, board, ranking.half)
    if known := [ranking.strengths[name] for name in winners if name in ranking.strengths]:
        return worth >= max(known)
    return worth > 0 and not could_reach(playback, winners, ranking, worth + 1)
