"""Segmentation of many texts at once, into arrays of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Literal

import numpy as np

from panjue.tagging.arrays import Integers, Keys, places, scramble

Segmenter = Literal["rjieba", "jieba"]

_UNICODE_SIZE = 0x110000


@dataclass(frozen=True)
class Words:
    """The N words of B texts. `starts` and `ends` index `codes`, the texts' characters end to end."""

    codes: Integers
    starts: Integers  # (N,)
    ends: Integers  # (N,)
    lengths: Integers  # (B,) words in each text

    def keys(self) -> Keys:
        """(N,) a hash of each word, the same in every process."""
        if not len(self.starts):
            return np.zeros(0, np.uint64)
        placed = self.codes + places(self.ends - self.starts) * _UNICODE_SIZE
        return np.add.reduceat(scramble(placed.astype(np.uint64)), self.starts)

    def written(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words, cut from `texts`: those that were segmented, or others as long."""
        joined = "".join(texts)
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [[joined[start:end] for start, end in islice(spans, n)] for n in self.lengths.tolist()]

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Words":
        """Words that are already segmented. None may be empty."""
        words = [word for sentence in sentences for word in sentence]
        sizes = _sizes(words)
        ends = np.cumsum(sizes)
        return cls(_codes("".join(words)), ends - sizes, ends, _sizes(sentences))


def segment(texts: Sequence[str], segmenter: Segmenter, *, before: str = "", after: str = "") -> Words:
    """Segment by jieba's dictionary, with a cut forced `before` and `after` each of those characters."""
    codes = _codes("".join(texts))
    text_ends = np.cumsum(_sizes(texts))
    # Offsets count the tab that keeps each text's last word from the next one's first.
    word_ends = np.cumsum(_sizes(_cutter(segmenter)("\t".join(texts))))
    word_ends -= np.searchsorted(text_ends + np.arange(len(texts)), word_ends)
    is_cut = np.zeros(len(codes) + 1, np.bool_)
    is_cut[0] = is_cut[word_ends] = True
    for character in before:
        is_cut[:-1] |= codes == ord(character)
    for character in after:
        is_cut[1:] |= codes == ord(character)
    cuts = np.flatnonzero(is_cut)
    return Words(codes, cuts[:-1], cuts[1:], np.diff(np.searchsorted(cuts, text_ends), prepend=0))


@cache
def _cutter(segmenter: Segmenter) -> Callable[[str], list[str]]:
    # jieba's guessing of unknown words is off: it glues names to their neighbours.
    if segmenter == "jieba":
        import jieba

        jieba.setLogLevel("WARNING")
        return lambda text: jieba.lcut(text, HMM=False)
    import rjieba

    return lambda text: rjieba.cut(text, False)


def _codes(text: str) -> Integers:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.intp)


def _sizes(items: Sequence[Sequence[str]]) -> Integers:
    return np.fromiter(map(len, items), np.intp, len(items))
