"""What stands for each person, once a verdict's items are applied to what stood before."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from panjue.records import Charge, Outcome, ReviewReason, Sentence
from panjue.verdict.findings import Finding, Person
from panjue.verdict.items import Item


class Record(Struct, gc=False):
    """One person's standing. No `outcome` means that a conviction was quashed and nothing has followed."""

    outcome: Outcome | None = None
    charges: list[Charge] = []
    earlier: list[Charge] = []
    counts: list[Sentence] = []
    total: Sentence | None = None
    items: list[int | None] = []  # the numbers of the items that pronounced this


class Ruling(Struct, gc=False):
    """An item, with what it says of people, and everyone whom it names."""

    item: Item
    findings: dict[Person, Finding]
    named: Sequence[Person] = ()


Standing = dict[Person, Record]


def apply_verdict(
    before: Mapping[Person, Record],
    rulings: Iterable[Ruling],
    everyone: Sequence[Person],
    doubts: set[ReviewReason],
) -> Standing:
    """What a verdict does not touch stays as it stood."""
    after: Standing = {}  # those whom it touches
    kept: dict[Person, list[Charge]] = {}  # what survives of a conviction that is quashed in part
    quashed: dict[Person, Record] = {}
    for ruling in rulings:
        action = ruling.item.action
        if action == "pronounce" or action == "uphold":
            for person, finding in ruling.findings.items():
                _add(after.setdefault(person, Record()), finding, ruling.item.number, before.get(person))
        elif action == "revoke" or (action == "quash" and _revokes(ruling, before)):
            for person, finding in ruling.findings.items():
                after.setdefault(person, Record()).earlier += finding.charges
        elif action == "quash":
            for person in _targets(ruling, before, everyone, doubts):
                charges = kept.get(person, before[person].charges if person in before else [])
                kept[person] = _surviving(charges, ruling, ruling.findings.get(person))
                quashed[person] = Record()
        else:
            outcome: Outcome = "remanded" if action == "remand" else "undecided"
            for person in ruling.named or quashed or everyone:
                if person not in after or after[person].outcome is None:
                    after[person] = Record(outcome)
    if not before and not quashed:
        return after
    for person in {**quashed, **after}:
        after[person] = _completed(after.get(person, Record()), before.get(person), kept.get(person))
    return {**before, **after}


def _add(record: Record, finding: Finding, number: int | None, before: Record | None) -> None:
    # On appeal, 与原判的盗窃罪并罚 merges a charge of this same case, not an earlier conviction.
    current = _names(before.charges) if before else ()
    for charge in finding.merged:
        (record.charges if charge.name in current else record.earlier).append(charge)
    record.charges += finding.charges
    record.counts += finding.counts
    record.total = finding.total or record.total
    record.items.append(number)
    if record.charges:
        record.outcome = "convicted"
    elif finding.acquitted:
        record.outcome = "acquitted"


def _revokes(ruling: Ruling, before: Mapping[Person, Record]) -> bool:
    """With no verdict under review, 撤销 ends the probation or parole of an earlier conviction."""
    if ruling.item.has("whole", "penalty_only") or not ruling.item.has_probation():
        return False
    if before and not ruling.item.has("probation"):
        return False
    return not any(
        charge.name in _names(before[person].charges)
        for person, finding in ruling.findings.items()
        for charge in finding.charges
        if person in before
    )


def _targets(
    ruling: Ruling, before: Mapping[Person, Record], everyone: Sequence[Person], doubts: set[ReviewReason]
) -> Sequence[Person]:
    """Whose conviction a quashing reaches: whom it quotes, else names, else whose items it cites, else all."""
    item = ruling.item
    criminal = item.has("whole", "penalty_only")
    if ruling.findings:
        quoted = list(ruling.findings)
        return [*quoted, *ruling.named] if criminal and not item.has("money") else quoted
    if item.has("money") and not criminal:
        return []
    cited = item.cited_items()
    if ruling.named or not cited:
        return ruling.named or everyone
    if not any(number for record in before.values() for number in record.items):
        # The recital has no numbers. A verdict opens with its convictions, in the order of its defendants.
        if len(before) > 1:
            doubts.add("unclear_scope")
        return [person for number, person in enumerate(before, 1) if number in cited]
    return [person for person, record in before.items() if not set(cited).isdisjoint(record.items)]


def _surviving(charges: list[Charge], ruling: Ruling, quoted: Finding | None) -> list[Charge]:
    if ruling.item.has("penalty_only") and not ruling.item.has("whole"):
        return charges
    if quoted and quoted.charges:
        return [charge for charge in charges if charge.name not in _names(quoted.charges)]
    return charges if quoted and not ruling.item.has("whole") and not quoted.acquitted else []


def _completed(new: Record, old: Record | None, kept: list[Charge] | None) -> Record:
    """Fill in what a verdict leaves unsaid of a person. `kept` is None where nothing of theirs was quashed."""
    if old is None or new.outcome not in (None, "convicted"):
        return new
    sentenced = bool(new.counts or new.total)
    if kept is None and not (new.charges and sentenced):
        # Upheld, perhaps quoted in part.
        counts, total = (new.counts, new.total) if sentenced else (old.counts, old.total)
        return Record(old.outcome, old.charges, old.earlier + new.earlier, counts, total, old.items)
    # A verdict that has as many charges as survived has restated them all, perhaps spelt otherwise.
    if kept and (len(_names(new.charges)) < len(kept) or len(kept) < len(old.charges)):
        new.charges += kept
    new.earlier += old.earlier
    new.outcome = "convicted" if new.charges else None
    return new


def _names(charges: Iterable[Charge]) -> set[str]:
    return {charge.name for charge in charges}
