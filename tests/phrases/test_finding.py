from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panjue.errors import InputError
from panjue.phrases import Phrases, Tagged, find_phrases, load_phrase_model
from panjue.phrases.brackets import in_brackets
from panjue.phrases.evaluation import evaluate
from panjue.phrases.files import read_annotated
from panjue.phrases.records import MAX_SENTENCE_CHARACTERS, UPOS

PIECES = [
    *"在于对从把以的上中时，。、（）我是 \t\n\r1１a\u200b\ud800😀",
    "学校",
    "学习",
    "位于",
    "对此",
    "通过",
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
tagged = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(UPOS)), max_size=14).map(
    lambda pairs: Tagged([word for word, _ in pairs], [tag for _, tag in pairs])
)


@pytest.mark.parametrize(
    "marked",
    [
        "本发明【通过采用有效的方法】提高汽车产量。",
        "他【于2019年3月5日】【在北京】出生。",
        "他【于２０１９年３月５日】出生。",
        "他【于 2019 年 3 月】出生。",
        "这所学校位【于城市的北部】。",
        "她【对此】没有回答。",
        "【在[与邻国]签订的条约中】，双方同意停战。",
        "今天天气很好。",
        "",
    ],
)
def test_phrases_of_raw_text(marked):
    text = marked.translate(dict.fromkeys(map(ord, "【】[]")))
    assert in_brackets(text, find_phrases([text])[0]) == marked


def test_spans_of_given_words_count_words():
    sentence = Tagged(
        ["他", "在", "图书馆", "里", "看", "书"], ["PRON", "ADP", "NOUN", "ADP", "VERB", "NOUN"]
    )
    assert find_phrases([sentence, "".join(sentence.words)]) == [Phrases([(1, 4)], []), Phrases([(1, 6)], [])]


@given(st.lists(texts | tagged, max_size=6))
def test_a_batch_gives_what_each_sentence_gives_alone(sentences):
    assert find_phrases(sentences) == [find_phrases([sentence])[0] for sentence in sentences]


@given(texts)
def test_phrases_nest_and_stay_within_a_clause(text):
    (found,) = find_phrases([text])
    assert all(end <= start for (_, end), (start, _) in pairwise(found.phrases))
    for start, end in found.nested:
        assert any(first < start < end <= last for first, last in found.phrases)
    for (_, end), (start, last) in combinations(sorted(found.phrases + found.nested), 2):
        assert end <= start or last <= end
    for start, end in found.phrases:
        assert 0 <= start < end <= len(text)
        assert not set(text[start:end]) & set("，。\n")


def test_a_long_line_is_the_sum_of_its_sentences():
    sentence = "他在图书馆里看书。"
    (found,) = find_phrases([sentence * 3000])
    assert found.phrases == [(at + 1, at + 6) for at in range(0, len(sentence) * 3000, len(sentence))]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: find_phrases("他在家里看书"), "wrong_type"),
        (lambda: find_phrases([None]), "wrong_type"),
        (lambda: find_phrases(["在" * (MAX_SENTENCE_CHARACTERS + 1)]), "too_large"),
        (lambda: Tagged(["在", "家"], ["ADP"]), "bad_words"),
        (lambda: Tagged(["在", "家"], ["p", "n"]), "bad_words"),
        (lambda: Tagged([""], ["X"]), "bad_words"),
    ],
)
def test_bad_input_is_refused(call, reason):
    with pytest.raises(InputError) as raised:
        call()
    assert raised.value.reason == reason


def test_the_shipped_model_keeps_its_accuracy(shared):
    scores = evaluate(load_phrase_model(), read_annotated([shared / "phrases" / "dev.jsonl"]))
    assert scores["given words"].f > 85
    assert scores["raw text"].f > 74.5
