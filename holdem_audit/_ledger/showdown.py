"""Who wins each layer, by board and half, and what unseen cards or unstated suits could change."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from holdem_audit._ledger.awards import Part, Winners, best_hands, by_high_card, whole_to
from holdem_audit._ledger.pots import Pot
from holdem_audit._replay.playback import Participant, Playback
from holdem_audit._replay.recovery import BOARD
from holdem_audit._values.cards import HIDDEN, NO_SUIT, SUITS, Cards, lacks_suits
from holdem_audit._values.events import BOARD_SIZES, FLOP, WHOLE_BOARD, CashOut, Payout
from holdem_audit._values.frozen import Frozen
from holdem_audit._values.ranking import RankedHand
from holdem_audit._values.variants import HOLDEM, Half, RankedLow, Variant


class ShownHand(NamedTuple):
    player: str
    run: int
    cards: Cards
    best: RankedHand
    low: RankedLow | None = None


class Ranking(Frozen):
    """The strength of each hand that plays, on one board and for one half. No low is left out."""

    run: int
    half: Half
    strengths: dict[str, int]


def _rankings(playback: Playback, claimants: Collection[str]) -> tuple[Ranking, ...]:
    """By board, and the high before the low."""
    tabled = tabled_hands(playback, claimants)
    variant, rankings = playback.hand.variant, []
    for run, board in enumerate(playback.boards):
        for half in variant.halves:
            worths = {p.name: variant.strength(playing_cards(p), board, half) for p in tabled}
            if half == "low":
                worths = {name: worth for name, worth in worths.items() if worth}
            rankings.append(Ranking(run, half, worths))
    return tuple(rankings)


def find_winners(
    playback: Playback, layers: Sequence[Pot], payouts: Sequence[Payout]
) -> tuple[tuple[Ranking, ...], tuple[Winners, ...]]:
    """A hand that is not known has lost only if another is paid, or its turn to show has passed.

    One that is itself paid leaves the winner open, unless no cards could match a shown hand.
    """
    runs = len(playback.boards)
    if len(layers[0].eligible) < 2:
        return (), (whole_to(layers[0].eligible, runs),) * len(layers)
    claimants = {payout.player for payout in payouts}
    rankings = _rankings(playback, claimants)
    ranked = rankings[0].strengths
    is_paid = bool(claimants) or any(isinstance(move, CashOut) for move in playback.claims.outside)
    suitless = depends_on_suits(playback)
    winners: list[Winners] = []
    for layer in layers:
        eligible, by_name = layer.eligible, playback.by_name
        standing = [name for name in eligible if name in ranked or not by_name[name].mucked]
        unseen = [name for name in standing if name not in ranked]
        awaited = not is_paid and any(not by_name[name].shown for name in unseen)
        if len(eligible) == 1 or len(standing) == 1:
            winners.append(whole_to(tuple(standing) or eligible, runs))
        elif awaited or len(unseen) == len(standing) or (suitless and claimants & set(unseen)):
            winners.append(whole_to((), runs))
        else:
            hidden = claimants.intersection(unseen)
            winners.append(_by_the_cards(playback, rankings, eligible, hidden, suitless))
    return rankings, tuple(winners)


def _by_the_cards(
    playback: Playback,
    rankings: Sequence[Ranking],
    eligible: tuple[str, ...],
    hidden: set[str],
    suitless: bool,
) -> Winners:
    hand, by_name = playback.hand, playback.by_name
    parts: list[Part] = []
    for ranking in rankings:
        board, strengths = playback.boards[ranking.run], ranking.strengths
        names = best_hands(eligible, strengths)
        if hidden and could_reach(playback, hidden, ranking, strengths[names[0]] if names else 1):
            names = ()
        elif not names:
            continue  # no low qualifies
        elif suitless and ranking.half == "high":
            rivals = {name: playing_cards(by_name[name]) for name in strengths if name in eligible}
            if any(upsets(board, rivals, hand.most_of_a_suit, hand.offsuit, hand.variant)):
                names = ()
        if playback.house.odd_chip == "high-card":
            names = by_high_card(names, {name: by_name[name].cards for name in names})
        if ranking.half == "low":
            parts[-1:] = [
                Part(parts[-1].names, ranking.run, "high"),
                Part(names, ranking.run, "low"),
            ]
        else:
            parts.append(Part(names, ranking.run))
    return tuple(parts)


def depends_on_suits(playback: Playback) -> bool:
    cards = sum(playback.boards, ())
    for player in playback.players:
        if player.folded_on is None:
            cards += player.cards
    return lacks_suits(cards)


def cards_are_in_doubt(playback: Playback) -> bool:
    """Whether a finding touches the board, or a hand that is still in."""
    doubted = playback.doubts.cards
    return bool(doubted) and (
        BOARD in doubted or any(p.name in doubted for p in playback.contenders)
    )


def tabled_hands(playback: Playback, claimants: Collection[str]) -> list[Participant]:
    """The hands that play and can be ranked."""
    if cards_are_in_doubt(playback):
        return []
    for board in playback.boards:
        if HIDDEN in board or len(board) < WHOLE_BOARD:
            return []
    return [player for player in playback.contenders if is_tabled(playback, player, claimants)]


def shown_hands(playback: Playback, claimants: Collection[str]) -> tuple[ShownHand, ...]:
    tabled = tabled_hands(playback, claimants) if len(playback.contenders) > 1 else []
    variant = playback.hand.variant
    return tuple(
        ShownHand(
            player.name,
            run,
            player.cards,
            variant.best(playing_cards(player), board),
            variant.best_low(player.cards, board),
        )
        for run, board in enumerate(playback.boards)
        for player in tabled
    )


def is_known(playback: Playback, player: Participant) -> bool:
    """Whether all the player's cards are."""
    return len(player.cards) == playback.hand.variant.hole_cards


