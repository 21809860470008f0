"""House rules: what differs between rooms, as data. Profiles are TOML files that extend another."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from holdem_audit._values.chips import AmountError, Chips, exact_chips, format_chips
from holdem_audit._values.hand import Structure
from holdem_audit._values.rake_terms import (
    PLAYERS,
    WHOLE,
    BeforeTheFlop,
    ByPlayers,
    RakeBounds,
    RakeSchedule,
    Rounding,
    WinnerRate,
)
from holdem_audit._values.user_text import read_user_text
from holdem_audit._values.variants import VARIANTS
from holdem_audit._values.wording import listed, nearest

UNSET = "none"  # TOML has no null
_PLAYER_COUNTS = [str(count) for count in PLAYERS]
OptionReader: TypeAlias = Callable[[str, Any], object]  # from a key and its value in the file


class HouseError(ValueError):
    """A profile cannot be found or holds something that is not a house rule."""


def toml_value(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    escaped = (c if c.isprintable() and c not in '"\\#' else f"\\U{ord(c):08X}" for c in value)
    return f'"{"".join(escaped)}"'


def _refusal(key: str, value: object, wanted: str) -> HouseError:
    return HouseError(f"{key} cannot be {toml_value(value)}; it takes {wanted}")


def _one_of(valid: Iterable[object]) -> OptionReader:
    def read(key: str, value: object) -> object:
        if not any(value == choice and type(value) is type(choice) for choice in valid):
            raise _refusal(key, value, listed(map(toml_value, valid), "or"))
        return value

    return read


def _number(key: str, value: object, wanted: str, least: Chips = 0) -> Chips:
    try:
        number = exact_chips(value)
    except AmountError:
        raise _refusal(key, value, wanted) from None
    if number < least:
        raise _refusal(key, value, wanted)
    return number


def _read_amount(key: str, value: object) -> Chips:
    return _number(key, value, "an amount such as 0.25")


def _read_positive_amount(key: str, value: object) -> Chips:
    return _number(key, value, "an amount above 0, such as 0.25", least=1)


def _read_percent(key: str, value: object) -> Chips:
    wanted = "a number from 0 to 100"
    if (number := _number(key, value, wanted)) > WHOLE:
        raise _refusal(key, value, wanted)
    return number


def _or_unset(read_set: OptionReader) -> OptionReader:
    def read(key: str, value: object) -> object:
        try:
            return None if value == UNSET else read_set(key, value)
        except HouseError as error:
            raise HouseError(f'{error}, or "{UNSET}"') from None

    return read


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise _refusal(key, value, "a name in quotes")
    return value


def _span(key: str, value: object) -> tuple[Chips, Chips]:
    ends = [
        _read_amount(key, end) for end in (value if isinstance(value, list) else [value, value])
    ]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise _refusal(key, value, "an amount, or the least and the most, such as [0.05, 0.25]")
    return ends[0], ends[1]


def _players(key: str, value: Any) -> range:
    ends = value if isinstance(value, list) else [value, value]
    is_pair = len(ends) == 2 and all(type(end) is int and end in PLAYERS for end in ends)
    if not is_pair or ends[0] > ends[1]:
        raise _refusal(key, value, "a number from 2 to 10, or the least and the most: [2, 3]")
    return range(ends[0], ends[1] + 1)


def _by_players(key: str, value: object) -> ByPlayers:
    table = value if isinstance(value, Mapping) else {"2": value}
    if not all(str(players) in _PLAYER_COUNTS for players in table):
        raise _refusal(key, value, "an amount, or amounts by 2 to 10 players: {2 = 1, 5 = 3}")
    amounts = {
        int(n): None if each == UNSET else _read_amount(key, each) for n, each in table.items()
    }
    return tuple(sorted(amounts.items()))


def _fee(key: str, value: object) -> object:
    if value in ("included", "as-stated"):
        return value
    return _number(key, value, 'an amount, "included" or "as-stated"')


def _winner_rates(key: str, value: object) -> tuple[WinnerRate, ...]:
    tables = value if isinstance(value, list) else [value]
    rates = [_fields(key, table, _WINNER_KEYS) for table in tables]
    if not all("percent" in rate for rate in rates):
        raise HouseError(f"each of {key} needs a percent")
    return tuple(WinnerRate(**rate) for rate in rates)


_WINNER_KEYS: dict[str, OptionReader] = {
    "percent": _read_percent,
    "cap": _by_players,
    "cap-at-least": _by_players,
}
_FLAG = _one_of((True, False))
BOUNDS_KEYS: dict[str, OptionReader] = {
    "percent": _read_percent,
    "any-pot-big-blinds": _read_amount,
    "cap": _or_unset(_read_amount),
    "cap-big-blinds": _read_amount,
    "fee-big-blinds": _or_unset(_read_amount),
    "before-the-flop": _FLAG,
    "omaha-percent": _or_unset(_read_percent),
}
SCHEDULE_KEYS: dict[str, OptionReader] = {
    "room": _text,
    "currency": _text,
    "variant": _one_of(VARIANTS),
    "structure": _one_of(get_args(Structure)),
    "big-blind": _span,
    "fast-fold": _FLAG,
    "players": _players,
    "percent": _read_percent,
    "step": _read_positive_amount,
    "for-each": _read_positive_amount,
    "rounding": _one_of(get_args(Rounding)),
    "each-payout": _FLAG,
    "cap": _by_players,
    "cap-at-least": _by_players,
    "before-the-flop": _one_of(get_args(BeforeTheFlop)),
    "fee": _fee,
    "fee-from-pot": _read_amount,
    "rake-after-fee": _FLAG,
    "fee-before-the-flop": _FLAG,
    "winner-rates": _winner_rates,
}


def _fields(name: str, table: object, readers: Mapping[str, OptionReader]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise _refusal(name, table, f"a table of {listed(readers)}")
    for key in table:
        if key not in readers:
            hint = f"{nearest(str(key), readers)} (valid: {', '.join(readers)})"
            raise HouseError(f"{name} has no key '{key}'{hint}")
    return {key.replace("-", "_"): readers[key](f"{name}.{key}", table[key]) for key in table}


def _read_bounds(key: str, table: object, inherited: RakeBounds) -> RakeBounds:
    return inherited._replace(**_fields(key, table, BOUNDS_KEYS))


def _read_schedules(key: str, value: object) -> tuple[RakeSchedule, ...]:
    tables = value if isinstance(value, list) else [value]
    schedules = tuple(RakeSchedule(**_fields(key, table, SCHEDULE_KEYS)) for table in tables)
    for number, schedule in enumerate(schedules, 1):
        by_steps = schedule.for_each is not None
        if by_steps == (schedule.percent is not None) or (by_steps and not schedule.step):
            raise HouseError(f"{key} {number} needs either percent, or step and for-each")
        if isinstance(schedule.fee, str) and schedule.fee_from_pot:
            raise HouseError(f"{key} {number} has fee-from-pot, so its fee must be an amount")
        if by_steps and schedule.winner_rates:
            raise HouseError(f"{key} {number} has winner-rates, so it needs a percent")
    return schedules


def as_toml(value: object) -> str:
    """A value as it is held, in which every number is an amount, as TOML."""
    if isinstance(value, range):
        return f"[{value[0]}, {value[-1]}]"
    if type(value) is tuple:
        return _compound(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return format_chips(value)
    return toml_value(UNSET if value is None else value)


def schedule_as_toml(schedule: RakeSchedule, table: str = "rake-schedule") -> str:
    """Without what is left at its default, but for the two choices that every schedule makes."""
    lines = [f"[[{table}]]"]
    for key, value, default in zip(SCHEDULE_KEYS, schedule, RakeSchedule(), strict=True):
        if value != default or key in ("rounding", "before-the-flop"):
            lines.append(f"{key} = {as_toml(value)}")
    return "\n".join(lines)


def _compound(value: tuple[Any, ...]) -> str:
    if isinstance(value[0], WinnerRate):
        return f"[{', '.join(map(_winner_rate, value))}]"
    if not isinstance(value[0], tuple):
        return as_toml(value[0]) if value[0] == value[1] else f"[{', '.join(map(as_toml, value))}]"
    if [players for players, _ in value] == [2]:
        return as_toml(value[0][1])
    return "{ " + ", ".join(f"{players} = {as_toml(each)}" for players, each in value) + " }"


def _winner_rate(rate: WinnerRate) -> str:
    terms = zip(_WINNER_KEYS, rate, strict=True)
    return "{ " + ", ".join(f"{key} = {as_toml(each)}" for key, each in terms if each != ()) + " }"


_PROFILES = os.path.join(os.path.dirname(__file__), "houses")
FORMAT_VERSION = 1
# The books as people are offered them. Each key is both a profile and a value of `rule-book`.
RULE_BOOKS = {"tda": "Tournament: TDA", "wsop": "WSOP", "roberts": "Cash game: Robert's Rules"}


class House(NamedTuple):
    """The defaults are the most lenient reading; a profile's keys are these names with hyphens."""

    name: str = "lenient"
    straddles: Literal["none", "under-the-gun", "button", "any"] = "any"
    straddle_size: Literal["double", "any"] = "any"
    raise_over_straddle: Literal["straddle", "big-blind"] = "big-blind"
    button_straddle_opener: Literal["small-blind", "under-the-gun", "either"] = "either"
    pot_limit_full_blinds: bool = False
    pot_limit_round_small_blind: bool = False
    limit_cap: Literal[4, 5, "none"] = 4
    limit_cap_heads_up: Literal["kept", "kept-until-last-two", "lifted"] = "lifted"
    limit_raise_over_all_in: Literal["all-in", "full-bet", "either"] = "either"
    limit_small_blind: Literal["about-half", "round-down", "round-up"] = "about-half"
    raise_over_all_in: Literal["full-raise", "as-before"] = "full-raise"
    reopen: Literal["full-bet", "half-bet", "any"] = "full-bet"
    limit_reopen: Literal["full-bet", "half-bet", "any"] = "half-bet"
    covering_bet_may_be_short: bool = False
    odd_chip: Literal["left-of-button", "high-card", "unchecked"] = "unchecked"
    smallest_chip: Chips | None = None
    larger_chips: bool = False
    showdown_order: bool = False
    playing_the_board: Literal["show", "declare"] = "show"
    button: Literal["dead", "moving"] = "dead"
    big_blind_may_be_skipped: bool = True
    big_blind_twice_going_heads_up: Literal[True, False, "in-cash-games"] = True
    irregular_blinds: bool = False
    short_big_blind: Literal["owed-in-full", "as-posted", "either"] = "owed-in-full"
    rule_book: Literal["tda", "wsop", "roberts"] = "roberts"
    short_big_blind_ante: Literal["ante-first", "blind-first", "either"] = "either"
    folds_absent_all_in: bool = False
    all_in_hands_shown: bool = False
    rake_percent: Chips | None = None  # held like an amount, so that 4.5 stays exact
    rake_cap: Chips | None = None
    no_flop_no_drop: bool = False
    no_tournament_rake: bool = False
    rake_by_winner: bool = False
    cash_out_fee: Chips | None = None  # the most, as a percentage of the hand's worth
    rake_bounds: RakeBounds = RakeBounds()
    rake_schedule: tuple[RakeSchedule, ...] = ()  # the first that governs a game holds
    usual_rake: tuple[RakeSchedule, ...] = ()  # what `rake` tries first; no hand is held to it

    @property
    def limits_rake(self) -> bool:
        return self.rake_percent is not None or self.rake_cap is not None

    @property
    def takes_no_rake(self) -> bool:
        return (self.rake_percent == 0 or self.rake_cap == 0) and not self.rake_schedule


