"""Antes, blinds and straddles. Those that the game's line implies are posted with no amount."""

from dataclasses import replace
from typing import Literal

from holdem_audit._formats.typed.draft import Draft
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError
from holdem_audit._replay.playback import Options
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


def buys_button(draft: Draft, sentence: Sentence) -> None:
    draft.add(Post(draft.line, draft.player(sentence), "both blinds", draft.amount(sentence)))


def complete_posts(draft: Draft) -> None:
    hand = draft.hand
    _name_posts(draft)
    if draft.has_no_blinds:
        _do_without_blinds(draft)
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
    ante = draft.settings.get("bomb_pot") or draft.settings.get("ante")
    if ante and not _poster(draft, "ante"):
        hand.events[:0] = _implied_antes(draft, *ante)
    if "straddle" in draft.settings and not _poster(draft, "straddle"):
        _post_straddle(draft, *draft.settings["straddle"])


def _do_without_blinds(draft: Draft) -> None:
    """The game's big blind is still the least bet."""
    hand, stakes = draft.hand, draft.hand.stakes
    hand.conventions = replace(hand.conventions, blinds_may_be_omitted=False)
    if least := stakes.small_bet or stakes.big_blind:
        hand.stakes = replace(stakes, small_blind=0, big_blind=0, small_bet=least)


def _name_posts(draft: Draft) -> None:
    """`Bo posts 10`, `Cy posts 20`: two bare posts are the blinds, and any more are to come in."""
    unposted = [kind for kind in _BLINDS if not _poster(draft, kind)]
    if len(unposted) > len(draft.unnamed_posts):
        return
    for index, kind in zip(draft.unnamed_posts, unposted, strict=False):
        if isinstance(event := draft.hand.events[index], Post):
            draft.hand.events[index] = replace(event, kind=kind)


def _poster(draft: Draft, kind: PostKind) -> str | None:
    posts = (event for event in draft.hand.events if isinstance(event, Post))
    return next((event.player for event in posts if event.kind == kind), None)


def _marked_blinds(draft: Draft) -> list[Post]:
    """With neither marked and a small blind due, the dealer derives both."""
    small, big = (draft.marks.get(position) for position in _BLINDS)
    line, table = draft.hand.seats[0].line, draft.playback()
    if "no_small_blind" in draft.settings or draft.has_one_blind:
        if big is None and draft.hand.button is not None and table.players:
            big = line, table.players[0].name
        return [Post(*big, "big blind", None)] if big else []
    if small and not big and small[1] in table.by_name:
        big = line, table.after(small[1])[0].name
    if big and not small and big[1] in table.by_name:
        small = line, table.after(big[1])[-2:][0].name
    if small and big:
        return [Post(*small, "small blind", None), Post(*big, "big blind", None)]
    return []


def _implied_antes(draft: Draft, line: int, sentence: Sentence) -> list[Post]:
    table = draft.playback()
    payers = [player.name for player in table.players]
    if sentence.get("from_big_blind", "from_big_blind_short"):
        payers = [table.big_blind_player] if table.big_blind_player else payers[1:2]
    elif sentence.get("from_button"):
        payers = payers[-1:]
    elif not draft.hand.stakes.ante:
        return []
    return [Post(max(line, draft.hand.line), name, "ante", None) for name in payers]


def _post_straddle(draft: Draft, line: int, sentence: Sentence) -> None:
    """By whoever would otherwise open the betting."""
    events = draft.hand.events
    if isinstance(turn := draft.dealer().options(), Options):
        posts = [index for index, event in enumerate(events) if isinstance(event, Post)]
        straddle = Post(line, turn.player, "straddle", draft.amount(sentence))
        events.insert(posts[-1] + 1 if posts else 0, straddle)
    else:
        draft.slip(SlipError("nobody is in a place to straddle", sentence.column), line)
