"""Write Open Hand History 1.4.7: one JSON object for each hand.

The text is put together here, since the json module would make floats of the amounts. Each player,
action and pot has a line to itself, so that a finding's line number says something.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from holdem_audit import __version__
from holdem_audit._convert.labels import ANONYMOUS_SITE, NEUTRAL_TIME, NO_TIME
from holdem_audit._convert.transcript import Transcript, WrittenHand, number
from holdem_audit._ledger.awards import totals_by_player
from holdem_audit._values.cards import HIDDEN, Cards
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import STREET_NAMES, Action, Board, CashOut, Muck, Show
from holdem_audit._values.variants import HOLDEM, OMAHA, OMAHA_HI_LO

_GAME_TYPES = {HOLDEM.name: "Holdem", OMAHA.name: "Omaha", OMAHA_HI_LO.name: "OmahaHiLo"}
_BET_TYPES = {"no limit": "NL", "pot limit": "PL", "fixed limit": "FL"}
_POSTS = {
    "ante": "Post Ante",
    "small blind": "Post SB",
    "big blind": "Post BB",
    "straddle": "Straddle",
    "live blind": "Post Extra Blind",
    "dead blind": "Post Dead",
}
# A room writes CET in summer too, so an abbreviation stands for a place.
_PLACES = {
    "UTC": "UTC GMT",
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT",
    "America/Denver": "MT",
    "America/Los_Angeles": "PT",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Europe/Lisbon": "WET BST",
    "Europe/Paris": "CET CEST",
    "Europe/Helsinki": "EET EEST",
    "Europe/Moscow": "MSK",
    "Australia/Sydney": "AET",
}
_ZONES = {zone: place for place, zones in _PLACES.items() for zone in zones.split()}
# The standard requires all of these, and only the tournament's number is known.
_TOURNAMENT_DETAILS = (
    '"currency": "", "buyin_amount": 0, "fee_amount": 0, "bounty_fee_amount": 0, '
    '"initial_stack": 0, "type": "MTT", "flags": [], "speed": {"type": "Normal", "round_time": 0}'
)
_string = json.JSONEncoder(ensure_ascii=False).encode


def write(hand: Transcript) -> WrittenHand:
    features: dict[str, object] = {
        hand.variant.title: hand.variant.name not in _GAME_TYPES,
        "stacks that are not stated": hand.lacks_stacks,
        str(hand.stakes.structure): hand.stakes.structure not in _BET_TYPES,
        "a card with no suit": hand.has_suitless_cards,
    }
    hand.refuse_any("ohh", features)
    writer = _OhhWriter(hand)
    return WrittenHand(f'{{"ohh": {_block("{}", list(writer.fields()), 0)}}}\n\n', writer.notes)


def _block(brackets: str, items: list[str], depth: int) -> str:
    """An object or an array, with a line for each item."""
    if not items:
        return brackets
    indent = "\n" + "  " * depth
    return f"{brackets[0]}{indent}  {f',{indent}  '.join(items)}{indent}{brackets[1]}"


def _words(words: Sequence[str]) -> str:
    """An array of strings that need no escapes."""
    return '["' + '", "'.join(words) + '"]' if words else "[]"


class _OhhWriter:
    def __init__(self, hand: Transcript) -> None:
        self.hand = hand
        self.ids = {seat.player: index for index, seat in enumerate(hand.seats)}
        self.actions = 0
        self.notes: list[str] = []

    def fields(self) -> Iterator[str]:
        hand = self.hand
        labels, stakes, source = hand.labels, hand.stakes, hand.playback.hand
        start = f'"start_date_utc": "{self._time_in_utc()}Z"'
        yield '"spec_version": "1.4.7"'
        yield f'"site_name": {_string(labels.site)}'
        yield f'"network_name": {_string(labels.site)}'
        yield f'"internal_version": "holdem-audit {__version__}"'
        yield f'"tournament": {"true" if labels.tournament else "false"}'
        if labels.tournament:
            self.notes.append("a tournament is written as multi-table, with no buy-in")
            name = _string(f"Tournament {labels.tournament}")
            title = f'"tournament_number": {_string(labels.tournament)}, "name": {name}'
            yield f'"tournament_info": {{{title}, {start}, {_TOURNAMENT_DETAILS}}}'
        yield f'"game_number": {_string(labels.number)}'
        yield start
        yield f'"table_name": {_string(labels.table)}'
        yield f'"game_type": "{_GAME_TYPES[hand.variant.name]}"'
        limit = _BET_TYPES[stakes.structure or ""]
        yield f'"bet_limit": {{"bet_type": "{limit}", "bet_cap": {number(stakes.cap)}}}'
        yield f'"table_size": {hand.table_size}'
        yield f'"currency": {_string(source.currency or ("XPM" if source.play_money else ""))}'
        yield f'"dealer_seat": {hand.button}'
        yield f'"small_blind_amount": {number(stakes.small_blind)}'
        yield f'"big_blind_amount": {number(stakes.big_blind)}'
        yield f'"ante_amount": {number(stakes.ante)}'
        if hand.hero:
            yield f'"hero_player_id": {self.ids[hand.hero]}'
        flags = {
            "Run_It_Twice": len(hand.playback.boards) > 1,
            "Anonymous": source.identity.anonymous_seats,
            "Observed": hand.hero is None,
            "Fast": source.fast_fold,
            "Cap": stakes.cap,
        }
        yield f'"flags": {_words([flag for flag, holds in flags.items() if holds])}'
        yield f'"players": {_block("[]", list(self._players()), 1)}'
        yield f'"rounds": {_block("[]", self._rounds(), 1)}'
        yield f'"pots": {_block("[]", list(self._pots()), 1)}'
        yield '"tournament_bounties": []'

    def _time_in_utc(self) -> str:
        labels = self.hand.labels
        if not labels.time:
            self.notes.append(NO_TIME)
            return NEUTRAL_TIME
        if labels.zone in _ZONES:
            zone = ZoneInfo(_ZONES[labels.zone])
            with suppress(ValueError, OverflowError):  # no such date
                moment = datetime.fromisoformat(labels.time).replace(tzinfo=zone)
                return moment.astimezone(UTC).replace(tzinfo=None).isoformat()
        if labels.site != ANONYMOUS_SITE:
            self.notes.append("the time zone is not known, and UTC is assumed")
        return labels.time

    def _players(self) -> Iterator[str]:
        for index, seat in enumerate(self.hand.seats):
            who = f'"id": {index}, "seat": {seat.number}, "name": {_string(seat.player)}'
            absent = "" if seat.dealt_in else ', "is_sitting_out": true'
            yield f'{{{who}, "starting_stack": {number(seat.stack)}{absent}}}'

    def _id(self, player: str) -> int:
        """Someone who is not in the list of players still needs a number, for the fault to show."""
        if player not in self.ids:
            self.ids[player] = len(self.hand.seats) + len(self.ids)
        return self.ids[player]

    def _action(
        self,
        player: str | None,
        name: str,
        amount: Chips | None = 0,
        all_in: bool = False,
        cards: Cards = (),
    ) -> str:
        """Strict readers want an amount and `is_allin` on every one. No card may be unknown."""
        self.actions += 1
        who = "" if player is None else f'"player_id": {self._id(player)}, '
        seen = cards and [card for card in cards if card != HIDDEN]
        return (
            f'{{"action_number": {self.actions}, {who}"action": "{name}", '
            f'"amount": {number(amount)}, "is_allin": {"true" if all_in else "false"}'
        ) + (f', "cards": {_words(seen)}}}' if seen else "}")

    def _rounds(self) -> list[str]:
        hand = self.hand
        actions = list(self._posts())
        if gift := hand.money.promotion:
            actions.append(self._action(None, "Add to Pot", gift))
        actions += [self._action(one.player, "Dealt Cards", cards=one.cards) for one in hand.dealt]
        rounds = [(['"street": "Preflop"'], actions)]
        played = hand.after_last(Action, Board)
        for index, move in enumerate(hand.moves):
            if index == played:
                rounds.append((['"street": "Showdown"'], actions := []))
            if type(move) is Action:
                wager = (0, False) if move.verb in ("fold", "check") else (move.added, move.all_in)
                actions.append(self._action(move.player, move.verb.capitalize(), *wager))
            elif type(move) is Board:
                street = f'"street": "{STREET_NAMES[move.street or 1].capitalize()}"'
                rounds.append(([street, f'"cards": {_words(move.cards)}'], actions := []))
            elif type(move) is Show:
                actions.append(self._action(move.player, "Shows Cards", cards=move.cards))
            elif type(move) is Muck:
                cards = move.cards or hand.cards.get(move.player, ())
                actions.append(self._action(move.player, "Mucks Cards", cards=cards))
        for payment in hand.money.outside:
            if type(payment) is not CashOut:
                actions.append(self._action(payment.player, "Player Adjustment", payment.amount))
        return [
            _block("{}", [f'"id": {index}', *fields, f'"actions": {_block("[]", own, 3)}'], 2)
            for index, (fields, own) in enumerate(rounds)
        ]

    def _posts(self) -> Iterator[str]:
        posts, big_blind = self.hand.posts, self.hand.stakes.big_blind or 0
        for index, post in enumerate(posts):
            amount, kind = post.amount or 0, post.kind
            if kind == "both blinds":
                yield self._action(post.player, _POSTS["dead blind"], amount - big_blind)
                amount, kind = big_blind, "live blind"
            elif kind == "straddle":  # its amount is the street's total, and OHH's the chips added
                own = [p for p in posts[:index] if p.player == post.player]
                live = [p.amount or 0 for p in own if p.kind not in ("ante", "dead blind")]
                amount -= max(live, default=0)
            yield self._action(post.player, _POSTS.get(kind, "Post Dead"), amount, post.all_in)

    def _pots(self) -> Iterator[str]:
        """Side pots bear the rake that their payouts show; the main pot bears the rest."""
        money = self.hand.money
        sound = not self.hand.faults
        amounts = [money.total - sum(money.pots[1:]), *money.pots[1:]]
        rakes = [amount - money.paid_from(i) if sound else 0 for i, amount in enumerate(amounts)]
        fees = [0] * len(amounts)
        for index, taken in enumerate(rakes):
            fees[index] = min(taken, money.fees - sum(fees)) if sound else money.fees * (not index)
            rakes[index] -= fees[index]
        rakes[0] = money.rake - sum(rakes[1:])
        for index, amount in enumerate(amounts):
            fields = f'"number": {index}, "amount": {number(amount)}'
            if money.rake_is_stated or not money.rake:
                fields += f', "rake": {number(rakes[index])}'
            if fees[index]:
                fields += f', "jackpot": {number(fees[index])}'
            yield f'{{{fields}, "player_wins": [{", ".join(self._wins(index))}]}}'

    def _wins(self, pot: int) -> Iterator[str]:
        money = self.hand.money
        won = totals_by_player([p for p in (*money.payouts, *money.forfeits) if p.pot == pot])
        # A cash-out is written once, with the main pot.
        sales = {s.player: s for s in money.outside if isinstance(s, CashOut) and not pot}
        for player in dict.fromkeys([*won, *sales]):
            fields = f'"player_id": {self._id(player)}, "win_amount": {number(won.get(player))}'
            if sale := sales.get(player):
                fields += f', "cashout_amount": {number(sale.amount)}'
                fields += f', "cashout_fee": {number(sale.fee)}'
            yield f"{{{fields}}}"
