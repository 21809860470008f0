"""The rounds of an Open Hand History hand and its result, as events."""

from holdem_audit._formats.document_values import (
    TOO_LONG,
    Amounts,
    DamageError,
    cards_in,
    described,
    label,
    whole_number,
)
from holdem_audit._formats.ohh.objects import Object, line_of
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.cards import Cards
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Hand, shows_play
from holdem_audit._values.reading_rules import UNREADABLE_FILE

_STREETS = {"preflop": None, "flop": ev.FLOP, "turn": ev.TURN, "river": ev.RIVER, "showdown": None}
_PASSES: dict[str, ev.Verb] = {"fold": "fold", "check": "check"}
_WAGERS: dict[str, ev.Verb] = {"call": "call", "bet": "bet", "raise": "raise or call"}
_POSTS: dict[str, ev.PostKind] = {
    "post ante": "ante",
    "post sb": "small blind",
    "post bb": "big blind",
    "straddle": "straddle",
    "post dead": "dead blind",
    "post extra blind": "live blind",
}
LIVE_POSTS = ("small blind", "big blind", "live blind", "straddle")
_CARD_EVENTS: dict[str, type[ev.Dealt | ev.Show | ev.Muck]] = {
    "dealt cards": ev.Dealt,
    "shows cards": ev.Show,
    "mucks cards": ev.Muck,
}
_HOUSE_MONEY = ("add to pot", "added to pot")
_FINAL_STACK_KEYS = ("final_stack", "ending_stack", "finishing_stack")
_POTS_BY_WINNER = "rs_poker"  # it lists all that one hand wins as one pot, side pots included


def objects(parent: Object, key: str, line: int, required: bool = True) -> list[Object]:
    items = parent.get(key)
    if items is None and not required:
        return []
    if not isinstance(items, list):
        raise DamageError(line, f"'{key}' should be a list, but is {described(items)}")
    if len(items) > limits.MAX_HAND_LINES:
        raise DamageError(line, TOO_LONG, UNREADABLE_FILE)
    for item in items:
        if type(item) is not dict:
            raise DamageError(line, f"'{key}' should list objects, but has {described(item)}")
    return items


def cards_of(item: Object, line: int) -> Cards:
    cards = item.get("cards")
    if not cards:
        return ()
    line = line_of(item, "cards", line)
    try:
        return cards_in(cards if isinstance(cards, str) else " ".join(cards), line)
    except TypeError:
        raise DamageError(line, "'cards' should be a list of cards") from None


class Rounds:
    """Adds events to a hand whose players are known."""

    def __init__(self, hand: Hand, names: dict[str | None, str], amounts: Amounts) -> None:
        self.hand = hand
        self.events = hand.events
        self.names = names
        self.amounts = amounts
        self.runs = 1

    def read(self, rounds: list[Object], run_twice: bool) -> None:
        dealt: list[int] = []
        repeated: list[ev.Event] = []
        for item in rounds:
            line = line_of(item, "street", self.hand.line)
            word = (label(item.get("street")) or "").lower().replace("-", "")
            if word not in _STREETS:
                raise DamageError(line, f"the round's street is {described(item.get('street'))}")
            street, cards = _STREETS[word], cards_of(item, line)
            actions = objects(item, "actions", line, required=False)
            if street is None and cards and word == "preflop":
                raise DamageError(line, "the pre-flop round has board cards")
            if street is None and cards:
                repeated.append(ev.FinalBoard(line_of(item, "cards", line), cards))
            elif street is not None and (cards or actions):
                # A further run repeats the streets that are dealt again.
                run = dealt.count(street) if run_twice else 0
                self.runs = max(self.runs, run + 1)
                dealt.append(street)
                # Some writers give the whole board so far.
                old = len(cards) - 1 if len(cards) == ev.BOARD_SIZES[street] > 3 else 0
                cards_line = line_of(item, "cards", line)
                self.events.append(ev.Board(cards_line, street, cards[old:], cards[:old], run))
            for action in actions:
                self._action(action, line)
            if len(self.events) > limits.MAX_HAND_LINES:
                raise DamageError(self.hand.line, TOO_LONG, UNREADABLE_FILE)
        self.events += repeated

    def _action(self, item: Object, line: int) -> None:
        line, word = line_of(item, "action", line), item.get("action")
        word = word.lower() if type(word) is str else ""
        if item.get("amount") and (word in _PASSES or word in _CARD_EVENTS):
            self._require_no_amount(item, line_of(item, "amount", line))
        if word in _PASSES:
            player = self.player(item, line)
            self.events.append(ev.Action(line, player, _PASSES[word]))
            if item.get("cards"):
                self.events.append(ev.Dealt(line, player, cards_of(item, line)))
        elif word in _WAGERS:
            line, all_in = line_of(item, "amount", line), item.get("is_allin") is True
            implied = item.get("amount") is None and (all_in or word == "call")
            added = None if implied else self.amount(item, line)
            player = self.player(item, line)
            self.events.append(ev.Action(line, player, _WAGERS[word], added, None, None, all_in))
        elif word in _POSTS:
            self._post(item, line_of(item, "amount", line), _POSTS[word])
        elif word in _CARD_EVENTS:
            player = self.player(item, line)
            self.events.append(_CARD_EVENTS[word](line, player, cards_of(item, line)))
        elif word != "payout":  # the first samples have it; the pots say what was won
            self.events.append(self._aside(item, line, word))

    def _require_no_amount(self, item: Object, line: int) -> None:
        if amount := self.amount(item, line):
            problem = f"moves no chips, but its amount is {format_chips(amount)}"
            raise DamageError(line, f"the action {described(item['action'])} {problem}")

    def _post(self, item: Object, line: int, kind: ev.PostKind) -> None:
        player = self.player(item, line)
        amount = None if item.get("amount") is None else self.amount(item, line)
        if kind == "straddle" and amount is not None:  # the event takes the street's total
            own = [e for e in self.events if type(e) is ev.Post and e.player == player]
            amount += max((p.amount or 0 for p in own if p.kind in LIVE_POSTS), default=0)
        if amount != 0 or kind != "ante":
            self.events.append(ev.Post(line, player, kind, amount, item.get("is_allin") is True))

    def _aside(self, item: Object, line: int, word: str) -> ev.Event:
        """An action that is no part of the betting."""
        if word in _HOUSE_MONEY:
            return ev.Promotion(line, self.amount(item, line))
        if word == "player adjustment":
            amount = self.amounts.signed(item.get("amount"), line, "'amount'")
            return ev.Transfer(line, self.player(item, line), amount)
        if word == "added chips":
            added = self.amount(item, line)
            return ev.Presence(line, self.player(item, line), "adds chips", added)
        if word in ("sits down", "stands up"):
            player = self.player(item, line)
            return ev.Presence(line, player, "joins" if word == "sits down" else "leaves")
        problem = described(item.get("action"))
        raise DamageError(line, f"the action is {problem}, which Open Hand History does not have")

    def player(self, item: Object, line: int) -> str:
        key = label(item.get("player_id"))
        if key is None:
            raise DamageError(line, f"'player_id' is {described(item.get('player_id'))}")
        return self.names.get(key) or f"the player with id {key[:40]}"

    def amount(self, item: Object, line: int) -> Chips:
        return self.amounts.read(item.get("amount"), line, "'amount'")

    def optional(self, item: Object, key: str, line: int) -> Chips:
        value = item.get(key)
        return 0 if value is None else self.amounts.signed(value, line, f"'{key}'")


