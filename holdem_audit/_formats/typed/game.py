"""The sentences above the play: which hand this is, and what game at what stakes."""

from dataclasses import replace

from holdem_audit._formats.typed.draft import Draft, Setting, count_of
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError, unquoted
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.hand import Stakes, Structure
from holdem_audit._values.house import built_in_names
from holdem_audit._values.wording import nearest

STRUCTURES: dict[str, Structure] = {
    "no_limit": "no limit",
    "pot_limit": "pot limit",
    "pot_limit_preflop": "pot limit pre-flop",
    "fixed_limit": "fixed limit",
    "limit": "fixed limit",
    "spread_limit": "spread limit",
}
_SIZES = {
    "small_blind": "small_blind",
    "big_blind": "big_blind",
    "ante": "ante",
    "cap": "cap",
    "least_bet": "small_bet",
    "most_bet": "big_bet",
}
_PAIRS = ("stakes", "blinds", "bets")
# These hold for the hands that follow, until one of them names the game again.
LASTING = frozenset(
    (*STRUCTURES, *_SIZES, *_PAIRS, "other_game", "no_ante", "smallest_chip")
) | frozenset(("table_name", "tournament", "house", "currency", "play_money", "hero"))
SETTINGS = (
    LASTING
    | frozenset(
        ("hand_number", "time", "holdem", "table_size", "no_small_blind", "no_blinds", "straddle")
    )
    | {"bomb_pot"}
)


def note_setting(draft: Draft, sentence: Sentence) -> None:
    earlier = draft.settings.get(sentence.rule)
    if earlier and earlier.line >= draft.hand.line and _says(earlier.sentence) != _says(sentence):
        message = f"line {earlier.line} already says '{earlier.sentence.text}'"
        raise SlipError(message, sentence.column)
    if sentence.rule in STRUCTURES or sentence.rule == "other_game":
        _forget(draft, LASTING)
    elif sentence.rule in (*_PAIRS, "big_blind", "small_blind"):
        _forget(draft, frozenset((*_PAIRS, "big_blind", "small_blind")))
    elif sentence.rule in ("ante", "no_ante"):
        _forget(draft, frozenset(("ante", "no_ante")))
    draft.settings[sentence.rule] = Setting(draft.line, sentence)


def _says(sentence: Sentence) -> list[str]:
    return [field.text for field in sentence.fields]


def _forget(draft: Draft, rules: frozenset[str]) -> None:
    """Drop what was carried over from an earlier hand."""
    draft.settings = {
        rule: setting
        for rule, setting in draft.settings.items()
        if rule not in rules or setting.line >= draft.hand.line
    }


def apply_settings(draft: Draft) -> None:
    draft.hand.stakes = Stakes(structure=None)
    # The structure comes first, since it says what "5/10" means.
    for line, sentence in sorted(draft.settings.values(), key=_structure_first):
        try:
            _apply(draft, sentence, line)
        except SlipError as error:
            draft.slip(error, line)


def _structure_first(setting: Setting) -> tuple[bool, bool]:
    return setting.sentence.rule not in STRUCTURES, setting.sentence.rule != "currency"


def _apply(draft: Draft, sentence: Sentence, line: int) -> None:
    hand, rule = draft.hand, sentence.rule
    label = unquoted(field.text) if (field := sentence.get("label")) else None
    if rule in STRUCTURES:
        _state(draft, sentence, structure=STRUCTURES[rule])
    elif rule in _PAIRS:
        _state_pair(draft, sentence)
    elif sentence.get("limit_cap"):
        raise SlipError("the cap on bets is the house rule 'limit-cap'", sentence.column)
    elif rule in _SIZES:
        _state(draft, sentence, **{_SIZES[rule]: _size(draft, sentence, "amount")})
    elif rule == "bomb_pot":
        hand.stakes = replace(hand.stakes, ante=_size(draft, sentence, "amount"))
    elif rule == "smallest_chip":
        hand.smallest_chip = _size(draft, sentence, "amount")
    elif rule == "table_size":
        hand.table_size = count_of(size) if (size := sentence.get("size")) else None
    elif rule == "hand_number":
        hand.id = label
    elif rule == "table_name":
        hand.table = label
    elif rule == "tournament":
        hand.tournament = label or ""
    elif rule == "time":
        date, clock = (text := sentence.one("moment").text)[:10], text[11:] or "00:00"
        hand.time = f"{date}T{clock}:00"[:19]
    elif rule == "play_money":
        hand.play_money = True
    elif rule == "hero":
        hand.named_hero = draft.player(sentence)
    elif rule == "currency" and label:
        hand.currency = label.upper()
    elif rule == "house" and label:
        hand.house = known_house(label.lower(), sentence.one("label").column)


def known_house(name: str, column: int) -> str:
    names = built_in_names()
    if name not in names:
        advice = nearest(name, names) or f" (built in: {', '.join(names)}; a file takes --house)"
        raise SlipError(f"no house profile '{name}'{advice}", column)
    return name


def _size(draft: Draft, sentence: Sentence, field: str) -> Chips | None:
    size = draft.amount(sentence, field)
    if size is not None and size < 0:
        raise SlipError("this cannot be negative", sentence.one(field).column)
    return size or None


def _state(draft: Draft, sentence: Sentence, **values: Chips | Structure | None) -> None:
    stakes = draft.hand.stakes
    for field, value in values.items():
        if value is not None and getattr(stakes, field) not in (None, value):
            message = f"this contradicts the {field.replace('_', ' ')} that is already stated"
            raise SlipError(message, sentence.column)
    stated = {field: value for field, value in values.items() if value is not None}
    draft.hand.stakes = replace(stakes, **stated)  # type: ignore[arg-type]


def _state_pair(draft: Draft, sentence: Sentence) -> None:
    """Limit stakes are the bets; any others are the blinds."""
    low, high = _size(draft, sentence, "low"), _size(draft, sentence, "high")
    if high is None or (low or 0) > high:
        raise SlipError("give the smaller amount first, as in '10/20'", sentence.column)
    structure = draft.hand.stakes.structure
    draft.has_one_blind |= low is None and bool(sentence.get("one_blind", "low"))
    pair = f"{fmt(low or 0)}-{fmt(high)}"
    if sentence.rule != "blinds":
        if structure is None and (sentence.get("dash") or sentence.rule == "bets"):
            choices = f"'{pair} no limit', '{pair} fixed limit' or '{pair} spread limit'"
            raise SlipError(f"name the game: {choices}", sentence.column)
        if "limit" in draft.settings and high > 3 * (low or high):
            raise SlipError(f"write '{pair} spread limit' or '{pair} fixed limit'", sentence.column)
    in_bets = structure in ("fixed limit", "spread limit") and sentence.rule == "stakes"
    if in_bets or sentence.rule == "bets":
        _state(draft, sentence, small_bet=low, big_bet=high)
    else:
        _state(draft, sentence, small_blind=low, big_blind=high)
