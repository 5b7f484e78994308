"""One short sequence for each word that may be a preposition, from it to the end of its clause.

Its tags are B I… E O…, or all O where the word starts no phrase. As each sequence knows where it starts, a
word's features can describe the whole span that would end there, and phrases may lie within phrases.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from panjue.phrases.closed_words import Role
from panjue.phrases.lexicon import Answers
from panjue.phrases.tokens import POS, Tokens, tag_number
from panjue.tagging.arrays import Integers, places

TAGS = "BIEO"
BEGIN, INSIDE, END, OUTSIDE = range(len(TAGS))

MAX_PHRASE_WORDS = 30


@dataclass(frozen=True)
class Candidates:
    """C sequences of R rows in all."""

    first: Integers  # (C,) the preposition, among the N words
    lengths: Integers  # (C,)

    @classmethod
    def of(cls, tokens: Tokens) -> "Candidates":
        columns = tokens.columns
        may_start = (columns["starts"] > 0) | (columns["tag"] == tag_number("p"))
        may_start |= (columns["pos"] == POS["ADP"]) & (columns["role"] == Role.OPEN_CLASS)
        room = np.minimum(tokens.clause_ends() - np.arange(len(may_start)), MAX_PHRASE_WORDS)
        first = np.flatnonzero(may_start & (room > 1))
        return cls(first, room[first])

    def parts(self, size: int) -> Iterator["Candidates"]:
        for start in range(0, len(self.first), size):
            yield Candidates(self.first[start : start + size], self.lengths[start : start + size])

    @property
    def words(self) -> Integers:
        """(R,) the word of each row."""
        return self.first.repeat(self.lengths) + places(self.lengths)

    def tags(self, answers: Answers) -> Integers:
        """(R,) the right tags."""
        last_of = dict(zip(answers.first.tolist(), answers.last.tolist(), strict=True))
        last = np.array([last_of.get(first, -1) for first in self.first.tolist()], np.intp)
        last = np.where(last < self.first + self.lengths, last, -1).repeat(self.lengths)
        words = self.words
        return np.select(
            [words > last, words == last, places(self.lengths) == 0], [OUTSIDE, END, BEGIN], INSIDE
        )

    def spans(self, tags: Integers) -> tuple[Integers, Integers]:
        """The first and last word of each phrase that the tags mark, in order."""
        begins = tags[np.cumsum(self.lengths) - self.lengths] == BEGIN
        ends = np.flatnonzero((tags == END) & begins.repeat(self.lengths))
        found, earliest = np.unique(np.arange(len(self.first)).repeat(self.lengths)[ends], return_index=True)
        return self.first[found], self.words[ends[earliest]]
