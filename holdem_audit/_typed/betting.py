"""The statements in which players act."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Final, Literal

from holdem_audit._typed.omissions import (
    may_be_a_step,
    note_other_meaning,
    require_fitting,
    to_or_by,
)
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.play import Play
from holdem_audit._typed.seating import number_of
from holdem_audit._typed.statements import (
    BETTING,
    BLINDS,
    DEALING,
    GROUPS,
    DoubtError,
    Mention,
    Statement,
)
from holdem_audit._typed.words import FIGURES
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import (
    Action,
    Around,
    Incident,
    Verb,
    when,
)
from holdem_audit._values.frozen import replace

_SHARES: Final = {
    "half": "1/2",
    "third": "1/3",
    "quarter": "1/4",
    "thirds": "2/3",
    "quarters": "3/4",
}
_AFTER_A_CHECK: Final = frozenset(("Check_raise", "Check_call", "Check_fold"))
_PASSIVE: Final[dict[str, Verb]] = {"fold": "fold", "check": "check", "protection": "protection"}
_OF_AN_ACTION: Final[dict[str, Literal["string bet", "oversized chip", "spoken", "silent"]]] = {
    "String": "string bet",
    "Oversized": "oversized chip",
    "Says": "spoken",
    "Silent": "silent",
}


# ---- Who acts


def _take_turns(play: Play, statement: Statement) -> None:
    who = statement.who
    head = who[0].head if who else None
    if head and head.kind in GROUPS:
        _each_in_turn(play, statement)
    elif play.is_listed and len(who) == 1:
        _take_turn(play, statement, play.name(who[0]))
    elif who:
        names = _named(play, statement)
        while names:
            # A write-up may name several in any order.
            name = names[0] if play.is_literal else _first_due(play, names)
            names.remove(name)
            _take_turn(play, statement, name)
    elif (next_up := _whoever_is_next(play, statement)) or play.is_listed:
        _take_turn(play, statement, next_up)


def _named(play: Play, statement: Statement) -> list[str]:
    names = []
    for mention in statement.who:
        if mention.kind in BLINDS:
            blinds = [play.players.by_position.get(position) for position in ("SB", "BB")]
            if None in blinds:
                raise DoubtError("name the players as the seat list does")
            names += [blind.name for blind in blinds if blind]
        else:
            names.append(play.name(mention))
    return list(dict.fromkeys(names))


def _first_due(play: Play, names: list[str]) -> str:
    order, due = [seat.player for seat in play.hand.seats], play.due()
    start = order.index(due.player) if due else 0
    return min(names, key=lambda name: (order.index(name) - start) % len(order))


def _whoever_is_next(play: Play, statement: Statement) -> str | None:
    """None for a fold by one of those whom a write-up does not seat."""
    due = play.due()
    if play.seating and id(statement) in play.seating.unnamed:
        return play.seating.unnamed[id(statement)][0].name
    if play.remark:
        raise play.unread_remark(due.player if due else "a player")
    if play.is_listed:
        return due.player if due else None
    if play.others_may_enter and (due is None or due.player not in play.acted):
        if statement.rule == "fold" or "Folds" in statement.phrase.kinds:
            return None
        raise DoubtError("say who does this")
    if due is None:
        raise DoubtError(f"nobody is left to act {when(play.street)}")
    # After the writer's raise, "bet 20, fold" may be their bet, with the check before it left out.
    leads = play.street and not play.round and statement.rule not in ("check", "check_call", "fold")
    if leads and due.player != play.hero and play.raisers[-1:] == [play.hero]:
        answer = play.next_turn() or statement
        writes_checks = any(
            check.rule == "check"
            and not check.who
            and bet.rule in ("bet", "figure")
            and len(check.phrase.words[0].text) < len("check")  # in shorthand
            for check, bet in pairwise(play.statements[: play.index])
        )
        if not (writes_checks or play.hero in map(play.known, answer.who)):
            raise DoubtError("say who does this")
    return due.player


def _take_turn(play: Play, statement: Statement, name: str | None) -> None:
    phrase = statement.phrase
    if name is None:
        if statement.rule not in ("fold", "check", "call"):
            raise DoubtError("nobody is left to act")
        play.add(
            Action(statement.line, None, "fold" if statement.rule == "fold" else "check or call")
        )
        return
    if not play.is_listed:
        is_assumed = name in play.skipped and play.folded[name] == play.street
        if is_assumed and statement.rule == "fold":
            return  # it is only told late
        _note_order(play, statement, name)
    if not phrase.kinds.isdisjoint(_AFTER_A_CHECK):
        _check_first(play, statement, name)
    play.reach(name)
    action = _ACTIONS[statement.rule](play, statement, phrase, name)
    if play.hand.variant.plays_exactly_two and _says_pots(phrase):
        _require_the_whole_pot(play, phrase, action)
    if play.is_listed:
        play.add(action)
    else:
        require_fitting(play, statement, action)
        play.act(action)
        note_other_meaning(play, statement, action)
    if statement.rule == "one_chip":
        play.add(Incident(statement.line, name, "oversized chip"))
    if (manner := phrase.words[0].kind) in _OF_AN_ACTION:
        play.add(Incident(statement.line, name, _OF_AN_ACTION[manner]))


def _note_order(play: Play, statement: Statement, name: str) -> None:
    """Once someone acts out of turn, no fold or check is assumed any more."""
    later, due = play.following(), play.due()
    if any("Out_of_turn" in incident.phrase.kinds for incident in play.incidents()):
        if due is None or due.player == name:
            raise DoubtError(f"say who should have acted before {name}, and where they sit")
        play.is_literal = True
    elif statement.rule == "check" and due and due.player != name and len(play.live()) == 2:
        # The last to act checks, and then the first bets.
        answer = later[0] if later else statement
        play.is_literal |= answer.rule == "bet" and [*map(play.known, answer.who)] == [due.player]


def _check_first(play: Play, statement: Statement, name: str) -> None:
    """In "check-calls 20", the check and the bet may be told nowhere else."""
    size = statement.phrase.word("to") if statement.rule != "raise" else None
    if standing := play.dealer.bets_facing(name)[0]:
        if size and statement.rule == "fold" and play.amounts.chips(size) != standing:
            raise DoubtError(f"the bet is {fmt(standing)}", size)
        return
    if size is None or len(play.live()) != 2 or play.is_listed:
        raise DoubtError("give the bet that this answers, and whose it is")
    if not any(action.player == name for action in play.round):
        play.reach(name)
        play.act(Action(statement.line, name, "check"))
    (other,) = (live for live in play.live() if live != name)
    play.reach(other)
    play.act(Action(statement.line, other, "bet", to=play.amounts.chips(size)))


def _around(play: Play, statement: Statement) -> None:
    """`Folds to Cy`, `checked around`, and a player's own fold or check before it."""
    kinds = statement.phrase.kinds
    verb: Verb = "fold" if "Fold" in kinds or "F" in kinds else "check"
    if statement.who and statement.who[0].kind not in GROUPS:
        _take_turns(play, replace(statement, rule=verb))
    until = play.name(statement.others[0]) if statement.others else None
    if "Blinds" in kinds:
        until = _named(play, replace(statement, who=(Mention(statement.phrase.words[-1]),)))[0]
    if until and play.is_listed and until not in play.players.by_name:
        raise DoubtError(f"no player '{until}'", statement.others[0].head)
    _in_turn(play, statement, verb, until)


