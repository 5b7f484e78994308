"""Fitting: an HMM by counting, a MEMM and a CRF by L-BFGS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from panjue.tagging.arrays import Integers, Keys, Scores, places
from panjue.tagging.features import Sequences
from panjue.tagging.lattice import Lattice
from panjue.tagging.model import Model, ModelInfo

# A feature this common gets a weight for every tag; a rarer one only for the tags that it was seen with.
_COMMON = 20
_SMOOTHING = 0.01


@dataclass(frozen=True)
class Examples:
    """Tagged sequences, each of which counts as often as `counts` says."""

    sequences: Sequences
    tags: Integers  # (N,)
    counts: Scores  # (B,)

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        keys = np.concatenate([part.sequences.keys for part in parts], axis=1)
        lengths = np.concatenate([part.sequences.lengths for part in parts])
        tags = np.concatenate([part.tags for part in parts])
        return cls(Sequences(keys, lengths), tags, np.concatenate([part.counts for part in parts]))


def fit_model(
    info: ModelInfo,
    examples: Examples,
    *,
    penalty: float = 0.1,
    iterations: int = 60,
    least_seen: int = 1,
    weighted: str = "",
    on_iteration: Callable[[], None] = lambda: None,
) -> Model:
    """Fit the kind that `info` names. `penalty` is L2; a feature seen less than `least_seen` is dropped.

    Where `weighted` names some tags, features speak for or against those alone.
    """
    corpus = _Corpus(examples, len(info.tags), words_only=info.kind == "hmm", least_seen=least_seen)
    if info.kind == "hmm":
        weights, moves = _count(corpus)
    else:
        expect = _memm if info.kind == "memm" else _crf
        columns = [tag in weighted for tag in info.tags]
        weights, moves = _optimise(corpus, expect, columns, penalty, iterations, on_iteration)
    # Through the file and back, so that the model in hand rounds exactly as a stored one does.
    return Model.from_bytes(Model(info, corpus.features, weights, moves[:-1], moves[-1]).to_bytes())


class _Corpus:
    """Examples as matrices in lattice order. Row T of `moves` is the start of a sequence."""

    def __init__(self, examples: Examples, tags: int, *, words_only: bool, least_seen: int) -> None:
        lengths = examples.sequences.lengths
        self.lattice = Lattice(lengths)
        order = self.lattice.words
        self.counts = np.repeat(examples.counts, lengths)[order].astype(np.float32)
        self.previous = np.where(places(lengths) == 0, tags, np.roll(examples.tags, 1))[order]

        keys = examples.sequences.keys[: 1 if words_only else None].T[order]
        features, columns = np.unique(keys.ravel(), return_inverse=True)
        ones, rows = np.ones(keys.size, np.float32), np.arange(0, keys.size + 1, keys.shape[1])
        fired = sparse.csr_array((ones, columns, rows), shape=(len(keys), len(features)))
        kept = np.flatnonzero(fired.T @ self.counts >= least_seen)
        self.features: Keys = features[kept]
        self.fired = fired[:, kept]  # (N, K)

        tagged = np.eye(tags, dtype=np.float32)[examples.tags[order]] * self.counts[:, None]
        self.seen: Scores = self.fired.T @ tagged  # (K, T)
        self.moves = np.zeros((tags + 1, tags), np.float32)
        np.add.at(self.moves, (self.previous, examples.tags[order]), self.counts)


def _count(corpus: _Corpus) -> tuple[Scores, Scores]:
    # A tag meets an unknown word about as often as it met a new one (Witten-Bell), so none zeroes a path.
    new_words = (corpus.seen > 0).sum(axis=0) + _SMOOTHING
    vocabulary = len(corpus.seen)
    emitted = np.vstack([new_words / vocabulary, corpus.seen + new_words / vocabulary])
    moves = corpus.moves + _SMOOTHING
    return np.log(emitted / emitted.sum(axis=0)), np.log(moves / moves.sum(axis=1, keepdims=True))


# (corpus, emissions (T, N), moves) → the log normaliser, and the expected tags (T, N) and moves (T + 1, T)
_Expectation = Callable[[_Corpus, Scores, Scores], tuple[float, Scores, Scores]]


def _memm(corpus: _Corpus, emissions: Scores, moves: Scores) -> tuple[float, Scores, Scores]:
    scores = emissions + moves.T[:, corpus.previous]
    peaks = scores.max(axis=0)
    expected = np.exp(np.maximum(scores - peaks, -30))
    totals = expected.sum(axis=0)
    expected *= corpus.counts / totals
    moved = np.stack([np.bincount(corpus.previous, row, len(moves)) for row in expected], axis=1)
    return _total(np.log(totals) + peaks, corpus.counts), expected, moved.astype(np.float32)


def _crf(corpus: _Corpus, emissions: Scores, moves: Scores) -> tuple[float, Scores, Scores]:
    lattice = corpus.lattice
    posterior = lattice.posterior(emissions, moves[:-1], moves[-1])
    expected = posterior.marginals * corpus.counts
    moved = lattice.expected_moves(posterior, moves[:-1], corpus.counts)
    started = expected[:, lattice.first].sum(axis=1)
    return _total(posterior.log_totals, corpus.counts), expected, np.vstack([moved, started])


def _total(values: Scores, counts: Scores) -> float:
    return float((values * counts).sum(dtype=np.float64))


def _optimise(
    corpus: _Corpus,
    expect: _Expectation,
    weighted: list[bool],
    penalty: float,
    iterations: int,
    on_iteration: Callable[[], None],
) -> tuple[Scores, Scores]:
    observed = np.vstack([corpus.seen, corpus.moves])
    known = len(corpus.seen)
    occurrences = observed.sum(axis=1, keepdims=True)
    is_free = (observed > 0) | (occurrences >= _COMMON)
    if any(weighted):
        is_free[:] = weighted
    is_free[known:] = True
    free = np.flatnonzero(is_free)
    target = observed.take(free).astype(np.float64)
    # Common features curve the loss far more than rare ones; evening that out saves most iterations.
    scale = np.broadcast_to((occurrences + 1.0) ** -0.25, observed.shape).ravel()[free]
    table = np.zeros_like(observed)

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        values = point * scale
        table.put(free, values)
        normaliser, tags, moves = expect(corpus, (corpus.fired @ table[:known]).T.copy(), table[known:])
        expected = np.vstack([corpus.fired.T @ tags.T, moves]).take(free)
        gradient = expected - target + penalty * values
        return normaliser + float((values * (penalty / 2 * values - target)).sum()), gradient * scale

    found = optimize.minimize(
        loss,
        np.zeros(len(free)),
        jac=True,
        method="L-BFGS-B",
        callback=lambda _: on_iteration(),
        options={"maxiter": iterations, "maxcor": 6, "ftol": 1e-6},
    )
    table.put(free, found.x * scale)
    return np.vstack([np.zeros_like(table[:1]), table[:known]]), table[known:]
