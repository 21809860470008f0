"""`holdem-audit record`: the hand builder in a terminal."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TypeVar

import click

from holdem_audit._cli import console, options
from holdem_audit._teaching import built_hand
from holdem_audit._typed.builder import setup as table
from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.offers import Offer, Prompt, Refused, checked
from holdem_audit._values.chips import format_chips
from holdem_audit._values.house import RULE_BOOKS, House, built_in_names
from holdem_audit._values.limits import MAX_DOCUMENT_BYTES
from holdem_audit._values.variants import GAME_TITLES
from holdem_audit._values.wording import before_figure, listed, nearest, printable

_T = TypeVar("_T")
Ask = Callable[[str, Mapping[str, str]], str]  # from a prompt and the words to complete
_SEAT = re.compile(r"(.+?)(?: +([$€£]?[0-9][0-9.,]*[kKmM]?))?")


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True))
@options.house_option
def record(file: str | None, house: House | None) -> None:
    """Build a hand step by step, with its pots and answer in view, and save it as a full record.

    Each step is saved to FILE at once, after whatever typed hands it holds. An unfinished hand at
    its end is carried on. With no FILE, the record goes to standard output at the end.
    """
    history = _History(file, house) if file and file != "-" else None
    ask = _terminal() if sys.stdin.isatty() and console.is_terminal(sys.stderr) else _piped
    text, is_saved = "", True
    try:
        for builder in _Dialogue(ask, house).steps(history.unfinished if history else None):
            text, is_saved = builder.text, False
            if history:
                history.save(text)
                is_saved = True
    except EOFError:
        pass
    finally:
        if not is_saved:
            click.echo(text, nl=False)
        elif text:
            _say(f"The hand is saved in {file}.")


class _History:
    """A file of typed hands. Only what this run has added to its end is ever written again."""

    def __init__(self, path: str, house: House | None) -> None:
        self._path = path
        self._kept = self._size = 0
        self._joint = ""
        self.unfinished: Builder | None = None
        try:
            if os.path.exists(path):
                self._follow(path, house)
            elif not os.access(os.path.dirname(path) or ".", os.W_OK):
                raise options.CannotRun(
                    f"{path}: cannot be written: its folder is not there or open"
                )
        except OSError as error:
            raise options.CannotRun(f"{path}: cannot be read: {error.strerror}") from None

    def _follow(self, path: str, house: House | None) -> None:
        refusal = options.CannotRun(
            f"{path}: holds something other than readable typed hands, and will not be changed; "
            "name a new file"
        )
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_DOCUMENT_BYTES:
            raise refusal
        with open(path, "rb") as file:
            data = file.read()
        self._kept = self._size = len(data)
        try:
            text = data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise refusal from None
        self._joint = "\n" * (bool(text) and not text.endswith("\n"))
        if not text.strip():
            return
        if (line := built_hand.last_hands_line(text, house)) is None:
            raise refusal
        last = Builder(text.split("\n", line - 1)[-1], house)
        if last.point and last.point.due and not last.reading.doubt:
            self.unfinished = last
        else:
            self._joint += "\n"

    def save(self, text: str) -> None:
        if self.unfinished:
            text = text.removeprefix(self.unfinished.text.rstrip()).lstrip()
        try:
            with open(self._path, "ab") as file:
                if file.tell() != self._size:
                    raise OSError(0, "something else has changed it")
                file.truncate(self._kept)
                self._size = self._kept + file.write((self._joint + text).encode(errors="replace"))
        except OSError as error:
            raise options.CannotRun(f"{self._path}: cannot be written: {error.strerror}") from None


class _Dialogue:
    def __init__(self, ask: Ask, house: House | None) -> None:
        self._ask = ask
        self._house = house

    def steps(self, unfinished: Builder | None) -> Iterator[Builder]:
        """The hand after each step."""
        past = [unfinished or self._until_taken(self._set_up)]
        _say("Type an action, or a sentence of the notation. Tab completes; 'done' ends.")
        while True:
            yield past[-1]
            _show(past[-1])
            if not self._until_taken(lambda: self._step(past, bool(unfinished))):
                return

    def _until_taken(self, attempt: Callable[[], _T]) -> _T:
        while True:
            try:
                return attempt()
            except Refused as refusal:
                _say(str(refusal))

    def _set_up(self) -> Builder:
        _say("List the players clockwise from the button, as in: Ann 100, Bo 300, Cy")
        _say("Stacks may be left out. Or paste a whole hand.")
        line = self._ask("Players: ", {})
        if "\n" in line.strip() or re.search("[0-9] ?/ ?[$€£]?[0-9]", line):
            return Builder(line.strip() + "\n", self._house)
        return Builder.at(self._table(line), self._house)

    def _table(self, line: str) -> table.Setup:
        """From a line of players, and by asking for the rest."""
        usual = table.Setup()
        entries = [_SEAT.fullmatch(entry.strip()) for entry in re.split(r",(?![0-9])", line)]
        players = tuple(table.NameAndStack(entry[1], entry[2] or "") for entry in entries if entry)
        setup = usual._replace(players=players or usual.players)
        setup.text()
        for amend in (self._blinds, self._limit, self._ante, self._book):
            setup = self._until_taken(partial(self._amended, setup, amend))
        return setup

    def _amended(
        self, setup: table.Setup, amend: Callable[[table.Setup], table.Setup]
    ) -> table.Setup:
        amended = amend(setup)
        Builder.at(amended, self._house)
        return amended

    def _blinds(self, setup: table.Setup) -> table.Setup:
        usual = f"{setup.small_blind}/{setup.big_blind}"
        line = self._ask(f"Blinds, and any straddle [{usual}]: ", {}).strip() or usual
        small, big, straddle = [*line.split("/", 2), "", ""][:3]
        return setup._replace(small_blind=small, big_blind=big, straddle=straddle)

    def _limit(self, setup: table.Setup) -> table.Setup:
        """One question serves for hold'em, and naming another game leads to a second."""
        games = {name: title for name, title in GAME_TITLES.items() if name != setup.game}
        _say(f"For Omaha, answer {listed(games, 'or')}.")
        limit = self._choice("Limit", table.LIMITS | games, setup.usual_limit)
        if limit in games:
            setup = setup._replace(game=limit)
            limit = self._choice("Limit", table.LIMITS, setup.usual_limit)
        return setup._replace(limit=limit)

    def _ante(self, setup: table.Setup) -> table.Setup:
        ante = self._ask("Ante [none]: ", {}).strip().removeprefix("none")
        if not ante.strip("0"):
            return setup
        return setup._replace(
            ante=ante, ante_from=self._choice("Paid by", table.ANTES, setup.ante_from)
        )

    def _book(self, setup: table.Setup) -> table.Setup:
        if self._house is None:
            _say("; ".join(f"{name} = {label}" for name, label in RULE_BOOKS.items()))
            return setup._replace(house=self._choice("Rule book", RULE_BOOKS, setup.house))
        name = self._house.name
        return setup._replace(house=name) if name in built_in_names() else setup

    def _choice(self, label: str, choices: Mapping[str, str], usual: str) -> str:
        answer = self._ask(f"{label} [{usual}]: ", choices).strip() or usual
        return checked(Prompt("", "choice", f"{label}:", choices), answer, ())

    def _step(self, past: list[Builder], is_carried_on: bool) -> bool:
        """Returns whether there is more to come."""
        builder = past[-1]
        words = {offer.key: offer.label for offer in (*builder.offers, *builder.slips)}
        words |= {"undo": "Take back a step", "wrong": "Something went wrong", "done": "End"}
        if builder.reading.doubt:
            words |= {"remark": "Pass over the words", "before": "An action before the words"}
        line = self._ask(f"{(builder.point and builder.point.to_act) or ''}> ", words).strip()
        word, _, rest = line.partition(" ")
        match word.lower(), rest:
            case "done" | "quit" | "exit", "":
                return False
            case "undo", "" if len(past) > 1:
                past.pop()
            case "undo", "":
                if is_carried_on or not (earlier := builder.undone()):
                    raise Refused("Nothing that was added here is left to take back.")
                past[0] = earlier
            case "wrong", "":
                raise Refused("\n".join(map(_slip_line, builder.slips)) or "The play is over.")
            case "remark", "":
                past.append(builder.with_remark())
            case "table", "" if builder.may_need_seats:
                players = self._ask("Players, clockwise from the button: ", {})
                past.append(builder.seated(self._table(players)))
            case "ruled", _:
                past.append(built_hand.played_on(builder, rest or "1"))
            case "before", _ if builder.reading.doubt:
                past.append(self._entered(builder, rest, words, keep_doubt=True))
            case _:
                past.append(self._entered(builder, line, words))
        return True

    def _entered(
        self, builder: Builder, line: str, known: Iterable[str], keep_doubt: bool = False
    ) -> Builder:
        word, *rest = line.split() or [""]
        offers = {offer.key: offer for offer in (*builder.offers, *builder.slips)}
        offer = offers.get(word.lower())
        if offer and (offer.questions or not rest) and "\n" not in line:
            answers = self._answers(builder.offer(offer.key), [w for w in rest if w != "to"])
            return builder.take(offer.key, answers, keep_doubt)
        if builder.offers and builder.offers[0].wants_cards and _are_cards(line):
            return builder.take(builder.offers[0].key, {"cards": line}, keep_doubt)
        if not line or (word.lower() in _ACTIONS and not rest):
            builder.offer("")
        after = builder.with_sentence(line, keep_doubt)
        if "\n" in line or builder.reading.doubt:
            return after
        if doubt := after.reading.doubt:
            raise Refused(f"That is not understood: {doubt.why}{nearest(word, known)}")
        if len(after.reading.spans) <= len(builder.reading.spans) and line[0] != "#":
            raise Refused(f"That is no step of the hand{nearest(word, known) or '.'}")
        return after

    def _answers(self, offer: Offer, given: list[str]) -> dict[str, str]:
        """From the words after the offer's own, and then by asking."""
        answers = {}
        for question in offer.questions:
            if given:
                count = len(given) if question is offer.questions[-1] else 1
                answers[question.name], given = " ".join(given[:count]), given[count:]
            else:
                hint = f" ({listed(question.choices, 'or')})" * (question.kind == "choice")
                skip = " (Enter for none)" * question.is_optional
                prompt = f"{question.label}{hint}{skip}: ".replace("?: ", "? ")
                answers[question.name] = self._ask(prompt, question.choices)
        return answers


