"""Sentences and their phrases. A span is [start, end): in characters for text, in words for given words."""

from itertools import accumulate

from msgspec import Struct

from panjue.errors import InputError
from panjue.records import Span

MAX_SENTENCE_CHARACTERS = 100_000

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
_UPOS = frozenset(UPOS)


class Phrases(Struct, gc=False):
    """The outermost phrases of a sentence and those inside them, each in order."""

    phrases: list[Span]
    nested: list[Span]


class Tagged(Struct):
    """A sentence as words with their Universal Dependencies parts of speech."""

    words: list[str]
    pos: list[str]

    def __post_init__(self) -> None:
        if len(self.words) != len(self.pos):
            raise InputError(
                "bad_words",
                f"there are {len(self.words)} words and {len(self.pos)} tags; give one tag a word",
            )
        if not all(self.words):
            raise InputError("bad_words", "a word is empty; leave it out, with its tag")
        if not _UPOS.issuperset(self.pos):
            raise InputError("bad_words", f"a tag in pos is not one of {', '.join(UPOS)}; or give raw text")
        check_length(sum(map(len, self.words)))


class Annotated(Tagged):
    """A sentence to learn from. Cross-validation keeps those of one `patent` in one fold."""

    phrases: list[Span]
    nested: list[Span] = []
    patent: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(0 <= start < end - 1 < len(self.words) for start, end in self.phrases + self.nested):
            raise InputError("bad_span", "give each phrase as [start, end) over two or more of the words")

    @property
    def text(self) -> str:
        return "".join(self.words)

    def in_words(self) -> Phrases:
        return Phrases(self.phrases, self.nested)

    def in_characters(self) -> Phrases:
        at = [0, *accumulate(map(len, self.words))]
        return Phrases(*([(at[a], at[b]) for a, b in spans] for spans in (self.phrases, self.nested)))


def check_length(characters: int) -> None:
    if characters > MAX_SENTENCE_CHARACTERS:
        raise InputError(
            "too_large",
            f"a sentence has over {MAX_SENTENCE_CHARACTERS:,} characters; put each on its own line",
        )
