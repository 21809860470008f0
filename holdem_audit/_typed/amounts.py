"""What the figures in a phrase stand for: amounts of chips, and counts."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from holdem_audit._formats.document_values import Amounts, DamageError
from holdem_audit._formats.vocabulary import CURRENCIES
from holdem_audit._typed.phrases import Phrase
from holdem_audit._typed.statements import DoubtError
from holdem_audit._typed.words import Word, vocabulary
from holdem_audit._values.chips import CENT, ONE, AmountError, Chips, parse_chips

_FIGURE: Final = re.compile(r"([-−+]?)(\D*?) ?([0-9.][0-9,.]*) ?(.*?) ?(bbs?|big blinds|bigs|sb|)")
_FROM_A_FLOAT: Final = re.compile(r"[0-9]+\.[0-9]{9,}")
_DECIMAL_COMMA: Final = re.compile(r"[1-9][0-9]*,[0-9]{1,2}")
_THREE_DECIMALS: Final = re.compile(r"[1-9][0-9]*\.[0-9]{3}(?:bb|$)")
_COUNT: Final = re.compile("([0-9]{1,2})(?:st|nd|rd)?")
_ORDINALS: Final = {"first": "1", "second": "2", "third": "3"}
_MULTIPLES: Final = {"k": "k", "thousand": "k", "m": "m", "mm": "m", "mil": "m", "million": "m"}


class Figure(NamedTuple):
    size: Chips
    unit: str  # "bb", "sb", a currency's code, "chips" for 5k and 50c, or empty


def figure_of(word: Word) -> Figure:
    try:
        return _figure(word.value)
    except AmountError as error:
        raise DoubtError(str(error), word) from None


@lru_cache(maxsize=2**14)
def _figure(text: str) -> Figure:
    match = _FIGURE.fullmatch("10" if text == "t" else text)  # stakes of "5/T"
    assert match, text
    sign, prefix, digits, suffix, blinds = match.groups()
    symbol = prefix if prefix in CURRENCIES else suffix[-1:]
    suffix = suffix.rstrip(" " + "".join(CURRENCIES))
    size = parse_chips("0" * (digits[0] == ".") + digits + _MULTIPLES.get(suffix, ""))
    if suffix[:1] in ("c", "¢"):
        size //= 100
    unit = blinds and ("sb" if blinds == "sb" else "bb")
    unit = unit or CURRENCIES.get(symbol) or "chips" * bool(suffix or prefix)
    return Figure(-size if sign in ("-", "−") else size, unit)


def count_of(word: Word) -> int:
    """The number of a seat, a run or a pot: `2`, `2nd`, `two` or `second`."""
    digits = _COUNT.fullmatch(_ORDINALS.get(word.value, word.value))
    if not digits:
        raise DoubtError("expected a whole number up to 99", word)
    return int(digits[1])


def number_in(several: Word) -> int:
    """Of "3 folds" or "two limpers"."""
    number = several.value.split()[0]
    return int(number if number.isdigit() else vocabulary()[number][-1][2])


class AmountReader:
    """Reads one hand's amounts, and keeps what they show of its currency and smallest chip."""

    def __init__(self, is_listed: bool) -> None:
        self.is_listed = is_listed
        self.big_blind: Chips = 0
        self.bets: dict[str, Chips] = {}  # in a limit write-up, SB and BB are the small and big bet
        self.currency: str | None = None
        self.bare_is_blinds = False  # a figure with no unit counts big blinds
        self.bare_is_unclear = False  # it may do so, since other wagers are in big blinds
        self.chip = ONE
        self.floats = Amounts()  # a program may write 0.30000000000000004

    def amount(self, phrase: Phrase, field: str) -> Chips | None:
        spans = phrase.fields.get(field)
        return self.chips(phrase.words[spans[0][0]]) if spans else None

    def chips(self, word: Word, is_signed: bool = False) -> Chips:
        value = word.value
        try:
            if len(value) > 10 and _FROM_A_FLOAT.fullmatch(value):
                return self.noted(self.floats.signed(value, 0, "the amount"))
            size, unit = _figure(value)
        except (AmountError, DamageError) as error:
            raise DoubtError(str(error), word) from None
        if unit or self.bare_is_blinds:
            size = self._in_chips(size, unit, word)
        if not self.is_listed:
            self._require_one_meaning(word, unit)
        if size < 0 and not is_signed:
            raise DoubtError("this cannot be negative", word)
        return self.noted(size)

    def _in_chips(self, size: Chips, unit: str, word: Word) -> Chips:
        if unit in self.bets:
            return size * self.bets[unit] // ONE
        if unit in ("bb", ""):
            if not self.big_blind:
                raise DoubtError("state the blinds before an amount in big blinds", word)
            return size * self.big_blind // ONE
        if unit == "sb":
            raise DoubtError("write this in chips", word)
        if unit not in (self.currency, "chips"):
            self._set_currency(unit, word)
        return size

    def _require_one_meaning(self, word: Word, unit: str) -> None:
        text = word.text
        if not unit and self.bare_is_unclear:
            why = f"'{text}' may be chips, big blinds or a share of the pot"
            raise DoubtError(why, word, f"write '{text}bb', '${text}' or '{text}%'")
        if not (unit or self.bare_is_blinds) and _DECIMAL_COMMA.fullmatch(word.value):
            raise DoubtError(f"'{text}' may be one amount or two", word)
        if _THREE_DECIMALS.search(word.value) and (unit == "bb" or 0 < self.big_blind < 20 * ONE):
            raise DoubtError(f"the dot in '{text}' may group thousands", word)

    def noted(self, size: Chips) -> Chips:
        """One amount with a fraction shows that the hand is counted in cents."""
        if size % self.chip:
            self.chip = CENT
        return size

    def _set_currency(self, code: str, word: Word) -> None:
        known = self.currency
        if known not in (None, code) and not (code == "USD" and known.endswith("D")):
            raise DoubtError(f"this is in {code}, but the hand is played in {known}", word)
        self.currency = known or code
