"""The forced bets: which seats owe the blinds, and the sizes of blinds, antes and straddles."""

from collections import Counter
from itertools import pairwise

from holdem_audit._replay.rules.wagers import take
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Post
from holdem_audit._values.finding import TABLE, Rule
from holdem_audit._values.hand import is_about_half
from holdem_audit._values.reading_rules import WRONG_BLIND_AMOUNT
from holdem_audit._values.wording import listed


def regular_blinds(table: Table, posts: list[Post]) -> tuple[Post | None, Post | None]:
    """Tell the small and big blind proper from blinds that are posted to come in."""
    if len(posts) == 2 and posts[0].kind == "small blind" and posts[1].kind == "big blind":
        return posts[0], posts[1]  # the usual case, for speed
    smalls = [post for post in posts if post.kind == "small blind"]
    bigs = [post for post in posts if post.kind == "big blind"]
    names = [player.name for player in table.players]
    heads_up = len(names) == 2
    small = next((post for post in smalls if heads_up or post.player == names[0]), None)
    if small is None and smalls and not (bigs and posts.index(bigs[0]) < posts.index(smalls[0])):
        small = smalls[0]
    due = names[(names.index(small.player) + 1) % len(names)] if small else names[0]
    return small, next((post for post in bigs if post.player == due), bigs[0] if bigs else None)


def place_button(table: Table, small: Post | None, big: Post | None) -> None:
    """Where no seated player has the button, the blinds show who acts last."""
    heads_up = len(table.players) == 2
    first = small or big
    if table.button or first is None or not (heads_up or table.hand.button is None):
        return
    poster = table.by_name[first.player]
    order = table.after(poster)
    table.players[:] = order if heads_up and small else [poster, *order[:-1]]


def blind_seats(table: Table) -> tuple[Player, Player]:
    """Who owes the small and the big blind when neither the button nor a blind is dead."""
    players = table.players
    return (players[0], players[1]) if len(players) > 2 else (players[1], players[0])


WRONG_BLIND_POSITION = Rule(
    "wrong-blind-position",
    TABLE,
    "A blind comes from the wrong seat.",
    "With three or more players the two seats left of the button post. A dead button, a dead "
    "small blind and players who wait or post to come in are all allowed for.",
    "Ann has the button at a table of three and posts the small blind.",
    options=("button", "irregular-blinds"),
    place=80,
)
HEADS_UP_BLINDS = Rule(
    "heads-up-blinds",
    TABLE,
    "With two players, the button does not post the small blind.",
    "Heads-up the button has the small blind, acts first before the flop and last after it.",
    "Ann has the button and posts the big blind against Bo.",
    options=("irregular-blinds",),
    place=90,
)


def check_blind_seats(
    table: Table, small: Post | None, big: Post | None, posts: list[Post]
) -> None:
    small_seat, big_seat = blind_seats(table)
    in_place = small and small.player == small_seat.name
    is_usual = in_place and big and big.player == big_seat.name
    if is_usual or table.recovery.is_in_doubt("positions"):
        _check_live_button(table, small)
        return
    if table.house.irregular_blinds and _room_has_moved_blinds(table, small, big, posts):
        table.recovery.cannot_verify("the blinds' seats, which a room moves as players come and go")
        table.recovery.doubt(positions=True)
        return
    if len(table.players) == 2:
        wrong = big if big and big.player != big_seat.name else None
        if wrong := small if small and not in_place else wrong:
            reason = f"heads-up the button, {small_seat.name}, posts the small blind"
            _misplaced(table, HEADS_UP_BLINDS, wrong, reason)
        return
    regulars = _regulars(table, small, big, posts)
    if small and small.player != regulars[0].name:
        reason = f"{regulars[0].name} sits left of the button"
        _misplaced(table, WRONG_BLIND_POSITION, small, reason)
    elif big:
        waived = not small and regulars[0].all_in and big.player != regulars[0].name
        due = regulars[1 % len(regulars)] if small or waived else regulars[0]
        if big.player != due.name:
            neighbour = "small blind" if small else "button, and no small blind is posted"
            reason = f"{due.name} sits left of the {neighbour}"
            _misplaced(table, WRONG_BLIND_POSITION, big, reason)
        elif not (small or waived) and table.house.button == "moving":
            reason = "there is no small blind, and under a moving button both are always posted"
            table.recovery.report(WRONG_BLIND_POSITION.at(big, reason))


