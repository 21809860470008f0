"""Write the typed notation of docs/notation.md, with every amount stated."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from holdem_audit._convert.definite_play import PlayEvent
from holdem_audit._convert.transcript import Transcript, WrittenHand, in_text
from holdem_audit._ledger.pots import pot_name
from holdem_audit._values.events import (
    STREET_NAMES,
    Action,
    Board,
    Burn,
    CashOut,
    Chop,
    FinalBoard,
    Muck,
    Payout,
    Post,
    Show,
    Transfer,
)

_GAMES = {
    "no limit": "No-limit",
    "pot limit": "Pot-limit",
    "fixed limit": "Fixed-limit",
    "spread limit": "Spread-limit",
    "pot limit pre-flop": "Pot-limit pre-flop",
}
_POSTS = {
    "ante": "antes",
    "straddle": "straddles",
    "both blinds": "posts both blinds",
    "live blind": "posts a live blind",
    "dead blind": "posts a dead blind",
}
_ONE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]+")


def write(hand: Transcript) -> WrittenHand:
    return _PlainWriter(hand, _quoted_unless_one_word).written()


def write_quoting_names(hand: Transcript) -> WrittenHand:
    """For a hand in which a name is also a word of the notation."""
    return _PlainWriter(hand, _quoted).written()


def time_words(time: str) -> str:
    return time.replace("T", " ")


@lru_cache(maxsize=2**10)
def _quoted_unless_one_word(name: str) -> str:
    return name if _ONE_WORD.fullmatch(name) else _quoted(name)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _label(text: str) -> str:
    return text if re.fullmatch("[0-9]{1,18}", text) else _quoted(text)


class _PlainWriter:
    def __init__(self, hand: Transcript, name: Callable[[str], str]) -> None:
        self.hand = hand
        self.name = name

    def written(self) -> WrittenHand:
        lines = [*self._heading(), *self._seats(), *self._play(), *self._money()]
        return WrittenHand("\n".join(lines) + "\n\n")

    def _heading(self) -> Iterator[str]:
        labels, source = self.hand.labels, self.hand.playback.hand
        yield f"Hand {_label(labels.number)}"
        yield ", ".join(self._game())
        yield f"House rules {_quoted(source.house)}"
        if labels.tournament:
            yield f"Tournament {_label(labels.tournament)}"
        elif source.currency:
            yield f"Currency {_quoted(source.currency)}"
        elif source.play_money:
            yield "Play money"
        yield f"Table {_quoted(labels.table)}"
        if labels.time:
            yield f"Played {time_words(labels.time)}"

    def _game(self) -> Iterator[str]:
        stakes, source = self.hand.stakes, self.hand.playback.hand
        yield f"{_GAMES[stakes.structure or 'no limit']} {source.variant.title}"
        if stakes.structure in ("fixed limit", "spread limit"):
            yield f"bets {in_text(stakes.small_bet)}/{in_text(stakes.big_bet)}"
        elif stakes.small_bet != (stakes.big_blind or source.chip):
            yield f"minimum bet {in_text(stakes.small_bet)}"
        if stakes.big_blind:
            yield f"blinds {in_text(stakes.small_blind)}/{in_text(stakes.big_blind)}"
        if not any(post.kind in ("small blind", "big blind") for post in self.hand.posts):
            yield "no blinds"  # or the reader would post them
        if stakes.ante:
            yield f"ante {in_text(stakes.ante)}"
        if stakes.cap:
            yield f"cap {in_text(stakes.cap)}"
        if source.smallest_chip:
            yield f"smallest chip {in_text(source.smallest_chip)}"
        if source.table_size and "seat-conflict" in self.hand.faults:
            yield f"{source.table_size}-max"

    def _seats(self) -> Iterator[str]:
        hand = self.hand
        in_order = [seat.number for seat in hand.seats] == list(range(1, len(hand.seats) + 1))
        entries, on_a_player = [], False
        for seat in hand.seats:
            on_button = bool(seat.dealt_in) and seat.number == hand.button and not on_a_player
            on_a_player |= on_button
            entries.append(
                ("" if in_order else f"seat {seat.number} ")
                + self.name(seat.player)
                + ("" if seat.stack is None else f" {in_text(seat.stack)}")
                + (" (button)" if on_button else "" if seat.dealt_in else " (sitting out)")
            )
        yield f"Seats: {', '.join(entries)}"
        if not on_a_player:
            yield f"Dead button on seat {hand.button}"
        if hand.hero and [dealt.player for dealt in hand.dealt] != [hand.hero]:
            yield f"Hero {self.name(hand.hero)}"

    def _play(self) -> Iterator[str]:
        hand, name = self.hand, self.name
        yield from (f"{name(draw.player)} draws {' '.join(draw.cards)}" for draw in hand.draws)
        yield from map(self._post, hand.posts)
        if hand.money.promotion:
            yield f"House adds {in_text(hand.money.promotion)} to the pot"
        yield from (f"{name(dealt.player)} holds {' '.join(dealt.cards)}" for dealt in hand.dealt)
        yield from map(self._move, hand.moves)
        for board in hand.disputed:
            if isinstance(board, FinalBoard) and not board.run:
                yield f"Board {' '.join(board.cards)}"

    def _post(self, post: Post) -> str:
        verb = _POSTS.get(post.kind) or f"posts the {post.kind}"
        return f"{self.name(post.player)} {verb} {in_text(post.amount)}{', all-in' * post.all_in}"

    def _move(self, move: PlayEvent) -> str:
        if isinstance(move, Action):
            return f"{self.name(move.actor)} {self._action(move)}"
        if isinstance(move, Board):
            repeated = move.earlier if "card-mismatch" in self.hand.faults else ()
            street = f"{STREET_NAMES[move.street or 1]} {' '.join((*repeated, *move.cards))}"
            return f"Run {move.run + 1} {street}" if move.run else street[0].upper() + street[1:]
        if isinstance(move, Chop):
            return "Blinds chop"
        if isinstance(move, Burn):
            return " ".join(["Burn", *move.cards])
        name = self.name(move.player)
        if isinstance(move, Show):
            return " ".join([name, "shows", *move.cards]) + (
                f", {move.claim}" if move.claim else ""
            )
        if isinstance(move, Muck):
            return " ".join([name, "mucks", *(move.cards or self.hand.cards.get(move.player, ()))])
        return f"{name} plays the board"

    def _action(self, action: Action) -> str:
        if action.verb == "protection":
            return "is disconnected"
        text = f"{action.verb}s"
        if action.verb == "raise":
            wrong = "raise-arithmetic" in self.hand.faults
            text += f"{f' by {in_text(action.by)}' if wrong else ''} to {in_text(action.to)}"
        elif action.verb in ("bet", "call"):
            # A bare figure after "calls" may be the total too.
            more = action.verb == "call" and (
                action.added != action.to or self.hand.playback.doubts.amounts
            )
            text += f" {in_text(action.added)}{' more' if more else ''}"
        return text + (", all-in" if action.all_in else "")

    def _money(self) -> Iterator[str]:
        money = self.hand.money
        for back in money.returns:
            yield f"Uncalled {in_text(back.amount)} returned to {self.name(back.player)}"
        if money.is_stated:
            yield from map(self._payout, money.payouts)
        yield from map(self._outside, money.outside)
        sums = [f"Total pot {in_text(money.total)}"]
        if money.pots_are_disputed:
            sums += [
                f"{pot_name(i, max(2, len(money.pots)))} {in_text(amount)}"
                for i, amount in enumerate(money.pots)
            ]
        sums += [f"{k} {in_text(v)}" for k, v in (("rake", money.rake), ("fees", money.fees)) if v]
        yield ", ".join(sums)

    def _payout(self, payout: Payout) -> str:
        text = f"{self.name(payout.player)} wins {in_text(payout.amount)}"
        sources = [f"the {payout.half} half"] if payout.half and self.hand.variant.has_low else []
        if len(self.hand.money.pots) > 1:
            sources.append(f"the {pot_name(payout.pot or 0, len(self.hand.money.pots))}")
        if sources:
            text += f" from {' of '.join(sources)}"
        by_run = any(other.run for other in self.hand.money.payouts)
        return text + (f" in run {(payout.run or 0) + 1}" if by_run else "")

    def _outside(self, move: CashOut | Transfer) -> str:
        name, amount = self.name(move.player), in_text(abs(move.amount))
        if isinstance(move, CashOut):
            return f"{name} cashes out for {amount}"
        verb, way = ("receives", "from") if move.amount > 0 else ("pays", "to")
        where = f"{way} other players" if move.between_players else "outside the pot"
        return f"{name} {verb} {amount} {where}"
