"""Antes, blinds and straddles. Those that the game implies are posted with no amount."""

from functools import lru_cache
from typing import Final

from holdem_audit._replay.dealer import Dealer, replay
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._typed.game import Game
from holdem_audit._typed.play import Play
from holdem_audit._typed.statements import DoubtError, Statement
from holdem_audit._values.events import Post, PostKind, SeatSummary
from holdem_audit._values.frozen import replace

_POSTING: Final = frozenset(("post", "ante", "straddle", "buys_button"))
_KINDS: Final[dict[str, PostKind]] = {
    **{"Ante": "ante", "Bba": "ante", "Straddle": "straddle", "Straddles": "straddle"},
    **{
        "Live": "live blind",
        "Dead": "dead blind",
        "Both_blinds": "both blinds",
        "Buys": "both blinds",
    },
    **{"Sb": "small blind", "Small": "small blind", "Bb": "big blind", "Big": "big blind"},
}
_BLINDS: Final[dict[str, PostKind]] = {"SB": "small blind", "BB": "big blind"}


def read_posts(play: Play, game: Game) -> None:
    """A post may be told anywhere, and bears on every turn, so all are read before the play."""
    posts = play.posts
    unnamed: list[int] = []
    for index, statement in enumerate(play.statements):
        if statement.rule in _POSTING and statement.who:
            phrase, kind = statement.phrase, _kind_of(statement.phrase.kinds)
            posts[index], all_in = [], "Allin" in phrase.kinds
            try:
                amount = play.money.amount(phrase, "amount")
                for mention in statement.who:
                    name = play.name(mention)
                    posts[index].append(
                        Post(statement.line, name, kind or "live blind", amount, all_in)
                    )
            except DoubtError as doubt:
                doubt.at = statement
                raise
            if kind is None:
                unnamed.append(index)
    if unnamed and not play.is_listed:
        why = "say what is posted, as in 'posts big blind 2'"
        raise DoubtError(why, at=play.statements[unnamed[0]])
    # "Bo posts 10, Cy posts 20": two bare posts are the blinds, and any more are to come in.
    kinds = {post.kind for told in posts.values() for post in told}
    unposted = [kind for kind in _BLINDS.values() if kind not in kinds]
    if len(unposted) <= len(unnamed):
        for index, kind in zip(unnamed, unposted, strict=False):
            posts[index] = [replace(post, kind=kind) for post in posts[index]]
            kinds.add(kind)
    _add_implied(play, game, kinds)


@lru_cache(maxsize=2**8)
def _kind_of(words: frozenset[str]) -> PostKind | None:
    return next((kind for word, kind in _KINDS.items() if word in words), None)


def _add_implied(play: Play, game: Game, told: set[PostKind]) -> None:
    hand, implied = play.hand, play.implied_posts
    posted = told.intersection(_BLINDS.values())
    if game.has_no_blinds:
        hand.conventions = replace(hand.conventions, blinds_may_be_omitted=False)
        if least := hand.stakes.small_bet or hand.stakes.big_blind:  # it is still the least bet
            hand.stakes = replace(hand.stakes, small_blind=0, big_blind=0, small_bet=least)
    elif not play.is_listed:
        if (posted or "no_small_blind" in game.stated or game.has_one_blind) and len(posted) < len(
            _BLINDS
        ):
            raise DoubtError(
                "state both blinds or neither, or list the seats", at=play.statements[0]
            )
    elif posted:
        for seat, kind in _BLINDS.items():
            if (player := play.players.by_position.get(seat)) and kind in (
                "small blind",
                "big blind",
            ):
                play.closing.append(
                    SeatSummary(player.positions[seat].line, player.name, positions=(kind,))
                )
    elif (
        game.has_one_blind
        or "no_small_blind" in game.stated
        or play.players.by_position.keys() & _BLINDS
    ):
        implied += _marked_blinds(play, game)
    if hand.button is None and not (posted or implied):
        first = play.players.all[0]
        raise DoubtError(
            f"say who has the button, as in '{first.name} has the button'", at=first.first
        )
    if game.ante_payer is not None and "ante" not in told:
        implied[:0] = _antes(play, game)
    if game.straddle and "straddle" not in told:
        statement, seat, amount = game.straddle
        implied.append(Post(statement.line, _straddler(play, statement, seat), "straddle", amount))


def _table(play: Play) -> Playback:
    return replay(play.with_only_posts(), play.house)


def _marked_blinds(play: Play, game: Game) -> list[Post]:
    """With neither marked and a small blind due, the dealer derives both."""
    marks = [play.players.by_position.get(seat) for seat in _BLINDS]
    small, big = (
        (p.positions[seat].line, p.name) if p else None
        for p, seat in zip(marks, _BLINDS, strict=True)
    )
    line, table = play.hand.seats[0].line, _table(play)
    if "no_small_blind" in game.stated or game.has_one_blind:
        if big is None and play.hand.button is not None and table.players:
            big = line, table.players[0].name
        return [Post(*big, "big blind", None)] if big else []
    if small and not big and small[1] in table.by_name:
        big = line, table.after(small[1])[0].name
    if big and not small and big[1] in table.by_name:
        small = line, table.after(big[1])[-2:][0].name
    return (
        [Post(*small, "small blind", None), Post(*big, "big blind", None)] if small and big else []
    )


def _antes(play: Play, game: Game) -> list[Post]:
    if not (game.ante_payer or play.hand.stakes.ante):
        return []
    table = _table(play)
    payers = [player.name for player in table.players]
    if game.ante_payer == "BB":
        payers = [table.big_blind_player] if table.big_blind_player else payers[1:2]
    elif game.ante_payer == "BTN":
        payers = payers[-1:]
    stated = game.stated.get("bomb_pot") or game.stated.get("ante")
    line = max(stated.line if stated else 0, play.hand.line)
    return [Post(line, name, "ante", None) for name in payers]


def _straddler(play: Play, statement: Statement, seat: str) -> str:
    """Under the gun is whoever would otherwise open the betting."""
    if player := play.players.by_position.get(seat):
        return player.name
    turn = Dealer.through(play.with_only_posts(), play.house).options()
    if seat != "UTG" or not isinstance(turn, Options):
        raise DoubtError("nobody is in a place to straddle", at=statement)
    return turn.player
