"""Fit a judgment model."""

from collections.abc import Callable

from panjue.tagging.fitting import Examples, fit_model
from panjue.tagging.model import Kind, Model, ModelInfo
from panjue.tagging.words import Segmenter
from panjue.verdict.components import TAGS, TASK

ITERATIONS = 50


def fit(
    kind: Kind,
    examples: Examples,
    *,
    trained_on: str = "",
    segmenter: Segmenter = "rjieba",
    on_iteration: Callable[[], None] = lambda: None,
) -> Model:
    """The same examples give the same model. `on_iteration` is called at most ITERATIONS times."""
    info = ModelInfo(kind=kind, task=TASK, tags=TAGS, segmenter=segmenter, trained_on=trained_on)
    # A feature seen once is an accident of one clause, most often an invented name.
    return fit_model(
        info, examples, penalty=0.05, iterations=ITERATIONS, least_seen=2, on_iteration=on_iteration
    )