def read_final_stacks(hand: Hand, players: list[Object], amounts: Amounts) -> list[ev.FinalStack]:
    return [
        ev.FinalStack(line, seat.player, amounts.read(player[key], line, f"'{key}'"))
        for seat, player in zip(hand.seats, players, strict=True)
        for key in _FINAL_STACK_KEYS
        if player.get(key) is not None and (line := line_of(player, key, seat.line))
        if seat.dealt_in or shows_play(hand, seat.player)
    ]


def read_pots(rounds: Rounds, pots: list[Object]) -> None:
    if not pots:
        return
    first_line = line_of(pots[0], "amount", rounds.hand.last_line)
    numbers = [
        whole_number(pot.get("number", index), first_line, "a pot's 'number'")
        for index, pot in enumerate(pots)
    ]
    sizes = dict.fromkeys(sorted(numbers), 0)
    # One pot may stand for all of them, and with two runs a writer may list one for each.
    named = len(sizes) > 1 and rounds.runs == 1 and rounds.hand.venue != _POTS_BY_WINNER
    rake = fees = 0
    wins = _Wins(rounds)
    for number, pot in zip(numbers, pots, strict=True):
        line = line_of(pot, "amount", first_line)
        sizes[number] += rounds.amount(pot, line)
        rake += rounds.optional(pot, "rake", line)
        fees += rounds.optional(pot, "jackpot", line)
        for win in objects(pot, "players_wins" if "players_wins" in pot else "player_wins", line):
            wins.add(win, line, list(sizes).index(number) if named else None)
    stated = rake if any(pot.get("rake") is not None for pot in pots) else None
    each = tuple(sizes.values()) if named else ()
    total = ev.PotTotal(first_line, sum(sizes.values()), stated, fees, each)
    rounds.events += [*wins.events(), total]


class _Wins:
    def __init__(self, rounds: Rounds) -> None:
        self.rounds = rounds
        self.payouts: list[ev.Payout] = []
        self.sales: dict[str, ev.CashOut] = {}
        self.bonuses: list[ev.Transfer] = []

    def add(self, win: Object, line: int, pot: int | None) -> None:
        rounds, line = self.rounds, line_of(win, "win_amount", line)
        player, price = rounds.player(win, line), rounds.optional(win, "cashout_amount", line)
        if price:
            sale = self.sales.get(player) or ev.CashOut(line, player, 0)
            fee = rounds.optional(win, "cashout_fee", line)
            self.sales[player] = replace(sale, amount=sale.amount + price, fee=sale.fee + fee)
        won = win.get("win_amount", 0 if price else None)
        if amount := rounds.amounts.read(won, line, "'win_amount'"):
            self.payouts.append(ev.Payout(line, player, amount, pot))
        if bonus := rounds.optional(win, "bonus_amount", line):
            self.bonuses.append(ev.Transfer(line, player, bonus))

    def events(self) -> list[ev.Event]:
        """What a sold hand wins is stated as for any other, but it goes to the house."""
        events: list[ev.Event] = [p for p in self.payouts if p.player not in self.sales]
        for player, sale in self.sales.items():
            events.append(sale)
            if won := sum(p.amount or 0 for p in self.payouts if p.player == player):
                events.append(ev.SeatSummary(sale.line, player, won=won))
        return [*events, *self.bonuses]
