"""What one hand tells of luck and of the deal. Workers run this, so it does all that it can."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._books.figures import ANONYMOUS_HERO, Unit, unit_of
from holdem_audit._ledger.all_in import AllIn, all_in_of, shares
from holdem_audit._ledger.cash_outs import Price, prices_of, sellers
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._ledger.showdown import cards_are_in_doubt
from holdem_audit._pipeline.hands import Audited
from holdem_audit._replay.playback import Playback
from holdem_audit._values.cards import DECK, RANKS, SUITS, Cards, lacks_suits
from holdem_audit._values.chips import Chips
from holdem_audit._values.equity import Chances
from holdem_audit._values.events import BOARD_SIZES, FLOP, WHOLE_BOARD
from holdem_audit._values.hand import Hand
from holdem_audit._values.house import House

Role: TypeAlias = Literal["own all-ins", "favourites", "big stacks"]
# A turn or river in one test: its name, the cards that would fit, out of how many, and if one did.
CardTrial: TypeAlias = tuple[str, int, int, bool]


class MainPotTrial(NamedTuple):
    """Whether the player in this role won the main pot outright."""

    role: Role
    chance: float | None  # None: a hand is hidden
    won: bool | None  # None: the record does not say


class OwnAllIn(NamedTuple):
    """Both amounts are after the rake, and less what the player put in."""

    player: str
    unit: Unit
    big_blind: Chips
    worth: Chips
    result: Chips
    variance: float  # of the result
    equity: float  # in the main pot
    all_in: AllIn
    played: tuple[Hand, House] | None  # for a page to show


class OwnCashOut(NamedTuple):
    unit: Unit
    price: Price | None  # None: it cannot be priced


class Observation(NamedTuple):
    seated: tuple[str, ...]
    player: str | None  # whose luck is asked about, if they are in this hand
    cards: Cards  # theirs, if all are on record
    folded: bool
    saw_turn: bool
    board_alone: tuple[CardTrial, ...]
    board_given_cards: tuple[CardTrial, ...]  # with the player's cards out of the deck
    cash_out: OwnCashOut | None
    # The rest is for a hand whose betting ended with cards to come.
    main_pot: tuple[MainPotTrial, ...] = ()
    expected: dict[str, Chips] | None = None  # each player's share of the pots, before the rake
    own_all_in: OwnAllIn | None = None
    is_own_hidden: bool = False  # the player is in it, but some hand is not known


def observe(player: str | None, audited: Audited, keeps_hand: bool = True) -> Observation | None:
    """For this player, or else the hand's own hero. None for a hand that was not played out."""
    if (settlement := audited.finished) is None:
        return None
    playback, hand = settlement.playback, settlement.playback.hand
    name = hand.hero if player is None else player
    own = playback.by_name.get(name or "")
    cards, board = own.cards if own else (), playback.boards[0]
    if cards_are_in_doubt(playback) or lacks_suits(board):
        board = ()
    if len(cards) != hand.variant.hole_cards or lacks_suits(cards) or name in playback.doubts.cards:
        cards = ()
    seated, label = tuple(playback.by_name), name if own else None
    if hand.identity.anonymous_seats and own and player is None:
        seated, label = (ANONYMOUS_HERO,), ANONYMOUS_HERO
    cash_out = None
    if playback.claims.outside and name in sellers(playback):
        price = next((one for one in prices_of(settlement) if one.player == name), None)
        cash_out = OwnCashOut(unit_of(hand, audited.file), price)
    seen = Observation(
        seated,
        label,
        cards,
        bool(own and own.folded_on is not None),
        len(board) > BOARD_SIZES[FLOP],
        _card_trials(board, ()),
        _card_trials(board, cards) if cards else (),
        cash_out,
    )
    all_in = all_in_of(playback)
    if all_in is None:
        return seen
    if all_in.hidden:
        is_in = name in (*all_in.hands, *all_in.hidden)
        return seen._replace(main_pot=tuple(_hidden_trials(settlement, name)), is_own_hidden=is_in)
    known = all_in.odds()
    chances, worths = known.chances(), shares(settlement.cut.pots, known)
    own_all_in = None
    if name in worths and settlement.total:
        own_all_in = OwnAllIn(
            name,
            unit_of(hand, audited.file),
            playback.sizes.big_blind or playback.sizes.small_bet or playback.chip,
            *_worth_result_and_variance(settlement, all_in, name, worths[name]),
            float(chances[name].equity),
            all_in,
            (hand, playback.house) if keeps_hand else None,
        )
    return seen._replace(
        main_pot=tuple(_known_trials(playback, all_in, chances, name)),
        expected={who: round(worth) for who, worth in worths.items()},
        own_all_in=own_all_in,
    )


