"""Which earlier decisions a document reviews, and what it does to each defendant's record in them."""

import re
from collections.abc import Sequence

from panjue.document.citations import cited_decisions
from panjue.records import Defendant, Effect, ReviewedCase
from panjue.verdict.case import Case, Decision
from panjue.verdict.record import Record, names_of

_LONGEST_HISTORY = 3000
# A probation that a verdict revokes belongs to another case.
_PROBATION = re.compile("[^。；;]{0,120}(?:缓刑|假释)")
_HISTORY_ENDS = ("审理终结", "复核终结", "审查终结", "本院认为")


def reviewed_cases(
    case: Case, decision: Decision, defendants: Sequence[Defendant], published: Sequence[Defendant]
) -> list[ReviewedCase]:
    """One entry for each decision and effect. A withheld defendant is in none."""
    # To order a retrial, or to name a court, leaves the earlier decision as it is.
    if not any(ruling.item.action != "pronounce" or ruling.findings for ruling in decision.rulings):
        return []
    names = {defendant.name for defendant in published}
    by_effect: dict[Effect, list[str]] = {}
    for place, defendant in enumerate(defendants):
        person = place if place < len(case.parties) else defendant.name
        if defendant.name in names:
            effect = _effect(decision.before.get(person), decision.after.get(person))
            by_effect.setdefault(effect, []).append(defendant.name)
    return [
        ReviewedCase(court, number, effect, people)
        for number, court in _decisions_under_review(case).items()
        for effect, people in by_effect.items()
    ]


def _effect(before: Record | None, after: Record | None) -> Effect:
    if after is None or after is before:
        return "upheld"
    if before and _substance(before) == _substance(after):
        return "upheld"
    return "changed" if after.outcome == "convicted" else "quashed"


def _substance(record: Record) -> object:
    return record.outcome, names_of(record.charges), record.sentence()


def _decisions_under_review(case: Case) -> dict[str, str | None]:
    """Those that the opening history of the case cites, by case number, with their courts."""
    start, end = case.account, case.account + _LONGEST_HISTORY
    for phrase in _HISTORY_ENDS:
        if (at := case.text.find(phrase, start, end)) >= 0:
            end = at
            break
    cited = cited_decisions(case.text, start, end)
    if not cited and case.disposition:
        cited = cited_decisions(case.text, *case.disposition.span)
    courts: dict[str, str | None] = {}
    for each in cited:
        revoked = case.text.find("撤销", max(each.start - 4, 0), each.start) >= 0
        if "刑" in each.case_number and not (revoked and _PROBATION.match(case.text, each.end)):
            courts.setdefault(each.case_number, each.court)
    return courts
