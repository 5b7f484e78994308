"""The small words that give a phrase its shape. Treebanks tag them in different ways, so they are listed."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np

from panjue.tagging.arrays import Integers, Keys
from panjue.tagging.features import FeatureIndex
from panjue.tagging.words import Words


class Role(IntEnum):
    OPEN_CLASS = 0
    STOP = 1  # ends a clause
    LOCALISER = 2
    TIME_LOCALISER = 3
    DE = 4
    AND = 5
    LIST_COMMA = 6
    OPENING = 7
    CLOSING = 8
    LINK = 9  # leads from a phrase to its verb
    COPULA = 10


# Marks are listed in their ASCII form where they have one.
_WORDS = {
    Role.STOP: [*",。;:?!…\n\r\t", "\r\n", "……", "...", "......"],
    Role.LOCALISER: "上 下 中 内 里 外 间 旁 之上 之下 之中 之内 之外 之间 以上 以下 以内 以外 当中".split(),  # noqa: SIM905
    Role.TIME_LOCALISER: "时 前 后 起 之时 之前 之后 之际 以前 以后 以来 期间 时候 为止".split(),  # noqa: SIM905
    Role.DE: ["的", "之"],
    Role.AND: ["和", "与", "及", "或", "以及", "或者", "或是"],
    Role.LIST_COMMA: ["、"],
    Role.OPENING: [*"(《“‘〈〔「『【["],
    Role.CLOSING: [*")》”’〉〕」』】]"],
    Role.LINK: ["所", "而", "来", "并", "则", "就", "都", "也", "便", "才"],
    Role.COPULA: ["是", "为", "就是", "也是", "都是", "则是", "乃是"],
}


class WordTable:
    """A number for each listed word, and 0 for any other."""

    def __init__(self, keys: Keys, values: Integers) -> None:
        order = np.argsort(keys)
        self._index = FeatureIndex(keys[order])
        self._values = np.concatenate([[0], values[order]]).astype(np.intp)

    @classmethod
    def of(cls, words: Sequence[str], values: Sequence[int]) -> "WordTable":
        return cls(Words.of([words]).keys(), np.array(values))

    def __getitem__(self, keys: Keys) -> Integers:
        return self._values.take(self._index.rows(keys))


@cache
def roles() -> WordTable:
    listed = {word: role for role, words in _WORDS.items() for word in words}
    return WordTable.of(list(listed), list(listed.values()))
