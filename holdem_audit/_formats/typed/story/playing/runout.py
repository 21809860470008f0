"""Play the moves that deal cards, show them, or count the players."""

from dataclasses import replace

from holdem_audit._formats.typed.story.persons import Character
from holdem_audit._formats.typed.story.playing import casting
from holdem_audit._formats.typed.story.playing.omissions import close_round
from holdem_audit._formats.typed.story.playing.rehearsal import Rehearsal
from holdem_audit._formats.typed.story.plot import (
    Act,
    Headcount,
    HoleCards,
    Passing,
    Street,
    Together,
)
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.events import (
    BOARD_SIZES,
    FLOP,
    RIVER,
    STREET_NAMES,
    WHOLE_BOARD,
    Action,
    Board,
    Dealt,
    FinalBoard,
    Show,
)


def street(play: Rehearsal, move: Street) -> None:
    has_begun = play.story.game.bomb_pot or any(isinstance(e, Action) for e in play.events)
    if not has_begun:
        if move.number and move.cards and not _is_told_again(play, move):
            raise play.dead_end("tell the betting before the flop first")
        play.board = move.cards if move.is_board else play.board
    elif move.run:
        _second_run(play, move)
    elif move.number is None:
        _board(play, move)
    elif move.number > play.street:
        if move.cards or _is_played(play):
            _named_street(play, move, move.number)
    elif move.number == play.street and move.cards:
        _fill_in(play, move)
    elif move.number < play.street and not play.betting_is_over and _action_follows(play):
        raise play.dead_end(f"the {STREET_NAMES[play.street]} is already dealt; tell it in order")


def _is_told_again(play: Rehearsal, move: Street) -> bool:
    later = play.story.moves[play.index + 1 :]
    return any(isinstance(other, Street) and other.number == move.number for other in later)


def _action_follows(play: Rehearsal) -> bool:
    moves = play.story.moves[play.index + 1 :][:1]
    between = play.story.prose.text[play.move.end : moves[0].start] if moves else "."
    return not {".", "\n"} & set(between) and isinstance(moves[0], Act)


def _is_played(play: Rehearsal) -> bool:
    """A street with no cards is a heading, unless it is a word in a remark."""
    turn = play.turn
    is_open = turn and turn.to_call and len(play.live) == 2
    is_skipping = isinstance(play.move, Street) and (play.move.number or 0) > play.street + 1
    return len(play.live) > 1 and not is_open and (not is_skipping or play.betting_is_over)


def _dealt(play: Rehearsal) -> Cards:
    return play.playback().boards[0]


def _named_street(play: Rehearsal, move: Street, number: int) -> None:
    while play.street + 1 < number:
        if not (play.betting_is_over or play.checks_down or play.board):
            raise play.dead_end(f"nothing is said of the {STREET_NAMES[play.street + 1]}")
        deal(play, ())
    cards, earlier = move.cards, BOARD_SIZES[number - 1]
    if len(cards) == BOARD_SIZES[number]:
        cards = cards[earlier:]
    size = BOARD_SIZES[number] - earlier
    is_suited = all(card[1] != "?" for card in cards)
    if cards and len(cards) != size and not is_suited:
        raise play.dead_end(f"these are not the {STREET_NAMES[number]}'s cards")
    if len(cards) > size and earlier + len(cards) == WHOLE_BOARD:
        _run_out(play, cards)
    else:
        deal(play, cards)
    if number == FLOP:
        play.most_of_a_suit = move.most_of_a_suit


def deal(play: Rehearsal, cards: Cards) -> None:
    """The next street. Cards that are not given come from the whole board, or stay unseen."""
    _require_some_betting(play)
    close_round(play, goes_on=True)
    if len(play.live) < 2 or play.street == RIVER:
        raise play.dead_end("the hand is already over")
    _count_heads(play)
    play.street += 1
    start, stop = BOARD_SIZES[play.street - 1 : play.street + 1]
    play.add(
        Board(play.line, play.street, cards or (*play.board, *[HIDDEN] * WHOLE_BOARD)[start:stop])
    )
    play.shover = None


def _require_some_betting(play: Rehearsal) -> None:
    """A street of which nothing is understood is not taken to be checked."""
    is_silent = isinstance(play.last_play, Board)
    is_passed = play.passing or play.checks_down or _passes_after(play)
    if is_silent and play.turn and not is_passed:
        raise play.dead_end(
            f"nothing is said of the betting on the {STREET_NAMES[play.street]}; "
            "if there was none, write 'checked through'"
        )


