"""The statements above the play: which hand this is, and what game at what stakes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import Final

from holdem_audit._typed.amounts import AmountReader, count_of, figure_of
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.statements import BETTING, GROUPS, DoubtError, Statement
from holdem_audit._typed.words import FIGURES, Word, set_of
from holdem_audit._values.chips import CENT, ONE, Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.hand import Hand, Stakes, Structure
from holdem_audit._values.house import built_in_names, profile_named
from holdem_audit._values.variants import HOLDEM, OMAHA, Variant, omaha_with
from holdem_audit._values.wording import nearest

_STRUCTURES: Final[dict[str, Structure]] = {
    "No_limit": "no limit",
    "Pot_limit": "pot limit",
    "Fixed_limit": "fixed limit",
    "Limit": "fixed limit",
    "Spread_limit": "spread limit",
}
_NAME_OMAHA: Final = frozenset(("omaha", "hole_count", "hi_lo"))
_HOLDEM: Final = re.compile(r"hold|texas|^(?:[nfp]l|l)t?he?$")
_COUNTS: Final = {"4": 4, "5": 5, "6": 6, "four": 4, "five": 5, "six": 6, "big o": 5}
_COUNT: Final = re.compile("|".join(_COUNTS))
_STRUCTURE_BY_PREFIX: Final[dict[str, Structure]] = {
    **dict.fromkeys(("pl", "pot"), "pot limit"),
    **dict.fromkeys(("nl", "no"), "no limit"),
    **dict.fromkeys(("fl", "fixed", "lo8", "limit"), "fixed limit"),
}
_SIZES: Final = {"cap": "cap", "least_bet": "small_bet", "most_bet": "big_bet"}
_PAIRS: Final = frozenset(("stakes", "blinds", "bets", "big_blind", "small_blind", "buy_in"))
_READ_FIRST: Final = {"currency": -4, "structure": -3, "omaha": -3, "blinds": -2, "stakes": -1}
_LABELS: Final = set_of("hand_number table_name tournament time play_money currency house")
_ANTES: Final = frozenset(("ante", "no_ante"))
# These hold for the listed hands that follow, until one of them names the game again.
_LASTING: Final = (
    _PAIRS
    | _ANTES
    | _NAME_OMAHA
    | {*_SIZES, "structure", "other_game", "smallest_chip", "table_name", "tournament", "house"}
    | {"currency", "play_money"}
)
_OF_ONE_HAND: Final = set_of(
    "hand_number time holdem level room table_size no_small_blind no_blinds straddle "
    "bomb_pot in_blinds"
)
SETTINGS: Final = _LASTING | _OF_ONE_HAND
_LEAST_TOURNAMENT_BLIND: Final = 50 * ONE  # below it, 1/2/2 is more likely three blinds
DEEPEST_OPEN: Final = 15  # big blinds: before any action, a bare figure above it is a stack
_NO_STAKES: Final = 'give the stakes, as in "No-limit hold\'em, blinds 10/20"'


def settings_in(statements: Sequence[Statement]) -> list[Statement]:
    """An ante or a straddle that names a player is a post instead."""
    return [s for s in statements if s.rule in SETTINGS and (not s.who or s.who[0].kind in GROUPS)]


def carried_over(earlier: Sequence[Statement], own: Sequence[Statement]) -> list[Statement]:
    """The settings of the hand before that this one does not replace."""
    rules = {statement.rule for statement in own}
    if not rules.isdisjoint(("structure", "omaha", "other_game")):
        return []
    if any(map(_names_holdem, own)):
        rules |= _NAME_OMAHA
    replaced = rules.union(*[group for group in (_PAIRS, _ANTES) if group & rules])
    return [s for s in earlier if s.rule in _LASTING and s.rule not in replaced]


class GameSetup:
    """Fills in the hand's stakes and labels, and keeps what the forced bets depend on."""

    def __init__(self, hand: Hand, settings: Sequence[Statement], amounts: AmountReader) -> None:
        self.hand = hand
        self.amounts = amounts
        self.settings = settings
        self.stated = {statement.rule: statement for statement in settings}
        self.is_converted = "room" in self.stated  # a forum's converter wrote it
        self.ante_payer: str | None = None  # "BB", "BTN", or "" for everyone
        self.straddle: tuple[Statement, str, Chips | None] | None = None  # its position, its size
        self.players: int | None = None  # how many are dealt in
        self.has_one_blind = False
        self.counts_in_blinds = False
        self._stakes: dict[str, Chips] = {}
        self._structure: Structure | None = None
        self.assumed: list[str] = []

    @property
    def has_no_blinds(self) -> bool:
        return "no_blinds" in self.stated or "bomb_pot" in self.stated

    @property
    def has_no_small_blind(self) -> bool:
        return self.has_one_blind or "no_small_blind" in self.stated

    def read(self, statements: Sequence[Statement]) -> None:
        self.hand.variant = _variant_of(self.settings)
        _require_no_loose_low(self.hand.variant, statements)
        omaha = self.stated.get("omaha")
        if omaha and omaha.phrase.words[-1].value == "big o" and "structure" not in self.stated:
            self._structure = "pot limit"
            self.assumed.append("Big O is played pot limit")
        # The structure comes first, since it says what "5/10" means; then the blinds, for "3bb".
        for statement in sorted(self.settings, key=lambda s: _READ_FIRST.get(s.rule, 0)):
            try:
                if statement.rule in _LABELS:
                    self._label(statement.rule, statement.phrase)
                else:
                    self._apply(statement, statement.phrase)
            except DoubtError as doubt:
                doubt.at = statement
                raise
        if not self.amounts.is_listed:
            self._complete_blinds(statements)
            if self._structure == "fixed limit":
                small = self._stakes.get("small_bet") or self.amounts.big_blind
                self.amounts.bets = {"sb": small, "bb": self._stakes.get("big_bet") or 2 * small}
        self.hand.stakes = Stakes(self._structure, **self._stakes)  # type: ignore[arg-type]

    def require_stakes(self, statements: Sequence[Statement]) -> None:
        stakes = self.hand.stakes
        if stakes.structure is None and self.hand.variant != HOLDEM:
            choices = "'pot-limit Omaha', 'limit Omaha' or 'no-limit Omaha'"
            raise DoubtError(f"name the limit: {choices}", at=self.stated["omaha"])
        if stakes.structure == "spread limit" and not stakes.big_bet:
            raise DoubtError("give the spread, as in '$1-5 spread limit'", at=statements[0])
        if not (stakes.big_blind or stakes.small_bet or self.has_no_blinds) and not any(
            s.rule == "post" and "amount" in s.phrase.fields for s in statements
        ):
            first = next((s for s in statements if s.rule in BETTING), statements[0])
            raise DoubtError(_NO_STAKES, at=first, is_omission=True)

    def _apply(self, statement: Statement, phrase: Phrase) -> None:
        hand, rule, amounts = self.hand, statement.rule, self.amounts
        if rule == "structure":
            structure = _STRUCTURES[phrase.words[0].kind]
            self._state_structure("pot limit pre-flop" if "Preflop" in phrase.kinds else structure)
        elif rule in ("stakes", "blinds", "bets"):
            self._state_pair(statement, phrase)
        elif rule in ("big_blind", "small_blind"):
            self._state(rule, amounts.chips(_figures(statement)[0]))
        elif rule in ("buy_in", "omaha"):
            if implied := _implied_structure(statement):
                self._state_structure(implied)
        elif rule == "cap" and "Nth" in phrase.kinds:
            raise DoubtError("the cap on bets is the house rule 'limit-cap'")
        elif rule in _SIZES:
            self._state(_SIZES[rule], amounts.amount(phrase, "amount"))
        elif rule in ("ante", "bomb_pot"):
            self._state_ante(phrase)
        elif rule == "straddle":
            position = phrase.find("Position", "Button")
            amount = amounts.amount(phrase, "amount")
            self.straddle = statement, position.value if position else "UTG", amount
        elif rule == "smallest_chip":
            hand.smallest_chip = amounts.amount(phrase, "amount") or None
        elif rule == "table_size":
            self._state_size(phrase)
        amounts.big_blind = self._stakes.get("big_blind") or self._stakes.get("small_bet", 0)

    def _label(self, rule: str, phrase: Phrase) -> None:
        hand, label = self.hand, phrase.word("label") or phrase.word("named")
        text = (label.value if label.kind == "Quoted" else label.text) if label else None
        if rule == "hand_number":
            hand.id = text
        elif rule == "table_name":
            hand.table = text
        elif rule == "tournament":
            hand.tournament = text or hand.tournament or ""
        elif rule == "time":
            moment = phrase.words[-1].text
            hand.time = f"{moment[:10]}T{moment[11:] or '00:00'}:00"[:19]
        elif rule == "play_money":
            hand.play_money = True
        elif rule == "currency" and text:
            self.amounts.currency = text.upper()
        elif rule == "house":
            hand.house = _known_house(text, phrase.part("title") or phrase.words[-1:])

    def _state_structure(self, structure: Structure) -> None:
        if self._structure not in (None, structure):
            raise DoubtError("this contradicts the game that is already stated")
        self._structure = structure

    def _state(self, field: str, size: Chips | None) -> None:
        if size and self._stakes.setdefault(field, size) != size:
            why = f"this contradicts the {field.replace('_', ' ')} that is already stated"
            raise DoubtError(why)

    def _state_size(self, phrase: Phrase) -> None:
        word = phrase.words[0]
        if "Way" in phrase.kinds:
            raise DoubtError("say how many are dealt in, as in '9-handed'")
        count = phrase.word("count")
        if count and count.kind == "Amount" and "Max" in phrase.kinds and len(count.text) > 2:
            return  # "$500 max" is the most that one may buy in for
        size = count_of(count) if count else 2 if word.kind == "Heads_up" else int(word.value[0])
        if word.kind != "Heads_up":
            self.hand.table_size = max(size, self.hand.table_size or 0)
        self.players = min(size, self.players or size)

    def _state_ante(self, phrase: Phrase) -> None:
        kinds = phrase.kinds
        payer = "BB" if "Bb" in kinds or "Bba" in kinds else "BTN" if "Button" in kinds else ""
        self._state("ante", self.amounts.amount(phrase, "amount"))
        self.ante_payer = payer or self.ante_payer or ""
        if count := phrase.word("count"):
            self.players = count_of(count)

    def _state_pair(self, statement: Statement, phrase: Phrase) -> None:
        """Limit stakes are the bets; any others are the blinds."""
        low, high = (self.amounts.amount(phrase, field) or 0 for field in ("low", "high"))
        if not high or low > high:
            raise DoubtError("give the smaller amount first, as in '10/20'")
        rule, structure = statement.rule, self._structure
        if "Tournament" in phrase.kinds:
            self.hand.tournament = ""
        self.has_one_blind |= not low and ("Blind" in phrase.kinds or "low" in phrase.fields)
        if rule != "blinds":
            pair = f"{fmt(low)}-{fmt(high)}"
            is_range = "/" not in phrase.kinds or rule == "bets"
            is_plain = (
                bool(self.amounts.currency or "At" in phrase.kinds) and not self.amounts.is_listed
            )
            if structure is None and is_range and not (is_plain and rule == "stakes"):
                choices = f"'{pair} no limit', '{pair} fixed limit' or '{pair} spread limit'"
                raise DoubtError(f"name the game: {choices}")
            named = self.stated.get("structure")
            if named and "Limit" in named.phrase.kinds and high > 3 * (low or high):
                raise DoubtError(f"write '{pair} spread limit' or '{pair} fixed limit'")
            if structure is None and high > 3 * low:
                raise DoubtError(f"if these are the blinds, write 'blinds {fmt(low)}/{fmt(high)}'")
        if rule == "bets" or (rule == "stakes" and structure in ("fixed limit", "spread limit")):
            self._state("small_bet", low)
            self._state("big_bet", high)
        else:
            self._state("small_blind", low)
            self._state("big_blind", high)
        if third := phrase.word("third") or phrase.word("aside_third"):
            self._state_third(statement, self.amounts.chips(third), high)

    def _state_third(self, statement: Statement, size: Chips, big_blind: Chips) -> None:
        """As in `2/5/10` and `100/200/25`: a straddle, or an ante."""
        is_ante = bool(
            self.stated.keys() & {"ante", "tournament", "level"}
            or statement.phrase.kinds & {"Ante", "Tournament"}
        )
        if size >= 2 * big_blind and not is_ante:
            self.straddle = statement, "UTG", size
        elif size <= big_blind and (is_ante or big_blind >= _LEAST_TOURNAMENT_BLIND):
            self._state("ante", size)
            self.ante_payer = "BB" if size == big_blind else ""
        else:
            why = "say what the third figure is: 'straddle 10', 'ante 1' or 'big blind ante 2'"
            raise DoubtError(why)

    def _complete_blinds(self, statements: Sequence[Statement]) -> None:
        """A write-up may give only the buy-in or the big blind, or count in big blinds."""
        stakes, amounts = self._stakes, self.amounts
        told = dropwhile(lambda s: s.rule not in BETTING or _is_a_deep_stack(s), statements)
        wagers = [w for s in told if s.rule in BETTING for w in _figures(s) if not w.set_off]
        in_blinds = (
            any(figure_of(word).unit == "bb" for word in wagers) or "in_blinds" in self.stated
        )
        self.counts_in_blinds = in_blinds
        posts = {
            kind: word
            for s in statements
            if s.rule == "post" and (word := s.phrase.word("amount"))
            for kind in s.phrase.kinds & {"Sb", "Bb"}
        }
        if not amounts.big_blind:
            posted = "Bb" in posts and figure_of(posts["Bb"]).unit != "bb"
            size = (
                amounts.chips(posts["Bb"])
                if posted
                else self._by_buy_in() or _by_stacks(statements)
            )
            if size or in_blinds:
                stakes["big_blind"] = amounts.big_blind = size or ONE
                amounts.bare_is_blinds = not size
        amounts.bare_is_blinds |= "in_blinds" in self.stated
        big = stakes.get("big_blind")
        if big and "small_blind" not in stakes and not self.has_one_blind:
            is_uneven = big in (5 * CENT, 25 * CENT, 5 * ONE, 25 * ONE) and not in_blinds
            half = amounts.noted(big * 2 // 5 if is_uneven else big // 2)
            stakes["small_blind"] = amounts.chips(posts["Sb"]) if "Sb" in posts else half
        if self.ante_payer and "ante" not in stakes:
            self._state("ante", big)
        if self.ante_payer == "" and "ante" not in stakes:
            raise DoubtError("say how large the ante is", at=self.stated["ante"])
        if self.ante_payer == "" and stakes.get("ante") == big and not self.has_no_blinds:
            self.ante_payer = "BB"
        amounts.bare_is_unclear = (
            in_blinds and amounts.big_blind != ONE and not amounts.bare_is_blinds
        )

    def _by_buy_in(self) -> Chips:
        """The big blind: a hundredth of `NL50`, but the figure in a converter's `$0.50 NL`."""
        if not (statement := self.stated.get("buy_in")):
            return 0
        if word := statement.phrase.word("amount"):
            size = self.amounts.chips(word)
            is_blind = size % ONE or (
                self.is_converted and self.amounts.currency and size < 5 * ONE
            )
            return size if is_blind else self.amounts.noted(size // 100)
        return self.amounts.noted(
            int(re.sub(r"\D", "", statement.phrase.words[0].value)[:9]) * CENT
        )


def _figures(statement: Statement) -> list[Word]:
    return [word for word in statement.phrase.words if word.kind in FIGURES]


def _is_a_deep_stack(statement: Statement) -> bool:
    size, unit = figure_of(statement.phrase.words[-1]) if statement.rule == "figure" else (0, "")
    return unit == "bb" and size > DEEPEST_OPEN * ONE


def _by_stacks(statements: Sequence[Statement]) -> Chips:
    """Two thirds of the opening pot, if that fits each stack given as in `$50 (100bb)`."""
    opening = next((s for s in statements if s.rule == "preflop" and _figures(s)), None)
    stacks = [m.stack for s in statements for m in s.who if m.stack and "again" in m.stack.fields]
    if opening is None or not stacks:
        return 0
    big = figure_of(_figures(opening)[0]).size * 2 // 3
    pairs = [[figure_of(w) for w in stack.words if w.kind in FIGURES] for stack in stacks]
    agree = all(b.unit == "bb" and abs(a.size * ONE - b.size * big) <= big * ONE for a, b in pairs)
    return big if agree and not big % CENT else 0


_profile_named = lru_cache(profile_named)


def _known_house(label: str | None, title: Sequence[Word]) -> str:
    names = [label] if label else ["".join(w.text for w in title[at:]) for at in range(len(title))]
    if profile := next(filter(None, map(_profile_named, names)), None):
        return profile
    known = built_in_names()
    advice = nearest(names[0], known) or f" (built in: {', '.join(known)})"
    raise DoubtError(f"no house profile '{names[0]}'{advice}", title[0])


# ---- Which game is named. It is hold'em unless the words say Omaha.


def _name(statement: Statement) -> str:
    return statement.phrase.words[-1].value


def _names_holdem(statement: Statement) -> bool:
    words = statement.phrase.words if statement.rule in ("holdem", "structure") else ()
    return any([_HOLDEM.search(word.value) for word in words])


def _names_omaha(statement: Statement) -> bool:
    return statement.rule == "omaha" or (statement.rule == "buy_in" and "plo" in _name(statement))


def _implied_structure(statement: Statement) -> Structure | None:
    """That of "PLO" or "NL50". Plain "Omaha" has none."""
    if statement.rule == "buy_in":
        return "pot limit" if _names_omaha(statement) else "no limit"
    name = _name(statement)
    return next(
        (limit for start, limit in _STRUCTURE_BY_PREFIX.items() if name.startswith(start)), None
    )


def _require_no_loose_low(variant: Variant, statements: Sequence[Statement]) -> None:
    """Loose words beside "Omaha" are not passed over if they may say that it is hi-lo."""
    for statement in statements if variant.plays_exactly_two and not variant.has_low else ():
        for word in statement.phrase.words if statement.rule in ("chatter", "remark") else ():
            if word.value in ("low", "lows", "lo", "hl", "ob"):
                why = f"'{word.text}' may mean that the game is hi-lo"
                raise DoubtError(why, word, "if it is, write 'Omaha hi-lo'", statement)


def _variant_of(settings: Sequence[Statement]) -> Variant:
    parts = [s for s in settings if s.rule in _NAME_OMAHA]
    if not any(map(_names_omaha, settings)):
        if parts:
            why = "name the game, as in '5-card PLO' or 'limit Omaha hi-lo'"
            raise DoubtError(why, at=parts[0])
        return HOLDEM
    if holdem := next(filter(_names_holdem, settings), None):
        raise DoubtError("both hold'em and Omaha are named", at=holdem)
    counts = {_COUNTS[count] for part in parts for count in _COUNT.findall(_name(part))}
    if len(counts) > 1:
        raise DoubtError("this contradicts the game that is already stated", at=parts[-1])
    has_low = any(p.rule == "hi_lo" or _name(p).endswith(("8", "big o")) for p in parts)
    variant = omaha_with(min(counts, default=OMAHA.hole_cards), has_low)
    assert variant
    return variant
