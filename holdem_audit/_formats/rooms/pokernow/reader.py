"""The hands of a PokerNow log. The file has its newest row first; hands come in order of play."""

# Compiled by mypyc.

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any, Final

from holdem_audit._formats.rooms.pokernow import entries as en
from holdem_audit._formats.rooms.pokernow.whole_log import (
    Line,
    Names,
    lines_in_order,
    owners,
    read_logs,
    stakes_by_line,
)
from holdem_audit._formats.vocabulary import stamped_time
from holdem_audit._values import events as ev
from holdem_audit._values import limits
from holdem_audit._values.chips import CENT, ONE, Chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import (
    OTHER_GAME,
    Conventions,
    Hand,
    Identity,
    Record,
    Skipped,
    Stakes,
    Unreadable,
)
from holdem_audit._values.ranking import LowValue
from holdem_audit._values.reading_rules import TRUNCATED_HAND, UNREADABLE_FILE, UNREADABLE_LINE
from holdem_audit._values.variants import HOLDEM

SITE: Final = "pokernow"
CONVENTIONS: Final = Conventions(all_in_marks="unreliable", lines_follow_play=False)
_EARLY = replace(CONVENTIONS, uncalled_bet="maybe in payout")
IDENTITY: Final = Identity(
    numbers_are_local=True, numbers_never_skip=True, states_stack_changes=True
)
_BY_PLAYER: Final = frozenset(
    (ev.Action, ev.Post, ev.Dealt, ev.Show, ev.Return, ev.Payout, ev.Transfer, ev.Presence)
)
_MOST_FAULTS = 3
_PART_OF_PLAY = re.compile(
    r"""^(?:"|'?--|#NAME|[Ff]lop|[Tt]urn|[Rr]iver|Uncalled|Your hand|Players? stacks)"""
)
_ENDS_IN_CENTS = re.compile(r"\.[0-9]+\.$")


def looks_like_play(entry: en.Unknown) -> bool:
    return bool(_PART_OF_PLAY.match(entry.text) or entry.cause)


def unreadable_line(number: int, entry: en.Unknown) -> Finding:
    message = entry.cause or "this is not an entry that PokerNow writes"
    return UNREADABLE_LINE.at(number, message)


