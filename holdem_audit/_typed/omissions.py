"""Signs that a write-up leaves something out, or is misread. Each becomes a doubt.

They are words that do not fit the state of play, and findings that are not surely faults.
"""

from typing import Final

from holdem_audit._ledger.settle import settle
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._replay.dealer import replay
from holdem_audit._typed.amounts import figure_of
from holdem_audit._typed.game import DEEPEST_OPEN, GameSetup
from holdem_audit._typed.play import Play, Unconfirmed
from holdem_audit._typed.statements import DoubtError, Statement
from holdem_audit._typed.words import FIGURES, Word, set_of
from holdem_audit._values.chips import ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import Action, Incident, Payout
from holdem_audit._values.finding import Finding

_USUAL_PERCENTAGES: Final = frozenset(n * ONE for n in (25, 33, 50, 66, 67, 75, 100, 125, 150))
# How many raises come before a 3-bet, a squeeze, a four-bet and so on, by the start of the word.
_NTH: Final = {"3": 1, "t": 1, "s": 1, "4": 2, "fo": 2, "5": 3, "fi": 3, "6": 4}
# No player or action that is left out can cause one of these.
_FAULTS: Final = set_of(
    "truncated-hand raise-too-small bet-too-small bet-too-large raise-arithmetic "
    "betting-not-reopened too-many-raises wrong-limit-size duplicate-card "
    "wrong-card-count wrong-winner ineligible-winner wrong-side-pot wrong-split odd-chip "
    "payout-mismatch irregularity"
)
# These are faults too where a converter wrote the hand, since it leaves nothing out.
_CONVERTERS_FAULTS: Final = set_of(
    "wrong-total-pot summary-mismatch card-mismatch wrong-blind-amount check-facing-bet"
)
_ORDER: Final = frozenset(("out-of-turn", "round-not-closed", "action-after-close"))


# ---- Each action


def require_fitting(play: Play, statement: Statement, action: Action) -> None:
    """Before the action is played."""
    standing, bet = play.dealer.bets_facing(action.actor)
    if standing == bet and action.verb in ("call", "fold"):
        what = "call" if action.verb == "call" else "fold to"
        raise DoubtError(f"{action.actor} has no bet to {what}")
    wagers = [told for told in play.round if told.verb not in ("fold", "check", "call")]
    raises = len(wagers) - 1 if play.street else len(play.raisers)  # -1 before a first bet
    _require_fitting_verb(play, statement, action.actor, standing, raises)
    is_a_slip = statement.phrase.words[0].kind in ("Says", "Silent") or play.incidents()
    if action.to is not None and not (action.all_in or action.verb == "call" or is_a_slip):
        _require_fitting_size(play, statement, action.to, standing)


def _require_fitting_verb(
    play: Play, statement: Statement, name: str, standing: Chips, raises: int
) -> None:
    phrase, kinds = statement.phrase, statement.phrase.kinds
    is_opened = bool(standing if play.street else raises)
    if {"Lead", "Percent"} <= kinds and "Pot" not in kinds and "to" not in phrase.fields:
        raise DoubtError("this may be a size, or how often they do it", advice="write '50% pot'")
    if not standing and (verb := phrase.find("Raise", "R", "Min_raise", "Shove")):
        # It may be a first bet, or follow one that is left out. If it is called heads-up, the
        # pot is the same either way.
        says_raise = verb.kind != "Shove" or verb.value.startswith(("re", "check", "x/"))
        is_called = (play.next_turn() or statement).rule == "call" and len(play.live()) <= 2
        if says_raise and not is_called:
            raise DoubtError("there is no bet to raise, so one may be missing")
    if "Limp" in kinds and (play.street or raises):
        raise DoubtError(f"{name} cannot limp here")
    if "Lead" in kinds and (standing or not play.street):
        raise DoubtError(f"{name} cannot lead here")
    if statement.rule == "bet" and is_opened:
        raise DoubtError(f"there is already a bet of {fmt(standing)}", advice="write 'raises to'")
    if "Open" in kinds and is_opened:
        raise DoubtError("the betting is already open")
    if (pots := phrase.find("Pots")) and pots.value[0] == "r" and not is_opened:
        raise DoubtError(f"there is no raise for '{pots.text}' to answer, so one may be missing")
    if (nth := phrase.find("Nth")) and raises != (_NTH.get(nth.value[0]) or _NTH[nth.value[:2]]):
        raise DoubtError(f"'{nth.text}' does not fit the raises so far, so one may be missing")


