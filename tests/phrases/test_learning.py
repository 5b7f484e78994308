import pytest

from panjue.errors import InputError, ModelError, PanjueError
from panjue.phrases import PhraseModel, Phrases, Tagged, find_phrases, load_phrase_model
from panjue.phrases.evaluation import Score, assign_folds, cross_validate, evaluate
from panjue.phrases.fitting import fit_phrase_model
from panjue.phrases.lexicon import Answers, learn_lexicon
from panjue.phrases.model import SHIPPED
from panjue.phrases.rebuild import rebuild
from panjue.phrases.records import Annotated
from panjue.phrases.tokens import from_words
from panjue.shipped import load_model


def test_a_fitted_model_follows_its_own_data(own_model):
    text = "工人照地图清单检查零件，经理在车间。"
    assert find_phrases([text], model=own_model) == [Phrases([(2, 7)], [])]
    assert find_phrases([text]) != [Phrases([(2, 7)], [])]


def test_a_model_survives_its_file_and_a_second_fit_gives_the_same(own_model, invented):
    again = PhraseModel.from_bytes(own_model.to_bytes())
    assert evaluate(again, invented)["given words"] == Score(80, 80, 80)
    assert again.name == fit_phrase_model(invented).name


def test_other_files_are_not_taken_for_a_phrase_model(own_model, tmp_path):
    with pytest.raises(ModelError, match="not a phrase model"):
        PhraseModel.from_bytes(load_model("hmm").to_bytes())
    with pytest.raises(ModelError, match="truncated"):
        PhraseModel.from_bytes(own_model.to_bytes()[:-1])
    with pytest.raises(ModelError, match="cannot read"):
        load_phrase_model(tmp_path / "missing")


def test_a_phrase_model_is_not_taken_for_a_judgment_model():
    with pytest.raises(ModelError, match=r"a model for another task \(phrases\)"):
        load_model(SHIPPED)


def test_a_sentence_gets_no_grade_from_its_own_answer(invented):
    odd = Annotated(["照", "蓝本", "施工"], ["ADP", "NOUN", "VERB"], [(0, 2)])
    sentences = [*invented, odd]
    tokens = from_words(sentences)
    lexicon, graded = learn_lexicon(tokens, Answers.of(tokens, [each.in_words() for each in sentences]))
    assert (graded.columns["ends"][-2], graded.columns["follows"][-1]) == (0, 0)
    assert graded.columns["starts"][-3] > 0
    assert lexicon.columns(from_words([Tagged(["蓝本"], ["NOUN"])]).columns["word"])["ends"][0] > 0


def test_a_phrase_is_right_only_where_both_ends_match(own_model, invented):
    sentence = invented[0]
    ((start, end),) = sentence.phrases
    moved = Annotated(sentence.words, sentence.pos, [(start, end + 1)])
    score = evaluate(own_model, [sentence, moved, moved, moved])["given words"]
    assert (score.precision, score.recall, score.f) == (25, 25, 25)


def test_no_patent_lies_in_two_folds(invented):
    folds = assign_folds(invented, 4)
    assert len({(sentence.patent, fold) for sentence, fold in zip(invented, folds, strict=True)}) == 9
    assert set(folds) == {0, 1, 2, 3}


def test_cross_validation_tests_each_sentence_once_for_each_row(invented):
    rows = dict(cross_validate(invented[:60], folds=2, always_train=invented[60:]))
    assert len([name for name in rows if name.startswith("paper")]) == 6
    for name, score in rows.items():
        assert score.wanted == (0 if "nested" in name else 60)
    assert rows["paper: + candidate following word"].f == rows["panjue: given words"].f == 100


def test_too_little_data_is_refused(invented):
    with pytest.raises(InputError, match="give 20 or more"):
        fit_phrase_model(invented[:5])


def test_patents_cannot_reach_the_shipped_model(tmp_path):
    path = tmp_path / "patents.jsonl"
    path.write_text('{"words": ["轴"], "pos": ["NOUN"], "phrases": [], "patent": "P1"}', encoding="utf-8")
    with pytest.raises(PanjueError, match="licence"):
        rebuild([str(path)])
