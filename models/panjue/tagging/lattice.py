"""Viterbi and forward-backward over many sequences at once.

With T tags and N words, `emissions` is (T, N), `transitions` is (T, T) from row to column, and `start` is
(T,). All are log scores, and a path scores their sum.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from panjue.tagging.arrays import Integers, Scores, places

# Keeps a word's scores within float32 when they leave log space, so that no sequence loses all its paths.
_FLOOR = -30.0


@dataclass(frozen=True)
class Posterior:
    marginals: Scores  # (T, N) the probability of each tag at each word
    log_totals: Scores  # (N,) summed over a sequence, the log of the total score of all its paths
    _forward: Scores
    _ahead: Scores


class Lattice:
    """The words of a batch in lattice order: all first words, then all second words, longest sequence first.

    Those still running at a step are then a prefix of those at the step before, so a step is two slices.
    """

    def __init__(self, lengths: Integers) -> None:
        place = places(lengths)
        rank = np.empty_like(lengths)
        rank[np.argsort(-lengths, kind="stable")] = np.arange(len(lengths))
        bounds = [0, *np.cumsum(np.bincount(place, minlength=1)).tolist()]
        self.columns: Integers = np.array(bounds)[place] + np.repeat(rank, lengths)  # of each word
        self.words: Integers = np.empty_like(self.columns)  # in each column
        self.words[self.columns] = np.arange(len(place))
        self.first = slice(0, bounds[1])
        self.steps = [
            (slice(before, before + end - start), slice(start, end))
            for before, (start, end) in zip(bounds, pairwise(bounds[1:]), strict=False)
        ]

    def viterbi(self, emissions: Scores, transitions: Scores, start: Scores) -> Integers:
        """(N,) the tags of each sequence's best path."""
        best = emissions.copy()
        best[:, self.first] += start[:, None]
        moves = transitions[:, :, None]
        for previous, current in self.steps:
            best[:, current] += np.maximum.reduce(best[:, None, previous] + moves)
        # Only the pointers on the best path are ever needed, so they are worked out on the way back.
        by_word, arrivals = best.T.copy(), transitions.T.copy()
        tags: Integers = by_word.argmax(axis=1)
        for previous, current in reversed(self.steps):
            tags[previous] = (by_word[previous] + arrivals.take(tags[current], axis=0)).argmax(axis=1)
        return tags

    def posterior(self, emissions: Scores, transitions: Scores, start: Scores) -> Posterior:
        weights = emissions.copy()
        weights[:, self.first] += start[:, None]
        peaks = weights.max(axis=0)
        weights = np.exp(np.maximum(weights - peaks, _FLOOR))
        moves = np.exp(np.maximum(transitions, _FLOOR))

        forward, totals = weights.copy(), np.empty_like(peaks)
        totals[self.first] = weights[:, self.first].sum(axis=0)
        forward[:, self.first] /= totals[self.first]
        for previous, current in self.steps:
            reached = forward[:, current]
            reached *= moves.T @ forward[:, previous]
            reached /= np.add.reduce(reached, out=totals[current])

        backward, ahead = np.ones_like(weights), weights / totals
        for previous, current in reversed(self.steps):
            ahead[:, current] *= backward[:, current]
            backward[:, previous] = moves @ ahead[:, current]
        return Posterior(forward * backward, np.log(totals) + peaks, forward, ahead)

    def expected_moves(self, posterior: Posterior, transitions: Scores, counts: Scores) -> Scores:
        """(T, T) how often each transition is expected, where each word stands for `counts` (N,) words."""
        ahead = posterior._ahead * counts
        total = np.zeros_like(transitions)
        for previous, current in self.steps:
            total += posterior._forward[:, previous] @ ahead[:, current].T
        total *= np.exp(np.maximum(transitions, _FLOOR))
        return total
