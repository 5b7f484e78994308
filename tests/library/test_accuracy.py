"""Scores on the real documents, by the scorer that comes with them."""

import json
import runpy

import msgspec
import pytest

import panjue


def read(shared, name):
    return [json.loads(line) for line in (shared / "corpus" / name).read_text("utf-8").splitlines()]


def scores(shared, name, model=None):
    documents = read(shared, name)
    summaries = json.loads(msgspec.json.encode(list(panjue.summarize_many(documents, model=model))))
    return runpy.run_path(shared / "tools" / "score.py")["score"](documents, summaries)


def test_the_default_model(shared):
    table = scores(shared, "dev.jsonl")
    least = {"status_ok": 95, "pair_p_when_ok": 99.7, "sentence": 97, "birth_date": 97}
    least |= dict.fromkeys(("outcome", "procedure", "court", "case_number", "decided_on", "province"), 99)
    assert {
        measure: table["all"][measure] for measure in least if table["all"][measure] < least[measure]
    } == {}
    assert table["typical"]["pair_f"] >= 99.6
    assert table["hard"]["pair_f"] >= 97
    assert table["all"]["false_convictions"] == 0


@pytest.mark.parametrize(("model", "least"), [("hmm", 97), ("memm", 99)])
def test_the_papers_models(shared, model, least):
    table = scores(shared, "dev.jsonl", model)
    assert table["typical"]["pair_f"] >= least
    assert table["all"]["false_convictions"] == 0


def test_every_trap_is_right_in_every_field(shared):
    row = scores(shared, "cases.jsonl")["all"]
    assert {measure: value for measure, value in row.items() if value != 100} == {
        "documents": 19,
        "false_convictions": 0,
    }


def test_other_matters_convict_nobody(shared):
    summaries = list(panjue.summarize_many(read(shared, "not_criminal.jsonl")))
    assert sum(summary.status == "not_criminal" for summary in summaries) >= 0.98 * len(summaries)
    assert not [each for summary in summaries for each in summary.defendants if each.outcome == "convicted"]
