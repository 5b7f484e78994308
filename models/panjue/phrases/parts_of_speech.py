"""Parts of speech for raw text: a CRF that learns the treebank's tags for jieba's words."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from panjue.phrases.records import UPOS, Annotated
from panjue.phrases.templates import read_templates
from panjue.phrases.tokens import POS, SURENESS, Tokens
from panjue.tagging.arrays import Integers
from panjue.tagging.features import Sequences, apply_templates
from panjue.tagging.model import Model, ModelInfo

# Rare tags join their nearest kin: the time to tag grows with the square of their number.
_KIN = {"INTJ": "X", "SYM": "X", "DET": "PRON"}
_TAGS = [tag for tag in UPOS if tag not in _KIN]
_TO_POS = np.array([POS[tag] for tag in _TAGS])

INFO = ModelInfo(kind="crf", task="parts-of-speech", tags=ascii_uppercase[: len(_TAGS)])

_TEMPLATES = read_templates("""
    word  entry/word  first  last  tag/size  word-1  word+1  last-1  first+1
    tag-1/tag  tag/tag+1  tag+1/tag+2  tag-2/tag-1  word/tag+1  tag-1/word
""")


def tag(tokens: Tokens, model: Model) -> Tokens:
    tags, probabilities = model.tag(sequences(tokens))
    return tokens.adding(pos=_TO_POS[tags], sure=np.digitize(probabilities, SURENESS))


def sequences(tokens: Tokens) -> Sequences:
    return apply_templates(_TEMPLATES, tokens.columns, tokens.lengths)


def answers(tokens: Tokens, sentences: Sequence[Annotated]) -> Integers:
    """(N,) for each word of the raw text, the tag of the treebank's word in which it ends."""
    sizes = [len(word) for sentence in sentences for word in sentence.words]
    tags = np.repeat([_TAGS.index(tag) for sentence in sentences for tag in _consistent(sentence)], sizes)
    origins = np.cumsum([0, *(len(sentence.text) for sentence in sentences)])[tokens.sentences]
    first, last = tags[origins + tokens.starts], tags[origins + tokens.ends - 1]
    # One word of jieba's may be a stem and a suffix here: 电视/台 is a noun, and 随/着 is as 随.
    is_suffixed = (last == _TAGS.index("PART")) & (first != last)
    is_inflected = np.isin(last, [_TAGS.index("AUX"), _TAGS.index("X")])
    return np.select([is_suffixed, is_inflected], [_TAGS.index("NOUN"), first], last)


def _consistent(sentence: Annotated) -> list[str]:
    """The treebank calls many a preposition a verb."""
    tags = [_KIN.get(tag, tag) for tag in sentence.pos]
    for start, _ in sentence.phrases + sentence.nested:
        tags[start] = "ADP"
    return tags
