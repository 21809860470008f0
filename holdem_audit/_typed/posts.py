"""Antes, blinds and straddles. Those that the game implies are posted with no amount."""

from functools import lru_cache
from typing import Final, Literal

from holdem_audit._replay.playback import Options
from holdem_audit._typed.game import GameSetup
from holdem_audit._typed.play import Play
from holdem_audit._typed.statements import DoubtError, Statement
from holdem_audit._values.events import Post, PostKind, SeatSummary
from holdem_audit._values.frozen import replace

_POSTING: Final = frozenset(("post", "ante", "straddle", "buys_button"))
# The words that name each kind. The first that fits is taken, so "big blind ante" is an ante.
_KINDS: Final[dict[PostKind, set[str]]] = {
    "ante": {"Ante", "Bba"},
    "straddle": {"Straddle", "Straddles"},
    "live blind": {"Live"},
    "dead blind": {"Dead"},
    "both blinds": {"Both_blinds", "Buys"},
    "small blind": {"Sb", "Small"},
    "big blind": {"Bb", "Big"},
}
_BLINDS: Final[dict[str, Literal["small blind", "big blind"]]] = {
    "SB": "small blind",
    "BB": "big blind",
}


def read_posts(play: Play, game: GameSetup) -> None:
    """A post may be told anywhere, and bears on every turn, so all are read before the play."""
    posts = play.posts
    unnamed: list[int] = []  # those that say no more than "posts 10"
    for index, statement in enumerate(play.statements):
        if statement.rule in _POSTING and statement.who:
            if (kind := _kind_of(statement.phrase.kinds)) is None:
                unnamed.append(index)
            posts[index] = _posts_in(play, statement, kind or "live blind")
    if unnamed and not play.is_listed:
        why = "say what is posted, as in 'posts big blind 2'"
        raise DoubtError(why, at=play.statements[unnamed[0]])
    # "Bo posts 10, Cy posts 20": the first two are the blinds, and any more are to come in.
    told = {post.kind for each in posts.values() for post in each}
    unposted = [kind for kind in _BLINDS.values() if kind not in told]
    if len(unposted) <= len(unnamed):
        for index, kind in zip(unnamed, unposted, strict=False):
            posts[index] = [replace(post, kind=kind) for post in posts[index]]
            told.add(kind)
    _complete_blinds(play, game, len(told.intersection(_BLINDS.values())))
    if game.ante_payer is not None and "ante" not in told:
        play.implied_posts[:0] = _antes(play, game)
    if game.straddle and "straddle" not in told:
        statement, position, amount = game.straddle
        name = _straddler(play, statement, position)
        play.implied_posts.append(Post(statement.line, name, "straddle", amount))


@lru_cache(maxsize=2**8)
def _kind_of(words: frozenset[str]) -> PostKind | None:
    return next((kind for kind, naming in _KINDS.items() if naming & words), None)


def _posts_in(play: Play, statement: Statement, kind: PostKind) -> list[Post]:
    line, phrase = statement.line, statement.phrase
    try:
        amount, all_in = play.amounts.amount(phrase, "amount"), "Allin" in phrase.kinds
        return [Post(line, play.name(mention), kind, amount, all_in) for mention in statement.who]
    except DoubtError as doubt:
        doubt.at = statement
        raise


def _complete_blinds(play: Play, game: GameSetup, posted: int) -> None:
    """Where none is posted or marked in the seat list, the dealer finds them from the button."""
    hand, by_position = play.hand, play.players.by_position
    if game.has_no_blinds:
        hand.conventions = replace(hand.conventions, blinds_may_be_omitted=False)
        if least := hand.stakes.small_bet or hand.stakes.big_blind:  # it is still the least bet
            hand.stakes = replace(hand.stakes, small_blind=0, big_blind=0, small_bet=least)
    elif not play.is_listed:
        if posted < len(_BLINDS) and (posted or game.has_no_small_blind):
            why = "state both blinds or neither, or list the seats"
            raise DoubtError(why, at=play.statements[0])
    elif posted:  # the marks in the list are then claims, which the ledger checks
        for position, kind in _BLINDS.items():
            if player := by_position.get(position):
                line = player.positions[position].line
                play.closing.append(SeatSummary(line, player.name, positions=(kind,)))
    elif game.has_no_small_blind or by_position.keys() & _BLINDS:
        play.implied_posts += _marked_blinds(play, game)
    if hand.button is None and not (posted or play.implied_posts):
        first = play.players.all[0]
        why = f"say who has the button, as in '{first.name} has the button'"
        raise DoubtError(why, at=first.first)


def _marked_blinds(play: Play, game: GameSetup) -> list[Post]:
    """One blind that is marked gives the other."""
    marks = {position: play.players.by_position.get(position) for position in _BLINDS}
    small, big = ((p.positions[mark].line, p.name) if p else None for mark, p in marks.items())
    line, table = play.hand.seats[0].line, play.after_the_posts().finish()
    if game.has_no_small_blind:
        if big is None and play.hand.button is not None and table.players:
            big = line, table.players[0].name
        return [Post(*big, "big blind", None)] if big else []
    if small and not big and small[1] in table.by_name:
        big = line, table.after(small[1])[0].name
    if big and not small and big[1] in table.by_name:
        small = line, table.after(big[1])[-2:][0].name
    if not (small and big):
        return []
    return [Post(*small, "small blind", None), Post(*big, "big blind", None)]


def _antes(play: Play, game: GameSetup) -> list[Post]:
    if not (game.ante_payer or play.hand.stakes.ante):
        return []
    table = play.after_the_posts().finish()
    payers = [player.name for player in table.players]
    if game.ante_payer == "BB":
        payers = [table.big_blind_player] if table.big_blind_player else payers[1:2]
    elif game.ante_payer == "BTN":
        payers = payers[-1:]
    stated = game.stated.get("bomb_pot") or game.stated.get("ante")
    line = max(stated.line if stated else 0, play.hand.line)
    return [Post(line, name, "ante", None) for name in payers]


def _straddler(play: Play, statement: Statement, position: str) -> str:
    """Under the gun is whoever would otherwise open the betting."""
    if player := play.players.by_position.get(position):
        return player.name
    turn = play.after_the_posts().options()
    if position != "UTG" or not isinstance(turn, Options):
        raise DoubtError("nobody is in a place to straddle", at=statement)
    return turn.player
