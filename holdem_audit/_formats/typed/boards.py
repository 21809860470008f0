"""The community cards: named street by street, given as a `Board` line, or both."""

from dataclasses import replace

from holdem_audit._formats.typed.draft import Draft, cards_of, run_of
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._formats.vocabulary import STREETS
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.events import (
    BOARD_SIZES,
    FLOP,
    RIVER,
    WHOLE_BOARD,
    Action,
    Around,
    Board,
    Event,
    FinalBoard,
    RunningPot,
)


def street(draft: Draft, sentence: Sentence) -> None:
    if pot := sentence.get("pot"):
        draft.add(RunningPot(draft.line, draft.chips(pot.one("amount"))))
    number = STREETS[sentence.one(*STREETS).rule]
    cards, earlier = cards_of(sentence), BOARD_SIZES[number - 1]
    if len(cards) != BOARD_SIZES[number]:
        earlier = 0  # only the new card is given
    draft.add(Board(draft.line, number, cards[earlier:], cards[:earlier], run_of(sentence) or 0))


def board(draft: Draft, sentence: Sentence) -> None:
    draft.add(Board(draft.line, None, cards_of(sentence), (), run_of(sentence) or 0))


def arrange_boards(draft: Draft) -> None:
    """Tell a `Board` line that deals cards from one that only sums them up."""
    hand = draft.hand
    boards = [event for event in hand.events if isinstance(event, Board)]
    lines = [event for event in boards if event.street is None and not event.run]
    whole = max((event.cards for event in lines), key=len, default=())
    _check_runs(draft, boards)
    if len(boards) == 1 and len(whole) >= BOARD_SIZES[FLOP] and _is_amid_play(draft, boards[0]):
        hand.conventions = replace(hand.conventions, streets_may_be_unmarked=True)
        _sum_up_after_play(draft, boards[0])
        return
    for line in lines:
        named_later = [e.street for e in boards[boards.index(line) :] if e.street and not e.run]
        if named_later and BOARD_SIZES[named_later[0]] <= len(line.cards):
            _sum_up_after_play(draft, line)
    dealt: dict[int, Cards] = {0: ()}
    events: list[Event] = []
    for event in hand.events:
        events += _dealing(event, dealt, whole) if isinstance(event, Board) else [event]
    hand.events = events


def _check_runs(draft: Draft, boards: list[Board]) -> None:
    if draft.runs and boards:
        line, runs = draft.runs
        given = len({event.run for event in boards})
        if given != runs:
            message = (
                f"this makes {runs} boards, not {given}; write 'Second board ...' for the next"
            )
            draft.slip(SlipError(message), line)


def _is_amid_play(draft: Draft, line: Board) -> bool:
    """Whether the one `Board` line stands for streets that are bet on, but never named."""
    events = draft.hand.events
    at = events.index(line)
    before, after = (
        [event for event in part if isinstance(event, Action | Around)]
        for part in (events[:at], events[at:])
    )
    checks = sum(1 + isinstance(event, Around) for event in before if event.verb == "check")
    bet_later = any(event.verb == "bet" for event in before[1:])
    is_flop = len(line.cards) == BOARD_SIZES[FLOP]
    return checks > 1 or bet_later or bool(after and not (is_flop and before))


def _sum_up_after_play(draft: Draft, line: Board) -> None:
    events = draft.hand.events
    play = [i for i, event in enumerate(events) if isinstance(event, Action | Around | Board)]
    events.insert(play[-1] + 1, FinalBoard(line.line, line.cards))
    events.remove(line)


def _dealing(event: Board, dealt: dict[int, Cards], whole: Cards) -> list[Event]:
    """`dealt` holds each run's cards so far, and `whole` the longest `Board` line's."""
    so_far, cards = dealt.get(event.run, ()), event.cards
    if event.street is not None:
        start, stop = BOARD_SIZES[event.street - 1], BOARD_SIZES[event.street]
        if not cards:
            known = whole if not event.run and len(whole) > 2 else ()
            cards = (*known, *[HIDDEN] * WHOLE_BOARD)[start:stop]
        dealt[event.run] = (so_far or dealt[0][:start]) + cards
        return [replace(event, cards=cards)]
    if event.run and not so_far:
        sizes = [n for n in BOARD_SIZES[:RIVER] if sorted(cards[:n]) == sorted(dealt[0][:n])]
        shared = max(sizes) if len(cards) == WHOLE_BOARD else 0
        dealt[event.run] = dealt[0][: max(0, WHOLE_BOARD - len(cards))] + cards
        return [replace(event, cards=cards[shared:])]
    if len(so_far) + len(cards) <= WHOLE_BOARD or not so_far:
        dealt[event.run] = so_far + cards
        return [event]
    if len(cards) <= len(so_far) or len(so_far) not in BOARD_SIZES[:RIVER]:
        return [FinalBoard(event.line, cards, event.run)]
    dealt[event.run] = cards
    earlier, new = cards[: len(so_far)], cards[len(so_far) :]
    if sorted(earlier) == sorted(so_far):
        return [replace(event, cards=new)]
    following = BOARD_SIZES.index(len(so_far)) + 1
    return [
        Board(event.line, following, new[:1], earlier, event.run),
        replace(event, cards=new[1:]),
    ]
