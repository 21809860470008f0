"""Deal and play random hands. The dealer says whose turn it is and what is legal."""

from random import Random
from typing import Literal, NamedTuple

from holdem_audit._pipeline.hands import Audited, audit_record
from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Options, Playback, Sizes
from holdem_audit._teaching.decisions import may_raise
from holdem_audit._values.cards import DECK, RANKS, SUITS, Cards
from holdem_audit._values.chips import ONE
from holdem_audit._values.events import BOARD_SIZES, Action, Board, Incident, Post, Seat, Show
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Conventions, Hand, Stakes, Structure
from holdem_audit._values.house import House
from holdem_audit._values.ranking import Category
from holdem_audit._values.variants import HOLDEM, Variant

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gil", "Hal", "Ivy")
_CONVENTIONS = Conventions(uncalled_bet="optional", result_is_optional=True, all_in_marks="true")
_SETS = {  # how many cards of each rank
    Category.HIGH_CARD: (1, 1, 1, 1, 1),
    Category.PAIR: (2, 1, 1, 1),
    Category.TWO_PAIR: (2, 2, 1),
    Category.THREE_OF_A_KIND: (3, 1, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4, 1),
}


class Tendencies(NamedTuple):
    """How readily the players do each thing, as weights."""

    fold: int = 2
    call: int = 6
    bet: int = 3
    all_in: int = 0  # or, under a limit, the most that is allowed


class HandKind(NamedTuple):
    """What kind of hand to deal."""

    players: tuple[int, ...] = (3,)  # one of each tuple is drawn
    blinds: tuple[tuple[int, int], ...] = ((10, 20),)
    stacks: tuple[int, int] = (100, 100)  # least and most, in big blinds
    style: Tendencies = Tendencies()
    structure: Structure = "no limit"
    antes: tuple[Literal["none", "each", "big blind"], ...] = ("none",)
    short_blind: bool = False  # now and then
    straddles: bool = False  # now and then
    close: bool = False  # the best two hands are of one class
    tied: tuple[int, ...] = (0,)  # how many tie; if any do, the smallest chip is the small blind
    variant: Variant = HOLDEM


def deal(kind: HandKind, house: House, random: Random) -> Audited:
    hand = _seated(kind, house, random)
    players, tied = len(hand.seats), random.choice(kind.tied)
    if tied:
        hand.smallest_chip = hand.stakes.small_blind
    sought = kind.close or tied
    board, holdings = (
        _close_cards(random, players, tied) if sought else _any_cards(random, players, hand.variant)
    )
    contenders = play_on(hand, house, kind.style, board, random).contenders
    shown = random.sample(holdings[: len(contenders)], len(contenders))
    for player, cards in zip(contenders, shown, strict=True) if len(contenders) > 1 else ():
        append(hand, Show(0, player.name, cards))
    # Who shows first is no part of any drill.
    return audit_record("quiz", hand, house._replace(showdown_order=False), keep_steps=True)