def _each_in_turn(play: Play, statement: Statement) -> None:
    rule, group = statement.rule, statement.who[0]
    if (
        rule not in ("fold", "check", "call")
        or len(statement.who) > 1
        or statement.phrase.kinds & FIGURES
    ):
        raise DoubtError("name the players who do this")
    verb: Verb = "fold" if rule == "fold" else "check" if rule == "check" else "check or call"
    if play.is_listed:
        _in_turn(play, statement, verb, None)
        return
    assert group.head
    is_entering = play.others_may_enter
    means_those_in = group.kind == "Both" or group.head.value in ("they", "limpers")
    if is_entering and rule == "call" and not means_those_in:
        raise DoubtError("say who calls")
    if not (means_those_in and is_entering):
        before = len(play.round)
        _in_turn(play, statement, verb, None, group.kind == "Others" or "they" in group.head.value)
        count = len(play.round) - before
    else:
        last = play.raisers[-1:]
        names = [n for n in play.live() if n in play.acted and n not in (*last, *play.all_in)]
        names = [n for n in names if n != play.hero or group.kind == "Both"]
        level = play.dealer.bets_facing("")[0]
        names = [n for n in names if play.dealer.bets_facing(n)[1] < level]
        count = len(names)
        if not names:
            raise DoubtError("name the players who do this")
        while names:
            names.remove(name := _first_due(play, names))
            _take_turn(play, statement, name)
    if group.kind == "Both" and count != 2:
        raise DoubtError("it is not plain which two are meant")