OPTIONS = {field.replace("_", "-"): field for field in House._fields if field != "name"}
_NOT_CHOICES: dict[str, OptionReader] = {
    "smallest-chip": _or_unset(_read_positive_amount),
    "rake-percent": _or_unset(_read_percent),
    "cash-out-fee": _or_unset(_read_percent),
    "rake-cap": _or_unset(_read_amount),
    "rake-schedule": _read_schedules,
    "usual-rake": _read_schedules,
}


@cache
def built_in_names() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(_PROFILES))


def profile_named(words: str) -> str | None:
    """The built-in profile that a name or a rule book's title stands for, however it is typed."""
    names = {_letters(name): name for name in built_in_names()}
    for name, title in RULE_BOOKS.items():
        names |= {_letters(title): name, _letters(title.rpartition(":")[2]): name}
    return names.get(_letters(words))


def _letters(words: str) -> str:
    return "".join(words.casefold().replace("'", "").replace("’", "").split())


def load_house(name_or_path: str, folder: str = "", _seen: tuple[str, ...] = ()) -> House:
    """A built-in profile by name, or a TOML file, looked for relative to `folder`."""
    if name_or_path in built_in_names():
        return built_in_house(name_or_path)
    path = os.path.join(folder, name_or_path)
    if not os.path.isfile(path):
        if name := profile_named(name_or_path):
            return built_in_house(name)
        names = built_in_names()
        raise HouseError(
            f"no house profile or file '{name_or_path}'{nearest(name_or_path, names)} "
            f"(built in: {', '.join(names)})"
        )
    if os.path.realpath(path) in _seen:
        raise HouseError(f"{path}: the profile extends itself")
    return _read(path, (*_seen, os.path.realpath(path)))


