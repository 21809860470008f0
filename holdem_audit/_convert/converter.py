"""Write hands, audit what was written, and refuse each whose copy has another verdict."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from holdem_audit._convert import ohh_writer, phh_writer, plain_writer, pokerstars_writer
from holdem_audit._convert.labels import Anonymizer, Labeller, Labels, StandIns, own_labels
from holdem_audit._convert.transcript import RefusalError, Transcript, WrittenHand, transcript_of
from holdem_audit._ledger.settlement import Settlement
from holdem_audit._pipeline.hands import INTERNAL_ERROR, Audited, audit_text
from holdem_audit._values.finding import Finding
from holdem_audit._values.frozen import Frozen, replace
from holdem_audit._values.house import House
from holdem_audit._values.wording import listed

_T = TypeVar("_T")


class _Target(Frozen):
    writers: tuple[Callable[[Transcript], WrittenHand], ...]  # the next is tried if one is refused
    # How the writers spell these two labels, for replacing their stand-ins.
    time: Callable[[str], str] = str
    number: Callable[[str], str] = str


TARGETS = {
    "phh": _Target((phh_writer.write,), phh_writer.time_fields, phh_writer.hand_number),
    "ohh": _Target((ohh_writer.write,)),
    "pokerstars": _Target(
        (pokerstars_writer.write, pokerstars_writer.write_in_dollars), pokerstars_writer.time_words
    ),
    "plain": _Target(
        (plain_writer.write, plain_writer.write_quoting_names), plain_writer.time_words
    ),
}
# Where a format lists no pots, a short stack that is paid from a side pot breaks another rule.
_SAME_FAULT = {"ineligible-winner": "wrong-side-pot"}


class _WithStandIns(Frozen):
    outcome: WrittenHand | str  # a string says why the hand is refused
    own: Labels
    used: Labels  # in the text, stand-ins and all
    names: dict[str, str]  # each player's stand-in, if they have one


# What a worker sends to `Converter.finish`. A settlement is a hand that is still to be written.
Draft: TypeAlias = _WithStandIns | Settlement | None


class Drafter(Frozen):
    """The part of converting that a worker can do, which is nearly all of it."""

    target: str
    house: House | None
    stand_ins: StandIns

    def drafts(self, settlements: Sequence[Settlement | None]) -> list[Draft]:
        """For hands that were audited with their steps."""
        drafts: list[Draft] = list(settlements)
        hands, own = {}, {}
        for index, settlement in enumerate(settlements):
            if settlement and self._can_write(settlement):
                own[index] = own_labels(settlement.playback.hand)
                labels = self.stand_ins.labels(own[index])
                hands[index] = _attempt(transcript_of, settlement, labels, self.stand_ins.names)
        # Any other stays a settlement, and `finish` tells what is wrong with it.
        sound = {index: hand for index, hand in hands.items() if not isinstance(hand, str)}
        for index, outcome in _write(self.target, self.house, sound).items():
            names = sound[index].new_names if self.stand_ins.anonymous else {}
            drafts[index] = _WithStandIns(outcome, own[index], sound[index].labels, names)
        return drafts

    def _can_write(self, settlement: Settlement) -> bool:
        """A room's rules can depend on the year, so a fault is audited only with its final date."""
        needs_its_date = self.stand_ins.anonymous and settlement.findings
        return not (settlement.playback.pending or needs_its_date)


class Converter:
    """The part that depends on earlier hands, and so takes them in order."""

    def __init__(self, target: str, house: House | None = None, anonymize: bool = False) -> None:
        self.target = target
        self.house = house
        self.drafter = Drafter(target, house, StandIns(anonymize))
        self._labeller = Anonymizer() if anonymize else Labeller()

    def finish(self, file: str, findings: Sequence[Finding], draft: Draft) -> WrittenHand | str:
        """A string says why the hand is refused."""
        if isinstance(draft, _WithStandIns):
            return self._filled_in(file, draft)
        if draft is None or draft.playback.pending:
            cause = next((found for found in findings if found.severity == "error"), None)
            return f"it cannot be replayed: {cause.message if cause else 'no reason'}"
        labels = self._labeller.labels(file, own_labels(draft.playback.hand))
        hand = _attempt(transcript_of, draft, labels, self._labeller.names)
        return hand if isinstance(hand, str) else _write(self.target, self.house, {0: hand})[0]

    def _filled_in(self, file: str, draft: _WithStandIns) -> WrittenHand | str:
        outcome, used, names = draft.outcome, draft.used, draft.names
        real, target = self._labeller.labels(file, draft.own), TARGETS[self.target]
        if real == used:
            return outcome
        changes = dict(zip(names.values(), self._labeller.names(list(names)), strict=True))
        changes[target.number(used.number)] = target.number(real.number)
        changes[used.table] = real.table
        changes[used.tournament or ""] = real.tournament or ""
        if used.time and real.time and used.time != real.time:
            changes[target.time(used.time)] = target.time(real.time)
        text = outcome if isinstance(outcome, str) else outcome.text
        for stand_in, label in changes.items():
            text = text.replace(stand_in, label)
        return text if isinstance(outcome, str) else replace(outcome, text=text)