class HandBuilder:
    ended = False
    seat_list_line: int | None = None
    own_cards: ev.Dealt | None = None

    def __init__(self, start: Line, header: en.HandStart, names: Names) -> None:
        self.header = header
        self.names = names
        self.faults: list[Finding] = []
        self.bomb_pot: list[ev.Post] = []
        self.hand = Hand(SITE, start.number, CONVENTIONS, "pokernow")
        self.hand.id, self.hand.identity = header.number, IDENTITY
        self.hand.variant = header.variant or HOLDEM
        self.hand.player_ids = names.ids
        self.hand.time = stamped_time(start.row.at)
        self.hand.zone = "UTC" if start.row.at.endswith("Z") else None

    def read(self, lines: list[Line]) -> None:
        names, append, hand = self.names, self.hand.events.append, self.hand
        entry: Any
        for line in lines:
            number, entry = line.number, line.entry
            kind = type(entry)
            if kind in _BY_PLAYER:
                append(entry.for_player(number, names[entry.player]))
            elif kind is ev.Board:
                append(entry.on_line(number))
            elif entry is not None:
                self._read_other(number, entry)
        if not self.ended and lines:
            hand.last_line = lines[-1].number

    def _read_other(self, number: int, entry: en.LogEntry) -> None:
        hand, names = self.hand, self.names
        if type(entry) is en.SeatList:
            self.seat_list_line = number
            hand.seats += [ev.Seat(number, names[who], int(n), s) for n, who, s in entry.seats]
            hand.smallest_chip = CENT if entry.in_cents else None
            hand.conventions = _EARLY if entry.is_early else CONVENTIONS
        elif type(entry) is en.HandEnd:
            self.ended, hand.last_line = True, number
        elif type(entry) is en.OwnCards:
            self.own_cards = ev.Dealt(number, "", entry.cards)
        elif type(entry) is en.DescribedPayout:
            self._win(replace(entry, payout=self._placed(entry.payout, number)))
        elif type(entry) is en.BombPotBet:
            self.bomb_pot.append(self._placed(entry.post, number))
        elif type(entry) is en.Entrant:
            hand.events.append(self._placed(entry.presence, number))
        elif type(entry) is en.Unknown:
            if self.ended and not looks_like_play(entry):
                hand.cannot_verify("an entry after the hand, which is not understood")
            elif len(self.faults) < _MOST_FAULTS:
                self.faults.append(unreadable_line(number, entry))

    def _placed(self, event: Any, number: int) -> Any:
        return event.for_player(number, self.names[event.player])

    def _win(self, win: en.DescribedPayout) -> None:
        """The words for a hand come with the payout, and belong to the cards shown before it."""
        events, payout = self.hand.events, win.payout
        if isinstance(win.claim, LowValue):
            low = ev.Show(payout.line, payout.player, (), None, win.cards, payout.run, win.claim)
            events += [low, payout]
            return
        if self.hand.conventions is _EARLY:
            events += [ev.Show(payout.line, payout.player, win.cards, win.claim), payout]
            return
        for index in range(len(events) - 1, -1, -1):
            shown = events[index]
            if type(shown) is ev.Show and shown.player == payout.player and not shown.low:
                if shown.claim is None:
                    events[index] = replace(shown, claim=win.claim, best_five=win.cards)
                    break
                if (shown.claim, shown.best_five) == (win.claim, win.cards):
                    break
        else:
            events.append(ev.Show(payout.line, payout.player, (), win.claim, win.cards, payout.run))
        events.append(payout)

    def finish(self, sizes: dict[str, Chips], owners: list[str]) -> Hand:
        hand, structure = self.hand, self.header.structure
        seats = {seat.player: seat.number for seat in hand.seats}
        if self.header.dealer:
            hand.button, hand.button_line = seats.get(self.names[self.header.dealer]), hand.line
        small, big = sizes.get("small blind") or None, sizes.get("big blind") or None
        if self.bomb_pot:
            hand.stakes = Stakes(structure, small, big_blind=0, small_bet=big)
            self._post_bomb_pot(seats)
        else:
            hand.stakes = Stakes(structure, small, big)
            hand.events = with_missed_blinds_made_up(hand.events)
            if sizes.get("ante") and any(_is_ante(event) for event in hand.events):
                hand.stakes = replace(hand.stakes, ante=sizes["ante"])
        if self.own_cards:
            hand.named_hero = next((name for name in owners if name in seats), None)
            if hand.named_hero:
                hand.events.insert(0, replace(self.own_cards, player=hand.named_hero))
            else:
                unknown = "the cards of the log's owner, who never shows them and so is not known"
                hand.cannot_verify(unknown)
        return hand

    def _post_bomb_pot(self, seats: dict[str, int]) -> None:
        """A bomb pot's bets are antes. Each is added to the player's ordinary ante, if any."""
        hand = self.hand
        antes = {e.player: e.amount or 0 for e in hand.events if type(e) is ev.Post and _is_ante(e)}
        betting = {post.player for post in self.bomb_pot}
        posts = [replace(p, amount=(p.amount or 0) + antes.pop(p.player, 0)) for p in self.bomb_pot]
        kept = [
            e
            for e in hand.events
            if not (type(e) is ev.Post and _is_ante(e) and e.player in betting)
        ]
        hand.events = [*posts, *kept]
        opener = next((e.player for e in kept if type(e) is ev.Action), None)
        if hand.button is None and opener in seats:
            hand.button = seats[opener] - 1 or max(seats.values())
            hand.cannot_verify("who acts first, with a dead button and no blinds")


def _is_ante(event: ev.Event) -> bool:
    return type(event) is ev.Post and event.kind == "ante"


def with_missed_blinds_made_up(events: list[ev.Event]) -> list[ev.Event]:
    """A missed big blind is a total for the street, and so takes in a blind already posted."""
    posted: dict[str, Chips] = {}
    made_up = []
    for event in events:
        if type(event) is ev.Post and event.amount is not None:
            if event.kind in ("small blind", "big blind"):
                posted[event.player] = event.amount
            elif event.kind == "live blind" and 0 < posted.get(event.player, 0) <= event.amount:
                event = replace(event, amount=event.amount - posted[event.player])
        made_up.append(event)
    return made_up


def in_one_unit(lines: list[Line]) -> list[Line]:
    """Turning cents mode on has no line in older logs, and makes what was 500 read 5.00.

    So in a log that has any hand in cents, whole numbers outside such hands count cents too.
    """
    modes = [line.entry.in_cents for line in lines if type(line.entry) is en.SeatList]
    if not any(modes):
        return lines
    kept, whole_numbers = [], False
    for line in lines:
        entry = line.entry
        if type(entry) is en.SeatList:
            whole_numbers = not entry.in_cents
        scaled = whole_numbers
        if type(entry) in (ev.Presence, en.Entrant, en.StakeChange):
            scaled = not _ENDS_IN_CENTS.search(line.row.entry or "")
        kept.append(replace(line, entry=_as_cents(entry)) if scaled else line)
    return kept


def _cents(amount: Chips) -> Chips:
    return amount * CENT // ONE


