"""A fitted phrase model: a finder for given words, and for raw text a tagger and a finder of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from panjue.errors import InputError, ModelError
from panjue.phrases import finder, parts_of_speech
from panjue.phrases.finder import Finder
from panjue.phrases.lexicon import Lexicon
from panjue.phrases.records import Phrases, Tagged, check_length
from panjue.phrases.tokens import from_text, from_words
from panjue.tagging import model_file
from panjue.tagging.model import Model, ModelInfo

SHIPPED = Path(__file__).parent / "data" / "phrases.model"

_BATCH_CHARACTERS = 50_000
_REFIT = "fit one with `panjue train --phrases`"


@dataclass(frozen=True, eq=False)
class PhraseModel:
    info: ModelInfo
    for_words: Finder
    for_text: Finder
    tagger: Model

    @cached_property
    def name(self) -> str:
        return f"phrases-{model_file.checksum(self.to_bytes())[:8]}"

    def find(self, sentences: Iterable[str | Tagged]) -> Iterator[Phrases]:
        """The phrases of each sentence, in order. They do not depend on the other sentences."""
        batch: list[str | Tagged] = []
        size = 0
        for sentence in sentences:
            if not isinstance(sentence, str | Tagged):
                raise InputError("wrong_type", "give each sentence as a string, or as Tagged(words, pos)")
            characters = len(sentence) if isinstance(sentence, str) else sum(map(len, sentence.words))
            check_length(characters)
            batch.append(sentence)
            size += characters + 1
            if size >= _BATCH_CHARACTERS:
                yield from self._find_batch(batch)
                batch, size = [], 0
        yield from self._find_batch(batch)

    def _find_batch(self, batch: list[str | Tagged]) -> Iterator[Phrases]:
        texts = [sentence for sentence in batch if isinstance(sentence, str)]
        tagged = [sentence for sentence in batch if isinstance(sentence, Tagged)]
        in_texts = iter(
            self.for_text.find(parts_of_speech.tag(from_text(texts), self.tagger)) if texts else ()
        )
        in_words = iter(self.for_words.find(from_words(tagged)) if tagged else ())
        return (next(in_texts if isinstance(sentence, str) else in_words) for sentence in batch)

    def to_bytes(self) -> bytes:
        """A model file whose arrays are the lexicons, and the files of the three CRFs."""
        arrays: dict[str, NDArray[Any]] = {"tagger": np.frombuffer(self.tagger.to_bytes(), np.uint8)}
        for name, part in (("words", self.for_words), ("text", self.for_text)):
            arrays[name] = np.frombuffer(part.model.to_bytes(), np.uint8)
            arrays[f"{name}.lexicon"] = part.lexicon.words.astype("<u8")
            arrays[f"{name}.grades"] = part.lexicon.grades
        return model_file.pack(self.info, arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> "PhraseModel":
        info, arrays = model_file.unpack(data, ModelInfo)

        def array(name: str) -> NDArray[Any]:
            if name not in arrays:
                raise ModelError(f"this is not a phrase model; {_REFIT}")
            return arrays[name]

        def crf(name: str, expected: ModelInfo) -> Model:
            model = Model.from_bytes(array(name).tobytes())
            if model.info != expected:
                raise ModelError(f"the model was fitted with other features; {_REFIT}")
            return model

        def part(name: str) -> Finder:
            words, grades = array(f"{name}.lexicon"), array(f"{name}.grades")
            if grades.shape != (3, *words.shape) or words.ndim != 1:
                raise ModelError(f"the model's lexicon is malformed; {_REFIT}")
            return Finder(Lexicon(words.astype(np.uint64), grades.astype(np.uint8)), crf(name, finder.INFO))

        return cls(info, part("words"), part("text"), crf("tagger", parts_of_speech.INFO))


def load_phrase_model(path: str | Path | None = None) -> PhraseModel:
    """The model in a file, or the one that comes with the package."""
    if path is None:
        return _shipped()
    try:
        return PhraseModel.from_bytes(Path(path).read_bytes())
    except OSError as error:
        raise ModelError(f"cannot read the model {path} ({error.strerror}); check the path") from error


@cache
def _shipped() -> PhraseModel:
    return load_phrase_model(SHIPPED)