def _passes_after(play: Rehearsal) -> bool:
    """As in "the turn and the river both get checked"."""
    coming = (m for m in play.story.moves[play.index :] if isinstance(m, Act | Passing | Together))
    following = next(coming, None)
    return isinstance(following, Passing) and following.deed == "check"


def _fill_in(play: Rehearsal, move: Street) -> None:
    """A heading dealt the street, and its cards come later."""
    at = max(at for at, event in enumerate(play.events) if isinstance(event, Board))
    event = play.events[at]
    if (
        isinstance(event, Board)
        and set(event.cards) == {HIDDEN}
        and len(move.cards) == len(event.cards)
    ):
        play.events[at] = replace(event, cards=move.cards)
        play.most_of_a_suit = move.most_of_a_suit or play.most_of_a_suit
        play.start_again()


def _board(play: Rehearsal, move: Street) -> None:
    cards, dealt = move.cards, _dealt(play)
    ranks, known = [card[0] for card in cards], [card[0] for card in dealt]
    if (
        dealt
        and len(cards) >= len(dealt)
        and (ranks[: len(dealt)] == known or len(cards) == WHOLE_BOARD)
    ):
        if HIDDEN not in dealt and ranks[: len(dealt)] != known:
            play.add(FinalBoard(play.line, cards))
            return
        cards = cards[len(dealt) :]
    elif len(dealt) + len(cards) > WHOLE_BOARD or (move.is_board and set(ranks) <= set(known)):
        play.passed_over.append((move.start, move.end))
        return
    if cards and len(play.live) > 1:
        play.most_of_a_suit = move.most_of_a_suit or play.most_of_a_suit
        _run_out(play, cards)


def _run_out(play: Rehearsal, cards: Cards) -> None:
    while cards:
        size = BOARD_SIZES[min(play.street + 1, RIVER)] - BOARD_SIZES[min(play.street, RIVER - 1)]
        if len(cards) < size:
            raise play.dead_end("these are too few cards for the flop")
        deal(play, cards[:size])
        cards = cards[size:]


def _second_run(play: Rehearsal, move: Street) -> None:
    first = _dealt(play)
    if len(first) < WHOLE_BOARD or move.number is not None:
        raise play.dead_end("give each run on a line of its own, as in 'Second board 5s 8d'")
    shared = max(size for size in BOARD_SIZES[:RIVER] if move.cards[:size] == first[:size])
    cards = move.cards[shared:] if len(move.cards) == WHOLE_BOARD else move.cards
    play.add(Board(play.line, None, cards, (), move.run))


def deal_the_rest(play: Rehearsal) -> None:
    """With no more betting to come, the pots do not wait for cards that nobody gave."""
    while play.street < RIVER and len(play.live) > 1 and (play.betting_is_over or play.checks_down):
        deal(play, ())
    if play.checks_down:
        close_round(play, goes_on=False)


def headcount(play: Rehearsal, move: Headcount) -> None:
    play.headcount = move
    if isinstance(play.last_play, Board):
        _count_heads(play)


def _count_heads(play: Rehearsal) -> None:
    move, play.headcount = play.headcount, None
    if isinstance(move, Headcount) and move.players != len(play.live):
        with_chips = [chair for chair in play.live if not play.state(chair).all_in]
        if move.players != len(with_chips):
            names = ", ".join(chair.name for chair in play.live)
            raise play.dead_end(f"by the actions, those still in are {names}", move)


def holding(play: Rehearsal, move: HoleCards) -> None:
    person = move.who if isinstance(move.who, Character) else move.who.antecedent
    if person and not play.chair_of(person) and not play.street and not play.betting_is_over:
        return  # `note_early_holdings` comes back to it
    _hold(play, move, len(play.events))


def note_early_holdings(play: Rehearsal) -> None:
    """Cards may be told before it is known where their holder sits."""
    for move in play.story.moves:
        if isinstance(move, HoleCards) and isinstance(move.who, Character):
            chair = play.chair_of(move.who)
            if chair and not play.state(chair).cards:
                _hold(play, move, 0)


def _hold(play: Rehearsal, move: HoleCards, at: int) -> None:
    chair = casting.holder(play, move.who)
    known, line = play.state(chair).cards, play.story.prose.line(move.start)
    is_suited = all(card[1] != "?" for card in (*known, *move.cards))
    if known and not is_suited:
        if sorted(card[0] for card in known) != sorted(card[0] for card in move.cards):
            play.passed_over.append((move.start, move.end))
        return
    if move.is_offsuit:
        play.offsuit.add(chair.name)
    is_tabled = at and play.betting_is_over and len(play.live) > 1 and chair in play.live
    play.events.insert(at, (Show if is_tabled else Dealt)(line, chair.name, move.cards))
    play.start_again()
