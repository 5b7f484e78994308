"""Fit on the shipped examples together with a user's labels, and put the result through the gate."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from panjue.document.cleaning import clean
from panjue.errors import InputError
from panjue.records import LabelledJudgment, text_id
from panjue.tagging.fitting import Examples
from panjue.tagging.model import Model
from panjue.training.examples import base_examples, clause_examples
from panjue.training.fit import fit
from panjue.training.gate import judge
from panjue.training.gate_result import Verdict
from panjue.training.labelling import tagged_clauses
from panjue.training.variants import variants

_ONE_HELD_OUT_IN = 5
_MOST_CHECKED = 500


class Incumbent(NamedTuple):
    """A live model, and how many of the labels, from the oldest on, were there when it was fitted."""

    model: Model
    known: int = 0


class Candidate(NamedTuple):
    model: Model
    verdict: Verdict


def check_label(document: LabelledJudgment) -> None:
    """Raise InputError for a label that cannot be true of its text, and whatever labelling it raises."""
    if not document.text.strip():
        raise InputError("missing_text", "a label needs its document's text; send it in `text`")
    for place, defendant in enumerate(document.label.defendants if document.label else ()):
        field = f"label.defendants[{place}]"
        if not defendant.name.strip() or not _holds(document.text, defendant.name):
            raise InputError("bad_label", f"`{field}.name` is not in the text; write it as the text does")
        if defendant.charges and defendant.outcome != "convicted":
            raise InputError("bad_label", f"`{field}` has charges but is not convicted; leave them out")
    list(tagged_clauses(document))


def refit(labels: Sequence[LabelledJudgment], incumbents: Sequence[Incumbent]) -> list[Candidate]:
    """A candidate of each incumbent's kind. `labels` come oldest first.

    Only labels that are new to the incumbent are held out, so that neither model has seen them. They
    join the next refit, and a handful of corrections is never held out at all.
    """
    prepared: dict[int, tuple[list[LabelledJudgment], Examples]] = {}
    candidates = []
    for live, known in incumbents:
        if known not in prepared:
            held_out = _sample(labels[known:], _ONE_HELD_OUT_IN)
            ids = {document.id for document in held_out}
            prepared[known] = held_out, _examples([each for each in labels if each.id not in ids])
        held_out, examples = prepared[known]
        trained_on = f"the shipped examples and {len(labels) - len(held_out)} labels"
        model = fit(live.kind, examples, trained_on=trained_on)
        candidates.append(
            Candidate(model, judge(model, live, held_out=held_out, earlier=_sample(labels[:known])))
        )
    return candidates


def _examples(labels: Sequence[LabelledJudgment]) -> Examples:
    # In one order, so that labels which teach the same give the same model however they arrived.
    ordered = sorted(labels, key=lambda document: document.id)
    clauses = [clause for document in ordered for clause in tagged_clauses(document)]
    return Examples.join([base_examples(), clause_examples([*clauses, *variants(clauses)])])


def _sample(documents: Sequence[LabelledJudgment], one_in: int = 1) -> list[LabelledJudgment]:
    """Of those with a label to score against. Going by the text's hash keeps copies of one text together."""
    labelled = sorted((each for each in documents if each.label), key=lambda each: text_id(each.text))
    return labelled[: min(len(labelled) // one_in, _MOST_CHECKED)]


def _holds(text: str, name: str) -> bool:
    return name in text or _bare(name) in _bare(text)


def _bare(written: str) -> str:
    return "".join(unicodedata.normalize("NFKC", clean(written).text).split())