@cache
def built_in_house(name: str) -> House:
    return _read(os.path.join(_PROFILES, f"{name}.toml"), ())


def _read(path: str, seen: tuple[str, ...]) -> House:
    import tomllib

    try:
        table = tomllib.loads(read_user_text(path), parse_float=str)
        name = os.path.splitext(os.path.basename(path))[0]
        return house_from_table(table, name, os.path.dirname(path), seen)
    except (OSError, ValueError, RecursionError) as error:
        raise HouseError(f"{path}: {error}") from None


def house_from_table(
    table: Mapping[str, object], name: str, folder: str = "", seen: tuple[str, ...] = ()
) -> House:
    """Apply a table of options to the profile that its `extends` names."""
    options = dict(table)
    if options.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise HouseError(f"this release reads profiles of version {FORMAT_VERSION} only")
    parent = options.pop("extends", None)
    base = House() if parent is None else load_house(str(parent), folder, seen)
    return with_options(base, options)._replace(name=name)


def with_options(house: House, options: Mapping[str, object]) -> House:
    changes: dict[str, Any] = {}
    for key, value in options.items():
        if key not in OPTIONS:
            valid = ["extends", *OPTIONS]
            raise HouseError(f"no option '{key}'{nearest(key, valid)} (valid: {', '.join(valid)})")
        changes[OPTIONS[key]] = _checked(house, key, value)
    return house._replace(**changes)


def option_values(key: str) -> tuple[object, ...]:
    """The values that an option takes; empty for an amount or a table."""
    if key in _NOT_CHOICES:
        return ()
    kind: Any = House.__annotations__[OPTIONS[key]]
    return (True, False) if kind is bool else get_args(kind)


def _checked(house: House, key: str, value: object) -> object:
    if key == "rake-bounds":
        return _read_bounds(key, value, house.rake_bounds)
    return (_NOT_CHOICES.get(key) or _one_of(option_values(key)))(key, value)
