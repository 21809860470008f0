"""Antes, blinds and straddles. Those that the game's line implies are posted with no amount."""

from typing import Literal

from holdem_audit._formats.typed.draft import Draft
from holdem_audit._formats.typed.sentences import Sentence
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._values.events import Post, PostKind, SeatSummary

_KINDS: dict[str, PostKind] = {
    "is_small": "small blind",
    "is_big": "big blind",
    "is_ante": "ante",
    "is_anteing": "ante",
    "is_straddle": "straddle",
    "is_straddling": "straddle",
    "is_live": "live blind",
    "is_dead": "dead blind",
    "is_both": "both blinds",
}
_BLINDS: tuple[Literal["small blind", "big blind"], ...] = ("small blind", "big blind")


def post(draft: Draft, sentence: Sentence) -> None:
    named = sentence.get(*_KINDS)
    amount, all_in = draft.wager(sentence, "amount"), bool(sentence.get("all_in_mark"))
    for name in draft.players(sentence):
        if not named:
            draft.unnamed_posts.append(len(draft.hand.events))
        kind = _KINDS[named.rule] if named else "live blind"
        draft.add(Post(draft.line, name, kind, amount, all_in))


def blinds_posted(draft: Draft, sentence: Sentence) -> None:
    amounts = map(draft.chips, sentence.each("amount"))
    for name, kind, amount in zip(draft.players(sentence), _BLINDS, amounts, strict=False):
        draft.add(Post(draft.line, name, kind, amount))


def complete_posts(draft: Draft) -> None:
    hand = draft.hand
    _name_posts(draft)
    if "no_blinds" in draft.settings:
        hand.conventions = hand.conventions._replace(blinds_may_be_omitted=False)
        if hand.stakes.small_bet and hand.stakes.big_blind is None:
            hand.stakes = hand.stakes._replace(big_blind=0)
    elif not (_poster(draft, "small blind") or _poster(draft, "big blind")):
        hand.events[:0] = _marked_blinds(draft)
    else:
        for position in _BLINDS:
            if position in draft.marks:
                draft.add(SeatSummary(*draft.marks[position], positions=(position,)))
    if hand.button is None and not (_poster(draft, "big blind") or _poster(draft, "small blind")):
        message = f"say who has the button, as in '{hand.seats[0].player} has the button'"
        draft.slip(SlipError(message), hand.seats[0].line)
        return
    if "ante" in draft.settings and not _poster(draft, "ante"):
        hand.events[:0] = _implied_antes(draft)
    if "straddle" in draft.settings and not _poster(draft, "straddle"):
        line, sentence = draft.settings["straddle"]
        straddler = _from_big_blind(draft, 1)
        blinds = [index for index, event in enumerate(hand.events) if isinstance(event, Post)]
        straddle = Post(line, straddler, "straddle", draft.amount(sentence))
        hand.events.insert(blinds[-1] + 1 if blinds else 0, straddle)


def _name_posts(draft: Draft) -> None:
    """`Bo posts 10`, `Cy posts 20`: two bare posts are the blinds, and any more are to come in."""
    unposted = [kind for kind in _BLINDS if not _poster(draft, kind)]
    if len(unposted) > len(draft.unnamed_posts):
        return
    for index, kind in zip(draft.unnamed_posts, unposted, strict=False):
        if isinstance(event := draft.hand.events[index], Post):
            draft.hand.events[index] = event._replace(kind=kind)


def _poster(draft: Draft, kind: PostKind) -> str | None:
    posts = (event for event in draft.hand.events if isinstance(event, Post))
    return next((event.player for event in posts if event.kind == kind), None)


def _marked_blinds(draft: Draft) -> list[Post]:
    """With neither marked and a small blind due, the replay derives both."""
    small, big = (draft.marks.get(position) for position in _BLINDS)
    line = draft.hand.seats[0].line
    if "no_small_blind" in draft.settings or draft.has_one_blind:
        if big is None and draft.hand.button is not None:
            big = line, _clockwise(draft)[0]
        return [Post(*big, "big blind", None)] if big else []
    if small and not big:
        big = line, _beside(draft, small[1], 1)
    if big and not small:
        small = line, _beside(draft, big[1], -1)
    if small and big:
        return [Post(*small, "small blind", None), Post(*big, "big blind", None)]
    return []


def _implied_antes(draft: Draft) -> list[Post]:
    line, sentence = draft.settings["ante"]
    payers = _clockwise(draft)
    if sentence.get("from_big_blind", "from_big_blind_short"):
        payers = [_from_big_blind(draft, 0)]
    elif sentence.get("from_button"):
        behind_blinds = _from_big_blind(draft, -2 if len(payers) > 2 else -1)
        payers = [behind_blinds] if draft.hand.button is None else payers[-1:]
    elif not draft.hand.stakes.ante:
        return []
    return [Post(max(line, draft.hand.line), name, "ante", None) for name in payers]


def _clockwise(draft: Draft) -> list[str]:
    """Those dealt in, from the button's left."""
    button = draft.hand.button or 0
    seats = [seat for seat in draft.hand.seats if seat.dealt_in] or draft.hand.seats
    return [seat.player for seat in sorted(seats, key=lambda s: (s.number <= button, s.number))]


def _beside(draft: Draft, name: str, steps: int) -> str:
    order = _clockwise(draft)
    return order[(order.index(name) + steps) % len(order)] if name in order else name


def _from_big_blind(draft: Draft, steps: int) -> str:
    order = _clockwise(draft)
    return _beside(draft, _poster(draft, "big blind") or order[len(order) > 2], steps)