def _seated(kind: HandKind, house: House, random: Random) -> Hand:
    """A hand with its stakes, stacks and forced bets."""
    small, big = (ONE * blind for blind in random.choice(kind.blinds))
    names, antes = NAMES[: random.choice(kind.players)], random.choice(kind.antes)
    ante = {"each": max(ONE, big // (5 * ONE) * ONE), "big blind": big}.get(antes)
    hand = Hand("quiz", 1, _CONVENTIONS, house.name, variant=kind.variant)
    hand.stakes = Stakes(kind.structure, small, big, ante)
    hand.button = random.randrange(len(names)) + 1
    order = [*names[hand.button :], *names[: hand.button]]
    blinds = order[:2] if len(order) > 2 else order[::-1]
    stacks = {name: big * random.randint(*kind.stacks) for name in names}
    if kind.structure == "fixed limit":
        stacks = {name: stack - small * random.randrange(2) for name, stack in stacks.items()}
    if kind.short_blind and antes == "each" and random.random() < 0.7:
        stacks[blinds[1]] = (ante or 0) + ONE * random.randrange(small // ONE, big // ONE)
    hand.seats = [Seat(1, name, number, stacks[name]) for number, name in enumerate(names, 1)]
    payers = {"each": order, "big blind": blinds[1:]}.get(antes, [])
    for name in payers:
        append(hand, Post(0, name, "ante", None))
    dealer = Dealer.through(hand, house)
    while isinstance(blind := dealer.options(), Post):
        append(hand, blind)
        dealer.apply(blind)
    if kind.straddles and len(order) > 3 and random.random() < 0.4:
        append(hand, Post(0, order[2], "straddle", None))
    return hand


def append(hand: Hand, event: Post | Action | Board | Show | Incident) -> int:
    """Add an event on a line of its own, and return that line."""
    hand.last_line += 1
    hand.events.append(replace(event, line=hand.last_line))
    return hand.last_line


def play_on(
    hand: Hand,
    house: House,
    style: Tendencies,
    board: Cards,
    random: Random,
    most_events: int = 200,
) -> Playback:
    """Add legal play until the hand is over, the board runs out or enough has been added."""
    dealer = Dealer.through(hand, house)
    for _ in range(most_events):
        due = dealer.after_posts()
        if isinstance(due, Options):
            append(hand, _decision(dealer.sizes, due, style, random))
        elif due and len(board) >= BOARD_SIZES[due.street]:
            cards = board[BOARD_SIZES[due.street - 1] : BOARD_SIZES[due.street]]
            append(hand, Board(0, due.street, cards))
        else:
            break
        dealer.apply(hand.events[-1])
    return dealer.finish()


def _decision(sizes: Sizes, options: Options, style: Tendencies, random: Random) -> Action:
    name = options.player
    open_to_raise = may_raise(options)
    weights = {
        "fold": style.fold * bool(options.to_call),
        "call": style.call,
        # Raising wars make for long questions.
        "bet": style.bet * open_to_raise / (1 + options.standing // (3 * sizes.small_bet)),
        "all-in": style.all_in * open_to_raise,
    }
    (choice,) = random.choices(list(weights), list(weights.values()))
    if choice == "fold":
        return Action(0, name, "fold")
    if choice == "call":
        return Action(0, name, "check or call")
    to, step = options.most, sizes.small_blind or sizes.small_bet
    if choice == "bet":
        to = min(to, options.least + step * random.randint(0, 6))
    return Action(0, name, "bet or raise", to=to)


def _any_cards(random: Random, players: int, variant: Variant) -> tuple[Cards, list[Cards]]:
    cards = random.sample(variant.deck, 5 + variant.hole_cards * players)
    return tuple(cards[:5]), _dealt(cards[5:], variant)


def _close_cards(random: Random, players: int, tied: int = 0) -> tuple[Cards, list[Cards]]:
    """A hold'em board and hands, of which the first two are the best and of one class.

    Or, if `tied` is given, so many tie for the best. Such deals are too rare to wait for, so a
    class is drawn first, and the board is made to fit it.
    """
    category = random.choice(list(Category))
    while True:
        board = random.sample(_five_of(category, random), 4)
        rest = random.sample([card for card in DECK if card not in board], len(DECK) - 4)
        board.insert(random.randrange(5), rest.pop())
        classes = {h: HOLDEM.value(h, tuple(board)).category for h in _dealt(rest[1:], HOLDEM)}
        hands = [hand for hand in classes if classes[hand] <= category]
        rivals = [hand for hand in hands if classes[hand] == category]
        if tied and rivals:
            worth = {hand: HOLDEM.strength(hand, tuple(board)) for hand in hands}
            best = worth[rivals[0]]
            rivals = [hand for hand in rivals if worth[hand] == best]
            hands = [hand for hand in hands if worth[hand] < best]
        rivals = rivals[: tied or 2]
        others = [hand for hand in hands if hand not in rivals]
        if len(rivals) == (tied or 2) and len(rivals) + len(others) >= players:
            return tuple(board), rivals + others
        if tied:  # some classes hardly ever tie several ways
            category = random.choice(list(Category))


def _dealt(cards: list[str], variant: Variant) -> list[Cards]:
    size = variant.hole_cards
    return [tuple(cards[at : at + size]) for at in range(0, len(cards), size)]


def _five_of(category: Category, random: Random) -> list[str]:
    if sets := _SETS.get(category):
        sized = zip(random.sample(RANKS, len(sets)), sets, strict=True)
        return [rank + suit for rank, size in sized for suit in random.sample(SUITS, size)]
    lowest = random.randrange(10)
    run = f"A{RANKS}"[lowest : lowest + 5]
    ranks = random.sample(RANKS, 5) if category == Category.FLUSH else list(run)
    suits = SUITS if category == Category.STRAIGHT else random.choice(SUITS)
    return [rank + random.choice(suits) for rank in ranks]