def _regulars(
    table: Table, small: Post | None, big: Post | None, posts: list[Post]
) -> list[Player]:
    """Players who post to come in may sit anywhere, even between the button and the blinds."""
    newcomers = {post.player for post in posts if post.kind not in ("ante", "straddle")}
    newcomers -= {post.player for post in (small, big) if post}
    return [player for player in table.players if player.name not in newcomers]


def _room_has_moved_blinds(
    table: Table, small: Post | None, big: Post | None, posts: list[Post]
) -> bool:
    """Whether the blinds are off their seats in a way that an arrival or a departure explains."""
    if big is None:
        return False
    if len(table.players) == 2:  # a third player sat out once the button was placed
        return len(table.hand.seats) > 2 and big.player == table.players[1].name
    regulars = _regulars(table, small, big, posts)
    names = [player.name for player in regulars]
    if small is None:  # a newcomer is dealt in where the small blind is dead
        return names[1:2] == [big.player] and not regulars[0].all_in
    if names[:2] == [small.player, big.player]:
        # Rooms differ on whether one who posts behind the button acts first or last on the flop.
        return table.players[0].name != small.player
    # Newcomers are dealt in between an empty button and the blinds.
    return table.button is None and (small.player, big.player) in pairwise(names[1:])


def _check_live_button(table: Table, small: Post | None) -> None:
    dead = table.button is None and table.hand.button is not None
    if dead and small and table.house.button == "moving":
        message = "the button is on an empty seat, and this house always moves it to a player"
        table.recovery.report(WRONG_BLIND_POSITION.at(table.hand.button_line or small, message))


def _misplaced(table: Table, rule: Rule, post: Post, reason: str) -> None:
    table.recovery.report(rule.at(post, f"{post.player} posts the {post.kind}, but {reason}"))
    table.recovery.doubt(positions=True)


def small_blind_due(table: Table, post: Post) -> Chips:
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


def post_blind(table: Table, player: Player, post: Post, full: Chips) -> None:
    due = full if full < player.stack else player.stack
    live = amount = due if post.amount is None else post.amount
    if amount != due and not _is_matter_of_stack(player, post, amount, due):
        message = f"{player.name} posts {fmt(amount)}; the {post.kind} is {fmt(full)}"
        _report_size(table, post, message, due, amount)
        live = due
        player.shortfall += due - amount
    take(table, player, amount, live, post)
    player.blinds += (post.kind,)


def _is_matter_of_stack(player: Player, post: Post, amount: Chips, due: Chips) -> bool:
    """A short all-in, or a post of more than the player has, is for `take` to judge."""
    return (amount < due and post.all_in) or amount > player.stack


def post_extra(table: Table, player: Player, post: Post) -> None:
    kind = post.kind
    if kind in player.blinds and player in (table.small_blind_player, table.big_blind_player):
        found = WRONG_BLIND_AMOUNT.at(post, f"{player.name} posts the {kind} again")
        table.recovery.report_amount(found, player.name, post.amount or 0)
    elif kind == "straddle":
        _post_straddle(table, player, post)
    elif kind == "big blind":
        post_blind(table, player, post, table.big_blind)
    else:
        small = table.small_blind or table.big_blind // 2
        usual = {"live blind": table.big_blind, "both blinds": table.big_blind + small}
        amount = post.amount
        if amount is None:
            amount = min(usual.get(kind, small), player.stack)
        live = 0
        if kind in usual or post.live:
            live = min(amount, max(0, table.big_blind - player.bet))
        _check_extra_amount(table, player, post, amount)
        take(table, player, amount, live, post)
        player.dead += amount - live
        player.blinds += ("small blind", "big blind")