def _require_fitting_size(play: Play, statement: Statement, to: Chips, standing: Chips) -> None:
    size, big_blind = statement.phrase.find(*FIGURES), play.amounts.big_blind
    if to < standing + (statement.rule != "figure") or 4 * to < big_blind:
        if size and "bare" in statement.phrase.fields and may_be_a_step(play, statement):
            raise to_or_by(size)
        why = f"{fmt(to)} is too little to be meant here"
        raise DoubtError(why, size, "write the amount in full")
    if size is None:
        return
    if size.text.isdigit() and big_blind < ONE and to > 2 * play.dealer.pot + 20 * big_blind:
        advice = f"write '{size.text}c', '{size.text}bb' or '${size.text}'"
        raise DoubtError(f"'{size.text}' may be in cents or big blinds", size, advice)
    if not (play.street or play.raisers or figure_of(size).unit or play.amounts.bare_is_blinds):
        _require_a_unit(play, statement, size, to)


def _require_a_unit(play: Play, statement: Statement, size: Word, to: Chips) -> None:
    """`NL50, CO opens 2.5` may be in big blinds, and `Hero 300` may be a stack."""
    big_blind = play.amounts.big_blind
    words = [word for s in play.statements for word in s.phrase.words if word.kind != "Bb"]
    speaks_in_blinds = any(word.kind == "Buy_in" or word.value.endswith("bb") for word in words)
    is_usual = 2 * big_blind <= to <= 4 * big_blind
    if speaks_in_blinds and big_blind != ONE and 2 * ONE <= to <= 5 * ONE and not is_usual:
        advice = f"write '{size.text}bb' or '${size.text}'"
        raise DoubtError(f"'{size.text}' may be money or big blinds", size, advice)
    if statement.rule == "figure" and to > DEEPEST_OPEN * big_blind:
        advice = f"write 'raises to {size.text}'"
        raise DoubtError(f"'{size.text}' may be a stack or a raise", size, advice)


def may_be_a_step(play: Play, statement: Statement) -> bool:
    """Shorthand and verbs such as "opens" give the total. "Raises 60" may be to 60, or by it."""
    verb = statement.phrase.find("Raise", "Check_raise")
    if verb is None or len(verb.text) < len("raise") or "pushed" in statement.phrase.fields:
        return False
    if play.is_listed or verb.value != "raise":
        return True
    # "BB raise 45" is shorthand, and so is an opening "raise 15". "I raise 45" is a sentence.
    if any(mention.position for mention in statement.who):
        return False
    return bool(play.street or play.raisers[1:]) or any(m.is_hero for m in statement.who)


def to_or_by(size: Word) -> DoubtError:
    advice = f"write 'raises to {size.text}' for the total, or 'raises by {size.text}' for the step"
    return DoubtError(f"this may be a raise to {size.text}, or by {size.text}", size, advice)


def note_other_meaning(play: Play, statement: Statement, action: Action) -> None:
    """The action was played by the likelier meaning of its size. A pot must confirm that."""
    phrase, name = statement.phrase, action.actor
    if action.to is None:
        return
    if (size := phrase.word("bare")) and may_be_a_step(play, statement):
        levels = [play.dealer.bets_facing(other)[1] for other in play.live() if other != name]
        doubt, meanings_differ = to_or_by(size), any(levels)
    elif statement.rule == "bet" and all(
        _may_be_a_percentage(s) for s in play.statements if s.rule == "bet"
    ):
        size, pot = phrase.words[-1], play.dealer.pot - action.to
        advice = f"write 'bets {size.text}' or 'bets {size.text}%'"
        doubt = DoubtError(f"'{size.text}' may be chips or a share of the pot", size, advice)
        meanings_differ = pot != 100 * ONE
    else:
        return
    if meanings_differ:
        doubt.at = statement
        play.unconfirmed.append(Unconfirmed(doubt, name))


def _may_be_a_percentage(bet: Statement) -> bool:
    """As in `b33`."""
    verb, size = bet.phrase.words[0], bet.phrase.words[-1]
    is_glued = verb.end == size.start and size.text.isdigit()
    return is_glued and figure_of(size).size in _USUAL_PERCENTAGES


# ---- The whole hand


