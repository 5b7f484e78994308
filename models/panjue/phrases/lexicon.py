"""What the training sentences say of each word: how readily it starts a phrase, ends one, or follows one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from panjue.phrases.closed_words import WordTable
from panjue.phrases.records import Phrases
from panjue.phrases.tokens import Columns, Tokens
from panjue.tagging.arrays import Integers, Keys

_FOLDS = 10
_SHARES = [0.02, 0.1, 0.25, 0.5]
OFTEN = 4  # the grade of a quarter or more


@dataclass(frozen=True)
class Answers:
    """K phrases, as indexes into the N words of a batch."""

    first: Integers  # (K,)
    last: Integers  # (K,)
    is_nested: NDArray[np.bool_]  # (K,)

    @classmethod
    def of(cls, tokens: Tokens, answers: Sequence[Phrases]) -> "Answers":
        """Those phrases whose two ends are ends of words."""
        sentences = tokens.sentences.tolist()
        starting = {at: word for word, at in enumerate(zip(sentences, tokens.starts.tolist(), strict=True))}
        ending = {at: word for word, at in enumerate(zip(sentences, tokens.ends.tolist(), strict=True))}
        found = [
            (starting[sentence, start], ending[sentence, end], is_nested)
            for sentence, answer in enumerate(answers)
            for is_nested, spans in enumerate((answer.phrases, answer.nested))
            for start, end in spans
            if (sentence, start) in starting and (sentence, end) in ending
        ]
        first, last, is_nested = np.array(found, np.intp).reshape(-1, 3).T
        whole = first < last
        return cls(first[whole], last[whole], is_nested[whole] > 0)


@dataclass(frozen=True)
class Lexicon:
    """A grade is 0 for a word never seen in that place, and rises to 5 with its share of the word's uses."""

    words: Keys  # (V,)
    grades: NDArray[np.uint8]  # (3, V): starts, ends, follows

    def columns(self, words: Keys) -> Columns:
        rows = self._rows[words]
        starts, ends, follows = np.pad(self.grades, ((0, 0), (1, 0))).take(rows, axis=1)
        return {"starts": starts, "ends": ends, "follows": follows}

    @cached_property
    def _rows(self) -> WordTable:
        return WordTable(self.words, np.arange(1, len(self.words) + 1))


def learn_lexicon(tokens: Tokens, answers: Answers) -> tuple[Lexicon, Tokens]:
    """The lexicon, and the training words with grades that come from other sentences than their own.

    A word's own phrase would give its answer away, and the model would trust the grades too much.
    """
    words = tokens.columns["word"]
    is_there = np.zeros((3, len(words) + 1))
    is_there[0, answers.first] = is_there[1, answers.last] = is_there[2, answers.last + 1] = 1
    is_there = is_there[:, :-1]
    folds = tokens.sentences % _FOLDS
    columns = {name: np.zeros(len(words), np.uint8) for name in ("starts", "ends", "follows")}
    for fold in range(_FOLDS):
        held_out = folds == fold
        for name, grades in _count(words[~held_out], is_there[:, ~held_out]).columns(words[held_out]).items():
            columns[name][held_out] = grades
    return _count(words, is_there), tokens.adding(**columns)


def _count(words: Keys, is_there: NDArray[np.float64]) -> Lexicon:
    known, rows, uses = np.unique(words, return_inverse=True, return_counts=True)
    there = np.stack([np.bincount(rows, place, len(known)) for place in is_there])
    grades = np.where(there > 0, 1 + np.digitize(there / (uses + 2), _SHARES), 0).astype(np.uint8)
    graded = grades.any(axis=0)
    return Lexicon(known[graded], grades[:, graded])
