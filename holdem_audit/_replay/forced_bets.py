"""Everything that is put in before the cards: antes, blinds, posts and straddles."""

from holdem_audit._replay import antes, positions
from holdem_audit._replay.stacks import take
from holdem_audit._replay.stakes import is_about_half, settle_ante, settle_stakes
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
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
            _post_blind(table, player, post, _small_blind_due(table, post))
        elif post is big:
            table.big_blind_player = player
            _post_blind(table, player, post, table.big_blind)
        else:
            _post_extra(table, player, post)
        if table.steps is not None:
            table.note_step(post, player.put_in - before)
    if big is None:
        _check_big_blind_is_excused(table, small, posts)
    elif small is None:
        _check_small_blind_is_excused(table, big)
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


def _small_blind_due(table: Table, post: Post) -> Chips:
    """The stated small blind, or else the nearest to the post that the house allows."""
    if not table.small_blind:
        chip = table.house.smallest_chip or table.hand.chip
        lower = table.big_blind // (2 * chip) * chip or table.big_blind // 2
        rule, amount = table.house.limit_small_blind, post.amount or 0
        stakes = table.hand.stakes
        unstated = stakes.big_blind is None and stakes.small_bet is None
        table.small_blind = table.big_blind - lower if rule == "round-up" else lower
        fits = is_about_half(amount, table.big_blind) or (unstated and amount <= table.big_blind)
        if amount and fits and rule == "about-half":
            table.small_blind = amount
    return table.small_blind


def _post_blind(table: Table, player: Player, post: Post, full: Chips) -> None:
    due = full if full < player.stack else player.stack
    level = amount = due if post.amount is None else post.amount
    if amount != due and not (amount < due and post.all_in) and amount <= player.stack:
        message = f"{player.name} posts {fmt(amount)}; the {post.kind} is {fmt(full)}"
        table.flag("wrong-blind-amount", post.line, message, expected=due, recorded=amount)
        level = due
        player.slip += due - amount
        player.doubted = True
        table.doubts.append(due - amount)
    take(table, player, amount, post.all_in, post.line)
    player.bet += level
    player.stake += level
    player.blinds += (post.kind,)


def _post_extra(table: Table, player: Player, post: Post) -> None:
    kind = post.kind
    if kind in player.blinds and player in (table.small_blind_player, table.big_blind_player):
        table.flag("wrong-blind-amount", post.line, f"{player.name} posts the {kind} again")
        table.doubts.append(post.amount or 0)
        player.doubted = True
    elif kind == "straddle":
        _straddle(table, player, post)
    elif kind == "big blind":
        _post_blind(table, player, post, table.big_blind)
    else:
        small = table.small_blind or table.big_blind // 2
        usual = {"live blind": table.big_blind, "both blinds": table.big_blind + small}
        amount = post.amount
        if amount is None:
            amount = min(usual.get(kind, small), player.stack)
        live = 0
        if kind in usual or (
            kind == "small blind" and table.conventions.second_small_blind_is_live
        ):
            live = min(amount, max(0, table.big_blind - player.bet))
        _check_extra_amount(table, player, post, amount)
        take(table, player, amount, post.all_in, post.line)
        player.bet += live
        player.stake += live
        player.dead += amount - live
        player.blinds += ("small blind", "big blind")


def _check_extra_amount(table: Table, player: Player, post: Post, amount: Chips) -> None:
    """A post to come in is a small blind, a big blind, or the two together."""
    big, small = table.big_blind, table.small_blind
    part = amount - big if post.kind == "both blinds" else amount
    is_small = part == small or (not table.hand.stakes.small_blind and is_about_half(part, big))
    is_big = part == big and post.kind in ("live blind", "dead blind")
    both = post.kind == "dead blind" and amount == big + small
    if not (is_small or is_big or both or post.all_in or amount >= player.stack):
        due = {"both blinds": big + small, "live blind": big}.get(post.kind, small)
        message = f"{player.name} posts {fmt(amount)} to come in, which should be {fmt(due)}"
        table.flag("wrong-blind-amount", post.line, message, expected=due, recorded=amount)
        table.doubts.append(due - amount)
        player.doubted = True


def _straddle(table: Table, player: Player, post: Post) -> None:
    """A straddle's amount is the player's new total for the street."""
    house = table.house
    previous = table.straddlers[-1] if table.straddlers else table.big_blind_player
    double = 2 * max(table.big_blind, *(other.bet for other in table.straddlers), 0)
    level = min(double, player.bet + player.stack) if post.amount is None else post.amount
    next_in_turn = previous is None or player is table.after(previous)[0]
    seat_allowed = {
        "none": False,
        "under-the-gun": next_in_turn,
        "button": next_in_turn or player is table.button,
        "any": True,
    }[house.straddles]
    all_in = post.all_in or level - player.bet >= player.stack
    if not seat_allowed:
        allowed = {"none": "no straddles", "button": "one only under the gun or on the button"}
        reason = allowed.get(house.straddles, "one only under the gun")
        table.flag(
            "illegal-straddle", post.line, f"{player.name} straddles; this house allows {reason}"
        )
    elif (level < double and not all_in) or (level > double and house.straddle_size == "double"):
        message = f"{player.name} straddles for {fmt(level)}; double the blind is {fmt(double)}"
        table.flag("illegal-straddle", post.line, message, expected=double, recorded=level)
    added = level - player.bet
    take(table, player, added, post.all_in, post.line)
    player.bet += added
    player.stake += added
    table.straddlers += (player,)


def _check_small_blind_is_excused(table: Table, big: Post) -> None:
    """It can be dead, but not heads-up, where the button has it."""
    button = table.button
    if len(table.players) > 2 or button is None or table.hand.stakes.small_blind == 0:
        return
    if not (button.all_in or button.put_in > button.ante or table.positions_in_doubt):
        message = f"nobody posts the small blind; heads-up the button, {button.name}, owes it"
        table.flag("missing-blind", big.line, message)
        table.doubts.append(table.small_blind or table.big_blind // 2)
        button.doubted = True


def _check_big_blind_is_excused(table: Table, small: Post | None, posts: list[Post]) -> None:
    order = (
        table.after(table.by_name[small.player]) if small else positions.blind_seats(table)[::-1]
    )
    if not small and order[1].all_in and len(table.players) > 2 and not order[0].all_in:
        order = order[::-1]  # the small blind is dead, and the ante has emptied the big blind
    due = order[0]
    if due.all_in:
        table.big_blind_player = due
    elif small or not table.ante or table.big_blind:
        line = posts[-1].line if posts else table.hand.line
        if not table.flagged("unknown-player"):
            table.flag("missing-blind", line, f"nobody posts the big blind; {due.name} owes it")
        table.big_blind_player = due
        table.positions_in_doubt = True
        table.doubts.append(table.big_blind)
        due.doubted = True