def _attempt(function: Callable[..., _T], *arguments: object) -> _T | str:
    """The function's value, or why the hand is refused."""
    try:
        return function(*arguments)
    except RefusalError as refusal:
        return str(refusal)
    except Exception as error:  # a defect here must not cost the user the other hands
        return f"{INTERNAL_ERROR}: {error!r}"


def _write(
    target: str, house: House | None, hands: dict[int, Transcript]
) -> dict[int, WrittenHand | str]:
    outcomes: dict[int, WrittenHand | str] = {}
    for write in TARGETS[target].writers:
        tried = {index: _attempt(write, hand) for index, hand in hands.items()}
        copies = {index: copy for index, copy in tried.items() if not isinstance(copy, str)}
        audits = _audit_each([copy.text for copy in copies.values()], target, house)
        for (index, copy), audit in zip(copies.items(), audits, strict=True):
            tried[index] = _attempt(_checked, target, hands[index], copy, audit)
        outcomes |= tried
        hands = {index: hand for index, hand in hands.items() if isinstance(tried[index], str)}
    return outcomes


def _audit_each(texts: list[str], target: str, house: House | None) -> list[list[Audited]]:
    """The records that each text reads as.

    Auditing them as one file is quicker. A finding there may be a neighbour's doing, so a hand
    that has one is audited again by itself.
    """

    def audit(text: str) -> list[Audited]:
        return audit_text(text, house, target, keep_steps=False)

    together = audit("".join(texts)) if len(texts) > 1 else []
    if len(together) != len(texts):
        return list(map(audit, texts))
    return [audit(t) if one.findings else [one] for t, one in zip(texts, together, strict=True)]


def _checked(
    target: str, hand: Transcript, written: WrittenHand, audit: list[Audited]
) -> WrittenHand:
    """Refuses a copy whose game, faults or money are not the original's."""
    original, copy = hand.settlement, audit[0].settlement if len(audit) == 1 else None
    if copy is None or copy.playback.pending:
        faults = [found.message for record in audit for found in record.findings]
        cause = faults[-1] if faults else "it reads as more hands than one, or as none"
        raise RefusalError(f"written as {target}, it cannot be read back: {cause}")
    if hand.variant != copy.playback.hand.variant:
        raise RefusalError(f"{target} has no way to write {hand.variant.title}")
    if original.findings or copy.findings:
        _compare_faults(target, original.findings, copy.findings)
    name = hand.new_names
    pots = [(pot.amount, {name[player] for player in pot.eligible}) for pot in original.cut.pots]
    if pots != [(pot.amount, set(pot.eligible)) for pot in copy.cut.pots]:
        raise RefusalError(f"{target} cannot express it; its pots would change")
    if {name.get(player): net for player, net in original.net().items()} != copy.net():
        raise RefusalError(f"{target} cannot express it; the players' results would change")
    if not original.findings:
        return written
    lost = {found.rule for found in original.findings if found.severity == "warning"}
    lost -= {found.rule for found in copy.findings}
    caveats = [f"the copy will not warn of {listed(sorted(lost))}"] if lost else []
    return replace(written, caveats=[*caveats, *written.caveats])


def _compare_faults(target: str, before: Sequence[Finding], after: Sequence[Finding]) -> None:
    """The warning of a suspect rake counts too: as a fact, that rake would hide a short payout."""
    had = [f for f in before if f.severity == "error" or f.rule == "wrong-rake"]
    suspect = any(found.rule == "wrong-rake" for found in had)
    has = [f for f in after if f.severity == "error" or (suspect and f.rule == "wrong-rake")]
    if lost := _beyond(had, has):
        rules = listed(dict.fromkeys(found.rule for found in lost))
        raise RefusalError(f"{target} cannot state its {rules}, which would be repaired")
    if new := _beyond(has, had):
        cause = f"{new[0].rule}: {new[0].message}"
        raise RefusalError(f"{target} cannot express it; it would be flagged for {cause}")


def _beyond(findings: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    """The findings that have no counterpart among the others."""
    unmatched = Counter(_SAME_FAULT.get(found.rule, found.rule) for found in others)
    beyond = []
    for found in findings:
        rule = _SAME_FAULT.get(found.rule, found.rule)
        unmatched[rule] -= 1
        if unmatched[rule] < 0:
            beyond.append(found)
    return beyond
