"""What the `rake` command found, as text, as JSON or as a house file."""

from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from holdem_audit._books.figures import shown_name
from holdem_audit._books.rake_fitting import FEWEST_HANDS
from holdem_audit._books.rake_survey import GameRake, Misfit, OwnRate, Payer, Survey
from holdem_audit._pipeline.config import FoundConfig
from holdem_audit._reports.blocks import Grid, table_text
from holdem_audit._reports.escaping import json_amount, json_text
from holdem_audit._values import house
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.house import schedule_as_toml, toml_value
from holdem_audit._values.rake_terms import PLAYERS, ByPlayers, RakedGame, RakeSchedule, percentage
from holdem_audit._values.variants import HOLDEM, VARIANTS
from holdem_audit._values.wording import counted, printable

FORMAT_VERSION = 1
_MOST_ROWS = 10
_BEFORE_THE_FLOP = {
    "never": "no rake without a flop",
    "after-3-bet": "no rake without a flop, unless there is a 3-bet",
    "always": "raked with or without a flop",
}
_LEFT_OUT = {
    "tournament": ("tournament hand", ""),
    "duplicate": ("duplicate hand", ""),
    "no_result": ("hand", " with no rake or amount won on record"),
    "in_doubt": ("hand", " whose pot or rake is in doubt ('holdem-audit check' says why)"),
    "unreadable": ("unreadable record", ""),
    "skipped": ("skipped record", ""),
}


def left_out_in_words(survey: Survey) -> str:
    return ", ".join(
        counted(survey.left_out[why], noun) + words
        for why, (noun, words) in _LEFT_OUT.items()
        if survey.left_out[why]
    )


def game_title(part: GameRake) -> str:
    game, players = part.game, part.players
    span = " to ".join(map(str, sorted({players[0], players[-1]})))
    sizes = "" if players == PLAYERS else f", {span} players"
    variant = "" if game.variant == HOLDEM.name else f" {VARIANTS[game.variant].title}"
    kind = f"{game.structure}{variant}{', fast-fold' * game.fast_fold}"
    blind = f"big blind {fmt(game.big_blind)}" if game.big_blind else "no blinds"
    return printable(f"{game.room}, {kind}, {blind} ({game.currency}){sizes}")


def by_players(amounts: ByPlayers) -> str:
    sums = [(players, "not seen" if each is None else fmt(each)) for players, each in amounts]
    if [players for players, _ in sums] == [2]:
        return sums[0][1]
    return ", ".join(f"{each} from {players} players" for players, each in sums)


def _terms(schedule: RakeSchedule) -> Iterator[str]:
    less = " of the pot less the fee" if schedule.rake_after_fee else ""
    yield f"rake{less}: {schedule.rate_in_words()}"
    if schedule.each_payout:
        yield "with several payouts, each one's share of it is rounded by itself"
    yield f"cap: {by_players(schedule.cap) or 'not seen'}"
    if not isinstance(schedule.fee, str):
        which = f"a pot of {fmt(schedule.fee_from_pot)} or more"
        which = which if schedule.fee_from_pot else "every pot"
        early = ", with or without a flop" if schedule.fee_before_the_flop else ""
        yield f"fee: {fmt(schedule.fee)} from {which}{early}"
    elif schedule.fee == "as-stated":
        yield "fee: follows no rule that was found, so it is not checked"
    yield _BEFORE_THE_FLOP[schedule.before_the_flop]


def _verdict(game: GameRake) -> str:
    outcome = game.fit.outcome
    if outcome == "too few hands":
        return f"too few hands to find a schedule, which takes {FEWEST_HANDS} raked ones"
    if outcome == "none fits":
        return "no one schedule fits these hands, so none of them is judged"
    if outcome == "no rake":
        return "no rake is taken"
    undecided = f", {len(game.undecided):,} cannot be judged" if game.undecided else ""
    return f"{game.fitting:,} of {counted(game.hands, 'hand')} fit{undecided}"


def _misfit_lines(misfits: Sequence[Misfit], verdict: str) -> Iterator[str]:
    for (_, file, line, id), _, expected, recorded, working in misfits:
        hand = f"hand {id}" if id else "the hand"
        figures = f"{fmt(recorded)} is taken, where the schedule gives {fmt(expected)}"
        yield printable(f"  {file}:{line}: {hand} {verdict}: {figures}")
        yield f"    = {working}"


def _own_rate_lines(game: GameRake, show_all: bool) -> Iterator[str]:
    for rate in game.fit.schedule.winner_rates if game.fit.schedule else ():
        if payers := [own for own in game.own_rates if own.percent == rate.percent]:
            cap = f", cap {by_players(rate.cap)}" if rate.cap else ""
            who = f"{counted(len(payers), 'winner')} {'pays' if len(payers) == 1 else 'pay'}"
            yield f"  the rate follows the winner: {who} {percentage(rate.percent)}{cap}"
            shown = payers if show_all else payers[:_MOST_ROWS]
            yield from (f"    {printable(own.player)}: {extra_in_words(own)}" for own in shown)
            if rest := len(payers) - len(shown):
                yield f"    and {rest:,} more; --all lists them"


def extra_in_words(own: OwnRate) -> str:
    gap = f"{fmt(abs(own.extra))} {'more' if own.extra > 0 else 'less'}"
    return f"{gap} in {counted(own.hands, 'hand')} won"


