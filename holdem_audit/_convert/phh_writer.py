"""Write PHH: TOML, with every array by position, from the button's left to the button."""

import json
from collections.abc import Iterable, Iterator, Mapping

from holdem_audit._convert.transcript import Transcript, WrittenHand, number
from holdem_audit._formats.phh.reader import LIVE_POSTS, OTHER_CURRENCY
from holdem_audit._replay.playback import Playback
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Board, Muck, Post, Show
from holdem_audit._values.variants import HOLDEM, OMAHA, OMAHA_HI_LO

_VARIANTS = {
    ("no limit", HOLDEM.name): "NT",
    ("fixed limit", HOLDEM.name): "FT",
    ("pot limit", OMAHA.name): "PO",
    ("fixed limit", OMAHA_HI_LO.name): "FO/8",
}
_SHORT_BLIND = "PokerKit will not replay it: there a short big blind is not owed in full"
# A JSON string of printable characters is a TOML string too.
_string = json.JSONEncoder(ensure_ascii=False).encode


def write(hand: Transcript) -> WrittenHand:
    """One hand's fields. In a file of several, the caller puts `[1]`, `[2]` above them."""
    hand.refuse_any("phh", _features(hand))
    actions = "".join([f'  "{action}",\n' for action in _actions(hand)])
    lines = [*_game(hand), f"actions = [\n{actions}]", *_labels(hand), *_results(hand)]
    notes = ["a tournament is written as at its first level"] if hand.labels.tournament else []
    caveats = [_SHORT_BLIND] if _calls_more_than_was_posted(hand.playback) else []
    return WrittenHand("\n".join(lines) + "\n\n", notes, caveats)


def _calls_more_than_was_posted(playback: Playback) -> bool:
    posted: Mapping[str, Chips] = {}
    for step in playback.steps:
        event = step.event
        if type(event) is Post:
            posted = step.bets
        elif type(event) is Action and event.verb != "fold":
            if event.verb != "call":
                break
            if step.bets[event.actor] > max(posted.values(), default=0):
                return True
    return False


def _features(hand: Transcript) -> dict[str, object]:
    bettors = {move.player for move in hand.moves if type(move) is Action}
    bettors.update([post.player for post in hand.posts])
    limit, variant = str(hand.stakes.structure), hand.variant
    game = limit if variant.name == HOLDEM.name else f"{limit} {variant.title}"
    return {
        game: (limit, variant.name) not in _VARIANTS,
        "a second board": len(hand.playback.boards) > 1,
        "house money in the pot": hand.money.promotion,
        "cash-outs or payments outside the pot": hand.money.outside,
        "a bet from someone who is not dealt in": not bettors.issubset(hand.order),
    }


def _amounts(amounts: Iterable[Chips]) -> str:
    return f"[{', '.join(map(number, amounts))}]"


def _game(hand: Transcript) -> Iterator[str]:
    stakes = hand.stakes
    each_antes = [post.kind for post in hand.posts].count("ante") > 1
    antes, blinds, live = _forced_bets(hand, each_antes)
    trimmed = each_antes and not hand.playback.hand.stakes.short_ante_wins_all_antes
    yield f'variant = "{_VARIANTS[stakes.structure or "", hand.variant.name]}"'
    yield f"ante_trimming_status = {'true' if trimmed else 'false'}"
    yield f"antes = {_amounts(antes)}"
    yield f"blinds_or_straddles = {_amounts(blinds)}"
    if any(live):
        yield f"{LIVE_POSTS} = {_amounts(live)}"
    if stakes.structure == "fixed limit":
        yield f"small_bet = {number(stakes.small_bet)}"
        yield f"big_bet = {number(stakes.big_bet)}"
    else:
        yield f"min_bet = {number(stakes.small_bet)}"
    stacks = {s.player: "inf" if s.stack is None else number(s.stack) for s in hand.seats}
    yield f"starting_stacks = [{', '.join([stacks[name] for name in hand.order])}]"


def _forced_bets(hand: Transcript, each_antes: bool) -> list[list[Chips]]:
    """The antes, blinds and live posts that each position owes, even if it cannot pay them.

    PHH has no post to come in. Its chips are those of a call, or of an ante if its owner folds.
    """
    playback, big_blind = hand.playback, hand.playback.sizes.big_blind
    antes, blinds, live = [[0] * len(hand.order) for _ in range(3)]
    for post in hand.posts:
        at, amount = hand.order.index(post.player), post.amount or 0
        if post.kind == "ante":
            antes[at] += max(amount, playback.sizes.ante) if post.all_in and each_antes else amount
        elif post.kind in ("small blind", "big blind", "straddle"):
            blinds[at] = _owed(hand, post)
        else:
            counts = 0 if post.kind == "dead blind" else min(amount, big_blind)
            live[at] += 0 if blinds[at] else counts
            verbs = (m.verb for m in hand.moves if type(m) is Action and m.player == post.player)
            antes[at] += amount - counts + live[at] * (next(verbs, "fold") == "fold")
    if playback.big_blind_player:  # the ante may have left nothing for a blind
        at = list(playback.by_name).index(playback.big_blind_player)
        blinds[at] = blinds[at] or big_blind
        if (at == 1 or len(blinds) == 2) and not blinds[at - 1]:
            blinds[at - 1] = hand.stakes.small_blind or 0 if playback.players[at - 1].all_in else 0
    # Heads-up, PHH applies these arrays in reverse.
    return [each[::-1] if len(hand.order) == 2 else each for each in (antes, blinds, live)]


