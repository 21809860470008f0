"""Who sits where, with how much, and who has the button."""

from dataclasses import replace

from holdem_audit._formats.typed.draft import Draft, Setting, cards_of, count_of
from holdem_audit._formats.typed.matching import Sentence
from holdem_audit._formats.typed.words import SlipError, is_notation, unquoted
from holdem_audit._values.cards import CARD_ORDER
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import ButtonDraw, Position, Seat

_MARKS: dict[str, Position] = {
    "on_button": "button",
    "in_small_blind": "small blind",
    "in_big_blind": "big blind",
}


def entries_of(seats: Sentence) -> list[Sentence]:
    return seats.each("entry", "stacked_entry")


def read_seats(draft: Draft, seats: Sentence) -> None:
    listed = draft.hand.seats
    waiting = {seat.player for seat in listed if seat.stack is None}
    for entry in entries_of(seats):
        _read_entry(draft, entry, waiting)
    if named := seats.get("named_button"):
        player = named.one("name")._replace(rule="player")
        button(draft, named._replace(fields=[player]))
    if everyone := seats.get("all_stacks"):
        fill_stacks(draft, _stack(draft, everyone))
    if stacks := seats.each("stack"):
        if len(stacks) not in (1, len(listed)):
            raise SlipError(f"{len(stacks)} stacks are given for {len(listed)} players", 0)
        if len(stacks) == 1:
            fill_stacks(draft, draft.chips(stacks[0]))
        else:
            listed[:] = [
                replace(seat, stack=draft.chips(stack))
                for seat, stack in zip(listed, stacks, strict=True)
            ]


def _read_entry(draft: Draft, entry: Sentence, waiting: set[str]) -> None:
    """`waiting` are the players of an earlier line, whose stacks this one may give."""
    listed = draft.hand.seats
    named = entry.one("name", "numbered_name", "position_name")
    name = unquoted(named.text) if named.text[0] in '"“' else " ".join(named.text.split())
    if named.text[0] in '"“' and is_notation(name):
        draft.always_quoted.add(name)
    stack = _stack(draft, entry)
    if name in waiting and stack is not None and not entry.get("number"):
        listed[:] = [replace(s, stack=stack) if s.player == name else s for s in listed]
    else:
        following = listed[-1].number + 1 if listed else 1
        number = count_of(field) if (field := entry.get("number")) else following
        if stack is None:
            stack = draft.usual_stack
        dealt_in = stack != 0 and not entry.get("sitting_out")
        listed.append(Seat(draft.line, name, number, stack, dealt_in))
    if position := entry.get("other_position"):
        draft.outside_the_blinds[name] = position
    for mark in (*entry.each(*_MARKS), *named.each(*_MARKS)):
        _mark(draft, _MARKS[mark.rule], name, mark.column)


def _stack(draft: Draft, sentence: Sentence) -> Chips | None:
    stack = draft.amount(sentence, "stack")
    if stack is not None and stack < 0:
        raise SlipError("a stack cannot be negative", sentence.one("stack").column)
    return stack


def fill_stacks(draft: Draft, stack: Chips | None) -> None:
    draft.usual_stack = stack
    seats = draft.hand.seats
    seats[:] = [replace(seat, stack=stack) if seat.stack is None else seat for seat in seats]


def _mark(draft: Draft, position: Position, name: str, column: int) -> None:
    _, holder = draft.marks.setdefault(position, (draft.line, name))
    if holder != name:
        raise SlipError(f"{holder} already has the {position}", column)


def own_stack(draft: Draft, sentence: Sentence) -> None:
    name, stack = draft.seated_player(sentence), draft.wager(sentence, "amount")
    seats = draft.hand.seats
    at = draft.names.index(name)
    if draft.playing or seats[at].stack not in (None, stack, draft.usual_stack):
        message = f"give {name}'s stack once, before play; a closing one is '{name} ends with ...'"
        raise SlipError(message, sentence.column)
    seats[at] = replace(seats[at], stack=stack)


def button(draft: Draft, sentence: Sentence) -> None:
    if draft.names:
        _mark(draft, "button", draft.seated_player(sentence), sentence.column)
    else:
        draft.early.append(Setting(draft.line, sentence))


def button_seat(draft: Draft, sentence: Sentence) -> None:
    draft.hand.button = count_of(sentence.one("number"))
    draft.hand.button_line = draft.line


def dead_button(draft: Draft, _: Sentence) -> None:
    draft.dead_button = draft.line


def draw(draft: Draft, sentence: Sentence) -> None:
    if not draft.names:
        draft.early.append(Setting(draft.line, sentence))
        return
    for name, field in zip(draft.players(sentence), sentence.each("cards"), strict=True):
        cards = cards_of(sentence._replace(fields=[field]))
        if len(cards) != 1:
            raise SlipError("each player draws one card for the button", field.column)
        draft.add(ButtonDraw(draft.line, name, cards))


def place_button(draft: Draft) -> None:
    """As stated, or else as drawn for. Otherwise the replay takes it from the blinds."""
    hand = draft.hand
    for line, sentence in draft.early:
        draft.line = line
        try:
            (button if sentence.rule == "button" else draw)(draft, sentence)
        except SlipError as error:
            draft.slip(error, draft.line)
    numbers = {seat.player: seat.number for seat in hand.seats}
    draws = [event for event in hand.events if isinstance(event, ButtonDraw)]
    if "button" in draft.marks:
        line, name = draft.marks["button"]
        if hand.button not in (None, numbers[name]):
            message = f"{name} has the button, but it is also put on seat {hand.button}"
            draft.slip(SlipError(message), line)
        hand.button, hand.button_line = numbers[name], line
    elif hand.button is None and draws:
        highest = max(draws, key=lambda drawn: CARD_ORDER.get(drawn.cards[0], -1))
        hand.button, hand.button_line = numbers.get(highest.player), highest.line
    elif hand.button is None and draft.dead_button:
        message = "number the seats, and say where it is, as in 'Dead button on seat 3'"
        draft.slip(SlipError(message), draft.dead_button)


def require_whole_table(draft: Draft) -> None:
    """A list of positions may name only the players who matter, and is then a story's."""
    table, size = draft.playback() if draft.outside_the_blinds else None, draft.hand.table_size
    is_told = {"hero", "villain"} & {name.lower() for name in draft.names}
    misplaced = table and {table.small_blind_player, table.big_blind_player} & {
        *draft.outside_the_blinds
    }
    if misplaced or (is_told and size and size > 2 == len(draft.names)):
        draft.may_be_a_story = True
        message = "list the button and both blinds, or give every player's position"
        draft.slip(SlipError(message), draft.hand.seats[0].line)