def _in_turn(
    play: Play, statement: Statement, verb: Verb, until: str | None, stops_at_hero: bool = False
) -> None:
    if play.remark and (due := play.due()):
        raise play.unread_remark(due.player)
    if play.is_listed:
        play.add(Around(statement.line, verb, until))
        return
    upcoming = next((s for s in play.following() if s.rule in BETTING | DEALING), None)
    next_up = [play.known(mention) for mention in upcoming.who] if upcoming else []
    if play.due() is None and verb != "fold":
        raise DoubtError(f"nobody is left to act {when(play.street)}")
    while (due := play.due()) and due.player != until:
        name = due.player
        plays_on = verb == "fold" and (play.plays_later(name) or name in next_up)
        is_left_out = stops_at_hero and (
            name == play.hero or (verb == "fold" and _has_bet(play, name))
        )
        if until is None and (plays_on or is_left_out):
            return
        if (verb == "check") == bool(due.to_call) and (verb != "check or call" or not due.standing):
            raise DoubtError(f"this cannot be said of {name}, who has {fmt(due.to_call)} to call")
        owed: Verb = "fold" if verb == "fold" else "call"
        play.act(Action(statement.line, name, owed if due.to_call else "check"))
    if until and due is None and play.live() != [until]:
        raise DoubtError(f"the betting {when(play.street)} is over before it comes to {until}")


def _has_bet(play: Play, name: str) -> bool:
    return any(a.player == name and a.verb not in ("check", "call") for a in play.round)


def _several(play: Play, statement: Statement) -> None:
    """`3 folds`, `two limpers`, `one caller`."""
    count, kinds = number_of(statement), statement.phrase.kinds
    if "Folds" in kinds:
        for _ in range(count):
            _take_turns(play, replace(statement, rule="fold"))
        return
    unnamed = play.seating.unnamed.get(id(statement), []) if play.seating else []
    names = [player.name for player in unnamed]
    if not names and play.street and "Callers" in kinds and len(play.live()) == count + 1:
        names = [name for name in play.live() if not _has_bet(play, name)]
    if len(names) != count or play.is_listed or ("Limpers" in kinds and play.raisers):
        raise DoubtError("name the players who call")
    while names:
        names.remove(name := _first_due(play, names))
        _take_turn(play, replace(statement, rule="call"), name)


def _check_down(play: Play, statement: Statement) -> None:
    play.checks_down = True
    if play.is_listed:
        raise DoubtError("under a seat list, write 'checked around' on each street")
    if play.street and play.due():
        _in_turn(play, statement, "check", None)


def _incident(play: Play, statement: Statement) -> None:
    phrase, line = statement.phrase, statement.line
    kind = phrase.words[0].kind
    earlier = (event for event in play.hand.events[::-1] if not isinstance(event, Incident))
    action = next(earlier, None)
    if "Early" in phrase.kinds and isinstance(action, Action):
        raise DoubtError("write 'out of turn' after an action, or 'too early' after a card")
    if "Misdeal" in phrase.kinds or "Early" in phrase.kinds:
        play.add(Incident(line, None, "misdeal" if kind == "Misdeal" else "early card"))
        return
    if not isinstance(action, Action):
        raise DoubtError(f"put '{phrase.words[0].text}' just after the action that it is about")
    if kind in _OF_AN_ACTION:
        amount = play.amounts.amount(phrase, "amount")
        play.add(Incident(line, action.player, _OF_AN_ACTION[kind], amount))
    elif not play.is_literal:
        raise DoubtError("put 'out of turn' just after the action that it is about")


# ---- What they do