def _card_trials(board: Cards, held: Cards) -> tuple[CardTrial, ...]:
    """Turns and rivers only: the cards that players choose to play tilt the flops that are seen."""
    trials = []
    for size in range(BOARD_SIZES[FLOP], len(board)):
        shown, card = "".join(board[:size]), board[size]
        known, left = shown + "".join(held), len(DECK) - size - len(held)
        suits = [suit for suit in SUITS if shown.count(suit) > 1]
        if of_suits := sum([len(RANKS) - known.count(suit) for suit in suits]):
            trials.append(("flush cards", of_suits, left, card[1] in suits))
        if of_ranks := sum([len(SUITS) - known.count(rank) for rank in set(shown[::2])]):
            trials.append(("paired boards", of_ranks, left, card[0] in shown))
    return tuple(trials)


def _roles(playback: Playback, name: str | None) -> dict[Role, str | None]:
    stacks = {player.name: player.seat.stack or 0 for player in playback.contenders}
    return {
        "own all-ins": name if name in stacks else None,
        "big stacks": _the_largest(stacks) if all(stacks.values()) else None,
    }


def _hidden_trials(settlement: Settlement, name: str | None) -> Iterator[MainPotTrial]:
    """A tie is left out. Of several runs only the first counts, since the runs share a deck."""
    winners = {who for part in settlement.winners[0] if not part.run for who in part.names}
    yield MainPotTrial("favourites", None, None)
    for role, who in _roles(settlement.playback, name).items():
        if who and not (who in winners and len(winners) > 1):
            yield MainPotTrial(role, None, who in winners if winners else None)


def _known_trials(
    playback: Playback, all_in: AllIn, before: dict[str, Chances], name: str | None
) -> Iterator[MainPotTrial]:
    """Likewise. The cards decide, and not the settlement, in which a mucked hand has lost."""
    board = playback.boards[0]
    if len(board) < WHOLE_BOARD or lacks_suits(board):
        return
    after, roles = all_in._replace(board=board).odds().equities(), _roles(playback, name)
    roles["favourites"] = _the_largest({who: own.equity for who, own in before.items()})
    for role, who in roles.items():
        if who and after[who] in (0, 1) and 0 < before[who].wins < 1 - before[who].ties:
            chance = before[who].wins / (1 - before[who].ties)
            yield MainPotTrial(role, float(chance), after[who] == 1)


def _the_largest(amounts: dict[str, int] | dict[str, Fraction]) -> str | None:
    most = max(amounts.values())
    first, *equals = [name for name in amounts if amounts[name] == most]
    return None if equals else first


def _worth_result_and_variance(
    settlement: Settlement, all_in: AllIn, name: str, share: Fraction
) -> tuple[Chips, Chips, float]:
    playback, cut = settlement.playback, settlement.cut
    kept = Fraction(settlement.total - settlement.taken, settlement.total)
    at_risk = playback.by_name[name].put_in - cut.uncalled * (cut.uncalled_player == name)
    result, variance = settlement.net()[name], 0.0
    if name not in sellers(playback):  # what else moves outside the pot is no luck of the cards
        result -= settlement.outside_pot().get(name, 0)
    sales = [(price.player, price.all_in.street) for price in prices_of(settlement)]
    if (name, all_in.street) not in sales:  # a hand that is sold at once leaves nothing to chance
        pots = [(pot.amount, pot.eligible) for pot in cut.pots]
        variance = all_in.odds().variance(name, pots) * float(kept) ** 2 / len(playback.boards)
    return round(share * kept - at_risk), result, variance
