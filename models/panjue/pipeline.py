"""The one batch function that the library, the command line, the console and the agents all call.

1. Each document's layout is read by rule, and the passages that can state a conviction are cut into clauses.
2. The distinct clauses of the whole batch are tagged together.
3. Each document's tags are turned into what stands.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from panjue.document.cleaning import Cleaned, clean
from panjue.document.heading import is_not_criminal, read_heading
from panjue.document.parties import read_parties
from panjue.document.procedure import is_final, read_procedure
from panjue.document.sections import end_of_earlier_judgment, find_disposition
from panjue.document.signatures import read_decided_on
from panjue.errors import InputError
from panjue.records import MAX_TEXT_CHARACTERS, Judgment, RedactedSummary, Summary
from panjue.tagging.model import Model
from panjue.verdict.case import Case, CuesOf, decide, open_case
from panjue.verdict.clauses import anonymous
from panjue.verdict.cues import read_cues
from panjue.verdict.defendants import list_defendants, once_each
from panjue.verdict.mentions import can_convict, find_mentions
from panjue.verdict.reviewed import reviewed_cases
from panjue.verdict.sealing import seal


class Document(Struct, gc=False):
    """A summary with all that rules alone can say and, for a criminal case, what is left to tag."""

    summary: Summary
    cleaned: Cleaned
    case: Case | None = None


def summarize_batch(
    judgments: Sequence[Judgment], model: Model, *, circumstances: bool = False
) -> list[Summary]:
    """One summary a judgment, in order. A summary does not depend on what else is in the batch."""
    documents = [read_document(judgment, model.name) for judgment in judgments]
    cues_of = _tag((document.case for document in documents if document.case), model)
    for document in documents:
        if document.case:
            _add_verdict(document, document.case, cues_of)
    summaries = [document.summary for document in documents]
    if circumstances:
        from panjue.phrases.circumstances import add_circumstances

        add_circumstances([judgment.text for judgment in judgments], summaries)
    return summaries


def read_document(judgment: Judgment, model_name: str) -> Document:
    text = judgment.text
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            "too_large", f"the text is over {MAX_TEXT_CHARACTERS:,} characters; send one judgment"
        )
    cleaned = clean(text)
    text = cleaned.text
    if not text or text.isspace():
        return Document(
            Summary(id=judgment.id, status="no_text", model=model_name, meta=judgment.meta), cleaned
        )

    parties = read_parties(text)
    heading = read_heading(text, parties.start, judgment.court, judgment.case_number)
    disposition = find_disposition(text, parties.end)
    signed = disposition and end_of_earlier_judgment(text, parties.end, disposition[0])
    if signed:
        text = text[:signed]
        disposition = find_disposition(text, parties.end)
    summary = Summary(
        id=judgment.id,
        status="ok",
        model=model_name,
        meta=judgment.meta,
        court=heading.court,
        prosecutor=heading.prosecutor,
        case_number=heading.case_number,
        case_year=heading.case_year,
        decided_on=read_decided_on(text, disposition[1] if disposition else parties.end)
        or judgment.decided_on,
        province=heading.province,
        city=heading.city,
        county=heading.county,
    )
    if not parties.defendants and is_not_criminal(text, heading):
        summary.status = "not_criminal"
        return Document(summary, cleaned)
    summary.procedure = read_procedure(text, parties, heading.case_number)
    summary.final = is_final(text, summary.procedure, disposition)
    case = open_case(text, parties, summary.procedure, disposition)
    if signed:
        case.doubts.add("several_judgments")
    return Document(summary, cleaned, case)


def _tag(cases: Iterable[Case], model: Model) -> CuesOf:
    clauses: list[str] = []
    endings: list[str] = []
    for case in cases:
        for passage in case.passages:
            clauses += passage.clauses
            endings += passage.endings
    distinct = dict.fromkeys(clauses)
    plain = dict(zip(distinct, anonymous(distinct), strict=True))
    # Which defendant a clause names makes no difference to a fitted model.
    convicting = (pair[0] for pair in dict.fromkeys(zip(clauses, endings, strict=True)) if can_convict(*pair))
    tagged = {plain[clause]: clause for clause in convicting}
    mentions = dict(zip(tagged, find_mentions(list(tagged.values()), model), strict=True))
    return {clause: read_cues(clause, key, mentions.get(key, ())) for clause, key in plain.items()}


def _add_verdict(document: Document, case: Case, cues_of: CuesOf) -> None:
    summary = document.summary
    decision = decide(case, cues_of)
    parties, defendants = list_defendants(case, decision)
    sealed = seal(case.text, parties, defendants, case_year=summary.case_year, decided_on=summary.decided_on)
    summary.defendants, summary.withheld = sealed.defendants, sealed.withheld
    if sealed.withheld:
        summary.meta = None
    if sealed.doubtful:
        decision.doubts.add("unclear_age")
    if decision.doubts:
        summary.status, summary.review_reasons = "needs_review", sorted(decision.doubts)
    if case.procedure == "sentence_change":
        # Sealing needed the original sentence, which is no longer the one being served.
        for defendant in summary.defendants:
            defendant.sentence = None
    elif case.procedure != "first_instance":
        summary.reviews_cases = reviewed_cases(case, decision, defendants, summary)
    for defendant in summary.defendants:
        if len(defendant.prior_charges) > 1:
            defendant.prior_charges = once_each(defendant.prior_charges)
    if sealed.redacted:
        document.summary = RedactedSummary(**asdict(summary))
    if document.cleaned.gaps:
        document.cleaned.restore_spans(summary.defendants)