def _passive(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    return Action(statement.line, name, _PASSIVE[statement.rule])


def _wager(play: Play, statement: Statement, phrase: Phrase, name: str, verb: Verb) -> Action:
    fields, kinds = phrase.fields, phrase.kinds
    all_in = "Allin" in kinds or "Last" in kinds or "Shove" in kinds
    sizes: dict[str, Chips] = {}
    for field in ("either", "added", "to", "by"):
        if field in fields and id(statement) not in play.players.no_wagers:
            sizes[field] = play.amounts.chips(phrase.words[fields[field][0][0]])
    added, to, by = sizes.get("either", sizes.get("added")), sizes.get("to"), sizes.get("by")
    sizing: Literal["either"] | None = "either" if "either" in sizes else None
    return Action(statement.line, name, verb, added, to, by, all_in, "Capped" in kinds, sizing)


def _has_no_figure(action: Action) -> bool:
    return action.added is None and action.to is None and action.by is None


def _call(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    action = _wager(play, statement, phrase, name, "call")
    if not play.is_listed and _has_no_figure(action):
        player = play.players.by_name[name]
        is_unsized = any(other.all_in and _has_no_figure(other) for other in play.round)
        if is_unsized and player.stack is None and not player.covers:
            raise DoubtError(f"give {name}'s stack, or write '{name} covers'")
    if action.all_in and _has_no_figure(action):
        # "Bo calls all-in" may be said of Bo's last chip, or of the all-in that Bo calls.
        if not play.is_listed and "Owns" not in phrase.kinds:
            turn = play.due()
            if play.players.by_name[name].stack is None or (
                turn and turn.most > turn.standing and not play.all_in
            ):
                raise _no_stack(name)
        return replace(action, all_in=False)
    return action


def _all_in(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    action = replace(_wager(play, statement, phrase, name, "wager"), all_in=True)
    player = play.players.by_name.get(name)
    stack = player.stack if player else 0
    if "Cover" in phrase.kinds or (player and player.covers and stack is None):
        return _covering(play, replace(action, all_in=False))
    if _has_no_figure(action):
        if stack is None:
            raise _no_stack(name)
    elif action.added is not None and action.sizing is None and "Last" not in phrase.kinds:
        turn = play.due()
        if turn and turn.player == name and not (stack and turn.most - turn.bet == action.added):
            return replace(action, added=None, by=action.added)  # "for 70 more": on top of the bet
    elif (
        action.sizing
        and stack is None
        and not play.is_listed
        and any(a.player == name and a.verb != "check" for a in play.round)
    ):
        size = fmt(action.added or 0)
        raise DoubtError(
            f"{size} may be the total, or what {name} has left",
            advice=f"write 'all-in for {size} total'",
        )
    return action


def _covering(play: Play, action: Action) -> Action:
    """A wager of all that the others have."""
    if not _has_no_figure(action):
        return (
            replace(action, added=None, to=action.added, sizing=None) if action.sizing else action
        )
    name = action.actor
    others = [play.players.by_name[other] for other in play.live() if other != name]
    if play.is_listed or any(other.stack is None for other in others):
        raise DoubtError("say how much this is, as in 'bets 200'")
    dealer = play.dealer
    most = max((dealer.stack_of(p.name) or 0) + dealer.bets_facing(p.name)[1] for p in others)
    turn = play.due()
    if turn is None or (len(others) > 1 and "Cover" in play.statement.phrase.kinds):
        raise DoubtError("say how much this is, as in 'bets 200'")
    if turn.structure == "pot limit" and turn.most < most:
        why = f"the pot limit, {fmt(turn.most)}, does not cover the others"
        raise DoubtError(why, advice="write 'bets the pot', or the amount")
    return replace(
        action, to=min(max(most, turn.least if most > turn.standing else turn.standing), turn.most)
    )


def _no_stack(name: str) -> DoubtError:
    return DoubtError(f"give {name}'s stack, or write 'all-in for 100'")


def _bet_or_raise(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    kinds, fields = phrase.kinds, phrase.fields
    verb: Verb = "bet" if statement.rule == "bet" else "raise"
    if not (play.is_listed and kinds.isdisjoint(("Open", "Pots", "Times"))):
        verb = "bet or raise"
    if pot := phrase.word("amount"):
        play.state_pot(pot)
    action = _wager(play, statement, phrase, name, verb)
    if verb == "bet" and action.to is not None:
        return Action(action.line, name, verb, action.to, None, None, action.all_in, action.capped)
    if size := phrase.word("bare") or phrase.word("pushed"):
        if action.all_in and (play.is_listed or play.players.by_name[name].stack is not None):
            return replace(action, added=play.amounts.chips(size), sizing="either")
        if play.is_listed and may_be_a_step(play, statement):
            raise to_or_by(size)
        return replace(action, to=play.amounts.chips(size))
    if action.to is not None and (standing := phrase.word("standing")):
        return replace(action, by=action.to - play.amounts.chips(standing))
    if not _has_no_figure(action):
        return action
    if exact := phrase.word("aside"):
        return replace(action, to=play.amounts.chips(exact))
    if "share" in fields or "Times" in kinds:
        return replace(action, to=_share(play, phrase, name))
    if "Pot" in kinds or _says_pots(phrase):
        return replace(action, sizing="pot")
    if action.all_in:
        return _all_in(play, statement, phrase, name)
    if kinds.isdisjoint(("Least", "Min_raise")) and play.hand.stakes.structure != "fixed limit":
        example = "bets 40" if statement.rule == "bet" else "raises to 60"
        raise DoubtError(f"say how much, as in '{example}'")
    return action


def _says_pots(phrase: Phrase) -> bool:
    verb = phrase.find("Pots", "Check_raise")
    return verb is not None and "pot" in verb.value


def _require_the_whole_pot(play: Play, phrase: Phrase, action: Action) -> None:
    """A figure after "pots" that is too low may be the step, or show that the pot is miscounted."""
    turn = play.due()
    if turn is None or turn.player != action.player or turn.structure != "pot limit":
        return
    if action.to is not None and action.to < turn.most and not action.all_in:
        what = "raise is to" if turn.standing else "bet is"
        advice = f"leave out the amount, or write '{'raises to' if turn.standing else 'bets'}'"
        raise DoubtError(f"a pot-sized {what} {fmt(turn.most)}", phrase.find(*FIGURES), advice)


def _share(play: Play, phrase: Phrase, name: str) -> Chips:
    """`3x` counts from the standing bet, and `half pot` from the pot."""
    words = phrase.part("share") or [word for word in phrase.words if word.kind == "Times"]
    text = "".join(word.value for word in words)
    text = next((_SHARES[word] for word in text.split() if word in _SHARES), text)
    try:
        share = Fraction(text.strip("xb% ")) / (100 if "%" in text else 1)
    except (ValueError, ZeroDivisionError):
        raise DoubtError("say how much, as in 'bets 40'") from None
    base = play.dealer.sizes.big_blind if text.endswith("bb") else play.dealer.bets_facing(name)[0]
    if phrase.rule == "bet" and (
        base or not play.street or ("x" in text and "Pot" not in phrase.kinds)
    ):
        raise DoubtError("this is not understood as a bet; say how much, as in 'bets 40'")
    size = share * (play.dealer.pot if phrase.rule == "bet" else base)
    if not size or size % play.amounts.chip:
        raise DoubtError("this comes to no whole number of chips; say how much, as in 'bets 40'")
    return int(size)


def _figure(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    """A bare figure is the player's total for the street."""
    if (
        play.is_listed
        and statement.who
        and not any(isinstance(e, Action | Around) for e in play.hand.events)
    ):
        player = play.players.by_name.get(name)
        if statement.who[0].position or player is None or player.stack is None:
            raise DoubtError("this figure may be a stack, a blind or a raise", phrase.words[-1])
    return Action(statement.line, name, "wager", to=play.amounts.amount(phrase, "to"))


def _puts_in(play: Play, statement: Statement, phrase: Phrase, name: str) -> Action:
    added = play.amounts.amount(phrase, "added") or 0
    standing, bet = play.dealer.bets_facing(name)
    if (count := phrase.find("Number")) and count.value != "1":
        raise DoubtError("give what the chips come to", count, "write 'silently puts in 1000'")
    if statement.rule == "puts_in" and bet and added + bet != standing:
        raise DoubtError(f"say whether this includes the {fmt(bet)} that {name} already has in")
    return Action(statement.line, name, "wager", added)


_ACTIONS: Final[dict[str, Callable[[Play, Statement, Phrase, str], Action]]] = {
    **dict.fromkeys(_PASSIVE, _passive),
    **dict.fromkeys(("call", "check_call"), _call),
    **dict.fromkeys(("bet", "raise"), _bet_or_raise),
    **dict.fromkeys(("one_chip", "puts_in"), _puts_in),
    "all_in": _all_in,
    "figure": _figure,
}
BY_RULE: Final[dict[str, Callable[[Play, Statement], None]]] = {
    **dict.fromkeys(_ACTIONS, _take_turns),
    "around": _around,
    "several": _several,
    "check_down": _check_down,
    "incident": _incident,
}
