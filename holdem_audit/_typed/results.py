"""The statements about the showdown and the money."""

from collections.abc import Callable, Sequence
from typing import Final, Literal

from holdem_audit._typed.amounts import count_of
from holdem_audit._typed.dealing import Boards, claim_of, hole_cards, run_of
from holdem_audit._typed.play import Play
from holdem_audit._typed.statements import BETTING, GROUPS, DoubtError, Statement
from holdem_audit._typed.words import Word, set_of
from holdem_audit._values import events as ev
from holdem_audit._values.chips import Chips
from holdem_audit._values.frozen import replace
from holdem_audit._values.variants import Half

_CHANGES: Final[dict[str, Literal["joins", "leaves", "sits out", "returns", "adds chips"]]] = {
    **{"joins": "joins", "leaves": "leaves", "sits": "sits out", "returns": "returns"},
    **{"rebuys": "adds chips", "tops": "adds chips"},
}
_SINGLE_EVENTS: Final = set_of(
    "burn runs exposed promotion uncalled draw plays_board presence final_stack cash_out transfer "
    "side_payment no_low"
)
_PLAY: Final = (ev.Action, ev.Around, ev.Board)
_ENDING: Final = (ev.Show, ev.Muck, ev.Payout, ev.Return, ev.Showdown, ev.PotTotal)