def is_tabled(playback: Playback, player: Participant, claimants: Collection[str]) -> bool:
    """Whether the player's hand plays, and is known."""
    if player.plays_board:
        return True
    if not is_known(playback, player):
        return False
    if player.shown or cannot_be_mucked(playback, player):
        return True
    return not player.mucked and (
        playback.hand.conventions.known_cards_are_shown or player.name in claimants
    )


def cannot_be_mucked(playback: Playback, player: Participant) -> bool:
    """An all-in hand always plays. Where all-ins are turned up, so does one that covers them."""
    if player.all_in or not turns_up_all_ins(playback):
        return player.all_in
    rivals = [other for other in playback.contenders if other.name != player.name]
    return bool(rivals) and all([rival.all_in for rival in rivals])


def turns_up_all_ins(playback: Playback) -> bool:
    return playback.hand.tournament is not None or playback.house.all_in_hands_shown


def playing_cards(player: Participant) -> Cards:
    return () if player.plays_board and not player.shown else player.cards


def could_reach(playback: Playback, names: Iterable[str], ranking: Ranking, worth: int) -> bool:
    """Whether some cards that are seen nowhere would give one of these players this much."""
    variant, board = playback.hand.variant, playback.boards[ranking.run]
    seen = {card for cards in playback.boards for card in cards}
    seen.update(card for player in playback.players for card in player.cards)
    unseen = [card for card in variant.deck if card not in seen]
    for name in names:
        for hole in variant.holdings(playback.by_name[name].cards, unseen):
            if variant.strength(hole, board, ranking.half) >= worth:
                return True
    return False


_LEAST_ON_BOARD = 3


class Upset(NamedTuple):
    """Another result, which holds if these cards of the board and one player share a suit."""

    winners: tuple[str, ...]
    player: str
    on_board: Cards
    in_hand: Cards


def upsets(
    board: Cards,
    holdings: Mapping[str, Cards],
    most_on_flop: int | None = None,
    offsuit: Collection[str] = (),
    variant: Variant = HOLDEM,
) -> Iterator[Upset]:
    """The other results that unstated suits allow. Only a flush can change one.

    Trying one player's suits at a time is enough: a second flush only adds a rival.
    """
    names = list(holdings)
    plain = {name: variant.strength(cards, board) for name, cards in holdings.items()}
    winners = best_hands(names, plain)
    for suit in SUITS:
        known = {name: _of_suit(cards, suit) for name, cards in holdings.items()}
        for on_board in _suited_boards(board, suit, most_on_flop):
            worths = {
                n: max(plain[n], variant.flush_strength(known[n], on_board)) for n in holdings
            }
            for name, cards in holdings.items():
                others = [card for other in known if other != name for card in known[other]]
                for in_hand in _suited_holdings(cards, suit, name in offsuit):
                    ranks = [card[0] for card in (*on_board, *in_hand, *others)]
                    worth = variant.flush_strength(in_hand, on_board)
                    if worth and len(set(ranks)) == len(ranks):
                        best = best_hands(names, worths | {name: max(plain[name], worth)})
                        if best != winners:
                            yield Upset(best, name, on_board, in_hand)


def _of_suit(cards: Cards, suit: str) -> Cards:
    return tuple(card for card in cards if card[1] == suit)


def _choices(cards: Cards, suit: str) -> Iterator[tuple[int, ...]]:
    """The places of the cards that are of this suit, in each way that they could be."""
    known = tuple(place for place, card in enumerate(cards) if card[1] == suit)
    unknown = [place for place, card in enumerate(cards) if card[1] == NO_SUIT]
    for count in range(len(unknown) + 1):
        for chosen in combinations(unknown, count):
            yield tuple(sorted(known + chosen))


def _suited_boards(board: Cards, suit: str, most_on_flop: int | None) -> Iterator[Cards]:
    flop = BOARD_SIZES[FLOP]
    for places in _choices(board, suit):
        on_flop = sum(place < flop for place in places)
        if len(places) >= _LEAST_ON_BOARD and on_flop <= (most_on_flop or flop):
            yield tuple(board[place] for place in places)


def _suited_holdings(cards: Cards, suit: str, offsuit: bool) -> Iterator[Cards]:
    for places in _choices(cards, suit):
        if len(places) < 2 or not offsuit:
            yield tuple(cards[place] for place in places)
