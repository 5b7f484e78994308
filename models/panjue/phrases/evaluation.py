"""Precision, recall and F over phrases, of which both ends must match; and the paper's cross-validation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from panjue.errors import InputError
from panjue.phrases import paper, parts_of_speech
from panjue.phrases.fitting import fit_with_tagged_text
from panjue.phrases.model import PhraseModel
from panjue.phrases.records import Annotated, Phrases
from panjue.phrases.tokens import from_text, from_words
from panjue.records import Span


@dataclass(frozen=True)
class Score:
    """Counts of phrases, which add up over folds. The measures are percentages."""

    right: int = 0
    found: int = 0
    wanted: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.found + other.found, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.wanted, 1)

    @property
    def f(self) -> float:
        return 200 * self.right / max(self.found + self.wanted, 1)


def evaluate(model: PhraseModel, sentences: Sequence[Annotated]) -> dict[str, Score]:
    """The first two scores are of outermost phrases."""
    views = {
        "given words": (list(model.find(sentences)), [each.in_words() for each in sentences]),
        "raw text": (
            list(model.find(each.text for each in sentences)),
            [each.in_characters() for each in sentences],
        ),
    }
    return {name: _outermost(*view) for name, view in views.items()} | {
        f"{name}, nested phrases": _score(*([each.nested for each in side] for side in view))
        for name, view in views.items()
    }


def compare(
    own: Sequence[Annotated], test: Sequence[Annotated], background: Sequence[Annotated] = ()
) -> dict[str, Score]:
    """The paper's features, added one by one, and then panjue's own model."""
    model, raw_train = fit_with_tagged_text(own, background)
    train = [*own, *background]
    scores = {}
    learnt, wanted = ([each.in_words() for each in sentences] for sentences in (train, test))
    for count, feature in enumerate(paper.FEATURES.values(), 1):
        found = paper.fit_and_find(from_words(train), learnt, from_words(test), count)
        scores[f"paper: {'+ ' if count > 1 else ''}{feature}"] = _outermost(found, wanted)

    raw_test = parts_of_speech.tag(from_text([each.text for each in test]), model.tagger)
    learnt, wanted = ([each.in_characters() for each in sentences] for sentences in (train, test))
    found = paper.fit_and_find(raw_train, learnt, raw_test, len(paper.FEATURES))
    scores["paper: all five, raw text"] = _outermost(found, wanted)
    return scores | {f"panjue: {name}": score for name, score in evaluate(model, test).items()}


def cross_validate(
    sentences: Sequence[Annotated], *, folds: int = 4, always_train: Sequence[Annotated] = ()
) -> Iterator[tuple[str, Score]]:
    """`compare`, with each fold as the test in turn, and the counts pooled."""
    fold_of = assign_folds(sentences, folds)
    totals: dict[str, Score] = {}
    for fold in range(folds):
        train = [sentence for sentence, its in zip(sentences, fold_of, strict=True) if its != fold]
        test = [sentence for sentence, its in zip(sentences, fold_of, strict=True) if its == fold]
        for name, score in compare(train, test, always_train).items():
            totals[name] = totals.get(name, Score()) + score
    yield from totals.items()


def assign_folds(sentences: Sequence[Annotated], folds: int) -> list[int]:
    """Folds of about one size. A patent's sentences stay together, and so do repeats of a sentence."""
    groups = [sentence.patent or sentence.text for sentence in sentences]
    sizes = Counter(groups)
    if not 2 <= folds <= len(sizes):
        raise InputError("too_few", f"{len(sizes)} sentences or patents cannot make {folds} folds; give more")
    filled, fold_of = [0] * folds, {}
    for group, size in sizes.most_common():
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += size
    return [fold_of[group] for group in groups]


def _outermost(found: Iterable[Phrases], wanted: Iterable[Phrases]) -> Score:
    return _score([each.phrases for each in found], [each.phrases for each in wanted])


def _score(found: Sequence[list[Span]], wanted: Sequence[list[Span]]) -> Score:
    right = sum(len(set(ours) & set(theirs)) for ours, theirs in zip(found, wanted, strict=True))
    return Score(right, sum(map(len, found)), sum(map(len, wanted)))