class Results:
    def __init__(self, play: Play, boards: Boards) -> None:
        self.play = play
        self.boards = boards
        self.total: ev.PotTotal | None = None
        self.total_source = play.statement
        self.pots: dict[int, Chips] = {}
        self.runs: Statement | None = None

    def _names(self, statement: Statement) -> list[str]:
        play, mentions = self.play, (*statement.who, *statement.others)
        is_unnamed = not mentions or mentions[0].kind in GROUPS
        kinds = [mention.kind for mention in statement.who]
        is_we = statement.phrase.rule == "split" and kinds == ["Hero"] and not statement.others
        if not play.is_listed and (is_unnamed or is_we):  # "we chop"
            play.close_round()
            if len(play.live()) == 2:
                return play.live()
        if is_unnamed:
            raise DoubtError("say who, as in 'Ann and Bo split the pot'")
        return [play.name(mention) for mention in mentions]

    def _end_betting(self, statement: Statement, to_the_river: bool = False) -> None:
        play = self.play
        play.close_round()
        if play.is_literal:
            return
        dealt_later = any(
            s.rule in ("street", "board", "cards") and s is not self.boards.taken
            for s in play.following()
        )
        if to_the_river and not dealt_later:
            self.boards.unseen(statement)
        can_bet = len(set(play.live()) - play.all_in) > 1
        if play.dealer.options() is not None and (to_the_river or can_bet):
            raise DoubtError("the hand is not over here", is_omission=True)

    def showdown(self, statement: Statement) -> None:
        self._end_betting(statement)
        if pot := statement.phrase.word("aside") or statement.phrase.word("amount"):
            self.play.state_pot(pot)
        if self.play.is_listed:
            self.play.add(ev.Showdown(statement.line))

    def show(self, statement: Statement) -> None:
        play, phrase = self.play, statement.phrase
        later = play.statements[play.index + 1 : play.index + 2]
        has_no_cards = statement.rule == "show" and "cards" not in phrase.fields
        if has_no_cards and later and later[0].rule == "cards":
            self.boards.taken = later[0]
            phrase = later[0].phrase
        for name in self._names(statement):
            if not play.is_listed and (due := play.due()) and due.player == name and due.to_call:
                raise play.missing(name)
            self._end_betting(statement)
            cards = hole_cards(play, phrase, name)
            if cards or play.is_listed:
                play.add(ev.Show(statement.line, name, cards, claim_of(play, statement.phrase)))

    def muck(self, statement: Statement) -> None:
        play = self.play
        for name in self._names(statement):
            cards = hole_cards(play, statement.phrase, name)
            if not play.is_listed:
                standing, bet = play.dealer.bets_facing(name)
                if standing > bet and name not in (*play.folded, *play.all_in) and play.due():
                    play.reach(name)  # facing a bet, it is a fold
                    play.act(ev.Action(statement.line, name, "fold"))
                elif name not in play.folded:
                    self._end_betting(statement, to_the_river=True)
            play.add(ev.Muck(statement.line, name, cards))

    def win(self, statement: Statement) -> None:
        play, phrase, line = self.play, statement.phrase, statement.line
        if statement.rule == "split" and self._chop(statement):
            return
        names = [play.hero] if "Hero_wins" in phrase.kinds and play.hero else self._names(statement)
        if "cards" in phrase.fields or (play.is_listed and "words" in phrase.fields):
            self.show(statement)
        if phrase.words[0].value.endswith("down") and not play.is_literal:
            while (due := play.due()) and due.to_call and [due.player] != names:  # "takes it down"
                play.act(ev.Action(line, due.player, "fold"))
        self._end_betting(statement, to_the_river=True)
        pots: list[int | None] = [0] if "main" in phrase.fields else []
        pots += [_side_pot(words) for words in phrase.each("side")]
        pots = [0, 1] if "Both_pots" in phrase.kinds else pots
        amount = play.amounts.amount(phrase, "amount")
        if (whole := play.amounts.amount(phrase, "whole")) is not None:
            if len(names) == 1:
                amount = whole
            elif pots and pots[0] is not None:
                self._state_pot(statement, pots[0], whole)
            else:
                self._sum(statement, total=whole)
        amounts = [amount, play.amounts.amount(phrase, "second_amount")]
        if len(pots) > 1 and amounts.count(None) == 1:
            raise DoubtError("give the amount of each pot, or of neither")
        half = self._half(statement)
        for pot, won in zip(pots or [None], amounts * 2, strict=False):
            for name in names:
                play.add(ev.Payout(line, name, won, pot, run_of(phrase), half=half))
        if net := phrase.word("net"):
            play.add(ev.SeatSummary(line, names[0], net=play.amounts.chips(net, is_signed=True)))

    def _half(self, statement: Statement) -> Half | None:
        phrase = statement.phrase
        if "Half" in phrase.kinds:
            self._require_a_low(statement)
        if (word := phrase.word("half")) is None:
            return None
        if "whole" in phrase.fields:
            raise DoubtError("say what each is paid, as in 'split the low, 25 each'")
        return "high" if word.value[0] == "h" else "low"

    def _require_a_low(self, statement: Statement) -> None:
        if not (variant := self.play.hand.variant).has_low:
            advice = "if the game is hi-lo, name it above the play, as in 'PLO8'"
            word = statement.phrase.find("Half", "No_low")
            raise DoubtError(f"{variant.title} has no high and low half", word, advice)

    def _chop(self, statement: Statement) -> bool:
        """To split the pot when nobody has done anything but fold is to chop the blinds."""
        play, kinds = self.play, {mention.kind for mention in statement.who}
        if play.street or (
            play.hand.events and isinstance(play.hand.events[-1], ev.Payout | ev.Chop)
        ):
            return False
        before = [
            s for s in play.statements[: play.index] if s.rule in BETTING or s.rule == "street"
        ]
        only_folds = all(s.phrase.kinds & {"Fold", "F", "Folds"} for s in before)
        by_the_blinds = "Blinds" in kinds or "Blinds" in statement.phrase.kinds
        by_the_blinds |= bool(before) and only_folds and "Blinds" in before[-1].phrase.kinds
        if not (by_the_blinds or (only_folds and len(statement.who) == 2 and play.due())):
            return False
        blinds = [play.players.by_position.get(position) for position in ("SB", "BB")]
        if not play.is_listed and blinds[0]:
            play.reach(blinds[0].name)
        play.add(
            ev.Chop(statement.line, () if by_the_blinds else tuple(map(play.name, statement.who)))
        )
        return True

    def lose(self, statement: Statement) -> None:
        play, phrase = self.play, statement.phrase
        name = play.name(statement.who[0])
        has_shown = any(isinstance(e, ev.Show) and e.player == name for e in play.hand.events)
        if "cards" in phrase.fields or (play.is_listed and not has_shown):
            self.show(statement)
        if not play.is_listed:
            self._end_betting(statement, to_the_river=True)
        lost = phrase.word("net") or phrase.word("amount")
        net = -abs(play.amounts.chips(lost, is_signed=True)) if lost else None
        if lost or not play.is_listed:
            play.add(ev.SeatSummary(statement.line, name, won=None if lost else 0, net=net))

    def pot(self, statement: Statement) -> None:
        play, phrase = self.play, statement.phrase
        if word := phrase.word("amount") or phrase.word("stated"):
            if not play.is_listed and not play.acted and statement.rule == "pot":
                why = "tell the hand from its first action, so that the pot can be counted"
                raise DoubtError(why)
            play.state_pot(word)

    def stated_pot(self, statement: Statement) -> None:
        phrase = statement.phrase
        side = phrase.part("side")
        index = _side_pot(side) if side else 0
        while len(side) == 1 and index in self.pots:
            index += 1  # side pots with no number are taken in order
        self._state_pot(statement, index, self.play.amounts.chips(phrase.words[-1]))

    def _state_pot(self, statement: Statement, index: int, amount: Chips) -> None:
        if self.pots.setdefault(index, amount) != amount:
            raise DoubtError("this pot is already stated, with another amount")
        self._sum(statement)

    def sums(self, statement: Statement) -> None:
        """The total pot, the rake, or a fee."""
        word = statement.phrase.word("amount")
        assert word
        amount = self.play.amounts.chips(word, is_signed=True)
        if statement.rule == "fees":
            self._sum(statement, fees=amount + (self.total.fees if self.total else 0))
        elif statement.rule == "rake":
            self._sum(statement, rake=amount)
        else:
            self.play.confirm(amount)
            self._sum(statement, total=amount)

    def _sum(
        self,
        statement: Statement,
        total: Chips | None = None,
        rake: Chips | None = None,
        fees: Chips | None = None,
    ) -> None:
        """Gather the sums in one event, at the line of the total or the pots if there is one."""
        old = self.total or ev.PotTotal(statement.line, None)
        for field, was, new in (("total", old.total, total), ("rake", old.rake, rake)):
            if None not in (was, new) and was != new:
                raise DoubtError(f"the {field} is already stated, as another amount")
        is_first_pot = rake is fees is old.total is None and len(self.pots) < 2
        leads = total is not None or is_first_pot or self.total is None
        self.total_source = statement if leads else self.total_source
        self.total = ev.PotTotal(
            statement.line if leads else old.line,
            old.total if total is None else total,
            old.rake if rake is None else rake,
            old.fees if fees is None else fees,
        )

    def single_event(self, statement: Statement) -> None:
        play, phrase, line, rule = self.play, statement.phrase, statement.line, statement.rule
        word = phrase.word("amount")
        amount = play.amounts.chips(word, is_signed=True) if word else None
        cards = phrase.cards
        names = [play.name(mention) for mention in (*statement.who, *statement.others)]
        if rule == "burn":
            play.add(ev.Burn(line, cards))
        elif rule == "no_low":
            self._require_a_low(statement)
            play.add(ev.NoLow(line))
        elif rule == "runs":
            self.runs = statement
        elif rule == "exposed":
            play.add(ev.Incident(line, names[0] if names else None, "exposed card"))
        elif rule == "promotion":
            play.add(ev.Promotion(line, amount or 0))
        elif rule == "uncalled":
            play.add(ev.Return(line, names[0], amount))
        elif rule == "draw":
            if len(cards) != 1:
                raise DoubtError("each player draws one card for the button")
            play.add(ev.ButtonDraw(line, names[0], cards))
        elif rule == "plays_board":
            for name in names:
                play.add(ev.PlaysBoard(line, name))
        elif rule == "presence":
            play.add(
                ev.Presence(line, names[0], _CHANGES[phrase.words[0].value.split()[0]], amount)
            )
        elif rule == "final_stack":
            play.add(ev.FinalStack(line, names[0], amount or 0))
        elif rule == "cash_out":
            play.add(ev.CashOut(line, names[0], amount or 0))
        elif rule == "transfer":
            signed = (amount or 0) * (-1 if "Pays" in phrase.kinds else 1)
            play.add(ev.Transfer(line, names[0], signed, "Between" in phrase.kinds))
        else:
            if not play.is_listed and play.dealer.options() is not None:
                raise DoubtError("this may be a call, or a payment beside the pot")
            for payer in names[:-1]:
                play.add(ev.Transfer(line, payer, -(amount or 0), between_players=True))
                play.add(ev.Transfer(line, names[-1], amount or 0, between_players=True))

    def close(self) -> None:
        """All is read: add the events that had to wait for that."""
        play = self.play
        if not play.is_listed and self.runs is None:
            if play.checks_down and play.street:
                play.close_round()
            self.boards.unseen(play.statement)
        if self.runs and len(self.boards.dealt[0]) > 0:
            runs = 2 if self.runs.phrase.words[-1].value.endswith("twice") else 3
            if (given := len(self.boards.dealt)) != runs:
                why = (
                    f"this makes {runs} boards, not {given}; write 'Second board ...' for the next"
                )
                raise DoubtError(why, at=self.runs)
        self._add_total()
        for event in play.closing:
            play.add(event)

    def _add_total(self) -> None:
        """A `Pot` at the end of a finished hand is its total; any other is the pot so far."""
        play, total = self.play, self.total
        events = play.hand.events
        if total is None or total.total is None:
            last = max(
                [at for at, event in enumerate(events) if isinstance(event, _PLAY)], default=-1
            )
            closing = [
                at for at in range(last + 1, len(events)) if isinstance(events[at], ev.RunningPot)
            ]
            if closing and (
                total or any(isinstance(event, _ENDING) for event in events[last + 1 :])
            ):
                pot, self.total_source = events.pop(closing[-1]), play.sources.pop(closing[-1])
                assert isinstance(pot, ev.RunningPot)
                total = replace(total or ev.PotTotal(0, None), line=pot.line, total=pot.amount)
        if total is None:
            return
        play.statement = self.total_source
        if self.pots:
            if sorted(self.pots) != list(range(len(self.pots))):
                raise DoubtError("state every pot or none, as in 'Main pot 300, side pot 400'")
            total = replace(total, pots=tuple(self.pots[index] for index in sorted(self.pots)))
        if not play.is_listed:
            total = replace(
                total, from_memory=True, has_uncalled_bet=total.total == play.dealer.pot
            )
        play.add(total)


def _side_pot(words: Sequence[Word]) -> int:
    number = next((word for word in words if word.kind in ("Ordinal", "Pot_number")), None)
    return count_of(number) if number else 1


BY_RULE: Final[dict[str, Callable[[Results, Statement], None]]] = {
    "showdown": Results.showdown,
    "show": Results.show,
    "muck": Results.muck,
    "lose": Results.lose,
    "stated_pot": Results.stated_pot,
    **dict.fromkeys(("win", "split"), Results.win),
    **dict.fromkeys(("pot", "preflop"), Results.pot),
    **dict.fromkeys(("total_pot", "rake", "fees"), Results.sums),
    **dict.fromkeys(_SINGLE_EVENTS, Results.single_event),
}
