"""Sort what is put in before the cards into antes and blinds, and take them in order."""

from holdem_audit._replay import antes, positions
from holdem_audit._replay.blinds import (
    check_big_blind_is_excused,
    check_small_blind_is_excused,
    post_blind,
    post_extra,
    small_blind_due,
)
from holdem_audit._replay.stakes import settle_ante, settle_stakes
from holdem_audit._replay.table import Table
from holdem_audit._values.events import Post, PostKind


def post_forced_bets(table: Table, posts: list[Post]) -> None:
    posts = [_named(table, post, posts) if post.kind == "forced all-in" else post for post in posts]
    ante_posts, blinds = _sort_posts(table, posts)
    small, big = positions.regular_blinds(table, blinds)
    positions.place_button(table, small, big)

    settle_ante(table, ante_posts, small, big)
    table_ante = None
    if len(ante_posts) == 1 and antes.is_table_ante(table, ante_posts[0], big):
        table_ante = ante_posts[0]
    elif ante_posts or (table.ante and not _ante_is_waived(table, big)):
        antes.post_antes(table, ante_posts)
    settle_stakes(table, small, big)
    if not (small or big) and table.conventions.blinds_may_be_omitted and table.big_blind:
        small, big = _derive_blinds(table)
        blinds = [*filter(None, (small, big)), *blinds]
    ante_comes_first = table_ante and _ante_comes_first(table, table_ante, big, posts)
    if table_ante and ante_comes_first:
        antes.post_table_ante(table, table_ante)

    positions.check_blind_seats(table, small, big)
    for post in blinds:
        player = table.by_name[post.player]
        before = 0 if table.steps is None else player.put_in
        if post is small:
            table.small_blind_player = player
            post_blind(table, player, post, small_blind_due(table, post))
        elif post is big:
            table.big_blind_player = player
            post_blind(table, player, post, table.big_blind)
        else:
            post_extra(table, player, post)
        if table.steps is not None:
            table.note_step(post, player.put_in - before)
    if big is None:
        check_big_blind_is_excused(table, small, posts)
    elif small is None:
        check_small_blind_is_excused(table, big)
    if table_ante:
        if not ante_comes_first:
            antes.post_table_ante(table, table_ante)
        antes.check_short_table_ante(table, table_ante)


def _ante_comes_first(table: Table, ante: Post, big: Post | None, posts: list[Post]) -> bool:
    """As recorded; where the ante is left to the rules, as the house has it."""
    if big is None:
        return True
    if ante.amount is None:
        return table.house.short_big_blind_ante == "ante-first"
    return big not in posts or (ante in posts and posts.index(ante) < posts.index(big))


def _sort_posts(table: Table, posts: list[Post]) -> tuple[list[Post], list[Post]]:
    ante_posts: list[Post] = []
    blinds: list[Post] = []
    for post in posts:
        if post.player not in table.by_name:
            table.strangers_chips += post.amount or 0
            if _is_forfeited_ante(table, post):
                table.forfeited_antes[post.player] = post.amount or 0
            else:
                table.find(post.player, post.line, "posts")
                table.positions_in_doubt = True
            continue
        (ante_posts if post.kind == "ante" else blinds).append(post)
    return ante_posts, blinds


def _is_forfeited_ante(table: Table, post: Post) -> bool:
    listed = any(seat.player == post.player for seat in table.hand.seats)
    return listed and post.kind == "ante" and table.conventions.absent_players_may_ante


def _named(table: Table, post: Post, posts: list[Post]) -> Post:
    return post._replace(kind=_kind_of_all_in(table, post, posts))


def _kind_of_all_in(table: Table, post: Post, posts: list[Post]) -> PostKind:
    anted = {other.player for other in posts if other.kind == "ante"}
    nothing_named = all(other.kind == "forced all-in" for other in posts)
    unposted = {"small blind", "big blind"} - {other.kind for other in posts}
    small_seat, big_seat = positions.blind_seats(table)
    unplaced = table.hand.button is None  # then any seat may owe a blind
    in_blinds = unplaced or post.player in (small_seat.name, big_seat.name)
    if (anted and post.player not in anted) or (nothing_named and not in_blinds):
        return "ante"
    later = posts[posts.index(post) + 1 :]
    big_follows = any(other.kind in ("big blind", "forced all-in") for other in later)
    if "small blind" in unposted and (unplaced or post.player == small_seat.name) and big_follows:
        return "small blind"
    return "big blind" if "big blind" in unposted else "live blind"


def _ante_is_waived(table: Table, big: Post | None) -> bool:
    """A big blind who is all-in on the blind has nothing left for the table's ante."""
    if big is None or table.house.short_big_blind_ante == "ante-first":
        return False
    return big.amount is not None and big.amount >= table.by_name[big.player].stack


def _derive_blinds(table: Table) -> tuple[Post | None, Post | None]:
    table.cannot_verify("the blinds, which are not recorded")
    small_seat, big_seat = positions.blind_seats(table)
    line = table.hand.line
    if table.hand.stakes.small_blind == 0 and len(table.players) > 2:
        return None, None if small_seat.all_in else Post(line, small_seat.name, "big blind", None)
    return (
        None if small_seat.all_in else Post(line, small_seat.name, "small blind", None),
        None if big_seat.all_in else Post(line, big_seat.name, "big blind", None),
    )