def _owed(hand: Transcript, post: Post) -> Chips:
    full = {"small blind": hand.stakes.small_blind, "big blind": hand.stakes.big_blind}
    return max(post.amount or 0, full.get(post.kind) or 0 if post.all_in else 0)


def hand_number(label: str) -> str:
    is_integer = label.isascii() and label.isdigit() and len(label) < 19 and label[0] != "0"
    return label if is_integer else _string(label)


def time_fields(time: str) -> str:
    date, _, clock = time.partition("T")
    year, month, day = map(int, date.split("-"))
    return f"year = {year}\nmonth = {month}\nday = {day}\ntime = {clock}"


def _labels(hand: Transcript) -> Iterator[str]:
    labels, currency = hand.labels, hand.playback.hand.currency
    seats = {seat.player: seat.number for seat in hand.seats}
    yield f"venue = {_string(labels.site)}"
    yield f"hand = {hand_number(labels.number)}"
    yield f"table = {_string(labels.table)}"
    yield f"seat_count = {hand.table_size}"
    yield f"seats = {[seats[name] for name in hand.order]}"
    yield f"players = [{', '.join(map(_string, hand.order))}]"
    if labels.tournament:  # a level is all that marks a tournament in PHH
        yield f"event = {_string(labels.tournament)}\nlevel = 1"
    elif currency:  # PHH takes only ISO's codes, which have three letters
        yield f"{'currency' if len(currency) == 3 else OTHER_CURRENCY} = {_string(currency)}"
    if labels.time:
        yield time_fields(labels.time)


def _results(hand: Transcript) -> Iterator[str]:
    money = hand.money
    if not money.is_stated:
        return
    winnings = [money.paid.get(name, 0) for name in hand.order]
    yield f"winnings = {_amounts(winnings)}"
    if not (hand.lacks_stacks or hand.faults):
        returned = {back.player: back.amount or 0 for back in money.returns}
        finishing = [
            player.stack + returned.get(name, 0) + won
            for name, player, won in zip(hand.order, hand.playback.players, winnings, strict=True)
        ]
        yield f"finishing_stacks = {_amounts(finishing)}"


def _actions(hand: Transcript) -> list[str]:
    """After an all-in the hands are shown, then the rest of the board is dealt, then they muck."""
    codes = {name: f"p{index}" for index, name in enumerate(hand.order, 1)}
    dealt = hand.cards | {event.player: event.cards for event in hand.dealt}
    actions = [f"d dh {code} {_hole_cards(hand, dealt[name])}" for name, code in codes.items()]
    acted, idle = hand.after_last(Action), _idle_raises(hand.playback)
    actions += [_move(m, codes, idle) for m in hand.moves[:acted] if isinstance(m, (Action, Board))]
    showdown = list(_showdown(hand, codes))
    run_out = [_move(move, codes, idle) for move in hand.moves[acted:] if type(move) is Board]
    mucks = [action for action in showdown if run_out and action.endswith("sm")]
    return actions + [action for action in showdown if action not in mucks] + run_out + mucks


def _hole_cards(hand: Transcript, cards: Cards) -> str:
    return "".join(cards) + HIDDEN * (hand.variant.hole_cards - len(cards))


def _idle_raises(playback: Playback) -> set[tuple[int, Chips]]:
    """The line and size of each raise that nobody has the chips to call any of.

    Rooms allow it and return the excess; in PHH the same play can only be a call.
    """
    idle: set[tuple[int, Chips]] = set()
    folded: set[str] = set()
    for step in () if playback.findings else playback.steps:
        event = step.event
        if type(event) is Action and event.verb == "fold":
            folded.add(event.actor)
        elif type(event) is Action and event.verb == "raise" and step.options:
            rivals = step.stacks.keys() - folded - {event.player}
            most = step.options.standing
            if all((s := step.stacks[n]) is not None and step.bets[n] + s <= most for n in rivals):
                idle.add((event.line, step.bets[event.actor]))
    return idle


def _move(move: Action | Board, codes: dict[str, str], idle: set[tuple[int, Chips]]) -> str:
    if isinstance(move, Board):
        return f"d db {''.join(move.cards)}"
    if move.verb in ("bet", "raise") and (move.line, move.to) not in idle:
        return f"{codes[move.actor]} cbr {number(move.to)}"
    return f"{codes[move.actor]} {'f' if move.verb == 'fold' else 'cc'}"


def _showdown(hand: Transcript, codes: dict[str, str]) -> Iterator[str]:
    players = zip(hand.order, hand.playback.players, strict=True)
    contenders = [name for name, player in players if player.folded_on is None]
    if len(contenders) < 2:
        return
    shown = {move.player: move.cards for move in hand.moves if isinstance(move, Show)}
    turns = [move.player for move in hand.moves if isinstance(move, (Show, Muck))]
    for name in dict.fromkeys(name for name in (*turns, *contenders) if name in contenders):
        if name in shown:
            whole = len(shown[name]) >= hand.variant.hole_cards and HIDDEN not in shown[name]
            cards = shown[name] if whole else hand.cards[name]
            yield f"{codes[name]} sm {_hole_cards(hand, cards)}"
        elif name not in turns and (hand.money.paid.get(name) or not hand.money.is_stated):
            yield f"{codes[name]} sm {_hole_cards(hand, ())}"
        else:
            yield f"{codes[name]} sm"