def _as_cents(entry: en.LogEntry) -> en.LogEntry:
    if isinstance(entry, en.SeatList):
        return en.SeatList([(n, who, _cents(stack)) for n, who, stack in entry.seats], True)
    if isinstance(entry, ev.Action):
        return replace(entry, to=_cents(entry.to)) if entry.to else entry
    if isinstance(entry, en.DescribedPayout):
        return replace(entry, payout=_amount_as_cents(entry.payout))
    if isinstance(entry, en.BombPotBet):
        return en.BombPotBet(_amount_as_cents(entry.post))
    if isinstance(entry, en.Entrant):
        return en.Entrant(_amount_as_cents(entry.presence))
    scaled: en.LogEntry = _amount_as_cents(entry)
    return scaled


def _amount_as_cents(entry: Any) -> Any:
    return replace(entry, amount=_cents(entry.amount)) if getattr(entry, "amount", 0) else entry


# Cards are shown and bounties paid after a hand's ending line too, but none of these comes there.
_ONLY_IN_A_HAND: Final = frozenset(
    (en.SeatList, en.OwnCards, en.BombPotBet, en.DescribedPayout, en.HandEnd)
) | frozenset((ev.Action, ev.Post, ev.Board, ev.Return, ev.Payout))
_STACK_CHANGES: Final = (ev.Presence, en.Entrant)
_AFTER_THE_END = "cards or bounties after the hand, which may belong to a missing one"
_LOST_SUIT = re.compile(r"(?<=[0-9JQKA])[?\ufffd]++(?=[,\]]| \[)")
_WORDS_FOR_A_WINNER = re.compile(r'(?<= from pot) [^"]*$')


def read(text: str, first_line: int = 1) -> Iterator[Record]:
    """Each game in a file of several counts its hands from 1, so it gets a table of its own."""
    tables: dict[str, str | None] = {}
    for rows in read_logs(text, first_line):
        if lines := in_one_unit(lines_in_order(rows)):
            opening = lines[0].row.at + (lines[0].row.entry or "")
            table = tables.setdefault(opening, f"game {len(tables) + 1}" if tables else None)
            yield from _Log(lines, table).records()


class _Log:
    def __init__(self, lines: list[Line], table: str | None) -> None:
        self.lines = lines
        self.table = table
        self.names = Names(line.entry for line in lines)
        self.owners = owners(lines, self.names)
        self.stakes = stakes_by_line(lines)
        self.is_tournament = any(type(line.entry) is en.Entrant for line in lines)
        self.first_seat_list, self.arrivals = self._arrivals()

    def _arrivals(self) -> tuple[int | None, list[ev.Presence]]:
        """The first seat list's line, and the buy-ins and top-ups that explain its stacks."""
        told: dict[str, list[ev.Presence]] = {}
        nothing_is_missing = False
        for line in self.lines:
            number, entry = line.number, line.entry
            if type(entry) is en.Entrant:
                entry = entry.presence
            if type(entry) is ev.Presence:
                name = self.names[entry.player]
                event = entry.for_player(number, name)
                if entry.change == "adds chips":
                    told.get(name, []).append(event)
                else:
                    told[name] = [] if entry.change == "leaves" else [event]
            elif type(entry) is en.SeatList:
                dealt_in = [self.names[who] for _, who, _ in entry.seats]
                return number, [event for name in dealt_in for event in told.get(name, ())]
            elif type(entry) is en.HandStart:
                if not (nothing_is_missing or entry.number == "1"):
                    told.clear()
            elif type(entry) in _ONLY_IN_A_HAND or type(entry) is en.Unknown:
                told.clear()
                nothing_is_missing = type(entry) is en.HandEnd
        return None, []

    def records(self) -> Iterator[Record]:
        parts = _cut(self.lines if self.is_tournament else self._with_early_arrivals())
        for part, following in pairwise(chain(parts, [[]])):
            header = part[0].entry
            if type(header) is not en.HandStart:
                yield from _headless(part)
                continue
            after = following[0].entry if following else None
            gap = type(after) is en.HandStart and int(after.number) > int(header.number) + 1
            yield self._record(part, header, gap)

    def _with_early_arrivals(self) -> list[Line]:
        """Copy into the first hand the arrivals of those who join before it, but sit it out."""
        lines = self.lines
        latest: dict[str, Line] = {}
        for index, line in enumerate(lines):
            if type(line.entry) is ev.Presence:
                latest[self.names[line.entry.player]] = line
            elif type(line.entry) is en.SeatList:
                dealt_in = {self.names[who] for _, who, _ in line.entry.seats}
                waiting = [last for name, last in latest.items() if name not in dealt_in]
                return [*lines[: index + 1], *filter(_states_a_stack, waiting), *lines[index + 1 :]]
        return lines

    def _record(self, lines: list[Line], header: en.HandStart, gap_follows: bool) -> Record:
        first, number = lines[0].number, header.number
        if len(lines) > limits.MAX_HAND_LINES:
            message = f"the hand runs to more than {limits.MAX_HAND_LINES:,} lines"
            return Unreadable(SITE, first, number, [UNREADABLE_FILE.at(first, message)])
        whole = len(lines)
        lines = _before_the_gap(lines) if gap_follows else lines
        recorded = partial(self._money, lines, header, gap_follows)
        if (variant := header.variant) is None:
            return Skipped(SITE, first, number, header.title, recorded, IDENTITY, game=OTHER_GAME)
        builder = HandBuilder(lines[0], header, self.names)
        builder.read(lines[1:])
        faults, last = builder.faults, builder.hand.last_line
        if not faults and not builder.ended:
            faults = [TRUNCATED_HAND.at(last, "the record ends before the hand does")]
        if not faults and (hand := self._finish(builder, gap_follows)):
            if len(lines) < whole:
                hand.cannot_verify(_AFTER_THE_END)
            return hand
        faults = faults or [TRUNCATED_HAND.at(first, "the hand has no 'Player stacks' entry")]
        return Unreadable(SITE, first, number, faults, None, recorded, IDENTITY, game=variant.name)

    def _money(self, lines: list[Line], header: en.HandStart, gap_follows: bool) -> Hand | None:
        play = [_for_its_money(line) for line in lines[1:]]
        if any(type(line.entry) is en.Unknown and "[" in line.entry.text for line in play):
            return None  # amounts are totals for a street, so each street's line is needed
        builder = HandBuilder(lines[0], header, self.names)
        builder.read(play)
        return self._finish(builder, gap_follows)

    def _finish(self, builder: HandBuilder, gap_follows: bool) -> Hand | None:
        if builder.seat_list_line is None:
            return None
        hand = builder.finish(self.stakes[builder.seat_list_line], self.owners)
        hand.tournament = "tournament" if self.is_tournament else None
        hand.table, hand.gap_follows = self.table, gap_follows
        if builder.seat_list_line == self.first_seat_list:
            hand.arrivals = self.arrivals
        return hand