def _check_extra_amount(table: Table, player: Player, post: Post, amount: Chips) -> None:
    """A post to come in is a small blind, a big blind, or the two together."""
    big, small = table.big_blind, table.small_blind
    part = amount - big if post.kind == "both blinds" else amount
    is_small = part == small or (not table.hand.stakes.small_blind and is_about_half(part, big))
    is_big = part == big and post.kind in ("live blind", "dead blind")
    is_big = is_big or (post.kind == "live blind" and player.bet + amount == big)  # made up to it
    both = post.kind == "dead blind" and amount == big + small
    if not (is_small or is_big or both or post.all_in or amount >= player.stack):
        due = {"both blinds": big + small, "live blind": big}.get(post.kind, small)
        message = f"{player.name} posts {fmt(amount)} to come in, which should be {fmt(due)}"
        _report_size(table, post, message, due, amount)


def report_reversed_sizes(table: Table, small: Post) -> None:
    big = table.hand.stakes.big_blind
    if big is not None:  # else the big blind's post may be short
        message = (
            f"the small blind of {fmt(table.small_blind)} is above the big blind of {fmt(big)}"
        )
        table.recovery.report(WRONG_BLIND_AMOUNT.at(small, message))


def _report_size(table: Table, post: Post, message: str, due: Chips, amount: Chips) -> None:
    found = WRONG_BLIND_AMOUNT.at(post, message, expected=due, recorded=amount)
    table.recovery.report_amount(found, post.player, due - amount)


MISSING_BLIND = Rule(
    "missing-blind",
    TABLE,
    "Nobody posts the big blind or, heads-up, the small one.",
    "Bomb pots and ante-only games have none, and neither has a player whom the ante put all-in.",
    "At 10/20 Bo posts 10, and the cards are dealt.",
    place=100,
)


def check_small_blind_is_excused(table: Table, big: Post) -> None:
    """It can be dead, but not heads-up, where the button has it."""
    button = table.button
    if len(table.players) > 2 or button is None or table.hand.stakes.small_blind == 0:
        return
    if not (button.all_in or button.put_in > button.ante):
        message = f"nobody posts the small blind; heads-up the button, {button.name}, owes it"
        found = MISSING_BLIND.at(big.line, message, player=button.name)
        if table.recovery.report_unless_echo(found, rests_on="positions"):
            due = table.small_blind or table.big_blind // 2
            table.recovery.doubt_amount(button.name, due, found.rule)


def check_big_blind_is_excused(table: Table, small: Post | None, posts: list[Post]) -> None:
    if table.ante and not (small or table.big_blind):
        return  # a bomb pot has no blinds
    order = table.after(table.by_name[small.player]) if small else blind_seats(table)[::-1]
    if not small and order[1].all_in and len(table.players) > 2 and not order[0].all_in:
        order = order[::-1]  # the small blind is dead, and the ante has emptied the big blind
    due = table.big_blind_player = order[0]
    if due.all_in:
        return
    recovery, line = table.recovery, posts[-1].line if posts else table.hand.line
    message = f"nobody posts the big blind; {due.name} owes it"
    # The blind may be there under a wrong name.
    recovery.report_unless_echo(MISSING_BLIND.at(line, message, player=due.name), "names")
    recovery.doubt_amount(due.name, table.big_blind, MISSING_BLIND.name)
    recovery.doubt(positions=True)


WRONG_ANTE = Rule(
    "wrong-ante",
    TABLE,
    "An ante is missing or has the wrong size.",
    "Everyone antes the same unless all-in, or else the big blind or the button antes for "
    "the table.",
    "Five players ante 25 and the sixth antes 20.",
    options=("short-big-blind-ante",),
    place=120,
)


def is_table_ante(table: Table, only_ante: Post, big: Post | None) -> bool:
    """Whether the one player who antes does so for everyone."""
    big_blind = big.player if big else blind_seats(table)[1].name
    return only_ante.player in (big_blind, table.players[-1].name)


def post_antes(table: Table, antes: list[Post]) -> None:
    """Take an ante from each player."""
    full = table.ante = table.ante or _usual_ante(table, antes)
    by_name = table.by_name
    for post in antes:
        player = by_name[post.player]
        if post.amount == full < player.stack and not (post.all_in or player.ante):
            amount = full  # the usual case of `_take_ante`, for speed
            player.stack -= full
            player.put_in += full
            table.pot += full
        else:
            amount = _take_ante(table, player, post, 0 if player.ante else full)
        player.ante += amount
        if table.steps is not None:
            table.note_step(post, post, amount, moved=[player])
    if missing := [player.name for player in table.players if not player.ante and full]:
        line = antes[-1].line if antes else table.hand.line
        message = f"no ante of {fmt(full)} is posted by {listed(missing)}"
        table.recovery.report(
            WRONG_ANTE.at(line, message, player=missing[0], expected=full, recorded=0)
        )
        for name in missing:
            table.recovery.doubt_amount(name, full, WRONG_ANTE.name)


