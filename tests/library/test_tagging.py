import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from panjue.errors import ModelError
from panjue.tagging import model_file
from panjue.tagging.features import FeatureIndex, apply_templates
from panjue.tagging.fitting import Examples, fit_model
from panjue.tagging.lattice import Lattice
from panjue.tagging.model import Model, ModelInfo
from panjue.tagging.words import Words, segment

TEMPLATES = [[("word", 0)], [("word", -1)], [("word", 0), ("word", 1)]]
LENGTHS = st.lists(st.integers(0, 5), min_size=1, max_size=5).map(np.array)


def featured(sentences):
    words = Words.of([sentence.split() for sentence in sentences])
    return apply_templates(TEMPLATES, {"word": words.keys()}, words.lengths)


def fitted(kind):
    sequences = featured(["the dog runs", "a cat sleeps", "the cat runs", "dog sleeps"])
    tags = np.array([0, 1, 2, 0, 1, 2, 0, 1, 2, 1, 2])
    return fit_model(ModelInfo(kind=kind, task="toy", tags="DNV"), Examples(sequences, tags, np.full(4, 3)))


def every_path(length, step_score):
    """The brute-force twin: {path: score}, by step_score(place, previous tag or None, tag)."""
    return {
        path: sum(step_score(i, path[i - 1] if i else None, tag) for i, tag in enumerate(path))
        for path in itertools.product(range(3), repeat=length)
    }


def marginal(paths, place, tag):
    weights = {path: np.exp(score) for path, score in paths.items()}
    return sum(weight for path, weight in weights.items() if path[place] == tag) / sum(weights.values())


@given(LENGTHS, st.integers(0, 1000))
def test_viterbi_and_posterior_agree_with_brute_force(lengths, seed):
    random = np.random.default_rng(seed)
    emissions, moves, start = (
        random.normal(size=shape).astype(np.float32) for shape in [(3, lengths.sum()), (3, 3), 3]
    )
    lattice = Lattice(lengths)
    tags = lattice.viterbi(emissions[:, lattice.words], moves, start)[lattice.columns]
    marginals = lattice.posterior(emissions[:, lattice.words], moves, start).marginals[:, lattice.columns]
    for first, length in zip(np.cumsum(lengths) - lengths, lengths, strict=True):
        own = emissions[:, first:]
        paths = every_path(length, lambda i, a, b, own=own: own[b, i] + (moves[a, b] if i else start[b]))
        assert tuple(tags[first : first + length]) == max(paths, key=paths.get)
        for place in range(length):
            assert marginals[1, first + place] == pytest.approx(marginal(paths, place, 1), abs=1e-4)


def test_a_memm_normalises_each_step():
    model, sequences = fitted("memm"), featured(["runs the fox cat"])
    emissions = model.weights[FeatureIndex(model.features).rows(sequences.keys)].sum(axis=0)

    def step(place, previous, tag):
        scores = emissions[place] + (model.transitions[previous] if place else model.start)
        return scores[tag] - np.log(np.exp(scores).sum())

    paths = every_path(4, step)
    tags, confidence = model.tag(sequences)
    assert tuple(tags) == max(paths, key=paths.get)
    assert confidence == pytest.approx([marginal(paths, *pair) for pair in enumerate(tags)], abs=1e-4)


@pytest.mark.parametrize("kind", ["hmm", "memm", "crf"])
def test_a_model_learns_reads_past_an_unknown_word_and_survives_its_file(kind):
    model = fitted(kind)
    reloaded = Model.from_bytes(model.to_bytes())
    assert reloaded.name == model.name
    assert reloaded.best_tags(featured(["a dog sleeps", "the fox runs"])).tolist() == [0, 1, 2] * 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-1], "truncated"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "corrupt"),
        (lambda data: data.replace(b"panjue 1 ", b"panjue 2 "), "newer"),
        (lambda data: b"\x80\x04pickle", "not a panjue model"),
        (lambda data: model_file.pack({"kind": "svm"}, {}), "malformed"),
        (lambda data: model_file.pack(ModelInfo(kind="crf", task="toy", tags="DNV"), {}), "do not fit"),
    ],
)
def test_a_damaged_model_is_refused(damage, message):
    with pytest.raises(ModelError, match=message):
        Model.from_bytes(damage(fitted("hmm").to_bytes()))


@given(st.sets(st.integers(1, 2**64 - 1)), st.lists(st.integers(1, 2**64 - 1)))
def test_the_index_finds_exactly_the_known_features(known, others):
    known = sorted(known)
    rows = FeatureIndex(np.array(known, np.uint64)).rows(np.array(known + others, np.uint64))
    assert rows.tolist() == [known.index(key) + 1 if key in known else 0 for key in known + others]


def test_features_do_not_reach_into_a_neighbouring_sequence():
    together, alone = featured(["a b", "c d e", "f"]), featured(["c d e"])
    assert (together.keys[:, 2:5] == alone.keys).all()


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_forced_cuts_part_a_name_from_its_verb(segmenter):
    texts = ["刘小战犯盗窃罪", "", "交通", "肇事罪判处"]
    words = segment(texts, segmenter, before="犯", after="犯罪")
    found = ["".join(texts)[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
    assert found == ["刘", "小", "战", "犯", "盗窃罪", "交通", "肇事罪", "判处"]
    assert words.lengths.tolist() == [5, 0, 1, 2]
