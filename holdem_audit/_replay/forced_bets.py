"""Sort the posts into antes and blinds, work out the stakes from them, and take them in order."""

from itertools import takewhile

from holdem_audit._replay.rules.posts import (
    blind_seats,
    check_big_blind_is_excused,
    check_blind_seats,
    check_short_table_ante,
    check_small_blind_is_excused,
    is_short,
    is_table_ante,
    place_button,
    post_antes,
    post_blind,
    post_extra,
    post_table_ante,
    regular_blinds,
    report_reversed_sizes,
    small_blind_due,
)
from holdem_audit._replay.rules.seats import report_stranger
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Board, Post, PostKind
from holdem_audit._values.frozen import replace


def post_forced_bets(table: Table, posts: list[Post]) -> None:
    posts = [_named(table, post, posts) if post.kind == "forced all-in" else post for post in posts]
    ante_posts, blind_posts = _sort_posts(table, posts)
    small, big = regular_blinds(table, blind_posts)
    place_button(table, small, big)

    table.ante = table.hand.stakes.ante or 0
    table_ante = None
    if len(ante_posts) == 1 and is_table_ante(table, ante_posts[0], big):
        table_ante = ante_posts[0]
    elif ante_posts or (table.ante and not _ante_is_waived(table, big)):
        post_antes(table, ante_posts)
    _set_stakes(table, small, big)
    buyer = None if small or big else _button_buyer(table, blind_posts)
    omitted = not (small or big or buyer) and table.conventions.blinds_may_be_omitted
    derived = omitted and table.big_blind > 0
    if derived:
        small, big = _derive_blinds(table)
        blind_posts = [*filter(None, (small, big)), *blind_posts]
    ante_comes_first = table_ante and _ante_comes_first(table, table_ante, big, posts)
    if table_ante and ante_comes_first:
        post_table_ante(table, table_ante)

    is_usual = not table.hand.stakes.blinds_as_posted
    if is_usual:
        check_blind_seats(table, small, big, posts)
    for post in blind_posts:
        player = table.by_name[post.player]
        before = player.put_in
        if post is small:
            table.small_blind_player = player
            post_blind(table, player, post, small_blind_due(table, post))
        elif post is big:
            table.big_blind_player = player
            post_blind(table, player, post, table.big_blind)
        else:
            post_extra(table, player, post)
        if table.steps is not None:
            recorded = None if derived and post in (small, big) else post
            table.note_step(post, recorded, player.put_in - before, moved=[player])
    if buyer:
        table.big_blind_player = buyer
    elif big is None and is_usual:
        check_big_blind_is_excused(table, small, posts)
    elif big and small is None and is_usual:
        check_small_blind_is_excused(table, big)
    elif small and table.small_blind > table.big_blind:
        report_reversed_sizes(table, small)
    if table_ante:
        if not ante_comes_first:
            post_table_ante(table, table_ante)
        check_short_table_ante(table, table_ante)


def next_blind(table: Table) -> Post | None:
    """None is owed once the big blind is in, or where the record may leave the blinds out."""
    stakes, small, big = table.hand.stakes, table.small_blind_player, table.big_blind_player
    is_optional = table.conventions.blinds_may_be_omitted or stakes.blinds_as_posted
    if is_optional or not table.big_blind or (big and big.blinds):
        return None
    owed = [table.after(small)[0]] if small else _owing(table)
    kinds: tuple[PostKind, ...] = ("small blind", "big blind")
    for player, kind in zip(owed, kinds[-len(owed) :], strict=True):
        if not player.all_in:
            return Post(table.hand.last_line, player.name, kind, None)
    return None


def _owing(table: Table) -> list[Player]:
    """The small blind and the big one, or in a game with one blind, whoever has that."""
    has_one_blind = table.hand.stakes.small_blind == 0 and len(table.players) > 2
    return list(blind_seats(table)[: 1 if has_one_blind else 2])


