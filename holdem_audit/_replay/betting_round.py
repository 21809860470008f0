"""One round of betting: the bet that stands, who is yet to act, and what they may do."""

from holdem_audit._replay.playback import Options, RaiseBar
from holdem_audit._replay.table import Player, Table
from holdem_audit._values.chips import UNLIMITED, Chips
from holdem_audit._values.events import PREFLOP, TURN
from holdem_audit._values.hand import Structure


class BettingRound:
    __slots__ = (
        *("table", "structure", "standing", "full_level", "full_raise"),
        *("bets", "raises_left", "capped", "started", "waiting"),
    )

    def __init__(self, table: Table) -> None:
        self.table = table
        self.standing: Chips = 0  # what a call must reach
        self.full_level: Chips = 0  # fixed limit: where the last wager that counted left it
        self.bets = 0  # fixed limit: how many wagers have counted; a straddle does not
        most_raises = table.hand.stakes.most_raises
        self.raises_left = most_raises[table.street] if most_raises else None
        self.capped = self.raises_left == 0
        self.started = False
        structure = table.structure
        if structure == "pot limit pre-flop":
            structure = "pot limit" if table.street == PREFLOP else "no limit"
        self.structure: Structure = structure
        late = structure == "fixed limit" and table.street >= TURN
        self.full_raise: Chips = table.big_bet if late else table.small_bet
        if table.street == PREFLOP:
            self.waiting = self._open_preflop()
            return
        able = []
        for player in table.players:
            player.bet = 0
            if player.folded_on is None and not player.all_in:
                player.faced = None
                able.append(player)
        self.waiting = able if len(able) > 1 else []

    def _open_preflop(self) -> list[Player]:
        table = self.table
        self.standing = table.big_blind
        self.bets = 1 if table.big_blind else 0
        blind, last = table.big_blind_player, table.last_blind()
        if blind and blind.all_in and table.house.short_big_blind == "as-posted":
            self.standing = min(self.standing, self.highest_bet())
        for straddler in table.straddlers:
            is_full = straddler.bet >= self.standing + self.full_raise
            sets_raise = table.house.raise_over_straddle == "straddle"
            if is_full and sets_raise and self.structure != "fixed limit":
                self.full_raise = straddler.bet
            self.standing = max(self.standing, straddler.bet)
        self.full_level = self.standing
        if last is None and not self.standing:
            return []  # a bomb pot: the antes are in, and the flop comes next
        order = table.after(last) if last else table.players
        if last in table.straddlers and table.house.button_straddle_opener == "under-the-gun":
            order = self.order_around_straddle()
        return [player for player in order if not player.all_in]

    def order_around_straddle(self) -> list[Player]:
        """Play opens under the gun as usual, and passes over the straddler until last."""
        table = self.table
        order = table.after(table.big_blind_player or table.players[-1])
        return [*(p for p in order if p not in table.straddlers), *table.straddlers]

    def reopen(self, raiser: Player) -> None:
        """Everyone else with chips must answer a higher bet."""
        waiting = self.waiting = []
        for player in self.table.after(raiser):
            if player.folded_on is None and not player.all_in and player is not raiser:
                waiting.append(player)

    def highest_bet(self) -> Chips:
        """The most that anyone has in, which is under `standing` after a short big blind."""
        return max([player.bet for player in self.table.players])

    def rivals(self, player: Player) -> list[Player]:
        return [p for p in self.table.players if p is not player and p.folded_on is None]

    def lone_level(self, player: Player) -> Chips | None:
        """For the last player with chips, the largest all-in; None while others can still bet."""
        level = 0
        for rival in self.table.players:
            if rival.folded_on is None and rival is not player:
                if not rival.all_in:
                    return None
                level = max(level, rival.bet)
        return level

    def is_trimmed_to_cover(self, player: Player, to: Chips) -> bool:
        """Whether the house lets a wager stop at this, because nobody else can put in more."""
        table = self.table
        covers = all(to >= rival.bet + table.available(rival) for rival in self.rivals(player))
        return covers and table.house.covering_bet_may_be_short

    def to_act(self) -> Player | None:
        """Whose action the round still needs."""
        if len(self.waiting) == 1:
            level = self.lone_level(self.waiting[0])
            if level is not None and self.waiting[0].bet >= level:
                return None
        return self.waiting[0] if self.waiting else None

    def reopening_rule(self) -> str:
        house = self.table.house
        return house.limit_reopen if self.structure == "fixed limit" else house.reopen

    def is_reopened_since(self, faced: Chips) -> bool:
        """Whether one who has acted, and faced this bet then, may raise now."""
        rule, growth = self.reopening_rule(), self.standing - faced
        if rule == "any":
            return growth > 0
        if rule != "half-bet":
            return growth >= self.full_raise
        has_counted = self.structure == "fixed limit" and self.full_level > faced
        return has_counted or 2 * growth >= self.full_raise

    def _reaches_cap(self, raiser: Player) -> bool:
        """Only those with chips count towards heads-up, and a later fold does not lift the cap."""
        house = self.table.house
        if self.bets != house.limit_cap:
            return False
        if house.limit_cap_heads_up == "kept-until-last-two":
            return len(self.table.players) > 2  # a tournament's tables are kept fuller until then
        with_chips = [rival for rival in self.rivals(raiser) if not rival.all_in]
        return house.limit_cap_heads_up == "kept" or len(with_chips) > 1

    def pot_after_call(self, player: Player) -> Chips:
        table = self.table
        house, small, big = table.house, table.small_blind_player, table.big_blind_player
        pot = table.pot + self.standing - player.bet
        for gift in table.promotions:
            pot += gift.amount if gift.paid_out and table.street >= gift.counts_from else 0
        rounds_blinds = house.pot_limit_full_blinds or house.pot_limit_round_small_blind
        if rounds_blinds and table.street == PREFLOP and table.big_blind:
            small_counts = (table.small_blind or table.big_blind // 2) * house.pot_limit_full_blinds
            if house.pot_limit_round_small_blind and (small or small_counts):
                small_counts = table.big_blind
            if small is not player:
                pot += max(0, small_counts - (small.bet if small else 0))
            if big and big is not player and house.pot_limit_full_blinds:
                pot += max(0, table.big_blind - big.bet)
        return pot

    def raise_range(self, player: Player) -> tuple[Chips, Chips]:
        """The smallest and largest full bet or raise, as street totals, whatever the stack."""
        if self.structure == "fixed limit":
            sizes = self.limit_sizes()
            return min(sizes), max(sizes)
        least = self.standing + self.full_raise
        if self.structure == "pot limit":
            return least, max(least, self.standing + self.pot_after_call(player))
        if self.structure == "spread limit":
            return least, self.standing + self.table.big_bet
        return least, UNLIMITED

    def limit_sizes(self) -> tuple[Chips, ...]:
        """Houses differ on whether a raise builds on a short all-in or on the bet it stood for."""
        from_all_in = self.full_level + self.full_raise
        opening = self.table.big_blind if self.table.street == PREFLOP else self.full_raise
        on_the_ladder = opening + self.bets * self.full_raise
        rule = self.table.house.limit_raise_over_all_in
        if rule == "all-in" or on_the_ladder <= self.standing or self.table.straddlers:
            return (from_all_in,)
        return (on_the_ladder,) if rule == "full-bet" else (from_all_in, on_the_ladder)

    def note_raise(self, raiser: Player, to: Chips) -> None:
        if self.structure == "fixed limit":
            is_full = 2 * (to - self.full_level) >= self.full_raise or to in self.limit_sizes()
            if is_full or self.table.house.limit_reopen == "any":
                self.full_level = to
                self.bets += 1
                self.capped = self.capped or self._reaches_cap(raiser)
        elif to - self.standing >= self.full_raise:
            self.full_raise = to - self.standing
        elif self.table.house.raise_over_all_in == "as-before":
            self.full_raise = max(self.standing + self.full_raise - to, to - self.standing)
        if self.raises_left is not None:
            self.raises_left -= 1
            self.capped = self.raises_left <= 0
        self.standing = to

    def to_call(self, player: Player) -> Chips:
        return self._owed(player, self.lone_level(player), self.table.available(player))

    def _owed(self, player: Player, lone_level: Chips | None, available: Chips) -> Chips:
        level = self.standing if lone_level is None else min(lone_level, self.standing)
        owed = level - player.bet if level - player.bet < available else available
        return owed if owed > 0 else 0

    def options(self, player: Player) -> Options:
        available, lone_level = self.table.available(player), self.lone_level(player)
        everything = player.bet + available
        least, most = self.raise_range(player)
        last_blind = self.table.last_blind() if self.table.street == PREFLOP else None
        barred: RaiseBar | None = None
        if everything <= self.standing:
            barred = "no chips"
        elif self.capped:
            barred = "capped"
        elif player.faced is not None and not self.is_reopened_since(player.faced):
            barred = "not reopened"
        return Options(
            player.name,
            self.standing,
            self._owed(player, lone_level, available),
            least if least < everything else everything,
            most if most < everything else everything,
            barred,
            self.full_raise,
            player.faced,
            self.pot_after_call(player),
            player.bet,
            lone_level is None,
            self.structure,
            (last_blind or self.table.players[-1]).name,
        )
