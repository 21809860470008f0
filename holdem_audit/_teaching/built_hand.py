"""What `record` and the site show of a hand that is being built: steps, pots and answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from holdem_audit._ledger.pots import cut_as_played, pot_name
from holdem_audit._pipeline.hands import audit_chunk
from holdem_audit._pipeline.reading import text_chunk
from holdem_audit._replay.dealer import replay
from holdem_audit._replay.playback import Options, Playback
from holdem_audit._teaching.ending import win_text
from holdem_audit._teaching.explain import NothingToExplain, Told, as_far_as_it_goes, tell_text
from holdem_audit._teaching.moments import moments_of
from holdem_audit._teaching.retake import Ruling, RulingOutcome, rewound
from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.offers import Refused
from holdem_audit._values.chips import Chips
from holdem_audit._values.events import Action, Board
from holdem_audit._values.house import House
from holdem_audit._values.wording import listed

_TYPED, _FILE_NAME = "plain", "hand.txt"


class PotNow(NamedTuple):
    name: str
    amount: Chips
    players: tuple[str, ...] = ()  # who can win it, where there are side pots


class ToldStep(NamedTuple):
    text: str
    words: str | None  # the person's own; None for a step that is assumed


def told_hands(text: str, house: House | None) -> list[Told]:
    """A text that is in no other format is taken for a typed hand."""
    with suppress(NothingToExplain):
        hands = tell_text(text, house, name=_FILE_NAME)
        if any(told.result.site for told in hands):
            return hands
    return tell_text(text, house, _TYPED, name=_FILE_NAME)


def last_hands_line(text: str, house: House | None) -> int | None:
    """None unless every hand is typed and can be played. There may be too many to tell each."""
    for format in (None, _TYPED):
        hands = [
            (one.site, as_far_as_it_goes(one, house).settlement is not None, one.record.line)
            for one in audit_chunk(text_chunk(text, format, _FILE_NAME), house)
        ]
        if any(site for site, _, _ in hands):
            is_sound = all(site == _TYPED and is_played for site, is_played, _ in hands)
            return hands[-1][2] if is_sound else None
    return None


def is_one_typed(hands: Sequence[Told]) -> bool:
    """Only a single typed hand can be added to."""
    return len(hands) == 1 and hands[0].result.site in (_TYPED, None)


def pots_now(playback: Playback) -> list[PotNow]:
    """As at a table, a round's bets are not cut into pots until the round is over."""
    if not isinstance(playback.pending, Options):
        return _cut(playback)
    moments = moments_of(playback)
    dealt = [index for index, moment in enumerate(moments) if isinstance(moment.event, Board)]
    # A playback holds only how the hand ends, so the dealer is asked how the last round closed.
    closed = replay(rewound(playback.hand, moments[: dealt[-1]]), playback.house) if dealt else None
    pots = _cut(closed) if closed and not isinstance(closed.pending, Options) else []
    if len(pots) < 2:
        return [PotNow("pot", moments[-1].pot)]
    bets = sum(seat.bet for seat in moments[-1].seats.values())
    live = {player.name for player in playback.contenders}
    pots = [pot._replace(players=tuple(p for p in pot.players if p in live)) for pot in pots]
    return [*pots, PotNow("this round", bets)] if bets else pots


def _cut(playback: Playback) -> list[PotNow]:
    pots = cut_as_played(playback).pots
    return [
        PotNow(pot_name(index, len(pots)), pot.amount, pot.eligible * (len(pots) > 1))
        for index, pot in enumerate(pots)
    ]


def steps_of(builder: Builder) -> Iterator[ToldStep]:
    for moment in moments_of(builder.point.playback)[1:] if builder.point else ():
        span = builder.words(moment.recorded[0]) if moment.recorded else None
        yield ToldStep(moment.text, span and builder.text[slice(*span)])


def answer_of(builder: Builder | None, told: Told) -> list[str]:
    """In a few sentences. There is none while the reader has a question about the text."""
    story, ruling = told.story, open_ruling(told)
    if builder is None or builder.reading.doubt:
        return []
    if told.answers and not ruling:
        return [answer.text for answer in told.answers]
    if story is None:
        return []
    if ruling:
        return [f"{ruling.title}.", *(outcome.sentence() for outcome in ruling.outcomes)]
    if pending := story.pending:
        return [*builder.rulings_in_force, *filter(None, (pending.text, pending.chances))]
    if not story.ending:
        return []
    wins = story.ending.wins()
    waiting = builder.point.yet_to_show() if builder.point else []
    if waiting and not all(win.shares for _, win in wins):
        paid = [win_text(pot, win) for pot, win in wins if win.shares]
        return [*paid, f"The showdown needs the cards of {listed(p.name for p in waiting)}."]
    return [win_text(pot, win) for pot, win in wins if story.ending.total.computed]


def open_ruling(told: Told) -> Ruling | None:
    """The last ruling, if play has not moved on and so it decides what happens next."""
    rulings: Sequence[Ruling] = told.story.rulings if told.story else ()
    return rulings[-1] if rulings and any(way.next for way in rulings[-1].outcomes) else None


def ways_on(told: Told) -> dict[str, RulingOutcome]:
    """The outcomes of the open ruling that can be written as play, by their number from 1."""
    ruling = open_ruling(told)
    return {
        str(number): outcome
        for number, outcome in enumerate(ruling.outcomes if ruling else (), 1)
        if outcome.play is not None and all(isinstance(event, Action) for event in outcome.play)
    }


def played_on(builder: Builder, number: str) -> Builder:
    """The hand as one outcome of its open ruling leaves it. A comment keeps the ruling."""
    told = told_hands(builder.text, builder.house)[0]
    ruling, outcome = open_ruling(told), ways_on(told).get(number)
    if ruling and outcome and builder.point:
        slip = moments_of(builder.point.playback)[ruling.moment]
        if span := builder.words(slip.recorded[0]):
            note = " ".join(f"{ruling.what} {outcome.sentence()}".split())
            actions = [event for event in outcome.play or () if isinstance(event, Action)]
            return builder.as_ruled(span, note, actions)
    raise Refused("There is no such ruling to play on from.")
