"""Write PokerStars text, which nearly every tracker and replayer imports."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from holdem_audit._across.fingerprints import digits_of
from holdem_audit._convert.labels import NEUTRAL_TIME, NO_TIME
from holdem_audit._convert.transcript import Transcript, WrittenHand, in_text
from holdem_audit._ledger.pots import pot_name
from holdem_audit._replay.playback import Participant
from holdem_audit._values.cards import HIDDEN, RANKS, Card, Cards, rank_name
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import (
    BOARD_SIZES,
    FLOP,
    STREET_NAMES,
    WHOLE_BOARD,
    Action,
    Board,
    CashOut,
    FinalBoard,
    Muck,
    Payout,
    Position,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit._values.ranking import NOT_UNDERSTOOD, Category, HandValue, LowValue
from holdem_audit._values.variants import HOLDEM, OMAHA, Variant

# The currencies that PokerStars has. Any other is written with no sign.
_SYMBOLS = {"USD": "$", "CAD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}
_STRUCTURES = {
    "no limit": "No Limit",
    "pot limit": "Pot Limit",
    "fixed limit": "Limit",
    "pot limit pre-flop": "Pot Limit Pre-Flop, No Limit Post-Flop",
}
_POSTS = {
    "ante": "the ante",
    "live blind": "big blind",
    "dead blind": "small blind",
    "both blinds": "small & big blinds",
}
_RUNS = ("FIRST ", "SECOND ", "THIRD ")


def write(hand: Transcript) -> WrittenHand:
    currency = hand.playback.hand.currency
    if not _is_for_money(hand):
        return _StarsWriter(hand, "", []).written()
    if currency in _SYMBOLS:
        return _StarsWriter(hand, _SYMBOLS[currency], []).written()
    why = f"PokerStars has no sign for {currency}" if currency else "no currency is known"
    return _StarsWriter(
        hand, "", [f"{why}, and trackers may take bare amounts for play money"]
    ).written()


def write_in_dollars(hand: Transcript) -> WrittenHand:
    """For a hand whose verdict depends on cents: with no sign, a pot splits in whole chips."""
    if not _is_for_money(hand) or hand.playback.hand.currency in _SYMBOLS:
        return write(hand)
    return _StarsWriter(
        hand, "$", ["dollars are assumed, to make the smallest chip a cent"]
    ).written()


def _is_for_money(hand: Transcript) -> bool:
    return not (hand.labels.tournament or hand.playback.hand.play_money)


def time_words(time: str) -> str:
    return time.replace("-", "/").replace("T", " ")


def _bracketed(cards: Sequence[Card]) -> str:
    return f"[{' '.join(cards).replace(HIDDEN, 'XX')}]"


@lru_cache(maxsize=2**10)
def _described(value: HandValue) -> str:
    words = str(value)
    if words == "a royal flush":
        return "a Royal Flush"
    if value.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and value.ranks:
        lowest = RANKS[RANKS.index(value.ranks[0]) - 4]  # a wheel wraps round to the ace
        words = f"{words.partition(',')[0]}, {rank_name(lowest)} to {rank_name(value.ranks[0])}"
    return words.replace("Two", "Deuce")


def _game_name(variant: Variant) -> str:
    if variant == HOLDEM:
        return "Hold'em"
    size = f"{variant.hole_cards} Card " * (variant.hole_cards > OMAHA.hole_cards)
    return f"{size}Omaha{' Hi/Lo' * variant.has_low}"


class _StarsWriter:
    def __init__(self, hand: Transcript, symbol: str, notes: list[str]) -> None:
        self.hand = hand
        self.symbol = symbol
        self.playback = hand.playback
        self.boards = hand.playback.boards
        self.players = dict(zip(hand.order, hand.playback.players, strict=True))
        self.shows = [move for move in hand.moves if type(move) is Show]
        self.notes = notes

    def written(self) -> WrittenHand:
        hand, money = self.hand, self.hand.money
        features: dict[str, object] = {
            "stacks that are not stated": hand.lacks_stacks,
            "spread limit": hand.stakes.structure not in _STRUCTURES,
            "house money in the pot": money.promotion,
            "payments outside the pot": [m for m in money.outside if type(m) is not CashOut],
            "more than three boards": len(self.boards) > len(_RUNS),
            "a card with no suit": hand.has_suitless_cards,
        }
        hand.refuse_any("pokerstars", features)
        lines = [*self._opening(), *self._play(), *self._summary()]
        return WrittenHand("\n".join(lines) + "\n\n\n\n", self.notes)

    def money(self, amount: Chips | None) -> str:
        if amount and amount < 0:
            return f"-{self.symbol}{in_text(-amount)}"
        return self.symbol + in_text(amount)

    def _opening(self) -> Iterator[str]:
        hand, money = self.hand, self.money
        yield self._header()
        play_money = " (Play Money)" if hand.playback.hand.play_money else ""
        size = f"{hand.table_size}-max{play_money}"
        yield f"Table '{hand.labels.table}' {size} Seat #{hand.button} is the button"
        away = " out of hand" if hand.labels.tournament else " is sitting out"
        for seat in hand.seats:
            absent = "" if seat.dealt_in else away
            yield f"Seat {seat.number}: {seat.player} ({money(seat.stack)} in chips){absent}"
        for post in hand.posts:
            what, mark = _POSTS.get(post.kind, post.kind), " and is all-in" if post.all_in else ""
            yield f"{post.player}: posts {what} {money(post.amount)}{mark}"
        yield "*** HOLE CARDS ***"
        for dealt in hand.dealt:
            yield f"Dealt to {dealt.player} {_bracketed(dealt.cards)}"

    def _header(self) -> str:
        stakes, labels, source = self.hand.stakes, self.hand.labels, self.hand.playback.hand
        limit = stakes.structure == "fixed limit"
        pair = (
            (stakes.small_bet, stakes.big_bet) if limit else (stakes.small_blind, stakes.big_blind)
        )
        sizes = "/".join(map(self.money, pair))
        if stakes.cap and not limit:
            sizes += f" - {self.money(stakes.cap)} Cap -"
        game = f"{_game_name(source.variant)} {_STRUCTURES[stakes.structure or 'no limit']}"
        if labels.tournament:
            self.notes.append("a tournament is written as a freeroll at its first level")
            number = digits_of(labels.tournament)
            game = f"Tournament #{number}, Freeroll  {game} - Level I ({sizes})"
        else:
            code = f" {source.currency}" if re.fullmatch("[A-Z]{3}", source.currency or "") else ""
            game = f" {game} ({sizes}{code})"
        if not labels.time:
            self.notes.append(NO_TIME)
        time = time_words(labels.time or NEUTRAL_TIME) + (f" {labels.zone}" if labels.zone else "")
        zoom = " Zoom" if source.fast_fold else ""
        return f"PokerStars{zoom} Hand #{digits_of(labels.number)}: {game} - {time}"

    def _play(self) -> Iterator[str]:
        """Bets go back after the last action, and the showdown follows the last street."""
        moves, money = self.hand.moves, self.hand.money
        acted, dealt = self.hand.after_last(Action), self.hand.after_last(Action, Board)
        yield from self._moves(0, acted)
        for back in money.returns:
            yield f"Uncalled bet ({self.money(back.amount)}) returned to {back.player}"
        yield from self._moves(acted, dealt)
        contested = len(self.playback.contenders) > 1
        for run in range(len(self.boards)):
            if contested:
                yield f"*** {self._run(run)}SHOW DOWN ***"
                yield from self._moves(dealt, len(moves), run)
            last = len(self.boards) - 1
            yield from (self._collected(p) for p in money.payouts if min(p.run or 0, last) == run)
            if contested and self.hand.variant.has_low and self._has_no_low(run):
                yield "No low hand qualified"
        if not contested:
            yield from self._moves(dealt, len(moves))
        for sale in money.outside:
            fee = sale.fee if isinstance(sale, CashOut) else 0
            kept = f" | Cash Out Fee {self.money(fee)}" if fee else ""
            yield f"{sale.player} cashed out the hand for {self.money(sale.amount)}{kept}"

    def _moves(self, start: int, stop: int, run: int | None = None) -> Iterator[str]:
        at_showdown = run is not None
        for move in self.hand.moves[start:stop]:
            if isinstance(move, Action):
                yield self._action(move)
            elif isinstance(move, Board):
                yield self._street(move)
            elif isinstance(move, Show) and move.cards and move.run in (None, run or 0):
                words = self._holding(move, run or 0) if at_showdown else ""
                yield f"{move.player}: shows {_bracketed(move.cards)}" + (words and f" ({words})")
            elif isinstance(move, Muck) and not run:
                yield f"{move.player}: " + ("mucks hand" if at_showdown else "doesn't show hand")

    def _run(self, run: int) -> str:
        return _RUNS[run] if len(self.boards) > 1 else ""

    def _street(self, board: Board) -> str:
        street = board.street or FLOP
        run_again = len(self.boards) > 1 and any(
            type(move) is Board and move.run and move.street == street for move in self.hand.moves
        )
        name = f"{self._run(board.run) if run_again else ''}{STREET_NAMES[street].upper()}"
        earlier = board.earlier or self.boards[board.run][: BOARD_SIZES[street - 1]]
        so_far = f"{_bracketed(earlier)} " if street > FLOP else ""
        return f"*** {name} *** {so_far}{_bracketed(board.cards)}"

    def _collected(self, payout: Payout) -> str:
        money = self.hand.money
        pot = _pot_name(payout.pot or 0, len(money.pots) or 1)
        return f"{payout.player} collected {self.money(payout.amount)} from {pot}"

    def _summary(self) -> Iterator[str]:
        hand, money = self.hand, self.hand.money
        yield "*** SUMMARY ***"
        rake = self.money(money.rake + money.fees)
        yield f"Total pot {self.money(money.total)}{self._side_pots()} | Rake {rake}"
        if len(self.boards) == 2:
            yield "Hand was run twice"
        wrong_boards = {e.run: e.cards for e in hand.disputed if isinstance(e, FinalBoard)}
        for run, board in enumerate(self.boards):
            if cards := wrong_boards.get(run, board):
                yield f"{self._run(run)}Board {_bracketed(cards)}"
        wrong_seats = {e.player: e for e in hand.disputed if isinstance(e, SeatSummary)}
        for seat in hand.seats:
            if seat.dealt_in:
                yield self._seat_summary(seat, wrong_seats.get(seat.player))

    def _side_pots(self) -> str:
        """PokerStars gives each pot after rake."""
        money = self.hand.money
        if len(money.pots) < 2:
            return ""
        paid = [money.paid_from(index) for index in range(len(money.pots))]
        sound = not (money.pots_are_disputed or self.hand.faults)
        return "".join(
            f" {_pot_name(index, len(money.pots)).capitalize()} {self.money(amount)}."
            for index, amount in enumerate(paid if sound else money.pots)
        )

    def _action(self, action: Action) -> str:
        text = f"{action.player}: {action.verb}s"
        if action.verb == "raise":
            text += f" {self.money(action.by)} to {self.money(action.to)}"
        elif action.verb in ("call", "bet"):
            text += f" {self.money(action.added)}"
        if action.all_in:
            text += " and is all-in"
        if action.capped:
            text += f" and has reached the {self.money(self.playback.sizes.cap)} cap"
        return text

    def _holding(self, show: Show, run: int) -> str:
        return self._value(show.cards, run, show.claim, show.low)

    def _value(
        self, hole: Cards, run: int, high: HandValue | None = None, low: LowValue | None = None
    ) -> str:
        """What the cards make, in words. `high` and `low` are wrong claims to be kept."""
        variant, board = self.hand.variant, self.boards[run]
        is_whole = (len(hole), len(board)) == (variant.hole_cards, WHOLE_BOARD)
        if is_whole and HIDDEN not in hole + board and not self.playback.doubts.cards:
            high, low = high or variant.value(hole, board), low or variant.low_value(hole, board)
        if high is None or not variant.has_low:
            return _described(high) if high else ""
        return f"HI: {_described(high)}" + (
            f"; LO: {','.join(low.ranks)}" if low and low.ranks else ""
        )

    def _has_no_low(self, run: int) -> bool:
        shown = [self._holding(show, run) for show in self.shows]
        return bool(shown) and all(w.startswith("HI: ") and "; LO: " not in w for w in shown)

    def _seat_summary(self, seat: Seat, disputed: SeatSummary | None) -> str:
        player = self.players[seat.player]
        won = self.hand.money.paid.get(seat.player, 0)
        summary = disputed or SeatSummary(
            0,
            seat.player,
            seat.number,
            self._positions(seat, player),
            player.folded_on,
            won,
            player.cards,
        )
        positions = "".join([f" ({position})" for position in summary.positions])
        outcome = self._outcome(summary, player, as_recorded=disputed is not None)
        return f"Seat {summary.number or seat.number}: {seat.player}{positions} {outcome}".rstrip()

    def _positions(self, seat: Seat, player: Participant) -> tuple[Position, ...]:
        held: dict[Position, bool] = {
            "button": seat.number == self.hand.button,
            "small blind": player.name == self.playback.small_blind_player,
            "big blind": player.name == self.playback.big_blind_player,
        }
        return tuple(filter(held.__getitem__, held))

    def _outcome(self, summary: SeatSummary, player: Participant, as_recorded: bool) -> str:
        if summary.folded_on is not None:
            street = summary.folded_on
            when = f"on the {STREET_NAMES[street].capitalize()}" if street else "before Flop"
            return f"folded {when}" + ("" if player.wagered else " (didn't bet)")
        shown = summary.cards and summary.player in [show.player for show in self.shows]
        if shown and as_recorded:
            claims = [c for c in summary.claims if isinstance(c, HandValue) and c != NOT_UNDERSTOOD]
            low = next((claim for claim in summary.claims if isinstance(claim, LowValue)), None)
            words = f" with {self._value(summary.cards, 0, claims[0], low)}" if claims else ""
            return f"showed {_bracketed(summary.cards)} and {self._result(summary.won)}{words}"
        if shown:
            return f"showed {_bracketed(summary.cards)} and {self._results(summary)}"
        if summary.won:
            return f"collected ({self.money(summary.won)})"
        return f"mucked {_bracketed(summary.cards)}" if summary.cards else "mucked"

    def _result(self, won: Chips | None) -> str:
        return f"won ({self.money(won)})" if won else "lost"

    def _results(self, summary: SeatSummary) -> str:
        money, runs = self.hand.money, len(self.playback.boards)
        own = [p for p in (*money.payouts, *money.forfeits) if p.player == summary.player]
        results = []
        for run in range(runs):
            won = sum(p.amount or 0 for p in own if min(p.run or 0, runs - 1) == run)
            words = self._value(summary.cards, run)
            results.append(self._result(won) + (f" with {words}" if words else ""))
        sold = any(sale.player == summary.player for sale in money.outside)
        unpaid = " (pot not awarded as player cashed out)" if own else " (cashed out)"
        return ", and ".join(results) + (unpaid if sold else "")


def _pot_name(index: int, count: int) -> str:
    return pot_name(index, count).replace("pot ", "pot-")
