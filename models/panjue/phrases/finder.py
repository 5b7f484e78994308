"""Tokens → phrases: a lexicon proposes prepositions, and a CRF finds where the phrase of each ends."""

from dataclasses import dataclass, replace

import numpy as np

from panjue.phrases.candidates import BEGIN, TAGS, Candidates
from panjue.phrases.lexicon import Lexicon
from panjue.phrases.records import Phrases
from panjue.phrases.span_features import SpanFeatures
from panjue.phrases.tokens import Tokens
from panjue.tagging.arrays import Integers
from panjue.tagging.model import Model, ModelInfo

INFO = ModelInfo(kind="crf", task="phrases", tags=TAGS)

# Few enough for their features to stay in the processor's cache, however many prepositions a text has.
_CANDIDATES_AT_ONCE = 1000


@dataclass(frozen=True)
class Finder:
    lexicon: Lexicon
    model: Model

    def eager(self, log_odds: float) -> "Finder":
        """One that is so much readier to take a word for a preposition."""
        start = self.model.start.copy()
        start[BEGIN] += log_odds
        return replace(self, model=replace(self.model, start=start))

    def find(self, tokens: Tokens) -> list[Phrases]:
        tokens = tokens.adding(**self.lexicon.columns(tokens.columns["word"]))
        candidates = Candidates.of(tokens)
        if not len(candidates.first):
            return [Phrases([], []) for _ in tokens.lengths]
        features = SpanFeatures(tokens)
        parts = candidates.parts(_CANDIDATES_AT_ONCE)
        tags = np.concatenate([self.model.best_tags(features.of(part)) for part in parts])
        return arrange(tokens, *candidates.spans(tags))


def arrange(tokens: Tokens, first: Integers, last: Integers) -> list[Phrases]:
    """Phrases in order of their starts → those of each sentence. Of two that cross, the earlier stays."""
    found = [Phrases([], []) for _ in tokens.lengths]
    around: list[int] = []  # the last words of the phrases that are still open
    columns = first, last, tokens.sentences[first], tokens.starts[first], tokens.ends[last]
    for first_word, last_word, sentence, start, end in zip(*(each.tolist() for each in columns), strict=True):
        while around and around[-1] < first_word:
            around.pop()
        if not around or last_word <= around[-1]:
            (found[sentence].nested if around else found[sentence].phrases).append((start, end))
            around.append(last_word)
    return found
