"""What an item that starts with 撤销 reaches, and what it leaves."""

from collections.abc import Sequence
from itertools import compress

from msgspec.structs import replace

from panjue.records import ReviewReason, Sentence
from panjue.verdict.record import Record, Ruling, Standing, names_of
from panjue.verdict.source import Person

_PARTS_OF_SENTENCE = ("sentence", "main_penalty", "fine")


def revokes_probation(ruling: Ruling, before: Standing) -> bool:
    """Whether it ends the probation or parole of another case, rather than quashing part of this one."""
    if ruling.has("conviction", *_PARTS_OF_SENTENCE) or not ruling.item.has_probation():
        return False
    if before and not ruling.has("probation"):
        return False
    return not any(
        names_of(finding.charges) & names_of(before[person].charges)
        for person, finding in ruling.findings.items()
        if person in before
    )


def reached(
    ruling: Ruling, before: Standing, everyone: Sequence[Person], doubts: set[ReviewReason]
) -> Sequence[Person]:
    """Those whom it quotes, else those whom it names, else those whose items it cites, else all."""
    criminal = ruling.has("conviction", *_PARTS_OF_SENTENCE)
    if ruling.findings:
        quoted = list(ruling.findings)
        return (
            list(dict.fromkeys([*quoted, *ruling.named])) if criminal and not ruling.has("money") else quoted
        )
    if ruling.has("money") and not criminal:
        return []
    cited = set(ruling.item.cited_items())
    if ruling.named or not cited:
        return ruling.named or everyone
    if not any(number for record in before.values() for number in record.items):
        # The recital has no numbers. A verdict opens with its convictions, in the order of its defendants.
        if len(before) > 1:
            doubts.add("unclear_scope")
        return [person for number, person in enumerate(before, 1) if number in cited]
    return [person for person, record in before.items() if not cited.isdisjoint(record.items)]


def surviving(record: Record, ruling: Ruling, person: Person) -> Record:
    """What is left of one person's record."""
    quoted = ruling.findings.get(person)
    left = Record(earlier=record.earlier)
    if not ruling.has("conviction") and (
        ruling.has("probation", *_PARTS_OF_SENTENCE) or _quotes_only_penalty(ruling, person)
    ):
        left.charges = record.charges
        sentence = record.sentence()
        if sentence and ruling.has("fine") and not ruling.has("main_penalty"):
            left.total = replace(sentence, fine_yuan=None)
        elif sentence and ruling.has("main_penalty") and not ruling.has("fine") and sentence.fine_yuan:
            left.total = Sentence("fine_only", fine_yuan=sentence.fine_yuan)
        elif sentence and ruling.has("probation") and not ruling.has(*_PARTS_OF_SENTENCE):
            left.total = replace(sentence, probation_months=None)
    elif quoted and quoted.charges:
        stands = [charge.name not in names_of(quoted.charges) for charge in record.charges]
        left.charges = list(compress(record.charges, stands))
        if len(record.counts) == len(stands):
            left.counts = list(compress(record.counts, stands))
    return left


def _quotes_only_penalty(ruling: Ruling, person: Person) -> bool:
    quoted = ruling.findings.get(person)
    return quoted is not None and not (quoted.charges or quoted.acquitted)
