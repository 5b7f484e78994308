"""Features as integers. A feature is the hash of a template and the values that it reads, never a string."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from panjue.tagging.arrays import Integers, Keys, places, scramble

# The columns to combine, each at an offset from the current word: (("word", -1), ("word", 0)).
Template = Sequence[tuple[str, int]]


@dataclass(frozen=True)
class Sequences:
    """B sequences of N words in all, with F features each. The first feature is the word itself."""

    keys: Keys  # (F, N)
    lengths: Integers  # (B,)


def apply_templates(
    templates: Sequence[Template], columns: Mapping[str, NDArray[Any]], lengths: Integers
) -> Sequences:
    """Fill in the templates for every word. `columns` holds (N,) integers; past either end they read 0."""
    reach = max(abs(offset) for template in templates for _, offset in template)
    # A gap of zeros between sequences makes every offset a plain slice.
    gapped = places(lengths) + np.repeat(np.cumsum(lengths + reach) - lengths - reach, lengths)
    size = int(lengths.sum()) + reach * len(lengths)
    padded = {name: np.zeros(size + 2 * reach, np.uint64) for name in columns}
    for name, column in columns.items():
        padded[name][gapped + reach] = scramble(column.astype(np.uint64))

    keys = np.empty((len(templates), size), np.uint64)
    keys[:] = scramble(np.arange(len(templates), dtype=np.uint64))[:, None]
    for row, template in zip(keys, templates, strict=True):
        for name, offset in template:
            row *= np.uint64(1_000_003)
            row += padded[name][reach + offset : reach + offset + size]
    return Sequences(keys.take(gapped, axis=1), lengths)


class FeatureIndex:
    """Finds the row of each feature's weights: 1 + its place among the sorted `known`, or 0."""

    def __init__(self, known: Keys) -> None:
        self._known = np.concatenate([np.zeros(1, np.uint64), known])
        bits = (8 * len(self._known)).bit_length()
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(1 << bits, np.int32)
        self._slots[known >> self._shift] = np.arange(1, len(self._known))

    def rows(self, keys: Keys) -> NDArray[np.int32]:
        flat = keys.ravel()
        rows = self._slots.take((flat >> self._shift).view(np.int64))
        # Only a key whose slot is held by another needs a search.
        clashes = np.flatnonzero((self._known.take(rows) != flat) & (rows != 0))
        found = np.searchsorted(self._known, flat[clashes]).clip(max=len(self._known) - 1)
        rows[clashes] = found * (self._known[found] == flat[clashes])
        return rows.reshape(keys.shape)