def _game_lines(game: GameRake, show_all: bool) -> Iterator[str]:
    yield game_title(game)
    fees = f", {fmt(game.fees)} of it in fees" if game.fees else ""
    yield f"  {counted(game.hands, 'hand')}, {game.raked:,} raked, {fmt(game.taken)} taken{fees}"
    if game.fit.schedule and game.raked:
        yield from (f"  {term}" for term in _terms(game.fit.schedule))
    yield from _own_rate_lines(game, show_all)
    yield f"  {_verdict(game)}"
    yield from _misfit_lines(game.departures, "departs")
    yield from _misfit_lines(game.undecided, "may follow a cap or rate that too few hands show")


def _payer_lines(payers: Sequence[Payer], show_all: bool) -> Iterator[str]:
    shown = payers if show_all else payers[:_MOST_ROWS]
    rows = [[shown_name(name), str(hands), fmt(paid), fmt(won)] for name, hands, paid, won in shown]
    yield table_text(Grid(["player", "hands", "paid", "from winnings"], "lrrr", rows))
    if rest := payers[len(shown) :]:
        paid = fmt(sum(payer.paid for payer in rest))
        yield f"and {counted(len(rest), 'other player')}, who paid {paid}; --all lists them"


def write_text(survey: Survey, stream: TextIO, show_all: bool) -> None:
    blocks = [list(_game_lines(game, show_all)) for game in survey.games]
    for (room, currency), payers in survey.payers.items():
        if payers[0].paid:
            heading = printable(f"Rake and fees by player: {room} ({currency})")
            blocks.append([heading, *_payer_lines(payers, show_all)])
    fitting, departing = sum(game.fitting for game in survey.games), len(survey.departures)
    departs = f"{counted(departing, 'hand')} {'departs' if departing == 1 else 'depart'}"
    sums = f"{fitting:,} fit their schedule, {departs}"
    last = [f"{counted(survey.hands, 'hand')}: {sums}, {survey.hands - survey.judged:,} not judged"]
    if survey.left_out:
        last.insert(0, f"Left out: {left_out_in_words(survey)}")
    stream.write("\n\n".join("\n".join(block) for block in [*blocks, last]) + "\n")


def write_house(survey: Survey, stream: TextIO) -> None:
    parent = next(iter(survey.houses)) if len(survey.houses) == 1 else "online"
    blocks = [
        "# The rake as a log shows it. Use it with --house FILE.\n"
        f"version = {house.FORMAT_VERSION}\nextends = {toml_value(parent)}"
    ]
    for game in survey.games:
        table = f"\n{schedule_as_toml(game.schedule)}" if game.schedule else ""
        blocks.append(f"# {game_title(game)}: {_verdict(game)}{table}")
    stream.write("\n\n".join(blocks) + "\n")


def _game_fields(game: RakedGame) -> dict[str, Any]:
    return game._asdict() | {"big_blind": fmt(game.big_blind)}


def _caps(caps: ByPlayers) -> dict[int, str | None]:
    return {players: json_amount(cap) for players, cap in caps}


def _schedule_fields(schedule: RakeSchedule) -> dict[str, Any]:
    return {
        "percent": json_amount(schedule.percent),
        "step": json_amount(schedule.step),
        "for_each": json_amount(schedule.for_each),
        "rounding": schedule.rounding,
        "each_payout": schedule.each_payout,
        "cap": _caps(schedule.cap),
        "cap_at_least": _caps(schedule.cap_at_least),
        "before_the_flop": schedule.before_the_flop,
        "fee": schedule.fee if isinstance(schedule.fee, str) else fmt(schedule.fee),
        "fee_from_pot": fmt(schedule.fee_from_pot),
        "rake_after_fee": schedule.rake_after_fee,
        "fee_before_the_flop": schedule.fee_before_the_flop,
        "winner_rates": [
            {"percent": fmt(percent), "cap": _caps(cap), "cap_at_least": _caps(least)}
            for percent, cap, least in schedule.winner_rates
        ],
    }


def _misfit_fields(misfit: Misfit) -> dict[str, Any]:
    (_, file, line, id), game, expected, recorded, working = misfit
    figures = {"expected": fmt(expected), "recorded": fmt(recorded), "working": working}
    return {"file": file, "line": line, "id": id, **figures, **_game_fields(game)}


def write_json(survey: Survey, stream: TextIO, config: FoundConfig | None = None) -> None:
    games = [
        _game_fields(game.game)
        | {
            "players": [game.players[0], game.players[-1]],
            "outcome": game.fit.outcome,
            "hands": game.hands,
            "raked": game.raked,
            "fitting": game.fitting,
            "rake": fmt(game.taken - game.fees),
            "fees": fmt(game.fees),
            "schedule": game.fit.schedule and _schedule_fields(game.fit.schedule),
            "own_rates": [
                own._asdict() | {"percent": fmt(own.percent), "extra": fmt(own.extra)}
                for own in game.own_rates
            ],
        }
        for game in survey.games
    ]
    players = [
        {"room": room, "currency": currency, **payer._asdict()}
        | {"paid": fmt(payer.paid), "from_winnings": fmt(payer.from_winnings)}
        for (room, currency), payers in survey.payers.items()
        for payer in payers
    ]
    document = {
        "version": FORMAT_VERSION,
        "games": games,
        "departures": list(map(_misfit_fields, survey.departures)),
        "undecided": list(map(_misfit_fields, survey.undecided)),
        "players": players,
        "left_out": {why: survey.left_out[why] for why in _LEFT_OUT},
        "found_configuration": config and config.as_json(),
    }
    stream.write(json_text(document) + "\n")
