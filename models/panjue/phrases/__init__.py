"""Prepositional phrases, such as 通过采用有效的方法, in raw text or in words with their parts of speech."""

from collections.abc import Iterable

from panjue.errors import InputError
from panjue.phrases.model import PhraseModel, load_phrase_model
from panjue.phrases.records import Phrases, Tagged

__all__ = ["PhraseModel", "Phrases", "Tagged", "find_phrases", "load_phrase_model"]


def find_phrases(sentences: Iterable[str | Tagged], *, model: PhraseModel | None = None) -> list[Phrases]:
    """The phrases of each sentence. Many sentences in one call are far faster than one a call."""
    if isinstance(sentences, str | Tagged):
        raise InputError("wrong_type", "give a list of sentences, even of one: find_phrases([sentence])")
    return list((model or load_phrase_model()).find(sentences))
