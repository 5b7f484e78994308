"""Array types, and the arithmetic of sequences laid end to end."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]
Keys = NDArray[np.uint64]
Scores = NDArray[np.floating[Any]]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def places(lengths: Integers) -> Integers:
    """Each element's place in its own sequence: lengths 2, 3 give 0, 1, 0, 1, 2."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def scramble(values: Keys) -> Keys:
    """Spread values over all 64 bits. Stored models depend on this: a change needs a new format."""
    mixed = (values + _ODD) * _ODD
    mixed ^= mixed >> _HALF
    mixed *= _ODD
    return mixed
