"""`check --format html`: totals, findings by cause, and every hand that has one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TextIO

from holdem_audit._pipeline.catalogue import RULES
from holdem_audit._pipeline.hands import Audited, audit_record
from holdem_audit._pipeline.results import Result
from holdem_audit._reports.causes import Causes, Group
from holdem_audit._reports.html.hand_rows import MOST_HANDS, AddressKeys, HandRow, badge_of, name_of
from holdem_audit._reports.html.rendering import render
from holdem_audit._reports.report import Report, Style
from holdem_audit._reports.tally import Tally
from holdem_audit._teaching.story import story_of
from holdem_audit._values.chips import Chips, format_chips
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import replace
from holdem_audit._values.hand import Record
from holdem_audit._values.house import House

if TYPE_CHECKING:
    from holdem_audit._reports.html.player_page import PlayerView

MOST_LISTED = 100_000
_MOST_FINDINGS = 50  # of one hand, but for the first of each cause


class Replayable(NamedTuple):
    """What the page needs of a hand, should it turn out to have a finding."""

    record: Record
    house: House
    players: tuple[str, ...]
    pot: Chips


def replayable(audited: Audited) -> Replayable | None:
    playback, settlement = audited.playback, audited.settlement
    if playback is None or settlement is None:
        return None
    return Replayable(audited.record, playback.house, tuple(playback.by_name), settlement.total)


class BriefRow(NamedTuple):
    """A hand that is listed with its findings but no table. static/hand_list.js draws it."""

    key: str
    order: int
    causes: Sequence[str]
    name: str
    status: str
    place: str
    players: str
    pot: str
    findings: list[tuple[str, str, int, str, tuple[str, ...]]]  # rule, severity, line, words


class Example(NamedTuple):
    row: HandRow
    found: Finding


class FindingsByCause(NamedTuple):
    """For the `by_cause` macro. Both mappings go by the cause's key in the address."""

    groups: Mapping[str, Group]
    examples: Mapping[str, Sequence[Example]]

    @staticmethod
    def summary_of(rule: str) -> str:
        return RULES[rule].summary


class AuditPage:
    """Takes every result of an audit, and gives the page."""

    def __init__(self) -> None:
        self._causes = Causes()
        self._cause_keys: dict[int, str] = {}  # by the group's number
        self._examples: defaultdict[str, list[Example]] = defaultdict(list)
        self._hand_keys, self._rule_keys = AddressKeys(), AddressKeys()
        self._in_full: dict[int, tuple[HandRow, Replayable | None]] = {}  # by order
        self._only_warned: list[int] = []
        self._brief: list[BriefRow] = []
        self._count = 0  # of results with findings
        self._files = 0  # those among them that are no hand

    def add(self, result: Result, hand: Replayable | None) -> HandRow | None:
        """Gives the result's row, if the page lists it."""
        among_first = self._causes.add(result)
        if not result.findings:
            return None
        firsts = self._one_of_each_cause(among_first)
        self._count += 1
        self._files += not result.is_hand
        if self._count > MOST_LISTED and not firsts:
            return None
        row = self._row(result)
        for key, found in firsts.items():
            self._examples[key].append(Example(row, found))
        has_error = any(found.severity == "error" for found in result.findings)
        if firsts or self._make_room(has_error):
            self._in_full[row.order] = row, hand
            if not (firsts or has_error):
                self._only_warned.append(row.order)
        else:
            self._brief.append(_brief(row, hand))
        return row

    def by_cause(self) -> FindingsByCause:
        groups = {self._key_of(group): group for group in self._causes.groups()}
        return FindingsByCause(groups, self._examples)

    def html(self, tally: Tally, player: "PlayerView | None" = None) -> str:
        """With a player, their questions come first."""
        return render(
            "audit.html",
            title=player.account.title if player else "Audit report",
            tally=tally,
            player=player,
            findings=self.by_cause(),
            rows=(_replayed(row, hand) for row, hand in self._in_full.values()),
            brief=self._brief,
            hands=self._count - self._files,
            files=self._files,
            left_out=self._count - len(self._in_full) - len(self._brief),
        )

    def _row(self, result: Result) -> HandRow:
        causes = self._one_of_each_cause(result.findings)
        findings = tuple(
            found
            for index, found in enumerate(result.findings)
            if index < _MOST_FINDINGS or found in causes.values()
        )
        shown = replace(result, findings=findings)
        return HandRow(shown, None, self._hand_keys.of_hand(result), self._count, tuple(causes))

    def _one_of_each_cause(self, findings: Sequence[Finding]) -> dict[str, Finding]:
        firsts: dict[str, Finding] = {}
        for found in findings:
            firsts.setdefault(self._key_of(self._causes.group_of(found)), found)
        return firsts

    def _key_of(self, group: Group) -> str:
        if group.number not in self._cause_keys:
            self._cause_keys[group.number] = self._rule_keys.new(group.cause.rule)
        return self._cause_keys[group.number]

    def _make_room(self, has_error: bool) -> bool:
        """A hand with an error takes the place of one with warnings alone."""
        if len(self._in_full) < MOST_HANDS:
            return True
        if has_error and self._only_warned:
            self._brief.append(_brief(*self._in_full.pop(self._only_warned.pop())))
            return True
        return False


def _replayed(row: HandRow, hand: Replayable | None) -> HandRow:
    """Replay a hand that is drawn, for its steps.

    Keeping steps would slow every hand, and a worker cannot tell which will be drawn: the rules
    across hands may yet flag a clean one.
    """
    if hand is None:
        return row
    audited = audit_record(row.result.file, hand.record, hand.house, keep_steps=True)
    return row._replace(story=story_of(audited))


def _brief(row: HandRow, hand: Replayable | None) -> BriefRow:
    result = row.result
    return BriefRow(
        row.key,
        row.order,
        row.causes,
        name_of(result),
        badge_of(result),
        f"{result.file}:{result.line}",
        " ".join(hand.players) if hand else "",
        format_chips(hand.pot) if hand else "",
        [(f.rule, f.severity, f.line, f.message, f.notes) for f in result.findings],
    )


class HtmlReport(Report[Replayable | None]):
    prepare = staticmethod(replayable)

    def __init__(self, stream: TextIO, style: Style) -> None:
        super().__init__(stream, style)
        self._page = AuditPage()

    def add(self, result: Result, hand: Replayable | None) -> None:
        self._page.add(result, hand)

    def finish(self, tally: Tally) -> None:
        self.write(self._page.html(tally))