def _sort_posts(table: Table, posts: list[Post]) -> tuple[list[Post], list[Post]]:
    ante_posts: list[Post] = []
    blind_posts: list[Post] = []
    for post in posts:
        if post.player in table.by_name:
            (ante_posts if post.kind == "ante" else blind_posts).append(post)
            continue
        table.bystanders_posts += (post,)
        table.add_bystanders_chips(post.amount or 0)
        table.note_step(post, post, played=False)
        if post.kind != "forfeited ante":
            report_stranger(table.recovery, post, post.player, "posts")
            table.recovery.doubt(positions=True)
    return ante_posts, blind_posts


def _button_buyer(table: Table, posts: list[Post]) -> Player | None:
    """A player left of the button may come in by posting both blinds, in place of the others."""
    first = table.players[0]
    buys = any(post.kind == "both blinds" and post.player == first.name for post in posts)
    return first if buys else None


def _ante_comes_first(table: Table, ante: Post, big: Post | None, posts: list[Post]) -> bool:
    """As recorded; where the ante is left to the rules, as the house has it."""
    if big is None:
        return True
    if ante.amount is None:
        return table.house.short_big_blind_ante == "ante-first"
    return big not in posts or (ante in posts and posts.index(ante) < posts.index(big))


def _named(table: Table, post: Post, posts: list[Post]) -> Post:
    return replace(post, kind=_kind_of_all_in(table, post, posts))


def _kind_of_all_in(table: Table, post: Post, posts: list[Post]) -> PostKind:
    anted = {other.player for other in posts if other.kind == "ante"}
    nothing_named = all(other.kind == "forced all-in" for other in posts)
    unposted = {"small blind", "big blind"} - {other.kind for other in posts}
    small_seat, big_seat = blind_seats(table)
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
    table.recovery.cannot_verify("the blinds, which are not recorded")
    *small, big = _owing(table)
    line = table.hand.line
    return (
        Post(line, small[0].name, "small blind", None) if small and not small[0].all_in else None,
        None if big.all_in else Post(line, big.name, "big blind", None),
    )


def _set_stakes(table: Table, small: Post | None, big: Post | None) -> None:
    stakes = table.hand.stakes
    if stakes.structure is None:
        table.recovery.cannot_verify(
            "the betting structure, which is not stated (read as no limit)"
        )
    table.structure = stakes.structure or "no limit"
    table.cap = stakes.cap
    small_blind, big_blind, small_bet = stakes.small_blind, stakes.big_blind, stakes.small_bet
    if big_blind is None:
        big_blind = small_bet
    if big_blind is None:
        big_blind = _big_blind_from_play(table, small, big)

    table.small_blind = small_blind or 0
    table.big_blind = big_blind
    table.small_bet = small_bet or big_blind or table.hand.chip
    table.big_bet = stakes.big_bet or 2 * table.small_bet


def _big_blind_from_play(table: Table, small: Post | None, big: Post | None) -> Chips:
    posted = big.amount or 0 if big else 0
    if big and not is_short(table, big):
        return posted
    if not (small or big):
        return 0
    table.recovery.cannot_verify("the size of the big blind, which is not stated or posted in full")
    least, highest_all_in = max(posted, small.amount or 0 if small else 0), 0
    for event in takewhile(lambda event: not isinstance(event, Board), table.hand.events):
        if not isinstance(event, Action) or event.verb == "fold":
            continue
        own = small.amount or 0 if small and small.player == event.player else 0
        level = event.to or own + (event.added or 0)
        player = table.by_name.get(event.player or "")
        if event.all_in or (player and level >= player.stack):  # an all-in only bounds it
            least = max(least, level) if event.verb == "call" else least
            highest_all_in = max(highest_all_in, level)
        elif event.verb == "call" and level > highest_all_in:
            return max(posted, level)
        elif event.verb == "raise" and table.structure == "fixed limit" and not highest_all_in:
            return max(posted, level // 2)
        else:
            break
    return least