def review(play: Play, game: GameSetup, is_finished: bool) -> None:
    """Raises the earliest doubt that the hand's findings, or an unconfirmed meaning, give."""
    settlement = settle(replay(play.hand, play.house))
    doubts = [
        DoubtError(
            found.message,
            advice="if that is how it went, list the seats and every turn",
            at=_source(play, found),
        )
        for found in settlement.findings
        if found.severity == "error" and not _is_a_fault(play, game, found)
    ]
    if is_finished:
        doubts += [each.doubt for each in play.unconfirmed if play.live() != [each.bettor]]
        doubts += _short_payout(play, settlement) + _ante_in_the_stack(play, game)
    if doubts:
        raise min(doubts, key=lambda doubt: play.statements.index(doubt.at or play.statement))


def _is_a_fault(play: Play, game: GameSetup, found: Finding) -> bool:
    """Otherwise something that is left out, rounded or misread could have caused it."""
    player = play.players.by_name.get(found.player or "")
    source = _source(play, found)
    is_exact = game.is_converted and play.is_whole  # a converter leaves nothing out
    if found.expected and found.recorded:
        if _may_be_rounding(abs(found.expected - found.recorded), source, play.amounts.big_blind):
            return False
        if found.rule == "payout-mismatch":  # "wins the pot of 300" is a pot from memory
            wins = [statement for statement in play.statements if statement.rule == "win"]
            return is_exact or not any("Pot" in win.phrase.kinds for win in wins)
    is_by_the_stack = source.rule == "all_in" and source.phrase.kinds.isdisjoint(FIGURES)
    if found.rule == "over-stack" or (found.rule == "bet-too-large" and is_by_the_stack):
        return bool(player and player.stack_is_exact)
    if found.rule == "wrong-call-amount":
        is_a_slip = source.rule in ("puts_in", "one_chip") or any(
            isinstance(e, Incident) for e in play.hand.events
        )
        may_be_other = source.phrase.kinds & {"Aside", "Limp"} or any(
            w.kind == "Digits" and len({*w.text}) == 1 for w in source.phrase.words
        )
        return is_a_slip or bool(player and player.stack is not None and not may_be_other)
    if found.rule in _CONVERTERS_FAULTS:
        return is_exact
    return found.rule in _FAULTS or (
        play.is_literal and (found.rule in _ORDER or found.rule == "wrong-action-kind")
    )


def _may_be_rounding(gap: Chips, source: Statement, big_blind: Chips) -> bool:
    """Figures in big blinds are rounded: to a tenth, or as in `6bb` to a whole one."""
    figures = [w.value for w in source.phrase.words if w.value.endswith("bb") and w.kind != "Bb"]
    if any("." not in figure for figure in figures):
        return gap < big_blind
    return bool(figures) and 10 * gap <= big_blind


def _source(play: Play, found: Finding) -> Statement:
    events = list(zip(play.hand.events, play.sources, strict=True))
    own = [source for event, source in events if event is found.event]
    own = own or [source for event, source in events if event.line == found.line]
    return own[0] if own else play.statement


def _ante_in_the_stack(play: Play, game: GameSetup) -> list[DoubtError]:
    """A player who pays the table's ante and goes all-in needs a stack of their own."""
    payer = play.players.by_position.get(game.ante_payer or "")
    if payer is None or payer.stack_is_exact or payer.name not in play.all_in:
        return []
    if payer.stack != play.players.usual_stack or len(play.live()) < 2:
        return []
    why = f"the effective stack may be counted before or after the ante that {payer.name} pays"
    advice = f"give {payer.name}'s stack before the hand, or write '{payer.name} covers'"
    return [DoubtError(why, advice=advice, at=play.statement, is_omission=True)]


def _short_payout(play: Play, settlement: Settlement) -> list[DoubtError]:
    """`Wins 48` may be the pot less a rake, or the profit."""
    events = zip(play.hand.events, play.sources, strict=True)
    stated = [source for event, source in events if isinstance(event, Payout) and event.amount]
    implied = settlement.rake if play.hand.conventions.rake_is_implied else 0
    total = settlement.playback.claims.total
    if (
        not stated
        or (total and total.rake is not None)
        or (settlement.surplus >= 0 and 8 * implied <= settlement.total)
    ):
        return []
    why = f"the pot is {fmt(settlement.total)}, so this may be a profit, or what a rake leaves"
    advice = "state the rake, as in 'Rake 0', or leave out the amount"
    return [DoubtError(why, advice=advice, at=stated[0])]