def _before_the_gap(lines: list[Line]) -> list[Line]:
    """Cards and bounties that come after a hand's ending may be those of the missing hand."""
    end = next((i for i, line in enumerate(lines) if type(line.entry) is en.HandEnd), len(lines))
    later = (line for line in lines[end:] if type(line.entry) not in (ev.Show, ev.Transfer))
    return [*lines[:end], *later]


def _states_a_stack(line: Line) -> bool:
    return type(line.entry) is ev.Presence and line.entry.change not in ("leaves", "adds chips")


def _for_its_money(line: Line) -> Line:
    """An entry may be unknown only for its cards: suits that are lost, or a hand's words."""
    if type(line.entry) is not en.Unknown:
        return line
    bare = _LOST_SUIT.sub("s", _WORDS_FOR_A_WINNER.sub("", line.entry.text))
    return replace(line, entry=en.read_entry(bare))


def _cut(lines: list[Line]) -> Iterator[list[Line]]:
    """Each hand with what follows it, and any run of play that has lost its header.

    A change of stack between a header and its seat list is already in that list, so it goes with
    the hand before.
    """
    previous: list[Line] = []
    current: list[Line] = []
    ended = seated = awaits_seats = False
    for line in lines:
        kind = type(line.entry)
        if kind is en.HandStart or (
            kind in _ONLY_IN_A_HAND and (ended or (seated and kind is en.SeatList))
        ):
            if previous:
                yield previous
            previous, current = current, []
            ended = seated = False
            awaits_seats = kind is en.HandStart
        if kind is en.SeatList:
            seated, awaits_seats = True, False
        elif kind is en.HandEnd:
            ended, awaits_seats = True, False
        if not (awaits_seats and kind in _STACK_CHANGES):
            current.append(line)
        elif previous:
            previous.append(line)
    yield from filter(None, (previous, current))


def _headless(lines: list[Line]) -> Iterator[Unreadable]:
    """What comes before the first hand is no fault, unless it is part of one."""
    unknown = (
        unreadable_line(line.number, line.entry)
        for line in lines
        if type(line.entry) is en.Unknown and looks_like_play(line.entry)
    )
    faults = list(islice(unknown, 1))
    playing = [line for line in lines if type(line.entry) in _ONLY_IN_A_HAND]
    if playing and not faults:
        message = "the log lacks the start of this hand"
        faults = [TRUNCATED_HAND.at(playing[0].number, message)]
    if faults:
        endings = [line.entry.number for line in playing if type(line.entry) is en.HandEnd]
        yield Unreadable(SITE, faults[0].line, endings[0] if endings else None, faults)