_ACTIONS = ("fold", "check", "call", "bet", "raise", "all-in")


def _are_cards(line: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠][ ,]*)+", line))


def _slip_line(slip: Offer) -> str:
    return f"  {slip.key:<15} {slip.label}" + f" (not now: {slip.barred})" * bool(slip.barred)


def _show(builder: Builder) -> None:
    _say("")
    steps = list(built_hand.steps_of(builder))
    if doubt := builder.reading.doubt:
        for step in steps:
            _say(f"  {step.text:<40} {step.words or '(assumed)'}")
        _say(f'"{builder.text[slice(*doubt.span)]}": {doubt.why}')
        _say("Give the action that these words stand for, 'before ACTION', or 'remark'.")
        if builder.may_need_seats:
            _say("'table' seats the players first.")
    elif steps:
        _say(f"{steps[-1].text}.")
    if builder.point:
        pots = built_hand.pots_now(builder.point.playback)
        _say(
            ", ".join(
                f"{before_figure(pot.name).capitalize()} {format_chips(pot.amount)}"
                + f" ({', '.join(pot.players)})" * bool(pot.players)
                for pot in pots
            )
        )
    told = built_hand.told_hands(builder.text, builder.house)[0]
    for found in () if doubt else told.result.findings:
        _say(f"{found.severity}[{found.rule}]: {found.message}")
    for sentence in built_hand.answer_of(builder, told):
        _say(sentence)
    if ruling := built_hand.open_ruling(told):
        _say(f"Rule: {ruling.source}.")
    for number, outcome in built_hand.ways_on(told).items():
        _say(f"'ruled {number}' plays on{f' ({outcome.condition})' * bool(outcome.condition)}.")
    keys = [
        offer.key + f" ({offer.label})" * (offer.wants_cards and offer.label.lower() != offer.key)
        for offer in builder.offers
    ]
    _say(" | ".join([*keys, "undo", "wrong" if builder.slips else "done"]))


def _say(text: str) -> None:
    click.echo("\n".join(map(printable, text.split("\n"))), err=True)


def _piped(prompt: str, _: Mapping[str, str]) -> str:
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    _say(prompt + line.rstrip())
    return line.rstrip("\r\n")


def _terminal() -> Ask:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.output import create_output

    session: PromptSession[str] = PromptSession(
        output=create_output(sys.stderr), complete_while_typing=False
    )

    def ask(prompt: str, words: Mapping[str, str]) -> str:
        completer = WordCompleter(list(words), ignore_case=True, meta_dict=words, WORD=True)
        return session.prompt(printable(prompt), completer=completer)

    return ask