def post_table_ante(table: Table, post: Post) -> None:
    """Take the one ante, which is dead money: it buys its poster no share of any pot."""
    player = table.by_name[post.player]
    stated = table.ante
    # A header may state either the whole ante or each player's part of it.
    if stated and post.amount == stated * len(table.players):
        stated = post.amount
    table.ante = stated or post.amount or table.big_blind
    amount = _take_ante(table, player, post, table.ante)
    player.dead += amount
    table.note_step(post, post, amount, moved=[player])


def check_short_table_ante(table: Table, post: Post) -> None:
    """A big blind who cannot cover both pays first the one that the house names."""
    player, first = table.big_blind_player, table.house.short_big_blind_ante
    if player is None or player.name != post.player or not player.all_in or first == "either":
        return
    had = player.put_in
    due = max(0, had - table.big_blind) if first == "blind-first" else min(had, table.ante)
    if player.dead != due and had < table.big_blind + table.ante:
        found = WRONG_ANTE.at(
            post,
            f"{player.name} cannot cover both the blind and the ante, and should ante {fmt(due)}",
            f"this house takes the {first.removesuffix('-first')} first",
            expected=due,
            recorded=player.dead,
        )
        table.recovery.report(found)


def _usual_ante(table: Table, antes: list[Post]) -> Chips:
    amounts = [post.amount or 0 for post in antes]
    if amounts.count(amounts[0]) == len(amounts):
        return amounts[0]
    in_full = Counter(post.amount or 0 for post in antes if not is_short(table, post))
    return max(in_full, key=lambda amount: (in_full[amount], amount), default=max(amounts))


def _take_ante(table: Table, player: Player, post: Post, full: Chips) -> Chips:
    due = min(full, player.stack)
    amount = due if post.amount is None else post.amount
    if amount != due and not _is_matter_of_stack(player, post, amount, due):
        again = " again" if player.ante else ""
        message = f"{player.name} antes {fmt(amount)}{again}; the ante is {fmt(table.ante)}"
        found = WRONG_ANTE.at(post, message, expected=due, recorded=amount)
        table.recovery.report_amount(found, player.name, due - amount)
    take(table, player, amount, 0, post)
    return amount


def is_short(table: Table, post: Post) -> bool:
    """Whether the post takes all that the player has."""
    player = table.by_name.get(post.player)
    return post.all_in or (player is not None and (post.amount or 0) >= player.stack)


ILLEGAL_STRADDLE = Rule(
    "illegal-straddle",
    TABLE,
    "The house does not allow this straddle.",
    "The house profile names the seats that may straddle. A straddle doubles the blind before it.",
    "At 1/2 the player under the gun straddles for 3.",
    options=("straddles", "straddle-size"),
    place=130,
)


def _post_straddle(table: Table, player: Player, post: Post) -> None:
    """A straddle's amount is the player's new total for the street."""
    house, previous = table.house, table.last_blind()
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
    is_too_small = level < double and not (all_in or table.hand.stakes.blinds_as_posted)
    if not seat_allowed:
        allowed = {"none": "no straddles", "button": "one only under the gun or on the button"}
        reason = allowed.get(house.straddles, "one only under the gun")
        message = f"{player.name} straddles; this house allows {reason}"
        table.recovery.report(ILLEGAL_STRADDLE.at(post, message))
    elif is_too_small or (level > double and house.straddle_size == "double"):
        message = f"{player.name} straddles for {fmt(level)}; double the blind is {fmt(double)}"
        table.recovery.report(ILLEGAL_STRADDLE.at(post, message, expected=double, recorded=level))
    added = level - player.bet
    take(table, player, added, added, post)
    table.straddlers += (player,)
