"""Whether a candidate is no worse than the live model.

Wrong labels that are held out favour a candidate fitted on the rest of them. So each set of documents
can refuse a candidate alone, and a gain on one never pays for a loss on another.
"""

from collections.abc import Iterator, Sequence

from panjue.pipeline import summarize_batch
from panjue.records import Judgment, LabelledJudgment
from panjue.tagging.model import Model
from panjue.training.evaluation import score
from panjue.training.regression import regression_set
from panjue.training.verdict import EARLIER, HELD_OUT, REGRESSION, Comparison, Score, Verdict


def judge(
    candidate: Model,
    live: Model,
    *,
    held_out: Sequence[LabelledJudgment] = (),
    earlier: Sequence[LabelledJudgment] = (),
) -> Verdict:
    """Neither model was fitted on `held_out`. `earlier` labels were there when the live model was fitted."""
    sets = {REGRESSION: regression_set(), HELD_OUT: held_out, EARLIER: earlier}
    comparisons = tuple(
        Comparison(on, len(documents), _score(candidate, documents), _score(live, documents))
        for on, documents in sets.items()
        if documents
    )
    losses = [f"on {each.on}, {loss}" for each in comparisons for loss in _losses(each)]
    return Verdict(live.name, comparisons, "; ".join(losses) or None)


def _score(model: Model, documents: Sequence[LabelledJudgment]) -> Score:
    labelled = [(Judgment(each.id, each.text), each.label) for each in documents if each.label]
    summaries = summarize_batch([judgment for judgment, _ in labelled], model)
    scores = score((label for _, label in labelled), summaries)
    return Score(scores.pair_f, scores.false_convictions, scores.documents - scores.ok)


def _losses(comparison: Comparison) -> Iterator[str]:
    live, candidate = comparison.live, comparison.candidate
    if candidate.pair_f < live.pair_f:
        yield f"pair F falls from {live.pair_f:.2f} to {candidate.pair_f:.2f}"
    if candidate.false_convictions > live.false_convictions:
        yield f"false convictions rise from {live.false_convictions} to {candidate.false_convictions}"
    if comparison.on == REGRESSION and candidate.needs_review > live.needs_review + comparison.documents // 100:
        yield f"documents for review rise from {live.needs_review} to {candidate.needs_review}"
