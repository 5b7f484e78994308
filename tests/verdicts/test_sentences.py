"""Terms and fines as numbers."""

import pytest

import panjue
from panjue.records import Sentence
from tests.verdicts.documents import trial


def sentence_of(words):
    summary = panjue.summarize(trial(f"被告人陶某犯诈骗罪，{words}。"))
    assert summary.status == "ok"
    return summary.defendants[0].sentence


@pytest.mark.parametrize(
    ("words", "penalty", "months", "days", "probation"),
    [
        ("判处有期徒刑两年零三个月", "fixed_term", 27, 0, None),
        ("判处有期徒刑一年又六个月", "fixed_term", 18, 0, None),
        ("判处有期徒刑一年半", "fixed_term", 18, 0, None),
        ("判处有期徒刑壹年陆个月", "fixed_term", 18, 0, None),
        ("判处有期徒刑１０个月", "fixed_term", 10, 0, None),
        ("判处有其徒刑三年", "fixed_term", 36, 0, None),
        ("判处有期徒刑十一年，剥夺政治权利二年", "fixed_term", 132, 0, None),
        ("判处有期徒刑三年，缓期四年执行", "fixed_term", 36, 0, 48),
        ("判处有期徒刑一年，缓刑一年六个月", "fixed_term", 12, 0, 18),
        ("判处拘役二个月十五天，缓刑三个月", "detention", 2, 15, 3),
        ("判处有期徒刑二年，宣告缓刑，缓行考验期限为三年", "fixed_term", 24, 0, 36),
        ("判处拘役一个月零二十日", "detention", 1, 20, None),
    ],
)
def test_terms(words, penalty, months, days, probation):
    assert sentence_of(words) == Sentence(penalty, months, days, probation)


@pytest.mark.parametrize(
    "words",
    [
        "死刑，缓期二年执行",
        "死刑，缓期两年执行",
        "死刑缓期执行二年",
        "死刑（缓期二年执行）",
        "死刑，缓刑二年执行",
    ],
)
def test_a_reprieve_is_not_probation(words):
    sentence = sentence_of(f"判处{words}")
    assert (sentence.penalty, sentence.months, sentence.probation_months) == ("death_reprieve", None, None)


@pytest.mark.parametrize(
    ("words", "yuan"),
    [
        ("并处罚金两万元", 20_000),
        ("并处罚金二十万零三千元", 203_000),
        ("并处罚金人民币捌仟元整", 8_000),
        ("并处罚金2.5万元", 25_000),
        ("并处罚金12,000元", 12_000),
        ("并处罚金１２，０００元", 12_000),
        ("并处罚金人民币3000.00元", 3_000),
        ("并处罚金一亿二千万元", 120_000_000),
        ("并处罚金1万5千元", 15_000),
        ("并处人民币五千元罚金", 5_000),
        ("并处罚金五万元（已缴纳二万元，余款三万元限十日内缴纳）", 50_000),
        ("并处罚金四千元，退赔被害人九万元", 4_000),
        ("并处罚金四千元。罚金一律上缴国库", 4_000),
        ("并处没收财产五十万元", None),
        ("追缴违法所得六万元", None),
    ],
)
def test_fines(words, yuan):
    sentence = sentence_of(f"判处有期徒刑三年，{words}")
    assert (sentence.months, sentence.fine_yuan) == (36, yuan)
