"""A batch of sentences as columns of integers, from given words or from raw text."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np
import rjieba
from numpy.typing import NDArray

from panjue.phrases.closed_words import Role, roles
from panjue.phrases.records import UPOS, Tagged
from panjue.tagging.arrays import Integers, places
from panjue.tagging.words import Words

Columns = dict[str, NDArray[Any]]

POS = {tag: number for number, tag in enumerate(UPOS)}
SURENESS = [0.6, 0.9]  # the probabilities that part the grades of `sure`

_WIDE_TO_ASCII = 0xFEE0
# jieba cuts １２ in two, and cannot take half a surrogate pair.
_UNREADABLE = re.compile("[０-９Ａ-Ｚａ-ｚ\ud800-\udfff]")
_BLANKS = [ord(blank) for blank in " \u3000\xa0\u200b\u200c\u200d\u2060\ufeff"]
# jieba's dictionary holds 位于, 来自 and 放在, in which the treebank sees a verb and a preposition.
_GLUED_PREPOSITIONS = [ord(preposition) for preposition in "于在自"]
# It also holds 对此 and 至今, which are whole phrases.
_GLUED_OBJECTS = re.compile("[为以自由至对据从在与随向于就][此今之]|[自从][古幼小]|向[东西南北下前]")


@dataclass(frozen=True)
class Tokens:
    """The N words of B sentences. `starts` and `ends` place each in its sentence, in the units of its spans.

    The columns are: word, first and last (characters), size, role, entry (the word of jieba's dictionary that
    it is or is part of), tag (that entry's), pos, and sure (how certain `pos` is).
    """

    columns: Columns  # each (N,)
    lengths: Integers  # (B,)
    starts: Integers  # (N,)
    ends: Integers  # (N,)

    @property
    def sentences(self) -> Integers:
        """(N,) the sentence of each word."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def adding(self, **columns: NDArray[Any]) -> "Tokens":
        return replace(self, columns=self.columns | columns)

    def clause_ends(self) -> Integers:
        """(N,) the index just past the last word of each word's clause. A stop is a clause of no words."""
        count = len(self.starts)
        stops = np.where(self.columns["role"] == Role.STOP, np.arange(count), count)
        ends = np.minimum(stops, np.repeat(np.cumsum(self.lengths), self.lengths))
        return np.minimum.accumulate(ends[::-1])[::-1]


@cache
def tag_number(tag: str) -> int:
    return zlib.crc32(tag.encode())


def from_words(sentences: Sequence[Tagged]) -> Tokens:
    texts = [_readable(word) for sentence in sentences for word in sentence.words]
    lengths = np.array([len(sentence.words) for sentence in sentences], np.intp)
    words = Words.of([texts])
    entries, tags = _look_up(texts)
    # A word that the dictionary lacks takes after its last part, which in Chinese is the head.
    last = np.searchsorted(entries.starts, words.ends + np.arange(len(texts))) - 1
    columns = _columns(words)
    columns["entry"], columns["tag"] = columns["word"], tags[last]
    columns["pos"] = np.array([POS[tag] for sentence in sentences for tag in sentence.pos], np.intp)
    columns["sure"] = np.full(len(texts), len(SURENESS))
    return Tokens(columns, lengths, places(lengths), places(lengths) + 1)


def from_text(texts: Sequence[str]) -> Tokens:
    """With no `pos` yet. Blanks are no words."""
    entries, tags = _look_up(texts)
    codes = entries.codes
    text_ends = np.cumsum([len(text) + 1 for text in texts], dtype=np.intp)
    is_cut = np.zeros(len(codes) + 1, np.bool_)
    is_cut[0] = is_cut[entries.ends] = True
    is_cut[entries.ends - 1] |= np.isin(codes[entries.ends - 1], _GLUED_PREPOSITIONS)
    for glued in _GLUED_OBJECTS.finditer("\t".join(texts)):
        is_cut[glued.start() + 1 : glued.end() + 1] |= is_cut[glued.start()] and not is_cut[glued.start() + 1]
    cuts = np.flatnonzero(is_cut)
    columns = _columns(replace(entries, starts=cuts[:-1], ends=cuts[1:]))
    entry = np.searchsorted(entries.ends, cuts[1:])
    columns["entry"], columns["tag"] = entries.keys()[entry], tags[entry]

    is_blank = np.isin(codes, _BLANKS)
    is_blank[text_ends - 1] = True
    kept = np.flatnonzero(~is_blank[cuts[:-1]])
    lengths = np.diff(np.searchsorted(cuts[kept], text_ends), prepend=0)
    origins = np.repeat(text_ends - np.diff(text_ends, prepend=0), lengths)
    columns = {name: column[kept] for name, column in columns.items()}
    return Tokens(columns, lengths, cuts[kept] - origins, cuts[kept + 1] - origins)


def _look_up(texts: Sequence[str]) -> tuple[Words, Integers]:
    """jieba's words and their tags, for the texts with a tab after each."""
    # Its guessing of unknown words is off: it glues prepositions to names.
    tagged = rjieba.tag(_readable("\t".join([*texts, ""])), False)
    tags = np.fromiter(map(tag_number, map(itemgetter(1), tagged)), np.intp, len(tagged))
    return Words.of([list(map(itemgetter(0), tagged))]), tags


def _readable(text: str) -> str:
    """Of the same length."""
    return _UNREADABLE.sub(
        lambda odd: unicodedata.normalize("NFKC", odd[0]).encode(errors="replace").decode(), text
    )


def _columns(words: Words) -> Columns:
    codes = words.codes.copy()
    codes[(codes >= ord("！")) & (codes <= ord("～"))] -= _WIDE_TO_ASCII
    codes[(codes >= ord("1")) & (codes <= ord("9"))] = ord("0")
    keys = replace(words, codes=codes).keys()
    return {
        "word": keys,
        "first": codes[words.starts],
        "last": codes[words.ends - 1],
        "size": np.minimum(words.ends - words.starts, 4),
        "role": roles()[keys],
    }
