import json
import runpy
from random import Random

import msgspec
import pytest

from panjue import summarize_many
from panjue.reading.files import read_labelled
from panjue.records import Charge, Defendant, Label, Sentence, Summary
from panjue.training.evaluation import Mistake, Scores, score


def person(name, *charges, outcome="convicted", **fields):
    return Defendant(name=name, outcome=outcome, charges=[Charge(each) for each in charges], **fields)


def summary(*defendants, status="ok", **fields):
    return Summary(id="a", status=status, model="m", defendants=list(defendants), **fields)


def label(*defendants, **fields):
    return Label(defendants=list(defendants), **fields)


def test_pairs_add_up_over_documents_unrounded():
    scores = score(
        [label(person("林澈", "盗窃罪", "诈骗罪")), label(person("沈砚", "受贿罪", "行贿罪"))],
        [
            summary(person("林澈", "盗窃罪", "诈骗罪")),
            summary(person("沈砚", "贪污罪"), status="needs_review"),
        ],
    )
    assert (scores.pair_p, scores.pair_r, scores.pair_f) == pytest.approx((200 / 3, 50, 400 / 7))
    assert (scores.documents, scores.ok, scores.needs_review) == (2, 1, 1)
    assert scores.measures()["pair_p_when_ok"] == 100


@pytest.mark.parametrize(
    ("labelled", "status", "false_convictions"),
    [
        (person("林澈", outcome="acquitted"), "ok", 1),
        (person("林澈", outcome="remanded"), "needs_review", 1),
        (person("沈砚", "盗窃罪"), "ok", 1),
        (person("沈砚", "盗窃罪"), "needs_review", 0),
        (person("林澈", "诈骗罪"), "ok", 0),
    ],
)
def test_what_counts_as_a_false_conviction(labelled, status, false_convictions):
    found = summary(person("林澈", "盗窃罪"), status=status)
    assert score([label(labelled)], [found]).false_convictions == false_convictions


def test_spelling_and_odd_days_make_no_mistake():
    expected = label(
        person("艾力·江", "盗窃罪", sentence=Sentence("detention", 1, fine_yuan=500.0)),
        case_number="(2020)刑1号",
    )
    found = summary(
        person("艾力•江", "盗窃罪", sentence=Sentence("detention", 1, 15, fine_yuan=500)),
        case_number="〔2020〕 刑１号",
    )
    assert Scores().add(expected, found) == []


def test_people_under_one_mask_are_matched_in_order():
    mistakes = Scores().add(
        label(person("林某", "盗窃罪"), person("林某", "诈骗罪")),
        summary(person("林某", "盗窃罪"), person("林某", "盗窃罪")),
    )
    assert mistakes == [
        Mistake("missed_pair", "林某#2", "诈骗罪", None),
        Mistake("extra_pair", "林某#2", None, "盗窃罪"),
    ]


def test_a_lost_summary_misses_everything():
    scores = score([label(person("林澈", "盗窃罪"), court="某法院")], [None])
    assert [scores.labelled_measures()[name] for name in ("pair_r", "outcome", "court")] == [0, 0, 0]
    assert "province" not in scores.labelled_measures()


def spoil(found, random):
    found.status = random.choice(["ok", "needs_review"])
    field = random.choice(["court", "case_number", "decided_on", "province", "procedure"])
    setattr(found, field, random.choice([None, getattr(found, field)]))
    for defendant in found.defendants:
        changes = {
            "name": "林某",
            "outcome": "convicted",
            "sentence": None,
            "birth_date": None,
            "charges": [],
        }
        for field, value in changes.items():
            if random.random() < 0.2:
                setattr(defendant, field, value)


def test_every_measure_agrees_with_the_reference_scorer(shared):
    path = shared / "corpus/dev.jsonl"
    documents = list(read_labelled([path]))
    summaries = list(summarize_many({"id": each.id, "text": each.text} for each in documents))
    random = Random(0)
    for found in summaries:
        spoil(found, random)
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]

    theirs = runpy.run_path(shared / "tools/score.py")["score"](rows, msgspec.to_builtins(summaries))["all"]
    ours = score((each.label for each in documents), summaries).measures()
    assert {name: round(value, 2) for name, value in ours.items()} == theirs
    assert theirs["documents"] > 300
    assert theirs["false_convictions"] > 0
    assert 100 not in theirs.values()
